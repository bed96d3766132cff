//! Heaps and ranges of heaps, as people type them.

mod list;
mod number;
mod repeat;

use std::sync::LazyLock;

#[cfg(any(feature = "cli", fuzzing))]
pub(crate) use self::list::NARROW_SPACES;
pub(crate) use self::list::items;
use self::list::{ListToken, list_tokens};
use self::repeat::expand;
pub(crate) use self::repeat::{count_items, is_repeat};
use super::lexer::{is_blank, is_digits, is_shaped_like_thousands, number_too_long, split_at_dots};
use super::rounding::{rounded_error, rounded_numbers};
use super::syntax::MAX_HEAPS;
use crate::int::MAX_DIGITS;
use crate::{Error, Int, Phrase, did_you_mean, example, join, phrase};

/// The `high` of a range that has no end.
static OPEN_END: LazyLock<Int> = LazyLock::new(|| Int::small(10).pow(MAX_DIGITS as u32));

/// The heaps from `low` to `high`; a single heap has both the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapRange {
    pub low: Int,
    pub high: Int,
}

impl HeapRange {
    /// The heaps from `low` on. Its `high` is the first number that is too long to be a heap, so
    /// code that lists a range finds this one too large.
    pub fn open(low: Int) -> HeapRange {
        HeapRange { low, high: OPEN_END.clone() }
    }

    /// The last heap, or `None` if the range is open.
    pub fn end(&self) -> Option<&Int> {
        // The first test saves computing `OPEN_END`, which has 10,000 digits, for ordinary ranges.
        let is_open = self.high.to_i64().is_none() && self.high == *OPEN_END;
        if is_open { None } else { Some(&self.high) }
    }

    pub fn has(&self, size: &Int) -> bool {
        self.low <= *size && *size <= self.high
    }

    pub fn len(&self) -> Int {
        &self.high - &self.low + 1
    }
}

/// A range prints as it is typed: `5`, `1..20` or `1..`.
impl std::fmt::Display for HeapRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.end() {
            Some(high) if *high == self.low => high.fmt(f),
            Some(high) => write!(f, "{}..{high}", self.low),
            None => write!(f, "{}..", self.low),
        }
    }
}

/// One heap: a number that is not negative.
pub(crate) fn parse_heap(text: &str) -> Result<Int, Error> {
    let heap: Int = text.parse()?;
    check_heaps(std::slice::from_ref(&heap))
        .map_err(|error| error.at(0..text.len()).within(text))?;
    Ok(heap)
}

/// Reads the value of the option `to`, which is the last heap of a sequence.
pub(crate) fn parse_last_heap(text: &str) -> Result<Int, Error> {
    parse_heap(text.trim()).map_err(|_| Error::bad_value("to", text, "1e6"))
}

/// Checks the option `to` as [`parse_last_heap`] does, where it was given as a number.
pub(crate) fn check_last_heap(to: Option<&Int>) -> Result<Option<&Int>, Error> {
    if let Some(to) = to {
        parse_last_heap(&to.to_string())?;
    }
    Ok(to)
}

/// Refuses too many heaps, and any heap that is negative or has too many digits.
pub(crate) fn check_heaps(heaps: &[Int]) -> Result<(), Error> {
    if heaps.len() > MAX_HEAPS {
        return Err(Error::new(phrase!("error-too-many-heaps", limit = MAX_HEAPS)));
    }
    match heaps.iter().find(|heap| heap.is_negative() || heap.is_too_long()) {
        Some(heap) if heap.is_too_long() => Err(number_too_long()),
        Some(heap) => {
            Err(Error::new(phrase!("error-negative-heap", found = heap)).hint(phrase!("hint-heap")))
        }
        None => Ok(()),
    }
}

/// The heaps in a list of arguments.
pub(crate) fn parse_heaps(arguments: &[impl AsRef<str>]) -> Result<Vec<Int>, Error> {
    let read = |text: &str| {
        if text.contains("..") {
            let error = Error::new(phrase!("error-range-for-heap", found = text));
            return Err(error.hint(phrase!("hint-table")));
        }
        parse_heap(text)
    };
    let heaps = parse_list(arguments, &read, Int::spilled_bytes)?;
    check_heaps(&heaps)?;
    Ok(heaps)
}

/// Appends the heaps of an item such as `[1e9]*6`. They may be none.
#[cfg(any(feature = "cli", fuzzing))]
pub(crate) fn append_repeat(item: &str, heaps: &mut Vec<Int>) -> Result<(), Error> {
    expand(item, |list| parse_heaps(&[list]), Int::spilled_bytes, heaps)
}

/// The heaps, and the ranges `A..B` and `A..`, in a list of arguments.
pub(crate) fn parse_ranges(arguments: &[impl AsRef<str>]) -> Result<Vec<HeapRange>, Error> {
    let bytes = |range: &HeapRange| range.low.spilled_bytes() + range.high.spilled_bytes();
    parse_list(arguments, &parse_range, bytes)
}

