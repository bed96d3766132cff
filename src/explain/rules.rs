//! Rules → sentences.

use super::{Words, say};
use crate::rules::syntax::Player;
use crate::rules::{
    Comparison, EndRule, Expr, Family, Item, Kind, MoveKind, MoveRule, OctalCode, Op, Replacement,
    Scope, Var, Verdict,
};
use crate::solve::theorems::Theorem;
use crate::{Int, Phrase, Rules, join, phrase};

/// The moves of a game that is better said whole than clause by clause.
fn known_moves(rules: &Rules) -> Option<Phrase> {
    match rules.meaning().kind {
        Kind::UnequalSplits => Some(phrase!("moves-grundy")),
        _ => Theorem::of(rules)?.moves,
    }
}

impl Words {
    /// The rules said back, for a start with `heap_count` heaps if that is known.
    pub(crate) fn rules(&self, rules: &Rules, heap_count: Option<usize>) -> Vec<String> {
        let syntax = rules.syntax();
        let mut sentences = Vec::from_iter(syntax.ordered.then(|| say!(self, "rules-ordered")));
        match known_moves(rules) {
            Some(moves) => sentences.push(self.say(&moves)),
            None => {
                let several = heap_count != Some(1) || rules.can_split();
                sentences.extend(self.turns(&syntax.moves, several, rules.visible().order));
                sentences.extend(self.glossary(rules));
            }
        }
        sentences.extend(syntax.no_repeat.then(|| say!(self, "rules-no-repeat")));
        sentences.extend(syntax.no_repeat_own.then(|| say!(self, "rules-no-repeat-own")));
        sentences.extend(self.endings(rules));
        sentences
    }

    /// One sentence for each player and stage that has its own moves.
    fn turns(&self, rules: &[MoveRule], several: bool, in_row: bool) -> Vec<String> {
        let mut sentences = Vec::new();
        let has_opening = rules.iter().any(|rule| rule.scope.opening);
        for opening in [true, false] {
            for side in [None, Some(Player::First), Some(Player::Second)] {
                let scoped = rules.iter().filter(|rule| rule.scope == Scope { opening, side });
                let actions: Vec<String> =
                    scoped.flat_map(|rule| self.actions(rule, several, in_row)).collect();
                let actions = match actions.as_slice() {
                    [] => continue,
                    [only] => only.clone(),
                    _ => say!(self, "rules-choice", actions = join(actions, "; ")),
                };
                let turn = match (opening, has_opening) {
                    (true, _) => say!(self, "rules-opening", actions = actions),
                    (false, true) => say!(self, "rules-later-turn", actions = actions),
                    (false, false) => say!(self, "rules-turn", actions = actions),
                };
                sentences.push(match side {
                    Some(player) => {
                        say!(self, "rules-side", player = self.player(player), turn = turn)
                    }
                    None => turn,
                });
            }
        }
        sentences
    }

    fn actions(&self, rule: &MoveRule, several: bool, in_row: bool) -> Vec<String> {
        let names = rule.names();
        let heaps = if several { "several" } else { "one" };
        let action = match &rule.kind {
            MoveKind::Short(op, set) => {
                let (stones, by) = (|| self.stones(set, &names), || self.numbers(set, &names));
                match op {
                    Op::Take => phrase!("action-take", stones = stones(), heaps = heaps),
                    Op::Add => phrase!("action-add", stones = stones(), heaps = heaps),
                    Op::Multiply => phrase!("action-multiply", by = by(), heaps = heaps),
                    Op::Divide => phrase!("action-divide", by = by(), heaps = heaps),
                }
            }
            MoveKind::Replace(replacement) => self.replacement(replacement, in_row),
            MoveKind::Moore(most) => phrase!("action-moore", n = *most),
            MoveKind::Octal(code) => return self.octal(code),
        };
        vec![match &rule.guard {
            Some(guard) => say!(self, "action-if", action = action, condition = guard.text(&names)),
            None => self.say(&action),
        }]
    }

