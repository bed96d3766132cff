//! The flow that `docs/architecture.md` draws is the one in the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path from the crate's root, such as `["rules", "moves", "Move"]`.
type Name = Vec<String>;

/// Each module's source, without its comments and its unit tests.
fn modules(folder: &Path, parent: &[String]) -> BTreeMap<Name, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut name = parent.to_vec();
        if !["mod", "lib"].contains(&stem) {
            name.push(stem.to_owned());
        }
        if path.is_dir() {
            found.extend(modules(&path, &name));
        } else if !["main", "tests", "fuzz"].contains(&stem) {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            found
                .insert(name, code.lines().filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
    found
}

/// Takes one path from the front of `text`. A group such as `a::{b, c::d}` gives several.
fn expand(text: &mut &str, mut name: Name) -> Vec<Name> {
    loop {
        if let Some(rest) = text.strip_prefix('{') {
            *text = rest.trim_start();
            let mut names = Vec::new();
            while !text.starts_with('}') {
                names.extend(expand(text, name.clone()));
                *text = text[text.find([',', '}']).unwrap()..].trim_start_matches([',', ' ']);
            }
            *text = &text[1..];
            return names;
        }
        let word;
        (word, *text) =
            text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
        match word {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            "self" | "" => {}
            _ => name.push(word.to_owned()),
        }
        let Some(rest) = text.strip_prefix("::") else { return vec![name] };
        *text = rest;
    }
}

/// All that `code` in `module` names by a path within the crate.
fn named(module: &Name, mut code: &str) -> Vec<Name> {
    let mut names = Vec::new();
    while let Some(at) = ["crate::", "super::", "self::"].iter().filter_map(|s| code.find(s)).min()
    {
        code = &code[at..];
        names.extend(expand(&mut code, module.clone()));
    }
    names
}

/// Each pair of a module and another that defines something it names, through any re-exports.
fn uses() -> BTreeSet<(Name, Name)> {
    let modules = modules(Path::new("src"), &[]);
    let mut aliases = BTreeMap::new();
    for (module, code) in &modules {
        for statement in code.split_inclusive(';').filter_map(|s| s.rsplit_once("use ")) {
            for name in named(module, statement.1).into_iter().filter(|name| !name.is_empty()) {
                aliases.insert([&module[..], &name[name.len() - 1..]].concat(), name);
            }
        }
    }
    let home = |mut name: Name| loop {
        let depth = (0..=name.len()).rfind(|&n| modules.contains_key(&name[..n])).unwrap();
        match name.get(..=depth).and_then(|item| aliases.get(item).filter(|to| *to != item)) {
            Some(target) => name = [target, &name[depth + 1..]].concat(),
            None => return name[..depth].to_vec(),
        }
    };
    let each = |(module, code): (&Name, &String)| {
        named(module, code).into_iter().map(|name| (module.clone(), home(name))).collect::<Vec<_>>()
    };
    modules.iter().flat_map(each).collect()
}

#[test]
fn grouped_and_relative_paths_are_seen() {
    let code = "use crate::{cli::{a, b as c}, Int}; super::super::draw::f();";
    let names = named(&vec!["rules".into(), "lexer".into()], code);
    let names: Vec<_> = names.iter().map(|name| name.join("::")).collect();
    assert_eq!(names, ["cli::a", "cli::b", "Int", "draw::f"]);
}

#[test]
fn each_folder_uses_only_those_to_its_left() {
    let page = include_str!("../docs/architecture.md");
    let line = page.lines().find(|line| line.starts_with("    rules → ")).unwrap();
    let flow: Vec<&str> = line.trim().split(" → ").collect();
    let folders = fs::read_dir("src").unwrap().filter(|e| e.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), flow.len());
    // The files beside the folders have no place, which sorts first.
    let place = |module: &Name| flow.iter().position(|folder| module[0] == *folder);
    for (user, used) in uses().iter().filter(|(user, used)| !user.is_empty() && !used.is_empty()) {
        assert!(place(used) <= place(user), "{user:?} uses {used:?}");
    }
}

#[test]
fn no_files_of_rules_or_draw_import_each_other() {
    let uses = uses();
    for folder in ["rules", "draw"] {
        // The file or subfolder of `folder` that holds a module. Its own `mod.rs` has the name "".
        let part = |module: &Name| {
            if module.first()? != folder {
                return None;
            }
            Some(module.get(1).cloned().unwrap_or_default())
        };
        let pairs = uses.iter().filter_map(|(user, used)| part(user).zip(part(used)));
        let mut pairs: BTreeSet<_> = pairs.filter(|(user, used)| user != used).collect();
        assert!(pairs.len() > 20, "{folder}");
        // A part that imports nothing lies on no cycle. Removing such parts in turn leaves the cycles.
        for _ in 0..pairs.len() {
            let users: BTreeSet<_> = pairs.iter().map(|(user, _)| user.clone()).collect();
            pairs.retain(|(_, used)| users.contains(used));
        }
        assert!(pairs.is_empty(), "{folder}: {pairs:?}");
    }
}

#[test]
fn no_renderer_and_no_front_calls_the_solver() {
    for (module, code) in modules(Path::new("src"), &[]) {
        let is_barred =
            |folder: &String| ["draw", "document", "ask", "server", "cli"].contains(&&**folder);
        let calls = ["Solver", ".solver("].iter().any(|call| code.contains(call));
        assert!(!(module.first().is_some_and(is_barred) && calls), "{module:?}");
    }
}

/// Cargo builds only `tests/main.rs`, so a file that is not named there would never run.
#[test]
fn every_file_of_tests_is_a_module() {
    let root = include_str!("main.rs");
    for entry in fs::read_dir("tests").unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let is_rust = path.extension().is_some_and(|e| e == "rs") || path.join("mod.rs").exists();
        if is_rust && stem != "main" {
            assert!(root.contains(&format!("\nmod {stem};")), "tests/main.rs lacks `mod {stem};`");
        }
    }
}

/// Clippy has no lint that refuses just these. `from_iter` of an array stays, as the one way to
/// write a literal map with another hasher.
#[test]
fn conditions_and_collections_are_written_plainly() {
    for (module, code) in modules(Path::new("src"), &[]) {
        assert!(!code.contains("then_some(())"), "{module:?}: return early under an `if`");
        let collects = code.split("::from_iter(").skip(1).any(|rest| !rest.starts_with('['));
        assert!(!collects, "{module:?}: use `collect`");
    }
}
