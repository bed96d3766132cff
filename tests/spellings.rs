//! Rules as people say them: what is read, what is refused, and what is offered in its place.

use std::collections::BTreeSet;

use laststone::{Outcome, Position, Rules, Solver};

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
            (solution.outcome, solution.plies, leaves.collect::<BTreeSet<_>>())
        });
        assert_eq!(found, expected, "{typed} at {start:?}");
    }
}

#[test]
fn each_spelling_means_its_rule() {
    for row in rows(include_str!("cases/spellings.tsv")) {
        let starts: Vec<_> = (1..=row[2].parse().unwrap()).map(|heap| vec![heap]).collect();
        assert_same_game(row[0], row[1], &starts);
    }
}

#[test]
fn games_in_plain_words_mean_their_rules_in_any_case_and_without_accents() {
    let starts: Vec<_> = (1..=24).flat_map(|a| [vec![a, 2], vec![3, a]]).collect();
    let plain = |c| "ąćęłńóśźżё".chars().zip("acelnoszzе".chars()).find(|pair| pair.0 == c);
    for row in rows(include_str!("cases/phrasings.tsv")) {
        assert_same_game(row[0], row[1], &starts);
        assert!(Rules::parse(row[0]).unwrap().to_string().is_ascii(), "{}", row[0]);
        let bare: String = row[0].chars().map(|c| plain(c).map_or(c, |pair| pair.1)).collect();
        assert_eq!(Rules::parse(&bare.to_uppercase()), Rules::parse(row[0]), "{}", row[0]);
    }
}