    /// "1 or 2 stones", "any number of stones"
    fn stones(&self, set: &[Item], names: &[String]) -> String {
        let constant =
            |item: &Item| if let Item::One(amount) = item { amount.constant() } else { None };
        let amounts: Vec<Int> = set.iter().map_while(constant).collect();
        if let Some(last) = amounts.last().filter(|_| amounts.len() == set.len()) {
            return say!(self, "amount-list", list = self.one_of(&amounts), last = last);
        }
        self.one_of(set.iter().map(|item| match item {
            Item::One(amount) => match amount.constant() {
                Some(n) => say!(self, "stones", n = n),
                None => say!(self, "amount-formula", formula = amount.text(names)),
            },
            Item::Range(low, high) => {
                say!(self, "amount-range", low = low.text(names), high = high.text(names))
            }
            Item::Family(Family::Any) => say!(self, "amount-any"),
            named => {
                let number = self.numbers(std::slice::from_ref(named), names);
                say!(self, "amount-family", number = number)
            }
        }))
    }

    /// "2 or 3", "any prime number"
    fn numbers(&self, set: &[Item], names: &[String]) -> String {
        self.one_of(set.iter().map(|item| match item {
            Item::One(amount) => amount.text(names),
            Item::Range(low, high) => {
                say!(self, "number-range", low = low.text(names), high = high.text(names))
            }
            Item::Powers(base) => say!(self, "number-power", base = base.text(names)),
            Item::Family(Family::Any) => say!(self, "number-any"),
            Item::Family(Family::Odd) => say!(self, "number-odd"),
            Item::Family(Family::Even) => say!(self, "number-even"),
            Item::Family(Family::Squares) => say!(self, "number-square"),
            Item::Family(Family::Primes) => say!(self, "number-prime"),
            Item::Family(Family::Divisors) => say!(self, "number-divisor"),
            Item::Family(Family::ProperDivisors) => say!(self, "number-proper-divisor"),
        }))
    }

    fn replacement(&self, replacement: &Replacement, in_row: bool) -> Phrase {
        let Replacement { names, results, loops } = replacement;
        let (heaps, variables) = names.split_at(replacement.arity());
        let sized = |count: usize, sizes: String| match count {
            1 => phrase!("heaps-one", sizes = sizes),
            _ => phrase!("heaps-several", sizes = sizes),
        };
        let from = match heaps {
            [name] if loops.is_empty() && results == &[Expr::Var(Var::Local(0))] => {
                return phrase!("action-pass", name = name);
            }
            [_, _, ..] if in_row => phrase!("heaps-neighbours", sizes = self.all_of(heaps)),
            _ => sized(heaps.len(), self.all_of(heaps)),
        };
        let to = sized(results.len(), self.all_of(results.iter().map(|result| result.text(names))));
        let action = phrase!("action-replace", from = from, to = to);
        let choice = |(name, set): (&String, &Vec<Item>)| {
            say!(self, "action-choice", name = name, numbers = self.numbers(set, names))
        };
        let choices = self.all_of(variables.iter().zip(loops).map(choice));
        match loops.is_empty() {
            true => action,
            false => phrase!("action-choosing", action = action, choices = choices),
        }
    }

    fn octal(&self, code: &OctalCode) -> Vec<String> {
        let mut actions = Vec::from_iter((code.0[0] != 0).then(|| say!(self, "action-split")));
        for digit in 1..8 {
            let places = (1..code.0.len()).filter(|&place| code.0[place] == digit);
            let amounts: Vec<Item> =
                places.map(|place| Item::One(Expr::Number(place.into()))).collect();
            if !amounts.is_empty() {
                let stones = self.stones(&amounts, &[]);
                actions.push(say!(self, "action-octal", stones = stones, digit = u32::from(digit)));
            }
        }
        actions
    }

