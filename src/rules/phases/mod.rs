//! The rules for a fixed number of heaps, as formulas: what the methods for every size work on.
//!
//! A position is cut in two. Its *phase* is all that takes only a few values: whose turn it is,
//! the last amounts if there are few, a heap that stays small. The rest are *free* numbers. Each
//! clause is unfolded into *cases*, one for each choice of heaps and of a few amounts, and a case
//! says by formulas when it is a move and where it lands.
//!
//! In these formulas the locals are the heaps, then the two last amounts, then the loops.

mod bounds;
pub(super) mod members;
mod unfold;

use rustc_hash::FxHashMap;

use self::unfold::Unfolding;
use super::compiled::Rules;
use super::points::Recall;
use super::position::{Context, Position};
use super::step::Step;
use super::syntax::{Comparison, Expr, Onces, Op, Verdict};
use super::visible::Visible;
use crate::{Int, Work};

/// A game with more phases is not unfolded.
const MAX_PHASES: usize = 2048;
/// The usual [`Phases::short_run`].
const SHORT_RUN: i64 = 4;
/// A start with more heaps is not unfolded, as a clause has a case for each way to choose its
/// heaps.
pub(crate) const MOST_HEAPS: usize = 6;

/// A position with holes, which identifies a phase. `None` stands for a free number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    heaps: Vec<Option<Int>>,
    context: Context<Option<Int>>,
}

/// The positions that differ only in their free numbers, and their moves.
pub(crate) struct Phase {
    template: Template,
    /// The free numbers, by their indexes as locals.
    pub free: Vec<usize>,
    /// The end conditions, in the order that they are tested.
    pub ends: Vec<(Verdict, Expr)>,
    pub cases: Vec<Case>,
}

impl Phase {
    /// The index among the free numbers of the local variable with index `local`.
    pub fn place(&self, local: usize) -> usize {
        self.free.partition_point(|&free| free < local)
    }

    /// What the rules remember. An amount is `None` if it is a free number.
    pub fn context(&self) -> &Context<Option<Int>> {
        &self.template.context
    }

    /// Whether play can never return to this phase after a move to `next`, because the move was the
    /// opening or used up a `once:` clause.
    pub fn is_left_for_good(&self, next: &Phase) -> bool {
        let own = &self.template.context;
        let next = &next.template.context;
        own.opening || own.spent != next.spent
    }
}

/// A family of moves. There is one for each choice of natural numbers for the `loops` at which
/// every condition holds, and no number in `leaves` is negative or undefined.
pub(crate) struct Case {
    /// The index of the clause that gives them.
    pub clause: usize,
    pub conditions: Vec<Expr>,
    /// The loops' indexes as locals.
    pub loops: std::ops::Range<usize>,
    /// The index of the phase that the moves lead to.
    pub to: usize,
    /// The free numbers of the position that a move leaves. A split leaves one position for each
    /// part.
    pub leaves: Vec<Vec<Expr>>,
    /// The points of a move. They are a constant, except in phases [for margins](Phases::for_margins).
    pub gain: Option<Expr>,
    /// The indexes of the heaps that the moves change.
    picked: Vec<usize>,
    /// The operation, and its amount if that is a constant.
    used: Option<(Op, Option<Int>)>,
    spends: Onces,
}

impl Case {
    /// All that makes a move of this case legal: the conditions, and that it leaves no negative number.
    pub fn requirements(&self) -> Vec<Expr> {
        let changed = self.leaves.iter().flatten().filter(|number| !matches!(number, Expr::Var(_)));
        let is_natural = |number: &Expr| number.clone().is(Comparison::AtLeast, Expr::number(0));
        self.conditions.iter().cloned().chain(changed.map(is_natural)).collect()
    }

    /// Whether the clause has named the first heaps, in their order.
    pub fn is_on_first_heaps(&self) -> bool {
        self.picked.iter().copied().eq(0..self.picked.len())
    }
}

/// Which heaps are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Free {
    All,
    /// The one with this index. The others are part of the phase.
    One(usize),
    /// The position is one heap of a sum, which may split into others.
    Summand,
}

/// Where the amounts of the last moves are kept, if the rules can see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LastAmounts {
    InPhase,
    Free,
}

/// All the phases that play can reach from one start. The start's phase is the first.
pub(crate) struct Phases {
    rules: Rules,
    /// The parts of a position that tell phases apart.
    visible: Visible,
    free: Free,
    /// The last amounts are few, and so part of the phase.
    knows_amounts: bool,
    /// A run of amounts up to this long is unrolled into a case for each amount. A longer one stays one
    /// case with a loop, unless something needs its amounts to be constants.
    short_run: i64,
    /// No heap is larger than this, in the phases of a table.
    largest_heap: Option<i64>,
    is_for_margins: bool,
    indexes: FxHashMap<Template, usize>,
    pub all: Vec<Phase>,
}

