//! The local server: the page's files, and `ask` behind guards and a bounded pool.

mod guard;
mod page;
mod pool;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::response::Response;
use axum::serve::ListenerExt;

use self::pool::Pool;
use crate::ask::{Reply, ask};
use crate::phrase::{Phrase, phrase};
use crate::{Budget, Words};

const MOST_BODY_BYTES: usize = 1 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);
const POLICY: &str =
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";

struct Server {
    words: Words,
    pool: Pool,
    is_loopback: bool,
}

impl Server {
    fn refuse(&self, status: u16, cause: &Phrase) -> Reply {
        Reply::refusal(status, &self.words.say(cause))
    }

    async fn reply(&self, request: Request) -> Reply {
        if !guard::is_own(request.headers(), self.is_loopback) {
            return self.refuse(403, &phrase!("error-request-foreign"));
        }
        let (head, body) = request.into_parts();
        let Some(question) = head.uri.path().strip_prefix("/api/").map(str::to_owned) else {
            let file = page::file(head.uri.path())
                .filter(|_| matches!(head.method, Method::GET | Method::HEAD));
            return file.unwrap_or_else(|| self.refuse(404, &phrase!("error-request-route")));
        };
        if head.method != Method::POST {
            return self.refuse(405, &phrase!("error-request-route"));
        }
        let Ok(Ok(body)) =
            tokio::time::timeout(LONGEST_UPLOAD, to_bytes(body, MOST_BODY_BYTES)).await
        else {
            return self.refuse(413, &phrase!("error-request-body", most = MOST_BODY_BYTES >> 20));
        };
        let words = self.words.clone();
        let answered = self.pool.run(move |budget| ask(&question, &body, &words, budget)).await;
        answered.unwrap_or_else(|| self.refuse(503, &phrase!("error-request-busy")))
    }
}

async fn respond(State(server): State<Arc<Server>>, request: Request) -> Response {
    let Reply { status, media_type, body } = server.reply(request).await;
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store");
    response.body(Body::from(body)).unwrap_or_default()
}

/// Serves until the process ends. Each request gets `time`, and an equal share of `budget`'s memory.
pub(crate) fn serve(
    listener: TcpListener,
    words: Words,
    budget: &Budget,
    time: Duration,
) -> io::Result<()> {
    let server = Server {
        words,
        pool: Pool::new(budget, time),
        is_loopback: listener.local_addr()?.ip().is_loopback(),
    };
    let routes = axum::Router::new().fallback(respond).with_state(Arc::new(server));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, routes).await
    })
}
