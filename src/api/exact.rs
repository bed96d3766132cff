//! Reads the fields of a request in JSON. A number keeps all its digits, though JSON's own would be
//! rounded from 2^64, and a list may be written as its one item.

use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Int;
use crate::rules::heaps::parse_last_heap;

/// A string's content, or a number's digits as they were written.
fn text(value: &RawValue) -> String {
    let raw = value.get();
    serde_json::from_str(raw).unwrap_or_else(|_| match raw.split_once('.') {
        // In JSON, `5.000` cannot be five thousand.
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.to_owned(),
        _ => raw.to_owned(),
    })
}

/// The error as serde's. It becomes part of a longer sentence, so its full stop is dropped.
fn refusal<E: Error>(error: crate::Error) -> E {
    E::custom(error.to_string().trim_end_matches('.'))
}

/// A list of texts or numbers, or one of them alone.
pub(super) fn texts<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<String>, D::Error> {
    let Some(value) = Option::<Box<RawValue>>::deserialize(field)? else { return Ok(Vec::new()) };
    let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![&*value]);
    Ok(items.into_iter().map(text).collect())
}

/// Texts like `m=3`, which may also be written as an object. Its order is kept.
pub(super) fn equations<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<String>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<String>, A::Error> {
            let mut equations = Vec::new();
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                equations.push(format!("{name}={}", text(value)));
            }
            Ok(equations)
        }
    }
    let value = Box::<RawValue>::deserialize(field)?;
    let json = || serde_json::Deserializer::from_str(value.get());
    json().deserialize_map(Entries).or_else(|_| texts(&mut json())).map_err(D::Error::custom)
}

/// One text. Of a list, the last counts.
pub(super) fn last_text<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(texts(field)?.pop())
}

/// A move as a text, or the amount of a take. The text `-1` is a take of 1, but the number is none.
pub(super) fn last_move<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    let value = Box::<RawValue>::deserialize(field)?;
    if value.get().starts_with('-') {
        return Err(D::Error::custom("expected an amount from 0 up, or a move such as \"add 2\""));
    }
    last_text(&mut serde_json::Deserializer::from_str(value.get())).map_err(D::Error::custom)
}

/// The things named in a list, or in a text with commas.
pub(super) fn names<'de, D: Deserializer<'de>, T: FromStr<Err = crate::Error>>(
    field: D,
) -> Result<Vec<T>, D::Error> {
    let read = |name: &str| name.parse().map_err(refusal);
    texts(field)?.iter().flat_map(|text| text.split_terminator(',')).map(read).collect()
}

pub(super) fn last_heap<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Int>, D::Error> {
    last_text(field)?.map(|text| parse_last_heap(&text).map_err(refusal)).transpose()
}

/// A whole number from 0 up, written as a number or as a string.
fn whole<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Int>, D::Error> {
    let Some(value) = Option::<Box<RawValue>>::deserialize(field)? else { return Ok(None) };
    let number = text(&value).parse().ok().filter(|number: &Int| !number.is_negative());
    number.map(Some).ok_or_else(|| D::Error::custom("expected a whole number from 0 up"))
}

/// A limit on a count. One too large to hold is no limit.
pub(super) fn most<'de, D: Deserializer<'de>>(field: D) -> Result<Option<usize>, D::Error> {
    Ok(whole(field)?.map(|count| count.to_usize().unwrap_or(usize::MAX)))
}

pub(super) fn seed<'de, D: Deserializer<'de>>(field: D) -> Result<Option<u64>, D::Error> {
    let too_large = || D::Error::custom("expected a seed below 2^64");
    whole(field)?.map(|seed| seed.to_u64().ok_or_else(too_large)).transpose()
}
