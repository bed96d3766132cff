//! Short formulas for how much to move: constants, remainders, and shares of a linear form.
//!
//! They are not listed blindly. Each is made to fit one good move of one example, which settles its
//! constant, however large that is.

use super::Hints;
use super::examples::Example;
use crate::rules::condition::{Heaps, formula, heap_names};
use crate::rules::{Arithmetic, Expr, Var};
use crate::{Int, join};

/// An offset larger than this must be near a number of the game's rule.
const LARGEST_OFFSET: i64 = 64;
const DIVISORS: std::ops::RangeInclusive<i64> = 2..=5;

/// What is done with a base plus an offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Shape {
    Whole,
    Remainder(i64),
    Share(i64),
    /// The base, less the remainder: the next size down that leaves a given one.
    RoundedDown(i64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Amount {
    /// The index of one of the [`Bases`].
    base: usize,
    offset: i64,
    shape: Shape,
}

impl Amount {
    pub fn is_constant(self) -> bool {
        self.base == 0
    }
}

/// The expressions that amounts are built on, with their value in each example. The first is 0.
pub(super) struct Bases {
    exprs: Vec<Expr>,
    values: Vec<Vec<i64>>,
}

fn texts(names: &[String], hints: &Hints) -> Vec<String> {
    let mut texts = vec!["0".to_owned()];
    for a in names {
        texts.extend([a.clone(), format!("-{a}")]);
        if hints.mentions("powers") || hints.mentions("bits") {
            texts.push(format!("{a}-2^(bits({a}+1)-1)"));
        }
        let others: Vec<&String> = names.iter().filter(|other| *other != a).collect();
        for b in &others {
            texts.extend([format!("{a}-{b}"), format!("{a}-2*{b}"), format!("2*{a}-{b}")]);
        }
        if others.len() > 1 {
            texts.push(format!("{a}-xor({})", join(&others, ",")));
            for m in &hints.moduli {
                let rests = others.iter().map(|other| format!("{other}%{m}"));
                texts.push(format!("{a}%{m}-xor({})", join(rests, ",")));
            }
        }
    }
    if names.len() == 1 {
        texts.extend(hints.long_period().map(|long| format!("n%{long}")));
    } else {
        texts.splice(1..1, ["total", "-total", "smallest"].map(String::from));
        texts.extend(names.iter().map(|a| format!("{a}-smallest")));
    }
    texts
}

impl Bases {
    pub fn new(heap_count: usize, sees_prev: bool, hints: &Hints, examples: &[Example]) -> Bases {
        let names = heap_names(heap_count);
        let mut exprs: Vec<Expr> =
            texts(&names, hints).iter().filter_map(|text| formula(text, &names)).collect();
        if sees_prev {
            let prev = Expr::Var(Var::Prev);
            exprs.extend([prev.clone(), Expr::Negate(Box::new(prev))]);
        }
        let with_values = |expr: Expr| {
            let values = Heaps::values(&expr, examples.iter().map(|example| &example.heaps))?;
            // Twice such a value still fits a machine word.
            values.iter().all(|value| value.unsigned_abs() < 1 << 62).then_some((expr, values))
        };
        let (exprs, values) = exprs.into_iter().filter_map(with_values).unzip();
        Bases { exprs, values }
    }

    #[inline]
    pub fn value(&self, Amount { base, offset, shape }: Amount, example: usize) -> i64 {
        let base = self.values[base][example];
        let sum = base.saturating_add(offset);
        match shape {
            Shape::Whole => sum,
            Shape::Remainder(modulus) => sum.rem_euclid(modulus),
            Shape::Share(divisor) => sum.div_euclid(divisor),
            Shape::RoundedDown(modulus) => base - sum.rem_euclid(modulus),
        }
    }

    /// The amounts that are `wanted` in this example. `is_loop` allows the shapes that only the loop
    /// of a `move` has a use for.
    pub fn fitting(
        &self,
        wanted: i64,
        example: usize,
        is_loop: bool,
        hints: &Hints,
    ) -> Vec<Amount> {
        let mut amounts = vec![Amount { base: 0, offset: wanted, shape: Shape::Whole }];
        let is_plausible = |offset: i64| {
            let is_near =
                |number: &i64| number.abs_diff(offset.saturating_abs()) <= LARGEST_OFFSET as u64;
            is_near(&0) || hints.numbers.iter().any(is_near)
        };
        for (base, values) in self.values.iter().enumerate().skip(1) {
            let value = values[example];
            let mut add = |offset, shape| amounts.push(Amount { base, offset, shape });
            if is_plausible(wanted.saturating_sub(value)) {
                add(wanted - value, Shape::Whole);
            }
            for &modulus in &hints.moduli {
                // A remainder on division by 2 is better said as a 1 with a guard.
                if modulus > 2 && (0..modulus).contains(&wanted) {
                    add((wanted - value).rem_euclid(modulus), Shape::Remainder(modulus));
                }
                if is_loop && (0..modulus).contains(&value.saturating_sub(wanted)) {
                    add((-wanted).rem_euclid(modulus), Shape::RoundedDown(modulus));
                }
            }
            for divisor in DIVISORS.filter(|&divisor| is_loop || divisor == 2) {
                let least = wanted.saturating_mul(divisor).saturating_sub(value);
                for offset in (least..least.saturating_add(divisor))
                    .filter(|offset| offset.unsigned_abs() <= 8)
                {
                    add(offset, Shape::Share(divisor));
                }
            }
        }
        amounts
    }

    pub fn expr(&self, Amount { base, offset, shape }: Amount) -> Expr {
        let base = &self.exprs[base];
        let plus = |offset: i64| {
            base.clone().with(Arithmetic::Plus, Expr::Number(Int::small(offset))).simplified()
        };
        // `(n-1)%4` shows the remainder that it leaves, where `(n+3)%4` would hide it.
        let remainder = |modulus: i64| {
            let is_negated = matches!(base, Expr::Negate(_));
            let offset = if is_negated || offset == 0 { offset } else { offset - modulus };
            let sum = if is_negated && offset == 0 { plus(modulus) } else { plus(offset) };
            sum.with(Arithmetic::Modulo, Expr::number(modulus))
        };
        match shape {
            Shape::Whole => plus(offset),
            Shape::Remainder(modulus) => remainder(modulus),
            Shape::Share(divisor) => plus(offset).with(Arithmetic::Over, Expr::number(divisor)),
            Shape::RoundedDown(modulus) => base.clone().with(Arithmetic::Minus, remainder(modulus)),
        }
    }
}
