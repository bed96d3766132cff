//! Sets of positions as shared diagrams, and the losing set of a game.
//!
//! Each kind of heap has a level, from 1. A set at level j is an eventually periodic sequence of
//! lower sets, indexed by the number of heaps of kind j. Sequences are kept shortest and interned,
//! and a constant one is its own term, so equal sets have equal ids.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Budget, Lease, Limit, Meter};

pub(super) type Set = u32;
const NOTHING: Set = 0;
const EVERYTHING: Set = 1;

/// The moves of one kind of heap: for each, the lower levels of the heaps that it leaves.
pub(super) type Moves = Vec<Vec<u32>>;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// Its terms in `terms`: `prefix` that come once, then `period` that repeat.
    start: u32,
    prefix: u32,
    period: u32,
    has_empty_position: bool,
}

#[derive(Default)]
struct Level {
    moves: Moves,
    solved: FxHashMap<Set, Set>,
    reaching: FxHashMap<Set, Set>,
}

pub(super) struct Sets {
    nodes: Vec<Node>,
    terms: Vec<Set>,
    /// Open addressing over the nodes, with 0 for a free slot.
    slots: Vec<Set>,
    /// Sequences under construction, one above the other.
    stack: Vec<Set>,
    unions: FxHashMap<(Set, Set), Set>,
    shifts: FxHashMap<(Set, u32), Set>,
    /// Entry j is level j + 1.
    levels: Vec<Level>,
    level_entries: usize,
    meter: Meter,
    lease: Lease,
}

impl Sets {
    pub fn new(budget: &Budget) -> Sets {
        let nodes = [false, true]
            .map(|has_empty_position| Node { has_empty_position, ..Node::default() })
            .to_vec();
        let (terms, stack, unions, shifts, levels) = Default::default();
        Sets {
            nodes,
            terms,
            slots: vec![0; 1 << 10],
            stack,
            unions,
            shifts,
            levels,
            level_entries: 0,
            meter: budget.meter(),
            lease: budget.lease(),
        }
    }

    pub fn has_empty_position(&self, set: Set) -> bool {
        self.nodes[set as usize].has_empty_position
    }

    /// The positions in which the mover loses, when the last move loses. What was worked out for
    /// the lowest levels is kept if their moves are as before.
    pub fn losing(&mut self, game: Vec<Moves>, budget: &Budget) -> Result<Set, Limit> {
        self.meter = budget.meter();
        self.stack.clear();
        let pairs = self.levels.iter().zip(&game);
        let kept = pairs.take_while(|(level, moves)| level.moves == **moves).count();
        self.levels.truncate(kept);
        self.levels
            .extend(game.into_iter().skip(kept).map(|moves| Level { moves, ..Level::default() }));
        let mut empty_position = EVERYTHING;
        for level in 1..=self.levels.len() as u32 {
            self.stack.extend([empty_position, NOTHING]);
            empty_position = self.intern(level, 0, 1)?;
        }
        self.solve(empty_position, self.levels.len() as u32)
    }

    /// The set seen from `level`: as it is, or as a constant sequence if it lies lower.
    #[inline]
    fn shape(&self, set: Set, level: u32) -> (u32, u32) {
        let node = &self.nodes[set as usize];
        if node.level == level { (node.prefix, node.period) } else { (0, 1) }
    }

    #[inline]
    fn term(&self, set: Set, level: u32, count: u32) -> Set {
        let node = &self.nodes[set as usize];
        if node.level != level {
            return set;
        }
        let place = if count < node.prefix + node.period {
            count
        } else {
            node.prefix + (count - node.prefix) % node.period
        };
        self.terms[(node.start + place) as usize]
    }

