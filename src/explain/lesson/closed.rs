//! The games that have a theorem of their own.

use super::Motto;
use super::page::Topic;
use super::teacher::{MOST_LISTED, Teacher};
use crate::phrase::{Phrase, join, phrase};
use crate::rules::Kind;
use crate::{Int, Outcome};

/// The most terms of a Fibonacci sum that are written out.
const MOST_TERMS: usize = 10;

impl Teacher<'_> {
    pub(super) fn conclusion(&self) -> Phrase {
        let mover = self.names(self.start).0;
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-so-loses", mover = mover),
            _ => phrase!("lesson-so-wins", mover = mover),
        }
    }

    pub(super) fn wythoff(&mut self, smaller: &Int, difference: &Int, lower: &Int) -> Motto {
        self.open(Topic::Pattern, phrase!("lesson-wythoff-heading"));
        self.tell([phrase!("lesson-wythoff"), phrase!("lesson-wythoff-golden")]);
        self.tell([phrase!("lesson-wythoff-why")]);
        let pair = self.words.heaps(&[lower.clone(), lower + difference]);
        let here = phrase!("lesson-wythoff-here", difference = difference, pair = pair);
        let is_it = match smaller == lower {
            true => phrase!("lesson-wythoff-same"),
            false => phrase!("lesson-wythoff-other"),
        };
        self.tell([here, is_it, self.conclusion()]);
        Motto::Technical(phrase!("lesson-motto-wythoff"))
    }

    pub(super) fn fibonacci(&mut self, terms: &[Int], quota: &Int) -> Motto {
        self.open(Topic::Pattern, phrase!("lesson-fibonacci-heading"));
        self.tell([phrase!("lesson-fibonacci")]);
        self.tell([phrase!("lesson-fibonacci-why")]);
        if let Some(least) = terms.last() {
            let heap = terms.iter().fold(Int::ZERO, |sum, term| sum + term);
            let parts = match terms {
                [first, ..] if terms.len() > MOST_TERMS => format!("{first} + … + {least}"),
                _ => join(terms, " + "),
            };
            let split = match terms.len() {
                1 => phrase!("lesson-fibonacci-whole", n = &heap),
                _ => phrase!("lesson-fibonacci-sum", n = &heap, parts = parts),
            };
            let here = phrase!("lesson-fibonacci-here", least = least, quota = quota.min(&heap));
            self.tell([split, here, self.conclusion()]);
        }
        Motto::Technical(phrase!("lesson-motto-fibonacci"))
    }

    pub(super) fn moore(&mut self, most: usize, columns: &[usize]) -> Motto {
        self.open(Topic::Columns, phrase!("lesson-moore-heading"));
        let (heaps, modulus) = (self.start.heaps(), most.saturating_add(1));
        self.tell([phrase!("lesson-binary"), phrase!("lesson-moore", modulus = modulus)]);
        self.columns(heaps, heaps, modulus as u64, phrase!("lesson-row-rest", modulus = modulus));
        self.tell([phrase!("lesson-moore-why", most = most, modulus = modulus)]);
        let here = match columns.iter().filter(|&ones| ones % modulus != 0).count() {
            0 => phrase!("lesson-moore-balanced", modulus = modulus),
            n => phrase!("lesson-moore-unbalanced", n = n, modulus = modulus),
        };
        self.tell([here, self.conclusion()]);
        Motto::Technical(phrase!("lesson-motto-moore", modulus = modulus))
    }

    pub(super) fn staircase(&mut self, counted: &[usize], sum: &Int) -> Motto {
        self.open(Topic::Columns, phrase!("lesson-staircase-heading"));
        let bottom = match self.solver.rules().meaning().kind {
            Kind::Staircase { to_left: false } => self.start.heaps().len(),
            _ => 1,
        };
        let numbers = counted.iter().take(MOST_LISTED + 1).map(|index| Int::from(index + 1));
        let numbers = self.ranges(&numbers.collect::<Vec<_>>());
        self.tell([phrase!("lesson-staircase", bottom = bottom, numbers = numbers)]);
        self.tell([phrase!("lesson-staircase-why")]);
        self.tell([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        let heaps: Vec<Int> = counted.iter().map(|&at| self.start.heaps()[at].clone()).collect();
        self.nim_columns(&heaps, &heaps, sum);
        self.tell([phrase!("lesson-sum-why"), phrase!("lesson-sum-end"), self.balance(sum)]);
        Motto::Technical(phrase!("lesson-motto-staircase"))
    }

    pub(super) fn euclid(&mut self, larger: &Int, smaller: &Int) -> Motto {
        self.open(Topic::Pattern, phrase!("lesson-euclid-heading"));
        self.tell([phrase!("lesson-euclid")]);
        self.tell([phrase!("lesson-euclid-why")]);
        let here = match self.solution.outcome {
            _ if larger == smaller => phrase!("lesson-euclid-equal"),
            Outcome::Loss => phrase!("lesson-euclid-below", larger = larger, smaller = smaller),
            _ => phrase!("lesson-euclid-above", larger = larger, smaller = smaller),
        };
        self.tell([here, self.conclusion()]);
        Motto::Technical(phrase!("lesson-motto-euclid"))
    }
}
