//! Puts into words the rule that `pattern` finds for which starts lose.

use super::argument::Detail;
use super::formula::Speaker;
use super::lesson::Block;
use super::{Words, say};
use crate::rules::{Expr, HeapRange};
use crate::solve::argument::{Account, Argument, ArgumentKind};
use crate::solve::pattern::{Described, LosingRuns, Run, Shift};
use crate::solve::strategy::Advice;
use crate::{Int, Phrase, Rules, join, phrase};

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

/// A strategy for some starts and the reason for their rule, as far as there are any.
#[derive(Clone, Debug)]
pub(crate) struct Told {
    /// The strategy as a rule text.
    pub strategy: Option<String>,
    /// The same in words.
    pub advice: Option<String>,
    pub kind: Option<ArgumentKind>,
    pub reason: Vec<Block>,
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

impl HeapRange {
    /// The sentence that says that a rule is for these sizes. `None` if they are all sizes.
    pub(crate) fn scope(&self) -> Option<Phrase> {
        match self.end() {
            Some(high) => Some(phrase!("lesson-rule-between", low = &self.low, high = high)),
            None if self.low.is_zero() => None,
            None => Some(phrase!("lesson-rule-from", low = &self.low)),
        }
    }
}

impl Words {
    /// The clause that completes "the player to move loses exactly when …". `None` if the rule
    /// needs a list, or says "always" or "never".
    pub(crate) fn losing_clause(&self, rule: &Described) -> Option<String> {
        if let Some(theorem) = &rule.theorem {
            return Some(self.say(theorem));
        }
        if let Some(shift) = &rule.shift {
            return Some(self.shifted_pairs(shift));
        }
        if rule.stretches().is_some() {
            return None;
        }
        nontrivial(rule.loses.as_ref())?;
        Some(Speaker::new(self, &rule.names).clause(&rule.spoken_loses()?))
    }

    /// The clause that says that the heaps are one of Wythoff's pairs, with a `shift`.
    fn shifted_pairs(&self, shift: &Shift) -> String {
        let moved =
            |name: &str, by: i64| if by == 0 { name.to_owned() } else { format!("{name}{by:+}") };
        let mut clause = match (shift.lower, shift.upper) {
            (0, 0) => say!(self, "rule-as-wythoff"),
            (lower, upper) => {
                say!(
                    self,
                    "rule-wythoff-shifted",
                    lower = moved("x", lower),
                    upper = moved("y", upper)
                )
            }
        };
        let pairs = |pairs: &[[Int; 2]]| join(pairs.iter().map(|pair| self.heaps(pair)), ", ");
        if !shift.missing.is_empty() {
            clause = say!(self, "rule-but-not", rule = clause, pairs = pairs(&shift.missing));
        }
        if !shift.extra.is_empty() {
            clause = say!(self, "rule-and-also", rule = clause, pairs = pairs(&shift.extra));
        }
        clause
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
        if let Some(formula) = &rule.spoken_loses()
            && rule.theorem.is_none()
            && rule.shift.is_none()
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
        sentences.extend(speaker.legend());
        match &rule.counted {
            Some(counted) => sentences.extend(counted.standing(rule)),
            None => sentences.extend(self.caveat(rule)),
        }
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

    /// What `laststone pattern` prints, in groups: the rule in words, what is `told` of the strategy
    /// and its reason, and then the formulas and the method that proved them.
    pub(crate) fn rule_sheet(&self, rule: &Described, told: &Told) -> Vec<Vec<Block>> {
        let Statement { sentence, stretches } = self.statement(rule);
        let mut lines = vec![sentence];
        lines.extend(stretches.iter().map(|stretch| format!("• {stretch}")));
        lines.extend(self.remarks(rule));
        lines.retain(|line| !line.is_empty());
        let paragraphs = |lines: Vec<String>| lines.into_iter().map(Block::paragraph).collect();
        let advice = told.advice.iter().map(|advice| say!(self, "advice-lead", advice = advice));
        let margins = rule.margins.iter().flat_map(|margins| self.margin_rule(margins)).collect();
        let mut groups = vec![margins, paragraphs(lines), self.table_of_states(rule)];
        groups.extend([paragraphs(advice.collect()), told.reason.clone()]);

        // A formula for "always" or "never" is of use only to a program.
        let mut details = Vec::new();
        if let Some(formula) = nontrivial(rule.loses.as_ref()) {
            details.push(say!(self, "rule-formula", text = formula.text(&rule.names)));
        }
        if let Some(formula) = nontrivial(rule.draws.formula()) {
            details.push(say!(self, "rule-formula-draws", text = formula.text(&rule.names)));
        }
        if let Some(text) = &told.strategy {
            details.push(say!(self, "advice-as-rules", text = text));
        }
        if let Some(method) = &rule.proof {
            details.push(say!(self, "solution-method", method = method.clone()));
        }
        groups.push(paragraphs(details));
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// Says how to win from the starts of `rule`, and why the rule holds.
    pub(crate) fn told(&self, rules: &Rules, rule: &Described, account: &Account) -> Told {
        let kind = account.argument.as_ref().map(Argument::kind).or_else(|| rule.kind(rules));
        let mut reason = Vec::new();
        match &account.argument {
            Some(argument) => {
                let own = argument
                    .invariant()
                    .filter(|invariant| Some(&invariant.rule) != rule.loses.as_ref());
                reason.extend(own.map(|invariant| Block::paragraph(self.invariant(invariant))));
                let restoring =
                    argument.invariant().and_then(|invariant| invariant.restoring.as_ref());
                let is_said = self.idea(argument).is_none()
                    && restoring
                        .zip(account.strategy.as_ref())
                        .is_some_and(|(a, b)| a.rules == b.rules);
                reason.extend(self.argued(
                    rules,
                    argument,
                    if is_said { Detail::AfterStrategy } else { Detail::Brief },
                ));
            }
            None if rule.proved && kind.is_none() => {
                reason.push(Block::paragraph(say!(self, "argued-by-machine")))
            }
            None => {}
        }
        let advice = account.strategy.as_ref().map(|strategy| {
            match (&account.argument, &strategy.advice, &rule.theorem) {
                (Some(argument), ..) if let Some(idea) = self.idea(argument) => {
                    self.sentence(&idea)
                }
                (_, Advice::Leave(_), Some(theorem)) => {
                    self.sentence(&phrase!("advice-leave", when = theorem.clone()))
                }
                (_, Advice::Leave(_), _) if let Some(shift) = &rule.shift => {
                    self.sentence(&phrase!("advice-leave", when = self.shifted_pairs(shift)))
                }
                _ => self.advice(rules, strategy).sentences(self),
            }
        });
        let strategy = account.strategy.as_ref().map(|strategy| strategy.rules.to_string());
        Told { strategy, advice, kind, reason }
    }
}
