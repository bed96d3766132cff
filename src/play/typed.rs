//! A typed line → a command, or the move that it asks for. English is read in every language.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::error::closest;
use crate::rules::Op;
use crate::rules::vocabulary::folded;
use crate::{Int, Language, Phrase, Words, phrase, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Hint,
    Undo,
    Moves,
    Help,
    Quit,
}

/// A move as it was typed: perhaps incomplete, perhaps illegal. Heaps are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Short { op: Option<Op>, amount: Int, heap: Option<usize> },
    Split { amount: Int, heap: Option<usize>, parts: Vec<Int> },
    TakeBoth(Int),
    TakeMany(Vec<(Int, usize)>),
    Shift { amount: Int, from: usize, to: Option<usize> },
    Merge(Vec<usize>),
    Replace { heaps: Vec<usize>, parts: Vec<Int> },
    Pass,
    Leave(Vec<Int>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Nothing,
    Command(Command),
    /// With the number of the `once:` clause that it names, if any.
    Move(Wish, Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Command(Command),
    Op(Op),
    /// "double" or "triple"
    Times(i64),
    /// "second", which names a heap.
    Ordinal(usize),
    Empty,
    Split,
    Shift,
    Merge,
    Replace,
    Pass,
    Leave,
    Once,
    Both,
    Into,
    By,
    /// The next number is a heap's.
    Heap,
    Filler,
}

#[derive(Debug, PartialEq, Eq)]
enum Token {
    Word(Word),
    Number(Int),
}

/// Reads lines in one language and in English.
pub(crate) struct Reader {
    vocabulary: FxHashMap<String, Word>,
}

/// The length of the number that starts `text`, such as `1_000`, `1e18` or `2^64-1`.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut is_large_form = false;
    let continues = |&at: &usize| {
        let before_digit = bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        match bytes[at] {
            b'0'..=b'9' => true,
            b'_' | b'.' => before_digit,
            b'^' | b'e' => {
                is_large_form = true;
                before_digit
            }
            b'+' | b'-' => before_digit && is_large_form,
            _ => false,
        }
    };
    (0..bytes.len()).take_while(continues).count()
}

fn abridged(text: &str) -> String {
    text.chars().take(40).collect()
}

impl Reader {
    pub fn of(language: Language) -> &'static Reader {
        static READERS: [OnceLock<Reader>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        READERS[language as usize].get_or_init(|| Reader::new(language))
    }

    fn new(language: Language) -> Reader {
        let mut vocabulary = FxHashMap::default();
        for words in [language, Language::English].map(Words::new) {
            let spellings = [
                (Word::Command(Command::Hint), say!(words, "play-words-hint")),
                (Word::Command(Command::Undo), say!(words, "play-words-undo")),
                (Word::Command(Command::Moves), say!(words, "play-words-moves")),
                (Word::Command(Command::Help), say!(words, "play-words-help")),
                (Word::Command(Command::Quit), say!(words, "play-words-quit")),
                (Word::Op(Op::Take), say!(words, "play-words-take")),
                (Word::Op(Op::Add), say!(words, "play-words-add")),
                (Word::Op(Op::Multiply), say!(words, "play-words-multiply")),
                (Word::Op(Op::Divide), say!(words, "play-words-divide")),
                (Word::Times(2), say!(words, "play-words-double")),
                (Word::Times(3), say!(words, "play-words-triple")),
                (Word::Empty, say!(words, "play-words-empty")),
                (Word::Split, say!(words, "play-words-split")),
                (Word::Shift, say!(words, "play-words-shift")),
                (Word::Merge, say!(words, "play-words-merge")),
                (Word::Replace, say!(words, "play-words-replace")),
                (Word::Pass, say!(words, "play-words-pass")),
                (Word::Leave, say!(words, "play-words-leave")),
                (Word::Once, say!(words, "play-words-once")),
                (Word::Both, say!(words, "play-words-both")),
                (Word::Into, say!(words, "play-words-into")),
                (Word::By, say!(words, "play-words-by")),
                (Word::Heap, say!(words, "play-words-heap")),
                (Word::Filler, say!(words, "play-words-filler")),
            ];
            let ordinals = say!(words, "play-words-ordinals");
            let ordinals = (1..).zip(ordinals.split_whitespace());
            let ordinals = ordinals.map(|(n, forms)| (Word::Ordinal(n), forms.replace('/', " ")));
            for (word, list) in spellings.into_iter().chain(ordinals) {
                vocabulary.extend(list.split_whitespace().map(|text| (folded(text), word)));
            }
        }
        Reader { vocabulary }
    }

