//! Lengths or Grundy values of a vector subtraction game, with no loop over a ray's moves.
//!
//! The options along a ray are its first move's, and those that the position one step further on
//! has along it. So each line of the box keeps one *bag* of options, which gains one at each of its
//! positions. Positions on a line are a fixed number of indexes apart, so the bags form a ring.

use std::marker::PhantomData;

use super::hull::Hull;
use super::rays::{Offset, Rays, affords};
use super::{MOST_LABELS, Site, Table};
use crate::rules::Verdict;
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::solve::query::{Query, Want};
use crate::solve::value::{Nimber, Remoteness, Valuation};
use crate::{Budget, Lease, Limit, Position, Rules};

/// The steps that a position takes for each ray.
const STEPS_A_RAY: f64 = 0.05;
/// What it takes for each word of each bag.
const STEPS_A_WORD: f64 = 0.007;
/// The meter is told of this many positions at a time.
const METERED_TOGETHER: usize = 8;

/// A kind of value whose options can be kept in [`Bags`].
pub(in crate::solve) trait Bagged: Valuation {
    type Bags: Bags;

    /// The size of one bag, in words of 64 bits.
    fn words(rays: &Rays) -> f64;

    fn bags(rays: &Rays, count: usize) -> Self::Bags;
}

impl Bagged for Remoteness {
    type Bags = BestOptions;

    fn words(_: &Rays) -> f64 {
        0.5
    }

    fn bags(rays: &Rays, count: usize) -> BestOptions {
        let stuck = Label::over(if rays.misere { Verdict::Lose } else { Verdict::Win });
        BestOptions { labels: vec![Label::UNSOLVED; count], stuck }
    }
}

impl Bagged for Nimber {
    type Bags = NimberSets;

    fn words(rays: &Rays) -> f64 {
        4.0 * NimberSets::blocks(rays) as f64
    }

    fn bags(rays: &Rays, count: usize) -> NimberSets {
        let blocks = NimberSets::blocks(rays);
        NimberSets { bits: vec![[0; 4]; count * blocks], blocks }
    }
}

/// Numbered bags of options.
pub(in crate::solve) trait Bags {
    fn clear(&mut self, bag: usize);
    fn add(&mut self, bag: usize, option: Label);
    /// The value of a position whose options are in these bags.
    fn settle(&self, bags: &[usize]) -> Label;
}

/// Bags that keep only their best option.
pub(in crate::solve) struct BestOptions {
    labels: Vec<Label>,
    stuck: Label,
}

impl Bags for BestOptions {
    fn clear(&mut self, bag: usize) {
        self.labels[bag] = Label::UNSOLVED;
    }

    fn add(&mut self, bag: usize, option: Label) {
        self.labels[bag] = self.labels[bag].max(option.for_parent());
    }

    fn settle(&self, bags: &[usize]) -> Label {
        bags.iter()
            .map(|&bag| self.labels[bag])
            .max()
            .filter(|best| best.is_solved())
            .unwrap_or(self.stuck)
    }
}

/// Bags with a bit for each nimber, in `blocks` blocks of 256 bits each.
pub(in crate::solve) struct NimberSets {
    bits: Vec<[u64; 4]>,
    blocks: usize,
}

impl NimberSets {
    /// No nimber is above the number of moves.
    fn blocks(rays: &Rays) -> usize {
        rays.vectors / 256 + 1
    }
}

impl Bags for NimberSets {
    fn clear(&mut self, bag: usize) {
        self.bits[bag * self.blocks..][..self.blocks].fill([0; 4]);
    }

    fn add(&mut self, bag: usize, option: Label) {
        let option = option.nimber();
        self.bits[bag * self.blocks + option as usize / 256][option as usize / 64 % 4] |=
            1 << (option % 64);
    }

    fn settle(&self, bags: &[usize]) -> Label {
        let union = |block: usize| {
            let sets = bags.iter().map(|bag| self.bits[bag * self.blocks + block]);
            sets.fold([0; 4], |all, set| std::array::from_fn(|word| all[word] | set[word]))
        };
        let mut unions = (0..self.blocks).map(union).enumerate();
        let (block, words) = unions.find(|(_, words)| *words != [u64::MAX; 4]).unwrap_or_default();
        let word = words.iter().take_while(|&&word| word == u64::MAX).count();
        Label::of_nimber((256 * block + 64 * word) as u32 + words[word].trailing_ones())
    }
}

/// The first move of a ray, as the present row sees it.
#[derive(Clone, Copy)]
struct FirstMove {
    /// How many indexes back the move leads.
    back: usize,
    /// The first place of the row at which the move is legal.
    from: usize,
}

/// A ray of several moves, as the present row sees it.
struct Lane {
    first: FirstMove,
    /// Before this place no step can be taken, so a line begins.
    goes_on_from: usize,
    /// The numbers of the ray's bags.
    ring: std::ops::Range<usize>,
}

