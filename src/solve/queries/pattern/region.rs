//! A box of starts with an automaton for their outcomes, and questions about sets within it.

use crate::rules::{Arithmetic, Comparison, Expr};
use crate::solve::answer::Outcome;
use crate::solve::methods::automata::{Compiler, Dfa, Form, Paths, Piece, Track};
use crate::{Int, Work};

/// A sum is multiplied out into at most this many products, each of at most so many factors.
const MOST_PRODUCTS: usize = 64;
const MOST_FACTORS: usize = 6;

pub(in crate::solve) struct Region {
    /// The labels are outcomes, by their indexes. Track i is heap i.
    pub outcomes: Dfa,
    /// Each heap that varies, with its least size and its greatest, if it has one.
    pub bounds: Vec<(Track, Int, Option<Int>)>,
    /// How many times it counts, if it stands for others like it. `None` is without end.
    pub weight: Option<Int>,
}

/// The members of a set within a region.
pub(in crate::solve) enum Members {
    Finite(Paths),
    Endless,
}

impl Region {
    pub fn with(&self, outcome: Outcome, work: &mut Work) -> Option<Dfa> {
        self.outcomes.only(outcome as i32, work)
    }

    fn tracks(&self) -> Vec<Track> {
        self.bounds.iter().map(|bound| bound.0).collect()
    }

    /// The set, cut down to the region by automata, as open bounds must be.
    fn confined(&self, set: &Dfa, work: &mut Work) -> Option<Dfa> {
        let mut tests = self.bounds.iter().flat_map(|(track, low, high)| {
            let test = |how, end: &Int| Expr::local(*track).is(how, Expr::Number(end.clone()));
            [test(Comparison::AtLeast, low)]
                .into_iter()
                .chain(high.iter().map(move |high| test(Comparison::AtMost, high)))
        });
        // One at a time: long bounds together make a large automaton, however small the set is.
        let inside = tests.try_fold(set.clone(), |set, test| {
            Compiler::new(set.numeration, work).holds(&test)?.and(&set, work)
        })?;
        inside.over(&self.tracks(), work)
    }

    pub fn members(&self, set: &Dfa, work: &mut Work) -> Option<Members> {
        let closed =
            self.bounds.iter().map(|(track, low, high)| Some((*track, low, high.as_ref()?)));
        let paths = match closed.collect::<Option<Vec<_>>>() {
            Some(bounds) => Paths::new(set, &bounds, work)?,
            None => {
                let set = self.confined(set, work)?;
                if !set.is_finite(work)? {
                    return Some(Members::Endless);
                }
                Paths::new(&set, &[], work)?
            }
        };
        Some(if self.weight.is_none() && !paths.is_empty() {
            Members::Endless
        } else {
            Members::Finite(paths)
        })
    }

    /// The sizes of the member with the fewest stones, and the first of those.
    pub fn least(&self, set: &Dfa, work: &mut Work) -> Option<Option<Vec<Int>>> {
        if self.bounds.iter().all(|bound| bound.2.is_some()) {
            let bounds = self
                .bounds
                .iter()
                .filter_map(|(track, low, high)| Some((*track, low, high.as_ref()?)));
            return Some(Paths::new(set, &bounds.into_iter().collect::<Vec<_>>(), work)?.least());
        }
        let set = self.confined(set, work)?;
        let Some(bound) = set.small_member_bound() else { return Some(None) };
        let low = Int::ZERO;
        let high = bound * self.bounds.len() as i64;
        let bounds: Vec<_> = self.tracks().into_iter().map(|track| (track, &low, &high)).collect();
        Some(Paths::new(&set, &bounds, work)?.least())
    }

    /// The terms, added up over the members, times the weight. `None` if the members are endless.
    pub fn sum(&self, set: &Dfa, terms: &[Product], work: &mut Work) -> Option<Int> {
        terms.iter().try_fold(Int::ZERO, |sum, Product { when, factors }| {
            let Members::Finite(paths) = self.members(&set.and(when, work)?, work)? else {
                return None;
            };
            Some(sum + paths.sum(factors, work)? * self.weight.clone().unwrap_or_default())
        })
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
                let lower = Expr::Power(base.clone(), Box::new(Expr::Number(&exponent - 1)));
                (
                    Expr::clone(base),
                    Arithmetic::Times,
                    if exponent == 1 { Expr::number(1) } else { lower },
                )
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
