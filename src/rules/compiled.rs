//! The [`Rules`] type: a game's syntax, what is proved about it, and its move generators.

use std::fmt;
use std::sync::Arc;

use super::clauses::Clauses;
use super::machine::Machine;
use super::meaning::Meaning;
use super::parser::Remarks;
use super::passes::Passes;
use super::pieces::Pieces;
use super::points::Points;
use super::position::Context;
use super::recognise::Kind;
use super::shape::HeapOrder;
use super::syntax::{Expr, Goal, MoveKind, MoveRule, Name, Op, Syntax, Verdict, letters};
use super::visible::Visible;
use crate::{Error, Int, Phrase, phrase};

/// The rules of a game, checked and compiled. They print as a text that reads back the same,
/// and are cheap to clone.
///
/// ```
/// let rules = laststone::Rules::parse("Take 1 or 2; misère")?;
/// assert_eq!(rules.to_string(), "take 1,2; last loses");
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    syntax: Syntax,
    meaning: Meaning,
    passes: Passes,
    /// The parser's warnings.
    warnings: Vec<Phrase>,
    lets: Vec<(Name, Expr)>,
    pieces: Option<Pieces>,
    has_valued_coins: bool,
    native: Machine<i64>,
    exact: Machine<Int>,
}

impl Rules {
    pub(super) fn new(syntax: Syntax, remarks: &Remarks, lets: Vec<(Name, Expr)>) -> Rules {
        let Remarks { pieces, has_valued_coins, .. } = *remarks;
        let warnings = remarks.warnings.clone();
        let meaning = Meaning::of(&syntax);
        let native = Machine::new(&syntax, &meaning);
        let exact = Machine::new(&syntax, &meaning);
        let passes = Passes::of(&syntax, &meaning);
        Rules(Arc::new(Compiled {
            syntax,
            meaning,
            passes,
            warnings,
            lets,
            pieces,
            has_valued_coins,
            native,
            exact,
        }))
    }

    /// Rules that the program has put together, and that so have no text.
    pub(crate) fn of_syntax(syntax: Syntax) -> Rules {
        Rules::new(syntax, &Remarks::default(), Vec::new())
    }

    /// For a sum of different games: the game of the heap that began at `index`, in normal play.
    pub(crate) fn of_heap(&self, index: usize) -> Rules {
        let applies =
            |rule: &&MoveRule| rule.scope.numbered_heap().is_none_or(|heap| heap == index);
        let moves = self.syntax().moves.iter().filter(applies).map(|rule| rule.for_heap(index));
        Rules::of_syntax(Syntax::default().with_moves(moves.collect()))
    }

    /// The game that is played once the opening move is made, if the rules have an opening and more.
    pub(crate) fn after_opening(&self) -> Option<Rules> {
        let later = self.syntax().moves.iter().filter(|rule| !rule.scope.opening);
        let moves: Vec<_> = later.cloned().collect();
        if !self.visible().opening || moves.is_empty() {
            return None;
        }
        let later = Rules::of_syntax(self.syntax().with_moves(moves));
        // Play must leave the same marks on the heaps under both rules.
        (later.visible().has_tags() == self.visible().has_tags()).then_some(later)
    }

    /// Refuses a start whose number of heaps does not fit the names in the rules: `c` needs at
    /// least three heaps, and `n` in an end condition allows only one.
    #[inline]
    pub(crate) fn admit(&self, heap_count: usize) -> Result<(), Error> {
        if self.meaning().heap_counts.contains(&heap_count) {
            Ok(())
        } else {
            Err(self.heap_count_error(heap_count))
        }
    }

    #[cold]
    fn heap_count_error(&self, heap_count: usize) -> Error {
        let fewest = *self.meaning().heap_counts.start();
        if heap_count >= fewest {
            return Error::new(phrase!("error-only-heap")).hint(phrase!("hint-only-heap"));
        }
        let name = &letters()[fewest - 1];
        Error::new(phrase!("error-no-such-heap", name = name, number = fewest, n = heap_count))
            .hint(phrase!("hint-let", name = name))
    }

    /// The verdict on a player who leaves the opponent no move.
    pub(crate) fn last_move_verdict(&self) -> Verdict {
        self.syntax().last_move_verdict()
    }

