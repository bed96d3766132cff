//! Following a strategy to the letter: every move that it offers, against every reply.
//!
//! The walk trusts nothing that the strategy was derived from. It asks the rules for the moves and
//! for how each game ends, and so finds a rule that is false beyond a target, or that goes in circles.

use rustc_hash::FxHashMap;

use super::{Choice, Strategy, Target};
use crate::rules::Listing;
use crate::solve::Solver;
use crate::solve::queries::position::known_value;
use crate::{Budget, Int, Limit, Move, Outcome, Position, Rules};

/// The walk looks at this many moves. A move of a large position counts as several.
const MOST_MOVES: usize = 100_000;
/// A guard can refuse far more moves than it allows, so the budget's steps are counted too.
const MOST_STEPS: u64 = 100 * MOST_MOVES as u64;

/// What comes of following a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Followed {
    /// Every game is won or, from a drawn start, not lost.
    Succeeds,
    /// Some game ends worse than that.
    FallsShort,
    /// Somewhere it offers no move.
    GetsStuck,
    /// It is to win, but play can go round in a circle.
    NeverEnds,
    /// The games are too many to follow, and no fault was found in those that were.
    Cut,
}

impl From<Limit> for Followed {
    fn from(_: Limit) -> Followed {
        Followed::Cut
    }
}

/// A position that the player has left to the opponent, and what the player must get from it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    position: Position,
    aim: Outcome,
}

/// The opponent's last move.
#[derive(Clone, Copy)]
struct LastMove<'a> {
    /// The position that the move was made in.
    before: &'a Position,
    played: &'a Move,
}

/// How far the walk has got with a node that it has met.
enum Progress {
    /// The node is part of the present game.
    OnPath,
    /// All the games from the node have been followed.
    Done,
}

struct Walk<'a> {
    solver: &'a mut Solver,
    rules: Rules,
    strategy: &'a mut Strategy,
    budget: Budget,
    moves_left: usize,
}

/// Follows `strategy` for the player who wins from `start`, or for the mover if it is drawn.
/// `outcome` is that of `start`, which is not over.
pub(crate) fn follow(
    solver: &mut Solver,
    strategy: &mut Strategy,
    start: &Position,
    outcome: Outcome,
) -> Followed {
    let rules = solver.rules().clone();
    let budget = solver.budget().with_grace().for_steps(MOST_STEPS);
    let mut walk = Walk { solver, rules, strategy, budget, moves_left: MOST_MOVES };
    match walk.run(start, outcome) {
        Ok(()) => Followed::Succeeds,
        Err(failure) => failure,
    }
}

