//! Every question through one function, from JSON to bytes. It does no I/O, so a server or a
//! WebAssembly build can stand in front of it. `docs/routes.md` lists the questions.
//!
//! ```
//! use laststone::{Budget, Words, ask::ask};
//!
//! let body = br#"{"rules": "nim", "heaps": [3, 3], "fields": "outcome"}"#;
//! let reply = ask("solve", body, &Words::default(), &Budget::default());
//! assert_eq!(reply.status, 200);
//! assert!(String::from_utf8_lossy(&reply.body).contains(r#""outcome":"loss""#));
//! ```

pub(crate) mod body;
mod routes;

use serde_json::json;

use self::body::Body;
use crate::explain::Front;
use crate::format::Format;
use crate::{Budget, Words, say};

/// An answer or a refusal, as HTTP would carry it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// 200, or 400 for bad input, 404 for no such question, 503 if not even "unknown" can be said.
    pub status: u16,
    /// The media type of the body.
    pub media_type: &'static str,
    /// JSON, or the file that was asked for.
    pub body: Vec<u8>,
    /// For a file, which has no place for them: the warnings, and the limit if one left it unfinished.
    pub warnings: Vec<String>,
}

impl Reply {
    fn new(status: u16, format: Format, body: Vec<u8>) -> Reply {
        Reply { status, media_type: format.media_type(), body, warnings: Vec::new() }
    }

    pub(crate) fn refusal(status: u16, message: &str) -> Reply {
        Reply::error(status, message, None, None)
    }

    fn error(status: u16, message: &str, field: Option<&str>, span: Option<[usize; 2]>) -> Reply {
        let error = json!({"error": {"message": message, "span": span, "field": field}});
        Reply::new(status, Format::Json, error.to_string().into_bytes())
    }
}

/// Answers `question`, such as `solve`, whose fields are the JSON object `body`. `usual` speaks
/// unless the request names a language. The budget's time is a cap: an attempt to prove a rule for
/// every size gives up after a few seconds, however much is left.
pub fn ask(question: &str, body: &[u8], usual: &Words, budget: &Budget) -> Reply {
    let mut words = usual.clone();
    words.front = Front::Json;
    match Body::read(body, &mut words, &budget.as_cap()).and_then(|body| body.answer(question)) {
        Ok(Some(reply)) => reply,
        Ok(None) => Reply::refusal(404, &say!(words, "error-request-route")),
        Err(error) => {
            // A browser counts text in UTF-16.
            let units =
                |end: usize| Some(error.0.text.as_ref()?.get(..end)?.encode_utf16().count());
            let span = error.span().and_then(|span| Some([units(span.start)?, units(span.end)?]));
            let status = if error.limit().is_some() { 503 } else { 400 };
            Reply::error(status, &words.error(&error), error.0.field, span)
        }
    }
}
