//! A row of `survey`.

use super::grundy::Findings;
use crate::solve::grundy::Report;
use crate::solve::misere::quotient::Quotient;
use crate::{Int, Limit};

/// Changes when the fields of a row do, so that old output is not resumed with new rows.
pub(crate) const VERSION: u32 = 1;

/// The fields that begin a row of any kind of survey, and say what was asked.
#[derive(serde::Serialize)]
pub(crate) struct Question<'a> {
    pub game: &'a str,
    pub version: u32,
    pub play: &'static str,
    pub to: &'a Int,
}

#[derive(serde::Serialize)]
pub(crate) struct SurveyRow<'a> {
    #[serde(flatten)]
    question: Question<'a>,
    #[serde(flatten)]
    findings: Findings<'a>,
    limit: Option<Limit>,
}

impl<'a> SurveyRow<'a> {
    pub const COLUMNS: &'static [&'static str] = &[
        "game",
        "version",
        "play",
        "to",
        "computed",
        "proved",
        "period",
        "preperiod",
        "max",
        "max_at",
        "limit",
    ];

    pub fn new(question: Question<'a>, report: &'a Report) -> SurveyRow<'a> {
        SurveyRow { question, findings: Findings::new(report), limit: report.limit }
    }
}

/// The last quotient that was proved for a game in misère play.
#[derive(serde::Serialize)]
pub(crate) struct MisereRow<'a> {
    #[serde(flatten)]
    question: Question<'a>,
    pub heap: usize,
    pub order: usize,
    pub p_size: usize,
    complete: bool,
    pub period: Option<usize>,
    pub preperiod: Option<usize>,
    pub limit: Option<Limit>,
}

impl<'a> MisereRow<'a> {
    pub const COLUMNS: &'static [&'static str] = &[
        "game",
        "version",
        "play",
        "to",
        "heap",
        "order",
        "p_size",
        "complete",
        "period",
        "preperiod",
        "limit",
    ];

    pub fn new(question: Question<'a>, quotient: &Quotient, limit: Option<Limit>) -> MisereRow<'a> {
        MisereRow {
            question,
            heap: quotient.last_heap(),
            order: quotient.order(),
            p_size: quotient.p_size(),
            complete: quotient.period.is_some(),
            period: quotient.period.map(|period| period.period),
            preperiod: quotient.period.map(|period| period.preperiod),
            limit,
        }
    }
}
