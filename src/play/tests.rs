use std::time::Duration;

use super::*;
use crate::{Int, Language, join};

const FINITE_GAMES: [&str; 20] = [
    "nim",
    "nim; last loses",
    "take 1,3,4; last loses",
    "kayles",
    "dawson-chess",
    "4.3",
    "grundy",
    "lasker",
    "wythoff",
    "fibonacci",
    "euclid",
    "staircase",
    "moore 2",
    "moore 3",
    "take 1..3; no repeat",
    "take 1..3; no repeat own; lose if total == 0",
    "first: take 1,2; second: take 2,3",
    "take 1; move a,b -> a+b",
    "ordered; take 1; move a,b -> (a+b)/2",
    "take squares; divide 2,3",
];
const OTHER_GAMES: [&str; 7] = [
    "move a,b -> i,b-i for i in 1..b-1",
    "add 1,2; multiply 2,3; win if total >= 40",
    "take 1; move n -> n",
    "move a,b -> a-k,b+2*k for k in 1..a",
    "move n -> i,j,n-i-j for i in 1..n for j in 1..n-i-1",
    "move n -> n-2*k for k in 1..n; once: take 1..4",
    "nim; move a,b -> i,b-i for i in 0..b; no repeat",
];

fn game(rules: &str, start: &Position, opponent: Opponent) -> Game {
    let solver = Solver::new(&Rules::literal(rules).unwrap());
    Game::new(solver, start.clone(), opponent, Player::Second, 1, Some(Duration::from_secs(600)))
}

fn small_position(random: &mut fastrand::Rng) -> Position {
    Position::new((0..random.u32(1..=3)).map(|_| random.u64(..9)).collect::<Vec<_>>()).unwrap()
}

/// Checks that the printed text of a move reads as the same move, with and without its arrow.
fn assert_reads_back(game: &Game, printed: &Move) {
    for words in Language::ALL.map(Words::new) {
        let plain = words.played(printed);
        let left = words.heaps(game.position().after(printed).heaps());
        for text in [format!("{plain} → {left}"), plain] {
            let place = format!("{text} in {} at {:?}", game.rules(), game.position().heaps());
            let found = game.read(&text, &words).unwrap_or_else(|why| panic!("{place}: {why}"));
            assert_eq!(found.notation, printed.notation, "{place}");
            assert_eq!(game.position().after(&found), game.position().after(printed), "{place}");
        }
    }
    let checked = game.rules().play(game.position(), printed, &Budget::default());
    assert_eq!(checked, Ok(game.position().after(printed)));
}

#[test]
fn every_printed_move_reads_back_in_every_language() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in FINITE_GAMES.iter().chain(&OTHER_GAMES) {
        let mut checked = 0;
        for _ in 0..8 {
            let mut game = game(rules, &small_position(&mut random), Opponent::Human);
            for _ in 0..3 {
                let moves = game.choices(1000).unwrap().into_found();
                for printed in &moves {
                    assert_reads_back(&game, printed);
                }
                checked += moves.len();
                if let Some(chosen) = random.choice(moves) {
                    game.play(chosen);
                }
            }
        }
        assert!(checked > 0, "{rules}");
    }
}

/// Among small heaps, different splits and merges often leave the same sizes.
#[test]
fn a_move_reads_back_where_the_rules_remember_its_heaps() {
    for rules in [
        "move a,b -> a+b-1; no repeat heap",
        "move n -> n,n; no repeat heap",
        "move a,b -> a,b,1; once: move a,b -> a,b,k for k in 0,1; no repeat heap",
        "heap 1: take 1; move a,b -> min(a,b)",
    ] {
        for digits in 0..27 {
            let start = Position::new([digits / 9, digits / 3 % 3, digits % 3]).unwrap();
            let mut game = game(rules, &start, Opponent::Human);
            let moves = game.choices(1000).unwrap().into_found();
            assert!(digits == 0 || !moves.is_empty(), "{rules} at {start}");
            for printed in &moves {
                assert_reads_back(&game, printed);
            }
        }
    }
}

#[test]
fn a_move_reads_back_with_an_abridged_position() {
    let mut game = game("take 1", &Position::new(1..=30).unwrap(), Opponent::Human);
    let moves = game.choices(1000).unwrap().into_found();
    assert_reads_back(&game, &moves[6]);
    let words = Words::default();
    let unchanged = words.heaps(game.position().heaps());
    assert!(game.read(&format!("take 1 from heap 2 → {unchanged}"), &words).is_err());
}

