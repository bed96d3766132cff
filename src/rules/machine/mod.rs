//! Compiled rules: the legal moves of a position, one at a time, and its end conditions.

mod walk;

use super::compile::Code;
use super::meaning::Meaning;
use super::number::{Fault, Number};
use super::polynomial::Polynomial;
use super::position::Context;
use super::shape::Shape;
pub(crate) use super::step::{Halt, Listing, Step};
use super::syntax::{
    Expr, FIRST_LOCAL, Item, MoveKind, MoveRule, OctalCode, Op, Scope, Syntax, Var, Verdict,
};
use super::visible::Visible;

enum Action<N> {
    Short(Op, Vec<Item<Code<N>>>),
    Replace { loops: Vec<Vec<Item<Code<N>>>>, results: Vec<Code<N>> },
    Octal(OctalCode),
    Moore,
}

struct Clause<N> {
    action: Action<N>,
    arity: usize,
    guard: Option<Code<N>>,
    scope: Scope,
    symmetric: bool,
    /// `(slope, rest)`: slope·k + rest ≥ 0 in every move, for the innermost loop's k.
    bounds: Vec<(Polynomial, Polynomial)>,
    /// The parts of the guard that do not depend on that k.
    gates: Vec<Code<N>>,
}

impl<N: Number> Clause<N> {
    fn new(rule: &MoveRule, in_row: bool) -> Clause<N> {
        let action = match &rule.kind {
            MoveKind::Short(op, set) => Action::Short(*op, Code::set(set)),
            MoveKind::Replace(replacement) => Action::Replace {
                loops: replacement.loops.iter().map(|set| Code::set(set)).collect(),
                results: replacement.results.iter().map(Code::new).collect(),
            },
            MoveKind::Octal(code) => Action::Octal(code.clone()),
            MoveKind::Moore(_) => Action::Moore,
        };
        let worth_analysing = rule.guard.is_some() || matches!(rule.kind, MoveKind::Replace(_));
        let shape = worth_analysing.then(|| Shape::of(rule)).flatten();
        let bounds = shape.iter().filter(|shape| shape.loops > 0).flat_map(|shape| {
            let innermost = FIRST_LOCAL + shape.arity + shape.loops - 1;
            shape.conditions.iter().filter_map(move |condition| condition.linear_in(innermost))
        });
        let innermost = Var::Local(rule.names().len() - 1);
        let conjuncts = rule.guard.iter().flat_map(Expr::conjuncts);
        let gates = conjuncts.filter(|part| !part.uses(&|var| var == innermost));
        Clause {
            action,
            gates: gates.map(|gate| Code::new(&gate)).collect(),
            arity: rule.arity(),
            guard: rule.guard.as_ref().map(Code::new),
            scope: rule.scope,
            bounds: bounds.collect(),
            symmetric: !in_row && shape.is_some_and(|shape| shape.is_symmetric()),
        }
    }
}

pub(crate) struct Machine<N> {
    clauses: Vec<Clause<N>>,
    ends: Vec<(Verdict, Code<N>)>,
    slot_count: usize,
    /// The budget's small steps that one move may cost, on small heaps.
    steps: usize,
    no_repeat: bool,
    no_repeat_own: bool,
    ordered: bool,
    visible: Visible,
    uses_totals: bool,
}

/// The buffers of a walk, kept between positions.
#[derive(Default)]
pub(crate) struct Scratch<N> {
    slots: Vec<N>,
    picked: Vec<usize>,
    parts: Vec<N>,
    /// Whether to visit the moves that only mirror another too.
    mirrors: bool,
    probes: Option<Probes<N>>,
}

/// Where to look for one move among more than can be walked.
pub(crate) struct Probes<N> {
    /// The only amounts to try in a run that is longer than `walked`.
    pub amounts: Vec<N>,
    pub walked: i64,
    /// The moves to try in Moore's Nim, each as the indexes of heaps and what they lose.
    pub takes: Vec<Vec<(usize, N)>>,
    /// Tries only the clauses that have an amount, on the heap with this index.
    pub only_amounts_on: Option<usize>,
}

impl<N: Number> Scratch<N> {
    pub fn new(listing: Listing) -> Scratch<N> {
        Scratch { mirrors: listing == Listing::Whole, ..Scratch::default() }
    }

    pub fn probing(probes: Probes<N>) -> Scratch<N> {
        Scratch { probes: Some(probes), ..Scratch::new(Listing::Whole) }
    }
}

impl<N: Number> Machine<N> {
    pub(super) fn new(syntax: &Syntax, meaning: &Meaning) -> Machine<N> {
        let most_names = syntax.moves.iter().map(|rule| rule.names().len()).max().unwrap_or(0);
        let clauses = syntax.moves.iter().map(|rule| Clause::new(rule, meaning.visible.order));
        Machine {
            clauses: clauses.collect(),
            ends: syntax.ends.iter().map(|end| (end.verdict, Code::new(&end.condition))).collect(),
            slot_count: FIRST_LOCAL + most_names,
            steps: syntax.steps(),
            no_repeat: syntax.no_repeat,
            no_repeat_own: syntax.no_repeat_own,
            ordered: syntax.ordered,
            visible: meaning.visible,
            uses_totals: meaning.uses_totals,
        }
    }

    /// The first end condition that holds, by its index, and its verdict on the last mover.
    /// It also loads the position's totals into `scratch`.
    #[inline]
    pub fn end(
        &self,
        heaps: &[N],
        context: &Context<N>,
        scratch: &mut Scratch<N>,
    ) -> Result<Option<(usize, Verdict)>, Fault> {
        let slots = &mut scratch.slots;
        slots.resize(self.slot_count, N::of(0));
        if self.uses_totals {
            load_totals(heaps, slots)?;
        }
        slots[Var::Prev.slot()] = context.prev.as_ref().map_or(N::of(0), |(_, k)| k.clone());
        for (index, (verdict, condition)) in self.ends.iter().enumerate() {
            if condition.holds(slots)? {
                return Ok(Some((index, *verdict)));
            }
        }
        Ok(None)
    }
}

/// Sets `total`, `largest` and `smallest`.
#[inline]
pub(super) fn load_totals<N: Number>(heaps: &[N], slots: &mut [N]) -> Result<(), Fault> {
    slots[Var::Total.slot()] = heaps.iter().try_fold(N::of(0), |sum, heap| sum.plus(heap))?;
    slots[Var::Largest.slot()] = heaps.iter().max().cloned().unwrap_or(N::of(0));
    slots[Var::Smallest.slot()] = heaps.iter().min().cloned().unwrap_or(N::of(0));
    Ok(())
}
