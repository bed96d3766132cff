//! Infinite sets of positions as shared diagrams, and the set of a game's P-positions.
//!
//! The game has finitely many kinds of heap, and a position is a count for each kind. Each kind has
//! a *level*, from 1, and a move on a heap leaves only heaps of lower levels. A set at level j is
//! an eventually periodic sequence of sets of lower levels: term k has the positions that are in
//! the set beside k heaps of kind j.
//!
//! As in a binary decision diagram, equal sets have equal ids. For that, every sequence is interned
//! with its least period and preperiod, and a constant sequence is replaced by its term.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Budget, Lease, Limit, Meter};

/// The index of a set's node.
pub(super) type Set = u32;
const NOTHING: Set = 0;
const EVERYTHING: Set = 1;

/// The periods of a union multiply. A sequence of this length counts as running out of memory.
const TOO_MANY_TERMS: u64 = 1 << 22;

/// The moves of one kind of heap: for each, the lower levels of the heaps that it leaves.
pub(super) type KindMoves = Vec<Vec<u32>>;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Where its terms begin in `Sets::terms`. First `preperiod` terms come once, and then `period`
    /// terms repeat.
    start: u32,
    preperiod: u32,
    period: u32,
    has_empty_position: bool,
}

#[derive(Default)]
struct Level {
    moves: KindMoves,
    /// The results of [`Sets::solve`] at this level.
    solved: FxHashMap<Set, Set>,
    /// The results of [`Sets::reaching`] at this level.
    reaching: FxHashMap<Set, Set>,
}

pub(super) struct Sets {
    nodes: Vec<Node>,
    terms: Vec<Set>,
    /// A hash table of the nodes, by open addressing. 0 is a free slot, as [`NOTHING`] is never
    /// looked up.
    slots: Vec<Set>,
    /// Sequences under construction, one above the other.
    stack: Vec<Set>,
    unions: FxHashMap<(Set, Set), Set>,
    shifts: FxHashMap<(Set, u32), Set>,
    /// Entry j is level j + 1.
    levels: Vec<Level>,
    /// How many results the levels have stored, for the count of memory.
    level_entries: usize,
    meter: Meter,
    lease: Lease,
}

impl Sets {
    pub fn new(budget: &Budget) -> Sets {
        let nothing = Node::default();
        let everything = Node { has_empty_position: true, ..nothing };
        Sets {
            nodes: vec![nothing, everything],
            terms: Vec::new(),
            slots: vec![0; 1 << 10],
            stack: Vec::new(),
            unions: FxHashMap::default(),
            shifts: FxHashMap::default(),
            levels: Vec::new(),
            level_entries: 0,
            meter: budget.meter(),
            lease: budget.lease(),
        }
    }

    pub fn has_empty_position(&self, set: Set) -> bool {
        self.nodes[set as usize].has_empty_position
    }

    /// The P-positions in misère play of the `game` that has these moves at each level. The results
    /// for the lowest levels are kept from the last call, as far as their moves are the same.
    pub fn losing(&mut self, game: Vec<KindMoves>, budget: &Budget) -> Result<Set, Limit> {
        self.meter = budget.meter();
        self.stack.clear();
        let pairs = self.levels.iter().zip(&game);
        let kept = pairs.take_while(|(level, moves)| level.moves == **moves).count();
        self.levels.truncate(kept);
        self.levels
            .extend(game.into_iter().skip(kept).map(|moves| Level { moves, ..Level::default() }));
        // Misère play is normal play in which the empty position is declared won.
        let mut empty_position = EVERYTHING;
        for level in 1..=self.levels.len() as u32 {
            self.stack.extend([empty_position, NOTHING]);
            empty_position = self.intern(level, 0, 1)?;
        }
        self.solve(empty_position, self.levels.len() as u32)
    }

    /// The preperiod and period of `set` as a sequence at `level`. A set of a lower level is a
    /// constant sequence there.
    #[inline]
    fn shape(&self, set: Set, level: u32) -> (u32, u32) {
        let node = &self.nodes[set as usize];
        if node.level == level { (node.preperiod, node.period) } else { (0, 1) }
    }

