//! Presents a game's rule for any number of heaps.

use super::Taught;
use super::closing::Closing;
use super::page::{Block, Topic};
use super::teacher::Teacher;
use crate::explain::advice::Said;
use crate::solve::Patience;
use crate::solve::pattern::Described;
use crate::solve::pattern::many::{ManyStarts, prove_many};
use crate::{Int, Outcome, phrase};

impl Teacher<'_> {
    /// The lesson by the rule, if one is proved and can be stated in a sentence or a small table.
    pub(super) fn explain_many_heaps(&mut self) -> Option<Taught> {
        let starts = ManyStarts::from(Int::ZERO, &self.start.context);
        let rule = prove_many(self.solver, &starts, Patience::Brief)?;
        // A few of the losing starts would tell a pupil nothing beside the table.
        let rule = Described { first_losses: Vec::new(), ..rule };
        let table = self.words.table_of_states(&rule);
        if rule.loses.is_none() && table.is_empty() {
            return None;
        }
        self.around_strategy(None, |this, has_tree| {
            if !has_tree {
                this.start_section(Topic::Search, phrase!("lesson-search-heading"));
                this.backward_rules(rule.draws.exist());
            }
            this.state_rule_of_many(&rule, table);
        });
        // Where the rules see more than the heaps, what a move leaves has another rule.
        let is_aim =
            self.solver.rules().visible().only_heaps() && self.solution.outcome != Outcome::Draw;
        let said = match rule.loses {
            _ if !is_aim => None,
            Some(_) => self.words.aiming_at(&rule),
            None => Some(Said::plain(phrase!("many-motto-table"))),
        };
        Some(Taught { kind: None, closing: said.map(|said| Closing { said, strategy: None }) })
    }

    fn state_rule_of_many(&mut self, rule: &Described, table: Vec<Block>) {
        self.start_section(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let visible = self.solver.rules().visible();
        if visible.turn {
            self.add_paragraph([phrase!("lesson-rule-for", mover = self.mover(self.start))]);
        }
        self.add_block(Block::paragraph(self.words.described(rule).join(" ")));
        let is_by_table = !table.is_empty();
        for block in table {
            self.add_block(block);
        }
        let what = if visible.turn { "turn" } else { "moves" };
        let scope = (!visible.only_heaps()).then(|| phrase!("lesson-rule-starts", what = what));
        self.add_paragraph(scope.into_iter().chain([phrase!("argued-by-machine")]));
        let is_constant = rule.loses.as_ref().and_then(Described::verdict).is_some();
        self.add_paragraph([match rule.state_table() {
            Some(table) if is_by_table => {
                let (heaps, mover) = (self.heaps(self.start), self.mover(self.start));
                let (state, result) =
                    (table.state_after(self.start.heaps()), self.solution.outcome.word());
                phrase!(
                    "many-start-state",
                    heaps = heaps,
                    state = state,
                    mover = mover,
                    result = result
                )
            }
            _ if is_constant && !rule.draws.exist() => self.conclusion(),
            _ => self.start_by_rule(),
        }]);
    }
}
