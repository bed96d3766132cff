//! What the planner remembers between the questions about some positions.

use super::method::Attempt;
use super::patience::{Patience, price_of_visits};
use super::query::{Roots, Want};
use super::race::HOPELESS;
use crate::{Int, Limit, Steps};

/// Questions about some positions that share their work. The first position to need something
/// starts one query for them all, and a query that has failed is not made again.
pub(crate) struct Series<'a> {
    pub(super) roots: Roots<'a>,
    /// By [`Want`]: its latest query, if one was made.
    pub(super) tried: [Option<Tried>; Want::COUNT],
    /// What the outcomes have taken, which is what an extra may take too.
    pub(super) outcome_steps: Steps,
    /// The trace has a line for an answer that was known at once. A million rows get just that one.
    pub(super) is_traced: bool,
    /// The index of the method that knew the last position. It mostly knows the next too.
    pub(super) latest: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Tried {
    pub patience: Patience,
    pub ended: Result<Attempt, Limit>,
}

impl<'a> Series<'a> {
    pub fn new(roots: Roots<'a>) -> Series<'a> {
        Series {
            roots,
            tried: [None; Want::COUNT],
            outcome_steps: 0,
            is_traced: false,
            latest: None,
        }
    }

    /// A series for roots that an extra needs, such as a position's options. Their queries may take
    /// as long as this series' outcomes did.
    pub(super) fn extra<'b>(&self, roots: Roots<'b>) -> Series<'b> {
        Series { outcome_steps: self.outcome_steps, is_traced: true, ..Series::new(roots) }
    }

    /// Counts the visit to so many starts as a part of finding their outcomes.
    pub(super) fn with_visits(self, count: &Int) -> Series<'a> {
        Series { outcome_steps: price_of_visits(count).min(HOPELESS), ..self }
    }

    /// Whether the query for `want` ended as no method could do it, and not at a limit.
    #[inline]
    pub(super) fn has_given_up(&self, want: Want) -> bool {
        matches!(self.tried[want as usize], Some(Tried { ended: Ok(Attempt::GaveUp), .. }))
    }

    /// The limit that ended the search for the lengths, if one did.
    pub fn limit_on_lengths(&self) -> Option<Limit> {
        self.limit_on(Want::Length)
    }

    /// The limit that ended the query for `want`, if one did.
    #[inline]
    pub(super) fn limit_on(&self, want: Want) -> Option<Limit> {
        self.tried[want as usize]?.ended.err()
    }
}
