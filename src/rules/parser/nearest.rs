//! Finds the valid rules that are nearest to a refused text. They are only ever offered, never
//! assumed.
//!
//! The text is corrected where the parser stops, by edits that cannot change the game: a typo is
//! put right, a sign that goes without saying is put in, or a word that is known to say nothing is
//! left out. An unknown word may say anything, so it ends the search.

use std::ops::Range;

use super::expr::NUMBERS;
use super::{Parser, Remarks};
use crate::Error;
use crate::rules::lexer::{Spanned, Token, tokenize};
use crate::rules::syntax::{Expr, Name, Syntax};
use crate::rules::vocabulary;

/// A longer text is not corrected, as each edit that is tried parses all of it again.
const LONGEST_TEXT: usize = 400;
/// The most corrections to one text.
const MAX_EDITS: usize = 4;
/// The tokens that people leave out in a hurry.
const INSERTIONS: [&str; 6] = ["*", "if", ";", "take", ":", "}"];
/// The errors that mean only "not understood". Any other has a fix of its own.
const CAUSES: [&str; 5] = [
    "error-unexpected",
    "error-missing",
    "error-unknown-clause",
    "error-unknown-name",
    "error-bare-amounts",
];

/// The search for corrections to one text.
struct Corrector<'a> {
    text: &'a str,
    lets: &'a [(Name, Expr)],
    /// Every word that a typo may be corrected to.
    words: Vec<&'static str>,
}

/// The rules that `text`, which gave `error`, says once its typos are put right.
pub(crate) fn nearest(
    error: &Error,
    text: &str,
    lets: &[(Name, Expr)],
) -> Option<(Syntax, Remarks)> {
    let wants_a_value = error.0.hint.as_ref().is_some_and(|hint| hint.id == "hint-names-or-let");
    if text.len() > LONGEST_TEXT || !CAUSES.contains(&error.0.cause.id) || wants_a_value {
        return None;
    }
    let words = vocabulary::words().into_iter().chain(super::expr::builtin_names()).collect();
    Corrector { text, lets, words }.nearest()
}

impl<'a> Corrector<'a> {
    fn parser(&self, tokens: &[Spanned]) -> Parser<'a> {
        Parser { text: self.text, tokens: tokens.to_vec(), lets: self.lets, ..Parser::default() }
    }

    /// The rules, or else the byte of the text at which the parser stops.
    fn read(&self, tokens: &[Spanned]) -> Result<(Syntax, Remarks), usize> {
        let mut parser = self.parser(tokens);
        match parser.typed_rules() {
            Ok(syntax) => Ok((syntax, parser.remarks)),
            Err(error) => Err(error.span().map_or(0, |span| span.start)),
        }
    }

    /// A greedy search: each round keeps the edit that lets the parser get furthest.
    fn nearest(&self) -> Option<(Syntax, Remarks)> {
        let mut tokens = tokenize(self.text).ok()?;
        if self.names_two_things(&tokens) {
            return None;
        }
        let mut stop = self.read(&tokens).err()?;
        for _ in 0..MAX_EDITS {
            let at = tokens.iter().position(|token| token.span.start >= stop)?;
            let mut found = Vec::new();
            let mut furthest = None;
            for edited in self.edits(&tokens, at) {
                match self.read(&edited) {
                    Ok(rules) => found.push(rules),
                    Err(further) if further > stop => {
                        stop = further;
                        furthest = Some(edited);
                    }
                    Err(_) => {}
                }
            }
            if let Some(last) = found.pop() {
                // Where two edits give two games, there is no telling which was meant.
                let all_agree = found.iter().all(|(syntax, _)| *syntax == last.0);
                return all_agree.then_some(last);
            }
            tokens = furthest?;
        }
        None
    }

    /// Whether the text has two different nouns for pieces. In `take 1 apple or 2 oranges` they say
    /// which heap is meant, so they must not be left out.
    fn names_two_things(&self, tokens: &[Spanned]) -> bool {
        let parser = self.parser(tokens);
        let nouns = (0..tokens.len()).filter(|&at| parser.any_at(at, ["thing", "piece"]));
        let stems: Vec<String> =
            nouns.map(|at| tokens[at].folded.chars().take(3).collect()).collect();
        stems.iter().any(|stem| *stem != stems[0])
    }

    /// The texts that differ from `tokens` at index `at`, or next to it.
    fn edits(&self, tokens: &[Spanned], at: usize) -> Vec<Vec<Spanned>> {
        let parser = self.parser(tokens);
        let mut edits = Vec::new();
        for (near, token) in tokens.iter().enumerate().take(at + 2).skip(at.saturating_sub(1)) {
            if parser.let_at(near).is_some() {
                continue;
            }
            edits.extend(
                self.corrections(token).iter().map(|word| spliced(tokens, near..near + 1, word)),
            );
            if says_nothing(&parser, near) {
                edits.push(spliced(tokens, near..near + 1, ""));
            }
        }
        let insertions =
            INSERTIONS.into_iter().filter(|text| goes_without_saying(text, &parser, at));
        edits.extend(insertions.map(|text| spliced(tokens, at..at, text)));
        edits
    }

    /// The texts that an unknown word may be a typo for. `take1` is corrected to two tokens.
    fn corrections(&self, token: &Spanned) -> Vec<String> {
        let Token::Word(_) = token.token else { return Vec::new() };
        let stem = token.folded.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &token.folded[stem.len()..];
        if vocabulary::is_known(stem) || self.words.contains(&stem) {
            let is_joined = !digits.is_empty() && stem.len() > 2;
            return if is_joined { vec![format!("{stem} {digits}")] } else { Vec::new() };
        }
        // A typo is never corrected to a number word, as a wrong number would be another game.
        let is_number = |word: &str| {
            let spells =
                |term| vocabulary::longest(term, &|at| (at == 0).then_some(word)).is_some();
            NUMBERS.into_iter().any(spells)
        };
        let candidates =
            self.words.iter().filter(|word| vocabulary::is_typo(stem, word) && !is_number(word));
        candidates.map(|word| format!("{word} {digits}")).collect()
    }
}

