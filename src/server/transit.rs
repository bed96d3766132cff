//! The memory of requests and answers that are on their way, which all connections share.

use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::connection::PATIENCE;

/// Rules may have 4 MiB, and JSON's escapes can make a text three times as long.
const MOST_BODY_BYTES: usize = 16 << 20;
/// Each connection may hold this much without permits, so that a usual request is served while large ones
/// fill the rest.
const FREE_BYTES: usize = 16 << 10;

pub(super) struct Transit {
    /// It has a permit for each byte that is free.
    room: Arc<Semaphore>,
    /// The bytes in all.
    size: u32,
    /// A power of two, as a body's buffer is. It is less than usual where memory is short.
    pub most_body_bytes: usize,
}

/// Bytes, with their share of the room.
pub(super) struct Held {
    bytes: Vec<u8>,
    _share: Vec<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Why a request's body was not read.
pub(super) enum Unread {
    TooLarge,
    /// It broke off, or did not arrive in time.
    Unfinished,
    NoRoom,
}

impl Transit {
    pub fn new(bytes: usize) -> Transit {
        let size = bytes.clamp(2 << 20, 256 << 20);
        let most_body_bytes = MOST_BODY_BYTES.min(1 << (size / 2).ilog2());
        Transit { room: Arc::new(Semaphore::new(size)), size: size as u32, most_body_bytes }
    }

    /// Reads a body. It takes room as it arrives, so one that is only promised takes none.
    pub async fn receive(&self, mut body: Incoming) -> Result<Held, Unread> {
        timeout(PATIENCE, self.read(&mut body)).await.unwrap_or(Err(Unread::Unfinished))
    }

    async fn read(&self, body: &mut Incoming) -> Result<Held, Unread> {
        let mut bytes = Vec::new();
        let mut share = Vec::new();
        loop {
            if body.size_hint().lower() > (self.most_body_bytes - bytes.len()) as u64 {
                return Err(Unread::TooLarge);
            }
            let Some(frame) = body.frame().await else { return Ok(Held { bytes, _share: share }) };
            let Ok(data) = frame.map_err(|_| Unread::Unfinished)?.into_data() else { continue };
            let length = bytes.len() + data.len();
            if length > self.most_body_bytes {
                return Err(Unread::TooLarge);
            }
            if length > bytes.capacity() {
                let capacity = length.next_power_of_two();
                let more = capacity.saturating_sub(bytes.capacity().max(FREE_BYTES));
                let permit = self.room.clone().try_acquire_many_owned(more as u32);
                share.push(permit.map_err(|_| Unread::NoRoom)?);
                bytes.reserve_exact(capacity - bytes.len());
            }
            bytes.extend(&data);
        }
    }

    /// Holds an answer until it is sent. One that is larger than all the room takes all of it.
    pub fn hold(&self, mut bytes: Vec<u8>) -> Option<Held> {
        bytes.shrink_to_fit();
        let needed = bytes.len().saturating_sub(FREE_BYTES).min(self.size as usize);
        let permit = self.room.clone().try_acquire_many_owned(needed as u32).ok()?;
        Some(Held { bytes, _share: vec![permit] })
    }
}
