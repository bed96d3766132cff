//! The things about a position that a formula for people may test.

use super::formula::{Membership, among};
use crate::rules::condition::formula;
use crate::rules::{Arithmetic, Comparison, Expr};
use crate::{Int, join};

const MODULI: [i64; 11] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
/// With more heaps than this, pairs of them are too many.
const MOST_PAIRED: usize = 4;

/// How the tests of a term are written.
enum Shape {
    /// A number that is never negative.
    Number,
    /// The first less the second. A test of it compares the two.
    Difference(Expr, Expr),
    /// A condition, whose value is 1 where it holds and 0 elsewhere.
    Condition,
}

pub(in crate::solve) struct Term {
    shape: Shape,
    /// What is tested, as a number.
    pub value: Expr,
}

/// The texts of the terms that depend on all of several heaps.
fn texts_of_all(heaps: &[String]) -> Vec<String> {
    let xor = |suffix: &str| {
        format!("xor({})", join(heaps.iter().map(|heap| format!("{heap}{suffix}")), ","))
    };
    let mut texts = vec![xor(""), xor("+1")];
    for m in &MODULI[..5] {
        texts.push(xor(&format!("%{m}")));
        texts.push(xor(&format!("/{m}")));
    }
    let comparisons = [
        "largest ~ smallest",
        "largest ~ 2*smallest",
        "total ~ 2*largest",
        "total ~ 2*largest+smallest",
        "bits(smallest) ~ twos(largest+1)",
    ];
    texts.extend(comparisons.map(String::from));
    texts.extend(MODULI[..3].iter().map(|m| format!("min(total/2,total-largest)%{m}")));
    texts
}

/// The texts of the terms that compare two heaps.
fn texts_of_pair(a: &str, b: &str) -> Vec<String> {
    let mut texts = vec![
        format!("{a} ~ {b}"),
        format!("{a} ~ 2*{b}"),
        format!("{b} ~ 2*{a}"),
        format!("bitand({a},{b})"),
        format!("twos({a}) ~ twos({b})"),
        format!("twos({a}+1) ~ twos({b}+1)"),
        format!("bits({a}) ~ bits({b})"),
        format!("smallest ~ isqrt(({a}-{b})^2/2)"),
    ];
    for m in &MODULI[..7] {
        texts.push(format!("{a}%{m} ~ {b}%{m}"));
        texts.push(format!("{a}/{m} ~ {b}/{m}"));
    }
    texts
}

/// The texts of a size itself, of its remainders, and of its distances from `numbers`.
fn texts_of_size(size: &str, numbers: &[Int]) -> Vec<String> {
    let factor = if size.contains('+') { format!("({size})") } else { size.to_owned() };
    let mut texts = vec![size.to_owned()];
    texts.extend(MODULI.iter().map(|m| format!("{factor}%{m}")));
    texts.extend(numbers.iter().map(|number| format!("{size} ~ {number}")));
    texts
}

/// The texts of the terms about the digits of a size that is a single name.
fn texts_of_digits(size: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for offset in ["", "+1", "-1", "+2"] {
        for base in [2, 3, 4] {
            texts.push(format!("{size}{offset} in powers of {base}"));
        }
        for function in ["twos", "popcount", "bits"] {
            texts.push(format!("{function}({size}{offset})%2"));
        }
    }
    texts.extend(["", "+1", "+2"].map(|offset| format!("popcount({size}{offset})")));
    texts.extend(["", "+1"].map(|offset| format!("{size}/3{offset} in powers of 2")));
    texts
}

impl Term {
    /// The terms in the heaps that `vary`, among heaps with these `names`. `numbers` are those that
    /// the rules or the ranges single out. Of two equally good tests, the earlier term's is chosen.
    pub fn all(names: &[String], vary: &[usize], numbers: &[Int]) -> Vec<Term> {
        let heaps: Vec<String> = vary.iter().map(|&heap| names[heap].clone()).collect();
        let mut pairs = Vec::new();
        if heaps.len() <= MOST_PAIRED {
            for (at, a) in heaps.iter().enumerate() {
                pairs.extend(heaps[at + 1..].iter().map(|b| (a, b)));
            }
        }
        let mut sizes = heaps.clone();
        let mut texts = Vec::new();
        if heaps.len() > 1 {
            sizes.extend(["total", "smallest", "largest"].map(String::from));
            sizes.extend(pairs.iter().map(|(a, b)| format!("abs({a}-{b})")));
            texts.extend(texts_of_all(&heaps));
        }
        if heaps.len() > 2 {
            sizes.extend(pairs.iter().map(|(a, b)| format!("{a}+{b}")));
        }
        for (a, b) in pairs {
            texts.extend(texts_of_pair(a, b));
        }
        for size in &sizes {
            texts.extend(texts_of_size(size, numbers));
        }
        for size in sizes.iter().filter(|size| !size.contains(['+', '('])) {
            texts.extend(texts_of_digits(size));
        }
        texts.iter().filter_map(|text| Term::parse(text, names)).collect()
    }

    /// Reads a formula, or `x ~ y` for a [`Shape::Difference`].
    pub fn parse(text: &str, names: &[String]) -> Option<Term> {
        if let Some((left, right)) = text.split_once('~') {
            let left = formula(left, names)?;
            let right = formula(right, names)?;
            let value = left.clone().with(Arithmetic::Minus, right.clone());
            return Some(Term { shape: Shape::Difference(left, right), value });
        }
        formula(text, names).map(Term::of)
    }

    /// A condition, or a number that is never negative.
    pub fn of(value: Expr) -> Term {
        let shape = if value.is_logical() { Shape::Condition } else { Shape::Number };
        Term { shape, value }
    }

    /// The test that the term is one of `values`, or none of them. `None` if it would read badly.
    pub fn among(&self, values: &[i64], membership: Membership) -> Option<Expr> {
        match (&self.shape, values) {
            (Shape::Number, _) if values[0] >= 0 => {
                let values = values.iter().copied().map(Int::from).collect();
                Some(among(self.value.clone(), values, membership))
            }
            (Shape::Difference(..), &[only]) => self.compared(membership.comparison(), only),
            (Shape::Condition, &[only]) if (only == 1) == (membership == Membership::In) => {
                Some(self.value.clone())
            }
            (Shape::Condition, [_]) => Some(self.value.negated()),
            _ => None,
        }
    }

    /// The test that compares the term with `value`. `None` if it would read badly.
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
        if let Some(number) = right.constant() {
            let bound = number + value;
            return (bound >= 0).then(|| left.is(how, Expr::Number(bound)));
        }
        Some(match (how, value) {
            (_, 0) => left.is(how, right),
            (Comparison::AtMost, -1) => left.is(Comparison::Less, right),
            (Comparison::AtLeast, 1) => left.is(Comparison::Greater, right),
            (_, 1..) => left.is(how, plus(right, value)),
            _ => plus(left, -value).is(how, right),
        })
    }
}
