//! How the methods take turns at one query. It goes by their roles and prices, and knows no method
//! by name.
//!
//! The turns come in *rounds*, each with twice the steps of the last. Methods keep their work
//! between rounds, so the whole costs a small multiple of what the best method alone would, and
//! nobody has to guess which that is. A method that names its price saves most of that multiple: it
//! waits while the others are still cheap beside it, and is then *paid*: it gets enough steps to
//! finish in one turn.

use log::debug;

use super::known::Known;
use super::method::{Attempt, Method, Quote, Role};
use super::query::{Query, Want};
use crate::{Budget, Limit, Steps};

/// What each method gets in the first round: a millisecond or two.
pub(super) const FIRST_ROUND: Steps = 1 << 16;
/// A method's price is paid once it is at most this many times what has been spent in vain.
pub(super) const PRICE_OVER_SPENT: Steps = 16;
/// Until then its turn is a round divided by this, in case the price is far too high.
const ROUND_OVER_WAITING: Steps = 64;
/// A look ahead needs few steps where it succeeds at all. It gets half a round up to these steps,
/// and then a round divided by the next number.
const USUAL_LOOK_AHEAD: Steps = 1 << 19;
const ROUND_OVER_LOOK_AHEAD: Steps = 8;
/// A long shot gets the usual turn divided by this.
const USUAL_OVER_LONG_SHOT: Steps = 8;
/// No turn is shorter than this.
const SHORTEST_TURN: Steps = 1 << 12;
/// Hours of work. No higher price is paid for a length, even one that was asked for by name.
pub(super) const HOPELESS: Steps = 1 << 40;
/// What a method gets to show that a price too high to pay was a bad guess: a tenth of a second.
const DOUBT: Steps = 1 << 22;

/// What one query may spend.
#[derive(Clone, Copy)]
pub(super) struct Most {
    /// The highest price that is paid.
    pub price: Steps,
    /// The steps that may be spent in vain, by methods that have named no price or are not paid it.
    pub trying: Steps,
}

impl Most {
    pub fn all(steps: Steps) -> Most {
        Most { price: steps, trying: steps }
    }

    /// What is left after `steps` that solved something, and so do not count as trying.
    pub fn after_gain(self, steps: Steps) -> Most {
        let price = self.price.saturating_sub(steps);
        Most { price, trying: self.trying.min(price) }
    }

    /// What is left after `steps` that were spent in vain.
    pub fn after_loss(self, steps: Steps) -> Most {
        Most { price: self.price.saturating_sub(steps), trying: self.trying.saturating_sub(steps) }
    }
}

/// What the races so far have shown of the methods, by their indexes.
#[derive(Default)]
pub(super) struct Record {
    /// Those that have run out of memory, and hold it for the answers in it.
    pub full: Vec<usize>,
    /// By [`Want`]: the one that solved the last query.
    winners: [Option<usize>; Want::COUNT],
}

/// A method that is still in the race for a query.
#[derive(Clone, Copy)]
struct Entrant {
    index: usize,
    role: Role,
    /// `None` until it has given one. A price that has been paid becomes [`Quote::Unknown`].
    quote: Option<Quote>,
    /// The steps by which it has overrun its turns. They come off its next turn, which it misses
    /// if they are half of that.
    debt: Steps,
}

impl Entrant {
    fn price(&self) -> Option<Steps> {
        match self.quote? {
            Quote::About(price) | Quote::AtOnce(price) => Some(price),
            Quote::NotApplicable | Quote::Unknown | Quote::LongShot => None,
        }
    }
}

/// The rounds of one query.
pub(super) struct Race<'a> {
    methods: &'a mut [Box<dyn Method>],
    record: &'a mut Record,
    query: &'a Query<'a>,
    /// In the order of their roles.
    entrants: Vec<Entrant>,
    /// It counts the steps of all the methods.
    budget: Budget,
    most: Most,
    alternative: Option<Steps>,
    /// The steps of the turns that were paid, and still failed.
    paid: Steps,
    /// The first limit that a method met by itself.
    limit: Option<Limit>,
}

/// Ends the race, with what [`Race::run`] returns.
type Finish = std::ops::ControlFlow<Result<Attempt, Limit>>;

