//! Moves, by every method and route: each is legal and reads back, and each whole list is whole.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use laststone::{Outcome, Position, Solver};
use serde_json::{Value, json};

use super::known::{
    euclid, fibonacci, gaps, hexadecimal, lasker, moore, octal, of_pairs, schwenk, share,
    staircase, subtraction, take_set, wythoff,
};
use super::plain::{Game, Last, State};
use super::random;
use crate::common;
use crate::common::server::Server;

/// The heaps that a move leaves and its operation, with the opponent's outcome after it.
type JudgedMove = ((Vec<i64>, Last), Outcome);

/// A position, with each legal move.
struct Case<'a> {
    server: &'a Server,
    game: &'a Game,
    state: State,
    moves: Vec<JudgedMove>,
    /// The reference knows each move's operation. Otherwise it knows only the heaps.
    has_operations: bool,
    /// The answer after each move, by the move's text. Most routes name the same moves.
    after_moves: RefCell<HashMap<String, Value>>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value}"))
}

fn heaps_of(value: &Value) -> Vec<i64> {
    list(value).iter().map(|heap| heap.as_i64().unwrap()).collect()
}

impl<'a> Case<'a> {
    fn new(server: &'a Server, game: &'a Game, state: State, moves: Vec<JudgedMove>) -> Self {
        Case { server, game, state, moves, has_operations: false, after_moves: RefCell::default() }
    }

    fn request(&self, more: Value) -> Value {
        let last = |last: Last| last.map(|(op, k)| format!("{op} {k}"));
        let State { heaps, second, prev, own_prev, spent, .. } = &self.state;
        let mut request = json!({
            "rules": self.game.text, "heaps": heaps, "prev": last(*prev), "own_prev": last(*own_prev),
            "turn": if *second { "second" } else { "first" }, "used": *spent > 0,
        });
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        request
    }

    fn ask(&self, question: &str, more: Value) -> Value {
        let request = self.request(more);
        let (status, answer) = self.server.ask(question, &request);
        assert_eq!(status, 200, "{question} {request}: {answer}");
        answer
    }

    /// Plays the move by its `text`. Gives the heaps that it leaves, and the opponent's outcome.
    fn play(&self, named: &Value) -> (Vec<i64>, Outcome) {
        let place = format!("{named} in {} at {:?}", self.game.text, self.state);
        let mut after_moves = self.after_moves.borrow_mut();
        let after = after_moves.entry(named["text"].to_string()).or_insert_with(|| {
            self.ask("solve", json!({"path": [named["text"]], "fields": "outcome"}))
        });
        let from = &self.state.heaps;
        let to = heaps_of(&after["heaps"]);
        assert!(!named["to"].is_array() || heaps_of(&named["to"]) == to, "{place}: {to:?}");

        let op = named["op"].as_str().unwrap();
        let amount = named["amount"].as_i64();
        assert_eq!(op == "move", amount.is_none(), "{place}");
        if let Some(index) = named["heap"].as_u64().map(|number| number as usize - 1) {
            let parts = &to[index..=index + to.len() - from.len()];
            assert_eq!([&from[..index], parts, &from[index + 1..]].concat(), to, "{place}");
            let left = amount.map(|k| match op {
                "take" => from[index] - k,
                "add" => from[index] + k,
                "multiply" => from[index] * k,
                _ => from[index] / k,
            });
            assert!(left.is_none_or(|left| left == parts.iter().sum::<i64>()), "{place}");
        } else {
            assert_eq!(op, "move", "{place}");
        }

        // A take from several heaps that uses just one is reported as the take that it is.
        let is_lone_take =
            |last: &Last| last.is_none() && op == "take" && self.game.text.contains("one or more");
        let is_it = |((heaps, last), outcome): &&JudgedMove| {
            *heaps == to
                && (!self.has_operations || *last == amount.map(|k| (op, k)) || is_lone_take(last))
                && after["outcome"] == json!(outcome)
        };
        let (_, outcome) = self.moves.iter().find(is_it).unwrap_or_else(|| panic!("{place}"));
        (to, *outcome)
    }

    /// The list has each move that `is_wanted`, under a name of its own, and no other.
    fn assert_whole(&self, listed: &Value, is_wanted: fn(Outcome) -> bool) {
        let place = format!("{} at {:?}: {listed}", self.game.text, self.state);
        // A take is known by what it leaves, but `divide by 2` is not `take 1`.
        let scaling = |op: &str, k: i64| ["multiply", "divide"].contains(&op).then_some(k);
        let wanted = self.moves.iter().filter(|(_, outcome)| is_wanted(*outcome));
        let wanted = wanted.map(|((to, last), outcome)| {
            (to.clone(), last.and_then(|(op, k)| scaling(op, k)), *outcome as u8)
        });
        let found = list(listed).iter().map(|named| {
            let (to, outcome) = self.play(named);
            assert!(is_wanted(outcome), "{named} in {place}");
            (
                to,
                named["amount"].as_i64().and_then(|k| scaling(named["op"].as_str().unwrap(), k)),
                outcome as u8,
            )
        });
        assert_eq!(found.collect::<BTreeSet<_>>(), wanted.collect(), "{place}");
        let texts: BTreeSet<_> = list(listed).iter().map(|named| named["text"].as_str()).collect();
        assert_eq!(texts.len(), list(listed).len(), "{place}");
    }

