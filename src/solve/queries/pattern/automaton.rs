//! Proved outcomes as an automaton that a reader can see.

use super::proved::{ProvedOutcomes, compiled};
use crate::rules::Expr;
use crate::rules::condition::heap_names;
use crate::solve::methods::automata::{Dfa, Label, Numeration};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Outcome, Work};

/// It reads some numbers side by side, a column of digits at a time, from the highest place down.
/// Leading zeros change nothing. It starts in state 0, and the state that it ends in gives the outcome.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    pub digits: Numeration,
    /// The names of the numbers.
    pub heaps: Vec<String>,
    /// Each column of digits that it can read, with a digit for each number.
    pub letters: Vec<Vec<u8>>,
    /// For each state, the state after each letter.
    pub transitions: Vec<Vec<usize>>,
    /// For each state, the mover's outcome. `None` where the digits so far spell no numbers.
    pub outputs: Vec<Option<Outcome>>,
    /// So many states come first: the start, and those from which some digits lead to a loss or a draw. Within
    /// both groups they are numbered breadth first, but a [dead](Self::is_dead) state is the last.
    pub undecided: usize,
}

impl Automaton {
    /// `heaps` has a name for each track of the `outcomes`.
    pub(in crate::solve) fn new(outcomes: &Dfa, heaps: Vec<String>) -> Automaton {
        let states = outcomes.listing();
        let output = |state: usize| states[state].0.map(|label| Outcome::ALL[label as usize]);
        let not_won = outcomes.reaching(|label| label != Outcome::Win as Label);
        let (mut order, mut decided): (Vec<usize>, Vec<usize>) =
            (0..states.len()).partition(|&state| state == 0 || not_won[state]);
        let undecided = order.len();
        let is_dead = |state: usize| {
            output(state).is_none() && states[state].1.iter().all(|&to| to as usize == state)
        };
        decided.sort_by_key(|&state| is_dead(state));
        order.extend(decided);
        let mut numbers = vec![0; order.len()];
        for (number, &state) in order.iter().enumerate() {
            numbers[state] = number;
        }
        let row = |&state: &usize| states[state].1.iter().map(|&to| numbers[to as usize]).collect();
        Automaton {
            digits: outcomes.numeration,
            heaps,
            letters: outcomes.columns(),
            transitions: order.iter().map(row).collect(),
            outputs: order.iter().map(|&state| output(state)).collect(),
            undecided,
        }
    }

    /// It reads the heaps that vary among the `starts`, and is right for all of those. `loses` is a proved
    /// formula for the starts that lose.
    pub(super) fn of(
        proved: &ProvedOutcomes,
        starts: &Starts,
        loses: Option<&Expr>,
        work: &mut Work,
    ) -> Option<Automaton> {
        let varying = starts.varying();
        let digits = proved.numeration(&Numeration::ALL)?;
        // Where the proof goes beyond the ranges, an automaton that does so too has no states for their ends.
        let outcomes = proved
            .automaton(&Starts::like(&starts.lowest()), digits, work)
            .or_else(|| proved.automaton(starts, digits, work))?;
        let outcomes = loses
            .and_then(|loses| in_simpler_digits(&outcomes, loses, starts, work))
            .unwrap_or(outcomes);
        let names = heap_names(starts.ranges.len());
        let heaps = varying.iter().map(|&heap| names.get(heap).cloned()).collect::<Option<_>>()?;
        Some(Automaton::new(&outcomes.over(&varying, work)?, heaps))
    }

    /// Whether no digits that follow can make numbers any more.
    pub fn is_dead(&self, state: usize) -> bool {
        self.outputs[state].is_none() && self.transitions[state].iter().all(|&to| to == state)
    }
}

/// The same `outcomes` with fewer states, in the usual digits of their formula. A proof is in whichever digits
/// were guessed first, and `abs(a-b) <= 1` has far more states in Fibonacci digits than in binary.
fn in_simpler_digits(outcomes: &Dfa, loses: &Expr, starts: &Starts, work: &Work) -> Option<Dfa> {
    let digits = *Numeration::fitting([loses]).first()?;
    let has_draws = outcomes.values().contains(&(Outcome::Draw as Label));
    // A formula tells no draws, and one for sorted starts may be false of the others.
    if has_draws || starts.sorted || digits == outcomes.numeration {
        return None;
    }
    let work = &mut Work::new(&work.meter.budget().for_steps(Patience::Brief.steps()));
    compiled(loses, starts, &[digits], work).filter(|simpler| simpler.states() < outcomes.states())
}

/// The outcomes of the starts as an automaton, whatever has proved them. `loses` is as in [`Automaton::of`].
pub(crate) fn automaton(
    solver: &mut Solver,
    starts: &Starts,
    loses: Option<&Expr>,
) -> Option<Automaton> {
    let steps = Patience::Full.steps_for_a_proof(solver.budget());
    let proved = ProvedOutcomes::prove(solver, starts, &Numeration::ALL, steps)?;
    Automaton::of(&proved, starts, loses, &mut Work::new(solver.budget()))
}
