//! The syntax tree of checked rules. The parser builds it, and everything else trusts it.
//!
//! Code that decides whether a theorem applies names every field of these types, with no `..`, and
//! lists the variants that it accepts. So a new field does not compile, and a new variant gets no
//! theorem, until someone has decided what it means for each theorem.

/// Declares an enum whose variants each print as one keyword or sign, which `word` returns. With
/// `listed` before `enum`, it also has the constant `ALL`.
macro_rules! keyword_enum {
    ($(#[$doc:meta])* listed enum $name:ident { $($variant:ident = $word:literal,)* }) => {
        keyword_enum! { $(#[$doc])* enum $name { $($variant = $word,)* } }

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
                match self {
                    $($name::$variant => $word,)*
                }
            }
        }
    };
}

mod expr;
mod set;
mod var;

pub(super) use self::expr::Test;
pub(crate) use self::expr::{Aggregate, Arithmetic, Comparison, Expr, Function};
pub(crate) use self::set::{Family, Item};
use self::var::LETTERS;
pub(crate) use self::var::{FIRST_LOCAL, MAX_NAMES};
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

keyword_enum! {
    /// What a short clause, such as `take 1,2` or `multiply 3`, does to one heap.
    listed enum Op {
        Take = "take",
        Add = "add",
        Multiply = "multiply",
        Divide = "divide",
    }
}

impl Op {
    /// The least amount that changes a heap. A smaller one gives no move.
    pub fn least_amount(self) -> i64 {
        match self {
            Op::Take | Op::Add => 1,
            Op::Multiply | Op::Divide => 2,
        }
    }

    /// The operator that turns the heap and the amount into the new heap.
    pub fn arithmetic(self) -> Arithmetic {
        match self {
            Op::Take => Arithmetic::Minus,
            Op::Add => Arithmetic::Plus,
            Op::Multiply => Arithmetic::Times,
            Op::Divide => Arithmetic::Over,
        }
    }
}

/// The digits of an octal or hexadecimal game, place 0 first, without trailing zeros. The bits of
/// the digit at place k say how k stones may be taken from a heap.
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

    /// The places, which are the amounts to take, whose digit has `bit` set.
    pub fn places(&self, bit: u8) -> impl Iterator<Item = usize> + '_ {
        (0..self.0.len()).filter(move |&place| self.0[place] & bit != 0)
    }
}

/// A `move` clause: `move a,b -> RESULTS for k in SET`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replacement {
    /// The heaps' names, then one for each loop.
    pub names: Vec<String>,
    /// The heaps that replace the named ones.
    pub results: Vec<Expr>,
    /// The set of each `for`, outermost first.
    pub loops: Vec<Vec<Item>>,
}

impl Replacement {
    /// How many heaps the clause names.
    pub fn arity(&self) -> usize {
        self.names.len() - self.loops.len()
    }
}

/// What a move clause does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// A short clause: an operation on one heap, by an amount from a set. Its local variables are
    /// the heap `n` and the amount `k`.
    Short(Op, Vec<Item>),
    Replace(Replacement),
    Octal(OctalCode),
    /// Moore's Nim: take any amounts from at most this many heaps.
    Moore(u64),
    /// `take SET from one or more heaps`: an amount of its own from each heap of a choice. The set and
    /// the guard are those of a short clause, and apply to each chosen heap by itself.
    Several(Vec<Item>),
    /// A move that touches no heap. Its local variables are the [`letters`].
    Pass,
}

/// The heap that a prefix keeps a clause to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichHeap {
    /// The heap that had this index at the start, and the parts that it splits into.
    Numbered(usize),
    /// The first heap that has stones.
    Leftmost,
    /// The last heap that has stones.
    Rightmost,
}

