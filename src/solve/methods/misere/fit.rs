//! Giving a heap an element that exists already, with a proof that every outcome stays right.
//!
//! Outcomes are right if no losing position moves to a losing one, and every other position that
//! has a move reaches one. For the second, a position matters only by its element and its
//! *cover*: the elements z for which it has an option that loses beside z. Of positions with one
//! element, those with the least covers are the hardest cases, and only they are kept.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::monoid::Monoid;
use super::quotient::Element;
use crate::{Budget, Lease, Limit, Meter};

/// A candidate is first tried beside one position for each of this many elements.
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

struct Hardest {
    cover: Bits,
    options: Vec<Element>,
}

pub(super) struct Fitter {
    pub monoid: Monoid,
    /// The generators' transitions. Sums of them alone are right by construction.
    generators: Vec<Transition>,
    /// For each element e, the z for which e·z loses.
    partners: Vec<OnceCell<Bits>>,
    /// Some position for each of the first elements.
    samples: Vec<Vec<Element>>,
    /// By element, among all the sums so far that have a move. Empty until it is first needed.
    hardest: Vec<Vec<Hardest>>,
    /// Sets of options, sorted, that have their element.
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
            cover.iter_mut().zip(self.partners(option)).for_each(|(word, more)| *word |= more);
        }
        cover
    }

    /// The options of a position once `heap` is added to it.
    fn options_with(
        &self,
        element: Element,
        options: &[Element],
        heap: &Transition,
    ) -> Vec<Element> {
        let by_heap = self.monoid.row(heap.element);
        let by_position = self.monoid.row(element);
        let moved_here = options.iter().map(|&option| by_heap[option as usize]);
        let mut all: Vec<Element> = moved_here
            .chain(heap.options.iter().map(|&option| by_position[option as usize]))
            .collect();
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
            let (earlier, generator) = self.monoid.factors(self.samples.len() as Element);
            let options = &self.samples[earlier as usize];
            let heap = &self.generators[generator];
            self.samples.push(self.options_with(earlier, options, heap));
        }
        let cover = self.cover(&options);
        for element in candidates {
            meter.spend(64)?;
            let loses =
                |other: Element| self.monoid.losing[self.monoid.product(other, element) as usize];
            let is_right_beside = |(other, its_options): (Element, &Vec<Element>)| {
                if has(&cover, other) {
                    !loses(other)
                } else {
                    loses(other) || its_options.iter().any(|&option| loses(option))
                }
            };
            if !(0..).zip(&self.samples).all(is_right_beside)
                || self.partners(element).iter().zip(&cover).any(|(a, b)| a & b != 0)
            {
                continue;
            }
            if self.hardest.is_empty() {
                self.hardest.resize_with(order, Vec::new);
                for generator in self.generators.clone() {
                    self.add(&generator, meter)?;
                }
            }
            let heap = Transition { element, options: options.clone() };
            if self.add(&heap, meter)? {
                self.bytes += 64 + 4 * options.len();
                self.known.insert(options, element);
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Adds any number of this heap to every sum, unless one of them would win with no winning move.
    fn add(&mut self, heap: &Transition, meter: &mut Meter) -> Result<bool, Limit> {
        let cover = self.cover(&heap.options);
        if self.hardest[heap.element as usize].iter().any(|harder| is_subset(&harder.cover, &cover))
        {
            return Ok(true);
        }
        let by_element = (0..).zip(&self.hardest);
        let old = by_element.flat_map(|(element, cases)| {
            cases.iter().map(move |case| (element, case.options.as_slice()))
        });
        let mut fresh: Vec<Vec<Hardest>> = self.hardest.iter().map(|_| Vec::new()).collect();
        let mut queue = std::collections::VecDeque::new();
        let mut starts = std::iter::once((0, &[][..])).chain(old);
        let mut bytes = self.bytes;
        loop {
            let queued = || {
                queue.pop_front().map(|(from, index): (Element, usize)| {
                    (from, fresh[from as usize][index].options.as_slice())
                })
            };
            let Some((from, options)) = starts.next().or_else(queued) else { break };
            let element = self.monoid.row(heap.element)[from as usize];
            let options = self.options_with(from, options, heap);
            let cover = self.cover(&options);
            let rivals = [&self.hardest, &fresh].map(|cases| &cases[element as usize]);
            meter.spend((options.len() + rivals[0].len() + rivals[1].len()) * cover.len())?;
            if !self.monoid.losing[element as usize] && !has(&cover, 0) {
                return Ok(false);
            }
            if !rivals.into_iter().flatten().any(|harder| is_subset(&harder.cover, &cover)) {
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
