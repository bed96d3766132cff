//! The answers as JSON. Every front end prints these same types.

pub(crate) mod solve;