impl WhichHeap {
    /// The index of this heap, if it is at an end. `has_stones` tells that of each heap in turn.
    pub fn end_among(
        self,
        mut has_stones: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator,
    ) -> Option<usize> {
        match self {
            WhichHeap::Numbered(_) => None,
            WhichHeap::Leftmost => has_stones.position(|is_filled| is_filled),
            WhichHeap::Rightmost => has_stones.rposition(|is_filled| is_filled),
        }
    }
}

/// Who has a move, when, and on which heap: the prefixes of a clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    /// The clause is only for the first move of the game.
    pub opening: bool,
    /// The clause is only for this player.
    pub side: Option<Player>,
    /// The clause is only for this heap. In a `move`, this applies to the heap named first.
    pub heap: Option<WhichHeap>,
    /// The clause may be used only once in a game. Such clauses are numbered from 0.
    pub once: Option<u32>,
}

/// A set of `once:` clauses, a bit for each.
pub(crate) type Onces = u16;

impl Scope {
    /// Both players, at every turn that has no `opening:` clause.
    pub const ALWAYS: Scope = Scope { opening: false, side: None, heap: None, once: None };

    /// The index in a `heap 2:` prefix, if there is one.
    pub fn numbered_heap(self) -> Option<usize> {
        if let Some(WhichHeap::Numbered(index)) = self.heap { Some(index) } else { None }
    }

    /// Whether the clause is only for the leftmost heap, or the rightmost.
    pub fn is_at_an_end(self) -> bool {
        matches!(self.heap, Some(WhichHeap::Leftmost | WhichHeap::Rightmost))
    }

    /// The `once:` clause that a move in this scope uses up, as a set with one member or none.
    pub fn spends(self) -> Onces {
        match self.once {
            Some(number) => 1 << number,
            None => 0,
        }
    }
}

/// A clause that gives moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveRule {
    pub kind: MoveKind,
    /// The condition after `if`.
    pub guard: Option<Expr>,
    /// The points that the mover gains. It has the names of the guard. In a take from several heaps
    /// it is added up over those, and in an octal code `n` is the heap and `k` the amount.
    pub score: Option<Expr>,
    pub scope: Scope,
}

impl MoveRule {
    /// The clause with no condition and no score.
    pub fn bare(kind: MoveKind, scope: Scope) -> MoveRule {
        MoveRule { kind, guard: None, score: None, scope }
    }

    /// Adds `conditions` to the guard.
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
            MoveKind::Several(_) => usize::MAX,
            MoveKind::Pass => 0,
        }
    }

    /// How many of the clause's [names](Self::names), from the first, stand for heaps.
    pub fn heap_names(&self) -> usize {
        if self.takes_from_several() { 1 } else { self.arity() }
    }

    /// Whether a move takes an amount of its own from each heap of a choice.
    pub fn takes_from_several(&self) -> bool {
        matches!(self.kind, MoveKind::Moore(_) | MoveKind::Several(_))
    }

    /// Whether a move can leave more heaps than it found.
    pub fn splits(&self) -> bool {
        match &self.kind {
            MoveKind::Replace(replacement) => replacement.results.len() > replacement.arity(),
            MoveKind::Octal(code) => code.0.iter().any(|&digit| digit >= OctalCode::SPLIT),
            MoveKind::Short(..) | MoveKind::Moore(_) | MoveKind::Several(_) | MoveKind::Pass => {
                false
            }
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

    /// The one set of amounts of a short clause, or the set of each loop of a `move`.
    pub fn sets(&self) -> &[Vec<Item>] {
        match &self.kind {
            MoveKind::Short(_, set) | MoveKind::Several(set) => std::slice::from_ref(set),
            MoveKind::Replace(replacement) => &replacement.loops,
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => &[],
        }
    }

    /// Every expression in the clause.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let MoveRule { kind, guard, score, scope: _ } = self;
        let results = match kind {
            MoveKind::Replace(Replacement { names: _, results, loops: _ }) => results.as_slice(),
            MoveKind::Short(..)
            | MoveKind::Octal(_)
            | MoveKind::Moore(_)
            | MoveKind::Several(_)
            | MoveKind::Pass => &[],
        };
        self.sets().iter().flatten().flat_map(Item::exprs).chain(results).chain(guard).chain(score)
    }

    /// Whether any variable in the clause passes `test`.
    pub fn uses(&self, test: &impl Fn(Var) -> bool) -> bool {
        self.exprs().any(|expr| expr.uses(test))
    }
}

