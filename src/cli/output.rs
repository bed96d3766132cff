//! Writing files so that no failure damages one.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::clash::Files;
use super::console::printer;
use super::replace::{replace, temporary};
use super::{Console, interrupt, watchdog};
use crate::api::{Bundle, Contents, Finished, Format, Printer};
use crate::document::Document;
use crate::error::use_one_of;
use crate::{Budget, Error, Limit, Phrase, phrase};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether `path` is `-`, which stands for standard output.
pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Names the file in the cause of a failed write.
pub(crate) fn writing(path: &Path, error: impl Into<Error>) -> Error {
    let path = path.display().to_string();
    error.into().in_file(|cause| phrase!("error-file-write", path = path, cause = cause))
}

/// Where the bytes for a path go.
#[derive(PartialEq)]
pub(super) enum Place {
    StandardOutput,
    /// A device, a pipe, or a file that the shell has opened. A rename would replace it.
    Stream,
    /// The end of the path's links, so that a link stays one, even if it leads to no file yet.
    File(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> Place {
        let links = std::iter::successors(Some(path.to_owned()), |link| {
            Some(link.parent()?.join(fs::read_link(link).ok()?))
        });
        let links: Vec<PathBuf> = links.take(MOST_LINKS + 1).collect();
        // As `/dev/stdout` is, by its link to `/proc/self/fd/1`.
        let is_descriptor = |link: &PathBuf| {
            let folder = link.parent().and_then(|folder| folder.canonicalize().ok());
            folder
                .is_some_and(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc"))
        };
        let descriptor = links.iter().find(|link| is_descriptor(link));
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        if is_dash(path) || descriptor.is_some_and(|link| link.ends_with("1")) {
            Place::StandardOutput
        } else if descriptor.is_some() || is_special || links.len() > MOST_LINKS {
            Place::Stream
        } else {
            Place::File(links[links.len() - 1].clone())
        }
    }
}

/// What became of a file that a limit may have cut short.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Saved {
    Written,
    /// The earlier file may hold more, so it was left as it is.
    Spared,
}

/// A file to be written once the work is done. It appears whole, by rename, or not at all.
pub(crate) struct Destination {
    path: PathBuf,
    place: Place,
}

impl Destination {
    /// As [`Self::at`], for the program: the file must be none of the command's others, a signal
    /// removes it if it is half written, and with `-` it is alone on standard output.
    pub(super) fn new(path: &Path, console: &mut Console) -> Result<Destination, Error> {
        console.files.write(path)?;
        if matches!(Place::of(path), Place::File(_)) {
            interrupt::listen();
        }
        if is_dash(path) {
            console.give_way();
        }
        Destination::at(path)
    }

    /// Fails now, before any work, if the file could not be written.
    pub fn at(path: &Path) -> Result<Destination, Error> {
        let place = Place::of(path);
        let tried = match (&place, fs::metadata(path)) {
            (Place::StandardOutput, _) => Ok(()),
            (_, Ok(found)) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            (_, Ok(found)) if found.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            (Place::Stream, found) => found.map(drop),
            (Place::File(target), _) => temporary(target).map(drop),
        };
        tried.map_err(|error| writing(path, error))?;
        Ok(Destination { path: path.to_owned(), place })
    }

