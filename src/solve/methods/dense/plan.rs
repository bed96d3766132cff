//! Choosing a table for a box, by what each would cost.

use std::cell::OnceCell;
use std::time::Duration;

use super::bits::Bits;
use super::cells::{Cells, Content};
use super::hull::{Course, Hull};
use super::layout::Layout;
use super::rays::Rays;
use crate::solve::methods::search::Effort;
use crate::{Budget, Rules};

/// A box of up to this many positions is as quickly hashed.
const SMALL: f64 = 16_384.0;
/// No game in a table is too long for its label.
const MOST_LABELS: f64 = (1 << 30) as f64;
/// Where bits give the outcomes, lengths are worth this many seconds, or a tenth of a long timeout.
const WAIT_FOR_LENGTHS: f64 = 6.0;

pub(super) enum Way {
    Bits(Rays),
    Cells(Rays, Content),
    Grid(Box<Layout>),
}

pub(in crate::solve) struct Plan {
    pub(super) hull: Hull,
    pub(super) way: Way,
    pub(super) effort: Effort,
    /// A guess, for the whole box.
    pub seconds: f64,
    /// Much of the box is needed. Otherwise only what play reaches is solved.
    pub fills_box: bool,
}

impl Plan {
    pub(super) fn is_large(&self) -> bool {
        self.hull.volume() > SMALL
            || matches!(&self.way, Way::Grid(layout) if layout.positions() as f64 > SMALL)
    }

    pub fn gives_bits(&self) -> bool {
        matches!(self.way, Way::Bits(_))
    }
}

pub(super) struct Planner {
    pub rules: Rules,
    /// False once play has been seen to leave a grid.
    pub has_grids: bool,
    subtracts_vectors: OnceCell<bool>,
}

impl Planner {
    pub fn new(rules: &Rules) -> Planner {
        Planner { rules: rules.clone(), has_grids: true, subtracts_vectors: OnceCell::new() }
    }

    /// False if the hull's box is plainly small.
    pub fn is_large(&self, hull: &Hull) -> bool {
        // Stones may pass between heaps, but no heap gets more than all of them.
        let sizes = hull.high.iter().sum::<i64>() as f64 + 1.0;
        sizes.powi(hull.high.len() as i32) > SMALL || !self.rules.meaning().never_grows
    }

    /// The bytes that a table may take. The rest is for the answer, and for other methods.
    fn room(budget: &Budget) -> f64 {
        0.9 * budget.free_memory() as f64
    }

    /// The rays, if the game has them and the box has room for positions of so many bytes.
    fn rays(&self, hull: &Hull, bytes: f64, budget: &Budget) -> Option<Rays> {
        let fits = hull.volume() * bytes <= Planner::room(budget);
        let suits = || *self.subtracts_vectors.get_or_init(|| self.rules.subtracts_vectors());
        (fits && suits()).then(|| Rays::new(&self.rules, hull, budget))?
    }

    /// The quickest table that gives what the `effort` is for. With `is_table`, every start in the
    /// hull is wanted.
    pub fn plan(
        &self,
        hull: &Hull,
        effort: Effort,
        is_table: bool,
        budget: &Budget,
    ) -> Option<Plan> {
        budget.check().ok()?;
        let course = Course::of(&self.rules, hull, budget)?;
        let room = Planner::room(budget);
        let fills_box = is_table || course.fills_box;
        let fitting = |(seconds, bytes): (f64, f64)| (bytes <= room).then_some(seconds);
        let rays = (fills_box && hull.volume() > SMALL)
            .then(|| self.rays(hull, 1.0 / 8.0, budget))
            .flatten();
        let bits = rays.as_ref().and_then(|rays| fitting(Bits::cost(rays)));
        let cells = rays.as_ref().filter(|_| hull.volume() <= MOST_LABELS);
        let cells = cells.and_then(|rays| fitting(Cells::cost(rays, Content::Labels)));
        let most = (room / 4.0).min(MOST_LABELS) as usize;
        let layout = self.has_grids.then(|| Layout::new(&self.rules, hull, course, most)).flatten();
        let grid = layout.as_ref().map(|layout| layout.seconds(&self.rules, course));

        let [bits, cells, grid] =
            [bits, cells, grid].map(|seconds| seconds.unwrap_or(f64::INFINITY));
        let left = budget.time_left().as_ref().map_or(f64::MAX, Duration::as_secs_f64);
        let wait = match effort {
            Effort::Outcome => bits,
            Effort::Aside | Effort::Full => {
                WAIT_FOR_LENGTHS.max(left / 10.0).min(left / 2.0).max(bits)
            }
            Effort::Length => f64::INFINITY,
        };
        let (way, seconds) = match cells.min(grid) {
            lengths if lengths > wait => (Way::Bits(rays?), bits),
            // Cells keep every order of the heaps, so they must be worth their memory.
            _ if 2.0 * cells < grid => (Way::Cells(rays?, Content::Labels), cells),
            _ => (Way::Grid(Box::new(layout?)), grid),
        };
        Some(Plan { hull: hull.clone(), way, effort, seconds, fills_box })
    }

    /// The plan for the hull's Grundy values.
    pub fn values(&self, hull: &Hull, budget: &Budget) -> Option<Plan> {
        let is_worthwhile =
            hull.volume() > SMALL && Course::of(&self.rules, hull, budget)?.fills_box;
        let rays = is_worthwhile.then(|| self.rays(hull, 4.0, budget))??;
        let (seconds, bytes) = Cells::cost(&rays, Content::Values);
        let hull = hull.clone();
        let way = Way::Cells(rays, Content::Values);
        (bytes <= Planner::room(budget)).then_some(Plan {
            hull,
            way,
            effort: Effort::Full,
            seconds,
            fills_box: true,
        })
    }
}
