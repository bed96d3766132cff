//! Several independent heaps: their values, the binary columns, and the misère endgame.

use super::page::{Block, Digits, Lesson, Topic};
use super::teacher::Teacher;
use crate::solve::reason::{Law, Reason};
use crate::{Int, Phrase, Position, phrase};

/// The most heaps that get a row each.
pub(super) const MOST_ROWS: usize = 12;
/// The most binary places that fit across a page.
const MOST_PLACES: u64 = 16;
/// The values of the sizes up to this one are shown as a sample.
const SAMPLE: usize = 12;

/// How many of `values` have a 1 in each place, highest first; `None` if that is too wide.
fn ones(values: &[Int]) -> Option<Vec<u64>> {
    let places = values.iter().map(Int::bits).max().unwrap_or(0).max(1);
    let count = |place| values.iter().filter(|value| value.bit(place)).count() as u64;
    (places <= MOST_PLACES).then(|| (0..places).rev().map(count).collect())
}

impl Teacher<'_> {
    pub(super) fn sum(&mut self, values: &[Int], sum: &Int, misere: bool) -> Phrase {
        self.open(Topic::Columns, phrase!("lesson-columns-heading"));
        self.nim_sum(self.start.heaps(), values, sum, misere);
        self.after_winning_move(values);
        match (misere, values.len()) {
            (true, _) => phrase!("lesson-motto-misere"),
            (false, 2) if !self.solver.rules().can_split() => phrase!("lesson-motto-equal-values"),
            (false, _) => phrase!("lesson-motto-sum"),
        }
    }

    /// Why the nim-sum of the `values` of `heaps` decides the game.
    pub(super) fn nim_sum(&mut self, heaps: &[Int], values: &[Int], sum: &Int, misere: bool) {
        self.tell([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        self.nim_columns(heaps, values, sum);
        if misere {
            self.tell([phrase!("lesson-sum-why")]);
            self.endgame(values, sum);
        } else {
            self.tell([phrase!("lesson-sum-why"), phrase!("lesson-sum-end"), self.by_the_sum(sum)]);
        }
    }

    fn by_the_sum(&self, sum: &Int) -> Phrase {
        let mover = self.names(self.start).0;
        if sum.is_zero() {
            phrase!("lesson-sum-zero", mover = mover)
        } else {
            phrase!("lesson-sum-not-zero", mover = mover)
        }
    }

    pub(super) fn values(&mut self, law: &Law, statement: &[Phrase], values: &[Int], misere: bool) {
        self.open(Topic::Values, phrase!("lesson-values-heading"));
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
            _ => phrase!("lesson-values-computed"),
        };
        let splits = self.solver.rules().can_split().then(|| phrase!("lesson-values-splits"));
        let mut sentences = vec![phrase!("lesson-values")];
        match statement {
            [] => sentences.extend(splits.into_iter().chain([law])),
            _ => sentences.extend_from_slice(statement),
        }
        self.tell(sentences);
        let heaps = self.start.heaps();
        let top = heaps.iter().max().and_then(Int::to_usize).map_or(SAMPLE, |n| n.min(SAMPLE));
        let sizes = Position::start((0..=top).map(Int::from).collect());
        let is_sum = misere || self.solver.grundy(&sizes).is_some();
        if is_sum && let Reason::Sum { values, .. } = self.solver.reason(&sizes) {
            let row = |label: Phrase, numbers: &[Int]| {
                [self.text(label)].into_iter().chain(numbers.iter().map(Int::to_string)).collect()
            };
            let header = row(phrase!("lesson-row-size"), sizes.heaps());
            let rows = vec![row(phrase!("lesson-row-value"), &values)];
            self.add(Block::Table { header, rows });
        }
        if heaps.len() <= MOST_ROWS {
            let heaps = self.words.all_of(heaps);
            let values = self.words.all_of(values);
            let n = self.start.heaps().len();
            self.tell([phrase!("lesson-values-here", n = n, heaps = heaps, values = values)]);
        }
        if heaps.len() == 2 {
            self.show_other_starts(&[]);
        }
    }

    fn values_by_heap(&mut self, games: &[String], values: &[Int]) {
        let splits = self.solver.rules().can_split().then(|| phrase!("lesson-values-splits"));
        let own = phrase!("lesson-values-own");
        self.tell([phrase!("lesson-values")].into_iter().chain(splits).chain([own]));
        let heaps = self.start.heaps().iter().zip(values).zip(games).take(MOST_ROWS).zip(1..);
        let row = |(((size, value), game), number): (((&Int, &Int), &String), usize)| {
            let game = if game.is_empty() { "—" } else { game };
            vec![number.to_string(), game.to_owned(), size.to_string(), value.to_string()]
        };
        let header = [
            phrase!("lesson-column-heap"),
            phrase!("lesson-column-game"),
            phrase!("lesson-row-size"),
            phrase!("lesson-row-value"),
        ];
        self.table(header, heaps.map(row).collect());
        if values.len() > MOST_ROWS {
            self.tell([phrase!("lesson-first-heaps", shown = MOST_ROWS, all = values.len())]);
        }
    }

    /// The `values` of `heaps` in binary, over the count of ones in each column and that count's
    /// remainder modulo `modulus`, which is labelled `result`.
    pub(super) fn columns(&mut self, heaps: &[Int], values: &[Int], modulus: u64, result: Phrase) {
        let Some(ones) = ones(values) else { return };
        let places = || (0..ones.len() as u64).rev();
        let row = |label, digits| Digits { label: self.text(label), digits };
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
        self.add(block);
    }

    pub(super) fn nim_columns(&mut self, heaps: &[Int], values: &[Int], sum: &Int) {
        match ones(values) {
            Some(_) => self.columns(heaps, values, 2, phrase!("lesson-row-sum", sum = sum)),
            None => self.tell([phrase!("lesson-sum-wide", sum = sum)]),
        }
    }

    fn endgame(&mut self, values: &[Int], sum: &Int) {
        self.open(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.tell([phrase!("lesson-endgame"), phrase!("lesson-endgame-switch")]);
        let mover = self.names(self.start).0;
        let ones = values.iter().filter(|value| **value == 1).count();
        self.tell(match values.iter().filter(|value| **value > 1).count() {
            0 if ones % 2 == 1 => vec![phrase!("lesson-endgame-odd", n = ones, mover = mover)],
            0 => vec![phrase!("lesson-endgame-even", n = ones, mover = mover)],
            1 => vec![phrase!("lesson-endgame-now", mover = mover)],
            n => vec![phrase!("lesson-endgame-later", n = n), self.by_the_sum(sum)],
        });
    }

    /// The columns after a winning move. One that raises a value can win too, but the argument
    /// speaks of lowering, so it is shown only for want of another.
    fn after_winning_move(&mut self, before: &[Int]) {
        if before.len() > MOST_ROWS || ones(before).is_none() {
            return;
        }
        let total = |values: &[Int]| values.iter().fold(Int::ZERO, |total, value| total + value);
        let moves = self.solution.winning_moves.iter().take(Lesson::MOVES_NAMED);
        let judged = moves.filter_map(|played| {
            let after = self.start.after(played);
            let Reason::Sum { values, sum, .. } = self.solver.reason(&after) else { return None };
            Some((played, after, values, sum))
        });
        let shown = judged.min_by_key(|(_, _, values, _)| total(values) >= total(before));
        if let Some((played, after, values, sum)) = shown {
            self.tell([phrase!("lesson-sum-after", played = self.quoted(played))]);
            self.nim_columns(after.heaps(), &values, &sum);
        }
    }
}
