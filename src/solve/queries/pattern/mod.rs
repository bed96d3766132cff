//! Which starts lose, at every size: the outcomes as a whole, and the shortest formula for them.

mod automaton;
mod axis;
mod bounds;
mod formula;
mod live;
pub(crate) mod many;
mod proved;
mod region;
mod runs;
mod sample;
mod terms;
mod wythoff;

pub(crate) use self::automaton::{Automaton, automaton};
pub(in crate::solve) use self::axis::{Axis, CyclicPart};
pub(crate) use self::bounds::{Bounds, bounds, live_sizes};
use self::formula::Example;
pub(crate) use self::formula::{Membership, among};
pub(crate) use self::live::{LiveRule, live_rule};
use self::many::{Counted, StateTable};
pub(in crate::solve) use self::proved::{Outcomes, ProvedOutcomes, periodic_axis, stated_rule};
pub(in crate::solve) use self::region::{Least, Members, Product, Region};
pub(crate) use self::runs::Run;
use self::sample::Sample;
pub(in crate::solve) use self::terms::Term;
pub(crate) use self::wythoff::Shift;
use super::margin::{MarginRule, margin_rule};
use super::position::solve;
use super::table::Starts;
use crate::rules::condition::{Condition, Heaps, heap_names};
use crate::rules::{Comparison, Expr, HeapRange, Var};

use crate::solve::answer::{Method, Outcome};
use crate::solve::methods::automata::Numeration;
use crate::solve::{Patience, Solver, Wanted};
use crate::{Int, Limit, Phrase, Position, Rules, Work, phrase};

/// The longest formula that is searched for, in characters.
const LONGEST_FOUND: usize = 64;
/// The most tests in a formula that lists a heap's runs.
const MOST_TESTS: usize = 12;
/// A formula that is no longer than this is not worth improving on.
const SHORT: usize = 12;
/// How many formulas may be refuted before the search gives up.
const MOST_REFUTED: usize = 12;
/// How many starts a formula is first fitted to.
const FIRST_EXAMPLES: usize = 1500;

/// What is known about which starts lose.
#[derive(Clone, Debug)]
pub struct Described {
    /// Every start in the ranges can be answered at once, and the formulas are proved.
    pub proved: bool,
    /// What proved it.
    pub method: Option<Method>,
    pub(crate) proof: Option<Phrase>,
    /// The ranges leave out more than empty heaps, so the formulas may be false of other starts.
    pub(crate) is_partial: bool,
    pub(crate) names: Vec<String>,
    pub(crate) loses: Option<Expr>,
    pub(crate) draws: Draws,
    /// When the mover loses, in a theorem's own words.
    pub(crate) theorem: Option<Phrase>,
    /// The losing starts are Wythoff's pairs, moved so.
    pub(crate) shift: Option<Shift>,
    /// The outcomes as an automaton, if one is the proof.
    pub(crate) automaton: Option<Automaton>,
    /// How the margins go on, where one heap varies.
    pub(crate) margins: Option<MarginRule>,
    /// For a rule about any number of heaps. Then there are no `names`.
    pub(crate) counted: Option<Counted>,
    /// The losing sizes, where one heap varies and they fall into several runs.
    pub(crate) runs: Option<LosingRuns>,
    /// Where one heap varies: the longest period among its pieces.
    pub(crate) period: Option<usize>,
    pub(crate) first_losses: Vec<Vec<Int>>,
    /// If it is not proved: how far each heap went in the starts that were solved.
    pub(crate) seen_to: Option<Vec<Int>>,
    pub(crate) limit: Option<Limit>,
}

/// Which starts are drawn.
#[derive(Clone, Debug)]
pub(crate) enum Draws {
    /// No drawn start was found.
    Never,
    /// Exactly the starts at which the formula holds.
    When(Expr),
    /// Some starts are drawn, but no short formula for them was found.
    Sometimes,
}

impl Draws {
    pub fn exist(&self) -> bool {
        !matches!(self, Draws::Never)
    }

    pub fn formula(&self) -> Option<&Expr> {
        match self {
            Draws::When(formula) => Some(formula),
            Draws::Never | Draws::Sometimes => None,
        }
    }
}

/// The losing sizes of the one heap that varies.
#[derive(Clone, Debug)]
pub(crate) struct LosingRuns {
    /// The index of that heap.
    pub heap: usize,
    pub runs: Vec<Run>,
}

