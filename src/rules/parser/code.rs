//! Octal and hexadecimal codes.

use super::{Parser, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::OctalCode;
use crate::{Error, phrase};

/// The digits of a code such as `0.77`, `.137` or `0,77`, place 0 first.
fn code_digits(text: &str) -> Option<Vec<u8>> {
    let (whole, places) = text.split_once(['.', ','])?;
    // Place 0 takes no stones, so it can only split a heap: in two for a 4, or in three for an 8.
    let radix = match (whole, text.contains(',')) {
        ("" | "0", _) | ("4" | "8", false) => 16,
        // With a comma, `4,8` is far more likely a list of amounts.
        ("4", true) => 8,
        _ => return None,
    };
    let whole = if whole.is_empty() { "0" } else { whole };
    whole.chars().chain(places.chars()).map(|digit| Some(digit.to_digit(radix)? as u8)).collect()
}

impl Parser<'_> {
    /// Reads a code, which may have a decimal comma in place of its point.
    pub(super) fn octal(&mut self) -> Result<OctalCode, Error> {
        let first = self.next;
        let has_comma = matches!(
            [self.peek(), self.peek_at(1), self.peek_at(2)],
            [Token::Number(_), Token::Mark(','), Token::Number(_)]
        );
        self.next += if has_comma { 3 } else { 1 };
        let found = self.text_from(first);

        // More numbers after `4,5` show it to be a list, and no code with a decimal comma.
        let is_list = has_comma
            && matches!([self.peek(), self.peek_at(1)], [Token::Mark(','), Token::Number(_)]);
        let digits = if is_list { None } else { code_digits(found) };
        let Some(digits) = digits else {
            let (cause, hint) = if found.contains('.') || found.starts_with('0') {
                (phrase!("error-octal", found = found), phrase!("hint-octal"))
            } else {
                (phrase!("error-bare-amounts"), phrase!("hint-clauses"))
            };
            return Err(self.error_from(first, cause).hint(hint));
        };
        if has_comma && found.starts_with('4') {
            let take = Reading::words(self.span_from(first), format!("take {found}"));
            let cause = phrase!("doubt-octal-comma", found = found);
            self.doubt(first, cause, vec![take, Reading::AsRead]);
        }
        Ok(OctalCode::new(digits))
    }
}
