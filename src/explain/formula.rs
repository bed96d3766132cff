//! A condition on the heaps, in words. A part that has no words of its own is said as it is written.

use super::{Words, say};
use crate::rules::{Arithmetic, Comparison, Expr, Function, Item, Var};
use crate::{Int, Phrase, join, phrase};

pub(super) struct Speaker<'a> {
    words: &'a Words,
    /// The heaps' names.
    names: &'a [String],
    /// The variables that were said by name, which a reader must then be told.
    pub named: Vec<Var>,
    /// The subjects so far, in the order that they were said.
    subjects: Vec<String>,
}

/// `x` and `m` in `x%m`.
fn as_remainder(expr: &Expr) -> Option<(&Expr, Int)> {
    let (size, Arithmetic::Modulo, modulus) = expr.as_operation()? else { return None };
    Some((size, modulus.constant()?))
}

/// `x` and `c` in `x+c`, `x-c` and `x`.
fn as_offset(expr: &Expr) -> (&Expr, Int) {
    match expr.as_operation() {
        Some((size, Arithmetic::Plus, Expr::Number(more))) => (size, more.clone()),
        Some((size, Arithmetic::Minus, Expr::Number(less))) => (size, -less),
        _ => (expr, Int::ZERO),
    }
}

/// The heaps in `abs(a-b)`.
fn as_gap(expr: &Expr) -> Option<(usize, usize)> {
    let Expr::Call(Function::Abs, inner) = expr else { return None };
    match inner[0].as_operation()? {
        (Expr::Var(Var::Local(a)), Arithmetic::Minus, Expr::Var(Var::Local(b))) => Some((*a, *b)),
        _ => None,
    }
}

/// The word by which a message picks its form.
fn key(how: Comparison) -> &'static str {
    ["equal", "unequal", "less", "most", "greater", "least"][how as usize]
}

