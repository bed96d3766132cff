//! A solved position → a lesson: why it has its outcome, and how to play it.

mod exam;
pub(crate) mod handout;
mod heap;
mod misere;
mod page;
mod rule;
mod search;
mod steps;
mod strategy;
mod sum;
mod teacher;
mod theorem;

pub(crate) use self::page::{Block, Lesson, Picture, Section, Topic, columns};
use self::teacher::Teacher;
use super::Words;
use crate::solve::pattern::Described;
use crate::solve::reason::{Law, Reason};
use crate::{Outcome, Phrase, Position, Solution, Solver, phrase};

/// The strategy in a sentence, to be remembered.
enum Motto {
    /// It can be followed without the argument behind it.
    Plain(Phrase),
    /// It uses a word that the argument defines.
    Technical(Phrase),
}

impl Lesson {
    /// A lesson names up to this many winning moves, so its solution should list as many.
    pub const MOVES_NAMED: usize = 4;

    /// The lesson for `start`, whose `solution` came from `solver`.
    pub fn new(
        solver: &mut Solver,
        words: &Words,
        start: &Position,
        solution: &Solution,
    ) -> Lesson {
        let mut teacher = Teacher { solver, words, start, solution, sections: Vec::new() };
        teacher.teach();
        Lesson { sections: teacher.sections }
    }
}

impl Teacher<'_> {
    fn teach(&mut self) {
        self.introduce();
        if self.is_over(self.start) {
            return self.finished();
        }
        if self.solution.outcome == Outcome::Unknown {
            return self.unknown();
        }
        let reason = self.solver.reason(self.start);
        let rule = self.has_no_theorem(&reason).then(|| self.find_rule(&reason)).flatten();
        let Some(tree) = self.small_tree() else {
            if matches!(reason, Reason::Search { .. }) && rule.is_some() {
                self.search();
            }
            let motto = self.argue(&reason, rule.as_ref());
            self.strategy(phrase!("lesson-strategy-heading"));
            return self.remember(motto);
        };
        self.steps(&tree);
        self.strategy(phrase!("lesson-step-strategy"));
        // The tree is itself the search, so only a theorem or a rule has more to add.
        if !matches!(reason, Reason::Search { .. }) || rule.is_some() {
            let strategy = self.sections.len() - 1;
            match self.argue(&reason, rule.as_ref()) {
                Some(Motto::Plain(motto)) => {
                    let block = self.motto(motto);
                    self.sections[strategy].blocks.push(block);
                }
                motto => self.remember(motto),
            }
        }
    }

    /// Whether the reason is only that the position was worked out, so that a rule would say more.
    fn has_no_theorem(&self, reason: &Reason) -> bool {
        let is_one_heap = self.start.heaps().len() == 1;
        matches!(reason, Reason::Search { .. } | Reason::Pattern)
            || is_one_heap
                && matches!(reason, Reason::Sieve | Reason::Sum { law: Law::Computed, .. })
    }

    fn argue(&mut self, reason: &Reason, rule: Option<&Described>) -> Option<Motto> {
        match reason {
            _ if let Some(rule) = rule => self.rule(rule),
            Reason::Sum { law, .. } if self.takes_from_one_heap() => self.one_heap(Some(law)),
            Reason::Sieve => self.one_heap(None),
            Reason::Tame { values, firm, sum } => Some(self.tame(values, firm, sum)),
            Reason::Quotient { quotient, elements, product } => {
                Some(self.quotient(quotient, elements, *product))
            }
            Reason::Sum { law, statement, values, sum, misere } => {
                self.values(law, statement, values, *misere);
                Some(self.sum(law, values, sum, *misere))
            }
            Reason::Theorem(argument) => Some(self.theorem(argument)),
            Reason::Pattern => {
                self.machine_proof();
                None
            }
            Reason::Search { .. } => {
                self.search();
                None
            }
            Reason::Unknown(limit) => {
                self.open(Topic::Limit, phrase!("lesson-no-argument-heading"));
                self.tell([phrase!("lesson-no-argument"), limit.phrase()]);
                None
            }
        }
    }

    fn remember(&mut self, motto: Option<Motto>) {
        if let Some(Motto::Plain(motto) | Motto::Technical(motto)) = motto {
            self.add(self.motto(motto));
        }
    }

    fn motto(&self, motto: Phrase) -> Block {
        Block::paragraph(self.text(phrase!("lesson-remember", motto = motto)))
    }

    fn introduce(&mut self) {
        let (start, words) = (self.start, self.words);
        self.open(Topic::Game, phrase!("lesson-game-heading"));
        let text = words.rules(self.solver.rules(), Some(start.heaps().len())).join(" ");
        self.add(Block::Paragraph { text });
        let (heaps, verdict) = (words.start(start), words.verdict(start, self.solution.value()));
        self.add(Block::paragraph(format!("{} {verdict}", self.text(heaps))));
    }

    fn finished(&mut self) {
        let (rules, budget) = (self.solver.rules(), self.solver.budget().with_grace());
        let Ok(Some(ending)) = rules.ending(self.start, &budget) else { return };
        let (mover, other) = self.names(self.start);
        let cause = match ending.condition {
            Some(_) => phrase!("lesson-over-condition", other = &other),
            None => phrase!("lesson-over-stuck", mover = &mover, other = &other),
        };
        let result = match Outcome::after(ending.verdict) {
            Outcome::Win => phrase!("lesson-over-winner", winner = mover),
            Outcome::Loss => phrase!("lesson-over-winner", winner = other),
            _ => phrase!("lesson-over-draw"),
        };
        self.open(Topic::Over, phrase!("lesson-over-heading"));
        self.tell([cause, result]);
    }
}
