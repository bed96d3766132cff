//! Rules as people say them: what is read, what is refused, and what is offered in its place.

use std::collections::BTreeSet;

use laststone::{Position, Rules, Solver};

fn rows(file: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    file.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Two texts are one game if they give the same results, lengths and winning moves.
fn assert_same_game(typed: &str, means: &str, starts: &[Vec<u32>]) {
    let rules = Rules::parse(typed).unwrap_or_else(|error| panic!("{typed}: {error}"));
    let printed = rules.to_string();
    assert!(Rules::parse(&printed).as_ref() == Ok(&rules), "{typed}");
    let mut solvers = [Solver::new(&rules), Solver::new(&Rules::parse(means).unwrap())];
    for start in starts {
        let [found, expected] = solvers.each_mut().map(|solver| {
            let solution = solver.solve(&Position::new(start.clone()).unwrap(), 1000);
            let leaves = solution.winning_moves.iter().map(|played| {
                let mut heaps =
                    Position::new(start.clone()).unwrap().after(played).heaps().to_vec();
                heaps.sort();
                heaps
            });
            (solution.outcome, solution.plies, BTreeSet::from_iter(leaves))
        });
        assert_eq!(found, expected, "{typed} at {start:?}");
    }
}

#[test]
fn each_spelling_means_its_rule() {
    for row in rows(include_str!("cases/spellings.tsv")) {
        let starts = Vec::from_iter((1..=row[2].parse().unwrap()).map(|heap| vec![heap]));
        assert_same_game(row[0], row[1], &starts);
    }
}

#[test]
fn games_in_plain_words_mean_their_rules_in_any_case_and_without_accents() {
    let starts = Vec::from_iter((1..=24).flat_map(|a| [vec![a, 2], vec![3, a]]));
    let plain = |c| "ąćęłńóśźżё".chars().zip("acelnoszzе".chars()).find(|pair| pair.0 == c);
    for row in rows(include_str!("cases/phrasings.tsv")) {
        assert_same_game(row[0], row[1], &starts);
        assert!(Rules::parse(row[0]).unwrap().to_string().is_ascii(), "{}", row[0]);
        let bare = String::from_iter(row[0].chars().map(|c| plain(c).map_or(c, |pair| pair.1)));
        assert_eq!(Rules::parse(&bare.to_uppercase()), Rules::parse(row[0]), "{}", row[0]);
    }
}

#[test]
fn a_name_that_the_user_binds_wins_over_a_word() {
    let starts = Vec::from_iter((1..=9).flat_map(|a| (1..=4).map(move |b| vec![a, b])));
    let words = "index product all digits fibonacci except pass once heap half two sum last is do i z на abs";
    for word in words.split(' ') {
        for pattern in [
            "move X,y -> X-y,y if X > y+1 or y == X",
            "move y -> y-X for X in 1,3 if X != y; win if total == 1",
            "move X -> X-y for y in X/2,X-1",
        ] {
            assert_same_game(&pattern.replace('X', word), &pattern.replace('X', "x"), &starts);
        }
    }
}

#[test]
fn total_is_a_number_wherever_one_may_stand() {
    for (typed, printed) in [
        ("take 2 to total-1", "take 2..total-1"),
        ("add 1 to total", "add 1..total"),
        ("multiply total-n", "multiply total-n"),
        ("add 1 to the total or multiply the total by 3", "add 1; multiply 3"),
    ] {
        assert_eq!(Rules::parse(typed).unwrap().to_string(), printed);
    }
}

#[test]
fn what_is_in_doubt_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("take 1 and add 2", "one move that does both"),
        ("weź 2 z jednego stosu i 1 z drugiego", "one move that does both"),
        ("take 1, or 2 from heap 2", "either or both"),
        ("take any except 2, or half", "either or both"),
        ("take at most 5, at least 2", "end of the rule"),
        ("zwiększ o 1 lub 2 razy", "end of the rule"),
        ("zwiększ dwukrotnie lub o 3", "end of the rule"),
        ("add 1, then double", "end of the rule"),
        ("take any from both heaps", "only as a `move`"),
        ("take 1-3; on the first move you may also take 4", "list every move"),
        ("if n > 9, take 3; if even, take 2; otherwise take 1", "one condition"),
        ("take 1 or half if even", "either or both"),
        ("take 1 or 2, or 5 once", "either or both"),
        ("take 1 or exactly half", "needs a condition"),
        ("take 20 or a prime, less than 10", "end of the rule"),
        ("take 1 000", "one amount or two"),
        ("take 1, if even, halve", "either move"),
        ("once: take 1 or add 1", "one rule"),
        ("21 sticks, take 1..3", "no part of the rules"),
        ("take 1..3; first to 5 wins", "No move raises"),
        ("take 1; otherwise take 2", "must follow"),
        ("kayles; win if n == 1", "can be several"),
        ("heap 0: nim", "numbered from 1"),
        ("heap 1: heap 2: nim", "clashes"),
        ("heap 2: marienbad", "no prefix"),
        ("nim; heap 1: win if total == 3", "no prefix but"),
        ("take all; pass if index == 1", "which heap"),
    ] {
        let error = Rules::parse(typed).expect_err(typed).to_string();
        assert!(error.contains(cause), "{typed}: {error}");
    }
}

#[test]
fn no_rule_is_offered_that_drops_a_word_that_matters() {
    for typed in [
        "take 1 or 2 from each pile",
        "take 1 from each pile or 1 from one pile",
        "Alice takes 1, Bob takes 2",
    ] {
        let error = Rules::parse(typed).expect_err(typed).to_string();
        assert!(!error.contains("nearest"), "{typed}: {error}");
    }
}

#[test]
fn the_nearest_rule_keeps_every_number() {
    for (typed, nearest) in [
        ("tkae 1,2", "take 1,2"),
        ("take1,2", "take 1,2"),
        ("please take 1, 3 or 4 apples", "take 1,3,4"),
        ("add 1; multipy 2; win total >= 22", "add 1; multiply 2; win if total >= 22"),
        ("add 1 or double; the sum is at least 77", "add 1; multiply 2; win if total >= 77"),
        ("take 1..2n", "take 1..2*n"),
        ("weź 1 lub 5 jabłek; ostatni przegrywa", "take 1,5; last loses"),
    ] {
        let error = Rules::parse(typed).expect_err(typed).to_string();
        assert!(error.contains(&format!("`{nearest}`")), "{typed}: {error}");
    }
}
