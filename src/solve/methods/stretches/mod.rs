//! One large heap with a finite memory, at every size: its labels as stretches of repeating words.
//!
//! A *label* is an outcome or a Grundy value, and a *phase* is everything about a position but the
//! large heap. A *letter* has the labels of all the phases at one size of that heap. Sizes are
//! counted as *places* from the end of play: the place is the heap itself if moves lower the heap,
//! and the distance below the summit if they raise it. So every move leads to an earlier place, or
//! to an earlier phase at the same place.
//!
//! The proof alternates between two kinds of step.
//!
//! 1. Letters are worked out place by place, until the latest ones seem to repeat a word.
//! 2. That word is taken to go on, and one period of it is checked against the [`Labelling`]. The
//!    check uses [lines](line) for numbers, so it covers every later period up to some horizon. By
//!    induction the word is true up to there, and the next check starts at the horizon.
//!
//! Where the word fails, its stretch ends and the first kind of step begins again.
//!
//! `margins.rs` proves margins in the same way, and `induction.rs` has the steps that both take.

mod induction;
pub(in crate::solve) mod line;
mod list;
mod margin_list;
mod margins;
mod moves;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::induction::{is_time_to_guess, shortest_jump};
use self::line::{Horizon, earlier};
pub(in crate::solve) use self::list::Cycle;
use self::list::{Labels, OptionWindow, Stretch, Target};
pub(in crate::solve) use self::margins::MarginStretches;
use self::moves::{LinearMoves, Row};
use super::automata::{Dfa, Numeration, Track};
use crate::rules::phases::Phases;
use crate::rules::{Halt, Step};
use crate::solve::period::{Period, likeliest_period};
use crate::solve::value::Labelling;
use crate::{Int, Position, Work};

/// A game that needs more stretches than this is given up.
const MOST_STRETCHES: usize = 1 << 13;
/// The most labels that are worked out one by one with no word found in them.
const MOST_UNREPEATED: usize = 1 << 23;
/// A cycle of stretches that is no longer than this becomes one word.
const LONGEST_WORD: i64 = 1 << 16;

pub(in crate::solve) struct Stretches {
    pub phases: Arc<Phases>,
    labelling: Labelling,
    moves: LinearMoves,
    list: Labels,
    /// The labels are proved below this place, or everywhere.
    proved: Option<Int>,
    /// Whether the last stretch repeats its word. Otherwise its letters are being worked out one by
    /// one, and it ends at `proved`.
    is_repeating: bool,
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
        let word: Vec<_> =
            (0..self.word.len()).map(|rest| self.label(&rest.into()).into()).collect();
        Dfa::periodic(numeration, track, &word, work)
    }
}

/// A position's options, unless the game is over there.
enum Options<'a> {
    /// An end condition holds, and gives this label.
    Ended(u8),
    Windows(Vec<OptionWindow<'a>>),
}

impl Stretches {
    /// Stretches with nothing proved yet. `None` if the method does not fit the rules.
    pub fn new(phases: &Arc<Phases>, labelling: Labelling, work: &mut Work) -> Option<Stretches> {
        let stretches = vec![Stretch { first: Int::ZERO, word: Vec::new() }];
        Some(Stretches {
            moves: LinearMoves::new(phases, work)?,
            list: Labels { width: phases.all.len(), stretches, cycle: None },
            phases: phases.clone(),
            labelling,
            proved: Some(Int::ZERO),
            is_repeating: false,
            breaks: Vec::new(),
        })
    }

    /// Whether the labels of all heaps are proved.
    pub fn is_whole(&self) -> bool {
        self.proved.is_none()
    }

    /// Whether the labels of all heaps up to this one are proved.
    pub fn covers(&self, heap: &Int) -> bool {
        self.proved.as_ref().is_none_or(|proved| self.moves.summit.is_none() && heap < proved)
    }

    /// See [`LinearMoves::far`].
    pub fn far(&self) -> Int {
        self.moves.far()
    }

    /// Goes on until it [`covers`](Self::covers) the heap. What was proved before a failure stays.
    pub fn extend(&mut self, heap: &Int, work: &mut Work) -> Option<()> {
        while !self.covers(heap) {
            let end = self.proved.clone()?;
            if self.moves.flip(&end).is_negative() {
                self.proved = None;
            } else if self.is_repeating {
                // In a race, all the places up to the summit come before any heap is covered.
                let goal = self.moves.summit.as_ref().unwrap_or(heap).clone();
                if !self.jump_past(&goal, work)? {
                    self.end_stretch(work)?;
                }
            } else {
                self.add_letter(&end, work)?;
            }
        }
        Some(())
    }

