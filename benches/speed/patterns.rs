//! Rules for every size: the known games at full size, and how many random games get a proof.

#[path = "../../tests/common/linear.rs"]
mod linear;

use std::collections::BTreeMap;
use std::time::Duration;

use laststone::api::pattern::Stated;
use laststone::api::{Answer, Pattern};
use laststone::{Budget, Rules};
use serde_json::Value;

use crate::measure::{self, Measured, laststone};

const GAMES: u64 = 1000;

pub fn row(name: &str, ours: &Measured, baseline: f64) {
    let seconds = ours.seconds;
    let megabytes = ours.megabytes;
    println!("| {name} | {seconds:.3} | {megabytes:.0} | {:.1} |", seconds / baseline);
}

/// No peer proves such rules, so the baseline is what the program takes to answer at all.
pub fn run() {
    measure::head(&["Work", "Seconds", "MB", "Times the baseline"]);
    let baseline = laststone(&["solve", "nim", "1e18", "2e18", "--json"]);
    row("Baseline: one position of Nim", &baseline, baseline.seconds);
    let mut slowest = Vec::new();
    let mut euler = String::new();
    for line in include_str!("../../tests/cases/patterns.jsonl").lines() {
        let game: Value = serde_json::from_str(line).expect("a game is JSON");
        let rules = game["rules"].as_str().unwrap();
        let name = game["name"].as_str().unwrap();
        let solve = |start: &Value| {
            let heaps =
                start["heaps"].as_array().unwrap().iter().map(|heap| heap.as_str().unwrap());
            let mut arguments = vec!["solve", rules, "--json"];
            arguments.extend(heaps);
            let solved = laststone(&arguments);
            assert_eq!(solved.json()["outcome"], start["outcome"], "{rules}");
            assert_eq!(solved.json()["winning_moves"][0].is_object(), start["outcome"] == "win");
            solved
        };
        let starts = game["starts"].as_array().unwrap().iter().map(solve);
        slowest.push((
            starts.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap(),
            name.to_owned(),
        ));
        if name == "Project Euler 899" {
            euler = rules.to_owned();
        }
    }
    slowest.sort_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));
    let largest = slowest.iter().max_by(|a, b| a.0.megabytes.total_cmp(&b.0.megabytes)).unwrap();
    let chosen = [
        ("median", &slowest[slowest.len() / 2]),
        ("slowest", &slowest[slowest.len() - 1]),
        ("largest", largest),
    ];
    for (which, (solved, name)) in chosen {
        row(&format!("The {which} of {} games: {name}", slowest.len()), solved, baseline.seconds);
    }

    let triples = "a <= 2^30 and b == 2*a and c == 3*a";
    for (name, arguments, expected) in [
        (
            "Project Euler 899",
            &["table", &euler, "1..7^17", "1..7^17", "--count"][..],
            "10784223938983273",
        ),
        (
            "Project Euler 301",
            &["table", "nim", "1..", "1..", "1..", "--count", "--where", triples],
            "2178309",
        ),
        (
            "Bouton's rule for three heaps",
            &["check", "nim", "0..", "0..", "0..", "--loses", "xor(a,b,c) == 0"],
            "proof",
        ),
        (
            "Every W2 of an exam's game",
            &["table", "take 2,5; divide 3; win if total <= 19", "20..", "--only", "W2"],
            "62..63",
        ),
    ] {
        let answered = laststone(arguments);
        assert!(answered.output.contains(expected), "{}", answered.output);
        row(name, &answered, baseline.seconds);
    }
}

/// Whether each clause of a strategy has one formula for its amount, and no set to look through.
fn names_its_amounts(strategy: &str) -> bool {
    strategy.split("; ").all(|clause| {
        let moves = clause.split(" if ").next().unwrap_or(clause);
        let amounts = if moves.contains("->") {
            moves.split_once(" in ").map_or("", |(_, set)| set)
        } else {
            moves
        };
        let mut outside_brackets = amounts.split(['(', ')']).step_by(2);
        !amounts.contains("..")
            && !["any", "odd", "even", "powers", " for "].iter().any(|word| amounts.contains(word))
            && outside_brackets.all(|part| !part.contains(','))
    })
}

/// What `pattern` finds for the random games with a formula.
#[derive(Default)]
struct Strategies {
    proved: u64,
    /// Those that name their amounts, or say rightly that any move will do.
    explicit: u64,
    argued: u64,
}

/// A random game, and the rule for its starts that is found in a second.
pub fn random_pattern(seed: u64, heaps: usize) -> (String, Answer<Stated>) {
    let text = linear::game(&mut fastrand::Rng::with_seed(seed), heaps, 1 << 60);
    let pattern =
        Pattern::new(&Rules::parse(&text).unwrap(), "0.. ".repeat(heaps).parse().unwrap());
    (text, pattern.run(&Budget::default().timeout(Some(Duration::from_secs(1)))).unwrap())
}

pub fn shares() {
    measure::head(&[
        "Heaps",
        "Games",
        "Proved",
        "With a formula",
        "And a strategy",
        "With explicit amounts",
        "And an argument",
        "By method",
    ]);
    for heaps in [1, 2] {
        let mut methods = BTreeMap::<String, u64>::new();
        let mut formulas = 0;
        let mut strategies = Strategies::default();
        for seed in 0..GAMES {
            let (_, answer) = random_pattern(seed, heaps);
            let Some(method) = answer.rule.method else { continue };
            *methods.entry(serde_json::json!(method).as_str().unwrap().to_owned()).or_default() +=
                1;
            if answer.rule.loses().is_none() {
                continue;
            }
            formulas += 1;
            strategies.argued += u64::from(answer.argument().is_some());
            if let Some(strategy) = answer.strategy() {
                let says_any_move =
                    serde_json::json!(answer)["advice"].as_str().unwrap().starts_with("any move");
                strategies.proved += 1;
                strategies.explicit += u64::from(says_any_move || names_its_amounts(strategy));
            }
        }
        let each: Vec<_> =
            methods.iter().map(|(method, count)| format!("{method} {count}")).collect();
        let Strategies { proved, explicit, argued } = strategies;
        println!(
            "| {heaps} | {GAMES} | {} | {formulas} | {proved} | {explicit} | {argued} | {} |",
            methods.values().sum::<u64>(),
            each.join(", ")
        );
    }
}
