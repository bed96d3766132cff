//! The members of a set within a box, as the paths through a graph with one layer for each place.
//! Counting them, adding over them and finding the least are then dynamic programmes over digits.

use rustc_hash::FxHashMap;

use super::dfa::{Dfa, Track, alphabet};
use super::linear::{Form, Reading};
use super::numeration::Numeration;
use crate::{Int, Work};

/// A track, its least value and its greatest.
pub(crate) type Bound<'a> = (Track, &'a Int, &'a Int);

/// A letter, and the index of the node that it leads to in the next layer.
type Edge = (usize, usize);

pub(crate) struct Paths {
    pub tracks: Vec<Track>,
    alphabet: Vec<Vec<u8>>,
    /// From the highest place down: its weight, and each node's edges. Every edge lies on a path.
    layers: Vec<(Int, Vec<Vec<Edge>>)>,
    /// How many nodes follow the last layer.
    ends: usize,
    is_empty: bool,
}

impl Dfa {
    /// The same set, with a track for each of `tracks` whether it looks at them or not.
    pub fn over(&self, tracks: &[Track], work: &mut Work) -> Option<Dfa> {
        if tracks.iter().all(|track| self.tracks.contains(track)) {
            return Some(self.clone());
        }
        self.and(&Dfa::new(self.numeration, tracks, (), |(), _| (), |()| 1, work)?, work)
    }

    /// By how many digits a member's other numbers can be longer than all those on `bounded`
    /// tracks. The inner `None` is no limit: then digits can be repeated along a loop.
    pub fn overhang(&self, bounded: &[Track], work: &mut Work) -> Option<Option<usize>> {
        let alphabet = alphabet(self.numeration, self.tracks.len())?;
        let live = self.live_states();
        let is_blank = |letter: &usize| {
            self.tracks.iter().zip(&alphabet[*letter]).all(|(t, &d)| d == 0 || !bounded.contains(t))
        };
        let blank: Vec<usize> = (0..self.letters).filter(is_blank).collect();
        let mut states = vec![0];
        for length in 0..=self.states() {
            work.spend(states.len() * blank.len())?;
            // The first letter is not all zeros.
            let letters = &blank[usize::from(length == 0)..];
            let next =
                states.iter().flat_map(|&s| letters.iter().map(move |&l| self.row(s)[l] as usize));
            states = std::collections::BTreeSet::from_iter(next.filter(|&to| live[to]))
                .into_iter()
                .collect::<Vec<_>>();
            if states.is_empty() {
                return Some(Some(length));
            }
        }
        Some(None)
    }

