//! Closing rules that say what to leave: by a game's own rule, or else by a list.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::motto::{Candidate, LastMove};
use super::rule::{Case, LONGEST_FORMULA};
use super::teacher::{Teacher, fits_a_cell, once_each};
use crate::explain::moves::short_move;
use crate::rules::{Expr, Listing, Verdict};
use crate::solve::pattern::{Described, LiveRule};
use crate::solve::reason::MOST_LISTED;
use crate::solve::strategy::{Choice, Target, stones};
use crate::{Int, Outcome, Phrase, Position, join, phrase};

/// How many losing sizes are named as examples.
pub(super) const EXAMPLES: usize = 5;
/// The most positions that a rule lists, and the most moves that each of them may have.
const MOST_POSITIONS: usize = 12;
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
    /// One heap's first losing sizes, or all of them if they are few.
    pub(super) fn examples(&self, rule: &LiveRule) -> String {
        let sizes = rule.described.first_losses.iter().flatten();
        let is_all = rule.sizes().is_some_and(|sizes| sizes.end().is_some())
            && !rule.is_only_checked
            && sizes.clone().count() < Described::FIRST_LOSSES;
        if is_all { join(sizes, ", ") } else { join(sizes.take(EXAMPLES), ", ") + ", …" }
    }

    /// What to leave, as simply as the rule allows.
    ///
    /// The rule is exact within its bounds, and play leaves those only by ending. So if play cannot
    /// go on for ever, and `is_for_all` the circumstances that can arise, keeping to the rule wins.
    pub(super) fn leave_by_rule(&mut self, rule: &LiveRule, is_for_all: bool) -> Vec<Candidate> {
        let described = &rule.described;
        let is_one_heap = rule.sizes().is_some();
        let mut candidates = Vec::new();
        let words = match (rule.remainders(), self.words.losing_clause(described)) {
            (Some((modulus, rests)), _) => self.remainder_words(&modulus, &rests),
            (None, Some(when))
                if is_one_heap && rule.is_simple() && described.first_losses.len() > EXAMPLES =>
            {
                Some(phrase!("lesson-motto-examples", sizes = self.examples(rule), when = when))
            }
            (None, when) => {
                if is_one_heap && !(when.is_some() && rule.is_simple()) {
                    candidates = self.sizes_to_leave();
                }
                let listed = described.stretches().map(|_| phrase!("lesson-motto-listed"));
                when.map(|when| phrase!("lesson-motto-rule", when = when)).or(listed)
            }
        };
        if let Some(words) = words {
            let plain = Candidate::leave(words, losses(described), is_for_all && rule.always_ends);
            candidates.extend(plain.with_last_move(self.last_move(rule)));
        }
        candidates
    }

    /// A rule says nothing true of a move that leaves its bounds, which ends the game.
    fn last_move(&self, rule: &LiveRule) -> LastMove {
        if !rule.bounds.has_edges {
            return LastMove::default();
        }
        let rules = self.solver.rules();
        let by_being_stuck = (!rules.meaning().ends_unstuck).then(|| rules.last_move_verdict());
        let verdicts: Vec<Verdict> =
            rules.syntax().ends.iter().map(|end| end.verdict).chain(by_being_stuck).collect();
        LastMove {
            may_be_missed: verdicts.contains(&Verdict::Win),
            may_mislead: verdicts.iter().any(|&verdict| verdict != Verdict::Win),
        }
    }

    /// How to hold a draw, if the drawn positions have a formula.
    pub(super) fn hold_by_rule(&self, rule: &LiveRule) -> Option<Candidate> {
        let described = &rule.described;
        let mut words = phrase!("lesson-motto-hold", when = self.words.drawing_clause(described)?);
        let drawn = Target::formula(described.draws.clone()??, described.names.len());
        let mut lost = None;
        if let Some(when) = self.words.losing_clause(described) {
            words = phrase!("lesson-motto-punish", motto = words, when = when);
            lost = Some(losses(described));
        }
        let is_proved = lost.is_some() && rule.always_ends && !rule.bounds.has_edges;
        Some(Candidate::new(words, Choice::Hold { drawn, lost }, is_proved))
    }

    /// `None` if the remainders are too many to list.
    pub(super) fn remainder_words(&self, modulus: &Int, rests: &[Int]) -> Option<Phrase> {
        Some(match rests {
            [rest] if *modulus == 2 => {
                phrase!("lesson-motto-parity", parity = if rest.is_zero() { "even" } else { "odd" })
            }
            [rest] if rest.is_zero() => phrase!("lesson-motto-multiple", period = modulus),
            _ if !Self::can_list(rests) => return None,
            _ => phrase!(
                "lesson-motto-remainders",
                period = modulus,
                rests = self.alternatives(rests)
            ),
        })
    }

    /// A clause for each of the circumstances that a move can leave. Those that agree share one.
    pub(super) fn leave_by_circumstances(&mut self, cases: &[Case]) -> Vec<Candidate> {
        let is_for_all = self.are_all_circumstances(cases);
        match cases {
            _ if self.solution.outcome == Outcome::Draw => Vec::new(),
            [] => Vec::new(),
            [(_, rule)] => self.leave_by_rule(rule, is_for_all),
            [(_, first), ..] => {
                let Some(words) = self.circumstance_words(cases) else { return Vec::new() };
                let targets = cases
                    .iter()
                    .map(|(position, rule)| (position.context.clone(), losses(&rule.described)));
                let is_proved = is_for_all && cases.iter().all(|(_, rule)| rule.always_ends);
                Candidate::leave(words, Target::ByCircumstance(targets.collect()), is_proved)
                    .with_last_move(self.last_move(first))
            }
        }
    }

    fn circumstance_words(&self, cases: &[Case]) -> Option<Phrase> {
        let visible = self.solver.rules().visible();
        let clause = |(_, rule): &Case| {
            self.words.losing_clause(&rule.described).filter(|_| {
                rule.described.loses().is_some_and(|text| text.len() <= LONGEST_FORMULA / 2)
            })
        };
        let clauses: Vec<String> = cases.iter().map(clause).collect::<Option<_>>()?;
        // Where only the last move matters, a player knows it best as their own.
        let by_move = visible.prev
            && !visible.own_prev
            && visible.onces == 0
            && !visible.bars
            && cases.iter().all(|(position, _)| position.context.prev.is_some());
        let part = |when: &String| {
            let agreeing = clauses.iter().zip(cases).filter(|(own, _)| *own == when);
            let positions = agreeing.map(|(_, (position, _))| position);
            self.text(if by_move {
                let moves = positions.flat_map(|position| &position.context.prev).map(|(op, k)| {
                    self.text(phrase!("lesson-quoted", text = short_move(*op, k, None)))
                });
                phrase!("lesson-motto-after", moves = self.words.one_of(moves), when = when)
            } else {
                let notes = self.words.one_of(positions.map(|position| self.notes(position)));
                phrase!("lesson-motto-where", notes = notes, when = when)
            })
        };
        Some(phrase!("verbatim", text = join(once_each(&clauses).into_iter().map(part), "; ")))
    }

    /// The rule as a list of the lost sizes that play can reach, if they are few.
    pub(super) fn sizes_to_leave(&mut self) -> Vec<Candidate> {
        let lost = self.reachable_sizes().and_then(|sizes| self.losing_among(sizes));
        let Some(lost) = lost.filter(|lost| (1..=MOST_LISTED).contains(&lost.len())) else {
            return Vec::new();
        };
        let words = phrase!("lesson-motto-sizes", sizes = self.ranges(&lost));
        Candidate::leave(words, Target::stones(stones::one_of(&lost)), false)
            .with_last_move(LastMove::default())
    }

    /// The rule as a list of the lost positions that the fastest win goes through, if they are few.
    pub(super) fn positions_to_leave(&mut self) -> Vec<Candidate> {
        let Some(lost) = self.lost_on_the_way() else { return Vec::new() };
        let rules = self.solver.rules();
        let labels = join(lost.iter().map(|position| self.label(position)), "; ");
        let mut words = phrase!("lesson-motto-positions", n = lost.len(), positions = labels);
        if !rules.keeps_places() && lost.iter().any(|position| position.heaps().len() > 1) {
            words = phrase!("lesson-motto-any-order", motto = words);
        }
        // A reader would take (0, 6) for the listed 6, though a move can use the empty heap.
        if rules.visible().empty_heaps && !rules.keeps_heap_count() {
            words = phrase!("lesson-motto-empty-counts", motto = words);
        }
        let keys = lost.iter().map(|position| rules.key(position)).collect();
        Candidate::leave(words, Target::Among(keys), false).with_last_move(LastMove::default())
    }

    /// The unfinished positions that the winner leaves, who always makes the fastest move.
    fn lost_on_the_way(&mut self) -> Option<Vec<Position>> {
        let rules = self.solver.rules().clone();
        // A label does not say which heap of the start a heap comes from.
        if rules.visible().origins || !fits_a_cell(self.start) {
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
