//! A long run that goes on from a checkpoint, and saves one now and then.

use std::io::{self, Read, Seek, Write};
use std::time::Duration;

use super::{Grundy, Valued};
use crate::api::Answer;
use crate::budget::{BLINK, PAUSE, timed};
use crate::error::Blame;
use crate::solve::grundy::OctalRun;
use crate::solve::grundy::checkpoint::{self, Fault};
use crate::{Budget, Error, Limit, phrase};

/// The values so far, to be saved.
pub struct Checkpoint<'a> {
    game: &'a str,
    run: &'a OctalRun,
}

impl Checkpoint<'_> {
    /// Writes the file that [`Grundy::resume`] reads.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        checkpoint::write(self.game, self.run, &mut out)
    }
}

fn refusal(path: &str, fault: Fault) -> Error {
    let cause = match fault {
        Fault::Io(error) => return Error::from(error).reading(path),
        Fault::Limit(limit) => return limit.into(),
        Fault::NoCheckpoint => phrase!("error-checkpoint-foreign", path = path),
        Fault::Damaged => phrase!("error-checkpoint-damaged", path = path),
        Fault::Version(n) => phrase!("error-checkpoint-version", path = path, version = n),
        Fault::OtherGame(game) => phrase!("error-checkpoint-game", path = path, game = game),
    };
    Error::new(cause).hint(phrase!("hint-other-file"))
}

fn is_busy(error: &Error) -> bool {
    matches!(error.0.blame, Blame::Io(kind) | Blame::File(kind) if kind == io::ErrorKind::ResourceBusy)
}

impl Grundy {
    /// As [`Self::run`], going on from the `earlier` checkpoint if there is one, which messages call
    /// `name`. Every few seconds, `save` gets a longer one to put in its place. Only octal games and
    /// Grundy's game have checkpoints: others get a warning.
    ///
    /// If `save` fails with [`io::ErrorKind::ResourceBusy`], as it may on Windows while another
    /// program reads the file, the run goes on and saves later.
    ///
    /// # Errors
    /// As [`Self::run`]; or `earlier` is no whole checkpoint of this game, or `save` fails otherwise.
    pub fn resume(
        &self,
        budget: &Budget,
        name: &str,
        earlier: Option<impl Read + Seek>,
        mut save: impl FnMut(Checkpoint) -> Result<(), Error>,
    ) -> Result<Answer<Valued>, Error> {
        self.run_by(budget, |values, goal, answer| {
            let game = checkpoint::name(&self.rules);
            let earlier = earlier.map(|file| checkpoint::Checkpoint::open(file, &game));
            let earlier = earlier.transpose().map_err(|fault| refusal(name, fault))?;
            let Some(run) = values.run() else {
                answer.warnings.push(self.warn(&phrase!("grundy-no-checkpoint")));
                return values.extend(goal, budget);
            };
            let mut saved = 0;
            match earlier.map(|earlier| earlier.restore(run, goal, budget)) {
                None => {}
                Some(Ok(seen)) => {
                    saved = seen;
                    self.note(&phrase!("grundy-resumed", heap = run.len().min(goal)));
                }
                Some(Err(Fault::Limit(limit))) => return Ok(Some(limit)),
                Some(Err(fault)) => return Err(refusal(name, fault)),
            }
            let limit = in_stints(run, goal, budget, |run| {
                // A checkpoint is never replaced by a shorter one.
                if run.len() > saved {
                    match save(Checkpoint { game: &game, run }) {
                        Ok(()) => saved = run.len(),
                        Err(error) if is_busy(&error) => {}
                        Err(error) => return Err(error),
                    }
                }
                Ok(())
            })?;
            if run.len() > saved {
                answer.warnings.push(self.warn(&phrase!("grundy-checkpoint-held", path = name)));
            }
            Ok(limit)
        })
    }
}

/// Extends the run, and saves it after each stint. Stints start short and double.
fn in_stints(
    run: &mut OctalRun,
    goal: usize,
    budget: &Budget,
    mut save: impl FnMut(&OctalRun) -> Result<(), Error>,
) -> Result<Option<Limit>, Error> {
    let mut stint = BLINK;
    loop {
        let before = run.len();
        let limit = run.extend(goal, &budget.at_most(stint)).err();
        let (saved, saving_time) = timed(|| save(run));
        saved?;
        if limit != Some(Limit::Time) {
            return Ok(limit);
        }
        if let Err(limit) = budget.check() {
            return Ok(Some(limit));
        }
        // A stint must be long enough to get somewhere, and much longer than a save.
        let longest = if run.len() > before { 2 * PAUSE } else { Duration::MAX };
        stint = (2 * stint).min(longest).max(20 * saving_time);
    }
}
