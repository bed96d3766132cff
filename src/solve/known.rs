//! What the methods know between them, with no more work.

use std::sync::Arc;

use super::answer::{Outcome, Value};
use super::finder::{Found, Sink};
use super::method::{Method, MethodName};
use super::methods::dense::Losses;
use super::methods::proof::Proof;
use super::methods::stretches::MarginStretches;
use super::methods::sums::HeapValues;
use super::queries::table::Starts;
use super::query::{Query, Want};
use super::reason::Law;
use super::rule::Rule;
use crate::rules::distinct::Distinct;
use crate::rules::{Halt, Listing};
use crate::{Budget, Int, Listed, Move, Phrase, Position, Rules};

/// What it costs a walk to hand over one root and look it up.
const STEPS_A_ROOT: usize = 2;

/// The judgements of one position, put together.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub value: Value,
    pub grundy: Option<Int>,
    pub is_by_values: bool,
    /// The index of the first method that knows the outcome.
    pub outcome_by: Option<usize>,
    /// Likewise for the length.
    pub length_by: Option<usize>,
}

impl Finding {
    pub const NOTHING: Finding = Finding {
        value: Value::UNKNOWN,
        grundy: None,
        is_by_values: false,
        outcome_by: None,
        length_by: None,
    };

    /// Takes the length from another finding of the same position, if that has it.
    pub fn add_length(&mut self, other: &Finding) {
        if other.value.is_exact() {
            self.value = other.value;
            self.length_by = other.length_by;
        }
    }
}

/// The planner's methods, perhaps without the one that is at work.
pub(super) struct Known<'a> {
    earlier: &'a mut [Box<dyn Method>],
    later: &'a mut [Box<dyn Method>],
    /// The index of the method that knew the last position. It is asked first where no answer is
    /// credited, as a miss in a large hash table is slow.
    latest: Option<usize>,
}

