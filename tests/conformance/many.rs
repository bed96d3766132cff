//! Proofs for any number of heaps, against plain search on more and larger heaps than they were guessed from.

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;
use laststone::api::Pattern;
use laststone::{Budget, Method, Outcome, Position, Rules, Solver};

use super::plain::{Clause, Edit, Game, Moves, Only, State, Test};
use super::random::{self, pick, takes_from_several};
use super::{heaps_of, position_of, rules_of, wins_of};

/// Moves on one heap, from what it may become and what that takes.
fn on_one(options: impl Fn(i64, &State) -> Vec<(Vec<i64>, Option<i64>)> + 'static) -> Moves {
    Rc::new(move |state| {
        let of_heap = |(index, &n): (usize, &i64)| {
            let edit = move |(parts, k): (_, Option<i64>)| Edit {
                pick: vec![index],
                parts,
                last: k.map(|k| ("take", k)),
            };
            options(n, state).into_iter().map(edit)
        };
        state.heaps.iter().enumerate().flat_map(of_heap).collect()
    })
}

fn taking(allows: impl Fn(i64, i64, &State) -> bool + 'static) -> Moves {
    on_one(move |n, state| {
        (1..=n).filter(|&k| allows(n, k, state)).map(|k| (vec![n - k], Some(k))).collect()
    })
}

/// Moves on two heaps that have stones.
fn on_two(is_in_row: bool, parts: fn(i64, i64) -> Vec<i64>) -> Moves {
    Rc::new(move |state| {
        let filled = || (0..state.heaps.len()).filter(|&index| state.heaps[index] > 0);
        let pairs = filled().flat_map(|i| filled().map(move |j| (i, j)));
        let legal = pairs.filter(|&(i, j)| if is_in_row { j == i + 1 } else { j != i });
        legal
            .map(|(i, j)| Edit {
                pick: vec![i, j],
                parts: parts(state.heaps[i], state.heaps[j]),
                last: None,
            })
            .collect()
    })
}

fn total(state: &State) -> i64 {
    state.heaps.iter().sum()
}

fn clause(random: &mut Rng, is_in_row: bool) -> (String, Moves) {
    let (a, b, m) = (random.i64(1..3), random.i64(1..5), random.i64(2..4));
    let both = "if a > 0 and b > 0";
    match random.u8(..14) {
        0..3 => (format!("take {a}"), taking(move |_, k, _| k == a)),
        3 => (format!("take {a},{b}"), taking(move |_, k, _| k == a || k == b)),
        4 => (format!("take any if n <= {b}"), taking(move |n, _, _| n <= b)),
        5 => ("take all".into(), taking(|n, k, _| k == n)),
        6 => ("take odd".into(), taking(|_, k, _| k % 2 == 1)),
        7 => (
            format!("take {a} if total%{m} != 0"),
            taking(move |_, k, state| k == a && total(state) % m != 0),
        ),
        8 => (format!("move a,b -> a+b {both}"), on_two(is_in_row, |a, b| vec![a + b])),
        9 => (format!("move a,b -> a+b-1,0 {both}"), on_two(is_in_row, |a, b| vec![a + b - 1, 0])),
        10 => (format!("move a,b -> a-1,0 {both}"), on_two(is_in_row, |a, _| vec![a - 1, 0])),
        11 => {
            let splits = |n, _: &State| (1..n).map(|i| (vec![i, n - i], None)).collect();
            ("move n -> i,n-i for i in 1..n-1".into(), on_one(splits))
        }
        12 => ("take any".into(), taking(|_, _, _| true)),
        _ => {
            let lefts = move |n: i64| if n >= a { vec![n - a] } else { Vec::new() };
            let moves = move |state: &State| {
                takes_from_several(state, |index| lefts(state.heaps[index])).unwrap()
            };
            (format!("take {a} from one or more heaps"), Rc::new(moves))
        }
    }
}

