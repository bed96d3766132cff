//! A game's own rule, found and proved, with the reason that it works.

use super::motto::Motto;
use super::page::{Block, Topic};
use super::rounds::Rounds;
use super::teacher::{Teacher, once_each};
use crate::rules::Kind;
use crate::rules::phases::{Free, Phases};
use crate::solve::pattern::{Bounds, Described, LiveRule};
use crate::solve::reason::Reason;
use crate::{Int, Outcome, Phrase, Player, Position, Work, join, phrase};

/// The seconds that a lesson spends on finding a rule, and those if it has nothing else to tell.
const RULE_SECONDS: f64 = 0.1;
const ONLY_RULE_SECONDS: f64 = 1.0;
/// A longer list of stretches, or a longer formula, would bury the lesson.
const MOST_STRETCHES: usize = 16;
pub(super) const LONGEST_FORMULA: usize = 80;
/// The most circumstances, such as barred moves, that get a rule each.
const MOST_CIRCUMSTANCES: usize = 6;
/// The budget's steps for listing all the circumstances that the clauses allow.
const PHASE_STEPS: u64 = 1 << 20;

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
        if !is_wanted {
            return Vec::new();
        }
        let bounds = self.solver.bounds(std::slice::from_ref(self.start));
        let Some(own) = self.case(self.start.clone(), &bounds, seconds) else { return Vec::new() };
        let later = self.later_circumstances().into_iter();
        let later: Option<Vec<Case>> =
            later.map(|position| self.case(position, &bounds, RULE_SECONDS)).collect();
        [own].into_iter().chain(later.unwrap_or_default()).collect()
    }

    fn case(&mut self, position: Position, bounds: &Bounds, seconds: f64) -> Option<Case> {
        let rule = self.solver.live_rule(&position, bounds.clone(), seconds)?;
        let is_short = match rule.described.stretches() {
            Some((_, runs)) => runs.len() <= MOST_STRETCHES && !rule.is_only_checked,
            None => rule.described.loses().is_some_and(|formula| formula.len() <= LONGEST_FORMULA),
        };
        (is_short && (rule.is_simple() || !rule.is_only_checked)).then_some((position, rule))
    }

    fn loser(&self) -> Player {
        let mover = self.start.turn();
        if self.solution.outcome == Outcome::Loss { mover } else { mover.other() }
    }

    /// Whether it is proved that the loser can be left in no other circumstances than these.
    pub(super) fn are_all_circumstances(&self, cases: &[Case]) -> bool {
        let rules = self.solver.rules();
        let work = &mut Work::new(&self.solver.budget().with_grace().for_steps(PHASE_STEPS));
        let phases = Phases::new(rules, self.start, Free::All, work);
        phases.and_then(|phases| phases.later_contexts()).is_some_and(|contexts| {
            contexts
                .iter()
                .filter(|context| !rules.visible().turn || context.turn == self.loser())
                .all(|context| cases.iter().any(|(position, _)| position.context == *context))
        })
    }

    /// The start's heaps in each of the circumstances that the loser was seen to be left in, if they
    /// are few. In a large game there may be others.
    pub(super) fn later_circumstances(&self) -> Vec<Position> {
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
        let visible = rules.visible();
        if visible.only_heaps() || visible.origins {
            return Vec::new();
        }
        let loser = self.loser();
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
    pub(super) fn rule(&mut self, cases: &[Case], rounds: Option<Rounds>) -> Option<Motto> {
        let ((_, rule), later) = cases.split_first()?;
        let rules = self.solver.rules().clone();
        self.open(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let has_sides = rules.visible().turn;
        self.tell(has_sides.then(|| phrase!("lesson-rule-for", mover = self.names(self.start).0)));
        self.state(rule);
        // The rule is about so many heaps, and says nothing of what a merge leaves.
        if !rules.keeps_heap_count() {
            self.tell([self.here(rule)]);
            return None;
        }
        if !rules.visible().only_heaps() {
            let what = if has_sides { "turn" } else { "moves" };
            self.tell([phrase!("lesson-rule-starts", what = what), self.here(rule)]);
            let positions: Vec<Position> = later.iter().map(|(later, _)| later.clone()).collect();
            self.show_other_starts(&positions);
            let candidates = self.leave_by_circumstances(later);
            return self.first_right(candidates);
        }
        self.show_other_starts(&[]);
        if let Some(Rounds { op, size, motto }) = rounds {
            self.explain_rounds(op, &Int::ONE, &(size - 1), phrase!("lesson-rounds-end"));
            return Some(motto);
        }
        self.tell_why(rule);
        let candidates = match self.solution.outcome {
            Outcome::Draw => self.hold_by_rule(rule).into_iter().collect(),
            _ => self.leave_by_rule(rule, true),
        };
        self.first_right(candidates)
    }

    /// Why the rule holds, how far that is proved, and what it says of the start.
    fn tell_why(&mut self, rule: &LiveRule) {
        let Described { loses, draws, .. } = &rule.described;
        let sizes = &rule.bounds.sizes;
        if loses.as_ref().is_none_or(|formula| Described::verdict(formula).is_none()) {
            let mut sentences = vec![match draws {
                Some(_) => phrase!("lesson-rule-why-with-draws"),
                None => phrase!("lesson-rule-why"),
            }];
            // Where play can go in circles, keeping to the rule need not bring the end nearer.
            if draws.is_none() && rule.always_ends {
                sentences.push(phrase!("lesson-rule-keep"));
            }
            sentences.push(if rule.is_only_checked {
                phrase!("lesson-rule-checked", high = &sizes.high)
            } else if sizes.low.is_zero() && sizes.end().is_none() {
                phrase!("lesson-rule-proved")
            } else {
                phrase!("lesson-rule-proved-within")
            });
            self.tell(sentences);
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
        self.tell([self.here(rule)].into_iter().chain(restores));
    }

    /// Says which positions lose.
    fn state(&mut self, rule: &LiveRule) {
        let (statement, list) = self.words.statement(&rule.described);
        let described = Described { is_partial: false, ..rule.described.clone() };
        let mut remarks = self.words.remarks(&described);
        // The bounds hold for the draws too, so they come last.
        remarks.extend(rule.bounds.phrase().map(|scope| self.text(scope)));
        if list.is_empty() {
            let has_examples =
                rule.sizes().is_some() && rule.is_simple() && described.first_losses.len() > 2;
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

    fn here(&self, rule: &LiveRule) -> Phrase {
        // "Always loses" and "never loses" are nothing that a start could fit.
        let is_constant = rule.described.loses.as_ref().and_then(Described::verdict).is_some();
        if is_constant && self.solution.outcome != Outcome::Draw {
            return self.conclusion();
        }
        let mover = self.names(self.start).0;
        let heaps = self.heaps(self.start);
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rule-fits", heaps = heaps, mover = mover),
            Outcome::Win => phrase!("lesson-rule-breaks", heaps = heaps, mover = mover),
            _ => phrase!("lesson-rule-drawn", heaps = heaps),
        }
    }
}