impl<'a> Known<'a> {
    pub fn all(methods: &'a mut [Box<dyn Method>]) -> Known<'a> {
        Known { earlier: methods, later: &mut [], latest: None }
    }

    /// The method at `index`, and what the others know.
    pub fn beside(
        methods: &'a mut [Box<dyn Method>],
        index: usize,
    ) -> (&'a mut dyn Method, Known<'a>) {
        let (earlier, rest) = methods.split_at_mut(index);
        let (own, later) = rest.split_at_mut(1);
        (own[0].as_mut(), Known { earlier, later, latest: None })
    }

    fn methods(&mut self) -> impl Iterator<Item = &mut Box<dyn Method>> {
        self.earlier.iter_mut().chain(self.later.iter_mut())
    }

    #[inline(always)]
    fn method(&mut self, index: usize) -> &mut dyn Method {
        match index.checked_sub(self.earlier.len()) {
            None => self.earlier[index].as_mut(),
            Some(later) => self.later[later].as_mut(),
        }
    }

    #[inline]
    fn value_by(&mut self, index: usize, position: &Position, budget: &Budget) -> Option<Value> {
        Some(self.method(index).judge(position, budget).ok()??.value)
    }

    /// Asks the methods in order, until `want` is met. The indexes in the finding count the methods
    /// that this view has.
    #[inline(always)]
    pub fn find(&mut self, position: &Position, want: Want, budget: &Budget) -> Finding {
        let mut finding = Finding::NOTHING;
        let count = self.earlier.len() + self.later.len();
        for turn in 0..count {
            // The tables of nimbers come last. They know the outcome too, and sooner than a theorem.
            let index = if want == Want::Nimber { count - 1 - turn } else { turn };
            // A theorem that meets a limit knows nothing, and the budget tells which limit it was.
            let Ok(Some(judgement)) = self.method(index).judge(position, budget) else { continue };
            if finding.outcome_by.is_none() {
                finding.value = judgement.value;
                finding.outcome_by = Some(index);
            }
            if judgement.value.plies.is_some() && finding.length_by.is_none() {
                finding.value = judgement.value;
                finding.length_by = Some(index);
            }
            if finding.grundy.is_none() {
                finding.grundy = judgement.grundy;
            }
            finding.is_by_values |= judgement.is_by_values;
            if want.is_met(&finding) {
                break;
            }
        }
        finding
    }

    #[inline]
    pub fn outcome(&mut self, position: &Position, budget: &Budget) -> Outcome {
        let count = self.earlier.len() + self.later.len();
        for index in self.latest.into_iter().chain(0..count) {
            if let Some(value) = self.value_by(index, position, budget) {
                self.latest = Some(index);
                return value.outcome;
            }
        }
        Outcome::Unknown
    }

    /// The outcome, with the length if any method has it.
    #[inline]
    pub fn value(&mut self, position: &Position, budget: &Budget) -> Value {
        if let Some(value) = self.latest.and_then(|index| self.value_by(index, position, budget))
            && value.is_exact()
        {
            return value;
        }
        let finding = self.find(position, Want::Length, budget);
        self.latest = finding.length_by.or(self.latest);
        finding.value
    }

    pub fn margin(&mut self, position: &Position) -> Option<Int> {
        self.methods().find_map(|method| method.margin(position))
    }

    /// Whether all that is wanted of the position is known.
    #[inline]
    pub fn meets(&mut self, position: &Position, want: Want, budget: &Budget) -> bool {
        match want {
            Want::Outcome => self.outcome(position, budget) != Outcome::Unknown,
            _ => want.is_met(&self.find(position, want, budget)),
        }
    }

    /// The first method that judges sums by its heaps' nimbers, and has that of `heap`.
    pub fn valuing(&mut self, heap: &Int, budget: &Budget) -> Option<&mut dyn HeapValues> {
        self.methods()
            .filter_map(|method| method.heap_values())
            .find_map(|values| matches!(values.value(heap, budget), Ok(Some(_))).then_some(values))
    }

    /// What is proved about the nimbers of all single heaps, if a theorem judges sums by them.
    pub fn law(&mut self, budget: &Budget) -> Option<Law> {
        Some(self.sum()?.law(budget))
    }

    /// The nimbers of single heaps, from the first method that judges sums by them.
    pub fn sum(&mut self) -> Option<&mut dyn HeapValues> {
        self.methods().find_map(|method| method.heap_values())
    }

    /// What a method states about all the starts, and that method's name.
    pub fn rule(
        &mut self,
        starts: &Starts,
        budget: &Budget,
    ) -> Option<(Rule, (MethodName, Phrase))> {
        self.methods().find_map(|method| Some((method.rule(starts, budget)?, method.name())))
    }

    /// As [`Self::rule`], for any number of heaps.
    pub fn rule_for_any_count(&mut self, budget: &Budget) -> Option<(Rule, (MethodName, Phrase))> {
        self.methods().find_map(|method| Some((method.rule_for_any_count(budget)?, method.name())))
    }

    /// The proofs for every size, each method's latest first.
    pub fn proofs(&mut self) -> impl Iterator<Item = &mut Proof> {
        self.methods().flat_map(|method| method.proofs().iter_mut().rev())
    }

    /// The proof of the margins of all the starts, of which one heap varies.
    pub fn margin_proof(&self, starts: &Starts) -> Option<Arc<MarginStretches>> {
        let methods = self.earlier.iter().chain(self.later.iter());
        let mut proofs = methods.flat_map(|method| method.margin_proofs());
        proofs.find(|proof| proof.covers_starts(starts)).cloned()
    }

    pub fn losses(&self, starts: &Starts) -> Option<&dyn Losses> {
        self.earlier.iter().chain(self.later.iter()).find_map(|method| method.losses(starts))
    }

    /// Visits the roots that these methods leave open. It skips the first `done` roots, and counts
    /// there each further one that it passes, so that a later call can go on from a failed visit.
    pub fn each_open(
        &mut self,
        query: &Query,
        done: &mut usize,
        budget: &Budget,
        visit: &mut dyn FnMut(&Position, &mut Known) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut meter = budget.meter();
        let mut to_skip = *done;
        query.roots.each(&mut |root| {
            if to_skip > 0 {
                to_skip -= 1;
                return Ok(());
            }
            if !self.meets(root, query.want, budget) {
                visit(root, self)?;
            }
            *done += 1;
            Ok(meter.spend(STEPS_A_ROOT + root.heaps.len() / 4)?)
        })
    }

    /// The winning moves of a won position, up to one more than `most`. `None` unless a method that
    /// has judged the position finds them without a look at the other moves.
    pub fn winning_moves(
        &mut self,
        rules: &Rules,
        position: &Position,
        most: usize,
        listing: Listing,
        budget: &Budget,
    ) -> Option<Listed<Move>> {
        Some(found_moves(self.finder(position, budget)?, rules, position, most, listing, budget))
    }

    /// The first method that has judged the position, of those that find winning moves.
    pub fn finder(&mut self, position: &Position, budget: &Budget) -> Option<&mut dyn Method> {
        for method in self.methods().filter(|method| method.role().finds_moves()) {
            if matches!(method.judge(position, budget), Ok(Some(_))) {
                return Some(method.as_mut());
            }
        }
        None
    }
}

/// When two winning moves are listed as one.
pub(super) fn distinct<'a>(
    rules: &'a Rules,
    position: &'a Position,
    listing: Listing,
) -> Distinct<'a> {
    match listing {
        Listing::Merged => Distinct::heaps(rules, position),
        Listing::Whole => Distinct::moves(rules, position),
    }
}

