//! The game tree, as data, text or a picture.

use std::io;

use super::{Answer, Format, MoveName, Printer, Render, Request, exact, json_object};
pub use crate::draw::Style;
use crate::draw::{self, PictureOptions};
pub use crate::solve::tree::{Edge, Mark, Node};
use crate::{Budget, Error, GameTree, Position, TreeOptions, View, phrase};

/// The tree of the game from a position.
pub type Tree = Request<Position, Options>;

/// Which way play runs in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// From top to bottom
    Tb,
    /// From left to right
    Lr,
}

/// The options of [`Tree`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Which moves to show
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t, ignore_case = true))]
    pub view: View,
    /// Show at most this many moves from the start
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    pub depth: Option<usize>,
    /// Show at most this many positions [default: 2000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = |n: &str| n.parse::<std::num::NonZeroUsize>().map(usize::from)))]
    #[serde(deserialize_with = "exact::most")]
    pub max_nodes: Option<usize>,
    /// How the picture looks [default: colour]
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true))]
    pub style: Option<Style>,
    /// Which way play runs in the picture [default: tb]
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true))]
    pub layout: Option<Layout>,
    /// Draw from left to right, as the layout lr does
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "layout"))]
    pub sideways: bool,
    /// Leave the picture for pupils to fill in
    #[cfg_attr(feature = "cli", arg(long))]
    pub blank: bool,
}

/// What [`Tree`] finds.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Grown {
    /// Its nodes and edges.
    pub tree: GameTree,
    #[serde(skip)]
    picture: PictureOptions,
}

impl Tree {
    /// The tree. It renders as SVG, PNG, PDF, DOT, TeX and Mermaid.
    ///
    /// # Errors
    /// The minimax style is asked for in the graph view.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Grown>, Error> {
        let Options { view, depth, max_nodes, style, layout, sideways, blank } = self.options;
        if style == Some(Style::Minimax) && view == View::Graph {
            let error = Error::new(phrase!("error-minimax-graph"));
            return Err(error.hint(phrase!("hint-minimax-graph")));
        }
        let answer = self.begin(Some(self.start.extent()))?;
        let max_nodes = max_nodes.unwrap_or(TreeOptions::default().max_nodes).max(1);
        let tree = self.solver(budget).tree(&self.start, &TreeOptions { view, depth, max_nodes });
        let (style, sideways) = (style.unwrap_or_default(), sideways || layout == Some(Layout::Lr));
        let picture = PictureOptions { style, sideways, blank, ..PictureOptions::default() };
        Ok(answer.with(tree.limit, Grown { tree, picture }))
    }
}

struct NodeJson<'a>((usize, &'a Node));

#[derive(serde::Serialize)]
struct EdgeJson<'a> {
    from: usize,
    to: usize,
    #[serde(flatten)]
    name: MoveName<'a>,
    mark: Option<Mark>,
}

fn edge_json(Edge { from, to, played, mark }: &Edge) -> EdgeJson<'_> {
    EdgeJson { from: *from, to: *to, name: MoveName::new(played), mark: *mark }
}

json_object!(NodeJson<'_>, |NodeJson((id, node))| {
    "id" => id,
    "heaps" => node.position.heaps(),
    "ply" => node.ply,
    "outcome" => node.value.outcome,
    "cut" if node.cut || node.repeats => true,
});

json_object!(GameTree, |tree| {
    "view" => tree.view,
    "nodes" => Vec::from_iter(tree.nodes.iter().enumerate().map(NodeJson)),
    "edges" => Vec::from_iter(tree.edges.iter().map(edge_json)),
    "plays" => tree.plays,
    "cut" => tree.is_cut(),
    "limit" if tree.limit.is_some() => tree.limit,
});

impl Render for Answer<Grown> {
    const FORMATS: &[Format] = {
        use Format::{Dot, Json, Mermaid, Pdf, Png, Svg, Tex};
        &[Svg, Png, Pdf, Dot, Tex, Mermaid, Json]
    };

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        draw::text::write(&self.tree, &self.words, out.has_colour, &mut out.out)
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        out.bytes(self.tree.draw(format, &self.words, &self.picture, budget)?)
    }
}
