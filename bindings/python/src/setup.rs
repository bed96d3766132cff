//! A game's engine, and the questions that are asked of it in a loop.

use std::sync::Arc;

use laststone::host::{self, Number};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::answers::Kept;
use crate::arrays::{Slab, array_of, int_of};
use crate::limits::Limits;
use crate::raised;
use crate::state::State;

#[pyclass(frozen)]
pub struct Engine(pub Arc<host::Engine>);

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Engine {
        Engine(Arc::default())
    }
}

/// A column, and a warning if some of it is missing.
type Numbers<'py> = (Bound<'py, PyAny>, Option<String>);

#[pyclass(frozen)]
pub struct Setup {
    setup: Arc<host::Setup>,
    limits: Py<Limits>,
}

impl Setup {
    fn numbers<'py>(&self, py: Python<'py>, slab: Slab, number: Number) -> PyResult<Numbers<'py>> {
        let (column, warning) = slab.with_batch(|batch| {
            self.limits.get().run(py, |budget| self.setup.numbers(batch, number, budget))
        })?;
        Ok((array_of(py, &column)?, warning))
    }
}

#[pymethods]
impl Setup {
    #[new]
    fn new(py: Python, engine: &Engine, fields: &str, limits: Py<Limits>) -> PyResult<Setup> {
        let setup = raised(py, py.detach(|| host::Setup::new(engine.0.clone(), fields)))?;
        Ok(Setup { setup: Arc::new(setup), limits })
    }

    fn solve(&self, py: Python, heaps: Vec<PyBackedStr>) -> PyResult<(String, Kept)> {
        let (json, kept) = self.limits.get().run(py, |budget| self.setup.solve(&heaps, budget))?;
        Ok((json, Kept::new(kept)))
    }

    fn state(&self, py: Python, heaps: Vec<PyBackedStr>) -> PyResult<(State, Vec<String>)> {
        let (state, warnings) = raised(py, host::State::new(&self.setup, &heaps))?;
        Ok((State::new(py, state, &self.limits), warnings))
    }

    fn restored(&self, py: Python, text: &str) -> PyResult<State> {
        let state = raised(py, host::State::restored(&self.setup, text))?;
        Ok(State::new(py, state, &self.limits))
    }

    fn puzzles(
        &self,
        py: Python,
        ranges: Vec<PyBackedStr>,
        sorted: bool,
        count: usize,
    ) -> PyResult<Vec<(String, Kept)>> {
        let limits = self.limits.get();
        let answers =
            limits.run(py, |budget| self.setup.puzzles(&ranges, sorted, count, budget))?;
        Ok(answers.into_iter().map(|(json, kept)| (json, Kept::new(kept))).collect())
    }

    fn most_taken<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        raised(py, self.setup.most_taken())?.map(|most| int_of(py, &most)).transpose()
    }

    fn outcomes(
        &self,
        py: Python,
        slab: Slab,
        mut codes: PyReadwriteArray1<i8>,
    ) -> PyResult<Option<String>> {
        let codes = codes.as_slice_mut()?;
        slab.with_batch(|batch| {
            self.limits.get().run(py, |budget| self.setup.outcomes(batch, codes, budget))
        })
    }

    fn lengths<'py>(&self, py: Python<'py>, slab: Slab) -> PyResult<Numbers<'py>> {
        self.numbers(py, slab, Number::Length)
    }

    fn nimbers<'py>(&self, py: Python<'py>, slab: Slab) -> PyResult<Numbers<'py>> {
        self.numbers(py, slab, Number::Nimber)
    }

    fn margins<'py>(&self, py: Python<'py>, slab: Slab) -> PyResult<Numbers<'py>> {
        self.numbers(py, slab, Number::Margin)
    }

    fn takes(
        &self,
        py: Python,
        slab: Slab,
        best: bool,
        mut marks: PyReadwriteArray1<bool>,
    ) -> PyResult<()> {
        let marks = marks.as_slice_mut()?;
        slab.with_batch(|batch| {
            self.limits.get().run(py, |budget| self.setup.takes(batch, best, marks, budget))
        })
    }
}
