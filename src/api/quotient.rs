//! The misère quotient of a game.

use std::io::{self, Write};

use serde::Serialize;

use super::{Answer, Contents, Finished, Format, Printer, Render, Request, exact, json_object};
use crate::rules::heaps::check_last_heap;
use crate::solve::certificate;
use crate::solve::misere::genus::Genus;
use crate::solve::misere::presentation::{Presentation, spell};
use crate::solve::misere::quotient::{self, Element};
use crate::solve::misere::{Study, Subject};
use crate::{Budget, Error, Int, Limit, phrase};

/// The quotient of the rules' moves where the last one loses. Its start is `()`.
pub type Quotient = Request<(), Options>;

/// The options of [`Quotient`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The last heap [default: go on until the whole quotient is proved]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true, value_parser = crate::rules::heaps::parse_last_heap))]
    #[serde(deserialize_with = "exact::last_heap")]
    pub to: Option<Int>,
}

/// The size and the reach of a proved quotient.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The number of its elements.
    pub order: usize,
    /// How many of them lose.
    pub p_size: usize,
    /// It holds for heaps of every size.
    pub complete: bool,
    /// The period of the heaps' elements, if it is complete.
    pub period: Option<usize>,
    /// The last heap that was examined.
    pub heap: usize,
    /// The heap from which that period holds.
    pub preperiod: Option<usize>,
}

impl Figures {
    pub(super) fn of(quotient: &quotient::Quotient) -> Figures {
        Figures {
            order: quotient.order(),
            p_size: quotient.p_size(),
            complete: quotient.period.is_some(),
            period: quotient.period.map(|period| period.period),
            heap: quotient.last_heap(),
            preperiod: quotient.period.map(|period| period.preperiod),
        }
    }
}

/// What [`Quotient`] finds: the last quotient that was proved.
#[derive(Serialize)]
pub struct Studied {
    /// Its size and its reach.
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(flatten)]
    study: Study,
}

impl Studied {
    /// Writes the certificate that [`Verify`](super::Verify) checks.
    pub fn write_certificate(&self, mut out: impl Write) -> io::Result<()> {
        certificate::write(&self.study.rules, self.study.quotient(), &mut out)
    }
}

impl Quotient {
    /// Builds the quotient.
    ///
    /// # Errors
    /// The moves are not those of an octal game or of Grundy's game.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Studied>, Error> {
        let answer = self.begin(None)?;
        let subject = Subject::new(&self.rules)?;
        if self.options.to.is_none() && !subject.can_prove_period() {
            self.note(&phrase!("grundy-open-ended"));
        }
        let study = subject.study(check_last_heap(self.options.to.as_ref())?, budget);
        let answer = Answer { rules: study.rules.clone(), ..answer };
        Ok(answer.with(study.limit, Studied { figures: Figures::of(study.quotient()), study }))
    }
}

fn names(elements: &[Element], Presentation { words, .. }: &Presentation) -> Vec<String> {
    elements.iter().map(|&element| spell(&words[element as usize])).collect()
}

json_object!(Presentation, |Presentation { generators, relations, .. }| {
    "generators" => (0..generators.len()).map(|letter| spell(&[letter])).collect::<Vec<_>>(),
    "relations" => relations.iter().map(|[a, b]| [spell(a), spell(b)]).collect::<Vec<_>>(),
});

json_object!(Study, |study| {
    "presentation" => study.presentation,
    "p_portion" => names(&study.presentation.losing, &study.presentation),
    "images" => names(&study.quotient().images, &study.presentation),
    "genus" => study.genera.iter().map(Genus::to_string).collect::<Vec<_>>(),
    "limit" => study.limit,
});

/// Its file is the certificate.
impl Finished for Answer<Studied> {
    fn write_output(
        &self,
        _: Format,
        out: &mut Printer,
        _: &Budget,
    ) -> Result<Option<Limit>, Error> {
        self.write_certificate(&mut out.out)?;
        Ok(self.limit())
    }

    fn contents(&self, _: Format) -> Contents {
        Contents::Certificate
    }
}

impl Render for Answer<Studied> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        let Study { presentation, genera, .. } = &self.study;
        let words = &self.words;
        self.print_rules(out)?;
        let claim = words.quotient_claim(self.study.quotient()).join(" ");
        let paragraphs = [claim].into_iter().chain(words.presentation(presentation));
        out.paragraphs(paragraphs.flat_map(|paragraph| [paragraph, String::new()]))?;
        let table = words.heap_table(self.study.quotient(), presentation, genera);
        out.lines(table.lines)?;
        out.paragraphs(table.notes)
    }
}
