//! A lesson's closing rule, read from its English words as a pupil would: to the letter.

use std::rc::Rc;

use laststone::Outcome;

use super::plain::State;

/// A move that the player could make.
pub struct Choice<'a> {
    /// The position before the opponent's last move, unless this is the first move of the game.
    pub earlier: Option<&'a State>,
    pub from: &'a State,
    pub left: &'a State,
    /// The true outcome of `left` for the opponent, and the length of best play from there.
    pub value: (Outcome, Option<u64>),
    /// The least length among the lost positions that the player can leave.
    pub nearest: Option<u64>,
    /// The Grundy value of a state, in a game of independent heaps.
    pub grundy: &'a dyn Fn(&State) -> u64,
}

pub type Allows = Rc<dyn Fn(&Choice) -> bool>;
type Test = Rc<dyn Fn(&[i64]) -> bool>;

pub struct Reading {
    /// "Win at once if you can".
    pub finishes: bool,
    /// "Never make a move that ends the game without a win".
    pub is_careful: bool,
    pub allows: Allows,
}

/// `None` if the words are of a kind that this reader does not know.
pub fn read(motto: &str) -> Option<Reading> {
    let motto = motto.trim_end_matches('.');
    let motto = motto.strip_prefix("to keep the draw, ").unwrap_or(motto);
    let unfinished = motto.strip_prefix("win at once if you can; otherwise ");
    let rest = unfinished.unwrap_or(motto);
    let careless = rest.strip_suffix(". But never make a move that ends the game without a win");
    let rest = careless.unwrap_or(rest);
    // The moves that a rule names are those of the lesson's `strategy`, which `strategies.rs` plays.
    let rest = rest.split(". To do so, ").next()?.split(". Here ").next()?;
    let only_finishes = rest == "first look for a move that wins at once";
    Some(Reading {
        finishes: unfinished.is_some() || only_finishes,
        is_careful: careless.is_some(),
        allows: if only_finishes { Rc::new(|_| false) } else { advice(rest)? },
    })
}

fn leaving(test: Test) -> Allows {
    Rc::new(move |choice| test(&choice.left.heaps))
}

