//! `laststone serve`

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use super::{Console, Status};
use crate::{Error, phrase};

/// For each request, unless `--timeout` says otherwise.
const REQUEST_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  laststone serve\n  laststone serve --host 0.0.0.0 --port 8000    # for a classroom"
)]
pub(super) struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can use the server
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
}

fn address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() }
}

impl Serve {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        super::watchdog::stand_down();
        let wanted = SocketAddr::new(self.host, self.port);
        let failed = |error: io::Error| {
            let address = wanted.to_string();
            Error::from(error)
                .in_file(|cause| phrase!("error-listen", address = address, cause = cause))
        };
        let listener = TcpListener::bind(wanted).map_err(failed)?;
        let addresses = crate::server::addresses(&listener).map_err(failed)?;
        let urls: Vec<String> =
            addresses.iter().map(|address| format!("http://{address}/")).collect();
        if console.json {
            console.out.json(&serde_json::json!({"url": urls[0], "urls": urls}))?;
        } else {
            console.out.lines(urls)?;
        }
        console.flush()?;
        if self.host.is_unspecified() && addresses[0].ip().is_loopback() {
            console.note(&phrase!("serve-no-network"));
        }
        if addresses.len() > 1 {
            console.note(&phrase!("serve-started-on-several"));
        } else {
            console.note(&phrase!("serve-started"));
        }
        let time = console.timeout.unwrap_or(REQUEST_TIME);
        crate::server::serve(listener, console.words.clone(), &console.budget, time)
            .map_err(failed)?;
        Ok(Status::Answered)
    }
}
