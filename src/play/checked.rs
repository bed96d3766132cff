//! Moves that come from outside: read from text, and checked before they are played.

use super::find::meanings;
use super::refusal;
use super::typed::{Arrow, Reader, Typed};
use crate::error::Blame;
use crate::rules::vocabulary::folded;
use crate::{Budget, Error, Int, Listed, Move, Position, Rules, Words, phrase, say};

/// Whether `text` is how a long position is printed, in the language of `words` or in English.
fn abridges(text: &str, heaps: &[Int], words: &Words) -> bool {
    let unspaced = |text: &str| text.replace(char::is_whitespace, "");
    let printed = [words, &Words::default()].map(|words| unspaced(&folded(&words.heaps(heaps))));
    printed.contains(&unspaced(text))
}

impl Rules {
    /// The legal move that `text` means at `position`. It reads every printed move, in English or
    /// in the language of `words`, and the short forms that `laststone play` takes, such as `2 3`.
    /// The position that the move leaves may follow it, as in `take 2 → (5, 5)`.
    ///
    /// # Errors
    /// The text is no move, an illegal one, or one with several meanings, or the budget ran out
    /// before it was checked. The error says which.
    pub fn read_move(
        &self,
        position: &Position,
        text: &str,
        words: &Words,
        budget: &Budget,
    ) -> Result<Move, Error> {
        let Typed::Move(asked) =
            Reader::of(words.language).read(text, position.heaps()).map_err(Error::new)?
        else {
            return Err(Error::new(phrase!("error-no-move", found = text)));
        };
        if let Some(cause) = refusal::malformed(&asked.wish, position.heaps().len()) {
            return Err(Error::new(cause));
        }
        let found = meanings(self, position, &asked, budget).map_err(|limit| {
            Error::new(phrase!("play-unchecked", cause = limit.phrase())).blame(Blame::Limit(limit))
        })?;
        let chosen = match found {
            Listed::All(moves) if moves.is_empty() => {
                return Err(Error::new(refusal::cause(self, position, &asked, budget)));
            }
            Listed::All(mut moves) if moves.len() == 1 => moves.remove(0),
            several => {
                let quoted = |meaning| say!(words, "play-quoted", text = words.played(meaning));
                let moves = words.one_of(several.found().iter().map(quoted));
                return Err(Error::new(phrase!("play-ambiguous", moves = moves)));
            }
        };
        match &asked.arrow {
            Some(Arrow::Abridged(text))
                if !abridges(text, position.after(&chosen).heaps(), words) =>
            {
                Err(Error::new(phrase!("play-wrong-arrow")))
            }
            _ => Ok(chosen),
        }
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
