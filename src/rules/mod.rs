//! The rule language: from a text to checked rules, and from rules to the legal moves of a
//! position.
//!
//! A text goes through these stages:
//!
//! - `lexer`, `vocabulary` and `parser` turn it into the tree in `syntax`, which `print` turns
//!   back.
//! - `doubts` refuses it if it has two readings. [`Rules::parse`] is there.
//! - `meaning` and `recognise` work out what kind of game it is, with the algebra in `shape`.
//! - `machine` compiles its clauses into a move generator, which `legal` and `naming` wrap.
//!
//! `phases` gives the same moves as formulas, for the methods that prove things about heaps of
//! every size and for tables, and `classes` for any number of heaps. `columns` evaluates a formula on many positions at once. `heaps` reads the positions that users type.

mod afterwards;
pub(crate) mod amounts;
pub(crate) mod classes;
pub(crate) mod clauses;
pub(crate) mod columns;
pub(crate) mod compile;
mod compiled;
pub(crate) mod condition;
mod cost;
pub(crate) mod distinct;
pub(crate) mod doubts;
mod edit;
pub(crate) mod heaps;
mod invariants;
mod legal;
pub(crate) mod lets;
pub(crate) mod lexer;
mod linear;
pub(crate) mod machine;
mod meaning;
pub(crate) mod moves;
pub(crate) mod named;
pub(crate) mod naming;
pub(crate) mod number;
pub(crate) mod parser;
mod passes;
pub(crate) mod phases;
pub(crate) mod pieces;
pub(crate) mod placed;
pub(crate) mod points;
mod polynomial;
pub(crate) mod position;
pub(crate) mod primes;
pub(crate) mod print;
mod reach;
mod recognise;
pub(crate) mod remainders;
mod rewrite;
pub(crate) mod rounding;
pub(crate) mod row;
mod sandwich;
mod shape;
pub(crate) mod simplify;
mod step;
pub(crate) mod syntax;
pub(crate) mod tags;
pub(crate) mod take_set;
#[cfg(feature = "cli")]
mod takes;
mod totals;
pub(crate) mod visible;
pub(crate) mod vocabulary;
mod warnings;

pub use self::compiled::Rules;
pub(crate) use self::heaps::HeapRange;
pub(crate) use self::legal::Ending;
pub(crate) use self::machine::{Halt, Listing, Probes, Scratch, Step};
pub(crate) use self::moves::{Gist, Notation};
pub(crate) use self::number::Number;
pub(crate) use self::passes::Extent;
pub(crate) use self::position::Context;
pub(crate) use self::recognise::Kind;
pub(crate) use self::syntax::{
    Aggregate, Arithmetic, Comparison, EndRule, Expr, Family, Function, Goal, Item, MoveKind,
    MoveRule, OctalCode, Op, Replacement, Scope, Syntax, Var, Verdict, WhichHeap,
};
