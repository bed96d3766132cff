//! The moves as a machine that reads a position and writes the one that a move leaves (a transducer).
//!
//! A merge of a 2 and a 3 is the path below. At a node, heaps may *pass* unchanged, and along an edge a heap
//! is *picked* and replaced.
//!
//! ```text
//! (any heaps) ── 2 → 5 ── (any heaps) ── 3 → nothing ── (any heaps)
//! ```

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::rules::classes::{Exchange, Letter, Letters, SizeClasses};
use crate::rules::{MoveRule, WhichHeap};
use crate::solve::methods::automata::Dfa;
use crate::{Outcome, Rules, Work};

/// The heaps that may pass at a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gap {
    Any,
    /// They lie beyond the leftmost or the rightmost heap with stones.
    Empty,
    /// The picked heaps are neighbours.
    None,
}

/// A picked heap's class, and the classes that stand in its place afterwards.
type Edit = (Letter, Letters);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    gap: Gap,
    /// The phase after the move.
    phase: usize,
    /// The move may be complete here.
    is_end: bool,
    /// Sorted. Each has the index of the next node.
    edges: Vec<(Edit, usize)>,
}

/// Where the moves of one clause begin, for one way to place its names.
pub(super) struct Start {
    node: usize,
    pub clause: usize,
    /// The name of each picked heap, from the left.
    pub names: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Edits {
    nodes: Vec<Node>,
    /// Equal nodes are one, which keeps the sets of the proof small.
    indexes: FxHashMap<Node, usize>,
    pub starts: Vec<Start>,
}

impl Edits {
    pub fn new(rules: &Rules, exchanges: &BTreeSet<Exchange>, work: &mut Work) -> Option<Edits> {
        let mut edits = Edits::default();
        let exchanges: Vec<&Exchange> = exchanges.iter().collect();
        for group in exchanges.chunk_by(|a, b| (a.clause, a.phase) == (b.clause, b.phase)) {
            let Exchange { clause, phase, picked, .. } = group[0];
            let rule = &rules.syntax().moves[*clause];
            for names in rules.choices_of_heaps(picked.len(), picked.len()) {
                work.spend(32 * group.len())?;
                let gaps = gaps(rules, rule, &names);
                let paths = group.iter().filter_map(|exchange| path(exchange, rule, &names));
                let paths: Vec<_> = paths.collect();
                let paths: Vec<&[Edit]> = paths.iter().map(Vec::as_slice).collect();
                let node = if rule.takes_from_several() && !rule.scope.is_at_an_end() {
                    edits.repeating(&paths, *phase)
                } else {
                    edits.branching(&paths, &gaps, *phase)
                };
                edits.starts.push(Start { node, clause: *clause, names });
            }
        }
        Some(edits)
    }

