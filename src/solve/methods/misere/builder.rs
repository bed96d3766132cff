//! Building misère quotients heap by heap.
//!
//! A few heaps are *generators*. Every other heap has a *stand-in*: a sum of smaller generators
//! that is thought to behave like it in every position. The game on the generators alone is solved
//! exactly (`sets`), which gives a monoid (`monoid`), and each stand-in is then proved right in
//! that monoid (`fit`). A heap whose stand-in is wrong gets another one, or becomes a generator.
//! Either changes the generators' game, so that is solved again.

use std::collections::BTreeMap;

use super::fit::{Fitter, Transition};
use super::monoid::Monoid;
use super::quotient::{Element, Quotient};
use super::sets::{KindMoves, Sets};
use crate::solve::methods::octal::Game;
use crate::solve::period::{Criterion, proved_period};
use crate::{Budget, Limit};

/// In a monoid of a larger order, proving a stand-in costs more than making the heap a generator.
const LARGEST_FITTED: usize = 4096;
/// The sets are walked by recursion, one call for each generator, so this bounds the stack.
const MOST_GENERATORS: usize = 1000;
/// How often a heap may change its stand-in in one rebuild before it becomes a generator.
const MOST_CHANGES: u8 = 2;

/// For each heap, the generators that stand in for it. A generator has just itself.
type StandIns = Vec<Vec<usize>>;

pub(crate) struct Builder {
    game: Game,
    sets: Sets,
    stand_ins: StandIns,
    /// What `quotient` was proved with, unless a limit stopped the fitter halfway.
    current: Option<Basis>,
    quotient: Quotient,
}

/// A solved game of generators, into whose monoid further heaps can be fitted.
struct Basis {
    /// The heaps that are generators, rising. The monoid knows them by their indexes here.
    generators: Vec<usize>,
    fitter: Fitter,
}

/// How a round of [`Builder::rebuild`] ended.
#[derive(PartialEq, Eq)]
enum Round {
    /// Every stand-in is right, and the quotient is up to date.
    Proved,
    /// Some stand-in changed, and the generators' game with it.
    Changed,
}

