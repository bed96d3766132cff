//! A table's starts as automata: those that exist, and those that pass the filters.

use super::shortcut::MOST_LISTED;
use super::{Counts, Filter, TableQuestion};
use crate::rules::Expr;
use crate::rules::phases::{Free, Phases};
use crate::solve::Solver;
use crate::solve::answer::{Outcome, Value};
use crate::solve::method::Role;
use crate::solve::methods::automata::{Arena, Classes, Compiler, Dfa, Numeration};
use crate::solve::queries::pattern::{Members, Product, ProvedOutcomes, Region};
use crate::{Int, Rules, Steps, Work};

/// Each ply of a class takes another round of automata.
const LONGEST_CLASS: u64 = 64;

/// Which of a table's starts.
#[derive(Clone, Copy)]
pub(super) enum Subset {
    /// They are in order if they must be, and pass `--where`.
    Existing,
    /// They also pass the filters, as far as those can be told.
    Kept,
}

pub(super) struct Selection {
    /// Each region, with a set for each of [`Subset`].
    parts: Vec<(Region, [Dfa; 2])>,
    /// The terms of the count, and of the sum if it is asked for and automata can add it.
    one: [Product; 1],
    terms: Option<Vec<Product>>,
    /// The outcomes are proved. Otherwise the regions call them unknown.
    pub is_judged: bool,
    /// Whether the filters can be told without a visit.
    pub is_filtered: bool,
    pub classes: Option<Classes>,
    work: Work,
}