    /// What the letters and words in the formulas stand for.
    fn glossary(&self, rules: &Rules) -> Option<String> {
        let syntax = rules.syntax();
        let short = |var: Var| {
            syntax.moves.iter().any(|rule| {
                matches!(rule.kind, MoveKind::Short(..)) && rule.uses(&|found| found == var)
            })
        };
        let global = |var: Var| {
            let test = |found| found == var;
            let in_formula = |end: &EndRule| {
                plain_condition(&end.condition).is_none() && end.condition.uses(&test)
            };
            syntax.moves.iter().any(|rule| rule.uses(&test)) || syntax.ends.iter().any(in_formula)
        };
        let terms = [
            (short(Var::Local(0)), phrase!("term-n")),
            (short(Var::Local(1)), phrase!("term-k")),
            (global(Var::Total), phrase!("term-total")),
            (global(Var::Largest), phrase!("term-largest")),
            (global(Var::Smallest), phrase!("term-smallest")),
            (global(Var::Prev), phrase!("term-prev")),
        ];
        let terms: Vec<String> =
            terms.iter().filter(|(used, _)| *used).map(|(_, term)| self.say(term)).collect();
        (!terms.is_empty()).then(|| say!(self, "rules-glossary", terms = self.all_of(terms)))
    }

    fn endings(&self, rules: &Rules) -> Vec<String> {
        let (syntax, meaning) = (rules.syntax(), rules.meaning());
        if meaning.ends_with_last_stone {
            let verdict = if meaning.misere { Verdict::Lose } else { Verdict::Win };
            return vec![say!(self, "end-last-stone", result = verdict.word())];
        }
        let mut sentences = Vec::new();
        for (index, end) in syntax.ends.iter().enumerate() {
            let plain = plain_condition(&end.condition);
            let text = plain.map_or_else(|| end.condition.text(&[]), |plain| self.say(&plain));
            let (result, order) = (end.verdict.word(), if index == 0 { "first" } else { "later" });
            sentences.push(say!(
                self,
                "end-condition",
                condition = text,
                result = result,
                order = order
            ));
        }
        let last_move = rules.last_move_verdict().word();
        match &meaning.kind {
            _ if !syntax.ends.is_empty() => {
                // A game that can always be made larger never runs out of moves.
                let can_stick =
                    !meaning.can_grow_for_ever || meaning.visible.turn || meaning.visible.prev;
                sentences.extend(can_stick.then(|| say!(self, "end-stuck", result = last_move)));
            }
            Kind::Subtraction(set) if !set.lists(&Int::ONE) => {
                sentences.push(say!(self, "end-last-move-not-stone", result = last_move));
            }
            _ => sentences.push(say!(self, "end-last-move", result = last_move)),
        }
        sentences
    }
}

/// The condition in words, if it compares one of the totals with a number.
fn plain_condition(condition: &Expr) -> Option<Phrase> {
    let Expr::Compare(first, rest) = condition else { return None };
    let [(comparison, bound)] = rest.as_slice() else { return None };
    let n = bound.constant()?;
    let subject = match **first {
        Expr::Var(Var::Total) if n == 0 && *comparison == Comparison::Equal => {
            return Some(phrase!("condition-empty"));
        }
        Expr::Var(Var::Total) => phrase!("subject-total"),
        Expr::Var(Var::Largest) => phrase!("subject-largest"),
        Expr::Var(Var::Smallest) => phrase!("subject-smallest"),
        _ => return None,
    };
    Some(match comparison {
        Comparison::Equal => phrase!("condition-equal", subject = subject, n = n),
        Comparison::Unequal => phrase!("condition-unequal", subject = subject, n = n),
        Comparison::Less => phrase!("condition-less", subject = subject, n = n),
        Comparison::AtMost => phrase!("condition-at-most", subject = subject, n = n),
        Comparison::Greater => phrase!("condition-greater", subject = subject, n = n),
        Comparison::AtLeast => phrase!("condition-at-least", subject = subject, n = n),
    })
}
