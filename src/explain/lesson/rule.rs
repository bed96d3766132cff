//! Presents a game's own rule: a formula for its losing positions that the solver has found and
//! proved, with the reason that it works.

use super::motto::Motto;
use super::page::{Block, Topic};
use super::rounds::Rounds;
use super::teacher::{Teacher, distinct};
use crate::explain::pattern::Statement;
use crate::rules::Kind;
use crate::rules::phases::{Free, Phases};
use crate::solve::pattern::{Bounds, Described, LiveRule};
use crate::solve::reason::Reason;
use crate::solve::{Patience, pattern};
use crate::{Int, Outcome, Phrase, Player, Position, Work, phrase};

/// How long a lesson waits for a rule.
const RULE_PATIENCE: Patience = Patience::Brief;
/// How long it waits if the rule is the only argument that it has.
const ONLY_RULE_PATIENCE: Patience = Patience::Extra;
/// A rule that is a longer list of stretches would bury the lesson.
const MOST_STRETCHES: usize = 16;
/// The most characters in the formula of a rule that a lesson presents.
pub(super) const LONGEST_FORMULA: usize = 80;
/// The most contexts that get a rule each. A context is what the rules see beside the heaps, such
/// as a barred move.
const MOST_CONTEXTS: usize = 6;
/// The budget's steps for listing all the contexts that the clauses allow.
const PHASE_STEPS: u64 = 1 << 20;

/// A rule, and a position with the context and the number of heaps that the rule is about.
pub(super) struct RuleCase {
    pub position: Position,
    pub rule: LiveRule,
}

