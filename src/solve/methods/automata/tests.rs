//! Each automaton against the evaluator, the move generator or a search.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;

use super::ending::falling_measures;
use super::learning::obeys;
use super::*;
use crate::rules::condition::{Condition, formula};
use crate::rules::phases::{Free, Phases};
use crate::rules::{Listing, Scratch};
use crate::solve::linear_games::{cases, condition, game, number};
use crate::solve::value::Labelling;
use crate::{Budget, Outcome, Rules, Solver};

const NUMERATIONS: [Numeration; 4] =
    [Numeration::Base(2), Numeration::Base(3), Numeration::Fibonacci, Numeration::Pell];

fn allowing(steps: u64) -> Work {
    Work::new(&Budget::default().timeout(None).for_steps(steps))
}

fn names() -> [String; 2] {
    ["a", "b"].map(String::from)
}

fn sizes(random: &mut Rng, count: usize, bits: u32) -> Vec<Int> {
    (0..count).map(|_| Int::from(random.u64(..) >> (64 - random.u32(1..=bits)))).collect()
}

/// A test that needs the binary digits themselves.
fn digit_condition(random: &mut Rng) -> String {
    let x = number(random, &["a", "b"], 0);
    let y = number(random, &["a", "b"], 1);
    let functions = ["twos", "bits", "popcount"];
    let f = functions[random.usize(..3)];
    let g = functions[random.usize(..3)];
    match random.u8(..6) {
        0 => format!("{}({x}-3,{y}) < a-2", ["xor", "bitand", "bitor"][random.usize(..3)]),
        1 => format!("{y}+1 in powers of {}", [1, 2, 4, 8][random.usize(..4)]),
        2 => format!("({f}({y})+b)%3 == 1"),
        3 => format!("{f}({y}) >= {}", random.u8(..5)),
        4 => format!("{f}({x}) == {g}({y})+1"),
        _ => format!("{y} <= 123456789 or {x} == 2^40"),
    }
}

#[test]
fn a_compiled_condition_holds_where_the_evaluator_says() {
    let mut compiled = 0;
    for seed in 0..cases(450) {
        let mut random = Rng::with_seed(seed);
        let numeration = NUMERATIONS[seed as usize % 4];
        let is_about_digits = numeration == Numeration::Base(2) && random.bool();
        let text = if is_about_digits {
            digit_condition(&mut random)
        } else {
            condition(&mut random, &["a", "b"], 2)
        };
        let mut plain = Condition::parse(&text, 2, &[]).unwrap();
        let Some(set) = Compiler::new(numeration, &mut allowing(1 << 18)).holds(plain.expr())
        else {
            continue;
        };
        compiled += 1;
        for bits in [3, 7, 62].repeat(40) {
            let start = Position::start(sizes(&mut random, 2, bits));
            let holds = set.label(|track| &start.heaps[track]) == 1;
            assert_eq!(Ok(holds), plain.holds(&start), "{text} at {start} in {numeration:?}");
        }
    }
    assert!(compiled * 4 > cases(450) * 3, "{compiled}");
}

#[test]
fn a_multiple_of_a_root_is_followed_in_its_own_digits() {
    let mut random = Rng::with_seed(0);
    for text in [
        "isqrt(5*a^2)",
        "isqrt(20*(a-3)*(a-3))",
        "isqrt(a^2/5)",
        "isqrt(2*a*a)",
        "isqrt((a-7)^2/2)",
    ] {
        let mut root = Condition::parse(text, 2, &[]).unwrap();
        let test = formula(&format!("{text} == b"), &names()).unwrap();
        let [numeration] = Numeration::fitting([&test])[..] else { panic!("{text}") };
        let set = Compiler::new(numeration, &mut allowing(1 << 26)).holds(&test).unwrap();
        for bits in [3, 7, 62].repeat(40) {
            let start = Position::start(sizes(&mut random, 2, bits));
            let right = root.value(&start).unwrap().unwrap();
            for b in [&right + 1, right.clone(), start.heaps[1].clone()] {
                assert_eq!(
                    set.label(|track| [&start.heaps[0], &b][track]) == 1,
                    b == right,
                    "{text} at {start}"
                );
            }
        }
    }
}

