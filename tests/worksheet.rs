//! Worksheets, with every key checked against `solve`.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common;
use crate::common::{json, json_with_code, run};

const GAMES: [&[&str]; 8] = [
    &["take 1,2; last loses", "3..20"],
    &["nim; last loses", "1..7", "1..7", "1..7"],
    &["take 1,5,6", "1..30"],
    &["grundy", "3..12"],
    &["wythoff", "1..9", "1..9"],
    &["add 1; multiply 2; win if total >= 22", "1..30"],
    &["take 1..3; draw if total == 5", "0..20"],
    &["nim", "1..1e30", "1..1e30"],
];

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn worksheet(game: &[&str], options: &[&str]) -> Value {
    json(&[&["worksheet"], game, options].concat())
}

fn solve(rules: &str, heaps: &Value) -> Value {
    let heaps: Vec<String> =
        list(heaps).iter().map(|heap| heap.to_string().replace('"', "")).collect();
    json(&["solve", rules, &heaps.join(" ")])
}

fn number(value: &Value) -> u128 {
    value.to_string().trim_matches('"').parse().unwrap()
}

fn check_sizes(rules: &str, exercise: &Value, field: &str, wanted: &str) {
    let mut heaps = exercise["heaps"].clone();
    let index = number(&exercise["heap"]) as usize - 1;
    let sizes = (number(&heaps[index])..=number(&exercise["up_to"])).filter(|size| {
        heaps[index] = size.to_string().into();
        let solution = solve(rules, &heaps);
        assert_ne!(solution["plies"], 0, "{exercise}");
        solution[field] == wanted
    });
    let sizes: Vec<String> = sizes.map(|size| size.to_string()).collect();
    assert_eq!(exercise["answer"], format!("S = {}.", sizes.join(", ")));
}

fn check(rules: &str, exercise: &Value) {
    let solution = solve(rules, &exercise["heaps"]);
    let answer = exercise["answer"].as_str().unwrap();
    let outcome = |heaps: &Value| solve(rules, heaps)["outcome"].clone();
    assert_eq!(exercise["outcome"], solution["outcome"]);
    assert_ne!(solution["plies"], 0, "{exercise}");
    let verdict = match solution["outcome"].as_str().unwrap() {
        "win" => "Player 1 wins.",
        "loss" => "Player 2 wins.",
        _ => "It is a draw.",
    };
    match exercise["kind"].as_str().unwrap() {
        "who-wins" => assert_eq!(answer, verdict),
        "winning-move" => {
            let all = list(&solution["winning_moves"]);
            assert_eq!(list(&exercise["winning_moves"]), &all[..all.len().min(6)]);
            let left: Vec<String> =
                list(&all[0]["to"]).iter().map(|heap| number(heap).to_string()).collect();
            assert!(answer.contains(&left.join(", ")), "{exercise}");
        }
        "losing-starts" => check_sizes(rules, exercise, "outcome", "loss"),
        "second-move" => check_sizes(rules, exercise, "class", "W2"),
        "mistake" => {
            let after = list(&exercise["game"]).iter().map(|played| outcome(&played["to"]));
            let outcomes: Vec<Value> =
                [solution["outcome"].clone()].into_iter().chain(after).collect();
            let throws_away = |&n: &usize| outcomes[n - 1] == "win" && outcomes[n] != "loss";
            let mistakes: Vec<usize> = (1..outcomes.len()).filter(throws_away).collect();
            assert_eq!(mistakes, [number(&exercise["mistake"]) as usize]);
            assert!(answer.starts_with(&format!("The mistake is move {}:", mistakes[0])));
        }
        "tree" => {
            assert_eq!(answer, verdict);
            assert_eq!(exercise["tree"]["cut"], false);
            for node in list(&exercise["tree"]["nodes"]) {
                assert_eq!(node["outcome"], outcome(&node["heaps"]));
            }
        }
        other => panic!("{other}"),
    }
}

