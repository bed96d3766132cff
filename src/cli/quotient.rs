//! `laststone quotient`

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::files::Destination;
use super::options::RulesArg;
use super::progress::Progress;
use crate::api::grundy::last_heap;
use crate::api::quotient::{QuotientAnswer, misere};
use crate::explain::say;
use crate::phrase::phrase;
use crate::solve::certificate::{self, genus::genera, moves::Moves, presentation::Presentation};
use crate::solve::misere::Builder;
use crate::solve::octal::Game;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone quotient kayles -o kayles.json
  laststone quotient dawson-kayles --to 30
  laststone quotient 0.123 --json"#)]
pub(super) struct Quotient {
    #[command(flatten)]
    rules: RulesArg,
    /// The last heap [default: go on until the whole quotient is proved]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,
    /// Write a certificate, as JSON, for `verify` and `solve --certificate`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Quotient {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let typed = self.rules.read()?;
        let moves = Moves::of(&typed)?;
        let rules = misere(&typed)?;
        let to = self.to.as_deref().map(last_heap).transpose()?.and_then(|heap| heap.to_usize());
        let file = self.output.as_deref().map(Destination::new).transpose()?;
        let game = Game::of(&typed).unwrap_or_else(|| Game::octal(&moves.code));
        if to.is_none() && !game.can_prove_period() {
            console.note(&phrase!("grundy-open-ended"));
        }

        let budget = console.patient_budget();
        let mut builder = Builder::new(game, &budget);
        let (total, unit) = (to.map(|to| to as u64), say!(console.words, "progress-heaps"));
        let progress = Progress::new(budget.progress(), total, unit, true);
        let limit = builder.extend(to.unwrap_or(usize::MAX), &budget).err();
        drop(progress);

        let quotient = builder.quotient();
        let presentation = Presentation::of(quotient);
        let genera = genera(&moves, quotient.last_heap());
        // A reader that closes the output early must not cost the certificate, nor a full disk
        // the answer.
        let saved =
            file.map(|file| file.write_with(|out| certificate::write(&rules, quotient, out)));
        let mut print = || {
            if console.json {
                let answer = QuotientAnswer::new(&rules, quotient, &presentation, &genera, limit);
                return console.print_json(&answer);
            }
            console.say_rules(&rules, None)?;
            let claim = console.words.quotient_claim(quotient).join(" ");
            for paragraph in [claim].into_iter().chain(console.words.presentation(&presentation)) {
                console.paragraph(&paragraph)?;
                writeln!(console.out)?;
            }
            let [table, notes] = console.words.heap_table(quotient, &presentation, &genera);
            table.iter().try_for_each(|line| writeln!(console.out, "{line}"))?;
            notes.iter().try_for_each(|note| console.paragraph(note))
        };
        let printed = print();
        saved.transpose()?;
        printed?;
        Ok(Status::from_limit(limit))
    }
}
