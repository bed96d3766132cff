//! Whether a strategy is right at every size, given the game's proved outcomes.
//!
//! The strategy is *at fault* in a position if the game goes on there, its player can still reach
//! the aim, and yet it offers no move, an illegal one, or one that gives the aim away. Those
//! positions are a set that automata can build. Most strategies that are right have none.
//!
//! But `take 4-prev` is at fault wherever the last round was not completed, and is right all the
//! same, as its own play never comes there. So the set is extended backwards, a round at a time,
//! until it meets a start or stops growing.
//!
//! Where every play ends, following the strategy ends the game too. Where play can loop, each round
//! must lower some measure.

use super::arena::Relation;
use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::enclosure::Enclosure;
use super::forcing::Rounds;
use super::graph::{FIRST_LEFT, Graph};
use crate::rules::{Comparison, Expr, Var};
use crate::solve::answer::Outcome;
use crate::{Int, Rules, Work};

/// The most rounds that a fault is followed back.
const MOST_ROUNDS: usize = 8;

pub(in crate::solve) struct Referee {
    pub moves: Enclosure,
    /// The mover's outcome, for each phase.
    outcomes: Vec<Dfa>,
    /// Play is not proved to end.
    may_loop: bool,
}

/// What a strategy offers in one phase.
pub(in crate::solve) struct Offers {
    /// The positions where it offers only legal moves, and at least one.
    is_proper: Dfa,
    /// The legal moves that it offers.
    moves: Vec<Relation>,
}

/// Whether play by a strategy can come to a fault.
pub(in crate::solve) enum Reach {
    Never,
    /// It can from these starts, and perhaps from others that are further away.
    From(Dfa),
    /// The faults lie too far from the starts to tell.
    Undecided,
}

/// The moves of the game's `case` that leave the heaps on the tracks `heaps`.
fn leaving_on(case: &Relation, heaps: &[Track], compiler: &mut Compiler) -> Option<Relation> {
    let own = &case.leaves[0];
    let source = |track: Track| {
        track.checked_sub(FIRST_LEFT).and_then(|heap| heaps.get(heap)).copied().unwrap_or(track)
    };
    let mut dfa = case.dfa.reading(source, compiler.work)?;
    for (&kept, &track) in own.iter().zip(heaps) {
        if kept < FIRST_LEFT && kept != track {
            let is_kept = Expr::local(kept).is(Comparison::Equal, Expr::local(track));
            dfa = compiler.holds(&is_kept)?.and(&dfa, compiler.work)?;
        }
    }
    Some(Relation { dfa, to: case.to, leaves: vec![[heaps, &own[heaps.len()..]].concat()] })
}

impl Referee {
    pub fn new(moves: Enclosure, outcomes: Vec<Dfa>, may_loop: bool) -> Referee {
        Referee { moves, outcomes, may_loop }
    }

    /// What `strategy` offers in each phase. `None` unless it is linear.
    pub fn offers(&self, strategy: &Rules, work: &mut Work) -> Option<Vec<Offers>> {
        let phases = 0..self.outcomes.len();
        phases.map(|phase| self.offers_in(phase, strategy, work)).collect()
    }

    fn offers_in(&self, phase: usize, strategy: &Rules, work: &mut Work) -> Option<Offers> {
        let arena = &self.moves.legal;
        let phases = &arena.phases;
        let cases = phases.offers(strategy, phase, work)?;
        let mut compiler = Compiler::new(arena.numeration, work);
        let mut has_legal = compiler.constant(0);
        let mut has_illegal = compiler.constant(0);
        let mut moves = Vec::new();
        let is_left = |track| track >= FIRST_LEFT;
        for case in &cases {
            let offered = Relation::new(case, &mut compiler)?;
            let heaps = &offered.leaves[0];
            let mut legal = compiler.constant(0);
            for (own, relation) in phases.all[phase].cases.iter().zip(&arena.stages[phase].cases) {
                if offered.dfa.is_empty() || !phases.are_remembered_alike(case, own) {
                    continue;
                }
                let mut both = leaving_on(relation, heaps, &mut compiler)?;
                both.dfa = both.dfa.and(&offered.dfa, compiler.work)?;
                if !both.dfa.is_empty() {
                    let is_amount = |track| track >= FIRST_LEFT + heaps.len();
                    legal = legal.or(&both.dfa.exists(is_amount, compiler.work)?, compiler.work)?;
                    moves.push(both);
                }
            }
            let work = &mut *compiler.work;
            let illegal = offered.dfa.without(&legal, work)?;
            has_illegal = has_illegal.or(&illegal.exists(is_left, work)?, work)?;
            has_legal = has_legal.or(&legal.exists(is_left, work)?, work)?;
        }
        let is_proper = has_legal.without(&has_illegal, work)?;
        Some(Offers { is_proper, moves })
    }

