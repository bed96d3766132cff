//! Misère play where nim-sums alone mislead: tame heaps, and the classes of a quotient.

use super::page::{Block, Lesson, Topic};
use super::sum::MOST_ROWS;
use super::teacher::Teacher;
use crate::budget::PAUSE;
use crate::explain::text::first_of;
use crate::solve::misere::presentation::Presentation;
use crate::solve::misere::quotient::{Element, Quotient};
use crate::solve::reason::{MOST_LISTED, Reason};
use crate::{Int, Outcome, Phrase, Position, Rules, Solution, Solver, phrase};

/// The most sizes whose classes are shown, and how many stand in a line.
const MOST_SIZES: usize = 96;
const SIZES_ACROSS: usize = 12;

impl Teacher<'_> {
    pub(super) fn tame(&mut self, values: &[Int], firm: &[bool], sum: &Int) -> Phrase {
        let heaps = self.start.heaps();
        self.open(Topic::Values, phrase!("lesson-values-heading"));
        let splits = self.solver.rules().can_split().then(|| phrase!("lesson-values-splits"));
        self.tell([phrase!("lesson-values")].into_iter().chain(splits));
        self.tell([phrase!("lesson-tame"), phrase!("lesson-tame-here")]);
        let rows = heaps.iter().zip(values).zip(firm).map(|((heap, value), firm)| {
            let kind =
                if *firm { phrase!("lesson-cell-firm") } else { phrase!("lesson-cell-fickle") };
            vec![self.number(heap), value.to_string(), self.text(kind)]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.heap_table([phrase!("lesson-row-value"), phrase!("lesson-column-kind")], rows);

        self.open(Topic::Columns, phrase!("lesson-columns-heading"));
        self.tell([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        self.nim_columns(heaps, values, sum);

        self.open(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.tell([phrase!("lesson-tame-endgame")]);
        let here = if firm.contains(&true) {
            phrase!("lesson-tame-firm", sum = sum)
        } else {
            phrase!("lesson-tame-fickle", sum = sum)
        };
        self.tell([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Reason::Tame { firm, sum, .. } = self.solver.reason(&self.start.after(played))
        {
            let played = self.quoted(played);
            self.tell([if firm.contains(&true) {
                phrase!("lesson-tame-after-firm", played = played, sum = sum)
            } else {
                phrase!("lesson-tame-after-fickle", played = played, sum = sum)
            }]);
        }
        self.compare_with_normal_play(&|_| None);
        phrase!("lesson-motto-tame")
    }

    pub(super) fn quotient(
        &mut self,
        quotient: &Quotient,
        elements: &[Element],
        product: Element,
    ) -> Phrase {
        self.open(Topic::Classes, phrase!("lesson-classes-heading"));
        self.tell([phrase!("lesson-classes"), phrase!("lesson-classes-product")]);
        let presentation = Presentation::of(quotient);
        let name = |element: Element| presentation.name(element);
        let losing =
            first_of(presentation.losing.iter().map(|&element| name(element)), MOST_LISTED, ", ");
        self.show_quotient(quotient, &presentation, &losing);

        let mut so_far = 0;
        let rows = self.start.heaps().iter().zip(elements).map(|(heap, &element)| {
            so_far = quotient.times(so_far, element);
            vec![self.number(heap), name(element), name(so_far)]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.tell([phrase!("lesson-classes-ours")]);
        self.heap_table([phrase!("lesson-column-class"), phrase!("lesson-column-product")], rows);
        let here = if quotient.losing[product as usize] {
            phrase!("lesson-classes-lost", class = name(product))
        } else {
            phrase!("lesson-classes-won", class = name(product))
        };
        self.tell([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Some(after) = quotient.with_heaps(0, self.start.after(played).heaps())
        {
            let played = self.quoted(played);
            let from = name(product);
            let to = name(after);
            self.tell([phrase!("lesson-classes-after", played = played, from = from, to = to)]);
        }
        self.compare_with_normal_play(&|left| quotient.with_heaps(0, left.heaps()).map(name));
        if presentation.losing.len() > MOST_LISTED {
            return phrase!("lesson-motto-losing-class");
        }
        phrase!("lesson-motto-classes", classes = losing)
    }

    /// The class of each size, the rules for multiplying classes, and the `losing` ones.
    fn show_quotient(&mut self, quotient: &Quotient, presentation: &Presentation, losing: &str) {
        let order = quotient.order();
        let last = quotient.last_heap();
        let scope = match quotient.period {
            Some(period) => vec![
                phrase!("lesson-classes-whole", n = order),
                phrase!("lesson-classes-period", from = period.preperiod, period = period.period),
            ],
            None => vec![phrase!("lesson-classes-partial", n = order, last = last)],
        };
        let largest = self.start.heaps().iter().max().and_then(Int::to_usize).unwrap_or(usize::MAX);
        let needed = largest.min(quotient.period.map_or(last, |period| period.span() - 1));
        let shown = needed.min(MOST_SIZES);
        let intro = if shown < needed {
            phrase!("lesson-classes-sizes-cut", last = shown)
        } else {
            phrase!("lesson-classes-sizes")
        };
        self.tell(scope.into_iter().chain([intro]));
        let names: Vec<_> =
            quotient.images[1..=shown].iter().map(|&image| presentation.name(image)).collect();
        let width = SIZES_ACROSS.min(shown).max(1);
        let plus = if shown > width { "+" } else { "" };
        let steps = (1..=width).map(|step| format!("{plus}{step}"));
        let header = [self.text(phrase!("lesson-row-size"))].into_iter().chain(steps).collect();
        let rows = names.chunks(width).enumerate().map(|(line, names)| {
            let label = if shown > width {
                (line * width).to_string()
            } else {
                self.text(phrase!("lesson-column-class"))
            };
            [label]
                .into_iter()
                .chain(names.iter().cloned())
                .chain(std::iter::repeat(String::new()))
                .take(width + 1)
                .collect()
        });
        self.add(Block::Table { header, rows: rows.collect() });
        let relations = first_of(presentation.equations(), MOST_LISTED, ", ");
        let is_cut = presentation.relations.len().max(presentation.losing.len()) > MOST_LISTED;
        let sentences = [
            (!relations.is_empty())
                .then(|| phrase!("lesson-classes-relations", relations = relations)),
            Some(phrase!("lesson-classes-losing", n = presentation.losing.len(), classes = losing)),
            is_cut.then(|| phrase!("lesson-classes-more")),
        ];
        self.tell(sentences.into_iter().flatten());
    }

    fn number(&self, number: &Int) -> String {
        self.text(phrase!("lesson-cell-number", n = number))
    }

    /// A row for each of the first heaps: its size, and two more `columns`.
    fn heap_table(&mut self, columns: [Phrase; 2], rows: Vec<Vec<String>>) {
        let shown = rows.len();
        let all = self.start.heaps().len();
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

    /// `class` names that of a position, where there is a quotient.
    fn compare_with_normal_play(
        &mut self,
        class: &dyn Fn(&Position) -> Option<String>,
    ) -> Option<()> {
        let normal = self.normal_solution()?;
        let mover = self.names(self.start).0;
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
                    let class = class(&self.start.after(wrong))
                        .map(|class| phrase!("lesson-normal-class", class = class));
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
