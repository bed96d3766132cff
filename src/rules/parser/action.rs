//! The clauses that give moves, with their conditions, and the named games.

use super::Parser;
use crate::rules::lexer::Token;
use crate::rules::named::{NAMED_GAMES, NamedGame, RACE};
use crate::rules::syntax::{
    Arithmetic, Comparison, Expr, Family, Function, Item, MAX_HEAPS, MoveKind, MoveRule, Op,
    Player, Replacement, Scope, Syntax, Var, Written,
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

/// Where a short clause acts.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Any,
    Heap(usize),
    /// On two heaps, by one amount.
    Both,
}

/// The one clause of a text that is known to be good.
fn clause_of(text: &str) -> Result<MoveRule, Error> {
    Ok(super::rules(text)?.0.moves.swap_remove(0))
}

/// `take SET from both`
fn on_both(op: Op, set: Vec<Item>) -> MoveKind {
    let sign = if op == Op::Take { Arithmetic::Minus } else { Arithmetic::Plus };
    let (amount, loops) = match set.as_slice() {
        [Item::One(only @ Expr::Number(_))] => (only.clone(), Vec::new()),
        _ => (Expr::local(2), vec![set]),
    };
    MoveKind::Replace(Replacement {
        names: ["a", "b", "k"][..2 + loops.len()].iter().map(|&name| name.into()).collect(),
        results: (0..2).map(|heap| Expr::local(heap).with(sign, amount.clone())).collect(),
        loops,
    })
}

impl MoveRule {
    fn require(&mut self, conditions: impl IntoIterator<Item = Expr>) {
        let mut all = Vec::from_iter(self.guard.take().into_iter().chain(conditions));
        self.guard = if all.len() > 1 { Some(Expr::And(all)) } else { all.pop() };
    }
}

