//! Points: what each player has scored, what they decide, and how much of them a position must remember.

use num_integer::Integer;

use super::syntax::{
    Arithmetic, Comparison, Expr, Function, Goal, MoveKind, MoveRule, Syntax, Var, Verdict,
};
use crate::Int;

/// Points are told apart exactly, rather than by more classes than this.
const MOST_CLASSES: u32 = 1 << 16;

/// The points of the player to move and of the other. Most games have none, and every position
/// holds this, so they are behind a pointer. Two zeros are always `None`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Points(Option<Box<[Int; 2]>>);

impl Points {
    pub const NONE: Points = Points(None);

    pub fn new(both: [Int; 2]) -> Points {
        if both.iter().all(Int::is_zero) { Points::NONE } else { Points(Some(Box::new(both))) }
    }

    /// The mover's, and then the other's.
    pub fn both(&self) -> &[Int; 2] {
        const ZEROS: &[Int; 2] = &[Int::ZERO; 2];
        self.0.as_deref().unwrap_or(ZEROS)
    }

    /// The points after a move that scores `gain`. The other player is then to move.
    #[inline]
    pub fn after(&self, gain: Option<Int>) -> Points {
        if self.0.is_none() && gain.is_none() { Points::NONE } else { self.swapped(gain) }
    }

    #[inline(never)]
    fn swapped(&self, gain: Option<Int>) -> Points {
        let [mover, other] = self.both();
        Points::new([other.clone(), mover + gain.unwrap_or_default()])
    }
}

impl Goal {
    /// How far so many points put a player ahead.
    pub fn worth(self, points: &Int) -> Int {
        match self {
            Goal::Most => points.clone(),
            Goal::Fewest => -points,
        }
    }

    /// By how many points the player to move is ahead.
    pub fn lead(self, points: &Points) -> Int {
        let [mover, other] = points.both();
        self.worth(&(mover - other))
    }

    /// The verdict on the player who has just moved, if the game ends with these points.
    pub fn verdict(self, points: &Points) -> Verdict {
        match self.lead(points).cmp(&Int::ZERO) {
            std::cmp::Ordering::Less => Verdict::Win,
            std::cmp::Ordering::Equal => Verdict::Draw,
            std::cmp::Ordering::Greater => Verdict::Lose,
        }
    }
}

/// How much of the points so far can change who wins. Points that it reduces to the same stay so
/// after the same moves, and no ending tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recall {
    Nothing,
    /// Each player's points while they are below `threshold`, and from there on their remainder
    /// modulo `period`. With no threshold, the remainder alone. A threshold needs points that never fall.
    Classes {
        threshold: Option<u32>,
        period: u32,
    },
    /// The difference between the players.
    Lead,
    Exact,
}

impl Recall {
    /// `compares` says that the game may end with a comparison of the players' points.
    pub fn of(syntax: &Syntax, compares: bool) -> Recall {
        let never_fall = syntax.moves.iter().all(never_loses_points);
        let needs = syntax.ends.iter().map(|end| Recall::for_condition(&end.condition, never_fall));
        needs.fold(if compares { Recall::Lead } else { Recall::Nothing }, Recall::union)
    }

    fn for_condition(condition: &Expr, never_fall: bool) -> Recall {
        match Recall::classes_in(condition, never_fall) {
            Recall::Exact if condition.slope(&Var::is_points) == Some(Int::ZERO) => Recall::Lead,
            classes => classes,
        }
    }

    /// The classes of points that fix the value of `expr`, or `Exact` if none are found.
    fn classes_in(expr: &Expr, never_fall: bool) -> Recall {
        let small = |expr: &Expr| {
            let number = expr.constant()?.abs().to_u64()?;
            u32::try_from(number).ok().filter(|&number| number < MOST_CLASSES)
        };
        if !expr.uses(&Var::is_points) {
            return Recall::Nothing;
        }
        // Remainders commute with sums and products, so `(mine+2*theirs)%3` needs each modulo 3.
        if let Expr::Chain(first, rest) = expr
            && let [factors @ .., (Arithmetic::Modulo, modulus)] = rest.as_slice()
            && let Some(period) = small(modulus).filter(|&period| period > 0)
            && is_polynomial(&Expr::Chain(first.clone(), factors.to_vec()))
        {
            return Recall::Classes { threshold: None, period };
        }
        if let Some((Expr::Var(_), how, bound) | (bound, how, Expr::Var(_))) = expr.as_test()
            && let Some(bound) = small(bound).filter(|_| never_fall)
        {
            // Only `mine >= 10` and `mine < 10` treat 10 like all that is above it.
            let is_on_left = matches!(expr.as_test(), Some((Expr::Var(_), ..)));
            let includes = is_on_left && matches!(how, Comparison::AtLeast | Comparison::Less);
            return Recall::Classes { threshold: Some(bound + u32::from(!includes)), period: 1 };
        }
        if matches!(expr, Expr::Var(_)) {
            return Recall::Exact;
        }
        let operands = expr.operands().into_iter();
        operands
            .map(|operand| Recall::classes_in(operand, never_fall))
            .fold(Recall::Nothing, Recall::union)
    }

