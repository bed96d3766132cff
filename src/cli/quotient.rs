//! `laststone quotient`

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::RulesArg;
use super::output::Destination;
use super::progress::Progress;
use crate::explain::say;
use crate::json::quotient::QuotientAnswer;
use crate::phrase::phrase;
use crate::rules::heaps::parse_last_heap;
use crate::solve::certificate;
use crate::solve::misere::Subject;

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
        let subject = Subject::new(&self.rules.read_for_any_start(console)?)?;
        let to = self.to.as_deref().map(parse_last_heap).transpose()?;
        let file =
            self.output.as_deref().map(|path| Destination::new(path, console)).transpose()?;
        if to.is_none() && !subject.can_prove_period() {
            console.note(&phrase!("grundy-open-ended"));
        }

        let budget = console.patient_budget();
        let (total, unit) =
            (to.as_ref().and_then(crate::Int::to_u64), say!(console.words, "progress-heaps"));
        let progress = Progress::new(budget.progress(), total, unit, true);
        let study = subject.study(to.as_ref(), &budget);
        drop(progress);

        let (rules, quotient) = (&study.rules, study.quotient());
        // A reader that closes the output early must not cost the certificate, nor a full disk
        // the answer.
        let saved =
            file.map(|file| file.write_with(|out| certificate::write(rules, quotient, out)));
        let mut print = || {
            if console.json {
                return console.print_json(&QuotientAnswer::new(&study));
            }
            console.say_rules(rules, None)?;
            let claim = console.words.quotient_claim(quotient).join(" ");
            for paragraph in
                [claim].into_iter().chain(console.words.presentation(&study.presentation))
            {
                console.paragraph(&paragraph)?;
                writeln!(console.out)?;
            }
            let [table, notes] =
                console.words.heap_table(quotient, &study.presentation, &study.genera);
            table.iter().try_for_each(|line| writeln!(console.out, "{line}"))?;
            notes.iter().try_for_each(|note| console.paragraph(note))
        };
        let printed = print();
        saved.transpose()?;
        printed?;
        Ok(Status::from_limit(study.limit))
    }
}
