//! The move generator: compiled rules that give the legal moves of a position, one at a time, and
//! test its end conditions.
//!
//! This file compiles the clauses. `walk.rs` and `several.rs` run them, and `aim/` finds one
//! particular move among more than could be walked through.

mod aim;
mod score;
mod several;
mod walk;

use self::aim::Loops;
pub(crate) use self::aim::{Aim, Extremes};
use self::score::Score;
use super::compile::Code;
use super::meaning::Meaning;
use super::number::{Fault, Number};
use super::polynomial::Linear;
use super::position::Context;
use super::shape::Shape;
pub(crate) use super::step::{Halt, Listing, Step, Trace};
use super::syntax::{
    EndRule, Expr, FIRST_LOCAL, Family, Goal, Item, MAX_NAMES, MoveKind, MoveRule, OctalCode, Op,
    Player, Scope, Syntax, Var, Verdict,
};
use super::totals::Totals;
use super::visible::Visible;
use crate::budget::Weight;

/// The compiled form of a [`MoveKind`].
enum Action<N> {
    Short(Op, Vec<Item<Code<N>>>),
    Replace {
        loops: Vec<Vec<Item<Code<N>>>>,
        results: Vec<Code<N>>,
    },
    Octal(OctalCode),
    /// A take from each heap of a choice, of which Moore's Nim is a case.
    Several(Vec<Item<Code<N>>>),
    /// A pass holds its own guard, which is about the whole position.
    Pass(Option<PositionFormula<N>>),
}

/// An expression in the whole position, which calls the heaps by letters.
struct PositionFormula<N> {
    code: Code<N>,
    heaps_named: usize,
}

impl<N: Number> PositionFormula<N> {
    fn new(condition: &Expr) -> PositionFormula<N> {
        PositionFormula { code: Code::new(condition), heaps_named: condition.heaps_named() }
    }

    /// `None` where it is undefined, as it is while a heap that it names is missing.
    #[inline]
    fn value(&self, heaps: &[N], slots: &mut [N]) -> Result<Option<N>, Fault> {
        if self.heaps_named > 0 {
            let Some(named) = heaps.get(..self.heaps_named) else { return Ok(None) };
            slots[FIRST_LOCAL..][..named.len()].clone_from_slice(named);
        }
        self.code.defined(slots)
    }

    #[inline]
    fn holds(&self, heaps: &[N], slots: &mut [N]) -> Result<bool, Fault> {
        Ok(self.value(heaps, slots)?.is_some_and(|value| !value.is(0)))
    }
}

/// The two kinds of clause, for a walk that wants the moves of only one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Share {
    /// The clause moves on one heap, and does not look at the others.
    Local,
    /// The clause depends on several heaps, or on none.
    Linked,
}

/// The compiled form of a [`MoveRule`].
struct Clause<N> {
    action: Action<N>,
    arity: usize,
    guard: Option<Code<N>>,
    /// The parts of the guard that go through all the heaps, and are the same for every move. They are
    /// tested once for a position, and left out of `guard`.
    preconditions: Vec<Code<N>>,
    score: Option<Score<N>>,
    scope: Scope,
    /// The order in which the heaps are chosen makes no difference, so one order is enough.
    symmetric: bool,
    share: Share,
    /// Each is at least 0 in every move, and linear in the innermost loop's variable. They let a
    /// walk skip the values of that variable which can give no move.
    bounds: Vec<Linear>,
    /// The parts of the guard that do not depend on the innermost loop's variable. If one of them
    /// fails, that whole loop is skipped.
    gates: Vec<Code<N>>,
    /// The clause as formulas, for a walk that has an [`Aim`].
    loops: Option<Box<Loops>>,
}

impl<N: Number> Clause<N> {
    fn new(rule: &MoveRule, meaning: &Meaning) -> Clause<N> {
        let action = match &rule.kind {
            MoveKind::Short(op, set) => Action::Short(*op, Code::set(set)),
            MoveKind::Replace(replacement) => Action::Replace {
                loops: replacement.loops.iter().map(|set| Code::set(set)).collect(),
                results: replacement.results.iter().map(Code::new).collect(),
            },
            MoveKind::Octal(code) => Action::Octal(code.clone()),
            MoveKind::Moore(_) => Action::Several(vec![Item::Family(Family::Any)]),
            MoveKind::Several(set) => Action::Several(Code::set(set)),
            MoveKind::Pass => Action::Pass(rule.guard.as_ref().map(PositionFormula::new)),
        };
        let worth_analysing = rule.guard.is_some() || matches!(rule.kind, MoveKind::Replace(_));
        let shape = if worth_analysing { Shape::of(rule) } else { None };
        let bounds = match &shape {
            Some(shape) if shape.loops > 0 => {
                let innermost = FIRST_LOCAL + shape.arity + shape.loops - 1;
                shape
                    .conditions
                    .iter()
                    .filter_map(|condition| condition.linear_in(innermost))
                    .collect()
            }
            _ => Vec::new(),
        };
        let innermost = Var::Local(rule.names().len() - 1);
        let conjuncts = rule.guard.iter().flat_map(Expr::conjuncts);
        let gates = conjuncts.filter(|part| !part.uses(&|var| var == innermost));
        let is_total = |var| !matches!(var, Var::Prev | Var::Local(_) | Var::Index(_));
        let is_local = rule.arity() == 1
            && !rule.takes_from_several()
            && !rule.scope.is_at_an_end()
            && !rule.uses(&is_total);
        let is_of_position = |part: &Expr| {
            part.uses(&|var| var == Var::Each)
                && !part.uses(&|var| matches!(var, Var::Local(_) | Var::Index(_)))
        };
        let (of_position, of_move): (Vec<Expr>, Vec<Expr>) =
            rule.guard.iter().flat_map(Expr::conjuncts).partition(is_of_position);
        let guard =
            if of_position.is_empty() { rule.guard.clone() } else { Some(Expr::all(of_move)) };
        Clause {
            action,
            gates: gates.map(|gate| Code::new(&gate)).collect(),
            loops: Loops::of(rule).map(Box::new),
            arity: rule.arity(),
            guard: guard.as_ref().map(Code::new),
            preconditions: of_position.iter().map(Code::new).collect(),
            score: Score::of(rule),
            scope: rule.scope,
            bounds,
            share: if is_local { Share::Local } else { Share::Linked },
            symmetric: !meaning.chooses_neighbours
                && shape.is_some_and(|shape| shape.is_symmetric()),
        }
    }
}

