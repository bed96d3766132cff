//! Any number of heaps, through the real binary.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::{json, json_with_code, run, run_with_input};

const FIRST_EMPTY: &str = "take 1; win if smallest == 0";
const GREEDY: &str = "take any if n == largest";
const ANY_NUMBER: [&str; 3] = ["1..", "--heap-count", "1.."];
const UNKNOWN: i32 = 3;

fn cases() -> impl Iterator<Item = Value> {
    include_str!("cases/many-heaps.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

fn of_any_number<'a>(command: &'a str, rules: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&[command, rules], &ANY_NUMBER[..], more].concat()
}

#[test]
fn long_starts_get_their_outcome_and_a_winning_move() {
    for case in cases() {
        for start in case["starts"].as_array().unwrap() {
            let mut arguments = vec!["solve", case["rules"].as_str().unwrap(), "--moves", "1"];
            arguments.extend(
                start["heaps"].as_array().unwrap().iter().map(|part| part.as_str().unwrap()),
            );
            let answer = json(&arguments);
            assert_eq!(answer["outcome"], start["outcome"], "{arguments:?}");
            let moves = answer["winning_moves"].as_array().unwrap().len();
            assert_eq!(moves, usize::from(start["outcome"] == "win"), "{arguments:?}");
        }
    }
}

#[test]
fn each_rule_is_proved_or_observed_as_marked() {
    for case in cases() {
        let rules = case["rules"].as_str().unwrap();
        let is_proved = case["proved"] == true;
        let answer = json_with_code(
            &of_any_number("pattern", rules, &[]),
            if is_proved { 0 } else { UNKNOWN },
        );
        assert_eq!(answer["proved"], is_proved, "{rules}");
        assert_eq!(answer["proved_heaps"].as_u64() >= Some(3), !is_proved, "{rules}");
        let Some(known) = case["loses"].as_str() else { continue };
        let found = answer["loses"].as_str().unwrap_or_else(|| panic!("{rules}"));
        assert!(found.len() <= known.len() + 4, "{rules}: {found}");
        for formula in [known, found] {
            let checked =
                json(&["check", rules, "1..6", "--heap-count", "1..6", "--loses", formula]);
            assert_eq!(checked["holds"], true, "{rules}: {formula}");
        }
    }
}

#[test]
fn the_rule_is_said_in_words_with_its_strategy() {
    let answer = json(&of_any_number("pattern", FIRST_EMPTY, &[]));
    let words = answer["words"].as_str().unwrap();
    assert!(
        words.contains("no heap is a single stone and the total number of stones is even"),
        "{words}"
    );
    assert!(words.contains("proved for any number of heaps"), "{words}");
    let strategy = answer["strategy"].as_str().unwrap();
    assert_eq!(
        json(&["check", FIRST_EMPTY, "0..5", "--heap-count", "1..5", "--strategy", strategy])["holds"],
        true
    );
    for language in ["pl", "ru"] {
        let said = json(&of_any_number("pattern", FIRST_EMPTY, &["--lang", language]));
        assert!(!said["words"].as_str().unwrap().contains("heap"), "{said}");
    }
}

#[test]
fn a_rule_without_a_formula_is_a_table_that_gives_the_outcomes() {
    let rules = "leftmost: take any";
    let table = &json(&of_any_number("pattern", rules, &[]))["heap_automaton"];
    assert_eq!(
        (&table["threshold"], &table["period"], &table["letters"]),
        (&json!(2), &json!(1), &json!([1, 2]))
    );
    for heaps in [&[1, 1, 5][..], &[1, 7, 1, 1], &[1, 1, 1, 1], &[1, 1, 1], &[9, 1]] {
        let step = |state: usize, &heap: &usize| {
            table["transitions"][state][heap.min(2) - 1].as_u64().unwrap() as usize
        };
        let solved = json(&["solve", rules, &format!("{heaps:?}"), "--method", "search"]);
        assert_eq!(table["outputs"][heaps.iter().fold(0, step)], solved["outcome"], "{heaps:?}");
    }
    assert!(run(&of_any_number("pattern", rules, &[])).stdout.contains("after the last heap"));
}

#[test]
fn theorems_give_their_rule_for_any_number_of_heaps() {
    for (rules, loses) in [
        ("nim", json!("nimsum == 0")),
        ("nim; last loses", json!("nimsum == (largest <= 1)")),
        ("take 1", json!("total%2 == 0")),
        ("take 1..1000", Value::Null),
        ("kayles", Value::Null),
        ("moore 2", Value::Null),
    ] {
        let answer = json(&of_any_number("pattern", rules, &[]));
        assert_eq!((&answer["proved"], &answer["loses"]), (&json!(true), &loses), "{rules}");
    }
}

