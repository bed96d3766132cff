//! The rule that ends each lesson, and the answers for ranges of starts, against plain recursion.
#![cfg(feature = "cli")]

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::common::{json, run};

/// The lesson's text, and what its last line says to remember.
fn lesson(arguments: &[&str]) -> (String, String) {
    let text = run(&[&["explain"], arguments].concat()).stdout;
    let motto = text.trim_end().lines().last().and_then(|line| line.strip_prefix("To remember: "));
    let motto = motto.unwrap_or_else(|| panic!("{arguments:?}:\n{text}")).to_owned();
    (text, motto)
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

#[test]
fn each_lesson_ends_with_the_simplest_rule() {
    for (game, heaps, rule) in [
        ("add 1..10; win if total >= 100", "0", "add 1, then make each round up to 11"),
        ("race 1e18", "5", "add 7, then make each round up to 11"),
        ("take proper divisors", "20", "always leave an odd number."),
        ("take 1..n/2", "20", "always leave one of these sizes: 1, 3, 7, 15,"),
        ("kayles", "7", "split the heap evenly"),
        ("kayles", "1e18", "split the heap evenly"),
        ("marienbad", "1 3 5 7", "leave an odd number of single stones."),
        ("take squares", "20", "0, 2, 5, 7, 10, 12, 15, 17, 20."),
        ("move a,b -> i,b-i for i in 1..b-1", "15 3", "both heaps are odd"),
        ("take 1..3; no repeat", "13", "make each round up to 4. But answer 2 with 1"),
        ("add 1,3,5; lose if total >= 20", "0", "on each turn, add 1 if the number is even"),
        ("nim", "2 2 5", "leave the heaps in equal pairs"),
        ("take squares", "5000", "work out the losing sizes"),
        (
            "take 2,3; draw if total == 1",
            "21",
            "to keep the draw, always move so that afterwards the heap",
        ),
        (
            "take 1 if n>1; take 30",
            "95",
            "the heap is 0, or the remainder on division by 31 is odd",
        ),
        ("take 3", "20", "just count the moves"),
    ] {
        let (text, motto) = lesson(&[game, heaps]);
        assert!(motto.contains(rule), "{game}: {motto}");
        assert!(heaps.contains(' ') || !text.contains("nim-sum"), "{text}");
    }
    for game in json(&["games"])["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap().replace(" K", " 2").replace(" N", " 100");
        lesson(&[&name, game["start"].to_string().trim_matches(['[', ']'])]);
    }
}

#[test]
fn a_lesson_asks_before_it_answers_and_defines_a_round_before_it_uses_one() {
    let (text, _) = lesson(&["take 1,2; last loses", "5", "--players", "Dog,Elephant"]);
    let place = |words| text.find(words).expect(words);
    assert!(
        place("What do we take?") < place("Step 1")
            && place("Step 5") < place("Dog is to move, and wins")
    );
    assert_eq!(place("a round.") + 2, place("round"));
}

#[test]
fn the_sizes_to_leave_in_a_race_are_those_that_lose() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let most = random.usize(2..9);
        let target = random.usize(20..33);
        let wins = random.bool();
        let mut loses = vec![wins; target + most];
        for size in (0..target).rev() {
            loses[size] = !loses[size + 1..=size + most].contains(&true);
        }
        let rules =
            format!("add 1..{most}; {} if total >= {target}", if wins { "win" } else { "lose" });
        let (_, motto) = lesson(&[&rules, "0"]);
        let (advice, sizes) = motto.split_once("You will leave").expect(&motto);
        let lost: Vec<_> = (0..target as u64).filter(|&size| loses[size as usize]).collect();
        assert_eq!(numbers(sizes), lost, "{rules}");
        assert_eq!(numbers(advice)[0], if loses[0] { most as u64 + 1 } else { lost[0] }, "{rules}");
    }
}

#[test]
fn copying_is_advised_only_after_a_move_that_the_rules_allow() {
    let mut advised = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rules = ["take 1,3,4", "kayles", "0.137", "grundy", "lasker", "take squares"]
            [seed as usize % 6];
        let heaps = (0..random.usize(1..4))
            .map(|_| random.u64(1..16).to_string())
            .collect::<Vec<_>>()
            .join(" ");
        let (text, _) = lesson(&[rules, &heaps]);
        let Some((_, told)) = text.split_once("” the heaps are ") else { continue };
        let sorted = |text: &str| {
            let mut heaps = numbers(text);
            heaps.retain(|&heap| heap > 0);
            heaps.sort_unstable();
            heaps
        };
        let left = sorted(told.split(')').next().unwrap());
        let wins = json(&["solve", rules, &heaps, "--method", "search"])["winning_moves"].take();
        assert!(
            wins.as_array().unwrap().iter().any(|win| sorted(&win["to"].to_string()) == left),
            "{text}"
        );
        assert!(left.chunks(2).all(|pair| pair[0] == pair[1]), "{text}");
        advised += 1;
    }
    assert!(advised > 10);
}

/// Add `step` to one of two heaps or multiply it by `factor`, until they total `target`.
struct Race {
    step: u64,
    factor: u64,
    target: u64,
    plies: HashMap<[u64; 2], u64>,
}

