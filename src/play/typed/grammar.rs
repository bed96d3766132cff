//! The grammar of a typed move.
//!
//! Each form of move is tried on the whole line, and counts only if it uses every token. So no word
//! is passed over, and a line that two forms read differently is refused.

use super::tokens::{Term, Token};
use super::{Intent, TypedMove};
use crate::rules::Op;
use crate::rules::position::heaps_text;
use crate::rules::row::filled;
use crate::{Int, Phrase, phrase};

/// The move that `tokens` ask for at `heaps`. The tokens end before any arrow, so the move has
/// none.
pub(super) fn parse_move(tokens: &[Token], heaps: &[Int]) -> Result<TypedMove, Phrase> {
    let mut start = TokenCursor { tokens, heaps, fault: None };
    let once = start.once();
    let forms = [
        TokenCursor::short,
        TokenCursor::at_an_end,
        TokenCursor::scaling,
        TokenCursor::take_leaving,
        TokenCursor::changes,
        TokenCursor::bare_takes,
        TokenCursor::split,
        TokenCursor::share,
        TokenCursor::shift,
        TokenCursor::merge,
        TokenCursor::replace,
        TokenCursor::pass,
        TokenCursor::leave,
    ];
    let mut readings = Vec::new();
    for form in forms {
        let mut cursor = start.clone();
        if let Some(intent) = form(&mut cursor)
            && cursor.tokens.is_empty()
        {
            readings.push(match cursor.fault {
                Some(fault) => Err(fault),
                None => Ok(intent),
            });
        }
    }
    readings.dedup();
    if readings.len() == 1 {
        let intent = readings.remove(0)?;
        return Ok(TypedMove { intent, once, score: None, arrow: None });
    }
    Err(match numbers(start.tokens) {
        Some(list) => {
            let leave = phrase!("move-leave", heaps = heaps_text(&list));
            phrase!("play-bare-list", leave = leave)
        }
        None => phrase!("play-unreadable"),
    })
}

/// The numbers, if the tokens are nothing but a list of them.
pub(super) fn numbers(tokens: &[Token]) -> Option<Vec<Int>> {
    let mut cursor = TokenCursor { tokens, heaps: &[], fault: None };
    let numbers = cursor.list()?;
    cursor.tokens.is_empty().then_some(numbers)
}

/// The preposition before a heap.
#[derive(Clone, Copy)]
enum Preposition {
    From,
    To,
    In,
}

/// A verb and a preposition that contradict each other, as in "add 2 from heap 1".
struct Clash;

/// The operation that a verb and a preposition name together, if either of them names one.
fn operation(verb: Option<Op>, preposition: Option<Preposition>) -> Result<Option<Op>, Clash> {
    match (verb, preposition) {
        (_, None | Some(Preposition::In)) => Ok(verb),
        (None | Some(Op::Take), Some(Preposition::From)) => Ok(Some(Op::Take)),
        (None | Some(Op::Add), Some(Preposition::To)) => Ok(Some(Op::Add)),
        _ => Err(Clash),
    }
}

/// How the words refer to a heap.
#[derive(Clone, Copy)]
enum HeapName {
    Number(usize),
    /// "the heap", which does not say which.
    TheHeap,
}

impl HeapName {
    fn number(self) -> Option<usize> {
        match self {
            HeapName::Number(number) => Some(number),
            HeapName::TheHeap => None,
        }
    }
}

/// A typed number as a heap's number. One too large for `usize` is refused later, like any other
/// number past the last heap.
fn heap_number(number: &Int) -> usize {
    number.to_usize().unwrap_or(usize::MAX)
}

/// A backtracking parser's place in a line.
#[derive(Clone)]
struct TokenCursor<'a> {
    /// The tokens that are still to be read.
    tokens: &'a [Token<'a>],
    heaps: &'a [Int],
    /// Set if the words so far are well formed, but do not fit the heaps.
    fault: Option<Phrase>,
}

