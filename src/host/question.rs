//! Which question each name stands for.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::kept::{Kept, Part, tagged_json};
use super::{Fallible, with_body};
use crate::api::form::Form;
use crate::api::grundy::Valued;
use crate::api::worksheet::Sheets;
use crate::api::{
    Answer, Check, Explain, ExplainStarts, Format, Grundy, Pattern, Printer, Quotient, Render,
    Solve, Table, Tree, Verify, Worksheet,
};
use crate::ask::body::Body;
use crate::cli::fuller::Contents;
use crate::cli::grundy::{open_checkpoint, resume};
use crate::cli::output::Destination;
use crate::cli::verify;
use crate::document::Document;
use crate::rules::MoveRule;
use crate::solve::grundy::length_to;
use crate::{Budget, Error, Int};

/// An answer's JSON, and the answer itself if it has text or files too.
type Asked = (String, Option<Kept>);

/// Answers `question`, whose `fields` are a JSON object. `file` is the certificate of `solve` or
/// `verify`, or the checkpoint of `grundy`.
pub fn ask(question: &str, fields: &str, file: Option<&Path>, budget: &Budget) -> Fallible<Asked> {
    with_body(fields, budget, |body| match (question, file) {
        ("rules", _) => rules(&body.request(|_| Ok(None))?),
        ("solve", _) => {
            let mut solve: Solve = body.at_position()?;
            if let Some(path) = file {
                solve.rely_on(verify::read(path, budget)?, budget)?;
            }
            kept(solve.run(budget)?)
        }
        ("explain", _) if body.setting.has_ranges() => {
            kept(ExplainStarts::run(&body.request(Body::starts)?, budget)?)
        }
        ("explain", _) => kept(Explain::illustrate(&body.at_position()?, budget)?),
        ("tree", _) => {
            let tree: Tree = body.at_position()?;
            kept(tree.run_for(Some(Format::Svg), body.own.view.is_some(), budget)?)
        }
        ("table", _) => table(body.request(Body::starts)?, budget),
        ("pattern", _) => kept(Pattern::run(&body.request(Body::starts)?, budget)?),
        ("check", _) => kept(Check::run(&body.request(Body::starts)?, budget)?),
        ("worksheet", _) => worksheet(Worksheet::run(&body.request(Body::starts)?, budget)?),
        ("grundy", _) => grundy(&body.request(|_| Ok(()))?, file, budget),
        ("quotient", _) => quotient(&body.request(|_| Ok(()))?, budget),
        ("verify", Some(path)) => {
            let certificate = verify::read(path, budget)?;
            let words = body.words.clone();
            kept(Verify { certificate, words }.run(budget)?)
        }
        // The named games and the moves of a game in play are as the page has them.
        _ => {
            let reply = Int::tagged(|| body.answer(question))?.map(|reply| reply.body);
            Ok((String::from_utf8_lossy(&reply.unwrap_or_default()).into_owned(), None))
        }
    })
}

fn kept<Found: Serialize + Send + 'static>(answer: Answer<Found>) -> Result<Asked, Error>
where
    Answer<Found>: Render,
{
    Ok((tagged_json(&answer)?, Some(Kept::new(answer))))
}

/// The rules said back, and the fewest heaps in which all of their clauses mean something.
fn rules(form: &Form) -> Result<Asked, Error> {
    let mut read = form.read()?;
    let rules = &form.rules;
    let arities = rules.syntax().moves.iter().map(MoveRule::arity);
    read["heaps"] = json!(arities.fold(*rules.meaning().heap_counts.start(), usize::max).max(1));
    Ok((read.to_string(), None))
}

fn table(request: Table, budget: &Budget) -> Result<Asked, Error> {
    let answer = request.run(budget)?;
    let json = tagged_json(&answer.by_columns())?;
    let kept = Kept::with(answer, Table::FORMATS, move |answer, _, format, out, budget| {
        if !Table::is_chart(format) {
            return answer.write(format, out, budget).map(|()| None);
        }
        request.options.admit_picture()?;
        let chart = request.chart(budget)?;
        chart.write(format, out, budget).map(|()| chart.limit())
    });
    Ok((json, Some(kept.holding(Contents::of_table))))
}

fn worksheet(answer: Answer<Sheets>) -> Result<Asked, Error> {
    let json = tagged_json(&answer)?;
    let kept = Kept::with(answer, Document::FORMATS, |answer, part, format, out, budget| {
        let Sheets(made, style) = &answer.found;
        let document = match part {
            _ if made.sheets.is_empty() => return answer.write(format, out, budget).map(|()| None),
            Part::Sheets => made.sheets(&answer.words, *style),
            Part::Key => made.key(&answer.words, *style),
            _ => made.document(&answer.words, *style),
        };
        answer.words.suit(format)?;
        out.bytes(document.render(format, budget)?).map(|()| None)
    });
    Ok((json, Some(kept)))
}

fn grundy(request: &Grundy, checkpoint: Option<&Path>, budget: &Budget) -> Result<Asked, Error> {
    let answer = match checkpoint {
        Some(path) => resume(request, open_checkpoint(path)?, &Destination::at(path)?, budget),
        None => request.run(budget),
    }?;
    let json = tagged_json(&answer)?;
    let kept = Kept::with(answer, &[Format::Svg], |answer, part, format, out, budget| match part {
        Part::Values => write_values(answer, out, budget).map(|()| None),
        _ => answer.write(format, out, budget).map(|()| None),
    });
    Ok((json, Some(kept.holding(|_| Contents::Plot))))
}

fn write_values(valued: &Valued, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
    // The host makes a copy.
    let bytes = length_to(Some(&valued.report.computed)).saturating_mul(2 * size_of::<u64>());
    let _room = budget.reserve(bytes)?;
    let mut meter = budget.meter();
    valued.values().try_for_each(|value| {
        meter.spend(1)?;
        Ok(out.out.write_all(&value.to_le_bytes())?)
    })
}

/// Its file is the certificate.
fn quotient(request: &Quotient, budget: &Budget) -> Result<Asked, Error> {
    let answer = request.run(budget)?;
    let json = tagged_json(&answer)?;
    let kept = Kept::with(answer, &[Format::Json], |answer, _, _, out, _| {
        Ok(answer.write_certificate(&mut out.out).map(|()| None)?)
    });
    Ok((json, Some(kept.holding(|_| Contents::Certificate))))
}
