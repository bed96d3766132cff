//! Each command at a usual size and at ten times that. The smaller run is the baseline.

use crate::measure::{head, laststone};

/// What grows, the command with `N` for the size, and the usual size.
const JOBS: [(&str, &str, u64); 19] = [
    ("heaps", "solve nim HEAPS", 10_000),
    ("digits", "solve wythoff 7^N 3^N", 1000),
    ("positions", "solve take_1..3;no_repeat N", 100_000),
    ("rows", "solve nim --batch ROWS", 300_000),
    ("heap", "explain take_1,5,6 N -o lesson.pdf", 30),
    ("nodes", "tree nim 9 9 9 9 --max-nodes N -o tree.svg", 2000),
    ("nodes", "tree nim 9 9 9 9 --max-nodes N -o tree.pdf", 200),
    ("nodes", "tree nim 30 29 28 27 --view graph --max-nodes N -o tree.svg", 2000),
    ("rows", "table take_1,5,6 1..N --format csv", 100_000),
    ("rows", "table wythoff 1..300 1..N", 300),
    ("rows", "table add_1;multiply_2;win_if_total>=N 1..N --only W2", 100_000),
    ("starts", "check take_1,2 1..N --loses n%3==0", 1_000_000),
    ("sheets", "worksheet nim 1..7 1..7 1..7 --seed 1 --variants N -o class.pdf", 20),
    ("heaps", "grundy officers --to N", 100_000),
    ("heaps, quadratic", "grundy 0.007 --to N", 10_000),
    ("heaps, quadratic", "survey 0.1? --to N", 10_000),
    ("heaps", "quotient 0.644 --to N", 100),
    ("heaps", "play nim HEAPS --second", 1000),
    ("moves listed", "solve take_odd 1e18 1 --moves N", 10_000),
];

/// A `_` is a space inside an argument. `HEAPS` is that many heaps, and `ROWS` a file of positions.
fn arguments(command: &str, size: u64) -> Vec<String> {
    let expand = |word: &str| match word {
        "HEAPS" => (1..=size).map(|heap| heap.to_string()).collect(),
        "ROWS" => {
            let rows: String = (1..=size).map(|n| format!("{n} {} {}\n", 3 * n, 7 * n)).collect();
            std::fs::write("rows.txt", rows).expect("the folder can be written");
            vec!["rows.txt".to_owned()]
        }
        _ => vec![word.replace('_', " ").replace('N', &size.to_string())],
    };
    command.split(' ').flat_map(expand).collect()
}

pub fn run() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let earlier = std::env::current_dir().expect("a working folder");
    std::env::set_current_dir(&folder).expect("the folder exists");
    head(&["Command", "N counts", "N", "ms", "MB", "10 N: ms", "MB", "Times as long"]);
    for (unit, command, size) in JOBS {
        let [usual, large] = [size, 10 * size].map(|size| {
            let words = arguments(command, size);
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            laststone(&words)
        });
        let quoted = |word: &str| {
            if word.contains(['_', '?', '%']) {
                format!("\"{}\"", word.replace('_', " "))
            } else {
                word.to_owned()
            }
        };
        println!(
            "| `{}` | {unit} | {size} | {:.0} | {:.0} | {:.0} | {:.0} | {:.1} |",
            command.split(' ').map(quoted).collect::<Vec<_>>().join(" "),
            usual.seconds * 1e3,
            usual.megabytes,
            large.seconds * 1e3,
            large.megabytes,
            large.seconds / usual.seconds
        );
    }
    std::env::set_current_dir(earlier).expect("the folder exists");
}
