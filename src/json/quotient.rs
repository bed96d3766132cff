//! The answers of `quotient` and `verify`.

use crate::Limit;
use crate::solve::misere::Study;
use crate::solve::misere::genus::Genus;
use crate::solve::misere::presentation::{Presentation, spell};
use crate::solve::misere::quotient::{Element, Quotient};

/// The figures of a proved quotient.
#[derive(serde::Serialize)]
pub(crate) struct Figures {
    order: usize,
    p_size: usize,
    complete: bool,
    period: Option<usize>,
    heap: usize,
    preperiod: Option<usize>,
}

impl Figures {
    pub fn new(quotient: &Quotient) -> Figures {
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

#[derive(serde::Serialize)]
struct Written {
    generators: Vec<String>,
    relations: Vec<[String; 2]>,
}

#[derive(serde::Serialize)]
pub(crate) struct QuotientAnswer {
    rules: String,
    #[serde(flatten)]
    figures: Figures,
    presentation: Written,
    p_portion: Vec<String>,
    images: Vec<String>,
    genus: Vec<String>,
    limit: Option<Limit>,
}

impl QuotientAnswer {
    pub fn new(study: &Study) -> QuotientAnswer {
        let (Study { rules, presentation, genera, .. }, quotient) = (study, study.quotient());
        let Presentation { generators, relations, words, losing } = presentation;
        let name = |&x: &Element| spell(&words[x as usize]);
        QuotientAnswer {
            rules: rules.to_string(),
            figures: Figures::new(quotient),
            presentation: Written {
                generators: (0..generators.len()).map(|letter| spell(&[letter])).collect(),
                relations: relations.iter().map(|[a, b]| [spell(a), spell(b)]).collect(),
            },
            p_portion: losing.iter().map(name).collect(),
            images: quotient.images.iter().map(name).collect(),
            genus: genera.iter().map(Genus::to_string).collect(),
            limit: study.limit,
        }
    }
}

#[derive(serde::Serialize)]
pub(crate) struct VerifyAnswer {
    pub rules: String,
    /// `None` if a limit came first.
    pub valid: Option<bool>,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    pub reason: Option<String>,
    pub limit: Option<Limit>,
}
