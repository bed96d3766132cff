//! A file of positions, each solved as soon as it has been read.

use std::io::{self, Read};

use super::Request;
use super::solve::{self, Solved};
use crate::batch::{Cases, Form, Reader, Row};
use crate::rules::Context;
use crate::solve::Effort;
use crate::{Budget, Error, Limit, Outcome, Phrase, Solver, phrase};

const PIECE: usize = 1 << 15;
/// A heap in memory takes up to this many times the bytes of its text, with the solver's copies.
const BYTES_A_BYTE: usize = 12;

/// The question of `solve`, about every position in a file.
pub(crate) type Batch = Request<Context, solve::Options>;

/// How the positions stand in the file.
#[derive(Debug, clap::Args)]
pub(crate) struct Layout {
    /// Read heaps from only these columns of the batch, by heading or number, such as a,b or 2,3 or 2..
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "batch")]
    columns: Vec<String>,
    /// Read the batch as contest input: the number of cases, then for each a count and that many
    /// heaps (counted), or N heaps
    #[arg(long, value_name = "counted|N", requires = "batch", conflicts_with = "columns")]
    #[arg(value_parser = Cases::parse)]
    cases: Option<Cases>,
}

/// What a batch gives, in the order of the file.
pub(crate) enum Item<'a> {
    /// The next row may mean another position than the one that is answered.
    Doubt(&'a Phrase),
    /// A row's answer, where it is brief.
    Outcome(Outcome),
    Solved(&'a Solved),
    /// The row at this line is bad, or could not even be read within the budget.
    Unread(u64, &'a Error),
    /// So many lines are read and answered, and a program at the other end may be waiting for them.
    Pause(u64),
}

impl Batch {
    /// Reads `source`, which messages call `name`. A `brief` answer is the outcome alone. Returns
    /// the first limit that left a row unknown.
    pub fn stream(
        &self,
        (mut source, name): (impl Read, &str),
        layout: &Layout,
        brief: bool,
        budget: &Budget,
        mut each: impl FnMut(Item) -> io::Result<()>,
    ) -> Result<Option<Limit>, Error> {
        let form = layout.cases.map_or(Form::Rows(&layout.columns), Form::Cases);
        let mut reader = Reader::new(&self.rules, self.start.clone(), form, budget);
        let (mut solver, mut buffer, mut lease) =
            (self.solver(budget), vec![0; PIECE], budget.lease());
        let (mut limit, mut has_answered, mut met_words) = (None, false, false);
        let mut lacks_values = false;
        loop {
            if budget.check() == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled.into());
            }
            lease.cover(reader.unfinished_bytes() * BYTES_A_BYTE)?;
            let piece = match source.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => &buffer[..read.map_err(|error| Error::from(error).reading(name))?],
            };
            if !has_answered && piece.contains(&0) {
                return Err(Error::new(phrase!("error-not-text", path = name)));
            }
            let read = reader.read(piece);
            reader.take_notes().iter().for_each(|note| self.note(note));
            has_answered |= !reader.rows().is_empty();
            prepare(
                &mut solver,
                reader.rows(),
                if brief { Effort::Outcome } else { Effort::Aside },
            );
            for Row { line, position, error, doubt } in reader.rows() {
                let unfit = self.rules.admit(position.heaps.len()).err();
                if let Some(error) = error.as_ref().or(unfit.as_ref()) {
                    met_words |= error.0.cause.id == "error-not-a-number";
                    limit = limit.or(error.limit());
                    each(Item::Unread(*line, error))?;
                    continue;
                }
                doubt.as_deref().map_or(Ok(()), |doubt| each(Item::Doubt(doubt)))?;
                let solved = (!brief).then(|| self.options.solve(&mut solver, position));
                let outcome = solved
                    .as_ref()
                    .map_or_else(|| solver.outcome(position), |s| s.solution.outcome);
                if let Some(cause) = solved.as_ref().and_then(|solved| solved.no_value) {
                    limit = limit.or(cause.limit());
                    if !std::mem::replace(&mut lacks_values, true) {
                        self.warn(&cause.phrase());
                    }
                }
                if outcome == Outcome::Unknown {
                    limit.get_or_insert_with(|| solver.limit());
                }
                each(solved.as_ref().map_or(Item::Outcome(outcome), Item::Solved))?;
            }
            each(Item::Pause(reader.lines_read()))?;
            read?;
            if piece.is_empty() {
                if met_words && reader.has_columns() {
                    self.note(&phrase!("hint-columns"));
                }
                return Ok(limit);
            }
        }
    }
}

/// Rows that need a search share one.
fn prepare(solver: &mut Solver, rows: &[Row], effort: Effort) {
    let good = || rows.iter().filter(|row| row.error.is_none()).map(|row| &row.position);
    if good().next().is_some_and(|first| solver.needs_search(first)) {
        solver.prepare(&|visit| good().try_for_each(visit), effort);
    }
}
