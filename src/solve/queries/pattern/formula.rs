//! The search for a short condition that holds at some starts and not at others. It only fits what
//! it is shown: the caller proves the result, or calls it observed.
//!
//! The condition is a chain such as `A and (B or C)`. Each link is a test that every wanted start
//! passes, or one that no other start does, and so leaves fewer starts for the rest to tell apart.

use std::collections::BTreeMap;

use super::terms::Term;
use crate::rules::condition::Heaps;
use crate::rules::{Comparison, Expr, Item};
use crate::{Int, Work};

/// The most tests in a chain.
const MOST_LINKS: usize = 4;
/// How many of the tests that settle most are followed up.
const BREADTH: usize = 10;
/// The most numbers in a set.
const MOST_LISTED: usize = 8;
/// A term's values beyond these are not told apart.
const VALUES: std::ops::RangeInclusive<i64> = -17..=65;
/// The length of ` and `.
const JOINT: usize = 5;
/// The length of a test such as `n == 0`.
const SHORTEST_TEST: usize = 6;

/// How a test is joined to the rest of a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Connective {
    /// Every wanted start passes the test, so it settles the starts that fail it.
    And,
    /// Only wanted starts pass the test, so it settles the starts that pass it.
    Or,
}

impl Connective {
    /// Whether a test that is joined so settles a start at which the test `holds`, or does not.
    fn settles(self, holds: bool) -> bool {
        holds == (self == Connective::Or)
    }

    fn join(self, parts: Vec<Expr>) -> Expr {
        match self {
            Connective::And => Expr::all(parts),
            Connective::Or => Expr::any(parts),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Membership {
    In,
    NotIn,
}

impl Membership {
    /// The same test, for a set of one number.
    pub(super) fn comparison(self) -> Comparison {
        match self {
            Membership::In => Comparison::Equal,
            Membership::NotIn => Comparison::Unequal,
        }
    }
}

/// `term in {…}` or `term not in {…}`, for rising natural numbers.
pub(crate) fn among(term: Expr, numbers: Vec<Int>, membership: Membership) -> Expr {
    if let [only] = &numbers[..] {
        return term.is(membership.comparison(), Expr::Number(only.clone()));
    }
    let items = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [low, _, _, .., high] => {
            vec![Item::Range(Expr::Number(low.clone()), Expr::Number(high.clone()))]
        }
        _ => run.iter().cloned().map(Expr::Number).map(Item::One).collect(),
    });
    let test = Expr::In(Box::new(term), items.collect());
    match membership {
        Membership::In => test,
        Membership::NotIn => Expr::Not(Box::new(test)),
    }
}

/// A start that a formula must fit.
pub(super) struct Example {
    pub heaps: Heaps,
    /// The formula must hold there. Otherwise it must not.
    pub is_wanted: bool,
}

/// A set of the examples, with a bit for each.
#[derive(Clone)]
struct ExampleSet(Vec<u64>);

impl ExampleSet {
    /// The set of these indexes, which are below `count`.
    fn of(count: usize, members: impl IntoIterator<Item = usize>) -> ExampleSet {
        let mut words = vec![0; count.div_ceil(64)];
        for index in members {
            words[index / 64] |= 1 << (index % 64);
        }
        ExampleSet(words)
    }

    /// The size of the intersection.
    fn shared(&self, other: &ExampleSet) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    fn remove(&mut self, other: &ExampleSet) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own &= !other;
        }
    }
}

/// The examples at which a term has one value.
struct Class {
    value: i64,
    members: ExampleSet,
}

/// The examples, divided by the value of one term.
struct Partition<'a> {
    term: &'a Term,
    /// By rising value.
    classes: Vec<Class>,
}

/// A test of a partition's term.
struct Test {
    expr: Expr,
    /// Whether the test holds, for each class of the partition.
    holds: Vec<bool>,
}

