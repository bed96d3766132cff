//! Lines → records → cells, with quotes as in RFC 4180.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// In the order in which they are looked for: a cell is likelier to hold a comma than a tab.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b' '];

/// A record's cells, without their quotes.
pub(super) struct Cells<'a> {
    text: Cow<'a, str>,
    /// What parts the cells in `text`.
    mark: char,
    pub separator: u8,
}

impl Cells<'_> {
    /// Any run of spaces is one separator.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(self.mark).filter(|cell| self.separator != b' ' || !cell.is_empty())
    }

    pub fn are_several(&self) -> bool {
        self.iter().nth(1).is_some()
    }
}

pub(super) struct Records {
    /// One for each separator.
    readers: [Reader; SEPARATORS.len()],
    /// Follows the quotes of a record from line to line.
    quotes: Reader,
    /// The first line's number and the text so far, of a record whose quote is still open.
    pub open: Option<(u64, Vec<u8>)>,
}

/// Passes each stretch of unquoted text to `take`, with whether it ends a cell. Returns whether
/// the record has ended.
fn scan(reader: &mut Reader, mut input: &[u8], mut take: impl FnMut(&[u8], bool)) -> bool {
    let mut buffer = [0; 256];
    while !input.is_empty() {
        let (result, read, written) = reader.read_field(input, &mut buffer);
        take(&buffer[..written], result == ReadFieldResult::Field { record_end: false });
        if result == (ReadFieldResult::Field { record_end: true }) {
            return true;
        }
        input = &input[read..];
    }
    false
}

impl Records {
    pub fn new() -> Records {
        let readers = SEPARATORS.map(|separator| ReaderBuilder::new().delimiter(separator).build());
        Records { readers, quotes: Reader::new(), open: None }
    }

    /// The record that this line ends, with the number of its first line.
    pub fn complete<'a>(&mut self, line: u64, text: &'a [u8]) -> Option<(u64, Cow<'a, [u8]>)> {
        if self.open.is_none() && !text.contains(&b'"') {
            return Some((line, text.into()));
        }
        // The file's separator may not be known yet, so a quote after any of them opens a cell.
        let as_comma = |&byte: &u8| if byte == b'\t' || byte == b';' { b',' } else { byte };
        let with_commas: Vec<u8> = text.iter().map(as_comma).chain(*b"\n").collect();
        let has_ended = scan(&mut self.quotes, &with_commas, |_, _| ());
        let (_, record) = self.open.get_or_insert((line, Vec::new()));
        record.extend(text);
        if !has_ended {
            record.push(b'\n');
            return None;
        }
        self.open.take().map(|(first, record)| (first, record.into()))
    }

    pub fn cells<'a>(&mut self, record: &'a str, separator: u8) -> Cells<'a> {
        let reader = match SEPARATORS.iter().position(|&known| known == separator) {
            Some(place) if record.contains('"') => &mut self.readers[place],
            _ => return Cells { text: record.into(), mark: separator.into(), separator },
        };
        // The cells are joined by a line feed. Within a cell, a line break is as good as a space.
        let mut unquoted = Vec::new();
        reader.reset();
        scan(reader, record.replace('\n', " ").as_bytes(), |text, ends_cell| {
            unquoted.extend(text);
            if ends_cell {
                unquoted.push(b'\n');
            }
        });
        let text = String::from_utf8_lossy(&unquoted).into_owned().into();
        Cells { text, mark: '\n', separator }
    }

    /// The cells by the first separator that gives several.
    pub fn split<'a>(&mut self, record: &'a str) -> Cells<'a> {
        let outside_quotes = || record.split('"').step_by(2);
        let parts = |&mark: &u8| outside_quotes().any(|text| text.as_bytes().contains(&mark));
        self.cells(record, SEPARATORS.into_iter().find(parts).unwrap_or(b' '))
    }
}
