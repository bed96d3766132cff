//! Checks a strategy for a lone heap a whole progression of sizes at a time.
//!
//! Automata are slow where a long period meets a number such as 10^18. But there the outcomes are a
//! few repeating words, and a clause that names its amount is linear on each remainder.

use crate::rules::placed::Placed;
use crate::rules::{Arithmetic, Comparison, Expr, Item, Op};
use crate::solve::methods::stretches::Piece;
use crate::solve::methods::stretches::line::{Horizon, Line, NoLine, Zone};
use crate::solve::queries::strategy::keeps;
use crate::{Int, Outcome, Position, Rules, Work};

const MOST_ZONES: usize = 1024;

/// What the sizes have shown.
pub(super) enum Scanned {
    /// The strategy is right at every size.
    Right,
    /// It is right below this size. There it is wrong, or offers a move that was not seen to be legal.
    DoubtedAt(Int),
}

/// The outcomes of all sizes. Either form rests on a proof that play ends.
pub(super) enum Known {
    Pieces(Vec<Piece>),
    /// The mover loses where this holds, and wins elsewhere.
    Formula(Expr),
}

/// A clause as conditions and a result, in the heap and at most one amount.
struct Clause {
    amount: Option<Expr>,
    conditions: Vec<Expr>,
    result: Expr,
}

/// With one heap, every total is that heap.
fn spelt(expr: &Expr) -> Expr {
    expr.substituted(&|var| var.over(&[Expr::local(0)]).unwrap_or(Expr::Var(var)))
}

impl Clause {
    fn new(placed: &Placed) -> Option<Clause> {
        let Placed { results, loops, mut conditions, .. } = placed.written_out();
        let (size, amount) = (Expr::local(0), Expr::local(1));
        match &loops[..] {
            [] => {}
            [set] => {
                // A family such as `odd` stops at the heap's size.
                let has = |item: &Item| {
                    let has = Expr::In(Box::new(amount.clone()), vec![item.clone()]);
                    let is_within = amount.clone().is(Comparison::AtMost, size.clone());
                    if item.ends().is_some() { has } else { Expr::And(vec![is_within, has]) }
                };
                conditions.insert(0, Expr::Or(set.iter().map(has).collect()));
            }
            _ => return None,
        }
        conditions.push(results[0].clone().is(Comparison::AtLeast, Expr::number(0)));
        let conditions = conditions.iter().map(spelt).collect();
        Some(Clause { amount: placed.amount().map(spelt), conditions, result: spelt(&results[0]) })
    }

    /// The size that the clause leaves with this amount, if it allows it.
    fn leaves(
        &self,
        size: &Line,
        amount: Line,
        horizon: &mut Horizon,
    ) -> Result<Option<Line>, NoLine> {
        let locals = [size.clone(), amount];
        for condition in &self.conditions {
            if !horizon.holds(condition, &locals)? {
                return Ok(None);
            }
        }
        horizon.value(&self.result, &locals).map(Some)
    }
}

struct Scan<'a> {
    rules: &'a Rules,
    known: &'a Known,
    ends: Vec<Expr>,
    legal: Vec<Clause>,
    offered: Vec<Clause>,
}

fn are_equal(a: &Line, b: &Line, horizon: &mut Horizon) -> Option<bool> {
    horizon
        .holds(&Expr::local(0).is(Comparison::Equal, Expr::local(1)), &[a.clone(), b.clone()])
        .ok()
}

