//! `solve`, `table` and `check` at their edges: spellings, errors, huge sizes and limits.
#![cfg(feature = "cli")]

use serde_json::json;

use crate::common::{json, json_with_code, run};

#[test]
fn spellings_mean_the_same() {
    let spellings = [
        "Take 1, 2",
        "take {1,2}",
        "take 1 or 2",
        "take 1-2",
        "take 1–2",
        "-1,2",
        "take 1 to 2 stones # easy",
        "\u{feff}take 1,2;\r\n",
    ];
    for rules in spellings {
        assert_eq!(json(&["solve", rules, "5"]), json(&["solve", "take 1,2", "5"]), "{rules}");
    }
    for (typed, printed) in [
        ("0,77", "0.77"),
        (".1370", "0.137"),
        ("+1, ×2; win if total ≥ 9", "add 1; multiply 2; win if total >= 9"),
        ("misère Nim", "nim; last loses"),
        ("Dawson's Kayles", "dawson-kayles"),
    ] {
        assert_eq!(json(&["solve", typed, "5"])["rules"], printed);
    }
    for heaps in [&["3,4,1000"][..], &["(3, 4, 1e3)"], &["3", "2^2", "1_000"]] {
        assert_eq!(json(&[&["solve", "nim"], heaps].concat())["heaps"], json!([3, 4, 1000]));
    }
}

#[test]
fn a_heap_is_any_expression_without_names() {
    for (typed, heaps) in [
        ("(3^5-1)/2", json!([121])),
        ("(3^5 - 1) / 2 7", json!([121, 7])),
        ("2*3+1 2^6-1 1e2-1", json!([7, 63, 99])),
        ("(9-5-3)", json!([1])),
        ("((9-5), 2*(3+4), (7/2), 8/2)", json!([4, 14, 3, 4])),
        ("[max(3, 4), isqrt(1e4), 17%5]", json!([4, 100, 2])),
        ("100 200 300", json!([100, 200, 300])),
        ("007 050", json!([7, 50])),
    ] {
        assert_eq!(json(&["solve", "nim", typed])["heaps"], heaps, "{typed}");
    }
    let huge = json(&["solve", "take 1,2", "(3^2002-1)/2", "--fields", "grundy"]);
    assert_eq!(huge["grundy"], 1);
    for (typed, count) in
        [("1-10", 10), ("(1-10)", 10), ("(2^3-1)..2*5", 4), ("1..20,100..200", 2020)]
    {
        let rows = json(&["table", "take 1", typed, "--fields", "outcome"]);
        assert_eq!(rows["rows"].as_array().unwrap().len(), count, "{typed}");
    }
}

#[test]
fn heaps_that_read_in_two_ways_are_refused() {
    let long = "1+".repeat(2000) + "1";
    for (typed, expected) in [
        (&["1 000"][..], "Write `1000`"),
        (&["1", "000"], "Write `1000`"),
        (&["7 12 050"], "Write `12050`"),
        (&["5 1,500"], "Write `1500`"),
        (&["1\u{2009}500"], "not a number"),
        (&["9-5-3"], "`9, 5, 3`"),
        (&["9 - 5 - 3"], "`9, 5, 3`"),
        (&["2+9-5"], "not a number"),
        (&["3/4/5"], "`3, 4, 5`"),
        (&["5/3"], "`5, 3`"),
        (&["2(3+4)"], "not a number"),
        (&["(2^5-1)(2^5+1)"], "not a number"),
        (&["2^10 +1"], "not a number"),
        (&["2/3*900"], "Divide last"),
        (&["900^(1/2)"], "`isqrt(900)`"),
        (&["3<4"], "not a number"),
        (&["2*n"], "not a number"),
        (&["1/0"], "not a number"),
        (&["(1-10)"], "cannot have -9"),
        (&["9^9^9^9"], "10000 digits"),
        (&["(10^9000+1)*10^9000"], "10000 digits"),
        (&[long.as_str()], "at most 1000 signs"),
    ] {
        let run = run(&[&["solve", "nim"], typed].concat());
        assert!(run.code == 2 && run.stderr.contains(expected), "{typed:?}: {}", run.stderr);
    }
    for ranges in ["1..1 000", "1 000..2000", "1..1,500"] {
        let run = run(&["table", "nim", ranges]);
        assert!(run.code == 2 && run.stderr.contains("one heap or several"), "{ranges}");
    }
}

