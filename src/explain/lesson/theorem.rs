//! Tells the argument that a theorem supplies. The theorem gives its steps as data, so this file
//! needs to know none of them.

use super::page::Topic;
use super::teacher::Teacher;
use crate::solve::reason::{Derivation, Step};
use crate::{Int, Phrase, phrase};

impl Teacher<'_> {
    /// Returns the words of the theorem's motto.
    pub(super) fn explain_theorem(&mut self, argument: &Derivation) -> Phrase {
        let Derivation { heading, steps, motto, .. } = argument;
        let has_columns = steps.iter().any(|step| matches!(step, Step::Columns(_) | Step::Nim(_)));
        self.start_section(
            if has_columns { Topic::Columns } else { Topic::Pattern },
            heading.clone(),
        );
        for step in steps.iter().cloned() {
            match step {
                Step::Say(sentences) => self.add_paragraph(sentences),
                Step::Conclude(mut sentences) => {
                    sentences.push(self.conclusion());
                    self.add_paragraph(sentences);
                }
                Step::Columns(modulus) => {
                    let result = phrase!("lesson-row-rest", modulus = modulus);
                    self.add_columns(self.start.heaps(), self.start.heaps(), modulus, result);
                }
                Step::Nim(heaps) => {
                    let sum = heaps.iter().fold(Int::ZERO, |sum, heap| sum ^ heap);
                    self.explain_nim_sum(&heaps, &heaps, &sum, false);
                }
            }
        }
        self.show_other_starts(&[]);
        motto.clone()
    }
}
