//! The margins of a row's intervals, worked out from the shortest to the whole row.

use std::ops::Range;

use super::gains::{BEYOND, Clause, Clauses, Gains, ILLEGAL, Tabulated};
use crate::rules::Halt;
use crate::rules::row::filled;
use crate::{Budget, Int, Lease, Player};

/// Where both ends move, only the intervals that lack up to this many coins are kept. Later positions
/// are solved afresh, as a shorter row.
const DEEPEST_KEPT: usize = 512;
/// So many intervals take a step for each clause, where its worth is tabulated.
const CELLS_A_STEP: usize = 16;

/// Which ends of the row the moves take from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ends {
    Left,
    Right,
    Both,
}

impl Ends {
    fn of(clauses: &Clauses) -> Ends {
        match clauses.all.iter().filter(|clause| clause.is_on_left).count() {
            0 => Ends::Right,
            all if all == clauses.all.len() => Ends::Left,
            _ => Ends::Both,
        }
    }

    /// Where the intervals start that play can reach by taking `depth` coins.
    fn starts(self, depth: usize) -> Range<usize> {
        match self {
            Ends::Left => depth..depth + 1,
            Ends::Right => 0..1,
            Ends::Both => 0..depth + 1,
        }
    }

    /// How many intervals lack fewer than `depth` coins.
    fn above(self, depth: usize) -> usize {
        if self == Ends::Both { depth * (depth + 1) / 2 } else { depth }
    }
}

pub(super) struct Table {
    /// The heaps from the first that has stones to the last.
    coins: Vec<i64>,
    offset: usize,
    heap_count: usize,
    ends: Ends,
    /// By turn, if the players differ: the margins by the number of coins taken, and then by the start.
    kept: Vec<Vec<i64>>,
    _lease: Lease,
}

/// The margins of the intervals of one length that play can reach, in the order of their starts.
type Layer = Vec<i64>;

/// Adds the moves of a tabulated clause to the `best` of some intervals. With `is_first`, those have
/// nothing yet. The other slices begin at the first of them.
#[inline]
fn add_moves(best: &mut [i64], by_start: &[i64], by_end: &[i64], left: &[i64], is_first: bool) {
    let margins =
        by_start.iter().zip(by_end).zip(left).map(|((start, end), left)| start + end - left);
    if is_first {
        for (best, margin) in best.iter_mut().zip(margins) {
            *best = margin;
        }
    } else {
        for (best, margin) in best.iter_mut().zip(margins) {
            *best = margin.max(*best);
        }
    }
}

/// The work on one row.
struct Pass<'a> {
    gains: Gains<'a>,
    /// Those that are always legal come first.
    clauses: Vec<(&'a Clause, Option<Tabulated>)>,
    /// How much later in its layer an interval stands once it loses its first coin. Where one end moves,
    /// a layer has just one interval.
    shift: usize,
    /// The places of the empty heaps between the coins.
    gaps: Vec<usize>,
    /// By turn: the layers of the latest lengths, each at its length modulo their number, a power of 2.
    recent: Vec<Vec<Layer>>,
}

impl Pass<'_> {
    /// Works out the layer of this `length` for the `starts`, where the player with index `turn` moves.
    #[inline]
    fn solve(&mut self, length: usize, starts: Range<usize>, turn: usize) -> Result<(), Halt> {
        let mask = self.recent[turn].len() - 1;
        let mut layer = std::mem::take(&mut self.recent[turn][length & mask]);
        let best = &mut layer[..starts.len()];
        let later = &self.recent[(turn + 1) % self.recent.len()];
        let mut has_move = false;
        let mut is_begun = false;
        for (clause, tabulated) in &self.clauses {
            if clause.side.is_some_and(|side| side as usize != turn) {
                continue;
            }
            let taken = clause.count.min(length);
            let first_left = if clause.is_on_left { taken * self.shift } else { 0 };
            let left = &later[(length - taken) & mask][first_left..];
            match tabulated {
                Some(Tabulated { by_start, by_end, is_always_legal }) if taken == clause.count => {
                    let by_end = &by_end[starts.start + length..];
                    add_moves(best, &by_start[starts.start..], by_end, left, !is_begun);
                    has_move |= is_always_legal;
                }
                _ => {
                    for ((start, best), left) in starts.clone().zip(&mut *best).zip(left) {
                        let margin = self.gains.worth(clause, start, start + length)? - left;
                        *best = if is_begun { margin.max(*best) } else { margin };
                    }
                }
            }
            is_begun = true;
        }
        if !is_begun {
            best.fill(ILLEGAL);
        }
        if !has_move {
            for best in best {
                *best = if *best < -BEYOND { 0 } else { *best };
            }
        }
        // An empty heap at an end is passed over without a move.
        let shorter = &self.recent[turn][(length - 1) & mask];
        for index in self.gaps_within(starts.clone()) {
            layer[index] = shorter[index + self.shift];
        }
        for index in self.gaps_within(starts.start + length - 1..starts.end + length - 1) {
            layer[index] = shorter[index];
        }
        self.recent[turn][length & mask] = layer;
        Ok(())
    }

    /// The indexes among `places` of those that are empty.
    #[inline]
    fn gaps_within(&self, places: Range<usize>) -> impl Iterator<Item = usize> {
        let index = |place: usize| self.gaps.partition_point(|&gap| gap < place);
        self.gaps[index(places.start)..index(places.end)].iter().map(move |gap| gap - places.start)
    }
}

