//! Hints in stages, and the reason for the last moves. Both use the argument that the lesson gives.

use super::{Advice, Game};
use crate::explain::advice::Said;
use crate::explain::argument::Detail;
use crate::explain::lesson::Block;
use crate::explain::points::signed;
use crate::solve::MOST_HEAPS_BY_DIGITS;
use crate::solve::argument::{Account, Argument};
use crate::solve::margin::margin;
use crate::solve::pattern::many;
use crate::solve::reason::Reason;
use crate::solve::{Patience, position};
use crate::{Limit, Move, Outcome, Phrase, Position, Words, phrase, say};

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Idea,
    Heap,
    Move,
}

pub(crate) struct Hint {
    pub advice: Advice,
    pub stage: Stage,
    pub message: String,
}

/// What a move has done to the mover's margin, if both positions have one.
fn judge_by_margins(
    game: &mut Game,
    words: &Words,
    from: &Position,
    to: &Position,
) -> Option<Phrase> {
    let had = margin(&mut game.solver, from, Patience::Full)?;
    let kept = -&margin(&mut game.solver, to, Patience::Full)?;
    if had == kept {
        return Some(phrase!("play-why-keeps-margin", margin = signed(&had)));
    }
    let better = game.solver.best_move(from).ok()??;
    Some(phrase!(
        "play-why-loses-margin",
        margin = signed(&kept),
        better = words.played(&better),
        had = signed(&had)
    ))
}

#[derive(Default)]
pub(crate) struct Coach {
    /// The account of the game's start, once it has been asked for.
    account: Option<Account>,
}

impl Coach {
    fn argument(&mut self, game: &mut Game) -> Option<&Argument> {
        let account = self.account.get_or_insert_with(|| {
            game.start_clock();
            Account::of_position(&mut game.solver, &game.start, Patience::Brief)
        });
        account.argument.as_ref()
    }

    /// The winning move that goes with the argument, if it names one.
    fn simple_move(&mut self, game: &mut Game, won: &Position) -> Option<Move> {
        let argument = self.argument(game).filter(|argument| argument.covers(won))?;
        argument.invariant()?.restoring.as_ref()?.choice(&mut game.solver, won)
    }

    /// What to aim for in the present position, which is won.
    fn idea(&mut self, game: &mut Game, words: &Words) -> Vec<Phrase> {
        let position = game.position.clone();
        let mut legend = Vec::new();
        let idea = match self.argument(game).filter(|argument| argument.covers(&position)) {
            Some(argument) => {
                let said = match (words.idea(argument), argument.invariant()) {
                    (None, Some(invariant)) => words.leaving(&invariant.rule, invariant.heap_count),
                    (idea, _) => Said::plain(idea.unwrap_or_else(|| phrase!("play-idea-search"))),
                };
                legend = said.legend;
                said.advice
            }
            None => match position::reason(&mut game.solver, &position) {
                Reason::Theorem(derivation) => derivation.motto,
                Reason::Sum { law, misere, .. } if law.is_nim() && position.heaps().len() > 1 => {
                    if misere {
                        phrase!("lesson-motto-nim-misere")
                    } else {
                        phrase!("lesson-motto-nim")
                    }
                }
                Reason::Sum { misere: false, .. }
                    if position.heaps().len() > 1 || game.rules().can_split() =>
                {
                    phrase!("lesson-motto-sum")
                }
                Reason::Pattern | Reason::Search { .. }
                    if position.heaps().len() > MOST_HEAPS_BY_DIGITS
                        && let Some(aim) = many::aim(&mut game.solver, Patience::Brief)
                        && let Some(said) = words.aiming_at(&aim) =>
                {
                    legend = said.legend;
                    said.advice
                }
                _ => phrase!("play-idea-search"),
            },
        };
        [vec![phrase!("play-hint-idea", idea = idea)], legend].concat()
    }