/// The result of testing a claim about which starts have some outcome.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::solve) enum Tested {
    Holds,
    /// The claim is wrong at this start.
    FailsAt(Position),
}

impl Described {
    /// The most entries of `first_losses`.
    pub(crate) const FIRST_LOSSES: usize = 12;

    /// A condition that holds exactly at the losing starts, as `check` reads it, if a short one was
    /// found. Unless [`Self::proved`], it only fits the starts that were solved.
    pub fn loses(&self) -> Option<String> {
        self.loses.as_ref().map(|formula| formula.text(&self.names))
    }

    /// `Some(true)` for a formula such as `n >= 0`, which always holds, and `Some(false)` for `n < 0`,
    /// which never does.
    pub(crate) fn verdict(formula: &Expr) -> Option<bool> {
        let (Expr::Var(_), how, Expr::Number(bound)) = formula.as_test()? else { return None };
        (bound.is_zero() && matches!(how, Comparison::AtLeast | Comparison::Less))
            .then_some(how == Comparison::AtLeast)
    }

    /// The automaton that reads the heaps one by one, if that is the proof.
    pub(crate) fn state_table(&self) -> Option<&StateTable> {
        self.counted.as_ref()?.table.as_ref()
    }

    /// As [`Self::loses`], but for the drawn starts, if there are any.
    pub fn draws(&self) -> Option<String> {
        self.draws.formula().map(|formula| formula.text(&self.names))
    }
}

/// Says whether a formula, or a term in one, may be used.
pub(in crate::solve) type Vocabulary = fn(&Expr) -> bool;

/// What a formula must agree with.
struct Evidence<'a> {
    starts: &'a Starts,
    names: &'a [String],
    /// Without proved outcomes, a formula need only fit the sample.
    proved: Option<&'a ProvedOutcomes>,
    sample: &'a Sample,
    /// The numbers that the rules single out.
    numbers: Vec<Int>,
    vocabulary: Vocabulary,
}

impl<'a> Evidence<'a> {
    fn new(
        rules: &Rules,
        starts: &'a Starts,
        names: &'a [String],
        proved: Option<&'a ProvedOutcomes>,
        sample: &'a Sample,
        vocabulary: Vocabulary,
    ) -> Evidence<'a> {
        let numbers = rules.syntax().ends.iter().map(|end| end.condition.largest_number());
        let numbers = numbers.filter(|number| *number > 16).collect();
        Evidence { starts, names, proved, sample, numbers, vocabulary }
    }

    fn length(&self, formula: &Expr) -> usize {
        formula.text(self.names).len()
    }

    /// Tests that the formula holds at exactly the starts with `outcome`. `None` if the evidence
    /// cannot tell.
    fn test(&self, formula: &Expr, outcome: Outcome, work: &mut Work) -> Option<Tested> {
        match self.proved {
            Some(proved) => proved.test(self.starts, formula, outcome, work),
            None => self.sample.test(
                &mut Condition::new(formula.clone(), self.names.to_vec()),
                outcome,
                work,
            ),
        }
    }

    /// The formulas that the runs of one heap give.
    fn by_runs(&self, outcome: Outcome, work: &mut Work) -> Vec<Expr> {
        let ranges = &self.starts.ranges;
        let is_short = |formula: &Expr| match formula {
            Expr::Or(tests) if tests.len() > MOST_TESTS => false,
            _ => self.length(formula) <= 100 * MOST_TESTS,
        };
        let formulas =
            match (self.proved.map(|proved| &proved.outcomes), self.starts.varying().as_slice()) {
                (Some(Outcomes::Axis(axis)), _) => axis.formulas(&ranges[axis.heap], outcome),
                (_, &[heap]) => self.sample.axis(heap).and_then(|axis| {
                    let formulas = axis.formulas(&ranges[heap], outcome)?.into_iter();
                    let is_true =
                        |formula: &Expr| self.test(formula, outcome, work) == Some(Tested::Holds);
                    Some(formulas.filter(is_short).filter(is_true).collect())
                }),
                _ => None,
            };
        formulas.into_iter().flatten().filter(is_short).collect()
    }

    /// Fits a formula, shorter than `room`, to some starts. Where another start refutes the formula,
    /// that start joins them and a new formula is fitted.
    fn by_search(&self, outcome: Outcome, room: usize, work: &mut Work) -> Option<Expr> {
        let mut terms = Term::all(self.names, &self.starts.varying(), &self.numbers);
        terms.retain(|term| (self.vocabulary)(&term.value));
        if let Some(proved) = self.proved {
            terms.retain(|term| proved.numeration(&Numeration::fitting([&term.value])).is_some());
        }
        let mut examples = Vec::new();
        for (start, found) in self.sample.corner(FIRST_EXAMPLES) {
            examples.push(Example { heaps: Heaps::new(&start)?, is_wanted: found == outcome });
        }
        for _ in 0..MOST_REFUTED {
            let formula = formula::fit(&terms, &examples, self.names, room, work)?;
            let Tested::FailsAt(start) = self.test(&formula, outcome, work)? else {
                return Some(formula);
            };
            let is_claimed = Condition::new(formula, self.names.to_vec()).holds(&start).ok()?;
            examples.push(Example { heaps: Heaps::new(&start)?, is_wanted: !is_claimed });
        }
        None
    }

    /// The shortest formula for the starts with `outcome`, among `known` and those that are found.
    fn formula(&self, outcome: Outcome, known: Option<Expr>, work: &mut Work) -> Option<Expr> {
        if self.names.len() != self.starts.ranges.len() {
            return None;
        }
        let best = known
            .into_iter()
            .chain(self.by_runs(outcome, work))
            .filter(self.vocabulary)
            .min_by_key(|formula| self.length(formula));
        let mut room =
            best.as_ref().map_or(LONGEST_FOUND, |best| self.length(best).min(LONGEST_FOUND));
        if self.proved.is_none() && !self.sample.is_whole {
            // A formula that is longer than the list that it fits may well fit by chance.
            room = room.min(self.sample.listed_length(outcome).max(2 * SHORT));
        }
        let found = if room > SHORT { self.by_search(outcome, room, work) } else { None };
        let best = found.or(best)?;
        let Some(holds) = best.constant() else { return Some(best) };
        // A bare 0 or 1 would look like a slip, so it becomes `n < 0` or `n >= 0`.
        let stones = if self.names.len() == 1 { Expr::local(0) } else { Expr::Var(Var::Total) };
        let how = if holds.is_zero() { Comparison::Less } else { Comparison::AtLeast };
        Some(stones.is(how, Expr::number(0)))
    }

    fn draws(&self, work: &mut Work) -> Draws {
        // The formula 0 claims that no start is drawn.
        match self.test(&Expr::number(0), Outcome::Draw, work) {
            Some(Tested::FailsAt(_)) => {
                self.formula(Outcome::Draw, None, work).map_or(Draws::Sometimes, Draws::When)
            }
            Some(Tested::Holds) | None => Draws::Never,
        }
    }
}

