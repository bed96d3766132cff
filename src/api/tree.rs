//! The game tree, as data, text or a picture.

use std::io;

use serde::{Serialize, Serializer};

use super::{Answer, Finished, Format, MoveName, Printer, Render, Request, exact, json_object};
pub use crate::draw::Style;
use crate::draw::fit::first_legible;
use crate::draw::{self, PictureOptions};
use crate::solve::tree;
use crate::solve::tree::Searched;
pub use crate::solve::tree::{Edge, Mark, Node};
use crate::{Budget, Error, GameTree, Phrase, Position, Solver, TreeOptions, View, phrase, say};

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
    /// Which moves to show. With no view, depth or size, a picture shows what fits a page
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

impl Options {
    /// The name of the first option given that only a picture would show.
    pub(super) fn first_for_pictures(&self) -> Option<&'static str> {
        // The alpha-beta style marks nodes in text and JSON too.
        if self.style.is_some_and(|style| style != Style::AlphaBeta) {
            Some("style")
        } else if self.layout.is_some() {
            Some("layout")
        } else if self.sideways {
            Some("sideways")
        } else if self.blank {
            Some("blank")
        } else {
            None
        }
    }
}

/// Whether this crate places the nodes in `format`, so that the picture can be fitted to a page.
pub(super) fn is_laid_out(format: Format) -> bool {
    matches!(format, Format::Svg | Format::Png | Format::Pdf | Format::Tex)
}

/// The most positions, with the start, where not even every first move fits a page.
const FEW_FIRST_MOVES: usize = 9;

/// What [`Tree`] finds.
#[derive(Clone, Debug)]
pub struct Grown {
    /// Its nodes and edges.
    pub tree: GameTree,
    /// The look that was asked for, which DOT and Mermaid have.
    picture: PictureOptions,
    /// The look on a page, where the tree may be turned or drawn with numbers alone to fit.
    on_page: PictureOptions,
    /// The smaller tree that a picture shows in its place.
    stand_in: Option<GameTree>,
    /// As [`Finished::hint`].
    pub(super) hint: Option<Phrase>,
}

impl Grown {
    /// The tree that SVG, PNG, PDF and TeX show.
    fn pictured(&self) -> &GameTree {
        self.stand_in.as_ref().unwrap_or(&self.tree)
    }
}

impl Tree {
    /// The tree. It renders as SVG, PNG, PDF, DOT, TeX and Mermaid, which has only as many of the
    /// first moves as Mermaid draws.
    ///
    /// # Errors
    /// The minimax or the alpha-beta style is asked for in the graph view.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Grown>, Error> {
        self.grow(&mut self.solver(budget))
    }

    /// As [`Self::run`], but SVG, PNG, PDF and TeX show what can be read on a page: the tree itself,
    /// or else the merged graph, the strategy or the first moves. The picture says which.
    pub fn fit(&self, budget: &Budget) -> Result<Answer<Grown>, Error> {
        self.fit_among(&[View::Graph, View::Strategy, View::Full], budget)
    }

    /// As [`Self::fit`], but a strategy never stands in for all the moves, nor they for it.
    pub(crate) fn fit_view(&self, budget: &Budget) -> Result<Answer<Grown>, Error> {
        match self.options.view {
            View::Strategy => self.fit_among(&[View::Strategy], budget),
            _ => self.fit_among(&[View::Graph, View::Full], budget),
        }
    }

    /// `views` are those that may stand in, from the best.
    fn fit_among(&self, views: &[View], budget: &Budget) -> Result<Answer<Grown>, Error> {
        let mut solver = self.solver(budget);
        let mut answer = self.grow(&mut solver)?;
        let Answer { found: Grown { tree, on_page: picture, stand_in, .. }, words, .. } =
            &mut answer;
        let start = &self.start;
        let may_turn = self.options.layout.is_none() && !picture.sideways;
        let whole = if tree.is_cut_short() { None } else { Some(&*tree) };
        if let Some((_, fitted)) = first_legible(whole, words, *picture, may_turn) {
            *picture = fitted;
            return Ok(answer);
        }
        // A strategy would give an exercise away, and minimax compares all the moves.
        let views = if picture.blank || picture.style.is_minimax() { &[View::Full] } else { views };
        picture.is_stand_in = true;
        let counted = |smaller| GameTree { plays: tree.plays.clone(), ..smaller };
        let smaller = views.iter().flat_map(|&view| tree::small_trees(&mut solver, start, view));
        let smaller: Vec<_> = smaller.map(counted).collect();
        // The pieces are given up before any first move is.
        let numbers_only = PictureOptions { numbers_only: true, ..*picture };
        let legible = first_legible(&smaller, words, *picture, may_turn)
            .or_else(|| first_legible(&smaller, words, numbers_only, may_turn));
        if let Some((shown, fitted)) = legible {
            *stand_in = Some(shown.clone());
            *picture = fitted;
        } else {
            let few = TreeOptions {
                view: views[views.len() - 1],
                depth: Some(1),
                max_nodes: FEW_FIRST_MOVES,
                ..TreeOptions::default()
            };
            *stand_in = Some(counted(tree::judged_tree(&mut solver, start, &few)));
            picture.sideways |= may_turn;
        }
        Ok(answer)
    }

    /// As [`Self::run`], with a warning if Mermaid cannot draw all of the tree.
    pub(super) fn run_for_mermaid(&self, budget: &Budget) -> Result<Answer<Grown>, Error> {
        let mut answer = self.run(budget)?;
        if let Some(shown) = answer.tree.cut_for_mermaid(&answer.words, &answer.picture) {
            answer.warnings.push(self.warn(&mermaid_warning(&shown)));
            answer.found.stand_in = Some(shown);
        }
        Ok(answer)
    }

    /// Which options would show more of the tree than `format` does, if any would.
    pub(super) fn hint_to_see_more(&self, grown: &Grown, format: Option<Format>) -> Option<Phrase> {
        let Grown { tree, stand_in, .. } = grown;
        if tree.is_cut_by_budget {
            return None;
        }
        if stand_in.is_some() {
            // A Mermaid file that is cut has its own warning, and no option would make it hold more.
            return (format != Some(Format::Mermaid)).then(|| phrase!("tree-hint-fitted"));
        }
        let is_cut_early = |node: &Node| node.cut && Some(node.ply) != self.options.depth;
        tree.nodes.iter().any(is_cut_early).then(|| phrase!("tree-hint-cut"))
    }

    fn grow(&self, solver: &mut Solver) -> Result<Answer<Grown>, Error> {
        let Options { view, depth, max_nodes, style, layout, sideways, blank } = self.options;
        let style = style.unwrap_or_default();
        let sideways = sideways || layout == Some(Layout::Lr);
        if style.is_minimax() && view == View::Graph {
            let error = Error::new(phrase!("error-minimax-graph"));
            return Err(error.hint(phrase!("hint-minimax-graph")));
        }
        let answer = self.begin(Some(self.start.extent()))?;
        let max_nodes = max_nodes.unwrap_or(TreeOptions::default().max_nodes).max(1);
        let tree = solver
            .tree(&self.start, &TreeOptions { view, depth, max_nodes, ..TreeOptions::default() });
        let picture = PictureOptions { style, sideways, blank, ..PictureOptions::default() };
        Ok(answer.with(
            tree.limit,
            Grown { tree, picture, on_page: picture, stand_in: None, hint: None },
        ))
    }
}

