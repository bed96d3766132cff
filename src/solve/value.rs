//! How the value of a position follows from the values of its options.
//!
//! Searches and tables are written once, for any [`Valuation`]. A margin also depends on the points of
//! the moves, and so has [`Margins`] in its place. The proofs for every size work on the few labels of
//! a [`Labelling`].

use super::answer::Outcome;
use super::method::Judgement;
use super::methods::search::label::Label;
use super::query::Want;
use crate::rules::Verdict;
use crate::{Int, Limit};

/// A kind of value that a search can find. A value is kept as a [`Label`].
pub(super) trait Valuation: Send + Sync + 'static {
    /// What must be kept of a position's options to find its value. It starts with no option.
    type Options: Default + Send;

    /// A move that wins at once makes the other moves irrelevant.
    const STOPS_AT_A_WIN: bool;

    /// Whether such values give what is wanted.
    fn gives(want: Want) -> bool;

    /// The value of a game that has ended with `verdict` on the player who moved last.
    fn finished(verdict: Verdict) -> Label;

    /// Adds an option, by its own value.
    fn add(options: &mut Self::Options, option: Label);

    /// The value of a position that has these options. With none, it is `stuck`.
    fn settle(options: &Self::Options, stuck: Label) -> Label;

    /// `None` if the label is not that of a solved position.
    fn judgement(label: Label) -> Option<Judgement>;
}

/// The outcome, with the number of moves that best play takes.
pub(super) struct Remoteness;

/// The option that is worst for the opponent. Labels are ordered so that it is the least.
pub(super) struct BestOption(Label);

impl Default for BestOption {
    fn default() -> BestOption {
        BestOption(Label::NO_OPTION)
    }
}

impl Valuation for Remoteness {
    type Options = BestOption;

    const STOPS_AT_A_WIN: bool = true;

    fn gives(want: Want) -> bool {
        matches!(want, Want::Outcome | Want::Length)
    }

    fn finished(verdict: Verdict) -> Label {
        Label::over(verdict)
    }

    #[inline(always)]
    fn add(best: &mut BestOption, option: Label) {
        best.0 = best.0.min(option);
    }

    #[inline(always)]
    fn settle(best: &BestOption, stuck: Label) -> Label {
        if best.0 == Label::NO_OPTION { stuck } else { best.0.for_parent() }
    }

    #[inline]
    fn judgement(label: Label) -> Option<Judgement> {
        Judgement::of_value(label.value())
    }
}

/// The Sprague–Grundy value of an impartial game in normal play: the *mex*, or least excluded
/// number, of the options' nimbers.
pub(super) struct Nimber;

/// A set of nimbers, with a bit for each.
#[derive(Default)]
pub(super) struct NimberSet {
    below_64: u64,
    /// Most games have no others, and a search holds a set for each position on its path. So they
    /// are behind a pointer.
    others: Option<Box<LargeNimbers>>,
}

#[derive(Default)]
struct LargeNimbers(Vec<u64>);

impl NimberSet {
    #[inline(always)]
    pub fn insert(&mut self, nimber: u32) {
        if nimber < 64 {
            self.below_64 |= 1 << nimber;
            return;
        }
        let words = &mut self.others.get_or_insert_default().0;
        let word = nimber as usize / 64 - 1;
        if word >= words.len() {
            words.resize(word + 1, 0);
        }
        words[word] |= 1 << (nimber % 64);
    }

    #[inline]
    pub fn mex(&self) -> u32 {
        let mut mex = self.below_64.trailing_ones();
        if let (64, Some(others)) = (mex, &self.others) {
            let full = others.0.iter().take_while(|&&word| word == u64::MAX).count();
            mex += 64 * full as u32 + others.0.get(full).map_or(0, |word| word.trailing_ones());
        }
        mex
    }
}

impl Valuation for Nimber {
    type Options = NimberSet;

    const STOPS_AT_A_WIN: bool = false;

    fn gives(want: Want) -> bool {
        want == Want::Nimber
    }

    /// Nimbers are only sought where every end of the game is a win for the last mover.
    fn finished(_: Verdict) -> Label {
        Label::of_nimber(0)
    }

    #[inline(always)]
    fn add(options: &mut NimberSet, option: Label) {
        options.insert(option.nimber());
    }

