//! The files in which `pattern` and `check` hand a proof over: for Lean, for Walnut, and as a picture.
//!
//! These take a proof's worth of work that the answer itself does not need. So unlike other files, they are
//! solved for when they are written.

use super::{Bundle, Format, Printer, Request};
use crate::draw::automaton::Figure;
use crate::export::{Walnut, lean};
use crate::solve::formal::{AutomatonProof, FormulaProof, Obstacle, Statement};
use crate::solve::pattern::automaton;
use crate::{Budget, Error, Phrase, Rules, Words, phrase, say};

/// What a file of Walnut's commands calls its definitions, if it has no name of its own.
const USUAL_STEM: &str = "game";

/// A statement that is proved, with the game that it is about.
#[derive(Clone, Debug)]
pub(super) struct Proved {
    request: Request<Statement, ()>,
}

fn refusal(obstacle: Obstacle, format: Format) -> Error {
    let cause = match obstacle {
        Obstacle::Limit(limit) => return Error::from(limit).hint(phrase!("hint-proof-limit")),
        Obstacle::Heaps => phrase!("proof-heaps"),
        Obstacle::TooLong => phrase!("proof-too-long"),
        Obstacle::TooLarge(number) => phrase!("proof-too-large", number = number),
        Obstacle::NotLinear(part) => phrase!("proof-not-linear", part = part),
        Obstacle::NoFormula => phrase!("proof-no-formula"),
        Obstacle::NoFormulaLater => phrase!("proof-no-formula-later"),
        Obstacle::NoStrategy => phrase!("proof-no-strategy"),
        Obstacle::TooManyCases => phrase!("proof-too-many-cases"),
        Obstacle::NoMeasure => phrase!("proof-no-measure"),
        Obstacle::NoAutomaton => phrase!("proof-no-automaton"),
    };
    Error::new(withheld(format, cause))
}

/// That there is no file in this format, for this `cause`.
pub(super) fn withheld(format: Format, cause: Phrase) -> Phrase {
    phrase!("error-no-proof-file", ending = format.ending(), cause = cause)
}

/// Whether a file in this format holds a proof, and not just the answer.
pub(super) fn holds_a_proof(format: Format) -> bool {
    !matches!(format, Format::Text | Format::Json)
}

/// What to say once a file is at `path`.
pub(super) fn receipt(path: &str, format: Format, words: &Words) -> String {
    match format {
        Format::Lean => say!(words, "proof-lean-written", path = path),
        Format::Walnut => say!(words, "proof-walnut-written", path = path),
        _ => say!(words, "table-written", path = path),
    }
}

impl Proved {
    pub fn new(rules: &Rules, statement: Statement) -> Proved {
        Proved { request: Request::new(rules, statement) }
    }

    /// No other program is told of points.
    fn admit(&self, format: Format) -> Result<(), Error> {
        if self.request.rules.is_scored() {
            return Err(Error::new(withheld(format, phrase!("proof-scored"))));
        }
        Ok(())
    }

    fn walnut(&self, stem: &str, budget: &Budget) -> Result<Walnut, Error> {
        self.admit(Format::Walnut)?;
        let proof = AutomatonProof::new(&mut self.request.solver(budget), &self.request.start);
        proof
            .and_then(|proof| Walnut::new(&proof, stem))
            .map_err(|obstacle| refusal(obstacle, Format::Walnut))
    }

    /// As [`Finished::bundle`](super::Finished::bundle).
    pub fn bundle(
        &self,
        format: Format,
        stem: &str,
        budget: &Budget,
    ) -> Result<Option<Bundle>, Error> {
        if format != Format::Walnut {
            return Ok(None);
        }
        let Walnut { commands, automaton } = self.walnut(stem, budget)?;
        Ok(Some(Bundle { text: commands, beside: vec![automaton] }))
    }

    /// Writes a format that [`holds_a_proof`].
    pub fn write(
        &self,
        format: Format,
        words: &Words,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<(), Error> {
        let Request { rules, start: statement, .. } = &self.request;
        let solver = &mut self.request.solver(budget);
        match format {
            Format::Lean => {
                self.admit(format)?;
                let proof = FormulaProof::new(solver, statement)
                    .map_err(|obstacle| refusal(obstacle, format))?;
                out.bytes(lean(&proof))
            }
            Format::Walnut => out.bytes(self.walnut(USUAL_STEM, budget)?.in_one_text()),
            _ => {
                let obstacle =
                    || budget.check().err().map_or(Obstacle::NoAutomaton, Obstacle::Limit);
                let starts = &statement.question.starts;
                let automaton = automaton(solver, starts, statement.loses.as_ref())
                    .ok_or_else(|| refusal(obstacle(), format))?;
                let figure = Figure::new(&automaton, rules, starts, words);
                match format {
                    Format::Dot => out.bytes(figure.to_dot(words)),
                    _ => out.bytes(figure.scene(words)?.encode(format, budget)?),
                }
            }
        }
    }
}
