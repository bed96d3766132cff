//! What every part of a lesson shares: the solver, the page so far, and ways to name things.

use super::figure::bracketed;
use super::page::{Block, Lesson, Section, Topic};
use crate::explain::Words;
use crate::explain::text::{first_of, shorten_numbers};
use crate::rules::naming::Effect;
use crate::rules::{MoveKind, MoveRule};
use crate::solve::reason::MOST_LISTED;
use crate::{Int, Move, Phrase, Position, Solution, Solver, join, phrase, say};

/// A longer number is shown by its two ends.
const MOST_DIGITS: usize = 120;
/// A move can name thousands of heaps, and is cut after this many words.
const MOST_WORDS_IN_MOVE: usize = 60;

pub(super) struct Teacher<'a> {
    pub solver: &'a mut Solver,
    pub words: &'a Words,
    pub start: &'a Position,
    pub solution: &'a Solution,
    /// The lesson is for a handout, and so asks for figures.
    pub illustrates: bool,
    sections: Vec<Section>,
}

impl<'a> Teacher<'a> {
    /// `solution` is that of `start`, and came from `solver`.
    pub fn new(
        solver: &'a mut Solver,
        words: &'a Words,
        start: &'a Position,
        solution: &'a Solution,
        illustrates: bool,
    ) -> Teacher<'a> {
        Teacher { solver, words, start, solution, illustrates, sections: Vec::new() }
    }

    pub fn into_lesson(self) -> Lesson {
        Lesson { title: self.words.title(), sections: self.sections }
    }

    pub fn open(&mut self, topic: Topic, heading: Phrase) {
        self.sections.push(Section { topic, heading: self.text(heading), blocks: Vec::new() });
    }

    pub fn add(&mut self, block: Block) {
        if let Some(section) = self.sections.last_mut() {
            section.blocks.push(block);
        }
    }

    /// Whether an earlier table has shown moves, so that the reader knows its arrows.
    pub fn has_arrows(&self) -> bool {
        let mut blocks = self.sections.iter().flat_map(|section| &section.blocks);
        blocks.any(|block| matches!(block, Block::Table { rows, .. } if rows.iter().flatten().any(|cell| cell.contains('→'))))
    }

    pub fn tell(&mut self, sentences: impl IntoIterator<Item = Phrase>) {
        let text = self.sentences(sentences);
        if !text.is_empty() {
            self.add(Block::paragraph(text));
        }
    }

    pub fn sentences(&self, sentences: impl IntoIterator<Item = Phrase>) -> String {
        sentences.into_iter().map(|sentence| self.text(sentence)).collect::<Vec<_>>().join(" ")
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = Phrase>) {
        let items = items.into_iter().map(|item| self.text(item)).collect();
        self.add(Block::List { items });
    }

    pub fn table(&mut self, header: impl IntoIterator<Item = Phrase>, rows: Vec<Vec<String>>) {
        let header = header.into_iter().map(|cell| self.text(cell)).collect();
        self.add(Block::Table { header, rows });
    }

    /// The phrase in words, with very long numbers shortened.
    pub fn text(&self, phrase: Phrase) -> String {
        // An ellipsis at the end of a sentence serves as its full stop.
        let text = self.words.say(&phrase).replace("….", "…");
        shorten_numbers(&text, MOST_DIGITS, |digits| {
            let head = &digits[..8];
            let tail = &digits[digits.len() - 8..];
            say!(self.words, "lesson-long", head = head, tail = tail, n = digits.len())
        })
    }

    /// The player to move, and the opponent.
    pub fn names(&self, position: &Position) -> (String, String) {
        (self.words.player(position.turn()), self.words.player(position.turn().other()))
    }

    pub fn heaps(&self, position: &Position) -> String {
        self.words.heaps(position.heaps())
    }

    /// A move in quotation marks, for use in a sentence.
    pub fn quoted(&self, played: &Move) -> String {
        let mut text = self.words.played(played);
        if let Some((cut, _)) = text.match_indices([' ', ',']).nth(MOST_WORDS_IN_MOVE) {
            text.replace_range(cut.., " …");
        }
        self.text(phrase!("lesson-quoted", text = text))
    }

    /// "With 3 left", to begin a sentence.
    pub fn at(&self, position: &Position) -> String {
        let heaps = match position.heaps() {
            [heap] if self.solver.rules().meaning().never_grows => {
                phrase!("lesson-at-heap", n = heap)
            }
            _ => phrase!("lesson-at-position", heaps = self.heaps(position)),
        };
        self.text(heaps) + &bracketed(&self.notes(position))
    }

    /// The heaps, and in brackets whatever else the rules look at.
    pub fn label(&self, position: &Position) -> String {
        self.heaps(position) + &bracketed(&self.notes(position))
    }

    /// Whatever else than the heaps the rules look at.
    pub fn notes(&self, position: &Position) -> String {
        let visible = self.solver.rules().visible();
        let turn =
            visible.turn.then(|| phrase!("lesson-note-turn", mover = self.names(position).0));
        let remembered = self.words.remembered(self.solver.rules(), position);
        let notes = turn.into_iter().chain(self.nothing_remembered(position)).chain(remembered);
        join(notes.map(|note| self.text(note)), "; ")
    }

    /// Says that the last move left nothing to remember, where another would have. Without this
    /// note, a label would seem to stand for the heaps after any move.
    fn nothing_remembered(&self, position: &Position) -> Option<Phrase> {
        let rules = self.solver.rules();
        let syntax = rules.syntax();
        let (moves, heaps) = rules.barred(position);
        let can_bar = syntax.no_repeat || syntax.no_repeat_own || syntax.no_repeat_heap;
        if position.context.opening {
            None
        } else if can_bar && moves.is_empty() && heaps.is_empty() {
            Some(phrase!("lesson-note-nothing-barred"))
        } else if rules.visible().prev && position.context.prev.is_none() {
            let is_short =
                |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(..) | MoveKind::Pass);
            let was_a_pass = syntax.moves.iter().all(is_short);
            Some(if was_a_pass {
                phrase!("lesson-note-pass")
            } else {
                phrase!("lesson-note-no-amount")
            })
        } else {
            None
        }
    }

    /// Rising numbers, with runs as ranges; an ellipsis stands for the rest of a long list.
    pub fn ranges(&self, numbers: &[Int]) -> String {
        first_of(in_runs(numbers), MOST_LISTED, ", ")
    }

    /// Whether [`Self::ranges`] gives all the numbers.
    pub fn can_list(numbers: &[Int]) -> bool {
        in_runs(numbers).nth(MOST_LISTED).is_none()
    }

    /// A move that turns the heap at `index` into `parts`, in a game of independent heaps.
    pub fn move_leaving(&self, position: &Position, index: usize, parts: &[Int]) -> Option<Move> {
        let effect = Effect { picked: &[index], parts };
        self.solver.rules().move_with(position, effect, &self.solver.budget().with_grace())
    }

    /// "Dog: take 1", over the position that it leaves.
    pub fn heading(&self, from: &Position, played: &Move) -> Phrase {
        phrase!("figure-played", player = self.names(from).0, played = self.words.played(played))
    }

    pub fn is_over(&self, position: &Position) -> bool {
        let budget = self.solver.budget().with_grace();
        matches!(self.solver.rules().ending(position, &budget), Ok(Some(_)))
    }
}

fn in_runs(numbers: &[Int]) -> impl Iterator<Item = String> {
    numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}–{last}")],
        _ => run.iter().map(Int::to_string).collect(),
    })
}

/// Whether a position is short enough to stand in a table.
pub(super) fn fits_a_cell(position: &Position) -> bool {
    let heaps = position.heaps();
    heaps.len() <= 8 && heaps.iter().map(Int::bits).sum::<u64>() <= 70
}

/// The items in their order, each once.
pub(super) fn once_each<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
