//! Recognising the program's own sentences, in files that an earlier run wrote for people.

use crate::{Language, Phrase, Words};

/// Stands in a sentence for the number that is wanted. No message has it.
const MARK: u64 = 987_654_321;

/// A text with `#` in place of each number, and those numbers.
fn masked(text: &str) -> (String, Vec<&str>) {
    let mut mask = String::new();
    let mut numbers = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit() || c == '#') {
        let digits = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let end = start + digits.max(1);
        mask.push_str(&rest[..start]);
        mask.push('#');
        numbers.push(&rest[start..end]);
        rest = &rest[end..];
    }
    (mask + rest, numbers)
}

/// Some sentences in every language, each with one number to be read back.
pub(super) struct Sentences {
    /// Each sentence's mask, and how many numbers come before the wanted one.
    masks: Vec<(String, usize)>,
}

impl Sentences {
    /// `phrases` is given the number that is wanted. Its other numbers may be any.
    pub fn new(phrases: impl Fn(u64) -> Vec<Phrase>) -> Sentences {
        let mut masks = Vec::new();
        for language in Language::ALL {
            for phrase in phrases(MARK) {
                let sentence = Words::new(language).say(&phrase);
                let (mask, numbers) = masked(&sentence);
                let place = numbers.iter().position(|number| number.parse() == Ok(MARK));
                if let Some(place) = place {
                    masks.push((mask, place));
                }
            }
        }
        Sentences { masks }
    }

    /// The wanted number, if `text` holds one of the sentences.
    pub fn number_in(&self, text: &str) -> Option<u64> {
        let (mask, numbers) = masked(text);
        self.masks.iter().find_map(|(sentence, place)| {
            let before = mask[..mask.find(sentence)?].matches('#').count();
            numbers[before + place].parse().ok()
        })
    }
}
