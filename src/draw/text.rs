//! Writes a tree as lines for a terminal. Colour only repeats what the words say, so nothing is
//! lost without it.

use std::io::{self, Write};

use super::captions::{Captions, outcome_meaning};
use super::{PictureOptions, Style};
use crate::explain::text::aligned;
use crate::solve::tree::{Edge, Mark};
use crate::{GameTree, Outcome, View, Words, say};

/// Moves deeper than this are numbered instead of being indented further, so that lines stay short.
const DEEPEST_INDENT: usize = 24;

struct TreeText<'a> {
    captions: Captions<'a>,
    has_colour: bool,
}

/// Writes the verdict, the tree, a legend of its marks and the count of games.
pub(crate) fn write(
    tree: &GameTree,
    words: &Words,
    style: Style,
    has_colour: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let options = PictureOptions { style, ..PictureOptions::default() };
    let text = TreeText { captions: Captions::new(tree, words, options), has_colour };
    let captions = &text.captions;
    writeln!(out, "{}\n", captions.verdict())?;
    if tree.view == View::Graph {
        text.graph(out)?;
    } else {
        text.tree(out)?;
    }
    write_block(&text.legend(), out)?;
    if !captions.searched.is_empty() {
        let player = captions.name(captions.maximiser());
        write_block(&[say!(words, "alphabeta-note", player = player)], out)?;
    }
    write_block(&captions.notes(), out)
}

/// Writes the lines after a blank one, if there are any.
fn write_block(lines: &[String], out: &mut impl Write) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", lines.join("\n"))
}

fn branch(is_last: bool) -> &'static str {
    if is_last { "└─ " } else { "├─ " }
}

/// The moves of a tree, depth first. Each comes with the start of its line, such as `│  └─ `.
pub(crate) fn branches(tree: &GameTree) -> impl Iterator<Item = (String, &Edge)> {
    let moves = tree.moves_by_node();
    // For each position on the path from the root, the indexes of the moves that are still to come.
    let mut path = vec![moves[0].clone()];
    std::iter::from_fn(move || {
        while path.last()?.is_empty() {
            path.pop();
        }
        let edge = &tree.edges[path.last_mut()?.next()?];
        let is_last = path.last()?.is_empty();
        let ply = path.len();
        let above = path.iter().take((ply - 1).min(DEEPEST_INDENT));
        let indent: String =
            above.map(|rest| if rest.is_empty() { "   " } else { "│  " }).collect();
        let lead = if ply > DEEPEST_INDENT { &format!("{ply}. ") } else { branch(is_last) };
        path.push(moves[edge.to].clone());
        Some((indent + lead, edge))
    })
}

impl TreeText<'_> {
    /// A line for each mark that occurs, with its name and its meaning.
    fn legend(&self) -> Vec<String> {
        let captions = &self.captions;
        let rows: Vec<_> = captions
            .marks()
            .map(|mark| vec![captions.mark_name(mark), captions.mark_meaning(mark)])
            .collect();
        aligned(&rows)
            .iter()
            .zip(captions.marks())
            .map(|(line, mark)| self.coloured(line, mark))
            .collect()
    }

    /// The text in the ANSI colour of a mark, if colour is on.
    fn coloured(&self, text: &str, mark: Option<Mark>) -> String {
        if !self.has_colour {
            return text.to_owned();
        }
        let code = match mark {
            Some(Mark::Forced) => "1;31",
            Some(Mark::Winning) => "31",
            Some(Mark::Free) => "32",
            Some(Mark::Holding) => "34",
            Some(Mark::Mistake) => "2",
            None => return text.to_owned(),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    /// A move with its mark. `target` names the position that it leaves.
    fn played(&self, edge: &Edge, target: &str) -> String {
        let captions = &self.captions;
        let played = captions.played(edge);
        let mark = captions.mark_name(edge.mark);
        self.coloured(&format!("{played} → {target}  ({mark})"), edge.mark)
    }

    /// A note on why no move follows the node, or nothing if moves do follow.
    fn ending(&self, id: usize) -> String {
        let node = &self.captions.tree.nodes[id];
        let words = self.captions.words;
        let reason = if node.over {
            match self.captions.winner(id) {
                Some(winner) => say!(words, "tree-over-won", winner = words.player(winner)),
                None if node.value.outcome == Outcome::Draw => say!(words, "tree-over-drawn"),
                None => say!(words, "tree-over"),
            }
        } else if node.repeats {
            say!(words, "legend-repeat")
        } else if node.cut {
            format!("… {}", say!(words, "legend-cut"))
        } else {
            return String::new();
        };
        format!("  {reason}")
    }

    /// What follows a position on its line: the moves that are barred there, what an alpha-beta
    /// search finds, and why the line ends.
    fn remarks(&self, id: usize) -> String {
        let captions = &self.captions;
        let found = if captions.searched.is_empty() {
            None
        } else if captions.is_pruned(id) {
            Some(say!(captions.words, "alphabeta-pruned"))
        } else {
            captions.score(id)
        };
        let mut text = String::new();
        for remark in [captions.standing(id), captions.remembered(id), found, captions.bounds(id)]
            .into_iter()
            .flatten()
        {
            text.push_str("  ");
            text.push_str(&remark);
        }
        text + &self.ending(id)
    }

    fn tree(&self, out: &mut impl Write) -> io::Result<()> {
        let captions = &self.captions;
        writeln!(out, "{}{}", captions.heaps(0), self.remarks(0))?;
        for (lead, edge) in branches(captions.tree) {
            let mover = captions.name(captions.tree.nodes[edge.from].position.turn());
            let played = self.played(edge, &captions.heaps(edge.to));
            writeln!(out, "{lead}{mover}: {played}{}", self.remarks(edge.to))?;
        }
        Ok(())
    }

    /// Writes each position once, with its moves. Numbers tell apart positions that have the same
    /// heaps.
    fn graph(&self, out: &mut impl Write) -> io::Result<()> {
        let captions = &self.captions;
        let tree = self.captions.tree;
        let name = |id: usize| format!("{} [#{id}]", captions.heaps(id));
        for (id, moves) in tree.moves_by_node().into_iter().enumerate() {
            let node = &tree.nodes[id];
            let outcome = outcome_meaning(captions.words, node.value.outcome);
            let state = match captions.turns[id] {
                // The note on the ending names the winner.
                Some(_) if node.over => String::new(),
                Some(player) => format!("  {}; {outcome}", captions.turn(player)),
                None => format!("  {outcome}"),
            };
            let standing = captions.standing(id).map(|standing| format!("  {standing}"));
            let remembered = captions.remembered(id).map(|note| format!(" ({note})"));
            let note: String = standing.into_iter().chain(remembered).collect();
            writeln!(out, "{}{note}{state}{}", name(id), self.ending(id))?;
            for at in moves.clone() {
                let edge = &tree.edges[at];
                let played = self.played(edge, &name(edge.to));
                writeln!(out, "{}{played}", branch(at + 1 == moves.end))?;
            }
        }
        Ok(())
    }
}
