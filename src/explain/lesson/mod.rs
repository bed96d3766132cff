//! Turns a solved position into a lesson: a worked solution, written for a pupil.
//!
//! A lesson states the game and asks who wins. It then gives the simplest argument that is at hand,
//! and most files here hold one kind of argument. It ends with a rule to remember, such as "always
//! leave a multiple of 3", which `closing` chooses and has checked.

mod argued;
mod back;
mod charts;
mod closing;
mod exam;
pub(crate) mod figure;
mod heap;
mod many;
mod margins;
mod mirror;
mod misere;
mod nim;
mod page;
mod points;
mod ranges;
mod rule;
mod search;
mod steps;
mod strategy;
mod sum;
mod teacher;
mod theorem;

use self::closing::Closing;
pub(crate) use self::page::{Block, Lesson, Picture, Topic, columns};
pub(crate) use self::ranges::{Answers, RangeLesson};
use self::teacher::Teacher;
use super::Words;
use crate::rules::Op;
use crate::solve::argument::{Account, Argument, ArgumentKind};
use crate::solve::reason::Reason;
use crate::solve::strategy::Strategy;
use crate::solve::table::Starts;
use crate::solve::{MOST_HEAPS_BY_DIGITS, Patience, position};
use crate::{Outcome, Phrase, Position, Solution, Solver, join, phrase};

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
        let Taught { kind, closing } = teacher.teach();
        let strategy = closing.and_then(|closing| closing.strategy);
        teacher.into_lesson(kind, strategy.map(|strategy| strategy.rules.to_string()))
    }
}

/// What the body of a lesson has come to.
#[derive(Default)]
struct Taught {
    kind: Option<ArgumentKind>,
    /// The rule to remember, if the argument gives one.
    closing: Option<Closing>,
}