impl Teacher<'_> {
    /// Looks for the game's own rule, where that would say more than the method's argument does.
    /// The list is empty if there is no such rule.
    ///
    /// The first case is the start's. If the rules see more than the heaps, the others are for the
    /// contexts that the winner's moves can leave.
    pub(super) fn find_rule(&mut self, reason: &Reason) -> Vec<RuleCase> {
        let rules = self.solver.rules().clone();
        // A subtraction set that is finite, or made of runs, is better explained by its rounds or
        // its period.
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
            Reason::Theorem(argument) => argument.lacks_rule && !rules.can_split(),
            Reason::Unknown(_) => false,
        };
        if !is_wanted {
            return Vec::new();
        }
        let patience =
            if matches!(reason, Reason::Pattern) { ONLY_RULE_PATIENCE } else { RULE_PATIENCE };
        let bounds = pattern::bounds(self.solver, std::slice::from_ref(self.start));
        let Some(own) = self.case(self.start.clone(), &bounds, patience) else { return Vec::new() };
        // The later cases are of use only if every one of them has a rule.
        let later: Option<Vec<RuleCase>> = self
            .later_contexts()
            .into_iter()
            .map(|position| self.case(position, &bounds, RULE_PATIENCE))
            .collect();
        let mut cases = vec![own];
        cases.extend(later.unwrap_or_default());
        cases
    }

    /// The rule for positions like `position`, if it is short enough to teach. A rule that was only
    /// checked size by size must also be simple.
    fn case(
        &mut self,
        position: Position,
        bounds: &Bounds,
        patience: Patience,
    ) -> Option<RuleCase> {
        let rule = pattern::live_rule(self.solver, &position, bounds.clone(), patience)?;
        let is_short = match rule.described.stretches() {
            Some((_, runs)) => runs.len() <= MOST_STRETCHES && !rule.is_only_checked,
            None => rule.described.loses().is_some_and(|formula| formula.len() <= LONGEST_FORMULA),
        };
        let is_usable = is_short && (rule.is_simple() || !rule.is_only_checked);
        is_usable.then_some(RuleCase { position, rule })
    }

    fn loser(&self) -> Player {
        let mover = self.start.turn();
        if self.solution.outcome == Outcome::Loss { mover } else { mover.other() }
    }

    /// Whether it is proved that the loser can be left in no other contexts than those of `cases`.
    pub(super) fn covers_all_contexts(&self, cases: &[RuleCase]) -> bool {
        let rules = self.solver.rules();
        let mut work = Work::new(&self.solver.budget().with_grace().for_steps(PHASE_STEPS));
        let phases = Phases::new(rules, self.start, Free::All, &mut work);
        let Some(contexts) = phases.and_then(|phases| phases.later_contexts()) else {
            return false;
        };
        contexts
            .iter()
            .filter(|context| !rules.visible().turn || context.turn == self.loser())
            .all(|context| cases.iter().any(|case| case.position.context == *context))
    }

    /// The start's heaps in each of the contexts that the loser was seen to be left in. The list is
    /// empty if there are many contexts, and in a large game it may miss some.
    pub(super) fn later_contexts(&self) -> Vec<Position> {
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
        let visible = rules.visible();
        if visible.only_heaps() || visible.origins {
            return Vec::new();
        }
        let loser = self.loser();
        let reachable = rules.reachable(std::slice::from_ref(self.start), &budget).into_found();
        // The first reachable position is the start itself.
        let left_to_loser = reachable.into_iter().skip(1).filter(|position| {
            !self.is_over(position) && (!visible.turn || position.turn() == loser)
        });
        let contexts = distinct(left_to_loser.map(|position| visible.context(&position.context)));
        if contexts.len() > MOST_CONTEXTS {
            return Vec::new();
        }
        contexts
            .into_iter()
            .map(|context| Position { heaps: self.start.heaps.clone(), context })
            .collect()
    }

    /// States the rule and explains why it works, by `rounds` if the game has them. Returns the
    /// motto, if the rule gives one.
    pub(super) fn explain_rule(
        &mut self,
        cases: &[RuleCase],
        rounds: Option<Rounds>,
    ) -> Option<Motto> {
        let (RuleCase { rule, .. }, later) = cases.split_first()?;
        let rules = self.solver.rules().clone();
        self.start_section(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let is_partisan = rules.visible().turn;
        if is_partisan {
            self.add_paragraph([phrase!("lesson-rule-for", mover = self.mover(self.start))]);
        }
        self.state_losses(rule);
        // The rule is about a fixed number of heaps. It says nothing of what a merge leaves, and so
        // gives no strategy.
        if !rules.keeps_heap_count() {
            self.add_paragraph([self.applied_to_start(rule)]);
            return None;
        }
        if !rules.visible().only_heaps() {
            let what = if is_partisan { "turn" } else { "moves" };
            self.add_paragraph([
                phrase!("lesson-rule-starts", what = what),
                self.applied_to_start(rule),
            ]);
            let positions: Vec<Position> = later.iter().map(|case| case.position.clone()).collect();
            self.show_other_starts(&positions);
            let candidates = self.leave_by_context(later);
            return self.first_verified(candidates);
        }
        self.show_other_starts(&[]);
        if let Some(Rounds { op, size, motto }) = rounds {
            self.explain_rounds(op, &Int::ONE, &(size - 1), phrase!("lesson-rounds-end"));
            return Some(motto);
        }
        self.justify_rule(rule);
        let candidates = match self.solution.outcome {
            Outcome::Draw => self.hold_by_rule(rule).into_iter().collect(),
            _ => self.leave_by_rule(rule, true),
        };
        self.first_verified(candidates)
    }

    /// Explains why the rule holds, how far that is proved, and what the rule says of the start.
    fn justify_rule(&mut self, rule: &LiveRule) {
        let Described { loses, draws, .. } = &rule.described;
        let sizes = &rule.bounds.sizes;
        if loses.as_ref().is_none_or(|formula| Described::verdict(formula).is_none()) {
            let mut sentences = vec![if draws.exist() {
                phrase!("lesson-rule-why-with-draws")
            } else {
                phrase!("lesson-rule-why")
            }];
            // In a loopy game, keeping to the rule need not bring the end nearer.
            if !draws.exist() && rule.always_ends {
                sentences.push(phrase!("lesson-rule-keep"));
            }
            sentences.push(if rule.is_only_checked {
                phrase!("lesson-rule-checked", high = &sizes.high)
            } else if sizes.low.is_zero() && sizes.end().is_none() {
                phrase!("lesson-rule-proved")
            } else {
                phrase!("lesson-rule-proved-within")
            });
            self.add_paragraph(sentences);
        }
        let mut sentences = vec![self.applied_to_start(rule)];
        if let Some(first) = self.solution.winning_moves.first() {
            let after = self.start.after(first);
            if !self.is_over(&after) {
                let left = self.heaps(&after);
                sentences.push(phrase!(
                    "lesson-rule-move",
                    played = self.quoted(first),
                    left = left
                ));
            }
        }
        self.add_paragraph(sentences);
    }

    /// Says which positions lose.
    fn state_losses(&mut self, rule: &LiveRule) {
        let Statement { sentence, stretches } = self.words.statement(&rule.described);
        // The sentence about the bounds replaces the remark that the rule is partial. The bounds
        // hold for the draws too, so it comes last.
        let described = Described { is_partial: false, ..rule.described.clone() };
        let mut remarks = self.words.remarks(&described);
        if let Some(bounds) = rule.bounds.phrase() {
            remarks.push(self.say(bounds));
        }

        if stretches.is_empty() {
            let mut sentences = vec![sentence];
            if rule.sizes().is_some() && rule.is_simple() && described.first_losses.len() > 2 {
                let sizes = self.examples(rule);
                sentences.push(self.say(phrase!("lesson-rule-examples", sizes = sizes)));
            }
            sentences.extend(remarks);
            self.add_block(Block::paragraph(sentences.join(" ")));
        } else {
            self.add_block(Block::paragraph(sentence));
            self.add_block(Block::List { items: stretches });
            if !remarks.is_empty() {
                self.add_block(Block::paragraph(remarks.join(" ")));
            }
        }
    }

    /// The sentence that says what the rule makes of the start.
    fn applied_to_start(&self, rule: &LiveRule) -> Phrase {
        // It makes no sense to say that a start fits the rule "always loses" or "never loses".
        let is_constant = rule.described.loses.as_ref().and_then(Described::verdict).is_some();
        if is_constant && self.solution.outcome != Outcome::Draw {
            return self.conclusion();
        }
        let mover = self.mover(self.start);
        let heaps = self.heaps(self.start);
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rule-fits", heaps = heaps, mover = mover),
            Outcome::Win => phrase!("lesson-rule-breaks", heaps = heaps, mover = mover),
            _ => phrase!("lesson-rule-drawn", heaps = heaps),
        }
    }
}
