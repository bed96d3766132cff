//! `explain -o`: the illustrated lesson.
#![cfg(feature = "cli")]

mod common;

use common::run;

const EXAMPLE: [&str; 2] = ["take 1,2; last loses", "5"];

fn written(arguments: &[&str], name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let run = run(&[&["explain", "-o", path.to_str().unwrap()], arguments].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

/// Under each heading, the texts of each picture with their places.
fn pictures(html: &str) -> Vec<Vec<Vec<String>>> {
    let page = roxmltree::Document::parse(html.trim_start_matches("<!DOCTYPE html>")).unwrap();
    let mut sections: Vec<Vec<Vec<String>>> = Vec::new();
    for node in page.descendants() {
        match node.tag_name().name() {
            "h2" => sections.push(Vec::new()),
            "svg" => sections.last_mut().unwrap().push(Vec::new()),
            "text" => {
                let label =
                    format!("{:?}", (node.attribute("x"), node.attribute("y"), node.text()));
                sections.last_mut().unwrap().last_mut().unwrap().push(label);
            }
            _ => {}
        }
    }
    sections
}

#[test]
fn each_step_has_its_pictures_and_positions_keep_their_places() {
    let sections = pictures(&written(&EXAMPLE, "lesson.html"));
    assert_eq!(sections.iter().map(Vec::len).collect::<Vec<_>>(), [0, 4, 1, 2, 1, 1, 1]);
    for pair in [&sections[1][..], &sections[2]].concat().windows(2) {
        assert!(pair[0].len() < pair[1].len());
        let mut moves = pair[0].iter().filter(|label| label.contains("take")).peekable();
        assert!(moves.peek().is_some() && moves.all(|label| pair[1].contains(label)));
    }
}

#[test]
fn names_stay_text() {
    let arguments = [&EXAMPLE[..], &["--players", "<b>&\"_%\\,*x*|[y]"]].concat();
    let html = written(&arguments, "lesson.html");
    assert!(!pictures(&html).is_empty() && !html.contains("<b>") && html.contains("&lt;b&gt;"));
    let markdown = written(&arguments, "lesson.md");
    assert!(markdown.contains(r"\*x\*\|\[y\]") && !markdown.contains("<b>"));
    assert!(markdown.contains("data:image/svg+xml;base64,"));
    assert!(written(&arguments, "lesson.txt").contains("*x*|[y]"));
    let pdf = written(&arguments, "lesson.pdf");
    assert!(pdf.starts_with("%PDF-") && pdf.contains("DejaVuSans") && pdf.contains("/ToUnicode"));
}

#[test]
fn a_tree_that_is_too_large_is_said_to_be() {
    let html = written(&["take 1,5,6", "30"], "lesson.html");
    assert!(html.contains("too large to read") && html.contains("<svg"));
    assert!(!written(&EXAMPLE, "lesson.html").contains("too large"));
}

#[test]
fn a_searched_game_with_a_rule_is_charted_once() {
    let html = written(&["take 1; move a,b -> a-1,b-1", "7", "4"], "lesson.html");
    assert!(html.contains("Work back from the end") && html.contains("The general pattern"));
    assert_eq!(html.matches("for each pair of heaps").count(), 1);
}

#[test]
fn a_target_game_gets_the_exam_answer() {
    let html = written(&["add 1; multiply 2; win if total >= 22", "8"], "answer.html");
    assert!(html.contains("Why no sooner") && html.contains("Player 2 wins by own move 2"));
    assert_eq!(pictures(&html)[1].len(), 1);
}

#[test]
fn a_bad_ending_or_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["lesson.doc", "missing/lesson.pdf"] {
        let path = folder.path().join(name);
        let run = run(&["explain", "nim", "3", "-o", path.to_str().unwrap()]);
        assert!(run.code != 0 && run.stdout.is_empty() && run.stderr.contains(name));
        assert!(!path.exists());
    }
}
