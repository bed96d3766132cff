//! Says a game's rules back in full sentences, so that the user can see how they were understood.

use super::{Words, say};
use crate::rules::syntax::{Player, letters};
use crate::rules::{
    Aggregate, Comparison, EndRule, Expr, Family, Item, Kind, MoveKind, MoveRule, OctalCode, Op,
    Replacement, Scope, Var, Verdict, WhichHeap,
};
use crate::solve::table::Starts;
use crate::solve::theorems::Theorem;
use crate::{Budget, Int, Phrase, Position, Rules, join, phrase};

/// The most starts from which play is followed, to see whether a player can run out of moves.
const MOST_STARTS: usize = 1000;

/// What the wording of a move depends on, beside its own clause.
#[derive(Clone, Copy)]
struct MoveSetting {
    /// The player has several heaps to choose from.
    has_several_heaps: bool,
    /// A move on several heaps must choose neighbours.
    chooses_neighbours: bool,
}

/// One sentence for all the moves of a well-known game, which reads better than its clauses do.
fn known_moves(rules: &Rules) -> Option<Phrase> {
    if rules.is_either_coin() {
        return Some(phrase!("moves-coins"));
    }
    if matches!(rules.meaning().kind, Kind::UnequalSplits) {
        return Some(phrase!("moves-grundy"));
    }
    if let Some(clauses) = rules.clauses()
        && clauses.are(&[&["move a,b -> i,b-i for i in 1..b-1"]])
    {
        return Some(phrase!("moves-share-out"));
    }
    Theorem::of(rules)?.moves
}

/// Whether this is a subtraction game that cannot take a single stone. The last move may then leave
/// stones behind, so "the last move" and "the last stone" differ.
fn may_leave_stones(rules: &Rules) -> bool {
    matches!(&rules.meaning().kind, Kind::Subtraction(set) if !set.lists(&Int::ONE))
}

/// Whether play from `starts` may reach a player who has no move, with no end condition met. It
/// errs towards `true` where there are too many positions to look at.
fn may_get_stuck(rules: &Rules, starts: &Starts, budget: &Budget) -> bool {
    let mut cursor = starts.cursor();
    let listed: Vec<_> =
        std::iter::from_fn(|| cursor.advance().cloned()).take(MOST_STARTS + 1).collect();
    let Some(reachable) = rules.reachable(&listed, budget).all() else { return true };
    let is_stuck = |position: &Position| match rules.ending(position, budget) {
        Ok(Some(ending)) => ending.condition.is_none(),
        Ok(None) => false,
        Err(_) => true,
    };
    listed.len() > MOST_STARTS || reachable.iter().any(is_stuck)
}

/// The number, if the item is a single constant.
fn constant(item: &Item) -> Option<Int> {
    match item {
        Item::One(amount) => amount.constant(),
        _ => None,
    }
}

impl Rules {
    /// Whether a lone heap is better thought of as a number: every move adds to it, or every move
    /// multiplies or divides it, or some move depends on its divisors or its digits.
    pub(super) fn is_arithmetical(&self) -> bool {
        let moves = &self.syntax().moves;
        let op =
            |rule: &MoveRule| if let MoveKind::Short(op, _) = rule.kind { Some(op) } else { None };
        let Some(ops) = moves.iter().map(op).collect::<Option<Vec<Op>>>() else { return false };
        let reads_the_number = |item: &Item| matches!(item, Item::Family(family) if family.is_of_divisors() || *family == Family::Digits);
        ops.iter().all(|&op| op == Op::Add)
            || ops.iter().all(|op| matches!(op, Op::Multiply | Op::Divide))
            || moves.iter().flat_map(MoveRule::sets).flatten().any(reads_the_number)
    }
}

impl Words {
    /// The rules as sentences, for a start with `heap_count` heaps if that is known.
    pub(crate) fn rules(&self, rules: &Rules, heap_count: Option<usize>) -> Vec<String> {
        let mut sentences = self.moves_and_restrictions(rules, heap_count);
        sentences.extend(self.endings(rules, !rules.meaning().ends_unstuck));
        if may_leave_stones(rules) && rules.syntax().ends.is_empty() {
            // The user may have meant that the last stone decides, so say how to ask for that.
            let result = rules.last_move_verdict().word();
            sentences.push(say!(self, "end-last-move-hint", result = result));
        }
        sentences
    }

