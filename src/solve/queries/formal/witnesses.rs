//! Guesses at the amounts of a move, as expressions in the position.
//!
//! If some number k passes a linear test, then so does one at which a comparison in the test has just come
//! true, or the next one from there with a given remainder (Cooper). Those are the guesses. Nothing here
//! needs to be right, as the caller finds out where each guess serves.

use num_integer::Integer;

use crate::rules::condition::Condition;
use crate::rules::simplify::Sum;
use crate::rules::{Arithmetic, Expr, Function, Var};
use crate::solve::methods::automata::{Compiler, Numeration, Paths};
use crate::{Int, Position, Work};

/// Guesses are fitted to the moves of this many positions.
const SEEDS: usize = 3;
/// The furthest that an amount may be from where a comparison turns.
const FARTHEST: i64 = 12;
/// The most guesses at one loop that are followed up.
const MOST_GUESSES: usize = 40;

/// Some positions, each with a number for each of the `locals`.
pub(super) struct Sample<'a> {
    pub locals: &'a [usize],
    pub positions: Vec<Vec<Int>>,
}

impl Sample<'_> {
    /// At how many of the positions a test of their numbers holds.
    pub fn count(&self, test: &Expr, work: &mut Work) -> Option<usize> {
        work.spend(test.steps() * self.positions.len())?;
        let in_order: Vec<Expr> = (0..self.locals.len()).map(Expr::local).collect();
        let unnamed = vec![String::new(); in_order.len()];
        let mut test = Condition::new(test.with_locals(self.locals, &in_order), unnamed);
        let holds =
            |numbers: &&Vec<Int>| test.holds(&Position::start(numbers.to_vec())) == Ok(true);
        Some(self.positions.iter().filter(holds).count())
    }
}

/// One move that passes the test: a position's numbers and the loops', with their values.
struct Example {
    locals: Vec<usize>,
    values: Vec<Expr>,
}

impl Example {
    fn value(&self, expr: &Expr) -> Option<Int> {
        expr.with_locals(&self.locals, &self.values).constant()
    }
}

/// `slope`·k + `rest`, where k is the loop that is to be guessed.
struct Line {
    slope: Int,
    rest: Expr,
}

/// The lines that `number` follows, piece by piece and up to a factor.
fn lines(number: &Expr, local: usize) -> Vec<Line> {
    let k = Expr::local(local);
    let mut sum = Sum::of(number);
    let is_bent =
        |(_, term): &(Int, Expr)| *term != k && term.uses(&|var| var == Var::Local(local));
    let Some(bent) = sum.terms.iter().position(is_bent) else {
        let slope = sum.terms.extract_if(.., |(_, term)| *term == k).next();
        return slope.map(|(slope, _)| Line { slope, rest: sum.expr() }).into_iter().collect();
    };
    let (factor, term) = sum.terms.remove(bent);
    let mut rest = sum.expr();
    let pieces = match (&term, term.as_operation()) {
        (Expr::Call(Function::Abs, inner), _) => {
            vec![inner[0].clone(), Expr::Negate(Box::new(inner[0].clone()))]
        }
        (Expr::Call(_, operands), _) => operands.clone(),
        (_, Some((dividend, Arithmetic::Over, divisor))) => {
            rest = rest.with(Arithmetic::Times, divisor.clone());
            vec![dividend.clone()]
        }
        _ => Vec::new(),
    };
    let whole = |piece: Expr| {
        rest.clone()
            .with(Arithmetic::Plus, piece.with(Arithmetic::Times, Expr::Number(factor.clone())))
    };
    pieces.into_iter().flat_map(|piece| lines(&whole(piece), local)).collect()
}

/// Where a test may change with a loop.
#[derive(Default)]
struct Turns {
    /// Where one of these is 0.
    zeros: Vec<Line>,
    /// With the remainder of a line, on division by a number.
    remainders: Vec<(Line, Int)>,
}

impl Turns {
    fn add(&mut self, expr: &Expr, local: usize) {
        let difference = |left: &Expr, right: &Expr| {
            lines(&left.clone().with(Arithmetic::Minus, right.clone()), local)
        };
        if let Some((left, _, right)) = expr.as_test() {
            self.zeros.extend(difference(left, right));
        } else if let Expr::Call(Function::Min | Function::Max, operands) = expr {
            self.zeros.extend(operands.windows(2).flat_map(|pair| difference(&pair[0], &pair[1])));
        } else if let Some((dividend, Arithmetic::Modulo, Expr::Number(modulus))) =
            expr.as_operation()
        {
            self.remainders
                .extend(lines(dividend, local).into_iter().map(|line| (line, modulus.clone())));
        }
        for operand in expr.operands() {
            self.add(operand, local);
        }
    }
}

impl Line {
    /// The k at which the line is 0, with `offset` added before it is rounded down.
    fn zero(&self, offset: Int) -> Expr {
        let top = if self.slope.is_negative() {
            self.rest.clone()
        } else {
            Expr::Negate(Box::new(self.rest.clone()))
        };
        let top = top.with(Arithmetic::Plus, Expr::Number(offset)).simplified();
        if self.slope.abs() == 1 {
            top
        } else {
            top.with(Arithmetic::Over, Expr::Number(self.slope.abs()))
        }
    }

