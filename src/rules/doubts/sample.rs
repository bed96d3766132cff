//! The positions on which a clause is tried, to see whether it ever has an effect.
//!
//! A clause changes its behaviour at the numbers that the rules name, so the sample has the sizes
//! around those, all small sizes, and a few large ones.

use std::collections::BTreeSet;

use crate::rules::Rules;
use crate::rules::machine::{Machine, Probes, Scratch};
use crate::rules::position::Context;
use crate::rules::syntax::{Expr, MoveRule, Op, Player, Syntax};
use crate::{Budget, Meter};

/// Every size up to this one is tried.
const SMALL: i64 = 12;
/// The large sizes: a square, a number with many divisors, and a prime.
const LARGE: [i64; 3] = [1 << 20, 720_720, 1_000_000_007];
/// Rules with more clauses are not tried, as nobody writes so many in everyday words.
const MAX_CLAUSES: usize = 32;
/// Rules with more expressions are not tried either.
const MAX_EXPRESSIONS: usize = 1000;
/// Sums and multiples are tried for this many of the largest numbers in the rules.
const MAX_NUMBERS: usize = 16;
/// Sums and small multiples of a number this large still fit a machine word.
const LARGEST_NUMBER: i64 = 1 << 60;
/// The budget for all the trials on one sample.
const MAX_STEPS: u64 = 1 << 24;

/// A move, reduced to what the rules can see of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SampledMove {
    /// The heaps that the move leaves, sorted and without the empty ones.
    pub heaps: Vec<i64>,
    /// The move's operation and amount, if the rules remember those.
    used: Option<(&'static str, i64)>,
    gain: i64,
}

/// The moves of one clause in one position.
#[derive(Default)]
pub(super) struct Moves {
    pub effects: BTreeSet<SampledMove>,
    /// The amounts that another clause must be probed with, to see whether it has the same moves.
    amounts: BTreeSet<i64>,
    /// The same for a take from several heaps: each move, as the indexes of heaps and what they lose.
    takes: Vec<Vec<(usize, i64)>>,
}

pub(super) struct Sample<'a> {
    rules: &'a Rules,
    /// The sizes of heap to try.
    sizes: Vec<i64>,
    /// The few sizes that the other heaps have, while one heap runs through all the `sizes`.
    partners: Vec<i64>,
    meter: Meter,
}

/// Adds the absolute value of each constant in `expr` to `numbers`, unless it is too large.
fn collect_numbers(expr: &Expr, numbers: &mut BTreeSet<i64>) {
    let Some(constant) = expr.constant() else {
        for operand in expr.operands() {
            collect_numbers(operand, numbers);
        }
        return;
    };
    if let Some(number) = constant.abs().to_i64()
        && number <= LARGEST_NUMBER
    {
        numbers.insert(number);
    }
}

