//! Every path and kernel that this machine has, against the definition.

use super::kernel::Kernel;
use super::*;
use crate::rules::OctalCode;

fn game(code: &str) -> Game {
    let digits = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
    Game::octal(&OctalCode::new(digits.collect()))
}

fn by_definition(game: &Game, length: usize) -> Vec<u32> {
    let mut values = vec![0u32];
    let mut seen = vec![false; 1 << 13];
    while values.len() < length {
        values.push(game.next_value(&values, &mut seen));
    }
    values
}

fn assert_kernels_agree(game: &Game, length: usize, random: &mut fastrand::Rng) {
    let expected = by_definition(game, length);
    for path in Path::available().into_iter().skip(1) {
        for (pinned, threads) in [
            (Some(Kernel::Dense), 1),
            (Some(Kernel::Sparse), 1),
            (Some(Kernel::Sparse), 3),
            (None, 2),
        ] {
            let budget = Budget::default().timeout(None).threads(threads);
            let mut sequence = Sequence::new(game.clone(), Some(path), &budget);
            if let Some(engine) = &mut sequence.engine {
                engine.pinned = pinned;
            }
            // Stopping and going on must change nothing.
            for end in [random.usize(1..length), random.usize(1..length), length] {
                sequence.extend(end, &budget).unwrap();
            }
            let wrong =
                (0..length).find(|&heap| sequence.get(&heap.into()) != Some(expected[heap]));
            assert_eq!(wrong, None, "{game:?} on {path:?}, {pinned:?}, {threads} threads");
        }
    }
}

#[test]
fn kernels_agree_with_the_definition_on_known_games() {
    let mut random = fastrand::Rng::with_seed(1);
    for code in ["0.16", "0.127", "0.354", "0.6", "0.007", "0.106", "0.76"] {
        assert_kernels_agree(&game(code), if code == "0.76" { 4500 } else { 6500 }, &mut random);
    }
    assert_kernels_agree(&Game::unequal_splits(), 9000, &mut random);
}

#[test]
fn kernels_agree_with_the_definition_on_random_games() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let places: String = (0..random.usize(2..7)).map(|_| random.digit(8)).collect();
        let code = format!("{}.{places}", [0, 0, 0, 4][random.usize(..4)]);
        assert_kernels_agree(&game(&code), 2600, &mut random);
    }
}

#[test]
fn values_too_wide_for_the_store_widen_it() {
    let game = game("0.007");
    let budget = Budget::default();
    let expected = by_definition(&game, 4000);
    for narrow_up_to in [5, expected[..2000].iter().copied().max().unwrap()] {
        let mut sequence = Sequence { narrow_up_to, ..Sequence::new(game.clone(), None, &budget) };
        sequence.extend(4000, &budget).unwrap();
        assert!(matches!(&sequence.values, Store::Wide(values) if *values == expected));
    }
}
