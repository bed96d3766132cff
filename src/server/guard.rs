//! Keeping other web sites from using the server through a visitor's browser.

use std::net::IpAddr;

use hyper::http::uri::Authority;
use hyper::{HeaderMap, header};

/// A page from elsewhere has a foreign Origin. One that points its own name at this machine has a
/// foreign Host, which can be told only on loopback.
pub(super) fn is_own(headers: &HeaderMap, is_loopback: bool) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_local = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    });
    let is_same_origin = headers.get(header::ORIGIN).is_none_or(|origin| {
        let parts = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        parts.is_some_and(|(_, from)| from == host)
    });
    is_same_origin && (is_local || !is_loopback)
}
