//! A JSON object → an inquiry. No field can name a file.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};

use crate::api::given::{checked_names, from_json, unreadable};
use crate::api::{
    Caps, Given, Inquiry, Lets, Order, QUESTIONS, Scope, Setting, Speech, board, form,
};
use crate::error::closest;
use crate::{Budget, Error, Words, did_you_mean, phrase};

/// Answers repeat the position for each move and node, so positions are kept short too.
const CAPS: Caps =
    Caps { heaps: 1000, heap_bytes: 64 << 10, moves: 1000, nodes: 5000, rows: 20_000 };

/// The fields that only a request in JSON has, or that other fronts take in their own way.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct RouteFields {
    rules: Option<String>,
    /// In seconds. It may shorten the time allowed, but not lengthen it.
    timeout: Option<f64>,
    /// It has no effect, as only the program that runs the library can show its log.
    #[serde(rename = "verbose")]
    _verbose: bool,
    /// The moves played from the start, by their `text`.
    path: Vec<String>,
    /// A move as a person has typed it.
    pub typed: String,
    /// The question whose file is to be downloaded.
    pub what: String,
    pub format: String,
    /// A tree's picture shows as much of its view as fits a page.
    fit: bool,
    /// A board with too many moves lists the first, and so gives no winning one away.
    pub in_order: bool,
}

/// A request whose fields are all known, and have values of the right kinds.
pub(crate) struct Body<'a> {
    json: &'a [u8],
    pub route: RouteFields,
    pub words: Words,
    pub budget: Budget,
    pub caps: Option<Caps>,
}

/// A field of any question is accepted by all, as the page sends one form with each of its questions.
fn check_fields(json: &[u8]) -> Result<(), Error> {
    let mut known = [
        checked_names::<RouteFields>(json)?,
        checked_names::<Speech>(json)?,
        checked_names::<Setting>(json)?,
        checked_names::<Order>(json)?,
        checked_names::<Lets>(json)?,
        checked_names::<board::Options>(json)?,
        checked_names::<form::Options>(json)?,
    ]
    .concat();
    for options in QUESTIONS.iter().filter_map(|question| question.options) {
        known.extend((options.checked_names)(json)?);
    }
    let given: BTreeMap<String, Option<IgnoredAny>> = from_json(json)?;
    let Some(name) = given.keys().find(|name| !known.contains(&name.as_str())) else {
        return Ok(());
    };
    let error = unreadable(format_args!("unknown field `{name}`"));
    Err(match closest(name, known) {
        Some(near) => error.hint(did_you_mean(near)),
        None => error,
    })
}

impl<'a> Body<'a> {
    /// `words` takes on the request's language, in which an error is then said.
    pub fn read(json: &'a [u8], words: &mut Words, budget: &Budget) -> Result<Body<'a>, Error> {
        let json = if json.is_empty() { b"{}" } else { json };
        from_json::<Speech>(json)?.apply(words)?;
        check_fields(json)?;
        let route: RouteFields = from_json(json)?;
        let budget = match route.timeout.map(Duration::try_from_secs_f64) {
            Some(Ok(time)) => budget.at_most(time),
            _ => budget.clone(),
        };
        Ok(Body { json, route, words: words.clone(), budget, caps: Some(CAPS) })
    }

    /// The fields that `T` reads.
    pub fn part<T: DeserializeOwned>(&self) -> Result<T, Error> {
        from_json(self.json)
    }

    pub fn inquiry(&self, scope: Scope) -> Result<Inquiry<'_>, Error> {
        let text = self.route.rules.as_deref().unwrap_or_default();
        if text.trim_start().starts_with('@') {
            return Err(Error::new(phrase!("error-request-file")).in_field("rules"));
        }
        let variants = self.part::<Lets>()?.variants(text)?;
        let setting = if scope == Scope::Rules { Setting::default() } else { self.part()? };
        let mut inquiry = Inquiry::new(variants, setting, scope, &self.words)?;
        inquiry.fields = Given::Json(self.json);
        inquiry.path = &self.route.path;
        inquiry.fits_view = self.route.fit;
        inquiry.caps = self.caps;
        Ok(inquiry)
    }
}
