//! A question as JSON. Its fields are the command line's options, but none can name a file.

use std::time::Duration;

use serde::Deserialize;

use super::Refusal;
use super::exact::{self, Texts};
use crate::phrase::phrase;
use crate::rules::heaps::{parse_heaps, parse_ranges};
use crate::rules::position::Context;
use crate::solve::table::Starts;
use crate::{Budget, Error, Language, Player, Position, Rules, Solver, TreeOptions, View, Words};

/// Answers repeat the position for each move and node, so it is kept short.
const MOST_HEAPS: usize = 1000;
const MOST_HEAP_BYTES: usize = 64 << 10;
const MOST_NODES: usize = 5000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Request {
    rules: Option<String>,
    heaps: Texts,
    lang: Option<String>,
    players: Option<[String; 2]>,
    timeout: Option<f64>,
    method: Choice,
    prev: Texts,
    own_prev: Texts,
    turn: Player,
    /// The moves played from the start, by their `text`.
    pub path: Vec<String>,
    pub typed: String,
    pub opponent: crate::play::Opponent,
    #[serde(deserialize_with = "exact::seed")]
    pub seed: u64,
    #[serde(deserialize_with = "exact::most")]
    pub moves: Option<usize>,
    pub all_moves: bool,
    view: View,
    #[serde(deserialize_with = "exact::most")]
    depth: Option<usize>,
    #[serde(deserialize_with = "exact::most")]
    max_nodes: Option<usize>,
    pub only: Texts,
    pub fields: Texts,
    sorted: bool,
    pub count: bool,
    pub loses: String,
    pub to: Texts,
    #[serde(deserialize_with = "exact::most")]
    pub exercises: Option<usize>,
    #[serde(deserialize_with = "exact::most")]
    pub variants: Option<usize>,
    pub what: String,
    pub format: String,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Choice {
    #[default]
    Auto,
    Search,
}

impl Request {
    pub fn words(&self, usual: &Words) -> Result<Words, Error> {
        let words = match &self.lang {
            None => usual.clone(),
            Some(code) => Words::new(Language::from_code(code).ok_or_else(|| {
                let choices = usual.one_of(Language::ALL.map(Language::code));
                Error::bad_option("lang", code, phrase!("hint-one-of", choices = choices))
            })?),
        };
        Ok(match &self.players {
            Some([first, second]) => words.with_players(first, second),
            None => words,
        })
    }

    pub fn has_players(&self) -> bool {
        self.players.is_some()
    }

    /// A request may shorten the time allowed, but not lengthen it.
    pub fn budget(&self, allowed: &Budget) -> Budget {
        let time = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.map_or_else(|| allowed.clone(), |time| allowed.at_most(time))
    }

    pub fn rules(&self) -> Result<Rules, Refusal> {
        let rules = match self.rules.as_deref().unwrap_or_default() {
            text if text.trim_start().starts_with('@') => {
                Err(Error::new(phrase!("error-request-file")))
            }
            text => Rules::parse(text),
        };
        rules.map_err(|error| Refusal::Input(error, Some("rules")))
    }

    pub fn solver(&self, budget: &Budget) -> Result<Solver, Refusal> {
        let solver = Solver::with_budget(&self.rules()?, budget.clone());
        Ok(if self.method == Choice::Search { solver.search_only() } else { solver })
    }

    pub fn has_heaps(&self) -> bool {
        !self.heaps.0.is_empty()
    }

    fn context(&self) -> Result<Context, Error> {
        Context::under_way(self.turn, self.prev.last(), self.own_prev.last())
    }

    /// Reads the heaps as ranges first, which is cheap to refuse for its size.
    pub fn starts(&self) -> Result<Starts, Refusal> {
        let texts = &self.heaps.0;
        let too_large = || Error::new(phrase!("error-request-heaps", most = MOST_HEAPS));
        let ranges = match texts.iter().map(String::len).sum::<usize>() {
            ..=MOST_HEAP_BYTES => parse_ranges(texts),
            _ => Err(too_large()),
        };
        let ranges = ranges.and_then(|ranges| {
            let bytes: usize = ranges.iter().map(|range| range.high.spilled_bytes()).sum();
            if ranges.len() <= MOST_HEAPS && bytes <= MOST_HEAP_BYTES {
                Ok(ranges)
            } else {
                Err(too_large())
            }
        });
        let ranges = ranges.map_err(|error| Refusal::Input(error, Some("heaps")))?;
        Ok(Starts { ranges, sorted: self.sorted, context: self.context()? })
    }

    /// The position before any move of `path`.
    pub fn start(&self) -> Result<Position, Refusal> {
        let context = self.starts()?.context;
        let heaps =
            parse_heaps(&self.heaps.0).map_err(|error| Refusal::Input(error, Some("heaps")))?;
        Ok(Position { heaps, context })
    }

    pub fn tree_options(&self) -> TreeOptions {
        let max_nodes = self.max_nodes.unwrap_or(TreeOptions::default().max_nodes);
        TreeOptions {
            view: self.view,
            depth: self.depth,
            max_nodes: max_nodes.clamp(1, MOST_NODES),
        }
    }
}
