//! `laststone grundy`

mod saver;

use std::io::Write;
use std::path::PathBuf;

use self::saver::Saver;
use super::console::Console;
use super::failure::{Failure, Status};
use super::game::RulesArg;
use super::output::{Destination, Place, is_dash};
use super::progress::Progress;
use crate::draw::plot::plot;
use crate::explain::say;
use crate::json::grundy::GrundyAnswer;
use crate::phrase::phrase;
use crate::rules::heaps::{parse_heap, parse_last_heap};
use crate::solve::grundy::{Stop, Values, length_to};
use crate::solve::octal;
use crate::{Budget, Error, Int, Limit, Rules, Words};

/// A period reaches any heap, but a b-file that went as far would fill the disk.
const MOST_LINES: usize = 1 << 30;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone grundy kayles
  laststone grundy "take 2,5,7" --json
  laststone grundy officers --to 1e6 --values b.txt -o officers.svg
  laststone grundy 0.354 --checkpoint 0.354.saved"#)]
pub(super) struct Grundy {
    #[command(flatten)]
    rules: RulesArg,
    /// The last heap [default: go on until a period is proved]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,
    /// Write the values as an OEIS b-file; - is standard output
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// The first heap in the b-file: the sequence's offset in the OEIS [default: 0]
    #[arg(long, visible_alias = "offset", value_name = "N", requires = "values")]
    from: Option<String>,
    /// Write a plot of the values: .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the work to this file every few seconds, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The instructions to use: scalar, portable, avx2 or avx512 [default: the fastest here]
    #[arg(long, value_name = "NAME")]
    kernel: Option<String>,
}

fn kernel(name: &str, words: &Words) -> Result<octal::Path, Error> {
    let paths = octal::Path::available();
    paths.iter().copied().find(|path| path.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let choices = words.one_of(paths.iter().map(|path| path.name()));
        Error::bad_option("--kernel", name, phrase!("hint-grundy-kernels", choices = choices))
    })
}

impl Grundy {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let rules = self.rules.read_for_any_start(console)?;
        let to = self.to.as_deref().map(parse_last_heap).transpose()?;
        let path = self.kernel.as_ref().map(|name| kernel(name, &console.words)).transpose()?;
        let budget = console.patient_budget();
        let mut values = Values::new(&rules, path, &budget)?;
        self.check_files_differ()?;
        let picture =
            Destination::with_format(self.output.as_deref(), None, &[("svg", ())], console)?;
        let b_file =
            self.values.as_deref().map(|path| Destination::new(path, console)).transpose()?;
        let from = self.from.as_deref().unwrap_or("0");
        let refuse =
            || Error::bad_option("--from", from, phrase!("hint-example", text = "--from 1"));
        let from = parse_heap(from).ok().and_then(|heap| heap.to_usize()).ok_or_else(refuse)?;
        let past_end = |last| Error::new(phrase!("error-grundy-from", from = from, last = last));
        if let Some(last) = to.as_ref().filter(|&last| *last < Int::from(from)) {
            return Err(past_end(last.clone()).into());
        }
        if to.is_none() && !values.can_settle() {
            console.note(&phrase!("grundy-open-ended"));
        }

        let limit = self.compute(&rules, &mut values, length_to(to.as_ref()), &budget, console)?;
        let Some(report) = values.report(to.as_ref(), limit) else {
            return Ok(Status::from_limit(limit));
        };
        let lines = length_to(Some(&report.computed));
        if b_file.is_some() && lines > MOST_LINES.max(values.held()) {
            let error = Error::new(phrase!("error-grundy-lines", most = MOST_LINES));
            return Err(error.hint(phrase!("hint-example", text = "--to 1e6")).into());
        }
        if from >= lines && report.limit.is_none() {
            let hint = phrase!("hint-example", text = format!("--to {from}"));
            return Err(past_end(report.computed.clone()).hint(hint).into());
        }
        // The answer comes first, so that a full disk does not lose it.
        let rarity = values.rarity(&report.computed);
        if console.json {
            console.print_json(&GrundyAnswer::new(&rules, &report, rarity.as_ref()))?;
        } else {
            console.say_rules(&rules, None)?;
            for line in console.words.grundy(&values, &report, rarity.as_ref()) {
                console.paragraph(&line)?;
            }
        }
        // The files may go to standard output too. A closed pipe must not cost them.
        let printed = console.out.flush();
        let mut limit = report.limit;
        if let Some(file) = b_file {
            // What was computed is always written. What follows from a period can stop at a limit.
            let mut meter = budget.with_grace().meter();
            let rows = values.first(lines).enumerate().take_while(|&(heap, _)| {
                heap < values.held() || meter.spend(1).map_err(|hit| limit = Some(hit)).is_ok()
            });
            let mut rows = rows.skip(from).peekable();
            // A run that stopped before the first heap leaves an older file as it is.
            if rows.peek().is_some() {
                file.write_with(|out| rows.try_for_each(|(heap, g)| writeln!(out, "{heap} {g}")))?;
            }
        }
        if let Some(((), file)) = picture {
            file.write(plot(&rules, &values, &report, &console.words).as_bytes())?;
        }
        printed?;
        Ok(Status::from_limit(limit))
    }

    fn check_files_differ(&self) -> Result<(), Error> {
        if self.checkpoint.as_deref().is_some_and(is_dash) {
            let hint = phrase!("hint-example", text = "--checkpoint run.saved");
            return Err(Error::bad_option("--checkpoint", "-", hint));
        }
        let given = [&self.checkpoint, &self.values, &self.output].into_iter().flatten();
        let mut seen = Vec::new();
        for path in given {
            let path =
                &if let Place::File(target) = Place::of(path) { target } else { path.clone() };
            let full = path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
            if full.is_some() && seen.contains(&full) {
                let path = path.display().to_string();
                return Err(Error::new(phrase!("error-grundy-same-file", path = path)));
            }
            seen.push(full);
        }
        Ok(())
    }

    /// Brings `values` to `goal` heaps or to a period, or gives the limit that came first.
    fn compute(
        &self,
        rules: &Rules,
        values: &mut Values,
        goal: usize,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<Option<Limit>, Failure> {
        let unit = say!(console.words, "progress-heaps");
        let progress = |held: usize| {
            budget.report(held as u64);
            let total = (goal < usize::MAX).then_some(goal as u64);
            Progress::new(budget.progress(), total, unit, true)
        };
        if let Some(path) = &self.checkpoint {
            if let Some(sequence) = values.sequence() {
                let saver = match Saver::resume(path, rules, sequence, goal, console)? {
                    Ok(saver) => saver,
                    Err(limit) => return Ok(Some(limit)),
                };
                if saver.has_resumed() {
                    console.note(&phrase!("grundy-resumed", heap = sequence.len()));
                }
                let _shown = progress(sequence.len());
                return saver.extend(sequence, goal, budget);
            }
            saver::check(path, rules)?;
            console.warn(&phrase!("grundy-no-checkpoint"));
        }
        let _shown = progress(0);
        Ok(Stop::limit(values.extend(goal, budget))?)
    }
}
