//! Sets of amounts: `1,2`, `{1..3}`, `1 or 2`, `1-3`, `squares`, `powers of 2`.

use super::Parser;
use super::expr::sides_of_division;
use crate::rules::lexer::{Spanned, Token, is_blank, is_shaped_like_thousands};
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Family, Function, Item, Op};
use crate::{Error, Int, did_you_mean, example, phrase};

/// The words that begin a range.
#[derive(Clone, Copy)]
enum RangeWord {
    UpTo,
    Below,
    From,
    Between,
    AtLeast,
}

const RANGES: [(&str, RangeWord); 5] = [
    ("up_to", RangeWord::UpTo),
    ("below", RangeWord::Below),
    ("from", RangeWord::From),
    ("between", RangeWord::Between),
    ("at_least", RangeWord::AtLeast),
];

/// The words that begin an entry which is not a range.
#[derive(Clone, Copy)]
enum SetWord {
    Family(Family),
    Powers,
    /// "A stone".
    OnePiece,
}

/// What a sign after a comma begins.
#[derive(Clone, Copy, PartialEq)]
enum SignBegins {
    /// The next entry of the list, as within brackets or in a `for`.
    Entry,
    /// The next move in its short form, as in `+1, *2`.
    ShortForm,
}

/// A condition `k how value` on the amount `k` of a short clause.
pub(super) struct AmountBound {
    pub how: Comparison,
    pub value: Expr,
}

/// The largest integer that is less than `bound`. A last division in `bound` is meant exactly, as
/// in "less than half".
fn just_below(bound: Expr) -> Expr {
    let less = |expr: &Expr| expr.clone().with(Arithmetic::Minus, Expr::number(1));
    match (&bound, sides_of_division(&bound)) {
        (Expr::Number(number), _) if *number > 0 => Expr::Number(number - 1),
        (_, Some([top, bottom])) => less(&top).with(Arithmetic::Over, bottom),
        _ => less(&bound),
    }
}

/// The least integer that is at least `bound`. A last division in `bound` is meant exactly, as in
/// "at least half".
fn rounded_up(bound: Expr) -> Expr {
    match sides_of_division(&bound) {
        Some(sides) => Expr::Call(Function::Ceil, sides.into()),
        None => bound,
    }
}

