//! A misère quotient as a file, and a checker for it that shares no logic with the builder.

pub(crate) mod check;
pub(crate) mod moves;

use std::collections::BTreeMap;

use self::moves::Moves;
use super::methods::misere::quotient::{Element, Quotient};
use super::period::Period;
use crate::{Error, Rules, phrase};

const FORMAT: &str = "laststone-quotient";
const VERSION: u64 = 1;

/// The JSON of a certificate. `losing` lists the P-portion, and `table` is [`Quotient::rows`].
#[derive(serde::Serialize, serde::Deserialize)]
struct File {
    format: String,
    version: u64,
    rules: String,
    order: usize,
    period: Option<usize>,
    preperiod: Option<usize>,
    losing: Vec<Element>,
    images: Vec<Element>,
    table: BTreeMap<Element, Vec<Element>>,
}

/// The fields that every version has.
#[derive(serde::Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// A misère quotient as a file claims it. It is well formed: every row has `order` entries, and
/// every element is below `order`. Nothing else holds until it has been verified.
pub struct Certificate {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) moves: Moves,
    pub(crate) quotient: Quotient,
}

/// Writes the certificate that `quotient` is that of `rules`, as one line.
pub(crate) fn write(
    rules: &Rules,
    quotient: &Quotient,
    out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    let file = File {
        format: FORMAT.into(),
        version: VERSION,
        rules: rules.to_string(),
        order: quotient.order(),
        period: quotient.period.map(|period| period.period),
        preperiod: quotient.period.map(|period| period.preperiod),
        losing: (0..).zip(&quotient.losing).filter(|(_, loses)| **loses).map(|(x, _)| x).collect(),
        images: quotient.images.clone(),
        table: quotient.rows.clone(),
    };
    serde_json::to_writer(&mut *out, &file)?;
    writeln!(out)
}

impl Certificate {
    /// Reads the text of the file that messages call `path`.
    ///
    /// # Errors
    /// The text is no certificate, or one of a later version.
    pub fn parse(text: &str, path: &str) -> Result<Certificate, Error> {
        let refuse = |cause| Error::new(cause).hint(phrase!("hint-certificate-write"));
        let unreadable = |error: serde_json::Error| {
            refuse(phrase!("error-certificate-json", path = path, cause = error.to_string()))
        };
        let bad_field =
            |field: &str| refuse(phrase!("error-certificate-field", path = path, field = field));

        let header: Header = serde_json::from_str(text).map_err(unreadable)?;
        if header.format != FORMAT {
            return Err(bad_field("format"));
        }
        if header.version != VERSION {
            let cause = phrase!("error-certificate-version", path = path, version = header.version);
            return Err(refuse(cause));
        }
        let file: File = serde_json::from_str(text).map_err(unreadable)?;
        let rules = Rules::literal(&file.rules).map_err(|_| bad_field("rules"))?;
        if !rules.meaning().misere {
            return Err(bad_field("rules"));
        }
        let moves = Moves::of(&rules).map_err(|_| bad_field("rules"))?;

        let order = file.order;
        let in_range = |elements: &[Element]| elements.iter().all(|&x| (x as usize) < order);
        let fits = |(&image, row): (&Element, &Vec<Element>)| {
            row.len() == order && in_range(row) && in_range(&[image])
        };
        // A row must be present, so that the size of the file bounds `order` before that much is
        // allocated.
        if file.table.is_empty() || !file.table.iter().all(fits) {
            return Err(bad_field("table"));
        }
        if file.images.is_empty() || !in_range(&file.images) {
            return Err(bad_field("images"));
        }
        if !in_range(&file.losing) {
            return Err(bad_field("losing"));
        }
        let period = match (file.period, file.preperiod) {
            (None, _) => None,
            (Some(period), Some(preperiod)) => Some(Period { preperiod, period }),
            (Some(_), None) => return Err(bad_field("preperiod")),
        };
        let mut losing = vec![false; order];
        for x in file.losing {
            losing[x as usize] = true;
        }
        let quotient = Quotient { images: file.images, rows: file.table, losing, period };
        Ok(Certificate { name: path.to_owned(), rules, moves, quotient })
    }
}
