//! Splits a typed line into numbers and known words.

use rustc_hash::FxHashMap;

use super::Command;
use crate::error::closest;
use crate::rules::Op;
use crate::rules::vocabulary::folded;
use crate::{Int, Language, Phrase, Words, phrase, say};

/// What a word or a sign can mean. One word may have several meanings, as Polish `z` is both
/// "from" and "with".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Command(Command),
    Op(Op),
    /// "double" or "triple", with its factor.
    Times(i64),
    /// A word such as "second", which names a heap.
    Ordinal(usize),
    /// The ending that makes the number before it an ordinal, as in "2nd".
    OrdinalMark,
    Empty,
    Split,
    Shift,
    Merge,
    Replace,
    Pass,
    Leave,
    Once,
    Turn,
    Both,
    Each,
    /// The word that Polish and Russian put before an amount that is for each of several heaps.
    Apiece,
    Into,
    By,
    From,
    To,
    In,
    Of,
    Out,
    With,
    And,
    Heap,
    Left,
    Right,
    /// The end of a row.
    End,
    Stones,
    /// "number" or `#`
    NumberSign,
    /// "the", which never changes a move and so gives no token.
    Article,
    Comma,
    Colon,
    Open,
    Close,
}

#[derive(Debug)]
pub(super) enum Token<'a> {
    /// A word or a sign, with all its meanings.
    Word(&'a [Term]),
    Number(Int),
}

impl Token<'_> {
    pub fn is(&self, term: Term) -> bool {
        matches!(self, Token::Word(terms) if terms.contains(&term))
    }
}

/// The meanings of the words of one language and of English.
pub(super) struct Vocabulary(FxHashMap<String, Vec<Term>>);

impl Vocabulary {
    pub fn new(language: Language) -> Vocabulary {
        let mut meanings = FxHashMap::<String, Vec<Term>>::default();
        for words in [language, Language::English].map(Words::new) {
            for (term, list) in spellings(&words) {
                for word in list.split_whitespace() {
                    meanings.entry(folded(word)).or_default().push(term);
                }
            }
        }
        Vocabulary(meanings)
    }

    /// The meanings of a word. The error for an unknown word suggests the nearest known one.
    fn terms(&self, word: &str) -> Result<&[Term], Phrase> {
        if let Some(terms) = self.0.get(word) {
            return Ok(terms);
        }
        let mut known: Vec<&str> = self.0.keys().map(String::as_str).collect();
        known.sort_unstable();
        Err(match closest(word, known) {
            Some(near) => phrase!("play-misspelt", found = abridged(word), near = near),
            None => phrase!("play-unknown-word", found = abridged(word)),
        })
    }

    /// The tokens of a line that is [`folded`].
    pub fn tokens(&self, mut line: &str) -> Result<Vec<Token<'_>>, Phrase> {
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(first) = line.chars().next() {
            let (text, rest) = line.split_at(token_length(line, first));
            line = rest;
            let follows_word = tokens
                .last()
                .is_some_and(|last| matches!(last, Token::Word(_)) && !last.is(Term::Colon));
            let terms: &[Term] = match first {
                '0'..='9' => {
                    tokens.push(Token::Number(number(text)?));
                    continue;
                }
                '-' | '−' | '–' if follows_word => return Err(phrase!("play-negative")),
                '-' | '−' | '–' => &[Term::Op(Op::Take)],
                '+' => &[Term::Op(Op::Add)],
                '*' | '×' => &[Term::Op(Op::Multiply)],
                '/' | '÷' => &[Term::Op(Op::Divide)],
                ',' | ';' => &[Term::Comma],
                ':' => &[Term::Colon],
                '(' | '[' => &[Term::Open],
                ')' | ']' => &[Term::Close],
                '#' | '№' => &[Term::NumberSign],
                '?' if tokens.is_empty() => &[Term::Command(Command::Help)],
                '.' | '!' | '?' if !rest.contains(char::is_alphanumeric) => continue,
                _ if first.is_whitespace() || "\"'`“”„«»".contains(first) => continue,
                _ if first.is_alphabetic() => self.terms(text)?,
                _ => return Err(phrase!("play-unreadable")),
            };
            if !terms.contains(&Term::Article) {
                tokens.push(Token::Word(terms));
            }
        }
        Ok(tokens)
    }
}

