//! What every question has: the rules, the start, and whom the answer is for.

use super::{Answer, History, Starts, history};
use crate::rules::Extent;
use crate::rules::condition::Condition;
use crate::rules::points::Points;
use crate::solve::misere::quotient::Quotient;
use crate::{Budget, Error, Phrase, Position, Rules, Solver, Words, example, phrase};

/// A question about a game. Each kind has a name, such as [`Solve`](super::Solve), and its own `run`.
///
/// `run` fails on bad input. A limit is no failure: the answer then says what is unknown, and
/// [`Answer::limit`] says why. Only where nothing at all can be said is the limit an error.
#[derive(Clone, Debug)]
pub struct Request<Start, Options> {
    /// The game.
    pub rules: Rules,
    /// One [`Position`], a box of [`Starts`](super::Starts), or `()` for the rules alone.
    pub start: Start,
    /// What is asked.
    pub options: Options,
    /// The language of the answer's sentences, and the players' names.
    pub words: Words,
    /// Judges starts by plain search, with no theorem.
    pub search_only: bool,
    /// Hears each warning and note as it arises, which may be long before the answer.
    pub listener: fn(&str),
    /// A quotient, and the rules that it was verified for. `rules` may have been changed since.
    pub(super) quotient: Option<(Rules, Quotient)>,
    /// Play has led to the position, so merges may have left fewer heaps than the rules name.
    pub(crate) is_under_way: bool,
}

impl<Start, Options: Default> Request<Start, Options> {
    /// The question with its usual options, in English.
    pub fn new(rules: &Rules, start: Start) -> Request<Start, Options> {
        Request {
            rules: rules.clone(),
            start,
            options: Options::default(),
            words: Words::default(),
            search_only: false,
            listener: |_| {},
            quotient: None,
            is_under_way: false,
        }
    }
}

impl<Start, Options> Request<Start, Options> {
    pub(crate) fn solver(&self, budget: &Budget) -> Solver {
        let verified = self.quotient.as_ref().filter(|(rules, _)| *rules == self.rules);
        let quotient = verified.map(|(_, quotient)| quotient.clone());
        let solver = Solver::with_quotient(&self.rules, quotient, budget.clone());
        if self.search_only { solver.search_only() } else { solver }
    }

    /// An answer with nothing found yet, but with what is suspect in the rules for such `starts`.
    /// It fails if the rules name a heap that they do not have, or have two readings from there.
    pub(crate) fn begin(&self, starts: Option<Extent>) -> Result<Answer<()>, Error>
    where
        Start: history::Start,
    {
        let fresh = starts.filter(|_| !self.is_under_way);
        let admitted = fresh.map_or(Ok(()), |starts| self.rules.admit(starts.heaps));
        admitted.map_err(|error| error.in_field("heaps"))?;
        if let Some(starts) = fresh {
            self.rules.admit_passes(starts)?;
        }
        if let Some((start, extent)) = self.start.position().zip(fresh) {
            let admitted = self.rules.admit_coins(&start.context, || extent.has_empty_heap());
            admitted.map_err(|error| error.in_field("heaps"))?;
        }
        if let Some(context) = self.start.past()
            && context.points != Points::NONE
            && !self.rules.is_scored()
        {
            let error =
                Error::new(phrase!("error-points-unscored")).hint(example("take 1,2 score k"));
            return Err(error.in_field("points"));
        }
        let mut warnings = self.rules.warnings(starts);
        if fresh.is_some_and(Extent::has_empty_heap) && self.rules.is_either_coin() {
            warnings.push(phrase!("warning-empty-coin"));
        }
        let warnings = warnings.iter().map(|warning| self.warn(warning)).collect();
        let heap_count = starts.map(|starts| starts.heaps);
        let history = History::of(&self.rules, &self.start);
        let words = self.words.about_heaps(&self.rules, heap_count.unwrap_or(0));
        Ok(Answer { warnings, words, heap_count, history, ..Answer::new(&self.rules, &self.words) })
    }

    /// Tells the listener, and gives the sentence for the answer to keep.
    pub(super) fn warn(&self, warning: &Phrase) -> String {
        (self.listener)(&self.words.labelled(&phrase!("label-warning"), warning));
        self.words.say(warning)
    }

    /// Tells the listener something about the work that is no part of the answer.
    pub(crate) fn note(&self, note: &Phrase) {
        (self.listener)(&self.words.labelled(&phrase!("label-note"), note));
    }
}

impl<Options> Request<Starts, Options> {
    /// The starts, with the bounds that sorting implies. It fails if there are none.
    pub(crate) fn inhabited(&self) -> Result<Starts, Error> {
        let starts = self.start.closed();
        if starts.cursor().advance().is_none() {
            return Err(Error::new(phrase!("error-none-sorted")).in_field("heaps"));
        }
        Ok(starts)
    }

    /// Reads the option `field` as an expression in the heaps, and adds its warnings to the answer.
    pub(super) fn condition(
        &self,
        text: &str,
        field: &'static str,
        answer: &mut Answer<()>,
    ) -> Result<Condition, Error> {
        self.condition_naming(self.start.ranges.len(), text, field, answer)
    }

    /// As [`Self::condition`], where so many `heaps` have names.
    pub(super) fn condition_naming(
        &self,
        heaps: usize,
        text: &str,
        field: &'static str,
        answer: &mut Answer<()>,
    ) -> Result<Condition, Error> {
        let condition = Condition::parse(text, heaps, self.rules.lets())
            .map_err(|error| error.in_field(field))?;
        answer.warnings.extend(condition.warnings.iter().map(|warning| self.warn(warning)));
        Ok(condition)
    }
}

impl Position {
    pub(crate) fn extent(&self) -> Extent {
        Extent::of(self.heaps.iter().map(|heap| (heap, heap)))
    }
}
