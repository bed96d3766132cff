//! Compiled rules: the legal moves of a position, one at a time, and its end conditions.

mod aim;
mod walk;

pub(crate) use self::aim::Aim;
use self::aim::Loops;
use super::compile::Code;
use super::meaning::Meaning;
use super::number::{Fault, Number};
use super::polynomial::Polynomial;
use super::position::Context;
use super::shape::Shape;
pub(crate) use super::step::{Halt, Listing, Step, Trace};
use super::syntax::{
    EndRule, Expr, FIRST_LOCAL, Item, MOST_NAMES, MoveKind, MoveRule, OctalCode, Op, Player, Scope,
    Syntax, Var, Verdict,
};
use super::totals::Totals;
use super::visible::Visible;

enum Action<N> {
    Short(Op, Vec<Item<Code<N>>>),
    Replace { loops: Vec<Vec<Item<Code<N>>>>, results: Vec<Code<N>> },
    Octal(OctalCode),
    Moore,
    Pass(Option<Whole<N>>),
}

/// A condition on the whole position, which calls the heaps by letters.
struct Whole<N> {
    code: Code<N>,
    heaps_named: usize,
}

impl<N: Number> Whole<N> {
    fn new(condition: &Expr) -> Whole<N> {
        Whole { code: Code::new(condition), heaps_named: condition.heaps_named() }
    }

    /// It does not hold while a heap that it names is not there.
    #[inline]
    fn holds(&self, heaps: &[N], slots: &mut [N]) -> Result<bool, Fault> {
        if self.heaps_named > 0 {
            let Some(named) = heaps.get(..self.heaps_named) else { return Ok(false) };
            slots[FIRST_LOCAL..][..named.len()].clone_from_slice(named);
        }
        self.code.holds(slots)
    }
}

/// The two kinds of clause, for a walk through only one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Share {
    /// It moves on one heap, and does not look at the others.
    Local,
    Linked,
}

struct Clause<N> {
    action: Action<N>,
    arity: usize,
    guard: Option<Code<N>>,
    scope: Scope,
    symmetric: bool,
    share: Share,
    /// `(slope, rest)`: slope·k + rest ≥ 0 in every move, for the innermost loop's k.
    bounds: Vec<(Polynomial, Polynomial)>,
    /// The parts of the guard that do not depend on that k.
    gates: Vec<Code<N>>,
    /// Its formulas, for a walk that has an [`Aim`].
    loops: Option<Box<Loops>>,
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
            MoveKind::Pass => Action::Pass(rule.guard.as_ref().map(Whole::new)),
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
        let is_total = |var| !matches!(var, Var::Prev | Var::Local(_) | Var::Index(_));
        let is_local =
            rule.arity() == 1 && !matches!(action, Action::Moore) && !rule.uses(&is_total);
        Clause {
            action,
            gates: gates.map(|gate| Code::new(&gate)).collect(),
            loops: Loops::of(rule).map(Box::new),
            arity: rule.arity(),
            guard: rule.guard.as_ref().map(Code::new),
            scope: rule.scope,
            bounds: bounds.collect(),
            share: if is_local { Share::Local } else { Share::Linked },
            symmetric: !in_row && shape.is_some_and(|shape| shape.is_symmetric()),
        }
    }
}

pub(crate) struct Machine<N> {
    clauses: Vec<Clause<N>>,
    ends: Vec<(Verdict, Option<Player>, Whole<N>)>,
    slot_count: usize,
    /// The budget's small steps that one move may cost, on small heaps.
    steps: usize,
    no_repeat: bool,
    no_repeat_own: bool,
    chooses_neighbours: bool,
    keeps_places: bool,
    visible: Visible,
    totals: Totals,
    uses_index: bool,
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
    aims: Vec<Aim>,
    share: Option<Share>,
}

/// Where to look for one move among more than can be walked.
pub(crate) struct Probes<N> {
    /// The only amounts to try in a run that is longer than `walked`.
    pub amounts: Vec<N>,
    pub walked: i64,
    /// The moves to try in Moore's Nim, each as the indexes of heaps and what they lose.
    pub takes: Vec<Vec<(usize, N)>>,
    /// Tries only the heap with this index, in the clauses that are about one heap.
    pub only_on: Option<usize>,
}

impl<N: Number> Scratch<N> {
    pub fn new(listing: Listing) -> Scratch<N> {
        Scratch { mirrors: listing == Listing::Whole, ..Scratch::default() }
    }

    /// For the moves of one kind of clause. Local moves come for every heap, and even where an end
    /// condition holds.
    pub fn of(share: Share) -> Scratch<N> {
        Scratch { share: Some(share), mirrors: share == Share::Local, ..Scratch::default() }
    }

    pub fn probing(probes: Probes<N>) -> Scratch<N> {
        Scratch { probes: Some(probes), ..Scratch::new(Listing::Whole) }
    }

    /// Meets every move of a `move` clause that reaches one of the `aims`, by solving its loops, for
    /// heaps that include the one in `probes`. A short clause is solved for an [`Aim::Exchange`].
    pub fn aiming(aims: Vec<Aim>, probes: Probes<N>) -> Scratch<N> {
        Scratch { aims, ..Scratch::probing(probes) }
    }
}

impl<N: Number> Machine<N> {
    pub(super) fn new(syntax: &Syntax, meaning: &Meaning) -> Machine<N> {
        let names = syntax.moves.iter().map(|rule| rule.names().len());
        let most_names =
            names.chain(syntax.whole_conditions().map(Expr::heaps_named)).max().unwrap_or(0);
        let uses_index = syntax.uses_index();
        let end = |end: &EndRule| (end.verdict, end.side, Whole::new(&end.condition));
        let clauses = syntax.moves.iter().map(|rule| Clause::new(rule, meaning.chooses_neighbours));
        Machine {
            clauses: clauses.collect(),
            ends: syntax.ends.iter().map(end).collect(),
            slot_count: FIRST_LOCAL + most_names + if uses_index { MOST_NAMES } else { 0 },
            steps: syntax.steps(),
            no_repeat: syntax.no_repeat,
            no_repeat_own: syntax.no_repeat_own,
            chooses_neighbours: meaning.chooses_neighbours,
            keeps_places: meaning.keeps_places,
            visible: meaning.visible,
            totals: Totals::used(|var| syntax.uses(var)),
            uses_index,
        }
    }

    pub fn has_linked_moves(&self) -> bool {
        self.clauses.iter().any(|clause| clause.share == Share::Linked)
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
        self.totals.load(heaps, slots)?;
        slots[Var::Prev.slot()] = context.prev.as_ref().map_or(N::of(0), |(_, k)| k.clone());
        for (index, (verdict, side, condition)) in self.ends.iter().enumerate() {
            if *side != Some(context.turn) && condition.holds(heaps, slots)? {
                return Ok(Some((index, *verdict)));
            }
        }
        Ok(None)
    }
}
