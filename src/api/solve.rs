//! Who wins, and by which moves.

use std::io::{self, Write};

use super::history::MovesWithHistory;
use super::{Answer, Field, Printer, Render, Request, exact, json_object};
use crate::rules::Listing;
use crate::rules::visible::Visible;
use crate::solve::pattern::many::{self, Guess};
use crate::solve::{Gaps, Patience, Roots, Series, Wanted, moves, nimber, position};
use crate::{Budget, Error, Outcome, Position, Rules, Solution, Solver, say};

const USUAL_FIELDS: [Field; 6] =
    [Field::Outcome, Field::Plies, Field::Class, Field::Grundy, Field::Margin, Field::Moves];
pub(super) const USUAL_MOVES: usize = 100;
const ALL_MOVES: usize = 100_000;

/// Who wins from a position, how fast, and by which moves.
pub type Solve = Request<Position, Options>;

/// The options of [`Solve`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// List at most this many winning moves [default: 100, or 100000 with all the moves]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::most")]
    pub moves: Option<usize>,
    /// List every winning move, also those that mirror another
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_moves: bool,
    /// Compute only these: outcome, plies, class, blunder, grundy, margin, moves
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[serde(deserialize_with = "exact::names")]
    pub fields: Vec<Field>,
}

/// What [`Solve`] finds.
#[derive(Clone, Debug)]
pub struct Solved {
    /// A part that was not asked for may be missing.
    pub solution: Solution,
    /// Whether some move lets the opponent win at once, if that is asked and known.
    pub blunder: Option<bool>,
    guess: Option<Guess>,
    pub(crate) start: Position,
    is_asked: [bool; Field::ALL.len()],
    /// What the rules can see of a position. Without it, a move gives only the heaps that it leaves.
    visible: Visible,
    has_margins: bool,
    pub(crate) gaps: Gaps,
    /// A listed move may stand for others that leave the same heaps, so it is not "the only" one.
    has_twins: bool,
}

impl Options {
    pub(crate) fn most_moves(&self) -> usize {
        self.moves.unwrap_or(if self.all_moves { ALL_MOVES } else { USUAL_MOVES })
    }

    pub(crate) fn asks(&self, field: Field) -> bool {
        let fields = if self.fields.is_empty() { &USUAL_FIELDS[..] } else { &self.fields };
        fields.contains(&field) || field == Field::Moves && self.all_moves
    }

    /// As [`Self::asks`], but without a field that only other games have, unless that is named.
    fn shows(&self, field: Field, rules: &Rules) -> bool {
        self.fields.contains(&field) || self.asks(field) && field.is_usual(rules)
    }

    /// How long to wait for a part of the answer that has these fields, if any is asked for.
    fn patience(&self, fields: &[Field]) -> Option<Patience> {
        if fields.iter().any(|field| self.fields.contains(field)) {
            Some(Patience::Full)
        } else {
            fields.iter().any(|&field| self.asks(field)).then_some(Patience::Extra)
        }
    }

    pub(super) fn wanted(&self) -> Wanted {
        // A blunder is looked for only in a game that is small enough to have a length.
        let for_blunder = self.asks(Field::Blunder).then_some(Patience::Extra);
        let length = self.patience(&[Field::Plies, Field::Class]).or(for_blunder);
        let is_length_first = length == Some(Patience::Full) && !self.asks(Field::Outcome);
        Wanted {
            outcome: if is_length_first { Patience::Instant } else { Patience::Full },
            length,
            grundy: self.asks(Field::Grundy),
            moves: self.asks(Field::Moves).then(|| self.most_moves()),
            patience_for_moves: self.patience(&[Field::Moves]).unwrap_or(Patience::Extra),
            listing: if self.all_moves { Listing::Whole } else { Listing::Merged },
        }
    }

    /// `wanted` is [`Self::wanted`], and `start` is one of the `series`.
    pub(super) fn solve(
        &self,
        solver: &mut Solver,
        start: &Position,
        wanted: Wanted,
        series: &mut Series,
    ) -> Solved {
        if self.fields.contains(&Field::Grundy) && !self.asks(Field::Outcome) {
            nimber::find_in_place_of_outcome(solver, start, series);
        }
        let mut solution = position::solve_in(solver, start, wanted, series);
        let mut gaps = Gaps::default();
        if self.fields.contains(&Field::Grundy) && solution.grundy.is_none() {
            match nimber::nimber(solver, start, series) {
                Ok(nimber) => solution.grundy = Some(nimber),
                Err(cause) => gaps.value = Some(cause),
            }
            solution.limit = solution.limit.or(gaps.limit());
        }
        if wanted.length == Some(Patience::Full) && solution.value().lacks_length() {
            gaps.length = series.limit_on_lengths();
        }
        let mut blunder = None;
        if self.asks(Field::Blunder)
            && Field::Blunder.applies(solver.rules())
            && solution.value().is_exact()
        {
            blunder = moves::has_blunder(solver, start, &solver.budget().with_grace());
        }
        let guess =
            if solution.outcome == Outcome::Unknown { many::guess(solver, start) } else { None };
        let is_asked = Field::ALL.map(|field| self.shows(field, solver.rules()));
        let visible = solver.rules().visible();
        Solved {
            solution,
            blunder,
            guess,
            start: start.clone(),
            is_asked,
            visible,
            has_margins: solver.rules().meaning().has_margins,
            gaps,
            has_twins: false,
        }
    }
}

