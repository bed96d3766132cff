//! The clauses → the cases of one phase. It mirrors `machine/walk.rs`, with formulas for numbers.

use super::bounds::{MOST_UNROLLED, bound, ceiling, few};
use super::members::{exclusion, membership};
use super::{Case, Free, Phases, Template};
use crate::rules::number::Fault;
use crate::rules::position::Context;
use crate::rules::syntax::Arithmetic::{Minus, Over, Plus, Times};
use crate::rules::syntax::Comparison::{AtLeast, Equal, Unequal};
use crate::rules::syntax::{
    EndRule, Expr, Family, Item, MoveKind, MoveRule, OctalCode, Op, Scope, Syntax, Var, Verdict,
};
use crate::rules::tags::Tags;
use crate::{Int, Work};

/// A longer run of amounts stays one case, wherever nothing needs them one by one.
const SHORT_RUN: i64 = 4;

/// A case in the making.
#[derive(Clone)]
struct Draft {
    picked: Vec<usize>,
    /// What the clause's names so far stand for.
    locals: Vec<Expr>,
    conditions: Vec<Expr>,
    loops: usize,
    /// Into how many cases its remaining loops may be unrolled.
    room: i64,
}

impl Draft {
    fn requiring(mut self, conditions: impl IntoIterator<Item = Expr>) -> Draft {
        self.conditions.extend(conditions);
        self
    }

    fn naming(mut self, value: Expr) -> Draft {
        self.locals.push(value);
        self
    }
}

pub(super) struct Unfolding<'a> {
    phases: &'a mut Phases,
    heaps: Vec<Expr>,
    context: Context<Expr>,
    /// That of the clause in hand.
    scope: Scope,
    work: &'a mut Work,
    cases: Vec<Case>,
}

