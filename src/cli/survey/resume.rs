//! Reading a survey's own output. Its rows are in order, so a file is always a beginning of the whole.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::sheet::{LineFormat, SurveyLines};
use crate::cli::input::reading;
use crate::error::use_one_of;
use crate::rules::parser::MAX_TEXT;
use crate::solve::grundy::family::Family;
use crate::{Error, Int, Phrase, Rules, phrase};

/// No row is as long, though it begins with the rules.
const LONGEST_LINE: u64 = 4 * MAX_TEXT as u64;
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The format of the file's content, or else the one that its ending stands for.
pub(crate) fn format_of(path: &Path) -> Result<LineFormat, Error> {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match (start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).first(), ending.as_str()) {
        // A text file begins with a comment, and CSV with the heading `game`, perhaps in quotes.
        (Some(b'#'), _) => Ok(LineFormat::Text),
        (Some(b'{'), _) => Ok(LineFormat::Json),
        (Some(b'g' | b'"'), _) | (_, "csv") => Ok(LineFormat::Csv),
        (_, "json" | "jsonl" | "ndjson") => Ok(LineFormat::Json),
        (_, "txt" | "text" | "log" | "out") => Ok(LineFormat::Text),
        // What follows the point in a name such as `rows-0.1xx` is no ending.
        _ if !ending.starts_with(char::is_alphabetic) => Ok(LineFormat::Text),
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
    if format != LineFormat::Json {
        _ = reader.skip_until(b'\n');
    }
    reader.read_until(b'\n', &mut line).is_ok()
        && line.ends_with(b"\n")
        && !line.trim_ascii().is_empty()
}

/// The name with which `line` begins, if it is another spelling of `game`. Release 0.1 printed some
/// rules in a way that has two readings.
fn other_spelling(line: &[u8], format: LineFormat, game: &str) -> Option<String> {
    let line = str::from_utf8(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)).ok()?;
    let (name, _) = match format {
        LineFormat::Text => line.split_once("  ")?,
        LineFormat::Json => line.strip_prefix("{\"game\":\"")?.split_once('"')?,
        LineFormat::Csv => match line.strip_prefix('"') {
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
    sheet: &SurveyLines,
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
        let mut question = None;
        if !is_header && stored.rows < family.len() {
            let mut asked = sheet.survey.question(&family.member(stored.rows)?);
            if let Some(name) = other_spelling(&line, sheet.format, &asked.game) {
                asked.game = name;
                has_other_spellings = true;
            }
            question = Some(asked);
        }
        // How the line must begin. Past the family's last game, no line is expected.
        let mut lead = if is_header {
            Some(expected_header(&line, sheet))
        } else {
            question.as_ref().map(|question| sheet.lead(question))
        };
        if sheet.format == LineFormat::Csv
            && let Some(lead) = &mut lead
        {
            lead.retain(|character| character != '"');
        }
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
        let may_be_ours = agrees || (has_other_spellings && question.is_some());
        let is_torn = may_be_ours && !is_ended && length < LONGEST_LINE;
        if length == 0 || is_torn {
            return Ok(stored);
        }
        let is_ours = agrees
            && is_ended
            && (is_header || sheet.is_whole(&line, lead.as_deref().unwrap_or("")));
        if !is_ours {
            let number = stored.rows + 1 + u64::from(!is_header && !header.is_empty());
            return Err(foreign_line(
                path,
                number,
                lead.and_then(|lead| sheet.damage(&line, &lead)),
            ));
        }
        if let Some(question) = question {
            if let Some(heap) = sheet.cut_at(&String::from_utf8_lossy(&line))
                && Int::from(heap) < question.to
            {
                stored.cut.insert(stored.rows, heap);
            }
            stored.rows += 1;
        }
        stored.bytes += length;
    }
}

/// The header that `line` must be: the one that release 0.1 wrote if it is that, and else today's.
fn expected_header(line: &[u8], sheet: &SurveyLines) -> String {
    let earlier = sheet.header_with_bare_names();
    if as_written(line, sheet.format) == earlier.as_bytes() { earlier } else { sheet.header() }
}

/// The error for a line that is not this survey's. `damage` is what a spreadsheet has done to it.
fn foreign_line(path: &Path, number: u64, damage: Option<Phrase>) -> Error {
    let hint = match damage {
        Some(damage) => phrase!("hint-survey-spreadsheet", damage = damage),
        None => phrase!("hint-survey-resume"),
    };
    let path = path.display().to_string();
    Error::new(phrase!("error-survey-foreign", path = path, line = number)).hint(hint)
}

fn is_blank(rest: impl BufRead) -> bool {
    rest.bytes().all(|byte| byte.is_ok_and(|byte| byte.is_ascii_whitespace()))
}

/// The line without what saving it again may have added: a byte-order mark, a carriage return at
/// its end, and quotes, which rows are compared without.
fn as_written(line: &[u8], format: LineFormat) -> Vec<u8> {
    let mut line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).to_vec();
    if line.ends_with(b"\r\n") {
        line.remove(line.len() - 2);
    } else if line.ends_with(b"\r") {
        line.pop();
    }
    if format == LineFormat::Csv {
        line.retain(|&byte| byte != b'"');
    }
    line
}
