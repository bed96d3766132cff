//! Takes the place of `print` in a build without PNG and PDF, so that every build has the same
//! formats and no other code depends on the feature.

use super::scene::Scene;
use crate::error::Setback;
use crate::phrase::phrase;
use crate::{Budget, Error};

pub(crate) fn png(_: &Scene, _: &Budget) -> Result<Vec<u8>, Setback> {
    Err(Error::new(phrase!("error-not-built", format = "PNG")).into())
}

pub(crate) fn pdf(_: &[String], _: &Budget) -> Result<Vec<u8>, Setback> {
    Err(Error::new(phrase!("error-not-built", format = "PDF")).into())
}
