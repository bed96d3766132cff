//! Puts a strategy into words: "take the remainder on division by 3", "always leave an odd number".

use super::Words;
use super::effect::{change, make_up};
use super::formula::{Naming, Speaker, as_remainder};
use crate::rules::condition::heap_names;
use crate::rules::placed::Placed;
use crate::rules::{Arithmetic, Comparison, Expr, Item, Op, Syntax, Var};
use crate::solve::strategy::{Advice, Strategy, Target};
use crate::{Int, Phrase, Rules, join, phrase};

/// Advice in words.
pub(crate) struct Said {
    /// With no capital letter and no full stop.
    pub advice: Phrase,
    /// The sentences that explain the formulas in it.
    pub legend: Vec<Phrase>,
}

impl Said {
    pub fn plain(advice: Phrase) -> Said {
        Said { advice, legend: Vec::new() }
    }

    /// The advice with a full stop, and then its legend.
    pub fn sentences(&self, words: &Words) -> String {
        let legend = self.legend.iter().map(|sentence| words.say(sentence));
        join([words.sentence(&self.advice)].into_iter().chain(legend), " ")
    }
}

/// One clause of a strategy, as it is being said.
struct Telling<'a> {
    words: &'a Words,
    clause: &'a Placed,
    speaker: Speaker<'a>,
    /// Some clause of the strategy is for the first move alone.
    has_opening: bool,
}

/// What an amount achieves, if it can be said by that. `size` is the heap that it is for.
fn purpose(op: Op, amount: &Expr, size: &Expr) -> Option<Phrase> {
    let left = |amount: &Expr| size.clone().with(op.arithmetic(), amount.clone()).simplified();
    let round = amount.clone().with(Arithmetic::Plus, Expr::Var(Var::Prev)).simplified();
    if let Some(round) = round.constant() {
        return Some(phrase!("amount-completing", n = round));
    }
    if *amount == Expr::Var(Var::Prev) {
        return Some(phrase!("amount-same"));
    }
    if let Some(left) = left(amount).constant() {
        return Some(phrase!("amount-leaving", op = op.word(), n = left));
    }
    let (dividend, modulus) = as_remainder(amount)?;
    if let Some(rest) =
        Expr::Var(Var::Total).with(op.arithmetic(), dividend.clone()).simplified().constant()
    {
        return Some(phrase!("amount-total", rest = rest % &modulus, modulus = modulus));
    }
    Some(match left(dividend) {
        Expr::Var(Var::Local(_)) => phrase!("amount-matching", modulus = modulus),
        _ if op == Op::Take && dividend == size => phrase!("amount-remainder", modulus = modulus),
        rest => phrase!(
            "amount-to-remainder",
            op = op.word(),
            rest = rest.constant()? % &modulus,
            modulus = modulus
        ),
    })
}

