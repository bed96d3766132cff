//! `laststone man`: one manual page, made from the same definitions as `--help`.

use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

use super::{Console, Status};
use crate::Error;

const DESCRIPTION: &str = "laststone answers questions about games in which two players take turns \
    to change heaps of stones. An answer is for the player to move, and is proved or unknown. \
    Results go to standard output; errors and progress go to standard error.";

const RULES: &str = "RULES is one argument, or \"@FILE\", which needs its quotes in PowerShell. \
    Clauses are separated by semicolons or new lines, and # starts a comment. \
    A SET lists amounts, ranges such as 1..n/2, and the words any, \
    odd, even, squares, primes, powers of B, divisors and proper divisors. A COND is integer \
    arithmetic with comparisons, and, or, not, min, max, gcd, xor, isqrt, prime, total, largest, \
    smallest and prev.";

const CLAUSES: [(&str, &str); 10] = [
    ("take SET, add SET, multiply SET, divide SET", "Change one heap n by an amount k."),
    ("move a,b -> a-k,b-k for k in SET", "Choose distinct heaps, and replace them."),
    ("CLAUSE if COND", "The move is legal only where COND holds."),
    ("0.77, nim, wythoff", "An octal game, or a name that laststone games lists."),
    ("last wins, last loses", "The fate of the player who makes the last move; wins by default."),
    ("win if COND, lose if COND, draw if COND", "Ends the game for the player who has just moved."),
    ("opening: CLAUSE", "On the first move of the game, only these clauses apply."),
    ("first: CLAUSE, second: CLAUSE", "Only that player has the move."),
    ("no repeat, no repeat own", "The opponent's last amount, or your own, is barred."),
    ("ordered", "Heaps stand in a row, and a move chooses neighbours."),
];

const EXIT_CODES: [(&str, &str); 5] = [
    ("0", "Answered. A lost position is an answer."),
    ("1", "check or verify found the claim false."),
    ("2", "Bad input."),
    ("3", "A limit was reached: what is proved is printed, and the rest is unknown."),
    ("4", "A file or socket failed. No existing file is damaged."),
];

const VARIABLES: [(&str, &str); 2] = [
    (
        "LC_ALL, LC_MESSAGES, LANG",
        "The first that is set chooses the language, unless --lang does.",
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
        console.out.bytes(page(program).render())?;
        Ok(Status::Answered)
    }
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
    page.control("SH", ["RULES"]).text([roman(RULES)]);
    terms(&mut page, &CLAUSES);
    page.control("SH", ["OPTIONS"]);
    program.get_arguments().for_each(|argument| describe(&mut page, argument));
    page.control("SH", ["COMMANDS"]);
    program.get_subcommands().for_each(|command| section(&mut page, name, command));
    terms(page.control("SH", ["EXIT STATUS"]), &EXIT_CODES);
    terms(page.control("SH", ["ENVIRONMENT"]), &VARIABLES);
    page
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn term(page: &mut Roff, term: &str, meaning: impl Into<Vec<Inline>>) {
    page.control("TP", []).text([bold(term)]).text(meaning);
}

fn terms(page: &mut Roff, list: &[(&str, &str)]) {
    list.iter().for_each(|&(name, meaning)| term(page, name, [roman(meaning)]));
}

fn section(page: &mut Roff, program: &str, command: &Command) {
    let operands = command.get_positionals().map(|operand| format!(" {operand}"));
    let heading = format!("{program} {}{}", command.get_name(), operands.collect::<String>());
    page.control("SS", [heading.as_str()]).text([roman(about(command) + ".")]);
    let is_own = |argument: &&Arg| !argument.is_global_set() && argument.get_id() != "help";
    command.get_arguments().filter(is_own).for_each(|argument| describe(page, argument));
    page.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}

fn describe(page: &mut Roff, argument: &Arg) {
    let short = argument.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
    let aliases = argument.get_visible_aliases().unwrap_or_default();
    let short = aliases.iter().fold(short, |names, alias| format!("{names}--{alias}, "));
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
    term(page, &format!("{short}{argument}"), [roman(meaning)]);
}
