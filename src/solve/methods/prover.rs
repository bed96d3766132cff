//! The methods that guess a game's own rule from small positions, and prove it for every size.

use std::sync::Arc;

use super::automata::{Guesses, Numeration};
use super::proof::{Labels, Proof};
use super::sandwich;
use super::stretches::Stretches;
use super::sums::HeapValues;
use crate::rules::phases::{Free, Phases};
use crate::rules::{Halt, MoveKind, Op};
use crate::solve::answer::Outcome;
use crate::solve::finder::{Found, Options, Sink};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote, Role, Stall};
use crate::solve::query::{Query, Want};
use crate::solve::reason::{Law, Reason};
use crate::solve::rule::Rule;
use crate::solve::value::Labelling;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, Work, phrase};

/// For stretches, a heap beside the large one may have up to this many stones.
pub(super) const SMALL_HEAP: i64 = 1 << 10;
/// The oldest proof goes when there would be more than this, and so does the oldest trial.
const MOST_KEPT: usize = 16;
/// A query is given up once so many of its roots have led to no proof.
pub(super) const MOST_FAILURES: usize = 4;

/// What a proof is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Form {
    Stretches,
    Automaton,
    /// Stretches, for two linear games that enclose this one.
    Sandwich,
}

/// The positions that one proof is to cover. Equal scopes share a [`Trial`].
#[derive(PartialEq)]
struct Scope {
    /// Its free heaps are empty.
    start: Position,
    free: Free,
    /// Those that an automaton may be in.
    numerations: Vec<Numeration>,
}

struct Goal {
    scope: Scope,
    /// Stretches must reach this size of their heap, or else have no end.
    reach: Option<Int>,
}

/// How far the search for one proof has come.
enum Progress {
    Fresh,
    Unfolded(Arc<Phases>),
    /// With `is_stuck`, they will get no further, but still serve the sizes that they cover.
    Stretches {
        stretches: Box<Stretches>,
        is_stuck: bool,
    },
    Automaton(Box<Guesses>),
    Failed,
}

struct Trial {
    scope: Scope,
    progress: Progress,
    stall: Stall,
}

pub(in crate::solve) struct Prover {
    rules: Rules,
    form: Form,
    labelling: Labelling,
    proofs: Vec<Proof>,
    trials: Vec<Trial>,
    /// How many of the present query's roots have been seen to, and how many of those got no proof.
    done: usize,
    failures: usize,
}

/// The numerations worth trying: the usual three, any base that the rules divide by or whose digits
/// they ask about, and Pell digits where a move can change two heaps, as in Wythoff's game.
fn numerations(rules: &Rules) -> Vec<Numeration> {
    let divisions = rules.syntax().moves.iter().filter_map(|rule| match &rule.kind {
        MoveKind::Short(Op::Divide, set) => Some(set),
        _ => None,
    });
    let divisors: Vec<_> =
        divisions.flatten().filter_map(|item| item.ends()?.0.constant()).collect();
    let fitting = Numeration::fitting(rules.syntax().exprs());
    let is_own =
        |base: &u8| divisors.contains(&(*base).into()) || fitting == [Numeration::Base(*base)];
    let own = [5, 6, 7, 10].into_iter().filter(is_own);
    let bases = [2, 3].into_iter().chain(own).map(Numeration::Base);
    let joins_heaps = rules.syntax().moves.iter().any(|rule| rule.arity() > 1);
    bases.chain([Numeration::Fibonacci]).chain(joins_heaps.then_some(Numeration::Pell)).collect()
}

