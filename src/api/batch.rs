//! A file of positions, each solved as soon as it has been read.

use std::io;

use super::Request;
use super::solve::{self, Solved};
use crate::batch::{Cases, Excerpt, Form, Likeness, Reader, Row, Source};
use crate::rules::Context;
use crate::rules::syntax::MAX_HEAPS;
use crate::solve::{Gaps, Roots, Series, Visit, position};
use crate::{Budget, Error, Limit, Outcome, phrase};

/// A heap in memory takes up to this many times the bytes of its text, with the solver's copies.
const BYTES_A_BYTE: usize = 12;

/// The question of `solve`, about every position in a file.
pub(crate) type Batch = Request<Context, solve::Options>;

/// How the positions stand in the file.
#[derive(Debug, clap::Args)]
pub(crate) struct FileLayout {
    /// Read heaps from only these columns of the batch, by heading or number, such as a,b or 2,3 or 2..
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "batch")]
    columns: Vec<String>,
    /// Read the batch as contest input: the number of cases, then for each a count and that many
    /// heaps (counted), or N heaps. With none, every row is a position, whatever the file looks like
    #[arg(long, value_name = "counted|N|none", requires = "batch", value_parser = Contest::parse)]
    cases: Option<Contest>,
    /// Leave out the first N lines of the batch
    #[arg(long, value_name = "N", requires = "batch")]
    skip: Option<u64>,
    /// Stop the batch at this row, such as "0 0"
    #[arg(long, value_name = "ROW", requires = "batch", allow_hyphen_values = true)]
    end: Option<String>,
}

/// What `--cases` says of the file.
#[derive(Clone, Copy, Debug)]
enum Contest {
    No,
    Of(Cases),
}

impl Contest {
    fn parse(text: &str) -> Result<Contest, Error> {
        match text.trim().to_lowercase().as_str() {
            "none" => Ok(Contest::No),
            "counted" => Ok(Contest::Of(Cases::Counted)),
            number => match number.parse() {
                Ok(heaps @ 1..=MAX_HEAPS) => Ok(Contest::Of(Cases::Of(heaps))),
                _ => Err(Error::bad_option("cases", text, phrase!("hint-cases"))),
            },
        }
    }
}

impl FileLayout {
    fn form(&self) -> Result<Form<'_>, Error> {
        match self.cases {
            Some(Contest::Of(cases)) if self.columns.is_empty() => Ok(Form::Cases(cases)),
            Some(Contest::Of(_)) => Err(Error::new(phrase!("error-cases-columns"))),
            said => Ok(Form::Rows { columns: &self.columns, is_no_contest: said.is_some() }),
        }
    }

    fn excerpt(&self) -> Excerpt {
        Excerpt { skip: self.skip.unwrap_or(0), end: self.end.clone() }
    }

    /// Refuses what is shaped like contest input, unless an option says how to read it.
    fn check_shape(&self, source: &mut Source, name: &str, budget: &Budget) -> Result<(), Error> {
        if self.cases.is_some() || !self.columns.is_empty() {
            return Ok(());
        }
        let looked = source.look_ahead(Likeness::new(&self.excerpt()), budget);
        looked.map_err(|error| Error::from(error).reading(name))?;
        refuse_contest_shape(source)
    }
}

fn refuse_contest_shape(source: &Source) -> Result<(), Error> {
    match source.contest_shape() {
        Some(shape) => Err(Error::new(shape).hint(phrase!("hint-cases-none"))),
        None => Ok(()),
    }
}

/// What a batch gives, in the order of the file.
pub(crate) enum Item<'a> {
    /// A row's answer, where it is brief.
    Outcome(Outcome),
    Solved(&'a Solved),
    /// The row at this line is bad, or could not even be read within the budget.
    Unread(u64, &'a Error),
    /// So many lines are read and answered, and a program at the other end may be waiting for them.
    Pause(u64),
}

impl Batch {
    /// Reads `source`, which messages call `name`. A `brief` answer is the outcome alone. Returns
    /// the first limit that left a row unknown.
    pub fn stream(
        &self,
        mut source: Source,
        name: &str,
        layout: &FileLayout,
        brief: bool,
        budget: &Budget,
        mut each: impl FnMut(Item) -> io::Result<()>,
    ) -> Result<Option<Limit>, Error> {
        let context = self.start.clone();
        let mut reader =
            Reader::new(&self.rules, context, layout.form()?, &layout.excerpt(), budget);
        layout.check_shape(&mut source, name, budget)?;
        let mut solver = self.solver(budget);
        let wanted = self.options.wanted();
        let mut piece = Vec::new();
        let mut lease = budget.lease();
        let mut limit = None;
        let mut has_answered = false;
        let mut met_words = false;
        let mut gaps = Gaps::default();
        let go_on = || match budget.check() {
            Err(Limit::Cancelled) => Err(Limit::Cancelled),
            _ => Ok(()),
        };
        loop {
            go_on()?;
            lease.cover(reader.unfinished_bytes() * BYTES_A_BYTE)?;
            let fetched = source.next(&mut piece);
            // Ctrl-C also ends the program that sends the rows, so its last one may be torn.
            go_on()?;
            match fetched {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(|error| Error::from(error).reading(name))?,
            }
            if !has_answered && piece.contains(&0) {
                return Err(Error::new(phrase!("error-not-text", path = name)));
            }
            let read = reader.read(&piece);
            for note in &reader.take_notes() {
                self.note(note);
            }
            has_answered |= !reader.rows().is_empty();
            // The rows that have been read share their work.
            let positions = |visit: Visit| {
                let mut good = reader.rows().iter().filter(|row| row.error.is_none());
                good.try_for_each(|row| visit(&row.position))
            };
            let mut series = Series::new(Roots::Many(&positions));
            for Row { line, position, error } in reader.rows() {
                let unfit = self.rules.admit_row(position).err();
                if let Some(error) = error.as_ref().or(unfit.as_ref()) {
                    met_words |= error.0.cause.id == "error-not-a-number";
                    limit = limit.or(error.limit());
                    each(Item::Unread(*line, error))?;
                    continue;
                }
                if brief {
                    let outcome = position::outcome(&mut solver, position, &mut series);
                    if outcome == Outcome::Unknown {
                        limit.get_or_insert_with(|| solver.limit());
                    }
                    each(Item::Outcome(outcome))?;
                    continue;
                }
                let solved = self.options.solve(&mut solver, position, wanted, &mut series);
                limit = limit.or(solved.solution.limit);
                for warning in gaps.add(solved.gaps).warnings() {
                    self.warn(&warning);
                }
                each(Item::Solved(&solved))?;
            }
            each(Item::Pause(reader.lines_read()))?;
            read?;
            if reader.has_ended() {
                // If the input paused or was very long, its rows were answered before its shape
                // showed. The run must still fail, so that nobody takes them for the cases' answers.
                refuse_contest_shape(&source)?;
                if met_words && reader.has_columns() {
                    self.note(&phrase!("hint-columns"));
                }
                return Ok(limit);
            }
        }
    }
}