#[test]
fn what_is_not_linear_or_may_be_undefined_is_declined() {
    for text in [
        "a*b == 6",
        "a/b",
        "a%(b%2)",
        "a/0",
        "isqrt(a) < 3",
        "a in squares",
        "2^a > b",
        "twos(a) == b",
        "popcount(a) == popcount(b)",
        "a in powers of 3",
    ] {
        let expr = formula(text, &names()).unwrap();
        assert!(
            Compiler::new(Numeration::Base(2), &mut allowing(1 << 24)).holds(&expr).is_none(),
            "{text}"
        );
    }
}

#[test]
fn paths_count_add_and_list_the_members_of_a_box() {
    for seed in 0..cases(150) {
        let mut random = Rng::with_seed(seed);
        let mut work = allowing(1 << 22);
        let mut plain = Condition::parse(&condition(&mut random, &["a", "b"], 1), 2, &[]).unwrap();
        let Some(set) =
            Compiler::new(NUMERATIONS[seed as usize % 4], &mut work).holds(plain.expr())
        else {
            continue;
        };
        let [a, b] = [0; 2].map(|_| random.i64(0..20)).map(|low| low..=low + random.i64(0..30));
        let all = a.clone().flat_map(|a| b.clone().map(move |b| vec![Int::from(a), Int::from(b)]));
        let members: Vec<_> =
            all.filter(|heaps| plain.holds(&Position::start(heaps.clone())).unwrap()).collect();
        let ends = [a.start(), a.end(), b.start(), b.end()].map(|&end| Int::from(end));
        let paths =
            Paths::new(&set, &[(0, &ends[0], &ends[1]), (1, &ends[2], &ends[3])], &mut work)
                .unwrap();

        let mut listed: Vec<_> = paths.members().collect();
        listed.sort();
        assert_eq!(listed, members, "{plain:?}");
        assert_eq!(
            paths.least().as_ref(),
            members.iter().min_by_key(|heaps| &heaps[0] + &heaps[1])
        );
        assert_eq!(paths.sum(&[], &mut work), Some(members.len().into()));
        let factors = [Form::track(0), Form::track(0).offset(-7), Form::track(1).times(3).unwrap()];
        let sum = members
            .iter()
            .fold(Int::ZERO, |sum, heaps| sum + &heaps[0] * (&heaps[0] - 7) * &heaps[1] * 3);
        assert_eq!(paths.sum(&factors, &mut work), Some(sum), "{plain:?}");
    }
}

fn phases(rules: &Rules, heaps: usize, free: Free, work: &mut Work) -> Option<Arc<Phases>> {
    Phases::new(rules, &Position::start(vec![Int::ZERO; heaps]), free, work).map(Arc::new)
}

#[test]
fn the_compiled_moves_are_those_of_the_move_generator() {
    let others = [
        "move a,b -> (a-9)/-2,b%-3+k for k in a-b..3; add 1..n/2",
        "moore 2; 0.31; no repeat",
        "move a,b,c -> c,total-largest,a/k for k in 1..3 if k != prev; take even,n%3 if n != smallest",
        "take divisors,squares if k < 9; multiply 0..3; no repeat own",
        "heap 2: take any except 2,even; take index; once: pass if a > b; no repeat heap",
        "move a,b -> a-k,b-index(a) for k in 1..4,all except 2..3; once: moore 2; heap 3: 0.33",
    ];
    let mut compared = 0;
    for seed in 0..cases(240) {
        let mut random = Rng::with_seed(seed);
        let heaps = 1 + seed as usize % 2;
        let (heaps, text, mut work) = match others.get(seed as usize) {
            Some(&text) => (3, text.into(), allowing(1 << 28)),
            None => (heaps, game(&mut random, heaps, 60), allowing(1 << 20)),
        };
        let rules = Rules::literal(&text).unwrap();
        let numeration = NUMERATIONS[seed as usize / 4 % 4];
        let arena = phases(&rules, heaps, Free::All, &mut work)
            .and_then(|phases| Arena::new(&phases, numeration, &mut work));
        assert!(arena.is_some() || seed as usize >= others.len(), "{text}");
        let Some(arena) = arena else { continue };
        let mut work = allowing(u64::MAX);
        let anywhere = vec![Dfa::constant(numeration, 1); arena.phases.all.len()];
        let mut position = Position::start(sizes(&mut random, heaps, 6));
        for _ in 0..4 {
            let mut compiled = HashSet::new();
            let mut generated = Vec::new();
            let aimed = arena
                .aimed(arena.phases.locate(&position).unwrap().0, &anywhere, 1, &mut work)
                .unwrap();
            let mut visit = |step: Step<Int>| {
                compiled.insert(position.after_step(step));
                Ok(())
            };
            arena.each_move(&position, &aimed, &mut work, &mut visit).unwrap();
            let visit = |step: Step<Int>| {
                generated.push(position.after_step(step));
                Ok(())
            };
            rules.walk(&position, Scratch::new(Listing::Whole), &Budget::default(), visit).unwrap();
            assert_eq!(compiled, generated.iter().cloned().collect(), "{text} at {position:?}");
            compared += 1;
            let Some(next) = random.choice(generated) else { break };
            position = next;
        }
    }
    assert!(compared > 2 * cases(240), "{compared}");
}

