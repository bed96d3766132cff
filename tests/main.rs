//! All the integration tests, as one program, so that the library is linked once.
//! `cargo test solve::` runs one file's tests. A file that needs a feature says so at its top.

mod api;
mod architecture;
mod batch;
mod common;
mod conformance;
mod docs;
mod explain;
mod families;
mod files;
mod fronts;
mod grundy;
mod handout;
mod help;
mod library;
mod limits;
mod messages;
mod mottoes;
mod moves;
mod page;
mod pattern;
mod pictures;
mod planner;
mod play;
mod quotient;
mod search;
mod serve;
mod solve;
mod spellings;
mod stored;
mod survey;
mod tasks;
mod terminal;
mod tree;
mod warnings;
mod worksheet;
