//! Retrograde analysis of a graph that may loop, or grow without end.
//!
//! It explores breadth first in growing rounds, and after each works back from the finished games
//! twice. The sure pass counts an unexplored position for nobody, so what it finds is proved. The
//! hopeful pass counts it as won and lost at once, so nobody can do better than it finds. Where
//! the two agree the length is exact, and where even the hopeful pass finds nothing, it is a draw.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::VecDeque;

use super::estimate::quote_by_width;
use super::label::Label;
use super::space::{Reach, Space};
use super::store::{Id, UNEXPLORED};
use crate::rules::Halt;
use crate::solve::answer::Value;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Roots, Visit, Want};
use crate::solve::reason::Reason;
use crate::solve::value::{Remoteness, Valuation};
use crate::{Budget, Lease, Limit, Meter, Outcome, Phrase, Position, Rules, Steps};

const NONE: u32 = u32::MAX;
/// Marks the last of a position's moves.
const LAST: u32 = 1 << 31;
/// Marks an entry of `Plies::loss` as a length, not a countdown.
const LOST: u32 = 1 << 31;
/// How many moves are listed before the first labelling.
const FIRST_ROUND: usize = 1 << 8;
/// What exploring and labelling hold beside the store: five words a position, and two more for an
/// unexplored one, which starts in both of the hopeful pass's lists.
const BYTES_A_POSITION: usize = 30;
const BYTES_A_MOVE: usize = 8;

pub(super) struct Retrograde {
    pub space: Space,
    /// Where each position's moves start in `moves`; `NONE` if it is finished or unexplored.
    first_move: Vec<u32>,
    /// A list that was cut short ends with a move to [`UNEXPLORED`].
    moves: Vec<u32>,
    lease: Lease,
}

/// The moves turned round.
struct Parents {
    /// Where each position's list starts in `parents`, and where the last list ends.
    starts: Vec<u32>,
    parents: Vec<Id>,
}

impl Parents {
    fn of(&self, id: Id) -> &[Id] {
        let id = id as usize;
        &self.parents[self.starts[id] as usize..self.starts[id + 1] as usize]
    }
}

/// How a pass counts the positions that are not explored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// For nobody.
    Sure,
    /// As won and lost at once.
    Hopeful,
}

/// What one pass finds, by position.
struct Plies {
    /// Plies to a forced win, or `NONE`.
    win: Vec<u32>,
    /// `LOST` plus the plies to a forced loss, or else the number of moves not yet known to lose.
    loss: Vec<u32>,
}

/// What one pass finds at one position. The hopeful pass may find both a win and a loss.
struct Forced {
    win: Option<Label>,
    loss: Option<Label>,
}

impl Forced {
    /// From the position's two entries in [`Plies`].
    fn new(win: u32, loss: u32) -> Forced {
        Forced {
            win: (win != NONE).then(|| Label::win(win)),
            loss: (loss >= LOST).then(|| Label::loss(loss - LOST)),
        }
    }

    /// The label, if the whole graph is as this pass counts it.
    fn label(self) -> Label {
        self.win.or(self.loss).unwrap_or(Label::DRAW)
    }

    /// What is proved of a position, given this result of the hopeful pass and the `sure` label.
    fn confirm(self, sure: Label) -> Label {
        let finds_nothing = self.win.is_none() && self.loss.is_none();
        if finds_nothing || self.win == Some(sure) || self.loss == Some(sure) {
            return sure;
        }
        match sure.cmp(&Label::DRAW) {
            Ordering::Less => Label::SOME_LOSS,
            Ordering::Equal => Label::UNSOLVED,
            Ordering::Greater => Label::SOME_WIN,
        }
    }
}

fn is_met(want: Want, label: Label) -> bool {
    label.is_solved() || want == Want::Outcome && label.value() != Value::UNKNOWN
}

impl Retrograde {
    pub fn new(rules: &Rules, budget: &Budget) -> Retrograde {
        let space = Space::new(rules, Label::over, budget);
        Retrograde { space, first_move: Vec::new(), moves: Vec::new(), lease: budget.lease() }
    }