    /// The positions that are in `set` beside `count` heaps of the kind `level`.
    #[inline]
    fn term(&self, set: Set, level: u32, count: u32) -> Set {
        let node = &self.nodes[set as usize];
        if node.level != level {
            return set;
        }
        let place = if count < node.preperiod + node.period {
            count
        } else {
            node.preperiod + (count - node.preperiod) % node.period
        };
        self.terms[(node.start + place) as usize]
    }

    /// Searches the hash table for a `sequence`, given as its level, preperiod and terms. Returns
    /// the first slot that is free, or whose node `matches`.
    #[inline]
    fn probe(&self, sequence: (u32, u32, &[Set]), matches: impl Fn(&Node) -> bool) -> usize {
        let mut slot = FxBuildHasher.hash_one(sequence) as usize & (self.slots.len() - 1);
        while self.slots[slot] != 0 && !matches(&self.nodes[self.slots[slot] as usize]) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn terms_of(&self, node: &Node) -> &[Set] {
        &self.terms[node.start as usize..][..(node.preperiod + node.period) as usize]
    }

    /// Pops the terms from `base` on off the stack, and returns the set of that sequence. The terms
    /// after the first `preperiod` repeat.
    fn intern(&mut self, level: u32, base: usize, mut preperiod: usize) -> Result<Set, Limit> {
        let sequence = &self.stack[base..];
        self.meter.spend(4 + sequence.len())?;
        let cycle = &sequence[preperiod..];
        let repeats = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        let period = (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len());
        while preperiod > 0 && sequence[preperiod - 1] == sequence[preperiod - 1 + period] {
            preperiod -= 1;
        }
        let sequence = &sequence[..preperiod + period];
        let mut set = sequence[0];
        if sequence.len() > 1 {
            let matches = |node: &Node| {
                node.level == level
                    && node.preperiod as usize == preperiod
                    && self.terms_of(node) == sequence
            };
            let slot = self.probe((level, preperiod as u32, sequence), matches);
            set = self.slots[slot];
            if set == 0 {
                u32::try_from(self.terms.len() + sequence.len()).map_err(|_| Limit::Memory)?;
                let start = self.terms.len() as u32;
                let preperiod = preperiod as u32;
                let period = period as u32;
                let has_empty_position = self.has_empty_position(sequence[0]);
                self.terms.extend_from_slice(sequence);
                set = self.nodes.len() as Set;
                self.nodes.push(Node { level, start, preperiod, period, has_empty_position });
                self.slots[slot] = set;
                self.make_room()?;
            }
        }
        self.stack.truncate(base);
        Ok(set)
    }

    /// Accounts for the memory in use, and doubles the hash table once it is half full.
    fn make_room(&mut self) -> Result<(), Limit> {
        // A full map is copied into one twice its size, so each entry is charged for both.
        let entries = self.unions.capacity() + self.shifts.capacity() + self.level_entries;
        self.lease.cover(
            self.nodes.len() * (size_of::<Node>() + 24) + self.terms.len() * 4 + entries * 36,
        )?;
        if self.nodes.len() * 2 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            for (set, node) in (0..).zip(&self.nodes).skip(2) {
                let slot = self.probe((node.level, node.preperiod, self.terms_of(node)), |_| false);
                self.slots[slot] = set;
            }
        }
        Ok(())
    }