    /// As [`Self::last_move_verdict`], for a game that has ended with these points.
    pub(crate) fn stuck_verdict(&self, points: &Points) -> Verdict {
        self.syntax().goal.map_or(self.last_move_verdict(), |goal| goal.verdict(points))
    }

    /// Whether some move gives points.
    pub(crate) fn is_scored(&self) -> bool {
        self.meaning().is_scored
    }

    /// The goal, if points alone decide the game, so that each position has a margin.
    pub(crate) fn margin_goal(&self) -> Option<Goal> {
        self.syntax().goal.filter(|_| self.meaning().has_margins)
    }

    /// Whether some move leaves more heaps than it found.
    pub(crate) fn can_split(&self) -> bool {
        self.syntax().moves.iter().any(MoveRule::splits)
    }

    /// Whether a move may take from the middle of a heap, as in Kayles: an octal game that splits.
    pub(crate) fn takes_from_rows(&self) -> bool {
        let cuts_a_row = |rule: &MoveRule| matches!(rule.kind, MoveKind::Octal(_)) && rule.splits();
        self.syntax().moves.iter().any(cuts_a_row)
    }

    /// The operation of every clause, if they all take, or all add, and so on.
    pub(crate) fn only_operation(&self) -> Option<Op> {
        let operation = |rule: &MoveRule| match rule.kind {
            MoveKind::Short(op, _) => Some(op),
            _ => None,
        };
        let (first, others) = self.syntax().moves.split_first()?;
        let op = operation(first)?;
        others.iter().all(|rule| operation(rule) == Some(op)).then_some(op)
    }

    /// Whether the game can end on reaching a target, and not only for want of a move.
    pub(crate) fn has_target(&self) -> bool {
        !self.syntax().ends.is_empty() && !self.meaning().ends_with_last_stone
    }

    /// Whether answers must keep positions apart that differ only in the order of their heaps.
    pub(crate) fn keeps_places(&self) -> bool {
        self.meaning().keeps_places
    }

    /// The named numbers that the text was read with.
    pub(crate) fn lets(&self) -> &[(Name, Expr)] {
        &self.0.lets
    }

    /// Refuses a new game's heaps if the text calls them coins and one is 0. Play would pass over that
    /// heap, where a coin that is worth nothing would take a move.
    #[inline]
    pub(crate) fn admit_coins(
        &self,
        past: &Context,
        has_zero: impl FnOnce() -> bool,
    ) -> Result<(), Error> {
        if self.0.has_valued_coins && past.points == Points::NONE && has_zero() {
            return Err(Error::new(phrase!("error-empty-coin")).hint(phrase!("hint-empty-coin")));
        }
        Ok(())
    }

    /// What the text calls the pieces, if it names them.
    pub(crate) fn pieces(&self) -> Option<Pieces> {
        self.0.pieces
    }

    pub(crate) fn syntax(&self) -> &Syntax {
        &self.0.syntax
    }

    /// The warnings that hold whatever the start is.
    pub(super) fn text_warnings(&self) -> &[Phrase] {
        &self.0.warnings
    }

    pub(super) fn passes(&self) -> &Passes {
        &self.0.passes
    }

    /// The clauses, to compare with those of a theorem. `None` if the game has other rules too, or
    /// belongs to a family with methods of its own, such as the octal games.
    pub(crate) fn clauses(&self) -> Option<Clauses<'_>> {
        let meaning = self.meaning();
        if !matches!(meaning.kind, Kind::Independent | Kind::Linked) {
            return None;
        }
        let order = if meaning.chooses_neighbours { HeapOrder::InRow } else { HeapOrder::Free };
        Some(Clauses::new(&self.syntax().moves, order))
    }

    pub(crate) fn visible(&self) -> Visible {
        self.0.meaning.visible
    }

    pub(crate) fn meaning(&self) -> &Meaning {
        &self.0.meaning
    }

    /// The move generator on machine words. Where it overflows, [`Self::exact`] can take over.
    pub(crate) fn native(&self) -> &Machine<i64> {
        &self.0.native
    }

    /// The move generator on integers of any size.
    pub(crate) fn exact(&self) -> &Machine<Int> {
        &self.0.exact
    }
}

impl std::str::FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        Rules::parse(text)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.syntax().fmt(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.to_string()).finish()
    }
}

/// Rules are equal when they have the same clauses, whatever the spelling.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.syntax() == other.syntax()
    }
}

impl Eq for Rules {}
