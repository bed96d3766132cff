//! The answers as JSON. Every front end prints these same types.

pub(crate) mod check;
pub(crate) mod explain;
pub(crate) mod games;
pub(crate) mod grundy;
pub(crate) mod play;
pub(crate) mod quotient;
pub(crate) mod solve;
pub(crate) mod survey;
pub(crate) mod table;
pub(crate) mod tree;
pub(crate) mod worksheet;
