//! The files that hand a proof over. The tests that need Lean are ignored unless they are asked for, as
//! `.ci/check-lean` does.
#![cfg(feature = "cli")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use laststone::{Budget, Position, Rules, Solver};
use serde_json::Value;

use crate::common::{json, run};

/// A game of each kind that a Lean file has its own lines for, with its ranges.
const SAMPLE: [(&str, &str); 19] = [
    ("take odd; move a,b -> a-2*k,b+k for k in 1..a/2", "0.. 0.."),
    ("take 1..3; last loses", "0.."),
    ("take 2,3; lose if total == 0; win if total == 1", "0.."),
    ("take 1,3; draw if total == 2; last loses", "0.."),
    ("first: take 1,2; second: take 1,3", "0.."),
    ("opening: add 2; take 1,2; once: pass if n > 3", "0.."),
    ("take 1..3; no repeat", "0.."),
    ("take odd; take 1..prev if k%2 == 1", "0.."),
    ("take 4..6,372", "0.."),
    // Its rule has a line for each stretch, and the first line would also hold of a negative heap.
    ("take 5,3; divide 2 if n%2 == 0", "0.."),
    ("add 1,4; multiply 2; win if total >= 1000", "1..999"),
    ("take 3; add 1; win if total == 0", "0.."),
    ("take powers of 2", "0.."),
    ("ordered; move a,b -> a-1,b+2; take 1 if index == 2", "0.. 0.."),
    ("move a,b,c -> i,j,a-i-j for i in 1..a for j in 1..a-i-1 if a < 3", "1.. 1.. 1.."),
    (
        "move n -> max(n-k,0) for k in 2,3 if n > 0 and (n%-3+ceil(n/2))/-2 != abs(n-9)+(n < 4)",
        "0..",
    ),
    ("ordered; move a,b -> a-1,b+1 if index(a) < index(b)", "0.. 0.. 0.."),
    ("nim; last loses", "0.. 0.."),
    ("add 1; multiply 2; win if total >= 65", "1..64"),
];

fn file(command: &str, rules: &str, ranges: &str, options: &[&str]) -> String {
    let ranges: Vec<&str> = ranges.split(' ').collect();
    let written = run(&[&[command, rules], &ranges[..], options].concat());
    assert_eq!(written.code, 0, "{rules}: {}", written.stderr);
    written.stdout
}

fn lean_file(rules: &str, ranges: &str) -> String {
    file("pattern", rules, ranges, &["--format", "lean"])
}

/// Whether Lean accepts the `source`, and what it prints. `LEAN` names the program, unless it is on the path.
fn lean(source: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game.lean");
    fs::write(&path, source).unwrap();
    let output =
        Command::new(std::env::var("LEAN").unwrap_or("lean".into())).arg(path).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_lean_file_ends_with_its_theorem_and_assumes_nothing() {
    for (rules, ranges) in SAMPLE {
        let source = lean_file(rules, ranges);
        assert!(source.rsplit("\ntheorem ").next().unwrap().starts_with("solved "), "{rules}");
        for word in ["sorry", "native_decide", "axiom", "import", "«", "»"] {
            assert!(!source.contains(word), "{rules} has {word}");
        }
    }
    let claimed =
        file("check", "take 1,2", "5..", &["--loses", "n%6 in {0,3}", "--format", "lean"]);
    assert!(
        claimed.contains("(range : n ≥ 5) :\n    (Loses ⟨n⟩ ↔ n % 6 = 0 ∨ n % 6 = 3)"),
        "{claimed}"
    );
    let with_draws = lean_file("take 2; add 1; win if total == 0", "0..");
    let theorem = with_draws.rsplit("\ntheorem ").next().unwrap().split(":=").next().unwrap();
    assert!(!theorem.contains("Won") && theorem.contains("∧ ¬ (n ≥ 4)"), "{theorem}");
}

#[test]
fn what_has_no_such_proof_is_declined_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let declined: [(&[&str], &str, i32, &str); 12] = [
        (&["pattern", "take 1,3,4", "0..", "0.."], "lean", 2, "too many cases"),
        (
            &["pattern", "take 1,2", "0..", "0..", "0.."],
            "lean",
            2,
            "`xor(a%3,b%3,c%3)` is not linear",
        ),
        (&["check", "nim", "0..", "0..", "--loses", "xor(a,b) == 0"], "lean", 2, "is not linear"),
        (&["pattern", "take 1..n/2", "0.."], "lean", 2, "`n+1 in powers of 2` is not linear"),
        (&["pattern", "take 1,primes", "0.."], "lean", 2, "`k in primes` is not linear"),
        (&["pattern", "kayles", "0.."], "lean", 2, "moves that keep their number"),
        (
            &["pattern", "take 2,5; divide 3", "0..", "--timeout", "1"],
            "lean",
            3,
            "Nothing is proved",
        ),
        (&["pattern", "take 1,m", "0..", "--let", "m=2..3"], "svg", 2, "about one game"),
        (&["pattern", "add 1; win if total >= 10^18", "0.."], "walnut", 2, "cannot read a number"),
        (&["pattern", "euclid", "1..", "1.."], "dot", 2, "No automaton"),
        (&["check", "take 1,2", "0..", "--loses", "n%3 == 1"], "lean", 1, "The claim is false"),
        (&["check", "take 1,2", "0..", "--grundy", "n%3"], "lean", 2, "--loses"),
    ];
    for (arguments, ending, code, reason) in declined {
        let path = folder.path().join("Game").with_extension(ending);
        fs::write(&path, "an earlier proof").unwrap();
        let refused = run(&[arguments, &["-o", path.to_str().unwrap()]].concat());
        assert!(
            refused.code == code && refused.stderr.contains(reason),
            "{arguments:?}: {}",
            refused.stderr
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "an earlier proof");
    }
}

