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
    /// A proof for Lean 4.
    Lean,
    /// Commands for the Walnut prover, with their automaton in comments. The command writes that as a file beside
    /// them.
    Walnut,
}

impl Format {
    /// The file ending, without its dot.
    pub(crate) fn ending(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Json => "json",
            Format::Csv => "csv",
            Format::Markdown => "md",
            Format::Html => "html",
            Format::Pdf => "pdf",
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Tex => "tex",
            Format::Dot => "dot",
            Format::Mermaid => "mmd",
            Format::Lean => "lean",
            Format::Walnut => "walnut",
        }
    }

    /// The name by which a user may ask for the format. For most formats it is the ending.
    fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            Format::Markdown => "markdown",
            Format::Tex => "tikz",
            Format::Dot => "graphviz",
            Format::Mermaid => "mermaid",
            _ => self.ending(),
        }
    }

    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Format::Text | Format::Mermaid | Format::Lean | Format::Walnut => {
                "text/plain; charset=utf-8"
            }
            Format::Json => "application/json",
            Format::Csv => "text/csv; charset=utf-8",
            Format::Markdown => "text/markdown; charset=utf-8",
            Format::Html => "text/html; charset=utf-8",
            Format::Pdf => "application/pdf",
            Format::Svg => "image/svg+xml",
            Format::Png => "image/png",
            Format::Tex => "text/x-tex; charset=utf-8",
            Format::Dot => "text/vnd.graphviz; charset=utf-8",
        }
    }

    /// The one of `choices` that has this ending or name.
    pub(crate) fn named(name: &str, choices: &[Format]) -> Result<Format, Error> {
        let is_named = |format: &Format| {
            name.eq_ignore_ascii_case(format.ending()) || name.eq_ignore_ascii_case(format.name())
        };
        let hint = || use_one_of(choices.iter().map(|format| format.ending()));
        let found = choices.iter().copied().find(is_named);
        found.ok_or_else(|| Error::bad_option("format", name, hint()))
    }
}
