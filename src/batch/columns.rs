//! Which columns of a spreadsheet hold heaps.

use super::headings::{Heading, ranks};
use super::record::Cells;
use super::row::{is_numeric, trimmed};
use crate::{Error, Int, Phrase, join, phrase};

/// A note names at most this many columns.
const MOST_NAMED: usize = 12;

/// The row of headings above the positions. It may turn out to be a title.
#[derive(Default)]
pub(super) struct Header {
    names: Vec<String>,
    kinds: Vec<Heading>,
    /// It has several cells, even if only the first has a name.
    is_parted: bool,
    pub separator: u8,
}

pub(super) struct Columns {
    /// `None` until some row has several cells.
    pub separator: Option<u8>,
    /// The places of the heaps, from 0, in the order in which they are read.
    kept: Vec<usize>,
    /// Cells from this place on are heaps too.
    rest: usize,
    /// Every cell is a heap, in its place.
    are_all: bool,
    /// How many cells the header allows for.
    width: usize,
    /// The rows stand under a header with the same separator.
    pub fit_header: bool,
    /// The kind of the first heap's heading.
    pub heading: Heading,
}

/// Whether the word is the name of the game, which shows a title.
fn is_game(word: &str) -> bool {
    ["nim", "ним"].contains(&word.to_lowercase().as_str())
}

impl Header {
    pub fn new(cells: &Cells) -> Header {
        let mut names: Vec<&str> = cells.iter().map(trimmed).collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        let kinds = Heading::all(&names);
        let names = names.into_iter().map(String::from).collect();
        Header { names, kinds, is_parted: cells.are_several(), separator: cells.separator }
    }

    /// Whether this row only annotates the `earlier` header above it, as a row of units does: it has
    /// the same form, and unlike that header no heading that is recognised.
    pub fn only_annotates(&self, earlier: &Header) -> bool {
        let is_vague = |header: &Header| header.kinds.iter().all(|&kind| kind == Heading::Other);
        let fits = self.separator == earlier.separator && self.separator != b' ';
        fits && is_vague(self) && !is_vague(earlier) && self.names.len() <= earlier.names.len()
    }

    /// Whether this row is empty under each heading of `header` that is not a label's, as `Ann,` is
    /// under `name,heap`. It is then a position that lacks its heaps, and no row of units.
    pub fn lacks_heaps_under(&self, header: &Header) -> bool {
        self.names.iter().zip(&header.kinds).all(|(name, kind)| name.is_empty() || kind.is_label())
    }

    /// Whether it is the heading of a single column of heaps, such as `n` or `number of stones`.
    pub fn is_one_heap(&self) -> bool {
        let is_wordy =
            |kind: &Heading| matches!(kind, Heading::Heap | Heading::WeakLabel | Heading::Other);
        match self.kinds[..] {
            [only] => only.is_one_heap() && self.names[0].starts_with(char::is_alphabetic),
            // A title, such as "Nim with matches", ends with the noun too, but is seldom this short.
            [.., Heading::Heap] if self.separator == b' ' && self.kinds.len() <= 3 => {
                self.kinds.iter().all(is_wordy) && !self.names.iter().any(|name| is_game(name))
            }
            _ => false,
        }
    }

    /// Whether it is a lone word such as `value`, which may head a single column of heaps.
    pub fn is_one_word(&self) -> bool {
        let [name] = &self.names[..] else { return false };
        self.kinds[0] != Heading::Position
            && name.starts_with(char::is_alphabetic)
            && !is_game(name)
    }

    /// Whether it has a separator that `row` has too.
    pub fn shares_separator(&self, row: &Cells) -> bool {
        self.is_parted && row.separator == self.separator && row.are_several()
    }

