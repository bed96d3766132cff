//! The motto: the rule to remember that ends a lesson.
//!
//! A plausible rule can be wrong at the very end of a game, so none is printed on trust. An
//! argument proposes [`Candidate`]s, each both in words and as a [`Strategy`]. The solver then
//! plays the strategy against every reply, and only a candidate that passes becomes a [`Motto`].

use super::teacher::Teacher;
use crate::solve::strategy;
use crate::solve::strategy::{Choice, Followed, Strategy, Target};
use crate::{Outcome, Phrase, phrase};

/// A motto that has not been checked yet.
#[derive(Clone)]
pub(super) struct Candidate {
    pub words: Phrase,
    /// The moves that the words allow, if they are taken literally.
    pub strategy: Strategy,
    /// Whether a proof shows that the strategy works. The proof is relied on only where the game is
    /// too large to play the strategy out.
    pub is_proved: bool,
}

/// The words of a motto that is known to be right. Only this file can construct one.
pub(super) struct Motto(Phrase);

impl Motto {
    pub fn sentence(self) -> Phrase {
        phrase!("lesson-remember", motto = self.0)
    }
}

/// How the move that ends the game can be an exception to a rule. The rule's proof covers a motto
/// only if the motto warns of each exception.
#[derive(Clone, Copy, Default)]
pub(super) struct LastMoveRisks {
    /// A move that wins at once may fail to fit the rule.
    pub may_be_missed: bool,
    /// A move that ends the game without a win may fit the rule.
    pub may_mislead: bool,
}

impl Candidate {
    pub fn new(words: Phrase, choice: Choice, is_proved: bool) -> Candidate {
        Candidate { words, strategy: choice.into(), is_proved }
    }

    /// A motto of the form "always leave such a position".
    pub fn leave(words: Phrase, target: Target, is_proved: bool) -> Candidate {
        Candidate::new(words, Choice::Leave(target), is_proved)
    }

    /// The motto "leave a lost position", worded in the terms of a theorem that says which
    /// positions those are.
    pub fn by_theorem(words: Phrase) -> Candidate {
        Candidate::leave(words, Target::Lost, true)
    }

    /// Four versions of the motto, from the simplest: as it is, with advice to win at once where
    /// possible, with a warning not to end the game otherwise, and with both.
    pub fn with_last_move(self, last: LastMoveRisks) -> Vec<Candidate> {
        let mut versions = Vec::new();
        for is_careful in [false, true] {
            for finishes in [false, true] {
                let mut words = self.words.clone();
                if finishes {
                    words = phrase!("lesson-motto-or-finish", motto = words);
                }
                if is_careful {
                    words = phrase!("lesson-motto-careful", motto = words);
                }
                let says_enough =
                    (finishes || !last.may_be_missed) && (is_careful || !last.may_mislead);
                versions.push(Candidate {
                    words,
                    strategy: Strategy { finishes, is_careful, ..self.strategy.clone() },
                    is_proved: self.is_proved && says_enough,
                });
            }
        }
        versions
    }
}

impl Teacher<'_> {
    /// The first candidate that achieves the start's outcome against every reply. Once the game has
    /// turned out too large to play out, only proved candidates are tried.
    pub(super) fn first_verified(
        &mut self,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Option<Motto> {
        let mut is_too_large = false;
        for mut candidate in candidates {
            if is_too_large && !candidate.is_proved {
                continue;
            }
            match strategy::follow(
                self.solver,
                &mut candidate.strategy,
                self.start,
                self.solution.outcome,
            ) {
                Followed::Succeeds => return Some(Motto(candidate.words)),
                Followed::Cut if candidate.is_proved => return Some(Motto(candidate.words)),
                Followed::Cut => is_too_large = true,
                // A proved candidate cannot fail. So the tests, whose games are small enough to
                // play out, also check the proofs that large games rely on.
                fault => debug_assert!(!candidate.is_proved, "{fault:?}: {:?}", candidate.strategy),
            }
        }
        None
    }

    /// The motto for a lesson whose argument gave none. `always_ends` says that play is proved to
    /// be finite.
    pub(super) fn fallback_motto(&mut self, always_ends: bool) -> Motto {
        // The motto for a draw, and the last resort below, only define perfect play. So they are
        // right in every game, and need no check.
        if self.solution.outcome == Outcome::Draw {
            return Motto(phrase!("lesson-motto-draw"));
        }
        let mut candidates = self.sizes_to_leave();
        let wins_at_once = self.solution.outcome == Outcome::Win && self.solution.plies == Some(1);
        candidates.push(Candidate::new(
            phrase!("lesson-motto-finish"),
            Choice::Finish,
            wins_at_once,
        ));
        candidates.extend(self.positions_to_leave());
        candidates.push(Candidate::leave(
            phrase!("lesson-motto-search"),
            Target::Lost,
            always_ends,
        ));
        self.first_verified(candidates).unwrap_or(Motto(phrase!("lesson-motto-nearest")))
    }
}
