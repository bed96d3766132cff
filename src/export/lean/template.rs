//! Fills in `proof.lean.in`, which has all that the files of different games share.
//!
//! In it, `«flag|text»` is kept only if the flag is set, `«!flag|text»` only if it is not, and `«name»` is
//! replaced by a part. A line that all of this leaves blank is dropped.

use rustc_hash::FxHashMap;

const TEXT: &str = include_str!("proof.lean.in");
/// Stands where something was left out, until the lines that hold nothing else are dropped.
const GAP: char = '\0';

#[derive(Default)]
pub(super) struct Template {
    pub flags: Vec<&'static str>,
    pub parts: FxHashMap<&'static str, String>,
}

impl Template {
    pub fn filled(&self) -> String {
        let text = self.until_closed(&mut &*TEXT);
        let is_kept =
            |line: &&str| !line.contains(GAP) || line.contains(|c: char| c != GAP && c != ' ');
        text.lines().filter(is_kept).map(|line| line.replace(GAP, "") + "\n").collect()
    }

    /// Fills in the front of `rest`, and takes it off up to the first `»` that closes nothing.
    fn until_closed(&self, rest: &mut &str) -> String {
        let mut filled = String::new();
        while let Some(at) = rest.find(['«', '»']) {
            filled += &rest[..at];
            let Some(inside) = rest[at..].strip_prefix('«') else {
                *rest = &rest[at + '»'.len_utf8()..];
                return filled;
            };
            let (word, after) = inside.split_at(inside.find(['|', '»']).unwrap_or_default());
            *rest = after.strip_prefix('|').unwrap_or(after);
            let text = self.until_closed(rest);
            let is_set =
                self.flags.contains(&word.trim_start_matches('!')) != word.starts_with('!');
            match self.parts.get(word) {
                Some(part) => filled += part,
                None if is_set => filled += &text,
                None => filled.push(GAP),
            }
        }
        filled + std::mem::take(rest)
    }
}
