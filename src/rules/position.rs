//! A position: the heaps, and what the rules may ask about the moves before it.

use std::fmt;

use super::heaps::{check_heaps, parse_heaps};
use super::moves::Move;
use super::number::Number;
use super::points::Points;
use super::step::Step;
use super::syntax::{Item, MAX_HEAPS, MoveKind, MoveRule, Onces, Op, Player, Scope};
use super::tags::Tags;
use crate::{Error, Int, example, join, phrase};

/// All of a position but its heaps: whose turn it is, and what the rules may ask about the past.
///
/// [`Context::next`] says how a move changes each part, and [`Parts`](super::visible::Parts) how the
/// searches store it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Context<N = Int> {
    pub turn: Player,
    /// No move has been made yet.
    pub opening: bool,
    /// The opponent's last move, if it was a take, add, multiply or divide.
    pub prev: Option<(Op, N)>,
    /// The mover's own last move, if it was one of those four.
    pub own_prev: Option<(Op, N)>,
    /// The `once:` clauses that have been used.
    pub spent: Onces,
    pub tags: Tags,
    pub points: Points,
}

impl<N: Clone> Context<N> {
    pub const START: Context<N> = Context {
        turn: Player::First,
        opening: true,
        prev: None,
        own_prev: None,
        spent: 0,
        tags: Tags::NONE,
        points: Points::NONE,
    };

    /// The context that remembers nothing. It stands for all others where the rules see only the
    /// heaps.
    pub const BLANK: Context<N> = Context {
        turn: Player::First,
        opening: false,
        prev: None,
        own_prev: None,
        spent: 0,
        tags: Tags::NONE,
        points: Points::NONE,
    };

    /// The context after a move on `heaps`.
    #[inline]
    pub fn after(&self, heaps: &[N], step: Step<N>) -> Context<N>
    where
        N: Number,
    {
        self.next(
            step.used,
            step.gain.map(N::to_int),
            step.trace.spends,
            self.tags.after(heaps, step),
        )
    }

    /// The context after a move that has the operation and amount `used`, scores `gain`, uses up
    /// the `once:` clauses `spends`, and leaves `tags`.
    #[inline]
    pub fn next(
        &self,
        used: Option<(Op, &N)>,
        gain: Option<Int>,
        spends: Onces,
        tags: Tags,
    ) -> Context<N> {
        Context {
            turn: self.turn.other(),
            opening: false,
            prev: used.map(|(op, amount)| (op, amount.clone())),
            own_prev: self.prev.clone(),
            spent: self.spent | spends,
            tags,
            points: self.points.after(gain),
        }
    }

    /// The amounts of the opponent's last move and of the mover's own.
    pub fn amounts(&self) -> [Option<&N>; 2] {
        [&self.prev, &self.own_prev].map(|last| last.as_ref().map(|(_, amount)| amount))
    }

    /// The same context with other amounts. `change` also gets the index in [`Self::amounts`].
    pub fn map<M>(&self, change: impl Fn(usize, &N) -> M) -> Context<M> {
        let prev = self.prev.as_ref().map(|(op, amount)| (*op, change(0, amount)));
        let own_prev = self.own_prev.as_ref().map(|(op, amount)| (*op, change(1, amount)));
        let Context { turn, opening, spent, .. } = *self;
        let tags = self.tags.clone();
        Context { turn, opening, prev, own_prev, spent, tags, points: self.points.clone() }
    }
}

impl Context {
    /// The same in machine words, if its amounts fit them.
    pub fn to_words(&self) -> Option<Context<i64>> {
        let fits = self.amounts().into_iter().flatten().all(|amount| amount.to_i64().is_some());
        fits.then(|| self.map(|_, amount| amount.to_i64().unwrap_or_default()))
    }

    /// The value of `prev`, if it fits a machine word.
    pub fn prev_amount(&self) -> Option<i64> {
        self.amounts()[0].map_or(Some(0), Int::to_i64)
    }
}

impl Scope {
    /// Whether the player to move has a clause with these prefixes. The context must be as the rules see it.
    pub fn applies(self, context: &Context) -> bool {
        self.opening == context.opening
            && self.side.is_none_or(|side| side == context.turn)
            && self.spends() & context.spent == 0
    }
}

/// Heaps of stones, with whose turn it is and the last moves, which some rules look at.
///
/// ```
/// use laststone::Position;
/// assert_eq!("(3, 4, 1e3)".parse::<Position>()?, Position::new([3, 4, 1000])?);
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) heaps: Vec<Int>,
    pub(crate) context: Context,
}

impl Position {
    /// The start of a game.
    ///
    /// # Errors
    /// A heap is negative or has over 10,000 digits, or there are over 10 million heaps.
    pub fn new(heaps: impl IntoIterator<Item = impl Into<Int>>) -> Result<Position, Error> {
        let heaps: Vec<Int> = heaps.into_iter().map(Into::into).collect();
        check_heaps(&heaps)?;
        Ok(Position::start(heaps))
    }

    pub(crate) fn start(heaps: Vec<Int>) -> Position {
        Position { heaps, context: Context::START }
    }

    /// The heaps, in their order. An emptied heap stays, as 0.
    pub fn heaps(&self) -> &[Int] {
        &self.heaps
    }