#[test]
fn a_name_that_the_user_binds_wins_over_a_word() {
    let starts: Vec<_> = (1..=9).flat_map(|a| (1..=4).map(move |b| vec![a, b])).collect();
    let words = "index product all digits fibonacci except pass once heap half two sum last is do i z на abs";
    for word in words.split(' ') {
        for pattern in [
            "move X,y -> X-y,y if X > y+1 or y == X",
            "move y -> y-X for X in 1,3 if X != y; win if total == 1",
            "move X -> X-y for y in X/2,X-1",
        ] {
            let pattern = format!("{pattern}; allow passes");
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

/// The spellings that the refusal of a text offers.
fn offered(typed: &str) -> Vec<String> {
    let error = Rules::parse(typed).expect_err(typed).to_string();
    let (_, hint) = error.split_once("Write what you mean").expect(&error);
    hint.split('`').skip(1).step_by(2).map(String::from).collect()
}

/// Each start in a text such as `0..4` or `0..4 1..2`.
fn starts_in(ranges: &str) -> Vec<Vec<u32>> {
    let mut starts = vec![Vec::new()];
    for range in ranges.split(' ') {
        let (low, high) = range.split_once("..").unwrap();
        let sizes = low.parse::<u32>().unwrap()..=high.parse().unwrap();
        let longer =
            |start: Vec<u32>| sizes.clone().map(move |size| [&start[..], &[size]].concat());
        starts = starts.into_iter().flat_map(longer).collect();
    }
    starts
}

#[test]
fn a_text_with_two_readings_is_refused_with_the_spelling_of_each() {
    for row in rows(include_str!("cases/two-readings.tsv")) {
        let [typed, heaps, means, or_else] = row[..] else { panic!("{row:?}") };
        let spellings = offered(typed);
        for spelling in &spellings {
            assert_eq!(Rules::parse(spelling).expect(spelling).to_string(), *spelling);
        }
        assert_same_game(&spellings[0], means, &starts_in(heaps));
        assert_eq!(spellings.last().unwrap(), or_else, "{typed}");

        let restated = Rules::restate(typed).unwrap();
        let printed = Rules::parse(&restated).expect(typed).to_string();
        assert!(Rules::parse(&printed).is_ok(), "{typed}");
    }
}

#[test]
fn a_text_with_one_reading_is_read() {
    for (typed, printed) in [
        ("nim; opening: nim; opening: pass", "nim; opening: nim; opening: pass"),
        ("take any; take 1..3", "take any; take 1..3"),
        ("nim; take any number from one pile", "nim; take any"),
        ("bachet; take 1 to 10", "bachet; take 1..10"),
        ("take one stone or take any number", "take 1; take any"),
        ("take 1 to 100; take a third", "take 1..100; take n/3"),
        ("take 1 to 1000; take isqrt(n)", "take 1..1000; take isqrt(n)"),
        ("take 1 to 5; remove 60 if n%97 == 50", "take 1..5; take 60 if n%97 == 50"),
        ("take 1 or halve if even", "take 1; divide 2 if n%2 == 0"),
        ("take 1; take 2 or 3 once", "take 1; once: take 2,3"),
        ("take 1..2*prev", "take 1..2*prev"),
        ("take 1 or 2; second player may also take 3", "take 1,2; second: take 3"),
        ("take any except 1 if k < n", "take any except 1 if k < n"),
        ("if even, take any except 1", "take {any except 1} if n%2 == 0"),
        ("разделить кучу на 2, если чётное", "divide 2 if n%2 == 0"),
        ("разделить на три", "divide 3"),
        (
            "take 1; merge; win if the largest is at least 9",
            "take 1; move a,b -> a+b if a > 0 and b > 0; win if largest >= 9",
        ),
        ("move n -> 2*n+1; first to 50 wins", "move n -> 2*n+1; win if total >= 50"),
        (
            "add 2; win if total >= 9; lose if total > 9",
            "add 2; win if total >= 9; lose if total > 9",
        ),
        (
            "add 2; first to exceed 9 loses; first to 9 wins",
            "add 2; lose if total > 9; win if total >= 9",
        ),
        ("add 2; first to 9 loses; who cannot move loses", "add 2; lose if total >= 9"),
    ] {
        assert_eq!(Rules::parse(typed).expect(typed).to_string(), printed);
        assert_eq!(Rules::parse(printed), Rules::parse(typed));
    }
}

#[test]
fn a_second_list_of_amounts_is_refused_where_one_list_holds_the_other() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..300 {
        let scale = [1, 7, 1000][random.usize(..3)];
        let [first, second]: [BTreeSet<u32>; 2] =
            [(); 2].map(|()| (0..random.usize(1..5)).map(|_| scale * random.u32(1..6)).collect());
        let verb = ["remove", "weź", "взять"][random.usize(..3)];
        let clause = |set: &BTreeSet<u32>| {
            let amounts: Vec<String> = set.iter().map(u32::to_string).collect();
            format!("{verb} {}", amounts.join(", "))
        };
        let typed = format!("{}; {}", clause(&first), clause(&second));
        let is_idle = first != second && (first.is_subset(&second) || second.is_subset(&first));
        assert_eq!(Rules::parse(&typed).is_err(), is_idle, "{typed}");
        refused += usize::from(is_idle);
    }
    assert!((50..250).contains(&refused), "{refused}");
}

#[test]
fn a_second_ending_is_refused_where_the_first_overrules_it() {
    type Holds = fn(u32, u32) -> bool;
    let tests: [(&str, Holds); 3] = [
        ("is at least", |total, bound| total >= bound),
        ("is more than", |total, bound| total > bound),
        ("is a multiple of", |total, bound| total % bound == 0),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let [(first_words, first), (second_words, second)] =
            [(); 2].map(|()| tests[random.usize(..3)]);
        let [a, b] = [(); 2].map(|()| random.u32(2..40));
        let typed = format!(
            "add 1 to 3; win if the total {first_words} {a}; lose if the total {second_words} {b}"
        );
        let is_overruled = (0..5000).all(|total| !second(total, b) || first(total, a));
        assert_eq!(Rules::parse(&typed).is_err(), is_overruled, "{typed}");
    }
}

#[test]
fn no_rule_is_offered_that_drops_or_changes_a_word_that_matters() {
    for typed in [
        "take 1 or 2 from each pile",
        "take 1 from each pile or 1 from one pile",
        "Alice takes 1, Bob takes 2",
        "pick one petal or two adjacent petals",
        "max 3",
        "take 3 max",
        "Start",
        "Start with 21; take 1 to 3",
        "make 3",
        "3 heaps",
        "take n minus 1",
        "take two thirds",
        "take 1 or 2 diagonally",
        "take 1 apple or 2 oranges",
        "take 1 more than the previous move",
        "take 3!",
        "take all but one",
        "divide the heap into three",
        "add 1 or double; the sum is at least 77",
        "1,2,3; win if total >= 21",
        "nim; tkae 1 to 3",
        "weź 2 sąsiednie kamienie",
        "podziel stos na trzy",
        "maksymalnie 3",
        "взять два соседних лепестка",
        "разбить кучу на три",
    ] {
        let error = Rules::parse(typed).expect_err(typed).to_string();
        assert!(!error.contains("nearest") && !error.contains("Did you"), "{typed}: {error}");
    }
}

#[test]
fn the_nearest_rule_is_the_same_game() {
    for (typed, nearest) in [
        ("tkae 1,2", "take 1,2"),
        ("take1,2", "take 1,2"),
        ("\"take 1,2\"", "take 1,2"),
        ("take squres; last looses", "take squares; last loses"),
        ("please take 1, 3 or 4 apples", "take 1,3,4"),
        ("add 1; multipy 2; win total >= 22", "add 1; multiply 2; win if total >= 22"),
        ("+1 *2; win if total > 20", "add 1; multiply 2; win if total > 20"),
        ("take 1..2n", "take 1..2*n"),
        ("move a,b -> a-2k,b for k in 1..a", "move a,b -> a-2*k,b for k in 1..a"),
        ("weź 1 lub 5 jabłek; ostatni przegrywa", "take 1,5; last loses"),
        ("взять 1 или 2 яблока", "take 1,2"),
    ] {
        let error = Rules::parse(typed).expect_err(typed).to_string();
        assert!(error.contains(&format!("`{nearest}`")), "{typed}: {error}");
    }
}

#[test]
fn rules_may_have_four_mebibytes() {
    const LIMIT: usize = 4 << 20;
    let mut text = "take 1".to_owned();
    for amount in (3..).step_by(2) {
        if text.len() > LIMIT - 10 {
            break;
        }
        text += &format!(",{amount}");
    }
    let rules = Rules::parse(&(text.clone() + &" ".repeat(LIMIT - text.len()))).unwrap();
    assert!(rules.to_string() == text);
    // Every amount is odd, so an even heap is lost.
    let mut solver = Solver::new(&rules);
    for (heap, outcome) in [(20, Outcome::Loss), (21, Outcome::Win)] {
        assert_eq!(solver.outcome(&Position::new([heap]).unwrap()), outcome);
    }

    let shared = format!(
        "if n in {{{}}}, take 1{}",
        &text[5..100_005].trim_end_matches(','),
        " or take 2".repeat(100)
    );
    for too_long in [text + &" ".repeat(11), shared] {
        assert!(Rules::parse(&too_long).unwrap_err().to_string().contains("4 MiB"));
    }
}