#[test]
fn bad_input_names_the_cause_and_a_fix() {
    let deep = format!("take {}1{}", "(".repeat(65), ")".repeat(65));
    for (arguments, expected) in [
        (&["tkae 1,2", "5"][..], "The nearest rule is `take 1,2`"),
        (&["take 0", "5"], "is no move"),
        (&["take 5-2", "5"], "`2..5`"),
        (&["take 1.5", "5"], "not a whole number"),
        (&["+1 *2", "5"], "`add 1; multiply 2`"),
        (&["add any", "5"], "no largest amount"),
        (&["move a,b -> a^b", "5"], "xor(a,b)"),
        (&["nim; win if n > 3", "5", "6"], "`total`, `largest`"),
        (&["nim; win if c > 3", "5", "6"], "is heap 3"),
        (&["nim; normal; last loses", "5"], "both"),
        (&["1.78", "5"], "digits from 0 to 9 or A to F"),
        (&["take 10^10000", "5"], "10000 digits"),
        (&[&deep, "5"], "nested"),
        (&["last loses", "5"], "no move"),
        (&["take", "1,2", "5"], "in quotes"),
        (&["nim", "1,000"], "Write `1000`"),
        (&["nim", "-3"], "cannot have -3"),
        (&["nim", "3-5"], "not a number"),
        (&["nim", "1e10000"], "10000 digits"),
        (&["nim", "1..5"], "laststone table"),
        (&["nim"], "No heaps"),
        (&["nim", "5", "--players", "Ann"], "--players Ann,Bob"),
        (&["nim", "5", "--max-memory", "lots"], "500M"),
        (&["nim", "5", "--prev", "add"], "one amount"),
    ] {
        let run = run(&[&["solve"], arguments].concat());
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(expected),
            "{arguments:?}: {}",
            run.stderr
        );
    }
    assert_eq!(run(&["solve", "@no-such-file", "5"]).code, 4);
}

#[test]
fn expressions_follow_python() {
    for claim in [
        "-7/2 == -4",
        "-7%3 == 2",
        "7%-3 == -2",
        "-2^2 == -4",
        "2^3^2 == 512",
        "1 < 2 < 3 != 4",
        "not 1 == 2",
        "(0 or 5) == 5",
        "xor(-1,2) == -3",
        "2^64/2^62 == 4",
    ] {
        assert_eq!(
            json(&["solve", &format!("take 1 if {claim}"), "1"])["outcome"],
            "win",
            "{claim}"
        );
    }
}

#[test]
fn huge_positions_get_moves_that_win() {
    for (rules, heaps) in [
        ("take 1,2; last loses", "10^100+1"),
        ("take 1,2; lose if total == 0", "10^9999+1"),
        ("take 1..1000000000", "1e18"),
        ("take 2,5,7", "1e18 13"),
        ("take powers of 2", "1e30"),
        ("nim; last loses", "1e30 1 1"),
        ("move y,x -> x-j,y-j for j in 1..y; take 1..n", "1e30 2e30"),
        ("euclid", "1e30 7"),
        ("lasker", "1e30 10^30+3"),
        ("moore 3", "1e30 2e30 3e30 4e30 5e30"),
        ("staircase", "1e30 2e30 3e30 4e30"),
        ("divide 2,3", "1e18 1e9 7"),
        ("kayles", "1e18"),
        ("0.16", "1e18"),
        ("kayles; last loses", "1e18 1e18 25 9"),
    ] {
        let answer = json(&["solve", rules, heaps]);
        assert_eq!(answer["outcome"], "win", "{rules}");
        let left = answer["winning_moves"][0]["to"].to_string().replace('"', "");
        assert_eq!(json(&["solve", rules, &left])["outcome"], "loss", "{rules} at {left}");
    }
    assert_eq!(json(&["solve", "fibonacci", "1e30"])["method"], "fibonacci");
}

