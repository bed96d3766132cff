//! Lays a worksheet out as documents: the pupils' sheets, and one answer key for the class.

use super::exercises::brief_name;
use super::{Detail, Exercise, Worksheet};
use crate::document::Document;
use crate::draw::text::branches;
use crate::draw::{PictureOptions, Style};
use crate::explain::lesson::Block;
use crate::{GameTree, Player, Words, say};

/// A blank for the pupil to fill in.
const GAP: &str = "________";
/// The most exercises across one grid of answers.
const GRID_COLUMNS: usize = 8;
/// With up to this many variants, the key has worked answers for each. With more, it has them only
/// for the first.
const MOST_WORKED: usize = 4;

impl Worksheet {
    /// Each pupil's sheet.
    pub fn sheets(&self, words: &Words, style: Style) -> Document {
        let common_title = words.title().unwrap_or_else(|| say!(words, "worksheet-title"));
        let title = |variant: usize| {
            if self.sheets.len() == 1 {
                common_title.clone()
            } else {
                say!(words, "worksheet-variant", title = &common_title, n = variant + 1)
            }
        };
        let mut blocks = Vec::new();
        for (variant, sheet) in self.sheets.iter().enumerate() {
            if variant > 0 {
                blocks.push(Block::Page(title(variant)));
            }
            blocks.push(Block::paragraph(say!(words, "worksheet-name", gap = GAP.repeat(5))));
            blocks.push(Block::paragraph(self.preamble.clone()));
            for (number, exercise) in (1..).zip(sheet) {
                blocks.extend(exercise.question_blocks(number, words, style));
            }
        }
        Document { title: title(0), language: words.language, blocks }
    }

    /// The answer key: the game's rule, a grid of every variant's answers, and worked answers.
    pub fn key(&self, words: &Words, style: Style) -> Document {
        let rules = self.rules.to_string();
        let is_class = self.sheets.len() > 1;
        let source = say!(words, "worksheet-source", rules = rules, seed = self.seed);
        let mut blocks = vec![Block::paragraph(source)];
        if let Some(rule) = &self.rule {
            blocks.push(Block::Motto { text: rule.clone() });
        }
        blocks.extend(self.reason.iter().cloned());
        if is_class {
            let mut sentences = vec![say!(words, "worksheet-grid")];
            for player in [Player::First, Player::Second] {
                let brief = brief_name(words, player);
                let name = words.player(player);
                if brief != name {
                    sentences.push(format!("{brief} = {name}."));
                }
            }
            blocks.push(Block::paragraph(sentences.join(" ")));
            blocks.extend(self.grids(words));
        }
        let worked = if self.sheets.len() <= MOST_WORKED { MOST_WORKED } else { 1 };
        for (variant, sheet) in (1_usize..).zip(&self.sheets).take(worked) {
            if is_class {
                blocks.push(Block::Heading(say!(words, "worksheet-worked", n = variant)));
            }
            for (number, exercise) in (1..).zip(sheet) {
                blocks.push(Block::Numbered {
                    number,
                    text: format!("{} {}", exercise.answer, exercise.reason),
                });
                if let Detail::Tree(tree) = &exercise.detail {
                    blocks.push(picture(tree, words, style, Filling::Solved));
                }
            }
        }
        let title = match words.title() {
            Some(title) => say!(words, "worksheet-key-of", title = title),
            None => say!(words, "worksheet-key"),
        };
        Document { title, language: words.language, blocks }
    }

    /// The sheets, and the key on paper of its own after them.
    pub fn document(&self, words: &Words, style: Style) -> Document {
        let mut whole = self.sheets(words, style);
        let key = self.key(words, style);
        whole.blocks.push(Block::Page(key.title));
        whole.blocks.extend(key.blocks);
        whole
    }

    /// The tables of brief answers, with a row for each variant and a column for each exercise.
    fn grids(&self, words: &Words) -> Vec<Block> {
        let length = self.sheets.first().map_or(0, Vec::len);
        let mut grids = Vec::new();
        for first in (0..length).step_by(GRID_COLUMNS) {
            let end = length.min(first + GRID_COLUMNS);
            let mut header = vec![say!(words, "worksheet-column-variant")];
            header.extend((first + 1..=end).map(|number| number.to_string()));
            let mut rows = Vec::new();
            for (variant, sheet) in (1_usize..).zip(&self.sheets) {
                let mut row = vec![variant.to_string()];
                row.extend(sheet[first..end].iter().map(|exercise| exercise.brief.clone()));
                rows.push(row);
            }
            grids.push(Block::Table { header, rows });
        }
        grids
    }
}

impl Exercise {
    /// The exercise as the pupil sees it, with room for the answer.
    fn question_blocks(&self, number: usize, words: &Words, style: Style) -> Vec<Block> {
        let question = Block::Numbered { number, text: self.question.clone() };
        match &self.detail {
            Detail::Tree(tree) => {
                vec![question, picture(tree, words, style, Filling::Blank), Block::AnswerLines(1)]
            }
            Detail::Game { moves, .. } => {
                let header = vec![
                    say!(words, "worksheet-column-number"),
                    say!(words, "worksheet-column-player"),
                    say!(words, "worksheet-column-move"),
                    say!(words, "worksheet-column-left"),
                ];
                let rows = moves.iter().enumerate().map(|(index, (played, left))| {
                    let number = (index + 1).to_string();
                    let mover = left.turn().other();
                    let left = words.heaps(left.heaps());
                    vec![number, words.player(mover), words.played(played), left]
                });
                vec![question, Block::Table { header, rows: rows.collect() }, Block::AnswerLines(2)]
            }
            _ => vec![question, Block::AnswerLines(2)],
        }
    }
}

/// Whether a tree is left for the pupil to fill in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    Blank,
    Solved,
}

fn picture(tree: &GameTree, words: &Words, style: Style, filling: Filling) -> Block {
    let blank = filling == Filling::Blank;
    let options = PictureOptions { style, blank, bare: true, ..PictureOptions::default() };
    tree.scene(words, &options).into_block(None, outline(tree, words, filling))
}

/// The tree as indented lines of plain text. Each has a position and its winner, or gaps for them.
fn outline(tree: &GameTree, words: &Words, filling: Filling) -> Vec<String> {
    let blank = filling == Filling::Blank;
    let node_text = |index: usize| {
        let node = &tree.nodes[index];
        let winner = match node.winner() {
            Some(winner) if !blank => words.player(winner),
            _ => GAP.into(),
        };
        let heaps =
            if blank && index > 0 { GAP.into() } else { words.heaps(node.position.heaps()) };
        format!("{heaps}  {}", say!(words, "worksheet-node", winner = winner))
    };
    let mut lines = vec![node_text(0)];
    for (lead, edge) in branches(tree) {
        lines.push(format!("{lead}{} → {}", words.played(&edge.played), node_text(edge.to)));
    }
    lines
}
