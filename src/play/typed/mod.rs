//! A typed line → a command, or the move that it asks for. English is read in every language.

mod grammar;
mod tokens;

use std::sync::OnceLock;

use self::tokens::{Term, Token, Vocabulary};
use crate::rules::Op;
use crate::rules::vocabulary::folded;
use crate::{Int, Language, Phrase, phrase};

const ARROWS: [&str; 5] = ["→", "->", "=>", "–>", "−>"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Hint,
    Undo,
    Moves,
    Help,
    Quit,
}

/// The words of a typed move: perhaps incomplete, perhaps illegal. Heaps are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// With no verb, as in `2 3` or `2 from 3`, the stones may also go to another heap.
    Short {
        op: Option<Op>,
        has_verb: bool,
        amount: Int,
        heap: Option<usize>,
    },
    Split {
        amount: Int,
        heap: Option<usize>,
        parts: Vec<Int>,
    },
    /// What each of several heaps gains, which is negative for a loss.
    Changes(Vec<(Int, usize)>),
    Shift {
        amount: Int,
        from: usize,
        to: Option<usize>,
    },
    /// As [`Gist::Share`](crate::rules::Gist::Share).
    Share {
        emptied: usize,
        shared: usize,
        parts: [Int; 2],
    },
    Merge(Vec<usize>),
    Replace {
        heaps: Vec<usize>,
        parts: Vec<Int>,
    },
    Pass,
    Leave(Vec<Int>),
}

/// A move as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Asked {
    pub wish: Wish,
    /// The number, from 1, of the `once:` clause that it names.
    pub once: Option<u32>,
    pub arrow: Option<Arrow>,
}

/// The position after the arrow in `take 2 → (5, 5)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arrow {
    Heaps(Vec<Int>),
    /// The text of a long position, which is printed with only its first heaps.
    Abridged(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Nothing,
    Command(Command),
    Move(Asked),
}

/// Reads lines in one language and in English.
pub(crate) struct Reader {
    vocabulary: Vocabulary,
}

impl Reader {
    pub fn of(language: Language) -> &'static Reader {
        static READERS: [OnceLock<Reader>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        READERS[language as usize].get_or_init(|| Reader { vocabulary: Vocabulary::new(language) })
    }

    /// What the line asks for at `heaps`, or why it cannot be read.
    pub fn read(&self, line: &str, heaps: &[Int]) -> Result<Typed, Phrase> {
        let line = folded(line);
        if line.trim().is_empty() {
            return Ok(Typed::Nothing);
        }
        let (words, arrow) = match ARROWS.iter().find_map(|arrow| line.split_once(arrow)) {
            Some((words, after)) => (words, Some(self.arrow(after)?)),
            None => (line.as_str(), None),
        };
        let tokens = self.vocabulary.tokens(words)?;
        // In `(7, 5) → (5, 5)` or `→ (5, 5)`, the arrow alone says what the move is.
        let is_wordless =
            || tokens.is_empty() || grammar::numbers(&tokens).is_some_and(|now| now == heaps);
        let (wish, once) = match (&tokens[..], &arrow) {
            ([Token::Word([Term::Command(command), ..])], None) => {
                return Ok(Typed::Command(*command));
            }
            (_, Some(Arrow::Heaps(after))) if is_wordless() => (Wish::Leave(after.clone()), None),
            _ => grammar::wish(&tokens, heaps)?,
        };
        Ok(Typed::Move(Asked { wish, once, arrow }))
    }

    fn arrow(&self, text: &str) -> Result<Arrow, Phrase> {
        if text.contains('…') {
            return Ok(Arrow::Abridged(text.trim().to_owned()));
        }
        let heaps = grammar::numbers(&self.vocabulary.tokens(text)?);
        heaps.map(Arrow::Heaps).ok_or_else(|| phrase!("play-bad-arrow"))
    }
}

impl Wish {
    /// The numbers of the heaps that it names.
    pub(super) fn heaps(&self) -> Vec<usize> {
        match self {
            Wish::Short { heap, .. } | Wish::Split { heap, .. } => heap.iter().copied().collect(),
            Wish::Changes(changes) => changes.iter().map(|&(_, heap)| heap).collect(),
            Wish::Shift { from, to, .. } => [*from].into_iter().chain(*to).collect(),
            Wish::Share { emptied, shared, .. } => vec![*emptied.min(shared), *emptied.max(shared)],
            Wish::Merge(heaps) | Wish::Replace { heaps, .. } => heaps.clone(),
            Wish::Pass | Wish::Leave(_) => Vec::new(),
        }
    }
}
