//! Expressions that people write to mean something other than what they say, such as
//! `total == 3 or 4` and `2/3*n`.
//!
//! Each is noted as a doubt. It is also rewritten into an expression with the same value that
//! prints without the doubt: `total == 3 or 4 != 0`, and `0*n`.

use super::expr::Connective;
use super::{OpenTest, Parser, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Item, Op, Test, Var};
use crate::{join, phrase};

/// The comparison that a listener has just heard: the expression itself, or its last comparison.
fn test_of(expr: &Expr) -> Option<Test<'_>> {
    match expr {
        Expr::And(parts) => test_of(parts.last()?),
        Expr::Not(inner) => test_of(inner),
        Expr::Compare(_, rest) if let [.., (_, subject), (how, value)] = rest.as_slice() => {
            Some((subject, *how, value))
        }
        _ => expr.as_test(),
    }
}

/// Whether the expression is a constant that is compared with nothing, as the 4 of
/// `total == 3 or 4`.
fn is_bare_number(expr: &Expr) -> bool {
    !expr.is_logical() && marked_operand(expr).is_none() && !expr.has_variables()
}

/// The `x` of `max(x)`.
///
/// Wrapping an operand of `and` or `or` in `max` marks it as meant to stand alone. `x != 0` would
/// not always do, as an `and` or `or` has the value of one of its operands.
fn marked_operand(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(Function::Max, parts) if parts.len() == 1 => parts.first(),
        _ => None,
    }
}

/// The condition with `x != 0` for each [`marked_operand`] of which only the truth counts.
pub(super) fn as_truth(condition: Expr) -> Expr {
    let of_operand = |operand: Expr| match marked_operand(&operand) {
        Some(inner) => inner.clone().is(Comparison::Unequal, Expr::number(0)),
        None => as_truth(operand),
    };
    match condition {
        Expr::And(parts) => Expr::And(parts.into_iter().map(of_operand).collect()),
        Expr::Or(parts) => Expr::Or(parts.into_iter().map(of_operand).collect()),
        Expr::Not(inner) => Expr::Not(Box::new(as_truth(*inner))),
        other => other,
    }
}

/// The operand itself, or the first operand of its `and`.
fn first_operand(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::And(parts) => &mut parts[0],
        other => other,
    }
}

/// The test that a speaker means by a bare `operand` after the test `before`: `total == 4` for the
/// 4 of `total == 3 or 4`. With `says_multiple`, the words are like "divisible by 2 or 3".
fn shared_test(before: &Expr, operand: &Expr, says_multiple: bool) -> Option<Expr> {
    let is_that = |subject: &Expr| Expr::test((subject, Comparison::Equal, operand));
    let Some((subject, how, value)) = test_of(before) else {
        return match before {
            Expr::In(subject, _) => Some(is_that(subject)),
            Expr::Call(Function::Prime, subject) => Some(is_that(&subject[0])),
            _ => None,
        };
    };
    Some(match (subject.as_operation(), how) {
        (Some((number, Arithmetic::Modulo, _)), _) if says_multiple => {
            number.clone().with(Arithmetic::Modulo, operand.clone()).is(how, value.clone())
        }
        // `even or 1`
        (Some((number, Arithmetic::Modulo, modulus)), Comparison::Equal)
            if *modulus == Expr::number(2) =>
        {
            is_that(number)
        }
        (_, Comparison::Equal | Comparison::Unequal) => Expr::test((subject, how, operand)),
        _ => is_that(subject),
    })
}

/// If the operands all test one subject for equality with constants, or all for inequality: the
/// connective that makes sense. Under the other, the result never varies, as in `k != 2 or k != 3`.
fn fitting_connective(operands: &[Expr]) -> Option<Connective> {
    let (subject, how, first_value) = operands.first()?.as_test()?;
    let mut values_differ = false;
    for operand in operands {
        let (own_subject, own_how, value) = operand.as_test()?;
        if own_subject != subject || own_how != how || !is_bare_number(value) {
            return None;
        }
        values_differ |= value != first_value;
    }
    match how {
        Comparison::Equal if values_differ => Some(Connective::Or),
        Comparison::Unequal if values_differ => Some(Connective::And),
        _ => None,
    }
}

/// `top/bottom` rounded down, if they are plain numbers whose division leaves a remainder.
fn rounded(top: &Expr, bottom: &Expr) -> Option<Expr> {
    let (Expr::Number(top), Expr::Number(bottom)) = (top, bottom) else { return None };
    (!bottom.is_zero() && !(top % bottom).is_zero()).then(|| Expr::Number(top / bottom))
}

/// A quotient of plain numbers that leaves a remainder, such as `2/3`.
struct Fraction {
    top: Expr,
    bottom: Expr,
    /// Its literal value, which is rounded down.
    value: Expr,
}

fn as_fraction(expr: &Expr) -> Option<Fraction> {
    let (top, Arithmetic::Over, bottom) = expr.as_operation()? else { return None };
    Some(Fraction { top: top.clone(), bottom: bottom.clone(), value: rounded(top, bottom)? })
}

