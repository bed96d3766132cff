//! Every method against one independent plain search, on seeded random games.
//! `LASTSTONE_CASES=1000000` runs the comparison of random rule texts at that length, from
//! the seed `LASTSTONE_SEED`.

#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "part of it serves the commands' tests")
)]
mod known;
mod lessons;
mod many;
#[cfg(feature = "cli")]
mod moves;
mod patterns;
#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "part of it serves the commands' tests")
)]
mod plain;
mod random;
mod reading;
mod scores;
mod strategies;
#[cfg(feature = "cli")]
mod tables;
mod theorems;
#[cfg(feature = "cli")]
mod values;

use std::collections::BTreeSet;

use fastrand::Rng;
use laststone::{Budget, Outcome, Player, Position, Rules, Solution, Solver};

use self::plain::{Answer, Game, Mark, State};

fn rules_of(game: &Game) -> Rules {
    Rules::parse(&game.text).unwrap_or_else(|error| panic!("{}: {error}", game.text))
}

fn position_of(state: &State) -> Position {
    let mut position = Position::new(state.heaps.clone()).unwrap();
    if let Some((op, k)) = state.prev {
        position = position.with_prev(&format!("{op} {k}")).unwrap();
    }
    if let Some((op, k)) = state.own_prev {
        position = position.with_own_prev(&format!("{op} {k}")).unwrap();
    }
    if let Some(index) = state.marks.iter().position(|mark| mark.is_barred) {
        position = position.with_prev_heap(index + 1).unwrap();
    }
    if state.spent > 0 {
        position = position.with_used();
    }
    position = position.with_points(state.points[0], state.points[1]);
    position.with_turn(if state.second { Player::Second } else { Player::First })
}

fn heaps_of(position: &Position) -> Vec<i64> {
    position.heaps().iter().map(|heap| heap.to_u64().unwrap() as i64).collect()
}

fn wins_of(game: &Game, position: &Position, solution: &Solution) -> BTreeSet<Vec<i64>> {
    solution
        .winning_moves
        .iter()
        .map(|played| game.shown(&heaps_of(&position.after(played))))
        .collect()
}

/// The best move keeps the outcome, and takes one move off the length.
fn assert_plays_perfectly(
    solver: &mut Solver,
    position: &Position,
    solution: &Solution,
    case: &str,
) {
    let Some(best) = solver.best_move(position).unwrap() else {
        let is_over = solution.plies.is_none_or(|plies| plies == 0);
        assert!(is_over && solution.winning_moves.is_empty(), "{case}");
        return;
    };
    let left = solver.solve(&position.after(&best), 0);
    let expected = match solution.outcome {
        Outcome::Win => Outcome::Loss,
        Outcome::Loss => Outcome::Win,
        drawn => drawn,
    };
    assert_eq!(left.outcome, expected, "{case}: {best}");
    if let (Some(before), Some(after)) = (solution.plies, left.plies) {
        assert_eq!(before, after + 1, "{case}: {best}");
    }
}

/// Compares the usual route, the theorems' own move finders and plain search with `expected`.
/// Returns the usual route's solution.
fn assert_agrees(game: &Game, state: &State, expected: &Answer) -> Solution {
    let rules = rules_of(game);
    let position = position_of(state);
    let solver = || Solver::new(&rules);
    let solvers =
        [(solver().without_lengths(), false), (solver().search_only(), true), (solver(), true)];
    let solutions = solvers.map(|(mut solver, has_lengths)| {
        let solution = solver.solve(&position, usize::MAX);
        let case = format!("{} at {state:?}, by {:?}", game.text, solution.method);
        assert_eq!(solution.outcome, expected.outcome, "{case}");
        assert_eq!(solver.outcome(&position), expected.outcome, "{case}");
        assert_eq!(
            (wins_of(game, &position, &solution), solution.more_moves),
            (expected.wins.clone(), false),
            "{case}"
        );
        assert!(
            solution.plies == expected.plies || !has_lengths && solution.plies.is_none(),
            "{case}: {:?}",
            solution.plies
        );
        assert_plays_perfectly(&mut solver, &position, &solution, &case);
        solution
    });
    let [.., usual] = solutions;
    usual
}

fn random_start(random: &mut Rng) -> State {
    let count = random.usize(1..4);
    let heaps: Vec<i64> = (0..count).map(|_| random.i64(0..[16, 8, 5][count - 1])).collect();
    let mut state = State::start(&heaps);
    if random.u8(..6) == 0 {
        state.prev = Some((["take", "add"][random.usize(..2)], random.i64(1..4)));
        state.own_prev = random.bool().then(|| ("take", random.i64(1..4)));
        state.opening = false;
        state.second = random.bool();
        state.spent = if random.bool() { u32::MAX } else { 0 };
    }
    state
}

