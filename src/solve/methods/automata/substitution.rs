//! A game's graph that keeps no automata for its moves, and so reaches more heaps than an
//! [`Arena`](super::Arena) does.
//!
//! An arena has a track for each heap before a move, and another for each that the move changes. Here
//! the results of a move are put into a set one heap at a time, so few tracks are ever in use at once.

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::graph::{Edge, FIRST_LEFT, Graph, PARAMETER, ended, joined, tests};
use super::numeration::Numeration;
use crate::Work;
use crate::rules::phases::{Case, Phases};
use crate::rules::{Comparison, Expr, Function};

pub(in crate::solve) struct Substitution {
    phases: Phases,
    numeration: Numeration,
    ended: Vec<Dfa>,
}

impl Dfa {
    fn swapping(&self, one: Track, other: Track, work: &mut Work) -> Option<Dfa> {
        let source = |track| match track {
            _ if track == one => other,
            _ if track == other => one,
            _ => track,
        };
        self.reading(source, work)
    }

    /// The members of this set, with their first `count` numbers in every order.
    pub(super) fn in_any_order(&self, count: usize, work: &mut Work) -> Option<Dfa> {
        let mut all = self.clone();
        // Each order of the numbers up to `last` is an order of the earlier ones, and then one swap.
        for last in 1..count {
            let earlier = all.clone();
            for other in 0..last {
                all = all.or(&earlier.swapping(other, last, work)?, work)?;
            }
        }
        Some(all)
    }

    /// Whether the order of the first `count` numbers never changes the label.
    fn is_symmetric(&self, count: usize, work: &mut Work) -> Option<bool> {
        for track in 1..count {
            if !self.swapping(track - 1, track, work)?.equals(self, work)? {
                return Some(false);
            }
        }
        Some(true)
    }
}

impl Substitution {
    /// `None` if some end condition is beyond automata in this numeration.
    pub fn new(phases: Phases, numeration: Numeration, work: &mut Work) -> Option<Substitution> {
        let mut compiler = Compiler::new(numeration, work);
        let ended = phases.all.iter().map(|phase| ended(phase, &mut compiler));
        Some(Substitution { ended: ended.collect::<Option<_>>()?, phases, numeration })
    }

    /// Whether the heaps may come in any order.
    pub(super) fn is_unordered(&self) -> bool {
        !self.phases.rules().keeps_places()
    }

    /// The positions with a move of `case` into `set`.
    ///
    /// Where the move splits a heap, a set that reads the track [`PARAMETER`] pairs each heap with its
    /// nimber, and the parts' nimbers are added. Any other set need hold only one of the parts.
    fn before_by(&self, case: &Case, set: &Dfa, compiler: &mut Compiler) -> Option<Dfa> {
        let (mut sets, leaves) = tests(case, compiler)?;
        let phase = &self.phases.all[case.to];
        let left = leaves.iter().flatten().copied().filter(|&track| track >= FIRST_LEFT);
        let mut hidden: Vec<Track> = left.chain(case.loops.clone()).collect();
        let part_in_set = |tracks: &[Track], nimber: Track, work: &mut Work| {
            set.reading(|track| tracks.get(phase.place(track)).copied().unwrap_or(nimber), work)
        };
        if leaves.len() > 1 && set.tracks.contains(&PARAMETER) {
            let nimbers: Vec<Track> = (1..=leaves.len()).map(|part| PARAMETER - part).collect();
            let sum = Expr::Call(Function::Xor, nimbers.iter().copied().map(Expr::local).collect());
            sets.push(compiler.holds(&sum.is(Comparison::Equal, Expr::local(PARAMETER)))?);
            for (tracks, &nimber) in leaves.iter().zip(&nimbers) {
                sets.push(part_in_set(tracks, nimber, compiler.work)?);
            }
            hidden.extend(nimbers);
        } else {
            let mut any = compiler.constant(0);
            for tracks in &leaves {
                any = any.or(&part_in_set(tracks, PARAMETER, compiler.work)?, compiler.work)?;
            }
            sets.push(any);
        }
        joined(sets, hidden, compiler)
    }
}

impl Graph for Substitution {
    fn phases(&self) -> &Phases {
        &self.phases
    }

    fn numeration(&self) -> Numeration {
        self.numeration
    }

    fn ended(&self, phase: usize) -> &Dfa {
        &self.ended[phase]
    }

    fn before(&self, phase: usize, labels: &[Dfa], label: Label, work: &mut Work) -> Option<Dfa> {
        let heap_count = self.phases.heap_count();
        let sets: Vec<Dfa> =
            labels.iter().map(|dfa| dfa.only(label, work)).collect::<Option<_>>()?;
        // Where nothing tells the heaps apart, the moves on the first ones stand for all.
        let mut is_symmetric = self.is_unordered();
        for set in &sets {
            is_symmetric = is_symmetric && set.is_symmetric(heap_count, work)?;
        }
        let mut compiler = Compiler::new(self.numeration, work);
        let mut any = compiler.constant(0);
        for case in &self.phases.all[phase].cases {
            if !sets[case.to].is_empty() && (!is_symmetric || case.is_on_first_heaps()) {
                let found = self.before_by(case, &sets[case.to], &mut compiler)?;
                any = any.or(&found, compiler.work)?;
            }
        }
        if is_symmetric { any.in_any_order(heap_count, work) } else { Some(any) }
    }

    fn edges(&self, phase: usize, work: &mut Work) -> Option<Vec<Edge>> {
        let mut compiler = Compiler::new(self.numeration, work);
        let mut edges = Vec::new();
        for case in &self.phases.all[phase].cases {
            let moves = compiler.all(&case.requirements())?;
            for numbers in &case.leaves {
                let after = numbers[..self.phases.heap_count()].to_vec();
                edges.push(Edge { moves: moves.clone(), to: case.to, after });
            }
        }
        Some(edges)
    }
}
