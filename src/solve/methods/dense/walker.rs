//! One thread's depth-first search through a grid.

use super::grid::Grid;
use super::hull::MOST_HEAPS;
use super::layout::Layout;
use super::local::LocalMoves;
use crate::rules::machine::{Scratch, Share};
use crate::rules::{Halt, Step};
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::{Lease, Meter};

/// A position that waits for some of its options.
struct Frame {
    index: usize,
    /// Where those options start in `waiting`.
    start: usize,
    /// The least label of the others, which is the best for the mover.
    least: Label,
}

/// The options that were met and found unsolved.
struct Options<'a> {
    grid: &'a Grid,
    /// Their indexes, and their coordinates one after another.
    waiting: Vec<usize>,
    points: Vec<i64>,
    ends: Scratch<i64>,
}

impl Options<'_> {
    /// The label of the position that has this memory, and the coordinates of `point` but for the
    /// `changes`. If it has none yet, it joins those that wait.
    #[inline(never)]
    fn meet(
        &mut self,
        point: &[i64],
        changes: impl Iterator<Item = (usize, i64)>,
        memory: usize,
    ) -> Result<Label, Halt> {
        let ranks = &self.grid.layout.ranks;
        let room = &mut [0; MOST_HEAPS];
        let option = &mut room[..point.len()];
        option.iter_mut().zip(point).for_each(|(size, &old)| *size = old);
        changes.for_each(|(place, size)| option[place] = size);
        // Outside the box there must be only finished games.
        let Some(rank) = ranks.rank(option) else {
            return self.ending(option, memory)?.ok_or(Halt::Enough);
        };
        let index = memory * ranks.count + rank;
        let label = self.grid.label_at(memory * ranks.count + rank);
        if label.is_solved() {
            return Ok(label);
        }
        self.waiting.push(index);
        self.points.extend_from_slice(option);
        Ok(Label::NO_OPTION)
    }

    /// The position's label, if an end condition holds.
    #[inline]
    fn ending(&mut self, point: &[i64], memory: usize) -> Result<Option<Label>, Halt> {
        let Grid { rules, layout, .. } = self.grid;
        let room = &mut [0; MOST_HEAPS];
        let over = rules.native().end(
            layout.heaps(point, room),
            &layout.memory.context(memory),
            &mut self.ends,
        )?;
        Ok(over.map(|(_, verdict)| Label::over(verdict)))
    }

    /// The least label that the local moves reach.
    #[inline(always)]
    fn by_lists(
        &mut self,
        lists: &LocalMoves,
        point: &[i64],
        memory: usize,
        rank: usize,
    ) -> Result<Label, Halt> {
        let grid = self.grid;
        let ranks = &self.grid.layout.ranks;
        let mut least = Label::NO_OPTION;
        for (place, &size) in point.iter().enumerate() {
            // A heap that is lowered below the next one changes places with it.
            let next = point.get(place + 1).copied().filter(|_| ranks.sorted);
            if next == Some(size) {
                continue;
            }
            let in_place = next.unwrap_or(0)..size;
            let others = rank - ranks.weight(place, size);
            for local in lists.of(memory, place, size) {
                let label = match local.to {
                    to if in_place.contains(&to) => grid.label_at(others + local.weight as usize),
                    to if (0..size).contains(&to) => grid.label_at(
                        local.memory as usize * ranks.count + ranks.lowered(point, rank, place, to),
                    ),
                    _ => Label::UNSOLVED,
                };
                let change = std::iter::once((place, local.to));
                least = least.min(if label.is_solved() {
                    label
                } else {
                    self.meet(point, change, local.memory as usize)?
                });
            }
        }
        Ok(least)
    }
}

pub(super) struct Walker<'a> {
    options: Options<'a>,
    frames: Vec<Frame>,
    /// For the moves that no list has.
    moves: Option<Scratch<i64>>,
    has_ends: bool,
    meter: &'a mut Meter,
    lease: Lease,
}

