//! A survey's parts, and its file.

use std::path::PathBuf;

use laststone::host;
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
    ) -> PyResult<Survey> {
        raised(py, host::Survey::new(pattern, fields, misere, shard, time(seconds_each)))
            .map(Survey)
    }

    fn games(&self) -> u64 {
        self.0.games()
    }

    fn study(
        &self,
        py: Python,
        start: u64,
        stop: u64,
        format: &str,
        limits: &Limits,
    ) -> PyResult<Vec<(String, String)>> {
        limits.run(py, |budget| self.0.study(start..stop, format, budget))
    }

    fn open(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<Ledger> {
        let ledger = raised(py, py.detach(|| self.0.open(&path, format)))?;
        Ok(Ledger { format: ledger.format.clone(), done: ledger.done, open: Some(ledger) })
    }
}

#[pyclass]
pub struct Ledger {
    #[pyo3(get)]
    format: String,
    #[pyo3(get)]
    done: u64,
    open: Option<host::Ledger>,
}

#[pymethods]
impl Ledger {
    fn append(&mut self, py: Python, line: &str) -> PyResult<()> {
        self.open.as_mut().map_or(Ok(()), |ledger| raised(py, ledger.append(line)))
    }

    /// Unlocks the file at once, though a traceback may hold on to this object.
    fn close(&mut self) {
        self.open = None;
    }
}
