//! Moves that come from outside: read from text, and checked before they are played.

use super::find::meanings;
use super::refusal;
use super::typed::{Reader, Typed};
use crate::error::Blame;
use crate::{Budget, Error, Move, Position, Rules, Words, phrase, say};

impl Rules {
    /// The legal move that `text` means at `position`. It reads every printed move, in English or
    /// in the language of `words`, and the short forms that `laststone play` takes, such as `2 3`.
    ///
    /// # Errors
    /// The text is no move, an illegal one, or one with several meanings. The error says which.
    pub fn read_move(
        &self,
        position: &Position,
        text: &str,
        words: &Words,
        budget: &Budget,
    ) -> Result<Move, Error> {
        let Typed::Move(wish, once) =
            Reader::of(words.language).read(text, position.heaps()).map_err(Error::new)?
        else {
            return Err(Error::new(phrase!("error-no-move", found = text)));
        };
        if let Some(cause) = refusal::malformed(&wish, position.heaps().len()) {
            return Err(Error::new(cause));
        }
        let mut found = meanings(self, position, &wish, once, budget).map_err(|limit| {
            Error::new(phrase!("play-unchecked", cause = limit.phrase())).blame(Blame::Limit(limit))
        })?;
        if found.len() > 1 {
            let quoted = |meaning| say!(words, "play-quoted", text = words.played(meaning));
            let moves = words.one_of(found.iter().map(quoted));
            return Err(Error::new(phrase!("play-ambiguous", moves = moves)));
        }
        found.pop().ok_or_else(|| Error::new(refusal::cause(self, position, &wish, once, budget)))
    }

    /// The position after `chosen`, which may have been listed for any position or rules: here it
    /// means what its text says. [`Position::after`] is faster, but checks nothing.
    ///
    /// # Errors
    /// These rules have no such move at `position`. The error says why.
    pub fn play(
        &self,
        position: &Position,
        chosen: &Move,
        budget: &Budget,
    ) -> Result<Position, Error> {
        let text = chosen.to_string();
        let found = self.read_move(position, &text, &Words::default(), budget)?;
        // A person may leave out what can be guessed, but a checked move must be the very same.
        if (&found.notation, found.once) != (&chosen.notation, chosen.once) {
            return Err(Error::new(phrase!("play-no-such-move", rules = self.to_string())));
        }
        Ok(position.after(&found))
    }
}
