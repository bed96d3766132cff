//! One question about each game of a family, such as `take 1,m` with `m=2..9`.

use super::{Answer, History, Request, Starts};
use crate::rules::lets::{Assignment, Variants};
use crate::{Budget, Error, Rules, phrase};

/// The games of a family tend to have the same few faults.
const MOST_WARNINGS: usize = 10;

/// About as much memory as one game's answer takes.
const BYTES_A_GAME: usize = 1024;

pub(crate) struct Varied<Options> {
    pub variants: Variants,
    /// The question about the first game.
    pub request: Request<Starts, Options>,
}

/// One game's values, its rules, and what was found about it.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Variant<Found> {
    #[serde(rename = "let")]
    pub assignment: Assignment,
    pub rules: String,
    #[serde(flatten)]
    pub found: Found,
}

impl<Options: Clone> Varied<Options> {
    /// The family's rules, with the names left in if that can be, and else those of its first game.
    pub(super) fn rules(&self) -> Rules {
        self.variants.template().unwrap_or_else(|| self.request.rules.clone())
    }

    /// Answers the question for one game after another, while the budget lasts.
    pub(super) fn answer<Found>(
        &self,
        budget: &Budget,
        mut ask: impl FnMut(&Assignment, &Request<Starts, Options>) -> Result<Answer<Found>, Error>,
    ) -> Result<Answer<Vec<Variant<Found>>>, Error> {
        let Varied { variants, request } = self;
        let rules = self.rules();
        let heap_count = Some(request.start.ranges.len());
        let history = History::of(&request.rules, &request.start);
        let about = Answer { heap_count, history, ..Answer::new(&rules, &request.words) };
        let mut whole = about.with(None, Vec::new());
        let mut lease = budget.lease();
        for index in 0..variants.len() {
            let bytes = whole.len() * BYTES_A_GAME;
            let goes_on = budget.check().and_then(|()| lease.cover_answer(bytes));
            // The first game is always asked, so that the answer is never empty.
            if let Err(limit) = goes_on
                && index > 0
            {
                whole.stopped_by = Some(limit);
                break;
            }
            let assignment = variants.assignment(index);
            let rules = variants.rules(index)?;
            let answer = ask(&assignment, &Request { rules, listener: |_| {}, ..request.clone() });
            let Answer { rules, warnings, found, stopped_by, heap_count, .. } =
                answer.map_err(|error| assignment.blamed(error))?;
            for warning in warnings {
                if whole.warnings.len() < MOST_WARNINGS && !whole.warnings.contains(&warning) {
                    whole.warnings.push(request.warn(&phrase!("verbatim", text = warning)));
                }
            }
            whole.heap_count = heap_count.or(whole.heap_count);
            whole.stopped_by = whole.stopped_by.or(stopped_by);
            whole.found.push(Variant { assignment, rules: rules.to_string(), found });
        }
        Ok(whole)
    }
}

/// The headings of the named numbers in a table whose other columns are headed `taken`. A name
/// that would repeat a heading gets `let_` before it, as often as that takes.
pub(crate) fn headings(assignment: &Assignment, taken: &[&str]) -> Vec<String> {
    let mut headings: Vec<String> = assignment.names().map(String::from).collect();
    for at in 0..headings.len() {
        let mut heading = headings[at].clone();
        if taken.iter().any(|other| other.to_lowercase() == heading.to_lowercase()) {
            while headings.contains(&heading) {
                heading.insert_str(0, "let_");
            }
            headings[at] = heading;
        }
    }
    headings
}
