//! Rules → sentences.

use super::{Words, say};
use crate::rules::syntax::{Player, letters};
use crate::rules::{
    Comparison, EndRule, Ending, Expr, Family, Item, Kind, MoveKind, MoveRule, OctalCode, Op,
    Replacement, Scope, Var, Verdict,
};
use crate::solve::table::Starts;
use crate::solve::theorems::Theorem;
use crate::{Budget, Int, Phrase, Position, Rules, join, phrase};

/// Play is not followed from more starts than this.
const MOST_STARTS: usize = 1000;

/// The moves of a game that is better said whole than clause by clause.
fn known_moves(rules: &Rules) -> Option<Phrase> {
    match rules.meaning().kind {
        Kind::UnequalSplits => Some(phrase!("moves-grundy")),
        _ if rules
            .clauses()
            .is_some_and(|clauses| clauses.are(&[&["move a,b -> i,b-i for i in 1..b-1"]])) =>
        {
            Some(phrase!("moves-share-out"))
        }
        _ => Theorem::of(rules)?.moves,
    }
}

impl Words {
    /// The rules said back, for a start with `heap_count` heaps if that is known.
    pub(crate) fn rules(&self, rules: &Rules, heap_count: Option<usize>) -> Vec<String> {
        let syntax = rules.syntax();
        let meaning = rules.meaning();
        let mut sentences = self.reachable_rules(rules, heap_count, !meaning.ends_unstuck);
        // Whoever typed the rules may have meant the other thing.
        let spares_one = matches!(&meaning.kind, Kind::Subtraction(set) if !set.lists(&Int::ONE));
        let hint = || say!(self, "end-last-move-hint", result = rules.last_move_verdict().word());
        sentences.extend((spares_one && syntax.ends.is_empty()).then(hint));
        sentences
    }

    /// The rules for a handout about `starts`. They leave out what
    /// happens to a player with no move, if play is seen never to come to that.
    pub(crate) fn rules_from(
        &self,
        rules: &Rules,
        starts: &Starts,
        budget: &Budget,
    ) -> Vec<String> {
        let is_stuck = |position: &Position| {
            !matches!(
                rules.ending(position, budget),
                Ok(None | Some(Ending { condition: Some(_), .. }))
            )
        };
        let may_stick = !rules.meaning().ends_unstuck && !rules.syntax().ends.is_empty() && {
            let mut cursor = starts.cursor();
            let listed: Vec<_> =
                std::iter::from_fn(|| cursor.advance().cloned()).take(MOST_STARTS + 1).collect();
            let met = rules.reachable(&listed, budget).all();
            listed.len() > MOST_STARTS || met.is_none_or(|met| met.iter().any(is_stuck))
        };
        self.reachable_rules(rules, Some(starts.ranges.len()), may_stick)
    }

    fn reachable_rules(
        &self,
        rules: &Rules,
        heap_count: Option<usize>,
        may_stick: bool,
    ) -> Vec<String> {
        let syntax = rules.syntax();
        let mut sentences: Vec<_> =
            syntax.ordered.then(|| say!(self, "rules-ordered")).into_iter().collect();
        match known_moves(rules) {
            Some(moves) => sentences.push(self.say(&moves)),
            None => {
                let several = heap_count != Some(1) || rules.can_split();
                sentences.extend(self.turns(
                    &syntax.moves,
                    several,
                    rules.meaning().chooses_neighbours,
                ));
                let parts = rules.visible().origins && rules.can_split();
                sentences.extend(parts.then(|| say!(self, "rules-parts")));
                sentences.extend(self.glossary(rules));
            }
        }
        let op = rules.only_operation().map_or("several", Op::word);
        sentences.extend(syntax.no_repeat.then(|| say!(self, "rules-no-repeat", op = op)));
        sentences.extend(syntax.no_repeat_own.then(|| say!(self, "rules-no-repeat-own", op = op)));
        sentences.extend(syntax.no_repeat_heap.then(|| say!(self, "rules-no-repeat-heap")));
        sentences.extend(self.endings(rules, may_stick));
        sentences
    }

