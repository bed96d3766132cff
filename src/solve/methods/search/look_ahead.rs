//! Looking a few moves ahead: however vast a game is, it may be won or lost soon.
//!
//! One depth-limited search serves every use. Where another method knows the outcomes, the winner
//! tries only the winning moves, and so the search sees far enough to find a length. Where none
//! does, it tries the smallest options first, which suits games that shrink fast.

use rustc_hash::FxHashMap;

use super::estimate::{quote_by_width, size};
use super::retrograde::Retrograde;
use crate::rules::{Halt, Listing};
use crate::solve::answer::{Outcome, Value};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Roots, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Lease, Limit, Phrase, Position, Rules, Steps};

/// How many plies are looked through where no outcome is known, and where all are.
const DEEPEST_BLIND: u64 = 32;
const DEEPEST_GUIDED: u64 = 300;
/// A position with more winning moves than this is not looked through.
const MOST_WINS: usize = 1000;
/// What a position costs, beside the list of its moves.
const STEPS_A_POSITION: Steps = 24;
/// What it costs to make the position that a move leaves, for each 8 heaps.
const STEPS_AN_OPTION: usize = 3;
/// Each root gets the first of these in the first pass over the roots, and the second in the last.
const FEWEST_STEPS: Steps = 1 << 11;
const MOST_STEPS: Steps = 1 << 23;
/// Past this many bytes, what earlier questions proved is dropped.
const MOST_BYTES: usize = 32 << 20;

/// A proof of who wins, or that neither does.
#[derive(Clone, Copy)]
struct Line {
    outcome: Outcome,
    /// The winner needs no more plies than these.
    plies: u64,
}

/// What the looks have shown of one position.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// The shortest that was found.
    line: Option<Line>,
    /// Neither player can force a win in fewer plies than these.
    fewest_plies: u64,
}

impl Seen {
    fn value(self) -> Value {
        let Some(Line { outcome, plies }) = self.line else { return Value::UNKNOWN };
        let is_best = outcome != Outcome::Draw && plies <= self.fewest_plies;
        Value { outcome, plies: is_best.then_some(plies) }
    }
}

/// The looks from some positions of one game, which share what they find.
pub(in crate::solve) struct Looks {
    rules: Rules,
    seen: FxHashMap<Position, Seen>,
    bytes: usize,
    lease: Lease,
}

impl Looks {
    pub fn new(rules: &Rules, budget: &Budget) -> Looks {
        Looks { rules: rules.clone(), seen: FxHashMap::default(), bytes: 0, lease: budget.lease() }
    }

    fn seen(&self, position: &Position) -> Seen {
        if self.seen.is_empty() {
            return Seen::default();
        }
        self.seen.get(&self.rules.visible().canonical(position)).copied().unwrap_or_default()
    }

    fn keep(&mut self, position: &Position, seen: Seen) {
        if self.seen.insert(self.rules.visible().canonical(position), seen).is_none() {
            let heap_bytes = position.heaps.iter().map(|heap| 16 + heap.spilled_bytes());
            self.bytes += 256 + heap_bytes.sum::<usize>();
        }
    }

    /// Keeps a value that another search has proved.
    fn keep_value(&mut self, position: &Position, value: Value) {
        let seen = self.seen(position);
        let line = Line { outcome: value.outcome, plies: value.plies.unwrap_or(u64::MAX) };
        if value.is_exact() {
            self.keep(position, Seen { line: Some(line), fewest_plies: line.plies });
        } else if value != Value::UNKNOWN && seen.line.is_none() {
            self.keep(position, Seen { line: Some(line), ..seen });
        }
    }

    /// Drops all that is kept, if it has grown too large.
    pub fn trim(&mut self, budget: &Budget) {
        if self.bytes > MOST_BYTES.min(budget.free_memory() / 4) {
            *self = Looks::new(&self.rules, budget);
        }
    }

