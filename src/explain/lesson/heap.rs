//! One heap that never splits: the losing sizes, and how to reach one.

use super::page::Topic;
use super::teacher::Teacher;
use crate::rules::take_set::Run;
use crate::rules::{HeapRange, Kind, Op};
use crate::solve::reason::{Law, MOST_LISTED};
use crate::solve::table::{Pattern, Starts};
use crate::{Int, Outcome, Phrase, Position, phrase};

/// The longest period that gets a table of replies.
const MOST_REMAINDERS: usize = 40;
/// Heaps are tried one by one up to this size.
const MOST_TRIED: usize = 1000;

fn lone(size: usize) -> Position {
    Position::start(vec![size.into()])
}

impl Teacher<'_> {
    /// Whether the whole game is played on one heap, so that sums and values are beside the point.
    pub(super) fn is_one_heap(&self) -> bool {
        let rules = self.solver.rules();
        rules.meaning().kind.is_sum()
            && !rules.can_split()
            && self.start.heaps().iter().filter(|heap| !heap.is_zero()).count() == 1
    }

    pub(super) fn one_heap(&mut self, law: Option<&Law>) -> Option<Phrase> {
        let rules = self.solver.rules().clone();
        let heap = self.start.heaps().iter().max()?;
        self.open(Topic::Pattern, phrase!("lesson-pattern-heading"));
        if let Kind::Subtraction(set) = &rules.meaning().kind {
            if let Some([run]) = set.only_runs() {
                return Some(self.interval(heap, run, rules.meaning().misere));
            }
            let starts = Starts::new(vec![HeapRange { low: Int::ZERO, high: Int::ONE }]);
            if let Some(pattern) = law.and_then(|_| self.solver.proved_pattern(&starts)) {
                let reach = set.bound().unwrap_or_else(|| pattern.period.clone());
                return Some(self.periodic(heap, &pattern, &reach));
            }
        }
        let top = heap.to_usize().map_or(MOST_TRIED, |heap| heap.min(MOST_TRIED));
        let sizes = self.losing_sizes(top + 1);
        let mut sentences = vec![phrase!("lesson-sieve")];
        if !sizes.is_empty() {
            sentences.push(phrase!("lesson-sieve-sizes", top = top, sizes = self.ranges(&sizes)));
        }
        sentences.extend([phrase!("lesson-sieve-no-law"), self.this_heap(heap)]);
        self.tell(sentences);
        self.show_other_starts(&[]);
        Some(match *heap <= top as i64 && (1..=MOST_LISTED).contains(&sizes.len()) {
            true => phrase!("lesson-motto-sizes", sizes = self.ranges(&sizes)),
            false => phrase!("lesson-motto-sieve"),
        })
    }

    fn this_heap(&self, heap: &Int) -> Phrase {
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-heap-lost", n = heap),
            _ => phrase!("lesson-heap-won", n = heap),
        }
    }

    fn this_remainder(&self, heap: &Int, period: &Int) -> Phrase {
        let rest = heap % period;
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rest-lost", n = heap, period = period, rest = rest),
            _ => phrase!("lesson-rest-won", n = heap, period = period, rest = rest),
        }
    }

    fn losing_sizes(&mut self, below: usize) -> Vec<Int> {
        let lost = (0..below).filter(|&size| self.solver.outcome(&lone(size)) == Outcome::Loss);
        lost.map(Int::from).collect()
    }

    /// `take a..b`, where any move and its reply can be made to take a + b together.
    fn interval(&mut self, heap: &Int, Run { low, high }: &Run, misere: bool) -> Phrase {
        let first = if misere { low.clone() } else { Int::ZERO };
        let last = &first + low - 1;
        let sizes = match low.to_u64() {
            Some(1) => first.to_string(),
            Some(2) => self.words.one_of([first, last]),
            _ => format!("{first}–{last}"),
        };
        let Some(high) = high else {
            self.tell([phrase!("lesson-unbounded", sizes = &sizes)]);
            return phrase!("lesson-motto-leave", sizes = sizes);
        };
        let round = low + high;
        let law = match (*low == 1, misere) {
            (true, false) => phrase!("lesson-law-multiple", period = &round),
            (true, true) => phrase!("lesson-law-one-more", period = &round),
            (false, _) => phrase!("lesson-law-remainders", period = &round, rests = &sizes),
        };
        self.tell([law, self.this_remainder(heap, &round)]);
        self.show_other_starts(&[]);
        let end = match (*low == 1, misere) {
            (true, false) => phrase!("lesson-rounds-last-yours"),
            (true, true) => phrase!("lesson-rounds-last-theirs"),
            (false, false) => phrase!("lesson-rounds-stuck", n = low),
            (false, true) => phrase!("lesson-rounds-one-move"),
        };
        self.explain_rounds(Op::Take, low, high, end);
        if low == high {
            return phrase!("lesson-motto-no-choice", parity = if misere { "even" } else { "odd" });
        }
        let rounds = self.rounds_motto(Op::Take, &round);
        rounds.unwrap_or_else(|| phrase!("lesson-motto-remainders", period = round, rests = sizes))
    }

    pub(super) fn alternatives(&self, numbers: &[Int]) -> String {
        if numbers.len() <= 8 { self.words.one_of(numbers) } else { self.ranges(numbers) }
    }

    /// No amount above `reach` is needed to win.
    fn periodic(&mut self, heap: &Int, pattern: &Pattern, reach: &Int) -> Phrase {
        let Pattern { period, from, losing, .. } = pattern;
        let (rests, mut motto) = (self.alternatives(losing), self.remainder_motto(period, losing));
        if !from.is_zero() {
            motto = phrase!("lesson-motto-from", motto = motto, from = from);
        }
        let mut sentences = vec![match from.is_zero() {
            true => phrase!("lesson-law-remainders", period = period, rests = &rests),
            false => phrase!("lesson-law-from", from = from, period = period, rests = &rests),
        }];
        if let Some(early @ 1..=MOST_TRIED) = from.to_usize() {
            let sizes = self.losing_sizes(early);
            sentences.push(match sizes.is_empty() {
                true => phrase!("lesson-law-early-none"),
                false => phrase!("lesson-law-early", sizes = self.ranges(&sizes)),
            });
            if !sizes.is_empty() {
                motto = phrase!("lesson-motto-early", motto = motto, sizes = self.ranges(&sizes));
            }
        }
        sentences.push(match heap < from {
            true => self.this_heap(heap),
            false => self.this_remainder(heap, period),
        });
        self.tell([phrase!("lesson-sieve"), phrase!("lesson-law-proved")]);
        self.tell(sentences);
        self.show_other_starts(&[]);
        self.remainder_table(pattern, reach);
        motto
    }

    /// For each remainder, the amounts that win from every heap that has it.
    fn remainder_table(&mut self, pattern: &Pattern, reach: &Int) -> Option<()> {
        let period = pattern.period.to_usize().filter(|&period| period <= MOST_REMAINDERS)?;
        let small = |number: &Int| number.to_usize().filter(|&number| number <= MOST_TRIED);
        let (from, reach) = (small(&pattern.from)?, small(reach)?);
        let budget = self.solver.budget().with_grace();
        let moves = self.solver.rules().moves(&lone(reach), reach, &budget).ok()?;
        let left = moves.iter().filter_map(|m| lone(reach).after(m).heaps()[0].to_usize());
        let mut amounts: Vec<usize> = left.map(|left| reach - left).collect();
        amounts.sort_unstable();
        // Past `from + reach`, every move stays within the pattern, so one more period is enough.
        let top = from + reach + period;
        let lost: Vec<bool> =
            (0..top).map(|size| self.solver.outcome(&lone(size)) == Outcome::Loss).collect();
        let row = |least: usize, rest: usize| {
            let sizes = || (least..top).filter(|size| size % period == rest);
            let wins = |&&k: &&usize| sizes().all(|size| size >= k && lost[size - k]);
            let winning: Vec<&usize> = amounts.iter().filter(wins).take(4).collect();
            let advice = match winning.is_empty() {
                true if sizes().all(|size| lost[size]) => phrase!("lesson-cell-hopeless"),
                true => return None,
                false => phrase!("move-take", k = self.words.one_of(winning)),
            };
            Some(vec![rest.to_string(), self.text(advice)])
        };
        let (least, rows) = (from..=from + reach).find_map(|least| {
            Some((least, (0..period).map(|rest| row(least, rest)).collect::<Option<_>>()?))
        })?;
        self.tell([match least <= *amounts.first()? {
            true => phrase!("lesson-remainder-table"),
            false => phrase!("lesson-remainder-table-from", n = least),
        }]);
        self.table([phrase!("lesson-column-remainder"), phrase!("lesson-column-advice")], rows);
        Some(())
    }
}