/// The bag that the rays of a single move share.
const SHARED_BAG: usize = 0;

pub(in crate::solve) struct Cells<V> {
    rays: Rays,
    /// The labels of the positions that are solved, by index.
    cells: Vec<Label>,
    kind: PhantomData<V>,
    _lease: Lease,
}

/// One bag for each line of each ray, and one more that the single moves share.
fn bag_count(rays: &Rays) -> usize {
    1 + rays.all.iter().filter_map(|ray| Some(rays.index(ray.step.as_ref()?))).sum::<usize>()
}

impl<V: Bagged> Cells<V> {
    fn bytes(rays: &Rays) -> f64 {
        4.0 * rays.rows() as f64 * rays.length() as f64
            + 8.0 * V::words(rays) * bag_count(rays) as f64
    }

    fn steps_a_position(rays: &Rays) -> f64 {
        let bags = 1 + rays.all.iter().filter(|ray| ray.step.is_some()).count();
        STEPS_A_RAY * (1 + rays.all.len()) as f64 + STEPS_A_WORD * V::words(rays) * bags as f64
    }
}

impl<V: Bagged> Table for Cells<V> {
    type Design = Rays;
    type Value = V;

    const TRACE_NAME: &'static str = "table of cells";

    /// For an outcome alone, bits are quicker wherever cells apply.
    fn gives(query: &Query) -> bool {
        V::gives(query.want) && query.want != Want::Outcome
    }

    fn design(site: &Site, budget: &Budget) -> Option<(Rays, f64)> {
        let positions = site.hull.volume();
        if positions > MOST_LABELS {
            return None;
        }
        let rays =
            Rays::of_site(site, 4.0, budget).filter(|rays| Self::bytes(rays) <= site.room)?;
        let price = positions * Self::steps_a_position(&rays);
        Some((rays, price))
    }

    fn new(_: &Rules, rays: Rays, budget: &Budget) -> Result<Self, Limit> {
        let lease = budget.reserve(Self::bytes(&rays) as usize)?;
        let cells = Vec::with_capacity(rays.rows() * rays.length());
        Ok(Cells { rays, cells, kind: PhantomData, _lease: lease })
    }

    fn fill(&mut self, _: &Hull, budget: &Budget) -> Result<bool, Stop> {
        let Cells { rays, cells, .. } = self;
        let mut bags = V::bags(rays, bag_count(rays));
        let steps = (Self::steps_a_position(rays) * METERED_TOGETHER as f64).ceil() as usize;
        let mut meter = budget.meter();
        let mut row = vec![0; rays.sides.len() - 1];
        let last = rays.sides.len() - 1;
        let mut singles = Vec::new();
        let mut lanes = Vec::new();
        // The bag of each lane at the present place, and then the shared one.
        let mut in_use = Vec::new();
        for _ in 0..rays.rows() {
            singles.clear();
            lanes.clear();
            let mut ring = 0..1;
            for ray in &rays.all {
                let least = |vector: &[usize]| {
                    if affords(&row, vector) { vector[last] } else { usize::MAX }
                };
                let first = FirstMove { back: rays.index(&ray.first), from: least(&ray.first) };
                let Some(step) = &ray.step else {
                    singles.push(first);
                    continue;
                };
                ring = ring.end..ring.end + rays.index(step);
                lanes.push(Lane { first, goes_on_from: least(step), ring: ring.clone() });
            }
            in_use.clear();
            in_use.extend(lanes.iter().map(|lane| lane.ring.start + cells.len() % lane.ring.len()));
            if !singles.is_empty() {
                in_use.push(SHARED_BAG);
            }
            for place in 0..rays.length() {
                if cells.len() % METERED_TOGETHER == 0 {
                    meter.spend(steps)?;
                }
                let option = |back: usize| cells[cells.len() - back];
                if !singles.is_empty() {
                    bags.clear(SHARED_BAG);
                    for single in &singles {
                        if place >= single.from {
                            bags.add(SHARED_BAG, option(single.back));
                        }
                    }
                }
                for (lane, &bag) in lanes.iter().zip(&in_use) {
                    if place < lane.goes_on_from {
                        bags.clear(bag);
                    }
                    if place >= lane.first.from {
                        bags.add(bag, option(lane.first.back));
                    }
                }
                cells.push(bags.settle(&in_use));
                for (Lane { ring, .. }, bag) in lanes.iter().zip(&mut in_use) {
                    *bag = if *bag + 1 < ring.end { *bag + 1 } else { ring.start };
                }
            }
            rays.advance(&mut row);
        }
        Ok(true)
    }

    #[inline]
    fn label(&self, position: &Position) -> Option<Label> {
        let Offset { rows, places } = self.rays.locate(position)?;
        self.cells.get(rows * self.rays.length() + places).copied()
    }

    fn positions(&self) -> usize {
        self.cells.len()
    }
}
