//! Conditions on any number of heaps, as they will be after a move.

use super::syntax::Arithmetic::{Minus, Plus};
use super::syntax::Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
use super::syntax::{Aggregate, Expr, Function, MoveKind, MoveRule, Syntax, Var};
use crate::{Int, Rules};

impl Expr {
    /// The same condition, with each test of `smallest` or `largest` against a number as a test of a count:
    /// `smallest > 1` is `count(n <= 1) == 0`. There must be a heap, and none may be below `least`.
    pub fn with_extremes_counted(&self, least: &Int) -> Expr {
        let Some((Expr::Var(extreme @ (Var::Smallest | Var::Largest)), how, Expr::Number(bound))) =
            self.as_test()
        else {
            return self.with_operands(&|operand| operand.with_extremes_counted(least));
        };
        let count = |how, size: Int| {
            let test = Expr::Var(Var::Each).is(how, Expr::Number(size));
            Expr::Aggregate(Aggregate::Count, Box::new(test))
        };
        let at_most = |size: Int| match extreme {
            _ if size < *least => Expr::number(0),
            Var::Largest => count(Greater, size).is(Equal, Expr::number(0)),
            _ => count(if size == *least { Equal } else { AtMost }, size)
                .is(Unequal, Expr::number(0)),
        };
        let (up_to, below) = (at_most(bound.clone()), at_most(bound - 1));
        match how {
            AtMost => up_to,
            Less => below,
            Greater => up_to.negated(),
            AtLeast => below.negated(),
            Equal => Expr::all(vec![up_to, below.negated()]),
            Unequal => Expr::any(vec![up_to.negated(), below]),
        }
    }

    /// The value once the heaps `going` have become `coming`, in terms of the position before.
    fn after_exchange(&self, going: &[Expr], coming: &[Expr]) -> Expr {
        let shifted = |share: &dyn Fn(&Expr) -> Expr| {
            let less = going.iter().map(|heap| (Minus, share(heap)));
            let more = coming.iter().map(|heap| (Plus, share(heap)));
            Expr::Chain(Box::new(self.clone()), less.chain(more).collect()).simplified()
        };
        match self {
            Expr::Var(Var::Total) => shifted(&Expr::clone),
            Expr::Var(Var::Heaps) => shifted(&|_| Expr::number(1)),
            Expr::Var(Var::Nimsum) => {
                Expr::Call(Function::Xor, [std::slice::from_ref(self), going, coming].concat())
            }
            Expr::Aggregate(aggregate, each) => {
                shifted(&|heap| aggregate.summand(each).at_heap(heap))
            }
            _ => self.with_operands(&|operand| operand.after_exchange(going, coming)),
        }
    }
}

impl Rules {
    /// The rules whose moves are those of the game that leave a position where `condition` holds. `None` if
    /// no text can say that.
    pub(crate) fn leaving_any_count(&self, condition: &Expr) -> Option<Rules> {
        let condition = condition.with_extremes_counted(&Int::ZERO);
        // A move does not say what these become.
        if condition.uses(&|var| matches!(var, Var::Smallest | Var::Largest | Var::Product)) {
            return None;
        }
        let guarded = |rule: &MoveRule| {
            let going: Vec<Expr> = (0..rule.heap_names()).map(Expr::local).collect();
            let coming = match &rule.kind {
                MoveKind::Short(op, _) => {
                    vec![Expr::local(0).with(op.arithmetic(), Expr::local(1))]
                }
                MoveKind::Replace(replacement) => replacement.results.clone(),
                MoveKind::Pass => Vec::new(),
                MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) => return None,
            };
            let mut rule = rule.clone();
            rule.require(condition.after_exchange(&going, &coming).conjuncts());
            Some(rule)
        };
        let moves = self.syntax().moves.iter().map(guarded).collect::<Option<_>>()?;
        let switches = Syntax { ordered: self.syntax().ordered, ..Syntax::default() };
        Rules::literal(&switches.with_moves(moves).to_string()).ok()
    }
}
