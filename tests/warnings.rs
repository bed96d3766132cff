//! What the fronts do with rules that have two readings, or a part that is of no use.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::server::Server;
use crate::common::{json, json_with_code, run, run_with_input};

fn warnings(rules: &str, heaps: &str) -> Value {
    json(&["solve", rules, heaps])["warnings"].take()
}

/// What a command that is refused says.
fn refusal(arguments: &[&str]) -> String {
    let refused = run(arguments);
    assert_eq!((refused.code, refused.stdout.as_str()), (2, ""), "{arguments:?}");
    refused.stderr
}

#[test]
fn every_command_and_route_refuses_two_readings() {
    let server = Server::start(&[]);
    let rules = "nim; take 1 to 3";
    for (command, start) in [("solve", "8"), ("table", "1..8"), ("explain", "8"), ("play", "8")] {
        assert!(refusal(&[command, rules, start]).contains("`take 1..3` or `take any`"));
    }
    assert!(refusal(&["survey", "nim; take 1 to m", "--let", "m=3..4"]).contains("`take 1..3`"));
    assert!(refusal(&["solve", rules, "8", "--lang", "pl"]).contains("może ograniczać"));
    let (status, answer) = server.ask("solve", &json!({"rules": rules, "heaps": 8}));
    assert!(status == 400 && answer.to_string().contains("`take 1..3`"), "{answer}");
}

#[test]
fn a_pass_is_refused_for_the_starts_that_meet_it() {
    let rules = "add 1; move n -> 2*n; win if total >= 22";
    assert!(refusal(&["table", rules, "0..21"]).contains("`add 1; move n -> 2*n if n > 0; win"));
    assert_eq!(json(&["table", rules, "1..21"])["rows"].as_array().map(Vec::len), Some(21));

    // With two heaps, one of them can come down to 1 before the game is over.
    let rules = "take 1; move n -> (n+1)/2; win if total <= 20";
    assert!(refusal(&["solve", rules, "30 9"]).contains("allow passes"));
    let rows = run_with_input(&["solve", rules, "--batch", "-"], "21\n30 9\n").stdout;
    assert_eq!(rows, "win\nerror\n");
}

#[test]
fn a_claim_with_two_readings_is_refused() {
    let refused = refusal(&["check", "nim", "0..9", "--loses", "n == 0 or 4"]);
    assert!(refused.contains("`n == 0 or n == 4` or `n == 0 or 4 != 0`"), "{refused}");
    let claim = json_with_code(&["check", "take 1..3", "0..7", "--loses", "n == 0 or n == 4"], 0);
    assert_eq!(claim["holds"], true);
}

#[test]
fn named_numbers_may_make_a_clause_idle_or_a_fraction() {
    for rules in ["take 1 to 5; take m", "bachet; take m", "take 1..(m/2)*2", "take from 3 to m"] {
        let table = json(&["table", rules, "7", "--let", "m=2..7"]);
        assert_eq!(table["rows"].as_array().map(Vec::len), Some(6), "{rules}");
    }
}

#[test]
fn rules_that_say_what_they_mean_get_no_warning() {
    for (rules, heaps) in [
        ("take 1-3", "9"),
        ("take n-1, 2-n%2, (1-n/2), 4-prev", "9"),
        ("add 10-n", "3"),
        ("take 1 if n%2 or n > 5", "9"),
        ("take 1 if prev and n > 0", "9"),
        ("take 1; move n -> n", "9"),
        ("move a,b -> a-1,b-1 if a and b > 0", "3 4"),
        ("take n-prev, prev-n, 4/2*n, 100/3", "9"),
        ("take any if k == 1 or k == 2", "9"),
        ("move n -> (n+1)/2; win if total == 1", "10"),
        // Play never comes to the heap that these would leave as it is.
        ("take 2; move n -> (n+1)/2; win if total <= 4", "30"),
        ("add 1; move n -> 2*n; win if total >= 22", "8"),
        ("take 1; multiply 2 if n < 3", "5"),
        ("0,77", "5"),
        ("take 2; win if total == 5; last loses", "9"),
        ("take powers of 2, 3; take 1, 5, or 6 if n > 5", "9"),
        ("move n -> (n+1)/2; allow passes", "9"),
    ] {
        assert_eq!(warnings(rules, heaps), Value::Null, "{rules}");
    }
}

#[test]
fn every_json_answer_repeats_the_warnings() {
    let server = Server::start(&[]);
    let rules = "0.77; take 3..2";
    for (command, options, mut request) in [
        ("solve", &["3"][..], json!({"heaps": 3})),
        ("explain", &["3"], json!({"heaps": 3})),
        ("tree", &["3"], json!({"heaps": 3})),
        ("table", &["1..3"], json!({"heaps": "1..3"})),
        ("worksheet", &["1..9"], json!({"heaps": "1..9"})),
        ("grundy", &["--to", "9"], json!({"to": 9})),
    ] {
        let done = run(&[&[command, rules, "--json"], options].concat());
        let answer: Value = serde_json::from_str(&done.stdout).unwrap();
        assert_eq!(answer["warnings"], json!(["The range `3..2` is empty."]), "{command}");
        assert!(done.stderr.contains("warning: The range `3..2` is empty."), "{command}");
        request["rules"] = rules.into();
        assert_eq!(server.ask(command, &request).1["warnings"], answer["warnings"], "{command}");
    }
    let rows = run_with_input(&["solve", rules, "--batch", "-", "--json"], "4\n5\n").stdout;
    assert_eq!(rows.matches("is empty").count(), 2);
    assert_eq!(run(&["play", rules, "3", "--json"]).stdout.matches("is empty").count(), 1);
}

#[test]
fn a_hint_keeps_all_of_the_users_numbers() {
    for (typed, fix) in [
        ("1,2,3", "take 1,2,3"),
        ("1 2 3; last loses", "take 1,2,3; last loses"),
        ("4,5,6", "take 4,5,6"),
        ("1..3", "take 1..3"),
        ("1 or 2", "take 1,2"),
        ("take 1-10^9", "1..10^9"),
        ("take 1-2-3", "1,2,3"),
    ] {
        let refused = run(&["solve", typed, "5"]);
        assert!(
            refused.code == 2 && refused.stderr.contains(&format!("`{fix}`")),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn a_game_with_no_target_is_not_told_to_take_longer() {
    for rules in [
        "add 1..10,isqrt(n)",
        "add 1; multiply n; last loses",
        "first: add 1; second: add 2,isqrt(n)",
    ] {
        let stopped = run(&["solve", rules, "0", "--timeout", "0.1"]);
        assert_eq!(stopped.code, 3);
        assert!(
            stopped.stderr.contains("win if") && !stopped.stderr.contains("--timeout"),
            "{rules}"
        );
    }
    let drawn = run(&["solve", "add 1..10", "0"]);
    assert!(drawn.stdout.contains("it is a draw") && drawn.stderr.contains("win if"));
    let has_target = run(&["solve", "add 1..10; win if total^2 >= 1e36", "0", "--timeout", "0.1"]);
    assert!(has_target.stderr.contains("--timeout") && !has_target.stderr.contains("warning"));
}
