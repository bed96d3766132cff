//! Random games, each made at once as a rule text and as the reference's own functions.

use std::rc::Rc;

use fastrand::Rng;
use laststone::{Outcome, Rules};

use super::plain::{Clause, Edit, GIVE_UP, Game, Moves, Only, Score, State, Test};

/// A state, and the indexes of the heaps that a clause has picked in it.
struct View<'a>(&'a State, &'a [usize]);

impl std::ops::Deref for View<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.0
    }
}

/// A formula's text, and its value in a view with the clause's own variables.
type Formula<T> = (String, Rc<dyn Fn(&View, &[i64]) -> T>);
/// `None` where it is undefined.
type Expr = Formula<Option<i64>>;

pub fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

pub fn is_prime(n: i64) -> bool {
    n > 1 && (2..n).take_while(|d| d * d <= n).all(|d| n % d != 0)
}

fn floor_div(a: i64, b: i64) -> Option<i64> {
    if b == 0 {
        return None;
    }
    Some((a as f64 / b as f64).floor() as i64)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn number(value: i64) -> Expr {
    (value.to_string(), Rc::new(move |_, _| Some(value)))
}

fn local(names: &[&str], index: usize) -> Expr {
    (names[index].into(), Rc::new(move |_, locals| Some(locals[index])))
}

fn binary(form: &str, (a, left): Expr, (b, right): Expr) -> Expr {
    let apply: fn(i64, i64) -> Option<i64> = match form {
        "+" => |a, b| Some(a + b),
        "-" => |a, b| Some(a - b),
        "*" => |a, b| Some(a * b),
        "/" => floor_div,
        "%" => |a, b| Some(a - b * floor_div(a, b)?),
        "min" => |a, b| Some(a.min(b)),
        "max" => |a, b| Some(a.max(b)),
        "xor" => |a, b| Some(a ^ b),
        "gcd" => |a, b| Some(gcd(a, b)),
        "==" => |a, b| Some((a == b).into()),
        "!=" => |a, b| Some((a != b).into()),
        "<" => |a, b| Some((a < b).into()),
        "<=" => |a, b| Some((a <= b).into()),
        ">" => |a, b| Some((a > b).into()),
        _ => |a, b| Some((a >= b).into()),
    };
    let text =
        if form.len() == 3 { format!("{form}({a}, {b})") } else { format!("({a} {form} {b})") };
    (text, Rc::new(move |state, locals| apply(left(state, locals)?, right(state, locals)?)))
}

fn global(random: &mut Rng) -> Expr {
    match random.u8(..9) {
        6 => aggregate(random),
        7 if random.bool() => ("heaps".into(), Rc::new(|state, _| Some(state.heaps.len() as i64))),
        7 => ("nimsum".into(), Rc::new(|state, _| Some(state.heaps.iter().fold(0, |a, b| a ^ b)))),
        5 => {
            let product = |state: &View, _: &[i64]| {
                Some(state.heaps.iter().fold(1, |all: i64, heap| (all * heap).min(1 << 30)))
            };
            ("min(product, 2^30)".into(), Rc::new(product))
        }
        0 => ("largest".into(), Rc::new(|state, _| state.heaps.iter().max().copied())),
        1 => ("smallest".into(), Rc::new(|state, _| state.heaps.iter().min().copied())),
        2 => ("prev".into(), Rc::new(|state, _| Some(state.prev.map_or(0, |(_, k)| k)))),
        _ => ("total".into(), Rc::new(|state, _| Some(state.heaps.iter().sum()))),
    }
}

/// `count(…)` or `sum(…)`, in which the one local is each heap in turn.
fn aggregate(random: &mut Rng) -> Expr {
    let largest: Expr = ("largest".into(), Rc::new(|state, _| state.heaps.iter().max().copied()));
    let other = if random.u8(..5) == 0 { largest } else { number(random.i64(0..4)) };
    let each = binary(pick(random, &["==", "==", ">", "%", "/"]), local(&["n"], 0), other);
    let (text, each) = each;
    let counts = random.bool();
    let share = move |value: i64| if counts { i64::from(value != 0) } else { value };
    let value =
        move |view: &View, _: &[i64]| view.heaps.iter().map(|&n| each(view, &[n]).map(share)).sum();
    (format!("{}({text})", if counts { "count" } else { "sum" }), Rc::new(value))
}

/// An expression that has a variable in it.
fn expr(random: &mut Rng, names: &[&str], depth: u8) -> Expr {
    match random.u8(..if depth == 0 { 8 } else { 20 }) {
        choice @ ..8 if names.is_empty() || choice == 0 => global(random),
        1 if random.u8(..3) == 0 => {
            let heaps = names.iter().take_while(|name| ["n", "a", "b", "c"].contains(name)).count();
            let at = random.usize(..heaps);
            let text =
                if names[0] == "n" { "index".into() } else { format!("index({})", names[at]) };
            (text, Rc::new(move |view, _| Some(view.1[at] as i64 + 1)))
        }
        ..8 => local(names, random.usize(..names.len())),
        8 => {
            let (text, inner) = expr(random, names, depth - 1);
            match random.u8(..4) {
                0 => (format!("isqrt({text})"), Rc::new(move |s, l| inner(s, l)?.checked_isqrt())),
                1 => (
                    format!("prime({text})"),
                    Rc::new(move |s, l| Some(is_prime(inner(s, l)?).into())),
                ),
                2 => (format!("(-{text}^2)"), Rc::new(move |s, l| Some(-inner(s, l)?.pow(2)))),
                _ => {
                    (format!("(not {text})"), Rc::new(move |s, l| Some((inner(s, l)? == 0).into())))
                }
            }
        }
        _ => {
            let form =
                pick(random, &["+", "-", "-", "-", "*", "/", "/", "%", "min", "max", "xor", "gcd"]);
            let left = expr(random, names, depth - 1);
            let right = operand(random, names, depth - 1);
            if random.u8(..5) == 0 { binary(form, right, left) } else { binary(form, left, right) }
        }
    }
}

fn operand(random: &mut Rng, names: &[&str], depth: u8) -> Expr {
    if random.bool() { number(random.i64(0..5)) } else { expr(random, names, depth) }
}

fn condition(random: &mut Rng, names: &[&str]) -> Expr {
    let form = pick(random, &["==", "!=", "<", "<=", ">", ">="]);
    let (text, first) = binary(form, expr(random, names, 1), operand(random, names, 1));
    if random.u8(..4) > 0 {
        return (text, first);
    }
    let is_and = random.bool();
    let (more, second) = condition(random, names);
    let text = format!("({text} {} {more})", if is_and { "and" } else { "or" });
    (
        text,
        Rc::new(move |s, l| if (first(s, l)? != 0) == is_and { second(s, l) } else { first(s, l) }),
    )
}

fn set_item(random: &mut Rng, names: &[&str], endless: bool) -> Formula<Vec<i64>> {
    let range = |(a, low): Expr, (b, high): Expr| -> Formula<Vec<i64>> {
        let members = move |s: &View, l: &[i64]| {
            Some((low(s, l)?.max(-60)..=high(s, l)?.min(3000)).collect())
        };
        (format!("{a}..{b}"), Rc::new(move |s, l| members(s, l).unwrap_or_default()))
    };
    match random.u8(..if endless { 12 } else { 8 }) {
        ..5 => {
            let (text, only) =
                if random.u8(..5) > 0 { number(random.i64(1..7)) } else { expr(random, names, 1) };
            (text, Rc::new(move |s, l| only(s, l).into_iter().collect::<Vec<_>>()))
        }
        5 => range(number(random.i64(0..4)), number(random.i64(2..7))),
        6 | 7 => range(number(random.i64(0..3)), expr(random, names, 1)),
        _ => {
            type Has = fn(i64, i64) -> bool;
            let families: [(&str, Has); 15] = [
                ("any", |_, _| true),
                ("any", |_, _| true),
                ("odd", |k, _| k % 2 == 1),
                ("even", |k, _| k % 2 == 0),
                ("squares", |k, _| k.isqrt().pow(2) == k),
                ("primes", |k, _| is_prime(k)),
                ("powers of 2", |k, _| k.count_ones() == 1),
                ("powers of 3", |k, _| 3i64.pow(k.ilog(3)) == k),
                ("divisors", |k, n| n % k == 0),
                ("proper divisors", |k, n| n % k == 0 && k < n),
                ("odd divisors", |k, n| n % k == 0 && k % 2 == 1),
                ("all", |k, n| k == n),
                ("digits", |k, n| k < 10 && n.to_string().contains(&k.to_string())),
                ("fibonacci", |k, _| {
                    let pairs = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)));
                    pairs.take(30).any(|pair| pair.0 == k)
                }),
                ("prime powers", |k, _| {
                    (2..=k).filter(|&p| k % p == 0 && is_prime(p)).count() == 1
                }),
            ];
            let (word, has) = pick(random, &families);
            (word.into(), Rc::new(move |_, l| (1..=l[0]).filter(|&k| has(k, l[0])).collect()))
        }
    }
}

