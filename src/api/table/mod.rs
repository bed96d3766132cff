//! Many starts at once: their rows, counts and pattern.

#[cfg(feature = "cli")]
mod columns;
#[cfg(feature = "cli")]
mod kept;
mod layout;
mod rows;
mod varied;

use std::io;

use serde::Serialize;

#[cfg(feature = "cli")]
pub(crate) use self::columns::Columns;
use self::rows::{RowJson, Sheet};
use super::{Answer, Field, Format, Printer, Render, Request, Starts, exact};
use crate::explain::table::Digest;
use crate::solve::table;
use crate::solve::table::{Chart, Needs, Shortcut, TableQuestion};
pub use crate::solve::table::{Counts, Filter, Row, Summary};
use crate::{Budget, Error, Int, Position, Solver, phrase};

/// Who wins from each start in a box.
pub type Table = Request<Starts, Options>;

/// The options of [`Table`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Keep only these rows: win, loss, draw, unknown, blunder, or a class such as W2 or L1
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_delimiter = ','))]
    #[serde(deserialize_with = "exact::names")]
    pub only: Vec<Filter>,
    /// Give the counts and leave the rows out
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Compute only these columns: outcome, plies, class, blunder, grundy, margin
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[serde(deserialize_with = "exact::names")]
    pub fields: Vec<Field>,
    /// Only the starts at which this holds exist. The heaps are n, or a, b, c…
    #[cfg_attr(
        feature = "cli",
        arg(long = "where", value_name = "COND", allow_hyphen_values = true)
    )]
    #[serde(rename = "where", deserialize_with = "exact::last_text")]
    pub within: Option<String>,
    /// Add this up over the rows
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    #[serde(deserialize_with = "exact::last_text")]
    pub sum: Option<String>,
    /// The program chose the fields, so nobody has asked to wait for them.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) is_overview: bool,
}

#[cfg(feature = "cli")]
impl Options {
    /// Refuses what a picture would ignore, as it shows the outcome of every start.
    pub(crate) fn admit_picture(&self) -> Result<(), Error> {
        let Options { only, count, fields, within, sum, .. } = self;
        let given = [!only.is_empty(), *count, !fields.is_empty(), within.is_some(), sum.is_some()];
        let Some(first) = given.iter().position(|&is_given| is_given) else { return Ok(()) };
        let option = ["only", "count", "fields", "where", "sum"][first];
        Err(Error::new(phrase!("error-picture-option", option = option)))
    }
}

/// What [`Table::run`] finds.
#[derive(Clone, Debug)]
pub struct Tabulated {
    /// The starts that pass the filters, with the last heap running fastest.
    pub rows: Vec<Row<'static>>,
    /// It covers all the starts.
    pub summary: Summary,
    sheet: Sheet,
}