impl Walk<'_> {
    /// Depth first, so that a circle shows as a return to a node whose games are not all followed.
    fn run(&mut self, start: &Position, outcome: Outcome) -> Result<(), Followed> {
        let mut waiting = Vec::new();
        if outcome == Outcome::Loss {
            waiting.push(self.node(start, Outcome::Win));
        } else {
            self.answer(start, None, outcome, &mut waiting)?;
        }
        let mut progress = FxHashMap::default();
        // The nodes of the present game, each with how many others were waiting when it was met.
        let mut game: Vec<(Node, usize)> = Vec::new();
        loop {
            while let Some((node, _)) = game.pop_if(|(_, others)| *others == waiting.len()) {
                progress.insert(node, Progress::Done);
            }
            let Some(node) = waiting.pop() else { return Ok(()) };
            match progress.get(&node) {
                Some(Progress::OnPath) if node.aim == Outcome::Win => {
                    return Err(Followed::NeverEnds);
                }
                Some(_) => {}
                None => {
                    progress.insert(node.clone(), Progress::OnPath);
                    game.push((node.clone(), waiting.len()));
                    self.expand(&node, &mut waiting)?;
                }
            }
        }
    }

    /// The heaps keep their places, as a strategy may tell them apart where the rules do not.
    fn node(&self, position: &Position, aim: Outcome) -> Node {
        Node { position: self.rules.visible().in_place(position), aim }
    }

    fn moves(&mut self, position: &Position) -> Result<Vec<Move>, Followed> {
        let weight = 1 + position.heap_bytes() / 128;
        let most = self.moves_left / weight;
        let moves = self.rules.listed_moves(position, most, Listing::Whole, &self.budget)?;
        let moves = moves.all().ok_or(Followed::Cut)?;
        self.moves_left -= moves.len() * weight;
        Ok(moves)
    }

    /// The result for the player to move, if the game is over.
    fn result(&self, position: &Position) -> Result<Option<Outcome>, Limit> {
        let ending = self.rules.ending(position, &self.budget)?;
        Ok(ending.map(|ending| Outcome::after(ending.verdict)))
    }

    /// Tries each of the opponent's moves, and adds what the answers leave to `waiting`.
    fn expand(&mut self, node: &Node, waiting: &mut Vec<Node>) -> Result<(), Followed> {
        for reply in self.moves(&node.position)? {
            let position = node.position.after(&reply);
            match self.result(&position)? {
                Some(result) => check_aim(result, node.aim)?,
                None => {
                    let last = LastMove { before: &node.position, played: &reply };
                    self.answer(&position, Some(last), node.aim, waiting)?;
                }
            }
        }
        Ok(())
    }

    /// Makes each move that the strategy offers, and adds what they leave to `waiting`.
    fn answer(
        &mut self,
        position: &Position,
        last: Option<LastMove>,
        mut aim: Outcome,
        waiting: &mut Vec<Node>,
    ) -> Result<(), Followed> {
        if matches!(self.strategy.choice, Choice::Hold { lost: Some(_), .. })
            && known_outcome(self.solver, position)? == Outcome::Win
        {
            aim = Outcome::Win;
        }
        let mut offered = Vec::new();
        for played in self.moves(position)? {
            let left = position.after(&played);
            let result = self.result(&left)?.map(Outcome::flipped);
            let wins = result == Some(Outcome::Win);
            if wins && (self.strategy.finishes || matches!(self.strategy.choice, Choice::Finish)) {
                return Ok(());
            }
            let is_barred = self.strategy.is_careful && result.is_some() && !wins;
            if !is_barred && self.offers(position, last, aim, &played, &left)? {
                offered.push((left, result));
            }
        }
        if offered.is_empty() {
            return Err(Followed::GetsStuck);
        }
        for (left, result) in offered {
            match result {
                Some(result) => check_aim(result, aim)?,
                None => waiting.push(self.node(&left, aim)),
            }
        }
        Ok(())
    }

    /// Whether the strategy's choice allows `played`, which leads from `position` to `left`.
    fn offers(
        &mut self,
        position: &Position,
        last: Option<LastMove>,
        aim: Outcome,
        played: &Move,
        left: &Position,
    ) -> Result<bool, Followed> {
        let change_since = |earlier: &Position| (left.stones() - earlier.stones()).abs();
        Ok(match (&mut self.strategy.choice, last) {
            (Choice::Any, _) => true,
            (Choice::Finish, _) => false,
            (Choice::Hold { lost: Some(lost), .. }, _) if aim == Outcome::Win => {
                lost.holds(left, self.solver)?
            }
            (Choice::Leave(target) | Choice::Hold { drawn: target, .. }, _) => {
                target.holds(left, self.solver)?
            }
            (Choice::Rounds { opening, .. }, None) => *opening == Some(change_since(position)),
            (Choice::Rounds { size, .. }, Some(LastMove { before, .. })) => {
                *size == change_since(before)
            }
            (Choice::Copy, None) => self.rules.unpaired_heaps(left, &self.budget).is_empty(),
            (Choice::Copy, Some(LastMove { before, played: copied })) => {
                let sizes = |played: &Move, from: &Position| -> Vec<Int> {
                    played.picked.iter().map(|&heap| from.heaps[heap].clone()).collect()
                };
                sizes(played, position) == sizes(copied, before) && played.parts == copied.parts
            }
        })
    }
}

/// Fails unless a game that ends with `result` is as good as the aim.
fn check_aim(result: Outcome, aim: Outcome) -> Result<(), Followed> {
    if result == Outcome::Win || result == aim { Ok(()) } else { Err(Followed::FallsShort) }
}

/// The outcome, if the solver has it without another search.
fn known_outcome(solver: &mut Solver, position: &Position) -> Result<Outcome, Followed> {
    match known_value(solver, position).outcome {
        Outcome::Unknown => Err(Followed::Cut),
        outcome => Ok(outcome),
    }
}

impl Target {
    fn holds(&mut self, position: &Position, solver: &mut Solver) -> Result<bool, Followed> {
        match self {
            Target::Where(condition) => Ok(condition.holds(position)?),
            Target::ByContext(cases) => {
                let seen = solver.rules().visible().context(&position.context);
                let case = cases.iter_mut().find(|(context, _)| *context == seen);
                match case {
                    Some((_, target)) => target.holds(position, solver),
                    None => Ok(true),
                }
            }
            Target::Among(positions) => Ok(positions.contains(&solver.rules().key(position))),
            Target::Lost => Ok(known_outcome(solver, position)? == Outcome::Loss),
        }
    }
}