    /// The rules for a handout about `starts`. They leave out what happens to a player with no
    /// move, if play from these starts is seen never to come to that.
    pub(crate) fn rules_from(
        &self,
        rules: &Rules,
        starts: &Starts,
        budget: &Budget,
    ) -> Vec<String> {
        let can_get_stuck = !rules.meaning().ends_unstuck
            && !rules.syntax().ends.is_empty()
            && may_get_stuck(rules, starts, budget);
        let mut sentences = self.moves_and_restrictions(rules, Some(starts.ranges.len()));
        sentences.extend(self.endings(rules, can_get_stuck));
        sentences
    }

    /// The sentences that say what a player may do on a turn.
    fn moves_and_restrictions(&self, rules: &Rules, heap_count: Option<usize>) -> Vec<String> {
        let syntax = rules.syntax();
        let mut sentences = Vec::new();
        let is_row = syntax.ordered || syntax.moves.iter().any(|rule| rule.scope.is_at_an_end());
        if is_row && !rules.is_either_coin() {
            sentences.push(say!(self, "rules-ordered"));
        }
        if let Some(moves) = known_moves(rules) {
            sentences.push(self.say(&moves));
        } else {
            let setting = MoveSetting {
                has_several_heaps: heap_count != Some(1) || rules.can_split(),
                chooses_neighbours: rules.meaning().chooses_neighbours,
            };
            sentences.extend(self.turns(&syntax.moves, setting));
            if rules.visible().origins && rules.can_split() {
                sentences.push(say!(self, "rules-parts"));
            }
            sentences.extend(self.glossary(rules));
        }
        let op = rules.only_operation().map_or("several", Op::word);
        if syntax.no_repeat {
            sentences.push(say!(self, "rules-no-repeat", op = op));
        }
        if syntax.no_repeat_own {
            sentences.push(say!(self, "rules-no-repeat-own", op = op));
        }
        if syntax.no_repeat_heap {
            sentences.push(say!(self, "rules-no-repeat-heap"));
        }
        sentences
    }

