//! Starts `laststone serve` on loopback, and talks plain HTTP to it.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
    pub fn start(options: &[&str]) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_laststone"));
        command.args(["serve", "--port", "0", "--lang", "en"]).args(options);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { child, address: url.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    /// Sends a request and leaves it open. `headers` replace the usual Host line.
    pub fn send(&self, line: &str, headers: Option<&str>, body: &str) -> TcpStream {
        let headers = headers.map_or(format!("Host: {}", self.address), str::to_owned);
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        // The server may refuse before it has read everything.
        _ = stream.write_all(request.as_bytes());
        stream
    }

    pub fn request(&self, line: &str, headers: Option<&str>, body: &str) -> (u16, String) {
        let mut bytes = Vec::new();
        _ = self.send(line, headers, body).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The largest that the server has been, on Linux.
    pub fn peak_bytes(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
    }

    pub fn ask(&self, question: &str, body: &serde_json::Value) -> (u16, serde_json::Value) {
        let (status, text) =
            self.request(&format!("POST /api/{question}"), None, &body.to_string());
        (status, serde_json::from_str(&text).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
