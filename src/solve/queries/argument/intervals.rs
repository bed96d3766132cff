//! One heap whose sizes are settled a run at a time, from the end of the game.
//!
//! Each run is found by a step of backward induction on whole sets, so the argument needs no other
//! proof. It ends where the sizes do, or where the losing sizes follow a recurrence.

use super::field::{Field, within};
use crate::rules::{Arithmetic, Comparison, Expr, HeapRange, Item};
use crate::solve::methods::automata::Dfa;
use crate::solve::queries::strategy::Target;
use crate::{Int, Outcome, Rules, Work};

/// More runs than this are too many to read.
const MOST_STAGES: usize = 32;
/// A recurrence is fitted to so many runs, and replaces all but the first few.
const STAGES_FITTED: usize = 10;
const STAGES_BESIDE_A_RECURRENCE: usize = 4;
/// The most losing sizes that a strategy lists.
const MOST_LISTED: usize = 24;
/// The track of a losing size in the proof of a recurrence. No heap and no move uses it.
const LOST: usize = 16;

/// A run of sizes with one outcome.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub sizes: HeapRange,
    pub standing: Standing,
}

#[derive(Clone, Debug)]
pub(crate) enum Standing {
    /// Some move ends the game with a win.
    WinsAtOnce,
    /// Some move leaves one of these sizes, which lose.
    Wins(HeapRange),
    /// Every move leaves one of these sizes, which win.
    Loses(HeapRange),
    /// Every move leaves one of the sizes that were found to win, or loses at once.
    LosesVariously,
    /// Every move ends the game with a loss.
    LosesAtOnce,
}

