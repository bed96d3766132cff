//! Rule text → [`Syntax`], by recursive descent. This file is the cursor over the tokens.

mod clause;
mod expr;
mod set;
mod slips;

use std::ops::Range;

use super::lexer::{Spanned, Token, tokenize};
use super::syntax::{Comparison, Expr, Syntax};
use crate::int::{MAX_BITS, MAX_DIGITS};
use crate::{Error, Int, Phrase, phrase};

/// The longest rule text, in bytes.
pub(crate) const MAX_TEXT: usize = 64 << 10;
/// The deepest nesting, and the most names in one clause.
const MAX_DEPTH: usize = 64;
/// The most digits in all the numbers of a text, with powers worked out. Reading it takes time in
/// proportion, before any budget applies.
const MAX_ALL_DIGITS: u64 = 1_000_000;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Spanned>,
    next: usize,
    depth: usize,
    /// In all the numbers so far.
    bits: u64,
    /// The local names that may be used here; the first `heap_names` of them name heaps.
    locals: Vec<String>,
    heap_names: usize,
    /// The left side and the sign of the comparison whose right side is being read.
    open_test: Option<(Expr, Comparison)>,
    warnings: Vec<Phrase>,
}

/// What a text says, and what is legal but suspect in it.
type Parsed<T> = Result<(T, Vec<Phrase>), Error>;

pub(super) fn rules(text: &str) -> Parsed<Syntax> {
    Parser::run(text, Parser::rules)
}

/// A whole text as one condition on heaps with the given names.
pub(super) fn condition(text: &str, names: &[String]) -> Parsed<Expr> {
    Parser::run(text, |parser| {
        parser.declare(names.to_vec(), names.len());
        let condition = parser.expression()?;
        parser.expect(&Token::End, phrase!("expected-end"))?;
        Ok(condition)
    })
}

impl<'a> Parser<'a> {
    fn run<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Parsed<T> {
        if text.len() > MAX_TEXT {
            return Err(Error::new(phrase!("error-rules-too-long", limit = MAX_TEXT >> 10)));
        }
        let parsed = tokenize(text).and_then(|tokens| {
            let mut parser = Parser { text, tokens, ..Parser::default() };
            Ok((read(&mut parser)?, parser.warnings))
        });
        parsed.map_err(|error| error.within(text))
    }

    fn declare(&mut self, locals: Vec<String>, heap_names: usize) {
        self.locals = locals;
        self.heap_names = heap_names;
    }

    fn peek(&self) -> &Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |found| &found.token)
    }

    fn word(&self) -> Option<&str> {
        match self.peek() {
            Token::Word(word) => Some(word),
            _ => None,
        }
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.next].span.clone()
    }

    /// The bytes from the token at index `first` to the last one read.
    fn span_from(&self, first: usize) -> Range<usize> {
        self.tokens[first].span.start..self.tokens[self.next.max(first + 1) - 1].span.end
    }

    fn text_from(&self, first: usize) -> &'a str {
        &self.text[self.span_from(first)]
    }

    fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    fn eat(&mut self, token: &Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    fn eat_mark(&mut self, mark: char) -> bool {
        self.eat(&Token::Mark(mark))
    }

    fn eat_any(&mut self, words: &[&str]) -> bool {
        let found = self.word().is_some_and(|word| words.contains(&word));
        if found {
            self.advance();
        }
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.eat_any(&[word])
    }

    fn at_clause_end(&self) -> bool {
        matches!(self.peek(), Token::Break | Token::End)
    }

    fn expect(&mut self, token: &Token, expected: Phrase) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn expect_mark(&mut self, mark: char) -> Result<(), Error> {
        self.expect(&Token::Mark(mark), phrase!("expected-text", text = mark.to_string()))
    }

    fn expect_word(&mut self, word: &str) -> Result<(), Error> {
        self.expect(&Token::Word(word.into()), phrase!("expected-text", text = word))
    }

    fn unexpected(&self, expected: Phrase) -> Error {
        let cause = if self.at_clause_end() {
            phrase!("error-missing", expected = expected)
        } else {
            phrase!("error-unexpected", expected = expected, found = &self.text[self.span()])
        };
        Error::new(cause).at(self.span())
    }

    /// An error about all that was read since the token at index `first`.
    fn error_from(&self, first: usize, cause: Phrase) -> Error {
        Error::new(cause).at(self.span_from(first))
    }

    /// Counts a number that was written since the token at index `first`.
    fn count_digits(&mut self, number: &Int, first: usize) -> Result<(), Error> {
        self.bits += number.bits();
        if self.bits > MAX_BITS * (MAX_ALL_DIGITS / MAX_DIGITS as u64) {
            return Err(self.error_from(first, phrase!("error-all-digits", limit = MAX_ALL_DIGITS)));
        }
        Ok(())
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::new(phrase!("error-too-deep", limit = MAX_DEPTH)).at(self.span()));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}
