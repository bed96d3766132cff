//! Writing files so that no failure damages one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::interrupt;
use crate::phrase::phrase;
use crate::{Error, Words};

/// The format that the ending of `path` stands for.
fn format_of<T: Copy>(path: &Path, formats: &[(&str, T)], words: &Words) -> Result<T, Failure> {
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

    /// The file of `-o`, if one was given, with the format that its ending stands for.
    pub fn by_ending<T: Copy>(
        path: Option<&Path>,
        formats: &[(&str, T)],
        words: &Words,
    ) -> Result<Option<(T, Destination)>, Failure> {
        path.map(|path| Ok((format_of(path, formats, words)?, Destination::new(path)?))).transpose()
    }

    /// The path as it was typed.
    pub fn name(&self) -> String {
        self.path.display().to_string()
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
        let create = |path: &Path| interrupt::begin_file(path, || File::create_new(path));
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
