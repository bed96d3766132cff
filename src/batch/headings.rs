//! What a column's heading says about its cells, in English, Polish or Russian.

/// Headings of columns that number or identify a row, even in a line of words that could be a title.
const KEYS: &str = "id index nr lp № номер numer";
/// Headings of columns that hold no heaps, even if they hold numbers.
/// The first few are the columns of `table`.
const LABELS: &str = "outcome plies class blunder grundy win loss draw unknown matched \
    no case test name label title pupil student date note notes comment comments remark remarks \
    description answer result expected \
    zadanie nazwa imię nazwisko uczeń data uwagi komentarz opis odpowiedź wynik \
    задача имя фамилия ученик дата примечание комментарий ответ результат";
/// Headings that mostly mark labels. Beside just one column with an unknown heading, they may mark
/// the other heap of a pair.
const WEAK_LABELS: &str = "row number group grupa группа";
const ROWS: &str = "row wiersz строка";
const COLUMNS: &str = "col column kolumna столбец";
/// Words in the headings of columns that are seldom heaps, but may be.
const DOUBTFUL: &str = "game round trial run level seed task problem example exercise question \
    variant score points total sum xor count length year time turn player winner \
    gra runda poziom wariant punkty suma klasa игра раунд уровень вариант задание баллы сумма класс";
/// Words in the heading of one heap.
const HEAPS: &str = "heap pile stack size stones sticks matches coins tokens \
    stos kupka kamienie kamieni куча кучка камни камней";
/// Words in the heading of a whole position.
const POSITIONS: &str = "heaps piles stacks sizes position positions state \
    stosy kupki pozycja pozycje кучи кучки позиция позиции";
/// The first letters of the usual names for a row of heaps. In `n, m` the alphabet says nothing.
const FIRST_LETTERS: [char; 3] = ['a', 'x', 'а'];
/// The first cell of a row that sums up the others.
const TOTALS: &str = "total totals grand_total subtotal sum average mean \
    razem suma suma_końcowa średnia итого общий_итог всего сумма среднее";
const ROMAN: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

/// The heaps of a position have headings of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Key,
    Label,
    WeakLabel,
    Doubtful,
    /// `a`
    Letter(char),
    /// `x1`
    Numbered,
    /// `left pile`
    Heap,
    /// `heap 1`, `Pile A`
    NumberedHeap,
    /// `heaps`: a whole position.
    Position,
    /// `row` beside `col`.
    Coordinate,
    Other,
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace(['.', ':'], "")
}

/// The headings in lower case, with `Stos II` as `stos 2`. Alone, `i` and `x` are letters.
fn normalised(headings: &[&str]) -> Vec<String> {
    let last_word = |text: &str| text.rsplit(' ').next().unwrap_or_default().to_owned();
    let texts = headings.iter().map(|text| folded(text));
    let is_roman = texts.clone().any(|text| last_word(&text) == ROMAN[1]);
    let arabic = |text: String| match ROMAN.iter().position(|&numeral| numeral == last_word(&text))
    {
        Some(at) if is_roman => format!("{}{}", &text[..text.len() - ROMAN[at].len()], at + 1),
        _ => text,
    };
    texts.map(arabic).collect()
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(super) fn is_total(cell: &str) -> bool {
    has(TOTALS, &folded(cell).replace(' ', "_"))
}

/// The place in the row that each heap's heading gives it, as in `heap 2, heap 1` or `b, a`.
pub(super) fn ranks(headings: &[&str]) -> Option<Vec<u32>> {
    let rank = |text: &String| {
        let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = text[stem.len()..].parse() {
            return Some(number);
        }
        let mut letters = text.rsplit(|c: char| !c.is_alphabetic()).next()?.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) => Some(u32::from(letter)),
            _ => None,
        }
    };
    let ranks: Vec<u32> = normalised(headings).iter().map(rank).collect::<Option<_>>()?;
    let least = *ranks.iter().min()?;
    (least <= 1 || FIRST_LETTERS.map(u32::from).contains(&least)).then_some(ranks)
}

impl Heading {
    /// The kind of each heading of a header.
    pub fn all(headings: &[&str]) -> Vec<Heading> {
        let texts = normalised(headings);
        let is_grid = [ROWS, COLUMNS].iter().all(|list| texts.iter().any(|text| has(list, text)));
        let kind = |text: &String| {
            if is_grid && (has(ROWS, text) || has(COLUMNS, text)) {
                Heading::Coordinate
            } else {
                Heading::of(text)
            }
        };
        let mut kinds: Vec<Heading> = texts.iter().map(kind).collect();
        // A heading that is merged across cells stands only in the first.
        for place in 1..kinds.len() {
            if texts[place].is_empty() && kinds[place - 1] == Heading::Position {
                kinds[place] = Heading::Position;
            }
        }
        kinds
    }

    fn of(text: &str) -> Heading {
        let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_letter = |word: &str| word.chars().count() == 1;
        let is_numbered = text.ends_with(|c: char| c.is_ascii_digit());
        let is_key = ["_id", " id", "#"].iter().any(|ending| text.ends_with(ending));
        match text.chars().next() {
            _ if is_key || has(KEYS, text) || text.starts_with("unnamed ") => Heading::Key,
            _ if has(LABELS, text) => Heading::Label,
            _ if has(WEAK_LABELS, text) => Heading::WeakLabel,
            _ if words().any(|word| has(DOUBTFUL, word)) => Heading::Doubtful,
            _ if words().any(|word| has(POSITIONS, word)) => Heading::Position,
            _ if words().any(|word| has(HEAPS, word)) => {
                let has_letter = words().next_back().is_some_and(is_letter);
                if is_numbered || has_letter { Heading::NumberedHeap } else { Heading::Heap }
            }
            Some(letter) if is_letter(text) && letter.is_alphabetic() => Heading::Letter(letter),
            _ if is_numbered => Heading::Numbered,
            _ => Heading::Other,
        }
    }

    pub fn is_label(self) -> bool {
        matches!(self, Heading::Key | Heading::Label | Heading::WeakLabel)
    }

    /// Whether it surely stands over one heap.
    pub fn is_one_heap(self) -> bool {
        use Heading::*;
        matches!(self, Letter(_) | Numbered | Heap | NumberedHeap | Coordinate)
    }

    /// Whether the headings name the heaps of one position: `a, b, c`, but not `n, a, b`.
    pub fn are_alike(headings: &[Heading]) -> bool {
        let letter = |kind: &Heading| if let Heading::Letter(c) = kind { Some(*c) } else { None };
        match headings.iter().map(letter).collect::<Option<Vec<char>>>() {
            Some(mut letters) => {
                letters.sort_unstable();
                letters.len() < 3
                    || letters.windows(2).all(|two| two[0] as u32 + 1 == two[1] as u32)
            }
            None => headings.windows(2).all(|two| two[0] == two[1]),
        }
    }
}
