//! Evaluates an expression on endlessly many sizes at once.
//!
//! A heap of the class 7, 10, 13, … is the form 7 + 3x, where the *unknown* x is any natural number.
//! Then `n-1` is 6 + 3x, `n%3` is 1, and `n > 5` is true. What no form can say exactly gets a new
//! unknown. So a form may stand for more values than the expression takes, but never for fewer.

use std::cell::Cell;
use std::cmp::Ordering;

use num_integer::Integer;
use smallvec::SmallVec;

use crate::int::{floor_div, floor_mod};
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Item, Var};

/// The numbers `least + step·x`. Neither field is negative, and a step of 0 leaves one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progression {
    pub least: i64,
    pub step: i64,
}

impl Progression {
    pub const NATURALS: Progression = Progression { least: 0, step: 1 };

    pub const fn only(number: i64) -> Progression {
        Progression { least: number, step: 0 }
    }

    /// One that has every product of a member of each.
    pub fn times(self, other: Progression) -> Option<Progression> {
        let cross = self.least.checked_mul(other.step)?.gcd(&other.least.checked_mul(self.step)?);
        let step = cross.gcd(&self.step.checked_mul(other.step)?);
        Some(Progression { least: self.least.checked_mul(other.least)?, step })
    }
}

/// A constant plus multiples of unknowns.
#[derive(Clone, Debug)]
pub(super) struct Affine {
    pub constant: i64,
    /// Each unknown's number, with its coefficient. None is 0.
    slopes: SmallVec<[(u32, i64); 3]>,
}

impl Affine {
    pub fn of(constant: i64) -> Affine {
        Affine { constant, slopes: SmallVec::new() }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.slopes.is_empty().then_some(self.constant)
    }

    /// `self + factor·other`, unless that overflows.
    pub fn plus_times(&self, factor: i64, other: &Affine) -> Option<Affine> {
        let mut sum = self.clone();
        sum.constant = sum.constant.checked_add(other.constant.checked_mul(factor)?)?;
        for &(unknown, slope) in &other.slopes {
            let more = slope.checked_mul(factor)?;
            match sum.slopes.iter_mut().find(|(own, _)| *own == unknown) {
                Some((_, own)) => *own = own.checked_add(more)?,
                None => sum.slopes.push((unknown, more)),
            }
        }
        sum.slopes.retain(|(_, slope)| *slope != 0);
        // The least `i64` has no absolute value, and so no gcd.
        sum.slopes.iter().all(|(_, slope)| *slope != i64::MIN).then_some(sum)
    }

    pub fn minus(&self, other: &Affine) -> Option<Affine> {
        self.plus_times(-1, other)
    }

    pub fn times(&self, factor: i64) -> Option<Affine> {
        Affine::of(0).plus_times(factor, self)
    }

    /// The least value, if there is one.
    pub fn least(&self) -> Option<i64> {
        self.slopes.iter().all(|(_, slope)| *slope > 0).then_some(self.constant)
    }

    /// All the values differ by multiples of this.
    pub fn stride(&self) -> i64 {
        self.slopes.iter().fold(0, |stride, (_, slope)| stride.gcd(slope))
    }

    /// `None` if some value is negative.
    pub fn progression(&self) -> Option<Progression> {
        Some(Progression { least: self.least().filter(|&least| least >= 0)?, step: self.stride() })
    }

    /// Whether `self how 0` holds, if that is the same for all the values.
    fn compared(&self, how: Comparison) -> Option<bool> {
        let may_be_less = self.constant < 0 || self.slopes.iter().any(|(_, slope)| *slope < 0);
        let may_be_more = self.constant > 0 || self.slopes.iter().any(|(_, slope)| *slope > 0);
        let may_be_zero =
            self.constant == 0 || may_be_less && may_be_more && self.constant % self.stride() == 0;
        let signs = [
            (may_be_less, Ordering::Less),
            (may_be_zero, Ordering::Equal),
            (may_be_more, Ordering::Greater),
        ];
        let possible = signs.into_iter().filter(|(is_possible, _)| *is_possible);
        let mut answers = possible.map(|(_, sign)| how.holds(&sign, &Ordering::Equal));
        let first = answers.next()?;
        answers.all(|answer| answer == first).then_some(first)
    }
}

