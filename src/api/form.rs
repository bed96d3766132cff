//! What the page's form asks as it is filled in, so that the page itself never reads a rule.

use serde_json::{Value, json};

use super::{Answer, Request, Starts, presets};
use crate::rules::HeapRange;
use crate::{Budget, Error, Int, join};

/// The least top of a number line, and the most at which it still begins at 0.
const LINE: (i64, i64) = (30, 120);
/// The same for each side of a grid.
const GRID: (i64, i64) = (12, 30);
/// A line runs all the way to a target if that takes no more starts.
const LONGEST_RACE: i64 = 200;
/// A worksheet's heaps go at least this far, for one heap and for several, so that sheets differ.
const LEAST_FOR_A_SHEET: (i64, i64) = (20, 7);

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
        let [table, rule, worksheet] = match self.start.varying().len() {
            0 => self.around_start(budget),
            varying => {
                let length = if varying == 1 { LINE.0 } else { GRID.0 };
                let closed: Vec<_> = self
                    .start
                    .ranges
                    .iter()
                    .map(|range| HeapRange {
                        low: range.low.clone(),
                        high: range.end().map_or_else(|| &range.low + length, Int::clone),
                    })
                    .collect();
                [closed.clone(), self.start.ranges.clone(), closed]
            }
        }
        .map(|ranges| join(ranges, " "));
        Ok(json!({"table": table, "rule": rule, "worksheet": worksheet}))
    }

    fn around_start(&self, budget: &Budget) -> [Vec<HeapRange>; 3] {
        let start = self.start.lowest();
        let heaps = start.heaps();
        let live = self.rules.has_target().then(|| self.solver(budget).live_sizes(&start));
        let live = live.flatten().filter(|live| (&live.low..=&live.high).contains(&&heaps[0]));
        let rule = live.clone().unwrap_or_else(|| HeapRange::open(Int::ZERO));
        let race = live.filter(|live| live.end().is_some());

        let (sides, least) = match heaps.len() {
            1 => (LINE, LEAST_FOR_A_SHEET.0),
            _ => (GRID, LEAST_FOR_A_SHEET.1),
        };
        let mut table = self.start.ranges.clone();
        let top = heaps.iter().take(2).max().cloned().unwrap_or_default();
        for range in table.iter_mut().take(2) {
            *range = match &race {
                Some(race) if race.len() <= LONGEST_RACE => race.clone(),
                _ => up_to(if top <= sides.1 { &top } else { &range.high }, sides),
            };
        }
        let high = heaps.iter().fold(Int::from(least), |high, heap| high.max(heap.clone()));
        let sheet = race.unwrap_or(HeapRange { low: Int::ONE, high });
        [table, vec![rule; heaps.len()], vec![sheet; heaps.len()]]
    }
}

/// The sizes from 0 to `heap`, or to `least` if that is more. Past `most`, only the last of them.
fn up_to(heap: &Int, (least, most): (i64, i64)) -> HeapRange {
    let low = if *heap <= most { Int::ZERO } else { heap - least };
    HeapRange { low, high: heap.clone().max(least.into()) }
}