fn set(random: &mut Rng, names: &[&str], endless: bool) -> Formula<Vec<i64>> {
    let (text, kept) = list(random, names, endless);
    if random.u8(..7) > 0 {
        return (text, kept);
    }
    let (others, barred) = list(random, names, true);
    let members = move |s: &View, l: &[i64]| {
        let barred = barred(s, l);
        kept(s, l).into_iter().filter(|k| !barred.contains(k)).collect()
    };
    (format!("{text} except {others}"), Rc::new(members))
}

fn list(random: &mut Rng, names: &[&str], endless: bool) -> Formula<Vec<i64>> {
    let count = pick(random, &[1, 1, 2, 3]);
    let (texts, items): (Vec<_>, Vec<_>) =
        (0..count).map(|_| set_item(random, names, endless)).unzip();
    (texts.join(", "), Rc::new(move |s, l| items.iter().flat_map(|item| item(s, l)).collect()))
}

fn guard(random: &mut Rng, names: &[&str], needed: Option<Expr>) -> Formula<bool> {
    let (text, test) = match needed {
        Some(needed) => needed,
        None if random.u8(..4) == 0 => condition(random, names),
        None => return (String::new(), Rc::new(|_, _| true)),
    };
    (format!(" if {text}"), Rc::new(move |s, l| test(s, l).is_some_and(|v| v != 0)))
}

