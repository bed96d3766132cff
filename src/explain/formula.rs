//! Reads a condition on the heaps aloud, so that `n%3 == 0` becomes "the heap is a multiple of 3".
//!
//! A part of a formula that has no wording of its own is quoted as it is written.

use super::rules::{plain_count, terms_of_all_heaps};
use super::{Words, say};
use crate::rules::{Aggregate, Arithmetic, Comparison, Expr, Function, Item, Var};
use crate::{Int, Phrase, join, phrase};

/// How the heaps are told apart in a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// "Heap 1", "heap 2".
    Places,
    /// "Heap a", "heap b", where any heap may be either.
    Letters,
    /// The first is the heap that the player chooses, and the second is "the other heap".
    Chosen,
}

/// Puts formulas into words, and keeps track of what it has said.
pub(super) struct Speaker<'a> {
    words: &'a Words,
    /// The names of the heaps, and then of any loops.
    names: &'a [String],
    heap_count: usize,
    naming: Naming,
    /// The loop is the amount of a short clause, which the sentence has just described.
    pub has_unnamed_amount: bool,
    /// The expressions that were quoted as they are written. The caller must explain their variables
    /// to the reader.
    pub quoted: Vec<Expr>,
    /// The grammatical subjects of the clauses so far, in order, so that a conjunction can leave
    /// out a repeated one.
    subjects: Vec<String>,
}

/// Matches `x%m` with a constant `m`, and returns `x` and `m`.
pub(super) fn as_remainder(expr: &Expr) -> Option<(&Expr, Int)> {
    let (size, Arithmetic::Modulo, modulus) = expr.as_operation()? else { return None };
    Some((size, modulus.constant()?))
}

/// The remainders that pass a bound such as `n%7 <= 2`, as a list if they are few.
fn remainders_within(expr: &Expr, how: Comparison, bound: &Int) -> Option<Vec<Item>> {
    let last = as_remainder(expr)?.1 - 1;
    let (low, high) = match how {
        Comparison::AtMost => (Int::ZERO, bound.clone().min(last)),
        Comparison::AtLeast => (bound.clone().max(Int::ZERO), last),
        _ => return None,
    };
    Some(match (&high - &low).to_i64().filter(|&more| more >= 0)? {
        more @ 0..=2 => (0..=more).map(|step| Item::One(Expr::Number(&low + step))).collect(),
        _ => vec![Item::Range(Expr::Number(low), Expr::Number(high))],
    })
}

/// Splits `x+c` or `x-c` into `x` and the signed constant. Any other expression has the offset 0.
fn as_offset(expr: &Expr) -> (&Expr, Int) {
    match expr.as_operation() {
        Some((size, Arithmetic::Plus, Expr::Number(more))) => (size, more.clone()),
        Some((size, Arithmetic::Minus, Expr::Number(less))) => (size, -less),
        _ => (expr, Int::ZERO),
    }
}

/// Matches `abs(a-b)`, and returns the indexes of the two heaps.
fn as_difference(expr: &Expr) -> Option<(usize, usize)> {
    let Expr::Call(Function::Abs, inner) = expr else { return None };
    match inner[0].as_operation()? {
        (Expr::Var(Var::Local(a)), Arithmetic::Minus, Expr::Var(Var::Local(b))) => Some((*a, *b)),
        _ => None,
    }
}

/// For the test in a `count`: a key for the commonest kinds of heap, and words such as "of size 2".
fn as_size(test: &Expr) -> Option<(&'static str, Phrase)> {
    let (left, how, Expr::Number(n)) = test.as_test()? else { return None };
    let each = &Expr::Var(Var::Each);
    if left == each {
        let kind = match (how, n.to_i64()) {
            (Comparison::Equal, Some(0)) => "empty",
            (Comparison::Equal, Some(1)) => "single",
            (Comparison::Greater, Some(0)) => "filled",
            (Comparison::Greater, _) => "above",
            (Comparison::AtMost, _) => "up-to",
            _ => "other",
        };
        return Some((kind, phrase!("said-of-size", how = selector(how), n = n)));
    }
    let (_, modulus) =
        as_remainder(left).filter(|(size, _)| *size == each && how == Comparison::Equal)?;
    let kind = match (modulus.to_i64(), n.to_i64()) {
        (Some(2), Some(0)) => "even",
        (Some(2), Some(1)) => "odd",
        _ => "other",
    };
    Some((kind, phrase!("said-of-remainder", n = n, modulus = modulus)))
}

