//! What is proved about a set of rules before any position is seen.

use super::recognise::{Kind, recognise};
use super::shape::Shape;
use super::syntax::{
    Comparison, Expr, Family, Item, MoveKind, MoveRule, Op, Player, Scope, Syntax, Var, Verdict,
};
use super::visible::Visible;

#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    /// [`Kind::Other`] if an end condition says more than who takes the last stone.
    pub kind: Kind,
    /// For every kind but [`Kind::Other`]: the last move loses.
    pub misere: bool,
    /// The game ends exactly when the last stone is taken, and `misere` says how.
    pub ends_with_last_stone: bool,
    pub visible: Visible,
    pub uses_totals: bool,
    /// A guess that play stays within finitely many positions. It only chooses which search runs.
    pub seems_bounded: bool,
    /// No move adds to the number of stones.
    pub never_grows: bool,
    /// Some clause raises a heap by a constant, with no guard to stop it.
    pub can_grow_for_ever: bool,
    /// Once under way, the game cannot end: heaps can always be raised, and there is no target.
    pub never_ends: bool,
}

impl Meaning {
    pub(super) fn of(syntax: &Syntax) -> Meaning {
        let chooses_several =
            |rule: &MoveRule| matches!(rule.kind, MoveKind::Replace(_)) && rule.arity() > 1;
        let in_row = syntax.ordered && syntax.moves.iter().any(chooses_several);
        let empty_is_inert =
            !in_row && !syntax.uses(Var::Smallest) && syntax.moves.iter().all(needs_stones);
        // If one stone can always be taken, the last stone goes with the last move.
        let takes_every_stone = empty_is_inert
            && !(syntax.no_repeat || syntax.no_repeat_own)
            && syntax.moves.iter().all(|rule| !rule.scope.opening)
            && syntax.moves.iter().any(always_takes_one);
        let misere = match syntax.ends.as_slice() {
            [] => Some(syntax.misere),
            [end]
                if takes_every_stone
                    && end.verdict != Verdict::Draw
                    && means_no_stones(&end.condition) =>
            {
                Some(end.verdict == Verdict::Lose)
            }
            _ => None,
        };
        let never_grows = syntax.moves.iter().all(never_grows);
        let has_ceiling = syntax.ends.iter().any(|end| is_ceiling(&end.condition));
        let is_held = |rule: &MoveRule| rule.guard.is_some() || self::never_grows(rule);
        Meaning {
            kind: if misere.is_some() { recognise(syntax, in_row) } else { Kind::Other },
            misere: misere.unwrap_or(syntax.misere),
            ends_with_last_stone: takes_every_stone && misere.is_some(),
            visible: Visible {
                turn: syntax.moves.iter().any(|rule| rule.scope.side.is_some()),
                opening: syntax.moves.iter().any(|rule| rule.scope.opening),
                prev: syntax.no_repeat || syntax.no_repeat_own || syntax.uses(Var::Prev),
                own_prev: syntax.no_repeat_own,
                operations: syntax.no_repeat || syntax.no_repeat_own,
                order: in_row,
                empty_heaps: !empty_is_inert,
            },
            uses_totals: [Var::Total, Var::Largest, Var::Smallest].iter().any(|&v| syntax.uses(v)),
            seems_bounded: has_ceiling || syntax.moves.iter().all(is_held),
            never_grows,
            can_grow_for_ever: syntax.moves.iter().any(always_raises),
            never_ends: never_ends(syntax),
        }
    }
}

fn needs_stones(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(Op::Add, _) | MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| {
                (0..shape.arity).all(|index| shape.implies(&Shape::heap(index).offset(-1)))
            })
        }
        _ => true,
    }
}

fn never_grows(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Take | Op::Divide),
        MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| shape.implies(&shape.stones_taken()))
        }
        MoveKind::Octal(_) | MoveKind::Moore(_) => true,
    }
}

fn always_raises(rule: &MoveRule) -> bool {
    let MoveKind::Short(op @ (Op::Add | Op::Multiply), set) = &rule.kind else { return false };
    let least = if *op == Op::Add { 1 } else { 2 };
    let raises = |item: &Item| match item {
        Item::One(k) => k.constant().is_some_and(|k| k >= least),
        Item::Range(low, high) => {
            low.constant().zip(high.constant()).is_some_and(|(a, b)| a <= b && b >= least)
        }
        _ => false,
    };
    rule.guard.is_none() && set.iter().any(raises)
}

fn never_ends(syntax: &Syntax) -> bool {
    let is = |rule: &MoveRule, op| matches!(rule.kind, MoveKind::Short(own, _) if own == op);
    // An empty heap cannot be multiplied.
    let only_raises = syntax.moves.iter().all(|rule| is(rule, Op::Add) || is(rule, Op::Multiply));
    let can_always_move = |player| {
        syntax.moves.iter().any(|rule| {
            let applies = !rule.scope.opening && rule.scope.side.is_none_or(|side| side == player);
            applies && always_raises(rule) && (only_raises || is(rule, Op::Add))
        })
    };
    syntax.ends.is_empty()
        && !(syntax.no_repeat || syntax.no_repeat_own)
        && [Player::First, Player::Second].into_iter().all(can_always_move)
}

fn always_takes_one(rule: &MoveRule) -> bool {
    let has_one = |item: &Item| match item {
        Item::One(only) => only.constant().is_some_and(|k| k == 1),
        Item::Range(low, high) => {
            low.constant().is_some_and(|k| k <= 1)
                && (high.constant().is_some_and(|k| k >= 1) || *high == Expr::Var(Var::Local(0)))
        }
        Item::Family(family) => {
            matches!(family, Family::Any | Family::Odd | Family::Squares | Family::Divisors)
        }
        Item::Powers(base) => base.constant().is_some(),
    };
    let takes_one = match &rule.kind {
        MoveKind::Short(Op::Take, set) => set.iter().any(has_one),
        MoveKind::Octal(code) => code.0.get(1).is_some_and(|digit| digit & 3 == 3),
        kind => matches!(kind, MoveKind::Moore(_)),
    };
    takes_one && rule.guard.is_none() && rule.scope == Scope::default()
}

fn means_no_stones(condition: &Expr) -> bool {
    let Expr::Compare(first, rest) = condition else { return false };
    matches!(**first, Expr::Var(Var::Total | Var::Largest))
        && match rest.as_slice() {
            [(Comparison::Equal | Comparison::AtMost, Expr::Number(zero))] => *zero == 0,
            [(Comparison::Less, Expr::Number(one))] => *one == 1,
            _ => false,
        }
}

/// Whether the condition looks like "the heaps have grown this large".
fn is_ceiling(condition: &Expr) -> bool {
    match condition {
        Expr::Or(parts) => parts.iter().any(is_ceiling),
        Expr::Compare(first, rest) => match rest.as_slice() {
            [(Comparison::Greater | Comparison::AtLeast, bound)] => bound.constant().is_some(),
            [(Comparison::Less | Comparison::AtMost, _)] => first.constant().is_some(),
            _ => false,
        },
        _ => false,
    }
}
