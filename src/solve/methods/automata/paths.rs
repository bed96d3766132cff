//! The members of a set within a box, as the paths through a graph with one layer for each digit's
//! place.
//!
//! Counting the members, adding over them and finding the least are then dynamic programming over
//! the layers, so their cost depends on the length of the numbers and not on their size.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::dfa::{Dfa, Track, alphabet};
use super::linear::{Form, Reading};
use super::numeration::Numeration;
use crate::rules::HeapRange;
use crate::{Int, Work};

/// A track, its least value and its greatest.
pub(crate) type Bound<'a> = (Track, &'a Int, &'a Int);

#[derive(Clone, Copy)]
struct Edge {
    letter: usize,
    /// The index of the node that it leads to, in the next layer.
    to: usize,
}

/// The choices of digits at one place.
struct Layer {
    /// What a digit of 1 is worth there.
    weight: Int,
    /// The edges from each node. Every edge that the start reaches lies on a member's path.
    nodes: Vec<Vec<Edge>>,
}

pub(crate) struct Paths {
    pub tracks: Vec<Track>,
    alphabet: Vec<Vec<u8>>,
    /// From the highest place down. The first has one node, where all paths start.
    layers: Vec<Layer>,
    /// How many nodes follow the last layer.
    ends: usize,
    is_empty: bool,
}

/// A [`Bound`] in digits, with both ends padded to the length of the paths.
struct DigitBound {
    /// The index of its track among the set's tracks.
    index: usize,
    low: Vec<u8>,
    high: Vec<u8>,
}

/// Which ends of the `bounds` are tight after one more column of `digits`, at this `depth`.
/// `None` if the column leaves the box.
///
/// An end is *tight* while the digits so far are its own, as only then does it limit the next
/// digit. Bit 2i of `tight` is for the low end of bound i, and bit 2i + 1 for its high end.
fn tight_after(bounds: &[DigitBound], tight: usize, digits: &[u8], depth: usize) -> Option<usize> {
    let mut next = 0;
    for (i, DigitBound { index, low, high }) in bounds.iter().enumerate() {
        let digit = digits[*index];
        let bits = tight >> (2 * i);
        if bits & 1 != 0 && digit < low[depth] || bits & 2 != 0 && digit > high[depth] {
            return None;
        }
        let equal = usize::from(digit == low[depth]) | usize::from(digit == high[depth]) << 1;
        next |= (bits & equal) << (2 * i);
    }
    Some(next)
}

/// By how many digits the unbounded numbers of a set's members can be longer than the bounded ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Overhang {
    AtMost(usize),
    /// Digits can be repeated along a loop of the automaton, so the members have no end.
    Endless,
}

impl Dfa {
    /// The same set, with a track for each of `tracks` whether it looks at them or not.
    pub fn over(&self, tracks: &[Track], work: &mut Work) -> Option<Dfa> {
        if tracks.iter().all(|track| self.tracks.contains(track)) {
            return Some(self.clone());
        }
        self.and(&Dfa::new(self.numeration, tracks, (), |(), _| (), |()| 1, work)?, work)
    }

    /// By how many digits a member's other numbers can be longer than all those on the `bounded`
    /// tracks.
    fn overhang(&self, bounded: &[Track], work: &mut Work) -> Option<Overhang> {
        let alphabet = alphabet(self.numeration, self.tracks.len())?;
        let live = self.live_states();
        // The letters that have a leading zero on every bounded track.
        let is_blank = |letter: &usize| {
            self.tracks.iter().zip(&alphabet[*letter]).all(|(t, &d)| d == 0 || !bounded.contains(t))
        };
        let blank: Vec<usize> = (0..self.letters).filter(is_blank).collect();
        let mut states = BTreeSet::from([0]);
        for length in 0..=self.states() {
            work.spend(states.len() * blank.len())?;
            // The first letter is not all zeros.
            let letters = &blank[usize::from(length == 0)..];
            let next =
                states.iter().flat_map(|&s| letters.iter().map(move |&l| self.row(s)[l] as usize));
            states = next.filter(|&to| live[to]).collect();
            if states.is_empty() {
                return Some(Overhang::AtMost(length));
            }
        }
        // A path with more letters than there are states has a loop.
        Some(Overhang::Endless)
    }

    /// Whether the set has finitely many members on the tracks that it reads.
    pub fn is_finite(&self, work: &mut Work) -> Option<bool> {
        Some(self.overhang(&[], work)? != Overhang::Endless)
    }

