//! Batches, tables and search, each beside the plain Rust program that a contestant would write.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};

use crate::measure::{self, Measured, laststone};

pub fn row(name: &str, ours: &Measured, baseline: f64) {
    println!(
        "| {name} | {:.3} | {:.0} | {baseline:.3} | {:.1} |",
        ours.seconds,
        ours.megabytes,
        baseline / ours.seconds
    );
}

fn batch(name: &str, lines: usize, heaps: usize, largest: u64) {
    let mut random = fastrand::Rng::with_seed(1);
    let file = tempfile::NamedTempFile::new().unwrap();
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
    let mut singles = [0; 128];
    let mut pairs = [0; 128];
    let mut losses = 0;
    for value in values {
        singles[value] += 1;
        for other in 0..128 {
            pairs[other ^ value] += singles[other];
        }
        losses += pairs[value];
    }
    losses
}

fn losing_sizes_of_squares(top: usize) -> usize {
    let mut won = vec![false; top + 1];
    for n in 0..=top {
        if !won[n] {
            for k in squares_up_to(top - n) {
                won[n + k] = true;
            }
        }
    }
    won.iter().filter(|&&won| !won).count()
}

/// Outcome and length in misère Kayles, by recursion over sorted heaps with a hash map.
fn misere_kayles(mut heaps: Vec<u8>, known: &mut HashMap<Vec<u8>, (bool, u32)>) -> (bool, u32) {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&value) = known.get(&heaps) {
        return value;
    }
    let mut values = Vec::new();
    for i in (0..heaps.len()).filter(|&i| i == 0 || heaps[i] != heaps[i - 1]) {
        for rest in [1, 2].into_iter().filter_map(|k| heaps[i].checked_sub(k)) {
            let option = |part| [&heaps[..i], &[part, rest - part], &heaps[i + 1..]].concat();
            values.extend((0..=rest / 2).map(|part| misere_kayles(option(part), known)));
        }
    }
    let fastest = values.iter().filter(|value| !value.0).map(|value| (true, value.1 + 1)).min();
    let slowest = values.iter().map(|value| (false, value.1 + 1)).max();
    let value = fastest.or(slowest).unwrap_or((true, 0));
    known.insert(heaps, value);
    value
}

/// Five heaps a row, with every winning move as JSON.
fn batch_with_moves() {
    let mut random = fastrand::Rng::with_seed(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let line = |_| format!("{}\n", [(); 5].map(|()| random.u8(..32).to_string()).join(" "));
    std::fs::write(file.path(), (0..1_000_000).map(line).collect::<String>()).unwrap();
    let path = file.path().to_str().unwrap();
    let ours = laststone(&["solve", "nim", "--batch", path, "--json", "--fields", "outcome,moves"]);
    let answers = tempfile::NamedTempFile::new().unwrap();
    let (baseline, ()) = measure::function(|| {
        let mut out = std::io::BufWriter::new(std::fs::File::create(answers.path()).unwrap());
        for line in BufReader::new(file.reopen().unwrap()).lines() {
            let heaps: Vec<_> =
                line.unwrap().split(' ').map(|heap| heap.parse::<u64>().unwrap()).collect();
            let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
            let mut comma = "";
            let outcome = if sum == 0 { "loss" } else { "win" };
            write!(out, r#"{{"rules":"nim","heaps":{heaps:?},"outcome":"{outcome}","method":"grundy","winning_moves":["#).unwrap();
            for i in
                (0..5).filter(|&i| heaps[i] ^ sum < heaps[i] && !heaps[..i].contains(&heaps[i]))
            {
                let mut to = heaps.clone();
                let heap = i + 1;
                let k = heaps[i] - (heaps[i] ^ sum);
                to[i] -= k;
                write!(out, r#"{comma}{{"to":{to:?},"text":"take {k} from {heap}","op":"take","heap":{heap},"amount":{k}}}"#).unwrap();
                comma = ",";
            }
            writeln!(out, r#"],"more_moves":false}}"#).unwrap();
        }
    });
    assert!(ours.output == std::fs::read_to_string(answers.path()).unwrap().replace(", ", ","));
    row(
        "Batch: a million five-heap Nim positions, `--json --fields outcome,moves`",
        &ours,
        baseline,
    );
}

pub fn run() {
    measure::head(&["Work", "Seconds", "MB", "Plain Rust, seconds", "Times as fast"]);
    batch("Batch: 3 million Nim positions, 3 heaps up to 10^9", 3_000_000, 3, 1_000_000_000);
    batch("Batch: 3 million Nim positions, 3 heaps up to 10^18", 3_000_000, 3, 10u64.pow(18));
    batch("Batch: one position of 200,000 heaps up to 10^18", 1, 200_000, 10u64.pow(18));
    batch_with_moves();

    let range = "0..100000";
    let ours =
        laststone(&["table", "take squares", range, range, range, "--sorted", "--count", "--json"]);
    let (baseline, losses) = measure::function(|| sorted_triples_of_squares(100_000));
    assert_eq!(ours.json()["counts"]["loss"], losses);
    row("Project Euler 310: count three heaps of `take squares`", &ours, baseline);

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

    let ours = laststone(&["solve", "kayles; last loses", "56", "--method", "search", "--json"]);
    let (baseline, (_, plies)) = measure::function(|| misere_kayles(vec![56], &mut HashMap::new()));
    assert_eq!(ours.json()["plies"], plies);
    row("Search with a hash table: misère Kayles, a heap of 56", &ours, baseline);
}
