//! Proofs for every size, on the random games of every kind, against the reference.

use std::time::Duration;

use fastrand::Rng;
use laststone::{Budget, Method, Outcome, Solver};

use super::{position_of, random, random_start, rules_of, wins_of};

/// A solver that has proved a pattern for a huge start answers small ones by it too.
#[test]
fn discovered_proofs_agree_with_plain_search() {
    let wanted =
        std::env::var("LASTSTONE_CASES").map_or(30, |count| count.parse::<usize>().unwrap() / 100);
    let mut proved = 0;
    // Most random games end so soon that a search answers them before any proof is tried.
    for seed in 0..wanted as u64 * 200 {
        let mut random = Rng::with_seed(2 << 32 | seed);
        let game = random::game(&mut random, 3);
        let mut small = random_start(&mut random);
        let budget = Budget::default().max_memory(1 << 20).timeout(Some(Duration::from_millis(40)));
        let mut solver = Solver::with_budget(&rules_of(&game), budget).without_lengths();
        let mut huge = small.clone();
        for heap in huge.heaps.iter_mut().take(1 + seed as usize % 3) {
            *heap += 1 << 50;
        }
        if !matches!(
            solver.solve(&position_of(&huge), 0).method,
            Some(Method::Stretches | Method::Automaton | Method::Grundy)
        ) {
            continue;
        }
        solver.set_timeout(None);
        for first in 0..12 {
            small.heaps[0] = first;
            let Some(expected) = game.solve(&small, 400) else { break };
            let position = position_of(&small);
            let case = format!("{} at {small:?}", game.text);
            let solution = solver.solve(&position, usize::MAX);
            if solution.outcome != Outcome::Unknown {
                assert_eq!(solution.outcome, expected.outcome, "{case}");
                assert_eq!(wins_of(&game, &position, &solution), expected.wins, "{case}");
            }
            if first == 0 && matches!(solution.method, Some(Method::Stretches | Method::Automaton))
            {
                proved += 1;
            }
        }
        if proved == wanted {
            return;
        }
    }
    panic!("only {proved} games were proved");
}
