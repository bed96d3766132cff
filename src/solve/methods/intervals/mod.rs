//! Margins where moves only take heaps from the ends of a row, so that a position is an interval of it.
//!
//! The intervals of one length depend only on those that are a few heaps shorter. So the work needs
//! little memory, and each length is a few plain loops. `gains.rs` has what the moves are worth, and
//! `table.rs` the loops.

mod gains;
mod table;

use self::gains::Clauses;
use self::table::Table;
use super::search;
use crate::rules::{Goal, Halt};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, Steps};

pub(in crate::solve) struct Intervals {
    clauses: Clauses,
    goal: Goal,
    /// That of the latest row.
    table: Option<Table>,
}

impl Intervals {
    pub fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        let clauses = Clauses::of(rules)?;
        Some(Box::new(Intervals { clauses, goal: rules.margin_goal()?, table: None }))
    }
}

impl Method for Intervals {
    fn name(&self) -> (MethodName, Phrase) {
        search::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some("intervals of a row")
    }

    fn role(&self) -> Role {
        Role::Search
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(self.margin(position).as_ref().map(Judgement::of_margin))
    }

    fn margin(&mut self, position: &Position) -> Option<Int> {
        let to_come = self.table.as_ref()?.margin(&position.heaps, position.turn())?;
        Some(self.goal.lead(&position.context.points) + to_come)
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        Ok(if query.want == Want::Outcome { Quote::Unknown } else { Quote::NotApplicable })
    }

    /// No other search is as cheap, and even to guess the price of one takes longer than this does.
    fn head_start(&self, query: &Query) -> Option<Steps> {
        Some(Table::price(&self.clauses, &query.largest.heaps))
    }

    /// Only the first open root is solved, with its intervals. Any other row takes the place of this
    /// one, and so is left until it is asked about by itself.
    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let walked = known.each_open(query, &mut 0, budget, &mut |root, _| {
            if self.margin(root).is_some() {
                return Ok(());
            }
            self.table = None;
            self.table = Some(Table::new(&self.clauses, &root.heaps, budget)?);
            Err(Halt::Enough)
        });
        match walked {
            Ok(()) | Err(Halt::Enough) => Ok(Attempt::Solved),
            Err(Halt::Overflow) => Ok(Attempt::GaveUp),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.table.as_ref().map_or(0, Table::positions) })
    }
}
