//! Whether a claim about which starts lose is true.

use std::io;

use super::{Answer, MoveAnswer, Printer, Render, Request, Starts, json_object};
use crate::solve::table;
pub use crate::solve::table::{Checked, Counterexample};
use crate::{Budget, Error};

/// A test of a claim at every start in a box. Over open ranges it is a proof for every size.
pub type Check = Request<Starts, Options>;

/// The options of [`Check`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The claim: the player to move loses exactly when this holds. The heaps are n, or a, b, c…
    #[cfg_attr(feature = "cli", arg(long, value_name = "COND", allow_hyphen_values = true))]
    pub loses: String,
}

impl Check {
    /// Tests the claim.
    ///
    /// # Errors
    /// The claim is no condition on so many heaps.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Checked>, Error> {
        let mut answer = self.begin(Some(self.start.extent()))?;
        let mut claim = self.condition(&self.options.loses, "loses", &mut answer)?;
        let checked = table::check(&mut self.solver(budget), &self.start.closed(), &mut claim);
        Ok(answer.with(checked.limit, checked))
    }
}

impl Answer<Checked> {
    /// The verdict for a page, which has the rules and the claim on it already.
    pub(crate) fn in_words(&self) -> serde_json::Value {
        let sentences = self.words.check(self).split_off(1);
        serde_json::json!({"holds": self.holds(), "sentences": sentences, "warnings": self.warnings})
    }
}

json_object!(Checked, |check| {
    "holds" => check.holds(),
    "counterexample" => check.counterexample,
    "checked" => (!check.is_endless).then_some(&check.checked),
    "limit" if check.limit.is_some() => check.limit,
});

json_object!(Counterexample, |Counterexample { position: from, outcome, refutation, is_smallest, .. }| {
    "heaps" => from.heaps(),
    "outcome" => outcome,
    "move" => refutation.as_ref().map(|played| MoveAnswer { from, played }),
    "smallest" => is_smallest,
});

impl Render for Answer<Checked> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        out.paragraphs(self.words.check(self))
    }
}
