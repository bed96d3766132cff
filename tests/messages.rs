//! Every message that the source uses is in every language, with the same variables.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn leading_name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    &text[..end.unwrap_or(text.len())]
}

/// Each message's id, and its variables.
fn messages(language: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<String, BTreeSet<String>>::new();
    for path in files(language).into_iter().filter(|path| path.extension().unwrap() == "ftl") {
        let text = fs::read_to_string(&path).unwrap();
        assert!(
            fluent_bundle::FluentResource::try_new(text.clone()).is_ok(),
            "{} does not parse",
            path.display()
        );
        let mut id = "";
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                id = leading_name(line);
                assert!(messages.insert(id.into(), BTreeSet::new()).is_none(), "{id} comes twice");
            }
            for variable in line.split('$').skip(1).map(leading_name) {
                messages.get_mut(id).unwrap().insert(variable.trim_end_matches("-count").into());
            }
        }
    }
    messages
}

/// Each use of a message in the source: its id, and the text from there on.
fn uses(source: &str) -> impl Iterator<Item = (&str, &str)> {
    let calls = source
        .match_indices("phrase!(")
        .chain(source.match_indices("say!("))
        .map(|(at, _)| &source[at..]);
    calls.filter_map(|call| {
        let (before, after) = call.split_once('"')?;
        if before.contains([';', '$']) {
            return None;
        }
        Some((leading_name(after), after))
    })
}

#[test]
fn every_language_has_exactly_the_messages_that_the_source_uses() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = files(&root.join("src"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|e| e == "rs"));
    let sources: Vec<String> = sources.map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut used: Vec<(&str, &str)> = sources.iter().flat_map(|source| uses(source)).collect();
    // The page's messages have no variables.
    let page: String = files(&root.join("web/page"))
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let ids = page.match_indices("web-").map(|(at, _)| leading_name(&page[at..]));
    used.extend(ids.filter(|&id| id != "web-").map(|id| (id, ")")));
    for language in fs::read_dir(root.join("locales")).unwrap().map(|entry| entry.unwrap().path()) {
        let messages = messages(&language);
        for (id, call) in &used {
            let variables =
                messages.get(*id).unwrap_or_else(|| panic!("{} lacks {id}", language.display()));
            let mut depth = 1;
            let end = call.find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth == 0
            });
            let given = |variable: &&String| {
                ["pieces", "about"].contains(&variable.as_str())
                    || call[..end.unwrap()].contains(&format!("{variable} ="))
            };
            assert_eq!(
                variables.iter().find(|v| !given(v)),
                None,
                "{id} in {}",
                language.display()
            );
        }
        let own: String =
            files(&language).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        let is_used = |id: &String| {
            used.iter().any(|(used, _)| used == id) || own.contains(&format!("{{ {id} }}"))
        };
        let unused: Vec<_> = messages.keys().filter(|id| !is_used(id)).collect();
        assert!(unused.is_empty(), "{} has unused messages: {unused:?}", language.display());
    }
}
