//! Where an answer is written: a terminal, a file or memory.

use std::io::{self, BufWriter, Read, Seek, Write};

use crate::Error;
use crate::explain::text::wrapped;

/// Holds what must wait for something that is printed before it.
pub(crate) trait Spool: Read + Write + Seek {}

impl<T: Read + Write + Seek> Spool for T {}

pub(crate) struct Printer<'a> {
    pub out: BufWriter<Box<dyn Write + 'a>>,
    /// Paragraphs are wrapped at this column.
    pub width: usize,
    pub has_colour: bool,
    /// Makes a spool. It is in memory, unless the front can use a temporary file.
    pub spool: fn() -> Box<dyn Spool>,
}

impl<'a> Printer<'a> {
    /// With no wrapping and no colour.
    pub fn new(out: impl Write + 'a) -> Printer<'a> {
        let out = BufWriter::with_capacity(1 << 16, Box::new(out) as _);
        let spool = || Box::new(io::Cursor::new(Vec::new())) as _;
        Printer { out, width: usize::MAX, has_colour: false, spool }
    }

    /// Lets `write` print, and then flushes, so that a failed write is never missed.
    pub fn fill<T>(
        mut self,
        write: impl FnOnce(&mut Printer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let written = write(&mut self)?;
        self.out.flush()?;
        Ok(written)
    }

    pub fn paragraphs(&mut self, texts: impl IntoIterator<Item = String>) -> io::Result<()> {
        let width = self.width;
        self.lines(texts.into_iter().flat_map(|text| wrapped("", &text, width)))
    }

    /// Lines that are laid out already.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        for line in lines {
            writeln!(self.out, "{line}")?;
        }
        Ok(())
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        Ok(self.out.write_all(bytes.as_ref())?)
    }
}
