//! `laststone solve --batch`: a position a line in, an answer a line out.

use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::json;

use super::console::{Console, tell};
use super::failure::{Failure, Status};
use super::input::{not_text, open_text};
use crate::error::Setback;
use crate::explain::say;
use crate::json::solve::SolveAnswer;
use crate::phrase::phrase;
use crate::rules::batch::{Reader, Row};
use crate::solve::Effort;
use crate::{Error, Limit, Outcome, Position, Solver};

const PIECE: usize = 1 << 15;
/// A heap in memory takes up to this many times the bytes of its text, with the solver's copies.
const BYTES_A_BYTE: usize = 12;

pub(super) struct Batch<'a> {
    solver: Solver,
    most_moves: usize,
    console: &'a mut Console,
    status: Status,
    met_words: bool,
}

impl Batch<'_> {
    pub fn new(solver: Solver, most_moves: usize, console: &mut Console) -> Batch<'_> {
        Batch { solver, most_moves, console, status: Status::Answered, met_words: false }
    }

    /// Answers each piece of the input before it reads the next, so a program can talk to it.
    pub fn run(mut self, path: &Path, mut reader: Reader) -> Result<Status, Failure> {
        let mut source = open_text(path)?;
        let budget = self.solver.budget().clone();
        let (mut buffer, mut lease) = (vec![0; PIECE], budget.lease());
        let progress = self.console.progress_beside_output(&phrase!("progress-positions"), None);
        loop {
            if budget.check() == Err(Limit::Cancelled) {
                return Ok(Status::Stopped(Limit::Cancelled));
            }
            if lease.cover(reader.unfinished_bytes() * BYTES_A_BYTE).is_err() {
                return Ok(Status::Stopped(Limit::Memory));
            }
            let piece = match source.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => &buffer[..read.map_err(|error| Failure::reading(path, &error))?],
            };
            if reader.in_header() && piece.contains(&0) {
                return Err(not_text(path));
            }
            reader.read(piece)?;
            reader.take_notes().iter().for_each(|note| self.console.note(note));
            self.answer_all(reader.rows())?;
            progress.set(reader.lines_read());
            if piece.is_empty() {
                if self.met_words {
                    self.console.note(&phrase!("hint-columns"));
                }
                return Ok(self.status);
            }
        }
    }

    fn answer_all(&mut self, rows: &[Row]) -> io::Result<()> {
        let good = || rows.iter().filter(|row| row.error.is_none()).map(|row| &row.position);
        if good().next().is_some_and(|first| self.solver.needs_search(first)) {
            self.solver.prepare(&|visit| good().try_for_each(visit), Effort::Aside);
        }
        for row in rows {
            match &row.error {
                Some(Setback::Limit(limit)) => self.give_up(row.line, *limit),
                Some(Setback::Input(error)) => {
                    self.met_words |= error.0.cause.id == "error-not-a-number";
                    self.refuse(row.line, error)
                }
                None => self.answer(&row.position),
            }?;
        }
        self.console.out.flush()
    }

    #[inline]
    fn answer(&mut self, position: &Position) -> io::Result<()> {
        let Batch { solver, console, .. } = self;
        let outcome = if console.json {
            let solution = solver.solve(position, self.most_moves);
            console.print_json(&SolveAnswer::new(solver.rules(), position, &solution))?;
            solution.outcome
        } else {
            let outcome = solver.outcome(position);
            console.out.write_all(outcome.word().as_bytes())?;
            console.out.write_all(b"\n")?;
            outcome
        };
        if outcome == Outcome::Unknown && self.status == Status::Answered {
            self.status = Status::Stopped(solver.limit());
        }
        Ok(())
    }

    /// Answers a row that could not even be read within the budget.
    fn give_up(&mut self, line: u64, limit: Limit) -> io::Result<()> {
        if self.status == Status::Answered {
            self.status = Status::Stopped(limit);
        }
        match self.console.json {
            true => self
                .console
                .print_json(&json!({"line": line, "outcome": Outcome::Unknown, "limit": limit})),
            false => writeln!(self.console.out, "{}", Outcome::Unknown),
        }
    }

    fn refuse(&mut self, line: u64, error: &Error) -> io::Result<()> {
        let words = &self.console.words;
        let message = say!(words, "error-at-line", line = line, cause = words.error(error));
        tell(&format!("{}: {message}", say!(words, "label-error")));
        self.status = Status::BadRows;
        if !self.console.json {
            return writeln!(self.console.out, "error");
        }
        let answer = json!({"line": line, "outcome": "error", "error": {"message": message}});
        self.console.print_json(&answer)
    }
}
