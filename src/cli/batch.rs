//! `laststone solve --batch`: a position a line in, an answer a line out.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::console::tell;
use super::input::open_text;
use super::{Console, Status};
use crate::api::batch::{Batch, FileLayout, Item};
use crate::api::solve::{Options, Solved};
use crate::api::table::Row;
use crate::api::{Envelope, Field};
use crate::batch::Source;
use crate::{Budget, Error, Move, Outcome, phrase, say};

/// The word for each outcome: `--say`.
pub(super) struct Voice {
    /// In the order of [`Outcome::ALL`].
    words: [String; Outcome::ALL.len()],
    /// The user chose the words, so JSON has them too.
    is_chosen: bool,
}

impl Voice {
    pub fn new(chosen: Option<&str>) -> Result<Voice, Error> {
        let mut words = Outcome::ALL.map(|outcome| outcome.word().to_owned());
        if let Some(text) = chosen {
            let given: Vec<&str> = text.split(',').map(str::trim).collect();
            let is_bad = |word: &&str| word.is_empty() || word.contains(char::is_control);
            if !(2..=3).contains(&given.len()) || given.iter().any(is_bad) {
                return Err(Error::bad_value("say", text, "first,second"));
            }
            for (word, given) in words.iter_mut().zip(given) {
                *word = given.to_owned();
            }
        }
        Ok(Voice { words, is_chosen: chosen.is_some() })
    }

    #[inline]
    fn word(&self, outcome: Outcome) -> &str {
        &self.words[outcome as usize]
    }
}

#[derive(serde::Serialize)]
struct Said<'a> {
    #[serde(flatten)]
    solved: &'a Solved,
    #[serde(skip_serializing_if = "Option::is_none")]
    say: Option<&'a str>,
}

/// Answers each piece of the input before it reads the next, so a program can talk to it.
pub(super) fn run(
    mut batch: Batch,
    path: &Path,
    layout: &FileLayout,
    voice: &Voice,
    budget: &Budget,
    console: &mut Console,
) -> Result<Status, Error> {
    // A line of text has the outcome alone, unless more is asked for.
    if batch.options.fields.is_empty() && !console.json {
        batch.options.fields.push(Field::Outcome);
    }
    let columns = Field::columns(&batch.options.fields);
    let is_brief =
        !console.json && columns == [Field::Outcome] && !batch.options.asks(Field::Moves);
    let rules = batch.rules.to_string();
    let warnings = batch.begin(None)?.warnings;
    let mut has_bad_rows = false;
    let is_file = path != Path::new("-") && path.is_file();
    let source = Source::new(open_text(path)?, !is_file);
    let progress = console.progress_beside_output(&phrase!("progress-positions"), None);
    let limit = batch.stream(
        source,
        &path.display().to_string(),
        layout,
        is_brief,
        budget,
        // A brief row costs so little that a call for each would show.
        #[inline(always)]
        |item| match item {
            Item::Outcome(outcome) => {
                console.out.out.write_all(voice.word(outcome).as_bytes())?;
                console.out.out.write_all(b"\n")
            }
            Item::Solved(solved) if console.json => {
                let say = voice.is_chosen.then(|| voice.word(solved.solution.outcome));
                let body = Said { solved, say };
                console.out.json(&Envelope { rules: Some(&rules), body, warnings: &warnings })
            }
            Item::Solved(solved) => {
                console.out.lines([line(solved, &columns, &batch.options, voice)])
            }
            Item::Unread(line, error) => {
                has_bad_rows |= error.limit().is_none();
                unread(line, error, &warnings, console)
            }
            Item::Pause(lines) => console.flush().map(|()| progress.set(lines)),
        },
    )?;
    Ok(if has_bad_rows { Status::BadInput } else { Status::from_limit(limit) })
}

/// The fields between tabs.
fn line(solved: &Solved, columns: &[Field], options: &Options, voice: &Voice) -> String {
    let solution = &solved.solution;
    let value = solution.value();
    let grundy = solution.grundy.clone();
    let margin = solution.margin.clone();
    let position = Cow::Borrowed(&solved.start);
    let row = Row { position, value, blunder: solved.blunder, grundy, margin };
    let cell = |&field: &Field| match field {
        Field::Outcome => voice.word(solution.outcome).to_owned(),
        _ => field.text(&row).unwrap_or_else(|| "-".into()),
    };
    let mut cells: Vec<String> = columns.iter().map(cell).collect();
    if options.asks(Field::Moves) {
        let mut moves: Vec<String> = solution.winning_moves.iter().map(Move::to_string).collect();
        if solution.more_moves && solution.outcome == Outcome::Win {
            moves.push("…".into());
        }
        cells.push(moves.join("; "));
    }
    cells.join("\t")
}

/// Answers a row that is bad, or could not even be read within the budget.
fn unread(line: u64, error: &Error, warnings: &[String], console: &mut Console) -> io::Result<()> {
    let Console { words, json, out, .. } = console;
    let limit = error.limit();
    let (word, body) = if limit.is_some() {
        ("unknown", json!({"line": line, "outcome": Outcome::Unknown, "limit": limit}))
    } else {
        let message = say!(words, "error-at-line", line = line, cause = words.error(error));
        tell(&format!("{}: {message}", say!(words, "label-error")));
        ("error", json!({"line": line, "outcome": "error", "error": {"message": message}}))
    };
    if *json {
        out.json(&Envelope { rules: None, body, warnings })
    } else {
        out.lines([word.into()])
    }
}
