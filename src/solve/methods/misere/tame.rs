//! Tame heaps. A heap has its Grundy value g, and the value m of the same recursion with 1 for no
//! move. It is fickle if (g, m) is (0, 1) or (1, 0), and firm if g = m. A sum of such heaps has
//! m = X ⊕ 1 if all are fickle, and X otherwise, where X is the XOR of g. The mover loses at m = 0.
//! This is exact below the first heap that is neither, and proves nothing beyond.

use crate::rules::Halt;
use crate::solve::finder::Sink;
use crate::solve::method::{Judged, Judgement, Method, MethodName};
use crate::solve::methods::octal::Game;
use crate::solve::reason::Reason;
use crate::solve::value::NimberSet;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, phrase};

/// A game that is tame this far is left to its quotient, which can prove it tame for ever.
const LARGEST_HEAP: usize = 2048;

/// A sum of tame heaps: the XOR of their values, and how many are firm.
#[derive(Clone, Copy, Default)]
struct Tally {
    sum: usize,
    firm: usize,
}

impl Tally {
    fn with(self, other: Tally) -> Tally {
        Tally { sum: self.sum ^ other.sum, firm: self.firm + other.firm }
    }

    fn misere_value(self) -> usize {
        self.sum ^ usize::from(self.firm == 0)
    }
}

pub(in crate::solve) struct Tame {
    game: Game,
    /// By size.
    heaps: Vec<Tally>,
    /// The next heap is wild, so `heaps` cannot grow.
    has_met_wild: bool,
}

/// The least number that is not the `value` of any option.
fn mex(options: &[Tally], value: impl Fn(Tally) -> usize) -> usize {
    let mut nimbers = NimberSet::default();
    for &option in options {
        nimbers.insert(value(option) as u32);
    }
    nimbers.mex() as usize
}

impl Tame {
    pub fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        let game = Game::of(rules).filter(|_| rules.meaning().misere)?;
        Some(Box::new(Tame { game, heaps: vec![Tally::default()], has_met_wild: false }))
    }

    /// Computes the heaps up to `largest`, or up to the first wild one.
    fn extend_to(&mut self, largest: usize) {
        while !self.has_met_wild && self.heaps.len() <= largest {
            let moves = self.game.parts(self.heaps.len());
            let options: Vec<_> = moves.map(|[a, b]| self.heaps[a].with(self.heaps[b])).collect();
            let normal = mex(&options, |option| option.sum);
            let misere = if options.is_empty() { 1 } else { mex(&options, Tally::misere_value) };
            self.has_met_wild = normal != misere && normal + misere != 1;
            if !self.has_met_wild {
                self.heaps.push(Tally { sum: normal, firm: usize::from(normal == misere) });
            }
        }
    }

    /// `None` if some heap is not known to be tame.
    fn tally(&self, heaps: &[Int]) -> Option<Tally> {
        let mut sum = Tally::default();
        for heap in heaps {
            sum = sum.with(*self.heaps.get(heap.to_usize()?)?);
        }
        Some(sum)
    }
}

impl Method for Tame {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Tame, phrase!("method-tame"))
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        if let Some(largest) = position.largest_heap().to_usize()
            && largest <= LARGEST_HEAP
        {
            self.extend_to(largest);
        }
        let tally = self.tally(&position.heaps);
        Ok(tally.map(|tally| Judgement::of(tally.misere_value() == 0).by_values()))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        let mut meter = found.budget.meter();
        let whole = self.tally(heaps).unwrap_or_default();
        for index in found.heaps(heaps) {
            let own = self.tally(&heaps[index..=index]).unwrap_or_default();
            let others = Tally { sum: whole.sum ^ own.sum, firm: whole.firm - own.firm };
            let wanted = |parts: &[Int]| {
                self.tally(parts).is_some_and(|left| others.with(left).misere_value() == 0)
            };
            self.game.each_option(&heaps[index], None, &mut meter, wanted, &mut found.on(index))?;
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let each = position.heaps.chunks(1).filter_map(|heap| self.tally(heap));
        let (values, firm) = each.map(|tally| (Int::from(tally.sum), tally.firm == 1)).unzip();
        let sum = self.tally(&position.heaps).unwrap_or_default().sum.into();
        Ok(Reason::Tame { values, firm, sum })
    }
}
