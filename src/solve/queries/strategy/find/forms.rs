//! The game's clauses with their amount left open, and what each amount does in each example.

use super::examples::Example;
use crate::rules::condition::Formula;
use crate::rules::placed::Placed;
use crate::rules::{Comparison, Expr, Item, Op, Scope};
use crate::{Int, Rules};

/// The most values of a loop that are tried in one example.
const MOST_VALUES: i64 = 2000;

/// What comes of offering one amount.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// The clause gives no move with it, as `take 0` gives none.
    Nothing,
    /// The move is legal, and keeps the outcome.
    Good,
    Bad,
}

pub(super) struct Form {
    /// A clause with at most one loop. Its conditions are those under which the game allows it.
    pub clause: Placed,
    /// In a `move`: the least value of the loop, if that is a constant.
    least: Option<i64>,
    results: Vec<Formula>,
    /// For each example, the amounts that are legal or barred as a repeat, rising.
    known: Vec<Vec<(i64, Effect)>>,
}

impl Form {
    /// The different kinds of move that the rules have on so many heaps.
    pub fn all(rules: &Rules, heap_count: usize) -> Vec<Form> {
        let mut clauses = rules.placed(heap_count).unwrap_or_default();
        clauses.retain(|clause| clause.loops.len() <= 1);
        // Whatever takes from one heap can be written as a `take`, unless the rules remember it.
        if !rules.visible().prev {
            let heaps = rules.placements(1, heap_count);
            clauses.extend(
                heaps
                    .iter()
                    .map(|picked| Placed::short(Op::Take, Vec::new(), picked[0], heap_count)),
            );
        }
        let mut forms: Vec<Form> = Vec::new();
        for clause in clauses {
            let is_alike = |form: &Form| {
                form.clause.op == clause.op
                    && form.clause.results == clause.results
                    && (clause.op.is_some() || form.clause.loops == clause.loops)
            };
            let is_a_take =
                clause.op.is_none() && !rules.visible().prev && takes_from_one_heap(&clause);
            if !is_a_take && !forms.iter().any(is_alike) {
                forms.push(Form::new(clause));
            }
        }
        forms
    }

    fn new(clause: Placed) -> Form {
        let lows = clause.loops.iter().flatten().map(|item| match item.ends() {
            Some((low, _)) => low.constant()?.to_i64(),
            None => Some(1),
        });
        let least = lows.collect::<Option<Vec<i64>>>().and_then(|lows| lows.into_iter().min());
        let results = clause.results.iter().map(Formula::new).collect();
        Form { least: least.filter(|_| clause.op.is_none()), results, clause, known: Vec::new() }
    }

    pub fn has_amount(&self) -> bool {
        !self.clause.loops.is_empty()
    }

    /// Looks at the examples that it has not seen yet.
    pub fn learn(&mut self, rules: &Rules, examples: &[Example]) {
        for example in &examples[self.known.len()..] {
            let mut known = match self.clause.op {
                Some(op) => self.amounts(op, rules, example),
                None => self.values(example),
            };
            known.sort_by_key(|&(amount, _)| amount);
            known.dedup_by_key(|(amount, _)| *amount);
            self.known.push(known);
        }
    }

    /// What is known of the amounts of a short clause.
    fn amounts(&self, op: Op, rules: &Rules, example: &Example) -> Vec<(i64, Effect)> {
        let heap = self.clause.picked[0];
        let before = &example.position.heaps;
        let mut known = Vec::new();
        for choice in &example.choices {
            let others_stay =
                (0..before.len()).all(|at| at == heap || choice.heaps[at] == before[at]);
            let amount = match &choice.used {
                _ if !others_stay || choice.heaps[heap] == before[heap] => continue,
                Some((used, amount)) if *used == op => amount.clone(),
                _ if op == Op::Take && !rules.visible().prev => &before[heap] - &choice.heaps[heap],
                _ => continue,
            };
            let effect = if choice.is_good { Effect::Good } else { Effect::Bad };
            known.extend(
                amount.to_i64().filter(|&amount| amount > 0).map(|amount| (amount, effect)),
            );
        }
        // The strategy has the game's `no repeat`, so it does not offer what that bars.
        let barred =
            rules.barred(&example.position).moves.into_iter().filter(|(used, _)| *used == op);
        known.extend(barred.filter_map(|(_, amount)| Some((amount.to_i64()?, Effect::Nothing))));
        known
    }

