//! What every method short of search provides, and the one place that picks among them.

use super::answer::{Method, Outcome};
use super::methods::misere::{Ladder, Tame};
use super::methods::octal::{Game, Sequence};
use super::methods::sums::{self, Sieve, Sum};
use super::methods::theorems::Theorem;
use super::period::Period;
use super::queries::table::Starts;
use super::reason::Reason;
use crate::rules::condition::{formula, heap_names};
use crate::rules::naming::Effect;
use crate::rules::{Expr, Halt, Kind, Listing, Step};
use crate::{Budget, Int, Limit, Phrase, Position, Rules, join};

pub(super) struct Judgement {
    pub outcome: Outcome,
    pub grundy: Option<Int>,
}

impl Judgement {
    pub fn of(loses: bool) -> Judgement {
        Judgement { outcome: if loses { Outcome::Loss } else { Outcome::Win }, grundy: None }
    }
}

/// When the mover loses, as far as a theory can say it for all sizes.
#[derive(Default)]
pub(super) struct Rule {
    pub formula: Option<Expr>,
    /// A clause that can follow "exactly when". Without one, the formula is put into words.
    pub words: Option<Phrase>,
    /// The outcomes have this period as any one heap grows.
    pub period: Option<Period>,
}

impl Rule {
    /// `loses` writes the formula, given the heaps' names.
    pub fn new(starts: &Starts, loses: impl FnOnce(&[String]) -> String) -> Rule {
        let names = heap_names(starts.ranges.len());
        let formula = (names.len() == starts.ranges.len()).then(|| formula(&loses(&names), &names));
        Rule { formula: formula.flatten(), ..Rule::default() }
    }

    pub fn saying(self, words: Phrase) -> Rule {
        Rule { words: Some(words), ..self }
    }
}

/// The formula that says that the nim-sum of `values` is 0.
pub(super) fn is_balanced(values: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    match values.into_iter().collect::<Vec<_>>().as_slice() {
        [] => "1".into(),
        [only] => format!("{only} == 0"),
        [first, second] => format!("{first} == {second}"),
        values => format!("xor({}) == 0", join(values, ",")),
    }
}

/// `None` if the theory says nothing about the position.
pub(super) type Judged = Result<Option<Judgement>, Limit>;

/// A move as its finder knows it.
pub(super) enum Found<'a> {
    /// Only by what it does, so the rules must name it.
    Effect(Effect<'a>),
    /// As a clause gives it.
    Move(Step<'a, Int>),
}

/// Takes each winning move as it is found, and halts the finder when it has enough.
pub(super) struct Sink<'a> {
    /// For a merged list, a finder need not repeat a move on an equal heap.
    pub listing: Listing,
    /// What the finder may spend.
    pub budget: &'a Budget,
    pub take: &'a mut dyn FnMut(Found) -> Result<(), Halt>,
}

impl Sink<'_> {
    /// The heaps at `picked` become `parts`, as an [`Effect`] has it. The rules name the move.
    pub fn put(&mut self, picked: &[usize], parts: &[Int]) -> Result<(), Halt> {
        (self.take)(Found::Effect(Effect { picked, parts }))
    }

    /// Takes the moves on the heap at `index` alone.
    pub fn on(&mut self, index: usize) -> Options<'_> {
        Options { budget: self.budget, has_any: false, index, take: self.take }
    }

    /// The indexes of the heaps whose moves are wanted.
    pub fn heaps<'h>(&self, heaps: &'h [Int]) -> impl Iterator<Item = usize> + use<'h> {
        heaps_to_move_on(heaps, self.listing)
    }
}

/// The indexes of all the heaps, or for a merged list, of the first of each size.
pub(super) fn heaps_to_move_on(heaps: &[Int], listing: Listing) -> impl Iterator<Item = usize> {
    let mut seen = rustc_hash::FxHashSet::default();
    (0..heaps.len()).filter(move |&index| listing == Listing::Whole || seen.insert(&heaps[index]))
}

/// A [`Sink`] for the moves on one heap.
pub(super) struct Options<'a> {
    pub budget: &'a Budget,
    pub has_any: bool,
    index: usize,
    take: &'a mut dyn FnMut(Found) -> Result<(), Halt>,
}

impl Options<'_> {
    /// The heap becomes `parts`.
    pub fn put(&mut self, parts: &[Int]) -> Result<(), Halt> {
        self.has_any = true;
        (self.take)(Found::Effect(Effect { picked: &[self.index], parts }))
    }
}

/// `winning_moves` and `reason` are only called for a position that `judge` has answered.
pub(super) trait Theory: Send {
    /// Its name, for programs and for people.
    fn method(&self) -> (Method, Phrase);

    /// With `valued`, the caller wants the Grundy value too, if it costs little beside the outcome.
    fn judge(&mut self, position: &Position, valued: bool, budget: &Budget) -> Judged;

    /// Finds every winning move, perhaps more than once, without listing the others.
    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt>;

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit>;

    /// When the mover loses, if the theory answers every one of the starts at once.
    fn rule(&mut self, _: &Starts, _: &Budget) -> Option<Rule> {
        None
    }

    /// A number of positions that can surely be reached. A large one saves a search for the length.
    fn fewest_reached(&self, _: &Position) -> f64 {
        0.0
    }

    /// The theory as a sum of Grundy values, if it is one.
    fn as_sum(&mut self) -> Option<&mut Sum> {
        None
    }
}

/// The theories that hold for these rules, in the order to try them.
pub(super) fn theories(rules: &Rules, budget: &Budget) -> Vec<Box<dyn Theory>> {
    let meaning = rules.meaning();
    let sum = |values| Box::new(Sum::new(values, meaning.misere));
    match &meaning.kind {
        Kind::Subtraction(set) => match sums::formula(set) {
            Some(values) => vec![sum(values)],
            None => {
                let table = sum(Box::new(sums::TakeTable::new(rules, set, budget)));
                match set.bound() {
                    Some(_) => vec![table],
                    None => vec![Box::new(Sieve::new(rules, budget)), table],
                }
            }
        },
        Kind::SumOfDifferentGames => vec![Box::new(sums::Mixed::new(rules, budget))],
        _ if meaning.misere => match Game::of(rules) {
            Some(game) => {
                vec![Box::new(Tame::new(game.clone())), Box::new(Ladder::new(game, None, budget))]
            }
            None => Vec::new(),
        },
        Kind::Hexadecimal(code) => vec![sum(Box::new(sums::Hexadecimal::new(code, budget)))],
        kind => match (Theorem::of(rules), Game::of(rules)) {
            (Some(theorem), _) => vec![theorem.theory],
            (_, Some(game)) => vec![sum(Box::new(Sequence::new(game, None, budget)))],
            _ if kind.is_sum() => vec![sum(Box::new(sums::Memo::new(rules, budget)))],
            _ => Vec::new(),
        },
    }
}

/// The indexes of the heaps that have stones, if there are at most `most` of them.
pub(super) fn few_heaps(position: &Position, most: usize) -> Option<Vec<usize>> {
    let filled = position.heaps.iter().enumerate().filter(|(_, heap)| !heap.is_zero());
    let indexes: Vec<usize> = filled.map(|(index, _)| index).take(most + 1).collect();
    (indexes.len() <= most).then_some(indexes)
}
