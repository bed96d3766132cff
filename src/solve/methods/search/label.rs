//! What a search knows about a position, in four bytes.

use crate::rules::Verdict;
use crate::solve::answer::{Outcome, Value};

/// Solved labels are ordered as the mover prefers them: a quick loss, a slow loss, a draw, a slow
/// win, a quick win. Below them are the labels of positions that are not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solve) struct Label(u32);

impl Label {
    pub const UNSOLVED: Label = Label(0);
    /// On the stack of a depth-first search.
    pub const OPEN: Label = Label(1);
    /// Won, but perhaps faster than by the best line found so far.
    pub const SOME_WIN: Label = Label(2);
    /// Lost, with a length that is not yet proved.
    pub const SOME_LOSS: Label = Label(3);
    /// Too many positions follow it for its length to be worked out; or for a nimber, endlessly many.
    pub const VAST: Label = Label(4);
    pub const DRAW: Label = Label(1 << 31);
    /// Above every label, to begin the search for the least.
    pub const NO_OPTION: Label = Label(u32::MAX);
    /// The least solved label: a loss in no plies, or the nimber 0.
    const FIRST_SOLVED: u32 = 8;

    pub const fn win(plies: u32) -> Label {
        Label(0u32.wrapping_sub(Label::FIRST_SOLVED + plies))
    }

    pub const fn loss(plies: u32) -> Label {
        Label(Label::FIRST_SOLVED + plies)
    }

    /// The label of a game that has ended with `verdict` on the player who moved last.
    pub fn over(verdict: Verdict) -> Label {
        match verdict {
            Verdict::Lose => Label::win(0),
            Verdict::Win => Label::loss(0),
            Verdict::Draw => Label::DRAW,
            Verdict::ByPoints => Label::UNSOLVED,
        }
    }

    /// A search for nimbers keeps them above the labels of positions that are not solved.
    #[inline]
    pub const fn of_nimber(nimber: u32) -> Label {
        Label(Label::FIRST_SOLVED + nimber)
    }

    /// The inverse of [`Self::of_nimber`].
    #[inline]
    pub const fn nimber(self) -> u32 {
        self.0 - Label::FIRST_SOLVED
    }

    /// The label as a table of plain numbers keeps it. [`Self::UNSOLVED`] is 0.
    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Label {
        Label(bits)
    }

    #[inline]
    pub fn is_solved(self) -> bool {
        self.0 >= Label::FIRST_SOLVED
    }

    /// What a move to this solved position is worth to the player who makes it.
    #[inline]
    pub fn for_parent(self) -> Label {
        // Negating swaps a win and a loss. The extra ply then moves either one towards the draw.
        let mirrored = self.0.wrapping_neg();
        Label(mirrored + u32::from(mirrored < Label::DRAW.0) - u32::from(mirrored > Label::DRAW.0))
    }

    pub fn value(self) -> Value {
        let timed = |outcome, code: u32| Value {
            outcome,
            plies: Some((code - Label::FIRST_SOLVED).into()),
        };
        match self {
            Label::DRAW => Value::bare(Outcome::Draw),
            Label::SOME_WIN => Value::bare(Outcome::Win),
            Label::SOME_LOSS => Value::bare(Outcome::Loss),
            _ if !self.is_solved() => Value::UNKNOWN,
            _ if self < Label::DRAW => timed(Outcome::Loss, self.0),
            _ => timed(Outcome::Win, self.0.wrapping_neg()),
        }
    }
}
