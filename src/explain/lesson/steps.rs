//! Solves a small game step by step on its full tree: grow the tree, count its endings, and then
//! work back up to find the mistakes and the lost positions.

use std::sync::Arc;

use super::figure::{Stage, Subject};
use super::page::{Block, Topic};
use super::teacher::{Teacher, distinct, fits_in_table};
use crate::rules::Listing;
use crate::solve::tree::{Edge, GameTree, Mark, Node, TreeOptions, View};
use crate::solve::{moves, tree};
use crate::{Outcome, Phrase, Player, phrase};

/// The most positions in a tree that a reader can follow.
const MOST_NODES: usize = 60;
/// The longest game in such a tree.
const MOST_PLIES: usize = 8;
/// Each of the first few plies gets a picture. After those, the reader knows how the tree grows.
const PICTURED_PLIES: usize = 3;

fn moves_from(tree: &GameTree, node: usize) -> impl Iterator<Item = &Edge> {
    tree.edges.iter().filter(move |edge| edge.from == node)
}

/// The moves that lead to the positions at depth `ply`.
fn moves_at_ply(tree: &GameTree, ply: usize) -> Vec<&Edge> {
    tree.edges.iter().filter(|edge| tree.nodes[edge.to].ply == ply).collect()
}

/// How many games end in each way, for one player.
struct Results {
    wins: usize,
    losses: usize,
    draws: usize,
}

impl Results {
    fn of(endings: &[&Node], player: Player) -> Results {
        let won_by = |winner| endings.iter().filter(|node| node.winner() == winner).count();
        Results {
            wins: won_by(Some(player)),
            losses: won_by(Some(player.other())),
            draws: won_by(None),
        }
    }
}

