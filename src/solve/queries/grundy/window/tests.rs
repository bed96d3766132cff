//! Windows, made far too small on purpose, against the full store.

use std::io::Cursor;

use fastrand::Rng;

use crate::rules::OctalCode;
use crate::solve::linear_games::cases;
use crate::solve::methods::octal::Game;
use crate::solve::queries::grundy::checkpoint::{self, Checkpoint};
use crate::solve::queries::grundy::{Storing, Values};
use crate::{Budget, Int};

fn game(code: &str) -> Game {
    let digits = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
    Game::octal(&OctalCode::new(digits.collect()))
}

/// How many runs went through each case, so that the test can tell that it covers them all.
#[derive(Debug, Default)]
struct Seen {
    windows: u32,
    widened: u32,
    outgrown: u32,
    periods: u32,
}

/// Runs to `length` with stops on the way, at each of which the run goes through a checkpoint.
fn compare(game: &Game, length: usize, storing: Storing, random: &mut Rng, seen: &mut Seen) {
    let budget = &Budget::default().timeout(None).threads(random.usize(1..3));
    let new = |storing| Values::octal(game.clone(), None, storing, budget);
    let mut full = new(Storing { values: usize::MAX, ..storing });
    let mut values = new(storing);
    let mut had_window = false;
    let stops = std::iter::successors(Some(storing.values), |stop| Some(stop + stop / 4));
    for stop in stops.take_while(|&stop| stop < length).chain([length]) {
        values.extend(stop, budget).unwrap();
        let run = values.run().unwrap();
        let mut file = Vec::new();
        seen.outgrown += u32::from(had_window && run.window.is_none());
        had_window = run.window.is_some();
        if stop < length && random.u8(..4) == 0 {
            checkpoint::write("game", run, &mut file).unwrap();
            values = new(storing);
            let file = Checkpoint::open(Cursor::new(file), "game").unwrap();
            file.restore(values.run().unwrap(), length, budget).unwrap();
        }
    }
    let run = values.run().unwrap();
    if let Some(window) = &run.window {
        seen.windows += 1;
        seen.widened += u32::from(window.trail.marks[0].depth < window.trail.now.depth);
        seen.periods += u32::from(window.period.is_some());
    }
    // A window proves a period at about half the heap that the full store needs.
    let period = run.period();
    full.extend(if period.is_some() { 3 * length } else { length }, budget).unwrap();
    let is_proved = full.run().unwrap().period().is_some();
    assert!(period.is_none() || period == full.run().unwrap().period(), "{game:?}, {storing:?}");
    assert!(values.first(length).eq(full.first(length)), "{game:?}, {storing:?}");
    let far = period.map(|_| Int::from(10u64.pow(18) + random.u64(..9999)));
    for last in
        [Int::from(length - 1), Int::from(random.usize(length / 2..length))].into_iter().chain(far)
    {
        let [ours, theirs] = [&values, &full].map(|values| {
            let report = values.report(Some(&last), None).unwrap();
            (report.computed, report.max, report.max_at, report.checksum)
        });
        assert_eq!(ours, theirs, "{game:?}, {storing:?}, to {last}");
    }
    if period.is_some() == is_proved {
        let last = Int::from(length - 1);
        assert_eq!(values.rarity(&last), full.rarity(&last), "{game:?}, {storing:?}");
    }
}

#[test]
fn a_window_agrees_with_the_full_store() {
    let mut random = Rng::with_seed(1);
    let mut seen = Seen::default();
    // These have late rare heaps, deep witnesses, or periods that begin inside the window.
    let known = [
        "0.16", "0.56", "0.127", "0.106", "0.104", "0.454", "0.354", "0.156", "0.356", "0.165",
        "0.644", "0.45",
    ];
    let drawn: Vec<_> = (0..cases(150))
        .map(|_| {
            let places: String = (0..random.usize(2..5)).map(|_| random.digit(8)).collect();
            format!("0.{places}")
        })
        .collect();
    let codes = known
        .into_iter()
        .flat_map(|code| [(code, 90_000); 2])
        .chain(drawn.iter().map(|code| (&code[..], 3000)));
    for (code, length) in codes {
        let storing = Storing {
            values: if random.bool() { 16 } else { random.usize(16..length / 30) },
            least_depth: random.usize(1..8),
        };
        compare(&game(code), length, storing, &mut random, &mut seen);
    }
    let smallest = Storing { values: 16, least_depth: 1 };
    compare(&Game::unequal_splits(), 6000, smallest, &mut random, &mut seen);
    assert!(
        seen.windows > 10 && seen.widened > 5 && seen.outgrown > 5 && seen.periods > 5,
        "{seen:?}"
    );
}