/// The compiled form of an [`EndRule`].
struct EndCondition<N> {
    verdict: Verdict,
    side: Option<Player>,
    condition: PositionFormula<N>,
}

/// A game's move generator, on numbers of type `N`.
pub(crate) struct Machine<N> {
    clauses: Vec<Clause<N>>,
    ends: Vec<EndCondition<N>>,
    slot_count: usize,
    /// How many steps of the budget one move costs, on small heaps.
    weight: Weight,
    no_repeat: bool,
    no_repeat_own: bool,
    chooses_neighbours: bool,
    keeps_places: bool,
    visible: Visible,
    totals: Totals,
    uses_index: bool,
    /// Some end condition reads `mine` or `theirs`.
    reads_points: bool,
    goal: Option<Goal>,
}

/// The options of a walk through the moves, and its buffers. A caller keeps one between positions,
/// so that a walk allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch<N> {
    /// The values of the variables.
    slots: Vec<N>,
    /// The indexes of the heaps that the move being built has chosen.
    picked: Vec<usize>,
    /// The heaps that replace them.
    parts: Vec<N>,
    /// Whether to visit the moves that only mirror another too.
    mirrors: bool,
    probes: Option<Probes<N>>,
    aims: Vec<Aim>,
    /// Some long run of amounts was only probed, so moves may have been missed.
    pub has_probed: bool,
    /// The only kind of clause to walk through, if any.
    share: Option<Share>,
}

/// Where to look for one move among more than can be walked through, as in a heap of 10^100.
pub(crate) struct Probes<N> {
    /// The only amounts to try in a run that is longer than `walked`.
    pub amounts: Vec<N>,
    /// A run of amounts up to this long is walked through in full.
    pub walked: i64,
    /// The takes from several heaps to try, each as the indexes of heaps and what they lose.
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

    /// For a walk that tries only the `probes` in long runs of amounts.
    pub fn probing(probes: Probes<N>) -> Scratch<N> {
        Scratch { probes: Some(probes), ..Scratch::new(Listing::Whole) }
    }

    /// As [`Self::probing`], but the walk also solves the clauses' loops for the `aims`.
    ///
    /// It meets every move of a `move` clause that reaches an aim, on heaps that include
    /// [`Probes::only_on`]. A short clause is solved only for an [`Aim::Exchange`].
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
        let end = |end: &EndRule| EndCondition {
            verdict: end.verdict,
            side: end.side,
            condition: PositionFormula::new(&end.condition),
        };
        let clauses = syntax.moves.iter().map(|rule| Clause::new(rule, meaning));
        Machine {
            clauses: clauses.collect(),
            ends: syntax.ends.iter().map(end).collect(),
            slot_count: FIRST_LOCAL + most_names + if uses_index { MAX_NAMES } else { 0 },
            weight: syntax.weight(),
            no_repeat: syntax.no_repeat,
            no_repeat_own: syntax.no_repeat_own,
            chooses_neighbours: meaning.chooses_neighbours,
            keeps_places: meaning.keeps_places,
            visible: meaning.visible,
            totals: Totals::used(|var| syntax.uses(var)),
            uses_index,
            reads_points: syntax.uses(Var::Mine) || syntax.uses(Var::Theirs),
            goal: syntax.goal,
        }
    }

    pub fn has_linked_moves(&self) -> bool {
        self.clauses.iter().any(|clause| clause.share == Share::Linked)
    }

    /// The index of the first end condition that holds, and its verdict on the player who has just
    /// moved. This also loads the position's totals and `prev` into `scratch`.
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
        if self.reads_points {
            let [theirs, mine] = context.points.both();
            slots[Var::Mine.slot()] = N::from_int(mine)?;
            slots[Var::Theirs.slot()] = N::from_int(theirs)?;
        }
        for (index, EndCondition { verdict, side, condition }) in self.ends.iter().enumerate() {
            // A condition with a side is tested after that player's moves, so not on their turn.
            if *side != Some(context.turn) && condition.holds(heaps, slots)? {
                let verdict = match self.goal {
                    Some(goal) if *verdict == Verdict::ByPoints => goal.verdict(&context.points),
                    _ => *verdict,
                };
                return Ok(Some((index, verdict)));
            }
        }
        Ok(None)
    }
}
