//! Sheets → documents: the pupils' sheets, and one key for the class.

use super::setter::brief_name;
use super::{Detail, Exercise, Worksheet};
use crate::document::Document;
use crate::draw::text::branches;
use crate::draw::{PictureOptions, Style};
use crate::explain::lesson::Block;
use crate::{GameTree, Player, Words, join, say};

const GAP: &str = "________";
/// The most exercises across one grid of answers.
const GRID_COLUMNS: usize = 8;
/// Up to this many variants, each has its answers worked. A class has those of its first.
const MOST_WORKED: usize = 4;

impl Worksheet {
    /// Each pupil's sheet.
    pub fn sheets(&self, words: &Words, style: Style) -> Document {
        let title = |index: usize| match (
            words.title().unwrap_or_else(|| say!(words, "worksheet-title")),
            self.sheets.len(),
        ) {
            (title, 1) => title,
            (title, _) => say!(words, "worksheet-variant", title = title, n = index + 1),
        };
        let mut blocks = Vec::new();
        for (variant, sheet) in self.sheets.iter().enumerate() {
            blocks.extend((variant > 0).then(|| Block::Page(title(variant))));
            blocks.push(Block::paragraph(say!(words, "worksheet-name", gap = GAP.repeat(5))));
            blocks.push(Block::paragraph(self.preamble.clone()));
            blocks.extend(
                (1..)
                    .zip(sheet)
                    .flat_map(|(number, exercise)| exercise.asked(number, words, style)),
            );
        }
        Document { title: title(0), language: words.language, blocks }
    }

    /// The rule, a grid of everyone's answers, and answers with their reasons.
    pub fn key(&self, words: &Words, style: Style) -> Document {
        let rules = self.rules.to_string();
        let is_class = self.sheets.len() > 1;
        let source = say!(words, "worksheet-source", rules = rules, seed = self.seed);
        let mut blocks = vec![Block::paragraph(source)];
        blocks.extend(self.rule.clone().map(|text| Block::Motto { text }));
        if is_class {
            let names = [Player::First, Player::Second]
                .map(|player| (brief_name(words, player), words.player(player)));
            let names = names
                .iter()
                .filter(|(brief, name)| brief != name)
                .map(|(brief, name)| format!("{brief} = {name}."));
            blocks.push(Block::paragraph(join(
                [say!(words, "worksheet-grid")].into_iter().chain(names),
                " ",
            )));
            blocks.extend(self.grids(words));
        }
        let worked = if self.sheets.len() <= MOST_WORKED { MOST_WORKED } else { 1 };
        for (variant, sheet) in (1_usize..).zip(&self.sheets).take(worked) {
            blocks.extend(
                is_class.then(|| Block::Heading(say!(words, "worksheet-worked", n = variant))),
            );
            for (number, exercise) in (1..).zip(sheet) {
                blocks.push(Block::Numbered {
                    number,
                    text: format!("{} {}", exercise.answer, exercise.reason),
                });
                if let Detail::Tree(tree) = &exercise.detail {
                    blocks.push(picture(tree, words, style, false));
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
        whole.blocks.extend([Block::Page(key.title)].into_iter().chain(key.blocks));
        whole
    }

    /// A row for each variant, and a column for each exercise.
    fn grids(&self, words: &Words) -> Vec<Block> {
        let length = self.sheets.first().map_or(0, Vec::len);
        let grid = |first: usize| {
            let places = first..length.min(first + GRID_COLUMNS);
            let numbers = places.clone().map(|place| (place + 1).to_string());
            let row = |(variant, sheet): (usize, &Vec<Exercise>)| {
                let answers = sheet[places.clone()].iter().map(|exercise| exercise.brief.clone());
                [variant.to_string()].into_iter().chain(answers).collect()
            };
            let header =
                [say!(words, "worksheet-column-variant")].into_iter().chain(numbers).collect();
            Block::Table { header, rows: (1..).zip(&self.sheets).map(row).collect() }
        };
        (0..length).step_by(GRID_COLUMNS).map(grid).collect()
    }
}

impl Exercise {
    fn asked(&self, number: usize, words: &Words, style: Style) -> Vec<Block> {
        let question = Block::Numbered { number, text: self.question.clone() };
        match &self.detail {
            Detail::Tree(tree) => {
                vec![question, picture(tree, words, style, true), Block::AnswerLines(1)]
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

fn picture(tree: &GameTree, words: &Words, style: Style, blank: bool) -> Block {
    let options = PictureOptions { style, blank, bare: true, ..PictureOptions::default() };
    tree.scene(words, &options).into_block(None, outline(tree, words, blank))
}

/// The tree as indented lines, each with its position and winner, or gaps for them.
fn outline(tree: &GameTree, words: &Words, blank: bool) -> Vec<String> {
    let line = |index: usize| {
        let node = &tree.nodes[index];
        let winner =
            node.winner().filter(|_| !blank).map_or(GAP.into(), |winner| words.player(winner));
        let heaps =
            if blank && index > 0 { GAP.into() } else { words.heaps(node.position.heaps()) };
        format!("{heaps}  {}", say!(words, "worksheet-node", winner = winner))
    };
    let moves = branches(tree)
        .map(|(lead, edge)| format!("{lead}{} → {}", words.played(&edge.played), line(edge.to)));
    std::iter::once(line(0)).chain(moves).collect()
}
