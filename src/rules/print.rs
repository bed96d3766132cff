//! Prints a [`Syntax`] as a rule text that reads back the same, and raises no doubt when it is
//! read.

use std::fmt::{self, Display};

use super::compile::Code;
use super::syntax::{
    Arithmetic, EndRule, Expr, Family, Function, Goal, Item, MAX_NAMES, MoveKind, MoveRule,
    OctalCode, Op, Player, Scope, Syntax, Var, WhichHeap, Written, letters,
};
use crate::{Int, join};

/// A heap so large that an amount which falls as the heap grows, such as `2-n/2`, is negative
/// there.
const LARGE: i64 = 1_000_000;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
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

impl Var {
    fn text(self, names: &[String]) -> String {
        match self {
            Var::Local(index) => names[index].clone(),
            Var::Only | Var::Each => "n".into(),
            Var::Mine => "mine".into(),
            Var::Theirs => "theirs".into(),
            Var::Index(0) if names == ["n", "k"] => "index".into(),
            Var::Index(local) => format!("index({})", names[local]),
            Var::Let(name) => name.word().to_owned(),
            Var::Total
            | Var::Largest
            | Var::Smallest
            | Var::Product
            | Var::Heaps
            | Var::Nimsum
            | Var::Prev => {
                let global = Var::GLOBALS.into_iter().find(|&(_, var)| var == self);
                global.map(|(word, _)| word.to_owned()).unwrap_or_default()
            }
        }
    }
}

impl Expr {
    /// The expression as text, with `names` for its locals.
    pub fn text(&self, names: &[String]) -> String {
        self.operand_text(names, Precedence::Or)
    }

    /// Whether a reader would take this entry of a set for a range with a dash, such as `1-n/2`,
    /// rather than for a difference. If so, the difference needs brackets: `(1-n/2)`.
    ///
    /// `op` is the short clause whose amount the entry is, if any. The sign of a range is that the
    /// difference would be negative, and so give no move.
    pub(super) fn looks_like_range(&self, op: Option<Op>) -> bool {
        let Expr::Chain(low, rest) = self else { return false };
        if rest[0].0 != Arithmetic::Minus
            || self.uses(&|var| matches!(var, Var::Index(_) | Var::Each))
        {
            return false;
        }
        let is_negative_at = |heap: i64, prev: i64| {
            let mut slots = vec![Int::small(heap); Var::Local(MAX_NAMES).slot()];
            slots[Var::Prev.slot()] = Int::small(prev);
            Code::new(self).value(&slots).is_ok_and(|k: Int| k.is_negative())
        };
        match &**low {
            // `add 10-n` fills a heap up to 10.
            Expr::Number(low) => *low <= 1 || (op != Some(Op::Add) && is_negative_at(LARGE, 1)),
            _ => {
                let sees_others = self.uses(&|var| !matches!(var, Var::Local(0) | Var::Prev));
                !sees_others
                    && op.is_some()
                    && is_negative_at(LARGE, 1)
                    && is_negative_at(100, LARGE)
            }
        }
    }

    fn precedence(&self) -> Precedence {
        match self {
            Expr::Or(_) => Precedence::Or,
            Expr::And(_) => Precedence::And,
            Expr::Not(inner) if !matches!(**inner, Expr::In(..)) => Precedence::Not,
            Expr::Not(_) | Expr::In(..) | Expr::Compare(..) => Precedence::Compare,
            Expr::Chain(_, rest) => match rest[0].0 {
                Arithmetic::Plus | Arithmetic::Minus => Precedence::Sum,
                _ => Precedence::Product,
            },
            Expr::Negate(_) => Precedence::Sign,
            Expr::Power(..) => Precedence::Power,
            Expr::Number(_) | Expr::Var(_) | Expr::Call(..) | Expr::Aggregate(..) => {
                Precedence::Atom
            }
        }
    }

