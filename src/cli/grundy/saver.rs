//! `laststone grundy --checkpoint`: resuming from a file, and saving to it now and then.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::output::Destination;
use crate::phrase::phrase;
use crate::solve::grundy::checkpoint::{self, Checkpoint, Fault};
use crate::solve::octal::Sequence;
use crate::{Budget, Error, Limit, Rules};

/// The time between checkpoints starts short, and doubles up to the second figure.
const FIRST_SAVE: Duration = Duration::from_millis(250);
const USUAL_SAVE: Duration = Duration::from_secs(4);

/// The checkpoint at `path`, if a file is there.
fn open(path: &Path, name: &str) -> Result<Option<Checkpoint<File>>, Fault> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // Opening a pipe would wait for a writer.
        Ok(found) if !found.is_file() && !found.is_dir() => Err(Fault::NoCheckpoint),
        _ => Checkpoint::open(File::open(path)?, name).map(Some),
    }
}

/// Refuses a file at `path` that is no checkpoint of `rules`.
pub(super) fn check(path: &Path, rules: &Rules) -> Result<(), Failure> {
    open(path, &checkpoint::name(rules)).map(drop).map_err(|fault| refusal(path, fault))
}

fn refusal(file: &Path, fault: Fault) -> Failure {
    let path = file.display().to_string();
    let cause = match fault {
        Fault::Io(error) => return Failure::reading(file, &error),
        Fault::Limit(limit) => limit.phrase(),
        Fault::NoCheckpoint => phrase!("error-checkpoint-foreign", path = path),
        Fault::Damaged => phrase!("error-checkpoint-damaged", path = path),
        Fault::Version(n) => phrase!("error-checkpoint-version", path = path, version = n),
        Fault::OtherGame(game) => phrase!("error-checkpoint-game", path = path, game = game),
    };
    Error::new(cause).hint(phrase!("hint-other-file")).into()
}

pub(super) struct Saver {
    file: Destination,
    name: String,
    /// How many values the file holds. It is never replaced by a shorter one.
    saved: usize,
}

impl Saver {
    /// Gives a new `sequence` the values that the file at `path` holds, if it is there.
    pub fn resume(
        path: &Path,
        rules: &Rules,
        sequence: &mut Sequence,
        goal: usize,
        console: &mut Console,
    ) -> Result<Result<Saver, Limit>, Failure> {
        let name = checkpoint::name(rules);
        let earlier = open(path, &name).map_err(|fault| refusal(path, fault))?;
        let saved = earlier.as_ref().map_or(0, |earlier| earlier.length);
        let saver = Saver { file: Destination::new(path, console)?, name, saved };
        match earlier.map_or(Ok(()), |earlier| earlier.restore(sequence, goal)) {
            Ok(()) => Ok(Ok(saver)),
            Err(Fault::Limit(limit)) => Ok(Err(limit)),
            Err(fault) => Err(refusal(path, fault)),
        }
    }

    pub fn has_resumed(&self) -> bool {
        self.saved > 0
    }

    /// Extends the sequence in stints, and saves it after each.
    pub fn extend(
        mut self,
        sequence: &mut Sequence,
        goal: usize,
        budget: &Budget,
    ) -> Result<Option<Limit>, Failure> {
        let mut stint = FIRST_SAVE;
        loop {
            let before = sequence.len();
            let limit = sequence.extend(goal, &budget.at_most(stint)).err();
            let started = Instant::now();
            if sequence.len() > self.saved {
                self.file.write_with(|out| checkpoint::write(&self.name, sequence, out))?;
                self.saved = sequence.len();
            }
            if limit != Some(Limit::Time) {
                return Ok(limit);
            }
            if let Err(limit) = budget.check() {
                return Ok(Some(limit));
            }
            // A stint must be long enough to get somewhere, and much longer than a save.
            let longest = if sequence.len() > before { USUAL_SAVE } else { Duration::MAX };
            stint = (2 * stint).min(longest).max(20 * started.elapsed());
        }
    }
}