/// So few steps make no table of more than 2,048 or 55² positions, and the search goes well beyond.
#[test]
fn a_proved_automaton_agrees_with_search_beyond_its_table() {
    let mut proved = [0; 2];
    for seed in 0..cases(160) {
        let mut random = Rng::with_seed(seed);
        let heaps = 1 + seed as usize % 2;
        let rules = Rules::parse(&game(&mut random, heaps, 60)).unwrap();
        let mut work = allowing(1 << 16);
        let labelling = Labelling::Outcomes { stuck: Outcome::after(rules.last_move_verdict()) };
        let automaton = phases(&rules, heaps, Free::All, &mut work).and_then(|phases| {
            Guesses::new(&phases, labelling, &NUMERATIONS, &mut work)?.prove(&mut work)
        });
        let Some(automaton) = automaton else { continue };
        proved[heaps - 1] += 1;
        let mut search =
            Solver::with_budget(&rules, Budget::default().timeout(None).for_steps(1 << 23))
                .search_only();
        for round in 1..=60 {
            let top = if heaps == 1 { 4000 } else { 90 };
            let largest = top * round / 60;
            let start = Position::new((0..heaps).map(|_| random.u32(..=largest))).unwrap();
            match search.outcome(&start) {
                Outcome::Unknown => break,
                outcome => {
                    assert_eq!(automaton.label(&start), Some(outcome as u8), "{rules} at {start}")
                }
            }
        }
    }
    assert!(proved.iter().all(|&count| count * 12 > cases(160)), "{proved:?}");
}

#[test]
fn play_is_proved_to_end_only_where_it_does() {
    for (text, heaps, ends) in [
        ("take 1; add 1 if n%2 == 0 and n > 2; win if total == 0", 1, false),
        ("take 1,2; move n -> n if n == 3*10^12", 1, false),
        ("add 1; win if total == 9", 1, false),
        ("add 1; win if smallest >= 5", 2, false),
        ("move a,b -> a+1,b-1", 2, false),
        ("add 1; multiply 2; win if largest >= 50", 2, true),
        ("move a,b -> a+1,b-1 if a >= b", 3, true),
        ("ordered; move a,b -> a-1,b+5; take 1", 2, true),
        ("opening: add 5; take 1", 1, true),
    ] {
        let rules = Rules::parse(text).unwrap();
        let mut work = allowing(u64::MAX);
        let arena = Arena::new(
            &phases(&rules, heaps, Free::All, &mut work).unwrap(),
            NUMERATIONS[0],
            &mut work,
        );
        assert_eq!(falling_measures(&arena.unwrap(), &mut work).is_some(), ends, "{text}");
    }
}

/// Every table fits the pattern of `take 1,2`, and it is wrong.
#[test]
fn a_pattern_that_breaks_late_is_not_proved() {
    let rules = Rules::parse("take 1,2; take 3 if n == 3*10^12").unwrap();
    let mut work = allowing(1 << 22);
    for (free, labelling) in [
        (Free::Summand, Labelling::Nimbers),
        (Free::All, Labelling::Outcomes { stuck: Outcome::Loss }),
    ] {
        let phases = phases(&rules, 1, free, &mut work).unwrap();
        let arena = Arena::new(&phases, NUMERATIONS[0], &mut work).unwrap();
        let word = if labelling == Labelling::Nimbers { [0, 1, 2] } else { [1, 0, 0] };
        let labels = [Dfa::periodic(NUMERATIONS[0], 0, &word, &mut work).unwrap()];
        assert_eq!(obeys(&arena, &labels, labelling, &mut work), Some(false));
    }
}
