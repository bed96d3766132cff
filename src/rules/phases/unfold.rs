//! Unfolds the clauses into the cases of one phase.
//!
//! This follows `machine/walk.rs` step by step, with formulas in place of numbers, and must give
//! the same moves. A method returns `None` where the rules cannot be unfolded, or the work has run
//! out.

use super::bounds::{MAX_UNROLLED, Side, bound, ceiling, short_run};
use super::members::{digit, exclusion, membership};
use super::{Case, Free, Phases, Template};
use crate::rules::number::Fault;
use crate::rules::position::Context;
use crate::rules::syntax::Arithmetic::{Minus, Plus};
use crate::rules::syntax::Comparison::{AtLeast, Equal, Unequal};
use crate::rules::syntax::{
    EndRule, Expr, Family, Item, MoveKind, MoveRule, OctalCode, Op, Scope, Syntax, Var, Verdict,
};
use crate::rules::tags::Tags;
use crate::{Int, Work};

/// A case that is still being built.
#[derive(Clone)]
struct Draft {
    picked: Vec<usize>,
    /// What the clause's names so far stand for.
    locals: Vec<Expr>,
    conditions: Vec<Expr>,
    /// The points so far, once the clause's names are bound.
    gain: Option<Expr>,
    /// How many loop variables the case has so far.
    loops: usize,
    /// Into how many cases the clause's remaining loops may be unrolled.
    room: i64,
}

impl Draft {
    fn requiring(mut self, conditions: impl IntoIterator<Item = Expr>) -> Draft {
        self.conditions.extend(conditions);
        self
    }

    /// Binds the clause's next name to `value`.
    fn naming(mut self, value: Expr) -> Draft {
        self.locals.push(value);
        self
    }
}

/// The unfolding of one phase.
pub(super) struct Unfolding<'a> {
    phases: &'a mut Phases,
    /// Each heap, as a constant or as the local variable of a free number.
    heaps: Vec<Expr>,
    context: Context<Expr>,
    /// The index of the current clause, and its scope.
    clause: usize,
    scope: Scope,
    work: &'a mut Work,
    cases: Vec<Case>,
}

