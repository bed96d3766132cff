//! Dense search: where play stays in a box of positions, an array takes the place of the hash table.
//!
//! | Table | For | Holds | A position takes |
//! |---|---|---|---|
//! | [`bits`] | Vector subtraction games | Outcomes | 1 bit |
//! | [`cells`] | The same | Lengths or Grundy values, with no loop over "any amount" | 4 bytes |
//! | [`grid`] | Any rules | Lengths, for positions up to order | 4 bytes |

mod bits;
mod cells;
mod grid;
mod hull;
mod layout;
mod local;
mod memory;
mod plan;
mod ranks;
mod rays;
#[cfg(test)]
pub(in crate::solve) mod tests;
mod walker;

pub(in crate::solve) use self::bits::Bits;
use self::cells::{Cells, Content};
use self::grid::Grid;
pub(in crate::solve) use self::hull::Hull;
pub(in crate::solve) use self::plan::Plan;
use self::plan::{Planner, Way};
use super::search::descent::Stop;
use super::search::label::Label;
use super::search::{Effort, Roots};
use crate::solve::answer::{Outcome, Value};
use crate::{Budget, Limit, Meter, Position, Rules};

/// The oldest table goes when there would be more than this.
const MOST_TABLES: usize = 8;
/// A table for one root also takes in up to this many others.
const ROOTS_LOOKED_AT: usize = 1 << 16;
/// The share by which a table reaches further than it must, where it replaces a smaller one.
const SPARE: f64 = 0.25;

enum Form {
    Bits(Bits),
    Cells(Cells, Content),
    Grid(Box<Grid>),
}

struct Table {
    hull: Hull,
    form: Form,
    /// The most that was asked of it.
    effort: Effort,
    /// All of its box was solved.
    is_whole: bool,
}

impl Table {
    /// `None` outside the table.
    #[inline]
    fn known(&self, position: &Position) -> Option<Value> {
        match &self.form {
            Form::Bits(bits) => bits
                .loses(position)
                .map(|loses| Value::bare(if loses { Outcome::Loss } else { Outcome::Win })),
            Form::Cells(cells, Content::Labels) => {
                Some(Label::from_bits(cells.get(position)?).value())
            }
            Form::Cells(_, Content::Values) => None,
            Form::Grid(grid) => grid.label(position).map(Label::value),
        }
    }

    /// Whether a new table would tell no more, with this effort.
    fn serves(&self, effort: Effort) -> bool {
        match self.form {
            Form::Bits(_) => effort <= self.effort.max(Effort::Aside),
            Form::Cells(_, content) => content == Content::Labels,
            Form::Grid(_) => true,
        }
    }
}

pub(in crate::solve) struct Dense {
    planner: Planner,
    /// The latest last.
    tables: Vec<Table>,
    /// No plan is sought for a root whose box has this volume, as one has failed.
    refused: f64,
}

impl Dense {
    pub fn new(rules: &Rules) -> Dense {
        Dense { planner: Planner::new(rules), tables: Vec::new(), refused: f64::INFINITY }
    }

    /// How many positions have been solved.
    pub fn positions(&self) -> usize {
        let solved = |table: &Table| match &table.form {
            Form::Bits(bits) => bits.positions(),
            Form::Cells(cells, _) => cells.positions(),
            Form::Grid(grid) => grid.positions(),
        };
        self.tables.iter().map(solved).sum()
    }

    #[inline]
    pub fn known(&self, position: &Position) -> Option<Value> {
        let mut values = self.tables.iter().rev().filter_map(|table| table.known(position));
        values.find(|&value| value != Value::UNKNOWN)
    }

    #[inline]
    pub fn grundy(&self, position: &Position) -> Option<u32> {
        self.tables.iter().rev().find_map(|table| match &table.form {
            Form::Cells(cells, Content::Values) => cells.get(position),
            _ => None,
        })
    }

    /// Solves the position by a table that holds it, if there is one.
    pub(in crate::solve) fn solve(
        &mut self,
        position: &Position,
        effort: Effort,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let holds = |table: &Table| table.serves(effort) && table.known(position).is_some();
        match self.tables.iter().rposition(holds).map(|index| (index, &self.tables[index].form)) {
            Some((index, Form::Grid(grid))) => {
                let solved = grid.solve(position, meter);
                self.unless_astray(index, solved)
            }
            found => Ok(found.is_some()),
        }
    }

    /// False if play has left the grid with this index, or looped. Such rules get no other grid.
    fn unless_astray(&mut self, index: usize, solved: Result<(), Stop>) -> Result<bool, Limit> {
        match solved {
            Err(Stop::Limit(limit)) => Err(limit),
            Err(Stop::Loop | Stop::TooFar) => {
                self.tables.remove(index);
                self.planner.has_grids = false;
                Ok(false)
            }
            Ok(()) => Ok(true),
        }
    }

