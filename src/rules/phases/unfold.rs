//! The clauses → the cases of one phase. It mirrors `machine/walk.rs`, with formulas for numbers.

use super::bounds::{MOST_UNROLLED, bound, ceiling, few};
use super::{Case, Free, Phases, Template};
use crate::rules::number::Fault;
use crate::rules::position::Context;
use crate::rules::syntax::Arithmetic::{Minus, Modulo, Over, Plus, Times};
use crate::rules::syntax::Comparison::{AtLeast, AtMost, Equal, Unequal};
use crate::rules::syntax::{
    Expr, Family, Item, MoveKind, MoveRule, OctalCode, Op, Scope, Syntax, Var, Verdict,
};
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
    work: &'a mut Work,
    cases: Vec<Case>,
}

impl<'a> Unfolding<'a> {
    pub fn new(phases: &'a mut Phases, template: &Template, work: &'a mut Work) -> Unfolding<'a> {
        let number =
            |index, known: &Option<Int>| known.clone().map_or(Expr::local(index), Expr::Number);
        let heaps = Vec::from_iter(template.heaps.iter().enumerate().map(|(i, n)| number(i, n)));
        let context = template.context.map(|index, amount| number(heaps.len() + index, amount));
        Unfolding { phases, heaps, context, work, cases: Vec::new() }
    }

    /// An expression of the rules, in terms of the free numbers.
    fn bind(&self, expr: &Expr, locals: &[Expr]) -> Expr {
        expr.substituted(&|var| match var {
            Var::Local(index) => locals[index].clone(),
            Var::Prev => self.context.amounts()[0].cloned().unwrap_or(Expr::number(0)),
            total => total.over(&self.heaps).unwrap_or(Expr::number(0)),
        })
    }

    pub fn ends(&self) -> Vec<(Verdict, Expr)> {
        let ends = &self.phases.rules.syntax().ends;
        ends.iter().map(|end| (end.verdict, self.bind(&end.condition, &[]))).collect()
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
            ordered: _,
        } = syntax;
        for rule in moves {
            let MoveRule { kind, guard: _, scope: Scope { opening, side } } = rule;
            if *opening != self.context.opening || side.is_some_and(|s| s != self.context.turn) {
                continue;
            }
            match kind {
                MoveKind::Short(..) | MoveKind::Replace(_) => {
                    self.choices(rule.arity()).into_iter().try_for_each(|d| self.run_loops(rule, d))
                }
                MoveKind::Octal(code) => {
                    self.choices(1).into_iter().try_for_each(|draft| self.octal(code, draft))
                }
                MoveKind::Moore(_) => self.moore(rule.arity()),
            }?;
        }
        Some(std::mem::take(&mut self.cases))
    }

    fn draft(&self, picked: Vec<usize>) -> Draft {
        let locals = picked.iter().map(|&index| self.heaps[index].clone()).collect();
        Draft { picked, locals, conditions: Vec::new(), loops: 0, room: MOST_UNROLLED }
    }

    /// Each way to choose `arity` heaps.
    fn choices(&self, arity: usize) -> Vec<Draft> {
        let in_row = self.phases.rules.visible().order;
        let mut choices = vec![Vec::new()];
        for _ in 0..arity {
            let longer = |picked: &Vec<usize>| {
                let may_follow = |next: &usize| match picked.last() {
                    Some(last) if in_row => *next == last + 1,
                    _ => !picked.contains(next),
                };
                let nexts = (0..self.heaps.len()).filter(may_follow);
                Vec::from_iter(nexts.map(|next| [picked, &[next][..]].concat()))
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
            let item = item.map(|expr| self.bind(expr, &draft.locals));
            for draft in self.members(rule, &item, draft.clone()) {
                self.run_loops(rule, draft)?;
            }
        }
        Some(())
    }

    /// The drafts in which the next name is a member of `item`: a few constants, or a new loop.
    fn members(&self, rule: &MoveRule, item: &Item, mut draft: Draft) -> Vec<Draft> {
        let heap = draft.locals[0].clone();
        let is_member = |k: &Expr| {
            let within = |low: &Expr, high: &Expr| {
                vec![Expr::test((k, AtLeast, low)), Expr::test((k, AtMost, high))]
            };
            let remainder =
                |rest| k.clone().with(Modulo, Expr::number(2)).is(Equal, Expr::number(rest));
            let test = match item {
                Item::One(only) => return within(only, only),
                Item::Range(low, high) => return within(low, high),
                Item::Family(Family::Any) => None,
                Item::Family(Family::Odd) => Some(remainder(1)),
                Item::Family(Family::Even) => Some(remainder(0)),
                Item::Family(Family::Squares | Family::Primes) | Item::Powers(_) => {
                    Some(Expr::In(Box::new(k.clone()), vec![item.clone()]))
                }
                Item::Family(family @ (Family::Divisors | Family::ProperDivisors)) => {
                    let divides = heap.clone().with(Modulo, k.clone()).is(Equal, Expr::number(0));
                    let is_proper = (*family == Family::ProperDivisors)
                        .then(|| Expr::test((k, Unequal, &heap)));
                    Some(Expr::And([divides].into_iter().chain(is_proper).collect()))
                }
            };
            within(&Expr::number(1), &heap).into_iter().chain(test).collect()
        };
        let named = |draft: &Draft, k: Expr| draft.clone().requiring(is_member(&k)).naming(k);

        let is_remembered = self.phases.rules.visible().prev && self.phases.knows_amounts;
        let is_plain_run = matches!(rule.kind, MoveKind::Short(Op::Take | Op::Add, _))
            && !is_remembered
            && heap.constant().is_none()
            && rule.guard.as_ref().is_none_or(|guard| !guard.uses(&|var| var == Var::Local(1)));
        let by_guard = ceiling(rule.guard.as_ref(), Var::Local(draft.locals.len()));
        let by_heap = heap.constant().filter(|_| item.ends().is_none());
        let most = if is_plain_run { SHORT_RUN } else { draft.room };
        if let Some((low, high)) = few(item, by_guard.into_iter().chain(by_heap).min(), most) {
            let count = (high - &low + 1).to_i64().unwrap_or(0);
            draft.room /= count.max(1);
            return (0..count).map(|step| named(&draft, Expr::Number(&low + step))).collect();
        }
        if let Item::One(only) = item {
            return vec![named(&draft, only.clone())];
        }
        // A loop runs over natural numbers, so a range that may go below 0 has a second one.
        let is_natural = |low: &Expr| bound(low, false).is_some_and(|least| least >= 0);
        let is_signed = item.ends().is_some_and(|(low, _)| !is_natural(low));
        let k = self.new_loop(&mut draft);
        let negative = is_signed.then(|| Expr::number(-1).with(Minus, k.clone()));
        [k].into_iter().chain(negative).map(|k| named(&draft, k)).collect()
    }

    fn finish(&mut self, rule: &MoveRule, draft: Draft) -> Option<()> {
        let guard = rule.guard.iter().flat_map(|guard| self.bind(guard, &draft.locals).conjuncts());
        let guard: Vec<Expr> = guard.collect();
        let draft = draft.requiring(guard);
        let op = match &rule.kind {
            MoveKind::Short(op, _) => *op,
            MoveKind::Replace(replacement) => {
                let parts = replacement.results.iter().map(|part| self.bind(part, &draft.locals));
                return self.put(parts.collect(), None, draft);
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) => return None,
        };
        let (n, k) = (draft.locals[0].clone(), draft.locals[1].clone());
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
        let (syntax, Context { prev, own_prev, .. }) = (self.phases.rules.syntax(), &self.context);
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
            (parts.len() == picked.len()).then_some(())?;
            let mut heaps = self.heaps.clone();
            picked.iter().zip(parts).for_each(|(&index, part)| heaps[index] = part);
            vec![heaps]
        };
        let after = self.context.after(used.as_ref().map(|(op, k)| (*op, k)));
        let context = self.phases.rules.visible().context(&after);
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
