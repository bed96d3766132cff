//! Which parts of a position the rules can see.
//!
//! Positions that differ only in parts that the rules never look at are the same game. Dropping
//! those parts lets a search store each game once.

use super::number::Number;
use super::position::{Context, Position};
use super::step::Trace;
use super::syntax::{Onces, Op, Player};
use super::tags::Tags;

/// The parts of a position that play can depend on, beside the sizes of the heaps that have stones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visible {
    /// Whose turn it is: the players have different moves or goals.
    pub turn: bool,
    /// Whether a move has been made.
    pub opening: bool,
    /// The amount of the opponent's last move.
    pub prev: bool,
    /// The amount of the mover's own last move.
    pub own_prev: bool,
    /// The operations of those last moves.
    pub operations: bool,
    /// Whether these `once:` clauses have been used.
    pub onces: Onces,
    /// Which heap of the start each heap comes from, where splits or merges shift them.
    pub origins: bool,
    /// Which heaps the opponent has just used.
    pub bars: bool,
    /// The order of the heaps: a clause chooses neighbours, or the rules ask for a heap's place.
    pub order: bool,
    /// Empty heaps: a move or a condition can use one.
    pub empty_heaps: bool,
}

impl Visible {
    /// Whether nothing but the heaps is visible.
    pub fn only_heaps(self) -> bool {
        let Visible {
            turn,
            opening,
            prev,
            own_prev,
            operations,
            onces,
            origins,
            bars,
            order: _,
            empty_heaps: _,
        } = self;
        !(turn || opening || prev || own_prev || operations || onces != 0 || origins || bars)
    }

    /// Whether two moves that leave the same heaps can leave different games.
    pub fn tells_moves_apart(self) -> bool {
        self.prev || self.onces != 0 || self.has_tags()
    }

    #[inline]
    pub fn has_tags(self) -> bool {
        self.origins || self.bars
    }

    /// The trace of a move that uses up these `once:` clauses.
    #[inline]
    pub fn trace(self, spends: Onces) -> Trace {
        Trace { spends, origins: self.origins, bars: self.bars }
    }

    /// The context with each part that is not visible set to one fixed value.
    #[inline(always)]
    pub fn context<N: Clone>(self, context: &Context<N>) -> Context<N> {
        let Context { turn, opening, prev, own_prev, spent, tags } = context;
        let last = |last: &Option<(Op, N)>, is_visible: bool| match last {
            Some((op, amount)) if is_visible => {
                Some((if self.operations { *op } else { Op::Take }, amount.clone()))
            }
            _ => None,
        };
        Context {
            turn: if self.turn { *turn } else { Player::First },
            opening: self.opening && *opening,
            prev: last(prev, self.prev),
            own_prev: last(own_prev, self.own_prev),
            spent: spent & self.onces,
            tags: if self.has_tags() { tags.clone() } else { Tags::NONE },
        }
    }

    /// Sorts the heaps `numbers[first..]` into falling order and drops the empty ones, each only if
    /// the rules cannot tell. Heaps that have tags are left in place, as tags go by index.
    #[inline(always)]
    pub fn normalise<N: Number>(self, numbers: &mut Vec<N>, first: usize) {
        if self.order || self.has_tags() {
            return;
        }
        let heaps = &mut numbers[first..];
        if heaps.len() > 16 {
            heaps.sort_by(|a, b| b.cmp(a));
        } else {
            // An insertion sort: the heaps are few, and after one move they are nearly sorted.
            for next in 1..heaps.len() {
                let mut at = next;
                while at > 0 && heaps[at - 1] < heaps[at] {
                    heaps.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
        while !self.empty_heaps && numbers.len() > first && numbers[numbers.len() - 1].is(0) {
            numbers.pop();
        }
    }

    /// The position without all that the rules cannot see, so that equal games are equal values.
    pub fn canonical(self, position: &Position) -> Position {
        let mut canonical = self.in_place(position);
        self.normalise(&mut canonical.heaps, 0);
        canonical
    }

    /// As [`Self::canonical`], but with every heap where it stands.
    pub fn in_place(self, position: &Position) -> Position {
        Position { heaps: position.heaps.clone(), context: self.context(&position.context) }
    }
}
