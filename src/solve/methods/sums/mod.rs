//! Sums of independent heaps: the Sprague–Grundy theorem, and its misère twin for a fixed take set.

mod all_but;
mod austin;
mod different;
mod formula;
mod hexadecimal;
mod memo;
mod octal;
mod sieve;
mod take_table;

use rustc_hash::FxHashSet;

pub(in crate::solve) use self::different::DifferentGames;
use self::formula::formula;
use self::hexadecimal::Hexadecimal;
pub(in crate::solve) use self::memo::Memo;
pub(in crate::solve) use self::sieve::Sieve;
use self::take_table::TakeTable;
use super::octal::{Game, Sequence};
use super::search::estimate::size;
use crate::rules::{Halt, HeapRange, Kind, Listing, Scratch};
use crate::solve::finder::{Options, Sink};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::period::Period;
use crate::solve::queries::table::Starts;
use crate::solve::query::{Query, Want};
use crate::solve::reason::{Law, Reason};
use crate::solve::rule::{Rule, is_balanced};
use crate::solve::saltus::Saltus;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, join, phrase};

/// The Grundy values of single heaps.
pub(in crate::solve) trait HeapValues: Send {
    /// The value by a formula, or from the table as it stands.
    fn value(&mut self, heap: &Int, budget: &Budget) -> Result<Option<Int>, Limit>;

    /// The price of a table that has this heap, and `count` heaps in all at the least.
    fn quote(&mut self, _heap: &Int, _count: f64, _: &Budget) -> Result<Quote, Limit> {
        Ok(Quote::NotApplicable)
    }

    /// Adds the heap to the table. It gives up if play from there is not proved to end.
    fn add(&mut self, _heap: &Int, _: &Budget) -> Result<Attempt, Limit> {
        Ok(Attempt::GaveUp)
    }

    /// Whether a table that has a heap also has all the smaller ones.
    fn has_all_smaller(&self) -> bool {
        true
    }

    /// Whether a longer table may yet prove a period, or a saltus.
    fn may_find_period(&self) -> bool {
        false
    }

    /// As [`Method::role`].
    fn role(&self) -> Role {
        Role::Theorem
    }

    /// As [`Method::forget`].
    fn forget(&mut self, _: &Budget) {}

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

    /// As [`Method::fewest_reached`].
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
    let lone = Position::start(vec![heap.clone()]);
    rules.walk(&lone, Scratch::new(Listing::Whole), found.budget, |step| {
        if wanted(step.parts) { found.put_move(step) } else { Ok(()) }
    })
}

pub(in crate::solve) struct Sum {
    values: Box<dyn HeapValues>,
    /// Only sound for a fixed take set.
    misere: bool,
    /// How many of the present query's roots, or of its region's sizes, have their values.
    done: usize,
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
        Judgement { grundy: (!misere).then_some(self.sum), ..Judgement::of(loses) }.by_values()
    }

    /// What a winning move must leave of a heap that is worth `value`.
    fn target(&self, value: &Int, misere: bool) -> Int {
        let others = Tally { large: self.large - usize::from(*value > 1), sum: &self.sum ^ value };
        &others.sum ^ others.losing_sum(misere)
    }
}

fn name(misere: bool) -> (MethodName, Phrase) {
    if misere {
        (MethodName::MisereSubtraction, phrase!("method-misere-subtraction"))
    } else {
        (MethodName::Grundy, phrase!("method-grundy"))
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
    /// The losing sizes of a lone heap, where each value lasts for several sizes. A range is plainer
    /// than the quotient that gives the value.
    fn lone_losses(&self, heap: &str, misere: bool) -> Option<String> {
        let Law::Steps { width, cycle } = self else { return None };
        let rest = cycle.as_ref().map_or(String::new(), |cycle| format!("%{cycle}"));
        let low = if misere { width.clone() } else { Int::ZERO };
        let high = &low + width - 1;
        match width.to_u64() {
            Some(1) => None,
            Some(2) => Some(format!("{heap}{rest} in {{{low},{high}}}")),
            _ => Some(format!("{heap}{rest} in {low}..{high}")),
        }
    }

    /// The value of the heap with this name, if a formula gives it.
    pub(in crate::solve) fn formula(&self, heap: &str) -> Option<String> {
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
            Law::Periodic(_) | Law::Rising(_) | Law::ByHeap(_) | Law::Computed => None,
        }
    }
}

