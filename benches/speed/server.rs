//! A class of 100 playing on one server, with and without one question that cannot be answered.

#[path = "../../tests/common/server.rs"]
mod client;

use std::time::Instant;

use serde_json::json;

use self::client::Server;

/// Plays ten games with no pause, and returns each request's milliseconds.
fn play(server: &Server, pupil: usize) -> Vec<f64> {
    let (rules, heaps) =
        [("take 1,2; last loses", "9"), ("nim", "3 4 5"), ("kayles", "7")][pupil % 3];
    let mut times = Vec::new();
    let mut ask = |question: &str, path: &[serde_json::Value]| {
        let start = Instant::now();
        let (status, answer) =
            server.ask(question, &json!({"rules": rules, "heaps": heaps, "path": path}));
        times.push(start.elapsed().as_secs_f64() * 1e3);
        assert_eq!(status, 200, "{answer}");
        answer
    };
    for _ in 0..10 {
        let mut path = Vec::new();
        while ask("position", &path)["over"] == false {
            path.push(ask("reply", &path)["text"].take());
        }
    }
    times
}

pub fn run() {
    let server = Server::start(&["--timeout", "60"]);
    let endless = json!({"rules": "take any if k*k%3 == 2; win if total == 3", "heaps": ["1e18"]})
        .to_string();
    crate::measure::head(&["100 clients", "Requests", "Median, ms", "99th percentile, ms"]);
    for (name, is_burdened) in [("Alone", false), ("Beside an unanswerable question", true)] {
        let _open = is_burdened.then(|| server.send("POST /api/solve", None, &endless));
        let mut times: Vec<f64> = std::thread::scope(|scope| {
            let server = &server;
            let pupils: Vec<_> =
                (0..100).map(|pupil| scope.spawn(move || play(server, pupil))).collect();
            pupils.into_iter().flat_map(|pupil| pupil.join().unwrap()).collect()
        });
        times.sort_by(f64::total_cmp);
        println!(
            "| {name} | {} | {:.1} | {:.1} |",
            times.len(),
            times[times.len() / 2],
            times[times.len() * 99 / 100]
        );
    }
}
