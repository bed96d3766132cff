//! The positions that an argument is about, with the game's moves among them.

use std::rc::Rc;

use super::{Invariant, Why};
use crate::rules::condition::{Condition, heap_names};
use crate::rules::{Comparison, Context, Expr, HeapRange, Syntax, Var};
use crate::solve::methods::automata::{
    Compiler, Dfa, Enclosure, Label, MOST_HEAPS, Numeration, Paths,
};
use crate::solve::queries::check::proves;
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Int, Outcome, Position, Rules, Work};

/// The most positions at the end of the game that an argument names one by one.
const MOST_ENDS: usize = 4;
/// A rule is stated for up to so many finished sizes below the others too, if it fits them.
const MOST_WIDENED: i64 = 64;

/// A box of positions that play cannot leave but by ending. No game within it ends in a draw.
pub(super) struct Field {
    pub heap_count: usize,
    /// The sizes that each heap may have. For one heap, they run from the least at which the game
    /// goes on to the greatest.
    pub sizes: HeapRange,
    pub context: Context,
    /// The game has `no repeat`, and the moves here are those without it.
    pub has_memory: bool,
    pub moves: Rc<Enclosure>,
    /// The positions of the box in which the game goes on.
    pub live: Dfa,
    /// The finished positions that a move from those can leave, and perhaps more.
    pub ends: Dfa,
    /// Those among them at which the last move has won.
    pub won_ends: Dfa,
    /// Every move raises the number of stones. Otherwise every move lowers it.
    pub grows: bool,
    /// The sizes from which a move wins at once, if the box has been made to leave them out.
    quick_wins: Option<HeapRange>,
}

/// Why keeping to a rule wins in the end.
#[derive(Clone, Debug)]
pub(crate) enum Finish {
    /// A last move wins only by leaving a position that fits the rule. These are they, if few.
    Fitting(Option<Vec<Vec<Int>>>),
    /// A last move can win from just these sizes, and the winner never leaves one of them.
    Target(HeapRange),
    /// Every last move loses, so the winner leaves it to the opponent.
    Theirs,
}

/// The test that `size` is among `sizes`.
pub(super) fn within(size: &Expr, sizes: &HeapRange) -> Expr {
    let mut tests = vec![size.clone().is(Comparison::AtLeast, Expr::Number(sizes.low.clone()))];
    tests.extend(
        sizes.end().map(|high| size.clone().is(Comparison::AtMost, Expr::Number(high.clone()))),
    );
    Expr::And(tests)
}

pub(super) fn total(heaps: &[Expr]) -> Expr {
    Var::Total.over(heaps).unwrap_or(Expr::number(0))
}

impl Field {
    /// The fields for games like `start`, the widest first.
    pub fn all(rules: &Rules, start: &Position, work: &mut Work) -> Vec<Field> {
        let heap_count = start.heaps.len();
        let plain = Rules::of_syntax(Syntax { no_repeat: false, ..rules.syntax().clone() });
        if heap_count > MOST_HEAPS || !plain.visible().only_heaps() || !rules.keeps_heap_count() {
            return Vec::new();
        }
        let numerations = Numeration::fitting(rules.syntax().exprs());
        let enclose =
            |&numeration| Enclosure::new(&plain, plain.visible(), start, numeration, work);
        let Some(moves) = numerations.iter().take(2).find_map(enclose).map(Rc::new) else {
            return Vec::new();
        };
        let boxes = if heap_count == 1 {
            let live = moves.finished[0].only(0, work).and_then(|live| live.hull(0, work));
            live.into_iter().collect()
        } else {
            vec![HeapRange::open(Int::ZERO), HeapRange::open(Int::ONE)]
        };
        let field = |sizes| Field::new(rules, start, &moves, sizes, work);
        boxes.into_iter().filter_map(field).collect()
    }

    fn new(
        rules: &Rules,
        start: &Position,
        moves: &Rc<Enclosure>,
        sizes: HeapRange,
        work: &mut Work,
    ) -> Option<Field> {
        let heap_count = start.heaps.len();
        let tests: Vec<Expr> =
            (0..heap_count).map(|heap| within(&Expr::local(heap), &sizes)).collect();
        let finished = &moves.finished[0];
        let in_box = Compiler::new(moves.numeration(), work).all(&tests)?;
        let live = finished.only(0, work)?.and(&in_box, work)?;
        // What a multiplication leaves may take a huge automaton. All that a lone heap's moves can leave
        // beside its live sizes are finished ones, so those can stand in.
        let own_work = &mut Work::new(&work.meter.budget().for_steps(Patience::Instant.steps()));
        let left = match moves.after(&live, if heap_count == 1 { own_work } else { work }) {
            Some(left) => left.without(&live, work)?,
            None if heap_count == 1 => live.only(0, work)?,
            None => return None,
        };
        let ended = |outcome: Outcome, work: &mut Work| {
            finished.only(1 + outcome as Label, work)?.and(&left, work)
        };
        let won_ends = ended(Outcome::Loss, work)?;
        let ends = won_ends.or(&ended(Outcome::Win, work)?, work)?;
        if live.is_empty() || !left.without(&ends, work)?.is_empty() {
            return None;
        }
        let mut always = |how| {
            moves.every_move(&live, |before, after| total(after).is(how, total(before)), work)
        };
        let grows = !always(Comparison::Less)?;
        if grows && !(sizes.end().is_some() && always(Comparison::Greater)?) {
            return None;
        }
        Some(Field {
            heap_count,
            sizes,
            context: start.context.clone(),
            has_memory: rules.syntax().no_repeat,
            moves: Rc::clone(moves),
            live,
            ends,
            won_ends,
            grows,
            quick_wins: None,
        })
    }

