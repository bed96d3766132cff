//! The harnesses behind the targets in `fuzz/`. Each feeds bytes to one reader and asserts what
//! must hold for any input. They are not part of the library's API.

use std::io::Cursor;
use std::time::Duration;

use crate::batch::{Cases, Excerpt, Form, Reader};
use crate::rules::Context;
use crate::rules::heaps::parse_ranges;
use crate::solve::certificate::{Certificate, check::check};
use crate::solve::grundy::checkpoint::{self, Checkpoint};
use crate::solve::grundy::{Storing, Values};
use crate::{Budget, Error, Language, Outcome, Position, Rules, Solver, Words};

fn small_budget() -> Budget {
    Budget::default().timeout(Some(Duration::from_millis(10))).max_memory(4 << 20)
}

thread_local! {
    static WORDS: [Words; 3] = Language::ALL.map(Words::new);
}

/// Asserts that the error renders in every language, and that its span lies in its text.
fn check_error(error: &Error) {
    WORDS.with(|all| {
        for words in all {
            assert!(!words.error(error).is_empty());
        }
    });
    if let (Some(text), Some(span)) = (&error.0.text, error.span()) {
        assert!(text.get(span).is_some(), "{error:?}");
    }
}

/// Asserts that `solver` and plain search agree on each start that both solve in time.
fn check_against_search(mut solver: Solver, starts: &[&[u8]]) {
    let mut search = Solver::with_budget(solver.rules(), small_budget()).search_only();
    for heaps in starts {
        let start = Position::start(heaps.iter().map(|&heap| usize::from(heap).into()).collect());
        let outcomes = [solver.solve(&start, 3).outcome, search.outcome(&start)];
        assert!(outcomes[0] == outcomes[1] || outcomes.contains(&Outcome::Unknown), "{start}");
    }
}

/// Rules print as a text that reads back the same, can be said in words, and are solved rightly.
pub fn rules(data: &[u8]) {
    let rules = match Rules::parse(&String::from_utf8_lossy(data)) {
        Ok(rules) => rules,
        Err(error) => return check_error(&error),
    };
    // Numbers are printed in full, so a short text can print as one that is too long to read.
    let printed = rules.to_string();
    if printed.len() <= crate::rules::parser::MAX_TEXT {
        assert_eq!(Rules::parse(&printed).as_ref(), Ok(&rules));
    }
    WORDS.with(|all| {
        for words in all {
            assert!(!words.rules(&rules, None).is_empty());
        }
    });
    check_against_search(Solver::with_budget(&rules, small_budget()), &[&[5], &[2, 0, 3]]);
}

/// A text is read as heaps that print and read back the same, as ranges, and as a last move.
pub fn position(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    match text.parse::<Position>() {
        Ok(position) => assert_eq!(position.to_string().parse(), Ok(position)),
        Err(error) => check_error(&error),
    }
    match parse_ranges(&[&text]) {
        Ok(ranges) => assert!(ranges.iter().all(|range| range.len() > 0 && range.low >= 0)),
        Err(error) => check_error(&error),
    }
    if let Err(error) = Position::start(Vec::new()).with_prev(&text) {
        check_error(&error);
    }
}

/// A file gives the same rows however it is cut into pieces.
///
/// The first byte holds the options: bit 0 chooses the game, bit 1 the columns, bits 2 to 5 the
/// size of a piece, and bits 6 and 7 the form of the file.
pub fn batch(data: &[u8]) {
    let Some((&options, file)) = data.split_first() else { return };
    let rules = Rules::parse(if options & 1 == 0 { "nim" } else { "staircase" }).expect("named");
    let columns = if options & 2 == 0 { vec![] } else { vec!["2".to_owned(), "a".to_owned()] };
    let read = |size: usize| {
        let form = match options & 0xC0 {
            0x80 => Form::Cases(Cases::Counted),
            0xC0 => Form::Cases(Cases::Of(2)),
            _ => Form::Rows { columns: &columns, is_no_contest: false },
        };
        let excerpt = match options & 0xC0 {
            0x40 => Excerpt { skip: 1, end: Some("0 0".into()) },
            _ => Excerpt::default(),
        };
        let mut reader = Reader::new(&rules, Context::START, form, &excerpt, &Budget::default());
        let mut rows = Vec::new();
        let mut pieces = file.chunks(size);
        while !reader.has_ended() {
            reader.read(pieces.next().unwrap_or_default())?;
            for row in reader.rows() {
                let position = match &row.error {
                    Some(error) => Err(error.clone()),
                    None => Ok(row.position.clone()),
                };
                rows.push((row.line, position));
            }
        }
        Ok::<_, Error>((rows, reader.take_notes()))
    };
    let whole = read(usize::MAX);
    let piece_size = usize::from((options >> 2) & 15) + 1;
    assert_eq!(whole, read(piece_size));
    let rows = match whole {
        Ok((rows, _notes)) => rows,
        Err(error) => return check_error(&error),
    };
    for (_line, row) in rows {
        match row {
            Ok(position) => assert_eq!(Position::new(position.heaps.clone()), Ok(position)),
            Err(error) => check_error(&error),
        }
    }
}

/// A checkpoint is either refused, or the computation can resume from it. The CRC is corrected
/// first, as a fuzzer would never get past it.
pub fn checkpoint(data: &[u8]) {
    let body = &data[..data.len().saturating_sub(4)];
    let with_valid_crc = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    for text in ["0.6", "0.77", "grundy", "0.106"] {
        let rules = Rules::parse(text).expect("named");
        let budget = small_budget();
        let open = |bytes| Checkpoint::open(Cursor::new(bytes), &checkpoint::name(&rules));
        assert!(open(data).is_err() || data == with_valid_crc);
        let Ok(file) = open(&with_valid_crc) else { continue };
        let mut values = Values::new(&rules, None, Storing::few(&budget), &budget).expect("octal");
        let run = values.run().expect("octal");
        let Ok(seen) = file.restore(run, usize::MAX, &budget) else { continue };
        let goal = seen.saturating_add(300);
        if run.extend(goal, &budget).is_ok() {
            assert!(run.len() >= goal || run.period().is_some());
        }
    }
}

/// A certificate that passes the checker gives the outcomes that plain search gives.
pub fn certificate(data: &[u8]) {
    let certificate = match Certificate::parse(&String::from_utf8_lossy(data), "file") {
        Ok(certificate) => certificate,
        Err(error) => return check_error(&error),
    };
    if check(&certificate, &small_budget()).is_ok() {
        let solver =
            Solver::with_quotient(&certificate.rules, Some(certificate.quotient), small_budget());
        check_against_search(solver, &[&[1], &[2], &[1, 1], &[2, 2], &[3, 4], &[1, 2, 5], &[9]]);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    /// `fuzz/seeds` has the fuzzers' starting inputs, and every input that has ever failed.
    #[test]
    fn every_seed_passes() {
        let targets = [
            ("rules", super::rules as fn(&[u8])),
            ("position", super::position),
            ("batch", super::batch),
            ("checkpoint", super::checkpoint),
            ("certificate", super::certificate),
        ];
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds");
        // The packaged crate has no `fuzz` folder.
        if seeds.with_file_name("Cargo.toml").exists() {
            for (name, target) in targets {
                for seed in seeds.join(name).read_dir().unwrap() {
                    let path = seed.unwrap().path();
                    println!("{}", path.display());
                    target(&std::fs::read(path).unwrap());
                }
            }
        }
    }
}
