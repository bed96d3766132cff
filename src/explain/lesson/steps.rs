//! A small game, solved before the reader's eyes on its full tree.

use std::sync::Arc;

use super::figure::{Stage, Subject};
use super::page::Topic;
use super::teacher::{Teacher, fits_a_cell, once_each};
use crate::rules::Listing;
use crate::solve::tree::{Edge, GameTree, Mark, Node, TreeOptions, View};
use crate::{Outcome, Phrase, Player, phrase};

/// The largest tree that a reader can follow.
const MOST_NODES: usize = 60;
const MOST_PLIES: usize = 8;
/// The first moves get a picture each. By then the reader knows how it goes on.
const PICTURED_PLIES: usize = 3;

fn moves_from(tree: &GameTree, node: usize) -> impl Iterator<Item = &Edge> {
    tree.edges.iter().filter(move |edge| edge.from == node)
}

/// The moves that are number `ply` in their games.
fn level(tree: &GameTree, ply: usize) -> Vec<&Edge> {
    tree.edges.iter().filter(|edge| tree.nodes[edge.to].ply == ply).collect()
}

/// How many of the `endings` the `player` wins, loses and draws.
fn results(endings: &[&Node], player: Player) -> [usize; 3] {
    let won_by = |winner| endings.iter().filter(|node| node.winner() == winner).count();
    [Some(player), Some(player.other()), None].map(won_by)
}