fn ending(random: &mut Rng) -> (String, Test) {
    let c = random.i64(1..4);
    let count = |state: &State, size| state.heaps.iter().filter(|&&n| n == size).count() as i64;
    match random.u8(..7) {
        0 => ("smallest == 0".into(), Rc::new(move |state| count(state, 0) > 0)),
        1 => (format!("count(n == 0) == {c}"), Rc::new(move |state| count(state, 0) == c)),
        2 => (format!("count(n == 1) >= {c}"), Rc::new(move |state| count(state, 1) >= c)),
        3 => (format!("largest <= {c}"), Rc::new(move |state| state.heaps.iter().all(|&n| n <= c))),
        4 => (format!("total == {}", 3 * c), Rc::new(move |state| total(state) == 3 * c)),
        // These two show only with many heaps, or only at a large size.
        5 => (
            format!("heaps == {} and total < 9", c + 4),
            Rc::new(move |state| state.heaps.len() as i64 == c + 4 && total(state) < 9),
        ),
        _ => (format!("count(n == {}) > 0", 9 * c), Rc::new(move |state| count(state, 9 * c) > 0)),
    }
}

/// A game of the kinds that often have an automaton.
fn likely_game(random: &mut Rng) -> Game {
    let mut game =
        Game { ordered: random.u8(..6) == 0, no_repeat: random.u8(..12) == 0, ..Game::default() };
    let mut texts = Vec::new();
    texts.extend(game.ordered.then(|| "ordered".to_owned()));
    texts.extend(game.no_repeat.then(|| "no repeat".to_owned()));
    for number in 0..random.usize(1..3) {
        let (text, moves) = clause(random, game.ordered);
        let mut own =
            Clause { opening: false, second: None, heap: None, once: false, moves, score: None };
        let prefix = match random.u8(..12) {
            0 | 1 if !text.contains("one or more") => {
                let (prefix, only) = pick(
                    random,
                    &[("leftmost: ", Only::Leftmost), ("rightmost: ", Only::Rightmost)],
                );
                (own.heap, game.apart) = (Some(only), true);
                prefix
            }
            2 => {
                own.second = Some(number == 1);
                ["first: ", "second: "][number]
            }
            3 if number == 1 => {
                own.once = true;
                "once: "
            }
            _ => "",
        };
        texts.push(format!("{prefix}{text}"));
        game.clauses.push(own);
    }
    if random.bool() {
        let (text, holds) = ending(random);
        let (verdict, outcome) = pick(
            random,
            &[("win", Outcome::Loss), ("lose", Outcome::Win), ("draw", Outcome::Draw)],
        );
        texts.push(format!("{verdict} if {text}"));
        game.ends.push((holds, outcome));
    }
    game.text = texts.join("; ");
    game = game.last_loses(random.u8(..3) == 0);
    game.text = Rules::restate(&game.text).unwrap();
    game
}

/// A solver that has proved the game for any number of heaps, if that is soon done.
fn proved(rules: &Rules) -> Option<Solver> {
    let budget = Budget::default().timeout(Some(std::time::Duration::from_millis(150)));
    let mut solver = Solver::with_budget(rules, budget).without_lengths();
    let method = solver.solve(&"[1e9]*300".parse().unwrap(), 0).method;
    solver.set_timeout(None);
    (method == Some(Method::HeapAutomaton)).then_some(solver)
}

/// Compares all that play reaches from some starts: with many heaps, with large ones, and between.
fn assert_proof_agrees(game: &Game, solver: &mut Solver, random: &mut Rng) -> usize {
    let mut compared = 0;
    for (count, largest) in [(9, 2), (6, 4), (4, 7), (3, 12), (2, 35), (1, 90)] {
        let heaps: Vec<i64> = (0..count).map(|_| random.i64(largest / 3..=largest)).collect();
        let start = State::start(&heaps);
        let Some(values) = game.values(&start, 3000) else { continue };
        // A position from outside can only say that all the `once:` clauses are used, or none.
        let has_one_once = game.clauses.iter().filter(|clause| clause.once).count() <= 1;
        for (state, (outcome, _)) in
            values.iter().filter(|(state, _)| has_one_once || state.spent == 0)
        {
            let position = position_of(&State { marks: Vec::new(), ..state.clone() });
            if state.opening || state.prev.is_some() || !game.text.contains("opening") {
                assert_eq!(solver.outcome(&position), *outcome, "{} at {state:?}", game.text);
                compared += 1;
            }
        }
        let position = position_of(&start);
        let solution = solver.solve(&position, usize::MAX);
        let lost =
            game.children(&start).into_iter().filter(|child| values[child].0 == Outcome::Loss);
        let wins: BTreeSet<_> = lost.map(|child| game.shown(&child.heaps)).collect();
        assert_eq!(
            (wins_of(game, &position, &solution), solution.more_moves),
            (wins, false),
            "{} at {start:?}",
            game.text
        );
    }
    compared
}

