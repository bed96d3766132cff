//! Linear expressions in Walnut's logic, which has only natural numbers, sums and multiples.
//!
//! Every other operation gets a new variable, which a formula defines and a quantifier hides. A value that
//! may be negative is the difference of two such variables, one of which is 0.

use crate::rules::simplify::Sum;
use crate::rules::{Arithmetic, Comparison, Expr, Function, Item, Var};
use crate::{Int, join};

/// Writes formulas whose locals have these `names`.
pub(super) struct Formulas {
    pub names: Vec<String>,
}

/// The variables that one comparison needs, and the formulas that define them.
#[derive(Default)]
struct Helpers {
    locals: Vec<usize>,
    definitions: Vec<String>,
}

/// The name of the automaton for the powers of a number.
pub(super) fn powers_name(base: &Int) -> String {
    format!("powers{base}")
}

impl Formulas {
    /// The formula for a [linear test](Expr::linear_test).
    pub fn test(&mut self, test: &Expr) -> String {
        if let Some(value) = test.constant() {
            return if value.is_zero() { "0=1" } else { "0=0" }.to_owned();
        }
        let mut each = |parts: &[Expr], joint| {
            format!(
                "({})",
                join(parts.iter().map(|part| self.test(part)).collect::<Vec<_>>(), joint)
            )
        };
        match test {
            Expr::And(parts) => each(parts, " & "),
            Expr::Or(parts) => each(parts, " | "),
            Expr::Not(inner) => format!("(~({}))", self.test(inner)),
            _ => {
                let mut helpers = Helpers::default();
                let formula = self.atom(test, &mut helpers);
                if helpers.locals.is_empty() {
                    return formula;
                }
                let hidden = join(helpers.locals.iter().map(|&local| &self.names[local]), ",");
                format!("(E {hidden} {} & {formula})", join(&helpers.definitions, " & "))
            }
        }
    }

    fn atom(&mut self, test: &Expr, helpers: &mut Helpers) -> String {
        match (test, test.as_test()) {
            (_, Some((left, how, right))) => {
                let (left, right) = (self.plain(left, helpers), self.plain(right, helpers));
                self.compared(left, how, right)
            }
            (Expr::In(member, set), _) if let [Item::Powers(Expr::Number(base))] = &set[..] => {
                let member = self.plain(member, helpers);
                let power = self.variable(helpers);
                helpers.definitions.push(self.compared(power.clone(), Comparison::Equal, member));
                format!("${}({})", powers_name(base), power.text(&self.names))
            }
            _ => self.atom(&test.clone().is(Comparison::Unequal, Expr::number(0)), helpers),
        }
    }

    /// The comparison of two sums of variables, with whatever is subtracted moved to the other side.
    fn compared(&self, left: Expr, how: Comparison, right: Expr) -> String {
        let (added, subtracted) = Sum::of(&left.with(Arithmetic::Minus, right)).sides();
        let sign = if how == Comparison::Equal { "=" } else { how.word() };
        format!("{}{sign}{}", added.expr().text(&self.names), subtracted.expr().text(&self.names))
    }

    fn variable(&mut self, helpers: &mut Helpers) -> Expr {
        let local = self.names.len();
        let count = self.names.iter().filter(|name| name.starts_with('h')).count();
        self.names.push(format!("h{}", count + 1));
        helpers.locals.push(local);
        Expr::local(local)
    }

    /// New variables for a value.
    fn unknown(&mut self, is_natural: bool, helpers: &mut Helpers) -> Expr {
        let above = self.variable(helpers);
        if is_natural {
            return above;
        }
        let below = self.variable(helpers);
        helpers.definitions.push(format!(
            "({}=0 | {}=0)",
            above.text(&self.names),
            below.text(&self.names)
        ));
        above.with(Arithmetic::Minus, below)
    }

    /// The number as a sum of multiples of variables.
    fn plain(&mut self, number: &Expr, helpers: &mut Helpers) -> Expr {
        let mut sum = Sum::of(number);
        for (_, term) in &mut sum.terms {
            if !matches!(term, Expr::Var(Var::Local(_))) {
                *term = self.defined(term, helpers);
            }
        }
        sum.expr()
    }

    /// As [`Self::plain`], for a term that is no sum and no variable.
    fn defined(&mut self, term: &Expr, helpers: &mut Helpers) -> Expr {
        use Comparison::{AtLeast, AtMost, Equal, Less};
        if let Some((dividend, op, divisor)) = term.as_operation() {
            let top = self.plain(dividend, helpers);
            let quotient = self.unknown(dividend.is_natural(), helpers);
            let multiple = divisor.clone().with(Arithmetic::Times, quotient.clone());
            let next = multiple.clone().with(Arithmetic::Plus, divisor.clone());
            helpers.definitions.push(self.compared(multiple.clone(), AtMost, top.clone()));
            helpers.definitions.push(self.compared(top.clone(), Less, next));
            return if op == Arithmetic::Over {
                quotient
            } else {
                top.with(Arithmetic::Minus, multiple)
            };
        }
        let Expr::Call(function, operands) = term else {
            let holds = self.test(term);
            let value = self.variable(helpers);
            let name = value.text(&self.names);
            helpers.definitions.push(format!("{name}<=1 & ({name}=1 <=> {holds})"));
            return value;
        };
        let mut choices: Vec<Expr> =
            operands.iter().map(|operand| self.plain(operand, helpers)).collect();
        if *function == Function::Abs {
            choices.push(Expr::Negate(Box::new(choices[0].clone())));
        }
        let value = self.unknown(term.is_natural(), helpers);
        let each = |how| {
            choices
                .iter()
                .map(|choice| self.compared(value.clone(), how, choice.clone()))
                .collect::<Vec<_>>()
        };
        helpers.definitions.extend(each(if *function == Function::Min { AtMost } else { AtLeast }));
        helpers.definitions.push(format!("({})", join(each(Equal), " | ")));
        value
    }
}
