//! The moves of each kind of clause.

use std::ops::Range;

use super::{Action, Aim, Clause, FIRST_LOCAL, Halt, Machine, Scratch, Share, Step, Trace, Whole};
use crate::rules::amounts::Amounts;
use crate::rules::compile::Code;
use crate::rules::number::Number;
use crate::rules::position::Context;
use crate::rules::syntax::{Item, OctalCode, Op, Scope, Var};
use crate::{Int, Meter};

/// A run of amounts longer than this is worth narrowing by the clause's inequalities.
const NARROWED_OVER: i64 = 128;

impl<N: Number> Machine<N> {
    /// Visits the legal moves; there are none once an end condition holds. A move may come more
    /// than once. Unless `scratch` is for a whole list, one that mirrors another may be left out.
    pub fn each_move(
        &self,
        heaps: &[N],
        context: &Context<N>,
        scratch: &mut Scratch<N>,
        meter: &mut Meter,
        visit: impl FnMut(Step<N>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let longest = heaps.iter().map(N::weight).max().unwrap_or(0);
        meter.weigh_steps(self.steps * (1 + longest / 128));
        let share = scratch.share;
        if self.end(heaps, context, scratch)?.is_some() && share != Some(Share::Local) {
            return Ok(());
        }
        let opening = context.opening && self.visible.opening;
        let only = scratch.probes.as_ref().and_then(|probes| probes.only_on);
        let origin = None;
        let trace = Trace::default();
        let mut walk = Walk { machine: self, heaps, context, origin, trace, scratch, meter, visit };
        for clause in
            self.clauses.iter().filter(|clause| share.is_none_or(|share| share == clause.share))
        {
            let Scope { opening: only_opening, side, heap, once: _ } = clause.scope;
            let spends = clause.scope.spends();
            if only_opening != opening
                || side.is_some_and(|side| side != context.turn)
                || spends & context.spent != 0
            {
                continue;
            }
            walk.origin = heap;
            walk.trace = self.visible.trace(spends);
            walk.scratch.picked.clear();
            let firsts = only.map_or(0..heaps.len(), |index| index..index + 1);
            match &clause.action {
                Action::Short(op, set) => {
                    walk.each_heap(firsts, |w, i| w.short(clause, *op, set, i))
                }
                Action::Octal(code) => {
                    walk.each_heap(firsts, |walk, index| walk.octal(code, index))
                }
                Action::Replace { .. } if clause.arity == 1 => walk.choose(clause, firsts),
                Action::Replace { .. } => walk.choose(clause, 0..heaps.len()),
                Action::Moore => walk.moore(clause.arity),
                Action::Pass(guard) => walk.pass(guard.as_ref()),
            }?;
        }
        Ok(())
    }
}

fn exact<N: Number>(slots: &[N]) -> Vec<Int> {
    slots.iter().map(N::to_int).collect()
}

/// The amounts with which a short clause makes an exchange that the walk aims at.
#[cold]
fn aimed_amounts<N: Number>(
    scratch: &Scratch<N>,
    clause: Option<&Clause<N>>,
    meter: &mut Meter,
) -> Result<Vec<N>, Halt> {
    let mut amounts = Vec::new();
    if let Some(Clause { action: Action::Short(..), loops: Some(loops), .. }) = clause {
        for aim in scratch.aims.iter().filter(|aim| matches!(aim, Aim::Exchange { .. })) {
            loops.solve(aim, exact(&scratch.slots), meter, &mut |values| {
                amounts.push(N::from_int(&values[0])?);
                Ok(())
            })?;
        }
    }
    Ok(amounts)
}

struct Walk<'a, N, V> {
    machine: &'a Machine<N>,
    heaps: &'a [N],
    context: &'a Context<N>,
    /// The heap of the start that the clause in hand is for, and the trace of its moves.
    origin: Option<usize>,
    trace: Trace,
    scratch: &'a mut Scratch<N>,
    meter: &'a mut Meter,
    visit: V,
}

