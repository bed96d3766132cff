//! Which parts of a position the rules can see.
//!
//! Positions that differ only in parts that the rules never look at are the same game. Dropping
//! those parts lets a search store each game once.
//!
//! [`Parts`] is the one list of what a position remembers beside its heaps. The stores of the
//! searches turn a context into numbers through that list, and name no part themselves.

use super::number::Number;
use super::points::{Points, Recall};
use super::position::{Context, Position};
use super::step::Trace;
use super::syntax::{Onces, Op, Player};
use super::tags::Tags;

/// The parts of a position that play can depend on, beside the sizes of the heaps that have stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The points so far.
    pub points: Recall,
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
            points,
            order: _,
            empty_heaps: _,
        } = self;
        !(turn || opening || prev || own_prev || operations || onces != 0 || origins || bars)
            && points == Recall::Nothing
    }

    /// What the points that are still to come depend on, in a game that has margins.
    pub fn without_points(self) -> Visible {
        Visible { points: Recall::Nothing, ..self }
    }

    /// All that either can see.
    pub fn union(self, other: Visible) -> Visible {
        Visible {
            turn: self.turn || other.turn,
            opening: self.opening || other.opening,
            prev: self.prev || other.prev,
            own_prev: self.own_prev || other.own_prev,
            operations: self.operations || other.operations,
            onces: self.onces | other.onces,
            origins: self.origins || other.origins,
            bars: self.bars || other.bars,
            points: self.points.union(other.points),
            order: self.order || other.order,
            empty_heaps: self.empty_heaps || other.empty_heaps,
        }
    }

    /// Whether two moves that leave the same heaps can leave different games.
    pub fn tells_moves_apart(self) -> bool {
        self.prev || self.onces != 0 || self.has_tags() || self.points != Recall::Nothing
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

    /// A last move, as a take unless the rules can see its operation.
    #[inline(always)]
    fn last_move<N>(self, last: &Option<(Op, N)>) -> Option<(Op, &N)> {
        let (op, amount) = last.as_ref()?;
        Some((if self.operations { *op } else { Op::Take }, amount))
    }

    /// The context with each part that is not visible set to one fixed value.
    #[inline(always)]
    pub fn context<N: Clone>(self, context: &Context<N>) -> Context<N> {
        let Context { turn, opening, prev, own_prev, spent, tags, points } = context;
        let last = |last: &Option<(Op, N)>, is_visible: bool| match self.last_move(last) {
            Some((op, amount)) if is_visible => Some((op, amount.clone())),
            _ => None,
        };
        Context {
            turn: if self.turn { *turn } else { Player::First },
            opening: self.opening && *opening,
            prev: last(prev, self.prev),
            own_prev: last(own_prev, self.own_prev),
            spent: spent & self.onces,
            tags: if self.has_tags() { tags.clone() } else { Tags::NONE },
            points: self.points.reduce(points),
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

/// The kind of value that a part of a context has. A store must know how to keep each kind.
#[derive(Clone, Copy)]
pub(crate) enum PartKind {
    /// A number below `count`.
    Choice { count: usize },
    /// An operation with a positive amount, or none. Where the rules cannot tell operations apart,
    /// every operation counts as a take.
    LastMove,
    /// Two integers, of any size and sign.
    Points,
    /// A tag for each heap. At most one part has this kind, and that part comes last.
    Tags,
}

/// Takes the values of a context's parts, each with the slot that the store has given that part.
pub(crate) trait PartWriter<N, Slot> {
    fn choice(&mut self, slot: Slot, value: usize);
    fn last_move(&mut self, slot: Slot, last: Option<(Op, &N)>);
    fn points(&mut self, slot: Slot, points: &Points);
    fn tags(&mut self, slot: Slot, tags: &Tags);
}

/// Gives back the values that a [`PartWriter`] took.
pub(crate) trait PartReader<N, Slot> {
    fn choice(&self, slot: Slot) -> usize;
    fn last_move(&self, slot: Slot) -> Option<(Op, N)>;
    fn points(&self, slot: Slot) -> Points;
    fn tags(&self, slot: Slot) -> Tags;
}

/// Where one store keeps each part of a context: in a `Slot` of the store's own making, or nowhere
/// if the rules cannot see the part.
///
/// A new field of [`Context`] does not compile until it has its lines here. If the field is of a
/// known [`PartKind`], no store has to change.
#[derive(Clone, Copy)]
pub(crate) struct Parts<Slot> {
    visible: Visible,
    turn: Option<Slot>,
    opening: Option<Slot>,
    prev: Option<Slot>,
    own_prev: Option<Slot>,
    spent: Option<Slot>,
    points: Option<Slot>,
    tags: Option<Slot>,
}

impl<Slot: Copy> Parts<Slot> {
    /// Asks `allot` for the slot of each visible part, in the order that they are written.
    pub fn new(visible: Visible, mut allot: impl FnMut(PartKind) -> Slot) -> Parts<Slot> {
        let sets_of_onces = (usize::from(visible.onces) + 1).next_power_of_two();
        Parts {
            visible,
            turn: visible.turn.then(|| allot(PartKind::Choice { count: 2 })),
            opening: visible.opening.then(|| allot(PartKind::Choice { count: 2 })),
            prev: visible.prev.then(|| allot(PartKind::LastMove)),
            own_prev: visible.own_prev.then(|| allot(PartKind::LastMove)),
            spent: (visible.onces != 0).then(|| allot(PartKind::Choice { count: sets_of_onces })),
            points: (visible.points != Recall::Nothing).then(|| allot(PartKind::Points)),
            tags: visible.has_tags().then(|| allot(PartKind::Tags)),
        }
    }

    #[inline(always)]
    pub fn visible(&self) -> Visible {
        self.visible
    }

    /// Hands each visible part to `writer`. The searches call this for every move, so it is written
    /// out part by part: once inlined, it costs nothing for a part whose value is a constant 0.
    #[inline(always)]
    pub fn write<N>(&self, context: &Context<N>, writer: &mut impl PartWriter<N, Slot>) {
        let Context { turn, opening, prev, own_prev, spent, tags, points } = context;
        if let Some(slot) = self.turn {
            writer.choice(slot, usize::from(*turn == Player::Second));
        }
        if let Some(slot) = self.opening {
            writer.choice(slot, usize::from(*opening));
        }
        if let Some(slot) = self.prev {
            writer.last_move(slot, self.visible.last_move(prev));
        }
        if let Some(slot) = self.own_prev {
            writer.last_move(slot, self.visible.last_move(own_prev));
        }
        if let Some(slot) = self.spent {
            writer.choice(slot, usize::from(spent & self.visible.onces));
        }
        if let Some(slot) = self.points {
            writer.points(slot, &self.visible.points.reduce(points));
        }
        if let Some(slot) = self.tags {
            writer.tags(slot, tags);
        }
    }

    /// The context that was written, in the form that [`Visible::context`] gives it.
    #[inline(always)]
    pub fn read<N>(&self, reader: &impl PartReader<N, Slot>) -> Context<N> {
        let choice = |slot: Option<Slot>| slot.map_or(0, |slot| reader.choice(slot));
        Context {
            turn: if choice(self.turn) == 0 { Player::First } else { Player::Second },
            opening: choice(self.opening) == 1,
            prev: self.prev.and_then(|slot| reader.last_move(slot)),
            own_prev: self.own_prev.and_then(|slot| reader.last_move(slot)),
            spent: choice(self.spent) as Onces,
            tags: self.tags.map_or(Tags::NONE, |slot| reader.tags(slot)),
            points: self.points.map_or(Points::NONE, |slot| reader.points(slot)),
        }
    }
}
