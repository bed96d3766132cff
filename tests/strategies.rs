//! Strategies and their reasons through the commands: `pattern`, `explain`, `check`, keys and `play`.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::{json, run, run_with_input};

fn ask(command: &str, rules: &str, heaps: &str, more: &[&str]) -> Value {
    json(&[&[command, rules], &heaps.split(' ').collect::<Vec<_>>()[..], more].concat())
}

fn check(rules: &str, heaps: &str, strategy: &str) -> Value {
    let ran = run(&["check", rules, heaps, "--strategy", strategy, "--json"]);
    let answer: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(ran.code, i32::from(answer["holds"] == false), "{rules} by {strategy}");
    answer
}

#[test]
fn each_classroom_game_gets_its_kind_of_argument_and_a_short_right_strategy() {
    for line in include_str!("cases/strategies.tsv").lines().skip(1) {
        let [rules, start, argument, known, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let open = vec!["1.."; start.split(' ').count()].join(" ");
        for (command, heaps) in [("explain", start), ("pattern", &open)] {
            let answer = ask(command, rules, heaps, &[]);
            let strategy =
                answer["strategy"].as_str().unwrap_or_else(|| panic!("{command} {rules}"));
            assert_eq!(answer["argument"], argument, "{command} {rules}");
            assert!(strategy.len() <= 200, "{strategy}");
            assert_eq!(check(rules, heaps, strategy)["holds"], true, "{rules} by {strategy}");
        }
        assert!(
            known.is_empty() || check(rules, &open, known)["holds"] == true,
            "{rules} by {known}"
        );
    }
}

#[test]
fn an_argument_names_the_facts_of_its_own_game() {
    for (rules, heaps, facts) in [
        ("take 1,3,5", "31", &["by an odd amount", "31 is odd"][..]),
        (
            "move n -> i,n-i for i in 1..n-1",
            "10 15 20",
            &["split a heap in two", "45 − 3 = 42 moves"],
        ),
        ("take 2", "7 10", &["3 + 5 = 8 moves"]),
        (
            "take powers of 2",
            "1000",
            &["No power of 2 is a multiple of 3", "begins with “take 1”", "1 or 2, which"],
        ),
        ("take powers of 5,2,3,4", "1000", &["No power of 5 is a multiple of 6"]),
        (
            "take divisors; last loses",
            "60",
            &["An odd number has only odd divisors", "The number is 60"],
        ),
        ("take 1,primes if k < n", "30", &["No prime is a multiple of 4. Nor is 1."]),
        ("take digits", "1234", &["A digit is from 1 to 9", "the last digit"]),
        ("take 1,3,4", "31", &["None leads from a losing remainder to a losing one"]),
        (
            "add 1..4; win if total >= 23",
            "0",
            &["18 loses", "13 loses", "You will leave 3, 8, 13, 18"],
        ),
        (
            "multiply 2..9; win if total >= 4294967295",
            "1",
            &["From 477218589–4294967294, one move wins"],
        ),
        ("take 1..n/2", "100", &["is 2m + 1", "from m + 1 to 2m"]),
        (
            "multiply 2..9; win if total > 1000",
            "1",
            &["From 112–1000, one move wins", "56–111 lose", "4–6 lose"],
        ),
        (
            "take 1; move a,b -> a-1,b-1",
            "7 7",
            &["make both heaps even, then repeat your opponent's move"],
        ),
        (
            "move a,b -> i,b-i for i in 1..b-1",
            "20 21",
            &["An odd heap splits into an odd and an even one"],
        ),
        (
            "move a,b -> a-2*k,b+k for k in 1..a/2",
            "20 5",
            &["by a multiple of 3", "differ by at least 2"],
        ),
        (
            "take 1..3; no repeat",
            "21",
            &["Only 2 cannot be answered in that way", "Later on, it also matters which moves"],
        ),
        ("take 1..4; no repeat", "53", &["As 5 is odd"]),
        (
            "take 1,3,5; win if total <= 4",
            "100",
            &["This is for heaps of 10 or more", "only from 5–9"],
        ),
        ("take 1..3", "20 33", &["the heap with the larger remainder"]),
        ("take 2,4,7", "40", &["the proof is by machine"]),
    ] {
        let lesson = ask("explain", rules, heaps, &[]);
        let text = lesson["text"].as_str().unwrap();
        for fact in facts {
            assert!(text.contains(fact), "{fact}:\n{text}");
        }
        assert_eq!(lesson["argument"].is_null(), text.contains("by machine"), "{text}");
        let place = |words| text.find(words).unwrap_or(0);
        assert!(
            place("Work back from the end")
                <= place("loses exactly when").max(place("To remember")),
            "{text}"
        );
        for language in ["pl", "ru"] {
            let other = ask("explain", rules, heaps, &["--lang", language]);
            assert_eq!(
                (&other["argument"], &other["strategy"]),
                (&lesson["argument"], &lesson["strategy"])
            );
        }
    }
}

#[test]
fn an_argument_says_nothing_of_moves_that_lose_or_are_illegal() {
    for (rules, start, wrong) in [
        ("add 2..5; first to exactly 41 wins", "6", "add 7"),
        ("add 2..5; first to exactly 41 wins", "0", "In the end you leave 41"),
        ("take 2,3; lose if total == 0", "53", "take 2 → 3"),
        ("take 1..3; lose if total%5 == 0", "61", "take 4"),
    ] {
        let lesson = ask("explain", rules, start, &[]);
        let text = lesson["text"].as_str().unwrap().split("The strategy\n").next().unwrap();
        assert!(!text.contains(wrong), "{text}");
    }
}

#[test]
fn rounds_do_not_explain_a_loss_that_is_due_to_a_barred_move() {
    assert!(ask("explain", "take 1..3; no repeat", "41", &["--prev", "1"])["argument"].is_null());
}

#[test]
fn the_strategy_of_a_pattern_is_right_at_the_sizes_that_its_argument_leaves_out() {
    for rules in [
        "add 1; multiply 2; win if total >= 100",
        "add 1; multiply 2; multiply 4; win if total >= 104",
        "take 1,3,5; win if total <= 4",
        "take 1,7; win if total <= 3",
        "add 1,9; win if total >= 61",
    ] {
        let strategy = ask("pattern", rules, "0..", &[])["strategy"].take();
        let strategy = strategy.as_str().unwrap();
        assert_eq!(check(rules, "0..300", strategy)["holds"], true, "{rules} by {strategy}");
    }
}

#[test]
fn an_argument_does_not_depend_on_how_the_rules_are_spelt() {
    for (rules, heaps, argument) in [
        ("move x -> x-j,j for j in 1..x/2", "10 15 20", "fixed-length"),
        ("add 1,2; add 3,4; win if n > 22", "0", "rounds"),
        ("move p,q -> p-2*j,q+j for j in 1..p", "30 5", "difference"),
    ] {
        let found = ask("explain", rules, heaps, &[])["argument"].take();
        assert_eq!(found, argument, "{rules}");
    }
}

#[test]
fn sets_that_are_not_linear_are_answered_at_any_size() {
    for (rules, lost, won) in [
        ("take proper divisors", "10^40+1", "10^40"),
        ("take 1,primes if k < n", "10^40+1", "10^40+2"),
        ("take powers of 1000", "1001*10^40+998", "1001*10^40+1000"),
        ("take digits", "10^40", "10^40+7"),
    ] {
        let outcomes =
            [lost, won].map(|heap| ask("solve", rules, heap, &["--moves", "1"])["outcome"].take());
        assert_eq!(outcomes, ["loss", "win"], "{rules}");
        let found = ask("pattern", rules, "0..", &[]);
        assert!(found["proved"] == true && found["strategy"].is_string(), "{found}");
    }
}

#[test]
fn a_formula_for_people_has_no_quotient_of_a_remainder() {
    for (rules, formula) in [
        ("take 2..5", "n%7 in {0,1}"),
        ("take 30..50; last loses", "n%80 in 30..59"),
        ("take 1,1000", "n%1001%2 == 0 and n%1001 != 1000"),
    ] {
        let found = ask("pattern", rules, "0..", &[])["loses"].take();
        let text = found.as_str().unwrap().replace(['(', ')'], "");
        assert!(text.len() <= formula.len() && !text.contains('/'), "{found}");
        assert_eq!(ask("check", rules, "0..3000", &["--loses", &text])["holds"], true);
    }
}

#[test]
fn a_wrong_strategy_is_shown_where_it_first_fails() {
    let race = "add 1..16; multiply 2; win if total >= 10^18";
    for (rules, heaps, strategy, at, fault, played) in [
        ("take 1..3", "0..", "take n%3", json!([3]), "no-move", Value::Null),
        ("take 1..3", "21", "take 1", json!([2]), "mistake", json!("take 1")),
        (
            "take 1..3",
            "0..",
            "take n%4; take 1 if n == 10^15+2",
            json!([1_000_000_000_000_002_u64]),
            "mistake",
            json!("take 1"),
        ),
        ("nim", "0.. 0..", "move a,b -> b,b if a > b+1", json!([0, 1]), "no-move", Value::Null),
        (
            "take 1..3; add 1 if odd",
            "8",
            "take n%4; add 1 if n%4 == 3",
            json!([3]),
            "endless",
            json!("add 1"),
        ),
        ("take 1,2", "0..", "take n%3; take 4 if n%3 == 1", json!([4]), "illegal", json!("take 4")),
        (race, "1..", "multiply 2", json!([1]), "mistake", json!("multiply by 2")),
    ] {
        let answer = check(rules, heaps, strategy);
        let found = &answer["counterexample"];
        assert_eq!(answer["holds"], false, "{strategy}");
        assert_eq!(
            (&found["heaps"], &found["fault"], &found["move"]["text"]),
            (&at, &json!(fault), &played),
            "{strategy}"
        );
    }
    let text = run(&["check", "take 1..3", "9", "--strategy", "take 1"]).stdout;
    assert!(text.contains("A game from 9") && text.contains("Opponent: take 1 → 0"), "{text}");
}

#[test]
fn a_strategy_may_answer_the_last_move() {
    assert_eq!(check("take 1..3", "4*10^17", "take 4-prev")["holds"], true);
    assert_eq!(check("take 1..3", "21", "opening: take 1; take 4-prev")["holds"], true);
    assert_eq!(check("take 1..3", "21", "opening: take 2; take 4-prev")["holds"], false);
}

#[test]
fn check_wants_a_claim_or_a_strategy() {
    for more in
        [&[][..], &["--loses", "n%3 == 0", "--strategy", "take n%3"], &["--strategy", "take"]]
    {
        let ran = run(&[&["check", "take 1,2", "0..9"], more].concat());
        assert!(ran.code == 2 && ran.stdout.is_empty(), "{more:?}");
    }
}

#[test]
fn a_key_gives_the_argument_of_the_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.txt");
    run(&["worksheet", "take powers of 2", "5..60", "--seed", "1", "-o", path.to_str().unwrap()]);
    let key = std::fs::read_to_string(path).unwrap().replace('\n', " ");
    assert!(key.contains("No power of 2 is a multiple of 3"), "{key}");
}