impl<'a> Unfolding<'a> {
    pub fn new(phases: &'a mut Phases, template: &Template, work: &'a mut Work) -> Unfolding<'a> {
        let number = |index, known: &Option<Int>| match known {
            Some(value) => Expr::Number(value.clone()),
            None => Expr::local(index),
        };
        let heaps: Vec<_> =
            template.heaps.iter().enumerate().map(|(index, heap)| number(index, heap)).collect();
        let context = template.context.map(|index, amount| number(heaps.len() + index, amount));
        Unfolding {
            phases,
            heaps,
            context,
            clause: 0,
            scope: Scope::ALWAYS,
            work,
            cases: Vec::new(),
        }
    }

    /// An expression of the rules, in terms of the free numbers.
    fn bind(&self, expr: &Expr, draft: &Draft) -> Expr {
        let named = expr.substituted(&|var| match var {
            Var::Local(index) => draft.locals[index].clone(),
            Var::Index(local) => Expr::number(draft.picked[local] + 1),
            Var::Prev => self.context.amounts()[0].cloned().unwrap_or(Expr::number(0)),
            // An end condition speaks for the player who has just moved.
            Var::Mine => Expr::Number(self.context.points.both()[1].clone()),
            Var::Theirs => Expr::Number(self.context.points.both()[0].clone()),
            Var::Let(_) => Expr::number(0),
            other => Expr::Var(other),
        });
        named.over(&self.heaps)
    }

    /// As [`Self::bind`], for a condition on the whole position.
    fn bind_whole(&self, condition: &Expr) -> Expr {
        if condition.heaps_named() <= self.heaps.len() {
            self.bind(condition, &self.draft((0..self.heaps.len()).collect()))
        } else {
            Expr::number(0)
        }
    }

    /// The end conditions that are tested in this phase.
    pub fn ends(&self) -> Vec<(Verdict, Expr)> {
        let is_tested = |end: &&EndRule| end.side != Some(self.context.turn);
        let ends = self.phases.rules.syntax().ends.iter().filter(is_tested);
        ends.map(|end| (end.verdict, self.bind_whole(&end.condition))).collect()
    }

    pub fn cases(&mut self, syntax: &Syntax) -> Option<Vec<Case>> {
        // Every field is named, so that a new switch does not compile until it is handled here. The
        // present ones are handled where they apply.
        let Syntax {
            moves,
            written: _,
            ends: _,
            misere: _,
            goal: _,
            no_repeat: _,
            no_repeat_own: _,
            no_repeat_heap,
            ordered: _,
            allows_passes: _,
        } = syntax;
        let is_opening = self.context.opening && self.phases.rules.visible().opening;
        for (clause, rule) in moves.iter().enumerate() {
            let MoveRule { kind, guard: _, score, scope } = rule;
            let Scope { opening, side, heap: _, once: _ } = scope;
            if *opening != is_opening
                || side.is_some_and(|s| s != self.context.turn)
                || scope.spends() & self.context.spent != 0
            {
                continue;
            }
            self.clause = clause;
            self.scope = *scope;
            match kind {
                // Which heaps such a move changes, and so bars, may depend on their sizes.
                MoveKind::Replace(_) if *no_repeat_heap => return None,
                MoveKind::Octal(code) if code.is_hexadecimal() => return None,
                MoveKind::Short(..) | MoveKind::Replace(_) => {
                    for draft in self.choices(rule.arity()) {
                        self.run_loops(rule, draft)?;
                    }
                }
                MoveKind::Octal(code) => {
                    for draft in self.choices(1) {
                        self.octal(rule, code, draft)?;
                    }
                }
                MoveKind::Moore(_) => self.subsets(rule, &[Item::Family(Family::Any)])?,
                MoveKind::Several(set) => self.subsets(rule, set)?,
                MoveKind::Pass => {
                    let guard =
                        rule.guard.iter().flat_map(|guard| self.bind_whole(guard).conjuncts());
                    let mut draft = self.draft(Vec::new()).requiring(guard);
                    if let Some(score) = score {
                        // A score that names a missing heap is undefined.
                        if score.heaps_named() > self.heaps.len() {
                            continue;
                        }
                        draft.gain = Some(self.bind_whole(score));
                    }
                    self.add_case(Vec::new(), None, draft)?;
                }
            }
        }
        Some(std::mem::take(&mut self.cases))
    }

    /// A new draft on the heaps at the indexes `picked`.
    fn draft(&self, picked: Vec<usize>) -> Draft {
        let locals = picked.iter().map(|&index| self.heaps[index].clone()).collect();
        Draft { picked, locals, conditions: Vec::new(), gain: None, loops: 0, room: MAX_UNROLLED }
    }

    /// Whether the current clause applies to the heap at `index`, and the heap is not barred.
    fn may_change(&self, index: usize) -> bool {
        let tags = &self.context.tags;
        self.scope.numbered_heap().is_none_or(|heap| tags.origin(index) == heap)
            && !(self.phases.rules.visible().bars && tags.is_barred(index))
    }

    /// A draft for each way to choose `arity` heaps.
    fn choices(&self, arity: usize) -> Vec<Draft> {
        let mut choices = self.phases.rules.choices_of_heaps(arity, self.heaps.len());
        choices.retain(|picked| self.may_change(picked[0]));
        let draft = |picked: Vec<usize>| {
            let is_there = self.place_conditions(picked[0]);
            self.draft(picked).requiring(is_there)
        };
        choices.into_iter().map(draft).collect()
    }

    /// What the current clause's prefix asks of the heaps' sizes, for a move on the one at `index`.
    fn place_conditions(&self, index: usize) -> Vec<Expr> {
        self.scope.heap.map_or(Vec::new(), |heap| heap.conditions(index, &self.heaps))
    }

    /// Adds a loop to the draft, and returns its variable.
    fn new_loop(&self, draft: &mut Draft) -> Expr {
        draft.loops += 1;
        Expr::local(self.heaps.len() + 1 + draft.loops)
    }

    /// Gives each of the clause's remaining names each of its values.
    fn run_loops(&mut self, rule: &MoveRule, draft: Draft) -> Option<()> {
        self.work.spend(16)?;
        let Some(set) = rule.sets().get(draft.locals.len() - draft.picked.len()) else {
            return self.finish(rule, draft);
        };
        for draft in self.next_name(rule, set, &draft)? {
            self.run_loops(rule, draft)?;
        }
        Some(())
    }

    /// The drafts in which the next name is a member of `set`.
    fn next_name(&mut self, rule: &MoveRule, set: &[Item], draft: &Draft) -> Option<Vec<Draft>> {
        let mut drafts = Vec::new();
        for item in set {
            self.work.spend(16)?;
            self.work.hold(drafts.len() * 1024)?;
            let item = item.map(&|expr| self.bind(expr, draft));
            for included in item.included() {
                for draft in self.members(rule, included, draft.clone())? {
                    let heap = &draft.locals[0];
                    let k = draft.locals.last()?;
                    let exclusions =
                        item.excluded().iter().map(|barred| exclusion(barred, k, heap));
                    let exclusions = exclusions.collect::<Option<Vec<Expr>>>()?;
                    drafts.push(draft.requiring(exclusions));
                }
            }
        }
        Some(drafts)
    }

    /// The drafts in which the next name is a member of `item`: a few constants, or a new loop.
    fn members(&self, rule: &MoveRule, item: &Item, mut draft: Draft) -> Option<Vec<Draft>> {
        let heap = draft.locals[0].clone();
        let named = |draft: &Draft, k: Expr| {
            Some(draft.clone().requiring(membership(item, &k, &heap)?).naming(k))
        };

        // A proof of margins can keep a loop only if the score is linear in its variable, as `k*k` is not.
        let is_amount = |var| var == Var::Local(draft.locals.len());
        let needs_constant_score = rule
            .score
            .as_ref()
            .is_some_and(|score| !self.phases.is_for_margins || score.slope(&is_amount).is_none());
        let is_remembered =
            self.phases.visible.prev && self.phases.knows_amounts || needs_constant_score;
        // Whether a loop over the amounts serves as well as a case for each.
        let is_plain_run = matches!(rule.kind, MoveKind::Short(Op::Take | Op::Add, _))
            && !is_remembered
            && heap.constant().is_none()
            && !matches!(rule.sets(), [set] if matches!(set[..], [Item::Except(..)]))
            && rule.guard.as_ref().is_none_or(|guard| !guard.uses(&|var| var == Var::Local(1)));
        let by_guard = ceiling(rule.guard.as_ref(), Var::Local(draft.locals.len()));
        // A family stops at the heap, but a range may go beyond it.
        let by_heap = if item.ends().is_none() { heap.constant() } else { None };
        let keeps_loop = is_plain_run || self.phases.is_for_table() && !is_remembered;
        let most = if keeps_loop { self.phases.short_run } else { draft.room };
        if let Some((low, high)) = short_run(item, by_guard.into_iter().chain(by_heap).min(), most)
        {
            let count = (high - &low + 1).to_i64().unwrap_or(0);
            draft.room /= count.max(1);
            return (0..count).map(|step| named(&draft, Expr::Number(&low + step))).collect();
        }
        match item {
            Item::One(only) => return Some(vec![named(&draft, only.clone())?]),
            Item::Family(Family::All) => return Some(vec![named(&draft, heap.clone())?]),
            Item::Family(Family::Digits) => {
                let places = 0..=self.phases.largest_heap?.max(1).ilog10();
                let at_place = |place| {
                    let k = digit(&heap, place);
                    draft.clone().requiring([k.clone().is(AtLeast, Expr::number(1))]).naming(k)
                };
                return Some(places.map(at_place).collect());
            }
            _ => {}
        }
        // A loop runs over natural numbers, so a range that may go below 0 has a second one.
        let is_natural = |low: &Expr| bound(low, Side::Lower).is_some_and(|least| least >= 0);
        let is_signed = item.ends().is_some_and(|(low, _)| !is_natural(low));
        let k = self.new_loop(&mut draft);
        let mut drafts = vec![named(&draft, k.clone())?];
        if is_signed {
            drafts.push(named(&draft, Expr::number(-1).with(Minus, k))?);
        }
        Some(drafts)
    }

    /// Adds the clause's condition and its points to a draft in which its names are bound.
    fn guarded(&self, rule: &MoveRule, mut draft: Draft) -> Draft {
        if let Some(score) = &rule.score {
            let points = self.bind(score, &draft);
            draft.gain = Some(match draft.gain.take() {
                Some(earlier) => earlier.with(Plus, points),
                None => points,
            });
        }
        let guard = rule.guard.iter().flat_map(|guard| self.bind(guard, &draft).conjuncts());
        let guard: Vec<Expr> = guard.collect();
        draft.requiring(guard)
    }

    /// Adds the case of a draft in which all the clause's names are bound.
    fn finish(&mut self, rule: &MoveRule, draft: Draft) -> Option<()> {
        let draft = self.guarded(rule, draft);
        let op = match &rule.kind {
            MoveKind::Short(op, _) => *op,
            MoveKind::Replace(replacement) => {
                let parts = replacement.results.iter().map(|part| self.bind(part, &draft));
                return self.add_case(parts.collect(), None, draft);
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) | MoveKind::Pass => {
                return None;
            }
        };
        let n = draft.locals[0].clone();
        let k = draft.locals[1].clone();
        let at_least = |value: &Expr, least| Expr::test((value, AtLeast, &Expr::number(least)));
        let mut conditions = vec![at_least(&k, op.least_amount())];
        if matches!(op, Op::Multiply | Op::Divide) {
            // `Phases::play` could not read a variable factor off the heaps that the move leaves.
            if k.has_variables() && !self.phases.is_for_table() {
                return None;
            }
            conditions.push(at_least(&n, 1));
        }
        let part = n.with(op.arithmetic(), k.clone());
        self.add_case(vec![part], Some((op, k)), draft.requiring(conditions))
    }

    fn octal(&mut self, rule: &MoveRule, code: &OctalCode, draft: Draft) -> Option<()> {
        for (place, &digit) in code.0.iter().enumerate() {
            let draft = self.guarded(rule, draft.clone().naming(Expr::number(place)));
            let rest = draft.locals[0].clone().with(Minus, Expr::number(place));
            let used = (place > 0).then(|| (Op::Take, Expr::number(place)));
            for (bit, how, size) in [(OctalCode::WHOLE, Equal, 0), (OctalCode::SHORTEN, AtLeast, 1)]
            {
                if digit & bit != 0 {
                    let draft = draft.clone().requiring([rest.clone().is(how, Expr::number(size))]);
                    self.add_case(vec![rest.clone()], used.clone(), draft)?;
                }
            }
            if digit & OctalCode::SPLIT != 0 {
                let mut draft = draft.clone();
                let left = self.new_loop(&mut draft);
                let parts = vec![left.clone(), rest.with(Minus, left)];
                let filled = parts.iter().map(|part| part.clone().is(AtLeast, Expr::number(1)));
                let draft = draft.requiring(filled);
                self.add_case(parts, used, draft)?;
            }
        }
        Some(())
    }

    /// The cases of a clause that takes an amount of `set` from each heap of a choice.
    fn subsets(&mut self, rule: &MoveRule, set: &[Item]) -> Option<()> {
        let count = self.heaps.len();
        for subset in (1..1usize << count).filter(|bits| bits.count_ones() as usize <= rule.arity())
        {
            let picked: Vec<usize> = (0..count).filter(|heap| subset >> heap & 1 == 1).collect();
            if picked.iter().all(|&index| self.may_change(index)) {
                self.take_from_each(rule, set, &picked, Vec::new(), self.draft(Vec::new()))?;
            }
        }
        Some(())
    }

    /// Chooses the amounts for the `picked` heaps, past the first ones, which have become `parts`.
    fn take_from_each(
        &mut self,
        rule: &MoveRule,
        set: &[Item],
        picked: &[usize],
        parts: Vec<Expr>,
        so_far: Draft,
    ) -> Option<()> {
        let Some(&index) = picked.get(parts.len()) else {
            return self.add_case(parts, None, Draft { picked: picked.to_vec(), ..so_far });
        };
        let heap = self.heaps[index].clone();
        let alone = Draft { picked: vec![index], locals: vec![heap.clone()], ..so_far };
        for draft in self.next_name(rule, set, &alone.requiring(self.place_conditions(index)))? {
            let k = draft.locals[1].clone();
            let draft =
                self.guarded(rule, draft).requiring([k.clone().is(AtLeast, Expr::number(1))]);
            let parts = [&parts[..], &[heap.clone().with(Minus, k)]].concat();
            self.take_from_each(rule, set, picked, parts, draft)?;
        }
        Some(())
    }

    /// The conditions that `no repeat` and `no repeat own` put on the amount `k` of `op`.
    fn repeat_conditions(&self, op: Op, k: &Expr) -> Vec<Expr> {
        let syntax = self.phases.rules.syntax();
        let Context { prev, own_prev, .. } = &self.context;
        let mut conditions = Vec::new();
        for (is_barred, last) in [(syntax.no_repeat, prev), (syntax.no_repeat_own, own_prev)] {
            if is_barred
                && let Some((last_op, amount)) = last
                && *last_op == op
            {
                conditions.push(Expr::test((k, Unequal, amount)));
            }
        }
        conditions
    }

    /// Adds the case in which the picked heaps become `parts`, unless its constants rule it out.
    fn add_case(&mut self, parts: Vec<Expr>, used: Option<(Op, Expr)>, draft: Draft) -> Option<()> {
        let Draft { picked, mut conditions, gain, loops, .. } = draft;
        if let Some((op, k)) = &used {
            conditions.extend(self.repeat_conditions(*op, k));
        }
        self.work.spend(32 * conditions.iter().chain(&parts).map(Expr::steps).sum::<usize>())?;

        // The conditions that have no variables are decided now.
        let is_natural = |part: &Expr| Expr::test((part, AtLeast, &Expr::number(0)));
        let constant_parts = parts.iter().filter(|part| !part.has_variables()).map(is_natural);
        let mut undecided = Vec::new();
        for condition in conditions.into_iter().chain(constant_parts) {
            match condition.evaluate_constant() {
                None => undecided.push(condition),
                Some(Ok(value)) if !value.is_zero() => {}
                Some(Ok(_) | Err(Fault::Undefined)) => return Some(()),
                Some(Err(Fault::Overflow | Fault::Primes)) => return None,
            }
        }

        let points = match gain.as_ref().map(Expr::evaluate_constant) {
            None => None,
            Some(Some(Ok(points))) => Some(points),
            Some(Some(Err(Fault::Undefined))) => return Some(()),
            Some(None) if self.phases.is_for_margins => None,
            Some(_) => return None,
        };

        let context = self.context_after(&picked, used.as_ref().map(|(op, k)| (*op, k)), points);
        let mut to = None;
        let mut leaves = Vec::new();
        for heaps in self.positions_after(&picked, parts)? {
            let (phase, free) = self.phase_of(heaps, &context)?;
            to.get_or_insert(phase);
            leaves.push(free);
        }
        let first_loop = self.heaps.len() + 2;
        self.cases.push(Case {
            clause: self.clause,
            conditions: undecided,
            loops: first_loop..first_loop + loops,
            to: to?,
            leaves,
            gain,
            picked,
            used: used.map(|(op, k)| (op, k.constant())),
            spends: self.scope.spends(),
        });
        Some(())
    }

    /// The heaps of each position that a move leaves. That is one position, except that each part
    /// of a summand is a position of its own. `None` if any other move changes the number of heaps.
    fn positions_after(&self, picked: &[usize], parts: Vec<Expr>) -> Option<Vec<Vec<Expr>>> {
        if self.phases.free == Free::Summand {
            return Some(parts.into_iter().map(|part| vec![part]).collect());
        }
        if parts.len() != picked.len() {
            return None;
        }
        let mut heaps = self.heaps.clone();
        for (&index, part) in picked.iter().zip(parts) {
            heaps[index] = part;
        }
        Some(vec![heaps])
    }

    /// The visible context after a move of the current clause on the `picked` heaps.
    fn context_after(
        &self,
        picked: &[usize],
        used: Option<(Op, &Expr)>,
        gain: Option<Int>,
    ) -> Context<Expr> {
        let visible = self.phases.visible;
        // No heap splits or merges here, so each keeps its origin.
        let tag =
            |index| (self.context.tags.origin(index), visible.bars && picked.contains(&index));
        let tags = Tags::new((0..self.heaps.len()).map(tag));
        visible.context(&self.context.next(used, gain, self.scope.spends(), tags))
    }

    /// The phase of a position, and its free numbers. `None` if a number that belongs to the phase
    /// is not a constant.
    fn phase_of(
        &mut self,
        heaps: Vec<Expr>,
        context: &Context<Expr>,
    ) -> Option<(usize, Vec<Expr>)> {
        let phases = &mut *self.phases;
        let known = |is_free: bool, number: &Expr| if is_free { None } else { number.constant() };
        let known_heaps =
            heaps.iter().enumerate().map(|(at, heap)| known(phases.is_free(at), heap));
        let template = Template {
            heaps: known_heaps.collect(),
            context: context.map(|_, amount| known(!phases.knows_amounts, amount)),
        };
        let free_heaps = heaps.iter().enumerate().filter(|&(index, _)| phases.is_free(index));
        let mut free: Vec<Expr> = free_heaps.map(|(_, heap)| heap.clone()).collect();
        if !phases.knows_amounts {
            free.extend(context.amounts().into_iter().flatten().cloned());
        }
        let phase = phases.intern(template)?;
        (phases.all[phase].free.len() == free.len()).then_some((phase, free))
    }
}
