//! A game under way → the board and sentences.

use super::{Advice, Game, Opponent, Review};
use crate::explain::say;
use crate::rules::Ending;
use crate::rules::syntax::Verdict;
use crate::{Int, Move, Outcome, Player, Words};

/// Stones are drawn while no heap has more.
const MOST_STONES_DRAWN: usize = 30;
/// A longer board is cut.
const MOST_ROWS: usize = 40;

/// Stones in fives, to be counted at a glance.
fn stones(count: usize) -> String {
    (0..count).map(|index| if index % 5 == 0 { "  ●" } else { " ●" }).collect()
}

impl Words {
    /// A line for each heap, with its number and its size.
    pub(crate) fn board(&self, heaps: &[Int]) -> Vec<String> {
        let shown = &heaps[..heaps.len().min(MOST_ROWS)];
        let few = |heap: &Int| heap.to_usize().filter(|&count| count <= MOST_STONES_DRAWN);
        let counts: Option<Vec<usize>> = shown.iter().map(few).collect();
        let number_width = shown.len().to_string().len();
        let widths = shown.iter().map(|heap| heap.to_string().len());
        let width = widths.filter(|&width| width <= 60).max().unwrap_or(0);
        let row = |(index, heap): (usize, &Int)| {
            let label = match heaps.len() {
                1 => say!(self, "play-board-only-heap"),
                _ => say!(self, "play-board-heap", n = format!("{:>number_width$}", index + 1)),
            };
            let drawn = counts.as_ref().map(|counts| stones(counts[index])).unwrap_or_default();
            format!("  {label} {:>width$}{drawn}", heap.to_string())
        };
        let mut lines: Vec<String> = shown.iter().enumerate().map(row).collect();
        if shown.len() < heaps.len() {
            lines.push(format!("  {}", say!(self, "play-board-cut", n = heaps.len())));
        }
        lines
    }

    /// "Type a move such as …", with a move that is legal now.
    pub(crate) fn how_to_move(&self, game: &Game) -> Option<String> {
        let example = self.played(game.first_moves(1).ok()?.first()?);
        Some(match game.position().heaps().len() {
            1 => say!(self, "play-example", example = example),
            _ => say!(self, "play-example-heaps", example = example),
        })
    }

    pub(crate) fn play_help(&self, game: &Game) -> Vec<String> {
        let mut lines = Vec::from_iter(self.how_to_move(game));
        lines.push(say!(self, "play-help-short"));
        lines.extend(say!(self, "play-help-commands").lines().map(|line| format!("  {line}")));
        lines
    }

    pub(crate) fn advice(&self, advice: &Advice) -> String {
        let best = self.played(&advice.best);
        match advice.outcome {
            Outcome::Win => say!(self, "play-hint-win", best = best),
            Outcome::Draw => say!(self, "play-hint-draw", best = best),
            Outcome::Loss => say!(self, "play-hint-loss", best = best),
            Outcome::Unknown => say!(self, "play-hint-unknown", best = best),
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
        let condition = game.rules().syntax().ends[index].condition.text(&[]);
        match ending.verdict {
            Verdict::Win => say!(self, "play-condition-wins", condition = condition),
            Verdict::Lose => say!(self, "play-condition-loses", condition = condition),
            Verdict::Draw => say!(self, "play-condition-draws", condition = condition),
        }
    }
}

/// Speaks of the players: by name, or as "you" and "the computer" where they have none.
pub(crate) struct Narrator {
    pub words: Words,
    pub has_names: bool,
}

impl Narrator {
    /// Whether `player` is the computer, where that is how the players are told apart.
    fn is_computer(&self, game: &Game, player: Player) -> Option<bool> {
        game.computer().filter(|_| !self.has_names).map(|side| side == player)
    }

    fn label(&self, game: &Game, player: Player) -> String {
        match self.is_computer(game, player) {
            Some(true) => say!(self.words, "play-computer"),
            Some(false) => say!(self.words, "play-you"),
            None => self.words.player(player),
        }
    }

    pub fn welcome(&self, game: &Game) -> Vec<String> {
        let words = &self.words;
        let mut lines = vec![match game.opponent() {
            Opponent::Perfect => say!(words, "play-against-perfect"),
            Opponent::Easy => say!(words, "play-against-easy"),
            Opponent::Human => say!(words, "play-against-human"),
        }];
        if let Some(side) =
            game.computer().filter(|_| self.has_names || game.rules().visible().turn)
        {
            let (you, computer) = (words.player(side.other()), words.player(side));
            lines.push(say!(words, "play-sides", you = you, computer = computer));
        }
        lines.push(say!(words, "play-commands"));
        lines
    }

    pub fn prompt(&self, game: &Game) -> String {
        format!("{}> ", self.label(game, game.position().turn()))
    }

    /// A move that is about to be made.
    pub fn moved(&self, game: &Game, played: &Move) -> String {
        format!("{}: {}", self.label(game, game.position().turn()), self.words.played(played))
    }

    pub fn result(&self, game: &Game, ending: Ending) -> String {
        let words = &self.words;
        let Some(winner) = game.winner(ending) else { return say!(words, "play-draw") };
        match self.is_computer(game, winner) {
            Some(true) => say!(words, "play-computer-wins"),
            Some(false) => say!(words, "play-you-win"),
            None => say!(words, "play-wins", winner = words.player(winner)),
        }
    }

    /// `lay_out` makes one line of a move and the heaps before and after it.
    pub fn review(
        &self,
        game: &Game,
        ending: Ending,
        review: &Review,
        lay_out: fn(&str, &str) -> String,
    ) -> Vec<String> {
        let words = &self.words;
        let mistake = match review {
            _ if game.plies() == 0 => return vec![say!(words, "play-over-at-start")],
            Review::Thrown(mistake) => mistake,
            Review::Unknown => return vec![say!(words, "play-review-unknown")],
            Review::Inevitable if game.winner(ending).is_none() => {
                return vec![say!(words, "play-review-drawn")];
            }
            Review::Inevitable => return vec![say!(words, "play-review-lost")],
        };
        let (n, was_won) = (mistake.ply, mistake.had == Outcome::Win);
        let shown = |label: String, played: &Move| {
            let (from, to) = (mistake.from.heaps(), mistake.from.after(played));
            let (from, to) = (words.heaps(from), words.heaps(to.heaps()));
            lay_out(&format!("{label}: {}", words.played(played)), &format!("{from} → {to}"))
        };
        let mut lines = vec![
            match was_won {
                true => say!(words, "play-review-win-thrown", n = n),
                false => say!(words, "play-review-draw-thrown", n = n),
            },
            shown(self.label(game, mistake.from.turn()), &mistake.played),
        ];
        lines.extend(mistake.better.iter().map(|better| match was_won {
            true => shown(say!(words, "play-review-keeps-win"), better),
            false => shown(say!(words, "play-review-keeps-draw"), better),
        }));
        lines
    }
}
