//! Giving a heap an element that exists already, with a proof that every outcome stays right.
//!
//! The outcomes are right if no P-position moves to a P-position, and every N-position that has a
//! move reaches a P-position. The first condition is a test on the monoid alone.
//!
//! The second is about infinitely many positions, but each matters only by its element and its
//! *cover*: the set of elements z for which it has an option that is a P-position beside z. A
//! larger cover can only help. So of the positions with one element, only those whose covers are
//! minimal under inclusion need be kept. They are called the *hardest*.

use std::cell::OnceCell;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::monoid::{Factors, Monoid};
use super::quotient::Element;
use crate::{Budget, Lease, Limit, Meter};

/// A candidate is first tried beside one position for each of this many elements, which rules out
/// most wrong ones cheaply.
const SAMPLES: usize = 1024;

/// A set of elements, one bit each.
type Bits = Vec<u64>;

fn has(bits: &[u64], element: Element) -> bool {
    bits[element as usize / 64] >> (element % 64) & 1 == 1
}

fn is_subset(small: &[u64], large: &[u64]) -> bool {
    small.iter().zip(large).all(|(small, large)| small & !large == 0)
}

/// A heap or a position: its element, and those of its options.
#[derive(Clone)]
pub(super) struct Transition {
    pub element: Element,
    pub options: Vec<Element>,
}

/// A position with a minimal cover, by its cover and the elements of its options.
struct Hardest {
    cover: Bits,
    options: Vec<Element>,
}

pub(super) struct Fitter {
    pub monoid: Monoid,
    /// The generators' transitions. Sums of them alone are right by construction.
    generators: Vec<Transition>,
    /// For each element e, the z for which e·z is a P-position. Each set is made when it is first
    /// needed.
    partners: Vec<OnceCell<Bits>>,
    /// For each of the first elements, the options of one position that has it.
    samples: Vec<Vec<Element>>,
    /// For each element, the hardest of all the sums of the heaps so far. The empty position is
    /// left out, as it needs no winning move. This is empty until it is first needed.
    hardest: Vec<Vec<Hardest>>,
    /// The element of each sorted list of options that has been fitted.
    known: FxHashMap<Vec<Element>, Element>,
    bytes: usize,
    lease: Lease,
}

impl Fitter {
    pub fn new(monoid: Monoid, generators: Vec<Transition>, budget: &Budget) -> Fitter {
        let known = generators.iter().map(|heap| (heap.options.clone(), heap.element)).collect();
        let partners = vec![OnceCell::new(); monoid.order()];
        Fitter {
            monoid,
            generators,
            partners,
            samples: vec![Vec::new()],
            hardest: Vec::new(),
            known,
            bytes: 0,
            lease: budget.lease(),
        }
    }

    /// The element of an earlier heap that had the same options.
    pub fn known(&self, options: &[Element]) -> Option<Element> {
        self.known.get(options).copied()
    }

    fn partners(&self, element: Element) -> &[u64] {
        self.partners[element as usize].get_or_init(|| {
            let word = |products: &[Element]| {
                products
                    .iter()
                    .rfold(0, |bits, &p| bits << 1 | u64::from(self.monoid.losing[p as usize]))
            };
            self.monoid.row(element).chunks(64).map(word).collect()
        })
    }

    fn cover(&self, options: &[Element]) -> Bits {
        let mut cover = vec![0; self.monoid.order().div_ceil(64)];
        for &option in options {
            for (word, more) in cover.iter_mut().zip(self.partners(option)) {
                *word |= more;
            }
        }
        cover
    }

