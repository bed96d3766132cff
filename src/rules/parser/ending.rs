//! How a game ends: `last loses`, `win if total >= 22`, `first to 100 wins`.

use std::ops::Range;

use super::Parser;
use super::score::GOALS;
use crate::rules::lexer::Token;
use crate::rules::syntax::{
    Comparison, EndRule, Expr, MoveKind, MoveRule, Op, Scope, Var, Verdict, letters,
};
use crate::{Error, example, phrase};

/// What an ending says happens.
#[derive(Clone, Copy)]
enum Consequence {
    Verdict(Verdict),
    /// "The game ends". Who wins is then decided as it is when no move is left.
    GameOver,
}

const CONSEQUENCES: [(&str, Consequence); 4] = [
    ("win", Consequence::Verdict(Verdict::Win)),
    ("lose", Consequence::Verdict(Verdict::Lose)),
    ("draw", Consequence::Verdict(Verdict::Draw)),
    ("over", Consequence::GameOver),
];

/// The words that begin a [`Subject`].
#[derive(Clone, Copy)]
enum SubjectWord {
    LastMove,
    LastStone,
    /// "Whoever empties a heap"
    Emptier,
    Stuck,
    /// "First to", before a number.
    Reach,
}

const SUBJECTS: [(&str, SubjectWord); 5] = [
    ("last_move", SubjectWord::LastMove),
    ("last_stone", SubjectWord::LastStone),
    ("emptier", SubjectWord::Emptier),
    ("stuck", SubjectWord::Stuck),
    ("reach", SubjectWord::Reach),
];

/// The player whom an ending is about.
enum Subject {
    LastMover,
    /// The player who has no move.
    Stuck,
    /// The player after whose move this holds.
    Causing(Expr),
}

/// A total to be reached, as in `first to 100 wins`.
pub(super) struct Target {
    value: Expr,
    /// `None` if the text does not say from which side.
    how: Option<Comparison>,
    span: Range<usize>,
}

/// What has been read about endings, but can be settled only once all the clauses are known.
#[derive(Default)]
pub(super) struct Endings {
    /// Whether the last move loses, if the text has said.
    misere: Option<bool>,
    /// The indexes of the end conditions that only say that the game is over.
    plain: Vec<usize>,
    pub targets: Vec<Target>,
    /// The clause being read says that a number is reached, but not from which side.
    pub is_vague: bool,
}

fn total_is(how: Comparison, value: Expr) -> Expr {
    Expr::Var(Var::Total).is(how, value)
}

