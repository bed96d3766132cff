//! The routes: one for each of the [`QUESTIONS`], and those that only the page needs.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Reply;
use super::body::Body;
use crate::api::board::Board;
use crate::api::form::{self, Form};
use crate::api::games::Games;
use crate::api::{
    Check, Finished, Format, Part, Printer, QUESTIONS, Question, Scope, Steps, Table, WantedFile,
    presets, question,
};
use crate::document::Medium;
use crate::draw::clipped;
use crate::error::{Blame, use_one_of};
use crate::{Error, Lease, Limit, phrase};

const MOST_ANSWER_BYTES: usize = 32 << 20;
/// A file's warnings go in a header, and clients refuse a long one.
const MOST_WARNINGS: usize = 5;
/// In characters, for the same reason.
const LONGEST_WARNING: usize = 400;

/// What `download` calls the file of a question.
fn file_name(question: &Question) -> &'static str {
    if question.name == "explain" { "lesson" } else { question.name }
}

impl Body<'_> {
    /// `None` if there is no such route.
    pub(crate) fn answer(&self, name: &str) -> Result<Option<Reply>, Error> {
        let Body { route, words, budget, .. } = self;
        let reply = match name {
            "games" => self.json(&Games::new(words)),
            "messages" => self.json(&words.page_labels()),
            "presets" => self.json(&json!({"presets": presets::list(words)})),
            "rules" => self.json(&self.form()?.read()?),
            "edit" => self.json(&self.form()?.edit()?),
            "ranges" => self.ranges(),
            "starts" => self.overview(),
            "guess" => self.guess(),
            "position" => self.json(&self.board()?.position(route.in_order, budget)?),
            "reply" => self.json(&self.board()?.reply()?),
            "move" => self.json(&self.board()?.typed_move(&route.typed)?),
            "steps" => self.steps(),
            "download" => self.download(),
            _ => match Question::named(name) {
                Some(question) => self.ask(question),
                None => return Ok(None),
            },
        };
        reply.map(Some)
    }

    fn ask(&self, question: &Question) -> Result<Reply, Error> {
        let inquiry = self.inquiry(question.scope)?;
        let mut body = CappedBytes::new(self);
        body.fill(|out| question.write(inquiry, out, &self.budget))?;
        Ok(Reply::new(200, Format::Json, body.bytes))
    }

    fn download(&self) -> Result<Reply, Error> {
        let what = self.route.what.as_str();
        let with_files = || QUESTIONS.iter().filter(|question| !question.formats.is_empty());
        let Some(question) = with_files().find(|question| file_name(question) == what) else {
            return Err(Error::bad_option("what", what, use_one_of(with_files().map(file_name))));
        };
        let format = Format::named(&self.route.format, question.formats)?;
        let mut inquiry = self.inquiry(question.scope)?;
        inquiry.wants_json = false;
        inquiry.file = WantedFile::In(format);
        let mut body = CappedBytes::new(self);
        let answer = body.fill(|out| question.write(inquiry, out, &self.budget))?;
        Ok(Reply { warnings: self.warnings(&*answer), ..Reply::new(200, format, body.bytes) })
    }

    /// What the command would say on standard error, beside the answer's file.
    fn warnings(&self, answer: &dyn Finished) -> Vec<String> {
        let limit = answer.stopped_by().map(|limit| self.words.say(&limit.phrase()));
        let warnings = answer.warnings().iter().take(MOST_WARNINGS).cloned().chain(limit);
        warnings.map(|warning| clipped(warning, LONGEST_WARNING)).collect()
    }

    fn form(&self) -> Result<Form, Error> {
        let inquiry = self.inquiry(Scope::Starts)?;
        let starts = if inquiry.setting.heaps.is_empty() { None } else { Some(inquiry.starts()?) };
        Ok(inquiry.request(starts, self.part()?))
    }

    fn ranges(&self) -> Result<Reply, Error> {
        let inquiry = self.inquiry(Scope::Starts)?;
        let form = inquiry.request(inquiry.starts()?, form::Options::default());
        self.json(&form.ranges(&self.budget)?)
    }

    fn overview(&self) -> Result<Reply, Error> {
        let inquiry = self.inquiry(Scope::Starts)?;
        let table: Table = inquiry.request(inquiry.starts()?, self.part()?);
        inquiry.admit_rows(&table.start, &self.budget)?;
        self.json(&table.overview(&self.budget)?)
    }

    fn guess(&self) -> Result<Reply, Error> {
        let inquiry = self.inquiry(Scope::Starts)?;
        let mut check: Check = inquiry.request(inquiry.starts()?, self.part()?);
        check.options.is_in_a_hurry = true;
        self.json(&check.run(&self.budget)?.in_words())
    }

    fn board(&self) -> Result<Board, Error> {
        self.inquiry(Scope::Position)?.board(&self.budget)
    }

    fn steps(&self) -> Result<Reply, Error> {
        let mut inquiry = self.inquiry(Scope::PositionOrBox)?;
        inquiry.wants_json = false;
        inquiry.file = WantedFile::Any;
        let lesson = question::explain(inquiry, &self.budget)?;
        let document = lesson.document(Part::Whole, Medium::Screen);
        self.json(&document.as_ref().map(Steps::of))
    }

    fn json(&self, answer: &impl Serialize) -> Result<Reply, Error> {
        let mut body = CappedBytes::new(self);
        body.fill(|out| Ok(out.json(answer)?))?;
        Ok(Reply::new(200, Format::Json, body.bytes))
    }
}

/// The body of a reply. It refuses to grow past [`MOST_ANSWER_BYTES`], or past the memory.
struct CappedBytes {
    bytes: Vec<u8>,
    lease: Lease,
}

impl CappedBytes {
    fn new(request: &Body) -> CappedBytes {
        CappedBytes { bytes: Vec::new(), lease: request.budget.lease() }
    }

    /// As [`Printer::fill`], with a failed write said as the cap that caused it.
    fn fill<T>(
        &mut self,
        write: impl FnOnce(&mut Printer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Printer::new(self).fill(write).map_err(|error| match error.0.blame {
            Blame::Io(io::ErrorKind::OutOfMemory) => Limit::Memory.into(),
            Blame::Io(_) => {
                Error::new(phrase!("error-request-answer", most = MOST_ANSWER_BYTES >> 20))
            }
            _ => error,
        })
    }
}

impl Write for CappedBytes {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let length = self.bytes.len() + more.len();
        if length > MOST_ANSWER_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.lease.cover_answer(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
