//! The game tree as data: positions, moves and how good each move is.

mod alpha_beta;
mod excerpt;
mod grow;

use std::ops::Range;

use serde::Serialize;

pub(crate) use self::alpha_beta::Searched;
use super::margin::known_margin;
use super::plays::{Plays, plays};
use super::position::{side_value_in, solve, value};
use crate::rules::Listing;
use crate::rules::distinct::Distinct;
use crate::solve::answer::{Outcome, Value};
use crate::solve::{Roots, Series, Solver, Visit, Wanted};
use crate::{Int, Limit, Move, Player, Position, Rules};

/// Which part of the game a tree shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Every move.
    #[default]
    Full,
    /// The winner's best move, and all the loser's replies. In a draw, the mover's way to hold it.
    Strategy,
    /// Every move, with equal positions merged.
    Graph,
}

/// How much of a game to put in a tree. The default is the full view, up to 2,000 positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// Which moves to follow.
    pub view: View,
    /// The most moves from the start.
    pub depth: Option<usize>,
    /// The most positions.
    pub max_nodes: usize,
    /// Whether moves that leave the same position up to order are one branch, as they usually are.
    pub(crate) listing: Listing,
}

impl Default for TreeOptions {
    fn default() -> TreeOptions {
        TreeOptions { view: View::Full, depth: None, max_nodes: 2000, listing: Listing::Merged }
    }
}

/// How good a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// The only move that keeps a won game won. In a tree, its mirror images are the same branch.
    Forced,
    /// It keeps a won game won, and is not proved to be the only one.
    Winning,
    /// Made in a lost position.
    Free,
    /// Keeps a draw.
    Holding,
    /// Throws a win or a draw away.
    Mistake,
}

impl Mark {
    pub(crate) const ALL: [Mark; 5] =
        [Mark::Forced, Mark::Winning, Mark::Free, Mark::Holding, Mark::Mistake];

    /// The mark of a move from a position worth `before` to one worth `after` to the opponent,
    /// where that is proved. A win is `Winning`, until it is known to be the only one.
    pub(crate) fn of(before: Outcome, after: Outcome) -> Option<Mark> {
        match (before, after.flipped()) {
            (Outcome::Loss, _) => Some(Mark::Free),
            (Outcome::Unknown, _) | (_, Outcome::Unknown) => None,
            (_, Outcome::Win) => Some(Mark::Winning),
            (Outcome::Draw, Outcome::Draw) => Some(Mark::Holding),
            _ => Some(Mark::Mistake),
        }
    }
}

/// A position in a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// Its `turn` says who moves. In the graph view, that is on the shortest way there.
    pub position: Position,
    /// How many moves lead to it from the start.
    pub ply: usize,
    /// For the player to move.
    pub value: Value,
    /// By how many points that player finishes ahead, where points alone decide.
    pub margin: Option<Int>,
    /// The game has ended here.
    pub over: bool,
    /// Some of its moves are left out for lack of room or depth.
    pub cut: bool,
    /// It came before in the same game, so its moves are not shown again.
    pub repeats: bool,
    /// One of its branches may stand for several moves that leave the same game.
    pub(crate) merges: bool,
}

impl Node {
    /// Who wins from here, if that is proved.
    pub fn winner(&self) -> Option<Player> {
        match self.value.outcome {
            Outcome::Win => Some(self.position.turn()),
            Outcome::Loss => Some(self.position.turn().other()),
            Outcome::Draw | Outcome::Unknown => None,
        }
    }
}

/// A move in a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// The index of the node where it is made.
    pub from: usize,
    /// The index of the node that it leads to. In the graph view, that may have its heaps reordered.
    pub to: usize,
    /// The move.
    pub played: Move,
    /// `None` where an outcome is unknown.
    pub mark: Option<Mark>,
}

