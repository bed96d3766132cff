//! The answer of `tree`.

use serde::Serialize;

use super::moves::MoveName;
use crate::solve::plays::Plays;
use crate::solve::tree::Mark;
use crate::{GameTree, Int, Limit, Outcome, View};

#[derive(Serialize)]
pub(crate) struct TreeAnswer<'a> {
    rules: String,
    view: View,
    nodes: Vec<NodeAnswer<'a>>,
    edges: Vec<EdgeAnswer<'a>>,
    plays: Option<&'a Plays>,
    cut: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(Serialize)]
struct NodeAnswer<'a> {
    id: usize,
    heaps: &'a [Int],
    ply: usize,
    outcome: Outcome,
    /// Present only where moves are left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

#[derive(Serialize)]
struct EdgeAnswer<'a> {
    from: usize,
    to: usize,
    #[serde(flatten)]
    name: MoveName<'a>,
    mark: Option<Mark>,
}

impl<'a> TreeAnswer<'a> {
    pub fn new(tree: &'a GameTree) -> TreeAnswer<'a> {
        let nodes = tree.nodes.iter().enumerate().map(|(id, node)| NodeAnswer {
            id,
            heaps: node.position.heaps(),
            ply: node.ply,
            outcome: node.value.outcome,
            cut: node.cut || node.repeats,
        });
        let edges = tree.edges.iter().map(|edge| EdgeAnswer {
            from: edge.from,
            to: edge.to,
            name: MoveName::new(&edge.played),
            mark: edge.mark,
        });
        TreeAnswer {
            rules: tree.rules.to_string(),
            view: tree.view,
            nodes: nodes.collect(),
            edges: edges.collect(),
            plays: tree.plays.as_ref(),
            cut: tree.is_cut(),
            limit: tree.limit,
        }
    }
}
