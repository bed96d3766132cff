//! Fields of a request that may hold numbers of any size. JSON's own would be rounded from 2^64.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

use crate::Int;

/// A field that may be one value or a list, as texts. A number keeps its digits.
#[derive(Default)]
pub(super) struct Texts(pub Vec<String>);

fn text(value: &RawValue) -> String {
    let raw = value.get();
    serde_json::from_str(raw).unwrap_or_else(|_| match raw.split_once('.') {
        // In JSON, `5.000` cannot be five thousand.
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.to_owned(),
        _ => raw.to_owned(),
    })
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
        let Some(value) = Option::<&RawValue>::deserialize(deserializer)? else {
            return Ok(Texts::default());
        };
        let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
        Ok(Texts(items.into_iter().map(text).collect()))
    }
}

impl Texts {
    pub fn last(&self) -> Option<&str> {
        self.0.last().map(String::as_str)
    }

    /// The names in a list, or in a text with commas.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().flat_map(|text| text.split(',').map(String::from)).collect()
    }
}

/// A whole number from 0 up, written as a number or as a string.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Int>, D::Error> {
    let Some(value) = Option::<&RawValue>::deserialize(deserializer)? else { return Ok(None) };
    let number = text(value).parse().ok().filter(|number: &Int| !number.is_negative());
    number.map(Some).ok_or_else(|| D::Error::custom("expected a whole number from 0 up"))
}

/// A limit on a count. One too large to hold is no limit.
pub(super) fn most<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    Ok(whole(deserializer)?.map(|count| count.to_usize().unwrap_or(usize::MAX)))
}

pub(super) fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let seed = whole(deserializer)?.unwrap_or_default().to_u64();
    seed.ok_or_else(|| D::Error::custom("expected a seed below 2^64"))
}
