//! What is proved about a set of rules before any position is seen.

use std::ops::RangeInclusive;

use super::points::Recall;
use super::recognise::{Kind, recognise};
use super::shape::Shape;
use super::syntax::{
    Comparison, EndRule, Expr, Family, Item, MoveKind, MoveRule, OctalCode, Op, Player, Scope,
    Syntax, Var, Verdict,
};
use super::visible::Visible;

/// Facts about a game that follow from its rules. Unless it says otherwise, a `true` is proved, and
/// a `false` only means that no proof was found.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub kind: Kind,
    /// The last move loses. For [`Kind::Other`], end conditions may decide the game before that.
    pub misere: bool,
    /// The game ends exactly when the last stone is taken, and `misere` says who wins then.
    pub ends_with_last_stone: bool,
    pub visible: Visible,
    /// A `move` on several heaps takes neighbours.
    pub chooses_neighbours: bool,
    /// The heaps stand in a row, or the rules can tell them apart. So no answer merges positions
    /// that differ in their order.
    pub keeps_places: bool,
    /// Some clause empties one heap and shares another out between the two.
    pub shares_out: bool,
    /// How many heaps a start may have, for the names in the rules to mean something.
    pub heap_counts: RangeInclusive<usize>,
    /// A guess that play stays within finitely many positions. It only chooses which search runs.
    pub seems_bounded: bool,
    /// No move adds to the number of stones.
    pub never_grows: bool,
    /// Some clause raises a heap by a constant, with no guard to stop it.
    pub can_grow_for_ever: bool,
    /// The player to move can always raise a heap, and so always has a move.
    pub never_stuck: bool,
    /// There is a move wherever no end condition holds, so the game never ends for want of one.
    pub ends_unstuck: bool,
    /// Once under way, the game cannot end: heaps can always be raised, and there is no target.
    pub never_ends: bool,
    /// Some move gives points.
    pub is_scored: bool,
    /// Points alone decide the game, and no rule reads them. So the lead that is still to be
    /// gained does not depend on the points so far, and each position has a margin.
    pub has_margins: bool,
}

