//! Moves that take a power of some base, in a proof by linear arithmetic.
//!
//! This is a sandwich. The strategy takes only powers that it names. Of any other power, the proof knows just
//! that it is large, and which remainders it can leave.

use num_integer::Integer;

use super::formulas::Rule;
use super::{Choice, Model, Moves};
use crate::rules::{Arithmetic, Comparison, Expr, Item};
use crate::solve::methods::automata::{Compiler, Numeration};
use crate::{Int, Outcome, Work};

/// The most powers that are told apart from the large ones.
const MOST_LISTED: u32 = 8;
/// The largest modulus whose remainders are followed.
const LARGEST_MODULUS: usize = 1 << 10;

/// What a proof knows of the powers of a base.
pub(crate) struct Powers {
    pub base: Int,
    /// A linear test that every power passes, as the local 0. Its multiple by the base then passes too.
    pub fact: Expr,
    /// The strategies take none but so many of the first powers.
    pub named: u32,
}

/// The number and the base of a test for powers.
fn as_power(test: &Expr) -> Option<(&Expr, Int)> {
    let Expr::In(member, set) = test else { return None };
    let [Item::Powers(base)] = &set[..] else { return None };
    Some((member, base.constant()?))
}

/// A test for powers within `expr`.
pub(super) fn test_for_powers(expr: &Expr) -> Option<&Expr> {
    expr.find(&|part| as_power(part).is_some())
}

impl Moves {
    /// The conditions, but for those that say that a loop is a power.
    pub(super) fn linear_conditions(&self) -> impl Iterator<Item = &Expr> {
        let is_loop = |member: &Expr| self.loops.iter().any(|&local| *member == Expr::local(local));
        self.conditions
            .iter()
            .filter(move |test| !as_power(test).is_some_and(|(member, _)| is_loop(member)))
    }
}

/// A multiple of each number that `expr` divides by.
fn modulus(expr: &Expr) -> usize {
    let inner = expr
        .operands()
        .into_iter()
        .map(modulus)
        .fold(1, |all, own| all.lcm(&own).min(LARGEST_MODULUS));
    match expr.as_operation() {
        Some((_, op @ (Arithmetic::Modulo | Arithmetic::Over), Expr::Number(divisor))) => {
            let divisor = divisor.to_usize().unwrap_or(1).min(LARGEST_MODULUS);
            if op == Arithmetic::Over { inner * divisor } else { inner.lcm(&divisor) }
        }
        _ => inner,
    }
}

impl Powers {
    fn new(base: &Int, listed: u32, modulus: usize) -> Powers {
        let is =
            |left: &Expr, number: Int| left.clone().is(Comparison::Equal, Expr::Number(number));
        let power = Expr::local(0);
        let least = base.pow(listed);
        let remainder = power.clone().with(Arithmetic::Modulo, Expr::number(modulus));
        let remainders = Item::Powers(Expr::Number(base.clone())).remainders(&least, modulus);
        let large = Expr::all(vec![
            power.clone().is(Comparison::AtLeast, Expr::Number(least)),
            Expr::any(remainders.into_iter().map(|rest| is(&remainder, rest.into())).collect()),
        ]);
        let small = (0..listed).map(|exponent| is(&power, base.pow(exponent)));
        Powers { base: base.clone(), fact: Expr::any(small.chain([large]).collect()), named: 1 }
    }

    /// What the proof needs to know of each base that the game has. `None` if remainders do not tell enough.
    pub(super) fn needed(
        model: &Model,
        rule: &Rule,
        choices: &[&[Choice]],
        digits: Numeration,
        work: &mut Work,
    ) -> Option<Vec<Powers>> {
        let mut bases: Vec<Int> =
            model.exprs().filter_map(as_power).map(|(_, base)| base).collect();
        bases.sort();
        bases.dedup();
        if bases.is_empty() {
            return Some(Vec::new());
        }
        let formulas = rule.lost.iter().chain(rule.drawn.iter().flatten()).chain(model.exprs());
        let modulus = modulus(&Expr::And(formulas.cloned().collect()));
        let listing = |listed| {
            bases.iter().map(|base| Powers::new(base, listed, modulus)).collect::<Vec<_>>()
        };
        let mut all = (1..=MOST_LISTED)
            .map(listing)
            .find(|all| suffice(all, model, rule, choices[0], digits, work) == Some(true))?;

        let branches = choices.iter().copied().flatten().flat_map(|choice| &choice.branches);
        let largest = branches.flat_map(|branch| &branch.values).filter_map(Expr::constant).max();
        for powers in &mut all {
            while largest.as_ref().is_some_and(|largest| powers.base.pow(powers.named) <= *largest)
            {
                powers.named += 1;
            }
        }
        Some(all)
    }
}

/// Whether the rule would still be right if every number that passes the facts were a power. No such move may
/// then be better than the rule allows, or be open to a player whom the `winning` strategy leaves without one.
fn suffice(
    all: &[Powers],
    model: &Model,
    rule: &Rule,
    winning: &[Choice],
    digits: Numeration,
    work: &mut Work,
) -> Option<bool> {
    let widened = |test: &Expr| {
        let known = as_power(test).and_then(|(member, base)| {
            let powers = all.iter().find(|powers| powers.base == base)?;
            Some(powers.fact.with_locals(&[0], std::slice::from_ref(member)))
        });
        known.unwrap_or_else(|| test.clone())
    };
    let mut compiler = Compiler::new(digits, work);
    for (index, stage) in model.stages.iter().enumerate() {
        let mut possible = compiler.constant(0);
        let mut legal = compiler.constant(0);
        let goes_on = compiler.all(rule.domain.iter().chain([&stage.is_over().negated()]))?;
        for moves in &stage.families {
            let leaves =
                |outcome| model.stages[moves.to].at(&moves.leaves, &rule.has(outcome, moves.to));
            let is_too_good = Expr::any(vec![
                Expr::all(vec![rule.has(Outcome::Loss, index), leaves(Outcome::Win).negated()]),
                Expr::all(vec![rule.has(Outcome::Draw, index), leaves(Outcome::Loss)]),
            ]);
            let wide: Vec<Expr> = moves.conditions.iter().map(widened).collect();
            let wide = compiler.all(&wide)?.and(&goes_on, compiler.work)?;
            if !compiler.holds(&is_too_good)?.and(&wide, compiler.work)?.is_empty() {
                return Some(false);
            }
            let is_loop = |track| moves.loops.contains(&track);
            possible = possible.or(&wide.exists(is_loop, compiler.work)?, compiler.work)?;
            let exact = compiler.all(&moves.conditions)?.exists(is_loop, compiler.work)?;
            legal = legal.or(&exact, compiler.work)?;
        }
        if winning[index].may_be_stuck && !possible.without(&legal, compiler.work)?.is_empty() {
            return Some(false);
        }
    }
    Some(true)
}
