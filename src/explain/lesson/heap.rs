//! One heap that never splits: the losing sizes, and how to reach one.

use super::motto::Candidate;
use super::page::Topic;
use super::teacher::Teacher;
use crate::rules::take_set::Run;
use crate::rules::{Expr, HeapRange, Kind, Listing, Op};
use crate::solve::reason::{Law, MOST_LISTED};
use crate::solve::strategy::{Choice, Target, stones};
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
            && rules.heaps_in_play(self.start, &self.solver.budget().with_grace()).len() == 1
    }

    pub(super) fn one_heap(&mut self, law: Option<&Law>) -> Vec<Candidate> {
        let rules = self.solver.rules().clone();
        // The sieve works upwards from the smallest sizes, where a race has not even begun.
        if !rules.meaning().never_grows {
            self.search(true);
            return Vec::new();
        }
        let heap = &self.start.stones();
        self.open(Topic::Pattern, phrase!("lesson-pattern-heading"));
        if let Kind::Subtraction(set) = &rules.meaning().kind {
            if let Some([run]) = set.only_runs() {
                return self.interval(heap, run, rules.meaning().misere).into_iter().collect();
            }
            let starts = Starts::new(vec![HeapRange { low: Int::ZERO, high: Int::ONE }]);
            if let Some(pattern) = law.and_then(|_| self.solver.proved_pattern(&starts)) {
                let reach = set.bound().unwrap_or_else(|| pattern.period.clone());
                let sieve = Candidate::by_theorem(phrase!("lesson-motto-sieve"));
                return self.periodic(heap, &pattern, &reach).into_iter().chain([sieve]).collect();
            }
        }
        self.sieve(heap)
    }

    fn sieve(&mut self, heap: &Int) -> Vec<Candidate> {
        let top = heap.to_usize().map_or(MOST_TRIED, |heap| heap.min(MOST_TRIED));
        let sizes = self.losing_among((0..=top).map(Int::from)).unwrap_or_default();
        let mut sentences = vec![phrase!("lesson-sieve")];
        if !sizes.is_empty() {
            sentences.push(phrase!("lesson-sieve-sizes", top = top, sizes = self.ranges(&sizes)));
        }
        sentences.extend([phrase!("lesson-sieve-no-law"), self.this_heap(heap)]);
        self.tell(sentences);
        self.show_other_starts(&[]);
        let mut candidates = Vec::new();
        if *heap <= top as i64 && (1..=MOST_LISTED).contains(&sizes.len()) {
            let words = phrase!("lesson-motto-sizes", sizes = self.ranges(&sizes));
            candidates.push(Candidate::leave(words, Target::stones(stones::one_of(&sizes)), true));
        }
        candidates.push(Candidate::by_theorem(phrase!("lesson-motto-sieve")));
        candidates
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

    /// Those of the sizes at which a lone heap loses. `None` if a limit leaves one of them unknown.
    pub(super) fn losing_among(
        &mut self,
        sizes: impl IntoIterator<Item = Int>,
    ) -> Option<Vec<Int>> {
        let mut lost = Vec::new();
        for size in sizes {
            match self.solver.outcome(&Position::start(vec![size.clone()])) {
                Outcome::Unknown => return None,
                Outcome::Loss => lost.push(size),
                Outcome::Win | Outcome::Draw => {}
            }
        }
        Some(lost)
    }

    /// `take a..b`, where any move and its reply can be made to take a + b together.
    fn interval(&mut self, heap: &Int, Run { low, high }: &Run, misere: bool) -> Option<Candidate> {
        let first = if misere { low.clone() } else { Int::ZERO };
        let last = &first + low - 1;
        let sizes = match low.to_u64() {
            Some(1) => first.to_string(),
            Some(2) => self.words.one_of([&first, &last]),
            _ => format!("{first}–{last}"),
        };
        let Some(high) = high else {
            self.tell([phrase!("lesson-unbounded", sizes = &sizes)]);
            let target = Target::stones(stones::between(&first, &last));
            return Some(Candidate::leave(
                phrase!("lesson-motto-leave", sizes = sizes),
                target,
                true,
            ));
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
            let parity = if misere { "even" } else { "odd" };
            let words = phrase!("lesson-motto-no-choice", parity = parity);
            return Some(Candidate::new(words, Choice::Any, true));
        }
        self.play_rounds(Op::Take, &round, true)
    }

    pub(super) fn alternatives(&self, numbers: &[Int]) -> String {
        if numbers.len() <= 8 { self.words.one_of(numbers) } else { self.ranges(numbers) }
    }

    /// No amount above `reach` is needed to win. The rule to remember is `None` if it has too many
    /// remainders or exceptions to list.
    fn periodic(&mut self, heap: &Int, pattern: &Pattern, reach: &Int) -> Option<Candidate> {
        let Pattern { period, from, losing, .. } = pattern;
        let rests = self.alternatives(losing);
        let early = from.to_usize().filter(|&from| from <= MOST_TRIED);
        let early = early.and_then(|from| self.losing_among((0..from).map(Int::from)));
        let mut sentences = Vec::new();
        if from.is_zero() {
            sentences.push(phrase!("lesson-law-remainders", period = period, rests = rests));
        } else {
            sentences.push(phrase!("lesson-law-from", from = from, period = period, rests = rests));
            sentences.extend(early.as_deref().map(|sizes| match sizes {
                [] => phrase!("lesson-law-early-none"),
                _ => phrase!("lesson-law-early", sizes = self.ranges(sizes)),
            }));
        }
        sentences.push(if heap < from {
            self.this_heap(heap)
        } else {
            self.this_remainder(heap, period)
        });
        self.tell([phrase!("lesson-sieve"), phrase!("lesson-law-proved")]);
        self.tell(sentences);
        self.show_other_starts(&[]);
        self.remainder_table(pattern, reach);

        let early = early.filter(|sizes| Self::can_list(sizes))?;
        let mut words = self.remainder_words(period, losing)?;
        let mut test = stones::with_remainder(period, losing);
        if !from.is_zero() {
            words = phrase!("lesson-motto-from", motto = words, from = from);
            test = Expr::And(vec![stones::at_least(from), test]);
        }
        if !early.is_empty() {
            words = phrase!("lesson-motto-early", motto = words, sizes = self.ranges(&early));
            test = Expr::Or(vec![test, stones::one_of(&early)]);
        }
        Some(Candidate::leave(words, Target::stones(test), true))
    }

    /// For each remainder, the amounts that win from every heap that has it.
    fn remainder_table(&mut self, pattern: &Pattern, reach: &Int) -> Option<()> {
        let period = pattern.period.to_usize().filter(|&period| period <= MOST_REMAINDERS)?;
        let small = |number: &Int| number.to_usize().filter(|&number| number <= MOST_TRIED);
        let from = small(&pattern.from)?;
        let reach = small(reach)?;
        let moves = self.solver.first_moves(&lone(reach), reach, Listing::Merged).ok()?.all()?;
        let left = moves.iter().filter_map(|m| lone(reach).after(m).heaps()[0].to_usize());
        let mut amounts: Vec<usize> = left.map(|left| reach - left).collect();
        amounts.sort_unstable();
        // Past `from + reach`, every move stays within the pattern, so one more period is enough.
        let top = from + reach + period;
        let losses = self.losing_among((0..top).map(Int::from))?;
        let lost: Vec<bool> =
            (0..top).map(|size| losses.binary_search(&size.into()).is_ok()).collect();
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
        self.tell([if least <= *amounts.first()? {
            phrase!("lesson-remainder-table")
        } else {
            phrase!("lesson-remainder-table-from", n = least)
        }]);
        self.table([phrase!("lesson-column-remainder"), phrase!("lesson-column-advice")], rows);
        Some(())
    }
}
