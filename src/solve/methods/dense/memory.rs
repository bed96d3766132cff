//! Numbering the contexts of a game from 0, so that a grid can have one array for each.
//!
//! A context's number is in mixed radix, with a digit for each of its visible [`Parts`].

use crate::Rules;
use crate::rules::points::Points;
use crate::rules::syntax::Player;
use crate::rules::tags::Tags;
use crate::rules::visible::{PartKind, PartReader, PartWriter, Parts};
use crate::rules::{Context, MoveKind, Op, Step};

#[derive(Clone, Copy)]
struct Digit {
    /// The place value.
    unit: usize,
    /// How many values the digit has.
    base: usize,
}

/// The last moves that have a digit. The digit 0 is for no move. The amounts from 1 to `most` of
/// the first operation follow, then those of the second, and so on.
struct LastMoves {
    operations: Vec<Op>,
    most: usize,
}

impl LastMoves {
    /// An amount that the rules do not bound is taken to be at most `largest`.
    fn new(rules: &Rules, largest: i64) -> Option<LastMoves> {
        let mut operations = Vec::new();
        let mut most = 1;
        for rule in &rules.syntax().moves {
            let (op, amount) = match &rule.kind {
                MoveKind::Short(op, set) => {
                    let bounds = set.iter().map(|item| item.ends()?.1.constant()?.to_i64());
                    (*op, bounds.map(|bound| bound.unwrap_or(largest)).max()?)
                }
                MoveKind::Octal(code) => (Op::Take, code.0.len() as i64),
                MoveKind::Replace(_)
                | MoveKind::Moore(_)
                | MoveKind::Several(_)
                | MoveKind::Pass => continue,
            };
            if !operations.contains(&op) {
                operations.push(op);
            }
            most = most.max(usize::try_from(amount.max(0)).ok()?);
        }
        if operations.is_empty() || !rules.visible().operations {
            operations = vec![Op::Take];
        }
        Some(LastMoves { operations, most })
    }

    fn base(&self) -> Option<usize> {
        self.most.checked_mul(self.operations.len())?.checked_add(1)
    }

    #[inline(always)]
    fn digit(&self, op: Op, amount: i64) -> Option<usize> {
        let index = self.operations.iter().position(|&known| known == op)?;
        (1..=self.most as i64).contains(&amount).then(|| index * self.most + amount as usize)
    }

    #[inline(always)]
    fn with_digit(&self, digit: usize) -> Option<(Op, i64)> {
        let index = digit.checked_sub(1)?;
        Some((self.operations[index / self.most], (index % self.most) as i64 + 1))
    }
}

pub(super) struct ContextNumbers {
    parts: Parts<Digit>,
    last_moves: LastMoves,
    heaps: usize,
    /// The place value of the tags' digit, which has a bit for each heap that is barred. No heap in
    /// a grid splits or merges, so that is all that the tags say.
    barred_unit: usize,
    /// How many numbers there are.
    pub count: usize,
}

impl ContextNumbers {
    /// For so many heaps, where an amount that the rules do not bound is at most `largest`. `None`
    /// if the contexts are too many to number.
    pub fn new(rules: &Rules, heaps: usize, largest: i64) -> Option<ContextNumbers> {
        let last_moves = LastMoves::new(rules, largest)?;
        let last_move_base = last_moves.base()?;
        let mut count = 1usize;
        let mut barred_unit = 0;
        let parts = Parts::new(rules.visible(), |kind| {
            let unit = count;
            let base = match kind {
                PartKind::Choice { count } => count,
                PartKind::LastMove => last_move_base,
                PartKind::Points => usize::MAX,
                PartKind::Tags => {
                    barred_unit = unit;
                    1 << heaps
                }
            };
            count = unit.saturating_mul(base);
            Digit { unit, base }
        });
        if count == usize::MAX {
            return None;
        }
        Some(ContextNumbers { parts, last_moves, heaps, barred_unit, count })
    }