    #[inline(always)]
    fn settle(options: &NimberSet, _: Label) -> Label {
        Label::of_nimber(options.mex())
    }

    #[inline]
    fn judgement(label: Label) -> Option<Judgement> {
        label.is_solved().then(|| Judgement::of_nimber(label.nimber().into()))
    }
}

/// The lead that the mover can still gain, whatever the points so far: the most that a move's points
/// less its option's margin come to, and 0 where the game is over.
///
/// A label holds a small margin itself, and else its place in a list.
#[derive(Default)]
pub(super) struct Margins {
    large: Vec<Int>,
    /// What the large margins hold outside the list.
    spilled_bytes: usize,
}

impl Margins {
    /// A margin is small if it is nearer to 0 than this.
    const SMALL: i64 = 1 << 29;
    pub const FINISHED: Label = Label::of_nimber(Margins::SMALL as u32);

    pub fn margin(&self, label: Label) -> Int {
        let code = i64::from(label.nimber());
        match usize::try_from(code - 2 * Margins::SMALL) {
            Ok(index) => self.large[index].clone(),
            Err(_) => Int::small(code - Margins::SMALL),
        }
    }

    /// Adds a move that puts the mover `worth` points further ahead.
    pub fn add(&self, best: &mut Option<Int>, worth: Int, option: Label) {
        *best = best.take().max(Some(worth - self.margin(option)));
    }

    /// The label of a position whose moves give at `best` this margin.
    pub fn settle(&mut self, best: &Option<Int>) -> Result<Label, Limit> {
        let Some(margin) = best else { return Ok(Margins::FINISHED) };
        let code = match margin.to_i64() {
            Some(small) if small.unsigned_abs() < Margins::SMALL as u64 => small + Margins::SMALL,
            _ if margin.is_too_long() => return Err(Limit::Digits),
            _ => {
                self.spilled_bytes += margin.spilled_bytes();
                self.large.push(margin.clone());
                2 * Margins::SMALL + self.large.len() as i64 - 1
            }
        };
        Ok(Label::of_nimber(code as u32))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.large[..]) + self.spilled_bytes
    }
}

/// Larger Grundy values are taken to grow without bound.
pub(super) const MOST_VALUES: u8 = 24;

/// What the labels of a proof for every size stand for. The proof shows that they obey
/// [`Labelling::label`] at every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labelling {
    /// A label is an [`Outcome`], by its index. A player with no move gets `stuck`.
    Outcomes { stuck: Outcome },
    /// A label is a nimber.
    Nimbers,
}

impl Labelling {
    /// The label of a game that an end condition has ended.
    pub fn ended(verdict: Verdict) -> u8 {
        Outcome::after(verdict) as u8
    }

    /// The label of a position at which no end condition holds. `reaches` says whether some move
    /// leaves a given label, and is asked no more than is needed.
    pub fn label(self, mut reaches: impl FnMut(u8) -> bool) -> Option<u8> {
        let Labelling::Outcomes { stuck } = self else {
            return (0..MOST_VALUES).find(|&value| !reaches(value));
        };
        let outcome = if reaches(Outcome::Loss as u8) {
            Outcome::Win
        } else if reaches(Outcome::Draw as u8) {
            Outcome::Draw
        } else if stuck == Outcome::Loss || reaches(Outcome::Win as u8) {
            Outcome::Loss
        } else {
            stuck
        };
        Some(outcome as u8)
    }

    /// All that [`Self::label`] may ask about on its way to a label of at most `highest`.
    pub fn asked(self, highest: u8) -> Vec<u8> {
        match self {
            Labelling::Outcomes { stuck: Outcome::Loss } => {
                vec![Outcome::Loss as u8, Outcome::Draw as u8]
            }
            Labelling::Outcomes { .. } => {
                [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|o| o as u8).into()
            }
            Labelling::Nimbers => (0..=highest).collect(),
        }
    }

    /// The label of a position that the mover loses.
    pub fn losing(self) -> u8 {
        if self == Labelling::Nimbers { 0 } else { Outcome::Loss as u8 }
    }

    pub fn outcome(self, label: u8) -> Outcome {
        match self {
            Labelling::Outcomes { .. } => Outcome::ALL[usize::from(label)],
            Labelling::Nimbers if label == 0 => Outcome::Loss,
            Labelling::Nimbers => Outcome::Win,
        }
    }
}
