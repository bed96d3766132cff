//! Chooses the entries of the legend under a tree. It explains only what the picture shows.

use super::captions::{BARRED, Captions, outcome_meaning};
use super::card::{CUT, REPEAT, STAR, TAG_HEIGHT};
use super::legend::{Entry, Sample};
use super::style::{self, BoxStyle};
use crate::explain::lesson::figure::Stage;
use crate::solve::tree::{Edge, Node};
use crate::{Outcome, Player, View, say};

struct Legend<'a> {
    captions: &'a Captions<'a>,
    entries: Vec<Entry>,
}

impl Legend<'_> {
    fn add(&mut self, sample: Sample, meaning: String) {
        self.entries.push(Entry { sample, meaning });
    }

    /// Adds the entry if some move in the picture `needs_it`.
    fn add_for_moves(&mut self, sample: Sample, meaning: String, needs_it: impl Fn(&Edge) -> bool) {
        let Captions { tree, options, .. } = self.captions;
        if tree.edges.iter().any(|edge| options.shows_move(edge, &tree.nodes) && needs_it(edge)) {
            self.add(sample, meaning);
        }
    }

    /// Adds the entry if some position in the picture `needs_it`. The test is given the node's
    /// index too.
    fn add_for_nodes(
        &mut self,
        sample: Sample,
        meaning: String,
        needs_it: impl Fn(usize, &Node) -> bool,
    ) {
        let Captions { tree, options, .. } = self.captions;
        if tree.nodes.iter().enumerate().any(|(id, node)| options.shows(node) && needs_it(id, node))
        {
            self.add(sample, meaning);
        }
    }

    fn add_minimax_entries(&mut self) {
        let captions = self.captions;
        let words = self.captions.words;
        let max = self.captions.maximiser();
        for (name, player, radius) in [("MAX", max, 0.0), ("MIN", max.other(), TAG_HEIGHT / 2.0)] {
            let meaning = format!("{name}: {}", captions.turn(player));
            self.add(Sample::Token(BoxStyle::PLAIN, radius), meaning);
        }
        let best = if captions.tree.rules.meaning().has_margins {
            say!(words, "minimax-best-margin")
        } else {
            say!(words, "minimax-best")
        };
        for (stroke, meaning) in
            [(style::BEST_MOVE, best), (style::CUT_OFF, say!(words, "alphabeta-cut-off"))]
        {
            self.add_for_moves(Sample::Move(stroke), meaning, |edge| {
                captions.stroke(edge) == stroke
            });
        }
        self.add_for_nodes(Sample::Label("α, β"), say!(words, "alphabeta-bounds"), |id, _| {
            captions.bounds(id).is_some()
        });
        self.add_for_nodes(
            Sample::Card(BoxStyle::PRUNED),
            say!(words, "alphabeta-pruned"),
            |id, _| captions.is_pruned(id),
        );
        let has_margins = captions.tree.rules.meaning().has_margins;
        for (score, player) in
            [("+1", max), ("−1", max.other())].into_iter().filter(|_| !has_margins)
        {
            let meaning = say!(words, "minimax-wins", player = captions.name(player));
            self.add(Sample::Label(score), meaning);
        }
        for (score, outcome) in [("0", Outcome::Draw), ("?", Outcome::Unknown)] {
            self.add_for_nodes(Sample::Label(score), outcome_meaning(words, outcome), |_, node| {
                node.value.outcome == outcome
            });
        }
        self.add_for_nodes(Sample::Card(BoxStyle::LEAF), say!(words, "tree-over"), |_, node| {
            node.over
        });
        self.add_for_nodes(Sample::Label("…"), say!(words, "legend-cut"), |_, node| node.cut);
        self.add_for_nodes(Sample::Label(REPEAT), say!(words, "legend-repeat"), |_, node| {
            node.repeats
        });
    }

    fn add_usual_entries(&mut self) {
        let captions = self.captions;
        let Captions { tree, options, words, .. } = captions;
        for mark in captions.marks() {
            let meaning = format!("{}: {}", captions.mark_name(mark), captions.mark_meaning(mark));
            let applies = |edge: &Edge| edge.mark == mark && options.judges();
            self.add_for_moves(Sample::Move(style::move_line(mark)), meaning, applies);
        }
        for outcome in Outcome::ALL {
            let applies = |_, node: &Node| node.value.outcome == outcome && options.judges();
            self.add_for_nodes(
                Sample::Card(BoxStyle::of(outcome)),
                outcome_meaning(words, outcome),
                applies,
            );
        }
        if options.stage == Stage::Grown(tree.depth()) {
            self.add(Sample::Card(BoxStyle::PLAIN), say!(words, "legend-unjudged"));
        }
        if !options.blank {
            for player in [Player::First, Player::Second] {
                let meaning = say!(words, "tree-over-won", winner = captions.name(player));
                let applies = |id, node: &Node| node.over && captions.winner(id) == Some(player);
                self.add_for_nodes(Sample::Tag(STAR, Some(player)), meaning, applies);
            }
        }
        self.add_for_nodes(Sample::Tag(CUT, None), say!(words, "legend-cut"), |_, node| node.cut);
        self.add_for_nodes(Sample::Tag(REPEAT, None), say!(words, "legend-repeat"), |_, node| {
            node.repeats
        });
        let is_barred =
            |id, _: &Node| tree.view != View::Graph && captions.remembered(id).is_some();
        self.add_for_nodes(Sample::Label(BARRED), say!(words, "legend-barred"), is_barred);
    }
}

pub(super) fn entries(captions: &Captions) -> Vec<Entry> {
    let mut legend = Legend { captions, entries: Vec::new() };
    if captions.is_minimax() {
        legend.add_minimax_entries();
    } else {
        legend.add_usual_entries();
    }
    if !captions.is_one_heap && !captions.has_coins {
        legend
            .add_for_moves(Sample::Label("3→1"), say!(captions.words, "legend-label"), |_| true);
    }
    legend.entries
}
