//! Strategies against the reference: those that `pattern` and `explain` print are played against every
//! reply, from starts beyond those that they were fitted to, and `check` must find a spoilt one's fault.

use std::collections::HashSet;

use fastrand::Rng;
use laststone::api::{Check, Explain, Pattern};
use laststone::{Budget, Outcome, Rules, Solver};
use serde_json::{Value, json};

use super::plain::{Game, State, Values};
use super::random::{self, is_prime};
use super::{heaps_of, known, position_of, rules_of};

/// The reference gives up on a game with more states.
const MOST_STATES: usize = 3000;

fn stones(state: &State) -> i64 {
    state.heaps.iter().sum()
}

/// Plays a strategy in a game that the reference has solved.
struct Referee<'a> {
    game: &'a Game,
    strategy: Rules,
    values: Values,
}

impl Referee<'_> {
    fn outcome(&self, state: &State) -> Outcome {
        self.values.get(state).unwrap_or_else(|| &self.values[&self.game.sorted(state.clone())]).0
    }

    /// The states that the strategy's moves leave. It is an error if one of them is illegal, or
    /// gives the `aim` away.
    fn offers(
        &self,
        state: &State,
        taken: Option<i64>,
        aim: Outcome,
    ) -> Result<Vec<State>, String> {
        let mut position = position_of(state);
        // A strategy may read the last amount in a game that does not remember it.
        if let Some(taken) =
            taken.filter(|_| state.prev.is_none() && self.strategy.to_string().contains("prev"))
        {
            position = position.with_prev(&taken.to_string()).unwrap();
        }
        let legal = self.game.successors(state);
        let mut left = Vec::new();
        if legal.is_empty() {
            return Ok(left);
        }
        for played in self.strategy.moves(&position, usize::MAX, &Budget::default()).unwrap() {
            let heaps = self.game.shown(&heaps_of(&position.after(&played)));
            let keeps = |option: &&State| {
                [Outcome::Loss, aim].contains(&self.outcome(option))
                    && self.outcome(option) != Outcome::Win
            };
            let mut alike = legal.iter().filter(|option| self.game.shown(&option.heaps) == heaps);
            left.push(alike.find(keeps).ok_or(format!("{played} is bad at {state:?}"))?.clone());
        }
        if left.is_empty() {
            return Err(format!("it offers nothing at {state:?}"));
        }
        Ok(left)
    }

    /// Every position in which the strategy is at fault, in play from `start`.
    fn faults(&self, start: &State) -> Vec<String> {
        let outcome = self.outcome(start);
        let aim = if outcome == Outcome::Draw { outcome } else { Outcome::Win };
        let replies = |left: &State| {
            let with_amount = |reply: State| (Some((stones(left) - stones(&reply)).abs()), reply);
            self.game.successors(left).into_iter().map(with_amount).collect::<Vec<_>>()
        };
        let mut waiting =
            if outcome == Outcome::Loss { replies(start) } else { vec![(None, start.clone())] };
        let mut seen = HashSet::new();
        let mut faults = Vec::new();
        while let Some((taken, state)) = waiting.pop() {
            if !seen.insert((taken, state.clone())) {
                continue;
            }
            match self.offers(&state, taken, aim) {
                Ok(left) => waiting.extend(left.iter().flat_map(replies)),
                Err(fault) => faults.push(fault),
            }
        }
        faults
    }
}

/// `None` if the game is too large for the reference.
fn faults(game: &Game, strategy: &str, heaps: &[i64]) -> Option<Vec<String>> {
    let start = State::start(heaps);
    let values = game.values(&start, MOST_STATES)?;
    Some(Referee { game, strategy: Rules::parse(strategy).unwrap(), values }.faults(&start))
}

fn pattern(game: &Game, heap_count: usize) -> Value {
    let question = Pattern::new(&rules_of(game), "0.. ".repeat(heap_count).parse().unwrap());
    let budget = Budget::default().timeout(Some(std::time::Duration::from_millis(400)));
    question.run(&budget).map_or(Value::Null, |answer| json!(answer))
}

