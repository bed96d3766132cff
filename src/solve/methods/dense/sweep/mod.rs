//! A sweep solves a whole box of positions in one pass, as a loop written for the game would.
//!
//! The rules are first taken apart, once for the box:
//!
//! - A [`frame`] gives coordinates in which every move should lead to an earlier place.
//! - The [`schedule`] has a layer of the box for each of the game's phases.
//! - [`draft`] cuts their moves into [`family`]s: single moves, runs along a line, and all the rest.
//!
//! The box is then solved a [`block`] at a time. Guards and targets are evaluated for all of a block
//! together, and one of these kinds of [`Cells`] looks the options up:
//!
//! | Cells | Give | A position takes |
//! |---|---|---|
//! | [`bits`] | Outcomes | 1 bit |
//! | [`barred`] | Outcomes for every last amount, where that only bars moves | 8 bytes |
//! | [`labels`] | Lengths or Grundy values | 4 bytes |
//! | [`Repeats`] | The same under `no repeat` | 12 bytes, or 4 for each amount |
//!
//! Nothing rests on the guess that chose the frame. A block checks each move that it relies on, and
//! the sweep gives up at one that leads to an unsolved place.

mod barred;
mod bits;
mod block;
mod draft;
mod factors;
mod family;
mod frame;
mod labels;
mod linear;
mod list;
mod losses;
mod pairs;
mod price;
mod schedule;
#[cfg(test)]
mod tests;

pub(in crate::solve) use self::barred::{Barred, Repeats};
pub(in crate::solve) use self::bits::Bits;
use self::block::Block;
use self::frame::{Direction, Point};
pub(in crate::solve) use self::labels::{BestOptions, Labels, NimberSets};
use self::list::List;
pub(in crate::solve) use self::losses::Losses;
use self::price::{Price, Tariff};
use self::schedule::{Memory, Schedule};
use super::hull::{Hull, MOST_HEAPS, words};
use super::{Shelf, Site, Table, is_small};
use crate::rules::columns::Lanes;
use crate::rules::{Context, Halt, MoveKind};
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::solve::query::Query;
use crate::solve::value::Valuation;
use crate::{Budget, Int, Lease, Limit, Position, Rules, Work};

/// With more amounts than this, a phase for each is not tried.
const MOST_AMOUNTS_IN_PHASES: f64 = 16.0;
/// A take from several heaps has a case for each choice of heaps, and of an entry for each of them. With more
/// cases, the schedule costs more than a search of a small game.
const MOST_CHOICES: usize = 32;

/// What a sweep keeps of each position, and how it finds that.
pub(in crate::solve) trait Cells: Sized + Send + 'static {
    type Value: Valuation;

    const TRACE_NAME: &'static str;
    /// Whether the labels are bare outcomes, which [`Self::losses`] can read.
    const LISTS_LOSSES: bool = false;
    /// Each row begins at a multiple of this.
    const ALIGNMENT: i64;
    /// The ways in which it can keep the last amounts.
    const MEMORIES: &'static [Memory];
    const TARIFF: Tariff;

    fn gives(query: &Query) -> bool;

    /// `None` if these cells cannot hold the game's values.
    fn bytes(schedule: &Schedule) -> Option<f64>;

    fn new(schedule: &Schedule) -> Self;

    /// Solves a block in every layer of its stage. After a failure it is called again for the lanes
    /// from [`Block::done`] on.
    fn solve(&mut self, block: &mut Block) -> Result<(), Halt>;

    /// The label at a solved index of a layer, after a last move by `prev`.
    fn label(&self, layer: usize, index: usize, prev: i64) -> Label;

    /// The lost ones among `len` solved indexes from `start` on.
    fn losses(&self, layer: usize, start: usize, len: usize, prev: i64) -> Lanes {
        Lanes::below(len).filter(|lane| self.label(layer, start + lane, prev) == Label::SOME_LOSS)
    }
}

pub(in crate::solve) struct Design {
    schedule: Schedule,
    price: Price,
    bytes: f64,
}

pub(in crate::solve) struct Sweep<C> {
    schedule: Schedule,
    price: Price,
    lists: Vec<List>,
    cells: C,
    /// All is solved before this stage, and in it before this point.
    stage: usize,
    point: Point,
    _lease: Lease,
}

fn has_few_choices(site: &Site) -> bool {
    site.rules.syntax().moves.iter().all(|rule| match &rule.kind {
        MoveKind::Several(set) => {
            let entries = set.iter().flat_map(|item| item.included()).count();
            (entries + 1).saturating_pow(site.hull.high.len() as u32) <= MOST_CHOICES
        }
        _ => true,
    })
}

/// Whether it is worth trying to keep the last amounts in this way.
fn suits(memory: Memory, site: &Site) -> bool {
    let visible = site.rules.visible();
    match memory {
        Memory::Phases => {
            let sets = site
                .rules
                .syntax()
                .moves
                .iter()
                .filter(|rule| matches!(rule.kind, MoveKind::Short(..)));
            let items =
                sets.flat_map(|rule| rule.sets().iter().flatten().flat_map(|item| item.included()));
            let counts = items.map(|item| {
                let count = item.constant_ends().and_then(|(low, high)| (high - low + 1).to_i64());
                count.map_or(1.0, |count| count as f64)
            });
            !visible.prev || counts.sum::<f64>() <= MOST_AMOUNTS_IN_PHASES
        }
        Memory::Axes => visible.prev,
        Memory::Bars => visible.prev && !visible.own_prev,
    }
}

