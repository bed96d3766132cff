//! The search for a short strategy in which every clause names its move, such as `take n%3`.
//!
//! Clauses are fitted to small positions, and then checked. Where the check finds a fault, the
//! positions around it join the examples, and the clauses are fitted again. So nothing in this folder
//! needs to be right for the result to be.

mod amounts;
mod cover;
mod examples;
mod forms;
mod guards;

use log::debug;

use self::amounts::Bases;
use self::cover::Cover;
use self::examples::Examples;
use self::forms::Form;
use self::guards::Column;
use super::{Checker, Strategy, Verdict};
use crate::rules::condition::heap_names;
use crate::rules::{Arithmetic, Expr, HeapRange, Item};
use crate::solve::methods::automata::MOST_HEAPS;
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Int, Position, Rules, Work};

/// How many strategies may be refuted before the search gives up.
const MOST_REFUTED: usize = 10;
/// A longer strategy would be no help to anyone.
const LONGEST: usize = 600;
/// How many starts the first examples come from, for one heap and for more.
const FIRST_STARTS: [usize; 2] = [96, 400];
/// The largest modulus that amounts and guards may use.
const LARGEST_MODULUS: i64 = 1100;
const MOST_MODULI: usize = 8;

/// What the game's rule and its clauses suggest that a strategy depends on.
#[derive(Clone)]
struct Hints {
    /// The formula for the losing starts.
    rule: Option<Expr>,
    text: String,
    moduli: Vec<i64>,
    /// The large numbers, near which the outcomes may change their pattern.
    numbers: Vec<i64>,
    /// What the rule tests, beside heaps and their remainders.
    terms: Vec<Expr>,
    /// The guards are to offer no move in a lost position, though any would do there.
    is_silent_when_lost: bool,
}

impl Hints {
    fn new(rules: &Rules, rule: Option<&Expr>, period: Option<usize>, heap_count: usize) -> Hints {
        let text = rule.map(|rule| rule.text(&heap_names(heap_count))).unwrap_or_default();
        let moduli = period.into_iter().map(|period| period as i64).collect();
        let mut hints = Hints {
            rule: rule.cloned(),
            text,
            moduli,
            numbers: Vec::new(),
            terms: Vec::new(),
            is_silent_when_lost: false,
        };
        if let Some(rule) = rule {
            hints.read(rule, true);
        }
        for expr in rules.syntax().exprs() {
            hints.read(expr, false);
        }
        // Rounds of the least and the greatest amount.
        for clause in &rules.syntax().moves {
            let runs = clause.sets().iter().flatten().filter_map(Item::constant_ends);
            let ends: Vec<Int> = runs.flat_map(|(low, high)| [low, high]).collect();
            let round = ends.iter().min().zip(ends.iter().max()).map(|(least, most)| least + most);
            hints.moduli.extend(round.and_then(|round| round.to_i64()));
        }
        hints.moduli.extend([2, 3, 4]);
        let mut distinct = Vec::new();
        for modulus in hints.moduli.iter().copied().filter(|m| (2..=LARGEST_MODULUS).contains(m)) {
            if !distinct.contains(&modulus) && distinct.len() < MOST_MODULI {
                distinct.push(modulus);
            }
        }
        hints.moduli = distinct;
        hints.numbers.sort_unstable();
        hints.numbers.dedup();
        hints
    }

