//! States and their moves. Each keeps the limits of the call that began its game.

use std::hash::{Hash, Hasher};

use laststone::Budget;
use laststone::host::{self, Fallible};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{int_of, list_of};
use crate::limits::Limits;
use crate::raised;

#[pyclass(frozen, eq, hash)]
pub struct State {
    state: host::State,
    limits: Py<Limits>,
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.state == other.state
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl State {
    pub fn new(py: Python, state: host::State, limits: &Py<Limits>) -> State {
        State { state, limits: limits.clone_ref(py) }
    }

    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&host::State, &Budget) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        self.limits.get().run(py, |budget| work(&self.state, budget))
    }

    fn with_limits(&self, py: Python, moves: host::Moves) -> Moves {
        Moves { moves, limits: self.limits.clone_ref(py) }
    }
}

#[pymethods]
impl State {
    fn stored(&self) -> String {
        self.state.stored()
    }

    fn marked(
        &self,
        py: Python,
        barred: Vec<usize>,
        spent: Vec<u32>,
        origins: Vec<usize>,
    ) -> State {
        State::new(py, self.state.marked(&barred, &spent, &origins), &self.limits)
    }

    fn heaps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list_of(py, self.state.heaps())
    }

    fn turn(&self) -> &'static str {
        self.state.turn()
    }

    fn history(&self, py: Python) -> PyResult<String> {
        raised(py, self.state.history())
    }

    fn result(&self, py: Python) -> PyResult<Option<&'static str>> {
        self.run(py, host::State::result)
    }

    fn outcome(&self, py: Python) -> PyResult<&'static str> {
        self.run(py, host::State::outcome)
    }

    fn plies(&self, py: Python) -> PyResult<Option<u64>> {
        self.run(py, host::State::plies)
    }

    fn grundy<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.run(py, host::State::grundy)?.map(|value| int_of(py, &value)).transpose()
    }

    fn margin<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.run(py, host::State::margin)?.map(|margin| int_of(py, &margin)).transpose()
    }

    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list_of(py, self.state.points())
    }

    fn legal_moves(&self, py: Python, most: usize) -> PyResult<Moves> {
        let moves = self.run(py, |state, budget| state.legal_moves(most, budget))?;
        Ok(self.with_limits(py, moves))
    }

    fn move_count(&self, py: Python) -> PyResult<usize> {
        self.run(py, host::State::move_count)
    }

    fn later_moves(&self, py: Python, first: usize, most: usize) -> PyResult<Moves> {
        let moves = self.run(py, |state, budget| state.later_moves(first, most, budget))?;
        Ok(self.with_limits(py, moves))
    }

    fn best_move(&self, py: Python) -> PyResult<Option<Moves>> {
        Ok(self.run(py, host::State::best_move)?.map(|best| self.with_limits(py, best)))
    }

    fn read(&self, py: Python, text: &str) -> PyResult<Moves> {
        let played = self.run(py, |state, budget| state.read(text, budget))?;
        Ok(self.with_limits(py, played))
    }

    fn judge(&self, py: Python, text: &str) -> PyResult<&'static str> {
        self.run(py, |state, budget| state.judge(text, budget))
    }

    fn board_moves(&self, py: Python) -> PyResult<Moves> {
        Ok(self.with_limits(py, self.run(py, host::State::board_moves)?))
    }

    fn reply(&self, py: Python, plies: usize) -> PyResult<Moves> {
        let played = self.run(py, |state, budget| state.reply(plies, budget))?;
        Ok(self.with_limits(py, played))
    }

    fn standing(&self, py: Python, start: &State, path: Vec<String>) -> PyResult<String> {
        self.run(py, |state, budget| state.standing(&start.state, &path, budget))
    }

    fn after(&self, py: Python, moves: &Moves, index: usize) -> PyResult<Option<State>> {
        let left = moves.moves.after(moves.checked(index)?, &self.state);
        Ok(left.map(|left| State::new(py, left, &self.limits)))
    }
}

#[pyclass(frozen)]
pub struct Moves {
    moves: host::Moves,
    limits: Py<Limits>,
}

impl Moves {
    fn checked(&self, index: usize) -> PyResult<usize> {
        if index >= self.moves.count() {
            return Err(PyIndexError::new_err("there is no move at this index"));
        }
        Ok(index)
    }
}

#[pymethods]
impl Moves {
    fn count(&self) -> usize {
        self.moves.count()
    }

    fn is_cut(&self) -> bool {
        self.moves.is_cut()
    }

    fn text(&self, index: usize) -> PyResult<String> {
        Ok(self.moves.text(self.checked(index)?))
    }

    fn left(&self, py: Python, index: usize) -> PyResult<State> {
        Ok(State::new(py, self.moves.left(self.checked(index)?), &self.limits))
    }

    fn chosen(&self, py: Python, index: usize) -> PyResult<Moves> {
        let moves = self.moves.chosen(self.checked(index)?);
        Ok(Moves { moves, limits: self.limits.clone_ref(py) })
    }

    fn outcome(&self, py: Python, index: usize) -> PyResult<Option<&'static str>> {
        let index = self.checked(index)?;
        self.limits.get().run(py, |budget| self.moves.outcome(index, budget))
    }

    fn json(&self, py: Python, index: usize) -> PyResult<String> {
        let index = self.checked(index)?;
        self.limits.get().run(py, |budget| self.moves.json(index, budget))
    }
}
