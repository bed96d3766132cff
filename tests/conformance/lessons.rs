//! What lessons say, against the reference: the closing rule is read from its words and followed
//! against every reply, and a table that promises every move has them all.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use fastrand::Rng;
use laststone::api::Explain;
use laststone::{Budget, Outcome};
use serde_json::{Value, json};

use super::plain::{Game, State, Values};
use super::reading::{Choice, Reading, read};
use super::{known, position_of, random, rules_of};

/// The reference gives up on a game with more states.
const MOST_STATES: usize = 400;

/// How far the opponent's replies from a state have been followed.
enum Replies {
    InProgress,
    AllPlayed,
}

/// A pupil who does exactly what a lesson says, in every way that its words allow.
struct Pupil<'a> {
    game: &'a Game,
    reading: Reading,
    values: &'a Values,
    /// The states that the pupil has left to the opponent, each with the pupil's aim.
    left: HashMap<(State, Outcome), Replies>,
    grundy_values: RefCell<HashMap<State, Option<u64>>>,
}

impl<'a> Pupil<'a> {
    fn new(game: &'a Game, reading: Reading, values: &'a Values) -> Self {
        Pupil { game, reading, values, left: HashMap::new(), grundy_values: RefCell::default() }
    }

    fn grundy(&self, state: &State) -> u64 {
        self.game.value(state, &mut self.grundy_values.borrow_mut()).unwrap()
    }

    fn is_over(&self, state: &State) -> bool {
        self.game.successors(state).is_empty()
    }

    fn value(&self, state: &State) -> (Outcome, Option<u64>) {
        *self.values.get(state).unwrap_or_else(|| &self.values[&self.game.sorted(state.clone())])
    }

    /// The pupil is to move at `from`, and the opponent was at `earlier`.
    fn answer(
        &mut self,
        earlier: Option<&State>,
        from: &State,
        aim: Outcome,
    ) -> Result<(), String> {
        let outcome = self.value(from).0;
        if outcome != aim && outcome != Outcome::Win {
            return Err(format!("it does not get a {aim} at {from:?}"));
        }
        let allows = &self.reading.allows;
        let options = self.game.successors(from);
        let wins = |left: &State| self.value(left) == (Outcome::Loss, Some(0));
        if options.is_empty() || self.reading.finishes && options.iter().any(wins) {
            return Ok(());
        }
        let values = options.iter().map(|left| self.value(left));
        let nearest =
            values.filter(|value| value.0 == Outcome::Loss).flat_map(|value| value.1).min();
        let grundy = &|state: &State| self.grundy(state);
        let allowed: Vec<&State> = options
            .iter()
            .filter(|left| !self.reading.is_careful || !self.is_over(left) || wins(left))
            .filter(|left| {
                allows(&Choice { earlier, from, left, value: self.value(left), nearest, grundy })
            })
            .collect();
        if allowed.is_empty() {
            return Err(format!("it gets stuck at {from:?}"));
        }
        allowed.into_iter().try_for_each(|left| self.leave(left, aim))
    }

    fn leave(&mut self, left: &State, aim: Outcome) -> Result<(), String> {
        let outcome = self.value(left).0;
        if outcome != Outcome::Loss && (outcome, aim) != (Outcome::Draw, Outcome::Draw) {
            return Err(format!("it leaves the opponent a {outcome} at {left:?}"));
        }
        let key = (left.clone(), aim);
        match self.left.get(&key) {
            Some(Replies::InProgress) if aim == Outcome::Win => {
                return Err(format!("it comes back to {left:?}"));
            }
            Some(_) => return Ok(()),
            None => self.left.insert(key.clone(), Replies::InProgress),
        };
        for reply in self.game.successors(left) {
            self.answer(Some(left), &reply, aim)?;
        }
        self.left.insert(key, Replies::AllPlayed);
        Ok(())
    }
}

/// Whether the winner can ever make a move that does not keep the win.
fn can_go_wrong(game: &Game, values: &Values, lost: &State) -> bool {
    let mut met = vec![lost.clone()];
    let mut next = 0;
    while let Some(state) = met.get(next).cloned() {
        next += 1;
        for child in game.children(&state) {
            if values[&state].0 == Outcome::Win && values[&child].0 != Outcome::Loss {
                return true;
            }
            if !met.contains(&child) {
                met.push(child);
            }
        }
    }
    false
}

