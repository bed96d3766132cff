//! A guess at how long a position takes without a pattern. It decides only how long to look for
//! one, and whether to wait for a search: no answer rests on it.

use crate::rules::phases::MOST_HEAPS;
use crate::rules::{Expr, Family, Halt, Item, Kind, MoveKind, MoveRule, Op};
use crate::{Budget, Int, Position, Rules};

/// What a search spends on a position and on a move, in seconds.
const SEARCH_COSTS: (f64, f64) = (1e-6, 4e-8);
/// The same for a table of single heaps.
const TABLE_COSTS: (f64, f64) = (3e-8, 1e-8);
/// What it adds to a position to find the divisors of a heap.
const FACTORING: f64 = 2e-6;
/// A position with this many moves is taken to have about as many as it has stones.
const MANY_MOVES: usize = 1 << 14;
/// A slow line of play is followed for this many moves, each chosen among so many.
const SAMPLE: usize = 48;
/// A short proof does not see further than this many moves.
const SOON: usize = 300;

pub(super) struct Scale {
    rules: Rules,
    /// The largest number in the rules' conditions, if heaps can grow: where a race may end.
    ceiling: Option<Int>,
    pub only_raises: bool,
    /// Some amounts are the divisors of a heap.
    factors: bool,
}

fn size(number: &Int) -> f64 {
    number.to_i64().map_or_else(|| 2f64.powi(number.bits().min(100) as i32), |small| small as f64)
}

fn length(change: &[Int]) -> Int {
    change.iter().fold(Int::ZERO, |sum, part| sum + part.abs())
}

fn change(from: &Position, to: &Position) -> Vec<Int> {
    from.heaps.iter().zip(&to.heaps).map(|(old, new)| new - old).collect()
}

impl Scale {
    pub fn new(rules: &Rules) -> Scale {
        let syntax = rules.syntax();
        let ceiling =
            (!rules.meaning().never_grows).then(|| syntax.exprs().map(Expr::largest_number).max());
        let raises = |kind: &MoveKind| matches!(kind, MoveKind::Short(Op::Add | Op::Multiply, _));
        let only_raises = syntax.moves.iter().all(|rule| raises(&rule.kind));
        let sets = syntax.moves.iter().flat_map(MoveRule::sets);
        let factors = sets.flatten().flat_map(Item::parts).any(|item| {
            matches!(
                item,
                Item::Family(Family::Divisors | Family::ProperDivisors | Family::OddDivisors)
            )
        });
        Scale { rules: rules.clone(), ceiling: ceiling.flatten(), only_raises, factors }
    }

    fn is_sum(&self) -> bool {
        self.rules.meaning().kind.is_sum() && (!self.rules.meaning().misere || self.is_take_set())
    }

    fn is_take_set(&self) -> bool {
        matches!(self.rules.meaning().kind, Kind::Subtraction(_))
    }

    /// How many sizes a heap can pass through.
    fn sizes(&self, heap: &Int) -> f64 {
        1.0 + match &self.ceiling {
            None => size(heap),
            Some(ceiling) if self.only_raises => size(&(ceiling - heap).abs()),
            Some(ceiling) => size(heap) + size(ceiling),
        }
    }

    /// The size of the box that play stays in, which takes no time to tell. Of a sum, only single
    /// heaps are solved.
    #[inline]
    pub fn extent(&self, position: &Position) -> f64 {
        let sizes = position.heaps.iter().map(|heap| self.sizes(heap));
        if self.is_sum() { sizes.fold(0.0, f64::max) } else { sizes.product::<f64>().min(1e300) }
    }

    /// The first `most` positions that a move leaves.
    fn options(&self, position: &Position, most: usize, budget: &Budget) -> Vec<Position> {
        let mut options = Vec::new();
        _ = self.rules.each_step(position, budget, |step| {
            options.push(position.after_step(step));
            if options.len() < most { Ok(()) } else { Err(Halt::Enough) }
        });
        options
    }

    /// How often the heaps can change so before the game is over, roughly.
    fn repeats(&self, position: &Position, change: &[Int], budget: &Budget) -> f64 {
        let goes_on = |doublings: &u64| {
            let times = Int::power_of_two(*doublings);
            let heaps: Vec<Int> =
                position.heaps.iter().zip(change).map(|(heap, by)| heap + by * &times).collect();
            !heaps.iter().any(Int::is_negative)
                && !self
                    .options(&Position { heaps, context: position.context.clone() }, 1, budget)
                    .is_empty()
        };
        1.5 * 2f64.powi((0..48).collect::<Vec<_>>().partition_point(goes_on) as i32 - 1)
    }