    /// Whether this game, of which nothing is proved yet, has the labels that are proved for all heaps
    /// of another. That is far quicker than to find its own.
    pub fn has_labels_of(mut self, other: &Stretches, work: &mut Work) -> Option<bool> {
        if other.list.cycle.is_some() || other.moves.summit != self.moves.summit {
            return None;
        }
        self.list.stretches.clear();
        let far = self.far().max(other.far());
        for (index, Stretch { first, word }) in other.list.stretches.iter().enumerate() {
            // The last stretch of a race may be empty, as it begins beyond the last place.
            if word.is_empty() && self.moves.flip(first).is_negative() {
                break;
            }
            self.list.stretches.push(Stretch { first: first.clone(), word: word.clone() });
            self.proved = Some(first.clone());
            let last =
                other.list.stretches.get(index + 1).map_or(far.clone(), |next| &next.first - 1);
            if !self.jump_past(&last, work)? {
                return Some(false);
            }
        }
        Some(self.proved.as_ref().is_none_or(|end| self.moves.flip(end).is_negative()))
    }

    /// The options of a position, as windows that follow it while it moves `pace` places for each
    /// unit of t.
    fn options(&self, phase: usize, heap: &Int, pace: usize, horizon: &mut Horizon) -> Options<'_> {
        let followed = self.moves.follow(phase, heap, pace, horizon);
        let progressions = match followed.row {
            Row::Ended(label) => return Options::Ended(*label),
            Row::Moves(progressions) => progressions,
        };
        let windows = progressions.iter().map(|moves| {
            let [low, high] = followed.places(moves);
            OptionWindow { low, high, stride: &moves.stride, phase: moves.to, case: moves.case }
        });
        Options::Windows(windows.collect())
    }

    /// The label that the labelling gives a position, from the list as it stands. The positions
    /// that follow at this `pace` get the same label, up to the horizon.
    fn label_by_rule(
        &self,
        phase: usize,
        heap: &Int,
        pace: usize,
        horizon: &mut Horizon,
        work: &mut Work,
    ) -> Option<u8> {
        let windows = match self.options(phase, heap, pace, horizon) {
            Options::Windows(windows) => windows,
            Options::Ended(label) => {
                work.spend(4)?;
                return Some(label);
            }
        };
        let mut steps = 4 + windows.len();
        let label = self.labelling.label(|label| {
            // If one window has the label, only that window's horizon counts. If none has it, the
            // horizons of all do.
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
        work.spend(2 * steps * (1 + heap.spilled_bytes() / 32))?;
        label
    }

    /// Works out the letter at `place` and adds it to the last stretch. Now and then it tries
    /// whether the latest letters repeat.
    fn add_letter(&mut self, place: &Int, work: &mut Work) -> Option<()> {
        let width = self.list.width;
        let heap = self.moves.flip(place);
        let last = self.list.stretches.len() - 1;
        let start = (place - &self.list.stretches[last].first).to_usize()? * width;
        if start >= MOST_UNREPEATED {
            return None;
        }
        work.hold(self.list.stretches.len() * 128 + 32 * start)?;
        self.list.stretches[last].word.resize(start + width, 0);
        for index in 0..width {
            let phase = self.moves.order[index];
            let mut here = Horizon::HERE;
            self.list.stretches[last].word[start + phase] =
                self.label_by_rule(phase, &heap, 0, &mut here, work)?;
        }
        self.proved = Some(place + 1);
        let length = start / width + 1;
        if is_time_to_guess(length) { self.try_word(work) } else { Some(()) }
    }

    /// Opens a stretch for the word that the latest letters repeat, if it goes on to hold for long
    /// enough.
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
        let goal = &end + shortest_jump(self.list.stretches.len());
        let holds = self.jump_past(&goal, work);
        if holds == Some(true) {
            let previous = self.list.stretches.len() - 2;
            self.list.stretches[previous].word.truncate(from * width);
            self.list.stretches.retain(|stretch| !stretch.word.is_empty());
            self.is_repeating = true;
        } else {
            self.list.stretches.pop();
            self.proved = Some(end);
        }
        holds?;
        Some(())
    }

    /// Proves the last stretch's word further and further, and says whether it holds through the
    /// place `goal` or to the last place. If not, `proved` is the first place at which it fails.
    fn jump_past(&mut self, goal: &Int, work: &mut Work) -> Option<bool> {
        let period = self.list.stretches.last()?.word.len() / self.list.width;
        let mut proved = self.proved.clone();
        let last = self.list.stretches.last().map(|stretch| self.list.span(&stretch.first))?;
        let holds = self.moves.jump_past(&mut proved, goal, period, &mut |place, pace, horizon| {
            let heap = self.moves.flip(place);
            for phase in 0..self.list.width {
                if self.label_by_rule(phase, &heap, pace, horizon, work)?
                    != last.letter(place)[phase]
                {
                    return Some(false);
                }
            }
            Some(true)
        });
        self.proved = proved;
        holds
    }

    /// Ends a repeating stretch where its word fails. If the same break has come before, the whole
    /// list repeats from there, and the proof is complete.
    fn end_stretch(&mut self, work: &mut Work) -> Option<()> {
        let end = self.proved.clone()?;
        let mut steps = 0;
        let agree = |a: &Int, b: &Int, length: &Int| self.list.agree(a, b, length, &mut steps);
        if let Some(like) = self.moves.break_like(&self.breaks, &end, agree) {
            self.repeat_between(like, &end);
            self.proved = None;
            return Some(());
        }
        self.breaks.push(end.clone());
        self.list.stretches.push(Stretch { first: end, word: Vec::new() });
        self.is_repeating = false;
        work.spend(steps + 8 * self.breaks.len())
    }

    /// Makes the letters from `start` to before `end` repeat for ever: as one word if they are few,
    /// and otherwise as a cycle of stretches.
    fn repeat_between(&mut self, start: Int, end: &Int) {
        let period = end - &start;
        // The repetition may have begun with an earlier stretch.
        let first = self
            .list
            .stretches
            .iter()
            .map(|stretch| &stretch.first)
            .take_while(|&first| *first < start)
            .find(|&first| self.list.agree(first, &(first + &period), &(&start - first), &mut 0));
        let first = first.cloned().unwrap_or(start);
        match period.to_i64() {
            Some(period) if period <= LONGEST_WORD => {
                let mut word = Vec::new();
                for place in (0..period).map(|offset| &first + offset) {
                    word.extend(self.list.span(&place).letter(&place));
                }
                self.list.stretches.retain(|stretch| stretch.first < first);
                self.list.stretches.push(Stretch { first, word });
            }
            _ => self.list.cycle = Some(Cycle { first, period }),
        }
    }

    /// The label of a heap in a phase. `None` if the heap is not covered.
    pub fn label_at(&self, phase: usize, heap: &Int) -> Option<u8> {
        let place = self.moves.flip(heap);
        if !place.is_negative() {
            return self.covers(heap).then(|| self.list.span(&place).letter(&place)[phase]);
        }
        // Beyond the summit there is no move.
        match self.options(phase, heap, 0, &mut Horizon::FAR.clone()) {
            Options::Ended(label) => Some(label),
            Options::Windows(_) => self.labelling.label(|_| false),
        }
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
        let Options::Windows(windows) = self.options(phase, &heap[0], 0, &mut Horizon::FAR.clone())
        else {
            return Ok(());
        };
        for OptionWindow { low, high, stride, phase: to, case } in windows {
            let target = Target { phase: to, label };
            let mut from = high.at;
            let back = -stride;
            let mut steps = 0;
            while let Some(place) = self.list.find(&from, &back, Some(&low.at), target, &mut steps)
            {
                work.meter.spend(64 + std::mem::take(&mut steps))?;
                let case = &self.phases.all[phase].cases[case];
                self.phases.play(position, case, &[vec![self.moves.flip(&place)]], &mut *visit)?;
                from = place + &back;
            }
        }
        Ok(())
    }

    /// The cycle of the labels by heap, if they repeat with a period too long for a word. In a race
    /// the cycle ends, and its last heap comes with it.
    pub fn cycle(&self) -> Option<(Cycle, Option<Int>)> {
        let Cycle { first, period } = self.list.cycle.clone()?;
        Some(match self.moves.summit {
            Some(_) => (Cycle { first: Int::ZERO, period }, Some(self.moves.flip(&first))),
            None => (Cycle { first, period }, None),
        })
    }

    /// A period of the first phase's labels, though perhaps not the least, if they are all proved.
    pub fn period(&self) -> Option<Period> {
        if !self.is_whole() {
            return None;
        }
        if let Some((Cycle { first, period }, None)) = self.cycle() {
            return Some(Period { preperiod: first.to_usize()?, period: period.to_usize()? });
        }
        let beyond = match &self.moves.summit {
            Some(summit) => summit + 1,
            None => self.list.stretches.last()?.first.clone(),
        };
        let last = self.piece(0, &beyond).filter(|piece| piece.high.is_none())?;
        Some(Period { preperiod: last.low.to_usize()?, period: last.word.len() })
    }

    /// The piece that starts at a covered heap.
    pub fn piece(&self, phase: usize, low: &Int) -> Option<Piece> {
        let place = self.moves.flip(low);
        let (high, period) = match (place.is_negative(), &self.moves.summit) {
            (true, _) => (None, self.moves.period_at(low)?),
            (false, Some(summit)) => {
                let span = self.list.span(&place);
                (Some(summit - &span.first), span.period())
            }
            (false, None) => {
                let span = self.list.span(&place);
                let end = earlier(span.end.clone(), self.proved.clone());
                (end.map(|end| end - 1), span.period())
            }
        };
        let length =
            high.as_ref().and_then(|high| (high - low + 1).to_usize()).unwrap_or(usize::MAX);
        let word =
            (0..period.min(length)).map(|offset| self.label_at(phase, &(low + offset as i64)));
        Some(Piece { low: low.clone(), high, word: word.collect::<Option<_>>()? })
    }
}