    /// A sentence for each combination of a player and a stage (the opening, or a later turn) that
    /// has moves of its own.
    fn turns(&self, rules: &[MoveRule], setting: MoveSetting) -> Vec<String> {
        let mut sentences = Vec::new();
        let has_opening = rules.iter().any(|rule| rule.scope.opening);
        for opening in [true, false] {
            for side in [None, Some(Player::First), Some(Player::Second)] {
                let is_theirs =
                    |rule: &&MoveRule| rule.scope.opening == opening && rule.scope.side == side;
                let scoped: Vec<_> = rules.iter().filter(is_theirs).collect();
                // The clauses under one `once:` are offered as a single choice.
                let groups = scoped.chunk_by(|a, b| a.scope.once.is_some() && a.scope == b.scope);
                let actions: Vec<_> =
                    groups.flat_map(|group| self.actions_in_scope(group, setting)).collect();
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

    /// The actions of clauses that share a scope. The text names the heap that the scope restricts
    /// them to, and says if they can be used only once.
    fn actions_in_scope(&self, rules: &[&MoveRule], mut setting: MoveSetting) -> Vec<String> {
        let Scope { heap, once, .. } = rules[0].scope;
        if heap.is_some() {
            setting.has_several_heaps = false;
        }
        let mut actions = Vec::new();
        for rule in rules {
            let replaces_several = rule.arity() > 1 && matches!(rule.kind, MoveKind::Replace(_));
            for action in self.actions(rule, setting) {
                actions.push(match heap {
                    None => action,
                    Some(WhichHeap::Numbered(index)) if replaces_several => {
                        let name = &rule.names()[0];
                        say!(
                            self,
                            "action-first-heap",
                            action = action,
                            name = name,
                            heap = index + 1
                        )
                    }
                    Some(WhichHeap::Numbered(index)) => {
                        say!(self, "action-on-heap", action = action, heap = index + 1)
                    }
                    Some(which) => {
                        let end = if which == WhichHeap::Leftmost { "left" } else { "right" };
                        if replaces_several {
                            say!(
                                self,
                                "action-first-at-end",
                                action = action,
                                name = &rule.names()[0],
                                end = end
                            )
                        } else {
                            say!(self, "action-at-end", action = action, end = end)
                        }
                    }
                });
            }
        }
        match once {
            Some(_) => vec![say!(self, "action-once", action = self.one_of(actions))],
            None => actions,
        }
    }

    /// What one clause lets a player do. Only an octal code gives more than one action.
    fn actions(&self, rule: &MoveRule, setting: MoveSetting) -> Vec<String> {
        let names = rule.names();
        let heaps = if setting.has_several_heaps { "several" } else { "one" };
        let action = match &rule.kind {
            MoveKind::Short(op, set) => {
                let by = || self.numbers(set, &names);
                let stones =
                    || if self.is_about_a_number() { by() } else { self.stones(set, &names) };
                match op {
                    Op::Take => phrase!("action-take", stones = stones(), heaps = heaps),
                    Op::Add => phrase!("action-add", stones = stones(), heaps = heaps),
                    Op::Multiply => {
                        // The wording depends on the factor, if there is only one.
                        let k = match &set[..] {
                            [only] => constant(only).unwrap_or(Int::ZERO),
                            _ => Int::ZERO,
                        };
                        phrase!("action-multiply", by = by(), k = k, heaps = heaps)
                    }
                    Op::Divide => phrase!("action-divide", by = by(), heaps = heaps),
                }
            }
            MoveKind::Replace(replacement) => {
                let formulas = rule.guard.iter().chain(&rule.score);
                self.replacement(replacement, formulas, setting)
            }
            MoveKind::Moore(most) => phrase!("action-moore", n = *most),
            MoveKind::Several(set) => phrase!("action-several", stones = self.stones(set, &names)),
            MoveKind::Octal(code) => {
                let actions = self.octal(code).into_iter();
                return actions.map(|action| self.scored_action(rule, action)).collect();
            }
            MoveKind::Pass => phrase!("action-skip"),
        };
        let action = self.scored_action(rule, self.say(&action));
        vec![match &rule.guard {
            Some(guard) => say!(self, "action-if", action = action, condition = guard.text(&names)),
            None => action,
        }]
    }

    /// A set of amounts with the name of the pieces: "1 or 2 stones", "any number of stones".
    pub(super) fn stones(&self, set: &[Item], names: &[String]) -> String {
        if let [Item::Except(kept, barred)] = set {
            let numbers = self.numbers(barred, names);
            return say!(self, "amount-except", kept = self.stones(kept, names), barred = numbers);
        }
        // The noun agrees with the last number of a list.
        let amounts: Option<Vec<Int>> = set.iter().map(constant).collect();
        if let Some(amounts) = amounts
            && let Some(last) = amounts.last()
        {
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

    /// A set of bare numbers: "2 or 3", "any prime number".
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
                let kept = self.numbers(kept, names);
                let barred = self.numbers(barred, names);
                say!(self, "amount-except", kept = kept, barred = barred)
            }
        }))
    }

