//! Misère play where heaps can split: the tame rule, and quotients.

pub(crate) mod quotient;
