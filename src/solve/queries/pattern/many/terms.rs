//! The things about any number of heaps that a formula for people may test.

use crate::solve::queries::pattern::Term;

/// The numbers and their remainders on division by 2 to `most`.
fn with_remainders(numbers: &[&str], most: usize) -> Vec<String> {
    let remainders =
        |number: &&str| (2..=most).map(|m| format!("{number}%{m}")).collect::<Vec<_>>();
    let bare =
        numbers.iter().filter(|number| !number.starts_with('(')).map(|&number| number.to_owned());
    bare.chain(numbers.iter().flat_map(remainders)).collect()
}

fn parsed(texts: &[String]) -> Vec<Term> {
    texts.iter().filter_map(|text| Term::parse(text, &[])).collect()
}

/// Those that an automaton can follow heap by heap. Of two equally good tests, the earlier term's is chosen.
pub(super) fn regular() -> Vec<Term> {
    let mut texts = vec!["smallest".to_owned(), "largest".to_owned()];
    texts.extend(with_remainders(&["total", "heaps"], 12));
    let mixed = ["(total+heaps)", "(total-heaps)", "(total+count(n > 0))", "(total-count(n > 0))"];
    texts.extend(with_remainders(&mixed, 4));
    let mut tests: Vec<String> = (0..4).map(|size| format!("n == {size}")).collect();
    tests.extend((0..3).map(|size| format!("n > {size}")));
    for m in 2..=5 {
        tests.extend((0..m).map(|rest| format!("n%{m} == {rest}")));
        texts.extend([format!("sum(n/{m})%2"), format!("sum(n%{m}/2)%2"), format!("sum(n%{m})%2")]);
    }
    let counts: Vec<String> = tests.iter().map(|test| format!("count({test})")).collect();
    texts.extend(with_remainders(&counts.iter().map(String::as_str).collect::<Vec<_>>(), 4));
    texts.extend((3..=12).map(|m| format!("count(n%{m} != 0)")));
    parsed(&texts)
}

/// Those that compare heaps with each other, or read all their digits.
pub(super) fn others() -> Vec<Term> {
    let extremes = ["count(n == largest)", "count(n == smallest)", "largest", "smallest"];
    let mut texts = with_remainders(&extremes, 4);
    texts.extend(with_remainders(
        &["(largest-smallest)", "(total-largest)", "(min(total/2,total-largest))"],
        3,
    ));
    let comparisons = [
        "nimsum",
        "nimsum ~ largest",
        "nimsum ~ (largest <= 1)",
        "largest ~ smallest",
        "largest ~ 2*smallest",
        "total ~ 2*largest",
        "heaps ~ 2*count(n == smallest)",
        "heaps ~ 2*count(n == largest)",
        "heaps ~ 2*count(n > 0)",
        "heaps ~ 2*count(n%2 == 1)",
        "count(n == 1) ~ count(n > 1)",
    ];
    texts.extend(comparisons.map(String::from));
    parsed(&texts)
}
