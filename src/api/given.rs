//! The options of a question as a front has received them: a JSON object, or a command line.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::value::RawValue;

use crate::{Error, phrase};

/// A struct of options that is declared once for all the fronts.
#[cfg(feature = "cli")]
pub(crate) trait Declared: DeserializeOwned + clap::Args {}
#[cfg(feature = "cli")]
impl<T: DeserializeOwned + clap::Args> Declared for T {}

/// A struct of options that is declared once for all the fronts.
#[cfg(not(feature = "cli"))]
pub(crate) trait Declared: DeserializeOwned {}
#[cfg(not(feature = "cli"))]
impl<T: DeserializeOwned> Declared for T {}

/// The names of the fields that some struct reads.
type FieldNames = &'static [&'static str];

/// A [`Declared`] struct as a value, so that it can stand in a list.
#[derive(Clone, Copy)]
pub(crate) struct OptionGroup {
    /// As [`checked_names`].
    pub checked_names: fn(&[u8]) -> Result<FieldNames, Error>,
    /// Adds its flags to a command.
    #[cfg(feature = "cli")]
    pub add_flags: fn(clap::Command) -> clap::Command,
}

impl OptionGroup {
    pub const fn of<T: Declared>() -> OptionGroup {
        OptionGroup {
            checked_names: checked_names::<T>,
            #[cfg(feature = "cli")]
            add_flags: T::augment_args,
        }
    }
}

/// All the options of one question. Each struct of options picks its own out of them.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    /// An object.
    Json(&'a [u8]),
    /// Only structs whose flags were added to the command may be read from it.
    #[cfg(feature = "cli")]
    Arguments(&'a clap::ArgMatches),
}

impl Given<'_> {
    pub fn read<T: Declared>(self) -> Result<T, Error> {
        match self {
            Given::Json(json) => from_json(json),
            #[cfg(feature = "cli")]
            Given::Arguments(arguments) => T::from_arg_matches(arguments).map_err(unreadable),
        }
    }

    /// Whether the user gave this option, though perhaps with its default value.
    pub fn has(self, name: &str) -> bool {
        match self {
            Given::Json(json) => from_json::<BTreeMap<String, Option<IgnoredAny>>>(json)
                .is_ok_and(|fields| matches!(fields.get(name), Some(Some(_)))),
            #[cfg(feature = "cli")]
            Given::Arguments(arguments) => {
                arguments.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
            }
        }
    }
}

pub(crate) fn unreadable(cause: impl ToString) -> Error {
    Error::new(phrase!("error-request-json", cause = cause.to_string()))
}

/// Reads the fields that `T` has from the object `json`, and ignores the others.
pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json).map_err(|cause| {
        let named = bad_field(json, |alone| serde_json::from_slice::<T>(alone).err());
        unreadable(named.unwrap_or_else(|| cause.to_string()))
    })
}

/// The name of the first field that is refused even in an object of its own, and the reason.
/// Serde gives only a line and a column, and a name tells a user more.
fn bad_field(json: &[u8], refusal: fn(&[u8]) -> Option<serde_json::Error>) -> Option<String> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(json).ok()?;
    fields.iter().find_map(|(name, value)| {
        let alone = serde_json::to_vec(&BTreeMap::from([(name, value)])).ok()?;
        let cause = refusal(&alone)?.to_string();
        let (reason, _place) = cause.rsplit_once(" at line ")?;
        Some(format!("`{name}`: {reason}"))
    })
}

/// The names of the fields that `T` reads. It fails if `json` has a bad value for one of them.
pub(crate) fn checked_names<T: DeserializeOwned>(json: &[u8]) -> Result<FieldNames, Error> {
    from_json::<T>(json)?;
    Ok(serde_introspect::<T>())
}
