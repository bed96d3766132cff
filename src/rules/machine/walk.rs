//! Walks through the moves of each kind of clause. Every search spends its time here.

use std::ops::Range;

use super::{
    Action, Aim, Clause, FIRST_LOCAL, Halt, Machine, PositionFormula, Score, Scratch, Share, Step,
    Trace,
};
use crate::rules::amounts::Amounts;
use crate::rules::compile::Code;
use crate::rules::number::Number;
use crate::rules::polynomial::Linear;
use crate::rules::position::Context;
use crate::rules::syntax::{Item, OctalCode, Op, Scope, Var};
use crate::{Int, Meter};

/// A run of amounts longer than this is worth narrowing by the clause's inequalities.
const NARROWED_OVER: i64 = 128;

impl<N: Number> Machine<N> {
    /// Visits the legal moves. There are none once an end condition holds.
    ///
    /// A move may come more than once. Unless `scratch` asks for a whole list, a move that only
    /// mirrors another, such as the same take from an equal heap, may be left out.
    pub fn each_move(
        &self,
        heaps: &[N],
        context: &Context<N>,
        scratch: &mut Scratch<N>,
        meter: &mut Meter,
        visit: impl FnMut(Step<N>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let longest = heaps.iter().map(N::weight).max().unwrap_or(0);
        // An aggregate goes through all the heaps each time that it is evaluated.
        let passes = if self.totals.lists_heaps { 1 + heaps.len() / 16 } else { 1 };
        meter.weigh_steps(self.weight.on_numbers_of(longest).times(passes));
        let share = scratch.share;
        if self.end(heaps, context, scratch)?.is_some() && share != Some(Share::Local) {
            return Ok(());
        }
        let opening = context.opening && self.visible.opening;
        let only_on = scratch.probes.as_ref().and_then(|probes| probes.only_on);
        let mut walk = Walk {
            machine: self,
            heaps,
            context,
            origin: None,
            end: None,
            trace: Trace::default(),
            score: None,
            scratch,
            meter,
            visit,
        };
        for clause in &self.clauses {
            if share.is_some_and(|share| share != clause.share) {
                continue;
            }
            let Scope { opening: only_opening, side, heap, once: _ } = clause.scope;
            let spends = clause.scope.spends();
            if only_opening != opening
                || side.is_some_and(|side| side != context.turn)
                || spends & context.spent != 0
            {
                continue;
            }
            walk.origin = clause.scope.numbered_heap();
            walk.end = heap.and_then(|which| which.end_among(heaps.iter().map(|heap| !heap.is(0))));
            let lacks_its_heap = clause.scope.is_at_an_end() && walk.end.is_none();
            if lacks_its_heap || !walk.preconditions_hold(clause)? {
                continue;
            }
            walk.trace = self.visible.trace(spends);
            walk.score = clause.score.as_ref();
            walk.scratch.picked.clear();
            let candidates = match only_on.or(walk.end) {
                Some(index) => index..index + 1,
                None => 0..heaps.len(),
            };
            match &clause.action {
                Action::Short(op, set) => {
                    walk.each_heap(candidates, |walk, index| walk.short(clause, *op, set, index))?;
                }
                Action::Octal(code) => {
                    walk.each_heap(candidates, |walk, index| walk.octal(code, index))?;
                }
                Action::Replace { .. } if clause.arity == 1 => walk.choose(clause, candidates)?,
                Action::Replace { .. } => walk.choose(clause, 0..heaps.len())?,
                Action::Several(set) => walk.several(clause, set)?,
                Action::Pass(guard) => walk.pass(guard.as_ref())?,
            }
        }
        Ok(())
    }
}

fn to_ints<N: Number>(slots: &[N]) -> Vec<Int> {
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
            loops.solve(aim, to_ints(&scratch.slots), meter, &mut |values| {
                amounts.push(N::from_int(&values[0])?);
                Ok(())
            })?;
        }
    }
    Ok(amounts)
}