/// Which of the starts lose. The `patience` is for the proof, and again for the formula.
pub(crate) fn describe(solver: &mut Solver, starts: &Starts, patience: Patience) -> Described {
    describe_in(|_| true, solver, starts, patience)
}

/// As [`describe`], but formulas are searched for only within the `vocabulary`.
pub(in crate::solve) fn describe_in(
    vocabulary: Vocabulary,
    solver: &mut Solver,
    starts: &Starts,
    patience: Patience,
) -> Described {
    let names = heap_names(starts.ranges.len());
    // Beside a theorem, an automaton can only shorten the formula.
    let steps = match stated_rule(solver, starts) {
        Some(_) => patience.min(Patience::Brief).steps(),
        None => patience.steps_for_a_proof(solver.budget()),
    };
    let proved = ProvedOutcomes::prove(solver, starts, &Numeration::ALL, steps);
    // That attempt may have found a period too.
    let (rule, stated) = stated_rule(solver, starts).unzip();
    let (known, theorem) = match rule {
        Some(rule) => (rule.formula, rule.words),
        None => (None, None),
    };
    let has_proof = proved.is_some() || stated.is_some();
    let sample = match &proved {
        Some(proved) => Sample::of_proved(proved, starts),
        None if has_proof => Sample::beside_a_theorem(solver, starts, patience),
        None => Sample::without_a_proof(solver, starts, patience),
    };
    let mut method = stated.or_else(|| Some(proved.as_ref()?.method.clone()));
    if method.is_none() && sample.is_whole {
        method = Some(method_at(solver, &starts.lowest()));
    }

    let evidence =
        Evidence::new(solver.rules(), starts, &names, proved.as_ref(), &sample, vocabulary);
    let mut work = Work::new(&solver.budget().with_grace().for_steps(patience.steps()));
    // A formula that only fits the sample must not replace one that a theorem has proved.
    let can_judge = proved.is_some() || sample.is_whole || !has_proof && sample.is_telling();
    let (mut loses, mut draws) = if can_judge {
        (evidence.formula(Outcome::Loss, known.clone(), &mut work), evidence.draws(&mut work))
    } else {
        (known.clone(), Draws::Never)
    };
    let mut shift = None;
    if let (Some(proved), None) = (&proved, &loses) {
        let work = &mut Work::new(&solver.budget().with_grace().for_steps(patience.steps()));
        (shift, loses) = wythoff::shifted(proved, starts, work).unzip();
    }
    if loses.is_none() && proved.is_some() {
        loses = borrowed_formula(vocabulary, solver, starts, Outcome::Loss, patience);
    }
    if matches!(draws, Draws::Sometimes) && proved.is_some() {
        draws = borrowed_formula(vocabulary, solver, starts, Outcome::Draw, patience)
            .map_or(draws, Draws::When);
    }
    let automaton = proved.as_ref().filter(|proved| proved.is_by_automaton).and_then(|proved| {
        let work = &mut Work::new(&solver.budget().with_grace());
        Automaton::of(proved, starts, loses.as_ref(), work)
    });
    let (runs, period) = match proved.as_ref().map(|proved| &proved.outcomes) {
        Some(Outcomes::Axis(axis)) => losing_runs(axis, starts).unzip(),
        _ => (None, None),
    };

    let (method, proof) = method.unzip();
    let is_cut = |range: &HeapRange| range.low > 1 || range.end().is_some();
    let mut described = Described {
        proved: method.is_some(),
        method,
        proof,
        is_partial: starts.sorted || starts.ranges.iter().any(is_cut),
        names,
        theorem: if loses == known { theorem } else { None },
        loses,
        draws,
        shift,
        automaton,
        margins: margin_rule(solver, starts, patience.min(Patience::Brief)),
        counted: None,
        runs: runs.filter(|losing| losing.runs.len() > 1),
        period,
        first_losses: first_losses(&sample),
        seen_to: None,
        limit: None,
    };
    if !described.proved {
        described.seen_to = sample.highest();
        described.limit = Some(solver.budget().check().err().unwrap_or(Limit::Unproved));
    }
    described
}