    /// How many moves a game lasts if each changes the heaps as little as it can.
    fn longest_line(&self, start: &Position, budget: &Budget) -> f64 {
        let mut position = start.clone();
        let mut halfway = start.clone();
        // One heap's divisors can fill a small sample, and crowd out a later clause's slower moves.
        let most = if self.factors { MANY_MOVES } else { SAMPLE };
        for played in 0..SAMPLE {
            let options = self.options(&position, most, budget).into_iter();
            let Some(slowest) = options.min_by_key(|next| length(&change(&position, next))) else {
                return played as f64;
            };
            if played == SAMPLE / 2 {
                halfway = position;
            }
            position = slowest;
        }
        SAMPLE as f64 * (1.0 + self.repeats(&position, &change(&halfway, &position), budget) / 2.0)
    }

    /// Whether a game ends soon if each player changes the heaps as much as they can, but a loser as
    /// little, and a winner only so as to keep the win. `loses` tells who is which, where it knows.
    pub fn may_end_soon(
        &self,
        start: &Position,
        loses: impl Fn(&Position) -> Option<bool>,
        budget: &Budget,
    ) -> bool {
        let mut position = start.clone();
        for _ in 0..SOON {
            let mut options = self.options(&position, SAMPLE, budget);
            if options.is_empty() {
                return true;
            }
            options.sort_by_key(|next| length(&change(&position, next)));
            let next = match loses(&position) {
                Some(true) => options.into_iter().next(),
                _ => options.into_iter().rfind(|next| loses(next) != Some(false)),
            };
            let Some(next) = next else { break };
            position = next;
        }
        false
    }

    /// The positions that moves in independent directions reach between them.
    fn spread(&self, start: &Position, line: f64, budget: &Budget) -> f64 {
        let mut changes: Vec<_> = self
            .options(start, MANY_MOVES, budget)
            .iter()
            .map(|next| change(start, next))
            .collect();
        changes.sort_by_cached_key(|change| length(change));
        changes.truncate(SAMPLE);
        let mut basis = Vec::<Vec<f64>>::new();
        let mut positions = 1.0;
        for change in changes {
            // Gram–Schmidt: what is left of the change once the earlier directions are taken out.
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
            let mut rest: Vec<f64> = change.iter().map(size).collect();
            let whole = dot(&rest, &rest);
            for earlier in &basis {
                let share = dot(&rest, earlier) / dot(earlier, earlier);
                rest.iter_mut().zip(earlier).for_each(|(part, along)| *part -= share * along);
            }
            if dot(&rest, &rest) > 1e-9 * whole {
                basis.push(rest);
                positions *=
                    (self.repeats(start, &change, budget).min(line) / basis.len() as f64).max(1.0);
            }
        }
        positions
    }

    pub fn seconds(&self, position: &Position, budget: &Budget) -> f64 {
        // No proof can cover such a position, and its options would take long to copy.
        if !self.is_sum() && position.heaps.len() > MOST_HEAPS {
            return 0.0;
        }
        let largest = position.heaps.iter().max().cloned().unwrap_or_default();
        let start =
            &if self.is_sum() { Position::start(vec![largest.clone()]) } else { position.clone() };
        let mut moves = 0;
        _ = self.rules.each_step(start, budget, |_| {
            moves += 1;
            if moves < MANY_MOVES { Ok(()) } else { Err(Halt::Enough) }
        });
        let (positions, moves) = match moves {
            // Such a table has every size, and a long run of amounts costs it no more than one.
            _ if self.is_take_set() => (size(&largest), 1.0),
            _ if moves == MANY_MOVES || budget.check().is_err() => {
                (self.sizes(&largest), self.sizes(&largest))
            }
            _ => {
                let line = self.longest_line(start, budget);
                (self.spread(start, line, budget).max(line).min(self.extent(start)), moves as f64)
            }
        };
        // Each last amount that the rules can see makes a position of its own.
        let memories = if self.rules.visible().prev { moves.max(1.0) } else { 1.0 };
        let (a_position, a_move) = if self.is_sum() { TABLE_COSTS } else { SEARCH_COSTS };
        let factoring = if self.factors { FACTORING } else { 0.0 };
        positions * memories * (a_position + moves * a_move + factoring)
    }
}
