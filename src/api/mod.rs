//! Every question that the program answers, one a module.
//!
//! A [`Request`] is the rules, where the game starts, and the question's own options. Its `run`
//! takes a [`Budget`](crate::Budget) and gives an [`Answer`]: finished data, which prints as text,
//! serialises as the command's `--json` does, and renders as files.
//!
//! ```
//! use laststone::api::{Format, Table, Tree};
//! use laststone::{Budget, Outcome, Rules, View};
//!
//! let (rules, budget) = (Rules::parse("take 1,2; last loses")?, Budget::default());
//!
//! let mut tree = Tree::new(&rules, "5".parse()?);
//! tree.options.view = View::Strategy;
//! assert!(tree.run(&budget)?.render(Format::Dot, &budget)?.starts_with(b"digraph"));
//!
//! let mut table = Table::new(&rules, "1..10".parse()?);
//! table.options.only.push(Outcome::Loss.into());
//! let answer = table.run(&budget)?;
//! let losing: Vec<_> = answer.rows.iter().map(|row| row.position.to_string()).collect();
//! assert_eq!(losing, ["1", "4", "7", "10"]);
//! # Ok::<(), laststone::Error>(())
//! ```
//!
//! Each `Options` is declared once. The same declaration is the command's flags, with its comments
//! as their help, and the fields of a request in JSON. `question.rs` lists the questions for all the
//! fronts.

mod answer;
#[cfg(feature = "cli")]
pub(crate) mod batch;
pub(crate) mod board;
pub mod check;
#[cfg(feature = "cli")]
pub(crate) mod column;
mod exact;
pub mod explain;
mod field;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the command line uses the rest"))]
pub(crate) mod finished;
pub(crate) mod form;
pub(crate) mod games;
pub(crate) mod given;
pub mod grundy;
mod heap_count;
pub(crate) mod history;
mod inquiry;
mod json;
pub mod pattern;
pub(crate) mod presets;
mod printer;
mod proof;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the command line uses the rest"))]
pub(crate) mod question;
pub mod quotient;
mod request;
mod setting;
pub mod solve;
mod steps;
pub mod survey;
pub mod table;
pub mod tree;
mod varied;
pub mod verify;
pub mod worksheet;

pub use self::answer::Answer;
pub(crate) use self::answer::Render;
pub use self::check::Check;
pub use self::explain::{Explain, ExplainStarts};
pub use self::field::Field;
pub(crate) use self::finished::{Bundle, Contents, Finished, Part};
pub(crate) use self::given::{Given, OptionGroup};
pub use self::grundy::Grundy;
pub(crate) use self::history::{History, WithHistory};
pub(crate) use self::inquiry::{Caps, Inquiry, WantedFile};
pub(crate) use self::json::{Envelope, MadeMove, MoveAnswer, MoveName, json_object};
pub use self::pattern::Pattern;
pub(crate) use self::printer::Printer;
pub(crate) use self::question::{QUESTIONS, Question, Scope};
pub use self::quotient::Quotient;
pub use self::request::Request;
pub(crate) use self::setting::{Lets, Order, Setting, Speech};
pub use self::solve::Solve;
pub(crate) use self::steps::Steps;
pub use self::survey::Survey;
pub use self::table::Table;
pub use self::tree::Tree;
pub(crate) use self::varied::{Varied, headings};
pub use self::verify::Verify;
pub use self::worksheet::Worksheet;
pub use crate::format::Format;
pub use crate::solve::answer::{Class, Value};
pub use crate::solve::table::Starts;
