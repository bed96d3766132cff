//! How a game ends: `last loses`, `win if total >= 22`, `first to 100 wins`.

use std::ops::Range;

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::syntax::{
    Comparison, EndRule, Expr, MoveKind, MoveRule, Op, Scope, Var, Verdict, letters,
};
use crate::{Error, example, phrase};

/// The first three are in the order of [`Verdict::ALL`].
const VERDICTS: [&str; 4] = ["win", "lose", "draw", "over"];
const SUBJECTS: [&str; 4] = ["last_move", "last_stone", "stuck", "reach"];

/// Whom a verdict is on.
enum Subject {
    LastMover,
    /// The player who has no move.
    Stuck,
    /// The player after whose move this holds.
    Causing(Expr),
}

/// What can be settled only once all the moves are known.
#[derive(Default)]
pub(super) struct Endings {
    misere: Option<bool>,
    /// The indexes of the conditions that end the game as its last move would.
    plain: Vec<usize>,
    /// Each number to be reached, how, and where it was written.
    pub targets: Vec<(Expr, Option<Comparison>, Range<usize>)>,
    /// The clause being read says that a number is reached, but not from which side.
    pub is_vague: bool,
}

fn total_is(how: Comparison, value: Expr) -> Expr {
    Expr::Var(Var::Total).is(how, value)
}

impl Parser<'_> {
    pub(super) fn starts_subject(&self, ahead: usize) -> bool {
        let passes_a_bound = |length| self.comparison_at(ahead + length).is_some();
        self.longest_at(ahead, SUBJECTS).is_some()
            || self.term_at(ahead, "who").is_some_and(passes_a_bound)
    }

    pub(super) fn starts_ending(&self, ahead: usize) -> bool {
        self.longest_at(ahead, VERDICTS.into_iter().chain(["misere", "normal", "last"])).is_some()
            || self.starts_subject(ahead) && self.comparison_at(ahead).is_none()
    }

    /// Reads an ending, if one stands here. The clause began at the token with index `first`.
    pub(super) fn ending(&mut self, scope: Scope, first: usize) -> Result<bool, Error> {
        if let Some(kind) = self.eat_longest(["normal", "misere"]) {
            self.set_misere(kind == 1, scope, first)?;
            // `misère nim` is how the game is known.
            if self.starts_move(0) || self.starts_prefix(0) || self.peek() == &Token::Decimal {
                let scope = self.scope()?;
                self.move_clauses(scope, first)?;
            }
            return Ok(true);
        }
        self.declare_whole();
        let (verdict, subject) = if let Some(verdict) = self.eat_longest(VERDICTS) {
            (verdict, self.subject_after(VERDICTS[verdict])?)
        } else if let Some(subject) = self.subject()? {
            self.eat_term("then");
            let refusal =
                self.unexpected(phrase!("expected-ending")).hint(phrase!("hint-one-ending"));
            (self.eat_longest(VERDICTS).ok_or(refusal)?, subject)
        } else if let Some(found) = self.attempt(Self::condition_then_verdict) {
            found
        } else {
            return Ok(false);
        };
        match (subject, Verdict::ALL.get(verdict).copied()) {
            (Subject::Causing(condition), verdict) => {
                if scope != (Scope { side: scope.side, ..Scope::ALWAYS }) {
                    let error = self.error_from(first, phrase!("error-ending-prefix"));
                    return Err(error.hint(example("first: win if b == 0")));
                }
                self.endings.plain.extend(verdict.is_none().then_some(self.syntax.ends.len()));
                let verdict = verdict.unwrap_or(Verdict::Win);
                self.syntax.ends.push(EndRule { verdict, condition, side: scope.side });
            }
            (subject, Some(verdict @ (Verdict::Win | Verdict::Lose))) => {
                let misere = matches!(subject, Subject::Stuck) == (verdict == Verdict::Win);
                self.set_misere(misere, scope, first)?;
            }
            (Subject::Stuck, None) => {}
            _ => {
                let error = self.error_from(first, phrase!("error-last-move-verdict"));
                return Err(error.hint(example("draw if total == 0")));
            }
        }
        Ok(true)
    }

    /// Makes the heaps' letters the names in use.
    pub(super) fn declare_whole(&mut self) {
        let letters = letters();
        let count = letters.len();
        self.declare(letters, count);
        self.own_heap = Some(Expr::Var(Var::Only));
    }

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
    fn condition_then_verdict(&mut self) -> Option<(usize, Subject)> {
        if !self.eat_term("if") {
            return None;
        }
        let subject = self.subject_or_condition().ok()?;
        self.eat_term("then");
        Some((self.eat_longest(VERDICTS)?, subject))
    }

    fn subject_after(&mut self, verdict: &str) -> Result<Subject, Error> {
        if self.eat_term("if") {
            return self.subject_or_condition();
        }
        let verdict = if verdict == "over" { "win" } else { verdict };
        let refusal = self.unexpected(phrase!("expected-text", text = "if"));
        self.subject()?.ok_or_else(|| refusal.hint(example(format!("{verdict} if total >= 22"))))
    }

    fn subject_or_condition(&mut self) -> Result<Subject, Error> {
        // After `if`, "the last move" is an amount unless the clause ends with it.
        let whole = |parser: &mut Self| {
            let subject = parser.subject().ok()??;
            let goes_on = matches!(parser.peek(), Token::Comparison(_) | Token::Arithmetic(_));
            (!goes_on && parser.comparison_at(0).is_none()).then_some(subject)
        };
        self.attempt(whole).map_or_else(|| self.test().map(Subject::Causing), Ok)
    }

    fn subject(&mut self) -> Result<Option<Subject>, Error> {
        let first = self.next;
        if !self.starts_subject(0) {
            return Ok(None);
        }
        match self.eat_longest(SUBJECTS).map(|at| SUBJECTS[at]) {
            Some("last_move") => return Ok(Some(Subject::LastMover)),
            Some("stuck") => return Ok(Some(Subject::Stuck)),
            Some("last_stone") => {
                return Ok(Some(Subject::Causing(total_is(Comparison::Equal, Expr::number(0)))));
            }
            Some(_) => {}
            None => _ = self.eat_term("who"),
        }
        let how = self.eat_comparison();
        let target = self.sum()?;
        let how = self.bound_after(how);
        self.endings.is_vague |= how.is_none();
        self.endings.targets.push((target.clone(), how, self.span_from(first)));
        let usual = if target == Expr::number(0) { Comparison::Equal } else { Comparison::AtLeast };
        Ok(Some(Subject::Causing(total_is(how.unwrap_or(usual), target))))
    }

    pub(super) fn settle_endings(&mut self) -> Result<(), Error> {
        let Endings { misere, plain, targets, .. } = std::mem::take(&mut self.endings);
        let syntax = &mut self.syntax;
        syntax.misere = misere == Some(true);
        for index in plain.into_iter().filter(|_| syntax.misere) {
            syntax.ends[index].verdict = Verdict::Lose;
        }
        let raises =
            |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(Op::Add | Op::Multiply, _));
        let only_raises = syntax.moves.iter().all(raises);
        let may_raise = syntax
            .moves
            .iter()
            .any(|rule| raises(rule) || matches!(rule.kind, MoveKind::Replace(_)));
        for (target, how, span) in targets {
            if how.is_none() && target != Expr::number(0) && !may_raise {
                let fix = format!("win if total <= {}", target.text(&letters()));
                return Err(Error::new(phrase!("error-target-falls")).at(span).hint(example(fix)));
            }
            // Who must hit a number exactly may not pass it, as no move would lead back.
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
