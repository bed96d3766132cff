//! Grundy values for any rules of independent heaps, computed only for the sizes that play reaches.

use rustc_hash::FxHashMap;

use super::{HeapValues, Options, listed_options};
use crate::rules::machine::Machine;
use crate::rules::{Context, Halt, Number, Scratch};
use crate::{Budget, Int, Lease, Limit, Meter, Rules};

/// Sizes below this are kept in an array, and the rest in a map.
const DENSE_BELOW: usize = 1 << 22;
/// Where heaps can grow, play is followed this deep before search takes over.
const DEEPEST_GROWTH: usize = 1 << 22;

const UNSEEN: u32 = 0;
/// The size is waiting for its options' values. Meeting it again is a loop.
const OPEN: u32 = 1;
const FIRST_VALUE: u32 = 2;

const SMALL_HEAP: i64 = 1 << 12;

#[derive(Default)]
struct Entries {
    dense: Vec<u32>,
    sparse: FxHashMap<Int, u32>,
    spilled_bytes: usize,
}

impl Entries {
    #[inline]
    fn get(&self, heap: &impl Number) -> u32 {
        match heap.to_word().and_then(|word| usize::try_from(word).ok()) {
            Some(size) if size < DENSE_BELOW => self.dense.get(size).copied(),
            _ => self.sparse.get(&heap.to_int()).copied(),
        }
        .unwrap_or(UNSEEN)
    }

    fn set(&mut self, heap: &Int, entry: u32) {
        match heap.to_usize() {
            Some(size) if size < DENSE_BELOW => {
                self.dense.resize(self.dense.len().max(size + 1), UNSEEN);
                self.dense[size] = entry;
            }
            _ => {
                self.spilled_bytes += heap.spilled_bytes();
                self.sparse.insert(heap.clone(), entry);
            }
        }
    }

    fn value_of(&self, parts: &[Int]) -> Option<u32> {
        parts.iter().try_fold(0, |sum, part| Some(sum ^ self.get(part).checked_sub(FIRST_VALUE)?))
    }

    /// A full map is copied into one twice its size, so room is kept for both.
    fn bytes(&self) -> usize {
        self.dense.len() * 4 + self.sparse.capacity() * 90 + self.spilled_bytes
    }
}

/// One depth-first walk, with its own stack.
struct Walk<'a> {
    entries: &'a mut Entries,
    waiting: Vec<Int>,
    /// `seen[v]` equals `scans` if the heap in hand has an option worth v.
    seen: Vec<usize>,
    scans: usize,
    meter: Meter,
    lease: Lease,
}

impl Walk<'_> {
    /// Notes the values of the heap's options, and queues the parts that have none yet.
    /// Halts with `Enough` on a loop.
    fn scan<N: Number>(
        &mut self,
        machine: &Machine<N>,
        heap: N,
        scratch: &mut Scratch<N>,
    ) -> Result<(), Halt> {
        let Walk { entries, waiting, seen, scans, meter, lease } = self;
        machine.each_move(&[heap], &Context::START, scratch, meter, |step| {
            let mut sum = 0;
            for part in step.parts {
                match entries.get(part) {
                    UNSEEN => {
                        lease.cover(waiting.len() * (16 + part.weight()))?;
                        waiting.push(part.to_int());
                    }
                    OPEN => return Err(Halt::Enough),
                    entry => sum ^= (entry - FIRST_VALUE) as usize,
                }
            }
            if sum >= seen.len() {
                seen.resize(2 * sum + 1, 0);
            }
            seen[sum] = *scans;
            Ok(())
        })
    }

    fn run(&mut self, rules: &Rules, held: &mut Lease) -> Result<(), Halt> {
        let mut native = Scratch::default();
        let mut exact = Scratch::default();
        while let Some(heap) = self.waiting.last().cloned() {
            let depth = self.waiting.len();
            if self.entries.get(&heap) >= FIRST_VALUE {
                self.waiting.pop();
                continue;
            }
            if depth > DEEPEST_GROWTH && !rules.meaning().never_grows {
                return Err(Halt::Enough);
            }
            self.entries.set(&heap, OPEN);
            held.cover(self.entries.bytes())?;
            self.scans += 1;
            let word = heap.to_i64().ok_or(Halt::Overflow);
            match word.and_then(|word| self.scan(rules.native(), word, &mut native)) {
                Err(Halt::Overflow) => self.scan(rules.exact(), heap.clone(), &mut exact),
                scanned => scanned,
            }?;
            if self.waiting.len() == depth {
                let mex = self.seen.iter().take_while(|&&scan| scan == self.scans).count();
                self.entries.set(&heap, FIRST_VALUE + mex as u32);
            }
        }
        Ok(())
    }
}

pub(in crate::solve) struct Memo {
    rules: Rules,
    entries: Entries,
    /// Some heap's play was not proved to end, so the rules are left to search.
    given_up: bool,
    /// The smallest heap at which memory ran out. Larger ones are not tried again.
    too_large: Option<Int>,
    lease: Lease,
}

impl Memo {
    pub fn new(rules: &Rules, budget: &Budget) -> Memo {
        let given_up = rules.meaning().can_grow_for_ever;
        let lease = budget.lease();
        Memo { rules: rules.clone(), entries: Entries::default(), given_up, too_large: None, lease }
    }
}

impl HeapValues for Memo {
    fn value(&mut self, heap: &Int, budget: &Budget) -> Result<Option<Int>, Limit> {
        if self.given_up {
            return Ok(None);
        }
        if self.entries.get(heap) < FIRST_VALUE {
            if self.too_large.as_ref().is_some_and(|least| heap >= least) {
                return Err(Limit::Memory);
            }
            // After the timeout, a small heap still gets the meter's first few steps.
            if *heap > SMALL_HEAP {
                budget.check()?;
            }
            let grows = !self.rules.meaning().never_grows;
            let meter = if grows { budget.part(0.5).meter() } else { budget.meter() };
            let entries = &mut self.entries;
            let waiting = vec![heap.clone()];
            let walked =
                Walk { entries, waiting, seen: Vec::new(), scans: 0, meter, lease: budget.lease() }
                    .run(&self.rules, &mut self.lease);
            if let Err(halt) = walked {
                self.entries = Entries::default();
                self.lease = budget.lease();
                self.given_up = grows || halt == Halt::Enough;
                if halt == Halt::Limit(Limit::Memory) {
                    self.too_large = Some(heap.clone());
                }
                return if self.given_up { Ok(None) } else { Err(halt.limit()) };
            }
        }
        Ok(self.entries.value_of(std::slice::from_ref(heap)).map(Int::from))
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let wanted =
            |parts: &[Int]| self.entries.value_of(parts).is_some_and(|v| *target == i64::from(v));
        listed_options(&self.rules, heap, wanted, found)
    }

    fn is_table(&self) -> bool {
        true
    }

    fn walks_moves(&self) -> bool {
        true
    }
}
