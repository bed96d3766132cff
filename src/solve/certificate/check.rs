//! The checker. It trusts nothing in a certificate, and shares no logic with the builder.
//!
//! If the table is a commutative monoid's, no P-position moves to a P-position, and every N-position
//! with a move can reach one, then by induction every outcome is right.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Certificate;
use super::moves::Moves;
use crate::error::Blame;
use crate::solve::methods::misere::quotient::{Element, Quotient};
use crate::{Budget, Error, Limit, Meter, Phrase, phrase};

fn refuted(reason: Phrase) -> Error {
    Error::new(reason).blame(Blame::Certificate)
}

fn require(holds: bool, reason: impl FnOnce() -> Phrase) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(refuted(reason())) }
}

/// Multiplication by one element.
type Row<'a> = &'a [Element];

/// The least heap with a given image and given images of its options.
struct Heap<'a> {
    size: usize,
    row: Row<'a>,
    /// The rows of the two parts of each option.
    options: Vec<[Row<'a>; 2]>,
}

impl Heap<'_> {
    /// The images of the moves on this heap, beside a position whose image is `x`.
    fn options_beside(&self, x: usize) -> impl Iterator<Item = Element> {
        self.options.iter().map(move |[left, right]| left[right[x] as usize])
    }
}

/// Proves that the certificate holds the quotient of its heaps, and with a period, of all heaps.
/// An error is a limit, or the reason that the claim is false.
pub(crate) fn check(certificate: &Certificate, budget: &Budget) -> Result<(), Error> {
    let Certificate { moves, quotient, .. } = certificate;
    let meter = &mut budget.meter();
    check_period(quotient, moves)?;
    check_monoid(quotient, meter)?;
    require(!quotient.losing[0], || phrase!("refuted-empty"))?;
    let mut lease = budget.lease();
    let mut bytes = 64 * quotient.order();
    lease.cover(bytes)?;
    let mut reserve = |more: usize| {
        bytes += more;
        lease.cover(bytes)
    };
    let heaps = distinct_heaps(quotient, moves, meter, &mut reserve)?;
    check_losing(quotient, &heaps, meter)?;
    check_winning(quotient, &heaps, meter, &mut reserve)?;
    check_reduced(quotient, meter)
}

fn check_period(quotient: &Quotient, moves: &Moves) -> Result<(), Error> {
    let Some(claim) = quotient.period else { return Ok(()) };
    let images = &quotient.images;
    let period = claim.period;
    let last = quotient.last_heap();
    require(!moves.unequal && period > 0, || phrase!("refuted-no-theorem"))?;
    let needed = (crate::Int::from(claim.preperiod.max(1)) + crate::Int::from(period)) * 2
        + crate::Int::from(moves.last_place());
    let later = images.iter().skip(period);
    let mut pairs = images.iter().zip(later).enumerate().skip(claim.preperiod);
    if let Some((heap, _)) = pairs.find(|(_, (early, late))| early != late) {
        return Err(refuted(phrase!("refuted-period", heap = heap, later = heap + period)));
    }
    require(needed <= last as i64, || phrase!("refuted-short", needed = &needed, last = last))
}

/// Commuting maps that reach every element from 0 are the multiplications of a monoid.
fn check_monoid(quotient: &Quotient, meter: &mut Meter) -> Result<(), Error> {
    let Quotient { images, rows, .. } = quotient;
    let used: BTreeSet<&Element> = images.iter().collect();
    require(used.into_iter().eq(rows.keys()), || phrase!("refuted-rows"))?;
    for (&a, first) in rows {
        require(first[0] == a, || phrase!("refuted-identity", x = a))?;
        for (&b, second) in rows.range(..a) {
            meter.spend(first.len())?;
            let commute = |(&ax, &bx): (&u32, &u32)| second[ax as usize] == first[bx as usize];
            let holds = first.iter().zip(second).all(commute);
            require(holds, || phrase!("refuted-commute", a = b, b = a))?;
        }
    }
    let mut reached = vec![false; quotient.order()];
    let mut stack = vec![0];
    while let Some(x) = stack.pop() {
        if !std::mem::replace(&mut reached[x], true) {
            meter.spend(rows.len())?;
            stack.extend(rows.values().map(|row| row[x] as usize).filter(|&y| !reached[y]));
        }
    }
    let missed = reached.iter().position(|reached| !reached);
    missed.map_or(Ok(()), |x| Err(refuted(phrase!("refuted-unreached", x = x))))
}

