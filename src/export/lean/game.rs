//! The positions and the moves: the part of a Lean file that a reader must trust.

use super::terms::Terms;
use super::{Writer, lines};
use crate::export::names::StageName;
use crate::join;
use crate::rules::Expr;

impl Writer<'_> {
    pub(super) fn position_type(&self) -> String {
        let heaps = if self.model.heap_count == 1 {
            "The size of the heap"
        } else {
            "The sizes of the heaps"
        };
        if self.is_plain() {
            let fields = self.variables(&self.model.stages[0]);
            return format!("/-- {heaps}. -/\nstructure Position where\n  ({fields} : Int)");
        }
        let kinds = self.model.stages.iter().zip(&self.names).map(
            |(stage, StageName { word, meaning })| {
                format!("  | {word} ({} : Int)  -- {meaning}", self.variables(stage))
            },
        );
        format!(
            "/-- {heaps}, and what the rules remember. -/\ninductive Position\n{}",
            lines(kinds)
        )
    }

    /// The name of a family of moves.
    pub(super) fn constructor(&self, stage: usize, family: usize) -> String {
        let earlier: usize =
            self.model.stages[..stage].iter().map(|stage| stage.families.len()).sum();
        format!("move{}", earlier + family + 1)
    }

    pub(super) fn moves(&self) -> String {
        let mut text = Vec::new();
        let mut last_clause = "";
        for (index, stage) in self.model.stages.iter().enumerate() {
            for (family, moves) in stage.families.iter().enumerate() {
                if moves.clause != last_clause {
                    text.push(format!("  -- {}", moves.clause));
                    last_clause = &moves.clause;
                }
                let terms = Terms(self.model.names(moves.loops.len()));
                let variables =
                    stage.numbers.iter().chain(&moves.loops).map(|&local| &terms.0[local]);
                text.push(format!(
                    "  | {} {{{} : Int}} : {} → Move {} {}",
                    self.constructor(index, family),
                    join(variables, " "),
                    terms.conjunct(&Expr::all(moves.conditions.clone())),
                    self.any_position(index),
                    self.position(moves.to, &moves.leaves, &terms),
                ));
            }
        }
        lines(text)
    }
}