/// The forms of the variables of an expression.
#[derive(Clone, Default)]
pub(super) struct Scene {
    pub locals: Vec<Affine>,
    /// Those of `prev`, and of quantities such as `total` or `count(n == 0)`.
    others: Vec<(Expr, Affine)>,
    unknowns: Cell<u32>,
}

impl Scene {
    /// Any member of the progression, whatever the other forms are.
    pub fn any_of(&self, members: Progression) -> Affine {
        let mut form = Affine::of(members.least);
        if members.step > 0 {
            form.slopes.push((self.unknowns.replace(self.unknowns.get() + 1), members.step));
        }
        form
    }

    pub fn bind(&mut self, expr: Expr, members: Progression) {
        self.others.push((expr, self.any_of(members)));
    }

    /// Whether a condition holds, if that is known and the same for all values of the unknowns.
    pub fn truth(&self, condition: &Expr) -> Option<bool> {
        self.value(condition)?.compared(Comparison::Unequal)
    }

    /// `None` if nothing is known of the value, not even that there is one.
    pub fn value(&self, expr: &Expr) -> Option<Affine> {
        match expr {
            Expr::Number(number) => number.to_i64().map(Affine::of),
            Expr::Var(Var::Local(index)) => self.locals.get(*index).cloned(),
            Expr::Var(_) | Expr::Aggregate(..) => {
                self.others.iter().find(|(bound, _)| bound == expr).map(|(_, form)| form.clone())
            }
            Expr::Negate(inner) => self.value(inner)?.times(-1),
            Expr::Not(inner) => Some(self.of_truth(self.value(inner)?.compared(Comparison::Equal))),
            Expr::Chain(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    self.operation(&left, *op, &self.value(right)?)
                })
            }
            Expr::Compare(first, rest) => self.comparisons(first, rest),
            Expr::And(parts) => self.connective(parts, false),
            Expr::Or(parts) => self.connective(parts, true),
            Expr::Call(function @ (Function::Min | Function::Max), parts) => {
                self.extreme(*function, parts)
            }
            Expr::In(member, set) if set.iter().all(|item| item.ends().is_some()) => {
                self.in_ranges(&self.value(member)?, set)
            }
            Expr::Power(..) | Expr::Call(..) | Expr::In(..) => self.of_constants(expr),
        }
    }

    fn of_truth(&self, truth: Option<bool>) -> Affine {
        truth.map_or_else(|| self.any_of(Progression::NATURALS), |holds| Affine::of(holds.into()))
    }

    /// The value of any operation whose operands each have just one value.
    fn of_constants(&self, expr: &Expr) -> Option<Affine> {
        let constant = |operand: &Expr| self.value(operand)?.as_constant().map(Expr::number);
        if !expr.operands().into_iter().all(|operand| constant(operand).is_some()) {
            return None;
        }
        let known = expr.with_operands(&|operand| constant(operand).unwrap_or(operand.clone()));
        known.constant()?.to_i64().map(Affine::of)
    }

    fn operation(&self, left: &Affine, op: Arithmetic, right: &Affine) -> Option<Affine> {
        let divisor = || right.as_constant().filter(|&divisor| divisor > 0);
        match op {
            Arithmetic::Plus => left.plus_times(1, right),
            Arithmetic::Minus => left.minus(right),
            Arithmetic::Times => match (left.as_constant(), right.as_constant()) {
                (_, Some(factor)) => left.times(factor),
                (Some(factor), _) => right.times(factor),
                _ => Some(self.any_of(left.progression()?.times(right.progression()?)?)),
            },
            Arithmetic::Over => {
                let divisor = divisor()?;
                let constant = floor_div(left.constant, divisor)?;
                if left.stride() % divisor != 0 {
                    return left.least().map(|_| self.any_from(constant));
                }
                let slopes = left.slopes.iter().map(|(unknown, slope)| (*unknown, slope / divisor));
                Some(Affine { constant, slopes: slopes.collect() })
            }
            Arithmetic::Modulo if left.stride() % divisor()? == 0 => {
                floor_mod(left.constant, divisor()?).map(Affine::of)
            }
            Arithmetic::Modulo => Some(self.any_from(0)),
        }
    }

    /// Any number from `least` on, which may be negative.
    fn any_from(&self, least: i64) -> Affine {
        Affine { constant: least, ..self.any_of(Progression::NATURALS) }
    }

    fn comparisons(&self, first: &Expr, rest: &[(Comparison, Expr)]) -> Option<Affine> {
        let mut left = self.value(first)?;
        let mut truth = Some(true);
        for (how, right) in rest {
            let right = self.value(right)?;
            match left.minus(&right)?.compared(*how) {
                Some(false) => return Some(Affine::of(0)),
                Some(true) => {}
                None => truth = None,
            }
            left = right;
        }
        Some(self.of_truth(truth))
    }

    /// An `and` stops at a false part and an `or` at a true one, and each has the value of the part that
    /// it stops at.
    fn connective(&self, parts: &[Expr], stops_at: bool) -> Option<Affine> {
        let mut may_have_stopped = false;
        let mut last = None;
        for part in parts {
            let truth = last.insert(self.value(part)?).compared(Comparison::Unequal);
            if truth == Some(stops_at) {
                if !may_have_stopped || !stops_at {
                    return last;
                }
                return parts.iter().all(Expr::is_truth_value).then(|| Affine::of(1));
            }
            may_have_stopped |= truth.is_none();
        }
        if !may_have_stopped {
            return last;
        }
        parts.iter().all(Expr::is_truth_value).then(|| self.of_truth(None))
    }

    fn extreme(&self, function: Function, parts: &[Expr]) -> Option<Affine> {
        let (first, others) = parts.split_first()?;
        others.iter().try_fold(self.value(first)?, |one, other| {
            let other = self.value(other)?;
            let difference = one.minus(&other)?;
            let is_one_less =
                difference.compared(Comparison::AtMost).or(difference.compared(Comparison::Less));
            match is_one_less {
                Some(is_less) => {
                    Some(if is_less == (function == Function::Min) { one } else { other })
                }
                None => Some(self.any_from(one.least()?.min(other.least()?))),
            }
        })
    }

    fn in_ranges(&self, member: &Affine, set: &[Item]) -> Option<Affine> {
        let mut truth = Some(false);
        for (low, high) in set.iter().filter_map(Item::ends) {
            let above = member.minus(&self.value(low)?)?.compared(Comparison::AtLeast);
            let below = member.minus(&self.value(high)?)?.compared(Comparison::AtMost);
            match (above, below) {
                (Some(true), Some(true)) => return Some(Affine::of(1)),
                (Some(false), _) | (_, Some(false)) => {}
                _ => truth = None,
            }
        }
        Some(self.of_truth(truth))
    }
}

