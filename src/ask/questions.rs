//! The commands' own questions. Each answers as its `--json` does.

use serde_json::json;

use super::request::Request;
use super::{Asked, Refusal, Reply};
use crate::explain::lesson::Lesson;
use crate::json::check::CheckAnswer;
use crate::json::explain::ExplainAnswer;
use crate::json::grundy::GrundyAnswer;
use crate::json::quotient::QuotientAnswer;
use crate::json::solve::{SolveAnswer, SolveQuestion, USUAL_MOVES};
use crate::json::tree::TreeAnswer;
use crate::json::worksheet::WorksheetAnswer;
use crate::json::{Warned, table};
use crate::phrase::phrase;
use crate::rules::condition::Condition;
use crate::rules::heaps::parse_last_heap;
use crate::solve::grundy::{Stop, Values, length_to};
use crate::solve::misere::Subject;
use crate::worksheet::{Worksheet, WorksheetOptions};
use crate::{Error, Int, Rules};

const MOST_MOVES: usize = 1000;
const MOST_ROWS: u32 = 20_000;

impl Asked {
    fn listed_moves(&self) -> usize {
        self.request.moves.unwrap_or(USUAL_MOVES).min(MOST_MOVES)
    }

    /// What is suspect in the rules, for the starts of the request.
    fn warnings(&self, rules: &Rules) -> Vec<String> {
        // A question with no use for heaps does not fail for them.
        let starts = self.request.starts().ok().map(|starts| starts.extent());
        rules.warnings(starts).iter().map(|w| self.words.say(w)).collect()
    }

    fn warned(&self, rules: &Rules, answer: &impl serde::Serialize) -> Result<Reply, Refusal> {
        self.json(&Warned { answer, warnings: &self.warnings(rules) })
    }

    pub(super) fn rules(&self) -> Result<Reply, Refusal> {
        let rules = self.request.rules()?;
        let starts = self.request.has_heaps().then(|| self.request.starts()).transpose()?;
        let sentences = self.words.rules(&rules, starts.map(|starts| starts.ranges.len()));
        let warnings = self.warnings(&rules);
        self.json(
            &json!({"rules": rules.to_string(), "sentences": sentences, "warnings": warnings}),
        )
    }

    pub(super) fn solve(&self) -> Result<Reply, Refusal> {
        let Request { fields, moves, all_moves, .. } = &self.request;
        let mut question = SolveQuestion::read(&fields.names(), *moves, *all_moves, &self.words)?;
        question.wanted.moves = question.wanted.moves.map(|most| most.min(MOST_MOVES));
        let (mut solver, position) = self.solver_and_position()?;
        let (solution, blunder) = question.solve(&mut solver, &position);
        let answer = SolveAnswer::new(solver.rules(), &position, &solution);
        self.warned(solver.rules(), &answer.asked_by(&question, blunder))
    }

    pub(super) fn explain(&self) -> Result<Reply, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        let mut solution = solver.solve(&position, self.listed_moves().max(Lesson::MOVES_NAMED));
        let lesson = Lesson::new(&mut solver, &self.words, &position, &solution);
        solution.keep_moves(self.listed_moves());
        self.warned(
            solver.rules(),
            &ExplainAnswer::new(SolveAnswer::new(solver.rules(), &position, &solution), &lesson),
        )
    }

    pub(super) fn tree(&self) -> Result<Reply, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        let tree = solver.tree(&position, &self.request.tree_options());
        let rules = solver.rules().clone();
        drop(solver);
        self.warned(&rules, &TreeAnswer::new(&tree))
    }

    pub(super) fn table(&self) -> Result<Reply, Refusal> {
        let (mut solver, starts) = (self.request.solver(&self.budget)?, self.request.starts()?);
        if !self.request.count && starts.count(&self.budget)? > i64::from(MOST_ROWS) {
            return Err(Refusal::Input(
                Error::new(phrase!("error-request-rows", most = MOST_ROWS)),
                Some("heaps"),
            ));
        }
        let (only, fields) = (self.request.only.names(), self.request.fields.names());
        let (question, fields) =
            table::read_question(starts, &only, &fields, self.request.count, &self.words)?;
        let warnings = self.warnings(solver.rules());
        self.written(|body| {
            table::write_json(&mut solver, &question, &fields, &warnings, body).map(drop)
        })
    }

    pub(super) fn check(&self) -> Result<Reply, Refusal> {
        let (mut solver, starts) = (self.request.solver(&self.budget)?, self.request.starts()?);
        let claim = Condition::parse(&self.request.loses, starts.ranges.len());
        let mut claim = claim.map_err(|error| Refusal::Input(error, Some("loses")))?;
        let mut warnings = self.warnings(solver.rules());
        warnings.extend(claim.warnings.iter().map(|warning| self.words.say(warning)));
        let check = solver.check(&starts, &mut claim);
        self.json(&Warned {
            answer: &CheckAnswer::new(solver.rules(), &check),
            warnings: &warnings,
        })
    }

    pub(super) fn exercises(&self) -> Result<Worksheet, Refusal> {
        let request = &self.request;
        let (exercises, variants) = (request.exercises.unwrap_or(8), request.variants.unwrap_or(1));
        let options = WorksheetOptions { exercises, variants, seed: request.seed };
        Ok(Worksheet::new(
            &mut request.solver(&self.budget)?,
            &request.starts()?,
            options,
            &self.words,
        )?)
    }

    pub(super) fn worksheet(&self) -> Result<Reply, Refusal> {
        let sheet = self.exercises()?;
        self.warned(&self.request.rules()?, &WorksheetAnswer::new(&sheet))
    }

    fn last_heap(&self) -> Result<Option<Int>, Error> {
        self.request.to.last().map(parse_last_heap).transpose()
    }

    pub(super) fn grundy(&self) -> Result<Reply, Refusal> {
        let (rules, to) = (self.request.rules()?, self.last_heap()?);
        let mut values = Values::new(&rules, None, &self.budget)?;
        let limit = Stop::limit(values.extend(length_to(to.as_ref()), &self.budget))?;
        let report =
            values.report(to.as_ref(), limit).ok_or(limit.unwrap_or(crate::Limit::Memory))?;
        self.warned(
            &rules,
            &GrundyAnswer::new(&rules, &report, values.rarity(&report.computed).as_ref()),
        )
    }

    pub(super) fn quotient(&self) -> Result<Reply, Refusal> {
        let (rules, to) = (self.request.rules()?, self.last_heap()?);
        self.warned(
            &rules,
            &QuotientAnswer::new(&Subject::new(&rules)?.study(to.as_ref(), &self.budget)),
        )
    }
}
