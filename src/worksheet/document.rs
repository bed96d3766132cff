//! Sheets → a document: every pupil's sheet first, and then the keys.

use super::{Detail, Exercise, Worksheet};
use crate::document::Document;
use crate::draw::PictureOptions;
use crate::draw::text::branches;
use crate::explain::lesson::Block;
use crate::{GameTree, Words, say};

const GAP: &str = "________";

impl Worksheet {
    pub fn document(&self, words: &Words) -> Document {
        let titled = |title: String, index: usize| match self.sheets.len() {
            1 => title,
            _ => say!(words, "worksheet-variant", title = title, n = index + 1),
        };
        let title = |index| titled(say!(words, "worksheet-title"), index);
        let mut rules = words.rules(&self.rules, Some(self.heap_count));
        rules.push(say!(words, "worksheet-best-play"));
        rules.extend((self.heap_count > 1).then(|| say!(words, "solution-heap-numbers")));
        let heading =
            |index: usize| Block::Heading(say!(words, "worksheet-exercise", n = index + 1));
        let mut blocks = Vec::new();
        for (variant, sheet) in self.sheets.iter().enumerate() {
            blocks.extend((variant > 0).then(|| Block::Page(title(variant))));
            blocks.push(Block::paragraph(say!(words, "worksheet-name", gap = GAP.repeat(5))));
            blocks.push(Block::paragraph(rules.join(" ")));
            for (index, exercise) in sheet.iter().enumerate() {
                blocks.push(heading(index));
                blocks.extend(exercise.asked(words));
            }
        }
        for (variant, sheet) in self.sheets.iter().enumerate() {
            blocks.push(Block::Page(titled(say!(words, "worksheet-key"), variant)));
            let rules = self.rules.to_string();
            let mut source = vec![say!(words, "worksheet-source", rules = rules, seed = self.seed)];
            source.extend((!self.rules.keeps_places()).then(|| say!(words, "worksheet-merged")));
            blocks.push(Block::paragraph(source.join(" ")));
            for (index, exercise) in sheet.iter().enumerate() {
                blocks.push(heading(index));
                blocks.push(Block::paragraph(format!("{} {}", exercise.answer, exercise.reason)));
                if let Detail::Tree(tree) = &exercise.detail {
                    blocks.push(picture(tree, words, false));
                }
            }
        }
        Document { title: title(0), language: words.language, blocks }
    }
}

impl Exercise {
    fn asked(&self, words: &Words) -> Vec<Block> {
        let question = Block::paragraph(self.question.clone());
        match &self.detail {
            Detail::Tree(tree) => vec![question, picture(tree, words, true), Block::AnswerLines(1)],
            Detail::Game { moves, .. } => {
                let header = vec![
                    say!(words, "worksheet-column-number"),
                    say!(words, "worksheet-column-player"),
                    say!(words, "worksheet-column-move"),
                    say!(words, "worksheet-column-left"),
                ];
                let rows = moves.iter().enumerate().map(|(index, (played, left))| {
                    let (number, mover) = ((index + 1).to_string(), left.turn().other());
                    let left = words.heaps(left.heaps());
                    vec![number, words.player(mover), words.played(played), left]
                });
                vec![question, Block::Table { header, rows: rows.collect() }, Block::AnswerLines(2)]
            }
            _ => vec![question, Block::AnswerLines(2)],
        }
    }
}

fn picture(tree: &GameTree, words: &Words, blank: bool) -> Block {
    let options = PictureOptions { blank, bare: true, ..PictureOptions::default() };
    tree.scene(words, &options).into_block(outline(tree, words, blank))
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
