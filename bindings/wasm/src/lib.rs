//! [`laststone::ask`] for a browser's worker. `web/build` puts it into the page.

use std::time::Duration;

use laststone::{Budget, Words};
use wasm_bindgen::prelude::wasm_bindgen;

/// An answer or a refusal, as HTTP would carry it.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// 200, or the status of the refusal.
    pub status: u16,
    /// The media type of the body.
    pub media_type: String,
    /// JSON, or the file that was asked for.
    pub body: Vec<u8>,
    /// The warnings that go with a file.
    pub warnings: Vec<String>,
}

/// Answers `question`, whose fields are the JSON object `body`, within `seconds` and `bytes`.
#[wasm_bindgen]
pub fn ask(question: &str, body: &str, seconds: u32, bytes: usize) -> Reply {
    let budget =
        Budget::default().timeout(Some(Duration::from_secs(seconds.into()))).max_memory(bytes);
    let reply = laststone::ask::ask(question, body.as_bytes(), &Words::default(), &budget);
    Reply {
        status: reply.status,
        media_type: reply.media_type.into(),
        body: reply.body,
        warnings: reply.warnings,
    }
}
