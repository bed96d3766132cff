//! The square roots that automata can follow: a multiple of √5 in Fibonacci digits, and one of √2 in
//! Pell digits. They are what the losing pairs of games like Wythoff's are made of.

use super::numeration::Numeration;
use crate::Int;
use crate::rules::{Arithmetic, Expr, Function};

/// The number `size`·√5 / `divisor`, or the same with √2.
pub(super) struct Surd {
    /// It is never negative.
    pub size: Expr,
    pub divisor: Int,
    /// The one that suits the root.
    pub numeration: Numeration,
}

/// Appends the factors of a product to `factors`, with a square as two.
fn add_factors<'a>(product: &'a Expr, factors: &mut Vec<&'a Expr>) {
    match product {
        Expr::Power(base, exponent) if exponent.constant().is_some_and(|power| power == 2) => {
            factors.extend([&**base, &**base]);
        }
        Expr::Chain(_, rest) if rest.iter().all(|(op, _)| *op == Arithmetic::Times) => {
            for factor in product.operands() {
                add_factors(factor, factors);
            }
        }
        _ => factors.push(product),
    }
}

impl Surd {
    /// The root of a `square` such as `5*x^2` or `x*x/2`. The division rounds down, which changes
    /// nothing once the root is rounded down too.
    pub fn of(square: &Expr) -> Option<Surd> {
        let (product, divisor) = match square {
            Expr::Chain(first, rest) if let [others @ .., (Arithmetic::Over, last)] = &rest[..] => {
                (Expr::Chain(first.clone(), others.to_vec()), last.constant()?)
            }
            _ => (square.clone(), Int::ONE),
        };
        let mut factors = Vec::new();
        add_factors(&product, &mut factors);
        // √(K·x²/Q) = x·√(K·Q)/Q.
        let constants = factors.iter().filter_map(|factor| factor.constant());
        let radicand = constants.fold(divisor.clone(), |product, factor| product * factor);
        factors.retain(|factor| factor.constant().is_none());
        let [side, other_side] = factors[..] else { return None };
        if side != other_side || divisor <= 0 || radicand <= 0 {
            return None;
        }
        let with_root_of = |(prime, numeration): (i64, Numeration)| {
            let multiple = (&radicand / prime).isqrt();
            let is_exact = &multiple * &multiple * prime == radicand;
            let size = Expr::Call(Function::Abs, vec![side.clone()]);
            let size = size.with(Arithmetic::Times, Expr::Number(multiple));
            is_exact.then(|| Surd { size, divisor: divisor.clone(), numeration })
        };
        [(5, Numeration::Fibonacci), (2, Numeration::Pell)].into_iter().find_map(with_root_of)
    }
}
