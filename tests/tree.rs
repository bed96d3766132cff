//! `laststone tree`: its figures against plain recursion, and its pictures as geometry.
#![cfg(feature = "cli")]

use laststone::{Position, Rules, Solver, TreeOptions, View, Words};
use serde_json::{Value, json};

use crate::common;

const WORKED: &str = "take 1,2; last loses";

fn tree(arguments: &[&str]) -> common::Run {
    common::run(&[&["tree"], arguments].concat())
}

fn text(arguments: &[&str]) -> String {
    tree(arguments).stdout
}

fn answer(arguments: &[&str]) -> Value {
    common::json(&[&["tree"], arguments].concat())
}

fn list<'a>(answer: &'a Value, field: &str) -> &'a [Value] {
    answer[field].as_array().unwrap()
}

const MARKS: [&str; 5] = ["forced", "winning", "free", "holding", "mistake"];

fn marks(answer: &Value) -> [usize; 5] {
    MARKS.map(|mark| list(answer, "edges").iter().filter(|edge| edge["mark"] == mark).count())
}

fn svg(rules: &str, heaps: &str, view: View, max_nodes: usize, words: &Words) -> String {
    let mut options = TreeOptions::default();
    options.view = view;
    options.max_nodes = max_nodes;
    let start: Position = heaps.parse().unwrap();
    Solver::new(&Rules::parse(rules).unwrap()).tree(&start, &options).to_svg(words)
}

#[test]
fn the_worked_example_has_its_figures() {
    let full = answer(&[WORKED, "5"]);
    assert_eq!(list(&full, "nodes").len(), 20);
    assert_eq!(full["nodes"][0], json!({"id": 0, "heaps": [5], "ply": 0, "outcome": "win"}));
    assert_eq!(
        full["edges"][0],
        json!({"from": 0, "to": 1, "text": "take 1", "op": "take", "heap": 1, "amount": 1, "mark": "forced"})
    );
    assert_eq!(marks(&full), [6, 0, 7, 0, 6]);
    for (view, positions) in [("full", 20), ("strategy", 8), ("graph", 6)] {
        let shown = answer(&[WORKED, "5", "--view", view]);
        assert_eq!(list(&shown, "nodes").len(), positions);
        assert_eq!(shown["plays"], json!({"first": 4, "second": 4, "draw": 0}));
        assert_eq!(shown["cut"], false);
    }
    let lines = text(&[WORKED, "5", "--players", "Dog,Elephant"]);
    assert!(lines.contains("├─ Dog: take 1 → 4  (forced)") && !lines.contains('\x1b'));
    assert_eq!(lines.matches("game over: Elephant wins").count(), 4);
}

/// A take-away game, drawn when `draw_at` stones are left, played out move by move.
struct Plain {
    amounts: Vec<u64>,
    last_wins: bool,
    draw_at: u64,
    plays: [u64; 3],
    marks: [usize; 5],
}

impl Plain {
    /// 1, 0 or −1 for the player to move.
    fn walk(&mut self, heaps: &[u64], ply: usize) -> i8 {
        if heaps.iter().sum::<u64>() == self.draw_at {
            self.plays[2] += 1;
            return 0;
        }
        let mut children = std::collections::BTreeSet::new();
        for (at, heap) in heaps.iter().enumerate() {
            for amount in self.amounts.iter().filter(|&amount| amount <= heap) {
                let mut child = heaps.to_vec();
                child[at] -= amount;
                child.sort_unstable();
                children.insert(child);
            }
        }
        let values: Vec<i8> = children.iter().map(|child| -self.walk(child, ply + 1)).collect();
        let Some(&best) = values.iter().max() else {
            self.plays[(ply + usize::from(self.last_wins)) % 2] += 1;
            return if self.last_wins { -1 } else { 1 };
        };
        let is_only = values.iter().filter(|&&value| value == best).count() == 1;
        for value in values {
            let mark = match best {
                _ if value < best => "mistake",
                1 if is_only => "forced",
                1 => "winning",
                0 => "holding",
                _ => "free",
            };
            self.marks[MARKS.iter().position(|&name| name == mark).unwrap()] += 1;
        }
        best
    }
}

fn joined(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
}

#[test]
fn plays_and_marks_agree_with_plain_recursion() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let amounts = vec![random.u64(1..3), random.u64(3..5)];
        let heaps: Vec<u64> = (0..random.usize(1..4)).map(|_| random.u64(0..5)).collect();
        let last_wins = random.bool();
        let draw_at = if random.bool() { 2 } else { u64::MAX };
        let ending = if last_wins { "wins" } else { "loses" };
        let draw = if draw_at == 2 { "; draw if total == 2" } else { "" };
        let rules = format!("take {}; last {ending}{draw}", joined(&amounts));
        let mut plain = Plain { amounts, last_wins, draw_at, plays: [0; 3], marks: [0; 5] };
        let outcome = ["loss", "draw", "win"][(plain.walk(&heaps, 0) + 1) as usize];
        let [first, second, draw] = plain.plays;
        let plays = json!({"first": first, "second": second, "draw": draw});

        let heaps = joined(&heaps);
        let full = answer(&[&rules, &heaps, "--max-nodes", "1000000"]);
        assert_eq!(full["nodes"][0]["outcome"], outcome, "{rules} on {heaps}");
        assert_eq!((marks(&full), &full["plays"]), (plain.marks, &plays), "{rules} on {heaps}");
        assert_eq!(answer(&[&rules, &heaps, "--max-nodes", "3"])["plays"], plays);
    }
}

