//! Parses a rule text into [`Syntax`], by recursive descent.
//!
//! This file has the cursor over the tokens, and each of the others has one part of the grammar.
//! They share these conventions:
//!
//! - A *term* is an entry of the vocabulary, such as "take" or "at_most". It has many spellings in
//!   several languages, and each spelling may be several tokens long.
//! - `ahead` counts tokens from the cursor. `first` is the index of the token at which the
//!   construct being read began, so that an error or a doubt can point at all of it.
//! - A method named `starts_…` or `…_at` only looks. One named `eat_…` moves the cursor past what
//!   it finds, and one named `expect_…` fails if it finds nothing.
//! - A method named `doubt_…` looks for a second reading of what was just read. See `doubt.rs`.

mod action;
mod aggregate;
mod choice;
mod clause;
mod code;
mod doubt;
mod doubtful_exprs;
mod doubtful_moves;
mod ending;
mod expr;
mod nearest;
mod relation;
mod replacement;
mod score;
mod set;
mod short;

use std::ops::Range;

pub(super) use self::doubt::{Doubt, Reading, Remarks, Source};
use self::doubtful_moves::OnceList;
use self::ending::Endings;
pub(super) use self::nearest::nearest;
use self::score::Scores;
use super::lexer::{Spanned, Token, tokenize};
use super::syntax::{Comparison, Expr, Name, Syntax};
use super::vocabulary;
use crate::int::{MAX_BITS, MAX_DIGITS};
use crate::{Error, Int, Phrase, phrase};

/// The longest rule text, in bytes.
pub(crate) const MAX_TEXT: usize = 4 << 20;
/// The deepest nesting of expressions.
const MAX_DEPTH: usize = 64;
/// The most digits in all the numbers of a text together, with powers worked out, beyond one for
/// each of its bytes. Reading takes time in proportion to the digits, before any budget applies.
const MAX_ALL_DIGITS: u64 = 1_000_000;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Spanned>,
    /// The cursor: the index of the next token to read.
    next: usize,
    /// How deeply the current expression is nested.
    depth: usize,
    /// The total length of the numbers read so far.
    bits: u64,
    /// The local names that may be used here.
    locals: Vec<String>,
    /// How many of the `locals`, from the first, name heaps.
    heap_names: usize,
    /// What "the heap" means here, as in `if even`.
    own_heap: Option<Expr>,
    /// The names that the user chose in this clause. They hide any words of the vocabulary.
    bound: Vec<String>,
    /// The named numbers. Their names hide words of the vocabulary everywhere.
    lets: &'a [(Name, Expr)],
    /// The rules so far.
    syntax: Syntax,
    endings: Endings,
    scores: Scores,
    /// How many `once:` clauses have been read.
    onces: u32,
    /// The whole text is one condition on starts, rather than a list of clauses.
    is_condition: bool,
    /// The comparison whose bracketed right side is being read, if any.
    open_test: Option<OpenTest>,
    /// The last set of amounts had an `except` that no braces close.
    has_loose_except: bool,
    once_lists: Vec<OnceList>,
    /// The bytes of the conditions and sets that were written once, but are copied into several
    /// moves.
    copied: usize,
    remarks: Remarks,
}

/// The `total ==` of `total == (3 or 4)`.
struct OpenTest {
    subject: Expr,
    how: Comparison,
    /// The index of its first token.
    first: usize,
}

/// A term that was found in the text.
struct Found<T> {
    /// What the term stands for in the table that was looked up.
    value: T,
    /// How many tokens its spelling takes.
    length: usize,
}

/// The literal reading of a text, and the remarks on it.
type Parsed<T> = Result<(T, Remarks), Error>;

/// The literal reading of a text, with no remarks. This is mostly for the program's own texts.
pub(super) fn rules(text: &str) -> Result<Syntax, Error> {
    let (syntax, _remarks) = Parser::run(text, &[], Parser::rules)?;
    Ok(syntax)
}