/// The heaps that have a move, without those that the checks could not tell from a smaller one.
fn distinct_heaps<'a>(
    quotient: &'a Quotient,
    moves: &Moves,
    meter: &mut Meter,
    reserve: &mut impl FnMut(usize) -> Result<(), Limit>,
) -> Result<Vec<Heap<'a>>, Error> {
    let images = &quotient.images;
    reserve(size_of::<Row>() * images.len())?;
    let rows: Vec<Row> = images.iter().map(|image| &quotient.rows[image][..]).collect();
    let mut heaps = Vec::new();
    let mut seen = FxHashSet::default();
    let mut last_option_of = vec![usize::MAX; quotient.order()];
    for (size, &image) in images.iter().enumerate() {
        meter.spend(size + 1)?;
        let mut options = BTreeMap::new();
        for [left, right] in moves.options(size) {
            let option = rows[left][images[right] as usize];
            if std::mem::replace(&mut last_option_of[option as usize], size) != size {
                options.insert(option, [rows[left], rows[right]]);
            }
        }
        if options.is_empty() {
            require(image == 0, || phrase!("refuted-dead", heap = size))?;
        } else if seen.insert((image, options.keys().copied().collect::<Vec<_>>())) {
            reserve(200 + 40 * options.len())?;
            heaps.push(Heap { size, row: rows[size], options: options.into_values().collect() });
        }
    }
    Ok(heaps)
}

/// No P-position moves to a P-position.
fn check_losing(quotient: &Quotient, heaps: &[Heap], meter: &mut Meter) -> Result<(), Error> {
    let loses = |x: Element| quotient.losing[x as usize];
    for heap in heaps {
        for (x, &sum) in heap.row.iter().enumerate() {
            meter.spend(heap.options.len())?;
            let holds = !loses(sum) || !heap.options_beside(x).any(loses);
            require(holds, || phrase!("refuted-losing", x = sum, heap = heap.size))?;
        }
    }
    Ok(())
}

/// The images of a position's options, rising, with a bit for each that settles most comparisons.
#[derive(Clone, Default)]
struct Options {
    bits: u128,
    images: Vec<Element>,
}

impl Options {
    fn refill(&mut self, images: impl Iterator<Item = Element>) {
        self.images.clear();
        self.images.extend(images);
        self.images.sort_unstable();
        self.images.dedup();
        self.bits = self.images.iter().fold(0, |bits, image| bits | 1 << (image % 128));
    }

    fn is_within(&self, other: &Options) -> bool {
        let mut rest = other.images.iter();
        self.bits & !other.bits == 0
            && self.images.iter().all(|image| rest.find(|&next| next >= image) == Some(image))
    }
}

/// Every N-position with a move reaches a P-position. Of two positions with one image, the one
/// whose options include the other's passes whenever the other does, whatever is added to both.
fn check_winning(
    quotient: &Quotient,
    heaps: &[Heap],
    meter: &mut Meter,
    reserve: &mut impl FnMut(usize) -> Result<(), Limit>,
) -> Result<(), Error> {
    let loses = |x: &Element| quotient.losing[*x as usize];
    let mut least: Vec<Vec<Options>> = vec![Vec::new(); quotient.order()];
    let mut next = Options::default();
    for heap in heaps {
        // The empty position is kept out of `least`, where it would stand in for all of image 0.
        let mut queue = VecDeque::from([(0, Options::default())]);
        for (x, known) in least.iter().enumerate() {
            queue.extend(known.iter().map(|options| (x, options.clone())));
        }
        while let Some((x, options)) = queue.pop_front() {
            let elsewhere = options.images.iter().map(|&option| heap.row[option as usize]);
            next.refill(elsewhere.chain(heap.options_beside(x)));
            let sum = heap.row[x];
            let known = &mut least[sum as usize];
            meter.spend(next.images.len() + known.len())?;
            if known.iter().any(|earlier| earlier.is_within(&next)) {
                continue;
            }
            let holds = loses(&sum) || next.images.iter().any(loses);
            require(holds, || phrase!("refuted-winning", x = sum, heap = heap.size))?;
            let before = known.len();
            known.retain(|earlier| !next.is_within(earlier));
            if known.len() == before {
                reserve(2 * (2 * size_of::<Options>() + 4 * next.images.len()))?;
            }
            known.push(next.clone());
            queue.push_back((sum as usize, next.clone()));
        }
    }
    Ok(())
}

/// Some added position tells any two elements apart: refining by outcome leaves each on its own.
fn check_reduced(quotient: &Quotient, meter: &mut Meter) -> Result<(), Error> {
    let mut classes: Vec<usize> = quotient.losing.iter().map(|&loses| loses.into()).collect();
    loop {
        let before = classes.clone();
        for row in quotient.rows.values() {
            meter.spend(row.len())?;
            // A class is named by its least element.
            let mut names = FxHashMap::default();
            let class =
                |x: usize| *names.entry((classes[x], classes[row[x] as usize])).or_insert(x);
            classes = (0..row.len()).map(class).collect();
        }
        let Some(b) = (0..classes.len()).find(|&x| classes[x] != x) else { return Ok(()) };
        require(classes != before, || phrase!("refuted-mergeable", a = classes[b], b = b))?;
    }
}