/// The forms of a move. Each method is documented by examples of what it reads.
impl TokenCursor<'_> {
    /// `take 2 from heap 3`, `from 3 take 2`, `heap 3: -2`, `2 3`, `double the second heap`
    fn short(&mut self) -> Option<Intent> {
        // The verb may come before the heap, as in `take from heap 3, 2`.
        let first_verb = self.attempt(|cursor| {
            let verb = cursor.verb()?;
            cursor.sees_preposition().then_some(verb)
        });
        let heap_before = self.attempt(|cursor| {
            let preposition = cursor.preposition();
            let heap = if preposition.is_some() { cursor.heap() } else { cursor.named_heap() }?;
            cursor.eat_any(&[Term::Comma, Term::Colon]);
            Some((preposition, Some(heap)))
        });
        let factor = |term| if let Term::Times(k) = term { Some(k) } else { None };
        let (verb, amount) = if first_verb.is_some() {
            (first_verb, self.amount()?)
        } else if let Some(factor) = self.take(factor) {
            (Some(Op::Multiply), Int::small(factor))
        } else {
            (self.verb(), self.amount()?)
        };
        let heap_after = || {
            self.attempt(|cursor| {
                let preposition = cursor.preposition();
                Some((preposition, cursor.heap_or_the_heap()?.number()))
            })
        };
        let (preposition, heap) = heap_before.or_else(heap_after).unwrap_or((None, None));
        Some(Intent::Short {
            op: operation(verb, preposition).ok()?,
            has_verb: verb.is_some(),
            amount,
            heap,
        })
    }

    /// `take 3 on the left`, `take the right coin`, `left`. With no amount, it is the whole heap.
    fn at_an_end(&mut self) -> Option<Intent> {
        let has_verb = self.eat(Term::Op(Op::Take));
        let amount = self.attempt(Self::amount);
        let has_preposition = self.preposition().is_some();
        // "2 left" is more likely to say what remains.
        if amount.is_some() && !has_verb && !has_preposition {
            return None;
        }
        let mut places = filled(self.heaps);
        let index = if self.eat(Term::Left) {
            places.next()?
        } else {
            self.expect(Term::Right)?;
            places.next_back()?
        };
        self.eat_any(&[Term::End, Term::Stones]);
        let amount = amount.unwrap_or_else(|| self.heaps[index].clone());
        Some(Intent::Short { op: Some(Op::Take), has_verb: true, amount, heap: Some(index + 1) })
    }

    /// `multiply heap 2 by 5`
    fn scaling(&mut self) -> Option<Intent> {
        let op = [Op::Multiply, Op::Divide].into_iter().find(|&op| self.eat(Term::Op(op)))?;
        let heap = self.heap_or_the_heap()?.number();
        self.expect(Term::By)?;
        Some(Intent::Short { op: Some(op), has_verb: true, amount: self.number()?, heap })
    }

    /// `take 1 from heap 2, leaving 3 and 4`
    fn take_leaving(&mut self) -> Option<Intent> {
        let Intent::Short { op: None | Some(Op::Take), amount, heap, .. } = self.short()? else {
            return None;
        };
        self.eat_any(&[Term::Comma, Term::And]);
        self.expect(Term::Leave)?;
        let parts = self.list()?;
        let [left] = &parts[..] else { return Some(Intent::Split { amount, heap, parts }) };
        // With one part, the move is a plain take, and the part tells the size of its heap.
        let size = &amount + left;
        let heap = heap.unwrap_or_else(|| self.heap_of_size(&size));
        // A heap that does not exist, or has too few stones, gets a better refusal later.
        if let Some(real) = self.heaps.get(heap.wrapping_sub(1))
            && *real != size
            && *real >= amount
        {
            self.fault = Some(phrase!("play-wrong-sum", sum = left, rest = real - &amount));
        }
        Some(Intent::Short { op: Some(Op::Take), has_verb: true, amount, heap: Some(heap) })
    }

    /// `take 2 from both`, `take 1 from heap 1 and 2 from heap 3`, `take 1 from 1 and add 2 to 2`
    fn changes(&mut self) -> Option<Intent> {
        let mut changes = Vec::new();
        let mut op = None;
        loop {
            let verb = self.verb().or(op);
            let is_apiece = self.eat(Term::Apiece);
            let amount = self.amount()?;
            let preposition = self.preposition();
            op = operation(verb, preposition).ok()?;
            let gain = match op.unwrap_or(Op::Take) {
                Op::Take => -&amount,
                Op::Add => amount,
                Op::Multiply | Op::Divide => return None,
            };
            let heaps = match self.attempt(|cursor| cursor.all_heaps(&gain)) {
                Some(heaps) => heaps,
                None if preposition.is_some() => self.heap_list()?,
                None if is_apiece => self.changeable_heaps(&gain),
                None => return None,
            };
            changes.extend(heaps.into_iter().map(|heap| (gain.clone(), heap)));
            if !self.eat_separator() {
                // A change of one heap is a short move, which must not get a second reading here.
                let is_own_form = changes.len() > 1 || self.fault.is_some();
                return is_own_form.then_some(Intent::Changes(changes));
            }
        }
    }

    /// `1 1 2 3`: amounts and the numbers of their heaps, by turns.
    fn bare_takes(&mut self) -> Option<Intent> {
        let has_verb = self.eat(Term::Op(Op::Take));
        let numbers: Vec<Int> = std::iter::from_fn(|| self.number()).collect();
        let may_be_position = !has_verb && numbers.len() == self.heaps.len();
        if numbers.len() < 4 || numbers.len() % 2 == 1 || may_be_position {
            return None;
        }
        Some(Intent::Changes(
            numbers.chunks(2).map(|pair| (-&pair[0], heap_number(&pair[1]))).collect(),
        ))
    }

    /// `split heap 2 into 3 and 4`
    fn split(&mut self) -> Option<Intent> {
        let needs_into = self.eat(Term::Op(Op::Divide));
        if !needs_into {
            self.expect(Term::Split)?;
            self.eat(Term::Out);
        }
        // A bare number is a heap only before "into". In `split 3 4`, the 3 is a part.
        let before_into = self.attempt(|cursor| {
            let heap = cursor.heap_or_the_heap()?;
            cursor.sees(Term::Into).then_some(heap)
        });
        let heap = match before_into {
            Some(heap) => heap.number(),
            None => self.attempt(Self::named_heap),
        };
        if needs_into {
            self.expect(Term::Into)?;
        }
        while self.eat(Term::Into) {}
        let parts = self.list().filter(|parts| parts.len() > 1)?;
        Some(Intent::Split { amount: Int::ZERO, heap, parts })
    }

    /// `empty heap 1 and share out heap 2 as 3 and 4`
    fn share(&mut self) -> Option<Intent> {
        self.expect(Term::Empty)?;
        let emptied = self.heap()?;
        self.eat_separator();
        let Intent::Split { heap, parts, .. } = self.split()? else { return None };
        Some(Intent::Share { emptied, shared: heap?, parts: parts.try_into().ok()? })
    }

    /// `move 2 from heap 3 to heap 2`, `move 2 3 2`
    fn shift(&mut self) -> Option<Intent> {
        self.expect(Term::Shift)?;
        let amount = self.amount()?;
        let target = |cursor: &mut Self| {
            if cursor.eat_any(&[Term::To, Term::Into]) { cursor.heap() } else { None }
        };
        let early_target = self.attempt(target);
        if let Some(Preposition::To | Preposition::In) = self.preposition() {
            return None;
        }
        let from = self.heap()?;
        let to = early_target.or_else(|| self.attempt(target)).or_else(|| self.heap());
        Some(Intent::Shift { amount, from, to })
    }

    /// `merge heaps 1 and 3`
    fn merge(&mut self) -> Option<Intent> {
        self.expect(Term::Merge)?;
        let mut heaps = vec![self.heap()?];
        while !self.tokens.is_empty() {
            if !self.eat(Term::With) {
                self.eat_separator();
            }
            heaps.push(self.heap()?);
        }
        (heaps.len() > 1).then_some(Intent::Merge(heaps))
    }

    /// `replace heaps 1 and 3 by 4`
    fn replace(&mut self) -> Option<Intent> {
        self.expect(Term::Replace)?;
        let mut heaps = vec![self.heap()?];
        while !self.eat_any(&[Term::By, Term::Into, Term::With]) {
            self.eat_separator();
            heaps.push(self.heap()?);
        }
        Some(Intent::Replace { heaps, parts: self.list()? })
    }

    /// `pass`, `pass the turn`
    fn pass(&mut self) -> Option<Intent> {
        self.expect(Term::Pass)?;
        self.eat(Term::Turn);
        Some(Intent::Pass)
    }

    /// `leave 3,4,1`, `(3, 4, 1)`, `leave 1 in heap 3`
    fn leave(&mut self) -> Option<Intent> {
        if !self.sees(Term::Open) {
            self.expect(Term::Leave)?;
        }
        let parts = self.list()?;
        if self.eat(Term::In) {
            return Some(Intent::Replace { heaps: vec![self.heap()?], parts });
        }
        Some(Intent::Leave(parts))
    }
}