    fn read(&mut self, expr: &Expr, is_of_rule: bool) {
        match expr {
            Expr::Number(number) => {
                self.numbers.extend(number.to_i64().filter(|&number| number > 32))
            }
            Expr::Chain(_, rest) => {
                for (op, operand) in rest {
                    let Some(number) = operand.constant().and_then(|number| number.to_i64()) else {
                        continue;
                    };
                    match op {
                        Arithmetic::Modulo => self.moduli.push(number.abs()),
                        Arithmetic::Over if is_of_rule => self.moduli.push(number),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        let is_plain = |side: &Expr| match side.as_operation() {
            Some((size, Arithmetic::Modulo, _)) => matches!(size, Expr::Var(_)),
            _ => matches!(side, Expr::Var(_) | Expr::Number(_)),
        };
        let is_test = matches!(expr, Expr::Compare(..) | Expr::In(..));
        if is_of_rule && is_test && !expr.operands().into_iter().all(is_plain) {
            self.terms.push(expr.clone());
        }
        for operand in expr.operands() {
            self.read(operand, is_of_rule);
        }
    }

    fn mentions(&self, word: &str) -> bool {
        self.text.contains(word)
    }

    /// A period so long that the outcomes within it are likely to have a shorter one.
    fn long_period(&self) -> Option<i64> {
        self.moduli.iter().copied().max().filter(|&longest| longest > 48)
    }

    /// How many sizes of a lone heap it takes to show its pattern.
    fn reach(&self) -> i64 {
        let longest = self.moduli.iter().copied().max().unwrap_or(0);
        (2 * longest + 8).max(24)
    }
}

/// Adds the positions whose heaps are near those of `position`, or are reached from them.
fn add_around(
    examples: &mut Examples,
    solver: &mut Solver,
    position: &Position,
    reach: i64,
    work: &mut Work,
) -> Option<()> {
    let around = |heap: &Int| HeapRange { low: (heap - reach).max(Int::ZERO), high: heap + reach };
    let ranges: Vec<HeapRange> = position.heaps.iter().map(around).collect();
    let low = ranges.iter().map(|range| &range.low).min()?.clone();
    let high = ranges.iter().map(|range| &range.high).max()?.clone();
    // With several heaps, the box between the two would be far too large.
    let window = if ranges.len() == 1 {
        HeapRange { low, high }
    } else {
        HeapRange { low: high.clone(), high }
    };
    let starts = Starts { context: position.context.clone(), ..Starts::new(ranges) };
    examples.add(solver, &starts, Some(&window), work)
}

fn first_examples(
    solver: &mut Solver,
    starts: &Starts,
    hints: &Hints,
    work: &mut Work,
) -> Option<Examples> {
    let mut examples = Examples::new(hints.is_silent_when_lost);
    let is_lone = starts.ranges.len() == 1;
    let count = if is_lone { FIRST_STARTS[0].max(hints.reach() as usize) } else { FIRST_STARTS[1] };
    let corner = starts.corner(count);
    if corner.ranges == starts.ranges {
        examples.add(solver, starts, None, work)?;
        return Some(examples);
    }
    let window = HeapRange { low: Int::ZERO, high: corner.highest().heaps.into_iter().max()? };
    examples.add(solver, &corner, Some(&window), work)?;
    for &number in hints.numbers.iter().filter(|&&number| is_lone && window.high < number) {
        let near = Position { heaps: vec![number.into()], context: starts.context.clone() };
        add_around(&mut examples, solver, &near, hints.reach(), work)?;
    }
    Some(examples)
}

/// A strategy that is proved right for the starts, if a short one is found. `rule` is the formula
/// for those that lose, and `period` one that their outcomes end in.
pub(crate) fn find(
    solver: &mut Solver,
    starts: &Starts,
    rule: Option<&Expr>,
    period: Option<usize>,
    patience: Patience,
) -> Option<Strategy> {
    let hints = Hints::new(solver.rules(), rule, period, starts.ranges.len());
    search(solver, starts, &hints, patience)
}

/// As [`find`], but its guards say exactly when each move wins, if they can. They are longer for
/// that, and a reader can see from them why the move restores the `rule`.
pub(crate) fn find_exact(
    solver: &mut Solver,
    starts: &Starts,
    rule: &Expr,
    patience: Patience,
) -> Option<Strategy> {
    let plain = Hints::new(solver.rules(), Some(rule), None, starts.ranges.len());
    let exact = Hints { is_silent_when_lost: true, ..plain.clone() };
    search(solver, starts, &exact, patience).or_else(|| search(solver, starts, &plain, patience))
}

fn search(
    solver: &mut Solver,
    starts: &Starts,
    hints: &Hints,
    patience: Patience,
) -> Option<Strategy> {
    let rules = solver.rules().clone();
    let visible = rules.visible();
    let heap_count = starts.ranges.len();
    // No guard can see which `once:` clauses are spent, or which heaps are barred.
    if heap_count > MOST_HEAPS
        || !rules.keeps_heap_count()
        || visible.onces != 0
        || visible.has_tags()
    {
        return None;
    }
    let work = &mut Work::new(&solver.budget().part(0.5).for_steps(patience.steps()));
    let mut forms = Form::all(&rules, heap_count);
    let mut examples = solver.within(work.meter.budget().clone(), |solver| {
        first_examples(solver, starts, hints, work)
    })?;
    let mut checker = Checker::new(starts, patience);
    for _ in 0..MOST_REFUTED {
        for form in &mut forms {
            form.learn(&rules, &examples.all);
        }
        let cover = Cover {
            rules: &rules,
            hints,
            examples: &examples,
            forms: &forms,
            bases: Bases::new(heap_count, visible.prev, hints, &examples.all),
            columns: Column::all(heap_count, visible.prev, hints, &examples.all),
        };
        let clauses = cover.clauses(work)?;
        // Where the mover never has a win to keep, every strategy is right.
        let strategy = if clauses.is_empty() {
            Strategy::any_move(&rules)
        } else {
            Strategy::of_moves(&rules, clauses)?
        };
        let text = strategy.rules.to_string();
        debug!("strategy: trying {text}");
        if text.len() > LONGEST {
            return None;
        }
        let fault = match checker.check(solver, &strategy.rules) {
            Verdict::Right => return Some(strategy),
            Verdict::Wrong { fault, .. } => fault,
            Verdict::Unknown { .. } => return None,
        };
        let reach = [hints.reach(), 3, 1, 0][heap_count - 1];
        solver.within(work.meter.budget().clone(), |solver| {
            add_around(&mut examples, solver, &fault.position, reach, work)
        })?;
    }
    None
}
