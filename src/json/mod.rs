//! The answers as JSON. Every front end prints these same types.

pub(crate) mod check;
pub(crate) mod explain;
pub(crate) mod games;
pub(crate) mod grundy;
pub(crate) mod moves;
pub(crate) mod play;
pub(crate) mod quotient;
pub(crate) mod solve;
pub(crate) mod survey;
pub(crate) mod table;
pub(crate) mod tree;
pub(crate) mod worksheet;

/// Any answer, with the warnings about its question if there are some.
#[derive(serde::Serialize)]
pub(crate) struct Warned<'a, T> {
    #[serde(flatten)]
    pub answer: &'a T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub warnings: &'a [String],
}
