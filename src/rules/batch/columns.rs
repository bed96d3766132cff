//! Which columns of a spreadsheet hold heaps.

use super::row::is_padding;
use crate::Error;
use crate::phrase::phrase;

/// Headings of columns that are not heaps, even if they hold numbers.
const LABELS: &str = "id index row number nr no case test name label title pupil student group date \
    note notes comment comments remark remarks description answer outcome result expected \
    lp numer zadanie nazwa imię nazwisko uczeń grupa data uwagi komentarz opis odpowiedź wynik \
    № номер задача имя фамилия ученик группа дата примечание комментарий ответ результат";

pub(super) struct Columns {
    delimiter: char,
    /// The places of the heaps, from 0, in the order in which they are read.
    kept: Vec<usize>,
    /// Cells from this place on are heaps too.
    rest: usize,
    /// The columns that were left out unasked, by heading or else by number.
    pub left_out: Vec<String>,
}

fn cells(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let cells = row.split(move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    cells.filter(move |cell| delimiter != ' ' || !cell.is_empty())
}

fn delimiter_of(row: &str) -> char {
    ['\t', ';', ','].into_iter().find(|&mark| cells(row, mark).nth(1).is_some()).unwrap_or(' ')
}

fn headings(header: &str, delimiter: char) -> Vec<&str> {
    cells(header, delimiter).map(|cell| cell.trim_matches(is_padding)).collect()
}

fn is_label(heading: &str) -> bool {
    let word = heading.to_lowercase().replace(['.', ':'], "");
    let is_key = ["_id", " id", "#"].iter().any(|ending| word.ends_with(ending));
    is_key || word.starts_with("unnamed ") || LABELS.split(' ').any(|label| label == word)
}

impl Columns {
    /// The columns that a user chose, each by its number from 1 or by its heading. The last may
    /// be like `2..`, for that column and all after it.
    pub fn chosen(names: &[String], header: &str, first_row: &str) -> Result<Columns, Error> {
        let in_header = Some(delimiter_of(header)).filter(|&mark| mark != ' ');
        let delimiter = in_header
            .filter(|&mark| first_row.contains(mark))
            .unwrap_or_else(|| delimiter_of(first_row));
        let headings = headings(header, delimiter);
        let width = headings.len().max(cells(first_row, delimiter).count());
        let place = |name: &str| {
            let wanted = name.trim().to_lowercase();
            let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let by_heading = || headings.iter().position(|found| found.to_lowercase() == wanted);
            by_number.filter(|&place| place < width).or_else(by_heading).ok_or_else(|| {
                Error::new(phrase!("error-no-column", found = name)).hint(phrase!("hint-columns"))
            })
        };
        let open = names.last().and_then(|last| last.strip_suffix(".."));
        let closed = &names[..names.len() - usize::from(open.is_some())];
        let kept = closed.iter().map(|name| place(name)).collect::<Result<_, _>>()?;
        let rest = open.map_or(Ok(usize::MAX), place)?;
        Ok(Columns { delimiter, kept, rest, left_out: Vec::new() })
    }

    /// All but the columns whose headings show them to be labels, if there are both kinds.
    pub fn without_labels(header: &str, first_row: &str) -> Option<Columns> {
        let delimiter = delimiter_of(header);
        let headings = headings(header, delimiter);
        let fits = cells(first_row, delimiter).count() == headings.len();
        // A line of words that does not fit the row below it is a title.
        if delimiter == ' ' && !fits || !first_row.contains(delimiter) {
            return None;
        }
        // pandas and R number their rows in a first column that alone has no heading.
        let has_index = fits && headings.iter().rposition(|heading| heading.is_empty()) == Some(0);
        let (labels, kept): (Vec<usize>, Vec<usize>) = (0..headings.len())
            .partition(|&place| is_label(headings[place]) || has_index && place == 0);
        // What follows a label in the last column is more of its text.
        let rest = if labels.last()? > kept.last()? { usize::MAX } else { headings.len() };
        let name = |&place: &usize| match headings[place] {
            "" => (place + 1).to_string(),
            heading => heading.to_owned(),
        };
        Some(Columns { delimiter, kept, rest, left_out: labels.iter().map(name).collect() })
    }

    /// The row with its heaps alone.
    pub fn select(&self, row: &str) -> String {
        let cells: Vec<&str> = cells(row, self.delimiter).collect();
        let kept = self.kept.iter().map(|&place| cells.get(place).unwrap_or(&""));
        let heaps: Vec<&str> = kept.chain(cells.iter().skip(self.rest)).copied().collect();
        heaps.join(self.delimiter.encode_utf8(&mut [0; 4]))
    }
}

/// Whether the row is like `,0,1,2`, which pandas writes above columns that have no names.
pub(super) fn is_numbering(row: &str) -> bool {
    let numbers = row.strip_prefix(',').map(|numbers| numbers.split(',').enumerate());
    numbers.is_some_and(|mut numbers| numbers.all(|(place, cell)| cell.parse() == Ok(place)))
}