impl Teacher<'_> {
    fn teach(&mut self) -> Taught {
        self.state_rules(&Starts::only(self.start));
        if self.is_over(self.start) {
            self.explain_game_over();
            return Taught::default();
        }
        self.ask_who_wins();
        if self.solution.outcome == Outcome::Unknown {
            self.explain_unknown();
            return Taught::default();
        }
        if self.solver.rules().is_scored() {
            return self.explain_points();
        }
        let reason = position::reason(self.solver, self.start);
        let Taught { kind, closing } = self.explain_outcome(&reason);
        let closing = closing.unwrap_or_else(|| {
            // Every method but the search rests on a proof that play ends.
            let always_ends = self.solver.rules().always_takes()
                || !matches!(reason, Reason::Search { .. } | Reason::Unknown(_));
            self.closing_by_search(always_ends)
        });
        let mut sentences = vec![phrase!("lesson-remember", motto = closing.said.advice.clone())];
        sentences.extend(closing.said.legend.iter().cloned());
        self.add_block(Block::Motto {
            text: join(sentences.into_iter().map(|sentence| self.say(sentence)), " "),
        });
        Taught { kind, closing: Some(closing) }
    }

    /// Gives the simplest argument at hand: that nobody can go wrong, or copying, or another that a
    /// person would find, or the game's own rule, or else the solver's method.
    fn explain_outcome(&mut self, reason: &Reason) -> Taught {
        let Account { strategy, argument } =
            Account::of_position(self.solver, self.start, Patience::Brief);
        if let Some(argument @ Argument::FixedLength(_)) = &argument {
            self.explain_argument(argument, false);
            return Taught {
                kind: Some(argument.kind()),
                closing: self.closing_by_argument(argument, strategy),
            };
        }
        if let Some(mirror) = self.find_mirror(reason) {
            // A table of the fastest replies could contradict the advice to copy the opponent.
            self.on_small_tree();
            return Taught {
                kind: Some(ArgumentKind::Copy),
                closing: Some(self.explain_mirror(mirror)),
            };
        }
        if let Some(argument) = argument {
            let closing = self.closing_by_argument(&argument, strategy.clone());
            self.around_strategy(strategy, |this, has_tree| {
                this.explain_argument(&argument, has_tree)
            });
            return Taught { kind: Some(argument.kind()), closing };
        }

        // A rule for a fixed number of heaps comes with a strategy, but there is none for many.
        let has_no_theorem = matches!(reason, Reason::Search { .. } | Reason::Pattern);
        let has_many_heaps = self.start.heaps().len() > MOST_HEAPS_BY_DIGITS;
        if has_no_theorem
            && has_many_heaps
            && let Some(taught) = self.explain_many_heaps()
        {
            return taught;
        }
        let cases = self.find_rule(reason);
        if *reason == Reason::Pattern
            && !has_many_heaps
            && cases.is_empty()
            && let Some(taught) = self.explain_many_heaps()
        {
            return taught;
        }
        if self.is_exam(&cases) {
            self.exam_answer();
            return Taught { kind: Some(ArgumentKind::WorkingBack), closing: None };
        }
        let is_searched = matches!(reason, Reason::Search { .. });
        let Some(rule) = cases.first().map(|case| &case.rule) else {
            // The tree shows the whole search, so only a theorem has more to add.
            let method = self.around_strategy(None, |this, has_tree| {
                (!has_tree || !is_searched).then(|| this.explain_method(reason))
            });
            return method
                .unwrap_or(Taught { kind: Some(ArgumentKind::WorkingBack), closing: None });
        };
        let closing = self.closing_by_rule(&cases);
        let strategy = closing.as_ref().and_then(|closing| closing.strategy.clone());
        let has_tree = self.around_strategy(strategy, |this, has_tree| {
            // Where the rules see more than the heaps, a table of starts would not show what moves leave.
            if !has_tree && this.solver.rules().visible().only_heaps() {
                this.work_back(&rule.bounds.sizes);
            } else if !has_tree {
                this.start_section(Topic::Search, phrase!("lesson-search-heading"));
                this.backward_rules(this.solution.outcome == Outcome::Draw);
            }
            this.explain_rule(&cases);
            has_tree
        });
        Taught { kind: has_tree.then_some(ArgumentKind::WorkingBack), closing }
    }

    /// Solves the game on its tree and states the strategy, if the tree is small.
    fn on_small_tree(&mut self) -> bool {
        let Some(tree) = self.small_tree() else { return false };
        self.solve_on_tree(tree);
        self.explain_strategy(phrase!("lesson-step-strategy"));
        true
    }

    /// Writes the `argument` and the section on what to play, which shows the moves of the
    /// `strategy`. A small game is played out first, and the argument is told that it was.
    fn around_strategy<T>(
        &mut self,
        strategy: Option<Strategy>,
        argument: impl FnOnce(&mut Self, bool) -> T,
    ) -> T {
        self.plan = strategy.filter(Strategy::names_its_moves);
        let has_tree = self.on_small_tree();
        let argued = argument(self, has_tree);
        if !has_tree {
            self.explain_strategy(phrase!("lesson-strategy-heading"));
        }
        argued
    }

    /// Explains the method that solved the start.
    fn explain_method(&mut self, reason: &Reason) -> Taught {
        let (kind, words) = match reason {
            Reason::Sum { .. } | Reason::Sieve | Reason::Tame { .. } | Reason::Quotient { .. }
                if self.is_one_heap() =>
            {
                self.explain_sieve();
                let closing = self.sizes_to_leave().or_else(|| {
                    let falls = self.solver.rules().meaning().never_grows;
                    falls.then(|| self.closing_by_theorem(phrase!("lesson-motto-sieve")))
                });
                return Taught { kind: Some(ArgumentKind::WorkingBack), closing };
            }
            Reason::Tame { values, firm, sum } => {
                (ArgumentKind::NimSum, self.explain_tame(values, firm, sum))
            }
            Reason::Quotient { quotient, elements, product } => {
                (ArgumentKind::Theorem, self.explain_quotient(quotient, elements, *product))
            }
            Reason::Sum { law, sum, misere, .. } if law.is_nim() => {
                (ArgumentKind::NimSum, self.explain_nim(sum, *misere))
            }
            Reason::Sum { law, statement, values, sum, misere } => {
                self.explain_values(law, statement, values, *misere);
                (ArgumentKind::NimSum, self.explain_sum(values, sum, *misere))
            }
            Reason::Theorem(derivation) => {
                (ArgumentKind::Theorem, self.explain_theorem(derivation))
            }
            Reason::Pattern => {
                self.backward_analysis();
                self.add_paragraph([phrase!("lesson-rule-long")]);
                return Taught::default();
            }
            Reason::Search { .. } | Reason::Sieve => {
                self.explain_search();
                return Taught { kind: Some(ArgumentKind::WorkingBack), closing: None };
            }
            Reason::Unknown(limit) => {
                self.start_section(Topic::Limit, phrase!("lesson-no-argument-heading"));
                self.add_paragraph([phrase!("lesson-no-argument"), limit.phrase()]);
                return Taught::default();
            }
        };
        Taught { kind: Some(kind), closing: Some(self.closing_by_theorem(words)) }
    }

    fn state_rules(&mut self, starts: &Starts) {
        self.start_section(Topic::Game, phrase!("lesson-game-heading"));
        let budget = self.solver.budget().with_grace();
        let text = self.words.rules_from(self.solver.rules(), starts, &budget).join(" ");
        self.add_block(Block::Paragraph { text });
    }

    fn ask_who_wins(&mut self) {
        let verb = if self.solver.rules().only_operation() == Some(Op::Take)
            && !self.words.is_about_a_number()
            && !self.words.is_about_a_row
        {
            "take"
        } else {
            "play"
        };
        let question = phrase!("lesson-question", mover = self.mover(self.start), verb = verb);
        let points = self.words.points_so_far(self.start);
        self.add_paragraph(
            [self.words.start(self.start)].into_iter().chain(points).chain([question]),
        );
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
            None if rules.syntax().goal.is_some() => {
                self.words.points(self.start, |player| self.words.player(player))
            }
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
