//! Points: `score k`, `and keep them`, `most points wins`, and `mine` in an end condition.

use std::ops::Range;

use super::Parser;
use crate::rules::syntax::{
    Arithmetic, Expr, Family, Goal, Item, MoveKind, MoveRule, Op, Replacement, Scope, Var, Written,
};
use crate::{Error, example, phrase};

pub(super) const GOALS: [(&str, Goal); 2] =
    [("most_wins", Goal::Most), ("fewest_wins", Goal::Fewest)];

/// What the players compare at the end, by the word that the text has for it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tally {
    /// Points, or a sum.
    #[default]
    Points,
    /// Coins or cards, which may also be whole heaps.
    Coins,
    /// Any other pieces.
    Stones,
}

/// What has been read about points, but can be settled only once all the clauses are known. Each
/// span is that of the first such words.
#[derive(Default)]
pub(super) struct Scores {
    /// Who wins on points, if the text has said.
    goal: Option<(Goal, Range<usize>)>,
    /// What those words compare.
    tally: Tally,
    /// The clause being read is an ending, so it may speak of the players' points.
    pub is_in_ending: bool,
    /// `mine` or `theirs`.
    own_points: Option<Range<usize>>,
    /// An ending that is about the heaps in a game with no scores, but does not say so.
    vague_points: Option<Range<usize>>,
}

/// The stones that a move of the clause takes away, if it is of a kind that takes any.
fn stones_taken(rule: &MoveRule) -> Option<Expr> {
    match &rule.kind {
        MoveKind::Short(Op::Take, _)
        | MoveKind::Several(_)
        | MoveKind::Moore(_)
        | MoveKind::Octal(_) => Some(Expr::local(1)),
        MoveKind::Short(Op::Divide, _) => {
            let left = Expr::local(0).with(Arithmetic::Over, Expr::local(1));
            Some(Expr::local(0).with(Arithmetic::Minus, left))
        }
        MoveKind::Replace(replacement @ Replacement { results, .. }) => {
            let heaps = (1..replacement.arity()).map(|name| (Arithmetic::Plus, Expr::local(name)));
            let parts = results.iter().filter(|&part| *part != Expr::number(0));
            let terms: Vec<_> =
                heaps.chain(parts.map(|part| (Arithmetic::Minus, part.clone()))).collect();
            let taken =
                terms.into_iter().fold(Expr::local(0), |sum, (op, term)| sum.with(op, term));
            Some(collected(&taken, rule.names().len()).unwrap_or(taken))
        }
        MoveKind::Short(Op::Add | Op::Multiply, _) | MoveKind::Pass => None,
    }
}

/// `2*k` for `a+b-(a-k)-(b-k)`. `None` unless `expr` is linear in the clause's `count` names.
fn collected(expr: &Expr, count: usize) -> Option<Expr> {
    let at_zero = |var| if matches!(var, Var::Local(_)) { Expr::number(0) } else { Expr::Var(var) };
    let constant = expr.substituted(&at_zero).constant()?;
    let mut sum = None;
    for name in 0..count {
        let factor = expr.slope(&|var| var == Var::Local(name))?;
        let term = match factor.to_i64()? {
            0 => continue,
            1 => Expr::local(name),
            2.. => Expr::Number(factor).with(Arithmetic::Times, Expr::local(name)),
            ..0 => return None,
        };
        sum = Some(
            sum.into_iter().fold(term, |term, earlier: Expr| earlier.with(Arithmetic::Plus, term)),
        );
    }
    match sum {
        None => Some(Expr::Number(constant)),
        Some(sum) => constant.is_zero().then_some(sum),
    }
}