/// What the undecided conditions of a move add to its forms: each of these is at least 0.
#[derive(Default)]
pub(super) struct Facts(Vec<Affine>);

impl Facts {
    pub fn assume(&mut self, condition: &Expr, scene: &Scene) {
        let Some((left, how, right)) = condition.as_test() else { return };
        let sides = scene.value(left).zip(scene.value(right));
        let Some(excess) = sides.and_then(|(left, right)| left.minus(&right)) else { return };
        // Each is a sign and a bound, for `sign·excess >= bound`.
        let bounds: &[(i64, i64)] = match how {
            Comparison::Equal => &[(1, 0), (-1, 0)],
            Comparison::Unequal => &[],
            Comparison::Less => &[(-1, 1)],
            Comparison::AtMost => &[(-1, 0)],
            Comparison::Greater => &[(1, 1)],
            Comparison::AtLeast => &[(1, 0)],
        };
        let fact = |&(sign, bound): &(i64, i64)| Affine::of(-bound).plus_times(sign, &excess);
        self.0.extend(bounds.iter().filter_map(fact));
    }

    /// A number that the form is never below.
    pub fn floor(&self, form: &Affine) -> Option<i64> {
        let by_facts = self.0.iter().filter_map(|fact| form.minus(fact)?.least());
        by_facts.chain(form.least()).max()
    }

    /// A number that the form is never above.
    pub fn ceiling(&self, form: &Affine) -> Option<i64> {
        self.floor(&form.times(-1)?)?.checked_neg()
    }
}
