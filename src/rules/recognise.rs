//! Which family of games a set of move clauses is, however it was typed.

use super::clauses::{Clauses, Spellings, TAKE_ANY};
use super::shape::Shape;
use super::syntax::{MoveKind, MoveRule, OctalCode, Scope, Syntax, Var};
use super::take_set::TakeSet;

/// The farthest place of an octal code that is put together from other clauses.
const MAX_PLACE: usize = 255;

/// What the moves amount to. The ending is not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Subtraction(TakeSet),
    Octal(OctalCode),
    /// A code with a digit above 7: some move leaves three heaps.
    Hexadecimal(OctalCode),
    /// Grundy's game: split a heap into unequal parts.
    UnequalSplits,
    /// Any other game in which a move touches one heap and depends on it alone.
    Independent,
    /// A position is a sum, but each heap has a game of its own.
    SumOfDifferentGames,
    /// The clauses say all, but a position is not a sum of its heaps.
    Linked,
    /// The rules say more than their clauses and whether the last move wins. No theorem applies.
    Other,
}

impl Kind {
    /// Whether a position is a sum of heaps that all play one game.
    pub fn is_sum(&self) -> bool {
        use Kind::*;
        matches!(self, Subtraction(_) | Octal(_) | Hexadecimal(_) | UnequalSplits | Independent)
    }
}

const SPLIT_UNEQUALLY: Spellings = &[
    "move n -> i,n-i for i in 1..n-1 if i != n-i",
    "move n -> i,n-i for i in 1..n/2 if i != n-i",
    "move n -> i,n-i for i in 1..n-1 if i < n-i",
    "move n -> i,n-i for i in 1..n-1 if i > n-i",
];

fn shape_of(text: &str) -> Option<Shape> {
    Shape::of(super::parser::rules(text).ok()?.0.moves.first()?)
}

/// The place and digit of a clause that takes a constant amount.
fn octal_digit(shape: &Shape) -> Option<(usize, u8)> {
    let k = shape.stones_taken().as_constant()?.to_usize().filter(|&k| k <= MAX_PLACE)?;
    let split = |range: String| format!("move n -> i,n-{k}-i for i in {range}");
    let spellings = [
        (1, format!("move n -> n-{k} if n == {k}")),
        (2, format!("move n -> n-{k} if n > {k}")),
        (3, format!("move n -> n-{k}")),
        (4, split(format!("1..n-{k}-1"))),
        (4, split(format!("1..(n-{k})/2"))),
        (6, split(format!("1..n-{k}"))),
        (6, split(format!("0..n-{k}-1"))),
        (7, split(format!("0..n-{k}"))),
        (7, split(format!("0..(n-{k})/2"))),
    ];
    let is_it = |text: &str| shape_of(text).is_some_and(|known| shape.same_moves(&known, false));
    let (digit, _) = spellings.into_iter().find(|(_, text)| is_it(text))?;
    (k > 0 || digit == OctalCode::SPLIT).then_some((k, digit))
}

fn octal_code(rules: &[MoveRule]) -> Option<OctalCode> {
    let mut digits = Vec::new();
    for rule in rules {
        let places: Vec<(usize, u8)> = match rule {
            MoveRule { kind: MoveKind::Octal(code), guard: None, scope: Scope::ALWAYS } => {
                code.0.iter().copied().enumerate().collect()
            }
            _ => Shape::cases(rule)?.iter().map(octal_digit).collect::<Option<_>>()?,
        };
        for (place, digit) in places {
            digits.resize(digits.len().max(place + 1), 0);
            digits[place] |= digit;
        }
    }
    Some(OctalCode::new(digits))
}

fn depends_on_one_heap(rule: &MoveRule) -> bool {
    let Scope { opening: false, side: None, heap: _, once: None } = rule.scope else {
        return false;
    };
    let touches_one = match rule.kind {
        MoveKind::Short(..) | MoveKind::Octal(_) => true,
        MoveKind::Replace(_) | MoveKind::Moore(_) => rule.arity() == 1,
        MoveKind::Pass => false,
    };
    touches_one && !rule.uses(&|var| !matches!(var, Var::Local(_) | Var::Index(_)))
}

/// The kind of rules that say nothing but these clauses and whether the last move wins.
pub(super) fn recognise(syntax: &Syntax) -> Kind {
    let rules = syntax.moves.as_slice();
    let uses_index = syntax.uses_index();
    let is_sum = rules.iter().all(depends_on_one_heap);
    if uses_index || rules.iter().any(|rule| rule.scope.heap.is_some()) {
        // A split would change the numbers, and so the games, of the heaps after it.
        let renumbers = uses_index && rules.iter().any(MoveRule::splits);
        return if is_sum && !renumbers { Kind::SumOfDifferentGames } else { Kind::Other };
    }
    if !is_sum {
        return Kind::Linked;
    }
    if let Some(set) = TakeSet::of(rules) {
        return Kind::Subtraction(set);
    }
    if let Some(code) = octal_code(rules) {
        return if code.is_hexadecimal() { Kind::Hexadecimal(code) } else { Kind::Octal(code) };
    }
    match Clauses::new(rules, false) {
        clauses if clauses.are(&[TAKE_ANY]) => Kind::Subtraction(TakeSet::any()),
        clauses if clauses.are(&[SPLIT_UNEQUALLY]) => Kind::UnequalSplits,
        _ => Kind::Independent,
    }
}