#[test]
fn a_theorem_has_a_length_up_to_ten_thousand_positions() {
    assert_eq!(json(&["solve", "take 1,2", "9999"])["plies"], 6666);
    assert_eq!(json(&["solve", "take 1,2", "10000"])["plies"], json!(null));
    // Two heaps of up to n make (n+1)(n+2)/2 positions: 9,870 and 10,011.
    assert_eq!(json(&["solve", "take 1", "139", "139"])["plies"], 278);
    assert_eq!(json(&["solve", "take 1", "140", "140"])["plies"], json!(null));
}

#[test]
fn a_limit_gives_unknown_and_names_its_flag() {
    for (arguments, flag) in [
        (["add 1+isqrt(n)", "1", "--max-memory", "20M"], "--max-memory"),
        (["take squares", "1e18", "--timeout", "9"], "--max-memory"),
        (["take any if k*k == 2; win if total == 3", "1e18", "--timeout", "0.2"], "--timeout"),
        (["multiply 10^999", "1", "--timeout", "9"], "10,000 digits"),
    ] {
        let run = run(&[&["solve", "--json"], &arguments[..]].concat());
        assert!(
            run.code == 3
                && run.stdout.contains(r#""outcome":"unknown""#)
                && run.stderr.contains(flag),
            "{arguments:?}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_near_win_is_found_in_a_vast_game() {
    let answer = json(&["solve", "add 1; multiply 3; win if total >= 1e18", "111111111111111111"]);
    assert_eq!((&answer["outcome"], &answer["class"]), (&json!("win"), &json!("W2")));
}

#[test]
fn tables_count_filter_and_find_patterns() {
    let half = "500000000000000000";
    assert_eq!(json(&["table", "take 1", "1..1e18", "--count"])["counts"]["loss"], half);
    assert_eq!(json(&["table", "nim", "1..1e18", "1..5e17", "--count"])["counts"]["loss"], half);
    assert_eq!(json(&["table", "0.07", "1..1000000", "--count"])["counts"]["win"], 852_938);
    for (method, proved) in [("auto", true), ("search", false)] {
        assert_eq!(
            json(&["table", "take 2,3; draw if total == 1", "0..15", "--method", method])["pattern"],
            json!({"period": 5, "from": 0, "losing": [0], "drawn": [1, 4], "proved": proved})
        );
    }
    let long = json(&["table", "take 1..1000000000; last loses", "0..3"]);
    assert_eq!(
        long["pattern"],
        json!({"period": 1_000_000_001, "from": 0, "losing": [1], "proved": true})
    );
    let exam = json(&[
        "table",
        "+1;*2; win if total >= 77",
        "7",
        "1..69",
        "--only",
        "W2",
        "--fields",
        "class",
    ]);
    assert_eq!(
        exam["rows"],
        json!([{"heaps": [7, 31], "class": "W2"}, {"heaps": [7, 34], "class": "W2"}])
    );
}

#[test]
fn check_holds_fails_or_stays_open() {
    assert_eq!(
        json(&["check", "take 1,2; last loses", "0..99", "--loses", "n%3 == 1"])["holds"],
        true
    );
    let wrong = json_with_code(
        &["check", "nim", "0..9", "0..9", "--loses", "a == b != 2 or a == 0 and b == 9"],
        1,
    );
    assert_eq!(
        wrong["counterexample"],
        json!({"heaps": [2, 2], "outcome": "loss", "move": null, "smallest": true})
    );
    let open = json_with_code(
        &["check", "add 1+isqrt(n)", "1..3", "--loses", "n == 0", "--max-memory", "20M"],
        3,
    );
    assert_eq!(open["holds"], json!(null));
}

#[test]
fn a_claim_may_use_each_total_alone() {
    for claim in ["total == 2*a", "largest == min(a, b)", "smallest == max(a, b)"] {
        let checked = json(&["check", "nim", "0..9", "0..9", "--loses", claim]);
        assert_eq!(checked["holds"], true, "{claim}");
    }
}