/// The parts of a move. A method that returns `None` may still have consumed tokens, unless it says
/// otherwise.
impl TokenCursor<'_> {
    /// Reads `once:` or `once 2:` before the move, or `once` after it, and returns the number of
    /// the clause.
    fn once(&mut self) -> Option<u32> {
        if !self.eat(Term::Once) {
            let (_, before) = self.tokens.split_last().filter(|(last, _)| last.is(Term::Once))?;
            self.tokens = before;
            return Some(1);
        }
        self.eat(Term::Turn);
        // In `once 2 3` and `once 2 from 3`, the 2 is an amount.
        let clause = self.attempt(|cursor| {
            cursor.eat(Term::NumberSign);
            let number = cursor.number()?;
            (cursor.sees(Term::Colon) || cursor.clone().verb().is_some()).then_some(number)
        });
        self.eat(Term::Colon);
        Some(clause.map_or(1, |number| u32::try_from(heap_number(&number)).unwrap_or(u32::MAX)))
    }

    /// `take away`, `multiply by`. It consumes no token if there is no verb.
    fn verb(&mut self) -> Option<Op> {
        let op = self.take(|term| if let Term::Op(op) = term { Some(op) } else { None })?;
        match op {
            Op::Take => {
                self.eat(Term::Out);
            }
            Op::Multiply | Op::Divide => {
                self.eat(Term::By);
            }
            Op::Add => {}
        }
        Some(op)
    }

    fn amount(&mut self) -> Option<Int> {
        let amount = self.number()?;
        self.eat(Term::Stones);
        Some(amount)
    }

    /// `3`, `3,4,1`, `3, 4 and 1`, `(3 4 1)`
    fn list(&mut self) -> Option<Vec<Int>> {
        let is_open = self.eat(Term::Open);
        let mut numbers = vec![self.amount()?];
        let next = |cursor: &mut Self| {
            cursor.eat_separator();
            cursor.amount()
        };
        numbers.extend(std::iter::from_fn(|| self.attempt(next)));
        if is_open {
            self.expect(Term::Close)?;
        }
        Some(numbers)
    }

    /// `in`, `from`, `to`, `of`, `out of`. It consumes no token if there is no preposition.
    fn preposition(&mut self) -> Option<Preposition> {
        if self.eat(Term::In) {
            return Some(Preposition::In);
        }
        if self.eat(Term::From) {
            return Some(Preposition::From);
        }
        if self.eat(Term::To) {
            return Some(Preposition::To);
        }
        self.attempt(|cursor| {
            let has_out = cursor.eat(Term::Out);
            cursor.expect(Term::Of)?;
            // "2 of 3" would leave it open whether 3 is a heap's number or its size.
            let is_clear = has_out || cursor.clone().number().is_none();
            is_clear.then_some(Preposition::From)
        })
    }

    fn sees_preposition(&self) -> bool {
        self.clone().preposition().is_some()
    }

    /// `heap 3`, `the third heap`, `the 3rd`, `#3`, `the heap with 5 stones`
    fn named_heap(&mut self) -> Option<usize> {
        let word = self.take(|term| if let Term::Ordinal(n) = term { Some(n) } else { None });
        let in_digits = |cursor: &mut Self| {
            let number = cursor.number()?;
            cursor.expect(Term::OrdinalMark)?;
            Some(heap_number(&number))
        };
        if let Some(number) = word.or_else(|| self.attempt(in_digits)) {
            self.eat(Term::Heap);
            return Some(number);
        }
        let has_noun = self.eat(Term::Heap);
        if has_noun && self.eat_any(&[Term::With, Term::Of]) {
            // As in "of size 5".
            self.eat(Term::With);
            let size = self.amount()?;
            return Some(self.heap_of_size(&size));
        }
        let has_sign = self.eat(Term::NumberSign);
        if has_noun || has_sign { self.bare_heap() } else { None }
    }

    /// A heap's number alone. A number before "stones" is an amount instead.
    fn bare_heap(&mut self) -> Option<usize> {
        let number = self.number()?;
        (!self.sees(Term::Stones)).then(|| heap_number(&number))
    }

    /// A heap in any form. It consumes no token if there is no heap.
    fn heap(&mut self) -> Option<usize> {
        self.attempt(Self::named_heap).or_else(|| self.attempt(Self::bare_heap))
    }

    /// As [`Self::heap`], or just `the heap`.
    fn heap_or_the_heap(&mut self) -> Option<HeapName> {
        if let Some(number) = self.heap() {
            return Some(HeapName::Number(number));
        }
        self.eat(Term::Heap).then_some(HeapName::TheHeap)
    }

    /// `heaps 1 and 2`, `each of heaps 1, 2 and 3`. In `heap 1 and 2 from heap 3`, the 2 is an
    /// amount.
    fn heap_list(&mut self) -> Option<Vec<usize>> {
        if self.eat(Term::Each) {
            self.eat_any(&[Term::Of, Term::From]);
        }
        let mut heaps = vec![self.heap()?];
        let next = |cursor: &mut Self| {
            if !cursor.eat_separator() {
                return None;
            }
            let heap = cursor.heap()?;
            if cursor.sees_preposition() { None } else { Some(heap) }
        };
        heaps.extend(std::iter::from_fn(|| self.attempt(next)));
        Some(heaps)
    }

    /// `both heaps` or `each heap`, as the last words. Each heap is to have this `gain`.
    fn all_heaps(&mut self, gain: &Int) -> Option<Vec<usize>> {
        let is_both = self.eat(Term::Both);
        if !is_both {
            self.expect(Term::Each)?;
        }
        self.eat(Term::Heap);
        let heaps = self.changeable_heaps(gain);
        if is_both && heaps.len() != 2 {
            self.fault = Some(phrase!("play-not-two"));
        }
        self.tokens.is_empty().then_some(heaps)
    }

    /// The heaps that "both" or "each" stand for. Among more than two, nobody means to take from
    /// the empty ones.
    fn changeable_heaps(&self, gain: &Int) -> Vec<usize> {
        let skips_empty = gain.is_negative() && self.heaps.len() > 2;
        let counts = |&number: &usize| !(skips_empty && self.heaps[number - 1].is_zero());
        (1..=self.heaps.len()).filter(counts).collect()
    }

    /// The number of the one heap that has this size. If there is none or several, it records a
    /// fault and returns 0.
    fn heap_of_size(&mut self, size: &Int) -> usize {
        let mut numbers = (1..).zip(self.heaps).filter(|(_, heap)| *heap == size);
        let stones = phrase!("stones", n = size);
        match (numbers.next(), numbers.next()) {
            (Some((number, _)), None) => return number,
            (None, _) => self.fault = Some(phrase!("play-no-such-size", stones = stones)),
            _ => self.fault = Some(phrase!("play-shared-size", stones = stones)),
        }
        0
    }
}

