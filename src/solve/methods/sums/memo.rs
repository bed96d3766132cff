//! Grundy values for any rules of independent heaps, computed only for the sizes that play reaches.

use rustc_hash::FxHashMap;

use super::{HeapValues, Options, listed_options};
use crate::rules::machine::Machine;
use crate::rules::{Context, Halt, Number, Scratch};
use crate::solve::method::{Attempt, Quote, Role};
use crate::solve::methods::dense::{self, Hull, NimberSets, Shelf, Sweep};
use crate::solve::methods::search::descent::{Descent, Graph, Stop};
use crate::solve::methods::search::estimate::Estimate;
use crate::solve::methods::search::label::Label;
use crate::solve::value::NimberSet;
use crate::{Budget, Int, Lease, Limit, Meter, Position, Rules};

/// Sizes below this are kept in an array, and the rest in a map.
const DENSE_BELOW: usize = 1 << 22;
/// Where heaps can grow, play is followed this deep before search takes over.
const DEEPEST_GROWTH: usize = 1 << 22;
/// What a size takes, beside the list of its moves.
const STEPS_A_SIZE: usize = 2;
/// What it adds to keep the size in the map.
const STEPS_IN_THE_MAP: usize = 16;

#[derive(Default)]
struct Labels {
    /// The labels' bits, so that fresh memory, which is zero, reads as unsolved.
    dense: Vec<u32>,
    sparse: FxHashMap<Int, Label>,
    spilled_bytes: usize,
}

impl Labels {
    #[inline]
    fn get(&self, heap: &impl Number) -> Label {
        let label = match heap.to_word().and_then(|word| usize::try_from(word).ok()) {
            Some(size) if size < DENSE_BELOW => self.dense.get(size).copied().map(Label::from_bits),
            _ => self.sparse.get(&heap.to_int()).copied(),
        };
        label.unwrap_or(Label::UNSOLVED)
    }

    fn set(&mut self, heap: &Int, label: Label) {
        match heap.to_usize() {
            Some(size) if size < DENSE_BELOW => {
                if size >= self.dense.len() {
                    self.lengthen(size + 1);
                }
                self.dense[size] = label.bits();
            }
            _ => {
                if self.sparse.insert(heap.clone(), label).is_none() {
                    self.spilled_bytes += heap.spilled_bytes();
                }
            }
        }
    }

    fn lengthen(&mut self, length: usize) {
        if length <= 2 * self.dense.len() {
            self.dense.resize(length, 0);
            return;
        }
        // A game that divides may use few of these sizes, and a fresh page costs nothing until then.
        let mut longer = vec![0; length];
        longer[..self.dense.len()].copy_from_slice(&self.dense);
        self.dense = longer;
    }

    /// The nim-sum of the parts' values, if they all have one.
    #[inline]
    fn value_of<N: Number>(&self, parts: &[N]) -> Option<u32> {
        parts.iter().try_fold(0, |sum, part| {
            let label = self.get(part);
            label.is_solved().then(|| sum ^ label.nimber())
        })
    }

    /// A full map is copied into one twice its size, so room is kept for both.
    fn bytes(&self) -> usize {
        self.dense.len() * 4 + self.sparse.capacity() * 90 + self.spilled_bytes
    }
}

/// The values of a heap's options so far.
#[derive(Default)]
struct HeapOptions {
    nimbers: NimberSet,
    /// An option of several parts has waited. The descent solves the parts one by one and cannot
    /// add them up, so the moves must be listed again.
    lacks_sums: bool,
}

/// The game on single heaps. A node is a size.
struct Sizes {
    rules: Rules,
    labels: Labels,
    native: Scratch<i64>,
    exact: Scratch<Int>,
    lease: Lease,
}

impl Labels {
    /// As [`Graph::expand`], in numbers of one type.
    fn expand<N: Number>(
        &self,
        (machine, scratch): (&Machine<N>, &mut Scratch<N>),
        heap: N,
        waiting: &mut Vec<Int>,
        lease: &mut Lease,
        meter: &mut Meter,
    ) -> Result<HeapOptions, Halt> {
        let mut options = HeapOptions::default();
        let own_bytes = self.bytes();
        machine.each_move(&[heap], &Context::START, scratch, meter, |step| {
            if let Some(nimber) = self.value_of(step.parts) {
                options.nimbers.insert(nimber);
                return Ok(());
            }
            options.lacks_sums |= step.parts.len() > 1;
            for part in step.parts.iter().filter(|&part| !self.get(part).is_solved()) {
                lease.cover(own_bytes + waiting.len() * (16 + part.weight()))?;
                waiting.push(part.to_int());
            }
            Ok(())
        })?;
        Ok(options)
    }
}

impl Graph for Sizes {
    type Node = Int;
    type Options = HeapOptions;

    #[inline]
    fn label(&self, heap: &Int) -> Label {
        self.labels.get(heap)
    }

    #[inline]
    fn set_label(&mut self, heap: &Int, label: Label) {
        self.labels.set(heap, label);
    }