    /// The least and the greatest number on `track` of any member. The range is open if those have
    /// no end. `None` also if the set is empty.
    pub fn hull(&self, track: Track, work: &mut Work) -> Option<HeapRange> {
        let numbers = self.exists(|other| other != track, work)?.over(&[track], work)?;
        let small =
            Paths::new(&numbers, &[(track, &Int::ZERO, &numbers.small_member_bound()?)], work)?;
        let low = small.least()?.pop()?;
        if !numbers.is_finite(work)? {
            return Some(HeapRange::open(low));
        }
        Some(HeapRange { low, high: Paths::new(&numbers, &[], work)?.last()?.pop()? })
    }

    /// The member with the least total of the numbers on `tracks`, which must be all that the set reads. `None`
    /// also if the set is empty.
    pub fn least(&self, tracks: &[Track], work: &mut Work) -> Option<Vec<Int>> {
        // No number of the least member is above the total of some small member.
        let high = self.small_member_bound()? * tracks.len() as i64;
        Paths::of_length(self.over(tracks, work)?, &[], self.numeration.digits(&high).len(), work)?
            .least()
    }

    /// A number that some member does not exceed on any track, if there is a member. It comes from
    /// the shortest path to an accepting state.
    pub fn small_member_bound(&self) -> Option<Int> {
        let mut lengths = vec![usize::MAX; self.states()];
        let mut waiting = VecDeque::from([(0, 0)]);
        while let Some((state, length)) = waiting.pop_front() {
            if self.labels[state] > 0 {
                return self.numeration.weights().nth(length);
            }
            for &to in self.row(state).iter().filter(|&&to| to != 0) {
                if lengths[to as usize] == usize::MAX {
                    lengths[to as usize] = length + 1;
                    waiting.push_back((to as usize, length + 1));
                }
            }
        }
        None
    }
}

impl Paths {
    /// The members of `set` within `bounds`. `None` also if there are infinitely many.
    pub fn new(set: &Dfa, bounds: &[Bound], work: &mut Work) -> Option<Paths> {
        let numeration = set.numeration;
        let bounded: Vec<Track> = bounds.iter().map(|&(track, ..)| track).collect();
        let set = set.over(&bounded, work)?;
        let Overhang::AtMost(overhang) = set.overhang(&bounded, work)? else { return None };
        let in_digits = |&(track, low, high): &Bound| DigitBound {
            index: set.tracks.partition_point(|&other| other < track),
            low: numeration.digits(low),
            high: numeration.digits(high),
        };
        let mut bounds: Vec<DigitBound> = bounds.iter().map(in_digits).collect();
        let longest = bounds.iter().map(|bound| bound.low.len().max(bound.high.len())).max();
        let length = longest.unwrap_or(0) + overhang;
        for bound in &mut bounds {
            Numeration::pad(&mut bound.low, length);
            Numeration::pad(&mut bound.high, length);
        }
        Paths::of_length(set, &bounds, length, work)
    }

