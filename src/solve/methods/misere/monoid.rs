//! The monoid of a losing set: its elements are the set's distinct shifts.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::quotient::Element;
use super::sets::{Set, Sets};
use crate::{Budget, Lease, Limit};

pub(super) struct Monoid {
    /// For each generator, every element times it.
    pub times: Vec<Vec<Element>>,
    pub losing: Vec<bool>,
    /// Each element but 0 as an earlier one times a generator. Elements are numbered so that
    /// those made of the first generators come first.
    factors: Vec<(Element, usize)>,
    /// Rows of the whole table, each made when it is first wanted.
    rows: Vec<OnceCell<Vec<Element>>>,
    _lease: Lease,
}

impl Monoid {
    /// The generators are the levels from 1 to `generators`.
    pub fn of(
        sets: &mut Sets,
        losing: Set,
        generators: usize,
        budget: &Budget,
    ) -> Result<Monoid, Limit> {
        let mut shifts = vec![losing];
        let mut elements = FxHashMap::from_iter([(losing, 0)]);
        let mut times = vec![Vec::new(); generators];
        let mut factors = vec![(0, 0)];
        let mut lease = budget.lease();
        let mut meter = budget.meter();
        for (generator, row) in times.iter_mut().enumerate() {
            while let Some(&set) = shifts.get(row.len()) {
                meter.spend(8)?;
                // The quotient keeps a copy of each row.
                lease.cover(shifts.len() * (96 + 12 * generators))?;
                let from = row.len() as Element;
                let shifted = sets.shift(set, generator as u32 + 1)?;
                row.push(*elements.entry(shifted).or_insert_with(|| {
                    shifts.push(shifted);
                    factors.push((from, generator));
                    shifts.len() as Element - 1
                }));
            }
        }
        // The rest of each row follows by commuting: (y·h)·g = (y·g)·h, where h came later than g.
        for generator in (0..generators).rev() {
            for &(earlier, later) in &factors[times[generator].len()..] {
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
        let steps = std::iter::successors(Some(element), |&at| Some(self.factors[at as usize].0));
        steps.take_while(|&at| at != 0).map(|at| self.factors[at as usize].1)
    }

    /// `element`, unless it is 0, as an earlier element and a generator.
    pub fn factors(&self, element: Element) -> (Element, usize) {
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
                row.iter_mut()
                    .for_each(|product| *product = self.times[generator][*product as usize]);
            }
            row
        })
    }
}
