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

const MOST_LINKS: usize = 4;
/// How many of the tests that settle most are followed up.
const BREADTH: usize = 10;
/// The most numbers in a set.
const MOST_LISTED: usize = 8;
/// A term's values beyond these are not told apart.
const VALUES: std::ops::RangeInclusive<i64> = -17..=65;
/// The length of ` and `, and of the shortest test.
const JOINT: usize = 5;
const SHORTEST_TEST: usize = 6;

fn joined(parts: Vec<Expr>, is_all: bool) -> Expr {
    let flat = |part: Expr| match part {
        Expr::And(inner) if is_all => inner,
        Expr::Or(inner) if !is_all => inner,
        _ => vec![part],
    };
    let mut parts: Vec<Expr> = parts.into_iter().flat_map(flat).collect();
    match parts.len() {
        0 => Expr::number(u8::from(is_all)),
        1 => parts.remove(0),
        _ if is_all => Expr::And(parts),
        _ => Expr::Or(parts),
    }
}

pub(super) fn all(parts: Vec<Expr>) -> Expr {
    joined(parts, true)
}

pub(super) fn any(parts: Vec<Expr>) -> Expr {
    joined(parts, false)
}

/// `term in {…}` or `term not in {…}`, for rising natural numbers.
pub(in crate::solve) fn among(term: Expr, numbers: Vec<Int>, is_in: bool) -> Expr {
    if let [only] = &numbers[..] {
        return term.is(
            if is_in { Comparison::Equal } else { Comparison::Unequal },
            Expr::Number(only.clone()),
        );
    }
    let items = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [low, _, _, .., high] => {
            vec![Item::Range(Expr::Number(low.clone()), Expr::Number(high.clone()))]
        }
        _ => run.iter().cloned().map(Expr::Number).map(Item::One).collect(),
    });
    let test = Expr::In(Box::new(term), items.collect());
    if is_in { test } else { Expr::Not(Box::new(test)) }
}

/// A set of the starts, by their indexes.
#[derive(Clone)]
struct Bits(Vec<u64>);

impl Bits {
    fn of(count: usize, members: impl Iterator<Item = usize>) -> Bits {
        let mut words = vec![0; count.div_ceil(64)];
        members.for_each(|index| words[index / 64] |= 1 << (index % 64));
        Bits(words)
    }

    fn shared(&self, other: &Bits) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    fn without(&self, other: &Bits) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }
}

/// A term, and the starts at which it has each value.
struct Family<'a> {
    term: &'a Term,
    classes: Vec<(i64, Bits)>,
}

/// A test of one family's term that settles some starts.
struct Link {
    test: Expr,
    length: usize,
    family: usize,
    /// Whether the test holds, for each of the family's values.
    holds: Vec<bool>,
    /// It is joined by `and`, and settles the starts where it fails. Else by `or`, and where it holds.
    is_needed: bool,
    /// The share of the unwanted starts that it settles, or of the wanted ones.
    share: f64,
}

impl Family<'_> {
    /// The tests that hold at every value that is `forced`, or if not `holds`, that fail there. Each
    /// does so at as few other values as it can.
    fn tests(&self, forced: &[bool], holds: bool) -> Vec<(Vec<bool>, Expr)> {
        let first = forced.iter().position(|&f| f);
        let last = forced.iter().rposition(|&f| f);
        let (Some(first), Some(last), count) = (first, last, forced.len()) else {
            return Vec::new();
        };
        let value = |at: usize| self.classes[at].0;
        let truth = |inside: &dyn Fn(usize) -> bool| {
            (0..count).map(|at| inside(at) == holds).collect::<Vec<_>>()
        };
        let mut tests = Vec::new();
        for is_in in [true, false] {
            let listed: Vec<_> =
                (0..count).filter(|&at| forced[at] == (is_in == holds)).map(value).collect();
            let is_exact = |value: &i64| value > VALUES.start() && value < VALUES.end();
            if (1..=MOST_LISTED).contains(&listed.len()) && listed.iter().all(is_exact) {
                tests.extend(
                    self.term.among(&listed, is_in).map(|test| (truth(&|at| forced[at]), test)),
                );
            }
        }
        for (cut, is_below) in [(last + 1, true), (first, false)]
            .into_iter()
            .filter(|(cut, _)| (1..count).contains(cut))
        {
            let test = match is_below == holds {
                true if value(cut - 1) > *VALUES.start() => {
                    self.term.compared(Comparison::AtMost, value(cut - 1))
                }
                false if value(cut) < *VALUES.end() => {
                    self.term.compared(Comparison::AtLeast, value(cut))
                }
                _ => None,
            };
            tests.extend(test.map(|test| (truth(&|at| (at < cut) == is_below), test)));
        }
        tests
    }
}