    /// The player to move.
    pub fn turn(&self) -> Player {
        self.context.turn
    }

    /// Sets the player to move.
    #[must_use]
    pub fn with_turn(mut self, turn: Player) -> Position {
        self.context.turn = turn;
        self
    }

    /// Sets the opponent's last move, such as `add 2`, or `2` for a take. It ends the opening.
    ///
    /// # Errors
    /// The text is not an operation and one amount.
    pub fn with_prev(mut self, last: &str) -> Result<Position, Error> {
        self.context.prev = parse_last_move(last)?;
        self.context.opening = false;
        Ok(self)
    }

    /// Sets the mover's own last move, as [`with_prev`](Self::with_prev) does the opponent's.
    ///
    /// # Errors
    /// The text is not an operation and one amount.
    pub fn with_own_prev(mut self, last: &str) -> Result<Position, Error> {
        self.context.own_prev = parse_last_move(last)?;
        self.context.opening = false;
        Ok(self)
    }

    /// Sets the heap, from 1, that the opponent has just used, for `no repeat heap`. It ends the
    /// opening.
    ///
    /// # Errors
    /// No position can have such a heap.
    pub fn with_prev_heap(mut self, number: usize) -> Result<Position, Error> {
        if !(1..=MAX_HEAPS).contains(&number) {
            return Err(Error::bad_value("prev_heap", &number.to_string(), "1"));
        }
        self.context.tags = Tags::barring(&[number - 1]);
        self.context.opening = false;
        Ok(self)
    }

    /// Says that every `once:` clause has been used.
    #[must_use]
    pub fn with_used(mut self) -> Position {
        self.context.spent = Onces::MAX;
        self
    }

    /// Sets the points that the player to move and the opponent have scored so far.
    #[must_use]
    pub fn with_points(mut self, mover: impl Into<Int>, opponent: impl Into<Int>) -> Position {
        self.context.points = Points::new([mover.into(), opponent.into()]);
        self
    }

    /// The points of the player to move, and then of the opponent.
    pub fn points(&self) -> &[Int; 2] {
        self.context.points.both()
    }

    /// The points that `player` has scored.
    pub(crate) fn points_of(&self, player: Player) -> &Int {
        &self.points()[usize::from(player != self.turn())]
    }

    /// The position after a move that was listed for this position.
    ///
    /// # Panics
    /// A move from another position may panic or give nonsense: use
    /// [`Rules::play`](crate::Rules::play).
    #[must_use]
    pub fn after(&self, chosen: &Move) -> Position {
        self.after_step(chosen.step())
    }

    /// The number of stones in all the heaps.
    pub(crate) fn stones(&self) -> Int {
        self.heaps.iter().fold(Int::ZERO, |sum, heap| sum + heap)
    }

    pub(crate) fn after_step(&self, step: Step<Int>) -> Position {
        let mut heaps = Vec::with_capacity(self.heaps.len() + step.parts.len());
        step.apply(&self.heaps, &mut heaps);
        Position { heaps, context: self.context.after(&self.heaps, step) }
    }

    /// The memory that the heaps take.
    pub(crate) fn heap_bytes(&self) -> usize {
        self.heaps.iter().map(|heap| size_of::<Int>() + heap.spilled_bytes()).sum()
    }
}

/// The heaps, as `5` or `(3, 4, 5)`. Whose turn it is and the last moves are left out.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&heaps_text(&self.heaps))
    }
}

/// `5` for one heap, and `(3, 4, 5)` for several.
pub(crate) fn heaps_text(heaps: &[Int]) -> String {
    match heaps {
        [only] => only.to_string(),
        _ => format!("({})", join(heaps, ", ")),
    }
}

impl std::str::FromStr for Position {
    type Err = Error;

    /// Reads heaps as people type them: `3 4 5`, `3,4,5`, `(3, 4, 5)`, `1e18`, `1_000`,
    /// `(3^20-1)/2`.
    fn from_str(text: &str) -> Result<Position, Error> {
        parse_heaps(&[text]).map(Position::start)
    }
}

/// Reads a last move: `add 2`, or `2` for a take. `0` stands for a move that has no amount, just as
/// `prev` is 0 after one.
fn parse_last_move(text: &str) -> Result<Option<(Op, Int)>, Error> {
    if let Some(last) = parse_operation(text) {
        return Ok(Some(last));
    }
    match text.parse::<Int>() {
        Ok(amount) if amount.is_zero() => Ok(None),
        Ok(amount) if amount > 0 => Ok(Some((Op::Take, amount))),
        _ => Err(Error::new(phrase!("error-last-move", found = text)).hint(example("add 2"))),
    }
}

/// Reads a text that is one short clause with one constant amount, such as `add 2`.
fn parse_operation(text: &str) -> Option<(Op, Int)> {
    let syntax = super::parser::rules(text).ok()?;
    let [MoveRule { kind: MoveKind::Short(op, set), guard: None, score: None, scope }] =
        syntax.moves.as_slice()
    else {
        return None;
    };
    if scope.heap.is_some() || scope.once.is_some() {
        return None;
    }
    let [Item::One(amount)] = set.as_slice() else { return None };
    Some((*op, amount.constant()?))
}
