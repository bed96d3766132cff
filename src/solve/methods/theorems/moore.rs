//! Moore's Nim, in which a move takes stones from up to K heaps. The mover loses if, in every
//! binary place, K+1 divides the number of heaps that have a 1 there.

use super::kit::*;
use crate::rules::Listing;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let from_two = [
        "move a,b -> a-i,b-j for i in 1..a for j in 1..b",
        "move a,b -> i,j for i in 0..a-1 for j in 0..b-1",
    ];
    let from_three = ["move a,b,c -> a-i,b-j,c-k for i in 1..a for j in 1..b for k in 1..c"];
    let most = clauses
        .moore()
        .or_else(|| clauses.are(&[&from_two, TAKE_ANY]).then_some(2))
        .or_else(|| clauses.are(&[&from_two, TAKE_ANY, &from_three]).then_some(3))?;
    Some(Theorem::new(Moore { most }, None))
}

struct Moore {
    /// K: the most heaps that a move takes from.
    most: u64,
}

/// In how many binary places `modulus` does not divide the number of heaps that have a 1.
fn unbalanced(heaps: &[Int], modulus: u64, budget: &Budget) -> Result<usize, Limit> {
    let mut meter = budget.meter();
    let mut columns = vec![0; heaps.iter().map(Int::bits).max().unwrap_or(0) as usize];
    for heap in heaps {
        meter.spend(heap.bits() as usize)?;
        for (place, ones) in (0..heap.bits()).zip(&mut columns) {
            *ones += u64::from(heap.bit(place));
        }
    }
    Ok(columns.iter().filter(|&ones| ones % modulus != 0).count())
}

/// Steps through the ways to choose a given number of items from groups of equal items. A way is
/// how many are taken from each group.
struct Selection {
    groups: Vec<Vec<usize>>,
    taken: Vec<usize>,
}

impl Selection {
    /// The first way to take `count`, if there are that many.
    fn first<'a>(groups: impl Iterator<Item = &'a [usize]>, count: usize) -> Option<Selection> {
        let groups: Vec<_> = groups.map(<[usize]>::to_vec).collect();
        let mut selection = Selection { taken: vec![0; groups.len()], groups };
        (selection.fill(count) == 0).then_some(selection)
    }

    /// Takes up to `count` more from the earliest groups, and returns how many did not fit.
    fn fill(&mut self, mut count: usize) -> usize {
        for (taken, group) in self.taken.iter_mut().zip(&self.groups) {
            let more = count.min(group.len() - *taken);
            *taken += more;
            count -= more;
        }
        count
    }

    /// Moves on to the next way; after the last, goes back to the first and returns false.
    fn advance(&mut self) -> bool {
        let mut freed = 0;
        for index in 0..self.groups.len() {
            if freed > 0 && self.taken[index] < self.groups[index].len() {
                self.taken[index] += 1;
                self.fill(freed - 1);
                return true;
            }
            freed += std::mem::take(&mut self.taken[index]);
        }
        self.fill(freed);
        false
    }

    fn items(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().zip(&self.taken).flat_map(|(group, &taken)| &group[..taken]).copied()
    }
}

/// The decision at one binary place. A heap is *freed* at the highest place where the move changes
/// it: it loses a 1 there, so it is smaller whatever its lower digits become.
struct Choice {
    /// The heaps that are freed at this place.
    lowered: Selection,
    /// The heaps that were freed at a higher place, and get a 1 at this one.
    raised: Selection,
}

/// Builds winning moves from the top binary place down. By Moore's proof every choice that
/// balances its own column can be completed, so no branch is a dead end.
struct MoveBuilder<'a> {
    heaps: &'a [Int],
    most: usize,
    /// Whether equal heaps count as one choice, so that it matters only how many of them are
    /// chosen.
    merges: bool,
    /// The heaps' indexes, by size.
    by_size: Vec<usize>,
    /// What a freed heap becomes, as far as its digits are decided.
    parts: Vec<Option<Int>>,
    /// The indexes of the freed heaps, in the order that they were freed.
    freed: Vec<usize>,
}