#[test]
fn random_rule_texts_agree_with_plain_search() {
    let wanted = std::env::var("LASTSTONE_CASES").map_or(3000, |count| count.parse().unwrap());
    let mut compared = 0;
    let mut outcomes = std::collections::HashSet::new();
    for seed in std::env::var("LASTSTONE_SEED").map_or(0, |seed| seed.parse().unwrap()).. {
        let mut random = Rng::with_seed(seed);
        let game = random::game(&mut random, 3);
        for _ in 0..3 {
            let mut state = random_start(&mut random);
            if game.no_repeat_heap && !state.opening {
                state.marks = vec![Mark { start_heap: 0, is_barred: true }];
            }
            let Some(expected) = game.solve(&state, 400) else { break };
            assert_agrees(&game, &state, &expected);
            outcomes.insert(expected.outcome);
            compared += 1;
        }
        if compared >= wanted {
            break;
        }
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn every_rule_text_prints_in_a_form_that_reads_back_the_same() {
    let typed = [
        "take (5-2), 7; take n-1",
        "move a,b -> a^(b),-a^2 for k in (-1)..1,(-2)",
        "first: fibonacci; staircase; 4.0",
        "once: wythoff; first: heap 2: once: take any except 2,odd divisors; no repeat heap; 8.3F",
        "move all,product -> all+index(product),product; second: draw if n in {1..9 except 4}",
        "multiply total-n,largest; divide total,n",
        "take 2^3^2, (2^3)^2 if not 1 < n < 5",
    ];
    let generated = (0..3000).map(|seed| random::game(&mut Rng::with_seed(seed), 3).text);
    let scored = (0..1000).map(|seed| random::game_for_points(&mut Rng::with_seed(seed), 3).0.text);
    for text in generated.chain(scored).chain(typed.map(String::from)) {
        let rules = Rules::parse(&text).unwrap();
        assert_eq!(Rules::parse(&rules.to_string()).as_ref(), Ok(&rules), "{text}");
    }
}

/// The move that matters is the last of more than any list of moves would hold.
#[test]
fn the_best_move_is_found_among_however_many() {
    for (rules, heap, best) in [
        ("take any; draw if n == 0; lose if n < 20000", "20000", "take 20000"),
        ("take any; draw if n == 0; lose if n < 10^17", "10^17", "take 100000000000000000"),
        ("take any if not prime(k); draw if n == 0; lose if n < 30000", "30000", "take 30000"),
        // Only the last move does not lose at once.
        (
            "take any; lose if n == 0 and prev > 1; lose if n in 2..29999; win if n == 0",
            "30000",
            "take 29999",
        ),
    ] {
        let mut solver = Solver::new(&Rules::parse(rules).unwrap());
        let found = solver.best_move(&heap.parse().unwrap()).unwrap().unwrap();
        assert_eq!(found.to_string(), best, "{rules}");
    }
}

#[test]
fn a_search_cut_short_is_right_or_unknown() {
    // The draw keeps the game finite for the reference, in a form that the solver cannot see through.
    let mut proved = 0;
    let mut unknown = 0;
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let take = random.i64(2..30);
        let add = random.i64(1..9);
        let goal = random.i64(0..40);
        let text = format!(
            "take {take}; add {add}; multiply 2; win if total == {goal}; draw if total/1000"
        );
        let mut game = Game::of_heaps(&text, move |n| {
            [n - take, n + add, 2 * n]
                .into_iter()
                .filter(|&left| left >= 0 && left != n)
                .map(|left| vec![left])
                .collect()
        });
        game.ends.push((std::rc::Rc::new(move |state| state.heaps[0] == goal), Outcome::Loss));
        game.ends.push((std::rc::Rc::new(|state| state.heaps[0] >= 1000), Outcome::Draw));
        let state = State::start(&[random.i64(0..70)]);
        let expected = game.solve(&state, 5000).unwrap();
        let budget = Budget::default().max_memory(random.usize(60_000..140_000));
        let solution =
            Solver::with_budget(&rules_of(&game), budget).solve(&position_of(&state), 100);
        if solution.outcome == Outcome::Unknown {
            unknown += 1;
            continue;
        }
        proved += 1;
        assert_eq!(solution.outcome, expected.outcome, "{} at {state:?}", game.text);
        assert!(
            solution.plies.is_none() || solution.plies == expected.plies,
            "{} at {state:?}",
            game.text
        );
        assert!(wins_of(&game, &position_of(&state), &solution).is_subset(&expected.wins));
    }
    assert!(proved > 10 && unknown > 10, "{proved} proved, {unknown} unknown");
}

/// Long runs of amounts are narrowed by the clause's inequalities before they are walked.
#[test]
fn narrowed_runs_lose_no_move() {
    let mut random = Rng::with_seed(6);
    for _ in 0..300 {
        let p = random.i64(1..5);
        let q = random.i64(-3..4);
        let r = random.i64(0..400);
        let text = format!(
            "move a,b -> a-{p}*k,b+({q})*k for k in -300..300 if k*b <= {r} and k > (a-900)/3; allow passes"
        );
        let a = random.i64(0..900);
        let b = random.i64(0..9);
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
        let state = State::start(&[a, b]);
        let position = Position::new([a, b]).unwrap();
        let expected: BTreeSet<_> =
            game.children(&state).iter().map(|child| game.shown(&child.heaps)).collect();
        let moves = rules_of(&game).moves(&position, usize::MAX, &Budget::default()).unwrap();
        let left = |played| game.shown(&heaps_of(&position.after(played)));
        assert_eq!(moves.iter().map(left).collect::<BTreeSet<_>>(), expected, "{text} at {a}, {b}");
    }
}
