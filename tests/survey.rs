//! `laststone survey`, through the binary.
#![cfg(feature = "cli")]

use std::fs;

use serde_json::Value;

use crate::common::{json, run};

fn survey(pattern: &str, more: &[&str]) -> String {
    let done = run(&[&["survey", pattern, "--to", "400"], more].concat());
    assert_eq!(done.code, 0, "{}", done.stderr);
    done.stdout
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn rows_come_in_order_and_agree_with_grundy() {
    let rows = rows(&survey("?.?7", &["--json", "--threads", "3"]));
    assert_eq!(rows.len(), 16);
    for (index, row) in rows.iter().enumerate() {
        let game = format!("{}.{}7", index / 8 * 4, index % 8);
        assert_eq!(row["game"], game);
        let alone = json(&["grundy", &game, "--to", "400"]);
        for field in ["proved", "period", "preperiod", "max", "max_at"] {
            assert_eq!(row[field], alone[field], "{game} {field}");
        }
    }
}

#[test]
fn shards_are_disjoint_and_cover_the_family() {
    let shards = (1..=5).map(|i| survey("0.??", &["--json", "--shard", &format!("{i}/5")]));
    let mut joined = rows(&shards.collect::<String>());
    joined.sort_by_key(|row| row["game"].to_string());
    assert_eq!(joined, rows(&survey("0.??", &["--json"])));
    assert_eq!(survey("0.7", &["--json", "--shard", "2/2"]), "");
}

#[test]
fn a_game_out_of_time_is_a_row_that_says_so() {
    let row = json(&["survey", "0.007", "--to", "1e12", "--timeout", "0.05"]);
    assert!(row["proved"] == false && row["limit"] == "time", "{row}");
}

#[test]
fn a_file_cut_anywhere_is_resumed_and_finished_games_are_not_redone() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["text", "csv", "json"] {
        let file = folder.path().join(format).display().to_string();
        let whole = survey("0.7?", &["--format", format]);
        for cut in [0, 3, whole.len() / 2, whole.len() - 1, whole.len()] {
            fs::write(&file, &whole[..cut]).unwrap();
            survey("0.7?", &["--format", format, "-o", &file]);
            assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        }
    }
    let file = folder.path().join("json").display().to_string();
    let marked = survey("0.7?", &["--json"]).replacen(r#""max":"#, r#""max":99"#, 1);
    fs::write(&file, &marked[..marked.len() / 2]).unwrap();
    survey("0.7?", &["--resume", &file]);
    assert_eq!(fs::read_to_string(&file).unwrap(), marked);
}

#[test]
fn a_foreign_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rows.jsonl").display().to_string();
    let own = survey("0.7?", &["--json"]);
    for text in [
        "my notes".to_owned(),
        survey("0.6?", &["--json"]),
        survey("0.7?", &["--json", "--shard", "1/2"]),
        own.replace(r#""version":1"#, r#""version":2"#),
        own.replace(r#""to":400"#, r#""to":40"#),
        own.replace('}', ""),
        own.repeat(2),
    ] {
        fs::write(&file, &text).unwrap();
        assert_eq!(run(&["survey", "0.7?", "--to", "400", "-o", &file]).code, 2, "{text}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_file_saved_again_is_resumed_with_its_own_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rows").display().to_string();
    for format in ["text", "csv", "json"] {
        let whole =
            format!("\u{feff}{}", survey("0.1?", &["--format", format]).replace('\n', "\r\n"));
        let third_line = whole.match_indices('\n').nth(2).unwrap().0;
        for cut in [third_line, third_line + 1, third_line + 9, whole.len()] {
            fs::write(&file, &whole[..cut]).unwrap();
            survey("0.1?", &["--resume", &file]);
            assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        }
        fs::write(&file, format!("{}\r\n\r\n", &whole[..=third_line])).unwrap();
        survey("0.1?", &["--resume", &file]);
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
    }
}

#[test]
fn what_a_spreadsheet_did_to_a_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rows.csv").display().to_string();
    let own = survey("0.1?", &["--format", "csv"]).replace('\n', "\r\n");
    for (text, cause) in [
        (own.replace("0.10", "0.1"), "turned `0.10` into `0.1`"),
        (own.replace(',', ";"), "another separator"),
    ] {
        fs::write(&file, &text).unwrap();
        let refused = run(&["survey", "0.1?", "--to", "400", "-o", &file]);
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn bad_patterns_and_shards_are_refused() {
    for pattern in ["", "0.", "0.G", "1.?", "kayles", "0.ż", &format!("0.{}", "?".repeat(30))] {
        assert_eq!(run(&["survey", pattern]).code, 2, "{pattern}");
    }
    for shard in ["0/4", "5/4", "1/0", "3"] {
        assert_eq!(run(&["survey", "0.?", "--shard", shard]).code, 2, "{shard}");
    }
}

#[test]
fn a_misere_row_describes_the_quotient() {
    let kayles = json(&["survey", "0.77", "--misere", "--timeout", "600"]);
    assert!(kayles["order"] == 40 && kayles["p_size"] == 9 && kayles["period"] == 12, "{kayles}");
    assert!(kayles["complete"] == true && kayles["limit"].is_null(), "{kayles}");
    let part = json(&["survey", "0.77", "--misere", "--to", "4"]);
    assert!(part["order"] == 6 && part["heap"] == 4 && part["complete"] == false, "{part}");
    let endless = json(&["survey", "0.3122", "--misere", "--timeout", "0.3"]);
    assert!(endless["complete"] == false && endless["limit"].is_string(), "{endless}");
    assert!(endless["heap"].as_u64().unwrap() < 7, "{endless}");
}

#[test]
fn a_misere_survey_resumes_its_own_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["text", "csv", "json"] {
        let file = folder.path().join(format).display().to_string();
        let normal = ["survey", "0.?7", "--to", "6", "--shard", "2/2", "--format", format];
        let misere = [&normal[..], &["--misere"]].concat();
        let into_file = |arguments: &[&str]| run(&[arguments, &["-o", &file]].concat()).code;
        for (own, other) in [(&normal[..], &misere[..]), (&misere[..], &normal[..])] {
            let whole = run(own).stdout;
            fs::write(&file, &whole[..whole.len() / 2]).unwrap();
            assert_eq!((into_file(own), into_file(other)), (0, 2));
            assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        }
    }
}

#[test]
fn a_named_number_repeats_no_heading() {
    let header = |arguments: &[&str]| {
        let text = run(&[arguments, &["--format", "csv"]].concat()).stdout;
        text.lines().next().unwrap().to_owned()
    };
    let table = ["table", "take 1,heap,let_heap,win", "3", "--let", "heap=2..3,let_heap=5,win=7"];
    let rows = header(&[&table[..], &["--fields", "outcome"]].concat());
    assert_eq!(rows, "let_let_heap,let_heap,win,heap,outcome");
    let counts = header(&[&table[..], &["--count"]].concat());
    assert_eq!(counts, "heap,let_heap,let_win,win,loss,draw,unknown,matched");
    let for_people = run(&["table", "take 1,heap", "3", "--let", "heap=2..3", "--format", "md"]);
    assert!(for_people.stdout.contains("| let_heap |"), "{}", for_people.stdout);

    let named = ["--let", "period=2..3", "--format", "csv"];
    let whole = survey("take 1,period", &named);
    assert!(whole.starts_with("game,version,play,to,let_period,computed,"), "{whole}");
    // Release 0.1 wrote the bare name.
    let earlier = whole.replace("let_period", "period");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &earlier[..earlier.len() - 5]).unwrap();
    survey("take 1,period", &[&named[..], &["-o", file.path().to_str().unwrap()]].concat());
    assert_eq!(fs::read_to_string(&file).unwrap(), earlier);
}

/// With this much, some of the games `take squares,m` run out of memory before heap 30,000.
const LITTLE_MEMORY: [&str; 4] = ["--max-memory", "1M", "--threads", "1"];

#[test]
fn rows_that_met_a_limit_are_tried_again_and_never_get_poorer() {
    let folder = tempfile::tempdir().unwrap();
    let normal = ["survey", "take squares,m", "--let", "m=2..4", "--to", "30000"];
    let misere = ["survey", "0.?7", "--misere", "--to", "9", "--timeout", "600"];
    for (name, question, tight) in [
        ("time.txt", &normal[..], &["--timeout", "1e-9", "--lang", "pl"][..]),
        ("time.csv", &normal, &["--timeout", "1e-9"]),
        ("memory.jsonl", &normal, &LITTLE_MEMORY),
        ("memory.txt", &normal, &LITTLE_MEMORY),
        ("misere.txt", &misere[..5], &["--timeout", "1e-9", "--lang", "ru"]),
        ("misere.csv", &misere[..5], &["--timeout", "1e-9"]),
    ] {
        let fill = |name: &str, more: &[&str]| {
            let path = folder.path().join(name).display().to_string();
            let done = run(&[question, more, &["-o", &path]].concat());
            assert_eq!(done.code, 0, "{name}: {}", done.stderr);
            fs::read_to_string(path).unwrap()
        };
        let whole = fill(&format!("whole-{name}"), &misere[5..]);
        assert_ne!(fill(name, tight), whole, "{name}");
        assert_eq!(fill(name, &misere[5..]), whole, "{name}");
        assert_eq!(fill(name, tight), whole, "{name}");
    }
}

#[test]
fn a_second_try_replaces_only_a_row_that_it_betters() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let question = ["survey", "take squares,m", "--let", "m=2..5", "--to", "1e9", "--json"];
    let found = run(&[&question[..], &LITTLE_MEMORY].concat()).stdout;
    let lines: Vec<&str> = found.lines().collect();
    let reaching = |line: &str, heap: u64| {
        let computed = format!(r#""computed":{}"#, rows(line)[0]["computed"]);
        line.replace(&computed, &format!(r#""computed":{heap}"#))
    };
    let saved = |lines: &[&str]| format!("\u{feff}{}\r\n", lines.join("\r\n"));
    let further = reaching(lines[1], 99_999_999);
    fs::write(path, saved(&[&reaching(lines[0], 5), &further, &reaching(lines[2], 5)])).unwrap();
    let resumed = run(&[&question[..], &LITTLE_MEMORY, &["-o", path]].concat());
    assert!(resumed.stderr.contains("tried again: 3"), "{}", resumed.stderr);
    assert_eq!(fs::read_to_string(path).unwrap(), saved(&[lines[0], &further, lines[2], lines[3]]));
}

#[test]
fn an_ending_that_promises_another_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (name, code) in [("a.parquet", 2), ("a.xlsx", 2), ("a.log", 0), ("a", 0), ("a-0.1x", 0)] {
        let path = folder.path().join(name);
        assert_eq!(run(&["survey", "0.1", "-o", path.to_str().unwrap()]).code, code, "{name}");
        assert_eq!(path.exists(), code == 0, "{name}");
    }
}

/// A text file says only in words that a row met a limit, so these wordings must always be known.
#[test]
fn the_limited_rows_of_an_earlier_releases_text_file_are_tried_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let earlier = "# laststone survey, version 1, normal, --to 400
0.10  no period proved up to heap 0, where the time ran out; largest value 0
0.11  no period proved up to heap 0, where the memory ran out; largest value 0
0.12  brak dowodu okresu do stosu 0, przy którym skończył się czas; największa wartość 0
0.13  brak dowodu okresu do stosu 0, przy którym skończyła się pamięć; największa wartość 0
0.14  до кучи 0, на которой истекло время, период не доказан; наибольшее значение 0
0.15  до кучи 0, на которой кончилась память, период не доказан; наибольшее значение 0
";
    fs::write(&file, earlier).unwrap();
    survey("0.1?", &["-o", file.path().to_str().unwrap()]);
    assert_eq!(fs::read_to_string(&file).unwrap(), survey("0.1?", &[]));
}