/// Single tokens. These consume none unless they find what they look for.
impl TokenCursor<'_> {
    /// Reads with `part`, and goes back to where it began if that fails.
    fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let found = part(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn number(&mut self) -> Option<Int> {
        let (Token::Number(number), rest) = self.tokens.split_first()? else { return None };
        self.tokens = rest;
        Some(number.clone())
    }

    /// Consumes the next word if `pick` accepts one of its meanings, and returns what `pick` made
    /// of that.
    fn take<T>(&mut self, pick: impl Fn(Term) -> Option<T>) -> Option<T> {
        let (Token::Word(terms), rest) = self.tokens.split_first()? else { return None };
        let found = terms.iter().copied().find_map(pick)?;
        self.tokens = rest;
        Some(found)
    }

    fn sees(&self, term: Term) -> bool {
        self.tokens.first().is_some_and(|token| token.is(term))
    }

    fn eat_any(&mut self, terms: &[Term]) -> bool {
        self.take(|term| terms.contains(&term).then_some(term)).is_some()
    }

    fn eat(&mut self, term: Term) -> bool {
        self.eat_any(&[term])
    }

    fn expect(&mut self, term: Term) -> Option<()> {
        if self.eat(term) { Some(()) } else { None }
    }

    /// A comma, "and", or both.
    fn eat_separator(&mut self) -> bool {
        let has_comma = self.eat(Term::Comma);
        self.eat(Term::And) || has_comma
    }
}
