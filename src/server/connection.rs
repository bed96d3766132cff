//! Connections: so many at once, and none that stays silent.

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

use super::Server;

/// Below the 1,024 open files that a process usually may have.
const MOST_CONNECTIONS: usize = 768;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// The longest wait for a request's headers, which is also how long a connection may idle; for its
/// body; and for the client to take more of an answer.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// Accepting fails while the process has no file to spare, which passes.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub(super) async fn accept_all(
    listener: std::net::TcpListener,
    server: Arc<Server>,
) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            _ = turn_away(stream, &server);
            continue;
        };
        let server = server.clone();
        tokio::spawn(async move { (converse(stream, &server).await, drop(place)) });
    }
}

/// Answers 503 without reading the request, as that would need a place.
fn turn_away(stream: TcpStream, server: &Server) -> io::Result<()> {
    let busy = server.busy();
    let head = format!(
        "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: {}\r\ncontent-length: {}\r\n\r\n",
        busy.media_type,
        busy.body.len()
    );
    stream.into_std()?.write_all(&[head.into_bytes(), busy.body].concat())
}

async fn converse(stream: TcpStream, server: &Server) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(PATIENCE));
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(server.respond(request).await) });
    // A connection that fails concerns its client alone.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .await;
}
