//! The answer of `pattern`, for people.

use super::formula::Speaker;
use super::{Words, say};
use crate::rules::{Expr, Var};
use crate::solve::pattern::{Bounds, Described, Run};
use crate::{Int, Phrase, join, phrase};

/// More alternatives than this do not fit one sentence, and become a list of stretches.
const MOST_IN_A_SENTENCE: usize = 3;
const MOST_STRETCHES: usize = 100;

impl Described {
    /// The losing sizes as stretches, if that is clearer than the formula.
    pub(crate) fn stretches(&self) -> Option<(usize, &[Run])> {
        let is_long =
            |formula: &Expr| matches!(formula, Expr::Or(parts) if parts.len() > MOST_IN_A_SENTENCE);
        let (heap, runs) = self
            .runs
            .as_ref()
            .filter(|(_, runs)| runs.len() <= MOST_STRETCHES && self.theorem.is_none())?;
        self.loses.as_ref().is_none_or(is_long).then_some((*heap, runs))
    }
}

impl Bounds {
    /// The sentence that says which heaps a rule is for, unless it is for all.
    pub(crate) fn phrase(&self) -> Option<Phrase> {
        let low = &self.sizes.low;
        match self.sizes.end() {
            Some(high) => Some(phrase!("lesson-rule-between", low = low, high = high)),
            None if low.is_zero() => None,
            None => Some(phrase!("lesson-rule-from", low = low)),
        }
    }
}

impl Words {
    /// The sentences that say what the `named` variables are.
    fn legend(&self, names: &[String], named: &[Var]) -> Vec<Phrase> {
        let letters = named.iter().any(|var| matches!(var, Var::Local(_))).then(|| match names {
            [_] => phrase!("rule-legend-one"),
            _ => phrase!("rule-legend", names = self.all_of(names)),
        });
        let totals = [
            (Var::Total, phrase!("term-total")),
            (Var::Largest, phrase!("term-largest")),
            (Var::Smallest, phrase!("term-smallest")),
        ];
        let totals: Vec<_> = totals
            .iter()
            .filter(|(var, _)| named.contains(var))
            .map(|(_, term)| self.say(term))
            .collect();
        letters
            .into_iter()
            .chain(
                (!totals.is_empty())
                    .then(|| phrase!("rules-glossary", terms = self.all_of(totals))),
            )
            .collect()
    }

    /// When the mover loses, as a clause, if that can be said in one.
    pub(crate) fn losing_clause(&self, rule: &Described) -> Option<String> {
        let formula = rule
            .loses
            .as_ref()
            .filter(|formula| rule.stretches().is_none() && Described::verdict(formula).is_none());
        rule.theorem
            .as_ref()
            .map(|words| self.say(words))
            .or_else(|| Some(Speaker::new(self, &rule.names).clause(formula?)))
    }

    /// When it is a draw, as a clause.
    pub(crate) fn drawing_clause(&self, rule: &Described) -> Option<String> {
        let formula = rule
            .draws
            .as_ref()?
            .as_ref()
            .filter(|formula| Described::verdict(formula).is_none())?;
        Some(Speaker::new(self, &rule.names).clause(formula))
    }

    fn stretch(&self, run: &Run) -> String {
        let sizes = match &run.to {
            Some(to) if *to == run.from => return to.to_string(),
            Some(to) => phrase!("rule-sizes", from = &run.from, to = to),
            None => phrase!("rule-sizes-on", from = &run.from),
        };
        match (run.period, run.remainders.as_slice()) {
            (1, _) => say!(self, "rule-stretch-all", sizes = sizes),
            (2, [0]) => say!(self, "rule-stretch-even", sizes = sizes),
            (2, _) => say!(self, "rule-stretch-odd", sizes = sizes),
            (period, rests) => say!(
                self,
                "rule-stretch",
                sizes = sizes,
                rests = self.one_of(rests),
                period = period
            ),
        }
    }

