//! The state that every part of a lesson shares, and helpers that name positions and moves.

use super::page::{Block, Lesson, Section, Topic};
use crate::explain::Words;
use crate::explain::text::{first_of, shorten_numbers};
use crate::rules::naming::Effect;
use crate::rules::{MoveKind, MoveRule};
use crate::solve::argument::ArgumentKind;
use crate::solve::reason::MOST_LISTED;
use crate::solve::strategy::Strategy;
use crate::{Int, Move, Phrase, Position, Solution, Solver, join, phrase, say};

/// A number with more digits than this is shown by its first and last few.
const MOST_DIGITS: usize = 120;
/// A move can name thousands of heaps, so its text is cut after this many words.
const MOST_WORDS_IN_MOVE: usize = 60;
/// The most numbers in a list with "or".
const MOST_CHOICES: usize = 8;
/// The most heaps in a position that stands in a table's cell.
const MOST_CELL_HEAPS: usize = 8;
/// The most binary digits in all the heaps of such a position together.
const MOST_CELL_BITS: u64 = 70;

/// Writes a lesson, section by section. Each file of this module adds the methods for one kind of
/// argument.
pub(super) struct Teacher<'a> {
    pub solver: &'a mut Solver,
    pub words: &'a Words,
    /// The position that the lesson is about.
    pub start: &'a Position,
    /// The solution of `start`, as `solver` gave it.
    pub solution: &'a Solution,
    /// Whether the lesson is for a handout, which has figures.
    pub illustrates: bool,
    /// The strategy that is taught, if it names its moves. Otherwise the fastest moves are shown.
    pub plan: Option<Strategy>,
    sections: Vec<Section>,
}

