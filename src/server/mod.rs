//! The local server: the page's files, and [`ask`] behind guards and a bounded pool.

#[cfg(feature = "cli")]
mod addresses;
mod connection;
mod guard;
mod page;
mod pool;
mod transit;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, Response, header};

#[cfg(feature = "cli")]
pub(crate) use self::addresses::addresses;
use self::pool::Pool;
use self::transit::{Transit, Unread};
use crate::ask::{Reply, ask};
use crate::{Budget, Phrase, Words, phrase};

const POLICY: &str =
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";
/// The header that carries a file's warnings.
const WARNINGS: &str = "laststone-warnings";
/// One part in this many of the memory is for requests and answers on their way.
const TRANSIT_SHARE: usize = 8;

struct Server {
    words: Words,
    pool: Pool,
    transit: Transit,
    is_loopback: bool,
}

/// The methods that a path takes, as `Allow` lists them.
fn allowed(path: &str) -> &'static str {
    if path.starts_with("/api/") { "POST" } else { "GET, HEAD" }
}

/// The texts as a JSON array with every letter outside ASCII escaped, as a header needs.
fn ascii_json(texts: &[String]) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    serde_json::json!(texts).to_string().encode_utf16().map(escape).collect()
}

impl Server {
    fn refuse(&self, status: u16, cause: &Phrase) -> Reply {
        Reply::refusal(status, &self.words.say(cause))
    }

    fn busy(&self) -> Reply {
        self.refuse(503, &phrase!("error-request-busy"))
    }

    async fn reply(&self, request: Request<Incoming>) -> Reply {
        if !guard::is_own(request.headers(), self.is_loopback) {
            return self.refuse(403, &phrase!("error-request-foreign"));
        }
        let (head, body) = request.into_parts();
        let Some(question) = head.uri.path().strip_prefix("/api/").map(str::to_owned) else {
            return match page::file(head.uri.path()) {
                Some(file) if matches!(head.method, Method::GET | Method::HEAD) => file,
                Some(_) => self.refuse(405, &phrase!("error-request-route")),
                None => self.refuse(404, &phrase!("error-request-route")),
            };
        };
        if head.method != Method::POST {
            return self.refuse(405, &phrase!("error-request-route"));
        }
        let body = match self.transit.receive(body).await {
            Ok(body) => body,
            Err(Unread::TooLarge) => {
                let most = self.transit.most_body_bytes >> 20;
                return self.refuse(413, &phrase!("error-request-body", most = most));
            }
            Err(Unread::Unfinished) => return self.refuse(408, &phrase!("error-request-slow")),
            Err(Unread::NoRoom) => return self.busy(),
        };
        let words = self.words.clone();
        let answered = self.pool.run(move |budget| ask(&question, body.as_ref(), &words, budget));
        answered.await.unwrap_or_else(|| self.busy())
    }

    async fn respond(&self, request: Request<Incoming>) -> Response<Full<Bytes>> {
        let allowed = allowed(request.uri().path());
        let mut reply = self.reply(request).await;
        let body = match self.transit.hold(std::mem::take(&mut reply.body)) {
            Some(body) => Bytes::from_owner(body),
            None => {
                reply = self.busy();
                std::mem::take(&mut reply.body).into()
            }
        };
        let mut response = Response::builder()
            .status(reply.status)
            .header(header::CONTENT_TYPE, reply.media_type)
            .header(header::CONTENT_SECURITY_POLICY, POLICY)
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::CACHE_CONTROL, "no-store");
        if reply.status == 405 {
            response = response.header(header::ALLOW, allowed);
        }
        // The request's body may be unread, so the next request could not be told from it.
        if reply.status > 400 {
            response = response.header(header::CONNECTION, "close");
        }
        if !reply.warnings.is_empty() {
            response = response.header(WARNINGS, ascii_json(&reply.warnings));
        }
        response.body(Full::new(body)).unwrap_or_default()
    }
}

/// Serves until the process ends. Each request gets `time`, and an equal share of `budget`'s memory.
/// `words` speaks unless a request names a language.
///
/// # Errors
/// The listener cannot be used.
pub fn serve(
    listener: TcpListener,
    words: Words,
    budget: &Budget,
    time: Duration,
) -> io::Result<()> {
    let in_transit = budget.free_memory() / TRANSIT_SHARE;
    let server = Server {
        words,
        pool: Pool::new(&budget.clone().max_memory(budget.free_memory() - in_transit), time),
        transit: Transit::new(in_transit),
        is_loopback: listener.local_addr()?.ip().is_loopback(),
    };
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(connection::accept_all(listener, Arc::new(server)))
}
