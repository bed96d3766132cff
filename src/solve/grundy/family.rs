//! Families of octal games, such as `0.???`, and running one on several threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};

use crate::rules::OctalCode;
use crate::{Budget, Error, phrase};

/// With more, the games could not be counted in 64 bits.
const MOST_BLANKS: usize = 20;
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
        let (number, count): (u64, u64) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
        (1..=count).contains(&number).then(|| Shard { index: number - 1, count })
    }
}

/// The games that match a pattern and fall in a shard, with the last place varying fastest.
pub(crate) struct Family {
    /// The digit before the point comes first; `None` is any.
    places: Vec<Option<u8>>,
    shard: Shard,
}

/// One game of a family. Its name has as many places as the pattern.
pub(crate) struct Member {
    pub name: String,
    pub code: OctalCode,
}

impl Family {
    pub fn parse(pattern: &str, shard: &str) -> Result<Family, Error> {
        let no_shard = || Error::bad_option("shard", shard, phrase!("hint-survey-shard"));
        let shard = Shard::parse(shard).ok_or_else(no_shard)?;
        let place = |character: char| match character {
            '?' => Some(None),
            _ => character.to_digit(8).map(|digit| Some(digit as u8)),
        };
        let read = || {
            let (whole, rest) = pattern.trim().split_once(['.', ','])?;
            let whole = if whole.is_empty() { "0" } else { whole };
            (["0", "4", "?"].contains(&whole) && !rest.is_empty()).then_some(())?;
            whole.chars().chain(rest.chars()).map(place).collect::<Option<Vec<_>>>()
        };
        let places = read().ok_or_else(|| {
            let cause = phrase!("error-survey-pattern", found = pattern);
            Error::new(cause).hint(phrase!("hint-survey-pattern"))
        })?;
        let blanks = places.iter().filter(|place| place.is_none()).count();
        if blanks > MOST_BLANKS || places.len() > MOST_PLACES + 1 {
            let cause = phrase!("error-survey-size", blanks = MOST_BLANKS, places = MOST_PLACES);
            return Err(Error::new(cause));
        }
        Ok(Family { places, shard })
    }

    /// How many digits a place can hold. Before the point they are 0 and 4.
    fn choices(place: usize) -> u64 {
        if place == 0 { 2 } else { 8 }
    }

    pub fn len(&self) -> u64 {
        let blanks = (0..self.places.len()).filter(|&place| self.places[place].is_none());
        let all: u64 = blanks.map(Family::choices).product();
        all.saturating_sub(self.shard.index).div_ceil(self.shard.count)
    }

    /// The game at an index below [`Self::len`].
    pub fn member(&self, index: u64) -> Member {
        let mut rest = index * self.shard.count + self.shard.index;
        let mut digits = vec![0; self.places.len()];
        for (place, digit) in digits.iter_mut().enumerate().rev() {
            *digit = self.places[place].unwrap_or_else(|| {
                let choices = Family::choices(place);
                let choice = rest % choices;
                rest /= choices;
                (choice * 8 / choices) as u8
            });
        }
        let mut name: String = digits.iter().map(|digit| char::from(b'0' + digit)).collect();
        name.insert(1, '.');
        Member { name, code: OctalCode::new(digits) }
    }

    /// Studies the games from index `first` on, on the budget's threads, and hands the results to
    /// `take` in order. They end at the first game for which `study` gives none.
    pub fn run<T: Send, E>(
        &self,
        first: u64,
        budget: &Budget,
        study: impl Fn(Member) -> Option<T> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        if budget.thread_count() == 1 {
            return (first..self.len()).map_while(|at| study(self.member(at))).try_for_each(take);
        }
        let (queue, study) = (&Mutex::new(first..self.len()), &study);
        let next = move || queue.lock().ok()?.next();
        std::thread::scope(|scope| {
            // A bounded channel holds the workers back when the reader is slow.
            let (sender, results) = mpsc::sync_channel(1024);
            for _ in (first..self.len()).take(budget.thread_count()) {
                let sender = sender.clone();
                scope.spawn(move || {
                    while let Some(index) = next()
                        && let Some(result) = study(self.member(index))
                        && sender.send((index, result)).is_ok()
                    {}
                });
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), first);
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    take(result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