    /// The action of a `move` clause, such as `move a,b -> a+b`. Its other `formulas` may need its names.
    fn replacement<'a>(
        &self,
        replacement: &Replacement,
        mut formulas: impl Iterator<Item = &'a Expr>,
        setting: MoveSetting,
    ) -> Phrase {
        let is_local = |var| matches!(var, Var::Local(_) | Var::Index(_));
        if !formulas.any(|formula| formula.uses(&is_local))
            && !setting.chooses_neighbours
            && let Some(action) = self.effect_without_names(replacement)
        {
            return action;
        }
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
            [_, _, ..] if setting.chooses_neighbours => {
                phrase!("heaps-neighbours", sizes = self.all_of(heaps))
            }
            _ => sized(heaps.len(), self.all_of(heaps)),
        };
        let to = sized(results.len(), self.all_of(results.iter().map(|result| result.text(names))));
        let by_effect = self.effect_with_names(replacement).filter(|_| !setting.chooses_neighbours);
        let action = by_effect.unwrap_or_else(|| phrase!("action-replace", from = from, to = to));
        if loops.is_empty() {
            return action;
        }
        let choices = variables.iter().zip(loops).map(|(name, set)| {
            say!(self, "action-choice", name = name, numbers = self.numbers(set, names))
        });
        phrase!("action-choosing", action = action, choices = self.all_of(choices))
    }

    /// The actions of an octal code. Digit k of the code says what may be left of a heap after k
    /// stones are taken from it, so amounts with equal digits share an action.
    fn octal(&self, code: &OctalCode) -> Vec<String> {
        let digits = &code.0;
        let stones_where = |test: &dyn Fn(u8) -> bool| {
            let amounts: Vec<Item> = (1..digits.len())
                .filter(|&amount| test(digits[amount]))
                .map(|amount| Item::One(Expr::number(amount)))
                .collect();
            (!amounts.is_empty()).then(|| self.stones(&amounts, &[]))
        };

        let mut actions = Vec::new();
        if digits[0] & OctalCode::SPLIT != 0 {
            actions.push(say!(self, "action-split"));
        }
        if digits[0] & OctalCode::SPLIT_IN_THREE != 0 {
            actions.push(say!(self, "action-split-three"));
        }
        for octal_digit in 1..8u8 {
            if let Some(stones) = stones_where(&|digit| digit % 8 == octal_digit) {
                let digit = u32::from(octal_digit);
                actions.push(say!(self, "action-octal", stones = stones, digit = digit));
            }
        }
        if let Some(stones) = stones_where(&|digit| digit & OctalCode::SPLIT_IN_THREE != 0) {
            actions.push(say!(self, "action-hexadecimal", stones = stones));
        }
        actions
    }

    /// The sentence that explains the variables and signs in the formulas that the other sentences
    /// quote. `None` if there is nothing to explain.
    fn glossary(&self, rules: &Rules) -> Option<String> {
        let mut syntax = rules.syntax().clone();
        // Such a score is said in words.
        for rule in syntax.moves.iter_mut().filter(|rule| rule.scores_its_stones()) {
            rule.score = None;
        }
        let in_short_clause = |var: Var| {
            syntax.moves.iter().any(|rule| {
                !matches!(rule.kind, MoveKind::Replace(_) | MoveKind::Pass)
                    && rule.uses(&|found| found == var)
            })
        };
        // An end condition that is said in words shows the reader no variable.
        let ends = syntax.ends.iter().map(|end| &end.condition);
        let formulas = ends.filter(|condition| plain_condition(condition).is_none());
        let quoted: Vec<&Expr> =
            syntax.moves.iter().flat_map(MoveRule::exprs).chain(formulas).collect();
        let is_quoted = |var: Var| quoted.iter().any(|expr| expr.uses(&|found| found == var));
        let quoted_conditions = syntax.whole_conditions().filter(|condition| {
            plain_condition(condition).is_none()
                || syntax.ends.iter().all(|end| end.condition != **condition)
        });
        let named = quoted_conditions.map(Expr::heaps_named).max().unwrap_or(0);
        let heaps = self.all_of(&letters()[..named]);
        let text = rules.to_string();
        let ceilings = text.matches("ceil(").count();
        let terms = [
            (in_short_clause(Var::Local(0)) || is_quoted(Var::Only), phrase!("term-n")),
            (named > 0, phrase!("term-letters", n = named, letters = heaps)),
            (syntax.uses_index(), phrase!("term-index")),
            (is_quoted(Var::Product), phrase!("term-product")),
            (in_short_clause(Var::Local(1)), phrase!("term-k")),
            (is_quoted(Var::Total), phrase!("term-total")),
            (is_quoted(Var::Largest), phrase!("term-largest")),
            (is_quoted(Var::Smallest), phrase!("term-smallest")),
            (is_quoted(Var::Prev), phrase!("term-prev")),
            (is_quoted(Var::Mine), phrase!("term-mine")),
            (is_quoted(Var::Theirs), phrase!("term-theirs")),
            (text.matches('/').count() > ceilings, phrase!("term-division")),
            (ceilings > 0, phrase!("term-ceil")),
        ];
        let used = terms.into_iter().filter_map(|(is_used, term)| is_used.then_some(term));
        let terms: Vec<String> =
            used.chain(terms_of_all_heaps(&quoted)).map(|term| self.say(&term)).collect();
        (!terms.is_empty()).then(|| say!(self, "rules-glossary", terms = self.all_of(terms)))
    }

    /// An end condition in words if it is simple, and otherwise as it is written.
    pub(crate) fn end_condition(&self, condition: &Expr) -> String {
        match plain_condition(condition) {
            Some(plain) => self.say(&plain),
            None => condition.text(&letters()),
        }
    }

    /// The sentences that say how the game ends. After end conditions, they mention the player who
    /// has no move only if play `can_get_stuck`.
    fn endings(&self, rules: &Rules, can_get_stuck: bool) -> Vec<String> {
        let syntax = rules.syntax();
        let meaning = rules.meaning();
        if meaning.ends_with_last_stone {
            let verdict = if meaning.misere { Verdict::Lose } else { Verdict::Win };
            return vec![say!(self, "end-last-stone", result = verdict.word())];
        }
        let mut sentences = Vec::new();
        for (index, end) in syntax.ends.iter().enumerate() {
            let text = self.end_condition(&end.condition);
            // The first condition that holds decides. But the order does not matter between
            // conditions that belong to different players.
            let is_other_players = |other: &EndRule| match (end.side, other.side) {
                (Some(side), Some(other_side)) => side != other_side,
                _ => false,
            };
            let is_first = syntax.ends[..index].iter().all(is_other_players);
            let order = if is_first { "first" } else { "later" };
            let result = end.verdict.word();
            let sentence = if end.verdict == Verdict::ByPoints {
                say!(self, "end-condition-points", condition = text, order = order)
            } else {
                say!(self, "end-condition", condition = text, result = result, order = order)
            };
            sentences.push(match end.side {
                Some(side) => say!(self, "rules-side", player = self.player(side), turn = sentence),
                None => sentence,
            });
        }
        let last_move = rules.last_move_verdict().word();
        if let Some(goal) = syntax.goal {
            let can_get_stuck = can_get_stuck || syntax.ends.is_empty();
            if can_get_stuck {
                let order = if syntax.ends.is_empty() { "first" } else { "later" };
                sentences.push(say!(self, "end-stuck-points", order = order));
            }
            if can_get_stuck || syntax.ends.iter().any(|end| end.verdict == Verdict::ByPoints) {
                sentences.push(say!(self, "end-goal", goal = goal.word()));
            }
        } else if !syntax.ends.is_empty() {
            if can_get_stuck {
                sentences.push(say!(self, "end-stuck", result = last_move));
            }
        } else if may_leave_stones(rules) {
            sentences.push(say!(self, "end-last-move-not-stone", result = last_move));
        } else {
            sentences.push(say!(self, "end-last-move", result = last_move));
        }
        sentences
    }
}

