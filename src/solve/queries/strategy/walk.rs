//! Follows a strategy position by position: every move that it offers, against every reply.

use rustc_hash::FxHashMap;

use super::fault::{Fault, Flaw};
use super::{Offer, keeps, offers};
use crate::rules::visible::Visible;
use crate::rules::{Halt, Listing, Scratch};
use crate::solve::Solver;
use crate::solve::queries::table::{Starts, TableQuestion, visit};
use crate::{Int, Lease, Limit, Move, Outcome, Position, Rules};

/// A generous count of the bytes that a node takes beside its heaps, with its key.
const NODE_BYTES: usize = 640;
/// What it takes to look a position up, and to store it if it is new.
const STEPS_A_POSITION: usize = 32;

/// What is at stake in a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stake {
    /// What the strategy's player must get: a win, or from a drawn start a draw.
    aim: Outcome,
    /// That player is the one to move.
    is_our_turn: bool,
}

struct Node {
    position: Position,
    stake: Stake,
    /// The node from which play first came here, unless this is a start.
    parent: Option<usize>,
}

/// A fault, by the index of its node.
struct Found {
    node: usize,
    stones: Int,
    flaw: Flaw,
}

/// How a walk ended.
pub(super) struct Walked {
    /// The fault with the fewest stones among the positions that were visited.
    pub fault: Option<Fault>,
    /// What kept the walk from visiting every position.
    pub limit: Option<Limit>,
    /// How many starts it set out from.
    pub starts: usize,
}

struct Walk<'a> {
    solver: &'a mut Solver,
    rules: Rules,
    strategy: &'a Rules,
    /// All that the game or the strategy can see.
    visible: Visible,
    /// In the order in which they were met, so nearest to a start first.
    nodes: Vec<Node>,
    indexes: FxHashMap<(Position, Stake), usize>,
    /// The moves between nodes that aim to win. `None` if no position can come twice.
    edges: Option<Vec<(usize, usize)>>,
    smallest: Option<Found>,
    lease: Lease,
    bytes: usize,
}

/// Follows `strategy` from each of the starts, for the player who does not lose there.
pub(super) fn walk(solver: &mut Solver, starts: &Starts, strategy: &Rules) -> Walked {
    let rules = solver.rules().clone();
    let mut lease = solver.budget().lease();
    let mut roots = Vec::new();
    let mut bytes = 0;
    let mut meter = solver.budget().meter();
    let listed = visit(solver, &TableQuestion::outcomes(starts), |row| {
        meter.spend(STEPS_A_POSITION)?;
        bytes += NODE_BYTES + 2 * row.position.heap_bytes();
        roots.push((Position::clone(&row.position), row.value.outcome));
        lease.cover_answer(bytes)
    });
    let limit = listed.map_or_else(Some, |summary| summary.limit);
    roots.retain(|(_, outcome)| *outcome != Outcome::Unknown);
    let may_loop = !rules.always_takes() && !rules.always_adds();
    let mut walk = Walk {
        solver,
        visible: rules.visible().union(strategy.visible()),
        rules,
        strategy,
        nodes: Vec::new(),
        indexes: FxHashMap::default(),
        edges: may_loop.then(Vec::new),
        smallest: None,
        lease,
        bytes: 0,
    };
    let starts = roots.len();
    let ended = walk.run(roots);
    walk.find_circle();
    Walked { fault: walk.fault(), limit: limit.or(ended.err()), starts }
}