impl Parser<'_> {
    pub(super) fn starts_move(&self, ahead: usize) -> bool {
        self.longest_at(ahead, VERBS.into_iter().chain(NAMED_GAMES.map(NamedGame::term))).is_some()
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

    /// Reads the moves that share `scope`, as in `first: add 1 or double`.
    /// The clause began at the token with index `first`.
    pub(super) fn move_clauses(&mut self, scope: Scope, first: usize) -> Result<(), Error> {
        loop {
            self.skip_lead();
            let (start, counts) = (self.next, [self.syntax.moves.len(), self.syntax.written.len()]);
            let mut is_guarded_loosely = self.move_clause(scope)?;
            let once = self.syntax.moves.last().and_then(|rule| rule.scope.once);
            // In `each player may pass once`, each has a `once:` of their own.
            if let Some(once) = once.filter(|_| scope.side.is_none())
                && self.has_since(first, &["each_player"])
            {
                self.syntax.moves.truncate(counts[0]);
                self.syntax.written.truncate(counts[1]);
                self.onces = once;
                for side in [Player::First, Player::Second].map(Some) {
                    let once = scope.once.map(|_| self.new_once(first)).transpose()?;
                    self.next = start;
                    is_guarded_loosely = self.move_clause(Scope { side, once, ..scope })?;
                }
            }
            let comma = usize::from(self.peek() == &Token::Mark(','));
            let joint = comma + self.term_at(comma, "or").unwrap_or(0);
            if joint == 0 || self.short_form_at(joint).is_none() && !self.starts_bare_move(joint) {
                return Ok(());
            }
            // In `take 1, if even, halve` the condition could belong to either move.
            if scope.once.is_some() || is_guarded_loosely && joint == comma {
                let cause = match scope.once {
                    Some(_) => phrase!("error-once-several"),
                    None => phrase!("error-whose-condition"),
                };
                return Err(Error::new(cause).at(self.span()).hint(phrase!("hint-semicolon")));
            }
            self.next += joint;
        }
    }

    /// Says whether a comma stood before its `if`.
    fn move_clause(&mut self, mut scope: Scope) -> Result<bool, Error> {
        self.bound.clear();
        let (first, mut guards) = (self.next, Vec::new());
        let is_otherwise = self.eat_term("else");
        if is_otherwise {
            guards.push(self.opposite_guard(first)?);
            _ = self.eat_mark(',') || self.eat_mark(':');
        }
        // A condition may come first, where it is about the heap.
        if self.eat_term("if") {
            self.declare_heap();
            guards.push(self.expression()?);
            self.eat_term("then");
        }
        self.skip_lead();
        let has_guard = !guards.is_empty();
        if !has_guard && self.named_game(scope)? {
            return Ok(false);
        }
        let verb = self.next;
        let mut rules = self.move_kinds(scope)?;
        let is_about_one_heap = |rule: &MoveRule| rule.arity() == 1;
        let takes_guard =
            |rule: &MoveRule| !matches!(rule.kind, MoveKind::Octal(_) | MoveKind::Moore(_));
        if has_guard && !rules.iter().all(|rule| is_about_one_heap(rule) && takes_guard(rule)) {
            return Err(self.error_from(first, phrase!("error-guard-first")));
        }
        let is_once = scope.once.is_none() && self.eat_term("once");
        if is_once {
            scope.once = Some(self.new_once(first)?);
        }
        // A condition is about the whole list, which `take 1 or half if even` does not mean.
        let is_list = matches!(&rules[0].kind, MoveKind::Short(_, set) if set.len() > 1);
        let is_split_by_once = is_once && is_list && self.has_since(verb, &["or_else"]);
        let is_split_by_if = is_list
            && self.has_since(verb, &["or"])
            && self.has_since(verb, &["half", "third", "all"]);
        if rules.len() > 1 && scope.once.is_some()
            || is_split_by_once
            || (rules.len() > 1 || is_split_by_if) && self.term_at(0, "if").is_some()
        {
            return Err(self
                .error_from(first, phrase!("error-which-move"))
                .hint(phrase!("hint-semicolon")));
        }
        let is_loose = self.peek() == &Token::Mark(',') && self.term_at(0, "if").is_some();
        if rules.iter().all(takes_guard) && self.eat_term("if") {
            guards.push(self.expression()?);
        }
        for rule in &mut rules {
            rule.require(guards.clone());
            rule.scope.once = scope.once;
        }
        self.syntax.written.extend(rules.iter().cloned().map(Written::Rule));
        self.syntax.moves.extend(rules);
        Ok(is_loose)
    }

    /// What `otherwise` means: that the last clause's condition on its heap does not hold.
    fn opposite_guard(&self, first: usize) -> Result<Expr, Error> {
        let is_of_heap = |guard: &Expr| !guard.uses(&|var| matches!(var, Var::Local(1..)));
        let last = self.syntax.moves.last().filter(|rule| rule.arity() == 1);
        let guard = last.and_then(|rule| rule.guard.clone()).filter(is_of_heap);
        let refusal = || self.error_from(first, phrase!("error-otherwise"));
        let guard = guard.ok_or_else(refusal)?;
        // After a chain of such clauses, the opposite of the last alone would allow too much.
        if guard.conjuncts().iter().any(|part| matches!(part, Expr::Not(_))) {
            return Err(refusal());
        }
        Ok(Expr::Not(Box::new(guard)))
    }

    fn named_game(&mut self, scope: Scope) -> Result<bool, Error> {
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
    fn declare_heap(&mut self) {
        self.declare(vec!["n".into()], 1);
    }

    /// Reads a verb and what it acts on, and leaves the names in use that its condition may have.
    fn move_kinds(&mut self, scope: Scope) -> Result<Vec<MoveRule>, Error> {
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
    fn count(&mut self) -> Option<u64> {
        self.attempt(|parser| {
            let count = parser.atom().ok()?.constant().filter(|count| *count >= 1)?;
            Some(count.to_i64().unwrap_or(i64::MAX).unsigned_abs())
        })
    }

    /// The index and the length of words like "the second heap".
    pub(super) fn ordinal_at(&self, ahead: usize) -> Option<(usize, usize)> {
        self.longest_at(ahead, ["heap_1", "heap_2", "heap_3"])
    }

    /// Reads `heap 2` or `the second heap`, as an index.
    pub(super) fn heap_number(&mut self) -> Result<Option<usize>, Error> {
        let first = self.next;
        if let Some((index, length)) = self.ordinal_at(0) {
            self.next += length;
            return Ok(Some(index));
        }
        let is_number =
            |at| matches!(self.peek_at(at), Token::Number(_)) || self.let_at(at).is_some();
        let Some(length) = self.term_at(0, "numbered").filter(|&length| is_number(length)) else {
            return Ok(None);
        };
        self.next += length;
        let number = self.count().filter(|&number| number <= MAX_HEAPS as u64);
        let refusal = || {
            let span = self.tokens[first].span.start..self.tokens[first + length].span.end;
            Error::new(phrase!("error-heap-number", limit = MAX_HEAPS)).at(span)
        };
        number.map(|number| Some(number as usize - 1)).ok_or_else(refusal)
    }

    /// Whether words like "to the heap" stand here, so that their "to" begins no range.
    pub(super) fn starts_place(&mut self) -> bool {
        let start = self.next;
        let is_place = self.place() != Ok(None);
        self.next = start;
        is_place
    }

    fn place(&mut self) -> Result<Option<Place>, Error> {
        let start = self.next;
        if self.eat_term("from_heap")
            && let Some(index) = self.heap_number()?
        {
            return Ok(Some(Place::Heap(index)));
        }
        self.next = start;
        let places = [Place::Any, Place::Both, Place::Heap(0), Place::Heap(1), Place::Heap(2)];
        Ok(self
            .eat_longest(["somewhere", "both", "from_1", "from_2", "from_3"])
            .map(|at| places[at]))
    }

    /// In Polish and Russian the place often comes first: `weź ze stosu 1 lub 2`. A number after it
    /// is an amount, unless a colon follows.
    fn place_before_amounts(&mut self) -> Option<Place> {
        let start = self.next;
        let place = self.place().ok()??;
        let ends_in_number = matches!(self.tokens[self.next - 1].token, Token::Number(_));
        if self.eat_mark(':') || !ends_in_number {
            return Some(place);
        }
        let is_in_doubt =
            matches!(self.peek(), Token::Number(_)) || self.term_at(0, "to").is_some();
        self.next = start;
        (!is_in_doubt && self.eat_term("somewhere")).then_some(Place::Any)
    }

    /// `take 1 from one heap or 2 from both` is two clauses. `amount` is one that the verb implies.
    fn short_clauses(
        &mut self,
        op: Op,
        amount: Option<i64>,
        scope: Scope,
    ) -> Result<Vec<MoveRule>, Error> {
        let first = self.next;
        let before = self.attempt(Self::place_before_amounts);
        let mut set = match amount {
            Some(amount) => vec![Item::One(Expr::number(amount))],
            None => self.amounts(op)?,
        };
        let mut bounds = self.bound_on(&set);
        let mut place = if before.is_some() { before } else { self.place()? };
        let mut rules = Vec::new();
        loop {
            let mut rule = self.placed(op, set.clone(), place, scope, first)?;
            let amount = Expr::local(rule.arity());
            rule.require(bounds.iter().map(|(how, bound)| amount.clone().is(*how, bound.clone())));
            rules.push(rule);
            let more = self.attempt(|parser| {
                parser.eat_mark(',');
                (place.is_some() && parser.eat_term("or") && !parser.starts_clause(0))
                    .then_some(())?;
                let set =
                    if parser.starts_place() { set.clone() } else { parser.amounts(op).ok()? };
                Some((set, parser.place().ok()??))
            });
            let Some((other_set, other_place)) = more else { break };
            bounds.retain(|_| other_set == set);
            (set, place) = (other_set, Some(other_place));
        }
        self.declare(rules[0].names(), rules[0].arity());
        Ok(rules)
    }

    /// The set of a short clause. `the same from both` is any amount.
    fn amounts(&mut self, op: Op) -> Result<Vec<Item>, Error> {
        match self.term_at(0, "same").filter(|&length| self.term_at(length, "both").is_some()) {
            Some(length) if op == Op::Take => {
                self.next += length;
                Ok(vec![Item::Family(Family::Any)])
            }
            _ => self.set(Some(op)),
        }
    }

    fn placed(
        &mut self,
        op: Op,
        set: Vec<Item>,
        place: Option<Place>,
        mut scope: Scope,
        first: usize,
    ) -> Result<MoveRule, Error> {
        let mut guard = None;
        let rounds_up = op == Op::Divide && self.eat_longest(["down", "up"]) == Some(1);
        let kind = match (place, op, set.as_slice()) {
            (Some(Place::Both), Op::Take | Op::Add, _) => on_both(op, set),
            (None | Some(Place::Any), _, [Item::One(by)]) if rounds_up => {
                guard = Some(Expr::local(0).is(Comparison::Greater, Expr::number(1)));
                let results = vec![Expr::Call(Function::Ceil, vec![Expr::local(0), by.clone()])];
                MoveKind::Replace(Replacement {
                    names: vec!["n".into()],
                    results,
                    loops: Vec::new(),
                })
            }
            _ if rounds_up || place == Some(Place::Both) => {
                let error = self.error_from(first, phrase!("error-needs-move"));
                return Err(error.hint(example("move a,b -> ceil(a/2),2*b")));
            }
            _ => MoveKind::Short(op, set),
        };
        if let Some(Place::Heap(index)) = place
            && scope.heap.replace(index).is_some_and(|other| other != index)
        {
            return Err(self
                .error_from(first, phrase!("error-prefix-twice", found = self.text_from(first))));
        }
        Ok(MoveRule { kind, guard, scope })
    }
}
