//! A game's own rule, found and proved, with the reason that it works.

use super::page::{Block, Topic};
use super::teacher::{Teacher, once_each};
use crate::rules::{Kind, Op};
use crate::solve::pattern::{Described, LiveRule};
use crate::solve::reason::Reason;
use crate::{Int, Outcome, Phrase, Position, join, phrase};

/// The seconds that a lesson spends on finding a rule, and those if it has nothing else to tell.
const RULE_SECONDS: f64 = 0.1;
const ONLY_RULE_SECONDS: f64 = 1.0;
/// A longer list of stretches, or a longer formula, would bury the lesson.
const MOST_STRETCHES: usize = 16;
pub(super) const LONGEST_FORMULA: usize = 80;
/// The most circumstances, such as barred moves, that get a rule each.
const MOST_CIRCUMSTANCES: usize = 6;

/// A rule for the positions that are like this one. The first case is the start's. Where the rules
/// see more than the heaps, the others are those that the winner's moves can leave.
pub(super) type Case = (Position, LiveRule);

impl Teacher<'_> {
    /// The rule, where it says more than the method's own argument would. Otherwise there is no case.
    pub(super) fn find_rule(&mut self, reason: &Reason) -> Vec<Case> {
        let rules = self.solver.rules().clone();
        // A take set that is finite, or made of runs, is told by its rounds or its period.
        let has_own_argument = match &rules.meaning().kind {
            Kind::Subtraction(set) => set.bound().is_some() || set.only_runs().is_some(),
            _ => false,
        };
        let is_wanted = match reason {
            Reason::Search { .. } | Reason::Pattern => !rules.can_split(),
            Reason::Sum { .. } if has_own_argument => false,
            Reason::Sum { .. } | Reason::Sieve | Reason::Tame { .. } | Reason::Quotient { .. } => {
                self.start.heaps().len() == 1 && self.is_one_heap()
            }
            Reason::Theorem(_) | Reason::Unknown(_) => false,
        };
        let seconds =
            if matches!(reason, Reason::Pattern) { ONLY_RULE_SECONDS } else { RULE_SECONDS };
        let Some(own) = is_wanted.then(|| self.case(self.start.clone(), seconds)).flatten() else {
            return Vec::new();
        };
        let later =
            self.later_circumstances().into_iter().map(|later| self.case(later, RULE_SECONDS));
        [own].into_iter().chain(later.collect::<Option<Vec<_>>>().unwrap_or_default()).collect()
    }

    fn case(&mut self, position: Position, seconds: f64) -> Option<Case> {
        let rule = self.solver.live_rule(&position, seconds)?;
        let is_short = match rule.described.stretches() {
            Some((_, runs)) => runs.len() <= MOST_STRETCHES && !rule.is_only_checked,
            None => rule.described.loses().is_some_and(|formula| formula.len() <= LONGEST_FORMULA),
        };
        (is_short && (rule.is_simple() || !rule.is_only_checked)).then_some((position, rule))
    }

    /// The start's heaps in each of the circumstances that the loser can be left in, if they are few.
    pub(super) fn later_circumstances(&self) -> Vec<Position> {
        let (rules, budget) = (self.solver.rules(), self.solver.budget().with_grace());
        let visible = rules.visible();
        if visible.only_heaps() || visible.origins {
            return Vec::new();
        }
        let loser = if self.solution.outcome == Outcome::Loss {
            self.start.turn()
        } else {
            self.start.turn().other()
        };
        let met = rules.reachable(std::slice::from_ref(self.start), &budget).into_found();
        let met = met.into_iter().skip(1);
        let met = met.filter(|position| {
            !self.is_over(position) && (!visible.turn || position.turn() == loser)
        });
        let contexts = once_each(met.map(|position| visible.context(&position.context)));
        let is_few = contexts.len() <= MOST_CIRCUMSTANCES;
        contexts
            .into_iter()
            .filter(|_| is_few)
            .map(|context| Position { heaps: self.start.heaps.clone(), context })
            .collect()
    }

    /// Tells the rule and why it works, by `rounds` if the game has them, and gives the motto.
    pub(super) fn rule(&mut self, cases: &[Case], rounds: Option<&(Op, Int)>) -> Option<Phrase> {
        let ((_, rule), later) = cases.split_first()?;
        self.open(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let has_sides = self.solver.rules().visible().turn;
        self.tell(has_sides.then(|| phrase!("lesson-rule-for", mover = self.names(self.start).0)));
        self.state(rule);
        let is_whole = self.solver.rules().visible().only_heaps();
        if !is_whole {
            let what = if has_sides { "turn" } else { "moves" };
            self.tell([phrase!("lesson-rule-starts", what = what), self.here()]);
            self.show_other_starts(&Vec::from_iter(
                later.iter().map(|(position, _)| position.clone()),
            ));
            return self.motto_by_circumstances(later);
        }
        self.show_other_starts(&[]);
        if let Some((op, round)) = rounds {
            self.explain_rounds(*op, &Int::ONE, &(round - 1), phrase!("lesson-rounds-end"));
            return Some(phrase!(
                "lesson-motto-through",
                motto = self.rounds_motto(*op, round)?,
                sizes = self.examples(rule)
            ));
        }
        let Described { loses, draws, .. } = &rule.described;
        let is_plain = loses.as_ref().is_none_or(|formula| Described::verdict(formula).is_none());
        let why = match draws {
            Some(_) => phrase!("lesson-rule-why-with-draws"),
            None => phrase!("lesson-rule-why"),
        };
        let proof = match rule.sizes.as_ref().filter(|_| rule.is_only_checked) {
            Some(sizes) => phrase!("lesson-rule-checked", high = &sizes.high),
            None => phrase!("lesson-rule-proved"),
        };
        if is_plain {
            self.tell([why, proof]);
        }
        let first = self
            .solution
            .winning_moves
            .first()
            .filter(|first| !self.is_over(&self.start.after(first)));
        let restores = first.map(|first| {
            phrase!(
                "lesson-rule-move",
                played = self.quoted(first),
                left = self.heaps(&self.start.after(first))
            )
        });
        self.tell([self.here()].into_iter().chain(restores));
        match self.solution.outcome {
            Outcome::Draw => self.drawing_motto(rule),
            _ => self.motto(rule).filter(|_| is_plain),
        }
    }

    /// Says which positions lose.
    fn state(&mut self, rule: &LiveRule) {
        let (statement, list) = self.words.statement(&rule.described);
        let described = Described { is_partial: false, ..rule.described.clone() };
        let mut remarks = self.words.remarks(&described);
        let scope = rule.has_edges().then(|| self.text(phrase!("lesson-rule-live")));
        remarks.splice(0..0, scope);
        if list.is_empty() {
            let has_examples =
                rule.sizes.is_some() && rule.is_simple() && described.first_losses.len() > 2;
            let examples = has_examples
                .then(|| self.text(phrase!("lesson-rule-examples", sizes = self.examples(rule))));
            self.add(Block::paragraph(join(
                [statement].into_iter().chain(examples).chain(remarks),
                " ",
            )));
        } else {
            self.add(Block::paragraph(statement));
            self.add(Block::List { items: list });
            if !remarks.is_empty() {
                self.add(Block::paragraph(remarks.join(" ")));
            }
        }
    }

    fn here(&self) -> Phrase {
        let (mover, heaps) = (self.names(self.start).0, self.heaps(self.start));
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rule-fits", heaps = heaps, mover = mover),
            Outcome::Win => phrase!("lesson-rule-breaks", heaps = heaps, mover = mover),
            _ => phrase!("lesson-rule-drawn", heaps = heaps),
        }
    }
}
