//! Expressions → automata, exactly or not at all. Local i is track i, and is a natural number.
//!
//! Automata can add, compare and quantify, but they cannot multiply two tracks. So the value of an
//! expression is kept as a few linear forms, each with the set where it applies, and becomes an
//! automaton only at a comparison. A value that is not linear in the locals, such as a quotient,
//! gets a *helper* track and a set that ties it to the others. The comparison hides the helpers
//! again.
//!
//! An expression that can be undefined is declined, so `and` and `or` need not stop early here.

use std::cell::Cell;

use super::dfa::{Dfa, Label, Track};
use super::digits;
use super::linear::{Form, Reading};
use super::numeration::Numeration;
use super::surd::Surd;
use crate::rules::Comparison::{AtLeast, AtMost, Equal, Less, Unequal};
use crate::rules::{Arithmetic, Comparison, Expr, Family, Function, Item, Number, Var};
use crate::{Int, Work};

/// Tracks from here on are helpers, whose numbers the other tracks determine.
const FIRST_HELPER: Track = 1 << 16;
/// A value that needs more linear pieces is declined.
const MOST_PIECES: usize = 64;

/// Within the set `when`, a value is `form`. Both have the same helper tracks.
#[derive(Clone)]
pub(crate) struct Piece {
    pub when: Dfa,
    pub form: Form,
}

/// What an expression is worth for each tuple of numbers.
#[derive(Clone)]
enum Value {
    /// A value that is one of a few numbers, as the automaton's label. Any function of such values
    /// is worked out label by label.
    Table(Dfa),
    /// Exactly one piece applies to each tuple of numbers.
    Pieces(Vec<Piece>),
}

pub(crate) struct Compiler<'a> {
    numeration: Numeration,
    pub work: &'a mut Work,
    next_helper: Track,
}

fn as_label(number: Int) -> Option<Label> {
    Label::try_from(number.to_i64()?).ok().filter(|&label| label > Label::MIN)
}

impl<'a> Compiler<'a> {
    pub fn new(numeration: Numeration, work: &'a mut Work) -> Compiler<'a> {
        Compiler { numeration, work, next_helper: FIRST_HELPER }
    }

    pub fn constant(&self, label: Label) -> Dfa {
        Dfa::constant(self.numeration, label)
    }

    /// The set where the condition holds.
    pub fn holds(&mut self, condition: &Expr) -> Option<Dfa> {
        match condition {
            // As conditions, the operands need not take only a few values.
            Expr::And(parts) => self.all(parts),
            Expr::Or(parts) => {
                let mut any = self.constant(0);
                for part in parts {
                    any = any.or(&self.holds(part)?, self.work)?;
                }
                Some(any)
            }
            _ => {
                let value = self.value(condition)?;
                self.compare(&value, Unequal, &Value::Table(self.constant(0)))
            }
        }
    }

    /// The set where all the conditions hold.
    pub fn all<'e>(&mut self, conditions: impl IntoIterator<Item = &'e Expr>) -> Option<Dfa> {
        let mut all = self.constant(1);
        for condition in conditions {
            all = all.and(&self.holds(condition)?, self.work)?;
        }
        Some(all)
    }

    /// The expression as linear forms, each with the set where it applies.
    pub fn pieces(&mut self, expr: &Expr) -> Option<Vec<Piece>> {
        let value = self.value(expr)?;
        self.pieces_of(&value)
    }

    /// The value that is `form` everywhere.
    fn linear(&self, form: Form) -> Value {
        Value::Pieces(vec![Piece { when: self.constant(1), form }])
    }

