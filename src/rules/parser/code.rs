//! Octal and hexadecimal codes.

use super::{Parser, Reading};
use crate::rules::lexer::Token;
use crate::rules::syntax::OctalCode;
use crate::{Error, phrase};

impl Parser<'_> {
    pub(super) fn octal(&mut self) -> Result<OctalCode, Error> {
        let first = self.next;
        let has_comma = matches!(
            [self.peek(), self.peek_at(1), self.peek_at(2)],
            [Token::Number(_), Token::Mark(','), Token::Number(_)]
        );
        self.next += if has_comma { 3 } else { 1 };
        let found = self.text_from(first);
        let digits = found.split_once(['.', ',']).and_then(|(whole, places)| {
            // With a comma, `4,8` is far more likely a list of amounts.
            let (radix, leads) = if has_comma && whole != "0" { (8, "4") } else { (16, "048") };
            let whole = Some(if whole.is_empty() { "0" } else { whole });
            let whole = whole.filter(|whole| whole.len() == 1 && leads.contains(whole))?;
            let digits = whole.chars().chain(places.chars());
            digits.map(|digit| Some(digit.to_digit(radix)? as u8)).collect::<Option<Vec<u8>>>()
        });
        // More numbers after `4,5` show it to be a list, and no code with a decimal comma.
        let is_list = has_comma
            && matches!([self.peek(), self.peek_at(1)], [Token::Mark(','), Token::Number(_)]);
        let Some(code) = digits.filter(|_| !is_list).map(OctalCode::new) else {
            let (cause, hint) = if found.contains('.') || found.starts_with('0') {
                (phrase!("error-octal", found = found), phrase!("hint-octal"))
            } else {
                (phrase!("error-bare-amounts"), phrase!("hint-clauses"))
            };
            return Err(self.error_from(first, cause).hint(hint));
        };
        if has_comma && found.starts_with('4') {
            let take = Reading::words(self.span_from(first), format!("take {found}"));
            self.doubt(
                first,
                phrase!("doubt-octal-comma", found = found),
                vec![take, Reading::AsRead],
            );
        }
        Ok(code)
    }
}
