//! Colour, language, progress and closed pipes. util-linux's `script` stands in for a terminal.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::common::{program, run};

const ESCAPE: char = '\x1b';
const COLOURFUL: [&[&str]; 4] =
    [&["tree", "nim", "1", "2"], &["solve", "tkae 1", "5"], &["--help"], &["solve", "--wrong"]];
const SLOW: [&str; 4] = ["grundy", "0.6", "--timeout", "1"];

fn on_terminal(arguments: &[&str], no_color: &str) -> String {
    let words = [&[env!("CARGO_BIN_EXE_laststone")], arguments].concat();
    let mut script = Command::new("script");
    script.args(["-qec", &shlex::try_join(words).unwrap(), "/dev/null"]).stdin(Stdio::null());
    // Signals for the terminal's process group must not reach the test runner.
    script.process_group(0).env_clear().env("TERM", "xterm").env("NO_COLOR", no_color);
    String::from_utf8(script.output().unwrap().stdout).unwrap()
}

#[test]
fn colour_is_for_a_terminal_without_no_color() {
    for arguments in COLOURFUL {
        assert!(on_terminal(arguments, "").contains(ESCAPE), "{arguments:?}");
        let plain = on_terminal(arguments, "1");
        assert!(!plain.is_empty() && !plain.contains(ESCAPE), "{arguments:?}: {plain:?}");
        let piped = run(arguments);
        assert!(!(piped.stdout + &piped.stderr).contains(ESCAPE), "{arguments:?}");
    }
}

#[test]
fn the_language_is_the_first_known_one_that_the_system_prefers() {
    for (variables, word) in [
        ("LANGUAGE=ru LANG=pl_PL.UTF-8", "взять"),
        ("LANGUAGE=de:pl:en LANG=de_DE.UTF-8", "weź"),
        ("LANGUAGE= LANG=pl_PL.UTF-8", "weź"),
        ("LC_ALL=C.UTF-8 LANG=pl_PL.UTF-8", "take"),
        ("LANG=de_DE.UTF-8", "take"),
    ] {
        let mut command = program();
        command.env_clear().envs(variables.split(' ').filter_map(|pair| pair.split_once('=')));
        let output = command.args(["solve", "nim", "1"]).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(&format!("{word} 1")),
            "{variables}"
        );
    }
}

#[test]
fn progress_is_for_a_terminal() {
    assert!(on_terminal(&SLOW, "").contains("/s, "));
    let piped = run(&SLOW);
    assert!(!piped.stderr.contains("/s, ") && !piped.stderr.contains('\r'), "{}", piped.stderr);
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rows.txt"), "3 4 5\n".repeat(100_000)).unwrap();
    for line in [
        "",
        "--help",
        "solve nim 3 4 5",
        "solve nim 3 4 5 --json",
        "solve nim --batch rows.txt",
        "solve nim --batch rows.txt --json",
        "explain nim 3 4 5",
        "tree nim 3 4 5",
        "tree nim 3 4 5 --json",
        "play nim 3 4 5",
        "table nim 1..1e9 --format csv",
        "table nim 1..1e9 --json",
        "check nim 1..9 --loses n==0",
        "worksheet nim 1..7 1..7",
        "grundy kayles",
        "survey 0.??????",
        "quotient 0.123",
        "games",
        "completions bash",
        "man",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = program();
        command.args(line.split_whitespace()).current_dir(&folder);
        let output = command.stdin(Stdio::null()).stdout(writer).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), &*stderr), (Some(0), ""), "{line}");
    }
}