impl Progress {
    /// Goes on towards the proof. `None` at a limit, which `work` then knows, or if it has failed.
    fn advance(
        &mut self,
        prover: (&Rules, Form, Labelling),
        goal: &Goal,
        work: &mut Work,
    ) -> Option<Labels> {
        let (rules, form, labelling) = prover;
        loop {
            *self = match self {
                Progress::Fresh if form == Form::Sandwich => {
                    let stretches = sandwich::prove(rules, labelling, goal.scope.free, work)?;
                    return Some(Labels::Stretches(Arc::new(stretches)));
                }
                Progress::Fresh => {
                    let phases = Phases::new(rules, &goal.scope.start, goal.scope.free, work)?;
                    Progress::Unfolded(Arc::new(phases))
                }
                Progress::Unfolded(phases) if form == Form::Stretches => Progress::Stretches {
                    stretches: Box::new(Stretches::new(phases, labelling, work)?),
                    is_stuck: false,
                },
                Progress::Unfolded(phases) => {
                    let guesses = Guesses::new(phases, labelling, &goal.scope.numerations, work)?;
                    Progress::Automaton(Box::new(guesses))
                }
                Progress::Stretches { stretches, is_stuck } => {
                    let heap = goal.reach.clone().unwrap_or_else(|| stretches.far());
                    if *is_stuck && !stretches.covers(&heap) {
                        return None;
                    }
                    stretches.extend(&heap, work)?;
                    if goal.reach.is_none() && !stretches.is_whole() {
                        return None;
                    }
                    break;
                }
                Progress::Automaton(guesses) => {
                    return Some(Labels::Automaton(Box::new(guesses.prove(work)?)));
                }
                Progress::Failed => return None,
            };
        }
        match std::mem::replace(self, Progress::Fresh) {
            Progress::Stretches { stretches, .. } => Some(Labels::Stretches(stretches.into())),
            _ => None,
        }
    }

    fn fail(&mut self) {
        match self {
            Progress::Stretches { is_stuck, .. } => *is_stuck = true,
            _ => *self = Progress::Failed,
        }
    }
}

impl Prover {
    /// Proves the nimbers of single heaps, and so solves a sum of any number of them.
    pub fn for_nimbers(rules: &Rules, form: Form) -> Option<Box<dyn Method>> {
        let has_nimbers = rules.meaning().kind.is_sum() && !rules.meaning().misere;
        if has_nimbers { Prover::boxed(rules, form, Labelling::Nimbers) } else { None }
    }

    /// Proves the outcomes of a fixed number of heaps.
    pub fn for_outcomes(rules: &Rules, form: Form) -> Option<Box<dyn Method>> {
        let stuck = Outcome::after(rules.last_move_verdict());
        Prover::boxed(rules, form, Labelling::Outcomes { stuck })
    }

    fn boxed(rules: &Rules, form: Form, labelling: Labelling) -> Option<Box<dyn Method>> {
        if form == Form::Sandwich && !sandwich::is_needed(rules) {
            return None;
        }
        Some(Box::new(Prover {
            rules: rules.clone(),
            form,
            labelling,
            proofs: Vec::new(),
            trials: Vec::new(),
            done: 0,
            failures: 0,
        }))
    }

    fn proof_of(&mut self, position: &Position) -> Option<&mut Proof> {
        self.proofs.iter_mut().rev().find(|proof| proof.judge(position).is_some())
    }

    /// The goal that covers `start`, where stretches let the heap with the index `large` grow.
    fn goal(
        &self,
        start: &Position,
        large: Option<usize>,
        numerations: Vec<Numeration>,
    ) -> Option<Goal> {
        let reach = Some(start.largest_heap().clone());
        let mut start = self.rules.visible().in_place(start);
        let free = match (self.labelling, self.form) {
            (Labelling::Nimbers, _) => {
                start = Position::start(vec![Int::ZERO]);
                Free::Summand
            }
            (_, Form::Sandwich) if start.heaps.len() > 1 => return None,
            (_, Form::Stretches | Form::Sandwich) => {
                start.heaps[large?] = Int::ZERO;
                if *start.largest_heap() > SMALL_HEAP {
                    return None;
                }
                Free::One(large?)
            }
            (_, Form::Automaton) => {
                start.heaps.fill(Int::ZERO);
                Free::All
            }
        };
        let numerations = if self.form == Form::Automaton { numerations } else { Vec::new() };
        Some(Goal { scope: Scope { start, free, numerations }, reach })
    }

