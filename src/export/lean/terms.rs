//! Linear expressions in Lean's notation, on its integers. There `/` and `%` by a positive number round
//! down, as they do in the rules.

use crate::rules::{Arithmetic, Comparison, Expr, Function, Item, Var};
use crate::{Int, join};

/// A rule for one heap is written as a chain of stretches if its tests cut the sizes more often than this.
const MOST_CUTS: usize = 4;

/// How tightly a text binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Relation,
    Sum,
    Product,
    Application,
    Atom,
}

/// Prints expressions whose locals have these names.
pub(super) struct Terms(pub Vec<String>);

fn enclosed(text: String, own: Binding, least: Binding) -> String {
    if own < least { format!("({text})") } else { text }
}

impl Terms {
    pub fn number(&self, expr: &Expr) -> String {
        self.term(expr, Binding::Sum)
    }

    /// The number as the argument of a function.
    pub fn argument(&self, expr: &Expr) -> String {
        self.term(expr, Binding::Atom)
    }

    pub fn test(&self, expr: &Expr) -> String {
        self.proposition(expr, Binding::Or)
    }

    /// The test as an operand of `∧` or `↔`.
    pub fn conjunct(&self, expr: &Expr) -> String {
        self.proposition(expr, Binding::And)
    }

    /// The test as the operand of `¬`.
    pub fn negation(&self, expr: &Expr) -> String {
        format!("¬ {}", self.proposition(expr, Binding::Atom))
    }

    fn term(&self, expr: &Expr, least: Binding) -> String {
        let (text, own) = match expr {
            Expr::Number(number) if number.is_negative() => (number.to_string(), Binding::Relation),
            Expr::Number(number) => (number.to_string(), Binding::Atom),
            Expr::Var(Var::Local(local)) => (self.0[*local].clone(), Binding::Atom),
            Expr::Negate(inner) => (format!("-{}", self.argument(inner)), Binding::Relation),
            Expr::Chain(first, rest) => {
                let is_sum = matches!(rest[0].0, Arithmetic::Plus | Arithmetic::Minus);
                let (own, tighter) = if is_sum {
                    (Binding::Sum, Binding::Product)
                } else {
                    (Binding::Product, Binding::Application)
                };
                let rest = rest
                    .iter()
                    .map(|(op, right)| format!(" {} {}", op.word(), self.term(right, tighter)));
                (self.term(first, own) + &join(rest, ""), own)
            }
            Expr::Call(Function::Abs, inner) => {
                (format!("abs {}", self.argument(&inner[0])), Binding::Application)
            }
            Expr::Call(function, operands) => match &operands[..] {
                [only] => return self.term(only, least),
                _ => {
                    let others = Expr::Call(*function, operands[1..].to_vec());
                    let (first, others) = (self.argument(&operands[0]), self.argument(&others));
                    (format!("{} {first} {others}", function.word()), Binding::Application)
                }
            },
            test => (format!("if {} then 1 else 0 : Int", self.test(test)), Binding::Or),
        };
        enclosed(text, own, least)
    }

    fn proposition(&self, expr: &Expr, least: Binding) -> String {
        if let Some(value) = expr.constant() {
            return if value.is_zero() { "False" } else { "True" }.to_owned();
        }
        let (text, own) = match expr {
            Expr::And(parts) | Expr::Or(parts) if parts.len() == 1 => {
                return self.proposition(&parts[0], least);
            }
            Expr::And(parts) => {
                (join(parts.iter().map(|part| self.conjunct(part)), " ∧ "), Binding::And)
            }
            Expr::Or(parts) => (join(parts.iter().map(|part| self.test(part)), " ∨ "), Binding::Or),
            Expr::In(member, set) if let [Item::Powers(base)] = &set[..] => (
                format!("Power {} {}", self.argument(base), self.argument(member)),
                Binding::Relation,
            ),
            Expr::Not(inner) => (self.negation(inner), Binding::Relation),
            _ => {
                let zero = Expr::number(0);
                let (left, how, right) =
                    expr.as_test().unwrap_or((expr, Comparison::Unequal, &zero));
                let sign = match how {
                    Comparison::Equal => "=",
                    Comparison::Unequal => "≠",
                    Comparison::AtMost => "≤",
                    Comparison::AtLeast => "≥",
                    strict => strict.word(),
                };
                (format!("{} {sign} {}", self.number(left), self.number(right)), Binding::Relation)
            }
        };
        enclosed(text, own, least)
    }

    /// The lines of a rule. A long one for a lone heap gets a line for each stretch of sizes. Those exclude
    /// each other, so Lean's tactics have far fewer cases to try than among alternatives.
    pub fn rule(&self, rule: &Expr, heap_count: usize) -> Vec<String> {
        let mut cuts = Vec::new();
        add_cuts(rule, &mut cuts);
        cuts.sort();
        cuts.dedup();
        if heap_count > 1 || cuts.len() <= MOST_CUTS {
            return vec![self.test(rule)];
        }
        let mut lines = Vec::new();
        let mut stretch = from_size(rule, &Int::ZERO);
        for cut in cuts.into_iter().filter(|cut| *cut > 0) {
            let next = from_size(rule, &cut);
            if next != stretch {
                let lead = if lines.is_empty() { "if" } else { "else if" };
                lines.push(format!("{lead} {} < {cut} then {}", self.0[0], self.test(&stretch)));
                stretch = next;
            }
        }
        let last = self.test(&stretch);
        lines.push(if lines.is_empty() { last } else { format!("else {last}") });
        lines
    }
}

/// The number that a test compares the first heap itself with, and how.
fn threshold(test: &Expr) -> Option<(&Int, Comparison, bool)> {
    match test.as_test()? {
        (Expr::Var(Var::Local(0)), how, Expr::Number(number)) => Some((number, how, true)),
        (Expr::Number(number), how, Expr::Var(Var::Local(0))) => Some((number, how, false)),
        _ => None,
    }
}

/// Adds each size at which a [`threshold`] in the `test` differs from what it is at the size before.
fn add_cuts(test: &Expr, cuts: &mut Vec<Int>) {
    if let Some((number, ..)) = threshold(test) {
        let turns = |size: &Int| from_size(test, size) != from_size(test, &(size - 1));
        cuts.extend([number.clone(), number + 1].into_iter().filter(turns));
    } else if matches!(test, Expr::And(_) | Expr::Or(_) | Expr::Not(_)) {
        for part in test.operands() {
            add_cuts(part, cuts);
        }
    }
}

/// What is left of a `test` once its thresholds are decided as they are at this `size`.
fn from_size(test: &Expr, size: &Int) -> Expr {
    match (test, threshold(test)) {
        (_, Some((number, how, is_heap_first))) => {
            let holds =
                if is_heap_first { how.holds(size, number) } else { how.holds(number, size) };
            Expr::number(u8::from(holds))
        }
        (Expr::And(_) | Expr::Or(_) | Expr::Not(_), None) => {
            test.with_operands(&|part| from_size(part, size)).without_constants()
        }
        _ => test.clone(),
    }
}
