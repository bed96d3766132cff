//! What a position has beside its heaps, in the fields by which a request gives it.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{MoveAnswer, Starts};
use crate::rules::Context;
use crate::rules::points::{Points, Recall};
use crate::rules::syntax::{MoveKind, MoveRule, Onces, Op};
use crate::rules::visible::Visible;
use crate::{Int, Move, Player, Position, Rules};

/// The start of a request.
pub(crate) trait Start {
    /// What came before the start, and its number of heaps. `None` where the request has no heaps.
    fn context(&self) -> Option<(&Context, usize)> {
        None
    }

    /// What came before the start, also where its heaps come later.
    fn past(&self) -> Option<&Context> {
        self.context().map(|(context, _)| context)
    }

    /// The start, if it is a single one.
    fn position(&self) -> Option<&Position> {
        None
    }

    fn context_mut(&mut self) -> Option<&mut Context>;

    /// The rules call `prev` 0 both in a new game and after a move that has no amount. So in a game
    /// that has no such move, a last move of 0 can only mean that the opening is still to come.
    fn settle_opening(&mut self, rules: &Rules) {
        let has_amount = |rule: &MoveRule| match &rule.kind {
            MoveKind::Short(..) => true,
            MoveKind::Octal(code) => code.0[0] == 0,
            MoveKind::Replace(_) | MoveKind::Moore(_) | MoveKind::Several(_) | MoveKind::Pass => {
                false
            }
        };
        if let Some(context) = self.context_mut()
            && context.amounts() == [None, None]
            && context.tags.barred().next().is_none()
            && rules.syntax().moves.iter().all(has_amount)
        {
            context.opening = true;
        }
    }
}

impl Start for () {
    fn context_mut(&mut self) -> Option<&mut Context> {
        None
    }
}

/// The start of a batch or an oracle, whose heaps come later.
impl Start for Context {
    fn past(&self) -> Option<&Context> {
        Some(self)
    }

    fn context_mut(&mut self) -> Option<&mut Context> {
        Some(self)
    }
}

impl Start for Position {
    fn position(&self) -> Option<&Position> {
        Some(self)
    }

    fn context(&self) -> Option<(&Context, usize)> {
        Some((&self.context, self.heaps.len()))
    }

    fn context_mut(&mut self) -> Option<&mut Context> {
        Some(&mut self.context)
    }
}

impl Start for Starts {
    fn context(&self) -> Option<(&Context, usize)> {
        Some((&self.context, self.ranges.len()))
    }

    fn context_mut(&mut self) -> Option<&mut Context> {
        Some(&mut self.context)
    }
}

impl Start for Option<Starts> {
    fn context(&self) -> Option<(&Context, usize)> {
        self.as_ref()?.context()
    }

    fn context_mut(&mut self) -> Option<&mut Context> {
        self.as_mut()?.context_mut()
    }
}

/// It serialises as `turn`, `prev`, `own_prev`, `prev_heap`, `used`, `origins` and `points`. Each is left out
/// if the rules cannot see it, or if it is as in a new game. So most positions have none.
#[derive(Clone, Debug)]
pub(crate) struct History {
    context: Context,
    heaps: usize,
    visible: Visible,
}

impl History {
    /// `None` if there is nothing to say.
    pub fn of(rules: &Rules, start: &impl Start) -> Option<History> {
        History::as_seen(rules.meaning().visible, start)
    }

    fn as_seen(visible: Visible, start: &impl Start) -> Option<History> {
        if visible.only_heaps() {
            return None;
        }
        let (context, heaps) = start.context()?;
        Some(History { context: context.clone(), heaps, visible })
    }
}

/// A take is its amount, any other operation is like `add 2`, and a move with no amount is 0.
struct LastMove<'a>(&'a Option<(Op, Int)>);

impl Serialize for LastMove<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            None => serializer.serialize_u8(0),
            Some((Op::Take, amount)) => amount.serialize(serializer),
            Some((op, amount)) => serializer.collect_str(&format_args!("{} {amount}", op.word())),
        }
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let History { context, heaps, visible } = self;
        let Context { turn, opening, prev, own_prev, spent, tags, points } = context;
        let mut map = serializer.serialize_map(None)?;
        if visible.turn && *turn != Player::First {
            map.serialize_entry("turn", turn)?;
        }
        if (visible.prev || visible.opening) && !opening {
            map.serialize_entry("prev", &LastMove(prev))?;
        }
        if visible.own_prev && own_prev.is_some() {
            map.serialize_entry("own_prev", &LastMove(own_prev))?;
        }
        let barred: Vec<usize> = tags.barred().map(|index| index + 1).collect();
        match barred[..] {
            [heap] if visible.bars => map.serialize_entry("prev_heap", &heap)?,
            [_, _, ..] if visible.bars => map.serialize_entry("prev_heap", &barred)?,
            _ => {}
        }
        match spent & visible.onces {
            0 => {}
            all if all == visible.onces => map.serialize_entry("used", &true)?,
            some => {
                let numbers: Vec<_> =
                    (1..=Onces::BITS).filter(|number| (some >> (number - 1)) & 1 == 1).collect();
                map.serialize_entry("used", &numbers)?;
            }
        }
        if visible.origins && (0..*heaps).any(|index| tags.origin(index) != index) {
            let origins: Vec<usize> = (0..*heaps).map(|index| tags.origin(index) + 1).collect();
            map.serialize_entry("origins", &origins)?;
        }
        if visible.points != Recall::Nothing && *points != Points::NONE {
            map.serialize_entry("points", points.both())?;
        }
        map.end()
    }
}

/// An object, with the history of its position after its own fields.
#[derive(serde::Serialize)]
pub(crate) struct WithHistory<'a, T> {
    #[serde(flatten)]
    pub body: T,
    #[serde(flatten)]
    pub history: Option<&'a History>,
}

/// Moves, each with the history of the position that it leads to.
pub(super) struct MovesWithHistory<'a> {
    pub from: &'a Position,
    pub moves: &'a [Move],
    pub visible: Visible,
}

impl Serialize for MovesWithHistory<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &MovesWithHistory { from, moves, visible } = self;
        if visible.only_heaps() {
            return serializer.collect_seq(moves.iter().map(|played| MoveAnswer { from, played }));
        }
        let mut list = serializer.serialize_seq(Some(moves.len()))?;
        for played in moves {
            let history = History::as_seen(visible, &from.after(played));
            let body = MoveAnswer { from, played };
            list.serialize_element(&WithHistory { body, history: history.as_ref() })?;
        }
        list.end()
    }
}
