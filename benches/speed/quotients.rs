//! Misère quotients: every known one is checked, and five are timed.

use crate::measure::{self, laststone};

fn arguments<'a>(game: &'a str, to: &'a str) -> Vec<&'a str> {
    let to: &[&str] = if to == "all" { &[] } else { &["--to", to] };
    [&["quotient", game, "--json"], to].concat()
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("certificate.json");
    let file = file.to_str().unwrap();
    for line in include_str!("../../tests/cases/quotients.tsv").lines().skip(1) {
        let row: Vec<&str> = line.split('\t').collect();
        let answer =
            measure::once(&[&arguments(row[0], row[1])[..], &["-o", file]].concat()).json();
        let found = ["order", "p_size", "period"]
            .map(|field| answer[field].to_string().replace("null", "-"));
        assert_eq!(found, row[2..], "{line}");
        measure::once(&["verify", file]);
    }
    measure::head(&["Game", "To heap", "Order", "Seconds", "MB"]);
    for (game, to) in
        [("0.07", "32"), ("0.644", "all"), ("0.77", "all"), ("0.4107", "all"), ("0.74", "15")]
    {
        let ours = laststone(&arguments(game, to));
        let order = &ours.json()["order"];
        println!("| {game} | {to} | {order} | {:.3} | {:.0} |", ours.seconds, ours.megabytes);
    }
}
