//! A misère quotient → sentences, and its table of heaps.

use super::text::first_of;
use super::{Words, say};
use crate::solve::misere::genus::Genus;
use crate::solve::misere::presentation::{Presentation, spell};
use crate::solve::misere::quotient::{Element, Quotient};

/// Lists are cut after this many items, and the table after this many heaps.
const LISTED: usize = 120;
const TABULATED: usize = 200;

/// `ab^2` → `ab²`
fn raised(text: &str) -> String {
    let mut is_raised = false;
    let raise = |c: char| {
        let place = "0123456789()".find(c).filter(|_| is_raised);
        is_raised = c == '^' || place.is_some();
        let high = place.and_then(|place| "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾".chars().nth(place));
        (c != '^').then_some(high.unwrap_or(c))
    };
    text.chars().filter_map(raise).collect()
}

fn listed(items: impl Iterator<Item = String>) -> String {
    first_of(items, LISTED, ", ")
}

impl Presentation {
    /// An element as people read it, such as `ab²`.
    pub(super) fn name(&self, element: Element) -> String {
        raised(&spell(&self.words[element as usize]))
    }

    pub(super) fn equations(&self) -> impl Iterator<Item = String> {
        self.relations.iter().map(|[a, b]| raised(&format!("{}={}", spell(a), spell(b))))
    }
}

/// The heaps that fix all the others.
fn heaps_needed(quotient: &Quotient) -> usize {
    quotient.period.map_or(quotient.images.len(), |period| period.span())
}

impl Words {
    /// What a proved quotient covers, and its size.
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

    pub(crate) fn presentation(&self, presentation: &Presentation) -> Vec<String> {
        let Presentation { generators, relations, losing, .. } = presentation;
        let letters = listed((0..generators.len()).map(|letter| spell(&[letter])));
        let equations = listed(presentation.equations());
        let portion = listed(losing.iter().map(|&x| presentation.name(x)));
        let monoid = if generators.is_empty() {
            "{1}".into()
        } else {
            format!("⟨{letters} | {equations}⟩")
        };
        let mut lines =
            vec![format!("Q = {monoid}"), format!("P = {{{portion}}}"), say!(self, "quotient-use")];
        if relations.len().max(losing.len()) > LISTED {
            let n = relations.len();
            lines.push(say!(self, "quotient-abridged", most = LISTED, n = n));
        }
        lines
    }

    /// The lines of the table of heaps, and the notes that follow it.
    pub(crate) fn heap_table(
        &self,
        quotient: &Quotient,
        presentation: &Presentation,
        genera: &[Genus],
    ) -> [Vec<String>; 2] {
        let shown = heaps_needed(quotient).min(TABULATED + 1);
        let row = |heap: usize| {
            let element = presentation.name(quotient.images[heap]);
            let genus = genera.get(heap).map(Genus::to_string).unwrap_or_default();
            [heap.to_string(), element, raised(&genus)]
        };
        let head = [
            say!(self, "quotient-heap"),
            say!(self, "quotient-element"),
            say!(self, "quotient-genus"),
        ];
        let rows: Vec<_> = std::iter::once(head).chain((0..shown).map(row)).collect();
        let [first, second] =
            [0, 1].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
        let line = |[heap, element, genus]: &[String; 3]| {
            format!("{heap:>first$}  {element:second$}  {genus}").trim_end().to_owned()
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
        [rows.iter().map(line).collect(), notes]
    }
}
