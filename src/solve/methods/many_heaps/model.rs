//! A game as automata on words of classes: which positions are over, and which moves the others have.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::edits::Edits;
use crate::rules::classes::{Exchanges, Outline, SizeClasses, Tallies, Tally};
use crate::rules::{Context, Expr, MoveRule};
use crate::solve::methods::automata::{Dfa, Label, Numeration};
use crate::{Outcome, Rules, Work};

/// The moves of some positions of one phase.
pub(super) struct Moves {
    /// Every legal move is among these.
    pub possible: Edits,
    /// Each of these can be made.
    pub sure: Edits,
    /// The two are the same.
    pub is_exact: bool,
}

pub(super) struct Phase {
    pub context: Context,
    /// Reads fine classes, and gives an index in `situations`.
    reader: Dfa,
    situations: Vec<Situation>,
    /// Several, if the clauses read a quantity such as `total`.
    pub moves: Vec<Moves>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Situation {
    /// An end condition holds, with this outcome for the player to move.
    Over(Outcome),
    /// The index of the position's [`Moves`].
    InPlay(usize),
}

impl Phase {
    /// The state after more heaps. The state before any is 0.
    pub fn after(&self, state: usize, letters: impl IntoIterator<Item = u8>) -> usize {
        self.reader.after(state, letters)
    }

    pub fn situation(&self, state: usize) -> Situation {
        self.situations[self.reader.output(state) as usize]
    }
}

/// There is one only if every play ends.
pub(super) struct Model {
    pub coarse: SizeClasses,
    pub fine: SizeClasses,
    /// The first is that of the start.
    pub phases: Vec<Phase>,
    /// The outcome for a player who has no move.
    pub stuck: Outcome,
}

/// The automaton whose states are the tallies of several lists of quantities. `None` if `label` gives none.
pub(super) fn tallying(
    lists: &[&Tallies],
    classes: SizeClasses,
    label: impl FnMut(&[Tally]) -> Option<Label>,
    work: &mut Work,
) -> Option<Dfa> {
    const UNDECIDED: Label = -1;
    let start: Vec<Tally> = lists.iter().map(|tallies| tallies.start()).collect();
    let step = |state: &Vec<Tally>, letter: &[u8]| {
        lists.iter().zip(state).map(|(tallies, tally)| tallies.after(tally, letter[0])).collect()
    };
    // After one failure the other labels are of no use.
    let label = RefCell::new(Some(label));
    let label = |state: &Vec<Tally>| {
        let mut label = label.borrow_mut();
        label.as_mut().and_then(|label| label(state)).unwrap_or_else(|| {
            *label = None;
            UNDECIDED
        })
    };
    let dfa = Dfa::new(Numeration::Base(classes.count()), &[0], start, step, label, work)?;
    (!dfa.values().contains(&UNDECIDED)).then_some(dfa)
}

/// The index of `item` in `list`, to which it is added if it is new.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Model {
    /// `None` at a limit, if the classes do not decide when the game is over, or if it is not proved that
    /// play ends.
    pub fn new(
        rules: &Rules,
        start: &Context,
        coarse: SizeClasses,
        work: &mut Work,
    ) -> Option<Model> {
        let mut outline = Outline::new(rules, start, coarse)?;
        let mut phases = Vec::new();
        while phases.len() < outline.phases.len() {
            phases.push(Model::phase(rules, &mut outline, phases.len(), work)?);
        }
        let stuck = Outcome::after(rules.last_move_verdict());
        outline.trends.play_ends().then_some(Model { coarse, fine: outline.fine, phases, stuck })
    }

    fn phase(rules: &Rules, outline: &mut Outline, phase: usize, work: &mut Work) -> Option<Phase> {
        let context = outline.phases[phase].clone();
        let prev = context.prev_amount()?;
        let fine = outline.fine;
        let syntax = rules.syntax();
        // A condition with a side is tested after that player's moves, so not on their turn.
        let ends: Vec<_> =
            syntax.ends.iter().filter(|end| end.side != Some(context.turn)).collect();
        let conditions: Vec<&Expr> = ends.iter().map(|end| &end.condition).collect();
        let clauses = syntax.moves.iter().filter(|rule| rule.scope.applies(&context));
        let of_ends = Tallies::new(&conditions, fine)?;
        let of_moves = Tallies::new(&clauses.flat_map(MoveRule::exprs).collect::<Vec<_>>(), fine)?;

        let mut lists: Vec<Exchanges> = Vec::new();
        let mut list_by_tally = FxHashMap::default();
        let mut situations = Vec::new();
        let listing = &mut Work::new(work.meter.budget());
        let mut situation = |tallies: &[Tally]| {
            for end in &ends {
                if of_ends.truth(&end.condition, &tallies[0], prev)? {
                    return Some(Situation::Over(Outcome::after(end.verdict)));
                }
            }
            if !list_by_tally.contains_key(&tallies[1]) {
                let exchanges = outline.exchanges(phase, &of_moves, &tallies[1], listing)?;
                list_by_tally.insert(tallies[1].clone(), index_in(&mut lists, exchanges));
            }
            Some(Situation::InPlay(list_by_tally[&tallies[1]]))
        };
        let label =
            |tallies: &[Tally]| Some(index_in(&mut situations, situation(tallies)?) as Label);
        let reader = tallying(&[&of_ends, &of_moves], fine, label, work)?;

        let mut moves = Vec::new();
        for Exchanges { possible, sure } in &lists {
            moves.push(Moves {
                possible: Edits::new(rules, possible, work)?,
                sure: Edits::new(rules, sure, work)?,
                is_exact: possible == sure,
            });
        }
        Some(Phase { context, reader, situations, moves })
    }
}
