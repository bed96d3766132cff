//! The amounts of a subtraction game: one set, the same for every heap.

use super::compile::Code;
use super::polynomial::{Linear, Polynomial};
use super::shape::Shape;
use super::syntax::{Expr, Family, Item, MoveKind, MoveRule, OctalCode, Op, Scope, Var};
use crate::Int;

/// A guard on the amount is tried on each member of a set, if no member can be larger than this.
const MAX_SIEVED: i64 = 4096;
/// Exceptions are cut out of a set until it has this many runs.
const MAX_CUT: usize = 256;

/// The amounts from `low` to `high`. Without a `high`, the run has no end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub low: Int,
    pub high: Option<Int>,
}

impl Run {
    fn is_empty(&self) -> bool {
        self.high.as_ref().is_some_and(|high| *high < self.low)
    }

    fn contains(&self, amount: &Int) -> bool {
        self.low <= *amount && self.high.as_ref().is_none_or(|high| amount <= high)
    }

    /// The part of this run that is less than `bound`. It may be empty.
    fn below(&self, bound: &Int) -> Run {
        let high = match &self.high {
            Some(high) if high < bound => high.clone(),
            _ => bound - 1,
        };
        Run { low: self.low.clone(), high: Some(high) }
    }

    /// The part of this run that is greater than `bound`. It may be empty.
    fn above(&self, bound: &Int) -> Run {
        Run { low: (bound + 1).max(self.low.clone()), high: self.high.clone() }
    }
}

/// Whether a condition does nothing but compare variables with numbers that are written out.
fn only_compares(condition: &Expr) -> bool {
    let is_plain = |operand: &&Expr| matches!(operand, Expr::Var(_) | Expr::Number(_));
    match condition {
        Expr::And(_) | Expr::Or(_) | Expr::Not(_) => {
            condition.operands().into_iter().all(only_compares)
        }
        Expr::In(_, set) if set.iter().any(|item| item.ends().is_none()) => false,
        Expr::Compare(..) | Expr::In(..) => condition.operands().iter().all(is_plain),
        _ => false,
    }
}

/// A subtraction set: the union of some runs, some families and the powers of some bases.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TakeSet {
    /// In rising order, with gaps between them.
    pub runs: Vec<Run>,
    pub families: Vec<Family>,
    pub power_bases: Vec<Int>,
    /// A guard or an `except` leaves out some members. The fields above are then only a superset,
    /// and the move generator must be asked for the set itself.
    pub filtered: bool,
}

impl TakeSet {
    /// The set, if every clause takes from one heap, by amounts that do not depend on it.
    pub(super) fn of(rules: &[MoveRule]) -> Option<TakeSet> {
        let mut set = TakeSet::default();
        for rule in rules {
            set.join(TakeSet::of_rule(rule)?);
        }
        set.runs.retain(|run| !run.is_empty());
        set.runs.sort_by(|a, b| a.low.cmp(&b.low));
        // Merges the runs that overlap or touch.
        set.runs.dedup_by(|next, run| {
            let touches = run.high.as_ref().is_none_or(|high| next.low <= high + 1);
            if touches {
                run.high = run.high.take().zip(next.high.take()).map(|(a, b)| a.max(b));
            }
            touches
        });
        if set.is_any() {
            set = TakeSet::any();
        }
        Some(set)
    }

    /// Nim's set.
    pub(super) fn any() -> TakeSet {
        TakeSet { runs: vec![Run { low: Int::ONE, high: None }], ..TakeSet::default() }
    }

    /// Whether this is Nim's set.
    pub fn is_any(&self) -> bool {
        !self.filtered && self.runs == [Run { low: Int::ONE, high: None }]
    }

    /// The runs, if they are the whole set.
    pub fn only_runs(&self) -> Option<&[Run]> {
        let plain = !self.filtered && self.families.is_empty() && self.power_bases.is_empty();
        plain.then_some(&self.runs)
    }

    /// A number that no amount exceeds, if the set is finite.
    pub fn bound(&self) -> Option<Int> {
        if !self.families.is_empty() || !self.power_bases.is_empty() {
            return None;
        }
        self.runs.iter().try_fold(Int::ZERO, |most, run| Some(most.max(run.high.clone()?)))
    }

    fn join(&mut self, other: TakeSet) {
        self.runs.extend(other.runs);
        self.families.extend(other.families);
        self.power_bases.extend(other.power_bases);
        self.filtered |= other.filtered;
    }

    fn of_items(items: &[Item]) -> Option<TakeSet> {
        let mut set = TakeSet::default();
        for item in items {
            set.add_item(item)?;
        }
        Some(set)
    }

    /// The set without the members of `barred`.
    fn without(mut self, barred: &TakeSet) -> TakeSet {
        if self.only_runs().is_none() || barred.only_runs().is_none() {
            return TakeSet { filtered: true, ..self };
        }
        for gap in barred.runs.iter().filter(|gap| !gap.is_empty()) {
            for run in std::mem::take(&mut self.runs) {
                self.runs.push(run.below(&gap.low));
                if let Some(gap_end) = &gap.high {
                    self.runs.push(run.above(gap_end));
                }
            }
            self.runs.retain(|run| !run.is_empty());
            self.filtered |= self.runs.len() > MAX_CUT;
            if self.filtered {
                break;
            }
        }
        self
    }

