//! Parses a line that a player has typed, as a command or a move. English is understood along with
//! the chosen language.

mod grammar;
mod tokens;

use std::sync::OnceLock;

use self::tokens::{Term, Token, Vocabulary};
use crate::rules::Op;
use crate::rules::vocabulary::folded;
use crate::{Int, Language, Phrase, Words, phrase, say};

/// The ways to type the arrow in `take 2 → (5, 5)`.
const ARROWS: [&str; 5] = ["→", "->", "=>", "–>", "−>"];

/// What a player can ask for instead of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Hint,
    Why,
    Undo,
    Moves,
    Help,
    Quit,
}

/// What a typed move asks for. It may be incomplete, and it may be illegal. Heaps are numbered from
/// 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// One operation on one heap, as in `take 2 from heap 3`. With no verb, as in `2 3` or
    /// `2 from 3`, the stones may also go to another heap.
    Short {
        op: Option<Op>,
        has_verb: bool,
        amount: Int,
        heap: Option<usize>,
    },
    /// Take `amount`, which may be 0, and split the rest of the heap into `parts`.
    Split {
        amount: Int,
        heap: Option<usize>,
        parts: Vec<Int>,
    },
    /// What each of several heaps gains, which is negative for a loss.
    Changes(Vec<(Int, usize)>),
    /// Move stones from one heap to another.
    Shift {
        amount: Int,
        from: usize,
        to: Option<usize>,
    },
    /// Empty one heap, and share another out between the two. See
    /// [`Gist::Share`](crate::rules::Gist::Share).
    Share {
        emptied: usize,
        shared: usize,
        parts: [Int; 2],
    },
    /// Put these heaps together.
    Merge(Vec<usize>),
    /// Replace `heaps` with heaps of the sizes in `parts`.
    Replace {
        heaps: Vec<usize>,
        parts: Vec<Int>,
    },
    Pass,
    /// Leave this whole position.
    Leave(Vec<Int>),
}

/// A move as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TypedMove {
    pub intent: Intent,
    /// The number, from 1, of the `once:` clause that the move names.
    pub once: Option<u32>,
    /// The points that the move names, to tell it from one that differs in nothing else.
    pub score: Option<Int>,
    pub arrow: Option<Arrow>,
}

/// The position after the arrow in `take 2 → (5, 5)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arrow {
    Heaps(Vec<Int>),
    /// The text of a long position, which is printed with only its first heaps.
    Abridged(String),
}

/// What a line says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    /// The line is blank.
    Nothing,
    Command(Command),
    Move(TypedMove),
}

/// Reads lines in one language and in English.
pub(crate) struct Reader {
    vocabulary: Vocabulary,
    /// The word before a move's points, in the language.
    score_word: String,
}

impl Reader {
    /// The reader for a language, which is built on first use.
    pub fn of(language: Language) -> &'static Reader {
        static READERS: [OnceLock<Reader>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        READERS[language as usize].get_or_init(|| Reader {
            vocabulary: Vocabulary::new(language),
            score_word: folded(&say!(Words::new(language), "play-words-score")),
        })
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
        let (words, score) = self.without_score(words);
        let tokens = self.vocabulary.tokens(words)?;
        if let [Token::Word([Term::Command(command), ..])] = tokens[..]
            && arrow.is_none()
        {
            return Ok(Typed::Command(*command));
        }
        // In `(7, 5) → (5, 5)` or `→ (5, 5)`, the arrow alone says what the move is.
        if let Some(Arrow::Heaps(after)) = &arrow
            && (tokens.is_empty() || grammar::numbers(&tokens).is_some_and(|now| now == heaps))
        {
            let intent = Intent::Leave(after.clone());
            return Ok(Typed::Move(TypedMove { intent, once: None, score: None, arrow }));
        }
        Ok(Typed::Move(TypedMove { score, arrow, ..grammar::parse_move(&tokens, heaps)? }))
    }

    /// Parts `take 1 score -5` into the move and its points, which alone may be negative.
    fn without_score<'a>(&self, words: &'a str) -> (&'a str, Option<Int>) {
        let parted = ["score", &self.score_word].into_iter().find_map(|word| {
            let (played, points) = words.rsplit_once(word)?;
            Some((played, Some(points.trim().parse().ok()?)))
        });
        parted.unwrap_or((words, None))
    }

    /// Reads the text after an arrow.
    fn arrow(&self, text: &str) -> Result<Arrow, Phrase> {
        if text.contains('…') {
            return Ok(Arrow::Abridged(text.trim().to_owned()));
        }
        let heaps = grammar::numbers(&self.vocabulary.tokens(text)?);
        heaps.map(Arrow::Heaps).ok_or_else(|| phrase!("play-bad-arrow"))
    }
}

impl Intent {
    /// The numbers of the heaps that the move names.
    pub(super) fn heaps(&self) -> Vec<usize> {
        match self {
            Intent::Short { heap, .. } | Intent::Split { heap, .. } => {
                heap.iter().copied().collect()
            }
            Intent::Changes(changes) => changes.iter().map(|&(_, heap)| heap).collect(),
            Intent::Shift { from, to, .. } => [*from].into_iter().chain(*to).collect(),
            Intent::Share { emptied, shared, .. } => {
                vec![*emptied.min(shared), *emptied.max(shared)]
            }
            Intent::Merge(heaps) | Intent::Replace { heaps, .. } => heaps.clone(),
            Intent::Pass | Intent::Leave(_) => Vec::new(),
        }
    }
}
