//! Turns phrases into text, using the Fluent message files in `locales/`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Front;
use crate::phrase::Arg;
use crate::{Int, Phrase, Pieces, Player, Rules, join, phrase};

/// A language for sentences and pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Polish.
    Polish,
    /// Russian.
    Russian,
}

/// The contents of all the message files of the language with this code.
macro_rules! message_files {
    ($code:literal) => {
        message_files!($code: "advice", "answers", "argument", "batch", "errors", "files", "grundy", "lesson", "moves", "pattern", "picture", "play", "points", "formats", "handout", "exam", "worksheet", "server", "web", "presets", "proof", "quotient", "rules")
    };
    ($code:literal: $($topic:literal),*) => {
        &[$(include_str!(concat!("../../locales/", $code, "/", $topic, ".ftl"))),*]
    };
}

impl Language {
    pub(crate) const ALL: [Language; 3] = [Language::English, Language::Polish, Language::Russian];

    /// The ISO 639-1 code, which also names the language's folder in `locales/`.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Polish => "pl",
            Language::Russian => "ru",
        }
    }

    /// The language of a code such as `pl`, or of a locale such as `pl_PL.UTF-8`.
    pub(crate) fn from_code(text: &str) -> Option<Language> {
        let code = text.split(['_', '-', '.', '@']).next()?;
        Language::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub(super) fn sources(self) -> &'static [&'static str] {
        match self {
            Language::English => message_files!("en"),
            Language::Polish => message_files!("pl"),
            Language::Russian => message_files!("ru"),
        }
    }

    /// The parsed messages. Each pair of a language and a front end is parsed once, on first use.
    fn bundle(self, front: Front) -> &'static FluentBundle<FluentResource> {
        type Bundles = [OnceLock<FluentBundle<FluentResource>>; Front::COUNT];
        static BUNDLES: [Bundles; Language::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        BUNDLES[self as usize][front as usize].get_or_init(|| {
            let locales = self.code().parse().into_iter().collect();
            let mut bundle = FluentBundle::new_concurrent(locales);
            // By default Fluent puts invisible direction marks around every argument.
            bundle.set_use_isolating(false);
            front.add_functions(&mut bundle);
            for &source in self.sources() {
                // The tests prove that the files parse, and that no message comes twice.
                let resource =
                    FluentResource::try_new(source.into()).unwrap_or_else(|(rest, _)| rest);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }
}

/// A language, the names of the two players and of the pieces, and a title for pictures and
/// handouts.
///
/// Messages use a name only as a subject in the present tense, or as a label, so that they stay
/// grammatical whatever its gender and declension.
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub(crate) language: Language,
    players: Option<[String; 2]>,
    pieces: Option<Pieces>,
    /// The game is about a number, so the words speak of no heap and no pieces.
    is_about_a_number: bool,
    /// Each heap is one coin, whose value is its size.
    pub(super) is_about_a_row: bool,
    title: Option<String>,
    pub(crate) front: Front,
}

/// The text of a message with its arguments, as in `say!(words, "stones", n = 5)`.
macro_rules! say {
    ($words:expr, $($phrase:tt)*) => {
        $words.say(&$crate::phrase::phrase!($($phrase)*))
    };
}
pub(crate) use say;

impl Words {
    /// Speaks `language`, of "Player 1" and "Player 2".
    pub fn new(language: Language) -> Words {
        Words { language, ..Words::default() }
    }

    /// Names the players. Control characters in a name become spaces.
    #[must_use]
    pub fn with_players(mut self, first: &str, second: &str) -> Words {
        self.players = Some([first, second].map(on_one_line));
        self
    }

    /// Speaks of `pieces`, whatever the rules' text calls them.
    #[must_use]
    pub fn with_pieces(mut self, pieces: Pieces) -> Words {
        self.pieces = Some(pieces);
        self
    }

    /// Puts `title` over a picture, a lesson or a worksheet. Control characters become spaces.
    #[must_use]
    pub fn with_title(mut self, title: &str) -> Words {
        self.title = Some(on_one_line(title));
        self
    }

    /// A copy for talking about `rules`. Unless the user has chosen a name for the pieces, they get
    /// the one that the text of the rules uses.
    pub(crate) fn about(&self, rules: &Rules) -> Words {
        let pieces = self.pieces.or(rules.pieces());
        Words { pieces, is_about_a_row: rules.is_row_of_coins(), ..self.clone() }
    }

    /// As [`Self::about`], for starts with so many heaps. A lone heap that only grows by adding, or
    /// whose moves are arithmetic, is a number, unless somebody has named its pieces.
    pub(crate) fn about_heaps(&self, rules: &Rules, heap_count: usize) -> Words {
        let words = self.about(rules);
        let is_about_a_number =
            heap_count == 1 && words.pieces.is_none() && rules.is_arithmetical();
        Words { is_about_a_number, ..words }
    }

    pub(crate) fn is_about_a_number(&self) -> bool {
        self.is_about_a_number
    }

    /// All the text that the user supplied, which is the names and the title, joined together. A
    /// format checks that its fonts can print this.
    pub(crate) fn chosen_text(&self) -> String {
        self.players.iter().flatten().chain(&self.title).map(String::as_str).collect()
    }

    pub(crate) fn pieces(&self) -> Pieces {
        self.pieces.unwrap_or_default()
    }

    /// The title that was chosen, if one was.
    pub(crate) fn title(&self) -> Option<String> {
        self.title.clone()
    }

    pub(crate) fn has_players(&self) -> bool {
        self.players.is_some()
    }

    /// The player's name, or else "Player 1" or "Player 2".
    pub(crate) fn player(&self, player: Player) -> String {
        match &self.players {
            Some(names) => names[player as usize].clone(),
            None => say!(self, "player", n = player as usize + 1),
        }
    }

    /// The phrase as text. The tests check that every message exists, but a release build falls
    /// back on the message's id.
    pub(crate) fn say(&self, phrase: &Phrase) -> String {
        let mut args = FluentArgs::new();
        args.set("pieces", self.pieces().word());
        args.set("about", if self.is_about_a_number { "number" } else { "heaps" });
        for (name, arg) in &phrase.args {
            match arg {
                Arg::Text(text) => args.set(*name, text.as_str()),
                Arg::Phrase(inner) => args.set(*name, self.say(inner)),
                Arg::OneOf(choices) => args.set(*name, self.one_of(choices)),
                Arg::Number(number) => {
                    args.set(*name, number.to_string());
                    args.set(format!("{name}-count"), plural_stand_in(number));
                }
            }
        }
        let bundle = self.language.bundle(self.front);
        let Some(pattern) = bundle.get_message(phrase.id).and_then(|message| message.value())
        else {
            debug_assert!(false, "message {} is missing", phrase.id);
            return phrase.id.to_owned();
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors);
        debug_assert!(errors.is_empty(), "message {}: {errors:?}", phrase.id);
        text.into_owned()
    }

    /// The phrase with a full stop, unless it ends in an ellipsis.
    pub(crate) fn sentence(&self, phrase: &Phrase) -> String {
        format!("{}.", self.say(phrase)).replace("….", "…")
    }

    /// The sentences as one paragraph.
    pub(crate) fn paragraph(&self, sentences: impl IntoIterator<Item = Phrase>) -> String {
        join(sentences.into_iter().map(|sentence| self.say(&sentence)), " ").replace("….", "…")
    }

    /// The browser page's own messages, by their ids. They have no variables.
    pub(crate) fn page_labels(&self) -> BTreeMap<&'static str, String> {
        let lines = self.language.sources().iter().flat_map(|source| source.lines());
        let ids = lines
            .filter(|line| line.starts_with("web-"))
            .filter_map(|line| line.split([' ', '=']).next());
        ids.map(|id| (id, self.say(&Phrase { id, args: Vec::new() }))).collect()
    }

    /// The items as a list with "and": "a, b and c".
    pub(crate) fn all_of(&self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.list(items, |rest, last| phrase!("list-and", rest = rest, last = last))
    }

    /// The items as a list with "or": "a, b or c".
    pub(crate) fn one_of(&self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.list(items, |rest, last| phrase!("list-or", rest = rest, last = last))
    }

    /// The items with commas between them, except that `join_last` attaches the last one.
    fn list(
        &self,
        items: impl IntoIterator<Item = impl ToString>,
        join_last: fn(String, String) -> Phrase,
    ) -> String {
        let mut texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let Some(last) = texts.pop() else { return String::new() };
        if texts.is_empty() { last } else { self.say(&join_last(texts.join(", "), last)) }
    }
}

/// Replaces line breaks, and the other characters that XML forbids, with spaces.
fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A small number that takes the same plural form as `number`.
///
/// Fluent holds numbers as floats, which would lose the last digits of a large heap. In all our
/// languages, the form of a large number depends only on its last two digits.
fn plural_stand_in(number: &Int) -> u64 {
    let number = number.abs();
    let small = if number < 1000 { number } else { number % 100 + 1000 };
    small.to_u64().unwrap_or(0)
}
