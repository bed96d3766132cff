//! The proved outcomes as one heap grows and the others stay.

use num_integer::Integer;

use super::region::{Region, Side};
use crate::rules::{Expr, HeapRange};
use crate::solve::methods::automata::Numeration;
use crate::solve::methods::stretches::Piece;
use crate::solve::methods::stretches::line::Zone;
use crate::solve::period::Period;
use crate::{Int, Work};

/// A range that has more pieces than this is not listed.
const MOST_PIECES: usize = 1 << 12;
/// The most zones that a question's expressions may cut a heap's sizes into.
const MOST_ZONES: usize = 64;

/// Gives the piece that starts at a size, if that is proved.
type Pieces = Box<dyn Fn(&Int) -> Option<Piece>>;

/// A range of sizes in which whole pieces repeat.
pub(in crate::solve) struct CyclicPart {
    pub first: Int,
    pub period: Int,
    /// `None` if the cycle goes on for ever.
    pub last: Option<Int>,
}

/// The outcomes along one heap, in pieces that each repeat a word. The letters of a word are
/// outcomes, by their indexes.
pub(in crate::solve) struct Axis {
    /// The index of the heap that grows.
    pub heap: usize,
    pub piece: Pieces,
    pub cycle: Option<CyclicPart>,
}

impl Axis {
    /// The axis with these `outcomes` from the size `low` on. They go on with the `period`, if there
    /// is one.
    pub fn listed(heap: usize, low: Int, outcomes: Vec<u8>, period: Option<Period>) -> Axis {
        let piece = move |size: &Int| {
            let at = size - &low;
            let spelt = period.map_or(outcomes.len(), |period| period.preperiod);
            let (high, word) = match at.to_usize().filter(|&at| at < spelt) {
                Some(at) => (Some(&low + (spelt as i64 - 1)), outcomes[at..spelt].to_vec()),
                None => {
                    let period = period?;
                    let mut word = outcomes[spelt..period.span()].to_vec();
                    word.rotate_left(period.fold(&at) - spelt);
                    (None, word)
                }
            };
            Some(Piece { low: size.clone(), high, word })
        };
        Axis { heap, piece: Box::new(piece), cycle: None }
    }

    /// The pieces that make up the sizes from `low` to `high`. `None` if they are too many.
    pub fn pieces(&self, low: &Int, high: Option<&Int>) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        let mut next = Some(low.clone());
        while let Some(low) = next.filter(|low| high.is_none_or(|high| low <= high)) {
            if pieces.len() == MOST_PIECES {
                return None;
            }
            let mut piece = (self.piece)(&low)?;
            piece.high = piece.high.iter().chain(high).min().cloned();
            next = piece.high.as_ref().map(|high| high + 1);
            pieces.push(piece);
        }
        Some(pieces)
    }

    /// The part of the sizes from `low` to `high` that lies within the cycle, if that part is several
    /// periods long.
    pub fn cyclic_part(&self, low: &Int, high: Option<&Int>) -> Option<CyclicPart> {
        let CyclicPart { first, period, last } = self.cycle.as_ref()?;
        let first = first.max(low);
        let last = last.iter().chain(high).min();
        if last.is_some_and(|last| last - first < period * 3) {
            return None;
        }
        Some(CyclicPart { first: first.clone(), period: period.clone(), last: last.cloned() })
    }

    /// Regions that make up `range`, as far as sets and sums that depend only on `exprs` can tell.
    /// With none given, every piece is listed.
    ///
    /// A cycle has too many pieces to list. But where the expressions are lines with a period, every
    /// so many turns of the cycle add the same amount to a sum. So two turns stand for all.
    pub fn regions(
        &self,
        range: &HeapRange,
        exprs: Option<&[Expr]>,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Vec<Region>> {
        let mut regions = Vec::new();
        let mut add = |low: &Int, high: Option<&Int>, weight: Option<Int>, work: &mut Work| {
            for piece in self.pieces(low, high)? {
                let outcomes = piece.automaton(numeration, self.heap, work)?;
                regions.push(Region {
                    outcomes,
                    sides: vec![Side { heap: self.heap, low: piece.low, high: piece.high }],
                    weight: weight.clone(),
                });
            }
            Some(())
        };
        let has_cycle = self.cyclic_part(&range.low, range.end()).is_some();
        let Some(exprs) = exprs.filter(|_| has_cycle) else {
            add(&range.low, range.end(), Some(Int::ONE), work)?;
            return Some(regions);
        };
        let zones = Zone::all(MOST_ZONES, |heap, horizon| {
            work.spend(64)?;
            let heaps = vec![heap.clone(); self.heap + 1];
            for expr in exprs {
                horizon.value(expr, &heaps).ok()?;
            }
            Some(())
        })?;
        for (index, zone) in zones.iter().enumerate() {
            let zone_high = zones.get(index + 1).map(|next| &next.first - 1);
            let low = (&zone.first).max(&range.low);
            let high = zone_high.iter().chain(range.end()).min();
            let Some(CyclicPart { first, period, last }) = self.cyclic_part(low, high) else {
                add(low, high, Some(Int::ONE), work)?;
                continue;
            };
            let turn = Int::from(period.big().lcm(&zone.rows.len().into()));
            let turns = last.map(|last| (last + 1 - &first) / &turn);
            // Of n turns with sums s, s + d, s + 2d, …, the total is n·s + C(n, 2)·d. So the second
            // turn counts C(n, 2) times, and the first makes up the rest of n.
            let weights = match &turns {
                Some(n) => {
                    let pairs = n * (n - 1) / 2;
                    [Some(n - &pairs), Some(pairs)]
                }
                None => [None, None],
            };
            add(low, Some(&(&first - 1)), Some(Int::ONE), work)?;
            for (index, weight) in weights.into_iter().enumerate() {
                let start = &first + &turn * index as i64;
                if turns.as_ref().is_none_or(|n| *n > index as i64) {
                    add(&start, Some(&(&start + &turn - 1)), weight, work)?;
                }
            }
            if let Some(turns) = turns {
                add(&(first + turns * turn), high, Some(Int::ONE), work)?;
            }
        }
        Some(regions)
    }
}
