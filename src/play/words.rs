//! How a game ended, in sentences. The players go by name, or as "you" and "the computer".

use super::{Game, Review};
use crate::rules::{Ending, Verdict};
use crate::{Move, Outcome, Player, Words, say};

impl Words {
    /// Whether `player` is the computer, where that is how the players are told apart.
    fn is_computer(&self, game: &Game, player: Player) -> Option<bool> {
        game.computer().filter(|_| !self.has_players()).map(|side| side == player)
    }

    pub(crate) fn side(&self, game: &Game, player: Player) -> String {
        match self.is_computer(game, player) {
            Some(true) => say!(self, "play-computer"),
            Some(false) => say!(self, "play-you"),
            None => self.player(player),
        }
    }

    pub(crate) fn result(&self, game: &Game, ending: Ending) -> String {
        let Some(winner) = game.winner(ending) else { return say!(self, "play-draw") };
        match self.is_computer(game, winner) {
            Some(true) => say!(self, "play-computer-wins"),
            Some(false) => say!(self, "play-you-win"),
            None => say!(self, "play-wins", winner = self.player(winner)),
        }
    }

    /// Why the game is over.
    pub(crate) fn why_over(&self, game: &Game, ending: Ending) -> String {
        let Some(index) = ending.condition else {
            return match ending.verdict {
                Verdict::Win => say!(self, "play-stuck-loses"),
                _ => say!(self, "play-stuck-wins"),
            };
        };
        let condition = self.end_condition(&game.rules().syntax().ends[index].condition);
        match ending.verdict {
            Verdict::Win => say!(self, "play-condition-wins", condition = condition),
            Verdict::Lose => say!(self, "play-condition-loses", condition = condition),
            Verdict::Draw => say!(self, "play-condition-draws", condition = condition),
        }
    }

    /// `lay_out` makes one line of a move and the heaps before and after it.
    pub(crate) fn review(
        &self,
        game: &Game,
        ending: Ending,
        review: &Review,
        lay_out: fn(&str, &str) -> String,
    ) -> Vec<String> {
        let mistake = match review {
            _ if game.plies() == 0 => return vec![say!(self, "play-over-at-start")],
            Review::Thrown(mistake) => mistake,
            Review::Unknown => return vec![say!(self, "play-review-unknown")],
            Review::Inevitable if game.winner(ending).is_none() => {
                return vec![say!(self, "play-review-drawn")];
            }
            Review::Inevitable => return vec![say!(self, "play-review-lost")],
        };
        let n = mistake.ply;
        let was_won = mistake.had == Outcome::Win;
        let shown = |label: String, played: &Move| {
            let from = mistake.from.heaps();
            let to = mistake.from.after(played);
            let from = self.heaps(from);
            let to = self.heaps(to.heaps());
            lay_out(&format!("{label}: {}", self.played(played)), &format!("{from} → {to}"))
        };
        let mut lines = vec![
            match was_won {
                true => say!(self, "play-review-win-thrown", n = n),
                false => say!(self, "play-review-draw-thrown", n = n),
            },
            shown(self.side(game, mistake.from.turn()), &mistake.played),
        ];
        lines.extend(mistake.better.iter().map(|better| {
            if was_won {
                shown(say!(self, "play-review-keeps-win"), better)
            } else {
                shown(say!(self, "play-review-keeps-draw"), better)
            }
        }));
        lines
    }
}
