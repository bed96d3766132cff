//! `solve --batch`, on files as people save them.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common;

fn batch(input: impl AsRef<[u8]>) -> common::Run {
    common::run_with_input(&["solve", "nim", "--batch", "-"], input)
}

fn batch_with(options: &[&str], input: &str) -> common::Run {
    common::run_with_input(&[&["solve", "nim", "--batch", "-"], options].concat(), input)
}

/// The heaps of each row, as they were read.
fn heaps_read(options: &[&str], input: &str) -> String {
    let run = batch_with(&[options, &["--json"]].concat(), input);
    assert_eq!(run.code, 0, "{input}: {}", run.stderr);
    let heaps =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["heaps"].to_string();
    run.stdout.lines().map(heaps).collect()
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
    let falling = choose("2,3..2");
    assert_eq!((falling.code, falling.stdout.as_str()), (2, ""));
    assert!(falling.stderr.contains("`3..2` goes down"), "{}", falling.stderr);
    assert!(batch("level,a\neasy,1\n").stderr.contains("--columns"));
    assert!(batch("level,a\n").stderr.contains("no positions"));
}

#[test]
fn a_comment_or_title_is_no_header() {
    for title in ["# comment", "# positions", "# heaps to try", "Nim positions", "Name, date"] {
        assert_eq!(heaps_read(&[], &format!("{title}\n3 4\n")), "[3,4]", "{title}");
    }
    assert_eq!(heaps_read(&[], "Test cases\n3,4\n"), "[3,4]");
    assert_eq!(heaps_read(&[], "# a b\n1 3 4\n"), "[3,4]");
}

#[test]
fn a_header_says_which_columns_are_heaps() {
    for (input, heaps, columns) in [
        ("row,col\n3,3\n", "[3,3]", "row, col"),
        ("id,row,column\n7,3,3\n", "[3,3]", "row, column"),
        ("row,a,b\n7,3,3\n", "[3,3]", "a, b"),
        ("left,right\n3,4\n", "[3,4]", "left, right"),
        ("case;left;right;expected\n1;3;4;1\n", "[3,4]", "left, right"),
        ("Pile A\tPile B\n3\t4\n", "[3,4]", "Pile A, Pile B"),
        ("name,number of stones\nAnn,5\n", "[5]", "number of stones"),
        ("id,heaps\n1,3,4,5\n2,\"6,7\"\n", "[3,4,5][6,7]", "heaps"),
        ("Name,Heaps,,,Answer\nAnn,3,4,,win\nBob,3,4,5,win\n", "[3,4][3,4,5]", "Heaps, 3, 4"),
        ("Stos I;Stos II;Stos III\n3;4;5\n", "[3,4,5]", "Stos I, Stos II, Stos III"),
        ("id heaps\n1 3 4 5\n", "[3,4,5]", "heaps"),
        ("id,x,y\n-,pcs,pcs\n1,3,4\n", "[3,4]", "x, y"),
        ("a,b,c\n3,4,5\n3,4\n3,,5\n", "[3,4,5][3,4][3,5]", "a, b, c"),
    ] {
        assert_eq!(heaps_read(&[], input), heaps, "{input}");
        assert!(batch(input).stderr.contains(&format!("columns: {columns}.")), "{input}");
    }
}

#[test]
fn in_a_row_of_heaps_the_headings_give_the_order() {
    for (header, outcome) in
        [("heap 2,heap 1", "loss"), ("B,A", "loss"), ("n,m", "win"), ("up,down", "win")]
    {
        let run = common::run_with_input(
            &["solve", "staircase", "--batch", "-"],
            format!("{header}\n0,1\n"),
        );
        assert_eq!(run.stdout.trim(), outcome, "{header}");
    }
}

#[test]
fn columns_in_doubt_are_asked_for() {
    for input in [
        "game,a,b\n1,4,4\n",
        "a,b,weight\n4,4,1\n",
        "n,a,b\n2,4,4\n",
        "round,left,right\n1,4,4\n",
        "heap count,heap 1,heap 2\n2,4,4\n",
        "row,seat\n4,4\n",
        "game a b\n1 4 4\n",
        "Test cases\n4 4\n",
        "   a  b\n0  4  4\n",
        "id,a,b\n1 4 4\n",
        "id,,\n1,4,4\n",
        "win,loss,draw,unknown,matched\n4,4,0,0,8\n",
    ] {
        let run = batch(input);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{input}");
        assert!(run.stderr.contains("--columns"), "{input}: {}", run.stderr);
    }
    for header in ["game,a,b", "n,a,b", "n,a1,a2"] {
        assert!(batch(format!("{header}\n1,4,4\n")).stderr.contains("--columns 2,3."), "{header}");
    }
    assert_eq!(batch_with(&["--columns", "2..3"], "1,4,4,9\n").stdout, "loss\n");
    assert_eq!(batch_with(&["--columns", "2,3"], "game,a,b\n1,4,4\n").stdout, "loss\n");
}

