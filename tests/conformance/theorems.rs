//! Each theorem on the games that it is for.

use std::collections::BTreeSet;

use fastrand::Rng;
use laststone::{Budget, Method, Outcome, Position, Rules, Solver};

use crate::assert_agrees;
use crate::plain::{Game, State};
use crate::random::{is_prime, octal_code, octal_options, replaced};

fn check(game: &Game, state: &State, method: Method) {
    let solution = assert_agrees(game, state, &game.solve(state, 30_000).unwrap());
    assert_eq!(solution.method, Some(method), "{}", game.text);
}

fn heaps(random: &mut Rng, most_heaps: usize, largest: i64) -> State {
    State::start(
        &(0..random.usize(1..=most_heaps)).map(|_| random.i64(0..=largest)).collect::<Vec<_>>(),
    )
}

pub fn subtraction(text: &str, has: impl Fn(i64) -> bool + 'static) -> Game {
    Game::of_heaps(text, move |n| (1..=n).filter(|&k| has(k)).map(|k| vec![n - k]).collect())
}

pub fn take_set(random: &mut Rng) -> Game {
    let (low, more) = (random.i64(1..5), random.i64(0..5));
    let listed: Vec<i64> = (0..random.usize(1..5)).map(|_| random.i64(1..12)).collect();
    let list = listed.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    match random.u8(..12) {
        0 => subtraction("nim", |_| true),
        1 | 2 => subtraction(&format!("take {low}..{}", low + more), move |k| {
            (low..=low + more).contains(&k)
        }),
        3 => subtraction(&format!("take {low}..n"), move |k| k >= low),
        4 => subtraction(&format!("take odd,{low}"), move |k| k % 2 == 1 || k == low),
        5 => subtraction(&format!("take primes,{low}"), move |k| is_prime(k) || k == low),
        6 => subtraction(&format!("take powers of 2,{low}"), move |k| {
            k.count_ones() == 1 || k == low
        }),
        7 => subtraction(&format!("take squares if k != {low}"), move |k| {
            k.isqrt().pow(2) == k && k != low
        }),
        8 => subtraction(&format!("take {list} if k%{low} != 1"), move |k| {
            listed.contains(&k) && k % low != 1
        }),
        _ => subtraction(&format!("take {list}"), move |k| listed.contains(&k)),
    }
}

pub fn lasker() -> Game {
    Game::of_heaps("lasker", |n| {
        (0..n).map(|left| vec![left]).chain((1..n).map(|i| vec![i, n - i])).collect()
    })
}

pub fn octal(random: &mut Rng) -> Game {
    let (text, digits) = octal_code(random);
    Game::of_heaps(&text, move |n| {
        octal_options(&digits, n).into_iter().map(|(parts, _)| parts).collect()
    })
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
    let (game, mut random) = (lasker(), Rng::with_seed(4));
    let mut solver = Solver::new(&crate::rules_of(&game)).without_lengths();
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
        let position = crate::position_of(&state);
        assert_eq!(
            crate::wins_of(&game, &position, &solver.solve(&position, usize::MAX)),
            expected,
            "{state:?}"
        );
    }
}

/// A game in which a move turns any two heaps, in either order, into one of `options`.
pub fn of_pairs(text: &str, options: fn(i64, i64) -> Vec<[i64; 2]>) -> Game {
    Game::new(text, move |state| {
        let (heaps, count) = (&state.heaps, state.heaps.len());
        let pairs = (0..count * count).map(|at| [at / count, at % count]).filter(|[i, j]| i != j);
        let of_pair = |[i, j]: [usize; 2]| {
            let options = options(heaps[i], heaps[j]).into_iter();
            options.map(move |parts| (replaced(heaps, &[i, j], &parts), None))
        };
        pairs.flat_map(of_pair).collect()
    })
}

pub fn wythoff() -> Game {
    of_pairs("wythoff", |a, b| {
        (1..=a).map(|k| [a - k, b]).chain((1..=a.min(b)).map(|k| [a - k, b - k])).collect()
    })
}

