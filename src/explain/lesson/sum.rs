//! The lesson for a disjunctive sum of heaps: each heap's Grundy value, their nim-sum in binary
//! columns, and the endgame of misère play.

use super::page::{Block, Digits, Lesson, Topic};
use super::teacher::Teacher;
use crate::solve::reason::{Law, Reason};
use crate::solve::saltus::Saltus;
use crate::solve::{nimber, position};
use crate::{Int, Phrase, Position, phrase};

/// The most heaps that get a row each.
pub(super) const MOST_ROWS: usize = 12;
/// The most binary places that fit across a page.
const MOST_PLACES: u64 = 16;
/// The table of Grundy values goes up to this heap size.
const SAMPLE: usize = 12;

/// For each binary place, from the highest, how many of `values` have a 1 there. `None` if there
/// are too many places for a page.
fn ones_by_place(values: &[Int]) -> Option<Vec<u64>> {
    let places = values.iter().map(Int::bits).max().unwrap_or(0).max(1);
    let count = |place| values.iter().filter(|value| value.bit(place)).count() as u64;
    (places <= MOST_PLACES).then(|| (0..places).rev().map(count).collect())
}

impl Teacher<'_> {
    /// `values` are the Grundy values of the start's heaps, and `sum` is their nim-sum. Returns the
    /// words of the motto.
    pub(super) fn explain_sum(&mut self, values: &[Int], sum: &Int, misere: bool) -> Phrase {
        self.start_section(Topic::Columns, phrase!("lesson-columns-heading"));
        self.explain_nim_sum(self.start.heaps(), values, sum, misere);
        self.show_winning_move(values);
        if misere {
            phrase!("lesson-motto-misere")
        } else if values.len() == 2 && !self.solver.rules().can_split() {
            phrase!("lesson-motto-equal-values")
        } else {
            phrase!("lesson-motto-sum")
        }
    }

    /// Explains why the nim-sum of the heaps' Grundy `values` decides the game.
    pub(super) fn explain_nim_sum(
        &mut self,
        heaps: &[Int],
        values: &[Int],
        sum: &Int,
        misere: bool,
    ) {
        self.add_paragraph([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        self.add_nim_columns(heaps, values, sum);
        if misere {
            self.add_paragraph([phrase!("lesson-sum-why")]);
            self.explain_endgame(values, sum);
        } else {
            self.add_paragraph([
                phrase!("lesson-sum-why"),
                phrase!("lesson-sum-end"),
                self.verdict_on_sum(sum),
            ]);
        }
    }

    fn verdict_on_sum(&self, sum: &Int) -> Phrase {
        let mover = self.mover(self.start);
        if sum.is_zero() {
            phrase!("lesson-sum-zero", mover = mover)
        } else {
            phrase!("lesson-sum-not-zero", mover = mover)
        }
    }

    /// Explains Grundy values, and gives those of the start's heaps. A theorem's `statement` of the
    /// values, if there is one, replaces the sentence for `law`.
    pub(super) fn explain_values(
        &mut self,
        law: &Law,
        statement: &[Phrase],
        values: &[Int],
        misere: bool,
    ) {
        self.start_section(Topic::Values, phrase!("lesson-values-heading"));
        let law = match law {
            Law::ByHeap(games) => return self.values_by_heap(games, values),
            Law::Steps { width, cycle: None } => phrase!("lesson-values-quotient", width = width),
            Law::Steps { width, cycle: Some(cycle) } if *width == 1 => {
                phrase!("lesson-values-remainder", cycle = cycle)
            }
            Law::Steps { width, cycle: Some(cycle) } => {
                phrase!("lesson-values-steps", cycle = cycle, width = width)
            }
            Law::Periodic(period) => {
                phrase!("lesson-values-periodic", from = period.preperiod, period = period.period)
            }
            Law::Rising(Saltus { period, rise, from, .. }) => {
                phrase!("grundy-rising", period = *period, rise = *rise, from = *from)
            }
            _ => phrase!("lesson-values-computed"),
        };
        let mut sentences = Vec::new();
        if statement.is_empty() {
            sentences.extend(self.values_intro());
            sentences.push(law);
        } else {
            sentences.push(phrase!("lesson-values"));
            sentences.extend_from_slice(statement);
        }
        self.add_paragraph(sentences);
        let heaps = self.start.heaps();
        let top = heaps.iter().max().and_then(Int::to_usize).map_or(SAMPLE, |n| n.min(SAMPLE));
        let sizes = Position::start((0..=top).map(Int::from).collect());
        let is_sum = misere || nimber::quick_nimber(self.solver, &sizes).is_some();
        if is_sum && let Reason::Sum { values, .. } = position::reason(self.solver, &sizes) {
            let row = |label: Phrase, numbers: &[Int]| {
                [self.say(label)].into_iter().chain(numbers.iter().map(Int::to_string)).collect()
            };
            let header = row(phrase!("lesson-row-size"), sizes.heaps());
            let rows = vec![row(phrase!("lesson-row-value"), &values)];
            self.add_block(Block::Table { header, rows });
        }
        if heaps.len() <= MOST_ROWS {
            let n = heaps.len();
            let heaps = self.words.all_of(heaps);
            let values = self.words.all_of(values);
            self.add_paragraph([phrase!(
                "lesson-values-here",
                n = n,
                heaps = heaps,
                values = values
            )]);
        }
        if heaps.len() == 2 {
            self.show_other_starts(&[]);
        }
    }

    /// The sentences that define a Grundy value, with one on splits if the game has them.
    pub(super) fn values_intro(&self) -> Vec<Phrase> {
        let mut sentences = vec![phrase!("lesson-values")];
        if self.solver.rules().can_split() {
            sentences.push(phrase!("lesson-values-splits"));
        }
        sentences
    }

    /// The table of Grundy values where each heap has rules of its own, which are in `games`.
    fn values_by_heap(&mut self, games: &[String], values: &[Int]) {
        let mut sentences = self.values_intro();
        sentences.push(phrase!("lesson-values-own"));
        self.add_paragraph(sentences);

        let mut rows = Vec::new();
        let heaps = self.start.heaps().iter().zip(values).zip(games).take(MOST_ROWS);
        for (index, ((size, value), game)) in heaps.enumerate() {
            let game = if game.is_empty() { "—" } else { game };
            let number = (index + 1).to_string();
            rows.push(vec![number, game.to_owned(), size.to_string(), value.to_string()]);
        }
        let header = [
            phrase!("lesson-column-heap"),
            phrase!("lesson-column-game"),
            phrase!("lesson-row-size"),
            phrase!("lesson-row-value"),
        ];
        self.add_table(header, rows);
        if values.len() > MOST_ROWS {
            self.add_paragraph([phrase!(
                "lesson-first-heaps",
                shown = MOST_ROWS,
                all = values.len()
            )]);
        }
    }

    /// Sets out the `values` of `heaps` in binary. Below them come the count of ones in each
    /// column, and that count modulo `modulus` in a row labelled `result`.
    pub(super) fn add_columns(
        &mut self,
        heaps: &[Int],
        values: &[Int],
        modulus: u64,
        result: Phrase,
    ) {
        let Some(ones) = ones_by_place(values) else { return };
        let places = || (0..ones.len() as u64).rev();
        let row = |label, digits| Digits { label: self.say(label), digits };
        let shown = if heaps.len() <= MOST_ROWS { heaps } else { &[] };
        let rows = shown.iter().zip(values).map(|(heap, value)| {
            let label = if heaps == values {
                phrase!("stones", n = heap)
            } else {
                phrase!("lesson-row-heap", heap = heap, value = value)
            };
            row(label, places().map(|place| u64::from(value.bit(place))).collect())
        });
        let block = Block::Columns {
            places: row(phrase!("lesson-row-places"), places().map(|place| 1 << place).collect()),
            rows: rows.collect(),
            totals: vec![
                row(phrase!("lesson-row-ones"), ones.clone()),
                row(result, ones.iter().map(|count| count % modulus).collect()),
            ],
        };
        self.add_block(block);
    }

    /// The binary columns of a nim-sum, or only the sum if the columns are too wide.
    pub(super) fn add_nim_columns(&mut self, heaps: &[Int], values: &[Int], sum: &Int) {
        match ones_by_place(values) {
            Some(_) => self.add_columns(heaps, values, 2, phrase!("lesson-row-sum", sum = sum)),
            None => self.add_paragraph([phrase!("lesson-sum-wide", sum = sum)]),
        }
    }

    /// Explains how misère play departs from normal play once at most one heap is worth more than
    /// 1.
    fn explain_endgame(&mut self, values: &[Int], sum: &Int) {
        self.start_section(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.add_paragraph([phrase!("lesson-endgame"), phrase!("lesson-endgame-switch")]);
        let mover = self.mover(self.start);
        let ones = values.iter().filter(|value| **value == 1).count();
        self.add_paragraph(match values.iter().filter(|value| **value > 1).count() {
            0 if ones % 2 == 1 => vec![phrase!("lesson-endgame-odd", n = ones, mover = mover)],
            0 => vec![phrase!("lesson-endgame-even", n = ones, mover = mover)],
            1 => vec![phrase!("lesson-endgame-now", mover = mover)],
            n => vec![phrase!("lesson-endgame-later", n = n), self.verdict_on_sum(sum)],
        });
    }

    /// Shows the columns after a winning move. A move that raises a Grundy value can win too, but
    /// the argument speaks of lowering one, so such a move is shown only if there is no other.
    fn show_winning_move(&mut self, before: &[Int]) {
        if before.len() > MOST_ROWS || ones_by_place(before).is_none() {
            return;
        }
        let total = |values: &[Int]| values.iter().fold(Int::ZERO, |total, value| total + value);
        let moves = self.solution.winning_moves.iter().take(Lesson::MOVES_NAMED);
        let judged = moves.filter_map(|played| {
            let after = self.start.after(played);
            let Reason::Sum { values, sum, .. } = position::reason(self.solver, &after) else {
                return None;
            };
            Some((played, after, values, sum))
        });
        // `false` sorts first, so this is the first move that lowers the total, if there is one.
        let shown = judged.min_by_key(|(_, _, values, _)| total(values) >= total(before));
        if let Some((played, after, values, sum)) = shown {
            self.add_paragraph([phrase!("lesson-sum-after", played = self.quoted(played))]);
            self.add_nim_columns(after.heaps(), &values, &sum);
        }
    }
}
