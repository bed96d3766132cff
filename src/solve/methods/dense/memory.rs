//! Numbering what a position remembers beside its heaps, as a number with mixed digits.

use crate::Rules;
use crate::rules::syntax::{Onces, Player};
use crate::rules::tags::Tags;
use crate::rules::{Context, MoveKind, Op, Step};

/// A digit's place value, and how many values it has. One that the rules cannot see has just 0.
#[derive(Clone, Copy)]
struct Digit {
    unit: usize,
    base: usize,
}

impl Digit {
    #[inline]
    fn of(self, number: usize) -> usize {
        if self.base == 1 { 0 } else { number / self.unit % self.base }
    }

    #[inline]
    fn worth(self, digit: usize) -> usize {
        if self.base == 1 { 0 } else { self.unit * digit }
    }
}

pub(super) struct Memory {
    turn: Digit,
    opening: Digit,
    /// 0 for no last move, and else 1 + the operation's index × `most` + the amount − 1.
    prev: Digit,
    own_prev: Digit,
    /// A bit for each `once:` clause, and for each heap that is barred.
    spent: Digit,
    barred: Digit,
    /// The operations of the moves, or only one if the rules cannot tell them apart.
    operations: Vec<Op>,
    tells_operations: bool,
    /// The largest amount.
    most: usize,
    heaps: usize,
    pub count: usize,
}

impl Memory {
    /// For so many heaps, where an amount that the rules do not bound is at most `largest`.
    pub fn new(rules: &Rules, heaps: usize, largest: i64) -> Option<Memory> {
        let visible = rules.visible();
        let mut operations = Vec::new();
        let mut most = 1;
        for rule in &rules.syntax().moves {
            let (op, amount) = match &rule.kind {
                MoveKind::Short(op, set) => {
                    let bounds = set.iter().map(|item| item.ends()?.1.constant()?.to_i64());
                    (*op, bounds.map(|bound| bound.unwrap_or(largest)).max()?)
                }
                MoveKind::Octal(code) => (Op::Take, code.0.len() as i64),
                MoveKind::Replace(_) | MoveKind::Moore(_) | MoveKind::Pass => continue,
            };
            operations.extend(Some(op).filter(|op| !operations.contains(op)));
            most = most.max(usize::try_from(amount.max(0)).ok()?);
        }
        operations.resize(if visible.operations { operations.len().max(1) } else { 1 }, Op::Take);
        let lasts = most.checked_mul(operations.len())?.checked_add(1)?;
        let mut count = 1usize;
        let mut digit = |is_visible: bool, base: usize| {
            let digit = Digit { unit: count, base: if is_visible { base } else { 1 } };
            count = count.checked_mul(digit.base)?;
            Some(digit)
        };
        Some(Memory {
            turn: digit(visible.turn, 2)?,
            opening: digit(visible.opening, 2)?,
            prev: digit(visible.prev, lasts)?,
            own_prev: digit(visible.own_prev, lasts)?,
            spent: digit(true, (usize::from(visible.onces) + 1).next_power_of_two())?,
            barred: digit(visible.bars, 1 << heaps)?,
            operations,
            tells_operations: visible.operations,
            most,
            heaps,
            count,
        })
    }

    /// The worth of a last move as this digit. `None` if it has no number.
    #[inline]
    fn last(&self, digit: Digit, last: Option<(Op, &i64)>) -> Option<usize> {
        let Some((op, &amount)) = last.filter(|_| digit.base > 1) else { return Some(0) };
        let op = self.operations.iter().position(|&known| known == op || !self.tells_operations)?;
        (1..=self.most as i64)
            .contains(&amount)
            .then(|| digit.unit * (op * self.most + amount as usize))
    }

    pub fn number(&self, context: &Context<i64>) -> Option<usize> {
        let Context { turn, opening, prev, own_prev, spent, tags } = context;
        let last = |digit, last: &Option<(Op, i64)>| {
            self.last(digit, last.as_ref().map(|(op, k)| (*op, k)))
        };
        let barred = tags.barred().filter(|&heap| heap < self.heaps).map(|heap| 1 << heap).sum();
        Some(
            self.turn.worth(*turn as usize)
                + self.opening.worth((*opening).into())
                + last(self.prev, prev)?
                + last(self.own_prev, own_prev)?
                + self.spent.worth(usize::from(*spent) % self.spent.base)
                + self.barred.worth(barred),
        )
    }

    #[inline(always)]
    pub fn context(&self, number: usize) -> Context<i64> {
        if number == 0 {
            Context { opening: false, ..Context::START }
        } else {
            self.decoded(number)
        }
    }

    fn decoded(&self, number: usize) -> Context<i64> {
        let last = |digit: Digit| {
            let index = digit.of(number).checked_sub(1)?;
            Some((self.operations[index / self.most], (index % self.most) as i64 + 1))
        };
        let barred = self.barred.of(number);
        Context {
            turn: if self.turn.of(number) == 0 { Player::First } else { Player::Second },
            opening: self.opening.of(number) == 1,
            prev: last(self.prev),
            own_prev: last(self.own_prev),
            spent: self.spent.of(number) as Onces,
            tags: match barred {
                0 => Tags::NONE,
                _ => Tags::new((0..self.heaps).map(|heap| (heap, barred >> heap & 1 == 1))),
            },
        }
    }

    /// The digits that all the positions after this one share.
    #[inline]
    pub fn handed_on(&self, number: usize) -> usize {
        self.turn.worth(1 - self.turn.of(number))
            + self.own_prev.worth(self.prev.of(number))
            + self.spent.worth(self.spent.of(number))
    }

    /// The digits that a move on `heaps` adds to those. It is the twin of [`Context::after`].
    #[inline]
    pub fn left_by(&self, heaps: &[i64], step: Step<i64>) -> Option<usize> {
        let changed = (0..step.picked.len()).filter(|&name| step.changes(name, heaps));
        let barred =
            if step.trace.bars { changed.map(|name| 1 << step.picked[name]).sum() } else { 0 };
        let spends = self.spent.worth(step.trace.spends.into());
        Some(self.last(self.prev, step.used)? + spends + self.barred.worth(barred))
    }
}
