//! Lists that repeat, as in Python: `[1e9]*6`, `[1,2]*3` or `[5] + [1]*100`.

use super::list::{item_length, items};
use crate::rules::lexer::is_blank;
use crate::rules::syntax::MAX_HEAPS;
use crate::{Error, Int, example, phrase};

/// The most bytes in the digits of repeated heaps. Eleven characters would otherwise ask for 40 GB.
const MOST_BYTES: usize = 1 << 28;

/// `[list]*times`, or `times*[list]`
#[derive(Clone, Copy)]
struct Term<'a> {
    list: &'a str,
    times: Option<&'a str>,
}

fn after_times_sign(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(' ').strip_prefix(['*', '×', '·'])?;
    Some(rest.trim_start_matches(' '))
}

/// The plain number that begins `text` as a factor, and what it multiplies.
fn leading_factor(text: &str) -> Option<(&str, &str)> {
    let (times, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((times, after_times_sign(rest).filter(|_| !times.is_empty())?))
}

/// The term that begins `text`, and what follows it.
fn term(text: &str) -> Option<(Term<'_>, &str)> {
    let (leading, text) =
        leading_factor(text).map_or((None, text), |(times, rest)| (Some(times), rest));
    let inside = text.strip_prefix('[')?;
    let (list, closing) = inside.split_at(inside.find(['[', ']'])?);
    let rest = closing.strip_prefix(']')?;
    let Some(factor) = after_times_sign(rest).filter(|_| leading.is_none()) else {
        return Some((Term { list, times: leading }, rest));
    };
    let times = factor[..item_length(factor)].trim_end_matches(|c| c == '+' || is_blank(c));
    Some((Term { list, times: Some(times) }, &factor[times.len()..]))
}

/// The terms that begin `text` and are joined by `+`, each with what follows it.
fn terms(text: &str) -> impl Iterator<Item = (Term<'_>, &str)> {
    std::iter::successors(term(text), |(_, rest)| {
        term(rest.trim_start_matches(' ').strip_prefix('+')?.trim_start_matches(' '))
    })
}

/// The bytes in the repeated or joined lists that begin `text`. A lone `[3, 4]` is neither.
pub(super) fn repeat_length(text: &str) -> Option<usize> {
    let (before, (last, rest)) = terms(text).enumerate().last()?;
    (before > 0 || last.times.is_some()).then_some(text.len() - rest.len())
}

/// Whether one of the [`items`] stands for several.
pub(crate) fn is_repeat(item: &str) -> bool {
    item.contains('[')
}

impl Term<'_> {
    fn times(self) -> Result<usize, Error> {
        let Some(text) = self.times else { return Ok(1) };
        // In `[1]*3+2`, the 2 may be a heap.
        let is_sum = !text.starts_with('(') && text.replace("e+", "").contains('+');
        match text.parse::<Int>() {
            Ok(times) if !times.is_negative() && !is_sum => {
                Ok(times.to_usize().unwrap_or(usize::MAX))
            }
            _ => {
                let error = Error::new(phrase!("error-repeat-times", found = text));
                Err(error.hint(example("[5] + [1e9]*6")))
            }
        }
    }
}

/// How many heaps a text lists, found without making them.
pub(crate) fn count_items(text: &str) -> usize {
    let of_term = |term: Term| items(term.list).count().saturating_mul(term.times().unwrap_or(1));
    let of_item = |item: &str| match term(item) {
        Some(_) => terms(item).map(|(term, _)| of_term(term)).fold(0, usize::saturating_add),
        None => 1,
    };
    items(text).map(of_item).fold(0, usize::saturating_add)
}

/// Appends what a repeat stands for. `read` reads a list, and `bytes` says how much memory one of its
/// members takes beside its place.
pub(super) fn expand<T: Clone>(
    repeat: &str,
    mut read: impl FnMut(&str) -> Result<Vec<T>, Error>,
    bytes: impl Fn(&T) -> usize,
    found: &mut Vec<T>,
) -> Result<(), Error> {
    let too_many = |limit: usize| Error::new(phrase!("error-too-many-heaps", limit = limit));
    for (term, _) in terms(repeat) {
        let list = read(term.list)?;
        let count = list.len().saturating_mul(term.times()?);
        let longest = list.iter().map(&bytes).max().unwrap_or(0);
        let most = MAX_HEAPS.min(MOST_BYTES / longest.max(1));
        if found.len().saturating_add(count) > most {
            return Err(too_many(most));
        }
        found.reserve(count);
        found.extend(list.iter().cycle().take(count).cloned());
    }
    Ok(())
}
