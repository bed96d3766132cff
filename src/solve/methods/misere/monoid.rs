//! The misère quotient of a game whose set of P-positions is known.
//!
//! The *shift* of that set by a position x has the positions z for which x + z is a P-position. Two
//! positions are indistinguishable exactly if they give the same shift, so the distinct shifts are
//! the elements of the quotient.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::quotient::Element;
use super::sets::{Set, Sets};
use crate::{Budget, Lease, Limit};

/// An element as the product of an earlier element and a generator.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub earlier: Element,
    pub generator: usize,
}

pub(super) struct Monoid {
    /// For each generator, every element times it.
    pub times: Vec<Vec<Element>>,
    /// For each element, whether the mover loses.
    pub losing: Vec<bool>,
    /// The factors of each element; those of the identity, 0, mean nothing. Elements are numbered
    /// so that the products of the first generators come first.
    factors: Vec<Factors>,
    /// Rows of the whole table, each made when it is first wanted.
    rows: Vec<OnceCell<Vec<Element>>>,
    _lease: Lease,
}

impl Monoid {
    /// The monoid of the P-positions `losing`, whose generators are the levels from 1 to
    /// `generators`. Generator 0 is level 1.
    pub fn of(
        sets: &mut Sets,
        losing: Set,
        generators: usize,
        budget: &Budget,
    ) -> Result<Monoid, Limit> {
        let mut shifts = vec![losing];
        let mut elements = FxHashMap::from_iter([(losing, 0)]);
        let mut times = vec![Vec::new(); generators];
        let mut factors = vec![Factors { earlier: 0, generator: 0 }];
        let mut lease = budget.lease();
        let mut meter = budget.meter();
        for (generator, row) in times.iter_mut().enumerate() {
            while let Some(&set) = shifts.get(row.len()) {
                meter.spend(8)?;
                // The quotient keeps a copy of each row.
                lease.cover(shifts.len() * (96 + 12 * generators))?;
                let earlier = row.len() as Element;
                let shifted = sets.shift(set, generator as u32 + 1)?;
                row.push(*elements.entry(shifted).or_insert_with(|| {
                    shifts.push(shifted);
                    factors.push(Factors { earlier, generator });
                    shifts.len() as Element - 1
                }));
            }
        }
        // A generator g has not yet been multiplied by the elements that later generators made.
        // Such an element is y·h for a later h, and its product follows by commuting: (y·h)·g =
        // (y·g)·h.
        for generator in (0..generators).rev() {
            for &Factors { earlier, generator: later } in &factors[times[generator].len()..] {
                let product = times[later][times[generator][earlier as usize] as usize];
                times[generator].push(product);
            }
        }
        let losing = shifts.iter().map(|&set| sets.has_empty_position(set)).collect();
        let rows = vec![OnceCell::new(); shifts.len()];
        Ok(Monoid { times, losing, factors, rows, _lease: lease })
    }

    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// Generators whose product is `element`, the latest first.
    pub fn word(&self, element: Element) -> impl Iterator<Item = usize> {
        let steps = std::iter::successors(Some(element), |&at| Some(self.factors(at).earlier));
        steps.take_while(|&at| at != 0).map(|at| self.factors(at).generator)
    }

    /// The factors of any element but 0.
    pub fn factors(&self, element: Element) -> Factors {
        self.factors[element as usize]
    }

    pub fn product(&self, a: Element, b: Element) -> Element {
        self.word(b).fold(a, |product, generator| self.times[generator][product as usize])
    }

    /// Every element times `element`.
    pub fn row(&self, element: Element) -> &[Element] {
        self.rows[element as usize].get_or_init(|| {
            let mut row: Vec<Element> = (0..self.order() as Element).collect();
            for generator in self.word(element) {
                for product in &mut row {
                    *product = self.times[generator][*product as usize];
                }
            }
            row
        })
    }
}
