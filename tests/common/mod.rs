//! Runs the real program.
#![cfg(feature = "cli")]

pub mod linear;
pub mod server;

use std::io::Write;
use std::process::{Command, Stdio};

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The program, in an English locale.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_laststone"));
    command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(arguments: &[&str]) -> Run {
    run_with_input(arguments, "")
}

pub fn run_with_input(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = program();
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    // The program may end before it has read everything.
    let writer = std::thread::spawn(move || _ = stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The `--json` answer of a command that must exit with `code`.
pub fn json_with_code(arguments: &[&str], code: i32) -> serde_json::Value {
    let run = run(&[arguments, &["--json"]].concat());
    assert_eq!(run.code, code, "{arguments:?}: {}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

pub fn json(arguments: &[&str]) -> serde_json::Value {
    json_with_code(arguments, 0)
}

/// How many pages a PDF has.
pub fn pages(pdf: &[u8]) -> usize {
    let text = String::from_utf8_lossy(pdf);
    let count = text.split_once("/Count ").unwrap().1;
    count[..count.find(|c: char| !c.is_ascii_digit()).unwrap()].parse().unwrap()
}

/// The width and height of a PDF's first page, in points.
pub fn page_size(pdf: &[u8]) -> [f64; 2] {
    let text = String::from_utf8_lossy(pdf);
    let corners = text.split_once("/MediaBox").unwrap().1.split(['[', ']']).nth(1).unwrap();
    let corners: Vec<_> = corners.split_whitespace().map(|side| side.parse().unwrap()).collect();
    [corners[2], corners[3]]
}
