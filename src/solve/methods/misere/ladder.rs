//! Judging positions by a quotient, which is built only as far as it is worth waiting for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Builder;
use super::quotient::{Element, Quotient};
use crate::budget::{GLANCE, PAUSE};
use crate::rules::Halt;
use crate::solve::answer::Method;
use crate::solve::methods::octal::Game;
use crate::solve::queries::table::Starts;
use crate::solve::reason::Reason;
use crate::solve::theory::{Judged, Judgement, Rule, Sink, Theory};
use crate::{Budget, Int, Limit, Phrase, Position, phrase};

/// A position that reaches at most this many others waits only half a [`GLANCE`] for a quotient, and
/// is then left to search.
const FEW_POSITIONS: f64 = 5e6;
/// With more stones than this, search is not worth a try once the quotient has failed.
const MOST_STONES_SEARCHED: usize = 1000;

pub(in crate::solve) struct Ladder {
    game: Game,
    builder: Builder,
    /// A verified quotient that was given, and so need not be built.
    given: Option<Quotient>,
    /// The glance was spent, or the builder has stopped at this limit.
    glanced: bool,
    stopped: Option<Limit>,
}

impl Ladder {
    pub fn new(game: Game, given: Option<Quotient>, budget: &Budget) -> Ladder {
        let builder = Builder::new(game.clone(), budget);
        Ladder { game, builder, given, glanced: false, stopped: None }
    }

    /// A quotient that covers the position, and the position's element in it.
    fn covering(&self, position: &Position) -> Option<(&Quotient, Element)> {
        let mut quotients = self.given.iter().chain([self.builder.quotient()]);
        quotients.find_map(|quotient| Some((quotient, quotient.with_heaps(0, &position.heaps)?)))
    }

    /// Whether the partitions that `count` heaps with so many `stones` can become are few. Each
    /// part beyond those has cost a split.
    fn is_small(&self, stones: usize, count: usize) -> bool {
        let cost = self.game.splits.first().copied().unwrap_or(stones + 1);
        // Entry n counts the partitions of n into `parts` parts.
        let mut exactly = vec![0.0; stones + 1];
        let mut total = 1.0;
        exactly[0] = 1.0;
        for parts in 1..=stones {
            let most = stones.checked_sub(parts.saturating_sub(count) * cost);
            let Some(most) = most.filter(|_| total <= FEW_POSITIONS) else { break };
            let fewer = std::mem::replace(&mut exactly, vec![0.0; stones + 1]);
            (parts..=stones).for_each(|n| exactly[n] = fewer[n - 1] + exactly[n - parts]);
            total += exactly[..=most].iter().sum::<f64>();
        }
        total <= FEW_POSITIONS
    }
}

impl Theory for Ladder {
    fn method(&self) -> (Method, Phrase) {
        (Method::Quotient, phrase!("method-quotient"))
    }

    fn judge(&mut self, position: &Position, _: bool, budget: &Budget) -> Judged {
        if self.covering(position).is_none() {
            let sizes = || position.heaps.iter().map(|heap| heap.to_usize().unwrap_or(usize::MAX));
            let largest = sizes().max().unwrap_or(0);
            let stones = sizes().fold(0, usize::saturating_add);
            let can_search = stones <= MOST_STONES_SEARCHED;
            if self.stopped.is_none() && can_search && self.is_small(stones, position.heaps.len()) {
                self.glanced = self.glanced
                    || self.builder.extend(largest, &budget.at_most(GLANCE / 2)).is_err();
            } else if self.stopped.is_none() {
                let share = if can_search { 0.5 } else { 0.9 };
                self.stopped = self.builder.extend(largest, &budget.part(share)).err();
            }
            if let (None, Some(limit), false) = (self.covering(position), self.stopped, can_search)
            {
                return Err(limit);
            }
        }
        Ok(self
            .covering(position)
            .map(|(quotient, element)| Judgement::of(quotient.losing[element as usize])))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let Some((quotient, _)) = self.covering(position) else { return Ok(()) };
        let heaps = &position.heaps;
        let mut meter = found.budget.meter();
        // A monoid has no division, so the other heaps are multiplied afresh, once for each image.
        let mut without = FxHashMap::default();
        for index in found.heaps(heaps) {
            let heap = &heaps[index];
            let rest = heaps[..index].iter().chain(&heaps[index + 1..]);
            let product = || quotient.with_heaps(0, rest).unwrap_or(0);
            let others = *without.entry(quotient.image(heap)).or_insert_with(product);
            let wanted = |parts: &[Int]| {
                quotient
                    .with_heaps(others, parts)
                    .is_some_and(|left| quotient.losing[left as usize])
            };
            let options = &mut found.on(index);
            self.game.each_option(heap, quotient.period, &mut meter, wanted, options)?;
        }
        Ok(())
    }

    fn rule(&mut self, _: &Starts, budget: &Budget) -> Option<Rule> {
        if self.given.is_none() && self.stopped.is_none() {
            // A quotient can be infinite, so reaching a limit only means that there is no rule.
            _ = self.builder.extend(usize::MAX, &budget.part(0.5).at_most(PAUSE));
        }
        let quotient = self.given.as_ref().unwrap_or(self.builder.quotient());
        let words = phrase!("rule-quotient", order = quotient.order());
        Some(Rule { period: Some(quotient.period?), ..Rule::default() }.saying(words))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let (quotient, product) = self.covering(position).ok_or(Limit::Memory)?;
        let elements = position.heaps.iter().filter_map(|heap| quotient.image(heap)).collect();
        Ok(Reason::Quotient { quotient: Arc::new(quotient.clone()), elements, product })
    }
}
