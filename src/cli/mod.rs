//! The command line: arguments in, results out. It is not part of the library's API.

mod batch;
mod check;
pub(crate) mod clash;
mod common;
mod completions;
mod console;
mod explain;
pub(crate) mod fuller;
mod game;
mod games;
pub(crate) mod grundy;
pub(crate) mod input;
mod interrupt;
mod man;
pub(crate) mod output;
mod pattern;
mod play;
mod progress;
mod quotient;
mod replace;
mod reread;
mod serve;
mod solve;
mod status;
pub(crate) mod survey;
mod table;
mod trace;
mod tree;
pub(crate) mod verify;
mod watchdog;
mod worksheet;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, Parser, Subcommand};

use self::common::Common;
use self::console::{Console, show_error};
use self::game::{GameArgs, RulesArg};
use self::output::Destination;
use self::status::Status;
use crate::error::Blame;
use crate::{Error, Language, Words, phrase, say};

/// Solves, draws, explains and plays Nim and its family
#[derive(Debug, Parser)]
#[command(name = "laststone", version, max_term_width = 100)]
#[command(after_help = r#"Examples:
  laststone explain "take 1,2; last loses" 5
  laststone solve nim 3 4 5
  laststone help tree"#)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Who wins, and every winning move
    Solve(solve::Solve),
    /// Why, and the strategy in words
    Explain(explain::Explain),
    /// The game tree, as text or a picture
    Tree(tree::Tree),
    /// Play against the computer or a friend
    Play(play::Play),
    /// Many start positions at once, and their pattern
    Table(table::Table),
    /// The rule for who loses, found and proved for every size
    Pattern(pattern::Pattern),
    /// Test a claim about which starts lose
    Check(check::Check),
    /// Exercises with an answer key
    Worksheet(worksheet::Worksheet),
    /// Grundy values, and their period
    Grundy(grundy::Grundy),
    /// The periods of a whole family of games
    Survey(survey::Survey),
    /// The misère quotient
    Quotient(quotient::Quotient),
    /// Check a quotient certificate
    Verify(verify::Verify),
    /// The named games, each with its rules
    Games(games::Games),
    /// The same in a browser
    Serve(serve::Serve),
    /// A script that completes commands and options in your shell
    Completions(completions::Completions),
    /// The manual page
    Man(man::Man),
}

impl Command {
    fn run(&self, console: &mut Console) -> Result<Status, Error> {
        match self {
            Command::Solve(command) => command.run(console),
            Command::Explain(command) => command.run(console),
            Command::Table(command) => command.run(console),
            Command::Pattern(command) => command.run(console),
            Command::Check(command) => command.run(console),
            Command::Worksheet(command) => command.run(console),
            Command::Grundy(command) => command.run(console),
            Command::Survey(command) => command.run(console),
            Command::Quotient(command) => command.run(console),
            Command::Verify(command) => command.run(console),
            Command::Games(command) => command.run(console),
            Command::Serve(command) => command.run(console),
            Command::Tree(command) => command.run(console),
            Command::Play(command) => command.run(console),
            Command::Completions(command) => command.run(Arguments::command(), console),
            Command::Man(command) => command.run(Arguments::command(), console),
        }
    }
}

const EXAMPLES: [&str; 3] = [
    r#"explain "take 1,2; last loses" 5"#,
    "solve nim 3 4 5",
    r#"play "take 1..3; last loses" 20"#,
];

fn welcome(console: &mut Console) -> Result<Status, Error> {
    let Console { words, out, .. } = console;
    let examples = EXAMPLES.map(|example| format!("    laststone {example}")).join("\n");
    out.lines([[say!(words, "welcome"), examples, say!(words, "welcome-more")].join("\n\n")])?;
    Ok(Status::Answered)
}

/// `words` takes on the language asked for, in which an error is then said.
fn run(typed: &[OsString], words: &mut Words) -> Result<Status, Error> {
    let arguments = Arguments::try_parse_from(typed).map_err(|refusal| {
        let ours = std::error::Error::source(&refusal).and_then(|cause| cause.downcast_ref());
        words.language = typed_language(typed).unwrap_or(words.language);
        ours.map_or_else(|| refusal.exit(), Error::clone)
    })?;
    arguments.common.speech.apply(words)?;
    if arguments.common.verbose {
        trace::start();
    }
    let mut console = Console::new(&arguments.common, words)?;
    let result = match &arguments.command {
        Some(command) => command.run(&mut console),
        None => welcome(&mut console),
    };
    let flushed = console.flush();
    result.and_then(|status| Ok(flushed.map(|()| status)?))
}

/// `--lang`, among arguments that could not be parsed as a whole.
fn typed_language(typed: &[OsString]) -> Option<Language> {
    let line = typed.join(" ".as_ref());
    let mut parts = line.to_str()?.split([' ', '=']);
    Language::from_code(parts.find(|part| *part == "--lang").and(parts.next())?)
}

/// Says why a command could not answer.
fn fail(words: &Words, error: Error) -> Status {
    let status = match error.0.blame {
        Blame::Limit(limit) => return Status::Stopped(limit),
        // The reader has all that it wants, as with `| head`.
        Blame::Io(ErrorKind::BrokenPipe) => return Status::Answered,
        Blame::Io(_) | Blame::File(_) => Status::BadFile,
        Blame::Certificate => Status::Refuted,
        Blame::Input => Status::BadInput,
    };
    // Every other file is named where it fails, so what has no name yet is standard output.
    show_error(words, &error.in_file(|cause| phrase!("error-output", cause = cause)));
    status
}

/// Runs the program with the arguments of this process.
pub fn main() -> std::process::ExitCode {
    exit_code(&std::env::args_os().collect::<Vec<_>>()).into()
}

/// Runs the program with these `arguments`, of which the first is its name. It takes over the
/// process, which must then end.
pub fn exit_code(arguments: &[OsString]) -> u8 {
    let mut words = common::system_words();
    let status = run(arguments, &mut words).unwrap_or_else(|error| fail(&words, error));
    if let Status::Stopped(limit) = status {
        watchdog::tell_limit(&words, limit);
    }
    status.code()
}