/// Each term with its spellings in one language, which are separated by spaces.
fn spellings(words: &Words) -> Vec<(Term, String)> {
    let mut spellings = vec![
        (Term::Command(Command::Hint), say!(words, "play-words-hint")),
        (Term::Command(Command::Why), say!(words, "play-words-why")),
        (Term::Command(Command::Undo), say!(words, "play-words-undo")),
        (Term::Command(Command::Moves), say!(words, "play-words-moves")),
        (Term::Command(Command::Help), say!(words, "play-words-help")),
        (Term::Command(Command::Quit), say!(words, "play-words-quit")),
        (Term::Op(Op::Take), say!(words, "play-words-take")),
        (Term::Op(Op::Add), say!(words, "play-words-add")),
        (Term::Op(Op::Multiply), say!(words, "play-words-multiply")),
        (Term::Op(Op::Divide), say!(words, "play-words-divide")),
        (Term::Times(2), say!(words, "play-words-double")),
        (Term::Times(3), say!(words, "play-words-triple")),
        (Term::OrdinalMark, say!(words, "play-words-ordinal-mark")),
        (Term::Empty, say!(words, "play-words-empty")),
        (Term::Split, say!(words, "play-words-split")),
        (Term::Shift, say!(words, "play-words-shift")),
        (Term::Merge, say!(words, "play-words-merge")),
        (Term::Replace, say!(words, "play-words-replace")),
        (Term::Pass, say!(words, "play-words-pass")),
        (Term::Leave, say!(words, "play-words-leave")),
        (Term::Once, say!(words, "play-words-once")),
        (Term::Turn, say!(words, "play-words-turn")),
        (Term::Both, say!(words, "play-words-both")),
        (Term::Each, say!(words, "play-words-each")),
        (Term::Apiece, say!(words, "play-words-apiece")),
        (Term::Into, say!(words, "play-words-into")),
        (Term::By, say!(words, "play-words-by")),
        (Term::From, say!(words, "play-words-from")),
        (Term::To, say!(words, "play-words-to")),
        (Term::In, say!(words, "play-words-in")),
        (Term::Of, say!(words, "play-words-of")),
        (Term::Out, say!(words, "play-words-out")),
        (Term::With, say!(words, "play-words-with")),
        (Term::And, say!(words, "play-words-and")),
        (Term::Heap, say!(words, "play-words-heap")),
        (Term::Left, say!(words, "play-words-left")),
        (Term::Right, say!(words, "play-words-right")),
        (Term::End, say!(words, "play-words-end")),
        (Term::Stones, say!(words, "play-words-stones")),
        (Term::NumberSign, say!(words, "play-words-number")),
        (Term::Article, say!(words, "play-words-article")),
    ];
    // The message lists the ordinals in order, with a slash between the forms of each.
    let ordinals = say!(words, "play-words-ordinals");
    let ordinals = (1..).zip(ordinals.split_whitespace());
    spellings.extend(ordinals.map(|(n, forms)| (Term::Ordinal(n), forms.replace('/', " "))));
    spellings
}

/// The length in bytes of the first token of `text`, whose first character is `first`.
fn token_length(text: &str, first: char) -> usize {
    match first {
        '0'..='9' => number_length(text),
        _ if first.is_alphabetic() => text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

/// The length of the number that starts `text`, such as `1_000`, `1e18` or `2^64-1`.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut has_exponent = false;
    for (at, byte) in bytes.iter().enumerate() {
        let is_before_digit = bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        let continues = match byte {
            b'0'..=b'9' => true,
            b'_' | b'.' => is_before_digit,
            b'^' | b'e' => {
                has_exponent = true;
                is_before_digit
            }
            b'+' | b'-' => is_before_digit && has_exponent,
            _ => false,
        };
        if !continues {
            return at;
        }
    }
    bytes.len()
}

fn number(text: &str) -> Result<Int, Phrase> {
    // This is most likely the end of `1 000` or `1,050`, which must not pass for two numbers.
    if text.len() == 3 && text.starts_with('0') {
        return Err(phrase!("play-grouped"));
    }
    let number: Int =
        text.parse().map_err(|_| phrase!("play-bad-number", found = abridged(text)))?;
    if number.is_negative() { Err(phrase!("play-negative")) } else { Ok(number) }
}

/// The start of a long word, to be quoted in an error.
fn abridged(text: &str) -> String {
    text.chars().take(40).collect()
}
