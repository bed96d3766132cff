//! Rules that probably say something else, and hints that must not change the game.
#![cfg(feature = "cli")]

mod common;
#[path = "common/server.rs"]
mod server;

use common::{json, json_with_code, run, run_with_input};
use serde_json::{Value, json};

fn warnings(rules: &str, heaps: &str) -> Value {
    json(&["solve", rules, heaps])["warnings"].take()
}

#[test]
fn a_likely_slip_gets_its_fix_and_the_fix_gets_no_warning() {
    for (rules, heaps, slip, fix) in [
        ("take 1-n/2", "9", "1-n/2", "1..n/2"),
        ("take 2–n-1", "9", "2–n-1", "2..n-1"),
        ("opening: take 1; take 1-2*prev", "9", "1-2*prev", "1..2*prev"),
        ("move a,b -> a-k,b for k in 1-b if k > 0", "3 4", "1-b", "1..b"),
        ("take 1; win if total == 3 or 4", "9", "total == 3 or 4", "total == 3 or total == 4"),
        ("take 1; win if total = (3 or 4)", "9", "total = (3 or 4)", "total == 3 or total == 4"),
        (
            "take 1 if n%5 != 1 or 2 or 3",
            "9",
            "n%5 != 1 or 2 or 3",
            "n%5 != 1 and n%5 != 2 and n%5 != 3",
        ),
        ("move a,b -> a-1,b if a or b == 3", "3 4", "a or b == 3", "a == 3 or b == 3"),
        ("take 2; move n -> (n+1)/2", "9", "move n -> (n+1)/2", "move n -> (n+1)/2 if n > 1"),
        ("move n -> n/2; win if total <= 20", "30 7", "move n -> n/2", "move n -> n/2 if n > 0"),
        ("move a,b -> a-b,b", "9 4", "move a,b -> a-b,b", "move a,b -> a-b,b if a-b != a"),
        ("4,5", "9", "4,5", "take 4,5"),
        ("take n/3-n/2", "9", "n/3-n/2", "n/3..n/2"),
        (
            "take any if k == 1 or k == 2 or 3",
            "9",
            "k == 1 or k == 2 or 3",
            "k == 1 or k == 2 or k == 3",
        ),
        ("take any if 1 < k < 4 or 7", "9", "1 < k < 4 or 7", "1 < k < 4 or k < 7"),
        ("take any if k == 1 or n", "9", "k == 1 or n", "k == 1 or k == n"),
        ("take any if k != 2 or k != 3", "9", "k != 2 or k != 3", "k != 2 and k != 3"),
        ("take 1..2/3*n", "9", "2/3*n", "2*n/3"),
        ("multiply 3/2; win if total > 50", "9", "multiply 3/2", "move n -> n*3/2"),
        (
            "move n -> k for k in divisors",
            "9",
            "move n -> k for k in divisors",
            "move n -> k for k in divisors if k != n",
        ),
    ] {
        let found = warnings(rules, heaps);
        assert!(
            found[0].as_str().is_some_and(|w| w.contains(&format!("`{fix}`"))),
            "{rules}: {found}"
        );
        assert_eq!(found[1], Value::Null, "{rules}");
        assert_eq!(warnings(&rules.replace(slip, fix), heaps), Value::Null, "{fix}");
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
    ] {
        assert_eq!(warnings(rules, heaps), Value::Null, "{rules}");
    }
}

#[test]
fn last_loses_is_doubted_where_a_move_is_always_left() {
    assert!(warnings("race 21; last loses", "0").to_string().contains("changes nothing"));
    assert!(warnings("take 2; win if total == 5; last loses", "9").is_null());
}

#[test]
fn a_list_that_may_be_two_things_is_doubted() {
    assert!(warnings("take powers of 2 or 3", "9").to_string().contains("`powers of 3`"));
    assert!(warnings("take 1, or 2 if n > 5", "9").to_string().contains("about all of"));
    assert!(warnings("take powers of 2, 3; take 1, 5, or 6 if n > 5", "9").is_null());
}

#[test]
fn a_warning_changes_no_answer() {
    assert_eq!(json(&["solve", "take 1-n/2", "9"])["plies"], 0);
    assert_eq!(json(&["solve", "take 1; win if total == 3 or 4", "9"])["plies"], 0);
    assert_eq!(json(&["solve", "move n -> (n+1)/2", "9"])["outcome"], "draw");
}

#[test]
fn every_json_answer_repeats_the_warnings() {
    let (server, rules) = (server::Server::start(&[]), "0.77; take 3..2");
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

    let claim = json_with_code(&["check", "nim", "0..9", "--loses", "n == 0 or 4"], 1);
    assert!(claim["warnings"][0].as_str().unwrap().contains("`n == 0 or n == 4`"));
    let request = json!({"rules": "nim", "heaps": "0..9", "loses": "n == 0 or 4"});
    assert_eq!(server.ask("check", &request).1, claim);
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
    for rules in ["add 1..10", "add 1; multiply 2; last loses", "first: add 1; second: add 2"] {
        let stopped = run(&["solve", rules, "0", "--timeout", "0.1"]);
        assert_eq!(stopped.code, 3);
        assert!(
            stopped.stderr.contains("win if") && !stopped.stderr.contains("--timeout"),
            "{rules}"
        );
    }
    let has_target = run(&["solve", "add 1..10; win if total^2 >= 1e36", "0", "--timeout", "0.1"]);
    assert!(has_target.stderr.contains("--timeout") && !has_target.stderr.contains("warning"));
}
