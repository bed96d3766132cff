//! A position with all that the rules remember, from which a host steps through a game.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::moves::{Moves, Source};
use super::numbered::Numbered;
use super::shelf::{Attempt, Ended, Purpose};
use super::{Fallible, Setup, stored, tagged_json};
use crate::api::board::{self, Board, Play};
use crate::api::{History, Value};
use crate::budget::MOMENT;
use crate::play::checked::Reading;
use crate::play::{self, Reply};
use crate::rules::Listing;
use crate::rules::syntax::Onces;
use crate::rules::tags::Tags;
use crate::solve::Patience;
use crate::solve::grade::{Grade, grade};
use crate::solve::margin::{known_margin, margin};
use crate::solve::{NoValue, Roots, Series, nimber, position};
use crate::{Budget, Error, Int, Listed, Move, Outcome, Player, Position, Solver};

/// States are equal if they have the same rules, the same heaps in the same places, and the same of
/// whatever else those rules can see.
#[derive(Clone)]
pub struct State {
    pub(super) setup: Arc<Setup>,
    pub(super) position: Position,
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        let rules = self.setup.rules();
        let seen = |state: &State| rules.visible().context(&state.position.context);
        self.heaps() == other.heaps() && seen(self) == seen(other) && rules == other.setup.rules()
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.heaps().hash(hasher);
        self.setup.rules().visible().context(&self.position.context).hash(hasher);
    }
}

fn word_for(player: Player) -> &'static str {
    match player {
        Player::First => "first",
        Player::Second => "second",
    }
}

impl State {
    /// The start that has these `heaps`, and the warnings about the rules from there.
    pub fn new(setup: &Arc<Setup>, heaps: &[impl AsRef<str>]) -> Fallible<(State, Vec<String>)> {
        setup.saying(|| {
            let request = setup.request(setup.position(heaps)?, ());
            let warnings = request.begin(Some(request.start.extent()))?.warnings;
            Ok((State { setup: setup.clone(), position: request.start }, warnings))
        })
    }

    /// The position as a text, from which [`Self::restored`] makes it again.
    pub fn stored(&self) -> String {
        stored::write(&self.position)
    }

    /// The state that was [stored](Self::stored) as `text`.
    pub fn restored(setup: &Arc<Setup>, text: &str) -> Fallible<State> {
        setup.saying(|| Ok(State { setup: setup.clone(), position: stored::read(text)? }))
    }

    /// This state with the parts of an answer's history that no option can say: the heaps that were
    /// just used, the spent `once:` clauses, and each heap's origin. All count from 1. An empty list
    /// changes nothing, and nor does one that the rules cannot see.
    pub fn marked(&self, barred: &[usize], spent: &[u32], origins: &[usize]) -> State {
        let visible = self.setup.rules().visible();
        let mut state = self.clone();
        let Position { heaps, context } = &mut state.position;
        let bit = |number: &u32| Onces::checked_shl(1, number.checked_sub(1)?);
        context.spent |= spent.iter().filter_map(bit).fold(0, |all, bit| all | bit) & visible.onces;
        if visible.has_tags() && !(barred.is_empty() && origins.is_empty()) {
            let tag = |index: usize| {
                let origin = origins.get(index).filter(|_| visible.origins);
                let is_barred = visible.bars && barred.contains(&(index + 1));
                (
                    origin.map_or(index, |origin| origin.saturating_sub(1)),
                    is_barred || context.tags.is_barred(index),
                )
            };
            context.tags = Tags::new((0..heaps.len()).map(tag));
        }
        state
    }

    /// In their order.
    pub fn heaps(&self) -> &[Int] {
        self.position.heaps()
    }