    fn goal_for(&self, root: &Position) -> Option<Goal> {
        let large = (0..root.heaps.len()).max_by_key(|&index| &root.heaps[index]);
        self.goal(root, large, numerations(&self.rules))
    }

    fn goal_for_all(&self, query: &Query) -> Option<Goal> {
        let starts = query.roots.region()?;
        let heaps = starts.ranges.iter().map(|range| range.end().unwrap_or(&range.low).clone());
        let start = Position { heaps: heaps.collect(), context: starts.context.clone() };
        let large = match starts.varying()[..] {
            [only] => Some(only),
            _ => None,
        };
        let mut tried = numerations(&self.rules);
        tried.retain(|numeration| query.forms.numerations.contains(numeration));
        if tried.is_empty() {
            tried = query.forms.numerations.to_vec();
        }
        let goal = self.goal(&start, large, tried)?;
        Some(Goal { reach: goal.reach.filter(|_| !starts.is_open()), ..goal })
    }

    /// Goes on with the trial for the goal, and keeps the proof if it is found.
    fn prove(&mut self, goal: Option<Goal>, budget: &Budget) -> Result<Attempt, Limit> {
        let Some(goal) = goal else { return Ok(Attempt::GaveUp) };
        let (mut progress, mut stall) =
            match self.trials.iter().position(|trial| trial.scope == goal.scope) {
                Some(index) => {
                    let trial = self.trials.remove(index);
                    (trial.progress, trial.stall)
                }
                None => (Progress::Fresh, Stall::default()),
            };
        let ended = stall.attempt(budget, || {
            let mut work = Work::new(budget);
            let found =
                progress.advance((&self.rules, self.form, self.labelling), &goal, &mut work);
            let Some(labels) = found else {
                work.check()?;
                progress.fail();
                return Ok(Attempt::GaveUp);
            };
            let enclosed = (self.form == Form::Sandwich).then(|| self.rules.clone());
            keep(&mut self.proofs, Proof { labelling: self.labelling, labels, enclosed });
            Ok(Attempt::Solved)
        });
        if ended != Ok(Attempt::Solved) {
            keep(&mut self.trials, Trial { scope: goal.scope, progress, stall });
        }
        ended
    }

    /// Proves a rule for `root`, unless there is one. It halts when the attempt is to end.
    fn cover(&mut self, root: &Position, budget: &Budget) -> Result<(), Halt> {
        if self.proof_of(root).is_some() {
            return Ok(());
        }
        match self.prove(self.goal_for(root), budget)? {
            Attempt::Solved => Ok(()),
            Attempt::NeedsMore | Attempt::Gained => Err(Halt::Limit(Limit::Time)),
            Attempt::GaveUp => {
                self.failures += 1;
                if self.failures < MOST_FAILURES { Ok(()) } else { Err(Halt::Enough) }
            }
        }
    }
}

pub(super) fn keep<T>(list: &mut Vec<T>, item: T) {
    if list.len() == MOST_KEPT {
        list.remove(0);
    }
    list.push(item);
}

impl Method for Prover {
    fn name(&self) -> (MethodName, Phrase) {
        super::proof::name(self.labelling, self.form)
    }

