//! Lengths or Grundy values of a vector subtraction game, with no loop over a ray's moves.
//!
//! The options along a ray are its first move's, and those that the position one step further on
//! has along it. So each line of the box keeps one *bag* of options, which gains one at each of its
//! positions. Positions on a line are a fixed number of indexes apart, so the bags form a ring.

use super::rays::{Rays, affords};
use crate::rules::Verdict;
use crate::solve::methods::search::label::Label;
use crate::{Budget, Lease, Limit, Position};

/// The seconds that a position takes for each ray, and for each word of each bag of values.
const COSTS: (f64, f64) = (1.5e-9, 2e-10);

/// What a table has for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Labels,
    Values,
}

/// Numbered bags of options.
trait Bags {
    fn clear(&mut self, bag: usize);
    fn add(&mut self, bag: usize, option: u32);
    /// The cell of a position whose options are in these bags.
    fn settle(&self, bags: &[usize]) -> u32;
}

/// Only the best option counts.
struct Best {
    labels: Vec<Label>,
    stuck: Label,
}

impl Bags for Best {
    fn clear(&mut self, bag: usize) {
        self.labels[bag] = Label::UNSOLVED;
    }

    fn add(&mut self, bag: usize, option: u32) {
        self.labels[bag] = self.labels[bag].max(Label::from_bits(option).for_parent());
    }

    fn settle(&self, bags: &[usize]) -> u32 {
        bags.iter()
            .map(|&bag| self.labels[bag])
            .max()
            .filter(|best| best.is_solved())
            .unwrap_or(self.stuck)
            .bits()
    }
}

/// A bit for each value, in so many blocks of 256 a bag.
struct Sets {
    bits: Vec<[u64; 4]>,
    blocks: usize,
}

impl Bags for Sets {
    fn clear(&mut self, bag: usize) {
        self.bits[bag * self.blocks..][..self.blocks].fill([0; 4]);
    }

    fn add(&mut self, bag: usize, option: u32) {
        self.bits[bag * self.blocks + option as usize / 256][option as usize / 64 % 4] |=
            1 << (option % 64);
    }

    fn settle(&self, bags: &[usize]) -> u32 {
        let union = |block: usize| {
            let sets = bags.iter().map(|bag| self.bits[bag * self.blocks + block]);
            sets.fold([0; 4], |all, set| std::array::from_fn(|word| all[word] | set[word]))
        };
        let mut unions = (0..self.blocks).map(union).enumerate();
        let (block, words) = unions.find(|(_, words)| *words != [u64::MAX; 4]).unwrap_or_default();
        let word = words.iter().take_while(|&&word| word == u64::MAX).count();
        (256 * block + 64 * word) as u32 + words[word].trailing_ones()
    }
}

/// A ray in the present row.
struct Lane {
    /// How many indexes back its first move leads, and from which place of the row it is legal.
    back: usize,
    from: usize,
    /// Before this place no step can be taken, so a line begins.
    goes_on_from: usize,
    ring: std::ops::Range<usize>,
}

pub(super) struct Cells {
    rays: Rays,
    /// Those that are solved, by index.
    cells: Vec<u32>,
    _lease: Lease,
}

impl Cells {
    /// One bag for each line of each ray, and one more that the single moves share.
    fn bags(rays: &Rays) -> usize {
        1 + rays.all.iter().filter_map(|ray| Some(rays.index(ray.step.as_ref()?))).sum::<usize>()
    }

    /// No value is above the number of moves.
    fn blocks(rays: &Rays) -> usize {
        rays.vectors / 256 + 1
    }

    /// The seconds and bytes that the table would take.
    pub fn cost(rays: &Rays, content: Content) -> (f64, f64) {
        let positions = rays.rows() as f64 * rays.length() as f64;
        let lines = 1 + rays.all.iter().filter(|ray| ray.step.is_some()).count();
        let words = if content == Content::Values { 4.0 * Cells::blocks(rays) as f64 } else { 0.5 };
        let seconds =
            positions * (COSTS.0 * (1 + rays.all.len()) as f64 + COSTS.1 * words * lines as f64);
        (seconds, 4.0 * positions + 8.0 * words * Cells::bags(rays) as f64)
    }

    /// The table, as far as the time allows, and the limit if that came first.
    pub fn new(
        rays: Rays,
        content: Content,
        budget: &Budget,
    ) -> Result<(Cells, Option<Limit>), Limit> {
        let _lease = budget.reserve(Cells::cost(&rays, content).1 as usize)?;
        let bags = Cells::bags(&rays);
        let blocks = Cells::blocks(&rays);
        let stuck = Label::over(if rays.misere { Verdict::Lose } else { Verdict::Win });
        let mut table =
            Cells { cells: Vec::with_capacity(rays.rows() * rays.length()), rays, _lease };
        let solved = match content {
            Content::Labels => {
                table.fill(Best { labels: vec![Label::UNSOLVED; bags], stuck }, 1, budget)
            }
            Content::Values => {
                table.fill(Sets { bits: vec![[0; 4]; bags * blocks], blocks }, blocks, budget)
            }
        };
        Ok((table, solved.err()))
    }

    /// A position takes `steps` of the budget's for each ray.
    fn fill(&mut self, mut bags: impl Bags, steps: usize, budget: &Budget) -> Result<(), Limit> {
        let Cells { rays, cells, .. } = self;
        let mut meter = budget.meter();
        let mut row = vec![0; rays.sides.len() - 1];
        let last = rays.sides.len() - 1;
        let mut singles = Vec::new();
        let mut lanes = Vec::new();
        let mut in_use = Vec::new();
        for _ in 0..rays.rows() {
            singles.clear();
            lanes.clear();
            let mut ring = 0..1;
            for ray in &rays.all {
                let least = |vector: &[usize]| {
                    if affords(&row, vector) { vector[last] } else { usize::MAX }
                };
                let back = rays.index(&ray.first);
                let from = least(&ray.first);
                let Some(step) = &ray.step else {
                    singles.push((back, from));
                    continue;
                };
                ring = ring.end..ring.end + rays.index(step);
                lanes.push(Lane { back, from, goes_on_from: least(step), ring: ring.clone() });
            }
            in_use.clear();
            in_use.extend(lanes.iter().map(|lane| lane.ring.start + cells.len() % lane.ring.len()));
            in_use.extend((!singles.is_empty()).then_some(0));
            for place in 0..rays.length() {
                meter.spend(steps + rays.all.len() / 4)?;
                let option = |back: usize| cells[cells.len() - back];
                if !singles.is_empty() {
                    bags.clear(0);
                    let legal = singles.iter().filter(|(_, from)| place >= *from);
                    legal.for_each(|&(back, _)| bags.add(0, option(back)));
                }
                for (lane, &bag) in lanes.iter().zip(&in_use) {
                    if place < lane.goes_on_from {
                        bags.clear(bag);
                    }
                    if place >= lane.from {
                        bags.add(bag, option(lane.back));
                    }
                }
                cells.push(bags.settle(&in_use));
                for (Lane { ring, .. }, bag) in lanes.iter().zip(&mut in_use) {
                    *bag = if *bag + 1 < ring.end { *bag + 1 } else { ring.start };
                }
            }
            rays.advance(&mut row);
        }
        Ok(())
    }

    pub fn positions(&self) -> usize {
        self.cells.len()
    }

    /// `None` outside the solved part of the box.
    #[inline]
    pub fn get(&self, position: &Position) -> Option<u32> {
        let (row, place) = self.rays.locate(position)?;
        self.cells.get(row * self.rays.length() + place).copied()
    }
}
