//! Finite automata that read several numbers side by side, and give each tuple a label.
//!
//! ```text
//! track 0:  0 1 0 1    5        A letter is one column: Σ digit · radix^(place of the track).
//! track 1:  1 1 0 0   12        Leading columns of zeros never change the label.
//! letters:  2 3 0 1
//! ```
//!
//! A set is an automaton with the labels 1 and 0. Every automaton here is minimal. An operation
//! gives `None` if its result would be too large, or if the work runs out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::numeration::{Numeration, tracks_where};
use crate::{Int, Outcome, Work};

/// The name of one of the numbers that an automaton reads. In a compiled formula it is the index of
/// a local.
pub(crate) type Track = usize;
/// The output of a state.
pub(crate) type Label = i32;

/// The label of digits that are no number, such as two Fibonacci ones in a row. No operation changes it.
const NO_NUMBER: Label = Label::MIN;
const MOST_LETTERS: usize = 1 << 12;
const MOST_STATES: usize = 1 << 16;
const MOST_TRANSITIONS: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Dfa {
    pub numeration: Numeration,
    /// The numbers that it reads, rising.
    pub tracks: Vec<Track>,
    /// The size of the alphabet.
    pub(super) letters: usize,
    /// One row of `letters` entries for each state. The start is state 0.
    next: Vec<u32>,
    /// The label of each state.
    pub(super) labels: Vec<Label>,
}

/// The size of the alphabet for so many tracks, unless it is too large.
fn letter_count(numeration: Numeration, tracks: usize) -> Option<usize> {
    numeration.radix().checked_pow(tracks as u32).filter(|&letters| letters <= MOST_LETTERS)
}

/// Entry i has the digits of letter i, one for each of `tracks` tracks.
pub(super) fn alphabet(numeration: Numeration, tracks: usize) -> Option<Vec<Vec<u8>>> {
    let radix = numeration.radix();
    let letters = letter_count(numeration, tracks)?;
    let digit = |letter: usize, place: usize| (letter / radix.pow(place as u32) % radix) as u8;
    Some((0..letters).map(|letter| (0..tracks).map(|at| digit(letter, at)).collect()).collect())
}

