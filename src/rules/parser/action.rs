//! The verbs that give moves, and the named games.

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::named::{NAMED_GAMES, NamedGame, RACE};
use crate::rules::syntax::{
    Arithmetic, Comparison, Expr, MoveKind, MoveRule, OctalCode, Op, Scope, Syntax, Var, Written,
};
use crate::{Error, example, phrase};

/// What a verb stands for.
#[derive(Clone, Copy)]
enum Verb {
    /// A short clause, whose amounts follow.
    Short(Op),
    /// A short clause with this amount.
    ShortBy(Op, i64),
    /// The clause that this text spells.
    Alias(&'static str),
    Pass,
    Move,
    Moore,
    Race,
    /// "Take the coin at either end".
    Coins,
}

const VERBS: [(&str, Verb); 15] = [
    ("take", Verb::Short(Op::Take)),
    ("add", Verb::Short(Op::Add)),
    ("multiply", Verb::Short(Op::Multiply)),
    ("divide", Verb::Short(Op::Divide)),
    ("double", Verb::ShortBy(Op::Multiply, 2)),
    ("triple", Verb::ShortBy(Op::Multiply, 3)),
    ("halve", Verb::ShortBy(Op::Divide, 2)),
    ("split", Verb::Alias("move n -> i,n-i for i in 1..n-1")),
    ("split_unequally", Verb::Alias("grundy")),
    ("merge", Verb::Alias("move a,b -> a+b if a > 0 and b > 0")),
    ("pass", Verb::Pass),
    ("move", Verb::Move),
    ("moore", Verb::Moore),
    ("race", Verb::Race),
    ("take_coin", Verb::Coins),
];

impl Parser<'_> {
    pub(super) fn starts_move(&self, ahead: usize) -> bool {
        self.lookup_at(ahead, VERBS).is_some()
            || self.any_at(ahead, NAMED_GAMES.map(NamedGame::term))
    }

    pub(super) fn starts_named_game(&self) -> bool {
        self.any_at(0, NAMED_GAMES.map(NamedGame::term)) || self.term_at(0, "race").is_some()
    }

    /// The operation that the sign `ahead` stands for in a short form, such as `+1` or `*2`.
    pub(super) fn short_form_at(&self, ahead: usize) -> Option<Op> {
        match self.peek_at(ahead) {
            Token::Arithmetic(Arithmetic::Minus) => Some(Op::Take),
            Token::Arithmetic(Arithmetic::Plus) => Some(Op::Add),
            Token::Arithmetic(Arithmetic::Times) => Some(Op::Multiply),
            Token::Arithmetic(Arithmetic::Over) => Some(Op::Divide),
            _ => None,
        }
    }

    /// Reads the name of a game and adds its rules, if one stands here. Returns whether one did.
    pub(super) fn named_game(&mut self, scope: Scope) -> Result<bool, Error> {
        let first = self.next;
        let (name, game) = if self.eat_term("race") {
            let hint = example("race 100");
            let target = self.sum().map_err(|error| error.hint(hint))?;
            let mut game = super::rules(RACE.rules)?;
            game.ends[0].condition = Expr::Var(Var::Total).is(Comparison::AtLeast, target);
            (RACE.name, game)
        } else if let Some(named) = self.eat_lookup(NAMED_GAMES.map(|game| (game.term(), game))) {
            (named.name, super::rules(named.rules)?)
        } else {
            return Ok(false);
        };
        let Syntax { mut moves, ends, misere, ordered, .. } = game;
        for rule in &mut moves {
            rule.scope = Scope { opening: rule.scope.opening || scope.opening, ..scope };
        }
        // A game whose name includes an ending is printed spelt out, or the ending would be printed
        // twice.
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

    /// Reads a verb and what it acts on. It leaves the clause's names in use, for a guard that
    /// follows.
    pub(super) fn move_kinds(&mut self, scope: Scope) -> Result<Vec<MoveRule>, Error> {
        let first = self.next;
        self.declare_heap();
        if let Some(op) = self.short_form_at(0) {
            // `+1 *2` is meant as two moves, but would read as the one move `+(1*2)`.
            if matches!(self.peek_at(1), Token::Number(_)) && self.short_form_at(2).is_some() {
                let number = &self.tokens[self.next + 1].span;
                let sign = &self.tokens[self.next + 2].span;
                if number.end < sign.start {
                    self.next += 2;
                    self.close_clause()?;
                }
            }
            self.advance();
            return self.short_clauses(op, None, scope);
        }
        let bare = |kind| MoveRule::bare(kind, scope);
        let rule = match self.eat_lookup(VERBS) {
            Some(Verb::Short(op)) => return self.short_clauses(op, None, scope),
            Some(Verb::ShortBy(op, amount)) => return self.short_clauses(op, Some(amount), scope),
            Some(Verb::Coins) => return self.coins(scope, first),
            Some(Verb::Alias(text)) => super::rules(text)?.moves.swap_remove(0),
            Some(Verb::Pass) => {
                if scope.heap.is_some() {
                    let error = self.error_from(first, phrase!("error-pass-heap"));
                    return Err(error.hint(example("pass if b > 0")));
                }
                self.declare_whole();
                return Ok(vec![bare(MoveKind::Pass)]);
            }
            Some(Verb::Move) => bare(MoveKind::Replace(self.replacement()?)),
            Some(Verb::Moore) => {
                let refusal =
                    self.unexpected(phrase!("expected-heap-count")).hint(example("moore 2"));
                let most = self.count().ok_or(refusal)?;
                self.eat_term("piles");
                bare(MoveKind::Moore(most))
            }
            // `race` is a named game, so it comes here only after a condition, where it is not
            // valid.
            Some(Verb::Race) | None => bare(MoveKind::Octal(self.clause_without_verb(first)?)),
        };
        self.declare(rule.names(), rule.heap_names());
        Ok(vec![MoveRule { scope, ..rule }])
    }

    /// Reads an octal code, which is the only move clause that has no verb.
    fn clause_without_verb(&mut self, first: usize) -> Result<OctalCode, Error> {
        // `21 sticks` is a start, which does not belong in the rules.
        if matches!(self.peek(), Token::Number(_))
            && let Some(length) = self.term_at(1, "unit")
        {
            self.next += 1 + length;
            let error = self.error_from(first, phrase!("error-start-in-rules"));
            return Err(error.hint(phrase!("hint-start")));
        }
        if matches!(self.peek(), Token::Decimal | Token::Number(_)) {
            return self.octal();
        }
        self.next = first;
        Err(self.unknown_clause())
    }

    /// Reads a number from 1 up, or a name for one.
    pub(super) fn count(&mut self) -> Option<u64> {
        self.attempt(|parser| {
            let count = parser.atom().ok()?.constant().filter(|count| *count >= 1)?;
            Some(count.to_i64().unwrap_or(i64::MAX).unsigned_abs())
        })
    }
}
