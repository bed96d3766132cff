//! One table for all the games of a family. Each row begins with its game's named numbers.

use std::io::{self, BufWriter, Write};

use super::layout::Layout;
use super::rows::{JsonObject, RowJson, Sheet, csv_counts, write_for_people};
use super::{Options, Row, Summary, Table};
use crate::api::varied::{Variant, Varied};
use crate::api::{Answer, Format, Printer, WithHistory, headings};
use crate::explain::table::Digest;
use crate::rules::lets::Assignment;
use crate::{Budget, Error, Int, Outcome, join, phrase};

/// One game's table.
#[derive(serde::Serialize)]
struct Tabled {
    #[serde(flatten)]
    summary: Summary,
    /// The answer in words, if it is for people.
    #[serde(skip)]
    lines: Vec<String>,
}

type Games = Answer<Vec<Variant<Tabled>>>;

impl Varied<Options> {
    /// Writes the rows as they stream. Where no name has a range, it is the one game's own table.
    pub fn write(
        &self,
        format: Format,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<Answer<Summary>, Error> {
        if !self.variants.vary() {
            return self.request.write(format, out, budget);
        }
        if Table::is_chart(format) {
            return Err(Error::new(phrase!("error-let-chart")).in_field("let"));
        }
        let (_, sheet, ..) = self.request.prepare(budget)?;
        let games = match format {
            Format::Json => self.json(&sheet, &mut out.out, budget),
            Format::Csv => self.csv(&sheet, &mut out.out, budget),
            _ => self.for_people(&sheet, format == Format::Markdown, out, budget),
        }?;
        Ok(games.with(games.limit(), self.total(&games, budget)))
    }

    fn visit(
        &self,
        in_words: bool,
        budget: &Budget,
        mut each: impl FnMut(&Assignment, &Row) -> io::Result<()>,
    ) -> Result<Games, Error> {
        self.answer(budget, |assignment, table| {
            let (answer, Sheet { question, .. }, mut solver, shortcut) = table.prepare(budget)?;
            let mut digest = in_words.then(|| Digest::outcomes(&question));
            let summary = solver.table(&question, &shortcut, |row| {
                digest.iter_mut().for_each(|digest| digest.add(row));
                each(assignment, row)
            })?;
            let lines = digest.map(|digest| table.words.table(&question, &digest, &summary));
            let answer = table.finish(&answer, &summary);
            Ok(answer.with(summary.limit, Tabled { summary, lines: lines.unwrap_or_default() }))
        })
    }

    fn total(&self, games: &Games, budget: &Budget) -> Summary {
        let starts = self.request.start.count(&budget.with_grace()).ok();
        let starts = starts
            .filter(|_| self.request.options.within.is_none() && !self.request.start.is_open());
        let unseen =
            starts.unwrap_or_default() * Int::from(self.variants.len() - games.len() as u64);
        let all = Summary::of_all(games.iter().map(|game| &game.found.summary), unseen);
        let sum = all.sum.clone().map(|sum| sum.filter(|_| games.limit().is_none()));
        Summary { limit: games.limit(), sum, ..all }
    }

    fn json(&self, sheet: &Sheet, out: &mut impl Write, budget: &Budget) -> Result<Games, Error> {
        #[derive(serde::Serialize)]
        struct Rest<'a> {
            #[serde(flatten)]
            total: Summary,
            games: &'a [Variant<Tabled>],
        }
        let mut object = JsonObject::begin(sheet, &self.rules(), out)?;
        let games = self.visit(false, budget, |assignment, row| {
            object.row(RowJson(row, &sheet.fields, Some(assignment)))
        })?;
        let body = Rest { total: self.total(&games, budget), games: &games };
        object.end(WithHistory { body, history: games.history.as_ref() }, &games.warnings)?;
        Ok(games)
    }

    fn csv(&self, sheet: &Sheet, out: &mut impl Write, budget: &Budget) -> Result<Games, Error> {
        let header = sheet.csv_header();
        let taken: Vec<&str> = header.split(',').collect();
        writeln!(out, "{},{header}", headings(&self.variants.assignment(0), &taken).join(","))?;
        let games = self.visit(false, budget, |assignment, row| {
            write!(out, "{},", join(assignment.values(), ","))?;
            sheet.csv_row(row, out)
        })?;
        for Variant { assignment, found, .. } in
            games.iter().filter(|_| sheet.question.rows.is_none())
        {
            writeln!(out, "{},{}", join(assignment.values(), ","), csv_counts(&found.summary))?;
        }
        Ok(games)
    }

    fn for_people(
        &self,
        sheet: &Sheet,
        markdown: bool,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<Games, Error> {
        let Varied { variants, request } = self;
        let question = &sheet.question;
        let [first, last] = [0, variants.len() - 1].map(|index| variants.assignment(index));
        let digits: Vec<usize> = first
            .values()
            .zip(last.values())
            .map(|(low, high)| low.to_string().len().max(high.to_string().len()))
            .collect();
        let fields = sheet.shown_fields(&request.rules);
        let words = &request.words;
        let mut layout =
            Layout::new(question, &first, &digits, &sheet.highest, fields, markdown, words);
        let mut spool = BufWriter::new((out.spool)());
        let is_one_start = question.starts.varying().is_empty() && question.sum.is_none();
        let games = self.visit(!is_one_start, budget, |assignment, row| {
            layout.write(assignment, row, &mut spool)
        })?;
        let lines = if is_one_start {
            let choices = |outcome| {
                let has_it = games.iter().filter(|game| *game.found.summary.counts.of(outcome) > 0);
                words.choices(outcome, &has_it.map(|game| &game.assignment).collect::<Vec<_>>())
            };
            Outcome::ALL.into_iter().filter_map(choices).collect()
        } else {
            let line = |game: &Variant<Tabled>| {
                format!("{}: {}", game.assignment, words.sentences(&game.found.lines))
            };
            games.iter().map(line).collect()
        };
        write_for_people(&games, lines, spool, markdown, out)?;
        Ok(games)
    }
}
