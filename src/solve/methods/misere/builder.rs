//! Building quotients heap by heap.
//!
//! A few heaps are *generators*. Every other heap is stood in for by a sum of smaller generators.
//! The game on the generators alone is solved exactly (`sets`), which gives a monoid, and each
//! stand-in is then proved right in it (`fit`). One that is not gets another, or becomes a generator.

use std::collections::BTreeMap;

use super::fit::{Fitter, Transition};
use super::monoid::Monoid;
use super::quotient::{Element, Quotient};
use super::sets::{Moves, Sets};
use crate::solve::methods::octal::Game;
use crate::solve::period::{Criterion, proved_period};
use crate::{Budget, Limit};

/// Past this order, proving a stand-in costs more than another generator.
const LARGEST_FITTED: usize = 4096;
/// The sets are walked by recursion, one call a generator.
const MOST_GENERATORS: usize = 1000;
/// How often a heap may change its stand-in in one rebuild before it becomes a generator.
const MOST_CHANGES: u8 = 2;

/// For each heap, the generators that stand in for it. A generator has just itself.
type StandIns = Vec<Vec<usize>>;

pub(crate) struct Builder {
    game: Game,
    sets: Sets,
    stand_ins: StandIns,
    /// The generators and the fitter of `quotient`, unless a limit spoilt the fitter.
    current: Option<(Vec<usize>, Fitter)>,
    quotient: Quotient,
}

impl Builder {
    pub fn new(game: Game, budget: &Budget) -> Builder {
        let rows = [(0, vec![0])].into();
        let quotient = Quotient { images: vec![0], rows, losing: vec![false], period: None };
        let sets = Sets::new(budget);
        Builder { game, sets, stand_ins: vec![Vec::new()], current: None, quotient }
    }

    /// The last quotient that was proved.
    pub fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    /// Builds up to `last_heap`, or until the whole quotient is proved, and reports each heap to
    /// the budget.
    pub fn extend(&mut self, last_heap: usize, budget: &Budget) -> Result<(), Limit> {
        while self.quotient.period.is_none() && self.quotient.last_heap() < last_heap {
            if let Err(limit) = budget.check().and_then(|()| self.add_heap(budget)) {
                if limit == Limit::Memory {
                    self.sets = Sets::new(budget);
                }
                return Err(limit);
            }
            budget.report(self.quotient.last_heap() as u64);
            if self.game.can_prove_period() {
                // As for Grundy values, but inside one quotient, and with one heap to spare.
                let most_taken = self.game.last_place() + 1;
                let criterion = Criterion::GuySmith { most_parts: 2, most_taken };
                self.quotient.period = proved_period(&self.quotient.images, criterion);
            }
        }
        Ok(())
    }

    fn add_heap(&mut self, budget: &Budget) -> Result<(), Limit> {
        let heap = self.stand_ins.len();
        if let Some((generators, mut fitter)) = self.current.take()
            && let Some(element) =
                self.fit(&mut fitter, &self.quotient.images, None, usize::MAX, budget)?
        {
            let monoid = &fitter.monoid;
            self.stand_ins.push(monoid.word(element).map(|index| generators[index]).collect());
            self.quotient.images.push(element);
            self.quotient.rows.entry(element).or_insert_with(|| monoid.row(element).to_vec());
            self.current = Some((generators, fitter));
            return Ok(());
        }
        let mut stand_ins = self.stand_ins.clone();
        let has_move = self.game.parts(heap).next().is_some();
        stand_ins.push(if has_move { vec![heap] } else { Vec::new() });
        let mut changes = vec![0; heap + 1];
        while !self.rebuild(&mut stand_ins, &mut changes, budget)? {}
        self.stand_ins = stand_ins;
        Ok(())
    }

    /// The elements of a heap's options, sorted.
    fn options(&self, heap: usize, monoid: &Monoid, images: &[Element]) -> Vec<Element> {
        let mut is_option = vec![false; monoid.order()];
        self.game.parts(heap).for_each(|[a, b]| {
            is_option[monoid.row(images[a])[images[b] as usize] as usize] = true
        });
        (0..).zip(is_option).filter_map(|(x, is_option)| is_option.then_some(x)).collect()
    }

