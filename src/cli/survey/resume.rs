//! Going on with a survey's own output. Rows are appended in order, so a file is always a beginning
//! of the whole, and nothing else is touched.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::sheet::{Format, Sheet};
use crate::Error;
use crate::cli::failure::Failure;
use crate::phrase::phrase;
use crate::solve::grundy::family::Family;

/// No row is as long.
const LONGEST_LINE: u64 = 1 << 16;

/// The format of the file's content, or else the one that its ending stands for.
pub(super) fn format_of(path: &Path) -> Format {
    let mut first = [0];
    if path.is_file() {
        _ = File::open(path).and_then(|mut file| file.read_exact(&mut first));
    }
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match (&first, ending.to_str()) {
        (b"#", _) => Format::Text,
        (b"{", _) => Format::Json,
        (b"g", _) | (_, Some("csv")) => Format::Csv,
        (_, Some("json" | "jsonl" | "ndjson")) => Format::Json,
        _ => Format::Text,
    }
}

/// The file, ready for the next row, and the number of rows that it has.
pub(super) fn open(path: &Path, sheet: &Sheet, family: &Family) -> Result<(File, u64), Failure> {
    let failed = |error| Failure::writing(path, &error);
    let is_stream = path.exists() && !path.is_file();
    let mut options = File::options();
    let mut file = options.read(!is_stream).write(true).create(true).open(path).map_err(failed)?;
    let (mut rows, mut kept) = (0, 0);
    if !is_stream {
        // A file system with no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let path = path.display().to_string();
            return Err(Failure::File(phrase!("error-survey-busy", path = path)));
        }
        (rows, kept) = finished(&file, path, sheet, family)?;
        file.set_len(kept).and_then(|()| file.seek(SeekFrom::Start(kept))).map_err(failed)?;
    }
    if kept == 0 {
        file.write_all(sheet.header().as_bytes()).map_err(failed)?;
    }
    Ok((file, rows))
}

/// The number of whole rows, and the bytes up to the end of the last whole line.
fn finished(
    file: &File,
    path: &Path,
    sheet: &Sheet,
    family: &Family,
) -> Result<(u64, u64), Failure> {
    let (mut reader, header) = (BufReader::new(file), sheet.header());
    let (mut rows, mut kept, mut line) = (0, 0, Vec::new());
    loop {
        line.clear();
        let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = read.map_err(|error| Failure::reading(path, &error))? as u64;
        let is_header = kept == 0 && !header.is_empty();
        let lead = if is_header {
            Some(header.clone())
        } else {
            (rows < family.len()).then(|| sheet.lead(&family.member(rows).name))
        };
        let agrees = lead.is_some_and(|lead| lead.bytes().zip(&line).all(|(a, &b)| a == b));
        let is_ended = line.ends_with(b"\n");
        if length == 0 || agrees && !is_ended && length < LONGEST_LINE {
            return Ok((rows, kept));
        }
        if !(agrees && is_ended && (is_header || sheet.is_whole(&line))) {
            let (path, line) = (path.display().to_string(), rows + 1);
            let line = line + u64::from(!is_header && !header.is_empty());
            let error = Error::new(phrase!("error-survey-foreign", path = path, line = line));
            return Err(error.hint(phrase!("hint-survey-resume")).into());
        }
        (rows, kept) = (rows + u64::from(!is_header), kept + length);
    }
}
