//! Each theorem on the games that it is for.

use std::collections::BTreeSet;

use fastrand::Rng;
use laststone::{Budget, Method, Outcome, Position, Rules, Solver};

use super::assert_agrees;
use super::known::{
    euclid, fibonacci, gaps, lasker, moore, octal, schwenk, share, staircase, take_set, wythoff,
};
use super::plain::{Game, State};
use super::random::octal_options;

fn check(game: &Game, state: &State, method: Method) {
    let solution = assert_agrees(game, state, &game.solve(state, 30_000).unwrap());
    assert_eq!(solution.method, Some(method), "{}", game.text);
}

fn heaps(random: &mut Rng, most_heaps: usize, largest: i64) -> State {
    let count = random.usize(1..=most_heaps);
    let heaps: Vec<i64> = (0..count).map(|_| random.i64(0..=largest)).collect();
    State::start(&heaps)
}

#[test]
fn fixed_take_sets_with_both_endings() {
    let mut random = Rng::with_seed(1);
    for _ in 0..600 {
        let game = take_set(&mut random).last_loses(random.bool());
        let state =
            if random.bool() { heaps(&mut random, 3, 11) } else { heaps(&mut random, 1, 70) };
        check(&game, &state, if game.misere { Method::MisereSubtraction } else { Method::Grundy });
    }
}

/// Values by the definition, for sets too long to search.
#[test]
fn periods_and_sliding_windows_give_the_values_of_the_definition() {
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let runs: Vec<(usize, usize)> =
            (0..3).map(|_| (random.usize(1..120), [0, 1, 40][random.usize(..3)])).collect();
        let text = runs
            .iter()
            .map(|(low, more)| format!("take {low}..{}", low + more))
            .collect::<Vec<_>>()
            .join(";");
        let mut solver = Solver::new(&Rules::parse(&text).unwrap()).without_lengths();
        let mut values: Vec<u64> = Vec::new();
        for n in 0..2500usize {
            let amounts = runs.iter().flat_map(|&(low, more)| low..=low + more);
            let reached: Vec<u64> =
                amounts.filter_map(|k| Some(values[n.checked_sub(k)?])).collect();
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        for n in (0..200).map(|step| random.usize(..12 * (step + 1))) {
            let grundy = solver.solve(&Position::new([n]).unwrap(), 0).grundy.unwrap();
            assert_eq!(grundy.to_u64(), Some(values[n]), "{text} at {n}");
        }
    }
}

#[test]
fn the_sieve_finds_the_losing_sizes() {
    for (least, misere) in [(1, false), (1, true), (4, false), (4, true)] {
        let text =
            format!("take squares if k >= {least}; last {}", if misere { "loses" } else { "wins" });
        let mut solver = Solver::new(&Rules::parse(&text).unwrap());
        let mut loses: Vec<bool> = Vec::new();
        for n in 0..20_000usize {
            let mut options =
                (1..=n.isqrt()).map(|root| root * root).filter(|&k| k >= least).peekable();
            loses.push(if options.peek().is_none() {
                !misere
            } else {
                !options.any(|k| loses[n - k])
            });
            assert_eq!(
                solver.outcome(&Position::new([n]).unwrap()) == Outcome::Loss,
                loses[n],
                "{text} at {n}"
            );
        }
    }
}

#[test]
fn octal_games_and_lasker() {
    let mut random = Rng::with_seed(3);
    for _ in 0..150 {
        check(&octal(&mut random), &heaps(&mut random, 2, 8), Method::Grundy);
        check(&lasker(), &heaps(&mut random, 2, 6), Method::Grundy);
    }
}

/// Lasker's move finder works on binary digits, so it is also compared at sizes with more of them.
#[test]
fn lasker_finds_every_split() {
    let mut values = vec![0];
    for n in 1..300 {
        let reached: Vec<usize> =
            (0..n).map(|i| values[i]).chain((1..n).map(|i| values[i] ^ values[n - i])).collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    let game = lasker();
    let mut random = Rng::with_seed(4);
    let mut solver = Solver::new(&super::rules_of(&game)).without_lengths();
    for _ in 0..1500 {
        let state = heaps(&mut random, 2, 299);
        let loses = |child: &State| {
            child.heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]) == 0
        };
        let expected = game
            .children(&state)
            .into_iter()
            .filter(loses)
            .map(|child| game.shown(&child.heaps))
            .collect();
        let position = super::position_of(&state);
        assert_eq!(
            super::wins_of(&game, &position, &solver.solve(&position, usize::MAX)),
            expected,
            "{state:?}"
        );
    }
}

#[test]
fn wythoff_and_euclid() {
    let wythoff = wythoff();
    let euclid = euclid();
    for (a, b) in (0..17).flat_map(|a| (0..17).map(move |b| (a, b))) {
        check(&wythoff, &State::start(&[a, b]), Method::Wythoff);
        check(&euclid, &State::start(&[a, b]), Method::Euclid);
        check(&euclid, &State::start(&[5 * a + 1, 7 * b]), Method::Euclid);
    }
}

