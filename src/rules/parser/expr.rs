//! Expressions, with Python's precedence.

use super::Parser;
use super::doubtful_exprs::as_truth;
use crate::rules::lexer::{Token, number_too_long};
use crate::rules::number::Fault;
use crate::rules::syntax::{Arithmetic, Expr, Family, Function, Var};
use crate::rules::vocabulary::{is_known, is_typo};
use crate::{Error, Phrase, did_you_mean, example, join, phrase};

/// The words of the grammar that can never be a value.
const KEYWORDS: [&str; 10] =
    ["if", "for", "in", "and", "or", "not", "of", "to", "powers", "proper"];

/// With the keywords, the words that a user may not choose as names.
///
/// The list must never grow, as a stored rule text may use any other word as a name. So the name of
/// a newer function, such as `abs`, can also be a variable, and is then a function only before `(`.
const RESERVED: [&str; 16] = [
    "total", "largest", "smallest", "prev", "min", "max", "gcd", "xor", "isqrt", "prime", "any",
    "odd", "even", "squares", "primes", "divisors",
];

/// What a word for a value stands for.
#[derive(Clone, Copy)]
enum Noun {
    Global(Var),
    /// The heap that the clause is about.
    Heap,
    Index,
    /// The heap divided by this number.
    Fraction(i64),
    /// Two times the value that follows.
    Twice,
    Number(i64),
}

const NOUNS: [(&str, Noun); 12] = [
    ("total", Noun::Global(Var::Total)),
    ("largest", Noun::Global(Var::Largest)),
    ("smallest", Noun::Global(Var::Smallest)),
    ("product", Noun::Global(Var::Product)),
    ("heap_count", Noun::Global(Var::Heaps)),
    ("nimsum", Noun::Global(Var::Nimsum)),
    ("prev", Noun::Global(Var::Prev)),
    ("heap", Noun::Heap),
    ("index", Noun::Index),
    ("half", Noun::Fraction(2)),
    ("third", Noun::Fraction(3)),
    ("twice", Noun::Twice),
];

/// The terms for the numbers that can be written as words, from zero up.
pub(super) const NUMBERS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

pub(super) fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || RESERVED.contains(&word)
}

/// The names of the variables, functions and families, for correcting a typo.
pub(super) fn builtin_names<'a>() -> impl Iterator<Item = &'a str> {
    let globals =
        Var::GLOBALS.into_iter().map(|(name, _)| name).chain(["index", "powers", "count"]);
    globals.chain(Function::ALL.map(Function::word)).chain(Family::ALL.map(Family::word))
}

/// The dividend and the divisor of an expression whose last operation is a division.
pub(super) fn sides_of_division(expr: &Expr) -> Option<[Expr; 2]> {
    let Expr::Chain(first, rest) = expr else { return None };
    let [before @ .., (Arithmetic::Over, bottom)] = rest.as_slice() else { return None };
    let top = if before.is_empty() {
        Expr::clone(first)
    } else {
        Expr::Chain(first.clone(), before.to_vec())
    };
    Some([top, bottom.clone()])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connective {
    And,
    Or,
}

impl Connective {
    fn term(self) -> &'static str {
        match self {
            Connective::And => "and",
            Connective::Or => "or",
        }
    }

    pub fn join(self, operands: Vec<Expr>) -> Expr {
        match self {
            Connective::And => Expr::And(operands),
            Connective::Or => Expr::Or(operands),
        }
    }
}