#[test]
#[ignore = "it needs Lean"]
fn lean_accepts_the_sample_with_only_its_own_axioms() {
    for (rules, ranges) in SAMPLE {
        let (is_accepted, printed) = lean(&(lean_file(rules, ranges) + "#print axioms solved\n"));
        assert!(is_accepted, "{rules}: {printed}");
        let axioms = printed
            .strip_prefix("'solved' depends on axioms: [")
            .unwrap()
            .trim_end_matches(['\n', ']']);
        assert!(
            axioms
                .split(", ")
                .all(|axiom| ["propext", "Classical.choice", "Quot.sound"].contains(&axiom)),
            "{printed}"
        );
    }
}

#[test]
#[ignore = "it needs Lean"]
fn lean_rejects_a_spoiled_move_rule_strategy_or_theorem() {
    let source = lean_file("take 1..3", "0..");
    for (right, wrong) in [
        ("k ≤ 3", "k ≤ 4"),
        ("=> n % 4 = 0", "=> n % 4 = 1"),
        ("=> ⟨n - n % 4⟩", "=> ⟨n - n % 3⟩"),
        ("↔ n % 4 = 0", "↔ n % 8 = 0"),
    ] {
        assert!(source.contains(right), "{source}");
        assert!(!lean(&source.replacen(right, wrong, 1)).0, "{wrong} was accepted");
    }
}

/// All play for a few moves: the heaps, and what may follow.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Play(Vec<u64>, BTreeSet<Play>);

impl Play {
    /// Where the order of the heaps is nothing to the rules, the generator gives one of two mirror moves.
    fn sorted(Play(mut heaps, options): Play) -> Play {
        heaps.sort_unstable();
        Play(heaps, options.into_iter().map(Play::sorted).collect())
    }
}

fn our_play(rules: &Rules, position: &Position, depth: usize) -> Play {
    let heaps = position.heaps().iter().map(|heap| heap.to_u64().unwrap()).collect();
    let moves = if depth == 0 {
        Vec::new()
    } else {
        rules.moves(position, usize::MAX, &Budget::default()).unwrap()
    };
    Play(
        heaps,
        moves.iter().map(|played| our_play(rules, &position.after(played), depth - 1)).collect(),
    )
}

/// The `moves` are by the positions' names: the stage, so many `heaps`, and perhaps the last amount.
fn their_play(
    moves: &BTreeMap<&str, Vec<&str>>,
    position: &str,
    heaps: usize,
    depth: usize,
) -> Play {
    let sizes = position.split(' ').skip(1).take(heaps).map(|heap| heap.parse().unwrap()).collect();
    let options = moves.get(position).into_iter().flatten().filter(|_| depth > 0);
    Play(sizes, options.map(|option| their_play(moves, option, heaps, depth - 1)).collect())
}

