//! What is said of classes, against the evaluator and the move generator on sizes from those classes.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Letters, Outline, Resolution, SizeClasses, Tallies, Tally};
use crate::rules::condition::{Condition, formula};
use crate::rules::{Context, Listing, Scratch};
use crate::{Budget, Position, Rules, Work};

fn cases(usual: u64) -> u64 {
    std::env::var("LASTSTONE_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn number(random: &mut Rng, names: &[&str], depth: u8) -> String {
    let inner = |random: &mut Rng| number(random, names, depth - 1);
    match random.u8(..if depth == 0 { 3 } else { 12 }) {
        0 => random.u8(..6).to_string(),
        1 | 2 => pick(random, names).to_owned(),
        3..6 => {
            format!("({} {} {})", inner(random), pick(random, &["%", "%", "/"]), random.u8(..4))
        }
        6 => format!(
            "{}({}, {})",
            pick(random, &["min", "max", "xor"]),
            inner(random),
            inner(random)
        ),
        7 => format!("({})", condition(random, names, depth - 1)),
        _ => {
            let op = pick(random, &["+", "+", "-", "-", "*", "/", "and", "or"]);
            format!("({} {op} {})", inner(random), inner(random))
        }
    }
}

fn condition(random: &mut Rng, names: &[&str], depth: u8) -> String {
    let left = number(random, names, depth);
    match random.u8(..10) {
        0 => format!("not ({})", condition(random, names, depth)),
        1 => format!("{left} in {{{}..{}, {}}}", random.u8(..3), random.u8(3..6), random.u8(..9)),
        2 => format!("{} < {left} <= {}", random.u8(..3), number(random, names, 0)),
        3 => {
            let both = [(); 2].map(|()| condition(random, names, depth.saturating_sub(1)));
            both.join(pick(random, &[" and ", " or "]))
        }
        _ => {
            let how = pick(random, &["==", "==", "!=", "<", "<=", ">", ">="]);
            format!("{left} {how} {}", number(random, names, 0))
        }
    }
}

fn random_classes(random: &mut Rng) -> SizeClasses {
    SizeClasses { threshold: random.u8(1..4), period: random.u8(1..4) }
}

fn random_position(random: &mut Rng, count: usize) -> Position {
    let largest = [3, 8, 40][random.usize(..3)];
    Position::new((0..count).map(|_| random.u32(..=largest))).unwrap()
}

fn tally_of(tallies: &Tallies, classes: SizeClasses, position: &Position) -> Tally {
    position
        .heaps
        .iter()
        .fold(tallies.start(), |tally, heap| tallies.after(&tally, classes.of(heap)))
}

#[test]
fn a_condition_that_a_tally_decides_has_that_truth_in_each_position() {
    let (mut decided, mut open) = (0, 0);
    for seed in 0..cases(3000) {
        let random = &mut Rng::with_seed(seed);
        let count = format!("count({})", condition(random, &["n"], 1));
        let sum = format!("sum({})", number(random, &["n"], 2));
        let names = ["total", "smallest", "largest", "heaps", "nimsum", "product", &count, &sum];
        let text = condition(random, &names, 2);
        let Some(expr) = formula(&text, &[]) else { continue };
        let Some(classes) = random_classes(random).refined(Resolution::of_sizes([&expr])) else {
            continue;
        };
        let Some(tallies) = Tallies::new(&[&expr], classes) else { continue };
        let mut plain = Condition::new(expr.clone(), Vec::new());
        for count in (0..20).map(|round| round % 7) {
            let position = random_position(random, count);
            match tallies.truth(&expr, &tally_of(&tallies, classes, &position), 0) {
                Some(holds) => {
                    assert_eq!(plain.holds(&position), Ok(holds), "{text} at {position}");
                    decided += 1;
                }
                None => open += 1,
            }
        }
    }
    assert!(decided > open && open > 0, "{decided} decided, {open} open");
}

fn random_clause(random: &mut Rng) -> String {
    let set = |random: &mut Rng, names: &[&str]| match random.u8(..6) {
        0 => format!("{}..{}", number(random, names, 1), number(random, names, 1)),
        1 => number(random, names, 1),
        2 => format!("1..{} except {}", random.u8(2..6), pick(random, &["2", "even", "primes"])),
        3 => format!("{},{}", random.u8(1..4), random.u8(1..6)),
        _ => {
            let families =
                ["any", "odd", "all", "primes", "squares", "proper divisors", "powers of 2"];
            pick(random, &families).to_owned()
        }
    };
    let (text, names): (String, &[&str]) = match random.u8(..6) {
        0 => {
            return format!(
                "{}.{:X}{:X}",
                pick(random, &["0", "4"]),
                random.u8(1..16),
                random.u8(..8)
            );
        }
        1 | 2 => {
            let op = pick(random, &["take", "take", "take", "add", "divide"]);
            (format!("{op} {}", set(random, &["n"])), &["n", "k", "total"])
        }
        3 => {
            let results =
                pick(random, &["a+b", "a*b", "a-1,b-1", "a-b,b", "a+b-1,0", "a/2,b,1", "max(a,b)"]);
            (format!("move a,b -> {results}"), &["a", "b"])
        }
        _ => {
            let results = pick(random, &["a-k", "k,a-k", "a-2*k,k", "a-k,1", "k"]);
            (format!("move a -> {results} for k in {}", set(random, &["a"])), &["a", "k", "heaps"])
        }
    };
    if random.bool() { text } else { format!("{text} if {}", condition(random, names, 1)) }
}

#[test]
fn every_move_is_a_possible_exchange_and_every_sure_exchange_is_a_move() {
    let budget = Budget::default().timeout(None);
    let (mut compared, mut exact) = (0, 0);
    for seed in 0..cases(400) {
        let random = &mut Rng::with_seed(seed);
        let text = random_clause(random);
        let Ok(rules) = Rules::literal(&format!("{text}; ordered")) else { continue };
        let coarse = random_classes(random);
        let Some(mut outline) = Outline::new(&rules, &Context::START, coarse) else { continue };
        let fine = outline.fine;
        let tallies = Tallies::new(&rules.syntax().exprs().collect::<Vec<_>>(), fine).unwrap();
        for _ in 0..5 {
            let position = random_position(random, rules.syntax().moves[0].arity());
            let work = &mut Work::new(&budget.for_steps(1 << 20));
            let tally = tally_of(&tallies, fine, &position);
            let Some(listed) = outline.exchanges(0, &tallies, &tally, work) else { continue };
            let mut truth = BTreeSet::<Letters>::new();
            let walked = rules.walk(&position, Scratch::new(Listing::Whole), &budget, |step| {
                truth.insert(step.parts.iter().map(|part| coarse.of(part)).collect());
                Ok(())
            });
            assert_eq!(walked, Ok(()));
            let picked: Letters = position.heaps.iter().map(|heap| fine.of(heap)).collect();
            let [possible, sure] = [listed.possible, listed.sure].map(|exchanges| {
                let own = exchanges.into_iter().filter(|exchange| exchange.picked == picked);
                own.map(|exchange| exchange.parts).collect::<BTreeSet<_>>()
            });
            let case =
                format!("{text} at {position}, on {coarse:?}: {sure:?} {truth:?} {possible:?}");
            assert!(sure.is_subset(&truth) && truth.is_subset(&possible), "{case}");
            compared += 1;
            exact += usize::from(sure == possible && !sure.is_empty());
        }
    }
    assert!(4 * exact > compared, "{exact} of {compared}");
}
