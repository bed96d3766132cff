//! Growing a tree breadth first, with no judgement yet.

use rustc_hash::FxHashMap;

use super::{Edge, GameTree, Node, TreeOptions, View};
use crate::rules::distinct::Distinct;
use crate::rules::{Halt, Listing, Scratch};
use crate::solve::answer::Value;
use crate::solve::queries::moves::shown_moves;
use crate::{Budget, Lease, Limit, Listed, Move, Outcome, Player, Position, Solver};

/// The graph view holds at most this many moves for each position that it may hold.
const EDGES_A_NODE: usize = 8;
/// At least this many of a position's moves are compared, to find two that are one branch.
const FEWEST_COMPARED: usize = 256;

/// A move that waits to be added to the tree.
struct Branch {
    played: Move,
    child: Position,
    /// The [`key`](crate::Rules::key) of `child`.
    key: Position,
}

/// Where a node stands among the others.
#[derive(Clone, Copy)]
struct Lineage {
    /// The first node that holds the same position.
    first_sight: usize,
    parent: Option<usize>,
}

/// What keeps a tree from growing further.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cap {
    /// The number of nodes that was asked for.
    Nodes,
    Memory,
}

struct Growth<'a> {
    solver: &'a mut Solver,
    tree: GameTree,
    depth: Option<usize>,
    /// In a strategy, the player for whom only the best move is shown.
    guide: Option<Player>,
    /// The first node that holds each position, by its key.
    first_sights: FxHashMap<Position, usize>,
    /// By node.
    lineage: Vec<Lineage>,
    most_nodes: usize,
    /// Where `most_nodes` comes from.
    cap: Cap,
    most_bytes: usize,
    /// What the nodes so far take.
    bytes: usize,
    is_full: bool,
    lease: Lease,
    budget: Budget,
}

fn node_bytes(position: &Position) -> usize {
    1024 + position.heaps.iter().map(|heap| 48 + 3 * heap.spilled_bytes()).sum::<usize>()
}

/// Below the start, a position shows all its moves or none.
pub(super) fn grow(solver: &mut Solver, start: &Position, options: &TreeOptions) -> GameTree {
    let mut growth = Growth::new(solver, start, options);
    growth.node_for(start.clone(), growth.tree.rules.key(start), None);
    let mut next = 0;
    while next < growth.tree.nodes.len() {
        growth.expand(next);
        next += 1;
    }
    growth.tree
}

