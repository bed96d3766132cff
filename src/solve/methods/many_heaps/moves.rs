//! The winning moves of a long position, in about one pass over it.
//!
//! A pass from the right finds, for each place, the runs that can still end in a lost position. A search from
//! the left then follows only those, and so picks heaps without a wrong turn. Last, `amounts` finds the
//! moves on those heaps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::amounts::Amounts;
use super::edits::{Run, Runs};
use super::model::Situation;
use super::proof::HeapAutomaton;
use crate::rules::classes::{Letter, Letters};
use crate::rules::{Halt, Listing, Scratch};
use crate::solve::Patience;
use crate::solve::finder::{Found, Sink};
use crate::{Int, Limit, Meter, Outcome, Position};

/// The runs that can still end in a lost position.
struct Live {
    sets: Vec<FxHashSet<Run>>,
    /// For the place before each heap, and after the last: an index in `sets`.
    at: Vec<u32>,
}

impl Live {
    fn new(runs: Runs, word: &[Letter], meter: &mut Meter) -> Result<Live, Limit> {
        let last: Vec<Run> =
            runs.all().filter(|&run| runs.leaves(run) == Some(Outcome::Loss)).collect();
        let mut sets: Vec<FxHashSet<Run>> = vec![last.iter().copied().collect()];
        let mut indexes = FxHashMap::default();
        indexes.insert(last, 0);
        let mut earlier = FxHashMap::<(u32, Letter), u32>::default();
        let mut at = vec![0; word.len() + 1];
        for (place, &letter) in word.iter().enumerate().rev() {
            let later = at[place + 1];
            if let Some(&known) = earlier.get(&(later, letter)) {
                at[place] = known;
                continue;
            }
            meter.spend(4 * runs.all().count())?;
            let goes_on = |&run: &Run| {
                runs.after(run, letter).any(|next| sets[later as usize].contains(&next))
            };
            let live: Vec<Run> = runs.all().filter(goes_on).collect();
            at[place] = *indexes.entry(live).or_insert_with_key(|live| {
                sets.push(live.iter().copied().collect());
                sets.len() as u32 - 1
            });
            earlier.insert((later, letter), at[place]);
        }
        Ok(Live { sets, at })
    }

    fn has(&self, place: usize, run: Run) -> bool {
        self.sets[self.at[place] as usize].contains(&run)
    }
}

/// The heaps in the order in which they are read.
struct Row {
    indexes: Vec<usize>,
    word: Vec<Letter>,
    /// For each place, the next heap that is worth picking if this one is not picked.
    next_other: Vec<usize>,
}

/// A way on that the search has still to follow.
struct Branch<'a> {
    place: usize,
    run: Run,
    may_pick_from: usize,
    /// How many heaps were picked before the step that led here.
    earlier_picks: usize,
    /// What that step picked.
    pick: Option<(usize, &'a Letters)>,
}

impl Row {
    /// For a merged list the heaps are sorted, and of equal ones only the first few are picked.
    fn new(heaps: &[Int], listing: Listing, letter: impl Fn(&Int) -> Letter) -> Row {
        let mut indexes: Vec<usize> = (0..heaps.len()).collect();
        let mut next_other: Vec<usize> = (1..=heaps.len()).collect();
        if listing == Listing::Merged {
            indexes.sort_by_key(|&index| &heaps[index]);
            for place in (1..heaps.len()).rev() {
                if heaps[indexes[place - 1]] == heaps[indexes[place]] {
                    next_other[place - 1] = next_other[place];
                }
            }
        }
        let word = indexes.iter().map(|&index| letter(&heaps[index])).collect();
        Row { indexes, word, next_other }
    }

    /// Visits each way from `start` to a lost position, as the picked heaps' indexes and what they become.
    fn each_path<'a>(
        &self,
        (runs, live): (Runs<'a>, &Live),
        start: Run,
        meter: &mut Meter,
        mut visit: impl FnMut(&[(usize, &'a Letters)], &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut picks = Vec::new();
        let mut waiting =
            vec![Branch { place: 0, run: start, may_pick_from: 0, earlier_picks: 0, pick: None }];
        while let Some(Branch { place, run, may_pick_from, earlier_picks, pick }) = waiting.pop() {
            meter.spend(2)?;
            if !live.has(place, run) {
                continue;
            }
            picks.truncate(earlier_picks);
            picks.extend(pick);
            if place == self.word.len() || runs.is_done(run) {
                visit(&picks, meter)?;
                continue;
            }
            let branch = |run, may_pick_from, pick| Branch {
                place: place + 1,
                run,
                may_pick_from,
                earlier_picks: picks.len(),
                pick,
            };
            let passed = runs.passing(run, self.word[place]);
            waiting.extend(passed.map(|run| branch(run, self.next_other[place], None)));
            if place >= may_pick_from {
                let picked = runs.picking(run, self.word[place]);
                waiting
                    .extend(picked.map(|(parts, run)| {
                        branch(run, place, Some((self.indexes[place], parts)))
                    }));
            }
        }
        Ok(())
    }
}

impl HeapAutomaton {
    /// Finds a winning move if there is one. It halts with `Enough` unless it has found them all.
    pub fn winning_moves(&self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let phase = &self.model.phases[self.phase_of(position).ok_or(Halt::Enough)?];
        let row = Row::new(&position.heaps, found.listing, |heap| self.model.fine.of(heap));
        let Situation::InPlay(index) = phase.situation(phase.after(0, row.word.iter().copied()))
        else {
            return Ok(());
        };
        let moves = &phase.moves[index];
        let runs = Runs { edits: &moves.sure, outcomes: &self.outcomes, coarse: self.model.coarse };
        // Equal moves by other paths could go on for long, and the first move comes long before this.
        let most_steps = Patience::Brief.steps() + 256 * row.word.len() as u64;
        let meter = &mut found.budget.for_steps(most_steps).meter();
        let live = Live::new(runs, &row.word, &mut found.budget.meter())?;
        let mut is_whole = moves.is_exact;
        for (start, run) in moves.sure.starts.iter().zip(runs.starts()) {
            if live.has(0, run) {
                let mut amounts = Amounts::new(self, position, start.clause)?;
                row.each_path((runs, &live), run, meter, |picks, meter| {
                    amounts.make(start, picks, meter, found)
                })?;
                is_whole &= !amounts.has_missed;
            }
        }
        if is_whole { Ok(()) } else { self.judge_each_move(position, found) }
    }

    /// Completes the list by a look at every move, if those are few.
    fn judge_each_move(&self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let budget = found.budget.for_steps(Patience::Instant.steps());
        self.rules.walk(position, Scratch::new(found.listing), &budget, |step| {
            let wins = self.outcome(&position.after_step(step)) == Some(Outcome::Loss);
            if wins { (found.take)(Found::Move(step)) } else { Ok(()) }
        })
    }
}
