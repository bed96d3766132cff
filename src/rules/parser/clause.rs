//! A text as a list of clauses: where each begins and ends, its prefixes, and the switches.

use super::{Parser, Source};
use crate::rules::lexer::Token;
use crate::rules::syntax::{Onces, Player, Scope, Syntax, WhichHeap};
use crate::{Error, example, phrase};

/// A clause that turns an option of the whole game on.
#[derive(Clone, Copy)]
enum Switch {
    NoRepeat,
    NoRepeatOwn,
    NoRepeatHeap,
    Ordered,
    AllowPasses,
}

const SWITCHES: [(&str, Switch); 5] = [
    ("no_repeat", Switch::NoRepeat),
    ("no_repeat_own", Switch::NoRepeatOwn),
    ("no_repeat_heap", Switch::NoRepeatHeap),
    ("ordered", Switch::Ordered),
    ("allow_passes", Switch::AllowPasses),
];

/// A prefix of a clause, other than `heap 2:`.
#[derive(Clone, Copy)]
enum Prefix {
    Once,
    Opening,
    Side(Player),
    Heap(WhichHeap),
}

const PREFIXES: [(&str, Prefix); 6] = [
    ("once", Prefix::Once),
    ("opening", Prefix::Opening),
    ("first", Prefix::Side(Player::First)),
    ("second", Prefix::Side(Player::Second)),
    ("leftmost", Prefix::Heap(WhichHeap::Leftmost)),
    ("rightmost", Prefix::Heap(WhichHeap::Rightmost)),
];

