//! `laststone verify`

use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::{Console, tell};
use super::failure::{Failure, Status};
use super::input::{not_text, open_text};
use crate::explain::say;
use crate::json::quotient::{Figures, VerifyAnswer};
use crate::phrase::phrase;
use crate::solve::certificate::check::{Stop, check};
use crate::solve::certificate::{Certificate, moves::Moves};
use crate::{Budget, Error, Limit, Solver};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  laststone quotient kayles -o kayles.json
  laststone verify kayles.json")]
pub(super) struct Verify {
    /// A certificate from `laststone quotient -o`; - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

/// The certificate at `path`.
fn read(path: &Path, budget: &Budget) -> Result<Certificate, Failure> {
    // Two bytes of text can become an element of four, in a list with as much room to spare.
    let (most, mut bytes) = (budget.free_memory() / 5, Vec::new());
    let read = open_text(path)?.take(most as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Failure::reading(path, &error))? > most {
        return Err(Failure::Limit(Limit::Memory));
    }
    let text = String::from_utf8(bytes).map_err(|_| not_text(path))?;
    Ok(Certificate::parse(&text, &path.display().to_string())?)
}

/// Hands `solver` the quotient at `path` once it is verified, or gives the status to end with.
pub(super) fn adopt(
    path: &Path,
    solver: &mut Solver,
    console: &Console,
) -> Result<Option<Status>, Failure> {
    let budget = console.budget();
    let certificate = read(path, &budget)?;
    let rules = solver.rules();
    if !rules.meaning().misere || Moves::of(rules).ok().as_ref() != Some(&certificate.moves) {
        let (path, game) = (path.display().to_string(), certificate.rules.to_string());
        return Err(Error::new(phrase!("error-certificate-game", path = path, game = game)).into());
    }
    Ok(match check(&certificate, &budget) {
        Ok(()) => {
            solver.use_quotient(certificate.quotient);
            None
        }
        Err(Stop::Limit(limit)) => Some(Status::Stopped(limit)),
        Err(Stop::Refuted(reason)) => {
            tell(&say!(console.words, "verify-false", reason = reason));
            Some(Status::Refuted)
        }
    })
}

impl Verify {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let budget = console.budget();
        let certificate = read(&self.file, &budget)?;
        let Certificate { rules, quotient, .. } = &certificate;
        let (reason, limit) = match check(&certificate, &budget) {
            Ok(()) => (None, None),
            Err(Stop::Refuted(reason)) => (Some(console.words.say(&reason)), None),
            Err(Stop::Limit(limit)) => (None, Some(limit)),
        };
        let valid = limit.is_none().then_some(reason.is_none());
        if console.json {
            let figures = (valid == Some(true)).then(|| Figures::new(quotient));
            let rules = rules.to_string();
            console.print_json(&VerifyAnswer { rules, valid, figures, reason, limit })?;
        } else {
            console.say_rules(rules, None)?;
            let words = &console.words;
            let lines = match (reason, limit) {
                (Some(reason), _) => vec![say!(words, "verify-false", reason = reason)],
                (_, Some(_)) => vec![say!(words, "verify-unknown")],
                _ => [&[say!(words, "verify-true")][..], &words.quotient_claim(quotient)].concat(),
            };
            lines.iter().try_for_each(|line| console.paragraph(line))?;
        }
        Ok(if valid == Some(false) { Status::Refuted } else { Status::from_limit(limit) })
    }
}
