//! The true labels of small positions, by search, for a guess to be made from.

use std::sync::Arc;

use crate::rules::phases::Phases;
use crate::rules::{Context, Halt, Scratch};
use crate::solve::answer::Outcome;
use crate::solve::methods::search::descent::Descent;
use crate::solve::methods::search::{Valued, sketch};
use crate::solve::methods::sums::{HeapValues, Memo};
use crate::solve::value::{Labelling, MOST_VALUES, Remoteness};
use crate::{Budget, Int, Work};

/// A small position that reaches more than this is no use for a table.
const MOST_POSITIONS: usize = 1 << 21;
/// The label of a position that the table does not have yet.
const UNSEEN: u8 = Outcome::Unknown as u8;

/// The labels of all tuples of numbers below `side`, with the last number running fastest.
#[derive(Clone, Default)]
pub(super) struct Table {
    side: usize,
    pub labels: Vec<u8>,
}

impl Table {
    pub fn place(&self, numbers: impl Iterator<Item = usize>) -> usize {
        numbers.fold(0, |place, number| place * self.side + number)
    }

    /// The table of a phase where play can loop. Only a sketch can be had by search, as the outcomes
    /// may depend on positions without number.
    pub fn sketched(phases: &Phases, phase: usize, side: usize, work: &mut Work) -> Option<Table> {
        let tracks = phases.all[phase].free.len() as u32;
        let position = |place: usize| {
            let number = |track| Int::from(place / side.pow(track) % side);
            phases.position(phase, &(0..tracks).rev().map(number).collect::<Vec<_>>())
        };
        let roots: Vec<_> = (0..side.pow(tracks)).map(position).collect();
        let outcomes = sketch(phases.rules(), &roots, work.meter.budget()).ok()?;
        Some(Table { side, labels: outcomes.into_iter().map(|outcome| outcome as u8).collect() })
    }

    /// `None` beyond the side, and beyond the labels so far.
    #[inline]
    fn get(&self, numbers: &[i64]) -> Option<u8> {
        if !numbers.iter().all(|&number| number < self.side as i64) {
            return None;
        }
        self.labels.get(self.place(numbers.iter().map(|&number| number as usize))).copied()
    }

    /// Whether the boxes with these `sides` from two places have the same labels.
    pub fn are_alike(&self, [a, b]: [usize; 2], sides: &[usize], steps: &mut usize) -> bool {
        let (&side, rest) = sides.split_first().unwrap_or((&1, &[]));
        if rest.is_empty() {
            *steps += 1 + side / 256;
            return self.labels[a..a + side] == self.labels[b..b + side];
        }
        let stride = self.side.pow(rest.len() as u32);
        (0..side).all(|row| self.are_alike([a + row * stride, b + row * stride], rest, steps))
    }
}

/// The search that gives the labels.
enum Source {
    Outcomes(Box<Descent<Valued<Remoteness>>>),
    Nimbers(Box<Memo>),
}

pub(super) struct Sampler {
    phases: Arc<Phases>,
    labelling: Labelling,
    source: Source,
    scratch: Scratch<i64>,
    /// The heaps that a move leaves.
    left: Vec<i64>,
    /// The table of the last, smaller side, from which the growing table copies what it can.
    smaller: Table,
}

impl Sampler {
    pub fn new(phases: &Arc<Phases>, labelling: Labelling, budget: &Budget) -> Sampler {
        let source = match labelling {
            Labelling::Outcomes { .. } => {
                let mut descent = Descent::<Valued<Remoteness>>::of(phases.rules(), budget);
                descent.graph.reach.positions = MOST_POSITIONS;
                Source::Outcomes(Box::new(descent))
            }
            Labelling::Nimbers => Source::Nimbers(Box::new(Memo::new(phases.rules(), budget))),
        };
        Sampler {
            phases: phases.clone(),
            labelling,
            source,
            scratch: Scratch::default(),
            left: Vec::new(),
            smaller: Table::default(),
        }
    }

    fn search(&mut self, phase: usize, numbers: &[i64], work: &mut Work) -> Option<u8> {
        work.spend(4)?;
        let numbers: Vec<Int> = numbers.iter().copied().map(Int::small).collect();
        match &mut self.source {
            Source::Outcomes(descent) => {
                let root = self.phases.position(phase, &numbers);
                Some(descent.solve_position(&root, &mut work.meter).ok()?.value().outcome as u8)
            }
            Source::Nimbers(memo) => {
                memo.solve(&numbers[0], &mut work.meter).ok()?;
                let value = memo.value(&numbers[0], work.meter.budget()).ok()??;
                u8::try_from(value.to_u64()?).ok().filter(|&value| value < MOST_VALUES)
            }
        }
    }

    /// The outcome straight from the table, if the rules see only the heaps and the table has the
    /// options that decide it. That is usual, and many times as fast as a search.
    fn read_off(&mut self, heaps: &[i64], table: &Table, work: &mut Work) -> Option<u8> {
        let Sampler { phases, labelling, scratch, left, .. } = self;
        if *labelling == Labelling::Nimbers || !phases.rules().visible().only_heaps() {
            return None;
        }
        let machine = phases.rules().native();
        if let Some((_, verdict)) = machine.end(heaps, &Context::START, scratch).ok()? {
            return Some(Labelling::ended(verdict));
        }
        let mut reached = [false; Outcome::ALL.len()];
        let walked = machine.each_move(heaps, &Context::START, scratch, &mut work.meter, |step| {
            left.clear();
            step.apply(heaps, left);
            let label = table.get(left).unwrap_or(UNSEEN);
            reached[usize::from(label)] = true;
            if label == Outcome::Loss as u8 { Err(Halt::Enough) } else { Ok(()) }
        });
        let is_settled =
            walked == Err(Halt::Enough) || walked.is_ok() && !reached[usize::from(UNSEEN)];
        if !is_settled {
            return None;
        }
        labelling.label(|label| reached[usize::from(label)])
    }

    /// Enlarges the table of a phase to `side`. After a limit, another call goes on with it.
    pub fn grow(
        &mut self,
        table: &mut Table,
        phase: usize,
        side: usize,
        work: &mut Work,
    ) -> Option<()> {
        let mut numbers = vec![0; self.phases.all[phase].free.len()];
        let count = side.pow(numbers.len() as u32);
        work.hold(2 * count * self.phases.all.len())?;
        if table.side != side {
            let empty = Table { side, labels: Vec::with_capacity(count) };
            self.smaller = std::mem::replace(table, empty);
        }
        let mut place = table.labels.len();
        for number in numbers.iter_mut().rev() {
            *number = (place % side) as i64;
            place /= side;
        }
        while table.labels.len() < count {
            if table.labels.len().is_multiple_of(8) {
                work.spend(1)?;
            }
            let label = self.smaller.get(&numbers).or_else(|| self.read_off(&numbers, table, work));
            table.labels.push(label.or_else(|| self.search(phase, &numbers, work))?);
            for number in numbers.iter_mut().rev() {
                *number = if *number + 1 < side as i64 { *number + 1 } else { 0 };
                if *number > 0 {
                    break;
                }
            }
        }
        Some(())
    }
}
