//! The positions of one game as a graph that is discovered on demand.

use super::label::Label;
use super::layout::KeyLayout;
use super::store::{Id, Store, packed};
use crate::rules::machine::Machine;
use crate::rules::number::Fault;
use crate::rules::points::Recall;
use crate::rules::visible::Visible;
use crate::rules::{Halt, Number, Scratch, Step, Verdict};
use crate::solve::answer::Value;
use crate::{Budget, Int, Lease, Limit, Meter, Position, Rules};

/// How many children are looked up together.
const BATCH: usize = 64;

/// Room for the work on one position, in one type of number.
#[derive(Default)]
struct Buffers<N> {
    parent: Vec<N>,
    child: Vec<N>,
    moves: Scratch<N>,
    ends: Scratch<N>,
}

/// When to stop listing a position's moves.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Reach {
    /// Halt with `Enough` once the store holds more positions than this.
    pub positions: usize,
    /// Halt with `Enough` once the list has more moves than this.
    pub moves: usize,
    /// List only one move if it wins on the spot, as no other can be better.
    pub until_win: bool,
}

impl Reach {
    pub const ALL: Reach = Reach { positions: usize::MAX, moves: usize::MAX, until_win: false };
}

/// The parts that both number types share.
struct Graph {
    store: Store,
    layout: KeyLayout,
    has_ends: bool,
    /// The label of a game that has ended with a verdict on the last mover.
    finished: fn(Verdict) -> Label,
    /// Children that wait to be looked up together.
    keys: Vec<u64>,
    /// Covers the longest list of moves that a caller has held.
    lease: Lease,
}

impl Graph {
    /// Interns `numbers`. A new position that meets an end condition is labelled at once.
    #[inline]
    fn intern<N: Number>(
        &mut self,
        machine: &Machine<N>,
        numbers: &[N],
        ends: &mut Scratch<N>,
    ) -> Result<Id, Halt> {
        // The test comes first, so that a position is never stored without its label.
        let over = if self.has_ends {
            let (context, heaps) = self.layout.read(numbers);
            machine.end(heaps, &context, ends)?
        } else {
            None
        };
        let id = self.store.intern(numbers)?;
        if let Some((_, verdict)) = over {
            self.store.set_label(id, (self.finished)(verdict));
        }
        Ok(id)
    }

    /// Looks up the waiting keys, and halts if the listing has gone beyond `reach`.
    fn flush(&mut self, reach: Reach, start: usize, children: &mut Vec<Id>) -> Result<(), Halt> {
        let covered = self.lease.cover((children.len() + BATCH) * size_of::<Id>());
        let interned = covered.and_then(|()| self.store.intern_packed(&self.keys, children));
        self.keys.clear();
        interned?;
        let too_far = self.store.len() > reach.positions || children.len() - start > reach.moves;
        if too_far { Err(Halt::Enough) } else { Ok(()) }
    }

    /// [`Space::expand`] in one type of number.
    fn expand<N: Number>(
        &mut self,
        machine: &Machine<N>,
        buffers: &mut Buffers<N>,
        id: Id,
        reach: Reach,
        meter: &mut Meter,
        children: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let Buffers { parent, child, moves, ends } = buffers;
        self.store.read(id, parent).ok_or(Fault::Overflow)?;
        let layout = self.layout;
        let start = children.len();
        let (context, heaps) = layout.read(parent);
        // A quick key skips the test for an end, so it only serves rules that have none.
        let up_to_4 = layout.padded::<N, 4>(heaps).filter(|_| !self.has_ends);
        let up_to_8 = layout.padded::<N, 8>(heaps).filter(|_| !self.has_ends);
        let mut winner = None;
        let listed = machine.each_move(heaps, &context, moves, meter, |step| {
            let mut key = match (&up_to_4, &up_to_8) {
                (Some(padded), _) => layout.quick_key(padded, heaps.len(), step),
                (_, Some(padded)) => layout.quick_key(padded, heaps.len(), step),
                _ => None,
            };
            if key.is_none() {
                let count = heaps.len() + step.parts.len() - step.picked.len();
                layout.write(&context.after(heaps, step), count, child);
                step.apply(heaps, child);
                layout.normalise(child);
                key = packed(child).filter(|_| !self.has_ends);
            }
            if let Some(key) = key {
                self.keys.push(key);
                let is_full = self.keys.len() >= BATCH;
                return if is_full { self.flush(reach, start, children) } else { Ok(()) };
            }
            let next = self.intern(machine, child, ends)?;
            if self.has_ends && reach.until_win && self.store.label(next) == Label::loss(0) {
                winner = Some(next);
                return Err(Halt::Enough);
            }
            children.push(next);
            self.flush(reach, start, children)
        });
        let flushed = self.flush(reach, start, children);
        let Some(winner) = winner else { return listed.and(flushed) };
        children.truncate(start);
        children.push(winner);
        Ok(())
    }