/// A formula in `names`, made of every kind of operation.
fn formula(random: &mut fastrand::Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 {
        let name = random.choice(names).unwrap().to_string();
        return if random.u8(..4) == 0 { random.u8(..6).to_string() } else { name };
    }
    let forms = "(X+Y) (X-Y) (X-Y) (3*X-Y) (X*Y) (X/(Y)) (X%(Y)) (X/-2) (X%-3) (-X+Y+9) (X)^2 2^(X%9) \
        (X-3)^(Y%4) min(X,Y) max(X,Y) gcd(X,Y) xor(X,Y) bitand(X,Y) bitor(X,Y) isqrt(X) abs(X-Y) \
        ceil(X/(Y)) bits(X) twos(X) popcount(X) digitsum(X) prime(X) (X<Y) (X==Y) (X!=Y) (2<=X<=Y) \
        (not_X) (X>1_and_Y>2) (X>3_or_Y<2) (X_in_{1,4..Y})";
    let form = random.choice(forms.split(' ').collect::<Vec<_>>()).unwrap().replace('_', " ");
    let x = formula(random, names, depth - 1);
    let y = formula(random, names, depth - 1);
    form.replace('X', &x).replace('Y', &y)
}

/// A clause with one or two loops over any kind of set.
fn clause_with_loops(random: &mut fastrand::Rng) -> String {
    let sets = [
        "1..a",
        "0..a+2",
        "-2..3",
        "odd",
        "squares",
        "1,3,5..a",
        "divisors",
        "powers of 2",
        "1..a except 2,3",
    ];
    let first = random.choice(sets).unwrap();
    if random.u8(..5) == 0 {
        let op = random.choice(["take", "add", "multiply", "divide"]).unwrap();
        let set = first.replace("-2..3", "1..9").replace("0..", "1..").replace("..a", "..n");
        return format!("{op} {set} if {}", formula(random, &["n", "k"], 1));
    }
    let mut names = if random.bool() { vec!["a"] } else { vec!["a", "b"] };
    let heaps = names.join(",");
    names.push("i");
    let mut loops = format!("for i in {first}");
    if random.bool() {
        let set = if random.bool() { "i..a-i" } else { random.choice(sets).unwrap() };
        loops += &format!(" for j in {set}");
        names.push("j");
    }
    let results = (0..random.u8(1..=3)).map(|_| {
        let depth = random.u32(..3);
        formula(random, &names, depth)
    });
    let results = join(results, ",");
    let guard =
        if random.bool() { format!(" if {}", formula(random, &names, 1)) } else { String::new() };
    format!("move {heaps} -> {results} {loops}{guard}")
}

/// A typed move is found by solving a clause's loops. This compares the result with the list that
/// comes from running the loops.
///
#[test]
fn solving_the_loops_finds_exactly_the_moves_that_a_walk_lists() {
    let mut random = fastrand::Rng::with_seed(4);
    let words = Words::default();
    let mut accepted = 0;
    let mut refused = 0;
    for _ in 0..std::env::var("LASTSTONE_CASES").map_or(400, |count| count.parse().unwrap()) {
        // Some texts have no move at all.
        let Ok(text) = Rules::restate(&clause_with_loops(&mut random)) else { continue };
        let start = Position::new([random.u8(..20), random.u8(..20)]).unwrap();
        let game = game(&text, &start, Opponent::Human);
        let listing = crate::rules::Listing::Whole;
        let listed = game.rules().listed_moves(&start, 10_000, listing, &Budget::default());
        let moves = listed.unwrap().all().unwrap();
        let legal: Vec<Vec<Int>> = moves.iter().map(|played| start.after(played).heaps).collect();
        for played in random.choose_multiple(moves, 4) {
            assert_reads_back(&game, &played);
            let mut near = start.after(&played).heaps;
            let at = random.usize(..near.len());
            near[at] += &Int::small(random.i64(1..3));
            let found = game.read(&format!("→ {}", join(&near, ", ")), &words);
            assert_eq!(found.is_ok(), legal.contains(&near), "{text} at {start} to {near:?}");
            accepted += 1;
            refused += usize::from(found.is_err());
        }
    }
    assert!(accepted > 300 && refused > 100, "{accepted} {refused}");
}

