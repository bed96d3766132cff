//! The words for a rule that the winner keeps to: why no move of the loser keeps it, how it is
//! restored, and why that wins in the end.

use super::{Detail, run};
use crate::explain::lesson::Block;
use crate::explain::{Words, say};
use crate::rules::Expr;
use crate::rules::placed::Placed;
use crate::solve::argument::{Copying, Difference, Finish, Invariant, Rounds, Standing, Why};
use crate::solve::strategy::Advice;
use crate::{Int, Phrase, Rules, phrase};

/// The most amounts whose answers are all listed.
const MOST_PAIRS: usize = 6;

impl Words {
    pub(super) fn keeping(
        &self,
        rules: &Rules,
        invariant: &Invariant,
        detail: Detail,
    ) -> Vec<Block> {
        let finish = self.finish(&invariant.finish);
        let mut table = None;
        // Copying and rounds go on by themselves to the end, once the rule holds.
        let (why, finish) = match &invariant.why {
            Why::Copy(copying) => {
                let ends_stuck = rules.syntax().ends.is_empty() && !rules.syntax().misere;
                (
                    vec![
                        copy(*copying),
                        if ends_stuck { phrase!("argued-end-copy") } else { finish },
                    ],
                    None,
                )
            }
            Why::Rounds(rounds) => {
                let last = self.last_round(rounds, &invariant.finish).unwrap_or(finish);
                ([self.rounds(rounds, rules.syntax().no_repeat), vec![last]].concat(), None)
            }
            Why::Difference(difference) => (pulls_apart(difference), Some(finish)),
            Why::Remainders(remainders) => {
                let sentences;
                (sentences, table) =
                    self.remainders(rules, remainders, invariant.heap_count, detail);
                (sentences, Some(finish))
            }
        };
        let mut blocks =
            vec![Block::paragraph(say!(self, "argued-why", reason = self.paragraph(why)))];
        let sentences = self.restoring(rules, invariant, table.is_some(), detail);
        blocks.extend(table);
        blocks.push(Block::paragraph(self.paragraph(sentences.into_iter().chain(finish))));
        blocks
    }

    /// The sentences that say how the rule is made to hold again.
    fn restoring(
        &self,
        rules: &Rules,
        invariant: &Invariant,
        has_table: bool,
        detail: Detail,
    ) -> Vec<Phrase> {
        let ending = if matches!(invariant.finish, Finish::Target(_)) { "may-win" } else { "fits" };
        let by = |what: &str| phrase!("argued-restore-by", what = what, ending = ending);
        let Some(strategy) = &invariant.restoring else {
            let has_one_remainder =
                matches!(&invariant.why, Why::Rounds(rounds) if rounds.has_one_remainder());
            return vec![if has_one_remainder {
                phrase!("argued-restore-rounds", ending = ending)
            } else {
                by("some")
            }];
        };
        let is_formula = |clause: &Placed| clause.amount().is_some_and(Expr::has_variables);
        let has_formula =
            matches!(&strategy.advice, Advice::Moves(clauses) if clauses.iter().all(is_formula));
        let is_one_clause = strategy.only_clause().is_some();
        let remainders =
            if let Why::Remainders(remainders) = &invariant.why { Some(remainders) } else { None };
        let has_answers = remainders.is_some_and(|remainders| !remainders.answers.is_empty());
        let mut sentences = match invariant.why {
            _ if has_table && has_answers && !is_one_clause => vec![by("table")],
            _ if detail == Detail::AfterStrategy => vec![by("strategy")],
            Why::Rounds(Rounds { detour: Some(_), .. }) => {
                vec![phrase!("argued-restore-rounds", ending = ending)]
            }
            _ => {
                let said = self.advice(rules, strategy);
                [
                    vec![phrase!("argued-restore", advice = said.advice, ending = ending)],
                    said.legend,
                ]
                .concat()
            }
        };
        sentences.extend(
            remainders
                .filter(|_| is_one_clause && has_formula)
                .and_then(|remainders| self.amounts_needed(rules, remainders)),
        );
        sentences
    }

