//! A handout a picture at a time, for a screen.

use serde::Serialize;

use super::Answer;
use super::explain::Illustrated;
use crate::explain::lesson::{Block, columns};

#[derive(Default, Serialize)]
pub(crate) struct Step {
    heading: String,
    paragraphs: Vec<String>,
    svg: Option<String>,
}

impl Answer<Illustrated> {
    /// A step ends with its picture, and what follows the last picture of a section stays with it.
    pub(crate) fn steps(&self) -> Vec<Step> {
        let (mut steps, mut step) = (Vec::<Step>::new(), Step::default());
        for block in self.document().blocks.into_iter().chain([Block::Heading(String::new())]) {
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
                    let (heading, svg) = (step.heading.clone(), Some(picture.svg));
                    steps.push(Step { heading, paragraphs, svg });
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
                        crate::join(cells.map(|(name, cell)| format!("{name}: {cell}")), "; ")
                    };
                    step.paragraphs.extend(rows.into_iter().map(line));
                }
                Block::AnswerLines(_) => {}
            }
        }
        steps
    }
}
