//! The flow that `docs/architecture.md` draws is the one in the code.

use std::fs;
use std::path::Path;

fn source(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|p| if p.is_dir() { source(&p) } else { fs::read_to_string(p).unwrap() }).collect()
}

#[test]
fn each_folder_uses_only_those_to_its_left() {
    let page = include_str!("../docs/architecture.md");
    let line = page.lines().find(|line| line.starts_with("    rules → ")).unwrap();
    let flow: Vec<&str> = line.trim().split(" → ").collect();
    let folders = fs::read_dir("src").unwrap().filter(|e| e.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), flow.len());
    for (at, folder) in flow.iter().enumerate() {
        let code = source(&Path::new("src").join(folder));
        for later in &flow[at + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{folder} uses {later}");
        }
    }
}