impl Teacher<'_> {
    /// The full tree, if it is small, solved, and gives some player a choice.
    pub(super) fn small_tree(&mut self) -> Option<GameTree> {
        // Check the size by a plain walk first. Building a tree also counts all its games, which is
        // slow for a large one.
        let mut waiting = vec![(self.start.clone(), 0)];
        let mut node_count = 1;
        let mut has_choice = false;
        while let Some((position, ply)) = waiting.pop() {
            if node_count > MOST_NODES || ply > MOST_PLIES || !fits_in_table(&position) {
                return None;
            }
            let moves = moves::first_moves(self.solver, &position, MOST_NODES, Listing::Merged)
                .ok()?
                .all()?;
            node_count += moves.len();
            has_choice |= moves.len() > 1;
            waiting.extend(moves.iter().map(|played| (position.after(played), ply + 1)));
        }
        if !has_choice {
            return None;
        }
        let tree = self.solver.tree(self.start, &TreeOptions::default());
        let is_solved = tree.nodes.iter().all(|node| node.value.outcome != Outcome::Unknown);
        (is_solved && !tree.is_cut()).then_some(tree)
    }

    pub(super) fn solve_on_tree(&mut self, tree: GameTree) {
        let tree = Arc::new(tree);
        self.grow_tree(&tree);
        self.count_endings(&tree);
        self.show_endings();
        self.go_back_up(&tree);
        self.find_hopeless(&tree);
        self.show_finished(&tree);
    }

    /// Shows the tree with nothing judged yet, cut short if it is too large for a page.
    fn show_endings(&mut self) {
        self.add_figure(|this| {
            let mut figures = Vec::new();
            for tree in tree::small_trees(this.solver, this.start, View::Full) {
                let depth = tree.depth();
                let caption = if tree.is_cut() {
                    phrase!("figure-endings-cut", n = depth)
                } else {
                    phrase!("figure-endings")
                };
                let subject = Subject::Tree(tree.into(), Stage::Grown(depth));
                figures.push(this.figure(subject, caption, 0));
            }
            figures
        });
    }

    /// Shows the judged tree, or the graph of its positions if the tree is too large for a page.
    fn show_finished(&mut self, tree: &Arc<GameTree>) {
        self.add_figure(|this| {
            let whole = Subject::Tree(tree.clone(), Stage::default());
            let mut figures = vec![this.figure(whole, phrase!("figure-finished"), 0)];
            for graph in tree::small_trees(this.solver, this.start, View::Graph) {
                let subject = Subject::Tree(graph.into(), Stage::default());
                figures.push(this.figure(subject, phrase!("figure-graph"), 0));
            }
            figures
        });
    }

    /// The different heaps that the moves leave, as "3, 4 or 5".
    fn left_by<'e>(&self, tree: &GameTree, moves: impl IntoIterator<Item = &'e Edge>) -> String {
        let left = moves.into_iter().map(|edge| self.heaps(&tree.nodes[edge.to].position));
        self.words.one_of(distinct(left))
    }

    fn grow_tree(&mut self, tree: &Arc<GameTree>) {
        self.start_section(Topic::Growth, phrase!("lesson-step-grow"));
        let mut sentences = vec![phrase!("lesson-grow")];
        if tree.merges_moves() {
            sentences.push(phrase!("lesson-grow-merged"));
        }
        self.add_paragraph(sentences);
        // The last ply gets no picture here, as the next step shows the whole tree.
        let pictured = PICTURED_PLIES.min(tree.depth() - 1);
        for ply in 1..=pictured {
            self.add_paragraph(self.describe_ply(tree, ply));
            let mover = self.mover(&tree.nodes[moves_at_ply(tree, ply)[0].from].position);
            self.add_figure(|this| {
                // The full tree keeps each position in one place from picture to picture. If it is
                // too wide, the first plies are laid out on their own.
                let options = TreeOptions { depth: Some(ply), ..TreeOptions::default() };
                let trees =
                    [tree.clone(), tree::judged_tree(this.solver, this.start, &options).into()];
                let caption = phrase!("figure-grown", n = ply, mover = mover);
                trees.map(|tree| {
                    this.figure(Subject::Tree(tree, Stage::Grown(ply)), caption.clone(), 0)
                })
            });
        }
        let remaining: Vec<Phrase> =
            (pictured + 1..=tree.depth()).flat_map(|ply| self.describe_ply(tree, ply)).collect();
        self.add_paragraph(remaining);
    }

    /// The sentences that say what the moves at `ply` leave, and which games they end.
    fn describe_ply(&self, tree: &GameTree, ply: usize) -> Vec<Phrase> {
        let moves = moves_at_ply(tree, ply);
        let position = &tree.nodes[moves[0].from].position;
        let mover = self.mover(position);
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
        let mut sentences = vec![phrase!("lesson-grow-move", n = ply), step];
        if n > 0 {
            let Results { wins, losses, draws } = Results::of(&endings, turn);
            sentences.push(if wins == n {
                phrase!("lesson-grow-won", n = n, mover = mover)
            } else if losses == n {
                phrase!("lesson-grow-lost", n = n, mover = mover)
            } else if draws == n {
                phrase!("lesson-grow-drawn", n = n)
            } else {
                phrase!("lesson-grow-mixed", n = n)
            });
        }
        sentences
    }

    fn count_endings(&mut self, tree: &GameTree) {
        self.start_section(Topic::Endings, phrase!("lesson-step-count"));
        let endings: Vec<&Node> = tree.nodes.iter().filter(|node| node.over).collect();
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let Results { wins, losses, draws } = Results::of(&endings, self.start.turn());
        let positions = tree.nodes.len();
        let games = endings.len();
        let mut sentences = vec![
            phrase!("lesson-count", positions = positions, games = games),
            phrase!("lesson-count-wins", mover = mover, a = wins, other = other, b = losses),
        ];
        if draws > 0 {
            sentences.push(phrase!("lesson-count-draws", n = draws));
        }
        sentences.push(if [wins, losses, draws].contains(&games) {
            phrase!("lesson-count-alike")
        } else if wins == losses {
            phrase!("lesson-count-even")
        } else {
            phrase!("lesson-count-uneven")
        });
        self.add_paragraph(sentences);
    }

    /// Judges the bottom of the tree, and points out the mistakes and the forced moves there. It
    /// stops short of the start, whose outcome is kept for the next step.
    fn go_back_up(&mut self, tree: &Arc<GameTree>) {
        self.start_section(Topic::Mistakes, phrase!("lesson-step-back"));
        let mut sentences = vec![phrase!("lesson-back")];
        if tree.nodes.iter().any(|node| node.value.outcome == Outcome::Draw) {
            sentences.push(phrase!("lesson-back-draws"));
        }
        self.add_paragraph(sentences);

        // Climb to the ply where a game is first lost needlessly, or else halfway.
        let mut top = tree.depth().div_ceil(2);
        for ply in 2..=tree.depth() {
            if let Some(sentences) = self.needless_losses(tree, ply) {
                self.add_paragraph(sentences);
                top = ply - 1;
                break;
            }
        }
        let bottom = Subject::Tree(tree.clone(), Stage::Judged(top));
        let caption = phrase!("figure-climb", n = top + 1);
        self.add_figure(|this| [this.figure(bottom, caption, 0)]);
        let is_forced =
            |edge: &&Edge| edge.mark == Some(Mark::Forced) && tree.nodes[edge.from].ply >= top;
        let forced = tree.edges.iter().rev().filter(is_forced);
        let forced = distinct(forced.map(|edge| {
            let at = self.at_position(&tree.nodes[edge.from].position);
            phrase!("lesson-forced-item", at = at, played = self.words.played(&edge.played))
        }));
        if !forced.is_empty() {
            self.add_paragraph([phrase!("lesson-forced")]);
            self.add_list(forced);
        }
    }

    /// The sentences about the moves at `ply` that lose the game on the spot, although the player
    /// had a winning move. `None` if there are no such moves.
    fn needless_losses(&self, tree: &GameTree, ply: usize) -> Option<Vec<Phrase>> {
        let mut losses = moves_at_ply(tree, ply);
        losses.retain(|edge| {
            tree.nodes[edge.to].over && tree.nodes[edge.to].value.outcome == Outcome::Win
        });
        let examples = losses.iter().filter_map(|edge| {
            let better = moves_from(tree, edge.from)
                .find(|other| matches!(other.mark, Some(Mark::Forced | Mark::Winning)))?;
            let at = self.at_position(&tree.nodes[edge.from].position);
            let bad = self.quoted(&edge.played);
            let good = self.quoted(&better.played);
            Some(phrase!("lesson-needless-example", at = at, bad = bad, good = good))
        });
        let examples: Vec<Phrase> = examples.collect();
        let mover = self.mover(&tree.nodes[losses.first()?.from].position);
        let count = match examples.len() {
            0 => return None,
            n if n == losses.len() => {
                phrase!("lesson-needless-all", mover = mover, ply = ply, n = n)
            }
            n => phrase!("lesson-needless", mover = mover, ply = ply, all = losses.len(), n = n),
        };
        let mut sentences = vec![count];
        sentences.extend(distinct(examples).into_iter().take(2));
        sentences.push(phrase!("lesson-mistake"));
        Some(sentences)
    }

    /// Lists the lost positions, from the bottom up, and the first moves that throw the game away.
    fn find_hopeless(&mut self, tree: &GameTree) {
        self.start_section(Topic::Hopeless, phrase!("lesson-step-hopeless"));
        let lost = tree.nodes.iter().enumerate().rev();
        let lost = lost.filter(|(_, node)| !node.over && node.value.outcome == Outcome::Loss);
        let lost = distinct(lost.map(|(index, node)| {
            let at = self.at_position(&node.position);
            let n = moves_from(tree, index).count();
            let left = self.left_by(tree, moves_from(tree, index));
            phrase!("lesson-hopeless-item", at = at, n = n, left = left)
        }));
        if lost.is_empty() {
            self.add_paragraph([phrase!("lesson-hopeless-none")]);
        } else {
            self.add_paragraph([phrase!("lesson-hopeless")]);
            self.add_list(lost);
        }
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let traps = moves_from(tree, 0).filter(|edge| edge.mark == Some(Mark::Mistake));
        let trap = |edge: &Edge| {
            let Node { position, value, .. } = &tree.nodes[edge.to];
            let at = self.at_position(position);
            let bad = self.quoted(&edge.played);
            match value.outcome {
                Outcome::Win => {
                    phrase!("lesson-trap", at = at, other = &other, mover = &mover, bad = bad)
                }
                _ => phrase!("lesson-trap-draw", at = at, mover = &mover, bad = bad),
            }
        };
        let sentences: Vec<Phrase> = traps.take(3).map(trap).collect();
        self.add_paragraph(sentences);
        self.turning_point(tree);
    }

    /// Dwells on the lost position that decides the game: the start, or what the first move leaves.
    fn turning_point(&mut self, tree: &GameTree) -> Option<()> {
        let lost = match self.solution.outcome {
            Outcome::Win => self.start.after(&self.winning_move(self.start)?),
            Outcome::Loss => self.start.clone(),
            _ => return None,
        };
        let rules = self.solver.rules().clone();
        let node = tree
            .nodes
            .iter()
            .position(|node| node.ply <= 1 && rules.key(&node.position) == rules.key(&lost))?;
        let (loser, winner) =
            (self.mover(&tree.nodes[node].position), self.opponent(&tree.nodes[node].position));
        let mut items = Vec::new();
        for edge in moves_from(tree, node) {
            let won = &tree.nodes[edge.to];
            let (played, left) = (self.quoted(&edge.played), self.heaps(&won.position));
            items.push(match self.winning_move(&won.position) {
                Some(reply) => {
                    let reply = self.quoted_step(&won.position, &reply);
                    phrase!(
                        "lesson-turn-item",
                        played = played,
                        left = left,
                        winner = &winner,
                        reply = reply
                    )
                }
                None => phrase!("lesson-turn-item-over", played = played),
            });
        }
        if items.len() < 2 {
            return None;
        }
        let at = self.at_position(&tree.nodes[node].position);
        self.add_paragraph([phrase!("lesson-turn", at = at, loser = &loser)]);
        self.add_list(items);
        let text = self.say(phrase!(
            "lesson-turn-moral",
            loser = loser,
            winner = winner,
            heaps = self.heaps(&lost)
        ));
        self.add_block(Block::Motto { text });
        Some(())
    }
}
