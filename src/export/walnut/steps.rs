//! The steps of the proof, as statements for Walnut to decide.

use super::{Predicate, Writer};
use crate::rules::{Comparison, Expr, Verdict};
use crate::solve::formal::{AutomatonProof, Measures, Stage};
use crate::{Outcome, join};

/// Walnut refuses to quantify a variable that the `formula` lacks, so those are left out.
pub(super) fn quantified(quantifier: char, variables: &[String], formula: String) -> String {
    let words: Vec<&str> = formula.split(|sign: char| !sign.is_alphanumeric()).collect();
    let used: Vec<&String> =
        variables.iter().filter(|name| words.contains(&name.as_str())).collect();
    if used.is_empty() {
        format!("({formula})")
    } else {
        format!("({quantifier} {} {formula})", join(used, ","))
    }
}

fn joined(parts: Vec<String>, joint: &str) -> String {
    match (parts.is_empty(), joint) {
        (true, " & ") => "0=0".into(),
        (true, _) => "0=1".into(),
        (false, _) => format!("({})", join(parts, joint)),
    }
}

impl Writer<'_> {
    /// States the induction and that play ends, given the moves of each stage.
    pub(super) fn prove(&mut self, all_moves: &[Vec<Predicate>]) {
        let AutomatonProof { model, measures, .. } = self.proof;
        let suffix =
            |index: usize| if model.stages.len() > 1 { index.to_string() } else { String::new() };
        let each_stage = || model.stages.iter().zip(all_moves).enumerate();
        self.group("lost, won and drawn say that each outcome follows from the end conditions or the moves.");
        for (index, (stage, moves)) in each_stage() {
            self.induction(index, stage, moves, &suffix(index));
        }
        match measures {
            Measures::EachMove(measures) => {
                self.group("ends says that each move lowers a measure of the heaps, or can be made only once.");
                for (index, (stage, moves)) in each_stage() {
                    let formula = self.moves_lower(stage, moves, measures);
                    self.command("eval", &format!("ends{}", suffix(index)), &formula);
                }
            }
            Measures::EachRound(measure) => {
                self.group("ends says that the winner can make each round lower a measure, or end the game.");
                for (index, (stage, moves)) in each_stage() {
                    let formula = self.reply(stage, moves, measure);
                    self.command("def", &format!("reply{index}"), &formula);
                }
                for (index, (stage, moves)) in each_stage() {
                    let formula = self.rounds_lower(index, stage, moves, measure);
                    self.command("eval", &format!("ends{}", suffix(index)), &formula);
                }
            }
        }
    }

    /// That some move passes a `test`.
    fn some_move(&self, moves: &[Predicate], test: impl Fn(&Predicate) -> String) -> String {
        let each = moves
            .iter()
            .map(|own| quantified('E', &own.new, format!("{} & {}", own.call, test(own))));
        joined(each.collect(), " | ")
    }

    fn every_move(&self, moves: &[Predicate], test: impl Fn(&Predicate) -> String) -> String {
        let each = moves
            .iter()
            .map(|own| quantified('A', &own.new, format!("{} => {}", own.call, test(own))));
        joined(each.collect(), " & ")
    }

    fn for_all(&self, stage: &Stage, formula: String) -> String {
        let variables: Vec<String> =
            stage.numbers.iter().map(|&local| self.names[local].clone()).collect();
        quantified('A', &variables, formula)
    }

    /// States that each outcome of a stage follows from those of its options.
    fn induction(&mut self, index: usize, stage: &Stage, moves: &[Predicate], suffix: &str) {
        let here: Vec<Expr> = stage.numbers.iter().copied().map(Expr::local).collect();
        let leaves = |outcome| {
            let writer = &*self;
            move |own: &Predicate| writer.has(outcome, own.to, &own.leaves)
        };
        let can_move = self.some_move(moves, |_| "0=0".into());
        let mut lost = self.every_move(moves, leaves(Outcome::Win));
        let mut won = self.some_move(moves, leaves(Outcome::Loss));
        if self.proof.model.is_misere() {
            lost = format!("({can_move} & {lost})");
            won = format!("((~{can_move}) | {won})");
        }
        let no_loss = |own: &Predicate| {
            format!("({} | {})", leaves(Outcome::Win)(own), leaves(Outcome::Draw)(own))
        };
        let drawn = format!(
            "({} & {})",
            self.some_move(moves, leaves(Outcome::Draw)),
            self.every_move(moves, no_loss)
        );
        let steps = [
            ("lost", Outcome::Loss, Verdict::Win, lost),
            ("won", Outcome::Win, Verdict::Lose, won),
            ("drawn", Outcome::Draw, Verdict::Draw, drawn),
        ];
        for (name, outcome, verdict, mut step) in steps {
            if !self.proof.automaton.outputs.contains(&Some(outcome)) {
                continue;
            }
            if !stage.ends.is_empty() {
                let goes_on = self.test(&stage.is_over().negated());
                step = format!("({} | ({goes_on} & {step}))", self.test(&stage.ends_with(verdict)));
            }
            let formula =
                self.for_all(stage, format!("{} => {step}", self.has(outcome, index, &here)));
            self.command("eval", &format!("{name}{suffix}"), &formula);
        }
    }

    /// States that each move of a stage lowers the `measures`, unless it can be made only once.
    fn moves_lower(&self, stage: &Stage, moves: &[Predicate], measures: &[Expr]) -> String {
        let stages = &self.proof.model.stages;
        let lowers = self.every_move(moves, |own| {
            let next = &stages[own.to];
            let falls = |otherwise: Expr, measure: &Expr| {
                let is = |how| next.at(&own.leaves, measure).is(how, measure.clone());
                let is_lower = Expr::And(vec![
                    measure.clone().is(Comparison::Greater, Expr::number(0)),
                    is(Comparison::Less),
                ]);
                Expr::any(vec![is_lower, Expr::all(vec![is(Comparison::Equal), otherwise])])
            };
            let is_once = Expr::number(u8::from(next.rank < stage.rank));
            self.test(&Expr::any(vec![is_once, measures.iter().rev().fold(Expr::number(0), falls)]))
        });
        self.for_all(stage, format!("{} | {lowers}", self.test(&stage.is_over())))
    }

    /// States that from each lost position of a stage, every round can be made to lower the `measure`.
    /// `$reply` says that the winner can move to a loss that is finished, or whose measure is below `top`.
    fn rounds_lower(
        &self,
        index: usize,
        stage: &Stage,
        moves: &[Predicate],
        measure: &Expr,
    ) -> String {
        let here: Vec<Expr> = stage.numbers.iter().copied().map(Expr::local).collect();
        let top = Expr::local(self.names.len() - 1);
        let replies = self.every_move(moves, |own| {
            let mut numbers: Vec<_> =
                self.proof.model.stages[own.to].numbers.iter().zip(&own.leaves).collect();
            numbers.sort_by_key(|(local, _)| &self.names[**local]);
            let numbers = numbers.iter().map(|(_, number)| number.text(&self.names));
            format!("${}_reply{}({},top)", self.prefix, own.to, join(numbers, ","))
        });
        let is_top = self.test(&top.is(Comparison::Equal, measure.clone()));
        let is_lost = self.has(Outcome::Loss, index, &here);
        let formula = format!(
            "{is_lost} => ({} | (E top {is_top} & {replies}))",
            self.test(&stage.is_over())
        );
        self.for_all(stage, formula)
    }

    /// The `$reply` of [`Self::rounds_lower`]. It also holds where the game is over.
    fn reply(&self, stage: &Stage, moves: &[Predicate], measure: &Expr) -> String {
        let top = Expr::local(self.names.len() - 1);
        let nearer = self.some_move(moves, |own| {
            let next = &self.proof.model.stages[own.to];
            let is_nearer =
                Expr::any(vec![next.is_over(), measure.clone().is(Comparison::Less, top.clone())]);
            format!(
                "{} & {}",
                self.has(Outcome::Loss, own.to, &own.leaves),
                self.test(&next.at(&own.leaves, &is_nearer))
            )
        });
        let mentions =
            join(stage.numbers.iter().map(|&local| format!("{}>=0 & ", self.names[local])), "");
        let is_stuck = format!("(~{})", self.some_move(moves, |_| "0=0".into()));
        format!("{mentions}top>=0 & ({} | {is_stuck} | {nearer})", self.test(&stage.is_over()))
    }
}