impl Teacher<'_> {
    /// The full tree, if it is small and has a choice in it.
    pub(super) fn small_tree(&mut self) -> Option<GameTree> {
        // A trial walk comes first, as building a tree also counts all the games of a large one.
        let mut waiting = vec![(self.start.clone(), 0)];
        let mut met = 1;
        let mut has_choice = false;
        while let Some((position, ply)) = waiting.pop() {
            if met > MOST_NODES || ply > MOST_PLIES || !fits_a_cell(&position) {
                return None;
            }
            let moves =
                self.solver.first_moves(&position, MOST_NODES, Listing::Merged).ok()?.all()?;
            met += moves.len();
            has_choice |= moves.len() > 1;
            waiting.extend(moves.iter().map(|played| (position.after(played), ply + 1)));
        }
        let tree = has_choice.then(|| self.solver.tree(self.start, &TreeOptions::default()))?;
        let is_solved = tree.nodes.iter().all(|node| node.value.outcome != Outcome::Unknown);
        (is_solved && !tree.is_cut()).then_some(tree)
    }

    pub(super) fn steps(&mut self, tree: GameTree) {
        let tree = &Arc::new(tree);
        self.grow(tree);
        self.count_endings(tree);
        self.show(|this| {
            let cuts = this.solver.small_trees(this.start, View::Full).into_iter();
            cuts.map(|cut| {
                let depth = cut.depth();
                let is_cut = cut.is_cut();
                let caption = if is_cut {
                    phrase!("figure-endings-cut", n = depth)
                } else {
                    phrase!("figure-endings")
                };
                this.figure(Subject::Tree(cut.into(), Stage::Grown(depth)), caption, 0)
            })
            .collect::<Vec<_>>()
        });
        self.go_back_up(tree);
        self.find_hopeless(tree);
        self.show(|this| {
            let graphs = this.solver.small_trees(this.start, View::Graph).into_iter();
            let trees = [(tree.clone(), phrase!("figure-finished"))]
                .into_iter()
                .chain(graphs.map(|graph| (graph.into(), phrase!("figure-graph"))));
            trees
                .map(|(tree, caption)| {
                    this.figure(Subject::Tree(tree, Stage::default()), caption, 0)
                })
                .collect::<Vec<_>>()
        });
    }

    fn left_by<'e>(&self, tree: &GameTree, moves: impl IntoIterator<Item = &'e Edge>) -> String {
        let left = moves.into_iter().map(|edge| self.heaps(&tree.nodes[edge.to].position));
        self.words.one_of(once_each(left))
    }

    fn grow(&mut self, tree: &Arc<GameTree>) {
        self.open(Topic::Growth, phrase!("lesson-step-grow"));
        let merged = tree.merges_moves().then(|| phrase!("lesson-grow-merged"));
        self.tell([phrase!("lesson-grow")].into_iter().chain(merged));
        // The finished tree is the picture of the next step.
        let pictured = PICTURED_PLIES.min(tree.depth() - 1);
        for ply in 1..=pictured {
            self.tell(self.growth(tree, ply));
            let mover = self.names(&tree.nodes[level(tree, ply)[0].from].position).0;
            self.show(|this| {
                // Where the full tree is too wide, the first moves are laid out on their own.
                let options = TreeOptions { depth: Some(ply), ..TreeOptions::default() };
                let trees = [tree.clone(), this.solver.judged_tree(this.start, &options).into()];
                let caption = phrase!("figure-grown", n = ply, mover = mover);
                trees.map(|tree| {
                    this.figure(Subject::Tree(tree, Stage::Grown(ply)), caption.clone(), 0)
                })
            });
        }
        self.tell(
            (pictured + 1..=tree.depth())
                .flat_map(|ply| self.growth(tree, ply))
                .collect::<Vec<_>>(),
        );
    }

    fn growth(&self, tree: &GameTree, ply: usize) -> Vec<Phrase> {
        let moves = level(tree, ply);
        let position = &tree.nodes[moves[0].from].position;
        let mover = self.names(position).0;
        let turn = position.turn();
        let left = self.left_by(tree, moves.iter().copied());
        let n = moves.len();
        let choices: Vec<usize> = moves.chunk_by(|a, b| a.from == b.from).map(<[_]>::len).collect();
        let step = match choices[..] {
            _ if n == 1 => phrase!("lesson-grow-only", mover = &mover, left = left),
            [_] => phrase!("lesson-grow-choice", mover = &mover, left = left),
            [each, ..] if each > 1 && choices.iter().all(|&count| count == each) => {
                phrase!("lesson-grow-each", mover = &mover, n = each, left = left)
            }
            _ => phrase!("lesson-grow-all", mover = &mover, n = n, left = left),
        };
        let reached = moves.iter().map(|edge| &tree.nodes[edge.to]);
        let endings: Vec<&Node> = reached.filter(|node| node.over).collect();
        let n = endings.len();
        let ended = (n > 0).then(|| match results(&endings, turn) {
            [_, 0, 0] => phrase!("lesson-grow-won", n = n, mover = mover),
            [0, _, 0] => phrase!("lesson-grow-lost", n = n, mover = mover),
            [0, 0, _] => phrase!("lesson-grow-drawn", n = n),
            _ => phrase!("lesson-grow-mixed", n = n),
        });
        [phrase!("lesson-grow-move", n = ply), step].into_iter().chain(ended).collect()
    }

    fn count_endings(&mut self, tree: &GameTree) {
        self.open(Topic::Endings, phrase!("lesson-step-count"));
        let endings: Vec<&Node> = tree.nodes.iter().filter(|node| node.over).collect();
        let (mover, other) = self.names(self.start);
        let [a, b, draws] = results(&endings, self.start.turn());
        let positions = tree.nodes.len();
        let moves = tree.edges.len();
        let games = endings.len();
        let mut sentences = vec![
            phrase!("lesson-count", positions = positions, moves = moves, games = games),
            phrase!("lesson-count-wins", mover = mover, a = a, other = other, b = b),
        ];
        sentences.extend((draws > 0).then(|| phrase!("lesson-count-draws", n = draws)));
        sentences.push(if [a, b, draws].contains(&games) {
            phrase!("lesson-count-alike")
        } else if a == b {
            phrase!("lesson-count-even")
        } else {
            phrase!("lesson-count-uneven")
        });
        self.tell(sentences);
    }

    /// It climbs only part of the way, as the start is kept for the next step.
    fn go_back_up(&mut self, tree: &Arc<GameTree>) {
        self.open(Topic::Mistakes, phrase!("lesson-step-back"));
        let has_draws = tree.nodes.iter().any(|node| node.value.outcome == Outcome::Draw);
        let draws = has_draws.then(|| phrase!("lesson-back-draws"));
        self.tell([phrase!("lesson-back")].into_iter().chain(draws));
        let needless =
            (2..=tree.depth()).find_map(|ply| Some((ply - 1, self.needless(tree, ply)?)));
        let top = needless.as_ref().map_or(tree.depth().div_ceil(2), |(ply, _)| *ply);
        needless.into_iter().for_each(|(_, sentences)| self.tell(sentences));
        let bottom = Subject::Tree(tree.clone(), Stage::Judged(top));
        let caption = phrase!("figure-climb", n = top + 1);
        self.show(|this| [this.figure(bottom, caption, 0)]);
        let is_forced =
            |edge: &&Edge| edge.mark == Some(Mark::Forced) && tree.nodes[edge.from].ply >= top;
        let forced = tree.edges.iter().rev().filter(is_forced);
        let forced = once_each(forced.map(|edge| {
            let at = self.at(&tree.nodes[edge.from].position);
            phrase!("lesson-forced-item", at = at, played = self.words.played(&edge.played))
        }));
        if !forced.is_empty() {
            self.tell([phrase!("lesson-forced")]);
            self.list(forced);
        }
    }

    /// The games lost by move number `ply`, if some of them could have been won by it.
    fn needless(&self, tree: &GameTree, ply: usize) -> Option<Vec<Phrase>> {
        let mut losses = level(tree, ply);
        losses.retain(|edge| {
            tree.nodes[edge.to].over && tree.nodes[edge.to].value.outcome == Outcome::Win
        });
        let examples = losses.iter().filter_map(|edge| {
            let better = moves_from(tree, edge.from)
                .find(|other| matches!(other.mark, Some(Mark::Forced | Mark::Winning)))?;
            let at = self.at(&tree.nodes[edge.from].position);
            let bad = self.quoted(&edge.played);
            let good = self.quoted(&better.played);
            Some(phrase!("lesson-needless-example", at = at, bad = bad, good = good))
        });
        let examples: Vec<Phrase> = examples.collect();
        let (mover, _) = self.names(&tree.nodes[losses.first()?.from].position);
        let count = match examples.len() {
            0 => return None,
            n if n == losses.len() => {
                phrase!("lesson-needless-all", mover = mover, ply = ply, n = n)
            }
            n => phrase!("lesson-needless", mover = mover, ply = ply, all = losses.len(), n = n),
        };
        let examples = once_each(examples).into_iter().take(2);
        Some([count].into_iter().chain(examples).chain([phrase!("lesson-mistake")]).collect())
    }

    fn find_hopeless(&mut self, tree: &GameTree) {
        self.open(Topic::Hopeless, phrase!("lesson-step-hopeless"));
        let lost = tree.nodes.iter().enumerate().rev();
        let lost = lost.filter(|(_, node)| !node.over && node.value.outcome == Outcome::Loss);
        let lost = once_each(lost.map(|(index, node)| {
            let at = self.at(&node.position);
            let n = moves_from(tree, index).count();
            let left = self.left_by(tree, moves_from(tree, index));
            phrase!("lesson-hopeless-item", at = at, n = n, left = left)
        }));
        if lost.is_empty() {
            self.tell([phrase!("lesson-hopeless-none")]);
        } else {
            self.tell([phrase!("lesson-hopeless")]);
            self.list(lost);
        }
        let (mover, other) = self.names(self.start);
        let traps = moves_from(tree, 0).filter(|edge| edge.mark == Some(Mark::Mistake));
        let trap = |edge: &Edge| {
            let Node { position, value, .. } = &tree.nodes[edge.to];
            let at = self.at(position);
            let bad = self.quoted(&edge.played);
            match value.outcome {
                Outcome::Win => {
                    phrase!("lesson-trap", at = at, other = &other, mover = &mover, bad = bad)
                }
                _ => phrase!("lesson-trap-draw", at = at, mover = &mover, bad = bad),
            }
        };
        let traps: Vec<Phrase> = traps.take(3).map(trap).collect();
        self.tell(traps.into_iter().chain([self.tally(tree)]));
    }

    fn tally(&self, tree: &GameTree) -> Phrase {
        let marks = [Mark::Forced, Mark::Winning, Mark::Free, Mark::Holding, Mark::Mistake];
        let counts = marks.into_iter().filter_map(|mark| {
            let n = tree.edges.iter().filter(|edge| edge.mark == Some(mark)).count();
            (n > 0).then(|| match mark {
                Mark::Forced => phrase!("lesson-tally-forced", n = n),
                Mark::Winning => phrase!("lesson-tally-winning", n = n),
                Mark::Free => phrase!("lesson-tally-free", n = n),
                Mark::Holding => phrase!("lesson-tally-holding", n = n),
                Mark::Mistake => phrase!("lesson-tally-mistakes", n = n),
            })
        });
        let counts = self.words.all_of(counts.map(|count| self.text(count)));
        phrase!("lesson-tally", counts = counts)
    }
}