impl Phases {
    /// `None` if the phases are too many, or the number of heaps can change.
    pub fn new(rules: &Rules, start: &Position, free: Free, work: &mut Work) -> Option<Phases> {
        Phases::seeing(rules.visible(), rules, start, free, work)
    }

    /// As [`Self::new`], where more is `visible` than the rules look at, as it may be to a strategy.
    pub fn seeing(
        visible: Visible,
        rules: &Rules,
        start: &Position,
        free: Free,
        work: &mut Work,
    ) -> Option<Phases> {
        Phases::empty(rules, visible, free).unfolded(start, work)
    }

    /// For a game that has margins, which do not depend on the points so far.
    pub fn for_margins(
        rules: &Rules,
        start: &Position,
        free: Free,
        work: &mut Work,
    ) -> Option<Phases> {
        let usual = Phases::empty(rules, rules.visible().without_points(), free);
        Phases { is_for_margins: true, ..usual }.unfolded(start, work)
    }

    /// All the heaps are free, and each run of amounts is one case if it can be, as a reader would have it.
    /// The phases are those of [`Self::new`].
    pub fn keeping_loops(rules: &Rules, start: &Position, work: &mut Work) -> Option<Phases> {
        Phases { short_run: 1, ..Phases::empty(rules, rules.visible(), Free::All) }
            .unfolded(start, work)
    }

    /// For a table, which has no heap above `largest_heap`, and evaluates the cases instead of
    /// proving things about them. So a heap's digits have formulas, and any loop can stay one.
    /// `None` also if the `last_amounts` are to be in the phase, and are not few.
    pub fn for_table(
        rules: &Rules,
        start: &Position,
        free: Free,
        last_amounts: LastAmounts,
        largest_heap: i64,
        work: &mut Work,
    ) -> Option<Phases> {
        let usual = Phases::empty(rules, rules.visible(), free);
        let knows_amounts = last_amounts == LastAmounts::InPhase;
        if knows_amounts && usual.visible.prev && !usual.knows_amounts {
            return None;
        }
        Phases { knows_amounts, short_run: 1, largest_heap: Some(largest_heap), ..usual }
            .unfolded(start, work)
    }

    fn is_for_table(&self) -> bool {
        self.largest_heap.is_some()
    }

    fn empty(rules: &Rules, visible: Visible, free: Free) -> Phases {
        Phases {
            rules: rules.clone(),
            visible,
            free,
            knows_amounts: rules.syntax().moves.iter().all(bounds::has_few_amounts),
            short_run: SHORT_RUN,
            largest_heap: None,
            is_for_margins: false,
            indexes: FxHashMap::default(),
            all: Vec::new(),
        }
    }

