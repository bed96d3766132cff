//! Chooses the exercises on each sheet, so that they vary in kind and in start, and so that pupils
//! get different sheets.

use rustc_hash::FxHashSet;

use super::exercises::ExerciseMaker;
use super::pool::Pool;
use super::{Exercise, Kind, WorksheetOptions};
use crate::budget::MOMENT;
use crate::{Limit, Outcome};

/// How many times in a row a sheet is drawn again because another pupil has the same one.
const MOST_REDRAWS: usize = 20;
/// The bytes of sheets that are not charged to the budget. A class thus gets its sheets even when
/// the search has used all the memory.
const FREE_BYTES: usize = 2 << 20;

/// The order of the kinds on a sheet, repeated as needed. If no start suits a kind, the next one
/// takes its place.
const PLAN: [Kind; 8] = [
    Kind::WhoWins,
    Kind::WinningMove,
    Kind::WhoWins,
    Kind::LosingStarts,
    Kind::Mistake,
    Kind::SecondMove,
    Kind::WinningMove,
    Kind::Tree,
];

/// What an exercise may share with another on its sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    Nothing,
    /// Its start, if the other exercise is of another kind.
    Start,
    /// Even its question.
    Everything,
}

/// What is asked of an exercise for it to go on a sheet.
#[derive(Clone, Copy)]
struct Standard {
    /// See [`ExerciseMaker::is_strict`].
    is_strict: bool,
    sharing: Sharing,
}

/// The standards from the highest. Each is tried only if no exercise meets the one before.
const STANDARDS: [Standard; 5] = [
    Standard { is_strict: true, sharing: Sharing::Nothing },
    Standard { is_strict: true, sharing: Sharing::Start },
    Standard { is_strict: false, sharing: Sharing::Nothing },
    Standard { is_strict: false, sharing: Sharing::Start },
    Standard { is_strict: false, sharing: Sharing::Everything },
];

/// One try at making an exercise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ExerciseAttempt {
    kind: Kind,
    /// The index of the start in the pool.
    start: usize,
    is_strict: bool,
}

/// An exercise on the sheet that is being made.
struct Chosen {
    /// The index in the pool of the start that it was made from.
    start: usize,
    exercise: Exercise,
}

pub(super) struct SheetMaker<'a> {
    maker: ExerciseMaker<'a>,
    pool: &'a Pool,
    /// The attempts that gave no exercise, which are not made again.
    failed: FxHashSet<ExerciseAttempt>,
}

impl<'a> SheetMaker<'a> {
    pub fn new(maker: ExerciseMaker<'a>, pool: &'a Pool) -> SheetMaker<'a> {
        SheetMaker { maker, pool, failed: FxHashSet::default() }
    }

    /// Adds a sheet for each variant. If a limit is reached, `sheets` keeps those made so far.
    pub fn fill(
        &mut self,
        sheets: &mut Vec<Vec<Exercise>>,
        options: WorksheetOptions,
    ) -> Result<(), Limit> {
        let budget = self.maker.solver.budget().at_least(MOMENT);
        let mut seen = FxHashSet::default();
        let mut redraws_left = MOST_REDRAWS;
        let mut lease = budget.lease();
        let mut bytes = 0_usize;
        while sheets.len() < options.variants {
            let sheet = self.sheet(options.exercises).ok_or_else(|| self.maker.solver.limit())?;
            // Once the redraws are used up, the ranges have run out of different sheets, and every
            // later sheet is accepted.
            if redraws_left > 0 {
                let mut questions: Vec<_> =
                    sheet.iter().map(|exercise| exercise.question.clone()).collect();
                questions.sort();
                if !seen.insert(questions) {
                    redraws_left -= 1;
                    continue;
                }
                redraws_left = MOST_REDRAWS;
            }
            bytes += sheet.iter().map(Exercise::footprint).sum::<usize>();
            sheets.push(sheet);
            if sheets.len() < options.variants {
                budget.check()?;
                lease.cover(bytes.saturating_sub(FREE_BYTES))?;
            }
        }
        Ok(())
    }

    /// One sheet of `length` exercises. `None` if a limit keeps it from being filled.
    fn sheet(&mut self, length: usize) -> Option<Vec<Exercise>> {
        // The places whose kind is hardest to find get the first pick of the starts.
        let mut places: Vec<usize> = (0..length).collect();
        places.sort_by_key(|place| PLAN[place % PLAN.len()]);
        // "Who wins" alternates between won and lost starts. It begins with either at random, so
        // that an exercise's place does not give its answer away.
        let mut prefers_loss = length == 2 || self.maker.rng.coin();
        let mut chosen = Vec::new();
        for &place in &places {
            let next = self.exercise_for_place(place, prefers_loss, &chosen)?;
            if next.exercise.kind == Kind::WhoWins {
                prefers_loss = !prefers_loss;
            }
            chosen.push(next);
        }
        let mut placed: Vec<_> = places.into_iter().zip(chosen).collect();
        placed.sort_by_key(|(place, _)| *place);
        Some(placed.into_iter().map(|(_, chosen)| chosen.exercise).collect())
    }

    /// An exercise of the highest standard that can be met, and of the planned kind if possible.
    fn exercise_for_place(
        &mut self,
        place: usize,
        prefers_loss: bool,
        chosen: &[Chosen],
    ) -> Option<Chosen> {
        for standard in STANDARDS {
            for offset in 0..PLAN.len() {
                let kind = PLAN[(place + offset) % PLAN.len()];
                if let Some(found) = self.exercise(kind, standard, prefers_loss, chosen) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Tries the starts in a random order, until one gives an exercise of this kind and standard.
    fn exercise(
        &mut self,
        kind: Kind,
        standard: Standard,
        prefers_loss: bool,
        chosen: &[Chosen],
    ) -> Option<Chosen> {
        let Standard { is_strict, sharing } = standard;
        self.maker.is_strict = is_strict;
        let starts = &self.pool.starts;
        let mut order: Vec<usize> = (0..starts.len()).collect();
        self.maker.rng.shuffle(&mut order);
        if kind == Kind::WhoWins {
            // `false` sorts first, so the starts with the preferred outcome lead.
            order.sort_by_key(|&index| (starts[index].1 == Outcome::Loss) != prefers_loss);
        }
        for index in order {
            let mut with_same_start = chosen.iter().filter(|other| other.start == index);
            let is_free = match sharing {
                Sharing::Nothing => with_same_start.next().is_none(),
                Sharing::Start => with_same_start.all(|other| other.exercise.kind != kind),
                Sharing::Everything => true,
            };
            let attempt = ExerciseAttempt { kind, start: index, is_strict };
            if !is_free || self.failed.contains(&attempt) {
                continue;
            }
            let (start, outcome) = &starts[index];
            let Some(exercise) = self.maker.make(kind, start, *outcome) else {
                self.failed.insert(attempt);
                continue;
            };
            let is_new = chosen.iter().all(|other| other.exercise.question != exercise.question);
            if is_new || sharing == Sharing::Everything {
                return Some(Chosen { start: index, exercise });
            }
        }
        None
    }
}
