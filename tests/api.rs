//! `api` and `ask`, as another program sees them, with any set of features.

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use laststone::api::*;
use laststone::{Budget, Int, Language, Limit, Outcome, Position, Rules, View, Words};
use num_bigint::BigInt;
use serde_json::{Value, json};

fn rules(text: &str) -> Rules {
    Rules::parse(text).unwrap()
}

fn at(heaps: &str) -> Position {
    heaps.parse().unwrap()
}

fn ask(question: &str, body: &Value) -> (u16, String) {
    let body = body.to_string();
    let reply =
        laststone::ask::ask(question, body.as_bytes(), &Words::default(), &Budget::default());
    (reply.status, String::from_utf8_lossy(&reply.body).into_owned())
}

#[test]
fn a_lesson_prints_serialises_and_renders() {
    let mut explain = Explain::new(&rules("take 1,2; last loses"), at("5"));
    let budget = Budget::default();
    explain.words = Words::new(Language::Polish).with_players("Pies", "Słoń");
    let answer = explain.run(&budget).unwrap();
    assert_eq!(answer.solved.solution.outcome, Outcome::Win);
    assert_eq!(json!(answer)["text"], answer.to_string());
    assert!(answer.to_string().contains("Pies") && answer.render(Format::Svg, &budget).is_err());

    let handout = explain.illustrate(&budget).unwrap();
    assert!(
        String::from_utf8(handout.render(Format::Html, &budget).unwrap()).unwrap().contains("<svg")
    );
    match handout.render(Format::Pdf, &budget) {
        Ok(pdf) => assert!(pdf.starts_with(b"%PDF") && cfg!(feature = "render")),
        Err(error) => assert!(error.to_string().contains("`render`") && !cfg!(feature = "render")),
    }
}

#[test]
fn a_table_is_the_same_held_streamed_and_asked() {
    let table = Table::new(&rules("wythoff"), "0..9 0..9".parse().unwrap());
    let budget = Budget::default();
    let held = table.run(&budget).unwrap();
    let mut streamed = Vec::new();
    let each = |row: &table::Row| {
        streamed.push((row.position.to_string(), row.value.outcome));
        Ok(())
    };
    table.stream(&budget, each).unwrap();
    assert!(held.rows.iter().map(|row| (row.position.to_string(), row.value.outcome)).eq(streamed));
    assert_eq!(held.rows.iter().filter(|row| row.value.outcome == Outcome::Loss).count(), 7);
    let (_, asked) = ask("table", &json!({"rules": "wythoff", "heaps": "0..9 0..9"}));
    assert_eq!(serde_json::from_str::<Value>(&asked).unwrap(), json!(held));

    let mut long = Table::new(&rules("nim"), "0..1e6".parse().unwrap());
    long.options.fields.push(Field::Outcome);
    assert_eq!(long.run(&budget.max_memory(1 << 20)).unwrap_err().limit(), Some(Limit::Memory));
}

#[test]
fn a_claim_is_checked() {
    let mut check = Check::new(&rules("take 1,2"), "0..30".parse().unwrap());
    for (claim, refuted_at) in [("n%3 == 0", None), ("n%6 == 0", Some(at("3")))] {
        check.options.loses = claim.into();
        let answer = check.run(&Budget::default()).unwrap();
        assert_eq!(answer.found.counterexample.map(|found| found.position), refuted_at);
    }
}

#[test]
fn every_edge_of_a_tree_is_a_checked_move() {
    let rules = rules("kayles");
    let budget = Budget::default();
    let mut request = Tree::new(&rules, at("4"));
    request.options.view = View::Full;
    let tree = request.run(&budget).unwrap().found.tree;
    assert_eq!(tree.edges().len() + 1, tree.nodes().len());
    for edge in tree.edges() {
        let from = &tree.nodes()[edge.from];
        let to = &tree.nodes()[edge.to];
        assert_eq!(rules.play(&from.position, &edge.played, &budget).as_ref(), Ok(&to.position));
    }
}

