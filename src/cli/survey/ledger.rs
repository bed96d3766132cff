//! A survey's file while a run has it. New rows are appended. A row that met a limit can be
//! improved, and then the whole file is written anew and renamed, so no row is ever at risk.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::resume::{self, BYTE_ORDER_MARK, Stored};
use super::sheet::SurveyLines;
use crate::cli::clash::Identity;
use crate::cli::input::reading;
use crate::cli::output::{Place, writing};
use crate::cli::replace::{replace, temporary};
use crate::error::Blame;
use crate::solve::grundy::family::Family;
use crate::{Error, phrase};

/// The work between two rewritings of the file lasts at least this many times as long as one.
const WORK_PER_REWRITING: u32 = 20;

pub(crate) struct Ledger {
    pub sheet: SurveyLines,
    /// As it was typed.
    path: PathBuf,
    place: Place,
    /// Locked, and at its end. On Windows the lock keeps out every other handle, even our own.
    file: File,
    /// What the file held when it was opened.
    stored: Stored,
    /// The byte at which [`Self::next_stored`] goes on.
    next_byte: u64,
    /// The index of the row that begins there.
    next_index: u64,
    /// Better rows by their index, which are not yet in the file.
    improved: BTreeMap<u64, String>,
    next_rewriting: Instant,
}

/// Locks `file`, and says whether this run is alone with `path`.
fn lock(file: &File, path: &Path) -> bool {
    // A file system with no locks is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return false;
    }
    // Since `file` was opened, another run may have renamed a new one to its path.
    let opened = file.metadata().ok().and_then(|found| Identity::of_inode(&found));
    opened.is_none() || opened == Identity::of(path)
}

impl Ledger {
    /// Makes the file, or checks its rows and drops a torn last line.
    pub fn open(path: &Path, sheet: SurveyLines, family: &Family) -> Result<Ledger, Error> {
        let failed = |error: io::Error| writing(path, error);
        let place = Place::of(path);
        let is_stream = place == Place::Stream;
        let mut options = File::options();
        options.read(!is_stream).append(is_stream).write(true).create(true);
        let mut file = options.open(path).map_err(failed)?;
        let mut stored = Stored::NOTHING;
        if !is_stream {
            if !lock(&file, path) {
                let busy = phrase!("error-survey-busy", path = path.display().to_string());
                return Err(Error::new(busy).blame(Blame::File(ErrorKind::ResourceBusy)));
            }
            stored = resume::read(&file, path, &sheet, family)?;
            file.set_len(stored.bytes).map_err(failed)?;
            file.seek(SeekFrom::End(0)).map_err(failed)?;
        }
        if stored.bytes == 0 {
            file.write_all(sheet.header().as_bytes()).map_err(failed)?;
        }
        Ok(Ledger {
            sheet,
            path: path.to_owned(),
            place,
            file,
            stored,
            next_byte: 0,
            next_index: 0,
            improved: BTreeMap::new(),
            next_rewriting: Instant::now(),
        })
    }

    /// The number of rows that the file had.
    pub fn done(&self) -> u64 {
        self.stored.rows
    }

    /// The indexes of the rows at which the time or the memory ran out.
    pub fn cut_short(&self) -> Vec<u64> {
        self.stored.cut.keys().copied().collect()
    }

    fn header_lines(&self) -> u64 {
        self.sheet.header().lines().count() as u64
    }

    /// Up to `most` more of the rows that the file had, each with its index. They must be read
    /// before any row is recorded.
    pub fn next_stored(&mut self, most: u64) -> Result<Vec<(u64, String)>, Error> {
        self.read_on(most).map_err(|error| reading(&self.path, error))
    }

    fn read_on(&mut self, most: u64) -> io::Result<Vec<(u64, String)>> {
        let indexes = self.next_index..self.stored.rows.min(self.next_index + most);
        if indexes.is_empty() {
            return Ok(Vec::new());
        }
        let mut reader = BufReader::new(&self.file);
        reader.seek(SeekFrom::Start(self.next_byte))?;
        if self.next_byte == 0 && self.header_lines() > 0 {
            reader.skip_until(b'\n')?;
        }
        let mut rows = Vec::new();
        for index in indexes.clone() {
            let mut line = String::new();
            reader.read_line(&mut line)?;
            rows.push((index, line.trim_start_matches('\u{feff}').to_owned()));
        }
        self.next_byte = reader.stream_position()?;
        self.next_index = indexes.end;
        reader.seek(SeekFrom::End(0))?;
        Ok(rows)
    }

    /// Takes the row of the next game, or of one that was [cut short](Self::cut_short). It says
    /// whether the row is kept: a second try that got no further than the first is not.
    pub fn record(&mut self, index: u64, line: &str) -> Result<bool, Error> {
        let ended = [line, self.stored.line_end].concat();
        let Some(&earlier) = self.stored.cut.get(&index) else {
            self.file.write_all(ended.as_bytes()).map_err(|error| writing(&self.path, error))?;
            return Ok(true);
        };
        let is_better = self.sheet.cut_at(line).is_none_or(|heap| heap > earlier);
        if is_better {
            self.improved.insert(index, ended);
        }
        let started = Instant::now();
        if started >= self.next_rewriting {
            match self.flush() {
                // Another program has the file open. The rows wait for the next rewriting.
                Err(error) if error.0.blame == Blame::File(ErrorKind::ResourceBusy) => {}
                flushed => flushed?,
            }
            self.next_rewriting = Instant::now() + started.elapsed() * WORK_PER_REWRITING;
        }
        Ok(is_better)
    }

    /// Puts the better rows into the file. It must be called when the run ends, for whatever reason.
    pub fn flush(&mut self) -> Result<(), Error> {
        let Place::File(target) = &self.place else { return Ok(()) };
        if !self.improved.is_empty() {
            self.file = self.rewrite(target).map_err(|error| writing(&self.path, error))?;
            self.improved.clear();
        }
        Ok(())
    }

    fn rewrite(&self, target: &Path) -> Result<File, Error> {
        let draft = temporary(target)?;
        // The lock goes with the file to its new name.
        _ = draft.as_file().try_lock();
        let mut reader = BufReader::new(&self.file);
        let mut writer = BufWriter::new(draft.as_file());
        let header_lines = self.header_lines();
        reader.rewind()?;
        for (number, line) in (0_u64..).zip(reader.split(b'\n')) {
            let line = line?;
            match number.checked_sub(header_lines).and_then(|index| self.improved.get(&index)) {
                Some(better) if line.starts_with(BYTE_ORDER_MARK) => {
                    write!(writer, "\u{feff}{better}")?
                }
                Some(better) => write!(writer, "{better}")?,
                None => writer.write_all(&[&line[..], b"\n"].concat())?,
            }
        }
        writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        replace(target, draft)
    }
}
