//! Classes and blunders in games that are too large to be searched to the end. A filter such as `W2`
//! needs only a look a few moves ahead, in which the winner tries the winning moves alone.

use rustc_hash::FxHashMap;

use super::Filter;
use crate::Position;
use crate::rules::Halt;
use crate::solve::answer::{Outcome, Value};
use crate::solve::{Solver, Wanted};

/// The farthest look, in plies.
const FARTHEST: u64 = 64;
/// The positions that the look from one start may visit.
const VISITS: usize = 1 << 14;
const MOST_WINS_TRIED: usize = 1000;
const MOST_REMEMBERED_HEAPS: usize = 1 << 16;

/// What the looks from one table's starts share. A question gives `None` if the look is too short.
#[derive(Default)]
pub(super) struct Horizon {
    visits_left: usize,
    /// Lost positions, each with a number of plies that best play is proved to outlast.
    outlasts: FxHashMap<Position, u64>,
}

impl Horizon {
    /// Whether every class in `only` is near enough.
    pub fn reaches(only: &[Filter]) -> bool {
        !only
            .iter()
            .any(|filter| matches!(filter, Filter::Class(class) if class.moves >= FARTHEST / 2))
    }

    /// `value` with its length, unless that is proved too long for any class in `only`.
    pub fn classify(
        &mut self,
        solver: &mut Solver,
        start: &Position,
        value: Value,
        only: &[Filter],
    ) -> Option<Value> {
        let wins = value.outcome == Outcome::Win;
        let asked = only.iter().filter_map(|filter| match filter {
            Filter::Class(class) if class.wins == wins => Some(class.moves),
            _ => None,
        });
        let Some(moves) = asked.max() else { return Some(value) };
        let most = moves.saturating_mul(2).saturating_add(u64::from(!wins));
        let mut length = None;
        self.visits_left = VISITS;
        for plies in (0..=most.min(FARTHEST)).rev() {
            if !self.ends_within(solver, start, wins, plies)? {
                break;
            }
            length = Some(plies);
        }
        (length.is_some() || most <= FARTHEST).then_some(Value { plies: length, ..value })
    }

    /// Whether some move lets the opponent win at once.
    pub fn blunder(&mut self, solver: &mut Solver, start: &Position) -> Option<bool> {
        self.visits_left = VISITS;
        self.any_move(solver, start, |this, solver, left| match solver.outcome(left) {
            Outcome::Unknown => None,
            Outcome::Win if !this.ends_within(solver, left, true, 0)? => {
                this.ends_within(solver, left, true, 1)
            }
            _ => Some(false),
        })
    }

    /// Whether best play takes at most `plies` from a position whose mover `wins`, or else loses.
    fn ends_within(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        wins: bool,
        plies: u64,
    ) -> Option<bool> {
        if self.outlasts.get(position).is_some_and(|&known| known >= plies) {
            return Some(false);
        }
        let is_over = solver.rules.ending(position, &solver.budget).ok()?.is_some();
        if is_over || plies == 0 {
            return Some(is_over);
        }
        if wins {
            let wanted = Wanted { moves: Some(MOST_WINS_TRIED), ..Wanted::OUTCOME };
            let solution = solver.solve_for(position, wanted);
            for winning in &solution.winning_moves {
                if self.ends_within(solver, &position.after(winning), false, plies - 1)? {
                    return Some(true);
                }
            }
            return (!solution.more_moves).then_some(false);
        }
        let can_delay = self.any_move(solver, position, |this, solver, left| {
            this.ends_within(solver, left, true, plies - 1).map(|ends| !ends)
        })?;
        if can_delay {
            if self.outlasts.len() * position.heaps.len() >= MOST_REMEMBERED_HEAPS {
                self.outlasts.clear();
            }
            self.outlasts.insert(position.clone(), plies);
        }
        Some(!can_delay)
    }

    /// Whether what some move leaves passes `test`.
    fn any_move(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        test: impl Fn(&mut Horizon, &mut Solver, &Position) -> Option<bool>,
    ) -> Option<bool> {
        let rules = solver.rules.clone();
        let mut found = Some(false);
        let walked = rules.each_step(position, &solver.budget.clone(), |step| {
            self.visits_left = self.visits_left.saturating_sub(1);
            let left = (self.visits_left > 0).then(|| position.after_step(step));
            found = left.and_then(|left| test(self, solver, &left));
            if found == Some(false) { Ok(()) } else { Err(Halt::Enough) }
        });
        walked.ok().and(found)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Rules;
    use crate::solve::answer::Class;
    use crate::solve::linear_games::{cases, game};
    use crate::solve::methods::dense::tests::Plain;

    /// One horizon serves all of a game's starts, so what it remembers is tested too.
    #[test]
    fn a_look_ahead_agrees_with_plain_search() {
        let mut near = 0;
        let mut far = 0;
        for seed in 0..cases(200) {
            let random = &mut Rng::with_seed(seed);
            let heaps = random.usize(1..3);
            let rules = &Rules::parse(&game(random, heaps, 40)).unwrap();
            let solver = &mut Solver::new(rules);
            let mut plain = Plain::new(rules);
            let mut horizon = Horizon::default();
            for _ in 0..6 {
                let start = Position::new((0..heaps).map(|_| random.i64(0..20))).unwrap();
                let Some((expected, _)) = plain.solve(&start, 0) else { break };
                let Some(class) = expected.class() else { continue };
                let bare = Value::bare(expected.outcome);
                let moves = random.u64(0..5);
                let only = [Filter::Class(Class { moves, ..class })];
                let found = horizon.classify(solver, &start, bare, &only).unwrap();
                let is_right = found == expected || found == bare && class.moves > moves;
                assert!(is_right, "{rules} at {start}: {found:?}");
                *if found == bare { &mut far } else { &mut near } += 1;

                let options = rules.moves(&start, usize::MAX, solver.budget()).unwrap();
                let blunder = options.iter().any(|played| {
                    let (left, _) = plain.solve(&start.after(played), 0).unwrap();
                    left == Value { outcome: Outcome::Win, plies: Some(1) }
                });
                assert_eq!(horizon.blunder(solver, &start), Some(blunder), "{rules} at {start}");
            }
        }
        assert!(near > cases(200) && far > cases(200) / 4, "{near} {far}");
    }
}
