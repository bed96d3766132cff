//! Covers the examples that need a move with a few clauses, greedily: each time the one that serves
//! the most for its length.

use rustc_hash::FxHashSet;

use super::Hints;
use super::amounts::{Amount, Bases};
use super::examples::Examples;
use super::forms::{Effect, Form};
use super::guards::{Column, Guard};
use crate::rules::condition::Formula;
use crate::rules::placed::Placed;
use crate::rules::{Context, Expr, Scope};
use crate::solve::queries::pattern::Term;
use crate::{Rules, Work};

/// The most clauses for one player at one stage of the game.
const MOST_CLAUSES: usize = 16;
/// Amounts are made to fit the moves of this many examples.
const SEEDS: usize = 5;
/// They are first tried on this many.
const TRIED_ON: usize = 64;
/// So many of those that did best get a guard, beside the constants.
const SHORTLISTED: usize = 10;
/// A clause counts as this many characters longer than it is, as each is one more thing to remember.
const OVERHEAD: f64 = 40.0;
/// A formula for the amount is easy to remember only if it needs no guard. With one it counts as this
/// much longer still, so that a table of constants is preferred.
const GUARDED_FORMULA: f64 = 40.0;

/// A clause, with the needs that it serves.
struct Candidate {
    form: usize,
    amount: Expr,
    conditions: Vec<Expr>,
    serves: FxHashSet<usize>,
    /// The open needs that it serves, for each character.
    score: f64,
}

pub(super) struct Cover<'a> {
    pub rules: &'a Rules,
    pub hints: &'a Hints,
    pub examples: &'a Examples,
    pub forms: &'a [Form],
    pub bases: Bases,
    pub columns: Vec<Column>,
}

/// About `count` of the items, evenly spread.
fn spread(items: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(items.len());
    (0..count).map(|index| items[(2 * index + 1) * items.len() / (2 * count)]).collect()
}

