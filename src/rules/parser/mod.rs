//! Rule text → [`Syntax`], by recursive descent. This file is the cursor over the tokens.

mod action;
mod choice;
mod clause;
mod code;
mod doubt;
mod ending;
mod expr;
mod nearest;
mod relation;
mod replacement;
mod set;
mod short;
mod slips;
mod wording;

use std::ops::Range;

pub(super) use self::doubt::{Doubt, Reading, Remarks, Source};
use self::ending::Endings;
pub(super) use self::nearest::nearest;
use self::wording::OnceList;
use super::lexer::{Spanned, Token, tokenize};
use super::syntax::{Comparison, Expr, Name, Syntax};
use super::vocabulary;
use crate::int::{MAX_BITS, MAX_DIGITS};
use crate::{Error, Int, Phrase, phrase};

/// The longest rule text, in bytes.
pub(crate) const MAX_TEXT: usize = 4 << 20;
/// The deepest nesting.
const MAX_DEPTH: usize = 64;
/// The most digits in all the numbers of a text, with powers worked out, beyond one for each of its
/// bytes. Reading it takes time in proportion, before any budget applies.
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
    /// What "the heap" means here, as in `if even`.
    own_heap: Option<Expr>,
    /// The names that the user chose in this clause. Such a word is never one of the vocabulary.
    bound: Vec<String>,
    /// The named numbers, which are as good as bound everywhere.
    lets: &'a [(Name, Expr)],
    /// The rules so far.
    syntax: Syntax,
    endings: Endings,
    onces: u32,
    /// The text is a condition on starts, and no clause.
    is_condition: bool,
    /// The comparison whose right side is being read: its left side, its sign, and the index of its
    /// first token.
    open_test: Option<(Expr, Comparison, usize)>,
    /// The last set of amounts had an `except` that no braces close.
    has_loose_except: bool,
    once_lists: Vec<OnceList>,
    /// The bytes of all that was written once and stands for several moves.
    copied: usize,
    remarks: Remarks,
}

/// What a text says by the letter, and the remarks on it.
type Parsed<T> = Result<(T, Remarks), Error>;

/// One of the program's own texts.
pub(super) fn rules(text: &str) -> Parsed<Syntax> {
    Parser::run(text, &[], Parser::rules)
}

/// A user's text, in which `lets` name numbers.
pub(super) fn typed_rules(text: &str, lets: &[(Name, Expr)]) -> Parsed<Syntax> {
    Parser::run(text, lets, Parser::typed_rules)
}

/// The name of one more named number.
pub(super) fn let_name(typed: &str, others: &[(Name, Expr)]) -> Result<Name, Error> {
    let word = match tokenize(typed).as_deref() {
        Ok([Spanned { token: Token::Word(word), .. }, _]) => Name::new(word),
        _ => None,
    };
    let cause = match word {
        None => phrase!("error-let-name", found = typed, limit = Name::MOST_BYTES),
        Some(name)
            if expr::is_reserved(name.word()) || others.iter().any(|(own, _)| *own == name) =>
        {
            phrase!("error-name-taken", found = name.word())
        }
        Some(name) => return Ok(name),
    };
    Err(Error::new(cause))
}

/// A whole text as one condition on heaps with the given names.
pub(super) fn condition(text: &str, names: &[String], lets: &[(Name, Expr)]) -> Parsed<Expr> {
    Parser::run(text, lets, |parser| {
        parser.declare(names.to_vec(), names.len());
        parser.is_condition = true;
        // A lone heap has two names.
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

    /// The value of the token `ahead`, if it is a named number.
    fn let_at(&self, ahead: usize) -> Option<&Expr> {
        let Token::Word(word) = self.peek_at(ahead) else { return None };
        self.lets.iter().find(|(name, _)| name.word() == word).map(|(_, value)| value)
    }

    /// How many tokens the vocabulary's `term` takes, if it stands `ahead`.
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

    /// The index and the length of the first among the longest of `terms` that stand `ahead`.
    fn longest_at<'t>(
        &self,
        ahead: usize,
        terms: impl IntoIterator<Item = &'t str>,
    ) -> Option<(usize, usize)> {
        let found = terms.into_iter().enumerate();
        let found = found.filter_map(|(index, term)| Some((index, self.term_at(ahead, term)?)));
        found.min_by_key(|&(_, length)| std::cmp::Reverse(length))
    }

    fn eat_longest<'t>(&mut self, terms: impl IntoIterator<Item = &'t str>) -> Option<usize> {
        let (index, length) = self.longest_at(0, terms)?;
        self.next += length;
        Some(index)
    }

    fn eat_term(&mut self, term: &str) -> bool {
        self.eat_longest([term]).is_some()
    }

    /// Whether one of `terms` begins among the tokens that were read since index `first`.
    fn has_since(&mut self, first: usize, terms: &[&str]) -> bool {
        let end = std::mem::replace(&mut self.next, first);
        let has_it =
            (0..end - first).any(|at| self.longest_at(at, terms.iter().copied()).is_some());
        self.next = end;
        has_it
    }

    /// What `read` finds. If it finds nothing, nothing has been read.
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
        let most_digits = MAX_ALL_DIGITS + self.text.len() as u64;
        if self.bits > most_digits * MAX_BITS / MAX_DIGITS as u64 {
            return Err(self.error_from(first, phrase!("error-all-digits", limit = MAX_ALL_DIGITS)));
        }
        Ok(())
    }

    /// Counts a condition or a set that one more move shares. Written out, the rules must fit too.
    fn count_copy(&mut self, bytes: usize) -> Result<(), Error> {
        self.copied += bytes;
        if self.copied > MAX_TEXT { Err(too_long()) } else { Ok(()) }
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
