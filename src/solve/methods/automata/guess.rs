//! A small automaton that fits a table (Trakhtenbrot and Barzdin). Nothing here needs to be right.

use super::dfa::{Dfa, Label, Track, alphabet};
use super::numeration::{Numeration, Prefix};
use super::sample::Table;
use crate::Work;

const MOST_STATES: usize = 600;

/// The leading digits of some numbers.
#[derive(Clone)]
struct Node {
    prefixes: Vec<Prefix>,
    /// The tracks that may not have a one next, as the bits of a letter.
    barred: usize,
    /// Entry d is where the table has the numbers that d more zeros make. There is one for each d
    /// that it reaches.
    places: Vec<usize>,
}

struct Tree<'a> {
    table: &'a Table,
    numeration: Numeration,
    /// Entry d is how many numbers have at most d digits.
    weights: Vec<usize>,
}

impl Tree<'_> {
    fn node(&self, prefixes: Vec<Prefix>, barred: usize, depths: usize) -> Node {
        let mut shifted = prefixes.clone();
        let place = |_| {
            let place = self.table.place(shifted.iter().map(|prefix| prefix.value as usize));
            shifted.iter_mut().for_each(|prefix| *prefix = self.numeration.append(*prefix, 0));
            place
        };
        Node { places: (0..depths).map(place).collect(), prefixes, barred }
    }

    fn child(&self, node: &Node, letter: usize, digits: &[u8]) -> Option<Node> {
        let barred = if self.numeration == Numeration::Fibonacci { letter } else { 0 };
        let longer = node
            .prefixes
            .iter()
            .zip(digits)
            .map(|(&prefix, &digit)| self.numeration.append(prefix, digit.into()));
        (node.barred & letter == 0)
            .then(|| self.node(longer.collect(), barred, node.places.len() - 1))
    }

    /// Whether all further digits that the table has for `new` give `known` the same label. The
    /// numbers that d more digits make are a box in the table.
    fn agree(&self, known: &Node, new: &Node, steps: &mut usize) -> bool {
        let mut agree = |depth: usize| {
            let side = |track: usize| self.weights[depth.saturating_sub(new.barred >> track & 1)];
            let sides: Vec<_> = (0..new.prefixes.len()).map(side).collect();
            self.table.are_alike([known.places[depth], new.places[depth]], &sides, steps)
        };
        known.barred == new.barred && (0..new.places.len()).all(&mut agree)
    }
}

/// Leading digits are one state if the table's numbers of up to `depth` digits cannot tell them
/// apart. `None` if that is too little to go on: each state must be seen with two more digits.
pub(super) fn guess(
    table: &Table,
    tracks: &[Track],
    numeration: Numeration,
    depth: usize,
    work: &mut Work,
) -> Option<Dfa> {
    let weights = numeration
        .weights()
        .take(depth + 1)
        .map(|weight| weight.to_usize())
        .collect::<Option<_>>()?;
    let tree = Tree { table, numeration, weights };
    let alphabet = alphabet(numeration, tracks.len())?;
    let mut states = vec![tree.node(vec![Prefix::default(); tracks.len()], 0, depth + 1)];
    let mut rows = Vec::<Vec<usize>>::new();
    while let Some(state) = states.get(rows.len()).cloned() {
        let mut row = vec![0; alphabet.len()];
        for (letter, digits) in alphabet.iter().enumerate() {
            let (Some(child), mut steps) = (tree.child(&state, letter, digits), 4) else {
                continue;
            };
            let found = states.iter().position(|known| tree.agree(known, &child, &mut steps));
            row[letter] = found.unwrap_or(states.len());
            work.spend(steps)?;
            if row[letter] == states.len() {
                (child.places.len() > 2 && states.len() < MOST_STATES)
                    .then(|| states.push(child))?;
            }
        }
        rows.push(row);
    }
    let letter = |digits: &[u8]| {
        digits.iter().rev().fold(0, |high, &digit| high * numeration.radix() + usize::from(digit))
    };
    let step = |&state: &usize, digits: &[u8]| rows[state][letter(digits)];
    let label = |&state: &usize| Label::from(table.labels[states[state].places[0]]);
    Dfa::new(numeration, tracks, 0, step, label, work)
}
