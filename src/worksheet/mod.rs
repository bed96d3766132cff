//! Worksheets: exercises about a game, drawn at random from ranges of starts, with an answer key.
//!
//! `pool` solves the starts. `exercises` and `runs` turn one start into one exercise, and `reasons`
//! justifies its answer. `sheets` chooses the exercises for each pupil, and `document` lays
//! everything out.
//!
//! A seed must give the same worksheet on every machine. So all random choices come from one
//! [`Dice`], and their order is part of the output.

mod document;
mod exercises;
mod pool;
mod reasons;
mod runs;
mod sheets;

use rustc_hash::FxHashSet;
use serde::Serialize;

use self::exercises::ExerciseMaker;
use self::pool::Pool;
use self::sheets::SheetMaker;
use crate::budget::MOMENT;
use crate::dice::Dice;
use crate::explain::argument;
use crate::explain::lesson::Block;
use crate::solve::argument::{Account, Argument};
use crate::solve::pattern::LiveRule;
use crate::solve::table::Starts;
use crate::solve::{Patience, pattern};
use crate::{
    Error, GameTree, Int, Limit, Move, Outcome, Position, Rules, Solver, Words, phrase, say,
};

const MOST_EXERCISES: usize = 100;
const MOST_VARIANTS: usize = 200;
/// The most heaps in a start. A longer position would be abridged, and so could not be solved from
/// the sheet.
const MOST_HEAPS: usize = 24;
/// How long to wait for the rule that the key argues by.
const RULE_PATIENCE: Patience = Patience::Brief;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WorksheetOptions {
    /// How many exercises each sheet has.
    pub exercises: usize,
    /// How many different sheets are made.
    pub variants: usize,
    pub seed: u64,
}

/// A kind of exercise. The kinds that the fewest starts suit come first, as a sheet's exercises are
/// chosen in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// Fill in a game tree.
    Tree,
    /// Find the sizes from which the first player wins on the second move.
    SecondMove,
    /// Say who wins from a start.
    WhoWins,
    /// Find the mistake in a game.
    Mistake,
    /// Find a winning move.
    WinningMove,
    /// Find the sizes from which the first player loses.
    LosingStarts,
}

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
    /// A generous estimate of the bytes that the exercise takes as data, as a page and as output
    /// together.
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
    /// The paragraph that begins each sheet, with the rules of the game and the conventions.
    pub preamble: String,
    /// The sentence that says which positions lose, if the rule is simple enough for a pupil to
    /// find.
    pub rule: Option<String>,
    /// Why that rule holds, or else why the winner wins, as the lesson would say it.
    pub reason: Vec<Block>,
    /// One for each variant. There are none if a limit was reached before anything was proved.
    pub sheets: Vec<Vec<Exercise>>,
    /// The limit that left some starts unsolved, or some sheets unmade.
    pub limit: Option<Limit>,
}

/// The rule for which of the pool's starts lose, if the game has one that a pupil can argue by.
fn simple_rule(solver: &mut Solver, pool: &Pool) -> Option<LiveRule> {
    // One formula covers the whole game only if a position is a fixed number of heaps and no more.
    let has_one_formula =
        solver.rules().visible().only_heaps() && solver.rules().keeps_heap_count();
    if !has_one_formula || pool.limit.is_some() {
        return None;
    }
    let all: Vec<Position> = pool.starts.iter().map(|(start, _)| start.clone()).collect();
    let largest = all.iter().max_by_key(|start| start.heaps.iter().max())?;
    let rule = pattern::live_rule(solver, largest, pattern::bounds(solver, &all), RULE_PATIENCE);
    rule.filter(LiveRule::is_simple)
}

/// The argument for the pool's largest start, which then covers the others of its kind too.
fn argument_of(solver: &mut Solver, pool: &Pool) -> Option<Argument> {
    let starts = pool.starts.iter().map(|(start, _)| start);
    let largest = starts.max_by_key(|start| start.stones()).filter(|_| pool.limit.is_none())?;
    Account::of_position(solver, largest, RULE_PATIENCE).argument
}

impl Worksheet {
    /// Draws the sheets from `starts`.
    ///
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
        let rule = simple_rule(solver, &pool);
        let argument = argument_of(solver, &pool);
        let invariant = argument.as_ref().and_then(Argument::invariant);
        let mut reason = Vec::new();
        if let Some(argument) = &argument {
            reason = words.argued(solver.rules(), argument, argument::Detail::Full);
        } else if rule.as_ref().is_some_and(|rule| rule.described.kind(solver.rules()).is_none()) {
            reason.push(Block::paragraph(say!(words, "argued-by-machine")));
        }
        let by_machine = rule.as_ref().map(|rule| {
            let mut sentences = vec![words.statement(&rule.described).sentence];
            if let Some(bounds) = rule.bounds.sizes.scope() {
                sentences.push(words.say(&bounds));
            }
            sentences.join(" ")
        });
        let statement = invariant.map(|invariant| words.invariant(invariant)).or(by_machine);
        let ranges = &starts.ranges;
        let argument = argument.as_ref();
        let maker = ExerciseMaker {
            solver,
            ranges,
            words,
            rng,
            has_draws,
            rule,
            argument,
            is_strict: true,
        };
        let mut sheets = Vec::new();
        let filled = SheetMaker::new(maker, &pool).fill(&mut sheets, options);
        let limit = pool.limit.or(filled.err());

        let rules = solver.rules().clone();
        let mut preamble = words.rules_from(&rules, starts, &solver.budget().with_grace());
        preamble.push(say!(words, "worksheet-best-play"));
        if rules.is_scored() {
            preamble.push(say!(words, "worksheet-points"));
        }
        if heap_count > 1 {
            preamble.push(say!(words, "solution-heap-numbers"));
        }
        let seed = options.seed;
        let preamble = preamble.join(" ");
        Ok(Worksheet { rules, seed, preamble, rule: statement, reason, sheets, limit })
    }

    /// Whether some sheet asks one question twice.
    pub fn repeats(&self) -> bool {
        self.sheets.iter().any(|sheet| {
            let questions: FxHashSet<_> = sheet.iter().map(|exercise| &exercise.question).collect();
            questions.len() < sheet.len()
        })
    }
}