fn short_clause(random: &mut Rng) -> (String, Moves) {
    let op = pick(random, &["take", "take", "take", "take", "add", "multiply", "divide"]);
    let grows = matches!(op, "add" | "multiply");
    let (amounts, members) = set(random, &["n"], !grows);
    let ceiling =
        (grows && random.bool()).then(|| binary("<", local(&["n"], 0), number(random.i64(2..9))));
    let (condition, holds) = guard(random, &["n", "k"], ceiling);
    let moves = move |state: &State| {
        let mut moves = Vec::new();
        for (index, &n) in state.heaps.iter().enumerate() {
            let view = &View(state, &[index]);
            for k in members(view, &[n]).into_iter().filter(|&k| k >= 1 && holds(view, &[n, k])) {
                let left = match op {
                    "take" => n - k,
                    "add" => n + k,
                    "multiply" => n * k,
                    _ => n / k,
                };
                if left >= 0 && left != n {
                    moves.push(Edit { pick: vec![index], parts: vec![left], last: Some((op, k)) });
                }
            }
        }
        moves
    };
    (format!("{op} {amounts}{condition}"), Rc::new(moves))
}

const MOST_BINDINGS: usize = 4000;

/// Each way to take from one or more heaps, given what each heap may become. `None` if there are too many.
pub fn takes_from_several(state: &State, lefts: impl Fn(usize) -> Vec<i64>) -> Option<Vec<Edit>> {
    let mut edits = vec![Edit { pick: Vec::new(), parts: Vec::new(), last: None }];
    for index in 0..state.heaps.len() {
        let earlier = edits.len();
        for left in lefts(index) {
            for at in 0..earlier {
                let Edit { pick, parts, .. } = &edits[at];
                let (pick, parts) = ([pick, &[index][..]].concat(), [parts, &[left][..]].concat());
                edits.push(Edit { pick, parts, last: None });
            }
            if edits.len() > MOST_BINDINGS {
                return None;
            }
        }
    }
    Some(edits.split_off(1))
}

