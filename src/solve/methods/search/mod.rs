//! The searches that keep their positions in a hash table, and so work for any rules.

mod depth_first;
pub(super) mod descent;
pub(in crate::solve) mod estimate;
pub(in crate::solve) mod label;
mod layout;
mod look_ahead;
mod looks;
mod pace;
mod retrograde;
pub(super) mod small;
pub(in crate::solve) mod space;
pub(in crate::solve) mod store;
mod valued;

pub(in crate::solve) use self::depth_first::DepthFirst;
pub(in crate::solve) use self::look_ahead::LookAhead;
pub(in crate::solve) use self::looks::Looks;
pub(in crate::solve) use self::retrograde::{BreadthFirst, sketch};
pub(in crate::solve) use self::small::SmallGame;
pub(in crate::solve) use self::valued::{Scored, Valued};
use crate::solve::method::MethodName;
use crate::{Phrase, phrase};

/// What an answer calls any search.
pub(in crate::solve) fn name() -> (MethodName, Phrase) {
    (MethodName::Search, phrase!("method-search"))
}