    /// Who is to move.
    pub fn turn(&self) -> &'static str {
        word_for(self.position.turn())
    }

    /// A JSON object with `prev` and the like, as an answer has them.
    pub fn history(&self) -> Fallible<String> {
        self.setup.saying(|| match History::of(self.setup.rules(), &self.position) {
            Some(history) => tagged_json(&history),
            None => Ok("{}".to_owned()),
        })
    }

    /// `None` while the game goes on, and then the winner or `draw`.
    pub fn result(&self, budget: &Budget) -> Fallible<Option<&'static str>> {
        self.setup.saying(|| {
            let ending = self.setup.rules().ending(&self.position, &budget.at_least(MOMENT))?;
            Ok(ending.map(|ending| play::winner(&self.position, ending).map_or("draw", word_for)))
        })
    }

    pub(super) fn with_solver<T>(
        &self,
        budget: &Budget,
        work: impl FnMut(&mut Solver) -> Attempt<T>,
    ) -> Fallible<T> {
        self.setup.saying(|| self.setup.with_solver(&Purpose::Play, budget, work))
    }

    /// The value that `find` gives.
    fn value(&self, budget: &Budget, find: fn(&mut Solver, &Position) -> Value) -> Fallible<Value> {
        self.with_solver(budget, |solver| {
            let value = find(solver, &self.position);
            let limit = (value.outcome == Outcome::Unknown).then(|| solver.limit());
            Ok(Ended { found: value, limit })
        })
    }

    /// Who wins, for the player to move.
    pub fn outcome(&self, budget: &Budget) -> Fallible<&'static str> {
        let value = self.value(budget, |solver, position| Value::bare(solver.outcome(position)))?;
        Ok(value.outcome.word())
    }

    /// The length of best play, where `solve` would give it.
    pub fn plies(&self, budget: &Budget) -> Fallible<Option<u64>> {
        Ok(self.value(budget, position::value)?.plies)
    }

    /// The margin, or `None` if the game has none. It fails at a limit.
    pub fn margin(&self, budget: &Budget) -> Fallible<Option<Int>> {
        self.with_solver(budget, |solver| match margin(solver, &self.position, Patience::Full) {
            None if solver.rules().meaning().has_margins => Err(solver.limit().into()),
            found => Ok(Ended::whole(found)),
        })
    }

    /// The points of the player to move, and then of the opponent.
    pub fn points(&self) -> &[Int] {
        self.position.points()
    }

    /// The Grundy value, or `None` if there is none. It fails at a limit.
    pub fn grundy(&self, budget: &Budget) -> Fallible<Option<Int>> {
        self.with_solver(budget, |solver| {
            let mut series = Series::new(Roots::One(&self.position));
            match nimber::nimber(solver, &self.position, &mut series) {
                Err(NoValue::Limit(limit)) => Err(limit.into()),
                found => Ok(Ended::whole(found.ok())),
            }
        })
    }

    fn one_move(&self, played: Move, source: Source) -> Moves {
        Moves::new(self, Listed::All(vec![played]), source)
    }

    /// The legal moves, or the first `most` of them.
    pub fn legal_moves(&self, most: usize, budget: &Budget) -> Fallible<Moves> {
        self.setup.saying(|| {
            let rules = self.setup.rules();
            let moves = self.setup.engine.shelf.beside(budget, || {
                Ok(Ended::whole(rules.listed_moves(
                    &self.position,
                    most,
                    Listing::Whole,
                    budget,
                )?))
            })?;
            Ok(Moves::new(self, moves, Source::Rules))
        })
    }

    fn with_numbered<T>(
        &self,
        budget: &Budget,
        work: impl Fn(&Numbered) -> Result<T, Error>,
    ) -> Fallible<T> {
        let State { setup, position } = self;
        let numbered = Numbered { rules: setup.rules(), position, budget };
        setup.saying(|| setup.engine.shelf.beside(budget, || work(&numbered).map(Ended::whole)))
    }

    /// How many legal moves there are. It fails if they are too many to count.
    pub fn move_count(&self, budget: &Budget) -> Fallible<usize> {
        self.with_numbered(budget, |numbered| numbered.count())
    }

    /// Up to `most` legal moves, from the one at the place `first`. The earlier ones are not kept.
    pub fn later_moves(&self, first: usize, most: usize, budget: &Budget) -> Fallible<Moves> {
        let moves = self.with_numbered(budget, |numbered| numbered.starting_at(first, most))?;
        Ok(Moves::new(self, moves, Source::Rules))
    }

    /// The move of a perfect player, or `None` if the game is over. It fails if the outcome is unknown.
    pub fn best_move(&self, budget: &Budget) -> Fallible<Option<Moves>> {
        let best = self.with_solver(budget, |solver| {
            if solver.outcome(&self.position) == Outcome::Unknown {
                return Err(solver.limit().into());
            }
            Ok(Ended::whole(solver.best_move(&self.position)?))
        })?;
        Ok(best.map(|best| self.one_move(best, Source::Rules)))
    }

    /// The legal move that `text` means.
    pub fn read(&self, text: &str, budget: &Budget) -> Fallible<Moves> {
        let State { setup, position } = self;
        setup.saying(|| {
            let budget = budget.at_least(MOMENT);
            let played = setup.rules().read_move(position, text, setup.words(), &budget)?;
            Ok(self.one_move(played, Source::Chosen { is_guess: false }))
        })
    }

    /// One word for how good the move `text` is, or for why it is none. It fails at a limit.
    pub fn judge(&self, text: &str, budget: &Budget) -> Fallible<&'static str> {
        let State { setup, position } = self;
        let read = || setup.rules().reading(position, text, setup.words(), budget);
        let played = match setup.saying(read)? {
            Reading::Legal(played) => played,
            Reading::Unreadable(_) => return Ok("unreadable"),
            Reading::Impossible(_) | Reading::Illegal(_) => return Ok("illegal"),
            Reading::Ambiguous(_) => return Ok("ambiguous"),
        };
        let grade =
            self.with_solver(budget, |solver| Ok(Ended::whole(grade(solver, position, &played)?)))?;
        Ok(match grade {
            Grade::Best => "best",
            Grade::Good => "good",
            Grade::Mistake => "mistake",
        })
    }
}

