use std::time::Duration;

use super::*;
use crate::Language;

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
const OTHER_GAMES: [&str; 5] = [
    "move a,b -> i,b-i for i in 1..b-1",
    "add 1,2; multiply 2,3; win if total >= 40",
    "take 1; move n -> n",
    "move a,b -> a-k,b+2*k for k in 1..a",
    "move n -> i,j,n-i-j for i in 1..n for j in 1..n-i-1",
];

fn game(rules: &str, start: &Position, opponent: Opponent) -> Game {
    let solver = Solver::new(&Rules::parse(rules).unwrap());
    Game::new(solver, start.clone(), opponent, Player::Second, 1, Some(Duration::from_secs(600)))
}

fn small_position(random: &mut fastrand::Rng) -> Position {
    Position::new((0..random.u32(1..=3)).map(|_| random.u64(..9)).collect::<Vec<_>>()).unwrap()
}

fn assert_reads_back(game: &Game, printed: &Move) {
    for words in Language::ALL.map(Words::new) {
        let text = words.played(printed);
        let place = format!("{text} in {} at {:?}", game.rules(), game.position().heaps());
        let found = game.read(&text, &words).unwrap_or_else(|why| panic!("{place}: {why}"));
        assert_eq!(found.notation, printed.notation, "{place}");
        assert_eq!(game.position().after(&found), game.position().after(printed), "{place}");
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
                moves.iter().for_each(|printed| assert_reads_back(&game, printed));
                checked += moves.len();
                random.choice(moves).into_iter().for_each(|chosen| game.play(chosen));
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
            moves.iter().for_each(|printed| assert_reads_back(&game, printed));
        }
    }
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
                let chosen = match game.is_computers_turn() {
                    true => game.reply().unwrap().unwrap().0,
                    false => random.choice(game.choices(1000).unwrap().into_found()).unwrap(),
                };
                game.play(chosen);
                assert!(game.plies() as u64 <= solution.plies.unwrap(), "{rules} {start:?}");
            };
            assert_eq!(game.winner(ending), game.computer(), "{rules} {start:?}");
            assert!(matches!(game.review(ending), Review::Inevitable), "{rules} {start:?}");
        }
    }
}