/// "The number of empty heaps", or the like, if one word says which heaps pass the `test`.
pub(super) fn plain_count(test: &Expr) -> Option<Phrase> {
    if test.uses(&|var| matches!(var, Var::Local(_) | Var::Index(_))) {
        return None;
    }
    let kind = match test.text(&[]).as_str() {
        "n == 0" => "empty",
        "n > 0" | "n != 0" | "n >= 1" => "filled",
        "n%2 == 0" | "n%2 != 1" => "even",
        "n%2 == 1" | "n%2 != 0" => "odd",
        "n == largest" => "largest",
        "n == smallest" => "smallest",
        _ => return None,
    };
    Some(phrase!("subject-count", kind = kind))
}

/// What `heaps`, `nimsum`, `count` and `sum` mean, as far as the `quoted` formulas use them.
pub(super) fn terms_of_all_heaps(quoted: &[&Expr]) -> Vec<Phrase> {
    let mut terms = Vec::new();
    let mut explain = |term: Phrase, is_it: fn(&Expr) -> bool| {
        if quoted.iter().any(|expr| expr.find(&is_it).is_some()) {
            terms.push(term);
        }
    };
    explain(phrase!("term-heaps"), |part| *part == Expr::Var(Var::Heaps));
    explain(phrase!("term-nimsum"), |part| *part == Expr::Var(Var::Nimsum));
    explain(phrase!("term-count"), |part| matches!(part, Expr::Aggregate(Aggregate::Count, _)));
    explain(phrase!("term-sum"), |part| matches!(part, Expr::Aggregate(Aggregate::Sum, _)));
    terms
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
        Expr::Var(Var::Mine) => phrase!("subject-mine"),
        Expr::Var(Var::Theirs) => phrase!("subject-theirs"),
        Expr::Var(Var::Only) => phrase!("subject-heap"),
        Expr::Var(Var::Local(index)) => phrase!("subject-heap-number", n = index + 1),
        Expr::Var(Var::Product) => phrase!("subject-product"),
        Expr::Var(Var::Largest) => phrase!("subject-largest"),
        Expr::Var(Var::Smallest) => phrase!("subject-smallest"),
        Expr::Var(Var::Heaps) => phrase!("subject-heaps"),
        Expr::Var(Var::Nimsum) => phrase!("said-nim-sum"),
        Expr::Aggregate(Aggregate::Count, ref test) => plain_count(test)?,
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
