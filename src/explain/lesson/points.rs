//! The lesson for a game with scores. Where points alone decide it, `margins` has the argument.
//! Otherwise the points so far are a part of each position, and it is judged from the end as usual.

use super::Taught;
use super::page::{Block, Topic};
use super::teacher::Teacher;
use crate::rules::points::Recall;
use crate::solve::argument::ArgumentKind;
use crate::solve::table::Starts;
use crate::solve::{Patience, pattern};
use crate::{Outcome, Phrase, phrase};

/// A rule is stated for each pair of remainders of the players' points, if the modulus is at most this.
const LARGEST_MODULUS: u32 = 3;

impl Teacher<'_> {
    pub(super) fn explain_points(&mut self) -> Taught {
        let motto = match (self.solver.rules().margin_goal(), &self.solution.margin) {
            (Some(goal), Some(margin)) => self.explain_margins(goal, margin),
            _ => self.explain_endings_on_points(),
        };
        self.add_block(Block::Motto { text: self.say(phrase!("lesson-remember", motto = motto)) });
        Taught { kind: Some(ArgumentKind::WorkingBack), closing: None }
    }

    fn explain_endings_on_points(&mut self) -> Phrase {
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        let visible = self.solver.rules().visible();
        self.add_paragraph(match visible.points {
            Recall::Nothing => None,
            Recall::Classes { threshold: None, period } => {
                Some(phrase!("lesson-recall-remainders", period = period))
            }
            Recall::Lead => Some(phrase!("lesson-recall-lead")),
            Recall::Classes { .. } | Recall::Exact => Some(phrase!("lesson-recall-exact")),
        });
        self.backward_rules(self.solution.outcome == Outcome::Draw);
        if let Recall::Classes { threshold: None, period: period @ ..=LARGEST_MODULUS } =
            visible.points
            && visible.without_points().only_heaps()
            && self.start.heaps().len() == 1
        {
            self.state_rules_by_remainders(period);
        }
        self.start_section(Topic::Strategy, phrase!("lesson-best-play-heading"));
        self.add_first_moves();
        self.add_paragraph([self.verdict()]);
        phrase!("lesson-motto-points")
    }

    /// States which sizes lose for each pair of remainders, if all those rules are proved and short.
    fn state_rules_by_remainders(&mut self, period: u32) {
        let mut rows = Vec::new();
        for (mover, other) in
            (0..period).flat_map(|mover| (0..period).map(move |other| (mover, other)))
        {
            let starts = Starts::like(&self.start.clone().with_points(mover, other));
            let rule = pattern::describe(self.solver, &starts, Patience::Brief);
            let Some(when) = self.words.losing_clause(&rule).filter(|_| rule.proved) else {
                return;
            };
            rows.push(vec![mover.to_string(), other.to_string(), when]);
        }
        self.start_section(Topic::Pattern, phrase!("lesson-margin-rule-heading"));
        self.add_paragraph([phrase!("lesson-by-remainders", period = period)]);
        let header = [
            phrase!("lesson-column-mover-points"),
            phrase!("lesson-column-other-points"),
            phrase!("lesson-column-loses-when"),
        ];
        self.add_table(header, rows);
        self.add_paragraph([phrase!("lesson-margin-rule-proved")]);
    }
}
