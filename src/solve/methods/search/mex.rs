//! Grundy values of whole positions, by their definition: for impartial games that are no sums.

use super::space::{Reach, Space};
use super::store::Id;
use crate::{Budget, Lease, Limit, Position, Rules};

const UNSEEN: u32 = u32::MAX;
/// The position is waiting for its options' values. Meeting it again is a loop.
const OPEN: u32 = u32::MAX - 1;

pub(in crate::solve) struct Mex {
    space: Space,
    /// By id.
    values: Vec<u32>,
    lease: Lease,
}

impl Mex {
    pub fn new(rules: &Rules, budget: &Budget) -> Mex {
        Mex { space: Space::new(rules, budget), values: Vec::new(), lease: budget.lease() }
    }

    /// `None` if play from the position can loop. A finished game is worth 0.
    pub fn value(&mut self, position: &Position, budget: &Budget) -> Result<Option<u32>, Limit> {
        let root = self.space.intern(position)?;
        let mut path = Vec::new();
        let found = self.descend(root, &mut path, budget);
        path.into_iter().for_each(|(id, ..)| self.values[id as usize] = UNSEEN);
        found
    }

    /// `path` has each open position, its own place in the list of options, and where its options begin.
    fn descend(
        &mut self,
        root: Id,
        path: &mut Vec<(Id, usize, usize)>,
        budget: &Budget,
    ) -> Result<Option<u32>, Limit> {
        let mut options = vec![root];
        let mut seen = Vec::new();
        let mut meter = budget.meter();
        // The options before this index have values.
        let mut next = 0;
        loop {
            self.lease.cover(self.space.len() * 8 + path.len() * 48)?;
            self.values.resize(self.space.len(), UNSEEN);
            next +=
                options[next..].iter().take_while(|&&id| self.values[id as usize] < OPEN).count();
            if let Some(&id) = options.get(next) {
                if std::mem::replace(&mut self.values[id as usize], OPEN) == OPEN {
                    return Ok(None);
                }
                path.push((id, next, options.len()));
                next = options.len();
                let listed = self.space.expand(id, Reach::ALL, &mut meter, &mut options);
                listed.map_err(|halt| halt.limit())?;
            } else if let Some((id, place, first)) = path.pop() {
                seen.clear();
                seen.resize(options.len() - first + 1, false);
                for option in options.drain(first..) {
                    let value = self.values[option as usize] as usize;
                    seen.get_mut(value).into_iter().for_each(|seen| *seen = true);
                }
                self.values[id as usize] = seen.iter().take_while(|&&seen| seen).count() as u32;
                next = place;
            } else {
                return Ok(Some(self.values[root as usize]));
            }
        }
    }
}
