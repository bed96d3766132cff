//! Arrays of positions.

use std::time::Duration;

use serde_json::value::RawValue;

use super::shelf::{Attempt, Ended, Purpose};
use super::{Cells, Column, Fallible, Setup};
use crate::api::Setting;
use crate::api::given::from_json;
use crate::api::history::Start;
use crate::rules::Context;
use crate::rules::heaps::check_heaps;
use crate::solve::Gaps;
use crate::solve::oracle::{self, Marked, Rows};
use crate::{Budget, Error, Int, Solver, phrase};

/// Some rows of an array, and the time for them.
pub struct Batch<'a> {
    /// The heaps of all the rows.
    pub cells: Cells<'a>,
    /// How many heaps each row has. It is at least one.
    pub heaps: usize,
    /// Where the rows differ in `prev` or the like: a JSON list of objects with those fields, and for
    /// each row the index of its own.
    pub histories: Option<(&'a str, &'a [u32])>,
    /// It replaces the time of the call's budget, as one call may have many batches.
    pub time: Option<Duration>,
}

/// A number that each row can be asked for.
#[derive(Clone, Copy)]
pub enum Number {
    /// The plies of best play.
    Length,
    /// The Grundy value.
    Nimber,
    /// By how many points the mover finishes ahead.
    Margin,
}

impl Setup {
    /// The most that a move takes, if the rules bound it. It fails if some move is no take.
    pub fn most_taken(&self) -> Fallible<Option<Int>> {
        self.saying(|| {
            if !self.rules().only_takes() {
                let error = Error::new(phrase!("error-oracle-takes"));
                return Err(error.hint(phrase!("hint-oracle-takes")));
            }
            Ok(self.rules().most_taken())
        })
    }

    fn contexts(&self, batch: &Batch) -> Result<Vec<Context>, Error> {
        let Some((json, _)) = batch.histories else {
            self.setting.admit(batch.heaps)?;
            return Ok(vec![self.request.start.clone()]);
        };
        let mut contexts = Vec::new();
        for history in from_json::<Vec<Box<RawValue>>>(json.as_bytes())? {
            // Read on its own, an object's error names the field at fault.
            let setting: Setting = from_json(history.get().as_bytes())?;
            let mut context = setting.context_for(batch.heaps)?;
            context.settle_opening(self.rules());
            contexts.push(context);
        }
        Ok(contexts)
    }

    fn with_rows<T>(
        &self,
        batch: &Batch,
        budget: &Budget,
        mut work: impl FnMut(&mut Solver, &Rows) -> Attempt<T>,
    ) -> Fallible<T> {
        self.saying(|| {
            let &Batch { cells, heaps, histories, time } = batch;
            self.rules().admit(heaps)?;
            if let Cells::Exact(cells) = cells {
                cells.chunks(heaps).try_for_each(check_heaps)?;
            }
            let contexts = &self.contexts(batch)?;
            let has_zero = || match cells {
                Cells::Words(cells) => cells.contains(&0),
                Cells::Exact(cells) => cells.contains(&Int::ZERO),
            };
            self.rules().admit_coins(&self.request.start, has_zero)?;
            let picks = histories.map_or(&[][..], |(_, picks)| picks);
            let rows = Rows { cells, heaps, contexts, picks };
            let budget = budget.clone().timeout(time).as_cap();
            self.with_solver(&Purpose::Arrays, &budget, |solver| work(solver, &rows))
        })
    }

    /// Writes a code for each row. If some is unknown, it says why.
    pub fn outcomes(
        &self,
        batch: &Batch,
        codes: &mut [i8],
        budget: &Budget,
    ) -> Fallible<Option<String>> {
        self.with_rows(batch, budget, |solver, rows| {
            let limit = oracle::outcomes(solver, rows, codes)?;
            Ok(Ended { found: limit.map(|limit| self.words().error(&limit.into())), limit })
        })
    }

    /// A number for each row, and a warning if some are missing for any reason but a draw.
    pub fn numbers(
        &self,
        batch: &Batch,
        number: Number,
        budget: &Budget,
    ) -> Fallible<(Column, Option<String>)> {
        self.with_rows(batch, budget, |solver, rows| {
            let mut column = Column::default();
            let put = |number: Option<Int>| column.push_optional(number.as_ref());
            let mut gaps = Gaps::default();
            match number {
                Number::Length => gaps.length = oracle::lengths(solver, rows, put)?,
                Number::Nimber => gaps.value = oracle::nimbers(solver, rows, put)?,
                Number::Margin => oracle::margins(solver, rows, put)?,
            }
            let warning = gaps.warnings().next().map(|warning| self.words().say(&warning));
            Ok(Ended { found: (column, warning), limit: gaps.limit().or(gaps.length) })
        })
    }

    /// Marks each row's legal takes, or its `best`, by heap and amount. `marks` must be clear.
    pub fn takes(
        &self,
        batch: &Batch,
        best: bool,
        marks: &mut [bool],
        budget: &Budget,
    ) -> Fallible<()> {
        self.most_taken()?;
        let marked = if best { Marked::Best } else { Marked::Legal };
        self.with_rows(batch, budget, |solver, rows| {
            oracle::takes(solver, rows, marked, marks).map(Ended::whole)
        })
    }
}