    /// The paths of `length` letters through `set` that stay within `bounds`.
    fn of_length(set: Dfa, bounds: &[DigitBound], length: usize, work: &mut Work) -> Option<Paths> {
        let alphabet = alphabet(set.numeration, set.tracks.len())?;
        let live = set.live_states();
        let weights: Vec<Int> = set.numeration.weights().take(length).collect();
        // A node is a state of the automaton, and the ends that are tight. At first all are.
        let mut nodes = vec![(0, usize::MAX)];
        let mut layers = Vec::new();
        let mut size = 0;
        for (depth, weight) in weights.into_iter().rev().enumerate() {
            work.spend(4 + nodes.len() * (4 + set.letters / 2))?;
            let mut ids = FxHashMap::default();
            let mut layer = Layer { weight, nodes: Vec::new() };
            for (state, tight) in std::mem::take(&mut nodes) {
                let mut edges = Vec::new();
                for (letter, &next) in set.row(state).iter().enumerate() {
                    if live[next as usize]
                        && let Some(tight) = tight_after(bounds, tight, &alphabet[letter], depth)
                    {
                        let node = (next as usize, tight);
                        let to = *ids.entry(node).or_insert_with(|| {
                            nodes.push(node);
                            nodes.len() - 1
                        });
                        edges.push(Edge { letter, to });
                    }
                }
                size += 32 + edges.len() * size_of::<Edge>();
                layer.nodes.push(edges);
            }
            work.hold(size)?;
            layers.push(layer);
        }
        // From the last layer back, the edges that lead to no member are dropped.
        let mut is_useful: Vec<bool> =
            nodes.iter().map(|&(state, _)| set.labels[state] > 0).collect();
        for layer in layers.iter_mut().rev() {
            for edges in &mut layer.nodes {
                edges.retain(|edge| is_useful[edge.to]);
            }
            is_useful = layer.nodes.iter().map(|edges| !edges.is_empty()).collect();
        }
        Some(Paths {
            tracks: set.tracks,
            alphabet,
            layers,
            ends: nodes.len(),
            is_empty: !is_useful[0],
        })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The product of `factors`, added up over the members. With no factor it counts them.
    ///
    /// Each factor is what one digit adds to it, plus what the later digits add. Multiplying that
    /// out needs the product of every subset of the factors over the later digits. So each node
    /// keeps a sum for every subset, over the paths from that node on.
    pub fn sum(&self, factors: &[Form], work: &mut Work) -> Option<Int> {
        let subsets = 1usize << factors.len();
        let add_to_factor = |sums: &mut [Int], index: usize, part: Int| {
            for subset in (0..subsets).filter(|subset| subset >> index & 1 == 1) {
                let more = &part * &sums[subset ^ 1 << index];
                sums[subset] += &more;
            }
        };
        let mut last = vec![Int::ZERO; subsets];
        last[0] = Int::from(u8::from(!self.is_empty));
        for (index, factor) in factors.iter().enumerate() {
            add_to_factor(&mut last, index, factor.constant.clone());
        }
        let mut below = vec![last; self.ends];
        for Layer { weight, nodes } in self.layers.iter().rev() {
            let mut sums = vec![vec![Int::ZERO; subsets]; nodes.len()];
            for (sums, edges) in sums.iter_mut().zip(nodes) {
                work.spend(edges.len() * subsets * (2 + weight.spilled_bytes() / 8))?;
                for &Edge { letter, to } in edges {
                    let mut through = below[to].clone();
                    for (index, factor) in factors.iter().enumerate() {
                        add_to_factor(&mut through, index, self.part(factor, letter, weight));
                    }
                    for (sum, more) in sums.iter_mut().zip(&through) {
                        *sum += more;
                    }
                }
            }
            below = sums;
        }
        Some(below.first().map_or(Int::ZERO, |sums| sums[subsets - 1].clone()))
    }

    /// What a letter adds to `form`, at the place of this weight.
    fn part(&self, form: &Form, letter: usize, weight: &Int) -> Int {
        form.terms.iter().fold(Int::ZERO, |sum, (&(track, reading), &coefficient)| {
            let digit = self.alphabet[letter][self.tracks.partition_point(|&t| t < track)];
            let part = coefficient * i64::from(digit);
            if reading == Reading::Value { sum + weight * part } else { sum + part }
        })
    }

    /// `numbers`, one for each track, with a letter's digits added at the place of this weight.
    fn added(&self, numbers: &[Int], letter: usize, weight: &Int) -> Vec<Int> {
        let each = numbers.iter().zip(&self.alphabet[letter]);
        each.map(|(number, &digit)| number + weight * i64::from(digit)).collect()
    }

    /// The member with the least total. Of several, it is the first in the order of their numbers.
    pub fn least(&self) -> Option<Vec<Int>> {
        if self.is_empty {
            return None;
        }
        let total = |numbers: &[Int]| numbers.iter().fold(Int::ZERO, |sum, number| sum + number);
        // For each node of the layer below, the least numbers that the paths from it add.
        let mut below = vec![Some(vec![Int::ZERO; self.tracks.len()]); self.ends];
        for Layer { weight, nodes } in self.layers.iter().rev() {
            let through =
                |&Edge { letter, to }: &Edge| Some(self.added(below[to].as_ref()?, letter, weight));
            let best =
                |edges: &Vec<Edge>| edges.iter().filter_map(through).map(|n| (total(&n), n)).min();
            below = nodes.iter().map(|edges| Some(best(edges)?.1)).collect();
        }
        below.into_iter().next()?
    }

    /// The member that has the greatest digits.
    pub fn last(&self) -> Option<Vec<Int>> {
        let mut numbers = vec![Int::ZERO; self.tracks.len()];
        let mut node = 0;
        for Layer { weight, nodes } in &self.layers {
            let edge = nodes[node].last()?;
            numbers = self.added(&numbers, edge.letter, weight);
            node = edge.to;
        }
        Some(numbers)
    }

    /// Every member, as one number for each track.
    pub fn members(&self) -> impl Iterator<Item = Vec<Int>> {
        // A depth-first search. Each entry is a depth, a node there, and the numbers so far.
        let mut waiting = Vec::new();
        if !self.is_empty {
            waiting.push((0, 0, vec![Int::ZERO; self.tracks.len()]));
        }
        std::iter::from_fn(move || {
            loop {
                let (depth, node, numbers) = waiting.pop()?;
                let Some(Layer { weight, nodes }) = self.layers.get(depth) else {
                    return Some(numbers);
                };
                let longer = |&Edge { letter, to }: &Edge| {
                    (depth + 1, to, self.added(&numbers, letter, weight))
                };
                waiting.extend(nodes[node].iter().rev().map(longer));
            }
        })
    }
}
