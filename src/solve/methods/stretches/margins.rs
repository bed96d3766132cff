//! The margins of one large heap at every size, proved as its labels are.
//!
//! A margin need not come back to the same value: one player may gain a point in every round. So a
//! word has a line for each remainder in place of a letter. Along a run of options with one line the
//! points of the moves lie on a line too, so the best of them is at one of its two ends.

use std::sync::Arc;

use super::induction::{is_time_to_guess, shortest_jump};
use super::line::{Horizon, Line, NoLine, earlier};
use super::margin_list::{MarginList, Member, Run, Stretch, Window};
use super::moves::{LinearMoves, Progression};
use super::{Cycle, LONGEST_WORD, MOST_STRETCHES};
use crate::rules::phases::Phases;
use crate::rules::{Goal, Halt, HeapRange, Step};
use crate::solve::period::Period;
use crate::solve::queries::table::Starts;
use crate::{Int, Position, Work};

/// The most margins that are worked out one by one with no word found in them.
const MOST_UNREPEATED: usize = 1 << 20;
/// What it takes to weigh one option.
const STEPS_AN_OPTION: usize = 12;

#[derive(Clone)]
pub(in crate::solve) struct MarginStretches {
    phases: Arc<Phases>,
    goal: Goal,
    moves: Arc<LinearMoves>,
    list: MarginList,
    /// The margins are proved below this place, or everywhere.
    proved: Option<Int>,
    /// The places at which repeating stretches ended.
    breaks: Vec<Int>,
}

/// The moves to the members of a [`Run`].
struct Choices<'a> {
    moves: &'a Progression,
    window: &'a Window<'a>,
    run: Run,
    /// How far the move to j = 0 puts the mover ahead, and how much further each next one does.
    worth: &'a Line,
    worth_step: &'a Int,
}

impl Choices<'_> {
    /// The margin that the mover gets by going to this member.
    fn margin_by(&self, member: &Member) -> Line {
        self.worth.plus(&member.j.times(self.worth_step)).minus(&member.margin)
    }
}

/// The word that predicts the most of these `margins`, beyond the two turns that fix its lines.
fn likeliest_word(margins: &[Line], width: usize, work: &mut Work) -> Option<Option<Period>> {
    let length = margins.len() / width;
    let mut best = None;
    let mut most_predicted = 0;
    for period in 1..length / 3 {
        let shift = period * width;
        if length - 2 * period <= most_predicted {
            break;
        }
        let is_on_line = |&at: &usize| {
            &margins[at].at - &margins[at - shift].at
                == &margins[at - shift].at - &margins[at - 2 * shift].at
        };
        let predicted = (2 * shift..margins.len()).rev().take_while(is_on_line).count() / width;
        work.spend(1 + predicted * width)?;
        if predicted > most_predicted && predicted >= period {
            most_predicted = predicted;
            best = Some(Period { preperiod: length - predicted - 2 * period, period });
        }
    }
    Some(best)
}

impl MarginStretches {
    /// With nothing proved yet. `None` if the method does not fit the rules.
    pub fn new(phases: Phases, goal: Goal, work: &mut Work) -> Option<MarginStretches> {
        let first = Stretch { first: Int::ZERO, lines: Vec::new(), repeats: false };
        Some(MarginStretches {
            moves: Arc::new(LinearMoves::new(&phases, work)?),
            list: MarginList { width: phases.all.len(), stretches: vec![first], cycle: None },
            phases: Arc::new(phases),
            goal,
            proved: Some(Int::ZERO),
            breaks: Vec::new(),
        })
    }

    /// Whether the position is in one of the phases, with the heap at this index as the large one.
    pub fn is_for(&self, position: &Position, heap: usize) -> bool {
        self.phases.all[0].free == [heap] && self.phases.locate(position).is_some()
    }

    /// Whether the margins of all heaps up to this one are proved, or with none, of all heaps.
    pub fn covers(&self, heap: Option<&Int>) -> bool {
        self.proved.as_ref().is_none_or(|proved| {
            self.moves.summit.is_none() && heap.is_some_and(|heap| heap < proved)
        })
    }

    pub fn covers_starts(&self, starts: &Starts) -> bool {
        let &[heap] = starts.varying().as_slice() else { return false };
        self.is_for(&starts.lowest(), heap) && self.covers(starts.ranges[heap].end())
    }

    /// Goes on until it [`covers`](Self::covers) the heap. What was proved before a failure stays.
    pub fn extend(&mut self, heap: Option<&Int>, work: &mut Work) -> Option<()> {
        let far = heap.cloned().unwrap_or_else(|| self.moves.far());
        while !self.covers(Some(&far)) {
            let end = self.proved.clone()?;
            if self.moves.flip(&end).is_negative() {
                self.proved = None;
            } else if !self.list.stretches.last()?.repeats {
                self.add_margins(&end, work)?;
            } else {
                // In a race, all the places up to the summit come before any heap is covered.
                let goal = self.moves.summit.as_ref().unwrap_or(&far).clone();
                if !self.jump_past(&goal, work)? {
                    self.end_stretch(work)?;
                }
            }
        }
        if self.covers(heap) { Some(()) } else { None }
    }

