//! The files that `tree -o` and `table -o` write.
#![cfg(feature = "cli")]

use crate::common;

const WORKED: [&str; 3] = ["tree", "take 1,2; last loses", "5"];

fn attempt(arguments: &[&str], ending: &str) -> (common::Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("picture.{ending}"));
    let run = common::run(&[arguments, &["-o", path.to_str().unwrap()]].concat());
    (run, std::fs::read(path).ok())
}

fn file(arguments: &[&str], ending: &str) -> String {
    let (run, bytes) = attempt(arguments, ending);
    assert_eq!(run.code, 0, "{arguments:?}: {}", run.stderr);
    String::from_utf8_lossy(&bytes.unwrap()).into_owned()
}

fn worked(options: &[&str], ending: &str) -> String {
    file(&[&WORKED, options].concat(), ending)
}

fn count(svg: &str, text: &str) -> usize {
    svg.matches(&format!(">{text}</text>")).count()
}

/// The corners and sizes of the boxes that have this attribute.
fn boxes(svg: &str, name: &str, value: &str) -> Vec<[f64; 4]> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let found = document
        .descendants()
        .filter(|n| n.has_tag_name("rect") && n.attribute(name) == Some(value));
    found
        .map(|n| ["x", "y", "width", "height"].map(|a| n.attribute(a).unwrap().parse().unwrap()))
        .collect()
}

#[test]
fn each_ending_gives_its_format() {
    for arguments in [&WORKED[..], &["table", "take 1,5,6", "0..43"]] {
        assert!(file(arguments, "png").starts_with("\u{fffd}PNG"));
        assert!(file(arguments, "pdf").starts_with("%PDF"));
        assert!(file(arguments, "tex").ends_with("\\end{document}\n"));
    }
    assert_eq!(worked(&[], "dot").matches(" -> ").count(), 19);
    assert_eq!(worked(&[], "mmd").matches(" -->|").count(), 19);
    for format in ["csv", "md", "json"] {
        let table = ["table", "take 1,2", "0..9"];
        let printed = common::run(&[&table[..], &["--format", format]].concat()).stdout;
        assert_eq!(file(&table, format), printed);
    }
}

#[test]
fn a_mermaid_file_is_the_start_of_the_tree_within_mermaids_limits() {
    let names = format!("{},{}", "&".repeat(32), "🐘".repeat(32));
    let cases: [&[&str]; 5] = [
        &["nim", "3 4 5"],
        &["nim", "3 4 5", "--players", &names, "--lang", "ru"],
        &["nim", "6 7 8", "--view", "graph"],
        &["nim", "3 4 5", "--max-nodes", "5000", "--style", "alphabeta"],
        &["take any", "700"],
    ];
    for arguments in cases {
        let (run, bytes) = attempt(&[&["tree", "--json"], arguments].concat(), "mmd");
        let chart = String::from_utf8(bytes.unwrap()).unwrap();
        let arrows = chart.matches(" -->|").count();
        assert!(chart.encode_utf16().count() <= 50_000, "{arguments:?}");
        assert!((50..=500).contains(&arrows), "{arguments:?}: {arrows}");
        assert!(run.stderr.contains("Mermaid") && chart.contains("notes["), "{arguments:?}");

        // A position that has lost some of its moves is marked.
        let tree: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        if arguments[0] == "nim" {
            let edges = tree["edges"].as_array().unwrap();
            for (id, line) in chart.lines().skip(1).take_while(|it| !it.contains("-->")).enumerate()
            {
                let all = edges.iter().filter(|edge| edge["from"] == id).count();
                let shown = chart.matches(&format!(" n{id} -->")).count();
                let is_cut = shown < all || tree["nodes"][id]["cut"] == true;
                assert!(shown == all || shown == 0, "{arguments:?}: {line}");
                assert_eq!(line.contains("• • •"), is_cut, "{arguments:?}: {line}");
            }
        } else {
            assert!(chart.contains("take 700 (forced)") && chart.contains("cut short"));
        }
    }
}

#[test]
fn a_cut_mermaid_file_gets_no_advice_about_pages() {
    let (run, _) = attempt(&["tree", "nim", "3 4 5"], "mmd");
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
}