    /// What is known of the values of a `move` clause's loop. With no loop, the value is 0.
    fn values(&self, example: &Example) -> Vec<(i64, Effect)> {
        let size = example.heaps.size(self.clause.picked[0]);
        let ends = |item: &Item| match item.ends() {
            Some((low, high)) => {
                Formula::new(low).at(&example.heaps).zip(Formula::new(high).at(&example.heaps))
            }
            None => Some((1, size)),
        };
        let mut runs: Vec<(i64, i64)> =
            self.clause.loops.iter().flatten().filter_map(ends).collect();
        if !self.has_amount() {
            runs.push((0, 0));
        }
        let mut known = Vec::new();
        for value in
            runs.into_iter().flat_map(|(low, high)| (low..=high).take(MOST_VALUES as usize))
        {
            let Some(left) = self.left(example, value) else { continue };
            let is_this =
                |heaps: &[Int]| heaps.iter().zip(&left).all(|(heap, left)| *heap == *left);
            if let Some(choice) = example.choices.iter().find(|choice| is_this(&choice.heaps)) {
                known.push((value, if choice.is_good { Effect::Good } else { Effect::Bad }));
            }
        }
        known
    }

    /// The heaps that a `move` leaves. `None` if one would be negative.
    fn left(&self, example: &Example, amount: i64) -> Option<Vec<i64>> {
        let mut heaps = example.heaps.clone();
        heaps.set_amount(amount);
        self.results.iter().map(|result| result.at(&heaps).filter(|&left| left >= 0)).collect()
    }

    pub fn good_amounts(&self, index: usize) -> impl DoubleEndedIterator<Item = i64> {
        self.known[index]
            .iter()
            .filter(|(_, effect)| *effect == Effect::Good)
            .map(|&(amount, _)| amount)
    }

    /// The effect of an amount, if it is legal or barred as a repeat.
    #[inline]
    pub fn known_effect(&self, index: usize, amount: i64) -> Option<Effect> {
        let known = &self.known[index];
        known.binary_search_by_key(&amount, |&(known, _)| known).ok().map(|at| known[at].1)
    }

    pub fn effect(&self, index: usize, example: &Example, amount: i64) -> Effect {
        if let Some(effect) = self.known_effect(index, amount) {
            return effect;
        }
        let size = example.heaps.size(self.clause.picked[0]);
        let is_no_move = match self.clause.op {
            Some(op) if amount < op.least_amount() => true,
            Some(Op::Take) => amount > size,
            Some(Op::Add) => false,
            Some(Op::Multiply | Op::Divide) => size == 0,
            None => {
                self.least.is_some_and(|least| amount < least)
                    || self.left(example, amount).is_none()
            }
        };
        if is_no_move { Effect::Nothing } else { Effect::Bad }
    }

    /// The clause that offers just this amount.
    pub fn offering(&self, amount: &Expr, mut conditions: Vec<Expr>, scope: Scope) -> Placed {
        if let Some(least) = self.least.filter(|_| amount.has_variables()) {
            let value = Expr::local(self.clause.heap_count);
            conditions.insert(
                0,
                match least {
                    1 => value.is(Comparison::Greater, Expr::number(0)),
                    _ => value.is(Comparison::AtLeast, Expr::number(least).simplified()),
                },
            );
        }
        let loops = self.clause.loops.iter().map(|_| vec![Item::One(amount.clone())]).collect();
        Placed { loops, conditions, scope, ..self.clause.clone() }
    }
}

/// Whether a `move` changes just one heap, and by a multiple of its loop at most.
fn takes_from_one_heap(clause: &Placed) -> bool {
    let heaps = 0..clause.heap_count;
    let mut changed = heaps.filter(|&heap| clause.results[heap].simplified() != Expr::local(heap));
    match (changed.next(), changed.next()) {
        (Some(heap), None) => {
            let taken = Expr::local(heap)
                .with(crate::rules::Arithmetic::Minus, clause.results[heap].clone());
            taken.simplified().constant().is_some_and(|taken| taken > 0)
        }
        _ => false,
    }
}
