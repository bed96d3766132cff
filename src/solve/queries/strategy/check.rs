//! The one check that stands behind every strategy, whether a user wrote it or the program found it.
//!
//! A strategy is *right* from some starts if, wherever its own play can lead while the game goes
//! on, it offers a move, every move that it offers is legal and keeps the win, and no position comes
//! twice. It plays second from a lost start. From a drawn start it need only never lose.

use super::fault::Fault;
use super::walk::{Walked, walk};
use super::zones::{self, Known, Scanned};
use super::{Strategy, Target};
use crate::rules::visible::Visible;
use crate::rules::{Comparison, Expr};
use crate::solve::methods::automata::{
    Compiler, Dfa, Enclosure, MOST_HEAPS, Numeration, Reach, Referee,
};
use crate::solve::queries::argument;
use crate::solve::queries::pattern::{Axis, Least, Outcomes, ProvedOutcomes, stated_rule};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Outcome, Position, Rules, Steps, Work};

/// How often a fault may give way to a smaller one.
const MOST_NARROWINGS: usize = 8;

pub(crate) enum Verdict {
    Right,
    /// With `is_smallest`, it is proved that there is no fault with fewer stones.
    Wrong {
        fault: Box<Fault>,
        is_smallest: bool,
    },
    /// No fault was found in play from so many of the starts.
    Unknown {
        limit: Limit,
        starts: usize,
    },
}

/// Checks strategies for one box of starts, and keeps what they can share.
pub(crate) struct Checker {
    starts: Starts,
    patience: Patience,
    /// The last referee that was asked for, or `None` if there is none, with what it was to see.
    referee: Option<(Needs, Option<Referee>)>,
}

/// What a referee must be able to see of a position to judge a strategy.
#[derive(PartialEq)]
struct Needs {
    visible: Visible,
    numerations: Vec<Numeration>,
}

impl Needs {
    fn of(rules: &Rules, strategy: &Rules) -> Needs {
        let both = rules.visible().union(strategy.visible());
        // Automata have a track for each heap, so they see places and empty heaps anyway.
        let visible = Visible { order: true, empty_heaps: true, ..both };
        let exprs = rules.syntax().exprs().chain(strategy.syntax().exprs());
        Needs { visible, numerations: Numeration::fitting(exprs) }
    }

    /// The game's moves and its outcomes as automata, if a proof for every size is found.
    fn referee(&self, solver: &mut Solver, start: &Position, steps: Steps) -> Option<Referee> {
        let all = Starts::like(start);
        let proved = ProvedOutcomes::prove(solver, &all, &self.numerations, steps)?;
        let rules = solver.rules().clone();
        let work = &mut Work::new(&solver.budget().part(0.5).for_steps(steps));
        let moves = self.numerations.iter().find_map(|&numeration| {
            Enclosure::new(&rules, self.visible, start, proved.numeration(&[numeration])?, work)
        })?;
        let phases = &moves.possible().phases;
        let outcomes = proved.of_phases(solver, &all, phases, moves.numeration(), work)?;
        Some(Referee::new(moves, outcomes, proved.may_loop))
    }
}

impl Walked {
    fn verdict(self) -> Verdict {
        match (self.fault, self.limit) {
            (Some(fault), limit) => {
                Verdict::Wrong { fault: Box::new(fault), is_smallest: limit.is_none() }
            }
            (None, Some(limit)) => Verdict::Unknown { limit, starts: self.starts },
            (None, None) => Verdict::Right,
        }
    }
}

fn walk_for(solver: &mut Solver, starts: &Starts, strategy: &Rules, steps: Steps) -> Walked {
    solver.within(solver.budget().for_steps(steps), |solver| walk(solver, starts, strategy))
}

/// The starts as a set.
fn as_set(starts: &Starts, numeration: Numeration, work: &mut Work) -> Option<Dfa> {
    let mut tests = starts.tests();
    // A last amount has a track only where it can take many values. Otherwise this test is idle.
    for (index, amount) in starts.context.amounts().into_iter().enumerate() {
        let track = Expr::local(starts.ranges.len() + index);
        tests
            .extend(amount.map(|amount| track.is(Comparison::Equal, Expr::Number(amount.clone()))));
    }
    Compiler::new(numeration, work).all(&tests)
}

