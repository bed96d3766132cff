//! The command line: arguments in, results out. It is not part of the library's API.

mod batch;
pub(crate) mod clash;
mod common;
mod completions;
mod console;
mod fuller;
mod game;
mod games;
pub(crate) mod grundy;
pub(crate) mod input;
mod interrupt;
mod man;
pub(crate) mod output;
mod play;
mod progress;
mod question;
mod quotient;
mod replace;
mod reread;
mod serve;
mod solve;
mod status;
pub(crate) mod survey;
mod table;
mod trace;
pub(crate) mod verify;
mod watchdog;
mod worksheet;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};

use self::common::Common;
use self::console::{Console, show_error};
use self::game::RulesArg;
use self::output::Destination;
use self::question::Call;
use self::status::Status;
use crate::api::{QUESTIONS, Question};
use crate::error::Blame;
use crate::{Error, Language, Words, phrase, say};

/// The commands beside those for the [`QUESTIONS`].
#[derive(Debug, Subcommand)]
enum OtherCommand {
    /// Check a quotient certificate
    Verify(verify::Verify),
    /// The periods of a whole family of games
    Survey(survey::Survey),
    /// Play against the computer or a friend
    Play(play::Play),
    /// The named games, each with its rules
    Games(games::Games),
    /// The same in a browser
    Serve(serve::Serve),
    /// A script that completes commands and options in your shell
    Completions(completions::Completions),
    /// The manual page
    Man(man::Man),
}

/// The parser of the whole command line.
fn program() -> Command {
    let program = Command::new("laststone").subcommands(QUESTIONS.iter().map(question::command));
    Common::augment_args(OtherCommand::augment_subcommands(program))
        .about("Solves, draws, explains and plays Nim and its family")
        .long_about(None)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .after_help(
            r#"Examples:
  laststone explain "take 1,2; last loses" 5
  laststone solve nim 3 4 5
  laststone help tree"#,
        )
}

fn run_command(mut line: ArgMatches, console: &mut Console) -> Result<Status, Error> {
    let Some(name) = line.subcommand_name() else { return welcome(console) };
    if let Some(question) = Question::named(name)
        && let Some((_, mut arguments)) = line.remove_subcommand()
    {
        return Call::new(question, &mut arguments).run(console);
    }
    match OtherCommand::from_arg_matches_mut(&mut line).unwrap_or_else(|refusal| refusal.exit()) {
        OtherCommand::Verify(command) => command.run(console),
        OtherCommand::Survey(command) => command.run(console),
        OtherCommand::Play(command) => command.run(console),
        OtherCommand::Games(command) => command.run(console),
        OtherCommand::Serve(command) => command.run(console),
        OtherCommand::Completions(command) => command.run(program(), console),
        OtherCommand::Man(command) => command.run(program(), console),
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
    let mut line = program().try_get_matches_from(typed).map_err(|refusal| {
        words.language = typed_language(typed).unwrap_or(words.language);
        own_error(&refusal).unwrap_or_else(|| refusal.exit())
    })?;
    let common = Common::from_arg_matches_mut(&mut line).unwrap_or_else(|refusal| refusal.exit());
    common.speech.apply(words)?;
    if common.verbose {
        trace::start();
    }
    let mut console = Console::new(&common, words)?;
    let result = run_command(line, &mut console);
    // What was printed before an error must still arrive.
    let flushed = console.flush();
    let status = result?;
    flushed?;
    Ok(status)
}

/// The error behind the parser's refusal, if one of this crate's readers of values gave it.
fn own_error(refusal: &clap::Error) -> Option<Error> {
    std::error::Error::source(refusal)?.downcast_ref().cloned()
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
        Blame::Limit(limit) => {
            if let Some(hint) = &error.0.hint {
                console::tell(&words.say(hint));
            }
            return Status::Stopped(limit);
        }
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
