//! A move, and the notation in which it is printed and typed.

use std::fmt;

use smallvec::SmallVec;

use super::step::{Step, Trace};
use super::syntax::Op;
use crate::{Int, join};

/// A legal move in one position. It prints in the notation that `play` reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// What the next player sees as the last move.
    used: Option<(Op, Int)>,
    /// The move takes from one heap, where it could take from several. It sets no `prev`, so it is
    /// reported as a `take` only if no rule looks at `prev`.
    pub(super) is_lone_take: bool,
    trace: Trace,
    scoring: Option<Box<Scoring>>,
    /// The number, from 1, of the `once:` clause that gave the move. It is set only if another move
    /// has the same notation, so that the printed move must say which is meant.
    pub(crate) once: Option<u32>,
    /// The indexes of the heaps that the move replaces.
    pub(crate) picked: SmallVec<[usize; 2]>,
    /// The heaps that replace them.
    pub(crate) parts: SmallVec<[Int; 1]>,
    pub(crate) notation: Notation,
    /// What the move does, where the notation would not tell a person that.
    pub(crate) gist: Option<Box<Gist>>,
}

/// The points of a move whose clause has a score.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Scoring {
    gain: Int,
    /// Another move has the same notation and other points, so the printed move must give its own.
    is_printed: bool,
}

/// What a `move` on several heaps does. Heaps are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gist {
    /// One heap is emptied, and the other is shared out between the two. `parts` run from the left.
    Share { emptied: usize, shared: usize, parts: [Int; 2] },
    /// Each gain, which is negative for a loss, with the number of its heap.
    Changes(Vec<(Int, usize)>),
}

impl Gist {
    /// The gist of a move on `heaps`, if it needs one.
    ///
    /// A take from two heaps can leave the same sizes as a [`Gist::Share`] by chance. So a move is
    /// described as sharing only if `shares_out` says that the rules have such a clause.
    pub(super) fn of(heaps: &[Int], named: &Move, shares_out: bool) -> Option<Gist> {
        let Move { picked, parts, notation, .. } = named;
        if picked.len() <= 1 || picked.len() != parts.len() {
            return None;
        }
        let mut placed: Vec<_> = picked.iter().copied().zip(parts).collect();
        placed.sort();
        if let [(left, a), (right, b)] = placed[..]
            && shares_out
            && let Some((emptied, shared)) = [(left, right), (right, left)]
                .into_iter()
                .find(|&(_, shared)| heaps[shared] == a + b)
        {
            let parts = [a.clone(), b.clone()];
            return Some(Gist::Share { emptied: emptied + 1, shared: shared + 1, parts });
        }
        let changes = placed.into_iter().map(|(index, part)| (part - &heaps[index], index + 1));
        let changes: Vec<_> = changes.filter(|(gain, _)| !gain.is_zero()).collect();
        let needs_gist = matches!(notation, Notation::Leave(_)) && changes.len() > 1;
        needs_gist.then_some(Gist::Changes(changes))
    }
}

/// What a move does, in the simplest terms that fit it. Heaps are numbered from 1, and `heap`
/// is `None` where the position has only one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    /// One heap is changed by an amount.
    Short { op: Op, amount: Int, heap: Option<usize> },
    /// Take `amount`, which may be 0, and leave the rest in `parts`.
    Split { amount: Int, heap: Option<usize>, parts: Vec<Int> },
    /// The same amount from both of two heaps.
    TakeBoth(Int),
    /// Amounts, and the heaps that they are taken from.
    TakeMany(Vec<(Int, usize)>),
    /// Stones go from one heap to another.
    Shift { amount: Int, from: usize, to: usize },
    /// These heaps become one.
    Merge(Vec<usize>),
    /// Any other split or merge, where the rules remember which heaps a move used. The sizes that
    /// it leaves would not tell that.
    Replace { heaps: Vec<usize>, parts: Vec<Int> },
    /// Nothing changes.
    Pass,
    /// Anything else, by the whole position that it leaves.
    Leave(Vec<Int>),
}

