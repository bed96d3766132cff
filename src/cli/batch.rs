//! `laststone solve --batch`: a position a line in, an answer a line out.

use std::io::{self, Read, Write};
use std::path::Path;

use super::console::{Console, tell};
use super::failure::{Failure, Status};
use super::files::{not_text, open_text};
use crate::api::solve::SolveAnswer;
use crate::explain::say;
use crate::phrase::phrase;
use crate::rules::batch_row::{has_no_number, parse_row};
use crate::rules::position::Context;
use crate::solve::Effort;
use crate::{Error, Limit, Outcome, Position, Solver};

const CHUNK: usize = 1 << 16;
/// A heap in memory takes up to this many times the bytes of its text, with the solver's copies.
const BYTES_A_BYTE: usize = 12;

struct Row {
    line: u64,
    position: Position,
    error: Option<Error>,
}

pub(super) struct Batch<'a> {
    solver: Solver,
    context: Context,
    most_moves: usize,
    console: &'a mut Console,
    /// The first `filled` wait for their answers; the rest keep their allocations.
    rows: Vec<Row>,
    filled: usize,
    line: u64,
    /// The rows skipped above the numbers; `None` once those have begun.
    skipped: Option<usize>,
    /// The last byte was a carriage return, so a line feed next ends no line.
    after_return: bool,
    status: Status,
}

impl Batch<'_> {
    pub fn new(
        solver: Solver,
        context: Context,
        most_moves: usize,
        console: &mut Console,
    ) -> Batch<'_> {
        let (rows, status) = (Vec::new(), Status::Answered);
        Batch {
            solver,
            context,
            most_moves,
            console,
            rows,
            filled: 0,
            line: 0,
            skipped: Some(0),
            after_return: false,
            status,
        }
    }

    /// Answers each piece of the input before it reads the next, so a program can talk to it.
    pub fn run(mut self, path: &Path) -> Result<Status, Failure> {
        let mut source = open_text(path)?;
        let budget = self.solver.budget().clone();
        let (mut buffer, mut held, mut lease) = (vec![0; CHUNK], 0, budget.lease());
        let progress = self.console.progress_beside_output(&phrase!("progress-positions"), None);
        loop {
            if budget.check() == Err(Limit::Cancelled) {
                return Ok(Status::Stopped(Limit::Cancelled));
            }
            if buffer.len() < held + CHUNK / 2 {
                if lease.cover(held * BYTES_A_BYTE).is_err() {
                    return Ok(Status::Stopped(Limit::Memory));
                }
                buffer.resize(held + CHUNK, 0);
            }
            let read = match source.read(&mut buffer[held..held + CHUNK / 2]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(|error| Failure::reading(path, &error))?,
            };
            let fresh = &buffer[held..held + read];
            if self.skipped.is_some() && fresh.contains(&0) {
                return Err(not_text(path));
            }
            let whole_lines = memchr::memrchr2(b'\n', b'\r', fresh).map(|last| held + last + 1);
            held += read;
            if let Some(end) = whole_lines.or((read == 0).then_some(held)) {
                self.read_lines(&buffer[..end]);
                self.answer()?;
                progress.set(self.line);
                buffer.copy_within(end..held, 0);
                held -= end;
            }
            if read == 0 {
                self.end_header();
                return Ok(self.status);
            }
        }
    }

    fn read_lines(&mut self, text: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text) {
            if !(self.after_return && end == start && text[end] == b'\n') {
                self.read_line(&text[start..end]);
            }
            (start, self.after_return) = (end + 1, text[end] == b'\r');
        }
        if start < text.len() {
            self.read_line(&text[start..]);
        }
    }

    #[inline]
    fn read_line(&mut self, text: &[u8]) {
        self.line += 1;
        if self.filled == self.rows.len() {
            let position = Position { heaps: Vec::new(), context: self.context.clone() };
            self.rows.push(Row { line: 0, position, error: None });
        }
        let row = &mut self.rows[self.filled];
        let strict_cells = !self.solver.rules().meaning().empty_is_inert;
        (row.line, row.error) =
            (self.line, parse_row(text, strict_cells, &mut row.position.heaps).err());
        match (&row.error, &mut self.skipped) {
            (None, _) if row.position.heaps.is_empty() => {}
            (Some(_), Some(skipped)) if has_no_number(text) => *skipped += 1,
            _ => {
                self.filled += 1;
                self.end_header();
            }
        }
    }

    #[inline]
    fn end_header(&mut self) {
        if let Some(skipped @ 1..) = self.skipped.take() {
            self.console.note(&phrase!("batch-skipped", n = skipped));
        }
    }

    fn answer(&mut self) -> io::Result<()> {
        let Batch { solver, console, .. } = self;
        let rows = &mut self.rows[..std::mem::take(&mut self.filled)];
        let good = || rows.iter().filter(|row| row.error.is_none()).map(|row| &row.position);
        if good().next().is_some_and(|first| solver.needs_search(first)) {
            solver.prepare(&|visit| good().try_for_each(visit), Effort::Aside);
        }
        for Row { line, position, error } in rows {
            let outcome = match error {
                Some(error) => {
                    let message = say!(
                        console.words,
                        "error-at-line",
                        line = *line,
                        cause = console.words.error(error)
                    );
                    tell(&format!("{}: {message}", say!(console.words, "label-error")));
                    match console.json {
                        true => console.print_json(&serde_json::json!({"line": line, "outcome": "error", "error": {"message": message}})),
                        false => writeln!(console.out, "error"),
                    }?;
                    self.status = Status::BadRows;
                    continue;
                }
                None if console.json => {
                    let solution = solver.solve(position, self.most_moves);
                    console.print_json(&SolveAnswer::new(solver.rules(), position, &solution))?;
                    solution.outcome
                }
                None => {
                    let outcome = solver.outcome(position);
                    console.out.write_all(outcome.word().as_bytes())?;
                    console.out.write_all(b"\n")?;
                    outcome
                }
            };
            if outcome == Outcome::Unknown && self.status == Status::Answered {
                self.status = Status::Stopped(solver.limit());
            }
            // A long row's memory is not kept for the short ones after it.
            if position.heaps.capacity() > 64 {
                position.heaps = Vec::new();
            }
        }
        console.out.flush()
    }
}
