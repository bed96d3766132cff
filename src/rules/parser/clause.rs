//! A text as clauses: where each begins and ends, whom it is for, and the switches.

use super::{Parser, Source};
use crate::rules::lexer::Token;
use crate::rules::syntax::{Onces, Player, Scope, Syntax};
use crate::{Error, example, phrase};

const SWITCHES: [&str; 5] =
    ["no_repeat", "no_repeat_own", "no_repeat_heap", "ordered", "allow_passes"];
const PREFIXES: [&str; 4] = ["once", "opening", "first", "second"];

impl Parser<'_> {
    pub(super) fn rules(&mut self) -> Result<Syntax, Error> {
        while self.peek() != &Token::End {
            if !self.eat(&Token::Break) && !self.eat_mark('.') {
                let first = self.next;
                self.clause()?;
                let is_vague = std::mem::take(&mut self.endings.is_vague);
                let source = Source { is_vague, ..self.source_from(first) };
                self.remarks.ends.resize(self.syntax.ends.len(), source);
                self.close_clause()?;
            }
        }
        if self.syntax.moves.is_empty() {
            let error = Error::new(phrase!("error-no-moves")).at(0..self.text.len());
            return Err(error.hint(example("take 1,2; last loses")));
        }
        self.settle_endings()?;
        self.doubt_once_lists();
        Ok(std::mem::take(&mut self.syntax))
    }

    /// How far ahead a clause's own words begin, past any such as "on your turn you may".
    fn past_lead(&self, mut ahead: usize) -> usize {
        // Without an opening, `add 1, then double` could be one move.
        let has_opening = self.syntax.moves.last().is_some_and(|rule| rule.scope.opening);
        let terms = if has_opening { &["lead", "afterwards"][..] } else { &["lead"] };
        while let Some((_, length)) = self.longest_at(ahead, terms.iter().copied()) {
            // "The first player" begins like "the player", and "you win" like "you may".
            if self.starts_ending(ahead) || self.starts_prefix(ahead) || self.starts_switch(ahead) {
                break;
            }
            ahead += length;
        }
        ahead
    }

    pub(super) fn skip_lead(&mut self) {
        self.next += self.past_lead(0);
    }

    fn starts_switch(&self, ahead: usize) -> bool {
        self.longest_at(ahead, SWITCHES).is_some()
    }

    pub(super) fn starts_prefix(&self, ahead: usize) -> bool {
        let is_colon = |at: usize| self.peek_at(at) == &Token::Mark(':');
        let numbered = self.term_at(ahead, "numbered").is_some_and(|n| is_colon(ahead + n + 1));
        numbered
            || self.ordinal_at(ahead).is_some_and(|(_, length)| is_colon(ahead + length))
            || self.longest_at(ahead, PREFIXES).is_some_and(|(_, length)| {
                let rest = ahead + length;
                is_colon(rest) || self.starts_move(rest + self.term_at(rest, "lead").unwrap_or(0))
            })
    }

    /// Whether a move that has no prefix of its own stands `ahead`.
    pub(super) fn starts_bare_move(&self, ahead: usize) -> bool {
        let ahead = self.past_lead(ahead);
        self.starts_move(ahead) && !self.starts_ending(ahead)
    }

    /// Whether an ending or a switch stands `ahead`.
    fn starts_other_than_move(&self, ahead: usize) -> bool {
        let ahead = self.past_lead(ahead);
        self.starts_ending(ahead) || self.starts_switch(ahead)
    }

    /// Whether the words `ahead` can only begin a clause.
    pub(super) fn starts_clause(&self, ahead: usize) -> bool {
        let own = self.past_lead(ahead);
        self.starts_move(own)
            || self.starts_prefix(own)
            || self.starts_other_than_move(own)
            || self.term_at(own, "else").is_some()
    }

    /// Two moves need a sign between them, as `take 1 and add 2` could be one move.
    pub(super) fn close_clause(&mut self) -> Result<(), Error> {
        let comma = self.past_comma();
        let [or, but] =
            ["or", "but"].map(|term| self.term_at(comma, term).map_or(0, |n| comma + n));
        if self.at_clause_end() {
            return Ok(());
        }
        let joint = if or > 0 && self.starts_clause(or) {
            Some(or)
        } else if but > 0 && !self.starts_bare_move(but) && self.starts_clause(but) {
            Some(but)
        } else if comma > 0 {
            (self.starts_clause(1) || self.term_at(1, "if").is_some()).then_some(1)
        } else {
            (self.starts_other_than_move(0) || self.term_at(0, "else").is_some()).then_some(0)
        };
        let is_amount = |at| matches!(self.peek_at(at), Token::Number(_));
        if self.term_at(0, "and").is_some_and(|at| is_amount(at) || self.starts_bare_move(at)) {
            return Err(Error::new(phrase!("error-and")).at(self.span()).hint(phrase!("hint-and")));
        }
        let Some(joint) = joint else {
            let error = self.unexpected(phrase!("expected-clause-end"));
            return Err(match self.peek() {
                Token::Number(_) => error.hint(phrase!("hint-commas")),
                // A word that we do not know may say anything about the move before it.
                Token::Word(_) if !self.starts_clause(0) => error,
                _ => error.hint(phrase!("hint-semicolon")),
            });
        };
        self.next += joint;
        Ok(())
    }

    fn clause(&mut self) -> Result<(), Error> {
        self.bound.clear();
        self.declare(Vec::new(), 0);
        let start = self.next;
        self.skip_lead();
        let first = self.next;
        if let Some(switch) = self.eat_longest(SWITCHES) {
            if matches!(SWITCHES[switch], "no_repeat" | "no_repeat_own") {
                self.remarks.no_repeat = Some(self.source_from(first));
            }
            let syntax = &mut self.syntax;
            let switch = match SWITCHES[switch] {
                "no_repeat" => &mut syntax.no_repeat,
                "no_repeat_own" => &mut syntax.no_repeat_own,
                "no_repeat_heap" => &mut syntax.no_repeat_heap,
                "ordered" => &mut syntax.ordered,
                _ => &mut syntax.allows_passes,
            };
            *switch = true;
            return Ok(());
        }
        let scope = self.scope()?;
        // "The first player wins if…" says who wins, not after whose moves to look.
        let is_marked = self.next == first || self.tokens[self.next - 1].token == Token::Mark(':');
        self.skip_lead();
        if is_marked && self.ending(scope, first)? {
            Ok(())
        } else {
            self.move_clauses(scope, start)
        }
    }

    pub(super) fn scope(&mut self) -> Result<Scope, Error> {
        let mut scope = Scope::ALWAYS;
        loop {
            let first = self.next;
            let prefix = self.longest_at(0, PREFIXES).map(|(at, _)| PREFIXES[at]);
            // `first to 100 wins` has no prefix.
            if prefix.is_some() && self.starts_subject(0) {
                return Ok(scope);
            }
            let is_repeated = match prefix {
                _ if let Some(heap) = self.heap_number()? => scope.heap.replace(heap).is_some(),
                Some(term) if self.eat_term(term) => match term {
                    "once" => scope.once.replace(self.new_once(first)?).is_some(),
                    "opening" => std::mem::replace(&mut scope.opening, true),
                    "first" => scope.side.replace(Player::First).is_some(),
                    _ => scope.side.replace(Player::Second).is_some(),
                },
                _ => return Ok(scope),
            };
            if is_repeated {
                let cause = phrase!("error-prefix-twice", found = self.text_from(first));
                return Err(self.error_from(first, cause));
            }
            if !self.starts_bare_move(0) {
                self.expect_mark(':')?;
            }
        }
    }

    /// The number of the `once:` clause that was written since the token at index `first`.
    pub(super) fn new_once(&mut self, first: usize) -> Result<u32, Error> {
        if self.onces == Onces::BITS {
            return Err(
                self.error_from(first, phrase!("error-too-many-onces", limit = Onces::BITS))
            );
        }
        self.onces += 1;
        Ok(self.onces - 1)
    }

    pub(super) fn unknown_clause(&self) -> Error {
        if self.word().is_none() || self.starts_clause(0) {
            return self.unexpected(phrase!("expected-move")).hint(example("take 1,2"));
        }
        let cause = phrase!("error-unknown-clause", found = &self.text[self.span()]);
        Error::new(cause).at(self.span()).hint(phrase!("hint-clauses"))
    }
}
