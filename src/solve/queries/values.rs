//! Grundy values where they are asked for by name: of any position that has one, or why it has none.

use super::table::Starts;
use crate::rules::{Halt, Listing, Step, Verdict};
use crate::solve::methods::dense::Hull;
use crate::solve::methods::search::mex::Mex;
use crate::solve::theory::{Found, Sink};
use crate::solve::{Route, Solver};
use crate::{Budget, Int, Limit, Phrase, Position, Rules, Work, phrase};

/// Why a position has no Grundy value, or none that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoValue {
    Partisan,
    NotNormal,
    Endless,
    Limit(Limit),
}

impl NoValue {
    /// The reason that shows in the rules alone, if there is one.
    fn of(rules: &Rules) -> Option<NoValue> {
        let syntax = rules.syntax();
        let meaning = rules.meaning();
        if meaning.visible.turn {
            Some(NoValue::Partisan)
        } else if meaning.misere || syntax.ends.iter().any(|end| end.verdict != Verdict::Win) {
            Some(NoValue::NotNormal)
        } else {
            meaning.never_ends.then_some(NoValue::Endless)
        }
    }

    pub fn limit(self) -> Option<Limit> {
        if let NoValue::Limit(limit) = self { Some(limit) } else { None }
    }

    pub fn phrase(self) -> Phrase {
        match self {
            NoValue::Partisan => phrase!("no-values-partisan"),
            NoValue::NotNormal => phrase!("no-values-not-normal"),
            NoValue::Endless => phrase!("no-values-endless"),
            NoValue::Limit(limit) => phrase!("no-values-limit", cause = limit.phrase()),
        }
    }
}

impl Solver {
    /// As [`Self::grundy`], but it takes what work it must, and searches a game that is no sum.
    pub(crate) fn whole_value(&mut self, position: &Position) -> Result<Int, NoValue> {
        if let Some(value) = self.search.dense.grundy(position) {
            return Ok(value.into());
        }
        NoValue::of(&self.rules).map_or(Ok(()), Err)?;
        if let Some(value) = self.grundy(position) {
            return Ok(value);
        }
        if self.rules.meaning().kind.is_sum() {
            let values = position.heaps.iter().map(|heap| self.heap_value(heap));
            let values = values.collect::<Result<Option<Vec<Int>>, Limit>>();
            if let Some(values) = values.map_err(NoValue::Limit)? {
                return Ok(values.iter().fold(Int::ZERO, |sum, value| sum ^ value));
            }
        }
        if let Some(hull) = Hull::of(position, &self.rules).filter(|_| self.mex.is_none()) {
            self.search.dense.tabulate_values(hull, &self.budget).map_err(NoValue::Limit)?;
            if let Some(value) = self.search.dense.grundy(position) {
                return Ok(value.into());
            }
        }
        // No stored position takes less than 16 bytes.
        if self.fewest_reached(position) * 16.0 > self.budget.free_memory() as f64 {
            return Err(NoValue::Limit(Limit::Memory));
        }
        let rules = &self.rules;
        let budget = &self.budget;
        let mex = self.mex.get_or_insert_with(|| Ok(Mex::new(rules, budget)));
        let found =
            mex.as_mut().map_err(|limit| *limit).and_then(|mex| mex.value(position, budget));
        // After one limit, the memory is given back and no later position is tried.
        let found = found.inspect_err(|&limit| *mex = Err(limit));
        found.map_err(NoValue::Limit)?.map(Int::from).ok_or(NoValue::Endless)
    }

    /// Finds the values of all the starts at once, if a dense table suits the game.
    pub(in crate::solve) fn prepare_values(&mut self, starts: &Starts) {
        let is_searched = NoValue::of(&self.rules).is_none() && !self.rules.meaning().kind.is_sum();
        if let Some(hull) =
            Hull::between(&starts.lowest(), &starts.highest()).filter(|_| is_searched)
        {
            // A limit shows again at the first row that the table lacks.
            _ = self.search.dense.tabulate_values(hull, &self.budget.part(0.9));
        }
    }

    /// The value of one heap of a sum. `None` if its play is not proved to end.
    pub(in crate::solve) fn heap_value(&mut self, heap: &Int) -> Result<Option<Int>, Limit> {
        if let Some((_, value)) = self.proved_value(heap) {
            return Ok(Some(value));
        }
        let sum = self.theories.iter_mut().find_map(|theory| theory.as_sum());
        sum.map_or(Ok(None), |sum| sum.values.value(heap, &self.budget))
    }

    /// The value by a discovered proof, and that proof's index.
    fn proved_value(&mut self, heap: &Int) -> Option<(usize, Int)> {
        if !self.discovery.goes_first {
            return None;
        }
        let Route::Proof(index, judgement) =
            self.discovered(&Position::start(vec![heap.clone()]))?
        else {
            return None;
        };
        Some((index, judgement.grundy?))
    }

    /// Visits the moves on a lone heap, whose value is known, that leave parts worth `target`.
    pub(in crate::solve) fn heap_moves(
        &mut self,
        heap: &Int,
        target: &Int,
        budget: &Budget,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let lone = Position::start(vec![heap.clone()]);
        if let Some((proof, _)) = self.proved_value(heap) {
            let Some(label) = target.to_u64().and_then(|value| u8::try_from(value).ok()) else {
                return Ok(());
            };
            return self.discovery.proofs[proof].each_move(
                &lone,
                label,
                &mut Work::new(budget),
                visit,
            );
        }
        let Some(sum) = self.theories.iter_mut().find_map(|theory| theory.as_sum()) else {
            return Ok(());
        };
        let rules = &self.rules;
        let is_walked = sum.values.walks_moves();
        let take = &mut |found: Found| match found {
            Found::Move(step) => visit(step),
            Found::Effect(effect) => {
                rules.each_move_with(&lone, effect, is_walked, budget, |found| visit(found.step()))
            }
        };
        sum.values.options(heap, target, &mut Sink { listing: Listing::Whole, budget, take }.on(0))
    }
}
