//! Texts that are read as they stand, but probably say something else. Each gets its fix.

use super::Parser;
use crate::rules::compile::Code;
use crate::rules::lexer::Token;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Item, Op, Test, Var};
use crate::{Int, join, phrase};

/// A size at which an amount such as `2-n/2` has long been negative.
const LARGE: i64 = 1_000_000;

/// The expression as one test, or the last test of its `and`.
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

fn is_bare_number(expr: &Expr) -> bool {
    let is_test = matches!(
        expr,
        Expr::Compare(..) | Expr::In(..) | Expr::And(_) | Expr::Or(_) | Expr::Not(_)
    );
    !is_test && !expr.uses(&|_| true)
}

/// If the operands all test one subject for equality, or all for inequality: the word that joins
/// such tests sensibly. Under the other, `k != 2 or k != 3` always holds.
fn fitting_word(operands: &[Expr]) -> Option<&'static str> {
    let plain = |expr| Expr::as_test(expr).filter(|test| is_bare_number(test.2));
    let tests: Vec<Test> = operands.iter().map(plain).collect::<Option<_>>()?;
    let (subject, how, value) = *tests.first()?;
    let are_alike = tests.iter().all(|test| (test.0, test.1) == (subject, how));
    match how {
        _ if !are_alike || tests.iter().all(|test| test.2 == value) => None,
        Comparison::Equal => Some("or"),
        Comparison::Unequal => Some("and"),
        _ => None,
    }
}

/// The text of `top/bottom`, if they are plain numbers whose division leaves a remainder.
fn proper_fraction(top: &Expr, bottom: &Expr) -> Option<String> {
    let (Expr::Number(top), Expr::Number(bottom)) = (top, bottom) else { return None };
    (!bottom.is_zero() && !(top % bottom).is_zero()).then(|| format!("{top}/{bottom}"))
}

