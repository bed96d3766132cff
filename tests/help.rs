//! `--help`, the manual page and the completions.
#![cfg(feature = "cli")]

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::common::{program, run};

pub fn commands() -> Vec<String> {
    let help = run(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(names.len() >= 15, "{help}");
    names
}

/// Roff with its escapes for ASCII characters undone.
fn unescaped(roff: &str) -> String {
    roff.replace(r"\-", "-").replace(r"\(ha", "^").replace(r"\(ti", "~").replace(r"\*(Aq", "'")
}

fn examples(help: &str) -> Vec<&str> {
    help.lines().skip_while(|line| *line != "Examples:").skip(1).map(str::trim).collect()
}

/// An example that is still at work after a moment has been accepted, and is stopped.
#[test]
fn every_example_runs() {
    for command in commands() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("positions.txt"), "3 4 5\n").unwrap();
        std::fs::write(folder.path().join("input.txt"), "1\n3\n3 4 5\n").unwrap();
        let help = run(&[&command, "--help"]).stdout;
        assert!(examples(&help).len() >= 2, "{help}");
        for example in examples(&help) {
            // A test listens on a free port of this machine alone.
            let local = example.replace("0.0.0.0 --port 8000", "127.0.0.1 --port 0");
            let words = shlex::split(local.split(" > ").next().unwrap()).unwrap();
            let mut child = program()
                .args(words[1..].iter().take_while(|word| *word != "|"))
                .current_dir(&folder)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap();
            let patience = if ["survey", "serve", "grundy"].contains(&&*command) { 1 } else { 60 };
            let deadline = Instant::now() + Duration::from_secs(patience);
            while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(10));
            }
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            let answered = match output.status.code() {
                Some(code) => code == 0 || code == 1 && command == "check",
                None => patience == 1,
            };
            assert!(answered, "{example}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn the_manual_page_has_every_command_option_and_example() {
    let page = unescaped(&run(&["man"]).stdout);
    for command in commands() {
        assert!(page.contains(&format!(".SS \"laststone {command}")), "{command}");
        let help = run(&[&command, "--help"]).stdout;
        let options = help.split([' ', ',', '\n', ']', ';']).filter(|word| word.starts_with("--"));
        for wanted in options.chain(examples(&help)) {
            assert!(page.contains(wanted), "{command}: {wanted}");
        }
    }
}

#[test]
fn the_manual_page_has_all_the_code_on_the_rule_page() {
    let page = run(&["man"]).stdout;
    assert!(page.is_ascii());
    let page = unescaped(&page);
    let spans = include_str!("../docs/rules.md").split('`').skip(1).step_by(2);
    for code in spans.filter(|code| code.is_ascii()) {
        assert!(page.contains(code), "{code}");
    }
    for markdown in ["|---", "](", "**", "\n#"] {
        assert!(!page.contains(markdown), "{markdown}");
    }
}

#[test]
fn each_shell_gets_every_command() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&["completions", shell]).stdout;
        for wanted in commands().iter().map(String::as_str).chain(["max-memory", "checkpoint"]) {
            assert!(script.contains(wanted), "{shell}: {wanted}");
        }
    }
}
