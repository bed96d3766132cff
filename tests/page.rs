//! The questions that the page's form, table and lesson ask.

use std::collections::BTreeSet;

use laststone::{Budget, Rules, Words};
use serde_json::{Value, json};

fn ask(question: &str, body: &Value) -> Value {
    let body = body.to_string();
    let reply =
        laststone::ask::ask(question, body.as_bytes(), &Words::default(), &Budget::default());
    serde_json::from_slice(&reply.body).unwrap()
}

#[test]
fn an_edit_changes_its_own_clause_and_keeps_the_others() {
    let mut random = fastrand::Rng::with_seed(1);
    let amounts = ["1,2", "1 or 3", "any", "1..n/2", "squares", "any except 2", "1..2*prev,1"];
    let others = ["no repeat", "no repeat own", "no repeat heap", "ordered"];
    for _ in 0..200 {
        let kept = others.into_iter().filter(|_| random.bool()).collect::<Vec<_>>().join("\n");
        let mut choose = || (random.choice(amounts).unwrap(), ["wins", "loses"][random.usize(..2)]);
        let text = |(amounts, ending)| format!("last {ending} # so\n{kept}\ntake {amounts}");
        let old = choose();
        let new = choose();
        for (change, expected) in [
            (json!({"rules": text(old), "amounts": new.0}), (new.0, old.1)),
            (json!({"rules": text(old), "ending": new.1}), (old.0, new.1)),
        ] {
            let edited = ask("edit", &change);
            let rules = Rules::parse(edited["rules"].as_str().unwrap());
            assert_eq!(rules, Rules::parse(&text(expected)), "{change}");
            assert_eq!(ask("rules", &edited)["ending"], expected.1);
        }
    }
}

#[test]
fn an_edit_keeps_names_and_pieces() {
    for (rules, field, value, edited) in [
        ("kayles", "ending", "loses", "kayles; last loses"),
        ("marienbad", "ending", "wins", "take any"),
        ("misère nim", "amounts", "1 2", "take 1,2; last loses"),
        ("weź 1..3 zapałki", "amounts", "1,4", "take 1,4 matches"),
        ("take 1,2; win if total == 3", "amounts", "2", "take 2; win if total == 3"),
    ] {
        assert_eq!(ask("edit", &json!({"rules": rules, field: value}))["rules"], edited);
    }
}

#[test]
fn an_edit_that_would_say_more_than_its_field_is_refused() {
    for (rules, field, value) in [
        ("nim", "amounts", ""),
        ("nim", "amounts", "1; add 2"),
        ("nim", "amounts", "1; last loses"),
        ("nim", "amounts", "1 if n > 2"),
        ("wythoff", "amounts", "1"),
        ("first: take 1", "amounts", "2"),
        ("race 100", "ending", "loses"),
    ] {
        let answer = ask("edit", &json!({"rules": rules, field: value}));
        assert_eq!(answer["error"]["field"], field, "{rules}, {value}");
    }
    let answer = ask("edit", &json!({"rules": "nim", "amounts": "1, żż"}));
    assert_eq!(answer["error"]["span"], json!([3, 5]));
}

#[test]
fn each_preset_has_its_own_words_and_is_known_by_its_rules() {
    let named = ask("games", &json!({}))["games"].as_array().unwrap().clone();
    for lang in ["en", "pl", "ru"] {
        let presets = ask("presets", &json!({"lang": lang}))["presets"].as_array().unwrap().clone();
        for field in ["name", "description"] {
            let texts: BTreeSet<_> =
                presets.iter().map(|preset| preset[field].to_string()).collect();
            assert_eq!(texts.len(), presets.len(), "{lang} {field}");
        }
        for preset in &presets {
            let game = json!({"rules": preset["rules"], "heaps": preset["heaps"]});
            assert_eq!(ask("rules", &game)["preset"], preset["id"]);
        }
    }
    for game in named {
        assert!(ask("rules", &json!({"rules": game["rules"]}))["preset"].is_string(), "{game}");
    }
    assert_eq!(ask("rules", &json!({"rules": "kayles; last loses"}))["preset"], Value::Null);
}

#[test]
fn ranges_hold_the_start_and_stop_at_a_target() {
    for (rules, heaps, [table, rule, worksheet]) in [
        ("bachet", "5", ["0..30", "0..", "1..20"]),
        ("bachet", "100", ["0..100", "0..", "1..100"]),
        ("bachet", "1000", ["970..1000", "0..", "1..1000"]),
        ("race 100", "0", ["0..99"; 3]),
        ("race 1000", "500", ["470..500", "1..999", "1..999"]),
        ("race 100", "150", ["120..150", "0..", "1..150"]),
        ("nim", "3 20 5", ["0..20 0..20 5", "0.. 0.. 0..", "1..20 1..20 1..20"]),
        ("nim", "3 90", ["0..12 78..90", "0.. 0..", "1..90 1..90"]),
        ("nim", "7 4..", ["7 4..34", "7 4..", "7 4..34"]),
    ] {
        let ranges = ask("ranges", &json!({"rules": rules, "heaps": heaps}));
        assert_eq!(ranges, json!({"table": table, "rule": rule, "worksheet": worksheet}));
    }
}

