//! Which question each name stands for, and how large its answer may be.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Reply;
use super::body::Body;
use crate::api::explain::{Handout, Illustrated, WrittenUp};
use crate::api::form::{self, Form};
use crate::api::games::Games;
use crate::api::tree::Grown;
use crate::api::worksheet::Sheets;
use crate::api::{
    Answer, Check, Explain, ExplainStarts, Format, Grundy, Printer, Quotient, Render, Solve, Table,
    Tree, Worksheet, pattern, presets, table,
};
use crate::draw::clipped;
use crate::error::{Blame, use_one_of};
use crate::{Error, Int, Lease, Limit, phrase};

const MOST_MOVES: usize = 1000;
const MOST_NODES: usize = 5000;
const MOST_ROWS: u32 = 20_000;
const MOST_ANSWER_BYTES: usize = 32 << 20;
/// A file's warnings go in a header, and clients refuse a long one.
const MOST_WARNINGS: usize = 5;
const LONGEST_WARNING: usize = 400;

impl Body<'_> {
    /// `None` if there is no such question.
    pub(crate) fn answer(&self, question: &str) -> Result<Option<Reply>, Error> {
        let Body { own, words, budget, .. } = self;
        let reply = match question {
            "solve" => {
                let mut solve: Solve = self.at_position()?;
                solve.options.moves = Some(solve.options.most_moves().min(MOST_MOVES));
                self.json(&solve.run(budget)?)
            }
            "explain" if self.setting.has_ranges() => self.json(&self.written_up()?),
            "explain" => self.json(&self.explain()?.run(budget)?),
            "tree" => self.json(&self.tree(None)?),
            "table" => self.table(Format::Json),
            "check" => self.json(&Check::run(&self.request(Self::starts)?, budget)?),
            "pattern" => match self.varied::<pattern::Options>()? {
                pattern if pattern.variants.vary() => self.json(&pattern.run(budget)?),
                pattern => self.json(&pattern.request.run(budget)?),
            },
            "worksheet" => self.json(&self.worksheet()?),
            "grundy" => self.json(&Grundy::run(&self.request(|_| Ok(()))?, budget)?),
            "quotient" => self.json(&Quotient::run(&self.request(|_| Ok(()))?, budget)?),
            "games" => self.json(&Games::new(words)),
            "messages" => self.json(&words.page_labels()),
            "presets" => self.json(&json!({"presets": presets::list(words)})),
            "rules" => self.json(&self.form()?.read()?),
            "edit" => self.json(&self.form()?.edit()?),
            "ranges" => self.json(&self.request::<_, form::Options>(Self::starts)?.ranges(budget)?),
            "starts" => self.overview(),
            "guess" => self.json(&Check::run(&self.request(Self::starts)?, budget)?.in_words()),
            "position" => self.json(&self.board()?.position(own.in_order, budget)?),
            "reply" => self.json(&self.board()?.reply()?),
            "move" => self.json(&self.board()?.typed_move(&own.typed)?),
            "steps" if self.setting.has_ranges() => self.json(&self.written_up()?.steps()),
            "steps" => self.json(&self.lesson()?.steps()),
            "download" => match own.what.as_str() {
                "tree" => self.file(|format| self.tree(Some(format))),
                "table" => self.table(Format::named(&own.format, Table::FORMATS)?),
                "lesson" if self.setting.has_ranges() => self.file(|_| self.written_up()),
                "lesson" => self.file(|_| self.lesson()),
                "worksheet" => self.file(|_| self.worksheet()),
                other => {
                    let kinds = use_one_of(["tree", "table", "lesson", "worksheet"]);
                    Err(Error::bad_option("what", other, kinds))
                }
            },
            _ => return Ok(None),
        };
        reply.map(Some)
    }

    fn explain(&self) -> Result<Explain, Error> {
        let mut explain: Explain = self.at_position()?;
        explain.options.moves = Some(explain.most_moves().min(MOST_MOVES));
        Ok(explain)
    }

    fn written_up(&self) -> Result<Answer<WrittenUp>, Error> {
        ExplainStarts::run(&self.request(Self::starts)?, &self.budget)
    }

    fn lesson(&self) -> Result<Answer<Illustrated>, Error> {
        let mut explain = self.explain()?;
        explain.options.moves = Some(0);
        explain.illustrate(&self.budget)
    }

    fn tree(&self, format: Option<Format>) -> Result<Answer<Grown>, Error> {
        let mut tree: Tree = self.at_position()?;
        tree.options.max_nodes = tree.options.max_nodes.map(|most| most.min(MOST_NODES));
        if self.own.fit {
            tree.fit_view(&self.budget)
        } else {
            tree.run_for(format, self.own.view.is_some(), &self.budget)
        }
    }

    fn worksheet(&self) -> Result<Answer<Sheets>, Error> {
        Worksheet::run(&self.request(Self::starts)?, &self.budget)
    }

    fn table(&self, format: Format) -> Result<Reply, Error> {
        let varied = self.varied::<table::Options>()?;
        let table = &varied.request;
        if !table.options.count && !Table::is_chart(format) && !table.start.is_open() {
            self.admit_rows(table, varied.variants.len())?;
        }
        self.reply(format, |out| Ok(self.warnings(&varied.write(format, out, &self.budget)?)))
    }

    fn overview(&self) -> Result<Reply, Error> {
        let table: Table = self.request(Self::starts)?;
        self.admit_rows(&table, 1)?;
        self.json(&table.overview(&self.budget)?)
    }

    /// Refuses a table of so many `games` if it has too many rows to list.
    fn admit_rows(&self, table: &Table, games: u64) -> Result<(), Error> {
        if table.start.count(&self.budget)? * Int::from(games) <= i64::from(MOST_ROWS) {
            Ok(())
        } else {
            Err(Error::new(phrase!("error-request-rows", most = MOST_ROWS)).in_field("heaps"))
        }
    }

    fn form(&self) -> Result<Form, Error> {
        self.request(|_| (!self.setting.heaps.is_empty()).then(|| self.starts()).transpose())
    }

    fn file<Found: Serialize>(
        &self,
        answer: impl FnOnce(Format) -> Result<Answer<Found>, Error>,
    ) -> Result<Reply, Error>
    where
        Answer<Found>: Render,
    {
        let format = Format::named(&self.own.format, Answer::<Found>::FORMATS)?;
        let answer = answer(format)?;
        self.reply(format, |out| {
            answer.write(format, out, &self.budget)?;
            Ok(self.warnings(&answer))
        })
    }

    /// What the command would say on standard error, beside the answer's file.
    fn warnings<Found>(&self, answer: &Answer<Found>) -> Vec<String> {
        let limit = answer.limit().map(|limit| self.words.say(&limit.phrase()));
        let warnings = answer.warnings.iter().take(MOST_WARNINGS).cloned().chain(limit);
        warnings.map(|warning| clipped(warning, LONGEST_WARNING)).collect()
    }

    fn json(&self, answer: &impl Serialize) -> Result<Reply, Error> {
        self.reply(Format::Json, |out| {
            out.json(answer)?;
            Ok(Vec::new())
        })
    }

    /// `write` gives the warnings that are to go beside what it has written.
    fn reply(
        &self,
        format: Format,
        write: impl FnOnce(&mut Printer) -> Result<Vec<String>, Error>,
    ) -> Result<Reply, Error> {
        let mut body = Capped(Vec::new(), self.budget.lease());
        let warnings =
            Printer::new(&mut body).fill(write).map_err(|error| match error.0.blame {
                Blame::Io(io::ErrorKind::OutOfMemory) => Limit::Memory.into(),
                Blame::Io(_) => {
                    Error::new(phrase!("error-request-answer", most = MOST_ANSWER_BYTES >> 20))
                }
                _ => error,
            })?;
        Ok(Reply { warnings, ..Reply::new(200, format, body.0) })
    }
}

/// An answer that refuses to grow past [`MOST_ANSWER_BYTES`], or past the memory.
struct Capped(Vec<u8>, Lease);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.0.len() + bytes.len();
        if length > MOST_ANSWER_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.1.cover_answer(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
