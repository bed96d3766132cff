//! A game's rules: their syntax, their meaning, and the machines that run them.

use std::fmt;
use std::sync::Arc;

use super::clauses::Clauses;
use super::machine::Machine;
use super::meaning::Meaning;
use super::parser;
use super::recognise::Kind;
use super::syntax::{MoveKind, OctalCode, Syntax, Verdict};
use super::visible::Visible;
use crate::{Error, Int, Phrase};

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
    warnings: Vec<Phrase>,
    native: Machine<i64>,
    exact: Machine<Int>,
}

impl Rules {
    /// Reads a rule text, such as `take 1,2; last loses`.
    ///
    /// # Errors
    /// The text is not in the rule language. The error points at the place and offers a fix.
    pub fn parse(text: &str) -> Result<Rules, Error> {
        let (syntax, warnings) = parser::rules(text)?;
        let meaning = Meaning::of(&syntax);
        let (native, exact) = (Machine::new(&syntax, &meaning), Machine::new(&syntax, &meaning));
        Ok(Rules(Arc::new(Compiled { syntax, meaning, warnings, native, exact })))
    }

    /// The verdict on a player who leaves the opponent no move.
    pub(crate) fn last_move_verdict(&self) -> Verdict {
        if self.syntax().misere { Verdict::Lose } else { Verdict::Win }
    }

    /// Whether some move leaves more heaps than it found.
    pub(crate) fn can_split(&self) -> bool {
        self.syntax().moves.iter().any(|rule| match &rule.kind {
            MoveKind::Replace(replacement) => replacement.results.len() > replacement.arity(),
            MoveKind::Octal(code) => code.places(OctalCode::SPLIT).next().is_some(),
            _ => false,
        })
    }

    pub(crate) fn syntax(&self) -> &Syntax {
        &self.0.syntax
    }

    /// The warnings that show in the text alone.
    pub(super) fn slips(&self) -> &[Phrase] {
        &self.0.warnings
    }

    /// The clauses, to compare with those of a theorem. `None` if the rules say more, or if they
    /// belong to a family that has methods of its own.
    pub(crate) fn clauses(&self) -> Option<Clauses<'_>> {
        matches!(self.meaning().kind, Kind::Independent | Kind::Linked)
            .then(|| Clauses::new(&self.syntax().moves, self.visible().order))
    }

    pub(crate) fn visible(&self) -> Visible {
        self.0.meaning.visible
    }

    pub(crate) fn meaning(&self) -> &Meaning {
        &self.0.meaning
    }

    /// The rules compiled for machine words. It overflows where [`Self::exact`] would go on.
    pub(crate) fn native(&self) -> &Machine<i64> {
        &self.0.native
    }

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
