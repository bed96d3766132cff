//! Strategies: rule texts whose moves are some of the game's.
//!
//! `check` proves one or finds its fault, by `zones`, by automata or by a `walk`. `find` looks for a short one.

mod check;
mod fault;
mod find;
mod mistakes;
mod walk;
mod zones;

pub(crate) use self::check::{Checker, Verdict};
pub(crate) use self::fault::{Failure, Flaw};
pub(crate) use self::find::{find, find_exact};
pub(crate) use self::mistakes::can_throw_away;
use crate::rules::placed::Placed;
use crate::rules::{self, EndRule, Expr, Halt, Listing, Scratch};
use crate::solve::queries::pattern::stated_rule;
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Budget, Int, Limit, Move, Outcome, Position, Rules};

/// A strategy that the program has put together. It is not yet checked for being that.
#[derive(Clone, Debug)]
pub(crate) struct Strategy {
    /// The moves that it offers.
    pub rules: Rules,
    pub advice: Advice,
}

/// How a strategy tells its player to choose, for putting it into words.
#[derive(Clone, Debug)]
pub(crate) enum Advice {
    AnyMove,
    /// Each of these clauses names one move, with no search for its amount.
    Moves(Vec<Placed>),
    Leave(Target),
}

/// The positions to leave to the opponent.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// A condition on so many heaps.
    pub rule: Expr,
    pub heap_count: usize,
    /// A position in which an end condition gives the win will do too.
    pub finishes: bool,
    /// One in which an end condition gives anything else will not do.
    pub is_careful: bool,
}

impl Target {
    pub fn new(rule: Expr, heap_count: usize) -> Target {
        Target { rule, heap_count, finishes: false, is_careful: false }
    }

    /// The target with each set of exceptions that the game could need, the simplest first. A rule
    /// for the positions in which play goes on may be wrong about the others.
    pub fn variants(self, rules: &Rules) -> Vec<Target> {
        let wins = |end: &EndRule| end.verdict == rules::Verdict::Win;
        let ends = &rules.syntax().ends;
        let mut variants = vec![self];
        if ends.iter().any(wins) {
            variants.push(Target { finishes: true, ..variants[0].clone() });
        }
        if !ends.iter().all(wins) {
            variants.extend(
                variants.clone().into_iter().map(|plain| Target { is_careful: true, ..plain }),
            );
        }
        variants
    }

    /// The whole condition. The first end condition that holds decides, so it is built from the last.
    fn condition(&self, rules: &Rules) -> Expr {
        let mut condition = self.rule.clone();
        for end in rules.syntax().ends.iter().rev() {
            let wins = end.verdict == rules::Verdict::Win;
            if wins && self.finishes && condition.constant().is_some() {
                condition = end.condition.clone();
            } else if wins && self.finishes {
                condition = Expr::any(vec![condition, end.condition.clone()]);
            } else if !wins && self.is_careful {
                condition = Expr::all(vec![condition, end.condition.negated()]);
            }
        }
        condition
    }
}

impl Strategy {
    pub fn any_move(rules: &Rules) -> Strategy {
        Strategy { rules: rules.moves_alone(), advice: Advice::AnyMove }
    }

    /// `None` if the clauses cannot be spelt.
    pub fn of_moves(rules: &Rules, clauses: Vec<Placed>) -> Option<Strategy> {
        Some(Strategy { rules: rules.restricted_to(&clauses)?, advice: Advice::Moves(clauses) })
    }

    /// The game's own clauses, each with `target` as a guard on its result. `None` unless the number
    /// of heaps is fixed.
    pub fn leaving(rules: &Rules, target: Target) -> Option<Strategy> {
        let condition = target.condition(rules);
        let mut clauses = rules.placed(target.heap_count)?;
        for clause in &mut clauses {
            clause.conditions.extend(clause.after(&condition).conjuncts());
        }
        Some(Strategy { rules: rules.restricted_to(&clauses)?, advice: Advice::Leave(target) })
    }

