//! Comparisons and other tests, in signs or in words: `n >= 22`, `the total is even`.

use super::aggregate::count;
use super::{Found, OpenTest, Parser};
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

/// A test in words that is no comparison, such as "is even".
#[derive(Clone, Copy)]
enum Property {
    Even,
    Odd,
    Prime,
    Empty,
    /// "Is a multiple of", before a number.
    Multiple,
    NotMultiple,
}

const PROPERTIES: [(&str, Property); 6] = [
    ("is_even", Property::Even),
    ("is_odd", Property::Odd),
    ("is_prime", Property::Prime),
    ("is_empty", Property::Empty),
    ("multiple", Property::Multiple),
    ("no_multiple", Property::NotMultiple),
];

#[derive(Clone, Copy)]
enum Quantifier {
    SomeHeap,
    EachHeap,
}

const QUANTIFIERS: [(&str, Quantifier); 2] =
    [("some_heap", Quantifier::SomeHeap), ("each_heap", Quantifier::EachHeap)];

impl Parser<'_> {
    /// The comparison in words that stands `ahead`, if any.
    pub(super) fn comparison_at(&self, ahead: usize) -> Option<Found<Comparison>> {
        self.lookup_at(ahead, COMPARISONS)
    }

    /// Reads a comparison as a sign, in words, or as both.
    pub(super) fn eat_comparison(&mut self) -> Option<Comparison> {
        let words = self.comparison_at(0);
        let length = words.as_ref().map_or(0, |words| words.length);
        // "Is" may lead up to a sign, as in `the total is >= 22`.
        if let &Token::Comparison(how) = self.peek_at(length)
            && words.as_ref().is_none_or(|words| words.value == Comparison::Equal)
        {
            self.next += length + 1;
            return Some(how);
        }
        let how = words?.value;
        self.endings.is_vague |= self.term_at(0, "reaches") == Some(length);
        self.next += length;
        Some(how)
    }

    /// Reads what may follow the number in a comparison, as in `22 stones or more`. `how` is the
    /// comparison that stood before the number, and the result is the one that both make together.
    pub(super) fn bound_after(&mut self, mut how: Option<Comparison>) -> Option<Comparison> {
        const SIDES: [(&str, Comparison); 2] =
            [("or_less", Comparison::AtMost), ("or_more", Comparison::AtLeast)];
        self.eat_term("unit");
        if matches!(how, None | Some(Comparison::Equal))
            && let Some(side) = self.eat_lookup(SIDES)
        {
            how = Some(side);
        }
        self.eat_term("unit");
        how
    }

    /// Whether a test begins here that leaves out its subject, the heap: `if even`.
    pub(super) fn starts_predicate(&self) -> bool {
        let is_in_words =
            self.lookup_at(0, PROPERTIES).is_some() || self.comparison_at(0).is_some();
        is_in_words && self.own_heap.is_some()
    }

    /// Reads one test, or a plain value: all that binds more tightly than `not`.
    pub(super) fn relation(&mut self) -> Result<Expr, Error> {
        let first = self.next;
        if self.eat_term("none_left") {
            return Ok(Expr::Var(Var::Total).is(Comparison::Equal, Expr::number(0)));
        }
        for of_heaps in [Self::of_an_extreme, Self::of_some_or_each_heap, Self::of_so_many_heaps] {
            if let Some(test) = self.attempt(of_heaps) {
                return Ok(test);
            }
        }
        if self.eat_term("there_are") {
            return self.test_of_total();
        }
        let subject = match &self.own_heap {
            Some(heap) if self.starts_predicate() => heap.clone(),
            _ => self.sum()?,
        };
        // `1 stone is left`
        if let Some(length) = self.term_at(0, "unit")
            && self.term_at(length, "left").is_some()
        {
            self.next += length;
            self.eat_term("left");
            return Ok(Expr::Var(Var::Total).is(Comparison::Equal, subject));
        }
        if let Some(property) = self.eat_lookup(PROPERTIES) {
            return self.property(subject, property);
        }
        if let Some(test) = self.between(&subject) {
            return Ok(test);
        }
        let denial = self.term_at(0, "not");
        if let Some(length) = self.term_at(denial.unwrap_or(0), "in") {
            self.next += denial.unwrap_or(0) + length;
            let test = Expr::In(Box::new(subject), self.nested(Self::members)?);
            return Ok(if denial.is_some() { Expr::Not(Box::new(test)) } else { test });
        }
        self.comparisons(subject, first)
    }

    /// Reads what follows "there are", such as `at most 3 stones left`.
    fn test_of_total(&mut self) -> Result<Expr, Error> {
        let total = Expr::Var(Var::Total);
        let test = match self.between(&total) {
            Some(test) => test,
            None => {
                let how = self.eat_comparison();
                let number = self.sum()?;
                total.is(self.bound_after(how).unwrap_or(Comparison::Equal), number)
            }
        };
        self.eat_term("left");
        Ok(test)
    }

    /// Reads any chain of comparisons after `subject`, which began at the token with index `first`.
    fn comparisons(&mut self, subject: Expr, first: usize) -> Result<Expr, Error> {
        let mut rest = Vec::new();
        while let Some(comparison) = self.eat_comparison() {
            let is_bracketed = rest.is_empty() && self.peek() == &Token::Mark('(');
            let test =
                is_bracketed.then(|| OpenTest { subject: subject.clone(), how: comparison, first });
            let outer = std::mem::replace(&mut self.open_test, test);
            let right = self.sum()?;
            self.open_test = outer;
            rest.push((self.bound_after(Some(comparison)).unwrap_or(comparison), right));
            // In `… >= 22 is a draw`, "is" compares nothing.
            if self.starts_ending(0) {
                break;
            }
        }
        Ok(if rest.is_empty() { subject } else { Expr::Compare(Box::new(subject), rest) })
    }

    /// Reads `is from 43 to 72`, if that stands here.
    fn between(&mut self, subject: &Expr) -> Option<Expr> {
        self.attempt(|parser| {
            parser.eat_term("is");
            if !parser.any_at(0, ["from", "between"]) {
                return None;
            }
            let Item::Range(low, high) = parser.range_in_words(None)? else { return None };
            parser.eat_term("unit");
            let rest = vec![(Comparison::AtMost, subject.clone()), (Comparison::AtMost, high)];
            Some(Expr::Compare(Box::new(low), rest))
        })
    }

    /// Reads a test of some heap or of each, such as `each heap is even`, as a count.
    fn of_some_or_each_heap(&mut self) -> Option<Expr> {
        let quantifier = self.eat_lookup(QUANTIFIERS)?;
        self.eat_term("unit");
        let test = self.heap_predicate().filter(|_| !self.is_in_aggregate())?;
        Some(match quantifier {
            Quantifier::SomeHeap => count(test).is(Comparison::Greater, Expr::number(0)),
            Quantifier::EachHeap => count(test.negated()).is(Comparison::Equal, Expr::number(0)),
        })
    }

    /// Reads a bound on some heap or on each, as a test of the largest or the smallest. Both
    /// `either heap has 12 or more` and `each heap is empty` are about the largest.
    fn of_an_extreme(&mut self) -> Option<Expr> {
        let quantifier = self.eat_lookup(QUANTIFIERS)?;
        self.eat_term("unit");
        let (how, bound) = if self.eat_term("is_empty") {
            (Comparison::Equal, Expr::number(0))
        } else {
            let how = self.eat_comparison();
            let bound = self.nested(Self::sum).ok()?;
            (self.bound_after(how)?, bound)
        };
        let is_lower_bound = match how {
            Comparison::Greater | Comparison::AtLeast => true,
            Comparison::Less | Comparison::AtMost => false,
            Comparison::Equal if bound == Expr::number(0) => false,
            Comparison::Equal | Comparison::Unequal => return None,
        };
        let extreme = match quantifier {
            Quantifier::SomeHeap if is_lower_bound => Var::Largest,
            Quantifier::SomeHeap => Var::Smallest,
            Quantifier::EachHeap if is_lower_bound => Var::Smallest,
            Quantifier::EachHeap => Var::Largest,
        };
        Some(Expr::Var(extreme).is(how, bound))
    }

    /// The test that `subject` has the `property` that was just read.
    fn property(&mut self, subject: Expr, property: Property) -> Result<Expr, Error> {
        let (modulus, how, remainder) = match property {
            Property::Prime => return Ok(Expr::Call(Function::Prime, vec![subject])),
            Property::Empty => return Ok(subject.is(Comparison::Equal, Expr::number(0))),
            Property::Even => (Expr::number(2), Comparison::Equal, 0),
            Property::Odd => (Expr::number(2), Comparison::Equal, 1),
            Property::Multiple => (self.sum()?, Comparison::Equal, 0),
            Property::NotMultiple => (self.sum()?, Comparison::Unequal, 0),
        };
        Ok(subject.with(Arithmetic::Modulo, modulus).is(how, Expr::number(remainder)))
    }
}
