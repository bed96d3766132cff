//! Takes the place of `print` in a build without PNG and PDF, so that every build has the same
//! formats and no other code depends on the feature.

use super::scene::Scene;
use crate::{Budget, Error, phrase};

pub(crate) fn png(_: &Scene, _: &Budget) -> Result<Vec<u8>, Error> {
    Err(Error::new(phrase!("error-not-built", format = "PNG")))
}

pub(crate) fn pdf(_: &[String], _: f64, _: &Budget) -> Result<Vec<u8>, Error> {
    Err(Error::new(phrase!("error-not-built", format = "PDF")))
}

pub(crate) fn lacks(_: char) -> bool {
    false
}
