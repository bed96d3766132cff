//! One start → one exercise of a given kind, where that makes a true and sensible one.

use super::{Detail, Exercise, Kind};
use crate::rules::{HeapRange, Listing};
use crate::solve::pattern::LiveRule;
use crate::solve::reason::Reason;
use crate::solve::tree::{Edge, Mark};
use crate::solve::{Effort, Wanted};
use crate::{Move, Outcome, Player, Position, Solver, TreeOptions, Words, join, say};

/// How many winning moves the key lists, and how many its grid does.
const MOST_MOVES: usize = 6;
const MOST_BRIEF: usize = 3;
const LONGEST_BRIEF_NAME: usize = 10;
const GAME_PLIES: std::ops::RangeInclusive<usize> = 3..=7;
/// How many moves a player in a sample game chooses from.
const MOST_CHOICES: usize = 30;
const TREE_NODES: std::ops::RangeInclusive<usize> = 5..=16;
/// More would have to be shrunk to fit across a page.
const MOST_LEAF_HEAPS: usize = 20;
const MOST_TREE_PLIES: usize = 4;
/// With no rule to argue by, a pupil can justify a game of at most this many moves.
const LONGEST_JUSTIFIED: u64 = 6;

pub(super) struct Setter<'a> {
    pub solver: &'a mut Solver,
    pub ranges: &'a [HeapRange],
    pub words: &'a Words,
    pub rng: crate::dice::Dice,
    /// Some start is drawn, so no question may take a winner for granted.
    pub has_draws: bool,
    /// The game's rule, if it is simple.
    pub rule: Option<LiveRule>,
    /// Only what is worth asking is set: nothing that takes no thought, or too long to justify.
    pub is_strict: bool,
}

/// The question, the answer in full and in brief, the reason, and what else an exercise holds.
type Task = (String, [String; 2], String, Detail);

/// The player's name, or their number where a name is too long for the key's grid.
pub(super) fn brief_name(words: &Words, player: Player) -> String {
    let is_short = |player| words.player(player).chars().count() <= LONGEST_BRIEF_NAME;
    if is_short(player) && is_short(player.other()) {
        words.player(player)
    } else {
        Words::new(words.language).player(player)
    }
}

