//! Why a position has its outcome, and the strategy in words.

use std::io::{self, Write};

use serde::Serialize;

use super::solve::{Solved, USUAL_MOVES};
use super::{Answer, Format, Printer, Render, Request, exact, json_object};
use crate::document::Document;
use crate::explain::lesson::Lesson;
use crate::explain::lesson::handout::Handout;
use crate::{Budget, Error, Position, Solver};

/// The lesson for a position.
pub type Explain = Request<Position, Options>;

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

/// A lesson, with the trees and the chart for its pictures.
#[derive(Clone, Debug, Serialize)]
pub struct Illustrated {
    /// The lesson without them.
    #[serde(flatten)]
    pub explained: Explained,
    #[serde(skip)]
    handout: Handout,
}

json_object!(Lesson, |lesson| {
    "sections" => lesson.sections,
    "text" => lesson.text(usize::MAX),
});

impl Explain {
    /// The lesson in words alone. For HTML, PDF or Markdown, use [`Self::illustrate`].
    pub fn run(&self, budget: &Budget) -> Result<Answer<Explained>, Error> {
        let answer = self.begin(Some(self.start.extent()))?;
        let explained = self.teach(&mut self.solver(budget));
        Ok(answer.with(explained.solved.solution.limit, self.listed(explained)))
    }

    /// The lesson as a handout with pictures. It renders as HTML, PDF and Markdown.
    pub fn illustrate(&self, budget: &Budget) -> Result<Answer<Illustrated>, Error> {
        let (answer, mut solver) = (self.begin(Some(self.start.extent()))?, self.solver(budget));
        let explained = self.teach(&mut solver);
        let Explained { solved: Solved { solution, .. }, lesson } = &explained;
        let handout = Handout::new(&mut solver, &self.words, &self.start, solution, lesson);
        Ok(answer.with(solution.limit, Illustrated { explained: self.listed(explained), handout }))
    }

    pub(crate) fn most_moves(&self) -> usize {
        self.options.moves.unwrap_or(USUAL_MOVES)
    }

    fn teach(&self, solver: &mut Solver) -> Explained {
        let solution = solver.solve(&self.start, self.most_moves().max(Lesson::MOVES_NAMED));
        let lesson = Lesson::new(solver, &self.words, &self.start, &solution);
        Explained { solved: Solved::new(&self.start, solution), lesson }
    }

    /// The lesson may have needed more moves than were asked for.
    fn listed(&self, mut explained: Explained) -> Explained {
        explained.solved.solution.keep_moves(self.most_moves());
        explained
    }
}

impl Render for Answer<Explained> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.out.write_all(self.lesson.text(out.width).as_bytes())
    }
}

impl Answer<Illustrated> {
    pub(super) fn document(&self) -> Document {
        self.handout.document(&self.words)
    }
}

impl Render for Answer<Illustrated> {
    const FORMATS: &[Format] = Document::FORMATS;

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.out.write_all(self.document().text().as_bytes())
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        out.bytes(self.document().render(format, budget)?)
    }
}
