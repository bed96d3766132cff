//! Arrays of positions.

use std::time::Duration;

use super::{Cells, Fallible, said, with_body};
use crate::api::{Scope, oracle};
use crate::{Budget, Error, Int, Words};

/// One game's oracle. It keeps what it has searched.
pub struct Oracle {
    engine: oracle::Oracle,
    words: Words,
}

impl Oracle {
    /// `fields` is a JSON object with the rules, and with what every row has beside its heaps.
    pub fn new(fields: &str, budget: &Budget) -> Fallible<Oracle> {
        with_body(fields, budget, |body| {
            let inquiry = body.inquiry(Scope::Position)?;
            let request = inquiry.request(inquiry.setting.context()?, body.part()?);
            Ok(Oracle { engine: oracle::Oracle::new(&request, budget), words: request.words })
        })
    }

    /// The most that a move takes, if the rules bound it. It fails if some move is no take.
    pub fn most_taken(&self) -> Fallible<Option<Int>> {
        said(self.engine.most_taken(), &self.words)
    }

    /// Writes a code for each row of so many heaps. If some is unknown, it says why.
    pub fn outcomes(
        &mut self,
        rows: (Cells, usize),
        time: Option<Duration>,
        codes: &mut [i8],
    ) -> Fallible<Option<String>> {
        let limit = said(self.engine.outcomes(rows, time, codes), &self.words)?;
        Ok(limit.map(|limit| self.words.error(&Error::from(limit))))
    }

    /// Marks each row's legal takes, or its `best`, by heap and amount.
    pub fn takes(
        &mut self,
        rows: (Cells, usize),
        time: Option<Duration>,
        best: bool,
        marks: &mut [bool],
    ) -> Fallible<()> {
        said(self.engine.takes(rows, time, best, marks), &self.words)
    }
}