impl Move {
    /// Only `naming.rs` calls this, so every `Move` comes from a step that some clause gives.
    pub(super) fn new(heaps: &[Int], step: Step<Int>) -> Move {
        Move {
            used: step.used.map(|(op, amount)| (op, amount.clone())),
            is_lone_take: false,
            trace: step.trace,
            scoring: step
                .gain
                .map(|gain| Box::new(Scoring { gain: gain.clone(), is_printed: false })),
            once: None,
            picked: step.picked.into(),
            parts: step.parts.into(),
            notation: Notation::of(heaps, step),
            gist: None,
        }
    }

    /// The operation and amount of the clause that gave the move. `None` for a `move` clause, and
    /// for a split that takes nothing.
    pub(crate) fn operation(&self) -> Option<(Op, &Int)> {
        match &self.notation {
            Notation::Short { op, amount, .. } if self.is_lone_take => Some((*op, amount)),
            _ => self.step().used,
        }
    }

    /// What a `take`, `add`, `multiply` or `divide` clause takes, adds, multiplies or divides by.
    pub fn amount(&self) -> Option<&Int> {
        self.operation().map(|(_, amount)| amount)
    }

    /// The points that the mover gains, if the clause has a score.
    pub fn score(&self) -> Option<&Int> {
        self.scoring.as_ref().map(|scoring| &scoring.gain)
    }

    /// The points, if only they tell this move from another.
    pub(crate) fn printed_score(&self) -> Option<&Int> {
        self.scoring.as_ref().filter(|scoring| scoring.is_printed).map(|scoring| &scoring.gain)
    }

    /// Makes the points part of the move's text. A clause with no score gives 0.
    pub(super) fn print_score(&mut self) {
        let gain = self.score().cloned().unwrap_or_default();
        self.scoring = Some(Box::new(Scoring { gain, is_printed: true }));
    }

    /// The number, from 1, of the heap that the move changes, if it changes only one.
    pub fn heap(&self) -> Option<usize> {
        match (&self.notation, self.picked.as_slice()) {
            (Notation::Short { heap, .. }, _) => Some(heap.unwrap_or(1)),
            (_, [index]) => Some(index + 1),
            _ => None,
        }
    }

    /// A generous count of the bytes that the move holds, with its entry in a list of those seen.
    pub(crate) fn footprint(&self) -> usize {
        let whole = match &self.notation {
            Notation::Leave(heaps) => heaps.as_slice(),
            _ => &[],
        };
        let numbers = self.parts.iter().chain(whole);
        768 + numbers.map(|part| 64 + 4 * part.spilled_bytes()).sum::<usize>()
    }

    pub(crate) fn step(&self) -> Step<'_, Int> {
        let used = self.used.as_ref().map(|(op, amount)| (*op, amount));
        Step {
            used,
            picked: &self.picked,
            parts: &self.parts,
            gain: self.score(),
            trace: self.trace,
        }
    }
}

impl Notation {
    fn of(heaps: &[Int], step: Step<Int>) -> Notation {
        if let (Some((op, amount)), &[index], [_]) = (step.used, step.picked, step.parts) {
            let heap = shown_number(heaps, index);
            return Notation::Short { op, amount: amount.clone(), heap };
        }
        let simple = if step.picked.len() == step.parts.len() {
            Notation::of_resizing(heaps, step)
        } else {
            Notation::of_split_or_merge(heaps, step)
        };
        simple.unwrap_or_else(|| {
            let mut after = Vec::new();
            step.apply(heaps, &mut after);
            Notation::Leave(after)
        })
    }

    /// For a move that changes the number of heaps. `None` if only [`Notation::Leave`] fits.
    fn of_split_or_merge(heaps: &[Int], step: Step<Int>) -> Option<Notation> {
        let Step { picked, parts, trace, .. } = step;
        let numbers = || picked.iter().map(|index| index + 1).collect();
        let before = picked.iter().fold(Int::ZERO, |sum, &index| sum + &heaps[index]);
        let taken = parts.iter().fold(before, |rest, part| rest - part);
        match (picked, parts) {
            (&[index], [_, _, ..]) if !taken.is_negative() => {
                let heap = shown_number(heaps, index);
                Some(Notation::Split { amount: taken, heap, parts: parts.to_vec() })
            }
            ([_, _, ..], [_]) if taken.is_zero() => Some(Notation::Merge(numbers())),
            _ if trace.has_tags() && heaps.len() > 1 => {
                Some(Notation::Replace { heaps: numbers(), parts: parts.to_vec() })
            }
            _ => None,
        }
    }

