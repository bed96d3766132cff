//! The words in and around a tree, and the choice of a line for each move and a style for each
//! position. Every format shares these.

use super::scene::Stroke;
use super::style::{BoxStyle, STRONG, TAG};
use super::{PictureOptions, Style, style};
use crate::explain::points::{coins_left, scoreline, signed};
use crate::explain::text::shorten_numbers;
use crate::rules::{Notation, Op};
use crate::solve::tree::{Edge, Mark, Node, Searched};
use crate::{GameTree, Int, Move, Outcome, Player, View, Words, join, phrase, say};

/// A number with more digits than this is shown by its first and last few.
pub(super) const MOST_DIGITS: usize = 22;
/// The most characters in the label of a move.
const LONGEST_LABEL: usize = 36;
/// The most characters of a player's name.
const LONGEST_NAME: usize = 32;
/// A name wider than this is wrapped beside its turn. It is also left off the cards where a game
/// ends, and the legend names the winner instead.
const NAME_WIDTH: f64 = 64.0;
/// The most finished games that name their winner in a handout, as no more names fit across its
/// page.
const MOST_NAMED_ENDINGS: usize = 9;
/// Marks a move or a heap that may not be used.
pub(super) const BARRED: &str = "⊘";

/// Replaces the middle of each number of over `most` digits by an ellipsis.
pub(super) fn abridge_numbers(text: &str, most: usize) -> String {
    shorten_numbers(text, most, |digits| {
        format!("{}…{}", &digits[..4], &digits[digits.len() - 6..])
    })
}

