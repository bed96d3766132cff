//! A position as JSON, for a pickle. Unlike the fields of a request, this can say any position that
//! play reaches. The pickle around it has the version.

use serde::{Deserialize, Serialize};

use crate::api::given::{from_json, unreadable};
use crate::rules::Context;
use crate::rules::heaps::parse_heap;
use crate::rules::points::Points;
use crate::rules::syntax::{Onces, Op};
use crate::rules::tags::Tags;
use crate::{Error, Int, Player, Position};

/// An operation's word and its amount.
type LastMove = Option<(String, String)>;

/// Numbers are texts, as they may have any size.
#[derive(Serialize, Deserialize)]
struct Stored {
    heaps: Vec<String>,
    turn: Player,
    opening: bool,
    prev: LastMove,
    own_prev: LastMove,
    spent: Onces,
    /// For each heap, the index of the heap that it comes from, and whether it is barred.
    tags: Vec<(u32, bool)>,
    /// The mover's and the other's. They are left out where both are 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<[String; 2]>,
}

pub(super) fn write(position: &Position) -> String {
    let Position { heaps, context } = position;
    let Context { turn, opening, prev, own_prev, spent, tags, points } = context;
    let last_move = |last: &Option<(Op, Int)>| {
        last.as_ref().map(|(op, amount)| (op.word().to_owned(), amount.to_string()))
    };
    let tag = |index| (tags.origin(index) as u32, tags.is_barred(index));
    let stored = Stored {
        heaps: heaps.iter().map(Int::to_string).collect(),
        turn: *turn,
        opening: *opening,
        prev: last_move(prev),
        own_prev: last_move(own_prev),
        spent: *spent,
        tags: (0..heaps.len()).map(tag).collect(),
        points: (*points != Points::NONE).then(|| points.both().each_ref().map(Int::to_string)),
    };
    serde_json::to_string(&stored).unwrap_or_default()
}

pub(super) fn read(text: &str) -> Result<Position, Error> {
    let Stored { heaps, turn, opening, prev, own_prev, spent, tags, points } =
        from_json(text.as_bytes())?;
    let heaps: Vec<Int> = heaps.iter().map(|heap| parse_heap(heap)).collect::<Result<_, _>>()?;
    if tags.len() != heaps.len() {
        return Err(unreadable("`tags`: expected one for each heap"));
    }
    let tags = Tags::new(tags.into_iter().map(|(origin, is_barred)| (origin as usize, is_barred)));
    let prev = read_last_move(prev)?;
    let own_prev = read_last_move(own_prev)?;
    let points = match points {
        Some([mover, other]) => Points::new([mover.parse()?, other.parse()?]),
        None => Points::NONE,
    };
    Ok(Position { heaps, context: Context { turn, opening, prev, own_prev, spent, tags, points } })
}

fn read_last_move(last: LastMove) -> Result<Option<(Op, Int)>, Error> {
    let Some((word, amount)) = last else { return Ok(None) };
    let op = Op::ALL.into_iter().find(|op| op.word() == word);
    let op = op.ok_or_else(|| unreadable(format_args!("unknown operation `{word}`")))?;
    Ok(Some((op, parse_heap(&amount)?)))
}
