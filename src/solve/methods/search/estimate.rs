//! A guess at the size of a game, from a sample of its moves. It only sets the price of a search.
//!
//! Each heap is taken to pass through as many sizes as its slowest move can be repeated, and the
//! heaps to do so independently. A heap that cannot keep to slow moves has few sizes.

use crate::rules::{Context, Halt, MoveKind, Op, Step};
use crate::solve::method::Quote;
use crate::solve::query::{Query, Roots};
use crate::{Budget, Int, Limit, Position, Rules, Steps};

/// A position with more moves than this is taken to have as many as it has stones, unless they all
/// multiply or divide.
const MOST_MOVES: f64 = 512.0;
/// So is one whose moves take more steps to list.
const MOST_STEPS: Steps = 1 << 14;
/// So many heaps give more positions than any search can store, so further ones are not looked at.
const MOST_HEAPS: usize = 32;
/// No heap passes through more than 2 to this power sizes in a search that ends.
const MOST_DOUBLINGS: u64 = 48;
/// A slow move is followed this many times, to see whether the heap can keep to such moves.
const FOLLOWED: usize = 8;
/// On a smaller heap, no move is slow beside another.
const LEAST_FOLLOWED: i64 = 256;

pub(in crate::solve) struct Estimate {
    /// The positions that play reaches.
    pub positions: f64,
    /// What it takes to list the moves of one.
    pub listing_steps: f64,
}

/// Whether every move raises a heap, as in a race to a target.
pub(in crate::solve) fn only_raises(rules: &Rules) -> bool {
    let mut kinds = rules.syntax().moves.iter().map(|rule| &rule.kind);
    kinds.all(|kind| matches!(kind, MoveKind::Short(Op::Add | Op::Multiply, _)))
}

/// The number, or less if it is huge.
pub(in crate::solve) fn size(number: &Int) -> f64 {
    number.to_u64().map_or(1e19, |number| number as f64)
}

/// The move that changes one heap least.
#[derive(Clone)]
enum Slowest {
    /// It adds this to each heap that it picks.
    Shift { change: Int, on_all: Vec<(usize, Int)> },
    /// It multiplies or divides, and so soon leaves every size behind.
    Scaling,
    /// It splits the heap, or merges it, and so can leave any size.
    Split,
}

struct Sample {
    /// By heap.
    slowest: Vec<Option<Slowest>>,
    moves: f64,
    steps: f64,
    /// Every move so far multiplies or divides.
    only_scales: bool,
}

impl Sample {
    /// It will find the slowest move of each of the first so many `heaps`.
    fn new(heaps: usize) -> Sample {
        Sample { slowest: vec![None; heaps], moves: 1.0, steps: 0.0, only_scales: true }
    }

