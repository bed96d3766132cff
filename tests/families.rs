//! Named numbers: one game of a family, and the whole family at once.
#![cfg(feature = "cli")]

use std::fs;

use serde_json::{Value, json};

use crate::common::{json, run};

fn rows(answer: &Value) -> &[Value] {
    answer["rows"].as_array().unwrap()
}

#[test]
fn a_named_number_is_its_value_in_every_command() {
    for command in [
        &["solve", "9"][..],
        &["explain", "6"],
        &["tree", "5"],
        &["play", "9"],
        &["table", "0..20"],
        &["pattern", "0.."],
        &["check", "0..", "--loses", "n%2 == 0"],
        &["worksheet", "3..20", "--seed", "1"],
        &["grundy"],
        &["quotient", "--to", "9"],
    ] {
        let with =
            |rules: &[&str]| run(&[&command[..1], rules, &command[1..], &["--json"]].concat());
        let named = with(&["take 1,m", "--let", "m=3"]);
        let typed = with(&["take 1,3"]);
        assert_eq!((named.code, named.stdout), (0, typed.stdout), "{command:?}: {}", named.stderr);
    }
}

#[test]
fn a_table_says_which_number_to_choose() {
    let table = json(&["table", "take 1,2,m", "330", "--let", "m=3..9"]);
    assert_eq!(rows(&table).len(), 7);
    for (row, m) in rows(&table).iter().zip(3..) {
        let mut lost = vec![true];
        for n in 1..=330_usize {
            lost.push([1, 2, m].iter().all(|&k| k > n || !lost[n - k]));
        }
        assert_eq!((&row["let"], row["outcome"] == "loss"), (&json!({"m": m}), lost[330]));
    }
}

#[test]
fn the_last_name_varies_fastest_and_each_game_has_its_own_rule() {
    let found = json(&["pattern", "take p..m", "0..", "--let", "p=1..2", "--let", "m=2..3"]);
    for (row, (p, m)) in rows(&found).iter().zip([(1, 2), (1, 3), (2, 2), (2, 3)]) {
        assert_eq!(row["let"], json!({"p": p, "m": m}));
        assert_eq!(row["loses"], json(&["pattern", &format!("take {p}..{m}"), "0.."])["loses"]);
    }
    assert_eq!(rows(&found).len(), 4);
}

#[test]
fn a_survey_of_a_family_agrees_with_grundy_and_resumes() {
    let survey = |more: &[&str]| {
        let family = ["survey", "take 1,m,p", "--let", "m=2..4", "--let", "p=7..10"];
        let done = run(&[&family, more].concat());
        assert_eq!(done.code, 0, "{}", done.stderr);
        done.stdout
    };
    let lines = survey(&["--json"]);
    assert_eq!(lines.lines().count(), 12);
    for (line, index) in lines.lines().zip(0..) {
        let row = serde_json::from_str::<Value>(line).unwrap();
        let m = 2 + index / 4;
        let p = 7 + index % 4;
        let alone = json(&["grundy", &format!("take 1,{m},{p}")]);
        assert_eq!(row["let"], json!({"m": m, "p": p}));
        assert_eq!((&row["period"], &row["preperiod"]), (&alone["period"], &alone["preperiod"]));
    }
    let folder = tempfile::tempdir().unwrap();
    for format in ["text", "csv", "json"] {
        let file = folder.path().join(format).display().to_string();
        let whole = survey(&["--format", format]);
        fs::write(&file, &whole[..whole.len() / 2]).unwrap();
        survey(&["--format", format, "-o", &file]);
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        let other = ["survey", "take 1,m,p", "--let", "m=3..4", "--let", "p=7..10", "-o", &file];
        assert_eq!(run(&other).code, 2, "{format}");
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
    }
}

#[test]
fn a_bad_name_or_value_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["solve", "take 1,m", "5"][..], "--let m=3"),
        (&["solve", "take 1,m", "5", "--let", "m=2..4"], "takes one value"),
        (&["solve", "take 1,m", "5", "--let", "m=2", "--let", "m=3"], "`m`"),
        (&["solve", "take 1", "5", "--let", "total=3"], "`total`"),
        (&["solve", "take 1", "5", "--let", "2x=3"], "no name"),
        (&["table", "take 1,m", "5", "--let", "m=1..1e9"], "at most"),
        (&["table", "take 1,m", "5", "--let", "m=0..3"], "is no move"),
        (&["table", "take 1,m", "0..9", "--let", "m=2..3", "--format", "svg"], "one game"),
    ] {
        let done = run(arguments);
        assert!(done.code == 2 && done.stderr.contains(cause), "{arguments:?}: {}", done.stderr);
    }
}
