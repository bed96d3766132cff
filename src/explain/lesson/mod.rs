//! A solved position → a lesson. It asks first, finds the answer, and ends with a rule to remember.

mod exam;
pub(crate) mod figure;
mod heap;
mod leave;
mod mirror;
mod misere;
mod motto;
mod nim;
mod page;
mod ranges;
mod rounds;
mod rule;
mod search;
mod steps;
mod strategy;
mod sum;
mod teacher;
mod theorem;

use self::motto::{Candidate, Motto};
pub(crate) use self::page::{Block, Lesson, Picture, Topic, columns};
pub(crate) use self::ranges::Answers;
use self::teacher::Teacher;
use super::Words;
use crate::rules::Op;
use crate::solve::reason::Reason;
use crate::solve::table::Starts;
use crate::{Outcome, Phrase, Position, Solution, Solver, phrase};

impl Lesson {
    /// A lesson names up to this many winning moves, so its solution should list as many.
    pub const MOVES_NAMED: usize = 4;

    /// The lesson for `start`, whose `solution` came from `solver`. If it `illustrates`, it has
    /// figures among the same words.
    pub fn new(
        solver: &mut Solver,
        words: &Words,
        start: &Position,
        solution: &Solution,
        illustrates: bool,
    ) -> Lesson {
        let mut teacher = Teacher::new(solver, words, start, solution, illustrates);
        teacher.teach();
        teacher.into_lesson()
    }
}

impl Teacher<'_> {
    fn teach(&mut self) {
        self.state_rules(&Starts::only(self.start));
        if self.is_over(self.start) {
            return self.finished();
        }
        self.ask();
        if self.solution.outcome == Outcome::Unknown {
            return self.unknown();
        }
        let reason = self.solver.reason(self.start);
        let is_searched = matches!(reason, Reason::Search { .. });
        let cases = self.find_rule(&reason);
        let has_rule = !cases.is_empty();
        let mirror = self.find_mirror(&reason);
        let rounds = self.rounds(&cases);
        let is_exam = rounds.is_none() && self.is_exam(&cases);
        let tree = if is_exam { None } else { self.small_tree() };
        // The fastest replies, which the table has, need not be copies.
        let needs_table = mirror.is_none();
        let needs_search = has_rule && is_searched && rounds.is_none();
        let argue = |this: &mut Self| match mirror {
            Some(mirror) => Some(this.mirror(mirror)),
            None if has_rule => this.rule(&cases, rounds),
            None => {
                let candidates = this.argue(&reason);
                this.first_right(candidates)
            }
        };
        let motto = if is_exam {
            self.exam_answer();
            None
        } else if let Some(tree) = tree {
            self.steps(tree);
            self.strategy(phrase!("lesson-step-strategy"));
            // The tree is itself the search, so only a theorem or a rule has more to add.
            if has_rule || !is_searched { argue(self) } else { None }
        } else {
            if needs_search {
                self.search(false);
            }
            let motto = argue(self);
            if needs_table {
                self.strategy(phrase!("lesson-strategy-heading"));
            }
            motto
        };
        // Every method but the search rests on a proof that play ends.
        let always_ends = self.solver.rules().always_takes()
            || !matches!(reason, Reason::Search { .. } | Reason::Unknown(_));
        let motto = motto.unwrap_or_else(|| self.motto_from_the_start(always_ends));
        self.remember(motto);
    }

    /// Gives the argument of the method, and the closing rules that follow from it.
    fn argue(&mut self, reason: &Reason) -> Vec<Candidate> {
        let words = match reason {
            Reason::Sum { law, .. } if self.is_one_heap() => return self.one_heap(Some(law)),
            Reason::Sieve | Reason::Tame { .. } | Reason::Quotient { .. } if self.is_one_heap() => {
                return self.one_heap(None);
            }
            Reason::Tame { values, firm, sum } => self.tame(values, firm, sum),
            Reason::Quotient { quotient, elements, product } => {
                self.quotient(quotient, elements, *product)
            }
            Reason::Sum { law, sum, misere, .. } if law.is_nim() => self.nim(sum, *misere),
            Reason::Sum { law, statement, values, sum, misere } => {
                self.values(law, statement, values, *misere);
                self.sum(values, sum, *misere)
            }
            Reason::Theorem(argument) => self.theorem(argument),
            Reason::Pattern => {
                self.backward_analysis(true);
                self.tell([phrase!("lesson-rule-long")]);
                return Vec::new();
            }
            Reason::Search { .. } | Reason::Sieve => {
                self.search(true);
                return Vec::new();
            }
            Reason::Unknown(limit) => {
                self.open(Topic::Limit, phrase!("lesson-no-argument-heading"));
                self.tell([phrase!("lesson-no-argument"), limit.phrase()]);
                return Vec::new();
            }
        };
        vec![Candidate::by_theorem(words)]
    }

    fn remember(&mut self, motto: Motto) {
        self.add(Block::Motto { text: self.text(motto.sentence()) });
    }

    fn state_rules(&mut self, starts: &Starts) {
        self.open(Topic::Game, phrase!("lesson-game-heading"));
        let budget = self.solver.budget().with_grace();
        let text = self.words.rules_from(self.solver.rules(), starts, &budget).join(" ");
        self.add(Block::Paragraph { text });
    }

    fn ask(&mut self) {
        let verb =
            if self.solver.rules().only_operation() == Some(Op::Take) { "take" } else { "play" };
        let question = phrase!("lesson-question", mover = self.names(self.start).0, verb = verb);
        self.tell([self.words.start(self.start), question]);
    }

    fn verdict(&self) -> Phrase {
        phrase!("verbatim", text = self.words.verdict(self.start, self.solution.value()))
    }

    fn finished(&mut self) {
        self.tell([self.words.start(self.start), self.verdict()]);
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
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
