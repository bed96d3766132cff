//! Follows the *quantities* of a position, such as `total` or `count(n == 0)`, as its heaps are read one by
//! one. A quantity is kept only as closely as the expressions look at it, so there are finitely many tallies.

use num_integer::Integer;
use smallvec::SmallVec;

use super::affine::{Progression, Scene};
use super::sizes::{Letter, Resolution, SizeClasses};
use crate::rules::syntax::{Expr, Var};

/// Whether the expression is one number that is gathered from all the heaps.
pub(crate) fn is_quantity(expr: &Expr) -> bool {
    use Var::{Heaps, Largest, Nimsum, Product, Smallest, Total};
    matches!(
        expr,
        Expr::Aggregate(..) | Expr::Var(Total | Largest | Smallest | Product | Heaps | Nimsum)
    )
}

/// The values that each quantity can have. Before the first heap, `smallest` has none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally(SmallVec<[Option<Progression>; 3]>);

struct Quantity {
    expr: Expr,
    /// What a heap of each class brings to it.
    shares: Vec<Progression>,
    /// From here on, only the remainder by `modulus` is kept.
    cap: i64,
    modulus: i64,
}

impl Quantity {
    /// `None` if a heap's share may be negative or undefined, or depends on more than that heap.
    fn new(expr: &Expr, resolution: Resolution, classes: SizeClasses) -> Option<Quantity> {
        let share = match expr {
            Expr::Aggregate(aggregate, each) => aggregate.summand(each),
            Expr::Var(Var::Heaps) => Expr::number(1),
            _ => Expr::Var(Var::Each),
        };
        let of_class = |letter| {
            let mut scene = Scene::default();
            scene.bind(Expr::Var(Var::Each), classes.members(letter));
            scene.value(&share)?.progression()
        };
        let shares = classes.letters().map(of_class).collect::<Option<_>>()?;
        let Resolution { reach, modulus, divisor } = resolution;
        let cap = (reach + 1) * divisor;
        Some(Quantity { expr: expr.clone(), shares, cap, modulus: modulus * divisor })
    }

    fn start(&self) -> Option<Progression> {
        match self.expr {
            Expr::Var(Var::Smallest) => None,
            Expr::Var(Var::Product) => Some(Progression::only(1)),
            _ => Some(Progression::only(0)),
        }
    }

    /// The values that come of one of `so_far` and one of `share`.
    fn joined(&self, so_far: Progression, share: Progression) -> Option<Progression> {
        let (low, high) =
            if so_far.least <= share.least { (so_far, share) } else { (share, so_far) };
        let step = low.step.gcd(&high.step);
        let either = step.gcd(&(high.least - low.least));
        match self.expr {
            Expr::Var(Var::Smallest) if low.step == 0 => Some(low),
            Expr::Var(Var::Smallest) => Some(Progression { least: low.least, step: either }),
            Expr::Var(Var::Largest) if low.step == 0 => Some(high),
            Expr::Var(Var::Largest) => Some(Progression { least: high.least, step: either }),
            Expr::Var(Var::Nimsum) => {
                (step == 0).then(|| Progression::only(low.least ^ high.least))
            }
            Expr::Var(Var::Product) => low.times(high),
            _ => Some(Progression { least: low.least.checked_add(high.least)?, step }),
        }
    }

    fn after(&self, so_far: Option<Progression>, letter: Letter) -> Progression {
        let share = self.shares[usize::from(letter)];
        let joined = so_far.map_or(Some(share), |so_far| self.joined(so_far, share));
        let Progression { least, step } = joined.unwrap_or(Progression::NATURALS);
        if least < self.cap && step == 0 {
            return Progression::only(least);
        }
        let step = step.gcd(&self.modulus);
        let least = if least < self.cap { least } else { self.cap + (least - self.cap) % step };
        Progression { least, step }
    }
}

/// The quantities that some expressions read.
pub(crate) struct Tallies(Vec<Quantity>);

fn collect_quantities<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    if !is_quantity(expr) {
        expr.operands().into_iter().for_each(|operand| collect_quantities(operand, found));
    } else if !found.contains(&expr) {
        found.push(expr);
    }
}

impl Tallies {
    /// `None` if some quantity cannot be followed heap by heap, as `count(n == largest)` cannot.
    pub fn new(exprs: &[&Expr], classes: SizeClasses) -> Option<Tallies> {
        let mut quantities = Vec::new();
        for expr in exprs {
            collect_quantities(expr, &mut quantities);
        }
        let followed = |expr| Quantity::new(expr, Resolution::of_quantity(expr, exprs), classes);
        quantities.into_iter().map(followed).collect::<Option<_>>().map(Tallies)
    }

    /// The tally of no heaps.
    pub fn start(&self) -> Tally {
        Tally(self.0.iter().map(Quantity::start).collect())
    }

    pub fn after(&self, tally: &Tally, letter: Letter) -> Tally {
        let pairs = self.0.iter().zip(&tally.0);
        Tally(pairs.map(|(quantity, so_far)| Some(quantity.after(*so_far, letter))).collect())
    }

    pub(super) fn scene(&self, tally: &Tally, prev: i64) -> Scene {
        let mut scene = Scene::default();
        scene.bind(Expr::Var(Var::Prev), Progression::only(prev));
        for (quantity, values) in self.0.iter().zip(&tally.0) {
            scene.bind(quantity.expr.clone(), values.unwrap_or(Progression::only(0)));
        }
        scene
    }

    /// Whether one of the expressions holds as a condition, if the tally decides that.
    pub fn truth(&self, condition: &Expr, tally: &Tally, prev: i64) -> Option<bool> {
        self.scene(tally, prev).truth(condition)
    }
}
