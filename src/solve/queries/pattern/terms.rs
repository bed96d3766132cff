//! The things about a position that a formula for people may test.

use super::formula::among;
use crate::Int;
use crate::rules::condition::formula;
use crate::rules::{Arithmetic, Comparison, Expr};

const MODULI: [i64; 11] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
/// With more heaps than this, pairs of them are too many.
const MOST_PAIRED: usize = 4;

enum Shape {
    Number,
    /// The first less the second. A test of it compares the two.
    Difference(Expr, Expr),
    Condition,
}

pub(super) struct Term {
    shape: Shape,
    /// What is tested, as a number.
    pub value: Expr,
}

impl Term {
    /// The terms in the heaps that `vary`, among heaps with these `names`. `numbers` are those that
    /// the rules or the ranges single out.
    pub fn all(names: &[String], vary: &[usize], numbers: &[Int]) -> Vec<Term> {
        let heaps: Vec<_> = vary.iter().map(|&heap| names[heap].clone()).collect();
        let mut pairs = Vec::new();
        for (at, a) in heaps.iter().enumerate().filter(|_| heaps.len() <= MOST_PAIRED) {
            pairs.extend(heaps[at + 1..].iter().map(|b| (a.clone(), b.clone())));
        }
        let mut sizes = heaps.clone();
        let mut texts = Vec::new();
        if heaps.len() > 1 {
            sizes.extend(["total", "smallest", "largest"].map(String::from));
            sizes.extend(pairs.iter().map(|(a, b)| format!("abs({a}-{b})")));
            sizes.extend(pairs.iter().filter(|_| heaps.len() > 2).map(|(a, b)| format!("{a}+{b}")));
            let xor = |form: &dyn Fn(&String) -> String| {
                format!("xor({})", crate::join(heaps.iter().map(form), ","))
            };
            texts.extend([xor(&String::clone), xor(&|heap| format!("{heap}+1"))]);
            texts.extend(MODULI[..5].iter().flat_map(|m| {
                [xor(&|heap| format!("{heap}%{m}")), xor(&|heap| format!("{heap}/{m}"))]
            }));
            texts.extend(
                [
                    "largest ~ smallest",
                    "largest ~ 2*smallest",
                    "total ~ 2*largest",
                    "total ~ 2*largest+smallest",
                    "bits(smallest) ~ twos(largest+1)",
                ]
                .map(String::from),
            );
            texts.extend(MODULI[..3].iter().map(|m| format!("min(total/2,total-largest)%{m}")));
        }
        for (a, b) in &pairs {
            texts.extend([
                format!("{a} ~ {b}"),
                format!("{a} ~ 2*{b}"),
                format!("{b} ~ 2*{a}"),
                format!("bitand({a},{b})"),
            ]);
            texts.extend([
                format!("twos({a}) ~ twos({b})"),
                format!("twos({a}+1) ~ twos({b}+1)"),
                format!("bits({a}) ~ bits({b})"),
            ]);
            texts.extend(
                MODULI[..7]
                    .iter()
                    .flat_map(|m| [format!("{a}%{m} ~ {b}%{m}"), format!("{a}/{m} ~ {b}/{m}")]),
            );
        }
        for size in &sizes {
            let factor = if size.contains('+') { format!("({size})") } else { size.clone() };
            texts.push(size.clone());
            texts.extend(MODULI.iter().map(|m| format!("{factor}%{m}")));
            texts.extend(numbers.iter().map(|number| format!("{size} ~ {number}")));
        }
        for size in sizes.iter().filter(|size| !size.contains(['+', '('])) {
            for near in ["", "+1", "-1", "+2"].map(|offset| format!("{size}{offset}")) {
                texts.extend([2, 3, 4].map(|base| format!("{near} in powers of {base}")));
                texts.extend(
                    ["twos", "popcount", "bits"].map(|function| format!("{function}({near})%2")),
                );
            }
            texts.extend(["", "+1", "+2"].map(|offset| format!("popcount({size}{offset})")));
            texts.extend(["", "+1"].map(|offset| format!("{size}/3{offset} in powers of 2")));
        }
        texts.iter().filter_map(|text| Term::parse(text, names)).collect()
    }

    /// `x ~ y` stands for the difference.
    fn parse(text: &str, names: &[String]) -> Option<Term> {
        if let Some((left, right)) = text.split_once('~') {
            let left = formula(left, names)?;
            let right = formula(right, names)?;
            let value = left.clone().with(Arithmetic::Minus, right.clone());
            return Some(Term { shape: Shape::Difference(left, right), value });
        }
        let value = formula(text, names)?;
        Some(Term {
            shape: if matches!(value, Expr::In(..)) { Shape::Condition } else { Shape::Number },
            value,
        })
    }

    /// The test that the term is one of `values`, or none of them. `None` if it would read badly.
    pub fn among(&self, values: &[i64], is_in: bool) -> Option<Expr> {
        match (&self.shape, values) {
            (Shape::Number, _) if values[0] >= 0 => Some(among(
                self.value.clone(),
                values.iter().copied().map(Int::from).collect(),
                is_in,
            )),
            (Shape::Difference(..), &[only]) => {
                self.compared(if is_in { Comparison::Equal } else { Comparison::Unequal }, only)
            }
            (Shape::Condition, &[only]) if (only == 1) == is_in => Some(self.value.clone()),
            (Shape::Condition, [_]) => Some(Expr::Not(Box::new(self.value.clone()))),
            _ => None,
        }
    }

    /// The test `term how value`, likewise.
    pub fn compared(&self, how: Comparison, value: i64) -> Option<Expr> {
        let (left, right) = match &self.shape {
            Shape::Number if value >= 0 => {
                // Such a term is never negative, and "at most 0" would suggest that it can be.
                let how =
                    if (how, value) == (Comparison::AtMost, 0) { Comparison::Equal } else { how };
                return Some(self.value.clone().is(how, Expr::number(value)));
            }
            Shape::Difference(left, right) => (left.clone(), right.clone()),
            _ => return None,
        };
        let plus = |side: Expr, amount: i64| side.with(Arithmetic::Plus, Expr::number(amount));
        Some(match (how, value, right.constant()) {
            (.., Some(number)) => {
                left.is(how, Expr::Number(Some(number + value).filter(|sum| *sum >= 0)?))
            }
            (_, 0, _) => left.is(how, right),
            (Comparison::AtMost, -1, _) => left.is(Comparison::Less, right),
            (Comparison::AtLeast, 1, _) => left.is(Comparison::Greater, right),
            (_, 1.., _) => left.is(how, plus(right, value)),
            _ => plus(left, -value).is(how, right),
        })
    }
}
