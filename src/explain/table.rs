//! Describes the answers of `table`.

use super::{Words, say};
use crate::rules::lets::Assignment;
use crate::solve::answer::Class;
use crate::solve::table::pattern::Pattern;
use crate::solve::table::{Filter, Needs, Row, Summary, TableQuestion};
use crate::{Int, Limit, Outcome, Phrase, join, phrase};

/// A list names at most this many ranges or positions. The table's rows have the rest.
const MOST_LISTED: usize = 60;

impl Outcome {
    pub(crate) fn phrase(self) -> Phrase {
        match self {
            Outcome::Win => phrase!("outcome-win"),
            Outcome::Loss => phrase!("outcome-loss"),
            Outcome::Draw => phrase!("outcome-draw"),
            Outcome::Unknown => phrase!("outcome-unknown"),
        }
    }
}

/// Consecutive starts that differ only in the last heap that varies.
struct StartRange {
    /// The first of the starts.
    heaps: Vec<Int>,
    /// The size of that heap in the last of the starts.
    last: Int,
}

/// The starts that pass one filter, such as all the losing ones.
struct StartList {
    filter: Filter,
    stretches: Vec<StartRange>,
    /// How many starts the stretches hold.
    listed: u64,
    /// How many starts passed the filter, including those that there was no room to list.
    count: u64,
    /// Some row may belong in the list, but too little is known about it.
    is_unsure: bool,
}

impl StartList {
    fn new(filter: Filter) -> StartList {
        StartList { filter, stretches: Vec::new(), listed: 0, count: 0, is_unsure: false }
    }

    /// Adds a start. Stretches run along the heap with the index `axis`.
    fn push(&mut self, heaps: &[Int], axis: usize) {
        let is_complete = self.listed == self.count;
        self.count += 1;
        if !is_complete {
            return;
        }
        if let Some(stretch) = self.stretches.last_mut()
            && stretch.heaps[..axis] == heaps[..axis]
            && &stretch.last + 1 == heaps[axis]
        {
            stretch.last = heaps[axis].clone();
            self.listed += 1;
        } else if self.stretches.len() < MOST_LISTED {
            self.stretches.push(StartRange { heaps: heaps.to_vec(), last: heaps[axis].clone() });
            self.listed += 1;
        }
    }
}

impl Filter {
    /// Whether too little is known about a row to tell if it passes the filter.
    fn is_undecided(self, Row { value, blunder, .. }: &Row) -> bool {
        match (self, value.outcome) {
            (Filter::Outcome(Outcome::Unknown), _) => false,
            (_, Outcome::Unknown) => true,
            (Filter::Outcome(_), _) | (Filter::Class(_), Outcome::Draw) => false,
            (Filter::Class(class), outcome) => {
                class.wins == (outcome == Outcome::Win) && value.plies.is_none()
            }
            (Filter::Blunder, _) => blunder.is_none(),
        }
    }
}

/// The summary above a table, gathered row by row: which starts lose, and which are won or lost in
/// one or two moves.
pub(crate) struct Digest {
    /// The indexes of the heaps that vary.
    varying: Vec<usize>,
    lists: Vec<StartList>,
}

impl Digest {
    pub fn new(question: &TableQuestion) -> Digest {
        let lists = Digest::filters(question).into_iter().map(StartList::new).collect();
        Digest { varying: question.starts.varying(), lists }
    }

    /// The filters that get a list each.
    fn filters(question: &TableQuestion) -> Vec<Filter> {
        let Some(needs) = question.rows else { return Vec::new() };
        // If the user filters the rows, any other list would be incomplete.
        if !question.only.is_empty() {
            return question.only.clone();
        }
        let mut filters = vec![
            Filter::Outcome(Outcome::Loss),
            Filter::Outcome(Outcome::Draw),
            Filter::Outcome(Outcome::Unknown),
        ];
        if needs.plies {
            for moves in [1, 2] {
                filters.push(Filter::Class(Class { wins: true, moves }));
                filters.push(Filter::Class(Class { wins: false, moves }));
            }
        }
        if needs.blunder {
            filters.push(Filter::Blunder);
        }
        filters
    }