/// A solved game tree. Moves that leave the same position up to order are one branch.
#[derive(Clone, Debug)]
pub struct GameTree {
    pub(crate) rules: Rules,
    pub(crate) view: View,
    pub(crate) listing: Listing,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// Of the full tree, whatever is shown.
    pub(crate) plays: Option<Plays>,
    /// What stopped the work, if the start's outcome is unknown or the budget cut the tree.
    pub(crate) limit: Option<Limit>,
    /// Moves are missing for lack of time or memory, so a larger `max_nodes` would not help.
    pub(crate) is_cut_by_budget: bool,
}

impl GameTree {
    /// The positions, breadth first from the start, which is node 0.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The moves, in the order of their `from`.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Whether some moves of the chosen view are left out.
    pub fn is_cut(&self) -> bool {
        self.nodes.iter().any(|node| node.cut || node.repeats)
    }

    /// Whether moves are left out for lack of room or depth, and not only because play loops.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.nodes.iter().any(|node| node.cut)
    }

    /// Whether some branch may stand for several moves. A reader must then be told so.
    pub(crate) fn merges_moves(&self) -> bool {
        self.nodes.iter().any(|node| node.merges)
    }

    /// The most moves from the start that it shows.
    pub(crate) fn depth(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.ply)
    }

    /// The indices of each node's edges. Outside the graph view, edge `i` leads to node `i + 1`.
    pub(crate) fn moves_by_node(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::with_capacity(self.nodes.len());
        let mut start = 0;
        for node in 0..self.nodes.len() {
            let count = self.edges[start..].iter().take_while(|edge| edge.from == node).count();
            ranges.push(start..start + count);
            start += count;
        }
        ranges
    }

    /// Who moves at each node. `None` where the graph reaches it on either player's turn.
    pub(crate) fn turns(&self) -> Vec<Option<Player>> {
        let turn = |node: usize| self.nodes[node].position.turn();
        let mut turns: Vec<_> = (0..self.nodes.len()).map(|node| Some(turn(node))).collect();
        let clashes = self.edges.iter().filter(|edge| turn(edge.from) == turn(edge.to));
        let mut either: Vec<usize> = clashes.map(|edge| edge.to).collect();
        let moves = self.moves_by_node();
        while let Some(node) = either.pop() {
            if turns[node].take().is_some() {
                either.extend(self.edges[moves[node].clone()].iter().map(|edge| edge.to));
            }
        }
        turns
    }
}

/// No tree of more positions can be read on a page.
const MOST_ON_A_PAGE: usize = 80;
/// A tree that is cut to fit a page shows at most this many moves from the start.
const DEEPEST_CUT: usize = 7;
/// How many winning moves are compared, to prove that they all leave the same game.
const MOST_RIVALS: usize = 1000;

/// The tree of the game from `start`, with the count of its complete games.
pub(in crate::solve) fn counted_tree(
    solver: &mut Solver,
    start: &Position,
    options: &TreeOptions,
) -> GameTree {
    let tree = judged_tree(solver, start, options);
    GameTree { plays: plays(solver, start), ..tree }
}

/// The trees in `view` that are small enough to try on a page: the whole one, and then its first
/// moves, from the deepest cut. A strategy is cut after a move of the winner, so that no reply
/// is left unanswered. A strategy has mirror images too, as it stands for a table of every reply.
pub(crate) fn small_trees(solver: &mut Solver, start: &Position, view: View) -> Vec<GameTree> {
    // The winner makes the moves whose number, from 1, has this parity.
    let winner_parity = usize::from(solver.outcome(start) != Outcome::Loss);
    let listing = if view == View::Strategy { Listing::Whole } else { Listing::Merged };
    // `None` if anything but the depth cuts the tree.
    let mut tree = |depth| {
        let options = TreeOptions { view, depth, max_nodes: MOST_ON_A_PAGE, listing };
        let tree = judged_tree(solver, start, &options);
        tree.nodes.iter().all(|node| !node.cut || Some(node.ply) == depth).then_some(tree)
    };
    let whole = tree(None);
    let depth = whole.as_ref().map_or(DEEPEST_CUT + 1, GameTree::depth);
    let cuts = (1..depth.min(DEEPEST_CUT + 1)).filter(|cut| match view {
        View::Full => true,
        View::Strategy => *cut > 1 && cut % 2 == winner_parity,
        View::Graph => false,
    });
    let cuts: Vec<_> = cuts.map_while(|cut| tree(Some(cut))).collect();
    whole.into_iter().chain(cuts.into_iter().rev()).collect()
}

