//! What the moves do to the classes of the heaps that they pick.
//!
//! The picked heaps are known by *fine* classes, and what they become by *coarse* ones: a heap that is "5 or
//! more" surely becomes "3 or more" when it loses 2. Where even so the result is open, there are two answers.
//! The `possible` exchanges include every legal move, and each `sure` one can be made on all heaps of its classes.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::affine::{Affine, Facts, Scene};
use super::scheme::Scheme;
use super::sizes::{Letter, Resolution, SizeClasses};
use super::tally::{Tallies, Tally};
use super::trends::Trends;
use crate::rules::position::Context;
use crate::rules::remainders::may_divide;
use crate::rules::syntax::{Expr, Item, MoveKind, Op, Scope, Syntax, Var};
use crate::rules::tags::Tags;
use crate::{Int, Rules, Work};

/// A clause that picks more heaps has too many choices of classes.
const MOST_PICKED: usize = 3;
/// The most contexts that play may pass through.
const MOST_PHASES: usize = 32;

pub(crate) type Letters = SmallVec<[Letter; 8]>;

/// Heaps of the fine classes `picked` become heaps of the coarse classes `parts`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Exchange {
    /// The index of the clause among the moves of the rules.
    pub clause: usize,
    /// The phase that it leads to.
    pub phase: usize,
    /// In the order of the clause's names.
    pub picked: Letters,
    pub parts: Letters,
}

/// The moves in all the positions that have one phase and one tally.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Exchanges {
    pub possible: BTreeSet<Exchange>,
    pub sure: BTreeSet<Exchange>,
}

/// Why a loop's variable is given some form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// It is one of some forms that together cover all its values.
    Cover,
    /// It is one value that a player may choose: a small number, or a heap less a small number.
    Witness,
    /// The loop has so few values that each has a form.
    Both,
}

/// The rules on two sets of classes. It collects the phases and the trends of all the moves that it lists.
pub(crate) struct Outline {
    rules: Rules,
    /// For each clause.
    schemes: Vec<Vec<Scheme>>,
    pub coarse: SizeClasses,
    pub fine: SizeClasses,
    /// Each is a context, as far as the rules can see it. The first is that of the start.
    pub phases: Vec<Context>,
    pub trends: Trends,
}

/// One scheme, while its locals are being given forms.
struct Trial<'a> {
    clause: usize,
    scheme: &'a Scheme,
    context: &'a Context,
    scene: Scene,
    picked: Letters,
}

impl Outline {
    /// `None` if the rules tell heaps apart by more than their sizes and their order, or give points.
    pub fn new(rules: &Rules, start: &Context, coarse: SizeClasses) -> Option<Outline> {
        let syntax = rules.syntax();
        // Every field is named, so that a new one does not compile until it is read here or declined.
        let Syntax {
            written: _,
            moves: _,
            ends: _,
            misere: _,
            goal: _,
            no_repeat: _,
            no_repeat_own: _,
            no_repeat_heap,
            ordered: _,
            allows_passes: _,
        } = syntax;
        let names_a_heap = syntax.uses_index()
            || syntax.uses(Var::Only)
            || syntax.whole_conditions().any(|condition| condition.heaps_named() > 0)
            || syntax.moves.iter().any(|rule| rule.scope.numbered_heap().is_some());
        if names_a_heap || *no_repeat_heap || syntax.is_scored() {
            return None;
        }
        let schemes: Vec<_> = syntax.moves.iter().map(Scheme::all).collect::<Option<_>>()?;
        if schemes.iter().flatten().any(|scheme| scheme.arity > MOST_PICKED) {
            return None;
        }
        let codes = syntax.moves.iter().filter_map(|rule| match &rule.kind {
            MoveKind::Octal(code) => Some(Expr::number(code.0.len())),
            _ => None,
        });
        let codes: Vec<Expr> = codes.collect();
        Some(Outline {
            rules: rules.clone(),
            schemes,
            coarse,
            fine: coarse.refined_for_moves(Resolution::of_sizes(syntax.exprs().chain(&codes)))?,
            phases: vec![rules.visible().context(start)],
            trends: Trends::default(),
        })
    }