    fn name(&self, place: usize) -> String {
        let name = self.names.get(place).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (place + 1).to_string())
    }

    fn list(&self, places: &[usize]) -> String {
        let mut names: Vec<_> =
            places.iter().take(MOST_NAMED).map(|&place| self.name(place)).collect();
        if places.len() > MOST_NAMED {
            names.push("…".to_owned());
        }
        names.join(", ")
    }

    /// The columns that a user chose, each by its number from 1 or by its heading. The last may
    /// be like `2..`, for that column and all after it, and any like `2..4`.
    pub fn chosen(&self, names: &[String], first_row: &Cells) -> Result<Columns, Error> {
        let place = |name: &str, width: usize| {
            let wanted = name.trim().to_lowercase();
            let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let by_heading = || self.names.iter().position(|found| found.to_lowercase() == wanted);
            by_number.filter(|&place| place < width).or_else(by_heading).ok_or_else(|| {
                Error::new(phrase!("error-no-column", found = name)).hint(phrase!("hint-columns"))
            })
        };
        let open = names.last().and_then(|last| last.strip_suffix(".."));
        let closed = &names[..names.len() - usize::from(open.is_some())];
        let width = self.names.len().max(first_row.iter().count());
        let mut kept = Vec::new();
        for name in closed {
            let (first, last) = name.split_once("..").unwrap_or((name, name));
            let places = place(first, width)?..=place(last, width)?;
            if places.is_empty() {
                return Err(Error::new(phrase!("error-falling-range", found = name)));
            }
            kept.extend(places);
        }
        let rest = match open {
            Some(name) => place(name, usize::MAX)?,
            None => usize::MAX,
        };
        let heading = self.kinds.get(*kept.first().unwrap_or(&rest)).copied();
        // A row longer than its header has slipped. Words parted by spaces may be a mere title, so
        // they count as a header only if the user names a column by one of them.
        let is_named = closed.iter().any(|name| name.starts_with(char::is_alphabetic));
        let fit_header = (self.separator != b' ' || is_named) && self.shares_separator(first_row);
        let is_lone_heading = self.names.len() == 1 && (is_named || self.is_one_heap());
        let is_bounded = open.is_none() && (fit_header || is_lone_heading);
        Ok(Columns {
            separator: first_row.are_several().then_some(first_row.separator),
            kept,
            rest,
            are_all: false,
            width: if is_bounded { self.names.len() } else { usize::MAX },
            fit_header,
            heading: heading.unwrap_or(Heading::Other),
        })
    }

    /// The columns of heaps and the notes that say which they are, or `None` if this is a title.
    /// It fails where the headings leave them unclear. If the game `is_ordered`, headings with
    /// numbers or letters give the order.
    pub fn columns(
        &self,
        first_row: &Cells,
        is_ordered: bool,
    ) -> Result<Option<(Columns, Vec<Phrase>)>, Error> {
        let cells: Vec<&str> = first_row.iter().take(self.names.len() + 1).map(trimmed).collect();
        let is_filled = |place: usize| cells.get(place).is_some_and(|cell| !cell.is_empty());
        let is_unnamed = |place: usize| self.names[place].is_empty();
        // pandas and R number their rows in a first column that alone has no heading.
        let has_index = self.names.iter().rposition(String::is_empty) == Some(0)
            && is_filled(0)
            && !is_filled(self.names.len());
        let is_merged = |place: usize| self.kinds[place] == Heading::Position;
        let used =
            (0..self.names.len()).filter(|&at| !is_unnamed(at) || is_filled(at) || is_merged(at));
        let (labels, mut heaps): (Vec<usize>, Vec<usize>) =
            used.partition(|&place| self.kinds[place].is_label() || has_index && place == 0);
        let kinds: Vec<Heading> = heaps.iter().map(|&place| self.kinds[place]).collect();
        let fits = cells.len() == self.names.len();
        let is_spaced = self.separator == b' ';

        // How many headings surely stand over one heap each, as `a`, `b` and `c` do.
        let in_series = kinds.iter().filter(|kind| kind.is_one_heap()).count();
        // `#` heads a column of numbers in `# a b`, but begins a comment in `# some positions`.
        if is_spaced && self.names.first().is_some_and(|name| name == "#") && in_series < 2 {
            return Ok(None);
        }
        if self.is_one_heap() {
            return Ok(None);
        }
        if !self.shares_separator(first_row) {
            let is_a_header = fits && in_series > 0 && !labels.is_empty();
            return if is_a_header { Err(self.unclear(&heaps)) } else { Ok(None) };
        }
        let named = heaps.iter().filter(|&&place| !is_unnamed(place)).count();
        // R and pandas print no heading at all for their index.
        if is_spaced && in_series >= 2 && first_row.iter().count() == self.names.len() + 1 {
            return Err(self.unclear(&[]));
        }
        // Under `id heap`, the row `1 1 500` has slipped.
        if is_spaced
            && !fits
            && in_series > 0
            && self.kinds[0] == Heading::Key
            && self.names[0] != "#"
        {
            return Err(self.unclear(&heaps));
        }
        let is_title = if !is_spaced {
            labels.is_empty() && (named < 2 || (!fits && in_series == 0))
        } else if fits {
            labels.is_empty() && in_series < 2
        } else {
            // Only a header like `id heaps` may have rows that are longer or shorter than itself.
            self.kinds[0] != Heading::Key || kinds != [Heading::Position]
        };
        if is_title {
            return Ok(None);
        }

        // A column of numbers is left out only if its heading clearly marks a label, as `id` does.
        let is_unclear = |&place: &usize| {
            cells.get(place).is_some_and(|cell| is_numeric(cell))
                && match self.kinds[place] {
                    Heading::Key => false,
                    _ if is_spaced => in_series == 0,
                    kind => kind == Heading::WeakLabel && kinds == [Heading::Other],
                }
        };
        let are_clear = Heading::are_alike(&kinds) && !labels.iter().any(is_unclear);
        let last = match heaps.last() {
            Some(&last) if are_clear => last,
            _ => return Err(self.unclear(&heaps)),
        };
        let names: Vec<_> = heaps.iter().map(|&place| self.names[place].as_str()).collect();
        if is_ordered && let Some(ranks) = ranks(&names) {
            let mut ranked: Vec<_> = ranks.into_iter().zip(heaps).collect();
            ranked.sort_unstable();
            heaps = ranked.into_iter().map(|(_, place)| place).collect();
        }
        let mut notes = vec![phrase!("batch-heaps", columns = self.list(&heaps))];
        if !labels.is_empty() {
            notes.push(phrase!("batch-left-out", columns = self.list(&labels)));
        }
        // Of a heading that cannot be read, only a number at its end shows that it is a heap's.
        let is_garbled = |name: &&str| name.contains(char::REPLACEMENT_CHARACTER);
        if kinds[0] == Heading::Other && names.iter().any(is_garbled) {
            return Err(Error::new(phrase!("error-encoding")).hint(phrase!("hint-columns")));
        }
        // What follows a label in the last column is more of its text.
        let ends_with_heap = last + 1 == self.names.len();
        let is_open = ends_with_heap && kinds[0] == Heading::Position;
        let columns = Columns {
            separator: Some(self.separator),
            are_all: heaps.iter().copied().eq(0..self.names.len()),
            kept: heaps,
            rest: if ends_with_heap { last + 1 } else { usize::MAX },
            width: if is_open { usize::MAX } else { self.names.len() },
            fit_header: true,
            heading: kinds[0],
        };
        Ok(Some((columns, notes)))
    }

    /// Asks which columns are heaps, and offers the likeliest of the `candidates`.
    fn unclear(&self, candidates: &[usize]) -> Error {
        let kinds = |places: &[usize]| places.iter().map(|&at| self.kinds[at]).collect::<Vec<_>>();
        let is_likely =
            |&&at: &&usize| self.kinds[at].is_one_heap() || self.kinds[at] == Heading::Position;
        let likely: Vec<usize> = candidates.iter().filter(is_likely).copied().collect();
        // A count or an index comes before the heaps, as in `n, a, b`.
        let mut tails = (0..likely.len().min(MOST_NAMED)).map(|skipped| &likely[skipped..]);
        let offered = tails.find(|tail| Heading::are_alike(&kinds(tail))).unwrap_or_default();
        let numbers = join(offered.iter().take(MOST_NAMED).map(|place| place + 1), ",");
        let hint = match offered.len() {
            1..=MOST_NAMED => {
                phrase!("hint-these-columns", numbers = numbers, columns = self.list(offered))
            }
            _ => phrase!("hint-columns"),
        };
        let all: Vec<usize> = (0..self.names.len()).collect();
        Error::new(phrase!("error-which-columns", columns = self.list(&all))).hint(hint)
    }
}