impl Stage {
    pub fn is_lost(&self) -> bool {
        !matches!(self.standing, Standing::WinsAtOnce | Standing::Wins(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Intervals {
    /// From the end of the game. Each adjoins the one before it.
    pub stages: Vec<Stage>,
    /// If the stages go on for ever: the losing size that follows the one that is local 0. Every move
    /// from it leaves a size between the two, and from each of those a move leaves the smaller.
    pub next: Option<Expr>,
    /// The sizes at which the last move has won, if they are few.
    pub won_ends: Option<Vec<Int>>,
}

/// Up to `most` runs from the end, as long as each step of backward induction gives one run that
/// adjoins the last.
pub(super) fn work_back(field: &Field, most: usize, work: &mut Work) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut unsettled = field.live.clone();
    while field.moves.is_exact() && stages.len() < most && !unsettled.is_empty() {
        let Some((stage, rest)) = next_stage(field, stages.last(), &unsettled, work) else { break };
        stages.push(stage);
        unsettled = rest;
    }
    stages
}

/// The run that follows the `last`, with the sizes that are unsettled after it. Each run of wins takes
/// all the sizes with a move to a loss. So a size loses once it has no move to one that is unsettled.
fn next_stage(
    field: &Field,
    last: Option<&Stage>,
    unsettled: &Dfa,
    work: &mut Work,
) -> Option<(Stage, Dfa)> {
    let size = Expr::local(0);
    let is_turn_of_wins = last.map_or(!field.won_ends.is_empty(), Stage::is_lost);
    let set = match last {
        None if is_turn_of_wins => {
            field.moves.before(&field.won_ends, work)?.and(unsettled, work)?
        }
        Some(lost) if is_turn_of_wins => field
            .moves
            .before(&field.set(&within(&size, &lost.sizes), work)?, work)?
            .and(unsettled, work)?,
        _ => unsettled.without(&field.moves.before(unsettled, work)?, work)?,
    };
    let sizes = field.as_run(&set, work)?;
    let adjoins = match last {
        Some(last) if field.grows => &sizes.high + 1 == last.sizes.low,
        Some(last) => &sizes.low - 1 == last.sizes.high,
        None if field.grows => sizes.high == field.sizes.high,
        None => sizes.low == field.sizes.low,
    };
    if !adjoins {
        return None;
    }
    let standing = match last {
        None if is_turn_of_wins => Standing::WinsAtOnce,
        Some(lost) if is_turn_of_wins => Standing::Wins(lost.sizes.clone()),
        Some(won)
            if field.moves.every_move(&set, |_, after| within(&after[0], &won.sizes), work)? =>
        {
            Standing::Loses(won.sizes.clone())
        }
        _ if field.moves.before(&field.live, work)?.and(&set, work)?.is_empty() => {
            Standing::LosesAtOnce
        }
        _ => Standing::LosesVariously,
    };
    Some((Stage { sizes, standing }, unsettled.without(&set, work)?))
}

/// A formula such as `2*m+1` or `(3*m+2)/2` that leads from each of the sizes to the next.
fn fit_recurrence(sizes: &[Int]) -> Option<Expr> {
    for divisor in 1..=6_i64 {
        for factor in divisor + 1..=10 * divisor {
            let least = &sizes[1] * divisor - &sizes[0] * factor;
            for offset in (0..divisor).map(|more| &least + more) {
                if sizes.windows(2).all(|pair| (&pair[0] * factor + &offset) / divisor == pair[1]) {
                    let top = Expr::local(0).with(Arithmetic::Times, Expr::number(factor));
                    let top = top.with(Arithmetic::Plus, Expr::Number(offset)).simplified();
                    return Some(if divisor == 1 {
                        top
                    } else {
                        top.with(Arithmetic::Over, Expr::number(divisor))
                    });
                }
            }
        }
    }
    None
}

/// The recurrence of the losing sizes, if each is a run of its own and one is proved.
fn recurrence(field: &Field, stages: &[Stage], work: &mut Work) -> Option<Expr> {
    let lost = stages.iter().filter(|stage| stage.is_lost());
    let sizes: Vec<Int> = lost
        .map(|Stage { sizes, .. }| (sizes.low == sizes.high).then(|| sizes.low.clone()))
        .collect::<Option<_>>()?;
    let next = fit_recurrence(&sizes)?;

    let size = Expr::local(0);
    let lost = Expr::local(LOST);
    let later = next.substituted(&|_| lost.clone());
    let is = |left: &Expr, how, right: &Expr| Expr::test((left, how, right));
    let between = |size: &Expr| {
        Expr::And(vec![is(size, Comparison::Greater, &lost), is(size, Comparison::Less, &later)])
    };
    let from_first =
        field.set(&is(&lost, Comparison::AtLeast, &Expr::Number(sizes[0].clone())), work)?;
    let at_later =
        field.set(&is(&size, Comparison::Equal, &later), work)?.and(&from_first, work)?;
    let in_between = field.set(&between(&size), work)?.and(&from_first, work)?;
    let can_leave_lost =
        field.moves.before(&field.set(&is(&size, Comparison::Equal, &lost), work)?, work)?;
    let holds = field.moves.every_move(&at_later, |_, after| between(&after[0]), work)?
        && in_between.without(&can_leave_lost, work)?.is_empty()
        && at_later.or(&in_between, work)?.without(&field.live, work)?.is_empty();
    holds.then_some(next)
}

/// The argument for the sizes from the end of the game as `far` as one, or else for all.
pub(super) fn find(field: &Field, far: Option<&Int>, work: &mut Work) -> Option<Intervals> {
    if field.heap_count > 1 || field.has_memory {
        return None;
    }
    let won_ends = field.few(&field.won_ends, work).map(|ends| ends.concat());
    let mut stages = work_back(field, if field.grows { MOST_STAGES } else { STAGES_FITTED }, work);
    if stages.len() == STAGES_FITTED && !field.grows {
        if let Some(next) = recurrence(field, &stages, work) {
            let shown = stages[..=STAGES_BESIDE_A_RECURRENCE].iter().rposition(Stage::is_lost)?;
            stages.truncate(shown + 1);
            return Some(Intervals { stages, next: Some(next), won_ends });
        }
        stages = work_back(field, MOST_STAGES, work);
    }
    // A race is worked back to its lowest size, whatever the start.
    let far = match far {
        _ if field.grows => &field.sizes.low,
        Some(far) => far.min(&field.sizes.high),
        None => &field.sizes.high,
    };
    let needed = stages.iter().position(|stage| stage.sizes.has(far))?;
    stages.truncate(needed + 1);
    // Runs of one or two sizes are no better than going through the sizes one by one.
    let intervals = Intervals { stages, next: None, won_ends };
    (intervals.sizes().len() >= 3 * intervals.stages.len() as i64).then_some(intervals)
}

impl Intervals {
    /// The sizes that the argument settles.
    pub fn sizes(&self) -> HeapRange {
        let runs = || self.stages.iter().map(|stage| &stage.sizes);
        let low = runs().map(|run| &run.low).min().cloned().unwrap_or_default();
        let high = runs().map(|run| &run.high).max().cloned().unwrap_or_default();
        if self.next.is_some() { HeapRange::open(low) } else { HeapRange { low, high } }
    }

    /// The runs of losing sizes, from the end of the game. With a recurrence they never stop.
    pub fn losses(&self) -> impl Iterator<Item = HeapRange> {
        let listed =
            self.stages.iter().filter(|stage| stage.is_lost()).map(|stage| stage.sizes.clone());
        let following = |last: &HeapRange| {
            let size =
                self.next.as_ref()?.substituted(&|_| Expr::Number(last.low.clone())).constant()?;
            Some(HeapRange { low: size.clone(), high: size })
        };
        let first = listed.clone().next_back().and_then(|last| following(&last));
        listed.chain(std::iter::successors(first, following))
    }

    /// The runs with their outcomes, from the end of the game to the one that has `start`.
    pub fn runs_to(&self, start: &Int) -> Vec<(HeapRange, Outcome)> {
        let outcome = |stage: &Stage| if stage.is_lost() { Outcome::Loss } else { Outcome::Win };
        let mut runs: Vec<_> =
            self.stages.iter().map(|stage| (stage.sizes.clone(), outcome(stage))).collect();
        let mut later =
            self.losses().skip(self.stages.iter().filter(|stage| stage.is_lost()).count());
        while let Some((last, _)) = runs.last().filter(|(last, _)| last.high < *start)
            && let Some(lost) = later.next()
        {
            runs.push((HeapRange { low: &last.high + 1, high: &lost.low - 1 }, Outcome::Win));
            runs.push((lost, Outcome::Loss));
        }
        runs
    }

    /// The losing runs that play from `start` can come to, rising. `None` if they are too many to list.
    fn losses_from(&self, start: &Int, rules: &Rules) -> Option<Vec<HeapRange>> {
        let falls = rules.meaning().never_grows;
        let is_ahead = |run: &HeapRange| if falls { run.low <= *start } else { run.high >= *start };
        let mut runs: Vec<HeapRange> =
            self.losses().take_while(is_ahead).take(MOST_LISTED + 1).collect();
        runs.sort_by(|a, b| a.low.cmp(&b.low));
        (runs.len() <= MOST_LISTED).then_some(runs)
    }

    /// The sizes to leave in play from `start`. `None` if they are too many to list.
    pub fn target(&self, rules: &Rules, start: &Int) -> Option<Target> {
        let ends = self
            .won_ends
            .iter()
            .flatten()
            .map(|size| HeapRange { low: size.clone(), high: size.clone() });
        let mut runs: Vec<HeapRange> = ends.chain(self.losses_from(start, rules)?).collect();
        runs.sort_by(|a, b| a.low.cmp(&b.low));
        let item = |HeapRange { low, high }: HeapRange| {
            if low == high {
                Item::One(Expr::Number(low))
            } else {
                Item::Range(Expr::Number(low), Expr::Number(high))
            }
        };
        let rule = if runs.is_empty() {
            Expr::number(0)
        } else {
            Expr::In(Box::new(Expr::local(0)), runs.into_iter().map(item).collect())
        };
        Some(Target { finishes: self.won_ends.is_none(), ..Target::new(rule, 1) })
    }
}
