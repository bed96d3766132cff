//! Contest input: the number of cases and then the cases, as tokens in any lines.

use super::Rows;
use super::plain::parse_plain;
use super::row::{Numbers, is_empty};
use crate::rules::lexer::is_blank;
use crate::rules::syntax::MAX_HEAPS;
use crate::{Budget, Error, Int, Phrase, phrase};

/// What a case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    /// A count, and that many heaps.
    Counted,
    /// This many heaps.
    Of(usize),
}

pub(super) struct Contest {
    cases: Cases,
    budget: Budget,
    /// The number of cases, which is the first token.
    promised: Option<u64>,
    done: u64,
    case: Option<Case>,
    /// The numbers of a plain line.
    plain: Vec<Int>,
}

/// A case that has begun.
struct Case {
    line: u64,
    missing: usize,
    heaps: Vec<Int>,
    error: Option<Error>,
    numbers: Option<Numbers>,
}

impl Contest {
    pub fn new(cases: Cases, budget: &Budget) -> Contest {
        let budget = budget.clone();
        Contest { cases, budget, promised: None, done: 0, case: None, plain: Vec::new() }
    }

    pub fn read(&mut self, line: u64, text: &[u8], rows: &mut Rows) -> Result<(), Error> {
        let at_line = |cause: Phrase| {
            let error = Error::new(phrase!("error-at-line", line = line, cause = cause));
            error.hint(phrase!("hint-cases"))
        };
        let mut plain = std::mem::take(&mut self.plain);
        if let Some(b' ' | b'\t') = parse_plain(text.trim_ascii(), &mut plain) {
            for number in plain.drain(..) {
                self.take(line, Ok(number), rows).map_err(at_line)?;
            }
        } else {
            self.read_tokens(line, &String::from_utf8_lossy(text), rows).map_err(at_line)?;
        }
        plain.clear();
        self.plain = plain;
        Ok(())
    }

    /// Reads a line that has more than plain numbers.
    fn read_tokens(&mut self, line: u64, text: &str, rows: &mut Rows) -> Result<(), Phrase> {
        if is_empty(text) {
            return Ok(());
        }
        for token in text.split(is_blank).filter(|token| !token.is_empty()) {
            let budget = &self.budget;
            let number = match &mut self.case {
                Some(case) => case.numbers.get_or_insert_with(|| Numbers::new(budget)).read(token),
                None => Numbers::new(budget).read(token),
            };
            self.take(line, number, rows)?;
        }
        Ok(())
    }

    /// Takes the next token. A bad heap spoils its case, and a bad count all the rest.
    fn take(
        &mut self,
        line: u64,
        token: Result<Int, Error>,
        rows: &mut Rows,
    ) -> Result<(), Phrase> {
        let count = |token: &Result<Int, Error>, most: u64| {
            let count = token.as_ref().ok().and_then(Int::to_u64).filter(|&count| count <= most);
            count.ok_or_else(|| phrase!("error-case-count", most = most))
        };
        let begin = |missing| Case { line, missing, heaps: Vec::new(), error: None, numbers: None };
        match (self.promised, &mut self.case, self.cases) {
            (None, ..) => self.promised = Some(count(&token, u64::MAX)?),
            (Some(n), ..) if n == self.done => return Err(phrase!("error-cases-surplus", n = n)),
            (_, None, Cases::Counted) => {
                self.case = Some(begin(count(&token, MAX_HEAPS as u64)? as usize));
            }
            (_, None, Cases::Of(heaps)) => self.case.insert(begin(heaps)).add(token, &self.budget),
            (_, Some(case), _) => case.add(token, &self.budget),
        }
        if let Some(case) = self.case.take_if(|case| case.missing == 0) {
            let row = rows.draft(case.line);
            row.position.heaps = case.heaps;
            row.error = case.error;
            rows.keep();
            self.done += 1;
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Error> {
        let cause = match self.promised {
            Some(promised) if promised == self.done => return Ok(()),
            Some(promised) => phrase!("error-cases-short", done = self.done, n = promised),
            None => phrase!("batch-empty"),
        };
        Err(Error::new(cause).hint(phrase!("hint-cases")))
    }
}

impl Case {
    fn add(&mut self, token: Result<Int, Error>, budget: &Budget) {
        self.missing -= 1;
        if self.error.is_some() {
            return;
        }
        // A case may go on for any number of lines, so it asks for memory as it grows.
        let bytes = 2 * size_of::<Int>() * self.heaps.len();
        let is_growing = self.heaps.len() == self.heaps.capacity() && bytes > 1 << 20;
        let room = if is_growing { budget.reserve(bytes).map(drop) } else { Ok(()) };
        match room.map_err(Error::from).and(token) {
            Ok(heap) => self.heaps.push(heap),
            Err(error) => {
                self.heaps = Vec::new();
                self.error = Some(error);
            }
        }
    }
}
