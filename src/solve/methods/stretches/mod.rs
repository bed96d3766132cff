//! One large heap with a finite memory, at every size: its labels as stretches of repeating words.
//!
//! Places count from the end of play, so every move leads to an earlier place, or to an earlier phase
//! at the same place. Labels are worked out place by place, until the latest ones seem to repeat.
//! That word is then taken to go on, and one period of it is checked against the [`Scoring`] rule,
//! with lines for numbers. The check holds up to a horizon, so by induction the word is true up to
//! there: jump, and check again.

pub(in crate::solve) mod line;
mod list;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_integer::Integer;

use self::line::{Horizon, LONGEST_PERIOD, Line};
pub(in crate::solve) use self::list::Cycle;
use self::list::{List, Stretch, Window};
use self::plan::{Plan, Row};
use super::automata::{Dfa, Numeration, Track};
use crate::rules::phases::Phases;
use crate::rules::{Halt, Step};
use crate::solve::period::{Period, likeliest_period};
use crate::solve::scoring::Scoring;
use crate::{Int, Position, Work};

const MOST_STRETCHES: usize = 1 << 13;
/// The most labels that are worked out one by one with no word found in them.
const MOST_SPELT: usize = 1 << 23;
/// A word that holds for fewer places is taken for part of a longer one, as WW is of LWW.
const SHORTEST_JUMP: usize = 256;
/// A cycle of stretches that is no longer than this becomes one word.
const LONGEST_WORD: i64 = 1 << 16;

pub(in crate::solve) struct Stretches {
    pub phases: Arc<Phases>,
    scoring: Scoring,
    plan: Plan,
    list: List,
    /// The labels are proved below this place, or everywhere.
    proved: Option<Int>,
    /// The last stretch repeats its word. Otherwise it is being spelt out, and ends at `proved`.
    repeats: bool,
    /// The places at which repeating stretches ended.
    breaks: Vec<Int>,
}

/// The heaps from `low` to `high`, or without end, where heap n has the label `word[(n − low) % len]`.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Piece {
    pub low: Int,
    pub high: Option<Int>,
    pub word: Vec<u8>,
}

impl Piece {
    pub fn label(&self, heap: &Int) -> u8 {
        self.word[((heap - &self.low) % self.word.len() as i64).to_usize().unwrap_or(0)]
    }

    /// The automaton that has the same labels within the piece, and reads `track`.
    pub fn automaton(&self, numeration: Numeration, track: Track, work: &mut Work) -> Option<Dfa> {
        let word = (0..self.word.len()).map(|rest| self.label(&rest.into()).into());
        Dfa::periodic(numeration, track, &word.into_iter().collect::<Vec<_>>(), work)
    }
}

impl Stretches {
    /// With nothing proved yet. `None` if the method does not fit the rules.
    pub fn new(phases: &Arc<Phases>, scoring: Scoring, work: &mut Work) -> Option<Stretches> {
        let stretches = vec![Stretch { first: Int::ZERO, word: Vec::new() }];
        Some(Stretches {
            plan: Plan::new(phases, work)?,
            list: List { width: phases.all.len(), stretches, cycle: None },
            phases: phases.clone(),
            scoring,
            proved: Some(Int::ZERO),
            repeats: false,
            breaks: Vec::new(),
        })
    }

    /// A heap's place, or a place's heap.
    fn flip(&self, number: &Int) -> Int {
        self.plan.summit.as_ref().map_or_else(|| number.clone(), |summit| summit - number)
    }

    pub fn is_whole(&self) -> bool {
        self.proved.is_none()
    }

    /// Whether the labels of all heaps up to this one are proved.
    pub fn covers(&self, heap: &Int) -> bool {
        self.proved.as_ref().is_none_or(|proved| self.plan.summit.is_none() && heap < proved)
    }

    /// A heap so far beyond the rules' constants that labels which have not settled by then will not.
    pub fn far(&self) -> Int {
        let firsts = self.plan.zones.iter().flatten().map(|zone| zone.first.clone());
        let last = firsts.max().unwrap_or_default();
        (self.plan.steady_reach(&last).unwrap_or(Int::ONE) + last) * Int::power_of_two(40)
    }