impl Parser<'_> {
    /// `powers of 2 or 3` has the one amount 3, which began at the token with index `first`.
    pub(super) fn doubt_base(&mut self, before: Option<&Item>, item: &Item, first: usize) {
        if let (Some(Item::Powers(_)), Item::One(Expr::Number(base))) = (before, item)
            && *base > 1
            && self.tokens[first - 1].token != Token::Mark(',')
        {
            self.warnings.push(phrase!("warning-base", n = base));
        }
    }

    fn joined_text(&self, word: &str, operands: Vec<Expr>) -> String {
        if word == "or" { Expr::Or(operands) } else { Expr::And(operands) }.text(&self.locals)
    }

    /// Warns where the `operands` of `word` share one test in speech, but not in logic.
    pub(super) fn doubt_operands(&mut self, word: &str, operands: &[Expr]) {
        if operands.len() < 2 {
            return;
        }
        let (mut mended, mut bare) = (operands.to_vec(), None);
        let is_heap =
            |expr: &Expr| matches!(expr, Expr::Var(Var::Local(at)) if *at < self.heap_names);
        // `total == (3 or 4)`
        if let Some((subject, how)) =
            self.open_test.as_ref().filter(|_| operands.iter().all(is_bare_number))
        {
            mended[0] = Expr::test((subject, *how, &operands[0]));
        }
        // `total == 3 or 4`, and `k == 1 or n`
        for at in 1..mended.len() {
            let (before, rest) = mended.split_at_mut(at);
            let Some((subject, how, _)) = test_of(&before[at - 1]) else { continue };
            let operand = match &mut rest[0] {
                Expr::And(parts) => &mut parts[0],
                operand => operand,
            };
            if is_bare_number(operand)
                || is_heap(operand) && (word, how) == ("or", Comparison::Equal)
            {
                bare = bare.or(Some(operand.clone()));
                *operand = Expr::test((subject, how, operand));
            }
        }
        // `a or b == 3`. But `a and b > 0` means what it seems to.
        if let [heaps @ .., last @ Expr::Compare(..)] = operands
            && let Some((heap, how, value)) = test_of(last)
            && heaps.iter().chain([heap]).all(is_heap)
            && (how == Comparison::Equal || *value != Expr::Number(Int::ZERO))
        {
            bare = heaps.first().cloned();
            mended.splice(..heaps.len(), heaps.iter().map(|heap| Expr::test((heap, how, value))));
        }
        let fitting = fitting_word(&mended).unwrap_or(word);
        if let Some(bare) = bare {
            let (found, text) = (bare.text(&self.locals), self.joined_text(fitting, mended));
            self.warnings.push(phrase!("warning-bare-operand", found = found, text = text));
        } else if fitting != word {
            let (found, text) =
                (self.joined_text(word, operands.to_vec()), self.joined_text(fitting, mended));
            self.warnings.push(phrase!("warning-constant-test", found = found, text = text));
        }
    }

    /// Warns of a `product` like `2/3*n`, whose fraction is rounded down before it is used.
    pub(super) fn doubt_fraction(&mut self, product: &Expr) {
        if let Expr::Chain(top, rest) = product
            && let [over @ (Arithmetic::Over, bottom), times @ (Arithmetic::Times, _), more @ ..] =
                rest.as_slice()
            && let Some(fraction) = proper_fraction(top, bottom)
        {
            let later = [times, over].into_iter().chain(more).cloned().collect();
            let text = Expr::Chain(top.clone(), later).text(&self.locals);
            self.warnings.push(phrase!("warning-fraction", found = fraction, text = text));
        }
    }

    /// Warns of an `amount` that is probably a range, or a fraction to multiply by.
    pub(super) fn doubt_amount(&mut self, amount: &Expr, op: Option<Op>, first: usize) {
        if let Some(text) = self.meant_range(amount, op, first) {
            self.warnings.push(phrase!("warning-dash", found = self.text_from(first), text = text));
        } else if let Some(op @ (Op::Multiply | Op::Divide)) = op
            && let Some((a, Arithmetic::Over, b)) = amount.as_operation()
            && let Some(fraction) = proper_fraction(a, b)
        {
            let [times, over] =
                if op == Op::Multiply { [a, b] } else { [b, a] }.map(|e| e.text(&[]));
            let text = format!("move n -> n*{times}/{over}");
            self.warnings.push(phrase!("warning-fraction", found = fraction, text = text));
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
        let Expr::Chain(low, rest) = amount else { return None };
        let [(Arithmetic::Minus, high), more @ ..] = rest.as_slice() else { return None };
        if self.tokens[first].token == Token::Mark('(')
            || amount.uses(&|var| matches!(var, Var::Index(_)))
        {
            return None;
        }
        let is_negative_at = |heap: i64, prev: i64| {
            let mut slots = vec![Int::small(heap); Var::Local(self.locals.len()).slot()];
            slots[Var::Prev.slot()] = Int::small(prev);
            Code::new(amount).value(&slots).is_ok_and(|k: Int| k.is_negative())
        };
        let is_suspect = match &**low {
            // `add 10-n` fills a heap up to 10.
            Expr::Number(low) => *low <= 1 || op != Some(Op::Add) && is_negative_at(LARGE, 1),
            _ => {
                let sees_others = amount.uses(&|var| !matches!(var, Var::Local(0) | Var::Prev));
                !sees_others
                    && op.is_some()
                    && is_negative_at(LARGE, 1)
                    && is_negative_at(100, LARGE)
            }
        };
        let terms = [&**low].into_iter().chain(rest.iter().map(|(_, term)| term));
        let is_list = !more.is_empty()
            && self.next - first == 2 * rest.len() + 1
            && amount.constant().is_some();
        let top = if more.is_empty() {
            high.clone()
        } else {
            Expr::Chain(Box::new(high.clone()), more.to_vec())
        };
        is_suspect.then(|| match is_list {
            true => join(terms.map(|term| term.text(&self.locals)), ","),
            false => format!("{}..{}", low.text(&self.locals), top.text(&self.locals)),
        })
    }

    /// The `take` clause that a clause of bare amounts, such as `1,2,3`, may stand for.
    pub(super) fn meant_take(&self, first: usize) -> String {
        let mut fix = format!("take {}", &self.text[self.tokens[first].span.clone()]);
        for [last, next] in self.tokens[first..].array_windows() {
            let gap = match (&last.token, &next.token) {
                (_, Token::Break | Token::End) => break,
                (Token::Number(_), Token::Number(_)) => ",",
                _ => &self.text[last.span.end..next.span.start],
            };
            fix = fix + gap + &self.text[next.span.clone()];
        }
        fix
    }
}
