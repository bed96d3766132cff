//! Exercises with an answer key.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    Answer, Envelope, Finished, Format, MadeMove, MoveAnswer, Part, Printer, Render, Request,
    Starts, exact, json_object,
};
use crate::document::{Document, Medium};
use crate::draw::Style;
use crate::worksheet::{self, Detail, Exercise, WorksheetOptions};
use crate::{Budget, Error, Int, example, phrase, say};

/// Sheets of exercises about the starts in a box.
pub type Worksheet = Request<Starts, Options>;

/// The options of [`Worksheet`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// How many exercises a sheet has [default: 8]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    pub exercises: Option<usize>,
    /// How many different sheets to make [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    pub variants: Option<usize>,
    /// Makes the same sheets again; the key prints it [default: random on the command line, else 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::seed")]
    pub seed: Option<u64>,
    /// The pictures: colour, or bw for a photocopier [default: colour]
    #[cfg_attr(feature = "cli", arg(long, value_parser = Style::for_handouts(), ignore_case = true))]
    pub style: Option<Style>,
}

/// What [`Worksheet`] makes. There are no sheets if a limit came before anything was proved.
pub struct Sheets {
    made: worksheet::Worksheet,
    style: Style,
}

impl Worksheet {
    /// The sheets and their keys. They render as HTML, PDF and Markdown.
    ///
    /// # Errors
    /// An option is out of bounds, a range is open, there are too many heaps, or every start is already over.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Sheets>, Error> {
        if let Some(open) = self.start.ranges.iter().find(|range| range.end().is_none()) {
            let error = Error::new(phrase!("error-open-range", found = open.to_string()));
            return Err(error.hint(example("1..20")).in_field("heaps"));
        }
        let answer = self.begin(Some(self.start.extent()))?;
        let mut solver = self.solver(budget);
        let options = WorksheetOptions {
            exercises: self.options.exercises.unwrap_or(8),
            variants: self.options.variants.unwrap_or(1),
            seed: self.options.seed.unwrap_or(0),
        };
        let made = worksheet::Worksheet::new(&mut solver, &self.start, options, &answer.words)?;
        if made.repeats() {
            self.note(&phrase!("worksheet-repeats"));
        }
        let style = Style::of_handout(self.options.style);
        Ok(answer.with(made.limit, Sheets { made, style }))
    }
}

#[derive(Serialize)]
struct SheetJson<'a> {
    /// Counted from 1.
    variant: usize,
    exercises: &'a [Exercise],
}

impl Sheets {
    fn numbered(&self) -> Vec<SheetJson<'_>> {
        let sheets = (1..).zip(&self.made.sheets);
        sheets.map(|(variant, exercises)| SheetJson { variant, exercises }).collect()
    }
}

json_object!(Sheets, |sheets| {
    "seed" => Int::from(sheets.made.seed),
    "sheets" => sheets.numbered(),
    "limit" if sheets.made.limit.is_some() => sheets.made.limit,
});

/// Heaps and moves are numbered from 1, as on the sheet.
impl Serialize for Exercise {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let Exercise { kind, start, outcome, question, answer, reason, detail, brief: _ } = self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", kind)?;
        map.serialize_entry("heaps", start.heaps())?;
        map.serialize_entry("outcome", outcome)?;
        for (key, sentence) in [("question", question), ("answer", answer), ("reason", reason)] {
            map.serialize_entry(key, sentence)?;
        }
        match detail {
            Detail::None => {}
            Detail::Moves(moves) => {
                map.serialize_entry("winning_moves", &MoveAnswer::all(start, moves))?;
            }
            Detail::Sizes { index, high, sizes } => {
                map.serialize_entry("heap", &(index + 1))?;
                map.serialize_entry("up_to", high)?;
                map.serialize_entry("sizes", sizes)?;
            }
            Detail::Game { moves, mistake } => {
                let game: Vec<_> =
                    moves.iter().map(|(played, left)| MadeMove::new(played, left)).collect();
                map.serialize_entry("game", &game)?;
                map.serialize_entry("mistake", &(mistake + 1))?;
            }
            Detail::Tree(tree) => {
                let rules = tree.rules.to_string();
                let tree = Envelope { rules: Some(&rules), body: tree, warnings: &[] };
                map.serialize_entry("tree", &tree)?;
            }
        }
        map.end()
    }
}

impl Finished for Answer<Sheets> {
    fn receipt(&self, path: &str, _: Format) -> Vec<String> {
        let n = self.made.sheets.len();
        vec![say!(self.words, "worksheet-written", path = path, n = n, seed = self.made.seed)]
    }

    fn document(&self, part: Part, _: Medium) -> Option<Document> {
        let Sheets { made, style } = &self.found;
        if made.sheets.is_empty() {
            return None;
        }
        Some(match part {
            Part::Sheets => made.sheets(&self.words, *style),
            Part::Key => made.key(&self.words, *style),
            _ => made.document(&self.words, *style),
        })
    }
}

impl Render for Answer<Sheets> {
    const FORMATS: &[Format] = Document::FORMATS;

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        if let Some(document) = self.document(Part::Whole, Medium::Paper) {
            return out.out.write_all(document.text().as_bytes());
        }
        self.print_rules(out)?;
        out.paragraphs([say!(self.words, "worksheet-nothing-proved")])
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        let Sheets { made, style } = &self.found;
        match made.limit {
            Some(limit) if made.sheets.is_empty() => Err(limit.into()),
            _ => out.bytes(made.document(&self.words, *style).render(format, budget)?),
        }
    }
}
