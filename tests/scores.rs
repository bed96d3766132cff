//! Games for points, through each command.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::{json, json_with_code, run, run_with_input};

const KEEP: &str = "take 2,3 score k";
const COINS: &str = "take the coin at either end";
const EVEN_WINS: &str = "take 1..4 score k; win if total == 0 and mine%2 == 0; lose if total == 0";

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_known_answers_are_found() {
    for line in include_str!("cases/scores.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let heaps: Vec<i64> = match case["series"].as_i64() {
            Some(count) => (0..count).map(|i| (7919 * i * i + 104_729 * i) % 1009 + 1).collect(),
            None => serde_json::from_value(case["heaps"].clone()).unwrap(),
        };
        let row = heaps.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        let rules = case["rules"].as_str().unwrap();
        let arguments = ["solve", rules, "--batch", "-", "--json", "--max-memory", "100M"];
        let answer: Value = serde_json::from_str(&run_with_input(&arguments, row).stdout).unwrap();
        assert_eq!(
            [&answer["outcome"], &answer["margin"]],
            [&case["outcome"], &case["margin"]],
            "{rules}"
        );
    }
}

#[test]
fn winning_moves_keep_the_win_and_best_moves_the_margin() {
    let ahead = json(&["solve", KEEP, "7", "--points", "4,2"]);
    assert_eq!(ahead["margin"], 3);
    assert_eq!(ahead["points"], json!([4, 2]));
    assert_eq!(each(&ahead["winning_moves"], "text"), json!(["take 2", "take 3"]));
    assert_eq!(each(&ahead["best_moves"], "points"), json!([[2, 6]]));

    let behind = json(&["solve", KEEP, "7", "--points", "0,3"]);
    assert_eq!((&behind["outcome"], &behind["margin"]), (&json!("loss"), &json!(-2)));
    assert_eq!(behind["winning_moves"], json!([]));
    assert_eq!(each(&behind["best_moves"], "score"), json!([2]));

    let fewest = json(&["solve", "take 2,3 score k; fewest points wins", "1", "--points", "0,3"]);
    assert_eq!(fewest["margin"], 3);
}

#[test]
fn a_game_without_scores_gains_no_field() {
    for command in ["solve", "table", "tree", "explain"] {
        let answer = json(&[command, "take 2,3", "7"]).to_string();
        for field in ["margin", "best_moves", "score", "points"] {
            assert!(!answer.contains(&format!("\"{field}\":")), "{command}: {field}");
        }
    }
}

#[test]
fn points_that_can_be_scored_for_ever_leave_it_unknown() {
    for rules in ["take 1 score 1; add 1 if n < 5 score 2", "take 1 score 1; pass"] {
        let answer = json_with_code(&["solve", rules, "3"], 3);
        assert_eq!((&answer["outcome"], &answer["limit"]), (&json!("unknown"), &json!("endless")));
    }
}

#[test]
fn the_points_decide_a_game_that_has_no_opening_move() {
    for ending in ["", "; win if n > 9"] {
        let rules = format!("opening: take 5 score k; add 1{ending}");
        let rows = run_with_input(&["solve", &rules, "--batch", "-", "--points", "4,3"], "2\n");
        assert_eq!(rows.stdout, "win\n", "{rules}");
    }
}

#[test]
fn a_negative_score_is_remembered_however_it_is_spelt() {
    let rows = |score| {
        let moves = format!("take 1 score 3; take 2 score {score}; take 3 score 1");
        let rules = format!("{moves}; win if total == 0 and mine >= 2; lose if total == 0");
        each(&json(&["table", &rules, "0..25"])["rows"], "outcome")
    };
    assert_eq!(rows("(1-5)"), rows("-4"));
}

#[test]
fn a_score_need_not_be_linear_in_the_amount() {
    assert_eq!(json(&["solve", "take 1..5 score k*k", "1e18"])["method"], "stretches");
}

