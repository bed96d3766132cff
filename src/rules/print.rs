//! [`Syntax`] → rule text that reads back the same.

use std::fmt::{self, Display};

use super::compile::Code;
use super::syntax::{
    Arithmetic, EndRule, Expr, Family, Function, Item, MOST_NAMES, MoveKind, MoveRule, OctalCode,
    Op, Player, Scope, Syntax, Var, Written, letters,
};
use crate::{Int, join};

/// A size at which an amount such as `2-n/2` has long been negative.
const LARGE: i64 = 1_000_000;

/// Precedence, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Expr {
    /// The expression as text, with `names` for its locals.
    pub fn text(&self, names: &[String]) -> String {
        self.bound(names, Binding::Or)
    }

    /// Whether the expression, as an amount of `op` or else an entry of another set, is more likely
    /// a range with a dash than a difference. It then needs brackets: `(1-n/2)`.
    pub(super) fn looks_like_range(&self, op: Option<Op>) -> bool {
        let Expr::Chain(low, rest) = self else { return false };
        if rest[0].0 != Arithmetic::Minus || self.uses(&|var| matches!(var, Var::Index(_))) {
            return false;
        }
        let is_negative_at = |heap: i64, prev: i64| {
            let mut slots = vec![Int::small(heap); Var::Local(MOST_NAMES).slot()];
            slots[Var::Prev.slot()] = Int::small(prev);
            Code::new(self).value(&slots).is_ok_and(|k: Int| k.is_negative())
        };
        match &**low {
            // `add 10-n` fills a heap up to 10.
            Expr::Number(low) => *low <= 1 || op != Some(Op::Add) && is_negative_at(LARGE, 1),
            _ => {
                let sees_others = self.uses(&|var| !matches!(var, Var::Local(0) | Var::Prev));
                !sees_others
                    && op.is_some()
                    && is_negative_at(LARGE, 1)
                    && is_negative_at(100, LARGE)
            }
        }
    }

    fn binding(&self) -> Binding {
        match self {
            Expr::Or(_) => Binding::Or,
            Expr::And(_) => Binding::And,
            Expr::Not(inner) if !matches!(**inner, Expr::In(..)) => Binding::Not,
            Expr::Not(_) | Expr::In(..) | Expr::Compare(..) => Binding::Compare,
            Expr::Chain(_, rest) => match rest[0].0 {
                Arithmetic::Plus | Arithmetic::Minus => Binding::Sum,
                _ => Binding::Product,
            },
            Expr::Negate(_) => Binding::Sign,
            Expr::Power(..) => Binding::Power,
            Expr::Number(_) | Expr::Var(_) | Expr::Call(..) => Binding::Atom,
        }
    }

    /// The text, in brackets if it binds looser than `least`.
    fn bound(&self, names: &[String], least: Binding) -> String {
        let all = |parts: &[Expr], least, separator| {
            join(parts.iter().map(|part| part.bound(names, least)), separator)
        };
        let sum = |side: &Expr| side.bound(names, Binding::Sum);
        let members = |set: &[Item]| match set {
            [only] if !matches!(only, Item::One(_) | Item::Except(..)) => only.text(names),
            _ => format!("{{{}}}", Item::list(set, names, None)),
        };
        let text = match self {
            Expr::Number(number) => number.to_string(),
            Expr::Var(Var::Local(index)) => names[*index].clone(),
            Expr::Var(Var::Only) => "n".into(),
            Expr::Var(Var::Index(0)) if names == ["n", "k"] => "index".into(),
            Expr::Var(Var::Index(local)) => format!("index({})", names[*local]),
            Expr::Var(Var::Let(name)) => name.word().to_owned(),
            Expr::Var(global) => {
                join(Var::GLOBALS.iter().filter(|(_, var)| var == global).map(|(word, _)| word), "")
            }
            Expr::Negate(inner) => format!("-{}", inner.bound(names, Binding::Sign)),
            Expr::In(member, set) => format!("{} in {}", sum(member), members(set)),
            Expr::Not(inner) if let Expr::In(member, set) = inner.as_ref() => {
                format!("{} not in {}", sum(member), members(set))
            }
            Expr::Not(inner) => format!("not {}", inner.bound(names, Binding::Not)),
            Expr::Power(base, exponent) => {
                let base = base.bound(names, Binding::Atom);
                let exponent = exponent.bound(names, Binding::Sign);
                // `a^b` between heaps is refused as a likely xor.
                let is_name = |text: &str| names.iter().any(|name| name == text);
                if is_name(&base) && exponent.split('^').next().is_some_and(is_name) {
                    format!("{base}^({exponent})")
                } else {
                    format!("{base}^{exponent}")
                }
            }
            Expr::Chain(first, rest) => {
                let tighter =
                    if self.binding() == Binding::Sum { Binding::Product } else { Binding::Sign };
                let rest =
                    rest.iter().map(|(op, e)| op.word().to_owned() + &e.bound(names, tighter));
                first.bound(names, tighter) + &join(rest, "")
            }
            Expr::Compare(first, rest) => {
                let rest = rest.iter().map(|(how, e)| format!(" {} {}", how.word(), sum(e)));
                sum(first) + &join(rest, "")
            }
            Expr::And(parts) => all(parts, Binding::Not, " and "),
            Expr::Or(parts) => all(parts, Binding::And, " or "),
            Expr::Call(Function::Ceil, sides) => {
                let top = &sides[0];
                let bottom = &sides[1];
                let bottom = bottom.bound(names, Binding::Sign);
                format!("ceil({}/{bottom})", top.bound(names, Binding::Product))
            }
            Expr::Call(function, arguments) => {
                format!("{}({})", function.word(), all(arguments, Binding::Or, ","))
            }
        };
        if self.binding() < least { format!("({text})") } else { text }
    }
}

