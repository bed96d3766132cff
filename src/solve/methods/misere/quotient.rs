//! A misère quotient, as the tables that judge a position.

use std::collections::BTreeMap;

use crate::Int;
use crate::solve::period::{Period, place};

/// A class of positions that no added position tells apart. 0 is the class of the empty position.
pub(crate) type Element = u32;

/// The quotient of the sums of heaps up to [`Self::last_heap`], or with a period, of all sums.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quotient {
    /// Φ: the element of each heap, from heap 0.
    pub images: Vec<Element>,
    /// For each element e that is a heap's image, the product x·e for every element x.
    pub rows: BTreeMap<Element, Vec<Element>>,
    /// For each element, whether the mover loses: the P-portion.
    pub losing: Vec<bool>,
    /// The period of `images`, once the periodicity theorem has proved the quotient whole.
    pub period: Option<Period>,
}

impl Quotient {
    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// The size of the P-portion.
    pub fn p_size(&self) -> usize {
        self.losing.iter().filter(|&&loses| loses).count()
    }

    pub fn last_heap(&self) -> usize {
        self.images.len() - 1
    }

    /// The element of any heap that the quotient covers.
    #[inline]
    pub fn image(&self, heap: &Int) -> Option<Element> {
        self.images.get(place(self.period, heap)?).copied()
    }

    /// `element` times `image`, which must be the image of a heap.
    #[inline]
    pub fn times(&self, element: Element, image: Element) -> Element {
        self.rows[&image][element as usize]
    }

    /// `element` times the elements of `heaps`, if they are all covered.
    pub fn with_heaps<'a>(
        &self,
        element: Element,
        heaps: impl IntoIterator<Item = &'a Int>,
    ) -> Option<Element> {
        heaps
            .into_iter()
            .try_fold(element, |product, heap| Some(self.times(product, self.image(heap)?)))
    }
}