#[test]
fn names_stay_text() {
    for (ending, escaped) in [
        ("dot", r#"<b>&amp;\"_%\\"#),
        ("tex", r#"<{}b>{}\&"\_\%\textbackslash{}"#),
        ("mmd", "#60;b#62;#38;#34;#95;#37;#92;"),
    ] {
        assert!(worked(&["--players", r#"<b>&"_%\,B"#], ending).contains(escaped), "{ending}");
    }
}

#[test]
fn black_and_white_has_only_greys() {
    let svg = worked(&["--style", "bw"], "svg");
    let colours: Vec<&str> = svg.split("\"#").skip(1).map(|rest| &rest[..6]).collect();
    assert!(colours.len() > 100);
    assert!(colours.iter().all(|colour| *colour == colour[..2].repeat(3)));
}

#[test]
fn minimax_values_are_for_the_player_who_starts() {
    // From 2: the start and the end after "take 2" are won, and the two below "take 1" are lost.
    // The legend has each value once more.
    let minimax = ["tree", "take 1,2", "2", "--style", "minimax"];
    let svg = file(&minimax, "svg");
    assert_eq!([count(&svg, "+1"), count(&svg, "−1")], [3, 3]);
    let blank = file(&[&minimax[..], &["--blank"]].concat(), "svg");
    assert_eq!([count(&blank, "+1"), count(&blank, "−1")], [2, 2]);
}

#[test]
fn a_blank_tree_gives_nothing_away() {
    for ending in ["svg", "dot", "mmd"] {
        let whole = worked(&[], ending);
        let blank = worked(&["--blank"], ending);
        for secret in ["forced", "★", "#d1242f", "#3e4c59", "#fbd7d4"] {
            assert!(whole.contains(secret) && !blank.contains(secret), "{ending}: {secret}");
        }
    }
    let blank = worked(&["--blank"], "svg");
    assert_eq!([count(&blank, "5"), count(&blank, "4")], [1, 0]);
}

#[test]
fn a_sideways_tree_runs_to_the_right_without_overlaps() {
    let svg = worked(&["--sideways"], "svg");
    assert_eq!(svg, worked(&["--layout", "lr"], "svg"));
    let cards = boxes(&svg, "stroke-width", "1.1");
    let cards = &cards[..20];
    assert!(cards.is_sorted_by(|a, b| a[0] + a[2] < b[0] || a[0] == b[0] && a[1] + a[3] < b[1]));
}

#[test]
fn the_grid_is_dark_at_wythoffs_pairs() {
    let svg = file(&["table", "wythoff", "0..7", "0..10"], "svg");
    let [left, top, width, height] = boxes(&svg, "fill", "#fbd7d4")[0];
    let dark = svg.lines().filter_map(|line| line.strip_prefix(r##"<path fill="#3e4c59" d="M"##));
    let cell = |run: &str| {
        let mut numbers = run.split([',', 'h']).map(|number| number.parse::<f64>().unwrap());
        let x = numbers.next().unwrap() - left;
        let y = top + height - numbers.next().unwrap();
        [x / (width / 8.0), y / (width / 8.0) - 1.0].map(|cells| cells.round() as u8)
    };
    let pairs: Vec<_> = dark.map(cell).collect();
    assert_eq!(pairs, [[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [6, 10], [7, 4]]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let cases: [(&[&str], &str, &str); 6] = [
        (&["table", "nim", "0..3", "0..3", "0..3"], "svg", "one or two heaps"),
        (&["table", "nim", "0..1e30"], "svg", "Too many starts"),
        (&["table", "nim", "0..3", "--only", "loss"], "png", "--only"),
        (&["table", "nim", "0..3"], "gif", ".csv"),
        (&["tree", "nim", "3", "--blank"], "json", "--blank"),
        (&["tree", "nim", "3", "--style", "minimax", "--view", "graph"], "svg", "needs a tree"),
    ];
    for (arguments, ending, message) in cases {
        let (run, bytes) = attempt(arguments, ending);
        assert_eq!((run.code, bytes), (2, None), "{arguments:?}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_tree_fits_a_page_unless_its_extent_was_chosen() {
    let games = common::json(&["games"]);
    for game in games["games"].as_array().unwrap() {
        let start = game["start"].to_string();
        let rules = game["name"].as_str().unwrap().replace(" K", " 2").replace(" N", " 100");
        let (_, pdf) = attempt(&["tree", &rules, &start[1..start.len() - 1]], "pdf");
        let [width, height] = common::page_size(&pdf.unwrap());
        assert!(width.min(height) < 596.0 && width.max(height) < 843.0, "{rules}");
    }
    let long = ["tree", "take 1..3; last loses", "20"];
    assert!(file(&long, "svg").contains("this picture shows less"));
    for chosen in [["--view", "full"], ["--depth", "3"], ["--max-nodes", "300"]] {
        assert!(!file(&[&long[..], &chosen].concat(), "svg").contains("shows less"), "{chosen:?}");
    }
    // A program that reads the JSON beside the picture still gets the tree that it asked for.
    let (run, _) = attempt(&[&long[..], &["--json"]].concat(), "svg");
    assert_eq!(run.stdout, common::run(&[&long[..], &["--json"]].concat()).stdout);
}

#[test]
fn a_large_grid_is_a_png_and_too_many_marks_are_refused_as_tex() {
    assert!(file(&["table", "wythoff", "0..1000", "0..1000"], "png").starts_with("\u{fffd}PNG"));
    let (run, bytes) = attempt(&["table", "take 1", "0..400", "0..400"], "tex");
    assert!(run.code == 2 && bytes.is_none() && run.stderr.contains("too many marks"));
}

#[test]
fn letters_that_the_font_lacks_are_refused() {
    for (ending, is_refused) in [("pdf", true), ("png", true), ("tex", true), ("svg", false)] {
        let (run, bytes) = attempt(&[&WORKED[..], &["--players", "小明,Żaneta"]].concat(), ending);
        assert_eq!(run.stderr.contains("lacks 小明."), is_refused, "{ending}");
        assert_eq!(bytes.is_none(), is_refused, "{ending}");
    }
}

#[test]
fn tex_refuses_a_letter_of_the_rules_that_it_cannot_set() {
    let (run, bytes) = attempt(&["tree", "move 甲 -> 甲-1 if 甲 != 7", "2"], "tex");
    assert!(run.code == 2 && bytes.is_none() && run.stderr.contains('甲'), "{}", run.stderr);
    // The program's own words and signs can all be set.
    for lang in ["en", "pl", "ru"] {
        file(
            &[
                "tree",
                "take 1,2; multiply 2 if n < 4; divide 2; no repeat",
                "3",
                "--depth",
                "3",
                "--lang",
                lang,
            ],
            "tex",
        );
    }
}