struct Search<'a> {
    families: Vec<Family<'a>>,
    names: &'a [String],
    work: &'a mut Work,
}

impl Search<'_> {
    fn links(&mut self, wanted: &Bits, others: &Bits) -> Option<Vec<Link>> {
        let mut links = Vec::new();
        for (index, family) in self.families.iter().enumerate() {
            self.work.spend(family.classes.len() * (2 + wanted.0.len() / 8))?;
            let counts = |starts: &Bits| {
                family.classes.iter().map(|(_, class)| class.shared(starts)).collect::<Vec<_>>()
            };
            let counts = [counts(wanted), counts(others)];
            for is_needed in [true, false] {
                let kept = &counts[usize::from(!is_needed)];
                let thinned = &counts[usize::from(is_needed)];
                if kept.iter().zip(thinned).all(|(&kept, &thinned)| kept > 0 || thinned == 0) {
                    continue;
                }
                for (holds, test) in family
                    .tests(&kept.iter().map(|&count| count > 0).collect::<Vec<_>>(), is_needed)
                {
                    let settled =
                        thinned.iter().zip(&holds).filter(|(_, holds)| **holds != is_needed);
                    let share = f64::from(settled.map(|(count, _)| count).sum::<u32>())
                        / f64::from(thinned.iter().sum::<u32>());
                    let length = test.text(self.names).len();
                    self.work.spend(32)?;
                    links.extend((share > 0.0).then_some(Link {
                        test,
                        length,
                        family: index,
                        holds,
                        is_needed,
                        share,
                    }));
                }
            }
        }
        Some(links)
    }

    /// The shortest chain of at most `links` that was found, if it is shorter than `room`.
    fn chain(
        &mut self,
        wanted: &Bits,
        others: &Bits,
        links: usize,
        mut room: usize,
    ) -> Option<Expr> {
        let mut found = self.links(wanted, others)?;
        let last = found
            .iter()
            .filter(|link| link.share == 1.0 && link.length < room)
            .min_by_key(|link| link.length);
        let mut best = last.map(|link| link.test.clone());
        room = last.map_or(room, |link| link.length);
        found.retain(|link| link.share < 1.0 && links > 1);
        found.sort_by(|a, b| (b.share / b.length as f64).total_cmp(&(a.share / a.length as f64)));
        let (needed, enough): (Vec<_>, Vec<_>) = found.into_iter().partition(|link| link.is_needed);
        for link in
            [needed, enough].into_iter().flat_map(|links| links.into_iter().take(BREADTH / 2))
        {
            let Some(left) =
                room.checked_sub(link.length + JOINT).filter(|&left| left > SHORTEST_TEST)
            else {
                continue;
            };
            let classes = self.families[link.family].classes.iter().zip(&link.holds);
            let settled =
                classes.filter(|(_, holds)| **holds != link.is_needed).map(|((_, class), _)| class);
            let rest = settled
                .fold(if link.is_needed { others } else { wanted }.clone(), |rest, class| {
                    rest.without(class)
                });
            let (wanted, others) = if link.is_needed { (wanted, &rest) } else { (&rest, others) };
            if let Some(tail) = self.chain(wanted, others, links - 1, left) {
                let whole = joined(vec![link.test, tail], link.is_needed);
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

/// A condition on `terms`, shorter than `room`, that holds at just those `starts` that are wanted.
pub(super) fn fit<'a>(
    terms: &'a [Term],
    starts: &[(Heaps, bool)],
    names: &[String],
    room: usize,
    work: &mut Work,
) -> Option<Expr> {
    let those = |is_wanted| {
        Bits::of(starts.len(), (0..starts.len()).filter(|&at| starts[at].1 == is_wanted))
    };
    if let Some(is_always) =
        [true, false].into_iter().find(|&is| starts.iter().all(|start| start.1 == is))
    {
        return Some(Expr::number(u8::from(is_always)));
    }
    let family = |term: &'a Term| {
        let mut classes = BTreeMap::<i64, Vec<usize>>::new();
        for (index, value) in Heaps::values(&term.value, starts.iter().map(|(heaps, _)| heaps))?
            .into_iter()
            .enumerate()
        {
            classes.entry(value.clamp(*VALUES.start(), *VALUES.end())).or_default().push(index);
        }
        let classes = classes
            .into_iter()
            .map(|(value, members)| (value, Bits::of(starts.len(), members.into_iter())));
        Some(Family { term, classes: classes.collect() })
    };
    work.spend(terms.len() * starts.len())?;
    let mut search = Search { families: terms.iter().filter_map(family).collect(), names, work };
    // Short chains first, as they leave the longer ones less room.
    (1..=MOST_LINKS).fold(None, |best: Option<Expr>, links| {
        let room = best.as_ref().map_or(room, |best| best.text(names).len());
        search.chain(&those(true), &those(false), links, room).or(best)
    })
}