    /// Leaves just the positions that a theorem calls lost, if it has a formula for those that are
    /// like `start`. That is right from every one of them.
    pub fn by_theorem(solver: &mut Solver, start: &Position) -> Option<Strategy> {
        // The formula is about the heaps alone, and what else the rules see changes with each move.
        let (rule, _) = stated_rule(solver, &Starts::like(start))
            .filter(|_| solver.rules().visible().only_heaps())?;
        Strategy::leaving(solver.rules(), Target::new(rule.formula?, start.heaps.len()))
    }

    /// The clause, if the strategy names its moves by just one.
    pub fn only_clause(&self) -> Option<&Placed> {
        match &self.advice {
            Advice::Moves(clauses) if let [only] = &clauses[..] => Some(only),
            _ => None,
        }
    }

    pub fn names_its_moves(&self) -> bool {
        matches!(self.advice, Advice::Moves(_))
    }

    /// The move that a right strategy makes in a won position. `None` if it has no winning one, as may
    /// be where its own play never comes.
    ///
    /// A guard on the result may have more amounts to try than there is time for. But it passes
    /// every move that leaves its target, so the solver's winning move will do if that one does.
    pub fn choice(&self, solver: &mut Solver, position: &Position) -> Option<Move> {
        let budget = solver.budget().with_grace().for_steps(Patience::Instant.steps());
        let rules = solver.rules();
        let mut chosen = None;
        _ = self.rules.walk(position, Scratch::new(Listing::Whole), &budget, |step| {
            let trace = rules.visible().trace(step.trace.spends);
            chosen = match rules.move_like(position, step, &budget) {
                Ok(legal) => legal,
                // The strategy is right, so the move is legal even where that takes too long to see.
                Err(_) => {
                    Some(rules.named(position, crate::rules::Step { trace, ..step }, &budget))
                }
            };
            Err(Halt::Enough)
        });
        let wins = |played: &Move| solver.outcome(&position.after(played)) == Outcome::Loss;
        chosen.filter(wins).or_else(|| {
            let wins = solver.solve(position, 16).winning_moves;
            let budget = solver.budget().with_grace();
            let is_offered = |won: &Move| {
                matches!(self.rules.move_like(position, won.step(), &budget), Ok(Some(_)))
            };
            wins.into_iter().find(is_offered)
        })
    }
}

/// The heaps in each of their orders.
pub(crate) fn orders(heaps: &[Int]) -> Vec<Vec<Int>> {
    let Some((first, others)) = heaps.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for shorter in orders(others) {
        for place in 0..=shorter.len() {
            let mut order = shorter.clone();
            order.insert(place, first.clone());
            all.push(order);
        }
    }
    all.sort();
    all.dedup();
    all
}

/// Whether a move that leaves the opponent `left` still gets its player the `aim`, or better.
fn keeps(aim: Outcome, left: Outcome) -> bool {
    left == Outcome::Loss || left == Outcome::Draw && aim == Outcome::Draw
}

/// A move that a strategy offers.
enum Offer {
    /// As the game has it.
    Legal(Move),
    /// As the strategy has it.
    Illegal(Move),
}

impl Offer {
    fn legal(self) -> Option<Move> {
        match self {
            Offer::Legal(played) => Some(played),
            Offer::Illegal(_) => None,
        }
    }
}

/// Visits the moves that `strategy` offers in a game with these `rules`.
fn offers(
    rules: &Rules,
    strategy: &Rules,
    position: &Position,
    budget: &Budget,
    mut visit: impl FnMut(Offer) -> Result<(), Halt>,
) -> Result<(), Limit> {
    Halt::finish(strategy.walk(position, Scratch::new(Listing::Whole), budget, |step| {
        visit(match rules.move_like(position, step, budget)? {
            Some(played) => Offer::Legal(played),
            None => Offer::Illegal(strategy.named(position, step, budget)),
        })
    }))
}

fn first_offer(solver: &Solver, strategy: &Rules, position: &Position) -> Option<Offer> {
    let budget = solver.budget().with_grace().for_steps(Patience::Instant.steps());
    let mut first = None;
    _ = offers(solver.rules(), strategy, position, &budget, |offer| {
        first = Some(offer);
        Err(Halt::Enough)
    });
    first
}
