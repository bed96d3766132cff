//! The written answer to "for which starts?": the rule, and in a race the three usual questions.

use std::convert::Infallible;

use serde::Serialize;

use super::figure::Subject;
use super::page::{Block, Lesson, Topic};
use super::teacher::Teacher;
use crate::rules::HeapRange;
use crate::solve::answer::{Class, Value};
use crate::solve::table::{Filter, Needs, Shortcut, Starts, TableQuestion};
use crate::{Int, Limit, Outcome, Phrase, Position, Solver, Words, phrase};

/// The most starts that are sorted into an exam's classes.
const MOST_STARTS: i64 = 100_000;
/// How many starts of one question have their moves written out.
const MOST_WORKED: usize = 4;
/// The seconds spent on the rule, where it is the whole answer.
const RULE_SECONDS: f64 = 2.0;

/// The sizes of the heap that varies, rising, at which each of an exam's questions holds.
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

impl Lesson {
    /// The lesson about `starts`, the answers if it is an exam's, and what left any of it unproved.
    pub fn for_starts(
        solver: &mut Solver,
        words: &Words,
        starts: &Starts,
    ) -> (Lesson, Option<Answers>, Option<Limit>) {
        let lowest = starts.lowest();
        let solution = solver.solve(&lowest, 1);
        let mut teacher = Teacher::new(solver, words, &lowest, &solution, true);
        let exam =
            teacher.exam_starts(starts).and_then(|live| Some((teacher.classify(&live)?, live)));
        let shown = exam.as_ref().map_or(starts, |(_, live)| live);
        teacher.set_task(shown);
        let limit = match &exam {
            Some((answers, live)) => {
                teacher.three_questions(live, answers);
                None
            }
            None => teacher.losing_starts(starts),
        };
        (teacher.into_lesson(), exam.map(|(answers, _)| answers), limit)
    }
}

