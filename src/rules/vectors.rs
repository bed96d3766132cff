//! Vector subtraction games: each move takes fixed amounts from fixed heaps, and is legal wherever
//! the heaps have that much. Wythoff's game is one, and so is any take set.

use super::Rules;
use super::shape::Shape;
use super::syntax::{Expr, Family, Item, MoveKind, MoveRule, Op, Replacement, Scope, Var};

/// A clause is not analysed if there are more ways than this to choose one entry for each loop.
const MAX_CHOICES: usize = 256;

impl Rules {
    /// Whether the game is proved to be a vector subtraction game, in normal or misère play. The
    /// moves of one position then show the moves of every smaller one.
    pub(crate) fn subtracts_vectors(&self) -> bool {
        let syntax = self.syntax();
        let meaning = self.meaning();
        meaning.visible.only_heaps()
            && (syntax.ends.is_empty() || meaning.ends_with_last_stone)
            && syntax.moves.iter().all(subtracts_vectors)
    }
}

/// Whether the clause subtracts vectors.
///
/// A test of the amounts alone, such as `k != 3` or being a square, only removes vectors from the
/// set. So such tests are dropped from the guard and the sets, and the shape of the rest decides.
fn subtracts_vectors(rule: &MoveRule) -> bool {
    let MoveRule { kind, guard, scope } = rule;
    let Scope { opening: false, side: None, heap: _, once: None } = scope else { return false };
    match kind {
        MoveKind::Short(Op::Take, _) | MoveKind::Replace(_) => {}
        MoveKind::Moore(_) => return true,
        MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Pass => return false,
    }
    let is_amount = |var| matches!(var, Var::Local(index) if index >= rule.arity());
    let other_tests: Vec<Expr> = guard
        .iter()
        .flat_map(Expr::conjuncts)
        .filter(|test| test.uses(&|var| !is_amount(var)))
        .collect();
    let Some(choices) = one_entry_per_loop(rule.sets()) else { return false };
    choices.into_iter().all(|entries| {
        let kind = match kind {
            MoveKind::Replace(clause) => {
                let loops = entries.into_iter().map(|entry| vec![entry]).collect();
                MoveKind::Replace(Replacement { loops, ..clause.clone() })
            }
            _ => MoveKind::Short(Op::Take, entries),
        };
        let mut widened = MoveRule { kind, guard: None, scope: *scope };
        widened.require(other_tests.clone());
        Shape::of(&widened).is_some_and(|shape| shape.subtracts_vectors())
    })
}

/// Each way to choose one entry from every set, with a fixed set such as `squares` widened to
/// `any`. `None` if there are too many ways, or if an `except` leaves out anything but constants.
fn one_entry_per_loop(sets: &[Vec<Item>]) -> Option<Vec<Vec<Item>>> {
    let widened = |item: &Item| match item {
        Item::Family(family) if family.is_fixed() => Item::Family(Family::Any),
        Item::Powers(base) if base.constant().is_some() => Item::Family(Family::Any),
        other => other.clone(),
    };
    let mut choices = vec![Vec::new()];
    for set in sets {
        if set.iter().flat_map(Item::excluded).any(|item| item.constant_ends().is_none()) {
            return None;
        }
        let entries: Vec<Item> = set.iter().flat_map(Item::included).map(widened).collect();
        if choices.len() * entries.len() > MAX_CHOICES {
            return None;
        }
        for shorter in std::mem::take(&mut choices) {
            for entry in &entries {
                let mut choice = shorter.clone();
                choice.push(entry.clone());
                choices.push(choice);
            }
        }
    }
    Some(choices)
}
