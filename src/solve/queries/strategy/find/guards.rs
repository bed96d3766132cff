//! A short guard that keeps a clause from every example in which its move is bad, and spares as many
//! as it can of those in which it is needed.
//!
//! Tests are added one by one, each time the one that gains most for its length, as in Quinlan's
//! FOIL.

use super::Hints;
use super::examples::Example;
use crate::Work;
use crate::rules::condition::heap_names;
use crate::rules::{Comparison, Expr, Item};
use crate::solve::queries::pattern::{Membership, Term};

/// The most tests in a guard.
const MOST_TESTS: usize = 5;
/// The most runs of numbers in the set of one test.
const MOST_LISTED: usize = 12;
/// A test counts as this many characters longer than it is, so that a few more do not decide.
const OVERHEAD: f64 = 24.0;

/// A term, with its value in each example.
pub(super) struct Column {
    term: Term,
    length: usize,
    /// The values that it takes, rising.
    values: Vec<i64>,
    /// For each example, the index of its value.
    classes: Vec<u32>,
}

/// One test of a column.
#[derive(Clone)]
enum Test {
    /// The value is that of the class with this index, or lies on one side of it.
    Compare(Comparison, usize),
    /// It is that of one of these classes, or of none.
    Among(Membership, Vec<usize>),
}

impl Test {
    fn passes(&self, class: usize) -> bool {
        match self {
            Test::Compare(how, bound) => how.holds(&class, bound),
            Test::Among(membership, listed) => {
                listed.contains(&class) == (*membership == Membership::In)
            }
        }
    }
}

/// How many of the examples of a class the guard should let through, and how many it must stop.
#[derive(Clone, Copy, Default)]
struct Tally {
    wanted: u32,
    bad: u32,
}

impl Tally {
    fn plus(self, other: Tally) -> Tally {
        Tally { wanted: self.wanted + other.wanted, bad: self.bad + other.bad }
    }

    fn minus(self, other: Tally) -> Tally {
        Tally { wanted: self.wanted - other.wanted, bad: self.bad - other.bad }
    }

    fn purity(self) -> f64 {
        (f64::from(self.wanted) / f64::from(self.wanted + self.bad)).ln()
    }
}

impl Column {
    pub fn new(term: Term, values: &[i64], names: &[String]) -> Column {
        let mut distinct = values.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let classes = values
            .iter()
            .map(|value| distinct.partition_point(|other| other < value) as u32)
            .collect();
        Column { length: term.value.text(names).len(), term, values: distinct, classes }
    }

    /// The columns that depend only on the position.
    pub fn all(
        heap_count: usize,
        sees_prev: bool,
        hints: &Hints,
        examples: &[Example],
    ) -> Vec<Column> {
        let names = heap_names(heap_count);
        let mut sizes = names.clone();
        let mut texts = Vec::new();
        if heap_count > 1 {
            sizes.extend(["total", "smallest", "largest"].map(String::from));
        }
        for (at, a) in names.iter().enumerate() {
            for b in &names[at + 1..] {
                sizes.push(format!("({a}-{b})"));
                texts.extend([
                    format!("{a} ~ {b}"),
                    format!("{a} ~ 2*{b}"),
                    format!("{b} ~ 2*{a}"),
                ]);
                // Two parities are better said one by one, or as that of the total.
                texts.extend(
                    hints.moduli.iter().filter(|&&m| m > 2).map(|m| format!("{a}%{m} ~ {b}%{m}")),
                );
            }
        }
        texts.extend(sizes.iter().filter(|size| !size.contains('-')).cloned());
        for size in &sizes {
            texts.extend(hints.moduli.iter().map(|m| format!("{size}%{m}")));
        }
        if let Some(long) = hints.long_period().filter(|_| heap_count == 1) {
            texts.extend(
                hints.moduli.iter().filter(|&&m| m < long).map(|m| format!("n%{long}%{m}")),
            );
        }
        if sees_prev {
            texts.push("prev".into());
        }
        let terms = texts.iter().filter_map(|text| Term::parse(text, &names));
        let column = |term: Term| {
            let heaps = examples.iter().map(|example| &example.heaps);
            let values = crate::rules::condition::Heaps::values(&term.value, heaps)?;
            Some(Column::new(term, &values, &names))
        };
        terms.chain(hints.terms.iter().cloned().map(Term::of)).filter_map(column).collect()
    }

    /// The tests worth trying, each with the tally of the examples that pass it.
    fn tests(&self, tallies: &[Tally], whole: Tally, mut visit: impl FnMut(Test, Tally)) {
        let mut below = Tally::default();
        for (class, &tally) in tallies.iter().enumerate() {
            if tally.wanted > 0 {
                visit(Test::Compare(Comparison::AtLeast, class), whole.minus(below));
                visit(Test::Compare(Comparison::AtMost, class), below.plus(tally));
                visit(Test::Compare(Comparison::Equal, class), tally);
            } else if tally.bad > 0 {
                visit(Test::Compare(Comparison::Unequal, class), whole.minus(tally));
            }
            below = below.plus(tally);
        }
        // A list either spares every wanted example, or lets no bad one through.
        let has_wanted = |tally: &Tally| tally.wanted > 0;
        let is_pure = |tally: &Tally| tally.wanted > 0 && tally.bad == 0;
        for passes in [&has_wanted as &dyn Fn(&Tally) -> bool, &is_pure] {
            let classes = 0..tallies.len();
            let inside: Vec<usize> =
                classes.clone().filter(|&class| passes(&tallies[class])).collect();
            let outside =
                classes.filter(|&class| !passes(&tallies[class]) && tallies[class].bad > 0);
            let passed =
                inside.iter().fold(Tally::default(), |sum, &class| sum.plus(tallies[class]));
            for (membership, listed) in
                [(Membership::NotIn, outside.collect()), (Membership::In, inside)]
            {
                if listed.len() > 1 && self.runs(&listed) <= MOST_LISTED {
                    visit(Test::Among(membership, listed), passed);
                }
            }
        }
    }

