//! Guesses an automaton from the outcomes of words that it chooses (Angluin's L*, with Rivest and Schapire's
//! use of a counterexample). Nothing here needs to be right for a proof to be.
//!
//! Two words are taken for one state if each *ending* gives them the same outcome.

use rustc_hash::FxHashMap;

use super::cheapest::Word;
use crate::rules::classes::{Letter, SizeClasses};
use crate::solve::methods::automata::{Dfa, Label, Numeration};
use crate::{Outcome, Work};

/// A game that needs more states is given up.
const MOST_STATES: usize = 400;

/// Gives the outcome of a word, or `None` if that is too hard.
pub(super) type Teacher<'a> = &'a mut dyn FnMut(&[Letter], &mut Work) -> Option<Outcome>;

pub(super) struct Learner {
    classes: SizeClasses,
    /// A word for each state. The first is empty.
    states: Vec<Word>,
    /// The first is empty.
    endings: Vec<Word>,
    /// The outcomes of a word with each of the first endings.
    rows: FxHashMap<Word, Vec<Outcome>>,
    /// For each state, the one after each letter, as they were last guessed.
    next: Vec<Vec<usize>>,
}

impl Learner {
    pub fn new(classes: SizeClasses) -> Learner {
        let letters = classes.letters().map(|letter| vec![letter]);
        Learner {
            classes,
            states: vec![Word::new()],
            endings: [Word::new()].into_iter().chain(letters).collect(),
            rows: FxHashMap::default(),
            next: Vec::new(),
        }
    }

    fn row(&mut self, word: &[Letter], teacher: Teacher, work: &mut Work) -> Option<Vec<Outcome>> {
        work.spend(8 + self.endings.len() / 4)?;
        let row = self.rows.entry(word.to_vec()).or_default();
        while let Some(ending) = self.endings.get(row.len()) {
            row.push(teacher(&[word, ending].concat(), work)?);
        }
        Some(row.clone())
    }

    /// The automaton with a state for each row that a word leads to.
    pub fn guess(&mut self, teacher: Teacher, work: &mut Work) -> Option<Dfa> {
        let mut state_by_row = FxHashMap::default();
        for (state, word) in self.states.clone().iter().enumerate() {
            state_by_row.insert(self.row(word, teacher, work)?, state);
        }
        self.next.clear();
        while let Some(word) = self.states.get(self.next.len()).cloned() {
            let mut next = Vec::new();
            for letter in self.classes.letters() {
                let longer = [&word[..], &[letter]].concat();
                let row = self.row(&longer, teacher, work)?;
                next.push(*state_by_row.entry(row).or_insert_with(|| {
                    self.states.push(longer);
                    self.states.len() - 1
                }));
            }
            self.next.push(next);
            if self.states.len() > MOST_STATES {
                return None;
            }
        }
        let step = |&state: &usize, letter: &[u8]| self.next[state][usize::from(letter[0])];
        let label = |&state: &usize| self.rows[&self.states[state]][0] as Label;
        Dfa::new(Numeration::Base(self.classes.count()), &[0], 0, step, label, work)
    }

    /// Finds an ending that splits a state, given a `word` on which the last guess is wrong.
    ///
    /// Put the word of its state for ever more of the word's beginning. The outcome goes from the true one to
    /// the guessed one, so it changes at some letter, and the rest after that letter is the ending.
    pub fn correct(&mut self, word: &[Letter], teacher: Teacher, work: &mut Work) -> Option<()> {
        let truth = teacher(word, work)?;
        let (mut kept, mut changed) = (0, word.len());
        while kept + 1 < changed {
            let middle = kept.midpoint(changed);
            let (beginning, rest) = word.split_at(middle);
            let state =
                beginning.iter().fold(0, |state, &letter| self.next[state][usize::from(letter)]);
            if teacher(&[&self.states[state], rest].concat(), work)? == truth {
                kept = middle;
            } else {
                changed = middle;
            }
        }
        self.endings.push(word[changed..].to_vec());
        Some(())
    }
}