fn several_clause(random: &mut Rng) -> (String, Moves) {
    let (amounts, members) = set(random, &["n"], true);
    let (condition, holds) = guard(random, &["n", "k"], None);
    let moves = move |state: &State| {
        let lefts = |index: usize| {
            let (view, n) = (&View(state, &[index]), state.heaps[index]);
            let legal = members(view, &[n])
                .into_iter()
                .filter(|&k| (1..=n).contains(&k) && holds(view, &[n, k]));
            legal.map(|k| n - k).collect()
        };
        let give_up = || vec![Edit { pick: vec![0], parts: vec![GIVE_UP], last: None }];
        takes_from_several(state, lefts).unwrap_or_else(give_up)
    };
    (format!("take {amounts} from one or more heaps{condition}"), Rc::new(moves))
}

fn general_clause(random: &mut Rng, ordered: bool) -> (String, Moves) {
    let arity = pick(random, &[1, 2, 2, 3]);
    let loops = pick(random, &[0, 1, 1, 1, 2]);
    let names = [&["a", "b", "c"][..arity], &["i", "j"][..loops]].concat();
    let count = (arity as i64 + pick(random, &[0, 0, 0, 1, -1])).max(1) as usize;
    let result = |index: usize| match random.u8(..6) {
        _ if index >= arity => local(&names, names.len() - 1),
        0 => expr(random, &names, 1),
        1 => local(&names, random.usize(..names.len())),
        choice => {
            let amount = if loops > 0 {
                local(&names, random.usize(arity..names.len()))
            } else {
                number(random.i64(0..3))
            };
            binary(if choice == 2 && index > 0 { "+" } else { "-" }, local(&names, index), amount)
        }
    };
    let (texts, results): (Vec<_>, Vec<_>) = (0..count).map(result).unzip();
    let mut text = format!("move {} -> {}", names[..arity].join(","), texts.join(", "));
    let mut sets = Vec::new();
    for known in arity..names.len() {
        let (amounts, members) = set(random, &names[..known], true);
        text += &format!(" for {} in {amounts}", names[known]);
        sets.push(members);
    }
    let (condition, holds) = guard(random, &names, None);
    let moves = move |state: &State| {
        let mut picks: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..arity {
            let may_follow = |pick: &[usize], i: usize| {
                !pick.contains(&i) && (!ordered || pick.last().is_none_or(|last| i == last + 1))
            };
            let longer = |pick: Vec<usize>| {
                let next = (0..state.heaps.len()).filter(|&i| may_follow(&pick, i));
                next.map(|i| [&pick[..], &[i]].concat()).collect::<Vec<_>>()
            };
            picks = picks.into_iter().flat_map(longer).collect();
        }
        let mut moves = Vec::new();
        for pick in picks {
            let state = &View(state, &pick);
            let mut bindings =
                vec![pick.iter().map(|&index| state.heaps[index]).collect::<Vec<_>>()];
            for members in &sets {
                let bind = |l: Vec<i64>| {
                    members(state, &l).into_iter().map(move |k| [&l[..], &[k]].concat())
                };
                bindings = bindings.into_iter().flat_map(bind).take(MOST_BINDINGS).collect();
                // A cut list would be another game.
                if bindings.len() == MOST_BINDINGS {
                    return vec![Edit { pick, parts: vec![GIVE_UP], last: None }];
                }
            }
            for locals in bindings.iter().filter(|locals| holds(state, locals)) {
                let parts: Option<Vec<i64>> = results
                    .iter()
                    .map(|result| result(state, locals).filter(|&v| v >= 0))
                    .collect();
                if let Some(parts) = parts {
                    moves.push(Edit { pick: pick.clone(), parts, last: None });
                }
            }
        }
        moves
    };
    (text + &condition, Rc::new(moves))
}

