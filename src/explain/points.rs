//! Puts points into words: those so far, a margin, and the rule that margins follow.

use super::lesson::Block;
use super::{Words, say};
use crate::rules::points::Points;
use crate::rules::row::filled;
use crate::rules::{Expr, Goal, MoveKind, MoveRule, Op};
use crate::solve::margin::{Choice, MarginRule};
use crate::{Int, Move, Phrase, Player, Position, Rules, join, phrase};

/// A period of margins is listed up to this length.
const LONGEST_LISTED: usize = 60;
/// So many remainders stand in one table.
const REMAINDERS_A_TABLE: usize = 15;

/// A number with its sign, as a margin or a gain is written: `+3`, `0`, `−2`.
pub(crate) fn signed(number: &Int) -> String {
    match number.cmp(&Int::ZERO) {
        std::cmp::Ordering::Less => format!("−{}", number.abs()),
        std::cmp::Ordering::Equal => "0".into(),
        std::cmp::Ordering::Greater => format!("+{number}"),
    }
}

/// The first player's points and the second's, as in `4:7`.
pub(crate) fn scoreline(position: &Position) -> String {
    join([Player::First, Player::Second].map(|player| position.points_of(player)), ":")
}

/// The heaps of a row of coins, without the empty ones at its ends.
pub(crate) fn coins_left(heaps: &[Int]) -> &[Int] {
    &heaps[filled(heaps)]
}

fn with_gain(name: String, played: &Move) -> String {
    match played.score() {
        Some(gain) if played.printed_score().is_none() => format!("{name} ({})", signed(gain)),
        _ => name,
    }
}

impl Words {
    /// Each player's name with their points.
    pub(crate) fn points(&self, position: &Position, name: impl Fn(Player) -> String) -> Phrase {
        let [first, second] = [Player::First, Player::Second]
            .map(|player| format!("{}: {}", name(player), position.points_of(player)));
        phrase!("points-so-far", first = first, second = second)
    }

    /// The sentence that gives the points of a game under way, unless nobody has any.
    pub(crate) fn points_so_far(&self, position: &Position) -> Option<Phrase> {
        (position.context.points != Points::NONE)
            .then(|| self.points(position, |player| self.player(player)))
    }

    /// The sentence that says who finishes ahead, and by how much, where the mover has this `margin`.
    pub(crate) fn margin(&self, rules: &Rules, position: &Position, margin: &Int) -> Phrase {
        if margin.is_zero() {
            return phrase!("margin-level");
        }
        let leader = if margin.is_negative() { position.turn().other() } else { position.turn() };
        let goal = rules.syntax().goal.unwrap_or(Goal::Most).word();
        phrase!("margin-ahead", player = self.player(leader), n = margin.abs(), goal = goal)
    }

    /// The sentence that adds the lead so far to the one that is to come, unless the players are level.
    pub(crate) fn with_lead(
        &self,
        rules: &Rules,
        position: &Position,
        to_come: &Int,
    ) -> Option<Phrase> {
        let lead = rules.margin_goal()?.lead(&position.context.points);
        let all = signed(&(&lead + to_come));
        (!lead.is_zero()).then(|| {
            phrase!("margin-with-lead", lead = signed(&lead), to_come = signed(to_come), all = all)
        })
    }

    /// The heaps, and in a game with scores the points too, as in `5 [4:7]`.
    pub(crate) fn heaps_and_points(&self, rules: &Rules, position: &Position) -> String {
        let heaps = self.heaps(position.heaps());
        if rules.is_scored() { format!("{heaps}\u{a0}[{}]", scoreline(position)) } else { heaps }
    }

    /// As [`Self::played`], but a coin is named by its value and its end of the row.
    pub(crate) fn played_at(&self, rules: &Rules, position: &Position, played: &Move) -> String {
        if !rules.is_row_of_coins() || played.printed_score().is_some() {
            return self.played(played);
        }
        let heaps = position.heaps();
        let coins = played.picked.iter().map(|&index| &heaps[index]).filter(|coin| !coin.is_zero());
        let end = match coins_left(heaps) {
            [_] => "only",
            _ if heaps[..played.picked[0]].iter().all(Int::is_zero) => "left",
            _ => "right",
        };
        say!(self, "move-coins", coins = self.all_of(coins), end = end)
    }

    /// A move with its points, as in "take 2 (+2)".
    pub(crate) fn played_for(&self, played: &Move) -> String {
        with_gain(self.played(played), played)
    }

