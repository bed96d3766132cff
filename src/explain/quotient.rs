//! Describes a misère quotient: its size, its presentation as a monoid, and its table of heaps.

use super::text::first_of;
use super::{Words, say};
use crate::solve::misere::genus::Genus;
use crate::solve::misere::presentation::{Presentation, spell};
use crate::solve::misere::quotient::{Element, Quotient};

/// A list of generators, relations or elements is cut after this many items.
const MOST_ITEMS: usize = 120;
/// The table of heaps ends at this heap.
const LAST_TABULATED: usize = 200;

/// Writes exponents as superscripts, so that `ab^2` becomes `ab²`.
fn with_superscripts(text: &str) -> String {
    let mut result = String::new();
    let mut in_exponent = false;
    for character in text.chars() {
        if character == '^' {
            in_exponent = true;
        } else if in_exponent && let Some(raised) = superscript(character) {
            result.push(raised);
        } else {
            in_exponent = false;
            result.push(character);
        }
    }
    result
}

fn superscript(character: char) -> Option<char> {
    let index = "0123456789()".find(character)?;
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾".chars().nth(index)
}

fn comma_list(items: impl Iterator<Item = String>) -> String {
    first_of(items, MOST_ITEMS, ", ")
}

impl Presentation {
    /// An element as people read it, such as `ab²`.
    pub(super) fn name(&self, element: Element) -> String {
        with_superscripts(&spell(&self.words[element as usize]))
    }

    /// The relations as people read them, such as `a²=1`.
    pub(super) fn equations(&self) -> impl Iterator<Item = String> {
        self.relations.iter().map(|[a, b]| with_superscripts(&format!("{}={}", spell(a), spell(b))))
    }
}

/// How many heaps a table needs. Once the heaps' elements are periodic, the preperiod and one
/// period determine all the rest.
fn heaps_needed(quotient: &Quotient) -> usize {
    quotient.period.map_or(quotient.images.len(), |period| period.span())
}

/// The table that gives each heap's element and genus.
pub(crate) struct HeapTable {
    pub lines: Vec<String>,
    /// The sentences under the table, on what it leaves out.
    pub notes: Vec<String>,
}

impl Words {
    /// Two sentences: which heaps a proved quotient covers, and how many elements it has.
    pub(crate) fn quotient_claim(&self, quotient: &Quotient) -> [String; 2] {
        let order = quotient.order();
        let last = quotient.last_heap();
        let losing = quotient.p_size();
        let scope = match quotient.period {
            Some(found) => {
                let period = found.period;
                let from = found.preperiod;
                say!(self, "quotient-whole", period = period, from = from, last = last)
            }
            None => say!(self, "quotient-partial", last = last),
        };
        [scope, say!(self, "quotient-order", order = order, losing = losing)]
    }

    /// The monoid Q by its generators and relations, and its P-portion: the losing elements.
    pub(crate) fn presentation(&self, presentation: &Presentation) -> Vec<String> {
        let Presentation { generators, relations, losing, .. } = presentation;
        let letters = comma_list((0..generators.len()).map(|letter| spell(&[letter])));
        let equations = comma_list(presentation.equations());
        let portion = comma_list(losing.iter().map(|&x| presentation.name(x)));
        let monoid = if generators.is_empty() {
            "{1}".into()
        } else {
            format!("⟨{letters} | {equations}⟩")
        };
        let mut lines =
            vec![format!("Q = {monoid}"), format!("P = {{{portion}}}"), say!(self, "quotient-use")];
        if relations.len().max(losing.len()) > MOST_ITEMS {
            let n = relations.len();
            lines.push(say!(self, "quotient-abridged", most = MOST_ITEMS, n = n));
        }
        lines
    }

    /// The table for the first heaps of a quotient. `genera` may end before they do.
    pub(crate) fn heap_table(
        &self,
        quotient: &Quotient,
        presentation: &Presentation,
        genera: &[Genus],
    ) -> HeapTable {
        let shown = heaps_needed(quotient).min(LAST_TABULATED + 1);
        let row = |heap: usize| {
            let element = presentation.name(quotient.images[heap]);
            let genus = genera.get(heap).map(Genus::to_string).unwrap_or_default();
            [heap.to_string(), element, with_superscripts(&genus)]
        };
        let head = [
            say!(self, "quotient-heap"),
            say!(self, "quotient-element"),
            say!(self, "quotient-genus"),
        ];
        let rows: Vec<_> = std::iter::once(head).chain((0..shown).map(row)).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let heap_width = widest(0).unwrap_or(0);
        let element_width = widest(1).unwrap_or(0);
        let line = |[heap, element, genus]: &[String; 3]| {
            format!("{heap:>heap_width$}  {element:element_width$}  {genus}").trim_end().to_owned()
        };
        let mut notes = Vec::new();
        if shown < heaps_needed(quotient) {
            notes.push(say!(self, "quotient-table-cut", last = shown - 1));
        } else if let Some(found) = quotient.period {
            notes.push(say!(self, "quotient-repeats", from = found.preperiod, last = shown - 1));
        }
        if genera.len() < shown {
            notes.push(say!(self, "quotient-no-genus", heap = genera.len()));
        }
        HeapTable { lines: rows.iter().map(line).collect(), notes }
    }
}
