//! `laststone solve --batch`: a position a line in, an answer a line out.

use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::json;

use super::console::{Console, tell};
use super::failure::{Failure, Status};
use super::input::{not_text, open_text};
use crate::batch::{Reader, Row};
use crate::error::Setback;
use crate::explain::say;
use crate::json::solve::{SolveAnswer, SolveQuestion};
use crate::json::table::Field;
use crate::phrase::{Phrase, join, phrase};
use crate::solve::{Effort, table};
use crate::{Error, Limit, Outcome, Position, Solver};

const PIECE: usize = 1 << 15;
/// A heap in memory takes up to this many times the bytes of its text, with the solver's copies.
const BYTES_A_BYTE: usize = 12;

/// The word for each outcome: `--say`.
pub(super) struct Voice {
    words: [String; Outcome::ALL.len()],
    is_chosen: bool,
}

impl Voice {
    pub fn new(chosen: Option<&str>) -> Result<Voice, Error> {
        let mut words = Outcome::ALL.map(|outcome| outcome.word().to_owned());
        if let Some(text) = chosen {
            let given: Vec<&str> = text.split(',').map(str::trim).collect();
            let is_bad = |word: &&str| word.is_empty() || word.contains(char::is_control);
            if !(2..=3).contains(&given.len()) || given.iter().any(is_bad) {
                let hint = phrase!("hint-example", text = "--say first,second");
                return Err(Error::bad_option("--say", text, hint));
            }
            words.iter_mut().zip(given).for_each(|(word, given)| *word = given.to_owned());
        }
        Ok(Voice { words, is_chosen: chosen.is_some() })
    }

    #[inline]
    fn word(&self, outcome: Outcome) -> &str {
        &self.words[outcome as usize]
    }
}

#[derive(serde::Serialize)]
struct Said<'a> {
    #[serde(flatten)]
    answer: SolveAnswer<'a>,
    say: &'a str,
}

pub(super) struct Batch<'a> {
    solver: Solver,
    question: SolveQuestion,
    /// An answer is one word.
    is_brief: bool,
    voice: Voice,
    console: &'a mut Console,
    status: Status,
    has_answered: bool,
    met_words: bool,
}

impl Batch<'_> {
    pub fn new(
        solver: Solver,
        question: SolveQuestion,
        voice: Voice,
        console: &mut Console,
    ) -> Batch<'_> {
        let is_brief =
            !console.json && question.fields == [Field::Outcome] && question.wanted.moves.is_none();
        let (status, has_answered, met_words) = (Status::Answered, false, false);
        Batch { solver, question, is_brief, voice, console, status, has_answered, met_words }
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
            if !self.has_answered && piece.contains(&0) {
                return Err(not_text(path));
            }
            let read = reader.read(piece);
            reader.take_notes().iter().for_each(|note| self.console.note(note));
            self.answer_all(reader.rows())?;
            read?;
            progress.set(reader.lines_read());
            if piece.is_empty() {
                if self.met_words && reader.has_columns() {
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
        self.has_answered |= !rows.is_empty();
        for row in rows {
            match (&row.error, &row.doubt) {
                (None, None) => self.answer(&row.position),
                (None, Some(doubt)) => self.answer_in_doubt(&row.position, doubt),
                (Some(Setback::Limit(limit)), _) => self.give_up(row.line, *limit),
                (Some(Setback::Input(error)), _) => {
                    self.met_words |= error.0.cause.id == "error-not-a-number";
                    self.refuse(row.line, error)
                }
            }?;
        }
        self.console.out.flush()
    }

    #[inline(always)]
    fn answer(&mut self, position: &Position) -> io::Result<()> {
        let outcome = if self.is_brief {
            let (outcome, out) = (self.solver.outcome(position), &mut self.console.out);
            out.write_all(self.voice.word(outcome).as_bytes())?;
            out.write_all(b"\n")?;
            outcome
        } else {
            self.answer_in_full(position)?
        };
        if outcome == Outcome::Unknown && self.status == Status::Answered {
            self.status = Status::Stopped(self.solver.limit());
        }
        Ok(())
    }

    /// The doubt is about this row alone, so no later answer repeats it.
    #[cold]
    fn answer_in_doubt(&mut self, position: &Position, doubt: &Phrase) -> io::Result<()> {
        self.console.warn(doubt);
        self.answer(position).map(|()| _ = self.console.warnings.pop())
    }

    /// Answers with JSON, or with the fields between tabs.
    fn answer_in_full(&mut self, position: &Position) -> io::Result<Outcome> {
        let Batch { solver, question, voice, console, .. } = self;
        let (solution, blunder) = question.solve(solver, position);
        let say = voice.word(solution.outcome);
        if console.json {
            let answer = SolveAnswer::new(solver.rules(), position, &solution);
            match (answer.asked_by(question, blunder), voice.is_chosen) {
                (answer, true) => console.print_json(&Said { answer, say }),
                (answer, false) => console.print_json(&answer),
            }?;
        } else {
            let grundy = solution.grundy.clone();
            let row = table::Row { position, value: solution.value(), blunder, grundy };
            let cells = question.fields.iter().map(|&field| match field {
                Field::Outcome => say.to_owned(),
                _ => field.text(&row).unwrap_or_else(|| "-".into()),
            });
            let is_cut = solution.more_moves && solution.outcome == Outcome::Win;
            let moves = solution.winning_moves.iter().map(ToString::to_string);
            let moves =
                question.wanted.moves.map(|_| join(moves.chain(is_cut.then(|| "…".into())), "; "));
            writeln!(console.out, "{}", join(cells.chain(moves), "\t"))?;
        }
        Ok(solution.outcome)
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
