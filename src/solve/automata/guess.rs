//! A small automaton that fits a table (Trakhtenbrot and Barzdin). Nothing here needs to be right.

use super::dfa::{Dfa, Label, Track, alphabet};
use super::numeration::{Numeration, Prefix};
use crate::Work;

/// The most free numbers in a position: four heaps and the two last amounts.
const MOST_TRACKS: usize = 6;
const MOST_STATES: usize = 1000;

/// The labels of all tuples of numbers below `side`, with the last number running fastest.
pub(super) struct Table<'a> {
    pub tracks: &'a [Track],
    pub side: usize,
    pub labels: &'a [u8],
}

/// The leading digits of some numbers.
#[derive(Clone, Copy, Default)]
struct Node {
    prefixes: [Prefix; MOST_TRACKS],
    /// The tracks that may not have a one next, as the bits of a letter.
    barred: usize,
    length: usize,
}

struct Tree<'a> {
    table: &'a Table<'a>,
    numeration: Numeration,
    alphabet: Vec<Vec<u8>>,
    /// The table has all numbers of up to this many digits.
    depth: usize,
}

impl Tree<'_> {
    fn label(&self, node: &Node) -> u8 {
        let numbers = node.prefixes[..self.table.tracks.len()].iter();
        self.table.labels
            [numbers.fold(0, |at, prefix| at * self.table.side + prefix.value as usize)]
    }

    fn child(&self, node: &Node, letter: usize) -> Option<Node> {
        let barred = if self.numeration == Numeration::Fibonacci { letter } else { 0 };
        let mut child = Node { barred, length: node.length + 1, ..*node };
        for (prefix, &digit) in child.prefixes.iter_mut().zip(&self.alphabet[letter]) {
            *prefix = self.numeration.append(*prefix, digit.into());
        }
        (node.barred & letter == 0).then_some(child)
    }

    /// Whether any `more` digits give both the same label.
    fn agree(&self, a: &Node, b: &Node, more: usize, steps: &mut usize) -> bool {
        *steps += 1;
        let children = |letter| self.child(a, letter).zip(self.child(b, letter));
        let mut pairs = (0..if more > 0 { self.alphabet.len() } else { 0 }).filter_map(children);
        self.label(a) == self.label(b) && pairs.all(|(a, b)| self.agree(&a, &b, more - 1, steps))
    }
}

impl Table<'_> {
    /// Leading digits are one state if the table cannot tell them apart. `None` if the table is too
    /// small to bear that out: each state must be seen with two more digits.
    pub fn guess(&self, numeration: Numeration, work: &mut Work) -> Option<Dfa> {
        let depth =
            numeration.weights().take_while(|weight| *weight <= self.side as i64).count() - 1;
        let alphabet = alphabet(numeration, self.tracks.len())?;
        let tree = Tree { table: self, numeration, alphabet, depth };
        let (mut states, mut rows) = (vec![Node::default()], Vec::<Vec<usize>>::new());
        while let Some(&state) = states.get(rows.len()) {
            (state.length + 2 <= tree.depth && states.len() <= MOST_STATES).then_some(())?;
            let mut row = Vec::new();
            for letter in 0..tree.alphabet.len() {
                let (mut steps, child) = (0, tree.child(&state, letter));
                row.push(child.map_or(0, |child| {
                    let is_it = |known: &Node| {
                        known.barred == child.barred
                            && (0..=tree.depth - child.length)
                                .all(|more| tree.agree(known, &child, more, &mut steps))
                    };
                    states.iter().position(is_it).unwrap_or_else(|| {
                        states.push(child);
                        states.len() - 1
                    })
                }));
                work.spend(steps)?;
            }
            rows.push(row);
        }
        let letter = |digits: &[u8]| {
            digits.iter().rev().fold(0, |l, &d| l * numeration.radix() + usize::from(d))
        };
        let step = |&state: &usize, digits: &[u8]| rows[state][letter(digits)];
        let label = |&state: &usize| Label::from(tree.label(&states[state]));
        Dfa::new(numeration, self.tracks, 0, step, label, work)
    }
}