#[test]
fn a_claim_is_proved_refuted_or_left_open_for_any_number_of_heaps() {
    let claim = |rules, loses, code| {
        json_with_code(&of_any_number("check", rules, &["--loses", loses]), code)
    };
    assert_eq!(claim(FIRST_EMPTY, "smallest > 1 and total%2 == 0", 0)["holds"], true);
    assert_eq!(claim("nim", "nimsum == 0", 0)["holds"], true);
    let wrong = claim(FIRST_EMPTY, "total%2 == 0", 1)["counterexample"].clone();
    assert_eq!((&wrong["heaps"], &wrong["smallest"]), (&json!([1, 1]), &json!(true)));
    let long = claim(FIRST_EMPTY, "smallest > 1 and total%2 == 0 and heaps != 50", 1);
    assert_eq!(long["counterexample"]["heaps"], json!(vec![2; 50]));
    let open = claim(GREEDY, "count(n == largest)%2 == 0", UNKNOWN);
    assert!(open["holds"].is_null() && open["proved_heaps"].as_u64() >= Some(3), "{open}");
}

/// Each is the parity of the total on every small position.
#[test]
fn a_rule_that_breaks_late_gets_no_false_proof() {
    for (rules, breaks_at) in [
        ("take 1; win if count(n == 0) == 30", "[1]*31"),
        ("take 1; win if heaps == 40 and total == 3", "[0]*39 4"),
        ("take 1; win if largest == 77", "78"),
        ("take 1; take 2 if n == 1000", "1000"),
        ("take 1; take 2 if total == 10^12", "10^12"),
    ] {
        let arguments = [
            "check",
            rules,
            "0..",
            "--heap-count",
            "1..",
            "--loses",
            "total%2 == 0",
            "--timeout",
            "2",
            "--json",
        ];
        let checked: Value = serde_json::from_str(&run(&arguments).stdout).unwrap();
        assert_ne!(checked["holds"], true, "{rules}");
        let arguments =
            ["pattern", rules, "0..", "--heap-count", "1..", "--timeout", "2", "--json"];
        let stated: Value = serde_json::from_str(&run(&arguments).stdout).unwrap();
        assert!(stated["proved"] == false || stated["loses"] != "total%2 == 0", "{rules}");
        let solved = json(&["solve", rules, breaks_at]);
        let total: u64 =
            solved["heaps"].as_array().unwrap().iter().map(|heap| heap.as_u64().unwrap()).sum();
        assert_eq!(solved["outcome"] == "loss", total % 2 == 1, "{rules}");
    }
}

#[test]
fn a_guess_stands_beside_an_unknown_outcome_and_never_in_its_place() {
    for (heaps, guess) in [("[1e9]*6 7 8 9", "loss"), ("[1e9]*7 7 8 9", "win")] {
        let answer = json_with_code(&["solve", GREEDY, heaps, "--timeout", "0.3"], UNKNOWN);
        assert_eq!((&answer["outcome"], &answer["guess"]), (&json!("unknown"), &json!(guess)));
    }
    assert!(json(&["solve", GREEDY, "[2]*6"]).get("guess").is_none());
    let said = run(&["solve", GREEDY, "[1e9]*6", "--timeout", "0.3"]).stdout;
    assert!(said.contains("unknown") && said.contains("is not proved"), "{said}");
}

/// A look ahead copies the position for each winning move.
#[test]
fn the_length_of_a_long_start_is_given_up_within_the_memory() {
    for count in [230, 27543] {
        let heaps = format!("[3]*3 [248526457]*{count} [739574574]*3");
        let limits = ["--max-memory", "60M", "--timeout", "1"];
        let answer = json(
            &[&["solve", FIRST_EMPTY, &heaps, "--fields", "outcome,plies"], &limits[..]].concat(),
        );
        assert_ne!(answer["outcome"], "unknown");
        assert_eq!(answer["plies"], Value::Null);
    }
}

#[test]
fn a_lesson_states_the_rule_and_ends_with_what_to_leave() {
    let lesson = run(&["explain", FIRST_EMPTY, "[200]*5"]).stdout.replace('\n', " ");
    assert!(lesson.contains("proved for any number of heaps"), "{lesson}");
    assert!(
        lesson.contains("To remember: always move so that afterwards some heap is empty"),
        "{lesson}"
    );
}

