//! Misère play where nim-sums alone mislead: tame heaps, and the classes of a quotient.

use super::Motto;
use super::page::{Lesson, Topic};
use super::sum::MOST_ROWS;
use super::teacher::Teacher;
use crate::budget::PAUSE;
use crate::solve::misere::quotient::{Element, Quotient};
use crate::solve::reason::Reason;
use crate::{Int, Outcome, Phrase, Rules, Solution, Solver, phrase};

impl Teacher<'_> {
    pub(super) fn tame(&mut self, values: &[Int], firm: &[bool], sum: &Int) -> Motto {
        let heaps = self.start.heaps();
        self.open(Topic::Values, phrase!("lesson-values-heading"));
        self.tell([phrase!("lesson-values"), phrase!("lesson-values-splits")]);
        self.tell([phrase!("lesson-tame"), phrase!("lesson-tame-here")]);
        let rows = heaps.iter().zip(values).zip(firm).map(|((heap, value), firm)| {
            let kind = match firm {
                true => phrase!("lesson-cell-firm"),
                false => phrase!("lesson-cell-fickle"),
            };
            vec![self.number(heap), value.to_string(), self.text(kind)]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.heap_table([phrase!("lesson-row-value"), phrase!("lesson-column-kind")], rows);

        self.open(Topic::Columns, phrase!("lesson-columns-heading"));
        self.tell([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        self.nim_columns(heaps, values, sum);

        self.open(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.tell([phrase!("lesson-tame-endgame")]);
        let here = match firm.contains(&true) {
            true => phrase!("lesson-tame-firm", sum = sum),
            false => phrase!("lesson-tame-fickle", sum = sum),
        };
        self.tell([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Reason::Tame { firm, sum, .. } = self.solver.reason(&self.start.after(played))
        {
            let played = self.quoted(played);
            self.tell([match firm.contains(&true) {
                true => phrase!("lesson-tame-after-firm", played = played, sum = sum),
                false => phrase!("lesson-tame-after-fickle", played = played, sum = sum),
            }]);
        }
        self.compare_with_normal_play(None);
        Motto::Technical(phrase!("lesson-motto-tame"))
    }

    pub(super) fn quotient(
        &mut self,
        quotient: &Quotient,
        elements: &[Element],
        product: Element,
    ) -> Motto {
        self.open(Topic::Classes, phrase!("lesson-classes-heading"));
        self.tell([phrase!("lesson-classes"), phrase!("lesson-classes-product")]);
        let order = quotient.order();
        let mut sentences = match quotient.period {
            Some(period) => vec![
                phrase!("lesson-classes-whole", n = order),
                phrase!("lesson-classes-period", from = period.preperiod, period = period.period),
            ],
            None => vec![phrase!("lesson-classes-partial", n = order, last = quotient.last_heap())],
        };
        let losing: Vec<Int> = (0..order).filter(|&x| quotient.losing[x]).map(Int::from).collect();
        let classes = self.ranges(&losing);
        sentences.push(phrase!("lesson-classes-losing", n = losing.len(), classes = classes));
        self.tell(sentences);

        let mut so_far = 0;
        let rows = self.start.heaps().iter().zip(elements).map(|(heap, &element)| {
            so_far = quotient.times(so_far, element);
            vec![self.number(heap), element.to_string(), so_far.to_string()]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.heap_table([phrase!("lesson-column-class"), phrase!("lesson-column-product")], rows);
        let class = product as usize;
        let here = match quotient.losing[class] {
            true => phrase!("lesson-classes-lost", class = class),
            false => phrase!("lesson-classes-won", class = class),
        };
        self.tell([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Some(after) = quotient.with_heaps(0, self.start.after(played).heaps())
        {
            let (played, after) = (self.quoted(played), after as usize);
            self.tell([phrase!("lesson-classes-after", played = played, from = class, to = after)]);
        }
        self.compare_with_normal_play(Some(quotient));
        Motto::Technical(phrase!("lesson-motto-classes"))
    }

    fn number(&self, number: &Int) -> String {
        self.text(phrase!("lesson-cell-number", n = number))
    }

    /// A row for each of the first heaps: its size, and two more `columns`.
    fn heap_table(&mut self, columns: [Phrase; 2], rows: Vec<Vec<String>>) {
        let (shown, all) = (rows.len(), self.start.heaps().len());
        self.table([phrase!("lesson-row-size")].into_iter().chain(columns), rows);
        if shown < all {
            self.tell([phrase!("lesson-first-heaps", shown = shown, all = all)]);
        }
    }

    /// The same moves and position under `last wins`. It is an aside, so it gets little time.
    fn normal_solution(&self) -> Option<Solution> {
        let mut syntax = self.solver.rules().syntax().clone();
        syntax.misere = false;
        syntax.ends.clear();
        let rules = Rules::parse(&syntax.to_string()).ok()?;
        let budget = self.solver.budget().with_grace().at_most(PAUSE);
        let mut solver = Solver::with_budget(&rules, budget).without_lengths();
        Some(solver.solve(self.start, Lesson::MOVES_NAMED))
    }

    fn compare_with_normal_play(&mut self, quotient: Option<&Quotient>) -> Option<()> {
        let (normal, mover) = (self.normal_solution()?, self.names(self.start).0);
        let sentences = match (normal.outcome, self.solution.outcome) {
            (Outcome::Loss, Outcome::Loss) => {
                vec![phrase!("lesson-normal-lost-too", mover = mover)]
            }
            (Outcome::Loss, _) => vec![phrase!("lesson-normal-lost", mover = mover)],
            (Outcome::Win, Outcome::Loss) => {
                vec![phrase!(
                    "lesson-normal-won",
                    played = self.quoted(normal.winning_moves.first()?)
                )]
            }
            (Outcome::Win, _) => {
                let moves = normal.winning_moves.iter();
                let judged: Vec<_> =
                    moves.map(|m| (m, self.solver.outcome(&self.start.after(m)))).collect();
                let leaving = |outcome| judged.iter().find(|(_, left)| *left == outcome);
                if let Some((wrong, _)) = leaving(Outcome::Win) {
                    let class =
                        quotient.and_then(|q| q.with_heaps(0, self.start.after(wrong).heaps()));
                    let class =
                        class.map(|class| phrase!("lesson-normal-class", class = class as usize));
                    let wrong = phrase!("lesson-normal-wrong", played = self.quoted(wrong));
                    [wrong].into_iter().chain(class).collect()
                } else {
                    vec![phrase!(
                        "lesson-normal-same",
                        played = self.quoted(leaving(Outcome::Loss)?.0)
                    )]
                }
            }
            _ => return None,
        };
        self.open(Topic::Comparison, phrase!("lesson-normal-heading"));
        self.tell(sentences);
        Some(())
    }
}
