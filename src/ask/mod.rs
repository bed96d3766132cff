//! Every question through one function, from JSON to bytes. It does no I/O, so a server or a
//! WebAssembly build can stand in front of it.

mod board;
mod exact;
mod files;
mod questions;
mod request;

use std::io::{self, Write};

use serde_json::json;

use self::request::Request;
use crate::budget::Lease;
use crate::error::Setback;
use crate::phrase::{Phrase, phrase};
use crate::{Budget, Error, Limit, Words};

const JSON: &str = "application/json";
const MOST_ANSWER_BYTES: usize = 32 << 20;

pub(crate) struct Reply {
    /// As in HTTP.
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

enum Refusal {
    /// With the field that the error's span points into.
    Input(Error, Option<&'static str>),
    /// Not even "unknown" could be said.
    Limit(Limit),
    NoSuchQuestion,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Input(error, None)
    }
}

impl From<Phrase> for Refusal {
    fn from(cause: Phrase) -> Refusal {
        Error::new(cause).into()
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Refusal {
        Refusal::Limit(limit)
    }
}

impl From<Setback> for Refusal {
    fn from(setback: Setback) -> Refusal {
        match setback {
            Setback::Input(error) => error.into(),
            Setback::Limit(limit) => limit.into(),
        }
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

impl Reply {
    pub fn refusal(status: u16, message: &str) -> Reply {
        Reply::error(status, &json!({"message": message, "span": null, "field": null}))
    }

    fn error(status: u16, error: &serde_json::Value) -> Reply {
        Reply { status, media_type: JSON, body: json!({"error": error}).to_string().into_bytes() }
    }
}

/// One request, with all that its answer needs.
struct Asked {
    request: Request,
    words: Words,
    budget: Budget,
}

impl Asked {
    fn written(&self, write: impl FnOnce(&mut Capped) -> io::Result<()>) -> Result<Reply, Refusal> {
        let mut body = Capped(Vec::new(), self.budget.lease());
        write(&mut body).map_err(|error| match error.kind() {
            io::ErrorKind::OutOfMemory => Refusal::Limit(Limit::Memory),
            _ => phrase!("error-request-answer", most = MOST_ANSWER_BYTES >> 20).into(),
        })?;
        Ok(Reply { status: 200, media_type: JSON, body: body.0 })
    }

    fn json(&self, answer: &impl serde::Serialize) -> Result<Reply, Refusal> {
        self.written(|body| Ok(serde_json::to_writer(body, answer)?))
    }
}

/// Answers `question`, such as `solve`, whose fields are the JSON object `body`. `usual` speaks
/// unless the request names a language.
pub(crate) fn ask(question: &str, body: &[u8], usual: &Words, budget: &Budget) -> Reply {
    let mut words = usual.clone();
    let mut answer = || {
        let request: Request =
            serde_json::from_slice(if body.is_empty() { b"{}" } else { body })
                .map_err(|error| phrase!("error-request-json", cause = error.to_string()))?;
        words = request.words(usual)?;
        let asked = Asked { budget: request.budget(budget), words: words.clone(), request };
        match question {
            "solve" => asked.solve(),
            "explain" => asked.explain(),
            "tree" => asked.tree(),
            "table" => asked.table(),
            "check" => asked.check(),
            "worksheet" => asked.worksheet(),
            "grundy" => asked.grundy(),
            "quotient" => asked.quotient(),
            "games" => asked.json(&crate::json::games::GamesAnswer::new(&words)),
            "messages" => asked.json(&words.page_labels()),
            "rules" => asked.rules(),
            "position" => asked.position(),
            "reply" => asked.reply(),
            "move" => asked.typed_move(),
            "steps" => asked.steps(),
            "download" => asked.download(),
            _ => Err(Refusal::NoSuchQuestion),
        }
    };
    match answer() {
        Ok(reply) => reply,
        Err(Refusal::Limit(limit)) => Reply::refusal(503, &words.say(&limit.phrase())),
        Err(Refusal::NoSuchQuestion) => {
            Reply::refusal(404, &words.say(&phrase!("error-request-route")))
        }
        Err(Refusal::Input(error, field)) => {
            // A browser counts text in UTF-16.
            let units =
                |end: usize| Some(error.0.text.as_ref()?.get(..end)?.encode_utf16().count());
            let span = error.span().and_then(|span| Some([units(span.start)?, units(span.end)?]));
            Reply::error(
                400,
                &json!({"message": words.error(&error), "span": span, "field": field}),
            )
        }
    }
}
