//! Checked rules as a tree. The parser builds it, and everything else trusts it.
//!
//! Code that decides whether a theorem applies names every field of these types, with no `..`,
//! and lists the variants that it accepts. So a new field does not compile, and a new variant gets
//! no theorem, until someone has decided what it means for each.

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

mod expr;
mod set;
mod var;

pub(super) use self::expr::Test;
pub(crate) use self::expr::{Arithmetic, Comparison, Expr, Function};
pub(crate) use self::set::{Family, Item};
use self::var::LETTERS;
pub(super) use self::var::{FIRST_LOCAL, MOST_NAMES};
pub(crate) use self::var::{Name, Var, letters};

/// The most heaps in a position, and so the highest number that a rule can give one.
pub(crate) const MAX_HEAPS: usize = 10_000_000;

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

/// The digits of an octal or hexadecimal game, place 0 first, without trailing zeros.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode(pub Vec<u8>);

impl OctalCode {
    /// Digit bit: take a whole heap.
    pub const WHOLE: u8 = 1;
    /// Digit bit: take and leave one heap.
    pub const SHORTEN: u8 = 2;
    /// Digit bit: take and leave two heaps.
    pub const SPLIT: u8 = 4;
    /// Digit bit: take and leave three heaps. A code that has it is hexadecimal.
    pub const SPLIT_IN_THREE: u8 = 8;

    pub fn new(mut digits: Vec<u8>) -> OctalCode {
        let used = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0);
        digits.resize(used + 1, 0);
        OctalCode(digits)
    }

    pub fn is_hexadecimal(&self) -> bool {
        self.places(OctalCode::SPLIT_IN_THREE).next().is_some()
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
    /// It touches no heap. Its locals are the [`letters`].
    Pass,
}

/// Who has a move, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub opening: bool,
    pub side: Option<Player>,
    /// It is only for the heap that had this index at the start, and for that heap's parts. In a
    /// `move`, that is the heap named first.
    pub heap: Option<usize>,
    /// Which of the `once:` clauses it is, from 0.
    pub once: Option<u32>,
}

/// A set of `once:` clauses, a bit for each.
pub(crate) type Onces = u16;

impl Scope {
    /// Both players, at every turn that has no `opening:` clause.
    pub const ALWAYS: Scope = Scope { opening: false, side: None, heap: None, once: None };

    /// The `once:` clause that a move in this scope uses up, if any.
    pub fn spends(self) -> Onces {
        self.once.map_or(0, |number| 1 << number)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveRule {
    pub kind: MoveKind,
    pub guard: Option<Expr>,
    pub scope: Scope,
}

impl MoveRule {
    /// Allows the move only where these conditions hold too.
    pub fn require(&mut self, conditions: impl IntoIterator<Item = Expr>) {
        let mut all: Vec<_> = self.guard.take().into_iter().chain(conditions).collect();
        self.guard = if all.len() > 1 { Some(Expr::And(all)) } else { all.pop() };
    }

    /// The most heaps that one move touches.
    pub fn arity(&self) -> usize {
        match &self.kind {
            MoveKind::Short(..) | MoveKind::Octal(_) => 1,
            MoveKind::Replace(replacement) => replacement.arity(),
            MoveKind::Moore(most) => usize::try_from(*most).unwrap_or(usize::MAX),
            MoveKind::Pass => 0,
        }
    }

    /// Whether a move can leave more heaps than it found.
    pub fn splits(&self) -> bool {
        match &self.kind {
            MoveKind::Replace(replacement) => replacement.results.len() > replacement.arity(),
            MoveKind::Octal(code) => code.0.iter().any(|&digit| digit >= OctalCode::SPLIT),
            MoveKind::Short(..) | MoveKind::Moore(_) | MoveKind::Pass => false,
        }
    }

    /// Whether a move leaves fewer heaps than it found.
    pub fn merges(&self) -> bool {
        matches!(&self.kind, MoveKind::Replace(with) if with.results.len() < with.arity())
    }

    /// The names of the clause's locals.
    pub fn names(&self) -> Vec<String> {
        match &self.kind {
            MoveKind::Replace(replacement) => replacement.names.clone(),
            MoveKind::Pass => letters(),
            _ => vec!["n".into(), "k".into()],
        }
    }

    /// The set of amounts, or that of each loop.
    pub fn sets(&self) -> &[Vec<Item>] {
        match &self.kind {
            MoveKind::Short(_, set) => std::slice::from_ref(set),
            MoveKind::Replace(replacement) => &replacement.loops,
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => &[],
        }
    }

    /// Every expression in the clause.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let MoveRule { kind, guard, scope: _ } = self;
        let results = match kind {
            MoveKind::Replace(Replacement { names: _, results, loops: _ }) => results.as_slice(),
            MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => &[],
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
    /// Its locals are the [`letters`].
    pub condition: Expr,
    /// It is tested only after this player's moves.
    pub side: Option<Player>,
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
    pub no_repeat_heap: bool,
    pub ordered: bool,
    /// A `move` that can leave its heaps as they are is meant to. This changes no game.
    pub allows_passes: bool,
}

impl Syntax {
    /// The same rules with other moves, and with no named game among them.
    pub fn with_moves(&self, moves: Vec<MoveRule>) -> Syntax {
        let written = moves.iter().cloned().map(Written::Rule).collect();
        Syntax { written, moves, ..self.clone() }
    }

    pub fn has_moore(&self) -> bool {
        self.moves.iter().any(|rule| matches!(rule.kind, MoveKind::Moore(_)))
    }

    /// Every expression in the rules.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.ends.iter().map(|end| &end.condition);
        self.moves.iter().flat_map(MoveRule::exprs).chain(conditions)
    }

    /// The conditions on the whole position: those that end the game, and those of passes.
    pub fn whole_conditions(&self) -> impl Iterator<Item = &Expr> {
        let passes = self.moves.iter().filter(|rule| rule.kind == MoveKind::Pass);
        self.ends.iter().map(|end| &end.condition).chain(passes.flat_map(|rule| &rule.guard))
    }

    pub fn uses_index(&self) -> bool {
        self.moves.iter().any(|rule| rule.uses(&|var| matches!(var, Var::Index(_))))
    }

    pub fn uses(&self, var: Var) -> bool {
        self.exprs().any(|expr| expr.uses(&|found| found == var))
    }
}