impl Parser<'_> {
    pub(super) fn starts_subject(&self, ahead: usize) -> bool {
        let passes_a_bound = |length| self.comparison_at(ahead + length).is_some();
        self.lookup_at(ahead, SUBJECTS).is_some()
            || self.term_at(ahead, "who").is_some_and(passes_a_bound)
    }

    pub(super) fn starts_ending(&self, ahead: usize) -> bool {
        self.lookup_at(ahead, CONSEQUENCES).is_some()
            || self.lookup_at(ahead, GOALS).is_some()
            || self.any_at(ahead, ["misere", "normal", "last"])
            || (self.starts_subject(ahead) && self.comparison_at(ahead).is_none())
    }

    /// Reads an ending if one stands here, and returns whether one did. The clause began at the
    /// token with index `first`.
    pub(super) fn ending(&mut self, scope: Scope, first: usize) -> Result<bool, Error> {
        if let Some(misere) = self.eat_lookup([("normal", false), ("misere", true)]) {
            self.set_misere(misere, scope, first)?;
            // The moves may follow at once, as in `misère nim`.
            if self.starts_move(0) || self.starts_prefix(0) || self.peek() == &Token::Decimal {
                self.scores.is_in_ending = false;
                let scope = self.scope()?;
                self.move_clauses(scope, first)?;
            }
            return Ok(true);
        }
        self.declare_whole();
        let (consequence, subject) = if let Some(consequence) = self.eat_lookup(CONSEQUENCES) {
            // `win if total >= 22`
            (consequence, self.subject_after(consequence)?)
        } else if let Some(subject) = self.subject()? {
            // `first to 22 wins`
            self.eat_term("then");
            let refusal =
                self.unexpected(phrase!("expected-ending")).hint(phrase!("hint-one-ending"));
            (self.eat_lookup(CONSEQUENCES).ok_or(refusal)?, subject)
        } else if let Some(found) = self.attempt(Self::condition_then_consequence) {
            found
        } else {
            return Ok(false);
        };
        if let Subject::Causing(condition) = &subject {
            self.note_vague_points(condition, first);
        }
        self.add_ending(subject, consequence, scope, first)?;
        Ok(true)
    }

    fn add_ending(
        &mut self,
        subject: Subject,
        consequence: Consequence,
        scope: Scope,
        first: usize,
    ) -> Result<(), Error> {
        match (subject, consequence) {
            (Subject::Causing(condition), _) => {
                if scope != (Scope { side: scope.side, ..Scope::ALWAYS }) {
                    let error = self.error_from(first, phrase!("error-ending-prefix"));
                    return Err(error.hint(example("first: win if b == 0")));
                }
                let verdict = match consequence {
                    Consequence::Verdict(verdict) => verdict,
                    // `settle_endings` changes this unless the last move wins.
                    Consequence::GameOver => {
                        self.endings.plain.push(self.syntax.ends.len());
                        Verdict::Win
                    }
                };
                self.syntax.ends.push(EndRule { verdict, condition, side: scope.side });
                Ok(())
            }
            (Subject::LastMover, Consequence::Verdict(Verdict::Win))
            | (Subject::Stuck, Consequence::Verdict(Verdict::Lose)) => {
                self.set_misere(false, scope, first)
            }
            (Subject::LastMover, Consequence::Verdict(Verdict::Lose))
            | (Subject::Stuck, Consequence::Verdict(Verdict::Win)) => {
                self.set_misere(true, scope, first)
            }
            // Every game ends when there is no move.
            (Subject::Stuck, Consequence::GameOver) => Ok(()),
            _ => {
                let error = self.error_from(first, phrase!("error-last-move-verdict"));
                Err(error.hint(example("draw if total == 0")))
            }
        }
    }

    /// Makes the heaps' letters the names in use, for a condition on the whole position.
    pub(super) fn declare_whole(&mut self) {
        let letters = letters();
        let count = letters.len();
        self.declare(letters, count);
        self.own_heap = Some(Expr::Var(Var::Only));
    }

    /// Records whether the last move loses. A text may say so twice, but not contradict itself.
    pub(super) fn set_misere(
        &mut self,
        misere: bool,
        scope: Scope,
        first: usize,
    ) -> Result<(), Error> {
        if scope != Scope::ALWAYS {
            let error = self.error_from(first, phrase!("error-last-move-prefix"));
            return Err(error.hint(example("first: lose if total == 0")));
        }
        if self.endings.misere.replace(misere) == Some(!misere) {
            let error = self.error_from(first, phrase!("error-two-endings"));
            return Err(error.hint(phrase!("hint-one-ending")));
        }
        Ok(())
    }

    /// `if total >= 22, you win`
    fn condition_then_consequence(&mut self) -> Option<(Consequence, Subject)> {
        if !self.eat_term("if") {
            return None;
        }
        let subject = self.subject_or_condition().ok()?;
        self.eat_term("then");
        Some((self.eat_lookup(CONSEQUENCES)?, subject))
    }

    /// Reads the subject of an ending that began with its `consequence`.
    fn subject_after(&mut self, consequence: Consequence) -> Result<Subject, Error> {
        if self.eat_term("if") {
            return self.subject_or_condition();
        }
        let verdict = match consequence {
            Consequence::Verdict(verdict) => verdict.word(),
            Consequence::GameOver => "win",
        };
        let refusal = self.unexpected(phrase!("expected-text", text = "if"));
        self.subject()?.ok_or_else(|| refusal.hint(example(format!("{verdict} if total >= 22"))))
    }

    fn subject_or_condition(&mut self) -> Result<Subject, Error> {
        // After `if`, "the last move" is an amount unless the clause ends with it.
        let subject_alone = |parser: &mut Self| {
            let Ok(Some(subject)) = parser.subject() else { return None };
            let goes_on = matches!(parser.peek(), Token::Comparison(_) | Token::Arithmetic(_));
            (!goes_on && parser.comparison_at(0).is_none()).then_some(subject)
        };
        match self.attempt(subject_alone) {
            Some(subject) => Ok(subject),
            None => self.test().map(Subject::Causing),
        }
    }

    fn subject(&mut self) -> Result<Option<Subject>, Error> {
        let first = self.next;
        if !self.starts_subject(0) {
            return Ok(None);
        }
        match self.eat_lookup(SUBJECTS) {
            Some(SubjectWord::LastMove) => return Ok(Some(Subject::LastMover)),
            Some(SubjectWord::Stuck) => return Ok(Some(Subject::Stuck)),
            Some(SubjectWord::LastStone) => {
                return Ok(Some(Subject::Causing(total_is(Comparison::Equal, Expr::number(0)))));
            }
            Some(SubjectWord::Emptier) => {
                let is_emptied = Expr::Var(Var::Smallest).is(Comparison::Equal, Expr::number(0));
                return Ok(Some(Subject::Causing(is_emptied)));
            }
            Some(SubjectWord::Reach) => {}
            // `whoever goes over 21`
            None => {
                self.eat_term("who");
            }
        }
        let how = self.eat_comparison();
        let target = self.sum()?;
        let how = self.bound_after(how);
        self.endings.is_vague |= how.is_none();
        self.endings.targets.push(Target {
            value: target.clone(),
            how,
            span: self.span_from(first),
        });
        let usual = if target == Expr::number(0) { Comparison::Equal } else { Comparison::AtLeast };
        Ok(Some(Subject::Causing(total_is(how.unwrap_or(usual), target))))
    }

    /// Completes and checks the end conditions, once all the clauses have been read.
    pub(super) fn settle_endings(&mut self) -> Result<(), Error> {
        let Endings { misere, plain, targets, .. } = std::mem::take(&mut self.endings);
        self.settle_scores(misere.is_some())?;
        let syntax = &mut self.syntax;
        syntax.misere = misere == Some(true);
        for index in plain {
            syntax.ends[index].verdict = syntax.last_move_verdict();
        }
        let raises =
            |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(Op::Add | Op::Multiply, _));
        let only_raises = syntax.moves.iter().all(raises);
        let may_raise = syntax
            .moves
            .iter()
            .any(|rule| raises(rule) || matches!(rule.kind, MoveKind::Replace(_)));
        for Target { value: target, how, span } in targets {
            if how.is_none() && target != Expr::number(0) && !may_raise {
                let fix = format!("win if total <= {}", target.text(&letters()));
                return Err(Error::new(phrase!("error-target-falls")).at(span).hint(example(fix)));
            }
            // If a total must be hit exactly and no move lowers it, the player who passes it loses.
            if how == Some(Comparison::Equal) && only_raises {
                let condition = total_is(Comparison::Greater, target);
                syntax.ends.push(EndRule { verdict: Verdict::Lose, condition, side: None });
            }
        }
        if syntax.uses(Var::Only) && syntax.moves.iter().any(MoveRule::splits) {
            return Err(Error::new(phrase!("error-only-heap")).hint(phrase!("hint-only-heap")));
        }
        Ok(())
    }
}
