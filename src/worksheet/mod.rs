//! Exercises drawn from a game and a box of starts, with a key from the same solver.
//!
//! `pool` judges the starts, `setter` and `runs` turn one start into one exercise, and `document` lays the
//! sheets out. This file chooses what goes on each sheet.

mod document;
mod pool;
mod reasons;
mod runs;
mod setter;

use rustc_hash::FxHashSet;
use serde::Serialize;

use self::pool::Pool;
use self::setter::Setter;
use crate::budget::MOMENT;
use crate::dice::Dice;
use crate::solve::pattern::LiveRule;
use crate::solve::table::Starts;
use crate::{
    Error, GameTree, Int, Limit, Move, Outcome, Position, Rules, Solver, Words, join, phrase, say,
};

const MOST_EXERCISES: usize = 100;
const MOST_VARIANTS: usize = 200;
/// A longer position would be abridged, and so could not be solved from the sheet.
const MOST_HEAPS: usize = 24;
/// The seconds spent on finding the rule that the key argues by.
const RULE_SECONDS: f64 = 0.1;
/// How often a sheet is drawn again because another pupil has the same one.
const MOST_REDRAWS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WorksheetOptions {
    /// On each sheet.
    pub exercises: usize,
    pub variants: usize,
    pub seed: u64,
}

/// Those that the fewest starts fit come first, and choose first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Tree,
    SecondMove,
    WhoWins,
    Mistake,
    WinningMove,
    LosingStarts,
}

/// The order on a sheet, repeated as needed. A kind that does not fit gives way to the next.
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

pub(crate) struct Exercise {
    pub kind: Kind,
    pub start: Position,
    pub outcome: Outcome,
    pub question: String,
    pub answer: String,
    /// The answer in a few characters, for the key's grid.
    pub brief: String,
    pub reason: String,
    pub detail: Detail,
}

impl Exercise {
    /// A generous count of its bytes, as data, as a page and as the text that is written.
    fn footprint(&self) -> usize {
        let detail = match &self.detail {
            Detail::Tree(tree) => 8192 * tree.nodes.len(),
            Detail::Game { moves, .. } => {
                moves.iter().map(|(played, _)| 2 * played.footprint()).sum()
            }
            _ => 0,
        };
        1024 + detail + 6 * (self.question.len() + self.answer.len() + self.reason.len())
    }
}

/// What an exercise holds beyond its sentences.
pub(crate) enum Detail {
    /// Nothing more.
    None,
    /// The winning moves, as `solve` lists them.
    Moves(Vec<Move>),
    /// The heap at `index` runs from its size in the start up to `high`; `sizes` are the answer.
    Sizes { index: usize, high: Int, sizes: Vec<Int> },
    /// Each move with what it leaves, and the index of the one that throws a win away.
    Game { moves: Vec<(Move, Position)>, mistake: usize },
    /// The tree to be filled in.
    Tree(Box<GameTree>),
}

pub(crate) struct Worksheet {
    pub rules: Rules,
    pub seed: u64,
    /// The rules and the terms, as each sheet begins.
    pub preamble: String,
    /// Which positions lose, where a pupil can be expected to find that out.
    pub rule: Option<String>,
    /// One for each variant. There are none if a limit was reached before anything was proved.
    pub sheets: Vec<Vec<Exercise>>,
    /// What kept some starts out, as unknown.
    pub limit: Option<Limit>,
}

impl Worksheet {
    /// # Errors
    /// An option is out of bounds, there are too many heaps, or every start is already over.
    pub fn new(
        solver: &mut Solver,
        starts: &Starts,
        options: WorksheetOptions,
        words: &Words,
    ) -> Result<Worksheet, Error> {
        let heap_count = starts.ranges.len();
        for (given, most, what) in [
            (options.exercises, MOST_EXERCISES, phrase!("worksheet-count-exercises")),
            (options.variants, MOST_VARIANTS, phrase!("worksheet-count-variants")),
            (heap_count, MOST_HEAPS, phrase!("worksheet-count-heaps")),
        ] {
            if !(1..=most).contains(&given) {
                let cause = phrase!("worksheet-error-count", what = what, most = most, n = given);
                return Err(Error::new(cause));
            }
        }
        let mut rng = Dice::new(options.seed);
        let pool = Pool::new(solver, starts, &mut rng);
        if pool.limit == Some(Limit::Time) {
            // The starts that were proved in time are still written up.
            solver.set_timeout(Some(MOMENT));
        } else if pool.limit.is_none() && pool.starts.is_empty() {
            let hint = phrase!("worksheet-hint-over");
            return Err(Error::new(phrase!("worksheet-error-over")).hint(hint));
        }
        let has_draws = pool.starts.iter().any(|(_, outcome)| *outcome == Outcome::Draw);
        let largest =
            pool.starts.iter().map(|(start, _)| start).max_by_key(|start| start.heaps.iter().max());
        let is_steady = solver.rules().visible().only_heaps() && solver.rules().keeps_heap_count();
        let rule = largest.filter(|_| is_steady && pool.limit.is_none()).and_then(|largest| {
            let all: Vec<Position> = pool.starts.iter().map(|(start, _)| start.clone()).collect();
            solver.live_rule(largest, solver.bounds(&all), RULE_SECONDS)
        });
        let rule = rule.filter(LiveRule::is_simple);
        let statement = rule.as_ref().map(|rule| {
            let scope = rule.bounds.phrase().map(|scope| words.say(&scope));
            join([words.statement(&rule.described).sentence].into_iter().chain(scope), " ")
        });
        let setter =
            Setter { solver, ranges: &starts.ranges, words, rng, has_draws, rule, is_strict: true };
        let mut chooser = Chooser { setter, pool: &pool, unfit: FxHashSet::default() };
        let mut sheets = Vec::new();
        let limit = pool.limit.or(chooser.fill(&mut sheets, options).err());
        let rules = solver.rules().clone();
        let mut preamble = words.rules_from(&rules, starts, &solver.budget().with_grace());
        preamble.push(say!(words, "worksheet-best-play"));
        preamble.extend((heap_count > 1).then(|| say!(words, "solution-heap-numbers")));
        let seed = options.seed;
        let preamble = preamble.join(" ");
        Ok(Worksheet { rules, seed, preamble, rule: statement, sheets, limit })
    }

