//! Endings that never decide a game, and targets that may be reached from either side.

use super::sample::Sample;
use crate::phrase;
use crate::rules::Rules;
use crate::rules::machine::Scratch;
use crate::rules::parser::{Doubt, Reading, Remarks};
use crate::rules::position::Context;
use crate::rules::syntax::{Comparison, EndRule, Expr, MoveKind, Op, Syntax, Var, Verdict};

/// Which ways the moves can take the total.
#[derive(Default)]
struct Drift {
    rises: bool,
    falls: bool,
}

impl Drift {
    fn of(rules: &Rules, sample: &mut Sample) -> Drift {
        let mut drift = Drift::default();
        for rule in &rules.syntax().moves {
            match rule.kind {
                MoveKind::Short(Op::Add | Op::Multiply, _) => drift.rises = true,
                MoveKind::Short(..) | MoveKind::Octal(_) | MoveKind::Moore(_) => drift.falls = true,
                MoveKind::Pass => {}
                MoveKind::Replace(_) => {
                    let machine = sample.machine_of(rule);
                    let mut has_moves = false;
                    for heaps in sample.positions(rule.arity().min(3)) {
                        let moves = sample.moves(&machine, &heaps, &Context::START, None);
                        for effect in moves.into_iter().flat_map(|moves| moves.effects) {
                            has_moves = true;
                            drift.rises |= total(&effect.heaps) > total(&heaps);
                            drift.falls |= total(&effect.heaps) < total(&heaps);
                        }
                    }
                    // Of a clause that was never seen to move, nothing is known.
                    drift.rises |= !has_moves;
                    drift.falls |= !has_moves;
                }
            }
        }
        drift
    }
}

fn total(heaps: &[i64]) -> i128 {
    heaps.iter().map(|&heap| i128::from(heap)).sum()
}

/// The first doubt about an end condition of `rules`, which were read from `text`.
pub(super) fn doubt(text: &str, rules: &Rules, remarks: &Remarks) -> Option<Doubt> {
    let first_in_words = remarks.ends.iter().position(|source| source.is_in_words)?;
    let mut sample = Sample::new(rules)?;
    let drift = Drift::of(rules, &mut sample);
    let syntax = rules.syntax();
    for (index, source) in remarks.ends.iter().enumerate().skip(first_in_words) {
        let found = &text[source.span.clone()];
        let doubt = |cause, readings| Some(Doubt { cause, span: source.span.clone(), readings });
        let changed = |change: &dyn Fn(&mut Syntax)| {
            let mut syntax = syntax.clone();
            change(&mut syntax);
            Reading::Rules(syntax)
        };
        let without = changed(&|syntax| drop(syntax.ends.remove(index)));

        if source.is_in_words
            && let Some((subject, how, value)) = syntax.ends[index].condition.as_test()
            && follows_total(subject, syntax)
            && let Some(target) = value.constant()
        {
            let with = |how| {
                changed(&|syntax| syntax.ends[index].condition = Expr::test((subject, how, value)))
            };
            let never = phrase!("doubt-never-ends", found = found);
            match how {
                Comparison::AtLeast if source.is_vague && drift.falls => {
                    let side = if drift.rises { Comparison::AtLeast } else { Comparison::AtMost };
                    let readings = vec![with(Comparison::Equal), with(side)];
                    return doubt(phrase!("doubt-reach", found = found), readings);
                }
                Comparison::AtLeast if !drift.rises => {
                    return doubt(never, vec![with(Comparison::AtMost), Reading::AsRead]);
                }
                Comparison::Greater if !drift.rises => {
                    return doubt(never, vec![with(Comparison::Less), Reading::AsRead]);
                }
                Comparison::Less if target <= 0 => return doubt(never, vec![without]),
                Comparison::AtMost | Comparison::Less if !drift.falls => {
                    return doubt(never, vec![Reading::AsRead]);
                }
                Comparison::Equal if target == 0 && !drift.falls => {
                    return doubt(never, vec![Reading::AsRead]);
                }
                _ => {}
            }
        }
        let overruled = |earlier: usize| {
            let other = &text[remarks.ends[earlier].span.clone()];
            phrase!("doubt-overruled", found = found, other = other)
        };
        if let Some(earlier) = overruling(rules, &sample, index) {
            let first = changed(&|syntax| syntax.ends[earlier..=index].rotate_right(1));
            return doubt(overruled(earlier), vec![first, without]);
        }
        if source.is_in_words
            && let Some(earlier) = passed_target(syntax, index)
        {
            let instead = changed(&|syntax| drop(syntax.ends.remove(earlier)));
            return doubt(overruled(earlier), vec![instead, Reading::AsRead]);
        }
    }
    None
}