/// The tree without the count of its games.
pub(crate) fn judged_tree(
    solver: &mut Solver,
    start: &Position,
    options: &TreeOptions,
) -> GameTree {
    let mut tree = grow::grow(solver, start, options);
    tree.is_cut_by_budget = tree.limit.is_some();
    // The start is solved first and with full patience. The other nodes may be left open.
    if value(solver, start).outcome == Outcome::Unknown {
        tree.limit = Some(solver.limit());
    }
    judge_nodes(solver, &mut tree.nodes);
    mark_edges(solver, &mut tree);
    tree
}

fn judge_nodes(solver: &mut Solver, nodes: &mut [Node]) {
    let grace = solver.budget().with_grace();
    let walk = |visit: Visit| nodes.iter().try_for_each(|node| visit(&node.position));
    let mut series = Series::new(Roots::Many(&walk));
    let value_of = |node: &Node| {
        // An ending is judged by the rules alone, even where the search has run out.
        if node.over
            && let Ok(Some(ending)) = solver.rules().ending(&node.position, &grace)
        {
            let outcome = Outcome::after(ending.verdict);
            let margin =
                solver.rules().margin_goal().map(|goal| goal.lead(&node.position.context.points));
            return (Value { outcome, plies: (outcome != Outcome::Draw).then_some(0) }, margin);
        }
        (side_value_in(solver, &node.position, &mut series), known_margin(solver, &node.position))
    };
    let values: Vec<_> = nodes.iter().map(value_of).collect();
    for (node, (value, margin)) in nodes.iter_mut().zip(values) {
        node.value = value;
        node.margin = margin;
    }
}

fn mark_edges(solver: &mut Solver, tree: &mut GameTree) {
    let GameTree { nodes, edges, view, listing, .. } = tree;
    for moves in edges.chunk_by_mut(|a, b| a.from == b.from) {
        let parent = &nodes[moves[0].from];
        for edge in moves.iter_mut() {
            edge.mark = Mark::of(parent.value.outcome, nodes[edge.to].value.outcome);
        }
        let shows_all =
            !parent.cut && *view != View::Strategy && moves.iter().all(|e| e.mark.is_some());
        let mut winning = moves.iter_mut().filter(|edge| edge.mark == Some(Mark::Winning));
        if let (Some(only), None) = (winning.next(), winning.next())
            && (shows_all || has_one_winning_move(solver, &parent.position, *listing))
        {
            only.mark = Some(Mark::Forced);
        }
    }
}

/// Whether it is proved that just one move wins, where moves count as `listing` lists them.
pub(crate) fn has_one_winning_move(
    solver: &mut Solver,
    position: &Position,
    listing: Listing,
) -> bool {
    let tells_moves_apart = solver.rules().visible().tells_moves_apart();
    let wanted = if listing == Listing::Merged && tells_moves_apart {
        // A merged list of wins has one entry for all the moves that leave the same heaps.
        // These rules can make different games of them, so the moves are compared here.
        Wanted { moves: Some(MOST_RIVALS), listing: Listing::Whole, ..Wanted::VALUE }
    } else {
        Wanted { moves: Some(1), listing, ..Wanted::VALUE }
    };
    let solution = solve(solver, position, wanted);
    let mut distinct = Distinct::legal(solver.rules(), position, listing);
    let wins = solution.winning_moves.iter().filter(|played| distinct.is_new(played.step()));
    !solution.more_moves && wins.count() == 1
}
