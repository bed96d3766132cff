//! The games that theorems settle, each as a rule text and as the reference's own moves.

use fastrand::Rng;

use super::plain::{Edit, Game, State};
use super::random::{hexadecimal_code, is_prime, octal_code, octal_options};

fn replaced(heaps: &[i64], pick: &[usize], parts: &[i64]) -> Vec<i64> {
    let edit = Edit { pick: pick.to_vec(), parts: parts.to_vec(), last: None };
    edit.apply(heaps).into_iter().map(|heap| heap.size).collect()
}

pub fn subtraction(text: &str, has: impl Fn(i64) -> bool + 'static) -> Game {
    Game::of_heaps(text, move |n| (1..=n).filter(|&k| has(k)).map(|k| vec![n - k]).collect())
}

pub fn take_set(random: &mut Rng) -> Game {
    let low = random.i64(1..5);
    let more = random.i64(0..5);
    let listed: Vec<i64> = (0..random.usize(1..5)).map(|_| random.i64(1..12)).collect();
    let list = listed.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    match random.u8(..12) {
        0 => subtraction("nim", |_| true),
        1 | 2 => subtraction(&format!("take {low}..{}", low + more), move |k| {
            (low..=low + more).contains(&k)
        }),
        3 => subtraction(&format!("take {low}..n"), move |k| k >= low),
        4 => subtraction(&format!("take odd,{low}"), move |k| k % 2 == 1 || k == low),
        5 => subtraction(&format!("take primes,{low}"), move |k| is_prime(k) || k == low),
        6 => subtraction(&format!("take powers of 2,{low}"), move |k| {
            k.count_ones() == 1 || k == low
        }),
        7 => subtraction(&format!("take squares if k != {low}"), move |k| {
            k.isqrt().pow(2) == k && k != low
        }),
        8 => subtraction(&format!("take {list} if k%{low} != 1"), move |k| {
            listed.contains(&k) && k % low != 1
        }),
        _ => subtraction(&format!("take {list}"), move |k| listed.contains(&k)),
    }
}

pub fn lasker() -> Game {
    Game::of_heaps("lasker", |n| {
        (0..n).map(|left| vec![left]).chain((1..n).map(|i| vec![i, n - i])).collect()
    })
}

pub fn octal(random: &mut Rng) -> Game {
    let (text, digits) = octal_code(random);
    Game::of_heaps(&text, move |n| {
        octal_options(&digits, n).into_iter().map(|(parts, _)| parts).collect()
    })
}

/// A game in which a move turns any two heaps, in either order, into one of `options`.
pub fn of_pairs(text: &str, options: fn(i64, i64) -> Vec<[i64; 2]>) -> Game {
    Game::new(text, move |state| {
        let heaps = &state.heaps;
        let count = state.heaps.len();
        let pairs = (0..count * count).map(|at| [at / count, at % count]).filter(|[i, j]| i != j);
        let of_pair = |[i, j]: [usize; 2]| {
            let options = options(heaps[i], heaps[j]).into_iter();
            options.map(move |parts| (replaced(heaps, &[i, j], &parts), None))
        };
        pairs.flat_map(of_pair).collect()
    })
}

pub fn wythoff() -> Game {
    of_pairs("wythoff", |a, b| {
        (1..=a).map(|k| [a - k, b]).chain((1..=a.min(b)).map(|k| [a - k, b - k])).collect()
    })
}

pub fn euclid() -> Game {
    of_pairs("euclid", |a, b| {
        (1..=a).filter(|k| b > 0 && k * b <= a).map(|k| [a - k * b, b]).collect()
    })
}

fn takes_up_to_multiple(text: &str, factor: i64) -> Game {
    Game::new(text, move |state| {
        let n = state.heaps[0];
        let quota = state.prev.map_or(n - 1, |(_, k)| n.min(factor * k));
        (1..=quota).map(|k| (vec![n - k], Some(("take", k)))).collect()
    })
}

pub fn fibonacci() -> Game {
    takes_up_to_multiple("fibonacci", 2)
}

pub fn schwenk(random: &mut Rng) -> Game {
    let factor = [1, 3, 4, 5, 7, 12, 1_000_000][random.usize(..7)];
    let texts = [
        format!("opening: take 1..n-1; take 1..{factor}*prev"),
        format!("take any if k <= prev*{factor}; opening: take any if k < n"),
        format!("opening: take 1..n-1; take 1..min(n, prev+{}*prev)", factor - 1),
    ];
    takes_up_to_multiple(&texts[random.usize(..3)], factor)
}

/// `take 1..n/K` in some spelling, and its K.
pub fn share(random: &mut Rng) -> (Game, i64) {
    let divisor = [2, 3, 3, 4, 5, 9, 40, 1500][random.usize(..8)];
    let texts = [
        format!("take 1..n/{divisor}"),
        format!("take any if {divisor}*k <= n"),
        format!("move h -> h-j for j in 1..h/{divisor}"),
        format!("move h -> r for r in 0..h-1 if {divisor}*r >= {}*h", divisor - 1),
    ];
    let options = move |n| (1..=n / divisor).map(|k| vec![n - k]).collect();
    (Game::of_heaps(&texts[random.usize(..4)], options), divisor)
}

pub fn moore(most: usize) -> Game {
    Game::new(&format!("moore {most}"), move |state| {
        let mut lowered = vec![(Vec::new(), 0)];
        for &heap in &state.heaps {
            let longer = |(heaps, count): (Vec<i64>, usize)| {
                (0..=heap)
                    .map(move |h| ([&heaps[..], &[h]].concat(), count + usize::from(h < heap)))
            };
            lowered =
                lowered.into_iter().flat_map(longer).filter(|option| option.1 <= most).collect();
        }
        lowered.into_iter().filter(|option| option.1 > 0).map(|(heaps, _)| (heaps, None)).collect()
    })
}

pub fn staircase(random: &mut Rng) -> Game {
    let (text, down) = [("staircase", true), ("ordered; move a,b -> a-k,b+k for k in 1..a", false)]
        [random.usize(..2)];
    let staircase = Game::new(text, move |state| {
        let steps = (1..state.heaps.len()).map(|i| if down { (i, i - 1) } else { (i - 1, i) });
        let shifts =
            steps.flat_map(|(from, to)| (1..=state.heaps[from]).map(move |k| (from, to, k)));
        let after = |(from, to, k): (usize, usize, i64)| {
            let mut heaps = state.heaps.clone();
            heaps[from] -= k;
            heaps[to] += k;
            (heaps, None)
        };
        shifts.map(after).collect()
    });
    Game { ordered: true, ..staircase }
}

pub fn gaps(random: &mut Rng) -> Game {
    let texts = [
        "ordered; move a,b -> a,b-k for k in 1..b-a",
        "move l,r -> l,r-j for j in 1..r if r-j >= l; ordered",
        "ordered; move a,b -> a,i for i in 0..b-1 if i >= a",
        "ordered; move a,b -> a,a+d for d in 0..b if a+d < b",
    ];
    let game = Game::new(texts[random.usize(..4)], |State { heaps, .. }| {
        let lowered = |i: usize| (heaps[i - 1]..heaps[i]).map(move |left| (i, left));
        let moves = (1..heaps.len()).flat_map(lowered);
        moves.map(|(i, left)| (replaced(heaps, &[i], &[left]), None)).collect()
    });
    Game { ordered: true, ..game }
}

pub fn hexadecimal(random: &mut Rng) -> Game {
    let (text, digits) = hexadecimal_code(random);
    Game::of_heaps(&text, move |n| octal_options(&digits, n).into_iter().map(|o| o.0).collect())
}