#[test]
fn what_cannot_be_meant_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["solve", "take 1,2 score k; win if score >= 5", "9"][..], "`mine`"),
        (&["solve", "take 1,2; win if mine >= 5", "9"], "take 1,2 score k"),
        (&["solve", "take 1,2 if mine < 3 score k", "9"], "win if mine >= 10"),
        (&["solve", "take 1,2 score k if n > 2", "9"], "take 1,2 if n > 2 score k"),
        (&["solve", "take 1,2 score k; most points wins; last loses", "9"], "only one way"),
        (&["solve", "take 1,2", "9", "--points", "1,2"], "no move of these rules scores"),
        (&["solve", KEEP, "9", "--points", "1"], "4,7"),
        (&["table", "take 1,2", "0..9", "--fields", "margin"], "no margins"),
        (&["solve", "take 1,2 and keep them; whoever has 5 stones wins", "9"], "`mine`"),
        (&["solve", "take 1,2 and keep them; win if you have 5 stones", "9"], "`mine`"),
        (&["solve", "take 1,2 and keep them; first to 5 wins", "9"], "`mine`"),
        (&["solve", "weź 1 lub 2 i zatrzymaj je; wygrana jeśli parzysta", "9"], "`mine`"),
        (&["solve", "take 1 or 2 and score 3 or 5 points", "9"], "one whole number"),
        (&["solve", "take 1 or 2 and score 1-3 points", "9"], "one whole number"),
        (&["solve", "take 1,2 score 1/2", "9"], "one whole number"),
        (&["solve", "take 1,2 score 1; most stones wins", "9"], "counts the pieces"),
        (&["solve", "take the coin at either end; most coins wins", "9"], "counts the pieces"),
        (&["solve", "take 1 or 2 coins from either end; highest sum wins", "9"], "one coin"),
        (&["solve", COINS, "0", "5", "1"], "cannot be worth 0"),
        (&["grundy", KEEP], "game for points"),
    ] {
        let refused = run(arguments);
        assert!(
            refused.code == 2 && refused.stderr.contains(cause),
            "{arguments:?}: {}",
            refused.stderr
        );
    }
    // Without a score clause the word keeps its old meaning.
    assert_eq!(
        json(&["solve", "add 1; win if score >= 5", "0"])["rules"],
        "add 1; win if total >= 5"
    );
}

#[test]
fn a_coin_of_0_is_refused_unless_it_can_only_be_a_taken_one() {
    let margins =
        |rules| run_with_input(&["solve", rules, "--batch", "-", "--fields", "margin"], "0 5 1\n");
    assert!(margins(COINS).stderr.contains("cannot be worth 0"));
    assert_eq!(margins("leftmost: take all score k; rightmost: take all score k").stdout, "4\n");
    assert_eq!(json(&["solve", COINS, "0", "5", "1", "--points", "0,3"])["margin"], 1);
}

#[test]
fn the_rule_for_the_margins_is_that_of_the_table() {
    for (rules, period) in [(KEEP, 6), ("take 5,7 score k", 14), ("take 1,2 score n", 4)] {
        let pattern = json(&["pattern", rules, "0.."]);
        let rule = &pattern["margins"];
        assert_eq!((&pattern["proved"], &rule["period"]), (&json!(true), &json!(period)));
        let by_rule = |size: usize| {
            let rise = rule["rises"][size % period].as_i64().unwrap_or(0);
            rule["values"][size % period].as_i64().unwrap() + rise * (size / period) as i64
        };
        let margins =
            each(&json(&["table", rules, "0..200", "--method", "search"])["rows"], "margin");
        let last_exception = (0..=200).rfind(|&size| margins[size] != by_rule(size));
        assert_eq!(rule["from"], last_exception.map_or(0, |size| size + 1), "{rules}");
    }
}

#[test]
fn even_wins_is_proved_for_every_size() {
    let pattern = json(&["pattern", EVEN_WINS, "0.."]);
    assert_eq!((&pattern["proved"], &pattern["loses"]), (&json!(true), &json!("n%6 in {0,1}")));
}

#[test]
fn a_tree_has_the_minimax_values_and_alpha_beta_prunes_by_them() {
    let tree = json(&["tree", COINS, "3", "9", "1", "2", "--style", "alphabeta"]);
    let nodes = tree["nodes"].as_array().unwrap();
    for node in nodes {
        let edges =
            tree["edges"].as_array().unwrap().iter().filter(|edge| edge["from"] == node["id"]);
        let given = edges
            .map(|edge| -nodes[edge["to"].as_u64().unwrap() as usize]["margin"].as_i64().unwrap());
        let lead = node["points"][0].as_i64().unwrap() - node["points"][1].as_i64().unwrap();
        assert_eq!(node["margin"], given.max().unwrap_or(lead));
    }
    assert_eq!(nodes[0]["alpha"], 7);
    assert_eq!(nodes.iter().filter(|node| node["pruned"] == true).count(), 2);
}

#[test]
fn a_lesson_shows_where_greed_fails_only_if_it_does() {
    let lesson = |rules, heap| json(&["explain", rules, heap])["text"].as_str().unwrap().to_owned();
    assert!(lesson(KEEP, "7").contains("The greedy move is “take 3”"));
    assert!(!lesson("take 1,2 score k", "7").contains("The greedy move is"));
}

#[test]
fn play_keeps_the_score_and_reads_the_ends_of_a_row() {
    for (lang, moves) in [
        ("en", "right\ntake 9 on the left\n"),
        ("pl", "prawa\nweź 9 z lewej\n"),
        ("ru", "справа\nвзять 9 слева\n"),
    ] {
        let played =
            run_with_input(&["play", COINS, "4", "9", "1", "2", "--json", "--lang", lang], moves);
        let last: Value = serde_json::from_str(played.stdout.lines().last().unwrap()).unwrap();
        assert_eq!(last["winner"], "first", "{}", played.stdout);
    }
    let text = run_with_input(&["play", KEEP, "7"], "2\n2\n").stdout;
    assert!(text.contains("You: 4, Computer: 3."), "{text}");
}
