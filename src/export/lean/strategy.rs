//! The functions that pick a move, and the proofs that their moves are right.

use super::Writer;
use crate::join;
use crate::rules::Expr;
use crate::solve::formal::{Branch, Choice, FormulaProof, Stage};

/// A function that picks a move.
pub(super) struct Picker<'a> {
    /// The part of the template that its proof fills.
    pub part: &'static str,
    name: &'static str,
    comment: &'static str,
    /// What is true of the position that it leaves.
    goal: &'static str,
    choices: &'a [Choice],
}

impl Picker<'_> {
    /// Those that the proof needs.
    pub fn all(proof: &FormulaProof) -> Vec<Picker<'_>> {
        let mut pickers = vec![Picker {
            part: "winning",
            name: "strategy",
            comment: "The strategy: the position to leave from a won one.",
            goal: "Lost",
            choices: &proof.winning,
        }];
        pickers.extend(proof.drawing.as_ref().map(|choices| Picker {
            part: "drawing",
            name: "holding",
            comment: "The position to leave from a drawn one.",
            goal: "Drawn",
            choices,
        }));
        pickers.extend(proof.losing.as_ref().map(|choices| Picker {
            part: "losing",
            name: "anyMove",
            comment: "A move from a lost position, to show that there is one.",
            goal: "Valid",
            choices,
        }));
        pickers
    }
}

impl Writer<'_> {
    /// The position that a branch leaves.
    fn left_by(&self, stage: &Stage, branch: &Branch) -> String {
        let moves = &stage.families[branch.family];
        let leaves: Vec<Expr> = moves
            .leaves
            .iter()
            .map(|number| number.with_locals(&moves.loops, &branch.values))
            .collect();
        self.position(moves.to, &leaves, &self.terms)
    }

    pub(super) fn definition(
        &self,
        Picker { name, comment, goal, choices, .. }: &Picker,
    ) -> String {
        let cases = self.by_stage(|index, stage| {
            let Choice { branches, may_be_stuck } = &choices[index];
            let mut text = Vec::new();
            for (at, branch) in branches.iter().enumerate() {
                let left = self.left_by(stage, branch);
                let lead = if at == 0 { "" } else { "else " };
                let mut guard: Vec<String> =
                    branch.guard.iter().map(|test| self.terms.conjunct(test)).collect();
                guard.extend(branch.looks_ahead.then(|| format!("{goal} {left}")));
                if guard.is_empty() {
                    text.push(format!("{lead}{left}"));
                } else {
                    text.push(format!("{lead}if {} then {left}", join(guard, " ∧ ")));
                }
            }
            if branches.is_empty() || *may_be_stuck {
                let lead = if branches.is_empty() { "" } else { "else " };
                text.push(format!("{lead}{}  -- no move is needed", self.any_position(index)));
            }
            text
        });
        let looks_ahead =
            choices.iter().flat_map(|choice| &choice.branches).any(|branch| branch.looks_ahead);
        let (opening, kind) =
            if looks_ahead { ("open Classical in\n", "noncomputable def") } else { ("", "def") };
        format!("{opening}/-- {comment} -/\n{kind} {name} : Position → Position\n{cases}")
    }

    /// The proof that the picker's move is legal and reaches its goal, with a step for each branch.
    pub(super) fn steps(&self, Picker { name, choices, .. }: &Picker) -> String {
        let cases = self.by_stage(|index, stage| {
            let Choice { branches, may_be_stuck } = &choices[index];
            let mut steps = Vec::new();
            for (at, branch) in branches.iter().enumerate() {
                let moves = &stage.families[branch.family];
                let names = self.model.names(moves.loops.len());
                let amounts = moves.loops.iter().zip(&branch.values);
                let amounts = amounts.map(|(&local, value)| {
                    format!(" ({} := {})", names[local], self.terms.number(value))
                });
                let step = format!(
                    "⟨.{}{} (by arith), by arith⟩",
                    self.constructor(index, branch.family),
                    join(amounts, "")
                );
                if at + 1 < branches.len() || *may_be_stuck {
                    steps.push(format!("refine branch (fun _ => {step}) fun _ => ?_"));
                } else {
                    steps.push(format!("exact {step}"));
                }
            }
            if *may_be_stuck {
                steps.push(
                    "exact free.elim fun _ move => by exfalso; clear free; cases move <;> arith"
                        .into(),
                );
            } else if branches.is_empty() {
                steps.push("exfalso; arith".into());
            }
            if !branches.is_empty() {
                steps.insert(0, format!("dsimp only [{name}]"));
            }
            steps
        });
        format!("  match p with\n{cases}")
    }
}
