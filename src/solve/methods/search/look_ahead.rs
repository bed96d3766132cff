//! Looking ahead: however vast a game is, it may be won or lost soon.
//!
//! The method tries [`Looks`] of limited depth, and then a *broad* search, breadth first. It passes
//! over the roots up to three times, with more steps for each, so that a hard root does not hold up
//! the others.

use super::estimate::quote_by_width;
use super::looks::Looks;
use super::pace::{seems_short, seems_slow};
use super::retrograde::Retrograde;
use crate::rules::Halt;
use crate::solve::answer::Value;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Roots, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Limit, Phrase, Position, Rules, Steps};

/// How many plies are looked through where no outcome is known.
const DEEPEST_BLIND: u64 = 32;
/// Likewise where all are.
pub(super) const DEEPEST_GUIDED: u64 = 300;
/// What each root gets in the first pass over the roots, and in the last.
const FEWEST_STEPS: Steps = 1 << 11;
const MOST_STEPS: Steps = 1 << 23;
/// The broad search begins afresh in each pass, so the steps grow steeply, and few are lost.
const GROWTH: Steps = 64;
/// Between turns, the broad search may hold the free memory divided by this. Other methods may need
/// nearly all of it.
const MEMORY_OVER_KEPT: usize = 32;

pub(in crate::solve) struct LookAhead {
    rules: Rules,
    looks: Looks,
    pass: Pass,
    /// The present query gets a broad search.
    is_broad: bool,
    /// The broad search that the end of a turn has cut short, and its root.
    broad: Option<(Position, Retrograde)>,
}

/// One walk through the open roots, which may take many turns.
#[derive(Default)]
struct Pass {
    /// What each root gets.
    steps: Steps,
    /// How many roots the pass has been through.
    done: usize,
    /// What the next root has had in earlier turns.
    spent: Steps,
    /// Some root is left open, and more steps may settle it.
    needs_more: bool,
    /// Some root was found to be beyond any look.
    has_failed: bool,
}

impl LookAhead {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        Some(Box::new(LookAhead::new(rules, budget)))
    }

    fn new(rules: &Rules, budget: &Budget) -> LookAhead {
        let looks = Looks::new(rules, budget);
        LookAhead {
            rules: rules.clone(),
            looks,
            pass: Pass::default(),
            is_broad: true,
            broad: None,
        }
    }

    fn is_met(&self, root: &Position, want: Want) -> bool {
        let value = self.looks.value(root);
        value.is_exact() || want == Want::Outcome && value != Value::UNKNOWN
    }

    /// Gives the root what is left of its steps in this pass. Returns whether that settles it, and
    /// fails if the turn ends first.
    fn visit(
        &mut self,
        root: &Position,
        want: Want,
        known: &mut Known,
        turn: &Budget,
    ) -> Result<bool, Limit> {
        self.looks.check_memory()?;
        let share = turn.for_steps(self.pass.steps.saturating_sub(self.pass.spent));
        let ended = self.settle(root, want, known, &share);
        self.pass.spent += share.steps_used();
        match ended {
            Attempt::Solved => {}
            Attempt::GaveUp => self.pass.has_failed = true,
            Attempt::NeedsMore | Attempt::Gained => {
                if self.pass.spent < self.pass.steps {
                    turn.check()?;
                }
                self.pass.needs_more = true;
            }
        }
        self.pass.spent = 0;
        self.broad = None;
        Ok(ended == Attempt::Solved)
    }

    /// Tries each way to what is wanted of `root`.
    fn settle(
        &mut self,
        root: &Position,
        want: Want,
        known: &mut Known,
        budget: &Budget,
    ) -> Attempt {
        if known.finder(root, budget).is_some() {
            match self.look_guided(root, known, budget) {
                Ok(Some(ended)) => return ended,
                Ok(None) => {}
                Err(Limit::Time) => return Attempt::NeedsMore,
                Err(_) => return Attempt::GaveUp,
            }
        }
        // A limit in any of these only leaves the root open.
        _ = self.looks.length_within(root, 1, known, budget);
        if want == Want::Outcome && !self.is_met(root, want) {
            let half = budget.for_steps(budget.steps_left() / 2);
            _ = self.looks.seek_outcome(root, DEEPEST_BLIND, known, &half);
        }
        if self.is_broad && !self.is_met(root, want) && budget.check().is_ok() {
            self.search_broadly(root, want, budget);
        }
        if self.is_met(root, want) { Attempt::Solved } else { Attempt::NeedsMore }
    }

    /// `None` if play is longer than a look, but may pass through few positions.
    fn look_guided(
        &mut self,
        root: &Position,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Option<Attempt>, Limit> {
        if !seems_short(&self.rules, root, known, budget)? {
            return Ok(Some(Attempt::GaveUp));
        }
        let Some(value) = self.looks.length_within(root, DEEPEST_GUIDED, known, budget)? else {
            return Ok(None);
        };
        self.looks.keep_value(root, value);
        Ok(Some(Attempt::Solved))
    }

    /// It also finds draws, and the lengths of games that go on longer than a look.
    fn search_broadly(&mut self, root: &Position, want: Want, budget: &Budget) {
        let mut search = match self.broad.take() {
            Some((begun_at, search)) if begun_at == *root => search,
            _ => Retrograde::new(&self.rules, budget),
        };
        let searched = search.solve(Roots::One(root), want, budget);
        let value = search.space.value(root);
        if value != Value::UNKNOWN {
            self.looks.keep_value(root, value);
            // The options show which moves win.
            let listing = budget.for_any_steps().for_steps(budget.steps_used().max(FEWEST_STEPS));
            _ = self.rules.each_step(root, &listing, |step| {
                let option = root.after_step(step);
                self.looks.keep_value(&option, search.space.value(&option));
                Ok(())
            });
            budget.charge(listing.steps_used());
        }
        if searched == Err(Limit::Time)
            && search.space.bytes() <= budget.free_memory() / MEMORY_OVER_KEPT
        {
            self.broad = Some((root.clone(), search));
        }
    }
}

