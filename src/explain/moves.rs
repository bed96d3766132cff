//! Describes moves and positions in words.

use super::points::scoreline;
use super::{Words, say};
use crate::rules::condition::heap_names;
use crate::rules::points::Points;
use crate::rules::position::heaps_text;
use crate::rules::{Gist, Notation, Op};
use crate::solve::table::Starts;
use crate::{Int, Move, Phrase, Position, Rules, join, phrase};

/// A position with more heaps than this is abridged to its first few.
const MOST_HEAPS_SHOWN: usize = 24;

/// A move that applies one operation to one heap, such as "take 2 from heap 3". `heap` counts from
/// 1, and is `None` where there is only one.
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
    /// A move as it is printed for people. `play` can read this text back.
    pub(crate) fn played(&self, played: &Move) -> String {
        let plain = match &played.notation {
            _ if let Some(gist) = &played.gist => self.move_by_gist(gist),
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
        let text = self.say(&match played.once {
            None => plain,
            Some(1) => phrase!("move-once", played = plain),
            Some(number) => phrase!("move-once-number", n = number, played = plain),
        });
        match played.printed_score() {
            Some(gain) => format!("{text} {} {gain}", say!(self, "play-words-score")),
            None => text,
        }
    }

    /// A move told by its overall effect, where that is clearer than its notation.
    fn move_by_gist(&self, gist: &Gist) -> Phrase {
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

    /// Notes on what the rules remember of the moves that led to `position`, such as the last move
    /// or a `once:` clause that is spent.
    pub(crate) fn remembered(&self, rules: &Rules, position: &Position) -> Vec<Phrase> {
        let visible = rules.visible();
        let context = &position.context;
        let as_move = |(op, amount): &(Op, Int)| short_move(*op, amount, None);
        let barred = rules.barred(position);

        let mut notes = Vec::new();
        if visible.opening && context.opening {
            notes.push(phrase!("lesson-note-opening"));
        }
        // A last move that may not be repeated gets its own note below.
        if let Some(last) = &context.prev
            && visible.prev
            && !barred.moves.contains(&last)
        {
            notes.push(phrase!("lesson-note-prev", last = as_move(last)));
        }
        let once_count = visible.onces.count_ones();
        if once_count > 0 {
            notes.push(if context.spent & visible.onces == 0 {
                phrase!("lesson-note-unspent", n = once_count)
            } else if once_count == 1 {
                phrase!("lesson-note-spent")
            } else {
                let spent = (1..=once_count).filter(|n| (context.spent >> (n - 1)) & 1 == 1);
                phrase!("lesson-note-spent-some", numbers = self.all_of(spent))
            });
        }
        if !barred.heaps.is_empty() {
            let heaps = self.all_of(&barred.heaps);
            notes.push(phrase!("lesson-note-barred", n = barred.heaps.len(), heaps = heaps));
        }
        for last in barred.moves {
            notes.push(phrase!("lesson-note-no-repeat", last = as_move(last)));
        }
        if context.points != Points::NONE {
            notes.push(phrase!("lesson-note-points", points = scoreline(position)));
        }
        notes
    }

    /// A sentence for a picture of many starts: whose turn it is and what is remembered, where that matters.
    pub(crate) fn circumstances(&self, rules: &Rules, start: &Position) -> Option<String> {
        let mut notes = self.remembered(rules, start);
        if rules.visible().turn {
            notes.insert(0, phrase!("tag-turn", player = self.player(start.context.turn)));
        }
        let notes = join(notes.iter().map(|note| self.say(note)), "; ");
        (!notes.is_empty()).then(|| say!(self, "chart-circumstances", notes = notes))
    }

    /// Joins the items as "a and b and c". A move avoids commas between numbers, as they would make
    /// it harder to read back.
    fn chained(&self, items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
        join(items, &say!(self, "list-and", rest = "", last = ""))
    }

    /// The sentence that gives the heaps of a start.
    pub(crate) fn start(&self, position: &Position) -> Phrase {
        match position.heaps() {
            heaps if self.is_about_a_row => phrase!("start-coins", coins = self.heaps(heaps)),
            [heap] => phrase!("start-heap", n = heap, stones = phrase!("stones", n = heap)),
            heaps => phrase!("start-heaps", heaps = self.heaps(heaps)),
        }
    }

    /// The sentence that gives ranges of starts. If only one heap varies, its size is called S.
    pub(crate) fn starts(&self, starts: &Starts) -> Phrase {
        let varying = starts.varying();
        if varying.is_empty() {
            return self.start(&starts.lowest());
        }
        let names = if varying.len() == 1 {
            vec!["S".into(); starts.ranges.len()]
        } else {
            heap_names(starts.ranges.len())
        };

        let mut sizes = Vec::new();
        let mut bounds = Vec::new();
        for (heap, range) in starts.ranges.iter().enumerate() {
            if !varying.contains(&heap) {
                sizes.push(range.low.to_string());
                continue;
            }
            let name = names.get(heap).cloned().unwrap_or_else(|| format!("x{}", heap + 1));
            bounds.push(match range.end() {
                Some(high) => format!("{} ≤ {name} ≤ {high}", range.low),
                None => format!("{name} ≥ {}", range.low),
            });
            sizes.push(name);
        }
        let bounds = self.all_of(bounds);
        if sizes.len() == 1 {
            phrase!("starts-heap", bounds = bounds)
        } else {
            phrase!("starts-heaps", heaps = sizes.join(", "), bounds = bounds)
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