#[test]
fn fibonacci_at_the_start_and_under_way() {
    let game = fibonacci();
    for n in 0..45 {
        check(&game, &State::start(&[n]), Method::Fibonacci);
        for k in [1, 2, 3, 7] {
            check(
                &game,
                &State { prev: Some(("take", k)), opening: false, ..State::start(&[n]) },
                Method::Fibonacci,
            );
        }
    }
}

#[test]
fn schwenk_at_the_start_and_under_way() {
    let mut random = Rng::with_seed(12);
    for _ in 0..250 {
        let mut state = heaps(&mut random, 1, 60);
        state.prev = random.bool().then(|| ("take", random.i64(1..12)));
        state.opening = state.prev.is_none();
        check(&schwenk(&mut random), &state, Method::Theorem("schwenk"));
    }
}

/// The solver steps by whole runs of terms, and stores only the first 2^18 runs. Here the terms
/// come one by one from their definition.
#[test]
fn schwenks_losing_starts_are_those_of_the_recurrence() {
    let mut random = Rng::with_seed(13);
    for factor in [1, 3, 10, 1000, 300_000] {
        let mut terms = vec![1u128];
        let mut j = 0;
        while let Some(&last) = terms.last()
            && last < 10u128.pow(18)
        {
            j += terms[j..].iter().take_while(|&&term| factor * term < last).count();
            terms.push(last + terms[j]);
        }
        let text = format!("opening: take 1..n-1; take 1..{factor}*prev");
        let mut solver = Solver::new(&Rules::parse(&text).unwrap()).without_lengths();
        for _ in 0..12 {
            let at = random.usize(1..terms.len());
            for n in [terms[at], random.u128(terms[at - 1]..terms[at])] {
                let loses = solver.outcome(&Position::new([n]).unwrap()) == Outcome::Loss;
                assert_eq!(loses, terms.binary_search(&n).is_ok(), "{text} at {n}");
            }
        }
    }
}

/// The rules get no theorem, so a heap of 10^18 is left to the general methods.
fn assert_no_theorem(text: &str, heaps: &str) {
    let budget = Budget::default().max_memory(1 << 20);
    let mut solver = Solver::with_budget(&Rules::parse(text).unwrap(), budget);
    let method = solver.solve(&heaps.parse().unwrap(), 0).method;
    assert!(
        matches!(method, None | Some(Method::Search | Method::Stretches | Method::Automaton)),
        "{text}: {method:?}"
    );
}

#[test]
fn near_misses_of_schwenks_game() {
    for text in [
        "opening: take any; take 1..3*prev",
        "opening: take 1..n-2; take 1..3*prev",
        "opening: take 1..n-1; take 2..3*prev",
        "opening: take 1..n-1; take 1..3*prev+1",
        "opening: take 1..n-1; take 1..3*prev/2",
        "opening: take 1..n-1; take 1..3*prev*prev",
        "opening: take 1..n-1; move n -> n-k for k in 1..3*prev",
        "opening: take 1..n-1; take 1..3*prev; last loses",
        "opening: take 1..n-1; take 1..3*prev; no repeat",
    ] {
        assert_no_theorem(text, "10^18");
    }
    assert_no_theorem("opening: take 1..n-1; take 1..3*prev", "10^18 5");
}

#[test]
fn a_share_of_the_heap() {
    let mut random = Rng::with_seed(14);
    for _ in 0..200 {
        let state =
            if random.bool() { heaps(&mut random, 3, 14) } else { heaps(&mut random, 1, 120) };
        check(&share(&mut random).0, &state, Method::Grundy);
    }
}

