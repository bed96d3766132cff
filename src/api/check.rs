//! Whether a claim about which starts lose is true, or a strategy is right.

use std::io;

use super::{Answer, MoveAnswer, Printer, Render, Request, Starts, json_object};
use crate::solve::strategy::{Failure, Flaw};
use crate::solve::table;
pub use crate::solve::table::{Checked, Counterexample};
use crate::{Budget, Error, Move, Position, Rules, phrase};

/// A test of a claim or a strategy at every start in a box. Over open ranges it is a proof for every size.
pub type Check = Request<Starts, Options>;

/// The options of [`Check`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The claim: the player to move loses exactly when this holds. The heaps are n, or a, b, c…
    #[cfg_attr(
        feature = "cli",
        arg(
            long,
            value_name = "COND",
            allow_hyphen_values = true,
            default_value = "",
            hide_default_value = true
        )
    )]
    pub loses: String,
    /// Instead of a claim, a strategy: rules whose moves should win wherever the mover can
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES"))]
    pub strategy: Option<String>,
}

impl Check {
    /// Tests the claim or the strategy.
    ///
    /// # Errors
    /// There are both or neither, the claim is no condition on so many heaps, or the strategy is no
    /// rule text for them.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Checked>, Error> {
        let mut answer = self.begin(Some(self.start.extent()))?;
        let starts = self.start.closed();
        let checked = match (self.options.loses.as_str(), &self.options.strategy) {
            (claim, None) if !claim.trim().is_empty() => {
                let mut claim = self.condition(claim, "loses", &mut answer)?;
                table::check(&mut self.solver(budget), &starts, &mut claim)
            }
            ("", Some(text)) => {
                let strategy = self.strategy(text).map_err(|error| error.in_field("strategy"))?;
                table::check_strategy(&mut self.solver(budget), &starts, &strategy)
            }
            _ => {
                return Err(
                    Error::new(phrase!("error-check-what")).hint(phrase!("hint-check-what"))
                );
            }
        };
        Ok(answer.with(checked.limit, checked))
    }

    fn strategy(&self, text: &str) -> Result<Rules, Error> {
        let strategy = self.rules.parse_beside(text)?;
        strategy.admit(self.start.ranges.len())?;
        Ok(strategy)
    }
}

impl Answer<Checked> {
    /// The verdict for a page, which has the rules and the claim on it already.
    pub(crate) fn in_words(&self) -> serde_json::Value {
        let sentences = self.words.check(&self.rules, self).split_off(1);
        serde_json::json!({"holds": self.holds(), "sentences": sentences, "warnings": self.warnings})
    }
}

json_object!(Checked, |check| {
    "holds" => check.holds(),
    "counterexample" => check.counterexample,
    "checked" => (!check.is_endless).then_some(&check.checked),
    "limit" if check.limit.is_some() => check.limit,
});

json_object!(Counterexample, |Counterexample { position: from, outcome, refutation, is_smallest, failure, .. }| {
    "heaps" => from.heaps(),
    "outcome" => outcome,
    "move" => refutation.as_ref().map(|played| MoveAnswer { from, played }),
    "smallest" => is_smallest,
    "fault" if failure.is_some() => failure.as_ref().map(|failure| fault_name(&failure.fault.flaw)),
    "line" if failure.is_some() => failure.as_deref().map(Line::of),
});

fn fault_name(flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::NoMove => "no-move",
        Flaw::Illegal(_) => "illegal",
        Flaw::Mistake(..) => "mistake",
        Flaw::Endless(_) => "endless",
    }
}

/// A game in which a strategy fails, as each move with the position that it is made in.
struct Line {
    start: Position,
    moves: Vec<(Position, Move)>,
}

impl Line {
    fn of(failure: &Failure) -> Line {
        let (start, played) = failure.line();
        let mut position = start.clone();
        let mut moves = Vec::new();
        for played in played {
            let next = position.after(played);
            moves.push((std::mem::replace(&mut position, next), played.clone()));
        }
        Line { start: start.clone(), moves }
    }
}

json_object!(Line, |Line { start, moves }| {
    "start" => start.heaps(),
    "moves" => moves.iter().map(|(from, played)| MoveAnswer { from, played }).collect::<Vec<_>>(),
});

impl Render for Answer<Checked> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        out.paragraphs(self.words.check(&self.rules, self))
    }
}