/// A test that settles some examples, as one link of a chain.
struct Link {
    test: Test,
    /// The length of the test's text.
    length: usize,
    /// The index of the test's partition.
    partition: usize,
    connective: Connective,
    /// The share that it settles of the unwanted examples for `and`, or of the wanted ones for `or`.
    share: f64,
}

impl<'a> Partition<'a> {
    /// `None` if the term has no value at some example.
    fn new(term: &'a Term, examples: &[Example]) -> Option<Partition<'a>> {
        let values = Heaps::values(&term.value, examples.iter().map(|example| &example.heaps))?;
        let mut by_value = BTreeMap::<i64, Vec<usize>>::new();
        for (index, value) in values.into_iter().enumerate() {
            by_value.entry(value.clamp(*VALUES.start(), *VALUES.end())).or_default().push(index);
        }
        let class =
            |(value, members)| Class { value, members: ExampleSet::of(examples.len(), members) };
        Some(Partition { term, classes: by_value.into_iter().map(class).collect() })
    }

    /// How many of the set's members each class has.
    fn counts(&self, set: &ExampleSet) -> Vec<u32> {
        self.classes.iter().map(|class| class.members.shared(set)).collect()
    }

    /// The tests that settle no class that is `spared`, and as many of the others as their form can.
    fn tests(&self, spared: &[bool], connective: Connective) -> Vec<Test> {
        let Some(first) = spared.iter().position(|&is_spared| is_spared) else { return Vec::new() };
        let last = spared.iter().rposition(|&is_spared| is_spared).unwrap_or(first);
        let count = spared.len();
        let value = |at: usize| self.classes[at].value;
        let holds_if_spared = connective == Connective::And;
        let mut tests = Vec::new();

        // Lists of values, which settle every class that is not spared.
        let holds: Vec<bool> =
            spared.iter().map(|&is_spared| is_spared == holds_if_spared).collect();
        for membership in [Membership::In, Membership::NotIn] {
            let is_listed = |&at: &usize| holds[at] == (membership == Membership::In);
            let listed: Vec<i64> = (0..count).filter(is_listed).map(value).collect();
            let is_exact = |value: &i64| value > VALUES.start() && value < VALUES.end();
            if (1..=MOST_LISTED).contains(&listed.len())
                && listed.iter().all(is_exact)
                && let Some(expr) = self.term.among(&listed, membership)
            {
                tests.push(Test { expr, holds: holds.clone() });
            }
        }

        // Comparisons, which settle the classes above the last spared one, or below the first.
        for (cut, holds_below) in [(last + 1, holds_if_spared), (first, !holds_if_spared)] {
            if cut == 0 || cut == count {
                continue;
            }
            let expr = if holds_below && value(cut - 1) > *VALUES.start() {
                self.term.compared(Comparison::AtMost, value(cut - 1))
            } else if !holds_below && value(cut) < *VALUES.end() {
                self.term.compared(Comparison::AtLeast, value(cut))
            } else {
                None
            };
            if let Some(expr) = expr {
                let holds = (0..count).map(|at| (at < cut) == holds_below).collect();
                tests.push(Test { expr, holds });
            }
        }
        tests
    }
}

struct Search<'a> {
    partitions: Vec<Partition<'a>>,
    names: &'a [String],
    work: &'a mut Work,
}

