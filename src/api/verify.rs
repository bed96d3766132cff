//! Whether a certificate proves its misère quotient.

use std::io;

use super::quotient::Figures;
use super::{Answer, Finished, Printer, Render, Request};
use crate::error::Blame;
pub use crate::solve::certificate::Certificate;
use crate::solve::certificate::check::check;
use crate::solve::certificate::moves::Moves;
use crate::{Budget, Error, Limit, Words, phrase, say};

/// A check of a certificate, by code that shares no logic with what made it.
#[non_exhaustive]
pub struct Verify {
    /// The claim.
    pub certificate: Certificate,
    /// The language of the answer.
    pub words: Words,
}

/// What [`Verify`] finds.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Verified {
    /// `None` if a limit came first.
    pub valid: Option<bool>,
    /// The size and the reach of the quotient, if the certificate is valid.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// Why it is not valid.
    pub reason: Option<String>,
    limit: Option<Limit>,
    #[serde(skip)]
    sentences: Vec<String>,
}

impl Verify {
    /// The question, in English.
    pub fn new(certificate: Certificate) -> Verify {
        Verify { certificate, words: Words::default() }
    }

    /// Checks the certificate.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Verified>, Error> {
        let Certificate { rules, quotient, .. } = &self.certificate;
        let words = &self.words;
        let mut found = Verified {
            valid: None,
            figures: None,
            reason: None,
            limit: None,
            sentences: Vec::new(),
        };
        match check(&self.certificate, budget) {
            Ok(()) => {
                found.valid = Some(true);
                found.figures = Some(Figures::of(quotient));
                found.sentences.push(say!(words, "verify-true"));
                found.sentences.extend(words.quotient_claim(quotient));
            }
            Err(error) if error.limit().is_some() => {
                found.limit = error.limit();
                found.sentences.push(say!(words, "verify-unknown"));
            }
            Err(error) => {
                let reason = words.error(&error);
                found.valid = Some(false);
                found.sentences.push(say!(words, "verify-false", reason = &reason));
                found.reason = Some(reason);
            }
        }
        Ok(Answer::new(rules, words).with(found.limit, found))
    }
}

impl Finished for Answer<Verified> {
    fn is_refuted(&self) -> bool {
        self.valid == Some(false)
    }
}

impl Render for Answer<Verified> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        out.paragraphs(self.sentences.clone())
    }
}

impl<Start, Options> Request<Start, Options> {
    /// Verifies `certificate`, and from then on judges positions by its quotient.
    ///
    /// # Errors
    /// It is for another game, it is not valid, or a limit came first.
    pub fn rely_on(&mut self, certificate: Certificate, budget: &Budget) -> Result<(), Error> {
        let has_its_moves = Moves::of(&self.rules).is_ok_and(|moves| moves == certificate.moves);
        if !has_its_moves || !self.rules.meaning().misere {
            let path = certificate.name;
            let game = certificate.rules.to_string();
            return Err(Error::new(phrase!("error-certificate-game", path = path, game = game)));
        }
        check(&certificate, budget).map_err(|why| match why.0.blame {
            Blame::Limit(_) => why,
            blame => Error::new(phrase!("verify-false", reason = why.0.cause)).blame(blame),
        })?;
        self.quotient = Some((self.rules.clone(), certificate.quotient));
        Ok(())
    }
}
