//! Why a position has its outcome, and the strategy in words.

use std::io::{self, Write};

use serde::Serialize;

use super::solve::{Solved, USUAL_MOVES};

use super::{Answer, Finished, Format, Part, Printer, Render, Request, Starts, exact, json_object};
use crate::document::{Document, Medium};
use crate::draw::Style;
use crate::explain::lesson::{Answers, Lesson, RangeLesson};
use crate::{Budget, Error, Limit, Outcome, Position, Words, phrase, say};

/// The lesson for a position.
pub type Explain = Request<Position, Options>;

/// The written answer to "for which starts?".
pub type ExplainStarts = Request<Starts, Options>;

/// The options of [`Explain`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Beside the lesson, as in JSON, list at most this many winning moves [default: 100]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    pub moves: Option<usize>,
    /// The pictures of a handout: colour, or bw for a photocopier [default: colour]
    #[cfg_attr(feature = "cli", arg(long, value_parser = Style::for_handouts(), ignore_case = true))]
    pub style: Option<Style>,
    /// Make the PDF 16:9 slides, a step a page
    #[cfg_attr(feature = "cli", arg(long))]
    pub slides: bool,
}

impl Options {
    /// Refuses slides in any format but PDF.
    pub(crate) fn admit(&self, format: Option<Format>) -> Result<(), Error> {
        if self.slides && format != Some(Format::Pdf) {
            Err(Error::new(phrase!("error-slides-format")).hint(phrase!("hint-slides-format")))
        } else {
            Ok(())
        }
    }

    fn document(&self, lesson: &Lesson, title: String, words: &Words, medium: Medium) -> Document {
        lesson.document(title, words, Style::of_handout(self.style), medium)
    }

    fn write(
        &self,
        document: &Document,
        format: Format,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        self.admit(Some(format))?;
        if self.slides { document.slides(budget) } else { document.render(format, budget) }
    }
}

/// What [`Explain`] finds. The answer prints as the lesson.
#[derive(Clone, Debug, Serialize)]
pub struct Explained {
    /// The answer that the lesson explains.
    #[serde(flatten)]
    pub solved: Solved,
    #[serde(flatten)]
    lesson: Lesson,
}

/// A lesson, with what its pictures show.
#[derive(Clone, Debug, Serialize)]
pub struct Illustrated {
    /// The lesson in words.
    #[serde(flatten)]
    pub explained: Explained,
    #[serde(skip)]
    options: Options,
}

/// What [`ExplainStarts`] finds. The answer prints as the lesson, and renders as a handout.
#[derive(Clone, Debug, Serialize)]
pub struct WrittenUp {
    answers: Option<Answers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    #[serde(flatten)]
    lesson: Lesson,
    #[serde(skip)]
    options: Options,
}

json_object!(Lesson, |lesson| {
    "strategy" => lesson.strategy,
    "argument" => lesson.argument,
    "sections" => lesson.sections,
    "text" => lesson.text(usize::MAX),
});

impl Explain {
    /// The lesson in words alone. For HTML, PDF or Markdown, use [`Self::illustrate`].
    pub fn run(&self, budget: &Budget) -> Result<Answer<Explained>, Error> {
        self.teach(false, budget)
    }

    /// The lesson as a handout with pictures. It renders as HTML, PDF and Markdown.
    pub fn illustrate(&self, budget: &Budget) -> Result<Answer<Illustrated>, Error> {
        let answer = self.teach(true, budget)?;
        let illustrated =
            Illustrated { explained: answer.found.clone(), options: self.options.clone() };
        Ok(answer.with(answer.limit(), illustrated))
    }

    pub(crate) fn most_moves(&self) -> usize {
        self.options.moves.unwrap_or(USUAL_MOVES)
    }

    /// The data for the pictures is solved only if the lesson `illustrates`.
    fn teach(&self, illustrates: bool, budget: &Budget) -> Result<Answer<Explained>, Error> {
        let answer = self.begin(Some(self.start.extent()))?;
        let mut solver = self.solver(budget);
        // The lesson may need more moves than were asked for.
        let mut solution = solver.solve(&self.start, self.most_moves().max(Lesson::MOVES_NAMED));
        let lesson = Lesson::new(&mut solver, &answer.words, &self.start, &solution, illustrates);
        solution.keep_moves(self.most_moves());
        let limit = solution.limit;
        let solved = Solved::new(&self.rules, &self.start, solution);
        Ok(answer.with(limit, Explained { solved, lesson }))
    }
}

impl ExplainStarts {
    /// Which starts lose, and why. Where one heap varies in a game with a target, it answers the
    /// three usual questions of an exam instead. It renders as HTML, PDF and Markdown.
    ///
    /// # Errors
    /// The starts are to be sorted, and none is.
    pub fn run(&self, budget: &Budget) -> Result<Answer<WrittenUp>, Error> {
        let answer = self.begin(Some(self.start.extent()))?;
        let starts = self.inhabited()?;
        let RangeLesson { lesson, answers, limit } =
            Lesson::for_starts(&mut self.solver(budget), &answer.words, &starts);
        Ok(answer.with(limit, WrittenUp { answers, limit, lesson, options: self.options.clone() }))
    }
}

impl Render for Answer<Explained> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.out.write_all(self.lesson.text(out.width).as_bytes())
    }
}

impl Answer<Illustrated> {
    fn handout(&self, medium: Medium) -> Document {
        let Explained { solved, lesson } = &self.explained;
        let title = match solved.solution.outcome {
            Outcome::Win | Outcome::Loss => say!(self.words, "handout-title"),
            _ => say!(self.words, "handout-title-open"),
        };
        self.options.document(lesson, title, &self.words, medium)
    }
}

impl Render for Answer<Illustrated> {
    const FORMATS: &[Format] = Document::FORMATS;

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.out.write_all(self.handout(Medium::Paper).text().as_bytes())
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        out.bytes(self.options.write(&self.handout(Medium::Paper), format, budget)?)
    }
}

impl Finished for Answer<Illustrated> {
    fn receipt(&self, path: &str, _: Format) -> Vec<String> {
        let solved = &self.explained.solved;
        let verdict = self.words.verdict(&solved.start, solved.solution.value());
        vec![verdict, say!(self.words, "handout-written", path = path)]
    }

    fn document(&self, _: Part, medium: Medium) -> Option<Document> {
        Some(self.handout(medium))
    }
}

impl Answer<WrittenUp> {
    fn handout(&self, medium: Medium) -> Document {
        let title = say!(self.words, "handout-title-starts");
        self.options.document(&self.lesson, title, &self.words, medium)
    }
}

impl Finished for Answer<WrittenUp> {
    fn receipt(&self, path: &str, _: Format) -> Vec<String> {
        vec![say!(self.words, "handout-written", path = path)]
    }

    fn document(&self, _: Part, medium: Medium) -> Option<Document> {
        Some(self.handout(medium))
    }
}

impl Render for Answer<WrittenUp> {
    const FORMATS: &[Format] = Document::FORMATS;

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.out.write_all(self.lesson.text(out.width).as_bytes())
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        out.bytes(self.options.write(&self.handout(Medium::Paper), format, budget)?)
    }
}