impl Walk<'_> {
    fn run(&mut self, roots: Vec<(Position, Outcome)>) -> Result<(), Limit> {
        for (position, outcome) in roots {
            let aim = if outcome == Outcome::Draw { Outcome::Draw } else { Outcome::Win };
            self.meet(position, Stake { aim, is_our_turn: outcome != Outcome::Loss }, None)?;
        }
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if node.stake.is_our_turn {
                self.make_offered_moves(next)?;
            } else {
                self.make_all_moves(next)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn meet(
        &mut self,
        position: Position,
        stake: Stake,
        parent: Option<usize>,
    ) -> Result<(), Limit> {
        let key = (self.visible.canonical(&position), stake);
        let index = *self.indexes.entry(key).or_insert(self.nodes.len());
        if index == self.nodes.len() {
            self.bytes += NODE_BYTES + 2 * position.heap_bytes();
            self.nodes.push(Node { position, stake, parent });
        }
        if let (Some(edges), Some(parent), Outcome::Win) = (&mut self.edges, parent, stake.aim) {
            self.bytes += 64;
            edges.push((parent, index));
        }
        self.lease.cover_answer(self.bytes)
    }

    fn make_all_moves(&mut self, index: usize) -> Result<(), Limit> {
        let position = self.nodes[index].position.clone();
        let stake = Stake { is_our_turn: true, ..self.nodes[index].stake };
        let listing = if self.visible.order { Listing::Whole } else { Listing::Merged };
        let budget = self.solver.budget().clone();
        let mut meter = budget.meter();
        Halt::finish(self.rules.clone().walk(&position, Scratch::new(listing), &budget, |step| {
            meter.spend(STEPS_A_POSITION)?;
            Ok(self.meet(position.after_step(step), stake, Some(index))?)
        }))
    }

    fn make_offered_moves(&mut self, index: usize) -> Result<(), Limit> {
        let position = self.nodes[index].position.clone();
        let stake = Stake { is_our_turn: false, ..self.nodes[index].stake };
        let budget = self.solver.budget().clone();
        budget.check()?;
        budget.charge(64);
        if self.rules.ending(&position, &budget)?.is_some() {
            return Ok(());
        }
        let mut has_offer = false;
        let mut ended = Ok(());
        offers(&self.rules.clone(), self.strategy, &position, &budget, |offer| {
            has_offer = true;
            ended = self.make(offer, index, stake);
            ended.map_err(Halt::Limit)
        })?;
        if !has_offer {
            self.note(index, Flaw::NoMove);
        }
        ended
    }

    fn make(&mut self, offer: Offer, index: usize, stake: Stake) -> Result<(), Limit> {
        let played = match offer {
            Offer::Legal(played) => played,
            Offer::Illegal(played) => {
                self.note(index, Flaw::Illegal(played));
                return Ok(());
            }
        };
        let left = self.nodes[index].position.after(&played);
        match self.solver.outcome(&left) {
            Outcome::Unknown => return Err(self.solver.limit()),
            outcome if keeps(stake.aim, outcome) => self.meet(left, stake, Some(index))?,
            outcome => self.note(index, Flaw::Mistake(played, outcome)),
        }
        Ok(())
    }

    fn note(&mut self, node: usize, flaw: Flaw) {
        let stones = self.nodes[node].position.stones();
        if self.smallest.as_ref().is_none_or(|found| stones < found.stones) {
            self.smallest = Some(Found { node, stones, flaw });
        }
    }

    /// Notes the positions that play can come back to, though it is to be won.
    ///
    /// The nodes that no move leaves are taken away until none is left, and then likewise those that
    /// no move enters. What stays lies on a circle, or on the way from one circle to another.
    fn find_circle(&mut self) {
        let Some(mut edges) = self.edges.take() else { return };
        for _ in 0..2 {
            edges = without_dead_ends(edges, self.nodes.len());
            for (from, to) in &mut edges {
                std::mem::swap(from, to);
            }
        }
        let ours = edges.iter().filter(|(from, _)| self.nodes[*from].stake.is_our_turn);
        let Some(&(from, to)) = ours.min_by_key(|(from, _)| self.nodes[*from].position.stones())
        else {
            return;
        };
        let next: FxHashMap<usize, usize> = edges.into_iter().chain([(from, to)]).collect();
        let mut round = vec![from];
        while let Some(&node) = round.last().and_then(|last| next.get(last)) {
            let is_repeated = round.contains(&node);
            round.push(node);
            if is_repeated {
                break;
            }
        }
        if let Some(moves) = self.moves_along(&round) {
            self.note(from, Flaw::Endless(moves));
        }
    }

    /// The moves that lead through these nodes, from the position of the first.
    fn moves_along(&self, path: &[usize]) -> Option<Vec<Move>> {
        let budget = self.solver.budget().with_grace();
        let mut position = self.nodes[path[0]].position.clone();
        let mut moves = Vec::new();
        for &node in &path[1..] {
            let wanted = self.visible.canonical(&self.nodes[node].position);
            let mut found = None;
            _ = self.rules.walk(&position, Scratch::new(Listing::Whole), &budget, |step| {
                if self.visible.canonical(&position.after_step(step)) != wanted {
                    return Ok(());
                }
                found = Some(self.rules.named(&position, step, &budget));
                Err(Halt::Enough)
            });
            let played = found?;
            position = position.after(&played);
            moves.push(played);
        }
        Some(moves)
    }

    fn fault(&mut self) -> Option<Fault> {
        let Found { node, flaw, .. } = self.smallest.take()?;
        let mut path: Vec<usize> =
            std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        let approach =
            self.moves_along(&path).map(|moves| (self.nodes[path[0]].position.clone(), moves));
        let Node { position, stake, .. } = &self.nodes[node];
        Some(Fault { position: position.clone(), aim: stake.aim, flaw, approach })
    }
}

/// The edges from which a path goes on for ever.
fn without_dead_ends(mut edges: Vec<(usize, usize)>, node_count: usize) -> Vec<(usize, usize)> {
    let mut exits = vec![0_usize; node_count];
    for &(from, _) in &edges {
        exits[from] += 1;
    }
    edges.sort_unstable_by_key(|&(_, to)| to);
    let mut dead: Vec<usize> = (0..node_count).filter(|&node| exits[node] == 0).collect();
    while let Some(node) = dead.pop() {
        let first = edges.partition_point(|&(_, to)| to < node);
        for &(from, _) in edges[first..].iter().take_while(|&&(_, to)| to == node) {
            exits[from] -= 1;
            if exits[from] == 0 {
                dead.push(from);
            }
        }
    }
    edges.retain(|&(_, to)| exits[to] > 0);
    edges
}
