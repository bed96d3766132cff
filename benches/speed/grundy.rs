//! Grundy sequences beside ogsolve 0.0.7, which runs as an outside program.

use std::path::PathBuf;
use std::process::Command;

use crate::measure::{self, Measured, laststone};

/// Runs ogsolve: the one that `OGSOLVE` names, or one built for this processor on first use.
fn ogsolve(game: &str, to: &str, method: &str) -> Measured {
    let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("peer");
    let path = std::env::var_os("OGSOLVE").map_or(root.join("bin/ogsolve"), PathBuf::from);
    if !path.exists() {
        let mut install = Command::new(env!("CARGO"));
        install.args(["install", "ogsolve", "--version", "0.0.7", "--root"]).arg(root);
        assert!(install.env("RUSTFLAGS", "-C target-cpu=native").status().unwrap().success());
    }
    measure::program(path, &[game, "-n", to, "-m", method])
}

/// The vector paths that this processor has, the fastest first.
fn paths() -> Vec<&'static str> {
    let runs = |path: &&str| {
        let tried = Command::new(env!("CARGO_BIN_EXE_laststone"))
            .args(["grundy", "kayles", "--kernel", path])
            .output();
        tried.is_ok_and(|output| output.status.success())
    };
    ["avx512", "avx2", "portable"].into_iter().filter(runs).collect()
}

fn checksum(ours: &Measured) -> String {
    ours.json()["checksum"].as_str().unwrap().to_owned()
}

pub fn run() {
    let games = [
        ("0.16", "509622", "rc"),
        ("0.56", "653570", "rc"),
        ("0.127", "93167", "rc2"),
        ("0.161", "1048576", "rc"),
        ("0.6", "1048576", "rc"),
        ("0.007", "131072", "naive"),
    ];
    let others = [
        ("0.014", "300000", "rc"),
        ("0.04", "100000", "naive"),
        ("0.777", "200000", "rc"),
        ("4.007", "100000", "rc"),
    ];
    let paths = paths();
    for games in [&games[..], &others] {
        measure::head(&[&["Game", "To heap", "ogsolve, seconds"], &paths[..]].concat());
        let mut products = vec![1.0; paths.len()];
        for (game, to, method) in games {
            let peer = ogsolve(game, to, method);
            print!("| {game} | {to} | {:.2} ({method}) |", peer.seconds);
            for (path, product) in paths.iter().zip(&mut products) {
                let ours = laststone(&["grundy", game, "--to", to, "--kernel", path, "--json"]);
                assert!(peer.output.contains(&checksum(&ours)), "{game}");
                print!(" {:.3} s, {:.1}× |", ours.seconds, peer.seconds / ours.seconds);
                *product *= peer.seconds / ours.seconds;
            }
            println!();
        }
        let means = products
            .iter()
            .map(|product| format!(" {:.1}× |", product.powf(1.0 / games.len() as f64)));
        println!("| Geometric mean | | |{}", means.collect::<String>());
    }
    let [one, two] = ["1", "2"].map(|threads| {
        laststone(&["grundy", "0.6", "--to", "4194304", "--threads", threads, "--json"])
    });
    assert_eq!(checksum(&one), checksum(&two));
    println!(
        "\n0.6 to 2^22: {:.2} s on one thread and {:.2} s on two, {:.2}×.",
        one.seconds,
        two.seconds,
        one.seconds / two.seconds
    );
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Every known period and checksum, with the two longest proofs beside ogsolve.
pub fn long_periods() {
    for row in rows(include_str!("../../tests/cases/checksums.tsv")) {
        assert_eq!(checksum(&measure::once(&["grundy", row[0], "--to", row[1], "--json"])), row[2]);
    }
    measure::head(&[
        "Game",
        "Period",
        "Preperiod",
        "Seconds",
        "MB",
        "ogsolve, seconds",
        "Times as fast",
    ]);
    for row in rows(include_str!("../../tests/cases/periods.tsv")) {
        let ours = measure::once(&["grundy", row[0], "--json", "--threads", "1"]);
        let answer = ours.json();
        assert_eq!([answer["period"].to_string(), answer["preperiod"].to_string()], row[1..]);
        if answer["computed"].as_u64() > Some(1 << 22) {
            let peer = ogsolve(row[0], &answer["computed"].to_string(), "rc").seconds;
            println!(
                "| {} | {:.2} | {:.0} | {peer:.1} | {:.1} |",
                row.join(" | "),
                ours.seconds,
                ours.megabytes,
                peer / ours.seconds
            );
        }
    }
}