fn wanted(usual: usize) -> usize {
    std::env::var("LASTSTONE_CASES").map_or(usual, |count| count.parse::<usize>().unwrap() / 100)
}

/// Two heaps, with a few moves that each change both by constants.
fn vector_game(random: &mut Rng) -> Game {
    let steps: Vec<[i64; 2]> =
        (0..random.usize(1..4)).map(|_| [random.i64(1..4), random.i64(0..3)]).collect();
    let clauses: Vec<String> =
        steps.iter().map(|[a, b]| format!("move a,b -> a-{a},b-{b}")).collect();
    Game::new(&clauses.join("; "), move |state| {
        let both_ways = steps.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let left = both_ways.map(|[a, b]| vec![state.heaps[0] - a, state.heaps[1] - b]);
        left.filter(|heaps| heaps.iter().all(|&heap| heap >= 0))
            .map(|heaps| (heaps, None))
            .collect()
    })
}

/// A game of one of the kinds that have arguments, with its number of heaps.
fn classroom_game(random: &mut Rng) -> (Game, usize) {
    let (game, heap_count) = match random.u8(..6) {
        0 => return (super::lessons::game_with_targets(random), 1),
        1 | 2 => (vector_game(random), 2),
        3 => (unlisted_amounts(random), 1),
        _ => (known::take_set(random), 1),
    };
    (game.last_loses(random.u8(..3) == 0), heap_count)
}

/// A game whose amounts are no linear set.
fn unlisted_amounts(random: &mut Rng) -> Game {
    let base = random.i64(2..14);
    type Has = Box<dyn Fn(i64, i64) -> bool>;
    let sets: [(String, Has); 6] = [
        ("divisors".into(), Box::new(|n, k| n % k == 0)),
        ("proper divisors".into(), Box::new(|n, k| n % k == 0 && k < n)),
        ("odd divisors".into(), Box::new(|n, k| n % k == 0 && k % 2 == 1)),
        ("digits".into(), Box::new(|n, k| k < 10 && n.to_string().contains(&k.to_string()))),
        ("primes".into(), Box::new(|_, k| is_prime(k))),
        (format!("powers of {base}"), Box::new(move |_, k| base.pow(k.ilog(base)) == k)),
    ];
    let (name, has) = sets.into_iter().nth(random.usize(..6)).unwrap();
    let extra = random.i64(0..3);
    let must_leave = random.u8(..4) == 0;
    let text = format!(
        "take {name}{}{}",
        if extra > 0 { format!(",{extra}") } else { String::new() },
        if must_leave { " if k < n" } else { "" }
    );
    Game::of_heaps(&text, move |n| {
        let amounts = (1..=n - i64::from(must_leave)).filter(|&k| k == extra || has(n, k));
        amounts.map(|k| vec![n - k]).collect()
    })
}