pub fn euclid() -> Game {
    of_pairs("euclid", |a, b| {
        (1..=a).filter(|k| b > 0 && k * b <= a).map(|k| [a - k * b, b]).collect()
    })
}

#[test]
fn wythoff_and_euclid() {
    let (wythoff, euclid) = (wythoff(), euclid());
    for (a, b) in (0..17).flat_map(|a| (0..17).map(move |b| (a, b))) {
        check(&wythoff, &State::start(&[a, b]), Method::Wythoff);
        check(&euclid, &State::start(&[a, b]), Method::Euclid);
        check(&euclid, &State::start(&[5 * a + 1, 7 * b]), Method::Euclid);
    }
}

fn takes_up_to_multiple(text: &str, factor: i64) -> Game {
    Game::new(text, move |state| {
        let n = state.heaps[0];
        let quota = state.prev.map_or(n - 1, |(_, k)| n.min(factor * k));
        (1..=quota).map(|k| (vec![n - k], Some(("take", k)))).collect()
    })
}

pub fn fibonacci() -> Game {
    takes_up_to_multiple("fibonacci", 2)
}

pub fn schwenk(random: &mut Rng) -> Game {
    let factor = [1, 3, 4, 5, 7, 12, 1_000_000][random.usize(..7)];
    let texts = [
        format!("opening: take 1..n-1; take 1..{factor}*prev"),
        format!("take any if k <= prev*{factor}; opening: take any if k < n"),
        format!("opening: take 1..n-1; take 1..min(n, prev+{}*prev)", factor - 1),
    ];
    takes_up_to_multiple(&texts[random.usize(..3)], factor)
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
        let (mut terms, mut j) = (vec![1u128], 0);
        while let Some(&last @ ..1_000_000_000_000_000_000) = terms.last() {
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

/// The rules get no theorem, so a heap of 10^18 is more than a small memory can solve.
fn assert_no_theorem(text: &str, heaps: &str) {
    let budget = Budget::default().max_memory(1 << 20);
    let mut solver = Solver::with_budget(&Rules::parse(text).unwrap(), budget);
    let method = solver.solve(&heaps.parse().unwrap(), 0).method;
    assert!(matches!(method, None | Some(Method::Search)), "{text}: {method:?}");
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

/// `take 1..n/K` in some spelling, and its K.
pub fn share(random: &mut Rng) -> (Game, i64) {
    let divisor = [2, 3, 3, 4, 5, 9, 40, 1500][random.usize(..8)];
    let texts = [
        format!("take 1..n/{divisor}"),
        format!("take any if {divisor}*k <= n"),
        format!("move h -> h-j for j in 1..h/{divisor}"),
        format!("move h -> r for r in 0..h-1 if {divisor}*r >= {}*h", divisor - 1),
    ];
    let options = move |n| (1..=n / divisor).map(|k| vec![n - k]).collect();
    (Game::of_heaps(&texts[random.usize(..4)], options), divisor)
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
        let mut solver = Solver::new(&crate::rules_of(&game)).without_lengths();
        for _ in 0..30 {
            let state = heaps(&mut random, 3, values.len() as i64 - 1);
            let position = crate::position_of(&state);
            let solution = solver.solve(&position, usize::MAX);
            let losing = game.children(&state).into_iter().filter(|c| worth(&c.heaps) == 0);
            assert_eq!(
                (crate::wins_of(&game, &position, &solution), solution.grundy),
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

pub fn moore(most: usize) -> Game {
    Game::new(&format!("moore {most}"), move |state| {
        let mut lowered = vec![(Vec::new(), 0)];
        for &heap in &state.heaps {
            let longer = |(heaps, count): (Vec<i64>, usize)| {
                (0..=heap)
                    .map(move |h| ([&heaps[..], &[h]].concat(), count + usize::from(h < heap)))
            };
            lowered =
                lowered.into_iter().flat_map(longer).filter(|option| option.1 <= most).collect();
        }
        lowered.into_iter().filter(|option| option.1 > 0).map(|(heaps, _)| (heaps, None)).collect()
    })
}

pub fn staircase(random: &mut Rng) -> Game {
    let (text, down) = [("staircase", true), ("ordered; move a,b -> a-k,b+k for k in 1..a", false)]
        [random.usize(..2)];
    let staircase = Game::new(text, move |state| {
        let steps = (1..state.heaps.len()).map(|i| if down { (i, i - 1) } else { (i - 1, i) });
        let shifts =
            steps.flat_map(|(from, to)| (1..=state.heaps[from]).map(move |k| (from, to, k)));
        let after = |(from, to, k): (usize, usize, i64)| {
            let mut heaps = state.heaps.clone();
            (heaps[from], heaps[to]) = (heaps[from] - k, heaps[to] + k);
            (heaps, None)
        };
        shifts.map(after).collect()
    });
    Game { ordered: true, ..staircase }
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

pub fn gaps(random: &mut Rng) -> Game {
    let texts = [
        "ordered; move a,b -> a,b-k for k in 1..b-a",
        "move l,r -> l,r-j for j in 1..r if r-j >= l; ordered",
        "ordered; move a,b -> a,i for i in 0..b-1 if i >= a",
        "ordered; move a,b -> a,a+d for d in 0..b if a+d < b",
    ];
    let game = Game::new(texts[random.usize(..4)], |State { heaps, .. }| {
        let lowered = |i: usize| (heaps[i - 1]..heaps[i]).map(move |left| (i, left));
        let moves = (1..heaps.len()).flat_map(lowered);
        moves.map(|(i, left)| (replaced(heaps, &[i], &[left]), None)).collect()
    });
    Game { ordered: true, ..game }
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

/// Long runs of amounts are narrowed by the clause's inequalities before they are walked.
#[test]
fn narrowed_runs_lose_no_move() {
    let mut random = Rng::with_seed(6);
    for _ in 0..300 {
        let (p, q, r) = (random.i64(1..5), random.i64(-3..4), random.i64(0..400));
        let text = format!(
            "move a,b -> a-{p}*k,b+({q})*k for k in -300..300 if k*b <= {r} and k > (a-900)/3"
        );
        let (a, b) = (random.i64(0..900), random.i64(0..9));
        let game = Game::new(&text, move |state| {
            let choices = [(0, 1), (1, 0)]
                .into_iter()
                .flat_map(|(i, j)| (-300..=300).map(move |k| (state.heaps[i], state.heaps[j], k)));
            let allowed = choices.filter(|&(a, b, k)| k * b <= r && k > (a - 900).div_euclid(3));
            allowed
                .map(|(a, b, k)| (vec![a - p * k, b + q * k], None))
                .filter(|(heaps, _)| heaps.iter().all(|&h| h >= 0))
                .collect()
        });
        let (state, position) = (State::start(&[a, b]), Position::new([a, b]).unwrap());
        let expected: BTreeSet<_> =
            game.children(&state).iter().map(|child| game.shown(&child.heaps)).collect();
        let moves =
            crate::rules_of(&game).moves(&position, usize::MAX, &Budget::default()).unwrap();
        let left = |played| {
            game.shown(
                &position
                    .after(played)
                    .heaps()
                    .iter()
                    .map(|h| h.to_u64().unwrap() as i64)
                    .collect::<Vec<_>>(),
            )
        };
        assert_eq!(moves.iter().map(left).collect::<BTreeSet<_>>(), expected, "{text} at {a}, {b}");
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
        let mut solver = Solver::new(&crate::rules_of(&game)).without_lengths();
        for state in (440..500).map(|n| State::start(&[n, n % 9])) {
            let losing =
                game.children(&state).into_iter().filter(|child| worth(&values, &child.heaps) == 0);
            let position = crate::position_of(&state);
            let found = crate::wins_of(&game, &position, &solver.solve(&position, usize::MAX));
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
    let (mut random, mut rungs) = (Rng::with_seed(9), Vec::new());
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
