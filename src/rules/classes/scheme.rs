//! Every kind of clause in one form: some heaps, loops over one entry each, conditions, and what the heaps
//! become. It must give the same moves as `machine/walk.rs`.

use crate::rules::phases::members::{exclusion, membership};
use crate::rules::syntax::Arithmetic::Minus;
use crate::rules::syntax::Comparison::{AtLeast, Equal};
use crate::rules::syntax::{Expr, Item, MoveKind, MoveRule, OctalCode, Op};

/// A clause with more ways to choose an entry of each set is declined.
const MOST_SCHEMES: usize = 64;

/// The locals are the heaps, and then the loops.
#[derive(Clone, Default)]
pub(super) struct Scheme {
    pub arity: usize,
    /// No entry has an `except`.
    pub loops: Vec<Item>,
    /// All that makes a move legal, down to each loop's variable being in its entry.
    pub conditions: Vec<Expr>,
    pub results: Vec<Expr>,
    /// What the next player sees as the last move.
    pub used: Option<(Op, Expr)>,
}

fn at_least(expr: Expr, least: i64) -> Expr {
    expr.is(AtLeast, Expr::number(least))
}

impl Scheme {
    /// The schemes whose moves together are those of the clause. For a take from several heaps, they say
    /// what can happen to each one.
    pub fn all(rule: &MoveRule) -> Option<Vec<Scheme>> {
        let guard = rule.guard.iter().flat_map(Expr::conjuncts).collect();
        let bare = Scheme { arity: rule.heap_names(), conditions: guard, ..Scheme::default() };
        let outlines = match &rule.kind {
            MoveKind::Short(op, _) => vec![bare.short(*op)],
            MoveKind::Several(_) => vec![Scheme { used: None, ..bare.short(Op::Take) }],
            MoveKind::Replace(with) => vec![Scheme { results: with.results.clone(), ..bare }],
            MoveKind::Octal(code) => bare.octal(code)?,
            MoveKind::Pass if rule.scope.heap.is_none() => vec![bare],
            MoveKind::Pass | MoveKind::Moore(_) => return None,
        };
        let mut schemes = rule.sets().iter().try_fold(outlines, |schemes, set| {
            let longer: Option<Vec<_>> = schemes.iter().map(|scheme| scheme.over(set)).collect();
            Some(longer?.concat()).filter(|schemes| schemes.len() <= MOST_SCHEMES)
        })?;
        for scheme in &mut schemes {
            scheme.conditions.extend(scheme.results.iter().map(|part| at_least(part.clone(), 0)));
        }
        Some(schemes)
    }

    /// Without the loop over its amounts.
    fn short(mut self, op: Op) -> Scheme {
        let (heap, amount) = (Expr::local(0), Expr::local(1));
        self.conditions.push(at_least(amount.clone(), op.least_amount()));
        if op != Op::Add {
            self.conditions.push(at_least(heap.clone(), 1));
        }
        let results = vec![heap.with(op.arithmetic(), amount.clone())];
        Scheme { results, used: Some((op, amount)), ..self }
    }

    fn octal(&self, code: &OctalCode) -> Option<Vec<Scheme>> {
        use OctalCode as Code;
        let mut schemes = Vec::new();
        for (parts, bit) in
            [Code::WHOLE, Code::SHORTEN, Code::SPLIT, Code::SPLIT_IN_THREE].into_iter().enumerate()
        {
            for place in code.places(bit) {
                let used = (place > 0).then(|| (Op::Take, Expr::number(place)));
                let mut scheme = Scheme { used, ..self.clone() };
                let mut rest = Expr::local(0).with(Minus, Expr::number(place));
                for part in 1..parts {
                    scheme = scheme.over(&[Item::Range(Expr::number(1), rest.clone())])?.pop()?;
                    scheme.results.push(Expr::local(part));
                    rest = rest.with(Minus, Expr::local(part));
                }
                scheme.conditions.push(match parts {
                    0 => rest.clone().is(Equal, Expr::number(0)),
                    _ => at_least(rest.clone(), 1),
                });
                scheme.results.push(rest);
                schemes.push(scheme);
            }
        }
        Some(schemes)
    }

    /// The schemes with one more loop, one for each entry of its `set`.
    fn over(&self, set: &[Item]) -> Option<Vec<Scheme>> {
        let (heap, amount) = (Expr::local(0), Expr::local(self.arity + self.loops.len()));
        let mut schemes = Vec::new();
        for item in set {
            for entry in item.included() {
                let mut scheme = self.clone();
                scheme.loops.push(entry.clone());
                let is_member = membership(entry, &amount, &heap)?;
                scheme.conditions.extend(is_member.iter().flat_map(Expr::conjuncts));
                for barred in item.excluded() {
                    scheme.conditions.push(exclusion(barred, &amount, &heap)?);
                }
                schemes.push(scheme);
            }
        }
        Some(schemes)
    }
}
