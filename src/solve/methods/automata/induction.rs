//! The proof of a user's claim, with the claim itself as the guess. No table is needed, so it reaches
//! more heaps, and values that grow without bound.
//!
//! A claim is for some starts, and play may leave those. So it is first tried for every position. If
//! it is not true of them all, it is tried for just the starts, with their heaps in any order that the
//! rules allow. Then each of them must follow from the others, and from the finished games.

use rustc_hash::FxHashSet;

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::ending::{Ending, falling_measures};
use super::graph::{Graph, PARAMETER};
use super::numeration::Numeration;
use super::paths::Paths;
use super::substitution::Substitution;
use crate::rules::{Comparison, Expr, Var, Verdict};
use crate::{Int, Outcome, Position, Work};

/// The track on which a set pairs each position with its nimber.
const VALUE: Track = PARAMETER;
/// The most positions outside the starts whose nimbers are looked up one by one.
const MOST_EXCEPTIONS: usize = 1 << 12;

pub(in crate::solve) enum Induced<Proof> {
    Proved(Proof),
    /// The claim is false of the start with these heaps, and true of every position with fewer stones.
    FalseAt(Vec<Int>),
}

pub(in crate::solve) struct Induction<'a> {
    graph: &'a Substitution,
    /// The heaps of the starts.
    starts: &'a Dfa,
    /// For each phase, as [`Graph::finished`] gives it.
    finished: Vec<Dfa>,
}

impl Dfa {
    /// The set of these `members`, each of which has a number for each of the `tracks`.
    fn of_members(
        numeration: Numeration,
        tracks: &[Track],
        members: &[Vec<Int>],
        work: &mut Work,
    ) -> Option<Dfa> {
        let mut words = FxHashSet::default();
        let mut prefixes = FxHashSet::default();
        for member in members {
            let mut digits: Vec<_> =
                member.iter().map(|number| numeration.digits(number)).collect();
            let length = digits.iter().map(Vec::len).max()?;
            digits.iter_mut().for_each(|digits| Numeration::pad(digits, length));
            let mut word: Vec<u8> = Vec::new();
            for place in 0..length {
                word.extend(digits.iter().map(|digits| digits[place]));
                prefixes.insert(word.clone());
            }
            words.insert(word);
        }
        // A state is the columns since the leading zeros, or `None` if no member begins with them.
        let step = |read: &Option<Vec<u8>>, column: &[u8]| {
            let read = read.as_ref()?;
            if read.is_empty() && column.iter().all(|&digit| digit == 0) {
                return Some(Vec::new());
            }
            Some([read, column].concat()).filter(|longer| prefixes.contains(longer))
        };
        let label = |read: &Option<Vec<u8>>| read.as_ref().is_some_and(|read| words.contains(read));
        Dfa::new(numeration, tracks, Some(Vec::new()), step, |read| label(read).into(), work)
    }
}