impl Telling<'_> {
    /// A heap after "take", "add" or the like, with its preposition.
    fn place(&self, op: Op, heap: usize) -> Phrase {
        let (how, name) = self.speaker.heap(heap);
        match op {
            Op::Take => phrase!("heap-from", how = how, name = name),
            Op::Add => phrase!("heap-to", how = how, name = name),
            Op::Multiply | Op::Divide => phrase!("heap-in", how = how, name = name),
        }
    }

    fn object(&self, heap: usize) -> Phrase {
        let (how, name) = self.speaker.heap(heap);
        phrase!("heap-object", how = how, name = name)
    }

    /// One operation on one heap.
    fn operation(&mut self, op: Op, amount: &Expr, heap: usize) -> Phrase {
        let size = Expr::local(heap);
        let is_additive = matches!(op, Op::Take | Op::Add);
        let left = size.clone().with(op.arithmetic(), amount.clone()).simplified();
        let has_two = self.clause.heap_count <= 2;
        if let Expr::Var(Var::Local(other)) = left
            && is_additive
            && other != heap
        {
            return if has_two {
                phrase!("advice-equalise", op = op.word())
            } else {
                let (_, name) = self.speaker.heap(other);
                phrase!(
                    "advice-equal-to",
                    op = op.word(),
                    place = self.place(op, heap),
                    name = name
                )
            };
        }
        let by_purpose = purpose(op, amount, &size)
            .filter(|said| is_additive && (has_two || said.id != "amount-matching"));
        if by_purpose.as_ref().is_some_and(|said| said.id == "amount-matching")
            && let Some((_, modulus)) = as_remainder(amount)
            && op == Op::Take
            && self.speaker.heap(heap).0 == "chosen"
            && self.clause.conditions.is_empty()
        {
            // Any heap with enough stones would do, and this one always has enough.
            return phrase!("advice-match", modulus = modulus);
        }
        let is_of_others = is_additive
            && amount.uses(&|var| Expr::Var(var) == size)
            && !left.uses(&|var| Expr::Var(var) == size);
        let by_purpose = by_purpose.or_else(|| {
            is_of_others.then(|| {
                phrase!(
                    "amount-leaving-formula",
                    op = op.word(),
                    formula = self.speaker.quote(&left)
                )
            })
        });
        let is_short = by_purpose.is_none();
        let amount =
            by_purpose.unwrap_or_else(|| phrase!("verbatim", text = self.speaker.quote(amount)));
        if self.clause.heap_count == 1 {
            return phrase!("advice-operation", op = op.word(), amount = amount);
        }
        let form = match op {
            Op::Multiply | Op::Divide => "scale",
            _ if is_short => "short",
            _ => "long",
        };
        phrase!(
            "advice-on",
            form = form,
            op = op.word(),
            amount = amount,
            place = self.place(op, heap)
        )
    }

    /// The move of a `move` clause.
    fn replacement(&mut self) -> Phrase {
        let clause = self.clause.written_out();
        let count = clause.heap_count;
        let is_changed = |heap: &usize| clause.results[*heap] != Expr::local(*heap);
        let changed: Vec<usize> = (0..count).filter(is_changed).collect();
        let changes: Option<Vec<(Op, Expr)>> =
            changed.iter().map(|&heap| change(heap, &clause.results[heap], count)).collect();
        let parts = |speaker: &mut Speaker| {
            self.words.all_of(changed.iter().map(|&heap| speaker.quote(&clause.results[heap])))
        };
        let action = match (&changed[..], changes) {
            ([], _) => phrase!("advice-pass"),
            ([_, _], Some(changes)) if count == 2 && changes[0] == changes[1] => {
                let (op, amount) = &changes[0];
                phrase!("advice-both", op = op.word(), amount = self.speaker.quote(amount))
            }
            (_, Some(changes)) => {
                let each = changed.iter().zip(&changes).map(|(&heap, (op, amount))| {
                    self.words.say(&self.operation(*op, amount, heap))
                });
                let each: Vec<String> = each.collect();
                phrase!("verbatim", text = self.words.all_of(each))
            }
            (&[first, second], _)
                if let Some((emptied, shared)) =
                    [(first, second), (second, first)].into_iter().find(|&(_, shared)| {
                        make_up(
                            [&clause.results[first], &clause.results[second]],
                            &Expr::local(shared),
                        )
                    }) =>
            {
                let fixed = changed.iter().find_map(|&heap| clause.results[heap].constant());
                let parts = match fixed {
                    Some(fixed) => self.words.say(&phrase!("amount-and-the-rest", n = fixed)),
                    None => parts(&mut self.speaker),
                };
                phrase!(
                    "advice-share",
                    emptied = self.object(emptied),
                    shared = self.object(shared),
                    parts = parts
                )
            }
            _ if count == 1 => phrase!("advice-go-to", size = parts(&mut self.speaker)),
            _ => {
                let parts = parts(&mut self.speaker);
                let heaps = self
                    .words
                    .all_of(changed.iter().map(|&heap| self.words.say(&self.object(heap))));
                phrase!("advice-replace", heaps = heaps, parts = parts)
            }
        };
        match clause.amount() {
            Some(amount) => {
                phrase!("advice-where", action = action, value = self.speaker.quote(amount))
            }
            None => action,
        }
    }

    fn said(&mut self) -> Phrase {
        let clause = self.clause;
        self.speaker.has_unnamed_amount = clause.op.is_some();
        let (mut said, conditions) = match (clause.op, clause.amount()) {
            // A short clause has no letter for its amount, so a formula in it is written out.
            (Some(op), Some(amount)) => {
                let value = |var| {
                    if var == Var::Local(clause.heap_count) {
                        amount.clone()
                    } else {
                        Expr::Var(var)
                    }
                };
                let is_amount = |expr: &&Expr| **expr == Expr::local(clause.heap_count);
                let tests_it = |test: &Expr| {
                    let test = if let Expr::Not(inner) = test { inner } else { test };
                    test.operands().first().is_some_and(is_amount)
                };
                let conditions = clause.conditions.iter().map(|test| {
                    if tests_it(test) {
                        test.clone()
                    } else {
                        test.substituted(&value).simplified()
                    }
                });
                (self.operation(op, amount, clause.picked[0]), conditions.collect())
            }
            _ => (self.replacement(), clause.written_out().conditions),
        };
        if !conditions.is_empty() {
            let when = match &conditions[..] {
                [only] => self.speaker.clause(only),
                _ => self.speaker.clause(&Expr::And(conditions)),
            };
            said = phrase!("advice-if", action = said, when = when);
        }
        if self.has_opening {
            said = phrase!(
                "advice-stage",
                stage = if clause.scope.opening { "first" } else { "later" },
                action = said
            );
        }
        if let Some(side) = clause.scope.side {
            said = phrase!("advice-side", action = said, player = self.words.player(side));
        }
        said
    }
}

/// The constant entries of a set, as "3" or "56–111".
fn constant_runs(set: &[Item]) -> Option<Vec<String>> {
    let text = |(low, high): (Int, Int)| {
        if low == high { low.to_string() } else { format!("{low}–{high}") }
    };
    set.iter().map(|item| item.constant_ends().map(text)).collect()
}