    /// The options of a position, which has this `element` and these `options`, once `heap` is
    /// added to it.
    fn options_with(
        &self,
        element: Element,
        options: &[Element],
        heap: &Transition,
    ) -> Vec<Element> {
        let by_heap = self.monoid.row(heap.element);
        let by_position = self.monoid.row(element);
        let moves_in_position = options.iter().map(|&option| by_heap[option as usize]);
        let moves_on_heap = heap.options.iter().map(|&option| by_position[option as usize]);
        let mut all: Vec<Element> = moves_in_position.chain(moves_on_heap).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The element that a heap with these options has, if it is one of the `candidates`. From then on
    /// the heap counts among the sums. After a limit, the fitter must not be used again.
    pub fn fit(
        &mut self,
        options: Vec<Element>,
        candidates: impl Iterator<Item = Element>,
        meter: &mut Meter,
    ) -> Result<Option<Element>, Limit> {
        let order = self.monoid.order();
        // Any row of the whole table may be made, with its partners and a sample.
        self.bytes = self.bytes.max(order * (order * 4 + order / 8 + 1024));
        self.lease.cover(self.bytes)?;
        while self.samples.len() < order.min(SAMPLES) {
            let Factors { earlier, generator } = self.monoid.factors(self.samples.len() as Element);
            let options = &self.samples[earlier as usize];
            let heap = &self.generators[generator];
            self.samples.push(self.options_with(earlier, options, heap));
        }
        let cover = self.cover(&options);
        for element in candidates {
            meter.spend(64)?;
            if !self.passes_samples(element, &cover) || self.moves_between_losses(element, &cover) {
                continue;
            }
            if self.hardest.is_empty() {
                self.hardest.resize_with(order, Vec::new);
                // The generators' game was solved exactly, so none of them is refused.
                for generator in self.generators.clone() {
                    self.try_add(&generator, meter)?;
                }
            }
            let heap = Transition { element, options: options.clone() };
            if self.try_add(&heap, meter)? {
                self.bytes += 64 + 4 * options.len();
                self.known.insert(options, element);
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Whether a heap with this `element` and `cover` has the right outcome beside every sample.
    fn passes_samples(&self, element: Element, cover: &[u64]) -> bool {
        let loses_beside =
            |other: Element| self.monoid.losing[self.monoid.product(other, element) as usize];
        (0..).zip(&self.samples).all(|(sample, options)| {
            if has(cover, sample) {
                // A move on the heap wins.
                !loses_beside(sample)
            } else {
                loses_beside(sample) || options.iter().any(|&option| loses_beside(option))
            }
        })
    }

    /// Whether a move on a heap with this `element` and `cover` leads from some P-position to another.
    fn moves_between_losses(&self, element: Element, cover: &[u64]) -> bool {
        self.partners(element).iter().zip(cover).any(|(a, b)| a & b != 0)
    }

    /// Adds any number of copies of `heap` to every sum so far, and says whether each new
    /// N-position has a winning move. If one has none, nothing is changed.
    fn try_add(&mut self, heap: &Transition, meter: &mut Meter) -> Result<bool, Limit> {
        let cover = self.cover(&heap.options);
        // A position that is at least as hard as the heap has been added to every sum already.
        if self.hardest[heap.element as usize].iter().any(|harder| is_subset(&harder.cover, &cover))
        {
            return Ok(true);
        }
        let by_element = (0..).zip(&self.hardest);
        let old = by_element.flat_map(|(element, cases)| {
            cases.iter().map(move |case| (element, case.options.as_slice()))
        });
        let mut fresh: Vec<Vec<Hardest>> = self.hardest.iter().map(|_| Vec::new()).collect();
        let mut queue: VecDeque<(Element, usize)> = VecDeque::new();
        let mut starts = std::iter::once((0, &[][..])).chain(old);
        let mut bytes = self.bytes;
        loop {
            // The heap is added to the old positions, and then to each new one.
            let (from, options) = if let Some(start) = starts.next() {
                start
            } else if let Some((from, index)) = queue.pop_front() {
                (from, fresh[from as usize][index].options.as_slice())
            } else {
                break;
            };
            let element = self.monoid.row(heap.element)[from as usize];
            let options = self.options_with(from, options, heap);
            let cover = self.cover(&options);
            let old_rivals = &self.hardest[element as usize];
            let new_rivals = &fresh[element as usize];
            meter.spend((options.len() + old_rivals.len() + new_rivals.len()) * cover.len())?;
            // A winning move is an option that is a P-position beside the identity.
            if !self.monoid.losing[element as usize] && !has(&cover, 0) {
                return Ok(false);
            }
            if !old_rivals.iter().chain(new_rivals).any(|harder| is_subset(&harder.cover, &cover)) {
                bytes += 128 + 8 * cover.len() + 4 * options.capacity();
                self.lease.cover(bytes)?;
                queue.push_back((element, fresh[element as usize].len()));
                fresh[element as usize].push(Hardest { cover, options });
            }
        }
        self.bytes = bytes;
        for (cases, fresh) in self.hardest.iter_mut().zip(fresh) {
            for case in fresh {
                cases.retain(|easier| !is_subset(&case.cover, &easier.cover));
                cases.push(case);
            }
        }
        Ok(true)
    }
}
