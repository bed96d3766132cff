//! What follows `take`, `add`, `multiply` or `divide`: the amounts, and the heaps that they act on.

use super::{Found, Parser, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::{
    Comparison, Expr, Family, Function, Item, MAX_HEAPS, MoveKind, MoveRule, Op, Replacement,
    Scope, WhichHeap, letters,
};
use crate::{Error, example, phrase};

/// Which heaps a short clause acts on.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Any,
    Heap(WhichHeap),
    /// On the leftmost heap or the rightmost.
    Ends,
    /// On two heaps, by one amount.
    Both,
    /// On one or more heaps, by an amount each.
    Several,
}

const PLACES: [(&str, Place); 10] = [
    ("somewhere", Place::Any),
    ("both", Place::Both),
    ("from_1", Place::Heap(WhichHeap::Numbered(0))),
    ("from_2", Place::Heap(WhichHeap::Numbered(1))),
    ("from_3", Place::Heap(WhichHeap::Numbered(2))),
    ("from_leftmost", Place::Heap(WhichHeap::Leftmost)),
    ("from_rightmost", Place::Heap(WhichHeap::Rightmost)),
    ("either_end", Place::Ends),
    ("from_several", Place::Several),
    ("from_any_heaps", Place::Several),
];

/// What a preposition says about an amount.
#[derive(Clone, Copy)]
enum Preposition {
    /// It is added or taken.
    By,
    /// It multiplies or divides.
    ByFactor,
}

