//! Makes one exercise of a given kind from one start.
//!
//! A method here returns `None` if the start does not suit the exercise, or if a limit leaves part
//! of the answer unproved. The caller then tries another start.

use std::ops::RangeInclusive;

use super::{Detail, Exercise, Kind};
use crate::dice::Dice;
use crate::explain::points::signed;
use crate::rules::{HeapRange, Listing};
use crate::solve::argument::Argument;
use crate::solve::margin::{from_the_end, margin};
use crate::solve::pattern::LiveRule;
use crate::solve::reason::Reason;
use crate::solve::tree::{Edge, Mark};
use crate::solve::{Patience, Wanted, moves, position};
use crate::{Move, Outcome, Player, Position, Solver, TreeOptions, Words, join, say};

/// The most winning moves that an answer in the key lists.
const MOST_MOVES: usize = 6;
/// The most winning moves in a cell of the key's grid.
const MOST_BRIEF: usize = 3;
/// The most characters of a player's name in that grid.
const LONGEST_BRIEF_NAME: usize = 10;
/// The length of a game in which the pupil looks for a mistake.
const GAME_PLIES: RangeInclusive<usize> = 3..=7;
/// The most moves that are looked at in one position.
const MOST_CHOICES: usize = 30;
/// The size of a tree that the pupil fills in.
const TREE_NODES: RangeInclusive<usize> = 5..=16;
/// The most heaps in all the leaves of such a tree. With more, it would have to shrink to fit
/// across a page.
const MOST_LEAF_HEAPS: usize = 20;
/// The greatest depth of such a tree.
const MOST_TREE_PLIES: usize = 4;
/// With no rule to argue by, a pupil can justify a game of at most this many moves.
const LONGEST_JUSTIFIED: u64 = 6;
/// Likewise, a pupil can work out the margins of at most this many positions.
const MOST_WORKED: usize = 30;

pub(super) struct ExerciseMaker<'a> {
    pub solver: &'a mut Solver,
    pub ranges: &'a [HeapRange],
    pub words: &'a Words,
    pub rng: Dice,
    /// Some start is a draw, so no question may take a winner for granted.
    pub has_draws: bool,
    /// The game's rule, if it is simple.
    pub rule: Option<LiveRule>,
    /// The reason for who wins, if a pupil could give one.
    pub argument: Option<&'a Argument>,
    /// Whether to make only exercises that are worth asking: none that takes no thought, and none
    /// whose answer is too long to justify.
    pub is_strict: bool,
}

/// The part of an [`Exercise`] that depends on its kind.
struct Task {
    question: String,
    answer: KeyAnswer,
    reason: String,
    detail: Detail,
}

struct KeyAnswer {
    full: String,
    /// A few characters, for the key's grid.
    brief: String,
}

/// A game with one mistake in it.
struct FlawedGame {
    /// Each move, with the position that it leaves.
    moves: Vec<(Move, Position)>,
    /// The index of the move that throws a win away.
    mistake: usize,
}

/// The player's name, or their number where a name is too long for the key's grid.
pub(super) fn brief_name(words: &Words, player: Player) -> String {
    let is_short = |player| words.player(player).chars().count() <= LONGEST_BRIEF_NAME;
    if is_short(player) && is_short(player.other()) {
        words.player(player)
    } else {
        Words::new(words.language).player(player)
    }
}

