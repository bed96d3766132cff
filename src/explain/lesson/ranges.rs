//! The lesson about a range of starts, which answers "from which starts does the first player
//! lose?"
//!
//! Usually the answer is the game's rule. But if one heap varies in a game with a target, the
//! lesson answers the three usual questions of a school exam:
//!
//! - the least start at which a bad first move lets the second player win at once;
//! - the starts at which the first player wins on the second move, and no sooner;
//! - the least start at which the second player wins by the second move, but cannot be sure of the
//!   first.

use std::convert::Infallible;

use serde::Serialize;

use super::figure::Subject;
use super::page::{Block, Lesson, Topic};
use super::teacher::Teacher;
use crate::explain::pattern::Told;
use crate::rules::HeapRange;
use crate::solve::answer::{Class, Value};
use crate::solve::argument::{Account, ArgumentKind};
use crate::solve::pattern::Described;
use crate::solve::table::{Filter, Needs, Shortcut, Starts, TableQuestion};
use crate::solve::{Patience, best, pattern, table};
use crate::{Int, Limit, Outcome, Phrase, Position, Solver, Words, phrase};

/// The most starts that are sorted into the exam's classes.
const MOST_STARTS: i64 = 100_000;
/// How many starts of one question have their moves written out.
const MOST_WORKED: usize = 4;
/// How long to wait for the rule, where the rule is the whole answer.
const RULE_PATIENCE: Patience = Patience::Extra;

/// The starts in each of the exam's classes, as the rising sizes of the heap that varies.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Answers {
    /// Some first move lets the opponent win at once.
    blunder: Vec<Int>,
    #[serde(rename = "W1")]
    won_in_one: Vec<Int>,
    #[serde(rename = "L1")]
    lost_in_one: Vec<Int>,
    #[serde(rename = "W2")]
    won_in_two: Vec<Int>,
    #[serde(rename = "L2")]
    lost_in_two: Vec<Int>,
}

/// The lesson about a range of starts, with what it found.
pub(crate) struct RangeLesson {
    pub lesson: Lesson,
    /// The answers, if the lesson takes the exam's form.
    pub answers: Option<Answers>,
    /// The limit that left part of the lesson unproved.
    pub limit: Option<Limit>,
}

impl Lesson {
    /// The lesson about `starts`.
    pub fn for_starts(solver: &mut Solver, words: &Words, starts: &Starts) -> RangeLesson {
        let lowest = starts.lowest();
        let solution = solver.solve(&lowest, 1);
        let mut teacher = Teacher::new(solver, words, &lowest, &solution, true);
        if let Some(live) = teacher.exam_starts(starts)
            && let Some(answers) = teacher.classify(&live)
        {
            teacher.set_task(&live);
            teacher.three_questions(&live, &answers);
            return RangeLesson {
                lesson: teacher.into_lesson(Some(ArgumentKind::WorkingBack), None),
                answers: Some(answers),
                limit: None,
            };
        }
        teacher.set_task(starts);
        let described = pattern::describe(teacher.solver, starts, RULE_PATIENCE);
        let Told { kind, strategy, .. } = teacher.losing_starts(starts, &described);
        RangeLesson {
            lesson: teacher.into_lesson(kind, strategy),
            answers: None,
            limit: described.limit,
        }
    }
}

