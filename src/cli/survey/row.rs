//! The study of one game. Each function gives its row, or `None` if the work was cancelled.

use super::sheet::Sheet;
use crate::explain::say;
use crate::json::survey::{MisereRow, SurveyRow};
use crate::solve::grundy::family::Member;
use crate::solve::grundy::{Stop, Values, length_to};
use crate::solve::misere::Builder;
use crate::solve::octal::Game;
use crate::{Budget, Limit, Words};

pub(super) fn normal(
    member: &Member,
    sheet: &Sheet,
    budget: &Budget,
    words: &Words,
) -> Option<String> {
    let mut values = Values::octal(Game::octal(&member.code), None, budget);
    let limit = match values.extend(length_to(Some(&sheet.to)), budget) {
        Err(Stop::Limit(Limit::Cancelled)) => return None,
        Err(Stop::Limit(limit)) => Some(limit),
        _ => None,
    };
    let report = values.report(None, limit)?;
    let fields = SurveyRow::new(sheet.question(&member.name), &report);
    Some(sheet.row(&member.name, &fields, || words.survey_row(&report)))
}

pub(super) fn misere(
    member: &Member,
    sheet: &Sheet,
    budget: &Budget,
    words: &Words,
) -> Option<String> {
    let mut builder = Builder::new(Game::octal(&member.code), budget);
    let limit = builder.extend(sheet.to.to_usize().unwrap_or(usize::MAX), budget).err();
    if limit == Some(Limit::Cancelled) {
        return None;
    }
    let row = MisereRow::new(sheet.question(&member.name), builder.quotient(), limit);
    Some(sheet.row(&member.name, &row, || misere_text(&row, words)))
}

fn misere_text(row: &MisereRow, words: &Words) -> String {
    let size = say!(words, "survey-misere-size", order = row.order, losing = row.p_size);
    match (row.period.zip(row.preperiod), row.limit) {
        (Some((period, from)), _) => {
            say!(words, "survey-misere-whole", size = size, period = period, from = from)
        }
        (_, None) => say!(words, "survey-misere-partial", size = size, last = row.heap),
        (_, Some(Limit::Time)) => {
            say!(words, "survey-misere-no-time", size = size, last = row.heap)
        }
        (_, Some(_)) => say!(words, "survey-misere-no-memory", size = size, last = row.heap),
    }
}
