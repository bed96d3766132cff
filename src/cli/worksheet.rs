//! What `laststone worksheet` adds to its question: a random seed, and a file for the key.

use std::path::{Path, PathBuf};

use super::output::is_dash;
use super::question::Output;
use super::{Call, Console, Destination, Status};
use crate::api::{Format, Part, WantedFile};
use crate::document::{Document, Medium};
use crate::{Error, phrase, say};

/// A seed that the program picks is short enough to copy from paper.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    sheets: Output,
    /// Write the key to a file of its own, and not after the sheets
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

pub(super) fn run(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let flags: Flags = call.flags();
    // On standard output, JSON takes the place of the sheets.
    let path = flags.sheets.named_file();
    let named = flags.sheets.format.as_deref().filter(|_| path.is_some() || !console.json);
    let file = Destination::with_format(path, named, call.question.formats, console)?;
    let key_file = match &flags.key {
        Some(path) => key_file(path, file.as_ref(), console)?,
        None => None,
    };
    let mut inquiry = call.inquiry(WantedFile::Any, console)?;
    inquiry.usual_seed = Some(fastrand::u64(SEEDS));
    let mut answer = call.question.answer(inquiry, &console.budget)?;

    // The sheets and their key belong together, so neither is replaced alone.
    let limit = answer.stopped_by();
    let is_spared = file.iter().chain(&key_file).any(|(_, file)| console.spares(file, limit));
    if is_spared || (file.is_none() && key_file.is_none()) {
        return console.print(&mut *answer);
    }
    let part = if key_file.is_some() { Part::Sheets } else { Part::Whole };
    let Some(sheets) = answer.document(part, Medium::Paper) else {
        return console.print(&mut *answer);
    };
    let mut receipt = Vec::new();
    if let Some((format, file)) = &file {
        file.write_document(&sheets, *format, console)?;
        receipt = answer.receipt(&file.name(), *format);
    }
    if let Some((format, file)) = &key_file
        && let Some(key) = answer.document(Part::Key, Medium::Paper)
    {
        file.write_document(&key, *format, console)?;
        if !file.is_dash() {
            receipt.push(say!(answer.words(), "worksheet-key-written", path = file.name()));
        }
    }
    match file {
        Some((_, file)) => console.confirm(&mut *answer, &file, &receipt),
        None if console.json => console.print(&mut *answer),
        None => {
            console.out.bytes(sheets.text())?;
            Ok(Status::from_limit(limit))
        }
    }
}

/// The file of `--key`. With no ending it has the format of the `sheets`.
fn key_file(
    path: &Path,
    sheets: Option<&(Format, Destination)>,
    console: &mut Console,
) -> Result<Option<(Format, Destination)>, Error> {
    let usual = sheets.map_or(Format::Text, |(format, _)| *format).ending();
    let named = path.extension().is_none().then_some(usual);
    if is_dash(path) && sheets.is_none_or(|(_, sheets)| sheets.is_dash()) {
        return Err(Error::new(phrase!("worksheet-error-same-file", path = "-")));
    }
    Destination::with_format(Some(path), named, Document::FORMATS, console)
}
