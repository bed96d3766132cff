//! The rule to remember. It is proposed in words and as data, and printed only if the data is right.

use super::teacher::Teacher;
use crate::solve::strategy::{Choice, Followed, Strategy, Target};
use crate::{Outcome, Phrase, phrase};

/// A closing rule that has not been tried yet.
#[derive(Clone)]
pub(super) struct Candidate {
    pub words: Phrase,
    /// What the words say, read to the letter.
    pub strategy: Strategy,
    /// A proof says that it is right. That counts only where the game is too large to follow.
    pub is_proved: bool,
}

/// The words of a closing rule that is right. Only this file can make one.
pub(super) struct Motto(Phrase);

impl Motto {
    pub fn sentence(self) -> Phrase {
        phrase!("lesson-remember", motto = self.0)
    }
}

/// What a rule must say of the last move, for its proof to cover that too.
#[derive(Clone, Copy, Default)]
pub(super) struct LastMove {
    /// A move that wins at once may not fit the rule.
    pub may_be_missed: bool,
    /// A move that ends the game without a win may fit it.
    pub may_mislead: bool,
}

impl Candidate {
    pub fn new(words: Phrase, choice: Choice, is_proved: bool) -> Candidate {
        Candidate { words, strategy: choice.into(), is_proved }
    }

    pub fn leave(words: Phrase, target: Target, is_proved: bool) -> Candidate {
        Candidate::new(words, Choice::Leave(target), is_proved)
    }

    /// "Leave a lost position", in the terms of a theorem that says which those are.
    pub fn by_theorem(words: Phrase) -> Candidate {
        Candidate::leave(words, Target::Lost, true)
    }

    /// The rule as it is, and then with advice on the last move: to win at once, not to end the
    /// game otherwise, and both.
    pub fn with_last_move(self, last: LastMove) -> Vec<Candidate> {
        let variant = |(finishes, is_careful): (bool, bool)| {
            let mut words = self.words.clone();
            if finishes {
                words = phrase!("lesson-motto-or-finish", motto = words);
            }
            if is_careful {
                words = phrase!("lesson-motto-careful", motto = words);
            }
            let says_enough =
                (finishes || !last.may_be_missed) && (is_careful || !last.may_mislead);
            Candidate {
                words,
                strategy: Strategy { finishes, is_careful, ..self.strategy.clone() },
                is_proved: self.is_proved && says_enough,
            }
        };
        [(false, false), (true, false), (false, true), (true, true)].map(variant).into()
    }
}

impl Teacher<'_> {
    /// The first of the candidates that gets the start's outcome against every reply.
    pub(super) fn first_right(
        &mut self,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Option<Motto> {
        let mut is_too_large = false;
        for mut candidate in candidates {
            if is_too_large && !candidate.is_proved {
                continue;
            }
            match self.solver.follow(&mut candidate.strategy, self.start, self.solution.outcome) {
                Followed::Succeeds => return Some(Motto(candidate.words)),
                Followed::Cut if candidate.is_proved => return Some(Motto(candidate.words)),
                Followed::Cut => is_too_large = true,
                // The small games of the tests thus also check the proofs that large ones rely on.
                fault => debug_assert!(!candidate.is_proved, "{fault:?}: {:?}", candidate.strategy),
            }
        }
        None
    }

    /// The rule where the game's argument gives none. `always_ends` says that play is proved finite.
    pub(super) fn motto_from_the_start(&mut self, always_ends: bool) -> Motto {
        // The two last resorts say what perfect play is, and so are right in every game.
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
        self.first_right(candidates).unwrap_or(Motto(phrase!("lesson-motto-nearest")))
    }
}
