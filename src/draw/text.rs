//! A tree as lines for a terminal. Colour only repeats what the words say.

use std::io::{self, Write};

use super::captions::{Captions, outcome_meaning};
use super::{PictureOptions, Style};
use crate::explain::solution::aligned;
use crate::solve::tree::{Edge, Mark};
use crate::{GameTree, Outcome, View, Words, say};

/// Deeper moves are numbered and not indented further, so that lines stay short.
const DEEPEST_INDENT: usize = 24;

struct Text<'a> {
    captions: Captions<'a>,
    has_colour: bool,
}

/// Writes the verdict, the tree, a key to its marks and the count of games.
pub(crate) fn write(
    tree: &GameTree,
    words: &Words,
    style: Style,
    has_colour: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let options = PictureOptions { style, ..PictureOptions::default() };
    let text = Text { captions: Captions::new(tree, words, options), has_colour };
    let captions = &text.captions;
    writeln!(out, "{}\n", captions.verdict())?;
    if tree.view == View::Graph { text.graph(out) } else { text.tree(out) }?;
    let key =
        captions.marks().map(|mark| vec![captions.mark_name(mark), captions.mark_meaning(mark)]);
    let key = aligned(&key.collect::<Vec<_>>());
    let key = key.iter().zip(captions.marks()).map(|(line, mark)| text.coloured(line, mark));
    let search = (!captions.searched.is_empty())
        .then(|| say!(words, "alphabeta-note", player = captions.name(captions.maximiser())));
    for block in [key.collect(), search.into_iter().collect::<Vec<_>>(), captions.notes()]
        .iter()
        .filter(|block| !block.is_empty())
    {
        writeln!(out, "\n{}", block.join("\n"))?;
    }
    Ok(())
}

fn branch(is_last: bool) -> &'static str {
    if is_last { "└─ " } else { "├─ " }
}

/// The moves of a tree, depth first, each with the branches that lead to its line.
pub(crate) fn branches(tree: &GameTree) -> impl Iterator<Item = (String, &Edge)> {
    let moves = tree.moves_by_node();
    // The moves still to be written, at each position on the way down.
    let mut path = vec![moves[0].clone()];
    std::iter::from_fn(move || {
        while path.pop_if(|rest| rest.start == rest.end).is_some() {}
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

impl Text<'_> {
    fn coloured(&self, text: &str, mark: Option<Mark>) -> String {
        let code = match mark.filter(|_| self.has_colour) {
            Some(Mark::Forced) => "1;31",
            Some(Mark::Winning) => "31",
            Some(Mark::Free) => "32",
            Some(Mark::Holding) => "34",
            Some(Mark::Mistake) => "2",
            None => return text.to_owned(),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    fn played(&self, edge: &Edge, target: &str) -> String {
        let captions = &self.captions;
        let played = captions.played(edge);
        let mark = captions.mark_name(edge.mark);
        self.coloured(&format!("{played} → {target}  ({mark})"), edge.mark)
    }

    /// Why no move follows the node, if none does.
    fn ending(&self, id: usize) -> String {
        let node = &self.captions.tree.nodes[id];
        let words = self.captions.words;
        let reason = match self.captions.winner(id) {
            Some(winner) if node.over => {
                say!(words, "tree-over-won", winner = words.player(winner))
            }
            _ if node.over && node.value.outcome == Outcome::Draw => say!(words, "tree-over-drawn"),
            _ if node.over => say!(words, "tree-over"),
            _ if node.repeats => say!(words, "legend-repeat"),
            _ if node.cut => format!("… {}", say!(words, "legend-cut")),
            _ => return String::new(),
        };
        format!("  {reason}")
    }

    /// What the position bars, and what an alpha-beta search finds there.
    fn remarks(&self, id: usize) -> String {
        let captions = &self.captions;
        let found = if captions.is_pruned(id) {
            Some(say!(captions.words, "alphabeta-pruned"))
        } else {
            captions.score(id).filter(|_| !captions.searched.is_empty())
        };
        let remarks = [captions.remembered(id), found, captions.bounds(id)];
        remarks.into_iter().flatten().map(|remark| format!("  {remark}")).collect::<String>()
            + &self.ending(id)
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

    /// Each position once, with its moves. Numbers tell apart those that have the same heaps.
    fn graph(&self, out: &mut impl Write) -> io::Result<()> {
        let captions = &self.captions;
        let tree = self.captions.tree;
        let name = |id: usize| format!("{} [#{id}]", captions.heaps(id));
        for (id, moves) in tree.moves_by_node().into_iter().enumerate() {
            let node = &tree.nodes[id];
            let player = captions.turns[id].filter(|_| !node.over);
            let turn = player.map_or(String::new(), |player| captions.turn(player) + "; ");
            let outcome = outcome_meaning(captions.words, node.value.outcome);
            let is_settled = node.over && captions.turns[id].is_some();
            let state = if is_settled { String::new() } else { format!("  {turn}{outcome}") };
            let note = captions.remembered(id).map_or(String::new(), |note| format!(" ({note})"));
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
