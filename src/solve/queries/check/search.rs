//! Looking for a counterexample start by start.

use super::{Checked, Claim, Counterexample, Question};
use crate::solve::answer::Outcome;
use crate::solve::queries::position::outcome;
use crate::solve::queries::table::{Needs, Row, TableQuestion, visit};
use crate::solve::{Patience, Roots, Series, Solver, Visit};
use crate::{Int, Limit, Position};

/// Why [`each`] stops before the last start.
enum Stop {
    /// No later start can have fewer stones than the counterexample that was found.
    Smallest,
    Limit(Limit),
}

impl Claim {
    /// The most steps of the budget that the claim's own side of a comparison costs.
    fn steps(&self) -> usize {
        match self {
            Claim::Loses(formula) | Claim::Grundy(formula) => formula.steps(),
            Claim::Same(_) => 1,
        }
    }

    /// Whether the claim is true of the row. `None` if that is unknown. The `series` is the other game's.
    fn fits(&mut self, row: &Row, series: &mut Series) -> Result<Option<bool>, Limit> {
        let is_lost = |outcome| (outcome != Outcome::Unknown).then_some(outcome == Outcome::Loss);
        let Some(loses) = is_lost(row.value.outcome) else { return Ok(None) };
        Ok(match (self, &row.grundy) {
            (Claim::Loses(claimed), _) => Some(claimed.holds(&row.position)? == loses),
            (Claim::Grundy(claimed), Some(value)) => {
                Some(claimed.value(&row.position)?.as_ref() == Some(value))
            }
            (Claim::Grundy(_), None) => None,
            (Claim::Same(other), _) => {
                is_lost(outcome(other, &row.position, series)).map(|there| there == loses)
            }
        })
    }
}

/// Looks among ever more of an open range's lowest starts, for as long as the `patience` lasts.
pub(super) fn corners(
    solver: &mut Solver,
    question: &Question,
    claim: &mut Claim,
    patience: Patience,
) -> Checked {
    let starts = &question.starts;
    let in_box = |starts| Question { starts, within: question.within.clone() };
    let unproved = solver.budget().check().err().unwrap_or(Limit::Unproved);
    let mut checked = solver.within(patience.for_a_counterexample(solver.budget()), |solver| {
        let mut checked = each(solver, &in_box(starts.corner(1)), claim);
        for count in std::iter::successors(Some(256), |count: &usize| count.checked_mul(4)) {
            if checked.holds() != Some(true) {
                break;
            }
            let larger = each(solver, &in_box(starts.corner(count)), claim);
            checked = Checked { checked: checked.checked.max(larger.checked), ..larger };
        }
        checked
    });
    let Some(found) = &mut checked.counterexample else {
        let is_cancelled = checked.limit == Some(Limit::Cancelled);
        return Checked {
            limit: Some(if is_cancelled { Limit::Cancelled } else { unproved }),
            ..checked
        };
    };
    // A counterexample with fewer stones may lie outside the corner. None of its heaps can be further
    // above its lowest size than all the heaps of this one are together.
    found.is_smallest = false;
    let mut smaller = starts.clone();
    let spare = found.position.stones() - starts.lowest().stones();
    for range in &mut smaller.ranges {
        range.high = (&range.low + &spare).min(range.high.clone());
    }
    let wider = each(solver, &in_box(smaller), claim);
    if wider.holds() == Some(false) { wider } else { Checked { limit: None, ..checked } }
}

/// Compares the claim with each start.
pub(super) fn each(solver: &mut Solver, question: &Question, claim: &mut Claim) -> Checked {
    let Question { starts, within } = question;
    let grundy = matches!(claim, Claim::Grundy(_));
    let table = TableQuestion {
        within: within.clone(),
        rows: Some(Needs { grundy, insists_on_grundy: grundy, ..Needs::default() }),
        ..TableQuestion::outcomes(starts)
    };
    let budget = solver.budget().clone();
    let each_start = |visit: Visit| {
        let mut cursor = starts.cursor();
        let mut meter = budget.for_any_steps().meter();
        while let Some(start) = cursor.advance() {
            meter.spend(1)?;
            visit(start)?;
        }
        Ok(())
    };
    let mut other_series = Series::new(Roots::Region(starts, &each_start));
    if let Claim::Same(other) = claim {
        other.planner.replace_budget(budget.clone());
    }

    let other_lows = starts.ranges[1..].iter().fold(Int::ZERO, |sum, range| sum + &range.low);
    let mut smallest: Option<(Int, Position)> = None;
    let mut checked = 0u64;
    let steps = claim.steps();
    let mut meter = None;
    // The fewest stones of a start that is unknown.
    let mut fewest_unknown: Option<Int> = None;
    // The fewest stones that the present start or a later one can have.
    let mut fewest_later = Int::ZERO;
    let walked = visit(solver, &table, |row| {
        let heaps = &row.position.heaps;
        fewest_later = &heaps[0] + &other_lows;
        if smallest.as_ref().is_some_and(|(stones, _)| fewest_later >= *stones) {
            return Err(Stop::Smallest);
        }
        let fits = claim.fits(row, &mut other_series).map_err(Stop::Limit)?;
        // The grace counts from the first row, as the search before it may use all the time.
        let meter = meter.get_or_insert_with(|| budget.with_grace().meter());
        let spilled: usize = heaps.iter().map(Int::spilled_bytes).sum();
        meter.spend(steps * (1 + spilled / 128)).map_err(Stop::Limit)?;
        checked += u64::from(fits.is_some());
        if fits == Some(true) {
            return Ok(());
        }
        let stones = row.position.stones();
        if fits.is_none() && fewest_unknown.as_ref().is_none_or(|fewest| stones < *fewest) {
            fewest_unknown = Some(stones);
        } else if fits.is_some() && smallest.as_ref().is_none_or(|(fewest, _)| stones < *fewest) {
            smallest = Some((stones, Position::clone(&row.position)));
        }
        Ok(())
    });
    // A start from which play need not end has no Grundy value, and no limit is to blame for that.
    let unknown = match claim {
        Claim::Same(other) => other.limit(),
        Claim::Loses(_) | Claim::Grundy(_) => Limit::Unproved,
    };
    let limit = match walked {
        Ok(summary) => summary.limit.or(fewest_unknown.is_some().then_some(unknown)),
        Err(Stop::Smallest) => None,
        Err(Stop::Limit(limit)) => Some(limit),
    };
    let counterexample = smallest.map(|(stones, position)| {
        // A limit may have left a start with fewer stones unsolved, or not even reached.
        let is_smallest = fewest_unknown.is_none_or(|fewest| fewest >= stones)
            && (limit.is_none() || fewest_later >= stones);
        Counterexample { is_smallest, ..claim.refuted_at(solver, position) }
    });
    Checked {
        counterexample,
        limit,
        ..Checked::passed(question, claim.subject(), Some(checked.into()))
    }
}
