//! The reference: the contract's rules, and a search that takes no shortcut. It shares no code
//! with the library, and does not read rule texts.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use laststone::Outcome;

/// An operation's word, and its amount.
pub type Last = Option<(&'static str, i64)>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub heaps: Vec<i64>,
    pub second: bool,
    pub opening: bool,
    pub prev: Last,
    pub own_prev: Last,
}

impl State {
    pub fn start(heaps: &[i64]) -> State {
        State { heaps: heaps.to_vec(), second: false, opening: true, prev: None, own_prev: None }
    }
}

/// Lists what a clause can leave, and what the opponent will see as the last move.
pub type Moves = Rc<dyn Fn(&State) -> Vec<(Vec<i64>, Last)>>;
pub type Test = Rc<dyn Fn(&State) -> bool>;

#[derive(Clone)]
pub struct Clause {
    pub opening: bool,
    pub second: Option<bool>,
    pub moves: Moves,
}

#[derive(Clone, Default)]
pub struct Game {
    pub text: String,
    pub clauses: Vec<Clause>,
    /// Each with its outcome for the player who is then to move.
    pub ends: Vec<(Test, Outcome)>,
    pub misere: bool,
    pub no_repeat: bool,
    pub no_repeat_own: bool,
    pub ordered: bool,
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
        let clauses = vec![Clause { opening: false, second: None, moves: Rc::new(moves) }];
        Game { text: text.into(), clauses, ..Game::default() }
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
        if !self.ordered {
            heaps.retain(|&heap| heap > 0);
            heaps.sort();
        }
        heaps
    }

    fn ended(&self, state: &State) -> Option<Outcome> {
        self.ends.iter().find(|(holds, _)| holds(state)).map(|&(_, outcome)| outcome)
    }

    /// Every legal move: the heaps that it leaves, in their places, and its operation.
    pub fn moves(&self, state: &State) -> Vec<(Vec<i64>, Last)> {
        let opening = state.opening && self.clauses.iter().any(|clause| clause.opening);
        let applies = |clause: &&Clause| {
            clause.opening == opening && clause.second.is_none_or(|side| side == state.second)
        };
        let is_barred = |used: &Last| {
            used.is_some()
                && (self.no_repeat && *used == state.prev
                    || self.no_repeat_own && *used == state.own_prev)
        };
        let moves = self.clauses.iter().filter(applies).flat_map(|clause| (clause.moves)(state));
        moves.filter(|(_, used)| !is_barred(used) && self.ended(state).is_none()).collect()
    }

    /// The state after each of `moves`, in the same order.
    pub fn children(&self, state: &State) -> Vec<State> {
        let after = |(mut heaps, prev): (Vec<i64>, Last)| {
            if !self.ordered {
                heaps.sort();
            }
            let own_prev = state.prev.filter(|_| self.no_repeat_own);
            State { heaps, second: !state.second, opening: false, prev, own_prev }
        };
        self.moves(state).into_iter().map(after).collect()
    }

    /// `None` if more than `most` states can be reached, or heaps grow very large.
    pub fn solve(&self, start: &State, most: usize) -> Option<Answer> {
        let (mut states, mut ids, mut graph) =
            (vec![start.clone()], HashMap::from([(start.clone(), 0)]), Vec::new());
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
        let stuck = if self.misere { Outcome::Win } else { Outcome::Loss };
        let over = |id: usize| self.ended(&states[id]).or(graph[id].is_empty().then_some(stuck));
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
        let (outcome, plies) = values[0].unwrap_or((Outcome::Draw, 0));
        let losing =
            graph[0].iter().filter(|&&child| matches!(values[child], Some((Outcome::Loss, _))));
        Some(Answer {
            outcome,
            plies: (outcome != Outcome::Draw).then_some(plies),
            wins: losing.map(|&child| self.shown(&states[child].heaps)).collect(),
            blunder: graph[0].iter().any(|&child| values[child] == Some((Outcome::Win, 1))),
            replies: graph[0].iter().map(|&id| values[id].map_or(Outcome::Draw, |v| v.0)).collect(),
        })
    }
}