fn total(heaps: &[i64]) -> i64 {
    heaps.iter().sum()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

/// "1, 4–6 or 9". `None` if there is anything else in it, such as an ellipsis.
fn list(text: &str) -> Option<Vec<i64>> {
    let mut all = Vec::new();
    for item in text.replace(" or ", ", ").split(", ") {
        let (low, high) = item.split_once('–').unwrap_or((item, item));
        all.extend(low.parse::<i64>().ok()?..=high.parse().ok()?);
    }
    Some(all)
}

fn advice(words: &str) -> Option<Allows> {
    let begins = |start: &str| words.starts_with(start);
    if let Some(test) = heaps_to_leave(words) {
        return Some(leaving(test));
    }
    if let Some((first, rest)) = words.split_once(", then make each round up to ") {
        if rest.contains("But answer") {
            return None;
        }
        let opening = numbers(first).pop();
        let round = numbers(rest)[0];
        return Some(Rc::new(move |choice| {
            let change = |since: &State| (total(&choice.left.heaps) - total(&since.heaps)).abs();
            choice.earlier.map_or(opening == Some(change(choice.from)), |at| change(at) == round)
        }));
    }
    if let Some((_, listed)) = words.split_once("From our start you need only ") {
        return positions(listed.trim_start_matches("these: "));
    }
    if begins("make the two heaps equal, then mirror") {
        return Some(leaving(Rc::new(|heaps| heaps[0] == heaps[1])));
    }
    if words.ends_with("heaps even, then repeat your opponent's move") {
        return Some(leaving(Rc::new(|heaps| heaps.iter().all(|heap| heap % 2 == 0))));
    }
    Some(if words.contains("copy each move") || words.contains("mirror each move") {
        let opens = !begins("let the opponent begin");
        Rc::new(move |choice| copies(choice) && (opens || choice.earlier.is_some()))
    } else if begins("write each heap's value in binary") || words.ends_with("of the same value") {
        Rc::new(|choice| nim_sum(choice) == 0)
    } else if begins("leave a nim-sum of 0 as long as a big heap stays") {
        Rc::new(|choice| {
            let has_big = values_left(choice).any(|value| value > 1);
            nim_sum(choice) == u64::from(!has_big)
        })
    } else if begins("any move will do") {
        Rc::new(|_| true)
    } else if words.ends_with("a winning answer to every reply") || begins("work out the losing") {
        Rc::new(|choice| choice.value.0 == Outcome::Loss)
    } else if words.ends_with("nearest to the end") {
        Rc::new(|choice| choice.value == (Outcome::Loss, choice.nearest))
    } else if words.ends_with("the opponent can force a win") {
        Rc::new(|choice| choice.value.0 != Outcome::Win)
    } else {
        return None;
    })
}

/// A heap's moves can depend on its place, so its value is what it adds to the heaps before it.
fn values_left(choice: &Choice) -> impl Iterator<Item = u64> {
    let value_of_first = |count| (choice.grundy)(&choice.left.first_heaps(count));
    (0..choice.left.heaps.len()).map(move |index| value_of_first(index) ^ value_of_first(index + 1))
}

fn nim_sum(choice: &Choice) -> u64 {
    values_left(choice).fold(0, |sum, value| sum ^ value)
}

/// For each size, how many more heaps have it in `after`. Empty heaps are not counted.
fn change(before: &[i64], after: &[i64]) -> Vec<(i64, i64)> {
    let count = |heaps: &[i64], size| heaps.iter().filter(|&&heap| heap == size).count() as i64;
    let sizes = 1..=before.iter().chain(after).copied().max().unwrap_or(0);
    let changes = sizes.map(|size| (size, count(after, size) - count(before, size)));
    changes.filter(|&(_, more)| more != 0).collect()
}

fn copies(choice: &Choice) -> bool {
    let from = &choice.from.heaps;
    let left = &choice.left.heaps;
    match choice.earlier {
        Some(earlier) => change(&earlier.heaps, from) == change(from, left),
        None => change(&[], left).iter().all(|(_, count)| count % 2 == 0),
    }
}

/// "(1, 2); (3, 5), with the heaps in any order". `None` if a position has notes in brackets.
fn positions(text: &str) -> Option<Allows> {
    let unordered = text.strip_suffix(", with the heaps in any order");
    let text = unordered.unwrap_or(text);
    if text.contains(char::is_alphabetic) {
        return None;
    }
    let any_order = unordered.is_some();
    let listed: Vec<Vec<i64>> = text.split("; ").map(numbers).collect();
    Some(leaving(Rc::new(move |heaps| {
        listed.iter().any(|one| one == heaps || any_order && change(one, heaps).is_empty())
    })))
}

fn heaps_to_leave(words: &str) -> Option<Test> {
    let after = |start: &str| words.strip_prefix(start);
    let among = |sizes: Vec<i64>| -> Test { Rc::new(move |heaps| sizes.contains(&total(heaps))) };
    let listed =
        after("always leave one of these ").and_then(|rest| Some(rest.split_once(": ")?.1));
    if let Some(sizes) = listed.or(after("leave ").filter(|rest| list(rest).is_some())) {
        return Some(among(list(sizes)?));
    }
    if let Some((_, when)) = words.split_once("so that afterwards ") {
        return clause(when);
    }
    if words.contains("an even number of groups of each size") {
        let is_misere = words.contains("But when only one heap");
        return Some(Rc::new(move |heaps| {
            let is_endgame = is_misere && heaps.iter().all(|&heap| heap <= 1);
            heaps.iter().fold(0, |sum, heap| sum ^ heap) == i64::from(is_endgame)
        }));
    }
    if words == "leave an odd number of single stones, and nothing else" {
        return Some(Rc::new(|heaps| heaps.iter().all(|&heap| heap <= 1) && total(heaps) % 2 == 1));
    }
    if words == "always leave one of the losing pairs" {
        let golden = (1.0 + 5f64.sqrt()) / 2.0;
        return Some(Rc::new(move |heaps| {
            let larger = heaps.iter().copied().max().unwrap();
            let smaller = total(heaps) - larger;
            smaller == ((larger - smaller) as f64 * golden) as i64
        }));
    }
    let said = after("always leave ")?
        .replace(" of stones", "")
        .replace("an even number", "is even")
        .replace("an odd number", "is odd")
        .replace("a multiple of", "is a multiple of");
    let holds = predicate(&said)?;
    Some(Rc::new(move |heaps| holds(total(heaps))))
}

/// "the heap is at least 22 and leaves remainder 0 or 4 on division by 11, or the heap is 3"
fn clause(text: &str) -> Option<Test> {
    let alternatives: Vec<Vec<Test>> = text.split(", or ").map(conjuncts).collect::<Option<_>>()?;
    Some(Rc::new(move |heaps| alternatives.iter().any(|all| all.iter().all(|test| test(heaps)))))
}

fn conjuncts(text: &str) -> Option<Vec<Test>> {
    type Subject = fn(&[i64]) -> i64;
    let subjects: [(&str, Subject); 10] = [
        ("the number ", total),
        ("the heap ", total),
        ("the total number of stones ", total),
        ("heap 1 ", |heaps| heaps[0]),
        ("heap 2 ", |heaps| heaps[1]),
        ("heap 3 ", |heaps| heaps[2]),
        ("the largest heap ", |heaps| *heaps.iter().max().unwrap()),
        ("the smallest heap ", |heaps| *heaps.iter().min().unwrap()),
        ("the nim-sum of the heaps ", |heaps| heaps.iter().fold(0, |sum, heap| sum ^ heap)),
        ("the heaps differ by ", |heaps| (heaps[0] - heaps[1]).abs()),
    ];
    let mut subject = None;
    let mut tests: Vec<Test> = Vec::new();
    for mut part in text.split(" and ") {
        if part == "the heaps are equal" {
            tests.push(Rc::new(|heaps| heaps.iter().all(|&heap| heap == heaps[0])));
            continue;
        }
        if let Some(parity) =
            part.strip_prefix("both heaps are ").or(part.strip_prefix("all heaps are "))
        {
            let holds = predicate(parity)?;
            tests.push(Rc::new(move |heaps| heaps.iter().all(|&heap| holds(heap))));
            continue;
        }
        if let Some((words, value)) = subjects.iter().find(|(words, _)| part.starts_with(words)) {
            part = &part[words.len()..];
            subject = Some(*value);
        }
        let value = subject?;
        let holds = predicate(part)?;
        tests.push(Rc::new(move |heaps| holds(value(heaps))));
    }
    Some(tests)
}

fn predicate(text: &str) -> Option<Rc<dyn Fn(i64) -> bool>> {
    let text = text.strip_prefix("is ").unwrap_or(text);
    let after = |start: &str| text.strip_prefix(start);
    let number = |start: &str| after(start)?.parse::<i64>().ok();
    if let Some(denied) = after("not ").or(after("does not ")).or(after("anything but ")) {
        let holds = predicate(&denied.replace("leave ", "leaves "))?;
        return Some(Rc::new(move |n| !holds(n)));
    }
    if let Some((rests, modulus)) =
        after("leaves remainder ").and_then(|t| t.split_once(" on division by "))
    {
        let rests = list(rests)?;
        let modulus: i64 = modulus.parse().ok()?;
        return Some(Rc::new(move |n| rests.contains(&(n % modulus))));
    }
    if let Some(modulus) = number("a multiple of ") {
        return Some(Rc::new(move |n| n % modulus == 0));
    }
    if let Some(base) = number("one less than a power of ") {
        return Some(Rc::new(move |n| base.pow((n + 1).ilog(base)) == n + 1));
    }
    let low = number("at least ").or(number("more than ").map(|bound| bound + 1));
    let high = number("at most ").or(number("less than ").map(|bound| bound - 1));
    if low.or(high).is_some() {
        return Some(Rc::new(move |n| (low.unwrap_or(0)..=high.unwrap_or(n)).contains(&n)));
    }
    Some(match text {
        "even" => Rc::new(|n| n % 2 == 0),
        "odd" => Rc::new(|n| n % 2 == 1),
        _ => {
            let sizes = after("from ").or(after("exactly ")).unwrap_or(text).replace(" to ", "–");
            let sizes = list(&sizes)?;
            Rc::new(move |n| sizes.contains(&n))
        }
    })
}
