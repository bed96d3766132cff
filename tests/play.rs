//! `laststone play`, with piped input.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common;

/// Its moves leave the same sizes from different heaps, and the rules remember which.
const LOSSY_MERGE: &str = "move a,b -> a+b-k for k in 1..a; no repeat heap";
/// A merge with a heap of 1 leaves the other heap's size, and still uses that heap.
const KEPT_SIZE: &str = "take 1; move a,b -> a+b-1; no repeat heap";

/// The output of a game that must exit with 0.
fn play(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = common::run_with_input(&[&["play"], arguments].concat(), input);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

/// The events after `start`.
fn events(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = play(&[arguments, &["--json"]].concat(), input);
    output.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What becomes of the last line of `input`, in a game between two people.
fn last_event(rules: &str, heaps: &str, input: &str) -> Value {
    let all = events(&[rules, heaps, "--opponent", "human"], input);
    all[input.lines().count() - 1].clone()
}

#[test]
fn a_lost_game_shows_where_it_was_thrown_away() {
    let game = ["take 1,2; last loses", "5"];
    let text = play(&game, "2\n1\n");
    for line in ["Heap: 5  ● ● ● ● ●", "The computer wins.", "at move 1", "kept the win: take 1"]
    {
        assert!(text.contains(line), "{line} in {text}");
    }
    let end = events(&game, "2\n1\n").pop().unwrap();
    assert_eq!(end["winner"], "second");
    assert_eq!(
        end["mistake"]["better"],
        json!({"to": [4], "text": "take 1", "op": "take", "heap": 1, "amount": 1})
    );
}

#[test]
fn polish_is_read_with_or_without_diacritics_and_so_is_english() {
    let game = ["take 1,2; last loses", "8", "--lang", "pl", "--players", "Pies,Słoń"];
    let text = play(&game, "\u{feff}podpowiedz\r\npodpowiedź\nWEŹ 1\r\n\r\nwez 2\ntake 2\n");
    assert!(text.contains("„weź 1” prowadzi do wygranej"), "{text}");
    assert!(text.contains("Słoń: weź 1") && text.contains("Wygrywa Pies!"), "{text}");
}

#[test]
fn moves_are_read_in_every_spelling() {
    for (rules, heaps, typed, to) in [
        ("nim", "3 4 5", "take 2 from heap 3", json!([3, 4, 3])),
        ("nim", "3 4 5", "from 3 take 2", json!([3, 4, 3])),
        ("nim", "3 4 5", "take from heap 2 3", json!([3, 1, 5])),
        ("nim", "3 4 5", "2 3", json!([3, 4, 3])),
        ("nim", "3 4 5", "5", json!([3, 4, 0])),
        ("nim", "3 3", "1", json!([2, 3])),
        ("nim", "3 3", "take 1 from 2", json!([3, 2])),
        ("nim", "3 4 5", "leave 3,4,1", json!([3, 4, 1])),
        ("+1; *2; win if total > 20", "5", "+1", json!([6])),
        ("+1; *2; win if total > 20", "5", "*2", json!([10])),
        ("+1; *2; win if total > 20", "5 6", "multiply heap 1 by 2", json!([10, 6])),
        ("kayles", "5", "take 1", json!([4])),
        ("kayles", "5", "take 1 leaving 3,1", json!([3, 1])),
        ("wythoff", "1e18 1e18", "take 10^18-1 from both", json!([1, 1])),
        ("euclid", "1e18 7", "leave 1,7", json!([1, 7])),
        ("nim; once: pass", "3 4", "pass", json!([3, 4])),
        ("take 1; once: take 1,2", "5", "once: take 1", json!([4])),
        ("heap 1: take 1; heap 2: take 2", "5 5", "2", json!([5, 3])),
        ("0.F", "7", "take 1 leaving 1,2,3", json!([1, 2, 3])),
        ("moore 2", "1e18 1e18 4", "leave 1,2,4", json!([1, 2, 4])),
        (LOSSY_MERGE, "7 1 1e18", "replace heaps 3 and 1 by 987654321", json!([1, 987654321])),
        ("move a,b -> a+b", "2 3 4", "replace heaps 3 and 1 by 6", json!([3, 6])),
        ("moore 2", "1e18 5 9", "replace heaps 1 and 3 by 7,4", json!([7, 5, 4])),
        (LOSSY_MERGE, "7 1 5", "leave 9,1", json!([9, 1])),
        ("wythoff", "2 5", "(2, 1)", json!([2, 1])),
        ("wythoff", "7 5", "take 2 from heap 1 → (5, 5)", json!([5, 5])),
        ("wythoff", "7 5", "“take 2” -> 7, 3", json!([7, 3])),
        ("wythoff", "7 5", "(7, 5) → (5, 3)", json!([5, 3])),
        ("nim", "3 4 5", "take 2 from the heap with 3 stones", json!([1, 4, 5])),
        ("nim", "3 4 5", "Take away 2 stones from the pile of size 4.", json!([3, 2, 5])),
        ("nim", "3 4 5", "from the 2nd heap, take 1", json!([3, 3, 5])),
        ("nim", "3 4 5", "heap 3: -2", json!([3, 4, 3])),
        ("nim", "3 4 5", "leave 2 in heap 3", json!([3, 4, 2])),
        ("nim", "3 4 5", "take 2, leaving 1", json!([1, 4, 5])),
        ("nim", "1e18 5e17", "leave 5e17,7", json!([7, "500000000000000000"])),
        ("moore 3", "3 4 5", "take 1 from each heap", json!([2, 3, 4])),
        ("moore 2", "0 4 5", "take 1 from both", json!([0, 3, 4])),
        ("moore 2", "3 4 5", "take 2 from heaps 1 and 3", json!([1, 4, 3])),
        ("moore 2", "3 4 5", "replace heaps 3 and 1 by 2,1", json!([1, 4, 2])),
        ("staircase", "3 4 5", "move 1 to heap 1 from heap 2", json!([4, 3, 5])),
        ("staircase", "3 4 5", "2 from 3", json!([3, 6, 3])),
        ("move n -> n-k*k*k for k in 1..n", "1e900", "take 1e900", json!([0])),
        ("multiply 2..1e9", "7", "leave 7e9", json!([7_000_000_000u64])),
        ("move n -> n-11*k for k in 1..n", "1e12", "take 999999999999", json!([1])),
    ] {
        assert_eq!(last_event(rules, heaps, typed)["to"], to, "{rules}: {typed}");
    }
}

#[test]
fn an_illegal_move_is_refused_by_its_cause() {
    for (rules, heaps, typed, cause) in [
        ("take 1,2", "5", "0", "0 is no move"),
        ("take 1,2", "5", "take -1", "negative"),
        ("take 1,2", "5", "1.5", "not a whole number"),
        ("take 1,2", "5", "tkae 1", "Did you mean “take”"),
        ("take 1,2", "5", "6", "only 5 stones"),
        ("take 1,2", "5", "3", "The amount 3 is not allowed"),
        ("take 1,2", "5", "add 1", "no such move"),
        ("nim", "3 0", "1 2", "Heap 2 is empty"),
        ("nim", "3 4", "take 1 from 1e30", "no such heap"),
        ("nim", "3 4", "2", "more than one move"),
        ("take 1..3; no repeat", "9", "2\n2", "may not be repeated"),
        ("take 1..3; no repeat own", "9", "2\n1\n2", "you may not repeat"),
        ("first: take 1; second: take 2", "9", "2", "other player"),
        ("nim; once: pass", "9", "pass\npass", "only once"),
        ("nim; no repeat heap", "3 4", "1 2\n1 2", "just used heap 2"),
        (KEPT_SIZE, "1 5 3", "replace heaps 2 and 1 by 5\ntake 1 from 1", "just used heap 1"),
        (KEPT_SIZE, "1 6", "take 1 from 2\nreplace heaps 2 and 1 by 5", "just used heap 2"),
        (LOSSY_MERGE, "1 2 5", "leave 2,5", "more than one move"),
        (LOSSY_MERGE, "1 1 1", "replace heaps 1 and 4 by 1", "no such heap"),
        (LOSSY_MERGE, "1 1 1", "replace heaps 1 and 2 by 2", "no such move"),
        ("fibonacci", "10", "1\n3", "prev = 1"),
        ("grundy", "6", "split into 3,3", "needs i != n-i"),
        ("grundy", "6", "split into 1,4", "add up to 6"),
        ("moore 2", "3 4 5", "1 1 1 2 1 3", "at most 2 heaps"),
        ("staircase", "3 4 5", "move 1 from 3 to 1", "not neighbours"),
        ("wythoff", "2 5", "2, 1", "type “leave (2, 1)”"),
        ("wythoff", "7 5", "take 2 from heap 1 → (7, 3)", "does not leave the heaps"),
        ("wythoff", "7 5", "take 2 from heap 1 → (5, 5) wins", "wins"),
        ("nim", "5 5", "take 2 from heap 1 → (5, 3)", "does not leave the heaps"),
        ("nim", "3 4 5", "take 1 from the heap with 2 stones", "No heap has exactly 2 stones"),
        ("nim", "3 3 5", "take 1 from the heap of 3", "Several heaps"),
        ("nim", "3 4 5", "take 2 from heap 3 leaving 1", "add up to 3"),
        ("nim", "3000 4", "take 1 001", "no space or comma"),
        ("moore 2", "3 4 5", "take 1 from both", "exactly two heaps"),
        ("moore 2", "3 4 5", "take 1 from each heap", "at most 2 heaps"),
        ("move n -> n-11*k for k in 1..n", "1e12", "take 999999999998", "not allowed"),
        ("move n -> n-2*i-4*j for i in 1..n for j in 1..n", "1e18", "take 10^17+1", "not allowed"),
        (
            "move n -> i,n-7*k-i for k in 1..n for i in 1..n",
            "1e18",
            "take 7e9",
            "more than one move",
        ),
    ] {
        let event = last_event(rules, heaps, typed);
        assert!(event["message"].as_str().is_some_and(|m| m.contains(cause)), "{typed}: {event}");
    }
    let after_bad_bytes = events(&["nim", "1"], b"\xff\xfe\n1\n");
    assert_eq!(after_bad_bytes[0]["event"], "illegal");
    assert_eq!(after_bad_bytes[2]["winner"], "first");
}

#[test]
fn no_word_of_a_move_is_passed_over() {
    for typed in [
        "take 2 to heap 1",
        "add 2 from heap 1",
        "take 2 and 3",
        "take 2 of 3",
        "take 2 by 3",
        "take 2 from 3 stones",
        "take 2 from 3 heaps",
        "take 2 with 3",
        "take 2 from heap 3 into",
        "take 2 from",
        "take 2 1 3",
        "take 2 (3)",
        "take 2, 3",
        "3-2",
        "3*2",
        "move 1 to 2",
        "leave 3 from 4 to 1",
        "pass 1",
        "hint 1",
    ] {
        let event = last_event("moore 2; add 2; multiply 3; staircase; pass", "3 4 5", typed);
        assert_eq!(event["event"], "illegal", "{typed}: {event}");
    }
}

#[test]
fn a_heap_is_named_by_its_size_in_every_language() {
    for (language, typed) in
        [("pl", "weź 2 ze stosu z 3 kamieniami"), ("ru", "взять 2 из кучи с 3 камнями")]
    {
        let all = events(&["nim", "3 4 5", "--opponent", "human", "--lang", language], typed);
        assert_eq!(all[0]["to"], json!([1, 4, 5]), "{typed}");
    }
}

#[test]
fn a_hint_is_accepted_on_a_huge_heap() {
    let game = ["move n -> n-11*k for k in 1..n", "1e12", "--opponent", "human"];
    let hint = events(&game, "hint\n").remove(0);
    assert_eq!(hint["outcome"], "win");
    assert_eq!(events(&game, hint["text"].as_str().unwrap())[0]["to"], hint["to"]);
}

#[test]
fn a_move_that_a_loop_gives_too_can_be_told_from_it() {
    let rules = "move n -> n-11*k for k in 1..n; once: take 22e6";
    let spent = last_event(rules, "1e12", "once: take 22e6");
    assert_eq!(spent["text"], "once: take 22000000");
    assert_eq!(last_event(rules, "1e12", "take 22e6")["text"], "take 22000000");
}

#[test]
fn undo_returns_to_the_persons_last_turn() {
    let all = events(&["take 1,2", "10", "--second"], "undo\n1\nundo\nquit\n1\n");
    assert_eq!(all[0]["to"], json!([9]));
    assert_eq!(all[1]["undone"], 0);
    assert_eq!(all[4], json!({"event": "undo", "undone": 2, "heaps": [9], "turn": "second"}));
    assert_eq!(all[5..], [json!({"event": "quit", "heaps": [9], "turn": "second"})]);
}

#[test]
fn the_perfect_opponent_wins_fastest_and_loses_slowest() {
    assert_eq!(events(&["wythoff", "1e18", "1e18", "--second"], "")[0]["to"], json!([0, 0]));
    assert_eq!(events(&["nim", "4", "4", "--second"], "")[0]["text"], "take 1 from 1");
}

#[test]
fn a_seed_repeats_the_easy_opponents_game() {
    let game =
        |seed| events(&["take 1..9", "90", "--opponent=easy", "--seed", seed], "1\n".repeat(9));
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn an_endless_game_goes_on_until_the_input_ends() {
    let all = events(&["multiply 2", "1e18", "--timeout", "0.02"], "*2\n".repeat(3));
    assert_eq!(all[6]["heaps"], json!(["64000000000000000000"]));
}

#[test]
fn a_game_can_be_drawn_or_over_at_the_start() {
    assert!(play(&["take 1; draw if total == 0", "2"], "1\n").contains("It is a draw."));
    assert!(play(&["nim; last loses", "0"], "").contains("You win!"));
}
