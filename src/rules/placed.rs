//! Clauses for a fixed number of heaps, in which every heap has a name.
//!
//! A strategy chooses a move by the whole position, so its conditions may read heaps that the game's
//! clause does not name. A [`Placed`] clause can, and is spelt again as the shortest clause that
//! names them.

use super::compiled::Rules;
use super::syntax::Arithmetic::Minus;
use super::syntax::Comparison::AtLeast;
use super::syntax::{
    Expr, Family, Item, MoveKind, MoveRule, Op, Replacement, Scope, Syntax, Var, WhichHeap, letters,
};

/// With more heaps, their letters would run into the names of the loops.
const MOST_HEAPS: usize = 8;
const LOOP_NAMES: [&str; 3] = ["k", "i", "j"];

/// The locals are all the heaps, and then the loops.
///
/// If the rules keep the heaps' places, the heaps are named from the left. If not, the clause is
/// for the heaps in any order, and changes those named first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub heap_count: usize,
    /// The operation of a short clause. Its amount is the one loop.
    pub op: Option<Op>,
    /// The heaps that the clause changes. A family such as `odd` stops at the first of them.
    pub picked: Vec<usize>,
    /// What each heap becomes, picked or not.
    pub results: Vec<Expr>,
    pub loops: Vec<Vec<Item>>,
    /// The guard, as conditions that must all hold.
    pub conditions: Vec<Expr>,
    pub scope: Scope,
}

impl Placed {
    /// The short clause on one heap, with no guard.
    pub fn short(op: Op, set: Vec<Item>, heap: usize, heap_count: usize) -> Placed {
        let mut results: Vec<Expr> = (0..heap_count).map(Expr::local).collect();
        results[heap] = Expr::local(heap).with(op.arithmetic(), Expr::local(heap_count));
        Placed {
            heap_count,
            op: Some(op),
            picked: vec![heap],
            results,
            loops: vec![set],
            conditions: Vec::new(),
            scope: Scope::ALWAYS,
        }
    }

    fn of(rule: &MoveRule, picked: Vec<usize>, heap_count: usize) -> Option<Placed> {
        let heaps: Vec<Expr> = (0..heap_count).map(Expr::local).collect();
        let place = |expr: &Expr| {
            let placed = expr.substituted(&|var| match var {
                Var::Local(name) => match picked.get(name) {
                    Some(&heap) => Expr::local(heap),
                    None => Expr::local(heap_count + name - picked.len()),
                },
                Var::Index(name) => Expr::number(picked[name] + 1),
                other => Expr::Var(other),
            });
            // A clause may be spelt again with `n` for a heap, which an aggregate would capture.
            if placed.uses(&|var| var == Var::Each) { placed.over(&heaps) } else { placed }
        };
        let mut results = heaps.clone();
        let op = match &rule.kind {
            MoveKind::Short(op, _) => {
                results[picked[0]] = place(&Expr::local(0).with(op.arithmetic(), Expr::local(1)));
                Some(*op)
            }
            MoveKind::Replace(replacement) if replacement.loops.len() <= LOOP_NAMES.len() => {
                for (&heap, result) in picked.iter().zip(&replacement.results) {
                    results[heap] = place(result);
                }
                None
            }
            _ => return None,
        };
        let place_set = |set: &Vec<Item>| set.iter().map(|item| item.map(&place)).collect();
        let loops = rule.sets().iter().map(place_set).collect();
        let is_there = rule.scope.heap.iter().flat_map(|heap| heap.conditions(picked[0], &heaps));
        let guard = rule.guard.iter().flat_map(|guard| place(guard).conjuncts());
        let conditions = is_there.chain(guard).collect();
        let scope = Scope { heap: None, ..rule.scope };
        Some(Placed { heap_count, op, picked, results, loops, conditions, scope })
    }

    /// The names of the locals, for people.
    pub fn names(&self) -> Vec<String> {
        let mut names = if self.heap_count == 1 { vec!["n".into()] } else { letters() };
        names.truncate(self.heap_count);
        names.extend(LOOP_NAMES[..self.loops.len()].iter().map(|&name| name.into()));
        names
    }

    /// The value of the one loop, if it has just one.
    pub fn amount(&self) -> Option<&Expr> {
        match self.loops.as_slice() {
            [set] if let [Item::One(amount)] = set.as_slice() => Some(amount),
            _ => None,
        }
    }

