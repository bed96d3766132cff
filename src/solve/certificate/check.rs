//! The checker. It trusts nothing in a certificate, and shares no logic with the builder.
//!
//! A certificate gives each position an element, its *image*, and calls it a P-position if the
//! image is in the P-portion. By induction on the length of play, those outcomes are right if:
//!
//! 1. the table is that of a commutative monoid, so that a position's image is well defined;
//! 2. the empty position is an N-position, and a heap with no move has the identity as its image;
//! 3. no P-position moves to a P-position;
//! 4. every N-position that has a move can move to a P-position.
//!
//! The monoid is then the misère quotient if, besides, no two of its elements are
//! indistinguishable.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Certificate;
use super::moves::Moves;
use crate::error::Blame;
use crate::solve::methods::misere::quotient::{Element, Quotient};
use crate::{Budget, Error, Int, Limit, Meter, Phrase, phrase};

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
    let mut meter = budget.meter();
    check_period(quotient, moves)?;
    check_monoid(quotient, &mut meter)?;
    require(!quotient.losing[0], || phrase!("refuted-empty"))?;
    let mut lease = budget.lease();
    let mut bytes = 64 * quotient.order();
    lease.cover(bytes)?;
    let mut reserve = |more: usize| {
        bytes += more;
        lease.cover(bytes)
    };
    let heaps = distinct_heaps(quotient, moves, &mut meter, &mut reserve)?;
    check_losing(quotient, &heaps, &mut meter)?;
    check_winning(quotient, &heaps, &mut meter, &mut reserve)?;
    check_reduced(quotient, &mut meter)
}

/// Plambeck and Siegel's periodicity theorem: if the images have period p from heap e ≥ 1 up to
/// heap 2(e + p) + t, where t is the most that a move takes, then they have it for ever, and the
/// quotient is that of all heaps.
fn check_period(quotient: &Quotient, moves: &Moves) -> Result<(), Error> {
    let Some(claim) = quotient.period else { return Ok(()) };
    let images = &quotient.images;
    let period = claim.period;
    let last = quotient.last_heap();
    require(!moves.unequal && period > 0, || phrase!("refuted-no-theorem"))?;
    let needed =
        (Int::from(claim.preperiod.max(1)) + Int::from(period)) * 2 + Int::from(moves.last_place());
    let later = images.iter().skip(period);
    let mut pairs = images.iter().zip(later).enumerate().skip(claim.preperiod);
    if let Some((heap, _)) = pairs.find(|(_, (early, late))| early != late) {
        return Err(refuted(phrase!("refuted-period", heap = heap, later = heap + period)));
    }
    require(needed <= last as i64, || phrase!("refuted-short", needed = &needed, last = last))
}

/// The rows are those of a commutative monoid with the identity 0. For that it is enough that they
/// commute as maps, that each takes 0 to its own element, and that together they reach every
/// element from 0.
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
    match reached.iter().position(|reached| !reached) {
        Some(x) => Err(refuted(phrase!("refuted-unreached", x = x))),
        None => Ok(()),
    }
}

/// The heaps that have a move. The later checks see a heap only by its image and the images of its
/// options, so of the heaps that agree in those, the least stands for all.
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
    // For each element, the last heap that had an option with that image.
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

/// The set of the images of a position's options.
#[derive(Clone, Default)]
struct OptionSet {
    /// A bit for each image modulo 128. It settles most tests of inclusion without the list.
    bits: u128,
    /// Rising.
    images: Vec<Element>,
}

impl OptionSet {
    fn refill(&mut self, images: impl Iterator<Item = Element>) {
        self.images.clear();
        self.images.extend(images);
        self.images.sort_unstable();
        self.images.dedup();
        self.bits = self.images.iter().fold(0, |bits, image| bits | 1 << (image % 128));
    }

    fn is_subset_of(&self, other: &OptionSet) -> bool {
        let mut rest = other.images.iter();
        self.bits & !other.bits == 0
            && self.images.iter().all(|image| rest.find(|&next| next >= image) == Some(image))
    }
}

/// Every N-position that has a move can move to a P-position.
///
/// There are infinitely many positions, but take two with the same image, where the options of the
/// first include those of the second. Whatever is added to both, the first has a winning move if
/// the second does. So it is enough to keep the minimal sets of options for each image, and to add
/// each heap to them until no new minimal set appears.
fn check_winning(
    quotient: &Quotient,
    heaps: &[Heap],
    meter: &mut Meter,
    reserve: &mut impl FnMut(usize) -> Result<(), Limit>,
) -> Result<(), Error> {
    let loses = |x: &Element| quotient.losing[*x as usize];
    let mut minimal: Vec<Vec<OptionSet>> = vec![Vec::new(); quotient.order()];
    let mut next = OptionSet::default();
    for heap in heaps {
        // The empty position is kept out of `minimal`. It needs no winning move, and its empty set
        // of options would hide every other position with the image 0.
        let mut queue = VecDeque::from([(0, OptionSet::default())]);
        for (x, known) in minimal.iter().enumerate() {
            queue.extend(known.iter().map(|options| (x, options.clone())));
        }
        while let Some((x, options)) = queue.pop_front() {
            let elsewhere = options.images.iter().map(|&option| heap.row[option as usize]);
            next.refill(elsewhere.chain(heap.options_beside(x)));
            let sum = heap.row[x];
            let known = &mut minimal[sum as usize];
            meter.spend(next.images.len() + known.len())?;
            if known.iter().any(|earlier| earlier.is_subset_of(&next)) {
                continue;
            }
            let holds = loses(&sum) || next.images.iter().any(loses);
            require(holds, || phrase!("refuted-winning", x = sum, heap = heap.size))?;
            let before = known.len();
            known.retain(|earlier| !next.is_subset_of(earlier));
            if known.len() == before {
                reserve(2 * (2 * size_of::<OptionSet>() + 4 * next.images.len()))?;
            }
            known.push(next.clone());
            queue.push_back((sum as usize, next.clone()));
        }
    }
    Ok(())
}

/// Any two elements are told apart by the outcome beside some position. As in the minimisation of
/// an automaton, the elements are sorted into classes by outcome, and a class is split while a heap
/// takes its members to different classes. Each element must end up alone.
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