    /// For a move that leaves each heap in its place. `None` if only [`Notation::Leave`] fits.
    fn of_resizing(heaps: &[Int], step: Step<Int>) -> Option<Notation> {
        // What each changed heap loses, with the heap's number.
        let mut losses: Vec<(Int, usize)> = step
            .picked
            .iter()
            .zip(step.parts)
            .map(|(&index, part)| (&heaps[index] - part, index + 1))
            .filter(|(lost, _)| !lost.is_zero())
            .collect();
        losses.sort_by_key(|&(_, heap)| heap);
        Some(match losses.as_slice() {
            [] => Notation::Pass,
            [(lost, heap)] => {
                let op = if lost.is_negative() { Op::Add } else { Op::Take };
                Notation::Short { op, amount: lost.abs(), heap: shown_number(heaps, heap - 1) }
            }
            [(a, _), (b, _)] if a == b && *a > 0 && heaps.len() == 2 => {
                Notation::TakeBoth(a.clone())
            }
            [(amount, from), (other, to)] | [(other, to), (amount, from)]
                if *amount > 0 && (amount + other).is_zero() =>
            {
                Notation::Shift { amount: amount.clone(), from: *from, to: *to }
            }
            all if all.iter().all(|(lost, _)| *lost > 0) => Notation::TakeMany(losses),
            _ => return None,
        })
    }
}

/// The number, from 1, by which a notation names the heap at `index`. A lone heap needs none.
fn shown_number(heaps: &[Int], index: usize) -> Option<usize> {
    (heaps.len() > 1).then_some(index + 1)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |word: &'static str, &heap: &Option<usize>| {
            fmt::from_fn(move |f| match heap {
                Some(number) => {
                    f.write_str(word)?;
                    number.fmt(f)
                }
                None => Ok(()),
            })
        };
        match self.once {
            Some(1) => f.write_str("once: ")?,
            Some(number) => write!(f, "once {number}: ")?,
            None => {}
        }
        match &self.notation {
            Notation::Short { op, amount, heap } => match op {
                Op::Take => write!(f, "take {amount}{}", place(" from ", heap)),
                Op::Add => write!(f, "add {amount}{}", place(" to ", heap)),
                Op::Multiply | Op::Divide => {
                    write!(f, "{} by {amount}{}", op.word(), place(" in ", heap))
                }
            },
            Notation::Split { amount, heap, parts } if amount.is_zero() => {
                write!(f, "split{} into {}", place(" heap ", heap), join(parts, ","))
            }
            Notation::Split { amount, heap, parts } => {
                write!(f, "take {amount}{} leaving {}", place(" from ", heap), join(parts, ","))
            }
            Notation::TakeBoth(amount) => write!(f, "take {amount} from both"),
            Notation::TakeMany(takes) => {
                let takes = takes.iter().map(|(amount, heap)| format!("{amount} from {heap}"));
                write!(f, "take {}", join(takes, " and "))
            }
            Notation::Shift { amount, from, to } => write!(f, "move {amount} from {from} to {to}"),
            Notation::Merge(heaps) => write!(f, "merge {}", join(heaps, " and ")),
            Notation::Replace { heaps, parts } => {
                let noun = if heaps.len() == 1 { "heap" } else { "heaps" };
                write!(f, "replace {noun} {} by {}", join(heaps, " and "), join(parts, ","))
            }
            Notation::Pass => f.write_str("pass"),
            Notation::Leave(heaps) => write!(f, "leave {}", join(heaps, ",")),
        }?;
        match self.printed_score() {
            Some(gain) => write!(f, " score {gain}"),
            None => Ok(()),
        }
    }
}