    /// A number that some member does not exceed on any track, if there is a member.
    pub fn small_member_bound(&self) -> Option<Int> {
        let mut lengths = vec![usize::MAX; self.states()];
        let mut waiting = std::collections::VecDeque::from([(0, 0)]);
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
    /// The members of `set` within `bounds`. `None` if those leave it endless.
    pub fn new(set: &Dfa, bounds: &[Bound], work: &mut Work) -> Option<Paths> {
        let bounded: Vec<Track> = bounds.iter().map(|bound| bound.0).collect();
        let (set, numeration) = (set.over(&bounded, work)?, set.numeration);
        let ends: Vec<_> = bounds
            .iter()
            .map(|(_, low, high)| [low, high].map(|end| numeration.digits(end)))
            .collect();
        let length = ends.iter().flatten().map(Vec::len).max().unwrap_or(0)
            + set.overhang(&bounded, work)??;
        let ends: Vec<_> =
            ends.into_iter().map(|ends| ends.map(|end| Numeration::padded(end, length))).collect();
        let places: Vec<_> =
            bounded.iter().map(|track| set.tracks.partition_point(|t| t < track)).collect();
        let alphabet = alphabet(numeration, set.tracks.len())?;
        let live = set.live_states();

        // Bit 2i of `tight` says that the digits so far are those of bound i's low end, and bit
        // 2i+1 of its high end. Only then does that end limit the next digit.
        let tight_after = |tight: usize, digits: &[u8], depth: usize| {
            let mut next = 0;
            for (index, ([low, high], &place)) in ends.iter().zip(&places).enumerate() {
                let digit = digits[place];
                let bits = tight >> (2 * index);
                if bits & 1 != 0 && digit < low[depth] || bits & 2 != 0 && digit > high[depth] {
                    return None;
                }
                let equal =
                    usize::from(digit == low[depth]) | usize::from(digit == high[depth]) << 1;
                next |= (bits & equal) << (2 * index);
            }
            Some(next)
        };
        let mut weights: Vec<Int> = numeration.weights().take(length).collect();
        let mut nodes = vec![(0, usize::MAX)];
        let mut layers = Vec::new();
        let mut size = 0;
        while let Some(weight) = weights.pop() {
            work.spend(4 + nodes.len() * (4 + set.letters / 2))?;
            let mut ids = FxHashMap::default();
            let mut layer = Vec::new();
            let depth = layers.len();
            for (state, tight) in std::mem::take(&mut nodes) {
                let steps = set.row(state).iter().enumerate().filter(|(_, to)| live[**to as usize]);
                let edges: Vec<_> = steps
                    .filter_map(|(letter, &to)| {
                        let node = (to as usize, tight_after(tight, &alphabet[letter], depth)?);
                        let id = *ids.entry(node).or_insert_with(|| {
                            nodes.push(node);
                            nodes.len() - 1
                        });
                        Some((letter, id))
                    })
                    .collect();
                size += 32 + edges.len() * size_of::<Edge>();
                layer.push(edges);
            }
            work.hold(size)?;
            layers.push((weight, layer));
        }
        let mut is_useful: Vec<bool> =
            nodes.iter().map(|&(state, _)| set.labels[state] > 0).collect();
        for (_, layer) in layers.iter_mut().rev() {
            layer.iter_mut().for_each(|edges| edges.retain(|&(_, to)| is_useful[to]));
            is_useful = layer.iter().map(|edges| !edges.is_empty()).collect();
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
    /// A factor is what one digit adds to it, plus what the later digits do. So each node keeps the
    /// sum for every subset of the factors, over the paths from there on.
    pub fn sum(&self, factors: &[Form], work: &mut Work) -> Option<Int> {
        let subsets = 1usize << factors.len();
        let times = |sums: &mut [Int], index: usize, part: Int| {
            for subset in (0..subsets).filter(|subset| subset >> index & 1 == 1) {
                let more = &part * &sums[subset ^ 1 << index];
                sums[subset] += &more;
            }
        };
        let mut last = vec![Int::ZERO; subsets];
        last[0] = Int::from(u8::from(!self.is_empty));
        factors
            .iter()
            .enumerate()
            .for_each(|(at, factor)| times(&mut last, at, factor.constant.clone()));
        let mut below = vec![last; self.ends];
        for (weight, layer) in self.layers.iter().rev() {
            let mut sums = vec![vec![Int::ZERO; subsets]; layer.len()];
            for (sums, edges) in sums.iter_mut().zip(layer) {
                work.spend(edges.len() * subsets * (2 + weight.spilled_bytes() / 8))?;
                for &(letter, to) in edges {
                    let mut through = below[to].clone();
                    for (index, factor) in factors.iter().enumerate() {
                        times(&mut through, index, self.part(factor, letter, weight));
                    }
                    sums.iter_mut().zip(&through).for_each(|(sum, more)| *sum += more);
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

    /// The member with the least total, and the first of those by its numbers.
    pub fn least(&self) -> Option<Vec<Int>> {
        let total = |numbers: &[Int]| numbers.iter().fold(Int::ZERO, |sum, number| sum + number);
        let mut below = vec![Some(vec![Int::ZERO; self.tracks.len()]); self.ends];
        for (weight, layer) in self.layers.iter().rev() {
            let through =
                |&(letter, to): &Edge| Some(self.added(below[to].as_ref()?, letter, weight));
            let best =
                |edges: &Vec<Edge>| edges.iter().filter_map(through).map(|n| (total(&n), n)).min();
            below = layer.iter().map(|edges| Some(best(edges)?.1)).collect();
        }
        below.into_iter().next().flatten().filter(|_| !self.is_empty)
    }

    /// Every member, as one number for each track.
    pub fn members(&self) -> impl Iterator<Item = Vec<Int>> {
        let start = (0, 0, vec![Int::ZERO; self.tracks.len()]);
        let mut waiting: Vec<_> = (!self.is_empty).then_some(start).into_iter().collect();
        std::iter::from_fn(move || {
            loop {
                let (depth, node, numbers) = waiting.pop()?;
                let Some((weight, layer)) = self.layers.get(depth) else { return Some(numbers) };
                let longer =
                    |&(letter, to): &Edge| (depth + 1, to, self.added(&numbers, letter, weight));
                waiting.extend(layer[node].iter().rev().map(longer));
            }
        })
    }
}
