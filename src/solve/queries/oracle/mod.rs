//! Many positions at once, from an array into an array: who wins and how fast, the nimbers or margins, and
//! which takes are legal or best.

mod sizes;

use self::sizes::{NimberRows, TakeRows};
use super::margin::known_margin;
use super::nimber::{NoValue, nimber};
use super::position::{outcome, solve};
use crate::rules::{Context, Halt, Listing, Scratch, Step};
use crate::solve::method::Role;
use crate::solve::query::Want;
use crate::solve::{Patience, Roots, Series, Solver, Visit, Wanted};
use crate::{Error, Int, Limit, Outcome, Position, phrase};

/// What a row costs a meter, beside the work that counts its own steps.
const STEPS_A_ROW: usize = 32;

/// The heaps of all the rows, one row after another. None is negative.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cells<'a> {
    /// The usual case, which has the fast paths.
    Words(&'a [u64]),
    /// Heaps of any size.
    Exact(&'a [Int]),
}

/// Positions with the same number of heaps, which is at least one.
pub(crate) struct Rows<'a> {
    pub cells: Cells<'a>,
    pub heaps: usize,
    /// At least one.
    pub contexts: &'a [Context],
    /// For each row, the index of its context. If it is empty, all the rows have the first.
    pub picks: &'a [u32],
}

impl Rows<'_> {
    fn len(&self) -> usize {
        match self.cells {
            Cells::Words(cells) => cells.len() / self.heaps,
            Cells::Exact(cells) => cells.len() / self.heaps,
        }
    }

    fn blank(&self) -> Position {
        Position { heaps: vec![Int::ZERO; self.heaps], context: self.contexts[0].clone() }
    }

    fn each(&self, visit: Visit) -> Result<(), Halt> {
        let mut position = self.blank();
        for row in 0..self.len() {
            self.load(row, &mut position);
            visit(&position)?;
        }
        Ok(())
    }

    /// Calls `ask` for each row, as one series. What is known is still read out after the time is
    /// up, so only a cancellation ends this early.
    fn ask_each(
        &self,
        solver: &mut Solver,
        mut ask: impl FnMut(&mut Solver, &Position, &mut Series),
    ) -> Result<(), Limit> {
        let walk = |visit: Visit| self.each(visit);
        let mut series = Series::new(Roots::Many(&walk));
        let mut position = self.blank();
        let mut meter = solver.budget().meter();
        for row in 0..self.len() {
            if meter.spend(STEPS_A_ROW) == Err(Limit::Cancelled) {
                return Err(Limit::Cancelled);
            }
            self.load(row, &mut position);
            ask(solver, &position, &mut series);
        }
        Ok(())
    }

    #[inline]
    fn load(&self, row: usize, position: &mut Position) {
        if let Some(&pick) = self.picks.get(row) {
            position.context.clone_from(&self.contexts[pick as usize]);
        }
        let span = row * self.heaps..(row + 1) * self.heaps;
        match self.cells {
            Cells::Words(cells) => {
                for (heap, &cell) in position.heaps.iter_mut().zip(&cells[span]) {
                    *heap = cell.into();
                }
            }
            Cells::Exact(cells) => position.heaps.clone_from_slice(&cells[span]),
        }
    }
}

/// Which takes are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marked {
    Legal,
    /// The takes that keep a win or hold a draw.
    Best,
}

impl Outcome {
    /// Its number in an array. Negating gives the opponent's outcome: unknown, -128, wraps to itself.
    pub(crate) fn code(self) -> i8 {
        match self {
            Outcome::Win => 1,
            Outcome::Loss => -1,
            Outcome::Draw => 0,
            Outcome::Unknown => i8::MIN,
        }
    }
}

/// Sets `cells[heap][amount - 1]` for a take in `position`. It halts with `Enough` if the amount
/// has no cell.
fn mark(cells: &mut [bool], position: &Position, step: Step<Int>) -> Result<(), Halt> {
    let heap = step.picked[0];
    let width = cells.len() / position.heaps.len();
    let amount = (&position.heaps[heap] - &step.parts[0]).to_usize().filter(|&k| k <= width);
    cells[heap * width + amount.ok_or(Halt::Enough)? - 1] = true;
    Ok(())
}

/// Writes each row's outcome. If a limit leaves some rows unknown, that limit is returned.
///
/// # Errors
/// The work was cancelled.
pub(crate) fn outcomes(
    solver: &mut Solver,
    rows: &Rows,
    codes: &mut [i8],
) -> Result<Option<Limit>, Limit> {
    if let Some(values) = NimberRows::of(solver, rows) {
        values.outcomes(codes);
        return Ok(None);
    }
    let mut limit = None;
    let mut row = 0;
    rows.ask_each(solver, |solver, position, series| {
        let outcome = outcome(solver, position, series);
        if outcome == Outcome::Unknown {
            limit.get_or_insert_with(|| solver.limit());
        }
        codes[row] = outcome.code();
        row += 1;
    })?;
    Ok(limit)
}

/// Hands `put` the length of best play from each row, or `None` for a draw. If a limit leaves some
/// lengths unknown, those are `None` too, and that limit is returned.
///
/// # Errors
/// The work was cancelled.
pub(crate) fn lengths(
    solver: &mut Solver,
    rows: &Rows,
    mut put: impl FnMut(Option<Int>),
) -> Result<Option<Limit>, Limit> {
    let mut limit = None;
    rows.ask_each(solver, |solver, position, series| {
        let value = solver.planner.ask(position, Want::Length, Patience::Full, series).value;
        if !value.is_exact() {
            limit.get_or_insert_with(|| series.limit_on_lengths().unwrap_or(Limit::Length));
        }
        put(value.plies.map(Int::from));
    })?;
    Ok(limit)
}

