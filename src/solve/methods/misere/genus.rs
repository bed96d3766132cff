//! The genus of each heap, by exact search. A quotient does not fix it, since the nim heaps that
//! define it need not be positions of the game.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::solve::certificate::moves::Moves;

/// The last heap whose genus is looked for.
const MOST_HEAPS: usize = 500;
/// The search stops after this many moves in all.
const MOST_MOVES: usize = 300_000;
/// The search stops at a genus whose exponents have not begun to alternate after this many.
const MOST_EXPONENTS: usize = 64;

/// g^{γ0γ1…}: the Grundy value, and the misère values with 0, 1, … nim heaps of 2 added.
#[derive(Clone, Debug)]
pub(crate) struct Genus {
    grundy: usize,
    /// Each exponent after these is the one before it, XOR 2.
    exponents: Vec<usize>,
}

fn mex(values: impl Iterator<Item = usize> + Clone) -> usize {
    (0..).find(|&n| values.clone().all(|value| value != n)).unwrap_or(0)
}

impl Genus {
    fn exponent(&self, index: usize) -> usize {
        let stored = index.min(self.exponents.len() - 1);
        self.exponents[stored] ^ (2 * ((index - stored) % 2))
    }

    /// The genus of a position whose options have these genera.
    fn from_options(options: &[&Genus]) -> Option<Genus> {
        let settled = options.iter().map(|option| option.exponents.len()).max().unwrap_or(0);
        let at = |index| options.iter().map(move |option| option.exponent(index));
        let mut exponents = vec![if options.is_empty() { 1 } else { mex(at(0)) }];
        // Once the options' exponents alternate, an exponent that comes back after two steps
        // always does.
        let is_complete = |exponents: &[usize]| {
            exponents.len() >= settled + 2
                && matches!(*exponents, [.., a, b, c] if a == c && b == c ^ 2)
        };
        while !is_complete(&exponents) {
            if exponents.len() >= MOST_EXPONENTS {
                return None;
            }
            // A move on one of the added nim heaps leaves a heap of 0 or 1 in its place.
            let last = exponents[exponents.len() - 1];
            exponents.push(mex(at(exponents.len()).chain([last, last ^ 1])));
        }
        while matches!(exponents[..], [.., a, b] if a == b ^ 2) {
            exponents.pop();
        }
        Some(Genus { grundy: mex(options.iter().map(|option| option.grundy)), exponents })
    }
}

/// `0^120`: the last two exponents repeat for ever. An exponent above 9 is in brackets.
impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.grundy)?;
        for index in 0..=self.exponents.len() {
            match self.exponent(index) {
                digit @ 0..=9 => write!(f, "{digit}")?,
                number => write!(f, "({number})")?,
            }
        }
        Ok(())
    }
}

struct Search<'a> {
    moves: &'a Moves,
    /// By heap. A heap with no move is left out of positions.
    has_move: Vec<bool>,
    /// For the rising heaps of a position, the place of its genus in `found`.
    places: FxHashMap<Vec<usize>, usize>,
    found: Vec<Genus>,
    moves_left: usize,
}

impl Search<'_> {
    /// The place in `found` of the genus of `heaps`, unless the search runs out.
    fn solve(&mut self, mut heaps: Vec<usize>) -> Option<usize> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        heaps.retain(|&heap| self.has_move[heap]);
        heaps.sort_unstable();
        if let Some(&place) = self.places.get(&heaps) {
            return Some(place);
        }
        let moves = self.moves;
        let mut options = Vec::new();
        for at in (0..heaps.len()).filter(|&at| at == 0 || heaps[at - 1] != heaps[at]) {
            for parts in moves.options(heaps[at]) {
                options.push(self.solve([&heaps[..at], &parts, &heaps[at + 1..]].concat())?);
            }
        }
        let options: Vec<&Genus> = options.into_iter().map(|place| &self.found[place]).collect();
        self.found.push(Genus::from_options(&options)?);
        self.places.insert(heaps, self.found.len() - 1);
        Some(self.found.len() - 1)
    }
}

/// The genera of the heaps from 0, to `last` or as far as a short search proves them.
pub(crate) fn genera(moves: &Moves, last: usize) -> Vec<Genus> {
    let heaps = 0..=last.min(MOST_HEAPS);
    let has_move = heaps.clone().map(|heap| moves.options(heap).next().is_some()).collect();
    let mut search = Search {
        moves,
        has_move,
        places: FxHashMap::default(),
        found: Vec::new(),
        moves_left: MOST_MOVES,
    };
    let mut genera = Vec::new();
    for heap in heaps {
        let Some(place) = search.solve(vec![heap]) else { break };
        genera.push(search.found[place].clone());
    }
    genera
}
