//! Which known game a set of move clauses is, however it was typed.

use std::collections::BTreeSet;
use std::sync::LazyLock;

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
    /// Grundy's game: split a heap into unequal parts.
    UnequalSplits,
    Lasker,
    /// Any other game in which a move touches one heap and depends on it alone.
    Independent,
    Wythoff,
    Moore(usize),
    Staircase {
        to_left: bool,
    },
    Euclid,
    Fibonacci,
    Other,
}

impl Kind {
    /// Whether a position is a sum of its heaps.
    pub fn is_sum(&self) -> bool {
        use Kind::*;
        matches!(self, Subtraction(_) | Octal(_) | UnequalSplits | Lasker | Independent)
    }
}

/// A clause of a known game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// Any amounts from exactly this many heaps.
    TakeFrom(usize),
    TakeEqually,
    Split,
    SplitUnequally,
    Euclid,
    StepLeft,
    StepRight,
    TakeNotAll,
    TakeUpToDouble,
}

const SPELLINGS: [(Piece, &str); 19] = [
    (Piece::TakeFrom(1), "take any"),
    (Piece::TakeFrom(1), "move n -> i for i in 0..n-1"),
    (Piece::TakeFrom(2), "move a,b -> a-i,b-j for i in 1..a for j in 1..b"),
    (Piece::TakeFrom(2), "move a,b -> i,j for i in 0..a-1 for j in 0..b-1"),
    (Piece::TakeFrom(3), "move a,b,c -> a-i,b-j,c-k for i in 1..a for j in 1..b for k in 1..c"),
    (Piece::TakeEqually, "move a,b -> a-k,b-k for k in 1..a"),
    (Piece::TakeEqually, "move a,b -> a-k,b-k for k in 1..a if a <= b"),
    (Piece::Split, "move n -> i,n-i for i in 1..n-1"),
    (Piece::Split, "move n -> i,n-i for i in 1..n/2"),
    (Piece::SplitUnequally, "move n -> i,n-i for i in 1..n-1 if i != n-i"),
    (Piece::SplitUnequally, "move n -> i,n-i for i in 1..n/2 if i != n-i"),
    (Piece::SplitUnequally, "move n -> i,n-i for i in 1..n-1 if i < n-i"),
    (Piece::SplitUnequally, "move n -> i,n-i for i in 1..n-1 if i > n-i"),
    (Piece::Euclid, "move a,b -> a-k*b,b for k in 1..a/b"),
    (Piece::Euclid, "move a,b -> a-k*b,b for k in 1..a/b if a >= b"),
    (Piece::StepLeft, "move a,b -> a+k,b-k for k in 1..b"),
    (Piece::StepRight, "move a,b -> a-k,b+k for k in 1..a"),
    (Piece::TakeNotAll, "take 1..n-1"),
    (Piece::TakeUpToDouble, "take 1..2*prev"),
];

fn shape_of(text: &str) -> Option<Shape> {
    Shape::of(super::parser::rules(text).ok()?.0.moves.first()?)
}

fn piece(rule: &MoveRule, in_row: bool) -> Option<Piece> {
    static SHAPES: LazyLock<Vec<(Piece, Shape)>> = LazyLock::new(|| {
        SPELLINGS.into_iter().filter_map(|(piece, text)| Some((piece, shape_of(text)?))).collect()
    });
    if rule.kind == MoveKind::Octal(OctalCode(vec![4])) {
        return Some(Piece::Split);
    }
    let shape = Shape::of(rule)?;
    let &(piece, _) = SHAPES.iter().find(|(_, known)| shape.same_moves(known, in_row))?;
    // Only a `take` sets `prev`, on which Fibonacci Nim turns.
    let must_take = matches!(piece, Piece::TakeNotAll | Piece::TakeUpToDouble);
    (!must_take || matches!(rule.kind, MoveKind::Short(..))).then_some(piece)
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
        let places: Vec<(usize, u8)> = match &rule.kind {
            MoveKind::Octal(code) => code.0.iter().copied().enumerate().collect(),
            _ => Shape::cases(rule)?.iter().map(octal_digit).collect::<Option<_>>()?,
        };
        for (place, digit) in places {
            digits.resize(digits.len().max(place + 1), 0);
            digits[place] |= digit;
        }
    }
    Some(OctalCode::new(digits))
}

