//! The proved outcomes as one heap grows and the others stay.

use num_integer::Integer;

use super::region::Region;
use crate::rules::{Expr, HeapRange};
use crate::solve::methods::automata::Numeration;
use crate::solve::methods::stretches::line::Zone;
use crate::solve::methods::stretches::{Cycle, Piece};
use crate::solve::period::Period;
use crate::{Int, Work};

const MOST_PIECES: usize = 1 << 12;
const MOST_ZONES: usize = 64;

/// Gives the piece that starts at a size, if that is proved.
type Pieces = Box<dyn Fn(&Int) -> Option<Piece>>;

/// The labels are outcomes, by their indexes.
pub(in crate::solve) struct Axis {
    /// The index of the heap that grows.
    pub heap: usize,
    pub piece: Pieces,
    /// Where the pieces themselves repeat, and the last size for which they do, if there is one.
    pub cycle: Option<(Cycle, Option<Int>)>,
}

impl Axis {
    /// `outcomes` are those from the size `low` on, and have the `period`, or end there.
    pub fn listed(heap: usize, low: Int, outcomes: Vec<u8>, period: Option<Period>) -> Axis {
        let piece = move |size: &Int| {
            let at = size - &low;
            let spelt = period.map_or(outcomes.len(), |period| period.preperiod);
            let (high, word) = match at.to_usize().filter(|&at| at < spelt) {
                Some(at) => (Some(&low + (spelt as i64 - 1)), outcomes[at..spelt].to_vec()),
                None => {
                    let (period, mut word) = (period?, outcomes[spelt..period?.span()].to_vec());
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
            let mut piece = (self.piece)(&low).filter(|_| pieces.len() < MOST_PIECES)?;
            piece.high = piece.high.iter().chain(high).min().cloned();
            next = piece.high.as_ref().map(|high| high + 1);
            pieces.push(piece);
        }
        Some(pieces)
    }

    /// The part of the sizes from `low` to `high` that lies within the cycle, if that is several
    /// periods long: its first size, the period, and its last size.
    pub fn cyclic_part(&self, low: &Int, high: Option<&Int>) -> Option<(Int, &Int, Option<Int>)> {
        let (Cycle { first, period }, last) = self.cycle.as_ref()?;
        let first = first.max(low);
        let last = last.iter().chain(high).min();
        last.is_none_or(|last| last - first >= period * 3)
            .then(|| (first.clone(), period, last.cloned()))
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
                    bounds: vec![(self.heap, piece.low, piece.high)],
                    weight: weight.clone(),
                });
            }
            Some(())
        };
        let Some(exprs) = exprs.filter(|_| self.cyclic_part(&range.low, range.end()).is_some())
        else {
            return add(&range.low, range.end(), Some(Int::ONE), work).map(|()| regions);
        };
        let zones = Zone::all(MOST_ZONES, |heap, horizon| {
            work.spend(64)?;
            exprs.iter().try_for_each(|expr| {
                horizon.value(expr, &vec![heap.clone(); self.heap + 1]).ok().map(drop)
            })
        })?;
        for (index, zone) in zones.iter().enumerate() {
            let zone_high = zones.get(index + 1).map(|next| &next.first - 1);
            let low = (&zone.first).max(&range.low);
            let high = zone_high.iter().chain(range.end()).min();
            let Some((first, period, last)) = self.cyclic_part(low, high) else {
                add(low, high, Some(Int::ONE), work)?;
                continue;
            };
            let turn = Int::from(period.big().lcm(&zone.rows.len().into()));
            let turns = last.map(|last| (last + 1 - &first) / &turn);
            // Of n turns with sums s, s + d, s + 2d, …, the total is n·s + C(n, 2)·d.
            let second = turns.as_ref().map(|n| n * (n - 1) / 2);
            let weights =
                [turns.as_ref().zip(second.as_ref()).map(|(n, second)| n - second), second];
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
