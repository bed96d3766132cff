//! Why no move keeps a losing remainder: the game's own facts about its amounts, and a table.

use std::collections::BTreeSet;

use super::Detail;
use crate::explain::effect::make_up;
use crate::explain::lesson::Block;
use crate::explain::text::first_of;
use crate::explain::{Words, say};
use crate::rules::{Expr, Family, Item, MoveKind, MoveRule};
use crate::solve::argument::{Measure, Remainders};
use crate::{Int, Phrase, Rules, phrase};

/// The most remainders or amounts in one list.
const MOST_LISTED: usize = 12;

/// The key by which a message names a kind of number, and the base of powers.
fn kind(item: &Item) -> Option<(&'static str, String)> {
    let kind = match item {
        Item::Powers(base) => return Some(("power", base.constant()?.to_string())),
        Item::Except(kept, _) => return if let [only] = &kept[..] { kind(only) } else { None },
        Item::Family(Family::Primes) => "prime",
        Item::Family(Family::PrimePowers) => "prime-power",
        Item::Family(Family::Squares) => "square",
        Item::Family(Family::Odd | Family::OddDivisors) => "odd",
        Item::Family(Family::Even) => "even",
        Item::Family(Family::Digits) => "digit",
        Item::Family(Family::Divisors | Family::ProperDivisors) => "divisor",
        _ => return None,
    };
    Some((kind, String::new()))
}

/// Whether every move throws a heap away and splits another.
fn only_shares_out(rules: &Rules) -> bool {
    let shares_out = |rule: &MoveRule| match &rule.kind {
        MoveKind::Replace(replacement) if let [first, second] = &replacement.results[..] => {
            replacement.arity() == 2
                && (0..2).any(|heap| make_up([first, second], &Expr::local(heap)))
        }
        _ => false,
    };
    rules.syntax().moves.iter().all(shares_out)
}

impl Words {
    /// The sentences that say why no move keeps the rule, and the table that they point to.
    pub(super) fn remainders(
        &self,
        rules: &Rules,
        remainders: &Remainders,
        heap_count: usize,
        detail: Detail,
    ) -> (Vec<Phrase>, Option<Block>) {
        let Remainders { modulus, measure, losing, amounts, answers, .. } = remainders;
        let never_divides =
            !amounts.is_empty() && amounts.iter().all(|(_, rests)| !rests.contains(&0));
        let mut sentences;
        if losing.len() == 1 && never_divides {
            sentences = self.never_multiples(remainders);
            let what = if *modulus == 2 { "parity" } else { "remainder" };
            let heaps = if heap_count == 1 { "one" } else { "several" };
            sentences.push(phrase!(
                "argued-changes",
                what = what,
                heaps = heaps,
                modulus = *modulus
            ));
        } else if *modulus == 2
            && *measure == Measure::Heaps
            && losing[..] == [[1, 1]]
            && only_shares_out(rules)
        {
            sentences = vec![phrase!("argued-odd-split")];
        } else {
            let fact = |(item, rests): &(Item, Vec<usize>)| {
                let (kind, base) = kind(item).filter(|_| rests.len() <= MOST_LISTED)?;
                Some(phrase!(
                    "argued-leaves",
                    kind = kind,
                    base = base,
                    rests = self.one_of(rests),
                    modulus = *modulus
                ))
            };
            sentences = amounts.iter().filter_map(fact).collect();
            let of = match measure {
                Measure::Heaps if heap_count > 1 => "heaps",
                Measure::Heaps => "heap",
                Measure::Total => "total",
                Measure::Difference => "difference",
            };
            sentences.push(phrase!("argued-table", of = of, modulus = *modulus));
            return (sentences, Some(self.remainder_table(remainders)));
        }
        let table = (detail == Detail::Full && !answers.is_empty() && *modulus > 2)
            .then(|| self.remainder_table(remainders));
        (sentences, table)
    }

    /// Says that the amounts which restore the rule are allowed, where a reader must think to see it.
    pub(super) fn amounts_needed(&self, rules: &Rules, remainders: &Remainders) -> Option<Phrase> {
        let items: Vec<&Item> =
            rules.syntax().moves.iter().flat_map(MoveRule::sets).flatten().collect();
        if items == [&Item::Family(Family::Digits)] && remainders.modulus == 10 {
            return Some(phrase!("argued-last-digit"));
        }
        let amounts: BTreeSet<&Int> =
            remainders.answers.iter().filter_map(|(_, played, _)| played.amount()).collect();
        let is_evident = items.iter().all(|item| item.constant_ends().is_some());
        (!is_evident && (1..=MOST_LISTED).contains(&amounts.len()))
            .then(|| phrase!("argued-allowed", amounts = self.one_of(amounts)))
    }

    /// The facts by which no amount is a multiple of the modulus.
    fn never_multiples(
        &self,
        Remainders { modulus, losing, amounts, .. }: &Remainders,
    ) -> Vec<Phrase> {
        let mut facts = Vec::new();
        let mut numbers = Vec::new();
        for (item, _) in amounts {
            match (item.constant_ends(), kind(item)) {
                (Some((low, high)), _) => numbers.push(if low == high {
                    low.to_string()
                } else {
                    format!("{low}–{high}")
                }),
                (_, Some(("divisor", _)))
                    if *modulus == 2 && losing[0].iter().all(|&rest| rest == 1) =>
                {
                    facts.push(phrase!("argued-odd-divisors"))
                }
                (_, Some(("odd", _))) if *modulus == 2 => facts.push(phrase!("argued-odd-amounts")),
                (_, Some((kind, base))) => facts.push(phrase!(
                    "argued-no-multiple",
                    kind = kind,
                    base = base,
                    modulus = *modulus
                )),
                _ => facts.push(phrase!("argued-no-amount", modulus = *modulus)),
            }
        }
        if !numbers.is_empty() {
            let n = if numbers.len() == 1 && !numbers[0].contains('–') { 1_usize } else { 5 };
            let numbers = first_of(numbers.into_iter(), MOST_LISTED, ", ");
            let place = if facts.is_empty() { "first" } else { "later" };
            facts.push(phrase!(
                "argued-none-of",
                place = place,
                n = n,
                numbers = numbers,
                modulus = *modulus
            ));
        }
        facts.dedup();
        facts
    }

    /// A row for each losing class with all that it can leave, and for the others with their move.
    fn remainder_table(&self, remainders: &Remainders) -> Block {
        let class = |class: &Vec<usize>| match &class[..] {
            [rest] => rest.to_string(),
            _ => format!("({})", crate::join(class, ", ")),
        };

        let mut rows = Vec::new();
        for (from, left) in remainders.losing.iter().zip(&remainders.left) {
            let left =
                if left.is_empty() { "—".into() } else { self.one_of(left.iter().map(class)) };
            rows.push((from[0], vec![class(from), say!(self, "argued-cell-any"), left]));
        }
        let answers = remainders.answers.iter();
        rows.extend(answers.map(|(from, played, left)| {
            (*from, vec![from.to_string(), self.played(played), left.to_string()])
        }));
        rows.sort_by_key(|(from, _)| *from);
        let header = vec![
            say!(self, "argued-column-before"),
            say!(self, "argued-column-move"),
            say!(self, "argued-column-after"),
        ];
        Block::Table { header, rows: rows.into_iter().map(|(_, row)| row).collect() }
    }
}