impl Scan<'_> {
    /// The outcome of the sizes on a line, up to the horizon.
    fn outcome(&self, size: &Line, horizon: &mut Horizon) -> Option<Outcome> {
        let pieces = match self.known {
            Known::Pieces(pieces) => pieces,
            Known::Formula(loses) => {
                let loses = horizon.holds(loses, std::slice::from_ref(size)).ok()?;
                return Some(if loses { Outcome::Loss } else { Outcome::Win });
            }
        };
        let piece = &pieces[pieces.partition_point(|piece| piece.low <= size.at).checked_sub(1)?];
        let period = piece.word.len();
        let mut tests =
            vec![Expr::local(0).is(Comparison::AtLeast, Expr::Number(piece.low.clone()))];
        tests.extend(
            piece
                .high
                .iter()
                .map(|high| Expr::local(0).is(Comparison::AtMost, Expr::Number(high.clone()))),
        );
        let remainder = Expr::local(0).with(Arithmetic::Modulo, Expr::number(period));
        tests.push(remainder.is(Comparison::Equal, Expr::Number(&size.at % period as i64)));
        let is_alike = horizon.holds(&Expr::And(tests), std::slice::from_ref(size)).ok()?;
        is_alike.then(|| Outcome::ALL[usize::from(piece.label(&size.at))])
    }

    /// Whether some clause of the game is seen to lead from `size` to `left`. It may count its amount
    /// as the strategy does, or as what is taken.
    fn is_legal(
        &self,
        size: &Line,
        amount: &Line,
        left: &Line,
        horizon: &mut Horizon,
    ) -> Option<bool> {
        let taken = Expr::local(0).with(Op::Take.arithmetic(), Expr::local(1));
        let taken = horizon.value(&taken, &[size.clone(), left.clone()]).ok()?;
        for clause in &self.legal {
            for amount in [amount, &taken] {
                // A clause that does not fit must not hold the horizon back.
                let mut own = horizon.clone();
                if let Ok(Some(result)) = clause.leaves(size, amount.clone(), &mut own)
                    && are_equal(&result, left, &mut own)?
                {
                    *horizon = own;
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Whether the strategy is right at the sizes on a line, up to the horizon.
    fn is_right(&self, size: &Line, horizon: &mut Horizon, work: &mut Work) -> Option<bool> {
        work.spend(64 * (1 + self.offered.len()))?;
        let locals = std::slice::from_ref(size);
        for end in &self.ends {
            if horizon.holds(end, locals).ok()? {
                return Some(true);
            }
        }
        let aim = self.outcome(size, horizon)?;
        if aim == Outcome::Loss {
            return Some(true);
        }
        let mut has_offer = false;
        for clause in &self.offered {
            let amount = match &clause.amount {
                Some(amount) => horizon.value(amount, locals).ok()?,
                None => Line::default(),
            };
            let Some(left) = clause.leaves(size, amount.clone(), horizon).ok()? else { continue };
            has_offer = true;
            if !self.is_legal(size, &amount, &left, horizon)?
                || !keeps(aim, self.outcome(&left, horizon)?)
            {
                return Some(false);
            }
        }
        if has_offer {
            return Some(true);
        }
        // A player with no move needs none. That is seen for one size at a time.
        are_equal(size, &Line::new(size.at.clone(), 0), horizon)?;
        Some(
            self.rules
                .ending(&Position::start(vec![size.at.clone()]), work.meter.budget())
                .ok()?
                .is_some(),
        )
    }
}

/// Goes through all sizes.
/// `None` unless both texts see only the heap, and each clause of the strategy names its amount.
pub(super) fn scan(
    rules: &Rules,
    known: &Known,
    strategy: &Rules,
    work: &mut Work,
) -> Option<Scanned> {
    let sees_more = |rules: &Rules| !rules.visible().only_heaps();
    if sees_more(rules) || sees_more(strategy) || !strategy.syntax().ends.is_empty() {
        return None;
    }
    let mut offered = Vec::new();
    for clause in strategy.placed(1)? {
        if clause.amount().is_none() && !clause.loops.is_empty() {
            return None;
        }
        offered.push(Clause::new(&clause)?);
    }
    let scan = Scan {
        rules,
        known,
        ends: rules.syntax().ends.iter().map(|end| spelt(&end.condition)).collect(),
        legal: rules.placed(1)?.iter().filter_map(Clause::new).collect(),
        offered,
    };
    let mut doubted = None;
    let zones = Zone::all(MOST_ZONES, |size, horizon| {
        let is_right = scan.is_right(size, horizon, work)?;
        doubted = (!is_right).then(|| size.at.clone());
        is_right.then_some(true)
    });
    doubted.map(Scanned::DoubtedAt).or(zones.map(|_| Scanned::Right))
}
