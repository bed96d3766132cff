//! Moves and positions → words.

use super::{Words, say};
use crate::rules::condition::heap_names;
use crate::rules::position::heaps_text;
use crate::rules::{Gist, HeapRange, Notation, Op};
use crate::solve::table::Starts;
use crate::{Int, Move, Phrase, Position, Rules, join, phrase};

/// A longer position is shown by its first heaps.
const MOST_HEAPS_SHOWN: usize = 24;

pub(crate) fn short_move(op: Op, k: &Int, heap: Option<usize>) -> Phrase {
    match (op, heap) {
        (Op::Take, None) => phrase!("move-take", k = k),
        (Op::Take, Some(heap)) => phrase!("move-take-from", k = k, heap = heap),
        (Op::Add, None) => phrase!("move-add", k = k),
        (Op::Add, Some(heap)) => phrase!("move-add-to", k = k, heap = heap),
        (Op::Multiply, None) => phrase!("move-multiply", k = k),
        (Op::Multiply, Some(heap)) => phrase!("move-multiply-in", k = k, heap = heap),
        (Op::Divide, None) => phrase!("move-divide", k = k),
        (Op::Divide, Some(heap)) => phrase!("move-divide-in", k = k, heap = heap),
    }
}

impl Words {
    /// A move for people. `play` reads it back.
    pub(crate) fn played(&self, played: &Move) -> String {
        let plain = match &played.notation {
            _ if let Some(gist) = &played.gist => self.gist(gist),
            Notation::Short { op, amount, heap } => short_move(*op, amount, *heap),
            Notation::Split { amount, heap, parts } => match (heap, self.all_of(parts)) {
                (_, parts) if *amount > 0 => {
                    let take = short_move(Op::Take, amount, *heap);
                    phrase!("move-take-leaving", take = take, parts = parts)
                }
                (None, parts) => phrase!("move-split", parts = parts),
                (Some(heap), parts) => phrase!("move-split-heap", heap = *heap, parts = parts),
            },
            Notation::TakeBoth(amount) => phrase!("move-take-both", k = amount),
            Notation::TakeMany(takes) => {
                let takes = takes
                    .iter()
                    .map(|(k, heap)| say!(self, "move-take-many-part", k = k, heap = *heap));
                phrase!("move-take-many", takes = self.chained(takes))
            }
            Notation::Shift { amount, from, to } => {
                phrase!("move-shift", k = amount, from = *from, to = *to)
            }
            Notation::Merge(heaps) => phrase!("move-merge", heaps = self.chained(heaps)),
            Notation::Replace { heaps, parts } => {
                let n = heaps.len();
                let heaps = self.chained(heaps);
                let parts = self.all_of(parts);
                phrase!("move-replace", n = n, heaps = heaps, parts = parts)
            }
            Notation::Pass => phrase!("move-pass"),
            Notation::Leave(heaps) => phrase!("move-leave", heaps = heaps_text(heaps)),
        };
        self.say(&match played.once {
            None => plain,
            Some(1) => phrase!("move-once", played = plain),
            Some(number) => phrase!("move-once-number", n = number, played = plain),
        })
    }

    fn gist(&self, gist: &Gist) -> Phrase {
        match gist {
            Gist::Share { emptied, shared, parts } => {
                phrase!(
                    "move-share",
                    emptied = *emptied,
                    shared = *shared,
                    parts = self.all_of(parts)
                )
            }
            Gist::Changes(changes) => {
                let change = |(gain, heap): &(Int, usize)| {
                    let op = if gain.is_negative() { Op::Take } else { Op::Add };
                    self.say(&short_move(op, &gain.abs(), Some(*heap)))
                };
                phrase!("verbatim", text = self.chained(changes.iter().map(change)))
            }
        }
    }

    /// What the rules remember of the moves that led to `position`.
    pub(crate) fn remembered(&self, rules: &Rules, position: &Position) -> Vec<Phrase> {
        let visible = rules.visible();
        let context = &position.context;
        let used = |(op, k): &(Op, Int)| short_move(*op, k, None);
        let (moves, barred) = rules.barred(position);
        let prev = context.prev.as_ref().filter(|last| visible.prev && !moves.contains(last));
        let onces = visible.onces.count_ones();
        let notes = [
            (visible.opening && context.opening).then(|| phrase!("lesson-note-opening")),
            prev.map(|last| phrase!("lesson-note-prev", last = used(last))),
            (onces > 0).then(|| match context.spent & visible.onces {
                0 => phrase!("lesson-note-unspent", n = onces),
                _ if onces == 1 => phrase!("lesson-note-spent"),
                _ => {
                    let spent = (1..=onces).filter(|n| context.spent >> (n - 1) & 1 == 1);
                    phrase!("lesson-note-spent-some", numbers = self.all_of(spent))
                }
            }),
            (!barred.is_empty()).then(|| {
                phrase!("lesson-note-barred", n = barred.len(), heaps = self.all_of(&barred))
            }),
        ];
        let moves =
            moves.into_iter().map(|last| phrase!("lesson-note-no-repeat", last = used(last)));
        notes.into_iter().flatten().chain(moves).collect()
    }

    /// "a and b and c": a comma between numbers would be harder to read back.
    fn chained(&self, items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
        join(items, &say!(self, "list-and", rest = "", last = ""))
    }

    /// The sentence that gives the heaps of a start.
    pub(crate) fn start(&self, position: &Position) -> Phrase {
        match position.heaps() {
            [heap] => phrase!("start-heap", n = heap, stones = phrase!("stones", n = heap)),
            heaps => phrase!("start-heaps", heaps = self.heaps(heaps)),
        }
    }

    /// The sentence that gives ranges of starts. Where one heap varies, its size is S.
    pub(crate) fn starts(&self, starts: &Starts) -> Phrase {
        let bounds = |name: &str, range: &HeapRange| match range.end() {
            Some(high) => format!("{} ≤ {name} ≤ {high}", range.low),
            None => format!("{name} ≥ {}", range.low),
        };
        let varying = starts.varying();
        let names = if varying.len() == 1 {
            vec!["S".into(); starts.ranges.len()]
        } else {
            heap_names(starts.ranges.len())
        };
        let name =
            |heap: usize| names.get(heap).cloned().unwrap_or_else(|| format!("x{}", heap + 1));
        let bounds =
            self.all_of(varying.iter().map(|&heap| bounds(&name(heap), &starts.ranges[heap])));
        let heaps = starts.ranges.iter().enumerate();
        let heaps =
            heaps.map(
                |(heap, range)| {
                    if varying.contains(&heap) { name(heap) } else { range.low.to_string() }
                },
            );
        match starts.ranges.len() {
            _ if varying.is_empty() => self.start(&starts.lowest()),
            1 => phrase!("starts-heap", bounds = bounds),
            _ => phrase!("starts-heaps", heaps = join(heaps, ", "), bounds = bounds),
        }
    }

    /// As [`heaps_text`], but a long position is abridged.
    pub(crate) fn heaps(&self, heaps: &[Int]) -> String {
        if heaps.len() <= MOST_HEAPS_SHOWN {
            return heaps_text(heaps);
        }
        say!(self, "heaps-abridged", first = join(&heaps[..8], ", "), n = heaps.len())
    }
}
