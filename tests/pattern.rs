//! Rules for every size, through the program: `pattern`, and what the other commands gain.
#![cfg(feature = "cli")]

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::linear;
use crate::common::{json, json_with_code, run, run_with_input};

const KING: &str = "take 1; move a,b -> a-1,b-1";
const LATE: &str = "take 1,2; take 3 if n == 3*10^12";
const LOOPS: &str = "take 1; add 1 if n%2 == 0 and n > 2; win if total == 0";

fn known_games() -> impl Iterator<Item = Value> {
    include_str!("cases/patterns.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

fn pattern(rules: &str, ranges: &str) -> Value {
    let ranges: Vec<&str> = ranges.split(' ').collect();
    json(&[&["pattern", rules], &ranges[..]].concat())
}

fn table(rules: &str, ranges: &str, options: &[&str]) -> Value {
    let ranges: Vec<&str> = ranges.split(' ').collect();
    json(&[&["table", rules], &ranges[..], options].concat())
}

fn batch(rules: &str, rows: impl Iterator<Item = Value>) -> Vec<Value> {
    let heaps = |row: Value| row.to_string().replace(['"', '[', ']'], "").replace(',', " ") + "\n";
    let answers = run_with_input(
        &["solve", rules, "--batch", "-", "--json"],
        rows.map(heaps).collect::<String>(),
    );
    assert_eq!(answers.code, 0, "{rules}: {}", answers.stderr);
    answers.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn known_games_are_solved_at_full_size_with_moves_that_win() {
    for game in known_games() {
        let rules = game["rules"].as_str().unwrap();
        let starts = game["starts"].as_array().unwrap();
        let answers = batch(rules, starts.iter().map(|start| start["heaps"].clone()));
        for (start, answer) in starts.iter().zip(&answers) {
            assert_eq!(answer["outcome"], start["outcome"], "{rules} at {start}");
            assert_eq!(
                answer["winning_moves"][0].is_object(),
                start["outcome"] == "win",
                "{rules} at {start}"
            );
        }
        // A batch's rows are starts, which a move leaves only where the rules see nothing but heaps.
        if !["prev", "repeat", "first:"].iter().any(|word| rules.contains(word)) {
            let wins = answers.iter().filter_map(|answer| answer["winning_moves"].get(0));
            let left = batch(rules, wins.map(|played| played["to"].clone()));
            assert!(left.iter().all(|answer| answer["outcome"] == "loss"), "{rules}");
        }
    }
}

#[test]
fn the_known_formulas_are_the_ones_found() {
    for game in known_games().filter(|game| game["loses"].is_string()) {
        let ranges = vec!["0.."; game["starts"][0]["heaps"].as_array().unwrap().len()];
        let found = pattern(game["rules"].as_str().unwrap(), &ranges.join(" "));
        assert_eq!((&found["proved"], &found["loses"]), (&json!(true), &game["loses"]));
    }
}

#[test]
fn a_rule_is_said_in_words() {
    for (rules, ranges, words) in [
        (KING, "0.. 0..", "exactly when both heaps are even."),
        ("move a,b -> a-2*k,b+k for k in 1..a/2", "0.. 0..", "the heaps differ by at most 1."),
        ("take 1..n/2", "0..", "the heap is one less than a power of 2."),
        (
            "dawson-kayles",
            "0..",
            "remainder 5, 9, 21, 25 or 29 on division by 34, or the heap is 0, 1, 15 or 35.",
        ),
        (
            "add 1,4; multiply 2; win if total >= 10^18+57",
            "1..",
            "from 1 to 125000000000000004, those that",
        ),
        ("take 1,2; divide 3", "0..", "no short formula"),
        ("take 1,2", "7..30", "for the starts that you gave"),
        (
            "take 1..3; take 4 if n < 0",
            "0.. 0..",
            "heap 1 and heap 2 leave the same remainder on division by 4.",
        ),
        ("wythoff", "0.. 0..", "golden ratio"),
        ("nim", "0.. 0.. 0.. 0.. 0.. 0.. 0..", "the nim-sum of the heaps is 0."),
        (
            "take 2,3; draw if total == 1",
            "0..",
            "draw exactly when the heap leaves remainder 1 or 4",
        ),
    ] {
        let said = pattern(rules, ranges)["words"].to_string();
        assert!(said.contains(words), "{rules}: {said}");
    }
    for (language, words) in
        [("pl", "na każdym z dwóch stosów jest parzysta"), ("ru", "в каждой из двух куч чётное")]
    {
        assert!(run(&["pattern", KING, "0..", "0..", "--lang", language]).stdout.contains(words));
    }
}

/// Each formula is read back by `check`, and compared with a plain search.
fn assert_true_up_to(rules: &str, found: &Value, ranges: &[&str]) {
    let Some(formula) = found["loses"].as_str() else { return };
    let checked =
        json(&[&["check", rules], ranges, &["--loses", formula, "--method", "search"]].concat());
    assert_eq!(checked["holds"], true, "{rules}: {formula}");
}

#[test]
fn the_formulas_of_the_named_theorems_are_true() {
    for (rules, heaps, range) in [
        ("wythoff", 2, "0..60"),
        ("euclid", 2, "0..60"),
        ("fibonacci", 1, "0..150"),
        ("lasker", 3, "0..7"),
        ("staircase", 5, "0..3"),
        ("moore 2", 3, "0..8"),
        ("nim; last loses", 5, "0..4"),
        ("take 2..5; last loses", 3, "0..16"),
        ("take 3..n", 2, "0..40"),
        ("kayles; last loses", 1, "0..24"),
    ] {
        let found = pattern(rules, &vec!["0.."; heaps].join(" "));
        assert!(found["proved"] == true && found["loses"].is_string(), "{found}");
        assert_true_up_to(rules, &found, &vec![range; heaps]);
    }
    let gaps = "ordered; move a,b -> a,b-k for k in 1..b-a";
    assert_true_up_to(
        gaps,
        &pattern(gaps, "0.. 0.. 0.. 0.. 0.. --sorted"),
        &["0..7", "0..7", "0..7", "0..7", "0..7", "--sorted"],
    );
}

#[test]
fn the_proved_formulas_of_random_games_are_true() {
    let mut formulas = 0;
    for seed in 0..linear::cases(40) {
        let mut random = Rng::with_seed(seed);
        let heaps = 1 + usize::from(seed % 4 == 0);
        let rules = linear::game(&mut random, heaps, 700);
        let found =
            run(&[&["pattern", &rules, "--json", "--timeout", "0.5"], &vec!["0.."; heaps][..]]
                .concat());
        let found: Value = serde_json::from_str(&found.stdout).unwrap();
        if found["proved"] == true {
            assert_true_up_to(&rules, &found, &vec![["0..900", "0..40"][heaps - 1]; heaps]);
            formulas += u64::from(found["loses"].is_string());
        }
    }
    assert!(formulas * 4 > linear::cases(40), "{formulas}");
}

#[test]
fn a_pass_that_is_spent_is_no_loop() {
    let rules = "take any; once: pass if total > 0";
    let found = pattern(rules, "0.. 0..");
    assert_eq!(found["proved"], true);
    assert_true_up_to(rules, &found, &["0..30", "0..30"]);
}

#[test]
fn a_pattern_that_breaks_late_or_loops_gets_no_false_proof() {
    let broken = json_with_code(&["check", LATE, "0..", "--loses", "n%3 == 0"], 1);
    assert_eq!(broken["counterexample"]["heaps"], json!([3_000_000_000_000u64]));
    assert_eq!(table(LATE, "0..99", &[])["pattern"]["proved"], false);
    assert_eq!(json(&["solve", LATE, "3e12"])["winning_moves"][0]["text"], "take 3");

    let proved = json(&["pattern", LOOPS, "0.."]);
    assert_eq!((&proved["proved"], &proved["draws"]), (&json!(true), &json!("n >= 4")));
    let not_linear = LOOPS.replace("n > 2", "n*n > 4");
    let seen = json_with_code(&["pattern", &not_linear, "0.."], 3);
    assert_eq!((&seen["proved"], &seen["draws"]), (&json!(false), &json!("n >= 4")));
    assert!(
        seen["seen_to"][0].as_u64() > Some(100) && seen["words"].to_string().contains("not proved")
    );
    // With loops, this wrong claim obeys the rule of backward induction everywhere.
    let wrong = json_with_code(&["check", LOOPS, "0..", "--loses", "n%2 == 0"], 1);
    assert_eq!(wrong["counterexample"]["outcome"], "draw");
    assert_eq!(json(&["check", LOOPS, "0..", "--loses", "n in {0,2}"])["holds"], true);
    let open = ["check", &not_linear, "0..", "--loses", "n in {0,2}", "--timeout", "1"];
    assert_eq!(json_with_code(&open, 3)["holds"], json!(null));
}

#[test]
fn a_claim_about_every_size_is_proved_or_gets_its_smallest_counterexample() {
    let check = |rules: &str, ranges: &[&str], claim: &str, code| {
        json_with_code(&[&["check", rules], ranges, &["--loses", claim]].concat(), code)
    };
    assert_eq!(check("nim", &["0.."; 3], "xor(c,b,a) < 1", 0)["holds"], true);
    assert_eq!(check("take 1; divide 2", &["1.."], "twos(n)%2 == 1", 0)["holds"], true);
    let far = check(KING, &["0..", "5.."], "a%2+b%2 == 0 and total < 10^20+1", 1);
    assert_eq!(far["counterexample"]["heaps"], json!([0, "100000000000000000002"]));
    // No automaton reads this claim, so the smallest starts are tried.
    assert_eq!(
        check("nim", &["1..", "1.."], "a*a == b*b and a*b < 50", 1)["counterexample"]["heaps"],
        json!([8, 8])
    );
    for rules in ["take 1,2,999999999", "add 1,4; multiply 2; win if total >= 10^18+57"] {
        assert_eq!(
            check(rules, &["0.."], pattern(rules, "0..")["loses"].as_str().unwrap(), 0)["holds"],
            true
        );
    }
}

#[test]
fn sorted_starts_end_an_open_range_where_a_later_one_ends() {
    let rules = "take squares; last loses";
    let checked = json(&["check", rules, "8..", "8", "--sorted", "--loses", "a < 0"]);
    assert_eq!(checked["holds"], true);
    assert_eq!(
        table(rules, "3.. 0..20", &["--sorted"])["rows"],
        table(rules, "3..20 0..20", &["--sorted"])["rows"]
    );
    let refused = run(&["pattern", KING, "5..", "0..2", "--sorted"]);
    assert!(refused.code == 2 && refused.stderr.contains("No start"), "{}", refused.stderr);
}

#[test]
fn rules_in_decimal_digits_and_small_closed_ranges_are_proved() {
    assert_eq!(pattern("take 1; take 2 if digitsum(n)%2 == 0", "0..")["proved"], true);
    let rules = format!("{LATE}; last loses; move a,b -> a-1,b-1");
    assert_eq!(pattern(&rules, "0..100 0..100")["proved"], true);
}

#[test]
fn a_failed_attempt_at_the_classes_leaves_the_starts_to_be_visited() {
    let rules = "move a,b -> b,a-1 if 2*smallest > smallest+12; take 1 if 3*n > n+3";
    let options =
        ["--sorted", "--only", "W0", "--count", "--where", "a <= 12 and b <= 12 and c <= 12"];
    let open = table(rules, "5.. 6..1e18 1..1e18", &options);
    let closed = table(rules, "5..12 6..12 1..12", &options);
    assert_eq!([&open["counts"], &open["matched"]], [&closed["counts"], &closed["matched"]]);
}

#[test]
fn a_few_rows_are_found_among_open_and_long_ranges() {
    let rules = "take any; take any if bits(smallest-4) > twos(n)+1; last loses";
    let options = ["--count", "--where", "a <= 12 and b <= 12 and c <= 12"];
    let open = table(rules, "3.. 1..1e18 5..1e18", &options);
    let closed = table(rules, "3..12 1..12 5..12", &options);
    assert_eq!(open["counts"], closed["counts"]);
}

#[test]
fn project_euler_counts() {
    let game = known_games().find(|game| game["name"] == "Project Euler 899").unwrap();
    let losses = table(game["rules"].as_str().unwrap(), "1..7^17 1..7^17", &["--count"]);
    assert_eq!(losses["counts"]["loss"], "10784223938983273");
    let losses =
        table("nim", "1.. 1.. 1..", &["--count", "--where", "a <= 2^30 and b == 2*a and c == 3*a"]);
    assert_eq!(losses["counts"]["loss"], 2_178_309);
}

#[test]
fn an_open_table_has_rows_only_if_they_are_finitely_many() {
    let rules = "take 2,5; divide 3; win if total <= 19";
    for only in ["W2", "L1,L2", "blunder"] {
        let searched = table(rules, "20..3000", &["--only", only, "--method", "search"]);
        assert_eq!(table(rules, "20..", &["--only", only])["rows"], searched["rows"]);
    }
    let rows = &table(rules, "20..", &["--only", "W2"])["rows"];
    assert_eq!([&rows[0]["heaps"], &rows[1]["heaps"]], [&json!([62]), &json!([63])]);
    for (rules, only, cause) in
        [("take 1..n/2", "loss", "Endlessly many"), ("take squares", "W2", "not proved")]
    {
        let refused = run(&["table", rules, "1..", "--only", only]);
        assert!(
            refused.code == 2 && refused.stderr.contains(cause) && refused.stdout.is_empty(),
            "{}",
            refused.stderr
        );
    }
    assert_eq!(run(&["worksheet", "nim", "1.."]).code, 2);
}

/// A claim that no automaton reads makes the program visit every row, by search.
fn assert_counts_as_visited(rules: &str, ranges: &str, within: &str, more: &[&str]) {
    let counted = table(rules, ranges, &[&["--where", within], more].concat());
    let opaque = format!("({within}) and isqrt(total) >= 0");
    let visited =
        table(rules, ranges, &[&["--where", &opaque, "--method", "search"], more].concat());
    for field in ["counts", "matched", "sum", "rows"] {
        assert_eq!(
            counted[field], visited[field],
            "{field} of {rules} {ranges} where {within} {more:?}"
        );
    }
}

#[test]
fn counts_and_sums_by_automata_equal_those_of_a_visit() {
    let mut random = Rng::with_seed(5);
    for round in 0..linear::cases(24) {
        let rules =
            [KING, "take 1,3,4", "move a,b -> a-2,b-1; draw if total == 4", "take 1; divide 2"]
                [round as usize % 4];
        let within = linear::condition(&mut random, &["a", "b"], 1);
        let term = linear::number(&mut random, &["a", "b"], 2);
        let sum = [term.clone(), format!("a*{term}-b^2"), "popcount(a)+xor(a,b)".into()]
            [round as usize % 3]
            .clone();
        let only = ["loss", "win,draw", "L2,W1"][random.usize(..3)];
        let mode: &[&str] = [&["--count"][..], &["--count", "--sorted"], &["--fields", "outcome"]]
            [random.usize(..3)];
        assert_counts_as_visited(
            rules,
            "3..110 0..97",
            &within,
            &[&["--only", only, "--sum", &sum], mode].concat(),
        );
    }
    for rules in [
        "take 1,2,70002",
        "add 1,4; multiply 2; win if total >= 400000",
        "add 1,66000; win if total >= 700000",
    ] {
        assert_counts_as_visited(
            rules,
            "5..750000",
            "n%3 != 1 and n > 999",
            &["--count", "--only", "loss", "--sum", "2*n-7"],
        );
    }
    assert_eq!(table("nim", "0..3", &["--sum", "6/n"])["sum"], json!(null));
}

#[test]
fn a_game_that_needs_ever_more_stretches_is_proved_start_by_start() {
    for share in [3u64, 10] {
        // The next loss is the first heap that cannot reach the last one.
        let next = |&loss: &u64| (loss + loss / (share - 1)..).find(|n| n - n / share > loss);
        let far = std::iter::successors(Some(share), next).find(|&n| n > 1 << 59).unwrap();
        let rules = format!("take 1..n/{share}; last loses");
        let answers = batch(&rules, [far, far + 5].into_iter().map(|heap| json!([heap])));
        assert_eq!(answers[0]["outcome"], "loss");
        assert_eq!(answers[1]["winning_moves"][0]["text"], "take 5");
    }
}

#[test]
fn many_heaps_go_through_bounded_grundy_values() {
    let rules = "take 1; divide 2 if n%2 == 0";
    let mut random = Rng::with_seed(1);
    // Odd heaps from 5 on are worth 0. An even one is worth 1 unless its half is, and then 2.
    fn value(n: u32) -> u32 {
        match n {
            0..5 => [0, 1, 0, 1, 2][n as usize],
            _ if n % 2 == 1 => 0,
            _ => 1 + u32::from(value(n / 2) == 1),
        }
    }
    let heaps: Vec<_> = (0..100_000).map(|_| random.u32(1..=1_000_000_000)).collect();
    let row = heaps.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    let answer =
        run_with_input(&["solve", rules, "--batch", "-", "--json", "--fields", "grundy"], row);
    let sum = heaps.into_iter().fold(0, |sum, heap| sum ^ value(heap));
    assert_eq!(serde_json::from_str::<Value>(&answer.stdout).unwrap()["grundy"], sum);
}

#[test]
fn lengths_stay_where_a_search_finds_them() {
    for (rules, heaps) in [
        (KING, &["300", "200"][..]),
        ("take 1..3; no repeat", &["100001"]),
        ("take 1; divide 2; last loses", &["1e18"]),
    ] {
        let solve = |method| json(&[&["solve", rules, "--method", method], heaps].concat());
        assert!(solve("auto")["plies"].is_u64(), "{rules}");
        assert_eq!(solve("auto")["plies"], solve("search")["plies"]);
    }
    let far = json(&["solve", KING, "1000001", "1000000"]);
    assert_eq!((&far["method"], &far["plies"]), (&json!("automaton"), &json!(null)));
}

#[test]
fn a_lesson_and_a_game_use_the_rule() {
    let lesson = run(&["explain", KING, "1e18", "7"]).stdout;
    for words in [
        "both heaps are even",
        "you can make the same move again",
        "“take 1 from heap 2”, which leaves",
    ] {
        assert!(lesson.contains(words), "{lesson}");
    }
    let sum = run(&["explain", "take 1; divide 2", "1e18", "77"]).stdout;
    assert!(sum.contains("follow a pattern") && !sum.contains("one by one"), "{sum}");
    let drawn = run(&["explain", "take 2,3; draw if total == 1", "10^18+1"]).stdout;
    assert!(drawn.contains("one of the draws") && drawn.contains("to keep the draw"), "{drawn}");
    let rules = "move a,b -> a-2*k,b+k for k in 1..a/2";
    let game = run_with_input(
        &["play", rules, "1e18", "1e18"],
        "leave 999999999999999400,1000000000000000300\n",
    );
    assert!(
        game.stdout.contains("add 300 to heap 1 and take 600 from heap 2"),
        "{}{}",
        game.stdout,
        game.stderr
    );
}

#[test]
fn the_new_expressions_have_their_values_and_read_back() {
    for (text, value) in [
        ("abs(3-n)", 9),
        ("ceil(n/5)+ceil(-n/5)+ceil(2*n/-7)", -2),
        ("bitand(n,10)+bitor(n,1,-16)", 5),
        ("1000*twos(n)+100*popcount(-n)+10*bits(n)+digitsum(n)+twos(0)", 2243),
        ("(n%7 in {0,5})+(n+4 in powers of 2)+(n not in 1..n-1)+(n in {odd,squares,primes})", 3),
    ] {
        assert_eq!(table("nim", "12", &["--sum", text])["sum"], value, "{text}");
        let rules = json(&["solve", &format!("take 1 if {text}"), "1"])["rules"].to_string();
        assert_eq!(json(&["solve", rules.trim_matches('"'), "1"])["rules"].to_string(), rules);
    }
    assert_eq!(json(&["solve", "move bits -> bits-abs for abs in 1,2", "4"])["outcome"], "win");
    for (guard, cause) in
        [("ceil(n/2+1)", "division"), ("n in 1,2", "braces"), ("k in divisors", "which number")]
    {
        assert!(
            run(&["solve", &format!("take 1 if {guard}"), "1"]).stderr.contains(cause),
            "{guard}"
        );
    }
}

#[test]
fn a_counterexample_is_called_the_smallest_only_if_all_below_it_were_solved() {
    // An odd heap grows until it has too many digits, and so stays unknown.
    let rules = "move n -> n*n if odd and n > 1; take 2 if even";
    let check = |range| ["check", rules, range, "--loses", "n < 5"];
    assert_eq!(json_with_code(&check("0..9"), 1)["counterexample"]["smallest"], true);
    let found = json_with_code(&check("3..9"), 1)["counterexample"].take();
    assert_eq!((&found["heaps"][0], &found["smallest"]), (&8.into(), &false.into()));
    assert!(run(&check("3..9")).stdout.contains("One counterexample is 8;"));
}

/// The benchmark's shares are over these games, and nothing else runs them all.
#[test]
fn no_random_linear_game_is_refused() {
    for (seed, heaps) in (0..1000).flat_map(|seed| [(seed, 1), (seed, 2)]) {
        let text = linear::game(&mut Rng::with_seed(seed), heaps, 1 << 60);
        assert_eq!(
            laststone::Rules::parse(&text).err().map(|error| error.to_string()),
            None,
            "{text}"
        );
    }
}