impl Solve {
    /// Answers the question.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Solved>, Error> {
        self.run_with(&mut self.solver(budget))
    }

    /// As [`Self::run`], with a solver for these rules that may have answered other questions.
    pub(crate) fn run_with(&self, solver: &mut Solver) -> Result<Answer<Solved>, Error> {
        let mut answer = self.begin(Some(self.start.extent()))?;
        let mut series = Series::new(Roots::One(&self.start));
        let mut solved =
            self.options.solve(solver, &self.start, self.options.wanted(), &mut series);
        let Solution { winning_moves, more_moves, .. } = &solved.solution;
        if !(winning_moves.is_empty() || *more_moves || self.options.all_moves) {
            solved.has_twins = moves::may_have_twins(solver, &self.start, winning_moves);
        }
        answer.warnings.extend(solved.gaps.warnings().map(|warning| self.warn(&warning)));
        Ok(answer.with(solved.solution.limit, solved))
    }
}

impl Solved {
    /// With the usual fields.
    pub(super) fn new(rules: &Rules, start: &Position, solution: Solution) -> Solved {
        let is_asked =
            Field::ALL.map(|field| USUAL_FIELDS.contains(&field) && field.is_usual(rules));
        Solved {
            solution,
            blunder: None,
            guess: None,
            start: start.clone(),
            is_asked,
            visible: rules.visible(),
            has_margins: rules.meaning().has_margins,
            gaps: Gaps::default(),
            has_twins: false,
        }
    }

    /// Beside an unknown outcome: what a rule that is only observed says. It is not proved.
    pub fn guess(&self) -> Option<Outcome> {
        self.guess.as_ref().map(|guess| guess.outcome)
    }

    fn has_best_moves(&self) -> bool {
        self.has_margins && self.has(Field::Moves)
    }

    fn has(&self, field: Field) -> bool {
        self.is_asked[field as usize]
    }
}

// A field that was not asked for is left out. One that does not apply is `null`.
json_object!(Solved, |this @ Solved { solution, start, blunder, .. }| {
    "heaps" => start.heaps(),
    "outcome" if this.has(Field::Outcome) => solution.outcome,
    "guess" if this.guess.is_some() => this.guess(),
    "plies" if this.has(Field::Plies) => solution.plies,
    "class" if this.has(Field::Class) => solution.value().class(),
    "blunder" if this.has(Field::Blunder) => blunder,
    "grundy" if this.has(Field::Grundy) => solution.grundy,
    "margin" if this.has(Field::Margin) => solution.margin,
    "method" => solution.method,
    "winning_moves" if this.has(Field::Moves) => MovesWithHistory { from: start, moves: &solution.winning_moves, visible: this.visible },
    "more_moves" if this.has(Field::Moves) => solution.more_moves,
    "best_moves" if this.has_best_moves() => MovesWithHistory { from: start, moves: &solution.best_moves, visible: this.visible },
    "more_best_moves" if this.has_best_moves() => solution.more_best_moves,
    "limit" if solution.limit.is_some() => solution.limit,
});

impl Render for Answer<Solved> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        let Solved { solution, start, blunder, .. } = &self.found;
        let words = &self.words;
        let asked = Solution {
            plies: solution.plies.filter(|_| self.has(Field::Plies) || self.has(Field::Class)),
            grundy: solution.grundy.clone().filter(|_| self.has(Field::Grundy)),
            margin: solution.margin.clone().filter(|_| self.has(Field::Margin)),
            winning_moves: Vec::new(),
            best_moves: Vec::new(),
            proof: solution.proof.clone(),
            ..*solution
        };
        let blunder = blunder.map(|found| {
            if found { say!(words, "solution-blunder") } else { say!(words, "solution-no-blunder") }
        });
        self.print_rules(out)?;
        out.lines(words.solution(&self.rules, start, &asked).into_iter().chain(blunder))?;
        out.paragraphs(self.guess.iter().flat_map(|guess| words.guess(start, guess)))?;
        // No limit can take the outcome back now, however long the list of moves.
        out.out.flush()?;
        let moves =
            words.winning_moves(start, solution, self.has_twins).filter(|_| self.has(Field::Moves));
        out.lines(moves.chain(words.proof(&asked)))
    }
}
