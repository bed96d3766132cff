//! A JSON object → the typed requests that it can stand for. No field can name a file.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::value::RawValue;

use crate::api::board::{self, Board};
use crate::api::{
    Lets, Order, Request, Setting, Speech, Starts, Varied, check, explain, form, grundy, history,
    quotient, solve, table, tree, worksheet,
};
use crate::error::closest;
use crate::rules::lets::Variants;
use crate::{Budget, Error, Position, Words, phrase};

/// Answers repeat the position for each move and node, so it is kept short.
const MOST_HEAPS: usize = 1000;
const MOST_HEAP_BYTES: usize = 64 << 10;

/// The fields that are no option of a question.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Own {
    rules: Option<String>,
    /// In seconds. It may shorten the time allowed, but not lengthen it.
    timeout: Option<f64>,
    /// The moves played from the start, by their `text`.
    path: Vec<String>,
    pub typed: String,
    pub what: String,
    pub format: String,
    /// A tree's picture shows as much of its view as fits a page.
    pub fit: bool,
    /// A board with too many moves lists the first, and so gives no winning one away.
    pub in_order: bool,
    /// Only whether it is there: a tree's options read it.
    pub view: Option<IgnoredAny>,
}

/// Each part of a request picks its own fields out of the same object.
pub(crate) struct Body<'a> {
    json: &'a [u8],
    pub own: Own,
    pub setting: Setting,
    pub words: Words,
    pub budget: Budget,
    /// Whether a position must be short. A stranger's must.
    pub is_capped: bool,
}

fn unreadable(cause: impl ToString) -> Error {
    Error::new(phrase!("error-request-json", cause = cause.to_string()))
}

fn part<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(json)
        .map_err(|cause| bad_field::<T>(json).map_or_else(|| unreadable(cause), unreadable))
}

/// The field that `T` cannot read even on its own, and why. Its name says more than its column.
fn bad_field<T: DeserializeOwned>(json: &[u8]) -> Option<String> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(json).ok()?;
    fields.iter().find_map(|(name, value)| {
        let alone = serde_json::to_string(&BTreeMap::from([(name, value)])).ok()?;
        let cause = serde_json::from_str::<T>(&alone).err()?.to_string();
        Some(format!("`{name}`: {}", cause.rsplit_once(" at line ")?.0))
    })
}

/// The names of the fields that `T` reads, once their values in `json` are found good.
fn fields_of<T: DeserializeOwned>(json: &[u8]) -> Result<&'static [&'static str], Error> {
    part::<T>(json).map(|_| serde_introspect::<T>())
}

/// A field of any question is accepted by all, as the page sends one form with each of its questions.
fn check_fields(json: &[u8]) -> Result<(), Error> {
    let known = [
        fields_of::<Own>(json)?,
        fields_of::<Speech>(json)?,
        fields_of::<Setting>(json)?,
        fields_of::<Order>(json)?,
        fields_of::<Lets>(json)?,
        fields_of::<board::Options>(json)?,
        fields_of::<check::Options>(json)?,
        fields_of::<explain::Options>(json)?,
        fields_of::<form::Options>(json)?,
        fields_of::<grundy::Options>(json)?,
        fields_of::<quotient::Options>(json)?,
        fields_of::<solve::Options>(json)?,
        fields_of::<table::Options>(json)?,
        fields_of::<tree::Options>(json)?,
        fields_of::<worksheet::Options>(json)?,
    ]
    .concat();
    let given: BTreeMap<String, IgnoredAny> = part(json)?;
    let Some(name) = given.keys().find(|name| !known.contains(&name.as_str())) else {
        return Ok(());
    };
    let error = unreadable(format_args!("unknown field `{name}`"));
    Err(match closest(name, known) {
        Some(near) => error.hint(crate::phrase::did_you_mean(near)),
        None => error,
    })
}

impl<'a> Body<'a> {
    /// `words` takes on the request's language, in which an error is then said.
    pub fn read(json: &'a [u8], words: &mut Words, budget: &Budget) -> Result<Body<'a>, Error> {
        let json = if json.is_empty() { b"{}" } else { json };
        part::<Speech>(json)?.apply(words)?;
        check_fields(json)?;
        let own: Own = part(json)?;
        let time = own.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let budget = time.map_or_else(|| budget.clone(), |time| budget.at_most(time));
        let setting = part(json)?;
        let words = words.clone();
        Ok(Body { json, own, setting, words, budget, is_capped: true })
    }

    /// The fields that `T` reads.
    pub fn part<T: DeserializeOwned>(&self) -> Result<T, Error> {
        part(self.json)
    }

    /// The request whose `start` is read after the rules, so that their errors come first.
    pub fn request<Start: history::Start, Options: Default + DeserializeOwned>(
        &self,
        start: impl FnOnce(&Self) -> Result<Start, Error>,
    ) -> Result<Request<Start, Options>, Error> {
        let rules = self.variants()?.only()?;
        Ok(self.setting.request(&rules, start(self)?, self.part()?, &self.words))
    }

    /// A request about starts, in which named numbers may have ranges.
    pub fn varied<Options: Default + DeserializeOwned>(&self) -> Result<Varied<Options>, Error> {
        let variants = self.variants()?;
        let request =
            self.setting.request(&variants.first()?, self.starts()?, self.part()?, &self.words);
        Ok(Varied { variants, request })
    }

    fn variants(&self) -> Result<Variants, Error> {
        let text = self.own.rules.as_deref().unwrap_or_default();
        if text.trim_start().starts_with('@') {
            return Err(Error::new(phrase!("error-request-file")).in_field("rules"));
        }
        self.part::<Lets>()?.variants(text)
    }

    pub fn starts(&self) -> Result<Starts, Error> {
        if !self.is_capped {
            return self.setting.starts(&self.part()?);
        }
        let too_large =
            Error::new(phrase!("error-request-heaps", most = MOST_HEAPS)).in_field("heaps");
        if self.setting.heaps.iter().map(String::len).sum::<usize>() > MOST_HEAP_BYTES {
            return Err(too_large);
        }
        let starts = self.setting.starts(&self.part()?)?;
        let bytes: usize = starts
            .ranges
            .iter()
            .map(|range| range.end().unwrap_or(&range.low).spilled_bytes())
            .sum();
        let fits = starts.ranges.len() <= MOST_HEAPS && bytes <= MOST_HEAP_BYTES;
        if fits { Ok(starts) } else { Err(too_large) }
    }

    /// The position before any move of `path`.
    fn start(&self) -> Result<Position, Error> {
        self.is_capped.then(|| self.starts()).transpose()?;
        self.setting.position()
    }

    /// The game after the moves of `path`.
    pub fn board(&self) -> Result<Board, Error> {
        self.request::<_, board::Options>(Self::start)?.after(&self.own.path, &self.budget)
    }

    /// The request about the position after the moves of `path`.
    pub fn at_position<Options: Default + DeserializeOwned>(
        &self,
    ) -> Result<Request<Position, Options>, Error> {
        let mut request = self.request(Self::start)?;
        if self.own.path.is_empty() {
            return Ok(request);
        }
        request.begin(Some(request.start.extent()))?;
        request.start = self.board()?.game.position().clone();
        request.is_under_way = true;
        Ok(request)
    }
}
