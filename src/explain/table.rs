//! The answers of `table` and `check`, for people.

use super::{Words, say};
use crate::rules::lets::Assignment;
use crate::solve::answer::Class;
use crate::solve::table::pattern::Pattern;
use crate::solve::table::{Checked, Counterexample, Filter, Needs, Row, Summary, TableQuestion};
use crate::{Int, Limit, Outcome, Phrase, join, phrase};

/// A list names at most this many ranges or positions; the rows have the rest.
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

/// Starts in which the last varying heap runs from `heaps` up to `last`.
struct Stretch {
    heaps: Vec<Int>,
    last: Int,
}

struct List {
    filter: Filter,
    stretches: Vec<Stretch>,
    listed: u64,
    count: u64,
    /// Some row may belong here, but too little is known about it.
    is_unsure: bool,
}

impl Filter {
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

/// The answer that leads a table: which starts lose, and which fall in the exam's classes.
pub(crate) struct Digest {
    varying: Vec<usize>,
    lists: Vec<List>,
}

impl Digest {
    pub fn new(question: &TableQuestion) -> Digest {
        let needs = question.rows.unwrap_or_default();
        let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Unknown].map(Filter::Outcome);
        let classes = [(true, 1), (false, 1), (true, 2), (false, 2)]
            .map(|(wins, moves)| Filter::Class(Class { wins, moves }));
        // Under a filter, the other lists would be incomplete.
        let filters = match question.only.as_slice() {
            _ if question.rows.is_none() => Vec::new(),
            [] => outcomes
                .into_iter()
                .chain(classes.into_iter().filter(|_| needs.plies))
                .chain(needs.blunder.then_some(Filter::Blunder))
                .collect(),
            only => only.to_vec(),
        };
        let list =
            |filter| List { filter, stretches: Vec::new(), listed: 0, count: 0, is_unsure: false };
        let lists = filters.into_iter().map(list);
        Digest { varying: question.starts.varying(), lists: lists.collect() }
    }

    /// Without the exam's classes and the blunders, unless they are filtered for.
    pub fn outcomes(question: &TableQuestion) -> Digest {
        let rows = question.rows.map(|_| Needs::default());
        Digest::new(&TableQuestion { rows, ..question.clone() })
    }

    pub fn add(&mut self, row: &Row) {
        let heaps = row.position.heaps();
        let at = self.varying.last().copied().unwrap_or(0);
        self.lists.iter_mut().for_each(|list| list.is_unsure |= list.filter.is_undecided(row));
        for list in self.lists.iter_mut().filter(|list| list.filter.keeps(row.value, row.blunder)) {
            let is_whole = list.listed == list.count;
            list.count += 1;
            let has_room = list.stretches.len() < MOST_LISTED;
            match list.stretches.last_mut() {
                _ if !is_whole => continue,
                Some(stretch)
                    if stretch.heaps[..at] == heaps[..at] && &stretch.last + 1 == heaps[at] =>
                {
                    stretch.last = heaps[at].clone();
                }
                _ if has_room => {
                    list.stretches.push(Stretch { heaps: heaps.to_vec(), last: heaps[at].clone() })
                }
                _ => continue,
            }
            list.listed += 1;
        }
    }

