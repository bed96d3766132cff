//! Pieces of any size → lines, which end in LF, CR or both.

#[derive(Default)]
pub(super) struct Lines {
    /// The beginning of a line whose end is still to come.
    pub unfinished: Vec<u8>,
    pub count: u64,
    /// The last line ended in a carriage return, so a line feed next ends no other.
    after_return: bool,
}

impl Lines {
    /// Hands `read` each line that ends in `piece`, with its number. An empty piece ends the last.
    #[inline]
    pub fn split<E>(
        &mut self,
        piece: &[u8],
        mut read: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let piece = if piece.is_empty() { b"\r" } else { piece };
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', piece) {
            let ends_twice = self.after_return && end == start && piece[end] == b'\n';
            if !self.unfinished.is_empty() {
                let mut line = std::mem::take(&mut self.unfinished);
                line.extend(&piece[start..end]);
                self.count += 1;
                read(self.count, &line)?;
            } else if !ends_twice {
                self.count += 1;
                read(self.count, &piece[start..end])?;
            }
            (start, self.after_return) = (end + 1, piece[end] == b'\r');
        }
        self.unfinished.extend(&piece[start..]);
        Ok(())
    }
}
