//! What the planner is asked: some positions, and what is wanted of them.

use std::fmt;

use super::known::Finding;
use super::methods::automata::Numeration;
use super::queries::table::Starts;
use crate::rules::Halt;
use crate::{Int, Outcome, Position, join};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    Outcome,
    /// The outcome with its remoteness: how many moves best play takes.
    Length,
    /// The same, but only if few positions can be reached.
    LengthIfSmall,
    /// A value for each heap of a sum: its nimber, or its element in a misère quotient.
    HeapValues,
    /// The nimber of the whole position, by any means.
    Nimber,
    /// The outcomes of a whole region, in one of the query's [`Forms`].
    AllStarts,
}

impl Want {
    /// How many there are.
    pub const COUNT: usize = Want::AllStarts as usize + 1;

    /// Whether the finding is all that is wanted of its position.
    #[inline]
    pub fn is_met(self, finding: &Finding) -> bool {
        match self {
            Want::Outcome => finding.value.outcome != Outcome::Unknown,
            Want::Length | Want::LengthIfSmall => finding.value.is_exact(),
            Want::HeapValues => finding.is_by_values,
            Want::Nimber => finding.grundy.is_some(),
            Want::AllStarts => false,
        }
    }
}

/// The forms in which the outcomes of a region are of use without a visit to each start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forms<'a> {
    /// A rule for every size: a period, stretches, or an automaton in one of these numerations.
    /// With none, no rule is of use.
    pub numerations: &'a [Numeration],
    /// The rule must be one for the nimbers of single heaps.
    pub is_rule_for_nimbers: bool,
    /// The nimber of every size of heap.
    pub heap_values: bool,
    /// Rows of bits.
    pub bits: bool,
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Position) -> Result<(), Halt>;

/// The positions that a query is about.
#[derive(Clone, Copy)]
pub(crate) enum Roots<'a> {
    One(&'a Position),
    /// The function hands each to a visitor, afresh at every call, and the easiest first.
    Many(&'a dyn Fn(Visit) -> Result<(), Halt>),
    /// The same for starts that fill much of a box.
    Region(&'a Starts, &'a dyn Fn(Visit) -> Result<(), Halt>),
}

impl<'a> Roots<'a> {
    pub(super) fn each(self, visit: Visit) -> Result<(), Halt> {
        match self {
            Roots::One(position) => visit(position),
            Roots::Many(walk) | Roots::Region(_, walk) => walk(visit),
        }
    }

    /// The roots, unless they take over a megabyte or their walk meets a limit.
    pub(super) fn collect_if_few(self) -> Option<Vec<Position>> {
        const MOST_BYTES: usize = 1 << 20;
        let mut roots = Vec::new();
        let mut bytes = 0;
        let walked = self.each(&mut |root| {
            bytes += size_of::<Position>() + root.heap_bytes();
            if bytes > MOST_BYTES {
                return Err(Halt::Enough);
            }
            roots.push(root.clone());
            Ok(())
        });
        walked.ok().map(|()| roots)
    }

    pub(super) fn region(self) -> Option<&'a Starts> {
        match self {
            Roots::Region(starts, _) => Some(starts),
            Roots::One(_) | Roots::Many(_) => None,
        }
    }
}

impl Position {
    /// Whether it has so many heaps that a search spends its time on copying them.
    pub(super) fn is_long(&self) -> bool {
        self.heaps.len() > 256
    }

    pub(super) fn largest_heap(&self) -> &Int {
        const EMPTY: &Int = &Int::ZERO;
        self.heaps.iter().max().unwrap_or(EMPTY)
    }
}

/// A rough measure of how hard a position is, by which to put easy ones first.
pub(crate) fn bulk(heaps: &[Int]) -> u64 {
    let sizes = heaps.iter().map(|heap| heap.to_u64().unwrap_or(u64::MAX));
    sizes.fold(0, u64::saturating_add)
}

pub(super) struct Query<'a> {
    pub want: Want,
    /// They matter for [`Want::AllStarts`] alone, whose roots are a region.
    pub forms: Forms<'a>,
    pub roots: Roots<'a>,
    /// The open root that has the largest heap, or a region's highest corner. Prices go by it.
    pub largest: &'a Position,
    /// A number of positions that can surely be reached from `largest`.
    pub fewest_reached: f64,
}

/// As the trace says it.
impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Want::Outcome => "outcome",
            Want::Length => "length",
            Want::LengthIfSmall => "length (if small)",
            Want::HeapValues => "heaps' values",
            Want::Nimber => "nimber",
            Want::AllStarts => "all outcomes",
        })
    }
}

impl fmt::Display for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of ", self.want)?;
        match self.roots {
            Roots::One(position) => f.write_str(&briefly(position)),
            Roots::Many(_) => write!(f, "positions up to {}", briefly(self.largest)),
            Roots::Region(starts, _) => f.write_str(&cut(join(&starts.ranges, " "))),
        }
    }
}

/// A position for a line of the trace.
pub(super) fn briefly(position: &Position) -> String {
    cut(position.to_string())
}

fn cut(mut text: String) -> String {
    const LONGEST: usize = 60;
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text.push('…');
    }
    text
}
