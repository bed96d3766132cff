//! What a proof calls the stages of a game.

use crate::rules::Op;
use crate::solve::formal::{Model, Stage};
use crate::{Int, Player, join};

pub(super) struct StageName {
    /// One word, in Lean's style. No two stages share it.
    pub word: String,
    /// What the rules remember there, for a comment.
    pub meaning: String,
}

/// A piece of a name, and its meaning.
type Part = (String, String);

/// `amount` is `None` if it is a number of the position, which is called `name`.
fn last_move(
    whose: &str,
    name: &str,
    (op, amount): &(Op, Option<Int>),
    tells_ops_apart: bool,
) -> Part {
    let amount = amount.as_ref().map(Int::to_string);
    let op = if tells_ops_apart { op.word() } else { "" };
    let meaning = match op {
        "" => format!("{whose} last amount was {}", amount.as_deref().unwrap_or(name)),
        op => format!("{whose} last move was {op} {}", amount.as_deref().unwrap_or(name)),
    };
    (format!("{name}{}{}", capitalised(op), amount.unwrap_or_default()), meaning)
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.len().min(1));
    first.to_uppercase() + rest
}

fn parts(model: &Model, stage: &Stage) -> Vec<Part> {
    let visible = model.rules.visible();
    let context = &stage.context;
    let mut parts = Vec::new();
    if visible.opening && context.opening {
        parts.push(("opening".into(), "no move has been made".into()));
    }
    if visible.turn {
        let player = if context.turn == Player::First { "first" } else { "second" };
        parts.push((format!("{player}ToMove"), format!("the {player} player is to move")));
    }
    parts.extend(
        context
            .prev
            .iter()
            .map(|last| last_move("the opponent's", "prev", last, visible.operations)),
    );
    parts.extend(
        context
            .own_prev
            .iter()
            .map(|last| last_move("the mover's", "own", last, visible.operations)),
    );
    for number in (1..=u16::BITS).filter(|number| context.spent >> (number - 1) & 1 == 1) {
        parts.push((
            format!("used{number}"),
            format!("the once: clause number {number} is used up"),
        ));
    }
    for number in (1..=model.heap_count).filter(|number| context.tags.is_barred(number - 1)) {
        parts.push((format!("barred{number}"), format!("heap {number} is barred")));
    }
    if parts.is_empty() {
        parts.push(("plain".into(), "no earlier move matters".into()));
    }
    parts
}

pub(super) fn stage_names(model: &Model) -> Vec<StageName> {
    let mut names: Vec<StageName> = Vec::new();
    for (index, stage) in model.stages.iter().enumerate() {
        let (words, meanings): (Vec<String>, Vec<String>) = parts(model, stage).into_iter().unzip();
        let mut word =
            words[0].clone() + &join(words[1..].iter().map(|word| capitalised(word)), "");
        if names.iter().any(|other| other.word == word) {
            word += &format!("_{index}");
        }
        names.push(StageName { word, meaning: join(meanings, "; ") });
    }
    names
}
