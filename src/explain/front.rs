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
}

impl Front {
    pub(super) const COUNT: usize = 3;

    /// Defines the three functions for the messages of `bundle`.
    pub(super) fn teach(self, bundle: &mut FluentBundle<FluentResource>) {
        type Spelling = fn(&str) -> String;
        let (front, option, question): (Spelling, Spelling, Spelling) = match self {
            Front::Library => (
                |_| "library".into(),
                str::to_owned,
                |name| format!("api::{}{}", name[..1].to_uppercase(), &name[1..]),
            ),
            Front::Json => (|_| "json".into(), str::to_owned, str::to_owned),
            #[cfg(feature = "cli")]
            Front::CommandLine => (
                |_| "cli".into(),
                |name| format!("--{}", name.replace('_', "-")),
                |name| format!("laststone {name}"),
            ),
        };
        for (function, spell) in [("FRONT", front), ("OPTION", option), ("QUESTION", question)] {
            _ = bundle.add_function(function, move |arguments, _| match arguments {
                [FluentValue::String(name)] => spell(name).into(),
                _ => spell("").into(),
            });
        }
    }
}
