//! The options that every command takes.

use std::time::Duration;

use clap::Args;

use crate::api::Speech;
use crate::explain::Front;
use crate::{Budget, Error, Language, Words};

/// What the program itself occupies, before any table or search.
const OWN_MEMORY: usize = 12 << 20;

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub speech: Speech,
    /// Answer "unknown" after this long [default: 60, but none for grundy, survey, quotient and --batch]
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    timeout: Option<String>,
    /// Answer "unknown" rather than use more memory, such as 500M or 4G [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", allow_hyphen_values = true)]
    max_memory: Option<String>,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// Say on standard error which methods are tried, and how each attempt ends
    #[arg(long, global = true)]
    pub verbose: bool,
}

/// Reads an option that was given, or says how it is written.
fn option<T>(
    given: Option<&str>,
    name: &str,
    example: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Error> {
    given
        .map(|text| read(text.trim()).ok_or_else(|| Error::bad_value(name, text, example)))
        .transpose()
}

fn positive(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|&value: &f64| value > 0.0)
}

/// The bytes in a size such as `500M`, `4GB` or `1.5GiB`. Every unit is a power of 1,024.
fn size(text: &str) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let text = text.strip_suffix("ib").or(text.strip_suffix('b')).unwrap_or(&text);
    let (number, unit) = [('k', 1_u64 << 10), ('m', 1 << 20), ('g', 1 << 30), ('t', 1 << 40)]
        .into_iter()
        .find_map(|(letter, unit)| Some((text.strip_suffix(letter)?, unit)))
        .unwrap_or((text, 1));
    Some((positive(number)? * unit as f64) as usize)
}

/// Speaks the first of the system's languages that is known, or else English.
pub(super) fn system_words() -> Words {
    // The C locale asks for no translation, whatever comes after it.
    let is_c = |code: &String| ["C", "POSIX"].contains(&code.as_str());
    let mut preferred = sys_locale::get_locales().take_while(|code| !is_c(code));
    let mut words =
        Words::new(preferred.find_map(|code| Language::from_code(&code)).unwrap_or_default());
    words.front = Front::CommandLine;
    words
}

impl Common {
    pub fn timeout(&self) -> Result<Option<Duration>, Error> {
        option(self.timeout.as_deref(), "timeout", "120", |text| {
            let seconds = positive(text.strip_suffix('s').unwrap_or(text))?;
            Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        })
    }

    pub fn max_memory(&self) -> Result<usize, Error> {
        Ok(option(self.max_memory.as_deref(), "max_memory", "500M", size)?.unwrap_or(2 << 30))
    }

    /// The limits on memory and threads.
    pub fn budget(&self) -> Result<Budget, Error> {
        let memory = self.max_memory()?;
        let threads = option(self.threads.as_deref(), "threads", "2", |text| {
            text.parse().ok().filter(|&n| n > 0)
        })?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        // A sixteenth of the cap is kept for what no lease counts. Under a very small cap, small games are still answered.
        let spendable = (memory - memory / 16).saturating_sub(OWN_MEMORY).max(memory / 8);
        Ok(Budget::default().max_memory(spendable).threads(threads.unwrap_or_else(cores)))
    }
}
