//! Expressions, with Python's precedence.

use super::Parser;
use super::slips::as_truth;
use crate::rules::lexer::{Token, number_too_long};
use crate::rules::number::Fault;
use crate::rules::syntax::{Arithmetic, Expr, Family, Function, Var};
use crate::rules::vocabulary::{is_known, is_slip};
use crate::{Error, Phrase, did_you_mean, example, join, phrase};

const KEYWORDS: [&str; 10] =
    ["if", "for", "in", "and", "or", "not", "of", "to", "powers", "proper"];

/// With the keywords, the words that no user may bind. The list never grows, as a stored rule text
/// may bind any other word. Any other function is a function only where it is called.
const RESERVED: [&str; 16] = [
    "total", "largest", "smallest", "prev", "min", "max", "gcd", "xor", "isqrt", "prime", "any",
    "odd", "even", "squares", "primes", "divisors",
];

/// The words for a value, in the order of [`Var::GLOBALS`] as far as that goes.
const NOUNS: [&str; 10] =
    ["total", "largest", "smallest", "product", "prev", "heap", "index", "half", "third", "twice"];
pub(super) const NUMBERS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

pub(super) fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || RESERVED.contains(&word)
}

pub(super) fn vocabulary<'a>() -> impl Iterator<Item = &'a str> {
    let globals = Var::GLOBALS.into_iter().map(|(name, _)| name).chain(["index", "powers"]);
    globals.chain(Function::ALL.map(Function::word)).chain(Family::ALL.map(Family::word))
}

/// The two sides of an expression whose last operation is a division.
pub(super) fn sides_of_division(expr: &Expr) -> Option<Vec<Expr>> {
    let Expr::Chain(first, rest) = expr else { return None };
    match rest.as_slice() {
        [(Arithmetic::Over, bottom)] => Some(vec![Expr::clone(first), bottom.clone()]),
        [before @ .., (Arithmetic::Over, bottom)] => {
            Some(vec![Expr::Chain(first.clone(), before.to_vec()), bottom.clone()])
        }
        _ => None,
    }
}

type Level<'a> = fn(&mut Parser<'a>) -> Result<Expr, Error>;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expr, Error> {
        self.joined("or", Self::conjunction, Expr::Or)
    }

    /// An expression of which only the truth counts.
    pub(super) fn test(&mut self) -> Result<Expr, Error> {
        self.expression().map(as_truth)
    }

    fn conjunction(&mut self) -> Result<Expr, Error> {
        self.joined("and", Self::negation, Expr::And)
    }

    fn joined(
        &mut self,
        word: &str,
        part: Level<'a>,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Result<Expr, Error> {
        let first = self.next;
        let mut parts = vec![part(self)?];
        while let Some(length) = self.term_at(0, word).filter(|&length| !self.starts_clause(length))
        {
            self.next += length;
            parts.push(part(self)?);
        }
        self.doubt_operands(word, &mut parts, first);
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn negation(&mut self) -> Result<Expr, Error> {
        // "Not more than 3" is about the heap, and no negation of what follows.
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
            Some(Ok(value)) => self.count_digits(&value, first).map(|()| power),
            _ => Ok(power),
        }
    }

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
            return self.count_digits(&value.constant().unwrap_or_default(), first).map(|()| value);
        }
        if let Some(value) = self.value_in_words()? {
            return Ok(value);
        }
        match self.peek().clone() {
            Token::Number(number) => {
                self.advance();
                let is_name =
                    |word: &&str| self.variable(word).is_some() || self.let_at(0).is_some();
                // Polish `i`, `a` and `z` are words, unless they stand close.
                let is_word = |word: &str| {
                    word.len() == 1
                        && self.locals.len() > self.bound.len() + 2
                        && self.span().start > self.tokens[first].span.end
                };
                if let Some(name) = self.word().filter(is_name).filter(|word| !is_word(word)) {
                    let hint = did_you_mean(format!("{}*{name}", self.text_from(first)));
                    return Err(self.unexpected(phrase!("expected-operator")).hint(hint));
                }
                self.count_digits(&number, first).map(|()| Expr::Number(number))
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

    /// Reads words like `three`, `the sum`, `heap 2` or `half the heap`, if they stand here.
    fn value_in_words(&mut self) -> Result<Option<Expr>, Error> {
        let first = self.next;
        if self.word().is_none() {
            return Ok(None);
        }
        let is_whole = self.own_heap == Some(Expr::Var(Var::Only));
        if is_whole && let Some(index) = self.heap_number()? {
            let letter = self.locals.get(index).filter(|&letter| letter != "n");
            let refusal = || self.error_from(first, phrase!("error-heap-letter"));
            return letter.map(|_| Some(Expr::local(index))).ok_or_else(refusal);
        }
        let Some(at) = self.eat_longest(NOUNS.into_iter().chain(NUMBERS)) else { return Ok(None) };
        let share = |parts| {
            self.own_heap.clone().map(|heap| heap.with(Arithmetic::Over, Expr::number(parts)))
        };
        let value = match NOUNS.get(at).copied() {
            None => Some(Expr::number(at - NOUNS.len())),
            Some("heap") => self.own_heap.clone(),
            Some("half") => share(2),
            Some("third") => share(3),
            Some("twice") => {
                Some(Expr::number(2).with(Arithmetic::Times, self.nested(Self::atom)?))
            }
            Some("index") if is_whole || self.is_condition => None,
            Some("index") => self.index()?,
            Some(_) => Some(Expr::Var(Var::GLOBALS[at].1)),
        };
        let refusal = || {
            let cause = phrase!("error-which-heap", found = self.text_from(first));
            self.error_from(first, cause).hint(self.names_hint())
        };
        value.map(Some).ok_or_else(refusal)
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
            Some(Expr::Var(Var::Only)) if word == "n" => Some(Var::Only),
            _ => self.locals.iter().position(|name| name == word).map(Var::Local),
        }
    }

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
        let mut words = vocabulary().chain(self.locals.iter().map(String::as_str));
        let hint = match words.find(|known| is_slip(word, known) && !is_known(word)) {
            Some(known) => did_you_mean(known),
            None if word.chars().count() == 1 => {
                phrase!(
                    "hint-names-or-let",
                    names = self.names_hint(),
                    hint = phrase!("hint-let", name = word)
                )
            }
            None => self.names_hint(),
        };
        self.error_from(first, phrase!("error-unknown-name", found = word)).hint(hint)
    }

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
            return Ok(Expr::Call(function, sides.ok_or_else(refusal)?));
        }
        if function.is_unary() && arguments.len() > 1 {
            let cause = phrase!("error-one-argument", name = function.word());
            return Err(self.error_from(first, cause).hint(hint));
        }
        Ok(Expr::Call(function, arguments))
    }
}