    fn push(&mut self, low: Int, high: Option<Int>) {
        self.runs.push(Run { low: low.max(Int::ONE), high });
    }

    /// The amounts of one clause, if it takes from one heap by amounts that do not depend on the
    /// heap.
    fn of_rule(rule: &MoveRule) -> Option<TakeSet> {
        let MoveRule { kind, guard, score: None, scope: Scope::ALWAYS } = rule else { return None };
        let mut set = TakeSet::default();
        let items = match kind {
            MoveKind::Short(Op::Take, items) => items,
            MoveKind::Moore(1) => &vec![Item::Family(Family::Any)],
            // The digit 3 takes its amount from any heap that is large enough, and never splits.
            MoveKind::Octal(code)
                if guard.is_none() && code.0.iter().all(|digit| [0, 3].contains(digit)) =>
            {
                for amount in code.places(OctalCode::WHOLE).map(Int::from) {
                    set.push(amount.clone(), Some(amount));
                }
                return Some(set);
            }
            // `move n -> n-k for k in SET` takes too, if k is at least 1.
            MoveKind::Replace(replacement) if replacement.arity() == 1 => {
                let shape = Shape::of(rule).filter(|shape| shape.results.len() == 1)?;
                let taken = shape.stones_taken();
                if !shape.implies_positive(&taken) {
                    return None;
                }
                match (replacement.loops.as_slice(), taken.as_constant()) {
                    ([], Some(k)) if guard.is_none() => &vec![Item::One(Expr::Number(k))],
                    ([items], _) if taken == Polynomial::variable(Var::Local(1).slot()) => items,
                    _ => return None,
                }
            }
            _ => return None,
        };
        set.join(TakeSet::of_items(items)?);
        match guard {
            None => Some(set),
            Some(guard) if guard.uses(&|var| var != Var::Local(1)) => None,
            Some(guard) => {
                Some(set.sieved(guard, rule).unwrap_or(TakeSet { filtered: true, ..set }))
            }
        }
    }

    /// Adds an entry's members. `None` if they depend on the heap.
    fn add_item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::One(only) => self.push(only.constant()?, only.constant()),
            Item::Range(low, high) => {
                // A top of n or more cuts nothing off.
                let spare =
                    Polynomial::of(high, &[Shape::heap(0)]).map(|p| p.minus(&Shape::heap(0)));
                let open = spare.is_some_and(|spare| spare.terms().all(|(_, c)| !c.is_negative()));
                self.push(low.constant()?, if open { None } else { Some(high.constant()?) });
            }
            Item::Family(Family::Any) => self.push(Int::ONE, None),
            Item::Family(family) if family.is_fixed() => self.families.push(*family),
            Item::Family(_) => return None,
            Item::Powers(base) => match base.constant()? {
                base if base > 1 => self.power_bases.push(base),
                _ => self.push(Int::ONE, Some(Int::ONE)),
            },
            Item::Except(kept, barred) => {
                self.join(TakeSet::of_items(kept)?.without(&TakeSet::of_items(barred)?));
            }
        }
        Some(())
    }

    /// The members that pass `guard`, if they are few enough to try one by one.
    fn sieved(&self, guard: &Expr, rule: &MoveRule) -> Option<TakeSet> {
        if self.filtered {
            return None;
        }
        let k = Var::Local(1).slot();
        let conditions = Shape::of(rule)?.conditions;
        // A condition `slope·k + rest >= 0` with a negative slope bounds k from above.
        let guard_tops = conditions.iter().filter_map(|condition| {
            let Linear { slope, rest } = condition.linear_in(k)?;
            let slope = slope.as_constant().filter(Int::is_negative)?;
            Some(rest.as_constant()? / -&slope)
        });
        let bound = guard_tops.chain(self.bound()).min();
        // A guard that only compares the amount with numbers treats all the amounts above those alike.
        let is_open = bound.is_none() && only_compares(guard);
        let open_run = self.only_runs().and_then(|runs| runs.iter().find(|run| run.high.is_none()));
        let top = match open_run {
            Some(run) if is_open => run.low.clone().max(guard.largest_number() + 1),
            _ => bound?,
        };
        let top = top.to_i64().filter(|&top| top <= MAX_SIEVED)?;
        let guard = Code::<Int>::new(guard);
        let mut kept = TakeSet::default();
        for amount in (1..=top).map(Int::small) {
            if self.lists(&amount) && guard.holds(&vec![amount.clone(); k + 1]).ok()? {
                let goes_on = is_open && amount == top;
                kept.push(amount.clone(), (!goes_on).then_some(amount));
            }
        }
        Some(kept)
    }

    /// Whether a small positive `amount` is in the set, before any guard.
    pub fn lists(&self, amount: &Int) -> bool {
        self.runs.iter().any(|run| run.contains(amount))
            || self.families.iter().any(|family| family.has(amount) == Some(true))
            || self.power_bases.iter().any(|base| amount.is_power_of(base))
    }
}