    /// The first slot from the home of a sequence that is free or whose node passes `is_it`.
    #[inline]
    fn probe(&self, sequence: (u32, u32, &[Set]), is_it: impl Fn(&Node) -> bool) -> usize {
        let mut slot = FxBuildHasher.hash_one(sequence) as usize & (self.slots.len() - 1);
        while self.slots[slot] != 0 && !is_it(&self.nodes[self.slots[slot] as usize]) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    fn terms_of(&self, node: &Node) -> &[Set] {
        &self.terms[node.start as usize..][..(node.prefix + node.period) as usize]
    }

    /// Pops the sequence that begins at `base` on the stack, and repeats after `prefix` terms.
    fn intern(&mut self, level: u32, base: usize, mut prefix: usize) -> Result<Set, Limit> {
        let sequence = &self.stack[base..];
        self.meter.spend(4 + sequence.len())?;
        let cycle = &sequence[prefix..];
        let repeats = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        let period = (1..=cycle.len() / 2).find(repeats).unwrap_or(cycle.len());
        while prefix > 0 && sequence[prefix - 1] == sequence[prefix - 1 + period] {
            prefix -= 1;
        }
        let sequence = &sequence[..prefix + period];
        let mut set = sequence[0];
        if sequence.len() > 1 {
            let is_it = |node: &Node| {
                node.level == level
                    && node.prefix as usize == prefix
                    && self.terms_of(node) == sequence
            };
            let slot = self.probe((level, prefix as u32, sequence), is_it);
            set = self.slots[slot];
            if set == 0 {
                u32::try_from(self.terms.len() + sequence.len()).map_err(|_| Limit::Memory)?;
                let start = self.terms.len() as u32;
                let prefix = prefix as u32;
                let period = period as u32;
                let has_empty_position = self.has_empty_position(sequence[0]);
                self.terms.extend_from_slice(sequence);
                set = self.nodes.len() as Set;
                self.nodes.push(Node { level, start, prefix, period, has_empty_position });
                self.slots[slot] = set;
                self.make_room()?;
            }
        }
        self.stack.truncate(base);
        Ok(set)
    }

    /// A full map is copied into one twice its size, so room is kept for both.
    fn make_room(&mut self) -> Result<(), Limit> {
        let entries = self.unions.capacity() + self.shifts.capacity() + self.level_entries;
        self.lease.cover(
            self.nodes.len() * (size_of::<Node>() + 24) + self.terms.len() * 4 + entries * 36,
        )?;
        if self.nodes.len() * 2 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * 2];
            for (set, node) in (0..).zip(&self.nodes).skip(2) {
                let slot = self.probe((node.level, node.prefix, self.terms_of(node)), |_| false);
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
        let (a_prefix, a_period) = self.shape(a, level);
        let (b_prefix, b_period) = self.shape(b, level);
        let prefix = a_prefix.max(b_prefix);
        let base = self.stack.len();
        let period = if a_period == b_period {
            a_period.into()
        } else {
            num_integer::lcm(u64::from(a_period), b_period.into())
        };
        let length = u32::try_from(u64::from(prefix) + period).ok().filter(|&n| n < 1 << 22);
        for count in 0..length.ok_or(Limit::Memory)? {
            let term = self.union(self.term(a, level, count), self.term(b, level, count))?;
            self.stack.push(term);
        }
        let set = self.intern(level, base, prefix as usize)?;
        self.unions.insert((a, b), set);
        Ok(set)
    }

    /// The positions that are in `set` once one more heap of the kind `by` is added.
    pub fn shift(&mut self, set: Set, by: u32) -> Result<Set, Limit> {
        let Node { level, prefix, period, .. } = self.nodes[set as usize];
        if level < by {
            return Ok(set);
        }
        if let Some(&known) = self.shifts.get(&(set, by)) {
            return Ok(known);
        }
        let base = self.stack.len();
        for count in 0..prefix + period {
            let term = if level == by {
                self.term(set, level, count + 1)
            } else {
                self.shift(self.term(set, level, count), by)?
            };
            self.stack.push(term);
        }
        let shifted = self.intern(level, base, prefix as usize)?;
        self.shifts.insert((set, by), shifted);
        Ok(shifted)
    }

    /// The positions that a move on one added heap of this level takes into `set`.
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

    /// The losing positions among the levels up to `level`, if those in `won` are declared won.
    /// With k heaps of the top kind, a position is also won if a move on one reaches a loss with k−1.
    fn solve(&mut self, won: Set, level: u32) -> Result<Set, Limit> {
        if level == 0 || won == EVERYTHING {
            return Ok(if won == NOTHING { EVERYTHING } else { NOTHING });
        }
        if let Some(&known) = self.levels[level as usize - 1].solved.get(&won) {
            return Ok(known);
        }
        let (prefix, period) = self.shape(won, level);
        let base = self.stack.len();
        // The sequence repeats once the place in `won` and the moves' threats both come again.
        let mut states = Vec::new();
        let mut threats = NOTHING;
        let repeats_from = loop {
            let count = states.len() as u32;
            self.meter.spend(8 + states.len() / 16)?;
            let mut same_place =
                (prefix..count).rev().skip(period as usize - 1).step_by(period as usize);
            if let Some(earlier) = same_place.find(|&earlier| states[earlier as usize] == threats) {
                break earlier;
            }
            states.push(threats);
            let declared = self.union(self.term(won, level, count), threats)?;
            let losing = self.solve(declared, level - 1)?;
            self.stack.push(losing);
            threats = self.reaching(losing, level)?;
        };
        let losing = self.intern(level, base, repeats_from as usize)?;
        self.levels[level as usize - 1].solved.insert(won, losing);
        self.level_entries += 1;
        Ok(losing)
    }
}
