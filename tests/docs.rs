//! Runs every `console` example in the README and the manual, and compares what it prints.
//! A line of `…` stands for any number of lines. `LASTSTONE_BLESS=1` fills in examples that differ.
#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};

use crate::common;

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"…", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// Runs `laststone …`, or `printf '…' > FILE`, in `folder`.
fn run(command: &str, folder: &Path) -> String {
    let words = shlex::split(command).unwrap();
    if let [program, text, _, file] = &words[..]
        && program == "printf"
    {
        fs::write(folder.join(file), text.replace(r"\n", "\n")).unwrap();
        return String::new();
    }
    assert_eq!(words[0], "laststone");
    let output = common::program().args(&words[1..]).current_dir(folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// The page with each example's output as the program prints it, and the number of examples.
fn refreshed(page: &str) -> (String, usize) {
    let folder = tempfile::tempdir().unwrap();
    let mut fresh = Vec::new();
    let mut examples = 0;
    let mut lines = page.lines().peekable();
    let mut in_example = false;
    while let Some(line) = lines.next() {
        fresh.push(line.to_owned());
        in_example = line == "```console" || in_example && line != "```";
        if let Some(command) = line.strip_prefix("$ ").filter(|_| in_example) {
            let expected: Vec<&str> =
                std::iter::from_fn(|| lines.next_if(|l| !l.starts_with("$ ") && *l != "```"))
                    .collect();
            let output = run(command, folder.path());
            let actual: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
            fresh.extend(
                if matches(&expected, &actual) { expected } else { actual }
                    .into_iter()
                    .map(String::from),
            );
            examples += 1;
        }
    }
    (fresh.join("\n") + "\n", examples)
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for path in manual
        .chain([root.join("README.md")])
        .filter(|path| path.extension().is_some_and(|e| e == "md"))
    {
        let page = fs::read_to_string(&path).unwrap();
        let (fresh, count) = refreshed(&page);
        examples += count;
        if std::env::var_os("LASTSTONE_BLESS").is_some() {
            fs::write(&path, fresh).unwrap();
        } else {
            let difference =
                page.lines().zip(fresh.lines()).find(|(shown, printed)| shown != printed);
            assert_eq!(difference, None, "{}", path.display());
        }
    }
    assert!(examples > 10);
}
