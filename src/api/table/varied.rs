//! One table for all the games of a family. Each row begins with its game's named numbers.

use std::io::{self, BufWriter, Write};

use super::layout::RowPrinter;
use super::rows::{JsonObject, RowJson, Sheet, csv_counts, write_for_people};
use super::{Options, Row, Summary, Table};
use crate::api::varied::{Variant, Varied};
use crate::api::{Answer, Contents, Finished, Format, Printer, Render, WithHistory, headings};
use crate::explain::table::Digest;
use crate::rules::lets::Assignment;
use crate::solve::table;
use crate::solve::table::Total;
use crate::{Budget, Error, Int, Outcome, Words, join, phrase, say};

/// What the rows of one game come to.
#[derive(Clone, serde::Serialize)]
pub(super) struct GameSummary {
    #[serde(flatten)]
    summary: Summary,
    /// The summary in words, if the table is for people.
    #[serde(skip)]
    lines: Vec<String>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only kept rows need it"))]
    pub row_count: usize,
}

/// What the rows of all the games come to.
#[derive(Clone, serde::Serialize)]
pub(super) struct FamilySummary {
    #[serde(flatten)]
    total: Summary,
    pub games: Vec<Variant<GameSummary>>,
}

/// Takes a row, and the named numbers of its game.
pub(super) type EachRow<'a> = dyn FnMut(&Assignment, &Row) -> Result<(), Error> + 'a;

/// Hands over every row of a family, whether it solves them or has kept them.
pub(super) type AllRows<'a> = dyn Fn(&mut EachRow) -> Result<Answer<FamilySummary>, Error> + 'a;