impl Cover<'_> {
    /// Clauses that offer a good move in every example that needs one, and never a bad one.
    pub fn clauses(&self, work: &mut Work) -> Option<Vec<Placed>> {
        let visible = self.rules.visible();
        let scope_of = |context: &Context| Scope {
            opening: context.opening,
            side: visible.turn.then_some(context.turn),
            ..Scope::ALWAYS
        };
        let mut parts: Vec<(Scope, Vec<usize>)> = Vec::new();
        for (index, example) in self.examples.all.iter().enumerate() {
            let scope = scope_of(&example.position.context);
            match parts.iter_mut().find(|(known, _)| *known == scope) {
                Some((_, members)) => members.push(index),
                None => parts.push((scope, vec![index])),
            }
        }
        let mut clauses: Vec<Placed> = Vec::new();
        for (scope, members) in parts {
            for Candidate { form, amount, conditions, .. } in self.cover(&members, work)? {
                let clause = self.forms[form].offering(&amount, conditions, scope);
                let other_side = Scope { side: scope.side.map(crate::Player::other), ..scope };
                match clauses
                    .iter_mut()
                    .find(|twin| **twin == Placed { scope: other_side, ..clause.clone() })
                {
                    Some(twin) => twin.scope.side = None,
                    None => clauses.push(clause),
                }
            }
        }
        Some(clauses)
    }

    fn cover(&self, members: &[usize], work: &mut Work) -> Option<Vec<Candidate>> {
        let need = |index: usize| self.examples.all[index].need;
        let mut open: Vec<usize> =
            members.iter().copied().filter(|&index| need(index).is_some()).collect();
        let mut chosen: Vec<Candidate> = Vec::new();
        while !open.is_empty() {
            if chosen.len() == MOST_CLAUSES {
                return None;
            }
            let best = self.best(members, &open, work)?;
            open.retain(|&index| need(index).is_some_and(|need| !best.serves.contains(&need)));
            chosen.push(best);
        }
        // Later clauses may serve all that an earlier one did.
        for index in (0..chosen.len()).rev() {
            let clause = chosen.remove(index);
            if !clause
                .serves
                .iter()
                .all(|need| chosen.iter().any(|other| other.serves.contains(need)))
            {
                chosen.insert(index, clause);
            }
        }
        Some(merged(chosen))
    }

    /// The amounts that are good in the most `open` examples, each with the index of its form.
    fn shortlist(&self, open: &[usize], work: &mut Work) -> Option<Vec<(usize, Amount)>> {
        let tried_on = spread(open, TRIED_ON);
        let mut seeds = spread(open, SEEDS);
        seeds.push(open[0]);
        let mut scored = Vec::new();
        for (index, form) in self.forms.iter().enumerate() {
            let mut amounts = Vec::new();
            // The move that an example needs may be one on its heaps in another order.
            let is_seed = |example: &usize| {
                seeds
                    .iter()
                    .any(|&seed| self.examples.all[seed].need == self.examples.all[*example].need)
            };
            for &seed in open.iter().filter(|example| is_seed(example)) {
                let good = || form.good_amounts(seed);
                for wanted in good().take(3).chain(good().next_back()) {
                    let fitting =
                        self.bases.fitting(wanted, seed, form.clause.op.is_none(), self.hints);
                    amounts.extend(
                        fitting
                            .into_iter()
                            .filter(|amount| form.has_amount() || amount.is_constant()),
                    );
                }
            }
            amounts.sort_unstable();
            amounts.dedup();
            work.spend(amounts.len() * (1 + tried_on.len() / 4))?;
            for amount in amounts {
                let is_good = |example: &&usize| {
                    form.known_effect(**example, self.bases.value(amount, **example))
                        == Some(Effect::Good)
                };
                scored.push((tried_on.iter().filter(is_good).count(), index, amount));
            }
        }
        scored.sort_by_key(|&(hits, ..)| std::cmp::Reverse(hits));
        let (constants, mut formulas): (Vec<_>, Vec<_>) =
            scored.into_iter().partition(|(.., amount)| amount.is_constant());
        // Of formulas that do equally well, the shortest are kept.
        formulas.truncate(4 * SHORTLISTED);
        let names = self.forms.first()?.clause.names();
        formulas.sort_by_cached_key(|&(hits, _, amount)| {
            (std::cmp::Reverse(hits), self.bases.expr(amount).text(&names).len())
        });
        let best =
            constants.into_iter().take(SHORTLISTED).chain(formulas.into_iter().take(SHORTLISTED));
        Some(best.map(|(_, form, amount)| (form, amount)).collect())
    }

    fn best(&self, members: &[usize], open: &[usize], work: &mut Work) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        for (form, amount) in self.shortlist(open, work)? {
            let to_beat = best.as_ref().map_or(0.0, |best| best.score);
            let candidate = self.guarded(form, amount, members, open, to_beat, work);
            best = candidate.filter(|candidate| candidate.score > to_beat).or(best);
            work.check().ok()?;
        }
        best
    }

    /// The clause for one amount, with a guard. `None` also if it cannot have a score `to_beat`.
    fn guarded(
        &self,
        index: usize,
        amount: Amount,
        members: &[usize],
        open: &[usize],
        to_beat: f64,
        work: &mut Work,
    ) -> Option<Candidate> {
        let form = &self.forms[index];
        let examples = &self.examples.all;
        let names = form.clause.names();
        let effect = |example: usize| {
            form.effect(example, &examples[example], self.bases.value(amount, example))
        };
        let needs_of = |examples_at: &mut dyn Iterator<Item = usize>| -> FxHashSet<usize> {
            examples_at.filter_map(|example| examples[example].need).collect()
        };
        work.spend(members.len())?;
        let wanted: Vec<usize> =
            open.iter().copied().filter(|&example| effect(example) == Effect::Good).collect();
        let expr = self.bases.expr(amount);
        let mut length = OVERHEAD + expr.text(&names).len() as f64;
        if form.clause.op.is_none() {
            length += 10.0;
        }
        if needs_of(&mut wanted.iter().copied()).len() as f64 / length <= to_beat {
            return None;
        }
        let bad: Vec<usize> =
            members.iter().copied().filter(|&example| effect(example) == Effect::Bad).collect();
        let own = if bad.is_empty() { Vec::new() } else { self.own_columns(form, amount, work)? };
        let columns: Vec<&Column> = self.columns.iter().chain(&own).collect();
        let guard = Guard::fit(&columns, &wanted, &bad, work)?;
        let conditions = guard.conditions();
        length += conditions.iter().map(|test| 5 + test.text(&names).len()).sum::<usize>() as f64;
        if !amount.is_constant() && !conditions.is_empty() {
            length += GUARDED_FORMULA;
        }
        let gain = needs_of(&mut wanted.into_iter().filter(|&example| guard.passes(example))).len();
        let is_served =
            |example: &usize| guard.passes(*example) && effect(*example) == Effect::Good;
        let serves = needs_of(&mut members.iter().copied().filter(is_served));
        Some(Candidate {
            form: index,
            amount: expr,
            conditions,
            serves,
            score: gain as f64 / length,
        })
    }

    /// The columns that depend on the amount: itself, the game's own guard, and what the game's rule
    /// says of the result.
    fn own_columns(&self, form: &Form, amount: Amount, work: &mut Work) -> Option<Vec<Column>> {
        let clause = &form.clause;
        let names = clause.names();
        let value = Expr::local(clause.heap_count);
        let expr = self.bases.expr(amount);
        let mut terms = clause.conditions.clone();
        terms
            .extend(self.hints.rule.iter().chain(&self.hints.terms).map(|term| clause.after(term)));
        if amount.is_constant() {
            let fixed = |var| if Expr::Var(var) == value { expr.clone() } else { Expr::Var(var) };
            terms = terms.iter().map(|term| term.substituted(&fixed).simplified()).collect();
        } else {
            terms.push(value);
        }
        work.spend(terms.len() * self.examples.all.len())?;
        let formulas: Vec<Formula> = terms.iter().map(Formula::new).collect();
        let mut values = vec![Vec::new(); terms.len()];
        for (index, example) in self.examples.all.iter().enumerate() {
            let mut heaps = example.heaps.clone();
            heaps.set_amount(self.bases.value(amount, index));
            for (values, formula) in values.iter_mut().zip(&formulas) {
                values.push(formula.at(&heaps).unwrap_or(0));
            }
        }
        let column =
            |(term, values): (Expr, Vec<i64>)| Column::new(Term::of(term), &values, &names);
        Some(terms.into_iter().zip(values).map(column).collect())
    }
}

/// Joins the clauses that offer the same move, by `or`.
fn merged(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        match kept
            .iter_mut()
            .find(|twin| twin.form == candidate.form && twin.amount == candidate.amount)
        {
            Some(twin) => {
                let either = vec![
                    Expr::all(std::mem::take(&mut twin.conditions)),
                    Expr::all(candidate.conditions),
                ];
                twin.conditions = vec![Expr::any(either)];
            }
            None => kept.push(candidate),
        }
    }
    kept
}
