//! A survey's parts, and its file.

use std::path::PathBuf;

use laststone::host;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::limits::{Limits, time};
use crate::raised;

#[pyclass(frozen)]
pub struct Survey(host::Survey);

#[pymethods]
impl Survey {
    #[new]
    fn new(
        py: Python,
        pattern: &str,
        fields: &str,
        misere: bool,
        shard: Option<String>,
        seconds_each: Option<f64>,
        is_stored: bool,
    ) -> PyResult<Survey> {
        raised(py, host::Survey::new(pattern, fields, misere, shard, time(seconds_each), is_stored))
            .map(Survey)
    }

    fn games(&self) -> u64 {
        self.0.games()
    }

    fn name(&self, py: Python, index: u64) -> PyResult<String> {
        raised(py, self.0.name(index))
    }

    fn study(
        &self,
        py: Python,
        games: Vec<u64>,
        format: &str,
        limits: &Limits,
    ) -> PyResult<Vec<(String, String)>> {
        limits.run(py, |budget| self.0.study(&games, format, budget))
    }

    fn open(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<Ledger> {
        let ledger = raised(py, py.detach(|| self.0.open(&path, format)))?;
        Ok(Ledger {
            format: ledger.format(),
            done: ledger.done(),
            cut_short: ledger.cut_short(),
            open: Some(ledger),
        })
    }
}

#[pyclass]
pub struct Ledger {
    #[pyo3(get)]
    format: String,
    #[pyo3(get)]
    done: u64,
    #[pyo3(get)]
    cut_short: Vec<u64>,
    open: Option<host::Ledger>,
}

impl Ledger {
    fn opened(&mut self) -> PyResult<&mut host::Ledger> {
        self.open.as_mut().ok_or_else(|| PyValueError::new_err("the survey's file is closed"))
    }
}

#[pymethods]
impl Ledger {
    fn next_stored(&mut self, py: Python) -> PyResult<Vec<(u64, String)>> {
        raised(py, self.opened()?.next_stored())
    }

    fn record(&mut self, py: Python, index: u64, line: &str) -> PyResult<bool> {
        raised(py, self.opened()?.record(index, line))
    }

    /// Unlocks the file at once, though a traceback may hold on to this object.
    fn close(&mut self, py: Python) -> PyResult<()> {
        match self.open.take() {
            Some(ledger) => raised(py, py.detach(|| ledger.close())),
            None => Ok(()),
        }
    }
}
