//! Doubts about end conditions: those that never decide a game, and targets that could be reached
//! from above or from below.

use super::sample::Sample;
use crate::phrase;
use crate::rules::Rules;
use crate::rules::machine::Scratch;
use crate::rules::parser::{Doubt, Reading, Remarks, Source};
use crate::rules::position::Context;
use crate::rules::syntax::{Comparison, EndRule, Expr, MoveKind, Op, Syntax, Var, Verdict};

/// Whether moves can raise the total, and whether they can lower it.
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
                MoveKind::Short(..)
                | MoveKind::Octal(_)
                | MoveKind::Moore(_)
                | MoveKind::Several(_) => drift.falls = true,
                MoveKind::Pass => {}
                MoveKind::Replace(_) => {
                    let machine = sample.machine_of(rule);
                    let mut has_moves = false;
                    for heaps in sample.positions(rule.arity().min(3)) {
                        let Some(moves) = sample.moves(&machine, &heaps, &Context::START, None)
                        else {
                            continue;
                        };
                        for effect in moves.effects {
                            has_moves = true;
                            drift.rises |= total(&effect.heaps) > total(&heaps);
                            drift.falls |= total(&effect.heaps) < total(&heaps);
                        }
                    }
                    // A clause that never moved in the sample could do either.
                    if !has_moves {
                        drift = Drift { rises: true, falls: true };
                    }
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
    let check = EndingCheck { text, rules, sources: &remarks.ends, sample, drift };
    (first_in_words..remarks.ends.len())
        .find_map(|index| check.doubtful_target(index).or_else(|| check.overruled(index)))
}

/// The search for doubts about the end conditions of one text.
struct EndingCheck<'a> {
    text: &'a str,
    rules: &'a Rules,
    /// One for each end condition that was written.
    sources: &'a [Source],
    sample: Sample<'a>,
    drift: Drift,
}

impl EndingCheck<'_> {
    fn text_of(&self, index: usize) -> &str {
        &self.text[self.sources[index].span.clone()]
    }

    /// The reading in which `change` has been made to the end conditions.
    fn reading(&self, change: impl FnOnce(&mut Vec<EndRule>)) -> Reading {
        let mut syntax = self.rules.syntax().clone();
        change(&mut syntax.ends);
        Reading::Rules(syntax)
    }

    fn reading_without(&self, index: usize) -> Reading {
        self.reading(|ends| {
            ends.remove(index);
        })
    }

    /// The end condition at `index` has a target that no move leads towards, or one that is to be
    /// "reached" although the total can fall.
    fn doubtful_target(&self, index: usize) -> Option<Doubt> {
        let source = &self.sources[index];
        let syntax = self.rules.syntax();
        let (subject, how, value) = syntax.ends[index].condition.as_test()?;
        if !source.is_in_words || !follows_total(subject, syntax) {
            return None;
        }
        let target = value.constant()?;
        let found = self.text_of(index);
        let span = source.span.clone();
        let with =
            |how| self.reading(|ends| ends[index].condition = Expr::test((subject, how, value)));
        let Drift { rises, falls } = self.drift;

        if how == Comparison::AtLeast && source.is_vague && falls {
            let side = if rises { Comparison::AtLeast } else { Comparison::AtMost };
            let readings = vec![with(Comparison::Equal), with(side)];
            return Some(Doubt { cause: phrase!("doubt-reach", found = found), span, readings });
        }
        let readings = match how {
            Comparison::AtLeast if !rises => vec![with(Comparison::AtMost), Reading::AsRead],
            Comparison::Greater if !rises => vec![with(Comparison::Less), Reading::AsRead],
            Comparison::Less if target <= 0 => vec![self.reading_without(index)],
            Comparison::AtMost | Comparison::Less if !falls => vec![Reading::AsRead],
            Comparison::Equal if target == 0 && !falls => vec![Reading::AsRead],
            _ => return None,
        };
        Some(Doubt { cause: phrase!("doubt-never-ends", found = found), span, readings })
    }

    /// An earlier end condition always decides the game before the one at `index` can.
    fn overruled(&self, index: usize) -> Option<Doubt> {
        let source = &self.sources[index];
        let (earlier, readings) = if let Some(earlier) = overruling(self.rules, &self.sample, index)
        {
            let tested_first = self.reading(|ends| ends[earlier..=index].rotate_right(1));
            (earlier, vec![tested_first, self.reading_without(index)])
        } else if source.is_in_words {
            let earlier = passed_target(self.rules.syntax(), index)?;
            (earlier, vec![self.reading_without(earlier), Reading::AsRead])
        } else {
            return None;
        };
        let cause =
            phrase!("doubt-overruled", found = self.text_of(index), other = self.text_of(earlier));
        Some(Doubt { cause, span: source.span.clone(), readings })
    }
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

/// If earlier end conditions give another verdict on every sampled position where the one at
/// `index` holds, the index of the first of those conditions.
fn overruling(rules: &Rules, sample: &Sample, index: usize) -> Option<usize> {
    let ends = &rules.syntax().ends;
    // The sample has no points.
    if rules.is_scored()
        || ends[..index].iter().all(|earlier| earlier.verdict == ends[index].verdict)
    {
        return None;
    }
    let alone = sample.machine(Syntax { ends: vec![ends[index].clone()], ..Syntax::default() });
    let counts = &rules.meaning().heap_counts;
    let mut scratch = Scratch::default();
    let contexts = sample.contexts();
    let mut first: Option<usize> = None;
    let heap_count = (*counts.start()).max(2).min(*counts.end());
    for heaps in sample.positions(heap_count) {
        for context in &contexts {
            if let Ok(Some((_, verdict))) = alone.end(&heaps, context, &mut scratch) {
                let Ok(Some((earlier, given))) = rules.native().end(&heaps, context, &mut scratch)
                else {
                    return None;
                };
                if given == verdict {
                    return None;
                }
                first = Some(first.map_or(earlier, |first| first.min(earlier)));
            }
        }
    }
    first
}

/// The index of an earlier end condition whose target is met no later than that of the one at
/// `index`, as in `race 21; first to 100 wins` and `race 21; first to exactly 21 wins`.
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

/// In `race 21; last loses` a move is always left, so `last loses` has no effect and reaching the
/// target still wins. Returns the doubt, and the same game without its `last loses`.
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
        (meaning.never_stuck && has_only_wins) || (meaning.ends_unstuck && source.is_in_words);
    if !syntax.misere || !is_idle {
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