impl<'a> Induction<'a> {
    pub fn new(graph: &'a Substitution, starts: &'a Dfa, work: &mut Work) -> Option<Induction<'a>> {
        let finished = (0..graph.phases().all.len()).map(|phase| graph.finished(phase, work));
        Some(Induction { graph, starts, finished: finished.collect::<Option<_>>()? })
    }

    /// The members of `set` that are starts, with their heaps in any order that the rules allow.
    fn among_starts(&self, set: &Dfa, work: &mut Work) -> Option<Dfa> {
        let members = self.starts.and(set, work)?;
        if !self.graph.is_unordered() {
            return Some(members);
        }
        members.in_any_order(self.graph.phases().heap_count(), work)
    }

    /// The first start among the `faults` of an induction on every position, if the claim is surely false there.
    /// It is so if no fault has fewer stones, and every option has: the claim is then true of the options.
    fn first_false_start(&self, faults: &Dfa, work: &mut Work) -> Option<Vec<Int>> {
        let phases = self.graph.phases();
        let tracks: Vec<Track> = (0..phases.heap_count()).collect();
        let total =
            Var::Total.over(&tracks.iter().copied().map(Expr::local).collect::<Vec<_>>())?;
        if !phases.rules().visible().only_heaps() || falling_measures(self.graph, work)? != [total]
        {
            return None;
        }
        let start = faults.and(self.starts, work)?.least(&tracks, work)?;
        let stones = |heaps: &[Int]| Position::start(heaps.to_vec()).stones();
        (stones(&start) == stones(&faults.least(&tracks, work)?)).then_some(start)
    }

    /// Proves that the mover loses at exactly those starts that are in `loses`. The proof is the
    /// outcomes of each phase, which may be unknown beyond the starts, and the reason that play ends.
    pub fn losses(&self, loses: &Dfa, work: &mut Work) -> Option<Induced<(Vec<Dfa>, Ending)>> {
        let everywhere = Dfa::constant(loses.numeration, 1);
        let (outcomes, faults) = self.try_losses(loses, &everywhere, loses, work)?;
        if faults.is_empty() {
            return self.with_ending(outcomes, work);
        }
        // A position that is not claimed to lose is taken as won, which is wrong for a draw.
        let ends = &self.graph.phases().rules().syntax().ends;
        if ends.iter().all(|end| end.verdict != Verdict::Draw)
            && let Some(start) = self.first_false_start(&faults, work)
        {
            return Some(Induced::FalseAt(start));
        }
        let domain = self.among_starts(&everywhere, work)?;
        let lost = self.among_starts(loses, work)?;
        let (outcomes, faults) = self.try_losses(loses, &domain, &lost, work)?;
        if faults.is_empty() { self.with_ending(outcomes, work) } else { None }
    }

    fn with_ending(
        &self,
        outcomes: Vec<Dfa>,
        work: &mut Work,
    ) -> Option<Induced<(Vec<Dfa>, Ending)>> {
        let ending = Ending::prove(self.graph, &outcomes, work)?;
        Some(Induced::Proved((outcomes, ending)))
    }

    /// The outcomes in which those of the `domain` are `lost` or else won, unless the game is over. With
    /// them come the positions where they do not obey backward induction, or where a start's is not as
    /// `claimed`.
    fn try_losses(
        &self,
        claimed: &Dfa,
        domain: &Dfa,
        lost: &Dfa,
        work: &mut Work,
    ) -> Option<(Vec<Dfa>, Dfa)> {
        let [win, loss, unknown] =
            [Outcome::Win, Outcome::Loss, Outcome::Unknown].map(|o| o as Label);
        let guess = |is_within, is_lost| match (is_within, is_lost) {
            (0, _) => unknown,
            (_, 0) => win,
            _ => loss,
        };
        let guessed = domain.zip(lost, guess, work)?;
        let outcome = |finished, guessed| if finished == 0 { guessed } else { finished - 1 };
        let outcomes = self.finished.iter().map(|finished| finished.zip(&guessed, outcome, work));
        let outcomes: Vec<Dfa> = outcomes.collect::<Option<_>>()?;
        let not_won = outcomes.iter().map(|dfa| dfa.map(|label| (label != win).into(), work));
        let not_won: Vec<Dfa> = not_won.collect::<Option<_>>()?;

        let differs = |outcome, is_claimed| Label::from(outcome == loss) ^ is_claimed;
        let mut faults = outcomes[0].zip(claimed, differs, work)?.and(self.starts, work)?;
        for (phase, finished) in self.finished.iter().enumerate() {
            let can_win = self.graph.before(phase, &outcomes, loss, work)?;
            let can_escape = if outcomes.iter().all(is_two_valued) {
                can_win.clone()
            } else {
                self.graph.before(phase, &not_won, 1, work)?
            };
            let wrongly_won = guessed.only(win, work)?.without(&can_win, work)?;
            let wrongly_lost = guessed.only(loss, work)?.and(&can_escape, work)?;
            let wrong = wrongly_won.or(&wrongly_lost, work)?;
            faults = faults.or(&finished.only(0, work)?.and(&wrong, work)?, work)?;
        }
        Some((outcomes, faults))
    }

    /// Proves that each start has the nimber `value`, an expression in the heaps. Where play leaves the
    /// starts for finitely many positions, `nimber` is asked for theirs.
    ///
    /// The nimber is v exactly if no move leaves v, and some move leaves each smaller number. With v on
    /// a track of its own, that is one step of induction for all values at once.
    pub fn nimbers(
        &self,
        value: &Expr,
        nimber: &mut dyn FnMut(&Position) -> Option<Int>,
        work: &mut Work,
    ) -> Option<Induced<()>> {
        falling_measures(self.graph, work)?;
        let is_value = value.clone().is(Comparison::Equal, Expr::local(VALUE));
        let claimed = Compiler::new(self.graph.numeration(), work).holds(&is_value)?;
        let everywhere = Dfa::constant(claimed.numeration, 1);
        let faults = self.try_nimbers(&claimed, &everywhere, &claimed, work)?;
        if faults.is_empty() {
            return Some(Induced::Proved(()));
        }
        if let Some(start) = self.first_false_start(&faults, work) {
            return Some(Induced::FalseAt(start));
        }
        let mut domain = self.among_starts(&everywhere, work)?;
        let mut pairs = self.among_starts(&claimed, work)?;
        if let Some(exceptions) = self.exceptions(&domain, nimber, work) {
            pairs = pairs.or(&exceptions, work)?;
            domain = everywhere;
        }
        self.try_nimbers(&claimed, &domain, &pairs, work)?.is_empty().then_some(Induced::Proved(()))
    }

    /// The positions outside the `domain` with their nimbers, if they are few.
    fn exceptions(
        &self,
        domain: &Dfa,
        nimber: &mut dyn FnMut(&Position) -> Option<Int>,
        work: &mut Work,
    ) -> Option<Dfa> {
        let phases = self.graph.phases();
        let [phase] = &phases.all[..] else { return None };
        let outside = Paths::new(&domain.only(0, work)?.over(&phase.free, work)?, &[], work)?;
        let mut members: Vec<Vec<Int>> = outside.members().take(MOST_EXCEPTIONS + 1).collect();
        if members.len() > MOST_EXCEPTIONS {
            return None;
        }
        for numbers in &mut members {
            numbers.push(nimber(&phases.position(0, numbers))?);
        }
        Dfa::of_members(domain.numeration, &[&phase.free[..], &[VALUE]].concat(), &members, work)
    }

    /// The positions of the `domain` whose nimber in `pairs` does not follow from their options', and
    /// the starts whose nimber there is not as `claimed`. A finished game has the nimber 0.
    fn try_nimbers(
        &self,
        claimed: &Dfa,
        domain: &Dfa,
        pairs: &Dfa,
        work: &mut Work,
    ) -> Option<Dfa> {
        let is_value = |track| track == VALUE;
        let mut compiler = Compiler::new(claimed.numeration, work);
        let is_zero = compiler.holds(&Expr::local(VALUE).is(Comparison::Equal, Expr::number(0)))?;
        // A pair's nimber is moved to this track, to be compared with another.
        let own = VALUE - 1;
        let is_below =
            compiler.holds(&Expr::local(VALUE).is(Comparison::Less, Expr::local(own)))?;
        let mut all_pairs = Vec::new();
        let mut unvalued = Vec::new();
        for finished in &self.finished {
            let going_on = finished.only(0, work)?;
            let over = is_zero.without(&going_on, work)?;
            let pairs = going_on.and(pairs, work)?.or(&over, work)?;
            unvalued.push(pairs.exists(is_value, work)?.only(0, work)?);
            all_pairs.push(pairs);
        }

        let unclaimed = all_pairs[0].without(claimed, work)?.exists(is_value, work)?;
        let mut faults = unclaimed.and(self.starts, work)?;
        for (phase, pairs) in all_pairs.iter().enumerate() {
            let reached = self.graph.before(phase, &all_pairs, 1, work)?;
            let with_own = pairs.reading(|track| if track == VALUE { own } else { track }, work)?;
            let smaller = with_own.and(&is_below, work)?.exists(|track| track == own, work)?;
            let wrong = smaller.without(&reached, work)?.or(&pairs.and(&reached, work)?, work)?;
            let unsure =
                self.graph.before(phase, &unvalued, 1, work)?.or(&unvalued[phase], work)?;
            let wrong = wrong.or(&unsure, work)?.exists(is_value, work)?;
            let going_on = self.finished[phase].only(0, work)?;
            faults = faults.or(&wrong.and(domain, work)?.and(&going_on, work)?, work)?;
        }
        Some(faults)
    }
}

/// Whether each position is won or lost.
fn is_two_valued(outcomes: &Dfa) -> bool {
    let is_decided =
        |&label: &Label| label == Outcome::Win as Label || label == Outcome::Loss as Label;
    outcomes.values().iter().all(is_decided)
}
