//! The words for sizes that are settled a run at a time.

use super::run;
use crate::explain::lesson::Block;
use crate::explain::text::first_of;
use crate::explain::{Words, say};
use crate::rules::{Arithmetic, Expr, HeapRange};
use crate::solve::argument::{Intervals, Stage, Standing};
use crate::{Int, Phrase, phrase};

/// How many losing sizes are named, where they go on for ever.
const EXAMPLES: usize = 6;

/// A formula in the losing size m, as it is written at school.
fn at_school(formula: &Expr) -> String {
    formula.text(&["m".into()]).replace('*', "").replace('+', " + ").replace('-', " − ")
}

impl Words {
    /// One step of working back, such as "56–111 lose: every move leaves 112–999".
    pub(crate) fn stage(&self, Stage { sizes, standing }: &Stage) -> String {
        let n = if sizes.low == sizes.high { 1_usize } else { 5 };
        let sizes = if sizes.end().is_some() {
            run(sizes)
        } else {
            say!(self, "stage-and-up", low = &sizes.low)
        };
        match standing {
            Standing::WinsAtOnce => say!(self, "stage-wins-at-once", sizes = sizes, n = n),
            Standing::Wins(left) => {
                say!(self, "stage-wins", sizes = sizes, n = n, left = run(left))
            }
            Standing::Loses(left) => {
                say!(self, "stage-loses", sizes = sizes, n = n, left = run(left))
            }
            Standing::LosesVariously => say!(self, "stage-loses-variously", sizes = sizes, n = n),
            Standing::LosesAtOnce => say!(self, "stage-loses-at-once", sizes = sizes, n = n),
        }
    }

    pub(crate) fn stages(&self, stages: &[Stage]) -> [Block; 2] {
        let items = stages.iter().map(|stage| self.stage(stage)).collect();
        [Block::paragraph(say!(self, "argued-stages")), Block::List { items }]
    }

    /// The step from a losing size m to the `next`.
    fn recurrence(&self, next: &Expr) -> Phrase {
        let high = next.clone().with(Arithmetic::Minus, Expr::number(1)).simplified();
        let how = if next.text(&["m".into()]).contains('/') { "rounded" } else { "exact" };
        phrase!("argued-recurrence", next = at_school(next), high = at_school(&high), how = how)
    }

    pub(super) fn intervals(&self, intervals: &Intervals) -> Vec<Block> {
        let mut blocks = Vec::from(self.stages(&intervals.stages));
        if let Some(next) = &intervals.next {
            let list = phrase!("argued-gives-losses", sizes = losing_sizes(intervals));
            blocks.push(Block::paragraph(self.paragraph([self.recurrence(next), list])));
        }
        blocks
    }

    pub(super) fn leaving_runs(&self, intervals: &Intervals) -> Phrase {
        let sizes = losing_sizes(intervals);
        let leave = self.leaving_sizes(&sizes);
        match &intervals.won_ends {
            _ if sizes.is_empty() => phrase!("advice-finish"),
            Some(_) => leave,
            None => phrase!("advice-or-finish", advice = leave),
        }
    }

    /// Why a size is lost. `None` if it is not.
    pub(super) fn lost_run(&self, intervals: &Intervals, size: &Int) -> Option<String> {
        if let Some(stage) = intervals.stages.iter().find(|stage| stage.sizes.has(size)) {
            return stage.is_lost().then(|| self.stage(stage));
        }
        let before = intervals.losses().take_while(|run| run.low < *size).last()?.low;
        Some(say!(
            self,
            "argued-next-loss",
            n = size,
            low = &before + 1,
            high = size - 1,
            before = before
        ))
    }
}

/// The sizes to leave, rising.
fn losing_sizes(intervals: &Intervals) -> String {
    let ends = intervals
        .won_ends
        .iter()
        .flatten()
        .map(|size| HeapRange { low: size.clone(), high: size.clone() });
    let most = if intervals.next.is_some() { EXAMPLES } else { usize::MAX };
    let mut runs: Vec<HeapRange> =
        ends.chain(intervals.losses()).take(most.saturating_add(1)).collect();
    runs.sort_by(|a, b| a.low.cmp(&b.low));
    first_of(runs.iter().map(run), most, ", ")
}