impl Method for LookAhead {
    fn name(&self) -> (MethodName, Phrase) {
        super::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some("look-ahead")
    }

    fn role(&self) -> Role {
        Role::LookAhead
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(Judgement::of_value(self.looks.value(position)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        let is_alone = matches!(query.roots, Roots::One(_));
        // Any other query may belong to a series whose answers are still to be read.
        if query.want == Want::Outcome && is_alone {
            self.looks.trim(budget);
        }
        let steps = if is_alone { MOST_STEPS } else { FEWEST_STEPS };
        self.pass = Pass { steps, ..Pass::default() };
        // Where play can grow, the main search is breadth first, and has the same start.
        self.is_broad = self.rules.meaning().seems_bounded || !is_alone;
        self.broad = None;
        match query.want {
            Want::Outcome => match quote_by_width(&self.rules, query, budget)? {
                Quote::Unknown if is_alone && seems_slow(&self.rules, query.largest, budget)? => {
                    Ok(Quote::LongShot)
                }
                quote => Ok(quote),
            },
            // A method that knows the outcomes may pick the winning moves out of however many.
            Want::Length => Ok(Quote::Unknown),
            _ => Ok(Quote::NotApplicable),
        }
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let mut has_gained = false;
        loop {
            let mut done = self.pass.done;
            let walked = known.each_open(query, &mut done, budget, &mut |root, known| {
                if !self.is_met(root, query.want) {
                    has_gained |= self.visit(root, query.want, known, budget)?;
                }
                Ok(())
            });
            self.pass.done = done;
            let Pass { steps, needs_more, has_failed, .. } = self.pass;
            match walked.map_err(Halt::limit) {
                Err(Limit::Time) if has_gained && budget.steps_left() == 0 => {
                    return Ok(Attempt::Gained);
                }
                Err(limit) => return Err(limit),
                Ok(()) if !needs_more && !has_failed => return Ok(Attempt::Solved),
                Ok(()) if !needs_more || steps >= MOST_STEPS => return Ok(Attempt::GaveUp),
                Ok(()) => self.pass = Pass { steps: steps * GROWTH, has_failed, ..Pass::default() },
            }
        }
    }

    fn forget(&mut self, budget: &Budget) {
        *self = LookAhead::new(&self.rules, budget);
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.looks.positions() })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::solve::linear_games::{cases, game};
    use crate::solve::methods::dense::tests::Plain;
    use crate::solve::plan::Planner;
    use crate::solve::{Patience, Series};

    fn random_game(seed: u64) -> (Rules, Vec<Position>, Rng) {
        let mut random = Rng::with_seed(seed);
        let heaps = random.usize(1..3);
        let rules = Rules::parse(&game(&mut random, heaps, 40)).unwrap();
        let mut start = || Position::new((0..heaps).map(|_| random.i64(0..50 / heaps as i64)));
        let starts = (0..6).map(|_| start().unwrap()).collect();
        (rules, starts, random)
    }

    /// One store serves all of a game's starts, so what it keeps is tested too.
    #[test]
    fn a_blind_look_is_right_or_unknown() {
        let budget = Budget::default();
        let mut proved = 0;
        let mut open = 0;
        for seed in 0..cases(300) {
            let (rules, starts, mut random) = random_game(seed);
            let mut method = LookAhead::new(&rules, &budget);
            let mut plain = Plain::new(&rules);
            for start in starts {
                let Some((expected, _)) = plain.solve(&start, 0) else { break };
                let want = [Want::Outcome, Want::Length][random.usize(..2)];
                // Each later turn goes on with the search that the one before has left.
                for _ in 0..random.u8(1..4) {
                    let turn = budget.for_steps(32 << random.u8(..10));
                    method.settle(&start, want, &mut Known::all(&mut []), &turn);
                }
                let found = method.looks.value(&start);
                let right = [expected, Value::bare(expected.outcome), Value::UNKNOWN];
                assert!(right.contains(&found), "{rules} at {start}: {found:?}");
                if found == Value::UNKNOWN {
                    open += 1;
                } else {
                    proved += 1;
                }
            }
        }
        assert!(proved > cases(300) && open > 0, "{proved} {open}");
    }

    #[test]
    fn a_guided_look_finds_exactly_the_short_lengths() {
        let mut near = 0;
        let mut far = 0;
        for seed in 0..cases(200) {
            let (rules, starts, mut random) = random_game(seed);
            let mut planner = Planner::new(&rules, None, Budget::default());
            let mut looks = Looks::new(&rules, &Budget::default());
            let mut plain = Plain::new(&rules);
            for start in starts {
                let Some((expected, _)) = plain.solve(&start, 0) else { break };
                let mut series = Series::new(Roots::One(&start));
                planner.ask(&start, Want::Outcome, Patience::Full, &mut series);
                let (mut known, _, budget) = planner.known();
                let most = random.u64(0..10);
                let found = looks.length_within(&start, most, &mut known, budget).unwrap();
                let is_near = expected.plies.is_some_and(|plies| plies <= most);
                assert_eq!(found, is_near.then_some(expected), "{rules} at {start}");
                if is_near {
                    near += 1;
                } else {
                    far += 1;
                }
            }
        }
        assert!(near > cases(200) && far > cases(200) / 4, "{near} {far}");
    }
}
