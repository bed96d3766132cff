//! Comparisons and other tests, in signs or in words: `n >= 22`, `the total is even`.

use super::Parser;
use crate::Error;
use crate::rules::lexer::Token;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Item, Var};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("equal", Comparison::Equal),
    ("unequal", Comparison::Unequal),
    ("less", Comparison::Less),
    ("at_most", Comparison::AtMost),
    ("greater", Comparison::Greater),
    ("at_least", Comparison::AtLeast),
];
const PROPERTIES: [&str; 6] =
    ["is_even", "is_odd", "is_prime", "is_empty", "multiple", "no_multiple"];

impl Parser<'_> {
    /// The comparison in words that stands `ahead`, and its length.
    pub(super) fn comparison_at(&self, ahead: usize) -> Option<(Comparison, usize)> {
        let (index, length) = self.longest_at(ahead, COMPARISONS.map(|(term, _)| term))?;
        Some((COMPARISONS[index].1, length))
    }

    pub(super) fn eat_comparison(&mut self) -> Option<Comparison> {
        // Words may lead up to a sign, as in `the total is >= 22`.
        let (in_words, length) = self.comparison_at(0).unzip();
        let length = length.unwrap_or(0);
        if let (&Token::Comparison(how), None | Some(Comparison::Equal)) =
            (self.peek_at(length), in_words)
        {
            self.next += length + 1;
            return Some(how);
        }
        self.endings.is_vague |= in_words.is_some() && self.term_at(0, "reaches") == Some(length);
        self.next += length;
        in_words
    }

    /// Reads what may follow the number in a comparison, as in `22 stones or more`.
    pub(super) fn bound_after(&mut self, how: Option<Comparison>) -> Option<Comparison> {
        self.eat_term("unit");
        let is_open = matches!(how, None | Some(Comparison::Equal));
        let side = is_open.then(|| self.eat_longest(["or_less", "or_more"])).flatten();
        self.eat_term("unit");
        side.map(|side| [Comparison::AtMost, Comparison::AtLeast][side]).or(how)
    }

    /// Whether a test begins here that leaves out its subject, the heap: `if even`.
    pub(super) fn starts_predicate(&self) -> bool {
        let is_in_words =
            self.longest_at(0, PROPERTIES).is_some() || self.comparison_at(0).is_some();
        is_in_words && self.own_heap.is_some()
    }

    pub(super) fn relation(&mut self) -> Result<Expr, Error> {
        let start = self.next;
        if self.eat_term("none_left") {
            return Ok(Expr::Var(Var::Total).is(Comparison::Equal, Expr::number(0)));
        }
        if let Some(test) = self.attempt(Self::of_some_or_each_heap) {
            return Ok(test);
        }
        if self.eat_term("there_are") {
            if let Some(test) = self.between(&Expr::Var(Var::Total)) {
                self.eat_term("left");
                return Ok(test);
            }
            let how = self.eat_comparison();
            let number = self.sum()?;
            let how = self.bound_after(how).unwrap_or(Comparison::Equal);
            self.eat_term("left");
            return Ok(Expr::Var(Var::Total).is(how, number));
        }
        let first = match self.own_heap.clone().filter(|_| self.starts_predicate()) {
            Some(heap) => heap,
            None => self.sum()?,
        };
        // `1 stone is left`
        if self.term_at(0, "unit").is_some_and(|length| self.term_at(length, "left").is_some()) {
            self.next += self.term_at(0, "unit").unwrap_or(0);
            self.eat_term("left");
            return Ok(Expr::Var(Var::Total).is(Comparison::Equal, first));
        }
        if let Some(at) = self.eat_longest(PROPERTIES) {
            return self.property(first, PROPERTIES[at]);
        }
        if let Some(test) = self.between(&first) {
            return Ok(test);
        }
        let denial = self.term_at(0, "not");
        if let Some(length) = self.term_at(denial.unwrap_or(0), "in") {
            self.next += denial.unwrap_or(0) + length;
            let test = Expr::In(Box::new(first), self.nested(Self::members)?);
            return Ok(if denial.is_some() { Expr::Not(Box::new(test)) } else { test });
        }
        let mut rest = Vec::new();
        while let Some(comparison) = self.eat_comparison() {
            let is_bracketed = rest.is_empty() && self.peek() == &Token::Mark('(');
            let test = is_bracketed.then(|| (first.clone(), comparison, start));
            let outer = std::mem::replace(&mut self.open_test, test);
            let right = self.sum()?;
            self.open_test = outer;
            rest.push((self.bound_after(Some(comparison)).unwrap_or(comparison), right));
            // In `… >= 22 is a draw`, "is" compares nothing.
            if self.starts_ending(0) {
                break;
            }
        }
        Ok(if rest.is_empty() { first } else { Expr::Compare(Box::new(first), rest) })
    }

    /// Reads `is from 43 to 72`, if that stands here.
    fn between(&mut self, subject: &Expr) -> Option<Expr> {
        self.attempt(|parser| {
            parser.eat_term("is");
            parser.longest_at(0, ["from", "between"])?;
            let Item::Range(low, high) = parser.range_in_words(None)? else { return None };
            parser.eat_term("unit");
            let rest = vec![(Comparison::AtMost, subject.clone()), (Comparison::AtMost, high)];
            Some(Expr::Compare(Box::new(low), rest))
        })
    }

    /// `either heap has 12 or more` is a test of the largest, and `each heap is empty` too.
    fn of_some_or_each_heap(&mut self) -> Option<Expr> {
        let is_some = self.eat_longest(["some_heap", "each_heap"])? == 0;
        self.eat_term("unit");
        let (how, bound) = if self.eat_term("is_empty") {
            (Comparison::Equal, Expr::number(0))
        } else {
            let how = self.eat_comparison();
            let bound = self.nested(Self::sum).ok()?;
            (self.bound_after(how)?, bound)
        };
        let is_from_below = match how {
            Comparison::Greater | Comparison::AtLeast => true,
            Comparison::Less | Comparison::AtMost => false,
            Comparison::Equal if bound == Expr::number(0) => false,
            Comparison::Equal | Comparison::Unequal => return None,
        };
        let extreme = if is_some == is_from_below { Var::Largest } else { Var::Smallest };
        Some(Expr::Var(extreme).is(how, bound))
    }

    fn property(&mut self, subject: Expr, term: &str) -> Result<Expr, Error> {
        let (modulus, how, rest) = match term {
            "is_prime" => return Ok(Expr::Call(Function::Prime, vec![subject])),
            "is_empty" => return Ok(subject.is(Comparison::Equal, Expr::number(0))),
            "is_even" => (Expr::number(2), Comparison::Equal, 0),
            "is_odd" => (Expr::number(2), Comparison::Equal, 1),
            "multiple" => (self.sum()?, Comparison::Equal, 0),
            _ => (self.sum()?, Comparison::Unequal, 0),
        };
        Ok(subject.with(Arithmetic::Modulo, modulus).is(how, Expr::number(rest)))
    }
}