#[test]
fn a_move_is_read_and_checked_wherever_it_came_from() {
    let nim = rules("nim");
    let words = Words::new(Language::Polish);
    let budget = Budget::default();
    let read = |text| nim.read_move(&at("3 4 5"), text, &words, &budget);
    let chosen = read("weź 4 z 3").unwrap();
    assert_eq!((chosen.heap(), chosen.amount()), (Some(3), Some(&Int::from(4))));
    assert_eq!(read("4 3"), Ok(chosen.clone()));
    for bad in ["", "hint", "take 9 from 1", "take 1", "take 1 from 4", "add 1 to 1"] {
        assert!(read(bad).is_err(), "{bad}");
    }
    assert_eq!(nim.play(&at("0 0 9"), &chosen, &budget).unwrap().to_string(), "(0, 0, 5)");
    for (rules, heaps) in [(&nim, "9"), (&nim, "9 9 3"), (&rules("take 1..3"), "9 9 9")] {
        assert!(rules.play(&at(heaps), &chosen, &budget).is_err(), "{rules} {heaps}");
    }
    // Here the text would be read, but as a move that also splits the heap.
    let one = nim.read_move(&at("3"), "1", &words, &budget).unwrap();
    assert!(rules("0.4").play(&at("3"), &one, &budget).is_err());
}

#[test]
fn big_integers_convert_both_ways() {
    for text in ["0", "-1", "9223372036854775807", "9223372036854775808", "-1000000000000000000000"]
    {
        let big: BigInt = text.parse().unwrap();
        assert_eq!(Int::from(big.clone()), text.parse::<Int>().unwrap());
        assert_eq!(BigInt::from(Int::from(big.clone())), big);
    }
}

#[test]
fn a_poll_that_says_stop_once_cancels_the_work() {
    let calls = Arc::new(AtomicUsize::new(0));
    let budget = Budget::default().cancel_when(move || calls.fetch_add(1, Relaxed) == 20);
    let answer =
        Solve::new(&rules("take 1..isqrt(n); no repeat"), at("1e18")).run(&budget).unwrap();
    assert_eq!(answer.limit(), Some(Limit::Cancelled));
}

#[test]
fn with_one_thread_all_the_work_is_done_on_the_callers() {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let noted = seen.clone();
    let budget = Budget::default().cancel_when(move || {
        noted.lock().unwrap().insert(std::thread::current().id());
        false
    });
    let mut grundy = Grundy::new(&rules("officers"), ());
    grundy.options.to = Some(Int::from(100_000));
    assert_eq!(grundy.run(&budget).unwrap().values().count(), 100_001);
    let mut survey = Survey::new("0.7?");
    survey.to = Some(Int::from(1000));
    survey.stream(&budget, 0, |_| Ok(())).unwrap();
    assert_eq!(*seen.lock().unwrap(), HashSet::from([std::thread::current().id()]));
    survey.stream(&budget.threads(2), 0, |_| Ok(())).unwrap();
    assert!(seen.lock().unwrap().len() > 1);
}

#[test]
fn checkpoints_and_certificates_need_no_files() {
    let budget = Budget::default();
    let mut saved = Vec::new();
    let mut grundy = Grundy::new(&rules("officers"), ());
    grundy.options.to = Some(Int::from(500));
    let save = |checkpoint: grundy::Checkpoint| {
        saved.clear();
        Ok(checkpoint.write(&mut saved)?)
    };
    grundy.resume(&budget, "memory", None::<Cursor<&[u8]>>, save).unwrap();
    grundy.options.to = Some(Int::from(900));
    let resumed = grundy.resume(&budget, "memory", Some(Cursor::new(&saved)), |_| Ok(())).unwrap();
    assert!(resumed.values().eq(grundy.run(&budget).unwrap().values()));
    assert!(grundy.resume(&budget, "memory", Some(Cursor::new(&saved[..99])), |_| Ok(())).is_err());

    let studied = Quotient::new(&rules("kayles"), ()).run(&budget).unwrap();
    let mut text = Vec::new();
    studied.write_certificate(&mut text).unwrap();
    let certificate = verify::Certificate::parse(str::from_utf8(&text).unwrap(), "memory").unwrap();
    let verified = Verify::new(certificate).run(&budget).unwrap();
    assert_eq!((verified.valid, verified.figures.map(|found| found.order)), (Some(true), Some(40)));
}

#[test]
fn a_request_draws_with_every_picture_option() {
    let plain = json!({"rules": "nim", "heaps": [1, 2], "what": "tree", "format": "svg"});
    let mut pictures = HashSet::from([ask("download", &plain)]);
    for (field, value) in [("style", json!("bw")), ("blank", json!(true)), ("layout", json!("lr"))]
    {
        let mut body = plain.clone();
        body[field] = value;
        let (status, svg) = ask("download", &body);
        assert!(status == 200 && pictures.insert((status, svg)), "{field}");
    }
}

#[test]
fn an_empty_list_of_fields_asks_for_the_usual_ones() {
    let solve = |fields| ask("solve", &json!({"rules": "nim", "heaps": 1, "fields": fields}));
    assert!([json!(""), json!([])].map(solve).iter().all(|reply| *reply == solve(json!(null))));
}