#[test]
fn every_key_agrees_with_solve() {
    let mut kinds = BTreeSet::new();
    for game in GAMES {
        for sheet in list(&worksheet(game, &["--seed", "7", "--variants", "2"])["sheets"]) {
            let exercises = list(&sheet["exercises"]);
            for exercise in exercises {
                check(game[0], exercise);
            }
            let all = |field: &str| {
                exercises.iter().map(|e| e[field].to_string()).collect::<BTreeSet<_>>()
            };
            assert_eq!(all("question").len(), 8, "{game:?}");
            assert!(
                all("outcome").contains("\"loss\"") && all("outcome").contains("\"win\""),
                "{game:?}"
            );
            kinds.extend(all("kind"));
        }
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

#[test]
fn the_seed_in_the_answer_gives_the_same_sheets_and_variants_differ() {
    let first = worksheet(GAMES[2], &["--variants", "30"]);
    assert_eq!(
        first,
        worksheet(GAMES[2], &["--variants", "30", "--seed", &first["seed"].to_string()])
    );
    let sheets: BTreeSet<_> =
        list(&first["sheets"]).iter().map(|sheet| sheet["exercises"].to_string()).collect();
    assert_eq!(sheets.len(), 30);
}

#[test]
fn one_start_still_fills_a_sheet() {
    let answer = worksheet(&["nim", "1"], &["--exercises", "3"]);
    assert_eq!(list(&answer["sheets"][0]["exercises"]).len(), 3);
}

#[test]
fn the_key_follows_the_sheet_in_every_language() {
    for (language, name, key) in [
        ("en", "Name:", "Answer key"),
        ("pl", "Imię i nazwisko:", "Klucz odpowiedzi"),
        ("ru", "Фамилия, имя:", "Ответы"),
    ] {
        let text =
            run(&[&["worksheet", "--lang", language, "--seed", "4242"], GAMES[5]].concat()).stdout;
        let (sheet, key) = text.split_once(key).unwrap();
        assert!(sheet.contains(name) && !sheet.contains("S = "), "{sheet}");
        assert!(key.contains("4242") && key.contains("S = "), "{key}");
    }
}

#[test]
fn files_are_written_by_their_ending_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str| {
        let path = folder.path().join(name);
        let options = ["worksheet", "--players", "<b>A,B", "-o", path.to_str().unwrap()];
        (run(&[&options, GAMES[0]].concat()).code, std::fs::read(&path).unwrap_or_default())
    };
    assert!(write("a.pdf").1.starts_with(b"%PDF"));
    let html = String::from_utf8(write("a.html").1).unwrap();
    assert!(html.contains("<svg") && html.contains("&lt;b") && !html.contains("<b>A"));
    assert_eq!(write("a.docx"), (2, Vec::new()));
    assert_eq!(write("missing/a.pdf"), (4, Vec::new()));
}

#[test]
fn no_sheet_is_made_from_bad_input_or_unknown_starts() {
    for bad in [
        &["nim", "0"][..],
        &["nim", "1..9", "--exercises", "0"],
        &["nim", "1..9", "--variants", "999"],
    ] {
        assert_eq!(run(&[&["worksheet"], bad].concat()).code, 2, "{bad:?}");
    }
    let answer = json_with_code(&["worksheet", "add 1,2+isqrt(n)", "1..9", "--timeout", "0.2"], 3);
    assert!(list(&answer["sheets"]).is_empty());
}

#[test]
fn repeated_exercises_get_a_note() {
    let errors = |range| common::run(&["worksheet", "take 1..3", range, "--seed", "1"]).stderr;
    assert!(errors("21").contains("wider range"));
    assert_eq!(errors("5..21"), "");
}

const RACE: [&str; 2] = ["race 100", "0..99"];
const EXAM: [&str; 3] = ["+1; *2; win if total >= 77", "7", "1..69"];

#[test]
fn a_class_gets_a_sheet_of_paper_each_and_a_short_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (game, more) in
        [(&RACE[..], "8"), (&EXAM, "8"), (GAMES[0], "8"), (GAMES[1], "8"), (GAMES[0], "2")]
    {
        let files = ["-o", &path("class.pdf"), "--key", &path("key.pdf")];
        let options = ["--variants", "6", "--exercises", more, "--seed", "1", "--lang", "ru"];
        assert_eq!(run(&[&["worksheet"], game, &options, &files].concat()).code, 0);
        let pages = |name| common::pages(&std::fs::read(path(name)).unwrap());
        assert!(pages("class.pdf") == 12 && pages("key.pdf") <= 2, "{game:?}");
    }
    let clash = run(&["worksheet", "nim", "1..9", "-o", &path("a.txt"), "--key", &path("./a.txt")]);
    assert!(clash.code == 2 && clash.stderr.contains("a file each"));
}