/// For each letter over `tracks`, the letter that an automaton with the tracks `read` sees in it. A
/// track may come in `read` several times, or not at all.
fn projection(numeration: Numeration, tracks: &[Track], read: &[Track]) -> Option<Vec<usize>> {
    let radix = numeration.radix();
    letter_count(numeration, tracks.len())?;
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

    /// The automaton whose states are those that `step` reaches from `start`. `step` gets a digit
    /// for each of `tracks`, in the order given, and a track may be given twice.
    pub fn new<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: &[Track],
        start: S,
        step: impl Fn(&S, &[u8]) -> S,
        label: impl Fn(&S) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let own = sorted(tracks.to_vec());
        let digits = alphabet(numeration, tracks.len())?;
        let read = projection(numeration, &own, tracks)?;
        let step = |state: &S, letter: usize| step(state, &digits[read[letter]]);
        Dfa::of_numbers(numeration, own, start, step, label, work)
    }

    /// As [`Self::explore`], but digits that are no number get the label [`NO_NUMBER`], and `step`
    /// never sees them.
    fn of_numbers<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: Vec<Track>,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        label: impl Fn(&S) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        // For each letter, the tracks that it fills with a digit above 0, and those that it bars from
        // having one next. In a base, any digit may follow any other.
        let columns = match numeration {
            Numeration::Base(_) => Vec::new(),
            _ => alphabet(numeration, tracks.len())?,
        };
        let effect = |digits: &Vec<u8>| {
            (tracks_where(digits, |digit| digit > 0), numeration.barred_after(digits))
        };
        let effects: Vec<(usize, usize)> = columns.iter().map(effect).collect();
        // A state also remembers the barred tracks. It is `None` once one of them has been filled.
        let step = |state: &Option<(S, usize)>, letter: usize| {
            let (filled, barred_next) = effects.get(letter).copied().unwrap_or_default();
            let (state, _) = state.as_ref().filter(|(_, barred)| barred & filled == 0)?;
            Some((step(state, letter), barred_next))
        };
        let label = |state: &Option<(S, usize)>| match state {
            Some((state, barred)) if numeration.may_end(*barred) => label(state),
            _ => NO_NUMBER,
        };
        Dfa::explore(numeration, tracks, Some((start, 0)), step, label, work)
    }

    /// Finds the states that `step` reaches from `start`, breadth first, and minimises the result.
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
        let mut representatives = Vec::new();
        loop {
            work.spend(2 * self.states() + self.next.len() / 8)?;
            rows.clear();
            for (state, &class) in classes.iter().enumerate() {
                rows.push(class);
                rows.extend(self.row(state).iter().map(|&to| classes[to as usize]));
            }
            let before = representatives.len();
            representatives.clear();
            let mut ids = FxHashMap::default();
            for (state, row) in rows.chunks(self.letters + 1).enumerate() {
                classes[state] = *ids.entry(row).or_insert_with(|| {
                    representatives.push(state);
                    representatives.len() as u32 - 1
                });
            }
            if representatives.len() == before {
                break;
            }
        }
        let rows = representatives.iter().flat_map(|&state| self.row(state));
        let next = rows.map(|&to| classes[to as usize]).collect();
        let labels = representatives.iter().map(|&state| self.labels[state]).collect();
        Some(Dfa { next, labels, ..self })
    }

    pub fn states(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub(super) fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.letters..][..self.letters]
    }

    /// For an automaton of one track: the state that more digits lead to.
    #[inline]
    pub fn after(&self, state: usize, digits: impl IntoIterator<Item = u8>) -> usize {
        let step = |state, digit| self.next[state * self.letters + usize::from(digit)] as usize;
        digits.into_iter().fold(state, step)
    }

    pub fn output(&self, state: usize) -> Label {
        self.labels[state]
    }

    /// For an automaton whose labels are outcomes.
    pub fn outcome(&self, state: usize) -> Outcome {
        Outcome::ALL[self.labels[state] as usize]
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
        let labels: BTreeSet<Label> =
            self.labels.iter().copied().filter(|&label| label != NO_NUMBER).collect();
        labels.into_iter().collect()
    }

    /// Whether no numbers have a label above 0.
    pub fn is_empty(&self) -> bool {
        self.labels.iter().all(|&label| label <= 0)
    }

    /// The same automaton with each label changed.
    pub fn map(&self, change: impl Fn(Label) -> Label, work: &mut Work) -> Option<Dfa> {
        let changed = |&label: &Label| if label == NO_NUMBER { label } else { change(label) };
        Dfa { labels: self.labels.iter().map(changed).collect(), ..self.clone() }.minimised(work)
    }

    /// The set of the numbers that have `label`.
    pub fn only(&self, label: Label, work: &mut Work) -> Option<Dfa> {
        self.map(|found| (found == label).into(), work)
    }

    /// The product automaton: it runs both at once, on the tracks of either, and joins their
    /// labels.
    pub fn zip(
        &self,
        other: &Dfa,
        join: impl Fn(Label, Label) -> Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let tracks = sorted([&self.tracks[..], &other.tracks].concat());
        let left = projection(self.numeration, &tracks, &self.tracks)?;
        let right = projection(self.numeration, &tracks, &other.tracks)?;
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

    /// The members of this set that are not in the other.
    pub fn without(&self, other: &Dfa, work: &mut Work) -> Option<Dfa> {
        self.zip(other, |a, b| a & !b, work)
    }

    /// The union of two sets. Other labels are joined by bitwise or.
    pub fn or(&self, other: &Dfa, work: &mut Work) -> Option<Dfa> {
        self.zip(other, |a, b| a | b, work)
    }

    /// The same automaton, reading `source(t)` for each track t. Two tracks may get one source.
    pub fn reading(&self, source: impl Fn(Track) -> Track, work: &mut Work) -> Option<Dfa> {
        let sources: Vec<Track> = self.tracks.iter().map(|&track| source(track)).collect();
        let tracks = sorted(sources.clone());
        let read = projection(self.numeration, &tracks, &sources)?;
        let step = |&state: &u32, letter: usize| self.row(state as usize)[read[letter]];
        Dfa::explore(self.numeration, tracks, 0, step, |&state| self.labels[state as usize], work)
    }

    /// Whether the two give every tuple the same label.
    pub fn equals(&self, other: &Dfa, work: &mut Work) -> Option<bool> {
        Some(self.zip(other, |a, b| (a != b).into(), work)?.is_empty())
    }

    /// The digits of each letter.
    pub fn columns(&self) -> Vec<Vec<u8>> {
        alphabet(self.numeration, self.tracks.len()).unwrap_or_default()
    }

    /// For each state, its label and the state after each letter. The label is `None` where the digits
    /// so far are no numbers.
    pub fn listing(&self) -> Vec<(Option<Label>, &[u32])> {
        let labels = self.labels.iter().map(|&label| (label != NO_NUMBER).then_some(label));
        labels.zip(self.next.chunks(self.letters)).collect()
    }

    /// Whether each state can still reach a label above 0.
    pub(super) fn live_states(&self) -> Vec<bool> {
        self.reaching(|label| label > 0)
    }

    /// Whether each state can still reach a label that passes `test`.
    pub fn reaching(&self, test: impl Fn(Label) -> bool) -> Vec<bool> {
        let passes = |&label: &Label| label != NO_NUMBER && test(label);
        let mut live: Vec<bool> = self.labels.iter().map(passes).collect();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for state in (0..self.states()).rev() {
                if !live[state] && self.row(state).iter().any(|&to| live[to as usize]) {
                    live[state] = true;
                    has_grown = true;
                }
            }
        }
        live
    }

    /// The existential quantifier: the `hidden` tracks are projected away, by the subset
    /// construction.
    ///
    /// The new label is the bitwise or of the labels for all the numbers on the hidden tracks, so
    /// no label may be negative.
    pub fn exists(&self, hidden: impl Fn(Track) -> bool, work: &mut Work) -> Option<Dfa> {
        let kept: Vec<Track> = self.tracks.iter().copied().filter(|&t| !hidden(t)).collect();
        if kept.len() == self.tracks.len() {
            return Some(self.clone());
        }
        let live = self.live_states();
        let shown = projection(self.numeration, &self.tracks, &kept)?;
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
        // The hidden numbers may have more digits than the kept ones. So the start is every state
        // that some columns reach while the kept tracks still have leading zeros.
        let mut start = vec![0];
        while let longer = after(&start, 0)
            && longer.len() > start.len()
        {
            work.spend(longer.len())?;
            start = longer;
        }
        start.retain(|&state| live[state as usize]);
        // The subsets can be long, so their time and memory are charged apart from the automaton's.
        // When either runs out, the state is `None`, and the result is dropped.
        let mut subset_work = Work::new(work.meter.budget());
        let mut size = 0;
        let step = |subset: &Option<Vec<u32>>, letter: usize| {
            let subset = subset.as_ref()?;
            let next = after(subset, letter);
            if letter == 0 {
                size += 8 * subset.len();
            }
            subset_work.spend(2 + next.len())?;
            subset_work.hold(size)?;
            Some(next)
        };
        let has_run_out = Cell::new(false);
        let label = |subset: &Option<Vec<u32>>| {
            let Some(subset) = subset else {
                has_run_out.set(true);
                return 0;
            };
            subset.iter().fold(0, |all, &state| all | self.labels[state as usize].max(0))
        };
        let dfa = Dfa::of_numbers(self.numeration, kept, Some(start), step, label, work)?;
        if has_run_out.get() { None } else { Some(dfa) }
    }
}