impl Search<'_> {
    /// Every link that settles some of the `wanted` examples or of the `others`.
    fn links(&mut self, wanted: &ExampleSet, others: &ExampleSet) -> Option<Vec<Link>> {
        let mut links = Vec::new();
        for (index, partition) in self.partitions.iter().enumerate() {
            self.work.spend(partition.classes.len() * (2 + wanted.0.len() / 8))?;
            let wanted = partition.counts(wanted);
            let others = partition.counts(others);
            for connective in [Connective::And, Connective::Or] {
                let (to_spare, to_settle) = match connective {
                    Connective::And => (&wanted, &others),
                    Connective::Or => (&others, &wanted),
                };
                let can_settle = |(&spared, &settled): (&u32, &u32)| spared == 0 && settled > 0;
                if !to_spare.iter().zip(to_settle).any(can_settle) {
                    continue;
                }
                let spared: Vec<bool> = to_spare.iter().map(|&count| count > 0).collect();
                let total: u32 = to_settle.iter().sum();
                for test in partition.tests(&spared, connective) {
                    self.work.spend(32)?;
                    let classes = to_settle.iter().zip(&test.holds);
                    let settled: u32 = classes
                        .filter(|&(_, &holds)| connective.settles(holds))
                        .map(|(count, _)| count)
                        .sum();
                    if settled > 0 {
                        let length = test.expr.text(self.names).len();
                        let share = f64::from(settled) / f64::from(total);
                        links.push(Link { test, length, partition: index, connective, share });
                    }
                }
            }
        }
        Some(links)
    }

    /// The `examples` that the link leaves for the rest of the chain.
    fn unsettled(&self, link: &Link, examples: &ExampleSet) -> ExampleSet {
        let mut rest = examples.clone();
        for (class, &holds) in self.partitions[link.partition].classes.iter().zip(&link.test.holds)
        {
            if link.connective.settles(holds) {
                rest.remove(&class.members);
            }
        }
        rest
    }

    /// The shortest chain of at most `most_links` that was found, if it is shorter than `room`.
    fn chain(
        &mut self,
        wanted: &ExampleSet,
        others: &ExampleSet,
        most_links: usize,
        mut room: usize,
    ) -> Option<Expr> {
        let mut links = self.links(wanted, others)?;
        let mut best = None;
        for link in &links {
            if link.share == 1.0 && link.length < room {
                best = Some(link.test.expr.clone());
                room = link.length;
            }
        }
        if most_links == 1 {
            return best;
        }
        links.retain(|link| link.share < 1.0);
        links.sort_by(|a, b| (b.share / b.length as f64).total_cmp(&(a.share / a.length as f64)));
        let (ands, ors): (Vec<_>, Vec<_>) =
            links.into_iter().partition(|link| link.connective == Connective::And);
        for link in ands.into_iter().take(BREADTH / 2).chain(ors.into_iter().take(BREADTH / 2)) {
            let left = room.saturating_sub(link.length + JOINT);
            if left <= SHORTEST_TEST {
                continue;
            }
            let tail = match link.connective {
                Connective::And => {
                    let others = self.unsettled(&link, others);
                    self.chain(wanted, &others, most_links - 1, left)
                }
                Connective::Or => {
                    let wanted = self.unsettled(&link, wanted);
                    self.chain(&wanted, others, most_links - 1, left)
                }
            };
            if let Some(tail) = tail {
                let whole = link.connective.join(vec![link.test.expr, tail]);
                let length = whole.text(self.names).len();
                if length < room {
                    best = Some(whole);
                    room = length;
                }
            }
        }
        best
    }
}

/// A condition on `terms`, shorter than `room`, that holds at just those examples that are wanted.
pub(super) fn fit(
    terms: &[Term],
    examples: &[Example],
    names: &[String],
    mut room: usize,
    work: &mut Work,
) -> Option<Expr> {
    let count = examples.len();
    let (wanted, others): (Vec<_>, Vec<_>) = (0..count).partition(|&at| examples[at].is_wanted);
    if others.is_empty() {
        return Some(Expr::number(1));
    }
    if wanted.is_empty() {
        return Some(Expr::number(0));
    }
    let wanted = ExampleSet::of(count, wanted);
    let others = ExampleSet::of(count, others);
    work.spend(terms.len() * count)?;
    let partitions = terms.iter().filter_map(|term| Partition::new(term, examples)).collect();
    let mut search = Search { partitions, names, work };
    let mut best = None;
    // Short chains first, as they leave the longer ones less room.
    for most_links in 1..=MOST_LINKS {
        if let Some(chain) = search.chain(&wanted, &others, most_links, room) {
            room = chain.text(names).len();
            best = Some(chain);
        }
    }
    best
}