impl<'a> Growth<'a> {
    fn new(solver: &'a mut Solver, start: &Position, options: &TreeOptions) -> Growth<'a> {
        let guide = (options.view == View::Strategy).then(|| match solver.outcome(start) {
            Outcome::Loss => start.turn().other(),
            _ => start.turn(),
        });
        // The other half of the memory is for judging the nodes.
        let most_bytes = solver.budget().free_memory() / 2;
        let affordable = most_bytes / node_bytes(start);
        Growth {
            tree: GameTree {
                rules: solver.rules().clone(),
                view: options.view,
                listing: options.listing,
                nodes: Vec::new(),
                edges: Vec::new(),
                plays: None,
                limit: None,
                is_cut_by_budget: false,
            },
            depth: options.depth,
            guide,
            first_sights: FxHashMap::default(),
            lineage: Vec::new(),
            most_nodes: options.max_nodes.min(affordable).max(1),
            cap: if affordable < options.max_nodes { Cap::Memory } else { Cap::Nodes },
            most_bytes,
            bytes: node_bytes(start),
            is_full: false,
            lease: solver.budget().lease(),
            budget: solver.budget().with_grace(),
            solver,
        }
    }

    fn is_graph(&self) -> bool {
        self.tree.view == View::Graph
    }

    /// The node for a position: a new one, unless the graph has it already.
    fn node_for(&mut self, position: Position, key: Position, parent: Option<usize>) -> usize {
        let id = self.tree.nodes.len();
        let first = *self.first_sights.entry(key).or_insert(id);
        if self.is_graph() && first != id {
            return first;
        }
        let ply = parent.map_or(0, |parent| self.tree.nodes[parent].ply + 1);
        self.tree.nodes.push(Node {
            position,
            ply,
            value: Value::UNKNOWN,
            margin: None,
            over: false,
            cut: false,
            repeats: false,
            merges: false,
        });
        self.lineage.push(Lineage { first_sight: first, parent });
        id
    }

    /// Whether the same player has faced this position earlier in the same game.
    fn repeats(&self, id: usize) -> bool {
        let nodes = &self.tree.nodes;
        let Lineage { first_sight, parent } = self.lineage[id];
        std::iter::successors(parent, |&above| self.lineage[above].parent)
            .take_while(|&above| above >= first_sight)
            .any(|above| {
                self.lineage[above].first_sight == first_sight
                    && nodes[above].position.turn() == nodes[id].position.turn()
            })
    }

    fn expand(&mut self, id: usize) {
        let Node { position, ply, .. } = self.tree.nodes[id].clone();
        // A depth that was asked for unrolls loops that far.
        let repeats = self.depth.is_none() && self.repeats(id);
        let stops = self.is_full || repeats || self.depth == Some(ply);
        let room = if stops {
            0
        } else if self.is_graph() {
            self.most_nodes
        } else {
            self.most_nodes - self.tree.nodes.len()
        };
        let is_guided = !stops && self.guide == Some(position.turn());
        let listed = if is_guided {
            self.solver.best_move(&position).map(|best| Listed::All(best.into_iter().collect()))
        } else if id == 0 && !stops {
            // Only the start shows some of its moves without the rest.
            let most = room - usize::from(self.is_graph());
            shown_moves(self.solver, &position, most, self.tree.listing)
        } else {
            self.tree.rules.listed_moves(&position, room, self.tree.listing, &self.budget)
        };
        if id == 0 {
            // The start may have used all the time, and what is proved is still shown.
            self.budget = self.solver.budget().with_grace();
        }
        let over = matches!(&listed, Ok(Listed::All(moves)) if moves.is_empty());
        let edges_before = self.tree.edges.len();
        let is_whole = match listed {
            _ if stops => over,
            Ok(Listed::All(moves)) => self.attach(id, &position, moves),
            Ok(Listed::Cut(moves)) => {
                if id == 0 {
                    self.attach(id, &position, moves);
                }
                self.stop_at(self.cap);
                false
            }
            Err(limit) => {
                self.tree.limit.get_or_insert(limit);
                false
            }
        };
        let branches = self.tree.edges.len() - edges_before;
        let merges = branches > 0 && self.may_merge(&position, branches);
        let node = &mut self.tree.nodes[id];
        node.over = over;
        node.cut = !is_whole && !repeats;
        node.repeats = repeats;
        node.merges = merges;
    }

    /// False only if it is proved that no two moves of `position` are one branch of this tree.
    fn may_merge(&self, position: &Position, branches: usize) -> bool {
        let rules = &self.tree.rules;
        if self.tree.listing == Listing::Whole {
            return false;
        }
        let mut as_moves = Distinct::moves(rules, position);
        let mut as_branches = Distinct::positions(rules, position);
        let mut room = branches.max(FEWEST_COMPARED);
        let walked = rules.walk(position, Scratch::new(Listing::Whole), &self.budget, |step| {
            if !as_moves.is_new(step) {
                return Ok(());
            }
            room = room.checked_sub(1).ok_or(Halt::Enough)?;
            if as_branches.is_new(step) { Ok(()) } else { Err(Halt::Enough) }
        });
        walked.is_err()
    }

    fn stop_at(&mut self, cap: Cap) {
        self.is_full = true;
        if cap == Cap::Memory {
            self.tree.limit.get_or_insert(Limit::Memory);
        }
    }

    /// Adds the moves of node `from`, and says whether they all fit.
    fn attach(&mut self, from: usize, position: &Position, moves: Vec<Move>) -> bool {
        let mut branches = Vec::new();
        let mut nodes = self.tree.nodes.len();
        for played in moves {
            let child = position.after(&played);
            let key = self.tree.rules.key(&child);
            let is_new = !self.is_graph() || !self.first_sights.contains_key(&key);
            nodes += usize::from(is_new);
            self.bytes += if is_new { node_bytes(&child) } else { played.footprint() };
            let edges = self.tree.edges.len() + branches.len();
            if nodes > self.most_nodes || edges >= self.most_nodes.saturating_mul(EDGES_A_NODE) {
                self.stop_at(self.cap);
                break;
            }
            // The start's moves are shown whatever they weigh.
            if from > 0 && (self.bytes > self.most_bytes || self.lease.cover(self.bytes).is_err()) {
                self.stop_at(Cap::Memory);
                break;
            }
            branches.push(Branch { played, child, key });
        }
        if !self.is_full || from == 0 {
            for Branch { played, child, key } in branches {
                let to = self.node_for(child, key, Some(from));
                self.tree.edges.push(Edge { from, to, played, mark: None });
            }
        }
        !self.is_full
    }
}