/// An octal or hexadecimal game's options for one heap, each with the amount taken.
pub fn octal_options(digits: &[u8], n: i64) -> Vec<(Vec<i64>, i64)> {
    let mut options = Vec::new();
    for (k, digit) in (0..=n).zip(digits) {
        if digit & 1 != 0 && n == k || digit & 2 != 0 && n > k {
            options.push((vec![n - k], k));
        }
        if digit & 4 != 0 {
            options.extend((1..n - k).map(|left| (vec![left, n - k - left], k)));
        }
        if digit & 8 != 0 {
            for first in 1..n - k {
                let rest = n - k - first;
                options.extend((1..rest).map(|second| (vec![first, second, rest - second], k)));
            }
        }
    }
    options
}

pub fn octal_code(random: &mut Rng) -> (String, Vec<u8>) {
    let places = (0..random.usize(1..5)).map(|_| random.u8(..8)).collect::<Vec<_>>();
    let digits = [vec![pick(random, &[0, 0, 0, 0, 4])], places].concat();
    (format!("{}.{}", digits[0], digits[1..].iter().map(u8::to_string).collect::<String>()), digits)
}

pub fn hexadecimal_code(random: &mut Rng) -> (String, Vec<u8>) {
    let mut digits = vec![pick(random, &[0, 0, 0, 0, 0, 4, 8])];
    digits.extend((0..random.usize(1..4)).map(|_| random.u8(..16)));
    *digits.last_mut().unwrap() |= 8;
    let places: String = digits[1..].iter().map(|digit| format!("{digit:X}")).collect();
    (format!("{}.{places}", digits[0]), digits)
}

fn code_clause(random: &mut Rng) -> (String, Moves) {
    let (text, digits) =
        if random.u8(..3) == 0 { hexadecimal_code(random) } else { octal_code(random) };
    let moves = move |state: &State| {
        let of_heap = |(index, &n): (usize, &i64)| {
            let edit = move |(parts, k)| Edit {
                pick: vec![index],
                parts,
                last: (k > 0).then_some(("take", k)),
            };
            octal_options(&digits, n).into_iter().map(edit)
        };
        state.heaps.iter().enumerate().flat_map(of_heap).collect()
    };
    (text, Rc::new(moves))
}

/// A condition on the whole position. One that names a heap makes `game` tell its heaps apart.
fn whole_condition(random: &mut Rng, heaps: usize, game: &mut Game) -> (String, Test) {
    let named = random.usize(..=heaps.min(3));
    let letter = |at: usize| -> Expr {
        (["a", "b", "c"][at].into(), Rc::new(move |state, _| Some(state.heaps[at])))
    };
    let (text, test) = match named {
        0 => condition(random, &[]),
        _ => {
            let subject = binary(pick(random, &["+", "*", "-"]), letter(named - 1), letter(0));
            binary(pick(random, &["==", ">=", "<"]), subject, number(random.i64(0..12)))
        }
    };
    let holds = move |state: &State| {
        state.heaps.len() >= named && test(&View(state, &[]), &[]).is_some_and(|value| value != 0)
    };
    game.apart |= named > 0;
    (text, Rc::new(holds))
}

fn pass_clause(random: &mut Rng, heaps: usize, game: &mut Game) -> (String, Moves) {
    let (text, holds): (String, Test) = if random.u8(..3) == 0 {
        ("pass".into(), Rc::new(|_| true))
    } else {
        let (text, holds) = whole_condition(random, heaps, game);
        (format!("pass if {text}"), holds)
    };
    let pass = || Edit { pick: Vec::new(), parts: Vec::new(), last: None };
    (text, Rc::new(move |state| if holds(state) { vec![pass()] } else { Vec::new() }))
}

/// The score of a clause with this `text`. It sees the heaps that are picked, and the amount.
fn score(random: &mut Rng, text: &str) -> (String, Score) {
    let is_several = text.contains("one or more");
    let names: &[&str] = match text.split_once(" ->") {
        Some((picked, _)) => &["a", "b", "c"][..picked.split(',').count()],
        None if text.starts_with("pass") => &[],
        None => &["n", "k"],
    };
    let (text, points) = match random.u8(..6) {
        0 => number(random.i64(-2..5)),
        1 | 2 if !names.is_empty() => local(names, names.len() - 1),
        _ => expr(random, names, 1),
    };
    let score = move |state: &State, edit: &Edit| {
        let mut locals: Vec<i64> = edit.pick.iter().map(|&at| state.heaps[at]).collect();
        if is_several {
            let of_heap = |((&at, n), left): ((&usize, i64), &i64)| {
                points(&View(state, &[at]), &[n, n - left])
            };
            return edit.pick.iter().zip(locals).zip(&edit.parts).map(of_heap).sum();
        }
        locals.push(edit.last.map_or(0, |(_, k)| k));
        // A clause that is given up has picked just one heap.
        if edit.parts == [GIVE_UP] { Some(0) } else { points(&View(state, &edit.pick), &locals) }
    };
    (format!(" score {text}"), Rc::new(score))
}

