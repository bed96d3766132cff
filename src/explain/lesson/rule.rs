//! Presents a game's own rule, where that is proved by machine and no short argument was found.

use super::page::{Block, Topic};
use super::teacher::{Teacher, distinct};
use crate::explain::pattern::Statement;
use crate::solve::pattern::{Bounds, Described, LiveRule};
use crate::solve::reason::Reason;
use crate::solve::{Patience, pattern};
use crate::{Outcome, Phrase, Player, Position, join, phrase};

/// How many losing sizes are named as examples.
const EXAMPLES: usize = 5;
/// How long a lesson waits for a rule.
const RULE_PATIENCE: Patience = Patience::Brief;
/// How long it waits if the rule is the only argument that it has.
const ONLY_RULE_PATIENCE: Patience = Patience::Extra;
/// A rule that is a longer list of stretches would bury the lesson.
const MOST_STRETCHES: usize = 16;
/// The most characters in the formula of a rule that a lesson presents.
const LONGEST_FORMULA: usize = 80;
/// The most contexts that get a rule each. A context is what the rules see beside the heaps, such
/// as a barred move.
const MOST_CONTEXTS: usize = 6;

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
        let is_wanted = match reason {
            Reason::Search { .. } | Reason::Pattern => !rules.can_split(),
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

    /// The rule for positions like `position`, if it is short enough to teach.
    fn case(
        &mut self,
        position: Position,
        bounds: &Bounds,
        patience: Patience,
    ) -> Option<RuleCase> {
        let rule = pattern::live_rule(self.solver, &position, bounds.clone(), patience)?;
        let is_short = match rule.described.stretches() {
            Some((_, runs)) => runs.len() <= MOST_STRETCHES,
            None => rule.described.loses().is_some_and(|formula| formula.len() <= LONGEST_FORMULA),
        };
        is_short.then_some(RuleCase { position, rule })
    }

    fn loser(&self) -> Player {
        let mover = self.start.turn();
        if self.solution.outcome == Outcome::Loss { mover } else { mover.other() }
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

    /// States the rule, says how it is proved, and applies it to the start.
    pub(super) fn explain_rule(&mut self, cases: &[RuleCase]) {
        let Some((RuleCase { rule, .. }, later)) = cases.split_first() else { return };
        let rules = self.solver.rules().clone();
        self.start_section(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let is_partisan = rules.visible().turn;
        if is_partisan {
            self.add_paragraph([phrase!("lesson-rule-for", mover = self.mover(self.start))]);
        }
        self.state_losses(rule);
        let mut sentences = vec![phrase!("argued-by-machine")];
        if !rules.visible().only_heaps() {
            let what = if is_partisan { "turn" } else { "moves" };
            sentences.insert(0, phrase!("lesson-rule-starts", what = what));
        }
        // The rule is about a fixed number of heaps, and says nothing of what a merge leaves.
        if rules.keeps_heap_count() {
            let positions: Vec<Position> = later.iter().map(|case| case.position.clone()).collect();
            self.show_other_starts(&positions);
        }
        self.add_paragraph(sentences);
        // It makes no sense to say that a start fits the rule "always loses" or "never loses".
        let is_constant = rule.described.loses.as_ref().and_then(Described::verdict).is_some();
        let is_drawn = self.solution.outcome == Outcome::Draw;
        self.add_paragraph([if is_constant && !is_drawn {
            self.conclusion()
        } else {
            self.start_by_rule()
        }]);
    }

    /// The first losing sizes of a single heap. The list ends in an ellipsis unless it is complete.
    fn examples(&self, rule: &LiveRule) -> String {
        let sizes = rule.described.first_losses.iter().flatten();
        let is_complete = rule.sizes().is_some_and(|sizes| sizes.end().is_some())
            && sizes.clone().count() < Described::FIRST_LOSSES;
        if is_complete { join(sizes, ", ") } else { join(sizes.take(EXAMPLES), ", ") + ", …" }
    }

    /// Says which positions lose.
    fn state_losses(&mut self, rule: &LiveRule) {
        let Statement { sentence, stretches } = self.words.statement(&rule.described);
        // The sentence about the bounds replaces the remark that the rule is partial. The bounds
        // hold for the draws too, so it comes last.
        let described = Described { is_partial: false, ..rule.described.clone() };
        let mut remarks = self.words.remarks(&described);
        if let Some(bounds) = rule.bounds.sizes.scope() {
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
    pub(super) fn start_by_rule(&self) -> Phrase {
        let mover = self.mover(self.start);
        let heaps = self.heaps(self.start);
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rule-fits", heaps = heaps, mover = mover),
            Outcome::Win => phrase!("lesson-rule-breaks", heaps = heaps, mover = mover),
            _ => phrase!("lesson-rule-drawn", heaps = heaps),
        }
    }
}