impl Words {
    pub(crate) fn advice(&self, rules: &Rules, strategy: &Strategy) -> Said {
        match &strategy.advice {
            Advice::AnyMove => Said::plain(phrase!("advice-any")),
            Advice::Moves(clauses) => {
                let mut said = self.moves(rules, clauses);
                let Syntax { no_repeat, no_repeat_own, .. } = rules.syntax();
                said.legend
                    .extend((*no_repeat || *no_repeat_own).then(|| phrase!("advice-no-repeat")));
                said
            }
            Advice::Leave(target) => {
                let Said { advice, legend } = self.leaving(&target.rule, target.heap_count);
                Said { advice: self.with_exceptions(advice, target), legend }
            }
        }
    }

    /// Heaps that can be in any order get letters only if "that heap" and "the other" will not do.
    fn moves(&self, rules: &Rules, clauses: &[Placed]) -> Said {
        if rules.keeps_places() || clauses[0].heap_count == 1 {
            return self.moves_naming(clauses, Naming::Places).0;
        }
        match self.moves_naming(clauses, Naming::Chosen) {
            (said, false) => said,
            (_, true) => self.moves_naming(clauses, Naming::Letters).0,
        }
    }

    /// The clauses in words, and whether they need the heaps' letters.
    fn moves_naming(&self, clauses: &[Placed], naming: Naming) -> (Said, bool) {
        let count = clauses[0].heap_count;
        let names = clauses.iter().map(Placed::names).max_by_key(Vec::len).unwrap_or_default();
        let mut speaker = Speaker::naming(self, &names, count, naming);
        let has_opening = clauses.iter().any(|clause| clause.scope.opening);
        let mut texts = Vec::new();
        for clause in clauses {
            let mut telling = Telling { words: self, clause, speaker, has_opening };
            texts.push(self.say(&telling.said()));
            speaker = telling.speaker;
        }
        let is_heap = |var| matches!(var, Var::Local(heap) if heap < count);
        let is_other = |var| matches!(var, Var::Local(heap) if (1..count).contains(&heap));
        let needs_others = |clause: &Placed| {
            clause.op.is_none()
                || clause
                    .amount()
                    .into_iter()
                    .chain(&clause.conditions)
                    .any(|expr| expr.uses(&is_other))
        };
        let tells_them_apart = |clause: &Placed| {
            let changes: Vec<_> = clause
                .picked
                .iter()
                .filter_map(|&heap| change(heap, &clause.results[heap], count))
                .collect();
            !clause.conditions.is_empty()
                && matches!(&changes[..], [first, second] if first != second)
        };
        let needs_letters = clauses.iter().any(tells_them_apart)
            || speaker.quoted.iter().any(|expr| expr.uses(&is_heap))
            || count > 2 && clauses.iter().any(needs_others);
        (
            Said {
                advice: phrase!(
                    "verbatim",
                    text = texts.join(&format!("{} ", self.say(&phrase!("advice-or"))))
                ),
                legend: speaker.legend(),
            },
            needs_letters,
        )
    }

    /// "Always leave …", for a `rule` on so many heaps.
    pub(crate) fn leaving(&self, rule: &Expr, heap_count: usize) -> Said {
        let remainder = rule
            .as_test()
            .filter(|(_, how, _)| *how == Comparison::Equal && heap_count == 1)
            .and_then(|(left, _, rest)| {
                let (_, modulus) =
                    as_remainder(left).filter(|(size, _)| matches!(size, Expr::Var(_)))?;
                Some((modulus, rest.constant()?))
            });
        Said::plain(match (rule, remainder) {
            (_, Some((modulus, rest))) if modulus == 2 => {
                phrase!("advice-leave-parity", parity = if rest.is_zero() { "even" } else { "odd" })
            }
            (_, Some((modulus, rest))) if rest.is_zero() => {
                phrase!("advice-leave-multiple", modulus = modulus)
            }
            (Expr::In(size, set), _)
                if heap_count == 1
                    && matches!(**size, Expr::Var(_))
                    && let Some(runs) = constant_runs(set) =>
            {
                self.leaving_sizes(&runs.join(", "))
            }
            _ => {
                let names = heap_names(heap_count);
                let mut speaker = Speaker::new(self, &names);
                let advice = phrase!("advice-leave", when = speaker.clause(rule));
                return Said { advice, legend: speaker.legend() };
            }
        })
    }

    pub(crate) fn leaving_sizes(&self, sizes: &str) -> Phrase {
        if sizes.contains([',', '–']) {
            phrase!("advice-leave-sizes", sizes = sizes)
        } else {
            phrase!("advice-leave-size", n = sizes)
        }
    }

    /// Adds to `advice` on what to leave that which the target says of the game's last move.
    pub(crate) fn with_exceptions(&self, mut advice: Phrase, target: &Target) -> Phrase {
        if target.rule.constant().is_some() {
            return phrase!("advice-finish");
        }
        if target.finishes {
            advice = phrase!("advice-or-finish", advice = advice);
        }
        if target.is_careful {
            advice = phrase!("advice-careful", advice = advice);
        }
        advice
    }
}
