//! A theorem's own argument, told step by step.

use super::page::Topic;
use super::teacher::Teacher;
use crate::solve::reason::{Argument, Step};
use crate::{Int, Outcome, Phrase, phrase};

impl Teacher<'_> {
    pub(super) fn conclusion(&self) -> Phrase {
        let mover = self.names(self.start).0;
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-so-loses", mover = mover),
            _ => phrase!("lesson-so-wins", mover = mover),
        }
    }

    pub(super) fn theorem(&mut self, Argument { heading, steps, motto, .. }: &Argument) -> Phrase {
        let has_columns = steps.iter().any(|step| matches!(step, Step::Columns(_) | Step::Nim(_)));
        self.open(if has_columns { Topic::Columns } else { Topic::Pattern }, heading.clone());
        for step in steps.iter().cloned() {
            match step {
                Step::Say(sentences) => self.tell(sentences),
                Step::Conclude(sentences) => {
                    self.tell(sentences.into_iter().chain([self.conclusion()]));
                }
                Step::Columns(modulus) => {
                    let result = phrase!("lesson-row-rest", modulus = modulus);
                    self.columns(self.start.heaps(), self.start.heaps(), modulus, result);
                }
                Step::Nim(heaps) => {
                    let sum = heaps.iter().fold(Int::ZERO, |sum, heap| sum ^ heap);
                    self.nim_sum(&heaps, &heaps, &sum, false);
                }
            }
        }
        self.show_other_starts(&[]);
        motto.clone()
    }
}
