//! Puts the solver's results into words, in English, Polish or Russian.
//!
//! The rest of the crate describes a sentence as a [`Phrase`](crate::Phrase): the id of a message
//! in `locales/`, with its arguments. [`Words`] holds the reader's language and the players' names,
//! and turns a phrase into text. Most files here add to `Words` the methods for one kind of result,
//! and `lesson` builds a whole worked solution.

pub(crate) mod advice;
pub(crate) mod argument;
mod check;
mod effect;
mod errors;
mod formula;
mod front;
mod grundy;
pub(crate) mod lesson;
pub(crate) mod many;
mod moves;
pub(crate) mod pattern;
pub(crate) mod points;
mod quotient;
mod rules;
mod solution;
pub(crate) mod table;
pub(crate) mod text;
mod words;

pub(crate) use self::front::Front;
pub(crate) use self::words::say;
pub use self::words::{Language, Words};
