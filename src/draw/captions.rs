//! The words in and around a tree, shared by its picture and its text.

use super::scene::Stroke;
use super::style::{Face, STRONG, TAG};
use super::{PictureOptions, Style, style};
use crate::explain::text::shorten_numbers;
use crate::rules::{Notation, Op};
use crate::solve::tree::{Edge, Mark, Node, Searched};
use crate::{GameTree, Int, Outcome, Player, View, Words, join, phrase, say};

/// A longer number is shown by its two ends, except in the count of games.
pub(super) const MOST_DIGITS: usize = 22;
const LONGEST_LABEL: usize = 36;
const LONGEST_NAME: usize = 32;
/// A wider name is wrapped beside its turn, and left to the legend where a game ends.
const NAME_WIDTH: f64 = 64.0;
/// Across a page of a handout, there is room for this many names.
const MOST_NAMED_ENDINGS: usize = 9;
pub(super) const BARRED: &str = "⊘";

/// Replaces the middle of each number of over `most` digits by an ellipsis.
pub(super) fn abridged(text: &str, most: usize) -> String {
    shorten_numbers(text, most, |digits| {
        format!("{}…{}", &digits[..4], &digits[digits.len() - 6..])
    })
}

pub(crate) fn clipped(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

fn signed(score: i8) -> &'static str {
    ["−1", "0", "+1"][(score + 1) as usize]
}

