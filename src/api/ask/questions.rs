//! The commands' own questions. Each answers as its `--json` does.

use serde_json::json;

use super::request::texts;
use super::{Asked, Refusal, Reply};
use crate::api::explain::ExplainAnswer;
use crate::api::grundy::{GrundyAnswer, last_heap};
use crate::api::quotient::{QuotientAnswer, misere};
use crate::api::solve::SolveAnswer;
use crate::api::table::{self, CheckAnswer, Field};
use crate::api::tree::TreeAnswer;
use crate::api::worksheet::WorksheetAnswer;
use crate::explain::lesson::Lesson;
use crate::phrase::phrase;
use crate::rules::condition::Condition;
use crate::solve::certificate::{genus::genera, moves::Moves, presentation::Presentation};
use crate::solve::grundy::{Stop, Values, length_to};
use crate::solve::misere::Builder;
use crate::solve::octal::Game;
use crate::solve::table::TableQuestion;
use crate::worksheet::{Worksheet, WorksheetOptions};
use crate::{Error, Int};

const MOST_MOVES: usize = 1000;
const MOST_ROWS: u32 = 20_000;

impl Asked {
    fn listed_moves(&self) -> usize {
        self.request.moves.unwrap_or(100).min(MOST_MOVES)
    }

    pub(super) fn rules(&self) -> Result<Reply, Refusal> {
        let rules = self.request.rules()?;
        let starts = self.request.has_heaps().then(|| self.request.starts()).transpose()?;
        let heap_count = starts.map(|starts| starts.ranges.len());
        let warnings: Vec<String> =
            rules.warnings(heap_count).iter().map(|w| self.words.say(w)).collect();
        let sentences = self.words.rules(&rules, heap_count);
        Reply::json(
            &json!({"rules": rules.to_string(), "sentences": sentences, "warnings": warnings}),
        )
    }

    pub(super) fn solve(&self) -> Result<Reply, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        let solution = solver.solve(&position, self.listed_moves());
        Reply::json(&SolveAnswer::new(solver.rules(), &position, &solution))
    }

    pub(super) fn explain(&self) -> Result<Reply, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        let mut solution = solver.solve(&position, self.listed_moves().max(Lesson::MOVES_NAMED));
        let lesson = Lesson::new(&mut solver, &self.words, &position, &solution);
        solution.keep_moves(self.listed_moves());
        Reply::json(&ExplainAnswer::new(
            SolveAnswer::new(solver.rules(), &position, &solution),
            &lesson,
        ))
    }

    pub(super) fn tree(&self) -> Result<Reply, Refusal> {
        let (mut solver, position) = self.solver_and_position()?;
        Reply::json(&TreeAnswer::new(&solver.tree(&position, &self.request.tree_options())))
    }

    pub(super) fn table(&self) -> Result<Reply, Refusal> {
        let (mut solver, starts) = (self.request.solver(&self.budget)?, self.request.starts()?);
        if !self.request.count && starts.count(&self.budget)? > i64::from(MOST_ROWS) {
            return Err(Refusal::Input(
                Error::new(phrase!("error-request-rows", most = MOST_ROWS)),
                Some("heaps"),
            ));
        }
        let names = |list| {
            texts(list)
                .iter()
                .flat_map(|text| text.split(',').map(String::from))
                .collect::<Vec<_>>()
        };
        let fields = Field::parse_all(&names(&self.request.fields), &self.words)?;
        let only = table::parse_filters(&names(&self.request.only), &self.words)?;
        let question = TableQuestion {
            starts,
            only,
            rows: (!self.request.count).then(|| Field::needs(&fields)),
        };
        Reply::written(|body| table::write_json(&mut solver, &question, &fields, body).map(drop))
    }

    pub(super) fn check(&self) -> Result<Reply, Refusal> {
        let (mut solver, starts) = (self.request.solver(&self.budget)?, self.request.starts()?);
        let claim = Condition::parse(&self.request.loses, starts.ranges.len());
        let check = solver
            .check(&starts, &mut claim.map_err(|error| Refusal::Input(error, Some("loses")))?);
        Reply::json(&CheckAnswer::new(solver.rules(), &check))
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
        Reply::json(&WorksheetAnswer::new(&self.exercises()?))
    }

    fn last_heap(&self) -> Result<Option<Int>, Error> {
        texts(&self.request.to).pop().as_deref().map(last_heap).transpose()
    }

    pub(super) fn grundy(&self) -> Result<Reply, Refusal> {
        let (rules, to) = (self.request.rules()?, self.last_heap()?);
        let mut values = Values::new(&rules, None, &self.budget)?;
        let limit = Stop::limit(values.extend(length_to(to.as_ref()), &self.budget))?;
        let report =
            values.report(to.as_ref(), limit).ok_or(limit.unwrap_or(crate::Limit::Memory))?;
        Reply::json(&GrundyAnswer::new(&rules, &report, values.rarity(&report.computed).as_ref()))
    }

    pub(super) fn quotient(&self) -> Result<Reply, Refusal> {
        let (typed, to) =
            (self.request.rules()?, self.last_heap()?.and_then(|heap| heap.to_usize()));
        let moves = Moves::of(&typed)?;
        let mut builder = Builder::new(
            Game::of(&typed).unwrap_or_else(|| Game::octal(&moves.code)),
            &self.budget,
        );
        let limit = builder.extend(to.unwrap_or(usize::MAX), &self.budget).err();
        let quotient = builder.quotient();
        let (presentation, genera) =
            (Presentation::of(quotient), genera(&moves, quotient.last_heap()));
        Reply::json(&QuotientAnswer::new(&misere(&typed)?, quotient, &presentation, &genera, limit))
    }
}
