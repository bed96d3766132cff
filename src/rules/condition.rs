//! A condition on a position's heaps, as `check` takes it.

use super::compile::Code;
use super::machine::{Halt, load_totals};
use super::position::Position;
use super::syntax::{Expr, FIRST_LOCAL, Var};
use crate::{Error, Int, Limit, Phrase};

/// The heaps are `n` where there is one, and always `a`, `b`, `c` and so on.
pub(crate) struct Condition {
    names: Vec<String>,
    expr: Expr,
    code: Code<Int>,
    slots: Vec<Int>,
    uses_totals: bool,
    /// What is legal but suspect in the text.
    pub warnings: Vec<Phrase>,
}

impl Condition {
    pub fn parse(text: &str, heap_count: usize) -> Result<Condition, Error> {
        let letters = ('a'..='z').take(heap_count).chain((heap_count == 1).then_some('n'));
        let names: Vec<String> = letters.map(String::from).collect();
        let (expr, warnings) = super::parser::condition(text, &names)?;
        let slots = vec![Int::ZERO; Var::Local(names.len()).slot()];
        let uses_totals = expr.uses(&|var| Var::TOTALS.contains(&var));
        Ok(Condition { code: Code::new(&expr), names, expr, slots, uses_totals, warnings })
    }

    pub fn text(&self) -> String {
        self.expr.text(&self.names)
    }

    /// The budget's small steps that one test may cost.
    pub fn steps(&self) -> usize {
        self.expr.steps()
    }

    /// Where the condition is undefined, it does not hold.
    pub fn holds(&mut self, position: &Position) -> Result<bool, Limit> {
        for (slot, heap) in self.slots[FIRST_LOCAL..].iter_mut().zip(position.heaps.iter().cycle())
        {
            slot.clone_from(heap);
        }
        self.slots[Var::Prev.slot()] = position.context.prev.clone().map_or(Int::ZERO, |(_, k)| k);
        let limit = |fault| Halt::from(fault).limit();
        if self.uses_totals {
            load_totals(&position.heaps, &mut self.slots).map_err(limit)?;
        }
        self.code.holds(&self.slots).map_err(limit)
    }
}
