//! The options that all questions share, as people type them, and the requests that they make.

use super::{Request, exact, history};
use crate::error::use_one_of;
use crate::rules::Context;
use crate::rules::heaps::{parse_heaps, parse_ranges};
use crate::rules::lets::Variants;
use crate::solve::table::Starts;
use crate::{Error, Int, Language, Pieces, Player, Position, Rules, Words, phrase};

/// In characters. A longer title would take more than three lines of a page.
const LONGEST_TITLE: usize = 120;

/// Whom the answers speak to.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Speech {
    /// The language of the answer: en, pl or ru [default: from the locale]
    #[cfg_attr(feature = "cli", arg(long, global = true, value_name = "CODE"))]
    lang: Option<String>,
    /// The players' names, first and second
    #[cfg_attr(feature = "cli", arg(long, global = true, value_name = "A,B", allow_hyphen_values = true, action = clap::ArgAction::Set))]
    #[serde(deserialize_with = "exact::texts")]
    players: Vec<String>,
    /// What the heaps are made of [default: as the rules say, or stones]
    #[cfg_attr(feature = "cli", arg(long, global = true, value_enum, ignore_case = true))]
    pieces: Option<Pieces>,
    /// The title of a picture, a lesson or a worksheet
    #[cfg_attr(
        feature = "cli",
        arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)
    )]
    title: Option<String>,
}

impl Speech {
    /// The language is set first, so that `words` says an error about the names in it.
    pub fn apply(&self, words: &mut Words) -> Result<(), Error> {
        if let Some(code) = &self.lang {
            let hint = use_one_of(Language::ALL.map(Language::code));
            let language = Language::from_code(code);
            words.language = language.ok_or_else(|| Error::bad_option("lang", code, hint))?;
        }
        if let Some(pieces) = self.pieces {
            *words = words.clone().with_pieces(pieces);
        }
        let title = self.title.as_deref().unwrap_or_default().trim();
        if !title.is_empty() {
            if title.chars().count() > LONGEST_TITLE {
                return Err(Error::new(phrase!("error-title-long", most = LONGEST_TITLE)));
            }
            *words = words.clone().with_title(title);
        }
        let names: Vec<&str> = match &self.players[..] {
            [] => return Ok(()),
            [both] => both.split(',').map(str::trim).collect(),
            each => each.iter().map(|name| name.trim()).collect(),
        };
        let refuse = |error: Error| error.in_field("players");
        let (first, second) = match names[..] {
            [first, second] if !names.contains(&"") => (first, second),
            _ => {
                return Err(refuse(Error::bad_value(
                    "players",
                    &self.players.join(","),
                    "Ann,Bob",
                )));
            }
        };
        if first == second {
            return Err(refuse(Error::new(phrase!("error-players-alike", name = first))));
        }
        *words = words.clone().with_players(first, second);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
enum MethodChoice {
    /// The fastest method that is proved for the rules
    #[default]
    Auto,
    /// Plain search, with no theorem
    Search,
}

/// Where the game stands, and how to judge it.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Setting {
    /// The heaps, such as 3 4 5 or 1e18; where a command takes ranges, also 1..20 or 1..
    #[cfg_attr(feature = "cli", arg(value_name = "HEAP", allow_negative_numbers = true))]
    #[serde(deserialize_with = "exact::texts")]
    pub heaps: Vec<String>,
    /// The opponent's last move, such as "add 2", or 2 for a take; it ends the opening
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "exact::last_move")]
    prev: Option<String>,
    /// The mover's own last move
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "exact::last_move")]
    own_prev: Option<String>,
    /// The heap that the opponent has just used, for `no repeat heap`
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    prev_heap: Option<usize>,
    /// The `once:` clauses have been used already
    #[cfg_attr(feature = "cli", arg(long))]
    used: bool,
    /// The points so far, in a game with scores: the mover's, and the opponent's
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", allow_hyphen_values = true, action = clap::ArgAction::Set))]
    #[serde(deserialize_with = "exact::texts")]
    points: Vec<String>,
    /// Who is to move
    #[cfg_attr(
        feature = "cli",
        arg(long, value_enum, default_value_t, hide_default_value = true, ignore_case = true)
    )]
    turn: Player,
    /// How to prove the answer
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t, hide_default_value = true))]
    method: MethodChoice,
}

/// The numbers that the rules call by names.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Lets {
    /// Name a number for the rules, such as m=3; in table, pattern and check, m=2..9 tries each value
    #[cfg_attr(feature = "cli", arg(long = "let", value_name = "NAME=N"))]
    #[serde(rename = "let", deserialize_with = "exact::equations")]
    pub lets: Vec<String>,
}

impl Lets {
    pub fn variants(&self, rules: &str) -> Result<Variants, Error> {
        Variants::new(rules, &self.lets)
    }
}

/// Which starts of a box count.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Order {
    /// Keep only positions whose heaps do not decrease
    #[cfg_attr(feature = "cli", arg(long))]
    sorted: bool,
}

impl Setting {
    pub fn context(&self) -> Result<Context, Error> {
        let mut start = Position::start(Vec::new()).with_turn(self.turn);
        if let Some(last) = &self.prev {
            start = start.with_prev(last)?;
        }
        if let Some(last) = &self.own_prev {
            start = start.with_own_prev(last)?;
        }
        if let Some(heap) = self.prev_heap {
            start = start.with_prev_heap(heap)?;
        }
        if self.used {
            start = start.with_used();
        }
        if !self.points.is_empty() {
            let [mover, opponent] = self.read_points()?;
            start = start.with_points(mover, opponent);
        }
        Ok(start.context)
    }

    fn read_points(&self) -> Result<[Int; 2], Error> {
        let text = self.points.join(",");
        let numbers: Result<Vec<Int>, _> =
            text.split([',', ':']).map(|one| one.trim().parse()).collect();
        let both = numbers.ok().and_then(|numbers| numbers.try_into().ok());
        both.ok_or_else(|| Error::bad_value("points", &text, "4,7").in_field("points"))
    }

    /// Refuses a number of heaps that does not include `prev_heap`.
    pub fn admit(&self, heap_count: usize) -> Result<(), Error> {
        match self.prev_heap {
            Some(number) if number > heap_count => {
                Err(Error::bad_value("prev_heap", &number.to_string(), &heap_count.to_string()))
            }
            _ => Ok(()),
        }
    }

    /// The context of a game that has so many heaps.
    pub fn context_for(&self, heap_count: usize) -> Result<Context, Error> {
        self.admit(heap_count)?;
        self.context()
    }

    pub fn position(&self) -> Result<Position, Error> {
        let heaps = parse_heaps(&self.heaps).map_err(|error| error.in_field("heaps"))?;
        Ok(Position { context: self.context_for(heaps.len())?, heaps })
    }

    /// Whether some heap is given as a range.
    pub fn has_ranges(&self) -> bool {
        parse_heaps(&self.heaps).is_err() && parse_ranges(&self.heaps).is_ok()
    }

    pub fn starts(&self, order: &Order) -> Result<Starts, Error> {
        let ranges = parse_ranges(&self.heaps).map_err(|error| error.in_field("heaps"))?;
        Ok(Starts { context: self.context_for(ranges.len())?, ranges, sorted: order.sorted })
    }

    pub fn request<Start: history::Start, Options: Default>(
        &self,
        rules: &Rules,
        mut start: Start,
        options: Options,
        words: &Words,
    ) -> Request<Start, Options> {
        start.settle_opening(rules);
        let search_only = self.method == MethodChoice::Search;
        Request { options, words: words.about(rules), search_only, ..Request::new(rules, start) }
    }
}
