//! The rule that a player needs: one for the positions in which the game goes on.

use super::Described;
use crate::rules::naming::Effect;
use crate::rules::{Arithmetic, Comparison, Expr, HeapRange, Item};
use crate::solve::Solver;
use crate::solve::automata::Numeration;
use crate::solve::table::Starts;
use crate::{Int, Position};

/// With no proof for every size, one heap's rule is checked size by size: at least up to the first
/// of these, so that it does not fit by chance, and never on more sizes than the second.
const LEAST_CHECKED: i64 = 1000;
const MOST_CHECKED: i64 = 5000;
/// Play is followed from heaps of up to this size, to see whether one can be emptied.
const TRIED_FOR_EMPTYING: usize = 24;

/// A proved rule for which positions lose, among those like a given one.
#[derive(Clone, Debug)]
pub(crate) struct LiveRule {
    pub described: Described,
    /// Where there is one heap, the sizes that the rule is about.
    pub sizes: Option<HeapRange>,
    /// The rule has no proof for every size, and was only checked up to the end of `sizes`.
    pub is_only_checked: bool,
}

impl LiveRule {
    /// Whether it leaves out the sizes beyond a target, where it may be false.
    pub fn has_edges(&self) -> bool {
        self.sizes
            .as_ref()
            .is_some_and(|sizes| sizes.end().is_some() && !self.is_only_checked || sizes.low > 1)
    }

    /// The modulus and the remainders, if one heap loses exactly at those.
    pub fn remainders(&self) -> Option<(Int, Vec<Int>)> {
        let constant =
            |item: &Item| if let Item::One(rest) = item { rest.constant() } else { None };
        let (rest, values) = match self.described.loses.as_ref().filter(|_| self.sizes.is_some())? {
            Expr::In(rest, items) => {
                (rest.as_ref(), items.iter().map(constant).collect::<Option<_>>()?)
            }
            test => match test.as_test()? {
                (rest, Comparison::Equal, value) => (rest, vec![value.constant()?]),
                _ => return None,
            },
        };
        let (Expr::Var(_), Arithmetic::Modulo, modulus) = rest.as_operation()? else { return None };
        Some((modulus.constant()?, values))
    }

    /// The remainder on division by `modulus`, if one heap loses exactly at that and never draws.
    /// Among few sizes, the formula may be a list that does not show it.
    pub fn only_remainder(&self, modulus: &Int) -> Option<Int> {
        let (losses, sizes) = (&self.described.first_losses, self.sizes.as_ref()?);
        let rest = losses.first().filter(|_| self.described.draws.is_none())?.first()? % modulus;
        let first = &sizes.low + (&rest - &sizes.low) % modulus;
        let expected =
            (0..Described::FIRST_LOSSES as i64).map(|count| vec![&first + modulus * count]);
        let is_listed = losses.len() < Described::FIRST_LOSSES
            && sizes.len() <= LEAST_CHECKED
            && expected.take_while(|size| size[0] <= sizes.high).eq(losses.iter().cloned());
        (is_listed || self.remainders() == Some((modulus.clone(), vec![rest.clone()])))
            .then_some(rest)
    }

    /// Whether it can be said in one short clause, with no list of sizes or cases.
    pub fn is_simple(&self) -> bool {
        let Described { loses, theorem, names, draws, .. } = &self.described;
        let is_list = |formula: &Expr| match formula {
            Expr::In(size, items) => matches!(**size, Expr::Var(_)) && items.len() > 1,
            other => matches!(other, Expr::Or(_)),
        };
        let is_short = |formula: &Expr| {
            !is_list(formula)
                && formula.text(names).len() <= 32
                && Described::verdict(formula).is_none()
        };
        draws.is_none() && (theorem.is_some() || loses.as_ref().is_some_and(is_short))
    }
}

impl Solver {
    /// 1 if no move is seen to empty a heap, as a rule is often simpler without 0. Either way the
    /// rule is proved for the sizes that it is about.
    fn least_size(&self, position: &Position) -> Int {
        let (rules, budget) = (&self.rules, self.budget.with_grace());
        let with = |heaps: Vec<Int>| Position { heaps, context: position.context.clone() };
        let small = position.heaps.iter().map(|heap| heap.clone().min(TRIED_FOR_EMPTYING.into()));
        let met = rules.reachable(&[with(small.collect())], &budget).into_found();
        // A move such as `take 30` empties only a heap that is larger than those.
        let emptied = Effect { picked: &[0], parts: &[Int::ZERO] };
        let can_empty =
            |size: i64| rules.move_with(&with(vec![size.into()]), emptied, &budget).is_some();
        let has_zero = met.iter().flat_map(Position::heaps).any(Int::is_zero)
            || (1..=MOST_CHECKED).any(can_empty);
        Int::from(usize::from(!has_zero))
    }

    /// The sizes of a lone heap between the targets that end the game, without 0 if no move leaves it.
    pub(crate) fn live_sizes(&self, position: &Position) -> Option<HeapRange> {
        let ([heap], rules, budget) = (position.heaps(), &self.rules, self.budget.with_grace())
        else {
            return None;
        };
        let sized = |size: Int| Position { heaps: vec![size], context: position.context.clone() };
        let is_over = |size: Int| {
            size.is_negative() || matches!(rules.ending(&sized(size), &budget), Ok(Some(_)))
        };
        let targets = rules.syntax().ends.iter().filter(|_| rules.has_target());
        let targets = Vec::from_iter(targets.map(|end| end.condition.largest_number()));
        // A target that a move can jump over bounds nothing.
        let edges = |step: i64| {
            let near = targets.iter().flat_map(move |target| [target.clone(), target + step]);
            near.filter(move |size| {
                (size - heap) * step > 0 && (0..3).all(|far| is_over(size + far * step))
            })
        };
        let low = edges(-1).max().map_or_else(|| self.least_size(position), |edge| edge + 1);
        Some(match edges(1).min() {
            Some(edge) => HeapRange { low, high: edge - 1 },
            None => HeapRange::open(low),
        })
    }

    /// The rule for positions with as many heaps as this one and in its circumstances, if one is
    /// proved in about `seconds`.
    pub(crate) fn live_rule(&mut self, position: &Position, seconds: f64) -> Option<LiveRule> {
        let mut sizes = self.live_sizes(position);
        let range = sizes.clone().unwrap_or_else(|| HeapRange::open(self.least_size(position)));
        let mut all = Starts {
            context: position.context.clone(),
            ..Starts::new(vec![range; position.heaps.len()])
        };
        let mut is_only_checked = false;
        if self.theory_rule(&all).is_none() && self.atlas(&all, &Numeration::ALL, seconds).is_none()
        {
            let sizes = sizes.as_mut()?;
            is_only_checked = sizes.end().is_none();
            if is_only_checked {
                self.rules.meaning().never_grows.then_some(())?;
                *sizes = HeapRange {
                    low: sizes.low.clone(),
                    high: position.heaps[0].clone().max(LEAST_CHECKED.into()),
                };
                all.ranges = vec![sizes.clone()];
            }
            (sizes.len() <= MOST_CHECKED).then_some(())?;
        }
        let described = self.describe(&all, seconds);
        described.proved.then_some(LiveRule { described, sizes, is_only_checked })
    }
}