/// What [`Table::chart`] finds.
#[derive(Clone, Debug, Serialize)]
pub struct Charted(#[serde(serialize_with = "summary_alone")] Chart);

fn summary_alone<S: serde::Serializer>(chart: &Chart, serializer: S) -> Result<S::Ok, S::Error> {
    chart.summary.serialize(serializer)
}

impl Table {
    /// All that can fail before the first row: an answer with nothing found yet, the question, and
    /// the solver with what it knows without a visit.
    fn prepare(&self, budget: &Budget) -> Result<(Answer<()>, Sheet, Solver, Shortcut), Error> {
        let mut answer = self.begin(Some(self.start.extent()))?;
        let Options { only, count, fields, within, sum, .. } = &self.options;
        let mut read = |text: &Option<String>, field| {
            text.as_deref().map(|text| self.condition(text, field, &mut answer)).transpose()
        };
        let within = read(within, "where")?;
        let sum = read(sum, "sum")?;
        if fields.contains(&Field::Moves) {
            return Err(Field::refusal(Field::Moves.name(), &Field::COLUMNS));
        }
        let insists_on_grundy = fields.contains(&Field::Grundy);
        let insists_on_length = !self.options.is_overview
            && (fields.contains(&Field::Plies) || fields.contains(&Field::Class));
        if fields.contains(&Field::Margin) && !Field::Margin.applies(&self.rules) {
            return Err(Error::new(phrase!("error-no-margins")).in_field("fields"));
        }
        if self.rules.meaning().has_margins && only.iter().any(|filter| filter.needs_length()) {
            return Err(Error::new(phrase!("error-margin-filter")).in_field("only"));
        }
        let usual: Vec<Field> =
            Field::COLUMNS.into_iter().filter(|field| field.is_usual(&self.rules)).collect();
        let fields = Field::columns(if fields.is_empty() { &usual } else { fields });
        let rows = (!count).then(|| Needs {
            insists_on_length,
            insists_on_grundy,
            ..Field::needs(&fields, &self.rules)
        });
        let question =
            TableQuestion { starts: self.start.closed(), only: only.clone(), rows, within, sum };
        let mut solver = self.solver(budget);
        let shortcut = table::shortcut(&mut solver, &question)?;
        let highest = shortcut.highest(&question.starts);
        Ok((answer, Sheet { question, fields, highest }, solver, shortcut))
    }

    /// The answer, with the reason that Grundy values are missing if they are.
    fn finish(&self, begun: &Answer<()>, summary: &Summary) -> Answer<Summary> {
        let mut answer = begun.with(summary.limit, summary.clone());
        answer.warnings.extend(summary.gaps.warnings().map(|warning| self.warn(&warning)));
        answer
    }

    /// All the rows, in memory. It renders as CSV and Markdown.
    ///
    /// # Errors
    /// The fields include [`Field::Moves`], an expression cannot be read, an open range is not proved to
    /// have finitely many rows, or the rows do not fit in the budget's memory.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Tabulated>, Error> {
        let (answer, sheet, mut solver, shortcut) = self.prepare(budget)?;
        let mut rows = Vec::new();
        let mut lease = budget.lease();
        let mut bytes = 0;
        let summary = table::table(&mut solver, &sheet.question, &shortcut, |row| {
            let heaps = row.position.heaps().iter();
            bytes += 2 * size_of::<Row>();
            bytes += heaps.map(|heap| size_of::<Int>() + heap.spilled_bytes()).sum::<usize>();
            let position = std::borrow::Cow::Owned(Position::clone(&row.position));
            lease.cover_answer(bytes).map(|()| rows.push(Row { position, ..row.clone() }))
        })?;
        Ok(self.finish(&answer, &summary).with(summary.limit, Tabulated { rows, summary, sheet }))
    }

    /// Hands `each` row over as soon as it is known and keeps none, so a table may have any length.
    ///
    /// # Errors
    /// As [`Self::run`], but not for memory; or `each` fails.
    pub fn stream(
        &self,
        budget: &Budget,
        each: impl FnMut(&Row) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        let (answer, sheet, mut solver, shortcut) = self.prepare(budget)?;
        Ok(self
            .finish(&answer, &table::table(&mut solver, &sheet.question, &shortcut, each)?)
            .found)
    }

    /// The outcomes as a number line or a grid, whatever the options. It renders as SVG, PNG, PDF
    /// and TeX.
    ///
    /// # Errors
    /// More than two heaps vary, or their ranges are too long to print.
    pub fn chart(&self, budget: &Budget) -> Result<Answer<Charted>, Error> {
        let answer = self.begin(Some(self.start.extent()))?;
        let chart = table::chart(&mut self.solver(budget), &self.start)?;
        Ok(answer.with(chart.summary.limit, Charted(chart)))
    }

    /// The rows with their classes, and the lists that a teacher reads off them, in `lines`.
    pub(crate) fn overview(mut self, budget: &Budget) -> Result<impl Serialize + use<>, Error> {
        #[derive(Serialize)]
        struct Overview {
            #[serde(flatten)]
            answer: Answer<Tabulated>,
            lines: Vec<String>,
        }
        // Blunders are what an exam asks about a race to a target.
        let blunder = self.rules.has_target().then_some(Field::Blunder);
        let fields = [Field::Outcome, Field::Class, Field::Margin].into_iter().chain(blunder);
        self.options.fields = fields.filter(|field| field.applies(&self.rules)).collect();
        self.options.is_overview = true;
        let answer = self.run(budget)?;
        let mut digest = Digest::new(&answer.sheet.question);
        for row in &answer.rows {
            digest.add(row);
        }
        // The rule is a question of its own, so the period of the rows is not said as well.
        let summary = Summary { pattern: None, ..answer.summary.clone() };
        let mut lines = answer.words.table(&answer.sheet.question, &digest, &summary);
        lines.extend(answer.limit().map(|limit| answer.words.say(&limit.phrase())));
        Ok(Overview { answer, lines })
    }

    /// The formats of [`Self::write`].
    pub(crate) const FORMATS: &[Format] = {
        use Format::{Csv, Json, Markdown, Pdf, Png, Svg, Tex, Text};
        &[Svg, Png, Pdf, Tex, Text, Csv, Markdown, Json]
    };

    pub(crate) fn is_chart(format: Format) -> bool {
        Answer::<Charted>::FORMATS.contains(&format)
    }

    /// Writes the chart, or else the rows as they stream.
    pub(crate) fn write(
        &self,
        format: Format,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<Answer<Summary>, Error> {
        if Table::is_chart(format) {
            let chart = self.chart(budget)?;
            chart.write(format, out, budget)?;
            return Ok(chart.with(chart.limit(), chart.0.summary.clone()));
        }
        let (answer, sheet, mut solver, shortcut) = self.prepare(budget)?;
        let rows = |each: &mut dyn FnMut(&Row) -> io::Result<()>| {
            table::table(&mut solver, &sheet.question, &shortcut, each)
        };
        Ok(self.finish(&answer, &sheet.write(&answer, format, out, rows)?))
    }
}

impl Serialize for Tabulated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            rows: Option<Vec<RowJson<'a>>>,
            #[serde(flatten)]
            summary: &'a Summary,
        }
        let Tabulated { rows, summary, sheet: Sheet { question, fields, .. } } = self;
        let rows =
            question.rows.map(|_| rows.iter().map(|row| RowJson(row, fields, None)).collect());
        Json { rows, summary }.serialize(serializer)
    }
}

impl Answer<Tabulated> {
    fn replay(&self, format: Format, out: &mut Printer) -> io::Result<()> {
        let rows = |each: &mut dyn FnMut(&Row) -> io::Result<()>| {
            self.rows.iter().try_for_each(each).map(|()| self.summary.clone())
        };
        self.sheet.write(&self.with(None, ()), format, out, rows).map(drop)
    }
}

impl Render for Answer<Tabulated> {
    const FORMATS: &[Format] = &[Format::Text, Format::Csv, Format::Markdown, Format::Json];

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.replay(Format::Text, out)
    }

    fn write_file(&self, format: Format, out: &mut Printer, _: &Budget) -> Result<(), Error> {
        Ok(self.replay(format, out)?)
    }
}

impl Render for Answer<Charted> {
    const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Pdf, Format::Tex];

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        out.paragraphs([self.0.scene(&self.words).description])
    }

    fn write_file(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        out.bytes(self.0.scene(&self.words).encode(format, budget)?)
    }
}