#[test]
fn a_table_reads_back() {
    for (rules, ranges) in
        [("nim", "0..3 1..2"), ("take 1,2; last loses", "0..9"), ("staircase", "0..1 0..2 1")]
    {
        let table = common::run(&["table", rules, ranges, "--format", "csv"]).stdout;
        let place = ranges.split(' ').count();
        let outcomes = table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap());
        let run = common::run_with_input(&["solve", rules, "--batch", "-"], &table);
        let answers: Vec<&str> = run.stdout.lines().collect();
        assert_eq!((run.code, answers), (0, outcomes.collect()));
    }
}

#[test]
fn a_quoted_cell_may_have_line_breaks() {
    for input in [
        "name,a,b\n\"Ann\n7,8\nsaid \"\"no\"\"\",3,3\nBob,1,2\n",
        "a;b;notes\r\n3;3;\"one\r\n\r\n5\"\r\n1;2;5\" nail\r\n",
        "\"heap\n1\";\"heap\n2\"\n3;3\n1;2\n",
        "\"3\n3\"\n1 2\n",
    ] {
        assert_eq!(heaps_read(&[], input), "[3,3][1,2]", "{input}");
    }
    assert!(batch("name,a\n\"x\ny\",1\nz,q\n").stderr.contains("Line 4:"));
    let open = batch("1 1\n\"2 3\n4 5\n");
    assert_eq!((open.code, open.stdout.as_str()), (2, "loss\n"));
    assert!(open.stderr.contains("opens on line 2"), "{}", open.stderr);
}

#[test]
fn the_numbers_of_a_list_are_not_heaps() {
    for input in
        ["1. 3 3\n2. 4 4\n", "1) 3, 3\n2) (4, 4)\n", "1.;3;3\n2.\t4\t4\n", "[3. 3.]\n4. 4.\n"]
    {
        assert_eq!(heaps_read(&[], input), "[3,3][4,4]", "{input}");
    }
}

#[test]
fn a_row_that_reads_in_two_ways_is_refused() {
    for (input, cause) in [
        ("[[1,1],[2,3]]", "brackets"),
        ("[[1],[1]]", "brackets"),
        ("(1, 1), (2, 3)", "brackets"),
        ("[1] 3 3", "brackets"),
        ("a;b\n1,5;2,5", "fraction"),
        ("a;b\n1,5", "fraction"),
        ("n\n1,5", "fraction"),
        ("id,a\n1,\"2,5\"", "fraction"),
        ("2,5;7", "fraction"),
        ("1,00E+06", "Write `1.00E+06`"),
        ("3\t1 500", "one heap or several"),
        ("(3, 4,", "stays open"),
        ("name,a\nGrand Total,7", "summary"),
        ("\"1,5\",\"2,5\"", "fraction"),
        ("1,5\t2,5", "two kinds of separator"),
        ("1 1;2 3", "two kinds of separator"),
        ("1'000", "not a number"),
        ("1\u{2009}500", "not a number"),
        ("5,1,000", "one heap or several"),
        ("id;a\n1;1 500", "one heap or several"),
        ("name,a,b\nTotal,7,9", "summary"),
    ] {
        let run = batch(input);
        assert_eq!((run.code, run.stdout.as_str()), (2, "error\n"), "{input}");
        assert!(run.stderr.contains(cause), "{input}: {}", run.stderr);
    }
    assert_eq!(batch("3;3\n1,5\n1,2,3\n1,5\n").stdout, "loss\nerror\nloss\nerror\n");
    let gaps =
        common::run_with_input(&["solve", "staircase", "--batch", "-"], "a,b\n,2\n1, ,2\n8,\n");
    assert_eq!(gaps.stdout, "error\nerror\nerror\n");
    for heaps in ["[[1,1],[2,3]]", "1,23457E+17"] {
        assert_eq!(common::run(&["solve", "nim", heaps]).code, 2, "{heaps}");
    }
}

