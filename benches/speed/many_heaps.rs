//! Any number of heaps: the rule, one long start, and a batch beside a loop that knows the rule.

use std::io::{BufRead, BufReader, BufWriter, Write};

use serde_json::Value;

use crate::measure::{self, laststone};

const LONG: usize = 100_000;

/// Games of the same kinds as the known ones, and whether they have a proof.
const OTHERS: [(&str, bool); 12] = [
    ("take 1..3; win if smallest == 0", true),
    ("take 1; move a,b -> a*b if a > 0 and b > 0", true),
    ("take 1; move a,b -> a+b; ordered", true),
    ("take odd; move a,b -> a+b if a > 0 and b > 0", true),
    ("leftmost: take 1..3; no repeat", true),
    ("take 1,2 from one or more heaps; last loses", true),
    ("first: take 1,2; second: take 1,3", true),
    ("take 1; draw if count(n == 1) == 2", true),
    ("take 1,2 if total%3 != 0", true),
    ("move n -> i,n-i for i in 1..n-1; win if largest <= 2", true),
    ("take 1; no repeat heap", false),
    ("take 1; take all if n == smallest", false),
];

fn median_and_most(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    format!("{:.3} | {:.3}", seconds[seconds.len() / 2], seconds[seconds.len() - 1])
}

/// A file of rows of random heaps, of which one in 50 is tiny.
fn rows(count: usize, heaps: usize, seed: u64) -> tempfile::NamedTempFile {
    let mut random = fastrand::Rng::with_seed(seed);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut text = BufWriter::new(file.as_file());
    for index in 1..=count * heaps {
        let largest = if random.u8(..50) == 0 { 3 } else { 1_000_000_000 };
        let size = random.u64(1..=largest);
        write!(text, "{size}{}", if index % heaps == 0 { '\n' } else { ' ' }).unwrap();
    }
    text.flush().unwrap();
    drop(text);
    file
}

/// The time for the first of some long starts that is won, with a winning move.
fn long_start(rules: &str) -> Option<f64> {
    (0..8).find_map(|seed| {
        let file = rows(1, LONG + seed as usize, seed);
        let path = file.path().to_str().unwrap();
        let solved = laststone(&["solve", rules, "--batch", path, "--moves", "1", "--json"]);
        let answer = solved.json();
        assert_ne!(answer["outcome"], "unknown", "{rules}");
        answer["winning_moves"][0].is_object().then_some(solved.seconds)
    })
}

fn rules_and_long_starts() {
    let known = include_str!("../../tests/cases/many-heaps.jsonl").lines().map(|line| {
        let game: Value = serde_json::from_str(line).expect("a game is JSON");
        (game["rules"].as_str().unwrap().to_owned(), game["proved"] == true)
    });
    let others = OTHERS.map(|(rules, is_proved)| (rules.to_owned(), is_proved));
    let mut summaries = Vec::new();
    measure::head(&["Rules", "The rule, seconds", "100,000 heaps and a move"]);
    for (name, games) in [("known", known.collect()), ("other", others.to_vec())] {
        let (mut for_rules, mut for_starts) = (Vec::new(), Vec::new());
        for (rules, is_proved) in &games {
            let found = laststone(&["pattern", rules, "1..", "--heap-count", "1..", "--json"]);
            assert_eq!(found.json()["proved"], *is_proved, "{rules}");
            assert!(*is_proved || found.json()["loses"].is_string(), "{rules}");
            let long = if *is_proved { long_start(rules) } else { None };
            let shown = long.map_or(String::new(), |seconds| format!("{seconds:.3}"));
            println!("| `{rules}` | {:.3} | {shown} |", found.seconds);
            for_rules.push(found.seconds);
            for_starts.extend(long);
        }
        let (rule, start) = (median_and_most(for_rules), median_and_most(for_starts));
        summaries.push(format!("| {} {name} games | {rule} | {start} |", games.len()));
    }
    measure::head(&["Games", "The rule: median", "Most", "A long start: median", "Most"]);
    println!("{}", summaries.join("\n"));
}

fn batch(rules: &str, (count, heaps): (usize, usize), loses: fn(&[u64]) -> bool) {
    let file = rows(count, heaps, 1);
    let ours =
        laststone(&["solve", rules, "--batch", file.path().to_str().unwrap(), "--cases", "none"]);
    let (baseline, answers) = measure::function(|| {
        let mut row = Vec::new();
        let answer = |line: std::io::Result<String>| {
            row.clear();
            row.extend(line.unwrap().split(' ').map(|heap| heap.parse::<u64>().unwrap()));
            if loses(&row) { "loss\n" } else { "win\n" }
        };
        BufReader::new(file.reopen().unwrap()).lines().map(answer).collect::<String>()
    });
    assert!(ours.output == answers);
    let ratio = ours.seconds / baseline;
    println!(
        "| `{rules}` | {count} of {heaps} | {:.3} | {baseline:.3} | {ratio:.2} |",
        ours.seconds
    );
}

pub fn run() {
    rules_and_long_starts();
    measure::head(&["Rules", "Rows", "Seconds", "Loop", "Times as long"]);
    for shape in [(1_000_000, 3), (300_000, 10), (30, LONG)] {
        batch("take 1; win if smallest == 0", shape, |heaps| {
            !heaps.contains(&1) && heaps.iter().sum::<u64>() % 2 == 0
        });
        batch("take 1 from one or more heaps", shape, |heaps| {
            heaps.iter().all(|heap| heap % 2 == 0)
        });
        batch("leftmost: take any", shape, |heaps| {
            let ones = heaps.iter().take_while(|&&heap| heap == 1).count();
            (ones % 2 == 0) == (ones == heaps.len())
        });
    }
}