    /// All that either tells apart.
    pub fn union(self, other: Recall) -> Recall {
        match (self, other) {
            (Recall::Nothing, only) | (only, Recall::Nothing) => only,
            (Recall::Lead, Recall::Lead) => Recall::Lead,
            (
                Recall::Classes { threshold, period },
                Recall::Classes { threshold: other_threshold, period: other_period },
            ) => match u32::try_from(u64::from(period).lcm(&other_period.into())) {
                Ok(period) if period < MOST_CLASSES => {
                    Recall::Classes { threshold: threshold.max(other_threshold), period }
                }
                _ => Recall::Exact,
            },
            _ => Recall::Exact,
        }
    }

    /// The one pair of points that stands for all those like `points`.
    #[inline]
    pub fn reduce(self, points: &Points) -> Points {
        match &points.0 {
            Some(both) if self != Recall::Nothing => self.reduce_both(both),
            _ => Points::NONE,
        }
    }

    #[inline(never)]
    fn reduce_both(self, both: &[Int; 2]) -> Points {
        let class = |points: &Int| match self {
            Recall::Nothing => Int::ZERO,
            Recall::Classes { threshold: None, period } => points % i64::from(period),
            Recall::Classes { threshold: Some(threshold), period } => {
                let beyond = points - i64::from(threshold);
                if beyond.is_negative() {
                    points.clone()
                } else {
                    beyond % i64::from(period) + i64::from(threshold)
                }
            }
            Recall::Lead => points - (&both[0]).min(&both[1]),
            Recall::Exact => points.clone(),
        };
        Points::new(both.each_ref().map(class))
    }
}

/// Whether the points enter `expr` only through sums, differences and products.
fn is_polynomial(expr: &Expr) -> bool {
    match expr {
        _ if !expr.uses(&Var::is_points) => true,
        Expr::Var(_) => true,
        Expr::Negate(inner) => is_polynomial(inner),
        Expr::Chain(first, rest) => {
            let is_ring = |op| !matches!(op, Arithmetic::Over | Arithmetic::Modulo);
            is_polynomial(first)
                && rest.iter().all(|(op, right)| is_ring(*op) && is_polynomial(right))
        }
        _ => false,
    }
}

/// Whether the clause's score is never negative. Only a loop's variable can be, among the variables.
fn never_loses_points(rule: &MoveRule) -> bool {
    let Some(score) = &rule.score else { return true };
    let subtracts = |part: &Expr| match part {
        Expr::Number(number) => number.is_negative(),
        Expr::Negate(_) => true,
        Expr::Chain(_, rest) => rest.iter().any(|(op, _)| *op == Arithmetic::Minus),
        _ => false,
    };
    let loops = match &rule.kind {
        MoveKind::Replace(replacement) => replacement.loops.as_slice(),
        _ => &[],
    };
    let mut exprs = loops.iter().flatten().flat_map(|item| item.exprs()).chain([score]);
    exprs.all(|expr| expr.find(&subtracts).is_none())
}

impl Expr {
    /// How much the value rises when all the variables that pass `is_raised` rise by 1, if that is the
    /// same whatever the variables are. Whether the value is defined then stays as it is too.
    pub fn slope(&self, is_raised: &impl Fn(Var) -> bool) -> Option<Int> {
        let slopes = || self.operands().into_iter().map(|operand| operand.slope(is_raised));
        let common = || slopes().reduce(|a, b| a.filter(|a| Some(a) == b.as_ref()))?;
        match self {
            _ if !self.uses(is_raised) => Some(Int::ZERO),
            Expr::Var(_) => Some(Int::ONE),
            Expr::Negate(inner) => Some(-&inner.slope(is_raised)?),
            Expr::Chain(first, rest) => {
                let mut slope = first.slope(is_raised)?;
                // The value so far, while it has no variables.
                let mut factor = first.constant();
                for (op, right) in rest {
                    let other = right.slope(is_raised)?;
                    slope = match (op, factor.take(), right.constant()) {
                        (Arithmetic::Plus, ..) => slope + other,
                        (Arithmetic::Minus, ..) => slope - other,
                        _ if slope.is_zero() && other.is_zero() => Int::ZERO,
                        (Arithmetic::Times, Some(factor), _) => factor * other,
                        (Arithmetic::Times, _, Some(factor)) => slope * factor,
                        _ => return None,
                    };
                }
                Some(slope)
            }
            Expr::Compare(..) => common().map(|_| Int::ZERO),
            Expr::Call(Function::Min | Function::Max, _) => common(),
            _ => common().filter(Int::is_zero),
        }
    }

    /// Whether the value is surely defined, whatever the variables are.
    pub fn is_always_defined(&self) -> bool {
        let is_divisor = |expr: &Expr| expr.constant().is_some_and(|divisor| !divisor.is_zero());
        let may_fail = |part: &Expr| match part {
            Expr::Power(_, exponent) => exponent.constant().is_none_or(|power| power.is_negative()),
            Expr::Chain(_, rest) => rest.iter().any(|(op, right)| {
                matches!(op, Arithmetic::Over | Arithmetic::Modulo) && !is_divisor(right)
            }),
            Expr::Call(Function::Isqrt | Function::Ceil, _) => true,
            _ => false,
        };
        self.find(&may_fail).is_none()
    }
}
