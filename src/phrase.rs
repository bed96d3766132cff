//! A sentence as data: a message's id and its arguments. `explain::Words` renders it in a language.

use std::fmt::Display;

use crate::Int;

/// A message id from `locales/`, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub id: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

/// The value of one of a message's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    Text(String),
    /// A message reads the digits as `$name`, and chooses a plural by `$name-count`.
    Number(Int),
    Phrase(Phrase),
    /// A list that is rendered as "a, b or c".
    OneOf(Vec<String>),
}

/// Builds a [`Phrase`] from an id and named arguments: `phrase!("stones", n = 5)`.
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::phrase::Phrase {
            id: $id,
            args: vec![$((stringify!($name), $crate::phrase::Arg::from($value))),*],
        }
    };
}
pub(crate) use phrase;

macro_rules! arg_from {
    ($($source:ty => |$value:ident| $arg:expr),* $(,)?) => {$(
        impl From<$source> for Arg {
            fn from($value: $source) -> Arg {
                $arg
            }
        }
    )*};
}

arg_from! {
    String => |text| Arg::Text(text),
    &String => |text| Arg::Text(text.clone()),
    &str => |text| Arg::Text(text.to_owned()),
    Int => |number| Arg::Number(number),
    &Int => |number| Arg::Number(number.clone()),
    usize => |number| Arg::Number(number.into()),
    u64 => |number| Arg::Number(number.into()),
    u32 => |number| Arg::Number(number.into()),
    Phrase => |phrase| Arg::Phrase(phrase),
}

/// The hint that shows a good text.
pub(crate) fn example(text: impl Into<String>) -> Phrase {
    phrase!("hint-example", text = text.into())
}

/// The hint that offers what was probably meant.
pub(crate) fn did_you_mean(text: impl Into<String>) -> Phrase {
    phrase!("hint-did-you-mean", text = text.into())
}

/// The items' texts with `separator` between them.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}
