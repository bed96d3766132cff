//! What the heaps are made of. It changes words and pictures, and never a game.

/// What the heaps are made of, in sentences and pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say all, and a comment would become the flag's help")]
pub enum Pieces {
    #[default]
    Stones,
    Sticks,
    Matches,
    Coins,
}

impl Pieces {
    pub(super) const ALL: [Pieces; 4] =
        [Pieces::Stones, Pieces::Sticks, Pieces::Matches, Pieces::Coins];

    /// Its term in the vocabulary, and the key by which a message picks its noun.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Pieces::Stones => "stones",
            Pieces::Sticks => "sticks",
            Pieces::Matches => "matches",
            Pieces::Coins => "coins",
        }
    }
}
