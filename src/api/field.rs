//! The things that can be asked about each position of `solve` and `table`.

use crate::error::use_one_of;
use crate::solve::table::{Needs, Row};
use crate::{Error, Int, Rules};

/// A part of an answer about one position. What is not asked for is not computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// Who wins.
    Outcome,
    /// The length of best play.
    Plies,
    /// That length as a [`Class`](super::Class), such as W2.
    Class,
    /// Whether some move lets the opponent win at once.
    Blunder,
    /// The Grundy value.
    Grundy,
    /// By how many points the mover finishes ahead, where points alone decide.
    Margin,
    /// The winning moves, and those that keep a margin. A table has none.
    Moves,
    /// The position itself, which is always given.
    Heaps,
}

use Field::{Blunder, Class, Grundy, Heaps, Margin, Moves, Outcome, Plies};

impl Field {
    pub(super) const ALL: [Field; 8] =
        [Outcome, Plies, Class, Blunder, Grundy, Margin, Moves, Heaps];
    pub(super) const COLUMNS: [Field; 6] = [Outcome, Plies, Class, Blunder, Grundy, Margin];

    pub(super) fn name(self) -> &'static str {
        ["outcome", "plies", "class", "blunder", "grundy", "margin", "moves", "heaps"]
            [self as usize]
    }

    /// The error for a `name` that is none of `choices`.
    pub(super) fn refusal(name: &str, choices: &[Field]) -> Error {
        Error::bad_option("fields", name, use_one_of(choices.iter().map(|field| field.name())))
    }

    /// The columns among `fields`, each once, in the order given.
    pub(crate) fn columns(fields: &[Field]) -> Vec<Field> {
        let is_new = |&(at, field): &(usize, &Field)| !fields[..at].contains(field);
        let distinct = fields.iter().enumerate().filter(is_new).map(|(_, &field)| field);
        distinct.filter(|field| Field::COLUMNS.contains(field)).collect()
    }

    /// Whether a game can have the field. Best play for the largest lead has no one length.
    pub(super) fn applies(self, rules: &Rules) -> bool {
        match self {
            Plies | Class | Blunder => !rules.meaning().has_margins,
            Margin => rules.meaning().has_margins,
            Outcome | Grundy | Moves | Heaps => true,
        }
    }

    /// Whether the field is given unasked.
    pub(super) fn is_usual(self, rules: &Rules) -> bool {
        self != Margin || self.applies(rules)
    }

    pub(super) fn needs(fields: &[Field], rules: &Rules) -> Needs {
        let has = |field: Field| fields.contains(&field) && field.applies(rules);
        Needs {
            plies: has(Plies) || has(Class),
            blunder: has(Blunder),
            grundy: has(Grundy),
            margin: has(Margin),
            insists_on_length: false,
            insists_on_grundy: false,
        }
    }

    /// A column's value as JSON has it, without quotes; `None` for null.
    pub(crate) fn text(self, row: &Row) -> Option<String> {
        match self {
            Outcome => Some(row.value.outcome.to_string()),
            Plies => row.value.plies.map(|plies| plies.to_string()),
            Class => row.value.class().map(|class| class.to_string()),
            Blunder => row.blunder.map(|blunder| blunder.to_string()),
            Grundy => row.grundy.as_ref().map(Int::to_string),
            Margin => row.margin.as_ref().map(Int::to_string),
            Moves | Heaps => None,
        }
    }
}

impl std::str::FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Field, Error> {
        let name = text.trim().to_lowercase().replace("winning_moves", "moves");
        let found = Field::ALL.into_iter().find(|field| field.name() == name);
        found.ok_or_else(|| Field::refusal(text.trim(), &Field::ALL[..Heaps as usize]))
    }
}