#[test]
fn players_need_two_different_names() {
    for (players, status) in
        [(["A", "B"], 200), (["A", "A"], 400), (["A", " A"], 400), (["A", ""], 400)]
    {
        assert_eq!(
            ask("explain", &json!({"rules": "nim", "heaps": 1, "players": players})).0,
            status
        );
    }
}

#[test]
fn no_reply_speaks_of_flags_or_commands() {
    let endless = "take 1..3; no repeat";
    for lang in ["en", "pl", "ru"] {
        for (question, mut body) in [
            ("explain", json!({"rules": endless, "heaps": "1e18", "timeout": 0})),
            ("steps", json!({"rules": endless, "heaps": "1e18", "timeout": 0})),
            ("position", json!({"rules": endless, "heaps": "1e18", "timeout": 0, "path": ["1"]})),
            ("solve", json!({"rules": "xyzzy", "heaps": 1})),
            ("solve", json!({"rules": "nim", "heaps": "1..9"})),
            ("tree", json!({"rules": "nim", "heaps": 1, "view": "graph", "style": "minimax"})),
            ("worksheet", json!({"rules": "nim", "heaps": "1..9", "variants": 0})),
            (
                "download",
                json!({"rules": "nim", "heaps": "1..9", "what": "worksheet", "format": "txt"}),
            ),
            ("grundy", json!({"rules": "nim; last loses"})),
            ("grundy", json!({"rules": "wythoff"})),
        ] {
            body["lang"] = lang.into();
            let (_, text) = ask(question, &body);
            let is_flag = |after: &str| after.starts_with(char::is_alphabetic);
            assert!(
                !text.split("--").skip(1).any(is_flag) && !text.contains("`laststone "),
                "{text}"
            );
        }
    }
}

#[test]
fn a_table_is_whole_where_a_theorem_covers_only_some_of_its_starts() {
    let gaps = "ordered; move a,b -> a,b-k for k in 1..b-a";
    for (text, starts) in
        [(gaps, "0..3 0..3 0..3"), (gaps, "2 0..4"), ("wythoff", "0..2 0..2 0..2")]
    {
        let mut table = Table::new(&rules(text), starts.parse().unwrap());
        let outcomes = |table: &Table| {
            let answer = table.run(&Budget::default()).unwrap();
            assert_eq!(answer.limit(), None, "{text}");
            answer.rows.iter().map(|row| row.value.outcome).collect::<Vec<_>>()
        };
        let by_theorem = outcomes(&table);
        table.search_only = true;
        assert_eq!(by_theorem, outcomes(&table), "{text}");
    }
}

#[test]
fn a_negative_last_heap_is_refused() {
    let kayles = rules("kayles");
    let budget = Budget::default();
    let to = Some(Int::from(-5));
    let mut grundy = Grundy::new(&kayles, ());
    let mut quotient = Quotient::new(&kayles, ());
    let mut survey = Survey::new("0.77");
    grundy.options.to = to.clone();
    quotient.options.to = to.clone();
    survey.to = to;
    assert!(grundy.run(&budget).is_err() && quotient.run(&budget).is_err());
    assert!(survey.stream(&budget, 0, |_| Ok(())).is_err());
}

#[test]
fn a_win_with_no_move_listed_says_why() {
    let mut solve = Solve::new(&rules("nim"), at("3"));
    for (most, says_why) in [(0, true), (1, false)] {
        solve.options.moves = Some(most);
        let text = solve.run(&Budget::default()).unwrap().to_string();
        assert_eq!(text.contains("No winning move is listed"), says_why);
    }
}

#[test]
fn a_factor_of_one_is_said_without_a_number() {
    let explain = Explain::new(&rules("opening: take 1..n-1; take 1..prev"), at("12"));
    let lesson = explain.run(&Budget::default()).unwrap().to_string();
    assert!(lesson.contains("at most as many as the move before"), "{lesson}");
}

#[test]
fn a_game_goes_on_after_a_merge_has_taken_a_heap_that_the_rules_name() {
    let rules = "take 1; move a,b -> a+b; win if b == 7";
    let status = |question, heaps: &str, played: &str| {
        ask(question, &json!({"rules": rules, "heaps": heaps, "path": [played]})).0
    };
    for question in ["solve", "explain", "tree", "steps"] {
        assert_eq!(status(question, "2 3", "merge 1 and 2"), 200, "{question}");
        assert_eq!(status(question, "5", "take 1"), 400, "{question}");
    }
}
