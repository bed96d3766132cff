//! Says how a game ended, and where it was decided.

use super::{Game, Review};
use crate::rules::syntax::{EndRule, Var};
use crate::rules::{Ending, Goal, Verdict};
use crate::{Move, Outcome, Player, Words, join, say};

/// What a player is called.
enum Role {
    Computer,
    /// The person who plays against the computer.
    You,
    /// A player who goes by name, as both are people or the user has named them.
    Named,
}

impl Words {
    fn role(&self, game: &Game, player: Player) -> Role {
        match game.computer() {
            Some(_) if self.has_players() => Role::Named,
            Some(computer) if computer == player => Role::Computer,
            Some(_) => Role::You,
            None => Role::Named,
        }
    }

    /// What `player` is called in this game: by name, "you" or "the computer".
    pub(crate) fn side(&self, game: &Game, player: Player) -> String {
        match self.role(game, player) {
            Role::Computer => say!(self, "play-computer"),
            Role::You => say!(self, "play-you"),
            Role::Named => self.player(player),
        }
    }

    /// The sentence that says who has won.
    pub(crate) fn result(&self, game: &Game, ending: Ending) -> String {
        let Some(winner) = game.winner(ending) else { return say!(self, "play-draw") };
        match self.role(game, winner) {
            Role::Computer => say!(self, "play-computer-wins"),
            Role::You => say!(self, "play-you-win"),
            Role::Named => say!(self, "play-wins", winner = self.player(winner)),
        }
    }

    /// Why the game is over.
    pub(crate) fn why_over(&self, game: &Game, ending: Ending) -> String {
        let syntax = game.rules().syntax();
        let goal = syntax.goal.unwrap_or(Goal::Most).word();
        let Some(index) = ending.condition else {
            return match ending.verdict {
                _ if syntax.goal.is_some() => say!(self, "play-stuck-points", goal = goal),
                Verdict::Win => say!(self, "play-stuck-loses"),
                _ => say!(self, "play-stuck-wins"),
            };
        };
        let condition = self.end_condition(&syntax.ends[index].condition);
        // In Even Wins, the empty heap loses only because the points are odd.
        let reads_points =
            |end: &&EndRule| end.side.is_none() && end.condition.uses(&Var::is_points);
        let missed = syntax.ends[..index].iter().filter(reads_points);
        let missed = missed.map(|end| {
            say!(self, "play-condition-missed", condition = self.end_condition(&end.condition))
        });
        let met = match syntax.ends[index].verdict {
            Verdict::Win => say!(self, "play-condition-wins", condition = condition),
            Verdict::Lose => say!(self, "play-condition-loses", condition = condition),
            Verdict::ByPoints => {
                say!(self, "play-condition-points", condition = condition, goal = goal)
            }
            Verdict::Draw => say!(self, "play-condition-draws", condition = condition),
        };
        join(missed.chain([met]), " ")
    }

    /// The sentence that says what best play from the start would have come to, in a game with margins.
    pub(crate) fn best_result(&self, game: &mut Game) -> Option<String> {
        let (start, margin) = game.start_margin()?;
        let leader = if margin.is_negative() { start.turn().other() } else { start.turn() };
        Some(if margin.is_zero() {
            say!(self, "play-review-level")
        } else {
            say!(self, "play-review-margin", side = self.side(game, leader), n = margin.abs())
        })
    }

    /// The lines of a review. `lay_out` makes one line out of a move and the heaps before and after
    /// it.
    pub(crate) fn review(
        &self,
        game: &Game,
        ending: Ending,
        review: &Review,
        lay_out: fn(&str, &str) -> String,
    ) -> Vec<String> {
        if game.plies() == 0 {
            return vec![say!(self, "play-over-at-start")];
        }
        let mistake = match review {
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
            let from = self.heaps(mistake.from.heaps());
            let to = self.heaps(mistake.from.after(played).heaps());
            let name = self.played_at(game.rules(), &mistake.from, played);
            lay_out(&format!("{label}: {name}"), &format!("{from} → {to}"))
        };
        let heading = if was_won {
            say!(self, "play-review-win-thrown", n = n)
        } else {
            say!(self, "play-review-draw-thrown", n = n)
        };
        let mut lines = vec![heading, shown(self.side(game, mistake.from.turn()), &mistake.played)];
        if let Some(better) = &mistake.better {
            let label = if was_won {
                say!(self, "play-review-keeps-win")
            } else {
                say!(self, "play-review-keeps-draw")
            };
            lines.push(shown(label, better));
        }
        lines
    }
}
