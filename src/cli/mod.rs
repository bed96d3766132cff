//! The command line: arguments in, results out. It is not part of the library's API.

mod batch;
mod check;
mod common;
mod completions;
mod console;
mod explain;
mod failure;
mod game;
mod games;
mod grundy;
mod input;
mod interrupt;
mod man;
mod output;
mod play;
mod progress;
mod quotient;
mod serve;
mod solve;
mod survey;
mod table;
mod tree;
mod verify;
mod watchdog;
mod worksheet;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::common::Common;
use self::console::{Console, show_error};
use self::failure::{Failure, Status};
use crate::explain::say;
use crate::phrase::phrase;
use crate::{Error, Words};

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
    /// Test a claim about which starts lose
    Check(check::Check),
    /// Exercises with an answer key
    Worksheet(worksheet::Worksheet),
    /// Grundy values, and their period
    Grundy(grundy::Grundy),
    /// The periods of a whole family of octal games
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
    fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        match self {
            Command::Solve(command) => command.run(console),
            Command::Explain(command) => command.run(console),
            Command::Table(command) => command.run(console),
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

fn welcome(console: &mut Console) -> Result<Status, Failure> {
    let Console { words, out, .. } = console;
    writeln!(out, "{}\n", say!(words, "welcome"))?;
    for example in EXAMPLES {
        writeln!(out, "    laststone {example}")?;
    }
    writeln!(out, "\n{}", say!(words, "welcome-more"))?;
    Ok(Status::Answered)
}

fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let mut console = Console::new(&arguments.common)?;
    let result = match &arguments.command {
        Some(command) => command.run(&mut console),
        None => welcome(&mut console),
    };
    let flushed = console.out.flush();
    result.and_then(|status| Ok(flushed.map(|()| status)?))
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let words = Words::new(arguments.common.language());
    let fail = |error: Error, code: u8| {
        show_error(&words, &error);
        code
    };
    let end = |status: Status| {
        if let Status::Stopped(limit) = status {
            watchdog::tell_limit(&words, limit);
        }
        status.code()
    };
    ExitCode::from(match run(&arguments) {
        Ok(status) => end(status),
        Err(Failure::Limit(limit)) => end(Status::Stopped(limit)),
        Err(Failure::Input(error)) => fail(error, 2),
        Err(Failure::File(cause)) => fail(Error::new(cause), 4),
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(Failure::Output(error)) => {
            fail(Error::new(phrase!("error-output", cause = failure::cause(&error))), 4)
        }
    })
}
