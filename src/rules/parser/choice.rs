//! A list of moves to choose from, as in `add 1 or double`, and which of them each condition and
//! each "once" applies to.

use super::doubtful_moves::{ParsedMove, TrailingGuard};
use super::{Parser, Reading, Source};
use crate::rules::lexer::Token;
use crate::rules::syntax::{Expr, Item, MoveKind, MoveRule, Player, Scope, Var, Written, letters};
use crate::{Error, example, phrase};

impl Parser<'_> {
    /// Reads the moves that share `scope` and any condition before them, as in
    /// `first: if even, add 1 or double`. The clause began at the token with index `first`.
    pub(super) fn move_clauses(&mut self, scope: Scope, first: usize) -> Result<(), Error> {
        self.skip_lead();
        let guards = self.leading_guards()?;
        let guard_bytes: usize = guards.iter().map(|guard| guard.text(&letters()).len()).sum();
        let first_rule = self.syntax.moves.len();
        // The first token that has not yet been searched for "also".
        let mut unsearched = first;
        // The moves that "or" has joined without a comma, since the last one that had a condition.
        let mut row = Vec::new();
        let mut has_or = false;
        loop {
            self.skip_lead();
            let start = self.next;
            let is_named = self.starts_named_game();
            let parsed = self.move_per_player(scope, &guards, first)?;
            // The prefixes and the leading condition count among the first move's words.
            let source_start = if parsed.rule == first_rule { first } else { start };
            self.note_move(&parsed, source_start, is_named);
            let has_guard = parsed.guard.is_some();
            let last_rule = parsed.rule;
            row.push(parsed);
            if has_guard {
                self.doubt_shared_guard(&std::mem::take(&mut row));
            }
            if scope.opening && self.has_since(unsearched, &["also"]) {
                let error = self.error_from(first, phrase!("error-opening-also"));
                return Err(error.hint(example("take 1..3; opening: take 1..4")));
            }
            unsearched = self.next;

            // `joint` is the length of the comma, the "or" or both that lead to another move.
            let comma = self.past_comma();
            let joint = comma + self.term_at(comma, "or").unwrap_or(0);
            let has_more = self.short_form_at(joint).is_some() || self.starts_bare_move(joint);
            if joint == 0 || !has_more || self.term_at(joint, "afterwards").is_some() {
                self.share_score(first_rule, last_rule, start)?;
                break;
            }
            self.count_copy(guard_bytes)?;
            has_or |= joint > comma;
            if comma > 0 {
                row.clear();
            }
            // In `take 1, if even, halve` the condition could belong to either move.
            let is_loose = joint == comma && self.has_since(start, &["loose_if"]);
            let refusal = |cause| Error::new(cause).at(self.span()).hint(phrase!("hint-semicolon"));
            if scope.once.is_some() {
                return Err(refusal(phrase!("error-once-several")));
            }
            if is_loose || (comma > 0 && !guards.is_empty()) {
                return Err(refusal(phrase!("error-whose-condition")));
            }
            self.next += joint;
        }
        if has_or {
            for source in &mut self.remarks.moves[first_rule..] {
                source.choice = Some(first);
            }
        }
        Ok(())
    }

    /// Records the source of the move just read, whose words began at the token with index `first`.
    fn note_move(&mut self, parsed: &ParsedMove, first: usize, is_named: bool) {
        let rules = &self.syntax.moves[parsed.rule..];
        let choice = (rules.len() > 1).then_some(first);
        let is_one_range = match &rules[0] {
            // A range of two numbers is kept as a list.
            MoveRule { kind: MoveKind::Short(_, set), guard: None, .. } => {
                matches!(set[..], [Item::Range(..)] | [Item::One(_), Item::One(_)])
            }
            _ => false,
        };
        let is_once = rules[0].scope.once.is_some();
        let is_bound = is_one_range && self.has_since(parsed.first, &["bound"]);
        // "Once" is an everyday word unless a colon follows it.
        let has_colon = self.tokens[first..self.next].iter().any(|at| at.token == Token::Mark(':'));
        let is_in_words = is_once && !has_colon;
        let may_replace = !has_colon
            && self.has_since(first, &["first", "second"])
            && !self.has_since(first, &["also"]);
        let source = Source {
            is_in_words,
            is_named,
            choice,
            is_bound,
            may_replace,
            ..self.source_from(first)
        };
        self.remarks.moves.resize(self.syntax.moves.len(), source);
        if is_once {
            self.note_once_list(first, parsed.rule, is_in_words);
        }
    }

    /// Reads the conditions on the heap that may stand before a move: `otherwise`, and `if even,`.
    fn leading_guards(&mut self) -> Result<Vec<Expr>, Error> {
        let first = self.next;
        let mut guards = Vec::new();
        if self.eat_term("else") {
            guards.push(self.opposite_guard(first)?);
            if !self.eat_mark(',') {
                self.eat_mark(':');
            }
        }
        if self.eat_term("if") {
            self.declare_heap();
            guards.push(self.test()?);
            self.eat_term("then");
        }
        Ok(guards)
    }

    /// What `otherwise` means: that the last clause's condition on its heap does not hold.
    fn opposite_guard(&self, first: usize) -> Result<Expr, Error> {
        let is_of_heap = |guard: &Expr| !guard.uses(&|var| matches!(var, Var::Local(1..)));
        let earlier = self.syntax.moves.iter().rev().take_while(|rule| rule.arity() == 1);
        let mut guards = earlier.map_while(|rule| rule.guard.as_ref());
        // After several conditions, the opposite of the last alone would allow too much.
        match guards.next() {
            Some(last) if is_of_heap(last) && guards.all(|other| other == last) => {
                Ok(Expr::Not(Box::new(last.clone())))
            }
            _ => Err(self.error_from(first, phrase!("error-otherwise"))),
        }
    }

    /// Reads one move. `each player may pass once` is read twice, to give each player their own
    /// `once:`.
    fn move_per_player(
        &mut self,
        scope: Scope,
        guards: &[Expr],
        first: usize,
    ) -> Result<ParsedMove, Error> {
        let start = self.next;
        let moves = self.syntax.moves.len();
        let written = self.syntax.written.len();
        let parsed = self.move_clause(scope, guards)?;
        let once = self.syntax.moves.last().and_then(|rule| rule.scope.once);
        if let Some(once) = once
            && scope.side.is_none()
            && self.has_since(first, &["each_player"])
        {
            self.syntax.moves.truncate(moves);
            self.syntax.written.truncate(written);
            self.onces = once;
            for player in [Player::First, Player::Second] {
                let once = if scope.once.is_some() { Some(self.new_once(first)?) } else { None };
                self.next = start;
                self.move_clause(Scope { side: Some(player), once, ..scope }, guards)?;
            }
        }
        Ok(parsed)
    }

    /// Reads one move with its own "once" and condition, and adds its rules. `guards` are the
    /// conditions that stood before it.
    fn move_clause(&mut self, mut scope: Scope, guards: &[Expr]) -> Result<ParsedMove, Error> {
        self.bound.clear();
        let first = self.next;
        let rule = self.syntax.moves.len();
        let written = self.syntax.written.len();
        if guards.is_empty() && self.named_game(scope)? {
            if self.starts_score() {
                // A game's name cannot carry a score when it is printed, so its clauses are spelt out.
                let mut rules = self.syntax.moves.split_off(rule);
                self.score(&mut rules)?;
                self.syntax.written.truncate(written);
                self.add_rules(rules);
            }
            return Ok(ParsedMove { first, rule, guard: None });
        }
        let mut rules = self.move_kinds(scope)?;
        let takes_guard =
            rules.iter().all(|rule| !matches!(rule.kind, MoveKind::Octal(_) | MoveKind::Moore(_)));
        if !guards.is_empty() && (!takes_guard || rules.iter().any(|rule| rule.arity() != 1)) {
            return Err(self.error_from(first, phrase!("error-guard-first")));
        }
        // A "once" or an "if" after a list applies to all of the list. But the writer of
        // `take 1 or half if even` means it for the last amount only, so such texts are refused.
        let is_qualified_list = matches!(&rules[0].kind, MoveKind::Short(_, set) if set.len() > 1)
            && self.any_at(0, ["once", "if"]);
        let is_broken = is_qualified_list && self.has_break_since(first);
        let has_share = is_qualified_list
            && self.has_since(first, &["or"])
            && self.has_since(first, &["half", "third", "all"]);
        if scope.once.is_none() && self.eat_term("once") {
            if is_broken {
                return Err(self.which_move(first));
            }
            scope.once = Some(self.new_once(first)?);
        }
        // In `if even take 1, if odd take 2` the second condition begins a clause.
        let is_next_clause = !guards.is_empty() && self.term_at(0, "loose_if").is_some();
        let has_guard = takes_guard && !is_next_clause && self.term_at(0, "if").is_some();
        if (rules.len() > 1 && (scope.once.is_some() || has_guard)) || (has_share && has_guard) {
            return Err(self.which_move(first));
        }
        if is_broken && has_guard {
            self.doubt_broken_list(first, &rules[0].kind);
        }
        let guard = if has_guard {
            let first = self.next;
            self.eat_term("if");
            Some(TrailingGuard { condition: self.test()?, first })
        } else {
            None
        };
        let own_condition = guard.as_ref().map(|guard| &guard.condition);
        for rule in &mut rules {
            rule.require(guards.iter().chain(own_condition).cloned());
            rule.scope.once = scope.once;
        }
        self.score(&mut rules)?;
        self.add_rules(rules);
        let parsed = ParsedMove { first, rule, guard };
        self.doubt_move(&parsed);
        Ok(parsed)
    }

    fn add_rules(&mut self, rules: Vec<MoveRule>) {
        self.syntax.written.extend(rules.iter().cloned().map(Written::Rule));
        self.syntax.moves.extend(rules);
    }

    /// In `take 1, or 2 if even` the condition may be about the last amount alone.
    fn doubt_broken_list(&mut self, first: usize, kind: &MoveKind) {
        let MoveKind::Short(op, _) = kind else { return };
        let is_comma = |&at: &usize| self.tokens[at].token == Token::Mark(',');
        let Some(comma) = (first..self.next).find(is_comma) else { return };
        let after_or = self.tokens[comma + 1].span.end;
        let last_alone = Reading::words(after_or..after_or, format!(" {} ", op.word()));
        let cause = phrase!("doubt-whole-list", found = self.text_from(first));
        self.doubt(first, cause, vec![last_alone, Reading::AsRead]);
    }

    /// Whether the only comma since the token at index `first` is one before "or". Such a comma
    /// breaks a list in two, as in `1, or 2`, unlike the commas of `1, 2, or 3`.
    pub(super) fn has_break_since(&mut self, first: usize) -> bool {
        let commas = self.tokens[first..self.next].iter().filter(|at| at.token == Token::Mark(','));
        commas.count() == 1 && self.has_since(first, &["or_else"])
    }

    /// The error for words that could apply to a whole list of moves, or only to the last.
    pub(super) fn which_move(&self, first: usize) -> Error {
        self.error_from(first, phrase!("error-which-move")).hint(phrase!("hint-semicolon"))
    }
}
