//! What the parser notes beside the rules: doubts, which are places with a second reading, and
//! where each rule was written.
//!
//! The parser never stops at a doubt. It goes on with the literal reading, in a form that prints
//! without the doubt, because stored games keep that meaning. `rules::doubts` does the refusing.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Parser;
use crate::rules::lexer::{Spanned, Token};
use crate::rules::pieces::Pieces;
use crate::rules::syntax::{Expr, MoveRule, Syntax};
use crate::{Error, Phrase};

/// One thing that a text may mean.
pub(crate) enum Reading {
    /// The literal reading.
    AsRead,
    /// The text with these bytes replaced by other words. The spans rise and do not overlap.
    Words(Vec<(Range<usize>, String)>),
    /// The literal reading, with other clauses at these indexes of its moves.
    Moves(Range<usize>, Vec<MoveRule>),
    /// The literal reading, except that the move clause at this index turns its heap into this
    /// expression. It reads `multiply 3/2` as `n*3/2`, rather than as multiplying by 1.
    Scaled(usize, Expr),
    /// Other rules altogether.
    Rules(Syntax),
}

impl Reading {
    pub fn words(span: Range<usize>, words: impl Into<String>) -> Reading {
        Reading::Words(vec![(span, words.into())])
    }
}

/// A part of a text that people write with more than one meaning.
pub(crate) struct Doubt {
    pub cause: Phrase,
    pub span: Range<usize>,
    /// The likeliest reading is first, and the most literal one is last.
    pub readings: Vec<Reading>,
}

/// Where a rule was written, and how.
#[derive(Clone, Default)]
pub(crate) struct Source {
    pub span: Range<usize>,
    /// The indexes of the rule's tokens.
    pub(super) tokens: Range<usize>,
    /// The rule is in everyday words: it has a word that the printed rules do not have.
    pub is_in_words: bool,
    /// The rule comes from the name of a game.
    pub is_named: bool,
    /// Moves that are alternatives in one clause, as in `add 1 or double`, have the same number
    /// here.
    pub choice: Option<usize>,
    /// The rule's amounts are given only by a bound, as in "take at most 5".
    pub is_bound: bool,
    /// The rule names a player in words and does not say "also". So it may be meant in place of the
    /// moves that both players have.
    pub may_replace: bool,
    /// The rule says that a number is reached, but not from which side.
    pub is_vague: bool,
}

/// All that the parser finds in a text beside its meaning.
#[derive(Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Phrase>,
    /// The first doubt. Any others are found once that one is resolved.
    pub doubt: Option<Doubt>,
    /// One for each of [`Syntax::moves`].
    pub moves: Vec<Source>,
    /// One for each end condition that was written. Those that are implied come after them.
    pub ends: Vec<Source>,
    /// The clause that bars repeating an amount, if any.
    pub no_repeat: Option<Source>,
    /// The first kind of pieces that the text names.
    pub pieces: Option<Pieces>,
    /// The text calls each heap a coin, whose value is its size.
    pub has_valued_coins: bool,
    /// The text uses a named number.
    pub uses_lets: bool,
}

impl Parser<'_> {
    /// Notes that what was read since the token at index `first` has these `readings`.
    pub(super) fn doubt(&mut self, first: usize, cause: Phrase, readings: Vec<Reading>) {
        let span = self.span_from(first);
        self.remarks.doubt.get_or_insert(Doubt { cause, span, readings });
    }

    /// The source of what was read since the token at index `first`.
    pub(super) fn source_from(&self, first: usize) -> Source {
        Source { span: self.span_from(first), tokens: first..self.next, ..Source::default() }
    }

    /// Whether a named number was read since the token at index `first`.
    pub(super) fn has_let_since(&self, first: usize) -> bool {
        self.tokens[first..self.next].iter().any(|at| match &at.token {
            Token::Word(word) => self.is_let(word),
            _ => false,
        })
    }

    fn is_let(&self, word: &str) -> bool {
        self.lets.iter().any(|(name, _)| name.word() == word)
    }

    /// Reads a user's text to its end, and completes the remarks on it.
    pub(super) fn typed_rules(&mut self) -> Result<Syntax, Error> {
        self.remarks.pieces = self.first_pieces();
        let syntax = self.rules()?;
        self.remarks.uses_lets = self.has_let_since(0);

        // A word that does not come back when the rules are printed is an everyday word.
        let printed = syntax.to_string().to_lowercase();
        let formal: FxHashSet<&str> = printed
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| word.starts_with(char::is_alphabetic))
            .collect();
        let mut remarks = std::mem::take(&mut self.remarks);
        let is_everyday = |at: &Spanned| match &at.token {
            Token::Word(word) => !formal.contains(word.as_str()) && !self.is_let(word),
            _ => false,
        };
        let sources =
            remarks.moves.iter_mut().chain(&mut remarks.ends).chain(&mut remarks.no_repeat);
        for source in sources {
            source.is_in_words |= self.tokens[source.tokens.clone()].iter().any(is_everyday);
        }
        self.remarks = remarks;
        Ok(syntax)
    }

    /// The first kind of pieces that the text names, such as sticks. The cursor must be at the
    /// start.
    fn first_pieces(&self) -> Option<Pieces> {
        let table = Pieces::ALL.map(|pieces| (pieces.word(), pieces));
        (0..self.tokens.len())
            .filter(|&ahead| matches!(self.peek_at(ahead), Token::Word(_)))
            .find_map(|ahead| self.lookup_at(ahead, table))
            .map(|found| found.value)
    }
}