    fn value(&mut self, expr: &Expr) -> Option<Value> {
        self.work.spend(16)?;
        if let Some(result) = expr.evaluate_constant() {
            let number = result.ok()?;
            return Some(match as_label(number.clone()) {
                Some(label) => Value::Table(self.constant(label)),
                None => self.linear(Form::constant(number)),
            });
        }
        match expr {
            Expr::Var(Var::Local(track)) => Some(self.linear(Form::track(*track))),
            Expr::Number(_) | Expr::Var(_) | Expr::Aggregate(..) => None,
            Expr::Negate(inner) => {
                self.value(&Expr::number(0).with(Arithmetic::Minus, Expr::clone(inner)))
            }
            Expr::Not(inner) => self.holds(inner)?.only(0, self.work).map(Value::Table),
            Expr::Power(base, exponent) => {
                let is_of_two = base.constant().is_some_and(|base| base == 2);
                let base = self.value(base)?;
                let exponent = self.value(exponent)?;
                match &exponent {
                    Value::Pieces(pieces) if is_of_two => self.power_of_two(pieces),
                    _ => self.by_labels(&base, &exponent, |a, b| a.power(b).ok()),
                }
            }
            Expr::Chain(first, rest) => {
                let mut left = self.value(first)?;
                for (op, right) in rest {
                    let right = match (&left, op) {
                        (Value::Pieces(_), Arithmetic::Plus | Arithmetic::Minus) => {
                            self.summand(right)?
                        }
                        _ => self.value(right)?,
                    };
                    left = match self.by_labels(&left, &right, |a, b| a.apply(*op, b).ok()) {
                        Some(table) => table,
                        None => self.arithmetic(&left, *op, &right)?,
                    };
                }
                Some(left)
            }
            Expr::Compare(first, rest) => {
                let mut all = self.constant(1);
                let mut left = self.value(first)?;
                for (how, right) in rest {
                    let right = self.value(right)?;
                    all = all.and(&self.compare(&left, *how, &right)?, self.work)?;
                    left = right;
                }
                Some(Value::Table(all))
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let stops_at_zero = matches!(expr, Expr::And(_));
                let decide = |a: &Int, b: &Int| {
                    let deciding = if a.is_zero() == stops_at_zero { a } else { b };
                    Some(deciding.clone())
                };
                let mut left = self.value(&parts[0])?;
                for right in &parts[1..] {
                    let right = self.value(right)?;
                    left = self.by_labels(&left, &right, decide)?;
                }
                Some(left)
            }
            Expr::Call(Function::Isqrt, square) if let Some(surd) = Surd::of(&square[0]) => {
                self.root(&surd)
            }
            Expr::Call(function, arguments) => {
                let mut left = self.value(&arguments[0])?;
                if function.folds_itself(arguments.len()) {
                    return self.call(*function, &left, &left);
                }
                for right in &arguments[1..] {
                    let right = self.value(right)?;
                    left = self.call(*function, &left, &right)?;
                }
                Some(left)
            }
            Expr::In(member, set) => {
                let mut any = self.constant(0);
                for item in set {
                    any = any.or(&self.is_in(member, item)?, self.work)?;
                }
                Some(Value::Table(any))
            }
        }
    }

    /// A value that is to be added to linear forms. A remainder by a large modulus has too many values
    /// for a piece each, so it goes by the quotient.
    fn summand(&mut self, expr: &Expr) -> Option<Value> {
        if let Some((top, Arithmetic::Modulo, modulus)) = expr.as_operation()
            && let Some(modulus) = modulus.constant().filter(|m| *m > MOST_PIECES as i64)
        {
            let top = self.value(top)?;
            let none = Value::Table(self.constant(0));
            let remainder = |this: &mut Self, top: &Form, _: &Form| this.rest(top, &modulus);
            return self.combine(&top, &none, remainder).map(Value::Pieces);
        }
        self.value(expr)
    }

    /// 2 to the power of an exponent such as `bits(n)-1`. The length of a mask of ones is the only
    /// exponent that automata can follow, as 2 to that power is the mask plus 1.
    fn power_of_two(&mut self, exponent: &[Piece]) -> Option<Value> {
        let mut pieces = Vec::new();
        for Piece { when, form } in exponent {
            let &[mask] = form.tracks().as_slice() else { return None };
            let shift = form.plus(-1, &Form::term(mask, Reading::Length))?.as_constant()?.clone();
            let is_undefined = form.test(Less, self.numeration, self.work)?.and(when, self.work)?;
            let scale = Int::power_of_two(shift.abs().to_u64().filter(|&shift| shift <= 8)?);
            if !is_undefined.is_empty() {
                return None;
            }
            let power = Form::track(mask).offset(1);
            let scaled = if shift.is_negative() {
                self.quotient(&power, &scale)?
            } else {
                vec![Piece { when: self.constant(1), form: power.times(scale)? }]
            };
            for piece in scaled {
                let is_spare =
                    |track| track >= FIRST_HELPER && !piece.form.tracks().contains(&track);
                let when = when.and(&piece.when, self.work)?.exists(is_spare, self.work)?;
                pieces.push(Piece { when, form: piece.form });
            }
        }
        Some(Value::Pieces(pieces))
    }