impl<C: Cells> Sweep<C> {
    fn design_with(
        site: &Site,
        direction: Direction,
        memory: Memory,
        budget: &Budget,
    ) -> Option<Design> {
        let schedule =
            Schedule::new(site, direction, memory, C::ALIGNMENT, &mut Work::new(budget))?;
        let amounts = if memory == Memory::Bars { schedule.largest_amount } else { 1 };
        let places = schedule.frame.rows() * schedule.frame.row_length();
        let positions = places as f64 * schedule.layers.len() as f64 * amounts as f64;
        if is_small(positions, site.course.moves) && !site.may_be_small {
            return None;
        }
        let bytes = C::bytes(&schedule).filter(|&bytes| bytes <= site.room)?;
        Some(Design { price: C::TARIFF.price(&schedule, budget)?, schedule, bytes })
    }

    fn go_on(&mut self, budget: &Budget) -> Result<(), Halt> {
        for listing in &self.schedule.listings[self.lists.len()..] {
            self.lists.push(listing.list(&budget.for_any_steps())?);
        }
        let Sweep { schedule, lists, cells, stage, point, .. } = self;
        let frame = &schedule.frame;
        let places = frame.rows() as f64 * frame.row_length() as f64 * schedule.stages.len() as f64;
        let nanoseconds_a_place = self.price.steady / places;
        let region = frame.region();
        let mut block = Block::new(schedule, lists, budget);
        while *stage < schedule.stages.len() {
            block.move_to(*stage, *point)?;
            let solved = cells.solve(&mut block);
            if !region.advance(point, if solved.is_ok() { block.len } else { block.done }) {
                *stage += 1;
            }
            solved?;
            block.spend((nanoseconds_a_place * block.len as f64) as usize)?;
        }
        Ok(())
    }

    /// The label of the position with these heaps, if it is solved.
    #[inline]
    pub fn label_of(&self, heaps: &[i64], context: &Context) -> Option<Label> {
        let (layer, amounts) = self.schedule.layer_of(context)?;
        let place = self.schedule.place(heaps, amounts)?;
        let own = &self.schedule.layers[layer];
        let is_solved = own.stage < self.stage
            || own.stage == self.stage && place < self.schedule.frame.distance(&self.point);
        let label =
            is_solved.then(|| self.cells.label(layer, (own.start + place) as usize, amounts[0]));
        label.filter(|&label| label != Label::UNSOLVED)
    }
}

impl<C: Cells> Shelf<Sweep<C>> {
    /// The label of one heap at the start of play, if some table has it.
    #[inline]
    pub fn label_of_heap(&self, heap: &Int) -> Option<Label> {
        let heaps = [heap.to_i64()?];
        self.tables().find_map(|table| table.label_of(&heaps, &Context::START))
    }
}

impl<C: Cells> Table for Sweep<C> {
    type Design = Design;
    type Value = C::Value;

    const TRACE_NAME: &'static str = C::TRACE_NAME;
    const CAN_PAUSE: bool = true;

    fn gives(query: &Query) -> bool {
        C::gives(query)
    }

    fn applies(rules: &Rules) -> bool {
        C::MEMORIES != [Memory::Bars] || rules.visible().prev
    }

    fn design(site: &Site, budget: &Budget) -> Option<(Design, f64)> {
        let direction = Direction::of(site).filter(|_| has_few_choices(site))?;
        let memories = C::MEMORIES.iter().filter(|&&memory| suits(memory, site));
        let designs =
            memories.filter_map(|&memory| Self::design_with(site, direction, memory, budget));
        let design = designs.min_by(|a, b| a.price.steps().total_cmp(&b.price.steps()))?;
        budget.check().ok()?;
        let price = design.price.steps();
        Some((design, price))
    }

    fn new(
        _: &Rules,
        Design { schedule, price, bytes }: Design,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let lease = budget.reserve(bytes as usize)?;
        let cells = C::new(&schedule);
        Ok(Sweep {
            schedule,
            price,
            lists: Vec::new(),
            cells,
            stage: 0,
            point: Point::default(),
            _lease: lease,
        })
    }

    fn fill(&mut self, _: &Hull, budget: &Budget) -> Result<bool, Stop> {
        match self.go_on(budget) {
            Ok(()) => Ok(true),
            Err(Halt::Limit(limit)) => Err(Stop::Limit(limit)),
            Err(Halt::Enough | Halt::Overflow) => Err(Stop::TooFar),
        }
    }

    fn steps_left(&self, context: &Context) -> Option<f64> {
        self.schedule.layer_of(context)?;
        let frame = &self.schedule.frame;
        let done = self.stage as f64 + frame.distance(&self.point) as f64 / frame.size as f64;
        let share = 1.0 - done / self.schedule.stages.len() as f64;
        Some(share * self.price.steps())
    }

    #[inline]
    fn label(&self, position: &Position) -> Option<Label> {
        self.label_of(words(position, &mut [0; MOST_HEAPS])?, &position.context)
    }

    fn positions(&self) -> usize {
        let frame = &self.schedule.frame;
        let solved_in = |stage: usize| match stage.cmp(&self.stage) {
            std::cmp::Ordering::Less => frame.rows() * frame.row_length(),
            std::cmp::Ordering::Equal => {
                frame.distance(&self.point) / frame.row_stride() * frame.row_length()
            }
            std::cmp::Ordering::Greater => 0,
        };
        self.schedule.layers.iter().map(|layer| solved_in(layer.stage) as usize).sum()
    }

    fn as_losses(&self) -> Option<&dyn Losses> {
        let has_bits = C::LISTS_LOSSES && self.stage == self.schedule.stages.len();
        has_bits.then_some(self)
    }
}
