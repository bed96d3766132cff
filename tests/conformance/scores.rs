//! Games for points, against a plain minimax.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use laststone::{Budget, Int, Method, Outcome, Position, Rules, Solver};

use super::plain::{Game, Mark, State};
use super::random::{game_for_points, pick};
use super::{assert_agrees, heaps_of, position_of, random_start, rules_of, wins_of};

fn cases(usual: u64) -> u64 {
    std::env::var("LASTSTONE_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn outcome_of(margin: i64) -> Outcome {
    [Outcome::Loss, Outcome::Draw, Outcome::Win][(margin.signum() + 1) as usize]
}

/// Compares the usual route and plain search with the minimax. `false` if play can go on for ever.
fn assert_margins_agree(game: &Game, state: &State) -> bool {
    let mut known = HashMap::new();
    let rules = rules_of(game);
    let position = position_of(state);
    let case = format!("{} at {state:?}", game.text);
    let Some(margin) = game.margin(state, &mut known) else {
        let solution = Solver::new(&rules).solve(&position, 1);
        assert_eq!((solution.outcome, solution.margin), (Outcome::Unknown, None), "{case}");
        return false;
    };
    let left_by = |is_kept: &dyn Fn(i64) -> bool| -> BTreeSet<_> {
        let children = game.children(state).into_iter();
        let kept = children.filter(|child| is_kept(-known[child].unwrap()));
        kept.map(|child| game.shown(&child.heaps)).collect()
    };
    for mut solver in [Solver::new(&rules), Solver::new(&rules).search_only()] {
        let solution = solver.solve(&position, usize::MAX);
        assert_eq!(solution.margin, Some(margin.into()), "{case}");
        assert_eq!(solution.outcome, outcome_of(margin), "{case}");
        assert!(!solution.more_moves && !solution.more_best_moves, "{case}");
        assert_eq!(wins_of(game, &position, &solution), left_by(&|given| given > 0), "{case}");
        let best = solution.best_moves.iter().map(|played| position.after(played));
        let best: BTreeSet<_> = best.map(|left| game.shown(&heaps_of(&left))).collect();
        assert_eq!(best, left_by(&|given| given == margin), "{case}");
        for played in solution.best_moves.iter().chain(&solver.best_move(&position).unwrap()) {
            let reply = solver.solve(&position.after(played), 0).margin;
            assert_eq!(reply, Some((-margin).into()), "{case}: {played}");
        }
    }
    true
}

#[test]
fn random_games_for_points_agree_with_plain_minimax() {
    let [mut with_margins, mut others] = [0; 2];
    for seed in std::env::var("LASTSTONE_SEED").map_or(0, |seed| seed.parse().unwrap()).. {
        let mut random = Rng::with_seed(seed);
        let (game, has_margins) = game_for_points(&mut random, 3);
        for _ in 0..3 {
            let mut state = random_start(&mut random);
            if game.no_repeat_heap && !state.opening {
                state.marks = vec![Mark { start_heap: 0, is_barred: true }];
            }
            if random.u8(..3) == 0 {
                state.points = [random.i64(0..6), random.i64(0..6)];
            }
            let Some(expected) = game.solve(&state, 600) else { break };
            if has_margins {
                with_margins += u64::from(assert_margins_agree(&game, &state));
            } else {
                assert_eq!(assert_agrees(&game, &state, &expected).margin, None);
                others += 1;
            }
        }
        if with_margins + others >= cases(2000) {
            break;
        }
    }
    assert!(with_margins.min(others) > cases(2000) / 5);
}

/// A clause that takes from `low` to `high` stones, with its points for the heap and the amount.
struct Take {
    text: String,
    low: usize,
    high: usize,
    score: Box<dyn Fn(i64, i64) -> i64>,
}

fn random_take(random: &mut Rng) -> Take {
    let low = random.usize(1..9);
    let high = low + pick(random, &[0, 0, 0, 1, 2, 5, 40]);
    let (p, q) = (random.i64(-3..6), random.i64(2..5));
    let (text, score): (String, Box<dyn Fn(i64, i64) -> i64>) = match random.u8(..10) {
        0 => (format!("{p}"), Box::new(move |_, _| p)),
        1 => (format!("{q}*k+({p})"), Box::new(move |_, k| q * k + p)),
        2 => (format!("k+n%{q}"), Box::new(move |n, k| k + n % q)),
        3 => ("n-k".into(), Box::new(|n, k| n - k)),
        4 => (format!("k+({p})*(n > 5000)"), Box::new(move |n, k| k + p * i64::from(n > 5000))),
        5 => (format!("n/{q}"), Box::new(move |n, _| n / q)),
        6 => (format!("k*k%{q}+k*k"), Box::new(move |_, k| k * k % q + k * k)),
        _ => ("k".into(), Box::new(|_, k| k)),
    };
    Take { text: format!("take {low}..{high} score {text}"), low, high, score }
}

#[test]
fn margins_that_are_proved_by_stretches_are_those_of_a_loop() {
    const LARGEST: usize = 100_000;
    let games = cases(3000) / 20;
    let mut proved = 0;
    for seed in 0..games {
        let mut random = Rng::with_seed(seed);
        let takes: Vec<_> = (0..random.usize(1..4)).map(|_| random_take(&mut random)).collect();
        let goal = pick(&mut random, &[1, 1, -1]);
        let mut margins = Vec::new();
        for n in 0..=LARGEST {
            let of_clause = |take: &Take| {
                let amounts = take.low..=take.high.min(n);
                amounts.map(|k| goal * (take.score)(n as i64, k as i64) - margins[n - k]).max()
            };
            margins.push(takes.iter().filter_map(of_clause).max().unwrap_or(0));
        }
        let mut texts: Vec<&str> = takes.iter().map(|take| &take.text[..]).collect();
        texts.extend((goal < 0).then_some("fewest points wins"));
        let text = texts.join("; ");
        let mut solver = Solver::new(&Rules::parse(&text).unwrap());
        let mut is_by_stretches = false;
        for size in (0..30).map(|round| LARGEST - random.usize(..=LARGEST * round / 29)) {
            let solution = solver.solve(&Position::new([size as i64]).unwrap(), 1);
            assert_eq!(solution.margin, Some(margins[size].into()), "{text} at {size}");
            is_by_stretches |= solution.method == Some(Method::Stretches);
        }
        proved += u64::from(is_by_stretches);
    }
    assert!(proved > games * 3 / 4, "{proved} of {games}");
}

#[test]
fn intervals_of_a_row_have_the_margins_that_search_finds() {
    let clauses = [
        "leftmost: take all score k",
        "rightmost: take all score k",
        "rightmost: take all score total-k",
        "leftmost: take all score total-k",
        "leftmost: move a,b -> 0,0 score a+b",
        "leftmost: move a,b,c -> 0,0,0 score a*b-c",
        "leftmost: take all if k%2 == 1 score k+index",
        "rightmost: take all if total%3 != 0 score 10/(k-2)",
        "first: leftmost: take all score count(n > 4)",
        "second: rightmost: take all score sum(n%3)-k",
        "rightmost: take all",
    ];
    for seed in 0..cases(3000) / 4 {
        let mut random = Rng::with_seed(seed);
        let mut texts = vec!["ordered", pick(&mut random, &clauses[..10])];
        texts.extend((0..random.usize(..3)).map(|_| pick(&mut random, &clauses)));
        texts.extend(random.bool().then_some("fewest points wins"));
        let text = texts.join("; ");
        let rules = Rules::parse(&text).unwrap();
        let least = i64::from(random.u8(..4) > 0);
        let coins: Vec<i64> = (0..random.usize(1..30)).map(|_| random.i64(least..10)).collect();
        let mut position = Position::new(coins.clone()).unwrap();
        let mut solver = Solver::new(&rules);
        let mut known = HashMap::new();
        loop {
            let solution = solver.solve(&position, usize::MAX);
            let expected = minimax(&rules, &position, &mut known);
            assert_eq!(solution.margin, Some(expected), "{text} at {position} from {coins:?}");
            let moves = rules.moves(&position, usize::MAX, &Budget::default()).unwrap();
            if moves.is_empty() {
                break;
            }
            position = position.after(&moves[random.usize(..moves.len())]);
        }
    }
}

/// By the library's own moves, which the random games compare with the reference.
fn minimax(rules: &Rules, position: &Position, known: &mut HashMap<Position, Int>) -> Int {
    let [mover, other] = position.points();
    let goal = if rules.to_string().contains("fewest") { -1 } else { 1 };
    let level = position.clone().with_points(0, 0);
    if !known.contains_key(&level) {
        let moves = rules.moves(&level, usize::MAX, &Budget::default()).unwrap();
        let given = moves.iter().map(|played| -&minimax(rules, &level.after(played), known));
        let best = given.max().unwrap_or_default();
        known.insert(level.clone(), best);
    }
    (mover - other) * goal + &known[&level]
}

#[test]
fn games_that_read_the_points_are_proved_at_every_size() {
    for (top, modulus) in [(2, 2), (3, 2), (4, 2), (5, 2), (3, 3), (4, 3)] {
        let text = format!(
            "take 1..{top} score k; win if total == 0 and mine%{modulus} == 0; lose if total == 0"
        );
        // By the heap, and the remainders of the mover's and the other's points.
        let mut wins = vec![[[false, true, true]; 3]];
        for n in 1..=60_000 {
            let has_win = |mover: usize, other: usize| {
                (1..=top.min(n)).any(|k| !wins[n - k][other][(mover + k) % modulus])
            };
            wins.push([0, 1, 2].map(|mover| [0, 1, 2].map(|other| has_win(mover, other))));
        }
        let period =
            (1..200).find(|period| wins[1000..1200] == wins[1000 + period..1200 + period]).unwrap();
        let mut solver = Solver::new(&Rules::parse(&text).unwrap());
        for (n, by_points) in wins.iter().enumerate().skip(60_000 - period) {
            let far = Int::from(n as i64) + Int::from(10i64.pow(16)) * period as i64;
            let position = Position::new([far]).unwrap().with_points(7, 12);
            let expected = by_points[7 % modulus][12 % modulus];
            assert_eq!(solver.outcome(&position) == Outcome::Win, expected, "{text} at {n}");
            assert_ne!(solver.outcome(&position), Outcome::Unknown, "{text} at {n}");
        }
    }
}
