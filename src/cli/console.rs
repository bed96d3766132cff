//! What a command has of the outside world: its options, standard output and standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::common::Common;
use super::interrupt;
use super::progress::Progress;
use super::watchdog::{self, Output};
use crate::explain::say;
use crate::explain::text::{COLUMNS, wrapped};
use crate::json::Warned;
use crate::phrase::Phrase;
use crate::rules::warnings::Extent;
use crate::{Budget, Error, Rules, Words};

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Console {
    pub words: Words,
    pub json: bool,
    /// `--players` was given.
    pub has_players: bool,
    pub out: BufWriter<Output>,
    /// `--timeout`, if it was given.
    pub timeout: Option<Duration>,
    /// The warnings so far. Every JSON answer repeats them.
    pub warnings: Vec<String>,
    untimed: Budget,
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(super) fn tell(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// Shows an error with its place underlined, and its fix.
pub(super) fn show_error(words: &Words, error: &Error) {
    let problem = &error.0;
    let (label, help) = (say!(words, "label-error"), say!(words, "label-help"));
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
    pub fn new(common: &Common) -> Result<Console, Error> {
        let console = Console {
            words: common.words()?,
            json: common.json,
            has_players: common.has_players(),
            out: BufWriter::with_capacity(1 << 16, Output::new()),
            timeout: common.timeout()?,
            warnings: Vec::new(),
            untimed: common.untimed_budget()?,
        };
        watchdog::start(common.max_memory()?, console.timeout(), &console.words, console.json);
        Ok(console)
    }

    /// The time allowed for an ordinary question.
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT)
    }

    /// The budget of an ordinary question, from now.
    pub fn budget(&self) -> Budget {
        self.untimed.clone().timeout(Some(self.timeout()))
    }

    /// The budget of a long run: no time limit unless one was given, and Ctrl-C stops it cleanly.
    /// A second Ctrl-C ends the program at once.
    pub fn patient_budget(&self) -> Budget {
        watchdog::ignore_time();
        self.untimed.clone().timeout(self.timeout).cancel_on(interrupt::flag())
    }

    /// Progress of a command that streams rows. On a terminal the rows themselves are the progress.
    pub fn progress_beside_output(&self, unit: &Phrase, total: Option<u64>) -> Progress {
        Progress::new(Arc::default(), total, self.words.say(unit), !io::stdout().is_terminal())
    }

    /// Whether standard output may have colour.
    pub fn has_colour(&self) -> bool {
        self.out.get_ref().has_colour()
    }

    pub fn warn(&mut self, warning: &Phrase) {
        let text = self.words.say(warning);
        tell(&format!("{}: {text}", say!(self.words, "label-warning")));
        self.warnings.push(text);
    }

    /// Warns of what is suspect in the rules, for such starts.
    pub fn review(&mut self, rules: &Rules, starts: Option<Extent>) {
        rules.warnings(starts).iter().for_each(|warning| self.warn(warning));
        if rules.meaning().never_ends {
            watchdog::expect_no_end();
        }
    }

    /// Leaves standard output to a file, and prints the rest on standard error.
    pub fn give_way(&mut self) {
        self.out.get_mut().divert();
    }

    pub fn note(&self, note: &Phrase) {
        tell(&format!("{}: {}", say!(self.words, "label-note"), self.words.say(note)));
    }

    pub fn print_json(&mut self, answer: &impl serde::Serialize) -> io::Result<()> {
        match self.warnings.as_slice() {
            [] => serde_json::to_writer(&mut self.out, answer),
            warnings => serde_json::to_writer(&mut self.out, &Warned { answer, warnings }),
        }?;
        writeln!(self.out)
    }

    /// Prose is wrapped only for a terminal.
    pub fn width() -> usize {
        if io::stdout().is_terminal() { COLUMNS } else { usize::MAX }
    }

    pub fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", wrapped("", text, Console::width()).join("\n"))
    }

    /// Says the rules back, as every answer for people begins.
    pub fn say_rules(&mut self, rules: &Rules, heap_count: Option<usize>) -> io::Result<()> {
        self.paragraph(&self.words.rules(rules, heap_count).join(" "))?;
        writeln!(self.out)
    }
}
