//! Batches, tables and search, each beside the plain Rust program that a contestant would write.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};

use crate::measure::{self, Measured, laststone};

fn row(name: &str, ours: &Measured, baseline: f64) {
    println!(
        "| {name} | {:.3} | {:.0} | {baseline:.3} | {:.1} |",
        ours.seconds,
        ours.megabytes,
        baseline / ours.seconds
    );
}

fn batch(name: &str, lines: usize, heaps: usize, largest: u64) {
    let (mut random, file) = (fastrand::Rng::with_seed(1), tempfile::NamedTempFile::new().unwrap());
    let mut text = std::io::BufWriter::new(file.as_file());
    for index in 1..=lines * heaps {
        write!(text, "{}{}", random.u64(..=largest), if index % heaps == 0 { '\n' } else { ' ' })
            .unwrap();
    }
    text.flush().unwrap();
    let ours = laststone(&["solve", "nim", "--batch", file.path().to_str().unwrap()]);
    let (baseline, answers) = measure::function(|| {
        let sum =
            |line: String| line.split(' ').fold(0, |sum, heap| sum ^ heap.parse::<u64>().unwrap());
        let sums = BufReader::new(file.reopen().unwrap()).lines().map(|line| sum(line.unwrap()));
        sums.map(|sum| if sum == 0 { "loss\n" } else { "win\n" }).collect::<String>()
    });
    assert!(ours.output == answers);
    row(name, &ours, baseline);
}

fn squares_up_to(n: usize) -> impl Iterator<Item = usize> {
    (1..=n.isqrt()).map(|root| root * root)
}

/// Grundy values, then a count over pairs of heaps with a running histogram of the third.
fn sorted_triples_of_squares(top: usize) -> u64 {
    let mut values = vec![0; top + 1];
    for n in 0..=top {
        values[n] = (!squares_up_to(n).fold(0u128, |seen, k| seen | 1 << values[n - k]))
            .trailing_zeros() as usize;
    }
    let (mut singles, mut pairs, mut losses) = ([0; 128], [0; 128], 0);
    for value in values {
        singles[value] += 1;
        (0..128).for_each(|other| pairs[other ^ value] += singles[other]);
        losses += pairs[value];
    }
    losses
}

fn losing_sizes_of_squares(top: usize) -> usize {
    let mut won = vec![false; top + 1];
    for n in 0..=top {
        if !won[n] {
            squares_up_to(top - n).for_each(|k| won[n + k] = true);
        }
    }
    won.iter().filter(|&&won| !won).count()
}

/// Outcome and length by recursion over sorted heaps, with a hash map. It counts the moves tried.
struct Plain<F> {
    options: F,
    misere: bool,
    known: HashMap<Vec<u8>, (bool, u32)>,
    moves: u64,
}

impl<F: Fn(&[u8]) -> Vec<Vec<u8>>> Plain<F> {
    fn solve(&mut self, mut heaps: Vec<u8>) -> (bool, u32) {
        heaps.sort_unstable();
        if let Some(&value) = self.known.get(&heaps) {
            return value;
        }
        let values: Vec<_> =
            (self.options)(&heaps).into_iter().map(|option| self.solve(option)).collect();
        self.moves += values.len() as u64;
        let fastest = values.iter().filter(|value| !value.0).map(|value| (true, value.1 + 1)).min();
        let slowest = values.iter().map(|value| (false, value.1 + 1)).max();
        let value = fastest.or(slowest).unwrap_or((self.misere, 0));
        self.known.insert(heaps, value);
        value
    }
}

/// Takes up to `most` from one heap. Of equal heaps only one is tried.
fn takes(heaps: &[u8], most: u8) -> Vec<Vec<u8>> {
    let distinct = (0..heaps.len()).filter(|&i| i == 0 || heaps[i] != heaps[i - 1]);
    distinct
        .flat_map(|i| {
            (1..=heaps[i].min(most))
                .map(move |k| [&heaps[..i], &[heaps[i] - k], &heaps[i + 1..]].concat())
        })
        .collect()
}

