//! A handout as data, which is then written as text, Markdown, HTML or PDF.

use super::scene::Scene;
use crate::Language;

pub(crate) struct Document {
    pub title: String,
    pub language: Language,
    pub blocks: Vec<Block>,
}

/// All text is plain, and is escaped when it is written.
pub(crate) enum Block {
    /// Starts a new page, under this title.
    Page(String),
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// Lines whose columns must stay aligned.
    Aligned(Vec<String>),
    /// `text` stands in for the picture in plain text, and describes it to a screen reader.
    Picture {
        scene: Scene,
        text: Vec<String>,
    },
    /// This many ruled lines, for a pupil's answer.
    AnswerLines(usize),
}
