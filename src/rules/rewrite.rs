//! Builds expressions, substitutes into them, and takes them apart.

use std::iter;

use super::syntax::{
    Aggregate, Arithmetic, Comparison, Expr, Function, Item, MoveKind, MoveRule, Replacement,
    Scope, Var, WhichHeap,
};
use crate::Int;

impl Var {
    /// For a variable of all the heaps, such as `total`: its definition in terms of `heaps`, such as
    /// `a+b`. `None` for any other variable, or if there are no heaps.
    pub fn over(self, heaps: &[Expr]) -> Option<Expr> {
        match (self, heaps) {
            (Var::Prev | Var::Mine | Var::Theirs | Var::Each, _)
            | (Var::Local(_) | Var::Index(_) | Var::Let(_), _)
            | (_, []) => None,
            (Var::Heaps, _) => Some(Expr::number(heaps.len())),
            (_, [only]) => Some(only.clone()),
            (Var::Total | Var::Only | Var::Product, [first, rest @ ..]) => {
                let op = if self == Var::Product { Arithmetic::Times } else { Arithmetic::Plus };
                let rest = rest.iter().map(|heap| (op, heap.clone()));
                Some(Expr::Chain(Box::new(first.clone()), rest.collect()))
            }
            (Var::Largest, _) => Some(Expr::Call(Function::Max, heaps.to_vec())),
            (Var::Smallest, _) => Some(Expr::Call(Function::Min, heaps.to_vec())),
            (Var::Nimsum, _) => Some(Expr::Call(Function::Xor, heaps.to_vec())),
        }
    }
}

impl WhichHeap {
    /// What must hold of the `heaps` for this to be the one at `index`. A number asks nothing of
    /// their sizes.
    pub fn conditions(self, index: usize, heaps: &[Expr]) -> Vec<Expr> {
        let beyond = match self {
            WhichHeap::Numbered(_) => return Vec::new(),
            WhichHeap::Leftmost => &heaps[..index],
            WhichHeap::Rightmost => &heaps[index + 1..],
        };
        let is_empty = |heap: &Expr| heap.clone().is(Comparison::Equal, Expr::number(0));
        let has_stones = heaps[index].clone().is(Comparison::AtLeast, Expr::number(1));
        beyond.iter().map(is_empty).chain([has_stones]).collect()
    }
}

impl Aggregate {
    /// What one heap adds to the aggregate of `each`.
    pub fn summand(self, each: &Expr) -> Expr {
        if self == Aggregate::Sum || each.is_truth_value() {
            each.clone()
        } else {
            each.clone().is(Comparison::Unequal, Expr::number(0))
        }
    }
}

impl MoveRule {
    /// The clause as it applies to the heap at `index`: with the heap's number put for the variable
    /// `index`, and with no prefix.
    pub(super) fn for_heap(&self, index: usize) -> MoveRule {
        let value = |var| match var {
            Var::Index(_) => Expr::number(index + 1),
            other => Expr::Var(other),
        };
        MoveRule { scope: Scope::ALWAYS, ..self.map(&|expr| expr.substituted(&value)) }
    }

    /// The same clause with `in_expr` applied to each expression.
    pub fn map(&self, in_expr: &impl Fn(&Expr) -> Expr) -> MoveRule {
        let in_set = |set: &Vec<Item>| set.iter().map(|item| item.map(in_expr)).collect();
        let kind = match &self.kind {
            MoveKind::Short(op, set) => MoveKind::Short(*op, in_set(set)),
            MoveKind::Several(set) => MoveKind::Several(in_set(set)),
            MoveKind::Replace(Replacement { names, results, loops }) => {
                MoveKind::Replace(Replacement {
                    names: names.clone(),
                    results: results.iter().map(in_expr).collect(),
                    loops: loops.iter().map(in_set).collect(),
                })
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => self.kind.clone(),
        };
        let guard = self.guard.as_ref().map(in_expr);
        MoveRule { kind, guard, score: self.score.as_ref().map(in_expr), scope: self.scope }
    }
}

impl Expr {
    /// The local variable with this index. In a short clause, 0 is the heap and 1 is the amount.
    pub fn local(index: usize) -> Expr {
        Expr::Var(Var::Local(index))
    }

    pub fn number(value: impl Into<Int>) -> Expr {
        Expr::Number(value.into())
    }

    /// Builds the operation `self op other`.
    pub fn with(self, op: Arithmetic, other: Expr) -> Expr {
        Expr::Chain(Box::new(self), vec![(op, other)])
    }

    /// Builds the comparison `self how other`.
    pub fn is(self, how: Comparison, other: Expr) -> Expr {
        Expr::Compare(Box::new(self), vec![(how, other)])
    }

    /// The condition that all the `parts` hold, as one flat `and`. It is 1 if there are none.
    pub fn all(parts: Vec<Expr>) -> Expr {
        let flat = |part| if let Expr::And(inner) = part { inner } else { vec![part] };
        Expr::And(parts.into_iter().flat_map(flat).collect()).without_constants()
    }

    /// The condition that some of the `parts` holds, as one flat `or`. It is 0 if there are none.
    pub fn any(parts: Vec<Expr>) -> Expr {
        let flat = |part| if let Expr::Or(inner) = part { inner } else { vec![part] };
        Expr::Or(parts.into_iter().flat_map(flat).collect()).without_constants()
    }