    fn expand(
        &mut self,
        heap: &Int,
        waiting: &mut Vec<Int>,
        meter: &mut Meter,
    ) -> Result<HeapOptions, Stop> {
        let Sizes { rules, labels, native, exact, lease } = self;
        if waiting.len() > DEEPEST_GROWTH && !rules.meaning().never_grows {
            return Err(Stop::TooFar);
        }
        let is_dense = heap.to_usize().is_some_and(|size| size < DENSE_BELOW);
        meter.spend(STEPS_A_SIZE + if is_dense { 0 } else { STEPS_IN_THE_MAP })?;
        lease.cover(labels.bytes())?;
        if let Some(word) = heap.to_i64() {
            match labels.expand((rules.native(), native), word, waiting, lease, meter) {
                Err(Halt::Overflow) => {}
                listed => return Ok(listed?),
            }
        }
        Ok(labels.expand((rules.exact(), exact), heap.clone(), waiting, lease, meter)?)
    }

    #[inline]
    fn add(&self, options: &mut HeapOptions, _: &Self::Node, label: Label) {
        options.nimbers.insert(label.nimber());
    }

    fn settle(
        &mut self,
        heap: &Int,
        options: &HeapOptions,
        meter: &mut Meter,
    ) -> Result<Label, Stop> {
        let mex = if options.lacks_sums {
            self.expand(heap, &mut Vec::new(), meter)?.nimbers.mex()
        } else {
            options.nimbers.mex()
        };
        Ok(Label::of_nimber(mex))
    }
}

pub(in crate::solve) struct Memo {
    descent: Descent<Sizes>,
    /// Some heap's play was not proved to end, so the rules are left to search.
    has_given_up: bool,
    /// Where play reaches many of the smaller sizes, it is far quicker to sweep them all.
    swept: Shelf<Sweep<dense::Labels<NimberSets>>>,
    /// The last quote was for a sweep.
    sweeps: bool,
}

impl Memo {
    pub fn new(rules: &Rules, budget: &Budget) -> Memo {
        let sizes = Sizes {
            rules: rules.clone(),
            labels: Labels::default(),
            native: Scratch::default(),
            exact: Scratch::default(),
            lease: budget.lease(),
        };
        Memo {
            descent: Descent::new(sizes, budget),
            has_given_up: rules.meaning().can_grow_for_ever,
            swept: Shelf::new(rules),
            sweeps: false,
        }
    }

    fn rules(&self) -> &Rules {
        &self.descent.graph.rules
    }

    #[inline]
    fn nimber(&self, heap: &Int) -> Option<u32> {
        self.swept
            .label_of_heap(heap)
            .map(Label::nimber)
            .or_else(|| self.descent.graph.labels.value_of(std::slice::from_ref(heap)))
    }

    pub fn solve(&mut self, heap: &Int, meter: &mut Meter) -> Result<(), Stop> {
        if self.has_given_up {
            return Err(Stop::TooFar);
        }
        self.descent.solve(heap, meter).map(drop)
    }
}

impl HeapValues for Memo {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(self.nimber(heap).map(Int::from))
    }

    fn quote(&mut self, heap: &Int, count: f64, budget: &Budget) -> Result<Quote, Limit> {
        if self.has_given_up {
            return Ok(Quote::NotApplicable);
        }
        let estimate = Estimate::of(self.rules(), &Position::start(vec![heap.clone()]), budget)?;
        let price = estimate.positions.max(count) * (STEPS_A_SIZE as f64 + estimate.listing_steps);
        let is_large =
            |hull: &Hull| self.rules().meaning().never_grows && hull.may_be_large(self.rules());
        let by_sweep = match Hull::of_heap(heap).filter(is_large) {
            Some(hull) => self.swept.quote(hull, true, budget)?,
            None => Quote::NotApplicable,
        };
        self.sweeps = matches!(by_sweep, Quote::About(steps) if (steps as f64) < price);
        Ok(if self.sweeps { by_sweep } else { Quote::About(price as u64) })
    }

    fn add(&mut self, heap: &Int, budget: &Budget) -> Result<Attempt, Limit> {
        if self.sweeps {
            let attempt = self.swept.fill(budget)?.attempt();
            // Where the sweep gives up, the sizes are followed one by one from the next turn on.
            self.sweeps = attempt == Attempt::NeedsMore;
            return Ok(if attempt == Attempt::Solved { attempt } else { Attempt::NeedsMore });
        }
        if self.nimber(heap).is_some() {
            return Ok(Attempt::Solved);
        }
        let grows = !self.rules().meaning().never_grows;
        match self.solve(heap, &mut budget.meter()) {
            Ok(()) => Ok(Attempt::Solved),
            Err(Stop::Limit(limit @ (Limit::Time | Limit::Cancelled))) => Err(limit),
            Err(Stop::Limit(limit)) if !grows => Err(limit),
            // Where heaps grow, running out of memory or digits is how endless play shows.
            Err(_) => {
                self.forget(budget);
                self.has_given_up = true;
                Ok(Attempt::GaveUp)
            }
        }
    }

    fn has_all_smaller(&self) -> bool {
        self.sweeps
    }

    /// Where heaps can grow, play may not end, and then they have no values.
    fn role(&self) -> Role {
        if self.rules().meaning().never_grows { Role::Theorem } else { Role::Discovery }
    }

    fn forget(&mut self, budget: &Budget) {
        self.descent = Memo::new(self.rules(), budget).descent;
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let wanted = |parts: &[Int]| {
            let sum = parts.iter().try_fold(0, |sum, part| Some(sum ^ self.nimber(part)?));
            sum.is_some_and(|sum| *target == i64::from(sum))
        };
        listed_options(self.rules(), heap, wanted, found)
    }
}