    fn ends(&self, ends: &[Vec<Int>]) -> String {
        self.one_of(ends.iter().map(|heaps| self.heaps(heaps)))
    }

    fn finish(&self, finish: &Finish) -> Phrase {
        match finish {
            Finish::Fitting(Some(ends)) => phrase!("argued-end-at", ends = self.ends(ends)),
            Finish::Fitting(None) => phrase!("argued-end-fitting"),
            Finish::Target(sizes) => phrase!("argued-end-target", sizes = run(sizes)),
            Finish::Theirs => phrase!("argued-end-theirs"),
        }
    }

    fn rounds(&self, rounds: &Rounds, bars_repeats: bool) -> Vec<Phrase> {
        let Rounds { op, amounts, size, detour, .. } = rounds;
        let each = amounts.iter().flat_map(|run| {
            std::iter::successors(Some(run.low.clone()), |amount| Some(amount + 1))
                .take_while(|amount| run.has(amount))
        });
        let is_plain = |amount: &Int| detour.as_ref().is_none_or(|detour| detour.amount != *amount);
        let listed: Vec<Int> = each.filter(is_plain).take(MOST_PAIRS + 1).collect();
        let shown = if listed.len() > MOST_PAIRS { &listed[..2] } else { &listed[..] };
        let pairs = shown
            .iter()
            .map(|amount| say!(self, "argued-pair", amount = amount, answer = size - amount));
        let pairs = if listed.len() > MOST_PAIRS {
            say!(
                self,
                "argued-and-so-on",
                pairs = crate::join(pairs, ", "),
                last = say!(self, "argued-pair", amount = size - &listed[0], answer = &listed[0])
            )
        } else {
            self.all_of(pairs)
        };
        let mut sentences = vec![phrase!("argued-rounds", op = op.word(), n = size, pairs = pairs)];
        if let Some(detour) = detour {
            let sequels = detour.sequels.iter().map(|(amount, answer)| {
                say!(self, "argued-pair", amount = amount, answer = answer)
            });
            sentences.push(phrase!(
                "argued-detour",
                amount = &detour.amount,
                answer = &detour.answer,
                pairs = self.all_of(sequels),
                n = size
            ));
        }
        if bars_repeats && detour.is_none() {
            sentences.push(phrase!("argued-never-repeats", n = size));
        }
        sentences.push(phrase!("argued-rounds-keep", n = size));
        sentences
    }

    /// How the last round goes, if that is simple.
    fn last_round(&self, rounds: &Rounds, finish: &Finish) -> Option<Phrase> {
        let last = rounds.stages.iter().find(|stage| stage.is_lost());
        match (finish, last.filter(|last| last.sizes.len() == rounds.losing_count)) {
            (Finish::Fitting(Some(ends)), _) if !rounds.has_lost_ends => {
                Some(phrase!("argued-last-round-wins", ends = self.ends(ends)))
            }
            (Finish::Theirs, Some(last)) if matches!(last.standing, Standing::LosesAtOnce) => {
                Some(phrase!("argued-last-round-theirs", sizes = run(&last.sizes)))
            }
            (Finish::Target(_), Some(last)) if matches!(last.standing, Standing::Loses(_)) => {
                Some(phrase!("argued-last-round-target", sizes = run(&last.sizes)))
            }
            _ => None,
        }
    }
}

fn copy(copying: Copying) -> Phrase {
    match copying {
        Copying::Repeat { is_by_ones: true } => phrase!("argued-repeat-even"),
        Copying::Repeat { is_by_ones: false } => phrase!("argued-repeat"),
        Copying::Mirror => phrase!("argued-mirror"),
    }
}

fn pulls_apart(Difference { bound, step, least }: &Difference) -> Vec<Phrase> {
    let mut sentences = vec![if step == least && *step > 1 {
        phrase!("argued-difference-multiple", step = step)
    } else {
        phrase!("argued-difference", least = least)
    }];
    sentences.push(phrase!("argued-apart", bound = bound, after = least - bound));
    if *step == bound * 2 + 1 && *step > 1 {
        sentences.push(phrase!("argued-near-multiple", bound = bound, step = step));
    }
    sentences
}