impl<'a> Race<'a> {
    pub fn new(
        methods: &'a mut [Box<dyn Method>],
        record: &'a mut Record,
        query: &'a Query<'a>,
        most: Most,
        alternative: Option<Steps>,
        budget: &Budget,
    ) -> Race<'a> {
        let roles = methods.iter().map(|method| method.role()).enumerate();
        let mut entrants: Vec<_> =
            roles.map(|(index, role)| Entrant { index, role, quote: None, debt: 0 }).collect();
        entrants.sort_by_key(|entrant| entrant.role);
        let budget = budget.for_steps(Steps::MAX);
        Race { methods, record, query, entrants, budget, most, alternative, paid: 0, limit: None }
    }

    /// Offers the query to the methods until one solves it, or the steps are spent.
    pub fn run(mut self) -> Result<Attempt, Limit> {
        if let Finish::Break(ended) = self.head_start() {
            return ended;
        }
        let mut round = FIRST_ROUND;
        loop {
            if let Finish::Break(ended) = self.round(round) {
                return ended;
            }
            round = round.saturating_mul(2);
        }
    }

    /// A turn for the methods that may well be done sooner than the others can name their prices. A look
    /// ahead that has solved the last query of this kind mostly solves the next too.
    fn head_start(&mut self) -> Finish {
        let winner = self.record.winners[self.query.want as usize];
        for place in 0..self.entrants.len() {
            let Some(&Entrant { index, role, .. }) = self.entrants.get(place) else { break };
            let steps = match role {
                Role::LookAhead if winner == Some(index) => SHORTEST_TURN,
                _ if let Some(steps) = self.methods[index].head_start(self.query) => {
                    steps.min(self.steps_left())
                }
                _ => continue,
            };
            self.take_quote(index, FIRST_ROUND, &self.budget.for_steps(FIRST_ROUND))?;
            if self.entrant(index).is_some_and(|entrant| entrant.quote == Some(Quote::Unknown)) {
                self.take_turn(index, steps)?;
            }
        }
        Finish::Continue(())
    }

    fn round(&mut self, round: Steps) -> Finish {
        self.take_quotes(round)?;
        self.pay_prices_up_to(round)?;
        for index in self.indexes() {
            let Some(entrant) = self.entrant(index) else { continue };
            let steps = match entrant.quote {
                Some(Quote::Unknown) => self.usual_turn(entrant.role, round),
                Some(Quote::LongShot) => {
                    self.usual_turn(entrant.role, round) / USUAL_OVER_LONG_SHOT
                }
                // A look ahead may find a win among the first few of very many moves.
                Some(Quote::About(price))
                    if price > self.most.price && entrant.role != Role::LookAhead =>
                {
                    continue;
                }
                Some(Quote::About(price)) => {
                    let waiting = round.min(self.budget.steps_used()) / ROUND_OVER_WAITING;
                    // Where such a price is far too high, the look ahead's search ends soon too.
                    let is_long_shot = price >= HOPELESS && entrant.role == Role::Search;
                    if is_long_shot { waiting / USUAL_OVER_LONG_SHOT } else { waiting }
                }
                _ => continue,
            };
            let steps = steps.min(self.steps_left()).max(SHORTEST_TURN);
            let before = self.budget.steps_used();
            if steps > 2 * entrant.debt {
                self.take_turn(index, steps - entrant.debt)?;
            }
            let used = self.budget.steps_used() - before;
            if let Some(entrant) = self.entrant_mut(index) {
                entrant.debt = (entrant.debt + used).saturating_sub(steps);
            }
            // A price that was too low must not make the next one due before the provers have had turns.
            let spent = self.budget.steps_used().saturating_sub(self.paid);
            self.pay_prices_up_to(spent.saturating_mul(PRICE_OVER_SPENT))?;
        }
        // With nothing else left to try, there is no reason to wait.
        let left = self.steps_left().min(self.budget.steps_left());
        let is_spent = left <= round / ROUND_OVER_WAITING || round == Steps::MAX;
        while is_spent || self.running().all(|entrant| entrant.price().is_some()) {
            self.pay_lowest_price()?;
        }
        Finish::Continue(())
    }

    /// The turn of a method that has named no price.
    fn usual_turn(&self, role: Role, round: Steps) -> Steps {
        if self.running().count() == 1 && self.alternative.is_none() {
            return Steps::MAX;
        }
        match role {
            Role::LookAhead => (round / 2).min(USUAL_LOOK_AHEAD).max(round / ROUND_OVER_LOOK_AHEAD),
            // These share one round, so that a further prover does not slow the searches.
            Role::Discovery => {
                let provers = self.running().filter(|other| other.role == Role::Discovery);
                (round / provers.count() as Steps).max(FIRST_ROUND)
            }
            Role::Theorem | Role::Search | Role::Fallback => round,
        }
    }

    /// What is left for trying.
    fn steps_left(&self) -> Steps {
        self.most.trying.saturating_sub(self.budget.steps_used())
    }

    fn indexes(&self) -> Vec<usize> {
        self.entrants.iter().map(|entrant| entrant.index).collect()
    }

    /// The entrants that may run now. A search waits while a theorem applies, and a fallback waits
    /// while either does.
    fn running(&self) -> impl Iterator<Item = &Entrant> {
        let best = self.entrants.first().map(|entrant| entrant.role);
        let may_run =
            move |entrant: &&Entrant| Some(entrant.role) == best || entrant.role > Role::Fallback;
        self.entrants.iter().filter(may_run)
    }

    fn entrant(&self, index: usize) -> Option<Entrant> {
        self.running().find(|entrant| entrant.index == index).copied()
    }

    fn entrant_mut(&mut self, index: usize) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.index == index)
    }

    fn set_quote(&mut self, index: usize, quote: Quote) {
        if quote == Quote::NotApplicable {
            self.entrants.retain(|entrant| entrant.index != index);
        } else if let Some(entrant) = self.entrant_mut(index) {
            entrant.quote = Some(quote);
        }
    }

    fn lowest_price(&self) -> Option<(Steps, Entrant)> {
        let priced = self.running().filter_map(|entrant| Some((entrant.price()?, *entrant)));
        priced.min_by_key(|(price, _)| *price)
    }

    fn pay_prices_up_to(&mut self, highest: Steps) -> Finish {
        let is_due = |price: Steps| price <= highest;
        while self
            .lowest_price()
            .is_some_and(|(price, _)| is_due(price) && price <= self.most.price)
        {
            self.pay_lowest_price()?;
        }
        // A method that has not named its price yet may be far cheaper than the alternative.
        let all_quoted = self.running().all(|entrant| entrant.quote.is_some());
        if all_quoted && self.alternative.is_some_and(is_due) {
            return Finish::Break(Ok(Attempt::NeedsMore));
        }
        Finish::Continue(())
    }

    /// Lets the cheapest method run to its end, or ends the race if none is worth its price.
    fn pay_lowest_price(&mut self) -> Finish {
        let lowest = self.lowest_price().filter(|(price, _)| *price <= self.most.price);
        let Some((price, entrant)) = lowest else {
            if self.most.trying >= HOPELESS {
                let count = self.entrants.len();
                self.doubt_prices()?;
                // Those that waited for a method that has given up are still to be asked.
                if self.entrants.len() < count {
                    return Finish::Continue(());
                }
            }
            let ended = if self.entrants.is_empty() { Attempt::GaveUp } else { Attempt::NeedsMore };
            return Finish::Break(self.limit.map_or(Ok(ended), Err));
        };
        // A look ahead may well fail, so its price only tells when it is worth its usual turns.
        if entrant.role == Role::LookAhead {
            self.set_quote(entrant.index, Quote::Unknown);
            return Finish::Continue(());
        }
        let before = self.budget.steps_used();
        if entrant.quote == Some(Quote::AtOnce(price)) {
            // All is lost unless it ends, so a price that was somewhat too low is forgiven.
            self.take_turn(entrant.index, self.most.price.saturating_mul(2))?;
            self.set_quote(entrant.index, Quote::NotApplicable);
        } else {
            // An extra has few steps left for trying after this turn, so it gets more leeway.
            let leeway = if self.most.trying < self.most.price { 4 } else { 2 };
            let steps = price.saturating_mul(leeway).min(self.most.price).max(FIRST_ROUND);
            self.set_quote(entrant.index, Quote::Unknown);
            self.take_turn(entrant.index, steps)?;
        }
        self.paid += self.budget.steps_used() - before;
        Finish::Continue(())
    }

    /// A price is only a guess, so what was asked for by name is not left out without a brief try.
    fn doubt_prices(&mut self) -> Finish {
        for index in self.indexes() {
            if let Some(Entrant { quote: Some(Quote::About(_)), .. }) = self.entrant(index) {
                self.take_turn(index, DOUBT)?;
            }
        }
        Finish::Continue(())
    }

    fn take_quotes(&mut self, round: Steps) -> Finish {
        // A quote that runs out of steps must begin again, so it is only hurried for a prover's sake.
        let has_prover = self.entrants.iter().any(|entrant| entrant.role == Role::Discovery);
        let steps = if has_prover { round } else { round.saturating_mul(4) };
        // Most quotes take no steps, and those share a budget, as a table may run a race for each row.
        let mut quoting = self.budget.for_steps(steps);
        for index in self.indexes() {
            if self.entrant(index).is_some_and(|entrant| entrant.quote.is_none()) {
                self.take_quote(index, steps, &quoting)?;
            }
            if quoting.steps_used() > 0 {
                quoting = self.budget.for_steps(steps);
            }
        }
        Finish::Continue(())
    }

    /// `budget` has so many `steps`.
    fn take_quote(&mut self, index: usize, steps: Steps, budget: &Budget) -> Finish {
        let (method, mut known) = Known::beside(self.methods, index);
        match method.quote(self.query, &mut known, budget) {
            Ok(quote) => {
                if let Quote::About(price) | Quote::AtOnce(price) = quote {
                    debug!(
                        "{}: {}, asked its price: {price} steps",
                        trace_name(method),
                        self.query
                    );
                }
                self.set_quote(index, quote);
                Finish::Continue(())
            }
            Err(limit) => self.settle(index, steps, budget, Err(limit)),
        }
    }

    fn take_turn(&mut self, index: usize, steps: Steps) -> Finish {
        let budget = self.budget.for_steps(steps);
        let (method, mut known) = Known::beside(self.methods, index);
        let ended = method.attempt(self.query, &mut known, &budget);
        self.settle(index, steps, &budget, ended)
    }

    /// Acts on the end of a turn, which had `steps` in the budget `turn`.
    fn settle(
        &mut self,
        index: usize,
        steps: Steps,
        turn: &Budget,
        ended: Result<Attempt, Limit>,
    ) -> Finish {
        let outer = self.budget.check();
        let ended = match ended {
            Err(Limit::Time) if outer.is_ok() => Ok(Attempt::NeedsMore),
            other => other,
        };
        debug!(
            "{}: {}, given {}: {} after {} steps",
            trace_name(self.methods[index].as_ref()),
            self.query,
            if steps >= HOPELESS { "no limit".to_owned() } else { format!("{steps} steps") },
            ended.map_or_else(|limit| limit.to_string(), |attempt| attempt.to_string()),
            turn.steps_used(),
        );
        match ended {
            Ok(Attempt::Solved) => {
                self.record.winners[self.query.want as usize] = Some(index);
                return Finish::Break(ended);
            }
            Ok(Attempt::NeedsMore) => {}
            Ok(Attempt::Gained) => {
                let trying = self.most.trying.saturating_add(turn.steps_used());
                self.most.trying = trying.min(self.most.price).max(self.most.trying);
            }
            Ok(Attempt::GaveUp) => self.set_quote(index, Quote::NotApplicable),
            Err(limit) => {
                self.limit.get_or_insert(limit);
                if limit == Limit::Memory {
                    self.record.full.push(index);
                }
                // The searches that wait for this method need more than it does, so they go too.
                let role = self.methods[index].role();
                self.entrants.retain(|entrant| {
                    let waits = role < entrant.role && entrant.role <= Role::Fallback;
                    entrant.index != index && !waits
                });
            }
        }
        match outer {
            Ok(()) => Finish::Continue(()),
            Err(limit) => Finish::Break(Err(limit)),
        }
    }
}

pub(super) fn trace_name(method: &dyn Method) -> &'static str {
    method.trace_name().unwrap_or_else(|| method.name().0.word())
}