#[test]
fn a_cut_tree_says_so_and_still_counts_every_game() {
    // The games of `take 1,2` are counted by the Fibonacci numbers.
    let games = (0..100).fold((1_u128, 1_u128), |(a, b), _| (b, a + b)).0;
    let cut = answer(&["take 1,2", "100", "--max-nodes", "50"]);
    let won = |player: &str| cut["plays"][player].as_str().unwrap().parse::<u128>().unwrap();
    assert_eq!((won("first") + won("second"), &cut["cut"]), (games, &json!(true)));
    assert!(list(&cut, "nodes").len() <= 50);
    let picture = svg("take 1,2", "100", View::Full, 50, &Words::default());
    assert!(picture.contains("not shown") && picture.contains(&games.to_string()));
    let shallow = answer(&[WORKED, "5", "--depth", "1"]);
    assert_eq!((list(&shallow, "nodes").len(), marks(&shallow)), (3, [1, 0, 0, 0, 1]));
}

#[test]
fn a_tree_that_merges_moves_says_so() {
    const MERGED: &str = "merged into one branch";
    // Each of the three heaps has a winning move, and the tree has one branch for them.
    for view in ["full", "strategy", "graph"] {
        let lines = text(&["nim", "1 1 1", "--view", view]);
        assert!(lines.contains(MERGED) && !lines.contains("the only move"), "{lines}");
    }
    for format in ["svg", "dot", "mmd"] {
        for blank in [&[][..], &["--blank"]] {
            let file = text(&[&["nim", "1 1 1", "--format", format, "-o", "-"], blank].concat());
            assert!(file.contains(MERGED), "{format} {blank:?}");
        }
    }
    assert!(text(&["take 1; divide 2", "2"]).contains(MERGED));
    assert!(text(&["nim", "2 3", "--depth", "1"]).contains("counted as one"));
    let plain = text(&[WORKED, "5"]);
    assert!(!plain.contains("same heaps") && plain.contains("the only move that wins"));
}

#[test]
fn a_cut_tree_claims_nothing_of_the_moves_that_it_leaves_out() {
    let strategy = |most| text(&["nim", "9 9", "--view", "strategy", "--max-nodes", most]);
    assert!(strategy("100000").contains("every reply is shown"));
    assert!(!strategy("5").contains("every reply"));

    // Of 5000 first moves only the last wins, and a `once:` clause can make a second move of it.
    for (once, mark) in [("take 1", "forced"), ("take 5000", "winning")] {
        let rules = format!("take any if n == 5000; take n; once: {once} if n == 5000");
        let shown = answer(&[&rules, "5000", "--max-nodes", "2"]);
        assert_eq!(shown["edges"][0]["mark"], mark, "{rules}");
    }

    // The one move that is shown loses, and nothing is known of the others.
    let rules = "take 10 if n == 10; add 1,2 if n*n >= 100; last loses";
    let searched =
        text(&[rules, "10", "--style", "alphabeta", "--max-nodes", "2", "--max-memory", "80M"]);
    assert!(searched.contains("\n10  ≥ −1"), "{searched}");
}

#[test]
fn a_loop_is_shown_once_and_not_counted() {
    let looping = answer(&["take 1; add 1 if n < 3", "2"]);
    assert_eq!((&looping["plays"], &looping["cut"]), (&Value::Null, &json!(true)));
    assert_eq!(marks(&looping), [0, 0, 0, list(&looping, "edges").len(), 0]);
    let graph = answer(&["take 1; add 1 if n < 3", "2", "--view", "graph"]);
    assert_eq!((list(&graph, "nodes").len(), &graph["cut"]), (4, &json!(false)));
}

#[test]
fn an_unknown_start_exits_with_3() {
    let output =
        tree(&["add 1,2+isqrt(n)", "1", "--max-memory", "20M", "--max-nodes", "9", "--json"]);
    let shown: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(output.code, 3);
    assert_eq!(shown["nodes"][0]["outcome"], "unknown");
    assert_eq!(shown["edges"][0]["mark"], Value::Null);
}

#[test]
fn files_are_written_by_their_ending() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (name, code) in [("t.svg", 0), ("t.json", 0), ("t.gif", 2), ("missing/t.svg", 4)] {
        assert_eq!(tree(&[WORKED, "5", "-o", &path(name)]).code, code, "{name}");
    }
    let read = |name| std::fs::read_to_string(path(name)).unwrap();
    assert_eq!(read("t.json"), text(&[WORKED, "5", "--json"]));
    assert_eq!(read("t.svg"), svg(WORKED, "5", View::Full, 2000, &Words::default()));
}

