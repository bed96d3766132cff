//! What the page's form asks as it is filled in, so that the page itself never reads a rule.

use serde_json::{Value, json};

use super::{Answer, Request, Starts, presets};
use crate::rules::HeapRange;
use crate::solve::pattern::live_sizes;
use crate::{Budget, Error, Int, join};

/// How far the page's ranges go around a single start.
#[derive(Clone, Copy)]
struct Reach {
    /// A table goes at least to this heap.
    least_top: i64,
    /// A table for a larger heap no longer begins at 0.
    most_from_zero: i64,
    /// A worksheet goes at least to this heap, so that its sheets differ.
    least_for_a_sheet: i64,
}

/// For one heap, whose table is a number line.
const LINE: Reach = Reach { least_top: 30, most_from_zero: 120, least_for_a_sheet: 20 };
/// For several heaps, of which two are the sides of a grid.
const GRID: Reach = Reach { least_top: 12, most_from_zero: 30, least_for_a_sheet: 7 };
/// A line runs all the way to a target if that takes no more starts.
const LONGEST_RACE: i64 = 200;

/// The range of each heap, for each of the page's questions about many starts.
struct PageRanges {
    table: Vec<HeapRange>,
    rule: Vec<HeapRange>,
    worksheet: Vec<HeapRange>,
}

/// A game as it was typed. The heaps may be left out.
pub(crate) type Form = Request<Option<Starts>, Options>;

/// The simple fields that are to change.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    amounts: Option<String>,
    ending: Option<LastMove>,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum LastMove {
    Wins,
    Loses,
}

impl Form {
    /// The rules said back, and what each field is to show.
    pub fn read(&self) -> Result<Value, Error> {
        let Answer { rules, warnings, words, heap_count, .. } =
            self.begin(self.start.as_ref().map(Starts::extent))?;
        let ending = |misere| if misere { LastMove::Loses } else { LastMove::Wins };
        Ok(json!({
            "rules": rules.to_string(),
            "sentences": words.rules(&rules, heap_count),
            "warnings": warnings,
            "heaps": self.start.as_ref().map(|starts| join(&starts.ranges, " ")),
            "ranged": self.start.as_ref().is_some_and(|starts| !starts.varying().is_empty()),
            "amounts": rules.plain_amounts(),
            "ending": rules.plain_misere().map(ending),
            "pieces": words.pieces().word(),
            "preset": presets::recognise(&rules),
        }))
    }

    /// The text of the rules once the simple fields are changed.
    pub fn edit(&self) -> Result<Value, Error> {
        let misere = self.options.ending.map(|ending| ending == LastMove::Loses);
        Ok(json!({"rules": self.rules.edited(self.options.amounts.as_deref(), misere)?}))
    }
}

impl Request<Starts, Options> {
    /// The starts to tabulate, to find a rule for, and to set exercises on. Ranges stay as they are,
    /// but for an open end. A single start gets ranges that hold it.
    pub(crate) fn ranges(&self, budget: &Budget) -> Result<Value, Error> {
        self.begin(Some(self.start.extent()))?;
        let PageRanges { table, rule, worksheet } = match self.start.varying().len() {
            0 => self.around_start(budget),
            1 => self.as_typed(LINE),
            _ => self.as_typed(GRID),
        };
        Ok(json!({
            "table": join(table, " "),
            "rule": join(rule, " "),
            "worksheet": join(worksheet, " "),
        }))
    }

    fn as_typed(&self, reach: Reach) -> PageRanges {
        let close = |range: &HeapRange| HeapRange {
            low: range.low.clone(),
            high: range.end().cloned().unwrap_or_else(|| &range.low + reach.least_top),
        };
        let closed: Vec<_> = self.start.ranges.iter().map(close).collect();
        PageRanges { table: closed.clone(), rule: self.start.ranges.clone(), worksheet: closed }
    }

    fn around_start(&self, budget: &Budget) -> PageRanges {
        let start = self.start.lowest();
        let heaps = start.heaps();
        // In a game with a target, these are the sizes at which it is not yet over.
        let live =
            if self.rules.has_target() { live_sizes(&self.solver(budget), &start) } else { None };
        let live = live.filter(|live| (&live.low..=&live.high).contains(&&heaps[0]));
        // A heap of 0 is no coin.
        let least = Int::from(i64::from(self.rules.is_row_of_coins()));
        let rule = live.clone().unwrap_or_else(|| HeapRange::open(least.clone()));
        let race = live.filter(|live| live.end().is_some());

        let reach = if heaps.len() == 1 { LINE } else { GRID };
        let mut table = self.start.ranges.clone();
        let top = heaps.iter().take(2).max().cloned().unwrap_or_default();
        for range in table.iter_mut().take(2) {
            *range = match &race {
                Some(race) if race.len() <= LONGEST_RACE => race.clone(),
                _ if top <= reach.most_from_zero => up_to(&top, reach),
                _ => up_to(&range.high, reach),
            };
            range.low = (&range.low).max(&least).clone();
        }
        let high = heaps.iter().cloned().fold(Int::from(reach.least_for_a_sheet), Int::max);
        let sheet = race.unwrap_or(HeapRange { low: Int::ONE, high });
        PageRanges { table, rule: vec![rule; heaps.len()], worksheet: vec![sheet; heaps.len()] }
    }
}

/// The sizes from 0 to `heap`, or to the least top if that is more. For a large heap, only the last
/// of those sizes.
fn up_to(heap: &Int, reach: Reach) -> HeapRange {
    let low = if *heap <= reach.most_from_zero { Int::ZERO } else { heap - reach.least_top };
    HeapRange { low, high: heap.clone().max(reach.least_top.into()) }
}