impl Teacher<'_> {
    fn set_task(&mut self, starts: &Starts) {
        self.state_rules(starts);
        let mover = self.mover(self.start);
        self.add_paragraph([self.words.starts(starts), phrase!("exam-first", mover = mover)]);
    }

    /// The starts that an exam would ask about: those from the first at which the game is not yet
    /// over to the last. Some between them may be over. `None` unless one heap varies and the game
    /// has a target.
    fn exam_starts(&self, starts: &Starts) -> Option<Starts> {
        let [heap] = starts.varying()[..] else { return None };
        let rules = self.solver.rules();
        let asked = &starts.ranges[heap];
        let unended = starts.sizes_before_the_end(rules);
        let low = (&asked.low).max(&unended.low);
        let high = (&asked.high).min(&unended.high);
        if !rules.has_target() || rules.is_scored() || high - low >= MOST_STARTS {
            return None;
        }
        let sizes = (0..=(high - low).to_i64()?).map(|step| low + step);
        let mut live =
            sizes.filter(|size| !self.is_over(&starts.with_sizes(std::slice::from_ref(size))));
        let mut shown = starts.clone();
        shown.ranges[heap] = HeapRange { low: live.next()?, high: live.next_back()? };
        Some(shown)
    }

    /// Sorts the starts into the exam's classes. The questions assume that the winner makes the
    /// last move. So this returns `None` unless that holds, and the remoteness of every start is
    /// known.
    fn classify(&mut self, starts: &Starts) -> Option<Answers> {
        let rows = Some(Needs { plies: true, blunder: true, ..Needs::default() });
        let question = TableQuestion { rows, ..TableQuestion::outcomes(starts) };
        let heap = starts.varying()[0];
        let mut answers = Answers::default();
        let mut is_exam = true;
        let Ok(summary) = table::table(self.solver, &question, &Shortcut::default(), |row| {
            if row.value.plies == Some(0) {
                return Ok(());
            }
            let wins = row.value.outcome == Outcome::Win;
            is_exam &= row.value.is_exact()
                && row.value.plies.is_none_or(|plies| (plies % 2 == 1) == wins);
            let class = |wins, moves| Filter::Class(Class { wins, moves });
            for (filter, sizes) in [
                (Filter::Blunder, &mut answers.blunder),
                (class(true, 1), &mut answers.won_in_one),
                (class(false, 1), &mut answers.lost_in_one),
                (class(true, 2), &mut answers.won_in_two),
                (class(false, 2), &mut answers.lost_in_two),
            ] {
                if filter.keeps(row.value, row.blunder) {
                    sizes.push(row.position.heaps()[heap].clone());
                }
            }
            Ok::<(), Infallible>(())
        });
        (is_exam && summary.limit.is_none()).then_some(answers)
    }

    fn sizes_or_none(&self, sizes: &[Int]) -> String {
        if sizes.is_empty() {
            self.say(phrase!("exam-none"))
        } else {
            format!("S = {}", self.number_ranges(sizes))
        }
    }

    /// Lists the starts that are decided in one move, as the answers build on those.
    fn decided_at_once(&mut self, answers: &Answers) {
        let Answers { won_in_one, lost_in_one, .. } = answers;
        if won_in_one.is_empty() && lost_in_one.is_empty() {
            return;
        }
        let first = self.mover(self.start);
        let second = self.opponent(self.start);
        let mut sentences = vec![phrase!("exam-method")];
        if !won_in_one.is_empty() {
            let sizes = self.sizes_or_none(won_in_one);
            sentences.push(phrase!("exam-won-in-one", first = &first, sizes = sizes));
        }
        if !lost_in_one.is_empty() {
            let sizes = self.sizes_or_none(lost_in_one);
            sentences.push(phrase!(
                "exam-lost-in-one",
                first = first,
                second = second,
                sizes = sizes
            ));
        }
        self.start_section(Topic::Search, phrase!("exam-at-once-heading"));
        self.add_paragraph(sentences);
    }

    fn three_questions(&mut self, starts: &Starts, answers: &Answers) {
        let Answers { blunder, won_in_two, lost_in_two, .. } = answers;
        let start_at = |size: &Int| starts.with_sizes(std::slice::from_ref(size));
        let least = |sizes: &[Int]| sizes[..sizes.len().min(1)].to_vec();
        let first = self.mover(self.start);
        let second = self.opponent(self.start);
        self.decided_at_once(answers);

        let one = self.sizes_or_none(&least(blunder));
        self.question(1, phrase!("exam-ask-blunder", first = &first, second = &second), &one);
        if let Some(size) = blunder.first() {
            self.work_blunder(&start_at(size));
        }

        let two = self.sizes_or_none(won_in_two);
        self.question(2, phrase!("exam-ask-won", first = &first, second = &second), &two);
        let mut answered = Vec::new();
        for size in won_in_two.iter().take(MOST_WORKED) {
            self.work_win(size, &start_at(size), &mut answered);
        }
        if won_in_two.len() > MOST_WORKED {
            self.add_paragraph([phrase!("exam-likewise")]);
        }

        let three = self.sizes_or_none(&least(lost_in_two));
        self.question(3, phrase!("exam-ask-lost", first = &first, second = &second), &three);
        if let Some(size) = lost_in_two.first() {
            self.work_loss(&start_at(size));
        }
        if lost_in_two.len() > 1 {
            self.add_paragraph([phrase!("exam-all-lost", sizes = self.sizes_or_none(lost_in_two))]);
        }

        self.start_section(Topic::Pattern, phrase!("exam-summary-heading"));
        self.show_chart(starts);
        let text = self.say(phrase!("exam-summary", one = one, two = two, three = three));
        self.add_block(Block::Motto { text });
    }

    fn question(&mut self, number: usize, question: Phrase, answer: &str) {
        self.start_section(Topic::Question, phrase!("exam-question", n = number));
        self.add_paragraph([question]);
        self.add_block(Block::Motto { text: self.say(phrase!("exam-answer", answer = answer)) });
    }

    /// Writes out a bad first move, and the reply that wins at once. Like the two functions below,
    /// it writes nothing and returns `None` if a limit hides a move.
    fn work_blunder(&mut self, start: &Position) -> Option<()> {
        let won_at_once = Value { outcome: Outcome::Win, plies: Some(1) };
        let played = best::move_leaving(self.solver, start, won_at_once).ok()??;
        let won = start.after(&played);
        let first = self.mover(start);
        let second = self.opponent(start);
        let reply = self.solver.best_move(&won).ok()??;
        let heaps = self.heaps(start);
        let played = self.quoted_step(start, &played);
        let reply = self.quoted_step(&won, &reply);
        self.add_paragraph([phrase!(
            "exam-blunder",
            heaps = heaps,
            first = first,
            played = played,
            second = second,
            reply = reply
        )]);
        Some(())
    }

    /// Writes out a win on the second move. `answered` has the labels of the positions whose
    /// replies are already in the lesson, and this adds one.
    fn work_win(&mut self, size: &Int, start: &Position, answered: &mut Vec<String>) -> Option<()> {
        let played = self.solver.best_move(start).ok()??;
        let first = self.mover(start);
        let step = self.quoted_step(start, &played);
        self.add_paragraph([phrase!(
            "exam-win",
            size = size,
            heaps = self.heaps(start),
            first = first,
            played = step
        )]);
        let lost = start.after(&played);
        let label = self.label(&lost);
        if answered.contains(&label) {
            self.add_paragraph([phrase!("exam-as-above")]);
        } else {
            self.add_replies(&lost);
        }
        answered.push(label);
        Some(())
    }

    /// Writes out the loser's slowest first move, and the winner's reply to every move.
    fn work_loss(&mut self, start: &Position) -> Option<()> {
        let slowest = self.solver.best_move(start).ok()??;
        let first = self.mover(start);
        let second = self.opponent(start);
        let step = self.quoted_step(start, &slowest);
        self.add_paragraph([phrase!(
            "exam-loss",
            heaps = self.heaps(start),
            first = first,
            played = step,
            second = second
        )]);
        self.add_replies(start);
        self.show_strategy(start, None);
        Some(())
    }

    /// Charts the outcomes of the starts, or of the smallest ones if the range has no end.
    fn show_chart(&mut self, starts: &Starts) {
        self.add_figure(|this| {
            let shown = if starts.is_open() {
                starts.corner(if starts.varying().len() == 1 { 40 } else { 225 })
            } else {
                starts.clone()
            };
            let chart = table::chart(this.solver, &shown).ok()?;
            let caption = phrase!("figure-ranges", mover = this.mover(this.start));
            Some(this.figure(Subject::Chart(chart.into(), Vec::new()), caption, 0))
        });
    }

    /// States the rule for the starts, why it holds, and how to win by it.
    fn losing_starts(&mut self, starts: &Starts, described: &Described) -> Told {
        let account = Account::of_starts(self.solver, starts, described, Patience::Brief);
        let told = self.words.told(self.solver.rules(), described, &account);
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        match self.solver.rules().margin_goal() {
            Some(goal) => self.define_margins(goal),
            None => self.backward_rules(described.draws.exist()),
        }
        for block in described.margins.iter().flat_map(|rule| self.words.margin_rule(rule)) {
            self.add_block(block);
        }
        self.start_section(Topic::Pattern, phrase!("exam-which-heading"));
        self.show_chart(starts);
        self.add_block(Block::Motto { text: self.words.described(described).join(" ") });
        for block in told.reason.iter().cloned() {
            self.add_block(block);
        }
        if let Some(method) = described.proof.as_ref().filter(|_| account.argument.is_none()) {
            self.add_paragraph([phrase!("solution-method", method = method.clone())]);
        }
        self.add_paragraph(
            told.advice.iter().map(|advice| phrase!("advice-lead", advice = advice)),
        );
        told
    }
}