    /// Visits the moves of a position that moves `pace` places for each unit of t.
    fn each_choice(
        &self,
        (phase, heap): (usize, &Int),
        pace: usize,
        horizon: &mut Horizon,
        visit: &mut dyn FnMut(Choices, &mut Horizon) -> Result<(), NoLine>,
    ) -> Result<(), NoLine> {
        let followed = self.moves.follow(phase, heap, pace, horizon);
        let sign = self.goal.worth(&Int::ONE);
        for moves in followed.row.progressions() {
            let [low, high] = followed.places(moves);
            let mut worth = followed.line(&moves.gain).times(&sign);
            let mut worth_step = &moves.gain_step * &sign;
            // In a race, the earliest place is the largest heap.
            if self.moves.summit.is_some() {
                let last = horizon.quotient(&high.minus(&low), &moves.stride)?;
                worth = worth.plus(&last.times(&worth_step));
                worth_step = -&worth_step;
            }
            let window = &Window { low, high, stride: &moves.stride, phase: moves.to };
            self.list.each_run(window, horizon, &mut |run, horizon| {
                visit(
                    Choices { moves, window, run, worth: &worth, worth_step: &worth_step },
                    horizon,
                )
            })?;
        }
        Ok(())
    }

    /// The margin that a position's moves give it, from the list as it stands. It is the line of the
    /// positions that follow at this `pace`, up to the horizon.
    fn margin_by_rule(
        &self,
        position: (usize, &Int),
        pace: usize,
        horizon: &mut Horizon,
        work: &mut Work,
    ) -> Option<Line> {
        let mut best: Option<Line> = None;
        let mut options = 1;
        let weighed = self.each_choice(position, pace, horizon, &mut |choices, horizon| {
            for member in std::iter::once(&choices.run.first).chain(&choices.run.last) {
                options += 1;
                let margin = choices.margin_by(member);
                best = Some(match best.take() {
                    Some(best) => horizon.max(best, margin)?,
                    None => margin,
                });
            }
            Ok(())
        });
        weighed.ok()?;
        work.spend(STEPS_AN_OPTION * options * (1 + position.1.spilled_bytes() / 32))?;
        Some(best.unwrap_or_default()).filter(|margin| !margin.at.is_too_long())
    }

    /// Works out the margins at `place` and adds them to the last stretch. Now and then it tries
    /// whether the latest ones repeat.
    fn add_margins(&mut self, place: &Int, work: &mut Work) -> Option<()> {
        let width = self.list.width;
        let heap = self.moves.flip(place);
        let last = self.list.stretches.len() - 1;
        let start = (place - &self.list.stretches[last].first).to_usize()? * width;
        if start >= MOST_UNREPEATED {
            return None;
        }
        work.hold(self.list.stretches.len() * 1024 + 2 * start * size_of::<Line>())?;
        self.list.stretches[last].lines.resize(start + width, Line::default());
        for index in 0..width {
            let phase = self.moves.order[index];
            let margin =
                self.margin_by_rule((phase, &heap), 0, &mut Horizon::HERE.clone(), work)?;
            self.list.stretches[last].lines[start + phase] = margin;
        }
        self.proved = Some(place + 1);
        if is_time_to_guess(start / width + 1) { self.try_word(work) } else { Some(()) }
    }

    /// Opens a stretch for the word that the latest margins follow, if it goes on to hold for long
    /// enough.
    fn try_word(&mut self, work: &mut Work) -> Option<()> {
        let width = self.list.width;
        let end = self.proved.clone()?;
        let Stretch { first, lines: margins, .. } = self.list.stretches.last()?;
        let Some(Period { preperiod, period }) = likeliest_word(margins, width, work)? else {
            return Some(());
        };
        let turns = &margins[preperiod * width..];
        let line = |(now, later): (&Line, &Line)| Line::new(now.at.clone(), &later.at - &now.at);
        let lines =
            turns.iter().zip(&turns[period * width..]).take(period * width).map(line).collect();
        let word = Stretch { first: first + preperiod as i64, lines, repeats: true };
        if self.list.stretches.len() >= MOST_STRETCHES {
            return None;
        }
        self.list.stretches.push(word);
        let holds = self.jump_past(&(&end + shortest_jump(self.list.stretches.len())), work);
        if holds == Some(true) {
            let previous = self.list.stretches.len() - 2;
            self.list.stretches[previous].lines.truncate(preperiod * width);
            self.list.stretches.retain(|stretch| !stretch.lines.is_empty());
        } else {
            self.list.stretches.pop();
            self.proved = Some(end);
        }
        holds.map(drop)
    }