    fn unfolded(self, start: &Position, work: &mut Work) -> Option<Phases> {
        // This also keeps out every game that can end with a comparison of the points.
        let has_endless_points = matches!(self.visible.points, Recall::Lead | Recall::Exact);
        if has_endless_points || !(1..=MOST_HEAPS).contains(&start.heaps.len()) {
            return None;
        }
        let rules = self.rules.clone();
        let mut phases = self;
        phases.intern(phases.template_of(start))?;
        let mut done = 0;
        let mut cases = 0;
        // Unfolding a phase appends the new phases that its moves lead to.
        while let Some(template) = phases.all.get(done).map(|phase| phase.template.clone()) {
            let mut unfolding = Unfolding::new(&mut phases, &template, work);
            let ends = unfolding.ends();
            let found = unfolding.cases(rules.syntax())?;
            cases += found.len();
            work.hold(cases * 1024)?;
            phases.all[done].ends = ends;
            phases.all[done].cases = found;
            done += 1;
        }
        Some(phases)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The moves that `strategy` offers in a phase in which all the heaps are free. Each case leaves
    /// just the heaps, and its `to` means nothing.
    pub fn offers(&self, strategy: &Rules, phase: usize, work: &mut Work) -> Option<Vec<Case>> {
        let mut own = Phases {
            knows_amounts: false,
            ..Phases::empty(strategy, strategy.visible(), Free::All)
        };
        let mut unfolding = Unfolding::new(&mut own, &self.all[phase].template, work);
        let ends = unfolding.ends();
        let mut cases = unfolding.cases(strategy.syntax())?;
        for case in &mut cases {
            case.leaves[0].truncate(self.heap_count());
            case.conditions.extend(ends.iter().map(|(_, condition)| condition.negated()));
        }
        Some(cases)
    }

    /// Whether the rules remember the same of two moves that leave the same heaps, one of each case.
    pub fn are_remembered_alike(&self, a: &Case, b: &Case) -> bool {
        let visible = self.rules.visible();
        let same_operation = match (&a.used, &b.used) {
            // The heaps show how much was taken or added.
            (Some((op @ (Op::Take | Op::Add), _)), Some((other, _))) => op == other,
            (ours, theirs) => ours == theirs,
        };
        (same_operation || !visible.prev)
            && (a.spends ^ b.spends) & visible.onces == 0
            && (a.gain == b.gain || visible.points == Recall::Nothing)
            && (a.picked == b.picked || !visible.bars)
    }

    pub fn heap_count(&self) -> usize {
        self.all[0].template.heaps.len()
    }

    fn is_free(&self, heap: usize) -> bool {
        !matches!(self.free, Free::One(only) if only != heap)
    }

    fn template_of(&self, position: &Position) -> Template {
        let known_heap = |(index, heap): (usize, &Int)| {
            if self.is_free(index) { None } else { Some(heap.clone()) }
        };
        let context = self.visible.context(&position.context);
        Template {
            heaps: position.heaps.iter().enumerate().map(known_heap).collect(),
            context: context.map(|_, amount| self.knows_amounts.then(|| amount.clone())),
        }
    }

    /// The index of the phase with this template, which is added if it is new. `None` if there
    /// would be too many phases.
    fn intern(&mut self, template: Template) -> Option<usize> {
        if let Some(&index) = self.indexes.get(&template) {
            return Some(index);
        }
        if self.all.len() >= MAX_PHASES {
            return None;
        }
        let mut free = Vec::new();
        let numbers = template.heaps.iter().map(Some).chain(template.context.amounts());
        for (index, number) in numbers.enumerate() {
            // A last amount is absent altogether before the first move, and is then not free.
            if number.is_some_and(Option::is_none) {
                free.push(index);
            }
        }
        self.indexes.insert(template.clone(), self.all.len());
        self.all.push(Phase { template, free, ends: Vec::new(), cases: Vec::new() });
        Some(self.all.len() - 1)
    }

    /// The position's phase and its free numbers, if it is in one of these phases.
    pub fn locate(&self, position: &Position) -> Option<(usize, Vec<Int>)> {
        let count = position.heaps.len();
        if count != self.heap_count() {
            return None;
        }
        let phase = *self.indexes.get(&self.template_of(position))?;
        let amounts = position.context.amounts();
        let number =
            |&index: &usize| position.heaps.get(index).or_else(|| amounts[index - count]).cloned();
        Some((phase, self.all[phase].free.iter().map(number).collect::<Option<_>>()?))
    }

    /// The position in `phase` that has these free numbers.
    pub fn position(&self, phase: usize, numbers: &[Int]) -> Position {
        let phase = &self.all[phase];
        let Template { heaps, context } = &phase.template;
        let number = |index: usize, known: &Option<Int>| {
            known.clone().unwrap_or_else(|| numbers[phase.place(index)].clone())
        };
        Position {
            heaps: heaps.iter().enumerate().map(|(index, heap)| number(index, heap)).collect(),
            context: context.map(|index, amount| number(heaps.len() + index, amount)),
        }
    }

    /// The position in `phase` whose free numbers are all 0.
    pub fn least_position(&self, phase: usize) -> Position {
        self.position(phase, &vec![Int::ZERO; self.all[phase].free.len()])
    }

    /// Calls `visit` with the move of `case` that leads from `from` to the free numbers `leaves`.
    pub fn play<T>(
        &self,
        from: &Position,
        case: &Case,
        leaves: &[Vec<Int>],
        visit: impl FnOnce(Step<Int>) -> T,
    ) -> T {
        let mut parts = Vec::new();
        for numbers in leaves {
            let heaps = self.position(case.to, numbers).heaps;
            parts.extend(case.picked.iter().map(|&index| heaps[index].clone()));
        }
        let used = match &case.used {
            Some((op, Some(amount))) => Some((*op, amount.clone())),
            // An amount that is no constant was taken or added, so it is the change in the heap.
            Some((op, None)) => Some((*op, (&from.heaps[case.picked[0]] - &parts[0]).abs())),
            None => None,
        };
        let used = used.as_ref().map(|(op, amount)| (*op, amount));
        visit(Step {
            used,
            picked: &case.picked,
            parts: &parts,
            gain: case.gain.as_ref().and_then(Expr::constant).as_ref(),
            trace: self.rules.visible().trace(case.spends),
        })
    }
}
