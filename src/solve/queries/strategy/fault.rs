//! Where a strategy fails, and a game that shows it.

use super::{Offer, first_offer};
use crate::solve::Solver;
use crate::{Move, Outcome, Position, Rules};

/// After a mistake, play is followed for at most so many moves.
const MOST_PLIES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The strategy is to move here.
    pub position: Position,
    /// What it had to get: a win, or from a drawn start a draw.
    pub aim: Outcome,
    pub flaw: Flaw,
    /// A start, and the moves by which the strategy's own play comes from there to the position.
    /// `None` if a limit hid them.
    pub approach: Option<(Position, Vec<Move>)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Flaw {
    NoMove,
    /// It offers a move that the game does not have.
    Illegal(Move),
    /// It offers a move that leaves the opponent this outcome.
    Mistake(Move, Outcome),
    /// It keeps the win, but these moves come back to a position, so it need never get it.
    Endless(Vec<Move>),
}

impl Flaw {
    /// The move that the strategy should not offer.
    pub fn bad_move(&self) -> Option<&Move> {
        match self {
            Flaw::NoMove => None,
            Flaw::Illegal(played) | Flaw::Mistake(played, _) => Some(played),
            Flaw::Endless(moves) => moves.first(),
        }
    }
}

/// A fault, with the play that shows it.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub fault: Fault,
    /// The moves from its position on.
    pub sequel: Vec<Move>,
    /// A move that the strategy could have made there, if one was found in time.
    pub better: Option<Move>,
}

impl Failure {
    /// The whole game: its start, and the moves to the fault and beyond it.
    pub fn line(&self) -> (&Position, Vec<&Move>) {
        match &self.fault.approach {
            Some((start, approach)) => (start, approach.iter().chain(&self.sequel).collect()),
            None => (&self.fault.position, self.sequel.iter().collect()),
        }
    }
}

impl Fault {
    pub fn played_out(self, solver: &mut Solver, strategy: &Rules) -> Failure {
        let is_other = |best: &Move| self.flaw.bad_move() != Some(best);
        let better = solver.best_move(&self.position).ok().flatten().filter(is_other);
        Failure { sequel: self.sequel(solver, strategy), better, fault: self }
    }

    /// The moves from the position on, as far as they show the fault. After a mistake the opponent
    /// plays perfectly, and the strategy goes on while it offers a legal move.
    fn sequel(&self, solver: &mut Solver, strategy: &Rules) -> Vec<Move> {
        let mut moves = match &self.flaw {
            Flaw::NoMove | Flaw::Illegal(_) => return Vec::new(),
            Flaw::Endless(moves) => return moves.clone(),
            Flaw::Mistake(played, _) => vec![played.clone()],
        };
        let mut position = self.position.after(&moves[0]);
        while moves.len() < MOST_PLIES {
            let next = if moves.len() % 2 == 1 {
                solver.best_move(&position).ok().flatten()
            } else {
                first_offer(solver, strategy, &position).and_then(Offer::legal)
            };
            let Some(next) = next else { break };
            position = position.after(&next);
            moves.push(next);
        }
        moves
    }
}