/// Reads a user's text, in which `lets` name numbers.
pub(super) fn typed_rules(text: &str, lets: &[(Name, Expr)]) -> Parsed<Syntax> {
    Parser::run(text, lets, Parser::typed_rules)
}

/// Checks the name of a new named number: one short word that is neither reserved nor among
/// `others`.
pub(super) fn let_name(typed: &str, others: &[(Name, Expr)]) -> Result<Name, Error> {
    let name = match tokenize(typed).as_deref() {
        Ok([Spanned { token: Token::Word(word), .. }, _end]) => Name::new(word),
        _ => None,
    };
    let Some(name) = name else {
        return Err(Error::new(phrase!("error-let-name", found = typed, limit = Name::MAX_BYTES)));
    };
    if expr::is_reserved(name.word()) || others.iter().any(|(other, _)| *other == name) {
        return Err(Error::new(phrase!("error-name-taken", found = name.word())));
    }
    Ok(name)
}

/// Reads a whole text as one condition on heaps with the given names.
pub(super) fn condition(text: &str, names: &[String], lets: &[(Name, Expr)]) -> Parsed<Expr> {
    Parser::run(text, lets, |parser| {
        parser.declare(names.to_vec(), names.len());
        parser.is_condition = true;
        // A lone heap is called `n`, and perhaps `a` as well.
        if names.last().is_some_and(|last| last == "n") && names.len() <= 2 {
            parser.own_heap = Some(Expr::local(names.len() - 1));
        }
        let condition = parser.test()?;
        parser.expect(&Token::End, phrase!("expected-end"))?;
        Ok(condition)
    })
}

fn too_long() -> Error {
    Error::new(phrase!("error-rules-too-long", limit = MAX_TEXT >> 20))
}

