//! A table's starts as automata: those that exist, and those that pass the filters.

use super::shortcut::MOST_LISTED;
use super::{Counts, Filter, TableQuestion};
use crate::rules::Expr;
use crate::rules::phases::{Free, Phases};
use crate::solve::Solver;
use crate::solve::answer::{Outcome, Value};
use crate::solve::methods::automata::{Arena, Classes, Compiler, Dfa, Numeration};
use crate::solve::queries::pattern::{Members, Product, ProvedOutcomes, Region};
use crate::{Int, Rules, Steps, Work};

/// Each ply of a class takes another round of automata.
const LONGEST_CLASS: u64 = 64;

/// Which of a table's starts.
#[derive(Clone, Copy)]
pub(super) enum Subset {
    /// The starts that pass `--where`, and are in order if they must be.
    Existing,
    /// The existing starts that pass the filters, as far as automata can tell those.
    Kept,
}

/// A region, with an automaton for each [`Subset`].
struct Part {
    region: Region,
    existing: Dfa,
    kept: Dfa,
}

impl Part {
    fn set(&self, subset: Subset) -> &Dfa {
        match subset {
            Subset::Existing => &self.existing,
            Subset::Kept => &self.kept,
        }
    }
}

pub(super) struct Selection {
    parts: Vec<Part>,
    /// The term whose sum over a set is the number of its members.
    one: [Product; 1],
    /// The terms of the sum, if one is asked for and automata can add it.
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
        for part in &self.parts {
            if let Members::Endless = part.region.members(part.set(subset), &mut self.work)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// From now on, only the starts that are kept exist.
    pub fn drop_the_rest(&mut self) {
        for part in &mut self.parts {
            part.existing.clone_from(&part.kept);
        }
    }

    pub fn count(&mut self, subset: Subset) -> Option<Int> {
        let mut count = Int::ZERO;
        for part in &self.parts {
            count += &part.region.sum(part.set(subset), &self.one, &mut self.work)?;
        }
        Some(count)
    }

    /// How many existing starts have the outcome.
    fn count_with(&mut self, outcome: Outcome) -> Option<Int> {
        let work = &mut self.work;
        let mut count = Int::ZERO;
        for Part { region, existing, .. } in &self.parts {
            let set = region.with(outcome, work)?.and(existing, work)?;
            count += &region.sum(&set, &self.one, work)?;
        }
        Some(count)
    }

    pub fn counts(&mut self) -> Option<Counts> {
        Some(Counts {
            win: self.count_with(Outcome::Win)?,
            loss: self.count_with(Outcome::Loss)?,
            draw: self.count_with(Outcome::Draw)?,
            unknown: self.count_with(Outcome::Unknown)?,
        })
    }

    /// The sum that was asked for, over the starts that are kept.
    pub fn sum(&mut self) -> Option<Int> {
        let terms = self.terms.as_deref()?;
        let mut sum = Int::ZERO;
        for part in &self.parts {
            sum += &part.region.sum(&part.kept, terms, &mut self.work)?;
        }
        Some(sum)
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
        for part in &self.parts {
            let Members::Finite(paths) = part.region.members(part.set(subset), work)? else {
                return None;
            };
            for sizes in paths.members() {
                bytes += sizes.iter().map(|size| 64 + size.spilled_bytes()).sum::<usize>();
                work.spend(8)?;
                work.hold(bytes)?;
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

/// The starts' classes and blunders, up to the longest class that the question asks about.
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
    let mut exprs = vec![exists.clone()];
    exprs.extend(sum.clone());
    let by_class = question.filters_by_length();
    let by_outcome = only.iter().any(|filter| !filter.needs_length());
    let possible = question.numerations(solver.rules());
    let numeration = match proved {
        Some(proved) => proved.numeration(&possible)?,
        None => *possible.first()?,
    };
    let share = || Work::new(&solver.budget().part(0.5).for_steps(steps));
    let classes = if by_class && solver.may_prove() {
        classes(solver, question, numeration, &mut share())
    } else {
        None
    };
    let mut work = share();
    let is_filtered = (proved.is_some() || !by_outcome) && (classes.is_some() || !by_class);

    let mut compiler = Compiler::new(numeration, &mut work);
    let exists = compiler.holds(&exists)?;
    let one = Product::one(&compiler);
    let terms = sum.and_then(|sum| Product::terms(&sum, &mut compiler));
    let by_classes = match &classes {
        Some(classes) => question.kept_by(classes, &mut work)?,
        None => Dfa::constant(numeration, 0),
    };
    let regions = match proved {
        // One turn of a long cycle can stand for the others only if all that is asked of a start is
        // linear in its size. A start's class is not, so with classes every turn is listed.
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
        Some(Part { region, existing: exists.clone(), kept: kept.and(&exists, &mut work)? })
    };
    let parts = regions.into_iter().map(part).collect::<Option<_>>()?;
    Some(Selection { parts, one, terms, is_judged: proved.is_some(), is_filtered, classes, work })
}
