//! Which starts lose, at every size, as a formula and in words.

use std::io;

use super::proof::{self, Proved};
use super::varied::{Variant, Varied};
use super::{
    Answer, Bundle, Finished, Format, Printer, Render, Request, Starts, exact, json_object,
};
use crate::explain::pattern::Told;
use crate::solve::argument::Account;
pub use crate::solve::argument::ArgumentKind;
use crate::solve::check::Question;
use crate::solve::formal::Statement;
use crate::solve::margin::MarginRule;
use crate::solve::pattern::Automaton;
pub use crate::solve::pattern::Described;
use crate::solve::pattern::many::{self, StateTable};
use crate::solve::{Patience, pattern};
use crate::{Budget, Error, Limit, Phrase, join, phrase};

/// The rule for who loses among starts whose ranges may be open, such as `0.. 0..`.
pub type Pattern = Request<Starts, Options>;

/// The options of [`Pattern`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The rule for this many heaps, such as 1.. for any number. Each heap has the one range
    #[cfg_attr(feature = "cli", arg(long, value_name = "RANGE"))]
    #[serde(deserialize_with = "exact::last_text")]
    pub heap_count: Option<String>,
}

/// What [`Pattern`] finds.
#[derive(Clone, Debug)]
pub struct Stated {
    /// The formulas, and whether they are proved.
    pub rule: Described,
    /// The same in words.
    pub words: String,
    told: Told,
    proved: Option<Proved>,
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
    /// A proved rule renders as a proof for Lean or Walnut, and as a picture of its automaton in SVG, PNG,
    /// PDF, TeX or DOT. That fails, with the reason, for a game that has no such proof.
    ///
    /// # Errors
    /// The starts are to be sorted, and none is. Or `heap_count` is no range, or stands beside several.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Stated>, Error> {
        if let Some(heap_count) = &self.options.heap_count {
            return self.run_for_many(heap_count, budget);
        }
        let answer = self.begin(Some(self.start.extent()))?;
        let starts = self.inhabited()?;
        let solver = &mut self.solver(budget);
        let rule = pattern::describe(solver, &starts, Patience::Full);
        let account = Account::of_starts(solver, &starts, &rule, Patience::Brief);
        let law = rule.margins.iter().map(|law| answer.words.say(&answer.words.margin_law(law)));
        let words = join(law.chain(answer.words.described(&rule)), " ");
        let told = answer.words.told(&self.rules, &rule, &account);
        let statement = Statement {
            question: Question { starts, within: None },
            loses: rule.loses.clone(),
            is_claimed: false,
        };
        let proved = rule.proved.then(|| Proved::new(&self.rules, statement));
        Ok(answer.with(rule.limit, Stated { rule, words, told, proved }))
    }

    fn run_for_many(&self, heap_count: &str, budget: &Budget) -> Result<Answer<Stated>, Error> {
        let (starts, answer) = self.begin_many(heap_count)?;
        let solver = &mut self.solver(budget);
        let rule = many::describe_many(solver, &starts, Patience::Full);
        // A rule for all sizes is no shorter than this one.
        let has_words = rule.loses.is_some() || rule.theorem.is_some();
        let aim = if rule.proved && has_words { many::aim(solver, Patience::Brief) } else { None };
        let words = answer.words.described(&rule).join(" ");
        let told = answer.words.told_of_many(&self.rules, &rule, aim.as_ref());
        Ok(answer.with(rule.limit, Stated { rule, words, told, proved: None }))
    }
}

json_object!(Stated, |Stated { rule, words, told, .. }| {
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
    "margins" if rule.margins.is_some() => rule.margins,
    "automaton" if rule.automaton.is_some() => rule.automaton,
    "heap_automaton" if rule.state_table().is_some() => rule.state_table(),
    "proved_heaps" if !rule.proved && rule.counted.is_some() => rule.counted.as_ref().and_then(|counted| counted.proved_to),
    "seen_to" if !rule.proved => rule.seen_to,
    "limit" if rule.limit.is_some() => rule.limit,
});

json_object!(MarginRule, |rule| {
    "from" => rule.sizes.low,
    "to" if rule.sizes.end().is_some() => rule.sizes.high,
    "period" => rule.period,
    "values" => (!rule.values.is_empty()).then_some(&rule.values),
    "rises" if rule.has_rises() => rule.rises,
});

json_object!(Automaton, |automaton| {
    "digits" => automaton.digits.to_string(),
    "heaps" => automaton.heaps,
    "letters" => automaton.letters,
    "states" => automaton.outputs.len(),
    "transitions" => automaton.transitions,
    "outputs" => automaton.outputs,
});

json_object!(StateTable, |table| {
    "threshold" => table.classes.threshold,
    "period" => table.classes.period,
    "letters" => table.letters,
    "states" => table.outputs.len(),
    "transitions" => table.transitions,
    "outputs" => table.outputs,
});

impl Answer<Stated> {
    fn proved(&self, format: Format) -> Result<&Proved, Phrase> {
        let cause = match self.rule.counted {
            Some(_) => phrase!("proof-any-count"),
            None => phrase!("proof-unproved"),
        };
        self.proved.as_ref().ok_or_else(|| proof::withheld(format, cause))
    }
}

impl Finished for Answer<Stated> {
    fn withholds(&self, format: Format) -> Option<Phrase> {
        self.proved(format).err().filter(|_| proof::holds_a_proof(format) && !self.rule.proved)
    }

    fn bundle(&self, format: Format, stem: &str, budget: &Budget) -> Result<Option<Bundle>, Error> {
        self.proved.as_ref().map_or(Ok(None), |proved| proved.bundle(format, stem, budget))
    }

    fn receipt(&self, path: &str, format: Format) -> Vec<String> {
        vec![self.found.words.clone(), proof::receipt(path, format, &self.words)]
    }
}

impl Render for Answer<Stated> {
    const FORMATS: &[Format] = {
        use Format::{Dot, Json, Lean, Pdf, Png, Svg, Tex, Text, Walnut};
        &[Lean, Walnut, Svg, Png, Pdf, Tex, Dot, Text, Json]
    };

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        if !proof::holds_a_proof(format) {
            return Ok(self.print(out)?);
        }
        self.proved(format).map_err(Error::new)?.write(format, &self.words, out, budget)
    }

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

impl Finished for Answer<EachStated> {}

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
