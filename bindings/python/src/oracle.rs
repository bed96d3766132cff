//! Arrays in and out. `laststone/_oracle.py` has checked the input, and has made it contiguous.

use std::sync::{Mutex, PoisonError};

use laststone::Int;
use laststone::host::{self, Cells, Fallible};
use num_bigint::BigInt;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::limits::{Limits, time};

/// The heaps of all the rows, one row after another.
#[derive(FromPyObject)]
pub enum Heaps<'py> {
    Words(PyReadonlyArray1<'py, u64>),
    Exact(Vec<BigInt>),
}

impl Heaps<'_> {
    fn with_cells<T>(self, work: impl FnOnce(Cells) -> PyResult<T>) -> PyResult<T> {
        match self {
            Heaps::Words(array) => work(Cells::Words(array.as_slice()?)),
            Heaps::Exact(numbers) => {
                let heaps: Vec<Int> = numbers.into_iter().map(Int::from).collect();
                work(Cells::Exact(&heaps))
            }
        }
    }
}

#[pyclass]
pub struct Oracle {
    /// The mutex is never locked. A Python class must be `Sync`, and a solver is only `Send`.
    oracle: Mutex<host::Oracle>,
    limits: Limits,
}

impl Oracle {
    fn run<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut host::Oracle) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        let oracle = self.oracle.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.limits.run(py, |_| work(oracle))
    }
}

#[pymethods]
impl Oracle {
    #[new]
    fn new(py: Python, fields: &str, limits: &Limits) -> PyResult<Oracle> {
        let oracle = limits.run(py, |budget| host::Oracle::new(fields, budget))?;
        Ok(Oracle { oracle: Mutex::new(oracle), limits: limits.clone() })
    }

    fn most_taken(&mut self, py: Python) -> PyResult<Option<BigInt>> {
        Ok(self.run(py, |oracle| oracle.most_taken())?.map(BigInt::from))
    }

    fn outcomes(
        &mut self,
        py: Python,
        cells: Heaps,
        heaps: usize,
        seconds: Option<f64>,
        mut codes: PyReadwriteArray1<i8>,
    ) -> PyResult<Option<String>> {
        let codes = codes.as_slice_mut()?;
        cells.with_cells(|cells| {
            self.run(py, |oracle| oracle.outcomes((cells, heaps), time(seconds), codes))
        })
    }

    fn takes(
        &mut self,
        py: Python,
        cells: Heaps,
        heaps: usize,
        seconds: Option<f64>,
        best: bool,
        mut marks: PyReadwriteArray1<bool>,
    ) -> PyResult<()> {
        let marks = marks.as_slice_mut()?;
        cells.with_cells(|cells| {
            self.run(py, |oracle| oracle.takes((cells, heaps), time(seconds), best, marks))
        })
    }
}