#[test]
fn a_hint_comes_in_stages_and_why_judges_the_last_moves() {
    let events = |arguments: &[&str], typed: &str| -> Vec<Value> {
        let lines = run_with_input(&[&["play"], arguments, &["--json"]].concat(), typed).stdout;
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let hints = events(&["nim", "3", "4", "5"], "hint\nhint\nhint\nhint\n");
    let stages: Vec<_> = hints.iter().filter_map(|event| event["stage"].as_str()).collect();
    assert_eq!(stages, ["idea", "heap", "move", "move"]);
    let said = |index: usize| hints[index]["message"].as_str().unwrap();
    assert!(
        !said(1).contains("heap 1") && said(2).contains("heap 1") && !said(2).contains("take 2")
    );
    assert!(said(3).contains("take 2 from heap 1") && hints[1]["text"] == "take 2 from 1");

    let game = events(&["take powers of 2", "1000"], "hint\ntake 2\nwhy\n");
    assert!(
        game[1]["message"].as_str().unwrap().contains("a multiple of 3") && game[1]["amount"] == 1
    );
    let why =
        game.iter().find(|event| event["event"] == "why").unwrap()["message"].as_str().unwrap();
    for part in [
        "a mistake",
        "“take 1”, which leaves 999",
        "keeps the win",
        "No power of 2 is a multiple of 3",
    ] {
        assert!(why.contains(part), "{part}: {why}");
    }
}