    /// The moves in the phase, where the quantities that the clauses read have this tally. `None` at a
    /// limit, or if the moves lead to too many phases.
    pub fn exchanges(
        &mut self,
        phase: usize,
        tallies: &Tallies,
        tally: &Tally,
        work: &mut Work,
    ) -> Option<Exchanges> {
        let context = &self.phases[phase].clone();
        let scene = tallies.scene(tally, context.prev_amount()?);
        let mut found = Exchanges::default();
        for (clause, schemes) in self.schemes.clone().iter().enumerate() {
            if !self.rules.syntax().moves[clause].scope.applies(context) {
                continue;
            }
            for scheme in schemes {
                let picked = Letters::new();
                let trial = &mut Trial { clause, scheme, context, scene: scene.clone(), picked };
                self.bind(trial, Purpose::Both, &mut found, work)?;
            }
        }
        Some(found)
    }

    /// Gives the next local each of its forms, and then goes on to the later ones.
    fn bind(
        &mut self,
        trial: &mut Trial,
        purpose: Purpose,
        found: &mut Exchanges,
        work: &mut Work,
    ) -> Option<()> {
        let Scheme { arity, loops, .. } = trial.scheme;
        let bound = trial.scene.locals.len();
        if bound < *arity {
            for letter in self.fine.letters() {
                trial.picked.push(letter);
                trial.scene.locals.push(trial.scene.any_of(self.fine.members(letter)));
                self.bind(trial, purpose, found, work)?;
                trial.scene.locals.pop();
                trial.picked.pop();
            }
        } else if let Some(entry) = loops.get(bound - arity) {
            for (form, own) in self.forms(entry, trial)? {
                if purpose == Purpose::Both || own == Purpose::Both || own == purpose {
                    trial.scene.locals.push(form);
                    let joint = if own == Purpose::Both { purpose } else { own };
                    self.bind(trial, joint, found, work)?;
                    trial.scene.locals.pop();
                }
            }
        } else {
            work.spend(4 * trial.scheme.conditions.len())?;
            self.record(trial, purpose, found, work)?;
        }
        Some(())
    }

    /// The forms to try for a loop over `entry`. The scheme's conditions will drop those outside it.
    fn forms(&self, entry: &Item, trial: &Trial) -> Option<Vec<(Affine, Purpose)>> {
        let scene = &trial.scene;
        let count = i64::from(self.fine.count());
        let mut low = Affine::of(0);
        if let Some((first, last)) = entry.ends() {
            low = scene.value(first)?;
            let span = scene.value(last).and_then(|high| high.minus(&low)?.as_constant());
            if let Some(span) = span.filter(|&span| span < count) {
                let form = |step| Some((low.plus_times(1, &Affine::of(step))?, Purpose::Both));
                return (0..=span).map(form).collect();
            }
        }
        let mut forms = Vec::new();
        for letter in self.fine.letters().filter(|&letter| self.may_have(entry, letter, trial)) {
            let form = low.plus_times(1, &scene.any_of(self.fine.members(letter)))?;
            forms.push((form, Purpose::Cover));
        }
        for small in (0..count).map(Affine::of) {
            for heap in &scene.locals[..trial.scheme.arity] {
                forms.push((heap.minus(&small)?, Purpose::Witness));
            }
            forms.push((small, Purpose::Witness));
        }
        Some(forms)
    }

    /// Whether a set such as `primes` or `divisors` may have a member in the class, by its remainder.
    fn may_have(&self, entry: &Item, letter: Letter, trial: &Trial) -> bool {
        if entry.ends().is_some() || self.fine.is_exact(letter) {
            return true;
        }
        let period = usize::from(self.fine.period);
        let remainder = usize::from(letter) % period;
        let must_divide = matches!(entry, Item::Family(family) if family.is_of_divisors());
        entry.remainders(&letter.into(), period).contains(&remainder)
            && (!must_divide || may_divide(remainder, trial.picked[0].into(), period))
    }

