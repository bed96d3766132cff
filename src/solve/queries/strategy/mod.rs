//! A strategy as data: which moves it tells a player to choose from. `follow.rs` puts one to the test.

mod follow;
mod mistakes;
pub(crate) mod stones;

use rustc_hash::FxHashSet;

pub(crate) use self::follow::{Followed, follow};
pub(crate) use self::mistakes::can_throw_away;
use crate::rules::condition::{Condition, heap_names};
use crate::rules::{Context, Expr};
use crate::{Int, Position};

/// What a player is told to do. Where it leaves a choice, the player may make any.
#[derive(Clone, Debug)]
pub(crate) struct Strategy {
    pub choice: Choice,
    /// Before all else, win at once if a move does that.
    pub finishes: bool,
    /// Never end the game without a win.
    pub is_careful: bool,
}

impl From<Choice> for Strategy {
    fn from(choice: Choice) -> Strategy {
        Strategy { choice, finishes: false, is_careful: false }
    }
}

/// How to choose a move.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    /// Any move will do.
    Any,
    /// One that wins at once.
    Finish,
    /// One that leaves such a position.
    Leave(Target),
    /// One that, with the opponent's, changes the number of stones by `size`. The first move of
    /// the game changes it by `opening`.
    Rounds { opening: Option<Int>, size: Int },
    /// The opponent's move again, on a heap of the same size. The first move of the game gives
    /// every heap such a twin.
    Copy,
    /// One that leaves a `drawn` position. Once the opponent has erred, one that leaves a `lost`
    /// position, and that must then win.
    Hold { drawn: Target, lost: Option<Target> },
}

/// The positions that a strategy says to leave.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// The positions at which the condition on the heaps holds.
    Where(Box<Condition>),
    /// Each listed context, as far as the rules can see it, has a target of its own. In any other
    /// context, every position will do.
    ByContext(Vec<(Context, Target)>),
    /// The listed positions, each as its [`key`](crate::Rules::key).
    Among(FxHashSet<Position>),
    /// The lost positions, which the player must work out or tell by a theorem.
    Lost,
}

impl Target {
    /// A formula in the heaps of a position that has `heap_count`.
    pub fn formula(formula: Expr, heap_count: usize) -> Target {
        Target::Where(Box::new(Condition::new(formula, heap_names(heap_count))))
    }

    /// The positions whose stones pass `test`, in a game that is played on one heap.
    pub fn stones(test: Expr) -> Target {
        Target::formula(test, 0)
    }
}
