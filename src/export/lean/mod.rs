//! A proof by formulas as a file for Lean 4.
//!
//! The file defines the game, and states the rule and the strategy. A few lemmas check those move by move,
//! each by linear arithmetic, and an induction that is the same for every game joins them.

mod game;
mod strategy;
mod template;
mod terms;

use self::strategy::Picker;
use self::template::Template;
use self::terms::Terms;
use super::names::{StageName, stage_names};
use crate::join;
use crate::rules::{Comparison, Expr, Verdict};
use crate::solve::formal::{FormulaProof, Measures, Model, Powers, Stage};

/// The theorem spells its formula out if that is no longer than this, in bytes.
const LONGEST_SPELT: usize = 160;

struct Writer<'a> {
    proof: &'a FormulaProof,
    model: &'a Model,
    names: Vec<StageName>,
    /// For the numbers of a position.
    terms: Terms,
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    join(lines, "\n")
}

/// That the `tests` hold and no local is negative. That is left unsaid of one that a test bounds.
fn natural(locals: impl Iterator<Item = usize>, tests: &[Expr]) -> Expr {
    let bounds = |test: &Expr, local: &Expr| match test.as_test() {
        Some((own, Comparison::AtLeast | Comparison::Equal, Expr::Number(low))) => {
            own == local && *low >= 0
        }
        _ => false,
    };
    let free =
        locals.map(Expr::local).filter(|local| !tests.iter().any(|test| bounds(test, local)));
    let signs = free.map(|local| Expr::number(0).is(Comparison::AtMost, local));
    Expr::all(signs.chain(tests.iter().cloned()).collect())
}

impl Writer<'_> {
    fn is_plain(&self) -> bool {
        self.model.stages.len() == 1
    }

    /// The position of a stage that has these `numbers`.
    fn position(&self, stage: usize, numbers: &[Expr], terms: &Terms) -> String {
        if self.is_plain() {
            return format!("⟨{}⟩", join(numbers.iter().map(|number| terms.number(number)), ", "));
        }
        let numbers = numbers.iter().map(|number| terms.argument(number));
        format!("(.{} {})", self.names[stage].word, join(numbers, " "))
    }

    /// Any position of a stage, with a name for each number.
    fn any_position(&self, stage: usize) -> String {
        let numbers: Vec<Expr> =
            self.model.stages[stage].numbers.iter().copied().map(Expr::local).collect();
        self.position(stage, &numbers, &self.terms)
    }

    fn variables(&self, stage: &Stage) -> String {
        join(stage.numbers.iter().map(|&local| &self.terms.0[local]), " ")
    }

    /// The cases of a function on positions. `body` gives the lines for a stage.
    fn by_stage(&self, body: impl Fn(usize, &Stage) -> Vec<String>) -> String {
        lines(self.model.stages.iter().enumerate().map(|(index, stage)| {
            let pattern = self.any_position(index);
            let pattern = pattern.trim_matches(['(', ')']);
            match &body(index, stage)[..] {
                [only] => format!("  | {pattern} => {only}"),
                several => format!("  | {pattern} =>\n    {}", join(several, "\n    ")),
            }
        }))
    }

    fn predicate(&self, test: impl Fn(usize, &Stage) -> Expr) -> String {
        self.by_stage(|index, stage| self.terms.rule(&test(index, stage), self.model.heap_count))
    }

    fn valid(&self, stage: &Stage) -> Expr {
        let domain = &self.proof.rule.domain;
        natural(stage.numbers.iter().copied(), domain)
    }

    /// The names of the sizes, in the order in which they are compared, and their definitions.
    fn sizes(&self) -> (Vec<String>, String) {
        let measures = match &self.proof.measures {
            Measures::EachMove(measures) => &measures[..],
            Measures::EachRound(measure) => std::slice::from_ref(measure),
        };
        let as_natural = |measure: &Expr| match measure {
            Expr::Number(number) => number.to_string(),
            _ => format!("{}.toNat", self.terms.argument(measure)),
        };
        let mut bodies: Vec<String> = measures
            .iter()
            .map(|measure| self.by_stage(|_, _| vec![as_natural(measure)]))
            .collect();
        let has_ranks =
            self.model.stages.iter().any(|stage| stage.rank != self.model.stages[0].rank);
        if has_ranks && matches!(self.proof.measures, Measures::EachMove(_)) || bodies.is_empty() {
            bodies.insert(0, self.by_stage(|_, stage| vec![stage.rank.to_string()]));
        }
        let names: Vec<String> = match bodies.len() {
            1 => vec!["size".into()],
            count => (1..=count).map(|number| format!("size{number}")).collect(),
        };
        let each = names
            .iter()
            .zip(bodies)
            .map(|(name, body)| format!("def {name} : Position → Nat\n{body}"));
        let definitions = join(each, "\n\n/-- Or it keeps the sizes above, and lowers this. -/\n");
        (names, definitions)
    }

    /// The formulas for the starts that lose and for those that win. `None` if they are the rule itself, and
    /// so long that the theorem had better use its name.
    fn spelt_outcomes(&self) -> Option<(String, String)> {
        let FormulaProof { model, rule, start, loses, .. } = self.proof;
        let draws = rule.drawn.as_ref().map(|drawn| model.stages[0].at(start, &drawn[0]));
        let others = || std::iter::once(loses).chain(&draws);
        let won = join(others().map(|formula| self.terms.negation(formula)), " ∧ ");
        let is_short = others().all(|formula| self.terms.test(formula).len() <= LONGEST_SPELT);
        (is_short || *loses != rule.lost[0]).then(|| (self.terms.test(loses), won))
    }

    fn statement(&self, start: &str) -> String {
        let heaps = 0..self.model.heap_count;
        let ranges = self.terms.test(&natural(heaps.clone(), &self.proof.starts));
        let by_name = || (format!("Lost {start}"), format!("Won {start}"));
        let (lost, won) = self.spelt_outcomes().unwrap_or_else(by_name);
        let heaps = join(&self.terms.0[heaps], " ");
        format!(
            "theorem solved ({heaps} : Int) (range : {ranges}) :\n    (Loses {start} ↔ {lost}) ∧\n    (Wins {start} ↔ {won})"
        )
    }
}