    /// [`Space::expand_scored`] in one type of number.
    fn expand_scored<N: Number>(
        &mut self,
        machine: &Machine<N>,
        buffers: &mut Buffers<N>,
        id: Id,
        meter: &mut Meter,
        children: &mut Vec<(Id, Int)>,
    ) -> Result<(), Halt> {
        let Buffers { parent, child, moves, ends } = buffers;
        self.store.read(id, parent).ok_or(Fault::Overflow)?;
        let layout = self.layout;
        let (context, heaps) = layout.read(parent);
        machine.each_move(heaps, &context, moves, meter, |step| {
            let count = heaps.len() + step.parts.len() - step.picked.len();
            layout.write(&context.after(heaps, Step { gain: None, ..step }), count, child);
            step.apply(heaps, child);
            layout.normalise(child);
            self.lease.cover(children.len() * size_of::<(Id, Int)>())?;
            children
                .push((self.intern(machine, child, ends)?, step.gain.map_or(Int::ZERO, N::to_int)));
            Ok(())
        })
    }
}

/// The positions met so far. Moves are listed in machine words, and again in exact integers if those
/// overflow.
pub(in crate::solve) struct Space {
    rules: Rules,
    graph: Graph,
    native: Buffers<i64>,
    exact: Buffers<Int>,
}

impl Space {
    pub fn new(rules: &Rules, finished: fn(Verdict) -> Label, budget: &Budget) -> Space {
        Space::seeing(rules.visible(), rules, finished, budget)
    }

    /// As [`Self::new`], where positions are told apart only by what is `visible`.
    pub fn seeing(
        visible: Visible,
        rules: &Rules,
        finished: fn(Verdict) -> Label,
        budget: &Budget,
    ) -> Space {
        let store = Store::new(budget);
        let layout = KeyLayout::new(visible);
        let lease = budget.lease();
        let has_ends = !rules.syntax().ends.is_empty();
        let graph = Graph { store, layout, has_ends, finished, keys: Vec::new(), lease };
        Space { rules: rules.clone(), graph, native: Buffers::default(), exact: Buffers::default() }
    }

    /// One more than the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.graph.store.len()
    }

    /// How many positions have been met.
    pub fn positions(&self) -> usize {
        self.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.graph.store.bytes()
    }

    /// How many of the [`Self::bytes`] hold positions too long for a key.
    pub fn spilled_bytes(&self) -> usize {
        self.graph.store.spilled_bytes()
    }

    #[inline]
    pub fn label(&self, id: Id) -> Label {
        self.graph.store.label(id)
    }

    #[inline]
    pub fn set_label(&mut self, id: Id, label: Label) {
        self.graph.store.set_label(id, label);
    }

    /// The label of a position with no move, where no end condition holds.
    pub fn stuck(&mut self, id: Id) -> Label {
        let mut verdict = self.rules.last_move_verdict();
        if verdict == Verdict::ByPoints {
            self.graph.store.read(id, &mut self.exact.parent);
            let (context, _) = self.graph.layout.read(&self.exact.parent);
            verdict = self.rules.stuck_verdict(&context.points);
        }
        (self.graph.finished)(verdict)
    }

    /// Puts the position's canonical numbers into `self.exact.child`.
    fn load(&mut self, position: &Position) {
        let numbers = &mut self.exact.child;
        self.graph.layout.write(&position.context, position.heaps.len(), numbers);
        numbers.extend_from_slice(&position.heaps);
        self.graph.layout.normalise(numbers);
    }

    pub fn intern(&mut self, position: &Position) -> Result<Id, Limit> {
        self.load(position);
        self.graph
            .intern(self.rules.exact(), &self.exact.child, &mut self.exact.ends)
            .map_err(Halt::limit)
    }

    /// The position's label, if it has been met.
    #[inline]
    pub fn find(&mut self, position: &Position) -> Option<Label> {
        if self.positions() == 0 {
            return None;
        }
        self.load(position);
        self.graph.store.find(&self.exact.child).map(|id| self.label(id))
    }

    /// The value of the position, as far as its label tells.
    pub fn value(&mut self, position: &Position) -> Value {
        self.find(position).map_or(Value::UNKNOWN, Label::value)
    }

    /// Appends the positions that `id` leads to, perhaps more than once each. After a halt, those
    /// appended are some of them.
    pub fn expand(
        &mut self,
        id: Id,
        reach: Reach,
        meter: &mut Meter,
        children: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let start = children.len();
        meter.spend(4)?;
        // The move generator would not notice if the sum of a player's points overflowed a word.
        if self.rules.visible().points == Recall::Nothing {
            match self.graph.expand(
                self.rules.native(),
                &mut self.native,
                id,
                reach,
                meter,
                children,
            ) {
                Err(Halt::Overflow) => children.truncate(start),
                listed => return listed,
            }
        }
        self.graph.expand(self.rules.exact(), &mut self.exact, id, reach, meter, children)
    }

    /// As [`Self::expand`], with the points of each move, in a space that does not see the points so far.
    pub fn expand_scored(
        &mut self,
        id: Id,
        meter: &mut Meter,
        children: &mut Vec<(Id, Int)>,
    ) -> Result<(), Halt> {
        let start = children.len();
        meter.spend(4)?;
        match self.graph.expand_scored(self.rules.native(), &mut self.native, id, meter, children) {
            Err(Halt::Overflow) => children.truncate(start),
            listed => return listed,
        }
        self.graph.expand_scored(self.rules.exact(), &mut self.exact, id, meter, children)
    }
}