impl Parser<'_> {
    pub(super) fn starts_score(&self) -> bool {
        self.any_at(0, ["score", "keep"])
    }

    /// Reads the points of the move whose clauses are `rules`, if they follow. Their names may differ,
    /// so the words are read once for each.
    pub(super) fn score(&mut self, rules: &mut [MoveRule]) -> Result<(), Error> {
        let first = self.next;
        if !self.starts_score() {
            return Ok(());
        }
        for rule in rules {
            self.next = first;
            rule.score = Some(if self.eat_term("keep") {
                stones_taken(rule).ok_or_else(|| self.nothing_to_keep(self.span_from(first)))?
            } else {
                self.eat_term("score");
                if rule.kind == MoveKind::Pass {
                    self.declare_whole();
                } else {
                    self.declare(rule.names(), rule.heap_names());
                }
                self.points_of_a_move()?
            });
        }
        if self.term_at(0, "if").is_some() && self.past_comma() == 0 {
            let error = Error::new(phrase!("error-score-last")).at(self.span());
            return Err(error.hint(example("take 1,2 if n > 2 score k")));
        }
        Ok(())
    }

    /// Reads the expression after `score`. It is one whole number, so `3 or 5`, `1-3` and `1/2` are slips.
    fn points_of_a_move(&mut self) -> Result<Expr, Error> {
        let first = self.next;
        let score =
            self.expression().map_err(|error| error.or_hint(example("take 1,2 score k")))?;
        let is_slip = match &score {
            Expr::Or(choices) => choices.iter().any(|choice| !choice.has_variables()),
            Expr::Chain(left, rest) if !self.text_from(first).starts_with('(') => matches!(
                (&**left, &rest[..]),
                (Expr::Number(_), [(Arithmetic::Minus | Arithmetic::Over, Expr::Number(_))])
            ),
            _ => false,
        };
        if is_slip {
            let cause = phrase!("error-score-one-number", found = self.text_from(first));
            return Err(self
                .error_from(first, cause)
                .hint(example("take 1 score 3; take 2 score 5")));
        }
        self.eat_term("points");
        // `(1-3)` must not print as the slip.
        let is_arithmetic = matches!(score, Expr::Chain(..)) && !score.has_variables();
        Ok(score.constant().filter(|_| is_arithmetic).map_or(score, Expr::Number))
    }

    fn nothing_to_keep(&self, span: Range<usize>) -> Error {
        let cause = phrase!(
            "error-nothing-to-keep",
            found = self.text[span.clone()].trim_start_matches([',', ' '])
        );
        Error::new(cause).at(span).hint(example("add 1,2 score k"))
    }

    /// Gives the points of the last move to the earlier ones of its list, from the clause at `first_rule`.
    /// That is what `take 1 or halve, and keep them` means. A formula could be meant for the last alone.
    pub(super) fn share_score(
        &mut self,
        first_rule: usize,
        last_rule: usize,
        first: usize,
    ) -> Result<(), Error> {
        let moves = &self.syntax.moves;
        let is_unscored = |rule: &MoveRule| rule.score.is_none();
        if is_unscored(&moves[last_rule])
            || last_rule == first_rule
            || !moves[first_rule..last_rule].iter().all(is_unscored)
        {
            return Ok(());
        }
        if !self.has_since(first, &["keep"]) {
            return Err(self.which_move(first));
        }
        self.keep_stones(first_rule);
        Ok(())
    }

    /// Makes each clause from `first_rule` on score the stones that it takes, unless it has a score.
    fn keep_stones(&mut self, first_rule: usize) {
        for rule in &mut self.syntax.moves[first_rule..] {
            rule.score = rule.score.take().or_else(|| stones_taken(rule));
        }
        self.syntax.written = self.syntax.moves.iter().cloned().map(Written::Rule).collect();
    }

    /// The clauses of "take the coin at either end": each heap is a coin, and its size is what it is worth.
    pub(super) fn coins(&mut self, scope: Scope, first: usize) -> Result<Vec<MoveRule>, Error> {
        let kind = MoveKind::Short(Op::Take, vec![Item::Family(Family::All)]);
        let coin = MoveRule { score: Some(Expr::local(1)), ..MoveRule::bare(kind, scope) };
        self.declare(coin.names(), 1);
        self.remarks.has_valued_coins = true;
        self.at_either_end(coin, first)
    }

    /// Reads `most points wins` or `fewest points wins`, if it stands here.
    pub(super) fn goal(&mut self, scope: Scope, first: usize) -> Result<bool, Error> {
        let Some(goal) = self.eat_lookup(GOALS) else { return Ok(false) };
        let is_contradicted = self.scores.goal.as_ref().is_some_and(|(other, _)| *other != goal);
        if scope != Scope::ALWAYS || is_contradicted {
            return Err(self.error_from(first, phrase!("error-one-goal")));
        }
        self.scores.goal = Some((goal, self.span_from(first)));
        if self.has_since(first, &["valued_pieces"]) {
            self.scores.tally = Tally::Coins;
        } else if self.has_since(first, &["piece"]) && !self.has_since(first, &["points", "tally"])
        {
            self.scores.tally = Tally::Stones;
        }
        Ok(true)
    }

    /// Reads `mine` or `theirs`, if it stands here.
    pub(super) fn own_points(&mut self) -> Result<Option<Expr>, Error> {
        let first = self.next;
        let Some(var) = self.eat_lookup([("mine", Var::Mine), ("theirs", Var::Theirs)]) else {
            return Ok(None);
        };
        if !self.scores.is_in_ending {
            let cause = phrase!("error-points-in-ending", found = self.text_from(first));
            return Err(self.error_from(first, cause).hint(example("win if mine >= 10")));
        }
        let span = self.span_from(first);
        self.scores.own_points.get_or_insert(span);
        Ok(Some(Expr::Var(var)))
    }

    /// Notes if the ending that was read since the token at index `first` could be about a player's
    /// points as well as the heaps, as `win if score >= 5`, `first to 5 wins` and `win if even` could.
    pub(super) fn note_vague_points(&mut self, condition: &Expr, first: usize) {
        let names_heaps = self
            .has_since(first, &["total", "heap", "pile", "left", "none_left", "last_stone"])
            || self
                .text_from(first)
                .split(|c: char| !c.is_alphabetic())
                .any(|word| word.eq_ignore_ascii_case("n"));
        let implies_heaps =
            !names_heaps && condition.uses(&|var| matches!(var, Var::Total | Var::Only));
        let says_points =
            self.has_since(first, &["vague_points"]) && !self.has_since(first, &["mine", "theirs"]);
        if implies_heaps || says_points {
            let span = self.span_from(first);
            self.scores.vague_points.get_or_insert(span);
        }
    }

    /// Refuses words for the winner, at `span`, that may count something other than the points.
    fn check_tally(&self, tally: Tally, span: &Range<usize>) -> Result<(), Error> {
        let moves = &self.syntax.moves;
        let found = &self.text[span.clone()];
        let takes_part_of_an_end = |rule: &MoveRule| {
            let amounts = matches!(&rule.kind, MoveKind::Short(Op::Take, set) if set[..] != [Item::Family(Family::All)]);
            rule.scope.is_at_an_end() && amounts
        };
        // In `take 1 or 2 coins from either end; highest sum wins`, a heap is likely to be one coin.
        if tally == Tally::Points
            && !self.syntax.is_scored()
            && moves.iter().any(takes_part_of_an_end)
        {
            let error = Error::new(phrase!("error-coins-or-stones", found = found));
            return Err(error.at(span.clone()).hint(phrase!("hint-coins-or-stones")));
        }
        let scores_otherwise =
            |rule: &MoveRule| rule.score.is_some() && rule.score != stones_taken(rule);
        if tally == Tally::Coins && self.remarks.has_valued_coins
            || tally != Tally::Points && moves.iter().any(scores_otherwise)
        {
            let error = Error::new(phrase!("error-pieces-or-points", found = found));
            return Err(error.at(span.clone()).hint(example("most points wins")));
        }
        Ok(())
    }

    /// Completes and checks all that is about points, once the clauses have been read. `has_last_move`
    /// says that the text has a rule for the player who moves last.
    pub(super) fn settle_scores(&mut self, has_last_move: bool) -> Result<(), Error> {
        let Scores { goal, tally, own_points, vague_points, .. } = std::mem::take(&mut self.scores);
        if let Some((_, span)) = &goal {
            if has_last_move {
                return Err(Error::new(phrase!("error-one-goal")).at(span.clone()));
            }
            self.check_tally(tally, span)?;
            // In `take 2 or 3; most stones wins` the players keep what they take.
            if !self.syntax.is_scored() {
                self.keep_stones(0);
            }
            if !self.syntax.is_scored() {
                return Err(self.nothing_to_keep(span.clone()));
            }
        }
        if !self.syntax.is_scored() {
            let Some(span) = own_points else { return Ok(()) };
            let cause = phrase!("error-no-scores", found = &self.text[span.clone()]);
            return Err(Error::new(cause).at(span).hint(example("take 1,2 score k")));
        }
        if let Some(span) = vague_points {
            let cause = phrase!("error-whose-points", found = &self.text[span.clone()]);
            return Err(Error::new(cause).at(span).hint(phrase!("hint-mine")));
        }
        if !has_last_move {
            self.syntax.goal = Some(goal.map_or(Goal::Most, |(goal, _)| goal));
        }
        Ok(())
    }
}
