//! Reading text as editors save it, and writing files so that no failure damages one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::Failure;
use crate::phrase::phrase;
use crate::{Error, Words};

/// A file, or standard input for `-`, as UTF-8: UTF-16 is converted and a byte-order mark dropped.
pub(super) fn open_text(path: &Path) -> Result<Box<dyn Read>, Failure> {
    let open = || {
        let mut source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        // Without a mark, UTF-16 shows by the zero byte in its first character.
        let (mark, is_plain): (&[u8], _) = match start[..] {
            [1..=255, 0] => (&[0xFF, 0xFE], false),
            [0, 1..=255] => (&[0xFE, 0xFF], false),
            [0xEF | 0xFE | 0xFF, _] => (&[], false),
            _ => (&[], true),
        };
        let whole = io::Cursor::new([mark, &start].concat()).chain(source);
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.utf8_passthru(true).strip_bom(true);
        io::Result::<Box<dyn Read>>::Ok(if is_plain {
            Box::new(whole)
        } else {
            Box::new(decoder.build(whole))
        })
    };
    open().map_err(|error| Failure::reading(path, &error))
}

/// Up to `most` bytes of a text file. Bytes of a legacy code page become U+FFFD, which is harmless
/// in a comment and an error anywhere else.
pub(super) fn read_text(path: &Path, most: usize) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = open_text(path)?.take(most as u64).read_to_end(&mut bytes);
    read.map_err(|error| Failure::reading(path, &error))?;
    if bytes.contains(&0) {
        return Err(not_text(path));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn not_text(path: &Path) -> Failure {
    Error::new(phrase!("error-not-text", path = path.display().to_string())).into()
}

/// The format that the ending of `path` stands for.
pub(super) fn format_of<T: Copy>(
    path: &Path,
    formats: &[(&str, T)],
    words: &Words,
) -> Result<T, Failure> {
    let ending = path.extension().unwrap_or_default();
    let found = formats.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let choices = words.one_of(formats.iter().map(|(known, _)| format!(".{known}")));
        let cause = phrase!("error-file-ending", path = path.display().to_string());
        Error::new(cause).hint(phrase!("hint-one-of", choices = choices)).into()
    })
}

/// A file to be written once the work is done. It appears whole, by rename, or not at all.
pub(super) struct Destination {
    path: PathBuf,
    /// Where a link leads, so that the link stays one.
    target: PathBuf,
}

impl Destination {
    /// Fails now, before any work, if the file could not be written.
    pub fn new(path: &Path) -> Result<Destination, Failure> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let destination = Destination { path: path.to_owned(), target };
        let tried = match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if found.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            _ if destination.is_stream() => Ok(()),
            _ => destination.temporary().map(drop),
        };
        tried.map_err(|error| Failure::writing(path, &error))?;
        Ok(destination)
    }

    /// A device or a pipe is written in place: a rename would replace it.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| !found.is_file())
    }

    fn temporary(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder = self
            .target
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        tempfile::Builder::new().prefix(".laststone-").make_in(folder, create)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.write_with(|file| file.write_all(bytes))
    }

    pub fn write_with<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let fill = |file: &File| {
            let mut buffered = BufWriter::new(file);
            fill(&mut buffered).and_then(|filled| buffered.flush().map(|()| filled))
        };
        let write = || {
            if self.is_stream() {
                return fill(&File::options().write(true).open(&self.path)?);
            }
            let temporary = self.temporary()?;
            let filled = fill(temporary.as_file())?;
            if let Ok(old) = fs::metadata(&self.target) {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file().sync_all()?;
            temporary.persist(&self.target).map(|_| filled).map_err(|failed| failed.error)
        };
        write().map_err(|error| Failure::writing(&self.path, &error))
    }
}