    /// The sizes of a lone heap from which a move wins at once, if they are one run.
    fn quick_wins(&self, work: &mut Work) -> Option<HeapRange> {
        if self.heap_count > 1 || !self.moves.is_exact() {
            return None;
        }
        let can_win = self.moves.before(&self.won_ends, work)?.and(&self.live, work)?;
        self.as_run(&can_win, work)
    }

    /// The box without those sizes, if they lie at its end. Play can leave it for them too.
    pub fn without_quick_wins(self, work: &mut Work) -> Option<Field> {
        let quick = self.quick_wins(work).filter(|_| !self.has_memory)?;
        let HeapRange { low, high } = self.sizes.clone();
        let sizes = match self.grows {
            true if quick.high == high && quick.low > low => {
                HeapRange { low, high: &quick.low - 1 }
            }
            false if quick.low == low && quick.high < high => {
                HeapRange { low: &quick.high + 1, high }
            }
            _ => return None,
        };
        Some(Field { sizes, quick_wins: Some(quick), ..self })
    }

    /// Whether some move ends the game with a loss.
    pub fn has_lost_ends(&self, work: &mut Work) -> Option<bool> {
        Some(!self.ends.without(&self.won_ends, work)?.is_empty())
    }

    /// The set where a condition on the heaps holds.
    pub fn set(&self, condition: &Expr, work: &mut Work) -> Option<Dfa> {
        let heaps: Vec<Expr> = (0..self.heap_count).map(Expr::local).collect();
        let spelt = condition.over(&heaps);
        Compiler::new(self.moves.numeration(), work).holds(&spelt)
    }

    pub fn position(&self, heaps: Vec<Int>) -> Position {
        Position { heaps, context: self.context.clone() }
    }

    pub fn starts(&self) -> Starts {
        Starts {
            context: self.context.clone(),
            ..Starts::new(vec![self.sizes.clone(); self.heap_count])
        }
    }

    fn condition(&self, rule: &Expr) -> Condition {
        Condition::new(rule.clone(), heap_names(self.heap_count))
    }

    /// Whether the mover is proved to lose exactly where `rule` holds, throughout the box.
    pub fn has_rule(&self, solver: &mut Solver, rule: &Expr, work: &Work) -> bool {
        let budget = work.meter.budget().for_steps(Patience::Brief.steps());
        solver.within(budget, |solver| proves(solver, &self.starts(), self.condition(rule)))
    }

    /// Whether each of these positions is lost, as far as they are solved quickly.
    pub fn losses(
        &self,
        solver: &mut Solver,
        positions: impl Iterator<Item = Vec<Int>>,
        work: &Work,
    ) -> Vec<bool> {
        solver.within(work.meter.budget().for_steps(Patience::Instant.steps()), |solver| {
            let outcomes = positions.map(|heaps| solver.outcome(&self.position(heaps)));
            outcomes
                .take_while(|&outcome| outcome != Outcome::Unknown)
                .map(|outcome| outcome == Outcome::Loss)
                .collect()
        })
    }

    /// The sizes that make up a set, if they are one run.
    pub fn as_run(&self, set: &Dfa, work: &mut Work) -> Option<HeapRange> {
        let hull = set.hull(0, work)?;
        self.set(&within(&Expr::local(0), &hull), work)?
            .without(set, work)?
            .is_empty()
            .then_some(hull)
    }

    /// The members of a set, if they are few.
    pub fn few(&self, set: &Dfa, work: &mut Work) -> Option<Vec<Vec<Int>>> {
        let tracks: Vec<usize> = (0..self.heap_count).collect();
        let paths = Paths::new(&set.over(&tracks, work)?, &[], work)?;
        let members: Vec<Vec<Int>> = paths.members().take(MOST_ENDS + 1).collect();
        (members.len() <= MOST_ENDS).then_some(members)
    }

    pub fn finish(&self, rule: &Expr, work: &mut Work) -> Option<Finish> {
        if let Some(sizes) = &self.quick_wins {
            return Some(Finish::Target(sizes.clone()));
        }
        if self.won_ends.is_empty() {
            return Some(Finish::Theirs);
        }
        let few = self.few(&self.won_ends, work);
        let mut rule_at = self.condition(rule);
        let fits = match &few {
            Some(ends) => {
                ends.iter().all(|heaps| rule_at.holds(&self.position(heaps.clone())) == Ok(true))
            }
            None => self
                .set(rule, work)
                .and_then(|fitting| self.won_ends.without(&fitting, work))
                .is_some_and(|others| others.is_empty()),
        };
        if fits {
            return Some(Finish::Fitting(few));
        }
        if self.has_lost_ends(work)? {
            return None;
        }
        self.quick_wins(work).map(Finish::Target)
    }

    /// The argument for a `rule` that is proved, if it also has a way to finish.
    pub fn invariant(
        &self,
        rules: &Rules,
        rule: Expr,
        why: Why,
        work: &mut Work,
    ) -> Option<Invariant> {
        let finish = self.finish(&rule, work)?;
        let mut sizes = self.sizes.clone();
        let mut rule_at = self.condition(&rule);
        let budget = work.meter.budget();
        let is_whole = self.heap_count == 1 && self.quick_wins.is_none();
        while is_whole && sizes.low > 0 && &self.sizes.low - &sizes.low < MOST_WIDENED {
            let below = self.position(vec![&sizes.low - 1]);
            let is_lost =
                Outcome::after(rules.ending(&below, budget).ok()??.verdict) == Outcome::Loss;
            if rule_at.holds(&below) != Ok(is_lost) {
                break;
            }
            sizes.low = &sizes.low - 1;
        }
        Some(Invariant {
            rule,
            sizes,
            heap_count: self.heap_count,
            has_memory: self.has_memory,
            why,
            finish,
            restoring: None,
        })
    }
}