impl Sum {
    /// The method for rules that have no theorem of their own, if their heaps are independent.
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        let meaning = rules.meaning();
        let values: Box<dyn HeapValues> = match &meaning.kind {
            Kind::Subtraction(set) => {
                formula(set).unwrap_or_else(|| Box::new(TakeTable::new(rules, set, budget)))
            }
            kind if meaning.misere || !kind.is_sum() => return None,
            Kind::Hexadecimal(code) => Box::new(Hexadecimal::new(code, budget)),
            _ => match Game::of(rules) {
                Some(game) => Box::new(Sequence::new(game, None, budget)),
                None => Box::new(Memo::new(rules, budget)),
            },
        };
        Some(Box::new(Sum::new(values, meaning.misere)))
    }

    /// Whether the query is for a period, and not for the values of some heaps.
    fn seeks_period(query: &Query) -> bool {
        query.want == Want::AllStarts && !query.forms.heap_values
    }

    /// Adds every size in the ranges to the table.
    fn add_ranges(&mut self, ranges: &[HeapRange], budget: &Budget) -> Result<Attempt, Limit> {
        let mut meter = budget.meter();
        let mut to_skip = Int::from(self.done);
        for range in ranges {
            let skipped = to_skip.clone().min(range.len());
            let mut heap = &range.low + &skipped;
            to_skip = to_skip - skipped;
            while heap <= range.high {
                if self.values.add(&heap, budget)? == Attempt::GaveUp {
                    return Ok(Attempt::GaveUp);
                }
                self.done += 1;
                heap += &Int::ONE;
                meter.spend(1)?;
            }
        }
        Ok(Attempt::Solved)
    }

    pub fn new(values: Box<dyn HeapValues>, misere: bool) -> Sum {
        Sum { values, misere, done: 0 }
    }

    /// The value of a heap in a position that has been judged.
    fn known_value(&mut self, heap: &Int, budget: &Budget) -> Result<Int, Limit> {
        Ok(self.values.value(heap, budget)?.unwrap_or_default())
    }

    /// The outcomes as the one varying heap grows, where values rise. Once it is worth more than the
    /// other heaps can balance, every start wins.
    fn outgrown(&mut self, saltus: Saltus, starts: &Starts, budget: &Budget) -> Option<Period> {
        let &[heap] = starts.varying().as_slice() else { return None };
        let mut others = starts.lowest().heaps;
        others.remove(heap);
        // In misère play the balance may be 1 more.
        let most = self.tally(&others, budget).ok()??.sum + 1;
        let turns = most / i64::from(saltus.rise) + 1;
        let preperiod = (turns * saltus.period as i64 + saltus.from as i64).to_usize()?;
        Some(Period { preperiod: preperiod.min(usize::MAX - 1), period: 1 })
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

impl Method for Sum {
    fn name(&self) -> (MethodName, Phrase) {
        name(self.misere)
    }

    fn role(&self) -> Role {
        self.values.role()
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        Ok(self.tally(&position.heaps, budget)?.map(|tally| tally.judgement(self.misere)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        self.done = 0;
        if matches!(query.want, Want::Length | Want::LengthIfSmall) {
            return Ok(Quote::NotApplicable);
        }
        if Sum::seeks_period(query) {
            let applies = self.values.may_find_period() && !query.forms.numerations.is_empty();
            return Ok(if applies { Quote::Unknown } else { Quote::NotApplicable });
        }
        let ranges = query.roots.region().map_or(&[][..], |starts| &starts.ranges);
        let count = ranges.iter().map(|range| size(&range.len())).fold(1.0, f64::max);
        self.values.quote(query.largest.largest_heap(), count, budget)
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        if Sum::seeks_period(query) {
            self.values.add(query.largest.largest_heap(), budget)?;
            // With several heaps that vary, a period is a rule, but none of the forms.
            let has_one_axis =
                query.roots.region().is_some_and(|starts| starts.varying().len() == 1);
            let is_solved = has_one_axis && !self.values.may_find_period();
            return Ok(if is_solved { Attempt::Solved } else { Attempt::GaveUp });
        }
        if self.values.has_all_smaller() {
            return self.values.add(query.largest.largest_heap(), budget);
        }
        if let Some(starts) = query.roots.region() {
            return self.add_ranges(&starts.ranges, budget);
        }
        let walked = known.each_open(query, &mut self.done, budget, &mut |root, _| {
            for heap in &root.heaps {
                if self.values.add(heap, budget)? == Attempt::GaveUp {
                    return Err(Halt::Enough);
                }
            }
            Ok(())
        });
        Attempt::of_walk(walked)
    }

    fn forget(&mut self, budget: &Budget) {
        self.values.forget(budget);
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
            } else if let [name] = names
                && let Some(formula) = law.lone_losses(name, self.misere)
            {
                formula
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
            Law::Rising(saltus) => {
                let period = self.outgrown(*saltus, starts, budget);
                let rule = Rule { period, ..Rule::default() };
                if starts.ranges.len() == 1 { rule } else { rule.saying(words) }
            }
            Law::ByHeap(_) => return None,
            Law::Computed if self.values.statement().is_empty() => return None,
            Law::Computed if starts.ranges.len() == 1 => Rule::default(),
            Law::Computed => Rule::default().saying(words),
        })
    }

    fn rule_for_any_count(&mut self, budget: &Budget) -> Option<Rule> {
        let law = self.values.law(budget);
        let stating =
            |text| Rule { formula: crate::rules::condition::formula(text, &[]), ..Rule::default() };
        Some(match &law {
            _ if law.is_nim() && self.misere => {
                stating("nimsum == (largest <= 1)").saying(phrase!("rule-misere-nim"))
            }
            _ if law.is_nim() => stating("nimsum == 0"),
            Law::Steps { .. } if !self.misere => {
                Rule::default().saying(phrase!("rule-values-of", value = law.formula("n")?))
            }
            Law::ByHeap(_) => return None,
            Law::Computed if self.values.statement().is_empty() => return None,
            _ => Rule::default().saying(balance(self.misere)),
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

    fn heap_values(&mut self) -> Option<&mut dyn HeapValues> {
        Some(self.values.as_mut())
    }
}
