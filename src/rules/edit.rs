//! Reads and changes the two things that a form has simple fields for: a game's amounts and whether
//! the last move loses.
//!
//! A field is offered only if it describes that part of the rules completely. Changing it leaves
//! the rest of the rules as they are.

use super::pieces::Pieces;
use super::syntax::{MoveKind, MoveRule, Op, Scope, Syntax, Written};
use crate::{Error, Rules, example, phrase};

const VERB: &str = "take ";

impl Syntax {
    /// The only move clause, if that is a `take` with no prefix or condition.
    fn plain_take(&self) -> Option<&MoveRule> {
        let [rule] = self.moves.as_slice() else { return None };
        match rule {
            MoveRule {
                kind: MoveKind::Short(Op::Take, _),
                guard: None,
                score: None,
                scope: Scope::ALWAYS,
            } => Some(rule),
            _ => None,
        }
    }

    /// The rules as text, with the word for the `pieces` after the first set of amounts, as in
    /// `take 1,2 sticks`. The word is left out if the text would then not read back the same.
    pub(super) fn text_with(&self, pieces: Option<Pieces>) -> String {
        let text = self.to_string();
        let has_amounts = |rule: &&MoveRule| matches!(rule.kind, MoveKind::Short(..));
        let Some((pieces, rule)) = pieces.zip(self.moves.iter().find(has_amounts)) else {
            return text;
        };
        let amounts = MoveRule::bare(rule.kind.clone(), rule.scope).to_string();
        let named = text.replacen(&amounts, &format!("{amounts} {}", pieces.word()), 1);
        let reads_back = Rules::parse(&named).is_ok_and(|rules| rules.syntax() == self);
        if reads_back { named } else { text }
    }
}

impl Rules {
    /// The text after `take`, if the only move clause is a `take` with no prefix or condition.
    pub(crate) fn plain_amounts(&self) -> Option<String> {
        let rule = self.syntax().plain_take()?;
        Some(rule.to_string().strip_prefix(VERB)?.to_owned())
    }

    /// Whether the last move loses, if nothing else ends the game.
    pub(crate) fn plain_misere(&self) -> Option<bool> {
        (self.syntax().ends.is_empty() && !self.is_scored()).then_some(self.syntax().misere)
    }

    /// Whether both rules have the same clauses, even if one calls some of them by a game's name.
    pub(crate) fn is_same_game(&self, other: &Rules) -> bool {
        let unnamed = |rules: &Rules| Syntax { written: Vec::new(), ..rules.syntax().clone() };
        unnamed(self) == unnamed(other)
    }

    /// The text of these rules with other `amounts`, as typed after `take`, or another ending.
    pub(crate) fn edited(
        &self,
        amounts: Option<&str>,
        misere: Option<bool>,
    ) -> Result<String, Error> {
        let mut syntax = self.syntax().clone();
        if let Some(amounts) = amounts {
            if syntax.plain_take().is_none() {
                return Err(not_plain("amounts"));
            }
            let rule = take_clause(amounts).map_err(|error| error.in_field("amounts"))?;
            syntax.written = vec![Written::Rule(rule.clone())];
            syntax.moves = vec![rule];
        }
        if let Some(misere) = misere {
            if self.plain_misere().is_none() {
                return Err(not_plain("ending"));
            }
            syntax.misere = misere;
        }
        Ok(syntax.text_with(self.pieces()))
    }
}

fn not_plain(field: &'static str) -> Error {
    Error::new(phrase!("error-not-plain")).in_field(field)
}

/// Reads `take AMOUNTS`. The span of an error is within `amounts`, as that is all the user typed.
fn take_clause(amounts: &str) -> Result<MoveRule, Error> {
    let refusal = || Error::new(phrase!("error-only-amounts")).hint(example("1,2,3"));
    // The hint of an earlier error shows a whole clause, which the user may paste into the field.
    let verb = if amounts.trim_start().starts_with(VERB) { "" } else { VERB };
    let rules = Rules::parse(&format!("{verb}{amounts}")).map_err(|error| match error.span() {
        Some(span) if span.start >= verb.len() && !amounts.trim().is_empty() => {
            error.at(span.start - verb.len()..span.end - verb.len()).within(amounts)
        }
        _ => refusal(),
    })?;
    let rule = rules.syntax().plain_take().ok_or_else(refusal)?;
    // The text must not bring in other rules, as `1,2; last loses` would.
    if !rules.is_same_game(&Rules::parse(&rule.to_string())?) {
        return Err(refusal());
    }
    Ok(rule.clone())
}
