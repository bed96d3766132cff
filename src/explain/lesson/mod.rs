//! Turns a solved position into a lesson: a worked solution, written for a pupil.
//!
//! A lesson states the game and asks who wins. It then gives an argument, which depends on how the
//! solver found the answer, and most files here hold one kind of argument. It ends with a motto: a
//! short rule to remember, such as "always leave a multiple of 3". `motto` checks each one before
//! it is printed.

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

use self::mirror::Mirror;
use self::motto::{Candidate, Motto};
pub(crate) use self::page::{Block, Lesson, Picture, Topic, columns};
pub(crate) use self::ranges::{Answers, RangeLesson};
use self::rounds::Rounds;
use self::rule::RuleCase;
use self::search::Sizes;
use self::teacher::Teacher;
use super::Words;
use crate::rules::Op;
use crate::solve::position;
use crate::solve::reason::Reason;
use crate::solve::table::Starts;
use crate::{Outcome, Phrase, Position, Solution, Solver, phrase};

impl Lesson {
    /// A lesson names up to this many winning moves, so the solution that it is given should list
    /// as many.
    pub const MOVES_NAMED: usize = 4;

    /// The lesson for `start`, whose `solution` came from `solver`. `illustrates` adds figures, and
    /// does not change the words.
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
            self.explain_game_over();
            return;
        }
        self.ask_who_wins();
        if self.solution.outcome == Outcome::Unknown {
            self.explain_unknown();
            return;
        }
        let reason = position::reason(self.solver, self.start);
        let motto = self.explain_outcome(&reason).unwrap_or_else(|| {
            // Every method but the search rests on a proof that play ends.
            let always_ends = self.solver.rules().always_takes()
                || !matches!(reason, Reason::Search { .. } | Reason::Unknown(_));
            self.fallback_motto(always_ends)
        });
        self.add_block(Block::Motto { text: self.say(motto.sentence()) });
    }

    /// Writes the body of the lesson, and returns the motto if the argument gives one.
    fn explain_outcome(&mut self, reason: &Reason) -> Option<Motto> {
        let is_searched = matches!(reason, Reason::Search { .. });
        let cases = self.find_rule(reason);
        let has_rule = !cases.is_empty();
        let mirror = self.find_mirror(reason);
        let rounds = self.find_rounds(&cases);

        if rounds.is_none() && self.is_exam(&cases) {
            self.exam_answer();
            return None;
        }
        if let Some(tree) = self.small_tree() {
            self.solve_on_tree(tree);
            self.explain_strategy(phrase!("lesson-step-strategy"));
            // The tree has shown the whole search, so only a theorem or a rule has more to add.
            if is_searched && !has_rule {
                return None;
            }
            return self.argue(reason, mirror, &cases, rounds);
        }
        if has_rule && is_searched && rounds.is_none() {
            self.explain_search(Sizes::Omitted);
        }
        // The table of the strategy has the fastest replies, which could contradict the advice to
        // copy the opponent.
        let needs_table = mirror.is_none();
        let motto = self.argue(reason, mirror, &cases, rounds);
        if needs_table {
            self.explain_strategy(phrase!("lesson-strategy-heading"));
        }
        motto
    }

    /// Gives the simplest argument at hand: copying, or else the game's own rule, or else the
    /// solver's method.
    fn argue(
        &mut self,
        reason: &Reason,
        mirror: Option<Mirror>,
        cases: &[RuleCase],
        rounds: Option<Rounds>,
    ) -> Option<Motto> {
        if let Some(mirror) = mirror {
            return Some(self.explain_mirror(mirror));
        }
        if !cases.is_empty() {
            return self.explain_rule(cases, rounds);
        }
        let candidates = self.explain_method(reason);
        self.first_verified(candidates)
    }

    /// Explains the method that solved the start, and returns the mottoes that follow from it.
    fn explain_method(&mut self, reason: &Reason) -> Vec<Candidate> {
        let words = match reason {
            Reason::Sum { law, .. } if self.is_one_heap() => {
                return self.explain_one_heap(Some(law));
            }
            Reason::Sieve | Reason::Tame { .. } | Reason::Quotient { .. } if self.is_one_heap() => {
                return self.explain_one_heap(None);
            }
            Reason::Tame { values, firm, sum } => self.explain_tame(values, firm, sum),
            Reason::Quotient { quotient, elements, product } => {
                self.explain_quotient(quotient, elements, *product)
            }
            Reason::Sum { law, sum, misere, .. } if law.is_nim() => self.explain_nim(sum, *misere),
            Reason::Sum { law, statement, values, sum, misere } => {
                self.explain_values(law, statement, values, *misere);
                self.explain_sum(values, sum, *misere)
            }
            Reason::Theorem(argument) => self.explain_theorem(argument),
            Reason::Pattern => {
                self.backward_analysis(Sizes::Listed);
                self.add_paragraph([phrase!("lesson-rule-long")]);
                return Vec::new();
            }
            Reason::Search { .. } | Reason::Sieve => {
                self.explain_search(Sizes::Listed);
                return Vec::new();
            }
            Reason::Unknown(limit) => {
                self.start_section(Topic::Limit, phrase!("lesson-no-argument-heading"));
                self.add_paragraph([phrase!("lesson-no-argument"), limit.phrase()]);
                return Vec::new();
            }
        };
        vec![Candidate::by_theorem(words)]
    }

    fn state_rules(&mut self, starts: &Starts) {
        self.start_section(Topic::Game, phrase!("lesson-game-heading"));
        let budget = self.solver.budget().with_grace();
        let text = self.words.rules_from(self.solver.rules(), starts, &budget).join(" ");
        self.add_block(Block::Paragraph { text });
    }

    fn ask_who_wins(&mut self) {
        let verb =
            if self.solver.rules().only_operation() == Some(Op::Take) { "take" } else { "play" };
        let question = phrase!("lesson-question", mover = self.mover(self.start), verb = verb);
        self.add_paragraph([self.words.start(self.start), question]);
    }

    /// The sentence that says who wins from the start.
    fn verdict(&self) -> Phrase {
        phrase!("verbatim", text = self.words.verdict(self.start, self.solution.value()))
    }

    /// The sentence that ends an argument: "So Player 1 wins", or "So Player 1 loses".
    fn conclusion(&self) -> Phrase {
        let mover = self.mover(self.start);
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-so-loses", mover = mover),
            _ => phrase!("lesson-so-wins", mover = mover),
        }
    }

    /// The whole lesson for a start at which the game has already ended.
    fn explain_game_over(&mut self) {
        self.add_paragraph([self.words.start(self.start), self.verdict()]);
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
        let Ok(Some(ending)) = rules.ending(self.start, &budget) else { return };
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let cause = match ending.condition {
            Some(_) => phrase!("lesson-over-condition", other = &other),
            None => phrase!("lesson-over-stuck", mover = &mover, other = &other),
        };
        let result = match Outcome::after(ending.verdict) {
            Outcome::Win => phrase!("lesson-over-winner", winner = mover),
            Outcome::Loss => phrase!("lesson-over-winner", winner = other),
            _ => phrase!("lesson-over-draw"),
        };
        self.start_section(Topic::Over, phrase!("lesson-over-heading"));
        self.add_paragraph([cause, result]);
    }
}
