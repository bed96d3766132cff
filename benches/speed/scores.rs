//! Games for points: the known answers, one huge heap, and long rows beside a loop for each game.

use std::io::Write;

use serde_json::Value;

use crate::measure::{self, laststone};

/// Games of the same kinds as the known ones, for a heap of 10^18.
const ONE_HEAP: [&str; 10] = [
    "take 1,3,4 score k",
    "take 2,10,11 score k",
    "take 3,17,40,41 score k",
    "take 1..100 score k",
    "take 1..10^9 score k",
    "take 2,3 score k; fewest points wins",
    "take 1 score 3; take 4 score -1; take 6 score 7",
    "take 1..3 score k; no repeat",
    "take 1,2 score n",
    "take 1..4 score k; win if total == 0 and mine%2 == 0; lose if total == 0",
];

const EITHER_END: &str = "leftmost: take all score k; rightmost: take all score k";
const ONE_OR_TWO: &str = "ordered; leftmost: take all score k; leftmost: move a,b -> 0,0 score a+b";

/// The row that a known answer calls `series`.
fn series(count: i64) -> Vec<i64> {
    (0..count).map(|i| (7919 * i * i + 104_729 * i) % 1009 + 1).collect()
}

fn file_of(heaps: &[i64]) -> tempfile::NamedTempFile {
    let words: Vec<String> = heaps.iter().map(i64::to_string).collect();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "{}", words.join(" ")).unwrap();
    file
}

fn known_answers() {
    measure::head(&["Rules", "Heaps", "Seconds", "MB"]);
    for line in include_str!("../../tests/cases/scores.jsonl").lines() {
        let game: Value = serde_json::from_str(line).expect("a game is JSON");
        let rules = game["rules"].as_str().unwrap();
        let heaps = match game["series"].as_i64() {
            Some(count) => series(count),
            None => serde_json::from_value(game["heaps"].clone()).unwrap(),
        };
        let file = file_of(&heaps);
        let ours = laststone(&[
            "solve",
            rules,
            "--batch",
            file.path().to_str().unwrap(),
            "--moves",
            "10",
            "--json",
        ]);
        let answer = ours.json();
        assert!(
            answer["outcome"] == game["outcome"] && answer["margin"] == game["margin"],
            "{rules}"
        );
        println!("| `{rules}` | {} | {:.3} | {:.0} |", heaps.len(), ours.seconds, ours.megabytes);
    }
}

fn huge_heaps() {
    measure::head(&["Rules", "10^18 with its moves, seconds"]);
    for rules in ONE_HEAP {
        let ours = laststone(&["solve", rules, "1e18", "--json"]);
        assert_ne!(ours.json()["outcome"], "unknown", "{rules}");
        println!("| `{rules}` | {:.3} |", ours.seconds);
    }
}

/// The textbook loop over intervals. `gain` has the coin that is taken and the sum of those left.
fn from_both_ends(coins: &[i64], gain: impl Fn(i64, i64) -> i64) -> i64 {
    let mut sums = vec![0];
    for coin in coins {
        sums.push(sums[sums.len() - 1] + coin);
    }
    let mut margins = vec![0; coins.len() + 1];
    for length in 1..=coins.len() {
        let count = coins.len() - length + 1;
        let (lasts, ends) = (&coins[length - 1..][..count], &sums[length..][..count]);
        let (firsts, starts, margins) = (&coins[..count], &sums[..count], &mut margins[..=count]);
        for i in 0..count {
            let all = ends[i] - starts[i];
            let left = gain(firsts[i], all - firsts[i]) - margins[i + 1];
            margins[i] = left.max(gain(lasts[i], all - lasts[i]) - margins[i]);
        }
    }
    margins[0]
}

/// Up to `most` coins are taken from the left.
fn from_the_left(coins: &[i64], most: usize) -> i64 {
    let mut margins = vec![0; coins.len() + 1];
    for first in (0..coins.len()).rev() {
        let mut taken = 0;
        let given = (first..coins.len().min(first + most)).map(|last| {
            taken += coins[last];
            taken - margins[last + 1]
        });
        margins[first] = given.max().unwrap_or(0);
    }
    margins[0]
}

type Loop = fn(&[i64]) -> i64;

const ROWS: [(&str, usize, Loop); 5] = [
    (EITHER_END, 5000, |coins| from_both_ends(coins, |coin, _| coin)),
    ("leftmost: take all score total-k; rightmost: take all score total-k", 5000, |coins| {
        from_both_ends(coins, |_, rest| rest)
    }),
    (
        "leftmost: take all score k; rightmost: take all score k; fewest points wins",
        5000,
        |coins| from_both_ends(coins, |coin, _| -coin),
    ),
    (ONE_OR_TWO, 50_000, |coins| from_the_left(coins, 2)),
    (
        "ordered; leftmost: take all score k; leftmost: move a,b -> 0,0 score a+b; leftmost: move a,b,c -> 0,0,0 score a+b+c",
        50_000,
        |coins| from_the_left(coins, 3),
    ),
];

/// The first argument that makes this benchmark act as [`run_loop`].
pub const RUN_LOOP: &str = "--row-loop";

/// A program for one of the games: it reads a row from a file, and prints the margin.
pub fn run_loop(number: &str, path: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    let coins: Vec<i64> = text.split_whitespace().map(|coin| coin.parse().unwrap()).collect();
    println!("{}", ROWS[number.parse::<usize>().unwrap()].2(&coins));
}

fn long_rows() {
    measure::head(&["Rules", "Heaps", "Seconds", "Loop", "Times as long", "MB"]);
    let mut random = fastrand::Rng::with_seed(1);
    for (number, (rules, count, _)) in ROWS.into_iter().enumerate() {
        let coins: Vec<i64> = (0..count).map(|_| random.i64(1..=1_000_000_000)).collect();
        let file = file_of(&coins);
        let path = file.path().to_str().unwrap();
        let ours = laststone(&["solve", rules, "--batch", path, "--fields", "margin"]);
        let arguments = [RUN_LOOP, &number.to_string(), path];
        let baseline = measure::program(std::env::current_exe().unwrap(), &arguments);
        assert_eq!(ours.output, baseline.output, "{rules}");
        println!(
            "| `{rules}` | {count} | {:.4} | {:.4} | {:.2} | {:.0} |",
            ours.seconds,
            baseline.seconds,
            ours.seconds / baseline.seconds,
            ours.megabytes
        );
    }
}

pub fn run() {
    known_answers();
    huge_heaps();
    long_rows();
}
