//! One heap whose amounts have no formula, such as the primes or the heap's divisors, at every
//! size.
//!
//! The game lies between two linear ones, one with fewer moves and one with more. If those
//! two have the same labels at every size, the game has them too, by induction. Where the label
//! needs some move, as a win does, the fewer moves have one. Where it needs that no move leaves
//! some label, as a loss does, not even the more moves do.
//!
//! That leaves a player who wins for having no move at all, under `last loses`. So there the two
//! games must also be stuck at the same sizes.

use std::sync::Arc;

use num_integer::Integer;

use super::automata::{Enclosure, Numeration};
use super::stretches::{Piece, Stretches};
use crate::rules::phases::{Free, Phases};
use crate::rules::{Expr, Halt, Item, Scratch, Step};
use crate::solve::answer::Outcome;
use crate::solve::value::Labelling;
use crate::{Int, Position, Rules, Steps, Work};

/// How many members of each set the fewer moves keep, in the order that they are tried.
const LISTED: [usize; 3] = [2, 4, 6];
/// The steps for solving one of the two linear games.
const STEPS_A_GAME: Steps = 1 << 22;
/// The steps for going through the game's own moves, to find the winning ones that the fewer lack.
const STEPS_FOR_MOVES: Steps = 1 << 21;
/// Labels with more pieces than this, or with a longer period, are given up.
const MOST_PIECES: usize = 64;
const LONGEST_PERIOD: usize = 1 << 12;

/// Whether the rules have a set that neither stretches nor automata can read. Automata do read the
/// powers of a large base such as 1000, but would need too many states for the outcomes.
pub(in crate::solve) fn is_needed(rules: &Rules) -> bool {
    let has_digits = |item: &Item| {
        let test = Expr::In(Box::new(Expr::local(0)), vec![item.clone()]);
        matches!(item, Item::Powers(base) if base.largest_number() <= 10)
            && !Numeration::fitting([&test]).is_empty()
    };
    !rules.enclosed_items().all(has_digits)
}

fn empty() -> Position {
    Position::start(vec![Int::ZERO])
}

/// The labels of a linear game at every size.
fn solved(rules: &Rules, labelling: Labelling, free: Free, work: &Work) -> Option<Stretches> {
    let work = &mut Work::new(&work.meter.budget().for_steps(STEPS_A_GAME));
    let phases = Arc::new(Phases::new(rules, &empty(), free, work)?);
    let mut stretches = Stretches::new(&phases, labelling, work)?;
    stretches.extend(&stretches.far(), work)?;
    stretches.is_whole().then_some(stretches)
}

fn pieces(stretches: &Stretches) -> Option<Vec<Piece>> {
    let mut pieces = vec![stretches.piece(0, &Int::ZERO)?];
    while let Some(high) = &pieces.last()?.high {
        if pieces.len() == MOST_PIECES {
            return None;
        }
        pieces.push(stretches.piece(0, &(high + 1))?);
    }
    Some(pieces)
}

/// A number that the period of every piece divides. A piece too short to repeat has none.
fn modulus(pieces: &[Piece]) -> Option<usize> {
    let mut modulus = 1;
    for Piece { low, high, word } in pieces {
        if high.as_ref().is_none_or(|high| high - low >= word.len() as i64) {
            modulus = Some(modulus.lcm(&word.len())).filter(|&lcm| lcm <= LONGEST_PERIOD)?;
        }
    }
    Some(modulus)
}

/// The labels of the game with fewer moves, once they are proved to be the game's own. `None` if no
/// two games that were tried agree, or at a limit.
pub(super) fn prove(
    rules: &Rules,
    labelling: Labelling,
    free: Free,
    work: &mut Work,
) -> Option<Stretches> {
    for listed in LISTED {
        if let Some(stretches) = prove_listing(listed, rules, labelling, free, work) {
            return Some(stretches);
        }
        work.check().ok()?;
    }
    None
}

fn prove_listing(
    listed: usize,
    rules: &Rules,
    labelling: Labelling,
    free: Free,
    work: &mut Work,
) -> Option<Stretches> {
    let fewer = rules.with_fewer_moves(listed)?;
    if labelling == (Labelling::Outcomes { stuck: Outcome::Win }) {
        let enclosure = Enclosure::listing(
            listed,
            rules,
            rules.visible(),
            &empty(),
            Numeration::Base(2),
            work,
        )?;
        if !enclosure.ends_alike(work)? {
            return None;
        }
    }
    let stretches = solved(&fewer, labelling, free, work)?;
    let more = rules.with_more_moves(listed, modulus(&pieces(&stretches)?)?)?;
    let work = &mut Work::new(&work.meter.budget().for_steps(STEPS_A_GAME));
    let phases = Arc::new(Phases::new(&more, &empty(), free, work)?);
    Stretches::new(&phases, labelling, work)?.has_labels_of(&stretches, work)?.then_some(stretches)
}

/// Visits the game's own moves that leave `label`. They may be too many to go through, and the walk
/// then fails.
pub(super) fn each_move(
    rules: &Rules,
    stretches: &Stretches,
    position: &Position,
    label: u8,
    work: &Work,
    visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let budget = work.meter.budget().for_steps(STEPS_FOR_MOVES);
    rules.walk(position, Scratch::default(), &budget, |step| {
        if stretches.label(&position.after_step(step)) == Some(label) {
            visit(step)?;
        }
        Ok(())
    })
}
