//! Reads a user's text, and refuses it if it has two readings. The error gives the plain spelling
//! of each.
//!
//! A place with two readings is called a doubt. The parser notes the doubts that show in the words.
//! The files here find those that show only in the whole game, most of all a clause that never has
//! an effect: nobody writes one on purpose. Printed rules raise no doubt, so every game has a
//! spelling that is accepted.

mod endings;
mod moves;
mod sample;

use std::ops::Range;

use super::Rules;
use super::parser::{self, Doubt, Reading, Remarks};
use super::passes::Extent;
use super::position::heaps_text;
use super::syntax::{Comparison, Expr, Item, MoveKind, MoveRule, Name, Replacement, Syntax, Var};
use crate::phrase::Arg;
use crate::{Error, Int, Phrase, phrase};

/// A reading may raise further doubts. At most this many are resolved in turn to spell it out.
const MAX_DOUBTS: usize = 12;
/// A longer text is not repeated in a hint, once for each reading.
const LONGEST_OFFERED: usize = 16 << 10;

type Lets = [(Name, Expr)];

/// Turns names and their values into the named numbers that the parser takes.
pub(super) fn to_lets<'a>(
    numbers: impl IntoIterator<Item = (&'a str, impl Into<Int>)>,
) -> Result<Vec<(Name, Expr)>, Error> {
    let mut lets = Vec::new();
    for (name, number) in numbers {
        let number: Int = number.into();
        // No expression holds a negative number, as it would not print as one operand.
        let size = Expr::Number(number.abs());
        let value = if number.is_negative() { Expr::Negate(Box::new(size)) } else { size };
        lets.push((parser::let_name(name, &lets)?, value));
    }
    Ok(lets)
}

impl Rules {
    /// Reads a rule text, such as `take 1,2; last loses`.
    ///
    /// # Errors
    /// The text is not in the rule language, or has two readings. The error points at the place and
    /// offers a fix.
    pub fn parse(text: &str) -> Result<Rules, Error> {
        Rules::parse_named(text, Vec::new())
    }

    /// As [`Self::parse`], with these numbers for names in the text.
    ///
    /// ```
    /// let rules = laststone::Rules::parse_with("take 1..m", [("m", 3)])?;
    /// assert_eq!(rules.to_string(), "take 1..3");
    /// # Ok::<(), laststone::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::parse`]; or a name is no word, is reserved, or comes twice.
    pub fn parse_with<'a>(
        text: &str,
        numbers: impl IntoIterator<Item = (&'a str, impl Into<Int>)>,
    ) -> Result<Rules, Error> {
        Rules::parse_named(text, to_lets(numbers)?)
    }

    /// For a stored text, which may have two readings: one that has its literal meaning, and that
    /// every question accepts. It is the same text where that will do.
    ///
    /// ```
    /// assert_eq!(laststone::Rules::restate("take 1-n/2")?, "take (1-n/2)");
    /// assert_eq!(laststone::Rules::restate("Take 1 or 2")?, "Take 1 or 2");
    /// # Ok::<(), laststone::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not in the rule language.
    pub fn restate(text: &str) -> Result<String, Error> {
        Rules::restate_with(text, Vec::new())
    }

    pub(super) fn restate_with(text: &str, lets: Vec<(Name, Expr)>) -> Result<String, Error> {
        let typed = Examined::of(text, &lets)?;
        if typed.doubt.is_none() && typed.rules.passes().is_empty() {
            return Ok(text.to_owned());
        }
        let rules = Rules::literal_with(text, lets)?;
        let mut syntax = rules.syntax().clone();
        syntax.allows_passes |= !rules.passes().is_empty();
        Ok(syntax.text_with(rules.pieces()))
    }

    /// Reads another text, in which this game's named numbers keep their values.
    pub(crate) fn parse_beside(&self, text: &str) -> Result<Rules, Error> {
        Rules::parse_named(text, self.lets().to_vec())
    }

    pub(super) fn parse_named(text: &str, lets: Vec<(Name, Expr)>) -> Result<Rules, Error> {
        let examined =
            Examined::of(text, &lets).map_err(|error| with_nearest(error, text, &lets))?;
        let Some(doubt) = &examined.doubt else { return Ok(examined.rules) };
        Err(refusal(doubt, text, |reading, choose| examined.spelling(reading, choose)))
    }

    /// Reads a text by the letter, whatever else it may mean. This is for stored texts, and for
    /// those that the program puts together from parts of a game.
    pub(crate) fn literal(text: &str) -> Result<Rules, Error> {
        Rules::literal_with(text, Vec::new())
    }