    fn word(&self, text: &str) -> Result<Word, Phrase> {
        self.vocabulary.get(text).copied().ok_or_else(|| {
            let mut known: Vec<&str> = self.vocabulary.keys().map(String::as_str).collect();
            known.sort_unstable();
            match closest(text, known) {
                Some(near) => phrase!("play-misspelt", found = abridged(text), near = near),
                None => phrase!("play-unknown-word", found = abridged(text)),
            }
        })
    }

    fn tokens(&self, line: &str) -> Result<Vec<Token>, Phrase> {
        let (line, mut tokens) = (folded(line), Vec::new());
        let mut rest = line.as_str();
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '0'..='9' => number_length(rest),
                _ if first.is_alphabetic() => {
                    rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())
                }
                _ => first.len_utf8(),
            };
            let text;
            (text, rest) = rest.split_at(length);
            tokens.push(Token::Word(match first {
                '0'..='9' => {
                    let not_whole = |_| phrase!("play-bad-number", found = abridged(text));
                    let number: Int = text.parse().map_err(not_whole)?;
                    if number.is_negative() {
                        return Err(phrase!("play-negative"));
                    }
                    tokens.push(Token::Number(number));
                    continue;
                }
                '-' | '−' | '–' if matches!(tokens.last(), Some(Token::Word(_))) => {
                    return Err(phrase!("play-negative"));
                }
                '-' | '−' | '–' => Word::Op(Op::Take),
                '+' => Word::Op(Op::Add),
                '*' | '×' => Word::Op(Op::Multiply),
                '/' | '÷' => Word::Op(Op::Divide),
                '?' if tokens.is_empty() => Word::Command(Command::Help),
                '.' if rest.trim().is_empty() => continue,
                ',' | ';' | ':' | '(' | ')' | '"' | '\'' | '`' | '#' | '№' | '!' | '?' => {
                    continue;
                }
                _ if first.is_whitespace() => continue,
                _ if first.is_alphabetic() => self.word(text)?,
                _ => return Err(phrase!("play-unreadable")),
            }));
        }
        let spelt_out = tokens.into_iter().flat_map(|token| match token {
            Token::Word(Word::Filler) => Vec::new(),
            Token::Word(Word::Times(k)) => {
                vec![
                    Token::Word(Word::Op(Op::Multiply)),
                    Token::Word(Word::By),
                    Token::Number(Int::small(k)),
                ]
            }
            Token::Word(Word::Ordinal(n)) => vec![Token::Word(Word::Heap), Token::Number(n.into())],
            other => vec![other],
        });
        Ok(spelt_out.collect())
    }

    /// What the line asks for at `heaps`, or why it cannot be read.
    pub fn read(&self, line: &str, heaps: &[Int]) -> Result<Typed, Phrase> {
        match self.tokens(line)?.as_slice() {
            [] if folded(line).trim().is_empty() => Ok(Typed::Nothing),
            [Token::Word(Word::Command(command))] => Ok(Typed::Command(*command)),
            tokens => {
                let (once, rest) = match tokens {
                    [Token::Word(Word::Once), Token::Number(number), rest @ ..] if matches!(rest.first(), Some(Token::Word(word)) if *word != Word::Heap) => {
                        (Some(u32::try_from(heap(number)).unwrap_or(u32::MAX)), rest)
                    }
                    [Token::Word(Word::Once), rest @ ..] | [rest @ .., Token::Word(Word::Once)] => {
                        (Some(1), rest)
                    }
                    _ => (None, tokens),
                };
                wish(rest)
                    .or_else(|| left_by_gist(rest, heaps).map(Wish::Leave))
                    .map(|wish| Typed::Move(wish, once))
                    .ok_or_else(|| phrase!("play-unreadable"))
            }
        }
    }
}

fn numbers(tokens: &[Token]) -> Vec<Int> {
    let number = |token: &Token| match token {
        Token::Number(number) => Some(number.clone()),
        Token::Word(_) => None,
    };
    tokens.iter().filter_map(number).collect()
}

/// A number too large for an index names no heap, like any other past the last.
fn heap(number: &Int) -> usize {
    number.to_usize().unwrap_or(usize::MAX)
}

/// The heaps after a move that is worded as a [`Gist`](crate::rules::Gist).
fn left_by_gist(tokens: &[Token], heaps: &[Int]) -> Option<Vec<Int>> {
    let mut left = heaps.to_vec();
    if tokens.first() == Some(&Token::Word(Word::Empty)) {
        let [emptied, shared, a, b] = numbers(tokens).try_into().ok()?;
        let mut places = [heap(&emptied).checked_sub(1)?, heap(&shared).checked_sub(1)?];
        (*heaps.get(places[1])? == &a + &b).then_some(())?;
        places.sort_unstable();
        let [first, second] = left.get_disjoint_mut(places).ok()?;
        (*first, *second) = (a, b);
        return Some(left);
    }
    for change in tokens.chunk_by(|_, next| !matches!(next, Token::Word(Word::Op(_)))) {
        let Wish::Short { op, amount, heap } = wish(change)? else { return None };
        let size = left.get_mut(heap?.checked_sub(1)?)?;
        *size = match op? {
            Op::Take if amount <= *size => &*size - amount,
            Op::Add => &*size + amount,
            _ => return None,
        };
    }
    (!tokens.is_empty()).then_some(left)
}

