//! What a search with a cap has found, in a type that says whether that is all.

/// The items that a search found. A sentence with "every", "only" or "none" in it needs `All`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Listed<T> {
    /// There are no others.
    All(Vec<T>),
    /// The search stopped at a cap or a limit, so there may be others.
    Cut(Vec<T>),
}

impl<T> Listed<T> {
    /// The first `most` of `items`. To tell a full list from a cut one, look for one item more.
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

    /// The items, if they are all.
    pub fn all(self) -> Option<Vec<T>> {
        match self {
            Listed::All(items) => Some(items),
            Listed::Cut(_) => None,
        }
    }

    /// The items that were found, for a use that does not depend on there being no others.
    pub fn found(&self) -> &[T] {
        let (Listed::All(items) | Listed::Cut(items)) = self;
        items
    }

    /// As [`Self::found`].
    pub fn into_found(self) -> Vec<T> {
        let (Listed::All(items) | Listed::Cut(items)) = self;
        items
    }

    /// The list with each item changed, and as whole as it was.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Listed<U> {
        match self {
            Listed::All(items) => Listed::All(items.into_iter().map(change).collect()),
            Listed::Cut(items) => Listed::Cut(items.into_iter().map(change).collect()),
        }
    }
}