    /// The expressions near the zero that are `wanted` in the example.
    fn near_zero(&self, wanted: &Int, example: &Example) -> Option<Vec<Expr>> {
        let width = self.slope.abs().to_i64().filter(|&width| width <= 4 * FARTHEST)?;
        let sign = if self.slope.is_negative() { -1 } else { 1 };
        let least = wanted * width + example.value(&self.rest)? * sign;
        let offsets = (0..width).map(|more| &least + more);
        Some(
            offsets
                .filter(|offset| offset.abs() <= FARTHEST + width)
                .map(|offset| self.zero(offset))
                .collect(),
        )
    }

    /// A k that gives the line the remainder that it has in the example, and the step to the next such k.
    fn congruent(&self, modulus: &Int, wanted: &Int, example: &Example) -> Option<(Expr, i64)> {
        let remainder = (&self.slope * wanted + example.value(&self.rest)?) % modulus;
        let (slope, modulus) = ((&self.slope % modulus).to_i64()?, modulus.to_i64()?);
        let common = slope.gcd(&modulus);
        let step = modulus / common;
        let inverse = (slope / common).extended_gcd(&step).x;
        let mut missing =
            Expr::Number(remainder).with(Arithmetic::Minus, self.rest.clone()).simplified();
        if common > 1 {
            missing = missing.with(Arithmetic::Over, Expr::number(common));
        }
        Some((Expr::number(inverse).with(Arithmetic::Times, missing), step))
    }
}

/// How many numbers, variables and operations an expression has.
fn parts(expr: &Expr) -> usize {
    1 + expr.operands().into_iter().map(parts).sum::<usize>()
}

/// The guesses at one loop that fit the example, the shortest first. They may read the other loops.
fn guesses(test: &Expr, local: usize, example: &Example) -> Option<Vec<Expr>> {
    let wanted = example.value(&Expr::local(local))?;
    let mut turns = Turns::default();
    turns.add(test, local);
    let mut guesses = vec![Expr::Number(wanted.clone())];
    let mut anchors = vec![Expr::number(0)];
    for line in &turns.zeros {
        guesses.extend(line.near_zero(&wanted, example).into_iter().flatten());
        let width = line.slope.abs();
        anchors
            .extend([Int::small(-1), Int::ZERO, &width - 1, width].map(|offset| line.zero(offset)));
    }
    for (line, modulus) in &turns.remainders {
        let Some((congruent, step)) = line.congruent(modulus, &wanted, example) else { continue };
        let distance = |from: &Expr, to: &Expr| {
            to.clone()
                .with(Arithmetic::Minus, from.clone())
                .simplified()
                .with(Arithmetic::Modulo, Expr::number(step))
        };
        for anchor in &anchors {
            guesses.push(anchor.clone().with(Arithmetic::Plus, distance(anchor, &congruent)));
            guesses.push(anchor.clone().with(Arithmetic::Minus, distance(&congruent, anchor)));
        }
    }
    let mut fitting = Vec::new();
    for guess in guesses.iter().filter(|guess| example.value(guess).as_ref() == Some(&wanted)) {
        let guess = guess.simplified().linear().ok()?;
        if !fitting.contains(&guess) {
            fitting.push(guess);
        }
    }
    fitting.sort_by_cached_key(parts);
    fitting.truncate(MOST_GUESSES);
    Some(fitting)
}

/// Values for all the `loops` that fit the example. The last loop is guessed first, in terms of the others.
fn fitted(
    test: &Expr,
    loops: &[usize],
    example: &Example,
    work: &mut Work,
) -> Option<Vec<Vec<Expr>>> {
    let Some((&last, others)) = loops.split_last() else { return Some(vec![Vec::new()]) };
    work.spend(64 * test.steps())?;
    let mut all = Vec::new();
    let most = MOST_GUESSES >> others.len().min(3);
    for guess in guesses(test, last, example)?.into_iter().take(most) {
        let rest = test.with_locals(&[last], std::slice::from_ref(&guess));
        for mut values in fitted(&rest, others, example, work)? {
            values.push(guess.with_locals(others, &values).simplified().linear().ok()?);
            all.push(values);
        }
    }
    Some(all)
}

/// Guesses at values for the `loops` that pass the `test`, each of which does so at some sampled position.
pub(super) fn witnesses(
    test: &Expr,
    loops: &[usize],
    sample: &Sample,
    digits: Numeration,
    work: &mut Work,
) -> Option<Vec<Vec<Expr>>> {
    if loops.is_empty() {
        return Some(vec![Vec::new()]);
    }
    let passing = Compiler::new(digits, work).holds(test)?.over(loops, work)?;
    let mut all = Vec::new();
    let mut seeds = 0;
    for numbers in &sample.positions {
        let bounds: Vec<_> = sample
            .locals
            .iter()
            .zip(numbers)
            .map(|(&track, number)| (track, number, number))
            .collect();
        let moves = Paths::new(&passing, &bounds, work)?;
        // The least and the greatest amounts are those that lie near a turn.
        for values in moves.least().into_iter().chain(moves.last().filter(|_| !moves.is_empty())) {
            let example = Example {
                locals: moves.tracks.clone(),
                values: values.into_iter().map(Expr::Number).collect(),
            };
            for values in fitted(test, loops, &example, work)? {
                if !all.contains(&values) {
                    all.push(values);
                }
            }
        }
        seeds += usize::from(!moves.is_empty());
        if seeds == SEEDS {
            break;
        }
    }
    Some(all)
}