    /// The sentence that states the rule, and the list that it may introduce.
    pub(crate) fn statement(&self, rule: &Described) -> (String, Vec<String>) {
        if let Some((heap, runs)) = rule.stretches() {
            let intro = match rule.names.len() {
                1 => say!(self, "rule-stretches"),
                _ => say!(self, "rule-stretches-of", heap = heap + 1),
            };
            return (intro, runs.iter().map(|run| self.stretch(run)).collect());
        }
        let losses = join(rule.first_losses.iter().map(|heaps| self.heaps(heaps)), ", ");
        let sentence =
            match (self.losing_clause(rule), rule.loses.as_ref().and_then(Described::verdict)) {
                (Some(when), _) => phrase!("rule-loses", when = when),
                (_, Some(true)) => phrase!("rule-always"),
                (_, Some(false)) => phrase!("rule-never"),
                _ if losses.is_empty() => return (String::new(), Vec::new()),
                _ => phrase!("rule-first-losses", starts = losses),
            };
        (self.say(&sentence).replace("….", "…"), Vec::new())
    }

    /// What follows the statement: the draws, what the letters are, and what is missing or unproved.
    pub(crate) fn remarks(&self, rule: &Described) -> Vec<String> {
        let mut speaker = Speaker::new(self, &rule.names);
        if let Some(said) =
            rule.loses.as_ref().filter(|_| rule.theorem.is_none() && rule.stretches().is_none())
        {
            speaker.clause(said);
        }
        let draws = rule.draws.as_ref().map(|draws| match draws {
            Some(formula) if Described::verdict(formula).is_some() => phrase!("rule-always-drawn"),
            Some(formula) => phrase!("rule-draws", when = speaker.clause(formula)),
            None => phrase!("rule-some-drawn"),
        });
        let seen = |sizes: &Vec<Int>| self.heaps(sizes);
        let status = match (rule.proved, &rule.loses, rule.seen_to.as_ref().map(seen)) {
            (true, Some(_), _) => rule.is_partial.then(|| phrase!("rule-within")),
            (true, None, _) => Some(phrase!("rule-no-formula")),
            (false, Some(_), Some(seen)) => Some(phrase!("rule-observed", seen = seen)),
            (false, _, Some(seen)) => Some(phrase!("rule-none-seen", seen = seen)),
            (false, _, None) => Some(phrase!("rule-none")),
        };
        let legend = self.legend(&rule.names, &speaker.named);
        draws.into_iter().chain(legend).chain(status).map(|sentence| self.say(&sentence)).collect()
    }

    /// The whole rule as running sentences.
    pub(crate) fn described(&self, rule: &Described) -> Vec<String> {
        let (statement, list) = self.statement(rule);
        let list = (!list.is_empty()).then(|| list.join("; ") + ".");
        let sentences = [statement].into_iter().chain(list).chain(self.remarks(rule));
        sentences.filter(|sentence| !sentence.is_empty()).collect()
    }

    /// The paragraphs that the command prints.
    pub(crate) fn rule_sheet(&self, rule: &Described) -> Vec<String> {
        let (statement, list) = self.statement(rule);
        let list = list.into_iter().map(|stretch| format!("• {stretch}"));
        let said = [statement].into_iter().chain(list).chain(self.remarks(rule));
        let mut lines: Vec<String> = said.filter(|line| !line.is_empty()).collect();
        // A formula for "always" or "never" only serves a program.
        let text = |formula: Option<&Expr>| {
            formula
                .filter(|formula| Described::verdict(formula).is_none())
                .map(|formula| formula.text(&rule.names))
        };
        let formulas = [
            text(rule.loses.as_ref()).map(|text| say!(self, "rule-formula", text = text)),
            text(rule.draws.as_ref().and_then(Option::as_ref))
                .map(|text| say!(self, "rule-formula-draws", text = text)),
            rule.proof.clone().map(|method| say!(self, "solution-method", method = method)),
        ];
        if formulas.iter().any(Option::is_some) {
            lines.extend([String::new()].into_iter().chain(formulas.into_iter().flatten()));
        }
        lines
    }
}