/// Which powers the strategies name, and all that `grind` is to know of any other.
fn power_facts(Powers { base, fact, named }: &Powers) -> String {
    let small = (0..*named).map(|exponent| format!("Power {base} {}", base.pow(exponent)));
    let mut proofs = join((0..*named).map(|exponent| format!("⟨{exponent}, rfl⟩")), ", ");
    if *named > 1 {
        proofs = format!("⟨{proofs}⟩");
    }
    let fact = Terms(vec!["k".into()]).test(fact);
    lines([
        format!("theorem small_powers{base} : {} :=\n  {proofs}\n", join(small, " ∧ ")),
        format!("theorem any_power{base} {{k}} (power : Power {base} k) :\n    {fact} := by"),
        "  obtain ⟨j, rfl⟩ := power".into(),
        "  induction j with".into(),
        "  | zero => decide".into(),
        format!(
            "  | succ j ih => rw [Int.pow_succ]; generalize ({base} : Int) ^ j = k at ih; grind (splits := 10000)\n"
        ),
        format!("grind_pattern any_power{base} => Power {base} k"),
    ])
}

/// That a move from `p` to `q` lowers one of the `sizes`, and keeps those before it.
fn lowers(sizes: &[String]) -> String {
    let (first, others) = (&sizes[0], &sizes[1..]);
    match others {
        [] => format!("{first} q < {first} p"),
        _ => format!("{first} q < {first} p ∨ {first} q = {first} p ∧ ({})", lowers(others)),
    }
}

pub(crate) fn lean(proof: &FormulaProof) -> String {
    let FormulaProof { model, rule, .. } = proof;
    let writer = Writer { proof, model, names: stage_names(model), terms: Terms(model.names(0)) };
    let mut template = Template::default();
    let mut part = |name, text| _ = template.parts.insert(name, text);

    part("heading", lines(super::heading(&model.rules).iter().map(|line| format!("-- {line}"))));
    part("position", writer.position_type());
    part("moves", writer.moves());
    part("over", writer.predicate(|_, stage| stage.is_over()));
    part("has_won", writer.predicate(|_, stage| stage.ends_with(Verdict::Lose)));
    part("has_lost", writer.predicate(|_, stage| stage.ends_with(Verdict::Win)));
    part("valid", writer.by_stage(|_, stage| vec![writer.terms.test(&writer.valid(stage))]));
    part("lost", writer.predicate(|index, _| rule.lost[index].clone()));
    if let Some(drawn) = &rule.drawn {
        part("drawn", writer.predicate(|index, _| drawn[index].clone()));
    }

    let mut definitions = Vec::new();
    for picker in Picker::all(proof) {
        definitions.push(writer.definition(&picker));
        part(picker.part, writer.steps(&picker));
    }
    part("strategies", join(definitions, "\n\n"));

    part("power_facts", join(proof.powers.iter().map(power_facts), "\n\n"));

    let (sizes, size_definitions) = writer.sizes();
    let each_size = join(sizes.iter().map(|size| format!("{size} p")), ", ");
    part("size", size_definitions);
    part("lowers", lowers(&sizes));
    part("sizes", if sizes.len() == 1 { each_size } else { format!("({each_size})") });
    let start = writer.position(0, &proof.start, &writer.terms);
    part("statement", writer.statement(&start));
    part("start", start);

    let mentions = |word| {
        template.parts.iter().any(|(name, text)| {
            let mut code = text.lines().map(|line| line.split("--").next().unwrap_or_default());
            *name != "heading" && code.any(|line| line.contains(word))
        })
    };
    let has_ends = model.stages.iter().any(|stage| !stage.ends.is_empty());
    let flags = [
        ("ends", has_ends),
        ("misere", model.is_misere()),
        ("draws", rule.drawn.is_some()),
        ("loops", matches!(proof.measures, Measures::EachRound(_))),
        ("powers", !proof.powers.is_empty()),
        ("abs", mentions("abs ")),
        ("branches", mentions("refine branch")),
        ("lexical", sizes.len() > 2),
        ("spelt", writer.spelt_outcomes().is_some()),
    ];
    template.flags =
        flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect();
    let optional = [("ends", "Over, HasWon, HasLost"), ("draws", "Drawn"), ("abs", "abs")];
    let optional = optional
        .into_iter()
        .filter(|(flag, _)| template.flags.contains(flag))
        .map(|(_, names)| names);
    let unfolded =
        ["Valid, Lost, Won"].into_iter().chain(optional).chain(sizes.iter().map(String::as_str));
    let small_powers = proof.powers.iter().map(|powers| format!("small_powers{}", powers.base));
    template
        .parts
        .insert("definitions", join(unfolded.map(String::from).chain(small_powers), ", "));
    template.filled()
}
