//! The period of the outcomes as one heap grows.

use num_integer::Integer;

use super::Starts;
use crate::rules::{Arithmetic, Expr, HeapRange, Item};
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::solve::discovery::{BRIEF, Discovery};
use crate::solve::methods::automata::Numeration;
use crate::solve::period::{Period, endings};
use crate::solve::queries::pattern::{Outcomes, Run};
use crate::solve::reason::Law;
use crate::{Int, Work};

/// A longer period is not spelt out heap by heap.
const LONGEST_LISTED: usize = 1 << 24;
/// How often a period must be seen in full to be reported without a proof.
const FEWEST_REPEATS: usize = 3;

/// From a heap of `from` on, the outcome depends only on the remainder modulo `period`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Pattern {
    pub period: Int,
    pub from: Int,
    /// The remainders at which the mover loses, rising.
    pub losing: Vec<Int>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drawn: Vec<Int>,
    /// False if it was only seen to hold in the rows.
    pub proved: bool,
}

impl Pattern {
    /// `outcomes` start at a heap of `first`.
    fn of(outcomes: &[Outcome], first: &Int, period: usize, proved: bool) -> Pattern {
        let period = Period::traced_back(outcomes, period);
        let remainders = |outcome: Outcome| {
            let heaps =
                (period.preperiod..period.span()).filter(|&index| outcomes[index] == outcome);
            let mut remainders: Vec<Int> =
                heaps.map(|index| (first + index as i64) % period.period as i64).collect();
            remainders.sort();
            remainders
        };
        let losing = remainders(Outcome::Loss);
        let drawn = remainders(Outcome::Draw);
        let from = first + period.preperiod as i64;
        Pattern { period: period.period.into(), from, losing, drawn, proved }
    }

    /// A period that holds in at least the later half of `outcomes`, which end at a heap of `last`.
    pub(super) fn observed(outcomes: &[Outcome], last: &Int) -> Option<Pattern> {
        let period = endings(outcomes)
            .rev()
            .take_while(|ending| 2 * ending.len >= outcomes.len())
            .find(|ending| ending.len >= FEWEST_REPEATS * ending.period)?
            .period;
        // One outcome to the end of the range says little about what comes after.
        (period > 1 && !outcomes.contains(&Outcome::Unknown))
            .then(|| Pattern::of(outcomes, &(last - outcomes.len() as i64 + 1), period, false))
    }
}

impl Solver {
    /// The pattern as the one varying heap grows: a proved one, or else the one that was `observed`.
    pub(super) fn pattern(
        &mut self,
        starts: &Starts,
        observed: Option<Pattern>,
    ) -> Option<Pattern> {
        self.proved_pattern(starts)
            .or_else(|| self.discovered_pattern(starts, observed.as_ref()))
            .or(observed)
    }

    /// The last of the stretches, if the range shows it; or what was observed, if an automaton proves it.
    fn discovered_pattern(
        &mut self,
        starts: &Starts,
        observed: Option<&Pattern>,
    ) -> Option<Pattern> {
        let (&[heap], false) =
            (starts.varying().as_slice(), starts.sorted || self.discovery.is_off)
        else {
            return None;
        };
        let mut endless = starts.clone();
        endless.ranges[heap] = HeapRange::open(Int::ZERO);
        let atlas = self.atlas(&endless, &Numeration::ALL, BRIEF)?;
        let Outcomes::Axis(axis) = &atlas.outcomes else {
            let Pattern { period, from, losing, drawn, .. } = observed?;
            endless.ranges[heap].low = from.clone();
            let work = &mut Work::new(&Discovery::allowing(BRIEF, &self.budget));
            let rest = Expr::local(heap).with(Arithmetic::Modulo, Expr::Number(period.clone()));
            let holds = |(outcome, rests): (Outcome, &Vec<Int>)| {
                let claim = Expr::In(
                    Box::new(rest.clone()),
                    rests.iter().cloned().map(Expr::Number).map(Item::One).collect(),
                );
                atlas.refute(&endless, &claim, outcome, work) == Some(None)
            };
            let is_proved =
                [(Outcome::Loss, losing), (Outcome::Draw, drawn)].into_iter().all(holds);
            return Some(Pattern { proved: is_proved, ..observed?.clone() });
        };
        let [lost, drawn] = [Outcome::Loss, Outcome::Draw]
            .map(|outcome| axis.runs(&endless.ranges[heap], outcome)?.pop());
        let lost = lost?;
        let drawn = drawn?;
        let period = lost.period.lcm(&drawn.period);
        let from = (&lost.from).max(&drawn.from).clone();
        let remainders =
            |run: &Run| (0..period).map(Int::from).filter(|rest| run.has(rest)).collect();
        // After a race is over every start is alike, which says less than the rows do.
        (from <= starts.ranges[heap].high && !self.discovery.is_race()).then(|| Pattern {
            period: period.into(),
            from,
            losing: remainders(&lost),
            drawn: remainders(&drawn),
            proved: true,
        })
    }

    /// The pattern as the one varying heap grows without end, where the Grundy values prove it.
    pub(crate) fn proved_pattern(&mut self, starts: &Starts) -> Option<Pattern> {
        let &[varying] = starts.varying().as_slice() else { return None };
        let mut position = starts.highest();
        let values = match self.law()? {
            Law::Periodic(period) => period,
            Law::Steps { width, cycle: Some(cycle) } => match cycle.to_usize() {
                Some(period) if period <= 1 << 16 || width > 1 => Period { preperiod: 0, period },
                // Each value comes once in the cycle, so at most one remainder loses.
                _ if width == 1 => {
                    position.heaps[varying] = Int::ZERO;
                    let others =
                        position.heaps.iter().fold(Int::ZERO, |sum, heap| sum ^ (heap % &cycle));
                    let candidates = [others.clone(), others ^ 1];
                    let losing = candidates.into_iter().filter(|size| *size < cycle).find(|size| {
                        position.heaps[varying] = size.clone();
                        self.outcome(&position) == Outcome::Loss
                    });
                    let period = if losing.is_some() { cycle } else { Int::ONE };
                    let losing: Vec<_> = losing.into_iter().collect();
                    let drawn = Vec::new();
                    return Some(Pattern { period, from: Int::ZERO, losing, drawn, proved: true });
                }
                _ => return None,
            },
            _ => return None,
        };
        let length =
            values.span().checked_add(values.period).filter(|&length| length <= LONGEST_LISTED)?;
        let mut meter = self.budget.with_grace().meter();
        let outcomes = (0..length).map(|size| {
            meter.spend(position.heaps.len()).ok()?;
            position.heaps[varying] = size.into();
            Some(self.outcome(&position)).filter(|&outcome| outcome != Outcome::Unknown)
        });
        let outcomes = outcomes.collect::<Option<Vec<Outcome>>>()?;
        // Two whole periods of the values show the least period of the outcomes.
        let repeating = &outcomes[values.preperiod..];
        let period = endings(repeating).next_back()?.period;
        Some(Pattern::of(&outcomes, &Int::ZERO, period, true))
    }
}
