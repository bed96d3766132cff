//! Tasks from exams, textbooks and contests, with known answers.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Non-empty heaps, sorted.
fn plain(heaps: &Value) -> Vec<u64> {
    let mut heaps: Vec<u64> =
        list(heaps).iter().filter_map(Value::as_u64).filter(|&heap| heap > 0).collect();
    heaps.sort();
    heaps
}

#[test]
fn every_task_has_its_known_answer_by_both_routes() {
    for line in include_str!("cases/tasks.jsonl").lines() {
        let task: Value = serde_json::from_str(line).unwrap();
        for method in ["auto", "search"] {
            let command = if task.get("outcomes").is_some() { "table" } else { "solve" };
            let mut arguments = vec![command, task["rules"].as_str().unwrap(), "--method", method];
            arguments.extend(list(&task["heaps"]).iter().filter_map(Value::as_str));
            let answer = common::json(&arguments);
            if command == "solve" {
                assert_eq!(
                    (&answer["outcome"], &answer["plies"]),
                    (&task["outcome"], &task["plies"]),
                    "{arguments:?}"
                );
                let wins: BTreeSet<_> =
                    list(&answer["winning_moves"]).iter().map(|m| plain(&m["to"])).collect();
                assert_eq!(wins, list(&task["wins"]).iter().map(plain).collect(), "{arguments:?}");
                continue;
            }
            let rows = list(&answer["rows"]);
            let letters: String = rows
                .iter()
                .map(|row| row["outcome"].as_str().unwrap()[..1].to_uppercase())
                .collect();
            let plies: Vec<_> = rows.iter().map(|row| &row["plies"]).collect();
            let blunders: Vec<_> =
                (0..rows.len()).filter(|&index| rows[index]["blunder"] == true).collect();
            assert_eq!(
                json!([letters, plies, blunders]),
                json!([task["outcomes"], task["plies"], task["blunders"]]),
                "{arguments:?}"
            );
        }
    }
}