#[test]
fn a_step_has_its_tables_as_tables_and_still_as_paragraphs() {
    let lesson = ask("steps", &json!({"rules": "nim", "heaps": "33 34 35"}));
    let step = &lesson["steps"][1];
    let blocks = step["blocks"].as_array().unwrap();
    let columns = blocks.iter().find(|block| block["type"] == "columns").unwrap();
    assert_eq!(columns["rows"][1]["digits"], json!([1, 0, 0, 0, 1, 0]));
    assert!(step["paragraphs"].as_array().unwrap().len() > blocks.len());
}

#[test]
fn a_move_has_the_outcome_that_solving_its_result_gives() {
    for (rules, heaps) in
        [("kayles", "7"), ("marienbad", "1 2 3"), ("take 1; add 1 if n == 2", "3")]
    {
        let board = ask("position", &json!({"rules": rules, "heaps": heaps}));
        for played in board["moves"].as_array().unwrap() {
            let left = ask("solve", &json!({"rules": rules, "heaps": played["to"]}));
            let pair = [&played["outcome"], &left["outcome"]].map(|one| one.as_str().unwrap());
            assert!(
                matches!(pair, ["win", "loss"] | ["loss", "win"] | ["draw", "draw"]),
                "{played}"
            );
        }
    }
}

#[test]
fn a_move_is_the_only_one_that_wins_only_if_no_other_does() {
    let games = ["nim", "kayles", "wythoff", "take 1..3; no repeat", "take 1; divide 2"];
    let mut random = fastrand::Rng::with_seed(2);
    let mut seen = BTreeSet::new();
    for rules in games.into_iter().cycle().take(100) {
        let count = if rules == "wythoff" { 2 } else { random.usize(1..4) };
        let heaps: Vec<u8> = (0..count).map(|_| random.u8(1..5)).collect();
        let board = ask("position", &json!({"rules": rules, "heaps": heaps}));
        let moves = board["moves"].as_array().unwrap();
        let wins: Vec<&Value> = moves.iter().filter(|played| played["outcome"] == "win").collect();
        let expected = if wins.len() == 1 { "forced" } else { "winning" };
        for played in wins {
            assert_eq!(played["mark"], expected, "{rules} at {heaps:?}");
            seen.insert(expected);
        }
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn every_stone_of_a_small_heap_has_its_move_however_many_the_other_heaps_have() {
    for (rules, heaps) in [
        ("nim", &[400, 5][..]),
        ("nim", &[10_u64.pow(18), 5, 1000, 60]),
        ("nim", &[60; 9]),
        ("wythoff", &[400, 5]),
        ("moore 2", &[400, 300, 5]),
        ("move n -> m for m in 0..n-1", &[400, 5]),
    ] {
        for in_order in [false, true] {
            let board =
                ask("position", &json!({"rules": rules, "heaps": heaps, "in_order": in_order}));
            let moves = board["moves"].as_array().unwrap();
            for (heap, &size) in heaps.iter().enumerate().filter(|(_, size)| **size <= 60) {
                for left in 0..size {
                    let mut to = heaps.to_vec();
                    to[heap] = left;
                    let leads_there = |played: &&Value| {
                        played["picked"] == json!([heap]) && played["parts"] == json!([left])
                    };
                    assert_eq!(moves.iter().filter(leads_there).count(), 1, "{rules} to {to:?}");
                }
            }
            assert_eq!(board["more_moves"], heaps != [60; 9], "{rules} at {heaps:?}");
        }
    }
}

#[test]
fn a_strategy_too_large_for_a_page_still_answers_every_first_move() {
    let body = br#"{"rules": "take any matches; last loses", "heaps": "1 3 5 7",
        "what": "tree", "view": "strategy", "fit": true, "format": "svg"}"#;
    let reply = laststone::ask::ask("download", body, &Words::default(), &Budget::default());
    let svg = String::from_utf8(reply.body).unwrap();
    assert!(svg.contains("The tree is cut short: 33 positions"), "the start, 16 moves, 16 replies");
}

#[test]
fn a_list_of_a_class_does_not_claim_more_than_is_known() {
    // (10^18, 0) is won in one move, but the length of play is left out for so large a game.
    let table = ask("starts", &json!({"rules": "nim", "heaps": "10^18 0..1"}));
    assert_eq!(table["rows"][0]["class"], Value::Null);
    let line = |start: &str| {
        let mut lines = table["lines"].as_array().unwrap().iter().flat_map(Value::as_str);
        lines.find(|line| line.starts_with(start)).unwrap().rsplit(": ").next().unwrap()
    };
    assert_eq!([line("W1"), line("L1"), line("Losing")], ["unknown", "none", "none"]);
}