    /// How many numbers it takes to write the values of these classes.
    fn runs(&self, classes: &[usize]) -> usize {
        let runs = classes.chunk_by(|&a, &b| self.values[a] + 1 == self.values[b]);
        runs.map(|run| run.len().min(2)).sum()
    }

    /// About how long the test is as text.
    fn length(&self, test: &Test) -> usize {
        let digits = |class: usize| {
            self.values[class].unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1
        };
        self.length
            + match test {
                Test::Compare(_, class) => 4 + digits(*class),
                Test::Among(membership, listed) => {
                    let not = if *membership == Membership::NotIn { 4 } else { 0 };
                    not + 7 + self.runs(listed) * (1 + digits(listed[listed.len() - 1]))
                }
            }
    }

    fn expr(&self, test: &Test) -> Option<Expr> {
        let among = |membership, classes: &[usize]| {
            let values: Vec<i64> = classes.iter().map(|&class| self.values[class]).collect();
            self.term.among(&values, membership)
        };
        match test {
            Test::Compare(Comparison::Equal, class) => among(Membership::In, &[*class]),
            // "Odd" is clearer than "not even".
            Test::Compare(Comparison::Unequal, class) if self.values == [0, 1] => {
                among(Membership::In, &[1 - class])
            }
            Test::Compare(Comparison::Unequal, class) => among(Membership::NotIn, &[*class]),
            Test::Compare(_, class) if self.values == [0, 1] => among(Membership::In, &[*class]),
            Test::Compare(how, class) => self.term.compared(*how, self.values[*class]),
            Test::Among(membership, classes) => among(*membership, classes),
        }
    }
}

/// A test that has been chosen.
struct Chosen<'a> {
    column: &'a Column,
    test: Test,
    expr: Expr,
}

impl Chosen<'_> {
    fn passes(&self, example: usize) -> bool {
        self.test.passes(self.column.classes[example] as usize)
    }
}

pub(super) struct Guard<'a>(Vec<Chosen<'a>>);

impl<'a> Guard<'a> {
    /// A guard that some of the examples with the `wanted` indexes pass, and none of the `bad`.
    pub fn fit(
        columns: &[&'a Column],
        wanted: &[usize],
        bad: &[usize],
        work: &mut Work,
    ) -> Option<Guard<'a>> {
        let mut tests: Vec<Chosen> = Vec::new();
        let mut wanted = wanted.to_vec();
        let mut passing = bad.to_vec();
        while !passing.is_empty() {
            if tests.len() == MOST_TESTS {
                return None;
            }
            work.spend(columns.len() * (8 + (wanted.len() + passing.len()) / 8))?;
            let chosen = best_test(columns, &wanted, &passing)?;
            wanted.retain(|&example| chosen.passes(example));
            passing.retain(|&example| chosen.passes(example));
            tests.push(chosen);
        }
        // The later tests may have made an earlier one idle.
        for index in (0..tests.len()).rev() {
            let test = tests.remove(index);
            if bad.iter().any(|&example| tests.iter().all(|other| other.passes(example))) {
                tests.insert(index, test);
            }
        }
        Some(Guard(tests))
    }

    pub fn passes(&self, example: usize) -> bool {
        self.0.iter().all(|test| test.passes(example))
    }

    /// The tests, with two bounds on one number joined into a range.
    pub fn conditions(&self) -> Vec<Expr> {
        let mut conditions: Vec<Expr> = Vec::new();
        for Chosen { expr, .. } in &self.0 {
            let joined = conditions.iter().enumerate().find_map(|(at, other)| {
                Some((at, range(other, expr).or_else(|| range(expr, other))?))
            });
            match joined {
                Some((at, range)) => conditions[at] = range,
                None => conditions.push(expr.clone()),
            }
        }
        conditions
    }
}

/// `x in 3..7` for `x >= 3` and `x <= 7`.
fn range(from: &Expr, to: &Expr) -> Option<Expr> {
    let (number, Comparison::AtLeast, low @ Expr::Number(_)) = from.as_test()? else { return None };
    let (same, Comparison::AtMost, high @ Expr::Number(_)) = to.as_test()? else { return None };
    (number == same)
        .then(|| Expr::In(Box::new(number.clone()), vec![Item::Range(low.clone(), high.clone())]))
}

fn best_test<'a>(columns: &[&'a Column], wanted: &[usize], bad: &[usize]) -> Option<Chosen<'a>> {
    let whole = Tally { wanted: wanted.len() as u32, bad: bad.len() as u32 };
    let purity = whole.purity();
    let mut best = None;
    let mut best_score = 0.0;
    let mut tallies = Vec::new();
    for &column in columns {
        tallies.clear();
        tallies.resize(column.values.len(), Tally::default());
        for &example in wanted {
            tallies[column.classes[example] as usize].wanted += 1;
        }
        for &example in bad {
            tallies[column.classes[example] as usize].bad += 1;
        }
        column.tests(&tallies, whole, |test, passed| {
            // No test can gain more than this, which spares most of the logarithms.
            if f64::from(passed.wanted) * -purity <= best_score * (OVERHEAD + column.length as f64)
            {
                return;
            }
            let gain = f64::from(passed.wanted) * (passed.purity() - purity);
            let score = gain / (OVERHEAD + column.length(&test) as f64);
            if score > best_score
                && let Some(expr) = column.expr(&test)
            {
                best = Some(Chosen { column, test, expr });
                best_score = score;
            }
        });
    }
    best
}