impl<'a> Teacher<'a> {
    pub fn new(
        solver: &'a mut Solver,
        words: &'a Words,
        start: &'a Position,
        solution: &'a Solution,
        illustrates: bool,
    ) -> Teacher<'a> {
        Teacher { solver, words, start, solution, illustrates, plan: None, sections: Vec::new() }
    }

    pub fn into_lesson(self, argument: Option<ArgumentKind>, strategy: Option<String>) -> Lesson {
        Lesson { title: self.words.title(), sections: self.sections, argument, strategy }
    }

    /// The move that the lesson teaches in a won position. `None` if a limit hides it.
    pub fn winning_move(&mut self, position: &Position) -> Option<Move> {
        let planned = self.plan.as_ref().and_then(|plan| plan.choice(self.solver, position));
        planned.or_else(|| {
            if position == self.start {
                self.solution.winning_moves.first().cloned()
            } else {
                self.solver.solve(position, 1).winning_moves.pop()
            }
        })
    }

    pub fn start_section(&mut self, topic: Topic, heading: Phrase) {
        self.sections.push(Section { topic, heading: self.say(heading), blocks: Vec::new() });
    }

    /// Appends a block to the current section.
    pub fn add_block(&mut self, block: Block) {
        if let Some(section) = self.sections.last_mut() {
            section.blocks.push(block);
        }
    }

    /// Whether an earlier table has shown moves with arrows, so that the reader knows the notation.
    pub fn has_shown_arrows(&self) -> bool {
        let has_arrow = |block: &Block| match block {
            Block::Table { rows, .. } => rows.iter().flatten().any(|cell| cell.contains('→')),
            _ => false,
        };
        self.sections.iter().flat_map(|section| &section.blocks).any(has_arrow)
    }

    /// Appends the sentences as one paragraph, unless there are none.
    pub fn add_paragraph(&mut self, sentences: impl IntoIterator<Item = Phrase>) {
        let text = join(sentences.into_iter().map(|sentence| self.say(sentence)), " ");
        if !text.is_empty() {
            self.add_block(Block::paragraph(text));
        }
    }

    pub fn add_list(&mut self, items: impl IntoIterator<Item = Phrase>) {
        let items = items.into_iter().map(|item| self.say(item)).collect();
        self.add_block(Block::List { items });
    }

    pub fn add_table(&mut self, header: impl IntoIterator<Item = Phrase>, rows: Vec<Vec<String>>) {
        let header = header.into_iter().map(|cell| self.say(cell)).collect();
        self.add_block(Block::Table { header, rows });
    }

    /// The phrase as text, with very long numbers shortened.
    pub fn say(&self, phrase: Phrase) -> String {
        // An ellipsis at the end of a sentence serves as its full stop.
        let text = self.words.say(&phrase).replace("….", "…");
        shorten_numbers(&text, MOST_DIGITS, |digits| {
            let head = &digits[..8];
            let tail = &digits[digits.len() - 8..];
            say!(self.words, "lesson-long", head = head, tail = tail, n = digits.len())
        })
    }

    /// The name of the player to move.
    pub fn mover(&self, position: &Position) -> String {
        self.words.player(position.turn())
    }

    /// The name of the player who is not to move.
    pub fn opponent(&self, position: &Position) -> String {
        self.words.player(position.turn().other())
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
        self.say(phrase!("lesson-quoted", text = text))
    }

    /// A move and the heaps that it leaves, as in "take 1 → 4".
    pub fn move_step(&self, from: &Position, played: &Move) -> String {
        let left = self.heaps(&from.after(played));
        self.say(phrase!("lesson-cell-step", played = self.words.played(played), left = left))
    }

    /// As [`Self::move_step`], with the move in quotation marks, for use in a sentence.
    pub fn quoted_step(&self, from: &Position, played: &Move) -> String {
        let left = self.heaps(&from.after(played));
        self.say(phrase!("lesson-cell-step", played = self.quoted(played), left = left))
    }

    /// The opening of a sentence about a position, such as "With 3 left".
    pub fn at_position(&self, position: &Position) -> String {
        let heaps = match position.heaps() {
            [heap] if self.solver.rules().meaning().never_grows => {
                phrase!("lesson-at-heap", n = heap)
            }
            _ => phrase!("lesson-at-position", heaps = self.heaps(position)),
        };
        self.say(heaps) + &bracketed(&self.notes(position))
    }

    /// The heaps, followed by the position's [`Self::notes`] in brackets.
    pub fn label(&self, position: &Position) -> String {
        self.heaps(position) + &bracketed(&self.notes(position))
    }

    /// What the rules can see of a position beside its heaps, such as whose turn it is or which
    /// move is barred. It is empty in most games.
    pub fn notes(&self, position: &Position) -> String {
        let mut notes = Vec::new();
        if self.solver.rules().visible().turn {
            notes.push(phrase!("lesson-note-turn", mover = self.mover(position)));
        }
        notes.extend(self.nothing_remembered(position));
        notes.extend(self.words.remembered(self.solver.rules(), position));
        join(notes.into_iter().map(|note| self.say(note)), "; ")
    }

    /// A note that the last move left nothing for the rules to remember, in a game where most moves
    /// do. Without the note, the bare heaps would seem to stand for the position after any move.
    fn nothing_remembered(&self, position: &Position) -> Option<Phrase> {
        let rules = self.solver.rules();
        let syntax = rules.syntax();
        let barred = rules.barred(position);
        let can_bar = syntax.no_repeat || syntax.no_repeat_own || syntax.no_repeat_heap;
        if position.context.opening {
            None
        } else if can_bar && barred.moves.is_empty() && barred.heaps.is_empty() {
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

    /// Lists rising numbers, with runs written as ranges: "1, 4–7, 9". A long list ends in an
    /// ellipsis.
    pub fn number_ranges(&self, numbers: &[Int]) -> String {
        first_of(in_runs(numbers), MOST_LISTED, ", ")
    }

    /// The same with "or" before the last, if the list is short.
    pub fn number_choices(&self, numbers: &[Int]) -> String {
        if in_runs(numbers).nth(MOST_CHOICES).is_some() {
            self.number_ranges(numbers)
        } else {
            self.words.one_of(in_runs(numbers))
        }
    }

    /// A move that turns the heap at `index` into `parts`, in a game of independent heaps.
    pub fn move_leaving(&self, position: &Position, index: usize, parts: &[Int]) -> Option<Move> {
        let effect = Effect { picked: &[index], parts };
        self.solver.rules().move_with(position, effect, &self.solver.budget().with_grace())
    }

    /// A heading such as "Dog: take 1", for a picture of the position that the move leaves.
    pub fn move_heading(&self, from: &Position, played: &Move) -> Phrase {
        phrase!("figure-played", player = self.mover(from), played = self.words.played(played))
    }

    /// Whether the game has ended at `position`. It is `false` if the budget runs out first.
    pub fn is_over(&self, position: &Position) -> bool {
        let budget = self.solver.budget().with_grace();
        matches!(self.solver.rules().ending(position, &budget), Ok(Some(_)))
    }
}

/// The notes in brackets after a space, or nothing if there are none.
pub(super) fn bracketed(notes: &str) -> String {
    if notes.is_empty() { String::new() } else { format!(" ({notes})") }
}

/// The texts of rising numbers, with one range for each run of three or more.
fn in_runs(numbers: &[Int]) -> impl Iterator<Item = String> {
    numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}–{last}")],
        _ => run.iter().map(Int::to_string).collect(),
    })
}

/// Whether a position is short enough to stand in a table.
pub(super) fn fits_in_table(position: &Position) -> bool {
    let heaps = position.heaps();
    heaps.len() <= MOST_CELL_HEAPS && heaps.iter().map(Int::bits).sum::<u64>() <= MOST_CELL_BITS
}

/// The items in their order, without repeats. It takes quadratic time, as the lists are short.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
