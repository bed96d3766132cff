//! The rows of `table`, and the answer of `check`.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::solve::MoveAnswer;
use crate::solve::table::{Check, Needs, Row};
use crate::{Int, Limit, Outcome, Rules};

/// A column of a table, beside the heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Outcome,
    Plies,
    Class,
    Blunder,
    Grundy,
}

impl Field {
    pub const ALL: [Field; 5] =
        [Field::Outcome, Field::Plies, Field::Class, Field::Blunder, Field::Grundy];

    pub fn name(self) -> &'static str {
        ["outcome", "plies", "class", "blunder", "grundy"][self as usize]
    }

    pub fn needs(fields: &[Field]) -> Needs {
        let has = |field| fields.contains(&field);
        Needs {
            plies: has(Field::Plies) || has(Field::Class),
            blunder: has(Field::Blunder),
            grundy: has(Field::Grundy),
        }
    }

    /// The value as JSON has it, without quotes; `None` for null.
    pub fn text(self, row: &Row) -> Option<String> {
        match self {
            Field::Outcome => Some(row.value.outcome.to_string()),
            Field::Plies => row.value.plies.map(|plies| plies.to_string()),
            Field::Class => row.value.class().map(|class| class.to_string()),
            Field::Blunder => row.blunder.map(|blunder| blunder.to_string()),
            Field::Grundy => row.grundy.as_ref().map(Int::to_string),
        }
    }
}

pub(crate) struct RowAnswer<'a> {
    pub row: &'a Row<'a>,
    pub fields: &'a [Field],
}

impl Serialize for RowAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (row, mut map) = (self.row, serializer.serialize_map(None)?);
        map.serialize_entry("heaps", row.position.heaps())?;
        for field in self.fields {
            map.serialize_key(field.name())?;
            match field {
                Field::Outcome => map.serialize_value(&row.value.outcome),
                Field::Plies => map.serialize_value(&row.value.plies),
                Field::Class => map.serialize_value(&row.value.class()),
                Field::Blunder => map.serialize_value(&row.blunder),
                Field::Grundy => map.serialize_value(&row.grundy),
            }?;
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
pub(crate) struct CheckAnswer<'a> {
    rules: String,
    holds: Option<bool>,
    counterexample: Option<CounterexampleAnswer<'a>>,
    checked: &'a Int,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(serde::Serialize)]
struct CounterexampleAnswer<'a> {
    heaps: &'a [Int],
    outcome: Outcome,
    #[serde(rename = "move")]
    refutation: Option<MoveAnswer<'a>>,
}

impl<'a> CheckAnswer<'a> {
    pub fn new(rules: &Rules, check: &'a Check) -> CheckAnswer<'a> {
        let counterexample = check.counterexample.as_ref().map(|found| CounterexampleAnswer {
            heaps: found.position.heaps(),
            outcome: found.outcome,
            refutation: found
                .refutation
                .as_ref()
                .map(|played| MoveAnswer { from: &found.position, played }),
        });
        CheckAnswer {
            rules: rules.to_string(),
            holds: check.holds(),
            counterexample,
            checked: &check.checked,
            limit: check.limit,
        }
    }
}