    /// Whether some sheet asks one question twice.
    pub fn repeats(&self) -> bool {
        let different =
            |sheet: &[Exercise]| sheet.iter().map(|e| &e.question).collect::<FxHashSet<_>>().len();
        self.sheets.iter().any(|sheet| different(sheet) < sheet.len())
    }
}

/// What an exercise may share with another on its sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    Nothing,
    Start,
    Everything,
}

/// What an exercise is let off, in turn, until the ranges have one: whether it must be worth asking,
/// and what it may share.
const CONCESSIONS: [(bool, Sharing); 5] = [
    (true, Sharing::Nothing),
    (true, Sharing::Start),
    (false, Sharing::Nothing),
    (false, Sharing::Start),
    (false, Sharing::Everything),
];

struct Chooser<'a> {
    setter: Setter<'a>,
    pool: &'a Pool,
    /// Kinds, the indexes in the pool of starts that gave no such exercise, and whether that was strictly.
    unfit: FxHashSet<(Kind, usize, bool)>,
}

/// An exercise, and the index of its start in the pool.
type Chosen = (usize, Exercise);

impl Chooser<'_> {
    fn fill(
        &mut self,
        sheets: &mut Vec<Vec<Exercise>>,
        options: WorksheetOptions,
    ) -> Result<(), Limit> {
        let budget = self.setter.solver.budget().at_least(MOMENT);
        let mut seen = FxHashSet::default();
        let mut redraws = MOST_REDRAWS;
        let mut lease = budget.lease();
        let mut bytes = 0_usize;
        while sheets.len() < options.variants {
            let sheet = self.sheet(options.exercises).ok_or_else(|| self.setter.solver.limit())?;
            let mut questions: Vec<_> = sheet.iter().map(|e| e.question.clone()).collect();
            questions.sort();
            // Once redrawing has failed, the ranges have run out of different sheets.
            if redraws > 0 && !seen.insert(questions) {
                redraws -= 1;
                continue;
            }
            redraws = if redraws > 0 { MOST_REDRAWS } else { 0 };
            bytes += sheet.iter().map(Exercise::footprint).sum::<usize>();
            sheets.push(sheet);
            if sheets.len() < options.variants {
                budget.check()?;
                // A class's sheets are made even when the search has used all the memory.
                lease.cover(bytes.saturating_sub(2 << 20))?;
            }
        }
        Ok(())
    }

    fn sheet(&mut self, length: usize) -> Option<Vec<Exercise>> {
        let mut places: Vec<usize> = (0..length).collect();
        places.sort_by_key(|place| PLAN[place % PLAN.len()]);
        // "Who wins" alternates from a random side, so that its place gives nothing away.
        let mut lost = length == 2 || self.setter.rng.coin();
        let mut chosen: Vec<Chosen> = Vec::new();
        for place in &places {
            let kinds = PLAN.into_iter().cycle().skip(place % PLAN.len()).take(PLAN.len());
            let mut tries = CONCESSIONS
                .into_iter()
                .flat_map(|terms| kinds.clone().map(move |kind| (kind, terms)));
            let next = tries.find_map(|(kind, (is_strict, sharing))| {
                self.setter.is_strict = is_strict;
                self.exercise(kind, sharing, lost, &chosen)
            })?;
            lost ^= next.1.kind == Kind::WhoWins;
            chosen.push(next);
        }
        let mut placed: Vec<_> = places.into_iter().zip(chosen).collect();
        placed.sort_by_key(|(place, _)| *place);
        Some(placed.into_iter().map(|(_, (_, exercise))| exercise).collect())
    }

    fn exercise(
        &mut self,
        kind: Kind,
        sharing: Sharing,
        lost: bool,
        chosen: &[Chosen],
    ) -> Option<Chosen> {
        let starts = &self.pool.starts;
        let mut order: Vec<usize> = (0..starts.len()).collect();
        self.setter.rng.shuffle(&mut order);
        if kind == Kind::WhoWins {
            order.sort_by_key(|&index| (starts[index].1 == Outcome::Loss) != lost);
        }
        let is_free = |index: usize| {
            let mut users = chosen.iter().filter(|(used, _)| *used == index);
            match sharing {
                Sharing::Nothing => users.next().is_none(),
                Sharing::Start => users.all(|(_, other)| other.kind != kind),
                Sharing::Everything => true,
            }
        };
        for index in order.into_iter().filter(|&index| is_free(index)) {
            if self.unfit.contains(&(kind, index, self.setter.is_strict)) {
                continue;
            }
            let (start, outcome) = &starts[index];
            let Some(exercise) = self.setter.set(kind, start, *outcome) else {
                self.unfit.insert((kind, index, self.setter.is_strict));
                continue;
            };
            let is_new = chosen.iter().all(|(_, other)| other.question != exercise.question);
            if is_new || sharing == Sharing::Everything {
                return Some((index, exercise));
            }
        }
        None
    }
}