    /// The root, rounded down. For x ≥ 1, let S(x) be x − 1 with a 0 put after its digits. Then
    /// ⌊xφ⌋ = S(x) + 1 in Fibonacci digits, and ⌊x(1 + √2)⌋ = S(x) + 2 in Pell digits.
    fn root(&mut self, surd: &Surd) -> Option<Value> {
        if surd.numeration != self.numeration {
            return None;
        }
        // √5 = 2φ − 1.
        let (factor, offset) = if self.numeration == Numeration::Pell { (1, 2) } else { (2, 1) };
        let cases = |this: &mut Self, size: &Form, _: &Form| {
            let (before, is_before) = this.natural(&size.times(factor)?.offset(-1))?;
            let longer = this.new_helper();
            let is_shifted = digits::shifted(this.numeration, before, longer, this.work)?;
            let positive = Piece {
                when: is_before.and(&is_shifted, this.work)?,
                form: Form::track(longer).plus(-1, size)?.offset(offset),
            };
            let zero = Form::default();
            Some(vec![positive, Piece { when: this.test(size, Equal, &zero)?, form: zero }])
        };
        let size = self.value(&surd.size)?;
        let root = Value::Pieces(self.combine(&size, &Value::Table(self.constant(0)), cases)?);
        if surd.divisor == 1 {
            return Some(root);
        }
        self.arithmetic(&root, Arithmetic::Over, &self.linear(Form::constant(surd.divisor.clone())))
    }

    /// A function of two tables. `None` if either value is no table, or the function fails for a
    /// pair of labels that occurs.
    fn by_labels(
        &mut self,
        left: &Value,
        right: &Value,
        function: impl Fn(&Int, &Int) -> Option<Int>,
    ) -> Option<Value> {
        let (Value::Table(left), Value::Table(right)) = (left, right) else { return None };
        let has_failed = Cell::new(false);
        let join = |a: Label, b: Label| {
            let label = function(&a.into(), &b.into()).and_then(as_label);
            if label.is_none() {
                has_failed.set(true);
            }
            label.unwrap_or(0)
        };
        let table = left.zip(right, join, self.work)?;
        if has_failed.get() { None } else { Some(Value::Table(table)) }
    }

    fn pieces_of(&mut self, value: &Value) -> Option<Vec<Piece>> {
        match value {
            Value::Pieces(pieces) => Some(pieces.clone()),
            Value::Table(table) => {
                let values = table.values();
                if values.len() > MOST_PIECES {
                    return None;
                }
                let piece = |label: Label| {
                    Some(Piece {
                        when: table.only(label, self.work)?,
                        form: Form::constant(label.into()),
                    })
                };
                values.into_iter().map(piece).collect()
            }
        }
    }

    /// Joins two values piece by piece. `cases` gives the result's pieces for two forms.
    fn combine(
        &mut self,
        left: &Value,
        right: &Value,
        cases: impl Fn(&mut Self, &Form, &Form) -> Option<Vec<Piece>>,
    ) -> Option<Vec<Piece>> {
        let lefts = self.pieces_of(left)?;
        let rights = self.pieces_of(right)?;
        let mut pieces: Vec<Piece> = Vec::new();
        for (a, b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            let both = a.when.and(&b.when, self.work)?;
            if both.is_empty() {
                continue;
            }
            for Piece { when, form } in cases(self, &a.form, &b.form)? {
                // A helper that the new form does not read has done its job.
                let is_spare = |track| track >= FIRST_HELPER && !form.tracks().contains(&track);
                let when = both.and(&when, self.work)?.exists(is_spare, self.work)?;
                if when.is_empty() {
                    continue;
                }
                match pieces.iter_mut().find(|piece| piece.form == form) {
                    Some(same) => same.when = same.when.or(&when, self.work)?,
                    None => pieces.push(Piece { when, form }),
                }
            }
            if pieces.len() > MOST_PIECES {
                return None;
            }
        }
        Some(pieces)
    }

    /// Joins two values into a table. `table` gives it for two forms, with no negative label.
    fn tabulate(
        &mut self,
        left: &Value,
        right: &Value,
        table: impl Fn(&mut Self, &Form, &Form) -> Option<Dfa>,
    ) -> Option<Dfa> {
        let lefts = self.pieces_of(left)?;
        let rights = self.pieces_of(right)?;
        let mut whole = self.constant(0);
        for (a, b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            let both = a.when.and(&b.when, self.work)?;
            let part = both.and(&table(self, &a.form, &b.form)?, self.work)?;
            whole = whole.or(&part.exists(|track| track >= FIRST_HELPER, self.work)?, self.work)?;
        }
        Some(whole)
    }

    fn test(&mut self, left: &Form, how: Comparison, right: &Form) -> Option<Dfa> {
        left.plus(-1, right)?.test(how, self.numeration, self.work)
    }

