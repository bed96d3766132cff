//! One thread's depth-first search through a grid.

use super::grid::Grid;
use super::hull::MOST_HEAPS;
use super::local::LocalMoves;
use crate::rules::machine::{Scratch, Share};
use crate::rules::{Halt, Step};
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::solve::value::Valuation;
use crate::{Lease, Meter};

/// A position that waits for some of its options.
struct Frame<V: Valuation> {
    index: usize,
    /// Where the unsolved options start in [`Unsolved::waiting`].
    start: usize,
    /// What is kept of the options that are solved.
    solved: V::Options,
}

/// The options that were met and found unsolved.
struct Unsolved<'a, V> {
    grid: &'a Grid<V>,
    /// Their indexes in the grid.
    waiting: Vec<usize>,
    /// Their coordinates, one option after another.
    points: Vec<i64>,
    ends: Scratch<i64>,
}

impl<V: Valuation> Unsolved<'_, V> {
    /// The label of the position that has this context, and the coordinates of `point` but for the
    /// `changes`. A position that has no label yet is added to `waiting`.
    #[inline(never)]
    fn meet(
        &mut self,
        point: &[i64],
        changes: impl Iterator<Item = (usize, i64)>,
        context: usize,
    ) -> Result<Option<Label>, Halt> {
        let ranks = &self.grid.layout.ranks;
        let mut room = [0; MOST_HEAPS];
        let option = &mut room[..point.len()];
        copy_point(option, point);
        for (place, size) in changes {
            option[place] = size;
        }
        // Outside the box there must be only finished games.
        let Some(rank) = ranks.rank(option) else {
            return self.ending(option, context)?.ok_or(Halt::Enough).map(Some);
        };
        let index = context * ranks.count + rank;
        let label = self.grid.label_at(index);
        if label.is_solved() {
            return Ok(Some(label));
        }
        self.waiting.push(index);
        self.points.extend_from_slice(option);
        Ok(None)
    }

    /// The position's label, if an end condition holds.
    #[inline]
    fn ending(&mut self, point: &[i64], context: usize) -> Result<Option<Label>, Halt> {
        let Grid { rules, layout, .. } = self.grid;
        let mut room = [0; MOST_HEAPS];
        let heaps = layout.heaps(point, &mut room);
        let over = rules.native().end(heaps, &layout.contexts.context(context), &mut self.ends)?;
        Ok(over.map(|(_, verdict)| V::finished(verdict)))
    }

    /// Adds the solved options that the local moves reach.
    #[inline(always)]
    fn by_lists(
        &mut self,
        lists: &LocalMoves,
        point: &[i64],
        context: usize,
        rank: usize,
        solved: &mut V::Options,
    ) -> Result<(), Halt> {
        let grid = self.grid;
        let ranks = &self.grid.layout.ranks;
        for (place, &size) in point.iter().enumerate() {
            // A heap that is lowered below the next one changes places with it.
            let next = point.get(place + 1).copied().filter(|_| ranks.sorted);
            if next == Some(size) {
                continue;
            }
            let in_place = next.unwrap_or(0)..size;
            let others = rank - ranks.weight(place, size);
            for local in lists.of(context, place, size) {
                let label = match local.to {
                    to if in_place.contains(&to) => grid.label_at(others + local.weight as usize),
                    to if (0..size).contains(&to) => grid.label_at(
                        local.context as usize * ranks.count
                            + ranks.lowered(point, rank, place, to),
                    ),
                    _ => Label::UNSOLVED,
                };
                let change = std::iter::once((place, local.to));
                if label.is_solved() {
                    V::add(solved, label);
                } else if let Some(label) = self.meet(point, change, local.context as usize)? {
                    V::add(solved, label);
                }
            }
        }
        Ok(())
    }
}

pub(super) struct Walker<'a, V: Valuation> {
    options: Unsolved<'a, V>,
    frames: Vec<Frame<V>>,
    /// For the moves that no list has.
    moves: Option<Scratch<i64>>,
    has_ends: bool,
    meter: &'a mut Meter,
    lease: Lease,
}

impl<'a, V: Valuation> Walker<'a, V> {
    pub fn new(grid: &'a Grid<V>, meter: &'a mut Meter) -> Self {
        let options =
            Unsolved { grid, waiting: Vec::new(), points: Vec::new(), ends: Scratch::default() };
        let moves = match grid.lists {
            Some(_) => grid.rules.native().has_linked_moves().then(|| Scratch::of(Share::Linked)),
            None => Some(Scratch::default()),
        };
        let has_ends = !grid.rules.syntax().ends.is_empty();
        let lease = meter.budget().lease();
        Walker { options, frames: Vec::new(), moves, has_ends, meter, lease }
    }

