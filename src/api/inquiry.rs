//! What a front gathers for a question, and the typed requests that are made from it.

use super::board::{Board, Play};
use super::grundy::Valued;
use super::verify::Certificate;
use super::{
    Answer, Format, Given, Grundy, Order, Request, Scope, Setting, Starts, Varied, history,
};
use crate::rules::heaps::count_items;
use crate::rules::lets::Variants;
use crate::{Budget, Error, Int, Position, Rules, Words, phrase};

/// Bounds on the size of a question and its answer, for a front that strangers can reach.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    pub heaps: usize,
    /// For all the heaps together, both as text and as numbers.
    pub heap_bytes: usize,
    pub moves: usize,
    pub nodes: usize,
    pub rows: u32,
}

/// Which file the front will make of the answer. Work that no file needs is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WantedFile {
    None,
    In(Format),
    /// Any of the question's files may be asked for later.
    Any,
}

impl WantedFile {
    pub fn format(self) -> Option<Format> {
        match self {
            WantedFile::In(format) => Some(format),
            WantedFile::None | WantedFile::Any => None,
        }
    }
}

/// Answers as [`Grundy::resume`] does, with a checkpoint that the front keeps.
pub(crate) type Resume<'a> = dyn Fn(&Grundy, &Budget) -> Result<Answer<Valued>, Error> + 'a;

/// A question as a front has received it, and what the front will do with the answer.
pub(crate) struct Inquiry<'a> {
    pub fields: Given<'a>,
    pub variants: Variants,
    /// The one game, or the first of a family.
    pub rules: Rules,
    pub setting: Setting,
    pub words: Words,
    /// The moves that were played from the start, by their `text`.
    pub path: &'a [String],
    pub wants_json: bool,
    pub file: WantedFile,
    /// A tree's picture is to show as much of its view as fits a page.
    pub fits_view: bool,
    pub caps: Option<Caps>,
    /// As [`Request::listener`].
    pub listener: fn(&str),
    /// The seed of a worksheet for which the user gives none.
    pub usual_seed: Option<u64>,
    /// A quotient for `solve` to verify and then use.
    pub certificate: Option<Certificate>,
    pub resume: Option<&'a Resume<'a>>,
}

impl<'a> Inquiry<'a> {
    /// An inquiry for JSON alone, with no further `fields` and no caps. It fails if the rules are
    /// bad, or are a family and `scope` has no room for one.
    pub fn new(
        variants: Variants,
        setting: Setting,
        scope: Scope,
        words: &Words,
    ) -> Result<Inquiry<'a>, Error> {
        let rules = if scope == Scope::Family { variants.first()? } else { variants.only()? };
        Ok(Inquiry {
            fields: Given::Json(b"{}"),
            variants,
            rules,
            setting,
            words: words.clone(),
            path: &[],
            wants_json: true,
            file: WantedFile::None,
            fits_view: false,
            caps: None,
            listener: |_| {},
            usual_seed: None,
            certificate: None,
            resume: None,
        })
    }

    pub fn request<Start: history::Start, Options: Default>(
        &self,
        start: Start,
        options: Options,
    ) -> Request<Start, Options> {
        let mut request = self.setting.request(&self.rules, start, options, &self.words);
        request.listener = self.listener;
        request
    }

    /// The request about the starts of each game that the named numbers give.
    pub fn family<Options: Default>(&self, options: Options) -> Result<Varied<Options>, Error> {
        let request = self.request(self.starts()?, options);
        Ok(Varied { variants: self.variants.clone(), request })
    }

    pub fn starts(&self) -> Result<Starts, Error> {
        self.capped_starts(&self.fields.read()?)
    }

    /// As [`Self::starts`], whatever `sorted` says.
    pub fn whole_box(&self) -> Result<Starts, Error> {
        self.capped_starts(&Order::default())
    }

    fn capped_starts(&self, order: &Order) -> Result<Starts, Error> {
        let Some(caps) = self.caps else { return self.setting.starts(order) };
        let too_large =
            Error::new(phrase!("error-request-heaps", most = caps.heaps)).in_field("heaps");
        let text_bytes: usize = self.setting.heaps.iter().map(String::len).sum();
        let counts = || self.setting.heaps.iter().map(|text| count_items(text));
        if text_bytes > caps.heap_bytes || counts().fold(0, usize::saturating_add) > caps.heaps {
            return Err(too_large);
        }
        let starts = self.setting.starts(order)?;
        let largest = starts.ranges.iter().map(|range| range.end().unwrap_or(&range.low));
        let number_bytes: usize = largest.map(Int::spilled_bytes).sum();
        if number_bytes > caps.heap_bytes {
            return Err(too_large);
        }
        Ok(starts)
    }

    /// Refuses a table that would list more rows than the cap, over all the games.
    pub fn admit_rows(&self, starts: &Starts, budget: &Budget) -> Result<(), Error> {
        let Some(caps) = self.caps else { return Ok(()) };
        let rows = starts.count(budget)? * Int::from(self.variants.len());
        if rows > i64::from(caps.rows) {
            let cause = phrase!("error-request-rows", most = caps.rows);
            return Err(Error::new(cause).in_field("heaps"));
        }
        Ok(())
    }

    /// The position before any move of `path`.
    fn start(&self) -> Result<Position, Error> {
        if self.caps.is_some() {
            self.whole_box()?;
        }
        self.setting.position()
    }

    /// The game after the moves of `path`.
    pub fn board(&self, budget: &Budget) -> Result<Board, Error> {
        let play: Play = self.request(self.start()?, self.fields.read()?);
        play.after(self.path, budget)
    }

    /// The request about the position after the moves of `path`.
    pub fn at_position<Options: Default>(
        &self,
        options: Options,
        budget: &Budget,
    ) -> Result<Request<Position, Options>, Error> {
        let mut request = self.request(self.start()?, options);
        if !self.path.is_empty() {
            // The rules must suit the start. Play may then merge heaps that they name.
            request.begin(Some(request.start.extent()))?;
            request.start = self.board(budget)?.game.position().clone();
            request.is_under_way = true;
        }
        Ok(request)
    }
}
