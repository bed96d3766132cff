//! Cuts a typed list of heaps into its items and the brackets around them.
//!
//! Spaces, commas and brackets separate the items, but they also stand inside expressions: `(3, 4)`
//! is two items, while `(3^5 - 1)/2` and `max(3, 4)` are one each. So is `[3, 4]*2`.

use super::number::DASHES;
use super::repeat::repeat_length;
use crate::rules::lexer::is_blank;
use crate::rules::syntax::Function;

/// The spaces that group thousands between digits. They do not separate two heaps.
pub(crate) const NARROW_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
/// No expression is nested deeper. The limit keeps the search for a closing bracket linear.
const MAX_DEPTH: usize = 64;

/// An item of a list, or a bracket that groups items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListToken<'a> {
    Item(&'a str),
    Open,
    Close,
}

/// The numbers, expressions or ranges in a text, or the words that stand in their place.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    list_tokens(text).filter_map(|token| match token {
        ListToken::Item(item) => Some(item),
        ListToken::Open | ListToken::Close => None,
    })
}

pub(super) fn list_tokens(mut text: &str) -> impl Iterator<Item = ListToken<'_>> + Clone {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
        let first = text.chars().next()?;
        let (token, length) = match repeat_length(text).unwrap_or_else(|| item_length(text)) {
            0 if "([{".contains(first) => (ListToken::Open, 1),
            0 => (ListToken::Close, 1),
            length => (ListToken::Item(text[..length].trim_end_matches(is_blank)), length),
        };
        text = &text[length..];
        Some(token)
    })
}

fn is_operator(c: char) -> bool {
    matches!(c, '+' | '-' | '*' | '/' | '%' | '^')
        || (!c.is_ascii() && ("×·÷".contains(c) || DASHES.contains(&c)))
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || (is_blank(c) && !NARROW_SPACES.contains(&c))
}

/// The bytes in the item that begins `text`. It is 0 at a bracket of the list.
pub(super) fn item_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(next) = text[length..].chars().next() {
        let (item, rest) = text.split_at(length);
        let more = match next {
            '0'..='9' => Some(rest.bytes().take_while(u8::is_ascii_digit).count()),
            '(' => expression_in_brackets(item, rest),
            ' ' => spaced_operator(item, rest),
            ')' | '[' | ']' | '{' | '}' => None,
            _ if is_separator(next) => None,
            _ => Some(next.len_utf8()),
        };
        let Some(more) = more else { break };
        length += more;
    }
    length
}

/// The length of the spaces and operator that begin `rest`, if they join `item` to what follows.
/// `3 +4` is kept whole too, so that it is refused rather than taken for a sum or for two heaps.
fn spaced_operator(item: &str, rest: &str) -> Option<usize> {
    let operator = rest.trim_start_matches(' ');
    let after = operator.trim_start_matches(is_operator);
    let operand = after.trim_start_matches(' ');
    let has_operator = after.len() < operator.len();
    let is_spaced = operand.len() < after.len() && !operand.is_empty();
    let is_loose_plus = operator.starts_with('+') && !item.starts_with('+');
    let joins = has_operator && (is_spaced || is_loose_plus);
    joins.then_some(rest.len() - operand.len())
}

/// The length of the brackets that begin `rest`, if they belong to an expression and not to the
/// list. `item` is the part of that expression before them.
fn expression_in_brackets(item: &str, rest: &str) -> Option<usize> {
    let mut depth = 0;
    let end = rest.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
        depth == 0 || depth > MAX_DEPTH
    })?;
    if depth != 0 {
        return None;
    }
    let inside = &rest[1..end];
    let after = &rest[end + 1..];

    let continues_item = item.trim_end().ends_with(|c| is_operator(c) || c == '.')
        || (!item.is_empty()
            && Function::ALL.iter().any(|function| item.ends_with(function.word())));
    // `2(3+4)` is kept whole too, so that it is refused rather than taken for two heaps.
    let may_be_product = item.ends_with(|c: char| c.is_ascii_digit() || c == ')')
        || after.starts_with(|c: char| c.is_ascii_digit() || c == '(');
    let is_operand = after.starts_with(is_operator)
        || after.starts_with("..")
        || spaced_operator("", after).is_some();
    let is_expression = continues_item
        || (may_be_product && !inside.contains(is_separator))
        || is_operand
        || needs_its_brackets(inside);
    is_expression.then_some(end + 1)
}

/// Whether the text is like `9-5`, `9 - 5` or `1/2`, which is arithmetic only within brackets.
fn needs_its_brackets(inside: &str) -> bool {
    if !inside.contains(|c| c == '/' || is_operator(c) && DASHES.contains(&c)) {
        return false;
    }
    let words = || inside.split(' ').filter(|word| !word.is_empty());
    let operators = words().filter(|word| word.chars().all(is_operator)).count();
    !inside.contains(|c| c != ' ' && is_separator(c))
        && !inside.contains("..")
        && words().count() == 2 * operators + 1
}
