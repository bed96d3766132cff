//! Finite automata that read several numbers side by side, and give each tuple a label.
//!
//! ```text
//! track 0:  0 1 0 1    5        A letter is one column: Σ digit · radix^(place of the track).
//! track 1:  1 1 0 0   12        Leading columns of zeros never change the label.
//! letters:  2 3 0 1
//! ```
//!
//! A set is an automaton with the labels 1 and 0. Every automaton here is minimal.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::numeration::Numeration;
use crate::{Int, Work};

/// The name of a number. In a compiled formula it is the index of a local.
pub(crate) type Track = usize;
pub(crate) type Label = i32;

/// The label of digits that are no number: two Fibonacci ones in a row. No operation changes it.
const NO_NUMBER: Label = Label::MIN;
const MOST_LETTERS: usize = 1 << 12;
const MOST_STATES: usize = 1 << 16;
const MOST_TRANSITIONS: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Dfa {
    pub numeration: Numeration,
    /// Rising.
    pub tracks: Vec<Track>,
    pub(super) letters: usize,
    /// One row of `letters` entries for each state. The start is state 0.
    next: Vec<u32>,
    pub(super) labels: Vec<Label>,
}

/// Entry i has the digits of letter i, one for each of `tracks` tracks.
pub(super) fn alphabet(numeration: Numeration, tracks: usize) -> Option<Vec<Vec<u8>>> {
    let radix = numeration.radix();
    let letters = radix.checked_pow(tracks as u32).filter(|&letters| letters <= MOST_LETTERS)?;
    let digit = |letter: usize, place: usize| (letter / radix.pow(place as u32) % radix) as u8;
    Some((0..letters).map(|letter| (0..tracks).map(|at| digit(letter, at)).collect()).collect())
}

/// For each letter over `tracks`, the letter that its digits on `read` make.
fn readings(numeration: Numeration, tracks: &[Track], read: &[Track]) -> Option<Vec<usize>> {
    let radix = numeration.radix();
    radix.checked_pow(tracks.len() as u32).filter(|&letters| letters <= MOST_LETTERS)?;
    let mut letters = vec![0];
    for track in tracks {
        let places = read.iter().enumerate().filter(|(_, other)| *other == track);
        let weight: usize = places.map(|(place, _)| radix.pow(place as u32)).sum();
        letters =
            (0..radix).flat_map(|d| letters.iter().map(move |low| low + d * weight)).collect();
    }
    Some(letters)
}

fn sorted(mut tracks: Vec<Track>) -> Vec<Track> {
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}

impl Dfa {
    pub fn constant(numeration: Numeration, label: Label) -> Dfa {
        Dfa { numeration, tracks: Vec::new(), letters: 1, next: vec![0], labels: vec![label] }
    }