impl Meaning {
    pub(super) fn of(syntax: &Syntax) -> Meaning {
        let Syntax {
            written: _,
            moves,
            ends,
            misere,
            goal,
            no_repeat,
            no_repeat_own,
            no_repeat_heap,
            ordered,
            allows_passes: _,
        } = syntax;

        let bars_repeats = *no_repeat || *no_repeat_own;
        let chooses_neighbours = *ordered && moves.iter().any(chooses_several);
        let heaps_named = syntax.whole_conditions().map(Expr::heaps_named).max().unwrap_or(0);
        let asks_places = heaps_named > 0
            || syntax.uses_index()
            || moves.iter().any(|rule| rule.scope.is_at_an_end());
        let has_own_games = moves.iter().any(|rule| rule.scope.numbered_heap().is_some());
        let shifts_heaps = moves.iter().any(|rule| rule.splits() || rule.merges());
        let order = chooses_neighbours || asks_places || (has_own_games && !shifts_heaps);
        let counts_zeros =
            [Var::Smallest, Var::Product, Var::Heaps].into_iter().any(|var| syntax.uses(var));
        let needs_stones = moves.iter().all(needs_stones);
        let mut visible = Visible {
            turn: moves.iter().any(|rule| rule.scope.side.is_some())
                || ends.iter().any(|end| end.side.is_some()),
            opening: moves.iter().any(|rule| rule.scope.opening),
            prev: syntax.uses(Var::Prev) || bars_repeats,
            own_prev: *no_repeat_own,
            operations: bars_repeats,
            onces: moves.iter().fold(0, |all, rule| all | rule.scope.spends()),
            origins: has_own_games && shifts_heaps,
            bars: *no_repeat_heap,
            points: Recall::Nothing,
            order,
            empty_heaps: order || counts_zeros || !needs_stones,
        };

        // The proofs below assume that every move of a clause is legal, and that there are no other
        // moves. A new switch that bars or adds moves must make this false.
        let clauses_say_all = !(bars_repeats || *no_repeat_heap);
        // If one stone can always be taken, the last stone goes with the last move.
        let takes_every_stone = clauses_say_all
            && needs_stones
            && !(chooses_neighbours || counts_zeros || visible.opening)
            && moves.iter().any(always_takes_one);
        // Whether the game is misère, if it is plain normal or misère play at all.
        let last_loses = match ends.as_slice() {
            [] => Some(*misere),
            [end] if takes_every_stone => last_stone_loses(end),
            _ => None,
        };
        let is_plain = clauses_say_all && last_loses.is_some() && !syntax.is_scored();

        let has_ceiling = ends.iter().any(|end| is_ceiling(&end.condition));
        let seems_limited = |rule: &MoveRule| {
            rule.guard.is_some() || rule.scope.once.is_some() || never_grows(rule)
        };
        let fewest_heaps = if moves.iter().any(MoveRule::splits) { 0 } else { heaps_named };
        let most_heaps = if syntax.uses(Var::Only) { 1 } else { usize::MAX };
        let never_stuck = clauses_say_all && never_stuck(moves);
        let ends_unstuck = never_stuck || (takes_every_stone && ends.iter().any(ends_when_empty));

        let is_by_points = |end: &EndRule| end.verdict == Verdict::ByPoints;
        let compares_points =
            goal.is_some() && (!ends_unstuck || visible.opening || ends.iter().any(is_by_points));
        let has_margins = goal.is_some()
            && ends.iter().all(|end| is_by_points(end) && !end.condition.uses(&Var::is_points));
        visible.points = Recall::of(syntax, compares_points || has_margins);

        Meaning {
            kind: if is_plain { recognise(syntax) } else { Kind::Other },
            misere: last_loses.filter(|_| !syntax.is_scored()).unwrap_or(*misere),
            ends_with_last_stone: takes_every_stone && is_plain,
            visible,
            chooses_neighbours,
            keeps_places: *ordered || asks_places || has_own_games || *no_repeat_heap,
            shares_out: moves.iter().any(shares_out),
            heap_counts: fewest_heaps..=most_heaps,
            seems_bounded: has_ceiling || moves.iter().all(seems_limited),
            never_grows: moves.iter().all(never_grows),
            can_grow_for_ever: moves.iter().any(always_raises),
            never_stuck,
            ends_unstuck,
            never_ends: never_stuck && ends.is_empty(),
            is_scored: syntax.is_scored(),
            has_margins,
        }
    }
}

/// For `lose if total == 0` and `win if total == 0`: whether taking the last stone loses. `None`
/// for any other end condition.
fn last_stone_loses(end: &EndRule) -> Option<bool> {
    let EndRule { verdict, condition, side } = end;
    if side.is_some() || !means_no_stones(condition) {
        return None;
    }
    match verdict {
        Verdict::Win => Some(false),
        Verdict::Lose => Some(true),
        Verdict::Draw | Verdict::ByPoints => None,
    }
}

/// Whether the clause is a `move` that names more than one heap.
fn chooses_several(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Replace(_) => rule.arity() > 1,
        MoveKind::Short(..)
        | MoveKind::Octal(_)
        | MoveKind::Moore(_)
        | MoveKind::Several(_)
        | MoveKind::Pass => false,
    }
}

/// Whether the clause replaces two heaps by two that add up to one of them.
fn shares_out(rule: &MoveRule) -> bool {
    if !chooses_several(rule) {
        return false;
    }
    let Some(Shape { arity: 2, results, .. }) = Shape::of(rule) else { return false };
    let [left, right] = results.as_slice() else { return false };
    let sum = left.plus(right);
    sum == Shape::heap(0) || sum == Shape::heap(1)
}

/// Whether the clause has no move that uses an empty heap, or no heap at all.
fn needs_stones(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(Op::Add, _) | MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| {
                (0..shape.arity).all(|index| shape.implies_positive(&Shape::heap(index)))
            })
        }
        MoveKind::Short(Op::Take | Op::Multiply | Op::Divide, _) => true,
        MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) => true,
        MoveKind::Pass => false,
    }
}

fn never_grows(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Take | Op::Divide),
        MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| shape.implies(&shape.stones_taken()))
        }
        MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) | MoveKind::Pass => true,
    }
}

