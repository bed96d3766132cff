//! The lessons for misère play where the nim-sum alone would mislead: one for tame heaps, and one
//! for a game with a misère quotient, whose elements the lesson calls classes.

use super::page::{Block, Lesson, Topic};
use super::sum::MOST_ROWS;
use super::teacher::Teacher;
use crate::budget::PAUSE;
use crate::explain::text::first_of;
use crate::solve::misere::presentation::Presentation;
use crate::solve::misere::quotient::{Element, Quotient};
use crate::solve::position;
use crate::solve::reason::{MOST_LISTED, Reason};
use crate::{Int, Outcome, Phrase, Position, Rules, Solution, Solver, phrase};

/// The most heap sizes whose classes are shown.
const MOST_SIZES: usize = 96;
/// How many of those sizes stand in one row of the table.
const SIZES_ACROSS: usize = 12;

impl Teacher<'_> {
    /// Explains a sum of tame heaps; see [`Reason::Tame`] for the arguments. Returns the words of
    /// the motto.
    pub(super) fn explain_tame(&mut self, values: &[Int], firm: &[bool], sum: &Int) -> Phrase {
        let heaps = self.start.heaps();
        self.start_section(Topic::Values, phrase!("lesson-values-heading"));
        self.add_paragraph(self.values_intro());
        self.add_paragraph([phrase!("lesson-tame"), phrase!("lesson-tame-here")]);
        let rows = heaps.iter().zip(values).zip(firm).map(|((heap, value), firm)| {
            let kind =
                if *firm { phrase!("lesson-cell-firm") } else { phrase!("lesson-cell-fickle") };
            vec![self.number(heap), value.to_string(), self.say(kind)]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.add_heap_table([phrase!("lesson-row-value"), phrase!("lesson-column-kind")], rows);

        self.start_section(Topic::Columns, phrase!("lesson-columns-heading"));
        self.add_paragraph([phrase!("lesson-binary"), phrase!("lesson-nim-sum")]);
        self.add_nim_columns(heaps, values, sum);

        self.start_section(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.add_paragraph([phrase!("lesson-tame-endgame")]);
        let here = if firm.contains(&true) {
            phrase!("lesson-tame-firm", sum = sum)
        } else {
            phrase!("lesson-tame-fickle", sum = sum)
        };
        self.add_paragraph([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Reason::Tame { firm, sum, .. } =
                position::reason(self.solver, &self.start.after(played))
        {
            let played = self.quoted(played);
            self.add_paragraph([if firm.contains(&true) {
                phrase!("lesson-tame-after-firm", played = played, sum = sum)
            } else {
                phrase!("lesson-tame-after-fickle", played = played, sum = sum)
            }]);
        }
        self.compare_with_normal_play(&|_| None);
        phrase!("lesson-motto-tame")
    }

    /// Explains a sum by its quotient. `elements` are the classes of the start's heaps, and
    /// `product` is the class of the whole. Returns the words of the motto.
    pub(super) fn explain_quotient(
        &mut self,
        quotient: &Quotient,
        elements: &[Element],
        product: Element,
    ) -> Phrase {
        self.start_section(Topic::Classes, phrase!("lesson-classes-heading"));
        self.add_paragraph([phrase!("lesson-classes"), phrase!("lesson-classes-product")]);
        let presentation = Presentation::of(quotient);
        let name = |element: Element| presentation.name(element);
        let losing =
            first_of(presentation.losing.iter().map(|&element| name(element)), MOST_LISTED, ", ");
        self.show_quotient(quotient, &presentation, &losing);

        // Element 0 is the identity.
        let mut running_product = 0;
        let rows = self.start.heaps().iter().zip(elements).map(|(heap, &element)| {
            running_product = quotient.times(running_product, element);
            vec![self.number(heap), name(element), name(running_product)]
        });
        let rows = rows.take(MOST_ROWS).collect();
        self.add_paragraph([phrase!("lesson-classes-ours")]);
        self.add_heap_table(
            [phrase!("lesson-column-class"), phrase!("lesson-column-product")],
            rows,
        );
        let here = if quotient.losing[product as usize] {
            phrase!("lesson-classes-lost", class = name(product))
        } else {
            phrase!("lesson-classes-won", class = name(product))
        };
        self.add_paragraph([here, self.conclusion()]);
        if let Some(played) = self.solution.winning_moves.first()
            && let Some(after) = quotient.with_heaps(0, self.start.after(played).heaps())
        {
            let played = self.quoted(played);
            let from = name(product);
            let to = name(after);
            self.add_paragraph([phrase!(
                "lesson-classes-after",
                played = played,
                from = from,
                to = to
            )]);
        }
        self.compare_with_normal_play(&|left| quotient.with_heaps(0, left.heaps()).map(name));
        if presentation.losing.len() > MOST_LISTED {
            return phrase!("lesson-motto-losing-class");
        }
        phrase!("lesson-motto-classes", classes = losing)
    }

    /// Shows the class of each size, the relations by which classes multiply, and the `losing`
    /// classes.
    fn show_quotient(&mut self, quotient: &Quotient, presentation: &Presentation, losing: &str) {
        let order = quotient.order();
        let last = quotient.last_heap();
        let mut sentences = match quotient.period {
            Some(period) => vec![
                phrase!("lesson-classes-whole", n = order),
                phrase!("lesson-classes-period", from = period.preperiod, period = period.period),
            ],
            None => vec![phrase!("lesson-classes-partial", n = order, last = last)],
        };
        let largest = self.start.heaps().iter().max().and_then(Int::to_usize).unwrap_or(usize::MAX);
        let needed = largest.min(quotient.period.map_or(last, |period| period.span() - 1));
        let shown = needed.min(MOST_SIZES);
        sentences.push(if shown < needed {
            phrase!("lesson-classes-sizes-cut", last = shown)
        } else {
            phrase!("lesson-classes-sizes")
        });
        self.add_paragraph(sentences);
        let classes: Vec<String> =
            quotient.images[1..=shown].iter().map(|&image| presentation.name(image)).collect();
        self.add_class_table(&classes);

        let mut sentences = Vec::new();
        let relations = first_of(presentation.equations(), MOST_LISTED, ", ");
        if !relations.is_empty() {
            sentences.push(phrase!("lesson-classes-relations", relations = relations));
        }
        let losing_count = presentation.losing.len();
        sentences.push(phrase!("lesson-classes-losing", n = losing_count, classes = losing));
        if presentation.relations.len().max(losing_count) > MOST_LISTED {
            sentences.push(phrase!("lesson-classes-more"));
        }
        self.add_paragraph(sentences);
    }

    /// A table of the `classes` of the sizes from 1. If it needs several rows, a size is the
    /// sum of its row's label and its column's.
    fn add_class_table(&mut self, classes: &[String]) {
        let width = classes.len().clamp(1, SIZES_ACROSS);
        let has_several_rows = classes.len() > width;
        let plus = if has_several_rows { "+" } else { "" };
        let mut header = vec![self.say(phrase!("lesson-row-size"))];
        header.extend((1..=width).map(|step| format!("{plus}{step}")));

        let mut rows = Vec::new();
        for (index, chunk) in classes.chunks(width).enumerate() {
            let label = if has_several_rows {
                (index * width).to_string()
            } else {
                self.say(phrase!("lesson-column-class"))
            };
            let mut row = vec![label];
            row.extend_from_slice(chunk);
            row.resize(width + 1, String::new());
            rows.push(row);
        }
        self.add_block(Block::Table { header, rows });
    }

    fn number(&self, number: &Int) -> String {
        self.say(phrase!("lesson-cell-number", n = number))
    }

    /// A table of the start's first heaps, with a note if it leaves some out. `columns` are the
    /// headings after the one for the size.
    fn add_heap_table(&mut self, columns: [Phrase; 2], rows: Vec<Vec<String>>) {
        let shown = rows.len();
        let all = self.start.heaps().len();
        self.add_table([phrase!("lesson-row-size")].into_iter().chain(columns), rows);
        if shown < all {
            self.add_paragraph([phrase!("lesson-first-heaps", shown = shown, all = all)]);
        }
    }

    /// Solves the start under normal play, with the same moves. The comparison is only an aside, so
    /// it gets little time.
    fn normal_solution(&self) -> Option<Solution> {
        let mut syntax = self.solver.rules().syntax().clone();
        syntax.misere = false;
        syntax.ends.clear();
        let rules = Rules::parse(&syntax.to_string()).ok()?;
        let budget = self.solver.budget().with_grace().at_most(PAUSE);
        let mut solver = Solver::with_budget(&rules, budget).without_lengths();
        Some(solver.solve(self.start, Lesson::MOVES_NAMED))
    }

    /// Says how the start would go under normal play, if that can be solved in time. `class` names
    /// the class of a position, where there is a quotient.
    fn compare_with_normal_play(
        &mut self,
        class: &dyn Fn(&Position) -> Option<String>,
    ) -> Option<()> {
        let normal = self.normal_solution()?;
        let mover = self.mover(self.start);
        let sentences = match (normal.outcome, self.solution.outcome) {
            (Outcome::Loss, Outcome::Loss) => {
                vec![phrase!("lesson-normal-lost-too", mover = mover)]
            }
            (Outcome::Loss, _) => vec![phrase!("lesson-normal-lost", mover = mover)],
            (Outcome::Win, Outcome::Loss) => {
                let played = self.quoted(normal.winning_moves.first()?);
                vec![phrase!("lesson-normal-won", played = played)]
            }
            (Outcome::Win, _) => {
                let moves = normal.winning_moves.iter();
                let judged: Vec<_> = moves
                    .map(|played| (played, self.solver.outcome(&self.start.after(played))))
                    .collect();
                let leaving = |outcome| judged.iter().find(|(_, left)| *left == outcome);
                if let Some((wrong, _)) = leaving(Outcome::Win) {
                    let played = self.quoted(wrong);
                    let mut sentences = vec![phrase!("lesson-normal-wrong", played = played)];
                    if let Some(class) = class(&self.start.after(wrong)) {
                        sentences.push(phrase!("lesson-normal-class", class = class));
                    }
                    sentences
                } else {
                    let (shared, _) = leaving(Outcome::Loss)?;
                    vec![phrase!("lesson-normal-same", played = self.quoted(shared))]
                }
            }
            _ => return None,
        };
        self.start_section(Topic::Comparison, phrase!("lesson-normal-heading"));
        self.add_paragraph(sentences);
        Some(())
    }
}