impl Setter<'_> {
    pub fn set(&mut self, kind: Kind, start: &Position, outcome: Outcome) -> Option<Exercise> {
        self.solver.budget().check().ok()?;
        // A small tree is its own justification.
        if kind != Kind::Tree && !self.can_be_justified(start) {
            return None;
        }
        let (question, [answer, brief], reason, detail) = match (kind, outcome) {
            (Kind::WhoWins, _) => self.who_wins(start, outcome)?,
            (Kind::WinningMove, Outcome::Win) => self.winning_move(start)?,
            (Kind::Mistake, Outcome::Win | Outcome::Loss) => self.mistake(start)?,
            (Kind::Tree, Outcome::Win | Outcome::Loss) => self.tree(start, outcome)?,
            // These ask about a run of starts, and stand under the first of them.
            (Kind::LosingStarts, Outcome::Loss) => return self.losing_starts(start),
            (Kind::SecondMove, Outcome::Win) => return self.second_move(start),
            _ => return None,
        };
        Some(Exercise {
            kind,
            start: start.clone(),
            outcome,
            question,
            answer,
            brief,
            reason,
            detail,
        })
    }

    /// Whether a rule or a theorem says who wins, or else best play is short.
    pub fn can_be_justified(&mut self, start: &Position) -> bool {
        if !self.is_strict || self.rule_for(start).is_some() {
            return true;
        }
        let value = self.solver.value(start, Effort::Full);
        value.outcome == Outcome::Draw
            || value.plies.is_some_and(|plies| plies <= LONGEST_JUSTIFIED)
            || matches!(self.solver.reason(start), Reason::Sum { .. } | Reason::Theorem(_))
    }

    /// Whether the winner has nothing to find: one move ends the game, or every move wins.
    fn is_trivial(&mut self, start: &Position) -> Option<bool> {
        let options = self.solver.options(start, MOST_CHOICES, Listing::Merged).ok()?.into_found();
        let all_win = options.iter().all(|(_, left)| left.outcome == Outcome::Loss);
        Some(
            all_win
                || self.solver.value(start, Effort::Aside).plies.is_some_and(|plies| plies <= 1),
        )
    }

    /// What the first few of `moves` leave, after an arrow.
    fn brief_moves(&self, position: &Position, moves: &[Move]) -> String {
        let left =
            moves.iter().take(MOST_BRIEF).map(|played| self.line(&[&position.after(played)]));
        format!(
            "→\u{a0}{}{}",
            self.words.one_of(left),
            if moves.len() > MOST_BRIEF { " …" } else { "" }
        )
    }

    fn opening(&self, start: &Position) -> String {
        let heaps = self.words.start(start);
        let mover = self.words.player(start.turn());
        say!(self.words, "worksheet-start", heaps = heaps, mover = mover)
    }

    /// In brief, a win from the start comes with its first move.
    fn winner(&mut self, start: &Position, outcome: Outcome) -> [String; 2] {
        let (winner, first) = match outcome {
            Outcome::Win => (start.turn(), self.solver.solve(start, 1).winning_moves.pop()),
            Outcome::Loss => (start.turn().other(), None),
            _ => return [say!(self.words, "worksheet-answer-draw"), say!(self.words, "tag-draw")],
        };
        let first = first.map(|first| self.brief_moves(start, &[first]));
        let brief = join([brief_name(self.words, winner)].into_iter().chain(first), " ");
        [say!(self.words, "worksheet-answer-winner", winner = self.words.player(winner)), brief]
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
        Some((question, self.winner(start, outcome), self.why(start, outcome)?, Detail::None))
    }

    /// The winning moves, and the sentence that lists them.
    fn winning_moves(&mut self, position: &Position) -> Option<(Vec<Move>, String)> {
        // A pupil may name any winning move, so the key has mirror images too.
        let wanted = Wanted {
            effort: Effort::Full,
            moves: Some(MOST_MOVES),
            listing: Listing::Whole,
            ..Wanted::OUTCOME
        };
        let words = self.words;
        let solution = self.solver.solve_for(position, wanted);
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
        let options = self.solver.options(start, MOST_CHOICES, Listing::Merged).ok()?.into_found();
        options.iter().find(|(_, value)| matches!(value.outcome, Outcome::Win | Outcome::Draw))?;
        if self.is_strict && self.is_trivial(start)? {
            return None;
        }
        let (moves, answer) = self.winning_moves(start)?;
        let brief = self.brief_moves(start, &moves);
        let question = say!(self.words, "worksheet-ask-move", start = self.opening(start));
        Some((
            question,
            [answer, brief],
            self.why_move_wins(start, &moves[0])?,
            Detail::Moves(self.solver.solve(start, MOST_MOVES).winning_moves),
        ))
    }

    /// A game in which whoever can win plays to win, except once.
    fn mistake(&mut self, start: &Position) -> Option<Task> {
        let earliest = self.rng.below(4) as usize;
        let (moves, mistake) =
            self.flawed_game(start, earliest).or_else(|| self.flawed_game(start, 0))?;
        let before = mistake.checked_sub(1).map_or(start, |last| &moves[last].1);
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
        let reason = say!(
            words,
            "worksheet-why-mistake",
            before = words.heaps(before.heaps()),
            mover = words.player(before.turn()),
            other = words.player(after.turn()),
            line = line
        );
        let reason =
            join(self.why_by_rule(&before.after(&wins[0])).into_iter().chain([reason]), " ");
        Some((question, [answer, brief], reason, Detail::Game { moves, mistake }))
    }

    fn flawed_game(
        &mut self,
        start: &Position,
        earliest: usize,
    ) -> Option<(Vec<(Move, Position)>, usize)> {
        let mut position = start.clone();
        let mut moves = Vec::new();
        let mut mistake = None;
        while moves.len() < *GAME_PLIES.end() && !self.is_over(&position)? {
            let mut options =
                self.solver.options(&position, MOST_CHOICES, Listing::Merged).ok()?.into_found();
            // In a lost position these are all the moves, and in a won one the mistakes.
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
        GAME_PLIES.contains(&moves.len()).then_some((moves, mistake?))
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
        let widths: Vec<usize> = leaves.map(|node| node.position.heaps.len()).collect();
        let is_decided = tree.nodes.iter().all(|node| node.winner().is_some());
        let fits_a_page = widths.iter().sum::<usize>() <= MOST_LEAF_HEAPS;
        // Some choice must matter, and not only the one that ends the game at once.
        let errs = |edge: &Edge| edge.mark == Some(Mark::Mistake);
        let is_trivial = !tree.edges.iter().any(errs) || tree.nodes[0].value.plies <= Some(1);
        if self.is_strict && is_trivial
            || tree.is_cut()
            || !is_decided
            || widths.len() < 2
            || !fits_a_page
        {
            return None;
        }
        let question = say!(self.words, "worksheet-ask-tree", start = self.opening(start));
        let reason = say!(self.words, "worksheet-why-tree");
        Some((question, self.winner(start, outcome), reason, Detail::Tree(Box::new(tree))))
    }

    /// Counts by the rules alone, since solving a large tree only to refuse it is slow.
    fn has_small_tree(&self, start: &Position) -> Option<bool> {
        let rules = self.solver.rules();
        let budget = self.solver.budget();
        let mut open = vec![start.clone()];
        let mut count = 1;
        while let Some(position) = open.pop().filter(|_| count <= *TREE_NODES.end()) {
            let moves = rules.listed_moves(&position, *TREE_NODES.end(), Listing::Whole, budget);
            let moves = moves.ok()?.all()?;
            count += moves.len();
            open.extend(moves.iter().map(|played| position.after(played)));
        }
        Some(TREE_NODES.contains(&count))
    }
}
