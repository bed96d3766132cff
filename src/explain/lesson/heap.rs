//! The lesson for a single heap that never splits: which sizes lose, and how to reach one.

use super::motto::Candidate;
use super::page::Topic;
use super::search::Sizes;
use super::teacher::Teacher;
use crate::rules::take_set::Run;
use crate::rules::{Expr, HeapRange, Kind, Listing, Op};
use crate::solve::reason::{Law, MOST_LISTED};
use crate::solve::strategy::{Choice, Target, stones};
use crate::solve::table::{Pattern, Starts};
use crate::solve::{moves, table};
use crate::{Int, Outcome, Phrase, Position, phrase};

/// The longest period that gets a table of replies.
const MOST_REMAINDERS: usize = 40;
/// Heaps are tried one by one up to this size.
const MOST_TRIED: usize = 1000;

fn single_heap(size: usize) -> Position {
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

    /// Gives the best argument for one heap, and returns its mottoes. `law` is what is proved about
    /// the heap's Grundy values, if they were computed.
    pub(super) fn explain_one_heap(&mut self, law: Option<&Law>) -> Vec<Candidate> {
        let rules = self.solver.rules().clone();
        // The sieve works upwards from the smallest sizes, which is the wrong way round for a heap
        // that grows.
        if !rules.meaning().never_grows {
            self.explain_search(Sizes::Listed);
            return Vec::new();
        }
        let heap = &self.start.stones();
        self.start_section(Topic::Pattern, phrase!("lesson-pattern-heading"));
        if let Kind::Subtraction(set) = &rules.meaning().kind {
            if let Some([run]) = set.only_runs() {
                let motto = self.explain_interval(heap, run, rules.meaning().misere);
                return motto.into_iter().collect();
            }
            let starts = Starts::new(vec![HeapRange { low: Int::ZERO, high: Int::ONE }]);
            if law.is_some()
                && let Some(pattern) = table::proved_pattern(self.solver, &starts)
            {
                let reach = set.bound().unwrap_or_else(|| pattern.period.clone());
                let mut candidates = Vec::new();
                candidates.extend(self.explain_period(heap, &pattern, &reach));
                candidates.push(Candidate::by_theorem(phrase!("lesson-motto-sieve")));
                return candidates;
            }
        }
        self.explain_sieve(heap)
    }

    /// Explains the sieve, by which a size loses if no move leads to a losing size, and lists the
    /// sizes that it finds.
    fn explain_sieve(&mut self, heap: &Int) -> Vec<Candidate> {
        let top = heap.to_usize().map_or(MOST_TRIED, |heap| heap.min(MOST_TRIED));
        let sizes = self.losing_among((0..=top).map(Int::from)).unwrap_or_default();
        let mut sentences = vec![phrase!("lesson-sieve")];
        if !sizes.is_empty() {
            sentences.push(phrase!(
                "lesson-sieve-sizes",
                top = top,
                sizes = self.number_ranges(&sizes)
            ));
        }
        sentences.extend([phrase!("lesson-sieve-no-law"), self.verdict_on_heap(heap)]);
        self.add_paragraph(sentences);
        self.show_other_starts(&[]);
        let mut candidates = Vec::new();
        if *heap <= top as i64 && (1..=MOST_LISTED).contains(&sizes.len()) {
            let words = phrase!("lesson-motto-sizes", sizes = self.number_ranges(&sizes));
            candidates.push(Candidate::leave(words, Target::stones(stones::one_of(&sizes)), true));
        }
        candidates.push(Candidate::by_theorem(phrase!("lesson-motto-sieve")));
        candidates
    }

    fn verdict_on_heap(&self, heap: &Int) -> Phrase {
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-heap-lost", n = heap),
            _ => phrase!("lesson-heap-won", n = heap),
        }
    }

    fn verdict_on_remainder(&self, heap: &Int, period: &Int) -> Phrase {
        let rest = heap % period;
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rest-lost", n = heap, period = period, rest = rest),
            _ => phrase!("lesson-rest-won", n = heap, period = period, rest = rest),
        }
    }

    /// Those of `sizes` at which a single heap loses. `None` if a limit leaves one of them unknown.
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

    /// Explains `take a..b`, where any move and its reply can be made to take a + b together.
    fn explain_interval(&mut self, heap: &Int, run: &Run, misere: bool) -> Option<Candidate> {
        let Run { low, high } = run;
        // The losing sizes are those from `first` to `last`, modulo a + b if there is a b.
        let first = if misere { low.clone() } else { Int::ZERO };
        let last = &first + low - 1;
        let sizes = match low.to_u64() {
            Some(1) => first.to_string(),
            Some(2) => self.words.one_of([&first, &last]),
            _ => format!("{first}–{last}"),
        };
        let Some(high) = high else {
            self.add_paragraph([phrase!("lesson-unbounded", sizes = &sizes)]);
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
        self.add_paragraph([law, self.verdict_on_remainder(heap, &round)]);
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
        self.rounds_motto(Op::Take, &round, true)
    }

    /// A few numbers as "1, 2 or 5", and many as ranges.
    pub(super) fn alternatives(&self, numbers: &[Int]) -> String {
        if numbers.len() <= 8 { self.words.one_of(numbers) } else { self.number_ranges(numbers) }
    }

    /// Explains a proved periodic pattern of losing sizes. No move needs to take more than `reach`
    /// to win. Returns the motto, unless it would have too many remainders or exceptions to list.
    fn explain_period(&mut self, heap: &Int, pattern: &Pattern, reach: &Int) -> Option<Candidate> {
        let Pattern { period, from, losing, .. } = pattern;
        let rests = self.alternatives(losing);
        // The losing sizes in the preperiod, if it is short enough to go through.
        let early = match from.to_usize() {
            Some(from) if from <= MOST_TRIED => self.losing_among((0..from).map(Int::from)),
            _ => None,
        };
        let mut sentences = Vec::new();
        if from.is_zero() {
            sentences.push(phrase!("lesson-law-remainders", period = period, rests = rests));
        } else {
            sentences.push(phrase!("lesson-law-from", from = from, period = period, rests = rests));
            match early.as_deref() {
                Some([]) => sentences.push(phrase!("lesson-law-early-none")),
                Some(sizes) => {
                    sentences.push(phrase!("lesson-law-early", sizes = self.number_ranges(sizes)))
                }
                None => {}
            }
        }
        sentences.push(if heap < from {
            self.verdict_on_heap(heap)
        } else {
            self.verdict_on_remainder(heap, period)
        });
        self.add_paragraph([phrase!("lesson-sieve"), phrase!("lesson-law-proved")]);
        self.add_paragraph(sentences);
        self.show_other_starts(&[]);
        self.add_remainder_table(pattern, reach);

        let early = early.filter(|sizes| Self::can_list(sizes))?;
        let mut words = self.remainder_words(period, losing)?;
        let mut test = stones::with_remainder(period, losing);
        if !from.is_zero() {
            words = phrase!("lesson-motto-from", motto = words, from = from);
            test = Expr::And(vec![stones::at_least(from), test]);
        }
        if !early.is_empty() {
            words =
                phrase!("lesson-motto-early", motto = words, sizes = self.number_ranges(&early));
            test = Expr::Or(vec![test, stones::one_of(&early)]);
        }
        Some(Candidate::leave(words, Target::stones(test), true))
    }

    /// A table that gives, for each remainder, the amounts that win from every heap with that
    /// remainder. If the table would be too large or incomplete, it adds nothing and returns
    /// `None`.
    fn add_remainder_table(&mut self, pattern: &Pattern, reach: &Int) -> Option<()> {
        let period = pattern.period.to_usize().filter(|&period| period <= MOST_REMAINDERS)?;
        let small = |number: &Int| number.to_usize().filter(|&number| number <= MOST_TRIED);
        let from = small(&pattern.from)?;
        let reach = small(reach)?;
        let moves = moves::first_moves(self.solver, &single_heap(reach), reach, Listing::Merged)
            .ok()?
            .all()?;
        let left = moves
            .iter()
            .filter_map(|played| single_heap(reach).after(played).heaps()[0].to_usize());
        let mut amounts: Vec<usize> = left.map(|left| reach - left).collect();
        amounts.sort_unstable();
        // Past `from + reach`, every move stays within the pattern, so one more period is enough.
        let top = from + reach + period;
        let losses = self.losing_among((0..top).map(Int::from))?;
        let lost: Vec<bool> =
            (0..top).map(|size| losses.binary_search(&size.into()).is_ok()).collect();
        // The row for the sizes from `least` on, or `None` if no one amount wins from them all.
        let row = |least: usize, remainder: usize| {
            let sizes = || (least..top).filter(|size| size % period == remainder);
            let always_wins = |&k: &usize| sizes().all(|size| size >= k && lost[size - k]);
            let winning: Vec<usize> = amounts.iter().copied().filter(always_wins).take(4).collect();
            let advice = if !winning.is_empty() {
                phrase!("move-take", k = self.words.one_of(winning))
            } else if sizes().all(|size| lost[size]) {
                phrase!("lesson-cell-hopeless")
            } else {
                return None;
            };
            Some(vec![remainder.to_string(), self.say(advice)])
        };
        // Small heaps may lack the stones for the usual move, so the table starts at the first size
        // from which every remainder has a row.
        let (least, rows) = (from..=from + reach).find_map(|least| {
            let rows: Option<Vec<_>> = (0..period).map(|remainder| row(least, remainder)).collect();
            Some((least, rows?))
        })?;
        self.add_paragraph([if least <= *amounts.first()? {
            phrase!("lesson-remainder-table")
        } else {
            phrase!("lesson-remainder-table-from", n = least)
        }]);
        self.add_table([phrase!("lesson-column-remainder"), phrase!("lesson-column-advice")], rows);
        Some(())
    }
}