impl MoveBuilder<'_> {
    /// The first choice at `place` that lowers at least `fewest` heaps.
    fn choice(&self, place: u64, fewest: usize) -> Option<Choice> {
        let has_one = |index: &usize| self.parts[*index].is_none() && self.heaps[*index].bit(place);
        let ones: Vec<usize> = self.by_size.iter().copied().filter(has_one).collect();
        // How many freed heaps must get a 1 to balance the column.
        let modulus = self.most + 1;
        let to_raise = |lowered: usize| (modulus - (ones.len() - lowered) % modulus) % modulus;
        let room = ones.len().min(self.most - self.freed.len());
        let lowered = (fewest..=room).find(|&count| to_raise(count) <= self.freed.len())?;
        let mut freed = self.freed.clone();
        freed.sort_by_key(|&index| &self.parts[index]);
        let equal_parts = freed.chunk_by(|&a, &b| self.merges && self.parts[a] == self.parts[b]);
        let equal_heaps = ones
            .chunk_by(|&a, &b| self.merges && self.heaps[a] == self.heaps[b])
            .filter(|_| lowered > 0);
        Some(Choice {
            lowered: Selection::first(equal_heaps, lowered)?,
            raised: Selection::first(equal_parts, to_raise(lowered))?,
        })
    }

    fn make(&mut self, choice: &Choice, place: u64) {
        self.flip(choice, place);
        for index in choice.lowered.items() {
            let above = self.heaps[index].shifted_down(place + 1) * Int::power_of_two(place + 1);
            self.parts[index] = Some(above);
            self.freed.push(index);
        }
    }

    fn unmake(&mut self, choice: &Choice, place: u64) {
        self.flip(choice, place);
        for index in choice.lowered.items() {
            self.parts[index] = None;
            self.freed.pop();
        }
    }

    /// Flips the digit at `place` in the heaps that `choice` raises.
    fn flip(&mut self, choice: &Choice, place: u64) {
        for index in choice.raised.items() {
            if let Some(part) = &mut self.parts[index] {
                *part ^= &Int::power_of_two(place);
            }
        }
    }

    /// Hands over the move, once every place is decided.
    fn finish(&self, found: &mut Sink) -> Result<(), Halt> {
        let mut picked = self.freed.clone();
        picked.sort_unstable();
        let parts: Vec<Int> =
            picked.iter().filter_map(|&index| self.parts[index].clone()).collect();
        found.put(&picked, &parts)
    }
}

impl Method for Moore {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Moore, phrase!("method-moore"))
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        Ok(Some(Judgement::of(unbalanced(&position.heaps, self.most + 1, budget)? == 0)))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        let mut by_size: Vec<usize> = (0..heaps.len()).collect();
        by_size.sort_by_key(|&index| &heaps[index]);
        let places = heaps.iter().map(Int::bits).max().unwrap_or(0);
        let parts = vec![None; heaps.len()];
        // A limit above the number of heaps is no limit, and need not fit a `usize`.
        let most = self.most.min(heaps.len() as u64) as usize;
        let merges = found.listing == Listing::Merged;
        let mut builder = MoveBuilder { heaps, most, merges, by_size, parts, freed: Vec::new() };
        let mut meter = found.budget.meter();
        let mut lease = found.budget.lease();
        // A depth-first search, with a stack of one choice for each place that is decided, the
        // highest first. `next` is the choice to try at the place below; without one, the search
        // backs up.
        let mut choices: Vec<Choice> = Vec::new();
        let mut next = places.checked_sub(1).and_then(|top| builder.choice(top, 0));
        loop {
            meter.spend(heaps.len())?;
            let undecided = places - choices.len() as u64;
            if let Some(choice) = next.take() {
                builder.make(&choice, undecided - 1);
                choices.push(choice);
                let groups = choices.iter().map(|c| c.lowered.groups.len() + c.raised.groups.len());
                lease.cover(64 * groups.sum::<usize>())?;
                match undecided.checked_sub(2) {
                    Some(place) => next = builder.choice(place, 0),
                    None if builder.freed.is_empty() => {}
                    None => builder.finish(found)?,
                }
            } else if let Some(mut choice) = choices.pop() {
                builder.unmake(&choice, undecided);
                next = if choice.raised.advance() || choice.lowered.advance() {
                    Some(choice)
                } else {
                    builder.choice(undecided, choice.lowered.items().count() + 1)
                };
            } else {
                return Ok(());
            }
        }
    }

    fn rule(&mut self, _: &Starts, budget: &Budget) -> Option<Rule> {
        self.rule_for_any_count(budget)
    }

    fn rule_for_any_count(&mut self, _: &Budget) -> Option<Rule> {
        Some(Rule::default().saying(phrase!("rule-moore", modulus = self.most + 1)))
    }

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit> {
        let modulus = self.most + 1;
        let here = match unbalanced(&position.heaps, modulus, budget)? {
            0 => phrase!("lesson-moore-balanced", modulus = modulus),
            n => phrase!("lesson-moore-unbalanced", n = n, modulus = modulus),
        };
        let steps = vec![
            Step::Say(vec![phrase!("lesson-binary"), phrase!("lesson-moore", modulus = modulus)]),
            Step::Columns(modulus),
            Step::Say(vec![phrase!("lesson-moore-why", most = self.most, modulus = modulus)]),
            Step::Conclude(vec![here]),
        ];
        let motto = phrase!("lesson-motto-moore", modulus = modulus);
        Ok(Reason::theorem(phrase!("lesson-moore-heading"), steps, motto))
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        by_taking(position, &Int::ONE)
    }
}
