//! The reference: the contract's rules, and a search that takes no shortcut. It shares no code
//! with the library, and does not read rule texts.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use laststone::Outcome;

/// An operation's word, and its amount.
pub type Last = Option<(&'static str, i64)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub heaps: Vec<i64>,
    pub second: bool,
    pub opening: bool,
    pub prev: Last,
    pub own_prev: Last,
    /// The `once:` clauses that are used up, a bit for each clause of the game.
    pub spent: u32,
    /// A mark for each heap. The list is empty at the start, and in games that treat all heaps alike.
    pub marks: Vec<Mark>,
    /// The points of the player to move, and of the other.
    pub points: [i64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    /// The index of the heap of the start that this heap comes from.
    pub start_heap: usize,
    /// `no repeat heap` forbids a move in this heap.
    pub is_barred: bool,
}

impl State {
    pub fn start(heaps: &[i64]) -> State {
        State { heaps: heaps.to_vec(), opening: true, ..State::default() }
    }

    /// The first heaps as a game of their own. Each keeps its place and mark, and so its moves.
    pub fn first_heaps(&self, count: usize) -> State {
        let marks = self.marks.iter().copied().take(count).collect();
        State { marks, ..State::start(&self.heaps[..count]) }
    }

    fn mark(&self, index: usize) -> Mark {
        self.marks.get(index).copied().unwrap_or(Mark { start_heap: index, is_barred: false })
    }
}

/// A part that stands for moves too many to list. So large a heap makes the plain search give up.
pub const GIVE_UP: i64 = 1 << 20;

/// The heaps at `pick` become `parts`, and the opponent sees `last` as the last move.
pub struct Edit {
    pub pick: Vec<usize>,
    pub parts: Vec<i64>,
    pub last: Last,
}

pub struct HeapAfter {
    pub size: i64,
    /// The index that the heap had before the move. The parts of a split share one.
    origin: usize,
    was_used: bool,
}

impl Edit {
    /// What the heap at `pick[name]` becomes. Extra parts go to the last heap that is picked.
    fn parts_of(&self, name: usize) -> &[i64] {
        let end = if name + 1 == self.pick.len() { self.parts.len() } else { name + 1 };
        self.parts.get(name..end).unwrap_or_default()
    }

    /// The indexes of the heaps that the move uses: the resized ones, or all of a split or merge.
    fn used(&self, heaps: &[i64]) -> Vec<usize> {
        let mut used = self.pick.clone();
        if self.pick.len() == self.parts.len() {
            let mut parts = self.parts.iter();
            used.retain(|&at| parts.next() != Some(&heaps[at]));
        }
        used
    }

    /// Every heap after the move, in its place.
    pub fn apply(&self, heaps: &[i64]) -> Vec<HeapAfter> {
        let used = &self.used(heaps);
        let becomes = |index: usize| {
            let name = self.pick.iter().position(|&picked| picked == index);
            let parts = name.map_or(&heaps[index..=index], |name| self.parts_of(name));
            parts.iter().map(move |&size| HeapAfter {
                size,
                origin: index,
                was_used: used.contains(&index),
            })
        };
        (0..heaps.len()).flat_map(becomes).collect()
    }
}

pub type Values = HashMap<State, (Outcome, Option<u64>)>;
pub type Moves = Rc<dyn Fn(&State) -> Vec<Edit>>;
pub type Test = Rc<dyn Fn(&State) -> bool>;
/// The points for a move. Where they are undefined, the move is illegal.
pub type Score = Rc<dyn Fn(&State, &Edit) -> Option<i64>>;

/// The heap that a clause's first pick must be.
#[derive(Clone, Copy)]
pub enum Only {
    /// Any part of the heap of the start that has this index.
    From(usize),
    Leftmost,
    Rightmost,
}

impl Only {
    fn is(self, index: usize, state: &State) -> bool {
        let mut filled = (0..state.heaps.len()).filter(|&at| state.heaps[at] > 0);
        match self {
            Only::From(start_heap) => state.mark(index).start_heap == start_heap,
            Only::Leftmost => filled.next() == Some(index),
            Only::Rightmost => filled.next_back() == Some(index),
        }
    }
}

#[derive(Clone)]
pub struct Clause {
    pub opening: bool,
    pub second: Option<bool>,
    pub heap: Option<Only>,
    pub once: bool,
    pub moves: Moves,
    pub score: Option<Score>,
}

#[derive(Clone, Default)]
pub struct Game {
    pub text: String,
    pub clauses: Vec<Clause>,
    /// Each with its outcome for the player who is then to move.
    pub ends: Vec<(Test, Outcome)>,
    pub misere: bool,
    /// In a game for points: 1 if the most points win, and -1 if the fewest do.
    pub goal: Option<i64>,
    pub no_repeat: bool,
    pub no_repeat_own: bool,
    pub no_repeat_heap: bool,
    pub ordered: bool,
    /// The rules can tell heaps apart.
    pub apart: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub outcome: Outcome,
    pub plies: Option<u64>,
    /// What the winning moves leave, as `shown` gives it.
    pub wins: BTreeSet<Vec<i64>>,
    pub blunder: bool,
    /// For the opponent, after each of `moves`.
    pub replies: Vec<Outcome>,
}

impl Game {
    pub fn new(text: &str, moves: impl Fn(&State) -> Vec<(Vec<i64>, Last)> + 'static) -> Game {
        let moves = Rc::new(move |state: &State| {
            let edit = |(parts, last)| Edit { pick: (0..state.heaps.len()).collect(), parts, last };
            moves(state).into_iter().map(edit).collect()
        });
        let clause =
            Clause { opening: false, second: None, heap: None, once: false, moves, score: None };
        Game { text: text.into(), clauses: vec![clause], ..Game::default() }
    }

    /// A game in which a move turns one heap into one of `options`.
    pub fn of_heaps(text: &str, options: impl Fn(i64) -> Vec<Vec<i64>> + 'static) -> Game {
        Game::new(text, move |state| {
            let heaps = &state.heaps;
            let of_heap = |i: usize| {
                options(heaps[i])
                    .into_iter()
                    .map(move |parts| ([&heaps[..i], &parts, &heaps[i + 1..]].concat(), None))
            };
            (0..heaps.len()).flat_map(of_heap).collect()
        })
    }

    pub fn last_loses(mut self, misere: bool) -> Game {
        self.misere = misere;
        self.text += if misere { "; last loses" } else { "" };
        self
    }

    /// Heaps as they are compared: in their row, or else sorted and without the empty ones.
    pub fn shown(&self, heaps: &[i64]) -> Vec<i64> {
        let mut heaps = heaps.to_vec();
        if !self.ordered && !self.apart {
            heaps.retain(|&heap| heap > 0);
            heaps.sort();
        }
        heaps
    }

    fn ended(&self, state: &State) -> Option<Outcome> {
        self.ends.iter().find(|(holds, _)| holds(state)).map(|&(_, outcome)| outcome)
    }

    /// The outcome for a player who has no move.
    fn stuck(&self, state: &State) -> Outcome {
        match self.lead(state).map(i64::signum) {
            Some(1) => Outcome::Win,
            Some(0) => Outcome::Draw,
            None if self.misere => Outcome::Win,
            _ => Outcome::Loss,
        }
    }

    /// By how many points the player to move is ahead, in a game for points.
    pub fn lead(&self, state: &State) -> Option<i64> {
        Some(self.goal? * (state.points[0] - state.points[1]))
    }

    /// The mover's final lead, by minimax. `None` if play can come back to a state.
    pub fn margin(&self, state: &State, known: &mut HashMap<State, Option<i64>>) -> Option<i64> {
        if let Some(&margin) = known.get(state) {
            return margin;
        }
        known.insert(state.clone(), None);
        let replies = self.children(state).into_iter().map(|child| self.margin(&child, known));
        let replies: Vec<i64> = replies.collect::<Option<_>>()?;
        let margin = replies.into_iter().map(|reply| -reply).max().or(self.lead(state));
        known.insert(state.clone(), margin);
        margin
    }

    /// The state after each legal move, with every heap in its place.
    pub fn successors(&self, state: &State) -> Vec<State> {
        let opening = state.opening && self.clauses.iter().any(|clause| clause.opening);
        let mut all = Vec::new();
        for (number, clause) in self.clauses.iter().enumerate() {
            let spends = u32::from(clause.once) << number;
            if clause.opening != opening
                || clause.second.is_some_and(|side| side != state.second)
                || state.spent & spends != 0
                || self.ended(state).is_some()
            {
                continue;
            }
            for edit in (clause.moves)(state) {
                let repeats = edit.last.is_some()
                    && (self.no_repeat && edit.last == state.prev
                        || self.no_repeat_own && edit.last == state.own_prev);
                let is_barred = edit.used(&state.heaps).iter().any(|&at| state.mark(at).is_barred);
                let is_elsewhere = clause.heap.is_some_and(|only| !only.is(edit.pick[0], state));
                let gain = clause.score.as_ref().map_or(Some(0), |score| score(state, &edit));
                let is_legal = !(repeats || is_elsewhere || is_barred || gain.is_none());
                if !is_legal && edit.parts != [GIVE_UP] {
                    continue;
                }
                let after = edit.apply(&state.heaps);
                let mark = |heap: &HeapAfter| Mark {
                    start_heap: state.mark(heap.origin).start_heap,
                    is_barred: heap.was_used && self.no_repeat_heap,
                };
                all.push(State {
                    heaps: after.iter().map(|heap| heap.size).collect(),
                    second: !state.second,
                    opening: false,
                    prev: edit.last,
                    own_prev: state.prev.filter(|_| self.no_repeat_own),
                    spent: state.spent | spends,
                    marks: after.iter().filter(|_| self.apart).map(mark).collect(),
                    points: [state.points[1], state.points[0] + gain.unwrap_or(0)],
                });
            }
        }
        all
    }

    /// Every legal move: the heaps that it leaves, in their places, and its operation.
    pub fn moves(&self, state: &State) -> Vec<(Vec<i64>, Last)> {
        self.successors(state).into_iter().map(|after| (after.heaps, after.prev)).collect()
    }

    /// The state after each of `moves`, in the same order.
    pub fn children(&self, state: &State) -> Vec<State> {
        self.successors(state).into_iter().map(|child| self.sorted(child)).collect()
    }

    /// The state with its heaps in order, unless their places matter.
    pub fn sorted(&self, mut state: State) -> State {
        if !self.ordered && !self.apart {
            state.heaps.sort();
        }
        state
    }

    /// The Grundy value by its definition. `None` if play can come back to a state.
    pub fn value(&self, state: &State, known: &mut HashMap<State, Option<u64>>) -> Option<u64> {
        if let Some(&value) = known.get(state) {
            return value;
        }
        known.insert(state.clone(), None);
        let values = self.children(state).into_iter().map(|child| self.value(&child, known));
        let values: BTreeSet<u64> = values.collect::<Option<_>>()?;
        let value = (0..).find(|value| !values.contains(value));
        known.insert(state.clone(), value);
        value
    }

    /// The outcome and the length of best play at the start, and at each of the [`Self::children`]
    /// that it leads to. `None` if those are more than `most`, or heaps grow very large.
    pub fn values(&self, start: &State, most: usize) -> Option<Values> {
        let mut states = vec![start.clone()];
        let mut ids = HashMap::from([(start.clone(), 0)]);
        let mut graph = Vec::new();
        while let Some(state) = states.get(graph.len()).cloned() {
            if states.len() > most
                || state.heaps.len() > 40
                || state.heaps.iter().any(|&heap| heap > 2000)
            {
                return None;
            }
            let id_of = |child: State| {
                *ids.entry(child.clone()).or_insert_with(|| {
                    states.push(child);
                    states.len() - 1
                })
            };
            graph.push(self.children(&state).into_iter().map(id_of).collect::<Vec<usize>>());
        }
        let over = |id: usize| match self.ended(&states[id]) {
            None if graph[id].is_empty() => Some(self.stuck(&states[id])),
            ended => ended,
        };
        let mut values: Vec<Option<(Outcome, u64)>> =
            (0..states.len()).map(|id| over(id).map(|o| (o, 0))).collect();
        // Round p settles the positions that last p plies. Those never settled are draws.
        for plies in 1.. {
            let before = values.clone();
            let is = |id: &usize, outcome| before[*id].is_some_and(|(found, _)| found == outcome);
            for (value, children) in
                values.iter_mut().zip(&graph).filter(|(value, _)| value.is_none())
            {
                if children.iter().any(|child| is(child, Outcome::Loss)) {
                    *value = Some((Outcome::Win, plies));
                } else if children.iter().all(|child| is(child, Outcome::Win)) {
                    *value = Some((Outcome::Loss, plies));
                }
            }
            if values == before {
                break;
            }
        }
        let value = |value: Option<(Outcome, u64)>| match value {
            Some((outcome, plies)) if outcome != Outcome::Draw => (outcome, Some(plies)),
            _ => (Outcome::Draw, None),
        };
        Some(states.into_iter().zip(values.into_iter().map(value)).collect())
    }

    /// `None` where [`Self::values`] gives up.
    pub fn solve(&self, start: &State, most: usize) -> Option<Answer> {
        let values = self.values(start, most)?;
        let (outcome, plies) = values[start];
        let children = self.children(start);
        let losing = children.iter().filter(|&child| values[child].0 == Outcome::Loss);
        Some(Answer {
            outcome,
            plies,
            wins: losing.map(|child| self.shown(&child.heaps)).collect(),
            blunder: children.iter().any(|child| values[child] == (Outcome::Win, Some(1))),
            replies: children.iter().map(|child| values[child].0).collect(),
        })
    }
}