    /// The automaton whose states are those that `step` reaches from `start`, by the digits on
    /// `tracks` in the order given. `None`, here and below, if it is too large.
    pub(super) fn new<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: &[Track],
        start: S,
        step: impl Fn(&S, &[u8]) -> S,
        label: impl Fn(&S) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let own = sorted(tracks.to_vec());
        let digits = alphabet(numeration, tracks.len())?;
        let read = readings(numeration, &own, tracks)?;
        let step = |state: &S, letter: usize| step(state, &digits[read[letter]]);
        Dfa::of_numbers(numeration, own, start, step, label, work)
    }

    /// As [`Self::explore`], but digits that are no numbers get their own label.
    fn of_numbers<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        label: impl Fn(&S) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        // With two digits, a letter's bits are its ones.
        let ones = |letter| if numeration == Numeration::Fibonacci { letter } else { 0 };
        let step = |state: &Option<(S, usize)>, letter| {
            let (state, _) = state.as_ref().filter(|(_, last)| last & letter == 0)?;
            Some((step(state, letter), ones(letter)))
        };
        let label = |state: &Option<_>| state.as_ref().map_or(NO_NUMBER, |(state, _)| label(state));
        Dfa::explore(numeration, tracks, Some((start, 0)), step, label, work)
    }

    fn explore<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        label: impl Fn(&S) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let letters = numeration.radix().pow(tracks.len() as u32);
        let mut ids = FxHashMap::from_iter([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len() / letters).cloned() {
            if states.len() > MOST_STATES.min(MOST_TRANSITIONS / letters) {
                return None;
            }
            work.spend(8 + letters)?;
            work.hold(states.len() * (16 * letters + 256))?;
            for letter in 0..letters {
                next.push(*ids.entry(step(&state, letter)).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() as u32 - 1
                }));
            }
        }
        let labels = states.iter().map(label).collect();
        Dfa { numeration, tracks, letters, next, labels }.minimised(work)
    }

    /// Moore's method: split the classes of states by where their letters lead, until none splits.
    fn minimised(self, work: &mut Work) -> Option<Dfa> {
        let mut classes: Vec<u32> = self.labels.iter().map(|&label| label as u32).collect();
        let mut rows = Vec::new();
        let mut firsts = Vec::new();
        loop {
            work.spend(2 * self.states() + self.next.len() / 8)?;
            rows.clear();
            for (state, &class) in classes.iter().enumerate() {
                rows.push(class);
                rows.extend(self.row(state).iter().map(|&to| classes[to as usize]));
            }
            let before = std::mem::take(&mut firsts).len();
            let mut ids = FxHashMap::default();
            for (state, row) in rows.chunks(self.letters + 1).enumerate() {
                classes[state] = *ids.entry(row).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as u32 - 1
                });
            }
            if firsts.len() == before {
                break;
            }
        }
        let rows = firsts.iter().flat_map(|&state| self.row(state));
        let next = rows.map(|&to| classes[to as usize]).collect();
        let labels = firsts.iter().map(|&state| self.labels[state]).collect();
        Some(Dfa { next, labels, ..self })
    }

    pub fn states(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub(super) fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.letters..][..self.letters]
    }

    /// The label of the numbers that `number` gives for the tracks.
    pub fn label<'a>(&self, number: impl Fn(Track) -> &'a Int) -> Label {
        let mut letters = Vec::new();
        for (place, &track) in self.tracks.iter().enumerate() {
            let digits = self.numeration.digits(number(track));
            let weight = self.numeration.radix().pow(place as u32);
            letters.resize(letters.len().max(digits.len()), 0);
            for (letter, &digit) in letters.iter_mut().zip(digits.iter().rev()) {
                *letter += weight * usize::from(digit);
            }
        }
        self.labels[letters.iter().rev().fold(0, |state, &letter| self.row(state)[letter] as usize)]
    }

    /// The labels that some numbers have, rising.
    pub fn values(&self) -> Vec<Label> {
        let labels = self.labels.iter().copied().filter(|&label| label != NO_NUMBER);
        std::collections::BTreeSet::from_iter(labels).into_iter().collect()
    }

    /// Whether no numbers have a label above 0.
    pub fn is_empty(&self) -> bool {
        self.labels.iter().all(|&label| label <= 0)
    }

    pub fn map(&self, change: impl Fn(Label) -> Label, work: &mut Work) -> Option<Dfa> {
        let changed = |&label: &Label| if label == NO_NUMBER { label } else { change(label) };
        Dfa { labels: self.labels.iter().map(changed).collect(), ..self.clone() }.minimised(work)
    }

    /// The set of the numbers that have `label`.
    pub fn only(&self, label: Label, work: &mut Work) -> Option<Dfa> {
        self.map(|found| (found == label).into(), work)
    }

    /// Runs both automata at once, on the tracks of either, and joins their labels.
    pub fn zip(
        &self,
        other: &Dfa,
        join: impl Fn(Label, Label) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let tracks = sorted([&self.tracks[..], &other.tracks].concat());
        let left = readings(self.numeration, &tracks, &self.tracks)?;
        let right = readings(self.numeration, &tracks, &other.tracks)?;
        let step = |&(a, b): &(u32, u32), letter: usize| {
            (self.row(a as usize)[left[letter]], other.row(b as usize)[right[letter]])
        };
        let label = |&(a, b): &(u32, u32)| match (self.labels[a as usize], other.labels[b as usize])
        {
            (NO_NUMBER, _) | (_, NO_NUMBER) => NO_NUMBER,
            (a, b) => join(a, b),
        };
        Dfa::explore(self.numeration, tracks, (0, 0), step, label, work)
    }

    /// The labels of `other` within this set, and 0 outside it.
    pub fn and(&self, other: &Dfa, work: &mut Work) -> Option<Dfa> {
        self.zip(other, |a, b| a * b, work)
    }

    pub fn or(&self, other: &Dfa, work: &mut Work) -> Option<Dfa> {
        self.zip(other, |a, b| a | b, work)
    }

    /// The same automaton, reading `source(t)` for each track t. Two tracks may get one source.
    pub fn reading(&self, source: impl Fn(Track) -> Track, work: &mut Work) -> Option<Dfa> {
        let sources: Vec<Track> = self.tracks.iter().map(|&track| source(track)).collect();
        let tracks = sorted(sources.clone());
        let read = readings(self.numeration, &tracks, &sources)?;
        let step = |&state: &u32, letter: usize| self.row(state as usize)[read[letter]];
        Dfa::explore(self.numeration, tracks, 0, step, |&state| self.labels[state as usize], work)
    }

    /// Whether each state can still reach a label above 0.
    pub(super) fn live_states(&self) -> Vec<bool> {
        let mut live: Vec<bool> = self.labels.iter().map(|&label| label > 0).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for state in (0..self.states()).rev() {
                if !live[state] && self.row(state).iter().any(|&to| live[to as usize]) {
                    live[state] = true;
                    has_grown = true;
                }
            }
        }
        live
    }

    /// "For some numbers on the `hidden` tracks", by the subset construction. The labels of all
    /// such numbers are joined by bitwise or, so none may be negative.
    pub fn exists(&self, hidden: impl Fn(Track) -> bool, work: &mut Work) -> Option<Dfa> {
        let kept: Vec<Track> = self.tracks.iter().copied().filter(|&t| !hidden(t)).collect();
        if kept.len() == self.tracks.len() {
            return Some(self.clone());
        }
        let live = self.live_states();
        let shown = readings(self.numeration, &self.tracks, &kept)?;
        let letters = self.numeration.radix().pow(kept.len() as u32);
        // Where each state can go on each letter of the kept tracks.
        let mut choices = vec![Vec::new(); self.states() * letters];
        work.spend(self.next.len() / 2)?;
        for (at, &to) in self.next.iter().enumerate().filter(|(_, to)| live[**to as usize]) {
            choices[at / self.letters * letters + shown[at % self.letters]].push(to);
        }
        let after = |subset: &[u32], letter: usize| {
            let each = subset.iter().flat_map(|&state| &choices[state as usize * letters + letter]);
            let mut next: Vec<u32> = each.copied().collect();
            next.sort_unstable();
            next.dedup();
            next
        };
        // The hidden numbers may be the longer ones, so their first digits come before all others.
        let mut start = vec![0];
        while let longer = after(&start, 0)
            && longer.len() > start.len()
        {
            work.spend(longer.len())?;
            start = longer;
        }
        start.retain(|&state| live[state as usize]);
        // Subsets can be long, so they are charged for apart.
        let mut subsets = Work::new(work.meter.budget());
        let mut size = 0;
        let step = |subset: &Option<Vec<u32>>, letter: usize| {
            let next = after(subset.as_ref()?, letter);
            size += if letter == 0 { 8 * subset.as_ref()?.len() } else { 0 };
            subsets.spend(2 + next.len()).and(subsets.hold(size)).map(|()| next)
        };
        let is_cut = std::cell::Cell::new(false);
        let label = |subset: &Option<Vec<u32>>| {
            is_cut.set(is_cut.get() || subset.is_none());
            subset.iter().flatten().fold(0, |all, &state| all | self.labels[state as usize].max(0))
        };
        Dfa::of_numbers(self.numeration, kept, Some(start), step, label, work)
            .filter(|_| !is_cut.get())
    }
}
