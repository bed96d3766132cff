//! The answer of `explain`.

use super::solve::SolveAnswer;
use crate::explain::lesson::{Lesson, Section};

#[derive(serde::Serialize)]
pub(crate) struct ExplainAnswer<'a> {
    #[serde(flatten)]
    solved: SolveAnswer<'a>,
    sections: &'a [Section],
    text: String,
}

impl<'a> ExplainAnswer<'a> {
    pub fn new(solved: SolveAnswer<'a>, lesson: &'a Lesson) -> ExplainAnswer<'a> {
        ExplainAnswer { solved, sections: &lesson.sections, text: lesson.text(usize::MAX) }
    }
}