    /// Notes the move of a scheme whose locals all have forms.
    fn record(
        &mut self,
        trial: &Trial,
        purpose: Purpose,
        found: &mut Exchanges,
        work: &mut Work,
    ) -> Option<()> {
        let Trial { clause, scheme, context, scene, picked } = trial;
        let mut facts = Facts::default();
        let mut is_sure = purpose != Purpose::Cover;
        for condition in &scheme.conditions {
            match scene.truth(condition) {
                Some(true) => {}
                None if purpose != Purpose::Witness => {
                    is_sure = false;
                    facts.assume(condition, scene);
                }
                _ => return Some(()),
            }
        }
        let mut used = None;
        if let Some((op, amount)) = scheme.used.as_ref().filter(|_| self.rules.visible().prev) {
            used = Some((*op, Int::small(scene.value(amount)?.as_constant()?)));
        }
        if used.as_ref().is_some_and(|used| self.is_barred(used, context)) {
            return Some(());
        }
        let scope = self.rules.syntax().moves[*clause].scope;
        let phase = self.phase_after(context, used, scope)?;
        let results: Vec<_> = scheme.results.iter().map(|part| scene.value(part)).collect();
        let choices = self.choices_of_parts(&results, &facts, work)?;
        let taken = stones_taken(&scene.locals[..scheme.arity], &results);
        let fewest_taken = taken.and_then(|taken| facts.floor(&taken));
        is_sure &= choices.len() == 1;
        for parts in choices {
            let exchange = Exchange { clause: *clause, phase, picked: picked.clone(), parts };
            if is_sure {
                found.sure.insert(exchange.clone());
            }
            if purpose != Purpose::Witness {
                // An opening or a `once:` clause cannot come twice.
                if !scope.opening && scope.once.is_none() {
                    self.trends.add(&exchange.picked, &exchange.parts, fewest_taken);
                }
                found.possible.insert(exchange);
            }
        }
        work.hold(found.possible.len() * 256)
    }

    fn is_barred(&self, used: &(Op, Int), context: &Context) -> bool {
        let syntax = self.rules.syntax();
        syntax.no_repeat && context.prev.as_ref() == Some(used)
            || syntax.no_repeat_own && context.own_prev.as_ref() == Some(used)
    }

    fn phase_after(
        &mut self,
        context: &Context,
        used: Option<(Op, Int)>,
        scope: Scope,
    ) -> Option<usize> {
        let used = used.as_ref().map(|(op, amount)| (*op, amount));
        let next =
            self.rules.visible().context(&context.next(used, None, scope.spends(), Tags::NONE));
        if !self.phases.contains(&next) && self.phases.len() < MOST_PHASES {
            self.phases.push(next.clone());
        }
        self.phases.iter().position(|phase| *phase == next)
    }

    /// Each way in which the results may fall into the coarse classes.
    fn choices_of_parts(
        &self,
        results: &[Option<Affine>],
        facts: &Facts,
        work: &mut Work,
    ) -> Option<Vec<Letters>> {
        let mut choices = vec![Letters::new()];
        for result in results {
            let letters = result.as_ref().and_then(|form| self.classes_of(form, facts));
            let letters = letters.unwrap_or_else(|| self.coarse.letters().collect());
            work.spend(8 * choices.len() * letters.len())?;
            work.hold(choices.len() * letters.len() * 256)?;
            let longer = |parts: &Letters, letter| parts.iter().copied().chain([letter]).collect();
            let all =
                choices.iter().flat_map(|parts| letters.iter().map(|&last| longer(parts, last)));
            choices = all.collect();
        }
        Some(choices)
    }

    /// The coarse classes of the values of the form that are not negative.
    fn classes_of(&self, form: &Affine, facts: &Facts) -> Option<BTreeSet<Letter>> {
        let stride = form.stride().max(1);
        let floor = facts.floor(form).unwrap_or(0).max(0);
        let first = floor.checked_add(form.constant.checked_sub(floor)?.rem_euclid(stride))?;
        let ceiling = facts.ceiling(form).unwrap_or(i64::MAX);
        // So many values pass the threshold, and then go once round the remainders.
        let last = first.checked_add(stride.checked_mul(self.coarse.count().into())?)?;
        let values = (first..=last.min(ceiling)).step_by(stride as usize);
        Some(values.map(|size| self.coarse.of_small(size as u64)).collect())
    }
}

fn stones_taken(heaps: &[Affine], results: &[Option<Affine>]) -> Option<Affine> {
    let before = heaps.iter().try_fold(Affine::of(0), |sum, heap| sum.plus_times(1, heap))?;
    results.iter().try_fold(before, |rest, part| rest.minus(part.as_ref()?))
}
