//! Random linear rules and expressions, as text. The tests and the benchmark draw the same games.
#![allow(dead_code, reason = "the unit tests and the benchmark each use a part")]

use fastrand::Rng;

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// A number that is linear in `names`, piece by piece. It may be negative.
pub fn number(random: &mut Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 {
        return if random.u8(..4) > 0 {
            pick(random, names).into()
        } else {
            random.i64(0..9).to_string()
        };
    }
    let x = number(random, names, depth - 1);
    let y = number(random, names, depth - 1);
    let c = random.i64(2..6);
    let signed = pick(random, &["2", "3", "4", "-2", "-3"]);
    match random.u8(..12) {
        0 => format!("({x}+{y})"),
        1 | 2 => format!("({x}-{y})"),
        // The `0+` keeps `2*(7/2)` from being refused as a fraction.
        3 => format!("({c}*(0+{x})-{})", random.i64(0..200)),
        4 | 5 => format!("({x}/{signed})"),
        6 | 7 => format!("({x}%{signed})"),
        8 => format!("{}({x},{y})", pick(random, &["min", "max"])),
        9 => format!("abs({x}-{c})"),
        10 => format!("ceil({x}/{signed})"),
        _ => format!("({})", condition(random, names, depth - 1)),
    }
}

pub fn condition(random: &mut Rng, names: &[&str], depth: u32) -> String {
    let x = number(random, names, depth);
    let how = pick(random, &["==", "!=", "<", "<=", ">", ">="]);
    let test = match random.u8(..8) {
        0 | 1 => format!(
            "{}%{} {} 1",
            pick(random, names),
            random.i64(2..5),
            pick(random, &["==", "!=", "<"])
        ),
        2 => format!(
            "{x} {} {}",
            pick(random, &["in", "not in"]),
            pick(random, &["{0,2}", "3..20", "odd", "{even,1}"])
        ),
        3 => format!("{x} {how} {}", random.i64(0..30)),
        _ => format!("{x} {how} {}", number(random, names, depth.saturating_sub(1))),
    };
    match random.u8(..8) {
        0 => {
            let joint = pick(random, &["and", "or"]);
            let other = condition(random, names, 0);
            // The `0+` keeps `n == 1 and n == 2` from being refused as a slip for `or`. Before a
            // bracket it would make a bare number, which is refused too.
            let disguise = if other.starts_with('(') { "" } else { "0+" };
            format!("({test} {joint} {disguise}{other})")
        }
        1 => format!("(not {test})"),
        _ => test,
    }
}

fn amounts(random: &mut Rng, most: i64) -> String {
    let count = random.usize(1..4);
    (0..count).map(|_| random.i64(1..=most).to_string()).collect::<Vec<_>>().join(",")
}

fn guarded(random: &mut Rng, clause: String, names: &[&str]) -> String {
    if random.u8(..5) == 0 {
        format!("{clause} if {}", condition(random, names, 1))
    } else {
        clause
    }
}

fn one_heap_clause(random: &mut Rng) -> String {
    let clause = match random.u8(..16) {
        0..7 => format!("take {}", amounts(random, 7)),
        7 => format!("take {}..{}", random.i64(1..3), random.i64(3..12)),
        8 => format!("take {}", random.i64(20..700)),
        9 => format!("take {}", pick(random, &["any", "odd", "even", "powers of 2"])),
        10 => format!(
            "take {}",
            pick(random, &["1..n/2", "1..n/3", "n/3..n/2", "n%4", "1..prev+1", "n/2"])
        ),
        11 | 12 => format!("divide {}", random.i64(2..4)),
        13 => return format!("divide {0} if n%{0} == 0", random.i64(2..4)),
        14 => return format!("move n -> max(n-k,0) for k in {} if n > 0", amounts(random, 7)),
        _ => return format!("move n -> n-{}*k-1 for k in n%2-1..n/4 if k >= 0", random.i64(1..4)),
    };
    guarded(random, clause, &["n", "n", "k"])
}

fn two_heap_clause(random: &mut Rng) -> String {
    let x = random.i64(1..4);
    let y = random.i64(0..3);
    let clause = match random.u8(..8) {
        0..4 => format!("move a,b -> a-{x},b-{y}"),
        4 => format!("move a,b -> a-{x}*k,b-{y}*k for k in 1..a"),
        5 => format!(
            "move a,b -> a-{}*k,b+{}*k for k in 1..{}",
            x + 1,
            y.min(x),
            pick(random, &["a", "2"])
        ),
        6 => format!("move a,b -> i,b-{y}-i for i in 1..b-1"),
        _ => format!("move a,b -> k,min(b,k) for k in a-{}..a-1", 3 * x),
    };
    guarded(random, clause, &["a", "b"])
}

/// A game for this many heaps. One in five for one heap is a race to at most `target`.
pub fn game(random: &mut Rng, heaps: usize, target: i64) -> String {
    let is_race = heaps == 1 && random.u8(..5) == 0;
    let clause = |index: usize| {
        let clause = match (is_race, index) {
            (true, 1) => format!("multiply {}", pick(random, &["2", "3", "2,3"])),
            (true, _) => format!(
                "add {}",
                if random.bool() {
                    amounts(random, 6)
                } else {
                    format!("1..{}", random.i64(2..40))
                }
            ),
            (false, 0 | 2) if heaps > 1 => two_heap_clause(random),
            (false, _) => one_heap_clause(random),
        };
        let scope = if index > 0 && random.u8(..8) == 0 {
            pick(random, &["first: ", "second: ", "opening: "])
        } else {
            ""
        };
        format!("{scope}{clause}")
    };
    let mut clauses: Vec<_> = (0..3).map(clause).collect();
    clauses.truncate([1, 2, 2, 2, 3][random.usize(..5)]);
    let verdict = pick(random, &["win", "win", "lose", "draw"]);
    match random.u8(..6) {
        _ if is_race => {
            clauses.push(format!("{verdict} if total >= {}", random.i64(target / 2..=target)))
        }
        0 => clauses.push(format!(
            "{verdict} if {} <= {}",
            pick(random, &["total", "smallest"]),
            random.i64(0..6)
        )),
        1 | 2 => clauses.push("last loses".into()),
        _ => {}
    }
    match random.u8(..12) {
        0 => clauses.push(pick(random, &["no repeat", "no repeat own"]).into()),
        1..4 if heaps > 1 => clauses.push("ordered".into()),
        _ => {}
    }
    clauses.join("; ")
}

/// How many cases a property test draws: `usual`, unless `LASTSTONE_CASES` asks for a long run.
pub fn cases(usual: u64) -> u64 {
    std::env::var("LASTSTONE_CASES")
        .map_or(usual, |count| usual * count.parse::<u64>().unwrap().div_ceil(3000))
}