/// A program that has Lean decide each case of `Move` for all numbers below `side`, and print the moves.
fn listing(source: &str, side: u64) -> String {
    let game = source.split("/-! ## The rule").next().unwrap();
    let mut program = game.to_owned();
    if game.contains("def Power") {
        program +=
            "instance : Decidable (Power b k) := decidable_of_iff (∃ j < 9, k = b ^ j) sorry\n";
    }
    let goes_on = if game.contains("def Over") {
        program += "instance (p) : Decidable (Over p) := by cases p <;> (unfold Over; exact inferInstance)\n";
        "¬ Over p"
    } else {
        "True"
    };
    program += "deriving instance Repr for Position\n";
    for line in game.lines().filter(|line| line.starts_with("  | move")) {
        let (variables, rest) = line.split_once('{').unwrap().1.split_once(" : Int} : ").unwrap();
        let (conditions, positions) = rest.rsplit_once(" → Move ").unwrap();
        let loops: String = variables
            .split(' ')
            .map(|name| format!("for {name} in (List.range {side}).map Int.ofNat do "))
            .collect();
        program += &format!(
            "#eval! show IO Unit from do {loops}(fun (p q : Position) => do \
             if {goes_on} ∧ ({conditions}) then IO.println s!\"MOVE {{repr p}} TO {{repr q}}\" : _ → _ → IO Unit) {positions}\n"
        );
    }
    program
}

#[test]
#[ignore = "it needs Lean"]
fn lean_decides_the_same_moves_as_the_move_generator() {
    for (text, ranges) in SAMPLE {
        let heap_count = ranges.split(' ').count();
        let (top, side) = [(12, 46), (4, 12), (3, 6)][heap_count - 1];
        let source = lean_file(text, ranges);
        let (is_run, printed) = lean(&listing(&source, side));
        assert!(is_run, "{text}: {printed}");
        // `{ a := 1, b := 2 }` and `Position.firstToMove 1 2` become a stage and its heaps.
        let name = |position: &str| {
            let words = position.split([' ', ',']).filter(|word| word.parse::<u64>().is_ok());
            let stage = position.split(' ').next().unwrap().trim_start_matches("Position");
            words.fold(stage.to_owned(), |name, heap| format!("{name} {heap}"))
        };
        let pairs =
            printed.lines().filter_map(|line| line.strip_prefix("MOVE ")?.split_once(" TO "));
        let pairs: Vec<_> = pairs.map(|(from, to)| (name(from), name(to))).collect();
        let mut moves = BTreeMap::<&str, Vec<&str>>::new();
        for (from, to) in &pairs {
            moves.entry(from).or_default().push(to);
        }
        let first_stage =
            source.split("(p := (").nth(1).map_or("{", |start| start.split(' ').next().unwrap());
        let rules = Rules::parse(text).unwrap();
        for index in 0..u64::pow(top, heap_count as u32) {
            let heaps: Vec<u64> =
                (0..heap_count as u32).map(|heap| index / top.pow(heap) % top).collect();
            let start =
                heaps.iter().fold(first_stage.to_owned(), |name, heap| format!("{name} {heap}"));
            let plays = [
                their_play(&moves, &start, heap_count, 3),
                our_play(&rules, &Position::new(heaps).unwrap(), 3),
            ];
            let [theirs, ours] =
                if text.contains("ordered") { plays } else { plays.map(Play::sorted) };
            assert_eq!(theirs, ours, "{text}");
        }
    }
}

/// The digits of a number, with leading zeros, by the greedy rule.
fn digits(system: &str, mut number: u64) -> Vec<u64> {
    let mut weights = vec![1, system.strip_prefix("base ").map_or(2, |base| base.parse().unwrap())];
    while let [.., before, last] = weights[..]
        && weights.len() < 16
    {
        weights.push(match system {
            "fibonacci" => last + before,
            "pell" => 2 * last + before,
            _ => last * weights[1],
        });
    }
    let digit = |weight: &u64| {
        let digit = number / weight;
        number %= weight;
        digit
    };
    weights.iter().rev().map(digit).collect()
}

#[test]
fn the_automaton_in_json_gives_the_outcomes_of_plain_search() {
    for (text, ranges, system) in [
        ("take 1; divide 2; last loses", &["0.."][..], "base 2"),
        ("take 1; multiply 2; win if total == 0", &["0.."], "base 2"),
        ("take 1; divide 3; last loses", &["0.."], "base 3"),
        // Its proof is found in Fibonacci digits, which its formula does not need.
        ("move a,b -> a-2*k,b+k for k in 1..a/2", &["0..", "0.."], "base 2"),
        ("wythoff; last loses", &["0..", "0.."], "fibonacci"),
        (
            "take any; move a,b -> a-i,b-j for i in 1..a for j in 1..b if abs(i-j) < 2",
            &["0..", "0.."],
            "pell",
        ),
    ] {
        let automaton = &json(&[&["pattern", text], ranges].concat())["automaton"];
        assert_eq!(automaton["digits"], system, "{text}");
        assert_eq!(automaton["states"], automaton["transitions"].as_array().unwrap().len());
        let mut search = Solver::new(&Rules::parse(text).unwrap()).search_only();
        // The search cannot settle the draws of the game with loops.
        let count = if text.contains("multiply") { 2 } else { 600 };
        for index in 0..count {
            let heaps = if ranges.len() == 1 { vec![index] } else { vec![index / 30, index % 30] };
            let rows: Vec<Vec<u64>> = heaps.iter().map(|&heap| digits(system, heap)).collect();
            let mut state = 0;
            for place in 0..rows[0].len() {
                let column: Value = rows.iter().map(|row| row[place]).collect();
                let letter =
                    automaton["letters"].as_array().unwrap().iter().position(|own| *own == column);
                state = automaton["transitions"][state][letter.unwrap()].as_u64().unwrap() as usize;
            }
            let outcome = search.outcome(&Position::new(heaps).unwrap());
            assert_eq!(
                automaton["outputs"][state],
                serde_json::json!(outcome),
                "{text} at {index}"
            );
        }
    }
    assert!(json(&["pattern", "take 1,2", "0.."]).get("automaton").is_none());
}