/// Visits the move with the points that the clause's `score` gives it, unless those are undefined.
#[inline(always)]
pub(super) fn visit_scored<N: Number>(
    step: Step<N>,
    score: Option<&Score<N>>,
    heaps: &[N],
    slots: &mut [N],
    visit: &mut impl FnMut(Step<N>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut gain = None;
    if let Some(score) = score {
        gain = score.gain(heaps, step.picked, step.parts, slots)?;
        if gain.is_none() {
            return Ok(());
        }
    }
    visit(Step { gain: gain.as_ref(), ..step })
}

/// A walk through the moves of one position.
pub(super) struct Walk<'a, N, V> {
    machine: &'a Machine<N>,
    pub heaps: &'a [N],
    context: &'a Context<N>,
    /// The heap of the start that the current clause is for, if it has a `heap N:` prefix.
    origin: Option<usize>,
    /// The index of the heap that the current clause is for, if that is the leftmost or the rightmost.
    end: Option<usize>,
    /// The trace of the current clause's moves.
    pub trace: Trace,
    pub score: Option<&'a Score<N>>,
    pub scratch: &'a mut Scratch<N>,
    pub meter: &'a mut Meter,
    pub visit: V,
}

impl<N: Number, V: FnMut(Step<N>) -> Result<(), Halt>> Walk<'_, N, V> {
    /// Whether moves that differ only in order may be left out.
    fn skips_mirrors(&self) -> bool {
        !self.machine.keeps_places && !self.scratch.mirrors
    }

    /// Whether the heap at `index` equals the one before it, which is still free to be chosen.
    /// Choosing this heap would then only repeat the moves of that one.
    fn is_mirror(&self, index: usize) -> bool {
        index > 0
            && self.heaps[index] == self.heaps[index - 1]
            && self.skips_mirrors()
            && !self.scratch.picked.iter().rev().any(|&picked| picked == index - 1)
    }

    /// Whether the current clause applies to the heap at `index`.
    #[inline]
    fn is_for(&self, index: usize) -> bool {
        self.origin.is_none_or(|origin| self.context.tags.origin(index) == origin)
            && self.end.is_none_or(|end| end == index)
    }

    /// Whether the current clause may change the heap at `index`, in a move that is no mere mirror.
    #[inline]
    pub fn may_change(&self, index: usize) -> bool {
        self.is_for(index)
            && !(self.trace.bars && self.context.tags.is_barred(index))
            && !self.is_mirror(index)
    }

    /// Binds the clause's heap name number `name` to the heap at `index`.
    #[inline]
    pub fn name_heap(&mut self, name: usize, index: usize) {
        self.scratch.slots[FIRST_LOCAL + name] = self.heaps[index].clone();
        if self.machine.uses_index {
            self.scratch.slots[Var::Index(name).slot()] = N::of(index as i64 + 1);
        }
    }

    /// Whether `no repeat` or `no repeat own` bars this operation and amount.
    fn is_barred(&self, op: Op, amount: &N) -> bool {
        let repeats =
            |last: &Option<(Op, N)>| last.as_ref().is_some_and(|(o, k)| *o == op && k == amount);
        (self.machine.no_repeat && repeats(&self.context.prev))
            || (self.machine.no_repeat_own && repeats(&self.context.own_prev))
    }

    /// Hands one move to the visitor.
    #[inline(always)]
    pub fn emit(
        &mut self,
        used: Option<(Op, &N)>,
        picked: &[usize],
        parts: &[N],
    ) -> Result<(), Halt> {
        // The visitor will copy the position, so a long one costs more.
        self.meter.spend(self.heaps.len() / 4)?;
        let step = Step { used, picked, parts, gain: None, trace: self.trace };
        visit_scored(step, self.score, self.heaps, &mut self.scratch.slots, &mut self.visit)
    }

    /// Calls `moves` for each heap among `indexes` that the current clause may change.
    fn each_heap(
        &mut self,
        indexes: Range<usize>,
        moves: impl Fn(&mut Self, usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.meter.spend(indexes.len())?;
        for index in indexes {
            if self.may_change(index) {
                moves(self, index)?;
            }
        }
        Ok(())
    }

    /// Cuts a long run of amounts down to those that can give a move: by the clause's gates, by its
    /// inequalities, and last to the probes, if the walk has any.
    #[inline]
    pub fn narrow(
        &mut self,
        amounts: &mut Amounts<N>,
        clause: Option<&Clause<N>>,
    ) -> Result<(), Halt> {
        if self.scratch.probes.is_none() && !amounts.spans_over(NARROWED_OVER) {
            return Ok(());
        }
        // A gate that overflows is ignored here, as the guard may be decided before it gets that
        // far.
        let is_shut = |gate: &Code<N>| gate.holds(&self.scratch.slots) == Ok(false);
        if clause.is_some_and(|clause| clause.gates.iter().any(is_shut)) {
            *amounts = Amounts::empty();
        }
        // Solves `slope·k + rest >= 0` for the amount k.
        for Linear { slope, rest } in clause.iter().flat_map(|clause| &clause.bounds) {
            let slope = slope.value(&self.scratch.slots)?;
            let rest = rest.value(&self.scratch.slots)?;
            let zero = N::of(0);
            if slope > zero {
                amounts.at_least(zero.minus(&rest.over(&slope)?)?);
            } else if slope < zero {
                amounts.at_most(rest.over(&zero.minus(&slope)?)?);
            } else if rest < zero {
                *amounts = Amounts::empty();
            }
        }
        match &self.scratch.probes {
            Some(probes) if amounts.spans_over(probes.walked) => {
                let mut wanted = aimed_amounts(self.scratch, clause, self.meter)?;
                wanted.extend_from_slice(&probes.amounts);
                self.scratch.has_probed = true;
                amounts.keep_only(&wanted, self.meter)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn preconditions_hold(&self, clause: &Clause<N>) -> Result<bool, Halt> {
        for precondition in &clause.preconditions {
            if !precondition.holds(&self.scratch.slots)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub fn guard_holds(&self, clause: &Clause<N>) -> Result<bool, Halt> {
        match &clause.guard {
            Some(guard) => Ok(guard.holds(&self.scratch.slots)?),
            None => Ok(true),
        }
    }

    fn pass(&mut self, guard: Option<&PositionFormula<N>>) -> Result<(), Halt> {
        if let Some(guard) = guard
            && !guard.holds(self.heaps, &mut self.scratch.slots)?
        {
            return Ok(());
        }
        self.emit(None, &[], &[])
    }

    /// The moves of a short clause on the heap at `index`.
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
        let least = N::of(op.least_amount());
        let most = (op == Op::Take).then_some(heap);
        let needs_amount = clause.guard.is_some()
            || clause.score.is_some()
            || self.machine.no_repeat
            || self.machine.no_repeat_own;
        for item in set {
            self.each_amount(
                item,
                heap,
                Some(&least),
                most,
                Some(clause),
                #[inline(always)]
                |walk, k| {
                    if needs_amount {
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

    /// Visits the members of `item` from `least` to `most`. A family stops at `heap`. If the
    /// amounts are those of a clause's innermost loop, `clause` is given so that they can be
    /// narrowed.
    #[inline(always)]
    fn each_amount(
        &mut self,
        item: &Item<Code<N>>,
        heap: &N,
        least: Option<&N>,
        most: Option<&N>,
        clause: Option<&Clause<N>>,
        mut visit: impl FnMut(&mut Self, N) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        // A fast path for a short run of constants. Most entries are that, and a search comes here
        // for every heap of every position.
        if let Some((Code::Constant(low), Code::Constant(high))) = item.ends()
            && let (Some(low), Some(high)) = (low.to_word(), high.to_word())
            && self.scratch.probes.is_none()
            && (0..NARROWED_OVER).contains(&high.saturating_sub(low))
        {
            let low = least.and_then(N::to_word).map_or(low, |least| low.max(least));
            let high = most.and_then(N::to_word).map_or(high, |most| high.min(most));
            let count = high.saturating_sub(low) + 1;
            self.meter.spend(count.max(0) as usize)?;
            for step in 0..count {
                visit(self, N::of(low + step))?;
            }
            return Ok(());
        }
        let mut amounts = Amounts::of(item, &self.scratch.slots, heap, self.meter)?;
        if let Some(least) = least {
            amounts.at_least(least.clone());
        }
        if let Some(most) = most {
            amounts.at_most(most.clone());
        }
        self.narrow(&mut amounts, clause)?;
        while let Some(k) = amounts.next(self.meter)? {
            visit(self, k)?;
        }
        Ok(())
    }

    /// The moves of an octal code on the heap at `index`.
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
            let unsplit = if rest.is(0) { OctalCode::WHOLE } else { OctalCode::SHORTEN };
            if digit & unsplit != 0 {
                self.emit(used, &[index], std::slice::from_ref(&rest))?;
            }
            for (bit, count) in [(OctalCode::SPLIT, 2), (OctalCode::SPLIT_IN_THREE, 3)] {
                if digit & bit != 0 {
                    let mut parts = [N::of(0), N::of(0), N::of(0)];
                    self.split(used, index, &mut parts[..count], 0, &rest)?;
                }
            }
        }
        Ok(())
    }

    /// Visits each way to share `rest` among `parts[done..]` that leaves none of them empty.
    fn split(
        &mut self,
        used: Option<(Op, &N)>,
        index: usize,
        parts: &mut [N],
        done: usize,
        rest: &N,
    ) -> Result<(), Halt> {
        let left = (parts.len() - done) as i64;
        let mut sizes = if self.skips_mirrors() {
            // One order of the parts is enough, so each is at least as large as the one before.
            let least = parts[..done].last().cloned().unwrap_or(N::of(1));
            Amounts::range(least, rest.over(&N::of(left))?)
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

    /// Chooses the next heap of a `move` clause among `candidates`, in every way, and then goes on
    /// to the remaining heaps and the loops. It recurses once for each name, so at most 64 deep.
    fn choose(&mut self, clause: &Clause<N>, candidates: Range<usize>) -> Result<(), Halt> {
        let chosen = self.scratch.picked.len();
        let count = self.heaps.len();
        // A split or merge changes every heap that it names. So it has no move with a barred heap,
        // and its loops need not be run to find that out.
        let needs_unbarred = match &clause.action {
            Action::Replace { results, .. } => self.trace.bars && results.len() != clause.arity,
            _ => false,
        };
        if clause.arity > count {
            return Ok(());
        }
        for index in candidates {
            self.meter.spend(1)?;
            // A `heap N:` prefix is about the heap named first.
            let is_eligible = (chosen > 0 || self.is_for(index))
                && !self.is_mirror(index)
                && !(needs_unbarred && self.context.tags.is_barred(index));
            if !is_eligible || self.scratch.picked.contains(&index) {
                continue;
            }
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
        // The callback below borrows all of `self`. So the solver gets a meter of its own, and the
        // aims are taken out until it is done.
        let mut meter = self.meter.budget().meter();
        let aims = std::mem::take(&mut self.scratch.aims);
        let solved = aims.iter().try_for_each(|aim| {
            self.meter.spend(self.scratch.slots.len())?;
            loops.solve(aim, to_ints(&self.scratch.slots), &mut meter, &mut |values| {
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

    /// Runs the loops of a `move` clause from number `depth` inwards, on the heaps that are chosen.
    fn run_loops(&mut self, clause: &Clause<N>, depth: usize) -> Result<(), Halt> {
        let Action::Replace { loops, results } = &clause.action else { return Ok(()) };
        let Some(set) = loops.get(depth) else { return self.replace(clause, results) };
        let innermost = depth + 1 == loops.len();
        let heap = &self.heaps[self.scratch.picked[0]];
        for item in set {
            self.each_amount(item, heap, None, None, innermost.then_some(clause), |walk, k| {
                walk.scratch.slots[FIRST_LOCAL + clause.arity + depth] = k;
                if innermost {
                    walk.replace(clause, results)
                } else {
                    walk.run_loops(clause, depth + 1)
                }
            })?;
        }
        Ok(())
    }

    /// Visits the move of a `move` clause whose names all have values, if that move is legal.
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
        let step = Step { used: None, picked, parts, gain: None, trace: self.trace };
        let heaps = self.heaps;
        let is_barred =
            |name: usize| self.context.tags.is_barred(picked[name]) && step.changes(name, heaps);
        if self.trace.bars && (0..picked.len()).any(is_barred) {
            return Ok(());
        }
        self.meter.spend(heaps.len() / 4)?;
        visit_scored(step, self.score, heaps, slots, &mut self.visit)
    }
}