    /// Explores until `want`, an outcome or a length, is met for every root.
    pub fn solve(&mut self, roots: Roots, want: Want, budget: &Budget) -> Result<(), Limit> {
        let mut ids = Vec::new();
        let mut lease = budget.lease();
        let mut meter = budget.meter();
        Halt::finish(roots.each(&mut |position| {
            meter.spend(position.heaps.len() * 4)?;
            let id = self.space.intern(position)?;
            if !self.space.label(id).is_solved() {
                lease.cover(ids.len() * 8)?;
                ids.push(id);
            }
            Ok(())
        }))?;
        // What was explored is of no use until it is labelled, so some time is kept for that.
        let mut exploring = budget.part(0.8).meter();
        let mut round = FIRST_ROUND.max(self.moves.len());
        while !self.are_met(&ids, want) {
            let explored = self.explore(&ids, want, round, &mut exploring);
            // Labelling runs to its end whatever steps are left, and is paid for afterwards.
            let unlimited = budget.for_any_steps().for_steps(Steps::MAX);
            self.label(&mut unlimited.meter())?;
            budget.charge(unlimited.steps_used());
            if !self.are_met(&ids, want) {
                explored?;
            }
            round = round.saturating_mul(4);
        }
        Ok(())
    }

    fn are_met(&self, roots: &[Id], want: Want) -> bool {
        roots.iter().all(|&root| is_met(want, self.space.label(root)))
    }

    fn children(&self, id: usize) -> impl Iterator<Item = usize> {
        let rest = self.moves.get(self.first_move[id] as usize..).unwrap_or_default();
        let count = rest.iter().position(|&entry| entry >= LAST).map_or(0, |last| last + 1);
        rest[..count].iter().map(|&entry| (entry & !LAST) as usize)
    }

    /// Lists about `allowance` moves, nearest first, among the positions that an unsolved root
    /// reaches through unsolved ones. No other position can change that root's value.
    fn explore(
        &mut self,
        roots: &[Id],
        want: Want,
        allowance: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.cover(0)?;
        let mut queued = vec![false; self.space.len()];
        let mut queue: VecDeque<Id> = roots.iter().copied().collect();
        for &root in roots {
            queued[root as usize] = true;
        }
        queued[UNEXPLORED as usize] = true;
        let mut listed = 0;
        let mut obstacle = None;
        let mut buffer = Vec::new();
        while listed < allowance
            && let Some(id) = queue.pop_front()
        {
            meter.spend(1)?;
            if is_met(want, self.space.label(id)) {
                continue;
            }
            let known = self.children(id as usize).count();
            if self.children(id as usize).last().is_none_or(|last| last == UNEXPLORED as usize) {
                let room = meter.budget().free_memory() / 128;
                let reach = Reach { moves: (2 * known).max(allowance / 4).min(room), ..Reach::ALL };
                buffer.clear();
                let spilled = self.space.spilled_bytes();
                let halt = self.space.expand(id, reach, meter, &mut buffer).err();
                // A move to a huge number counts as many.
                listed += (self.space.spilled_bytes() - spilled) / 16;
                // With no move listed, the game may be over here, so the position stays unexplored.
                if halt.is_some() && !buffer.is_empty() {
                    buffer.push(UNEXPLORED);
                }
                if buffer.len() > known || halt.is_none() {
                    self.record(id, &buffer)?;
                    listed += buffer.len().max(1);
                }
                match halt {
                    Some(Halt::Enough) if reach.moves == room => return Err(Limit::Memory),
                    Some(Halt::Overflow | Halt::Limit(Limit::Primes)) => obstacle = halt,
                    Some(Halt::Limit(limit)) => return Err(limit),
                    Some(Halt::Enough) | None => {}
                }
                queued.resize(self.space.len(), false);
                self.first_move.resize(self.space.len(), NONE);
            }
            for child in self.children(id as usize) {
                if !queued[child] {
                    queued[child] = true;
                    queue.push_back(child as Id);
                }
            }
        }
        // A move that cannot be worked out only stops the search once nothing else is left to list.
        match obstacle {
            Some(halt) if listed == 0 => Err(halt.limit()),
            _ => Ok(()),
        }
    }

