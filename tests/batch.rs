//! `solve --batch`, on files as people save them.
#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn batch(input: impl AsRef<[u8]>) -> common::Run {
    common::run_with_input(&["solve", "nim", "--batch", "-"], input)
}

#[test]
fn ordinary_files_give_the_same_answers() {
    let plain = "3 4 5\n100 200 172\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let texts = [
        plain,
        "3,4,5\r\n100,200,172",
        "３ ４ ５\n100 200 172",
        "\u{feff}3;4;5;\r\r100;200;172;\r",
        "Positions\n\nheap 1,heap 2,heap 3\n\"3\",\"4\",\"5\"\n,,\n\"100\",\"200\",\"172\"\n",
        "(3, 4, 5)\n\t1e2\t200.0\t 172 \n",
    ];
    let encoded =
        [utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes), utf16(plain, u16::to_be_bytes)];
    for input in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(encoded) {
        let run = batch(&input);
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (0, "win\nloss\n"),
            "{input:?}: {}",
            run.stderr
        );
        assert_eq!(run.stderr.contains("Skipped 2 rows"), input.starts_with(b"Positions"));
    }
}

#[test]
fn columns_of_labels_are_left_out() {
    for (input, left_out) in [
        ("a,b,Remarks\n1,2,\"see 3, 4\"\n2,2,hard, 5\n", "Remarks"),
        ("Test\nLp.;Imię;a;b\n3;Ala;1;2\n4;\"Jan; II\";2;2\n", "Lp., Imię"),
        (",a,b\n3,1,2\n1,2,2\n", "1"),
        ("```csv\nid,a,b\n3,1,2\n1,2,2\n```\n", "id"),
        ("Unnamed: 0,Case #,test_id,a,b\n3,1,1,1,2\n1,2,4,2,2\n", "Unnamed: 0, Case #, test_id"),
        ("id a b\n3  1 2\n1  2 2\n", "id"),
        ("№\tposition\n3\t1 2\n1\t(2, 2)\n", "№"),
    ] {
        let run = batch(input);
        assert_eq!((run.code, run.stdout.as_str()), (0, "win\nloss\n"), "{input}");
        assert!(run.stderr.contains(&format!("heaps: {left_out}.")), "{}", run.stderr);
    }
    assert_eq!(batch("```\n1 2\n```\n").stdout, "win\n");
    for title in ["Student positions for Monday", ",Positions,", "Name, date"] {
        assert_eq!(batch(format!("{title}\n1 2 3\n")).stdout, "loss\n", "{title}");
    }
    assert_eq!(batch("name,a\nBob,1\nAnn,\n").stdout, "win\nerror\n");
}

#[test]
fn columns_can_be_chosen() {
    let choose = |columns| {
        let arguments = ["solve", "staircase", "--batch", "-", "--columns", columns];
        common::run_with_input(&arguments, "level,A,B\neasy,0,1\nhard,1,0\n")
    };
    assert_eq!(choose("a,b").stdout, "win\nloss\n");
    assert_eq!(choose("3,2").stdout, "loss\nwin\n");
    for missing in ["c", "0", "4"] {
        let run = choose(missing);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(&format!("no column `{missing}`")), "{}", run.stderr);
    }
    assert!(batch("level,a\neasy,1\n").stderr.contains("--columns"));
    assert!(batch("level,a\n").stderr.contains("no positions"));
}

#[test]
fn rows_that_begin_with_their_length_are_read_from_the_second_column() {
    let arguments = ["solve", "nim", "--batch", "-", "--columns", "2.."];
    assert_eq!(
        common::run_with_input(&arguments, "2 7 7\n3 1 2 3\n1 1\n").stdout,
        "loss\nloss\nwin\n"
    );
}

#[test]
fn a_first_row_that_may_be_no_position_gets_a_note() {
    assert!(batch("2\n3 4 5\n\n7 7\n").stderr.contains("number of rows after it"));
    assert!(batch(",0,1\n0,4,4\n").stderr.contains("pandas"));
    for plain in ["2\n3\n4\n", "3\n3 4 5\n7 7\n", "0,1\n4,4\n", ",1,2\n,4,4\n"] {
        assert_eq!(batch(plain).stderr, "", "{plain}");
    }
}

#[test]
fn a_number_rounded_by_a_spreadsheet_is_refused() {
    let run = batch("1.23457E+17,1.23457E+17\n1.23457e17,1\n1E+18,1.00000E+18\n1.23457E+05\n");
    assert_eq!(run.stdout, "error\nwin\nloss\nwin\n");
    assert!(run.stderr.contains("rounded"), "{}", run.stderr);
}

#[test]
fn an_easy_row_is_answered_after_a_hard_one_has_used_the_time() {
    let arguments = ["solve", "take 1..n/2 if k*k < n", "--batch", "-", "--timeout", "0.2"];
    let run = common::run_with_input(&arguments, "1e18\n2\n");
    assert_eq!((run.code, run.stdout.as_str()), (3, "unknown\nwin\n"));
}

#[test]
fn a_bad_row_is_reported_by_line_and_the_rest_are_answered() {
    for bad in ["3 x 5", "-1 2", "1.5", "1.000", "\"1,500\",2", "1 000;2 000", "1,000"] {
        let run = batch(format!("{bad}\r\n\r\n1 1\r\nwords\r\n2\r\n"));
        assert_eq!((run.code, run.stdout.as_str()), (2, "error\nloss\nerror\nwin\n"), "{bad}");
        assert!(run.stderr.contains("Line 1:") && run.stderr.contains("Line 4:"), "{}", run.stderr);
    }
}

#[test]
fn rows_of_any_length_cross_the_buffer() {
    let run = batch(format!("{}\n", "123456789 ".repeat(200_001)) + &"7 7\r\n".repeat(30_000));
    assert_eq!(run.stdout, "win\n".to_owned() + &"loss\n".repeat(30_000));
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let mut command = common::program();
    command
        .args(["solve", "nim", "--batch", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, outcome) in [("5\n", "win"), ("2 2\n", "loss")] {
        questions.write_all(question.as_bytes()).unwrap();
        let answer: serde_json::Value =
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["outcome"], outcome);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