/// The winning moves that `finder` finds, with their names, up to one more than `most`.
pub(super) fn found_moves(
    finder: &mut dyn Method,
    rules: &Rules,
    position: &Position,
    most: usize,
    listing: Listing,
    budget: &Budget,
) -> Listed<Move> {
    // In a row, a mirror image leaves another position, so even a merged list needs it.
    let sought = if rules.keeps_places() { Listing::Whole } else { listing };
    let mut effects = distinct(rules, position, sought);
    let mut listed = distinct(rules, position, listing);
    let mut moves = Vec::new();
    let mut lease = budget.lease();
    let mut bytes = 0;
    // Keeps a move, and says whether the list has room for more.
    let mut keep = |found: Move, other_bytes: usize| {
        bytes += found.footprint();
        lease.cover_answer(bytes + other_bytes)?;
        moves.push(found);
        Ok::<bool, Halt>(moves.len() <= most)
    };
    let mut all_named = true;
    let mut has_room = true;
    let take = &mut |found: Found| {
        match found {
            Found::Move(step) if listed.is_new(step) => {
                has_room = keep(rules.named(position, step, budget), listed.row_bytes())?;
            }
            Found::Effect(effect) if effects.is_new(effect.step()) => {
                let mut is_named = false;
                let named = rules.each_move_with(position, effect, budget, |found| {
                    is_named = true;
                    // In a merged list each effect gives one move, so that move is new as well.
                    if sought == Listing::Merged || listed.is_new(found.step()) {
                        has_room = keep(found, effects.row_bytes() + listed.row_bytes())?;
                    }
                    if sought == Listing::Whole && has_room { Ok(()) } else { Err(Halt::Enough) }
                });
                Halt::finish(named)?;
                all_named &= is_named;
            }
            Found::Move(_) | Found::Effect(_) => {}
        }
        if has_room { Ok(()) } else { Err(Halt::Enough) }
    };
    let ended = finder.winning_moves(position, &mut Sink { listing: sought, budget, take });
    debug_assert!(all_named, "{rules} has no move that its theorem found at {position}");
    if ended.is_ok() && all_named { Listed::All(moves) } else { Listed::Cut(moves) }
}