/// For a count that is compared with `n`: whether that says just that some heap passes, or that none does.
fn as_existence(how: Comparison, n: &Int) -> Option<bool> {
    match (how, n.to_i64()?) {
        (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => Some(false),
        (Comparison::Unequal | Comparison::Greater, 0) | (Comparison::AtLeast, 1) => Some(true),
        _ => None,
    }
}

/// The key by which a Fluent message selects its wording for a comparison.
fn selector(how: Comparison) -> &'static str {
    match how {
        Comparison::Equal => "equal",
        Comparison::Unequal => "unequal",
        Comparison::Less => "less",
        Comparison::AtMost => "most",
        Comparison::Greater => "greater",
        Comparison::AtLeast => "least",
    }
}

/// Whether a clause says that a number is in a set, or that it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Membership {
    In,
    NotIn,
}

impl<'a> Speaker<'a> {
    /// For a formula in the heaps, from the left.
    pub fn new(words: &'a Words, names: &'a [String]) -> Speaker<'a> {
        Speaker::naming(words, names, names.len(), Naming::Places)
    }

    pub fn naming(
        words: &'a Words,
        names: &'a [String],
        heap_count: usize,
        naming: Naming,
    ) -> Speaker<'a> {
        Speaker {
            words,
            names,
            heap_count,
            naming,
            has_unnamed_amount: false,
            quoted: Vec::new(),
            subjects: Vec::new(),
        }
    }

    /// The expression as it is written.
    pub fn quote(&mut self, expr: &Expr) -> String {
        self.quoted.push(expr.clone());
        expr.text(self.names)
    }

    /// The keys by which a message names a heap: how, and by what letter or number.
    pub fn heap(&self, index: usize) -> (&'static str, String) {
        match self.naming {
            Naming::Places => ("number", (index + 1).to_string()),
            Naming::Letters => ("letter", self.names[index].clone()),
            Naming::Chosen => (if index == 0 { "chosen" } else { "other" }, String::new()),
        }
    }

    /// Whether `exprs` are exactly the heaps, each once and in order.
    fn are_all_heaps<'e>(&self, exprs: impl Iterator<Item = &'e Expr>) -> bool {
        exprs.cloned().eq((0..self.heap_count).map(Expr::local))
    }

    /// The expression as the subject of a clause, which is recorded in `subjects`.
    fn subject(&mut self, expr: &Expr) -> String {
        let noun = self.noun(expr);
        let subject = self.words.say(&noun);
        self.subjects.push(subject.clone());
        subject
    }

    /// The expression as a noun phrase, such as "the largest heap".
    fn noun(&mut self, expr: &Expr) -> Phrase {
        match expr {
            Expr::Var(Var::Local(0) | Var::Total) if self.heap_count == 1 => phrase!("said-heap"),
            Expr::Var(Var::Local(index)) if *index < self.heap_count => match self.heap(*index) {
                ("number", _) => phrase!("said-heap-number", n = index + 1),
                (how, name) => phrase!("said-heap-named", how = how, name = name),
            },
            Expr::Var(Var::Local(_)) if self.has_unnamed_amount => phrase!("said-amount"),
            Expr::Var(Var::Prev) => phrase!("said-prev"),
            Expr::Var(Var::Total) => phrase!("said-total"),
            Expr::Var(Var::Largest) => phrase!("said-largest"),
            Expr::Var(Var::Smallest) => phrase!("said-smallest"),
            Expr::Var(Var::Heaps) => phrase!("said-heaps"),
            Expr::Var(Var::Nimsum) => phrase!("said-nim-sum"),
            Expr::Aggregate(Aggregate::Count, test) if let Some(count) = plain_count(test) => count,
            Expr::Aggregate(Aggregate::Count, test) if let Some((_, size)) = as_size(test) => {
                phrase!("said-count", size = size)
            }
            Expr::Call(Function::Xor, heaps) if self.are_all_heaps(heaps.iter()) => {
                phrase!("said-nim-sum")
            }
            Expr::Call(Function::Xor, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.quote(part)).collect();
                phrase!("said-nim-sum-of", parts = self.words.all_of(parts))
            }
            Expr::Call(Function::Twos, size) => phrase!("said-twos", size = self.quote(&size[0])),
            Expr::Call(Function::Popcount, size) => {
                phrase!("said-popcount", size = self.quote(&size[0]))
            }
            Expr::Call(Function::Bits, size) => phrase!("said-bits", size = self.quote(&size[0])),
            _ if let Some((Expr::Var(Var::Local(0)), modulus)) = as_remainder(expr)
                && self.heap_count == 1 =>
            {
                phrase!("said-own-remainder", modulus = modulus)
            }
            _ if let Some((size, modulus)) = as_remainder(expr) => {
                phrase!("said-remainder", size = self.quote(size), modulus = modulus)
            }
            _ if let Some((size, Arithmetic::Over, Expr::Number(divisor))) =
                expr.as_operation() =>
            {
                phrase!("said-quotient", size = self.quote(size), divisor = divisor)
            }
            _ if let Some((size @ Expr::Var(_), Arithmetic::Plus, Expr::Number(more))) =
                expr.as_operation() =>
            {
                phrase!("said-plus", size = self.noun(size), n = more)
            }
            _ => phrase!("said-value", text = self.quote(expr)),
        }
    }

    /// Says that `expr` is in `set`, or that it is not.
    fn member(&mut self, expr: &Expr, set: &[Item], membership: Membership) -> Phrase {
        let is_in = membership == Membership::In;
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
            let base = self.quote(base);
            return phrase!(
                "said-power",
                subject = subject,
                truth = truth,
                side = side,
                n = offset.abs(),
                base = base
            );
        }
        self.quoted.extend(set.iter().flat_map(Item::exprs).cloned());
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
        let tests_equality = matches!(how, Comparison::Equal | Comparison::Unequal);
        let by = |n: Int| phrase!("said-by", how = selector(how), n = n);
        match (as_difference(left), right.constant()) {
            (Some(_), Some(n)) if self.heap_count == 2 => phrase!("said-differ", by = by(n)),
            (Some((a, b)), Some(n)) if self.naming == Naming::Places => {
                phrase!("said-two-differ", a = a + 1, b = b + 1, by = by(n))
            }
            (_, Some(n))
                if let Expr::Aggregate(Aggregate::Count, test) = left
                    && let Some((kind, size)) = as_size(test)
                    && let Some(exists) = as_existence(how, &n)
                    && let Some((_, _, Expr::Number(n))) = test.as_test() =>
            {
                if exists {
                    phrase!("said-some-heap", kind = kind, size = size, n = n)
                } else {
                    phrase!("said-no-heap", kind = kind, size = size, n = n)
                }
            }
            (_, Some(_)) if tests_equality && as_remainder(left).is_some() => {
                let membership =
                    if how == Comparison::Equal { Membership::In } else { Membership::NotIn };
                self.member(left, &[Item::One(right.clone())], membership)
            }
            (_, Some(n)) if let Some(rests) = remainders_within(left, how, &n) => {
                self.member(left, &rests, Membership::In)
            }
            (_, Some(n)) => {
                phrase!("said-bound", subject = self.subject(left), how = selector(how), n = n)
            }
            _ if tests_equality
                && let Some((dividend, modulus)) = as_remainder(left)
                && let Some((other_dividend, other_modulus)) = as_remainder(right)
                && modulus == other_modulus =>
            {
                // The clause is about both numbers, so neither is recorded as a subject that a
                // conjunction could leave out.
                let subject = self.noun(dividend);
                let other = self.noun(other_dividend);
                phrase!(
                    "said-remainders",
                    subject = subject,
                    other = other,
                    how = selector(how),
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
                how = selector(how),
                other = self.subject(right)
            ),
        }
    }

    /// "Both heaps are even", or the like, if the parts of a conjunction give every heap the same
    /// parity.
    fn parity_of_all(&self, parts: &[Expr]) -> Option<Phrase> {
        let mut dividends = Vec::new();
        let mut remainders = Vec::new();
        for part in parts {
            let (left, Comparison::Equal, right) = part.as_test()? else { return None };
            let (dividend, modulus) = as_remainder(left)?;
            if modulus != 2 {
                return None;
            }
            dividends.push(dividend);
            remainders.push(right.constant()?);
        }
        let agree = remainders.iter().all(|remainder| *remainder == remainders[0]);
        if !agree || !self.are_all_heaps(dividends.into_iter()) {
            return None;
        }
        let which = if self.heap_count == 2 { "both" } else { "all" };
        let parity = if remainders[0].is_zero() { "even" } else { "odd" };
        Some(phrase!("said-all-parity", which = which, parity = parity))
    }

    /// Joins the parts with "and". Where two neighbours have the same subject, the second leaves it
    /// out, as in "the heap is odd and is less than 9".
    fn conjunction(&mut self, parts: &[Expr]) -> String {
        let mut texts = Vec::new();
        let mut last_subject = None;
        for part in parts {
            let subjects_before = self.subjects.len();
            let text = self.clause(part);
            if matches!(part, Expr::Or(_)) {
                texts.push(format!("({text})"));
                last_subject = None;
                continue;
            }
            let subject = self.subjects.get(subjects_before).cloned();
            if subject == last_subject
                && let Some(repeated) = &subject
                && let Some(rest) = text.strip_prefix(repeated)
            {
                texts.push(rest.trim_start().to_owned());
            } else {
                texts.push(text);
            }
            last_subject = subject;
        }
        join(texts, &format!(" {} ", say!(self.words, "said-and")))
    }

    /// The sentences that explain what the quoted formulas use.
    pub fn legend(&self) -> Vec<Phrase> {
        let uses = |test: &dyn Fn(Var) -> bool| self.quoted.iter().any(|expr| expr.uses(&test));
        let heaps = self.words.all_of(&self.names[..self.heap_count]);
        let mut sentences = Vec::new();
        if self.naming == Naming::Letters {
            sentences.push(phrase!("rule-legend-any-order", names = heaps));
        } else if uses(&|var| matches!(var, Var::Local(heap) if heap < self.heap_count)) {
            sentences.push(match self.heap_count {
                1 => phrase!("rule-legend-one"),
                _ => phrase!("rule-legend", names = heaps),
            });
        }
        let shows =
            |sign: &str| self.quoted.iter().any(|expr| expr.text(self.names).contains(sign));
        let terms = [
            (uses(&|var| var == Var::Total), phrase!("term-total")),
            (uses(&|var| var == Var::Largest), phrase!("term-largest")),
            (uses(&|var| var == Var::Smallest), phrase!("term-smallest")),
            (uses(&|var| var == Var::Prev), phrase!("term-prev")),
            (shows("%"), phrase!("term-remainder")),
            (shows("/"), phrase!("term-division")),
            (shows("xor("), phrase!("term-xor")),
            (shows("bits("), phrase!("term-bits")),
        ];
        let used = terms.into_iter().filter(|(is_used, _)| *is_used).map(|(_, term)| term);
        let of_all_heaps = terms_of_all_heaps(&self.quoted.iter().collect::<Vec<_>>());
        let terms: Vec<String> =
            used.chain(of_all_heaps).map(|term| self.words.say(&term)).collect();
        if !terms.is_empty() {
            sentences.push(phrase!("rules-glossary", terms = self.words.all_of(terms)));
        }
        sentences
    }

    /// The condition as a clause that can follow "exactly when".
    pub fn clause(&mut self, condition: &Expr) -> String {
        let phrase = match condition {
            Expr::And(parts) if let Some(phrase) = self.parity_of_all(parts) => phrase,
            Expr::And(parts) => return self.conjunction(parts),
            Expr::Or(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.clause(part)).collect();
                return join(parts, &format!("{} ", say!(self.words, "said-or")));
            }
            Expr::In(member, set) => self.member(member, set, Membership::In),
            Expr::Not(inner) if let Expr::In(member, set) = inner.as_ref() => {
                self.member(member, set, Membership::NotIn)
            }
            Expr::Compare(low, rest)
                if let [(Comparison::AtMost, size), (Comparison::AtMost, high)] =
                    rest.as_slice() =>
            {
                phrase!(
                    "said-between",
                    subject = self.subject(size),
                    low = self.quote(low),
                    high = self.quote(high)
                )
            }
            _ if let Some((left, how, right)) = condition.as_test() => {
                self.comparison(left, how, right)
            }
            _ => return self.quote(condition),
        };
        self.words.say(&phrase)
    }
}