/// `tokens`, with the tokens of `text` in place of those at the indexes `replaced`.
fn spliced(tokens: &[Spanned], replaced: Range<usize>, text: &str) -> Vec<Spanned> {
    let mut new = tokenize(text).unwrap_or_default();
    new.pop_if(|last| last.token == Token::End);
    // The new tokens take up no bytes of the user's text.
    let start = tokens[replaced.start].span.start;
    for token in &mut new {
        token.span = start..start;
    }
    [&tokens[..replaced.start], &new, &tokens[replaced.end..]].concat()
}

/// Whether the token at index `at` can be left out without changing what any text means.
fn says_nothing(parser: &Parser, at: usize) -> bool {
    let follows_number = at > 0 && matches!(parser.peek_at(at - 1), Token::Number(_));
    match parser.peek_at(at) {
        Token::Word(_) => parser.any_at(at, ["filler", "thing"]),
        Token::Mark('"' | '“' | '”' | '„' | '«' | '»' | '`') => true,
        Token::Mark('!') => !follows_number,
        Token::Mark(',' | ':') => !follows_number || parser.peek_at(at + 1) == &Token::End,
        _ => false,
    }
}

/// Whether it is safe to insert `text` before the token at index `at`, as nothing else can be
/// meant.
fn goes_without_saying(text: &str, parser: &Parser, at: usize) -> bool {
    let tokens = &parser.tokens;
    let Some(before) = at.checked_sub(1) else {
        // With a target, bare amounts are as likely to be added.
        let is_plain = |at| !parser.any_at(at, ["reach", "total", "if"]);
        return text == "take"
            && matches!(parser.peek(), Token::Number(_) | Token::Mark('{' | '['))
            && (0..tokens.len()).all(is_plain);
    };
    match text {
        // `2n` is a product, but `2m` may be two million.
        "*" => {
            let is_in_move = tokens[..at].iter().any(|at| at.token == Token::Arrow);
            let is_factor = match tokens[at].folded.as_str() {
                "(" | "n" | "a" | "b" | "prev" | "total" => true,
                _ => is_in_move && matches!(tokens[at].token, Token::Word(_)),
            };
            is_factor
                && matches!(tokens[before].token, Token::Number(_))
                && tokens[before].span.end == tokens[at].span.start
        }
        "if" => {
            let mut clause = tokens[at..].iter().take_while(|at| at.token != Token::Break);
            // `take 1 n > 5` has a condition, but `take 1..2n > 5` has a product first.
            tokens[before].span.end < tokens[at].span.start
                && clause.any(|at| matches!(at.token, Token::Comparison(_)))
        }
        // `+1 *2` is two moves, but `take 1 add 2` may be one.
        ";" => parser.short_form_at(at).is_some() && parser.short_form_at(0).is_some(),
        ":" | "}" => true,
        _ => false,
    }
}
