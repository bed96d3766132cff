//! What each front calls the things that a hint names. Messages in `locales/` ask for a name with
//! `OPTION("max_nodes")` or `QUESTION("table")`, and choose a whole wording by `FRONT()`.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};

/// The way by which a question came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Front {
    #[default]
    Library,
    /// Requests in JSON. The page sends these, and its reader can raise no limit.
    Json,
    #[cfg(feature = "cli")]
    CommandLine,
    #[cfg(feature = "cli")]
    Python,
}

impl Front {
    pub(super) const COUNT: usize = 4;

    fn spell(self, function: &str, name: &str) -> String {
        match (self, function) {
            (_, "FRONT") => ["library", "json", "cli", "python"][self as usize].into(),
            (Front::Library, "QUESTION") => {
                format!("api::{}{}", name[..1].to_uppercase(), &name[1..])
            }
            #[cfg(feature = "cli")]
            (Front::CommandLine, "QUESTION") => format!("laststone {name}"),
            #[cfg(feature = "cli")]
            (Front::CommandLine, _) => format!("--{}", name.replace('_', "-")),
            #[cfg(feature = "cli")]
            (Front::Python, "QUESTION") => format!("Game.{name}"),
            _ => name.into(),
        }
    }

    /// Defines the three functions for the messages of `bundle`.
    pub(super) fn teach(self, bundle: &mut FluentBundle<FluentResource>) {
        for function in ["FRONT", "OPTION", "QUESTION"] {
            _ = bundle.add_function(function, move |arguments, _| match arguments {
                [FluentValue::String(name)] => self.spell(function, name).into(),
                _ => self.spell(function, "").into(),
            });
        }
    }
}