/// Whether each game has one row and no sum, so that the games are best listed by outcome.
fn has_one_start(sheet: &Sheet) -> bool {
    sheet.question.starts.varying().is_empty() && sheet.question.sum.is_none()
}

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
        let sheet = self.sheet(budget)?;
        let rows = |each: &mut EachRow| self.solve_each(&sheet, format, budget, each);
        let family = self.write_rows(&sheet, format, out, &rows)?;
        Ok(family.with(family.limit(), family.total.clone()))
    }

    /// The columns, which all the games share.
    pub(super) fn sheet(&self, budget: &Budget) -> Result<Sheet, Error> {
        let (_, sheet, ..) = self.request.prepare(budget)?;
        Ok(sheet)
    }

    /// Solves one game after another. Their summaries are put into words only if `format` shows them.
    pub(super) fn solve_each(
        &self,
        sheet: &Sheet,
        format: Format,
        budget: &Budget,
        each: &mut EachRow,
    ) -> Result<Answer<FamilySummary>, Error> {
        let in_words = !matches!(format, Format::Json | Format::Csv) && !has_one_start(sheet);
        let mut games = self.answer(budget, |assignment, table| {
            let (answer, Sheet { question, .. }, mut solver, shortcut) = table.prepare(budget)?;
            let mut digest = in_words.then(|| Digest::outcomes(&question));
            let mut row_count = 0;
            let summary = table::table(&mut solver, &question, &shortcut, |row| {
                if let Some(digest) = &mut digest {
                    digest.add(row);
                }
                row_count += 1;
                each(assignment, row)
            })?;
            let lines = match digest {
                Some(digest) => table.words.table(&question, &digest, &summary),
                None => Vec::new(),
            };
            let answer = table.finish(&answer, &summary);
            Ok(answer.with(summary.limit, GameSummary { summary, lines, row_count }))
        })?;
        let total = self.total(&games, budget);
        let summary = FamilySummary { total, games: std::mem::take(&mut games.found) };
        Ok(games.with(games.limit(), summary))
    }

    /// The starts of the games that a limit left unvisited count as unknown, if their number is known.
    fn total(&self, games: &Answer<Vec<Variant<GameSummary>>>, budget: &Budget) -> Summary {
        let starts = &self.request.start;
        let starts_a_game = if self.request.options.within.is_some() || starts.is_open() {
            Int::ZERO
        } else {
            starts.count(&budget.with_grace()).unwrap_or_default()
        };
        let unseen = starts_a_game * Int::from(self.variants.len() - games.len() as u64);
        let all = Summary::of_all(games.iter().map(|game| &game.found.summary), unseen);
        let sum =
            all.sum.clone().map(|sum| if games.limit().is_none() { sum } else { Total::Unknown });
        Summary { limit: games.limit(), sum, ..all }
    }

    pub(super) fn write_rows(
        &self,
        sheet: &Sheet,
        format: Format,
        out: &mut Printer,
        rows: &AllRows,
    ) -> Result<Answer<FamilySummary>, Error> {
        match format {
            Format::Json => self.json(sheet, &mut out.out, rows),
            Format::Csv => self.csv(sheet, &mut out.out, rows),
            _ => self.for_people(sheet, format, out, rows),
        }
    }

    fn json(
        &self,
        sheet: &Sheet,
        out: &mut impl Write,
        rows: &AllRows,
    ) -> Result<Answer<FamilySummary>, Error> {
        let mut object = JsonObject::begin(sheet, &self.rules(), out)?;
        let family = rows(&mut |assignment, row| {
            Ok(object.row(RowJson(row, &sheet.fields, Some(assignment)))?)
        })?;
        let rest = WithHistory { body: &family.found, history: family.history.as_ref() };
        object.end(rest, &family.warnings)?;
        Ok(family)
    }

    fn csv(
        &self,
        sheet: &Sheet,
        out: &mut impl Write,
        rows: &AllRows,
    ) -> Result<Answer<FamilySummary>, Error> {
        let header = sheet.csv_header();
        let taken: Vec<&str> = header.split(',').collect();
        writeln!(out, "{},{header}", headings(&self.variants.assignment(0), &taken).join(","))?;
        let family = rows(&mut |assignment, row| {
            write!(out, "{},", join(assignment.values(), ","))?;
            Ok(sheet.csv_row(row, out)?)
        })?;
        if sheet.question.rows.is_none() {
            for Variant { assignment, found, .. } in &family.games {
                let values = join(assignment.values(), ",");
                writeln!(out, "{values},{}", csv_counts(&found.summary))?;
            }
        }
        Ok(family)
    }

    fn for_people(
        &self,
        sheet: &Sheet,
        format: Format,
        out: &mut Printer,
        rows: &AllRows,
    ) -> Result<Answer<FamilySummary>, Error> {
        let Varied { variants, request } = self;
        let first = variants.assignment(0);
        let last = variants.assignment(variants.len() - 1);
        let digits: Vec<usize> = first
            .values()
            .zip(last.values())
            .map(|(low, high)| low.to_string().len().max(high.to_string().len()))
            .collect();
        let words = &request.words;
        let mut printer = RowPrinter::new(sheet, &request.rules, &first, &digits, format, words);
        let mut spool = BufWriter::new((out.spool)());
        let family = rows(&mut |assignment, row| Ok(printer.write(assignment, row, &mut spool)?))?;
        let lines = if has_one_start(sheet) {
            family.games_by_outcome(words)
        } else {
            family.line_for_each_game(words)
        };
        write_for_people(&family.with(None, ()), lines, spool, format, out)?;
        Ok(family)
    }
}

impl FamilySummary {
    /// For each outcome, a sentence that lists the values of the named numbers that give it.
    fn games_by_outcome(&self, words: &Words) -> Vec<String> {
        let sentence = |outcome| {
            let games = self.games.iter().filter(|game| *game.found.summary.counts.of(outcome) > 0);
            let assignments: Vec<_> = games.map(|game| &game.assignment).collect();
            words.choices(outcome, &assignments)
        };
        Outcome::ALL.into_iter().filter_map(sentence).collect()
    }

    fn line_for_each_game(&self, words: &Words) -> Vec<String> {
        self.games
            .iter()
            .map(|game| format!("{}: {}", game.assignment, words.sentences(&game.found.lines)))
            .collect()
    }
}

/// This is what remains of a table once its rows have streamed away. For people, they have had the
/// summary above them already.
impl Render for Answer<Summary> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)
    }
}

impl Finished for Answer<Summary> {
    fn contents(&self, format: Format) -> Contents {
        Contents::of_table(format)
    }

    fn receipt(&self, path: &str, _: Format) -> Vec<String> {
        vec![say!(self.words, "table-written", path = path)]
    }
}