    /// Goes on until it [`covers`](Self::covers) the heap. What was proved before a failure stays.
    pub fn extend(&mut self, heap: &Int, work: &mut Work) -> Option<()> {
        while !self.covers(heap) {
            let end = self.proved.clone()?;
            if self.flip(&end).is_negative() {
                self.proved = None;
            } else if !self.repeats {
                self.spell(&end, work)?;
            } else if !self.jump_past(self.plan.summit.clone().as_ref().unwrap_or(heap), work)? {
                self.close(work)?;
            }
        }
        Some(())
    }

    /// A position's moves, as windows that follow it by `pace` places at a time. `Err` is the label of
    /// a game that has ended.
    fn windows(
        &self,
        phase: usize,
        heap: &Int,
        pace: usize,
        horizon: &mut Horizon,
    ) -> Result<Vec<Window<'_>>, u8> {
        let (zone, next) = self.plan.zone(phase, heap);
        let period = zone.rows.len() as i64;
        let sign = if self.plan.summit.is_some() { -1 } else { 1 };
        let offset = heap - &zone.first;
        let pace = sign * pace as i64;
        horizon.keep_natural(offset.clone(), &pace.into());
        next.inspect(|next| horizon.keep_natural(*next - 1 - heap, &(-pace).into()));
        let steps = &offset / period;
        let rest = (offset % period).to_usize().unwrap_or(0);
        let place = move |line: &Line| {
            Line::new(
                self.flip(&(&line.at + &line.slope * &steps)),
                &line.slope * (sign * pace / period),
            )
        };
        match &zone.rows[rest] {
            Row::Ended(label) => Err(*label),
            Row::Moves(runs) => Ok(runs
                .iter()
                .map(move |run| {
                    let (low, high) =
                        if sign > 0 { (&run.low, &run.high) } else { (&run.high, &run.low) };
                    Window {
                        low: place(low),
                        high: place(high),
                        stride: &run.stride,
                        phase: run.to,
                        case: run.case,
                    }
                })
                .collect()),
        }
    }

    /// The label that the scoring rule gives a position, from the list as it stands.
    fn due(
        &self,
        phase: usize,
        heap: &Int,
        pace: usize,
        horizon: &mut Horizon,
        work: &mut Work,
    ) -> Option<u8> {
        let windows: Vec<Window> = match self.windows(phase, heap, pace, horizon) {
            Ok(windows) => windows,
            Err(label) => return work.spend(4).map(|()| label),
        };
        let mut steps = 4 + windows.len();
        let label = self.scoring.label(|label| {
            // One window that has the label is enough, and the others need not hold still.
            let mut absent = horizon.clone();
            for window in &windows {
                let mut own = horizon.clone();
                if self.list.has(window, label, &mut own, &mut steps) {
                    *horizon = own;
                    return true;
                }
                absent.meet(own);
            }
            *horizon = absent;
            false
        });
        work.spend(2 * steps * (1 + heap.spilled_bytes() / 32)).and(label)
    }

    /// Adds one letter to the last stretch, and now and then tries whether its end repeats.
    fn spell(&mut self, place: &Int, work: &mut Work) -> Option<()> {
        let width = self.list.width;
        let heap = self.flip(place);
        let last = self.list.stretches.len() - 1;
        let start = (place - &self.list.stretches[last].first).to_usize()? * width;
        if start >= MOST_SPELT {
            return None;
        }
        work.hold(self.list.stretches.len() * 128 + 32 * start)?;
        self.list.stretches[last].word.resize(start + width, 0);
        for index in 0..width {
            let phase = self.plan.order[index];
            let mut here = Horizon { last: Some(Int::ZERO), wanted: 1 };
            self.list.stretches[last].word[start + phase] =
                self.due(phase, &heap, 0, &mut here, work)?;
        }
        self.proved = Some(place + 1);
        let length = start / width + 1;
        // Four tries each time that the length doubles.
        let is_due = length >= 8 && length.trailing_zeros() + 2 >= length.ilog2();
        if is_due { self.try_word(work) } else { Some(()) }
    }

    /// Opens a stretch for the word that the latest spelt letters repeat, if it holds long.
    fn try_word(&mut self, work: &mut Work) -> Option<()> {
        let width = self.list.width;
        let end = self.proved.clone()?;
        let letters: Vec<&[u8]> = self.list.stretches.last()?.word.chunks(width).collect();
        let length = letters.len();
        let Some(Period { preperiod: from, period }) = likeliest_period(&letters) else {
            return Some(());
        };
        let word = letters[from..from + period].concat();
        let first = &end - (length - from) as i64;
        if self.list.stretches.len() >= MOST_STRETCHES {
            return None;
        }
        self.list.stretches.push(Stretch { first, word });
        // The more stretches there are, the likelier it is that a longer word was missed.
        let goal = &end + (SHORTEST_JUMP + 4 * self.list.stretches.len()) as i64;
        let holds = self.jump_past(&goal, work);
        if holds == Some(true) {
            let spelt = self.list.stretches.len() - 2;
            self.list.stretches[spelt].word.truncate(from * width);
            self.list.stretches.retain(|stretch| !stretch.word.is_empty());
            self.repeats = true;
        } else {
            self.list.stretches.pop();
            self.proved = Some(end);
        }
        holds.map(drop)
    }

    /// Proves the last stretch's word further and further. Says whether it holds at the place `goal`,
    /// or to the end.
    fn jump_past(&mut self, goal: &Int, work: &mut Work) -> Option<bool> {
        let period = self.list.stretches.last()?.word.len() / self.list.width;
        let mut wanted = 1;
        while let Some(start) =
            self.proved.clone().filter(|end| end <= goal && !self.flip(end).is_negative())
        {
            let pace = self.plan.period_at(&self.flip(&start))?.lcm(&period) * wanted;
            let (end, horizon) = self.check(&start, pace, work)?;
            if end.as_ref() == Some(&start) {
                return Some(false);
            }
            let is_affordable = pace * horizon <= LONGEST_PERIOD.max(pace);
            wanted = if horizon > 1 && is_affordable { wanted * horizon } else { 1 };
            self.proved = end;
        }
        Some(true)
    }

    /// Checks the last word at `pace` places from `start` on. Gives the first place at which it is not
    /// proved, and how many times the pace would have seen further.
    fn check(&self, start: &Int, pace: usize, work: &mut Work) -> Option<(Option<Int>, usize)> {
        let span = self.list.span(start);
        let zones = self.plan.period_at(&self.flip(start))?;
        let mut end = None::<Int>;
        let mut wanted = 1;
        for place in (0..pace).map(|offset| start + offset as i64) {
            let heap = self.flip(&place);
            // In a new zone the pace may not fit.
            if heap.is_negative() || self.plan.period_at(&heap) != Some(zones) {
                return Some((Some(place), wanted));
            }
            let mut horizon = Horizon { last: None, wanted };
            for phase in 0..self.list.width {
                if self.due(phase, &heap, pace, &mut horizon, work)? != span.letter(&place)[phase] {
                    return Some((Some(place), 1));
                }
            }
            let beyond = horizon.last.map(|last| place + (last + 1) * pace as i64);
            end = end.into_iter().chain(beyond).min();
            wanted = horizon.wanted;
        }
        Some((end, wanted))
    }

    /// Ends a repeating stretch where its word fails.
    ///
    /// If all later moves are by constants up to some reach, then that many letters fix all that
    /// follow. So if they also came before an earlier break, the list repeats from there.
    fn close(&mut self, work: &mut Work) -> Option<()> {
        let end = self.proved.clone()?;
        let mut steps = 0;
        let reach = self.plan.steady_reach(&self.flip(&end));
        let earlier = reach.as_ref().and_then(|reach| {
            self.breaks.iter().rev().take_while(|&earlier| earlier >= reach).find(|&earlier| {
                let heap = self.flip(earlier);
                self.list.agree(&(earlier - reach), &(&end - reach), reach, &mut steps)
                    && self.plan.steady_reach(&heap).is_some()
                    && self
                        .plan
                        .period_at(&heap)
                        .is_some_and(|zones| ((&end - earlier) % zones as i64).is_zero())
            })
        });
        let Some(earlier) = earlier.cloned() else {
            self.breaks.push(end.clone());
            self.list.stretches.push(Stretch { first: end, word: Vec::new() });
            self.repeats = false;
            return work.spend(steps + 8 * self.breaks.len());
        };
        let period = &end - &earlier;
        let mut firsts = self
            .list
            .stretches
            .iter()
            .map(|stretch| &stretch.first)
            .take_while(|&first| *first < earlier);
        let first = firsts.find(|&first| {
            self.list.agree(first, &(first + &period), &(&earlier - first), &mut steps)
        });
        let first = first.cloned().unwrap_or(earlier);
        match period.to_i64().filter(|&period| period <= LONGEST_WORD) {
            Some(period) => {
                let letter =
                    |offset| self.list.span(&(&first + offset)).letter(&(&first + offset)).to_vec();
                let word = (0..period).flat_map(letter).collect();
                self.list.stretches.retain(|stretch| stretch.first < first);
                self.list.stretches.push(Stretch { first, word });
            }
            None => self.list.cycle = Some(Cycle { first, period }),
        }
        self.proved = None;
        Some(())
    }

    /// `None` if the heap is not covered.
    pub fn label_at(&self, phase: usize, heap: &Int) -> Option<u8> {
        let place = self.flip(heap);
        if !place.is_negative() {
            return self.covers(heap).then(|| self.list.span(&place).letter(&place)[phase]);
        }
        // Beyond the summit there is no move.
        let ended = self.windows(phase, heap, 0, &mut Horizon::FAR.clone()).err();
        ended.or_else(|| self.scoring.label(|_| false))
    }

    /// `None` if the position is in none of the phases, or is not covered.
    pub fn label(&self, position: &Position) -> Option<u8> {
        let (phase, heap) = self.phases.locate(position)?;
        self.label_at(phase, &heap[0])
    }

    /// Visits the moves of a covered position that leave `label`, without walking through the others.
    pub fn each_move(
        &self,
        position: &Position,
        label: u8,
        work: &mut Work,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some((phase, heap)) = self.phases.locate(position) else { return Ok(()) };
        let Ok(windows) = self.windows(phase, &heap[0], 0, &mut Horizon::FAR.clone()) else {
            return Ok(());
        };
        for Window { low, high, stride, phase: to, case } in windows {
            let mut from = high.at;
            let back = -stride;
            let mut steps = 0;
            while let Some(place) =
                self.list.find(&from, &back, Some(&low.at), (to, label), &mut steps)
            {
                work.meter.spend(64 + std::mem::take(&mut steps))?;
                let case = &self.phases.all[phase].cases[case];
                self.phases.play(position, case, &[vec![self.flip(&place)]], &mut *visit)?;
                from = place + &back;
            }
        }
        Ok(())
    }

    /// Where the heaps' labels repeat only with a period too long for a word: from which heap, and up
    /// to which if not for ever.
    pub fn cycle(&self) -> Option<(Cycle, Option<Int>)> {
        let Cycle { first, period } = self.list.cycle.clone()?;
        Some(match self.plan.summit {
            Some(_) => (Cycle { first: Int::ZERO, period }, Some(self.flip(&first))),
            None => (Cycle { first, period }, None),
        })
    }

    /// The piece that starts at a covered heap, in the first phase.
    pub fn piece(&self, low: &Int) -> Option<Piece> {
        let place = self.flip(low);
        let (high, period) = match (place.is_negative(), &self.plan.summit) {
            (true, _) => (None, self.plan.period_at(low)?),
            (false, Some(summit)) => {
                let span = self.list.span(&place);
                (Some(summit - &span.first), span.period())
            }
            (false, None) => {
                let span = self.list.span(&place);
                (span.end.iter().chain(&self.proved).min().map(|end| end - 1), span.period())
            }
        };
        let length =
            high.as_ref().and_then(|high| (high - low + 1).to_usize()).unwrap_or(usize::MAX);
        let word = (0..period.min(length)).map(|offset| self.label_at(0, &(low + offset as i64)));
        Some(Piece { low: low.clone(), high, word: word.collect::<Option<_>>()? })
    }
}