    /// The text, in brackets if the expression binds more loosely than `least`.
    fn operand_text(&self, names: &[String], least: Precedence) -> String {
        let all = |parts: &[Expr], least, separator| {
            join(parts.iter().map(|part| part.operand_text(names, least)), separator)
        };
        let sum = |side: &Expr| side.operand_text(names, Precedence::Sum);
        let members = |set: &[Item]| match set {
            [only] if !matches!(only, Item::One(_) | Item::Except(..)) => only.text(names),
            _ => format!("{{{}}}", Item::list(set, names, None)),
        };
        let text = match self {
            Expr::Number(number) => number.to_string(),
            Expr::Var(var) => var.text(names),
            Expr::Negate(inner) => format!("-{}", inner.operand_text(names, Precedence::Sign)),
            Expr::In(member, set) => format!("{} in {}", sum(member), members(set)),
            Expr::Not(inner) if let Expr::In(member, set) = inner.as_ref() => {
                format!("{} not in {}", sum(member), members(set))
            }
            Expr::Not(inner) => format!("not {}", inner.operand_text(names, Precedence::Not)),
            Expr::Power(base, exponent) => {
                let base = base.operand_text(names, Precedence::Atom);
                let exponent = exponent.operand_text(names, Precedence::Sign);
                // `a^b` between heaps is refused as a likely xor.
                let is_name = |text: &str| text == "n" || names.iter().any(|name| name == text);
                if is_name(&base) && exponent.split('^').next().is_some_and(is_name) {
                    format!("{base}^({exponent})")
                } else {
                    format!("{base}^{exponent}")
                }
            }
            Expr::Chain(first, rest) => {
                let tighter = if self.precedence() == Precedence::Sum {
                    Precedence::Product
                } else {
                    Precedence::Sign
                };
                let rest = rest
                    .iter()
                    .map(|(op, e)| op.word().to_owned() + &e.operand_text(names, tighter));
                first.operand_text(names, tighter) + &join(rest, "")
            }
            Expr::Compare(first, rest) => {
                let rest = rest.iter().map(|(how, e)| format!(" {} {}", how.word(), sum(e)));
                sum(first) + &join(rest, "")
            }
            Expr::And(parts) => all(parts, Precedence::Not, " and "),
            Expr::Or(parts) => all(parts, Precedence::And, " or "),
            Expr::Call(Function::Ceil, sides) => {
                let top = sides[0].operand_text(names, Precedence::Product);
                let bottom = sides[1].operand_text(names, Precedence::Sign);
                format!("ceil({top}/{bottom})")
            }
            Expr::Call(function, arguments) => {
                format!("{}({})", function.word(), all(arguments, Precedence::Or, ","))
            }
            Expr::Aggregate(aggregate, each) => {
                format!("{}({})", aggregate.word(), each.text(names))
            }
        };
        if self.precedence() < least { format!("({text})") } else { text }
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
        let leading = |expr: &Expr| {
            let text = expr.operand_text(names, Precedence::Sum);
            if text.starts_with('-') { format!("({text})") } else { text }
        };
        match self {
            Item::One(expr) => {
                let text = leading(expr);
                let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
                let reads_as_range =
                    text.split_once('-').is_some_and(|(a, b)| is_number(a) && is_number(b))
                        || (!text.starts_with('(') && expr.looks_like_range(op));
                if reads_as_range { format!("({text})") } else { text }
            }
            Item::Range(low, high) => {
                format!("{}..{}", leading(low), high.operand_text(names, Precedence::Sum))
            }
            Item::Family(family) => family.word().to_owned(),
            Item::Powers(base) => {
                format!("powers of {}", base.operand_text(names, Precedence::Sum))
            }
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
        for digit in places {
            write!(f, "{digit:X}")?;
        }
        Ok(())
    }
}

impl Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.once.is_some() {
            f.write_str("once: ")?;
        }
        if self.opening {
            f.write_str("opening: ")?;
        }
        match self.side {
            Some(Player::First) => f.write_str("first: ")?,
            Some(Player::Second) => f.write_str("second: ")?,
            None => {}
        }
        match self.heap {
            Some(WhichHeap::Numbered(index)) => write!(f, "heap {}: ", index + 1),
            Some(WhichHeap::Leftmost) => f.write_str("leftmost: "),
            Some(WhichHeap::Rightmost) => f.write_str("rightmost: "),
            None => Ok(()),
        }
    }
}

impl MoveRule {
    /// Whether the clause's `except` would have a second reading without braces around the set, as
    /// in `take all except 1` and `take any except 1 if n == 2`.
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
        let short = |op: Op, items: &[Item]| {
            let amounts = Item::list(items, &names, Some(op));
            if self.needs_braces() {
                format!("{} {{{amounts}}}", op.word())
            } else {
                format!("{} {amounts}", op.word())
            }
        };
        match &self.kind {
            MoveKind::Short(op, items) => f.write_str(&short(*op, items))?,
            MoveKind::Several(items) => {
                write!(f, "{} from one or more heaps", short(Op::Take, items))?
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
        if let Some(guard) = &self.guard {
            write!(f, " if {}", guard.text(&names))?;
        }
        if let Some(score) = &self.score {
            write!(f, " score {}", score.text(&names))?;
        }
        Ok(())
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
        let switches = [
            (self.no_repeat, "no repeat"),
            (self.no_repeat_own, "no repeat own"),
            (self.no_repeat_heap, "no repeat heap"),
            (self.allows_passes, "allow passes"),
        ];
        for (is_on, text) in switches {
            if is_on {
                clauses.push(text.into());
            }
        }
        for EndRule { verdict, condition, side } in &self.ends {
            let scope = Scope { side: *side, ..Scope::ALWAYS };
            clauses.push(format!("{scope}{} if {}", verdict.word(), condition.text(&letters())));
        }
        match self.goal {
            Some(Goal::Most) => {}
            Some(Goal::Fewest) => clauses.push("fewest points wins".into()),
            None if self.misere => clauses.push("last loses".into()),
            None if self.is_scored() => clauses.push("last wins".into()),
            None => {}
        }
        f.write_str(&clauses.join("; "))
    }
}