impl<'a> Unfolding<'a> {
    pub fn new(phases: &'a mut Phases, template: &Template, work: &'a mut Work) -> Unfolding<'a> {
        let number =
            |index, known: &Option<Int>| known.clone().map_or(Expr::local(index), Expr::Number);
        let heaps: Vec<_> = template.heaps.iter().enumerate().map(|(i, n)| number(i, n)).collect();
        let context = template.context.map(|index, amount| number(heaps.len() + index, amount));
        Unfolding { phases, heaps, context, scope: Scope::ALWAYS, work, cases: Vec::new() }
    }

    /// An expression of the rules, in terms of the free numbers.
    fn bind(&self, expr: &Expr, draft: &Draft) -> Expr {
        expr.substituted(&|var| match var {
            Var::Local(index) => draft.locals[index].clone(),
            Var::Index(local) => Expr::number(draft.picked[local] + 1),
            Var::Prev => self.context.amounts()[0].cloned().unwrap_or(Expr::number(0)),
            total => total.over(&self.heaps).unwrap_or(Expr::number(0)),
        })
    }

    /// As [`Self::bind`], for a condition on the whole position.
    fn bind_whole(&self, condition: &Expr) -> Expr {
        if condition.heaps_named() <= self.heaps.len() {
            self.bind(condition, &self.draft((0..self.heaps.len()).collect()))
        } else {
            Expr::number(0)
        }
    }

    pub fn ends(&self) -> Vec<(Verdict, Expr)> {
        let is_tested = |end: &&EndRule| end.side != Some(self.context.turn);
        let ends = self.phases.rules.syntax().ends.iter().filter(is_tested);
        ends.map(|end| (end.verdict, self.bind_whole(&end.condition))).collect()
    }

    pub fn cases(&mut self, syntax: &Syntax) -> Option<Vec<Case>> {
        // The switches are dealt with where they apply. A new one must be too.
        let Syntax {
            moves,
            written: _,
            ends: _,
            misere: _,
            no_repeat: _,
            no_repeat_own: _,
            no_repeat_heap,
            ordered: _,
            allows_passes: _,
        } = syntax;
        for rule in moves {
            let MoveRule {
                kind,
                guard: _,
                scope: scope @ Scope { opening, side, heap: _, once: _ },
            } = rule;
            if *opening != self.context.opening
                || side.is_some_and(|s| s != self.context.turn)
                || scope.spends() & self.context.spent != 0
            {
                continue;
            }
            self.scope = *scope;
            match kind {
                // Which heaps such a move changes, and so bars, may depend on their sizes.
                MoveKind::Replace(_) if *no_repeat_heap => None,
                MoveKind::Octal(code) if code.is_hexadecimal() => None,
                MoveKind::Short(..) | MoveKind::Replace(_) => {
                    self.choices(rule.arity()).into_iter().try_for_each(|d| self.run_loops(rule, d))
                }
                MoveKind::Octal(code) => {
                    self.choices(1).into_iter().try_for_each(|draft| self.octal(code, draft))
                }
                MoveKind::Moore(_) => self.moore(rule.arity()),
                MoveKind::Pass => {
                    let guard =
                        rule.guard.iter().flat_map(|guard| self.bind_whole(guard).conjuncts());
                    let draft = self.draft(Vec::new()).requiring(guard);
                    self.put(Vec::new(), None, draft)
                }
            }?;
        }
        Some(std::mem::take(&mut self.cases))
    }

    fn draft(&self, picked: Vec<usize>) -> Draft {
        let locals = picked.iter().map(|&index| self.heaps[index].clone()).collect();
        Draft { picked, locals, conditions: Vec::new(), loops: 0, room: MOST_UNROLLED }
    }

    /// Whether the clause in hand is for this heap, and the heap is not barred.
    fn may_change(&self, index: usize) -> bool {
        let tags = &self.context.tags;
        self.scope.heap.is_none_or(|heap| tags.origin(index) == heap)
            && !(self.phases.rules.visible().bars && tags.is_barred(index))
    }

    /// Each way to choose `arity` heaps.
    fn choices(&self, arity: usize) -> Vec<Draft> {
        let in_row = self.phases.rules.meaning().chooses_neighbours;
        let mut choices = vec![Vec::new()];
        for _ in 0..arity {
            let longer = |picked: &Vec<usize>| {
                let may_follow = |next: &usize| match picked.last() {
                    Some(last) if in_row => *next == last + 1,
                    Some(_) => !picked.contains(next),
                    None => self.may_change(*next),
                };
                let nexts = (0..self.heaps.len()).filter(may_follow);
                nexts.map(|next| [picked, &[next][..]].concat()).collect::<Vec<_>>()
            };
            choices = choices.iter().flat_map(longer).collect();
        }
        choices.into_iter().map(|picked| self.draft(picked)).collect()
    }

    fn new_loop(&self, draft: &mut Draft) -> Expr {
        draft.loops += 1;
        Expr::local(self.heaps.len() + 1 + draft.loops)
    }

    /// Gives the clause's next name each of its values.
    fn run_loops(&mut self, rule: &MoveRule, draft: Draft) -> Option<()> {
        self.work.spend(16)?;
        let Some(set) = rule.sets().get(draft.locals.len() - draft.picked.len()) else {
            return self.finish(rule, draft);
        };
        for item in set {
            let item = item.map(&|expr| self.bind(expr, &draft));
            let (kept, barred) = item.sides();
            for item in kept {
                for draft in self.members(rule, item, draft.clone())? {
                    let heap = &draft.locals[0];
                    let k = draft.locals.last()?;
                    let exclusions = barred.iter().map(|item| exclusion(item, k, heap));
                    let exclusions = exclusions.collect::<Option<Vec<Expr>>>()?;
                    self.run_loops(rule, draft.requiring(exclusions))?;
                }
            }
        }
        Some(())
    }

    /// The drafts in which the next name is a member of `item`: a few constants, or a new loop.
    fn members(&self, rule: &MoveRule, item: &Item, mut draft: Draft) -> Option<Vec<Draft>> {
        let heap = draft.locals[0].clone();
        let named = |draft: &Draft, k: Expr| {
            Some(draft.clone().requiring(membership(item, &k, &heap)?).naming(k))
        };

        let is_remembered = self.phases.rules.visible().prev && self.phases.knows_amounts;
        let is_plain_run = matches!(rule.kind, MoveKind::Short(Op::Take | Op::Add, _))
            && !is_remembered
            && heap.constant().is_none()
            && !matches!(rule.sets(), [set] if matches!(set[..], [Item::Except(..)]))
            && rule.guard.as_ref().is_none_or(|guard| !guard.uses(&|var| var == Var::Local(1)));
        let by_guard = ceiling(rule.guard.as_ref(), Var::Local(draft.locals.len()));
        let by_heap = heap.constant().filter(|_| item.ends().is_none());
        let most = if is_plain_run { SHORT_RUN } else { draft.room };
        if let Some((low, high)) = few(item, by_guard.into_iter().chain(by_heap).min(), most) {
            let count = (high - &low + 1).to_i64().unwrap_or(0);
            draft.room /= count.max(1);
            return (0..count).map(|step| named(&draft, Expr::Number(&low + step))).collect();
        }
        match item {
            Item::One(only) => return Some(vec![named(&draft, only.clone())?]),
            Item::Family(Family::All) => return Some(vec![named(&draft, heap.clone())?]),
            _ => {}
        }
        // A loop runs over natural numbers, so a range that may go below 0 has a second one.
        let is_natural = |low: &Expr| bound(low, false).is_some_and(|least| least >= 0);
        let is_signed = item.ends().is_some_and(|(low, _)| !is_natural(low));
        let k = self.new_loop(&mut draft);
        let negative = is_signed.then(|| Expr::number(-1).with(Minus, k.clone()));
        [k].into_iter().chain(negative).map(|k| named(&draft, k)).collect()
    }

    fn finish(&mut self, rule: &MoveRule, draft: Draft) -> Option<()> {
        let guard = rule.guard.iter().flat_map(|guard| self.bind(guard, &draft).conjuncts());
        let guard: Vec<Expr> = guard.collect();
        let draft = draft.requiring(guard);
        let op = match &rule.kind {
            MoveKind::Short(op, _) => *op,
            MoveKind::Replace(replacement) => {
                let parts = replacement.results.iter().map(|part| self.bind(part, &draft));
                return self.put(parts.collect(), None, draft);
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => return None,
        };
        let n = draft.locals[0].clone();
        let k = draft.locals[1].clone();
        let at_least = |value: &Expr, least| Expr::test((value, AtLeast, &Expr::number(least)));
        let (arithmetic, conditions) = match op {
            Op::Take => (Minus, vec![at_least(&k, 1)]),
            Op::Add => (Plus, vec![at_least(&k, 1)]),
            // Such an amount could not be read off the heaps that the move leaves.
            _ if k.uses(&|_| true) => return None,
            Op::Multiply => (Times, vec![at_least(&k, 2), at_least(&n, 1)]),
            Op::Divide => (Over, vec![at_least(&k, 2), at_least(&n, 1)]),
        };
        self.put(vec![n.with(arithmetic, k.clone())], Some((op, k)), draft.requiring(conditions))
    }

    fn octal(&mut self, code: &OctalCode, draft: Draft) -> Option<()> {
        for (place, &digit) in code.0.iter().enumerate() {
            let rest = draft.locals[0].clone().with(Minus, Expr::number(place));
            let used = (place > 0).then(|| (Op::Take, Expr::number(place)));
            for (bit, how, size) in [(OctalCode::WHOLE, Equal, 0), (OctalCode::SHORTEN, AtLeast, 1)]
            {
                if digit & bit != 0 {
                    let draft = draft.clone().requiring([rest.clone().is(how, Expr::number(size))]);
                    self.put(vec![rest.clone()], used.clone(), draft)?;
                }
            }
            if digit & OctalCode::SPLIT != 0 {
                let mut draft = draft.clone();
                let left = self.new_loop(&mut draft);
                let parts = vec![left.clone(), rest.with(Minus, left)];
                let filled = parts.iter().map(|part| part.clone().is(AtLeast, Expr::number(1)));
                let draft = draft.requiring(filled);
                self.put(parts, used, draft)?;
            }
        }
        Some(())
    }

    fn moore(&mut self, most: usize) -> Option<()> {
        let count = self.heaps.len();
        for subset in (1..1usize << count).filter(|subset| subset.count_ones() as usize <= most) {
            let mut draft = self.draft((0..count).filter(|heap| subset >> heap & 1 == 1).collect());
            if !draft.picked.iter().all(|&index| self.may_change(index)) {
                continue;
            }
            let mut parts = Vec::new();
            for heap in draft.locals.clone() {
                let k = self.new_loop(&mut draft);
                draft.conditions.push(k.clone().is(AtLeast, Expr::number(1)));
                parts.push(heap.with(Minus, k));
            }
            self.put(parts, None, draft)?;
        }
        Some(())
    }

    /// What `no repeat` and `no repeat own` ask of an amount.
    fn unbarred(&self, (op, k): &(Op, Expr)) -> Vec<Expr> {
        let syntax = self.phases.rules.syntax();
        let Context { prev, own_prev, .. } = &self.context;
        let bars = [(syntax.no_repeat, prev), (syntax.no_repeat_own, own_prev)];
        let barred = bars.into_iter().filter_map(|(bars, last)| last.as_ref().filter(|_| bars));
        barred.filter(|last| last.0 == *op).map(|last| Expr::test((k, Unequal, &last.1))).collect()
    }

    /// Adds the case in which the picked heaps become `parts`, unless its constants rule it out.
    fn put(&mut self, parts: Vec<Expr>, used: Option<(Op, Expr)>, draft: Draft) -> Option<()> {
        let Draft { picked, conditions, loops, .. } =
            draft.requiring(used.iter().flat_map(|used| self.unbarred(used)));
        self.work.spend(32 * conditions.iter().chain(&parts).map(Expr::steps).sum::<usize>())?;
        let is_natural = |part: &Expr| Expr::test((part, AtLeast, &Expr::number(0)));
        let constant_parts = parts.iter().filter(|part| !part.uses(&|_| true)).map(is_natural);
        let mut open = Vec::new();
        for condition in conditions.into_iter().chain(constant_parts) {
            match condition.evaluate_constant() {
                None => open.push(condition),
                Some(Ok(value)) if !value.is_zero() => {}
                Some(Ok(_) | Err(Fault::Undefined)) => return Some(()),
                Some(Err(Fault::Overflow | Fault::Primes)) => return None,
            }
        }
        let positions = if self.phases.free == Free::Summand {
            parts.into_iter().map(|part| vec![part]).collect()
        } else {
            if parts.len() != picked.len() {
                return None;
            }
            let mut heaps = self.heaps.clone();
            picked.iter().zip(parts).for_each(|(&index, part)| heaps[index] = part);
            vec![heaps]
        };
        // No heap splits or merges here, so each keeps its origin.
        let visible = self.phases.rules.visible();
        let tags = &self.context.tags;
        let tag = |index| (tags.origin(index), visible.bars && picked.contains(&index));
        let spends = self.scope.spends();
        let tags = Tags::new((0..self.heaps.len()).map(tag));
        let after = self.context.next(used.as_ref().map(|(op, k)| (*op, k)), spends, tags);
        let context = visible.context(&after);
        let landings = positions.into_iter().map(|heaps| self.land(heaps, &context));
        let (to, leaves): (Vec<_>, _) = landings.collect::<Option<Vec<_>>>()?.into_iter().unzip();
        let first_loop = self.heaps.len() + 2;
        self.cases.push(Case {
            conditions: open,
            loops: first_loop..first_loop + loops,
            to: *to.first()?,
            leaves,
            picked,
            used: used.map(|(op, k)| (op, k.constant())),
            spends,
        });
        Some(())
    }

    /// The phase of a position, and its free numbers. `None` if any other number is no constant.
    fn land(&mut self, heaps: Vec<Expr>, context: &Context<Expr>) -> Option<(usize, Vec<Expr>)> {
        let phases = &mut *self.phases;
        let known = |is_free: bool, number: &Expr| number.constant().filter(|_| !is_free);
        let known_heaps =
            heaps.iter().enumerate().map(|(at, heap)| known(phases.is_free(at), heap));
        let template = Template {
            heaps: known_heaps.collect(),
            context: context.map(|_, amount| known(!phases.knows_amounts, amount)),
        };
        let free_heaps = heaps.iter().enumerate().filter(|&(index, _)| phases.is_free(index));
        let free_amounts =
            context.amounts().into_iter().flatten().filter(|_| !phases.knows_amounts);
        let free: Vec<Expr> =
            free_heaps.map(|(_, heap)| heap).chain(free_amounts).cloned().collect();
        let phase = phases.intern(template)?;
        (phases.all[phase].free.len() == free.len()).then_some((phase, free))
    }
}