    /// Checks both kinds of list of winning moves, and gives the method that found them.
    fn check_solve(&self, mut options: Value) -> String {
        let merged = self.ask("solve", options.clone());
        for named in list(&merged["winning_moves"]) {
            assert_eq!(self.play(named).1, Outcome::Loss, "{named} in {}", self.game.text);
        }
        options["all_moves"] = true.into();
        let whole = self.ask("solve", options);
        assert_eq!(whole["more_moves"], false, "{whole}");
        self.assert_whole(&whole["winning_moves"], |left| left == Outcome::Loss);
        whole["method"].as_str().unwrap().into()
    }

    fn check_every_route(&self) -> [String; 3] {
        let board = self.ask("position", json!({}));
        if board["more_moves"] == false {
            self.assert_whole(&board["moves"], |_| true);
        }
        let tree = self.ask("tree", json!({"depth": 1}));
        for edge in list(&tree["edges"]) {
            let to = &tree["nodes"][edge["to"].as_u64().unwrap() as usize]["heaps"];
            assert_eq!(self.play(edge).0, heaps_of(to));
        }
        if !self.moves.is_empty() {
            let is_won = self.moves.iter().any(|(_, left)| *left == Outcome::Loss);
            let claim = self.ask("check", json!({"loses": "1"}));
            let mut best_moves = vec![self.ask("reply", json!({}))];
            if is_won {
                best_moves.push(claim["counterexample"]["move"].clone());
            }
            for best in &best_moves {
                assert_eq!(self.play(best).1 == Outcome::Loss, is_won, "{}", self.game.text);
            }
            self.play(&self.ask("reply", json!({"opponent": "easy"})));
        }
        // With no lengths to compute, a theorem finds the moves itself.
        [json!({}), json!({"fields": "moves"}), json!({"method": "search"})]
            .map(|o| self.check_solve(o))
    }

    /// Each move as it is printed in `language` reads back with the position that it leaves, and
    /// with no other.
    fn check_labels(&self, language: &str) {
        let board = self.ask("position", json!({"lang": language}));
        let after = |typed: Value| self.request(json!({"lang": language, "path": [typed]}));
        for named in list(&board["moves"]).iter().step_by(3) {
            let arrow = |to: &[i64]| {
                let heaps: Vec<String> = to.iter().map(i64::to_string).collect();
                json!(format!("{} → ({})", named["label"].as_str().unwrap(), heaps.join(", ")))
            };
            let mut to = heaps_of(&named["to"]);
            let expected = self.server.ask("position", &after(named["text"].clone()));
            for typed in [named["label"].clone(), arrow(&to)] {
                let found = self.server.ask("position", &after(typed.clone()));
                assert_eq!(found, expected, "{typed} in {} at {:?}", self.game.text, self.state);
            }
            to[0] += 1000;
            assert_eq!(self.server.ask("position", &after(arrow(&to))).0, 400, "{named}");
        }
    }

    /// The terminal's `moves` and `hint`, for a game that has not begun.
    fn check_terminal(&self) {
        let heaps = format!("{:?}", self.state.heaps);
        let arguments = ["play", &self.game.text, &heaps, "--opponent", "human", "--json"];
        let output = common::run_with_input(&arguments, "moves\nhint\n").stdout;
        let events: Vec<Value> = output.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
        if !self.moves.is_empty() {
            if events[1]["more_moves"] == false {
                self.assert_whole(&events[1]["moves"], |_| true);
            }
            self.play(&events[2]);
        }
    }
}

fn case<'a>(server: &'a Server, game: &'a Game, state: State, most: usize) -> Option<Case<'a>> {
    let moves = game.moves(&state).into_iter().zip(game.solve(&state, most)?.replies).collect();
    Some(Case::new(server, game, state, moves))
}

#[test]
fn random_games_name_and_list_their_moves_rightly() {
    let wanted = std::env::var("LASTSTONE_CASES").map_or(3000, |count| count.parse().unwrap()) / 10;
    let server = Server::start(&[]);
    let mut checked = 0;
    for seed in 2 << 32.. {
        let mut random = Rng::with_seed(seed);
        let state = super::random_start(&mut random);
        let game = random::game(&mut random, state.heaps.len());
        let Some(case) = case(&server, &game, state, 400) else { continue };
        let case = Case { has_operations: true, ..case };
        case.check_every_route();
        case.check_labels(["en", "pl", "ru"][checked % 3]);
        if case.state.opening && checked % 5 == 0 {
            case.check_terminal();
        }
        checked += 1;
        if checked == wanted {
            break;
        }
    }
}