impl Item {
    /// The entries as text. `op` is the short clause whose amounts they are, if any.
    pub(super) fn list(items: &[Item], names: &[String], op: Option<Op>) -> String {
        join(items.iter().map(|item| item.text_in(names, op)), ",")
    }

    /// The entry as text, with `names` for the clause's locals.
    pub fn text(&self, names: &[String]) -> String {
        self.text_in(names, None)
    }

    fn text_in(&self, names: &[String], op: Option<Op>) -> String {
        // After a comma, a leading minus would read as the short form of `take`.
        let opening = |expr: &Expr| match expr.bound(names, Binding::Sum) {
            text if text.starts_with('-') => format!("({text})"),
            text => text,
        };
        match self {
            Item::One(expr) => {
                let text = opening(expr);
                let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
                match text.split_once('-') {
                    // Bare, the difference would read as a range.
                    Some((a, b)) if is_number(a) && is_number(b) => format!("({text})"),
                    _ if !text.starts_with('(') && expr.looks_like_range(op) => format!("({text})"),
                    _ => text,
                }
            }
            Item::Range(low, high) => {
                format!("{}..{}", opening(low), high.bound(names, Binding::Sum))
            }
            Item::Family(family) => family.word().to_owned(),
            Item::Powers(base) => format!("powers of {}", base.bound(names, Binding::Sum)),
            Item::Except(kept, barred) => {
                format!(
                    "{} except {}",
                    Item::list(kept, names, op),
                    Item::list(barred, names, None)
                )
            }
        }
    }
}

impl Display for OctalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = if self.0.len() == 1 { &[0] } else { &self.0[1..] };
        write!(f, "{:X}.", self.0[0])?;
        places.iter().try_for_each(|digit| write!(f, "{digit:X}"))
    }
}

impl Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.once.is_some() { "once: " } else { "" })?;
        f.write_str(if self.opening { "opening: " } else { "" })?;
        f.write_str(match self.side {
            Some(Player::First) => "first: ",
            Some(Player::Second) => "second: ",
            None => "",
        })?;
        self.heap.iter().try_for_each(|index| write!(f, "heap {}: ", index + 1))
    }
}

impl MoveRule {
    /// Whether its `except` would have a second reading without braces around the set.
    fn needs_braces(&self) -> bool {
        let [set] = self.sets() else { return false };
        let [Item::Except(kept, _)] = set.as_slice() else { return false };
        let is_of_heap = |guard: &Expr| !guard.uses(&|var| var == Var::Local(1));
        kept == &[Item::Family(Family::All)] || self.guard.as_ref().is_some_and(is_of_heap)
    }
}

impl Display for MoveRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.names();
        write!(f, "{}", self.scope)?;
        match &self.kind {
            MoveKind::Short(op, items) => {
                let amounts = Item::list(items, &names, Some(*op));
                if self.needs_braces() {
                    write!(f, "{} {{{amounts}}}", op.word())?;
                } else {
                    write!(f, "{} {amounts}", op.word())?;
                }
            }
            MoveKind::Replace(replacement) => {
                let (heaps, variables) = names.split_at(replacement.arity());
                let results = join(replacement.results.iter().map(|e| e.text(&names)), ",");
                write!(f, "move {} -> {results}", heaps.join(","))?;
                for (variable, items) in variables.iter().zip(&replacement.loops) {
                    write!(f, " for {variable} in {}", Item::list(items, &names, None))?;
                }
            }
            MoveKind::Octal(code) => write!(f, "{code}")?,
            MoveKind::Moore(most) => write!(f, "moore {most}")?,
            MoveKind::Pass => f.write_str("pass")?,
        }
        self.guard.iter().try_for_each(|guard| write!(f, " if {}", guard.text(&names)))
    }
}

impl Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let implies_order = |clause: &Written| matches!(clause, Written::Named("staircase", _));
        let mut clauses: Vec<_> = self
            .written
            .iter()
            .map(|clause| match clause {
                Written::Rule(rule) => rule.to_string(),
                Written::Named(name, scope) => format!("{scope}{name}"),
            })
            .collect();
        if self.ordered && !self.written.iter().any(implies_order) {
            clauses.insert(0, "ordered".into());
        }
        clauses.extend(self.no_repeat.then(|| "no repeat".into()));
        clauses.extend(self.no_repeat_own.then(|| "no repeat own".into()));
        clauses.extend(self.no_repeat_heap.then(|| "no repeat heap".into()));
        clauses.extend(self.allows_passes.then(|| "allow passes".into()));
        for EndRule { verdict, condition, side } in &self.ends {
            let scope = Scope { side: *side, ..Scope::ALWAYS };
            clauses.push(format!("{scope}{} if {}", verdict.word(), condition.text(&letters())));
        }
        clauses.extend(self.misere.then(|| "last loses".into()));
        f.write_str(&clauses.join("; "))
    }
}