    fn trace_name(&self) -> Option<&'static str> {
        match (self.labelling, self.form) {
            (Labelling::Nimbers, Form::Stretches) => Some("stretches of nimbers"),
            (Labelling::Nimbers, Form::Automaton) => Some("automaton of nimbers"),
            (Labelling::Nimbers, Form::Sandwich) => Some("sandwich of nimbers"),
            (Labelling::Outcomes { .. }, _) => None,
        }
    }

    fn role(&self) -> Role {
        Role::Discovery
    }

    fn deserves_a_search(&self) -> bool {
        self.labelling != Labelling::Nimbers
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(self.proofs.iter().rev().find_map(|proof| proof.judge(position)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        self.done = 0;
        self.failures = 0;
        let applies = match query.want {
            Want::Outcome => true,
            Want::HeapValues | Want::Nimber => self.labelling == Labelling::Nimbers,
            Want::AllStarts => {
                let is_of_use =
                    self.labelling == Labelling::Nimbers || !query.forms.is_rule_for_nimbers;
                is_of_use && !query.forms.numerations.is_empty()
            }
            Want::Length | Want::LengthIfSmall => false,
        };
        if !applies {
            return Ok(Quote::NotApplicable);
        }
        // After a division, outcomes mostly depend on a heap's digits, which stretches cannot follow.
        let mut clauses = self.rules.syntax().moves.iter();
        let divides = clauses.any(|rule| matches!(rule.kind, MoveKind::Short(Op::Divide, _)));
        Ok(if divides && self.form == Form::Stretches { Quote::LongShot } else { Quote::Unknown })
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        if query.want == Want::AllStarts {
            return self.prove(self.goal_for_all(query), budget);
        }
        let covered = match query.roots.region() {
            Some(starts) => self
                .cover(query.largest, budget)
                .and_then(|()| self.cover(&starts.lowest(), budget)),
            None => {
                // The proof for the largest root most often covers the others.
                let mut done = self.done;
                let is_first = done == 0 && self.failures == 0;
                let first = if is_first { self.cover(query.largest, budget) } else { Ok(()) };
                let walked = first.and_then(|()| {
                    known.each_open(query, &mut done, budget, &mut |root, _| {
                        self.cover(root, budget)
                    })
                });
                self.done = done;
                walked
            }
        };
        Halt::finish(covered)?;
        Ok(if self.failures == 0 { Attempt::Solved } else { Attempt::GaveUp })
    }

    fn forget(&mut self, _: &Budget) {
        self.trials.clear();
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = found.heaps(&position.heaps);
        let proof = self.proof_of(position).ok_or(Halt::Enough)?;
        proof.winning_moves(position, heaps, found.budget, &mut |step| {
            (found.take)(Found::Move(step))
        })
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        if self.labelling != Labelling::Nimbers || position.heaps.len() <= 1 {
            return Ok(Reason::Pattern);
        }
        let proof = self.proof_of(position).ok_or(Limit::Unproved)?;
        let values = position.heaps.iter().filter_map(|heap| proof.value(heap));
        let values: Vec<Int> = values.map(Int::from).collect();
        Ok(Reason::Sum {
            law: Law::Computed,
            statement: vec![phrase!("lesson-values-found")],
            sum: values.iter().fold(Int::ZERO, |sum, value| sum ^ value),
            values,
            misere: false,
        })
    }

    fn rule_for_any_count(&mut self, _: &Budget) -> Option<Rule> {
        let is_whole = |proof: &Proof| match &proof.labels {
            Labels::Stretches(stretches) => stretches.is_whole(),
            Labels::Automaton(_) => true,
        };
        let has_all_values =
            self.labelling == Labelling::Nimbers && self.proofs.iter().any(is_whole);
        has_all_values.then(|| Rule::default().saying(phrase!("rule-values")))
    }

    fn heap_values(&mut self) -> Option<&mut dyn HeapValues> {
        if self.labelling == Labelling::Nimbers { Some(self) } else { None }
    }

    fn proofs(&mut self) -> &mut [Proof] {
        &mut self.proofs
    }
}

impl HeapValues for Prover {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(self.proofs.iter().rev().find_map(|proof| proof.value(heap)).map(Int::from))
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let lone = Position::start(vec![heap.clone()]);
        let Some(label) = target.to_u64().and_then(|value| u8::try_from(value).ok()) else {
            return Ok(());
        };
        let proof = self.proof_of(&lone).ok_or(Halt::Enough)?;
        proof
            .each_move(&lone, label, &mut Work::new(found.budget), &mut |step| found.put_move(step))
    }
}
