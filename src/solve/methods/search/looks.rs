//! The one depth-limited search, and the store of what its *looks* have proved.
//!
//! Where another method knows the outcomes, a look is *guided*: the winner tries only the winning
//! moves, and so it sees far enough to find a length. Where none does, it is *blind*, and tries the
//! smallest options first, which suits games that shrink fast.

use rustc_hash::FxHashMap;

use crate::rules::{Halt, Listing};
use crate::solve::answer::{Outcome, Value};
use crate::solve::known::Known;
use crate::{Budget, Lease, Limit, Position, Rules, Steps};

/// A position with more winning moves than this is not looked through.
const MOST_WINS: usize = 1000;
/// What a position costs, beside the list of its moves.
pub(super) const STEPS_A_POSITION: Steps = 24;
/// What it costs to make the position that a move leaves, for each 8 heaps.
const STEPS_AN_OPTION: usize = 3;
/// The options at each ply of a look may always take so many bytes.
const FREE_FOR_A_PLY: usize = 1 << 13;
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

    /// What is proved of the position.
    #[inline]
    pub(super) fn value(&self, position: &Position) -> Value {
        self.seen(position).value()
    }

    /// How many positions have been seen.
    pub(super) fn positions(&self) -> usize {
        self.seen.len()
    }

    /// Fails if there is no memory for all that is kept.
    pub(super) fn check_memory(&mut self) -> Result<(), Limit> {
        self.lease.cover_answer(self.bytes)
    }

    fn keep(&mut self, position: &Position, seen: Seen) {
        if self.seen.insert(self.rules.visible().canonical(position), seen).is_none() {
            self.bytes += 256 + position.heap_bytes();
        }
    }

    /// Keeps a value that another search has proved.
    pub(super) fn keep_value(&mut self, position: &Position, value: Value) {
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

    /// Keeps a proof of the outcome whose lines take at most `plies`, if there is one.
    pub(super) fn seek_outcome(
        &mut self,
        position: &Position,
        plies: u64,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.look(position, plies, known, budget).map(drop)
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
        self.check_memory()?;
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
            let mut options = Options::new(position, budget);
            let is_cut = wins.is_cut();
            for won in wins.into_found() {
                budget.charge(STEPS_A_POSITION);
                options.push(position.after(&won))?;
            }
            Halt::finish(
                options.smallest_first().try_for_each(|option| try_option(option, known)),
            )?;
            return match so_far {
                Some(line) if line.outcome == Outcome::Win => Ok(Some(line)),
                _ if is_cut => Err(budget.check().err().unwrap_or(Limit::Length)),
                _ => Ok(None),
            };
        }
        if outcome == Outcome::Loss || plies == 0 {
            rules.each_step(position, budget, |step| {
                try_option(&position.after_step(step), known)
            })?;
        } else {
            let mut options = Options::all(&rules, position, budget)?;
            Halt::finish(
                options.smallest_first().try_for_each(|option| try_option(option, known)),
            )?;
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

/// Options of one position. Each is a copy of all its heaps, and they are held during the looks through them,
/// so they have a share of the memory.
struct Options {
    positions: Vec<Position>,
    bytes_each: usize,
    lease: Lease,
}

impl Options {
    fn new(position: &Position, budget: &Budget) -> Options {
        Options {
            positions: Vec::new(),
            bytes_each: 128 + position.heap_bytes(),
            lease: budget.lease(),
        }
    }

    fn all(rules: &Rules, position: &Position, budget: &Budget) -> Result<Options, Limit> {
        let mut options = Options::new(position, budget);
        let mut meter = budget.meter();
        rules.each_step(position, budget, |step| {
            meter.spend(STEPS_AN_OPTION * options.bytes_each.div_ceil(256))?;
            Ok(options.push(position.after_step(step))?)
        })?;
        Ok(options)
    }

    fn push(&mut self, option: Position) -> Result<(), Limit> {
        let bytes = (self.positions.len() + 1) * self.bytes_each;
        self.lease.cover(bytes.saturating_sub(FREE_FOR_A_PLY))?;
        self.positions.push(option);
        Ok(())
    }

    fn smallest_first(&mut self) -> impl Iterator<Item = &Position> {
        self.positions.sort_by_cached_key(Position::stones);
        self.positions.iter()
    }
}
