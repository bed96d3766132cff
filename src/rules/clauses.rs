//! Proves that move clauses are those of a known game, however they were typed.
//!
//! A theorem states its game in the rule language. Its clauses and the user's are both turned into
//! a [`Shape`] and compared as algebra, so other letters or another order make no difference.

use super::parser;
use super::polynomial::Polynomial;
use super::shape::{HeapOrder, Shape};
use super::syntax::{MoveKind, MoveRule, Scope, Var};
use crate::Int;

/// One clause of a known game, in every spelling that a [`Shape`] cannot derive from the others. If
/// the game's clauses choose neighbouring heaps, each spelling begins with `ordered;`.
pub(crate) type Spellings<'a> = &'a [&'a str];

/// The move of Nim.
pub(crate) const TAKE_ANY: Spellings = &["take any", "move n -> i for i in 0..n-1"];

/// The move clauses of a game whose only other rule is normal or misère play.
pub(crate) struct Clauses<'a> {
    list: Vec<Clause<'a>>,
    order: HeapOrder,
    uses_prev: bool,
}

struct Clause<'a> {
    rule: &'a MoveRule,
    shape: Option<Shape>,
}

impl<'a> Clauses<'a> {
    pub(super) fn new(rules: &'a [MoveRule], order: HeapOrder) -> Clauses<'a> {
        let uses_prev = rules.iter().any(|rule| rule.uses(&|var| var == Var::Prev));
        let list = rules.iter().map(|rule| Clause { rule, shape: Shape::of(rule) }).collect();
        Clauses { list, order, uses_prev }
    }

    /// Whether these are proved to be the clauses of `game`: all of them, and no other.
    pub fn are(&self, game: &[Spellings]) -> bool {
        let mut is_matched = vec![false; self.list.len()];
        for spellings in game {
            let found: Vec<_> = spellings.iter().flat_map(|text| self.same_as(text)).collect();
            if found.is_empty() {
                return false;
            }
            for index in found {
                is_matched[index] = true;
            }
        }
        is_matched.into_iter().all(|matched| matched)
    }

    /// The indexes of the clauses that give the same moves as `spelling`, at the same turns.
    fn same_as(&self, spelling: &str) -> Vec<usize> {
        let Ok(syntax) = parser::rules(spelling) else { return Vec::new() };
        if syntax.ordered != (self.order == HeapOrder::InRow) {
            return Vec::new();
        }
        let known = &syntax.moves[0];
        let known_shape = Shape::of(known);
        let is_same = |Clause { rule, shape }: &Clause| {
            // The guard is part of the shape, and a clause with a score equals no shape.
            let MoveRule { kind, guard: _, score: _, scope } = rule;
            // `take 1` and `move n -> n-1` leave the same heap, but only the first sets `prev`.
            let same_prev = std::mem::discriminant(kind) == std::mem::discriminant(&known.kind);
            let same_moves = match (shape, &known_shape) {
                (Some(shape), Some(known)) => shape.same_moves(known, self.order),
                _ => *rule == known,
            };
            same_moves && *scope == known.scope && (same_prev || !self.uses_prev)
        };
        (0..self.list.len()).filter(|&index| is_same(&self.list[index])).collect()
    }

    /// The largest factor of a variable in any condition: 3 in `take 1..n/3`. It is a guess at a
    /// game's parameter, which [`Self::are`] then proves.
    pub fn largest_factor(&self) -> Int {
        self.list
            .iter()
            .filter_map(|clause| clause.shape.as_ref())
            .flat_map(|shape| &shape.conditions)
            .flat_map(Polynomial::terms)
            .filter(|(variables, _)| !variables.is_empty())
            .map(|(_, factor)| factor.abs())
            .max()
            .unwrap_or(Int::ONE)
    }

    /// The largest K, if every clause is a plain `moore K`.
    pub fn moore(&self) -> Option<u64> {
        let mut largest = 0;
        for clause in &self.list {
            let MoveRule {
                kind: MoveKind::Moore(most),
                guard: None,
                score: None,
                scope: Scope::ALWAYS,
            } = clause.rule
            else {
                return None;
            };
            largest = largest.max(*most);
        }
        Some(largest)
    }
}