#[test]
fn the_strategy_of_a_pattern_wins_beyond_its_sample() {
    let mut kinds = HashSet::new();
    let mut played = 0;
    for seed in 0.. {
        let random = &mut Rng::with_seed(seed);
        let heap_count = random.usize(1..3);
        let (game, heap_count) = if seed % 3 == 0 {
            (random::game(random, heap_count), heap_count)
        } else {
            classroom_game(random)
        };
        let found = pattern(&game, heap_count);
        let Some(strategy) = found["strategy"].as_str() else { continue };
        // The first examples have up to 96 stones in one heap, or 20 in each of two.
        let heaps: Vec<i64> = (0..heap_count)
            .map(|_| if heap_count == 1 { random.i64(150..250) } else { random.i64(22..32) })
            .collect();
        let Some(faults) = faults(&game, strategy, &heaps) else { continue };
        assert!(faults.is_empty(), "{} by {strategy}: {:?}", game.text, faults[0]);
        kinds.insert(found["argument"].to_string());
        played += 1;
        if played == wanted(70) {
            break;
        }
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn the_strategy_of_a_lesson_wins_from_its_start() {
    let mut played = 0;
    for seed in 0..wanted(120) as u64 {
        let random = &mut Rng::with_seed(seed);
        let (game, heap_count) = classroom_game(random);
        let heaps: Vec<i64> =
            (0..heap_count).map(|_| random.i64(1..[60, 12][heap_count - 1])).collect();
        let lesson = json!(
            Explain::new(&rules_of(&game), position_of(&State::start(&heaps)))
                .run(&Budget::default())
                .unwrap()
        );
        let Some(strategy) = lesson["strategy"].as_str() else { continue };
        let faults = faults(&game, strategy, &heaps).unwrap();
        assert!(faults.is_empty(), "{} at {heaps:?} by {strategy}: {:?}", game.text, faults[0]);
        played += 1;
    }
    assert!(played > wanted(120) / 2, "only {played} lessons had a strategy");
}

#[test]
fn check_finds_the_smallest_fault_of_a_guessed_strategy() {
    let mut verdicts = [0, 0];
    for seed in 0..wanted(150) as u64 {
        let random = &mut Rng::with_seed(seed);
        let game = known::take_set(random).last_loses(random.bool());
        let found = pattern(&game, 1)["strategy"].take();
        let (offset, modulus, size) = (random.i64(0..2), random.i64(2..8), random.i64(1..40));
        let strategy = match (found.as_str(), random.u8(..3)) {
            (Some(right), 0) => right.to_owned(),
            (Some(right), 1) => format!("{right}; take {modulus} if n == {size}"),
            _ => format!("take (n-{offset})%{modulus}"),
        };
        let is_open = random.bool();
        let mut check =
            Check::new(&rules_of(&game), if is_open { "0.." } else { "0..60" }.parse().unwrap());
        check.options.strategy = Some(strategy.clone());
        let answer =
            check.run(&Budget::default().timeout(Some(std::time::Duration::from_secs(2)))).unwrap();

        let values = game.values(&State::start(&[60]), MOST_STATES).unwrap();
        let mut referee =
            Referee { game: &game, strategy: Rules::parse(&strategy).unwrap(), values };
        let is_wrong = |size: &i64| {
            let start = State::start(&[*size]);
            referee.values.extend(game.values(&start, MOST_STATES).unwrap());
            referee.outcome(&start) == Outcome::Win
                && referee.offers(&start, None, Outcome::Win).is_err()
        };
        let expected = (0..=60).find(is_wrong);
        let fault = answer.counterexample.as_ref().map(|found| heaps_of(&found.position)[0]);
        assert_eq!(fault.filter(|&size| size <= 60), expected, "{} by {strategy}", game.text);
        verdicts[usize::from(answer.holds() == Some(true))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > wanted(150) / 8), "{verdicts:?}");
}

#[test]
fn a_sandwich_agrees_with_plain_search() {
    let mut proved = 0;
    for seed in 0..wanted(60) as u64 {
        let random = &mut Rng::with_seed(seed);
        let game = unlisted_amounts(random).last_loses(random.bool());
        let budget = Budget::default().timeout(Some(std::time::Duration::from_millis(200)));
        let mut solver = Solver::with_budget(&rules_of(&game), budget).without_lengths();
        if solver.outcome(&"10^18+7".parse().unwrap()) == Outcome::Unknown {
            continue;
        }
        // The solver now answers by what it has proved.
        solver.set_timeout(None);
        for (state, (outcome, _)) in
            game.values(&State::start(&[random.i64(250..300)]), MOST_STATES).unwrap()
        {
            assert_eq!(solver.outcome(&position_of(&state)), outcome, "{} at {state:?}", game.text);
        }
        proved += 1;
    }
    assert!(proved > wanted(60) / 3, "only {proved} were proved");
}