impl ExerciseMaker<'_> {
    pub fn make(&mut self, kind: Kind, start: &Position, outcome: Outcome) -> Option<Exercise> {
        self.solver.budget().check().ok()?;
        // A small tree is its own justification.
        if kind != Kind::Tree && !self.can_be_justified(start) {
            return None;
        }
        let Task { question, answer, reason, detail } = match (kind, outcome) {
            (Kind::WhoWins, _) if self.solver.rules().meaning().has_margins => {
                self.by_how_many(start, outcome)?
            }
            (Kind::WhoWins, _) => self.who_wins(start, outcome)?,
            (Kind::WinningMove, Outcome::Win) => self.winning_move(start)?,
            (Kind::Mistake, Outcome::Win | Outcome::Loss) => self.mistake(start)?,
            (Kind::Tree, Outcome::Win | Outcome::Loss) => self.tree(start, outcome)?,
            // The reasons for the kinds below take a position to be its heaps alone.
            _ if self.solver.rules().is_scored() => return None,
            // These kinds ask about a run of starts around this one, and record the run's first.
            (Kind::LosingStarts, Outcome::Loss) => return self.losing_starts(start),
            (Kind::SecondMove, Outcome::Win) => return self.second_move(start),
            _ => return None,
        };
        Some(Exercise {
            kind,
            start: start.clone(),
            outcome,
            question,
            answer: answer.full,
            brief: answer.brief,
            reason,
            detail,
        })
    }

    /// Whether a pupil could justify who wins: a rule or a theorem says so, or best play is short.
    /// It is always `true` unless the maker is strict.
    pub fn can_be_justified(&mut self, start: &Position) -> bool {
        if !self.is_strict || self.rule_for(start).is_some() || self.argument_for(start).is_some() {
            return true;
        }
        if self.solver.rules().meaning().has_margins {
            return from_the_end(self.solver, start, MOST_WORKED).is_some();
        }
        let value = position::value(self.solver, start);
        value.outcome == Outcome::Draw
            || value.plies.is_some_and(|plies| plies <= LONGEST_JUSTIFIED)
            || matches!(
                position::reason(self.solver, start),
                Reason::Sum { .. } | Reason::Theorem(_)
            )
    }

    /// Whether the winner has nothing to find: one move ends the game, or every move wins.
    fn is_trivial(&mut self, start: &Position) -> Option<bool> {
        let options =
            moves::options(self.solver, start, MOST_CHOICES, Listing::Merged).ok()?.into_found();
        if options.iter().all(|(_, left)| left.outcome == Outcome::Loss) {
            return Some(true);
        }
        Some(position::side_value(self.solver, start).plies.is_some_and(|plies| plies <= 1))
    }

    /// The heaps that the first few of `moves` leave, after an arrow.
    fn brief_moves(&self, position: &Position, moves: &[Move]) -> String {
        let left =
            moves.iter().take(MOST_BRIEF).map(|played| self.line(&[&position.after(played)]));
        let more = if moves.len() > MOST_BRIEF { " …" } else { "" };
        format!("→\u{a0}{}{more}", self.words.one_of(left))
    }

    /// The sentence that begins a question, with the heaps and the player to move.
    fn opening(&self, start: &Position) -> String {
        let points = self.words.points_so_far(start);
        let heaps = self.words.paragraph([self.words.start(start)].into_iter().chain(points));
        let mover = self.words.player(start.turn());
        say!(self.words, "worksheet-start", heaps = heaps, mover = mover)
    }

    /// The answer to "who wins?". If the player to move does, the brief form adds a winning move.
    fn winner(&mut self, start: &Position, outcome: Outcome) -> KeyAnswer {
        let words = self.words;
        let (winner, first) = match outcome {
            Outcome::Win => (start.turn(), self.solver.solve(start, 1).winning_moves.pop()),
            Outcome::Loss => (start.turn().other(), None),
            _ => {
                let full = say!(words, "worksheet-answer-draw");
                return KeyAnswer { full, brief: say!(words, "tag-draw") };
            }
        };
        let mut brief = brief_name(words, winner);
        if let Some(first) = first {
            brief = format!("{brief} {}", self.brief_moves(start, &[first]));
        }
        let full = say!(words, "worksheet-answer-winner", winner = words.player(winner));
        KeyAnswer { full, brief }
    }

    fn who_wins(&mut self, start: &Position, outcome: Outcome) -> Option<Task> {
        if self.is_strict && self.is_trivial(start)? {
            return None;
        }
        let question = if self.has_draws {
            say!(self.words, "worksheet-ask-who-or-draw", start = self.opening(start))
        } else {
            say!(self.words, "worksheet-ask-who", start = self.opening(start))
        };
        let answer = self.winner(start, outcome);
        let reason = self.why(start, outcome)?;
        Some(Task { question, answer, reason, detail: Detail::None })
    }

    /// Asks who wins a game for points, and for the margin.
    fn by_how_many(&mut self, start: &Position, outcome: Outcome) -> Option<Task> {
        let margin = margin(self.solver, start, Patience::Extra)?;
        let question = say!(self.words, "worksheet-ask-margin", start = self.opening(start));
        let KeyAnswer { full, brief } = self.winner(start, outcome);
        let ahead = self.words.say(&self.words.margin(self.solver.rules(), start, &margin));
        let answer = KeyAnswer {
            full: format!("{full} {ahead}"),
            brief: format!("{brief} ({})", signed(&margin)),
        };
        Some(Task { question, answer, reason: self.why_margin(start)?, detail: Detail::None })
    }

    /// The winning moves, and the sentence that lists them.
    fn winning_moves(&mut self, position: &Position) -> Option<(Vec<Move>, String)> {
        // A pupil may name any winning move, so the key has mirror images too.
        let wanted = Wanted { moves: Some(MOST_MOVES), listing: Listing::Whole, ..Wanted::VALUE };
        let words = self.words;
        let solution = position::solve(self.solver, position, wanted);
        let moves = solution.winning_moves;
        let list = join(moves.iter().map(|played| self.move_to(position, played)), "; ");
        let sentence = match (moves.len(), solution.more_moves) {
            (0, _) => return None,
            (1, false) => say!(words, "worksheet-answer-move", moves = list),
            (_, false) => say!(words, "worksheet-answer-moves", moves = list),
            (_, true) => say!(words, "worksheet-answer-some-moves", moves = list),
        };
        Some((moves, sentence))
    }

    fn winning_move(&mut self, start: &Position) -> Option<Task> {
        // A question whose every answer is right teaches nothing.
        let options =
            moves::options(self.solver, start, MOST_CHOICES, Listing::Merged).ok()?.into_found();
        let can_go_wrong =
            options.iter().any(|(_, value)| matches!(value.outcome, Outcome::Win | Outcome::Draw));
        if !can_go_wrong {
            return None;
        }
        if self.is_strict && self.is_trivial(start)? {
            return None;
        }
        let (moves, full) = self.winning_moves(start)?;
        let answer = KeyAnswer { full, brief: self.brief_moves(start, &moves) };
        let question = say!(self.words, "worksheet-ask-move", start = self.opening(start));
        let reason = self.why_move_wins(start, &moves[0])?;
        let detail = Detail::Moves(self.solver.solve(start, MOST_MOVES).winning_moves);
        Some(Task { question, answer, reason, detail })
    }

    /// Asks for the mistake in a game in which whoever can win plays to win, except once.
    fn mistake(&mut self, start: &Position) -> Option<Task> {
        let earliest = self.rng.below(4) as usize;
        let FlawedGame { moves, mistake } =
            self.flawed_game(start, earliest).or_else(|| self.flawed_game(start, 0))?;
        let before = if mistake == 0 { start } else { &moves[mistake - 1].1 };
        let words = self.words;
        let (played, after) = &moves[mistake];
        let (wins, better) = self.winning_moves(before)?;
        let line = match self.after_best(after) {
            Some(reply) => self.line(&[after, &reply]),
            None => say!(words, "worksheet-line-over", line = self.line(&[after])),
        };
        let question = say!(words, "worksheet-ask-mistake", start = self.opening(start));
        let n = mistake + 1;
        let played = self.move_to(before, played);
        let answer =
            say!(words, "worksheet-answer-mistake", n = n, played = played, better = better);
        let instead = self.brief_moves(before, &wins);
        let brief = say!(words, "worksheet-brief-mistake", n = n, better = instead);
        let mut reason = say!(
            words,
            "worksheet-why-mistake",
            before = self.line(&[before]),
            mover = words.player(before.turn()),
            other = words.player(after.turn()),
            line = line
        );
        if let Some(by_rule) = self.why_by_rule(&before.after(&wins[0])) {
            reason = format!("{by_rule} {reason}");
        }
        let answer = KeyAnswer { full: answer, brief };
        Some(Task { question, answer, reason, detail: Detail::Game { moves, mistake } })
    }

    /// Plays a game from `start` with one mistake, which is made at the first chance from the move
    /// with the index `earliest` on.
    fn flawed_game(&mut self, start: &Position, earliest: usize) -> Option<FlawedGame> {
        let mut position = start.clone();
        let mut moves = Vec::new();
        let mut mistake = None;
        while moves.len() < *GAME_PLIES.end() && !self.is_over(&position)? {
            let mut options = moves::options(self.solver, &position, MOST_CHOICES, Listing::Merged)
                .ok()?
                .into_found();
            // Keep the moves that let the opponent win. In a lost position those are all the moves,
            // and in a won one they are the mistakes.
            options.retain(|(_, value)| value.outcome == Outcome::Win);
            let careless = self.rng.choice(options).map(|(played, _)| played);
            let played = match self.solver.outcome(&position) {
                Outcome::Loss => careless?,
                Outcome::Win
                    if mistake.is_none() && moves.len() >= earliest && careless.is_some() =>
                {
                    mistake = Some(moves.len());
                    careless?
                }
                Outcome::Win => self.solver.solve(&position, 1).winning_moves.pop()?,
                _ => return None,
            };
            position = position.after(&played);
            moves.push((played, position.clone()));
        }
        if !GAME_PLIES.contains(&moves.len()) {
            return None;
        }
        Some(FlawedGame { moves, mistake: mistake? })
    }

    fn tree(&mut self, start: &Position, outcome: Outcome) -> Option<Task> {
        if !self.has_small_tree(start)? {
            return None;
        }
        let options = TreeOptions {
            depth: Some(MOST_TREE_PLIES),
            listing: Listing::Whole,
            ..TreeOptions::default()
        };
        let tree = self.solver.tree(start, &options);
        let leaves = tree.nodes.iter().filter(|node| node.over);
        let leaf_heaps: Vec<usize> = leaves.map(|node| node.position.heaps.len()).collect();
        let is_decided = tree.nodes.iter().all(|node| node.winner().is_some());
        let fits_a_page = leaf_heaps.iter().sum::<usize>() <= MOST_LEAF_HEAPS;
        // Some choice must matter, and not only the one that ends the game at once.
        let is_mistake = |edge: &Edge| edge.mark == Some(Mark::Mistake);
        let root = &tree.nodes[0];
        let is_short = root.margin.is_none() && root.value.plies <= Some(1);
        let is_trivial = !tree.edges.iter().any(is_mistake) || is_short;
        if self.is_strict && is_trivial {
            return None;
        }
        if tree.is_cut() || !is_decided || leaf_heaps.len() < 2 || !fits_a_page {
            return None;
        }
        let question = say!(self.words, "worksheet-ask-tree", start = self.opening(start));
        let reason = say!(self.words, "worksheet-why-tree");
        let answer = self.winner(start, outcome);
        Some(Task { question, answer, reason, detail: Detail::Tree(Box::new(tree)) })
    }

    /// Whether the tree has a size in [`TREE_NODES`]. It counts by the rules alone, since solving a
    /// large tree only to reject it is slow.
    fn has_small_tree(&self, start: &Position) -> Option<bool> {
        let rules = self.solver.rules();
        let budget = self.solver.budget();
        let mut open = vec![start.clone()];
        let mut count = 1;
        while let Some(position) = open.pop()
            && count <= *TREE_NODES.end()
        {
            let moves = rules.listed_moves(&position, *TREE_NODES.end(), Listing::Whole, budget);
            let moves = moves.ok()?.all()?;
            count += moves.len();
            open.extend(moves.iter().map(|played| position.after(played)));
        }
        Some(TREE_NODES.contains(&count))
    }
}