    fn compare(&mut self, left: &Value, how: Comparison, right: &Value) -> Option<Dfa> {
        match (left, right) {
            (Value::Table(a), Value::Table(b)) => {
                a.zip(b, |a, b| how.holds(&a, &b).into(), self.work)
            }
            _ => self.tabulate(left, right, |this, a, b| this.test(a, how, b)),
        }
    }

    fn new_helper(&mut self) -> Track {
        self.next_helper += 1;
        self.next_helper
    }

    fn arithmetic(&mut self, left: &Value, op: Arithmetic, right: &Value) -> Option<Value> {
        let is_positive_constant = |piece: &Piece| piece.form.as_constant().is_some_and(|m| *m > 0);
        // A remainder by a constant takes few values, so it is a table and needs no helper.
        if op == Arithmetic::Modulo && self.pieces_of(right)?.iter().all(is_positive_constant) {
            let remainder = |this: &mut Self, a: &Form, m: &Form| {
                a.remainder(m.as_constant()?, this.numeration, this.work)
            };
            return self.tabulate(left, right, remainder).map(Value::Table);
        }
        let cases = |this: &mut Self, a: &Form, b: &Form| {
            let form = match (op, a.as_constant(), b.as_constant()) {
                (Arithmetic::Plus, ..) => a.plus(1, b),
                (Arithmetic::Minus, ..) => a.plus(-1, b),
                (Arithmetic::Times, Some(factor), _) => b.times(factor.clone()),
                (Arithmetic::Times, _, factor) => a.times(factor?.clone()),
                (Arithmetic::Over, _, divisor) => return this.quotient(a, divisor?),
                (Arithmetic::Modulo, _, divisor) => return this.rest(a, divisor?),
            };
            Some(vec![Piece { when: this.constant(1), form: form? }])
        };
        self.combine(left, right, cases).map(Value::Pieces)
    }

    /// The remainder, as `top` less a multiple of the quotient.
    fn rest(&mut self, top: &Form, divisor: &Int) -> Option<Vec<Piece>> {
        let rest = |Piece { when, form }| Some(Piece { when, form: top.plus(-divisor, &form)? });
        self.quotient(top, divisor)?.into_iter().map(rest).collect()
    }

    /// The quotient, rounded down: the q with 0 ≤ top − q·divisor < divisor. A track holds only
    /// natural numbers, so q is a helper x in one piece, and −1−x in the other.
    fn quotient(&mut self, top: &Form, divisor: &Int) -> Option<Vec<Piece>> {
        if divisor.is_zero() {
            return None;
        }
        if divisor.is_negative() {
            return self.quotient(&top.times(-1)?, &-divisor);
        }
        let helper = Form::track(self.new_helper());
        let mut pieces = Vec::new();
        for form in [helper.clone(), helper.complement()?] {
            let multiple = form.times(divisor.clone())?;
            let is_below_next = self.test(top, Less, &multiple.offset(divisor.clone()))?;
            let when = self.test(top, AtLeast, &multiple)?.and(&is_below_next, self.work)?;
            pieces.push(Piece { when, form });
        }
        Some(pieces)
    }

    /// A track that holds the value of `form`, and the set that ties it to the other tracks. The
    /// set has no member where `form` is negative.
    fn natural(&mut self, form: &Form) -> Option<(Track, Dfa)> {
        if let Some(track) = form.as_track() {
            return Some((track, self.constant(1)));
        }
        let track = self.new_helper();
        Some((track, self.test(form, Equal, &Form::track(track))?))
    }

    fn call(&mut self, function: Function, left: &Value, right: &Value) -> Option<Value> {
        if let Some(table) = self.by_labels(left, right, |a, b| a.call(function, b).ok()) {
            return Some(table);
        }
        let negated = |this: &mut Self, value: &Value| {
            this.arithmetic(&Value::Table(this.constant(0)), Arithmetic::Minus, value)
        };
        let pieces = match function {
            Function::Min | Function::Max => self.combine(left, right, |this, a, b| {
                let how = if function == Function::Min { AtMost } else { AtLeast };
                let is_a = this.test(a, how, b)?;
                let other = Piece { when: is_a.only(0, this.work)?, form: b.clone() };
                Some(vec![Piece { when: is_a, form: a.clone() }, other])
            }),
            Function::Abs => {
                let minus = negated(self, left)?;
                return self.call(Function::Max, left, &minus);
            }
            Function::Ceil => {
                let top = negated(self, left)?;
                let floor = self.arithmetic(&top, Arithmetic::Over, right)?;
                return negated(self, &floor);
            }
            Function::Xor | Function::Bitand | Function::Bitor => {
                self.combine(left, right, |this, a, b| this.bitwise(function, a, b))
            }
            Function::Twos | Function::Bits | Function::Popcount | Function::Digitsum => {
                let size = self.call(Function::Abs, left, left)?;
                self.combine(&size, &Value::Table(self.constant(0)), |this, a, _| {
                    this.count_digits(function, a)
                })
            }
            Function::Gcd | Function::Isqrt | Function::Prime => None,
        };
        pieces.map(Value::Pieces)
    }

