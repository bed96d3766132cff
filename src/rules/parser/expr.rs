//! Expressions, with Python's precedence.

use super::Parser;
use crate::error::closest;
use crate::rules::lexer::{Token, number_too_long};
use crate::rules::number::Fault;
use crate::rules::syntax::{Arithmetic, Expr, Family, Function, Var};
use crate::{Error, did_you_mean, example, phrase};

/// Words that cannot name a heap or a loop variable, beside functions, sets and globals.
const KEYWORDS: [&str; 10] =
    ["if", "for", "in", "and", "or", "not", "of", "to", "powers", "proper"];

/// The functions whose names no clause may bind. Any other is a function only where it is called.
const RESERVED_FUNCTIONS: [&str; 6] = ["min", "max", "gcd", "xor", "isqrt", "prime"];

pub(super) fn is_reserved(word: &str) -> bool {
    match Function::ALL.map(Function::word).contains(&word) {
        true => RESERVED_FUNCTIONS.contains(&word),
        false => KEYWORDS.contains(&word) || vocabulary().any(|known| known == word),
    }
}

fn vocabulary<'a>() -> impl Iterator<Item = &'a str> {
    let globals = Var::GLOBALS.into_iter().map(|(name, _)| name);
    globals.chain(Function::ALL.map(Function::word)).chain(Family::ALL.map(Family::word))
}

/// The two sides of an expression whose last operation is a division.
fn sides_of_division(expr: &Expr) -> Option<Vec<Expr>> {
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

    fn conjunction(&mut self) -> Result<Expr, Error> {
        self.joined("and", Self::negation, Expr::And)
    }

    fn joined(
        &mut self,
        word: &str,
        part: Level<'a>,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Result<Expr, Error> {
        let mut parts = vec![part(self)?];
        while self.eat_word(word) {
            parts.push(part(self)?);
        }
        self.doubt_operands(word, &parts);
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn negation(&mut self) -> Result<Expr, Error> {
        if self.eat_word("not") {
            return Ok(Expr::Not(Box::new(self.nested(Self::negation)?)));
        }
        let first = self.sum()?;
        let is_denied = self.word() == Some("not") && *self.peek_at(1) == Token::Word("in".into());
        if is_denied {
            self.advance();
        }
        if self.eat_word("in") {
            let test = Expr::In(Box::new(first), self.nested(Self::members)?);
            return Ok(if is_denied { Expr::Not(Box::new(test)) } else { test });
        }
        let mut rest = Vec::new();
        while let &Token::Comparison(comparison) = self.peek() {
            self.advance();
            let is_bracketed = rest.is_empty() && self.peek() == &Token::Mark('(');
            let test = is_bracketed.then(|| (first.clone(), comparison));
            let outer = std::mem::replace(&mut self.open_test, test);
            rest.push((comparison, self.sum()?));
            self.open_test = outer;
        }
        Ok(if rest.is_empty() { first } else { Expr::Compare(Box::new(first), rest) })
    }

    /// An expression without comparisons or logic, as a set's entries are.
    pub(super) fn sum(&mut self) -> Result<Expr, Error> {
        self.chain(&[Arithmetic::Plus, Arithmetic::Minus], Self::product)
    }

    fn product(&mut self) -> Result<Expr, Error> {
        let operators = [Arithmetic::Times, Arithmetic::Over, Arithmetic::Modulo];
        self.chain(&operators, Self::signed).inspect(|product| self.doubt_fraction(product))
    }

    fn chain(&mut self, operators: &[Arithmetic], operand: Level<'a>) -> Result<Expr, Error> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let &Token::Arithmetic(operator) = self.peek()
            && operators.contains(&operator)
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
        let power = Expr::Power(Box::new(base), Box::new(self.nested(Self::signed)?));
        match power.evaluate_constant() {
            Some(Err(Fault::Overflow)) => Err(number_too_long().at(self.span_from(first))),
            Some(Ok(value)) => self.count_digits(&value, first).map(|()| power),
            _ => Ok(power),
        }
    }

    fn heap_name(&self) -> Option<String> {
        let word = self.word()?;
        self.locals[..self.heap_names].iter().find(|&name| name == word).cloned()
    }

    fn atom(&mut self) -> Result<Expr, Error> {
        let first = self.next;
        match self.peek().clone() {
            Token::Number(number) => {
                self.advance();
                if let Some(name) = self.word().filter(|&word| self.variable(word).is_some()) {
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

    fn variable(&self, word: &str) -> Option<Var> {
        let global = Var::GLOBALS.into_iter().find(|&(name, _)| name == word);
        let local = self.locals.iter().position(|name| name == word);
        global.map(|(_, var)| var).or(local.map(Var::Local))
    }

    fn unknown_name(&self, word: &str, first: usize) -> Error {
        let locals = self.locals.iter().map(String::as_str);
        let words = vocabulary().chain(["powers"]).chain(locals.clone());
        let hint = match closest(word, words.filter(|&known| known != word)) {
            Some(known) => did_you_mean(known),
            None => {
                let names: Vec<_> = locals.chain(Var::GLOBALS.map(|(name, _)| name)).collect();
                phrase!("hint-names", names = names.join(", "))
            }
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
