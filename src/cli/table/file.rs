//! `laststone table -o`

use std::io::{self, Write};

use super::rows::{csv, for_people};
use super::{Format, Table};
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::output::Destination;
use crate::draw::PictureFormat;
use crate::explain::say;
use crate::json::table::Field;
use crate::phrase::phrase;
use crate::solve::table::{Summary, TableQuestion};
use crate::{Error, Solver};

#[derive(Clone, Copy)]
pub(super) enum Content {
    Picture(PictureFormat),
    Rows(Format),
}

pub(super) const ENDINGS: [(&str, Content); 8] = [
    ("svg", Content::Picture(PictureFormat::Svg)),
    ("png", Content::Picture(PictureFormat::Png)),
    ("pdf", Content::Picture(PictureFormat::Pdf)),
    ("tex", Content::Picture(PictureFormat::Tex)),
    ("txt", Content::Rows(Format::Text)),
    ("csv", Content::Rows(Format::Csv)),
    ("md", Content::Rows(Format::Md)),
    ("json", Content::Rows(Format::Json)),
];

#[derive(serde::Serialize)]
struct Written<'a> {
    rules: String,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Table {
    fn check_picture_options(&self) -> Result<(), Error> {
        let given = [
            ("--only", !self.only.is_empty()),
            ("--count", self.count),
            ("--fields", !self.fields.is_empty()),
        ];
        match given.into_iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) => Err(Error::new(phrase!("error-picture-option", option = option))),
            None => Ok(()),
        }
    }

    pub(super) fn write_file(
        &self,
        (content, destination): (Content, Destination),
        solver: &mut Solver,
        question: &TableQuestion,
        fields: &[Field],
        console: &mut Console,
    ) -> Result<Summary, Failure> {
        let words = &console.words;

        let summary = match content {
            Content::Picture(format) => {
                self.check_picture_options()?;
                let chart = solver.chart(&question.starts)?;
                destination
                    .write(&format.encode(&chart.scene(words, false), &solver.release())?)?;
                chart.summary
            }
            Content::Rows(format) => destination.write_with(|mut file| match format {
                Format::Json => crate::json::table::write_json(
                    solver,
                    question,
                    fields,
                    &console.warnings,
                    &mut file,
                ),
                Format::Csv => csv(solver, question, fields, &mut file),
                _ => {
                    let mut report =
                        for_people(solver, question, fields, format == Format::Md, words)?;
                    writeln!(file, "{}", report.paragraphs.join("\n"))?;
                    io::copy(&mut report.rows, file)?;
                    Ok(report.summary)
                }
            })?,
        };
        if console.json {
            console
                .print_json(&Written { rules: solver.rules().to_string(), summary: &summary })?;
        } else if !destination.is_dash() {
            console.say_rules(solver.rules(), Some(question.starts.ranges.len()))?;
            let path = destination.name();
            writeln!(console.out, "{}", say!(console.words, "table-written", path = path))?;
        }
        Ok(summary)
    }
}