    /// Makes room for every stored position and `more` moves.
    fn cover(&mut self, more: usize) -> Result<(), Limit> {
        let moves = self.moves.len() + more;
        if moves >= LAST as usize {
            return Err(Limit::Memory);
        }
        self.lease.cover(self.space.len() * BYTES_A_POSITION + moves * BYTES_A_MOVE)?;
        self.first_move.resize(self.space.len(), NONE);
        Ok(())
    }

    fn record(&mut self, id: Id, children: &[Id]) -> Result<(), Limit> {
        self.cover(children.len())?;
        match children.split_last() {
            None => {
                self.first_move[id as usize] = NONE;
                let stuck = self.space.stuck(id);
                self.space.set_label(id, stuck);
            }
            Some((last, others)) => {
                self.first_move[id as usize] = self.moves.len() as u32;
                self.moves.extend(others);
                self.moves.push(last | LAST);
            }
        }
        Ok(())
    }

    fn parents(&self, meter: &mut Meter) -> Result<Parents, Limit> {
        let count = self.first_move.len();
        let mut starts = vec![0u32; count + 1];
        for id in 0..count {
            meter.spend(4)?;
            for child in self.children(id) {
                starts[child] += 1;
            }
        }
        for id in 1..=count {
            starts[id] += starts[id - 1];
        }
        let mut parents = vec![0; starts[count] as usize];
        for id in 0..count {
            meter.spend(4)?;
            for child in self.children(id) {
                starts[child] -= 1;
                parents[starts[child] as usize] = id as Id;
            }
        }
        Ok(Parents { starts, parents })
    }

    fn is_unexplored(&self, id: usize) -> bool {
        self.first_move[id] == NONE && !self.space.label(id as Id).is_solved()
    }

    /// Works back from the finished games one ply at a time, so each length is the right one when
    /// it is set: a win by its first losing child, a loss by its last winning one.
    fn work_back(&self, graph: &Parents, pass: Pass, meter: &mut Meter) -> Result<Plies, Limit> {
        let count = self.first_move.len();
        let loss = (0..count).map(|id| self.children(id).count() as u32).collect();
        let mut lengths = Plies { win: vec![NONE; count], loss };
        let mut won = Vec::new();
        let mut lost = Vec::new();
        for id in 0..count {
            let label = self.space.label(id as Id);
            let open = pass == Pass::Hopeful && self.is_unexplored(id);
            if open || label == Label::win(0) {
                lengths.win[id] = 0;
                won.push(id as Id);
            }
            if open || label == Label::loss(0) {
                lengths.loss[id] = LOST;
                lost.push(id as Id);
            }
        }
        let parents_of = |id: Id| graph.of(id);
        let mut next_won = Vec::new();
        let mut next_lost = Vec::new();
        let mut plies = 0;
        while !won.is_empty() || !lost.is_empty() {
            plies += 1;
            for &parent in lost.drain(..).flat_map(parents_of) {
                meter.spend(1)?;
                if lengths.win[parent as usize] == NONE {
                    lengths.win[parent as usize] = plies;
                    next_won.push(parent);
                }
            }
            for &parent in won.drain(..).flat_map(parents_of) {
                meter.spend(1)?;
                let left = &mut lengths.loss[parent as usize];
                *left -= 1;
                if *left == 0 {
                    *left = LOST | plies;
                    next_lost.push(parent);
                }
            }
            std::mem::swap(&mut won, &mut next_won);
            std::mem::swap(&mut lost, &mut next_lost);
        }
        Ok(lengths)
    }

    /// Labels every explored position with what the two passes prove.
    fn label(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let count = self.first_move.len();
        if count == 0 {
            return Ok(());
        }
        let graph = self.parents(meter)?;
        // If no move leads to an unexplored position, the two passes would agree.
        let is_closed =
            (0..count).all(|id| !self.is_unexplored(id) || graph.of(id as Id).is_empty());
        let Plies { win, loss } = self.work_back(&graph, Pass::Sure, meter)?;
        let sure: Vec<Label> =
            win.into_iter().zip(loss).map(|(win, loss)| Forced::new(win, loss).label()).collect();
        let hopeful =
            if is_closed { None } else { Some(self.work_back(&graph, Pass::Hopeful, meter)?) };
        for (id, &sure) in sure.iter().enumerate() {
            if self.first_move[id] == NONE {
                continue;
            }
            let label = match &hopeful {
                Some(hopeful) => Forced::new(hopeful.win[id], hopeful.loss[id]).confirm(sure),
                None => sure,
            };
            self.space.set_label(id as Id, label);
        }
        Ok(())
    }
}