impl Checker {
    pub fn new(starts: &Starts, patience: Patience) -> Checker {
        Checker { starts: starts.clone(), patience, referee: None }
    }

    pub fn is_right(&mut self, solver: &mut Solver, strategy: &Rules) -> bool {
        matches!(self.check(solver, strategy), Verdict::Right)
    }

    /// The simplest right strategy that leaves the `target`, or one of its variants.
    pub fn leaving(&mut self, solver: &mut Solver, target: Target) -> Option<Strategy> {
        let rules = solver.rules().clone();
        let variants = target.variants(&rules).into_iter();
        let mut strategies = variants.filter_map(|target| Strategy::leaving(&rules, target));
        strategies.find(|strategy| self.is_right(solver, &strategy.rules))
    }

    pub fn check(&mut self, solver: &mut Solver, strategy: &Rules) -> Verdict {
        if self.follows_from_a_theorem(solver, strategy) {
            return Verdict::Right;
        }
        if !self.starts.is_open() {
            let walked = walk_for(solver, &self.starts, strategy, Patience::Instant.steps());
            if walked.limit.is_none() {
                return walked.verdict();
            }
        }
        match self.by_zones(solver, strategy).or_else(|| self.by_automata(solver, strategy)) {
            Some(verdict) => verdict,
            None if self.starts.is_open() => self.by_corners(solver, strategy),
            None if self.patience == Patience::Full => {
                walk(solver, &self.starts, strategy).verdict()
            }
            None => walk_for(solver, &self.starts, strategy, self.patience.steps()).verdict(),
        }
    }

    /// Whether the strategy is one of two that need no look at its moves. It may offer just those
    /// that leave a position which a theorem calls lost, or every move of a game of fixed length.
    fn follows_from_a_theorem(&self, solver: &mut Solver, strategy: &Rules) -> bool {
        let start = self.starts.lowest();
        let rules = solver.rules().clone();
        let has_same_moves = |other: &Rules| other.moves_alone() == strategy.moves_alone();
        if has_same_moves(&rules) && (strategy.syntax().ends.is_empty() || *strategy == rules) {
            return argument::has_fixed_length(solver, &start);
        }
        Strategy::by_theorem(solver, &start).is_some_and(|leaving| leaving.rules == *strategy)
    }

    fn by_zones(&self, solver: &mut Solver, strategy: &Rules) -> Option<Verdict> {
        let [sizes] = &self.starts.ranges[..] else { return None };
        let rules = solver.rules().clone();
        if !rules.visible().union(strategy.visible()).only_heaps() || !rules.keeps_heap_count() {
            return None;
        }
        let steps = self.patience.steps_for_a_proof(solver.budget());
        let all = Starts::like(&self.starts.lowest());
        let known = match stated_rule(solver, &all).and_then(|(rule, _)| rule.formula) {
            Some(loses) => Known::Formula(all.spelt(&loses)),
            None => match ProvedOutcomes::prove(solver, &all, &Numeration::ALL, steps)?.outcomes {
                Outcomes::Axis(axis @ Axis { cycle: None, .. }) => {
                    Known::Pieces(axis.pieces(&Int::ZERO, None)?)
                }
                _ => return None,
            },
        };
        let work = &mut Work::new(&solver.budget().part(0.5).for_steps(steps));
        let size = match zones::scan(&rules, &known, strategy, work)? {
            Scanned::Right => return Some(Verdict::Right),
            Scanned::DoubtedAt(size) => Some(size).filter(|size| sizes.has(size))?,
        };
        let start = Starts::only(&self.starts.with_sizes(std::slice::from_ref(&size)));
        let fault = walk_for(solver, &start, strategy, Patience::Instant.steps() / 16).fault?;
        Some(Verdict::Wrong {
            is_smallest: fault.position.stones() == size,
            fault: Box::new(fault),
        })
    }

