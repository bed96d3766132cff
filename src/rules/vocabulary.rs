//! The ways to say each term of the rule language, from `words.txt` of every language at once.
//!
//! The parser asks for a term only where the grammar can use it. So one word may spell several
//! terms, as Polish `do` does both "up to" and "to". `locales/en/words.txt` explains the notation.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::bits::places;

const FILES: [&str; 3] = [
    include_str!("../../locales/en/words.txt"),
    include_str!("../../locales/pl/words.txt"),
    include_str!("../../locales/ru/words.txt"),
];

/// Lower case without diacritics, as not every keyboard has them.
pub(crate) fn folded(text: &str) -> String {
    text.chars()
        .flat_map(char::to_lowercase)
        // Combining accents, and the byte order mark.
        .filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{feff}'))
        .map(without_diacritic)
        .collect()
}

fn without_diacritic(letter: char) -> char {
    match letter {
        'ą' => 'a',
        'ć' => 'c',
        'ę' | 'è' => 'e',
        'ł' => 'l',
        'ń' => 'n',
        'ó' => 'o',
        'ś' => 's',
        'ź' | 'ż' => 'z',
        // Cyrillic, on both sides.
        'ё' => 'е',
        'й' => 'и',
        '’' => '\'',
        other => other,
    }
}

/// What may stand in one slot of a spelling.
enum Choice {
    /// `word`: exactly this word.
    Word(&'static str),
    /// `stem*`: any word that begins so.
    Stem(&'static str),
    /// `<term>`: any spelling of another term.
    Term(&'static str),
}

/// One slot of a spelling, such as `a|an` or `[the]`. A spelling is a row of slots.
struct Slot {
    choices: Vec<Choice>,
    is_optional: bool,
}

impl Slot {
    fn read(text: &'static str) -> Slot {
        let inside = |text: &'static str, open, close| text.strip_prefix(open)?.strip_suffix(close);
        let choice = |text| match (inside(text, '<', '>'), text.strip_suffix('*')) {
            (Some(term), _) => Choice::Term(term),
            (_, Some(stem)) => Choice::Stem(stem),
            _ => Choice::Word(text),
        };
        let optional = inside(text, '[', ']');
        let choices = optional.unwrap_or(text).split('|').map(choice).collect();
        Slot { choices, is_optional: optional.is_some() }
    }
}

/// A term's lines in one language. They are parsed only when the parser asks for the term, as
/// parsing them all would take longer than most answers do.
#[derive(Default)]
struct Term {
    lines: Vec<&'static str>,
    spellings: OnceLock<Vec<Vec<Slot>>>,
}

impl Term {
    fn spellings(&self) -> &[Vec<Slot>] {
        self.spellings.get_or_init(|| {
            let texts = self.lines.iter().flat_map(|line| folded(line).leak().split(';'));
            texts.map(|text| text.split_whitespace().map(Slot::read).collect()).collect()
        })
    }
}

/// One language's terms, by name.
type Terms = FxHashMap<&'static str, Term>;

static LANGUAGES: LazyLock<[Terms; 3]> = LazyLock::new(|| {
    FILES.map(|file| {
        let mut language = Terms::default();
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        for (term, line) in lines.filter_map(|line| line.split_once(" = ")) {
            language.entry(term).or_default().lines.push(line);
        }
        language
    })
});

/// The [`folded`] text of the token at an index, if it may be part of a spelling.
pub(super) type Texts<'a> = &'a dyn Fn(usize) -> Option<&'a str>;

/// The token indexes at which a spelling of `term` that begins at `start` can end, as a bit set.
///
/// A spelling is matched as a nondeterministic automaton would: each slot turns the set of indexes
/// reached so far into the next such set.
fn term_ends(terms: &Terms, name: &str, texts: Texts, start: usize) -> u64 {
    let Some(term) = terms.get(name) else { return 0 };
    let mut ends = 0;
    for spelling in term.spellings() {
        let mut reached: u64 = 1 << start;
        for slot in spelling {
            let starts = reached;
            if !slot.is_optional {
                reached = 0;
            }
            for start in places(starts) {
                reached |= slot_ends(terms, slot, texts, start);
            }
            if reached == 0 {
                break;
            }
        }
        ends |= reached;
    }
    ends
}

/// As [`term_ends`], for one slot of a spelling.
fn slot_ends(terms: &Terms, slot: &Slot, texts: Texts, start: usize) -> u64 {
    let Some(text) = texts(start) else { return 0 };
    let after_one_token = 2 << start;
    let mut ends = 0;
    for choice in &slot.choices {
        ends |= match choice {
            Choice::Word(word) if text == *word => after_one_token,
            Choice::Stem(stem) if text.starts_with(stem) => after_one_token,
            Choice::Word(_) | Choice::Stem(_) => 0,
            Choice::Term(name) => term_ends(terms, name, texts, start),
        };
    }
    ends
}

/// How many tokens the longest spelling of `term` takes, from index 0 of `texts`.
pub(super) fn longest(term: &str, texts: Texts) -> Option<usize> {
    debug_assert!(LANGUAGES[0].contains_key(term), "no term {term}");
    texts(0)?;
    let all = LANGUAGES.iter().fold(0, |all, language| all | term_ends(language, term, texts, 0));
    all.checked_ilog2().filter(|&length| length > 0).map(|length| length as usize)
}

fn choices(language: &'static Terms) -> impl Iterator<Item = &'static Choice> {
    language.values().flat_map(Term::spellings).flatten().flat_map(|slot| &slot.choices)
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

/// Whether `typed` is `known` with one typo.
///
/// The test is strict, as a wrong guess offers another game. A short word with one other letter is
/// more likely another word, as `make` is beside `take`. So is a word with another first letter, or
/// with a letter added at its end.
pub(super) fn is_typo(typed: &str, known: &str) -> bool {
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
        // Two letters are swapped.
        ([a, b, rest @ ..], [c, d, same @ ..]) if a == d && b == c && rest == same => true,
        // One letter is wrong.
        ([_, rest @ ..], [_, same @ ..]) if rest == same => known.len() >= 6,
        // One letter is missing.
        (rest, [_, same @ ..]) if rest == same => known.len() >= 4,
        // One letter is doubled or added.
        ([extra, rest @ ..], same) if rest == same => {
            *extra == typed[at - 1] || (known.len() >= 5 && !rest.is_empty())
        }
        _ => false,
    }
}

/// Every whole word of every spelling, [`folded`], with English first.
pub(super) fn words() -> Vec<&'static str> {
    let of_language = |language: &'static Terms| {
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
            include_str!("parser/aggregate.rs"),
            include_str!("parser/choice.rs"),
            include_str!("parser/clause.rs"),
            include_str!("parser/ending.rs"),
            include_str!("parser/expr.rs"),
            include_str!("parser/nearest.rs"),
            include_str!("parser/relation.rs"),
            include_str!("parser/replacement.rs"),
            include_str!("parser/score.rs"),
            include_str!("parser/set.rs"),
            include_str!("parser/short.rs"),
            include_str!("parser/doubtful_moves.rs"),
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
