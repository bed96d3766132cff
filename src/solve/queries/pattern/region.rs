//! A box of starts with an automaton for their outcomes, and questions about sets within it.

use crate::rules::{Arithmetic, Comparison, Expr};
use crate::solve::answer::Outcome;
use crate::solve::methods::automata::{Compiler, Dfa, Form, Paths, Piece, Track};
use crate::{Int, Work};

/// A sum is multiplied out into at most this many products.
const MOST_PRODUCTS: usize = 64;
/// The most factors in one product.
const MOST_FACTORS: usize = 6;

/// The sizes that one heap takes in a region.
pub(in crate::solve) struct Side {
    pub heap: Track,
    pub low: Int,
    /// `None` if the sizes have no end.
    pub high: Option<Int>,
}

pub(in crate::solve) struct Region {
    /// The labels are outcomes, by their indexes. Track i is heap i.
    pub outcomes: Dfa,
    /// One for each heap that varies.
    pub sides: Vec<Side>,
    /// How many times the region counts, as it may stand for others like it. `None` is endlessly
    /// many.
    pub weight: Option<Int>,
}

/// The members of a set within a region.
pub(in crate::solve) enum Members {
    Finite(Paths),
    Endless,
}

/// The member of a set that has the fewest stones.
pub(in crate::solve) enum Least {
    /// The sizes of its heaps that vary.
    Member(Vec<Int>),
    /// The set has no member in the region.
    Empty,
}

impl Region {
    /// The set of the starts that have this outcome.
    pub fn with(&self, outcome: Outcome, work: &mut Work) -> Option<Dfa> {
        self.outcomes.only(outcome as i32, work)
    }

    /// Each side's track with its two ends, if no side is open.
    fn closed_bounds(&self) -> Option<Vec<(Track, &Int, &Int)>> {
        self.sides.iter().map(|side| Some((side.heap, &side.low, side.high.as_ref()?))).collect()
    }

    /// The set, cut down to the region by automata. That is the only way where a side is open.
    pub fn confined(&self, set: &Dfa, work: &mut Work) -> Option<Dfa> {
        let mut inside = set.clone();
        // One end at a time: long bounds together make a large automaton, however small the set is.
        let mut confine = |heap: Track, how: Comparison, end: &Int| {
            let test = Expr::local(heap).is(how, Expr::Number(end.clone()));
            inside = Compiler::new(set.numeration, work).holds(&test)?.and(&inside, work)?;
            Some(())
        };
        for side in &self.sides {
            confine(side.heap, Comparison::AtLeast, &side.low)?;
            if let Some(high) = &side.high {
                confine(side.heap, Comparison::AtMost, high)?;
            }
        }
        let tracks: Vec<Track> = self.sides.iter().map(|side| side.heap).collect();
        inside.over(&tracks, work)
    }

    pub fn members(&self, set: &Dfa, work: &mut Work) -> Option<Members> {
        let paths = match self.closed_bounds() {
            Some(bounds) => Paths::new(set, &bounds, work)?,
            None => {
                let set = self.confined(set, work)?;
                if !set.is_finite(work)? {
                    return Some(Members::Endless);
                }
                Paths::new(&set, &[], work)?
            }
        };
        let is_endless = self.weight.is_none() && !paths.is_empty();
        Some(if is_endless { Members::Endless } else { Members::Finite(paths) })
    }

    /// Of several members with the fewest stones, it gives the first.
    pub fn least(&self, set: &Dfa, work: &mut Work) -> Option<Least> {
        if let Some(bounds) = self.closed_bounds() {
            return Some(
                Paths::new(set, &bounds, work)?.least().map_or(Least::Empty, Least::Member),
            );
        }
        let set = self.confined(set, work)?;
        if set.is_empty() {
            return Some(Least::Empty);
        }
        set.least(&set.tracks, work).map(Least::Member)
    }

    /// The terms, added up over the members, times the weight. `None` if the members are endless.
    pub fn sum(&self, set: &Dfa, terms: &[Product], work: &mut Work) -> Option<Int> {
        let mut sum = Int::ZERO;
        for Product { when, factors } in terms {
            let Members::Finite(paths) = self.members(&set.and(when, work)?, work)? else {
                return None;
            };
            sum += &paths.sum(factors, work)?;
        }
        // A region that counts endlessly often has no members here, or they would be endless.
        Some(sum * self.weight.clone().unwrap_or_default())
    }
}

/// A term of a sum: within the set `when`, the product of some linear forms.
#[derive(Clone)]
pub(in crate::solve) struct Product {
    when: Dfa,
    factors: Vec<Form>,
}

impl Product {
    /// The terms that add up to `expr`, which may be a polynomial in linear expressions.
    pub fn terms(expr: &Expr, compiler: &mut Compiler) -> Option<Vec<Product>> {
        if let Some(pieces) = compiler.pieces(expr) {
            let term = |Piece { when, form }| Product { when, factors: vec![form] };
            return Some(pieces.into_iter().map(term).collect());
        }
        let (left, op, right) = match expr {
            Expr::Negate(inner) => (Expr::number(-1), Arithmetic::Times, Expr::clone(inner)),
            Expr::Power(base, exponent) => {
                let exponent =
                    exponent.constant().filter(|e| *e >= 1 && *e <= MOST_FACTORS as i64)?;
                let lower = if exponent == 1 {
                    Expr::number(1)
                } else {
                    Expr::Power(base.clone(), Box::new(Expr::Number(exponent - 1)))
                };
                (Expr::clone(base), Arithmetic::Times, lower)
            }
            Expr::Chain(first, rest) => match rest.split_last()? {
                ((op, last), []) => (Expr::clone(first), *op, last.clone()),
                ((op, last), before) => {
                    (Expr::Chain(first.clone(), before.to_vec()), *op, last.clone())
                }
            },
            _ => return None,
        };
        let right = if op == Arithmetic::Minus { Expr::Negate(Box::new(right)) } else { right };
        let lefts = Product::terms(&left, compiler)?;
        let rights = Product::terms(&right, compiler)?;
        let terms = match op {
            Arithmetic::Plus | Arithmetic::Minus => [lefts, rights].concat(),
            Arithmetic::Times => {
                let pairs = lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b)));
                let product = |(a, b): (&Product, &Product)| {
                    let mut factors = [&a.factors[..], &b.factors].concat();
                    factors.retain(|factor| *factor != Form::constant(Int::ONE));
                    if factors.len() > MOST_FACTORS {
                        return None;
                    }
                    Some(Product { when: a.when.and(&b.when, compiler.work)?, factors })
                };
                pairs.map(product).collect::<Option<_>>()?
            }
            Arithmetic::Over | Arithmetic::Modulo => return None,
        };
        (terms.len() <= MOST_PRODUCTS).then_some(terms)
    }

    /// The one term whose sum is the number of members.
    pub fn one(compiler: &Compiler) -> [Product; 1] {
        [Product { when: compiler.constant(1), factors: Vec::new() }]
    }
}