    /// The element of the heap after those in `images`, among the products of the first `generators`.
    fn fit(
        &self,
        fitter: &mut Fitter,
        images: &[Element],
        likely: Option<Element>,
        generators: usize,
        budget: &Budget,
    ) -> Result<Option<Element>, Limit> {
        let options = self.options(images.len(), &fitter.monoid, images);
        let monoid = &fitter.monoid;
        let allowed = (1..monoid.order() as Element)
            .take_while(|&element| monoid.factors(element).1 < generators)
            .count() as Element;
        match fitter.known(&options).filter(|&element| element <= allowed) {
            _ if options.is_empty() => Ok(Some(0)),
            None if monoid.order() <= LARGEST_FITTED => {
                let others = (0..=allowed).filter(|&element| Some(element) != likely);
                fitter.fit(options, likely.into_iter().chain(others), &mut budget.meter())
            }
            known => Ok(known),
        }
    }

    /// Solves the generators' game and proves the stand-ins in it. If some had to change, it returns
    /// false, as the game has changed with them.
    fn rebuild(
        &mut self,
        stand_ins: &mut StandIns,
        changes: &mut [u8],
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let generators: Vec<usize> =
            (1..stand_ins.len()).filter(|&heap| stand_ins[heap] == [heap]).collect();
        if generators.len() > MOST_GENERATORS {
            return Err(Limit::Memory);
        }
        let index_of = |heap: usize| generators.partition_point(|&generator| generator < heap);
        let moves_of = |&heap: &usize| {
            let levels = |[a, b]: [usize; 2]| {
                let parts = stand_ins[a].iter().chain(&stand_ins[b]);
                let mut levels: Vec<u32> = parts.map(|&part| index_of(part) as u32 + 1).collect();
                levels.sort_unstable();
                levels
            };
            let mut moves: Moves = self.game.parts(heap).map(levels).collect();
            moves.sort_unstable();
            moves.dedup();
            moves
        };
        let game = generators.iter().map(moves_of).collect();
        let losing = self.sets.losing(game, budget)?;
        let monoid = Monoid::of(&mut self.sets, losing, generators.len(), budget)?;
        let image_of = |word: &Vec<usize>| {
            word.iter().fold(0, |product, &part| monoid.times[index_of(part)][product as usize])
        };
        let mut images: Vec<Element> = stand_ins.iter().map(image_of).collect();
        let transition = |&heap: &usize| Transition {
            element: images[heap],
            options: self.options(heap, &monoid, &images),
        };
        let transitions = generators.iter().map(transition).collect();
        let mut fitter = Fitter::new(monoid, transitions, budget);

        let mut is_proved = true;
        for heap in (1..images.len()).filter(|heap| generators.binary_search(heap).is_err()) {
            let likely = Some(images[heap]);
            match self.fit(&mut fitter, &images[..heap], likely, index_of(heap), budget)? {
                Some(element) if element == images[heap] => continue,
                Some(element) if changes[heap] < MOST_CHANGES => {
                    stand_ins[heap] =
                        fitter.monoid.word(element).map(|index| generators[index]).collect();
                    images[heap] = element;
                    changes[heap] += 1;
                    is_proved = false;
                }
                _ => {
                    stand_ins[heap] = vec![heap];
                    // A quotient too large to fit in needs every heap as a generator, so no more is solved first.
                    if fitter.monoid.order() <= LARGEST_FITTED {
                        return Ok(false);
                    }
                    is_proved = false;
                }
            }
        }
        if is_proved {
            let rows: BTreeMap<_, _> =
                images.iter().map(|&image| (image, fitter.monoid.row(image))).collect();
            let rows = rows.into_iter().map(|(image, row)| (image, row.to_vec())).collect();
            self.quotient =
                Quotient { images, rows, losing: fitter.monoid.losing.clone(), period: None };
            self.current = Some((generators, fitter));
        }
        Ok(is_proved)
    }
}
