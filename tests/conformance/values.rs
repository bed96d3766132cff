//! Grundy values against their definition: of whole positions, of hexadecimal games, and of sums of
//! different games.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use laststone::{Method, Outcome, Position, Rules, Solver};

use super::plain::State;
use super::random;
use super::random::{hexadecimal_code, octal_options};
use crate::common;

#[test]
fn any_impartial_game_in_normal_play_that_must_end_has_values() {
    let mut valued = 0;
    let mut explained = 0;
    for seed in 0..400 {
        let game = random::game(&mut Rng::with_seed(3 << 32 | seed), 2);
        let starts = [[2, 3], [2, 4], [3, 3], [3, 4]].map(|heaps| State::start(&heaps));
        if starts.iter().any(|start| game.solve(start, 400).is_none()) {
            continue;
        }
        let table = common::json(&["table", &game.text, "2..3", "3..4", "--fields", "grundy"]);
        let found: Vec<_> =
            table["rows"].as_array().unwrap().iter().map(|row| row["grundy"].as_u64()).collect();
        let is_sided = game.text.contains("first:") || game.text.contains("second:");
        // Where an end condition always comes first, `last loses` may say nothing.
        if game.misere && !game.ends.is_empty() {
            continue;
        }
        let is_normal = !game.misere && game.ends.iter().all(|end| end.1 == Outcome::Loss);
        let value =
            |start| game.value(start, &mut HashMap::new()).filter(|_| is_normal && !is_sided);
        let expected: Vec<_> = starts.iter().map(value).collect();
        assert_eq!(found, expected, "{}", game.text);
        let says_why = table["warnings"].to_string().contains("no Grundy value");
        assert_eq!(says_why, found.contains(&None), "{}", game.text);
        if says_why {
            explained += 1;
        } else {
            valued += 1;
        }
    }
    assert!(valued > 50 && explained > 50, "{valued} with values, {explained} without");
}

fn values_of_code(digits: &[u8], count: i64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for n in 0..count {
        let worth = |(parts, _): (Vec<i64>, i64)| {
            parts.iter().fold(0, |sum, &part| sum ^ values[part as usize])
        };
        let reached: BTreeSet<_> = octal_options(digits, n).into_iter().map(worth).collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

/// The definition is followed well past the heaps that a period is proved from.
#[test]
fn hexadecimal_values_and_their_proved_periods_are_those_of_the_definition() {
    let mut random = Rng::with_seed(12);
    let mut periodic = 0;
    for _ in 0..80 {
        let (text, digits) = hexadecimal_code(&mut random);
        let expected = values_of_code(&digits, 90);
        let mut solver = Solver::new(&Rules::parse(&text).unwrap()).without_lengths();
        for (heap, &value) in expected.iter().enumerate() {
            let found = solver.solve(&Position::new([heap]).unwrap(), 0).grundy;
            assert_eq!(found, Some(value.into()), "{text} at {heap}");
        }
        let report = common::json(&["grundy", &text, "--to", "40"]);
        if report["proved"] == true {
            periodic += 1;
            let huge = Position::new([10u64.pow(18), 1]).unwrap();
            let solution = solver.solve(&huge, 5);
            assert_eq!(
                solution.winning_moves.is_empty(),
                solution.outcome == Outcome::Loss,
                "{text}"
            );
            for played in &solution.winning_moves {
                assert_eq!(solver.outcome(&huge.after(played)), Outcome::Loss, "{text}: {played}");
            }
        }
    }
    assert!(periodic > 3, "{periodic}");
}

/// Each heap's own game is solved apart, at a size that no search reaches.
#[test]
fn a_sum_of_different_games_is_the_xor_of_their_values() {
    let games =
        ["nim", "kayles", "take 1,3,4", "lasker", "take 1..n/2", "take 1; divide 2", "0.81"];
    let mut random = Rng::with_seed(13);
    for _ in 0..30 {
        let chosen = [(); 3].map(|()| games[random.usize(..games.len())]);
        let heaps = [(); 3].map(|()| random.u64(1 << 59..1 << 60));
        let mut clauses = Vec::new();
        for (game, number) in chosen.iter().zip(1..) {
            clauses.extend(game.split("; ").map(|clause| format!("heap {number}: {clause}")));
        }
        let rules = Rules::parse(&clauses.join("; ")).unwrap();
        let value = |(game, heap): (&str, u64)| {
            let answer = common::json(&["solve", game, &heap.to_string(), "--fields", "grundy"]);
            answer["grundy"].to_string().trim_matches('"').parse::<u64>().unwrap()
        };
        let sum = chosen.into_iter().zip(heaps).map(value).fold(0, |sum, value| sum ^ value);
        let mut solver = Solver::new(&rules);
        let start = Position::new(heaps).unwrap();
        let solution = solver.solve(&start, 3);
        assert_eq!(
            (solution.method, solution.grundy.clone()),
            (Some(Method::Grundy), Some(sum.into())),
            "{rules}"
        );
        assert_eq!(solution.winning_moves.is_empty(), sum == 0, "{rules} at {start}");
        for played in &solution.winning_moves {
            let after = rules.play(&start, played, &Default::default()).unwrap();
            assert_eq!(solver.outcome(&after), Outcome::Loss, "{rules} at {start}: {played}");
        }
    }
}