fn parse_range(text: &str) -> Result<HeapRange, Error> {
    let (low, high) = split_at_dots(text).or_else(|| dashed_range(text)).unwrap_or((text, text));
    if low.is_empty() || text.ends_with(['-', '–', '=']) {
        let error = Error::new(phrase!("error-open-range", found = text));
        return Err(error.hint(example("1..20")));
    }
    if high.is_empty() {
        return parse_heap(low).map(HeapRange::open);
    }
    let range = HeapRange { low: parse_heap(low)?, high: parse_heap(high)? };
    if range.low > range.high {
        let error = Error::new(phrase!("error-falling-range", found = text));
        return Err(error.hint(did_you_mean(format!("{high}..{low}"))));
    }
    Ok(range)
}

/// The ends of a range like `1-10`. `(1-10)` is a range too, as the difference would be negative.
fn dashed_range(text: &str) -> Option<(&str, &str)> {
    let in_brackets = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    let (low, high) = in_brackets.unwrap_or(text).split_once(['-', '–'])?;
    let low = low.trim();
    let high = high.trim();
    let is_plain = is_digits(low) && (high.is_empty() || is_digits(high));
    let rises = (low.len(), low) < (high.len(), high);
    (is_plain && (in_brackets.is_none() || rises)).then_some((low, high))
}

pub(crate) fn thousands_error(text: &str) -> Error {
    Error::new(phrase!("error-thousands", found = text)).hint(thousands_hint(text))
}

/// How to write `1,000` or `1 000` as one heap, and as several.
pub(crate) fn thousands_hint(text: &str) -> Phrase {
    let groups = || text.split([',', ' ']).filter(|group| !group.is_empty());
    let unpadded = groups().map(|group| match group.parse::<u64>() {
        Ok(number) => number.to_string(),
        Err(_) => group.to_owned(),
    });
    phrase!("hint-thousands", one = join(groups(), ""), several = join(unpadded, ", "))
}

/// Refuses neighbouring items like `1` and `000`, which are one number with its thousands grouped.
/// Nobody writes a heap as `000` or `050`, unless all the heaps are padded so.
pub(crate) fn check_ungrouped(before: &str, item: &str) -> Result<(), Error> {
    if !item.starts_with('0') {
        return Ok(());
    }
    // In `1 000..2 000` only a part of each item is a group.
    let first = before.rsplit(['.', '-']).next().unwrap_or(before);
    let group = item.split(['.', ',', '-']).next().unwrap_or(item);
    if is_shaped_like_thousands(&format!("{first},{group}")) {
        return Err(thousands_error(&format!("{first} {group}")));
    }
    Ok(())
}

/// Refuses brackets that make several positions of the numbers, as in `[[1,1],[2,3]]` or `(1) 3 3`.
pub(crate) fn check_one_position<'a>(cells: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let mut groups = 0;
    let mut in_group = 0;
    let mut most_in_group = 0;
    let mut depth = 0;
    let mut deepest = 0;
    for token in cells.flat_map(list_tokens) {
        match token {
            ListToken::Open => {
                depth += 1;
                in_group = 0;
            }
            ListToken::Close => {
                depth -= 1;
                in_group = 0;
            }
            ListToken::Item(item) if item.contains(|c: char| c.is_ascii_digit()) => {
                if in_group == 0 {
                    groups += 1;
                }
                in_group += 1;
                most_in_group = most_in_group.max(in_group);
                deepest = deepest.max(depth);
            }
            ListToken::Item(_) => {}
        }
    }
    if groups > 1 && (most_in_group > 1 || deepest > 1) {
        let error = Error::new(phrase!("error-several-positions"));
        return Err(error.hint(phrase!("hint-one-position")));
    }
    Ok(())
}

/// Reads each item of each argument with `read`. An error points into the arguments joined by
/// spaces. `bytes` is as for [`expand`].
fn parse_list<T: Clone>(
    arguments: &[impl AsRef<str>],
    read: &dyn Fn(&str) -> Result<T, Error>,
    bytes: fn(&T) -> usize,
) -> Result<Vec<T>, Error> {
    let mut found = Vec::new();
    let mut offset = 0;
    let mut before = "";
    for argument in arguments.iter().map(AsRef::as_ref) {
        // Points an error at a part of this argument, within the text of all of them.
        let place = |error: Error, part: &str| {
            let start = offset + (part.as_ptr().addr() - argument.as_ptr().addr());
            let whole = join(arguments.iter().map(AsRef::as_ref), " ");
            error.at(start..start + part.len()).within(&whole)
        };
        // In `1..20,100..200` the comma separates two ranges, so only a word's two ends are
        // checked.
        let words = argument.split(is_blank);
        let mut ends =
            words.flat_map(|word| word.split("..").take(1).chain(word.rsplit("..").take(1)));
        if let Some(number) = ends.find(|end| is_shaped_like_thousands(end)) {
            return Err(place(thousands_error(number), number));
        }
        if let Some(number) = rounded_numbers(argument).find(|number| number.contains(',')) {
            return Err(place(rounded_error(number), number));
        }
        for item in items(argument) {
            let added = if is_repeat(item) {
                expand(item, |list| parse_list(&[list], read, bytes), bytes, &mut found)
            } else {
                check_ungrouped(before, item).and_then(|()| read(item)).map(|one| found.push(one))
            };
            added.map_err(|error| place(error, item))?;
            before = item;
        }
        offset += argument.len() + 1;
    }
    check_one_position(arguments.iter().map(AsRef::as_ref))?;
    if found.is_empty() {
        return Err(Error::new(phrase!("error-no-heaps")).hint(example("3 4 5")));
    }
    Ok(found)
}