fn takes_equally(heaps: &[u8]) -> Vec<Vec<u8>> {
    let after = |chosen: usize, k: u8| {
        (0..3).map(|i| heaps[i].checked_sub(k * (chosen >> i & 1) as u8)).collect()
    };
    (1..8).flat_map(|chosen| (1..).map_while(move |k| after(chosen, k))).collect()
}

/// Returns the program's time, and the positions and moves of the game.
fn search(name: &str, rules: &str, heaps: &[u8], most: u8) -> (f64, usize, u64) {
    let texts: Vec<String> = heaps.iter().map(u8::to_string).collect();
    let ours = laststone(&[
        "solve",
        rules,
        &texts.join(" "),
        "--method",
        "search",
        "--json",
        "--max-memory",
        "500M",
    ]);
    let (baseline, (plies, positions, moves)) = measure::function(|| {
        let mut plain = Plain {
            options: |heaps: &[u8]| takes(heaps, most),
            misere: true,
            known: HashMap::new(),
            moves: 0,
        };
        (plain.solve(heaps.to_vec()).1, plain.known.len(), plain.moves)
    });
    assert_eq!(ours.json()["plies"], plies);
    row(name, &ours, baseline);
    (ours.seconds, positions, moves)
}

pub fn run() {
    measure::head(&["Work", "Seconds", "MB", "Plain Rust, seconds", "Times as fast"]);
    batch("Batch: 3 million Nim positions, 3 heaps up to 10^9", 3_000_000, 3, 1_000_000_000);
    batch("Batch: 3 million Nim positions, 3 heaps up to 10^18", 3_000_000, 3, 10u64.pow(18));
    batch("Batch: one position of 200,000 heaps up to 10^18", 1, 200_000, 10u64.pow(18));

    let range = "0..100000";
    let ours =
        laststone(&["table", "take squares", range, range, range, "--sorted", "--count", "--json"]);
    let (baseline, losses) = measure::function(|| sorted_triples_of_squares(100_000));
    assert_eq!(ours.json()["counts"]["loss"], losses);
    row("Project Euler 310: count three heaps of `take squares`", &ours, baseline);

    let (rules, range) = ("wythoff; move a,b,c -> a-k,b-k,c-k for k in 1..a", "0..100");
    let ours =
        laststone(&["table", rules, range, range, range, "--sorted", "--only", "loss", "--json"]);
    let (baseline, stones) = measure::function(|| {
        let mut plain =
            Plain { options: takes_equally, misere: false, known: HashMap::new(), moves: 0 };
        plain.solve(vec![100; 3]);
        plain
            .known
            .iter()
            .filter(|(_, value)| !value.0)
            .flat_map(|(heaps, _)| heaps)
            .map(|&h| u64::from(h))
            .sum::<u64>()
    });
    let table = ours.json();
    let heaps =
        table["rows"].as_array().unwrap().iter().flat_map(|row| row["heaps"].as_array().unwrap());
    assert_eq!(heaps.filter_map(|heap| heap.as_u64()).sum::<u64>(), stones);
    row("Project Euler 260: losing starts of three-heap Wythoff", &ours, baseline);

    let ours = laststone(&[
        "table",
        "take squares",
        "0..10000000",
        "--only",
        "loss",
        "--fields",
        "outcome",
        "--json",
    ]);
    let (baseline, losses) = measure::function(|| losing_sizes_of_squares(10_000_000));
    assert_eq!(ours.json()["counts"]["loss"], losses);
    row("Losing sizes of `take squares` to 10^7", &ours, baseline);

    search("Search: misère Nim 1 3 … 15", "nim; last loses", &[1, 3, 5, 7, 9, 11, 13, 15], u8::MAX);
    let sizes = [68, 122].map(|heap| {
        search(
            &format!("Search: `take 1..3; last loses`, 4 heaps of {heap}"),
            "take 1..3; last loses",
            &[heap; 4],
            3,
        )
    });
    measure::head(&["Positions", "Moves", "Million positions a second", "Million moves a second"]);
    for (seconds, positions, moves) in sizes {
        println!(
            "| {positions} | {moves} | {:.1} | {:.0} |",
            positions as f64 / seconds / 1e6,
            moves as f64 / seconds / 1e6
        );
    }
}
