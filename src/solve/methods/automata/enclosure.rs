//! A game's moves as automata: exactly if its rules are linear, and otherwise from both sides.

use std::sync::Arc;

use super::arena::Arena;
use super::compile::Compiler;
use super::dfa::Dfa;
use super::graph::{FIRST_LEFT, Graph};
use super::numeration::Numeration;
use crate::rules::phases::{Free, Phases};
use crate::rules::visible::Visible;
use crate::rules::{Comparison, Expr};
use crate::{Position, Rules, Work};

/// How many members of a set such as `primes` are known to be legal.
const LISTED: usize = 6;
/// Beyond those, only their parity is known.
const MODULUS: usize = 2;

pub(in crate::solve) struct Enclosure {
    /// Moves that are all legal.
    pub(super) legal: Arena,
    /// Moves among which are all the legal ones, unless `legal` has them all. Both arenas then have
    /// one phase.
    wider: Option<Arena>,
    /// For each phase, as [`Graph::finished`] gives it.
    pub finished: Vec<Dfa>,
}

fn arena(
    rules: &Rules,
    visible: Visible,
    start: &Position,
    numeration: Numeration,
    work: &mut Work,
) -> Option<Arena> {
    let phases = Phases::seeing(visible, rules, start, Free::All, work)?;
    Arena::new(&Arc::new(phases), numeration, work)
}

impl Enclosure {
    /// The moves in the phases that play reaches from `start`, where so much is `visible`.
    pub fn new(
        rules: &Rules,
        visible: Visible,
        start: &Position,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Enclosure> {
        let Some(legal) = arena(rules, visible, start, numeration, work) else {
            rules.enclosed_items().next()?;
            let enclosure = Enclosure::listing(LISTED, rules, visible, start, numeration, work)?;
            return (rules.only_lacks_digits() || enclosure.ends_alike(work)?).then_some(enclosure);
        };
        let finished = (0..legal.stages.len()).map(|phase| legal.finished(phase, work));
        Some(Enclosure { finished: finished.collect::<Option<_>>()?, legal, wider: None })
    }

    /// The two games of a sandwich that keeps `listed` members of each set. It is taken to be
    /// over where the one with more moves is.
    pub fn listing(
        listed: usize,
        rules: &Rules,
        visible: Visible,
        start: &Position,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Enclosure> {
        if !visible.only_heaps() {
            return None;
        }
        let legal = arena(&rules.with_fewer_moves(listed)?, visible, start, numeration, work)?;
        let wider =
            arena(&rules.with_more_moves(listed, MODULUS)?, visible, start, numeration, work)?;
        Some(Enclosure { finished: vec![wider.finished(0, work)?], legal, wider: Some(wider) })
    }

    /// Whether the two games are over at the same positions, so that the game between them is too.
    pub fn ends_alike(&self, work: &mut Work) -> Option<bool> {
        self.legal.finished(0, work)?.equals(&self.finished[0], work)
    }

    /// Moves among which are all the legal ones.
    pub fn possible(&self) -> &Arena {
        self.wider.as_ref().unwrap_or(&self.legal)
    }

    /// Whether every possible move is legal.
    pub fn is_exact(&self) -> bool {
        self.wider.is_none()
    }

    pub fn numeration(&self) -> Numeration {
        self.legal.numeration
    }

    /// In a game with one phase: the positions that have a legal move into `set`, unless the game
    /// has ended there.
    pub fn before(&self, set: &Dfa, work: &mut Work) -> Option<Dfa> {
        self.legal.before(0, std::slice::from_ref(set), 1, work)
    }

    /// In a game with one phase: whether every move from a position in `set` passes `test`, which gets
    /// the heaps before the move and after it.
    pub fn every_move(
        &self,
        set: &Dfa,
        test: impl Fn(&[Expr], &[Expr]) -> Expr,
        work: &mut Work,
    ) -> Option<bool> {
        let from = set.and(&self.finished[0].only(0, work)?, work)?;
        for relation in &self.possible().stages[0].moves {
            let after: Vec<Expr> = relation.leaves[0].iter().copied().map(Expr::local).collect();
            let before: Vec<Expr> = (0..after.len()).map(Expr::local).collect();
            let passes = Compiler::new(self.numeration(), work).holds(&test(&before, &after))?;
            if !relation.dfa.without(&passes, work)?.and(&from, work)?.is_empty() {
                return Some(false);
            }
        }
        Some(true)
    }

    /// In a game with one phase: every position that a move can leave from one in `set`, and if the
    /// moves are not exact perhaps more. Tracks of `set` beside the heaps stay as they are.
    pub fn after(&self, set: &Dfa, work: &mut Work) -> Option<Dfa> {
        let heap_count = self.legal.phases.heap_count();
        let from = set.and(&self.finished[0].only(0, work)?, work)?;
        let mut reached = Dfa::constant(self.numeration(), 0);
        for relation in &self.possible().stages[0].moves {
            let mut moves = relation.dfa.and(&from, work)?;
            let leaves = &relation.leaves[0];
            // A heap that takes over another's size needs a track of its own for it.
            for (heap, &track) in leaves.iter().enumerate() {
                if track != heap && track != FIRST_LEFT + heap {
                    let is_copy =
                        Expr::local(FIRST_LEFT + heap).is(Comparison::Equal, Expr::local(track));
                    moves = Compiler::new(self.numeration(), work)
                        .holds(&is_copy)?
                        .and(&moves, work)?;
                }
            }
            let left = moves.exists(|track| track < heap_count && leaves[track] != track, work)?;
            reached = reached.or(&left.reading(|track| track % FIRST_LEFT, work)?, work)?;
        }
        Some(reached)
    }
}