impl Parser<'_> {
    /// Reads a set. `op` is the short clause that the set belongs to, or `None` in a `for` or after
    /// `in`.
    pub(super) fn set(&mut self, op: Option<Op>) -> Result<Vec<Item>, Error> {
        let sign_begins = |closer: Option<char>| {
            if op.is_some() && closer.is_none() { SignBegins::ShortForm } else { SignBegins::Entry }
        };
        // The bracket that must still close the set. It may come before an `except`, or after it.
        let mut closer = self.open_set();
        let items = self.list(op, sign_begins(closer))?;
        if closer.is_some_and(|close| self.eat_mark(close)) {
            closer = None;
        }
        let mut barred = Vec::new();
        while self.eat_except() {
            let first = self.next;
            let inner_closer = self.open_set();
            barred.extend(self.list(None, sign_begins(inner_closer.or(closer)))?);
            if let Some(close) = inner_closer {
                self.expect_mark(close)?;
            }
            if self.has_break_since(first) {
                return Err(self.which_move(first));
            }
        }
        if let Some(close) = closer {
            self.expect_mark(close)?;
        }
        self.eat_term("unit");
        if barred.is_empty() {
            return Ok(items);
        }
        self.has_loose_except |= op.is_some() && closer.is_none();
        Ok(vec![Item::Except(items, barred)])
    }

    /// Reads "except" or "but not", unless it begins a clause:
    /// `take 1..5, but not the same heap twice`.
    fn eat_except(&mut self) -> bool {
        let comma = self.past_comma();
        let but = self.term_at(comma, "but");
        !but.is_some_and(|length| self.starts_clause(comma + length)) && self.eat_term("except")
    }

    /// Reads an opening bracket if one stands here, and returns the bracket that closes it.
    fn open_set(&mut self) -> Option<char> {
        if self.eat_mark('{') {
            Some('}')
        } else if self.eat_mark('[') {
            Some(']')
        } else {
            None
        }
    }

    /// Reads entries and the separators between them.
    fn list(&mut self, op: Option<Op>, sign_begins: SignBegins) -> Result<Vec<Item>, Error> {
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
            if matches!(op, Some(Op::Multiply | Op::Divide)) {
                self.eat_term("times");
            }
            self.eat_term("unit");
            let is_bounded = !matches!(item, Item::One(_)) && self.starts_bound();
            self.doubt_base(items.last(), &item, first);
            match item {
                // `1-2`, `1..2` and `1,2` are one set, so they print alike.
                Item::Range(Expr::Number(low), Expr::Number(high))
                    if low > 0 && &low + 1 == high =>
                {
                    items.push(Item::One(Expr::Number(low)));
                    items.push(Item::One(Expr::Number(high)));
                }
                item => items.push(item),
            }
            if is_bounded || !self.eat_separator(sign_begins)? {
                return Ok(items);
            }
        }
    }

    /// A fast path for [`Self::list`]: reads amounts for as long as a comma and another number
    /// follow each. A list may have half a million such entries, and no word can stand among them.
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

    /// Whether words like `at most 5` follow. After a family or a range, they narrow that entry
    /// rather than begin another.
    fn starts_bound(&self) -> bool {
        let comma = self.past_comma();
        // In `1..3, any from one or more heaps`, "any from one" begins no range.
        let is_place = |at| self.term_at(comma + at, "from_several").is_some();
        self.lookup_at(comma, RANGES).is_some_and(|found| !(0..found.length).any(is_place))
    }

    /// Reads the `at most 5` of `take an odd number, at most 5`, as conditions on the amount.
    pub(super) fn bound_on(&mut self, set: &[Item]) -> Vec<AmountBound> {
        if !matches!(set, [Item::Family(_) | Item::Powers(_)]) {
            return Vec::new();
        }
        let heap = self.own_heap.clone();
        let range = self.attempt(|parser| {
            parser.eat_mark(',');
            parser.eat_term("but");
            parser.range_in_words(heap.clone())
        });
        let Some(Item::Range(low, high)) = range else { return Vec::new() };
        let mut bounds = Vec::new();
        if low != Expr::number(1) {
            bounds.push(AmountBound { how: Comparison::AtLeast, value: low });
        }
        if Some(&high) != heap.as_ref() {
            bounds.push(AmountBound { how: Comparison::AtMost, value: high });
        }
        bounds
    }

    /// The set after `in`. Without brackets it is one entry, as a comma may belong to an outer
    /// list.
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
        for item in set.iter().flat_map(Item::parts) {
            if let Item::Family(family) = item
                && !family.is_fixed()
            {
                let cause = phrase!("error-in-divisors", found = family.word());
                return Err(self.error_from(first, cause).hint(example("n%k == 0")));
            }
        }
        Ok(set)
    }

    fn barred_members(&mut self) -> Result<Vec<Item>, Error> {
        let Some(close) = self.open_set() else { return Ok(vec![self.item(None)?]) };
        let barred = self.list(None, SignBegins::Entry)?;
        self.expect_mark(close)?;
        Ok(barred)
    }

    /// Reads what separates two entries: a comma, "or", "and", or a space between plain numbers.
    /// Returns whether another entry follows.
    fn eat_separator(&mut self, sign_begins: SignBegins) -> Result<bool, Error> {
        let last = &self.tokens[self.next - 1];
        let next = &self.tokens[self.next];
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
        let is_short_form = sign_begins == SignBegins::ShortForm
            && self
                .short_form_at(length)
                .is_some_and(|op| length == comma || matches!(op, Op::Multiply | Op::Divide));
        // `fibonacci` names both a set and a game.
        let is_clause =
            self.starts_clause(length) && self.term_at(length, Family::Fibonacci.word()).is_none();
        let is_qualifier = self.any_at(0, ["if", "except", "down", "up"]);
        let is_other_move = self.any_at(length, ["by", "by_factor", "afterwards"]);
        if length == 0 || is_short_form || is_clause || is_qualifier || is_other_move {
            return Ok(false);
        }
        self.next += length;
        Ok(true)
    }

    /// Reads one entry of a set.
    fn item(&mut self, op: Option<Op>) -> Result<Item, Error> {
        // "At least 2" needs an upper end, which goes without saying only in a take.
        let heap = if op == Some(Op::Take) { self.own_heap.clone() } else { None };
        if let Some(range) = self.attempt(|parser| parser.range_in_words(heap.clone())) {
            return Ok(range);
        }
        let families = Family::ALL.map(|family| (family.word(), SetWord::Family(family)));
        let others = [("powers", SetWord::Powers), ("one_piece", SetWord::OnePiece)];
        match self.eat_lookup(families.into_iter().chain(others)) {
            Some(SetWord::Family(family)) => return Ok(Item::Family(family)),
            Some(SetWord::Powers) => return Ok(Item::Powers(self.sum()?)),
            Some(SetWord::OnePiece) => return Ok(Item::One(Expr::number(1))),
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
        if let Some(heap) = heap
            && self.eat_term("or_more")
        {
            return Ok(Item::Range(rounded_up(low), heap));
        }
        // A dash between two plain numbers makes a range: `1-3`.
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

    /// Reads `up to 3`, `from 1 to 3`, `between 1 and 3`, `at least 2` or `less than half`. `heap`
    /// is the upper end of a range that names none.
    pub(super) fn range_in_words(&mut self, heap: Option<Expr>) -> Option<Item> {
        let word = self.eat_lookup(RANGES)?;
        let bound = self.nested(Self::sum).ok()?;
        self.eat_term("unit");
        let top = match word {
            RangeWord::UpTo => return Some(Item::Range(Expr::number(1), bound)),
            RangeWord::Below => return Some(Item::Range(Expr::number(1), just_below(bound))),
            RangeWord::From if self.eat_to() => self.nested(Self::sum).ok()?,
            // The term "but" is also spelt "and".
            RangeWord::Between if self.eat_term("but") => self.nested(Self::sum).ok()?,
            RangeWord::From | RangeWord::Between => return None,
            RangeWord::AtLeast if self.eat_but_at_most() => self.nested(Self::sum).ok()?,
            RangeWord::AtLeast => heap?,
        };
        Some(Item::Range(rounded_up(bound), top))
    }

    /// Reads the `, but at most` of `at least 2, but at most 5`.
    fn eat_but_at_most(&mut self) -> bool {
        let start = self.next;
        self.eat_mark(',');
        self.eat_term("but");
        if self.eat_term("up_to") {
            return true;
        }
        self.next = start;
        false
    }

    /// Refuses an entry that makes no sense for `op`, and notes any doubt or warning about it.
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
                let hint = match self.meant_range(amount, Some(op), first) {
                    Some(range) => did_you_mean(range),
                    None => phrase!("hint-amount"),
                };
                return Err(self.error_from(first, cause).hint(hint));
            }
            (Item::One(amount), _) => self.doubt_dash(amount, op, first),
            (Item::Range(low, _), _) => {
                if self.doubt_range(item, op, first) {
                    return Ok(());
                }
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