    pub(super) fn literal_with(text: &str, lets: Vec<(Name, Expr)>) -> Result<Rules, Error> {
        let typed = Examined::of(text, &lets)?;
        if typed.doubt.is_none() {
            return Ok(typed.rules);
        }
        let pieces = typed.rules.pieces();
        let mut last = typed;
        for _ in 0..MAX_DOUBTS {
            if last.doubt.is_none() {
                break;
            }
            let text = last.literal().to_string();
            // Numbers print in full, so the printed rules may be too long to read.
            let Ok(next) = Examined::of(&text, &[]) else { break };
            last = next;
        }
        let warnings = last.rules.text_warnings().to_vec();
        let remarks = Remarks { warnings, pieces, ..Remarks::default() };
        Ok(Rules::new(last.rules.syntax().clone(), &remarks, lets))
    }

    /// Refuses starts from which play may reach a pass, unless the rules say `allow passes`.
    pub(crate) fn admit_passes(&self, starts: Extent) -> Result<(), Error> {
        let Some(pass) = self.unintended_pass(starts) else { return Ok(()) };
        let spellings = vec![pass.barred.to_string(), pass.allowed.to_string()];
        Err(offering(Error::new(pass.cause), spellings).in_field("rules"))
    }

    /// Refuses the start of a batch's row as [`Self::admit`] and [`Self::admit_passes`] do.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn admit_row(&self, start: &crate::Position) -> Result<(), Error> {
        let heaps = start.heaps();
        self.admit(heaps.len())?;
        self.admit_coins(&start.context, || heaps.contains(&Int::ZERO))?;
        if self.passes().is_empty() {
            return Ok(());
        }
        self.admit_passes(Extent::of(heaps.iter().map(|heap| (heap, heap))))
    }

    fn unintended_pass(&self, starts: Extent) -> Option<UnintendedPass> {
        let (index, heaps) = self.passes().met(self.native(), starts)?;
        let syntax = self.syntax();
        let heaps: Vec<Int> = heaps.iter().map(|&heap| Int::small(heap)).collect();
        let found = syntax.moves[index].to_string();
        let cause = phrase!("doubt-pass", found = found, heaps = heaps_text(&heaps));
        let allowed = Syntax { allows_passes: true, ..syntax.clone() };
        Some(UnintendedPass { clause: index, cause, barred: self.passes().barred(syntax), allowed })
    }
}

/// A pass that play may reach in rules that do not say `allow passes`, and the two ways to mend
/// them.
struct UnintendedPass {
    /// The index of the move clause that passes.
    clause: usize,
    cause: Phrase,
    /// The rules with guards that rule the passes out.
    barred: Syntax,
    /// The rules with `allow passes`.
    allowed: Syntax,
}

/// Picks a reading of each further doubt in a text.
type Choose = fn(&[Reading]) -> Option<&Reading>;

/// A text, its literal reading, and the first doubt about that.
struct Examined {
    text: String,
    rules: Rules,
    doubt: Option<Doubt>,
    /// The same game in a form that does not raise the doubt, where printing it is not enough.
    settled: Option<Syntax>,
}

impl Examined {
    fn of(text: &str, lets: &Lets) -> Result<Examined, Error> {
        let (syntax, remarks) = parser::typed_rules(text, lets)?;
        Ok(Examined::new(text, lets, syntax, remarks))
    }

    /// Compiles what the parser has read, and tries each kind of doubt in turn.
    fn new(text: &str, lets: &Lets, syntax: Syntax, mut remarks: Remarks) -> Examined {
        let doubt = remarks.doubt.take();
        let compiled = |syntax| Rules::new(syntax, &remarks, lets.to_vec());
        let mut rules = compiled(syntax);
        let found = |rules, doubt, settled| Examined { text: text.into(), rules, doubt, settled };
        if doubt.is_some() {
            return found(rules, doubt, None);
        }
        if let Some(doubt) = moves::doubt(text, &rules, &remarks) {
            let spelt_out = rules.syntax().with_moves(rules.syntax().moves.clone());
            if !(remarks.uses_lets && moves::may_come_from_a_value(&doubt, rules.syntax())) {
                return found(rules, Some(doubt), Some(spelt_out));
            }
            rules = compiled(spelt_out);
        }
        let doubt = moves::idle_no_repeat(text, rules.syntax(), &remarks);
        if let Some(doubt) = doubt.or_else(|| endings::doubt(text, &rules, &remarks)) {
            return found(rules, Some(doubt), None);
        }
        if let Some((doubt, without)) = endings::idle_last_loses(text, &rules, &remarks) {
            return found(rules, Some(doubt), Some(without));
        }
        if let Some(pass) = rules.unintended_pass(Extent::ONE_LARGE_HEAP) {
            let UnintendedPass { clause, cause, barred, allowed } = pass;
            let span = remarks.moves[clause].span.clone();
            let readings = vec![Reading::Rules(barred), Reading::Rules(allowed.clone())];
            let doubt = Doubt { cause, span, readings };
            return found(rules, Some(doubt), Some(allowed));
        }
        found(rules, None, None)
    }

    /// The literal reading, in a form that prints without this doubt.
    fn literal(&self) -> &Syntax {
        self.settled.as_ref().unwrap_or(self.rules.syntax())
    }