impl<N: Number, V: FnMut(Step<N>) -> Result<(), Halt>> Walk<'_, N, V> {
    /// Whether moves that differ only in order may be left out.
    fn skips_mirrors(&self) -> bool {
        !self.machine.keeps_places && !self.scratch.mirrors
    }

    /// Whether the heap before `index` is its twin and still free, so choosing this one adds nothing.
    fn is_mirror(&self, index: usize) -> bool {
        index > 0
            && self.heaps[index] == self.heaps[index - 1]
            && self.skips_mirrors()
            && !self.scratch.picked.iter().rev().any(|&picked| picked == index - 1)
    }

    /// Whether the clause in hand is for this heap.
    #[inline]
    fn is_for(&self, index: usize) -> bool {
        self.origin.is_none_or(|origin| self.context.tags.origin(index) == origin)
    }

    /// Whether the clause in hand may change this heap, in a move that is worth a visit.
    #[inline]
    fn may_change(&self, index: usize) -> bool {
        self.is_for(index)
            && !(self.trace.bars && self.context.tags.is_barred(index))
            && !self.is_mirror(index)
    }

    /// Gives the clause's name number `name` to the heap at `index`.
    #[inline]
    fn name_heap(&mut self, name: usize, index: usize) {
        self.scratch.slots[FIRST_LOCAL + name] = self.heaps[index].clone();
        if self.machine.uses_index {
            self.scratch.slots[Var::Index(name).slot()] = N::of(index as i64 + 1);
        }
    }

    fn is_barred(&self, op: Op, amount: &N) -> bool {
        let repeats =
            |last: &Option<(Op, N)>| last.as_ref().is_some_and(|(o, k)| *o == op && k == amount);
        self.machine.no_repeat && repeats(&self.context.prev)
            || self.machine.no_repeat_own && repeats(&self.context.own_prev)
    }

    #[inline(always)]
    fn emit(&mut self, used: Option<(Op, &N)>, picked: &[usize], parts: &[N]) -> Result<(), Halt> {
        // The visitor will copy the position, so a long one costs more.
        self.meter.spend(self.heaps.len() / 4)?;
        (self.visit)(Step { used, picked, parts, trace: self.trace })
    }

    fn each_heap(
        &mut self,
        mut indexes: Range<usize>,
        moves: impl Fn(&mut Self, usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.meter.spend(indexes.len())?;
        indexes.try_for_each(|i| if self.may_change(i) { moves(self, i) } else { Ok(()) })
    }

    /// Cuts a long run down to the amounts that can give a move.
    #[inline]
    fn narrow(&mut self, amounts: &mut Amounts<N>, clause: Option<&Clause<N>>) -> Result<(), Halt> {
        if self.scratch.probes.is_none() && !amounts.spans_over(NARROWED_OVER) {
            return Ok(());
        }
        // A gate that cannot be worked out is left to the guard, which may not come to it.
        let is_shut = |gate: &Code<N>| gate.holds(&self.scratch.slots) == Ok(false);
        if clause.is_some_and(|clause| clause.gates.iter().any(is_shut)) {
            *amounts = Amounts::range(N::of(1), N::of(0));
        }
        for (slope, rest) in clause.iter().flat_map(|clause| &clause.bounds) {
            let slope = slope.value(&self.scratch.slots)?;
            let rest = rest.value(&self.scratch.slots)?;
            let zero = N::of(0);
            if slope > zero {
                amounts.at_least(zero.minus(&rest.over(&slope)?)?);
            } else if slope < zero {
                amounts.at_most(rest.over(&zero.minus(&slope)?)?);
            } else if rest < zero {
                *amounts = Amounts::range(N::of(1), zero);
            }
        }
        match &self.scratch.probes {
            Some(probes) if amounts.spans_over(probes.walked) => {
                let mut wanted = aimed_amounts(self.scratch, clause, self.meter)?;
                wanted.extend_from_slice(&probes.amounts);
                amounts.keep_only(&wanted, self.meter)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn guard_holds(&self, clause: &Clause<N>) -> Result<bool, Halt> {
        Ok(clause.guard.as_ref().map_or(Ok(true), |guard| guard.holds(&self.scratch.slots))?)
    }

    fn pass(&mut self, guard: Option<&Whole<N>>) -> Result<(), Halt> {
        if guard.map_or(Ok(true), |guard| guard.holds(self.heaps, &mut self.scratch.slots))? {
            self.emit(None, &[], &[])
        } else {
            Ok(())
        }
    }

    fn short(
        &mut self,
        clause: &Clause<N>,
        op: Op,
        set: &[Item<Code<N>>],
        index: usize,
    ) -> Result<(), Halt> {
        let heap = &self.heaps[index];
        if heap.is(0) && op != Op::Add {
            return Ok(());
        }
        self.name_heap(0, index);
        let least = N::of(if matches!(op, Op::Take | Op::Add) { 1 } else { 2 });
        let has_tests =
            clause.guard.is_some() || self.machine.no_repeat || self.machine.no_repeat_own;
        for item in set {
            let within = (Some(&least), (op == Op::Take).then_some(heap));
            self.each_amount(
                item,
                heap,
                within,
                Some(clause),
                #[inline(always)]
                |walk, k| {
                    if has_tests {
                        walk.scratch.slots[FIRST_LOCAL + 1] = k.clone();
                        if walk.is_barred(op, &k) || !walk.guard_holds(clause)? {
                            return Ok(());
                        }
                    }
                    let part = match op {
                        Op::Take => heap.minus(&k),
                        Op::Add => heap.plus(&k),
                        Op::Multiply => heap.times(&k),
                        Op::Divide => heap.over(&k),
                    };
                    walk.emit(Some((op, &k)), &[index], &[part?])
                },
            )?;
        }
        Ok(())
    }

    /// Visits the entry's members from `least` to `most`. Named sets stop at `heap`. With a
    /// `clause`, the amounts are those of its innermost loop.
    #[inline(always)]
    fn each_amount(
        &mut self,
        item: &Item<Code<N>>,
        heap: &N,
        (least, most): (Option<&N>, Option<&N>),
        clause: Option<&Clause<N>>,
        mut visit: impl FnMut(&mut Self, N) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        // Most entries are a few constants, and a search comes here for every heap of every position.
        if let Some((Code::Constant(low), Code::Constant(high))) = item.ends()
            && let (Some(low), Some(high), None) =
                (low.to_word(), high.to_word(), &self.scratch.probes)
            && (0..NARROWED_OVER).contains(&high.saturating_sub(low))
        {
            let low = least.and_then(N::to_word).map_or(low, |least| low.max(least));
            let count =
                most.and_then(N::to_word).map_or(high, |most| high.min(most)).saturating_sub(low)
                    + 1;
            self.meter.spend(count.max(0) as usize)?;
            for step in 0..count {
                visit(self, N::of(low + step))?;
            }
            return Ok(());
        }
        let mut amounts = Amounts::of(item, &self.scratch.slots, heap)?;
        least.inspect(|&least| amounts.at_least(least.clone()));
        most.inspect(|&most| amounts.at_most(most.clone()));
        self.narrow(&mut amounts, clause)?;
        while let Some(k) = amounts.next(self.meter)? {
            visit(self, k)?;
        }
        Ok(())
    }

    fn octal(&mut self, code: &OctalCode, index: usize) -> Result<(), Halt> {
        let heap = &self.heaps[index];
        for (place, &digit) in code.0.iter().enumerate() {
            let k = N::of(place as i64);
            if k > *heap {
                break;
            }
            if digit == 0 || self.is_barred(Op::Take, &k) {
                continue;
            }
            let used = (place > 0).then_some((Op::Take, &k));
            let rest = heap.minus(&k)?;
            if digit & if rest.is(0) { OctalCode::WHOLE } else { OctalCode::SHORTEN } != 0 {
                self.emit(used, &[index], std::slice::from_ref(&rest))?;
            }
            for (bit, count) in [(OctalCode::SPLIT, 2), (OctalCode::SPLIT_IN_THREE, 3)] {
                if digit & bit != 0 {
                    let parts = &mut [N::of(0), N::of(0), N::of(0)][..count];
                    self.split(used, index, parts, 0, &rest)?;
                }
            }
        }
        Ok(())
    }

    /// Shares `rest` among the `parts` after the first `done`, in every way that leaves none empty.
    fn split(
        &mut self,
        used: Option<(Op, &N)>,
        index: usize,
        parts: &mut [N],
        done: usize,
        rest: &N,
    ) -> Result<(), Halt> {
        let left = (parts.len() - done) as i64;
        // Without mirror images, the parts rise.
        let mut sizes = if self.skips_mirrors() {
            Amounts::range(
                parts[..done].last().cloned().unwrap_or(N::of(1)),
                rest.over(&N::of(left))?,
            )
        } else {
            Amounts::range(N::of(1), rest.minus(&N::of(left - 1))?)
        };
        self.narrow(&mut sizes, None)?;
        while let Some(size) = sizes.next(self.meter)? {
            let others = rest.minus(&size)?;
            parts[done] = size;
            if left == 2 {
                parts[done + 1] = others;
                self.emit(used, &[index], parts)?;
            } else {
                self.split(used, index, parts, done + 1, &others)?;
            }
        }
        Ok(())
    }

    /// Chooses the next heap of a `move` clause among `candidates`. Its depth is the number of
    /// names, at most 64.
    fn choose(&mut self, clause: &Clause<N>, candidates: Range<usize>) -> Result<(), Halt> {
        let chosen = self.scratch.picked.len();
        let count = self.heaps.len();
        // A split or merge uses every heap that it names, so its amounts need no walk on a barred one.
        let needs_unbarred = self.trace.bars
            && matches!(&clause.action, Action::Replace { results, .. } if results.len() != clause.arity);
        for index in candidates.take_while(|_| clause.arity <= count) {
            self.meter.spend(1)?;
            let is_open = (chosen > 0 || self.is_for(index))
                && !self.is_mirror(index)
                && !(needs_unbarred && self.context.tags.is_barred(index));
            if is_open && !self.scratch.picked.contains(&index) {
                self.name_heap(chosen, index);
                self.scratch.picked.push(index);
                let next = if self.machine.chooses_neighbours {
                    index + 1..count.min(index + 2)
                } else if clause.symmetric && self.skips_mirrors() {
                    index + 1..count
                } else {
                    0..count
                };
                if chosen + 1 < clause.arity {
                    self.choose(clause, next)?;
                } else if self.scratch.aims.is_empty() {
                    self.run_loops(clause, 0)?;
                } else {
                    self.solve_loops(clause)?;
                }
                self.scratch.picked.pop();
            }
        }
        Ok(())
    }

    /// As [`Self::run_loops`], but only for the values that reach an aim.
    #[cold]
    fn solve_loops(&mut self, clause: &Clause<N>) -> Result<(), Halt> {
        let (Some(loops), Action::Replace { results, .. }) = (&clause.loops, &clause.action) else {
            return self.run_loops(clause, 0);
        };
        let only_on = self.scratch.probes.as_ref().and_then(|probes| probes.only_on);
        if only_on.is_some_and(|index| !self.scratch.picked.contains(&index)) {
            return Ok(());
        }
        // The visit needs the whole walk, so the search gets a meter of its own, and the aims.
        let mut meter = self.meter.budget().meter();
        let aims = std::mem::take(&mut self.scratch.aims);
        let solved = aims.iter().try_for_each(|aim| {
            self.meter.spend(self.scratch.slots.len())?;
            loops.solve(aim, exact(&self.scratch.slots), &mut meter, &mut |values| {
                let slots = &mut self.scratch.slots[FIRST_LOCAL + clause.arity..];
                for (slot, value) in slots.iter_mut().zip(values) {
                    *slot = N::from_int(value)?;
                }
                self.replace(clause, results)
            })
        });
        self.scratch.aims = aims;
        solved
    }

    fn run_loops(&mut self, clause: &Clause<N>, depth: usize) -> Result<(), Halt> {
        let Action::Replace { loops, results } = &clause.action else { return Ok(()) };
        let Some(set) = loops.get(depth) else { return self.replace(clause, results) };
        let innermost = depth + 1 == loops.len();
        let heap = &self.heaps[self.scratch.picked[0]];
        set.iter().try_for_each(|item| {
            self.each_amount(item, heap, (None, None), innermost.then_some(clause), |walk, k| {
                walk.scratch.slots[FIRST_LOCAL + clause.arity + depth] = k;
                if innermost {
                    walk.replace(clause, results)
                } else {
                    walk.run_loops(clause, depth + 1)
                }
            })
        })
    }

    #[inline]
    fn replace(&mut self, clause: &Clause<N>, results: &[Code<N>]) -> Result<(), Halt> {
        if !self.guard_holds(clause)? {
            return Ok(());
        }
        let Scratch { slots, picked, parts, .. } = &mut *self.scratch;
        parts.clear();
        for result in results {
            match result.defined(slots)? {
                Some(part) if part >= N::of(0) => parts.push(part),
                _ => return Ok(()),
            }
        }
        let step = Step { used: None, picked, parts, trace: self.trace };
        let heaps = self.heaps;
        let is_barred =
            |name: usize| self.context.tags.is_barred(picked[name]) && step.changes(name, heaps);
        if self.trace.bars && (0..picked.len()).any(is_barred) {
            return Ok(());
        }
        self.meter.spend(heaps.len() / 4)?;
        (self.visit)(step)
    }

    /// Counts through every way to lower up to `most` heaps, like an odometer.
    fn moore(&mut self, most: usize) -> Result<(), Halt> {
        if let Some(probes) = &self.scratch.probes {
            let tried = probes.takes.clone();
            return tried.into_iter().try_for_each(|takes| self.moore_probe(most, takes));
        }
        self.scratch.parts.clear();
        let mut from = 0;
        loop {
            let usable = |&index: &usize| !self.heaps[index].is(0) && self.may_change(index);
            let room = self.scratch.picked.len() < most;
            let next = (from..self.heaps.len()).take_while(|_| room).find(usable);
            let Scratch { picked, parts, .. } = &mut *self.scratch;
            if let Some(index) = next {
                picked.push(index);
                parts.push(self.heaps[index].clone());
            }
            let (Some(&last), Some(part)) = (picked.last(), parts.last_mut()) else {
                return Ok(());
            };
            from = last + 1;
            if part.is(0) {
                picked.pop();
                parts.pop();
                continue;
            }
            *part = part.minus(&N::of(1))?;
            self.meter.spend(part.weight() + self.heaps.len() / 4)?;
            (self.visit)(Step { used: None, picked, parts, trace: self.trace })?;
        }
    }

    /// Makes these takes as one move, if Moore's Nim allows it.
    fn moore_probe(&mut self, most: usize, mut takes: Vec<(usize, N)>) -> Result<(), Halt> {
        takes.sort();
        let fits = |(i, k): &(usize, N)| {
            self.heaps.get(*i).is_some_and(|n| N::of(0) < *k && k <= n) && self.may_change(*i)
        };
        let distinct = takes.windows(2).all(|pair| pair[0].0 != pair[1].0);
        if !((1..=most).contains(&takes.len()) && distinct && takes.iter().all(fits)) {
            return Ok(());
        }
        let picked: Vec<usize> = takes.iter().map(|take| take.0).collect();
        let parts = takes.iter().map(|(index, k)| self.heaps[*index].minus(k));
        self.emit(None, &picked, &parts.collect::<Result<Vec<N>, _>>()?)
    }
}
