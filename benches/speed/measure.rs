//! Running and timing.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

impl Measured {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.output).expect("the answer is JSON")
    }
}

/// The best of ten tries. Slow work gets fewer, but at least three, so that one bad run cannot flatter its rival.
fn best<T>(mut attempt: impl FnMut() -> (f64, T)) -> (f64, T) {
    let mut best = attempt();
    for _ in 1..((10.0 / best.0) as usize).clamp(3, 10) {
        let next = attempt();
        if next.0 < best.0 {
            best = next;
        }
    }
    best
}

/// Times a function in this process.
pub fn function<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    best(|| {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        (start.elapsed().as_secs_f64(), result)
    })
}

/// The first argument that makes this benchmark act as [`launch`].
pub const LAUNCH: &str = "--launch";

/// Runs a program, and writes its seconds and peak bytes to standard error. A child inherits its
/// parent's peak, so the parent must be a small, fresh process.
pub fn launch(words: &[String]) {
    let start = Instant::now();
    let child = Command::new(&words[0]).args(&words[1..]).stderr(Stdio::null()).spawn();
    let ended = child.expect("the program starts").wait4().expect("the program ends");
    // With 3, a rule is only observed. The benchmarks look at each answer to see whether it may be.
    assert!(matches!(ended.status.code(), Some(0 | 3)), "{words:?} failed");
    eprint!("{} {}", start.elapsed().as_secs_f64(), ended.rusage.maxrss);
}

/// Times a program from start to exit, with its output going to a file.
pub fn program(path: impl AsRef<OsStr>, arguments: &[&str]) -> Measured {
    best(|| {
        let measured = one_run(path.as_ref(), arguments);
        (measured.seconds, measured)
    })
    .1
}

/// Runs laststone a single time, with just these arguments.
pub fn once(arguments: &[&str]) -> Measured {
    one_run(env!("CARGO_BIN_EXE_laststone").as_ref(), arguments)
}

fn one_run(path: &OsStr, arguments: &[&str]) -> Measured {
    let mut file = tempfile::tempfile().expect("a temporary file");
    let mut command = Command::new(std::env::current_exe().expect("the benchmark's own path"));
    command
        .arg(LAUNCH)
        .arg(path)
        .args(arguments)
        .stdout(file.try_clone().expect("a second handle"));
    let report =
        String::from_utf8(command.output().expect("the launcher runs").stderr).unwrap_or_default();
    let figures: Vec<f64> =
        report.split(' ').map(|figure| figure.parse().expect(&report)).collect();
    let mut output = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut output)).expect("the output is text");
    Measured { seconds: figures[0], megabytes: figures[1] / 1e6, output }
}

/// Runs laststone on one thread, unless the arguments say otherwise.
pub fn laststone(arguments: &[&str]) -> Measured {
    let one_thread: &[&str] =
        if arguments.contains(&"--threads") { &[] } else { &["--threads", "1"] };
    program(env!("CARGO_BIN_EXE_laststone"), &[arguments, one_thread].concat())
}

/// Prints the head of a Markdown table.
pub fn head(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "---:|".repeat(columns.len() - 1));
}
