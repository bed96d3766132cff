//! Connections: so many at once, and none that stays silent.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::Shutdown;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;

use super::Server;

/// The connections that are served at once.
const MOST_CONNECTIONS: usize = 768;
/// The further connections that are being refused at once. With [`MOST_CONNECTIONS`], they stay
/// below the 1,024 open files that a process usually may have.
const MOST_TURNED_AWAY: usize = 128;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// The longest wait for a request's headers, which is also how long a connection may idle; for its
/// body; and for the client to take more of an answer.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// After its last answer, a client that has been silent for this long is taken to have finished.
const LAST_SILENCE: Duration = Duration::from_secs(2);
/// Accepting fails while the process has no file to spare, which passes.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub(super) async fn accept_all(
    listener: std::net::TcpListener,
    server: Arc<Server>,
) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    let refusals = Arc::new(Semaphore::new(MOST_TURNED_AWAY));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let server = server.clone();
        if let Ok(place) = places.clone().try_acquire_owned() {
            tokio::spawn(async move {
                _ = converse(stream, &server).await;
                drop(place);
            });
        } else {
            // While the most are being refused already, newcomers wait in the system's own queue.
            let place = refusals.clone().acquire_owned().await;
            tokio::spawn(async move {
                _ = turn_away(stream, &server).await;
                drop(place);
            });
        }
    }
}

/// Answers 503 without waiting for the request.
async fn turn_away(stream: TcpStream, server: &Server) -> io::Result<()> {
    let busy = server.busy();
    let head = format!(
        "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: {}\r\ncontent-length: {}\r\n\r\n",
        busy.media_type,
        busy.body.len()
    );
    let mut stream = stream.into_std()?;
    stream.write_all(&[head.into_bytes(), busy.body].concat())?;
    close(stream).await
}

async fn converse(mut stream: TcpStream, server: &Server) -> io::Result<()> {
    _ = stream.set_nodelay(true);
    let mut writer = TimeoutWriter::new(&mut stream);
    writer.set_timeout(Some(PATIENCE));
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(server.respond(request).await) });
    // A connection that fails concerns its client alone.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(writer)), service)
        .await;
    close(stream.into_std()?).await
}

/// Closes in two stages: we stop sending, and discard what the client sends until it stops too.
///
/// To close with a request unread would reset the connection. The client would then lose our
/// refusal, as most send all of a request before they look for an answer.
async fn close(stream: std::net::TcpStream) -> io::Result<()> {
    // This fails only where the sending side is shut already, or the client has gone.
    _ = stream.shutdown(Shutdown::Write);
    timeout(PATIENCE, discard_all(&TcpStream::from_std(stream)?)).await?
}

async fn discard_all(stream: &TcpStream) -> io::Result<()> {
    loop {
        timeout(LAST_SILENCE, stream.readable()).await??;
        let read = stream.try_read(&mut [0; 16 << 10]);
        match read {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            // All connections share one thread, which a fast sender must not keep to itself.
            _ => tokio::task::yield_now().await,
        }
    }
}
