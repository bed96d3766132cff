//! Texts that are read as they stand, but probably say something else. Each gets its fix.

use std::ops::Range;

use super::Parser;
use crate::Int;
use crate::phrase::{join, phrase};
use crate::rules::compile::Code;
use crate::rules::lexer::Token;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Op, Var};

/// A size of heap at which an amount such as `2-n/2` has long been negative.
const LARGE_HEAP: i64 = 1_000_000;

/// The first operand of the expression's `and`, or all of it.
fn leading(expr: &Expr) -> &Expr {
    if let Expr::And(parts) = expr { &parts[0] } else { expr }
}

/// What the last comparison in the expression compares with, or all of it.
fn trailing(expr: &Expr) -> &Expr {
    match expr {
        Expr::And(parts) => parts.last().map_or(expr, trailing),
        Expr::Compare(_, rest) => rest.last().map_or(expr, |(_, right)| right),
        _ => expr,
    }
}

fn is_bare_number(expr: &Expr) -> bool {
    let is_test = matches!(expr, Expr::Compare(..) | Expr::And(_) | Expr::Or(_) | Expr::Not(_));
    !is_test && !expr.uses(&|_| true)
}

impl Parser<'_> {
    /// Warns of `total == 3 or 4` and `a or b == 0`, where one comparison is meant for several
    /// operands of `word`. `test` is the last that began before the second operand.
    pub(super) fn doubt_operands(
        &mut self,
        word: &str,
        test: Option<(Range<usize>, Comparison)>,
        operands: &[Expr],
    ) {
        let text = |expr: &Expr| expr.text(&self.locals);
        let is_heap =
            |expr: &Expr| matches!(expr, Expr::Var(Var::Local(at)) if *at < self.heap_names);
        let strays = || operands[1..].iter().map(leading).filter(|expr| is_bare_number(expr));
        if let (Some(stray), Some((subject, how))) = (strays().next(), test) {
            let word = match how {
                Comparison::Equal => "or",
                Comparison::Unequal => "and",
                _ => word,
            };
            let values = [trailing(&operands[0])].into_iter().chain(strays());
            let tests = values
                .map(|value| format!("{} {how} {}", &self.text[subject.clone()], text(value)));
            let fix = join(tests, &format!(" {word} "));
            self.warnings.push(phrase!("warning-bare-operand", found = text(stray), text = fix));
        } else if let [bare @ .., Expr::Compare(last, rest)] = operands
            && let ([(how, value)], [first, ..]) = (rest.as_slice(), bare)
            && bare.iter().chain([&**last]).all(is_heap)
        {
            let heaps = bare.iter().chain([&**last]);
            let tests = heaps.map(|heap| format!("{} {how} {}", text(heap), text(value)));
            let fix = join(tests, &format!(" {word} "));
            self.warnings.push(phrase!("warning-bare-operand", found = text(first), text = fix));
        }
    }

    /// The range that the `amount` just read, from the token at index `first`, would be with dots
    /// for its dash: `1..n/2` for `1-n/2`. `None` where the subtraction makes sense as it is.
    pub(super) fn meant_range(
        &self,
        amount: &Expr,
        op: Option<Op>,
        first: usize,
    ) -> Option<String> {
        let [Token::Number(low), Token::Arithmetic(Arithmetic::Minus)] =
            [&self.tokens[first].token, &self.tokens.get(first + 1)?.token]
        else {
            return None;
        };
        let mut slots = vec![Int::small(LARGE_HEAP); Var::Local(self.locals.len()).slot()];
        slots[Var::Prev.slot()] = Int::ONE;
        let runs_out = Code::new(amount).value(&slots).is_ok_and(|k: Int| k.is_negative());
        // `add 10-n` fills a heap up to 10.
        (*low <= 1 || runs_out && op != Some(Op::Add)).then(|| {
            format!(
                "{}..{}",
                &self.text[self.tokens[first].span.clone()],
                self.text_from(first + 2)
            )
        })
    }

    /// The `take` clause that a clause of bare amounts, such as `1,2,3`, may stand for.
    pub(super) fn meant_take(&self, first: usize) -> String {
        let clause = self.tokens[first..].split(|t| matches!(t.token, Token::Break | Token::End));
        let tokens = clause.into_iter().next().unwrap_or_default();
        let mut fix = String::from("take ");
        for (at, next) in tokens.iter().enumerate() {
            let gap = match (at.checked_sub(1).map(|before| &tokens[before]), &next.token) {
                (None, _) => "",
                (Some(last), Token::Number(_)) if matches!(last.token, Token::Number(_)) => ",",
                (Some(last), _) => &self.text[last.span.end..next.span.start],
            };
            fix = fix + gap + &self.text[next.span.clone()];
        }
        fix
    }
}
