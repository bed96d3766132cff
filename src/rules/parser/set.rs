//! Sets of amounts: `1,2`, `{1..3}`, `1 or 2`, `1-3`, `squares`, `powers of 2`.

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::syntax::{Arithmetic, Expr, Family, Item, Op};
use crate::{Error, Int, did_you_mean, example, phrase};

impl Parser<'_> {
    /// `op` is the short clause that the set belongs to, or `None` in a `for`.
    pub(super) fn set(&mut self, op: Option<Op>) -> Result<Vec<Item>, Error> {
        let closer = [('{', '}'), ('[', ']')].into_iter().find(|&(open, _)| self.eat_mark(open));
        let mut items = Vec::new();
        loop {
            let first = self.next;
            let item = self.item()?;
            self.check_item(&item, op, first)?;
            match item {
                // `1-2`, `1..2` and `1,2` are one set, so they print alike.
                Item::Range(Expr::Number(low), Expr::Number(high))
                    if low > 0 && &low + 1 == high =>
                {
                    items.extend([low, high].map(|amount| Item::One(Expr::Number(amount))));
                }
                item => items.push(item),
            }
            if !self.eat_set_separator(op.is_some() && closer.is_none()) {
                break;
            }
        }
        if let Some((_, close)) = closer {
            self.expect_mark(close)?;
        }
        Ok(items)
    }

    /// The set after `in`. Without brackets it is one entry, as a comma may belong to an outer list.
    pub(super) fn members(&mut self) -> Result<Vec<Item>, Error> {
        let first = self.next;
        let set = if matches!(self.peek(), Token::Mark('{' | '[')) {
            self.set(None)?
        } else {
            let item = self.item()?;
            self.check_item(&item, None, first)?;
            if matches!(item, Item::One(_)) {
                let error = self.error_from(first, phrase!("error-in-braces"));
                return Err(error.hint(example("n%7 in {0,2}")));
            }
            vec![item]
        };
        if set.iter().any(|item| matches!(item, Item::Family(family) if !family.is_fixed())) {
            let error = self.error_from(first, phrase!("error-in-divisors"));
            return Err(error.hint(example("n%k == 0")));
        }
        Ok(set)
    }

    /// In a short clause, a comma before a sign starts the next short form: `+1, *2`.
    fn eat_set_separator(&mut self, short: bool) -> bool {
        if self.peek() == &Token::Mark(',') {
            if short && self.short_form_at(1).is_some() || self.starts_clause(1) {
                return false;
            }
            self.advance();
            self.eat_word("or");
            return true;
        }
        !self.starts_clause(1) && self.eat_word("or")
    }

    fn item(&mut self) -> Result<Item, Error> {
        if self.eat_word("proper") {
            self.expect_word("divisors")?;
            return Ok(Item::Family(Family::ProperDivisors));
        }
        if self.eat_word("powers") {
            self.expect_word("of")?;
            return Ok(Item::Powers(self.sum()?));
        }
        if let Some(family) = Family::ALL.into_iter().find(|family| self.eat_word(family.word())) {
            return Ok(Item::Family(family));
        }
        let first = self.next;
        if self.at_clause_end() {
            let hint = phrase!("hint-list-or-range");
            return Err(self.unexpected(phrase!("expected-amounts")).hint(hint));
        }
        let low = self.sum()?;
        let is_dashed = self.next == first + 3;
        if self.eat(&Token::Dots) || self.eat_word("to") {
            return Ok(Item::Range(low, self.sum()?));
        }
        if is_dashed
            && let Some((Expr::Number(a), Arithmetic::Minus, Expr::Number(b))) = low.as_operation()
        {
            if a > b {
                let cause = phrase!("error-falling-range", found = self.text_from(first));
                return Err(self.error_from(first, cause).hint(did_you_mean(format!("{b}..{a}"))));
            }
            return Ok(Item::Range(Expr::Number(a.clone()), Expr::Number(b.clone())));
        }
        Ok(Item::One(low))
    }

    fn check_item(&mut self, item: &Item, op: Option<Op>, first: usize) -> Result<(), Error> {
        let found = self.text_from(first);
        let endless = match item {
            Item::Family(family) => family.is_fixed(),
            _ => matches!(item, Item::Powers(_)),
        };
        if let Some(op @ (Op::Add | Op::Multiply)) = op
            && endless
        {
            let cause = phrase!("error-endless-set", op = op.word(), found = found);
            let hint = example(format!("{} 2..10", op.word()));
            return Err(self.error_from(first, cause).hint(hint));
        }
        let below = |expr: &Expr, least: i64| expr.constant().is_some_and(|v: Int| v < least);
        match (item, op) {
            (Item::Powers(base), _) if below(base, 1) => {
                let hint = example("powers of 2");
                return Err(self.error_from(first, phrase!("error-power-base")).hint(hint));
            }
            (Item::One(amount), Some(op)) if below(amount, 1) => {
                let cause = phrase!("error-no-move", found = format!("{} {found}", op.word()));
                let range = self.meant_range(amount, Some(op), first);
                let hint = range.map_or(phrase!("hint-amount"), did_you_mean);
                return Err(self.error_from(first, cause).hint(hint));
            }
            (Item::One(amount), _) => self.doubt_amount(amount, op, first),
            (Item::Range(low, _), _) => {
                if item.constant_ends().is_some_and(|(low, high)| low > high) {
                    self.warnings.push(phrase!("warning-empty-range", found = found));
                } else if op.is_some() && below(low, 1) {
                    self.warnings.push(phrase!("warning-from-one", found = found));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