fn mermaid_warning(shown: &GameTree) -> Phrase {
    phrase!("warning-mermaid", n = shown.nodes.len())
}

struct NodeJson<'a> {
    node: &'a Node,
    id: usize,
    /// What the search did at the node, in the alpha-beta style.
    searched: Option<Searched>,
    is_scored: bool,
    has_margins: bool,
}

struct TreeJson<'a> {
    tree: &'a GameTree,
    style: Style,
}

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

json_object!(NodeJson<'_>, |NodeJson { node, id, searched, is_scored, has_margins }| {
    "id" => id,
    "heaps" => node.position.heaps(),
    "ply" => node.ply,
    "outcome" => node.value.outcome,
    "points" if *is_scored => node.position.points(),
    "margin" if *has_margins => node.margin,
    "cut" if node.cut || node.repeats => true,
    "alpha" if searched.is_some() => searched.as_ref().map(|it| &it.alpha),
    "beta" if searched.is_some() => searched.as_ref().map(|it| &it.beta),
    "pruned" if searched.is_some() => searched.as_ref().map(|it| it.pruned),
});

impl TreeJson<'_> {
    fn nodes(&self) -> Vec<NodeJson<'_>> {
        let is_searched = self.style == Style::AlphaBeta;
        let searched = if is_searched { self.tree.alpha_beta() } else { Vec::new() };
        let node_json = |(id, node)| {
            let searched = is_searched.then(|| searched.get(id).cloned().unwrap_or_default());
            let rules = &self.tree.rules;
            NodeJson {
                node,
                id,
                searched,
                is_scored: rules.is_scored(),
                has_margins: rules.meaning().has_margins,
            }
        };
        self.tree.nodes.iter().enumerate().map(node_json).collect()
    }

    fn edges(&self) -> Vec<EdgeJson<'_>> {
        self.tree.edges.iter().map(edge_json).collect()
    }
}

json_object!(TreeJson<'_>, |json| {
    "view" => json.tree.view,
    "nodes" => json.nodes(),
    "edges" => json.edges(),
    "plays" => json.tree.plays,
    "cut" => json.tree.is_cut(),
    "limit" if json.tree.limit.is_some() => json.tree.limit,
});

impl Serialize for GameTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TreeJson { tree: self, style: Style::Colour }.serialize(serializer)
    }
}

impl Serialize for Grown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TreeJson { tree: &self.tree, style: self.picture.style }.serialize(serializer)
    }
}

impl Render for Answer<Grown> {
    const FORMATS: &[Format] = {
        use Format::{Dot, Json, Mermaid, Pdf, Png, Svg, Tex};
        &[Svg, Png, Pdf, Dot, Tex, Mermaid, Json]
    };

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        draw::text::write(&self.tree, &self.words, self.picture.style, out.has_colour, &mut out.out)
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        let bytes = if is_laid_out(format) {
            self.pictured().draw(format, &self.words, &self.on_page, budget)?
        } else {
            self.tree.draw(format, &self.words, &self.picture, budget)?
        };
        out.bytes(bytes)
    }
}

impl Finished for Answer<Grown> {
    fn format_warning(&self, format: Format) -> Option<Phrase> {
        if format != Format::Mermaid {
            return None;
        }
        self.tree.cut_for_mermaid(&self.words, &self.picture).as_ref().map(mermaid_warning)
    }

    fn receipt(&self, path: &str, _: Format) -> Vec<String> {
        let nodes = self.pictured().nodes();
        let verdict = self.words.verdict(&nodes[0].position, nodes[0].value);
        vec![verdict, say!(self.words, "tree-written", path = path, n = nodes.len())]
    }

    fn hint(&self) -> Option<&Phrase> {
        self.hint.as_ref()
    }
}