#[test]
fn lists_repeat_wherever_heaps_are_typed() {
    for (typed, heaps) in [
        ("[3]*2", json!([3, 3])),
        ("[1, 2] * 2 5", json!([1, 2, 1, 2, 5])),
        ("[5,6] + [1e3]*2", json!([5, 6, 1000, 1000])),
        ("([2]*2, 4)", json!([2, 2, 4])),
        ("[7]*0 4", json!([4])),
        ("2*[3] + 2 * [4] 2*3", json!([3, 3, 4, 4, 6])),
    ] {
        assert_eq!(json(&["solve", "nim", typed])["heaps"], heaps, "{typed}");
        let row = run_with_input(&["solve", "nim", "--batch", "-", "--json"], format!("{typed}\n"));
        assert_eq!(serde_json::from_str::<Value>(&row.stdout).unwrap()["heaps"], heaps, "{typed}");
    }
    assert_eq!(
        json(&["table", "nim", "[0..2]*3"]),
        json(&["table", "nim", "0..2", "0..2", "0..2"])
    );
    for (typed, cause) in [
        ("[1]*1e9", "at most 10000000 heaps"),
        ("[1e9999]*1e7", "at most"),
        ("[1]*3+2", "how many times"),
        ("[1]*n", "how many times"),
        ("[-1]*2", "-1"),
        ("2*[1]*3", "*3"),
        ("2*3*[1]", "2*3*"),
    ] {
        let refused = run(&["solve", "nim", typed]);
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{typed}: {}", refused.stderr);
    }
}

#[test]
fn a_batch_of_long_rows_is_held_a_row_at_a_time() {
    let rows = "[1]*300001\n".repeat(100);
    let answered = run_with_input(&["solve", "nim", "--batch", "-", "--max-memory", "64M"], rows);
    assert_eq!(answered.stdout, "win\n".repeat(100), "{}", answered.stderr);
}

#[test]
fn a_name_that_the_user_binds_wins_over_a_new_word() {
    let same = |typed: &[&str], plain: &str| {
        let outcomes = |arguments: &[&str]| {
            json(&[&["table"], arguments, &["0..4", "0..4"]].concat())["rows"].clone()
        };
        assert_eq!(outcomes(typed), outcomes(&[plain]), "{typed:?}");
    };
    same(&["move count,sum -> count-1,sum if count > sum"], "move a,b -> a-1,b if a > b");
    same(&["move heaps,nimsum -> heaps-nimsum,0 if nimsum > 0"], "move a,b -> a-b,0 if b > 0");
    same(&["take 1..heaps", "--let", "heaps=3"], "take 1..3");
}

#[test]
fn a_heap_count_that_cannot_be_meant_is_refused() {
    for arguments in [
        &["pattern", "nim", "1..", "1..", "--heap-count", "1.."][..],
        &["pattern", "nim", "1..", "--heap-count", "0"],
        &["pattern", "nim", "1..", "--heap-count", "1..", "--sorted"],
        &["pattern", "nim", "1..", "--heap-count", "many"],
        &["check", "nim", "1..", "--heap-count", "1..", "--loses", "a == b"],
        &["pattern", "take 1; win if n == 3", "1..", "--heap-count", "1.."],
    ] {
        assert_eq!(run(arguments).code, 2, "{arguments:?}");
    }
}

#[test]
fn heaps_is_not_taken_for_a_list() {
    for (typed, meant) in [
        ("min(heaps)", "smallest"),
        ("max(heaps)", "largest"),
        ("xor(heaps)", "nimsum"),
        ("sum(heaps)", "total"),
        ("count(0)", "count(n == 0)"),
    ] {
        let refused = run(&["solve", &format!("take 1; win if {typed} == 1"), "3", "4"]);
        assert_eq!(refused.code, 2, "{typed}");
        assert!(refused.stderr.contains(meant), "{}", refused.stderr);
    }
}

#[test]
fn a_formula_that_fails_on_long_rows_gives_no_guess() {
    let rules = "take 1; win if count(n == 0) >= 40";
    let answer = json_with_code(&["solve", rules, "[1000]*40", "--timeout", "0.3"], UNKNOWN);
    assert!(answer.get("guess").is_none(), "{answer}");
}

#[test]
fn a_move_on_an_inner_heap_is_refused_with_the_heaps_at_the_ends() {
    let arguments = ["play", "leftmost: take 1,2; rightmost: take 1", "0", "3", "4", "5"];
    let said = run_with_input(&arguments, "take 1 from 3\n").stdout;
    assert!(said.contains("may use now: 2, 4."), "{said}");
}
