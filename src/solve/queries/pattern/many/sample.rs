//! The outcomes of the small starts with each number of heaps, which a formula is fitted to.

use super::ManyStarts;
use crate::rules::condition::Condition;
use crate::rules::{Expr, HeapRange};
use crate::solve::queries::table::Starts;
use crate::{Int, Outcome, Position, Rules, Work};

/// Every start is taken with up to so many heaps, as far as they are small.
pub(super) const MOST_HEAPS: usize = 7;
/// The most sizes of one heap.
const MOST_SIZES: i64 = 24;
/// Fewer heaps than this say nothing of many.
const FEWEST_TELLING: usize = 4;
/// The most heaps in a start that is taken for being long.
const LONGEST: usize = 100;

/// Gives the outcome of a start, or `None` if that is too hard.
pub(super) type Judge<'a> = &'a mut dyn FnMut(&Position, &mut Work) -> Option<Outcome>;

pub(in crate::solve) struct Sample {
    pub rows: Vec<(Position, Outcome)>,
    /// The highest start of a box that is all among the rows. So are those with fewer heaps.
    pub seen_to: Option<Vec<Int>>,
}

/// The starts with so many heaps that are taken. Where order makes no difference, they are sorted.
fn corner(rules: &Rules, starts: &ManyStarts, count: usize, sizes: i64) -> Starts {
    let HeapRange { low, high } = &starts.sizes;
    let range = HeapRange { low: low.clone(), high: (low + (sizes - 1)).min(high.clone()) };
    Starts {
        ranges: vec![range; count],
        sorted: !rules.keeps_places(),
        context: starts.context.clone(),
    }
}

/// Starts of many tiny heaps. A rule such as `win if count(n == 0) == 30` shows only there.
fn long_starts(rules: &Rules, starts: &ManyStarts) -> Vec<Position> {
    let named = rules.syntax().exprs().map(Expr::largest_number).max().unwrap_or_default();
    let longest = named.to_usize().map_or(LONGEST, |named| named.min(LONGEST)) + MOST_HEAPS;
    let tiny: Vec<Int> = (0..3).map(|more| &starts.sizes.low + more).collect();
    let mut long = Vec::new();
    for count in MOST_HEAPS + 1..=longest {
        for (first, second) in [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)] {
            let mut heaps = vec![tiny[0].clone(); count - 2];
            heaps.extend([tiny[first].clone(), tiny[second].clone()]);
            long.push(Position { heaps, context: starts.context.clone() });
        }
    }
    long.retain(|start| starts.has(start));
    long
}

impl Sample {
    /// It has up to `most` starts with each number of heaps, and ends at the first that is too hard.
    pub(super) fn new(
        rules: &Rules,
        starts: &ManyStarts,
        most: usize,
        judge: Judge,
        work: &mut Work,
    ) -> Sample {
        let mut sample = Sample { rows: Vec::new(), seen_to: None };
        if sample.add_corners(rules, starts, most, judge, work).is_some() {
            sample.add(long_starts(rules, starts), judge, work);
        }
        sample
    }

    fn add_corners(
        &mut self,
        rules: &Rules,
        starts: &ManyStarts,
        most: usize,
        judge: Judge,
        work: &mut Work,
    ) -> Option<()> {
        // Where the starts have more heaps than can be solved, those with fewer must stand in for them.
        let fewest = starts.counts.low.to_usize().filter(|&low| low < FEWEST_TELLING).unwrap_or(1);
        for count in (fewest..=MOST_HEAPS).take_while(|&count| starts.counts.high >= count as i64) {
            let listed = |sizes| {
                let corner = corner(rules, starts, count, sizes);
                let mut cursor = corner.cursor();
                let all: Vec<Position> =
                    std::iter::from_fn(|| cursor.advance().cloned()).take(most + 1).collect();
                (all.len() <= most).then(|| (all, corner.highest().heaps))
            };
            let sizes: Vec<i64> = (1..=MOST_SIZES).collect();
            let (all, highest) =
                listed(sizes.partition_point(|&sizes| listed(sizes).is_some()) as i64)?;
            self.add(all, judge, work)?;
            self.seen_to = Some(highest);
        }
        Some(())
    }

    fn add(&mut self, starts: Vec<Position>, judge: Judge, work: &mut Work) -> Option<()> {
        for start in starts {
            let outcome = judge(&start, work)?;
            self.rows.push((start, outcome));
        }
        Some(())
    }

    /// Whether the rows have all the starts.
    pub(super) fn is_whole(&self, starts: &ManyStarts) -> bool {
        self.seen_to.as_ref().is_some_and(|highest| {
            starts.end_at(Some(highest.len())) && highest[0] == starts.sizes.high
        })
    }

    pub(super) fn is_telling(&self, starts: &ManyStarts) -> bool {
        let count = self.seen_to.as_ref().map(Vec::len);
        count >= Some(FEWEST_TELLING) || starts.end_at(count)
    }

    /// Among the rows that are `starts` and pass `within`: one with the fewest stones, at which `loses` is wrong.
    pub fn counterexample(
        &self,
        starts: &ManyStarts,
        mut within: Option<Condition>,
        loses: &mut Condition,
    ) -> Option<Position> {
        let wrong = self.rows.iter().filter(|(start, outcome)| {
            starts.has(start)
                && within.as_mut().is_none_or(|within| within.holds(start) == Ok(true))
                && loses.holds(start) == Ok(*outcome != Outcome::Loss)
        });
        wrong.map(|(start, _)| start).min_by_key(|start| start.stones()).cloned()
    }
}
