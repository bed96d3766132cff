//! Output files: a full disk, signals, links and standard output.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use crate::common::run;

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// A shell that runs `script` in `folder`, with the program as `$0`.
fn shell(script: &str, folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_laststone")]).current_dir(folder);
    shell.env("LC_ALL", "C");
    shell
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    for (line, name) in [
        ("tree nim 3 4 -o", "old.svg"),
        ("explain nim 1 2 -o", "old.pdf"),
        ("table nim 1..9999 -o", "old.csv"),
        ("worksheet nim 1..7 1..7 -o", "old.html"),
        ("grundy officers --to 9999 --values", "old.txt"),
        ("quotient kayles -o", "old.json"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "old").unwrap();
        let script = format!(r#"trap '' XFSZ; ulimit -f 1; exec "$0" {line} {name}"#);
        assert_eq!(
            shell(&script, folder.path()).output().unwrap().status.code(),
            Some(4),
            "{line}"
        );
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "old", "{line}");
        assert_eq!(names(folder.path()), [name], "{line}");
    }
}

/// Starts an endless table after `preamble`, and waits until it is being written.
fn writing(preamble: &str, folder: &Path) -> Child {
    fs::write(folder.join("old.csv"), "old").unwrap();
    let script = format!(r#"{preamble} exec "$0" table nim 1..1e18 -o old.csv"#);
    // The tests themselves may run with signals ignored, which a child would inherit.
    let mut command = Command::new("env");
    command.args([
        "--default-signal=HUP,INT",
        "sh",
        "-c",
        &script,
        env!("CARGO_BIN_EXE_laststone"),
    ]);
    let mut child = command.current_dir(folder).spawn().unwrap();
    let is_long = |name: &String| folder.join(name).metadata().is_ok_and(|m| m.len() > 3);
    while !names(folder).iter().any(is_long) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn send(signal: &str, child: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
}

#[test]
fn a_signal_during_a_write_leaves_the_old_file_and_nothing_else() {
    for (preamble, signals, fatal) in [
        ("", &["INT"][..], 2),
        ("", &["TERM"], 15),
        ("", &["HUP"], 1),
        // As under `nohup`.
        ("trap '' HUP;", &["HUP", "TERM"], 15),
        // As in a script's background job.
        ("trap '' INT;", &["INT", "INT", "TERM"], 15),
        ("trap '' TERM;", &["TERM", "HUP"], 1),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = writing(preamble, folder.path());
        for signal in signals {
            send(signal, &child);
        }
        let status = child.wait().unwrap();
        assert_eq!(status.signal(), Some(fatal), "{signals:?}: {status}");
        assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
        assert_eq!(names(folder.path()), ["old.csv"], "{signals:?}");
    }
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    for line in [
        "grundy kayles --to 3 --values /dev/stdout >> log",
        "grundy kayles --to 3 --values /dev/stderr 2>> log",
        "grundy kayles --to 3 --values /dev/fd/5 5>> log",
        "quotient 0.3 -o /dev/stdout >> log",
        "survey 0.3 -o /dev/stdout >> log",
        "table nim 0..3 -o /dev/stdout --format csv >> log",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("log"), "old\n").unwrap();
        let ended = shell(&format!(r#""$0" {line}"#), folder.path()).output().unwrap();
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(
            ended.status.success() && log.starts_with("old\n") && log.len() > 12,
            "{line}: {log}"
        );
        assert!(
            !line.starts_with("grundy") || log.ends_with("0 0\n1 1\n2 2\n3 3\n"),
            "{line}: {log}"
        );
    }
}

#[test]
fn a_dash_is_standard_output_and_gets_the_file_alone() {
    for (line, format, name) in [
        ("grundy kayles --to 9 --values", "", "b.txt"),
        ("grundy kayles --to 9 -o", "", "plot.svg"),
        ("quotient 0.123 -o", "", "certificate.json"),
        ("tree nim 1 2 -o", "--format png", "tree.png"),
        ("explain nim 1 2 -o", "--format html", "lesson.html"),
        ("table nim 0..9 -o", "--format csv", "table.csv"),
        ("table nim 0..9 -o", "--format svg", "table.svg"),
        ("worksheet nim 1..5 1..5 --seed 1 -o", "--format html", "sheet.html"),
        ("survey 0.1? --to 99 -o", "--format csv", "survey.csv"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let output =
            |rest: &str| shell(&format!(r#"set -f; "$0" {line} {rest}"#), folder.path()).output();
        let printed = output(&format!("- {format}")).unwrap();
        assert!(printed.status.success() && names(folder.path()).is_empty(), "{line}");
        output(name).unwrap();
        assert!(printed.stdout == fs::read(folder.path().join(name)).unwrap(), "{line}");
    }
    assert!(run(&["tree", "nim", "1", "-o", "-"]).stderr.contains("--format"));
    assert_eq!(run(&["grundy", "kayles", "--checkpoint", "-"]).code, 2);
}

#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"mkdir sub; ln -s sub/second first; ln -s ../b.txt sub/second; ln -s loop loop
        "$0" grundy kayles --to 1 --values first && ! "$0" grundy kayles --values loop"#;
    assert!(shell(script, folder.path()).output().unwrap().status.success());
    assert!(
        ["first", "sub/second", "loop"].iter().all(|name| folder.path().join(name).is_symlink())
    );
    assert_eq!(fs::read_to_string(folder.path().join("b.txt")).unwrap(), "0 0\n1 1\n");
}

#[test]
fn a_b_file_begins_at_the_heap_asked_for() {
    let values = |from| run(&["grundy", "kayles", "--to", "4", "--values", "-", "--from", from]);
    assert_eq!(values("1").stdout, "1 1\n2 2\n3 3\n4 1\n");
    let folder = tempfile::tempdir().unwrap();
    let script =
        r#"echo old > b; "$0" grundy 0.6 --from 1e8 --to 1e8 --timeout 0.1 --values b; cat b >&2"#;
    assert!(shell(script, folder.path()).output().unwrap().stderr.ends_with(b"old\n"));
    assert_eq!((values("5").code, values("5").stdout.as_str()), (2, ""));
}

#[test]
fn no_output_is_written_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let prepare = r#"echo 0.77 > r.txt; mkdir sub; ln -s r.txt soft.svg; ln r.txt hard.txt
        ln -s .. sub/up; ln -s r.txt lesson-picture-1.svg; "$0" quotient 0.123 -o q.json
        "$0" grundy officers --to 99 --checkpoint saved"#;
    assert!(shell(prepare, folder.path()).output().unwrap().status.success());
    let inputs =
        || ["r.txt", "q.json", "saved"].map(|name| fs::read(folder.path().join(name)).ok());
    let before = inputs();
    for line in [
        "explain @r.txt 5 -o r.txt",
        "explain @r.txt 5 -o sub/../r.txt",
        "explain @sub/up/r.txt 1..5 -o hard.txt",
        "explain @r.txt 5 -o lesson.md",
        "explain @- 5 -o r.txt < r.txt",
        "tree @r.txt 3 -o soft.svg",
        "table @soft.svg 1..5 -o r.txt",
        "table @r.txt 1..5 --format csv -o /dev/fd/5 5>> r.txt",
        "worksheet @r.txt 1..20 -o r.txt",
        "worksheet @r.txt 1..20 --key r.txt",
        "quotient @r.txt --to 3 -o r.txt",
        "grundy @r.txt --values r.txt",
        "grundy @r.txt -o soft.svg",
        "grundy officers --to 9 --checkpoint saved --values sub/up/saved",
        "grundy officers --to 9 --checkpoint new --values sub/../new",
        "grundy officers --to 9 --checkpoint saved >> saved",
        "solve @r.txt 5 >> r.txt",
        "solve nim --batch r.txt >> r.txt",
        "solve nim --batch - < r.txt >> hard.txt",
        "solve '0.123; last loses' 5 --certificate q.json >> q.json",
        "verify q.json >> q.json",
    ] {
        let ended = shell(&format!(r#""$0" {line}"#), folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(said.contains("is an input") || said.contains("two different"), "{line}: {said}");
        assert_eq!(ended.status.code(), Some(2), "{line}");
        assert!(inputs() == before, "{line}");
    }
}

#[test]
fn letters_that_the_font_lacks_are_refused_and_no_file_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for (line, letters) in [
        ("tree nim 1 2 --players 小明,Żaneta小 -o a.png", "小明"),
        ("tree nim 1 2 --players Αλέξης,Bob -o a.tex", "Αλέξης"),
        ("tree nim 1 2 --players A\u{200b}B,Bob -o a.tex", "<U+200B>"),
        ("table nim 0..9 --title 石 -o a.pdf", "石"),
        ("explain nim 2 --players 犬,Cat --slides -o a.pdf", "犬"),
        ("explain 'move 甲 -> 甲-k,k for k in 1..甲-1 if k*k < 甲' 5 -o a.pdf", "甲"),
        ("worksheet nim 1..7 1..7 --title 石 -o a.html --key b.pdf", "石"),
    ] {
        let ended = shell(&format!(r#""$0" {line}"#), folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(said.contains(&format!("lacks {letters}.")), "{line}: {said}");
        assert!(ended.status.code() == Some(2) && names(folder.path()).is_empty(), "{line}");
    }
}

/// Runs `line` in `folder`, and gives its exit code and what it said on standard error.
fn attempt(line: &str, folder: &Path) -> (i32, String) {
    let ended = shell(&format!(r#""$0" {line}"#), folder).output().unwrap();
    (ended.status.code().unwrap(), String::from_utf8(ended.stderr).unwrap())
}

/// No method is quick for this game, and no search of it fits in little memory.
const HARD: &str = "'take 1..n/2 if not prime(n*k+total); no repeat'";

#[test]
fn a_run_that_meets_a_limit_keeps_a_fuller_file() {
    let tight = "--max-memory 1M";
    for (full, cut, name) in [
        ("grundy 'take squares' --to 30000", "grundy 'take squares'", "--values b.txt"),
        ("grundy 'take squares' --to 30000", "grundy 'take squares'", "-o plot.svg"),
        (
            "grundy 'take squares' --from 29999 --to 30000",
            "grundy 'take squares'",
            "--values b.txt",
        ),
        ("grundy kayles", "grundy 'take squares'", "-o plot.svg"),
        ("quotient 0.123", "quotient 0.3122", "-o q.json"),
        ("table nim 9000..9009 9000", &format!("table {HARD} 9000..9009 9000"), "-o t.csv"),
        ("table nim 9000..9009 9000", &format!("table {HARD} 9000..9009 9000"), "-o t.json"),
        ("table nim 9000..9009 9000", &format!("table {HARD} 9000..9009 9000"), "-o t.svg"),
        ("explain nim 5", &format!("explain {HARD} 9000 9000"), "-o lesson.md"),
        ("tree nim 3", &format!("tree {HARD} 9000 9000 --depth 0"), "-o tree.dot"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let contents = || {
            let mut names = names(folder.path());
            names.sort();
            names.iter().map(|name| fs::read(folder.path().join(name)).unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(attempt(&format!("{full} {name}"), folder.path()).0, 0, "{full}");
        let before = contents();
        let (code, said) = attempt(&format!("{cut} {name} {tight}"), folder.path());
        assert!(code == 3 && said.contains("was left as it is"), "{cut} {name}: {said}");
        assert!(contents() == before, "{cut} {name}");
    }
}

#[test]
fn a_run_that_meets_a_limit_replaces_a_poorer_file() {
    for (poor, cut, option, name) in [
        ("grundy 'take squares' --to 9", "grundy 'take squares'", "--values", "b.txt"),
        ("grundy 'take squares' --to 9 --lang pl", "grundy 'take squares'", "-o", "plot.svg"),
        ("quotient 0.3122 --to 1", "quotient 0.3122", "-o", "q.json"),
        ("table nim 1 1", &format!("table {HARD} 9000..9019 9000"), "-o", "t.csv"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        attempt(&format!("{poor} {option} {name}"), folder.path());
        let before = fs::read(folder.path().join(name)).unwrap();
        let (code, said) =
            attempt(&format!("{cut} {option} {name} --max-memory 1M"), folder.path());
        assert_eq!(code, 3, "{cut}: {said}");
        assert!(fs::read(folder.path().join(name)).unwrap().len() > before.len(), "{cut}: {said}");
    }
}
