//! Checked rules as a tree. The parser builds it, and everything else trusts it.
//!
//! Code that decides whether a theorem applies names every field of these types, with no `..`,
//! and lists the variants that it accepts. So a new field does not compile, and a new variant gets
//! no theorem, until someone has decided what it means for each.

use crate::Int;

/// An enum whose variants each print as one word or sign. One that is `listed` also has `ALL`.
macro_rules! worded {
    ($(#[$doc:meta])* listed enum $name:ident { $($variant:ident = $word:literal,)* }) => {
        worded! { $(#[$doc])* enum $name { $($variant = $word,)* } }

        impl $name {
            pub const ALL: [$name; [$($word),*].len()] = [$($name::$variant),*];
        }
    };
    ($(#[$doc:meta])* enum $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $name { $($variant,)* }

        impl $name {
            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }
    };
}

/// One of the two players.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Moves first in a new game.
    #[default]
    First,
    /// Moves second in a new game.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

worded! {
    /// What a short clause does to one heap.
    listed enum Op {
        Take = "take",
        Add = "add",
        Multiply = "multiply",
        Divide = "divide",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Var {
    Total,
    Largest,
    Smallest,
    Prev,
    /// A clause's own name: its heaps in order, then its loop variables.
    Local(usize),
}

/// The slot of a clause's first name.
pub(super) const FIRST_LOCAL: usize = 4;

impl Var {
    pub const GLOBALS: [(&'static str, Var); 4] = [
        ("total", Var::Total),
        ("largest", Var::Largest),
        ("smallest", Var::Smallest),
        ("prev", Var::Prev),
    ];

    /// The totals: each takes a pass over all the heaps, which is skipped where none is used.
    pub(super) const TOTALS: [Var; 3] = [Var::Total, Var::Largest, Var::Smallest];

    /// Where compiled code keeps the value.
    pub const fn slot(self) -> usize {
        match self {
            Var::Total => 0,
            Var::Largest => 1,
            Var::Smallest => 2,
            Var::Prev => 3,
            Var::Local(index) => FIRST_LOCAL + index,
        }
    }
}

worded! {
    enum Arithmetic {
        Plus = "+",
        Minus = "-",
        Times = "*",
        Over = "/",
        Modulo = "%",
    }
}

worded! {
    enum Comparison {
        Equal = "==",
        Unequal = "!=",
        Less = "<",
        AtMost = "<=",
        Greater = ">",
        AtLeast = ">=",
    }
}

impl Comparison {
    pub fn holds<N: Ord>(self, left: &N, right: &N) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

worded! {
    listed enum Function {
        Min = "min",
        Max = "max",
        Gcd = "gcd",
        Xor = "xor",
        Isqrt = "isqrt",
        Prime = "prime",
        Abs = "abs",
        Ceil = "ceil",
        Bitand = "bitand",
        Bitor = "bitor",
        Twos = "twos",
        Popcount = "popcount",
        Bits = "bits",
        Digitsum = "digitsum",
    }
}

impl Function {
    /// Whether it is a function of one number. `ceil` keeps the two sides of its division.
    pub fn is_unary(self) -> bool {
        use Function::*;
        matches!(self, Isqrt | Prime | Abs | Twos | Popcount | Bits | Digitsum)
    }

    /// A call folds its later arguments into the first. This says whether one with `count` arguments
    /// folds the first into itself instead, which for `gcd` drops the sign.
    pub fn folds_itself(self, count: usize) -> bool {
        self.is_unary() || self == Function::Gcd && count == 1
    }
}

/// Runs of one precedence are flat, so the tree is never deeper than the text is nested.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(Int),
    Var(Var),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    /// Left to right; either all `+ -` or all `* / %`.
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Call(Function, Vec<Expr>),
    /// `x in SET`. Here the set's words have no upper end.
    In(Box<Expr>, Vec<Item>),
}

/// `subject how value`, such as `total == 3`.
pub(super) type Test<'a> = (&'a Expr, Comparison, &'a Expr);

impl Expr {
    pub fn test((subject, how, value): Test) -> Expr {
        Expr::Compare(Box::new(subject.clone()), vec![(how, value.clone())])
    }

    /// The parts of an expression that is one comparison.
    pub fn as_test(&self) -> Option<Test<'_>> {
        let Expr::Compare(subject, rest) = self else { return None };
        if let [(how, value)] = rest.as_slice() { Some((subject, *how, value)) } else { None }
    }

    /// The parts of an expression that is one operation, such as `a-k`.
    pub fn as_operation(&self) -> Option<(&Expr, Arithmetic, &Expr)> {
        let Expr::Chain(left, rest) = self else { return None };
        if let [(op, right)] = rest.as_slice() { Some((left, *op, right)) } else { None }
    }

    /// Whether any variable in the expression passes `test`.
    pub fn uses(&self, test: &impl Fn(Var) -> bool) -> bool {
        match self {
            Expr::Number(_) => false,
            Expr::Var(var) => test(*var),
            Expr::Negate(inner) | Expr::Not(inner) => inner.uses(test),
            Expr::Power(base, exponent) => base.uses(test) || exponent.uses(test),
            Expr::Chain(first, rest) => first.uses(test) || rest.iter().any(|(_, e)| e.uses(test)),
            Expr::Compare(first, rest) => {
                first.uses(test) || rest.iter().any(|(_, e)| e.uses(test))
            }
            Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => {
                parts.iter().any(|part| part.uses(test))
            }
            Expr::In(member, set) => {
                member.uses(test) || set.iter().flat_map(Item::exprs).any(|e| e.uses(test))
            }
        }
    }
}

worded! {
    /// A set of amounts that a word names. Its members run from 1 up to the heap.
    listed enum Family {
        Any = "any",
        Odd = "odd",
        Even = "even",
        Squares = "squares",
        Primes = "primes",
        Divisors = "divisors",
        ProperDivisors = "proper divisors",
    }
}

impl Family {
    /// Whether the set is the same for every heap, and only cut off by it.
    pub fn is_fixed(self) -> bool {
        !matches!(self, Family::Divisors | Family::ProperDivisors)
    }
}

/// One entry in a set's comma list. `E` is the expression, parsed or compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item<E = Expr> {
    One(E),
    Range(E, E),
    Family(Family),
    Powers(E),
}

impl<E> Item<E> {
    pub fn exprs(&self) -> impl Iterator<Item = &E> {
        let (first, second) = match self {
            Item::One(only) | Item::Powers(only) => (Some(only), None),
            Item::Range(low, high) => (Some(low), Some(high)),
            Item::Family(_) => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// The same entry with `change` applied to its expressions.
    pub fn map<F>(&self, change: impl Fn(&E) -> F) -> Item<F> {
        match self {
            Item::One(amount) => Item::One(change(amount)),
            Item::Range(low, high) => Item::Range(change(low), change(high)),
            Item::Family(family) => Item::Family(*family),
            Item::Powers(base) => Item::Powers(change(base)),
        }
    }

    /// The ends of a range. One amount is the range from itself to itself.
    pub fn ends(&self) -> Option<(&E, &E)> {
        match self {
            Item::One(only) => Some((only, only)),
            Item::Range(low, high) => Some((low, high)),
            Item::Family(_) | Item::Powers(_) => None,
        }
    }
}

/// The digits of an octal game, place 0 first, without trailing zeros.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode(pub Vec<u8>);

impl OctalCode {
    /// Digit bit: take a whole heap.
    pub const WHOLE: u8 = 1;
    /// Digit bit: take and leave one heap.
    pub const SHORTEN: u8 = 2;
    /// Digit bit: take and leave two heaps.
    pub const SPLIT: u8 = 4;

    pub fn new(mut digits: Vec<u8>) -> OctalCode {
        let used = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
        digits.resize(used + 1, 0);
        OctalCode(digits)
    }

    /// The amounts whose digit has `bit`.
    pub fn places(&self, bit: u8) -> impl Iterator<Item = usize> + '_ {
        (0..self.0.len()).filter(move |&place| self.0[place] & bit != 0)
    }
}

/// `move a,b -> RESULTS for k in SET`
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replacement {
    /// The heaps' names, then one for each loop.
    pub names: Vec<String>,
    pub results: Vec<Expr>,
    pub loops: Vec<Vec<Item>>,
}

impl Replacement {
    pub fn arity(&self) -> usize {
        self.names.len() - self.loops.len()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// Its locals are `n` and `k`.
    Short(Op, Vec<Item>),
    Replace(Replacement),
    Octal(OctalCode),
    /// Take from at most this many heaps.
    Moore(u64),
}

/// Who has a move, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub opening: bool,
    pub side: Option<Player>,
}

impl Scope {
    /// Both players, at every turn that has no `opening:` clause.
    pub const ALWAYS: Scope = Scope { opening: false, side: None };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveRule {
    pub kind: MoveKind,
    pub guard: Option<Expr>,
    pub scope: Scope,
}

impl MoveRule {
    /// The most heaps that one move touches.
    pub fn arity(&self) -> usize {
        match &self.kind {
            MoveKind::Short(..) | MoveKind::Octal(_) => 1,
            MoveKind::Replace(replacement) => replacement.arity(),
            MoveKind::Moore(most) => usize::try_from(*most).unwrap_or(usize::MAX),
        }
    }

    /// The names of the clause's locals.
    pub fn names(&self) -> Vec<String> {
        match &self.kind {
            MoveKind::Replace(replacement) => replacement.names.clone(),
            _ => vec!["n".into(), "k".into()],
        }
    }

    /// The set of amounts, or that of each loop.
    pub fn sets(&self) -> &[Vec<Item>] {
        match &self.kind {
            MoveKind::Short(_, set) => std::slice::from_ref(set),
            MoveKind::Replace(replacement) => &replacement.loops,
            MoveKind::Octal(_) | MoveKind::Moore(_) => &[],
        }
    }

    /// Every expression in the clause.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let MoveRule { kind, guard, scope: _ } = self;
        let results = match kind {
            MoveKind::Replace(Replacement { names: _, results, loops: _ }) => results.as_slice(),
            MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Moore(_) => &[],
        };
        self.sets().iter().flatten().flat_map(Item::exprs).chain(results).chain(guard)
    }

    pub fn uses(&self, test: &impl Fn(Var) -> bool) -> bool {
        self.exprs().any(|expr| expr.uses(test))
    }
}

worded! {
    /// What the end of a game means for the player who has just moved.
    listed enum Verdict {
        Win = "win",
        Lose = "lose",
        Draw = "draw",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EndRule {
    pub verdict: Verdict,
    pub condition: Expr,
}

/// A clause that gives moves, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Rule(MoveRule),
    Named(&'static str, Scope),
}

/// A whole rule text. `moves` has the named games spelt out; `written` keeps their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Syntax {
    pub written: Vec<Written>,
    pub moves: Vec<MoveRule>,
    pub ends: Vec<EndRule>,
    pub misere: bool,
    pub no_repeat: bool,
    pub no_repeat_own: bool,
    pub ordered: bool,
}

impl Syntax {
    pub fn has_moore(&self) -> bool {
        self.moves.iter().any(|rule| matches!(rule.kind, MoveKind::Moore(_)))
    }

    /// Every expression in the rules.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.ends.iter().map(|end| &end.condition);
        self.moves.iter().flat_map(MoveRule::exprs).chain(conditions)
    }

    pub fn uses(&self, var: Var) -> bool {
        self.exprs().any(|expr| expr.uses(&|found| found == var))
    }
}
