//! Reading a survey's own output. Its rows are in order, so a file is always a beginning of the whole.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::sheet::{Format, Sheet};
use crate::cli::input::reading;
use crate::error::use_one_of;
use crate::rules::parser::MAX_TEXT;
use crate::solve::grundy::family::Family;
use crate::{Error, Int, Rules, phrase};

/// No row is as long, though it begins with the rules.
const LONGEST_LINE: u64 = 4 * MAX_TEXT as u64;
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The format of the file's content, or else the one that its ending stands for.
pub(crate) fn format_of(path: &Path) -> Result<Format, Error> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match (start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).first(), ending.as_str()) {
        (Some(b'#'), _) => Ok(Format::Text),
        (Some(b'{'), _) => Ok(Format::Json),
        (Some(b'g' | b'"'), _) | (_, "csv") => Ok(Format::Csv),
        (_, "json" | "jsonl" | "ndjson") => Ok(Format::Json),
        (_, "txt" | "text" | "log" | "out") => Ok(Format::Text),
        // What follows the point in a name such as `rows-0.1xx` is no ending.
        _ if !ending.starts_with(char::is_alphabetic) => Ok(Format::Text),
        _ => {
            let cause = phrase!("error-file-ending", path = path.display().to_string());
            Err(Error::new(cause).hint(use_one_of([".csv", ".jsonl", ".txt"])))
        }
    }
}

/// Whether the file has a whole line beyond its header. Only [`read`] tells of which survey.
pub(crate) fn has_rows(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let (Ok(format), Ok(file)) = (format_of(path), File::open(path)) else { return false };
    let mut reader = BufReader::new(file.take(2 * LONGEST_LINE));
    let mut line = Vec::new();
    if format != Format::Json {
        _ = reader.skip_until(b'\n');
    }
    reader.read_until(b'\n', &mut line).is_ok()
        && line.ends_with(b"\n")
        && !line.trim_ascii().is_empty()
}

/// The name with which `line` begins, if it is another spelling of `game`. Release 0.1 printed some
/// rules in a way that has two readings.
fn other_spelling(line: &[u8], format: Format, game: &str) -> Option<String> {
    let line = str::from_utf8(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)).ok()?;
    let (name, _) = match format {
        Format::Text => line.split_once("  ")?,
        Format::Json => line.strip_prefix("{\"game\":\"")?.split_once('"')?,
        Format::Csv => match line.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => line.split_once(',')?,
        },
    };
    // A code such as `0.10`, which a spreadsheet shortens, is no spelling of rules.
    if name == game || !game.contains(' ') {
        return None;
    }
    let is_same = Rules::literal(name).ok()?.is_same_game(&Rules::literal(game).ok()?);
    is_same.then(|| name.to_owned())
}

/// What a file holds of a survey.
pub(super) struct Stored {
    /// The number of whole rows.
    pub rows: u64,
    /// The bytes up to the end of the last whole line.
    pub bytes: u64,
    /// CRLF in a file that has been saved so.
    pub line_end: &'static str,
    /// The rows at which the time or the memory ran out: each one's index, and its last heap.
    pub cut: BTreeMap<u64, u64>,
}

impl Stored {
    pub const NOTHING: Stored = Stored { rows: 0, bytes: 0, line_end: "\n", cut: BTreeMap::new() };
}

/// Reads `file`, and refuses it unless it is a beginning of this survey.
pub(super) fn read(
    file: &File,
    path: &Path,
    sheet: &Sheet,
    family: &Family,
) -> Result<Stored, Error> {
    let mut reader = BufReader::new(file);
    let header = sheet.header();
    let mut stored = Stored::NOTHING;
    let mut line = Vec::new();
    let mut has_other_spellings = false;
    loop {
        line.clear();
        let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = read.map_err(|error| reading(path, error))? as u64;
        let is_header = stored.bytes == 0 && !header.is_empty();
        let is_row = !is_header && stored.rows < family.len();
        let member = is_row.then(|| family.member(stored.rows)).transpose()?;
        let mut question = member.map(|member| sheet.survey.question(&member));
        if let Some(question) = &mut question
            && let Some(name) = other_spelling(&line, sheet.format, &question.game)
        {
            question.game = name;
            has_other_spellings = true;
        }
        let lead = if is_header {
            let earlier = sheet.header_with_bare_names();
            let is_earlier = as_written(&line, sheet.format) == earlier.as_bytes();
            Some(if is_earlier { earlier } else { header.clone() })
        } else {
            question.as_ref().map(|question| sheet.lead(question))
        };
        let lead =
            lead.map(|lead| if sheet.format == Format::Csv { lead.replace('"', "") } else { lead });
        let is_ended = line.ends_with(b"\n");
        if is_ended {
            stored.line_end = if line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
        }
        let line = as_written(&line, sheet.format);
        // An editor may leave empty lines at the end.
        if line == b"\n" && is_blank(&mut reader) {
            return Ok(stored);
        }
        let agrees =
            lead.as_ref().is_some_and(|lead| lead.bytes().zip(&line).all(|(a, &b)| a == b));
        // A row that was cut off within its name cannot be compared by its rules.
        let may_be_ours = agrees || has_other_spellings && is_row;
        if length == 0 || may_be_ours && !is_ended && length < LONGEST_LINE {
            return Ok(stored);
        }
        if !(agrees
            && is_ended
            && (is_header || sheet.is_whole(&line, lead.as_deref().unwrap_or(""))))
        {
            let path = path.display().to_string();
            let at = stored.rows + 1;
            let at = at + u64::from(!is_header && !header.is_empty());
            let hint = match lead.and_then(|lead| sheet.damage(&line, &lead)) {
                Some(damage) => phrase!("hint-survey-spreadsheet", damage = damage),
                None => phrase!("hint-survey-resume"),
            };
            return Err(
                Error::new(phrase!("error-survey-foreign", path = path, line = at)).hint(hint)
            );
        }
        if let Some(question) = question {
            let cut_at = sheet.cut_at(&String::from_utf8_lossy(&line));
            if let Some(heap) = cut_at.filter(|&heap| question.to > Int::from(heap)) {
                stored.cut.insert(stored.rows, heap);
            }
            stored.rows += 1;
        }
        stored.bytes += length;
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
