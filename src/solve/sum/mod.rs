//! Sums of independent heaps: the Sprague–Grundy theorem, and its misère twin for a fixed take set.

mod formula;
mod memo;
mod octal;
mod sieve;
mod take_table;

use rustc_hash::FxHashSet;

pub(super) use self::formula::formula;
pub(super) use self::memo::Memo;
pub(super) use self::sieve::Sieve;
pub(super) use self::take_table::TakeTable;
use super::answer::Method;
use super::reason::{Law, Reason};
use super::theory::{Judged, Judgement, Options, Sink, Theory};
use crate::rules::{Halt, Scratch};
use crate::{Budget, Int, Limit, Phrase, Position, Rules, phrase};

/// The Grundy values of single heaps.
pub(super) trait HeapValues: Send {
    /// `None` if play from this heap is not proved to end.
    fn value(&mut self, heap: &Int, budget: &Budget) -> Result<Option<Int>, Limit>;

    /// Finds the moves on `heap`, whose value is known, that leave parts worth `target`.
    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt>;

    /// The law of the values. It may spend a little on looking for a period.
    fn law(&mut self, _: &Budget) -> Law {
        Law::Computed
    }

    /// A theorem's own sentences about the values, which a lesson says in place of the law.
    fn statement(&self) -> Vec<Phrase> {
        Vec::new()
    }

    /// Whether a value comes from walking all the heap's moves.
    fn walks_moves(&self) -> bool {
        false
    }

    /// As [`Theory::fewest_reached`].
    fn fewest_reached(&self, _: &Position) -> f64 {
        0.0
    }
}

/// Finds a heap's options by trying each legal move against `wanted`.
fn listed_options(
    rules: &Rules,
    heap: &Int,
    wanted: impl Fn(&[Int]) -> bool,
    found: &mut Options,
) -> Result<(), Halt> {
    rules.walk(&Position::start(vec![heap.clone()]), Scratch::default(), found.budget, |step| {
        if wanted(step.parts) { found.put(step.parts) } else { Ok(()) }
    })
}

pub(super) struct Sum {
    pub values: Box<dyn HeapValues>,
    /// Only sound for a fixed take set.
    pub misere: bool,
}

/// What decides a sum: the XOR of the values, and how many of them are above 1.
#[derive(Default)]
struct Tally {
    sum: Int,
    large: usize,
}

impl Tally {
    #[inline]
    fn add(&mut self, value: &Int) {
        self.sum ^= value;
        self.large += usize::from(*value > 1);
    }

    /// The XOR at which the mover loses. In misère play it is 1 once no value is above 1
    /// (Bouton for Nim, Ferguson for any fixed set).
    fn losing_sum(&self, misere: bool) -> i64 {
        i64::from(misere && self.large == 0)
    }
}

impl Sum {
    pub fn new(values: Box<dyn HeapValues>, misere: bool) -> Sum {
        Sum { values, misere }
    }

    /// The value of a heap in a position that has been judged.
    fn known_value(&mut self, heap: &Int, budget: &Budget) -> Result<Int, Limit> {
        Ok(self.values.value(heap, budget)?.unwrap_or_default())
    }

    #[inline(always)]
    fn tally(&mut self, heaps: &[Int], budget: &Budget) -> Result<Option<Tally>, Limit> {
        let mut tally = Tally::default();
        for heap in heaps {
            let Some(value) = self.values.value(heap, budget)? else { return Ok(None) };
            tally.add(&value);
        }
        Ok(Some(tally))
    }
}

impl Theory for Sum {
    fn method(&self) -> (Method, Phrase) {
        match self.misere {
            true => (Method::MisereSubtraction, phrase!("method-misere-subtraction")),
            false => (Method::Grundy, phrase!("method-grundy")),
        }
    }

    fn judge(&mut self, position: &Position, _: bool, budget: &Budget) -> Judged {
        let Some(tally) = self.tally(&position.heaps, budget)? else { return Ok(None) };
        let loses = tally.sum == tally.losing_sum(self.misere);
        Ok(Some(Judgement { grundy: (!self.misere).then_some(tally.sum), ..Judgement::of(loses) }))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        let whole = self.tally(heaps, found.budget)?.unwrap_or_default();
        // A size with no winning move is not tried again.
        let (mut barren, mut meter, mut lease) =
            (FxHashSet::default(), found.budget.meter(), found.budget.lease());
        for (index, heap) in heaps.iter().enumerate() {
            meter.spend(16)?;
            if barren.contains(heap) {
                continue;
            }
            let value = self.known_value(heap, found.budget)?;
            let others =
                Tally { large: whole.large - usize::from(value > 1), sum: &whole.sum ^ value };
            let target = &others.sum ^ others.losing_sum(self.misere);
            let mut options = found.on(index);
            self.values.options(heap, &target, &mut options)?;
            if !options.has_any && lease.cover(barren.len() * 64).is_ok() {
                barren.insert(heap);
            }
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit> {
        let values = position.heaps.iter().map(|heap| self.known_value(heap, budget));
        let values = values.collect::<Result<Vec<Int>, Limit>>()?;
        let sum = values.iter().fold(Int::ZERO, |sum, value| sum ^ value);
        let (law, statement) = (self.values.law(budget), self.values.statement());
        Ok(Reason::Sum { law, statement, values, sum, misere: self.misere })
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        self.values.fewest_reached(position)
    }

    fn as_sum(&mut self) -> Option<&mut Sum> {
        Some(self)
    }
}
