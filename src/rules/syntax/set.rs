//! Sets of amounts.

use super::Expr;

worded! {
    /// A set of amounts that a word names. Its members run from 1 up to the heap.
    listed enum Family {
        Any = "any",
        Odd = "odd",
        Even = "even",
        Squares = "squares",
        Primes = "primes",
        PrimePowers = "prime powers",
        Fibonacci = "fibonacci",
        Divisors = "divisors",
        ProperDivisors = "proper divisors",
        OddDivisors = "odd divisors",
        Digits = "digits",
        All = "all",
    }
}

impl Family {
    /// Whether the set is the same for every heap, and only cut off by it.
    pub fn is_fixed(self) -> bool {
        use Family::*;
        matches!(self, Any | Odd | Even | Squares | Primes | PrimePowers | Fibonacci)
    }
}

/// One entry in a set's comma list. `E` is the expression, parsed or compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item<E = Expr> {
    One(E),
    Range(E, E),
    Family(Family),
    Powers(E),
    /// The members of one list that are not in another. It is its set's only entry, and neither
    /// list holds another of its kind.
    Except(Vec<Item<E>>, Vec<Item<E>>),
}

impl<E> Item<E> {
    /// The entries that give members, and those that take members away.
    pub fn sides(&self) -> (&[Item<E>], &[Item<E>]) {
        match self {
            Item::Except(kept, barred) => (kept, barred),
            plain => (std::slice::from_ref(plain), &[]),
        }
    }

    /// The entries on both [`sides`](Self::sides).
    pub fn parts(&self) -> impl Iterator<Item = &Item<E>> {
        let (kept, barred) = self.sides();
        kept.iter().chain(barred)
    }

    pub fn exprs(&self) -> impl Iterator<Item = &E> {
        let both = self.parts().flat_map(|part| match part {
            Item::One(only) | Item::Powers(only) => [Some(only), None],
            Item::Range(low, high) => [Some(low), Some(high)],
            Item::Family(_) | Item::Except(..) => [None, None],
        });
        both.flatten()
    }

    /// The same entry with `change` applied to its expressions.
    pub fn map<F>(&self, change: &impl Fn(&E) -> F) -> Item<F> {
        let all = |items: &[Item<E>]| items.iter().map(|item| item.map(change)).collect();
        match self {
            Item::One(amount) => Item::One(change(amount)),
            Item::Range(low, high) => Item::Range(change(low), change(high)),
            Item::Family(family) => Item::Family(*family),
            Item::Powers(base) => Item::Powers(change(base)),
            Item::Except(kept, barred) => Item::Except(all(kept), all(barred)),
        }
    }

    /// The ends of a range. One amount is the range from itself to itself.
    pub fn ends(&self) -> Option<(&E, &E)> {
        match self {
            Item::One(only) => Some((only, only)),
            Item::Range(low, high) => Some((low, high)),
            Item::Family(_) | Item::Powers(_) | Item::Except(..) => None,
        }
    }
}