/// The questions of a match, which are those of the page's board.
impl State {
    /// Runs `work` on a board that starts here, after so many `plies` of the match.
    fn with_board<T>(
        &self,
        plies: usize,
        budget: &Budget,
        mut work: impl FnMut(&mut Board) -> Attempt<T>,
    ) -> Result<T, Error> {
        let setup = &self.setup;
        setup.engine.shelf.lend(&setup.request, &Purpose::Play, budget, |solver| {
            let play: Play = setup.request(self.position.clone(), setup.playing.clone());
            let mut board = play.board(solver, plies);
            let attempt = work(&mut board);
            (board.game.into_solver(), attempt)
        })
    }

    /// The moves that a board lists.
    pub fn board_moves(&self, budget: &Budget) -> Fallible<Moves> {
        let moves = self.with_solver(budget, |solver| {
            Ok(Ended::whole(board::listed_moves(solver, &self.position, false)?))
        })?;
        Ok(Moves::new(self, moves, Source::Board))
    }

    /// The computer's move, after so many `plies` of the match.
    pub fn reply(&self, plies: usize, budget: &Budget) -> Fallible<Moves> {
        let Reply { played, is_guess } = self.setup.saying(|| {
            self.with_board(plies, budget, |board| {
                let reply = board.choose()?;
                Ok(Ended { limit: reply.is_guess.then(|| board.game.limit()), found: reply })
            })
        })?;
        Ok(self.one_move(played, Source::Chosen { is_guess }))
    }

    /// The board's JSON but for its moves, in a match that came here from `start` by `path`.
    pub fn standing(&self, start: &State, path: &[String], budget: &Budget) -> Fallible<String> {
        let value = self.value(budget, position::value)?;
        let margin = self
            .with_solver(budget, |solver| Ok(Ended::whole(known_margin(solver, &self.position))))?;
        // Finding the value may have taken all the time.
        let budget = &budget.at_least(MOMENT);
        self.setup.saying(|| {
            start.with_board(0, budget, |board| {
                board.follow(path, budget)?;
                tagged_json(&Int::tagged(|| board.standing(value, margin.clone()))?)
                    .map(Ended::whole)
            })
        })
    }
}