#[test]
fn a_row_that_may_be_misread_is_an_error_with_a_way_out() {
    for (input, answers, way_out) in [
        ("1,500\n2,500\n", "error\nerror\n", "Write `1500`"),
        ("12\n7\n1 500\n2 500\n", "win\nwin\nerror\nerror\n", "Write `1500`"),
        ("3;3\n1 500;\n", "loss\nerror\n", "Write `1500`"),
        ("heap\n1 500\n7\n", "error\nwin\n", "Write `1500`"),
        ("heap\n3 3\n1 500\n", "loss\nerror\n", "Write `1500`"),
        ("heap size\n1 500\n", "error\n", "Write `1500`"),
        ("Number of stones\n12 345 678\n", "error\n", "Write `12345678`"),
        ("value\n1 500\n", "error\n", "Write `1500`"),
        ("id heap\n1 1 500\n", "", "--columns"),
        ("1\t3 4 5\n2\t1 2 3\n", "error\nerror\n", "--columns"),
        ("a,b\n1,2\n1,500,2\n1,500,3\n", "win\nerror\nerror\n", "no comma or space inside"),
        ("a,b,notes\n1,500,2,hard\n", "error\n", "no comma or space inside"),
        ("3-4-5\n1 1\n", "error\nloss\n", "`3, 4, 5`"),
        ("3/4/5\n1 1\n", "error\nloss\n", "`3, 4, 5`"),
        ("3x4x5\n1 1\n", "error\nloss\n", "--skip 1"),
        ("a=3 b=4\n1 1\n", "error\nloss\n", "--skip 1"),
        ("heap\nNaN\n1\n", "error\nwin\n", "not a number"),
        ("a,b\n#DIV/0!,n/a\n1,1\n", "error\nloss\n", "not a number"),
        ("name,a\nAnn,\nBob,1\n", "error\nwin\n", "No heaps"),
        ("5L,3L\n1 1\n", "error\nloss\n", "--skip 1"),
        ("10⁹ 2²\n1 1\n", "error\nloss\n", "--skip 1"),
        ("5k\n1 1\n", "error\nloss\n", "--skip 1"),
        ("name,heaps\nAnn,3-4-5\nBob,1 1\n", "error\nloss\n", "`3, 4, 5`"),
    ] {
        let run = batch(input);
        assert_eq!((run.code, run.stdout.as_str()), (2, answers), "{input}");
        assert!(run.stderr.contains(way_out), "{input}: {}", run.stderr);
    }
    for (columns, input, cause) in [
        ("2..", "1. 3, 4, 5\n", "`1. 3`, ends with a number"),
        ("a,b", "a b\n1 3 4\n", "more cells"),
        ("heap", "heap\n1 500\n", "more cells"),
    ] {
        let run = batch_with(&["--columns", columns], input);
        assert_eq!((run.code, run.stdout.as_str()), (2, "error\n"), "{input}");
        assert!(run.stderr.contains(cause), "{input}: {}", run.stderr);
    }
    let legacy = batch(b"\xcd\xee;\xca\xf3\n1;3\n");
    assert!(legacy.code == 2 && legacy.stdout.is_empty() && legacy.stderr.contains("not in UTF-8"));
}

#[test]
fn a_row_that_has_one_reading_is_answered_without_a_remark() {
    for (input, heaps) in [
        ("3,4\n1,500\n", "[3,4][1,500]"),
        ("1 500\n", "[1,500]"),
        ("4\n3 4 5\n7 700\n", "[4][3,4,5][7,700]"),
        ("0,1\n4,4\n", "[0,1][4,4]"),
        (",1,2\n,4,4\n", "[1,2][4,4]"),
        ("1,2;\n3,4;\n", "[1,2][3,4]"),
        ("1 1\n1 2\n1 3\n", "[1,1][1,2][1,3]"),
        ("1\n2\n3\n4\n5\n", "[1][2][3][4][5]"),
        ("0\n", "[0]"),
        ("(3^5-1)/2\n2^4 - 1, (9-5)\nmax(3, 4) 7\n", "[121][15,4][4,7]"),
    ] {
        assert_eq!(heaps_read(&[], input), heaps, "{input}");
        assert_eq!(batch(input).stderr, "", "{input}");
    }
    for title in ["Positions", "Nim", "Nim with matches", "2024-03-12", "Saved 12.03.2024 09:30"] {
        assert_eq!(heaps_read(&[], &format!("{title}\n100 200\n")), "[100,200]", "{title}");
    }
    assert_eq!(heaps_read(&["--columns", "1.."], "1,500\n"), "[1,500]");
    assert_eq!(heaps_read(&["--columns", "2.."], "name,a\nGame 1,3\n"), "[3]");
    assert_eq!(heaps_read(&["--cases", "2"], "1\n2*3 (9-5)\n"), "[6,4]");
}