    /// A digest of the outcomes alone. It lists the classes, such as W1, and the blunders only if
    /// the user filters for them.
    pub fn outcomes(question: &TableQuestion) -> Digest {
        let rows = question.rows.map(|_| Needs::default());
        Digest::new(&TableQuestion { rows, ..question.clone() })
    }

    pub fn add(&mut self, row: &Row) {
        let axis = self.axis();
        for list in &mut self.lists {
            list.is_unsure |= list.filter.is_undecided(row);
            if list.filter.keeps(row.value, row.blunder) {
                list.push(row.position.heaps(), axis);
            }
        }
    }

    /// The index of the heap that changes from one row to the next.
    fn axis(&self) -> usize {
        self.varying.last().copied().unwrap_or(0)
    }

    /// A stretch as `3..7`, or as `(2, 3..7)` if several heaps vary.
    fn stretch_text(&self, stretch: &StartRange) -> String {
        let StartRange { heaps, last } = stretch;
        let axis = self.axis();
        let first = &heaps[axis];
        let range = if first == last { last.to_string() } else { format!("{first}..{last}") };
        if self.varying.len() == 1 || heaps.len() == 1 {
            return range;
        }
        let mut sizes: Vec<String> = heaps.iter().map(Int::to_string).collect();
        sizes[axis] = range;
        format!("({})", sizes.join(", "))
    }

    /// The starts in `list`. The text says that there may be more if the list is unsure of some
    /// row, or if it never saw some because the table `lacks_rows`.
    fn starts(&self, list: &StartList, lacks_rows: bool, words: &Words) -> String {
        let is_unsure = list.is_unsure || lacks_rows;
        let starts = join(list.stretches.iter().map(|stretch| self.stretch_text(stretch)), ", ");
        match list.count {
            0 if is_unsure => say!(words, "table-none-known"),
            0 => say!(words, "table-none"),
            count if count > list.listed => say!(words, "table-more", starts = starts, n = count),
            _ if is_unsure => say!(words, "table-perhaps-more", starts = starts),
            _ => starts,
        }
    }
}

impl Words {
    /// The lines of a table's summary: the digest's lists, the pattern and the counts.
    pub(crate) fn table(
        &self,
        question: &TableQuestion,
        digest: &Digest,
        summary: &Summary,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        if let [heap] = digest.varying[..]
            && question.starts.ranges.len() > 1
            && !digest.lists.is_empty()
        {
            lines.push(say!(self, "table-varying", heap = heap + 1));
        }
        // A filter drops the rows whose outcome is unknown, so the lists never see those.
        let lacks_rows =
            *summary.counts.of(Outcome::Unknown) > 0 || summary.limit == Some(Limit::Length);
        for list in &digest.lists {
            let lists_unknown = list.filter == Filter::Outcome(Outcome::Unknown);
            let starts = digest.starts(list, lacks_rows && !lists_unknown, self);
            lines.push(match list.filter {
                Filter::Outcome(Outcome::Loss) => say!(self, "table-losing", starts = starts),
                Filter::Outcome(_) if list.count == 0 && question.only.is_empty() => continue,
                Filter::Outcome(Outcome::Win) => say!(self, "table-winning", starts = starts),
                Filter::Outcome(Outcome::Draw) => say!(self, "table-drawn", starts = starts),
                Filter::Outcome(Outcome::Unknown) => say!(self, "table-unknown", starts = starts),
                Filter::Blunder => say!(self, "table-blunders", starts = starts),
                Filter::Class(class) => {
                    let winner = if class.wins { "mover" } else { "other" };
                    let n = class.moves;
                    let class = class.to_string();
                    say!(
                        self,
                        "table-class",
                        class = class,
                        winner = winner,
                        n = n,
                        starts = starts
                    )
                }
            });
        }
        if let Some(pattern) = &summary.pattern {
            lines.push(self.pattern(pattern));
        }
        lines.push(self.outcome_counts(question, summary));
        if !question.only.is_empty() {
            lines.push(say!(self, "table-matched", n = &summary.matched));
        }
        if question.starts.is_open() {
            lines.push(say!(self, "table-finite"));
        }
        if let Some(term) = &question.sum {
            lines.push(match (summary.sum(), summary.limit) {
                (Some(sum), _) => say!(self, "table-sum", term = term.text(), sum = sum),
                (None, Some(_)) => say!(self, "table-sum-unknown", term = term.text()),
                (None, None) => say!(self, "table-sum-undefined", term = term.text()),
            });
        }
        lines
    }