fn add_move(random: &mut Rng, heaps: usize, is_mixed: bool, game: &mut Game) -> String {
    let (text, moves) = match random.u8(..22) {
        21 if !is_mixed => several_clause(random),
        0 | 1 => code_clause(random),
        2..8 if !is_mixed || random.bool() => general_clause(random, game.ordered),
        8 => pass_clause(random, heaps, game),
        _ => short_clause(random),
    };
    let (prefix, opening, second) = match random.u8(..24) {
        0 => ("opening: ", true, None),
        1 => ("first: ", false, Some(false)),
        2 => ("second: ", false, Some(true)),
        _ => ("", false, None),
    };
    let is_pass = text.starts_with("pass");
    let once = random.u8(..if is_pass { 2 } else { 12 }) == 0;
    let heap = (is_mixed && !is_pass && random.u8(..4) > 0).then(|| random.usize(..2));
    let has_one_first_heap = !is_pass && !text.contains("one or more");
    let (place, heap) = match (heap, random.u8(..24)) {
        (Some(index), _) => (format!("heap {}: ", index + 1), Some(Only::From(index))),
        (None, 0) if has_one_first_heap => ("leftmost: ".into(), Some(Only::Leftmost)),
        (None, 1) if has_one_first_heap => ("rightmost: ".into(), Some(Only::Rightmost)),
        _ => (String::new(), None),
    };
    let is_scored = game.goal.is_some() && (game.clauses.is_empty() || random.u8(..4) > 0);
    let (points, score) = is_scored.then(|| score(random, &text)).unzip();
    let text = text + &points.unwrap_or_default();
    game.apart |= heap.is_some() || text.contains("index");
    game.clauses.push(Clause { opening, second, heap, once, moves, score });
    format!("{prefix}{place}{}{text}", if once { "once: " } else { "" })
}

fn add_ending(random: &mut Rng, heaps: usize, game: &mut Game) -> String {
    let least = random.i64(10..26);
    let total = |state: &State| state.heaps.iter().sum::<i64>();
    let (text, holds): (String, Test) = match random.u8(..5) {
        0 | 1 => whole_condition(random, heaps, game),
        2 => ("total == 0".into(), Rc::new(move |state| total(state) == 0)),
        _ => (format!("total >= {least}"), Rc::new(move |state| total(state) >= least)),
    };
    let (verdict, outcome) =
        pick(random, &[("win", Outcome::Loss), ("lose", Outcome::Win), ("draw", Outcome::Draw)]);
    // After the first player's move, the second is to move.
    let (prefix, to_move) = match random.u8(..8) {
        0 => ("first: ", Some(true)),
        1 => ("second: ", Some(false)),
        _ => ("", None),
    };
    let is_tested = move |state: &State| to_move.is_none_or(|second| state.second == second);
    game.ends.push((Rc::new(move |state| is_tested(state) && holds(state)), outcome));
    format!("{prefix}{verdict} if {text}")
}

