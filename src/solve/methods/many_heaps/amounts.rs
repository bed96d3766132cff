//! From the classes that some picked heaps are to become, to moves. The clause's own generator finds the
//! amounts, on the picked heaps alone.

use super::edits::Start;
use super::proof::HeapAutomaton;
use crate::rules::classes::{Letter, Letters, is_quantity};
use crate::rules::condition::Condition;
use crate::rules::{
    Expr, Halt, Item, Listing, MoveKind, MoveRule, Op, Probes, Scope, Scratch, Step, Syntax,
};
use crate::solve::finder::{Found, Sink};
use crate::{Int, Limit, Meter, Position, Rules};

/// A run of amounts is walked in full up to this length. Of a longer one, so many are tried at each end.
const WALKED: i64 = 1 << 10;

/// One clause, as rules for a row of just the heaps that it picks.
pub(super) struct Amounts<'a> {
    proof: &'a HeapAutomaton,
    position: &'a Position,
    rule: &'a MoveRule,
    alone: Rules,
    /// Some winning move may have been left out.
    pub has_missed: bool,
    /// A loop of the clause may have more amounts than can be walked through.
    has_long_runs: bool,
}

/// The expression with the value that each quantity, such as `total`, has in `position`.
fn with_quantities(expr: &Expr, position: &Position) -> Expr {
    if is_quantity(expr)
        && let Ok(Some(value)) = Condition::new(expr.clone(), Vec::new()).value(position)
    {
        return Expr::Number(value);
    }
    expr.with_operands(&|operand| with_quantities(operand, position))
}

impl<'a> Amounts<'a> {
    pub fn new(
        proof: &'a HeapAutomaton,
        position: &'a Position,
        clause: usize,
    ) -> Result<Amounts<'a>, Limit> {
        let syntax = proof.rules.syntax();
        let rule = &syntax.moves[clause];
        let mut own =
            MoveRule { scope: Scope::ALWAYS, ..rule.map(&|expr| with_quantities(expr, position)) };
        // A quantity is left only if it is too long, as a product of many heaps may be.
        if own.exprs().any(|expr| expr.find(&is_quantity).is_some()) {
            return Err(Limit::Digits);
        }
        let mut switches = Syntax { ordered: true, ..Syntax::default() };
        if let MoveKind::Several(set) = own.kind {
            own.kind = MoveKind::Short(Op::Take, set);
        } else {
            switches.no_repeat = syntax.no_repeat;
            switches.no_repeat_own = syntax.no_repeat_own;
        }
        let alone = Rules::of_syntax(switches.with_moves(vec![own]));
        let is_long =
            |item: &Item| item.constant_ends().is_none_or(|(low, high)| high - low > WALKED);
        let has_long_runs =
            matches!(rule.kind, MoveKind::Octal(_)) || rule.sets().iter().flatten().any(is_long);
        Ok(Amounts { proof, position, rule, alone, has_missed: false, has_long_runs })
    }

    /// Visits moves that turn the `heaps` into parts of the classes `wanted`. The proof has found such a move
    /// among the small amounts, or those that leave a small heap.
    fn each(
        &mut self,
        heaps: &[Int],
        wanted: &[Letter],
        meter: &mut Meter,
        mut visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let coarse = self.proof.model.coarse;
        let mut scratch = Scratch::new(Listing::Whole);
        if self.has_long_runs {
            let is_one_of_many = self.rule.takes_from_several() || self.rule.sets().len() > 1;
            let walked = if is_one_of_many { self.proof.model.fine.count().into() } else { WALKED };
            let near_heaps = heaps.iter().flat_map(|heap| (0..walked).map(move |left| heap - left));
            let amounts = (0..walked).map(Int::small).chain(near_heaps).collect();
            scratch =
                Scratch::probing(Probes { amounts, walked, takes: Vec::new(), only_on: None });
        }
        self.alone.exact().each_move(
            heaps,
            &self.position.context,
            &mut scratch,
            meter,
            |step| {
                let classes = step.parts.iter().map(|part| coarse.of(part));
                if classes.eq(wanted.iter().copied()) { visit(step) } else { Ok(()) }
            },
        )?;
        // A take that leaves a small heap has one amount, and that was tried.
        let is_take = matches!(self.rule.kind, MoveKind::Short(Op::Take, _) | MoveKind::Several(_));
        self.has_missed |= scratch.has_probed && !(is_take && coarse.is_exact(wanted[0]));
        Ok(())
    }

    /// Hands over the moves that make these `picks`, whose heaps have the names that `start` gives.
    pub fn make(
        &mut self,
        start: &Start,
        picks: &[(usize, &Letters)],
        meter: &mut Meter,
        found: &mut Sink,
    ) -> Result<(), Halt> {
        let trace = self.proof.rules.visible().trace(self.rule.scope.spends());
        let length = self.position.heaps.len();
        let mut copying = found.budget.meter();
        // The taker will copy the position, so a long one costs more.
        let mut hand_over = |step: Step<Int>| {
            (found.take)(Found::Move(Step { trace, ..step }))?;
            Ok(copying.spend(length / 4)?)
        };
        if self.rule.takes_from_several() {
            let parts = self.parts_of_each(picks, meter)?;
            let mut placed: Vec<_> = picks.iter().map(|(index, _)| *index).zip(parts).collect();
            placed.sort_unstable_by_key(|(index, _)| *index);
            let (picked, parts): (Vec<_>, Vec<_>) = placed.into_iter().unzip();
            return hand_over(Step {
                used: None,
                picked: &picked,
                parts: &parts,
                gain: None,
                trace,
            });
        }
        let mut named: Vec<_> = start.names.iter().zip(picks).collect();
        named.sort();
        let picked: Vec<usize> = named.iter().map(|(_, (index, _))| *index).collect();
        let heaps: Vec<Int> =
            picked.iter().map(|&index| self.position.heaps[index].clone()).collect();
        let wanted: Letters =
            named.iter().flat_map(|(_, (_, parts))| parts.iter().copied()).collect();
        self.each(&heaps, &wanted, meter, |step| hand_over(Step { picked: &picked, ..step }))
    }

    /// For a take from several heaps: one way for each to become what is wanted of it.
    fn parts_of_each(
        &mut self,
        picks: &[(usize, &Letters)],
        meter: &mut Meter,
    ) -> Result<Vec<Int>, Halt> {
        let heaps = &self.position.heaps;
        let mut parts = Vec::with_capacity(picks.len());
        for alike in picks.chunk_by(|a, b| (&heaps[a.0], a.1) == (&heaps[b.0], b.1)) {
            let (index, wanted) = alike[0];
            let mut first = None;
            let mut has_others = false;
            let walked = self.each(&heaps[index..=index], wanted, meter, |step| {
                has_others = *first.get_or_insert_with(|| step.parts[0].clone()) != step.parts[0];
                if has_others { Err(Halt::Enough) } else { Ok(()) }
            });
            Halt::finish(walked)?;
            self.has_missed |= has_others;
            parts.extend(std::iter::repeat_n(first.ok_or(Halt::Enough)?, alike.len()));
        }
        Ok(parts)
    }
}
