//! The two things about a game that a form has simple fields for: its amounts and its ending.
//! A field is offered only where it tells the whole truth, and a change to it keeps all else.

use super::pieces::Pieces;
use super::syntax::{Item, MoveKind, MoveRule, Op, Scope, Syntax, Written};
use crate::{Error, Rules, example, phrase};

const VERB: &str = "take ";

impl Syntax {
    /// The clause and its amounts, if the only move is a `take` with no prefix or condition.
    fn plain_take(&self) -> Option<(&MoveRule, &[Item])> {
        let [rule @ MoveRule { kind, guard: None, scope: Scope::ALWAYS }] = &self.moves[..] else {
            return None;
        };
        if let MoveKind::Short(Op::Take, amounts) = kind { Some((rule, amounts)) } else { None }
    }

    /// The rules as text. The `pieces` are no part of the syntax, so their name is put back after the
    /// first amounts, if there are any.
    pub(super) fn text_with(&self, pieces: Option<Pieces>) -> String {
        let text = self.to_string();
        let has_amounts = |rule: &&MoveRule| matches!(rule.kind, MoveKind::Short(..));
        let Some((pieces, rule)) = pieces.zip(self.moves.iter().find(has_amounts)) else {
            return text;
        };
        let amounts = MoveRule { guard: None, ..rule.clone() }.to_string();
        let named = text.replacen(&amounts, &format!("{amounts} {}", pieces.word()), 1);
        let reads_back = Rules::parse(&named).is_ok_and(|rules| rules.syntax() == self);
        if reads_back { named } else { text }
    }
}

impl Rules {
    /// What a move may take, if that says all there is to say about moves.
    pub(crate) fn plain_amounts(&self) -> Option<String> {
        let (rule, _) = self.syntax().plain_take()?;
        Some(rule.to_string().strip_prefix(VERB)?.to_owned())
    }

    /// Whether the last move loses, if nothing else ends the game.
    pub(crate) fn plain_misere(&self) -> Option<bool> {
        self.syntax().ends.is_empty().then_some(self.syntax().misere)
    }

    /// Whether the two have the same clauses, even if one calls some of them by a name.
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
            syntax.plain_take().ok_or_else(|| not_plain("amounts"))?;
            let rule = take_clause(amounts).map_err(|error| error.in_field("amounts"))?;
            syntax.written = vec![Written::Rule(rule.clone())];
            syntax.moves = vec![rule];
        }
        if let Some(misere) = misere {
            self.plain_misere().ok_or_else(|| not_plain("ending"))?;
            syntax.misere = misere;
        }
        Ok(syntax.text_with(self.pieces()))
    }
}

fn not_plain(field: &'static str) -> Error {
    Error::new(phrase!("error-not-plain")).in_field(field)
}

/// The clause that takes `amounts`. An error points into those.
fn take_clause(amounts: &str) -> Result<MoveRule, Error> {
    let refusal = || Error::new(phrase!("error-only-amounts")).hint(example("1,2,3"));
    // A refusal offers whole clauses, which may be typed back.
    let verb = if amounts.trim_start().starts_with(VERB) { "" } else { VERB };
    let rules = Rules::parse(&format!("{verb}{amounts}")).map_err(|error| match error.span() {
        Some(span) if span.start >= verb.len() && !amounts.trim().is_empty() => {
            error.at(span.start - verb.len()..span.end - verb.len()).within(amounts)
        }
        _ => refusal(),
    })?;
    let (rule, _) = rules.syntax().plain_take().ok_or_else(refusal)?;
    let is_alone = rules.is_same_game(&Rules::parse(&rule.to_string())?);
    is_alone.then(|| rule.clone()).ok_or_else(refusal)
}
