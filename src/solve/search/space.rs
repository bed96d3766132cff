//! The positions of one game as a graph that is discovered on demand.

use super::label::Label;
use super::store::{Id, Store};
use crate::budget::{Lease, Meter};
use crate::rules::machine::{Halt, Machine, Scratch};
use crate::rules::number::{Fault, Number};
use crate::rules::position::Context;
use crate::rules::syntax::{Op, Player};
use crate::solve::answer::Outcome;
use crate::{Budget, Int, Limit, Position, Rules};

/// How a position becomes numbers: the parts of its context that the rules can see, then its
/// heaps, sorted unless they stand in a row. It is `Rules::canonical`, without allocating.
#[derive(Clone, Copy)]
struct Layout {
    sided: bool,
    has_opening: bool,
    prev: bool,
    /// The last moves' operations matter, beside their amounts.
    ops: bool,
    own_prev: bool,
    sorts: bool,
    drops_empty: bool,
}

impl Layout {
    fn of(rules: &Rules) -> Layout {
        let (meaning, syntax) = (rules.meaning(), rules.syntax());
        Layout {
            sided: meaning.sided,
            has_opening: meaning.has_opening,
            prev: meaning.remembers_prev,
            ops: syntax.no_repeat || syntax.no_repeat_own,
            own_prev: syntax.no_repeat_own,
            sorts: !meaning.in_row,
            drops_empty: meaning.empty_is_inert,
        }
    }

    fn has_flags(self) -> bool {
        self.sided || self.has_opening || self.ops
    }

    fn header(self) -> usize {
        usize::from(self.has_flags()) + usize::from(self.prev) + usize::from(self.own_prev)
    }

    /// Starts `numbers` afresh with the context.
    fn write<N: Number>(self, context: &Context<N>, numbers: &mut Vec<N>) {
        let op = |last: &Option<(Op, N)>, kept: bool| {
            last.as_ref().filter(|_| kept).map_or(0, |l| l.0 as i64)
        };
        let amount = |last: &Option<(Op, N)>| last.as_ref().map_or(N::of(0), |(_, k)| k.clone());
        let flags = i64::from(self.sided && context.turn == Player::Second)
            | i64::from(self.has_opening && context.opening) << 1
            | op(&context.prev, self.ops) << 2
            | op(&context.own_prev, self.own_prev) << 4;
        numbers.clear();
        numbers.extend(self.has_flags().then(|| N::of(flags)));
        numbers.extend(self.prev.then(|| amount(&context.prev)));
        numbers.extend(self.own_prev.then(|| amount(&context.own_prev)));
    }

    fn read<N: Number>(self, numbers: &[N]) -> (Context<N>, usize) {
        let mut header = numbers.iter();
        let mut next = |kept: bool| if kept { header.next() } else { None };
        let flags = next(self.has_flags()).and_then(N::to_word).unwrap_or(0) as usize;
        let mut last = |kept, shift: usize| {
            next(kept).filter(|k| !k.is(0)).map(|k| (Op::ALL[flags >> shift & 3], k.clone()))
        };
        let (prev, own_prev) = (last(self.prev, 2), last(self.own_prev, 4));
        let turn = if flags & 1 == 0 { Player::First } else { Player::Second };
        (Context { turn, opening: flags & 2 != 0, prev, own_prev }, self.header())
    }

    /// Puts the heaps, which follow the context in `numbers`, into their one form.
    #[inline]
    fn normalise<N: Number>(self, numbers: &mut Vec<N>) {
        if !self.sorts {
            return;
        }
        // Falling order leaves the empty heaps at the end.
        let header = self.header();
        let heaps = &mut numbers[header..];
        if heaps.len() > 16 {
            heaps.sort_by(|a, b| b.cmp(a));
        } else {
            for next in 1..heaps.len() {
                let mut at = next;
                while at > 0 && heaps[at - 1] < heaps[at] {
                    heaps.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
        while self.drops_empty && numbers.len() > header && numbers[numbers.len() - 1].is(0) {
            numbers.pop();
        }
    }
}

struct Buffers<N> {
    parent: Vec<N>,
    child: Vec<N>,
    moves: Scratch<N>,
    ends: Scratch<N>,
}

impl<N> Default for Buffers<N> {
    fn default() -> Self {
        Buffers {
            parent: Vec::new(),
            child: Vec::new(),
            moves: Scratch::default(),
            ends: Scratch::default(),
        }
    }
}

/// When to stop listing a position's moves.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Reach {
    /// Halt with `Enough` once the store holds more positions than this, or the list more moves.
    pub positions: usize,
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
    layout: Layout,
    has_ends: bool,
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
        let end = |ends: &mut Scratch<N>| {
            let (context, header) = self.layout.read(numbers);
            machine.end(&numbers[header..], &context, ends)
        };
        // The test comes first, so that a position is never stored without its label.
        let over = if self.has_ends { end(ends)? } else { None };
        let id = self.store.intern(numbers)?;
        if let Some((_, verdict)) = over {
            self.store.set_label(id, Label::over(Outcome::after(verdict)));
        }
        Ok(id)
    }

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
        let (layout, start) = (self.layout, children.len());
        let (context, header) = layout.read(parent);
        let heaps = &parent[header..];
        let mut winner = None;
        let listed = machine.each_move(heaps, &context, moves, meter, |step| {
            child.clear();
            if header > 0 {
                layout.write(&context.after(step.used), child);
            }
            step.apply(heaps, child);
            layout.normalise(child);
            let next = self.intern(machine, child, ends)?;
            if self.has_ends && reach.until_win && self.store.label(next) == Label::loss(0) {
                winner = Some(next);
                return Err(Halt::Enough);
            }
            self.lease.cover(children.len() * size_of::<Id>())?;
            children.push(next);
            let too_far =
                self.store.len() > reach.positions || children.len() - start > reach.moves;
            if too_far { Err(Halt::Enough) } else { Ok(()) }
        });
        let Some(winner) = winner else { return listed };
        children.truncate(start);
        children.push(winner);
        Ok(())
    }
}

pub(in crate::solve) struct Space {
    rules: Rules,
    graph: Graph,
    words: Buffers<i64>,
    exact: Buffers<Int>,
}

impl Space {
    pub fn new(rules: &Rules, budget: &Budget) -> Space {
        let (store, layout, lease) = (Store::new(budget), Layout::of(rules), budget.lease());
        let graph = Graph { store, layout, has_ends: !rules.syntax().ends.is_empty(), lease };
        Space { rules: rules.clone(), graph, words: Buffers::default(), exact: Buffers::default() }
    }

    /// One more than the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.graph.store.len()
    }

    pub fn bytes(&self) -> usize {
        self.graph.store.bytes()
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
    pub fn stuck(&self) -> Label {
        Label::over(Outcome::after(self.rules.last_move_verdict()))
    }

    fn load(&mut self, position: &Position) {
        let numbers = &mut self.exact.child;
        self.graph.layout.write(&position.context, numbers);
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
    pub fn find(&mut self, position: &Position) -> Option<Label> {
        self.load(position);
        self.graph.store.find(&self.exact.child).map(|id| self.label(id))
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
        match self.graph.expand(self.rules.words(), &mut self.words, id, reach, meter, children) {
            Err(Halt::Overflow) => {
                children.truncate(start);
                self.graph.expand(self.rules.exact(), &mut self.exact, id, reach, meter, children)
            }
            listed => listed,
        }
    }
}
