//! Heaps and ranges of heaps, as people type them.

use std::ops::Range;
use std::str::FromStr;
use std::sync::LazyLock;

use super::lexer::{is_blank, is_digits, is_shaped_like_thousands, number_too_long};
use super::number::Fault;
use super::rounding::{rounded_error, rounded_numbers};
use super::syntax::{Expr, MAX_HEAPS};
use crate::int::MAX_DIGITS;
use crate::{Error, Int, did_you_mean, example, phrase};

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

    /// `None` if the range is open.
    pub fn end(&self) -> Option<&Int> {
        (self.high.to_i64().is_some() || self.high != *OPEN_END).then_some(&self.high)
    }

    pub fn len(&self) -> Int {
        &self.high - &self.low + 1
    }
}

/// As it is typed.
impl std::fmt::Display for HeapRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.end() {
            Some(high) if *high == self.low => high.fmt(f),
            Some(high) => write!(f, "{}..{high}", self.low),
            None => write!(f, "{}..", self.low),
        }
    }
}

impl FromStr for Int {
    type Err = Error;

    /// Reads `12`, `1_000`, `1e18`, `10^18` or `2^64-1`.
    fn from_str(text: &str) -> Result<Int, Error> {
        if let Ok(small) = text.parse() {
            return Ok(Int::small(small));
        }
        let full_width =
            |c: char| ('０'..='９').position(|digit| digit == c).map(|value| value.to_string());
        let digits: Option<String> = text.chars().map(full_width).collect();
        if let Some(digits) = digits.filter(|digits| !digits.is_empty()) {
            return digits.parse();
        }
        let fault = |error: Error| error.at(0..text.len()).within(text);
        let not_a_number = || {
            let hint = phrase!("hint-heap");
            fault(Error::new(phrase!("error-not-a-number", found = text)).hint(hint))
        };
        // Arithmetic is for sizes like 2^64-1. In `3-5` or `1/2` something else is meant.
        let is_large_form = text.contains(['^', 'e', 'E']) || text.contains("**");
        let expr = match super::parser::condition(text, &[], &[]).map(|(expr, _)| expr) {
            // A number may be a word in the rules, but in a file that is a heading.
            Ok(Expr::Number(_)) if !text.contains(|c: char| c.is_ascii_digit()) => {
                return Err(not_a_number());
            }
            _ if text.contains('#') => return Err(not_a_number()),
            Err(error) if error.0.cause == number_too_long().0.cause => return Err(error),
            Err(_) if text.len() > super::parser::MAX_TEXT => return Err(number_too_long()),
            Ok(expr @ (Expr::Number(_) | Expr::Negate(_) | Expr::Power(..))) => expr,
            Ok(expr @ Expr::Chain(..)) if is_large_form => expr,
            _ => return whole_decimal(text).ok_or_else(not_a_number),
        };
        match expr.evaluate_constant() {
            Some(Ok(value)) => Ok(value),
            Some(Err(Fault::Overflow)) => Err(fault(number_too_long())),
            _ => Err(not_a_number()),
        }
    }
}

/// Reads `5.0`, `5.00` and `2.5e3`. `5.000` could be five thousand, so it is not read.
fn whole_decimal(text: &str) -> Option<Int> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.')?;
    let digits = format!("{whole}{fraction}");
    if fraction.len() == 3 && mantissa == text || !digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let scaled: Int = format!("{digits}e{exponent}").parse().ok()?;
    let unit = Int::small(10).pow(u32::try_from(fraction.len()).ok()?);
    (&scaled % &unit).is_zero().then(|| scaled / unit)
}

/// One heap: a number that is not negative.
pub(crate) fn parse_heap(text: &str) -> Result<Int, Error> {
    let heap: Int = text.parse()?;
    check_heaps(std::slice::from_ref(&heap))
        .map_err(|error| error.at(0..text.len()).within(text))?;
    Ok(heap)
}

/// The value of the option `to`.
pub(crate) fn parse_last_heap(text: &str) -> Result<Int, Error> {
    let refuse = |_| Error::unlike("to", text, "1e6");
    parse_heap(text.trim()).map_err(refuse)
}

/// The same check, for a last heap that was not typed.
pub(crate) fn check_last_heap(to: Option<&Int>) -> Result<Option<&Int>, Error> {
    to.map(|to| parse_last_heap(&to.to_string()).map(|_| to)).transpose()
}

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
    let heaps =
        parse_list(arguments, |text| match text.contains("..") {
            true => Err(Error::new(phrase!("error-range-for-heap", found = text))
                .hint(phrase!("hint-table"))),
            false => parse_heap(text),
        })?;
    check_heaps(&heaps)?;
    Ok(heaps)
}

