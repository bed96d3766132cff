//! Pictures, from start to exit. The baseline is the same program printing its version.

use crate::measure::{self, laststone};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = measure::program(env!("CARGO_BIN_EXE_laststone"), &["--version"]).seconds;
    println!("\nBaseline: `laststone --version` takes {:.1} ms.", baseline * 1e3);
    measure::head(&["Picture", "Target, ms", "ms", "Baselines", "MB", "File, kB"]);
    let cases: [(&str, u32, &[&str], &str); 2] = [
        (
            "A tree of 2,000 positions, as SVG",
            100,
            &["tree", "take 1,2", "30", "--max-nodes", "2001"],
            "tree.svg",
        ),
        (
            "The worked example's lesson, as PDF",
            1000,
            &["explain", "take 1,2; last loses", "5"],
            "lesson.pdf",
        ),
    ];
    let nodes = measure::once(&[cases[0].2, &["--json"]].concat()).json()["nodes"].take();
    assert!(nodes.as_array().unwrap().len() >= 2000);
    for (name, target, arguments, file) in cases {
        let path = folder.path().join(file);
        let ours = laststone(&[arguments, &["-o", path.to_str().unwrap()]].concat());
        println!(
            "| {name} | {target} | {:.1} | {:.0} | {:.0} | {} |",
            ours.seconds * 1e3,
            ours.seconds / baseline,
            ours.megabytes,
            std::fs::metadata(path).unwrap().len() / 1000
        );
    }
}
