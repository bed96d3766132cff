//! The outcomes of starts in which one or two heaps vary, ready to be drawn.

use std::convert::Infallible;

use super::{Shortcut, Starts, Summary, TableQuestion, table};
use crate::{Error, Outcome, Position, Rules, Solver, phrase};

/// A longer number line would be too small to read on A4.
const LONGEST_LINE: usize = 600;
/// In a grid with sides this long, a start is a dot.
const LONGEST_SIDE: usize = 1024;

/// A heap that varies, and how many sizes it takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeapAxis {
    pub heap: usize,
    pub length: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub rules: Rules,
    pub starts: Starts,
    /// One for a number line, two for a grid.
    pub axes: Vec<HeapAxis>,
    /// In the order of the starts: the last axis runs fastest. `None` where `sorted` leaves one out.
    pub cells: Vec<Option<Outcome>>,
    pub summary: Summary,
}

/// Fails unless the starts fit a number line or a grid.
pub(crate) fn chart(solver: &mut Solver, starts: &Starts) -> Result<Chart, Error> {
    let ranges = &starts.ranges;
    let axis = |heap: usize, most| {
        let length = ranges[heap].len().to_usize().filter(|&length| length <= most);
        length.map(|length| HeapAxis { heap, length }).ok_or_else(|| {
            let cause = phrase!("error-chart-size", line = LONGEST_LINE, side = LONGEST_SIDE);
            Error::new(cause).hint(phrase!("hint-chart-size"))
        })
    };
    let axes = match starts.varying()[..] {
        [] if ranges.len() == 1 => vec![axis(0, LONGEST_LINE)?],
        [heap] => vec![axis(heap, LONGEST_LINE)?],
        [across, up] => vec![axis(across, LONGEST_SIDE)?, axis(up, LONGEST_SIDE)?],
        _ => {
            let error = Error::new(phrase!("error-chart-shape"));
            return Err(error.hint(phrase!("hint-chart-shape")));
        }
    };
    let place = |start: &Position| {
        axes.iter().fold(0, |place, &HeapAxis { heap, length }| {
            place * length + (&start.heaps[heap] - &ranges[heap].low).to_usize().unwrap_or(0)
        })
    };
    // A start that the solver does not reach stays unknown.
    let mut cells = vec![None; axes.iter().map(|axis| axis.length).product()];
    let mut cursor = starts.cursor();
    while let Some(start) = cursor.advance() {
        cells[place(start)] = Some(Outcome::Unknown);
    }
    let question = TableQuestion::outcomes(starts);
    let Ok(summary) = table(solver, &question, &Shortcut::default(), |row| {
        cells[place(&row.position)] = Some(row.value.outcome);
        Ok::<(), Infallible>(())
    });
    Ok(Chart { rules: solver.rules().clone(), starts: question.starts, axes, cells, summary })
}