#[test]
fn the_key_has_a_row_for_each_variant_and_the_sheets_have_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.txt");
    let options = ["--variants", "28", "--seed", "3"];
    let sheets =
        run(&[&["worksheet", "--key", path.to_str().unwrap()], &RACE[..], &options].concat());
    assert!(sheets.stdout.matches("Name:").count() == 28 && !sheets.stdout.contains("remainder"));
    let key = std::fs::read_to_string(path).unwrap().replace('\u{a0}', " ");
    assert!(key.contains("remainder 1 on division by 11") && !key.contains("another order"));
    for (sheet, variant) in list(&worksheet(&RACE, &options)["sheets"]).iter().zip(1..) {
        let row = key.lines().find(|line| line.starts_with(&format!("    {variant} "))).unwrap();
        let cells: Vec<_> =
            row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
        for (exercise, cell) in list(&sheet["exercises"]).iter().zip(&cells[1..]) {
            // The next losing size is the least one above the heap that is 1 more than a multiple of 11.
            let next = number(&exercise["heaps"][0]).div_ceil(11) * 11 + 1;
            let expected = match (exercise["kind"].as_str().unwrap(), exercise["outcome"] == "win")
            {
                ("who-wins", true) => format!("Player 1 → {next}"),
                ("who-wins", false) => "Player 2".into(),
                ("winning-move", _) => format!("→ {next}"),
                ("mistake", _) => format!("move {}; ", exercise["mistake"]),
                _ => exercise["answer"].as_str().unwrap().replace('.', ""),
            };
            assert!(cell.starts_with(&expected), "{cell} for {exercise}");
        }
    }
}

#[test]
fn no_exercise_is_trivial_or_too_long_to_justify() {
    for (game, longest) in [(&RACE[..], u128::MAX), (&EXAM, 6)] {
        for sheet in list(&worksheet(game, &["--variants", "5", "--seed", "2"])["sheets"]) {
            for exercise in list(&sheet["exercises"]) {
                let kind = exercise["kind"].as_str().unwrap();
                assert!(!exercise["reason"].as_str().unwrap().contains("and so on"), "{exercise}");
                if ["who-wins", "winning-move", "tree"].contains(&kind) {
                    let plies = number(&solve(game[0], &exercise["heaps"])["plies"]);
                    assert!((2..=longest).contains(&plies), "{exercise}");
                }
            }
        }
    }
}

#[test]
fn a_tree_to_complete_has_every_move_and_the_key_every_winning_one() {
    let mut trees = 0;
    for seed in ["1", "2", "3"] {
        let sheets = worksheet(&["wythoff", "1..8", "1..8"], &["--seed", seed]);
        for exercise in list(&sheets["sheets"][0]["exercises"]) {
            if exercise["kind"] == "winning-move" {
                let heaps = exercise["heaps"].to_string();
                let all = json(&["solve", "wythoff", &heaps, "--all-moves"]);
                let named = exercise["answer"].as_str().unwrap().matches('→').count();
                assert_eq!(named, list(&all["winning_moves"]).len(), "{exercise}");
            }
            let Some(tree) = exercise.get("tree") else { continue };
            for (index, node) in list(&tree["nodes"]).iter().enumerate() {
                let [a, b] = [0, 1].map(|heap| number(&node["heaps"][heap]));
                let moves = list(&tree["edges"]).iter().filter(|edge| edge["from"] == index);
                assert_eq!(moves.count() as u128, a + b + a.min(b), "{node}");
            }
            trees += 1;
        }
    }
    assert_eq!(trees, 3);
}

#[test]
fn the_key_argues_by_a_rule_only_at_the_sizes_that_it_is_for() {
    // Below the target, the multiples of 3 lose; above it, those that leave remainder 1.
    let rules = "take 1,2; win if total in 20..22";
    let key = |starts| run(&["worksheet", rules, starts, "--seed", "1"]).stdout.replace('\n', " ");
    assert!(key("1..50").contains("Answer key") && !key("1..50").contains("division"));
    assert!(key("25..50").contains("on division by 3. This is for heaps of 23 or more."));
}