keyword_enum! {
    /// What the end of a game means for the player who has just moved. Rules may leave that to the
    /// points, but a position that has ended always has one of the other three.
    enum Verdict {
        Win = "win",
        Lose = "lose",
        Draw = "draw",
        ByPoints = "game ends",
    }
}

keyword_enum! {
    /// Who wins where the players' points are compared. Equal points are a draw.
    enum Goal {
        Most = "most",
        Fewest = "fewest",
    }
}

/// An end condition, such as `win if total >= 22`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EndRule {
    pub verdict: Verdict,
    /// Its local variables are the [`letters`].
    pub condition: Expr,
    /// The condition is tested only after this player's moves.
    pub side: Option<Player>,
}

/// A clause that gives moves, as it was written: in full, or as the name of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Rule(MoveRule),
    Named(&'static str, Scope),
}

/// A whole rule text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Syntax {
    /// The move clauses as they print, with the names of games kept.
    pub written: Vec<Written>,
    /// The move clauses as they are played, with the named games spelt out.
    pub moves: Vec<MoveRule>,
    /// In the order in which they are tested.
    pub ends: Vec<EndRule>,
    /// `last loses`
    pub misere: bool,
    /// How points decide a game that has no move left. `None` if the last move decides it.
    pub goal: Option<Goal>,
    /// The operation and amount that the opponent just used are barred.
    pub no_repeat: bool,
    /// The operation and amount that the mover used last are barred.
    pub no_repeat_own: bool,
    /// The heaps that the opponent just changed are barred.
    pub no_repeat_heap: bool,
    /// The heaps stand in a row, and a `move` on several chooses neighbours.
    pub ordered: bool,
    /// `allow passes`: the user knows that a `move` can leave its heaps as they are. This changes
    /// no game. It only keeps the rules from being refused.
    pub allows_passes: bool,
}

impl Syntax {
    /// The same rules with other move clauses, none of which prints as a named game.
    pub fn with_moves(&self, moves: Vec<MoveRule>) -> Syntax {
        let written = moves.iter().cloned().map(Written::Rule).collect();
        Syntax { written, moves, ..self.clone() }
    }

    pub fn takes_from_several(&self) -> bool {
        self.moves.iter().any(MoveRule::takes_from_several)
    }

    /// The verdict on a player who leaves the opponent no move.
    pub fn last_move_verdict(&self) -> Verdict {
        match self.goal {
            Some(_) => Verdict::ByPoints,
            None if self.misere => Verdict::Lose,
            None => Verdict::Win,
        }
    }

    /// Whether some move gives points.
    pub fn is_scored(&self) -> bool {
        self.moves.iter().any(|rule| rule.score.is_some())
    }

    /// Every expression in the rules.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let conditions = self.ends.iter().map(|end| &end.condition);
        self.moves.iter().flat_map(MoveRule::exprs).chain(conditions)
    }

    /// The expressions in the whole position: the conditions that end the game, and all in a pass.
    pub fn whole_conditions(&self) -> impl Iterator<Item = &Expr> {
        let passes = self.moves.iter().filter(|rule| rule.kind == MoveKind::Pass);
        self.ends.iter().map(|end| &end.condition).chain(passes.flat_map(MoveRule::exprs))
    }

    /// Whether some move depends on a heap's number.
    pub fn uses_index(&self) -> bool {
        self.moves.iter().any(|rule| rule.uses(&|var| matches!(var, Var::Index(_))))
    }

    pub fn uses(&self, var: Var) -> bool {
        self.exprs().any(|expr| expr.uses(&|found| found == var))
    }
}