    /// For each phase, the positions whose outcome passes `test`.
    fn with_outcome(&self, test: impl Fn(Outcome) -> bool, work: &mut Work) -> Option<Vec<Dfa>> {
        let passes = |label: Label| test(Outcome::ALL[label as usize]).into();
        self.outcomes.iter().map(|outcomes| outcomes.map(passes, work)).collect()
    }

    /// The same, among the positions in which the game goes on.
    fn going_on(&self, test: impl Fn(Outcome) -> bool, work: &mut Work) -> Option<Vec<Dfa>> {
        let sets = self.with_outcome(test, work)?;
        let each_phase = sets.iter().zip(&self.moves.finished);
        each_phase.map(|(set, finished)| finished.only(0, work)?.and(set, work)).collect()
    }

    /// Whether play from the `starts`, in the first phase, can come to a fault with fewer stones than
    /// `below`. The `aim` is a win, for the starts that are won or lost, or else a draw.
    pub fn reach(
        &self,
        offers: &[Offers],
        starts: &Dfa,
        aim: Outcome,
        below: Option<&Int>,
        work: &mut Work,
    ) -> Option<Reach> {
        let is_ours = |outcome| (outcome == Outcome::Draw) == (aim == Outcome::Draw);
        let starts = self.with_outcome(is_ours, work)?[0].and(starts, work)?;
        if starts.is_empty() {
            return Some(Reach::Never);
        }
        let will_do = |outcome| outcome == Outcome::Win || outcome == aim;
        let our_turns = self.going_on(will_do, work)?;
        let their_turns = self.going_on(|outcome| will_do(outcome.flipped()), work)?;
        let spoilt = self.with_outcome(|outcome| !will_do(outcome.flipped()), work)?;
        let is_small = self.with_fewer_stones(below, work)?;

        // The positions with the strategy to move from which play can come to a fault.
        let mut doomed = Vec::new();
        for (offers, turns) in offers.iter().zip(&our_turns) {
            let spoils = self.moves.legal.before_by(&offers.moves, &spoilt, 1, work)?;
            let is_right = offers.is_proper.without(&spoils, work)?;
            doomed.push(turns.without(&is_right, work)?.and(&is_small, work)?);
        }
        for _ in 0..MOST_ROUNDS {
            let met = doomed[0].and(&starts, work)?;
            if !met.is_empty() {
                return Some(Reach::From(met));
            }
            if doomed.iter().all(Dfa::is_empty) {
                return Some(Reach::Never);
            }
            let mut left = Vec::new();
            for (phase, turns) in their_turns.iter().enumerate() {
                left.push(self.moves.possible().before(phase, &doomed, 1, work)?.and(turns, work)?);
            }
            // The opponent moves first only from a lost start.
            let met = left[0].and(&starts, work)?;
            if aim == Outcome::Win && !met.is_empty() {
                return Some(Reach::From(met));
            }
            let mut has_grown = false;
            for ((doomed, offers), turns) in doomed.iter_mut().zip(offers).zip(&our_turns) {
                let earlier = self.moves.legal.before_by(&offers.moves, &left, 1, work)?;
                let new = earlier.and(turns, work)?.without(doomed, work)?;
                has_grown |= !new.is_empty();
                *doomed = doomed.or(&new, work)?;
            }
            if !has_grown {
                return Some(Reach::Never);
            }
        }
        Some(Reach::Undecided)
    }

    /// Whether the strategy is proved to bring each game that it wins to an end.
    pub fn makes_progress(&self, offers: &[Offers], work: &mut Work) -> Option<bool> {
        if !self.may_loop {
            return Some(true);
        }
        let arena = &self.moves.legal;
        let lost = self.going_on(|outcome| outcome == Outcome::Loss, work)?;
        let won = self.going_on(|outcome| outcome == Outcome::Win, work)?;
        let rounds = Rounds { graph: self.moves.possible(), open: &lost };
        let stalling = |no_nearer: &[Dfa], work: &mut Work| {
            let each_phase = offers.iter().zip(&won);
            let stalls = |(offers, won): (&Offers, &Dfa)| {
                arena.before_by(&offers.moves, no_nearer, 1, work)?.and(won, work)
            };
            each_phase.map(stalls).collect()
        };
        Some(rounds.falling_measure(stalling, work).is_some())
    }

    fn with_fewer_stones(&self, below: Option<&Int>, work: &mut Work) -> Option<Dfa> {
        let mut compiler = Compiler::new(self.moves.numeration(), work);
        let Some(below) = below else { return Some(compiler.constant(1)) };
        let heaps: Vec<Expr> = (0..self.moves.legal.phases.heap_count()).map(Expr::local).collect();
        compiler.holds(&Var::Total.over(&heaps)?.is(Comparison::Less, Expr::Number(below.clone())))
    }
}
