//! What users stored with a release opens whole in this one.
#![cfg(feature = "cli")]

use std::fs;

use crate::common::{json, run};

fn sample(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_rule_file_keeps_its_meaning() {
    let answer = json(&["solve", &format!("@{}", sample("every-clause.rules")), "3", "4"]);
    let printed = "ordered; take 1,2,4,5,squares,powers of 3,proper divisors if n%2 == 0; add 1 \
        if total < 9; multiply 2 if n <= 2; divide 3; opening: take 1; first: move a,b \
        -> a-k,b-k for k in 1..min(a,b); second: 0.07; no repeat; no repeat own; win \
        if total == 1; lose if largest > 12; draw if xor(total,prev) == 15; last loses";
    assert_eq!(answer["rules"], printed);
}

#[test]
fn a_checkpoint_is_resumed_from_its_end() {
    for (game, version, saved, to) in [
        ("officers", 1, "2000", "5000"),
        ("grundy", 1, "1500", "5000"),
        ("0.106", 2, "1400001", "1600000"),
    ] {
        let copy = tempfile::NamedTempFile::new().unwrap();
        fs::copy(sample(&format!("{game}-v{version}.checkpoint")), &copy).unwrap();
        let fresh = ["grundy", game, "--to", to, "--json"];
        let resumed = run(&[&fresh[..], &["--checkpoint", copy.path().to_str().unwrap()]].concat());
        assert!(resumed.stderr.contains(saved), "{}", resumed.stderr);
        assert_eq!((resumed.code, resumed.stdout), (0, run(&fresh).stdout));
    }
}

#[test]
fn a_certificate_is_verified_and_used() {
    let path = sample("0.123-v1.json");
    let verdict = json(&["verify", &path]);
    assert_eq!((&verdict["valid"], &verdict["order"]), (&true.into(), &20.into()));
    let question = ["solve", "0.123; last loses", "8", "11"];
    let outcome = |more: [&str; 2]| json(&[&question[..], &more].concat())["outcome"].clone();
    assert_eq!(outcome(["--certificate", &path]), outcome(["--method", "search"]));
}

#[test]
fn a_survey_goes_on_from_its_last_row() {
    for (play, line) in [("normal", "0.1? --to 1000"), ("misere", "0.2? --misere --to 12")] {
        for ending in ["txt", "csv", "jsonl"] {
            let whole = fs::read_to_string(sample(&format!("{play}-v1.{ending}"))).unwrap();
            let all_but_one = &whole[..=whole.trim_end().rfind('\n').unwrap()];
            let copy = tempfile::NamedTempFile::new().unwrap();
            fs::write(&copy, all_but_one).unwrap();
            let command = ["survey", "-o", copy.path().to_str().unwrap()];
            let resumed = run(&command.into_iter().chain(line.split(' ')).collect::<Vec<_>>());
            assert!(resumed.code == 0 && resumed.stderr.contains("7 of"), "{}", resumed.stderr);
            assert_eq!(fs::read_to_string(&copy).unwrap(), whole);
        }
    }
}

#[test]
fn a_survey_of_a_text_with_two_readings_goes_on_with_its_old_meaning() {
    for (name, pattern, old, new) in [
        ("named-v1.txt", "nim; take 1 to m", "nim; take 1..4", "take any; take 1..4"),
        ("named-v1.csv", "nim; take 1 to m", "nim; take 1..4", "take any; take 1..4"),
        ("named-v1.jsonl", "nim; take 1 to m", "nim; take 1..4", "take any; take 1..4"),
        ("dash-v1.csv", "take 2, 1-n/m", "take 2,1-n/4", "take 2,(1-n/4)"),
        ("dash-v1.csv", "take 2, (1-n/m)", "take 2,1-n/4", "take 2,(1-n/4)"),
    ] {
        let whole = fs::read_to_string(sample(name)).unwrap();
        let last_row = whole.trim_end().rfind('\n').unwrap() + 1;
        let copy = tempfile::NamedTempFile::new().unwrap();
        let path = copy.path().to_str().unwrap();
        let command = ["survey", pattern, "--let", "m=2..4", "--to", "100", "-o", path];
        for kept in [last_row, last_row + 12] {
            fs::write(&copy, &whole[..kept]).unwrap();
            let resumed = run(&command);
            assert!(resumed.code == 0 && resumed.stderr.contains("2 of"), "{}", resumed.stderr);
            // The release proved no period for the last row of `dash-v1.csv`, and gave Nim no saltus.
            let saltus =
                r#""saltus":{"period":1,"rise":1,"from":0,"broken_at":null,"proved":true}"#;
            let last = whole[last_row..]
                .replace(",4,100,false,,,2,2,", ",4,13,true,4,3,2,2,")
                .replace(
                    "no period, as the values grow without bound",
                    "period 1 with a rise of 1 from heap 0",
                )
                .replace(r#""limit""#, &format!(r#"{saltus},"limit""#))
                .replace(old, new);
            assert_eq!(fs::read_to_string(&copy).unwrap(), whole[..last_row].to_owned() + &last);
        }
        assert!(run(&command).stderr.contains("3 of"), "{name}");
        assert_eq!(json(&["solve", new, "5"])["rules"], new);

        fs::write(&copy, "").unwrap();
        assert_eq!(run(&command).code, if pattern.contains('(') { 0 } else { 2 }, "{pattern}");
    }
}

#[test]
fn a_certificate_of_a_text_with_two_readings_is_verified() {
    assert_eq!(json(&["verify", &sample("bachet-v1.json")])["valid"], true);
}
