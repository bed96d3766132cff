//! Proofs as files for other programs to check. They are source code, so their comments are in English
//! whatever the language of the answer.

mod lean;
mod names;
mod walnut;

pub(crate) use self::lean::lean;
pub(crate) use self::walnut::Walnut;
use crate::Rules;

/// The first lines of a file, each without the sign of a comment. Only these hold any of a user's text.
fn heading(rules: &Rules) -> Vec<String> {
    /// It rises when the names that the files define change.
    const FORMAT: u32 = 1;
    let version = env!("CARGO_PKG_VERSION");
    vec![
        format!("The rules are \"{rules}\"."),
        format!("Written by laststone {version}, proof format {FORMAT}."),
    ]
}