#[test]
fn names_stay_text() {
    let name = r#"<b>&"_%\"#;
    let picture = svg(WORKED, "5", View::Full, 2000, &Words::default().with_players(name, "]]>"));
    let document = roxmltree::Document::parse(&picture).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some(name)));
    assert!(!document.descendants().any(|node| node.has_tag_name("b")));
}

#[test]
fn no_card_or_label_overlaps_another_or_leaves_the_page() {
    let games = ["nim", "kayles", "grundy", "wythoff", "take 1,3; add 2 if n < 6; divide 2"];
    for seed in 0..90 {
        let mut random = fastrand::Rng::with_seed(seed);
        let heaps: Vec<u64> = (0..random.usize(1..3)).map(|_| random.u64(3..13)).collect();
        let view = [View::Full, View::Strategy, View::Graph][seed as usize % 3];
        let rules = games[seed as usize % games.len()];
        let picture = svg(rules, &joined(&heaps), view, random.usize(2..150), &Words::default());
        let document = roxmltree::Document::parse(&picture).unwrap();
        let edges = |node: roxmltree::Node| {
            let [x, y, width, height] = ["x", "y", "width", "height"]
                .map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
            [x, y, x + width, y + height]
        };
        let mut rects = document.descendants().filter(|node| node.has_tag_name("rect"));
        let page = edges(rects.next().unwrap());
        let outlined: Vec<_> =
            rects.filter(|node| node.has_attribute("stroke")).map(edges).collect();
        assert!(outlined.len() >= 3);
        for (at, a) in outlined.iter().enumerate() {
            assert!(page[0] < a[0] && page[1] < a[1] && a[2] < page[2] && a[3] < page[3]);
            let meets = |b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
            assert!(!outlined[..at].iter().any(meets), "seed {seed}");
        }
    }
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    for view in [View::Full, View::Graph] {
        let picture = svg("take 1", "50000", view, 60_000, &Words::default());
        assert_eq!(picture.matches("<polygon").count(), 50_000, "an arrowhead for each move");
    }
    let lines = text(&["take 1", "50000", "--max-nodes", "60000"]);
    assert!(lines.contains("50000. Player 2: take 1 → 0"));
}

/// Stands for infinity, among values from −1 to 1.
const NO_BOUND: i64 = 9;

/// The textbook's recursion on the nodes of a JSON tree. It notes each node's last bounds.
fn alpha_beta(tree: &Value, id: usize, mut bounds: [i64; 2], seen: &mut Vec<Value>) -> i64 {
    let node = &tree["nodes"][id];
    let maximises = node["ply"].as_u64().unwrap().is_multiple_of(2);
    let mut best = None;
    for edge in list(tree, "edges").iter().filter(|edge| edge["from"] == id) {
        let value = alpha_beta(tree, edge["to"].as_u64().unwrap() as usize, bounds, seen);
        let better = if maximises { i64::max } else { i64::min };
        best = Some(better(best.unwrap_or(value), value));
        bounds[usize::from(!maximises)] = better(bounds[usize::from(!maximises)], value);
        if bounds[0] >= bounds[1] {
            break;
        }
    }
    let [alpha, beta] = bounds.map(|bound| if bound.abs() < NO_BOUND { Some(bound) } else { None });
    seen[id] = json!([alpha, beta, false]);
    let own = match node["outcome"].as_str().unwrap() {
        "loss" => -1,
        "draw" => 0,
        "win" => 1,
        other => panic!("{other}"),
    };
    best.unwrap_or(if maximises { own } else { -own })
}

#[test]
fn alpha_beta_agrees_with_plain_recursion() {
    let mut pruned = 0;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rules = ["nim", "nim; last loses", "take 1..3; draw if total == 2", "kayles"]
            [seed as usize % 4];
        let heaps = joined(&[random.u64(1..4), random.u64(1..5)]);
        let depth = random.u64(2..8).to_string();
        let tree = answer(&[rules, &heaps, "--style", "alphabeta", "--depth", &depth]);
        let mut seen = vec![json!([null, null, true]); list(&tree, "nodes").len()];
        alpha_beta(&tree, 0, [-NO_BOUND, NO_BOUND], &mut seen);
        let told: Vec<Value> = list(&tree, "nodes")
            .iter()
            .map(|node| json!([node["alpha"], node["beta"], node["pruned"]]))
            .collect();
        assert_eq!(told, seen, "{rules} on {heaps}");
        pruned += seen.iter().filter(|node| node[2] == true).count();
    }
    assert!(pruned > 100);
    assert!(text(&["take 1,2", "5", "--style", "alphabeta"]).contains("≥ −1  [−1, −1]"));
}
