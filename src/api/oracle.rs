//! The outcomes and the moves of a whole array of positions.

use std::time::Duration;

use super::Request;
use crate::rules::Context;
use crate::rules::heaps::check_heaps;
pub use crate::solve::oracle::Cells;
use crate::solve::oracle::{Marked, Rows, outcomes, takes};
use crate::{Budget, Error, Int, Limit, Solver, phrase};

/// The options of an [`Oracle`]. There are none yet.
#[derive(Default, serde::Deserialize)]
pub(crate) struct Options {}

/// Answers array after array, and keeps what it has searched for the next.
pub(crate) struct Oracle {
    solver: Solver,
    context: Context,
}

impl Oracle {
    /// Each array is given its own time, in place of that of `budget`.
    pub fn new(request: &Request<Context, Options>, budget: &Budget) -> Oracle {
        Oracle { solver: request.solver(budget).without_lengths(), context: request.start.clone() }
    }

    /// The most that a move takes, if the rules bound it.
    ///
    /// # Errors
    /// Some move is no take.
    pub fn most_taken(&self) -> Result<Option<Int>, Error> {
        let rules = self.solver.rules();
        if rules.only_takes() {
            Ok(rules.most_taken())
        } else {
            Err(Error::new(phrase!("error-oracle-takes")).hint(phrase!("hint-oracle-takes")))
        }
    }

    fn begin<'a>(
        &'a mut self,
        cells: Cells<'a>,
        heaps: usize,
        time: Option<Duration>,
    ) -> Result<(&'a mut Solver, Rows<'a>), Error> {
        self.solver.rules().admit(heaps)?;
        if let Cells::Exact(cells) = cells {
            cells.chunks(heaps).try_for_each(check_heaps)?;
        }
        self.solver.set_timeout(time);
        Ok((&mut self.solver, Rows { cells, heaps, context: &self.context }))
    }

    /// Writes a code for each row of so many `heaps`. It gives the limit if some is unknown.
    pub fn outcomes(
        &mut self,
        (cells, heaps): (Cells, usize),
        time: Option<Duration>,
        codes: &mut [i8],
    ) -> Result<Option<Limit>, Error> {
        let (solver, rows) = self.begin(cells, heaps, time)?;
        Ok(outcomes(solver, &rows, codes))
    }

    /// Marks each row's legal takes, or its `best`, by heap and amount.
    pub fn takes(
        &mut self,
        (cells, heaps): (Cells, usize),
        time: Option<Duration>,
        best: bool,
        marks: &mut [bool],
    ) -> Result<(), Error> {
        self.most_taken()?;
        let (solver, rows) = self.begin(cells, heaps, time)?;
        let marked = if best { Marked::Best } else { Marked::Legal };
        takes(solver, &rows, marked, marks)
    }
}
