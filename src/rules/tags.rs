//! What a position remembers about each heap, for `heap 2:` and `no repeat heap`.

use super::step::Step;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Tag {
    /// The index at the start of the heap that this one comes from. `None` if that is its index
    /// now.
    origin: Option<usize>,
    is_barred: bool,
}

/// A tag for each heap, up to the last that has anything to remember. So most games keep none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tags(Vec<Tag>);

impl Tags {
    pub const NONE: Tags = Tags(Vec::new());

    /// Takes each heap's [`origin`](Self::origin) and whether it is barred, in order.
    pub fn new(heaps: impl IntoIterator<Item = (usize, bool)>) -> Tags {
        let tag = |(index, (origin, is_barred))| Tag {
            origin: (origin != index).then_some(origin),
            is_barred,
        };
        let mut tags: Vec<_> = heaps.into_iter().enumerate().map(tag).collect();
        while tags.last() == Some(&Tag::default()) {
            tags.pop();
        }
        Tags(tags)
    }

    /// The tags of heaps that have never split or merged, of which those at `indexes` are barred.
    pub fn barring(indexes: &[usize]) -> Tags {
        let count = indexes.iter().max().map_or(0, |last| last + 1);
        Tags::new((0..count).map(|index| (index, indexes.contains(&index))))
    }

    /// The index at the start of the heap that is now at `index`, or that it was split from.
    #[inline]
    pub fn origin(&self, index: usize) -> usize {
        self.0.get(index).and_then(|tag| tag.origin).unwrap_or(index)
    }

    /// Whether the last move changed the heap or made it, under `no repeat heap`.
    #[inline]
    pub fn is_barred(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|tag| tag.is_barred)
    }

    /// The indexes of the barred heaps.
    pub fn barred(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&index| self.is_barred(index))
    }

    /// The tags after a move on `heaps`. Only what the move's trace asks for is kept.
    #[inline]
    pub fn after<N: PartialEq>(&self, heaps: &[N], step: Step<N>) -> Tags {
        if step.trace.has_tags() { self.carried_through(heaps, step) } else { Tags::NONE }
    }

    /// Applies the move to a row of `(origin, is_changed)` pairs, so that they shift as the heaps
    /// do.
    fn carried_through<N: PartialEq>(&self, heaps: &[N], step: Step<N>) -> Tags {
        let Step { picked, trace, .. } = step;
        let before: Vec<_> = (0..heaps.len()).map(|index| (self.origin(index), false)).collect();
        // Extra parts come from the heap named last.
        let parts: Vec<_> = (0..step.parts.len())
            .map(|part| part.min(picked.len() - 1))
            .map(|name| (self.origin(picked[name]), step.changes(name, heaps)))
            .collect();
        let mut after = Vec::new();
        Step { used: None, picked, parts: &parts, gain: None, trace }.apply(&before, &mut after);
        Tags::new(after.into_iter().enumerate().map(|(index, (origin, is_changed))| {
            (if trace.origins { origin } else { index }, trace.bars && is_changed)
        }))
    }
}