/// Cuts `text` after `most` characters, with an ellipsis for the rest.
pub(crate) fn clipped(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

/// The number with its sign, or else the text for none.
fn short_signed(number: Option<&Int>, none: &str) -> String {
    number.map_or(none.into(), |number| abridge_numbers(&signed(number), MOST_DIGITS))
}

/// A move as the heaps that it replaces and those that it leaves, such as `3→1` or `7→3+4`.
fn exchange_label(played: &Move, heaps: &[Int]) -> String {
    let picked = played.picked.iter().map(|&index| &heaps[index]);
    if played.parts.is_empty() {
        return format!("{}→0", join(picked, "+"));
    }
    if played.picked.len() != played.parts.len() {
        return format!("{}→{}", join(picked, "+"), join(&played.parts, "+"));
    }
    // Each heap has a part of its own. One that the move only looks at is left out.
    let (before, after): (Vec<&Int>, Vec<&Int>) =
        picked.zip(&played.parts).filter(|(heap, part)| heap != part).unzip();
    // A comma with no space would read as a decimal point in Polish.
    format!("{}→{}", join(before, ", "), join(after, ", "))
}

/// A tree, with all that decides how it is worded and styled.
pub(super) struct Captions<'a> {
    pub tree: &'a GameTree,
    pub words: &'a Words,
    pub options: PictureOptions,
    /// Who moves at each node. `None` where the merged graph reaches it on either player's turn.
    pub turns: Vec<Option<Player>>,
    /// Whether no position has several heaps, so that an amount alone identifies a move.
    pub is_one_heap: bool,
    /// Whether each heap is one coin, whose value is its size.
    pub has_coins: bool,
    /// What an alpha-beta search does at each node. It is empty unless the picture shows one.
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
            has_coins: tree.rules.is_row_of_coins(),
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

    /// The minimax value of a node, or the bound on it that alpha-beta finds. `None` if the node is
    /// pruned, or its value is left for the pupil to find.
    pub fn score(&self, id: usize) -> Option<String> {
        if let Some(&Searched { pruned, ref value, is_least, is_most, .. }) = self.searched.get(id)
        {
            let sign = match (is_least, is_most) {
                (true, true) => "",
                (true, false) => "≥ ",
                (false, true) => "≤ ",
                (false, false) => return (!pruned).then(|| "?".into()),
            };
            return Some(format!("{sign}{}", short_signed(Some(value), "")));
        }
        let node = &self.tree.nodes[id];
        // An exercise gives the values at the leaves, including those where the tree is cut.
        let is_given = node.over || self.options.judges() || (self.options.blank && node.cut);
        is_given.then(|| short_signed(node.score(self.maximiser()).as_ref(), "?"))
    }

    /// `[α, β]` as they stand when the search leaves a node. `None` unless it tried moves there.
    pub fn bounds(&self, id: usize) -> Option<String> {
        let Searched { alpha, beta, .. } =
            self.searched.get(id).filter(|searched| searched.is_inner)?;
        Some(format!(
            "[{}, {}]",
            short_signed(alpha.as_ref(), "−∞"),
            short_signed(beta.as_ref(), "+∞")
        ))
    }

    /// The line for a move.
    pub fn stroke(&self, edge: &Edge) -> Stroke {
        let [from, to] = [edge.from, edge.to].map(|id| &self.tree.nodes[id]);
        let is_best = match (&from.margin, &to.margin) {
            (Some(had), Some(left)) => *had == -left,
            _ => matches!(edge.mark, Some(Mark::Forced | Mark::Winning | Mark::Holding)),
        };
        if self.is_pruned(edge.from) {
            style::UNSEEN
        } else if self.is_pruned(edge.to) {
            style::CUT_OFF
        } else if !self.options.judges() {
            style::PLAIN_MOVE
        } else if !self.is_minimax() {
            style::move_line(edge.mark)
        } else if is_best && self.searched.is_empty() {
            style::BEST_MOVE
        } else {
            style::PLAIN_MOVE
        }
    }

    /// The colours of a node.
    pub fn box_style(&self, id: usize) -> BoxStyle {
        let node = &self.tree.nodes[id];
        if self.is_pruned(id) {
            BoxStyle::PRUNED
        } else if self.is_minimax() {
            if node.over { BoxStyle::LEAF } else { BoxStyle::PLAIN }
        } else if self.options.judges() {
            BoxStyle::of(node.value.outcome)
        } else {
            BoxStyle::PLAIN
        }
    }

    /// A player's name in at most two lines, which are as narrow as they can be without breaking a
    /// word.
    pub fn name_lines(&self, player: Player) -> Vec<String> {
        let name = self.name(player);
        let widest_word =
            name.split(' ').map(|word| STRONG.width(word)).fold(1.2 * NAME_WIDTH, f64::max);
        let mut extra = 0.0;
        loop {
            let lines = STRONG.wrap(name, widest_word + 1.0 + extra);
            if lines.len() <= 2 {
                return lines;
            }
            extra += 20.0;
        }
    }

    /// Whether the cards of finished games have room for the winner's name.
    pub fn has_short_names(&self) -> bool {
        if self.names.iter().any(|name| TAG.width(name) > NAME_WIDTH) {
            return false;
        }
        let must_fit_across_page = self.options.bare && !self.options.sideways;
        let mut endings = self.tree.nodes.iter().filter(|node| node.over);
        !must_fit_across_page || endings.nth(MOST_NAMED_ENDINGS).is_none()
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player as usize]
    }

    /// A text such as "Player 1 to move".
    pub fn turn(&self, player: Player) -> String {
        say!(self.words, "tag-turn", player = self.name(player))
    }

    pub fn title(&self) -> String {
        // In a handout, the user's title belongs to the whole document.
        if let Some(title) = self.words.title()
            && !self.options.bare
        {
            return title;
        }
        let start = match self.tree.nodes[0].position.heaps() {
            [heap] => say!(self.words, "stones", n = heap),
            _ => self.heaps(0),
        };
        let start = abridge_numbers(&start, MOST_DIGITS);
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
        let mut sentences = vec![self.words.verdict(&start.position, start.value)];
        if let Some(margin) = &start.margin {
            sentences.push(self.words.say(&self.words.margin(
                &self.tree.rules,
                &start.position,
                margin,
            )));
        }
        abridge_numbers(&sentences.join(" "), MOST_DIGITS)
    }

    /// The notes under a tree: what the view shows, what is left out, and the count of games.
    pub fn notes(&self) -> Vec<String> {
        let tree = self.tree;
        let words = self.words;
        let mut notes = Vec::new();
        if self.options.is_stand_in {
            notes.push(say!(words, "tree-note-fitted"));
        }
        match tree.view {
            View::Full => {}
            View::Strategy => notes.push(self.strategy_note()),
            View::Graph => notes.push(say!(words, "tree-note-graph")),
        }
        notes.extend(self.points_note());
        notes.extend(self.merged_note());
        notes.extend(self.cut_note());
        let largest = tree.nodes.iter().flat_map(|node| node.position.heaps()).max();
        let digits = largest.map_or(0, |heap| heap.to_string().len());
        if digits > MOST_DIGITS {
            notes.push(say!(words, "tree-note-digits", n = digits));
        }
        notes.extend(self.count_notes());
        notes
    }

    /// The notes that count the games in the full tree, if they were counted.
    fn count_notes(&self) -> Vec<String> {
        let tree = self.tree;
        let words = self.words;
        let Some(plays) = &tree.plays else { return Vec::new() };
        let wins = |player, n| say!(words, "tree-wins", player = words.player(player), n = n);
        let mut shares =
            vec![wins(Player::First, &plays.first), wins(Player::Second, &plays.second)];
        if plays.draw > 0 {
            shares.push(say!(words, "tree-draws", n = &plays.draw));
        }
        let shares = shares.join(", ");
        let games = plays.first.clone() + &plays.second + &plays.draw;
        let positions = &plays.positions;
        let mut notes =
            vec![say!(words, "tree-count", n = positions, games = games, shares = shares)];

        // The count also covers positions that are not shown. Mirror images may be merged there,
        // even if the picture merges none.
        let is_partial = tree.is_cut() || tree.view == View::Strategy;
        let has_mirrors = !self.is_one_heap && !tree.rules.keeps_places();
        if is_partial && has_mirrors && !tree.merges_moves() {
            notes.push(say!(words, "tree-count-merged"));
        }
        notes
    }

    /// The note on whose strategy the tree shows. It calls the moves best, and the replies
    /// complete, only where the tree bears that out.
    fn strategy_note(&self) -> String {
        let tree = self.tree;
        let words = self.words;
        let start = &tree.nodes[0];
        let strategist = start.winner().unwrap_or(start.position.turn());
        let mut own_moves =
            tree.edges.iter().filter(|edge| tree.nodes[edge.from].position.turn() == strategist);
        let is_proved = start.value.outcome != Outcome::Unknown
            && own_moves.all(|edge| edge.mark.is_some_and(|mark| mark != Mark::Mistake));
        let player = words.player(strategist);
        if !is_proved {
            say!(words, "tree-note-guess", player = player)
        } else if tree.is_cut_short() {
            say!(words, "tree-note-strategy-cut", player = player)
        } else {
            say!(words, "tree-note-strategy", player = player)
        }
    }

    /// The note on how to read [`Self::standing`], where positions have one.
    pub fn points_note(&self) -> Option<String> {
        let rules = &self.tree.rules;
        let [first, second] = self.names.each_ref();
        if !rules.is_scored() {
            None
        } else if self.is_minimax() && rules.meaning().has_margins {
            Some(say!(
                self.words,
                "tree-note-minimax-margins",
                player = self.name(self.maximiser())
            ))
        } else if rules.meaning().has_margins && self.options.judges() {
            Some(say!(self.words, "tree-note-margins", first = first, second = second))
        } else {
            Some(say!(self.words, "tree-note-points", first = first, second = second))
        }
    }

    /// In a game with scores: the points so far, and the margin of the player to move once it is judged.
    pub fn standing(&self, id: usize) -> Option<String> {
        let node = &self.tree.nodes[id];
        if !self.tree.rules.is_scored() || self.options.empties(node) {
            return None;
        }
        let margin = node.margin.as_ref().filter(|_| self.options.judges() && !self.is_minimax());
        let text = match margin {
            Some(margin) => format!("{} ({})", scoreline(&node.position), signed(margin)),
            None => scoreline(&node.position),
        };
        Some(abridge_numbers(&text, MOST_DIGITS))
    }

    /// The note that a branch may stand for several moves, if one does.
    pub fn merged_note(&self) -> Option<String> {
        self.tree.merges_moves().then(|| say!(self.words, "tree-note-merged"))
    }

    /// The note that moves are left out, if some are.
    pub fn cut_note(&self) -> Option<String> {
        let shown = self.tree.nodes.len();
        self.tree.is_cut_short().then(|| say!(self.words, "tree-note-cut", n = shown))
    }

    pub fn heaps(&self, node: usize) -> String {
        let heaps = self.tree.nodes[node].position.heaps();
        let heaps = if self.has_coins { coins_left(heaps) } else { heaps };
        abridge_numbers(&self.words.heaps(heaps), MOST_DIGITS)
    }

    /// A note that tells a position apart from others with the same heaps. In a tree, the path to
    /// the position shows its history, so the note gives only what that history bars.
    pub fn remembered(&self, id: usize) -> Option<String> {
        let node = &self.tree.nodes[id];
        let rules = &self.tree.rules;
        if self.options.empties(node) || node.over {
            return None;
        }
        let text = if self.tree.view == View::Graph {
            // The points have a line of their own.
            let notes = self.words.remembered(rules, &node.position.clone().with_points(0, 0));
            join(notes.iter().map(|note| self.words.say(note)), "; ")
        } else {
            let barred = rules.barred(&node.position);
            let moves = barred.moves.into_iter().map(|(op, amount)| self.short_label(*op, amount));
            let heaps =
                barred.heaps.into_iter().map(|n| say!(self.words, "column-heap-number", n = n));
            join(moves.chain(heaps).map(|label| format!("{BARRED} {label}")), " ")
        };
        (!text.is_empty()).then(|| clipped(abridge_numbers(&text, MOST_DIGITS), 2 * LONGEST_LABEL))
    }

    /// The label of a move on a single heap, such as "take 2" or "×3".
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
        clipped(
            abridge_numbers(&self.words.played_for(&edge.played), MOST_DIGITS),
            4 * LONGEST_LABEL,
        )
    }

    /// The move in a few characters. Among several heaps it names a heap by its size, which stays
    /// true where the graph merges positions whose heaps stand in different orders.
    pub fn label(&self, edge: &Edge) -> String {
        let played = &edge.played;
        let heaps = self.tree.nodes[edge.from].position.heaps();
        let mut label = match &played.notation {
            _ if self.has_coins => {
                let taken =
                    played.picked.iter().map(|&index| &heaps[index]).filter(|coin| !coin.is_zero());
                say!(self.words, "move-take", k = join(taken, ", "))
            }
            Notation::Short { op, amount, .. } if self.is_one_heap && played.once.is_none() => {
                self.short_label(*op, amount)
            }
            Notation::Short { .. } if self.is_one_heap => self.words.played(played),
            Notation::Pass => self.words.played(played),
            _ => exchange_label(played, heaps),
        };
        // Where a move scores just what it takes, its points go without saying.
        if let Some(gain) =
            played.score().filter(|&gain| played.operation() != Some((Op::Take, gain)))
        {
            label = format!("{label} ({})", signed(gain));
        }
        clipped(abridge_numbers(&label, MOST_DIGITS), LONGEST_LABEL)
    }

    /// Who wins from `node`, if that is proved. It is `None` where a graph reaches the node on
    /// either player's turn, as the winner then has no one name.
    pub fn winner(&self, node: usize) -> Option<Player> {
        if self.turns[node].is_some() { self.tree.nodes[node].winner() } else { None }
    }

    /// The marks that occur, in the order of the legend.
    pub fn marks(&self) -> impl Iterator<Item = Option<Mark>> {
        let all = Mark::ALL.map(Some).into_iter().chain([None]);
        all.filter(|&mark| self.tree.edges.iter().any(|edge| edge.mark == mark))
    }

    pub fn mark_name(&self, mark: Option<Mark>) -> String {
        self.words.say(&Mark::phrase(mark))
    }

    /// The legend's explanation of a mark, in the wording that is true of this tree.
    pub fn mark_meaning(&self, mark: Option<Mark>) -> String {
        let is_drawn = |node: &Node| node.value.outcome == Outcome::Draw;
        let GameTree { nodes, edges, .. } = self.tree;
        let has_mark = |edge: &&Edge| edge.mark == mark;
        let may_have_twin = || edges.iter().filter(has_mark).any(|edge| nodes[edge.from].merges);
        // If a winning move has no other beside it, then it may well be forced, but that was not
        // proved.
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