impl<'a> Parser<'a> {
    fn run<T>(
        text: &'a str,
        lets: &'a [(Name, Expr)],
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Parsed<T> {
        if text.len() > MAX_TEXT {
            return Err(too_long());
        }
        let parsed = tokenize(text).and_then(|tokens| {
            let mut parser = Parser { text, tokens, lets, ..Parser::default() };
            Ok((read(&mut parser)?, parser.remarks))
        });
        parsed.map_err(|error| error.within(text))
    }

    /// Makes `locals` the names in use. The first `heap_names` of them name heaps.
    fn declare(&mut self, locals: Vec<String>, heap_names: usize) {
        self.locals = locals;
        self.heap_names = heap_names;
        self.own_heap = (heap_names == 1).then(|| Expr::local(0));
    }

    fn peek(&self) -> &Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |found| &found.token)
    }

    /// How far ahead the text goes on after a comma: 1 if one stands here, and else 0.
    fn past_comma(&self) -> usize {
        usize::from(self.peek() == &Token::Mark(','))
    }

    /// The next token, if it is a word.
    fn word(&self) -> Option<&str> {
        match self.peek() {
            Token::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The bytes of the next token.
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

    /// The value of the token `ahead`, if it is a named number.
    fn let_at(&self, ahead: usize) -> Option<&Expr> {
        let Token::Word(word) = self.peek_at(ahead) else { return None };
        self.lets.iter().find(|(name, _)| name.word() == word).map(|(_, value)| value)
    }

    /// The length in tokens of the longest spelling of `term` that stands `ahead`, if any does.
    fn term_at(&self, ahead: usize, term: &str) -> Option<usize> {
        // No spelling begins with a number, and most of a long text is numbers.
        if matches!(self.peek_at(ahead), Token::Number(_)) {
            return None;
        }
        vocabulary::longest(term, &|at| match self.peek_at(ahead + at) {
            Token::Break | Token::End => None,
            Token::Word(word) if self.bound.contains(word) || self.let_at(ahead + at).is_some() => {
                None
            }
            _ => Some(&self.tokens[self.next + ahead + at].folded),
        })
    }

    /// Whether any of `terms` stands `ahead`.
    fn any_at<'t>(&self, ahead: usize, terms: impl IntoIterator<Item = &'t str>) -> bool {
        terms.into_iter().any(|term| self.term_at(ahead, term).is_some())
    }

    /// Looks for each term of `table` at `ahead`, and gives the value of the one with the longest
    /// spelling there. Among equally long ones, the first in the table wins.
    fn lookup_at<'t, T>(
        &self,
        ahead: usize,
        table: impl IntoIterator<Item = (&'t str, T)>,
    ) -> Option<Found<T>> {
        table
            .into_iter()
            .filter_map(|(term, value)| Some(Found { value, length: self.term_at(ahead, term)? }))
            .min_by_key(|found| std::cmp::Reverse(found.length))
    }

    /// Reads the term that [`Self::lookup_at`] finds at the cursor.
    fn eat_lookup<'t, T>(&mut self, table: impl IntoIterator<Item = (&'t str, T)>) -> Option<T> {
        let found = self.lookup_at(0, table)?;
        self.next += found.length;
        Some(found.value)
    }

    fn eat_term(&mut self, term: &str) -> bool {
        let Some(length) = self.term_at(0, term) else { return false };
        self.next += length;
        true
    }

    /// Whether one of `terms` begins among the tokens that were read since index `first`.
    fn has_since(&mut self, first: usize, terms: &[&str]) -> bool {
        let end = std::mem::replace(&mut self.next, first);
        let has_term = (0..end - first).any(|ahead| self.any_at(ahead, terms.iter().copied()));
        self.next = end;
        has_term
    }

    /// Tries `read`, and backtracks if it finds nothing: the cursor returns, and the warnings,
    /// doubts and targets that it noted are forgotten.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let next = self.next;
        let warnings = self.remarks.warnings.len();
        let had_doubt = self.remarks.doubt.is_some();
        let targets = self.endings.targets.len();
        let was_vague = self.endings.is_vague;
        let found = read(self);
        if found.is_none() {
            self.next = next;
            self.remarks.warnings.truncate(warnings);
            if !had_doubt {
                self.remarks.doubt = None;
            }
            self.endings.targets.truncate(targets);
            self.endings.is_vague = was_vague;
        }
        found
    }

    fn at_clause_end(&self) -> bool {
        matches!(self.peek(), Token::Break | Token::End | Token::Mark('.'))
    }

    fn expect(&mut self, token: &Token, expected: Phrase) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn expect_mark(&mut self, mark: char) -> Result<(), Error> {
        self.expect(&Token::Mark(mark), phrase!("expected-text", text = mark.to_string()))
    }

    fn expect_term(&mut self, term: &str) -> Result<(), Error> {
        if self.eat_term(term) {
            Ok(())
        } else {
            Err(self.unexpected(phrase!("expected-text", text = term)))
        }
    }

    /// An error at the next token, which is not what was `expected`.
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

    /// Counts `number`, which was written since the token at index `first`, towards
    /// [`MAX_ALL_DIGITS`].
    fn count_digits(&mut self, number: &Int, first: usize) -> Result<(), Error> {
        self.bits += number.bits();
        let most_digits = MAX_ALL_DIGITS + self.text.len() as u64;
        if self.bits > most_digits * MAX_BITS / MAX_DIGITS as u64 {
            return Err(self.error_from(first, phrase!("error-all-digits", limit = MAX_ALL_DIGITS)));
        }
        Ok(())
    }

    /// Counts a condition or a set that is copied into one more move. The rules must still fit
    /// [`MAX_TEXT`] when they are printed with all such copies.
    fn count_copy(&mut self, bytes: usize) -> Result<(), Error> {
        self.copied += bytes;
        if self.copied > MAX_TEXT { Err(too_long()) } else { Ok(()) }
    }

    /// Runs `read` one level deeper, within [`MAX_DEPTH`].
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
