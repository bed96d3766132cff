//! The result of a search that has a cap, in a type that says whether the result is complete.

/// The items that a search found. Only `All` can support a claim such as "these are the only
/// winning moves" or "there is none".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Listed<T> {
    /// The list is complete.
    All(Vec<T>),
    /// The search stopped at a cap or a limit, so there may be others.
    Cut(Vec<T>),
}

impl<T> Listed<T> {
    /// The first `most` of `items`. The caller must have searched for `most + 1` items, or a cut
    /// list would pass for a complete one.
    pub fn at_most(mut items: Vec<T>, most: usize) -> Listed<T> {
        if items.len() <= most {
            return Listed::All(items);
        }
        items.truncate(most);
        Listed::Cut(items)
    }

    pub fn is_cut(&self) -> bool {
        matches!(self, Listed::Cut(_))
    }

    /// The items, if the list is complete.
    pub fn all(self) -> Option<Vec<T>> {
        match self {
            Listed::All(items) => Some(items),
            Listed::Cut(_) => None,
        }
    }

    /// The items that were found, for a caller that does not need the list to be complete.
    pub fn found(&self) -> &[T] {
        let (Listed::All(items) | Listed::Cut(items)) = self;
        items
    }

    /// As [`Self::found`], by value.
    pub fn into_found(self) -> Vec<T> {
        let (Listed::All(items) | Listed::Cut(items)) = self;
        items
    }

    /// Applies `change` to each item. A cut list stays cut.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Listed<U> {
        match self {
            Listed::All(items) => Listed::All(items.into_iter().map(change).collect()),
            Listed::Cut(items) => Listed::Cut(items.into_iter().map(change).collect()),
        }
    }
}
