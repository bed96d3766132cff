//! The names and lists of moves, in cases that were once wrong. `conformance` has the general tests.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::server::Server;
use crate::common::{json, run, run_with_input};

fn texts(moves: &Value) -> Vec<&str> {
    moves.as_array().unwrap().iter().map(|named| named["text"].as_str().unwrap()).collect()
}

/// The events of a game between two people, after `start`.
fn events(rules: &str, heaps: &str, input: &str) -> Vec<Value> {
    let output = run_with_input(&["play", rules, heaps, "--opponent", "human", "--json"], input);
    output.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_move_is_named_by_the_clause_that_allows_it() {
    let first = |rules, heaps| json(&["solve", rules, heaps])["winning_moves"][0].take();
    assert_eq!(
        first("take 1; divide 2", "300 200"),
        json!({"to": [150, 200], "text": "divide by 2 in 1", "op": "divide", "heap": 1, "amount": 2})
    );
    for (rules, heaps, named) in [
        ("staircase", "0 1e18", json!(["move", null, null])),
        ("move n -> n-k for k in 1..2", "1e18", json!(["move", 1, null])),
        ("euclid", "7 1e18", json!(["move", 2, null])),
        ("moore 2", "0 1e6", json!(["take", 2, 1_000_000])),
        ("moore 2; no repeat", "1", json!(["move", 1, null])),
        ("kayles", "1000001", json!(["take", 1, 1])),
    ] {
        let found = first(rules, heaps);
        assert_eq!(json!([found["op"], found["heap"], found["amount"]]), named, "{rules}");
    }
}

#[test]
fn a_hint_can_be_played() {
    for (rules, heaps) in [
        ("take 1; divide 2", "300 200"),
        ("move n -> i,n-i for i in 1..n-1 if i > n-i", "1001 7"),
        // The amounts that leave a small heap lie beyond the first 50,000.
        ("move n -> n/k for k in 2..n", "200000 2"),
    ] {
        let hint = events(rules, heaps, "hint\n").remove(0);
        let played = events(rules, heaps, hint["text"].as_str().unwrap()).remove(0);
        assert_eq!((&played["event"], &played["to"]), (&json!("move"), &hint["to"]), "{hint}");
    }
    assert_eq!(events("0.04", "1000", "take 2")[0]["event"], "illegal");
}

#[test]
fn moves_that_leave_different_last_moves_have_different_names() {
    let moves = events("take 1; move n -> n-1; no repeat", "5", "moves\n").remove(0);
    assert_eq!(texts(&moves["moves"]), ["take 1", "leave 4"]);
    let moves = events("take 1; move n -> n-2; no repeat", "5", "moves\n").remove(0);
    assert_eq!(texts(&moves["moves"]), ["take 1", "take 2"]);
}

#[test]
fn all_moves_lists_mirror_images() {
    let listed = |more: &[&str]| json(&[&["solve", "nim"], more].concat());
    assert_eq!(texts(&listed(&["3 3 3"])["winning_moves"]), ["take 3 from 1"]);
    let all = listed(&["3 3 3", "--all-moves"]);
    assert_eq!(texts(&all["winning_moves"]), ["take 3 from 1", "take 3 from 2", "take 3 from 3"]);
    let many = listed(&[&"1e18 ".repeat(151), "--all-moves"]);
    assert_eq!((texts(&many["winning_moves"]).len(), &many["more_moves"]), (151, &json!(false)));
    assert_eq!(listed(&["3 3 3", "--all-moves", "--moves", "2"])["more_moves"], true);
}

#[test]
fn fields_choose_what_solve_gives() {
    let answer = |fields| json(&["solve", "nim", "1", "2", "--fields", fields]);
    assert_eq!(
        answer("outcome"),
        json!({"rules": "nim", "heaps": [1, 2], "outcome": "win", "method": "grundy"})
    );
    assert_eq!(
        answer("class,blunder,grundy"),
        json!({"rules": "nim", "heaps": [1, 2], "class": "W2", "blunder": true, "grundy": 3, "method": "grundy"})
    );
    assert_eq!(texts(&answer("moves")["winning_moves"]), ["take 1 from 2"]);
    // Without the Grundy value, the sieve is enough.
    assert_eq!(json(&["solve", "take squares", "99", "--fields", "outcome"])["method"], "sieve");
    let text = run(&["solve", "nim", "1", "2", "--fields", "outcome"]).stdout;
    assert!(
        text.contains("and wins") && !text.contains("take 1") && !text.contains("W2"),
        "{text}"
    );
    assert!(run(&["solve", "nim", "1", "--fields", "move"]).stderr.contains("or moves"));
}

#[test]
fn the_board_has_every_move() {
    let server = Server::start(&[]);
    let board = |rules, heaps| server.ask("position", &json!({"rules": rules, "heaps": heaps})).1;
    let wythoff = board("wythoff", "5 7");
    assert_eq!(texts(&wythoff["moves"]).len(), 17);
    assert!(texts(&wythoff["moves"]).contains(&"take 2 from both"));
    assert_eq!(texts(&board("moore 2", "2 3 4 5")["moves"]).len(), 85);
    assert_eq!(texts(&board("take 1; divide 2", "2")["moves"]), ["take 1", "divide by 2"]);
}

#[test]
fn a_capped_list_begins_with_the_winning_moves() {
    let server = Server::start(&[]);
    let board = |rules, heaps| server.ask("position", &json!({"rules": rules, "heaps": heaps})).1;
    let nim = board("nim", "1000 400");
    assert_eq!((texts(&nim["moves"]).len(), &nim["more_moves"]), (300, &json!(true)));
    assert_eq!(
        json!([nim["moves"][0]["text"], nim["moves"][0]["mark"]]),
        json!(["take 600 from 1", "forced"])
    );
    let drawn = board("take any; draw if total == 1; lose if total == 0", "500");
    assert_eq!(drawn["moves"][0]["mark"], "holding");
    assert_eq!(events("nim", "1000 400", "moves\n")[0]["moves"][0]["text"], "take 600 from 1");
    let tree = json(&["tree", "nim", "100", "40", "--max-nodes", "9"]);
    assert_eq!((texts(&tree["edges"])[0], texts(&tree["edges"]).len()), ("take 60 from 1", 8));
    let lesson = run(&["explain", "take any if prime(n) or k > 5; win if total == 3", "40"]).stdout;
    let (_, first_moves) = lesson.split_once("some of the first moves").unwrap();
    assert!(first_moves.lines().take(5).any(|line| line.contains("take 37")), "{lesson}");
}

#[test]
fn order_is_said_to_matter_where_it_does() {
    let says = |arguments: &[&str], words| run(arguments).stdout.replace('\n', " ").contains(words);
    let row = "ordered; move a,b -> a-k,b+k for k in 1..a-1";
    assert!(!says(&["explain", row, "3", "0"], "order of the heaps"));
    assert!(says(&["explain", "nim", "1", "2"], "order of the heaps"));
    assert!(!says(&["explain", row, "3", "0"], "another order"));
    assert!(says(&["explain", "nim", "1", "2"], "another order"));
}

/// The divisor is not among the amounts that the sizes before and after the move suggest.
#[test]
fn a_sieve_names_a_division_by_a_large_number() {
    let rules = "take squares; divide divisors";
    let answer = json(&["solve", rules, "1000006", "--all-moves", "--fields", "outcome,moves"]);
    assert_eq!((&answer["method"], &answer["more_moves"]), (&json!("sieve"), &json!(false)));
    assert!(texts(&answer["winning_moves"]).contains(&"divide by 500003"), "{answer}");
}
