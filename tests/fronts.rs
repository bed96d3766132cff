//! The command line and the routes ask the same questions, with the same options and answers.
//! `bindings/python/tests/test_fronts.py` holds Python to the command line in the same way.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use laststone::ask::{Reply, ask};
use laststone::{Budget, Words};
use serde_json::{Value, json};

use crate::common::{self, run};

/// The flags that are no fields: those for files, batches and the machine.
const FOR_A_SHELL: &str = "output key values from checkpoint certificate \
    batch columns cases skip end say json threads max-memory help";

/// Every form of every question, as a request.
fn forms() -> Vec<(&'static str, Value)> {
    let family = json!({"rules": "take 1,m", "heaps": "0..9", "let": "m=2..4"});
    vec![
        ("solve", json!({"rules": "take 1..3; no repeat", "heaps": "9", "prev": "1"})),
        ("explain", json!({"rules": "nim", "heaps": "1 2", "moves": "1"})),
        ("explain", json!({"rules": "nim", "heaps": "1..4 1..4"})),
        ("tree", json!({"rules": "nim", "heaps": "2 3"})),
        ("tree", json!({"rules": "nim", "heaps": "2 3", "view": "full"})),
        ("table", json!({"rules": "wythoff", "heaps": "0..4 0..4", "sorted": true})),
        ("table", family.clone()),
        ("pattern", json!({"rules": "take 1,2", "heaps": "0.."})),
        ("pattern", family),
        ("check", json!({"rules": "nim", "heaps": "0..5 0..5", "loses": "a == b"})),
        ("worksheet", json!({"rules": "nim", "heaps": "1..5 1..5", "seed": "1"})),
        ("grundy", json!({"rules": "kayles"})),
        ("quotient", json!({"rules": "0.123", "to": "9"})),
    ]
}

fn route(name: &str, fields: &Value) -> Reply {
    ask(name, fields.to_string().as_bytes(), &Words::default(), &Budget::default())
}

fn command_line(question: &str, fields: &Value) -> Vec<String> {
    let mut words = vec![question.to_owned(), fields["rules"].as_str().unwrap().to_owned()];
    for (name, value) in fields.as_object().unwrap() {
        match (name.as_str(), value.as_str()) {
            ("rules", _) => {}
            ("heaps", Some(heaps)) => words.push(heaps.to_owned()),
            (_, Some(text)) => words.push(format!("--{name}={text}")),
            (_, None) => words.push(format!("--{name}")),
        }
    }
    words
}

/// The commands that ask one question about a game. `play` asks many.
fn questions() -> BTreeSet<String> {
    let takes_rules = |command: &String| run(&[command, "-h"]).stdout.contains("<RULES>");
    crate::help::commands().into_iter().filter(|name| name != "play").filter(takes_rules).collect()
}

#[test]
fn every_question_has_a_form_that_is_compared() {
    let compared: BTreeSet<String> = forms().iter().map(|(name, _)| (*name).to_owned()).collect();
    assert_eq!(compared, questions());
}

#[test]
fn every_flag_is_a_field() {
    for question in questions() {
        let help = run(&[&question, "-h"]).stdout;
        let flags: Vec<&str> = help
            .lines()
            .filter_map(|line| line.strip_prefix("      --")?.split(' ').next())
            .filter(|flag| !FOR_A_SHELL.split(' ').any(|known| known == *flag))
            .collect();
        assert!(flags.contains(&"verbose"), "{help}");
        for flag in flags {
            let reply = route(&question, &json!({flag.replace('-', "_"): null}));
            let message = String::from_utf8(reply.body).unwrap();
            assert!(!message.contains("unknown field"), "{question}: {message}");
        }
    }
}

#[test]
fn a_route_answers_what_its_command_prints() {
    for (question, mut fields) in forms() {
        let words = command_line(question, &fields);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        fields["verbose"] = json!(true);
        let answer: Value = serde_json::from_slice(&route(question, &fields).body).unwrap();
        assert_eq!(answer, common::json(&words), "{words:?}");
    }
}

#[test]
fn a_download_is_the_file_that_its_command_writes() {
    let folder = tempfile::tempdir().unwrap();
    for (question, mut fields) in forms() {
        let (what, formats) = match question {
            "explain" => ("lesson", "html txt"),
            "tree" => ("tree", "svg dot mmd json"),
            "table" => ("table", "txt csv md json"),
            "pattern" if fields.get("let").is_some() => ("pattern", "txt json"),
            "pattern" => ("pattern", "lean dot svg"),
            "check" => ("check", "lean"),
            "grundy" => ("grundy", "svg"),
            "quotient" => ("quotient", "json"),
            // Its key names the option `seed` as each front spells it.
            "worksheet" => continue,
            _ => {
                assert!(!run(&[question, "-h"]).stdout.contains("--output"), "{question}");
                continue;
            }
        };
        let words = command_line(question, &fields);
        for format in formats.split(' ') {
            let path = folder.path().join(format!("{what}.{format}"));
            let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
            words.extend(["-o", path.to_str().unwrap()]);
            assert_eq!(run(&words).code, 0, "{words:?}");
            fields["what"] = json!(what);
            fields["format"] = json!(format);
            let downloaded = String::from_utf8(route("download", &fields).body).unwrap();
            assert_eq!(downloaded, std::fs::read_to_string(&path).unwrap(), "{words:?}");
        }
    }
}

#[test]
fn a_lesson_covers_every_start_that_it_names() {
    let mut fields = json!({"rules": "wythoff", "heaps": "0..9 0..9"});
    let whole = route("explain", &fields).body;
    fields["sorted"] = json!(true);
    assert_eq!(route("explain", &fields).body, whole);
}

#[test]
fn verbose_adds_to_standard_error_alone() {
    let quiet = run(&["solve", "take 1..3; no repeat", "50"]);
    let verbose = run(&["solve", "take 1..3; no repeat", "50", "--verbose"]);
    assert_eq!((quiet.stderr.as_str(), quiet.stdout), ("", verbose.stdout));
    assert!(!verbose.stderr.is_empty());
}