#[test]
fn walnut_gets_its_commands_and_the_automaton_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("A halving.walnut");
    file("pattern", "take 1; first: divide 2", "0..", &["-o", path.to_str().unwrap()]);
    let commands = fs::read_to_string(path).unwrap();
    let automaton =
        fs::read_to_string(folder.path().join("game_A_20halving_outcomes.txt")).unwrap();
    assert!(automaton.starts_with("msd_2 msd_2\n\n0 "), "{automaton}");
    let (code, notes) = commands.split_once("\n# ").unwrap();
    assert!(!notes.contains([';', ':']), "an old Walnut would take a comment for a command");
    assert!(
        code.lines()
            .all(|line| line.is_empty() || line.ends_with("\";") && line.matches(';').count() == 1)
    );
    assert_eq!(code.lines().filter(|line| line.starts_with("def ")).count(), 3);
}

#[test]
fn walnut_gets_none_of_the_forms_that_it_refuses() {
    let both = file("pattern", "wythoff", "0.. 0..", &["--format", "walnut"]);
    let headings = both.split("\n#\n# ").skip(1);
    let states: Vec<usize> =
        headings.map(|state| state.split(' ').next().unwrap().parse().unwrap()).collect();
    assert!(states.len() > 9 && states.iter().copied().eq(0..states.len()), "{states:?}");
    let powers = file("pattern", "take powers of 2", "0..", &["--format", "walnut"]);
    assert!(powers.contains("(E h1 h1=k & $powers2(h1))"), "{powers}");
    let unread =
        file("pattern", "take odd; take 1..prev if k%2 == 1", "0..", &["--format", "walnut"]);
    assert!(unread.contains("game_ends1 \"?msd_2 (A n 0=1"), "{unread}");
    let idle = file("pattern", "take 1; take 2 if n-n > 7", "0..", &["--format", "walnut"]);
    assert_eq!(idle.matches("def ").count(), 1, "{idle}");
}

#[test]
fn an_automaton_is_drawn_with_each_state_and_the_title_as_text() {
    let title = ["--title", "a < \"b\" & c"];
    let svg = file("pattern", "take 1,3,4", "0..", &[&title[..], &["--format", "svg"]].concat());
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = picture
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(
        texts.contains(&title[1]) && texts.contains(&"6") && !texts.contains(&"7"),
        "{texts:?}"
    );
    let dot = file("pattern", "take 1,3,4", "0..", &[&title[..], &["--format", "dot"]].concat());
    assert!(dot.contains(r#"a < \"b\" &amp; c"#));
    assert_eq!((dot.matches("doublecircle").count(), dot.matches(" -> ").count()), (2, 15));
    // A period of 83 has too many arrows, and gets a table.
    assert!(
        file("pattern", "take 1..82", "0..", &["--format", "tex"]).contains("Each row is a state")
    );
}

#[test]
fn a_picture_names_the_starts_that_it_is_for() {
    let dot = |rules, ranges, options: &[&str]| {
        file("pattern", rules, ranges, &[options, &["--format", "dot"]].concat())
            .replace("\\n", " ")
            .replace('\u{a0}', " ")
    };
    let sided = dot("first: take 1,4; second: take 2,3", "5..", &["--turn", "second"]);
    assert!(sided.contains("starts with n ≥ 5.") && sided.contains("Player 2 to move"), "{sided}");
    assert!(dot("nim", "0.. 3 0..", &[]).contains("starts with b = 3."));
    let race = "add 1; multiply 2; win if total >= 20";
    let arrows = |ranges| dot(race, ranges, &[]).matches(" -> ").count();
    assert_eq!(arrows("1..19"), arrows("0.."));
}
