//! Whether a claim about some starts is true, or a strategy is right.

use std::io;

use super::proof::{self, Proved};
use super::varied::{Variant, Varied};
use super::{
    Answer, Bundle, Finished, Format, MoveAnswer, Printer, Render, Request, Starts, exact,
    json_object,
};
pub use crate::solve::check::{Checked, Counterexample};
use crate::solve::check::{
    Claim, Question, Subject, check, check_many, check_strategy, check_strategy_many,
};
use crate::solve::formal::Statement;
use crate::solve::strategy::{Failure, Flaw};
use crate::solve::{NoValue, Patience};
use crate::{Budget, Error, Limit, Move, Phrase, Position, Rules, phrase, say};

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
    /// Or the claim that this is the Grundy value
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    #[serde(deserialize_with = "exact::last_text")]
    pub grundy: Option<String>,
    /// Or the claim that this other game has the same losing starts
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES", allow_hyphen_values = true))]
    #[serde(deserialize_with = "exact::last_text")]
    pub same: Option<String>,
    /// Or a strategy: rules whose moves should win wherever the mover can
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES"))]
    pub strategy: Option<String>,
    /// The claim is only for the starts at which this holds
    #[cfg_attr(
        feature = "cli",
        arg(long = "where", value_name = "COND", allow_hyphen_values = true)
    )]
    #[serde(rename = "where", deserialize_with = "exact::last_text")]
    pub within: Option<String>,
    /// The claim is for this many heaps, such as 1.. for any number. Each heap has the one range
    #[cfg_attr(feature = "cli", arg(long, value_name = "RANGE"))]
    #[serde(deserialize_with = "exact::last_text")]
    pub heap_count: Option<String>,
    /// Somebody waits at a page, so the search for a counterexample does not take all the time.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) is_in_a_hurry: bool,
}

impl Check {
    /// Tests the claim or the strategy. Over open ranges, what it cannot prove it tries to refute for as
    /// long as the budget lasts. A true claim about the losing starts renders as a proof for Lean or Walnut.
    ///
    /// # Errors
    /// There is not just one claim or strategy, it cannot be read for so many heaps, or it is about Grundy
    /// values that the game does not have.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Checked>, Error> {
        let Options { loses, grundy, same, strategy, within, heap_count, is_in_a_hurry } =
            &self.options;
        let (many, mut answer) = match heap_count {
            Some(text) => self.begin_many(text).map(|(many, answer)| (Some(many), answer))?,
            None => (None, self.begin(Some(self.start.extent()))?),
        };
        // Among any number of heaps, none has a name.
        let named = if many.is_some() { 0 } else { self.start.ranges.len() };
        let mut condition = |text, field| self.condition_naming(named, text, field, &mut answer);
        let within = within.as_deref().map(|text| condition(text, "where")).transpose()?;
        let question = Question { starts: self.start.closed(), within };
        let solver = &mut self.solver(budget);
        let loses = Some(loses).filter(|text| !text.trim().is_empty());
        let mut claim = match (loses, grundy, same, strategy) {
            (Some(text), None, None, None) => Claim::Loses(condition(text, "loses")?),
            (None, Some(text), None, None) => {
                if let Some(cause) = NoValue::of(&self.rules) {
                    return Err(Error::new(cause.phrase()).in_field("grundy"));
                }
                Claim::Grundy(condition(text, "grundy")?)
            }
            (None, None, Some(text), None) => {
                let other = Request { rules: self.beside(text, "same")?, ..self.clone() };
                let begun = match heap_count {
                    Some(text) => other.begin_many(text).map(|(_, begun)| begun),
                    None => other.begin(Some(self.start.extent())),
                };
                let begun = begun.map_err(|error| error.in_field("same"))?;
                answer.warnings.extend(begun.warnings);
                Claim::Same(Box::new(other.solver(budget)))
            }
            (None, None, None, Some(_)) if question.within.is_some() => {
                return Err(Error::new(phrase!("error-strategy-where")).in_field("where"));
            }
            (None, None, None, Some(text)) => {
                let strategy = &self.beside(text, "strategy")?;
                let checked = match &many {
                    Some(many) => check_strategy_many(solver, many, strategy),
                    None => check_strategy(solver, &question.starts, strategy),
                };
                return Ok(answer.with(checked.limit, checked));
            }
            _ => {
                return Err(
                    Error::new(phrase!("error-check-what")).hint(phrase!("hint-check-what"))
                );
            }
        };
        let patience = if *is_in_a_hurry { Patience::Extra } else { Patience::Full };
        let checked = match &many {
            Some(many) => check_many(solver, many, question.within.as_ref(), &mut claim),
            None => check(solver, &question, &mut claim, patience),
        };
        Ok(answer.with(checked.limit, checked))
    }

    /// Reads the option `field` as rules for the same heaps, with the same named numbers.
    fn beside(&self, text: &str, field: &'static str) -> Result<Rules, Error> {
        let read = || {
            let rules = self.rules.parse_beside(text)?;
            rules.admit(self.start.ranges.len())?;
            Ok(rules)
        };
        read().map_err(|error: Error| error.in_field(field))
    }
}

impl Answer<Checked> {
    /// The verdict for a page, which has the rules and the claim on it already.
    pub(crate) fn in_words(&self) -> serde_json::Value {
        let sentences = self.words.check(&self.rules, self).split_off(1);
        serde_json::json!({"holds": self.holds(), "sentences": sentences, "warnings": self.warnings})
    }

