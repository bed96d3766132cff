//! What a theorem states about all the starts at once.

use super::period::Period;
use super::queries::table::Starts;
use crate::rules::Expr;
use crate::rules::condition::{formula, heap_names};
use crate::{Phrase, join};

/// When the mover loses, as far as a method can say it for all sizes.
#[derive(Default)]
pub(super) struct Rule {
    pub formula: Option<Expr>,
    /// A clause that can follow "exactly when". Without one, the formula is put into words.
    pub words: Option<Phrase>,
    /// The outcomes have this period as any one heap grows.
    pub period: Option<Period>,
}

impl Rule {
    /// `loses` writes the formula, given the heaps' names.
    pub fn new(starts: &Starts, loses: impl FnOnce(&[String]) -> String) -> Rule {
        let names = heap_names(starts.ranges.len());
        if names.len() < starts.ranges.len() {
            return Rule::default();
        }
        Rule { formula: formula(&loses(&names), &names), ..Rule::default() }
    }

    pub fn saying(self, words: Phrase) -> Rule {
        Rule { words: Some(words), ..self }
    }
}

/// The formula that says that the nim-sum of `values` is 0.
pub(super) fn is_balanced(values: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    match values.as_slice() {
        [] => "1".into(),
        [only] => format!("{only} == 0"),
        [first, second] => format!("{first} == {second}"),
        values => format!("xor({}) == 0", join(values, ",")),
    }
}