    fn intern(&mut self, node: Node) -> usize {
        *self.indexes.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    /// The node from which just these paths lead. They all have one edit fewer than there are `gaps`.
    fn branching(&mut self, paths: &[&[Edit]], gaps: &[Gap], phase: usize) -> usize {
        let mut rests = BTreeMap::<&Edit, Vec<&[Edit]>>::new();
        for (first, rest) in paths.iter().filter_map(|path| path.split_first()) {
            rests.entry(first).or_default().push(rest);
        }
        let mut edges = Vec::new();
        for (edit, rests) in rests {
            edges.push((edit.clone(), self.branching(&rests, &gaps[1..], phase)));
        }
        self.intern(Node { gap: gaps[0], phase, is_end: gaps.len() == 1, edges })
    }

    /// The node from which one or more of these single edits lead.
    fn repeating(&mut self, paths: &[&[Edit]], phase: usize) -> usize {
        let end = self.nodes.len();
        let edges: Vec<_> = paths.iter().map(|path| (path[0].clone(), end)).collect();
        self.nodes.push(Node { gap: Gap::Any, phase, is_end: true, edges: edges.clone() });
        self.intern(Node { gap: Gap::Any, phase, is_end: false, edges })
    }
}

/// What may stand before each picked heap, and after the last.
fn gaps(rules: &Rules, rule: &MoveRule, names: &[usize]) -> Vec<Gap> {
    let first_named = names.iter().position(|&name| name == 0).unwrap_or(0);
    let gap = |place: usize| match rule.scope.heap {
        _ if rules.meaning().chooses_neighbours && (1..names.len()).contains(&place) => Gap::None,
        Some(WhichHeap::Leftmost) if place <= first_named => Gap::Empty,
        Some(WhichHeap::Rightmost) if place > first_named => Gap::Empty,
        _ => Gap::Any,
    };
    (0..=names.len()).map(gap).collect()
}

/// The edits of an exchange from the left, as [`Step::apply`](crate::rules::Step::apply) places its parts.
/// `None` if the heap named first would not be at the end that the clause asks for.
fn path(exchange: &Exchange, rule: &MoveRule, names: &[usize]) -> Option<Vec<Edit>> {
    let Exchange { picked, parts, .. } = exchange;
    let edit = |(place, &name): (usize, &usize)| {
        let is_beyond = match rule.scope.heap {
            Some(WhichHeap::Leftmost) => names[place + 1..].contains(&0),
            Some(WhichHeap::Rightmost) => names[..place].contains(&0),
            _ => false,
        };
        if is_beyond && picked[name] > 0 || name == 0 && rule.scope.is_at_an_end() && picked[0] == 0
        {
            return None;
        }
        let count = if name + 1 == picked.len() { usize::MAX } else { 1 };
        Some((picked[name], parts.iter().skip(name).take(count).copied().collect()))
    };
    names.iter().enumerate().map(edit).collect()
}

/// A move that is being made as the position is read: where it is among the [`Edits`], and the state of
/// the automaton that reads what it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Run {
    node: u32,
    state: u32,
}

impl Run {
    fn new(node: usize, state: usize) -> Run {
        Run { node: node as u32, state: state as u32 }
    }

    /// The same place in the edits, whatever has been written on the way there.
    pub fn forgetful(self) -> Run {
        Run { state: 0, ..self }
    }
}

/// Edits, and the outcomes of what they leave.
#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    pub edits: &'a Edits,
    /// For each phase. They read `coarse` classes.
    pub outcomes: &'a [Dfa],
    pub coarse: SizeClasses,
}

impl<'a> Runs<'a> {
    fn node(self, run: Run) -> (&'a Node, &'a Dfa) {
        let node = &self.edits.nodes[run.node as usize];
        (node, &self.outcomes[node.phase])
    }

    /// In the order of [`Edits::starts`].
    pub fn starts(self) -> impl Iterator<Item = Run> {
        self.edits.starts.iter().map(|start| Run::new(start.node, 0))
    }

    pub fn all(self) -> impl Iterator<Item = Run> {
        self.edits.nodes.iter().enumerate().flat_map(move |(index, node)| {
            (0..self.outcomes[node.phase].states()).map(move |state| Run::new(index, state))
        })
    }

    /// The run after a heap that stays as it is.
    pub fn passing(self, run: Run, letter: Letter) -> Option<Run> {
        let (node, outcomes) = self.node(run);
        let passes = node.gap == Gap::Any || node.gap == Gap::Empty && letter == 0;
        let coarse = self.coarse.of_small(letter.into());
        passes.then(|| Run::new(run.node as usize, outcomes.after(run.state as usize, [coarse])))
    }

    /// The runs after a heap that is picked, each with what that heap becomes.
    pub fn picking(self, run: Run, letter: Letter) -> impl Iterator<Item = (&'a Letters, Run)> {
        let (node, outcomes) = self.node(run);
        let first = node.edges.partition_point(|((picked, _), _)| *picked < letter);
        let edges =
            node.edges[first..].iter().take_while(move |((picked, _), _)| *picked == letter);
        edges.map(move |((_, parts), next)| {
            (parts, Run::new(*next, outcomes.after(run.state as usize, parts.iter().copied())))
        })
    }

    pub fn after(self, run: Run, letter: Letter) -> impl Iterator<Item = Run> {
        self.picking(run, letter).map(|(_, next)| next).chain(self.passing(run, letter))
    }

    /// Whether no more heaps can be picked.
    pub fn is_done(self, run: Run) -> bool {
        self.node(run).0.edges.is_empty()
    }

    /// If the position ends here and the move is complete: the outcome of what it leaves.
    pub fn leaves(self, run: Run) -> Option<Outcome> {
        let (node, outcomes) = self.node(run);
        node.is_end.then(|| outcomes.outcome(run.state as usize))
    }
}
