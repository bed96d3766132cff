//! Sets of amounts.

use super::Expr;

keyword_enum! {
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
    /// Whether the family is one fixed set that the heap only cuts off, as `squares` is and
    /// `divisors` is not.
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
    /// The powers of this base, from 1.
    Powers(E),
    /// The members of the first list that are not in the second. An `Except` is always the only
    /// entry of its set, and neither list holds another `Except`.
    Except(Vec<Item<E>>, Vec<Item<E>>),
}

impl<E> Item<E> {
    /// The entries that give members: the left side of an `except`, or else the entry itself.
    pub fn included(&self) -> &[Item<E>] {
        match self {
            Item::Except(kept, _) => kept,
            plain => std::slice::from_ref(plain),
        }
    }

    /// The entries that take members away: the right side of an `except`.
    pub fn excluded(&self) -> &[Item<E>] {
        match self {
            Item::Except(_, barred) => barred,
            _ => &[],
        }
    }

    /// The [included](Self::included) entries, and then the [excluded](Self::excluded) ones.
    pub fn parts(&self) -> impl Iterator<Item = &Item<E>> {
        self.included().iter().chain(self.excluded())
    }

    /// Every expression in the entry.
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