    /// One sentence for each player and stage that has its own moves.
    fn turns(&self, rules: &[MoveRule], several: bool, in_row: bool) -> Vec<String> {
        let mut sentences = Vec::new();
        let has_opening = rules.iter().any(|rule| rule.scope.opening);
        for opening in [true, false] {
            for side in [None, Some(Player::First), Some(Player::Second)] {
                let is_theirs =
                    |rule: &&MoveRule| (rule.scope.opening, rule.scope.side) == (opening, side);
                let scoped: Vec<_> = rules.iter().filter(is_theirs).collect();
                // The clauses of one `once:` are one choice.
                let groups = scoped.chunk_by(|a, b| a.scope.once.is_some() && a.scope == b.scope);
                let actions: Vec<_> =
                    groups.flat_map(|group| self.scoped(group, several, in_row)).collect();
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

    /// The actions of clauses that have one scope, with their heap and how often they may be used.
    fn scoped(&self, rules: &[&MoveRule], several: bool, in_row: bool) -> Vec<String> {
        let Scope { heap, once, .. } = rules[0].scope;
        let on_heap = |rule: &MoveRule, action: String| match heap {
            None => action,
            Some(index) if rule.arity() > 1 && matches!(rule.kind, MoveKind::Replace(_)) => {
                say!(
                    self,
                    "action-first-heap",
                    action = action,
                    name = &rule.names()[0],
                    heap = index + 1
                )
            }
            Some(index) => say!(self, "action-on-heap", action = action, heap = index + 1),
        };
        let actions = rules.iter().flat_map(|rule| {
            let actions = self.actions(rule, several && heap.is_none(), in_row);
            actions.into_iter().map(move |action| on_heap(rule, action))
        });
        match once {
            Some(_) => vec![say!(self, "action-once", action = self.one_of(actions))],
            None => actions.collect(),
        }
    }

    fn actions(&self, rule: &MoveRule, several: bool, in_row: bool) -> Vec<String> {
        let names = rule.names();
        let heaps = if several { "several" } else { "one" };
        let action = match &rule.kind {
            MoveKind::Short(op, set) => {
                let stones = || self.stones(set, &names);
                let by = || self.numbers(set, &names);
                match op {
                    Op::Take => phrase!("action-take", stones = stones(), heaps = heaps),
                    Op::Add => phrase!("action-add", stones = stones(), heaps = heaps),
                    Op::Multiply => {
                        let k =
                            if let [Item::One(only)] = &set[..] { only.constant() } else { None };
                        phrase!(
                            "action-multiply",
                            by = by(),
                            k = k.unwrap_or(Int::ZERO),
                            heaps = heaps
                        )
                    }
                    Op::Divide => phrase!("action-divide", by = by(), heaps = heaps),
                }
            }
            MoveKind::Replace(replacement) => self.replacement(replacement, in_row),
            MoveKind::Moore(most) => phrase!("action-moore", n = *most),
            MoveKind::Octal(code) => return self.octal(code),
            MoveKind::Pass => phrase!("action-skip"),
        };
        vec![match &rule.guard {
            Some(guard) => say!(self, "action-if", action = action, condition = guard.text(&names)),
            None => self.say(&action),
        }]
    }

    /// "1 or 2 stones", "any number of stones"
    fn stones(&self, set: &[Item], names: &[String]) -> String {
        if let [Item::Except(kept, barred)] = set {
            let numbers = self.numbers(barred, names);
            return say!(self, "amount-except", kept = self.stones(kept, names), barred = numbers);
        }
        let constant =
            |item: &Item| if let Item::One(amount) = item { amount.constant() } else { None };
        let amounts: Vec<Int> = set.iter().map_while(constant).collect();
        if let Some(last) = amounts.last().filter(|_| amounts.len() == set.len()) {
            return say!(self, "amount-list", list = self.one_of(&amounts), last = last);
        }
        if matches!(set, [_, .., Item::One(last)] if last.constant().is_none())
            && set.iter().all(|item| matches!(item, Item::One(_)))
        {
            return say!(self, "amount-formula", formula = self.numbers(set, names));
        }
        self.one_of(set.iter().map(|item| match item {
            Item::One(amount) => match amount.constant() {
                Some(n) => say!(self, "amount-list", list = &n, last = &n),
                None => say!(self, "amount-formula", formula = amount.text(names)),
            },
            Item::Range(low, high) => {
                let last = high.constant().unwrap_or(Int::ZERO);
                say!(
                    self,
                    "amount-range",
                    low = low.text(names),
                    high = high.text(names),
                    last = last
                )
            }
            Item::Family(Family::Any) => say!(self, "amount-any"),
            Item::Family(Family::All) => say!(self, "amount-all"),
            Item::Family(Family::Odd) => say!(self, "amount-odd"),
            Item::Family(Family::Even) => say!(self, "amount-even"),
            Item::Family(Family::Divisors) => say!(self, "amount-divisor"),
            Item::Family(Family::ProperDivisors) => say!(self, "amount-proper-divisor"),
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
            Item::Family(Family::OddDivisors) => say!(self, "number-odd-divisor"),
            Item::Family(Family::PrimePowers) => say!(self, "number-prime-power"),
            Item::Family(Family::Fibonacci) => say!(self, "number-fibonacci"),
            Item::Family(Family::Digits) => say!(self, "number-digit"),
            Item::Family(Family::All) => say!(self, "number-all"),
            Item::Except(kept, barred) => {
                let [kept, barred] = [kept, barred].map(|side| self.numbers(side, names));
                say!(self, "amount-except", kept = kept, barred = barred)
            }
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
        if loops.is_empty() {
            action
        } else {
            phrase!("action-choosing", action = action, choices = choices)
        }
    }

    fn octal(&self, code: &OctalCode) -> Vec<String> {
        let stones = |fits: &dyn Fn(u8) -> bool| {
            let places = (1..code.0.len()).filter(|&place| fits(code.0[place]));
            let amounts: Vec<_> = places.map(|place| Item::One(Expr::number(place))).collect();
            (!amounts.is_empty()).then(|| self.stones(&amounts, &[]))
        };
        let has = |digit: u8, bit: u8| digit & bit != 0;
        let splits = [
            has(code.0[0], OctalCode::SPLIT).then(|| say!(self, "action-split")),
            has(code.0[0], OctalCode::SPLIT_IN_THREE).then(|| say!(self, "action-split-three")),
        ];
        let octal = (1..8u8).filter_map(|low| {
            let stones = stones(&|digit| digit % 8 == low)?;
            Some(say!(self, "action-octal", stones = stones, digit = u32::from(low)))
        });
        let in_three = stones(&|digit| has(digit, OctalCode::SPLIT_IN_THREE));
        let in_three = in_three.map(|stones| say!(self, "action-hexadecimal", stones = stones));
        splits.into_iter().flatten().chain(octal).chain(in_three).collect()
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
        let lettered = syntax.whole_conditions().filter(|condition| {
            plain_condition(condition).is_none()
                || syntax.ends.iter().all(|end| end.condition != **condition)
        });
        let named = lettered.map(Expr::heaps_named).max().unwrap_or(0);
        let heaps = self.all_of(&letters()[..named]);
        let text = rules.to_string();
        let ceilings = text.matches("ceil(").count();
        let terms = [
            (short(Var::Local(0)) || global(Var::Only), phrase!("term-n")),
            (named > 0, phrase!("term-letters", n = named, letters = heaps)),
            (syntax.uses_index(), phrase!("term-index")),
            (global(Var::Product), phrase!("term-product")),
            (short(Var::Local(1)), phrase!("term-k")),
            (global(Var::Total), phrase!("term-total")),
            (global(Var::Largest), phrase!("term-largest")),
            (global(Var::Smallest), phrase!("term-smallest")),
            (global(Var::Prev), phrase!("term-prev")),
            (text.matches('/').count() > ceilings, phrase!("term-division")),
            (ceilings > 0, phrase!("term-ceil")),
        ];
        let terms: Vec<String> =
            terms.iter().filter(|(used, _)| *used).map(|(_, term)| self.say(term)).collect();
        (!terms.is_empty()).then(|| say!(self, "rules-glossary", terms = self.all_of(terms)))
    }

    /// In words where it is simple, and otherwise as it is written.
    pub(crate) fn end_condition(&self, condition: &Expr) -> String {
        plain_condition(condition)
            .map_or_else(|| condition.text(&letters()), |plain| self.say(&plain))
    }

    fn endings(&self, rules: &Rules, may_stick: bool) -> Vec<String> {
        let syntax = rules.syntax();
        let meaning = rules.meaning();
        if meaning.ends_with_last_stone {
            let verdict = if meaning.misere { Verdict::Lose } else { Verdict::Win };
            return vec![say!(self, "end-last-stone", result = verdict.word())];
        }
        let mut sentences = Vec::new();
        for (index, end) in syntax.ends.iter().enumerate() {
            let text = self.end_condition(&end.condition);
            let is_apart = |other: &EndRule| end.side.zip(other.side).is_some_and(|(a, b)| a != b);
            let order = if syntax.ends[..index].iter().all(is_apart) { "first" } else { "later" };
            let result = end.verdict.word();
            let sentence =
                say!(self, "end-condition", condition = text, result = result, order = order);
            sentences.push(match end.side {
                Some(side) => say!(self, "rules-side", player = self.player(side), turn = sentence),
                None => sentence,
            });
        }
        let last_move = rules.last_move_verdict().word();
        match &meaning.kind {
            _ if !syntax.ends.is_empty() => {
                let stuck = || say!(self, "end-stuck", result = last_move);
                sentences.extend(may_stick.then(stuck));
            }
            Kind::Subtraction(set) if !set.lists(&Int::ONE) => {
                sentences.push(say!(self, "end-last-move-not-stone", result = last_move));
            }
            _ => sentences.push(say!(self, "end-last-move", result = last_move)),
        }
        sentences
    }
}

/// The condition in words, if it compares a heap or one of the totals with a number.
fn plain_condition(condition: &Expr) -> Option<Phrase> {
    let Expr::Compare(first, rest) = condition else { return None };
    let [(comparison, bound)] = rest.as_slice() else { return None };
    let n = match bound {
        Expr::Var(Var::Let(name)) => name.word().to_owned(),
        _ => bound.constant()?.to_string(),
    };
    let subject = match **first {
        Expr::Var(Var::Total) if n == "0" && *comparison == Comparison::Equal => {
            return Some(phrase!("condition-empty"));
        }
        Expr::Var(Var::Total) => phrase!("subject-total"),
        Expr::Var(Var::Only) => phrase!("subject-heap"),
        Expr::Var(Var::Local(index)) => phrase!("subject-heap-number", n = index + 1),
        Expr::Var(Var::Product) => phrase!("subject-product"),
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
