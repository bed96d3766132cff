//! How each front end spells the options and questions that a hint mentions.
//!
//! The same option is `--max-nodes` on the command line and `max_nodes` in Python. So a message in
//! `locales/` never spells one out, but calls a Fluent function: `OPTION("max_nodes")` or
//! `QUESTION("table")`. Where the whole wording differs, the message selects on `FRONT()`.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};

/// The front end through which the user asked the question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Front {
    /// The Rust API.
    #[default]
    Library,
    /// Requests in JSON. The browser page sends these, and its user cannot raise any limit.
    Json,
    #[cfg(feature = "cli")]
    CommandLine,
    #[cfg(feature = "cli")]
    Python,
}

/// The one argument of a call to `OPTION` or `QUESTION`.
fn name_in<'a>(args: &'a [FluentValue]) -> &'a str {
    match args {
        [FluentValue::String(name)] => name,
        _ => "",
    }
}

impl Front {
    /// The number of variants when every feature is on.
    pub(super) const COUNT: usize = 4;

    /// The value of `FRONT()`.
    fn name(self) -> &'static str {
        match self {
            Front::Library => "library",
            Front::Json => "json",
            #[cfg(feature = "cli")]
            Front::CommandLine => "cli",
            #[cfg(feature = "cli")]
            Front::Python => "python",
        }
    }

    /// The value of `OPTION(name)`.
    fn option(self, name: &str) -> String {
        match self {
            #[cfg(feature = "cli")]
            Front::CommandLine => format!("--{}", name.replace('_', "-")),
            _ => name.into(),
        }
    }

    /// The value of `QUESTION(name)`.
    fn question(self, name: &str) -> String {
        match self {
            Front::Library => format!("api::{}{}", name[..1].to_uppercase(), &name[1..]),
            Front::Json => name.into(),
            #[cfg(feature = "cli")]
            Front::CommandLine => format!("laststone {name}"),
            #[cfg(feature = "cli")]
            Front::Python => format!("Game.{name}"),
        }
    }

    /// Makes `FRONT`, `OPTION` and `QUESTION` available to the messages of `bundle`.
    pub(super) fn add_functions(self, bundle: &mut FluentBundle<FluentResource>) {
        // Adding a function fails only if its name is taken, and the bundle is new.
        _ = bundle.add_function("FRONT", move |_, _| self.name().into());
        _ = bundle.add_function("OPTION", move |args, _| self.option(name_in(args)).into());
        _ = bundle.add_function("QUESTION", move |args, _| self.question(name_in(args)).into());
    }
}
