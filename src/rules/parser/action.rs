//! The verbs that give moves, and the named games.

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::named::{NAMED_GAMES, NamedGame, RACE};
use crate::rules::syntax::{
    Arithmetic, Comparison, Expr, MoveKind, MoveRule, Op, Scope, Syntax, Var, Written,
};
use crate::{Error, example, phrase};

/// The first four are in the order of [`Op::ALL`].
const VERBS: [&str; 14] = [
    "take",
    "add",
    "multiply",
    "divide",
    "double",
    "triple",
    "halve",
    "split",
    "split_unequally",
    "merge",
    "pass",
    "move",
    "moore",
    "race",
];

/// The one clause of a text that is known to be good.
fn clause_of(text: &str) -> Result<MoveRule, Error> {
    Ok(super::rules(text)?.0.moves.swap_remove(0))
}

impl Parser<'_> {
    pub(super) fn starts_move(&self, ahead: usize) -> bool {
        self.longest_at(ahead, VERBS.into_iter().chain(NAMED_GAMES.map(NamedGame::term))).is_some()
    }

    pub(super) fn starts_named_game(&self) -> bool {
        self.longest_at(0, NAMED_GAMES.map(NamedGame::term).into_iter().chain(["race"])).is_some()
    }

    pub(super) fn short_form_at(&self, ahead: usize) -> Option<Op> {
        match self.peek_at(ahead) {
            Token::Arithmetic(Arithmetic::Minus) => Some(Op::Take),
            Token::Arithmetic(Arithmetic::Plus) => Some(Op::Add),
            Token::Arithmetic(Arithmetic::Times) => Some(Op::Multiply),
            Token::Arithmetic(Arithmetic::Over) => Some(Op::Divide),
            _ => None,
        }
    }

    pub(super) fn named_game(&mut self, scope: Scope) -> Result<bool, Error> {
        let first = self.next;
        let (name, game) = if self.eat_term("race") {
            let hint = example("race 100");
            let target = self.sum().map_err(|error| error.hint(hint))?;
            let (mut game, _) = super::rules(RACE.rules)?;
            game.ends[0].condition = Expr::Var(Var::Total).is(Comparison::AtLeast, target);
            (RACE.name, game)
        } else if let Some(at) = self.eat_longest(NAMED_GAMES.map(NamedGame::term)) {
            (NAMED_GAMES[at].name, super::rules(NAMED_GAMES[at].rules)?.0)
        } else {
            return Ok(false);
        };
        let Syntax { mut moves, ends, misere, ordered, .. } = game;
        for rule in &mut moves {
            rule.scope = Scope { opening: rule.scope.opening || scope.opening, ..scope };
        }
        // A name that says how the game ends prints spelt out, so that the ending stands once.
        if misere || !ends.is_empty() {
            if scope != Scope::ALWAYS {
                return Err(self.error_from(first, phrase!("error-whole-game", name = name)));
            }
            self.syntax.written.extend(moves.iter().cloned().map(Written::Rule));
        } else {
            self.syntax.written.push(Written::Named(name, scope));
        }
        if misere {
            self.set_misere(true, scope, first)?;
        }
        self.syntax.ordered |= ordered;
        self.syntax.moves.extend(moves);
        self.syntax.ends.extend(ends);
        Ok(true)
    }

    /// Makes `n` the name in use.
    pub(super) fn declare_heap(&mut self) {
        self.declare(vec!["n".into()], 1);
    }

    /// Reads a verb and what it acts on, and leaves the names in use that its condition may have.
    pub(super) fn move_kinds(&mut self, scope: Scope) -> Result<Vec<MoveRule>, Error> {
        let first = self.next;
        self.declare_heap();
        if let Some(op) = self.short_form_at(0) {
            // `+1 *2` is meant as two moves, but would read as the one move `+(1*2)`.
            if matches!(self.peek_at(1), Token::Number(_)) && self.short_form_at(2).is_some() {
                let [number, sign] = [1, 2].map(|ahead| &self.tokens[self.next + ahead].span);
                if number.end < sign.start {
                    self.next += 2;
                    self.close_clause()?;
                }
            }
            self.advance();
            return self.short_clauses(op, None, scope);
        }
        let bare = |kind| MoveRule { kind, guard: None, scope };
        let rule = match self.eat_longest(VERBS).map(|at| (at, VERBS[at])) {
            Some((op @ ..4, _)) => return self.short_clauses(Op::ALL[op], None, scope),
            Some((_, "double")) => return self.short_clauses(Op::Multiply, Some(2), scope),
            Some((_, "triple")) => return self.short_clauses(Op::Multiply, Some(3), scope),
            Some((_, "halve")) => return self.short_clauses(Op::Divide, Some(2), scope),
            Some((_, "split")) => clause_of("move n -> i,n-i for i in 1..n-1")?,
            Some((_, "split_unequally")) => clause_of("grundy")?,
            Some((_, "merge")) => clause_of("move a,b -> a+b if a > 0 and b > 0")?,
            Some((_, "pass")) if scope.heap.is_some() => {
                return Err(self
                    .error_from(first, phrase!("error-pass-heap"))
                    .hint(example("pass if b > 0")));
            }
            Some((_, "pass")) => {
                self.declare_whole();
                return Ok(vec![bare(MoveKind::Pass)]);
            }
            Some((_, "move")) => bare(MoveKind::Replace(self.replacement()?)),
            Some((_, "moore")) => {
                let refusal =
                    self.unexpected(phrase!("expected-heap-count")).hint(example("moore 2"));
                let most = self.count().ok_or(refusal)?;
                self.eat_term("piles");
                bare(MoveKind::Moore(most))
            }
            _ if self.names_a_start() => {
                return Err(self
                    .error_from(first, phrase!("error-start-in-rules"))
                    .hint(phrase!("hint-start")));
            }
            _ if matches!(self.peek(), Token::Decimal | Token::Number(_)) => {
                bare(MoveKind::Octal(self.octal()?))
            }
            _ => {
                self.next = first;
                return Err(self.unknown_clause());
            }
        };
        self.declare(rule.names(), rule.arity().min(rule.names().len()));
        Ok(vec![MoveRule { scope, ..rule }])
    }

    /// Reads `21 sticks`, if that stands here.
    fn names_a_start(&mut self) -> bool {
        let unit = self.term_at(1, "unit").filter(|_| matches!(self.peek(), Token::Number(_)));
        unit.map(|length| self.next += 1 + length).is_some()
    }

    /// Reads a number from 1 up, or a name for one.
    pub(super) fn count(&mut self) -> Option<u64> {
        self.attempt(|parser| {
            let count = parser.atom().ok()?.constant().filter(|count| *count >= 1)?;
            Some(count.to_i64().unwrap_or(i64::MAX).unsigned_abs())
        })
    }
}
