//! Claims about every size, and how many random games get a proof that Lean accepts.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use laststone::Budget;
use laststone::api::Format;
use serde_json::Value;

use crate::measure::{self, laststone};
use crate::patterns::random_pattern;

/// Lean takes seconds for a file, so these are only the first of the games that `shares` draws.
const GAMES: u64 = 400;
const LONGEST_CHECK: Duration = Duration::from_secs(60);

pub fn claims() {
    measure::head(&["Claim", "Seconds", "MB", "Times the baseline"]);
    let baseline = laststone(&["solve", "nim", "1e18", "2e18", "--json"]).seconds;
    for line in include_str!("../../tests/cases/claims.jsonl").lines() {
        let case: Value = serde_json::from_str(line).expect("a claim is JSON");
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let proved = laststone(&arguments.chain(["--json"]).collect::<Vec<_>>());
        let answer = proved.json();
        assert!(answer["holds"] == true || answer["saltus"]["proved"] == true, "{answer}");
        crate::patterns::row(case["name"].as_str().unwrap(), &proved, baseline);
    }
}

/// `None` if Lean reports an error, or is still at work after [`LONGEST_CHECK`].
fn seconds_to_accept(program: &str, path: &Path) -> Option<f64> {
    let begun = Instant::now();
    let mut lean = Command::new(program).arg(path).stdout(Stdio::null()).spawn().unwrap();
    while lean.try_wait().unwrap().is_none() && begun.elapsed() < LONGEST_CHECK {
        std::thread::sleep(Duration::from_millis(20));
    }
    lean.kill().unwrap();
    lean.wait().unwrap().success().then(|| begun.elapsed().as_secs_f64())
}

/// `LEAN` names the program, unless it is on the path.
pub fn lean() {
    let program = std::env::var("LEAN").unwrap_or("lean".into());
    if Command::new(&program).arg("--version").output().is_err() {
        return println!("There is no Lean here. Name one in LEAN.");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game.lean");
    let mut reasons = BTreeMap::<String, u64>::new();
    measure::head(&[
        "Heaps",
        "With a formula",
        "Written",
        "Accepted",
        "Median seconds in Lean",
        "Most seconds",
    ]);
    for heaps in [1, 2] {
        let mut formulas = 0;
        let mut written = 0;
        let mut seconds = Vec::new();
        for seed in 0..GAMES {
            let (text, answer) = random_pattern(seed, heaps);
            if !answer.rule.proved || answer.rule.loses().is_none() {
                continue;
            }
            formulas += 1;
            match answer.render(Format::Lean, &Budget::default()) {
                Ok(source) => std::fs::write(&path, source).unwrap(),
                Err(error) => {
                    let reason = error.to_string().split(", and").next().unwrap().to_owned();
                    *reasons.entry(reason).or_default() += 1;
                    continue;
                }
            }
            written += 1;
            match seconds_to_accept(&program, &path) {
                Some(taken) => seconds.push(taken),
                None => eprintln!("Lean does not accept the proof for {text}"),
            }
        }
        seconds.sort_by(f64::total_cmp);
        let (median, most) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
        println!(
            "| {heaps} | {formulas} | {written} | {} | {median:.1} | {most:.0} |",
            seconds.len()
        );
    }
    for (reason, count) in reasons {
        println!("\n{count} times: {reason}");
    }
}