impl Teacher<'_> {
    fn set_task(&mut self, starts: &Starts) {
        self.state_rules(starts);
        let mover = self.names(self.start).0;
        self.tell([self.words.starts(starts), phrase!("exam-first", mover = mover)]);
    }

    /// Where one heap varies in a game with a target: the starts from the first that is not over to
    /// the last. Some between them may be over too.
    fn exam_starts(&self, starts: &Starts) -> Option<Starts> {
        let [heap] = starts.varying()[..] else { return None };
        let rules = self.solver.rules();
        let asked = &starts.ranges[heap];
        let unended = starts.sizes_before_the_end(rules);
        let low = (&asked.low).max(&unended.low);
        let high = (&asked.high).min(&unended.high);
        if !rules.has_target() || high - low >= MOST_STARTS {
            return None;
        }
        let sizes = (0..=(high - low).to_i64()?).map(|step| low + step);
        let mut live =
            sizes.filter(|size| !self.is_over(&starts.with_sizes(std::slice::from_ref(size))));
        let mut shown = starts.clone();
        shown.ranges[heap] = HeapRange { low: live.next()?, high: live.next_back()? };
        Some(shown)
    }

    /// `None` unless every start has its length and the winner makes the last move, as the questions assume.
    fn classify(&mut self, starts: &Starts) -> Option<Answers> {
        let rows = Some(Needs { plies: true, blunder: true, ..Needs::default() });
        let question = TableQuestion { rows, ..TableQuestion::outcomes(starts) };
        let heap = starts.varying()[0];
        let mut answers = Answers::default();
        let mut is_exam = true;
        let Ok(summary) = self.solver.table(&question, &Shortcut::default(), |row| {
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
                sizes.extend(
                    filter
                        .keeps(row.value, row.blunder)
                        .then(|| row.position.heaps()[heap].clone()),
                );
            }
            Ok::<(), Infallible>(())
        });
        (is_exam && summary.limit.is_none()).then_some(answers)
    }

    fn sizes_or_none(&self, sizes: &[Int]) -> String {
        if sizes.is_empty() {
            self.text(phrase!("exam-none"))
        } else {
            format!("S = {}", self.ranges(sizes))
        }
    }

    fn three_questions(&mut self, starts: &Starts, answers: &Answers) {
        let Answers { blunder, won_in_one, lost_in_one, won_in_two, lost_in_two } = answers;
        let at = |size: &Int| starts.with_sizes(std::slice::from_ref(size));
        let (first, second) = self.names(self.start);
        let least = |sizes: &[Int]| sizes[..sizes.len().min(1)].to_vec();
        let results = [least(blunder), won_in_two.clone(), least(lost_in_two)]
            .map(|sizes| self.sizes_or_none(&sizes));

        let cases = [
            (
                won_in_one,
                phrase!("exam-won-in-one", first = &first, sizes = self.sizes_or_none(won_in_one)),
            ),
            (
                lost_in_one,
                phrase!(
                    "exam-lost-in-one",
                    first = &first,
                    second = &second,
                    sizes = self.sizes_or_none(lost_in_one)
                ),
            ),
        ];
        let cases = cases.into_iter().filter(|(sizes, _)| !sizes.is_empty()).map(|(_, case)| case);
        if !won_in_one.is_empty() || !lost_in_one.is_empty() {
            self.open(Topic::Search, phrase!("exam-at-once-heading"));
            self.tell([phrase!("exam-method")].into_iter().chain(cases));
        }

        self.question(
            1,
            phrase!("exam-ask-blunder", first = &first, second = &second),
            &results[0],
        );
        blunder.first().and_then(|size| self.work_blunder(&at(size)));

        self.question(2, phrase!("exam-ask-won", first = &first, second = &second), &results[1]);
        let mut answered = Vec::new();
        for size in won_in_two.iter().take(MOST_WORKED) {
            self.work_win(size, &at(size), &mut answered);
        }
        if won_in_two.len() > MOST_WORKED {
            self.tell([phrase!("exam-likewise")]);
        }

        self.question(3, phrase!("exam-ask-lost", first = &first, second = &second), &results[2]);
        if let Some(size) = lost_in_two.first() {
            self.work_loss(&at(size));
            let all = phrase!("exam-all-lost", sizes = self.sizes_or_none(lost_in_two));
            self.tell((lost_in_two.len() > 1).then_some(all));
        }

        self.open(Topic::Pattern, phrase!("exam-summary-heading"));
        self.show_chart(starts);
        let [one, two, three] = results;
        self.add(Block::Motto {
            text: self.text(phrase!("exam-summary", one = one, two = two, three = three)),
        });
    }

    fn question(&mut self, number: usize, question: Phrase, answer: &str) {
        self.open(Topic::Question, phrase!("exam-question", n = number));
        self.tell([question]);
        self.add(Block::Motto { text: self.text(phrase!("exam-answer", answer = answer)) });
    }

    fn work_blunder(&mut self, start: &Position) -> Option<()> {
        let won_at_once = Value { outcome: Outcome::Win, plies: Some(1) };
        let played = &self.solver.move_leaving(start, won_at_once).ok()??;
        let won = start.after(played);
        let (first, second) = self.names(start);
        let reply = self.solver.best_move(&won).ok()??;
        let heaps = self.heaps(start);
        let played = self.quoted_step(start, played);
        let reply = self.quoted_step(&won, &reply);
        self.tell([phrase!(
            "exam-blunder",
            heaps = heaps,
            first = first,
            played = played,
            second = second,
            reply = reply
        )]);
        Some(())
    }

    /// `answered` are the positions whose replies have been given.
    fn work_win(&mut self, size: &Int, start: &Position, answered: &mut Vec<String>) -> Option<()> {
        let played = self.solver.best_move(start).ok()??;
        let first = self.names(start).0;
        let step = self.quoted_step(start, &played);
        self.tell([phrase!(
            "exam-win",
            size = size,
            heaps = self.heaps(start),
            first = first,
            played = step
        )]);
        let lost = start.after(&played);
        if answered.contains(&self.label(&lost)) {
            self.tell([phrase!("exam-as-above")])
        } else {
            _ = self.replies(&lost)
        }
        answered.push(self.label(&lost));
        Some(())
    }

    fn work_loss(&mut self, start: &Position) -> Option<()> {
        let slowest = self.solver.best_move(start).ok()??;
        let (first, second) = self.names(start);
        let step = self.quoted_step(start, &slowest);
        self.tell([phrase!(
            "exam-loss",
            heaps = self.heaps(start),
            first = first,
            played = step,
            second = second
        )]);
        self.replies(start);
        self.show_strategy(start, 0, false);
        Some(())
    }

    fn show_chart(&mut self, starts: &Starts) {
        self.show(|this| {
            let shown = if starts.is_open() {
                starts.corner(if starts.varying().len() == 1 { 40 } else { 225 })
            } else {
                starts.clone()
            };
            let chart = this.solver.chart(&shown).ok()?;
            let caption = phrase!("figure-ranges", mover = this.names(this.start).0);
            Some(this.figure(Subject::Charts(vec![(String::new(), chart)]), caption, 0))
        });
    }

    /// The rule for the starts, with what `pattern` says of its proof.
    fn losing_starts(&mut self, starts: &Starts) -> Option<Limit> {
        let described = self.solver.describe(starts, RULE_SECONDS);
        self.open(Topic::Search, phrase!("lesson-search-heading"));
        self.backward_rules(described.draws.is_some());
        self.open(Topic::Pattern, phrase!("exam-which-heading"));
        self.show_chart(starts);
        self.tell(
            described.proof.clone().map(|method| phrase!("solution-method", method = method)),
        );
        self.add(Block::Motto { text: self.words.described(&described).join(" ") });
        described.limit
    }
}
