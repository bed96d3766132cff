//! `laststone explain`: the facts that its lessons state.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::{json, json_with_code, run};

const WORKED: &str = "take 1,2; last loses";

/// The lesson on one line, with single spaces.
fn lesson(arguments: &[&str]) -> String {
    let run = run(&[&["explain"], arguments].concat());
    assert_eq!(run.code, 0, "{arguments:?}: {}", run.stderr);
    run.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn says(arguments: &[&str], facts: &[&str]) {
    let text = lesson(arguments);
    for fact in facts {
        assert!(text.contains(fact), "{arguments:?} lacks {fact:?}:\n{text}");
    }
}

fn blocks<'a>(answer: &'a Value, kind: &str) -> Vec<&'a Value> {
    let sections = answer["sections"].as_array().unwrap().iter();
    let blocks = sections.flat_map(|section| section["blocks"].as_array().unwrap());
    blocks.filter(|block| block["type"] == kind).collect()
}

#[test]
fn the_worked_example_has_its_five_steps() {
    says(
        &[WORKED, "5", "--players", "Dog,Elephant"],
        &[
            "Dog can leave 4 or 3",
            "Elephant has 2 replies on each",
            "3 games end, and Dog loses each",
            "20 positions and 8 complete games",
            "Dog wins 4 of these games, and Elephant wins 4",
            "Dog loses 3 games, but 2 of these losses are needless",
            "With 3 left, take 2.",
            "With 4 left, both moves lose",
            "Dog must not begin with “take 2”",
            "Here is the turning point of the whole game. With 4 left",
            "Whoever is left with 4 has already lost!",
            "take 1, then make each round up to 3",
            "leaves remainder 1 on division by 3",
        ],
    );
}

#[test]
fn polish_declines_its_numbers() {
    says(
        &[WORKED, "5", "--lang", "pl", "--players", "Pies,Słoń"],
        &[
            "Na stosie leży 5 kamieni.",
            "Przy 1 kamieniu",
            "Przy 4 kamieniach",
            "20 pozycji i 8 zakończeń",
            "Na 3 gałęziach Pies",
            "weź 1, a potem dopełniaj każdy ruch przeciwnika do 3",
        ],
    );
    says(&[WORKED, "2", "--lang", "pl"], &["leżą 2 kamienie.", "4 pozycje i 2 zakończenia"]);
}

#[test]
fn json_has_the_solution_the_sections_and_the_text() {
    let answer = json(&["explain", WORKED, "5"]);
    for (field, value) in json(&["solve", WORKED, "5"]).as_object().unwrap() {
        assert_eq!(&answer[field], value, "{field}");
    }
    let topics: Vec<&Value> =
        answer["sections"].as_array().unwrap().iter().map(|section| &section["topic"]).collect();
    let expected = ["game", "growth", "endings", "mistakes", "hopeless", "strategy", "pattern"];
    assert_eq!(topics, expected);
    assert_eq!(answer["text"], run(&["explain", WORKED, "5"]).stdout);
}

