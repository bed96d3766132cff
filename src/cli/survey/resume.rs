//! Going on with a survey's own output. Rows are appended in order, so a file is always a beginning
//! of the whole, and nothing else is touched.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::sheet::{Format, Sheet};
use crate::cli::input::reading;
use crate::cli::output::{Place, writing};
use crate::error::Blame;
use crate::solve::grundy::family::Family;
use crate::{Error, phrase};

/// No row is as long.
const LONGEST_LINE: u64 = 1 << 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The format of the file's content, or else the one that its ending stands for.
pub(crate) fn format_of(path: &Path) -> Format {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    }
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match (start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).first(), ending.to_str()) {
        (Some(b'#'), _) => Format::Text,
        (Some(b'{'), _) => Format::Json,
        (Some(b'g' | b'"'), _) | (_, Some("csv")) => Format::Csv,
        (_, Some("json" | "jsonl" | "ndjson")) => Format::Json,
        _ => Format::Text,
    }
}

/// The file, ready for the next row, and the number of rows that it has. `sheet` takes on its line ends.
pub(crate) fn open(path: &Path, sheet: &mut Sheet, family: &Family) -> Result<(File, u64), Error> {
    let failed = |error: std::io::Error| writing(path, error);
    let is_stream = Place::of(path) == Place::Stream;
    let mut options = File::options();
    options.read(!is_stream).append(is_stream).write(true).create(true);
    let mut file = options.open(path).map_err(failed)?;
    let (mut rows, mut kept) = (0, 0);
    if !is_stream {
        // A file system with no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let path = path.display().to_string();
            let busy = Error::new(phrase!("error-survey-busy", path = path));
            return Err(busy.blame(Blame::File(ErrorKind::ResourceBusy)));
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
    sheet: &mut Sheet,
    family: &Family,
) -> Result<(u64, u64), Error> {
    let (mut reader, header) = (BufReader::new(file), sheet.header());
    let (mut rows, mut kept, mut line) = (0, 0, Vec::new());
    loop {
        line.clear();
        let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = read.map_err(|error| reading(path, error))? as u64;
        let is_header = kept == 0 && !header.is_empty();
        let lead = if is_header {
            let earlier = sheet.header_with_bare_names();
            let is_earlier = as_written(&line, sheet.format) == earlier.as_bytes();
            Some(if is_earlier { earlier } else { header.clone() })
        } else {
            let member = (rows < family.len()).then(|| family.member(rows)).transpose()?;
            member.map(|member| sheet.lead(&sheet.survey.question(&member)))
        };
        let lead =
            lead.map(|lead| if sheet.format == Format::Csv { lead.replace('"', "") } else { lead });
        let is_ended = line.ends_with(b"\n");
        if is_ended {
            sheet.line_end = if line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        }
        let line = as_written(&line, sheet.format);
        // An editor may leave empty lines at the end.
        if line == b"\n" && is_blank(&mut reader) {
            return Ok((rows, kept));
        }
        let agrees =
            lead.as_ref().is_some_and(|lead| lead.bytes().zip(&line).all(|(a, &b)| a == b));
        if length == 0 || agrees && !is_ended && length < LONGEST_LINE {
            return Ok((rows, kept));
        }
        if !(agrees
            && is_ended
            && (is_header || sheet.is_whole(&line, lead.as_deref().unwrap_or(""))))
        {
            let (path, at) = (path.display().to_string(), rows + 1);
            let at = at + u64::from(!is_header && !header.is_empty());
            let hint = match lead.and_then(|lead| sheet.damage(&line, &lead)) {
                Some(damage) => phrase!("hint-survey-spreadsheet", damage = damage),
                None => phrase!("hint-survey-resume"),
            };
            return Err(
                Error::new(phrase!("error-survey-foreign", path = path, line = at)).hint(hint)
            );
        }
        (rows, kept) = (rows + u64::from(!is_header), kept + length);
    }
}

fn is_blank(rest: impl BufRead) -> bool {
    rest.bytes().all(|byte| byte.is_ok_and(|byte| byte.is_ascii_whitespace()))
}

/// The line without what saving it again may have added: a byte-order mark, a carriage return at
/// its end, and quotes, which rows are compared without.
fn as_written(line: &[u8], format: Format) -> Vec<u8> {
    let mut line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).to_vec();
    if let [.., b'\r', b'\n'] | [.., b'\r'] = line[..] {
        line.remove(line.len() - 1 - usize::from(line.ends_with(b"\n")));
    }
    line.retain(|&byte| byte != b'"' || format != Format::Csv);
    line
}