/// A guess at the outcomes of the `roots`, from the positions near them. What those do not settle is
/// taken for a draw.
pub(in crate::solve) fn sketch(
    rules: &Rules,
    roots: &[Position],
    budget: &Budget,
) -> Result<Vec<Outcome>, Limit> {
    /// The moves that are listed beyond the roots, for each of their own.
    const MARGIN: usize = 4;
    let mut search = Retrograde::new(rules, budget);
    let meter = &mut budget.meter();
    let ids = roots.iter().map(|root| search.space.intern(root)).collect::<Result<Vec<_>, _>>()?;
    search.cover(0)?;
    let mut allowance = FIRST_ROUND.max(ids.len());
    while ids.iter().any(|&id| search.is_unexplored(id as usize)) {
        search.explore(&ids, Want::Outcome, allowance, meter)?;
        allowance *= 2;
    }
    search.explore(&ids, Want::Outcome, MARGIN * search.moves.len(), meter)?;
    search.label(meter)?;
    let outcome = |&id: &Id| match search.space.label(id).value().outcome {
        Outcome::Unknown => Outcome::Draw,
        settled => settled,
    };
    Ok(ids.iter().map(outcome).collect())
}

/// The method, for the games that a depth-first search cannot take.
pub(in crate::solve) struct BreadthFirst {
    rules: Rules,
    search: Retrograde,
}

impl BreadthFirst {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        Some(Box::new(BreadthFirst {
            rules: rules.clone(),
            search: Retrograde::new(rules, budget),
        }))
    }
}

impl Method for BreadthFirst {
    fn name(&self) -> (MethodName, Phrase) {
        super::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some("breadth-first search")
    }

    fn role(&self) -> Role {
        Role::Fallback
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(Judgement::of_value(self.search.space.value(position)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        if !Remoteness::gives(query.want) {
            return Ok(Quote::NotApplicable);
        }
        quote_by_width(&self.rules, query, budget)
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let known = RefCell::new(known);
        let open = |visit: Visit| {
            known.borrow_mut().each_open(query, &mut 0, budget, &mut |root, _| visit(root))
        };
        // Labelling comes on top of the steps for exploring, and takes at least as many.
        let half = budget.for_steps(budget.steps_left().div_ceil(2));
        self.search.solve(Roots::Many(&open), query.want, &half)?;
        Ok(Attempt::Solved)
    }

    fn forget(&mut self, budget: &Budget) {
        self.search = Retrograde::new(&self.rules, budget);
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.search.space.positions() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::methods::dense::tests::Plain;

    /// In these games play ends in two ways, so a length can be wrong by one ply.
    #[test]
    fn a_search_that_is_cut_at_any_step_is_right_or_unknown() {
        for text in ["take 4,6; lose if total <= 2", "take 2,3; lose if total == 0"] {
            let rules = Rules::parse(text).unwrap();
            let mut plain = Plain::new(&rules);
            for start in (30..50).map(|heap| Position::new([heap]).unwrap()) {
                let (expected, _) = plain.solve(&start, 0).unwrap();
                let right = [expected, Value::bare(expected.outcome), Value::UNKNOWN];
                for steps in 1..400 {
                    let budget = Budget::default();
                    let mut search = Retrograde::new(&rules, &budget);
                    _ = search.solve(Roots::One(&start), Want::Length, &budget.for_steps(steps));
                    let found = search.space.value(&start);
                    assert!(right.contains(&found), "{text} at {start}, {steps} steps: {found:?}");
                    search.solve(Roots::One(&start), Want::Length, &budget).unwrap();
                    assert_eq!(search.space.value(&start), expected, "{text} at {start}");
                }
            }
        }
    }
}
