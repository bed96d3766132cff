//! Recognises which family of games a set of move clauses belongs to, however they were typed.

use super::clauses::{Clauses, Spellings, TAKE_ANY};
use super::shape::{HeapOrder, Shape};
use super::syntax::{MoveKind, MoveRule, OctalCode, Scope, Syntax, Var};
use super::take_set::TakeSet;

/// A clause that takes more stones than this is not turned into a digit of an octal code.
const MAX_PLACE: usize = 255;

/// The family of a game, which decides the methods that can solve it. Each family includes both
/// normal and misère play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A move takes an amount from one fixed set, from one heap.
    Subtraction(TakeSet),
    /// A move takes stones from one heap, and may split the rest in two.
    Octal(OctalCode),
    /// A code with a digit above 7: some move leaves three heaps.
    Hexadecimal(OctalCode),
    /// Grundy's game: split a heap into unequal parts.
    UnequalSplits,
    /// Any other disjunctive sum of one game: a move touches one heap and depends on it alone.
    Independent,
    /// A disjunctive sum in which each heap has a game of its own, as in
    /// `heap 1: nim; heap 2: kayles`.
    SumOfDifferentGames,
    /// The move clauses are the only rules, but a position is not a sum of its heaps.
    Linked,
    /// There are further rules, such as a target or `no repeat`. No theorem applies.
    Other,
}

impl Kind {
    /// Whether a position is a disjunctive sum of heaps that all play one game.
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
    Shape::of(super::parser::rules(text).ok()?.moves.first()?)
}

/// The place and the digit in an octal code that give the same moves as `shape`, if there are any.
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
    let is_same =
        |text: &str| shape_of(text).is_some_and(|known| shape.same_moves(&known, HeapOrder::Free));
    let (digit, _) = spellings.into_iter().find(|(_, text)| is_same(text))?;
    // A move that takes nothing must split the heap, or it would be a pass.
    (k > 0 || digit == OctalCode::SPLIT).then_some((k, digit))
}

/// The octal code that gives the same moves as all the clauses together, if there is one.
fn octal_code(rules: &[MoveRule]) -> Option<OctalCode> {
    let mut digits = Vec::new();
    for rule in rules {
        let places: Vec<(usize, u8)> = match rule {
            MoveRule {
                kind: MoveKind::Octal(code),
                guard: None,
                score: None,
                scope: Scope::ALWAYS,
            } => code.0.iter().copied().enumerate().collect(),
            _ => Shape::cases(rule)?.iter().map(octal_digit).collect::<Option<_>>()?,
        };
        for (place, digit) in places {
            digits.resize(digits.len().max(place + 1), 0);
            digits[place] |= digit;
        }
    }
    Some(OctalCode::new(digits))
}

/// Whether the clause's moves change one heap, and depend on nothing but that heap and its number.
fn depends_on_one_heap(rule: &MoveRule) -> bool {
    let Scope { opening: false, side: None, heap: _, once: None } = rule.scope else {
        return false;
    };
    if rule.scope.is_at_an_end() {
        return false;
    }
    let touches_one = match rule.kind {
        MoveKind::Short(..) | MoveKind::Octal(_) => true,
        MoveKind::Replace(_) | MoveKind::Moore(_) => rule.arity() == 1,
        MoveKind::Several(_) | MoveKind::Pass => false,
    };
    touches_one && !rule.uses(&|var| !matches!(var, Var::Local(_) | Var::Index(_)))
}

/// The family of a game whose only rules are its move clauses and normal or misère play.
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
    let clauses = Clauses::new(rules, HeapOrder::Free);
    if clauses.are(&[TAKE_ANY]) {
        Kind::Subtraction(TakeSet::any())
    } else if clauses.are(&[SPLIT_UNEQUALLY]) {
        Kind::UnequalSplits
    } else {
        Kind::Independent
    }
}
