//! Short proofs: what a few moves show of a position, however vast its game.
//!
//! Two searches take turns. One dives to the smallest options first and stops at the first that
//! loses, which suits games that shrink fast. The other goes breadth first, and so also finds
//! lengths and draws. Where the moves are too many for both, one that wins at once may still be found.

use rustc_hash::FxHashMap;

use super::retrograde::Retrograde;
use super::{Effort, Roots};
use crate::rules::{Halt, Number, Scratch};
use crate::solve::answer::{Outcome, Value};
use crate::{Budget, Int, Limit, Position, Rules};

/// How many moves are listed breadth first. Each of a dive's costs more, so it gets this share.
pub(super) const PATIENCE: usize = 1 << 18;
const DIVE_SHARE: usize = 8;
/// The look for a move that wins at once stores nothing, so it gets this many times the patience.
const LAST_MOVES: usize = 4;
const DEEPEST_DIVE: usize = 32;
/// Past this many bytes, what earlier questions proved is dropped.
const MOST_BYTES: usize = 32 << 20;

pub(super) struct ShortProofs {
    rules: Rules,
    proved: FxHashMap<Position, Value>,
    bytes: usize,
}

impl ShortProofs {
    pub fn new(rules: &Rules) -> ShortProofs {
        ShortProofs { rules: rules.clone(), proved: FxHashMap::default(), bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.proved.is_empty()
    }

    pub fn known(&self, position: &Position) -> Value {
        let found =
            (!self.is_empty()).then(|| self.proved.get(&self.rules.visible().canonical(position)));
        found.flatten().copied().unwrap_or(Value::UNKNOWN)
    }

    /// Adds what is proved of a position, unless more is known.
    fn keep(&mut self, position: &Position, value: Value) {
        if value != Value::UNKNOWN && !self.known(position).is_exact() {
            self.bytes +=
                256 + position.heaps.iter().map(|heap| 16 + heap.spilled_bytes()).sum::<usize>();
            self.proved.insert(self.rules.visible().canonical(position), value);
        }
    }

    /// Lists about `patience` moves, and keeps what they prove of the position and its options.
    pub fn prove(
        &mut self,
        position: &Position,
        effort: Effort,
        patience: usize,
        budget: &Budget,
    ) -> Value {
        log::debug!("short proof for {effort:?}, {patience} moves");
        if self.bytes > MOST_BYTES.min(budget.free_memory() / 4) {
            *self = ShortProofs::new(&self.rules);
        }
        if effort == Effort::Outcome {
            _ = self.dive(position, 0, &mut (patience / DIVE_SHARE), budget);
        }
        if effort.is_met(self.known(position)) {
            return self.known(position);
        }
        let mut shallow = Retrograde::new(&self.rules, budget);
        _ = shallow.solve(&|visit| visit(position), effort, patience, budget);
        if shallow.space.value(position) != Value::UNKNOWN {
            let moves = self.rules.moves(position, patience, budget).unwrap_or_default();
            for known in moves.iter().map(|played| position.after(played)).chain([position.clone()])
            {
                self.keep(&known, shallow.space.value(&known));
            }
        } else if effort != Effort::Outcome {
            _ = self.dive(position, 0, &mut (patience / DIVE_SHARE), budget);
        }
        let known = self.known(position);
        if !effort.is_met(known) && known.outcome != Outcome::Loss {
            _ = self.seek_last_move(position, LAST_MOVES * patience, budget);
        }
        self.known(position)
    }

    /// Looks among the first `most` moves for one that ends the game and wins it.
    fn seek_last_move(
        &mut self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if let Some(end) = self.rules.winning_end(position, most, budget)? {
            self.keep(&end, Value { outcome: Outcome::Loss, plies: Some(0) });
            self.keep(position, Value { outcome: Outcome::Win, plies: Some(1) });
        }
        Ok(())
    }

    /// Keeps the outcomes that one short proof shows of all the roots.
    pub fn prove_all(&mut self, roots: Roots, budget: &Budget) {
        let mut shallow = Retrograde::new(&self.rules, budget);
        let mut left = PATIENCE;
        _ = roots(&mut |root| self.dive(root, 0, &mut left, budget).map(drop).map_err(Halt::limit));
        let is_open = |root: &Position| self.known(root) == Value::UNKNOWN;
        let open: Roots =
            &|visit| roots(&mut |root| if is_open(root) { visit(root) } else { Ok(()) });
        _ = shallow.solve(open, Effort::Outcome, PATIENCE / DIVE_SHARE, budget);
        _ = roots(&mut |root| {
            self.keep(root, shallow.space.value(root));
            Ok(())
        });
    }

    /// The outcome, or `Unknown` if it lies too deep. It halts once the moves `left` are used up.
    fn dive(
        &mut self,
        position: &Position,
        depth: usize,
        left: &mut usize,
        budget: &Budget,
    ) -> Result<Outcome, Halt> {
        let known = self.known(position).outcome;
        if known != Outcome::Unknown || depth == DEEPEST_DIVE {
            return Ok(known);
        }
        let mut options = Vec::new();
        self.rules.exact().each_move(
            &position.heaps,
            &position.context,
            &mut Scratch::default(),
            &mut budget.meter(),
            |step| {
                let cost = position.heaps.iter().map(Number::weight).sum::<usize>().div_ceil(8);
                *left = left.checked_sub(cost).ok_or(Halt::Enough)?;
                options.push(position.after_step(step));
                Ok(())
            },
        )?;
        options.sort_by_cached_key(|option| {
            option.heaps.iter().fold(Int::ZERO, |sum, heap| sum + heap)
        });
        let mut outcome = if options.is_empty() {
            self.rules
                .ending(position, budget)?
                .map_or(Outcome::Unknown, |end| Outcome::after(end.verdict))
        } else {
            Outcome::Loss
        };
        for option in &options {
            outcome = match (self.dive(option, depth + 1, left, budget)?, outcome) {
                (Outcome::Loss, _) => Outcome::Win,
                (Outcome::Win, _) | (Outcome::Draw, Outcome::Unknown) => outcome,
                (draw_or_unknown, _) => draw_or_unknown,
            };
            if outcome == Outcome::Win {
                break;
            }
        }
        self.keep(position, Value::bare(outcome));
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::solve::linear_games::{cases, game};
    use crate::solve::methods::dense::tests::Plain;

    /// One store serves all of a game's starts, so what it keeps is tested too.
    #[test]
    fn a_short_proof_is_right_or_unknown() {
        let budget = &Budget::default();
        let mut proved = 0;
        let mut open = 0;
        for seed in 0..cases(300) {
            let random = &mut Rng::with_seed(seed);
            let heaps = random.usize(1..3);
            let rules = &Rules::parse(&game(random, heaps, 40)).unwrap();
            let mut proofs = ShortProofs::new(rules);
            let mut plain = Plain::new(rules);
            for _ in 0..6 {
                let start =
                    Position::new((0..heaps).map(|_| random.i64(0..50 / heaps as i64))).unwrap();
                let Some((expected, _)) = plain.solve(&start, 0) else { break };
                let effort = [Effort::Outcome, Effort::Full][random.usize(..2)];
                let found = proofs.prove(&start, effort, 8 << random.u8(..10), budget);
                let right = [expected, Value::bare(expected.outcome), Value::UNKNOWN];
                assert!(right.contains(&found), "{rules} at {start}: {found:?}");
                *if found == Value::UNKNOWN { &mut open } else { &mut proved } += 1;
            }
        }
        assert!(proved > cases(300) && open > 0, "{proved} {open}");
    }
}
