//! A row of `survey`.

use super::grundy::Findings;
use crate::solve::grundy::Report;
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