impl Race {
    fn options(&mut self, [a, b]: [u64; 2]) -> [u64; 4] {
        [[a + self.step, b], [a, b + self.step], [a * self.factor, b], [a, b * self.factor]]
            .map(|left| self.length(left))
    }

    /// The length of best play. The player to move wins if that length is odd.
    fn length(&mut self, heaps: [u64; 2]) -> u64 {
        if heaps[0] + heaps[1] < self.target && !self.plies.contains_key(&heaps) {
            let options = self.options(heaps);
            let fastest = options.iter().filter(|plies| *plies % 2 == 0).min();
            self.plies.insert(heaps, 1 + fastest.or(options.iter().max()).unwrap());
        }
        self.plies.get(&heaps).copied().unwrap_or(0)
    }
}

#[test]
fn the_answers_to_an_exam_agree_with_plain_recursion() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let step = random.u64(1..4);
        let factor = random.u64(2..4);
        let target = random.u64(30..90);
        let first = random.u64(2..10);
        let mut race = Race { step, factor, target, plies: HashMap::new() };
        let rules = format!("+{step}; *{factor}; win if total >= {target}");
        let sizes = || 1..target - first;
        let blunders: Vec<u64> =
            sizes().filter(|&size| race.options([first, size]).contains(&1)).collect();
        let mut expected = json!({"blunder": blunders});
        for (class, plies) in [("W1", 1), ("L1", 2), ("W2", 3), ("L2", 4)] {
            let in_class: Vec<u64> =
                sizes().filter(|&size| race.length([first, size]) == plies).collect();
            expected[class] = json!(in_class);
        }
        assert_eq!(
            json(&["explain", &rules, &first.to_string(), "1.."])["answers"],
            expected,
            "{rules}"
        );
    }
}

#[test]
fn an_exam_is_written_up_with_its_moves() {
    let exam = "+1; *2; win if total >= 77";
    let text = run(&["explain", exam, "7", "1..69", "--lang", "ru"]).stdout;
    for fact in [
        "S = 18",
        "(7, 36)",
        "S = 31, 34",
        "(14, 31)",
        "(8, 34)",
        "S = 30",
        "(16, 30)",
        "удвоить первую кучу",
    ] {
        assert!(text.contains(fact), "{fact}:\n{text}");
    }
    let (text, _) = lesson(&[exam, "7", "31"]);
    assert!(
        text.contains("“add 1 to heap 1” also wins, but takes longer")
            && !text.contains("wins too")
    );
    // The questions take it that the winner makes the last move.
    assert_eq!(json(&["explain", "+1; *2; lose if total >= 30", "1..29"])["answers"], Value::Null);
    let other = json(&["explain", "take 1..3", "1.."]);
    assert!(
        other["answers"] == Value::Null
            && other["text"].as_str().unwrap().contains("a multiple of 4")
    );
}

#[test]
fn a_move_is_worded_by_what_it_does_and_keeps_its_text() {
    for (rules, heaps, said, text) in [
        ("nim", "1 10", "take 9 from heap 2", "take 9 from 2"),
        (
            "move a,b -> i,b-i for i in 1..b-1",
            "15 2",
            "empty heap 1 and share out heap 2 as 1 and 1",
            "take 14 from 1 and 1 from 2",
        ),
        (
            "move a,b -> a-2*k,b+k for k in 1..a/2",
            "3 0",
            "take 2 from heap 1 and add 1 to heap 2",
            "leave 1,1",
        ),
        // By chance, this leaves as many as the second heap had.
        ("wythoff", "6 8", "take 3 from both heaps", "take 3 from both"),
    ] {
        assert!(run(&["solve", rules, heaps]).stdout.contains(said), "{rules}");
        assert!(
            json(&["solve", rules, heaps])["winning_moves"].to_string().contains(text),
            "{rules}"
        );
    }
}

