//! The rules for a fixed number of heaps, as formulas: what the methods for every size work on.
//!
//! A position is cut in two. Its *phase* is all that takes only a few values: whose turn it is,
//! the last amounts if there are few, a heap that stays small. The rest are *free* numbers. Each
//! clause is unfolded into *cases*, one for each choice of heaps and of a few amounts, and a case
//! says by formulas when it is a move and where it lands.
//!
//! In these formulas the locals are the heaps, then the two last amounts, then the loops.

mod bounds;
mod members;
mod unfold;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::unfold::Unfolding;
use super::compiled::Rules;
use super::position::{Context, Position};
use super::step::Step;
use super::syntax::{Expr, Onces, Op, Verdict};
use crate::{Int, Work};

const MOST_PHASES: usize = 2048;
/// A clause on several heaps has a case for each way to choose them.
pub(crate) const MOST_HEAPS: usize = 6;

/// `None` stands for a free number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Template {
    heaps: Vec<Option<Int>>,
    context: Context<Option<Int>>,
}

pub(crate) struct Phase {
    template: Template,
    /// The free numbers, by their indexes as locals.
    pub free: Vec<usize>,
    /// The end conditions, in the order that they are tested.
    pub ends: Vec<(Verdict, Expr)>,
    pub cases: Vec<Case>,
}

impl Phase {
    /// Which of the free numbers a local is.
    pub fn place(&self, local: usize) -> usize {
        self.free.partition_point(|&free| free < local)
    }

    /// Whether play never returns here after a move to `next`: it was the opening, or spent a `once:`.
    pub fn is_left_for_good(&self, next: &Phase) -> bool {
        let own = &self.template.context;
        let next = &next.template.context;
        own.opening || own.spent != next.spent
    }
}

/// It is a move for all natural numbers in its loops at which every condition holds, and no number
/// that it leaves is negative or undefined.
pub(crate) struct Case {
    pub conditions: Vec<Expr>,
    /// The loops' indexes as locals.
    pub loops: std::ops::Range<usize>,
    /// The phase that it leads to.
    pub to: usize,
    /// The free numbers of the position that it leaves. A split leaves one position for each part.
    pub leaves: Vec<Vec<Expr>>,
    picked: Vec<usize>,
    /// The operation, and its amount if that is a constant.
    used: Option<(Op, Option<Int>)>,
    spends: Onces,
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

/// All the phases that play can reach from that of one start, which is the first.
pub(crate) struct Phases {
    rules: Rules,
    free: Free,
    /// The last amounts are few, and so part of the phase.
    knows_amounts: bool,
    indexes: FxHashMap<Template, usize>,
    pub all: Vec<Phase>,
}

impl Phases {
    /// `None` if the phases are too many, or the number of heaps can change.
    pub fn new(rules: &Rules, start: &Position, free: Free, work: &mut Work) -> Option<Phases> {
        if !(1..=MOST_HEAPS).contains(&start.heaps.len()) {
            return None;
        }
        let knows_amounts = rules.syntax().moves.iter().all(bounds::has_few_amounts);
        let indexes = FxHashMap::default();
        let all = Vec::new();
        let mut phases = Phases { rules: rules.clone(), free, knows_amounts, indexes, all };
        phases.intern(phases.template_of(start))?;
        let mut done = 0;
        let mut cases = 0;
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

    /// Every circumstance that a move can leave, and perhaps more. `None` if the last amounts are
    /// too many to be part of a phase.
    pub fn later_contexts(&self) -> Option<Vec<Context>> {
        let entered: BTreeSet<usize> =
            self.all.iter().flat_map(|phase| &phase.cases).map(|case| case.to).collect();
        let heaps = vec![Int::ZERO; self.heap_count()];
        let context = |phase: usize| {
            let has_free_amount = self.all[phase].free.iter().any(|&free| free >= heaps.len());
            (!has_free_amount).then(|| self.position(phase, &heaps).context)
        };
        entered.into_iter().map(context).collect()
    }

    pub fn heap_count(&self) -> usize {
        self.all[0].template.heaps.len()
    }

    fn is_free(&self, heap: usize) -> bool {
        !matches!(self.free, Free::One(only) if only != heap)
    }

    fn template_of(&self, position: &Position) -> Template {
        let heaps = position.heaps.iter().enumerate();
        let context = self.rules.visible().context(&position.context);
        Template {
            heaps: heaps
                .map(|(index, heap)| (!self.is_free(index)).then(|| heap.clone()))
                .collect(),
            context: context.map(|_, amount| self.knows_amounts.then(|| amount.clone())),
        }
    }

    fn intern(&mut self, template: Template) -> Option<usize> {
        if let Some(&index) = self.indexes.get(&template) {
            return Some(index);
        }
        if self.all.len() >= MOST_PHASES {
            return None;
        }
        let numbers = template.heaps.iter().map(Some).chain(template.context.amounts());
        let free = numbers.enumerate().filter(|(_, number)| *number == Some(&None));
        let free = free.map(|(index, _)| index).collect();
        self.indexes.insert(template.clone(), self.all.len());
        self.all.push(Phase { template, free, ends: Vec::new(), cases: Vec::new() });
        Some(self.all.len() - 1)
    }

    /// The position's phase and its free numbers, if it is in one of these phases.
    pub fn locate(&self, position: &Position) -> Option<(usize, Vec<Int>)> {
        let count = position.heaps.len();
        let amounts = position.context.amounts();
        let phase = (count == self.heap_count()).then(|| self.template_of(position))?;
        let phase = *self.indexes.get(&phase)?;
        let number =
            |&index: &usize| position.heaps.get(index).or_else(|| amounts[index - count]).cloned();
        Some((phase, self.all[phase].free.iter().map(number).collect::<Option<_>>()?))
    }

    /// The position in `phase` that has these free numbers.
    pub fn position(&self, phase: usize, numbers: &[Int]) -> Position {
        let phase @ Phase { template: Template { heaps, context }, .. } = &self.all[phase];
        let number = |index: usize, known: &Option<Int>| {
            known.clone().unwrap_or_else(|| numbers[phase.place(index)].clone())
        };
        Position {
            heaps: heaps.iter().enumerate().map(|(index, heap)| number(index, heap)).collect(),
            context: context.map(|index, amount| number(heaps.len() + index, amount)),
        }
    }

    /// Hands over the move of `case` from `from` that leaves these free numbers.
    pub fn play<T>(
        &self,
        from: &Position,
        case: &Case,
        leaves: &[Vec<Int>],
        visit: impl FnOnce(Step<Int>) -> T,
    ) -> T {
        let left = leaves.iter().map(|numbers| self.position(case.to, numbers).heaps);
        let picked = |heaps: Vec<Int>| case.picked.iter().map(move |&index| heaps[index].clone());
        let parts: Vec<Int> = left.flat_map(picked).collect();
        let used = case.used.as_ref().map(|(op, amount)| {
            (*op, amount.clone().unwrap_or_else(|| (&from.heaps[case.picked[0]] - &parts[0]).abs()))
        });
        let used = used.as_ref().map(|(op, amount)| (*op, amount));
        visit(Step {
            used,
            picked: &case.picked,
            parts: &parts,
            trace: self.rules.visible().trace(case.spends),
        })
    }
}
