//! Whether a file that a limit cut short holds more than the one that it would replace.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::input::{open_text, read_text};
use super::reread::Sentences;
use super::verify;
use crate::api::Contents;
use crate::{Budget, phrase};

/// A plot's description comes within so many bytes, unless its rules are very long.
const START_OF_A_PLOT: usize = 1 << 20;

impl Contents {
    /// Whether the file `new` is shown to hold more than `old`.
    pub fn is_fuller(self, new: &Path, old: &Path) -> bool {
        let compare = |measure: fn(&Path) -> Option<u64>| Some(measure(new)? > measure(old)?);
        let is_fuller = match self {
            Contents::Values => has_all_values_and_more(new, old),
            Contents::Cells => has_more_cells(new, old),
            Contents::Plot => compare(last_heap_of_plot),
            Contents::Certificate => compare(last_heap_of_certificate),
            Contents::Other => None,
        };
        is_fuller == Some(true)
    }
}

/// The lines of a file, read as they are needed.
fn lines(path: &Path) -> Option<impl Iterator<Item = io::Result<Vec<u8>>>> {
    Some(BufReader::new(open_text(path).ok()?).split(b'\n'))
}

/// Whether `new` has more known cells. Either file may be vast, so only the one that is
/// behind is read on. `None` if one cannot be read.
fn has_more_cells(new: &Path, old: &Path) -> Option<bool> {
    let counts = |path| Some(lines(path)?.map(|line| line.map(|line| known_cells_in_line(&line))));
    let mut new = counts(new)?;
    let mut in_new = 0;
    let mut in_old = 0;
    // The last 0 makes the comparison once even if `old` is empty.
    for in_line in counts(old)?.chain([Ok(0)]) {
        in_old += in_line.ok()?;
        while in_new <= in_old {
            let Some(in_line) = new.next() else { return Some(false) };
            in_new += in_line.ok()?;
        }
    }
    Some(true)
}

/// Both files list their heaps in rising order. `None` if one cannot be read.
fn has_all_values_and_more(new: &Path, old: &Path) -> Option<bool> {
    let mut new = lines(new)?;
    let mut has_more = false;
    for line in lines(old)? {
        let line = line.ok()?;
        // A b-file from the OEIS may have comments and blank lines too.
        if !line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) {
            continue;
        }
        loop {
            let Some(own) = new.next() else { return Some(false) };
            if fields(&own.ok()?).eq(fields(&line)) {
                break;
            }
            has_more = true;
        }
    }
    Some(has_more || new.next().is_some())
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

/// A spreadsheet may have saved the file with another separator.
fn known_cells_in_line(line: &[u8]) -> usize {
    let cells = line.split(|byte| b",;\t\r\"".contains(byte));
    cells.filter(|cell| !cell.is_empty() && *cell != b"unknown").count()
}

/// `None` for a plot with a proved period, which nothing is fuller than.
fn last_heap_of_plot(path: &Path) -> Option<u64> {
    let unproved = Sentences::new(|last| vec![phrase!("grundy-unproved", last = last)]);
    unproved.number_in(&read_text(path, START_OF_A_PLOT).ok()?)
}

/// `None` for a whole quotient, which nothing is fuller than.
fn last_heap_of_certificate(path: &Path) -> Option<u64> {
    let quotient = verify::read(path, &Budget::default()).ok()?.quotient;
    quotient.period.is_none().then(|| quotient.last_heap() as u64)
}
