//! The induction on a claim against plain search, on random games with claims that are true or nearly so.

use fastrand::Rng;

use super::proof::{by_induction, values_by_repetition};
use super::*;
use crate::solve::linear_games::{cases, condition, game};
use crate::solve::queries::pattern::describe;
use crate::{Budget, join};

fn solver(rules: &Rules) -> Solver {
    Solver::with_budget(rules, Budget::default().timeout(None).for_steps(1 << 26))
}

/// Open ranges from small sizes, and sometimes a condition.
fn question(random: &mut Rng, names: &[&str]) -> Question {
    let lows = names.iter().map(|_| format!("{}..", [0, 0, 1, 9][random.usize(..4)]));
    let starts = join(lows.collect::<Vec<_>>(), " ").parse().unwrap();
    let within = (random.u8(..3) == 0).then(|| condition(random, names, 0));
    Question {
        starts,
        within: within.map(|text| Condition::parse(&text, names.len(), &[]).unwrap()),
    }
}

/// Compares the induction's verdict with a search through the starts up to `top`. Returns that verdict.
fn compare(rules: &Rules, question: &Question, claim: &mut Claim, top: i64) -> Option<bool> {
    let tested = by_induction(&mut solver(rules), question, claim, 1 << 20)?;
    Some(agrees(tested, rules, question, claim, top))
}

/// As [`compare`], for a verdict that is given.
fn agrees(tested: Tested, rules: &Rules, question: &Question, claim: &mut Claim, top: i64) -> bool {
    let mut small = question.clone();
    for range in &mut small.starts.ranges {
        range.high = top.into();
    }
    let searched = search::each(&mut solver(rules).search_only(), &small, claim);
    let case = format!("{rules}: {:?} for {question:?}", claim.subject());
    let first = searched.counterexample.map(|found| found.position.stones());
    match &tested {
        Tested::Holds => assert_eq!(first, None, "{case}"),
        Tested::FailsAt(start) if start.stones() <= top => {
            assert_eq!(first, Some(start.stones()), "{case}")
        }
        Tested::FailsAt(start) => {
            assert!(first.is_none_or(|first| first >= start.stones()), "{case}")
        }
    }
    tested == Tested::Holds
}

#[test]
fn an_induction_on_the_losing_starts_agrees_with_search() {
    let mut verdicts = Vec::new();
    for seed in 0..cases(150) {
        let mut random = Rng::with_seed(seed);
        let names: &[&str] = if seed % 2 == 0 { &["n"] } else { &["a", "b"] };
        let rules = Rules::parse(&game(&mut random, names.len(), 60)).unwrap();
        let question = question(&mut random, names);
        // A formula that only fits some starts is as good a claim as one that is proved.
        let described = describe(&mut solver(&rules), &question.starts, Patience::Instant);
        let Some(mut text) = described.loses() else { continue };
        if random.bool() {
            text = format!(
                "({text}) != (total == {} and {})",
                random.u8(..40),
                condition(&mut random, names, 0)
            );
        }
        let Ok(loses) = Condition::parse(&text, names.len(), &[]) else { continue };
        verdicts.extend(compare(
            &rules,
            &question,
            &mut Claim::Loses(loses),
            [900, 50][names.len() - 1],
        ));
    }
    for verdict in [true, false] {
        assert!(
            verdicts.iter().filter(|&&own| own == verdict).count() as u64 * 20 > cases(150),
            "{verdicts:?}"
        );
    }
}

