//! The lesson for a game that points alone decide: margins from the end of the game, where greed goes
//! wrong, and a game of best play.

use super::figure::{Grouping, Stage, Subject};
use super::page::Topic;
use super::teacher::{Teacher, bracketed};
use crate::explain::points::{coins_left, scoreline, signed, sum};
use crate::rules::Goal;
use crate::solve::margin::{Choice, Working, from_the_end, margin_rule};
use crate::solve::table::Starts;
use crate::solve::{Patience, tree};
use crate::{Int, Phrase, Position, View, join, phrase};

/// The most positions that are worked out in the table.
const MOST_WORKED: usize = 30;
/// A heap that is too large for that is worked out up to this size.
const FIRST_SIZES: usize = 12;
/// The most moves of one position that the table shows.
const MOST_CHOICES: usize = 4;
/// The most positions in which greed is tried.
const MOST_TRIED: usize = 400;
/// The most moves of the game that is shown.
const MOST_PLAYED: usize = 10;
/// The largest tree that is drawn.
const MOST_NODES: usize = 24;

impl Teacher<'_> {
    /// Teaches a start that has this `margin`, and returns the rule to remember.
    pub(super) fn explain_margins(&mut self, goal: Goal, margin: &Int) -> Phrase {
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        self.define_margins(goal);
        self.work_margins_back();
        self.show_scored_tree();
        self.state_margin_rule();
        self.try_greed(goal);
        self.start_section(Topic::Strategy, phrase!("lesson-best-play-heading"));
        let conclusion = self.words.margin(self.solver.rules(), self.start, margin);
        let to_come = margin - goal.lead(&self.start.context.points);
        let with_lead = self.words.with_lead(self.solver.rules(), self.start, &to_come);
        self.add_paragraph(with_lead.into_iter().chain([self.verdict(), conclusion]));
        self.show_best_play();
        phrase!("lesson-motto-margins")
    }

    /// Says what a margin is, and how it follows from the margins of the options.
    pub(super) fn define_margins(&mut self, goal: Goal) {
        self.add_paragraph([phrase!("lesson-margins", goal = goal.word())]);
        self.add_list([
            phrase!("lesson-margins-end"),
            phrase!("lesson-margins-step", goal = goal.word()),
        ]);
    }

    /// The heaps or the coins that are left, with what the rules remember beside the points.
    fn scored_label(&self, position: &Position) -> String {
        let heaps = match coins_left(position.heaps()) {
            _ if !self.solver.rules().is_row_of_coins() => self.heaps(position),
            [] => self.say(phrase!("lesson-no-coins")),
            coins => self.words.heaps(coins),
        };
        heaps + &bracketed(&self.notes(&position.clone().with_points(0, 0)))
    }

    fn scored_move(&self, position: &Position, choice: &Choice) -> String {
        self.words.played_at(self.solver.rules(), position, &choice.played)
    }

    /// Whether a position is the size of one heap, which every move lowers.
    fn is_one_falling_heap(&self) -> bool {
        let rules = self.solver.rules();
        self.start.heaps().len() == 1
            && rules.visible().without_points().only_heaps()
            && rules.keeps_heap_count()
            && rules.always_takes()
    }

    /// The positions to work out, from the end. With `true`, the start is the last of them.
    fn positions_to_work(&self) -> (Vec<Position>, bool) {
        if !self.is_one_falling_heap() {
            let all = from_the_end(self.solver, self.start, MOST_WORKED);
            return all.map_or((Vec::new(), false), |all| (all, true));
        }
        let size = self.start.heaps()[0].to_usize().filter(|&size| size < MOST_WORKED);
        let sizes = 0..=size.unwrap_or(FIRST_SIZES);
        (sizes.map(|size| Position::start(vec![size.into()])).collect(), size.is_some())
    }

    fn work_margins_back(&mut self) {
        let (mut positions, has_start) = self.positions_to_work();
        if !has_start {
            positions.push(self.start.clone());
        }
        let workings: Vec<Working> =
            positions.iter().filter_map(|position| Working::of(self.solver, position)).collect();
        if workings.is_empty() {
            return;
        }
        let mut rows: Vec<Vec<String>> =
            workings.iter().map(|working| self.working_row(working)).collect();
        // The same coins may be left at different places of a row.
        rows.dedup();
        self.add_paragraph([match (has_start, positions.len()) {
            (true, _) => phrase!("lesson-margins-all"),
            (false, 1) => phrase!("lesson-margins-start"),
            (false, _) => phrase!("lesson-margins-first"),
        }]);
        let header = [
            phrase!("lesson-column-position"),
            phrase!("lesson-column-sums"),
            phrase!("lesson-column-margin"),
        ];
        self.add_table(header, rows);
    }

    fn working_row(&self, working: &Working) -> Vec<String> {
        let position = &working.position;
        let mut choices: Vec<&Choice> = working.choices.iter().collect();
        let is_cut = choices.len() > MOST_CHOICES;
        if is_cut {
            choices.sort_by_key(|choice| -&choice.margin());
            choices.truncate(MOST_CHOICES - 1);
        }
        let said =
            |choice: &&Choice| format!("{}: {}", self.scored_move(position, choice), sum(choice));
        let mut sums = join(choices.iter().map(said), "; ");
        if choices.is_empty() {
            sums = self.say(phrase!("tree-over"));
        } else if is_cut {
            sums = self.say(phrase!("lesson-others-no-better", sums = sums));
        }
        vec![self.scored_label(position), sums, signed(&working.margin())]
    }

    fn show_scored_tree(&mut self) {
        self.add_figure(|this| {
            let whole = tree::small_trees(this.solver, this.start, View::Full).into_iter().next();
            let tree = whole
                .filter(|tree| !tree.is_cut() && (3..=MOST_NODES).contains(&tree.nodes.len()))?;
            let caption = phrase!("figure-scored-tree");
            Some(this.figure(Subject::Tree(tree.into(), Stage::default()), caption, 0))
        });
    }

    fn state_margin_rule(&mut self) {
        if self.start.heaps().len() != 1 {
            return;
        }
        let starts = Starts::like(&self.start.clone().with_points(0, 0));
        let Some(rule) = margin_rule(self.solver, &starts, Patience::Brief) else { return };
        self.start_section(Topic::Pattern, phrase!("lesson-margin-rule-heading"));
        for block in self.words.margin_rule(&rule) {
            self.add_block(block);
        }
        self.add_paragraph([phrase!("lesson-margin-rule-proved")]);
    }

    /// The positions of a game of best play, each with its working, up to `most` of them.
    fn best_play(&mut self, most: usize) -> Vec<(Position, Working)> {
        let mut line = Vec::new();
        let mut position = self.start.clone();
        while line.len() < most
            && let Some(working) = Working::of(self.solver, &position)
            && let Some(next) = working.best().map(|best| position.after(&best.played))
        {
            line.push((std::mem::replace(&mut position, next), working));
        }
        line
    }

    /// Shows a position in which it is a mistake to score the most at once: the start if it is one, and
    /// else the nearest to the end. Greed is called right only if it has been tried everywhere.
    fn try_greed(&mut self, goal: Goal) {
        let everywhere = if self.start.heaps().len() > MOST_WORKED {
            None
        } else {
            from_the_end(self.solver, self.start, MOST_TRIED)
        };
        let mut is_always_right = everywhere.is_some();
        let others = everywhere.unwrap_or_else(|| {
            let played = self.best_play(MOST_PLAYED).into_iter().map(|(position, _)| position);
            self.positions_to_work().0.into_iter().chain(played).collect()
        });
        for position in std::iter::once(self.start).chain(&others) {
            let Some(working) = Working::of(self.solver, position) else {
                is_always_right = false;
                continue;
            };
            if let (Some(greedy), Some(best)) = (working.greedy_slip(), working.best()) {
                return self.show_slip(goal, &working.position, greedy, best);
            }
            is_always_right &= working.greedy().all(|choice| choice.margin() == working.margin());
        }
        if is_always_right {
            self.start_section(
                Topic::Mistakes,
                phrase!("lesson-greed-heading", goal = goal.word()),
            );
            self.add_paragraph([phrase!("lesson-greed-right", goal = goal.word())]);
        }
    }

    fn show_slip(&mut self, goal: Goal, position: &Position, greedy: &Choice, best: &Choice) {
        self.start_section(Topic::Mistakes, phrase!("lesson-greed-heading", goal = goal.word()));
        let tried = |choice: &Choice| {
            phrase!(
                "lesson-greed-move",
                played = self.scored_move(position, choice),
                left = self.scored_label(&position.after(&choice.played)),
                theirs = signed(&choice.left),
                sum = sum(choice)
            )
        };
        let sentences = [
            phrase!(
                "lesson-greed-wrong",
                position = self.scored_label(position),
                goal = goal.word()
            ),
            phrase!("lesson-greed-greedy", played = tried(greedy)),
            phrase!("lesson-greed-best", played = tried(best)),
        ];
        self.add_paragraph(sentences);
    }

    fn show_best_play(&mut self) {
        let line = self.best_play(MOST_PLAYED);
        let mut rows = Vec::new();
        let mut panels = vec![(phrase!("lesson-panel-start"), self.start.clone())];
        for (position, working) in &line {
            let Some(best) = working.best() else { break };
            let next = position.after(&best.played);
            let played = self.scored_move(position, best);
            let player = self.mover(position);
            let points = scoreline(&next);
            panels.push((
                phrase!(
                    "lesson-panel-scored",
                    player = &player,
                    played = &played,
                    points = &points
                ),
                next.clone(),
            ));
            rows.push(vec![player, played, self.scored_label(&next), points]);
        }
        let Some((_, last)) = panels.last().filter(|_| !rows.is_empty()) else { return };
        let is_whole = self.is_over(last);
        self.add_paragraph([if is_whole {
            phrase!("lesson-best-game")
        } else {
            phrase!("lesson-best-opening")
        }]);
        let header = [
            phrase!("lesson-column-player"),
            phrase!("lesson-column-move"),
            phrase!("lesson-column-left"),
            phrase!("lesson-column-points"),
        ];
        self.add_table(header, rows);
        let grouping =
            if self.solver.rules().is_row_of_coins() { Grouping::Coins } else { Grouping::None };
        let panels: Vec<_> =
            panels.iter().map(|(heading, position)| (heading.clone(), position)).collect();
        // The picture says all that the table does.
        self.show_rows(&panels, grouping, phrase!("figure-best-play"), 1);
    }
}