/// An ending that reads `mine` and `theirs`.
fn add_ending_on_points(random: &mut Rng, game: &mut Game) -> String {
    let mine: Expr = ("mine".into(), Rc::new(|state, _| Some(state.points[1])));
    let theirs: Expr = ("theirs".into(), Rc::new(|state, _| Some(state.points[0])));
    let mut subject = match random.u8(..5) {
        0 => theirs,
        1 | 2 => binary(pick(random, &["-", "-", "+", "*", "max"]), mine, theirs),
        _ => mine,
    };
    let mut bound = random.i64(0..9);
    if random.bool() {
        subject = binary("%", subject, number(random.i64(2..5)));
        bound %= 2;
    }
    let sides = [subject, number(bound)];
    let [left, right] =
        if random.u8(..4) == 0 { [sides[1].clone(), sides[0].clone()] } else { sides };
    let (text, test) = binary(pick(random, &["==", "!=", "<", "<=", ">", ">="]), left, right);
    let needs_empty = random.bool();
    let holds = move |state: &State| {
        (!needs_empty || state.heaps.iter().all(|&heap| heap == 0))
            && test(&View(state, &[]), &[]) == Some(1)
    };
    let (verdict, outcome) =
        pick(random, &[("win", Outcome::Loss), ("lose", Outcome::Win), ("draw", Outcome::Draw)]);
    game.ends.push((Rc::new(holds), outcome));
    format!("{verdict} if {}{text}", if needs_empty { "total == 0 and " } else { "" })
}

/// An ending at which the points are compared.
fn add_count_of_points(random: &mut Rng, goal: i64, game: &mut Game) -> String {
    let least = random.i64(0..4);
    for (sign, outcome) in [(1, Outcome::Win), (0, Outcome::Draw), (-1, Outcome::Loss)] {
        let holds = move |state: &State| {
            let lead = goal * (state.points[0] - state.points[1]);
            state.heaps.iter().sum::<i64>() <= least && lead.signum() == sign
        };
        game.ends.push((Rc::new(holds), outcome));
    }
    format!("game ends if total <= {least}")
}

/// A game with scores, and whether the points alone decide it.
pub fn game_for_points(random: &mut Rng, heaps: usize) -> (Game, bool) {
    let goal = pick(random, &[1, 1, -1]);
    let (mut game, mut texts) = switches_and_moves(random, heaps, Some(goal));
    let mut has_margins = true;
    for _ in 0..pick(random, &[0, 0, 0, 1, 1, 2]) {
        let kind = random.u8(..5);
        has_margins &= kind == 0;
        texts.push(match kind {
            0 => add_count_of_points(random, goal, &mut game),
            1 => add_ending(random, heaps, &mut game),
            _ => add_ending_on_points(random, &mut game),
        });
    }
    texts.extend((goal < 0).then(|| "fewest points wins".into()));
    game.text = texts.join("; ");
    (restated(game), has_margins)
}

/// A game for starts that have at least so many heaps.
pub fn game(random: &mut Rng, heaps: usize) -> Game {
    let (mut game, mut texts) = switches_and_moves(random, heaps, None);
    for _ in 0..pick(random, &[0, 0, 0, 1, 1, 2]) {
        texts.push(add_ending(random, heaps, &mut game));
    }
    game.text = texts.join("; ");
    restated(game.last_loses(random.u8(..3) == 0))
}

/// The reference reads by the letter, as a stored text is read.
fn restated(mut game: Game) -> Game {
    game.text = Rules::restate(&game.text).unwrap_or_else(|error| panic!("{}: {error}", game.text));
    game
}

/// A game that has no endings yet, and the texts of its clauses.
fn switches_and_moves(random: &mut Rng, heaps: usize, goal: Option<i64>) -> (Game, Vec<String>) {
    let mut game = Game { ordered: random.u8(..8) == 0, goal, ..Game::default() };
    game.no_repeat = random.u8(..12) == 0;
    game.no_repeat_own = random.u8(..12) == 0;
    game.no_repeat_heap = random.u8(..12) == 0;
    game.apart = game.no_repeat_heap;
    let switches = [
        (game.ordered, "ordered"),
        (game.no_repeat, "no repeat"),
        (game.no_repeat_own, "no repeat own"),
        (game.no_repeat_heap, "no repeat heap"),
    ];
    let mut texts: Vec<String> =
        switches.iter().filter(|switch| switch.0).map(|switch| switch.1.into()).collect();
    let is_mixed = random.u8(..6) == 0;
    for _ in 0..pick(random, &[1, 1, 2, 2, 3]) + usize::from(is_mixed) {
        texts.push(add_move(random, heaps, is_mixed, &mut game));
    }
    (game, texts)
}