impl<'a> Sample<'a> {
    /// `None` if the rules are too large to try.
    pub fn new(rules: &'a Rules) -> Option<Sample<'a>> {
        let syntax = rules.syntax();
        if syntax.moves.len() + syntax.ends.len() > MAX_CLAUSES
            || syntax.exprs().nth(MAX_EXPRESSIONS).is_some()
        {
            return None;
        }
        let mut numbers = BTreeSet::new();
        for expr in syntax.exprs() {
            collect_numbers(expr, &mut numbers);
        }
        let mut sizes: BTreeSet<i64> = (0..=SMALL).chain(LARGE).collect();
        for &number in &numbers {
            sizes.extend([(number - 1).max(0), number, number + 1]);
        }
        let largest: Vec<i64> = numbers.into_iter().rev().take(MAX_NUMBERS).collect();
        for &number in &largest {
            sizes.extend([2 * number + 2, 3 * number + 3]);
            sizes.extend(largest.iter().map(|other| number + other));
        }
        let partners = (0..=3).chain(largest.into_iter().filter(|&number| number > 3)).collect();
        let meter = Budget::default().for_steps(MAX_STEPS).meter();
        Some(Sample { rules, sizes: sizes.into_iter().collect(), partners, meter })
    }

    /// Positions of one heap, and then of `count` heaps if that is more.
    pub fn positions(&self, count: usize) -> Vec<Vec<i64>> {
        let mut positions: Vec<Vec<i64>> = self.sizes.iter().map(|&size| vec![size]).collect();
        if count == 1 {
            return positions;
        }
        for &size in &self.sizes {
            for &partner in self.partners.iter().chain([&size]) {
                for place in 0..count {
                    let mut heaps = vec![partner; count];
                    heaps[place] = size;
                    positions.push(heaps);
                }
            }
        }
        positions
    }

    /// The context at the start of a game, and then others that the rules can tell from it.
    pub fn contexts(&self) -> Vec<Context<i64>> {
        let visible = self.rules.visible();
        let mut contexts = vec![Context::START];
        if !(visible.turn || visible.opening || visible.prev) {
            return contexts;
        }
        let mut prevs = vec![None];
        if visible.prev {
            let amounts = self.sizes.iter().filter(|&&size| size > 0);
            prevs.extend(amounts.map(|&amount| Some((Op::Take, amount))));
        }
        for turn in [Player::Second, Player::First] {
            contexts.push(Context { turn, ..Context::START });
            let later = Context { turn, opening: false, ..Context::START };
            contexts.extend(prevs.iter().map(|&prev| Context { prev, ..later.clone() }));
        }
        contexts
    }

    /// A move generator for `part`, which has only some clauses of the rules.
    pub fn machine(&self, part: Syntax) -> Machine<i64> {
        Machine::new(&part, self.rules.meaning())
    }

    pub fn machine_of(&self, rule: &MoveRule) -> Machine<i64> {
        self.machine(Syntax { moves: vec![rule.clone()], ..Syntax::default() })
    }

    /// A sample of the moves that `machine` has in a position. If `like` is given, the sample
    /// includes every move that `like` has too. `None` if the budget runs out.
    pub fn moves(
        &mut self,
        machine: &Machine<i64>,
        heaps: &[i64],
        context: &Context<i64>,
        like: Option<&Moves>,
    ) -> Option<Moves> {
        let (amounts, takes) = match like {
            Some(like) => (like.amounts.iter().copied().collect(), like.takes.clone()),
            None => {
                let of_heaps = heaps.iter().flat_map(|&heap| [heap / 2, heap - 1, heap]);
                (self.sizes.iter().copied().chain(of_heaps).collect(), Vec::new())
            }
        };
        let mut scratch = Scratch::probing(Probes { amounts, walked: SMALL, takes, only_on: None });
        let remembers = self.rules.visible().prev;
        let mut moves = Moves::default();
        let walked = machine.each_move(heaps, context, &mut scratch, &mut self.meter, |step| {
            let others =
                (0..heaps.len()).filter(|at| !step.picked.contains(at)).map(|at| heaps[at]);
            let mut left: Vec<i64> = others.chain(step.parts.iter().copied()).collect();
            left.retain(|&heap| heap > 0);
            left.sort_unstable();
            let used = match step.used {
                Some((op, &amount)) if remembers => Some((op.word(), amount)),
                _ => None,
            };
            moves.effects.insert(SampledMove {
                heaps: left,
                used,
                gain: step.gain.map_or(0, |&gain| gain),
            });

            let pairs = step.picked.iter().zip(step.parts);
            let takes: Vec<(usize, i64)> =
                pairs.map(|(&at, part)| (at, heaps[at] - part)).collect();
            moves.amounts.extend(takes.iter().map(|(_, taken)| taken.abs()));
            moves.amounts.extend(step.parts.iter().chain(step.used.map(|(_, amount)| amount)));
            moves.takes.push(takes);
            Ok(())
        });
        walked.is_ok().then_some(moves)
    }
}