/// The index of `heap` among the `generators`, or how many of them are smaller.
fn generator_index(generators: &[usize], heap: usize) -> usize {
    generators.partition_point(|&generator| generator < heap)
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
                    // The sets hold most of the memory, and the last quotient does not need them.
                    self.sets = Sets::new(budget);
                }
                return Err(limit);
            }
            budget.report(self.quotient.last_heap() as u64);
            if self.game.can_prove_period() {
                // Plambeck and Siegel's periodicity theorem is Guy and Smith's for the heaps'
                // images in one quotient. It reads one heap more, as if a move could take one more
                // stone.
                let most_taken = self.game.last_place() + 1;
                let criterion = Criterion::GuySmith { most_parts: 2, most_taken };
                self.quotient.period = proved_period(&self.quotient.images, criterion);
            }
        }
        Ok(())
    }

    /// Extends the quotient by the next heap: within the present monoid if the heap fits there, and
    /// otherwise with the heap as a new generator.
    fn add_heap(&mut self, budget: &Budget) -> Result<(), Limit> {
        let heap = self.stand_ins.len();
        if let Some(Basis { generators, mut fitter }) = self.current.take()
            && let Some(element) =
                self.fit(&mut fitter, &self.quotient.images, None, usize::MAX, budget)?
        {
            let monoid = &fitter.monoid;
            self.stand_ins.push(monoid.word(element).map(|index| generators[index]).collect());
            self.quotient.images.push(element);
            self.quotient.rows.entry(element).or_insert_with(|| monoid.row(element).to_vec());
            self.current = Some(Basis { generators, fitter });
            return Ok(());
        }
        let mut stand_ins = self.stand_ins.clone();
        let has_move = self.game.parts(heap).next().is_some();
        stand_ins.push(if has_move { vec![heap] } else { Vec::new() });
        let mut changes = vec![0; heap + 1];
        while self.rebuild(&mut stand_ins, &mut changes, budget)? == Round::Changed {}
        self.stand_ins = stand_ins;
        Ok(())
    }

    /// The elements of a heap's options, sorted.
    fn options(&self, heap: usize, monoid: &Monoid, images: &[Element]) -> Vec<Element> {
        let mut is_option = vec![false; monoid.order()];
        for [a, b] in self.game.parts(heap) {
            let product = monoid.row(images[a])[images[b] as usize];
            is_option[product as usize] = true;
        }
        (0..).zip(is_option).filter_map(|(x, is_option)| is_option.then_some(x)).collect()
    }

    /// The element of the heap after those in `images`, if it is a product of the first
    /// `generators` generators. The `likely` element is tried first.
    fn fit(
        &self,
        fitter: &mut Fitter,
        images: &[Element],
        likely: Option<Element>,
        generators: usize,
        budget: &Budget,
    ) -> Result<Option<Element>, Limit> {
        let options = self.options(images.len(), &fitter.monoid, images);
        if options.is_empty() {
            return Ok(Some(0));
        }
        let monoid = &fitter.monoid;
        // The products of the first generators are the first elements.
        let last_allowed = (1..monoid.order() as Element)
            .take_while(|&element| monoid.factors(element).generator < generators)
            .count() as Element;
        if let Some(known) = fitter.known(&options)
            && known <= last_allowed
        {
            return Ok(Some(known));
        }
        if monoid.order() > LARGEST_FITTED {
            return Ok(None);
        }
        let others = (0..=last_allowed).filter(|&element| Some(element) != likely);
        fitter.fit(options, likely.into_iter().chain(others), &mut budget.meter())
    }

    /// The moves of a generator, with each part that they leave replaced by its stand-in.
    fn moves_among(&self, generators: &[usize], stand_ins: &StandIns, heap: usize) -> KindMoves {
        let level = |&part: &usize| generator_index(generators, part) as u32 + 1;
        let mut moves = KindMoves::new();
        for [a, b] in self.game.parts(heap) {
            let mut levels: Vec<u32> =
                stand_ins[a].iter().chain(&stand_ins[b]).map(level).collect();
            levels.sort_unstable();
            moves.push(levels);
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Solves the generators' game, and proves or changes each stand-in. `changes` counts how often
    /// each heap's stand-in has changed.
    fn rebuild(
        &mut self,
        stand_ins: &mut StandIns,
        changes: &mut [u8],
        budget: &Budget,
    ) -> Result<Round, Limit> {
        let generators: Vec<usize> =
            (1..stand_ins.len()).filter(|&heap| stand_ins[heap] == [heap]).collect();
        if generators.len() > MOST_GENERATORS {
            return Err(Limit::Memory);
        }
        let index_of = |heap: usize| generator_index(&generators, heap);
        let game =
            generators.iter().map(|&heap| self.moves_among(&generators, stand_ins, heap)).collect();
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

        let mut round = Round::Proved;
        for heap in (1..images.len()).filter(|heap| generators.binary_search(heap).is_err()) {
            let likely = Some(images[heap]);
            match self.fit(&mut fitter, &images[..heap], likely, index_of(heap), budget)? {
                Some(element) if element == images[heap] => continue,
                Some(element) if changes[heap] < MOST_CHANGES => {
                    stand_ins[heap] =
                        fitter.monoid.word(element).map(|index| generators[index]).collect();
                    images[heap] = element;
                    changes[heap] += 1;
                    round = Round::Changed;
                }
                _ => {
                    stand_ins[heap] = vec![heap];
                    // A new generator may make the later stand-ins right, so the game is solved
                    // again at once. But in a monoid that is too large to fit heaps in, the later
                    // heaps will be generators anyway, and one round takes them all.
                    if fitter.monoid.order() <= LARGEST_FITTED {
                        return Ok(Round::Changed);
                    }
                    round = Round::Changed;
                }
            }
        }
        if round == Round::Proved {
            let rows: BTreeMap<_, _> =
                images.iter().map(|&image| (image, fitter.monoid.row(image))).collect();
            let rows = rows.into_iter().map(|(image, row)| (image, row.to_vec())).collect();
            self.quotient =
                Quotient { images, rows, losing: fitter.monoid.losing.clone(), period: None };
            self.current = Some(Basis { generators, fitter });
        }
        Ok(round)
    }
}