#[test]
fn a_file_whose_lines_are_not_its_positions_is_refused() {
    for (input, cause) in [
        (",0,1\n0,4,4\n", "pandas"),
        ("\t0\t1\n0\t4\t4\n", "pandas"),
        ("   0  1\n0  4  4\n", "pandas"),
        (";1;2\n1;4;4\n", "pandas"),
        ("[\n [\n  4,\n  4\n ]\n]\n", "stays open"),
    ] {
        let run = batch(input);
        assert!(run.code == 2 && run.stderr.contains(cause), "{input}: {}", run.stderr);
    }
}

#[test]
fn rows_that_begin_with_their_length_are_read_from_the_second_column() {
    let from_second = ["--columns", "2.."];
    assert_eq!(heaps_read(&from_second, "0\n2 7 7\n0\n3 1 2 3\n"), "[][7,7][][1,2,3]");
    assert_eq!(batch_with(&from_second, "0\n1 1\n").stdout, "loss\nwin\n");
    let counted = batch_with(&from_second, "1\n2 7 7\n");
    assert!(counted.stdout == "error\nloss\n" && counted.stderr.contains("--cases"));
}

#[test]
fn what_looks_like_contest_input_gets_no_answer_until_an_option_says_what_it_is() {
    let long = format!("40000\n{}", "2 7 7\n".repeat(40_000));
    for (input, option) in [
        ("3\n5\n6\n7\n", "--cases 1"),
        ("2\n100 200\n\n7 7\n", "--cases 2"),
        ("2\n3\n1 2 3\n2\n7 7\n", "--cases counted"),
        ("\u{feff}2\r\n3 1 2 3 \r\n1 1e9", "--cases counted"),
        ("2\n3 4 5\n7 7\n", "--skip"),
        ("2\n3 9\n1 2 3\n1 9\n7\n", "two rows a case"),
        ("3\n4 5 6\n", "--cases counted"),
        ("3\n4 5 6\n2\n7 7\n0\n", "--cases counted"),
        ("3\n1 2 3\n2\n4 4\n", "--cases counted"),
        ("2\n3\n1 2 3\n2\n4 4\n0\n", "--cases counted"),
        ("3\n3\n1 2 3\n2\n4 4\n", "--cases counted"),
        ("3 1 2 3\n2 4 5\n", "--columns 2.."),
        (&long, "--cases counted"),
    ] {
        let run = batch(input);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{input}");
        assert!(run.stderr.contains(option), "{input}: {}", run.stderr);
        assert!(run.stderr.contains("--cases none"), "{input}: {}", run.stderr);

        let as_rows = batch_with(&["--cases", "none"], input);
        assert_eq!((as_rows.code, as_rows.stderr.as_str()), (0, ""), "{input}");
        let rows = input.lines().filter(|row| !row.is_empty());
        assert_eq!(as_rows.stdout.lines().count(), rows.count(), "{input}");
    }
    assert_eq!(batch("Input\n2\n3 4\n7 7\n").stdout, "");
    assert_eq!(heaps_read(&[], "heap\n2\n5\n6\n"), "[2][5][6]");
    assert_eq!(batch(long + "1\n").stdout.lines().count(), 40_002);
    assert_eq!(heaps_read(&["--cases", "none", "--columns", "2"], "1 5\n"), "[5]");
    assert_eq!(batch_with(&["--cases", "1", "--columns", "2"], "1 5\n").code, 2);
}

#[test]
fn lines_can_be_skipped_and_a_row_can_end_the_batch() {
    for (options, input, heaps) in [
        (&["--skip", "1"][..], "2\n3 4\n7 7\n", "[3,4][7,7]"),
        (&["--skip", "1"], "3\n2\n4\n6\n", "[2][4][6]"),
        (&["--skip", "2"], "Set 1 \"easy\r\n\r\nid,a\r\n1,5\r\n", "[5]"),
        (&["--skip", "9"], "1 2\n", ""),
        (&["--end", "0 0"], "3 4\n0 0 1\n 0,0 \r\nwords\n", "[3,4][0,0,1]"),
        (&["--end", "0 0"], "3 4", "[3,4]"),
        (&["--end", "-1"], "3 4\n-1", "[3,4]"),
        (&["--end", "0", "--columns", "2.."], "2 7 7\n1 5\n0\n", "[7,7][5]"),
        (&["--skip", "1", "--end", "END", "--cases", "2"], "END\n1\n3 4\nEND\n5\n", "[3,4]"),
    ] {
        assert_eq!(heaps_read(options, input), heaps, "{options:?} {input}");
    }
    assert!(batch_with(&["--skip", "2"], "a\nb\n1 2\n1 x\n").stderr.contains("Line 4:"));
}

