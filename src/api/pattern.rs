//! Which starts lose, at every size, as a formula and in words.

use std::io;

use super::varied::{Variant, Varied};
use super::{Answer, Printer, Render, Request, Starts, json_object};
use crate::explain::pattern::Told;
use crate::solve::argument::Account;
pub use crate::solve::argument::ArgumentKind;
pub use crate::solve::pattern::Described;
use crate::solve::{Patience, pattern};
use crate::{Budget, Error, Limit};

/// The rule for who loses among starts whose ranges may be open, such as `0.. 0..`.
pub type Pattern = Request<Starts, Options>;

/// The options of [`Pattern`]. There are none yet.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[non_exhaustive]
pub struct Options {}

/// What [`Pattern`] finds.
#[derive(Clone, Debug)]
pub struct Stated {
    /// The formulas, and whether they are proved.
    pub rule: Described,
    /// The same in words.
    pub words: String,
    told: Told,
}

impl Stated {
    /// A rule text whose moves win from every start that can be won, if a short one was proved.
    pub fn strategy(&self) -> Option<&str> {
        self.told.strategy.as_deref()
    }

    /// The kind of reason that is given for the rule. `None` if it is proved by machine, or not at all.
    pub fn argument(&self) -> Option<ArgumentKind> {
        self.told.kind
    }
}

impl Pattern {
    /// Finds the rule, and proves it if it can. If not, [`Answer::limit`] says so.
    ///
    /// # Errors
    /// The starts are to be sorted, and none is.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Stated>, Error> {
        let answer = self.begin(Some(self.start.extent()))?;
        let starts = self.inhabited()?;
        let solver = &mut self.solver(budget);
        let rule = pattern::describe(solver, &starts, Patience::Full);
        let account = Account::of_starts(solver, &starts, &rule, Patience::Brief);
        let words = answer.words.described(&rule).join(" ");
        let told = answer.words.told(&self.rules, &rule, &account);
        Ok(answer.with(rule.limit, Stated { rule, words, told }))
    }
}

json_object!(Stated, |Stated { rule, words, told }| {
    "proved" => rule.proved,
    "method" => rule.method,
    "loses" => rule.loses(),
    "draws" if rule.draws.exist() => rule.draws(),
    "words" => words,
    "strategy" => told.strategy,
    "advice" => told.advice,
    "argument" => told.kind,
    "reason" => told.reason,
    "stretches" if rule.runs.is_some() => rule.runs.as_ref().map(|losing| &losing.runs),
    "seen_to" if !rule.proved => rule.seen_to,
    "limit" if rule.limit.is_some() => rule.limit,
});

impl Render for Answer<Stated> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        for (index, group) in self.words.rule_sheet(&self.rule, &self.told).iter().enumerate() {
            let width = out.width;
            out.lines((index > 0).then(String::new))?;
            out.lines(group.iter().flat_map(|block| block.lines(width)))?;
        }
        Ok(())
    }
}

/// The rule of each game of a family.
pub(crate) struct EachStated(Vec<Variant<Stated>>, Option<Limit>);

impl Varied<Options> {
    pub fn run(&self, budget: &Budget) -> Result<Answer<EachStated>, Error> {
        let mut answer = self.answer(budget, |_, pattern| pattern.run(budget))?;
        let games = std::mem::take(&mut answer.found);
        Ok(answer.with(answer.limit(), EachStated(games, answer.limit())))
    }
}

json_object!(EachStated, |EachStated(games, limit)| {
    "proved" => limit.is_none(),
    "rows" => games,
    "limit" if limit.is_some() => limit,
});

impl Render for Answer<EachStated> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        for Variant { assignment, found, .. } in &self.found.0 {
            let formula = found.rule.loses().map(|formula| format!("    {formula}"));
            out.paragraphs([format!("{assignment}: {}", found.words)])?;
            out.lines(formula)?;
        }
        Ok(())
    }
}
