//! Mottoes of the form "always leave …". They name the losing positions by the game's own rule, or
//! else by a list.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::motto::{Candidate, LastMoveRisks};
use super::rule::{LONGEST_FORMULA, RuleCase};
use super::teacher::{Teacher, distinct, fits_in_table};
use crate::explain::moves::short_move;
use crate::rules::{Expr, Listing, Verdict};
use crate::solve::pattern::{Described, LiveRule};
use crate::solve::reason::MOST_LISTED;
use crate::solve::strategy::{Choice, Target, stones};
use crate::{Int, Outcome, Phrase, Position, join, phrase};

/// How many losing sizes are named as examples.
pub(super) const EXAMPLES: usize = 5;
/// The most positions that a motto lists.
const MOST_POSITIONS: usize = 12;
/// The most moves that are followed from each of those positions.
const MOST_REPLIES: usize = 16;

/// The positions that a rule's statement says are lost.
fn losses(rule: &Described) -> Target {
    match (rule.stretches(), &rule.loses) {
        (Some((_, runs)), _) => Target::stones(Expr::Or(runs.iter().map(stones::in_run).collect())),
        (None, Some(formula)) => Target::formula(formula.clone(), rule.names.len()),
        (None, None) => Target::Lost,
    }
}

impl Teacher<'_> {
    /// The first losing sizes of a single heap. The list ends in an ellipsis unless it is complete.
    pub(super) fn examples(&self, rule: &LiveRule) -> String {
        let sizes = rule.described.first_losses.iter().flatten();
        let is_complete = rule.sizes().is_some_and(|sizes| sizes.end().is_some())
            && !rule.is_only_checked
            && sizes.clone().count() < Described::FIRST_LOSSES;
        if is_complete { join(sizes, ", ") } else { join(sizes.take(EXAMPLES), ", ") + ", …" }
    }

    /// The mottoes that say what to leave by `rule`, from the simplest.
    ///
    /// The rule is exact within its bounds, and play leaves those bounds only by ending. So keeping
    /// to the rule is proved to win if play cannot go on for ever, and if the rule `covers_all` the
    /// contexts that can arise.
    pub(super) fn leave_by_rule(&mut self, rule: &LiveRule, covers_all: bool) -> Vec<Candidate> {
        let described = &rule.described;
        let is_one_heap = rule.sizes().is_some();
        let mut candidates = Vec::new();
        let words = if let Some((modulus, remainders)) = rule.remainders() {
            self.remainder_words(&modulus, &remainders)
        } else {
            let clause = self.words.losing_clause(described);
            let has_simple_clause = clause.is_some() && rule.is_simple();
            if is_one_heap && !has_simple_clause {
                // A short list of sizes is easier to remember than a complicated rule.
                candidates = self.sizes_to_leave();
            }
            let needs_examples =
                is_one_heap && has_simple_clause && described.first_losses.len() > EXAMPLES;
            match clause {
                Some(when) if needs_examples => {
                    Some(phrase!("lesson-motto-examples", sizes = self.examples(rule), when = when))
                }
                Some(when) => Some(phrase!("lesson-motto-rule", when = when)),
                None if described.stretches().is_some() => Some(phrase!("lesson-motto-listed")),
                None => None,
            }
        };
        if let Some(words) = words {
            let plain = Candidate::leave(words, losses(described), covers_all && rule.always_ends);
            candidates.extend(plain.with_last_move(self.last_move(rule)));
        }
        candidates
    }

    /// How the last move can be an exception to `rule`. A move that leaves the rule's bounds ends
    /// the game, and the rule may be wrong about the position that it leaves.
    fn last_move(&self, rule: &LiveRule) -> LastMoveRisks {
        if !rule.bounds.has_edges {
            return LastMoveRisks::default();
        }
        let rules = self.solver.rules();
        let mut verdicts: Vec<Verdict> =
            rules.syntax().ends.iter().map(|end| end.verdict).collect();
        if !rules.meaning().ends_unstuck {
            verdicts.push(rules.last_move_verdict());
        }
        LastMoveRisks {
            may_be_missed: verdicts.contains(&Verdict::Win),
            may_mislead: verdicts.iter().any(|&verdict| verdict != Verdict::Win),
        }
    }

    /// The motto for holding a draw, if the drawn positions have a formula.
    pub(super) fn hold_by_rule(&self, rule: &LiveRule) -> Option<Candidate> {
        let described = &rule.described;
        let mut words = phrase!("lesson-motto-hold", when = self.words.drawing_clause(described)?);
        let formula = described.draws.formula()?.clone();
        let drawn = Target::formula(formula, described.names.len());
        let mut lost = None;
        if let Some(when) = self.words.losing_clause(described) {
            words = phrase!("lesson-motto-punish", motto = words, when = when);
            lost = Some(losses(described));
        }
        let is_proved = lost.is_some() && rule.always_ends && !rule.bounds.has_edges;
        Some(Candidate::new(words, Choice::Hold { drawn, lost }, is_proved))
    }

    /// The motto "leave a size with one of these remainders". `None` if they are too many to list.
    pub(super) fn remainder_words(&self, modulus: &Int, remainders: &[Int]) -> Option<Phrase> {
        Some(match remainders {
            [rest] if *modulus == 2 => {
                phrase!("lesson-motto-parity", parity = if rest.is_zero() { "even" } else { "odd" })
            }
            [rest] if rest.is_zero() => phrase!("lesson-motto-multiple", period = modulus),
            _ if !Self::can_list(remainders) => return None,
            _ => phrase!(
                "lesson-motto-remainders",
                period = modulus,
                rests = self.alternatives(remainders)
            ),
        })
    }

    /// The mottoes for a game whose rules see more than the heaps. `cases` have a rule for each
    /// context that the winner's move can leave.
    pub(super) fn leave_by_context(&mut self, cases: &[RuleCase]) -> Vec<Candidate> {
        let covers_all = self.covers_all_contexts(cases);
        if self.solution.outcome == Outcome::Draw {
            return Vec::new();
        }
        match cases {
            [] => Vec::new(),
            [only] => self.leave_by_rule(&only.rule, covers_all),
            [first, ..] => {
                let Some(words) = self.context_words(cases) else { return Vec::new() };
                let targets = cases
                    .iter()
                    .map(|case| (case.position.context.clone(), losses(&case.rule.described)))
                    .collect();
                let is_proved = covers_all && cases.iter().all(|case| case.rule.always_ends);
                Candidate::leave(words, Target::ByContext(targets), is_proved)
                    .with_last_move(self.last_move(&first.rule))
            }
        }
    }

    /// A motto with a clause for each context. Contexts with the same rule share a clause. `None`
    /// if some rule has no short clause.
    fn context_words(&self, cases: &[RuleCase]) -> Option<Phrase> {
        let mut clauses = Vec::new();
        for case in cases {
            let described = &case.rule.described;
            if described.loses()?.len() > LONGEST_FORMULA / 2 {
                return None;
            }
            clauses.push(self.words.losing_clause(described)?);
        }

        // If a context is only the last move, the player knows it best as the move that they are
        // about to make.
        let visible = self.solver.rules().visible();
        let is_named_by_move = visible.prev
            && !visible.own_prev
            && visible.onces == 0
            && !visible.bars
            && cases.iter().all(|case| case.position.context.prev.is_some());
        let mut parts = Vec::new();
        for when in distinct(&clauses) {
            let positions = cases
                .iter()
                .zip(&clauses)
                .filter(|(_, clause)| *clause == when)
                .map(|(case, _)| &case.position);
            let part = if is_named_by_move {
                let moves = positions.flat_map(|position| &position.context.prev).map(|(op, k)| {
                    self.say(phrase!("lesson-quoted", text = short_move(*op, k, None)))
                });
                phrase!("lesson-motto-after", moves = self.words.one_of(moves), when = when)
            } else {
                let notes = self.words.one_of(positions.map(|position| self.notes(position)));
                phrase!("lesson-motto-where", notes = notes, when = when)
            };
            parts.push(self.say(part));
        }
        Some(phrase!("verbatim", text = parts.join("; ")))
    }

    /// The mottoes that list the losing sizes that play can reach, if those are few.
    pub(super) fn sizes_to_leave(&mut self) -> Vec<Candidate> {
        let lost = self.reachable_sizes().and_then(|sizes| self.losing_among(sizes));
        let Some(lost) = lost.filter(|lost| (1..=MOST_LISTED).contains(&lost.len())) else {
            return Vec::new();
        };
        let words = phrase!("lesson-motto-sizes", sizes = self.number_ranges(&lost));
        Candidate::leave(words, Target::stones(stones::one_of(&lost)), false)
            .with_last_move(LastMoveRisks::default())
    }

    /// The mottoes that list the lost positions that the fastest win goes through, if those are
    /// few.
    pub(super) fn positions_to_leave(&mut self) -> Vec<Candidate> {
        let Some(lost) = self.lost_on_the_way() else { return Vec::new() };
        let rules = self.solver.rules();
        let labels = join(lost.iter().map(|position| self.label(position)), "; ");
        let mut words = phrase!("lesson-motto-positions", n = lost.len(), positions = labels);
        if !rules.keeps_places() && lost.iter().any(|position| position.heaps().len() > 1) {
            words = phrase!("lesson-motto-any-order", motto = words);
        }
        // A reader would take (0, 6) to be the same as a listed 6. Here it is not, as a move can
        // use the empty heap.
        if rules.visible().empty_heaps && !rules.keeps_heap_count() {
            words = phrase!("lesson-motto-empty-counts", motto = words);
        }
        let keys = lost.iter().map(|position| rules.key(position)).collect();
        Candidate::leave(words, Target::Among(keys), false).with_last_move(LastMoveRisks::default())
    }

    /// The unfinished positions that the winner leaves by always making the fastest move, whatever
    /// the loser does. `None` if there are none, or too many.
    fn lost_on_the_way(&mut self) -> Option<Vec<Position>> {
        let rules = self.solver.rules().clone();
        // If the rules track which heap of the start each heap comes from, a label cannot identify
        // a position.
        if rules.visible().origins || !fits_in_table(self.start) {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let options = |lost: &Position| {
            let moves = rules.listed_moves(lost, MOST_REPLIES, Listing::Merged, &budget).ok()?;
            moves.map(|played| lost.after(&played)).all()
        };
        let mut won: VecDeque<Position> = match self.solution.outcome {
            Outcome::Loss => options(self.start)?.into(),
            _ => [self.start.clone()].into(),
        };
        let mut lost = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(position) = won.pop_front() {
            let Some(best) = self.solver.best_move(&position).ok()? else { continue };
            let left = position.after(&best);
            if !self.is_over(&left) && seen.insert(rules.key(&left)) {
                if lost.len() == MOST_POSITIONS {
                    return None;
                }
                won.extend(options(&left)?);
                lost.push(left);
            }
        }
        (!lost.is_empty()).then_some(lost)
    }
}