    fn union(&mut self, a: Set, b: Set) -> Result<Set, Limit> {
        let (a, b) = (a.min(b), a.max(b));
        if a == NOTHING || a == b {
            return Ok(b);
        }
        if a == EVERYTHING {
            return Ok(a);
        }
        if let Some(&known) = self.unions.get(&(a, b)) {
            return Ok(known);
        }
        let level = self.nodes[a as usize].level.max(self.nodes[b as usize].level);
        let (a_preperiod, a_period) = self.shape(a, level);
        let (b_preperiod, b_period) = self.shape(b, level);
        let preperiod = a_preperiod.max(b_preperiod);
        let base = self.stack.len();
        let period = if a_period == b_period {
            a_period.into()
        } else {
            num_integer::lcm(u64::from(a_period), b_period.into())
        };
        let length = u64::from(preperiod) + period;
        if length >= TOO_MANY_TERMS {
            return Err(Limit::Memory);
        }
        for count in 0..length as u32 {
            let term = self.union(self.term(a, level, count), self.term(b, level, count))?;
            self.stack.push(term);
        }
        let set = self.intern(level, base, preperiod as usize)?;
        self.unions.insert((a, b), set);
        Ok(set)
    }

    /// The positions that are in `set` once one more heap of the kind `by` is added.
    pub fn shift(&mut self, set: Set, by: u32) -> Result<Set, Limit> {
        let Node { level, preperiod, period, .. } = self.nodes[set as usize];
        if level < by {
            return Ok(set);
        }
        if let Some(&known) = self.shifts.get(&(set, by)) {
            return Ok(known);
        }
        let base = self.stack.len();
        for count in 0..preperiod + period {
            let term = if level == by {
                self.term(set, level, count + 1)
            } else {
                self.shift(self.term(set, level, count), by)?
            };
            self.stack.push(term);
        }
        let shifted = self.intern(level, base, preperiod as usize)?;
        self.shifts.insert((set, by), shifted);
        Ok(shifted)
    }

    /// The positions x for which some move on one added heap of this level takes x plus that heap
    /// into `set`.
    fn reaching(&mut self, set: Set, level: u32) -> Result<Set, Limit> {
        let index = level as usize - 1;
        if let Some(&known) = self.levels[index].reaching.get(&set) {
            return Ok(known);
        }
        let mut all = NOTHING;
        for option in 0..self.levels[index].moves.len() {
            let mut shifted = set;
            for part in 0..self.levels[index].moves[option].len() {
                shifted = self.shift(shifted, self.levels[index].moves[option][part])?;
            }
            all = self.union(all, shifted)?;
        }
        self.levels[index].reaching.insert(set, all);
        self.level_entries += 1;
        Ok(all)
    }

    /// The P-positions among the sums of the levels up to `level`, if the positions in `won` are
    /// declared won.
    ///
    /// The terms are found in turn. A position with k heaps of the top kind is also won if a move
    /// on one of them reaches a P-position of term k − 1. Those wins are declared too, and that
    /// leaves a game of the lower levels alone.
    fn solve(&mut self, won: Set, level: u32) -> Result<Set, Limit> {
        if level == 0 || won == EVERYTHING {
            return Ok(if won == NOTHING { EVERYTHING } else { NOTHING });
        }
        if let Some(&known) = self.levels[level as usize - 1].solved.get(&won) {
            return Ok(known);
        }
        let (preperiod, period) = self.shape(won, level);
        let base = self.stack.len();
        // Each term follows from the term of `won` and from `won_by_top`. So the sequence repeats
        // once `won_by_top` comes again at the same place in the period of `won`.
        let mut history = Vec::new();
        let mut won_by_top = NOTHING;
        let repeats_from = loop {
            let count = history.len() as u32;
            self.meter.spend(8 + history.len() / 16)?;
            let mut same_place =
                (preperiod..count).rev().skip(period as usize - 1).step_by(period as usize);
            if let Some(earlier) =
                same_place.find(|&earlier| history[earlier as usize] == won_by_top)
            {
                break earlier;
            }
            history.push(won_by_top);
            let declared = self.union(self.term(won, level, count), won_by_top)?;
            let losing = self.solve(declared, level - 1)?;
            self.stack.push(losing);
            won_by_top = self.reaching(losing, level)?;
        };
        let losing = self.intern(level, base, repeats_from as usize)?;
        self.levels[level as usize - 1].solved.insert(won, losing);
        self.level_entries += 1;
        Ok(losing)
    }
}