fn wish(tokens: &[Token]) -> Option<Wish> {
    let place = |word| tokens.iter().position(|token| *token == Token::Word(word));
    let mut verbs = tokens.iter().filter_map(|token| match token {
        Token::Word(Word::Both | Word::Into | Word::By | Word::Heap) | Token::Number(_) => None,
        Token::Word(verb) => Some(*verb),
    });
    let (verb, second_verb) = (verbs.next(), verbs.next());
    if verb == Some(Word::Op(Op::Take)) && second_verb == Some(Word::Leave) {
        let (take, parts) = tokens.split_at(place(Word::Leave)?);
        let Wish::Short { amount, heap, .. } = wish(take)? else { return None };
        return Some(Wish::Split { amount, heap, parts: numbers(parts) });
    }
    if second_verb.is_some() {
        return None;
    }
    if verb == Some(Word::Replace) {
        let (named, parts) = tokens.split_at(place(Word::By).or(place(Word::Into))?);
        let heaps = Vec::from_iter(numbers(named).iter().map(heap));
        return (!heaps.is_empty()).then(|| Wish::Replace { heaps, parts: numbers(parts) });
    }
    let mut all = numbers(tokens);
    let precedes =
        |word, count| place(word).is_some_and(|at| numbers(&tokens[..at]).len() == count);
    let op = if let Some(Word::Op(op)) = verb { Some(op) } else { None };
    if verb == Some(Word::Split) || op == Some(Op::Divide) && place(Word::Into).is_some() {
        let is_named = precedes(Word::Into, 1) || precedes(Word::Heap, 0);
        let heap = (is_named && !all.is_empty()).then(|| heap(&all.remove(0)));
        return (all.len() > 1).then_some(Wish::Split { amount: Int::ZERO, heap, parts: all });
    }
    let is_list = matches!(verb, Some(Word::Merge | Word::Leave));
    if all.len() == 2 && !is_list && (precedes(Word::Heap, 0) || precedes(Word::By, 1)) {
        all.swap(0, 1);
    }
    let takes = matches!(verb, None | Some(Word::Op(Op::Take)));
    Some(match (verb, all.as_slice()) {
        (_, [amount]) if takes && place(Word::Both).is_some() => Wish::TakeBoth(amount.clone()),
        _ if place(Word::Both).is_some() => return None,
        (Some(Word::Pass), []) => Wish::Pass,
        (Some(Word::Leave), _) => Wish::Leave(all),
        (Some(Word::Merge), [_, _, ..]) => Wish::Merge(all.iter().map(heap).collect()),
        (Some(Word::Shift), [amount, from, to @ ..]) if to.len() < 2 => {
            Wish::Shift { amount: amount.clone(), from: heap(from), to: to.first().map(heap) }
        }
        (_, [_]) if precedes(Word::Heap, 0) => return None,
        (None | Some(Word::Op(_)), [amount, named @ ..]) if named.len() < 2 => {
            Wish::Short { op, amount: amount.clone(), heap: named.first().map(heap) }
        }
        (Some(Word::Op(Op::Take)), [amount, one, other]) => {
            Wish::TakeMany(vec![(amount.clone(), heap(one)), (amount.clone(), heap(other))])
        }
        (_, [_, ..]) if takes && all.len().is_multiple_of(2) => {
            Wish::TakeMany(all.chunks(2).map(|pair| (pair[0].clone(), heap(&pair[1]))).collect())
        }
        _ => return None,
    })
}

impl Wish {
    /// The numbers of the heaps that it names.
    pub(super) fn heaps(&self) -> Vec<usize> {
        match self {
            Wish::Short { heap, .. } | Wish::Split { heap, .. } => Vec::from_iter(*heap),
            Wish::TakeMany(takes) => takes.iter().map(|take| take.1).collect(),
            Wish::Shift { from, to, .. } => [*from].into_iter().chain(*to).collect(),
            Wish::Merge(heaps) | Wish::Replace { heaps, .. } => heaps.clone(),
            Wish::TakeBoth(_) | Wish::Pass | Wish::Leave(_) => Vec::new(),
        }
    }
}
