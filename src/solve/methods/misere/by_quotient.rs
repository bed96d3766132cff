//! Judging positions by a misère quotient, which is built heap by heap as far as they need.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Builder;
use super::quotient::{Element, Quotient};
use crate::rules::Halt;
use crate::solve::finder::Sink;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role, Stall};
use crate::solve::methods::octal::Game;
use crate::solve::queries::table::Starts;
use crate::solve::query::{Query, Want};
use crate::solve::reason::Reason;
use crate::solve::rule::Rule;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, phrase};

pub(in crate::solve) struct ByQuotient {
    game: Game,
    builder: Builder,
    /// A verified quotient that was given, and so need not be built.
    given: Option<Quotient>,
    stall: Stall,
}

impl ByQuotient {
    pub fn method(
        rules: &Rules,
        given: Option<Quotient>,
        budget: &Budget,
    ) -> Option<Box<dyn Method>> {
        let game = Game::of(rules).filter(|_| rules.meaning().misere)?;
        let builder = Builder::new(game.clone(), budget);
        Some(Box::new(ByQuotient { game, builder, given, stall: Stall::default() }))
    }

    fn latest(&self) -> &Quotient {
        self.given.as_ref().unwrap_or(self.builder.quotient())
    }

    /// A quotient that covers the position, and the position's element in it.
    fn covering(&self, position: &Position) -> Option<(&Quotient, Element)> {
        let mut quotients = self.given.iter().chain([self.builder.quotient()]);
        quotients.find_map(|quotient| Some((quotient, quotient.with_heaps(0, &position.heaps)?)))
    }
}

impl Method for ByQuotient {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Quotient, phrase!("method-quotient"))
    }

    /// A quotient can be infinite even for a few small heaps.
    fn role(&self) -> Role {
        Role::Discovery
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        let Some((quotient, element)) = self.covering(position) else { return Ok(None) };
        Ok(Some(Judgement::of(quotient.losing[element as usize]).by_values()))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        let applies = match query.want {
            Want::Outcome | Want::HeapValues => true,
            Want::AllStarts => {
                let has_period = self.latest().period.is_some();
                self.game.can_prove_period() && !has_period && !query.forms.numerations.is_empty()
            }
            Want::Length | Want::LengthIfSmall | Want::Nimber => false,
        };
        Ok(if applies { Quote::Unknown } else { Quote::NotApplicable })
    }

    fn attempt(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Attempt, Limit> {
        let last_heap = match query.want {
            Want::AllStarts => usize::MAX,
            _ => query.largest.largest_heap().to_usize().unwrap_or(usize::MAX),
        };
        self.stall.attempt(budget, || {
            self.builder.extend(last_heap, &budget.unreported())?;
            Ok(Attempt::Solved)
        })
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
        self.rule_for_any_count(budget)
    }

    fn rule_for_any_count(&mut self, _: &Budget) -> Option<Rule> {
        let quotient = self.latest();
        let words = phrase!("rule-quotient", order = quotient.order());
        Some(Rule { period: Some(quotient.period?), ..Rule::default() }.saying(words))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let (quotient, product) = self.covering(position).ok_or(Limit::Memory)?;
        let elements = position.heaps.iter().filter_map(|heap| quotient.image(heap)).collect();
        Ok(Reason::Quotient { quotient: Arc::new(quotient.clone()), elements, product })
    }
}
