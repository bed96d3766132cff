//! Puts into words the rule that `pattern` finds for which starts lose.

use super::formula::Speaker;
use super::{Words, say};
use crate::rules::{Expr, Var};
use crate::solve::pattern::{Bounds, Described, LosingRuns, Run};
use crate::{Phrase, join, phrase};

/// A formula with more alternatives than this is too long for a sentence, so it is given as a list
/// of stretches of sizes.
const MOST_IN_A_SENTENCE: usize = 3;
/// The longest such list.
const MOST_STRETCHES: usize = 100;

/// The statement of which starts lose.
#[derive(Default)]
pub(crate) struct Statement {
    /// Empty if there is nothing to state.
    pub sentence: String,
    /// The items of the list that the sentence introduces, if it introduces one.
    pub stretches: Vec<String>,
}

/// The formula, unless it is trivially true or false.
fn nontrivial(formula: Option<&Expr>) -> Option<&Expr> {
    formula.filter(|formula| Described::verdict(formula).is_none())
}

impl Described {
    /// The index of the heap that varies and its losing sizes, if a list of stretches is clearer
    /// than the formula.
    pub(crate) fn stretches(&self) -> Option<(usize, &[Run])> {
        let LosingRuns { heap, runs } = self.runs.as_ref()?;
        let has_short_formula = match &self.loses {
            Some(Expr::Or(alternatives)) => alternatives.len() <= MOST_IN_A_SENTENCE,
            Some(_) => true,
            None => false,
        };
        if has_short_formula || self.theorem.is_some() || runs.len() > MOST_STRETCHES {
            return None;
        }
        Some((*heap, runs))
    }
}

impl Bounds {
    /// The sentence that says which heap sizes a rule covers. `None` if it covers them all.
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
    /// The sentences that explain the variables in `used`. `names` are the heaps' names.
    fn variable_legend(&self, names: &[String], used: &[Var]) -> Vec<Phrase> {
        let mut sentences = Vec::new();
        if used.iter().any(|var| matches!(var, Var::Local(_))) {
            sentences.push(match names {
                [_] => phrase!("rule-legend-one"),
                _ => phrase!("rule-legend", names = self.all_of(names)),
            });
        }
        let definitions = [
            (Var::Total, phrase!("term-total")),
            (Var::Largest, phrase!("term-largest")),
            (Var::Smallest, phrase!("term-smallest")),
        ];
        let terms: Vec<String> = definitions
            .iter()
            .filter(|(var, _)| used.contains(var))
            .map(|(_, term)| self.say(term))
            .collect();
        if !terms.is_empty() {
            sentences.push(phrase!("rules-glossary", terms = self.all_of(terms)));
        }
        sentences
    }

    /// The clause that completes "the player to move loses exactly when …". `None` if the rule
    /// needs a list, or says "always" or "never".
    pub(crate) fn losing_clause(&self, rule: &Described) -> Option<String> {
        if let Some(theorem) = &rule.theorem {
            return Some(self.say(theorem));
        }
        if rule.stretches().is_some() {
            return None;
        }
        let formula = nontrivial(rule.loses.as_ref())?;
        Some(Speaker::new(self, &rule.names).clause(formula))
    }

    /// The clause that completes "it is a draw exactly when …".
    pub(crate) fn drawing_clause(&self, rule: &Described) -> Option<String> {
        let formula = nontrivial(rule.draws.formula())?;
        Some(Speaker::new(self, &rule.names).clause(formula))
    }

    /// One item in a list of losing sizes, such as "from 4 to 20, the even ones".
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