    /// An expression in the heaps, as it is after a move of this clause.
    pub fn after(&self, expr: &Expr) -> Expr {
        let later = expr.substituted(&|var| match var {
            Var::Local(heap) => self.results[heap].clone(),
            other => Expr::Var(other),
        });
        later.over(&self.results).simplified()
    }

    /// The same clause with `change` applied to each expression.
    fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Placed {
        let in_set = |set: &Vec<Item>| set.iter().map(|item| item.map(change)).collect();
        Placed {
            results: self.results.iter().map(change).collect(),
            loops: self.loops.iter().map(in_set).collect(),
            conditions: self.conditions.iter().map(change).collect(),
            ..self.clone()
        }
    }

    /// Whether the amounts or the guard read the heap, or the move changes it.
    fn involves(&self, heap: usize) -> bool {
        let picked_results = self.picked.iter().map(|&picked| &self.results[picked]);
        let amounts = self.loops.iter().flatten().flat_map(Item::exprs);
        let mut exprs = amounts.chain(&self.conditions).chain(picked_results);
        self.picked.contains(&heap) || exprs.any(|expr| expr.uses(&|var| var == Var::Local(heap)))
    }

    /// The clause with no operation, and so with the conditions that an operation implies. A loop
    /// over one number is written out.
    pub fn written_out(&self) -> Placed {
        let mut clause = Placed { op: None, ..self.clone() };
        if let Some(op) = self.op {
            let is_enough = |item: &Item| match item.ends() {
                Some((low, _)) => low.constant().is_some_and(|low| low >= op.least_amount()),
                None => op.least_amount() == 1 && item.excluded().is_empty(),
            };
            if !self.loops[0].iter().all(is_enough) {
                let least = Expr::number(op.least_amount());
                clause.conditions.insert(0, Expr::local(self.heap_count).is(AtLeast, least));
            }
            if matches!(op, Op::Multiply | Op::Divide) {
                clause.conditions.push(Expr::local(self.picked[0]).is(AtLeast, Expr::number(1)));
            }
        }
        let Some(amount) = self.amount().filter(|amount| !amount.has_variables()) else {
            return clause.map(&Expr::simplified);
        };
        let value =
            |var| if var == Var::Local(self.heap_count) { amount.clone() } else { Expr::Var(var) };
        clause = Placed {
            loops: Vec::new(),
            ..clause.map(&|expr| expr.substituted(&value).simplified())
        };
        clause
            .conditions
            .retain(|condition| condition.constant().is_none_or(|holds| holds.is_zero()));
        clause
    }

    /// The clause in the rule language, for a game with these `rules`. `None` if it has no spelling.
    fn spelt(&self, rules: &Rules) -> Option<MoveRule> {
        let heaps = 0..self.heap_count;
        let is_alone = heaps.clone().all(|heap| heap == self.picked[0] || !self.involves(heap));
        // Only a short clause sets `prev`, and there the other of two heaps is what the total leaves.
        let must_stay_short = rules.visible().prev && self.op.is_some();
        let (mut rule, conditions) = match self.op {
            Some(op) if is_alone || must_stay_short && self.heap_count == 2 => {
                self.as_short(op, rules)
            }
            Some(_) if must_stay_short => return None,
            _ => self.written_out().as_replacement(rules)?,
        };
        rule.require(conditions);
        Some(rule)
    }

    fn as_short(&self, op: Op, rules: &Rules) -> (MoveRule, Vec<Expr>) {
        let rename = |var| match var {
            Var::Local(local) if local == self.picked[0] => Expr::local(0),
            Var::Local(local) if local == self.heap_count => Expr::local(1),
            Var::Local(_) => Expr::Var(Var::Total).with(Minus, Expr::local(0)),
            other => Expr::Var(other),
        };
        let mut short = self.map(&|expr| expr.substituted(&rename).simplified());
        let heap = (rules.keeps_places() && self.heap_count > 1)
            .then_some(WhichHeap::Numbered(self.picked[0]));
        let kind = MoveKind::Short(op, short.loops.remove(0));
        (MoveRule::bare(kind, Scope { heap, ..self.scope }), short.conditions)
    }

