//! Walks through the moves that take an amount of its own from each heap of a choice.

use smallvec::SmallVec;

use super::walk::{Walk, visit_scored};
use super::{Clause, FIRST_LOCAL, Halt, Scratch, Step};
use crate::rules::amounts::Amounts;
use crate::rules::compile::Code;
use crate::rules::number::Number;
use crate::rules::syntax::Item;

/// The amounts that are still to be taken from one chosen heap.
struct Untried<'a, N> {
    /// Those of the set's present entry.
    amounts: Amounts<N>,
    later_items: &'a [Item<Code<N>>],
    /// The only amount to try, if the walk is looking for one move.
    only: Option<N>,
}

impl<'a, N: Number> Untried<'a, N> {
    fn all(set: &'a [Item<Code<N>>]) -> Untried<'a, N> {
        Untried { amounts: Amounts::empty(), later_items: set, only: None }
    }
}

impl<N: Number, V: FnMut(Step<N>) -> Result<(), Halt>> Walk<'_, N, V> {
    /// The moves are counted through like an odometer. Each turn picks one more heap if there is room,
    /// and takes the next amount from the heap picked last. When that heap has none left, it is put
    /// back.
    pub fn several(&mut self, clause: &Clause<N>, set: &[Item<Code<N>>]) -> Result<(), Halt> {
        if let Some(probes) = &self.scratch.probes {
            for takes in probes.takes.clone() {
                self.probe_several(clause, set, takes)?;
            }
            return Ok(());
        }
        self.scratch.parts.clear();
        let mut wheels: SmallVec<[Untried<N>; 4]> = SmallVec::new();
        let mut from = 0;
        loop {
            let usable = |&index: &usize| !self.heaps[index].is(0) && self.may_change(index);
            let has_room = wheels.len() < clause.arity;
            if has_room && let Some(index) = (from..self.heaps.len()).find(usable) {
                self.scratch.picked.push(index);
                wheels.push(Untried::all(set));
            }
            let (Some(&last), Some(untried)) = (self.scratch.picked.last(), wheels.last_mut())
            else {
                return Ok(());
            };
            from = last + 1;
            let part = self.next_part(clause, last, untried)?;
            let Scratch { picked, parts, slots, .. } = &mut *self.scratch;
            parts.truncate(wheels.len() - 1);
            let Some(part) = part else {
                picked.pop();
                wheels.pop();
                continue;
            };
            self.meter.spend(part.weight() + self.heaps.len() / 4)?;
            parts.push(part);
            let step = Step { used: None, picked, parts, gain: None, trace: self.trace };
            visit_scored(step, self.score, self.heaps, slots, &mut self.visit)?;
        }
    }

    /// What the next legal amount leaves of the heap at `index`.
    fn next_part(
        &mut self,
        clause: &Clause<N>,
        index: usize,
        untried: &mut Untried<N>,
    ) -> Result<Option<N>, Halt> {
        let heap = &self.heaps[index];
        self.name_heap(0, index);
        loop {
            while let Some(k) = untried.amounts.next(self.meter)? {
                let part = heap.minus(&k)?;
                self.scratch.slots[FIRST_LOCAL + 1] = k;
                if self.guard_holds(clause)? {
                    return Ok(Some(part));
                }
            }
            let Some((item, later_items)) = untried.later_items.split_first() else {
                return Ok(None);
            };
            self.meter.spend(1)?;
            untried.later_items = later_items;
            untried.amounts = Amounts::of(item, &self.scratch.slots, heap, self.meter)?;
            untried.amounts.at_least(N::of(1));
            untried.amounts.at_most(heap.clone());
            match &untried.only {
                Some(only) => untried.amounts.keep_only(std::slice::from_ref(only), self.meter)?,
                None => self.narrow(&mut untried.amounts, Some(clause))?,
            }
        }
    }

    /// Makes these takes as one move, if the clause allows it.
    fn probe_several(
        &mut self,
        clause: &Clause<N>,
        set: &[Item<Code<N>>],
        mut takes: Vec<(usize, N)>,
    ) -> Result<(), Halt> {
        takes.sort();
        let picked: Vec<usize> = takes.iter().map(|(index, _)| *index).collect();
        let repeats_a_heap = picked.windows(2).any(|pair| pair[0] == pair[1]);
        if !(1..=clause.arity).contains(&takes.len()) || repeats_a_heap {
            return Ok(());
        }
        let mut parts = Vec::new();
        for (index, amount) in takes {
            if index >= self.heaps.len() || !self.may_change(index) {
                return Ok(());
            }
            let mut untried = Untried { only: Some(amount), ..Untried::all(set) };
            let Some(part) = self.next_part(clause, index, &mut untried)? else { return Ok(()) };
            parts.push(part);
        }
        self.emit(None, &picked, &parts)
    }
}