    /// The hint that follows so many others in this position. `None` if the game is over. Only a win,
    /// or a margin, is given away in stages.
    pub fn hint(
        &mut self,
        game: &mut Game,
        words: &Words,
        hints_given: usize,
    ) -> Result<Option<Hint>, Limit> {
        let Some(mut advice) = game.advice()? else { return Ok(None) };
        if let Some(margin) = &advice.margin {
            let (stage, sentences) = match hints_given {
                0 => {
                    (Stage::Idea, vec![phrase!("play-hint-margin-idea"), phrase!("play-hint-more")])
                }
                _ => (
                    Stage::Move,
                    vec![phrase!(
                        "play-hint-margin",
                        best = words.played(&advice.best),
                        margin = signed(margin)
                    )],
                ),
            };
            return Ok(Some(Hint { advice, stage, message: words.paragraph(sentences) }));
        }
        let mut stages = vec![Stage::Move];
        if advice.outcome == Outcome::Win {
            let position = game.position.clone();
            advice.best = self.simple_move(game, &position).unwrap_or(advice.best);
            if (1..position.heaps().len()).contains(&advice.best.picked.len()) {
                stages.insert(0, Stage::Heap);
            }
            stages.insert(0, Stage::Idea);
        }
        let stage = stages[hints_given.min(stages.len() - 1)];
        let best = words.played(&advice.best);
        let mut sentences = match (stage, advice.outcome) {
            (Stage::Idea, _) => self.idea(game, words),
            (Stage::Heap, _) => {
                let heaps = &advice.best.picked;
                vec![phrase!(
                    "play-hint-heaps",
                    n = heaps.len(),
                    heaps = words.all_of(heaps.iter().map(|index| index + 1))
                )]
            }
            (Stage::Move, Outcome::Win) => vec![phrase!("play-hint-win", best = best)],
            (Stage::Move, Outcome::Draw) => vec![phrase!("play-hint-draw", best = best)],
            (Stage::Move, Outcome::Loss) => vec![phrase!("play-hint-loss", best = best)],
            (Stage::Move, Outcome::Unknown) => vec![phrase!("play-hint-unknown", best = best)],
        };
        if stage != Stage::Move {
            sentences.push(phrase!("play-hint-more"));
        }
        Ok(Some(Hint { advice, stage, message: words.paragraph(sentences) }))
    }

    /// Judges the last move, and against the computer also the person's move before it. Then it gives
    /// the argument that the judgements rest on.
    pub fn why(&mut self, game: &mut Game, words: &Words) -> Vec<Block> {
        let judged = if game.computer().is_some() { 2 } else { 1 };
        let history = game.history.clone();
        let (earlier, last) = history.split_at(history.len().saturating_sub(judged));
        if last.is_empty() {
            return vec![Block::paragraph(say!(words, "play-why-nothing"))];
        }
        let mut from = earlier.iter().fold(game.start.clone(), |at, next| at.after(next));
        let mut blocks = Vec::new();
        let mut explained = None;
        for played in last {
            let (mut sentences, lost) = self.judge(game, words, &from, played);
            if let Some(lost) = lost.filter(|lost| explained.as_ref() != Some(lost)) {
                sentences.push(self.why_lost(game, words, &lost));
                explained = Some(lost);
            }
            blocks.push(Block::paragraph(sentences.join(" ")));
            from = from.after(played);
        }
        if let Some(argument @ (Argument::Keeping(_) | Argument::FixedLength(_))) =
            self.argument(game)
        {
            blocks.extend(
                argument.invariant().map(|invariant| Block::paragraph(words.invariant(invariant))),
            );
            blocks.extend(words.argued(game.rules(), argument, Detail::Brief));
        }
        blocks
    }

    /// The sentences about one move, and the lost position that they turn on.
    fn judge(
        &mut self,
        game: &mut Game,
        words: &Words,
        from: &Position,
        played: &Move,
    ) -> (Vec<String>, Option<Position>) {
        game.start_clock();
        let to = from.after(played);
        let heaps = |position: &Position| words.heaps(position.heaps());
        let side = words.side(game, from.turn());
        let mut sentences = vec![say!(
            words,
            "play-why-move",
            side = side,
            played = words.played(played),
            from = heaps(from),
            to = heaps(&to)
        )];
        if let Some(verdict) = judge_by_margins(game, words, from, &to) {
            sentences.push(words.say(&verdict));
            return (sentences, None);
        }
        let (verdict, lost) = match (game.solver.outcome(from), game.solver.outcome(&to)) {
            (_, Outcome::Loss) => (phrase!("play-why-wins"), Some(to)),
            (Outcome::Loss, _) => (phrase!("play-why-hopeless"), Some(from.clone())),
            (Outcome::Unknown, _) | (_, Outcome::Unknown) => (phrase!("play-why-unknown"), None),
            (Outcome::Draw, Outcome::Draw) => (phrase!("play-why-holds"), None),
            (had, _) => {
                sentences.push(say!(words, "play-why-mistake", had = had.word()));
                let better = self
                    .simple_move(game, from)
                    .or_else(|| game.solver.best_move(from).ok().flatten());
                let Some(better) = better else { return (sentences, None) };
                let left = from.after(&better);
                let said =
                    phrase!("play-why-better", played = words.played(&better), left = heaps(&left));
                (said, (had == Outcome::Win).then_some(left))
            }
        };
        sentences.push(words.say(&verdict));
        (sentences, lost)
    }

    fn why_lost(&mut self, game: &mut Game, words: &Words, lost: &Position) -> String {
        if matches!(game.rules().ending(lost, &game.checking_budget()), Ok(Some(_))) {
            return say!(words, "worksheet-why-at-once");
        }
        let argument = self.argument(game);
        words.why_lost(&mut game.solver, argument, lost).unwrap_or_else(|| {
            let mut sentences = vec![phrase!(
                "play-why-searched",
                heaps = words.heaps_and_points(game.rules(), lost)
            )];
            sentences.extend(argument.is_none().then(|| phrase!("argued-by-machine")));
            words.paragraph(sentences)
        })
    }
}
