//! Backward induction, depth first on an explicit stack. It keeps no moves, so a position costs
//! about 20 bytes, but it cannot pass a loop.

use super::label::Label;
use super::space::{Reach, Space};
use super::store::Id;
use crate::rules::Halt;
use crate::{Budget, Lease, Limit, Meter, Rules};

/// Why a descent stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Stop {
    Loop,
    /// It went beyond the reach that it was given.
    TooFar,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        if halt == Halt::Enough { Stop::TooFar } else { Stop::Limit(halt.limit()) }
    }
}

struct Frame {
    id: Id,
    /// Where its unsolved children start in `waiting`.
    start: u32,
    /// The best of its solved children.
    best: Label,
}

pub(in crate::solve) struct Descent {
    pub space: Space,
    frames: Vec<Frame>,
    waiting: Vec<Id>,
    lease: Lease,
}

impl Descent {
    pub fn new(rules: &Rules, budget: &Budget) -> Descent {
        let space = Space::new(rules, budget);
        Descent { space, frames: Vec::new(), waiting: Vec::new(), lease: budget.lease() }
    }

    /// Solves `root`. After a stop, all that was solved on the way stays solved.
    pub fn solve(&mut self, root: Id, reach: Reach, meter: &mut Meter) -> Result<Label, Stop> {
        let result = self.descend(root, reach, meter);
        for frame in self.frames.drain(..) {
            self.space.set_label(frame.id, Label::UNSOLVED);
        }
        self.waiting.clear();
        result.map(|()| self.space.label(root))
    }

    fn descend(&mut self, root: Id, reach: Reach, meter: &mut Meter) -> Result<(), Stop> {
        self.waiting.push(root);
        loop {
            let start = self.frames.last().map_or(0, |frame| frame.start as usize);
            if let Some(&next) = self.waiting[start..].last() {
                match self.space.label(next) {
                    Label::UNSOLVED => self.open(next, reach, meter)?,
                    Label::OPEN => return Err(Stop::Loop),
                    Label::VAST => return Err(Stop::TooFar),
                    solved => {
                        self.waiting.pop();
                        if let Some(parent) = self.frames.last_mut() {
                            parent.best = parent.best.max(solved.for_parent());
                        }
                    }
                }
            } else if let Some(Frame { id, best, .. }) = self.frames.pop() {
                self.space.set_label(id, if best.is_solved() { best } else { self.space.stuck() });
            } else {
                return Ok(());
            }
        }
    }

    fn open(&mut self, id: Id, reach: Reach, meter: &mut Meter) -> Result<(), Stop> {
        let start = self.waiting.len();
        self.lease.cover(self.frames.len() * size_of::<Frame>())?;
        self.space.expand(id, reach, meter, &mut self.waiting)?;
        let mut best = Label::UNSOLVED;
        let mut kept = start;
        for index in start..self.waiting.len() {
            let child = self.waiting[index];
            match self.space.label(child) {
                label if label.is_solved() => best = best.max(label.for_parent()),
                Label::VAST => return Err(Stop::TooFar),
                _ => {
                    self.waiting[kept] = child;
                    kept += 1;
                }
            }
        }
        self.waiting.truncate(kept);
        self.space.set_label(id, Label::OPEN);
        let start = u32::try_from(start).map_err(|_| Limit::Memory)?;
        self.frames.push(Frame { id, start, best });
        Ok(())
    }
}
