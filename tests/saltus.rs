//! A proved saltus against the definition of Grundy values, far beyond the values that its proof reads.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use fastrand::Rng;
use laststone::{Budget, Position, Rules, Solver};
use serde_json::{Value, json};

use crate::common::linear::cases;
use crate::common::{json, run};

/// The parts that each move on a heap leaves, with the smallest first.
type Splits = Vec<Vec<usize>>;

fn worth(values: &[usize], parts: &[usize]) -> usize {
    parts.iter().fold(0, |sum, &part| sum ^ values[part])
}

fn mex(reached: impl Iterator<Item = usize>, most: usize) -> usize {
    let mut is_reached = vec![false; 4 * most + 4];
    for value in reached {
        is_reached[value] = true;
    }
    is_reached.iter().position(|is_reached| !is_reached).unwrap()
}

/// Visits the parts that each move of a hexadecimal game leaves, with 0 for a part that is missing.
fn each_split(digits: &[u8], heap: usize, mut visit: impl FnMut([usize; 3])) {
    for (rest, digit) in (0..heap).rev().zip(digits) {
        if digit & if rest == 0 { 1 } else { 2 } != 0 {
            visit([0, 0, rest]);
        }
        for first in (0..=rest / 3).filter(|&first| digit & if first == 0 { 4 } else { 8 } != 0) {
            for second in first.max(1)..=(rest - first) / 2 {
                visit([first, second, rest - first - second]);
            }
        }
    }
}

/// Compares the values, and the winning moves beside a second heap, at a solver that has proved the saltus.
fn compare(text: &str, values: &[usize], splits: impl Fn(usize) -> Splits, random: &mut Rng) {
    let mut solver =
        Solver::with_budget(&Rules::parse(text).unwrap(), Budget::default()).without_lengths();
    assert!(solver.solve(&Position::new([u64::MAX]).unwrap(), 0).grundy.is_some(), "{text}");
    for (heap, &value) in values.iter().enumerate() {
        let solved = solver.solve(&Position::new([heap]).unwrap(), 0);
        assert_eq!(solved.grundy, Some(value.into()), "{text} at {heap}");
    }
    for _ in 0..3 {
        let heap = random.usize(values.len() / 2..values.len());
        let other = random.usize(..heap);
        let sorted = |mut heaps: Vec<usize>| {
            heaps.retain(|&heap| heap > 0);
            heaps.sort_unstable();
            heaps
        };
        let mut expected = BTreeSet::new();
        for (moved, kept) in [(heap, other), (other, heap)] {
            let wins =
                splits(moved).into_iter().filter(|parts| worth(values, parts) == values[kept]);
            expected.extend(wins.map(|parts| sorted([parts, vec![kept]].concat())));
        }
        let position = Position::new([heap, other]).unwrap();
        let left = |played| {
            sorted(
                position
                    .after(played)
                    .heaps()
                    .iter()
                    .map(|heap| heap.to_u64().unwrap() as usize)
                    .collect(),
            )
        };
        let solved = solver.solve(&position, usize::MAX);
        assert_eq!(
            solved.winning_moves.iter().map(left).collect::<BTreeSet<_>>(),
            expected,
            "{text} at {position}"
        );
    }
}

#[test]
fn an_all_but_set_has_the_values_and_moves_of_its_definition() {
    for seed in 0..cases(30) {
        let mut random = Rng::with_seed(seed);
        let barred: BTreeSet<usize> =
            (0..random.usize(1..5)).map(|_| random.usize(2..14)).collect();
        let list = barred.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let text = if random.bool() {
            format!("take any except {list}")
        } else {
            format!("take any if k not in {{{list}}}")
        };
        let splits = |heap: usize| {
            (1..=heap).filter(|take| !barred.contains(take)).map(|take| vec![heap - take]).collect()
        };
        let mut values = Vec::new();
        for heap in 0..1500 {
            let left =
                (0..heap).filter(|left| heap - left > 13 || !barred.contains(&(heap - left)));
            values.push(mex(left.map(|left| values[left]), heap));
        }
        compare(&text, &values, splits, &mut random);
    }
}

#[test]
fn a_saltus_by_austins_theorem_has_the_values_and_moves_of_the_definition() {
    let mut random = Rng::with_seed(1);
    let mut proved = 0;
    for _ in 0..cases(90) {
        let digits: Vec<u8> = (0..random.usize(2..4)).map(|_| random.u8(..16)).collect();
        let text: String =
            digits.iter().fold("0.".to_owned(), |text, digit| format!("{text}{digit:X}"));
        if digits.iter().all(|digit| *digit < 8)
            || json(&["grundy", &text, "--to", "160"])["saltus"]["proved"] != true
        {
            continue;
        }
        proved += 1;
        let mut values = Vec::new();
        for heap in 0..450 {
            let mut reached = Vec::new();
            each_split(&digits, heap, |parts| reached.push(worth(&values, &parts)));
            values.push(mex(reached.into_iter(), heap));
        }
        let splits = |heap| {
            let mut all = Vec::new();
            each_split(&digits, heap, |parts| all.push(parts.to_vec()));
            all
        };
        compare(&text, &values, splits, &mut random);
    }
    assert!(proved * 20 > cases(90), "{proved}");
}

#[test]
fn a_saltus_that_no_theorem_covers_is_only_observed() {
    for (code, last, period, rise, from, broken_at) in [
        ("0.3F", "200", 6, 3, 0, None),
        ("0.F6", "1900", 43, 32, 604, None),
        ("0.F6", "2000", 43, 32, 604, Some(1929)),
    ] {
        let report = json(&["grundy", code, "--to", last]);
        let saltus = json!({"period": period, "rise": rise, "from": from, "broken_at": broken_at, "proved": false});
        assert_eq!((&report["aperiodic"], &report["saltus"]), (&json!(false), &saltus), "{code}");
    }
}

#[test]
fn the_report_of_a_proved_saltus_is_that_of_its_values() {
    for (rules, last) in
        [("take any except 2,9", 7), ("take any except 2,9", 300_011), ("0.28", 5000)]
    {
        let listed = run(&["grundy", rules, "--to", &last.to_string(), "--values", "-"]).stdout;
        let values: Vec<u64> =
            listed.lines().filter_map(|line| line.split(' ').nth(1)?.parse().ok()).collect();
        assert_eq!(values.len(), last + 1);
        let (a, b) = values
            .iter()
            .fold((0, 0), |(a, b), value| ((a + value) % 65536, (b + a + value) % 65536));
        let max = values.iter().max().unwrap();
        let report = json(&["grundy", rules, "--to", &last.to_string()]);
        let fields: Vec<&Value> =
            ["checksum", "max", "max_at"].iter().map(|field| &report[field]).collect();
        let first = values.iter().position(|value| value == max);
        assert_eq!(
            fields,
            [&json!(format!("{b:04X}{a:04X}")), &json!(max), &json!(first)],
            "{rules}"
        );
    }
}

#[test]
fn a_game_with_a_formula_for_its_values_has_its_saltus_too() {
    for (rules, period, rise, from) in
        [("nim", 1, 1, 0), ("take any except 1,2", 3, 1, 0), ("lasker", 4, 4, 1)]
    {
        let expected = json!({"period": period, "rise": rise, "from": from, "broken_at": null, "proved": true});
        assert_eq!(json(&["grundy", rules])["saltus"], expected, "{rules}");
    }
}