/// Equal steps are taken in bulk, which small heaps hardly show. At 10^18 only the theorem answers.
#[test]
fn a_share_gives_the_values_and_moves_of_the_definition() {
    let mut random = Rng::with_seed(15);
    for _ in 0..30 {
        let (game, divisor) = share(&mut random);
        let mut values: Vec<i64> = Vec::new();
        for n in 0..(divisor * 30).max(1500) {
            let reached: BTreeSet<_> = values[(n - n / divisor) as usize..].iter().collect();
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        let worth = |heaps: &[i64]| heaps.iter().fold(0, |sum, &n| sum ^ values[n as usize]);
        let mut solver = Solver::new(&super::rules_of(&game)).without_lengths();
        for _ in 0..30 {
            let state = heaps(&mut random, 3, values.len() as i64 - 1);
            let position = super::position_of(&state);
            let solution = solver.solve(&position, usize::MAX);
            let losing = game.children(&state).into_iter().filter(|c| worth(&c.heaps) == 0);
            assert_eq!(
                (super::wins_of(&game, &position, &solution), solution.grundy),
                (losing.map(|c| game.shown(&c.heaps)).collect(), Some(worth(&state.heaps).into())),
                "{} at {state:?}",
                game.text
            );
        }
        let huge = Position::new([divisor * 10i64.pow(15)]).unwrap();
        let solution = solver.solve(&huge, usize::MAX);
        assert_eq!(solution.grundy, Some(10i64.pow(15).into()), "{}", game.text);
        let [only] = solution.winning_moves.as_slice() else { panic!("{}", game.text) };
        assert_eq!(solver.outcome(&huge.after(only)), Outcome::Loss, "{}", game.text);
    }
}

#[test]
fn near_misses_of_a_share() {
    for text in [
        "take 2..n/3",
        "take 1..(n+1)/3",
        "take 1..2*n/3",
        "take any if 3*k < n",
        "take 1..n/3; take 1",
        "take 1..total/3",
        "take 1..n/3; last loses",
        "take 1..n/3; no repeat",
    ] {
        assert_no_theorem(text, "10^18 10^17");
    }
}

#[test]
fn moore_and_staircase() {
    let mut random = Rng::with_seed(5);
    for _ in 0..120 {
        let game = moore(random.usize(2..4));
        let state = if random.bool() { heaps(&mut random, 5, 4) } else { heaps(&mut random, 3, 9) };
        check(&game, &state, Method::Moore);
        check(&staircase(&mut random), &heaps(&mut random, 5, 3), Method::Staircase);
    }
}

#[test]
fn moore_with_a_limit_beyond_32_bits() {
    for most in ["4294967295", "5000000000", "100000000000000000000"] {
        let game = Game { text: format!("moore {most}"), ..moore(3) };
        for heaps in [[0, 0, 0], [1, 1, 0], [3, 2, 2]] {
            check(&game, &State::start(&heaps), Method::Moore);
        }
    }
}

#[test]
fn heaps_that_stay_in_order() {
    let mut random = Rng::with_seed(16);
    for _ in 0..300 {
        let mut state =
            if random.bool() { heaps(&mut random, 7, 5) } else { heaps(&mut random, 4, 11) };
        if random.u8(..4) > 0 {
            state.heaps.sort();
        }
        let method = if state.heaps.is_sorted() { Method::Theorem("gaps") } else { Method::Search };
        check(&gaps(&mut random), &state, method);
    }
}

#[test]
fn near_misses_of_heaps_that_stay_in_order() {
    for text in [
        "move a,b -> a,b-k for k in 1..b-a",
        "ordered; move a,b -> a,b-k for k in 1..b-a-1",
        "ordered; move a,b -> a,b-k for k in 2..b-a",
        "ordered; move a,b -> a,b-k for k in 1..b",
        "ordered; move a,b -> b-k,a for k in 1..b-a",
        "ordered; move a,b -> a,b-k for k in 1..b-a; take 1",
        "ordered; move a,b -> a,b-k for k in 1..b-a; last loses",
    ] {
        assert_no_theorem(text, "1 4 9 10^18");
    }
}

/// Past the first period, splits are found by repeating those of that period.
#[test]
fn a_period_finds_every_split() {
    for (code, digits) in
        [("0.77", &[0, 7, 7][..]), ("0.07", &[0, 0, 7]), ("4.12", &[4, 1, 2]), ("0.26", &[0, 2, 6])]
    {
        let mut values: Vec<i64> = Vec::new();
        let worth = |values: &[i64], parts: &[i64]| {
            parts.iter().fold(0, |sum, &part| sum ^ values[part as usize])
        };
        for n in 0..500 {
            let reached: Vec<i64> =
                octal_options(digits, n).iter().map(|(parts, _)| worth(&values, parts)).collect();
            values.push((0..).find(|value| !reached.contains(value)).unwrap());
        }
        let game = Game::of_heaps(code, move |n| {
            octal_options(digits, n).into_iter().map(|(parts, _)| parts).collect()
        });
        let mut solver = Solver::new(&super::rules_of(&game)).without_lengths();
        for state in (440..500).map(|n| State::start(&[n, n % 9])) {
            let losing =
                game.children(&state).into_iter().filter(|child| worth(&values, &child.heaps) == 0);
            let position = super::position_of(&state);
            let found = super::wins_of(&game, &position, &solver.solve(&position, usize::MAX));
            assert_eq!(
                found,
                losing.map(|child| game.shown(&child.heaps)).collect(),
                "{code} at {state:?}"
            );
        }
    }
}

#[test]
fn each_rung_of_the_misere_ladder() {
    let mut random = Rng::with_seed(9);
    let mut rungs = Vec::new();
    let unequal = |n: i64| (1..n).filter(|i| 2 * i != n).map(|i| vec![i, n - i]).collect();
    for round in 0..260 {
        let game =
            if round % 20 == 0 { Game::of_heaps("grundy", unequal) } else { octal(&mut random) }
                .last_loses(true);
        let state = [(1, 15), (2, 9), (4, 5)]
            .map(|(count, largest)| heaps(&mut random, count, largest))[round % 3]
            .clone();
        rungs.extend(assert_agrees(&game, &state, &game.solve(&state, 100_000).unwrap()).method);
    }
    for rung in [Method::MisereSubtraction, Method::Tame, Method::Quotient] {
        assert!(rungs.contains(&rung), "{rung:?}");
    }
}