    /// Solves the position with this index and these coordinates, and all that it needs.
    #[inline(always)]
    pub fn solve(&mut self, root: usize, point: &[i64]) -> Result<(), Stop> {
        self.open(root, point).map_err(as_stop)?;
        if self.frames.is_empty() { Ok(()) } else { self.descend(point.len()) }
    }

    fn descend(&mut self, heaps: usize) -> Result<(), Stop> {
        let mut room = [0; MOST_HEAPS];
        let point = &mut room[..heaps];
        while let Some(frame) = self.frames.last_mut() {
            let Unsolved { grid, waiting, points, .. } = &mut self.options;
            let Some(&next) = waiting[frame.start..].last() else {
                grid.set_label(frame.index, V::settle(&frame.solved, grid.stuck));
                self.frames.pop();
                continue;
            };
            let label = grid.label_at(next);
            let rest = points.len() - heaps;
            if label.is_solved() {
                V::add(&mut frame.solved, label);
                waiting.pop();
                points.truncate(rest);
                continue;
            }
            // Around a loop the path repeats, so it meets the frame at the last power of two (Brent).
            if self.frames[(1 << self.frames.len().ilog2()) - 1].index == next {
                return Err(Stop::Loop);
            }
            self.lease.cover(
                2 * (self.frames.len() * size_of::<Frame<V>>() + 8 * (waiting.len() + rest)),
            )?;
            copy_point(point, &points[rest..]);
            self.open(next, point).map_err(as_stop)?;
        }
        Ok(())
    }

    /// Labels the position if its options are solved, and otherwise gives it a frame.
    #[inline(always)]
    fn open(&mut self, index: usize, point: &[i64]) -> Result<(), Halt> {
        let grid = self.options.grid;
        let ranks = &grid.layout.ranks;
        let (context, rank) = if index < ranks.count {
            (0, index)
        } else {
            (index / ranks.count, index % ranks.count)
        };
        self.meter.spend(1)?;
        if self.has_ends
            && let Some(label) = self.options.ending(point, context)?
        {
            grid.set_label(index, label);
            return Ok(());
        }
        let start = self.options.waiting.len();
        let mut solved = V::Options::default();
        if let Some(lists) = &grid.lists {
            self.options.by_lists(lists, point, context, rank, &mut solved)?;
        }
        if self.moves.is_some() {
            solved = self.by_rules(point, context, rank, solved)?;
        }
        if self.options.waiting.len() > start {
            self.frames.push(Frame { index, start, solved });
        } else {
            grid.set_label(index, V::settle(&solved, grid.stuck));
        }
        Ok(())
    }

    /// Adds the solved options that the moves in no list reach. `solved` is passed by value, so that
    /// the caller can keep it in a register.
    #[inline(never)]
    fn by_rules(
        &mut self,
        point: &[i64],
        context: usize,
        rank: usize,
        mut solved: V::Options,
    ) -> Result<V::Options, Halt> {
        let Walker { options, moves, meter, .. } = self;
        let Some(moves) = moves else { return Ok(solved) };
        let grid = options.grid;
        let layout = &grid.layout;
        let ranks = &layout.ranks;
        let mut room = [0; MOST_HEAPS];
        let heaps = layout.heaps(point, &mut room);
        let context = layout.contexts.context(context);
        let successors = layout.contexts.successors(&context).ok_or(Halt::Enough)?;
        grid.rules.native().each_move(
            heaps,
            &context,
            moves,
            meter,
            #[inline(always)]
            |step: Step<i64>| {
                let next = successors.number(heaps, step).ok_or(Halt::Enough)?;
                let mut label = Label::UNSOLVED;
                if let (&[place], &[part]) = (step.picked, step.parts)
                    && (0..point[place]).contains(&layout.mirrored(part))
                {
                    let lowered = ranks.lowered(point, rank, place, layout.mirrored(part));
                    label = grid.label_at(next * ranks.count + lowered);
                }
                let parts = step.picked.iter().zip(step.parts);
                let changes = parts.map(|(&place, &part)| (place, layout.mirrored(part)));
                if label.is_solved() {
                    V::add(&mut solved, label);
                } else if let Some(label) = options.meet(point, changes, next)? {
                    V::add(&mut solved, label);
                }
                Ok(())
            },
        )?;
        Ok(solved)
    }
}

/// Copies as many coordinates as both slices have.
#[inline(always)]
fn copy_point(to: &mut [i64], from: &[i64]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = from;
    }
}

/// A number that overflows has left the box too.
fn as_stop(halt: Halt) -> Stop {
    if halt == Halt::Overflow { Stop::TooFar } else { halt.into() }
}