    /// Writes one `reading` of this text out as a new text, and examines that.
    fn reread(&self, reading: &Reading) -> Option<Examined> {
        let syntax = self.rules.syntax();
        let with_moves = |at: Range<usize>, rules: Vec<MoveRule>| {
            let mut moves = syntax.moves.clone();
            moves.splice(at, rules);
            syntax.with_moves(moves).to_string()
        };
        let printed = match reading {
            Reading::Words(edits) => {
                return Examined::of(&edited(&self.text, edits), self.rules.lets()).ok();
            }
            Reading::AsRead => self.literal().to_string(),
            Reading::Moves(at, rules) => with_moves(at.clone(), rules.clone()),
            Reading::Scaled(at, heap) => {
                with_moves(*at..at + 1, vec![scaled(&syntax.moves[*at], heap)?])
            }
            Reading::Rules(syntax) => syntax.to_string(),
        };
        Examined::of(&printed, &[]).ok()
    }

    /// The plain spelling of a `reading`: a text that has been read back without any doubt.
    fn spelling(&self, reading: &Reading, choose: Choose) -> Option<String> {
        let mut examined = self.reread(reading)?;
        for _ in 0..MAX_DOUBTS {
            let Some(doubt) = &examined.doubt else { return Some(examined.rules.to_string()) };
            examined = examined.reread(choose(&doubt.readings)?)?;
        }
        None
    }
}

/// The `move` that turns a heap into `result`, in place of a clause with one factor.
fn scaled(rule: &MoveRule, result: &Expr) -> Option<MoveRule> {
    let MoveKind::Short(_, set) = &rule.kind else { return None };
    if !matches!(set[..], [Item::One(_)]) || rule.uses(&|var| var == Var::Local(1)) {
        return None;
    }
    let results = vec![result.clone()];
    let kind =
        MoveKind::Replace(Replacement { names: vec!["n".into()], results, loops: Vec::new() });
    let mut rule = MoveRule { kind, ..rule.clone() };
    rule.require([result.clone().is(Comparison::Unequal, Expr::local(0))]);
    Some(rule)
}

/// Applies edits whose spans rise and do not overlap. The last goes first, so that the spans hold.
fn edited(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut text = text.to_owned();
    for (span, words) in edits.iter().rev() {
        text.replace_range(span.clone(), words);
    }
    text
}

/// The error for a `doubt` about `text`, with each reading as `spell` gives it.
fn refusal(doubt: &Doubt, text: &str, spell: impl Fn(&Reading, Choose) -> Option<String>) -> Error {
    let error = Error::new(doubt.cause.clone()).at(doubt.span.clone()).within(text);
    if text.len() > LONGEST_OFFERED {
        return error;
    }
    let mut spellings = Vec::new();
    for reading in &doubt.readings {
        // A user who means the literal reading in one place is taken to mean it in the others too.
        let choose: Choose = match reading {
            Reading::AsRead => <[Reading]>::last,
            _ => <[Reading]>::first,
        };
        if let Some(spelling) = spell(reading, choose)
            && !spellings.contains(&spelling)
        {
            spellings.push(spelling);
        }
    }
    offering(error, spellings)
}

/// Adds a hint that lists the `spellings`, if there are any.
fn offering(error: Error, spellings: Vec<String>) -> Error {
    if spellings.is_empty() {
        return error;
    }
    let choices = spellings.iter().map(|text| format!("`{text}`")).collect();
    error.hint(phrase!("hint-readings", choices = Arg::OneOf(choices)))
}

/// `error`, with the nearest rule as its fix if there is one, and if that has one reading.
fn with_nearest(error: Error, text: &str, lets: &Lets) -> Error {
    let Some((syntax, remarks)) = parser::nearest(&error, text, lets) else { return error };
    let nearest = Examined::new(text, lets, syntax, remarks);
    if nearest.doubt.is_some() {
        return error;
    }
    error.hint(phrase!("hint-nearest", text = nearest.rules.to_string()))
}

/// Reads a user's condition on heaps with the given `names`, and returns it with its warnings.
pub(crate) fn condition(
    text: &str,
    names: &[String],
    lets: &Lets,
) -> Result<(Expr, Vec<Phrase>), Error> {
    let (expr, remarks) = parser::condition(text, names, lets)?;
    let Some(doubt) = &remarks.doubt else { return Ok((expr, remarks.warnings)) };
    let reread = |text: &str, literal: &Expr, reading: &Reading| match reading {
        Reading::Words(edits) => edited(text, edits),
        _ => literal.text(names),
    };
    Err(refusal(doubt, text, |reading, choose| {
        let mut text = reread(text, &expr, reading);
        for _ in 0..MAX_DOUBTS {
            let (expr, remarks) = parser::condition(&text, names, lets).ok()?;
            let Some(doubt) = remarks.doubt else { return Some(expr.text(names)) };
            text = reread(&text, &expr, choose(&doubt.readings)?);
        }
        None
    }))
}