/// The parser for one level of precedence.
type Level<'a> = fn(&mut Parser<'a>) -> Result<Expr, Error>;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expr, Error> {
        self.joined(Connective::Or, Self::conjunction)
    }

    /// An expression of which only the truth counts.
    pub(super) fn test(&mut self) -> Result<Expr, Error> {
        self.expression().map(as_truth)
    }

    fn conjunction(&mut self) -> Result<Expr, Error> {
        self.joined(Connective::And, Self::negation)
    }

    /// Reads operands with `connective` between them. An "or" that begins another clause ends them.
    fn joined(&mut self, connective: Connective, operand: Level<'a>) -> Result<Expr, Error> {
        let first = self.next;
        let mut operands = vec![operand(self)?];
        while let Some(length) = self.term_at(0, connective.term())
            && !self.starts_clause(length)
            && !self.starts_score()
        {
            self.next += length;
            operands.push(operand(self)?);
        }
        self.doubt_operands(connective, &mut operands, first);
        Ok(if operands.len() == 1 { operands.remove(0) } else { connective.join(operands) })
    }

    fn negation(&mut self) -> Result<Expr, Error> {
        // In "not more than 3" the "not" is part of a comparison, and no operator of its own.
        if !self.starts_predicate() && self.eat_term("not") {
            return Ok(Expr::Not(Box::new(self.nested(Self::negation)?)));
        }
        self.relation()
    }

    /// An expression without comparisons or logic, as a set's entries are.
    pub(super) fn sum(&mut self) -> Result<Expr, Error> {
        self.chain(&[Arithmetic::Plus, Arithmetic::Minus], Self::product)
    }

    fn product(&mut self) -> Result<Expr, Error> {
        let operators = [Arithmetic::Times, Arithmetic::Over, Arithmetic::Modulo];
        let first = self.next;
        let mut product = self.chain(&operators, Self::signed)?;
        self.doubt_fractions(&mut product, first);
        Ok(product)
    }

    fn chain(&mut self, operators: &[Arithmetic], operand: Level<'a>) -> Result<Expr, Error> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let &Token::Arithmetic(operator) = self.peek()
            && operators.contains(&operator)
            // In `если больше 60 — поражение` the dash is no minus.
            && !(self.term_at(0, "dash").is_some() && self.starts_clause(1))
        {
            self.advance();
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) })
    }

    /// Reads a power, with any signs before it.
    fn signed(&mut self) -> Result<Expr, Error> {
        if self.eat(&Token::Arithmetic(Arithmetic::Minus)) {
            return Ok(Expr::Negate(Box::new(self.nested(Self::signed)?)));
        }
        if self.eat(&Token::Arithmetic(Arithmetic::Plus)) {
            return self.nested(Self::signed);
        }
        let first = self.next;
        let base_name = self.heap_name();
        let base = self.atom()?;
        if !self.eat(&Token::Power) {
            return Ok(base);
        }
        // Between two heaps, `a^b` is more likely meant as xor.
        if let (Some(a), Some(b)) = (base_name, self.heap_name()) {
            self.advance();
            let hint = phrase!("hint-caret", a = a, b = b);
            return Err(self.error_from(first, phrase!("error-caret")).hint(hint));
        }
        let mut exponent = self.nested(Self::signed)?;
        self.doubt_root(&base, &mut exponent, first);
        let power = Expr::Power(Box::new(base), Box::new(exponent));
        match power.evaluate_constant() {
            Some(Err(Fault::Overflow)) => Err(number_too_long().at(self.span_from(first))),
            Some(Ok(value)) => {
                self.count_digits(&value, first)?;
                Ok(power)
            }
            _ => Ok(power),
        }
    }

    /// The next token, if it is the name of a heap.
    fn heap_name(&self) -> Option<String> {
        let word = self.word()?;
        if self.let_at(0).is_some() {
            return None;
        }
        self.locals[..self.heap_names].iter().find(|&name| name == word).cloned()
    }

    pub(super) fn atom(&mut self) -> Result<Expr, Error> {
        let first = self.next;
        if let Some(value) = self.let_at(0).cloned() {
            self.advance();
            self.count_digits(&value.constant().unwrap_or_default(), first)?;
            return Ok(value);
        }
        if let Some(aggregate) = self.aggregate()? {
            return Ok(aggregate);
        }
        if let Some(value) = self.value_in_words()? {
            return Ok(value);
        }
        match self.peek().clone() {
            Token::Number(number) => {
                self.advance();
                self.refuse_implicit_product(first)?;
                self.count_digits(&number, first)?;
                Ok(Expr::Number(number))
            }
            Token::Decimal => {
                let cause = phrase!("error-not-whole", found = &self.text[self.span()]);
                Err(Error::new(cause).at(self.span()).hint(phrase!("hint-list-or-range")))
            }
            Token::Mark('(') => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect_mark(')')?;
                Ok(inner)
            }
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => {
                self.advance();
                let is_name = self.variable(&word).is_some() && *self.peek() != Token::Mark('(');
                if !is_name
                    && let Some(function) = Function::ALL.into_iter().find(|f| f.word() == word)
                {
                    return self.call(function, first);
                }
                self.variable(&word).map(Expr::Var).ok_or_else(|| self.unknown_name(&word, first))
            }
            _ => Err(self.unexpected(phrase!("expected-value"))),
        }
    }

    /// Refuses a name right after the number at index `first`, as in `2n`, and offers `2*n`.
    fn refuse_implicit_product(&self, first: usize) -> Result<(), Error> {
        let Some(word) = self.word() else { return Ok(()) };
        let is_name = self.variable(word).is_some() || self.let_at(0).is_some();
        // Where every letter names a heap, Polish `i`, `a` and `z` are still words after a space.
        let is_short_word = word.len() == 1
            && self.locals.len() > self.bound.len() + 2
            && self.span().start > self.tokens[first].span.end;
        if !is_name || is_short_word {
            return Ok(());
        }
        let hint = did_you_mean(format!("{}*{word}", self.text_from(first)));
        Err(self.unexpected(phrase!("expected-operator")).hint(hint))
    }

    /// Reads words like `three`, `the sum`, `heap 2` or `half the heap`, if they stand here.
    fn value_in_words(&mut self) -> Result<Option<Expr>, Error> {
        let first = self.next;
        if self.word().is_none() {
            return Ok(None);
        }
        if let Some(points) = self.own_points()? {
            return Ok(Some(points));
        }
        let is_whole = self.own_heap == Some(Expr::Var(Var::Only));
        if is_whole && let Some(index) = self.heap_number()? {
            if self.locals.get(index).is_none_or(|letter| letter == "n") {
                return Err(self.error_from(first, phrase!("error-heap-letter")));
            }
            return Ok(Some(Expr::local(index)));
        }
        let numbers = NUMBERS.into_iter().zip((0..).map(Noun::Number));
        let Some(noun) = self.eat_lookup(NOUNS.into_iter().chain(numbers)) else { return Ok(None) };
        let value = match noun {
            Noun::Number(number) => Some(Expr::number(number)),
            // "The heaps are even" says nothing of their number.
            Noun::Global(Var::Heaps)
                if self.next == first + 1 && self.term_at(0, "are").is_some() =>
            {
                None
            }
            Noun::Global(var) => Some(Expr::Var(var)),
            Noun::Heap => self.own_heap.clone(),
            Noun::Fraction(parts) => {
                self.own_heap.clone().map(|heap| heap.with(Arithmetic::Over, Expr::number(parts)))
            }
            Noun::Twice => Some(Expr::number(2).with(Arithmetic::Times, self.nested(Self::atom)?)),
            Noun::Index if is_whole || self.is_condition => None,
            Noun::Index if self.is_in_aggregate() && *self.peek() != Token::Mark('(') => None,
            Noun::Index => self.index()?,
        };
        // The words are about one heap, and here it is not clear which.
        if value.is_none() {
            let cause = phrase!("error-which-heap", found = self.text_from(first));
            return Err(self.error_from(first, cause).hint(self.names_hint()));
        }
        Ok(value)
    }

    /// Reads what follows `index`: the name of a heap in brackets, or nothing for the first.
    fn index(&mut self) -> Result<Option<Expr>, Error> {
        if !self.eat_mark('(') {
            return Ok((self.heap_names > 0).then_some(Expr::Var(Var::Index(0))));
        }
        let name = self.heap_name().ok_or_else(|| self.unexpected(phrase!("expected-name")))?;
        self.advance();
        self.expect_mark(')')?;
        Ok(self.locals.iter().position(|own| *own == name).map(|at| Expr::Var(Var::Index(at))))
    }

    fn variable(&self, word: &str) -> Option<Var> {
        match self.own_heap {
            Some(Expr::Var(var @ (Var::Only | Var::Each))) if word == "n" => Some(var),
            _ => self.locals.iter().position(|name| name == word).map(Var::Local),
        }
    }

    /// The hint that lists the names that may be used here.
    fn names_hint(&self) -> Phrase {
        let locals = match self.own_heap {
            Some(Expr::Var(Var::Only)) => vec!["n", "a", "b", "c"],
            _ => self.locals.iter().map(String::as_str).collect(),
        };
        let lets = self.lets.iter().map(|(name, _)| name.word());
        let names = locals.into_iter().chain(lets).chain(Var::GLOBALS.map(|(name, _)| name));
        phrase!("hint-names", names = join(names, ", "))
    }

    fn unknown_name(&self, word: &str, first: usize) -> Error {
        let mut words = builtin_names().chain(self.locals.iter().map(String::as_str));
        let hint = match words.find(|known| is_typo(word, known) && !is_known(word)) {
            Some(known) => did_you_mean(known),
            // A claim about any number of heaps has no name for one of them.
            None if self.is_condition && self.locals.is_empty() && word == "n" => {
                example("count(n == 0) == 1")
            }
            None if word.chars().count() == 1 => {
                let give_a_value = phrase!("hint-let", name = word);
                phrase!("hint-names-or-let", names = self.names_hint(), hint = give_a_value)
            }
            None => self.names_hint(),
        };
        self.error_from(first, phrase!("error-unknown-name", found = word)).hint(hint)
    }

    /// Reads the arguments of `function`, whose name was the token at index `first`.
    fn call(&mut self, function: Function, first: usize) -> Result<Expr, Error> {
        let usual = match function {
            Function::Ceil => "n/2",
            _ if function.is_unary() => "n",
            _ => "a,b",
        };
        let hint = example(format!("{}({usual})", function.word()));
        self.expect_mark('(').map_err(|error| error.hint(hint.clone()))?;
        let mut arguments = vec![self.nested(Self::expression)?];
        while self.eat_mark(',') {
            arguments.push(self.nested(Self::expression)?);
        }
        self.expect_mark(')')?;
        if function == Function::Ceil {
            let sides = if let [only] = &arguments[..] { sides_of_division(only) } else { None };
            let refusal = || self.error_from(first, phrase!("error-ceil")).hint(hint);
            return Ok(Expr::Call(function, sides.ok_or_else(refusal)?.into()));
        }
        if function.is_unary() && arguments.len() > 1 {
            let cause = phrase!("error-one-argument", name = function.word());
            return Err(self.error_from(first, cause).hint(hint));
        }
        self.refuse_list_of_heaps(function, &arguments, first)?;
        Ok(Expr::Call(function, arguments))
    }
}
