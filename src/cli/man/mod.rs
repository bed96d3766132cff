//! `laststone man`: one manual page, made from the same definitions as `--help` and from the page on
//! the rule language.

mod markdown;

use std::fmt::Write;

use clap::{Arg, Command};
use roff::{Roff, bold, italic, roman};

use super::{Console, Status};
use crate::Error;

const DESCRIPTION: &str = "laststone answers questions about games in which two players take turns \
    to change heaps of stones. An answer is for the player to move, and is proved or unknown. \
    Results go to standard output; errors and progress go to standard error.";

const RULES: &str = include_str!("../../../docs/rules.md");

const EXIT_CODES: [(&str, &str); 5] = [
    ("0", "Answered. A lost position is an answer."),
    ("1", "check or verify found the claim false."),
    ("2", "Bad input."),
    ("3", "A limit was reached: what is proved is printed, and the rest is unknown."),
    ("4", "A file or socket failed. No existing file is damaged."),
];

const VARIABLES: [(&str, &str); 2] = [
    (
        "LANGUAGE, LC_ALL, LC_MESSAGES, LANG",
        "The first that names a known language chooses it, unless --lang does.",
    ),
    ("NO_COLOR", "Turns colour off. Colour and progress appear only on a terminal."),
];

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  laststone man | man -l -
  laststone man > ~/.local/share/man/man1/laststone.1")]
pub(super) struct Man;

impl Man {
    pub fn run(&self, program: Command, console: &mut Console) -> Result<Status, Error> {
        console.out.bytes(in_ascii(&page(program).render()))?;
        Ok(Status::Answered)
    }
}

/// Writes each character outside ASCII as an escape, since groff reads its input as Latin-1 unless
/// it is told otherwise. Marks that it would set as typographic ones are escaped too, so that an
/// example can be copied.
fn in_ascii(roff: &str) -> String {
    let mut ascii = String::new();
    for character in roff.chars() {
        match character {
            '^' => ascii.push_str(r"\(ha"),
            '~' => ascii.push_str(r"\(ti"),
            _ if character.is_ascii() => ascii.push(character),
            _ => _ = write!(ascii, r"\[u{:04X}]", u32::from(character)),
        }
    }
    ascii
}

fn page(program: Command) -> Roff {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let name = program.get_name();
    let mut page = Roff::new();
    let release = format!("{name} {}", program.get_version().unwrap_or_default());
    page.control("TH", [name.to_uppercase().as_str(), "1", "\"\"", &release]);
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]).text([roman(format!("{name} - {}", about(&program)))]);
    page.control("SH", ["SYNOPSIS"]).text([bold(name), italic(" COMMAND [OPTION...]")]);
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    page.control("SH", ["OPTIONS"]);
    for argument in program.get_arguments() {
        describe(&mut page, argument);
    }
    page.control("SH", ["COMMANDS"]);
    for command in program.get_subcommands() {
        section(&mut page, name, command);
    }
    markdown::append(page.control("SH", ["RULES"]), RULES);
    terms(page.control("SH", ["EXIT STATUS"]), &EXIT_CODES);
    terms(page.control("SH", ["ENVIRONMENT"]), &VARIABLES);
    page
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn term(page: &mut Roff, term: &str, meaning: &str) {
    page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}

fn terms(page: &mut Roff, list: &[(&str, &str)]) {
    for (name, meaning) in list {
        term(page, name, meaning);
    }
}

fn section(page: &mut Roff, program: &str, command: &Command) {
    let operands: String = command.get_positionals().map(|operand| format!(" {operand}")).collect();
    let heading = format!("{program} {}{operands}", command.get_name());
    page.control("SS", [heading.as_str()]).text([roman(about(command) + ".")]);
    for argument in command.get_arguments() {
        if !argument.is_global_set() && argument.get_id() != "help" {
            describe(page, argument);
        }
    }
    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (remarks, examples) = after_help.split_at(after_help.find("Examples:").unwrap_or(0));
    markdown::append(page, remarks);
    markdown::verbatim(page, examples.lines());
}

fn describe(page: &mut Roff, argument: &Arg) {
    let mut spellings: Vec<String> = Vec::new();
    if let Some(letter) = argument.get_short() {
        spellings.push(format!("-{letter}"));
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        spellings.push(format!("--{alias}"));
    }
    spellings.push(argument.to_string());
    let mut meaning = argument.get_help().map(ToString::to_string).unwrap_or_default();
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        let names: Vec<&str> = values.iter().map(|value| value.get_name()).collect();
        if !names.is_empty() {
            meaning += &format!(" [one of: {}]", names.join(", "));
        }
        if let [default] = argument.get_default_values() {
            meaning += &format!(" [default: {}]", default.display());
        }
    }
    term(page, &spellings.join(", "), &meaning);
}
