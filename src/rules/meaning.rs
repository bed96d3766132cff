//! What is proved about a set of rules before any position is seen.

use super::recognise::{Kind, recognise};
use super::shape::Shape;
use super::syntax::{
    Comparison, EndRule, Expr, Family, Item, MoveKind, MoveRule, Op, Player, Scope, Syntax, Var,
    Verdict,
};
use super::visible::Visible;

#[derive(Clone, Debug)]
pub(crate) struct Meaning {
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
        let Syntax { written: _, moves, ends, misere, no_repeat, no_repeat_own, ordered } = syntax;
        let [smallest, prev] = [Var::Smallest, Var::Prev].map(|var| syntax.uses(var));
        let bars_repeats = *no_repeat || *no_repeat_own;
        let order = *ordered && moves.iter().any(chooses_several);
        let visible = Visible {
            turn: moves.iter().any(|rule| rule.scope.side.is_some()),
            opening: moves.iter().any(|rule| rule.scope.opening),
            prev: prev || bars_repeats,
            own_prev: *no_repeat_own,
            operations: bars_repeats,
            order,
            empty_heaps: order || smallest || !moves.iter().all(needs_stones),
        };
        // All that is proved below takes the clauses at their word. A switch that bars some of
        // their moves, or adds others, must make this false.
        let clauses_say_all = !bars_repeats;
        // If one stone can always be taken, the last stone goes with the last move.
        let takes_every_stone = clauses_say_all
            && !(visible.empty_heaps || visible.opening)
            && moves.iter().any(always_takes_one);
        let last_loses = match ends.as_slice() {
            [] => Some(*misere),
            [EndRule { verdict: verdict @ (Verdict::Win | Verdict::Lose), condition }]
                if takes_every_stone && means_no_stones(condition) =>
            {
                Some(*verdict == Verdict::Lose)
            }
            _ => None,
        };
        let is_plain = clauses_say_all && last_loses.is_some();
        let has_ceiling = ends.iter().any(|end| is_ceiling(&end.condition));
        let is_held = |rule: &MoveRule| rule.guard.is_some() || never_grows(rule);
        Meaning {
            kind: if is_plain { recognise(moves) } else { Kind::Other },
            misere: last_loses.unwrap_or(*misere),
            ends_with_last_stone: takes_every_stone && is_plain,
            visible,
            uses_totals: Var::TOTALS.into_iter().any(|var| syntax.uses(var)),
            seems_bounded: has_ceiling || moves.iter().all(is_held),
            never_grows: moves.iter().all(never_grows),
            can_grow_for_ever: moves.iter().any(always_raises),
            never_ends: clauses_say_all && ends.is_empty() && never_stuck(moves),
        }
    }
}

fn chooses_several(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Replace(_) => rule.arity() > 1,
        MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Moore(_) => false,
    }
}

fn needs_stones(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(Op::Add, _) | MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| {
                (0..shape.arity).all(|index| shape.implies(&Shape::heap(index).offset(-1)))
            })
        }
        MoveKind::Short(Op::Take | Op::Multiply | Op::Divide, _) => true,
        MoveKind::Octal(_) | MoveKind::Moore(_) => true,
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
    let MoveRule { kind, guard: None, scope: _ } = rule else { return false };
    let MoveKind::Short(op @ (Op::Add | Op::Multiply), set) = kind else { return false };
    let least = if *op == Op::Add { 1 } else { 2 };
    set.iter().filter_map(Item::constant_ends).any(|(low, high)| low <= high && high >= least)
}

fn never_stuck(moves: &[MoveRule]) -> bool {
    let is = |rule: &MoveRule, op| matches!(rule.kind, MoveKind::Short(own, _) if own == op);
    // An empty heap cannot be multiplied.
    let only_raises = moves.iter().all(|rule| is(rule, Op::Add) || is(rule, Op::Multiply));
    let can_always_move = |player| {
        moves.iter().any(|rule| {
            let applies =
                [Scope::ALWAYS, Scope { opening: false, side: Some(player) }].contains(&rule.scope);
            applies && always_raises(rule) && (only_raises || is(rule, Op::Add))
        })
    };
    [Player::First, Player::Second].into_iter().all(can_always_move)
}

fn always_takes_one(rule: &MoveRule) -> bool {
    let MoveRule { kind, guard: None, scope: Scope::ALWAYS } = rule else { return false };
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
    match kind {
        MoveKind::Short(Op::Take, set) => set.iter().any(has_one),
        MoveKind::Octal(code) => code.0.get(1).is_some_and(|digit| digit & 3 == 3),
        kind => matches!(kind, MoveKind::Moore(_)),
    }
}

fn means_no_stones(condition: &Expr) -> bool {
    let Some((subject, how, Expr::Number(value))) = condition.as_test() else { return false };
    matches!(subject, Expr::Var(Var::Total | Var::Largest))
        && matches!(
            (how, value.to_i64()),
            (Comparison::Equal | Comparison::AtMost, Some(0)) | (Comparison::Less, Some(1))
        )
}

/// Whether the condition looks like "the heaps have grown this large".
fn is_ceiling(condition: &Expr) -> bool {
    match condition.as_test() {
        Some((_, Comparison::Greater | Comparison::AtLeast, bound))
        | Some((bound, Comparison::Less | Comparison::AtMost, _)) => bound.constant().is_some(),
        _ => matches!(condition, Expr::Or(parts) if parts.iter().any(is_ceiling)),
    }
}