#[test]
fn loops_are_solved_on_huge_heaps() {
    type Leaves = fn(u64, u64, u64) -> Vec<u64>;
    const N: u64 = 1_000_000_000_000_000_000;
    // Each clause, and the heaps that it leaves from N and N/2 where its loops are at i and j.
    let cases: [(&str, Leaves); 11] = [
        ("move n -> n-11*i for i in 1..n", |n, i, _| vec![n - 11 * i, n / 2]),
        ("move n -> n-i*i-i for i in 1..n", |n, i, _| vec![n - i * i - i, n / 2]),
        ("move n -> n-2^i for i in 0..n", |n, i, _| vec![n - (1 << (i % 59)), n / 2]),
        ("move n -> n/(i+1) for i in 1..n", |n, i, _| vec![n / (i + 1), n / 2]),
        ("move n -> xor(n,7*i) for i in 1..n", |n, i, _| vec![n ^ (7 * i), n / 2]),
        ("move n -> n-13*i for i in squares", |n, i, _| vec![n - 13 * i * i, n / 2]),
        ("move n -> n-22*i-34*j for i in 1..n for j in 1..n", |n, i, j| {
            vec![n - 22 * i - 34 * j, n / 2]
        }),
        ("move n -> n-i*j for i in 2..n for j in 2..n", |n, i, j| vec![n - 2 * (i + j), n / 2]),
        ("move n -> 17*i,n-17*i-19*j for i in 1..n for j in 1..n", |n, i, j| {
            vec![17 * i, n - 17 * i - 19 * j, n / 2]
        }),
        ("move a,b -> a-13*i-j,b-i+17*j for i in 1..a for j in 1..b", |n, i, j| {
            vec![n - 13 * i - j, n / 2 - i + 17 * j]
        }),
        ("divide odd", |n, i, _| vec![n / (2 * i + 1), n / 2]),
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let start = Position::new([N, N / 2]).unwrap();
    for (rules, leaves) in cases {
        let game = game(rules, &start, Opponent::Human);
        for _ in 0..3 {
            let left =
                Position::new(leaves(N, random.u64(1..1 << 27), random.u64(1..1 << 27))).unwrap();
            let found = game.read(&format!("→ {left}"), &Words::default());
            let found = found.unwrap_or_else(|why| panic!("{rules} to {left}: {why}"));
            assert_eq!(start.after(&found).heaps(), left.heaps(), "{rules}");
            assert_reads_back(&game, &found);
        }
    }
}

#[test]
fn a_search_that_is_cut_short_does_not_call_a_move_illegal() {
    let rules = Rules::parse("move n -> n-digitsum(k) for k in 1..n").unwrap();
    let start = Position::new([10u64.pow(18)]).unwrap();
    let budget = Budget::default().timeout(Some(Duration::from_millis(20)));
    let refusal = rules.read_move(&start, "take 150", &Words::default(), &budget).unwrap_err();
    assert_eq!(refusal.limit(), Some(Limit::Time), "{refusal}");
}

#[test]
fn best_moves_read_back_on_huge_heaps() {
    let mut random = fastrand::Rng::with_seed(2);
    let games = [
        ("nim", 3),
        ("wythoff", 2),
        ("euclid", 2),
        ("lasker", 3),
        ("moore 2", 4),
        ("staircase", 4),
        ("fibonacci", 1),
    ];
    for (rules, count) in games.repeat(5) {
        let heaps: Vec<u64> = (0..count).map(|_| random.u64(1..=10u64.pow(18))).collect();
        let mut game = game(rules, &Position::new(heaps).unwrap(), Opponent::Human);
        for _ in 0..4 {
            let Some(advice) = game.advice().unwrap() else { break };
            assert_reads_back(&game, &advice.best);
            game.play(advice.best);
        }
    }
}

#[test]
fn the_perfect_opponent_wins_every_won_game_in_time() {
    let mut random = fastrand::Rng::with_seed(3);
    for rules in FINITE_GAMES.iter().chain(&OTHER_GAMES[..2]) {
        let mut judge = Solver::new(&Rules::parse(rules).unwrap()).search_only();
        for _ in 0..20 {
            let start = small_position(&mut random);
            let solution = judge.solve(&start, 0);
            if solution.outcome != Outcome::Win {
                continue;
            }
            let mut game = game(rules, &start, Opponent::Perfect);
            let ending = loop {
                if let Some(ending) = game.ending().unwrap() {
                    break ending;
                }
                let chosen = if game.is_computers_turn() {
                    game.reply().unwrap().unwrap().played
                } else {
                    random.choice(game.choices(1000).unwrap().into_found()).unwrap()
                };
                game.play(chosen);
                assert!(game.plies() as u64 <= solution.plies.unwrap(), "{rules} {start:?}");
            };
            assert_eq!(game.winner(ending), game.computer(), "{rules} {start:?}");
            assert!(matches!(game.review(ending), Review::Inevitable), "{rules} {start:?}");
        }
    }
}
