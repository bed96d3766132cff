//! Rules, reasons and errors → sentences.

mod errors;
mod formula;
mod front;
mod grundy;
pub(crate) mod lesson;
pub(crate) mod moves;
mod pattern;
mod quotient;
mod rules;
pub(crate) mod solution;
pub(crate) mod table;
pub(crate) mod text;
mod words;

pub(crate) use self::front::Front;
pub(crate) use self::words::say;
pub use self::words::{Language, Words};
