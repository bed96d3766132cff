//! Chooses the strategy that goes with an argument.

use super::{Argument, ArgumentKind, Why, argument};
use crate::solve::answer::Method;
use crate::solve::queries::pattern::{Described, describe};
use crate::solve::queries::strategy::{self, Checker, Strategy, Target};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Position, Rules};

/// How to win from some starts, and why that works.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// It has passed the [`Checker`] for the starts, or for more.
    pub strategy: Option<Strategy>,
    pub argument: Option<Argument>,
}

impl Account {
    /// For all the `starts`, whose rule is `described`.
    pub fn of_starts(
        solver: &mut Solver,
        starts: &Starts,
        described: &Described,
        patience: Patience,
    ) -> Account {
        if !described.proved || solver.rules().is_scored() {
            return Account::default();
        }
        let lowest = starts.lowest();
        let far = if let [only] = &starts.ranges[..] { only.end() } else { None };
        let argument = argument(solver, &lowest, far, patience);
        let own = match &argument {
            Some(Argument::FixedLength(_)) => {
                let any_move = Strategy::any_move(solver.rules());
                Checker::new(starts, patience).is_right(solver, &any_move.rules).then_some(any_move)
            }
            // It was checked for play within the argument's sizes, which may never come to some of
            // those that win at once.
            Some(Argument::Keeping(invariant)) if invariant.leaves_out_quick_wins() => {
                let mut checker = Checker::new(starts, patience);
                let restoring = invariant.restoring.clone();
                restoring.filter(|restoring| checker.is_right(solver, &restoring.rules))
            }
            // Otherwise a lone heap's game is over at all the sizes that the argument leaves out.
            Some(whole @ Argument::Keeping(invariant))
                if invariant.heap_count == 1 || whole.covers(&lowest) =>
            {
                invariant.restoring.clone()
            }
            _ => None,
        };
        let strategy = own.or_else(|| strategy_for(solver, starts, described, patience));
        Account { strategy, argument }
    }

    /// For play from `start`. There is a strategy only if there is an argument.
    pub fn of_position(solver: &mut Solver, start: &Position, patience: Patience) -> Account {
        // Every argument here takes the last move or a condition on the heaps to decide the game.
        if solver.rules().is_scored() {
            return Account::default();
        }
        let far = if let [only] = start.heaps() { Some(only) } else { None };
        let Some(argument) =
            argument(solver, start, far, patience).filter(|found| found.covers(start))
        else {
            return Account::default();
        };
        let mut checker = Checker::new(&Starts::only(start), patience);
        let mut checked = |solver: &mut Solver, candidate: Option<Strategy>| {
            candidate.filter(|candidate| checker.is_right(solver, &candidate.rules))
        };
        let rules = solver.rules().clone();
        let strategy = match &argument {
            Argument::FixedLength(_) => checked(solver, Some(Strategy::any_move(&rules))),
            Argument::Intervals(intervals) => match intervals.target(&rules, &start.heaps[0]) {
                Some(target) => checked(solver, Strategy::leaving(&rules, target)),
                None => {
                    let starts = Starts::new(vec![intervals.sizes()]);
                    let described = describe(solver, &starts, patience);
                    strategy_for(solver, &starts, &described, patience)
                }
            },
            Argument::Keeping(invariant) => match (&invariant.why, &invariant.restoring) {
                // With one losing remainder, to restore it is to complete the round.
                (Why::Rounds(rounds), restoring)
                    if !rounds.has_one_remainder() || restoring.is_none() =>
                {
                    let by_rounds = rounds.strategy(solver, start, restoring.as_ref());
                    checked(solver, by_rounds).or_else(|| Strategy::by_theorem(solver, start))
                }
                (_, restoring) => restoring.clone(),
            },
        };
        Account { strategy, argument: Some(argument) }
    }
}

impl Described {
    /// The kind of reason that the method of proof gives, unless that is a machine's.
    pub(crate) fn kind(&self, rules: &Rules) -> Option<ArgumentKind> {
        let has_several_heaps = self.names.len() > 1 || self.counted.is_some() || rules.can_split();
        match self.method? {
            Method::Grundy | Method::MisereSubtraction | Method::Tame => {
                has_several_heaps.then_some(ArgumentKind::NimSum)
            }
            Method::Search => Some(ArgumentKind::WorkingBack),
            Method::Sieve
            | Method::Stretches
            | Method::Automaton
            | Method::HeapAutomaton
            | Method::Sandwich
            | Method::Opening => None,
            _ => Some(ArgumentKind::Theorem),
        }
    }
}

/// A strategy that names its moves, or else one that says what to leave.
fn strategy_for(
    solver: &mut Solver,
    starts: &Starts,
    described: &Described,
    patience: Patience,
) -> Option<Strategy> {
    // The amounts of a game with a theorem of its own, such as Wythoff's, follow no linear formula.
    let is_linear = described.shift.is_none()
        && !matches!(described.method?, Method::Wythoff | Method::Euclid | Method::Fibonacci);
    let rule = described.loses.as_ref();
    if is_linear
        && let Some(found) = strategy::find(solver, starts, rule, described.period, patience)
    {
        return Some(found);
    }
    let mut checker = Checker::new(starts, patience);
    let by_theorem = Strategy::by_theorem(solver, &starts.lowest());
    by_theorem.or_else(|| checker.leaving(solver, Target::new(rule?.clone(), starts.ranges.len())))
}