    /// The same for a board, which draws a row of coins without their numbers.
    pub(crate) fn label(&self, rules: &Rules, position: &Position, played: &Move) -> String {
        with_gain(self.played_at(rules, position, played), played)
    }

    /// An action of the rules, with the points that the clause gives for it.
    pub(super) fn scored_action(&self, rule: &MoveRule, action: String) -> String {
        let Some(score) = &rule.score else { return action };
        if rule.scores_its_stones() {
            return say!(self, "action-score-taken", action = action);
        }
        let points = match score.constant() {
            Some(n) => say!(self, "points-gained", n = n),
            None => say!(self, "points-formula", formula = score.text(&rule.names())),
        };
        let heaps = if rule.takes_from_several() { "each" } else { "one" };
        say!(self, "action-score", action = action, points = points, heaps = heaps)
    }

    /// What is proved about the margins as one heap grows, in one sentence.
    pub(crate) fn margin_law(&self, rule: &MarginRule) -> Phrase {
        let MarginRule { sizes, period, values, .. } = rule;
        let scope = match sizes.end() {
            Some(high) => phrase!("margins-up-to", n = high),
            None if sizes.low.is_zero() => phrase!("margins-always"),
            None => phrase!("margins-from", n = &sizes.low),
        };
        match (&values[..], rule.has_rises()) {
            ([only], false) => phrase!("margins-constant", sizes = scope, margin = signed(only)),
            ([_], true) => phrase!("margins-line", sizes = scope, formula = rule.formula(0, "n")),
            (_, false) => phrase!("margins-repeat", sizes = scope, period = period),
            (_, true) => phrase!("margins-rise", sizes = scope, period = period),
        }
    }

    /// That sentence, and the margins of one period.
    pub(crate) fn margin_rule(&self, rule: &MarginRule) -> Vec<Block> {
        let MarginRule { period, values, .. } = rule;
        let has_rises = rule.has_rises();
        let mut sentences = vec![self.margin_law(rule)];
        let is_listed = (2..=LONGEST_LISTED).contains(&values.len());
        if is_listed {
            sentences.push(if has_rises {
                phrase!("margins-by-quotient", period = period)
            } else {
                phrase!("margins-by-remainder", period = period)
            });
        }
        let mut blocks = vec![Block::paragraph(self.paragraph(sentences))];
        let remainders: Vec<usize> = (0..if is_listed { values.len() } else { 0 }).collect();
        let across = if has_rises { REMAINDERS_A_TABLE / 2 } else { REMAINDERS_A_TABLE };
        for remainders in remainders.chunks(across) {
            let header = [say!(self, "margins-remainder")]
                .into_iter()
                .chain(remainders.iter().map(usize::to_string));
            let margins = remainders.iter().map(|&remainder| rule.formula(remainder, "q"));
            let row = [say!(self, "column-margin")].into_iter().chain(margins).collect();
            blocks.push(Block::Table { header: header.collect(), rows: vec![row] });
        }
        blocks
    }
}

impl MarginRule {
    pub(crate) fn has_rises(&self) -> bool {
        self.rises.iter().any(|rise| !rise.is_zero())
    }

    /// The margin at one remainder, as in `+1` or `2q−1`, where the variable is the quotient.
    fn formula(&self, remainder: usize, variable: &str) -> String {
        let value = &self.values[remainder];
        let factor = match self.rises[remainder].to_i64() {
            Some(0) => return signed(value),
            Some(1) => String::new(),
            Some(-1) => "−".into(),
            _ => signed(&self.rises[remainder]).replace('+', ""),
        };
        format!("{factor}{variable}{}", if value.is_zero() { String::new() } else { signed(value) })
    }
}

impl MoveRule {
    /// Whether the clause's points are the stones that it takes, so that its wording needs no formula.
    pub(super) fn scores_its_stones(&self) -> bool {
        let has_amounts = !matches!(
            self.kind,
            MoveKind::Replace(_)
                | MoveKind::Pass
                | MoveKind::Short(Op::Add | Op::Multiply | Op::Divide, _)
        );
        has_amounts && self.score == Some(Expr::local(1))
    }
}

/// `3 − (−1) = +4`: what a move scores, less the margin that it leaves.
pub(crate) fn sum(choice: &Choice) -> String {
    let plain = |number: &Int| signed(number).replace('+', "");
    let left = if choice.left.is_negative() {
        format!("({})", plain(&choice.left))
    } else {
        plain(&choice.left)
    };
    format!("{} − {left} = {}", plain(&choice.worth), signed(&choice.margin()))
        .replace(' ', "\u{a0}")
}
