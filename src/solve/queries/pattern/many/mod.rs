//! Which starts lose, for any number of heaps.
//!
//! The rule comes from a theorem, or from an automaton that reads the heaps one by one. Without either, a
//! formula is fitted to the small starts, proved for one number of heaps after another, and beyond those is
//! only observed.

mod evidence;
mod guess;
mod sample;
mod starts;
mod table;
mod terms;

pub(in crate::solve) use self::evidence::Evidence;
pub(in crate::solve) use self::guess::Observed;
pub(crate) use self::guess::{Guess, guess};
pub(crate) use self::starts::ManyStarts;
pub(crate) use self::table::StateTable;
use super::{Described, Draws, MOST_REFUTED, Tested};
use crate::rules::condition::Condition;
use crate::rules::{Context, Expr, HeapRange};
use crate::solve::answer::Method;
use crate::solve::methods::automata::Numeration;
use crate::solve::methods::many_heaps::{self, HeapAutomaton, Quest};
use crate::solve::methods::search;
use crate::solve::queries::check::settle;
use crate::solve::queries::table::Starts;
use crate::solve::query::Forms;
use crate::solve::rule::Rule;
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Outcome, Phrase, Position, Work, phrase};

/// What a rule for any number of heaps has beside its formulas.
#[derive(Clone, Debug)]
pub(crate) struct Counted {
    pub starts: ManyStarts,
    /// If the rule is not proved: the formula for the losing starts is, for up to so many heaps.
    pub proved_to: Option<usize>,
    /// The automaton, if one is the proof.
    pub table: Option<StateTable>,
}

/// What a theorem states for any number of heaps, and its name.
pub(in crate::solve) fn theorem(
    solver: &mut Solver,
    patience: Patience,
) -> Option<(Rule, (Method, Phrase))> {
    let stated = |solver: &mut Solver| {
        let (mut known, _, budget) = solver.planner.known();
        known.rule_for_any_count(budget)
    };
    let meaning = solver.rules().meaning();
    let (is_sum, misere) = (meaning.kind.is_sum(), meaning.misere);
    stated(solver).or_else(|| {
        // What is proved of every single heap of a sum may say how any number of them combine.
        let forms = Forms {
            numerations: &Numeration::ALL,
            is_rule_for_nimbers: !misere,
            ..Forms::default()
        };
        let one_heap = Starts::new(vec![HeapRange::open(Int::ZERO)]);
        let is_proved = is_sum && solver.planner.prove_rule(&one_heap, forms, patience.steps());
        if is_proved { stated(solver) } else { None }
    })
}

pub(in crate::solve) fn heap_automaton(
    solver: &Solver,
    starts: &ManyStarts,
    patience: Patience,
) -> Option<HeapAutomaton> {
    // Small automata are tried first, so a second's search is rarely improved on, unless time was given for it.
    let is_urged = solver.budget().is_time_chosen();
    let patience = if is_urged { patience } else { patience.min(Patience::Extra) };
    let budget = solver.budget().part(0.5).for_steps(patience.steps_for_a_proof(solver.budget()));
    let mut quest =
        solver.may_prove().then(|| Quest::new(solver.rules(), &starts.context, &budget))?;
    quest.prove(&mut Work::new(&budget))
}

/// Which of the starts lose, as far as that is proved for them all. The `patience` is for the proof, and again
/// for the formula.
pub(crate) fn prove_many(
    solver: &mut Solver,
    starts: &ManyStarts,
    patience: Patience,
) -> Option<Described> {
    let (rule, stated) = theorem(solver, patience.min(Patience::Extra)).unzip();
    let Rule { formula, words, .. } = rule.unwrap_or_default();
    let mut described = Described { loses: formula, theorem: words, ..undescribed(starts) };
    // Beside a theorem, an automaton can only add a formula.
    let patience = if stated.is_some() { patience.min(Patience::Brief) } else { patience };
    let proof =
        if described.loses.is_none() { heap_automaton(solver, starts, patience) } else { None };
    let mut method = stated;
    if let Some(proof) = &proof {
        let work = &mut Work::new(&solver.budget().with_grace().for_steps(patience.steps()));
        let table = StateTable::of(proof, &starts.sizes, work);
        let mut evidence = Evidence::proved(solver.rules(), starts, proof, work);
        described.draws = evidence.draws(work);
        described.loses = evidence.formula(Outcome::Loss, work);
        described.first_losses = first_losses(starts, &evidence);
        // One test is plainer than any theorem.
        if described.loses.as_ref().is_some_and(|loses| loses.as_test().is_some()) {
            described.theorem = None;
        }
        described.counted = Some(Counted { starts: starts.clone(), proved_to: None, table });
        method.get_or_insert_with(many_heaps::name);
    }
    let (method, proof) = method?;
    Some(Described { proved: true, method: Some(method), proof: Some(proof), ..described })
}

