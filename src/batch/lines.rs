//! Pieces of any size → lines, which end in LF, CR or both.

/// The lines of a file that count: `--skip` and `--end`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    /// So many lines at the top are left out.
    pub skip: u64,
    /// The file ends before the first line with these cells.
    pub end: Option<String>,
}

impl Excerpt {
    fn ends_at(&self, line: &[u8]) -> bool {
        self.end.as_ref().is_some_and(|end| cells(line).eq(cells(end.as_bytes())))
    }
}

/// The cells of a line, whatever parts them or stands around them.
fn cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t,;\"()[]".contains(byte)).filter(|cell| !cell.is_empty())
}

#[derive(Default)]
pub(super) struct Lines {
    excerpt: Excerpt,
    /// The beginning of a line whose end is still to come.
    pub unfinished: Vec<u8>,
    pub count: u64,
    /// The file is over, or its closing row has come.
    pub has_ended: bool,
    /// The last line ended in a carriage return, so a line feed next ends no other.
    after_return: bool,
}

impl Lines {
    pub fn new(excerpt: &Excerpt) -> Lines {
        Lines { excerpt: excerpt.clone(), ..Lines::default() }
    }

    /// Hands `read` each line of the excerpt that ends in `piece`, with its number in the file.
    /// An empty piece ends the last.
    #[inline]
    pub fn split<E>(
        &mut self,
        piece: &[u8],
        mut read: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.has_ended = piece.is_empty();
        let piece = if piece.is_empty() { b"\r" } else { piece };
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', piece) {
            let mut line = &piece[start..end];
            let whole;
            if !self.unfinished.is_empty() {
                self.unfinished.extend(line);
                whole = std::mem::take(&mut self.unfinished);
                line = &whole;
            }
            let ends_twice = self.after_return && line.is_empty() && piece[end] == b'\n';
            start = end + 1;
            self.after_return = piece[end] == b'\r';
            self.count += u64::from(!ends_twice);
            if ends_twice || self.count <= self.excerpt.skip {
                continue;
            }
            if self.excerpt.ends_at(line) {
                self.has_ended = true;
                return Ok(());
            }
            read(self.count, line)?;
        }
        self.unfinished.extend(&piece[start..]);
        Ok(())
    }
}
