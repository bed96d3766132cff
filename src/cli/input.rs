//! Reading text as editors and spreadsheets save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, phrase};

/// A file, or standard input for `-`, as UTF-8: UTF-16 is converted and a byte-order mark dropped.
pub(super) fn open_text(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    decoded(path).map_err(|error| reading(path, error))
}

fn decoded(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let mut source: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    // The decoder goes by the byte-order mark. UTF-16 that has none shows by the zero byte in its
    // first character, and is given one.
    let missing_mark: &[u8] = match start[..] {
        [1..=255, 0] => &[0xFF, 0xFE],
        [0, 1..=255] => &[0xFE, 0xFF],
        [0xEF | 0xFE | 0xFF, _] => &[],
        _ => return Ok(Box::new(io::Cursor::new(start).chain(source))),
    };
    let whole = io::Cursor::new([missing_mark, &start].concat()).chain(source);
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(whole)))
}

/// Up to `most` bytes of a text file. Bytes of a legacy code page become U+FFFD, which is harmless
/// in a comment and an error anywhere else.
pub(crate) fn read_text(path: &Path, most: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = open_text(path)?.take(most as u64).read_to_end(&mut bytes);
    read.map_err(|error| reading(path, error))?;
    if bytes.contains(&0) {
        return Err(not_text(path));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn reading(path: &Path, error: io::Error) -> Error {
    Error::from(error).reading(&path.display().to_string())
}

pub(super) fn not_text(path: &Path) -> Error {
    Error::new(phrase!("error-not-text", path = path.display().to_string()))
}
