//! `quotient`, `verify` and `solve --certificate`, through the real program.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common;
use crate::common::{json, json_with_code, run, run_with_input};

/// The answer of `quotient`, and its certificate.
fn certified(arguments: &[&str], code: i32) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("certificate.json");
    let command = [&["quotient", "-o", path.to_str().unwrap()], arguments].concat();
    let answer = json_with_code(&command, code);
    (answer, serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

fn verify(certificate: &Value) -> common::Run {
    run_with_input(&["verify", "-"], certificate.to_string())
}

#[test]
fn published_quotients_are_reproduced_and_verified() {
    for row in include_str!("cases/quotients.tsv").lines().skip(1) {
        let [game, to, order, p_size, period] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        if game == "0.644" || order.parse::<u32>().unwrap() > 400 {
            continue;
        }
        let arguments = [game, "--to", to];
        let (answer, certificate) = certified(&arguments[..if to == "all" { 1 } else { 3 }], 0);
        let figures = ["order", "p_size", "period"].map(|field| answer[field].to_string());
        assert_eq!(figures, [order, p_size, &period.replace('-', "null")], "{row}");
        assert_eq!(answer["complete"], to == "all", "{row}");
        assert_eq!(verify(&certificate).code, 0, "{row}");
    }
}

#[test]
fn the_first_heaps_of_nim_have_their_known_presentation_and_genera() {
    let answer = json(&["quotient", "take 1..3", "--to", "3"]);
    let relations = json!([["a^2", "1"], ["b^3", "b"]]);
    assert_eq!(answer["presentation"], json!({"generators": ["a", "b"], "relations": relations}));
    assert_eq!(answer["p_portion"], json!(["a", "b^2"]));
    assert_eq!(answer["images"], json!(["1", "a", "b", "ab"]));
    assert_eq!(answer["genus"], json!(["0^120", "1^031", "2^20", "3^31"]));
    assert_eq!(json(&["quotient", "kayles", "--to", "5"])["genus"][5], "4^146");
}

#[test]
fn every_change_to_one_entry_is_refuted() {
    let (_, good) = certified(&["0.75"], 0);
    let refuted = |changed: &Value| assert_eq!(verify(changed).code, 1, "{changed}");
    let rows = good["table"].as_object().unwrap().keys().map(|image| format!("/table/{image}"));
    for list in rows.chain(["/images".into(), "/losing".into()]) {
        for (at, entry) in good.pointer(&list).unwrap().as_array().unwrap().iter().enumerate() {
            let mut changed = good.clone();
            changed.pointer_mut(&list).unwrap()[at] = json!((entry.as_u64().unwrap() + 1) % 8);
            refuted(&changed);
        }
    }
    let periods = [0, 1, 3, 200, u64::MAX].map(|period| ("period", json!(period)));
    let others = [("losing", json!([])), ("rules", json!("kayles; last loses"))];
    for (field, value) in periods.into_iter().chain(others) {
        let mut changed = good.clone();
        changed[field] = value;
        refuted(&changed);
    }
}

#[test]
fn right_outcomes_in_too_large_a_table_are_not_the_quotient() {
    let (_, mut doubled) = certified(&["take 1", "--to", "1"], 0);
    doubled["order"] = json!(4);
    doubled["images"] = json!([0, 1]);
    doubled["losing"] = json!([1, 3]);
    doubled["table"] = json!({"0": [0, 1, 2, 3], "1": [1, 2, 3, 0]});
    let run = verify(&doubled);
    assert!(run.code == 1 && run.stdout.contains("elements 0 and 2 apart"), "{}", run.stdout);
}

#[test]
fn malformed_files_and_other_rules_are_bad_input() {
    let (_, good) = certified(&["0.75"], 0);
    let changes = json!({"version": 2, "order": u64::MAX, "images": [], "losing": [99],
        "table": {}, "rules": "wythoff", "format": "other", "preperiod": null});
    for (field, value) in changes.as_object().unwrap() {
        let mut changed = good.clone();
        changed[field] = value.clone();
        assert_eq!(verify(&changed).code, 2, "{field}");
    }
    assert_eq!(run_with_input(&["verify", "-"], &good.to_string()[..40]).code, 2);
    for rules in ["nim", "wythoff", "take 1,5000"] {
        assert_eq!(run(&["quotient", rules]).code, 2, "{rules}");
    }
}

#[test]
fn an_infinite_quotient_stops_with_the_last_one_proved() {
    let (answer, certificate) = certified(&["0.3122", "--timeout", "2", "--max-memory", "60M"], 3);
    assert_eq!((&answer["heap"], &answer["complete"]), (&json!(6), &json!(false)));
    assert_eq!(verify(&certificate).code, 0);
}

#[test]
fn solve_uses_only_a_valid_certificate_of_its_own_game() {
    let (_, mut certificate) = certified(&["kayles"], 0);
    let solve = |rules, certificate: &Value| {
        let arguments = ["solve", rules, "1e18", "25", "9", "--json", "--certificate", "-"];
        run_with_input(&arguments, certificate.to_string())
    };
    let answer: Value =
        serde_json::from_str(&solve("0.77; last loses", &certificate).stdout).unwrap();
    let built = json(&["solve", "0.77; last loses", "1e18", "25", "9"]);
    assert_eq!(answer["winning_moves"], built["winning_moves"]);
    assert_eq!(answer["outcome"], built["outcome"]);
    assert_eq!(solve("kayles", &certificate).code, 2);
    assert_eq!(solve("0.07; last loses", &certificate).code, 2);
    certificate["losing"].as_array_mut().unwrap().pop();
    assert_eq!(solve("kayles; last loses", &certificate).code, 1);
}
