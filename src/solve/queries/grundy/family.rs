//! Families of games, such as `0.???` or `take 1,m`, and running one on several threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};

use crate::rules::OctalCode;
use crate::rules::lets::{Assignment, Variants};
use crate::{Budget, Error, Rules, phrase};

/// With more blanks in a code, its games could not be counted in 64 bits.
const MOST_BLANKS: usize = 20;
/// The most digits after the point of a code.
const MOST_PLACES: usize = 255;

/// Part `index` of `count`, from 0: every `count`-th game, so that hard neighbours are spread out.
#[derive(Clone, Copy, Debug)]
struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Reads `I/N`, where I counts from 1.
    fn parse(text: &str) -> Option<Shard> {
        let (number, count) = text.split_once('/')?;
        let number: u64 = number.trim().parse().ok()?;
        let count: u64 = count.trim().parse().ok()?;
        (1..=count).contains(&number).then(|| Shard { index: number - 1, count })
    }
}

/// One place of a code with blanks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Digit(u8),
    /// `?`, which stands for any octal digit.
    Blank,
}

/// An octal code with blanks. The place before the point comes first.
struct Blanks(Vec<Place>);

impl Blanks {
    fn parse(pattern: &str) -> Result<Blanks, Error> {
        let Some(places) = Blanks::places(pattern) else {
            let cause = phrase!("error-survey-pattern", found = pattern);
            return Err(Error::new(cause).hint(phrase!("hint-survey-pattern")));
        };
        let blanks = places.iter().filter(|&&place| place == Place::Blank).count();
        if blanks > MOST_BLANKS || places.len() > MOST_PLACES + 1 {
            let cause = phrase!("error-survey-size", blanks = MOST_BLANKS, places = MOST_PLACES);
            return Err(Error::new(cause));
        }
        Ok(Blanks(places))
    }

    fn places(pattern: &str) -> Option<Vec<Place>> {
        let (whole, rest) = pattern.trim().split_once(['.', ','])?;
        let whole = if whole.is_empty() { "0" } else { whole };
        if !["0", "4", "8", "?"].contains(&whole) || rest.is_empty() {
            return None;
        }
        let place = |character: char| match character {
            '?' => Some(Place::Blank),
            _ => Some(Place::Digit(character.to_digit(16)? as u8)),
        };
        whole.chars().chain(rest.chars()).map(place).collect()
    }

    /// How many digits a place can hold. Before the point they are 0 and 4.
    fn choices(place: usize) -> u64 {
        if place == 0 { 2 } else { 8 }
    }

    fn len(&self) -> u64 {
        (0..self.0.len())
            .filter(|&place| self.0[place] == Place::Blank)
            .map(Blanks::choices)
            .product()
    }

    /// The code at an index below [`Self::len`]. Its name has as many places as the pattern.
    fn code(&self, mut index: u64) -> (String, OctalCode) {
        let mut digits = vec![0; self.0.len()];
        for (place, digit) in digits.iter_mut().enumerate().rev() {
            *digit = match self.0[place] {
                Place::Digit(digit) => digit,
                Place::Blank => {
                    let choices = Blanks::choices(place);
                    let choice = index % choices;
                    index /= choices;
                    (choice * 8 / choices) as u8
                }
            };
        }
        let mut name: String = digits
            .iter()
            .map(|&digit| char::from(b"0123456789ABCDEF"[usize::from(digit)]))
            .collect();
        name.insert(1, '.');
        (name, OctalCode::new(digits))
    }
}

enum Games {
    Codes(Blanks),
    Rules(Variants),
}

/// The games that a pattern stands for and that fall in a shard, with the last blank or name
/// varying fastest.
pub(crate) struct Family {
    games: Games,
    shard: Shard,
}

pub(crate) enum Moves {
    /// An octal code needs no rules to be compiled, which would take longer than most studies.
    Octal(OctalCode),
    Rules(Rules),
}

/// One game of a family.
pub(crate) struct Member {
    pub name: String,
    pub assignment: Assignment,
    pub moves: Moves,
}

impl Family {
    /// Without `lets`, the pattern is a code with blanks. With them it is a rule text that has
    /// their names in it.
    ///
    /// A text that `is_stored` comes from a file that this program wrote. It is read literally, and
    /// is not refused for having a second reading.
    pub fn parse(
        pattern: &str,
        lets: &[String],
        shard: &str,
        is_stored: bool,
    ) -> Result<Family, Error> {
        let no_shard = || Error::bad_option("shard", shard, phrase!("hint-survey-shard"));
        let shard = Shard::parse(shard).ok_or_else(no_shard)?;
        if lets.is_empty() {
            return Ok(Family { games: Games::Codes(Blanks::parse(pattern)?), shard });
        }
        let variants = Variants::new(pattern, lets)?.stored(is_stored);
        // A text that cannot be read is refused now, and not game by game.
        variants.first()?;
        Ok(Family { games: Games::Rules(variants), shard })
    }

    /// The first game of the whole family, of whatever shard.
    pub fn sample(&self) -> Result<Member, Error> {
        self.game(0)
    }

    pub fn len(&self) -> u64 {
        let all = match &self.games {
            Games::Codes(blanks) => blanks.len(),
            Games::Rules(variants) => variants.len(),
        };
        all.saturating_sub(self.shard.index).div_ceil(self.shard.count)
    }

    /// The game at an index below [`Self::len`].
    pub fn member(&self, index: u64) -> Result<Member, Error> {
        self.game(index * self.shard.count + self.shard.index)
    }

    fn game(&self, index: u64) -> Result<Member, Error> {
        match &self.games {
            Games::Codes(blanks) => {
                let (name, code) = blanks.code(index);
                let moves = if code.is_hexadecimal() {
                    Moves::Rules(Rules::parse(&name)?)
                } else {
                    Moves::Octal(code)
                };
                Ok(Member { name, assignment: Assignment::default(), moves })
            }
            Games::Rules(variants) => {
                let rules = variants.rules(index)?;
                let assignment = variants.assignment(index);
                Ok(Member { name: rules.to_string(), assignment, moves: Moves::Rules(rules) })
            }
        }
    }

    /// Studies the games at these `indexes` on the budget's threads, and hands each index with its
    /// result to `take`, in order. The results end at the first game for which `study` gives none.
    pub fn run<T: Send, E>(
        &self,
        indexes: impl Iterator<Item = u64> + Send,
        budget: &Budget,
        study: impl Fn(Result<Member, Error>) -> Option<T> + Sync,
        mut take: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let study = &|index| Some((index, study(self.member(index))?));
        if budget.thread_count() == 1 {
            return indexes.map_while(study).try_for_each(|(index, result)| take(index, result));
        }
        let workers = budget.thread_count().min(indexes.size_hint().1.unwrap_or(usize::MAX));
        let queue = Mutex::new((0_u64..).zip(indexes));
        let next = || queue.lock().ok()?.next();
        std::thread::scope(|scope| {
            // A bounded channel holds the workers back when the reader is slow.
            let (sender, results) = mpsc::sync_channel(1024);
            for _ in 0..workers {
                let sender = sender.clone();
                scope.spawn(move || {
                    while let Some((turn, index)) = next() {
                        let Some(studied) = study(index) else { break };
                        if sender.send((turn, studied)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            // Results that come before their turn wait here.
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (turn, studied) in results {
                early.insert(turn, studied);
                while let Some((index, result)) = early.remove(&due) {
                    take(index, result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
