//! Classes of sizes, and how fine they must be for an expression to have one value on each.

use num_integer::Integer;

use super::affine::Progression;
use crate::Int;
use crate::rules::heaps::HeapRange;
use crate::rules::syntax::{Aggregate, Arithmetic, Expr, Var};

/// The name of a class. It is also the least size in that class.
pub(crate) type Letter = u8;

/// Larger numbers in an expression are not told apart from each other.
const LARGEST_NUMBER: i64 = 100;

/// Each size below `threshold` is a class of its own. The others are classed by their remainder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeClasses {
    /// At least 1, so that the letter 0 is an empty heap.
    pub threshold: Letter,
    pub period: Letter,
}

impl SizeClasses {
    pub const COARSEST: SizeClasses = SizeClasses { threshold: 1, period: 1 };

    /// `None` if there would be too many letters.
    fn new(threshold: i64, period: i64) -> Option<SizeClasses> {
        Letter::try_from(threshold.checked_add(period)?).ok()?;
        Some(SizeClasses { threshold: threshold as Letter, period: period as Letter })
    }

    pub fn count(self) -> Letter {
        self.threshold + self.period
    }

    pub fn letters(self) -> std::ops::Range<Letter> {
        0..self.count()
    }

    pub fn is_exact(self, letter: Letter) -> bool {
        letter < self.threshold
    }

    #[inline]
    pub fn of_small(self, size: u64) -> Letter {
        match size.checked_sub(self.threshold.into()) {
            Some(above) => self.threshold + (above % u64::from(self.period)) as Letter,
            None => size as Letter,
        }
    }

    #[inline]
    pub fn of(self, size: &Int) -> Letter {
        match size.to_u64() {
            Some(small) => self.of_small(small),
            None => {
                let rest = (size - i64::from(self.threshold)) % i64::from(self.period);
                self.threshold + rest.to_u64().unwrap_or(0) as Letter
            }
        }
    }

    /// The least size of the class that is among the `sizes`.
    pub fn first_in(self, letter: Letter, sizes: &HeapRange) -> Option<Int> {
        let mut least = Int::from(letter);
        if least < sizes.low && !self.is_exact(letter) {
            least = &sizes.low + (least - &sizes.low) % i64::from(self.period);
        }
        sizes.has(&least).then_some(least)
    }

    pub(super) fn members(self, letter: Letter) -> Progression {
        let step = if self.is_exact(letter) { 0 } else { self.period.into() };
        Progression { least: letter.into(), step }
    }

    /// Classes that lie within these, and on which expressions that need this `resolution` are decided.
    pub fn refined(self, resolution: Resolution) -> Option<SizeClasses> {
        let Resolution { reach, modulus, divisor } = resolution;
        let threshold = (i64::from(self.threshold) + reach).checked_mul(divisor)?;
        SizeClasses::new(threshold, i64::from(self.period).lcm(&modulus).checked_mul(divisor)?)
    }

    /// As [`Self::refined`], with room to split a large heap into two of any classes that add up to it.
    pub(super) fn refined_for_moves(self, resolution: Resolution) -> Option<SizeClasses> {
        self.refined(Resolution { reach: resolution.reach + i64::from(self.count()), ..resolution })
    }
}

/// How closely some expressions look at a number. It is a guess: where it is too coarse, an expression is
/// undecided on some class, and nothing is proved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolution {
    /// Values up to this one are told apart.
    pub(super) reach: i64,
    pub(super) modulus: i64,
    pub(super) divisor: i64,
}

/// The parts of an expression that its `and`, `or` and `not` join.
fn atoms(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::And(_) | Expr::Or(_) | Expr::Not(_) => {
            expr.operands().into_iter().flat_map(atoms).collect()
        }
        _ => vec![expr],
    }
}

/// Whether the value depends on the size of some heap, and not just on how many heaps pass a test.
fn reads_a_size(expr: &Expr) -> bool {
    match expr {
        Expr::Var(var) => *var != Var::Heaps,
        Expr::Aggregate(aggregate, _) => *aggregate == Aggregate::Sum,
        _ => expr.operands().into_iter().any(reads_a_size),
    }
}

fn aggregated(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Aggregate(_, each) => vec![each],
        _ => expr.operands().into_iter().flat_map(aggregated).collect(),
    }
}

impl Resolution {
    const NONE: Resolution = Resolution { reach: 0, modulus: 1, divisor: 1 };

    /// For the sizes of the heaps.
    pub fn of_sizes<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Resolution {
        let outer: Vec<&Expr> = exprs.into_iter().flat_map(atoms).collect();
        let inner = outer.iter().flat_map(|atom| aggregated(atom)).flat_map(atoms);
        // A bare number is an amount, or the end of a range of amounts.
        let about_sizes = outer.iter().filter(|atom| reads_a_size(atom) || !atom.has_variables());
        Resolution::of_atoms(about_sizes.copied().chain(inner))
    }

    /// For one quantity in the expressions, such as `total`.
    pub(super) fn of_quantity(quantity: &Expr, exprs: &[&Expr]) -> Resolution {
        let all = exprs.iter().flat_map(|expr| atoms(expr));
        Resolution::of_atoms(all.filter(|atom| atom.find(&|part| part == quantity).is_some()))
    }

    fn of_atoms<'a>(atoms: impl Iterator<Item = &'a Expr>) -> Resolution {
        atoms.fold(Resolution::NONE, |all, atom| {
            let mut own = Resolution { reach: 0, ..all };
            own.add_numbers_of(atom);
            Resolution { reach: own.reach.max(all.reach), ..own }
        })
    }

    /// The numbers in one atom add up, as `total-5 == 7` singles out 12.
    fn add_numbers_of(&mut self, expr: &Expr) {
        let small = |expr: &Expr| {
            expr.constant()?.abs().to_i64().filter(|number| (1..=LARGEST_NUMBER).contains(number))
        };
        // An `lcm` beyond this would give too many letters in any case.
        let widened = |own: i64, other: i64| own.lcm(&other).min(Letter::MAX.into());
        match expr {
            _ if !expr.has_variables() => {
                self.reach = (self.reach + small(expr).unwrap_or(0)).min(LARGEST_NUMBER);
            }
            Expr::Aggregate(..) => {}
            Expr::Chain(first, rest) => {
                self.add_numbers_of(first);
                for (op, operand) in rest {
                    match (op, small(operand)) {
                        (Arithmetic::Modulo, Some(by)) => self.modulus = widened(self.modulus, by),
                        (Arithmetic::Over, Some(by)) => self.divisor = widened(self.divisor, by),
                        _ => self.add_numbers_of(operand),
                    }
                }
            }
            _ => expr.operands().into_iter().for_each(|operand| self.add_numbers_of(operand)),
        }
    }
}