/// The chain of these factors. The operator of the first is ignored.
fn product_of(mut factors: Vec<(Arithmetic, Expr)>) -> Expr {
    let (_, first) = factors.remove(0);
    Expr::Chain(Box::new(first), factors)
}

impl Parser<'_> {
    /// In `powers of 2 or 3`, the 3 is literally one amount but may be meant as another base.
    /// `item` began at the token with index `first`.
    pub(super) fn doubt_base(&mut self, before: Option<&Item>, item: &Item, first: usize) {
        if let (Some(Item::Powers(_)), Item::One(Expr::Number(base))) = (before, item)
            && *base > 1
            && self.tokens[first - 1].token != Token::Mark(',')
        {
            let start = self.tokens[first].span.start;
            let powers = Reading::words(start..start, " powers of ");
            self.doubt(first, phrase!("doubt-base", n = base), vec![powers, Reading::AsRead]);
        }
    }

    fn is_heap(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Var(Var::Local(at)) if *at < self.heap_names)
    }

    /// Looks for `operands` of an `and` or `or` that share one test in speech but not in logic, and
    /// for a connective that makes them constant. They began at the token with index `first`.
    pub(super) fn doubt_operands(
        &mut self,
        connective: Connective,
        operands: &mut Vec<Expr>,
        first: usize,
    ) {
        if operands.len() < 2 {
            return;
        }
        let mut span = self.span_from(first);
        let mut meant = operands.clone();
        // `total == (3 or 4)`
        if let Some(OpenTest { subject, how, first: test_start }) = &self.open_test
            && operands.iter().all(is_bare_number)
        {
            meant[0] = Expr::test((subject, *how, &operands[0]));
            span = self.tokens[*test_start].span.start..self.span().end;
        }
        self.share_tests(connective, &mut meant, first);

        let fitting = fitting_connective(&meant).unwrap_or(connective);
        let mut bare = None;
        for (operand, meant) in operands.iter_mut().zip(&meant) {
            if operand == meant {
                continue;
            }
            // The literal reading keeps the bare operand, marked so that it raises no doubt again.
            let operand = first_operand(operand);
            bare.get_or_insert_with(|| operand.text(&self.locals));
            *operand = Expr::Call(Function::Max, vec![operand.clone()]);
        }
        let cause = if let Some(bare) = bare {
            phrase!("doubt-bare-operand", found = bare)
        } else if fitting != connective
            && let Some((subject, _, _)) = operands[0].as_test()
        {
            let how =
                if connective == Connective::Or { Comparison::Equal } else { Comparison::Unequal };
            *operands = vec![Expr::test((subject, how, subject))];
            phrase!("doubt-constant-test", found = self.text_from(first))
        } else {
            return;
        };
        let meant = fitting.join(meant).text(&self.locals);
        let meant = Reading::words(span, format!(" ({meant}) "));
        self.doubt(first, cause, vec![meant, Reading::AsRead]);
    }

    /// Gives each operand that is compared with nothing the test of its neighbour.
    fn share_tests(&mut self, connective: Connective, operands: &mut [Expr], first: usize) {
        // `total == 3 or 4`, and `k == 1 or n`
        let mut says_multiple = None;
        for at in 1..operands.len() {
            let (before, rest) = operands.split_at_mut(at);
            let before = &before[at - 1];
            let operand = first_operand(&mut rest[0]);
            let is_equality = test_of(before).is_some_and(|(_, how, _)| how == Comparison::Equal);
            if is_bare_number(operand)
                || (self.is_heap(operand) && connective == Connective::Or && is_equality)
            {
                let says_multiple = *says_multiple
                    .get_or_insert_with(|| self.has_since(first, &["multiple", "no_multiple"]));
                if let Some(test) = shared_test(before, operand, says_multiple) {
                    *operand = test;
                }
            }
        }
        // `a or b == 3`. But `a and b > 0` means what it seems to.
        if let [heaps @ .., last @ Expr::Compare(..)] = operands
            && let Some((heap, how, value)) = test_of(last)
            && heaps.iter().chain([heap]).all(|heap| self.is_heap(heap))
            && (how == Comparison::Equal || *value != Expr::number(0))
        {
            for heap in heaps {
                *heap = Expr::test((heap, how, value));
            }
        }
    }

    /// Looks for a fraction in a `product`, as in `2/3*n` or `n*(2/3)`, and rounds it down.
    pub(super) fn doubt_fractions(&mut self, product: &mut Expr, first: usize) {
        let Expr::Chain(head, rest) = product else { return };
        if !rest.iter().any(|(op, _)| *op == Arithmetic::Times) {
            return;
        }
        let mut factors = vec![(Arithmetic::Times, Expr::clone(head))];
        factors.extend(rest.iter().cloned());
        // A leading `2/3*` is a fraction although it has no brackets.
        let mut is_bracketed = true;
        if let [(_, top), (Arithmetic::Over, bottom), (Arithmetic::Times, _), ..] = &factors[..]
            && rounded(top, bottom).is_some()
        {
            let fraction = top.clone().with(Arithmetic::Over, bottom.clone());
            factors.splice(..2, [(Arithmetic::Times, fraction)]);
            is_bracketed = false;
        }

        // `exact` is the product as it was probably meant, with the fractions' divisions done last.
        let mut exact = Vec::new();
        let mut divisions = Vec::new();
        let mut found = None;
        for (op, factor) in &mut factors {
            if *op == Arithmetic::Modulo {
                exact.append(&mut divisions);
            }
            match as_fraction(factor) {
                Some(Fraction { top, bottom, value }) if *op == Arithmetic::Times => {
                    found.get_or_insert_with(|| factor.text(&[]));
                    exact.push((Arithmetic::Times, top));
                    divisions.push((Arithmetic::Over, bottom));
                    *factor = value;
                }
                _ => exact.push((*op, factor.clone())),
            }
        }
        let Some(found) = found else { return };
        *product = product_of(factors);
        // `(m/2)*n` is how a named number is halved.
        if !(is_bracketed && self.has_let_since(first)) {
            exact.append(&mut divisions);
            let text = format!(" {} ", product_of(exact).text(&self.locals));
            let readings = vec![Reading::words(self.span_from(first), text), Reading::AsRead];
            self.doubt(first, phrase!("doubt-fraction", found = found), readings);
        }
    }

    /// Looks for a fraction as the `exponent`, as in `n^(1/2)`, and rounds it down.
    pub(super) fn doubt_root(&mut self, base: &Expr, exponent: &mut Expr, first: usize) {
        let Some(Fraction { top, bottom, value }) = as_fraction(exponent) else { return };
        let cause = phrase!("doubt-fraction", found = exponent.text(&[]));
        *exponent = value;
        if top == Expr::number(1) && !self.has_let_since(first) {
            let mut readings = vec![Reading::AsRead];
            if bottom == Expr::number(2) {
                let root = format!(" isqrt({}) ", base.text(&self.locals));
                readings.insert(0, Reading::words(self.span_from(first), root));
            }
            self.doubt(first, cause, readings);
        }
    }

    /// Looks for a fraction to multiply or divide by, as in `multiply 3/2`, and rounds it down.
    pub(super) fn doubt_factor(&mut self, item: &mut Item, op: Option<Op>, first: usize) {
        let (Item::One(amount), Some(op @ (Op::Multiply | Op::Divide))) = (item, op) else {
            return;
        };
        let Some(Fraction { top, bottom, value }) = as_fraction(amount) else { return };
        let cause = phrase!("doubt-fraction", found = amount.text(&[]));
        *amount = value;
        if self.tokens[first].token == Token::Mark('(') && self.has_let_since(first) {
            return;
        }
        let (times, over) = if op == Op::Multiply { (top, bottom) } else { (bottom, top) };
        let scaled = Expr::Chain(
            Box::new(Expr::local(0)),
            vec![(Arithmetic::Times, times), (Arithmetic::Over, over)],
        );
        let scaled = Reading::Scaled(self.syntax.moves.len(), scaled);
        self.doubt(first, cause, vec![scaled, Reading::AsRead]);
    }

    /// Looks for a range in an `amount` such as `1-n/2`.
    pub(super) fn doubt_dash(&mut self, amount: &Expr, op: Option<Op>, first: usize) {
        if let Some(range) = self.meant_range(amount, op, first) {
            let range = Reading::words(self.span_from(first), format!(" {range} "));
            let cause = phrase!("doubt-dash", found = self.text_from(first));
            self.doubt(first, cause, vec![range, Reading::AsRead]);
        }
    }

    /// What the `amount` just read, from the token at index `first`, would be with dots for its
    /// dash: `1..n/2` for `1-n/2`. `None` where the subtraction makes sense as it is.
    pub(super) fn meant_range(
        &self,
        amount: &Expr,
        op: Option<Op>,
        first: usize,
    ) -> Option<String> {
        if self.tokens[first].token == Token::Mark('(') || !amount.looks_like_range(op) {
            return None;
        }
        let Expr::Chain(low, rest) = amount else { return None };
        let [(_, high), more @ ..] = rest.as_slice() else { return None };
        let low_text = low.text(&self.locals);
        if more.is_empty() {
            return Some(format!("{low_text}..{}", high.text(&self.locals)));
        }
        // `1-2-3`
        if self.next - first == 2 * rest.len() + 1 && amount.constant().is_some() {
            let others = join(rest.iter().map(|(_, term)| term.text(&self.locals)), ",");
            return Some(format!("{low_text},{others}"));
        }
        let high = Expr::Chain(Box::new(high.clone()), more.to_vec());
        Some(format!("{low_text}..{}", high.text(&self.locals)))
    }
}
