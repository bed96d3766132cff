//! What a command has of the outside world: its options, standard output and standard error.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};

use super::clash::{Files, check_not_printed_to};
use super::common::Common;

use super::output::{Draft, Saved};
use super::progress::Progress;
use super::watchdog::{self, Output};
use super::{Destination, Status, interrupt};
use crate::api::{Contents, Finished, Printer};
use crate::budget::USUAL_TIME;
use crate::explain::text::COLUMNS;
use crate::{Budget, Error, Int, Limit, Phrase, Words, phrase, say};

/// A table's rows wait for its summary, past this many bytes in a temporary file.
const SPOOL_IN_MEMORY: usize = 4 << 20;

pub(super) struct Console {
    pub words: Words,
    pub json: bool,
    pub out: Printer<'static>,
    /// `--timeout`, if it was given.
    pub timeout: Option<Duration>,
    /// The command line's own warnings, which a JSON answer lists after the question's.
    pub warnings: Vec<String>,
    /// The budget of an ordinary question.
    pub budget: Budget,
    pub files: Files,
}

/// A printer that may use the disk.
pub(super) fn printer<'a>(out: impl Write + 'a) -> Printer<'a> {
    Printer { spool: || Box::new(tempfile::spooled_tempfile(SPOOL_IN_MEMORY)), ..Printer::new(out) }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(super) fn tell(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Shows an error with its place underlined, and its fix.
pub(super) fn show_error(words: &Words, error: &Error) {
    let problem = &error.0;
    let label = say!(words, "label-error");
    let help = say!(words, "label-help");
    let title = Level::ERROR.with_name(label.as_str()).primary_title(words.say(&problem.cause));
    let mut group = annotate_snippets::Group::with_title(title);
    if let (Some(text), Some(span)) = (&problem.text, &problem.span) {
        let source = Snippet::source(text)
            .line_start(1)
            .annotation(AnnotationKind::Primary.span(span.clone()));
        group = group.element(source);
    }
    if let Some(hint) = &problem.hint {
        group = group.element(Level::HELP.with_name(help.as_str()).message(words.say(hint)));
    }
    tell(&Renderer::styled().render(&[group]));
}

impl Console {
    pub fn new(common: &Common, words: &Words) -> Result<Console, Error> {
        let json = common.json;
        let timeout = common.timeout()?;
        let usual = common.budget()?;
        let budget = if timeout.is_some() { usual.timeout(timeout) } else { usual };
        watchdog::start(common.max_memory()?, timeout.unwrap_or(USUAL_TIME), words, json);
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let out = if has_colour {
            printer(Output(anstream::stdout()))
        } else {
            printer(Output(io::stdout()))
        };
        // Prose is wrapped only for a terminal.
        let width = if io::stdout().is_terminal() { COLUMNS } else { usize::MAX };
        let out = Printer { width, has_colour, ..out };
        Ok(Console {
            words: words.clone(),
            json,
            out,
            timeout,
            warnings: Vec::new(),
            budget,
            files: Files::default(),
        })
    }

    /// Names an input of the command. It fails if some output would be written to that file.
    pub fn will_read(&self, path: &Path) -> Result<(), Error> {
        check_not_printed_to(path)?;
        self.files.read(path)
    }

    /// The budget of a long run: no time limit unless one was given, and Ctrl-C stops it cleanly.
    /// A second Ctrl-C ends the program at once.
    pub fn patient_budget(&self) -> Budget {
        watchdog::ignore_time();
        self.budget.clone().timeout(self.timeout).cancel_on(interrupt::flag())
    }

    /// Progress of a command that streams rows. On a terminal the rows themselves are the progress.
    pub fn progress_beside_output(&self, unit: &Phrase, total: Option<u64>) -> Progress {
        if io::stdout().is_terminal() {
            return Progress::hidden();
        }
        Progress::new(Arc::default(), total, || self.words.say(unit))
    }

    /// Progress of a run over the heaps up to `last`.
    pub fn progress_over_heaps(&self, last: Option<&Int>, budget: &Budget) -> Progress {
        let unit = || say!(self.words, "progress-heaps");
        Progress::new(budget.progress(), last.and_then(Int::to_u64), unit)
    }

    /// Tells the warning, and gives its sentence.
    pub fn warn(&self, warning: &Phrase) -> String {
        tell(&self.words.labelled(&phrase!("label-warning"), warning));
        self.words.say(warning)
    }

    /// As [`Draft::save`], with a warning if the earlier file is spared.
    pub fn save(
        &mut self,
        draft: Draft,
        contents: Contents,
        limit: Option<Limit>,
    ) -> Result<Saved, Error> {
        let file = draft.destination;
        let saved = draft.save(contents, limit)?;
        if saved == Saved::Spared {
            self.warnings.push(self.warn(&file.spared()));
        }
        Ok(saved)
    }

    /// Whether `file` must be left as it is, for an answer that cannot be compared with it: the
    /// answer met a `limit`, and the file is not empty. If so, it warns.
    pub fn spares(&mut self, file: &Destination, limit: Option<Limit>) -> bool {
        let is_spared = limit.is_some() && file.is_occupied();
        if is_spared {
            self.warnings.push(self.warn(&file.spared()));
        }
        is_spared
    }

    pub fn note(&self, note: &Phrase) {
        tell(&self.words.labelled(&phrase!("label-note"), note));
    }

    /// Leaves standard output to a file, and prints the rest on standard error.
    pub fn give_way(&mut self) {
        self.out = Printer { width: self.out.width, ..printer(Output(io::stderr())) };
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.out.flush()
    }

    /// Prints the answer, as JSON or for people.
    pub fn print(&mut self, answer: &mut dyn Finished) -> Result<Status, Error> {
        answer.add_warnings(&mut self.warnings);
        if self.json {
            answer.write_json(&mut self.out)?;
        } else {
            answer.write_text(&mut self.out)?;
        }
        Ok(Status::of(answer))
    }

    /// Once the answer is in `file`, prints its JSON, or the rules and `receipt`.
    pub fn confirm(
        &mut self,
        answer: &mut dyn Finished,
        file: &Destination,
        receipt: &[String],
    ) -> Result<Status, Error> {
        answer.add_warnings(&mut self.warnings);
        if self.json {
            answer.write_json(&mut self.out)?;
        } else if !file.is_dash() {
            answer.write_rules(&mut self.out)?;
            self.out.lines(receipt.iter().cloned())?;
        }
        Ok(Status::of(answer))
    }
}
