//! The rule that is nearest to a text that is refused. It is only ever offered, never assumed.
//!
//! The text is mended where the parser stops, one token at a time, by whichever edit lets it read
//! furthest. No edit drops a number, a sign, or a word such as "not" that changes the game.

use super::Parser;
use super::expr::NUMBERS;
use crate::error::closest;
use crate::rules::lexer::{Spanned, Token, tokenize};
use crate::rules::syntax::{Expr, Name, Syntax};
use crate::rules::vocabulary;
use crate::{Error, phrase};

/// A longer text is no slip of the hand, and each edit reads it again.
const LONGEST_TEXT: usize = 400;
/// A rule that is further away is more likely another game.
const MOST_EDITS: usize = 3;
/// What a hurried hand leaves out, the likeliest first.
const INSERTIONS: [&str; 8] = ["*", "if", ";", "win if", "take", ":", ")", "}"];
/// With the numbers, the terms of which no word is dropped.
const KEPT: [&str; 19] = [
    "not",
    "half",
    "third",
    "win",
    "lose",
    "draw",
    "less",
    "greater",
    "at_least",
    "at_most",
    "except",
    "once",
    "each_heap",
    "both",
    "heap_1",
    "heap_2",
    "heap_3",
    "from_1",
    "from_2",
];
/// The errors that mean only "not understood". Any other has a fix of its own.
const CAUSES: [&str; 5] = [
    "error-unexpected",
    "error-missing",
    "error-unknown-clause",
    "error-unknown-name",
    "error-bare-amounts",
];

struct Mender<'a> {
    text: &'a str,
    lets: &'a [(Name, Expr)],
    words: Vec<&'static str>,
}

/// `error`, with the nearest rule as its fix if there is one.
pub(super) fn offered(error: Error, text: &str, lets: &[(Name, Expr)]) -> Error {
    let wants_a_value = error.0.hint.as_ref().is_some_and(|hint| hint.id == "hint-names-or-let");
    if text.len() > LONGEST_TEXT || !CAUSES.contains(&error.0.cause.id) || wants_a_value {
        return error;
    }
    match (Mender { text, lets, words: vocabulary::words() }).nearest() {
        Some(syntax) => error.hint(phrase!("hint-nearest", text = syntax.to_string())),
        None => error,
    }
}

impl<'a> Mender<'a> {
    fn parser(&self, tokens: &[Spanned]) -> Parser<'a> {
        Parser { text: self.text, tokens: tokens.to_vec(), lets: self.lets, ..Parser::default() }
    }

    /// The rules, or else the byte of the text at which the parser stops.
    fn read(&self, tokens: &[Spanned]) -> Result<Syntax, usize> {
        self.parser(tokens).rules().map_err(|error| error.span().map_or(0, |span| span.start))
    }

    fn nearest(&self) -> Option<Syntax> {
        let mut tokens = tokenize(self.text).ok()?;
        let mut stop = self.read(&tokens).err()?;
        for _ in 0..MOST_EDITS {
            let at = tokens.iter().position(|token| token.span.start >= stop)?;
            let mut best = None;
            for edited in self.edits(&tokens, at) {
                match self.read(&edited) {
                    Ok(syntax) => return Some(syntax),
                    Err(further) if further > stop => (stop, best) = (further, Some(edited)),
                    Err(_) => {}
                }
            }
            tokens = best?;
        }
        None
    }

    /// The texts that differ from `tokens` at index `at` or just before it, the least changed first.
    fn edits(&self, tokens: &[Spanned], at: usize) -> Vec<Vec<Spanned>> {
        let put = |at: usize, replaced: usize, text: &str| {
            let span = tokens[at].span.start..tokens[at].span.start;
            let mut new = tokenize(text).unwrap_or_default();
            new.pop();
            new.iter_mut().for_each(|token| token.span = span.clone());
            [&tokens[..at], &new, &tokens[at + replaced..]].concat()
        };
        let places = || {
            [Some(at), at.checked_sub(1), Some(at + 1)]
                .into_iter()
                .flatten()
                .filter(|&at| at < tokens.len())
        };
        let corrections = places().filter_map(|at| Some(put(at, 1, &self.corrected(&tokens[at])?)));
        let insertions = INSERTIONS.into_iter().filter(|text| self.may_insert(text, tokens, at));
        let insertions = insertions.map(|text| put(at, 0, text));
        let droppable = places().filter(|&at| self.may_drop(tokens, at));
        let drops = droppable.flat_map(|at| [put(at, 1, ""), put(at, 1, ";")]);
        corrections.chain(insertions).chain(drops).collect()
    }

    /// The likeliest spelling of a word that is not in the vocabulary. `take1` is two tokens.
    fn corrected(&self, token: &Spanned) -> Option<String> {
        let Token::Word(_) = token.token else { return None };
        let stem = token.folded.trim_end_matches(|c: char| c.is_ascii_digit());
        let known = closest(stem, self.words.iter().copied().chain(super::expr::vocabulary()))?;
        // A guess brings in no number of its own.
        let is_number =
            |term| vocabulary::longest(term, &|at| (at == 0).then_some(known)).is_some();
        (known != token.folded && !NUMBERS.into_iter().any(is_number))
            .then(|| format!("{known} {}", &token.folded[stem.len()..]))
    }

    /// A product is mended only as in `2n`, a condition only if it compares, and only the first
    /// clause is taken for a list of amounts.
    fn may_insert(&self, text: &str, tokens: &[Spanned], at: usize) -> bool {
        let parser = self.parser(tokens);
        let compares = |at: usize| {
            matches!(tokens[at].token, Token::Comparison(_)) || parser.comparison_at(at).is_some()
        };
        let mut clause = (at..tokens.len()).take_while(|&at| tokens[at].token != Token::Break);
        match text {
            "*" => at > 0 && tokens[at - 1].span.end == tokens[at].span.start,
            "if" | "win if" => clause.any(compares),
            "take" => {
                !(0..at).any(|at| parser.starts_move(at) || parser.short_form_at(at).is_some())
            }
            _ => true,
        }
    }

    fn may_drop(&self, tokens: &[Spanned], at: usize) -> bool {
        let parser = self.parser(tokens);
        let is_kept = |start: usize| {
            let term = parser.longest_at(start, NUMBERS.into_iter().chain(KEPT));
            term.is_some_and(|(_, length)| start + length > at)
        };
        let has_digit = tokens[at].folded.contains(|c: char| c.is_ascii_digit());
        // Within a sentence, a capital is likely a player's name.
        let is_name = at > 0 && self.text[tokens[at].span.clone()].starts_with(char::is_uppercase);
        matches!(tokens[at].token, Token::Word(_) | Token::Mark(_))
            && !is_name
            && !has_digit
            && parser.let_at(at).is_none()
            && !(at.saturating_sub(4)..=at).any(is_kept)
    }
}