/// As [`prove_many`], but if that fails, the rule says what is observed.
pub(crate) fn describe_many(
    solver: &mut Solver,
    starts: &ManyStarts,
    patience: Patience,
) -> Described {
    if let Some(proved) = prove_many(solver, starts, patience) {
        return proved;
    }
    let work = &mut Work::new(
        &solver.budget().with_grace().for_steps(patience.min(Patience::Extra).steps()),
    );
    let mut evidence = Evidence::observed(solver.rules(), starts, work);
    let draws = evidence.draws(work);
    let (loses, proved_to) = observe(solver, starts, &mut evidence, work).unzip();
    let proved_to = proved_to.flatten();
    let mut described = Described {
        loses,
        draws,
        first_losses: first_losses(starts, &evidence),
        counted: Some(Counted { starts: starts.clone(), proved_to, table: None }),
        ..undescribed(starts)
    };
    let method = if evidence.sample.is_whole(starts) {
        Some(search::name())
    } else if starts.end_at(proved_to) && !described.draws.exist() {
        let method = if starts.sizes.end().is_some() { Method::Search } else { Method::Automaton };
        Some((method, phrase!("method-count-by-count")))
    } else {
        None
    };
    if let Some((method, proof)) = method {
        return Described { proved: true, method: Some(method), proof: Some(proof), ..described };
    }
    described.seen_to = evidence.sample.seen_to;
    described.limit = Some(solver.budget().check().err().unwrap_or(Limit::Unproved));
    described
}

/// A formula for the losing starts that fits the evidence, and the most heaps for which it is proved.
fn observe(
    solver: &mut Solver,
    starts: &ManyStarts,
    evidence: &mut Evidence,
    work: &mut Work,
) -> Option<(Expr, Option<usize>)> {
    'fitting: for _ in 0..MOST_REFUTED {
        let formula = evidence.formula(Outcome::Loss, work)?;
        let mut proved_to = None;
        for of_count in starts.boxes() {
            match settle(solver, &of_count, Condition::new(formula.clone(), Vec::new())) {
                Some(Tested::Holds) => proved_to = Some(of_count.ranges.len()),
                Some(Tested::FailsAt(start)) => {
                    evidence.refute(&formula, start);
                    continue 'fitting;
                }
                None => break,
            }
        }
        return Some((formula, proved_to));
    }
    None
}

/// A rule of which nothing is known yet.
fn undescribed(starts: &ManyStarts) -> Described {
    let is_cut = |range: &HeapRange| range.low > 1 || range.end().is_some();
    Described {
        proved: false,
        method: None,
        proof: None,
        is_partial: is_cut(&starts.sizes) || is_cut(&starts.counts),
        names: Vec::new(),
        loses: None,
        draws: Draws::Never,
        theorem: None,
        shift: None,
        automaton: None,
        margins: None,
        counted: Some(Counted { starts: starts.clone(), proved_to: None, table: None }),
        runs: None,
        period: None,
        first_losses: Vec::new(),
        seen_to: None,
        limit: None,
    }
}

/// The heaps of the sample's losing starts that have the fewest stones.
fn first_losses(starts: &ManyStarts, evidence: &Evidence) -> Vec<Vec<Int>> {
    let rows = evidence.sample.rows.iter();
    let losses = rows.filter(|(start, outcome)| *outcome == Outcome::Loss && starts.has(start));
    let mut first: Vec<&Position> = losses.map(|(start, _)| start).collect();
    first.sort_by_cached_key(|start| start.stones() + start.heaps.len() as i64);
    first.iter().take(Described::FIRST_LOSSES).map(|start| start.heaps.clone()).collect()
}

/// What the winner is to leave: the proved rule for the lost positions of all sizes, if it can be said.
/// `None` if the rules see more than the heaps, as that changes with each move.
pub(crate) fn aim(solver: &mut Solver, patience: Patience) -> Option<Described> {
    if !solver.rules().visible().only_heaps() {
        return None;
    }
    let rule = prove_many(solver, &ManyStarts::from(Int::ZERO, &Context::START), patience)?;
    let is_stated = rule.theorem.is_some()
        || rule.loses.as_ref().is_some_and(|loses| Described::verdict(loses).is_none());
    is_stated.then_some(rule)
}