pub(super) struct Captions<'a> {
    pub tree: &'a GameTree,
    pub words: &'a Words,
    pub options: PictureOptions,
    /// Who moves at each node. `None` where the merged graph reaches it on either player's turn.
    pub turns: Vec<Option<Player>>,
    /// No position has several heaps, so an amount says all about a move.
    pub is_one_heap: bool,
    /// In the alpha-beta style, what the search does at each node.
    pub searched: Vec<Searched>,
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
            searched: if options.style == Style::AlphaBeta && !options.blank {
                tree.alpha_beta()
            } else {
                Vec::new()
            },
            names: [Player::First, Player::Second].map(|p| clipped(words.player(p), LONGEST_NAME)),
        }
    }

    pub fn is_minimax(&self) -> bool {
        self.options.style.is_minimax()
    }

    /// The player who starts, and for whom minimax values are counted.
    pub fn maximiser(&self) -> Player {
        self.tree.nodes[0].position.turn()
    }

    pub fn is_pruned(&self, id: usize) -> bool {
        self.searched.get(id).is_some_and(|searched| searched.pruned)
    }

    /// The minimax value of a node, or the bound on it that alpha-beta finds, unless it is
    /// withheld.
    pub fn score(&self, id: usize) -> Option<String> {
        if let Some(&Searched { pruned, value, is_least, is_most, .. }) = self.searched.get(id) {
            let sign = match (is_least, is_most) {
                (true, true) => "",
                (true, false) => "≥ ",
                (false, true) => "≤ ",
                (false, false) => return (!pruned).then(|| "?".into()),
            };
            return Some(format!("{sign}{}", signed(value)));
        }
        let node = &self.tree.nodes[id];
        let is_given = node.over || self.options.judges() || self.options.blank && node.cut;
        is_given.then(|| node.score(self.maximiser()).map_or("?", signed).into())
    }

    /// `[α, β]` as the search leaves a node whose moves it has tried.
    pub fn bounds(&self, id: usize) -> Option<String> {
        let Searched { alpha, beta, .. } = self.searched.get(id).filter(|it| it.is_inner)?;
        Some(format!("[{}, {}]", alpha.map_or("−∞", signed), beta.map_or("+∞", signed)))
    }

    pub fn stroke(&self, edge: &Edge) -> Stroke {
        match edge.mark {
            _ if self.is_pruned(edge.from) => style::UNSEEN,
            _ if self.is_pruned(edge.to) => style::CUT_OFF,
            _ if !self.options.judges() => style::PLAIN_MOVE,
            mark if !self.is_minimax() => style::move_line(mark),
            Some(Mark::Forced | Mark::Winning | Mark::Holding) if self.searched.is_empty() => {
                style::BEST_MOVE
            }
            _ => style::PLAIN_MOVE,
        }
    }

    pub fn face(&self, id: usize) -> Face {
        let node = &self.tree.nodes[id];
        match self.is_minimax() {
            true if self.is_pruned(id) => Face::PRUNED,
            true if node.over => Face::LEAF,
            false if self.options.judges() => Face::of(node.value.outcome),
            _ => Face::PLAIN,
        }
    }

    /// A name in lines that are narrow, but break no word.
    pub fn name_lines(&self, player: Player) -> Vec<String> {
        let name = self.name(player);
        let widest =
            name.split(' ').map(|word| STRONG.width(word)).fold(1.2 * NAME_WIDTH, f64::max);
        let mut lines = (0..).map(|more| STRONG.wrap(name, widest + 1.0 + 20.0 * f64::from(more)));
        lines.find(|lines| lines.len() <= 2).unwrap_or_default()
    }

    /// Whether both names fit under a finished game.
    pub fn has_short_names(&self) -> bool {
        let endings = self.tree.nodes.iter().filter(|node| node.over).take(MOST_NAMED_ENDINGS + 1);
        self.names.iter().all(|name| TAG.width(name) <= NAME_WIDTH)
            && (!self.options.bare
                || self.options.sideways
                || endings.count() <= MOST_NAMED_ENDINGS)
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player as usize]
    }

    /// "Player 1 to move"
    pub fn turn(&self, player: Player) -> String {
        say!(self.words, "tag-turn", player = self.name(player))
    }

    pub fn title(&self) -> String {
        if let Some(title) = self.words.title().filter(|_| !self.options.bare) {
            return title;
        }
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
        let tree = self.tree;
        let words = self.words;
        let mut notes: Vec<_> =
            self.options.is_stand_in.then(|| say!(words, "tree-note-fitted")).into_iter().collect();
        match tree.view {
            View::Full => {}
            View::Strategy => notes.push(self.strategy_note()),
            View::Graph => notes.push(say!(words, "tree-note-graph")),
        }
        notes.extend(self.merged_note());
        notes.extend(self.cut_note());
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
            let positions = &plays.positions;
            let shares = shares.join(", ");
            notes.push(say!(words, "tree-count", n = positions, games = &games, shares = shares));
            // The count also covers positions that are not shown, where moves may be merged.
            let is_partial = tree.is_cut() || tree.view == View::Strategy;
            let has_mirrors = !self.is_one_heap && !tree.rules.keeps_places();
            if is_partial && has_mirrors && !tree.merges_moves() {
                notes.push(say!(words, "tree-count-merged"));
            }
        }
        notes
    }

    /// It calls the moves best, and the replies complete, only where the tree bears that out.
    fn strategy_note(&self) -> String {
        let tree = self.tree;
        let words = self.words;
        let start = &tree.nodes[0];
        let guide = start.winner().unwrap_or(start.position.turn());
        let mut own_moves =
            tree.edges.iter().filter(|edge| tree.nodes[edge.from].position.turn() == guide);
        let is_proved = start.value.outcome != Outcome::Unknown
            && own_moves.all(|edge| edge.mark.is_some_and(|mark| mark != Mark::Mistake));
        let player = words.player(guide);
        if !is_proved {
            say!(words, "tree-note-guess", player = player)
        } else if tree.is_cut_short() {
            say!(words, "tree-note-strategy-cut", player = player)
        } else {
            say!(words, "tree-note-strategy", player = player)
        }
    }

    pub fn merged_note(&self) -> Option<String> {
        self.tree.merges_moves().then(|| say!(self.words, "tree-note-merged"))
    }

    pub fn cut_note(&self) -> Option<String> {
        let shown = self.tree.nodes.len();
        self.tree.is_cut_short().then(|| say!(self.words, "tree-note-cut", n = shown))
    }

    pub fn heaps(&self, node: usize) -> String {
        abridged(&self.words.heaps(self.tree.nodes[node].position.heaps()), MOST_DIGITS)
    }

    /// What tells a position from another with the same heaps. In a tree the way there does, so
    /// only what it bars is noted.
    pub fn remembered(&self, id: usize) -> Option<String> {
        let node = &self.tree.nodes[id];
        let rules = &self.tree.rules;
        if self.options.empties(node) || node.over {
            return None;
        }
        let text = if self.tree.view == View::Graph {
            let notes = self.words.remembered(rules, &node.position);
            join(notes.iter().map(|note| self.words.say(note)), "; ")
        } else {
            let (moves, heaps) = rules.barred(&node.position);
            let moves = moves.into_iter().map(|(op, amount)| self.short_label(*op, amount));
            let heaps = heaps.into_iter().map(|n| say!(self.words, "column-heap-number", n = n));
            join(moves.chain(heaps).map(|barred| format!("{BARRED} {barred}")), " ")
        };
        (!text.is_empty()).then(|| clipped(abridged(&text, MOST_DIGITS), 2 * LONGEST_LABEL))
    }

    fn short_label(&self, op: Op, amount: &Int) -> String {
        match op {
            Op::Take => say!(self.words, "move-take", k = amount),
            Op::Add => format!("+{amount}"),
            Op::Multiply => format!("×{amount}"),
            Op::Divide => format!("÷{amount}"),
        }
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
            Notation::Short { op, amount, .. } if self.is_one_heap && played.once.is_none() => {
                self.short_label(*op, amount)
            }
            Notation::Short { .. } if self.is_one_heap => self.words.played(played),
            Notation::Pass => self.words.played(played),
            _ => {
                let heaps = self.tree.nodes[edge.from].position.heaps();
                // A bare comma would read as a decimal point in Polish.
                let is_paired = played.picked.len() == played.parts.len();
                let between = if is_paired { ", " } else { "+" };
                // A heap that the move only looks at is left out.
                let changes =
                    |&at: &usize| !is_paired || heaps[played.picked[at]] != played.parts[at];
                let before =
                    (0..played.picked.len()).filter(changes).map(|at| &heaps[played.picked[at]]);
                let after = (0..played.parts.len()).filter(changes).map(|at| &played.parts[at]);
                let before = join(before, between);
                let after = if played.parts.is_empty() { "0".into() } else { join(after, between) };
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
        let GameTree { nodes, edges, .. } = self.tree;
        let has_mark = |edge: &&Edge| edge.mark == mark;
        let may_have_twin = || edges.iter().filter(has_mark).any(|edge| nodes[edge.from].merges);
        // A win with no other beside it was only not proved to be forced.
        let stands_alone = || {
            let mut siblings = edges.chunk_by(|a, b| a.from == b.from);
            siblings.any(|moves| moves.iter().filter(has_mark).count() == 1)
        };
        self.words.say(&match mark {
            Some(Mark::Forced) if may_have_twin() => phrase!("legend-forced-merged"),
            Some(Mark::Forced) => phrase!("legend-forced"),
            Some(Mark::Winning) if stands_alone() => phrase!("legend-winning-alone"),
            Some(Mark::Winning) => phrase!("legend-winning"),
            Some(Mark::Free) => phrase!("legend-free"),
            Some(Mark::Holding) => phrase!("legend-holding"),
            Some(Mark::Mistake) if nodes.iter().any(is_drawn) => {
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
