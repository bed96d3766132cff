//! Backward induction, depth first on an explicit stack, for any kind of value. It keeps no moves,
//! so a position costs only its label, but it cannot pass a loop.

use super::label::Label;
use crate::rules::Halt;
use crate::{Budget, Lease, Limit, Meter};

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

/// The positions of a game, each with a label.
pub(in crate::solve) trait Graph {
    type Node: Clone + PartialEq;
    /// What is kept of a node's solved options.
    type Options: Default;

    fn label(&self, node: &Self::Node) -> Label;

    fn set_label(&mut self, node: &Self::Node, label: Label);

    /// Lists the node's options. Returns those that are solved, and appends the others to `waiting`.
    fn expand(
        &mut self,
        node: &Self::Node,
        waiting: &mut Vec<Self::Node>,
        meter: &mut Meter,
    ) -> Result<Self::Options, Stop>;

    /// Adds an option that has waited, and is now solved.
    fn add(&self, options: &mut Self::Options, option: &Self::Node, label: Label);

    /// For [`Self::expand`]: takes the solved options out of `waiting[start..]`, and returns them.
    #[inline]
    fn sort_out(&self, waiting: &mut Vec<Self::Node>, start: usize) -> Result<Self::Options, Stop> {
        let mut options = Self::Options::default();
        let mut kept = start;
        for index in start..waiting.len() {
            match self.label(&waiting[index]) {
                label if label.is_solved() => self.add(&mut options, &waiting[index], label),
                // Seen only when its turn came, a loop could hide behind an endless line of play.
                Label::OPEN => return Err(Stop::Loop),
                Label::VAST => return Err(Stop::TooFar),
                _ => {
                    waiting[kept] = waiting[index].clone();
                    kept += 1;
                }
            }
        }
        waiting.truncate(kept);
        Ok(options)
    }

    /// The node's label, once no option waits.
    fn settle(
        &mut self,
        node: &Self::Node,
        options: &Self::Options,
        meter: &mut Meter,
    ) -> Result<Label, Stop>;
}

/// A node on the path from the root.
struct Frame<G: Graph> {
    node: G::Node,
    /// Where its unsolved options start in `waiting`.
    start: u32,
    options: G::Options,
}

pub(in crate::solve) struct Descent<G: Graph> {
    pub graph: G,
    frames: Vec<Frame<G>>,
    /// The root, and then the unsolved options of each frame.
    waiting: Vec<G::Node>,
    lease: Lease,
}

impl<G: Graph> Descent<G> {
    pub fn new(graph: G, budget: &Budget) -> Descent<G> {
        Descent { graph, frames: Vec::new(), waiting: Vec::new(), lease: budget.lease() }
    }

    /// Solves `root`. After a stop, all that was solved on the way stays solved. If the stop was
    /// for time, the next call for the same root goes on from where this one was.
    pub fn solve(&mut self, root: &G::Node, meter: &mut Meter) -> Result<Label, Stop> {
        if self.waiting.first() != Some(root) {
            self.unwind();
            self.waiting.push(root.clone());
        }
        let descended = self.descend(meter);
        if descended != Err(Stop::Limit(Limit::Time)) {
            self.unwind();
        }
        descended.map(|()| self.graph.label(root))
    }

    fn unwind(&mut self) {
        for frame in self.frames.drain(..) {
            self.graph.set_label(&frame.node, Label::UNSOLVED);
        }
        self.waiting.clear();
    }

    fn descend(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        loop {
            let start = self.frames.last().map_or(0, |frame| frame.start as usize);
            if let Some(next) = self.waiting[start..].last() {
                match self.graph.label(next) {
                    Label::UNSOLVED => self.open(next.clone(), meter)?,
                    Label::OPEN => return Err(Stop::Loop),
                    Label::VAST => return Err(Stop::TooFar),
                    solved => {
                        if let Some(parent) = self.frames.last_mut() {
                            self.graph.add(&mut parent.options, next, solved);
                        }
                        self.waiting.pop();
                    }
                }
            } else if let Some(frame) = self.frames.last() {
                let label = self.graph.settle(&frame.node, &frame.options, meter)?;
                self.graph.set_label(&frame.node, label);
                self.frames.pop();
            } else {
                return Ok(());
            }
        }
    }

    fn open(&mut self, node: G::Node, meter: &mut Meter) -> Result<(), Stop> {
        let start = u32::try_from(self.waiting.len()).map_err(|_| Limit::Memory)?;
        self.lease.cover(self.frames.len() * size_of::<Frame<G>>())?;
        let expanded = self.graph.expand(&node, &mut self.waiting, meter);
        let options = expanded.inspect_err(|_| self.waiting.truncate(start as usize))?;
        self.graph.set_label(&node, Label::OPEN);
        self.frames.push(Frame { node, start, options });
        Ok(())
    }
}
