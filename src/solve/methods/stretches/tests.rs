//! Lines against the evaluator, and stretches against a search.

use std::collections::HashSet;

use fastrand::Rng;

use super::line::Line;
use super::*;
use crate::rules::condition::{Condition, formula};
use crate::rules::phases::Free;
use crate::rules::{Listing, Scratch};
use crate::solve::linear_games::{cases, game, number};
use crate::{Budget, Outcome, Rules, Solver};

fn allowing(steps: u64) -> Work {
    Work::new(&Budget::default().timeout(None).for_steps(steps))
}

#[test]
fn a_line_is_the_expression_up_to_its_horizon() {
    for seed in 0..cases(2000) {
        let mut random = Rng::with_seed(seed);
        let names = vec!["a".to_owned()];
        let expr = formula(&number(&mut random, &["a"], 3), &names).unwrap();
        let mut plain = Condition::new(expr, names);
        let first = random.i64(0..99);
        let period = random.i64(1..13);
        let mut horizon = Horizon::FAR;
        let line = horizon.value(plain.expr(), &[Line::new(first.into(), period)]).unwrap();
        let last = horizon.last.map_or(1 << 40, |last| last.to_i64().unwrap());
        for t in [0, last.min(1), random.i64(0..=last), last] {
            let value = plain.value(&Position::new([first + period * t]).unwrap());
            assert_eq!(
                value,
                Ok(Some(&line.at + &line.slope * t)),
                "{plain:?} at {first} + {period}·{t}"
            );
        }
    }
}

/// Compares the labels and the moves with a search, on heaps up to `top`. False if nothing was proved.
fn agrees_with_search(text: &str, beside: &[i64], top: i64, steps: u64, random: &mut Rng) -> bool {
    let rules = Rules::parse(text).unwrap();
    let mut work = allowing(steps);
    let start = |heap: i64| Position::new([&[heap], beside].concat()).unwrap();
    let labelling = Labelling::Outcomes { stuck: Outcome::after(rules.last_move_verdict()) };
    let phases = Phases::new(&rules, &start(0), Free::One(0), &mut work).map(Arc::new);
    let Some(mut stretches) =
        phases.and_then(|phases| Stretches::new(&phases, labelling, &mut work))
    else {
        return false;
    };
    if stretches.extend(&top.into(), &mut work).is_none() {
        return false;
    }
    let mut search =
        Solver::with_budget(&rules, Budget::default().timeout(None).for_steps(1 << 24))
            .search_only();
    let mut piece = stretches.piece(0, &Int::ZERO).unwrap();
    let mut work = allowing(u64::MAX);
    for heap in 0..=top {
        let outcome = search.outcome(&start(heap));
        if outcome == Outcome::Unknown {
            break;
        }
        if piece.high.as_ref().is_some_and(|high| *high < heap) {
            piece = stretches.piece(0, &heap.into()).unwrap();
        }
        let labels = (stretches.label(&start(heap)), piece.label(&heap.into()));
        assert_eq!(labels, (Some(outcome as u8), outcome as u8), "{text} at {}", start(heap));
    }
    for position in [random.i64(0..9), random.i64(0..top), top].map(start) {
        let mut found = HashSet::new();
        let mut generated = HashSet::new();
        for label in 0..3 {
            let mut visit = |step: Step<Int>| {
                found.insert((position.after_step(step), Some(label)));
                Ok(())
            };
            stretches.each_move(&position, label, &mut work, &mut visit).unwrap();
        }
        let visit = |step: Step<Int>| {
            let left = position.after_step(step);
            let label = stretches.label(&left);
            generated.insert((left, label));
            Ok(())
        };
        rules.walk(&position, Scratch::new(Listing::Whole), &Budget::default(), visit).unwrap();
        assert_eq!(found, generated, "{text} at {position}");
    }
    true
}

#[test]
fn stretches_of_random_games_agree_with_search() {
    let mut proved = 0;
    for seed in 0..cases(150) {
        let mut random = Rng::with_seed(seed);
        let heaps = if seed % 5 == 0 { 2 } else { 1 };
        let text = game(&mut random, heaps, 4000);
        let beside = vec![random.i64(0..4); heaps - 1];
        proved += u64::from(agrees_with_search(&text, &beside, 4500, 1 << 19, &mut random));
    }
    assert!(proved * 2 > cases(150), "{proved}");
}

#[test]
fn far_moves_long_runs_and_cycles_agree_with_search() {
    for (text, top) in [
        ("take 1,2,70002", 300_000),
        ("take 2,3,70001; lose if total == 0; no repeat", 230_000),
        ("add 1,2,66000; win if total >= 280000", 280_100),
        ("take 1,2; take 3 if n == 3000", 9000),
        ("first: take 1..600; second: take 2..700; draw if total == 1", 5000),
        ("add 1..400; multiply 2; win if 9000 <= total <= 12000; lose if total > 12000", 13_000),
        ("take n/4..n/2; last loses", 6000),
        ("take 1..5 except 3; once: take 7; first: lose if n == 2; once: pass", 3000),
        ("take 2,odd if k > 400 or k < 3", 0),
        ("move n -> n-3*k for k in 1..n; take 1; move n -> 5000-n if 2600 < n < 4000", 5000),
    ] {
        let is_proved = agrees_with_search(text, &[], top.max(1), 1 << 26, &mut Rng::with_seed(0));
        assert_eq!(is_proved, top > 0, "{text}");
    }
}

#[test]
fn play_that_can_loop_or_run_for_ever_is_declined() {
    for text in [
        "take 1; add 1 if n%2 == 0 and n > 2; win if total == 0",
        "take 1; move n -> n if n == 10^12",
        "add 1; win if total == 9",
    ] {
        assert!(!agrees_with_search(text, &[], 20, u64::MAX, &mut Rng::with_seed(0)), "{text}");
    }
}
