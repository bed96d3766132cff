//! Vector subtraction games: each move takes fixed amounts from fixed heaps, and is legal wherever
//! the heaps have that much. Wythoff's game is one, and so is any take set.

use super::Rules;
use super::shape::Shape;
use super::syntax::{Expr, Family, Item, MoveKind, MoveRule, Op, Replacement, Scope, Var};

/// A clause whose loops have more choices of entries than this is not looked into.
const MOST_CHOICES: usize = 256;

impl Rules {
    /// Whether the game is proved to be one, with the last move winning or losing. The moves of
    /// one position then show the moves of every smaller one.
    pub(crate) fn subtracts_vectors(&self) -> bool {
        let syntax = self.syntax();
        let meaning = self.meaning();
        meaning.visible.only_heaps()
            && (syntax.ends.is_empty() || meaning.ends_with_last_stone)
            && syntax.moves.iter().all(subtracts_vectors)
    }
}

/// A test of the amounts alone only thins the vectors out. So such tests are dropped, from the guard
/// and from the sets, and the shape of what is left decides.
fn subtracts_vectors(rule: &MoveRule) -> bool {
    let MoveRule { kind, guard, scope } = rule;
    let Scope { opening: false, side: None, heap: _, once: None } = scope else { return false };
    let with_sets = |sets: Vec<Vec<Item>>| match kind {
        MoveKind::Replace(clause) => {
            MoveKind::Replace(Replacement { loops: sets, ..clause.clone() })
        }
        _ => MoveKind::Short(Op::Take, sets.concat()),
    };
    match kind {
        MoveKind::Short(Op::Take, _) | MoveKind::Replace(_) => {}
        MoveKind::Moore(_) => return true,
        MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Pass => return false,
    }
    let is_no_amount = |var| !matches!(var, Var::Local(index) if index >= rule.arity());
    let kept = guard.iter().flat_map(Expr::conjuncts).filter(|part| part.uses(&is_no_amount));
    let kept: Vec<_> = kept.into_iter().collect();
    one_entry_a_loop(rule.sets()).is_some_and(|choices| {
        choices.into_iter().all(|sets| {
            let mut widened = MoveRule { kind: with_sets(sets), guard: None, scope: *scope };
            widened.require(kept.clone());
            Shape::of(&widened).is_some_and(|shape| shape.subtracts_vectors())
        })
    })
}

/// Each way to keep one entry of every set, with a set such as `squares` widened to `any`.
fn one_entry_a_loop(sets: &[Vec<Item>]) -> Option<Vec<Vec<Vec<Item>>>> {
    let widened = |item: &Item| match item {
        Item::Family(family) if family.is_fixed() => Item::Family(Family::Any),
        Item::Powers(base) if base.constant().is_some() => Item::Family(Family::Any),
        other => other.clone(),
    };
    sets.iter().try_fold(vec![Vec::new()], |choices: Vec<Vec<Vec<Item>>>, set| {
        let mut barred = set.iter().flat_map(|item| item.sides().1);
        if !barred.all(|item| item.constant_ends().is_some()) {
            return None;
        }
        let entries: Vec<_> = set.iter().flat_map(|item| item.sides().0).map(widened).collect();
        if choices.len() * entries.len() > MOST_CHOICES {
            return None;
        }
        let longer = |choice: &[Vec<Item>], entry: &Item| [choice, &[vec![entry.clone()]]].concat();
        Some(
            choices
                .iter()
                .flat_map(|c| entries.iter().map(move |entry| longer(c, entry)))
                .collect(),
        )
    })
}
