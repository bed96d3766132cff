//! Sets of amounts: `1,2`, `{1..3}`, `1 or 2`, `1-3`, `squares`, `powers of 2`.

use super::Parser;
use super::expr::sides_of_division;
use crate::rules::lexer::{Spanned, Token, is_blank, is_shaped_like_thousands};
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Family, Function, Item, Op};
use crate::{Error, Int, did_you_mean, example, phrase};

const RANGES: [&str; 5] = ["up_to", "below", "from", "between", "at_least"];

/// The largest whole number that is less than `bound`, whose last division is meant exactly.
fn just_below(bound: Expr) -> Expr {
    let less = |expr: &Expr| expr.clone().with(Arithmetic::Minus, Expr::number(1));
    match (&bound, sides_of_division(&bound).as_deref()) {
        (Expr::Number(number), _) if *number > 0 => Expr::Number(number - 1),
        (_, Some([top, bottom])) => less(top).with(Arithmetic::Over, bottom.clone()),
        _ => less(&bound),
    }
}

/// The least whole number that is at least `bound`, whose last division is meant exactly.
fn rounded_up(bound: Expr) -> Expr {
    sides_of_division(&bound).map_or(bound, |sides| Expr::Call(Function::Ceil, sides))
}

impl Parser<'_> {
    /// `op` is the short clause that the set belongs to, or `None` in a `for`.
    pub(super) fn set(&mut self, op: Option<Op>) -> Result<Vec<Item>, Error> {
        let closer = self.open_set();
        let mut items = self.list(op, op.is_some() && closer.is_none())?;
        let is_open = closer.is_some_and(|close| !self.eat_mark(close));
        let mut barred = Vec::new();
        while self.eat_except() {
            let first = self.next;
            let inner = self.open_set();
            barred.extend(self.list(None, op.is_some() && !is_open && inner.is_none())?);
            inner.map_or(Ok(()), |close| self.expect_mark(close))?;
            if self.has_break_since(first) {
                return Err(self.which_move(first));
            }
        }
        closer.filter(|_| is_open).map_or(Ok(()), |close| self.expect_mark(close))?;
        self.eat_term("unit");
        if !barred.is_empty() {
            items = vec![Item::Except(items, barred)];
            self.has_loose_except |= op.is_some() && !is_open;
        }
        Ok(items)
    }

    /// "But not" may also begin a clause: `take 1..5, but not the same heap twice`.
    fn eat_except(&mut self) -> bool {
        let comma = self.past_comma();
        let but = self.term_at(comma, "but");
        !but.is_some_and(|length| self.starts_clause(comma + length)) && self.eat_term("except")
    }

    /// Reads an opening bracket, and gives the one that closes it.
    fn open_set(&mut self) -> Option<char> {
        [('{', '}'), ('[', ']')]
            .into_iter()
            .find(|&(open, _)| self.eat_mark(open))
            .map(|pair| pair.1)
    }

    /// With `short`, a sign may begin the next short form: `+1, *2`.
    fn list(&mut self, op: Option<Op>, short: bool) -> Result<Vec<Item>, Error> {
        let mut items = Vec::new();
        loop {
            self.plain_numbers(&mut items)?;
            if let Some(length) = self.term_at(0, "exact_half") {
                self.next += length;
                let error = self.error_from(self.next - length, phrase!("error-exact-half"));
                return Err(error.hint(example("take 1; take n/2 if even")));
            }
            self.eat_term("exactly");
            let first = self.next;
            let mut item = self.item(op)?;
            self.doubt_factor(&mut item, op, first);
            self.check_item(&item, op, first)?;
            _ = matches!(op, Some(Op::Multiply | Op::Divide)) && self.eat_term("times");
            self.eat_term("unit");
            let is_bounded = !matches!(item, Item::One(_)) && self.starts_bound();
            self.doubt_base(items.last(), &item, first);
            match item {
                // `1-2`, `1..2` and `1,2` are one set, so they print alike.
                Item::Range(Expr::Number(low), Expr::Number(high))
                    if low > 0 && &low + 1 == high =>
                {
                    items.extend([low, high].map(|amount| Item::One(Expr::Number(amount))));
                }
                item => items.push(item),
            }
            if is_bounded || !self.eat_separator(short)? {
                return Ok(items);
            }
        }
    }

    /// Reads on while an amount, a comma and a number follow. A list may have half a million such
    /// entries, and no word can stand among them.
    fn plain_numbers(&mut self, items: &mut Vec<Item>) -> Result<(), Error> {
        if matches!(items.last(), Some(Item::Powers(_))) {
            return Ok(());
        }
        while let [Token::Number(amount), Token::Mark(','), Token::Number(_)] =
            [self.peek(), self.peek_at(1), self.peek_at(2)]
            && *amount > 0
        {
            let amount = amount.clone();
            self.advance();
            self.count_digits(&amount, self.next - 1)?;
            self.advance();
            items.push(Item::One(Expr::Number(amount)));
        }
        Ok(())
    }

    /// After a set word or a range, `at most 5` narrows it, and is no further entry.
    fn starts_bound(&self) -> bool {
        self.longest_at(self.past_comma(), RANGES).is_some()
    }

    /// Reads the `at most 5` of `take an odd number, at most 5`, as tests of the amount.
    pub(super) fn bound_on(&mut self, set: &[Item]) -> Vec<(Comparison, Expr)> {
        let heap = self.own_heap.clone();
        let range = self.attempt(|parser| {
            if !matches!(set, [Item::Family(_) | Item::Powers(_)]) {
                return None;
            }
            parser.eat_mark(',');
            parser.eat_term("but");
            parser.range_in_words(heap.clone())
        });
        let Some(Item::Range(low, high)) = range else { return Vec::new() };
        let low = (low != Expr::number(1)).then_some((Comparison::AtLeast, low));
        let high = (Some(&high) != heap.as_ref()).then_some((Comparison::AtMost, high));
        low.into_iter().chain(high).collect()
    }

    /// The set after `in`. Without brackets it is one entry, as a comma may belong to an outer list.
    pub(super) fn members(&mut self) -> Result<Vec<Item>, Error> {
        let first = self.next;
        let set = if matches!(self.peek(), Token::Mark('{' | '[')) {
            self.set(None)?
        } else {
            let item = self.item(None)?;
            self.check_item(&item, None, first)?;
            if matches!(item, Item::One(_)) {
                let error = self.error_from(first, phrase!("error-in-braces"));
                return Err(error.hint(example("n%7 in {0,2}")));
            }
            if self.eat_except() {
                vec![Item::Except(vec![item], self.barred_members()?)]
            } else {
                vec![item]
            }
        };
        let parts: Vec<_> = set.iter().flat_map(Item::parts).collect();
        if let Some(Item::Family(family)) =
            parts.iter().find(|item| matches!(item, Item::Family(own) if !own.is_fixed()))
        {
            let error = self.error_from(first, phrase!("error-in-divisors", found = family.word()));
            return Err(error.hint(example("n%k == 0")));
        }
        Ok(set)
    }

    fn barred_members(&mut self) -> Result<Vec<Item>, Error> {
        let Some(close) = self.open_set() else { return Ok(vec![self.item(None)?]) };
        let barred = self.list(None, false)?;
        self.expect_mark(close).map(|()| barred)
    }

    fn eat_separator(&mut self, short: bool) -> Result<bool, Error> {
        let [last, next] = [self.next - 1, self.next].map(|at| &self.tokens[at]);
        if let (Token::Number(_), Token::Number(_)) = (&last.token, &next.token) {
            let found = &self.text[last.span.start..next.span.end];
            // `take 1 2 3` is a list, but `take 1 000` may be none.
            if is_shaped_like_thousands(&format!("{},{}", last.folded, next.folded)) {
                let error = Error::new(phrase!("error-amount-thousands", found = found));
                return Err(error
                    .at(last.span.start..next.span.end)
                    .hint(phrase!("hint-amount-thousands")));
            }
            return Ok(self.text[last.span.end..next.span.start].chars().all(is_blank));
        }
        let comma = self.past_comma();
        let and = self
            .term_at(comma, "and")
            .filter(|length| matches!(self.peek_at(comma + length), Token::Number(_)));
        let length = comma + self.term_at(comma, "or").or(and).unwrap_or(0);
        // After `or`, a plus or a minus is the amount's own sign.
        let is_short_form = self
            .short_form_at(length)
            .is_some_and(|op| length == comma || matches!(op, Op::Multiply | Op::Divide));
        // `fibonacci` names both a set and a game.
        let is_clause =
            self.starts_clause(length) && self.term_at(length, Family::Fibonacci.word()).is_none();
        let goes_on = self.longest_at(0, ["if", "except", "down", "up"]).is_some();
        let is_other_move = self.longest_at(length, ["by", "by_factor", "afterwards"]).is_some();
        if length == 0 || short && is_short_form || is_clause || goes_on || is_other_move {
            return Ok(false);
        }
        self.next += length;
        Ok(true)
    }

    fn item(&mut self, op: Option<Op>) -> Result<Item, Error> {
        // Only a take has a top that goes without saying.
        let heap = self.own_heap.clone().filter(|_| op == Some(Op::Take));
        if let Some(range) = self.attempt(|parser| parser.range_in_words(heap.clone())) {
            return Ok(range);
        }
        let families = Family::ALL.map(Family::word);
        match self.eat_longest(families.into_iter().chain(["powers", "one_piece"])) {
            Some(at) if at < families.len() => return Ok(Item::Family(Family::ALL[at])),
            Some(at) if at == families.len() => return Ok(Item::Powers(self.sum()?)),
            Some(_) => return Ok(Item::One(Expr::number(1))),
            None => {}
        }
        let first = self.next;
        if self.at_clause_end() {
            let hint = phrase!("hint-list-or-range");
            return Err(self.unexpected(phrase!("expected-amounts")).hint(hint));
        }
        let low = self.sum()?;
        let is_dashed = matches!(
            &self.tokens[first..self.next],
            [Spanned { token: Token::Number(_), .. }, _, Spanned { token: Token::Number(_), .. }]
        );
        if self.eat(&Token::Dots) || self.eat_to() {
            return Ok(Item::Range(low, self.sum()?));
        }
        if let Some(heap) = heap.filter(|_| self.eat_term("or_more")) {
            return Ok(Item::Range(rounded_up(low), heap));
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

    /// Reads the "to" of a range, but not that of `add 1 to the heap`.
    fn eat_to(&mut self) -> bool {
        !self.starts_place() && self.eat_term("to")
    }

    /// `up to 3`, `from 1 to 3`, `between 1 and 3`, `at least 2`, `less than half`
    pub(super) fn range_in_words(&mut self, heap: Option<Expr>) -> Option<Item> {
        let term = RANGES[self.eat_longest(RANGES)?];
        let bound = self.nested(Self::sum).ok()?;
        self.eat_term("unit");
        let has_top = match term {
            "up_to" => return Some(Item::Range(Expr::number(1), bound)),
            "below" => return Some(Item::Range(Expr::number(1), just_below(bound))),
            "from" => self.eat_to().then_some(true)?,
            "between" => self.eat_term("but").then_some(true)?,
            _ => self
                .attempt(|parser| {
                    parser.eat_mark(',');
                    parser.eat_term("but");
                    parser.eat_term("up_to").then_some(())
                })
                .is_some(),
        };
        let top = if has_top { self.nested(Self::sum).ok() } else { heap };
        Some(Item::Range(rounded_up(bound), top?))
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
            (Item::One(amount), _) => self.doubt_dash(amount, op, first),
            (Item::Range(..), _) if self.doubt_range(item, op, first) => {}
            (Item::Range(low, _), _) => {
                if item.constant_ends().is_some_and(|(low, high)| low > high) {
                    self.remarks.warnings.push(phrase!("warning-empty-range", found = found));
                } else if op.is_some() && below(low, 1) {
                    self.remarks.warnings.push(phrase!("warning-from-one", found = found));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
