//! `laststone serve`, over loopback. The page has its own tests, in `web/`.
#![cfg(feature = "cli")]

mod common;
#[path = "common/server.rs"]
mod server;

use serde_json::json;
use server::Server;

#[test]
fn each_question_is_answered_as_the_command_line_answers_it() {
    let server = Server::start(&[]);
    for (arguments, body) in [
        (&["solve", "nim", "3 4 1e30"][..], json!({"heaps": [3, 4, "1e30"]})),
        (&["solve", "fibonacci", "17", "--prev", "3"], json!({"heaps": 17, "prev": 3})),
        (&["explain", "take 1,2", "5", "--lang", "ru"], json!({"heaps": [5], "lang": "ru"})),
        (&["tree", "kayles", "4", "--view", "graph"], json!({"heaps": "4", "view": "graph"})),
        (
            &["table", "wythoff", "0..5 0..5", "--only", "loss"],
            json!({"heaps": ["0..5", "0..5"], "only": "loss"}),
        ),
        (
            &["check", "take 1,2", "0..9", "--loses", "n%3 == 0"],
            json!({"heaps": "0..9", "loses": "n%3 == 0"}),
        ),
        (&["worksheet", "take 1,2", "3..20", "--seed", "4"], json!({"heaps": "3..20", "seed": 4})),
        (&["grundy", "kayles"], json!({})),
        (&["quotient", "0.07", "--to", "10"], json!({"to": 10})),
    ] {
        let mut body = body;
        body["rules"] = arguments[1].into();
        assert_eq!(
            server.ask(arguments[0], &body),
            (200, common::json(arguments)),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_game_is_played_by_its_path() {
    let server = Server::start(&[]);
    let game = |path: &[&str]| json!({"rules": "take 1,2; last loses", "heaps": [5], "path": path, "lang": "pl"});
    let (_, start) = server.ask("position", &game(&[]));
    assert_eq!([&start["moves"][0]["mark"], &start["moves"][1]["mark"]], ["forced", "mistake"]);
    assert_eq!(
        server.ask("reply", &game(&["take 2"])).1,
        json!({"text": "take 2", "label": "weź 2"})
    );
    let (_, end) = server.ask("position", &game(&["take 2", "take 2", "take 1"]));
    assert_eq!((&end["winner"], &end["review"]["ply"]), (&json!("second"), &json!(1)));
    assert_eq!(server.ask("position", &game(&["take 3"])).0, 400);
    let (_, twins) = server.ask("position", &json!({"rules": "nim", "heaps": [1, 1]}));
    assert_eq!(
        [&twins["moves"][0]["to"], &twins["moves"][1]["to"]],
        [&json!([0, 1]), &json!([1, 0])]
    );
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start(&[]);
    let (status, answer) = server.ask("solve", &json!({"rules": "misère; tkae 1", "heaps": [5]}));
    assert_eq!(
        (status, &answer["error"]["span"], &answer["error"]["field"]),
        (400, &json!([8, 12]), &json!("rules"))
    );
    for (question, body, cause) in [
        ("solve", json!({"rules": "@Cargo.toml", "heaps": [5]}), "cannot name a file"),
        ("solve", json!({"rules": "nim", "heaps": [-1]}), "-1"),
        ("solve", json!({"rules": "nim", "heap": [1]}), "unknown field"),
        ("solve", json!({"rules": "nim", "heaps": vec![1; 1001]}), "too large"),
        ("table", json!({"rules": "nim", "heaps": "0..1e9"}), "rows"),
        ("download", json!({"rules": "nim", "heaps": [1], "what": "tree", "format": "exe"}), "svg"),
    ] {
        let (status, answer) = server.ask(question, &body);
        assert!(
            status == 400 && answer["error"]["message"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    assert_eq!(server.request("POST /api/solve", None, "{").0, 400);
    assert_eq!(server.request("POST /api/solve", None, &" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(server.request("GET /../Cargo.toml", None, "").0, 404);
    let foreign_origin = format!("Host: {}\r\nOrigin: http://example.test", server.address);
    for headers in ["Host: example.test", &foreign_origin] {
        assert_eq!(server.request("POST /api/games", Some(headers), "").0, 403);
    }
    assert_eq!(server.request("GET /", None, "").0, 200);
}

#[test]
fn overload_is_refused_and_work_stops_when_its_client_leaves() {
    let server = Server::start(&["--threads", "1", "--timeout", "600"]);
    let endless =
        json!({"rules": "take any if k%2 == 2; win if total == 3", "heaps": ["1e18"]}).to_string();
    let easy = json!({"rules": "nim", "heaps": [3]});
    let clients: Vec<_> = (0..4).map(|_| server.send("POST /api/solve", None, &endless)).collect();
    assert!((0..50).any(|_| server.ask("solve", &easy).0 == 503));
    drop(clients);
    assert!((0..5).any(|_| server.ask("solve", &easy).0 == 200));
}
