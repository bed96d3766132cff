//! Moves whose wording has a second reading. `doubtful_exprs.rs` has the same for expressions.

use std::ops::Range;

use super::Parser;
use super::doubt::{Doubt, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::{
    Arithmetic, Comparison, Expr, Family, Item, MoveKind, MoveRule, Onces, Op, Player, Replacement,
    Scope, Var,
};
use crate::{Int, join, phrase};

/// The loop variables for the parts of a split heap. The last part needs none, as it is the rest.
const PART_NAMES: [&str; 8] = ["i", "j", "p", "q", "r", "s", "t", "u"];

/// A list of amounts that is followed or led by the word "once".
pub(super) struct OnceList {
    /// The indexes of its rules among the moves. There are two if each player has the list.
    moves: Range<usize>,
    span: Range<usize>,
    /// The text says "once each".
    says_each: bool,
}

/// A move that was just read.
pub(super) struct ParsedMove {
    /// The index of the move's first token.
    pub first: usize,
    /// The index of its first rule in the syntax's moves.
    pub rule: usize,
    pub guard: Option<TrailingGuard>,
}

/// The condition that follows a move.
pub(super) struct TrailingGuard {
    pub condition: Expr,
    /// The index of its "if".
    pub first: usize,
}

/// The clause that splits a heap into `parts` heaps, none empty.
fn split_into(parts: usize) -> Option<MoveKind> {
    if parts < 2 {
        return None;
    }
    let chosen = PART_NAMES.get(..parts - 1)?;
    let loops = (0..chosen.len()).map(|at| {
        let before = join(chosen[..at].iter().map(|name| format!("-{name}")), "");
        format!(" for {} in 1..n{before}-1", chosen[at])
    });
    let text = format!("move n -> {},n-{}{}", chosen.join(","), chosen.join("-"), join(loops, ""));
    Some(super::rules(&text).ok()?.moves.pop()?.kind)
}

/// Whether the clause divides, or takes a share, only where nothing is left over.
fn is_exact_division(rule: &MoveRule) -> bool {
    let divisor = match &rule.kind {
        MoveKind::Short(Op::Divide, set) if let [Item::One(divisor)] = set.as_slice() => divisor,
        MoveKind::Short(Op::Take, set)
            if let [Item::One(share)] = set.as_slice()
                && let Some((_, Arithmetic::Over, divisor)) = share.as_operation() =>
        {
            divisor
        }
        _ => return false,
    };
    let remainder = Expr::local(0).with(Arithmetic::Modulo, divisor.clone());
    rule.guard == Some(remainder.is(Comparison::Equal, Expr::number(0)))
}

/// The amounts of a short clause, if they are constants and few enough for each to have a `once:`.
fn few_amounts(rule: &MoveRule) -> Option<Vec<Int>> {
    let MoveKind::Short(_, set) = &rule.kind else { return None };
    let mut amounts = Vec::new();
    for item in set {
        let (mut amount, last) = item.constant_ends()?;
        while amount <= last {
            if amounts.len() == Onces::BITS as usize {
                return None;
            }
            amounts.push(amount.clone());
            amount = amount + 1;
        }
    }
    Some(amounts)
}

fn has_several_amounts(rule: &MoveRule) -> bool {
    matches!(&rule.kind, MoveKind::Short(_, set) if !matches!(set.as_slice(), [Item::One(_)]))
}

impl Parser<'_> {
    /// Looks for a second reading in one move.
    pub(super) fn doubt_move(&mut self, parsed: &ParsedMove) {
        if self.remarks.doubt.is_some() {
            return;
        }
        if std::mem::take(&mut self.has_loose_except) {
            self.doubt_except(parsed);
        }
        self.doubt_division(parsed);
        self.doubt_both(parsed);
    }

    /// `take all except 1`, and `take any except 1 if n == 2`
    fn doubt_except(&mut self, parsed: &ParsedMove) {
        let rule = &self.syntax.moves[parsed.rule];
        let MoveKind::Short(op, set) = &rule.kind else { return };
        let [Item::Except(kept, barred)] = set.as_slice() else { return };
        let with_set = |set| MoveRule { kind: MoveKind::Short(*op, set), ..rule.clone() };
        let instead = |rules| Reading::Moves(parsed.rule..parsed.rule + 1, rules);
        let found = self.text_from(parsed.first);

        let mut readings = Vec::new();
        let cause = if kept == &[Item::Family(Family::All)] {
            let leaving = |item: &Item| match item {
                Item::One(left) => {
                    Some(Item::One(Expr::local(0).with(Arithmetic::Minus, left.clone())))
                }
                _ => None,
            };
            if let Some(set) = barred.iter().map(leaving).collect() {
                readings.push(instead(vec![with_set(set)]));
            }
            let any = Item::Except(vec![Item::Family(Family::Any)], barred.clone());
            readings.push(instead(vec![with_set(vec![any])]));
            phrase!("doubt-all-except", found = found)
        } else if let Some(TrailingGuard { condition: guard, .. }) = &parsed.guard
            && !guard.uses(&|var| var == Var::Local(1))
        {
            if rule.scope.once.is_none() && rule.guard.as_ref() == Some(guard) {
                let elsewhere = MoveRule { guard: Some(guard.negated()), ..with_set(kept.clone()) };
                readings.push(instead(vec![rule.clone(), elsewhere]));
            }
            readings.push(Reading::AsRead);
            phrase!("doubt-except-if", found = found)
        } else {
            return;
        };
        self.doubt(parsed.first, cause, readings);
    }

    /// In Russian, `разделить кучу на три` is both "divide by three" and "split into three".
    fn doubt_division(&mut self, parsed: &ParsedMove) {
        let divides = matches!(self.syntax.moves[parsed.rule].kind, MoveKind::Short(Op::Divide, _));
        if !divides
            || !self.has_since(parsed.first, &["divide_or_split"])
            || self.has_since(parsed.first, &["down"])
        {
            return;
        }
        let rule = &self.syntax.moves[parsed.rule];
        let MoveKind::Short(Op::Divide, set) = &rule.kind else { return };
        let split = |item: &Item| {
            let Item::One(Expr::Number(parts)) = item else { return None };
            let kind = split_into(parts.to_usize()?)?;
            Some(MoveRule { guard: rule.guard.clone(), ..MoveRule::bare(kind, rule.scope) })
        };
        if set.len() > PART_NAMES.len() || is_exact_division(rule) {
            return;
        }
        let splits: Option<Vec<MoveRule>> = set.iter().map(split).collect();
        let Some(splits) = splits else { return };
        let split = Reading::Moves(parsed.rule..parsed.rule + 1, splits);
        let cause = phrase!("doubt-divide", found = self.text_from(parsed.first));
        self.doubt(parsed.first, cause, vec![split, Reading::AsRead]);
    }

    /// `take 1 or 2 from both` may take one amount twice, or two amounts. After
    /// `take 1 or 2 from one heap`, `the same from both` may be one of those amounts, or any.
    fn doubt_both(&mut self, parsed: &ParsedMove) {
        let is_on_both = |rule: &MoveRule| rule.arity() == 2 && rule.sets().len() == 1;
        let Some(at) = self.syntax.moves[parsed.rule..].iter().position(is_on_both) else { return };
        let at = parsed.rule + at;
        if !self.has_since(parsed.first, &["both"]) {
            return;
        }
        let says_same = self.has_since(parsed.first, &["same"]);
        let mut other = self.syntax.moves[at].clone();
        let MoveKind::Replace(Replacement { names, results, loops }) = &mut other.kind else {
            return;
        };
        let any = [Item::Family(Family::Any)];
        let found = self.text_from(parsed.first);
        let cause = if says_same {
            match &self.syntax.moves[parsed.rule].kind {
                MoveKind::Short(_, set) if *set != any => loops[0].clone_from(set),
                _ => return,
            }
            phrase!("doubt-same", found = found)
        } else {
            if matches!(loops[0].as_slice(), [Item::One(_)]) {
                return;
            }
            // The word `any` stops at the heap that is named first.
            let second = if loops[0] == any {
                vec![Item::Range(Expr::number(1), Expr::local(1))]
            } else {
                loops[0].clone()
            };
            loops.push(second);
            names.push("j".into());
            let renamed = |var| if var == Var::Local(2) { Expr::local(3) } else { Expr::Var(var) };
            results[1] = results[1].substituted(&renamed);
            phrase!("doubt-both", found = found)
        };
        let readings = vec![Reading::Moves(at..at + 1, vec![other]), Reading::AsRead];
        self.doubt(parsed.first, cause, readings);
    }

    /// In `add 1 or take 1 if odd` the condition may be about each move of the `row`, or the last.
    /// The moves before the last have no condition.
    pub(super) fn doubt_shared_guard(&mut self, row: &[ParsedMove]) {
        let [earlier @ .., last] = row else { return };
        let Some(earliest) = earlier.first() else { return };
        let Some(TrailingGuard { condition: guard, first: guard_start }) = &last.guard else {
            return;
        };
        let rules = &self.syntax.moves[earliest.rule..];
        let could_share = |rule: &MoveRule| {
            rule.arity() == 1 && rule.names()[0] == "n" && !matches!(rule.kind, MoveKind::Octal(_))
        };
        // In `take 1 or halve if even`, the condition is what halving needs.
        if !rules.iter().all(could_share)
            || guard.uses(&|var| matches!(var, Var::Local(1..)))
            || is_exact_division(&self.syntax.moves[last.rule])
        {
            return;
        }
        let mut shared = rules.to_vec();
        for rule in &mut shared[..last.rule - earliest.rule] {
            rule.require([guard.clone()]);
        }
        let readings =
            vec![Reading::Moves(earliest.rule..self.syntax.moves.len(), shared), Reading::AsRead];
        let cause = phrase!("doubt-whose-condition", found = self.text_from(*guard_start));
        self.doubt(earliest.first, cause, readings);
    }

    /// Keeps a move with several amounts and the word "once" for [`Self::doubt_once_lists`]. It
    /// began at the token with index `first`, and gave the moves from index `rule` on.
    pub(super) fn note_once_list(&mut self, first: usize, rule: usize, is_in_words: bool) {
        if !has_several_amounts(&self.syntax.moves[rule]) {
            return;
        }
        let says_each = self.has_since(first, &["once_each"]);
        if says_each || is_in_words {
            let moves = rule..self.syntax.moves.len();
            self.once_lists.push(OnceList { moves, span: self.span_from(first), says_each });
        }
    }

    /// `take 1,2,3 once each` may allow each amount once. So may a plain "once", in a game that has
    /// no other kind of move.
    pub(super) fn doubt_once_lists(&mut self) {
        let moves = &self.syntax.moves;
        let has_only_onces = moves.iter().all(|rule| rule.scope.once.is_some());
        let Some(list) = self.once_lists.iter().find(|list| list.says_each || has_only_onces)
        else {
            return;
        };
        let rule = &moves[list.moves.start];
        let mut readings = Vec::new();
        if let MoveKind::Short(op, _) = rule.kind
            && let Some(amounts) = few_amounts(rule)
        {
            let alone = |side: Option<Player>| {
                amounts.iter().map(move |amount| MoveRule {
                    kind: MoveKind::Short(op, vec![Item::One(Expr::Number(amount.clone()))]),
                    guard: rule.guard.clone(),
                    score: rule.score.clone(),
                    scope: Scope { side, ..rule.scope },
                })
            };
            if list.moves.len() == 1 {
                readings.push(alone(rule.scope.side).collect());
            } else {
                readings.push(alone(None).collect());
                let for_each_player = alone(Some(Player::First)).chain(alone(Some(Player::Second)));
                readings.push(for_each_player.collect());
            }
        }
        let readings = readings.into_iter().map(|rules| Reading::Moves(list.moves.clone(), rules));
        let readings = readings.chain([Reading::AsRead]).collect();
        let cause = phrase!("doubt-once", found = &self.text[list.span.clone()]);
        self.remarks.doubt.get_or_insert(Doubt { cause, span: list.span.clone(), readings });
    }

    /// Looks for a second reading in a range that was written without dots, from the token with
    /// index `first`. Returns whether there is one.
    pub(super) fn doubt_range(&mut self, range: &Item, op: Option<Op>, first: usize) -> bool {
        let Item::Range(low, high) = range else { return false };
        let has_dots = self.tokens[first..self.next].iter().any(|at| at.token == Token::Dots);
        if has_dots {
            return false;
        }
        let span = self.span_from(first);
        let found = self.text_from(first);
        let low_text = low.text(&self.locals);
        let high_text = high.text(&self.locals);
        // A named number may well make a range empty, or make it start at 0.
        let is_typed = !self.has_let_since(first);
        let (cause, readings) = match (op, high) {
            (Some(Op::Add), Expr::Var(Var::Largest | Var::Smallest)) => {
                let on_that_heap = Reading::words(span, format!("{low_text} if n == {high_text}"));
                (phrase!("doubt-to-heap", found = found), vec![on_that_heap, Reading::AsRead])
            }
            _ if is_typed && range.constant_ends().is_some_and(|(low, high)| low > high) => {
                let rising = Reading::words(span, format!("{high_text}..{low_text}"));
                (phrase!("doubt-empty-range", found = found), vec![rising])
            }
            (Some(Op::Take | Op::Add), _) if is_typed && *low == Expr::number(0) => {
                // "Take 0 to 3" may be meant to allow a pass.
                let from_one = (span, format!("1..{high_text}"));
                let pass = (self.text.len()..self.text.len(), "\npass".to_owned());
                let with_pass = Reading::Words(vec![from_one.clone(), pass]);
                let without_pass = Reading::Words(vec![from_one]);
                (phrase!("doubt-zero", found = found), vec![with_pass, without_pass])
            }
            _ => return false,
        };
        self.doubt(first, cause, readings);
        true
    }
}