    /// What a file in this format would prove, or why it can prove nothing.
    fn proved(&self, format: Format) -> Result<Proved, Phrase> {
        let cause = match (&self.subject, self.holds()) {
            (_, Some(false)) => phrase!("proof-false"),
            (_, None) => phrase!("proof-unproved"),
            _ if self.counted.is_some() => phrase!("proof-any-count"),
            (Subject::Loses(loses), _) => {
                let statement = Statement {
                    question: self.question.clone(),
                    loses: Some(loses.expr().clone()),
                    is_claimed: true,
                };
                return Ok(Proved::new(&self.rules, statement));
            }
            _ => phrase!("proof-other-claim"),
        };
        Err(proof::withheld(format, cause))
    }
}

json_object!(Checked, |check| {
    "holds" => check.holds(),
    "counterexample" => check.counterexample,
    "checked" => (!check.is_endless).then_some(&check.checked),
    "proved_heaps" if check.limit.is_some() && check.counted.is_some() => check.counted.as_ref().and_then(|counted| counted.proved_to),
    "limit" if check.limit.is_some() => check.limit,
});

json_object!(Counterexample, |Counterexample { position: from, outcome, refutation, is_smallest, failure, values, other, .. }| {
    "heaps" => from.heaps(),
    "outcome" => outcome,
    "move" => refutation.as_ref().map(|played| MoveAnswer { from, played }),
    "grundy" if values.is_some() => values.as_ref().map(|values| &values.truth),
    "claimed" if values.is_some() => values.as_ref().map(|values| &values.claimed),
    "other_outcome" if other.is_some() => other,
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

impl Finished for Answer<Checked> {
    fn is_refuted(&self) -> bool {
        self.holds() == Some(false)
    }

    fn withholds(&self, format: Format) -> Option<Phrase> {
        self.proved(format)
            .err()
            .filter(|_| proof::holds_a_proof(format) && self.holds() != Some(true))
    }

    fn bundle(&self, format: Format, stem: &str, budget: &Budget) -> Result<Option<Bundle>, Error> {
        self.proved(format).map_or(Ok(None), |proved| proved.bundle(format, stem, budget))
    }

    fn receipt(&self, path: &str, format: Format) -> Vec<String> {
        [self.words.check(&self.rules, self), vec![proof::receipt(path, format, &self.words)]]
            .concat()
    }
}

impl Render for Answer<Checked> {
    const FORMATS: &[Format] = &[Format::Lean, Format::Walnut, Format::Text, Format::Json];

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        out.paragraphs(self.words.check(&self.rules, self))
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        if !proof::holds_a_proof(format) {
            return Ok(self.print(out)?);
        }
        self.proved(format).map_err(Error::new)?.write(format, &self.words, out, budget)
    }
}

/// The test of one claim in each game of a family.
pub(crate) struct EachChecked {
    games: Vec<Variant<Checked>>,
    limit: Option<Limit>,
}

impl EachChecked {
    /// The first game in which the claim is false, and where.
    fn counterexample(&self) -> Option<Variant<&Counterexample>> {
        self.games.iter().find_map(|Variant { assignment, rules, found }| {
            Some(Variant {
                assignment: assignment.clone(),
                rules: rules.clone(),
                found: found.counterexample.as_ref()?,
            })
        })
    }

    fn holds(&self) -> Option<bool> {
        if self.counterexample().is_some() {
            Some(false)
        } else {
            self.limit.is_none().then_some(true)
        }
    }
}

impl Varied<Options> {
    pub fn run(&self, budget: &Budget) -> Result<Answer<EachChecked>, Error> {
        // A game without a proof would take all the time from the others, so at first each is in a hurry.
        let mut open = Vec::new();
        let mut answer = self.answer(budget, |_, check| {
            let mut hurried = check.clone();
            hurried.options.is_in_a_hurry = true;
            let answer = hurried.run(&budget.part(0.5).as_cap())?;
            open.push(answer.holds().is_none().then(|| check.clone()));
            Ok(answer)
        })?;
        let mut games = std::mem::take(&mut answer.found);
        let is_refuted = games.iter().any(|game| game.found.holds() == Some(false));
        let mut left = open.iter().flatten().count();
        for (game, check) in games.iter_mut().zip(&open) {
            if let (Some(check), false) = (check, is_refuted) {
                game.found = check.run(&budget.part(1.0 / left as f64))?.found;
                left -= 1;
            }
        }
        let is_whole = games.len() as u64 == self.variants.len();
        let limit =
            games.iter().find_map(|game| game.found.limit).or(answer.limit().filter(|_| !is_whole));
        let mut found = EachChecked { games, limit };
        found.limit = limit.filter(|_| found.counterexample().is_none());
        Ok(answer.with(found.limit, found))
    }
}

json_object!(EachChecked, |check| {
    "holds" => check.holds(),
    "counterexample" => check.counterexample(),
    "rows" => check.games,
    "limit" if check.limit.is_some() => check.limit,
});

impl Finished for Answer<EachChecked> {
    fn is_refuted(&self) -> bool {
        self.holds() == Some(false)
    }
}

impl Render for Answer<EachChecked> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        for Variant { assignment, found, .. } in &self.games {
            out.paragraphs([format!(
                "{assignment}: {}",
                self.words.check(&self.rules, found).join(" ")
            )])?;
        }
        let verdict = match (self.counterexample(), self.limit) {
            (Some(first), _) => {
                say!(self.words, "check-family-fails", game = first.assignment.to_string())
            }
            (None, Some(_)) => say!(self.words, "check-family-open"),
            (None, None) => say!(self.words, "check-family-holds", n = self.games.len()),
        };
        out.paragraphs([String::new(), verdict])
    }
}