    /// The plan for a table that holds `root`, if it is too large to be hashed as quickly.
    pub fn plan_for(&mut self, root: &Position, effort: Effort, budget: &Budget) -> Option<Plan> {
        let hull =
            Hull::of(root, &self.planner.rules).filter(|hull| hull.volume() < self.refused)?;
        let plan = self
            .planner
            .is_large(&hull)
            .then(|| self.planner.plan(&hull, effort, false, budget))?;
        if plan.is_none() {
            self.refused = hull.volume() / 2.0;
        }
        plan.filter(Plan::is_large)
    }

    /// The plan for the other `roots` and the last table's too, unless that costs more than a table
    /// for each.
    pub(in crate::solve) fn widened(&mut self, plan: Plan, roots: Roots, budget: &Budget) -> Plan {
        let mut hull = plan.hull.clone();
        let mut count = 1;
        _ = roots(&mut |root| {
            Hull::of(root, &self.planner.rules).inspect(|root| hull.include(root, 0.0));
            count += 1;
            if count <= ROOTS_LOOKED_AT { Ok(()) } else { Err(Limit::Cancelled) }
        });
        let hull = self.grown(hull);
        let wide =
            (hull != plan.hull).then(|| self.planner.plan(&hull, plan.effort, false, budget));
        wide.flatten()
            .filter(|wide| wide.seconds <= 2.0 * count as f64 * plan.seconds)
            .unwrap_or(plan)
    }

    fn grown(&self, hull: Hull) -> Hull {
        let last = self.tables.iter().rfind(|table| table.hull.high.len() == hull.high.len());
        let Some(Table { hull: last, .. }) = last else { return hull };
        let mut grown = Hull { context: hull.context.clone(), ..last.clone() };
        grown.include(&hull, SPARE);
        grown
    }

    /// Makes the table. False if it turns out not to suit the game, or not to fit.
    pub fn build(&mut self, plan: Plan, budget: &Budget) -> Result<bool, Limit> {
        let Plan { hull, way, effort, fills_box, .. } = plan;
        let kind = match way {
            Way::Bits(_) => "bits",
            Way::Cells(..) => "cells",
            Way::Grid(_) => "grid",
        };
        log::debug!("dense table of {kind} to {:?}", hull.high);
        let has_values = matches!(way, Way::Cells(_, Content::Values));
        let is_outdone = |old: &Table| match old.form {
            Form::Cells(_, Content::Values) => has_values,
            Form::Bits(_) => !has_values,
            _ => matches!(way, Way::Cells(_, Content::Labels) | Way::Grid(_)),
        };
        self.tables.retain(|old| !(hull.holds(&old.hull) && is_outdone(old)));
        self.tables.drain(..(self.tables.len() + 1).saturating_sub(MOST_TABLES));
        let made = match way {
            Way::Bits(rays) => Bits::new(rays, budget).map(|(bits, cut)| (Form::Bits(bits), cut)),
            Way::Cells(rays, content) => Cells::new(rays, content, budget)
                .map(|(cells, cut)| (Form::Cells(cells, content), cut)),
            Way::Grid(layout) => Grid::new(&self.planner.rules, *layout, budget)
                .map(|grid| (Form::Grid(Box::new(grid)), None)),
        };
        let Ok((form, cut)) = made else {
            self.refused = self.refused.min(hull.volume() / 2.0);
            return Ok(false);
        };
        let solved = match &form {
            Form::Grid(grid) if fills_box => grid.sweep(&hull.context, budget),
            _ => cut.map_or(Ok(()), |limit| Err(limit.into())),
        };
        self.tables.push(Table { hull, form, effort, is_whole: fills_box && solved.is_ok() });
        self.unless_astray(self.tables.len() - 1, solved)
    }

    /// Whether a table has solved the whole hull, outside the opening.
    pub fn holds(&self, hull: &Hull, effort: Effort) -> bool {
        let holds = |table: &Table| {
            table.is_whole && table.hull.holds(hull) && table.hull.context == hull.context
        };
        self.tables.iter().any(|table| holds(table) && table.serves(effort))
    }

    /// The plan for a table of every start in the hull, unless they are few or there is one.
    pub fn plan_all(&mut self, hull: &Hull, effort: Effort, budget: &Budget) -> Option<Plan> {
        if self.holds(hull, effort) || !self.planner.is_large(hull) {
            return None;
        }
        self.planner.plan(hull, effort, true, budget).filter(Plan::is_large)
    }

    /// The outcomes as bits, if a table has them for the whole hull.
    pub fn bits(&self, hull: &Hull) -> Option<&Bits> {
        self.tables.iter().rev().find_map(|table| match &table.form {
            Form::Bits(bits) if table.hull.holds(hull) => Some(bits),
            _ => None,
        })
    }

    /// Makes a table of Grundy values for the hull, if its game and its size suit one. The rules
    /// must be in normal play.
    pub fn tabulate_values(&mut self, hull: Hull, budget: &Budget) -> Result<(), Limit> {
        let plan = self.planner.values(&self.grown(hull.clone()), budget);
        plan.or_else(|| self.planner.values(&hull, budget))
            .map_or(Ok(()), |plan| self.build(plan, budget).map(drop))
    }
}
