//! Pictures and handouts: as files, and the lesson a picture at a time.

use serde::Serialize;

use super::{Asked, Refusal, Reply};
use crate::Error;
use crate::document::{Document, Format};
use crate::draw::{PictureFormat, PictureOptions};
use crate::explain::lesson::handout::Handout;
use crate::explain::lesson::{Block, Lesson, columns};
use crate::phrase::phrase;

const PICTURES: [(&str, (PictureFormat, &str)); 3] = [
    ("svg", (PictureFormat::Svg, "image/svg+xml")),
    ("png", (PictureFormat::Png, "image/png")),
    ("pdf", (PictureFormat::Pdf, "application/pdf")),
];
const DOCUMENTS: [(&str, (Format, &str)); 3] = [
    ("html", (Format::Html, "text/html; charset=utf-8")),
    ("md", (Format::Markdown, "text/markdown; charset=utf-8")),
    ("pdf", (Format::Pdf, "application/pdf")),
];

#[derive(Default, Serialize)]
struct Step {
    heading: String,
    paragraphs: Vec<String>,
    svg: Option<String>,
}

impl Asked {
    fn chosen<T: Copy>(&self, field: &str, given: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let found = choices.iter().find(|(name, _)| *name == given).map(|&(_, choice)| choice);
        let names = || self.words.one_of(choices.iter().map(|(name, _)| name));
        found.ok_or_else(|| {
            Error::bad_option(field, given, phrase!("hint-one-of", choices = names()))
        })
    }

    fn lesson(&self) -> Result<Document, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        let solution = solver.solve(&position, Lesson::MOVES_NAMED);
        Ok(Handout::new(&mut solver, &self.words, &position, &solution).document(&self.words))
    }

    fn picture(
        &self,
        draw: impl FnOnce(PictureFormat) -> Result<Vec<u8>, Refusal>,
    ) -> Result<Reply, Refusal> {
        let (format, media_type) = self.chosen("format", &self.request.format, &PICTURES)?;
        Ok(Reply { status: 200, media_type, body: draw(format)? })
    }

    fn document(
        &self,
        write: impl FnOnce() -> Result<Document, Refusal>,
    ) -> Result<Reply, Refusal> {
        let (format, media_type) = self.chosen("format", &self.request.format, &DOCUMENTS)?;
        Ok(Reply { status: 200, media_type, body: write()?.render(format, &self.budget)? })
    }

    pub(super) fn download(&self) -> Result<Reply, Refusal> {
        let Asked { request, words, budget } = self;
        let kinds = ["tree", "table", "lesson", "worksheet"].map(|name| (name, name));
        match self.chosen("what", &request.what, &kinds)? {
            "tree" => self.picture(|format| {
                let (mut solver, position) = self.solver_and_position()?;
                let tree = solver.tree(&position, &request.tree_options());
                Ok(format.draw(&tree, words, &PictureOptions::default(), &solver.release())?)
            }),
            "table" => self.picture(|format| {
                let scene = request.solver(budget)?.chart(&request.starts()?)?.scene(words, false);
                Ok(format.encode(&scene, budget)?)
            }),
            "lesson" => self.document(|| self.lesson()),
            _ => self.document(|| {
                let made = self.exercises()?;
                made.limit
                    .filter(|_| made.sheets.is_empty())
                    .map_or(Ok(made.document(words)), |limit| Err(limit.into()))
            }),
        }
    }

    /// A step ends with its picture, and what follows the last picture of a section stays with it.
    pub(super) fn steps(&self) -> Result<Reply, Refusal> {
        let (mut steps, mut step) = (Vec::<Step>::new(), Step::default());
        for block in self.lesson()?.blocks.into_iter().chain([Block::Heading(String::new())]) {
            match block {
                Block::Heading(heading) | Block::Page(heading) => {
                    let done = std::mem::replace(&mut step, Step { heading, ..Step::default() });
                    match steps.last_mut().filter(|last| last.heading == done.heading) {
                        Some(last) => last.paragraphs.extend(done.paragraphs),
                        None => steps.extend((!done.paragraphs.is_empty()).then_some(done)),
                    }
                }
                Block::Picture(picture) => {
                    let paragraphs = std::mem::take(&mut step.paragraphs);
                    steps.push(Step {
                        heading: step.heading.clone(),
                        paragraphs,
                        svg: Some(picture.svg),
                    });
                }
                Block::Paragraph { text } => step.paragraphs.push(text),
                Block::List { items } => step.paragraphs.extend(items),
                Block::Columns { places, rows, totals } => {
                    step.paragraphs.extend(columns(&places, &rows, &totals))
                }
                Block::Table { header, rows } => {
                    // An empty first cell continues the row above.
                    let mut above = String::new();
                    let line = |mut row: Vec<String>| {
                        if let Some(first) = row.first_mut() {
                            above =
                                std::mem::take(if first.is_empty() { &mut above } else { first });
                            first.clone_from(&above);
                        }
                        let cells = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
                        crate::phrase::join(
                            cells.map(|(name, cell)| format!("{name}: {cell}")),
                            "; ",
                        )
                    };
                    step.paragraphs.extend(rows.into_iter().map(line));
                }
                Block::AnswerLines(_) => {}
            }
        }
        self.json(&serde_json::json!({"steps": steps}))
    }
}