fn heaps_in(text: &str) -> Vec<i64> {
    let heaps = text.split(" (").next().unwrap();
    heaps.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

/// In a game that sees only the heaps, a table of replies has every move of each of its positions.
fn assert_has_every_reply(game: &Game, lesson: &Value) {
    let mut sections = lesson["sections"].as_array().unwrap().iter();
    let Some(strategy) = sections.find(|section| section["topic"] == "strategy") else { return };
    let blocks = strategy["blocks"].as_array().unwrap();
    let Some(table) = blocks.iter().find(|block| block["type"] == "table") else { return };
    if strategy.to_string().contains("the answers to a few") {
        return;
    }
    let rows: Vec<Vec<String>> = serde_json::from_value(table["rows"].clone()).unwrap();
    for round in rows.chunk_by(|_, next| next[0].is_empty()) {
        let left = |row: &Vec<String>| heaps_in(row[1].split("→ ").nth(1).unwrap());
        let listed: BTreeSet<Vec<i64>> = round.iter().map(left).collect();
        let moves = game.moves(&State::start(&heaps_in(&round[0][0])));
        assert_eq!(listed, moves.into_iter().map(|(heaps, _)| heaps).collect(), "{}", game.text);
    }
}

/// In a game on one heap that sees nothing else, each move in the tables is legal, and one that is
/// said to win does.
fn assert_tables_have_right_moves(game: &Game, lesson: &Value) {
    let sections = lesson["sections"].as_array().unwrap().iter();
    let blocks = sections.flat_map(|section| section["blocks"].as_array().unwrap());
    for table in blocks.filter(|block| block["header"][2] == "Why") {
        let rows: Vec<Vec<String>> = serde_json::from_value(table["rows"].clone()).unwrap();
        for row in rows.iter().filter(|row| row[1] == "wins") {
            let Some((_, left)) = row[2].split_once("→ ") else { continue };
            let answer = game.solve(&State::start(&heaps_in(&row[0])), MOST_STATES).unwrap();
            assert!(answer.wins.contains(&game.shown(&heaps_in(left))), "{}: {row:?}", game.text);
        }
    }
}

struct CheckedLesson {
    lesson: Value,
    /// The closing rule is of a kind that [`read`] knows, so the pupil has followed it.
    is_read: bool,
}

/// `None` if there is no rule to check, as the game is over or too large.
fn check_lesson(game: &Game, heaps: &[i64]) -> Option<CheckedLesson> {
    let start = State::start(heaps);
    let values = &game.values(&start, MOST_STATES)?;
    if game.successors(&start).is_empty() {
        return None;
    }
    let answer =
        Explain::new(&rules_of(game), position_of(&start)).run(&Budget::default()).unwrap();
    let text = answer.to_string();
    let case = format!("{} at {heaps:?}:\n{text}", game.text);
    let outcome = values[&start].0;
    if outcome == Outcome::Loss {
        let expected = can_go_wrong(game, values, &start);
        assert!(expected || !text.contains("hope for a mistake"), "{case}");
        assert!(!expected || !text.contains("cannot go wrong"), "{case}");
    }
    let motto = text.trim_end().rsplit_once("To remember: ").expect(&case).1;
    let Some(reading) = read(motto) else {
        return Some(CheckedLesson { lesson: json!(answer), is_read: false });
    };
    let mut pupil = Pupil::new(game, reading, values);
    let followed = match outcome {
        Outcome::Loss => pupil.leave(&start, Outcome::Win),
        _ => pupil.answer(None, &start, outcome),
    };
    followed.unwrap_or_else(|fault| panic!("{fault}, in {case}"));
    Some(CheckedLesson { lesson: json!(answer), is_read: true })
}

/// Checks lessons for the games that `draw` makes, of which the reader must understand most.
fn check_lessons(
    usual: usize,
    draw: impl Fn(&mut Rng) -> (Game, Vec<i64>),
    also: fn(&Game, &Value),
) {
    let wanted = std::env::var("LASTSTONE_CASES").map_or(usual, |count| count.parse().unwrap());
    let lessons = (0..).filter_map(|seed| {
        let (game, heaps) = draw(&mut Rng::with_seed(seed));
        let CheckedLesson { lesson, is_read } = check_lesson(&game, &heaps)?;
        also(&game, &lesson);
        Some(is_read)
    });
    let read = lessons.take(wanted).filter(|&is_read| is_read).count();
    assert!(3 * read > 2 * wanted, "only {read} of {wanted} rules were read");
}

fn small_heaps(random: &mut Rng) -> Vec<i64> {
    let count = [1, 1, 2, 2, 3][random.usize(..5)];
    (0..count).map(|_| random.i64(0..[24, 8, 5][count - 1])).collect()
}

#[test]
fn closing_rules_are_right_in_random_games_of_every_kind() {
    let draw = |random: &mut Rng| {
        let heaps = small_heaps(random);
        (random::game(random, heaps.len()), heaps)
    };
    check_lessons(150, draw, |_, _| {});
}

#[test]
fn lessons_for_the_classic_games_have_right_rules_and_every_reply() {
    let draw = |random: &mut Rng| {
        let game = match random.u8(..8) {
            0 => known::wythoff(),
            1 | 2 => known::octal(random),
            _ => known::take_set(random),
        };
        (game.last_loses(random.u8(..3) == 0), small_heaps(random))
    };
    check_lessons(120, draw, assert_has_every_reply);
}

/// One heap, with steps down and up, a ceiling, and targets that can often be jumped.
pub fn game_with_targets(random: &mut Rng) -> Game {
    let top = random.i64(20..60);
    let is_race = random.u8(..3) == 0;
    let most = random.i64(2..5);
    let mut steps: Vec<i64> = (1..=most).filter(|_| random.u8(..5) > 0).collect();
    steps.push(if random.bool() { most } else { random.i64(5..12) });
    let mut text = if is_race {
        format!("add {} if n+k <= {top}", listed(&steps))
    } else {
        format!("take {}", listed(&steps))
    };
    let can_return = random.u8(..6) == 0;
    if can_return {
        text += if is_race { "; take 1 if odd" } else { "; add 1 if odd" };
    }
    let sign = if is_race { 1 } else { -1 };
    let mut game = Game::of_heaps(&text, move |n| {
        let forward = steps.iter().map(|step| n + sign * step).filter(|&to| !is_race || to <= top);
        let back = (can_return && n % 2 == 1).then_some(n - sign);
        forward.chain(back).filter(|&to| to >= 0).map(|to| vec![to]).collect()
    });
    let mut low = 0;
    for _ in 0..random.usize(..3) {
        let (verdict, outcome) =
            [("win", Outcome::Loss), ("lose", Outcome::Win), ("draw", Outcome::Draw)]
                [random.usize(..3)];
        low += random.i64(0..top / 2) * i64::from(is_race || random.bool());
        let sizes = low..=low + [0, 2, 4][random.usize(..3)];
        game.text += &format!("; {verdict} if total in {}..{}", sizes.start(), sizes.end());
        low = sizes.end() + 1;
        game.ends.push((Rc::new(move |state| sizes.contains(&state.heaps.iter().sum())), outcome));
    }
    game.last_loses(random.u8(..4) == 0)
}

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn closing_rules_are_right_in_races_and_where_a_target_can_be_jumped() {
    let draw = |random: &mut Rng| {
        let heaps = match random.u8(..6) {
            0 => vec![0],
            1 => vec![0, random.i64(0..12)],
            _ => vec![random.i64(0..60)],
        };
        (game_with_targets(random), heaps)
    };
    check_lessons(200, draw, |game, lesson| {
        assert_has_every_reply(game, lesson);
        assert_tables_have_right_moves(game, lesson);
    });
}

#[test]
fn the_pupil_finds_a_rule_that_loses_gets_stuck_or_never_ends() {
    let game = Game::of_heaps("take 1..3; add 1 if odd", |n| {
        let mut options = vec![n - 3, n - 2, n - 1];
        if n % 2 == 1 {
            options.push(n + 1);
        }
        options.into_iter().filter(|&left| left >= 0).map(|left| vec![left]).collect()
    });
    let start = State::start(&[8]);
    let values = &game.values(&start, MOST_STATES).unwrap();
    for (motto, fault) in [
        ("always leave an even number of stones.", "leaves the opponent a win"),
        ("always leave one of these sizes: 4.", "gets stuck"),
        ("always leave a multiple of 4.", "comes back"),
    ] {
        let reading = read(motto).unwrap();
        let mut pupil = Pupil::new(&game, reading, values);
        assert!(pupil.leave(&start, Outcome::Win).unwrap_err().contains(fault), "{motto}");
    }
}
