//! The answer of `check`.

use super::moves::MoveAnswer;
use crate::solve::table::Check;
use crate::{Int, Limit, Outcome, Rules};

#[derive(serde::Serialize)]
pub(crate) struct CheckAnswer<'a> {
    rules: String,
    holds: Option<bool>,
    counterexample: Option<CounterexampleAnswer<'a>>,
    checked: &'a Int,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(serde::Serialize)]
struct CounterexampleAnswer<'a> {
    heaps: &'a [Int],
    outcome: Outcome,
    #[serde(rename = "move")]
    refutation: Option<MoveAnswer<'a>>,
}

impl<'a> CheckAnswer<'a> {
    pub fn new(rules: &Rules, check: &'a Check) -> CheckAnswer<'a> {
        let counterexample = check.counterexample.as_ref().map(|found| CounterexampleAnswer {
            heaps: found.position.heaps(),
            outcome: found.outcome,
            refutation: found
                .refutation
                .as_ref()
                .map(|played| MoveAnswer { from: &found.position, played }),
        });
        CheckAnswer {
            rules: rules.to_string(),
            holds: check.holds(),
            counterexample,
            checked: &check.checked,
            limit: check.limit,
        }
    }
}
