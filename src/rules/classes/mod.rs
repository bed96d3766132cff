//! The rules as they look when only the *class* of each heap is known: its size if that is small, and
//! else its remainder. A position of any number of heaps is then a word in a small alphabet.
//!
//! - `affine` evaluates an expression on all the sizes of some classes at once.
//! - `tally` follows `total`, `count(…)` and the like through a word, a letter at a time.
//! - `scheme` puts every kind of clause in one form.
//! - `exchange` lists what the moves may do to the classes, and what they surely can. `trends` shows from
//!   that list that play ends.

mod affine;
mod exchange;
mod scheme;
mod sizes;
mod tally;
#[cfg(test)]
mod tests;
mod trends;

pub(crate) use self::exchange::{Exchange, Exchanges, Letters, Outline};
pub(crate) use self::sizes::{Letter, Resolution, SizeClasses};
pub(crate) use self::tally::{Tallies, Tally, is_quantity};
