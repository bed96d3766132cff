//! What to leave, in one sentence: from a game's own rule, or else from the strategy itself.

use super::rule::{Case, LONGEST_FORMULA};
use super::teacher::{Teacher, fits_a_cell, once_each};
use crate::explain::moves::short_move;
use crate::rules::Verdict;
use crate::solve::pattern::{Described, LiveRule};
use crate::solve::reason::MOST_LISTED;
use crate::{Int, Outcome, Phrase, Position, join, phrase};

/// How many losing sizes are named as examples.
const EXAMPLES: usize = 5;
/// The most positions that a rule lists, and the most replies that are worked out to find them.
const MOST_POSITIONS: usize = 12;
const MOST_ROWS_WALKED: usize = 80;

impl Teacher<'_> {
    /// One heap's first losing sizes, or all of them if they are few.
    pub(super) fn examples(&self, rule: &LiveRule) -> String {
        let sizes = rule.described.first_losses.iter().flatten();
        let is_all = rule.sizes.as_ref().is_some_and(|sizes| sizes.end().is_some())
            && !rule.is_only_checked
            && sizes.clone().count() < Described::FIRST_LOSSES;
        match is_all {
            true => join(sizes, ", "),
            false => join(sizes.take(EXAMPLES), ", ") + ", …",
        }
    }

    /// What to leave, as simply as the rule allows.
    pub(super) fn motto(&mut self, rule: &LiveRule) -> Option<Phrase> {
        let motto = match (rule.remainders(), self.words.losing_clause(&rule.described)) {
            (Some((modulus, rests)), _) => self.remainder_motto(&modulus, &rests),
            (None, Some(when))
                if rule.sizes.is_some()
                    && rule.is_simple()
                    && rule.described.first_losses.len() > EXAMPLES =>
            {
                phrase!("lesson-motto-examples", sizes = self.examples(rule), when = when)
            }
            (None, Some(when)) if rule.sizes.is_none() || rule.is_simple() => {
                phrase!("lesson-motto-rule", when = when)
            }
            _ if let Some(listed) = self.sizes_to_leave() => return Some(listed),
            (None, Some(when)) => phrase!("lesson-motto-rule", when = when),
            (None, None) => phrase!("lesson-motto-listed"),
        };
        Some(if rule.sizes.is_some() { self.around_the_ends(motto) } else { motto })
    }

    /// A rule that is only about live positions says nothing of a move that reaches a target.
    fn around_the_ends(&self, motto: Phrase) -> Phrase {
        let rules = self.solver.rules();
        let can_spoil = rules.syntax().ends.iter().any(|end| end.verdict != Verdict::Win);
        match (rules.has_target(), can_spoil) {
            (false, _) => motto,
            (true, false) => self.or_finish(motto),
            (true, true) => phrase!("lesson-motto-careful", motto = self.or_finish(motto)),
        }
    }

    /// Puts winning at once first, where a move can do that.
    fn or_finish(&self, motto: Phrase) -> Phrase {
        let rules = self.solver.rules();
        let by_target = rules.syntax().ends.iter().any(|end| end.verdict == Verdict::Win);
        let by_last_move = !rules.meaning().misere && !rules.meaning().ends_unstuck;
        if by_target || by_last_move {
            phrase!("lesson-motto-or-finish", motto = motto)
        } else {
            motto
        }
    }

    /// How to hold a draw, if the drawn positions have a formula.
    pub(super) fn drawing_motto(&self, rule: &LiveRule) -> Option<Phrase> {
        // Beyond a target, a move that fits the formula could lose.
        let syntax = self.solver.rules().syntax();
        let can_lose = syntax.misere || syntax.ends.iter().any(|end| end.verdict == Verdict::Lose);
        (!rule.has_edges() || !can_lose).then_some(())?;
        let (drawn, lost) = (
            self.words.drawing_clause(&rule.described)?,
            self.words.losing_clause(&rule.described),
        );
        let motto = phrase!("lesson-motto-hold", when = drawn);
        Some(
            lost.into_iter().fold(motto, |motto, lost| {
                phrase!("lesson-motto-punish", motto = motto, when = lost)
            }),
        )
    }

    pub(super) fn remainder_motto(&self, modulus: &Int, rests: &[Int]) -> Phrase {
        match rests {
            [rest] if *modulus == 2 => {
                phrase!("lesson-motto-parity", parity = if rest.is_zero() { "even" } else { "odd" })
            }
            [rest] if rest.is_zero() => phrase!("lesson-motto-multiple", period = modulus),
            _ => phrase!(
                "lesson-motto-remainders",
                period = modulus,
                rests = self.alternatives(rests)
            ),
        }
    }

    /// A clause for each of the circumstances that a move can leave. Those that agree share one.
    pub(super) fn motto_by_circumstances(&mut self, cases: &[Case]) -> Option<Phrase> {
        (self.solution.outcome != Outcome::Draw).then_some(())?;
        let visible = self.solver.rules().visible();
        if let [(_, rule)] = cases {
            return self.motto(rule);
        }
        let clause = |(_, rule): &Case| {
            self.words.losing_clause(&rule.described).filter(|_| {
                rule.described.loses().is_some_and(|text| text.len() <= LONGEST_FORMULA / 2)
            })
        };
        let clauses = Vec::from_iter(
            cases.iter().map(clause).collect::<Option<Vec<_>>>()?.into_iter().zip(cases),
        );
        // Where only the last move matters, a player knows it best as their own.
        let by_move = visible.prev
            && !visible.own_prev
            && visible.onces == 0
            && !visible.bars
            && cases.iter().all(|(position, _)| position.context.prev.is_some());
        let part = |when: &String| {
            let positions =
                clauses.iter().filter(|(own, _)| own == when).map(|(_, (position, _))| position);
            self.text(match by_move {
                true => {
                    let moves = positions.flat_map(|position| &position.context.prev);
                    let moves = moves.map(|(op, k)| {
                        self.text(phrase!("lesson-quoted", text = short_move(*op, k, None)))
                    });
                    phrase!("lesson-motto-after", moves = self.words.one_of(moves), when = when)
                }
                false => phrase!(
                    "lesson-motto-where",
                    notes = self.words.one_of(positions.map(|position| self.notes(position))),
                    when = when
                ),
            })
        };
        let parts =
            Vec::from_iter(once_each(clauses.iter().map(|(when, _)| when)).into_iter().map(part));
        let motto = phrase!("verbatim", text = parts.join("; "));
        (!parts.is_empty()).then(|| self.around_the_ends(motto))
    }

    /// The rule as a list of the lost sizes that play can reach, if they are few.
    pub(super) fn sizes_to_leave(&mut self) -> Option<Phrase> {
        let sizes = self.reachable_sizes()?.into_iter();
        let lost = Vec::from_iter(sizes.filter(|size| {
            self.solver.outcome(&Position::start(vec![size.clone()])) == Outcome::Loss
        }));
        let motto = phrase!("lesson-motto-sizes", sizes = self.ranges(&lost));
        (1..=MOST_LISTED).contains(&lost.len()).then(|| self.or_finish(motto))
    }

    /// The rule where the game has no other: the lost positions that the strategy goes through.
    pub(super) fn positions_to_leave(&mut self) -> Phrase {
        let lost = match (self.solution.outcome, self.solution.winning_moves.first()) {
            (Outcome::Draw, _) => return phrase!("lesson-motto-draw"),
            (Outcome::Loss, _) => Some(self.start.clone()),
            (_, first) => first.map(|first| self.start.after(first)),
        };
        if let Some(motto) = self.sizes_to_leave() {
            return motto;
        }
        if lost.as_ref().is_some_and(|lost| self.is_over(lost)) {
            return phrase!("lesson-motto-finish");
        }
        let rows = lost
            .filter(fits_a_cell)
            .and_then(|lost| self.round(&lost))
            .and_then(|first| self.whole_strategy(&first, MOST_ROWS_WALKED));
        let labels = rows
            .into_iter()
            .flatten()
            .map(|mut row| row.swap_remove(0))
            .filter(|label| !label.is_empty());
        // A lost start is nothing that the winner leaves.
        let labels =
            Vec::from_iter(labels.skip(usize::from(self.solution.outcome == Outcome::Loss)));
        match labels.len() {
            n @ 1..=MOST_POSITIONS => self.or_finish(phrase!(
                "lesson-motto-positions",
                n = n,
                positions = labels.join("; ")
            )),
            _ => phrase!("lesson-motto-search"),
        }
    }
}