    /// The line that counts the starts of each outcome. Draws and unknowns are mentioned only if
    /// there are some.
    fn outcome_counts(&self, question: &TableQuestion, summary: &Summary) -> String {
        let mut total = Int::ZERO;
        let mut counts = Vec::new();
        for outcome in Outcome::ALL {
            let count = summary.counts.of(outcome);
            total += count;
            if *count > 0 || matches!(outcome, Outcome::Win | Outcome::Loss) {
                counts.push(say!(self, "table-count", outcome = outcome.phrase(), n = count));
            }
        }
        let counts = counts.join(", ");
        match &question.within {
            Some(within) => {
                let text = within.text();
                say!(self, "table-counts-where", total = total, condition = text, counts = counts)
            }
            None => say!(self, "table-counts", total = total, counts = counts),
        }
    }

    /// The lines of [`Self::table`] as one paragraph.
    pub(crate) fn sentences(&self, lines: &[String]) -> String {
        join(lines.iter().map(|line| format!("{}.", line.trim_end_matches('.'))), " ")
    }

    /// Lists the values of the `let` names at which a start has `outcome`. `None` if there are
    /// none.
    pub(crate) fn choices(&self, outcome: Outcome, all: &[&Assignment]) -> Option<String> {
        let bracketed = |items: Vec<String>| match items.as_slice() {
            [only] => only.clone(),
            _ => format!("({})", items.join(", ")),
        };
        let names = bracketed(all.first()?.names().map(String::from).collect());
        let each = all
            .iter()
            .take(MOST_LISTED)
            .map(|one| bracketed(one.values().map(Int::to_string).collect()));
        let mut values = format!("{names} = {}", join(each, ", "));
        if all.len() > MOST_LISTED {
            values = say!(self, "table-more", starts = values, n = all.len());
        }
        Some(say!(self, "table-choices", outcome = outcome.word(), values = values))
    }

    /// Says at which remainders a periodic pattern of outcomes loses or draws, and whether that is
    /// proved or only observed.
    pub(crate) fn pattern(&self, pattern: &Pattern) -> String {
        let Pattern { period, from, losing, drawn, proved } = pattern;
        let remainders = |all: &[Int]| match all.len() {
            ..=MOST_LISTED => self.one_of(all),
            n => say!(self, "table-more", starts = join(&all[..MOST_LISTED], ", "), n = n),
        };
        let mut law = match losing.len() {
            0 => phrase!("pattern-never-loses"),
            _ if *period == 1 => phrase!("pattern-always-loses"),
            _ => phrase!("pattern-losing", remainders = remainders(losing), period = period),
        };
        if *from > 0 {
            law = phrase!("pattern-from", from = from, pattern = law);
        }
        let mut sentences = vec![if *proved {
            say!(self, "pattern-proved", pattern = law)
        } else {
            say!(self, "pattern-observed", pattern = law)
        }];
        if !drawn.is_empty() {
            sentences.push(say!(
                self,
                "pattern-drawn",
                remainders = remainders(drawn),
                period = period
            ));
        }
        sentences.join(" ")
    }
}