    fn as_replacement(&self, rules: &Rules) -> Option<(MoveRule, Vec<Expr>)> {
        let last = (0..self.heap_count).rfind(|&heap| self.involves(heap))?;
        let named = if rules.keeps_places() { self.heap_count } else { last + 1 };
        let mut clause = self.clone();
        // In a `move`, a family stops at the heap named first.
        for item in clause.loops.iter_mut().flatten().filter(|_| self.picked[0] != 0) {
            if *item == Item::Family(Family::Any) {
                *item = Item::Range(Expr::number(1), Expr::local(self.picked[0]));
            }
            item.ends()?;
        }
        let rename = |var| match var {
            Var::Local(local) if local >= self.heap_count => {
                Expr::local(local - self.heap_count + named)
            }
            other => Expr::Var(other),
        };
        let Placed { mut results, loops, conditions, scope, .. } =
            clause.map(&|expr| expr.substituted(&rename));
        results.truncate(named);
        let mut names = self.names();
        names.drain(named..self.heap_count);
        let kind = MoveKind::Replace(Replacement { names, results, loops });
        Some((MoveRule::bare(kind, scope), conditions))
    }
}

impl Rules {
    /// Each way to choose `arity` of so many heaps that is a clause of its own.
    pub(crate) fn placements(&self, arity: usize, heap_count: usize) -> Vec<Vec<usize>> {
        let mut choices = self.choices_of_heaps(arity, heap_count);
        // Where the heaps come in any order, the first choice stands for all.
        if !self.keeps_places() {
            choices.truncate(1);
        }
        choices
    }

    /// Each way in which a clause can choose `arity` of so many heaps, by their indexes.
    pub(crate) fn choices_of_heaps(&self, arity: usize, heap_count: usize) -> Vec<Vec<usize>> {
        let in_row = self.meaning().chooses_neighbours;
        let mut choices: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..arity {
            for picked in std::mem::take(&mut choices) {
                let may_follow = |next: &usize| match picked.last() {
                    Some(last) if in_row => *next == last + 1,
                    _ => !picked.contains(next),
                };
                let nexts = (0..heap_count).filter(may_follow);
                choices.extend(nexts.map(|next| [picked.as_slice(), &[next]].concat()));
            }
        }
        choices
    }

    /// The clauses on so many heaps. `None` if their number can change, or if some clause is a pass,
    /// an octal code or a take from several heaps.
    pub(crate) fn placed(&self, heap_count: usize) -> Option<Vec<Placed>> {
        self.placed_by(heap_count, Rules::placements)
    }

    /// As [`Self::placed`], but with a clause for every choice of heaps, even where their order does
    /// not matter.
    pub(crate) fn placed_everywhere(&self, heap_count: usize) -> Option<Vec<Placed>> {
        self.placed_by(heap_count, Rules::choices_of_heaps)
    }

    fn placed_by(
        &self,
        heap_count: usize,
        choose: fn(&Rules, usize, usize) -> Vec<Vec<usize>>,
    ) -> Option<Vec<Placed>> {
        if !self.keeps_heap_count() || heap_count > MOST_HEAPS {
            return None;
        }
        let mut clauses = Vec::new();
        for rule in &self.syntax().moves {
            if !matches!(rule.kind, MoveKind::Short(..) | MoveKind::Replace(_)) {
                return None;
            }
            for picked in choose(self, rule.arity(), heap_count) {
                if rule.scope.numbered_heap().is_none_or(|heap| heap == picked[0]) {
                    clauses.push(Placed::of(rule, picked, heap_count)?);
                }
            }
        }
        Some(clauses)
    }

    /// The rules whose moves are those of `clauses`, less any that this game bars as a repeat. They
    /// are read back from their text, so they are just what a user gets who types it.
    pub(crate) fn restricted_to(&self, clauses: &[Placed]) -> Option<Rules> {
        let moves: Vec<MoveRule> =
            clauses.iter().map(|clause| clause.spelt(self)).collect::<Option<_>>()?;
        let Syntax { no_repeat, no_repeat_own, no_repeat_heap, .. } = *self.syntax();
        let ordered = self.keeps_places() && moves.iter().any(|rule| rule.arity() > 1);
        let switches =
            Syntax { no_repeat, no_repeat_own, no_repeat_heap, ordered, ..Syntax::default() };
        Rules::literal(&switches.with_moves(moves).to_string()).ok()
    }

    /// The same moves, with nothing about how the game ends.
    pub(crate) fn moves_alone(&self) -> Rules {
        Rules::of_syntax(Syntax { ends: Vec::new(), misere: false, ..self.syntax().clone() })
    }
}