    /// The length of best play if it is at most `most` plies, and `None` if it is proved longer or
    /// the game is drawn. `known` may have outcomes, which guide the search.
    pub fn length_within(
        &mut self,
        position: &Position,
        mut most: u64,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Option<Value>, Limit> {
        let mut best = None;
        while let Some(Line { outcome, plies }) = self.look(position, most, known, budget)? {
            if outcome == Outcome::Draw {
                break;
            }
            best = Some(Value { outcome, plies: Some(plies) });
            let Some(fewer) = plies.checked_sub(1) else { break };
            most = fewer;
        }
        Ok(best)
    }

    /// A proof of the outcome whose lines take at most `plies`, if there is one.
    fn look(
        &mut self,
        position: &Position,
        plies: u64,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Option<Line>, Limit> {
        let seen = self.seen(position);
        match seen.line {
            Some(line) if line.plies <= plies || line.outcome == Outcome::Draw => {
                return Ok(Some(line));
            }
            _ if seen.fewest_plies > plies => return Ok(None),
            _ => {}
        }
        budget.charge(STEPS_A_POSITION);
        budget.check()?;
        self.lease.cover_answer(self.bytes)?;
        let found = match self.rules.ending(position, budget)? {
            Some(ending) => Some(Line { outcome: Outcome::after(ending.verdict), plies: 0 }),
            None if plies == 0 => return Ok(None),
            None => {
                let outcome = match seen.line {
                    Some(line) => line.outcome,
                    None => known.outcome(position, budget),
                };
                self.look_at_options(position, outcome, plies - 1, known, budget)?
            }
        };
        let seen = match found {
            Some(line) => {
                Seen { line: Some(line), fewest_plies: seen.fewest_plies.max(line.plies.min(1)) }
            }
            None => Seen { fewest_plies: plies + 1, ..seen },
        };
        self.keep(position, seen);
        Ok(found)
    }

    /// As [`Self::look`], for a position that is not over and whose `outcome` may be known. Each
    /// option may take `plies`.
    fn look_at_options(
        &mut self,
        position: &Position,
        outcome: Outcome,
        plies: u64,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Option<Line>, Limit> {
        let rules = self.rules.clone();
        if plies == 0
            && outcome != Outcome::Loss
            && !self.has_finder(position, outcome, known, budget)
        {
            // A move that wins at once may be one among very many, so no option is stored.
            if let Some(end) = rules.winning_end(position, usize::MAX, budget)? {
                self.keep_value(&end, Value { outcome: Outcome::Loss, plies: Some(0) });
                return Ok(Some(Line { outcome: Outcome::Win, plies: 1 }));
            }
            if outcome == Outcome::Win {
                return Ok(None);
            }
        }
        // What the options so far prove, if none of them is lost.
        let mut so_far = Some(Line { outcome: Outcome::Loss, plies: 0 });
        let mut try_option = |option: &Position, known: &mut Known| -> Result<(), Halt> {
            let is_futile = outcome == Outcome::Win && self.cannot_be_lost(option, known, budget);
            let line = if is_futile { None } else { self.look(option, plies, known, budget)? };
            so_far = match (line, so_far) {
                (Some(Line { outcome: Outcome::Loss, plies }), _) => {
                    so_far = Some(Line { outcome: Outcome::Win, plies: plies + 1 });
                    return Err(Halt::Enough);
                }
                (Some(Line { outcome: Outcome::Win, plies }), Some(line)) => {
                    Some(Line { plies: line.plies.max(plies + 1), ..line })
                }
                (Some(_), Some(line)) => Some(Line { outcome: Outcome::Draw, ..line }),
                _ => None,
            };
            // One move that delays the end is enough, unless another may yet win.
            let may_win = outcome != Outcome::Loss && plies > 0 || outcome == Outcome::Win;
            if so_far.is_none() && !may_win { Err(Halt::Enough) } else { Ok(()) }
        };
        let wins = match outcome {
            Outcome::Win => {
                known.winning_moves(&rules, position, MOST_WINS, Listing::Whole, budget)
            }
            _ => None,
        };
        if let Some(wins) = wins {
            let mut options: Vec<_> = wins.found().iter().map(|won| position.after(won)).collect();
            budget.charge(STEPS_A_POSITION * options.len() as Steps);
            options.sort_by_cached_key(Position::stones);
            Halt::finish(options.iter().try_for_each(|option| try_option(option, known)))?;
            return match so_far {
                Some(line) if line.outcome == Outcome::Win => Ok(Some(line)),
                _ if wins.is_cut() => Err(budget.check().err().unwrap_or(Limit::Length)),
                _ => Ok(None),
            };
        }
        if outcome == Outcome::Loss || plies == 0 {
            rules.each_step(position, budget, |step| {
                try_option(&position.after_step(step), known)
            })?;
        } else {
            let options = smallest_first(&rules, position, budget)?;
            Halt::finish(options.iter().try_for_each(|option| try_option(option, known)))?;
        }
        Ok(so_far)
    }

    fn has_finder(
        &self,
        position: &Position,
        outcome: Outcome,
        known: &mut Known,
        budget: &Budget,
    ) -> bool {
        outcome == Outcome::Win && known.finder(position, budget).is_some()
    }

    fn cannot_be_lost(&self, position: &Position, known: &mut Known, budget: &Budget) -> bool {
        let outcome = match self.seen(position).line {
            Some(line) => line.outcome,
            None => known.outcome(position, budget),
        };
        matches!(outcome, Outcome::Win | Outcome::Draw)
    }
}

fn smallest_first(
    rules: &Rules,
    position: &Position,
    budget: &Budget,
) -> Result<Vec<Position>, Limit> {
    let mut options = Vec::new();
    let mut meter = budget.meter();
    let mut lease = budget.lease();
    let bytes = 128 + position.heaps.iter().map(|heap| 16 + heap.spilled_bytes()).sum::<usize>();
    rules.each_step(position, budget, |step| {
        meter.spend(STEPS_AN_OPTION * bytes.div_ceil(256))?;
        lease.cover_answer(options.len() * bytes)?;
        options.push(position.after_step(step));
        Ok(())
    })?;
    options.sort_by_cached_key(Position::stones);
    Ok(options)
}

/// Whether a game whose outcomes are `known` seems short: along one line of good play, in which the
/// loser delays and the winner hurries, it ends or the number of stones keeps changing fast.
fn seems_short(
    rules: &Rules,
    start: &Position,
    known: &mut Known,
    budget: &Budget,
) -> Result<bool, Limit> {
    /// The stones must change by a quarter in so many plies.
    const PACE: u64 = 8;
    /// How many moves are compared.
    const SAMPLE: usize = 16;
    /// A look must follow each of the loser's moves, so it cannot get through more than these.
    const MOST_DELAYS: usize = 1 << 12;
    let mut position = start.clone();
    let mut milestone = start.stones();
    for ply in 1..=DEEPEST_GUIDED {
        let is_won = known.outcome(&position, budget) == Outcome::Win;
        let wins =
            is_won.then(|| known.winning_moves(rules, &position, SAMPLE, Listing::Merged, budget));
        let moves = match wins.flatten() {
            Some(wins) => wins.into_found(),
            None => rules.moves(&position, SAMPLE, budget)?,
        };
        budget.charge(STEPS_A_POSITION * moves.len() as Steps);
        if !is_won && moves.len() == SAMPLE {
            let mut count = 0;
            rules.each_step(&position, budget, |_| {
                count += 1;
                if count < MOST_DELAYS { Ok(()) } else { Err(Halt::Enough) }
            })?;
            if count == MOST_DELAYS {
                return Ok(false);
            }
        }
        let stones = position.stones();
        let change = |option: &Position| (option.stones() - &stones).abs();
        let options = moves.iter().map(|played| position.after(played));
        let next = if is_won { options.max_by_key(change) } else { options.min_by_key(change) };
        let Some(next) = next else { return budget.check().map(|()| true) };
        position = next;
        if ply % PACE == 0 {
            let stones = position.stones();
            if (&stones - &milestone).abs() * 4 < milestone && size(&stones) > DEEPEST_GUIDED as f64
            {
                return Ok(false);
            }
            milestone = stones;
        }
    }
    // Few stones always keep the pace, however slowly they go.
    Ok(size(&start.stones()) > (DEEPEST_GUIDED * DEEPEST_GUIDED) as f64)
}

/// The method. It passes over the roots again and again, with four times the steps for each.
pub(in crate::solve) struct LookAhead {
    looks: Looks,
    /// What each root gets in the present pass.
    steps: Steps,
    /// How many roots the pass has been through.
    done: usize,
    /// Some root of the pass is left open, and more steps may settle it.
    needs_more: bool,
    /// Some root was found to be beyond any look.
    has_failed: bool,
}

impl LookAhead {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        Some(Box::new(LookAhead {
            looks: Looks::new(rules, budget),
            steps: FEWEST_STEPS,
            done: 0,
            needs_more: false,
            has_failed: false,
        }))
    }
}

impl Looks {
    fn is_met(&self, root: &Position, want: Want) -> bool {
        let value = self.seen(root).value();
        value.is_exact() || want == Want::Outcome && value != Value::UNKNOWN
    }

    /// Tries each way to what is wanted of `root`, with so many `steps` for each.
    fn settle(
        &mut self,
        root: &Position,
        want: Want,
        steps: Steps,
        known: &mut Known,
        budget: &Budget,
    ) -> Attempt {
        let rules = self.rules.clone();
        let is_guided = known.finder(root, budget).is_some();
        if is_guided {
            let budget = budget.for_steps(steps);
            let looked = match seems_short(&rules, root, known, &budget) {
                Ok(true) => self.length_within(root, DEEPEST_GUIDED, known, &budget),
                Ok(false) => return Attempt::GaveUp,
                Err(limit) => Err(limit),
            };
            match looked {
                Ok(Some(value)) => {
                    self.keep_value(root, value);
                    return Attempt::Solved;
                }
                // Play is longer than a look, but may pass through few positions.
                Ok(None) => {}
                Err(Limit::Time) => return Attempt::NeedsMore,
                Err(_) => return Attempt::GaveUp,
            }
        }
        // Each of these looks stops at a limit on its own steps, which only leaves the root open.
        _ = self.length_within(root, 1, known, &budget.for_steps(steps));
        if want == Want::Outcome && !self.is_met(root, want) {
            _ = self.look(root, DEEPEST_BLIND, known, &budget.for_steps(steps / 4));
        }
        if !self.is_met(root, want) {
            let share = if want == Want::Outcome { steps / 4 } else { steps / 2 };
            self.search_broadly(root, want, share, budget);
        }
        if self.is_met(root, want) { Attempt::Solved } else { Attempt::NeedsMore }
    }

    /// Breadth first, which also finds draws, and the lengths of games that go on longer.
    fn search_broadly(&mut self, root: &Position, want: Want, steps: Steps, budget: &Budget) {
        let mut search = Retrograde::new(&self.rules, budget);
        _ = search.solve(Roots::One(root), want, &budget.for_steps(steps));
        let value = search.space.value(root);
        if value == Value::UNKNOWN {
            return;
        }
        self.keep_value(root, value);
        // The options show which moves win.
        let rules = self.rules.clone();
        _ = rules.each_step(root, &budget.for_steps(steps), |step| {
            let option = root.after_step(step);
            self.keep_value(&option, search.space.value(&option));
            Ok(())
        });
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
        Ok(Judgement::of_value(self.looks.seen(position).value()))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        // Any other query may belong to a series whose answers are still to be read.
        if query.want == Want::Outcome && matches!(query.roots, Roots::One(_)) {
            self.looks.trim(budget);
        }
        self.steps = FEWEST_STEPS;
        self.done = 0;
        self.needs_more = false;
        self.has_failed = false;
        match query.want {
            Want::Outcome => quote_by_width(&self.looks.rules, query, budget),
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
        loop {
            let LookAhead { looks, steps, done, needs_more, has_failed } = self;
            // A root's share of the steps is never cut short, as its work would be lost.
            let unhurried = budget.for_any_steps();
            let walked = known.each_open(query, done, budget, &mut |root, known| {
                if looks.is_met(root, query.want) {
                    return Ok(());
                }
                if budget.steps_left() < *steps / 2 {
                    return Err(Halt::Limit(Limit::Time));
                }
                looks.lease.cover_answer(looks.bytes)?;
                let turn = unhurried.for_steps(Steps::MAX);
                match looks.settle(root, query.want, *steps, known, &turn) {
                    Attempt::Solved => {}
                    Attempt::NeedsMore => *needs_more = true,
                    Attempt::GaveUp => *has_failed = true,
                }
                budget.charge(turn.steps_used());
                Ok(unhurried.check()?)
            });
            match walked {
                Err(halt) => return Err(halt.limit()),
                Ok(()) if !*needs_more && !*has_failed => return Ok(Attempt::Solved),
                Ok(()) if !*needs_more || *steps >= MOST_STEPS => return Ok(Attempt::GaveUp),
                Ok(()) => {
                    *steps *= 4;
                    *done = 0;
                    *needs_more = false;
                }
            }
        }
    }

    fn forget(&mut self, budget: &Budget) {
        self.looks = Looks::new(&self.looks.rules, budget);
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.looks.seen.len() })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::solve::linear_games::{cases, game};
    use crate::solve::methods::dense::tests::Plain;
    use crate::solve::plan::{Patience, Planner, Series};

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
            let mut looks = Looks::new(&rules, &Budget::default());
            let mut plain = Plain::new(&rules);
            for start in starts {
                let Some((expected, _)) = plain.solve(&start, 0) else { break };
                let want = [Want::Outcome, Want::Length][random.usize(..2)];
                looks.settle(
                    &start,
                    want,
                    64 << random.u8(..10),
                    &mut Known::all(&mut []),
                    &budget,
                );
                let found = looks.seen(&start).value();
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
