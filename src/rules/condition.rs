//! An expression in a position's heaps, such as `xor(a,b) == 0`. It is the input of `check` and
//! `table`, and the output of `pattern`.

use super::compile::Code;
use super::machine::Halt;
use super::number::Number;
use super::position::Position;
use super::syntax::{Expr, FIRST_LOCAL, Name, Var, letters};
use super::totals::Totals;
use crate::{Error, Int, Limit, Phrase};

/// A compiled expression in the heaps `a`, `b`, `c` and so on. A lone heap is also called `n`.
pub(crate) struct Condition {
    names: Vec<String>,
    expr: Expr,
    code: Code<Int>,
    /// The buffer for the variables' values.
    slots: Vec<Int>,
    totals: Totals,
    /// What is legal but suspect in the text.
    pub warnings: Vec<Phrase>,
}

/// The names by which a formula calls the heaps. Heaps after the 26th have none.
pub(crate) fn heap_names(heap_count: usize) -> Vec<String> {
    if heap_count == 1 {
        vec!["n".into()]
    } else {
        letters().into_iter().take(heap_count).collect()
    }
}

/// Reads an expression in heaps with exactly these names.
pub(crate) fn formula(text: &str, names: &[String]) -> Option<Expr> {
    let (expr, _remarks) = super::parser::condition(text, names, &[]).ok()?;
    Some(expr)
}

impl Condition {
    /// Reads a user's condition on `heap_count` heaps. The text may use the named numbers `lets`.
    pub fn parse(text: &str, heap_count: usize, lets: &[(Name, Expr)]) -> Result<Condition, Error> {
        let mut names: Vec<String> = letters().into_iter().take(heap_count).collect();
        if heap_count == 1 {
            names.push("n".into());
        }
        let (expr, warnings) = super::doubts::condition(text, &names, lets)?;
        Ok(Condition { warnings, ..Condition::new(expr, names) })
    }

    pub fn new(expr: Expr, names: Vec<String>) -> Condition {
        let slots = vec![Int::ZERO; Var::Local(names.len()).slot()];
        let totals = Totals::used(|var| expr.uses(&|found| found == var));
        Condition { code: Code::new(&expr), names, expr, slots, totals, warnings: Vec::new() }
    }

    pub fn expr(&self) -> &Expr {
        &self.expr
    }

    pub fn text(&self) -> String {
        self.expr.text(&self.names)
    }

    /// The most steps of the budget that one evaluation costs.
    pub fn steps(&self) -> usize {
        let heaps = if self.totals.lists_heaps { self.names.len() } else { 0 };
        self.expr.steps() * (1 + heaps / 8)
    }

    /// The value at `position`, or `None` if it is undefined there.
    pub fn value(&mut self, position: &Position) -> Result<Option<Int>, Limit> {
        self.slots.truncate(Var::Local(self.names.len()).slot());
        // The cycle gives a lone heap's value to both of its names.
        let heaps = position.heaps.iter().cycle();
        for (slot, heap) in self.slots[FIRST_LOCAL..].iter_mut().zip(heaps) {
            slot.clone_from(heap);
        }
        self.slots[Var::Prev.slot()] = match &position.context.prev {
            Some((_, amount)) => amount.clone(),
            None => Int::ZERO,
        };
        let limit = |fault| Halt::from(fault).limit();
        self.totals.load(&position.heaps, &mut self.slots).map_err(limit)?;
        self.code.defined(&self.slots).map_err(limit)
    }

    /// Where the condition is undefined, it does not hold.
    pub fn holds(&mut self, position: &Position) -> Result<bool, Limit> {
        Ok(self.value(position)?.is_some_and(|value| !value.is(0)))
    }
}

impl Clone for Condition {
    fn clone(&self) -> Condition {
        Condition::new(self.expr.clone(), self.names.clone())
    }
}

impl std::fmt::Debug for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text())
    }
}

/// The slots of a position in machine words, filled in once so that many expressions can be
/// evaluated on it quickly.
#[derive(Clone)]
pub(crate) struct Heaps(Vec<i64>);

/// An expression that is compiled for [`Heaps`].
pub(crate) struct Formula(Code<i64>);

impl Formula {
    pub fn new(expr: &Expr) -> Formula {
        Formula(Code::new(expr))
    }

    /// `None` if the value is undefined or overflows.
    pub fn at(&self, Heaps(slots): &Heaps) -> Option<i64> {
        self.0.value(slots).ok()
    }
}

impl Heaps {
    /// `None` if a number does not fit a machine word.
    pub fn new(position: &Position) -> Option<Heaps> {
        let heaps: Vec<i64> = position.heaps.iter().map(Int::to_i64).collect::<Option<_>>()?;
        // The slot after the heaps is for an amount.
        let mut slots = [&[0; FIRST_LOCAL][..], &heaps, &[0]].concat();
        Totals::SUMS.load(&heaps, &mut slots).ok()?;
        if let Some((_, amount)) = &position.context.prev {
            slots[Var::Prev.slot()] = amount.to_i64()?;
        }
        Some(Heaps(slots))
    }

    pub fn size(&self, heap: usize) -> i64 {
        self.0[FIRST_LOCAL + heap]
    }

    /// Sets the local that follows the heaps.
    pub fn set_amount(&mut self, amount: i64) {
        let count = self.0[Var::Heaps.slot()] as usize;
        self.0[FIRST_LOCAL + count] = amount;
    }

    /// The value of `expr` on each position. `None` if some value is undefined or overflows.
    pub fn values<'a>(expr: &Expr, all: impl Iterator<Item = &'a Heaps>) -> Option<Vec<i64>> {
        let formula = Formula::new(expr);
        all.map(|heaps| formula.at(heaps)).collect()
    }
}