    /// The same condition, with no bare number as an operand of its outermost `and`, `or` or `not`.
    pub fn without_constants(self) -> Expr {
        let truth = |part: &Expr| {
            if let Expr::Number(number) = part { Some(!number.is_zero()) } else { None }
        };
        let (mut parts, deciding) = match self {
            Expr::And(parts) => (parts, false),
            Expr::Or(parts) => (parts, true),
            Expr::Not(inner) if let Some(holds) = truth(&inner) => {
                return Expr::number(u8::from(!holds));
            }
            other => return other,
        };
        if parts.iter().any(|part| truth(part) == Some(deciding)) {
            return Expr::number(u8::from(deciding));
        }
        parts.retain(|part| truth(part).is_none());
        match parts.len() {
            0 => Expr::number(u8::from(!deciding)),
            1 => parts.remove(0),
            _ if deciding => Expr::Or(parts),
            _ => Expr::And(parts),
        }
    }

    /// The condition that holds where this one is defined and does not.
    pub fn negated(&self) -> Expr {
        let Some((subject, how, value)) = self.as_test() else {
            return Expr::Not(Box::new(self.clone())).without_constants();
        };
        let opposite = match how {
            Comparison::Equal => Comparison::Unequal,
            Comparison::Unequal => Comparison::Equal,
            Comparison::Less => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Greater,
            Comparison::Greater => Comparison::AtMost,
            Comparison::AtLeast => Comparison::Less,
        };
        Expr::test((subject, opposite, value))
    }

    /// The expression with `value` put for each variable, other than the `n` of an aggregate.
    pub fn substituted(&self, value: &impl Fn(Var) -> Expr) -> Expr {
        match self {
            Expr::Var(var) if *var != Var::Each => value(*var),
            _ => self.with_operands(&|inner| inner.substituted(value)),
        }
    }

    /// The operand of an aggregate, as it is for one `heap`.
    pub fn at_heap(&self, heap: &Expr) -> Expr {
        match self {
            Expr::Var(Var::Each) => heap.clone(),
            Expr::Aggregate(..) => self.clone(),
            _ => self.with_operands(&|inner| inner.at_heap(heap)),
        }
    }

    /// The same value in a position of just these `heaps`, with no aggregate and no variable of all
    /// the heaps left in it.
    pub fn over(&self, heaps: &[Expr]) -> Expr {
        match self {
            Expr::Var(var) => var.over(heaps).unwrap_or(Expr::Var(*var)),
            Expr::Aggregate(aggregate, each) => {
                let each = aggregate.summand(each).over(heaps);
                let summands: Vec<Expr> = heaps.iter().map(|heap| each.at_heap(heap)).collect();
                Var::Total.over(&summands).unwrap_or(Expr::number(0))
            }
            _ => self.with_operands(&|inner| inner.over(heaps)),
        }
    }

    /// The expression with each of the `values` put for the local at the same place in `locals`.
    pub fn with_locals(&self, locals: &[usize], values: &[Expr]) -> Expr {
        self.substituted(&|var| {
            let place = locals.iter().position(|&local| var == Var::Local(local));
            place.map_or(Expr::Var(var), |place| values[place].clone())
        })
    }

    /// The same operation, with `put` applied to each expression directly inside it.
    pub fn with_operands(&self, put: &dyn Fn(&Expr) -> Expr) -> Expr {
        let boxed = |inner: &Expr| Box::new(put(inner));
        match self {
            Expr::Number(_) | Expr::Var(_) => self.clone(),
            Expr::Negate(inner) => Expr::Negate(boxed(inner)),
            Expr::Not(inner) => Expr::Not(boxed(inner)),
            Expr::Power(base, exponent) => Expr::Power(boxed(base), boxed(exponent)),
            Expr::Chain(first, rest) => {
                Expr::Chain(boxed(first), rest.iter().map(|(op, e)| (*op, put(e))).collect())
            }
            Expr::Compare(first, rest) => {
                Expr::Compare(boxed(first), rest.iter().map(|(how, e)| (*how, put(e))).collect())
            }
            Expr::And(parts) => Expr::And(parts.iter().map(put).collect()),
            Expr::Or(parts) => Expr::Or(parts.iter().map(put).collect()),
            Expr::Call(function, parts) => Expr::Call(*function, parts.iter().map(put).collect()),
            Expr::In(member, set) => {
                Expr::In(boxed(member), set.iter().map(|item| item.map(&put)).collect())
            }
            Expr::Aggregate(aggregate, each) => Expr::Aggregate(*aggregate, boxed(each)),
        }
    }

    /// The operands of an `and`, with each chain such as `1 < k < 5` cut into its comparisons. As a
    /// condition, the expression holds exactly when they all do.
    pub fn conjuncts(&self) -> Vec<Expr> {
        match self {
            Expr::And(parts) => parts.iter().flat_map(Expr::conjuncts).collect(),
            Expr::Compare(first, rest) => {
                let lefts = iter::once(first.as_ref()).chain(rest.iter().map(|(_, right)| right));
                lefts
                    .zip(rest)
                    .map(|(left, (how, right))| Expr::test((left, *how, right)))
                    .collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The expressions directly inside this one.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Number(_) | Expr::Var(_) => Vec::new(),
            Expr::Negate(inner) | Expr::Not(inner) | Expr::Aggregate(_, inner) => vec![inner],
            Expr::Power(base, exponent) => vec![base, exponent],
            Expr::Chain(first, rest) => {
                iter::once(first.as_ref()).chain(rest.iter().map(|(_, e)| e)).collect()
            }
            Expr::Compare(first, rest) => {
                iter::once(first.as_ref()).chain(rest.iter().map(|(_, e)| e)).collect()
            }
            Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => parts.iter().collect(),
            Expr::In(member, set) => {
                iter::once(member.as_ref()).chain(set.iter().flat_map(Item::exprs)).collect()
            }
        }
    }
}