    /// Adds the moves of `position`, and returns the first position that one leaves.
    fn add(
        &mut self,
        rules: &Rules,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Position>, Limit> {
        let sampling = budget.for_steps(MOST_STEPS);
        let mut first = None;
        let mut moves = 0.0;
        let listed = rules.each_step(position, &sampling, |step| {
            moves += 1.0;
            first.get_or_insert_with(|| position.after_step(step));
            self.note(position, step);
            if moves < MOST_MOVES { Ok(()) } else { Err(Halt::Enough) }
        });
        let mut steps = sampling.steps_used() as f64;
        if listed.is_err() || moves == MOST_MOVES {
            budget.check()?;
            if !self.only_scales || first.is_none() {
                moves = size(position.largest_heap()).max(moves);
            }
            steps = steps.max(moves);
        }
        self.moves = self.moves.max(moves);
        self.steps = self.steps.max(steps);
        Ok(first)
    }

    fn note(&mut self, position: &Position, step: Step<Int>) {
        let keeps_count = step.parts.len() == step.picked.len();
        let scales = matches!(step.used, Some((Op::Multiply | Op::Divide, _)));
        self.only_scales &= scales;
        let change_of = |name: usize| &step.parts[name] - &position.heaps[step.picked[name]];
        for (name, &heap) in step.picked.iter().enumerate() {
            let Some(slowest) = self.slowest.get_mut(heap) else { continue };
            if !keeps_count {
                *slowest = Some(Slowest::Split);
            } else if scales {
                slowest.get_or_insert(Slowest::Scaling);
            } else {
                let change = change_of(name).abs();
                let is_slower = match slowest {
                    None | Some(Slowest::Scaling) => true,
                    Some(Slowest::Shift { change: least, .. }) => change < *least,
                    Some(Slowest::Split) => false,
                };
                if is_slower && !change.is_zero() {
                    let names = 0..step.picked.len();
                    let on_all = names.map(|name| (step.picked[name], change_of(name))).collect();
                    *slowest = Some(Slowest::Shift { change, on_all });
                }
            }
        }
    }
}

/// The quote of a search that may end at any depth. Only a start with very many moves tells
/// anything: the search must list them, and those of some of its options.
pub(super) fn quote_by_width(
    rules: &Rules,
    query: &Query,
    budget: &Budget,
) -> Result<Quote, Limit> {
    const FEWEST_LISTS: f64 = 16.0;
    let Roots::One(start) = query.roots else { return Ok(Quote::Unknown) };
    let mut sample = Sample::new(0);
    sample.add(rules, start, budget)?;
    if sample.moves < MOST_MOVES {
        return Ok(Quote::Unknown);
    }
    Ok(Quote::About((sample.steps * FEWEST_LISTS) as Steps))
}

impl Estimate {
    pub fn of(rules: &Rules, start: &Position, budget: &Budget) -> Result<Estimate, Limit> {
        let mut sample = Sample::new(start.heaps.len().min(MOST_HEAPS));
        // The second position shows the moves that follow an opening, or that are the opponent's.
        let second = sample.add(rules, start, budget)?;
        let second = second.filter(|second| second.heaps.len() == start.heaps.len());
        if let Some(second) = &second {
            sample.add(rules, second, budget)?;
        }
        let under_way = second.as_ref().unwrap_or(start);
        let mut positions = 1.0;
        let mut sizes: f64 = 1.0;
        let mut earlier_sizes = Vec::new();
        for (index, heap) in start.heaps.iter().take(MOST_HEAPS).enumerate() {
            // A walk leaves out the moves on a heap that is the twin of the one before.
            let is_twin = index > 0 && *heap == start.heaps[index - 1];
            let by_scaling = (1.0 + heap.bits() as f64).max(sample.moves);
            sizes = match &sample.slowest[index] {
                None if is_twin => sizes,
                None => 1.0,
                Some(Slowest::Scaling) => by_scaling,
                Some(Slowest::Shift { .. })
                    if sample.moves < MOST_MOVES
                        && must_hurry(rules, under_way, index, budget)? =>
                {
                    by_scaling
                }
                Some(Slowest::Split) => 1.0 + size(heap),
                Some(Slowest::Shift { on_all, .. }) => {
                    1.0 + repeats(rules, start, &under_way.context, on_all, budget)
                }
            };
            // Heaps in another order are the same position, as far as their sizes overlap.
            let overlap = |other: &f64| other.min(sizes) / other.max(sizes);
            let swaps: f64 = earlier_sizes.iter().map(overlap).sum();
            let orders = if rules.visible().order { 1.0 } else { 1.0 + swaps };
            earlier_sizes.push(sizes);
            positions *= (sizes / orders).max(1.0);
        }
        // Each last amount that the rules can see makes a position of its own.
        if rules.visible().prev {
            positions *= sample.moves;
        }
        // So does each heap that may be barred.
        if rules.visible().bars {
            positions *= start.heaps.len() as f64;
        }
        Ok(Estimate { positions, listing_steps: sample.steps })
    }
}

/// Whether the heap with this `index` soon has only moves that change it by a quarter or more, as
/// under `take 1 if odd; divide 2 if even`.
fn must_hurry(
    rules: &Rules,
    start: &Position,
    index: usize,
    budget: &Budget,
) -> Result<bool, Limit> {
    let mut position = start.clone();
    for _ in 0..FOLLOWED {
        let heap = &position.heaps[index];
        if *heap < LEAST_FOLLOWED {
            break;
        }
        let mut sample = Sample::new(index + 1);
        sample.add(rules, &position, budget)?;
        let shifts = match sample.slowest.pop().flatten() {
            Some(Slowest::Shift { change, on_all }) if &change * 4 < *heap => on_all,
            Some(Slowest::Shift { .. } | Slowest::Scaling) => return Ok(true),
            Some(Slowest::Split) | None => break,
        };
        for (heap, shift) in &shifts {
            position.heaps[*heap] += shift;
        }
    }
    Ok(false)
}

/// About how often the heaps can be shifted so before the game is over.
fn repeats(
    rules: &Rules,
    start: &Position,
    context: &Context,
    shifts: &[(usize, Int)],
    budget: &Budget,
) -> f64 {
    let goes_on = |doublings: &u64| {
        let mut later = Position { heaps: start.heaps.clone(), context: context.clone() };
        for (heap, shift) in shifts {
            later.heaps[*heap] += &(shift * Int::power_of_two(*doublings));
        }
        if later.heaps.iter().any(Int::is_negative) {
            return false;
        }
        let mut has_move = false;
        let listed = rules.each_step(&later, &budget.for_steps(MOST_STEPS / 32), |_| {
            has_move = true;
            Err(Halt::Enough)
        });
        has_move || listed.is_err()
    };
    let doublings: Vec<u64> = (0..MOST_DOUBLINGS).collect();
    // The count lies between two powers of 2.
    0.75 * 2f64.powi(doublings.partition_point(goes_on) as i32)
}
