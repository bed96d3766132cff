//! Sums of independent heaps: the Sprague–Grundy theorem, and its misère twin for a fixed take set.

mod formula;
mod hexadecimal;
mod memo;
mod mixed;
mod octal;
mod sieve;
mod take_table;

use rustc_hash::FxHashSet;

pub(in crate::solve) use self::formula::formula;
pub(in crate::solve) use self::hexadecimal::Hexadecimal;
pub(in crate::solve) use self::memo::Memo;
pub(in crate::solve) use self::mixed::Mixed;
pub(in crate::solve) use self::sieve::Sieve;
pub(in crate::solve) use self::take_table::TakeTable;
use crate::rules::{Halt, Scratch};
use crate::solve::answer::Method;
use crate::solve::queries::table::Starts;
use crate::solve::reason::{Law, Reason};
use crate::solve::theory::{Judged, Judgement, Options, Rule, Sink, Theory, is_balanced};
use crate::{Budget, Int, Limit, Phrase, Position, Rules, join, phrase};

/// The Grundy values of single heaps.
pub(in crate::solve) trait HeapValues: Send {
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

    /// Whether a heap's value may cost those of all smaller heaps, with no period in sight.
    fn is_table(&self) -> bool {
        false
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

pub(in crate::solve) struct Sum {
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

    fn judgement(self, misere: bool) -> Judgement {
        let loses = self.sum == self.losing_sum(misere);
        Judgement { grundy: (!misere).then_some(self.sum), ..Judgement::of(loses) }
    }

    /// What a winning move must leave of a heap that is worth `value`.
    fn target(&self, value: &Int, misere: bool) -> Int {
        let others = Tally { large: self.large - usize::from(*value > 1), sum: &self.sum ^ value };
        &others.sum ^ others.losing_sum(misere)
    }
}

fn method(misere: bool) -> (Method, Phrase) {
    if misere {
        (Method::MisereSubtraction, phrase!("method-misere-subtraction"))
    } else {
        (Method::Grundy, phrase!("method-grundy"))
    }
}

/// When the mover loses, in words.
fn balance(misere: bool) -> Phrase {
    if misere { phrase!("rule-misere-values") } else { phrase!("rule-values") }
}

/// The same as a formula, given each heap's value as one.
fn balance_formula(values: &[String], misere: bool) -> String {
    match (misere, join(values, ",")) {
        (false, _) => is_balanced(values),
        (true, only) if values.len() == 1 => format!("{only} == 1"),
        (true, values) => format!("xor({values}) == (max({values}) <= 1)"),
    }
}

impl Law {
    /// The value of the heap with this name, if a formula gives it.
    fn formula(&self, heap: &str) -> Option<String> {
        match self {
            Law::Steps { width, cycle } => {
                let rest = cycle.as_ref().map_or(String::new(), |cycle| format!("%{cycle}"));
                Some(if *width == 1 {
                    format!("{heap}{rest}")
                } else {
                    format!("{heap}{rest}/{width}")
                })
            }
            Law::Lasker => Some(format!("{heap}+({heap}%4 == 3)-({heap}%4 == 0 < {heap})")),
            Law::Periodic(_) | Law::ByHeap(_) | Law::Computed => None,
        }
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
        method(self.misere)
    }

    fn judge(&mut self, position: &Position, _: bool, budget: &Budget) -> Judged {
        Ok(self.tally(&position.heaps, budget)?.map(|tally| tally.judgement(self.misere)))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        let whole = self.tally(heaps, found.budget)?.unwrap_or_default();
        // Among many heaps, a size with no winning move is not tried again.
        let mut barren = FxHashSet::default();
        let mut meter = found.budget.meter();
        let mut lease = found.budget.lease();
        for (index, heap) in heaps.iter().enumerate() {
            meter.spend(16)?;
            if barren.contains(heap) {
                continue;
            }
            let target = whole.target(&self.known_value(heap, found.budget)?, self.misere);
            let mut options = found.on(index);
            self.values.options(heap, &target, &mut options)?;
            if !options.has_any && heaps.len() > 8 && lease.cover(barren.len() * 64).is_ok() {
                barren.insert(heap);
            }
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, budget: &Budget) -> Option<Rule> {
        let law = self.values.law(budget);
        let is_misere_nim = self.misere && law.is_nim();
        let words = if is_misere_nim { phrase!("rule-misere-nim") } else { balance(self.misere) };
        let loses = |names: &[String]| {
            if is_misere_nim && names.len() > 1 {
                format!("xor({}) == (largest <= 1)", join(names, ","))
            } else {
                balance_formula(
                    &names.iter().filter_map(|name| law.formula(name)).collect::<Vec<_>>(),
                    self.misere,
                )
            }
        };
        Some(match &law {
            Law::Steps { .. } if !self.misere || starts.ranges.len() == 1 => {
                Rule::new(starts, loses)
            }
            Law::Steps { .. } | Law::Lasker => Rule::new(starts, loses).saying(words),
            Law::Periodic(period) => {
                Rule { period: Some(*period), ..Rule::default() }.saying(words)
            }
            Law::ByHeap(_) => return None,
            Law::Computed if self.values.statement().is_empty() => return None,
            Law::Computed if starts.ranges.len() == 1 => Rule::default(),
            Law::Computed => Rule::default().saying(words),
        })
    }

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit> {
        let values = position.heaps.iter().map(|heap| self.known_value(heap, budget));
        let values = values.collect::<Result<Vec<Int>, Limit>>()?;
        let sum = values.iter().fold(Int::ZERO, |sum, value| sum ^ value);
        let law = self.values.law(budget);
        let statement = self.values.statement();
        Ok(Reason::Sum { law, statement, values, sum, misere: self.misere })
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        self.values.fewest_reached(position)
    }

    fn as_sum(&mut self) -> Option<&mut Sum> {
        Some(self)
    }
}