/// The `move` that `take SET from both` or `add SET to both` stands for.
fn on_both(op: Op, set: Vec<Item>) -> MoveKind {
    let sign = op.arithmetic();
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

impl Parser<'_> {
    /// The heap's index, if words like "the second heap" stand `ahead`.
    pub(super) fn ordinal_at(&self, ahead: usize) -> Option<Found<usize>> {
        self.lookup_at(ahead, [("heap_1", 0), ("heap_2", 1), ("heap_3", 2)])
    }

    /// Reads `heap 2` or `the second heap`, as an index.
    pub(super) fn heap_number(&mut self) -> Result<Option<usize>, Error> {
        let first = self.next;
        if let Some(ordinal) = self.ordinal_at(0) {
            self.next += ordinal.length;
            return Ok(Some(ordinal.value));
        }
        let is_number =
            |at| matches!(self.peek_at(at), Token::Number(_)) || self.let_at(at).is_some();
        let Some(length) = self.term_at(0, "numbered").filter(|&length| is_number(length)) else {
            return Ok(None);
        };
        self.next += length;
        match self.count() {
            Some(number) if number <= MAX_HEAPS as u64 => Ok(Some(number as usize - 1)),
            _ => {
                let span = self.tokens[first].span.start..self.tokens[first + length].span.end;
                Err(Error::new(phrase!("error-heap-number", limit = MAX_HEAPS)).at(span))
            }
        }
    }

    /// Whether words like "to the heap" stand here, so that their "to" begins no range.
    pub(super) fn starts_place(&mut self) -> bool {
        let start = self.next;
        let is_place = self.place() != Ok(None);
        self.next = start;
        is_place
    }

    /// Reads words like "from heap 2" or "to both", if they stand here.
    fn place(&mut self) -> Result<Option<Place>, Error> {
        let start = self.next;
        if self.eat_term("from_heap")
            && let Some(index) = self.heap_number()?
        {
            return Ok(Some(Place::Heap(WhichHeap::Numbered(index))));
        }
        self.next = start;
        Ok(self.eat_lookup(PLACES))
    }

    /// Reads a place that stands before the amounts, as it often does in Polish and Russian:
    /// `weź ze stosu 1 lub 2`. A number after "heap" is then an amount, unless a colon follows it.
    fn place_before_amounts(&mut self) -> Option<Place> {
        let start = self.next;
        let Ok(Some(place)) = self.place() else { return None };
        let ends_in_number = matches!(self.tokens[self.next - 1].token, Token::Number(_));
        if self.eat_mark(':') || !ends_in_number {
            return Some(place);
        }
        let is_in_doubt =
            matches!(self.peek(), Token::Number(_)) || self.term_at(0, "to").is_some();
        self.next = start;
        if !is_in_doubt && self.eat_term("somewhere") { Some(Place::Any) } else { None }
    }

    /// Reads what follows the verb for `op`. That can be several clauses, as in
    /// `take 1 from one heap or 2 from both`. `amount` is given if the verb implies it, as "double"
    /// does.
    pub(super) fn short_clauses(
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
        let is_broken_list = set.len() > 1 && self.has_break_since(first);
        if is_broken_list && before.is_none() && place.is_some_and(|place| place != Place::Any) {
            return Err(self.which_move(first));
        }
        // Only `the same from both` says that any amount is one amount.
        if place == Some(Place::Both)
            && set == [Item::Family(Family::Any)]
            && !self.has_since(first, &["same"])
        {
            let hint = example("move a,b -> a-i,b-j for i in 1..a for j in 1..b");
            return Err(self.error_from(first, phrase!("error-needs-move")).hint(hint));
        }
        let mut rules = Vec::new();
        let mut own_op = op;
        loop {
            let mut rule = self.short_rule(own_op, set.clone(), place, scope, first)?;
            let k = Expr::local(rule.heap_names());
            rule.require(bounds.iter().map(|bound| k.clone().is(bound.how, bound.value.clone())));
            if place == Some(Place::Ends) {
                rules.extend(self.at_either_end(rule, first)?);
            } else {
                rules.push(rule);
            }
            let is_place_shared = before.is_some() || place.is_none_or(|place| place == Place::Any);
            if is_place_shared
                && amount.is_none()
                && let Some(other) = self.attempt(|parser| parser.next_preposition(op, first))
            {
                own_op = other;
                set = self.amounts(other)?;
                bounds.clear();
                self.eat_term("somewhere");
                continue;
            }
            if place.is_none() {
                break;
            }
            let more = self.attempt(|parser| parser.or_elsewhere(own_op, &set));
            let Some((other_set, other_place)) = more else { break };
            if other_set == set {
                self.count_copy(Item::list(&set, &letters(), None).len())?;
            } else {
                bounds.clear();
            }
            set = other_set;
            place = Some(other_place);
        }
        self.declare(rules[0].names(), rules[0].heap_names());
        self.doubt_any_heaps(first);
        Ok(rules)
    }

    /// The clause for the leftmost heap, and again for the rightmost.
    pub(super) fn at_either_end(
        &self,
        rule: MoveRule,
        first: usize,
    ) -> Result<Vec<MoveRule>, Error> {
        if rule.scope.heap.is_some() {
            let cause = phrase!("error-prefix-twice", found = self.text_from(first));
            return Err(self.error_from(first, cause));
        }
        let at = |end| MoveRule { scope: Scope { heap: Some(end), ..rule.scope }, ..rule.clone() };
        Ok(vec![at(WhichHeap::Leftmost), at(WhichHeap::Rightmost)])
    }

    /// `from any heaps` may leave the choice of one heap to the player, or of several. The clause's
    /// amounts began at the token with index `first`.
    fn doubt_any_heaps(&mut self, first: usize) {
        let end = std::mem::replace(&mut self.next, first);
        let found = (0..end - first).find_map(|at| Some((at, self.term_at(at, "from_any_heaps")?)));
        if let Some((at, length)) = found {
            self.next = first + at + length;
            let on_one = Reading::words(self.span_from(first + at), "");
            let cause = phrase!("doubt-any-heaps", found = self.text_from(first + at));
            self.doubt(first + at, cause, vec![on_one, Reading::AsRead]);
        }
        self.next = end;
    }

    /// Reads `or 2 from both`, and returns its amounts and its place. In `or from both`, the
    /// amounts are `same_set`.
    fn or_elsewhere(&mut self, op: Op, same_set: &[Item]) -> Option<(Vec<Item>, Place)> {
        self.eat_mark(',');
        if !self.eat_term("or") || self.starts_clause(0) {
            return None;
        }
        let set = if self.starts_place() { same_set.to_vec() } else { self.amounts(op).ok()? };
        let Ok(Some(place)) = self.place() else { return None };
        Some((set, place))
    }

    /// Reads "or by", and gives the operation that it stands for. In Polish and Russian one verb
    /// both adds and multiplies, and its preposition says which: `увеличить на 1 или в 2 раза`. The
    /// verb was for `op`, and ended just before the token with index `first`.
    fn next_preposition(&mut self, op: Op, first: usize) -> Option<Op> {
        let start = std::mem::replace(&mut self.next, first - 1);
        let verb_scales = self.term_at(0, "by_factor").is_some();
        self.next = start;
        self.eat_mark(',');
        self.eat_term("or");
        if self.next <= start || self.starts_place() {
            return None;
        }
        let prepositions = [("by", Preposition::By), ("by_factor", Preposition::ByFactor)];
        Some(match (op, self.eat_lookup(prepositions)?) {
            (Op::Add, Preposition::ByFactor) => Op::Multiply,
            (Op::Take, Preposition::ByFactor) => Op::Divide,
            (Op::Multiply, Preposition::By) if verb_scales => Op::Add,
            (Op::Divide, Preposition::By) if verb_scales => Op::Take,
            _ => op,
        })
    }

    /// The set of a short clause. `the same from both` is any amount.
    fn amounts(&mut self, op: Op) -> Result<Vec<Item>, Error> {
        if op == Op::Take
            && let Some(length) = self.term_at(0, "same")
            && self.term_at(length, "both").is_some()
        {
            self.next += length;
            return Ok(vec![Item::Family(Family::Any)]);
        }
        self.set(Some(op))
    }

    /// Builds the rule for one set at one place. After a division, it also reads "rounding up" or
    /// "rounding down".
    fn short_rule(
        &mut self,
        op: Op,
        set: Vec<Item>,
        place: Option<Place>,
        mut scope: Scope,
        first: usize,
    ) -> Result<MoveRule, Error> {
        let mut guard = None;
        let rounds_up =
            op == Op::Divide && self.eat_lookup([("down", false), ("up", true)]) == Some(true);
        let kind = match (place, op, set.as_slice()) {
            (Some(Place::Both), Op::Take | Op::Add, _) => on_both(op, set),
            (Some(Place::Several), Op::Take, _) => MoveKind::Several(set),
            (Some(Place::Several), ..) => {
                let error = self.error_from(first, phrase!("error-several-only-take"));
                return Err(error.hint(example("take 1 from one or more heaps")));
            }
            (None | Some(Place::Any), _, [Item::One(by)]) if rounds_up => {
                // Rounding up would leave a heap of 1 as it is.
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
        if let Some(Place::Heap(heap)) = place
            && scope.heap.replace(heap).is_some_and(|other| other != heap)
        {
            let cause = phrase!("error-prefix-twice", found = self.text_from(first));
            return Err(self.error_from(first, cause));
        }
        Ok(MoveRule { kind, guard, score: None, scope })
    }
}