impl Selection {
    pub fn is_finite(&mut self, subset: Subset) -> Option<bool> {
        for (region, sets) in &self.parts {
            if let Members::Endless = region.members(&sets[subset as usize], &mut self.work)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// From now on, only the starts that are kept exist.
    pub fn drop_the_rest(&mut self) {
        self.parts.iter_mut().for_each(|(_, [existing, kept])| existing.clone_from(kept));
    }

    fn total(&mut self, subset: Subset, outcome: Option<Outcome>, is_sum: bool) -> Option<Int> {
        let terms = if is_sum { self.terms.as_deref()? } else { &self.one };
        let work = &mut self.work;
        self.parts.iter().try_fold(Int::ZERO, |total, (region, sets)| {
            let set = match outcome {
                Some(outcome) => &region.with(outcome, work)?.and(&sets[subset as usize], work)?,
                None => &sets[subset as usize],
            };
            Some(total + region.sum(set, terms, work)?)
        })
    }

    pub fn count(&mut self, subset: Subset) -> Option<Int> {
        self.total(subset, None, false)
    }

    pub fn counts(&mut self) -> Option<Counts> {
        let [win, loss, draw, unknown] =
            Outcome::ALL.map(|outcome| self.total(Subset::Existing, Some(outcome), false));
        Some(Counts { win: win?, loss: loss?, draw: draw?, unknown: unknown? })
    }

    pub fn sum(&mut self) -> Option<Int> {
        self.total(Subset::Kept, None, true)
    }

    /// The sizes of the heaps that vary, for each of the `count` starts in order. `None` if they are
    /// too many, or some lie in a region that stands for others.
    pub fn list(&mut self, subset: Subset, count: &Int) -> Option<Vec<Vec<Int>>> {
        if *count > MOST_LISTED {
            return None;
        }
        let mut listed = Vec::new();
        let mut bytes = 0;
        let work = &mut self.work;
        for (region, sets) in &self.parts {
            let Members::Finite(paths) = region.members(&sets[subset as usize], work)? else {
                return None;
            };
            for sizes in paths.members() {
                bytes += sizes.iter().map(|size| 64 + size.spilled_bytes()).sum::<usize>();
                work.spend(8).and(work.hold(bytes))?;
                listed.push(sizes);
            }
        }
        listed.sort();
        listed.dedup();
        (Int::from(listed.len()) == *count).then_some(listed)
    }
}

impl TableQuestion {
    /// The condition for a start to exist, in terms of the heaps that vary.
    fn existing(&self) -> Expr {
        let within = self.within.as_ref().map(|within| self.starts.spelt(within.expr()));
        Expr::And([self.starts.order()].into_iter().chain(within).collect())
    }

    fn spelt_sum(&self) -> Option<Expr> {
        self.sum.as_ref().map(|sum| self.starts.spelt(sum.expr()))
    }

    /// The numerations in which automata can read all that the question depends on.
    pub(super) fn numerations(&self, rules: &Rules) -> Vec<Numeration> {
        let mut exprs = vec![self.existing()];
        exprs.extend(self.spelt_sum());
        let of_rules = rules.syntax().exprs().filter(|_| self.filters_by_length());
        Numeration::fitting(exprs.iter().chain(of_rules))
    }

    /// The starts that a filter on classes or blunders keeps.
    fn kept_by(&self, Classes { values, blunders }: &Classes, work: &mut Work) -> Option<Dfa> {
        let filters = || self.only.iter().filter(|filter| filter.needs_length());
        let passes = |label, blunder| {
            filters().any(|filter| filter.keeps(Classes::value(label), Some(blunder == 1))).into()
        };
        values.zip(blunders, passes, work)
    }
}

fn classes(
    solver: &Solver,
    question: &TableQuestion,
    numeration: Numeration,
    work: &mut Work,
) -> Option<Classes> {
    let moves = |filter: &Filter| if let Filter::Class(class) = filter { class.moves } else { 0 };
    let moves = question.only.iter().map(moves).max().filter(|&moves| moves <= LONGEST_CLASS)?;
    let starts = &question.starts;
    let phases = Phases::new(solver.rules(), &question.starts.lowest(), Free::All, work)?;
    let Classes { values, blunders } =
        Arena::new(&phases.into(), numeration, work)?.classes(2 * moves + 1, work)?;
    Some(Classes { values: starts.fix(&values, work)?, blunders: starts.fix(&blunders, work)? })
}

/// `None` if automata cannot even tell which starts exist. The classes, and the work on the
/// selection, each get so many `steps`.
pub(super) fn select(
    solver: &Solver,
    question: &TableQuestion,
    proved: Option<&ProvedOutcomes>,
    steps: Steps,
) -> Option<Selection> {
    let TableQuestion { starts, only, .. } = question;
    let exists = question.existing();
    let sum = question.spelt_sum();
    let exprs: Vec<_> = [exists.clone()].into_iter().chain(sum.clone()).collect();
    let by_class = question.filters_by_length();
    let by_outcome = only.iter().any(|filter| !filter.needs_length());
    let possible = question.numerations(solver.rules());
    let numeration = match proved {
        Some(proved) => proved.numeration(&possible)?,
        None => *possible.first()?,
    };
    let share = || Work::new(&solver.budget().part(0.5).for_steps(steps));
    let classes = (by_class && solver.planner.has_role(Role::Discovery))
        .then(|| classes(solver, question, numeration, &mut share()))
        .flatten();
    let mut work = share();
    let is_filtered = (proved.is_some() || !by_outcome) && (classes.is_some() || !by_class);

    let compiler = &mut Compiler::new(numeration, &mut work);
    let exists = compiler.holds(&exists)?;
    let one = Product::one(compiler);
    let terms = sum.and_then(|sum| Product::terms(&sum, compiler));
    let by_classes = match &classes {
        Some(classes) => question.kept_by(classes, &mut work)?,
        None => Dfa::constant(numeration, 0),
    };
    let regions = match proved {
        // The turns of a long cycle can stand for each other only if all that is asked of a start is
        // linear in its size. Its class is not, so with classes no expressions are given.
        Some(proved) => proved.regions(
            starts,
            classes.is_none().then_some(&exprs[..]),
            numeration,
            &mut work,
        )?,
        None => vec![starts.region(Dfa::constant(numeration, Outcome::Unknown as i32))],
    };
    let part = |region: Region| {
        let passes = |label| {
            (!is_filtered || question.keeps(Value::bare(Outcome::ALL[label as usize]), None)).into()
        };
        let kept = region.outcomes.map(passes, &mut work)?.or(&by_classes, &mut work)?;
        Some((region, [exists.clone(), kept.and(&exists, &mut work)?]))
    };
    let parts = regions.into_iter().map(part).collect::<Option<_>>()?;
    Some(Selection { parts, one, terms, is_judged: proved.is_some(), is_filtered, classes, work })
}
