//! All that `quotient` finds out about a game.

use super::Builder;
use super::genus::{Genus, genera};
use super::presentation::Presentation;
use super::quotient::Quotient;
use crate::rules::Syntax;
use crate::solve::certificate::moves::Moves;
use crate::solve::methods::octal::Game;
use crate::{Budget, Error, Int, Limit, Rules};

/// Rules that have a misère quotient.
pub(crate) struct Subject {
    /// The moves that were typed, where the last one loses.
    rules: Rules,
    moves: Moves,
    pub game: Game,
}

/// The last quotient that was proved, and its description.
pub(crate) struct Study {
    pub rules: Rules,
    builder: Builder,
    pub presentation: Presentation,
    /// The genus of each heap from 0, as far as a short search finds them.
    pub genera: Vec<Genus>,
    /// The limit that stopped the builder short of its goal.
    pub limit: Option<Limit>,
}

impl Subject {
    /// Takes the moves of `typed`, in either kind of play.
    pub fn new(typed: &Rules) -> Result<Subject, Error> {
        let moves = Moves::of(typed)?;
        let game = Game::of(typed).unwrap_or_else(|| Game::octal(&moves.code));
        // Rules that have `Moves` have no end condition but one that says who moved last.
        let misere = Syntax { misere: true, ends: Vec::new(), ..typed.syntax().clone() };
        let rules =
            if typed.meaning().misere { typed.clone() } else { Rules::parse(&misere.to_string())? };
        Ok(Subject { rules, moves, game })
    }

    pub fn can_prove_period(&self) -> bool {
        self.game.can_prove_period()
    }

    /// Builds the quotient up to heap `to`, or until it is proved whole.
    pub fn study(self, to: Option<&Int>, budget: &Budget) -> Study {
        let mut builder = Builder::new(self.game, budget);
        let last_heap = to.and_then(Int::to_usize).unwrap_or(usize::MAX);
        let limit = builder.extend(last_heap, budget).err();
        let presentation = Presentation::of(builder.quotient());
        let genera = genera(&self.moves, builder.quotient().last_heap());
        Study { rules: self.rules, builder, presentation, genera, limit }
    }
}

impl Study {
    pub fn quotient(&self) -> &Quotient {
        self.builder.quotient()
    }
}