    /// A bitwise function of two forms, with a piece for each pair of signs that they can have.
    ///
    /// In two's complement, a negative x has the digits of the natural number −1−x, each flipped. A
    /// `flip` of 1 stands for that case.
    fn bitwise(&mut self, function: Function, a: &Form, b: &Form) -> Option<Vec<Piece>> {
        if self.numeration != Numeration::Base(2) {
            return None;
        }
        let apply = |x: u8, y: u8| u8::from(i64::from(x).call(function, &y.into()) == Ok(1));
        let result = self.new_helper();
        let mut pieces = Vec::new();
        for (flip_a, flip_b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let flipped = |form: &Form, flip| {
                if flip == 0 { Some(form.clone()) } else { form.complement() }
            };
            let (x, is_x) = self.natural(&flipped(a, flip_a)?)?;
            let (y, is_y) = self.natural(&flipped(b, flip_b)?)?;
            if is_x.is_empty() || is_y.is_empty() {
                continue;
            }
            let flip = apply(flip_a, flip_b);
            let is_result =
                |digits: &[u8]| digits[2] ^ flip == apply(digits[0] ^ flip_a, digits[1] ^ flip_b);
            let when = digits::columnwise(&[x, y, result], is_result, self.work)?;
            let when = when.and(&is_x, self.work)?.and(&is_y, self.work)?;
            pieces.push(Piece { when, form: flipped(&Form::track(result), flip)? });
        }
        Some(pieces)
    }

    /// `popcount` and `digitsum` are the digit sum of `size`. `twos` and `bits` are the digit sum
    /// of a mask that `size` determines.
    fn count_digits(&mut self, function: Function, size: &Form) -> Option<Vec<Piece>> {
        let base = if function == Function::Digitsum { 10 } else { 2 };
        if self.numeration != Numeration::Base(base) {
            return None;
        }
        let (number, is_number) = self.natural(size)?;
        let mask = self.new_helper();
        let is_mask = match function {
            Function::Twos => digits::twos_mask(number, mask, self.work)?,
            Function::Bits => digits::length_mask(number, mask, self.work)?,
            _ => {
                return Some(vec![Piece {
                    when: is_number,
                    form: Form::term(number, Reading::DigitSum),
                }]);
            }
        };
        Some(vec![Piece {
            when: is_number.and(&is_mask, self.work)?,
            form: Form::term(mask, Reading::Length),
        }])
    }

    fn is_in(&mut self, member: &Expr, item: &Item) -> Option<Dfa> {
        let is_positive = member.clone().is(AtLeast, Expr::number(1));
        let parity = |rest| {
            member.clone().with(Arithmetic::Modulo, Expr::number(2)).is(Equal, Expr::number(rest))
        };
        match item {
            Item::One(only) => self.holds(&Expr::test((member, Equal, only))),
            Item::Range(low, high) => {
                self.all(&[Expr::test((member, AtLeast, low)), Expr::test((member, AtMost, high))])
            }
            Item::Family(Family::Any) => self.holds(&is_positive),
            Item::Family(Family::Odd) => self.all(&[is_positive, parity(1)]),
            Item::Family(Family::Even) => self.all(&[is_positive, parity(0)]),
            Item::Family(_) => None,
            Item::Except(kept, barred) => {
                let is_among = |set: &[Item]| Expr::In(Box::new(member.clone()), set.to_vec());
                self.all(&[is_among(kept), Expr::Not(Box::new(is_among(barred)))])
            }
            Item::Powers(base) => {
                let member = self.value(member)?;
                let base = base.constant()?.max(Int::ONE);
                self.tabulate(&member, &Value::Table(self.constant(0)), |this, form, _| {
                    let (track, is_track) = this.natural(form)?;
                    is_track
                        .and(&digits::powers(this.numeration, track, &base, this.work)?, this.work)
                })
            }
        }
    }
}
