//! The words in and around a tree, shared by its picture and its text.

use super::scene::{Colour, Stroke};
use super::{PictureOptions, Style, style};
use crate::explain::text::shorten_numbers;
use crate::rules::{Notation, Op};
use crate::solve::tree::{Edge, Mark, Node};
use crate::{GameTree, Outcome, Player, View, Words, join, phrase, say};

/// A longer number is shown by its two ends, except in the count of games.
pub(super) const MOST_DIGITS: usize = 22;
const LONGEST_LABEL: usize = 36;
const LONGEST_NAME: usize = 24;

/// Replaces the middle of each number of over `most` digits by an ellipsis.
pub(super) fn abridged(text: &str, most: usize) -> String {
    shorten_numbers(text, most, |digits| {
        format!("{}…{}", &digits[..4], &digits[digits.len() - 6..])
    })
}

pub(super) fn clipped(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

pub(super) struct Captions<'a> {
    pub tree: &'a GameTree,
    pub words: &'a Words,
    pub options: PictureOptions,
    /// Who moves at each node. `None` where the merged graph reaches it on either player's turn.
    pub turns: Vec<Option<Player>>,
    /// No position has several heaps, so an amount says all about a move.
    pub is_one_heap: bool,
    names: [String; 2],
}

impl<'a> Captions<'a> {
    pub fn new(tree: &'a GameTree, words: &'a Words, options: PictureOptions) -> Captions<'a> {
        Captions {
            tree,
            words,
            options,
            turns: tree.turns(),
            is_one_heap: tree.nodes.iter().all(|node| node.position.heaps.len() <= 1),
            names: [Player::First, Player::Second].map(|p| clipped(words.player(p), LONGEST_NAME)),
        }
    }

    pub fn is_minimax(&self) -> bool {
        self.options.style == Style::Minimax
    }

    /// The player who starts, and for whom minimax values are counted.
    pub fn maximiser(&self) -> Player {
        self.tree.nodes[0].position.turn()
    }

    /// The minimax value of a node, unless it is withheld.
    pub fn score(&self, id: usize) -> Option<&'static str> {
        let node = &self.tree.nodes[id];
        let is_given = node.over || self.options.judges(node) || self.options.blank && node.cut;
        is_given.then(|| match node.winner() {
            Some(winner) if winner == self.maximiser() => "+1",
            Some(_) => "−1",
            None if node.value.outcome == Outcome::Draw => "0",
            None => "?",
        })
    }

    pub fn stroke(&self, edge: &Edge) -> Stroke {
        match edge.mark {
            _ if !self.options.judges(&self.tree.nodes[edge.from]) => style::PLAIN_MOVE,
            mark if !self.is_minimax() => style::move_line(mark),
            Some(Mark::Forced | Mark::Winning | Mark::Holding) => style::BEST_MOVE,
            _ => style::PLAIN_MOVE,
        }
    }

    /// The fill and outline of a position.
    pub fn face(&self, id: usize) -> (Colour, Stroke) {
        let node = &self.tree.nodes[id];
        match self.is_minimax() {
            true if node.over => style::card(Outcome::Loss),
            false if self.options.judges(node) => style::card(node.value.outcome),
            _ => style::PLAIN_CARD,
        }
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player as usize]
    }

    /// "Player 1 to move"
    pub fn turn(&self, player: Player) -> String {
        say!(self.words, "tag-turn", player = self.name(player))
    }

    pub fn title(&self) -> String {
        let start = match self.tree.nodes[0].position.heaps() {
            [heap] => say!(self.words, "stones", n = heap),
            _ => self.heaps(0),
        };
        let start = abridged(&start, MOST_DIGITS);
        match self.tree.view {
            View::Full => say!(self.words, "tree-title-full", start = start),
            View::Strategy => say!(self.words, "tree-title-strategy", start = start),
            View::Graph => say!(self.words, "tree-title-graph", start = start),
        }
    }

    pub fn rules(&self) -> String {
        let heap_count = self.tree.nodes[0].position.heaps.len();
        self.words.rules(&self.tree.rules, Some(heap_count)).join(" ")
    }

    pub fn verdict(&self) -> String {
        let start = &self.tree.nodes[0];
        self.words.verdict(&start.position, start.value)
    }

    /// What the view shows, what is left out, and the count of games.
    pub fn notes(&self) -> Vec<String> {
        let (tree, words) = (self.tree, self.words);
        let start = &tree.nodes[0];
        let mut notes = Vec::new();
        match tree.view {
            View::Full => {}
            View::Strategy => {
                let guide = words.player(start.winner().unwrap_or(start.position.turn()));
                notes.push(match start.value.outcome {
                    Outcome::Unknown => say!(words, "tree-note-guess", player = guide),
                    _ => say!(words, "tree-note-strategy", player = guide),
                });
            }
            View::Graph => notes.push(say!(words, "tree-note-graph")),
        }
        if tree.nodes.iter().any(|node| node.cut) {
            notes.push(say!(words, "tree-note-cut", n = tree.nodes.len()));
        }
        let largest = tree.nodes.iter().flat_map(|node| node.position.heaps()).max();
        let digits = largest.map_or(0, |heap| heap.to_string().len());
        if digits > MOST_DIGITS {
            notes.push(say!(words, "tree-note-digits", n = digits));
        }
        if let Some(plays) = &tree.plays {
            let wins = |player, n| say!(words, "tree-wins", player = words.player(player), n = n);
            let mut shares =
                vec![wins(Player::First, &plays.first), wins(Player::Second, &plays.second)];
            shares.extend((plays.draw > 0).then(|| say!(words, "tree-draws", n = &plays.draw)));
            let games = plays.first.clone() + &plays.second + &plays.draw;
            let (positions, shares) = (&plays.positions, shares.join(", "));
            notes.push(say!(words, "tree-count", n = positions, games = &games, shares = shares));
        }
        notes
    }

    pub fn heaps(&self, node: usize) -> String {
        abridged(&self.words.heaps(self.tree.nodes[node].position.heaps()), MOST_DIGITS)
    }

    /// What tells a position of the merged graph from another with the same heaps. In a tree, the
    /// way there does.
    pub fn remembered(&self, id: usize) -> Option<String> {
        let node = &self.tree.nodes[id];
        (self.tree.view == View::Graph && !self.options.empties(node)).then_some(())?;
        let notes = self.words.remembered(&self.tree.rules, &node.position);
        let text = join(notes.iter().map(|note| self.words.say(note)), "; ");
        (!notes.is_empty()).then(|| clipped(abridged(&text, MOST_DIGITS), 2 * LONGEST_LABEL))
    }

    /// The move as `play` reads it.
    pub fn played(&self, edge: &Edge) -> String {
        clipped(abridged(&self.words.played(&edge.played), MOST_DIGITS), 4 * LONGEST_LABEL)
    }

    /// The move in a few characters. Among several heaps it names a heap by its size, which stays
    /// true where the graph merges positions whose heaps stand in different orders.
    pub fn label(&self, edge: &Edge) -> String {
        let played = &edge.played;
        let label = match &played.notation {
            Notation::Short { op, amount, .. } if self.is_one_heap => match op {
                Op::Take => self.words.played(played),
                Op::Add => format!("+{amount}"),
                Op::Multiply => format!("×{amount}"),
                Op::Divide => format!("÷{amount}"),
            },
            Notation::Pass => self.words.played(played),
            _ => {
                let heaps = self.tree.nodes[edge.from].position.heaps();
                // A bare comma would read as a decimal point in Polish.
                let between = if played.picked.len() == played.parts.len() { ", " } else { "+" };
                let before = join(played.picked.iter().map(|&index| &heaps[index]), between);
                let after =
                    if played.parts.is_empty() { "0".into() } else { join(&played.parts, between) };
                format!("{before}→{after}")
            }
        };
        clipped(abridged(&label, MOST_DIGITS), LONGEST_LABEL)
    }

    /// Who wins from `node`, where that is proved and the player has a name there.
    pub fn winner(&self, node: usize) -> Option<Player> {
        self.turns[node].and(self.tree.nodes[node].winner())
    }

    /// The marks that occur, in the order of the legend.
    pub fn marks(&self) -> impl Iterator<Item = Option<Mark>> {
        let all = Mark::ALL.map(Some).into_iter().chain([None]);
        all.filter(|&mark| self.tree.edges.iter().any(|edge| edge.mark == mark))
    }

    pub fn mark_name(&self, mark: Option<Mark>) -> String {
        self.words.say(&Mark::phrase(mark))
    }

    pub fn mark_meaning(&self, mark: Option<Mark>) -> String {
        let is_drawn = |node: &Node| node.value.outcome == Outcome::Draw;
        self.words.say(&match mark {
            Some(Mark::Forced) => phrase!("legend-forced"),
            Some(Mark::Winning) => phrase!("legend-winning"),
            Some(Mark::Free) => phrase!("legend-free"),
            Some(Mark::Holding) => phrase!("legend-holding"),
            Some(Mark::Mistake) if self.tree.nodes.iter().any(is_drawn) => {
                phrase!("legend-mistake-with-draws")
            }
            Some(Mark::Mistake) => phrase!("legend-mistake"),
            None => phrase!("legend-unknown-move"),
        })
    }
}

pub(super) fn outcome_meaning(words: &Words, outcome: Outcome) -> String {
    words.say(&match outcome {
        Outcome::Win => phrase!("legend-win"),
        Outcome::Loss => phrase!("legend-loss"),
        Outcome::Draw => phrase!("legend-draw"),
        Outcome::Unknown => phrase!("legend-unknown"),
    })
}