/// Hands `put` the nimber of each row. If some is `None`, the first cause of that is returned.
///
/// # Errors
/// The work was cancelled, or the rules show that no position has a nimber.
pub(crate) fn nimbers(
    solver: &mut Solver,
    rows: &Rows,
    mut put: impl FnMut(Option<Int>),
) -> Result<Option<NoValue>, Error> {
    if let Some(cause) = NoValue::of(solver.rules()) {
        return Err(Error::new(cause.phrase()));
    }
    if let Some(values) = NimberRows::of(solver, rows) {
        values.sums().for_each(|sum| put(Some(sum.into())));
        return Ok(None);
    }
    let mut gap = None;
    rows.ask_each(solver, |solver, position, series| {
        let found = nimber(solver, position, series);
        put(found.inspect_err(|&cause| _ = gap.get_or_insert(cause)).ok());
    })?;
    Ok(gap)
}

/// Hands `put` the margin of each row.
///
/// # Errors
/// The game has no margins, or a limit left some unknown. Any number may be a margin, so none can
/// stand for that.
pub(crate) fn margins(
    solver: &mut Solver,
    rows: &Rows,
    mut put: impl FnMut(Option<Int>),
) -> Result<(), Error> {
    if !solver.rules().meaning().has_margins {
        return Err(Error::new(phrase!("error-no-margins")));
    }
    let mut limit = None;
    rows.ask_each(solver, |solver, position, series| {
        let margin = known_margin(solver, position).or_else(|| {
            outcome(solver, position, series);
            known_margin(solver, position)
        });
        if margin.is_none() {
            limit.get_or_insert_with(|| solver.limit());
        }
        put(margin);
    })?;
    limit.map_or(Ok(()), |limit| Err(limit.into()))
}

/// Sets `marks[row][heap][amount - 1]` for each take that is to be `marked`. The rules must only
/// take, and `marks` must be clear.
///
/// # Errors
/// A limit left some move unjudged, or `marks` has no cell for some amount.
pub(crate) fn takes(
    solver: &mut Solver,
    rows: &Rows,
    marked: Marked,
    marks: &mut [bool],
) -> Result<(), Error> {
    let width = marks.len() / (rows.len() * rows.heaps).max(1);
    let refusal = |halt| match halt {
        Halt::Enough => Error::new(phrase!("error-oracle-amounts", most = width)),
        halt => halt.limit().into(),
    };
    if let Some(takes) = TakeRows::of(solver, rows, marked, width) {
        takes.mark(marks);
        return Ok(());
    }
    let rules = solver.rules().clone();
    let mut meter = solver.budget().meter();
    let mut position = rows.blank();
    let mut left = rows.blank();
    let mut scratch = Scratch::new(Listing::Whole);
    let walk = |visit: Visit| rows.each(visit);
    let mut series = Series::new(Roots::Many(&walk));
    for row in 0..rows.len() {
        meter.spend(STEPS_A_ROW)?;
        rows.load(row, &mut position);
        let cells = &mut marks[row * rows.heaps * width..][..rows.heaps * width];
        // The outcome that a take must keep, if it is to be marked.
        let to_keep = match marked {
            Marked::Legal => None,
            Marked::Best => Some(outcome(solver, &position, &mut series)),
        };
        match to_keep {
            Some(Outcome::Unknown) => return Err(solver.limit().into()),
            Some(Outcome::Loss) => continue,
            // A theorem finds the winning moves without a look at the others.
            Some(Outcome::Win) if solver.planner.latest_role(&series) == Some(Role::Theorem) => {
                mark_wins(solver, &position, cells).map_err(refusal)?;
                continue;
            }
            _ => {}
        }
        let Position { heaps, context } = &position;
        let visit = |step: Step<Int>| {
            if let Some(outcome) = to_keep {
                left.heaps.clear();
                step.apply(heaps, &mut left.heaps);
                left.context = context.after(heaps, step);
                match solver.planner.outcome_beside(&left, &series) {
                    Outcome::Unknown => return Err(solver.limit().into()),
                    theirs if theirs.flipped() != outcome => return Ok(()),
                    _ => {}
                }
            }
            mark(cells, &position, step)
        };
        let machine = rules.exact();
        machine.each_move(heaps, context, &mut scratch, &mut meter, visit).map_err(refusal)?;
    }
    Ok(())
}

/// Marks the winning takes of a position that a theorem has judged.
fn mark_wins(solver: &mut Solver, position: &Position, cells: &mut [bool]) -> Result<(), Halt> {
    let moves = Some(cells.len());
    let listing = Listing::Whole;
    let solution = solve(solver, position, Wanted { moves, listing, ..Wanted::OUTCOME });
    for winning in &solution.winning_moves {
        mark(cells, position, winning.step())?;
    }
    if !solution.more_moves {
        Ok(())
    } else if solution.winning_moves.len() == cells.len() {
        // There are more winning takes than cells, so some amount has no cell.
        Err(Halt::Enough)
    } else {
        Err(solver.budget().check().err().unwrap_or(Limit::Time).into())
    }
}