impl Columns {
    /// The cells of `row` that hold heaps.
    pub fn select<'a>(&self, row: &'a Cells) -> impl Iterator<Item = &'a str> + Clone {
        let reach = self.kept.iter().max().map_or(0, |last| last + 1);
        let cells: Vec<&str> = row.iter().take(reach).collect();
        let kept: Vec<_> =
            self.kept.iter().map(|&at| cells.get(at).copied().unwrap_or("")).collect();
        kept.into_iter().chain(row.iter().skip(self.rest))
    }

    /// As [`Self::select`], in place, for a row of plain numbers. `None` if it needs a closer look.
    #[inline]
    pub fn select_plain(
        &self,
        row: &mut Vec<Int>,
        separator: u8,
        spare: &mut Vec<Int>,
    ) -> Option<()> {
        if self.separator != Some(separator) || row.len() > self.width {
            return None;
        }
        if self.are_all {
            return Some(());
        }
        spare.clear();
        for &place in &self.kept {
            spare.push(row.get(place)?.clone());
        }
        spare.extend_from_slice(row.get(self.rest..).unwrap_or_default());
        std::mem::swap(row, spare);
        if row.is_empty() { None } else { Some(()) }
    }

    /// Whether the row goes on past the last heading, so that its cells may have slipped. If words
    /// follow the last heap, nothing has slipped, and the rest is more of them.
    pub fn is_overrun_by(&self, row: &Cells) -> bool {
        let after_heaps = self.kept.iter().max().and_then(|last| row.iter().nth(last + 1));
        let has_words =
            after_heaps.is_some_and(|cell| !trimmed(cell).is_empty() && !is_numeric(cell));
        !has_words && row.iter().skip(self.width).any(|cell| !trimmed(cell).is_empty())
    }

    /// Whether the cell of the last heap is there, but empty.
    pub fn ends_with_empty_heap(&self, row: &Cells) -> bool {
        let is_empty =
            |&place: &usize| row.iter().nth(place).is_some_and(|cell| trimmed(cell).is_empty());
        self.heading != Heading::Position && self.kept.last().is_some_and(is_empty)
    }

    /// The row's first cell with anything in it, unless that is a heap.
    pub fn leading_label<'a>(&self, row: &'a Cells) -> Option<&'a str> {
        let (place, cell) = row.iter().map(trimmed).enumerate().find(|(_, c)| !c.is_empty())?;
        (place < self.rest && !self.kept.contains(&place)).then_some(cell)
    }

    /// Whether these are the columns `2..`, which follow each row's count of its heaps.
    pub fn follow_a_count(&self) -> bool {
        self.kept.is_empty() && self.rest == 1
    }
}
