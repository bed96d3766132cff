//! `explain -o`: the illustrated lesson.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use crate::common;
use crate::common::run;

const EXAMPLE: [&str; 2] = ["take 1,2; last loses", "5"];

fn bytes(arguments: &[&str], name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let run = run(&[&["explain", "-o", path.to_str().unwrap()], arguments].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    std::fs::read(path).unwrap()
}

fn written(arguments: &[&str], name: &str) -> String {
    String::from_utf8_lossy(&bytes(arguments, name)).into_owned()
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
    assert_eq!(sections.iter().map(Vec::len).collect::<Vec<_>>(), [0, 3, 1, 1, 1, 1, 1]);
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
    assert!(written(&arguments, "lesson.txt").contains("*x*|[y]"));
    let pdf = written(&arguments, "lesson.pdf");
    assert!(pdf.starts_with("%PDF-") && pdf.contains("DejaVuSans") && pdf.contains("/ToUnicode"));
}

#[test]
fn the_worked_example_fits_four_pages_with_all_its_pictures() {
    for (language, players) in [
        ("en", "Dog,Elephant"),
        ("pl", "Pies,Słoń"),
        ("pl", "Drużyna czerwona,Drużyna niebieska"),
        ("ru", "Красная команда,Синяя команда"),
    ] {
        let arguments = [&EXAMPLE[..], &["--lang", language, "--players", players]].concat();
        assert_eq!(common::pages(&bytes(&arguments, "lesson.pdf")), 4, "{players}");
        assert_eq!(written(&arguments, "lesson.html").matches("<svg").count(), 8, "{players}");
    }
}

#[test]
fn names_do_not_decide_which_pictures_there_are() {
    let count = |players| {
        written(&["take 2,3; draw if total == 1", "11", "--players", players], "lesson.html")
            .matches("<svg")
            .count()
    };
    assert_eq!(["Al,Bo", "Elephant,Giraffe", "Drużyna_Smoków,Drużyna_Żółwi"].map(count), [8; 3]);
}

#[test]
fn a_position_that_is_not_judged_looks_neither_won_nor_lost() {
    let html = written(&EXAMPLE, "lesson.html");
    let fills = |picture: usize| {
        let cards = html
            .split("<svg")
            .nth(picture)
            .unwrap()
            .lines()
            .filter(|line| line.contains(r#"stroke-width="1.1""#));
        cards
            .filter_map(|card| Some(&card.split_once(r#"fill=""#)?.1[..7]))
            .collect::<BTreeSet<_>>()
    };
    let unjudged = fills(4);
    let finished = fills(6);
    let line = fills(8);
    assert!(unjudged.len() == 1 && finished.len() == 2 && unjudged.is_disjoint(&finished));
    // The legend has a white sample too, for the sizes at which the game is over.
    assert_eq!(&line - &unjudged, finished);
}

#[test]
fn markdown_links_to_pictures_beside_it_unless_it_is_a_stream() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my (lesson).md");
    run(&[&["explain", "-o", path.to_str().unwrap()], &EXAMPLE[..]].concat());
    let markdown = std::fs::read_to_string(path).unwrap();
    for number in 1..=8 {
        assert!(markdown.contains(&format!("](my%20%28lesson%29-picture-{number}.svg)")));
        let picture = folder.path().join(format!("my (lesson)-picture-{number}.svg"));
        assert!(std::fs::read_to_string(picture).unwrap().starts_with("<svg"));
    }
    let streamed = run(&[&["explain", "--format", "md"], &EXAMPLE[..]].concat()).stdout;
    assert!(streamed.contains("data:image/svg+xml;base64,") && !markdown.contains("data:"));
}

#[test]
fn slides_are_wide_and_only_pdf() {
    let slides = bytes(&[&EXAMPLE[..], &["--slides"]].concat(), "slides.pdf");
    assert!(common::page_size(&slides) == [960.0, 540.0] && common::pages(&slides) >= 9);
    let refused = run(&[&["explain", "--slides", "--format", "html"], &EXAMPLE[..]].concat());
    assert!(refused.code == 2 && refused.stderr.contains("only as PDF"));
}

#[test]
fn a_handout_takes_a_title_pieces_and_black_and_white() {
    let arguments = [
        "marienbad",
        "1",
        "3",
        "5",
        "7",
        "--title",
        "<Form 5b>",
        "--pieces",
        "matches",
        "--style",
        "bw",
    ];
    let html = written(&arguments, "lesson.html");
    assert!(html.contains("<h1>&lt;Form 5b&gt;</h1>") && html.contains("the last match loses"));
    assert!(!html.contains("stone") && html.matches("<svg").count() >= 3);
    let colours: Vec<_> = html.split("\"#").skip(1).map(|rest| &rest[..6]).collect();
    assert!(colours.len() > 100 && colours.iter().all(|colour| *colour == colour[..2].repeat(3)));
}

#[test]
fn a_barred_move_shows_in_the_tree_and_on_the_number_lines() {
    let html = written(&["take 1..3; no repeat", "13"], "lesson.html");
    assert!(html.contains("⊘ take 1") && html.matches("is barred):</text>").count() == 3);
}

#[test]
fn a_strategy_that_is_too_large_is_cut_and_says_so() {
    assert!(written(&["take 1,5,6", "30"], "lesson.html").contains("The strategy up to move"));
    assert!(!written(&EXAMPLE, "lesson.html").contains("up to move"));
}

#[test]
fn a_searched_game_with_a_rule_is_charted_once() {
    let html = written(&["take 1; move a,b -> a-1,b-1", "7", "4"], "lesson.html");
    assert!(html.contains("Work back from the end") && html.contains("The general pattern"));
    assert_eq!(html.matches("Each pair of heaps").count(), 1);
}

#[test]
fn a_target_game_gets_the_exam_answer() {
    let html = written(&["add 1; multiply 2; win if total >= 22", "8"], "answer.html");
    assert!(html.contains("Why no sooner") && html.contains("Player 2 wins by own move 2"));
    assert_eq!(pictures(&html)[2].len(), 1);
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