/// The heaps, and the ranges `A..B` and `A..`, in a list of arguments.
pub(crate) fn parse_ranges(arguments: &[impl AsRef<str>]) -> Result<Vec<HeapRange>, Error> {
    parse_list(arguments, |text| {
        let plain = |&(a, b): &(&str, &str)| is_digits(a) && (b.is_empty() || is_digits(b));
        let (low, high) = ["...", "..=", "..", "…"]
            .into_iter()
            .find_map(|dots| text.split_once(dots))
            .or_else(|| text.split_once(['-', '–']).filter(plain))
            .unwrap_or((text, text));
        if low.is_empty() || text.ends_with(['-', '–', '=']) {
            let error = Error::new(phrase!("error-open-range", found = text));
            return Err(error.hint(example("1..20")));
        }
        if high.is_empty() {
            return parse_heap(low).map(HeapRange::open);
        }
        match (HeapRange { low: parse_heap(low)?, high: parse_heap(high)? }) {
            range if range.low <= range.high => Ok(range),
            _ => Err(Error::new(phrase!("error-falling-range", found = text))
                .hint(did_you_mean(format!("{high}..{low}")))),
        }
    })
}

pub(crate) fn thousands_error(text: &str) -> Error {
    let one = text.replace(|c: char| !c.is_ascii_digit(), "");
    let hint = phrase!("hint-thousands", one = one, several = text.replace([',', ' '], ", "));
    Error::new(phrase!("error-thousands", found = text)).hint(hint)
}

/// Refuses brackets that part the numbers into groups, as in `[[1,1],[2,3]]` or `(1) 3 3`.
pub(crate) fn check_one_position<'a>(cells: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let (mut groups, mut most_in_group, mut in_group) = (0, 0, 0);
    let (mut depth, mut deepest, mut in_number) = (0, 0, false);
    for byte in cells.flat_map(|cell| cell.bytes().chain(*b" ")) {
        let was_in_number = std::mem::take(&mut in_number);
        match byte {
            b'(' | b'[' | b'{' => (depth, in_group) = (depth + 1, 0),
            b')' | b']' | b'}' => (depth, in_group) = (depth - 1, 0),
            b'0'..=b'9' if !was_in_number => {
                groups += usize::from(in_group == 0);
                (in_number, in_group) = (true, in_group + 1);
                (most_in_group, deepest) = (most_in_group.max(in_group), deepest.max(depth));
            }
            _ => in_number = was_in_number && !b" \t,;".contains(&byte),
        }
    }
    if groups > 1 && (most_in_group > 1 || deepest > 1) {
        let error = Error::new(phrase!("error-several-positions"));
        return Err(error.hint(phrase!("hint-one-position")));
    }
    Ok(())
}

fn parse_list<T>(
    arguments: &[impl AsRef<str>],
    read: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let whole = || crate::phrase::join(arguments.iter().map(AsRef::as_ref), " ");
    let mut items = Vec::new();
    let mut offset = 0;
    for argument in arguments.iter().map(AsRef::as_ref) {
        let place = |error: Error, span: Range<usize>| {
            error.at(offset + span.start..offset + span.end).within(&whole())
        };
        if is_shaped_like_thousands(argument.trim()) {
            return Err(place(thousands_error(argument.trim()), 0..argument.len()));
        }
        if let Some(number) = rounded_numbers(argument).find(|number| number.contains(',')) {
            return Err(place(rounded_error(number), 0..argument.len()));
        }
        // A no-break space groups digits; it does not part heaps.
        let separates =
            |c: char| is_blank(c) && !['\u{a0}', '\u{202f}'].contains(&c) || ",;()[]{}".contains(c);
        for cell in argument.split(separates).filter(|cell| !cell.is_empty()) {
            let start = cell.as_ptr().addr() - argument.as_ptr().addr();
            items.push(read(cell).map_err(|error| place(error, start..start + cell.len()))?);
        }
        offset += argument.len() + 1;
    }
    check_one_position(arguments.iter().map(AsRef::as_ref))?;
    if items.is_empty() {
        return Err(Error::new(phrase!("error-no-heaps")).hint(example("3 4 5")));
    }
    Ok(items)
}