    /// See [`LinearMoves::jump_past`], for the word of the last stretch.
    fn jump_past(&mut self, goal: &Int, work: &mut Work) -> Option<bool> {
        let last = self.list.span(&self.list.stretches.last()?.first);
        let mut proved = self.proved.clone();
        let holds =
            self.moves.jump_past(&mut proved, goal, last.period(), &mut |place, pace, horizon| {
                let heap = self.moves.flip(place);
                for phase in 0..self.list.width {
                    let margin = self.margin_by_rule((phase, &heap), pace, horizon, work)?;
                    let guess = last.margin(phase, &Line::new(place.clone(), pace), horizon);
                    if margin.at != guess.at {
                        return Some(false);
                    }
                    if margin.slope != guess.slope {
                        horizon.limit(Some(Int::ZERO));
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
        let Some(first) = self.moves.break_like(&self.breaks, &end, agree) else {
            self.breaks.push(end.clone());
            self.list.stretches.push(Stretch { first: end, lines: Vec::new(), repeats: false });
            return work.spend(steps + 8 * self.breaks.len());
        };
        let period = &end - &first;
        match period.to_i64().filter(|&period| period <= LONGEST_WORD) {
            Some(period) => {
                let list = &self.list;
                let margins_at = |place: Int| {
                    (0..list.width).map(move |phase| Line::constant(list.at(phase, &place)))
                };
                let lines = (0..period).flat_map(|offset| margins_at(&first + offset)).collect();
                self.list.stretches.retain(|stretch| stretch.first < first);
                self.list.stretches.push(Stretch { first, lines, repeats: true });
            }
            None => self.list.cycle = Some(Cycle { first, period }),
        }
        self.proved = None;
        Some(())
    }

    /// The margin, with the points so far. `None` if the position is not covered.
    pub fn margin(&self, position: &Position) -> Option<Int> {
        let (phase, heap) = self.phases.locate(position)?;
        if !self.covers(Some(&heap[0])) {
            return None;
        }
        let place = self.moves.flip(&heap[0]);
        // Beyond the summit there is no move.
        let to_come = if place.is_negative() { Int::ZERO } else { self.list.at(phase, &place) };
        Some(self.goal.lead(&position.context.points) + to_come)
    }

    /// Visits the winning moves of a covered position, without walking through the others.
    pub fn winning_moves(
        &self,
        position: &Position,
        work: &mut Work,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some((phase, heap)) = self.phases.locate(position) else { return Ok(()) };
        let lead = self.goal.lead(&position.context.points);
        let mut play = |choices: Choices| {
            let Choices { moves, window, run, .. } = &choices;
            let ends = [&run.first, run.last.as_ref().unwrap_or(&run.first)];
            let rises = choices.margin_by(ends[1]).at > choices.margin_by(ends[0]).at;
            // The moves that win lie together at the better end.
            let mut j = ends[usize::from(rises)].j.at.clone();
            while (&ends[0].j.at..=&ends[1].j.at).contains(&&j) {
                work.meter.spend(64)?;
                let place = &window.low.at + &j * window.stride;
                let worth = &choices.worth.at + &j * choices.worth_step;
                if &lead + &worth <= self.list.at(window.phase, &place) {
                    break;
                }
                let case = &self.phases.all[phase].cases[moves.case];
                let gain = case.gain.as_ref().map(|_| self.goal.worth(&worth));
                self.phases.play(position, case, &[vec![self.moves.flip(&place)]], |step| {
                    visit(Step { gain: gain.as_ref(), ..step })
                })?;
                j += &Int::from(if rises { -(run.step as i64) } else { run.step as i64 });
            }
            Ok(())
        };
        let mut played = Ok(());
        // A failure of the walk only carries the halt out of it.
        _ = self.each_choice(
            (phase, &heap[0]),
            0,
            &mut Horizon::HERE.clone(),
            &mut |choices, _| {
                played = play(choices);
                played.map_err(|_| NoLine::NotLinear)
            },
        );
        played
    }

    /// The sizes from the covered heap `low` on in which each remainder has one line, and their period.
    pub fn stretch_from(&self, low: &Int) -> (Option<Int>, usize) {
        let place = self.moves.flip(low);
        if place.is_negative() {
            return (None, 1);
        }
        let span = self.list.span(&place);
        let high = match &self.moves.summit {
            Some(summit) => Some(summit - &span.first),
            None => earlier(span.end.clone(), self.proved.clone()).map(|end| end - 1),
        };
        (high, span.period())
    }

    /// The sizes furthest from the end of play and the period of their margins, once all are proved.
    /// With `true`, each remainder has a line. Otherwise the margins only come again, after a period that
    /// is too long to list.
    pub fn last_period(&self) -> Option<(HeapRange, Int, bool)> {
        let last = self.list.stretches.last().filter(|last| last.repeats && self.covers(None))?;
        let (first, period) = match &self.list.cycle {
            Some(Cycle { first, period }) => (first, period.clone()),
            None => (&last.first, Int::from(last.lines.len() / self.list.width)),
        };
        let sizes = match &self.moves.summit {
            Some(summit) => HeapRange { low: Int::ZERO, high: summit - first },
            None => HeapRange::open(first.clone()),
        };
        Some((sizes, period, self.list.cycle.is_none()))
    }
}