#[test]
fn proofs_agree_with_plain_search_on_more_and_larger_heaps() {
    let wanted = std::env::var("LASTSTONE_CASES").map_or(60, |count| count.parse().unwrap());
    let (mut games, mut compared) = (0, 0);
    for seed in 0..20 * wanted {
        let random = &mut Rng::with_seed(seed);
        let game = if seed % 3 == 0 { random::game(random, 0) } else { likely_game(random) };
        let Some(mut solver) = proved(&rules_of(&game)) else { continue };
        compared += assert_proof_agrees(&game, &mut solver, random);
        assert_wins_from_long_starts(&game, &mut solver, random);
        games += 1;
        if games == wanted {
            break;
        }
    }
    assert!(
        games == wanted && compared > 500 * games as usize,
        "{games} games, {compared} positions"
    );
}

/// No plain search reaches these. But a winning move must be found, be legal, and leave a loss.
fn assert_wins_from_long_starts(game: &Game, solver: &mut Solver, random: &mut Rng) {
    for largest in [3, 1000] {
        let heaps: Vec<i64> = (0..300).map(|_| random.i64(1..=largest)).collect();
        let position = Position::new(heaps).unwrap();
        let solution = solver.solve(&position, 3);
        let case = format!("{} at {:?}", game.text, heaps_of(&position));
        let rules = rules_of(game);
        let is_over = || rules.moves(&position, 1, &Budget::default()).unwrap().is_empty();
        assert!(
            solution.outcome != Outcome::Win || !solution.winning_moves.is_empty() || is_over(),
            "{case}"
        );
        for won in &solution.winning_moves {
            let left = rules.play(&position, won, &Budget::default());
            let left = left.unwrap_or_else(|error| panic!("{case}: {won}: {error}"));
            assert_eq!(solver.outcome(&left), Outcome::Loss, "{case}: {won}");
        }
    }
}

/// The formula and the strategy that `pattern` gives, where it says that they are proved.
#[test]
fn proved_formulas_and_strategies_agree_with_plain_search() {
    let wanted = std::env::var("LASTSTONE_CASES").map_or(25, |count| count.parse().unwrap());
    let (mut formulas, mut strategies) = (0, 0);
    for seed in 0..20 * wanted {
        let random = &mut Rng::with_seed(seed);
        let game = likely_game(random);
        let rules = rules_of(&game);
        if proved(&rules).is_none() {
            continue;
        }
        let least = random.i64(0..2);
        let mut pattern = Pattern::new(&rules, format!("{least}..").parse().unwrap());
        pattern.options.heap_count = Some("1..".into());
        let stated = pattern.run(&Budget::default()).unwrap();
        assert!(stated.rule.proved, "{}", game.text);
        let Some(loses) = stated.rule.loses() else { continue };
        // In this game the mover has lost exactly where the formula holds.
        let claim =
            Rules::restate(&format!("pass; win if {loses}")).unwrap().parse::<Rules>().unwrap();
        let strategy = stated.strategy().map(|text| Rules::parse(text).unwrap());
        for (count, largest) in [(8, 3), (5, 5), (3, 12), (2, 30)].repeat(3) {
            let start =
                State::start(&(0..count).map(|_| random.i64(least..=largest)).collect::<Vec<_>>());
            let Some(expected) = game.solve(&start, 3000) else { continue };
            let position = position_of(&start);
            let case = format!("{} at {start:?}", game.text);
            let holds = claim.moves(&position, 1, &Budget::default()).unwrap().is_empty();
            assert_eq!(holds, expected.outcome == Outcome::Loss, "{case}: {loses}");
            if let Some(strategy) = strategy
                .as_ref()
                .filter(|_| expected.plies != Some(0) && !expected.replies.is_empty())
            {
                let offered = strategy.moves(&position, usize::MAX, &Budget::default()).unwrap();
                let left =
                    offered.iter().map(|played| game.shown(&heaps_of(&position.after(played))));
                assert_eq!(left.collect::<BTreeSet<_>>(), expected.wins, "{case}: {strategy}");
            }
        }
        formulas += 1;
        strategies += u64::from(strategy.is_some());
        if formulas == wanted {
            break;
        }
    }
    assert!(
        formulas == wanted && 4 * strategies > wanted,
        "{formulas} formulas, {strategies} strategies"
    );
}