#[test]
fn an_irregular_set_gets_remainders_and_replies() {
    says(&["take 1,5,6", "30"], &["leaves remainder 0, 2 or 4 on division by 11"]);
    let answer = json(&["explain", "take 1,5,6", "30"]);
    let rows = blocks(&answer, "table")[1]["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 11);
    let numbers = |cell: &Value| -> Vec<usize> {
        cell.as_str().unwrap().split([' ', ',']).flat_map(str::parse).collect()
    };
    for (rest, row) in rows.iter().enumerate() {
        let is_lost = [0, 2, 4].contains(&rest);
        let amounts = if is_lost { vec![1, 5, 6] } else { numbers(&row[1]) };
        let mut left: Vec<usize> = amounts.iter().map(|k| (rest + 11 - k) % 11).collect();
        left.sort_unstable();
        assert_eq!(numbers(&row[2]), left);
        assert!(left.iter().all(|left| [0, 2, 4].contains(left) != is_lost), "{row}");
    }
}

#[test]
fn several_heaps_get_values_and_columns() {
    let answer = json(&["explain", "take 1..3", "5", "6", "10"]);
    let columns = blocks(&answer, "columns");
    assert_eq!(columns[0]["rows"][1], json!({"label": "heap of 6, value 2", "digits": [1, 0]}));
    assert_eq!(columns[0]["totals"][1], json!({"label": "nim-sum 1", "digits": [0, 1]}));
    assert_eq!(columns[1]["totals"][1]["label"], "nim-sum 0");
}

#[test]
fn the_misere_endgame_turns_on_values() {
    says(
        &["take 1..7; last loses", "1", "3", "5", "7"],
        &["3 big heaps", "is 0, so Player 1 loses"],
    );
    says(&["nim; last loses", "1", "1", "9"], &["that moment is now", "“take 8 from heap 3”"]);
    says(&["take 1..3; last loses", "5", "6", "4"], &["that moment is now", "from heap 2”"]);
    says(&["take 1..3; last loses", "9", "13", "4"], &["no heap is big", "even, so Player 1 wins"]);
}

#[test]
fn a_target_game_answers_every_move() {
    says(
        &["add 1; multiply 2; win if total >= 22", "8"],
        &[
            "Player 2 wins by their second move",
            "8 add 1 → 9 add 1 → 10",
            "multiply by 2 → 16 multiply by 2 → 32, and wins",
            "Won in one move: 11–21",
        ],
    );
}

#[test]
fn each_theorem_has_its_own_argument() {
    says(&["wythoff", "10", "14"], &["difference is 4", "(6, 10)", "So Player 1 wins"]);
    says(&["fibonacci", "17"], &["17 = 13 + 3 + 1", "smallest part is 1"]);
    says(&["moore 2", "15", "3", "8", "18"], &["4 counts are not multiples of 3"]);
    says(&["staircase", "5", "3", "8", "3"], &["heap numbers are: 2, 4.", "Player 1 loses"]);
    says(&["euclid", "25", "7"], &["25 ÷ 7 is above the golden ratio"]);
    says(&["lasker", "2", "5", "7"], &["have values 2, 5 and 8"]);
}

#[test]
fn lost_finished_and_drawn_starts_are_told_as_they_are() {
    says(&[WORKED, "7", "--turn", "second"], &["Player 2 can only hope for a mistake"]);
    says(&["take 2,3", "1"], &["Player 1 has no legal move", "Player 2 wins"]);
    says(&["take 2,3", "21"], &["remainder 0 or 1", "In the end you leave 0 or 1"]);
    says(&["take 3; add 2 if n < 9; win if total == 0", "7"], &["keeps the draw", "for ever"]);
}

#[test]
fn an_unknown_game_gets_no_strategy() {
    let answer = json_with_code(&["explain", "take squares", "1e30"], 3);
    assert_eq!(answer["outcome"], "unknown");
    assert_eq!(answer["sections"].as_array().unwrap().len(), 2);
    assert_eq!(answer["sections"][1]["topic"], "limit");
}

#[test]
fn large_positions_get_a_short_argument() {
    says(&[WORKED, "10^100"], &["fits the rule, so Player 1 loses"]);
    let heaps: Vec<String> = (1..=20_000).map(|heap| heap.to_string()).collect();
    let many: Vec<&str> = ["nim"].into_iter().chain(heaps.iter().map(String::as_str)).collect();
    for arguments in [&many[..], &["nim", "10^9999", "7^9999"], &["fibonacci", "10^999"]] {
        let text = lesson(arguments);
        assert!(text.len() < 3000 && text.contains("To remember"), "{text}");
    }
}

#[test]
fn every_known_task_is_explained_in_every_language() {
    for line in include_str!("cases/tasks.jsonl").lines() {
        let task: Value = serde_json::from_str(line).unwrap();
        let heaps = task["heaps"].as_array().unwrap().iter().map(|heap| heap.as_str().unwrap());
        let ends = heaps.map(|range| range.split_once("..").unwrap_or((range, range)));
        let (lowest, highest): (Vec<&str>, Vec<&str>) = ends.unzip();
        for (heaps, language) in [lowest, highest].iter().flat_map(|h| [(h, "en"), (h, "pl")]) {
            let rules = task["rules"].as_str().unwrap();
            let answer = json(&[&["explain", rules, "--lang", language], &heaps[..]].concat());
            let text = answer["text"].as_str().unwrap();
            assert!(answer["sections"].as_array().unwrap().len() > 1, "{text}");
            assert!(!text.contains("lesson-") && !text.contains("{$"), "{text}");
        }
    }
}

const KAYLES: &str = "kayles; last loses";

#[test]
fn tame_heaps_are_firm_or_fickle() {
    says(
        &[KAYLES, "4", "4", "3"],
        &["4 1 fickle 4 1 fickle 3 3 firm", "Here there is a firm heap, and the nim-sum is 3."],
    );
    says(&[KAYLES, "4", "4", "4"], &["every heap is fickle, and the nim-sum is 1.", "would win"]);
    says(&[KAYLES, "4", "4", "3", "--lang", "pl"], &["4 1 chwiejny 3 3 stały"]);
}

#[test]
fn the_classes_of_a_quotient_agree_with_the_outcome() {
    let start = [KAYLES, "1e18", "1e18", "25", "9"];
    says(&start, &["it has 40 classes", "with period 12", "loses in 9 classes"]);
    let text = lesson(&start);
    let quotient = run(&["quotient", KAYLES]).stdout;
    let between = |text: &str, lead, end| {
        text.split_once(lead).expect(lead).1.split(end).next().unwrap().to_owned()
    };
    // The relations and the losing classes are shown, under the names that `quotient` gives them.
    let losing = between(&quotient, "P = {", '}');
    assert_eq!(between(&text, "9 classes: ", '.'), losing);
    assert_eq!(between(&text, "these rules: ", '.'), between(&quotient, "| ", '⟩'));
    let is_losing = |lead| losing.split(", ").any(|class| class == between(&text, lead, ','));
    assert!(!is_losing("our heaps is class ") && is_losing("into class "), "{text}");
}

#[test]
fn the_comparison_with_normal_play_agrees_with_solve() {
    let mut mistakes = 0;
    for heaps in [
        ["5", "5", "4"],
        ["4", "4", "3"],
        ["9", "5", "1"],
        ["11", "7", "2"],
        ["6", "6", "4"],
        ["9", "9", "4"],
    ] {
        let moves = |rules| {
            let answer = json(&[&["solve", rules], &heaps[..]].concat());
            answer["winning_moves"].as_array().unwrap().clone()
        };
        let normal = moves("kayles");
        let misere = moves(KAYLES);
        let misleads = normal.iter().take(4).any(|played| !misere.contains(played));
        let text = lesson(&[&[KAYLES], &heaps[..]].concat());
        assert_eq!(text.contains("would win. Here"), misleads, "{text}");
        mistakes += usize::from(misleads);
    }
    assert!(mistakes > 0);
}

#[test]
fn only_two_heaps_of_normal_nim_are_to_be_made_equal() {
    let motto = "make the two heaps equal";
    says(&["nim", "30", "50"], &[motto]);
    for other in [
        &["nim", "30", "50", "7"][..],
        &["nim; last loses", "30", "50"],
        &["take 1..3", "30", "50"],
    ] {
        assert!(!lesson(other).contains(motto), "{other:?}");
    }
}

#[test]
fn no_move_is_called_the_only_one_if_its_mirror_image_wins_too() {
    let heading = |game: &[&str]| {
        let text = run(&[&["solve"], game].concat()).stdout;
        text.lines().find(|line| line.contains("winning move")).unwrap().to_owned()
    };
    assert_eq!(heading(&["nim", "3 4 5"]), "The only winning move:");
    assert_eq!(heading(&["nim", "3 3 3", "--all-moves"]), "The winning moves:");
    for game in [["nim", "3 3 3"], ["wythoff", "7 5"], ["take 1; divide 2; last loses", "2"]] {
        assert!(heading(&game).contains("are listed once"), "{game:?}");
    }
}

#[test]
fn a_division_that_rounds_up_is_not_said_to_round_down() {
    let said = |rules| run(&["solve", rules, "7"]).stdout;
    assert!(!said("divide by 2 rounding up").contains("down"));
    assert!(said("take ceil(n/3), n/2").contains("down and “ceil”"));
}
