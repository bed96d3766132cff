//! Times the installed form of the program beside baselines, in one run, and prints Markdown tables.
//! `cargo bench` runs every group, and `cargo bench -- solver` one.

mod dense;
mod grundy;
mod loops;
mod many_heaps;
mod measure;
mod patterns;
mod pictures;
mod proofs;
mod quotients;
mod scaling;
mod scores;
mod server;
mod solver;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.first().is_some_and(|word| word == measure::LAUNCH) {
        measure::launch(&words[1..]);
        return;
    }
    if let [first, number] = words.as_slice()
        && first == loops::RUN_LOOP
    {
        loops::run_loop(number);
        return;
    }
    if let [first, number, path] = words.as_slice()
        && first == scores::RUN_LOOP
    {
        scores::run_loop(number, path);
        return;
    }
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !words.iter().any(|word| word == "--bench") {
        return;
    }
    let wanted: Vec<&String> = words.iter().filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); _] = [
        ("solver", solver::run),
        ("loops", loops::run),
        ("dense", dense::run),
        ("short", dense::short_proofs),
        ("patterns", patterns::run),
        ("shares", patterns::shares),
        ("many", many_heaps::run),
        ("scores", scores::run),
        ("claims", proofs::claims),
        ("lean", proofs::lean),
        ("grundy", grundy::run),
        ("periods", grundy::long_periods),
        ("window", grundy::window),
        ("hexadecimal", grundy::hexadecimal),
        ("quotients", quotients::run),
        ("server", server::run),
        ("pictures", pictures::run),
        ("scaling", scaling::run),
    ];
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|&word| word == name) {
            println!("\n## {name}");
            run();
        }
    }
}