    /// The file of `-o`, with the format that its ending stands for, or else the one `named` by
    /// `--format`. A format with no file is for standard output.
    pub(super) fn with_format(
        path: Option<&Path>,
        named: Option<&str>,
        formats: &[Format],
        console: &mut Console,
    ) -> Result<Option<(Format, Destination)>, Error> {
        let path = match (path, named) {
            (Some(path), _) => path,
            (None, Some(_)) => Path::new("-"),
            (None, None) => return Ok(None),
        };
        let named = named.map(|name| Format::named(name, formats)).transpose()?;
        let ending = path.extension().and_then(|ending| ending.to_str());
        let by_ending = ending.and_then(|ending| Format::named(ending, formats).ok());
        let is_stream = !matches!(Place::of(path), Place::File(_));
        let only = match formats {
            [only] if is_stream => Some(*only),
            _ => None,
        };
        let shown = path.display().to_string();
        let Some(format) = by_ending.or(named).or(only) else {
            let (cause, dot) = if is_stream && !path.is_dir() {
                (phrase!("error-no-format", path = shown), "")
            } else {
                (phrase!("error-file-ending", path = shown), ".")
            };
            let endings = formats.iter().map(|format| format!("{dot}{}", format.ending()));
            return Err(Error::new(cause).hint(use_one_of(endings)));
        };
        if named.is_some_and(|named| named != format) {
            console.warnings.push(console.warn(&phrase!("warning-format", path = shown)));
        }
        console.words.suit(format)?;
        Ok(Some((format, Destination::new(path, console)?)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path as it was typed.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Whether the file is itself the answer, with nothing to be said beside it.
    pub fn is_dash(&self) -> bool {
        is_dash(&self.path)
    }

    /// Markdown in a file has its pictures in files beside it.
    pub(super) fn write_document(
        &self,
        document: &Document,
        format: Format,
        console: &Console,
    ) -> Result<(), Error> {
        if format != Format::Markdown || !matches!(self.place, Place::File(_)) {
            return self.write(|out| out.bytes(document.render(format, &console.budget)?));
        }
        let (text, pictures) = document.markdown_files(&self.stem());
        let beside = pictures.into_iter().map(|(name, svg)| (name, svg.to_owned())).collect();
        self.write_bundle(Bundle { text, beside }, &console.files)
    }

    fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    /// The answer as several files, if it comes so and this is a file that others can lie beside.
    pub fn bundle_of(
        &self,
        answer: &dyn Finished,
        format: Format,
        budget: &Budget,
    ) -> Result<Option<Bundle>, Error> {
        if matches!(self.place, Place::File(_)) {
            answer.bundle(format, &self.stem(), budget)
        } else {
            Ok(None)
        }
    }

    /// The files beside this one come first, so that it never names one that is missing. None of them may
    /// be among the command's other `files`.
    pub fn write_bundle(
        &self,
        Bundle { text, beside }: Bundle,
        files: &Files,
    ) -> Result<(), Error> {
        for (name, _) in &beside {
            files.write(&self.path.with_file_name(name))?;
        }
        for (name, text) in beside {
            let path = self.path.with_file_name(name);
            Destination { place: Place::of(&path), path }.write(|out| out.bytes(text))?;
        }
        self.write(|out| out.bytes(text))
    }

    /// Whether a write would replace anything.
    pub fn is_occupied(&self) -> bool {
        matches!(&self.place, Place::File(target) if has_content(target))
    }

    /// Says that the file was [`Saved::Spared`].
    pub fn spared(&self) -> Phrase {
        phrase!("warning-file-spared", path = self.name())
    }

    /// Writes a file that no limit has cut short.
    pub fn write(
        &self,
        write: impl FnOnce(&mut Printer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (draft, ()) = self.draft(write)?;
        draft.save(Contents::Other, None).map(drop)
    }

    /// Lets `write` fill the file, which replaces no other until the draft is saved.
    pub fn draft<T>(
        &self,
        write: impl FnOnce(&mut Printer) -> Result<T, Error>,
    ) -> Result<(Draft<'_>, T), Error> {
        let failed = |error: io::Error| writing(&self.path, error);
        let fill = |file: &mut dyn Write| printer(file).fill(write);
        let mut pending = None;
        let filled = match &self.place {
            // A failure is returned with no path, so that a closed pipe is known as one.
            Place::StandardOutput => Ok(fill(&mut watchdog::Output(io::stdout()))?),
            Place::Stream => {
                fill(&mut File::options().append(true).open(&self.path).map_err(failed)?)
            }
            Place::File(target) => {
                let mut file = temporary(target).map_err(failed)?;
                let filled = fill(&mut file);
                pending = Some((file, target.as_path()));
                filled
            }
        };
        let filled = filled.map_err(|error| writing(&self.path, error))?;
        Ok((Draft { destination: self, pending }, filled))
    }
}

fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.len() > 0)
}

/// A file that is filled, but not yet in its place.
pub(crate) struct Draft<'a> {
    pub destination: &'a Destination,
    /// The temporary file and its target. A stream has had its bytes already.
    pending: Option<(NamedTempFile, &'a Path)>,
}

impl Draft<'_> {
    /// Puts the file in its place. If a `limit` cut its `contents` short, they replace an earlier
    /// file only if they are shown to be fuller.
    pub fn save(self, contents: Contents, limit: Option<Limit>) -> Result<Saved, Error> {
        let Some((file, target)) = self.pending else { return Ok(Saved::Written) };
        if limit.is_some() && has_content(target) {
            // The time may be up, and long files take a while to compare.
            watchdog::ignore_time();
            if !contents.is_fuller(file.path(), target) {
                return Ok(Saved::Spared);
            }
        }
        replace(target, file).map_err(|error| writing(&self.destination.path, error))?;
        Ok(Saved::Written)
    }
}