#[test]
fn cases_are_read_by_tokens() {
    for input in [
        "3\n3\n1 2 3\n0\n2\n7 1000\n",
        "3 3 1 2 3 0 2 7 1000",
        "\u{feff}3\r\n3 1\r\n 2\t3 \r\n\r\n0 2 7 1e3",
    ] {
        assert_eq!(heaps_read(&["--cases", "counted"], input), "[1,2,3][][7,1000]", "{input}");
    }
    assert_eq!(heaps_read(&["--cases", "2"], "2\n1 2 3\n4\n"), "[1,2][3,4]");
    assert_eq!(heaps_read(&["--cases", "1"], "0\n"), "");
    for (input, answers, cause) in [
        ("3\n1 1\n1 2\n1\n", "loss\nwin\n", "2 of 3"),
        ("1\n1 1\n1 2\n", "loss\n", "Line 3: More follows"),
        ("2\n1 x\n1 1\n", "error\nloss\n", "Line 2: `x`"),
        ("1\n1,5 2\n", "error\n", "`1,5`"),
        ("two\n1 1\n", "", "Line 1: A count"),
        ("", "", "no positions"),
    ] {
        let run = batch_with(&["--cases", "2"], input);
        assert_eq!((run.code, run.stdout.as_str()), (2, answers), "{input}");
        assert!(run.stderr.contains(cause), "{input}: {}", run.stderr);
    }
    assert_eq!(batch_with(&["--cases", "0"], "1\n").code, 2);
}

#[test]
fn answers_come_in_the_words_and_fields_asked_for() {
    let say = |words| {
        let arguments = ["solve", "take 1,2; draw if total == 4", "--batch", "-", "--say", words];
        common::run_with_input(&arguments, "1\n3\n4\n")
    };
    assert_eq!(say("Ann wins, Bob wins").stdout, "Ann wins\nBob wins\ndraw\n");
    assert_eq!(say("1,-1,0").stdout, "1\n-1\n0\n");
    assert!(["first", "a,b,c,d", "a,"].into_iter().all(|words| say(words).code == 2));
    let as_json = batch_with(&["--say", "first,second", "--json"], "1\n").stdout;
    assert!(as_json.contains(r#""outcome":"win""#) && as_json.contains(r#""say":"first""#));
    let fields = batch_with(&["--fields", "outcome,grundy", "--all-moves"], "1 1 1\n").stdout;
    assert_eq!(fields, "win\t1\ttake 1 from 1; take 1 from 2; take 1 from 3\n");
}

#[test]
fn a_number_rounded_by_a_spreadsheet_is_refused() {
    for rounded in [
        "1.23457E+17,1.23457E+17",
        "1,23457E+17;5",
        "1,23457E+17",
        "a,b\n1,23457E+17,5",
        "a;b\n5;1,23457E+17",
        "1.23456789012346E+017",
        "1.23E+17",
        "1.2345678901234568e+17",
        "1.23457e+06",
        "1.23E+07",
        "1.20E+07",
        "1,25E+03",
    ] {
        let run = batch(rounded);
        assert_eq!((run.code, run.stdout.as_str()), (2, "error\n"), "{rounded}");
        assert!(run.stderr.contains("rounded"), "{}", run.stderr);
    }
    let exact =
        "1.23457e17 1.5E+18\n1E+18,1.00000E+18\n1.23457E+05\n3.000000000000000000e+00 1.25E+02\n";
    assert_eq!(batch(exact).stdout, "win\nloss\nwin\nwin\n");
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
        .args(["solve", "nim", "--batch", "-", "--json", "--end", "0 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, outcome) in [("5\n", "win"), ("2 2\n", "loss")] {
        questions.write_all(question.as_bytes()).unwrap();
        let answer: serde_json::Value =
            serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["outcome"], outcome);
    }
    // The closing row ends the run, though the input stays open.
    questions.write_all(b"0 0\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn contest_input_that_pauses_is_refused_at_its_end() {
    let mut command = common::program();
    command.args(["solve", "nim", "--batch", "-"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    questions.write_all(b"2\n3\n1 2 3\n").unwrap();
    // The first answer shows that the program has given up waiting for the shape.
    answers.next().unwrap().unwrap();
    questions.write_all(b"2\n4 5\n").unwrap();
    drop(questions);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--cases counted"));
}