impl Parser<'_> {
    /// Reads all the clauses of the text.
    pub(super) fn rules(&mut self) -> Result<Syntax, Error> {
        while self.peek() != &Token::End {
            if self.eat(&Token::Break) || self.eat_mark('.') {
                continue;
            }
            let first = self.next;
            self.clause()?;
            let is_vague = std::mem::take(&mut self.endings.is_vague);
            let source = Source { is_vague, ..self.source_from(first) };
            self.remarks.ends.resize(self.syntax.ends.len(), source);
            self.close_clause()?;
        }
        if self.syntax.moves.is_empty() {
            let error = Error::new(phrase!("error-no-moves")).at(0..self.text.len());
            return Err(error.hint(example("take 1,2; last loses")));
        }
        self.settle_endings()?;
        self.doubt_once_lists();
        Ok(std::mem::take(&mut self.syntax))
    }

    /// How far ahead a clause's own words begin, past any lead-in such as "on your turn you may".
    fn past_lead(&self, mut ahead: usize) -> usize {
        // Without an opening, `add 1, then double` could be one move.
        let has_opening = self.syntax.moves.last().is_some_and(|rule| rule.scope.opening);
        let lead_ins = if has_opening { &["lead", "afterwards"][..] } else { &["lead"] };
        while let Some(length) = lead_ins.iter().filter_map(|term| self.term_at(ahead, term)).max()
        {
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
        self.lookup_at(ahead, SWITCHES).is_some()
    }

    /// Whether a prefix such as `first:` or `heap 2:` stands `ahead`. Before a verb, any but a
    /// heap's number may go without its colon.
    pub(super) fn starts_prefix(&self, ahead: usize) -> bool {
        let is_colon = |at: usize| self.peek_at(at) == &Token::Mark(':');
        if self.term_at(ahead, "numbered").is_some_and(|length| is_colon(ahead + length + 1))
            || self.ordinal_at(ahead).is_some_and(|ordinal| is_colon(ahead + ordinal.length))
        {
            return true;
        }
        let Some(prefix) = self.lookup_at(ahead, PREFIXES) else { return false };
        let rest = ahead + prefix.length;
        is_colon(rest) || self.starts_move(rest + self.term_at(rest, "lead").unwrap_or(0))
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

    /// The length of the words that join this clause to the next, such as a comma or "or". It is 0
    /// where the next clause needs none, and `None` if no clause follows.
    fn joint_length(&self) -> Option<usize> {
        let comma = self.past_comma();
        let past = |term| self.term_at(comma, term).map(|length| comma + length);
        if let Some(or) = past("or")
            && self.starts_clause(or)
        {
            return Some(or);
        }
        // Two moves need more than "and" between them, as `take 1 and add 2` could be one move.
        if let Some(but) = past("but")
            && !self.starts_bare_move(but)
            && self.starts_clause(but)
        {
            return Some(but);
        }
        let clause_follows = if comma > 0 {
            self.starts_clause(1) || self.term_at(1, "if").is_some()
        } else {
            self.starts_other_than_move(0) || self.term_at(0, "else").is_some()
        };
        clause_follows.then_some(comma)
    }

    /// Checks that the clause ends here, and reads any words that join it to the next.
    pub(super) fn close_clause(&mut self) -> Result<(), Error> {
        if self.at_clause_end() {
            return Ok(());
        }
        let is_amount = |at| matches!(self.peek_at(at), Token::Number(_));
        if self.term_at(0, "and").is_some_and(|at| is_amount(at) || self.starts_bare_move(at)) {
            return Err(Error::new(phrase!("error-and")).at(self.span()).hint(phrase!("hint-and")));
        }
        let Some(joint) = self.joint_length() else {
            let error = self.unexpected(phrase!("expected-clause-end"));
            return Err(match self.peek() {
                Token::Number(_) => error.hint(phrase!("hint-commas")),
                // An unknown word may be meant to qualify the move before it, so no `;` is offered.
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
        if let Some(switch) = self.eat_lookup(SWITCHES) {
            if matches!(switch, Switch::NoRepeat | Switch::NoRepeatOwn) {
                self.remarks.no_repeat = Some(self.source_from(first));
            }
            match switch {
                Switch::NoRepeat => self.syntax.no_repeat = true,
                Switch::NoRepeatOwn => self.syntax.no_repeat_own = true,
                Switch::NoRepeatHeap => self.syntax.no_repeat_heap = true,
                Switch::Ordered => self.syntax.ordered = true,
                Switch::AllowPasses => self.syntax.allows_passes = true,
            }
            return Ok(());
        }
        let scope = self.scope()?;
        // A prefix of an ending needs its colon. Without one, "the first player wins if…" says who
        // wins, not after whose moves the condition is tested.
        let may_be_ending =
            self.next == first || self.tokens[self.next - 1].token == Token::Mark(':');
        self.skip_lead();
        if may_be_ending && self.goal(scope, first)? {
            return Ok(());
        }
        self.scores.is_in_ending = true;
        let is_ending = may_be_ending && self.ending(scope, first)?;
        self.scores.is_in_ending = false;
        if !is_ending {
            return self.move_clauses(scope, start);
        }
        Ok(())
    }

    /// Reads the prefixes of a clause.
    pub(super) fn scope(&mut self) -> Result<Scope, Error> {
        let mut scope = Scope::ALWAYS;
        loop {
            let first = self.next;
            // `first to 100 wins` has no prefix.
            if self.lookup_at(0, PREFIXES).is_some() && self.starts_subject(0) {
                return Ok(scope);
            }
            let is_repeated = if let Some(heap) = self.heap_number()? {
                scope.heap.replace(WhichHeap::Numbered(heap)).is_some()
            } else {
                match self.eat_lookup(PREFIXES) {
                    Some(Prefix::Once) => scope.once.replace(self.new_once(first)?).is_some(),
                    Some(Prefix::Opening) => std::mem::replace(&mut scope.opening, true),
                    Some(Prefix::Side(player)) => scope.side.replace(player).is_some(),
                    Some(Prefix::Heap(heap)) => scope.heap.replace(heap).is_some(),
                    None => return Ok(scope),
                }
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

    /// Allots a number to the `once:` clause that was written since the token at index `first`.
    pub(super) fn new_once(&mut self, first: usize) -> Result<u32, Error> {
        if self.onces == Onces::BITS {
            let cause = phrase!("error-too-many-onces", limit = Onces::BITS);
            return Err(self.error_from(first, cause));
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