/// A formula that is found and proved for all sizes of the heaps, and so holds for the `starts` too. The
/// search for a formula is not exhaustive, and the smallest positions may be the ones that lead it right.
fn borrowed_formula(
    vocabulary: Vocabulary,
    solver: &mut Solver,
    starts: &Starts,
    outcome: Outcome,
    patience: Patience,
) -> Option<Expr> {
    let all = Starts::like(&starts.lowest());
    if all.ranges == starts.ranges && !starts.sorted {
        return None;
    }
    let steps = patience.min(Patience::Brief).steps();
    let proved = ProvedOutcomes::prove(solver, &all, &Numeration::ALL, steps)?;
    let sample = Sample::of_proved(&proved, &all);
    let names = heap_names(all.ranges.len());
    let work = &mut Work::new(&solver.budget().with_grace().for_steps(patience.steps()));
    Evidence::new(solver.rules(), &all, &names, Some(&proved), &sample, vocabulary)
        .formula(outcome, None, work)
}

/// The heaps of the sample's losing starts whose largest heaps are smallest.
fn first_losses(sample: &Sample) -> Vec<Vec<Int>> {
    let losses = sample.corner(usize::MAX).filter(|(_, outcome)| *outcome == Outcome::Loss);
    let mut first: Vec<_> = losses.map(|(start, _)| start.heaps).collect();
    first.sort_by_cached_key(|heaps| heaps.iter().max().cloned());
    first.truncate(Described::FIRST_LOSSES);
    first
}

/// The method that solves `position`, for programs and for people.
fn method_at(solver: &mut Solver, position: &Position) -> (Method, Phrase) {
    let solution = solve(solver, position, Wanted::OUTCOME);
    solution.method.zip(solution.proof).unwrap_or((Method::Search, phrase!("method-search")))
}

/// The losing sizes along the axis, with the longest of their periods.
fn losing_runs(axis: &Axis, starts: &Starts) -> Option<(LosingRuns, usize)> {
    let runs = axis.runs(&starts.ranges[axis.heap], Outcome::Loss)?;
    let runs: Vec<Run> = runs.iter().filter_map(Run::trimmed).collect();
    let period = runs.iter().map(|run| run.period).max()?;
    Some((LosingRuns { heap: axis.heap, runs }, period))
}