    /// `None` if one of the context's last moves has no digit.
    #[inline(always)]
    pub fn number(&self, context: &Context<i64>) -> Option<usize> {
        let mut writer = Writer { contexts: self, number: 0, fits: true };
        self.parts.write(context, &mut writer);
        writer.fits.then_some(writer.number)
    }

    #[inline(always)]
    pub fn context(&self, number: usize) -> Context<i64> {
        if number == 0 { Context::BLANK } else { self.decoded(number) }
    }

    fn decoded(&self, number: usize) -> Context<i64> {
        self.parts.read(&Reader { contexts: self, number })
    }

    /// Prepares to number what the moves from `context` leave. `None` if none of that has a number.
    #[inline(always)]
    pub fn successors(&self, context: &Context<i64>) -> Option<Successors<'_>> {
        let after_pass = if self.count == 1 {
            0
        } else {
            self.number(&context.next(None, None, 0, Tags::NONE))?
        };
        Some(Successors { contexts: self, after_pass })
    }
}

/// The numbers of the contexts that the moves from one context leave.
///
/// Each is a sum: the number after a pass, which has all that is inherited and is the same for every
/// move, and the number that the move would leave if there were nothing to inherit.
/// [`Context::next`] gives both.
pub(super) struct Successors<'a> {
    contexts: &'a ContextNumbers,
    after_pass: usize,
}

impl Successors<'_> {
    /// The number of the context after a move on `heaps`, if it has one.
    #[inline(always)]
    pub fn number(&self, heaps: &[i64], step: Step<i64>) -> Option<usize> {
        let contexts = self.contexts;
        if contexts.count == 1 {
            return Some(0);
        }
        // A pass from here leaves the blank context, whose number is 0.
        let nothing_to_inherit = Context { turn: Player::Second, ..Context::BLANK };
        let own = nothing_to_inherit.next(step.used, None, step.trace.spends, Tags::NONE);
        let mut number = self.after_pass + contexts.number(&own)?;
        // Building the tags would allocate for every move, so their bits are set directly.
        if step.trace.bars {
            for (name, &heap) in step.picked.iter().enumerate() {
                if step.changes(name, heaps) {
                    number += contexts.barred_unit << heap;
                }
            }
        }
        Some(number)
    }
}

struct Writer<'a> {
    contexts: &'a ContextNumbers,
    number: usize,
    /// Every part so far has a digit.
    fits: bool,
}

impl PartWriter<i64, Digit> for Writer<'_> {
    #[inline(always)]
    fn choice(&mut self, digit: Digit, value: usize) {
        self.number += digit.unit * value;
    }

    #[inline(always)]
    fn last_move(&mut self, digit: Digit, last: Option<(Op, &i64)>) {
        let Some((op, &amount)) = last else { return };
        match self.contexts.last_moves.digit(op, amount) {
            Some(value) => self.choice(digit, value),
            None => self.fits = false,
        }
    }

    fn points(&mut self, _: Digit, _: &Points) {
        self.fits = false;
    }

    #[inline(always)]
    fn tags(&mut self, digit: Digit, tags: &Tags) {
        for heap in tags.barred() {
            if heap < self.contexts.heaps {
                self.choice(digit, 1 << heap);
            }
        }
    }
}

struct Reader<'a> {
    contexts: &'a ContextNumbers,
    number: usize,
}

impl PartReader<i64, Digit> for Reader<'_> {
    #[inline(always)]
    fn choice(&self, digit: Digit) -> usize {
        self.number / digit.unit % digit.base
    }

    #[inline(always)]
    fn last_move(&self, digit: Digit) -> Option<(Op, i64)> {
        self.contexts.last_moves.with_digit(self.choice(digit))
    }

    fn points(&self, _: Digit) -> Points {
        Points::NONE
    }

    #[inline(always)]
    fn tags(&self, digit: Digit) -> Tags {
        match self.choice(digit) {
            0 => Tags::NONE,
            barred => Tags::new((0..self.contexts.heaps).map(|at| (at, barred >> at & 1 == 1))),
        }
    }
}