fn known_game(rules: &[MoveRule], in_row: bool) -> Option<Kind> {
    use Piece::*;
    let mut pieces = BTreeSet::new();
    let mut moore = 0;
    for rule in rules {
        match rule.kind {
            _ if rule.scope.side.is_some() => return None,
            MoveKind::Moore(most) if !rule.scope.opening => moore = moore.max(most),
            _ => _ = pieces.insert((rule.scope.opening, piece(rule, in_row)?)),
        }
    }
    if moore == 0 && pieces == [(false, TakeUpToDouble), (true, TakeNotAll)].into() {
        return Some(Kind::Fibonacci);
    }
    let pieces: Option<Vec<Piece>> =
        pieces.into_iter().map(|(opening, piece)| (!opening).then_some(piece)).collect();
    match (pieces?.as_slice(), moore, in_row) {
        ([StepLeft], 0, true) => Some(Kind::Staircase { to_left: true }),
        ([StepRight], 0, true) => Some(Kind::Staircase { to_left: false }),
        (_, _, true) => None,
        ([], 1.., _) => Some(Kind::Moore(moore)),
        (_, 1.., _) => None,
        ([TakeFrom(1)], ..) => {
            TakeSet::of(&super::parser::rules("nim").ok()?.0.moves).map(Kind::Subtraction)
        }
        ([TakeFrom(1), TakeFrom(2)], ..) => Some(Kind::Moore(2)),
        ([TakeFrom(1), TakeFrom(2), TakeFrom(3)], ..) => Some(Kind::Moore(3)),
        ([TakeFrom(1), TakeEqually], ..) => Some(Kind::Wythoff),
        ([TakeFrom(1), Split], ..) => Some(Kind::Lasker),
        ([SplitUnequally], ..) => Some(Kind::UnequalSplits),
        ([Euclid], ..) => Some(Kind::Euclid),
        _ => None,
    }
}

/// `in_row` says that some clause chooses neighbours.
pub(super) fn recognise(syntax: &Syntax, in_row: bool) -> Kind {
    if syntax.no_repeat || syntax.no_repeat_own {
        return Kind::Other;
    }
    let rules = &syntax.moves;
    let is_sum = rules.iter().all(|rule| {
        rule.arity() == 1
            && rule.scope == Scope::default()
            && !rule.uses(&|var| !matches!(var, Var::Local(_)))
    });
    let sum = |kind: fn(&[MoveRule]) -> Option<Kind>| if is_sum { kind(rules) } else { None };
    sum(|rules| TakeSet::of(rules).map(Kind::Subtraction))
        .or_else(|| known_game(rules, in_row))
        .or_else(|| sum(|rules| octal_code(rules).map(Kind::Octal)))
        .unwrap_or(if is_sum { Kind::Independent } else { Kind::Other })
}

#[cfg(test)]
mod tests {
    use crate::Rules;

    #[test]
    fn typed_out_rules_are_the_games_they_mean() {
        for (name, typed) in [
            ("nim", "take 1..n"),
            ("nim", "move x -> y for y in 0..x-1"),
            ("take 1,2", "0.33"),
            ("take 1,2", "move h -> h-1; -2"),
            ("take 1..3", "take any if k <= 3"),
            ("take 1,3", "take 1..4 if k%2 == 1"),
            ("take 1,5", "take 5,2,1 if k%2 == 1"),
            ("wythoff", "move y,x -> x-j,y-j for j in any; take 1..n"),
            ("wythoff", "nim; move a,b -> a-k,b-k for k in 1..max(a,b) if k <= b"),
            ("lasker", "move p -> p-q,q for q in 1..p/2; nim"),
            ("euclid", "move x,y -> x,y-x*m for m in 1..y/x"),
            ("staircase", "move l,r -> k+l,r-k for k in 1..r; ordered"),
            ("fibonacci", "take 1..prev+prev; opening: take any if k < n"),
            ("moore 2", "nim; move a,b -> a-i,b-j for j in 1..b for i in 1..a"),
            ("kayles", "move n -> i,n-k-i for k in 1,2 for i in 0..n-k"),
            ("officers", "take 1 if n > 1; move n -> i,n-1-i for i in 1..n-2"),
            ("grundy", "move n -> a,n-a for a in 1..(n-1)/2"),
        ] {
            let kind = |text| Rules::parse(text).unwrap().meaning().kind.clone();
            assert_eq!(kind(typed), kind(name), "{typed}");
            assert!(!matches!(kind(name), super::Kind::Other | super::Kind::Independent), "{name}");
        }
    }

    #[test]
    fn near_misses_are_not_mistaken_for_known_games() {
        for typed in [
            "take any; move a,b -> a-k,b-k for k in 2..a",
            "take any; move a,b -> a-k,b-k for k in 1..a-1",
            "take any; move a,b -> a-k,b-k for k in 0..a",
            "take any; move n -> i,n-i for i in 0..n",
            "move a,b -> a-k*b,b for k in 1..a",
            "move a,b -> a+k,b-k for k in 1..b",
            "opening: take any; take 1..2*prev",
            "take 1..n-1",
            "take 1,2; take n/2 if n%2 == 0",
            "move n -> n-k for k in 0..2",
        ] {
            let kind = Rules::parse(typed).unwrap().meaning().kind.clone();
            assert!(
                matches!(kind, super::Kind::Other | super::Kind::Independent),
                "{typed}: {kind:?}"
            );
        }
    }
}
