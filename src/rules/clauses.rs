//! Whether move clauses are those of a known game, however they were typed.

use super::parser;
use super::polynomial::Polynomial;
use super::shape::Shape;
use super::syntax::{MoveKind, MoveRule, Scope, Var};
use crate::Int;

/// One clause of a known game, in each spelling that algebra cannot derive from another. Where the
/// game's clauses choose neighbours, a spelling begins with `ordered;`.
pub(crate) type Spellings<'a> = &'a [&'a str];

pub(crate) const TAKE_ANY: Spellings = &["take any", "move n -> i for i in 0..n-1"];

/// The move clauses of rules that say nothing else but whether the last move wins.
pub(crate) struct Clauses<'a> {
    list: Vec<(&'a MoveRule, Option<Shape>)>,
    in_row: bool,
    uses_prev: bool,
}

impl<'a> Clauses<'a> {
    /// `in_row` says that some clause chooses neighbours.
    pub(super) fn new(rules: &'a [MoveRule], in_row: bool) -> Clauses<'a> {
        let uses_prev = rules.iter().any(|rule| rule.uses(&|var| var == Var::Prev));
        let list = rules.iter().map(|rule| (rule, Shape::of(rule))).collect();
        Clauses { list, in_row, uses_prev }
    }

    /// Whether these are proved to be the clauses of `game`: all of them, and no other.
    pub fn are(&self, game: &[Spellings]) -> bool {
        let mut unknown = vec![true; self.list.len()];
        for spellings in game {
            let found: Vec<_> = spellings.iter().flat_map(|text| self.same_as(text)).collect();
            if found.is_empty() {
                return false;
            }
            found.into_iter().for_each(|index| unknown[index] = false);
        }
        !unknown.contains(&true)
    }

    /// The indexes of the clauses that give the same moves as `spelling`, at the same turns.
    fn same_as(&self, spelling: &str) -> Vec<usize> {
        let parsed = parser::rules(spelling).ok().map(|(syntax, _)| syntax);
        let Some(syntax) = parsed.filter(|syntax| syntax.ordered == self.in_row) else {
            return Vec::new();
        };
        let known = &syntax.moves[0];
        let known_shape = Shape::of(&syntax.moves[0]);
        let is_same = |(rule, shape): &(&MoveRule, Option<Shape>)| {
            // The guard is part of the shape.
            let MoveRule { kind, guard: _, scope } = rule;
            // `take 1` and `move n -> n-1` leave the same heap, but only the first sets `prev`.
            let same_prev = std::mem::discriminant(kind) == std::mem::discriminant(&known.kind);
            let same_moves = match (shape, &known_shape) {
                (Some(shape), Some(known)) => shape.same_moves(known, self.in_row),
                _ => *rule == known,
            };
            same_moves && *scope == known.scope && (same_prev || !self.uses_prev)
        };
        (0..self.list.len()).filter(|&index| is_same(&self.list[index])).collect()
    }

    /// The largest factor of a variable in any condition: 3 in `take 1..n/3`. It is a guess at a
    /// game's parameter, which [`Self::are`] then proves.
    pub fn largest_factor(&self) -> Int {
        let conditions = self.list.iter().flat_map(|(_, shape)| shape).flat_map(|s| &s.conditions);
        let terms = conditions.flat_map(Polynomial::terms).filter(|(slots, _)| !slots.is_empty());
        terms.map(|(_, factor)| factor.abs()).max().unwrap_or(Int::ONE)
    }

    /// The largest K, if every clause is a plain `moore K`.
    pub fn moore(&self) -> Option<u64> {
        self.list.iter().try_fold(0, |largest, (rule, _)| match rule {
            MoveRule { kind: MoveKind::Moore(most), guard: None, scope: Scope::ALWAYS } => {
                Some(largest.max(*most))
            }
            _ => None,
        })
    }
}