    fn by_automata(&mut self, solver: &mut Solver, strategy: &Rules) -> Option<Verdict> {
        if self.starts.ranges.len() > MOST_HEAPS || !solver.rules().keeps_heap_count() {
            return None;
        }
        let steps = self.patience.steps_for_a_proof(solver.budget());
        let needs = Needs::of(solver.rules(), strategy);
        if self.referee.as_ref().is_none_or(|(met, _)| *met != needs) {
            let referee = needs.referee(solver, &self.starts.lowest(), steps);
            self.referee = Some((needs, referee));
        }
        let referee = self.referee.as_ref()?.1.as_ref()?;
        let work = &mut Work::new(&solver.budget().part(0.5).for_steps(steps));
        let offers = referee.offers(strategy, work)?;
        let starts = as_set(&self.starts, referee.moves.numeration(), work)?;

        // Each fault that the automata point to is confirmed by a walk, which also finds its line of
        // play. They are then asked for one with fewer stones.
        let mut smallest: Option<Fault> = None;
        for _ in 0..MOST_NARROWINGS {
            let below = smallest.as_ref().map(|fault| fault.position.stones());
            let mut reach = referee.reach(&offers, &starts, Outcome::Win, below.as_ref(), work);
            if matches!(reach, Some(Reach::Never)) {
                reach = referee.reach(&offers, &starts, Outcome::Draw, below.as_ref(), work);
            }
            let suspects = match reach {
                Some(Reach::Never) if !referee.makes_progress(&offers, work)? => break,
                Some(Reach::Never) => {
                    let wrong =
                        |fault| Verdict::Wrong { fault: Box::new(fault), is_smallest: true };
                    return Some(smallest.map_or(Verdict::Right, wrong));
                }
                Some(Reach::From(doomed)) => {
                    self.least(&doomed, work).map(|start| Starts::only(&start))
                }
                Some(Reach::Undecided) => Some(self.starts.corner(256)),
                None => None,
            };
            let Some(suspects) = suspects else { break };
            let found = walk_for(solver, &suspects, strategy, Patience::Instant.steps()).fault;
            let is_smaller =
                |fault: &Fault| below.as_ref().is_none_or(|below| fault.position.stones() < *below);
            let Some(found) = found.filter(is_smaller) else { break };
            smallest = Some(found);
        }
        smallest.map(|fault| Verdict::Wrong { fault: Box::new(fault), is_smallest: false })
    }

    /// The start with the fewest stones in a set of them.
    fn least(&self, set: &Dfa, work: &mut Work) -> Option<Position> {
        let varying = self.starts.varying();
        let set = set.exists(|track| !varying.contains(&track), work)?;
        match self.starts.region(set.clone()).least(&set, work)? {
            Least::Member(sizes) => Some(self.starts.with_sizes(&sizes)),
            Least::Empty => None,
        }
    }

    /// Looks for a fault in play from ever more of an open range's lowest starts.
    fn by_corners(&self, solver: &mut Solver, strategy: &Rules) -> Verdict {
        let budget = self.patience.for_a_counterexample(solver.budget());
        let limit = solver.budget().check().err().unwrap_or(Limit::Unproved);
        let (fault, starts) = solver.within(budget, |solver| {
            let mut cleared = 0;
            for count in std::iter::successors(Some(64), |count: &usize| count.checked_mul(4)) {
                let walked = walk(solver, &self.starts.corner(count), strategy);
                if walked.fault.is_some() || walked.limit.is_some() {
                    return (walked.fault, cleared);
                }
                cleared = walked.starts;
            }
            (None, cleared)
        });
        let Some(fault) = fault else { return Verdict::Unknown { limit, starts } };
        // If every position is a start, all those with fewer stones lie in a box.
        let mut smaller = self.starts.clone();
        for range in &mut smaller.ranges {
            range.high = fault.position.stones().max(range.low.clone()).min(range.high.clone());
        }
        let rules = solver.rules();
        let is_everything = rules.visible().union(strategy.visible()).only_heaps()
            && rules.keeps_heap_count()
            && !self.starts.sorted
            && self.starts.ranges.iter().all(|range| range.low.is_zero() && range.end().is_none());
        let walked = walk_for(solver, &smaller, strategy, self.patience.steps());
        let is_smallest = is_everything && walked.limit.is_none();
        let fault = walked
            .fault
            .filter(|other| other.position.stones() <= fault.position.stones())
            .unwrap_or(fault);
        Verdict::Wrong { fault: Box::new(fault), is_smallest }
    }
}
