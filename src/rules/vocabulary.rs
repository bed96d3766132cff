//! The ways to say each term of the rule language, from `words.txt` of every language at once.
//!
//! The parser asks for a term only where the grammar can use it. So one word may spell several
//! terms, as Polish `do` does both "up to" and "to". `locales/en/words.txt` explains the notation.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

const FILES: [&str; 3] = [
    include_str!("../../locales/en/words.txt"),
    include_str!("../../locales/pl/words.txt"),
    include_str!("../../locales/ru/words.txt"),
];

/// Lower case without diacritics, as not every keyboard has them.
pub(crate) fn folded(text: &str) -> String {
    let plain = |c| "ąćęłńóśźżèёй’".chars().zip("acelnoszzeеи'".chars()).find(|pair| pair.0 == c);
    let letters = text.chars().flat_map(char::to_lowercase);
    let letters = letters.filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{feff}'));
    letters.map(|c| if c.is_ascii() { c } else { plain(c).map_or(c, |pair| pair.1) }).collect()
}

/// What may stand in one place of a spelling.
enum Choice {
    Word(&'static str),
    Stem(&'static str),
    Term(&'static str),
}

struct Place {
    choices: Vec<Choice>,
    is_optional: bool,
}

impl Place {
    fn read(text: &'static str) -> Place {
        let inside = |text: &'static str, open, close| text.strip_prefix(open)?.strip_suffix(close);
        let choice = |text| match (inside(text, '<', '>'), text.strip_suffix('*')) {
            (Some(term), _) => Choice::Term(term),
            (_, Some(stem)) => Choice::Stem(stem),
            _ => Choice::Word(text),
        };
        let optional = inside(text, '[', ']');
        let choices = optional.unwrap_or(text).split('|').map(choice).collect();
        Place { choices, is_optional: optional.is_some() }
    }
}

/// A term's lines in one language. They are read only when the parser asks for it, as reading them
/// all would take longer than most answers do.
#[derive(Default)]
struct Term {
    lines: Vec<&'static str>,
    spellings: OnceLock<Vec<Vec<Place>>>,
}

impl Term {
    fn spellings(&self) -> &[Vec<Place>] {
        self.spellings.get_or_init(|| {
            let texts = self.lines.iter().flat_map(|line| folded(line).leak().split(';'));
            texts.map(|text| text.split_whitespace().map(Place::read).collect()).collect()
        })
    }
}

type Language = FxHashMap<&'static str, Term>;

static LANGUAGES: LazyLock<[Language; 3]> = LazyLock::new(|| {
    FILES.map(|file| {
        let mut language = Language::default();
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        for (term, line) in lines.filter_map(|line| line.split_once(" = ")) {
            language.entry(term).or_default().lines.push(line);
        }
        language
    })
});

/// The [`folded`] text of the token at an index, if it may be part of a spelling.
pub(super) type Texts<'a> = &'a dyn Fn(usize) -> Option<&'a str>;

/// The indexes at which a spelling of `term` that begins at `start` can end, a bit for each.
fn ends(language: &Language, term: &str, texts: Texts, start: usize) -> u64 {
    let after = |place: &Place, at: usize| {
        let next = |fits: bool| u64::from(fits) << 1 << at;
        let Some(text) = texts(at) else { return 0 };
        place.choices.iter().fold(0, |all, choice| {
            all | match choice {
                Choice::Word(word) => next(text == *word),
                Choice::Stem(stem) => next(text.starts_with(stem)),
                Choice::Term(term) => ends(language, term, texts, at),
            }
        })
    };
    let through = |from: u64, place: &Place| {
        let starts = (0..u64::BITS - from.leading_zeros()).filter(|at| from >> at & 1 == 1);
        let skipped = if place.is_optional { from } else { 0 };
        Some(starts.fold(skipped, |all, at| all | after(place, at as usize))).filter(|&to| to != 0)
    };
    let spellings = language.get(term).into_iter().flat_map(Term::spellings);
    spellings.filter_map(|places| places.iter().try_fold(1 << start, through)).fold(0, |a, b| a | b)
}

/// How many tokens the longest spelling of `term` takes, from index 0 of `texts`.
pub(super) fn longest(term: &str, texts: Texts) -> Option<usize> {
    debug_assert!(LANGUAGES[0].contains_key(term), "no term {term}");
    texts(0)?;
    let all = LANGUAGES.iter().fold(0, |all, language| all | ends(language, term, texts, 0));
    all.checked_ilog2().filter(|&length| length > 0).map(|length| length as usize)
}

fn choices(language: &'static Language) -> impl Iterator<Item = &'static Choice> {
    language.values().flat_map(Term::spellings).flatten().flat_map(|place| &place.choices)
}

/// Whether some spelling has this word.
pub(super) fn is_known(word: &str) -> bool {
    let word = folded(word);
    LANGUAGES.iter().flat_map(choices).any(|choice| match choice {
        Choice::Word(known) => word == *known,
        Choice::Stem(stem) => word.starts_with(stem),
        Choice::Term(_) => false,
    })
}

/// Whether `typed` is `known` with one slip of the hand. A short word with another letter is more
/// likely another word, as `make` is beside `take`. So is one with another start or ending.
pub(super) fn is_slip(typed: &str, known: &str) -> bool {
    if typed.len() > known.len() + 4 {
        return false;
    }
    let typed: Vec<char> = typed.chars().collect();
    let known: Vec<char> = known.chars().collect();
    let at = typed.iter().zip(&known).take_while(|(a, b)| a == b).count();
    if at == 0 || typed.len() < 3 {
        return false;
    }
    match (&typed[at..], &known[at..]) {
        ([a, b, rest @ ..], [c, d, same @ ..]) if a == d && b == c && rest == same => true,
        ([_, rest @ ..], [_, same @ ..]) if rest == same => known.len() >= 6,
        (rest, [_, same @ ..]) if rest == same => known.len() >= 4,
        ([extra, rest @ ..], same) if rest == same => {
            *extra == typed[at - 1] || known.len() >= 5 && !rest.is_empty()
        }
        _ => false,
    }
}

/// Every whole word of every spelling, [`folded`], with English first.
pub(super) fn words() -> Vec<&'static str> {
    let of_language = |language: &'static Language| {
        let mut words: Vec<_> = choices(language)
            .filter_map(|choice| match choice {
                Choice::Word(word) => Some(*word),
                Choice::Stem(_) | Choice::Term(_) => None,
            })
            .collect();
        words.sort_unstable();
        words.dedup();
        words
    };
    LANGUAGES.iter().flat_map(of_language).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_term_is_one_of_the_grammar_or_serves_another() {
        let source = concat!(
            include_str!("parser/action.rs"),
            include_str!("parser/choice.rs"),
            include_str!("parser/clause.rs"),
            include_str!("parser/ending.rs"),
            include_str!("parser/expr.rs"),
            include_str!("parser/nearest.rs"),
            include_str!("parser/relation.rs"),
            include_str!("parser/replacement.rs"),
            include_str!("parser/set.rs"),
            include_str!("parser/short.rs"),
            include_str!("parser/wording.rs"),
            include_str!("named.rs"),
            include_str!("pieces.rs"),
            include_str!("syntax/set.rs"),
        );
        for language in LANGUAGES.iter() {
            let inner: Vec<_> = choices(language)
                .filter_map(|choice| match choice {
                    Choice::Term(term) => Some(*term),
                    _ => None,
                })
                .collect();
            assert_eq!(inner.iter().find(|&term| !language.contains_key(term)), None);
            for term in language.keys().filter(|term| term.parse::<u8>().is_err()) {
                let is_asked = source.contains(&format!("\"{term}\""));
                assert!(is_asked || inner.contains(term), "{term}");
            }
        }
    }
}