/// Whether `subject` rises only if the total can, and falls only if the total can.
fn follows_total(subject: &Expr, syntax: &Syntax) -> bool {
    match subject {
        Expr::Var(Var::Total | Var::Only) => true,
        Expr::Var(Var::Largest | Var::Smallest | Var::Product | Var::Local(_)) => syntax
            .moves
            .iter()
            .all(|rule| matches!(rule.kind, MoveKind::Short(..) | MoveKind::Pass)),
        _ => false,
    }
}

/// If earlier end conditions give another verdict wherever the one at `index` holds, the first of
/// those.
fn overruling(rules: &Rules, sample: &Sample, index: usize) -> Option<usize> {
    let ends = &rules.syntax().ends;
    if ends[..index].iter().all(|earlier| earlier.verdict == ends[index].verdict) {
        return None;
    }
    let alone = sample.machine(Syntax { ends: vec![ends[index].clone()], ..Syntax::default() });
    let counts = &rules.meaning().heap_counts;
    let scratch = &mut Scratch::default();
    let contexts = sample.contexts();
    let mut first: Option<usize> = None;
    for heaps in sample.positions((*counts.start()).max(2).min(*counts.end())) {
        for context in &contexts {
            if let Ok(Some((_, verdict))) = alone.end(&heaps, context, scratch) {
                let (earlier, given) = rules.native().end(&heaps, context, scratch).ok()??;
                if given == verdict {
                    return None;
                }
                first = Some(first.map_or(earlier, |first| first.min(earlier)));
            }
        }
    }
    first
}

/// In `race 21; first to 100 wins` and `race 21; first to exactly 21 wins`, the ending at `index`
/// sets another target than an earlier one, which ends the game first. Gives that earlier ending.
fn passed_target(syntax: &Syntax, index: usize) -> Option<usize> {
    let target = |end: &EndRule| match end.condition.as_test()? {
        (Expr::Var(Var::Total), how, value) => Some((how, value.constant()?)),
        _ => None,
    };
    let own = &syntax.ends[index];
    let (how, number) = target(own)?;
    syntax.ends[..index].iter().position(|earlier| {
        let Some((Comparison::AtLeast, first)) = target(earlier) else { return false };
        let is_other = match how {
            Comparison::AtLeast => number > first,
            Comparison::Equal => number >= first,
            _ => false,
        };
        is_other && earlier.side == own.side
    })
}

/// In `race 21; last loses` a move is always left, so the target still wins. Gives the doubt, and
/// the same game without its `last loses`.
pub(super) fn idle_last_loses(
    text: &str,
    rules: &Rules,
    remarks: &Remarks,
) -> Option<(Doubt, Syntax)> {
    let syntax = rules.syntax();
    let meaning = rules.meaning();
    let winning = syntax.ends.iter().position(|end| end.verdict == Verdict::Win)?;
    let source = remarks.ends.get(winning)?;
    let has_only_wins = syntax.ends.iter().all(|end| end.verdict == Verdict::Win);
    let is_idle =
        meaning.never_stuck && has_only_wins || meaning.ends_unstuck && source.is_in_words;
    if !(syntax.misere && is_idle) {
        return None;
    }
    let without = Syntax { misere: false, ..syntax.clone() };
    let mut losing = without.clone();
    for end in losing.ends.iter_mut().filter(|end| end.verdict == Verdict::Win) {
        end.verdict = Verdict::Lose;
    }
    let cause = phrase!("doubt-last-loses", found = &text[source.span.clone()]);
    let readings = vec![Reading::Rules(losing), Reading::AsRead];
    Some((Doubt { cause, span: source.span.clone(), readings }, without))
}
