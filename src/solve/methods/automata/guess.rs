//! A small automaton that fits a table of labels, by Trakhtenbrot and Barzdin's algorithm.
//!
//! The leading digits of the numbers form a tree. Its nodes are visited breadth first, and each is
//! merged with the first known state that no further digits in the table tell it apart from. The
//! result is only a guess: a proof follows, so nothing here needs to be right.

use super::dfa::{Dfa, Label, Track, alphabet};
use super::numeration::{Numeration, Prefix, tracks_where};
use super::sample::Table;
use crate::Work;

/// A guess that needs more states is given up.
const MOST_STATES: usize = 600;

/// A node of the tree: the leading digits of a number for each track.
#[derive(Clone)]
struct Node {
    prefixes: Vec<Prefix>,
    /// The tracks that must have a 0 next, with a bit for each.
    barred: usize,
    /// Entry d is the index in the table of the numbers that d more zeros make. There is an entry
    /// for each d that stays within the table.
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
        let mut places = Vec::with_capacity(depths);
        for _ in 0..depths {
            places.push(self.table.place(shifted.iter().map(|prefix| prefix.value as usize)));
            for prefix in &mut shifted {
                *prefix = self.numeration.append(*prefix, 0);
            }
        }
        Node { prefixes, barred, places }
    }

    /// The node after one more column of `digits`, unless that makes no number.
    fn child(&self, node: &Node, digits: &[u8]) -> Option<Node> {
        if node.barred & tracks_where(digits, |digit| digit > 0) != 0 {
            return None;
        }
        let barred = self.numeration.barred_after(digits);
        let append =
            |(&prefix, &digit): (&Prefix, &u8)| self.numeration.append(prefix, digit.into());
        let prefixes = node.prefixes.iter().zip(digits).map(append).collect();
        Some(self.node(prefixes, barred, node.places.len() - 1))
    }

    /// Whether any further digits that the table has for `new` give the same label after `known`.
    /// The numbers that d more digits make are a box in the table, so boxes are compared.
    fn agree(&self, known: &Node, new: &Node, steps: &mut usize) -> bool {
        let agree_at = |depth: usize| {
            let side = |track: usize| self.weights[depth.saturating_sub(new.barred >> track & 1)];
            let sides: Vec<_> = (0..new.prefixes.len()).map(side).collect();
            self.table.are_alike([known.places[depth], new.places[depth]], &sides, steps)
        };
        let fewest = usize::from(!self.numeration.may_end(new.barred));
        known.barred == new.barred && (fewest..new.places.len()).all(agree_at)
    }
}

/// An automaton that gives the `table`'s labels to its numbers of up to `depth` digits.
///
/// `None` if the table is too small to go on: each state must be seen with at least two more digits
/// after it.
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
    let mut rows: Vec<Vec<usize>> = Vec::new();
    while let Some(state) = states.get(rows.len()).cloned() {
        let mut row = vec![0; alphabet.len()];
        for (letter, digits) in alphabet.iter().enumerate() {
            let Some(child) = tree.child(&state, digits) else { continue };
            let mut steps = 4;
            let found = states.iter().position(|known| tree.agree(known, &child, &mut steps));
            row[letter] = found.unwrap_or(states.len());
            work.spend(steps)?;
            if found.is_none() {
                if child.places.len() <= 2 || states.len() >= MOST_STATES {
                    return None;
                }
                states.push(child);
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
