//! The moves that depend on one heap alone, listed once for each of its sizes. A grid meets each
//! size in many positions, and reads a list much faster than it runs the rules.

use super::layout::GridLayout;
use crate::rules::machine::{Scratch, Share};
use crate::rules::{Halt, Step};
use crate::{Budget, Lease, Rules};

#[derive(Clone, Copy)]
pub(super) struct LocalMove {
    /// The heap's coordinate after the move.
    pub to: i64,
    /// The number of the context after the move.
    pub context: u32,
    /// What `to` and `context` add to an index, if the heap keeps its place.
    pub weight: u32,
}

pub(super) struct LocalMoves {
    /// Where each list begins in `moves`: by context, then coordinate, then place.
    starts: Vec<u32>,
    moves: Vec<LocalMove>,
    sizes: usize,
    places: usize,
    _lease: Lease,
}

impl LocalMoves {
    /// `None` unless the lists are small beside the grid.
    pub fn new(rules: &Rules, layout: &GridLayout, budget: &Budget) -> Option<LocalMoves> {
        let GridLayout { ranks, contexts, .. } = layout;
        let places = ranks.tops.len();
        let sizes = *ranks.tops.iter().max()? as usize + 1;
        let most = layout.positions() / 16 + 4096;
        if places * sizes * contexts.count > most {
            return None;
        }
        let mut starts = vec![0];
        let mut moves = Vec::new();
        let mut lease = budget.lease();
        let mut scratch = Scratch::of(Share::Local);
        let mut meter = budget.meter();
        let mut lists = vec![Vec::new(); places];
        for number in 0..contexts.count {
            let context = contexts.context(number);
            let successors = contexts.successors(&context)?;
            for size in 0..sizes as i64 {
                let heaps = vec![layout.mirrored(size); places];
                let add_move = |step: Step<i64>| {
                    let place = step.picked[0];
                    let to = layout.mirrored(step.parts[0]);
                    let next = successors.number(&heaps, step).ok_or(Halt::Enough)?;
                    let is_in_box = (0..=ranks.tops[place]).contains(&to);
                    let weight = if is_in_box { ranks.weight(place, to) } else { 0 };
                    lists[place].push(LocalMove {
                        to,
                        context: next as u32,
                        weight: (next * ranks.count + weight) as u32,
                    });
                    let fits = moves.len() + places * lists[place].len() <= most;
                    if fits { Ok(()) } else { Err(Halt::Enough) }
                };
                let machine = rules.native();
                machine.each_move(&heaps, &context, &mut scratch, &mut meter, add_move).ok()?;
                for list in &mut lists {
                    moves.append(list);
                    starts.push(moves.len() as u32);
                }
                let bytes = size_of_val(moves.as_slice()) + size_of_val(starts.as_slice());
                lease.cover_answer(bytes).ok()?;
            }
        }
        Some(LocalMoves { starts, moves, sizes, places, _lease: lease })
    }

    #[inline(always)]
    pub fn of(&self, context: usize, place: usize, size: i64) -> &[LocalMove] {
        let list = (context * self.sizes + size as usize) * self.places + place;
        &self.moves[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
