//! The kinds of file that an answer can be written as.

use crate::Error;
use crate::error::use_one_of;

/// A kind of file. Each kind of answer supports only some of these formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, for people.
    Text,
    /// One line of JSON.
    Json,
    /// Rows with commas, for a spreadsheet.
    Csv,
    /// Markdown, with its pictures inside. The command writes them as files beside it.
    Markdown,
    /// A page that needs no other file.
    Html,
    /// A PDF document. It needs the `render` feature.
    Pdf,
    /// A vector picture.
    Svg,
    /// A bitmap picture. It needs the `render` feature.
    Png,
    /// A TikZ picture.
    Tex,
    /// A graph for Graphviz.
    Dot,
    /// A Mermaid flowchart.
    Mermaid,
}

impl Format {
    /// Its file ending, another name for it, and its media type.
    pub(crate) fn names(self) -> [&'static str; 3] {
        match self {
            Format::Text => ["txt", "text", "text/plain; charset=utf-8"],
            Format::Json => ["json", "json", "application/json"],
            Format::Csv => ["csv", "csv", "text/csv; charset=utf-8"],
            Format::Markdown => ["md", "markdown", "text/markdown; charset=utf-8"],
            Format::Html => ["html", "html", "text/html; charset=utf-8"],
            Format::Pdf => ["pdf", "pdf", "application/pdf"],
            Format::Svg => ["svg", "svg", "image/svg+xml"],
            Format::Png => ["png", "png", "image/png"],
            Format::Tex => ["tex", "tikz", "text/x-tex; charset=utf-8"],
            Format::Dot => ["dot", "graphviz", "text/vnd.graphviz; charset=utf-8"],
            Format::Mermaid => ["mmd", "mermaid", "text/plain; charset=utf-8"],
        }
    }

    pub(crate) fn ending(self) -> &'static str {
        self.names()[0]
    }

    /// The one of `choices` that has this ending or name.
    pub(crate) fn named(name: &str, choices: &[Format]) -> Result<Format, Error> {
        let is_named = |format: &Format| {
            format.names()[..2].iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        let hint = || use_one_of(choices.iter().map(|format| format.ending()));
        let found = choices.iter().copied().find(is_named);
        found.ok_or_else(|| Error::bad_option("format", name, hint()))
    }
}