/// Games with a theorem, by their names and typed in ways that move the stones differently, with
/// the most heaps that the theorem takes.
fn known_games(random: &mut Rng) -> Vec<(Game, usize)> {
    let splits = |text: &str, parts: fn(i64) -> Vec<Vec<i64>>| Game::of_heaps(text, parts);
    let in_row =
        |game: Game| Game { text: format!("ordered; {}", game.text), ordered: true, ..game };
    let kayles = splits("move n -> i,n-k-i for k in 1,2 for i in 0..n-k", |n| {
        (1..=2).flat_map(|k| (0..=n - k).map(move |i| vec![i, n - k - i])).collect()
    });
    let larger_first = splits("move n -> i,n-i for i in 1..n-1 if i > n-i", |n| {
        (n / 2 + 1..n).map(|i| vec![i, n - i]).collect()
    });
    let crossed_wythoff = of_pairs("nim; move a,b -> b-k,a-k for k in 1..a", |a, b| {
        (1..=a).map(|k| [a - k, b]).chain((1..=a.min(b)).map(|k| [b - k, a - k])).collect()
    });
    let crossed_euclid = of_pairs("move a,b -> b,a-k*b for k in 1..a/b", |a, b| {
        (1..=a).filter(|k| b > 0 && k * b <= a).map(|k| [b, a - k * b]).collect()
    });
    let typed_moore = "nim; move a,b -> i,j for i in 0..a-1 for j in 0..b-1";
    vec![
        (take_set(random).last_loses(random.bool()), 3),
        (hexadecimal(random), 2),
        (subtraction("take squares", |k| k.isqrt().pow(2) == k), 1),
        (subtraction("move n -> i for i in 0..n-1", |_| true), 3),
        (subtraction("move n -> n-2*k for k in 1..3", |k| [2, 4, 6].contains(&k)), 3),
        (octal(random), 3),
        (octal(random).last_loses(true), 3),
        (in_row(octal(random).last_loses(random.bool())), 3),
        (lasker(), 3),
        (in_row(lasker()), 3),
        (kayles.last_loses(random.bool()), 2),
        (in_row(larger_first.clone()), 3),
        (larger_first.last_loses(random.bool()), 3),
        (wythoff(), 2),
        (crossed_wythoff, 2),
        (euclid(), 2),
        (crossed_euclid, 2),
        (fibonacci(), 1),
        (schwenk(random), 1),
        (share(random).0, 3),
        (moore(random.usize(2..4)), 4),
        (in_row(moore(2)), 3),
        (Game { text: typed_moore.into(), ..moore(2) }, 3),
        (staircase(random), 4),
        (gaps(random), 4),
    ]
}

/// Heaps that are often equal, as that is where moves mirror one another.
fn start(random: &mut Rng, game: &Game, most_heaps: usize, largest: i64) -> State {
    let sizes = [(); 3].map(|()| random.i64(0..=largest));
    let count = random.usize(most_heaps.min(2)..=most_heaps);
    let mut heaps: Vec<_> = (0..count).map(|_| sizes[random.usize(..3)]).collect();
    // The theorem on gaps needs its heaps in order.
    if game.text.contains("-> a,") || game.text.contains("-> l,") {
        heaps.sort();
    }
    State::start(&heaps)
}

#[test]
fn every_theorem_names_and_lists_its_moves_rightly() {
    let server = Server::start(&[]);
    let mut random = Rng::with_seed(10);
    let mut methods = BTreeSet::new();
    for round in 0..8 {
        for (game, most_heaps) in known_games(&mut random) {
            let state = start(&mut random, &game, most_heaps, [30, 6, 5, 3][most_heaps - 1]);
            let Some(case) = case(&server, &game, state, 3000) else { continue };
            methods.extend(case.check_every_route());
            case.check_labels(["en", "pl", "ru"][round % 3]);
            case.check_terminal();
        }
    }
    let all = "euclid fibonacci gaps grundy misere-subtraction moore quotient schwenk search sieve staircase tame wythoff";
    let methods: Vec<String> = methods.into_iter().collect();
    assert_eq!(methods.join(" "), all);
}

/// Long runs of amounts are probed for a theorem's move, not walked. These games are too large for
/// the plain search, so its moves are judged by outcomes, which the other tests hold to it.
#[test]
fn a_theorems_moves_are_found_in_long_runs() {
    let server = Server::start(&[]);
    let mut random = Rng::with_seed(11);
    for _ in 0..6 {
        for (game, most_heaps) in known_games(&mut random) {
            // A misère quotient may be infinite.
            if game.misere && game.text.contains(['.', '>']) {
                continue;
            }
            let state = start(
                &mut random,
                &game,
                most_heaps.min(3),
                if game.text.contains("moore") { 45 } else { 150 },
            );
            let mut solver = Solver::new(&super::rules_of(&game));
            let judged = |(heaps, last): (Vec<i64>, Last)| {
                let mut child = Position::new(heaps.clone()).unwrap();
                if let Some((_, k)) = last {
                    child = child.with_prev(&k.to_string()).unwrap();
                }
                ((heaps, last), solver.outcome(&child))
            };
            let moves = game.moves(&state).into_iter().map(judged).collect();
            let case = Case::new(&server, &game, state, moves);
            assert_ne!(case.check_solve(json!({"fields": "moves"})), "search", "{}", game.text);
        }
    }
}