impl<'a> Speaker<'a> {
    pub fn new(words: &'a Words, names: &'a [String]) -> Speaker<'a> {
        Speaker { words, names, named: Vec::new(), subjects: Vec::new() }
    }

    fn written(&mut self, expr: &Expr) -> String {
        let heaps = (0..self.names.len()).map(Var::Local);
        let all = heaps.chain([Var::Total, Var::Largest, Var::Smallest]);
        self.named.extend(all.filter(|&var| expr.uses(&|used| used == var)));
        expr.text(self.names)
    }

    fn are_all_heaps<'e>(&self, exprs: impl Iterator<Item = &'e Expr>) -> bool {
        exprs.cloned().eq((0..self.names.len()).map(Expr::local))
    }

    fn subject(&mut self, expr: &Expr) -> String {
        let noun = self.noun(expr);
        self.subjects.push(self.words.say(&noun));
        self.words.say(&noun)
    }

    fn noun(&mut self, expr: &Expr) -> Phrase {
        match expr {
            Expr::Var(Var::Local(_)) if self.names.len() == 1 => phrase!("said-heap"),
            Expr::Var(Var::Local(index)) => phrase!("said-heap-number", n = index + 1),
            Expr::Var(Var::Total) => phrase!("said-total"),
            Expr::Var(Var::Largest) => phrase!("said-largest"),
            Expr::Var(Var::Smallest) => phrase!("said-smallest"),
            Expr::Call(Function::Xor, heaps) if self.are_all_heaps(heaps.iter()) => {
                phrase!("said-nim-sum")
            }
            Expr::Call(Function::Xor, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.written(part)).collect();
                phrase!("said-nim-sum-of", parts = self.words.all_of(parts))
            }
            Expr::Call(Function::Twos, size) => phrase!("said-twos", size = self.written(&size[0])),
            Expr::Call(Function::Popcount, size) => {
                phrase!("said-popcount", size = self.written(&size[0]))
            }
            Expr::Call(Function::Bits, size) => phrase!("said-bits", size = self.written(&size[0])),
            _ if let Some((size, modulus)) = as_remainder(expr) => {
                phrase!("said-remainder", size = self.written(size), modulus = modulus)
            }
            _ if let Some((size, Arithmetic::Over, Expr::Number(divisor))) =
                expr.as_operation() =>
            {
                phrase!("said-quotient", size = self.written(size), divisor = divisor)
            }
            _ if let Some((size @ Expr::Var(_), Arithmetic::Plus, Expr::Number(more))) =
                expr.as_operation() =>
            {
                phrase!("said-plus", size = self.noun(size), n = more)
            }
            _ => phrase!("said-value", text = self.written(expr)),
        }
    }

    /// `expr` is one of `set`, or none of it.
    fn member(&mut self, expr: &Expr, set: &[Item], is_in: bool) -> Phrase {
        let truth = if is_in { "yes" } else { "no" };
        if let [Item::Powers(base)] = set {
            let (size, offset) = as_offset(expr);
            let side = if offset.is_zero() {
                "at"
            } else if offset > 0 {
                "below"
            } else {
                "above"
            };
            let subject = self.subject(size);
            let base = self.written(base);
            return phrase!(
                "said-power",
                subject = subject,
                truth = truth,
                side = side,
                n = offset.abs(),
                base = base
            );
        }
        let texts: Vec<_> =
            set.iter().map(|item| item.text(self.names).replace("..", "–")).collect();
        let numbers = self.words.one_of(&texts);
        let Some((size, modulus)) = as_remainder(expr) else {
            return phrase!(
                "said-among",
                subject = self.subject(expr),
                truth = truth,
                numbers = numbers
            );
        };
        let subject = self.subject(size);
        match numbers.as_str() {
            "0" | "1" if modulus == 2 && (numbers == "0") == is_in => {
                phrase!("said-even", subject = subject)
            }
            "0" | "1" if modulus == 2 => phrase!("said-odd", subject = subject),
            "0" => phrase!("said-multiple", subject = subject, truth = truth, modulus = modulus),
            _ => phrase!(
                "said-leaves",
                subject = subject,
                truth = truth,
                numbers = numbers,
                modulus = modulus
            ),
        }
    }

    fn comparison(&mut self, left: &Expr, how: Comparison, right: &Expr) -> Phrase {
        let is_exact = matches!(how, Comparison::Equal | Comparison::Unequal);
        let by = |n: Int| phrase!("said-by", how = key(how), n = n);
        match (as_gap(left), right.constant()) {
            (Some(_), Some(n)) if self.names.len() == 2 => phrase!("said-differ", by = by(n)),
            (Some((a, b)), Some(n)) => phrase!("said-two-differ", a = a + 1, b = b + 1, by = by(n)),
            (_, Some(_)) if is_exact && as_remainder(left).is_some() => {
                self.member(left, &[Item::One(right.clone())], how == Comparison::Equal)
            }
            (_, Some(n)) => {
                phrase!("said-bound", subject = self.subject(left), how = key(how), n = n)
            }
            _ if is_exact
                && let Some(((one, modulus), (other, same))) =
                    as_remainder(left).zip(as_remainder(right))
                && modulus == same =>
            {
                // Neither is the subject alone, so neither may be left out after "and".
                let subject = self.noun(one);
                let other = self.noun(other);
                phrase!(
                    "said-remainders",
                    subject = subject,
                    other = other,
                    how = key(how),
                    modulus = modulus
                )
            }
            _ if how == Comparison::Equal
                && (self.are_all_heaps([left, right].into_iter())
                    || [left, right] == [&Expr::Var(Var::Largest), &Expr::Var(Var::Smallest)]) =>
            {
                phrase!("said-all-equal")
            }
            _ => phrase!(
                "said-versus",
                subject = self.subject(left),
                how = key(how),
                other = self.subject(right)
            ),
        }
    }

    /// "both heaps are even", if the parts say the same parity of every heap.
    fn parity_of_all(&self, parts: &[Expr]) -> Option<Phrase> {
        let parity = |part| {
            let (rest, Comparison::Equal, value) = Expr::as_test(part)? else { return None };
            Some((as_remainder(rest).filter(|(_, modulus)| *modulus == 2)?.0, value.constant()?))
        };
        let (heaps, values): (Vec<&Expr>, Vec<Int>) =
            parts.iter().map(parity).collect::<Option<Vec<_>>>()?.into_iter().unzip();
        if !self.are_all_heaps(heaps.into_iter()) || !values.iter().all(|value| *value == values[0])
        {
            return None;
        }
        let which = if self.names.len() == 2 { "both" } else { "all" };
        Some(phrase!(
            "said-all-parity",
            which = which,
            parity = if values[0].is_zero() { "even" } else { "odd" }
        ))
    }

    /// A subject that the part before began with is not said again.
    fn conjunction(&mut self, parts: &[Expr]) -> String {
        let mut texts = Vec::new();
        let mut last_subject = None;
        for part in parts {
            let first = self.subjects.len();
            let text = self.clause(part);
            let is_nested = matches!(part, Expr::Or(_));
            let subject = self.subjects.get(first).filter(|_| !is_nested).cloned();
            let repeated = subject.as_ref().filter(|_| subject == last_subject);
            texts.push(match repeated.and_then(|subject| text.strip_prefix(subject)) {
                Some(rest) => rest.trim_start().to_owned(),
                None if is_nested => format!("({text})"),
                None => text,
            });
            last_subject = subject;
        }
        join(texts, &format!(" {} ", say!(self.words, "said-and")))
    }

    /// A clause that can follow "exactly when".
    pub fn clause(&mut self, condition: &Expr) -> String {
        let phrase = match condition {
            Expr::And(parts) if let Some(phrase) = self.parity_of_all(parts) => phrase,
            Expr::And(parts) => return self.conjunction(parts),
            Expr::Or(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.clause(part)).collect();
                return join(parts, &format!("{} ", say!(self.words, "said-or")));
            }
            Expr::In(member, set) => self.member(member, set, true),
            Expr::Not(inner) if let Expr::In(member, set) = inner.as_ref() => {
                self.member(member, set, false)
            }
            Expr::Compare(low, rest)
                if let [(Comparison::AtMost, size), (Comparison::AtMost, high)] =
                    rest.as_slice() =>
            {
                phrase!(
                    "said-between",
                    subject = self.subject(size),
                    low = self.written(low),
                    high = self.written(high)
                )
            }
            _ if let Some((left, how, right)) = condition.as_test() => {
                self.comparison(left, how, right)
            }
            _ => return self.written(condition),
        };
        self.words.say(&phrase)
    }
}
