//! Numbers and tests that go through all the heaps: `count(n == 0)`, `the number of empty heaps`,
//! `at least two heaps are even`.

use super::expr::NUMBERS;
use super::{Parser, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::{Aggregate, Arithmetic, Comparison, Expr, Function, Var};
use crate::{Error, did_you_mean, example, phrase};

const EACH: Expr = Expr::Var(Var::Each);

/// A kind of heap that one word names.
#[derive(Clone, Copy)]
enum HeapKind {
    Empty,
    Filled,
    Even,
    Odd,
}

/// Each kind, after "the number of".
const COUNTS: [(&str, HeapKind); 4] = [
    ("empty_count", HeapKind::Empty),
    ("filled_count", HeapKind::Filled),
    ("even_count", HeapKind::Even),
    ("odd_count", HeapKind::Odd),
];

/// Each kind, after "two heaps" or "each heap".
const PREDICATES: [(&str, HeapKind); 4] = [
    ("is_empty", HeapKind::Empty),
    ("is_filled", HeapKind::Filled),
    ("is_even", HeapKind::Even),
    ("is_odd", HeapKind::Odd),
];

impl HeapKind {
    fn test(self) -> Expr {
        let parity = EACH.with(Arithmetic::Modulo, Expr::number(2));
        match self {
            HeapKind::Empty => EACH.is(Comparison::Equal, Expr::number(0)),
            HeapKind::Filled => EACH.is(Comparison::Greater, Expr::number(0)),
            HeapKind::Even => parity.is(Comparison::Equal, Expr::number(0)),
            HeapKind::Odd => parity.is(Comparison::Equal, Expr::number(1)),
        }
    }
}

pub(super) fn count(test: Expr) -> Expr {
    Expr::Aggregate(Aggregate::Count, Box::new(test))
}

impl Parser<'_> {
    pub(super) fn is_in_aggregate(&self) -> bool {
        self.own_heap == Some(EACH)
    }

    /// Runs `read` with `n` and "the heap" standing for each heap in turn.
    fn of_each_heap(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Expr, Error>,
    ) -> Result<Expr, Error> {
        let outer = self.own_heap.replace(EACH);
        let each = self.nested(read);
        self.own_heap = outer;
        each
    }

    /// Reads a `count` or a `sum`, in signs or in words, if one stands here.
    pub(super) fn aggregate(&mut self) -> Result<Option<Expr>, Error> {
        let first = self.next;
        let Some(word) = self.word() else { return Ok(None) };
        let called = Aggregate::ALL.into_iter().find(|aggregate| aggregate.word() == word);
        let found = match called {
            Some(aggregate) if *self.peek_at(1) == Token::Mark('(') => {
                Some(self.call_on_heaps(aggregate)?)
            }
            _ => self.aggregate_in_words(),
        };
        if found.is_some() && self.is_in_aggregate() {
            return Err(self.error_from(first, phrase!("error-nested-aggregate")));
        }
        Ok(found)
    }

    fn call_on_heaps(&mut self, aggregate: Aggregate) -> Result<Expr, Error> {
        let first = self.next;
        self.next += 2;
        let (each, usual) = match aggregate {
            Aggregate::Count => (self.of_each_heap(Self::test)?, "count(n == 0)"),
            Aggregate::Sum => (self.of_each_heap(Self::expression)?, "sum(n/2)"),
        };
        self.expect_mark(')').map_err(|error| error.hint(example(usual)))?;
        // In Python, `sum(heaps)` and `count(0)` mean something else than they would here.
        if !each.uses(&|var| var == Var::Each) {
            let is_total = aggregate == Aggregate::Sum && each == Expr::Var(Var::Heaps);
            let hint = if is_total { did_you_mean("total") } else { example(usual) };
            let cause = phrase!("error-aggregate-without-heap", found = self.text_from(first));
            return Err(self.error_from(first, cause).hint(hint));
        }
        Ok(Expr::Aggregate(aggregate, Box::new(each)))
    }

    /// Refuses a call such as `max(heaps)`, which began at the token with index `first`.
    pub(super) fn refuse_list_of_heaps(
        &self,
        function: Function,
        arguments: &[Expr],
        first: usize,
    ) -> Result<(), Error> {
        if function.is_unary() || arguments != [Expr::Var(Var::Heaps)] {
            return Ok(());
        }
        let cause = phrase!("error-heaps-is-a-number", found = self.text_from(first));
        Err(self.error_from(first, cause).hint(match function {
            Function::Min => did_you_mean("smallest"),
            Function::Max => did_you_mean("largest"),
            Function::Xor => did_you_mean("nimsum"),
            _ => example("count(n%2 == 0)"),
        }))
    }

    fn aggregate_in_words(&mut self) -> Option<Expr> {
        if let Some(kind) = self.eat_lookup(COUNTS) {
            return Some(count(kind.test()));
        }
        self.attempt(|parser| {
            if parser.eat_term("count_with") {
                return parser.size_test().map(count);
            }
            // Inside an aggregate no other is valid, and looking for one would backtrack at each level.
            if parser.is_in_aggregate() || !parser.eat_term("sum_of") {
                return None;
            }
            let each = parser.of_each_heap(Self::sum).ok()?;
            parser.eat_term("over_heaps").then(|| Expr::Aggregate(Aggregate::Sum, Box::new(each)))
        })
    }

    /// Reads a plain number, in digits, in a word or by its name. Nothing longer is tried, as the
    /// callers backtrack.
    fn plain_number(&mut self) -> Option<Expr> {
        let is_plain = matches!(self.peek(), Token::Number(_))
            || self.let_at(0).is_some()
            || self.any_at(0, NUMBERS);
        if is_plain { self.atom().ok() } else { None }
    }

    /// Reads a size such as `3 stones` or `more than 3`, as a test of each heap.
    fn size_test(&mut self) -> Option<Expr> {
        let how = self.eat_comparison();
        let size = self.plain_number()?;
        Some(EACH.is(self.bound_after(how).unwrap_or(Comparison::Equal), size))
    }

    /// Reads what is said of heaps, such as `are empty` or `has 3 stones`, as a test of each.
    pub(super) fn heap_predicate(&mut self) -> Option<Expr> {
        if let Some(kind) = self.eat_lookup(PREDICATES) {
            return Some(kind.test());
        }
        self.comparison_at(0)?;
        self.size_test()
    }

    /// Reads a test such as `exactly 2 heaps are empty`.
    pub(super) fn of_so_many_heaps(&mut self) -> Option<Expr> {
        let first = self.next;
        let how = self.eat_comparison();
        let number = self.plain_number()?;
        let how = self.bound_after(how);
        if self.is_in_aggregate() || !self.eat_term("counted_heaps") {
            return None;
        }
        let counted = count(self.heap_predicate()?);
        if how.is_none() {
            let at_least = counted.clone().is(Comparison::AtLeast, number.clone());
            let at_least = Reading::words(self.span_from(first), at_least.text(&self.locals));
            let cause = phrase!("doubt-so-many-heaps", found = self.text_from(first));
            self.doubt(first, cause, vec![at_least, Reading::AsRead]);
        }
        Some(counted.is(how.unwrap_or(Comparison::Equal), number))
    }
}