/// Whether the clause can add or multiply by a constant again and again, with no guard to stop it.
fn always_raises(rule: &MoveRule) -> bool {
    let MoveRule { kind, guard: None, score, scope: Scope { once: None, .. } } = rule else {
        return false;
    };
    if !score.iter().all(Expr::is_always_defined) {
        return false;
    }
    let MoveKind::Short(op @ (Op::Add | Op::Multiply), set) = kind else { return false };
    let least = op.least_amount();
    set.iter().filter_map(Item::constant_ends).any(|(low, high)| low <= high && high >= least)
}

fn never_stuck(moves: &[MoveRule]) -> bool {
    let is = |rule: &MoveRule, op| matches!(rule.kind, MoveKind::Short(own, _) if own == op);
    // An empty heap cannot be multiplied.
    let only_raises = moves.iter().all(|rule| is(rule, Op::Add) || is(rule, Op::Multiply));
    let can_always_move = |player| {
        moves.iter().any(|rule| {
            let applies = [Scope::ALWAYS, Scope { side: Some(player), ..Scope::ALWAYS }]
                .contains(&rule.scope);
            applies && always_raises(rule) && (only_raises || is(rule, Op::Add))
        })
    };
    [Player::First, Player::Second].into_iter().all(can_always_move)
}

/// Whether the clause lets either player take one stone from any heap that has one.
fn always_takes_one(rule: &MoveRule) -> bool {
    let MoveRule { kind, guard: None, score, scope: Scope::ALWAYS } = rule else { return false };
    if !score.iter().all(Expr::is_always_defined) {
        return false;
    }
    let has_one = |item: &Item| match item {
        Item::One(only) => only.constant().is_some_and(|k| k == 1),
        Item::Range(low, high) => {
            low.constant().is_some_and(|k| k <= 1)
                && (high.constant().is_some_and(|k| k >= 1) || *high == Expr::Var(Var::Local(0)))
        }
        Item::Family(family) => {
            use Family::*;
            matches!(family, Any | Odd | Squares | Fibonacci | Divisors | OddDivisors)
        }
        Item::Powers(base) => base.constant().is_some(),
        Item::Except(..) => false,
    };
    let spares_one = |item: &Item| item.constant_ends().is_some_and(|(low, _)| low > 1);
    let keeps_one =
        |item: &Item| item.included().iter().any(has_one) && item.excluded().iter().all(spares_one);
    match kind {
        MoveKind::Short(Op::Take, set) | MoveKind::Several(set) => set.iter().any(keeps_one),
        MoveKind::Octal(code) => {
            let from_any_heap = OctalCode::WHOLE | OctalCode::SHORTEN;
            code.0.get(1).is_some_and(|digit| digit & from_any_heap == from_any_heap)
        }
        MoveKind::Moore(_) => true,
        MoveKind::Short(..) | MoveKind::Replace(_) | MoveKind::Pass => false,
    }
}

/// Whether the condition holds exactly when no stone is left.
fn means_no_stones(condition: &Expr) -> bool {
    let Some((subject, how, Expr::Number(value))) = condition.as_test() else { return false };
    matches!(subject, Expr::Var(Var::Total | Var::Only | Var::Largest))
        && matches!(
            (how, value.to_i64()),
            (Comparison::Equal | Comparison::AtMost, Some(0)) | (Comparison::Less, Some(1))
        )
}

/// Whether the game is over, at the latest, when no stone is left.
fn ends_when_empty(end: &EndRule) -> bool {
    let EndRule { verdict: _, condition, side } = end;
    let is_floor = match condition.as_test() {
        Some((Expr::Var(Var::Total | Var::Only | Var::Largest), how, Expr::Number(bound))) => {
            how == Comparison::AtMost || (how == Comparison::Less && *bound > 0)
        }
        _ => false,
    };
    side.is_none() && (is_floor || means_no_stones(condition))
}

/// Whether the condition looks like "the heaps have grown this large".
fn is_ceiling(condition: &Expr) -> bool {
    match condition.as_test() {
        Some((_, Comparison::Greater | Comparison::AtLeast, bound))
        | Some((bound, Comparison::Less | Comparison::AtMost, _)) => bound.constant().is_some(),
        _ => matches!(condition, Expr::Or(parts) if parts.iter().any(is_ceiling)),
    }
}
