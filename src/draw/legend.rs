//! What the key under a tree lists: only what the picture shows.

use super::captions::{BARRED, Captions, outcome_meaning};
use super::card::{CUT, REPEAT, STAR, TAG_HEIGHT};
use super::key::{Entry, Sample};
use super::style::{self, Face};
use crate::explain::lesson::figure::Stage;
use crate::solve::tree::{Edge, Node};
use crate::{Outcome, Player, View, say};

struct Legend<'a> {
    captions: &'a Captions<'a>,
    entries: Vec<Entry>,
}

impl Legend<'_> {
    /// Adds the entry if a move in the picture `fits`.
    fn of_moves(&mut self, sample: Sample, text: String, fits: impl Fn(&Edge) -> bool) {
        let Captions { tree, options, .. } = self.captions;
        if tree.edges.iter().any(|edge| options.shows_move(edge, &tree.nodes) && fits(edge)) {
            self.entries.push((sample, text));
        }
    }

    /// Adds the entry if a position in the picture `fits`.
    fn of_nodes(&mut self, sample: Sample, text: String, fits: impl Fn(usize, &Node) -> bool) {
        let Captions { tree, options, .. } = self.captions;
        if tree.nodes.iter().enumerate().any(|(id, node)| options.shows(node) && fits(id, node)) {
            self.entries.push((sample, text));
        }
    }

    fn minimax(&mut self) {
        let captions = self.captions;
        let words = self.captions.words;
        let max = self.captions.maximiser();
        for (name, player, radius) in [("MAX", max, 0.0), ("MIN", max.other(), TAG_HEIGHT / 2.0)] {
            let text = format!("{name}: {}", captions.turn(player));
            self.entries.push((Sample::Token(Face::PLAIN, radius), text));
        }
        for (stroke, text) in [
            (style::BEST_MOVE, say!(words, "minimax-best")),
            (style::CUT_OFF, say!(words, "alphabeta-cut-off")),
        ] {
            self.of_moves(Sample::Move(stroke), text, |edge| captions.stroke(edge) == stroke);
        }
        self.of_nodes(Sample::Label("α, β"), say!(words, "alphabeta-bounds"), |id, _| {
            captions.bounds(id).is_some()
        });
        self.of_nodes(Sample::Card(Face::PRUNED), say!(words, "alphabeta-pruned"), |id, _| {
            captions.is_pruned(id)
        });
        for (score, player) in [("+1", max), ("−1", max.other())] {
            let text = say!(words, "minimax-wins", player = captions.name(player));
            self.entries.push((Sample::Label(score), text));
        }
        for (score, outcome) in [("0", Outcome::Draw), ("?", Outcome::Unknown)] {
            self.of_nodes(Sample::Label(score), outcome_meaning(words, outcome), |_, node| {
                node.value.outcome == outcome
            });
        }
        self.of_nodes(Sample::Card(Face::LEAF), say!(words, "tree-over"), |_, node| node.over);
        self.of_nodes(Sample::Label("…"), say!(words, "legend-cut"), |_, node| node.cut);
        self.of_nodes(Sample::Label(REPEAT), say!(words, "legend-repeat"), |_, node| node.repeats);
    }

    fn marks_and_cards(&mut self) {
        let captions = self.captions;
        let Captions { tree, options, words, .. } = captions;
        for mark in captions.marks() {
            let text = format!("{}: {}", captions.mark_name(mark), captions.mark_meaning(mark));
            let has_it = |edge: &Edge| edge.mark == mark && options.judges();
            self.of_moves(Sample::Move(style::move_line(mark)), text, has_it);
        }
        for outcome in Outcome::ALL {
            let has_it = |_, node: &Node| node.value.outcome == outcome && options.judges();
            self.of_nodes(Sample::Card(Face::of(outcome)), outcome_meaning(words, outcome), has_it);
        }
        if options.stage == Stage::Grown(tree.depth()) {
            self.entries.push((Sample::Card(Face::PLAIN), say!(words, "legend-unjudged")));
        }
        for player in [Player::First, Player::Second].into_iter().filter(|_| !options.blank) {
            let text = say!(words, "tree-over-won", winner = captions.name(player));
            let has_it = |id, node: &Node| node.over && captions.winner(id) == Some(player);
            self.of_nodes(Sample::Tag(STAR, Some(player)), text, has_it);
        }
        self.of_nodes(Sample::Tag(CUT, None), say!(words, "legend-cut"), |_, node| node.cut);
        self.of_nodes(Sample::Tag(REPEAT, None), say!(words, "legend-repeat"), |_, node| {
            node.repeats
        });
        let is_barred =
            |id, _: &Node| tree.view != View::Graph && captions.remembered(id).is_some();
        self.of_nodes(Sample::Label(BARRED), say!(words, "legend-barred"), is_barred);
    }
}

pub(super) fn entries(captions: &Captions) -> Vec<Entry> {
    let mut legend = Legend { captions, entries: Vec::new() };
    if captions.is_minimax() {
        legend.minimax()
    } else {
        legend.marks_and_cards()
    }
    legend.of_moves(Sample::Label("3→1"), say!(captions.words, "legend-label"), |_| {
        !captions.is_one_heap
    });
    legend.entries
}