    fn starts(&self, list: &List, lacks_rows: bool, words: &Words) -> String {
        let is_unsure = list.is_unsure || lacks_rows;
        let at = self.varying.last().copied().unwrap_or(0);
        let text = |Stretch { heaps, last }: &Stretch| {
            let run = if heaps[at] == *last {
                last.to_string()
            } else {
                format!("{}..{last}", heaps[at])
            };
            if self.varying.len() == 1 || heaps.len() == 1 {
                return run;
            }
            let cell = |(i, heap): (_, &Int)| if i == at { run.clone() } else { heap.to_string() };
            let cells = heaps.iter().enumerate().map(cell);
            format!("({})", join(cells, ", "))
        };
        let starts = join(list.stretches.iter().map(text), ", ");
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
    pub(crate) fn table(
        &self,
        question: &TableQuestion,
        digest: &Digest,
        summary: &Summary,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        if let ([heap], 2.., false) =
            (digest.varying.as_slice(), question.starts.ranges.len(), digest.lists.is_empty())
        {
            lines.push(say!(self, "table-varying", heap = heap + 1));
        }
        // A filter hides the rows that it cannot judge.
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
                    let (class, n) = (class.to_string(), class.moves);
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
        lines.extend(summary.pattern.iter().map(|pattern| self.pattern(pattern)));
        let counts = Outcome::ALL.map(|outcome| (outcome, summary.counts.of(outcome)));
        let total = counts.iter().fold(Int::ZERO, |total, (_, count)| total + *count);
        let shown = counts.iter().filter(|(outcome, count)| {
            **count > 0 || matches!(outcome, Outcome::Win | Outcome::Loss)
        });
        let shown = shown.map(|(outcome, count)| {
            say!(self, "table-count", outcome = outcome.phrase(), n = *count)
        });
        let counts = join(shown, ", ");
        lines.push(match &question.within {
            Some(within) => say!(
                self,
                "table-counts-where",
                total = total,
                condition = within.text(),
                counts = counts
            ),
            None => say!(self, "table-counts", total = total, counts = counts),
        });
        lines.extend(
            (!question.only.is_empty()).then(|| say!(self, "table-matched", n = &summary.matched)),
        );
        lines.extend(question.starts.is_open().then(|| say!(self, "table-finite")));
        lines.extend(question.sum.iter().map(|term| match (summary.sum(), summary.limit) {
            (Some(sum), _) => say!(self, "table-sum", term = term.text(), sum = sum),
            (None, Some(_)) => say!(self, "table-sum-unknown", term = term.text()),
            (None, None) => say!(self, "table-sum-undefined", term = term.text()),
        }));
        lines
    }

    /// The lines of [`Self::table`] as one paragraph.
    pub(crate) fn sentences(&self, lines: &[String]) -> String {
        join(lines.iter().map(|line| format!("{}.", line.trim_end_matches('.'))), " ")
    }

    /// For which values of the named numbers a start has `outcome`.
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
        let values = match (format!("{names} = {}", join(each, ", ")), all.len()) {
            (values, ..=MOST_LISTED) => values,
            (values, n) => say!(self, "table-more", starts = values, n = n),
        };
        Some(say!(self, "table-choices", outcome = outcome.word(), values = values))
    }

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
        let mut sentences = vec![match proved {
            true => say!(self, "pattern-proved", pattern = law),
            false => say!(self, "pattern-observed", pattern = law),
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

    pub(crate) fn check(&self, check: &Checked) -> Vec<String> {
        let claim = say!(self, "check-claim", condition = &check.claim);
        let Some(found) = &check.counterexample else {
            return match check.limit {
                None if check.is_endless => vec![claim, say!(self, "check-proved")],
                None => vec![claim, say!(self, "check-holds", n = &check.checked)],
                Some(_) => vec![claim, say!(self, "check-open", n = &check.checked)],
            };
        };
        let Counterexample { position, outcome, refutation, is_over, is_smallest } = found;
        let spelt = |played| (self.played(played), self.heaps(position.after(played).heaps()));
        let truth = match (outcome, refutation.as_ref().map(spelt)) {
            (Outcome::Win, Some((played, to))) => {
                say!(self, "check-wins", played = played, to = to)
            }
            (Outcome::Draw, Some((played, to))) => {
                say!(self, "check-draws", played = played, to = to)
            }
            (Outcome::Win, None) if *is_over => say!(self, "check-wins-over"),
            (Outcome::Draw, None) if *is_over => say!(self, "check-draws-over"),
            (Outcome::Loss, _) => say!(self, "check-loses"),
            _ => say!(self, "check-no-move"),
        };
        let heaps = self.heaps(position.heaps());
        let place = if *is_smallest {
            say!(self, "check-fails", heaps = heaps)
        } else {
            say!(self, "check-fails-somewhere", heaps = heaps)
        };
        vec![claim, place, truth]
    }
}