impl Table {
    /// The steps that a row with these heaps takes.
    pub fn price(clauses: &Clauses, heaps: &[Int]) -> u64 {
        let length = filled(heaps).len();
        let cells = Ends::of(clauses).above(length) as u64;
        (cells + 8 * length as u64 + 64) * 4 * clauses.all.len() as u64
    }

    /// It halts with `Overflow` if some number does not fit a machine word with room to spare.
    pub fn new(clauses: &Clauses, heaps: &[Int], budget: &Budget) -> Result<Table, Halt> {
        let places = filled(heaps);
        let coins: Option<Vec<i64>> = heaps[places.clone()].iter().map(Int::to_i64).collect();
        let coins = coins.ok_or(Halt::Overflow)?;
        let count = coins.len();
        let ends = Ends::of(clauses);
        let turns = if clauses.all.iter().any(|clause| clause.side.is_some()) { 2 } else { 1 };
        let most_taken = clauses.all.iter().map(|clause| clause.count).max().unwrap_or(0);
        let layers = (most_taken + 1).next_power_of_two();
        let deepest = if ends == Ends::Both { count.min(DEEPEST_KEPT) } else { count };
        let kept_cells = ends.above(deepest + 1);
        let lease = budget.reserve(size_of::<i64>() * (count + turns * kept_cells))?;
        let width = ends.starts(count).len();
        let working_cells = turns * layers * width + 3 * clauses.all.len() * (count + 1);
        let _working = budget.reserve(size_of::<i64>() * working_cells)?;

        let mut gains = Gains::new(clauses, &coins, places.start, heaps.len())?;
        let mut tabulated = Vec::new();
        for clause in &clauses.all {
            tabulated.push((clause, gains.tabulate(clause)?));
        }
        tabulated
            .sort_by_key(|(_, table)| !table.as_ref().is_some_and(|table| table.is_always_legal));
        let evaluated = tabulated.iter().filter(|(_, table)| table.is_none()).count();
        let steps_for =
            |cells: usize| clauses.all.len() * (1 + cells / CELLS_A_STEP) + evaluated * cells;
        let mut pass = Pass {
            gains,
            clauses: tabulated,
            shift: usize::from(ends == Ends::Both),
            gaps: (0..count).filter(|&place| coins[place] == 0).collect(),
            recent: vec![vec![vec![0; width]; layers]; turns],
        };
        let mut kept = vec![vec![0; kept_cells]; turns];
        let mut meter = budget.meter();
        for length in 1..=count {
            let depth = count - length;
            let starts = ends.starts(depth);
            for (turn, kept) in kept.iter_mut().enumerate() {
                meter.spend(steps_for(starts.len()))?;
                pass.solve(length, starts.clone(), turn)?;
                if depth <= deepest {
                    let layer = &pass.recent[turn][length & (layers - 1)];
                    kept[ends.above(depth)..][..starts.len()]
                        .copy_from_slice(&layer[..starts.len()]);
                }
            }
        }
        Ok(Table {
            offset: places.start,
            heap_count: heaps.len(),
            coins,
            ends,
            kept,
            _lease: lease,
        })
    }

    /// The lead that the mover can still gain. `None` unless the heaps are an interval that is kept.
    pub fn margin(&self, heaps: &[Int], turn: Player) -> Option<i64> {
        let places = filled(heaps);
        if places.is_empty() {
            return Some(0);
        }
        let start = places.start.checked_sub(self.offset)?;
        let coins = self.coins.get(start..start + places.len())?;
        let depth = self.coins.len() - coins.len();
        let starts = self.ends.starts(depth);
        let is_interval = heaps.len() == self.heap_count
            && starts.contains(&start)
            && heaps[places].iter().zip(coins).all(|(heap, &coin)| *heap == coin);
        let kept = &self.kept[turn as usize % self.kept.len()];
        is_interval.then(|| kept.get(self.ends.above(depth) + start - starts.start).copied())?
    }

    /// How many intervals were solved.
    pub fn positions(&self) -> usize {
        self.ends.above(self.coins.len()) + 1
    }
}
