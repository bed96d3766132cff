//! `laststone grundy`, through the binary.
#![cfg(feature = "cli")]

use std::fs;

use serde_json::json;

use crate::common;
use crate::common::{json, json_with_code, run};

/// The values of an octal game, by the definition.
fn plain(code: &str, last: usize) -> Vec<usize> {
    let digits: Vec<u32> = code.chars().filter_map(|c| c.to_digit(8)).collect();
    let mut values = vec![0];
    for heap in 1..=last {
        let mut seen = [false; 1024];
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest]] = true;
            }
            for left in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                seen[values[left] ^ values[rest - left]] = true;
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap());
    }
    values
}

fn assert_summarises(rules: &str, values: &[usize]) {
    let (a, b) = values.iter().fold((0, 0), |(a, b), g| ((a + g) % 65536, (b + a + g) % 65536));
    let last = values.len() - 1;
    let max = values.iter().max().unwrap();
    let answer = json(&["grundy", rules, "--to", &last.to_string()]);
    assert_eq!(
        json!([answer["computed"], answer["checksum"], answer["max"], answer["max_at"]]),
        json!([last, format!("{b:04X}{a:04X}"), max, values.iter().position(|g| g == max)]),
        "{rules}"
    );
}

#[test]
fn the_published_periods_are_proved() {
    let mut checked = 0;
    for row in include_str!("cases/periods.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [period, preperiod] = [cells[1], cells[2]].map(|cell| cell.parse::<u64>().unwrap());
        if period + preperiod < 20_000 {
            let answer = json(&["grundy", cells[0]]);
            let found = json!([answer["proved"], answer["period"], answer["preperiod"]]);
            assert_eq!(found, json!([true, period, preperiod]), "{row}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}

/// The other rows take seconds each, and are left to `cargo bench -- periods`.
#[test]
fn the_quick_known_checksums_are_reproduced() {
    for game in ["0.16", "0.56", "0.127", "0.161"] {
        let mut rows = include_str!("cases/checksums.tsv").lines();
        let row = rows.find_map(|row| row.strip_prefix(game)?.strip_prefix('\t')).unwrap();
        let (to, checksum) = row.split_once('\t').unwrap();
        assert_eq!(json(&["grundy", game, "--to", to])["checksum"], checksum, "{game}");
    }
}

#[test]
fn a_period_is_proved_exactly_when_the_theorem_has_its_values() {
    let answer = json(&["grundy", "kayles"]);
    let found = json!([answer["computed"], answer["max"], answer["max_at"], answer["checksum"]]);
    assert_eq!(found, json!([167, 8, 27, null]));
    assert_eq!(json(&["grundy", "kayles", "--to", "167"])["period"], 12);
    assert_eq!(json(&["grundy", "kayles", "--to", "166"])["period"], json!(null));
}

#[test]
fn checksums_and_maxima_agree_with_the_definition() {
    for code in ["0.77", "0.6", "0.007", "4.12", "0.33", "0.0300303"] {
        let values = plain(code, 1500);
        for last in [0, 1, 80, 1500] {
            assert_summarises(code, &values[..=last]);
        }
    }
    let lasker = |n: usize| [n.saturating_sub(1), n, n, n + 1][n % 4];
    let laws: [(&str, &dyn Fn(usize) -> usize); 4] = [
        ("nim", &|n| n),
        ("lasker", &lasker),
        ("take 3..7", &|n| n % 10 / 3),
        ("take odd", &|n| n % 2),
    ];
    for (rules, law) in laws {
        for last in [0, 7, 8, 300_001] {
            assert_summarises(rules, &(0..=last).map(law).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_huge_last_heap_comes_from_the_period() {
    let checksum = |to: &str| json(&["grundy", "kayles", "--to", to])["checksum"].clone();
    assert_eq!(checksum("12*2^100+1000"), checksum("1000"));
    assert_eq!(json(&["grundy", "take 1..10^30"])["period"], format!("1{}1", "0".repeat(29)));
}

#[test]
fn the_rare_heaps_are_those_of_the_mask() {
    let answer = json(&["grundy", "0.16", "--to", "3000"]);
    let mask = answer["mask"].as_u64().unwrap();
    let parity = answer["mask_parity"].as_u64();
    let values = plain("0.16", 3000);
    let is_rare = |&heap: &u64| {
        let is_even = (values[heap as usize] as u64 & mask).count_ones().is_multiple_of(2);
        is_even != parity.is_some_and(|parity| heap % 2 != parity)
    };
    let rare: Vec<u64> = (1..=3000).filter(is_rare).collect();
    assert_eq!(
        json!([answer["rare_heaps"], answer["last_rare"]]),
        json!([rare.len(), rare.last()])
    );
}

#[test]
fn other_rules_are_answered_or_refused_with_the_reason() {
    assert_eq!(json(&["grundy", "take 2,5,7"])["period"], 22);
    assert_eq!(json(&["grundy", "nim"])["aperiodic"], true);
    assert_eq!(json(&["grundy", "take 1..n/2", "--to", "100"])["max"], 50);
    for (arguments, reason) in [
        (&["kayles; last loses"][..], "quotient"),
        (&["wythoff"], "one heap"),
        (&["take 1; add 1"], "not proved to end"),
        (&["kayles", "--kernel", "abacus"], "scalar"),
        (&["kayles", "--to", "-1"], "--to"),
    ] {
        let refused = run(&[&["grundy"], arguments].concat());
        assert!(refused.code == 2 && refused.stderr.contains(reason), "{}", refused.stderr);
    }
}

#[test]
fn the_values_are_written_as_a_b_file_and_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let [list, plot] =
        ["b.txt", "p.svg"].map(|name| folder.path().join(name).display().to_string());
    json(&["grundy", "kayles", "--to", "500", "--values", &list, "-o", &plot]);
    let lines = plain("0.77", 500).into_iter().enumerate().map(|(n, g)| format!("{n} {g}\n"));
    assert_eq!(fs::read_to_string(&list).unwrap(), lines.collect::<String>());
    let svg = fs::read_to_string(&plot).unwrap();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(picture.descendants().filter(|node| node.has_tag_name("circle")).count(), 501);
    json(&["grundy", "kayles", "--to", "1e18", "-o", &plot]);
    assert!(fs::metadata(&plot).unwrap().len() < 100_000);
}

#[test]
fn a_checkpoint_resumes_to_the_same_result_and_never_shrinks() {
    for (game, stops) in
        [("0.6", ["900", "3000", "40", "0"]), ("0.77", ["99", "167", "900", "166"])]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("saved").display().to_string();
        let mut size = 0;
        for to in stops {
            let resumed = json(&["grundy", game, "--to", to, "--checkpoint", &file]);
            assert_eq!(resumed, json(&["grundy", game, "--to", to]));
            let before = size;
            size = fs::metadata(&file).unwrap().len();
            assert!(size >= before);
        }
    }
}

#[test]
fn a_run_that_meets_a_limit_says_what_is_known_and_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved").display().to_string();
    let arguments = ["grundy", "0.007", "--to", "1e12", "--timeout", "0.4", "--checkpoint", &file];
    let stopped = json_with_code(&arguments, 3);
    assert_eq!(json!([stopped["limit"], stopped["checksum"]]), json!(["time", null]));
    let to = (stopped["computed"].as_u64().unwrap() + 100).to_string();
    let resumed = json(&["grundy", "0.007", "--to", &to, "--checkpoint", &file]);
    assert_eq!(resumed, json(&["grundy", "0.007", "--to", &to]));
}

/// Under the small cap these values do not fit, and they do under the default one.
#[test]
fn a_window_gives_the_answer_of_the_full_store() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("p.svg").display().to_string();
    for question in [&["grundy", "0.106", "--to", "2e7"][..], &["grundy", "0.354"]] {
        let [windowed, stored] =
            [["--max-memory", "40M"], ["-o", &plot]].map(|more| json(&[question, &more].concat()));
        assert_eq!(windowed, stored);
    }
}

#[test]
fn a_plot_is_the_same_after_a_window_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [file, fresh, resumed] =
        ["saved", "a.svg", "b.svg"].map(|name| folder.path().join(name).display().to_string());
    let question = ["grundy", "0.106", "--to", "5e6"];
    for more in
        [&["-o", &fresh][..], &["--checkpoint", &file], &["--checkpoint", &file, "-o", &resumed]]
    {
        json(&[&question, more].concat());
    }
    assert_eq!(fs::read(file).unwrap()[16], 2);
    assert!(fs::read(fresh).unwrap() == fs::read(resumed).unwrap());
}

#[test]
fn a_run_that_is_killed_goes_on_from_a_small_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved").display().to_string();
    let saving = ["grundy", "0.106", "--max-memory", "32M", "--checkpoint", &file];
    let mut child = common::program().args(saving).args(["--to", "1e15"]).spawn().unwrap();
    while !fs::read(&file).is_ok_and(|bytes| bytes[16] == 2) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(fs::metadata(&file).unwrap().len() < 1 << 20);
    let further = json_with_code(&[&saving[..], &["--to", "1e15", "--timeout", "0.3"]].concat(), 3);
    let to = (further["computed"].as_u64().unwrap() + 100_000).to_string();
    let resumed = run(&[&saving[..], &["--to", &to, "--json"]].concat());
    assert!(resumed.stderr.contains("Resum"), "{}", resumed.stderr);
    assert_eq!(resumed.stdout, run(&["grundy", "0.106", "--to", &to, "--json"]).stdout);
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved").display().to_string();
    json(&["grundy", "0.6", "--to", "500", "--checkpoint", &file]);
    let good = fs::read(&file).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    for (game, bytes, reason) in [
        ("0.16", good.clone(), "another game: 0.6"),
        ("0.6", changed(60), "damaged"),
        ("0.6", [&good[..16], &[3], &good[17..]].concat(), "version 3"),
        ("0.6", good[..good.len() - 9].to_vec(), "damaged"),
        ("0.6", good[..18].to_vec(), "damaged"),
        ("0.6", b"my notes".to_vec(), "not a checkpoint"),
        ("0.6", Vec::new(), "not a checkpoint"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let refused = run(&["grundy", game, "--to", "900", "--checkpoint", &file]);
        assert!(refused.code == 2 && refused.stderr.contains(reason), "{}", refused.stderr);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_hexadecimal_game_has_its_published_values() {
    let values = run(&["grundy", "0.3F", "--to", "20", "--values", "-"]).stdout;
    let values: Vec<_> = values.lines().filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(values.join(" "), "0 1 2 0 1 2 3 4 5 3 4 5 6 7 8 6 7 8 9 10 11");
}

#[test]
fn a_game_that_is_no_sum_has_values_too() {
    let table = json(&["table", "wythoff", "10", "0..20", "--fields", "grundy"]);
    let values: Vec<_> =
        table["rows"].as_array().unwrap().iter().map(|row| row["grundy"].clone()).collect();
    let known = [10, 11, 9, 8, 13, 12, 0, 15, 16, 17, 14, 18, 7, 6, 2, 3, 1, 4, 5, 23, 28];
    assert_eq!(values, known);
}

#[test]
fn a_checkpoint_that_is_held_open_does_not_end_the_run() {
    use std::io::ErrorKind;

    use laststone::api::Grundy;
    use laststone::{Budget, Rules};

    let mut request = Grundy::new(&Rules::parse("officers").unwrap(), ());
    request.options.to = Some(500.into());
    let failing = |kind: ErrorKind| {
        let save = |_: laststone::api::grundy::Checkpoint| Err(std::io::Error::from(kind).into());
        request.resume(&Budget::default(), "saved", None::<std::fs::File>, save)
    };
    let answer = failing(ErrorKind::ResourceBusy).unwrap();
    assert_eq!(answer.values().count(), 501);
    assert!(answer.warnings[0].contains("not in the checkpoint saved"), "{:?}", answer.warnings);
    assert!(failing(ErrorKind::StorageFull).is_err());
}