    /// States which starts lose. Without a formula, it lists the first few.
    pub(crate) fn statement(&self, rule: &Described) -> Statement {
        if let Some((heap, runs)) = rule.stretches() {
            let sentence = match rule.names.len() {
                1 => say!(self, "rule-stretches"),
                _ => say!(self, "rule-stretches-of", heap = heap + 1),
            };
            let stretches = runs.iter().map(|run| self.stretch(run)).collect();
            return Statement { sentence, stretches };
        }
        let sentence = if let Some(when) = self.losing_clause(rule) {
            phrase!("rule-loses", when = when)
        } else if let Some(always_loses) = rule.loses.as_ref().and_then(Described::verdict) {
            if always_loses { phrase!("rule-always") } else { phrase!("rule-never") }
        } else {
            let losses = join(rule.first_losses.iter().map(|heaps| self.heaps(heaps)), ", ");
            if losses.is_empty() {
                return Statement::default();
            }
            phrase!("rule-first-losses", starts = losses)
        };
        // An ellipsis at the end of a sentence serves as its full stop.
        Statement { sentence: self.say(&sentence).replace("….", "…"), stretches: Vec::new() }
    }

    /// The sentences that follow the statement: which starts are drawn, what the variables mean,
    /// and what is missing or unproved.
    pub(crate) fn remarks(&self, rule: &Described) -> Vec<String> {
        let mut speaker = Speaker::new(self, &rule.names);
        if let Some(formula) = &rule.loses
            && rule.theorem.is_none()
            && rule.stretches().is_none()
        {
            // The statement has this text already. Only the variables that it names are needed.
            speaker.clause(formula);
        }

        let mut sentences = Vec::new();
        if rule.draws.exist() {
            sentences.push(match rule.draws.formula() {
                Some(formula) if Described::verdict(formula).is_some() => {
                    phrase!("rule-always-drawn")
                }
                Some(formula) => phrase!("rule-draws", when = speaker.clause(formula)),
                None => phrase!("rule-some-drawn"),
            });
        }
        sentences.extend(self.variable_legend(&rule.names, &speaker.named));
        sentences.extend(self.caveat(rule));
        sentences.iter().map(|sentence| self.say(sentence)).collect()
    }

    /// What the rule lacks, unless it has a formula that is proved for every start.
    fn caveat(&self, rule: &Described) -> Option<Phrase> {
        if rule.proved {
            if rule.loses.is_none() {
                return Some(phrase!("rule-no-formula"));
            }
            return rule.is_partial.then(|| phrase!("rule-within"));
        }
        Some(match (&rule.loses, &rule.seen_to) {
            (Some(_), Some(sizes)) => phrase!("rule-observed", seen = self.heaps(sizes)),
            (None, Some(sizes)) => phrase!("rule-none-seen", seen = self.heaps(sizes)),
            (_, None) => phrase!("rule-none"),
        })
    }

    /// The statement and its remarks, as the sentences of one paragraph.
    pub(crate) fn described(&self, rule: &Described) -> Vec<String> {
        let Statement { sentence, stretches } = self.statement(rule);
        let mut sentences = vec![sentence];
        if !stretches.is_empty() {
            sentences.push(stretches.join("; ") + ".");
        }
        sentences.extend(self.remarks(rule));
        sentences.retain(|sentence| !sentence.is_empty());
        sentences
    }

    /// The lines that `laststone pattern` prints: the rule in words, and then its formulas and the
    /// method that proved them.
    pub(crate) fn rule_sheet(&self, rule: &Described) -> Vec<String> {
        let Statement { sentence, stretches } = self.statement(rule);
        let mut lines = vec![sentence];
        lines.extend(stretches.iter().map(|stretch| format!("• {stretch}")));
        lines.extend(self.remarks(rule));
        lines.retain(|line| !line.is_empty());

        // A formula for "always" or "never" is of use only to a program.
        let mut details = Vec::new();
        if let Some(formula) = nontrivial(rule.loses.as_ref()) {
            details.push(say!(self, "rule-formula", text = formula.text(&rule.names)));
        }
        if let Some(formula) = nontrivial(rule.draws.formula()) {
            details.push(say!(self, "rule-formula-draws", text = formula.text(&rule.names)));
        }
        if let Some(method) = &rule.proof {
            details.push(say!(self, "solution-method", method = method.clone()));
        }
        if !details.is_empty() {
            lines.push(String::new());
            lines.extend(details);
        }
        lines
    }
}