impl<'a> Walker<'a> {
    pub fn new(grid: &'a Grid, meter: &'a mut Meter) -> Walker<'a> {
        let options =
            Options { grid, waiting: Vec::new(), points: Vec::new(), ends: Scratch::default() };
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
        self.open(root, point).map_err(astray)?;
        if self.frames.is_empty() { Ok(()) } else { self.descend(point.len()) }
    }

    fn descend(&mut self, heaps: usize) -> Result<(), Stop> {
        let point = &mut [0; MOST_HEAPS][..heaps];
        while let Some(frame) = self.frames.last_mut() {
            let Options { grid, waiting, points, .. } = &mut self.options;
            let Some(&next) = waiting[frame.start..].last() else {
                grid.set_label(frame.index, frame.least.for_parent());
                self.frames.pop();
                continue;
            };
            let label = grid.label_at(next);
            let rest = points.len() - heaps;
            if label.is_solved() {
                frame.least = frame.least.min(label);
                waiting.pop();
                points.truncate(rest);
                continue;
            }
            // Around a loop the path repeats, so it meets the frame at the last power of two (Brent).
            if self.frames[(1 << self.frames.len().ilog2()) - 1].index == next {
                return Err(Stop::Loop);
            }
            self.lease
                .cover(2 * (self.frames.len() * size_of::<Frame>() + 8 * (waiting.len() + rest)))?;
            point.iter_mut().zip(&points[rest..]).for_each(|(size, &next)| *size = next);
            self.open(next, point).map_err(astray)?;
        }
        Ok(())
    }

    /// Labels the position if its options are solved, and otherwise gives it a frame.
    #[inline(always)]
    fn open(&mut self, index: usize, point: &[i64]) -> Result<(), Halt> {
        let grid @ Grid { layout: Layout { ranks, .. }, lists, .. } = self.options.grid;
        let (memory, rank) = if index < ranks.count {
            (0, index)
        } else {
            (index / ranks.count, index % ranks.count)
        };
        self.meter.spend(8)?;
        if self.has_ends
            && let Some(label) = self.options.ending(point, memory)?
        {
            grid.set_label(index, label);
            return Ok(());
        }
        let start = self.options.waiting.len();
        let mut least = Label::NO_OPTION;
        if let Some(lists) = lists {
            least = self.options.by_lists(lists, point, memory, rank)?;
        }
        if self.moves.is_some() {
            least = least.min(self.by_rules(point, memory, rank)?);
        }
        match least {
            _ if self.options.waiting.len() > start => {
                self.frames.push(Frame { index, start, least })
            }
            Label::NO_OPTION => grid.set_label(index, Label::over(grid.rules.last_move_verdict())),
            _ => grid.set_label(index, least.for_parent()),
        }
        Ok(())
    }

    /// The least label that the other moves reach.
    #[inline(never)]
    fn by_rules(&mut self, point: &[i64], number: usize, rank: usize) -> Result<Label, Halt> {
        let Walker { options, moves, meter, .. } = self;
        let mut least = Label::NO_OPTION;
        let (grid @ Grid { layout, .. }, Some(moves)) = (options.grid, moves) else {
            return Ok(least);
        };
        let Layout { ranks, memory, .. } = layout;
        let room = &mut [0; MOST_HEAPS];
        let heaps = layout.heaps(point, room);
        let context = memory.context(number);
        let handed_on = memory.handed_on(number);
        grid.rules.native().each_move(
            heaps,
            &context,
            moves,
            meter,
            #[inline(always)]
            |step: Step<i64>| {
                let next = if memory.count == 1 {
                    0
                } else {
                    handed_on + memory.left_by(heaps, step).ok_or(Halt::Enough)?
                };
                let mut label = Label::UNSOLVED;
                if let (&[place], &[part]) = (step.picked, step.parts)
                    && (0..point[place]).contains(&layout.mirrored(part))
                {
                    label = grid.label_at(
                        next * ranks.count
                            + ranks.lowered(point, rank, place, layout.mirrored(part)),
                    );
                }
                let changes = step
                    .picked
                    .iter()
                    .zip(step.parts)
                    .map(|(&place, &part)| (place, layout.mirrored(part)));
                least = least.min(if label.is_solved() {
                    label
                } else {
                    options.meet(point, changes, next)?
                });
                Ok(())
            },
        )?;
        Ok(least)
    }
}

/// A number that overflows has left the box too.
fn astray(halt: Halt) -> Stop {
    if halt == Halt::Overflow { Stop::TooFar } else { halt.into() }
}
