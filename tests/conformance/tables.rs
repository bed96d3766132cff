//! Tables: their shared search, their counts without rows, and their patterns.

use fastrand::Rng;
use serde_json::json;

use super::known::{lasker, octal, take_set};
use super::plain::State;
use super::random;
use crate::common;

#[test]
fn rows_of_a_shared_solve_agree_with_plain_search() {
    let mut compared = 0;
    for seed in 0..250 {
        let game = random::game(&mut Rng::with_seed(1 << 32 | seed), 2);
        let starts = (0..=3).flat_map(|a| (1..=5).map(move |b| [a, b]));
        let expected: Option<Vec<_>> =
            starts.map(|heaps| Some((heaps, game.solve(&State::start(&heaps), 400)?))).collect();
        let Some(expected) = expected else { continue };
        let table = common::json(&[
            "table",
            &game.text,
            "0..3",
            "1..5",
            "--fields",
            "outcome,plies,blunder",
        ]);
        let rows = expected.iter().map(|(heaps, answer)| {
            json!({"heaps": heaps, "outcome": answer.outcome, "plies": answer.plies, "blunder": answer.blunder})
        });
        assert_eq!(table["rows"], json!(rows.collect::<Vec<_>>()), "{}", game.text);
        compared += 1;
    }
    assert!(compared > 100);
}

/// A theorem gives these games no lengths, but a forced search does.
#[test]
fn filters_by_length_miss_no_row_of_a_large_game() {
    for (rules, ranges, only) in [
        ("nim", "11000 0..4", "W1,W3,L2"),
        ("nim; last loses", "0..3 0..3 11000", "W1,W2,W4"),
        ("nim", "0..3 0..1 11000", "blunder"),
        ("wythoff", "0..6 11000", "blunder"),
        ("wythoff", "0..6 11000", "W1,W2,W3"),
        ("take 1,n-2,n-3", "40000..40003", "W2,L1"),
    ] {
        let table = ["table", rules, ranges, "--only", only, "--fields", "outcome"];
        let searched = common::json(&[&table[..], &["--method", "search"]].concat());
        assert_eq!(common::json(&table)["rows"], searched["rows"], "{table:?}");
        assert_ne!(searched["matched"], 0, "{table:?}");
    }
    // A proof gives these outcomes. The one W2 adds 1, after which either reply allows a win.
    let race = "add 1; multiply 2; win if total >= 10^9";
    let few = common::json(&["table", race, "499999990..500000005", "--only", "W2"]);
    assert_eq!((&few["matched"], &few["rows"][0]["heaps"]), (&json!(1), &json!([499_999_998])));
    let vast = |only| ["table", "nim", "10^18", "0..100", "--only", only];
    assert_eq!(common::json(&vast("W1"))["rows"][0]["heaps"][1], 0);
    assert_eq!(common::json(&vast("W70"))["rows"][0]["heaps"][1], 69);
    let long = ["table", "nim", "10^18", "5000..5002", "--only", "W5002"];
    assert_eq!(common::json_with_code(&long, 3)["limit"], "length");
}

#[test]
fn a_table_that_is_cut_short_counts_only_its_rows() {
    let table =
        common::json_with_code(&["table", "nim", "0..99999", "0..99999", "--timeout", "0.3"], 3);
    let counted = ["win", "loss"].map(|outcome| table["counts"][outcome].as_u64().unwrap());
    assert_eq!(table["rows"].as_array().unwrap().len() as u64, counted[0] + counted[1]);
}

#[test]
fn counts_without_rows_equal_the_rows_counted() {
    let mut random = Rng::with_seed(7);
    for _ in 0..120 {
        let game = match random.u8(..6) {
            0 => lasker(),
            1 => octal(&mut random),
            _ => take_set(&mut random).last_loses(random.bool()),
        };
        let count = random.usize(1..5);
        let length = [5000, 130, 40, 22][count - 1];
        let range = |_| format!("{}..{}", random.usize(0..6), length + random.usize(0..9));
        let mut arguments =
            [vec!["table".into(), game.text], (0..count).map(range).collect()].concat();
        if random.bool() {
            arguments.push("--sorted".into());
        }
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let visited = common::json(&[&arguments[..], &["--only", "draw"]].concat());
        let counted = common::json(&[&arguments[..], &["--count"]].concat());
        assert_eq!(counted["counts"], visited["counts"], "{arguments:?}");
        assert_eq!(visited["counts"]["unknown"], 0, "{arguments:?}");
    }
}

#[test]
fn proved_patterns_are_true_and_least() {
    let mut random = Rng::with_seed(8);
    let mut proved = 0;
    for _ in 0..80 {
        let text = take_set(&mut random).last_loses(random.bool()).text;
        let fixed = random.usize(0..9).to_string();
        let pattern = &common::json(&["table", &text, &fixed, "3..9", "--count"])["pattern"];
        if pattern["proved"] != true {
            continue;
        }
        proved += 1;
        let table = common::json(&[
            "table", &text, &fixed, "0..400", "--fields", "outcome", "--method", "search",
        ]);
        let loses: Vec<bool> =
            table["rows"].as_array().unwrap().iter().map(|row| row["outcome"] == "loss").collect();
        let repeats = |from: usize, period: usize| {
            (from..loses.len() - period).all(|n| loses[n] == loses[n + period])
        };
        let period = (1..).find(|&period| repeats(200, period)).unwrap();
        let from = (0..).find(|&from| repeats(from, period)).unwrap();
        let losing: Vec<usize> =
            (0..period).filter(|rest| loses[from.div_ceil(period) * period + rest]).collect();
        assert_eq!(
            *pattern,
            json!({"period": period, "from": from, "losing": losing, "proved": true}),
            "{text} beside {fixed}"
        );
    }
    assert!(proved > 40);
}