#[test]
fn an_induction_on_the_grundy_values_agrees_with_search() {
    let mut verdicts = Vec::new();
    for seed in 0..cases(60) {
        let mut random = Rng::with_seed(seed);
        let modulus = random.u8(2..5);
        let clauses = [
            format!(
                "take any if k%{modulus} == {} and k <= n-{}",
                random.u8(..modulus),
                random.u8(..3)
            ),
            format!("take {} if n%{modulus} != {}", random.u8(1..5), random.u8(..modulus)),
            [
                "take 1",
                "take all if n%2 == 0",
                "move n -> i,n-i for i in 1..n-1",
                "take 2 if n == 70",
            ][random.usize(..4)]
            .into(),
        ];
        let rules =
            Rules::parse(&join(&clauses[random.usize(..2)..random.usize(2..4)], "; ")).unwrap();
        // The claim is that the values go on as they do from 36 to 60.
        let mut search = solver(&rules).search_only();
        let mut value = |heap: i64| {
            let start = Position::start(vec![heap.into()]);
            let series = &mut crate::solve::Series::new(crate::solve::Roots::One(&start));
            crate::solve::nimber::nimber(&mut search, &start, series).ok()?.to_i64()
        };
        let Some(values) = (36..60).map(&mut value).collect::<Option<Vec<i64>>>() else { continue };
        let rising = |rest: usize| {
            format!(
                "(n%12 == {rest})*({}+(n/12-3)*{})",
                values[rest],
                values[rest + 12] - values[rest]
            )
        };
        let text = if (0..12).all(|rest| values[rest + 12] - values[rest] == values[12] - values[0])
        {
            let each = (0..12).map(|rest| format!("(n%12 == {rest})*{}", values[rest]));
            format!("{}+(n/12-3)*({})", join(each, "+"), values[12] - values[0])
        } else {
            join((0..12).map(rising), "+")
        };
        let Some(value) = crate::rules::condition::formula(&text, &["n".into()]) else { continue };
        let claim = &mut Claim::Grundy(Condition::new(value, vec!["n".into()]));
        let top = if rules.can_split() { 24 } else { 200 };
        verdicts.extend(compare(&rules, &question(&mut random, &["n"]), claim, top));
    }
    for verdict in [true, false] {
        assert!(
            verdicts.iter().filter(|&&own| own == verdict).count() as u64 * 20 > cases(60),
            "{verdicts:?}"
        );
    }
}

#[test]
fn a_claim_that_repeats_like_the_values_agrees_with_search() {
    let mut verdicts = Vec::new();
    for seed in 0..cases(80) {
        let mut random = Rng::with_seed(seed);
        let text = match seed % 2 {
            0 => format!("take any except {},{}", random.u8(1..4), random.u8(4..8)),
            _ => format!("0.{:X}{:X}", random.u8(1..16), random.u8(..16)),
        };
        let rules = Rules::parse(&text).unwrap();
        let budget = Budget::default().for_steps(1 << 18);
        let settled = crate::solve::grundy::Values::settled(&rules, &budget);
        let Some((saltus, values)) = settled.filter(|(saltus, _)| saltus.span() <= 20) else {
            continue;
        };
        // The claim is that the saltus holds from the first heap on, perhaps but for one heap.
        let (from, period, rise) = (saltus.from, saltus.period, saltus.rise);
        let each = (0..period)
            .map(|rest| format!("((n-{from})%{period} == {rest})*{}", values[from + rest]));
        let flaw = format!("{}*(n == {})", random.u8(..2), random.u8(..40));
        let claimed = format!("{}+{rise}*(0+(n-{from})/{period})+{flaw}", join(each, "+"));
        let value = crate::rules::condition::formula(&claimed, &["n".into()]).unwrap();
        let mut value = Condition::new(value, vec!["n".into()]);
        let starts = format!("{}..", random.u8(..9)).parse().unwrap();
        let question = Question { starts, within: None };
        let tested = values_by_repetition(&solver(&rules), &question, &mut value, 1 << 22).unwrap();
        let top = if rules.can_split() { 22 } else { 200 };
        verdicts.push(agrees(tested, &rules, &question, &mut Claim::Grundy(value), top));
    }
    for verdict in [true, false] {
        assert!(verdicts.iter().filter(|&&own| own == verdict).count() >= 5, "{verdicts:?}");
    }
}