#[test]
fn the_pieces_are_those_of_the_rules_unless_chosen() {
    let said = |arguments: &[&str]| run(&[&["solve"], arguments].concat()).stdout;
    assert!(said(&["take 1 to 3 sticks", "5"]).contains("The heap has 5 sticks."));
    assert!(
        said(&["take 1 to 3 sticks", "1", "--pieces", "coins"]).contains("The heap has 1 coin.")
    );
    assert!(
        said(&["weź 1 lub 2 zapałki", "4", "--lang", "pl"]).contains("Na stosie leżą 4 zapałki.")
    );
    for (language, stone) in [("en", "stone"), ("pl", "kamie"), ("ru", "кам")] {
        for game in [
            ["take 1,2; last loses", "5"],
            ["marienbad", "1 3 5 6"],
            ["race 100", "0"],
            ["take 1,primes", "20"],
        ] {
            let text =
                run(&[&["explain", "--pieces", "matches", "--lang", language], &game[..]].concat())
                    .stdout;
            assert!(
                !text.is_empty() && !text.split(' ').any(|word| word.starts_with(stone)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_case_that_play_cannot_reach_is_left_out() {
    let stuck = "If no move is left";
    assert!(!lesson(&["add 1..4 if n+k <= 23; win if total == 23", "0"]).0.contains(stuck));
    assert!(!run(&["solve", "take 1..3; win if total <= 19", "50"]).stdout.contains(stuck));
    assert!(lesson(&["take 2,3; win if total == 0", "9"]).0.contains(stuck));
    assert!(!lesson(&["take proper divisors", "20", "9"]).0.contains("several heaps"));
}

/// `tests/conformance/lessons.rs` follows such rules in random games.
#[test]
fn a_rule_that_would_lose_gives_way_to_one_that_wins() {
    for (game, heap, rule) in [
        ("add 1..10 if n+k <= 100", "0", "add 1, then make each round up to 11"),
        ("add 1..10 if n+k <= 100", "0 0", "let the opponent begin, and copy"),
        ("add 1..10 if n+k <= 100", "0 5", "make the two heaps equal"),
        ("take 1,2,10; win if n in 20..22", "50", "3, 6, 9, 12, 15, 18, 26, 29, 33,"),
        ("add proper divisors if n+k <= 60", "2", "27, 29, 32, 35,"),
        ("once: divide 2; first: take 1..n/3; last loses", "4", "a winning answer to every reply"),
        (
            "take 1..4; win if total == 0; draw if total == 1",
            "12",
            "to keep the draw, on each turn, take",
        ),
        ("take 1..3; add 1 if odd", "8", "take the remainder on division by 4"),
        ("take 1..3; add 1 if odd", "1e5", "take the remainder on division by 4"),
        ("take 1..3; add 1 if prime(n)", "1e5", "the lost position that is nearest to the end"),
    ] {
        let (_, motto) = lesson(&[game, heap]);
        assert!(motto.contains(rule), "{game}: {motto}");
    }
}

/// These games are too large to follow, so only a proof can stand behind the rule.
#[test]
fn a_rule_for_a_huge_game_has_the_advice_that_its_proof_needs() {
    for (game, heap, rule) in [
        ("take 1..n/2", "1e18", "always leave one of these sizes: 1, 3, 7, 15,"),
        ("take proper divisors", "4000", "on each turn, take 1 if the number is even."),
        ("take 1..3; no repeat", "1e18", "let the opponent begin, then make each round up to 4"),
        ("add 1,3,5; lose if total >= 1e9", "0", "on each turn, add 1 if"),
        (
            "add 2,3; win if total >= 1e9",
            "0",
            "let the opponent begin, then make each round up to 5",
        ),
        (
            "take 1,2,10; win if n in 20..22",
            "1e18",
            "always move so that afterwards the heap is 0, 3, 6,",
        ),
    ] {
        let (_, motto) = lesson(&[game, heap]);
        assert!(motto.starts_with(rule), "{game}: {motto}");
    }
}

#[test]
fn a_rule_says_which_sizes_it_is_for() {
    for (game, heap, scope) in [
        ("race 100", "0", "This is for numbers from 0 to 99."),
        ("take 1..3; win if total <= 19", "50", "This is for heaps of 19 or more."),
        ("take proper divisors", "20", "This is for numbers of 1 or more."),
    ] {
        let (text, _) = lesson(&[game, heap]);
        assert!(text.contains(scope) && !text.contains("for every size"), "{text}");
    }
}

#[test]
fn the_loser_hopes_for_a_mistake_only_where_one_can_be_made() {
    for (game, heap, hopes, is_sure) in [
        ("take odd", "10", false, true),
        ("take odd", "11", false, true),
        ("take 1,3", "11", false, true),
        ("take 1,3", "1e18", false, true),
        ("take 1,2", "1e18", true, false),
    ] {
        let (text, _) = lesson(&[game, heap]);
        let said = (text.contains("hope for a mistake"), text.contains("cannot go wrong"));
        assert_eq!(said, (hopes, is_sure), "{text}");
    }
}

#[test]
fn an_exam_has_the_starts_between_its_targets() {
    let rules = "add 1; multiply 2; win if total in 100..1200 or total >= 3000";
    let mut plies = vec![0; 6000];
    for size in (1..3000).rev().filter(|size| !(100..=1200).contains(size)) {
        let options = [plies[size + 1], plies[2 * size]];
        let fastest = options.into_iter().filter(|plies| plies % 2 == 0).min();
        plies[size] = 1 + fastest.unwrap_or(options[0].max(options[1]));
    }
    for range in ["1..2999", "1.."] {
        let answers = json(&["explain", rules, range])["answers"].take();
        for (class, length) in [("W1", 1), ("L1", 2), ("W2", 3), ("L2", 4)] {
            let sizes: Vec<usize> = (1..3000).filter(|&size| plies[size] == length).collect();
            assert_eq!(answers[class], json!(sizes), "{class}");
        }
        assert_eq!(answers["W2"], json!([48, 1498]));
    }
    // No number of finished starts shows that an open range has no more.
    let far = "add 1; multiply 2; win if total in 30..200000 or total >= 200030";
    assert_eq!(json(&["explain", far, "1.."])["answers"], Value::Null);
}
