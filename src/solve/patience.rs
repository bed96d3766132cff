//! How long each part of an answer is waited for, in [`Steps`].
//!
//! An *extra* is a part of an answer that nobody asked for by name, such as the length.

use super::race::{HOPELESS, PRICE_OVER_SPENT};
use crate::{Budget, Int, Steps};

/// What it takes to visit one start of a table, and to read its answer.
const A_VISIT: Steps = 8;
/// However many extras have failed, the next one gets this share of its usual steps.
const USUAL_OVER_LEAST: Steps = 1 << 12;

/// How long someone is willing to wait for a part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Patience {
    /// Not long enough to notice.
    Instant,
    /// About a tenth of a second.
    Brief,
    /// For a part that was not asked for by name: about a second, or as long as the outcome took.
    Extra,
    /// As long as the budget allows. An attempt at a rule may never succeed, so it gives up after
    /// a few seconds, unless the caller chose the time.
    Full,
}

impl Patience {
    /// The steps for work that may be in vain, such as the search for a formula. Even full patience
    /// has an end there.
    pub(super) fn steps(self) -> Steps {
        match self {
            Patience::Instant => 1 << 19,
            Patience::Brief => 1 << 22,
            Patience::Extra => 1 << 25,
            Patience::Full => 1 << 26,
        }
    }

    /// The part of `budget` for a search through ever more starts, which only a counterexample ends. Full
    /// patience takes nearly all the time, but never waits for ever.
    pub(super) fn for_a_counterexample(self, budget: &Budget) -> Budget {
        match self {
            Patience::Full if budget.time_left().is_some() => budget.part(0.9),
            Patience::Full => budget.for_steps(16 * self.steps()),
            _ => budget.for_steps(self.steps() / 4),
        }
    }

    /// The steps for an attempt at a proof for every size.
    pub(super) fn steps_for_a_proof(self, budget: &Budget) -> Steps {
        if self == Patience::Full && budget.is_time_chosen() { HOPELESS } else { self.steps() }
    }
}

/// Halves the steps for an extra each time that one has used them up. Otherwise the many small
/// questions of a lesson or a table about a vast game would each take the full time.
#[derive(Default)]
pub(super) struct Backoff {
    failures: u32,
}

impl Backoff {
    pub fn steps(&self, patience: Patience) -> Steps {
        let usual = patience.steps();
        usual.unbounded_shr(self.failures).max(usual / USUAL_OVER_LEAST)
    }

    pub fn note_failure(&mut self) {
        self.failures = self.failures.saturating_add(1);
    }
}

pub(super) fn price_of_visits(count: &Int) -> Steps {
    count.to_u64().unwrap_or(Steps::MAX).saturating_mul(A_VISIT)
}

/// The steps that an attempt to spare work is worth, where that work would take `price`.
pub(super) fn worth_sparing(price: Steps, budget: &Budget) -> Steps {
    let most = Patience::Full.steps_for_a_proof(budget);
    (price / PRICE_OVER_SPENT).clamp(Patience::Instant.steps(), most)
}
