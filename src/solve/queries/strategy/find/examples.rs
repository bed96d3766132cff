//! The positions that a strategy is fitted to, each with its good and bad moves.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::condition::Heaps;
use crate::rules::{HeapRange, Listing, Op, Scratch};
use crate::solve::Solver;
use crate::solve::queries::strategy::{keeps, orders};
use crate::solve::queries::table::Starts;
use crate::{Int, Outcome, Position, Work};

/// The sample stops growing at this many positions, but for those that refute a strategy.
const MOST_EXAMPLES: usize = 2500;
/// A position with more moves is left out.
const MOST_OPTIONS: usize = 2000;

/// Where a legal move leads.
pub(super) struct Choice {
    pub heaps: Vec<Int>,
    /// The operation and its amount.
    pub used: Option<(Op, Int)>,
    /// The move keeps the outcome. Where the mover is lost, every move does, unless the strategy is
    /// to be silent there.
    pub is_good: bool,
}

/// A position in which the game goes on.
pub(super) struct Example {
    pub position: Position,
    pub heaps: Heaps,
    pub choices: Vec<Choice>,
    /// The same number for positions that differ only in the order of their heaps, as one good move
    /// serves them all. `None` if the mover is lost, and so needs no move.
    pub need: Option<usize>,
}

/// Where play can loop, a move that keeps the win may never get it. So only those that come nearest to the end
/// stay good.
fn keep_nearest(solver: &mut Solver, choices: &mut [Choice], options: &[Position]) {
    let (mut known, ..) = solver.planner.known();
    let Some(proof) = known.proofs().find(|proof| proof.may_loop()) else { return };
    let each = choices.iter().zip(options);
    let distances: Vec<_> =
        each.map(|(choice, option)| proof.distance(option).filter(|_| choice.is_good)).collect();
    let nearest = distances.iter().flatten().min();
    for (choice, distance) in choices.iter_mut().zip(&distances) {
        choice.is_good &= distance.as_ref() == nearest;
    }
}

#[derive(Default)]
pub(super) struct Examples {
    is_silent_when_lost: bool,
    pub all: Vec<Example>,
    /// How many different needs there are.
    pub need_count: usize,
    needs: FxHashMap<Position, usize>,
    met: FxHashSet<Position>,
    outcomes: FxHashMap<Position, Outcome>,
}

impl Examples {
    pub fn new(is_silent_when_lost: bool) -> Examples {
        Examples { is_silent_when_lost, ..Examples::default() }
    }

    /// Adds the starts, and the positions that any play reaches from them. If they are only a
    /// `window` on more, play is followed just while every heap stays within it.
    pub fn add(
        &mut self,
        solver: &mut Solver,
        starts: &Starts,
        window: Option<&HeapRange>,
        work: &mut Work,
    ) -> Option<()> {
        let mut waiting = Vec::new();
        let mut cursor = starts.cursor();
        while let Some(start) = cursor.advance() {
            waiting.push(solver.rules().visible().in_place(start));
        }
        let most = self.all.len() + MOST_EXAMPLES;
        let is_within =
            |heap: &Int| window.is_none_or(|sizes| sizes.low <= *heap && *heap <= sizes.high);
        let mut next = 0;
        while let Some(position) = waiting.get(next).cloned().filter(|_| self.all.len() < most) {
            next += 1;
            let all_orders = if solver.rules().keeps_places() {
                vec![position.heaps.clone()]
            } else {
                orders(&position.heaps)
            };
            for heaps in all_orders {
                let position = Position { heaps, context: position.context.clone() };
                if !self.met.insert(position.clone()) {
                    continue;
                }
                let options = self.add_one(solver, position, work)?;
                let is_new = |option: &Position| {
                    option.heaps.iter().all(is_within) && !self.met.contains(option)
                };
                waiting.extend(options.into_iter().filter(is_new));
            }
        }
        Some(())
    }

    /// Returns the position's options.
    fn add_one(
        &mut self,
        solver: &mut Solver,
        position: Position,
        work: &mut Work,
    ) -> Option<Vec<Position>> {
        let rules = solver.rules().clone();
        let Some(heaps) = Heaps::new(&position) else { return Some(Vec::new()) };
        let mut options = Vec::new();
        let mut choices = Vec::new();
        let walked =
            rules.walk(&position, Scratch::new(Listing::Whole), work.meter.budget(), |step| {
                let mut option = position.after_step(step);
                option.context = rules.visible().context(&option.context);
                let used = step.used.map(|(op, amount)| (op, amount.clone()));
                choices.push(Choice {
                    heaps: option.heaps.clone(),
                    used,
                    is_good: !self.is_silent_when_lost,
                });
                options.push(option);
                if options.len() > MOST_OPTIONS { Err(crate::rules::Halt::Enough) } else { Ok(()) }
            });
        work.spend(8 * options.len())?;
        if walked.is_err() || options.is_empty() {
            return Some(Vec::new());
        }
        let outcome = self.outcome(solver, &position)?;
        let mut need = None;
        if outcome != Outcome::Loss {
            for (choice, option) in choices.iter_mut().zip(&options) {
                choice.is_good = keeps(outcome, self.outcome(solver, option)?);
            }
            if outcome == Outcome::Win {
                keep_nearest(solver, &mut choices, &options);
            }
            let mut sorted = position.clone();
            if !rules.keeps_places() {
                sorted.heaps.sort();
            }
            need = Some(*self.needs.entry(sorted).or_insert(self.need_count));
            self.need_count = self.needs.len();
        }
        self.all.push(Example { position, heaps, choices, need });
        Some(options)
    }

    fn outcome(&mut self, solver: &mut Solver, position: &Position) -> Option<Outcome> {
        if let Some(&outcome) = self.outcomes.get(position) {
            return Some(outcome);
        }
        let outcome =
            Some(solver.outcome(position)).filter(|&outcome| outcome != Outcome::Unknown)?;
        self.outcomes.insert(position.clone(), outcome);
        Some(outcome)
    }
}
